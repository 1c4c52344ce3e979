"""顺安搬家调度系统。"""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="顺安搬家调度系统", version="1.0.0")
TODAY = "2026-09-16"
Row = dict[str, Any]

COLUMNS = {
    "customer": ["id", "name", "phone", "type", "source", "note"],
    "vehicle": ["id", "plate", "model", "load_tons", "mileage", "inspection_due", "status"],
    "worker": ["id", "name", "phone", "skill", "daily_wage", "rating", "status"],
    "order": [
        "id",
        "order_no",
        "customer_id",
        "move_date",
        "origin",
        "destination",
        "price",
        "status",
        "worker_id",
        "vehicle_id",
        "paid",
        "note",
    ],
    "complaint": [
        "id",
        "complaint_no",
        "order_id",
        "category",
        "content",
        "created_on",
        "status",
        "compensation",
        "resolution",
    ],
}
SEED = {
    "customer": [
        (101, "顾晓峰", "15065923007", "personal", "online", None),
        (102, "钱美玲", "18698181410", "personal", "referral", "下午两点后再打电话"),
        (103, "启明律师事务所", "13929047301", "company", "referral", None),
        (104, "杜文涛", "15096289120", "personal", "phone", None),
        (105, "苏婉清", "13960226078", "personal", "online", None),
        (106, "云帆科技", "15050580632", "company", "online", "需要增值税专票"),
        (107, "张海燕", "13991104728", "personal", "phone", None),
        (108, "张海波", "13870522147", "personal", "online", None),
        (109, "陆嘉诚", "15023291981", "personal", "referral", None),
        (110, "禾木设计", "13950850802", "company", "phone", None),
        (111, "姚春梅", "18677716407", "personal", "phone", None),
        (112, "范志刚", "15090697318", "personal", "online", None),
        (113, "谭雪", "13932483087", "personal", "online", None),
        (114, "小橡树幼儿园", "15032190774", "company", "referral", None),
        (115, "贺一鸣", "13946818338", "personal", "phone", None),
        (116, "白露", "13995750224", "personal", "referral", None),
        (117, "崔永康", "17784181587", "personal", "phone", None),
        (118, "康宁诊所", "18649529678", "company", "phone", None),
        (119, "毛俊", "15087870785", "personal", "online", None),
        (120, "尹慧", "18623084222", "personal", "phone", None),
    ],
    "vehicle": [
        (1, "苏A3K218", "box", 2.0, 86400, "2026-10-20", "available"),
        (2, "苏A7M605", "box", 3.5, 124300, "2027-03-15", "available"),
        (3, "苏A9D471", "van", 0.8, 53700, "2027-01-08", "available"),
        (4, "苏A2F936", "box", 5.0, 158900, "2026-11-30", "maintenance"),
        (5, "苏A6H852", "flatbed", 4.0, 97200, "2027-05-12", "available"),
        (6, "苏A8B349", "van", 1.0, 41600, "2026-09-28", "available"),
        (7, "苏A5T760", "box", 2.5, 23800, "2027-07-19", "available"),
        (8, "苏A1P583", "van", 0.6, 236500, "2027-02-26", "retired"),
    ],
    "worker": [
        (21, "赵铁柱", "13926710781", "piano", 420.0, 4.9, "active"),
        (22, "孙大勇", "15032642670", "furniture", 380.0, 4.7, "active"),
        (23, "李满仓", "17755507499", "general", 300.0, 4.3, "active"),
        (24, "周长顺", "13831873718", "appliance", 360.0, 4.8, "active"),
        (25, "刘德贵", "13987560634", "furniture", 370.0, 4.4, "on_leave"),
        (26, "刘德财", "13847868993", "general", 290.0, 4.1, "active"),
        (27, "吴保国", "17752067680", "piano", 440.0, 4.6, "on_leave"),
        (28, "郭小川", "13822042957", "general", 280.0, 4.5, "active"),
        (29, "田有福", "15074205888", "furniture", 350.0, 3.9, "left"),
        (30, "秦立军", "13870502639", "appliance", 340.0, 4.2, "active"),
    ],
    "order": [
        (8001, "BJ8001", 106, "2026-08-05", "创智大厦", "软件园二期", 6800.0, "completed", 22, 2, True, None),
        (8002, "BJ8002", 101, "2026-08-12", "翠竹园", "金陵湾", 1280.0, "completed", 23, 1, True, None),
        (8003, "BJ8003", 103, "2026-08-18", "德信大厦", "环球中心", 5400.0, "completed", 25, 4, False, None),
        (8004, "BJ8004", 102, "2026-08-23", "梅花山庄", "香樟苑", 2350.0, "completed", 21, 5, True, None),
        (8005, "BJ8005", 117, "2026-08-29", "红山新村", "枫林雅居", 760.0, "completed", 26, 3, True, None),
        (8006, "BJ8006", 104, "2026-09-02", "锁金村", "银杏里", 1460.0, "completed", 23, 1, True, None),
        (
            8007,
            "BJ8007",
            110,
            "2026-09-05",
            "晨光产业园",
            "江畔创意街",
            3900.0,
            "completed",
            22,
            2,
            False,
            None,
        ),
        (8008, "BJ8008", 105, "2026-09-08", "月牙湖花园", "紫金东郡", 1850.0, "completed", 24, 7, True, None),
        (8009, "BJ8009", 111, "2026-09-10", "南湖小区", "康桥名邸", 980.0, "completed", 23, 6, False, None),
        (
            8010,
            "BJ8010",
            115,
            "2026-09-12",
            "青年公寓",
            "滨江一号",
            620.0,
            "cancelled",
            None,
            None,
            False,
            None,
        ),
        (8011, "BJ8011", 106, "2026-09-13", "北郊仓库", "软件园二期", 2700.0, "completed", 22, 7, True, None),
        (
            8012,
            "BJ8012",
            109,
            "2026-09-16",
            "御景园",
            "湖山别院",
            3200.0,
            "in_progress",
            21,
            5,
            True,
            "有三角钢琴",
        ),
        (8013, "BJ8013", 113, "2026-09-16", "学府公寓", "星河里", 540.0, "in_progress", 28, 3, False, None),
        (8014, "BJ8014", 112, "2026-09-16", "兰亭苑", "万和城", 1620.0, "confirmed", 24, 1, False, None),
        (8015, "BJ8015", 107, "2026-09-17", "桂花巷", "锦绣华庭", 1380.0, "confirmed", 22, 7, True, None),
        (8016, "BJ8016", 116, "2026-09-17", "清溪路", "云顶花园", 890.0, "pending", None, None, False, None),
        (8017, "BJ8017", 114, "2026-09-19", "文昌巷", "童心路", 4600.0, "confirmed", 22, 2, False, None),
        (8018, "BJ8018", 108, "2026-09-19", "和燕新寓", "水岸阳光", 1150.0, "confirmed", 23, 1, False, None),
        (8019, "BJ8019", 102, "2026-09-20", "香樟苑", "颐养公寓", 680.0, "pending", None, None, False, None),
        (8020, "BJ8020", 118, "2026-09-22", "健康路", "中山东路", 3650.0, "pending", None, None, False, None),
        (8021, "BJ8021", 101, "2026-09-24", "金陵湾", "仙林悦城", 1740.0, "confirmed", 30, 7, False, None),
        (8022, "BJ8022", 117, "2026-10-02", "枫林雅居", "桃源居", 2080.0, "pending", None, None, False, None),
    ],
    "complaint": [
        (501, "TS501", 8001, "damage", "显示器屏幕碎裂", "2026-08-06", "resolved", 850.0, "照价赔偿"),
        (502, "TS502", 8002, "late", "晚到两个小时", "2026-08-12", "resolved", 120.0, "退还部分运费"),
        (503, "TS503", 8003, "lost", "少了一箱卷宗", "2026-08-20", "processing", 0.0, None),
        (504, "TS504", 8005, "overcharge", "现场加收楼层费", "2026-08-30", "rejected", 0.0, "报价单已注明"),
        (505, "TS505", 8006, "damage", "冰箱门磕出凹痕", "2026-09-03", "resolved", 360.0, "赔付维修费"),
        (506, "TS506", 8007, "damage", "会议桌桌角掉漆", "2026-09-06", "processing", 0.0, None),
        (507, "TS507", 8008, "attitude", "师傅在屋里抽烟", "2026-09-09", "open", 0.0, None),
        (508, "TS508", 8009, "damage", "穿衣镜摔裂", "2026-09-11", "open", 0.0, None),
        (509, "TS509", 8011, "late", "约好八点十点才到", "2026-09-14", "open", 0.0, None),
    ],
}
DB = {name: [dict(zip(COLUMNS[name], row, strict=True)) for row in rows] for name, rows in SEED.items()}
LAST_ID = {name: rows[-1][0] for name, rows in SEED.items()}
LABELS = {"customer": "客户", "vehicle": "车辆", "worker": "师傅", "order": "订单", "complaint": "投诉"}
LINKS = [
    ("order", "customer_id", "customer", "customer_name", "name"),
    ("order", "worker_id", "worker", "worker_name", "name"),
    ("order", "vehicle_id", "vehicle", "vehicle_no", "plate"),
    ("complaint", "order_id", "order", "order_no", "order_no"),
]


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, f"{LABELS[table]}不存在")


def values(table: str, body: BaseModel, *, partial: bool = False) -> Row:
    data = body.model_dump(mode="json", exclude_none=partial)
    for source, field, target, _, _ in LINKS:
        if source == table and data.get(field) is not None:
            find(target, data[field])
    return data


def insert(table: str, row: Row) -> None:
    LAST_ID[table] += 1
    row["id"] = LAST_ID[table]
    DB[table].append(row)


def unused(table: str, key: int) -> None:
    for source, field, target, _, _ in LINKS:
        if target == table:
            need(all(row[field] != key for row in DB[source]), f"存在关联的{LABELS[source]}，不能删除")


def matches(row: Row, field: str, value: Any) -> bool:
    if field.endswith("_from"):
        return row[field.removesuffix("_from")] >= value
    if field.endswith("_to"):
        return row[field.removesuffix("_to")] <= value
    if isinstance(value, str) and field not in EXACT:
        return value.lower() in (row[field] or "").lower()
    return row[field] == value


def search(table: str, query: BaseModel) -> tuple[list[Row], int]:
    terms = query.model_dump(mode="json", exclude_none=True)
    size = terms.pop("limit")
    start = terms.pop("offset")
    rows = [row for row in DB[table] if all(matches(row, k, v) for k, v in terms.items())]
    return rows[start : start + size], len(rows)


def refresh() -> None:
    for source, field, target, shown, key in LINKS:
        for row in DB[source]:
            row[shown] = None if row[field] is None else find(target, row[field])[key]
    for row in DB["complaint"]:
        row["customer_name"] = find("order", row["order_id"])["customer_name"]


EXACT = ["category", "model", "skill", "source", "status", "type"]
refresh()


class Paging(BaseModel):
    offset: int = Field(0, ge=0, description="跳过的条数")
    limit: int = Field(20, ge=1, le=200, description="每页条数")


class Customer(BaseModel):
    id: int = Field(description="客户ID")
    name: str = Field(description="客户名称")
    phone: str = Field(description="联系电话")
    type: Literal["personal", "company"] = Field(description="客户类型：personal 个人，company 企业")
    source: Literal["phone", "online", "referral"] = Field(
        description="来源：phone 来电，online 网络平台，referral 熟人介绍"
    )
    note: str | None = Field(None, description="备注")


class CustomerQuery(Paging):
    name: str | None = Field(None, description="客户名称，模糊匹配")
    phone: str | None = Field(None, description="联系电话，模糊匹配")
    type: Literal["personal", "company"] | None = Field(
        None, description="客户类型：personal 个人，company 企业"
    )
    source: Literal["phone", "online", "referral"] | None = Field(
        None, description="来源：phone 来电，online 网络平台，referral 熟人介绍"
    )


class CustomerPage(BaseModel):
    items: list[Customer]
    total: int


@app.get(
    "/customers",
    operation_id="list_customers",
    summary="查询客户列表",
    tags=["客户"],
    response_model=CustomerPage,
)
def list_customers(query: Annotated[CustomerQuery, Query()]) -> Row:
    rows, total = search("customer", query)
    return {"items": rows, "total": total}


@app.get(
    "/customers/{customer_id}",
    operation_id="get_customer",
    summary="客户详情",
    tags=["客户"],
    response_model=Customer,
)
def get_customer(customer_id: int) -> Row:
    return find("customer", customer_id)


class CustomerCreate(BaseModel):
    name: str = Field(description="客户名称")
    phone: str = Field(description="联系电话")
    type: Literal["personal", "company"] = Field(
        "personal", description="客户类型：personal 个人，company 企业"
    )
    source: Literal["phone", "online", "referral"] = Field(
        "phone", description="来源：phone 来电，online 网络平台，referral 熟人介绍"
    )
    note: str | None = Field(None, description="备注")


@app.post(
    "/customers",
    operation_id="create_customer",
    summary="新增客户",
    tags=["客户"],
    response_model=Customer,
    status_code=201,
)
def create_customer(body: CustomerCreate) -> Row:
    row = values("customer", body)
    insert("customer", row)
    refresh()
    return row


class CustomerUpdate(BaseModel):
    name: str | None = Field(None, description="客户名称")
    phone: str | None = Field(None, description="联系电话")
    type: Literal["personal", "company"] | None = Field(
        None, description="客户类型：personal 个人，company 企业"
    )
    source: Literal["phone", "online", "referral"] | None = Field(
        None, description="来源：phone 来电，online 网络平台，referral 熟人介绍"
    )
    note: str | None = Field(None, description="备注")


@app.patch(
    "/customers/{customer_id}",
    operation_id="update_customer",
    summary="修改客户",
    tags=["客户"],
    response_model=Customer,
    description="只修改传入的字段。",
)
def update_customer(customer_id: int, body: CustomerUpdate) -> Row:
    row = find("customer", customer_id)
    row.update(values("customer", body, partial=True))
    refresh()
    return row


@app.delete(
    "/customers/{customer_id}",
    operation_id="delete_customer",
    summary="删除客户",
    tags=["客户"],
    response_model=Customer,
)
def delete_customer(customer_id: int) -> Row:
    row = find("customer", customer_id)
    unused("customer", customer_id)
    DB["customer"].remove(row)
    refresh()
    return row


class Vehicle(BaseModel):
    id: int = Field(description="车辆ID")
    plate: str = Field(description="车牌号")
    model: Literal["van", "box", "flatbed"] = Field(
        description="车型：van 面包车，box 厢式货车，flatbed 平板车"
    )
    load_tons: float = Field(description="载重（吨）")
    mileage: int = Field(description="里程（公里）")
    inspection_due: date | None = Field(None, description="年检到期日")
    status: Literal["available", "maintenance", "retired"] = Field(
        description="状态：available 可用，maintenance 维修中，retired 已报废"
    )


class VehicleQuery(Paging):
    plate: str | None = Field(None, description="车牌号，模糊匹配")
    model: Literal["van", "box", "flatbed"] | None = Field(
        None, description="车型：van 面包车，box 厢式货车，flatbed 平板车"
    )
    status: Literal["available", "maintenance", "retired"] | None = Field(
        None, description="状态：available 可用，maintenance 维修中，retired 已报废"
    )


class VehiclePage(BaseModel):
    items: list[Vehicle]
    total: int


@app.get(
    "/vehicles",
    operation_id="list_vehicles",
    summary="查询车辆列表",
    tags=["车辆"],
    response_model=VehiclePage,
)
def list_vehicles(query: Annotated[VehicleQuery, Query()]) -> Row:
    rows, total = search("vehicle", query)
    return {"items": rows, "total": total}


@app.get(
    "/vehicles/{vehicle_id}",
    operation_id="get_vehicle",
    summary="车辆详情",
    tags=["车辆"],
    response_model=Vehicle,
)
def get_vehicle(vehicle_id: int) -> Row:
    return find("vehicle", vehicle_id)


class VehicleCreate(BaseModel):
    plate: str = Field(description="车牌号")
    model: Literal["van", "box", "flatbed"] = Field(
        description="车型：van 面包车，box 厢式货车，flatbed 平板车"
    )
    load_tons: float = Field(description="载重（吨）")
    mileage: int = Field(0, description="里程（公里）")
    inspection_due: date | None = Field(None, description="年检到期日")


@app.post(
    "/vehicles",
    operation_id="create_vehicle",
    summary="新增车辆",
    tags=["车辆"],
    response_model=Vehicle,
    status_code=201,
)
def create_vehicle(body: VehicleCreate) -> Row:
    row = values("vehicle", body)
    row["status"] = "available"
    insert("vehicle", row)
    refresh()
    return row


class VehicleUpdate(BaseModel):
    load_tons: float | None = Field(None, description="载重（吨）")
    mileage: int | None = Field(None, description="里程（公里）")
    inspection_due: date | None = Field(None, description="年检到期日")
    status: Literal["available", "maintenance", "retired"] | None = Field(
        None, description="状态：available 可用，maintenance 维修中，retired 已报废"
    )


@app.patch(
    "/vehicles/{vehicle_id}",
    operation_id="update_vehicle",
    summary="修改车辆",
    tags=["车辆"],
    response_model=Vehicle,
    description="只修改传入的字段。",
)
def update_vehicle(vehicle_id: int, body: VehicleUpdate) -> Row:
    row = find("vehicle", vehicle_id)
    row.update(values("vehicle", body, partial=True))
    refresh()
    return row


class Worker(BaseModel):
    id: int = Field(description="师傅ID")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    skill: Literal["general", "furniture", "piano", "appliance"] = Field(
        description="专长：general 普通搬运，furniture 家具拆装，piano 钢琴搬运，appliance 家电拆装"
    )
    daily_wage: float = Field(description="日薪（元）")
    rating: float | None = Field(None, description="客户评分")
    status: Literal["active", "on_leave", "left"] = Field(
        description="状态：active 在岗，on_leave 请假，left 离职"
    )


class WorkerQuery(Paging):
    name: str | None = Field(None, description="姓名，模糊匹配")
    skill: Literal["general", "furniture", "piano", "appliance"] | None = Field(
        None, description="专长：general 普通搬运，furniture 家具拆装，piano 钢琴搬运，appliance 家电拆装"
    )
    status: Literal["active", "on_leave", "left"] | None = Field(
        None, description="状态：active 在岗，on_leave 请假，left 离职"
    )


class WorkerPage(BaseModel):
    items: list[Worker]
    total: int


@app.get(
    "/workers", operation_id="list_workers", summary="查询师傅列表", tags=["师傅"], response_model=WorkerPage
)
def list_workers(query: Annotated[WorkerQuery, Query()]) -> Row:
    rows, total = search("worker", query)
    return {"items": rows, "total": total}


@app.get(
    "/workers/{worker_id}",
    operation_id="get_worker",
    summary="师傅详情",
    tags=["师傅"],
    response_model=Worker,
)
def get_worker(worker_id: int) -> Row:
    return find("worker", worker_id)


class WorkerCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    skill: Literal["general", "furniture", "piano", "appliance"] = Field(
        "general",
        description="专长：general 普通搬运，furniture 家具拆装，piano 钢琴搬运，appliance 家电拆装",
    )
    daily_wage: float = Field(description="日薪（元）")


@app.post(
    "/workers",
    operation_id="create_worker",
    summary="新增师傅",
    tags=["师傅"],
    response_model=Worker,
    status_code=201,
)
def create_worker(body: WorkerCreate) -> Row:
    row = values("worker", body)
    row["rating"] = None
    row["status"] = "active"
    insert("worker", row)
    refresh()
    return row


class WorkerUpdate(BaseModel):
    phone: str | None = Field(None, description="手机号")
    skill: Literal["general", "furniture", "piano", "appliance"] | None = Field(
        None, description="专长：general 普通搬运，furniture 家具拆装，piano 钢琴搬运，appliance 家电拆装"
    )
    daily_wage: float | None = Field(None, description="日薪（元）")
    status: Literal["active", "on_leave", "left"] | None = Field(
        None, description="状态：active 在岗，on_leave 请假，left 离职"
    )


@app.patch(
    "/workers/{worker_id}",
    operation_id="update_worker",
    summary="修改师傅",
    tags=["师傅"],
    response_model=Worker,
    description="只修改传入的字段。",
)
def update_worker(worker_id: int, body: WorkerUpdate) -> Row:
    row = find("worker", worker_id)
    row.update(values("worker", body, partial=True))
    refresh()
    return row


class Order(BaseModel):
    id: int = Field(description="订单ID")
    order_no: str = Field(description="订单号")
    customer_id: int = Field(description="客户ID")
    customer_name: str = Field(description="客户名称")
    move_date: date = Field(description="搬家日期")
    origin: str = Field(description="搬出地址")
    destination: str = Field(description="搬入地址")
    price: float = Field(description="费用（元）")
    status: Literal["pending", "confirmed", "in_progress", "completed", "cancelled"] = Field(
        description="状态：pending 待确认，confirmed 已确认，in_progress 搬运中，"
        "completed 已完成，cancelled 已取消"
    )
    worker_id: int | None = Field(None, description="带队师傅ID")
    worker_name: str | None = Field(None, description="带队师傅名称")
    vehicle_id: int | None = Field(None, description="车辆ID")
    vehicle_no: str | None = Field(None, description="车辆编号")
    paid: bool = Field(description="是否已付款")
    note: str | None = Field(None, description="备注")


class OrderQuery(Paging):
    order_no: str | None = Field(None, description="订单号，模糊匹配")
    customer_id: int | None = Field(None, description="客户ID")
    move_date_from: date | None = Field(None, description="搬家日期起（含）")
    move_date_to: date | None = Field(None, description="搬家日期止（含）")
    origin: str | None = Field(None, description="搬出地址，模糊匹配")
    destination: str | None = Field(None, description="搬入地址，模糊匹配")
    status: Literal["pending", "confirmed", "in_progress", "completed", "cancelled"] | None = Field(
        None,
        description="状态：pending 待确认，confirmed 已确认，in_progress 搬运中，"
        "completed 已完成，cancelled 已取消",
    )
    worker_id: int | None = Field(None, description="带队师傅ID")
    vehicle_id: int | None = Field(None, description="车辆ID")
    paid: bool | None = Field(None, description="是否已付款")


class OrderPage(BaseModel):
    items: list[Order]
    total: int


@app.get(
    "/orders", operation_id="list_orders", summary="查询订单列表", tags=["订单"], response_model=OrderPage
)
def list_orders(query: Annotated[OrderQuery, Query()]) -> Row:
    rows, total = search("order", query)
    return {"items": rows, "total": total}


@app.get(
    "/orders/{order_id}", operation_id="get_order", summary="订单详情", tags=["订单"], response_model=Order
)
def get_order(order_id: int) -> Row:
    return find("order", order_id)


class OrderCreate(BaseModel):
    customer_id: int = Field(description="客户ID")
    move_date: date = Field(description="搬家日期")
    origin: str = Field(description="搬出地址")
    destination: str = Field(description="搬入地址")
    price: float = Field(description="费用（元）", gt=0)
    worker_id: int | None = Field(None, description="带队师傅ID")
    vehicle_id: int | None = Field(None, description="车辆ID")
    note: str | None = Field(None, description="备注")


@app.post(
    "/orders",
    operation_id="create_order",
    summary="新增订单",
    tags=["订单"],
    response_model=Order,
    status_code=201,
)
def create_order(body: OrderCreate) -> Row:
    row = values("order", body)
    row["order_no"] = f"BJ{LAST_ID['order'] + 1}"
    row["status"] = "pending"
    row["paid"] = False
    insert("order", row)
    refresh()
    return row


class OrderUpdate(BaseModel):
    move_date: date | None = Field(None, description="搬家日期")
    origin: str | None = Field(None, description="搬出地址")
    destination: str | None = Field(None, description="搬入地址")
    price: float | None = Field(None, description="费用（元）", gt=0)
    status: Literal["pending", "confirmed", "in_progress", "completed", "cancelled"] | None = Field(
        None,
        description="状态：pending 待确认，confirmed 已确认，in_progress 搬运中，"
        "completed 已完成，cancelled 已取消",
    )
    worker_id: int | None = Field(None, description="带队师傅ID")
    vehicle_id: int | None = Field(None, description="车辆ID")
    paid: bool | None = Field(None, description="是否已付款")
    note: str | None = Field(None, description="备注")


@app.patch(
    "/orders/{order_id}",
    operation_id="update_order",
    summary="修改订单",
    tags=["订单"],
    response_model=Order,
    description="只修改传入的字段。",
)
def update_order(order_id: int, body: OrderUpdate) -> Row:
    row = find("order", order_id)
    row.update(values("order", body, partial=True))
    refresh()
    return row


class Complaint(BaseModel):
    id: int = Field(description="投诉ID")
    complaint_no: str = Field(description="投诉编号")
    order_id: int = Field(description="订单ID")
    order_no: str = Field(description="订单编号")
    category: Literal["damage", "late", "attitude", "overcharge", "lost"] = Field(
        description="类别：damage 物品损坏，late 迟到，attitude 服务态度，overcharge 乱收费，lost 物品丢失"
    )
    content: str = Field(description="投诉内容")
    created_on: date = Field(description="投诉日期")
    status: Literal["open", "processing", "resolved", "rejected"] = Field(
        description="状态：open 待处理，processing 处理中，resolved 已解决，rejected 已驳回"
    )
    compensation: float = Field(description="赔偿金额（元）")
    resolution: str | None = Field(None, description="处理结果")
    customer_name: str = Field(description="客户名称")


class ComplaintQuery(Paging):
    complaint_no: str | None = Field(None, description="投诉编号，模糊匹配")
    order_id: int | None = Field(None, description="订单ID")
    category: Literal["damage", "late", "attitude", "overcharge", "lost"] | None = Field(
        None,
        description="类别：damage 物品损坏，late 迟到，attitude 服务态度，overcharge 乱收费，lost 物品丢失",
    )
    created_on_from: date | None = Field(None, description="投诉日期起（含）")
    created_on_to: date | None = Field(None, description="投诉日期止（含）")
    status: Literal["open", "processing", "resolved", "rejected"] | None = Field(
        None, description="状态：open 待处理，processing 处理中，resolved 已解决，rejected 已驳回"
    )
    customer_name: str | None = Field(None, description="客户名称，模糊匹配")


class ComplaintPage(BaseModel):
    items: list[Complaint]
    total: int


@app.get(
    "/complaints",
    operation_id="list_complaints",
    summary="查询投诉列表",
    tags=["投诉"],
    response_model=ComplaintPage,
)
def list_complaints(query: Annotated[ComplaintQuery, Query()]) -> Row:
    rows, total = search("complaint", query)
    return {"items": rows, "total": total}


@app.get(
    "/complaints/{complaint_id}",
    operation_id="get_complaint",
    summary="投诉详情",
    tags=["投诉"],
    response_model=Complaint,
)
def get_complaint(complaint_id: int) -> Row:
    return find("complaint", complaint_id)


class ComplaintCreate(BaseModel):
    order_id: int = Field(description="订单ID")
    category: Literal["damage", "late", "attitude", "overcharge", "lost"] = Field(
        description="类别：damage 物品损坏，late 迟到，attitude 服务态度，overcharge 乱收费，lost 物品丢失"
    )
    content: str = Field(description="投诉内容")


@app.post(
    "/complaints",
    operation_id="create_complaint",
    summary="新增投诉",
    tags=["投诉"],
    response_model=Complaint,
    status_code=201,
)
def create_complaint(body: ComplaintCreate) -> Row:
    row = values("complaint", body)
    row["complaint_no"] = f"TS{LAST_ID['complaint'] + 1}"
    row["created_on"] = TODAY
    row["status"] = "open"
    row["compensation"] = 0.0
    row["resolution"] = None
    insert("complaint", row)
    refresh()
    return row


class ComplaintUpdate(BaseModel):
    category: Literal["damage", "late", "attitude", "overcharge", "lost"] | None = Field(
        None,
        description="类别：damage 物品损坏，late 迟到，attitude 服务态度，overcharge 乱收费，lost 物品丢失",
    )
    content: str | None = Field(None, description="投诉内容")
    status: Literal["open", "processing", "resolved", "rejected"] | None = Field(
        None, description="状态：open 待处理，processing 处理中，resolved 已解决，rejected 已驳回"
    )
    compensation: float | None = Field(None, description="赔偿金额（元）")
    resolution: str | None = Field(None, description="处理结果")


@app.patch(
    "/complaints/{complaint_id}",
    operation_id="update_complaint",
    summary="修改投诉",
    tags=["投诉"],
    response_model=Complaint,
    description="只修改传入的字段。",
)
def update_complaint(complaint_id: int, body: ComplaintUpdate) -> Row:
    row = find("complaint", complaint_id)
    row.update(values("complaint", body, partial=True))
    refresh()
    return row


@app.delete(
    "/complaints/{complaint_id}",
    operation_id="delete_complaint",
    summary="删除投诉",
    tags=["投诉"],
    response_model=Complaint,
)
def delete_complaint(complaint_id: int) -> Row:
    row = find("complaint", complaint_id)
    unused("complaint", complaint_id)
    DB["complaint"].remove(row)
    refresh()
    return row
