"""蜀行租车门店系统。"""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="蜀行租车门店系统", description="车辆、客户、租单、违章和保养。金额单位为元，里程单位为公里。"
)
TODAY = date(2026, 9, 22)
T = TypeVar("T")

Category = Literal["economy", "sedan", "suv", "mpv"]
Energy = Literal["petrol", "electric", "hybrid"]
VehicleStatus = Literal["available", "rented", "in_shop", "suspended"]
Tier = Literal["regular", "silver", "gold"]
RentalStatus = Literal["reserved", "active", "returned", "cancelled"]
Cover = Literal["basic", "plus", "full"]
Offence = Literal["speeding", "parking", "red_light", "bus_lane", "restriction"]
ViolationStatus = Literal["pending", "notified", "appealing", "resolved"]
Service = Literal["routine", "tyres", "brakes", "bodywork", "inspection"]
ServiceStatus = Literal["scheduled", "in_progress", "completed", "cancelled"]

CATEGORY = "车型：economy 经济型，sedan 舒适型，suv SUV，mpv 商务车"
ENERGY = "动力：petrol 燃油，electric 纯电，hybrid 混动"
VEHICLE = "车辆状态：available 空闲，rented 在租，in_shop 维保中，suspended 停运"
TIER = "会员等级：regular 普通，silver 银卡，gold 金卡"
RENTAL = "租单状态：reserved 已预订，active 租用中，returned 已还车，cancelled 已取消"
COVER = "保障套餐：basic 基础，plus 优享，full 全险"
DEPOSIT = "押金状态：unpaid 未收，held 已收未退，refunded 已退"
OFFENCE = "违章类型：speeding 超速，parking 违停，red_light 闯红灯，bus_lane 占用公交道，restriction 违反限行"
VIOLATION = "处理状态：pending 待通知，notified 已通知客户，appealing 申诉中，resolved 已处理"
SERVICE = "项目：routine 常规保养，tyres 轮胎，brakes 刹车，bodywork 钣金喷漆，inspection 年检"
PROGRESS = "保养状态：scheduled 已预约，in_progress 进行中，completed 已完成，cancelled 已取消"


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = Field(description="总条数")


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200, description="返回条数")
    offset: int = Field(0, ge=0, description="跳过条数")


class VehicleCreate(BaseModel):
    plate: str = Field(description="车牌号")
    model: str = Field(description="品牌型号")
    category: Category = Field(description=CATEGORY)
    daily_rate: float = Field(gt=0, description="日租金")
    energy: Energy = Field("petrol", description=ENERGY)
    seats: int = Field(5, description="座位数")
    color: str = Field("", description="颜色")
    mileage: int = Field(0, ge=0, description="当前里程")
    insurance_expiry: date | None = Field(None, description="保险到期日")
    parking_spot: str = Field("", description="车位")


class Vehicle(VehicleCreate):
    id: int = Field(description="车辆编号")
    status: VehicleStatus = Field("available", description=VEHICLE)


class VehiclePatch(BaseModel):
    daily_rate: float | None = Field(None, gt=0, description="日租金")
    mileage: int | None = Field(None, ge=0, description="当前里程")
    insurance_expiry: date | None = Field(None, description="保险到期日")
    parking_spot: str | None = Field(None, description="车位")
    status: Literal["available", "suspended"] | None = Field(
        None, description="available 恢复运营，suspended 停运"
    )


class VehicleQuery(Paging):
    q: str | None = Field(None, description="车牌或品牌型号关键字")
    category: Category | None = Field(None, description=CATEGORY)
    energy: Energy | None = Field(None, description=ENERGY)
    status: VehicleStatus | None = Field(None, description=VEHICLE)


class CustomerCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    tier: Tier = Field("regular", description=TIER)
    license_expiry: date | None = Field(None, description="驾照有效期至")
    company: str = Field("", description="所在单位")
    note: str = Field("", description="备注")


class Customer(CustomerCreate):
    id: int = Field(description="客户编号")
    blacklisted: bool = Field(default=False, description="是否在黑名单，黑名单客户不能下单")


class CustomerPatch(BaseModel):
    phone: str | None = Field(None, description="手机号")
    tier: Tier | None = Field(None, description=TIER)
    license_expiry: date | None = Field(None, description="驾照有效期至")
    company: str | None = Field(None, description="所在单位")
    note: str | None = Field(None, description="备注")
    blacklisted: bool | None = Field(None, description="是否在黑名单")


class CustomerQuery(Paging):
    q: str | None = Field(None, description="姓名、手机号或单位关键字")
    tier: Tier | None = Field(None, description=TIER)
    blacklisted: bool | None = Field(None, description="是否在黑名单")


class RentalCreate(BaseModel):
    customer_id: int = Field(description="客户编号")
    vehicle_id: int = Field(description="车辆编号")
    start_date: date = Field(description="取车日期")
    end_date: date = Field(description="应还日期")
    cover: Cover = Field("basic", description=COVER)
    note: str = Field("", description="备注")


class Rental(RentalCreate):
    id: int = Field(description="租单号")
    customer_name: str = Field(description="客户姓名")
    plate: str = Field(description="车牌号")
    status: RentalStatus = Field("reserved", description=RENTAL)
    rent: float = Field(description="租金合计")
    deposit: float = Field(description="押金")
    deposit_status: Literal["unpaid", "held", "refunded"] = Field("unpaid", description=DEPOSIT)
    returned_on: date | None = Field(None, description="实际还车日期")
    cancel_reason: str = Field("", description="取消原因")


class RentalPatch(BaseModel):
    vehicle_id: int | None = Field(None, description="换车，仅限取车前")
    start_date: date | None = Field(None, description="取车日期，仅限取车前")
    end_date: date | None = Field(None, description="应还日期")
    cover: Cover | None = Field(None, description=COVER)
    note: str | None = Field(None, description="备注")


class RentalQuery(Paging):
    q: str | None = Field(None, description="客户姓名或车牌关键字")
    customer_id: int | None = Field(None, description="客户编号")
    vehicle_id: int | None = Field(None, description="车辆编号")
    status: RentalStatus | None = Field(None, description=RENTAL)
    deposit_status: Literal["unpaid", "held", "refunded"] | None = Field(None, description=DEPOSIT)
    start_from: date | None = Field(None, description="取车日期起（含）")
    start_to: date | None = Field(None, description="取车日期止（含）")
    end_date: date | None = Field(None, description="应还日期")


class Return(BaseModel):
    mileage: int = Field(ge=0, description="还车时的里程表读数")


class Cancellation(BaseModel):
    reason: str = Field("", description="取消原因")


class ViolationCreate(BaseModel):
    vehicle_id: int = Field(description="车辆编号")
    occurred_on: date = Field(description="违章日期")
    type: Offence = Field(description=OFFENCE)
    location: str = Field(description="违章地点")
    fine: float = Field(ge=0, description="罚款")
    points: int = Field(0, ge=0, le=12, description="扣分")


class Violation(ViolationCreate):
    id: int = Field(description="违章编号")
    plate: str = Field(description="车牌号")
    rental_id: int | None = Field(description="违章当天的租单号")
    customer_id: int | None = Field(description="当时的承租客户编号")
    customer_name: str | None = Field(description="当时的承租客户")
    status: ViolationStatus = Field("pending", description=VIOLATION)


class ViolationPatch(BaseModel):
    status: ViolationStatus | None = Field(None, description=VIOLATION)
    fine: float | None = Field(None, ge=0, description="罚款")
    points: int | None = Field(None, ge=0, le=12, description="扣分")


class ViolationQuery(Paging):
    vehicle_id: int | None = Field(None, description="车辆编号")
    customer_id: int | None = Field(None, description="客户编号")
    type: Offence | None = Field(None, description=OFFENCE)
    status: ViolationStatus | None = Field(None, description=VIOLATION)


class MaintenanceCreate(BaseModel):
    vehicle_id: int = Field(description="车辆编号")
    type: Service = Field(description=SERVICE)
    scheduled_on: date = Field(description="进厂日期")
    garage: str = Field("", description="修理厂")


class Maintenance(MaintenanceCreate):
    id: int = Field(description="保养单号")
    plate: str = Field(description="车牌号")
    status: ServiceStatus = Field("scheduled", description=PROGRESS)
    cost: float | None = Field(None, description="费用，完工时填写")


class MaintenancePatch(BaseModel):
    scheduled_on: date | None = Field(None, description="进厂日期")
    garage: str | None = Field(None, description="修理厂")


class MaintenanceQuery(Paging):
    vehicle_id: int | None = Field(None, description="车辆编号")
    type: Service | None = Field(None, description=SERVICE)
    status: ServiceStatus | None = Field(None, description=PROGRESS)


class Completion(BaseModel):
    cost: float = Field(ge=0, description="实际费用")


VEHICLES = """
11|川A3K27M|大众朗逸|economy|158|petrol|5|白|68420|2027-03-14|A01|available
12|川A8F51Q|大众朗逸|economy|148|petrol|5|银|81235|2026-10-09|A02|rented
13|川A6T93B|丰田卡罗拉|economy|168|hybrid|5|白|54310|2027-01-20|A03|rented
14|川A2H68W|日产轩逸|economy|139|petrol|5|灰|92760|2026-11-30|A04|available
15|川AD70315|比亚迪海豚|economy|128|electric|5|蓝|31580|2027-05-06|A05|available
16|川A5N46C|本田飞度|economy|118|petrol|5|红|126900|2026-09-28|A06|suspended
17|川A9P12E|丰田凯美瑞|sedan|268|hybrid|5|黑|47650|2027-02-11|B01|rented
18|川A1R85D|本田雅阁|sedan|258|petrol|5|白|59140|2026-10-25|B02|available
19|川A7V34G|大众帕萨特|sedan|278|petrol|5|黑|73890|2027-04-02|B03|in_shop
20|川AD28964|特斯拉Model 3|sedan|358|electric|5|白|38270|2027-06-18|B04|rented
21|川AD51742|比亚迪汉|sedan|318|electric|5|灰|26430|2027-07-22|B05|available
22|川A4X79J|奥迪A6L|sedan|528|petrol|5|黑|42980|2026-12-15|B06|available
23|川A0Z63L|哈弗H6|suv|218|petrol|5|灰|77540|2027-01-08|C01|available
24|川A6B20S|本田CR-V|suv|298|petrol|5|白|63215|2027-03-27|C02|rented
25|川A8C47U|丰田汉兰达|suv|458|hybrid|7|黑|51860|2026-10-17|C03|available
26|川A3E96Y|坦克300|suv|498|petrol|5|橙|44725|2027-08-03|C04|rented
27|川A5G18A|丰田普拉多|suv|788|petrol|7|白|103480|2026-12-02|C05|rented
28|川AF63087|理想L7|suv|468|hybrid|5|绿|19350|2027-05-29|C06|available
29|川A2J54F|别克GL8|mpv|438|petrol|7|蓝|88610|2027-02-24|D01|rented
30|川A9L71H|别克GL8|mpv|448|petrol|7|黑|57390|2026-11-12|D02|available
31|川A7M05K|丰田赛那|mpv|558|hybrid|7|银|33940|2027-04-19|D03|available
32|川A1S39N|传祺M8|mpv|398|petrol|7|白|69075|2027-01-31|D04|in_shop
"""
CUSTOMERS = """
301|杨帆|13808021467|gold|2031-04-12|锦程科技|习惯到机场还车|false
302|李思琪|13908035829|silver|2029-08-30|||false
303|王磊|13608047193|regular|2028-02-17|||false
304|王磊|13708052648|silver|2030-11-05|远山设计||false
305|周晓彤|13508069315|regular|2026-10-20|||false
306|何建军|15808073052|gold|2032-06-09|川通建工|只租越野车|false
307|罗敏|15908086741|regular|2027-12-01|||false
308|谢宇航|13308091286|silver|2029-03-23|锦程科技||false
309|邓丽华|18608004937|gold|2033-01-15|蓉城旅业|需要儿童座椅|false
310|曾强|18808018570|regular|2028-07-07||拖欠租金两次|true
311|廖文杰|17708023604|regular|2030-05-26|||false
312|钟婷|18908037158|silver|2026-11-18|||false
313|彭浩然|13408042893|regular|2031-09-14|||false
314|蒋欣怡|15008056429|silver|2028-10-03|远山设计||false
315|熊伟|15108061075|regular|2027-04-28||私自转借车辆|true
316|苏子墨|15208079362|gold|2032-12-11|锦程科技||false
317|范小龙|18708084716|regular|2029-06-19|||false
318|田雨|13108098253|regular|2026-12-06|||false
319|贺明辉|13208003841|silver|2030-02-08|川通建工||false
320|夏岚|15608017529|regular|2031-07-31|||false
321|龚志成|15708025986|regular|2028-01-22|||false
322|尹佳|18008030674|regular|2029-10-27|蓉城旅业||false
"""
RENTALS = """
307|14|09-12|09-15|basic|returned|held|
319|25|09-13|09-18|full|returned|held|
312|21|09-16|09-19|plus|returned|held|
306|27|09-14|09-26|full|active|held|走川西环线
311|12|09-15|09-20|basic|active|held|
317|26|09-17|09-21|plus|active|held|
301|17|09-18|09-22|plus|active|held|
302|20|09-19|09-22|full|active|held|
309|29|09-19|09-24|full|active|held|接待旅行团
303|13|09-20|09-23|basic|active|held|
313|24|09-21|09-28|basic|active|held|
305|15|09-22|09-24|basic|reserved|unpaid|
316|22|09-22|09-25|full|reserved|unpaid|下午三点来取
308|18|09-23|09-26|plus|reserved|unpaid|
320|23|09-24|09-27|basic|cancelled|unpaid|
314|28|09-25|09-27|plus|reserved|unpaid|
304|30|09-25|09-28|basic|reserved|unpaid|
318|11|09-26|09-29|basic|reserved|unpaid|
322|31|09-30|10-06|full|reserved|unpaid|送车到东站
321|25|10-01|10-07|basic|reserved|unpaid|
301|21|10-01|10-05|plus|reserved|unpaid|
312|23|10-02|10-06|basic|reserved|unpaid|
"""
VIOLATIONS = """
17|07-07|speeding|成灌高速|200|3|resolved
29|07-10|parking|宽窄巷子|150|0|resolved
11|07-19|red_light|人民南路|200|6|notified
20|07-16|parking|太古里|150|0|resolved
24|07-23|speeding|成雅高速|200|6|appealing
27|08-09|speeding|雅康高速|500|6|notified
23|08-14|bus_lane|二环高架|100|0|resolved
22|08-19|restriction|蜀都大道|100|1|notified
14|09-13|parking|春熙路|150|0|pending
25|09-15|speeding|都汶高速|200|3|notified
12|09-16|restriction|红星路|100|1|pending
21|09-17|bus_lane|天府大道|100|0|resolved
26|09-18|red_light|羊西线|200|6|pending
12|09-19|parking|建设路|50|0|pending
"""
MAINTENANCES = """
27|routine|06-12|顺达汽修|completed|1380
11|routine|06-25|顺达汽修|completed|420
29|brakes|07-02|华阳车服|completed|1160
14|tyres|07-21|捷安轮胎|completed|1520
17|routine|08-04|顺达汽修|completed|560
16|bodywork|08-13|华阳车服|completed|2750
27|tyres|08-27|捷安轮胎|completed|4640
11|brakes|08-29|华阳车服|completed|680
22|routine|09-08|顺达汽修|completed|1290
23|routine|09-10|顺达汽修|completed|470
19|bodywork|09-18|华阳车服|in_progress|
32|routine|09-21|顺达汽修|in_progress|
14|routine|09-22|顺达汽修|scheduled|
31|tyres|09-24|捷安轮胎|scheduled|
25|brakes|09-28|华阳车服|scheduled|
18|inspection|10-09|武侯检测站|scheduled|
27|routine|10-12|顺达汽修|scheduled|
"""
DEPOSITS = {"economy": 2000, "sedan": 3000, "suv": 5000, "mpv": 4000}


def rows(columns: str, text: str) -> list[dict[str, Any]]:
    lines = (zip(columns.split(), line.split("|"), strict=True) for line in text.strip().splitlines())
    return [
        {key: f"2026-{cell}" if key.endswith(("_date", "_on")) else cell for key, cell in line if cell}
        for line in lines
    ]


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, "记录不存在")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


vehicles: dict[int, Vehicle] = {}
customers: dict[int, Customer] = {}
rentals: dict[int, Rental] = {}
violations: dict[int, Violation] = {}
maintenances: dict[int, Maintenance] = {}


def terms(body: RentalCreate) -> dict[str, Any]:
    vehicle = find(vehicles, body.vehicle_id)
    rent = max((body.end_date - body.start_date).days, 1) * vehicle.daily_rate
    return {"plate": vehicle.plate, "rent": rent, "deposit": DEPOSITS[vehicle.category]}


def add_rental(body: RentalCreate, **state: Any) -> Rental:
    key, name = 7001 + len(rentals), find(customers, body.customer_id).name
    rentals[key] = Rental(id=key, customer_name=name, **body.model_dump(), **terms(body), **state)
    return rentals[key]


def add_violation(body: ViolationCreate, **state: Any) -> Violation:
    taken = [
        r for r in rentals.values() if r.vehicle_id == body.vehicle_id and r.status in {"active", "returned"}
    ]
    rental = next((r for r in taken if r.start_date <= body.occurred_on <= (r.returned_on or TODAY)), None)
    key = 501 + len(violations)
    violations[key] = Violation(
        id=key,
        plate=find(vehicles, body.vehicle_id).plate,
        rental_id=rental.id if rental else None,
        customer_id=rental.customer_id if rental else None,
        customer_name=rental.customer_name if rental else None,
        **body.model_dump(),
        **state,
    )
    return violations[key]


def add_maintenance(body: MaintenanceCreate, **state: Any) -> Maintenance:
    key = 901 + len(maintenances)
    maintenances[key] = Maintenance(
        id=key, plate=find(vehicles, body.vehicle_id).plate, **body.model_dump(), **state
    )
    return maintenances[key]


def seed() -> None:
    columns = (
        "id plate model category daily_rate energy seats color mileage insurance_expiry parking_spot status"
    )
    vehicles.update({int(row["id"]): Vehicle(**row) for row in rows(columns, VEHICLES)})
    columns = "id name phone tier license_expiry company note blacklisted"
    customers.update({int(row["id"]): Customer(**row) for row in rows(columns, CUSTOMERS)})
    people = [301, 309, 306, 310, 316, 302, 308, 315, 306, 301, 314, 309, 319]
    cars = [17, 29, 27, 11, 20, 13, 18, 24, 26, 22, 15, 31, 23, 12, 30, 27, 25, 23, 29, 22, 21]
    for n in range(30):
        start = date(2026, 7, 6) + timedelta(days=n * 9 // 4)
        end = start + timedelta(days=[3, 4, 2, 7, 3, 5, 2][n % 7] if n < 28 else 2)
        body = RentalCreate(
            customer_id=people[n % 13],
            vehicle_id=cars[n % 21],
            start_date=start,
            end_date=end,
            cover=["plus", "full", "basic", "basic"][n % 4],
        )
        if n in {10, 20, 23}:
            add_rental(body, status="cancelled", cancel_reason="行程有变")
        else:
            add_rental(body, status="returned", deposit_status="refunded", returned_on=end)
    for row in rows("customer_id vehicle_id start_date end_date cover status deposit_status note", RENTALS):
        back = row["end_date"] if row["status"] == "returned" else None
        add_rental(
            RentalCreate(**row), status=row["status"], deposit_status=row["deposit_status"], returned_on=back
        )
    for row in rows("vehicle_id occurred_on type location fine points status", VIOLATIONS):
        add_violation(ViolationCreate(**row), status=row["status"])
    for row in rows("vehicle_id type scheduled_on garage status cost", MAINTENANCES):
        add_maintenance(MaintenanceCreate(**row), status=row["status"], cost=row.get("cost"))


seed()


def listing(table: dict[int, Any], query: Paging, *searched: str) -> Any:
    found = list(table.values())
    for key, value in query.model_dump(exclude_none=True, exclude={"limit", "offset"}).items():
        if key == "q":
            found = [
                row for row in found if any(value.upper() in getattr(row, name).upper() for name in searched)
            ]
        elif key == "start_from":
            found = [row for row in found if row.start_date >= value]
        elif key == "start_to":
            found = [row for row in found if row.start_date <= value]
        else:
            found = [row for row in found if getattr(row, key) == value]
    return {"items": found[query.offset : query.offset + query.limit], "total": len(found)}


def change(row: T, **values: Any) -> T:
    for key, value in values.items():
        setattr(row, key, value)
    return row


def check_booking(body: RentalCreate, own_id: int | None = None) -> None:
    require(body.end_date >= body.start_date, "应还日期不能早于取车日期")
    require(find(vehicles, body.vehicle_id).status != "suspended", "车辆已停运")
    for other in rentals.values():
        if (
            other.id != own_id
            and other.vehicle_id == body.vehicle_id
            and other.status in {"reserved", "active"}
        ):
            require(
                body.end_date <= other.start_date or body.start_date >= other.end_date, "该车在此期间已有租单"
            )


@app.get("/vehicles", operation_id="list_vehicles", summary="查询车辆")
def list_vehicles(query: Annotated[VehicleQuery, Query()]) -> Page[Vehicle]:
    return listing(vehicles, query, "plate", "model")


@app.post("/vehicles", operation_id="create_vehicle", summary="新增车辆", status_code=201)
def create_vehicle(body: VehicleCreate) -> Vehicle:
    require(all(row.plate != body.plate for row in vehicles.values()), "车牌号已存在")
    key = max(vehicles) + 1
    vehicles[key] = Vehicle(id=key, **body.model_dump())
    return vehicles[key]


@app.get("/vehicles/{vehicle_id}", operation_id="get_vehicle", summary="车辆详情")
def get_vehicle(vehicle_id: int) -> Vehicle:
    return find(vehicles, vehicle_id)


@app.patch("/vehicles/{vehicle_id}", operation_id="update_vehicle", summary="修改车辆")
def update_vehicle(vehicle_id: int, body: VehiclePatch) -> Vehicle:
    vehicle = find(vehicles, vehicle_id)
    require(not body.status or vehicle.status in {"available", "suspended"}, "在租或维保中的车辆不能改状态")
    return change(vehicle, **body.model_dump(exclude_none=True))


@app.get("/customers", operation_id="list_customers", summary="查询客户")
def list_customers(query: Annotated[CustomerQuery, Query()]) -> Page[Customer]:
    return listing(customers, query, "name", "phone", "company")


@app.post("/customers", operation_id="create_customer", summary="登记客户", status_code=201)
def create_customer(body: CustomerCreate) -> Customer:
    require(all(row.phone != body.phone for row in customers.values()), "手机号已存在")
    key = max(customers) + 1
    customers[key] = Customer(id=key, **body.model_dump())
    return customers[key]


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="客户详情")
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id)


@app.patch("/customers/{customer_id}", operation_id="update_customer", summary="修改客户")
def update_customer(customer_id: int, body: CustomerPatch) -> Customer:
    return change(find(customers, customer_id), **body.model_dump(exclude_none=True))


@app.get("/rentals", operation_id="list_rentals", summary="查询租单")
def list_rentals(query: Annotated[RentalQuery, Query()]) -> Page[Rental]:
    return listing(rentals, query, "customer_name", "plate")


@app.post("/rentals", operation_id="create_rental", summary="预订用车", status_code=201)
def create_rental(body: RentalCreate) -> Rental:
    """租金按天数乘日租金计算，押金按车型确定。"""
    require(not find(customers, body.customer_id).blacklisted, "黑名单客户不能下单")
    require(body.start_date >= TODAY, "取车日期不能早于今天")
    check_booking(body)
    return add_rental(body)


@app.get("/rentals/{rental_id}", operation_id="get_rental", summary="租单详情")
def get_rental(rental_id: int) -> Rental:
    return find(rentals, rental_id)


@app.patch("/rentals/{rental_id}", operation_id="update_rental", summary="修改租单")
def update_rental(rental_id: int, body: RentalPatch) -> Rental:
    """改期、续租、换车、改保障或备注，租金自动重算。"""
    rental = find(rentals, rental_id)
    require(rental.status in {"reserved", "active"}, "租单已结束")
    values = body.model_dump(exclude_none=True)
    draft = rental.model_copy(update=values)
    same_start = (draft.vehicle_id, draft.start_date) == (rental.vehicle_id, rental.start_date)
    require(rental.status == "reserved" or same_start, "取车后不能换车或改取车日期")
    check_booking(draft, rental_id)
    return change(rental, **values, **terms(draft))


@app.post("/rentals/{rental_id}/pickup", operation_id="pick_up_rental", summary="办理取车")
def pick_up_rental(rental_id: int) -> Rental:
    """交车给客户，同时收取押金。"""
    rental = find(rentals, rental_id)
    require(rental.status == "reserved", "租单不是已预订状态")
    require(vehicles[rental.vehicle_id].status == "available", "车辆当前不可用")
    vehicles[rental.vehicle_id].status = "rented"
    return change(rental, status="active", deposit_status="held")


@app.post("/rentals/{rental_id}/return", operation_id="return_rental", summary="办理还车")
def return_rental(rental_id: int, body: Return) -> Rental:
    """同时更新车辆里程。押金需另行退还。"""
    rental = find(rentals, rental_id)
    require(rental.status == "active", "租单不在租用中")
    require(body.mileage >= vehicles[rental.vehicle_id].mileage, "里程不能小于出车里程")
    change(vehicles[rental.vehicle_id], status="available", mileage=body.mileage)
    return change(rental, status="returned", returned_on=TODAY)


@app.post("/rentals/{rental_id}/cancel", operation_id="cancel_rental", summary="取消预订")
def cancel_rental(rental_id: int, body: Cancellation | None = None) -> Rental:
    rental = find(rentals, rental_id)
    require(rental.status == "reserved", "只有未取车的租单可以取消")
    return change(rental, status="cancelled", cancel_reason=body.reason if body else "")


@app.post("/rentals/{rental_id}/refund-deposit", operation_id="refund_deposit", summary="退押金")
def refund_deposit(rental_id: int) -> Rental:
    """还车后全额退还。"""
    rental = find(rentals, rental_id)
    require(rental.status == "returned" and rental.deposit_status == "held", "未还车或押金已退")
    return change(rental, deposit_status="refunded")


@app.get("/violations", operation_id="list_violations", summary="查询违章")
def list_violations(query: Annotated[ViolationQuery, Query()]) -> Page[Violation]:
    return listing(violations, query)


@app.post("/violations", operation_id="create_violation", summary="登记违章", status_code=201)
def create_violation(body: ViolationCreate) -> Violation:
    """按违章日期自动关联租单和客户。"""
    return add_violation(body)


@app.get("/violations/{violation_id}", operation_id="get_violation", summary="违章详情")
def get_violation(violation_id: int) -> Violation:
    return find(violations, violation_id)


@app.patch("/violations/{violation_id}", operation_id="update_violation", summary="更新违章")
def update_violation(violation_id: int, body: ViolationPatch) -> Violation:
    """记录处理进度，或更正罚款和扣分。"""
    return change(find(violations, violation_id), **body.model_dump(exclude_none=True))


@app.get("/maintenances", operation_id="list_maintenances", summary="查询保养维修记录")
def list_maintenances(query: Annotated[MaintenanceQuery, Query()]) -> Page[Maintenance]:
    return listing(maintenances, query)


@app.post("/maintenances", operation_id="create_maintenance", summary="预约保养维修", status_code=201)
def create_maintenance(body: MaintenanceCreate) -> Maintenance:
    return add_maintenance(body)


@app.patch("/maintenances/{maintenance_id}", operation_id="update_maintenance", summary="修改保养预约")
def update_maintenance(maintenance_id: int, body: MaintenancePatch) -> Maintenance:
    job = find(maintenances, maintenance_id)
    require(job.status == "scheduled", "只有未进厂的预约可以修改")
    return change(job, **body.model_dump(exclude_none=True))


@app.post("/maintenances/{maintenance_id}/start", operation_id="start_maintenance", summary="车辆进厂")
def start_maintenance(maintenance_id: int) -> Maintenance:
    job = find(maintenances, maintenance_id)
    require(job.status == "scheduled", "保养单不是已预约状态")
    require(vehicles[job.vehicle_id].status != "rented", "车辆在租")
    vehicles[job.vehicle_id].status = "in_shop"
    return change(job, status="in_progress")


@app.post("/maintenances/{maintenance_id}/complete", operation_id="complete_maintenance", summary="保养完工")
def complete_maintenance(maintenance_id: int, body: Completion) -> Maintenance:
    """登记费用，车辆恢复空闲。"""
    job = find(maintenances, maintenance_id)
    require(job.status == "in_progress", "保养单不在进行中")
    vehicles[job.vehicle_id].status = "available"
    return change(job, status="completed", cost=body.cost)


@app.post("/maintenances/{maintenance_id}/cancel", operation_id="cancel_maintenance", summary="取消保养预约")
def cancel_maintenance(maintenance_id: int) -> Maintenance:
    job = find(maintenances, maintenance_id)
    require(job.status == "scheduled", "只有未进厂的预约可以取消")
    return change(job, status="cancelled")
