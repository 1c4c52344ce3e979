"""禾悦月子中心运营后台。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="禾悦月子中心运营后台",
    version="3.1.0",
    description="修改接口均为整条覆盖。未传的选填字段会恢复默认值。金额单位为元。",
)
T = TypeVar("T")
TODAY = date(2026, 8, 11)
Key = Annotated[int, Path(alias="id")]
Source = Annotated[
    Literal["referral", "hospital", "online", "walkIn"],
    Field(description="来源: referral 老客介绍, hospital 医院推荐, online 线上, walkIn 到店"),
]
Stage = Annotated[
    Literal["lead", "signed", "lost"], Field(description="跟进阶段: lead 意向, signed 已签约, lost 已流失")
]
RoomType = Annotated[
    Literal["standard", "deluxe", "suite"],
    Field(description="房型: standard 标准间, deluxe 豪华间, suite 套房"),
]
RoomStatus = Annotated[
    Literal["vacant", "occupied", "cleaning", "repair"],
    Field(description="房态: vacant 空闲, occupied 在住, cleaning 待清洁, repair 维修"),
]
Level = Annotated[
    Literal["junior", "senior", "gold"], Field(description="级别: junior 初级, senior 高级, gold 金牌")
]
Duty = Annotated[Literal["onDuty", "onLeave"], Field(description="onDuty 在岗, onLeave 休假")]
StayStatus = Annotated[
    Literal["reserved", "inHouse", "checkedOut", "cancelled"],
    Field(description="reserved 已预订, inHouse 在住, checkedOut 已离所, cancelled 已取消"),
]
Target = Annotated[Literal["mother", "baby"], Field(description="服务对象: mother 妈妈, baby 宝宝")]
OrderStatus = Annotated[
    Literal["pending", "done", "cancelled"],
    Field(description="pending 待服务, done 已完成, cancelled 已取消"),
]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Model, Generic[T]):
    page_num: int
    page_size: int
    total: int
    rows: list[T]


class Paging(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(10, ge=1, le=100, description="每页条数")


class CustomerForm(Model):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    due_date: date = Field(description="预产期")
    source: Source = "walkIn"
    stage: Stage = "lead"
    hospital: str = Field("", description="建档医院")
    diet_note: str = Field("", description="饮食禁忌")


class Customer(CustomerForm):
    id: int


class CustomerQuery(Paging):
    keyword: str | None = Field(None, description="姓名或手机号")
    source: Source | None = None
    stage: Stage | None = None
    due_date_from: date | None = Field(None, description="预产期起")
    due_date_to: date | None = Field(None, description="预产期止")


class RoomForm(Model):
    room_no: str = Field(description="房号")
    floor: int = Field(description="楼层")
    room_type: RoomType
    daily_rate: int = Field(gt=0, description="每日房价")
    status: RoomStatus
    remark: str = Field("", description="备注")


class Room(RoomForm):
    id: int


class RoomQuery(Paging):
    room_no: str | None = Field(None, description="房号")
    floor: int | None = Field(None, description="楼层")
    room_type: RoomType | None = None
    status: RoomStatus | None = None


class NurseForm(Model):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    level: Level
    work_years: int = Field(0, ge=0, description="从业年限")
    specialty: str = Field("", description="擅长")
    status: Duty = "onDuty"


class Nurse(NurseForm):
    id: int


class NurseQuery(Paging):
    keyword: str | None = Field(None, description="姓名或擅长")
    level: Level | None = None
    status: Duty | None = None


class StayForm(Model):
    customer_id: int
    room_id: int
    nurse_id: int | None = Field(None, description="责任护理师")
    check_in_date: date = Field(description="入住日期")
    days: int = Field(28, gt=0, description="入住天数")
    deposit: int = Field(0, ge=0, description="已收定金")
    remark: str = Field("", description="备注")


class Stay(StayForm):
    id: int
    customer_name: str = Field(description="客户")
    room_no: str = Field(description="房号")
    nurse_name: str | None = Field(description="护理师")
    check_out_date: date = Field(description="离所日期")
    total_amount: int = Field(description="房费总额")
    status: StayStatus


class StayQuery(Paging):
    keyword: str | None = Field(None, description="客户姓名或房号")
    customer_id: int | None = None
    nurse_id: int | None = None
    status: StayStatus | None = None
    check_in_date_from: date | None = Field(None, description="入住日期起")
    check_in_date_to: date | None = Field(None, description="入住日期止")
    check_out_date_from: date | None = Field(None, description="离所日期起")
    check_out_date_to: date | None = Field(None, description="离所日期止")


class ItemForm(Model):
    name: str = Field(description="项目名称")
    target: Target
    price: int = Field(gt=0, description="单次价格")
    minutes: int = Field(gt=0, description="时长(分钟)")
    enabled: bool = Field(default=True, description="是否上架")


class Item(ItemForm):
    id: int


class ItemQuery(Paging):
    keyword: str | None = Field(None, description="项目名称")
    target: Target | None = None
    enabled: bool | None = Field(None, description="是否上架")


class OrderForm(Model):
    stay_id: int = Field(description="入住单ID")
    item_id: int = Field(description="服务项目ID")
    service_date: date = Field(description="服务日期")
    quantity: int = Field(1, gt=0, description="次数")
    status: OrderStatus = "pending"
    remark: str = Field("", description="备注")


class Order(OrderForm):
    id: int
    customer_name: str = Field(description="客户")
    item_name: str = Field(description="项目")
    amount: int = Field(description="金额")


class OrderQuery(Paging):
    keyword: str | None = Field(None, description="客户姓名或项目名称")
    stay_id: int | None = None
    item_id: int | None = None
    status: OrderStatus | None = None
    service_date_from: date | None = Field(None, description="服务日期起")
    service_date_to: date | None = Field(None, description="服务日期止")


customers: list[Customer] = []
rooms: list[Room] = []
nurses: list[Nurse] = []
stays: list[Stay] = []
items: list[Item] = []
orders: list[Order] = []


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def find(rows: list[T], key: int) -> T:
    for row in rows:
        if vars(row)["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def search(rows: list[Any], query: Paging, text: str = "") -> Any:
    for key, value in query.model_dump(exclude_none=True, exclude={"page_num", "page_size"}).items():
        if key == "keyword":
            rows = [r for r in rows if any(value in getattr(r, field) for field in text.split())]
        elif key.endswith("_from"):
            rows = [r for r in rows if getattr(r, key.removesuffix("_from")) >= value]
        elif key.endswith("_to"):
            rows = [r for r in rows if getattr(r, key.removesuffix("_to")) <= value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
    start = (query.page_num - 1) * query.page_size
    return {
        "pageNum": query.page_num,
        "pageSize": query.page_size,
        "total": len(rows),
        "rows": rows[start : start + query.page_size],
    }


def replace(row: T, body: BaseModel) -> T:
    vars(row).update(vars(body))
    return row


def make_stay(key: int, form: StayForm, status: Any) -> Stay:
    room, end = find(rooms, form.room_id), form.check_in_date + timedelta(days=form.days)
    others = [
        s for s in stays if s.id != key and s.room_id == room.id and s.status in ("reserved", "inHouse")
    ]
    need(
        not any(s.check_in_date < end and form.check_in_date < s.check_out_date for s in others),
        "该房间档期冲突",
    )
    return Stay(
        id=key,
        customer_name=find(customers, form.customer_id).name,
        room_no=room.room_no,
        nurse_name=find(nurses, form.nurse_id).name if form.nurse_id else None,
        check_out_date=end,
        total_amount=room.daily_rate * form.days,
        status=status,
        **form.model_dump(),
    )


def make_order(key: int, form: OrderForm) -> Order:
    item = find(items, form.item_id)
    return Order(
        id=key,
        customer_name=find(stays, form.stay_id).customer_name,
        item_name=item.name,
        amount=item.price * form.quantity,
        **form.model_dump(),
    )


NURSES = """
张桂芳 gold 14 催乳 onDuty
李秋菊 gold 12 早产儿护理 onDuty
周红霞 senior 8 小儿推拿 onDuty
吴彩云 senior 9 催乳 onDuty
张素珍 senior 7 剖宫产护理 onDuty
徐冬梅 junior 3 新生儿抚触 onDuty
胡玉琴 gold 17 双胎护理 onDuty
朱巧玲 junior 2 月子餐调理 onLeave
郭爱莲 senior 6 催乳 onLeave
杨小翠 junior 1 新生儿抚触 onDuty
"""
ITEMS = """
通乳按摩 mother 380 60
骨盆修复 mother 680 50
中药熏蒸 mother 260 40
腹直肌修复 mother 580 45
艾灸调理 mother 220 30
婴儿游泳 baby 128 20
小儿推拿 baby 168 25
满月摄影 baby 1280 120
胎毛纪念品 baby 499 35
产后瑜伽 mother 198 55
"""
STAYS = """
301 1 06-08 28 checkedOut
202 3 06-15 28 checkedOut
401 2 06-20 42 checkedOut
205 4 07-02 28 checkedOut
303 5 07-12 28 checkedOut
203 6 07-13 28 checkedOut
201 1 07-14 28 inHouse
302 3 07-16 28 inHouse
402 7 07-18 42 inHouse
204 4 07-19 28 inHouse
301 2 07-23 28 inHouse
304 5 07-26 42 inHouse
202 6 07-29 28 inHouse
403 1 08-01 56 inHouse
305 3 08-04 28 inHouse
401 2 08-07 42 inHouse
205 4 08-11 28 reserved
306 0 08-14 28 reserved
201 6 08-19 28 reserved
302 0 08-24 42 reserved
402 7 09-05 28 reserved
204 0 09-12 28 reserved
303 0 08-20 28 cancelled
"""


def seed_basics(rng: Random) -> None:
    for floor, count, kind, rate in ((2, 6, "standard", 1180), (3, 6, "deluxe", 1680), (4, 4, "suite", 2580)):
        for n in range(1, count + 1):
            rooms.append(
                Room(
                    id=len(rooms) + 1,
                    room_no=f"{floor}0{n}",
                    floor=floor,
                    room_type=kind,
                    daily_rate=rate + (100 * n - 300 if n > 3 else 0),
                    status="vacant",
                )
            )
    rooms[2].status = rooms[8].status = "cleaning"
    rooms[5].status, rooms[5].remark = "repair", "卫生间漏水"
    rooms[15].remark = "带露台"
    for i, line in enumerate(NURSES.strip().splitlines(), 21):
        row = dict(zip(("name", "level", "work_years", "specialty", "status"), line.split(), strict=True))
        nurses.append(Nurse.model_validate(row | {"id": i, "phone": f"136{rng.randrange(10**7, 10**8)}"}))
    for i, line in enumerate(ITEMS.strip().splitlines(), 41):
        row = dict(zip(("name", "target", "price", "minutes"), line.split(), strict=True))
        items.append(Item.model_validate(row | {"id": i, "enabled": i != 50}))


def seed_guests(rng: Random) -> None:
    names = (
        "安若琳 柏思雨 常悦宁 戴书瑶 樊静姝 葛晓彤 贺雅楠 纪云舒 "
        "康佳音 黎曼青 莫婉清 倪心怡 欧阳蕾 裴语嫣 齐梦洁 阮清荷 "
        "邵一诺 滕丽君 万思雨 席慕晴 严可心 易安然 翟冰倩 章含笑 "
        "卓文娟 毕秋萍 柴欣悦 狄小蕊 费雪晴 甘雨薇 华映雪 简佳音 "
    )
    plans = [line.split() for line in STAYS.strip().splitlines()]
    diets = {6: "海鲜过敏", 8: "不吃羊肉", 10: "乳糖不耐受", 13: "花生过敏", 16: "控糖", 17: "不吃动物内脏"}
    for i, name in enumerate(names.split()):
        start = (
            date.fromisoformat(f"2026-{plans[i][2]}")
            if i < len(plans)
            else date(2026, 9, 9) + timedelta(days=(i - 23) * 11)
        )
        customer = Customer(
            id=101 + i,
            name=name,
            phone=f"1{rng.choice([50, 59, 88])}{rng.randrange(10**7, 10**8)}",
            due_date=start - timedelta(days=4),
            source=rng.choice(["referral", "hospital", "online", "walkIn"]),
            stage="lost" if i in (22, 29) else "signed" if i < 25 else "lead",
            hospital=rng.choice(["市妇幼保健院", "市第一医院", "仁和妇产医院"]),
            diet_note=diets.get(i, ""),
        )
        customers.append(customer)
        if i < len(plans):
            number, nurse, _, days, status = plans[i]
            room = next(r for r in rooms if r.room_no == number)
            form = StayForm(
                customer_id=customer.id,
                room_id=room.id,
                nurse_id=20 + int(nurse) if int(nurse) else None,
                check_in_date=start,
                days=int(days),
                deposit=rng.choice([5000, 8000, 10000, 15000]),
                remark={8: "双胞胎", 11: "爸爸陪住"}.get(i, ""),
            )
            stays.append(make_stay(601 + i, form, status))
            if status == "inHouse":
                room.status = "occupied"


def seed_orders(rng: Random) -> None:
    plan = []
    for stay in stays[:16]:
        chosen = rng.sample(range(41, 50), 5 if stay.status == "inHouse" else 2)
        for n, item in enumerate(chosen):
            day = stay.check_in_date + timedelta(
                days=rng.randint(1, min(stay.days - 1, (TODAY - stay.check_in_date).days - 1))
            )
            if n > 2:
                day = TODAY + timedelta(days=rng.randint(0, 4))
            if day <= stay.check_out_date:
                plan.append(
                    OrderForm(
                        stay_id=stay.id,
                        item_id=item,
                        service_date=day,
                        status="pending" if n > 2 else rng.choice(["done"] * 8 + ["cancelled"]),
                    )
                )
    for form in sorted(plan, key=lambda f: f.service_date):
        orders.append(make_order(9001 + len(orders), form))


for step in (seed_basics, seed_guests, seed_orders):
    step(Random(811))


@app.post("/api/customers/page", operation_id="pageCustomers", summary="分页查询客户")
def page_customers(query: CustomerQuery) -> Page[Customer]:
    return search(customers, query, "name phone")


@app.get("/api/customers/{id}", operation_id="getCustomer", summary="客户详情")
def get_customer(key: Key) -> Customer:
    return find(customers, key)


@app.post("/api/customers", operation_id="createCustomer", summary="新增客户")
def create_customer(body: CustomerForm) -> Customer:
    need(all(c.phone != body.phone for c in customers), "手机号已存在")
    customers.append(Customer(id=customers[-1].id + 1, **body.model_dump()))
    return customers[-1]


@app.put(
    "/api/customers/{id}", operation_id="updateCustomer", summary="修改客户", description="提交完整记录。"
)
def update_customer(key: Key, body: CustomerForm) -> Customer:
    return replace(find(customers, key), body)


@app.post("/api/rooms/page", operation_id="pageRooms", summary="分页查询房间")
def page_rooms(query: RoomQuery) -> Page[Room]:
    return search(rooms, query)


@app.get("/api/rooms/{id}", operation_id="getRoom", summary="房间详情")
def get_room(key: Key) -> Room:
    return find(rooms, key)


@app.put("/api/rooms/{id}", operation_id="updateRoom", summary="修改房间", description="提交完整记录。")
def update_room(key: Key, body: RoomForm) -> Room:
    return replace(find(rooms, key), body)


@app.post("/api/nurses/page", operation_id="pageNurses", summary="分页查询护理师")
def page_nurses(query: NurseQuery) -> Page[Nurse]:
    return search(nurses, query, "name specialty")


@app.get("/api/nurses/{id}", operation_id="getNurse", summary="护理师详情")
def get_nurse(key: Key) -> Nurse:
    return find(nurses, key)


@app.post("/api/nurses", operation_id="createNurse", summary="新增护理师")
def create_nurse(body: NurseForm) -> Nurse:
    nurses.append(Nurse(id=nurses[-1].id + 1, **body.model_dump()))
    return nurses[-1]


@app.put("/api/nurses/{id}", operation_id="updateNurse", summary="修改护理师", description="提交完整记录。")
def update_nurse(key: Key, body: NurseForm) -> Nurse:
    return replace(find(nurses, key), body)


@app.post("/api/stays/page", operation_id="pageStays", summary="分页查询入住单")
def page_stays(query: StayQuery) -> Page[Stay]:
    return search(stays, query, "customer_name room_no")


@app.get("/api/stays/{id}", operation_id="getStay", summary="入住单详情")
def get_stay(key: Key) -> Stay:
    return find(stays, key)


@app.post("/api/stays", operation_id="createStay", summary="预订房间", description="生成一张已预订的入住单。")
def create_stay(body: StayForm) -> Stay:
    stays.append(make_stay(stays[-1].id + 1, body, "reserved"))
    return stays[-1]


@app.put(
    "/api/stays/{id}",
    operation_id="updateStay",
    summary="修改入住单",
    description="换房、换护理师、改期、续住。提交完整记录。",
)
def update_stay(key: Key, body: StayForm) -> Stay:
    row = find(stays, key)
    need(row.status in ("reserved", "inHouse"), "入住单已结束")
    changed = make_stay(key, body, row.status)
    if row.status == "inHouse" and row.room_id != body.room_id:
        need(find(rooms, body.room_id).status == "vacant", "房间不是空闲状态")
        find(rooms, row.room_id).status, find(rooms, body.room_id).status = "cleaning", "occupied"
    return replace(row, changed)


@app.post("/api/stays/{id}/checkIn", operation_id="checkInStay", summary="办理入住")
def check_in_stay(key: Key) -> Stay:
    row = find(stays, key)
    room = find(rooms, row.room_id)
    need(row.status == "reserved" and room.status == "vacant", "入住单或房间状态不允许入住")
    row.status, room.status = "inHouse", "occupied"
    return row


@app.post(
    "/api/stays/{id}/checkOut",
    operation_id="checkOutStay",
    summary="办理离所",
    description="房间自动转为待清洁。",
)
def check_out_stay(key: Key) -> Stay:
    row = find(stays, key)
    need(row.status == "inHouse", "客户不在住")
    row.status, row.check_out_date = "checkedOut", TODAY
    find(rooms, row.room_id).status = "cleaning"
    return row


@app.post("/api/stays/{id}/cancel", operation_id="cancelStay", summary="取消预订")
def cancel_stay(key: Key) -> Stay:
    row = find(stays, key)
    need(row.status == "reserved", "只能取消已预订的入住单")
    row.status = "cancelled"
    return row


@app.post("/api/serviceItems/page", operation_id="pageServiceItems", summary="分页查询加项服务价目")
def page_items(query: ItemQuery) -> Page[Item]:
    return search(items, query, "name")


@app.get("/api/serviceItems/{id}", operation_id="getServiceItem", summary="服务项目详情")
def get_item(key: Key) -> Item:
    return find(items, key)


@app.put(
    "/api/serviceItems/{id}",
    operation_id="updateServiceItem",
    summary="修改服务项目",
    description="提交完整记录。",
)
def update_item(key: Key, body: ItemForm) -> Item:
    return replace(find(items, key), body)


@app.post("/api/serviceOrders/page", operation_id="pageServiceOrders", summary="分页查询加项单")
def page_orders(query: OrderQuery) -> Page[Order]:
    return search(orders, query, "customer_name item_name")


@app.get("/api/serviceOrders/{id}", operation_id="getServiceOrder", summary="加项单详情")
def get_order(key: Key) -> Order:
    return find(orders, key)


@app.post("/api/serviceOrders", operation_id="createServiceOrder", summary="预约加项服务")
def create_order(body: OrderForm) -> Order:
    need(find(stays, body.stay_id).status in ("reserved", "inHouse"), "入住单已结束")
    need(find(items, body.item_id).enabled, "项目已下架")
    orders.append(make_order(orders[-1].id + 1, body))
    return orders[-1]


@app.put(
    "/api/serviceOrders/{id}",
    operation_id="updateServiceOrder",
    summary="修改加项单",
    description="改期、完成、取消都用本接口。提交完整记录。",
)
def update_order(key: Key, body: OrderForm) -> Order:
    row = find(orders, key)
    need(row.status == "pending", "加项单已结束")
    return replace(row, make_order(key, body))
