"""邻里鲜社区团购后台."""

import datetime as dt
import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt

app = FastAPI(
    title="邻里鲜社区团购后台",
    description="团长、提货点、商品、订单与售后单。所有金额的单位均为分。",
    version="1.0",
)

TODAY = "2026-10-22"
Row = dict[str, Any]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", examples=["09:30"])]


def seed(first: int, columns: str, rows: list[tuple[Any, ...]]) -> list[Row]:
    return [{"id": first + n, **dict(zip(columns.split(), row, strict=True))} for n, row in enumerate(rows)]


DB = {
    "leaders": seed(
        1,
        "name phone commission_rate balance status",
        [
            ("张秀兰", "13700030119", 12, 86450, 1),
            ("张伟", "13700030228", 10, 32780, 1),
            ("李桂芳", "13700030337", 11, 124300, 1),
            ("陈小燕", "13700030446", 8, 15620, 1),
            ("黄志强", "13700030555", 10, 57890, 1),
            ("吴丽娟", "13700030664", 9, 9340, 2),
            ("郭春梅", "13700030773", 10, 0, 0),
            ("许文斌", "13700030882", 10, 0, 0),
        ],
    ),
    "stations": seed(
        11,
        "name address leader_id close_time has_freezer status",
        [
            ("阳光新城店", "梧桐路18号", 1, "21:00", True, 1),
            ("翠湖苑店", "湖滨路66号", 2, "20:00", False, 1),
            ("金桂园店", "桂花街9号", 3, "21:30", True, 1),
            ("书香名邸店", "学府路120号", 4, "19:30", False, 1),
            ("滨江壹号店", "沿江大道35号", 5, "22:00", True, 1),
            ("龙腾湾店", "腾飞路7号", 6, "20:00", False, 2),
            ("枫林雅居店", "红枫路52号", 3, "20:30", True, 1),
        ],
    ),
    "products": seed(
        101,
        "name category spec price stock status",
        [
            ("烟台红富士", 1, "5斤", 2990, 146, 1),
            ("赣南脐橙", 1, "5斤", 2680, 18, 1),
            ("阳光玫瑰葡萄", 1, "2斤", 3580, 64, 1),
            ("云南小番茄", 2, "500克", 790, 212, 1),
            ("有机菠菜", 2, "300克", 550, 0, 1),
            ("铁棍山药", 2, "3斤", 1880, 87, 1),
            ("土鸡蛋", 3, "30枚", 3280, 95, 1),
            ("黑猪五花肉", 3, "500克", 3690, 12, 1),
            ("冷冻虾仁", 3, "400克", 4290, 53, 1),
            ("五常大米", 4, "10斤", 6990, 78, 1),
            ("压榨花生油", 4, "5升", 11900, 41, 1),
            ("鲜牛奶", 5, "950毫升", 1390, 130, 1),
            ("纯牛奶", 5, "12盒", 4590, 167, 1),
            ("麒麟西瓜", 1, "1个", 2280, 0, 0),
            ("五仁月饼", 4, "8枚", 5800, 26, 0),
        ],
    ),
    "orders": seed(
        8001,
        "customer_name station_id product_id quantity amount order_date status remark",
        [
            ("王芳", 11, 101, 1, 2990, "2026-10-17", 40, ""),
            ("刘洋", 12, 106, 2, 3760, "2026-10-17", 40, ""),
            ("赵静", 13, 111, 2, 23800, "2026-10-17", 40, ""),
            ("孙浩", 14, 103, 1, 3580, "2026-10-17", 40, ""),
            ("周琳", 15, 108, 1, 3690, "2026-10-17", 40, ""),
            ("徐明", 17, 113, 4, 18360, "2026-10-17", 40, ""),
            ("朱莉", 11, 105, 1, 550, "2026-10-18", 40, ""),
            ("胡军", 11, 110, 1, 6990, "2026-10-18", 40, ""),
            ("何娜", 12, 102, 1, 2680, "2026-10-18", 40, ""),
            ("罗敏", 13, 107, 1, 3280, "2026-10-18", 40, ""),
            ("高峰", 14, 112, 3, 4170, "2026-10-18", 40, ""),
            ("梁爽", 15, 104, 1, 790, "2026-10-18", 40, ""),
            ("宋佳", 17, 109, 2, 8580, "2026-10-19", 30, ""),
            ("郑凯", 11, 101, 4, 11960, "2026-10-19", 30, ""),
            ("谢婷", 11, 106, 1, 1880, "2026-10-19", 50, ""),
            ("韩雪", 12, 111, 2, 23800, "2026-10-19", 30, ""),
            ("唐宁", 13, 103, 2, 7160, "2026-10-19", 30, ""),
            ("冯涛", 14, 108, 2, 7380, "2026-10-19", 30, ""),
            ("曹颖", 15, 113, 2, 9180, "2026-10-20", 30, ""),
            ("邓超然", 17, 105, 2, 1100, "2026-10-20", 20, ""),
            ("彭慧", 11, 110, 3, 20970, "2026-10-20", 20, ""),
            ("曾毅", 11, 102, 1, 2680, "2026-10-20", 20, ""),
            ("肖楠", 12, 107, 2, 6560, "2026-10-20", 20, ""),
            ("田甜", 13, 112, 1, 1390, "2026-10-20", 20, ""),
            ("董磊", 14, 104, 2, 1580, "2026-10-21", 20, ""),
            ("袁媛", 15, 109, 1, 4290, "2026-10-21", 50, ""),
            ("潘虹羽", 17, 101, 1, 2990, "2026-10-21", 20, ""),
            ("蒋欣怡", 11, 106, 4, 7520, "2026-10-21", 20, ""),
            ("蔡勇", 11, 111, 2, 23800, "2026-10-21", 10, ""),
            ("余倩", 12, 103, 3, 10740, "2026-10-21", 20, ""),
            ("杜鹏", 13, 108, 2, 7380, "2026-10-22", 10, ""),
            ("王芳", 14, 113, 2, 9180, "2026-10-22", 20, ""),
            ("沈悦", 15, 105, 2, 1100, "2026-10-22", 10, ""),
            ("刘洋", 17, 110, 4, 27960, "2026-10-22", 20, ""),
        ],
    ),
    "aftersales": seed(
        601,
        "order_id type refund_amount description status reject_reason",
        [
            (8001, 1, 1200, "苹果磕伤", 1, ""),
            (8002, 1, 850, "山药断裂发黑", 0, ""),
            (8003, 2, 11900, "没收到油", 2, "监控显示已取走"),
            (8004, 1, 1500, "葡萄掉粒", 0, ""),
            (8005, 2, 1860, "五花肉分量不足", 1, ""),
            (8006, 3, 4590, "发成了酸奶", 0, ""),
            (8008, 1, 2300, "米袋漏气", 0, ""),
            (8010, 1, 660, "鸡蛋碎了六个", 1, ""),
            (8011, 2, 1390, "少了一瓶", 0, ""),
        ],
    ),
}
REFERENCES = {
    "stations": {"leader_id": "leaders"},
    "orders": {"station_id": "stations", "product_id": "products"},
    "aftersales": {"order_id": "orders"},
}
NAMES = {
    "stations": {"leader_id": "leader_name"},
    "orders": {"station_id": "station_name", "product_id": "product_name"},
}


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def view(table: str, row: Row) -> Row:
    shown = dict(row)
    for field, name in NAMES.get(table, {}).items():
        shown[name] = find(REFERENCES[table][field], row[field])["name"] if row[field] else None
    return shown


def select(
    table: str,
    tests: list[tuple[str, Callable[[Any, Any], bool], Any]],
    text: str | None = None,
    fields: Sequence[str] = (),
) -> list[Row]:
    rows = [view(table, row) for row in DB[table]]
    for field, test, value in tests:
        if value is not None:
            wanted = value.isoformat() if isinstance(value, dt.date) else value
            rows = [r for r in rows if r[field] is not None and test(r[field], wanted)]
    if text:
        rows = [r for r in rows if any(text.lower() in (r[f] or "").lower() for f in fields)]
    return rows


def check_references(table: str, values: Row) -> None:
    for field, other in REFERENCES.get(table, {}).items():
        if values.get(field) is not None:
            find(other, values[field])


def insert(table: str, values: Row) -> Row:
    check_references(table, values)
    row = {"id": max((r["id"] for r in DB[table]), default=0) + 1, **values}
    DB[table].append(row)
    return row


def change(table: str, key: int, values: Row) -> Row:
    check_references(table, values)
    row = find(table, key)
    row.update(values)
    return row


class Leader(BaseModel):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    commission_rate: NonNegativeInt = Field(description="佣金比例，百分数，10 表示 10%")
    balance: NonNegativeInt = Field(description="待结算佣金，单位分")
    status: Literal[0, 1, 2] = Field(description="状态：0 待审核，1 正常，2 已冻结")


class LeaderQuery(BaseModel):
    status: Literal[0, 1, 2] | None = Field(default=None, description="状态：0 待审核，1 正常，2 已冻结")
    q: str | None = Field(default=None, description="模糊匹配：name, phone")

    offset: NonNegativeInt = 0
    limit: int = Field(default=50, ge=1, le=200)


@app.get("/leaders", operation_id="list_leaders", summary="团长列表", tags=["团长"])
def list_leaders(q: Annotated[LeaderQuery, Query()]) -> list[Leader]:
    rows = select("leaders", [("status", operator.eq, q.status)], q.q, ["name", "phone"])
    part = rows[q.offset : q.offset + q.limit]
    return [Leader(**r) for r in part]


@app.get("/leaders/{leader_id}", operation_id="get_leader", summary="团长详情", tags=["团长"])
def get_leader(leader_id: int) -> Leader:
    row = find("leaders", leader_id)
    return Leader(**view("leaders", row))


class LeaderCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    commission_rate: NonNegativeInt = Field(default=10, description="佣金比例，百分数，10 表示 10%")


@app.post("/leaders", operation_id="create_leader", summary="新建团长", tags=["团长"], status_code=201)
def create_leader(body: LeaderCreate) -> Leader:
    values = body.model_dump(mode="json")
    values.update({"balance": 0, "status": 0})
    row = insert("leaders", values)
    return Leader(**view("leaders", row))


class LeaderUpdate(BaseModel):
    phone: str | None = Field(default=None, description="手机号")
    commission_rate: NonNegativeInt | None = Field(default=None, description="佣金比例，百分数，10 表示 10%")


@app.patch("/leaders/{leader_id}", operation_id="update_leader", summary="修改团长", tags=["团长"])
def update_leader(leader_id: int, body: LeaderUpdate) -> Leader:
    row = change("leaders", leader_id, body.model_dump(mode="json", exclude_none=True))
    return Leader(**view("leaders", row))


@app.post(
    "/leaders/{leader_id}/activate",
    operation_id="activate_leader",
    summary="启用团长",
    tags=["团长"],
    description="审核通过待审核的团长，或解冻已冻结的团长。",
)
def activate_leader(leader_id: int) -> Leader:
    if find("leaders", leader_id)["status"] not in (0, 2):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("leaders", leader_id, {"status": 1})
    return Leader(**view("leaders", row))


@app.post("/leaders/{leader_id}/freeze", operation_id="freeze_leader", summary="冻结团长", tags=["团长"])
def freeze_leader(leader_id: int) -> Leader:
    if find("leaders", leader_id)["status"] not in (1,):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("leaders", leader_id, {"status": 2})
    return Leader(**view("leaders", row))


class Station(BaseModel):
    id: int
    name: str = Field(description="名称")
    address: str = Field(description="地址")
    leader_id: int = Field(description="所属团长")
    leader_name: str
    close_time: Clock = Field(description="每日关门时间")
    has_freezer: bool = Field(description="是否有冰柜")
    status: Literal[1, 2] = Field(description="状态：1 营业，2 暂停营业")


class StationQuery(BaseModel):
    leader_id: int | None = Field(default=None, description="所属团长")
    status: Literal[1, 2] | None = Field(default=None, description="状态：1 营业，2 暂停营业")
    has_freezer: bool | None = Field(default=None, description="是否有冰柜")
    q: str | None = Field(default=None, description="模糊匹配：name, address")

    offset: NonNegativeInt = 0
    limit: int = Field(default=50, ge=1, le=200)


@app.get("/stations", operation_id="list_stations", summary="提货点列表", tags=["提货点"])
def list_stations(q: Annotated[StationQuery, Query()]) -> list[Station]:
    rows = select(
        "stations",
        [
            ("leader_id", operator.eq, q.leader_id),
            ("status", operator.eq, q.status),
            ("has_freezer", operator.eq, q.has_freezer),
        ],
        q.q,
        ["name", "address"],
    )
    part = rows[q.offset : q.offset + q.limit]
    return [Station(**r) for r in part]


@app.get("/stations/{station_id}", operation_id="get_station", summary="提货点详情", tags=["提货点"])
def get_station(station_id: int) -> Station:
    row = find("stations", station_id)
    return Station(**view("stations", row))


class StationCreate(BaseModel):
    name: str = Field(description="名称")
    address: str = Field(description="地址")
    leader_id: int = Field(description="所属团长")
    close_time: Clock = Field(default="20:00", description="每日关门时间")
    has_freezer: bool = Field(default=False, description="是否有冰柜")
    status: Literal[1, 2] = Field(default=1, description="状态：1 营业，2 暂停营业")


@app.post("/stations", operation_id="create_station", summary="新建提货点", tags=["提货点"], status_code=201)
def create_station(body: StationCreate) -> Station:
    values = body.model_dump(mode="json")
    row = insert("stations", values)
    return Station(**view("stations", row))


class StationUpdate(BaseModel):
    address: str | None = Field(default=None, description="地址")
    leader_id: int | None = Field(default=None, description="所属团长")
    close_time: Clock | None = Field(default=None, description="每日关门时间")
    has_freezer: bool | None = Field(default=None, description="是否有冰柜")
    status: Literal[1, 2] | None = Field(default=None, description="状态：1 营业，2 暂停营业")


@app.patch("/stations/{station_id}", operation_id="update_station", summary="修改提货点", tags=["提货点"])
def update_station(station_id: int, body: StationUpdate) -> Station:
    row = change("stations", station_id, body.model_dump(mode="json", exclude_none=True))
    return Station(**view("stations", row))


class Product(BaseModel):
    id: int
    name: str = Field(description="商品名")
    category: Literal[1, 2, 3, 4, 5] = Field(
        description="分类：1 水果，2 蔬菜，3 肉蛋水产，4 粮油副食，5 乳品"
    )
    spec: str = Field(description="规格")
    price: PositiveInt = Field(description="团购价，单位分")
    stock: NonNegativeInt = Field(description="库存")
    status: Literal[0, 1] = Field(description="状态：0 已下架，1 在售")


class ProductQuery(BaseModel):
    category: Literal[1, 2, 3, 4, 5] | None = Field(
        default=None, description="分类：1 水果，2 蔬菜，3 肉蛋水产，4 粮油副食，5 乳品"
    )
    status: Literal[0, 1] | None = Field(default=None, description="状态：0 已下架，1 在售")
    q: str | None = Field(default=None, description="模糊匹配：name")

    offset: NonNegativeInt = 0
    limit: int = Field(default=50, ge=1, le=200)


@app.get("/products", operation_id="list_products", summary="商品列表", tags=["商品"])
def list_products(q: Annotated[ProductQuery, Query()]) -> list[Product]:
    rows = select(
        "products", [("category", operator.eq, q.category), ("status", operator.eq, q.status)], q.q, ["name"]
    )
    part = rows[q.offset : q.offset + q.limit]
    return [Product(**r) for r in part]


@app.get("/products/{product_id}", operation_id="get_product", summary="商品详情", tags=["商品"])
def get_product(product_id: int) -> Product:
    row = find("products", product_id)
    return Product(**view("products", row))


class ProductCreate(BaseModel):
    name: str = Field(description="商品名")
    category: Literal[1, 2, 3, 4, 5] = Field(
        description="分类：1 水果，2 蔬菜，3 肉蛋水产，4 粮油副食，5 乳品"
    )
    spec: str = Field(default="", description="规格")
    price: PositiveInt = Field(description="团购价，单位分")
    stock: NonNegativeInt = Field(default=0, description="库存")
    status: Literal[0, 1] = Field(default=1, description="状态：0 已下架，1 在售")


@app.post("/products", operation_id="create_product", summary="新建商品", tags=["商品"], status_code=201)
def create_product(body: ProductCreate) -> Product:
    values = body.model_dump(mode="json")
    row = insert("products", values)
    return Product(**view("products", row))


class ProductUpdate(BaseModel):
    name: str | None = Field(default=None, description="商品名")
    spec: str | None = Field(default=None, description="规格")
    price: PositiveInt | None = Field(default=None, description="团购价，单位分")
    stock: NonNegativeInt | None = Field(default=None, description="库存")
    status: Literal[0, 1] | None = Field(default=None, description="状态：0 已下架，1 在售")


@app.patch("/products/{product_id}", operation_id="update_product", summary="修改商品", tags=["商品"])
def update_product(product_id: int, body: ProductUpdate) -> Product:
    row = change("products", product_id, body.model_dump(mode="json", exclude_none=True))
    return Product(**view("products", row))


class Order(BaseModel):
    id: int
    customer_name: str = Field(description="顾客姓名")
    station_id: int = Field(description="提货点")
    station_name: str
    product_id: int
    product_name: str
    quantity: PositiveInt = Field(description="份数")
    amount: NonNegativeInt = Field(description="订单金额，单位分")
    order_date: dt.date = Field(description="下单日期")
    status: Literal[10, 20, 30, 40, 50] = Field(
        description="状态：10 待付款，20 待发货，30 待提货，40 已提货，50 已取消"
    )
    remark: str = Field(description="备注")


class OrderQuery(BaseModel):
    station_id: int | None = Field(default=None, description="提货点")
    product_id: int | None = None
    status: Literal[10, 20, 30, 40, 50] | None = Field(
        default=None, description="状态：10 待付款，20 待发货，30 待提货，40 已提货，50 已取消"
    )
    order_date_from: dt.date | None = Field(default=None, description="含当天")
    order_date_to: dt.date | None = Field(default=None, description="含当天")
    q: str | None = Field(default=None, description="模糊匹配：customer_name")

    offset: NonNegativeInt = 0
    limit: int = Field(default=50, ge=1, le=200)


@app.get("/orders", operation_id="list_orders", summary="订单列表", tags=["订单"])
def list_orders(q: Annotated[OrderQuery, Query()]) -> list[Order]:
    rows = select(
        "orders",
        [
            ("station_id", operator.eq, q.station_id),
            ("product_id", operator.eq, q.product_id),
            ("status", operator.eq, q.status),
            ("order_date", operator.ge, q.order_date_from),
            ("order_date", operator.le, q.order_date_to),
        ],
        q.q,
        ["customer_name"],
    )
    part = rows[q.offset : q.offset + q.limit]
    return [Order(**r) for r in part]


@app.get("/orders/{order_id}", operation_id="get_order", summary="订单详情", tags=["订单"])
def get_order(order_id: int) -> Order:
    row = find("orders", order_id)
    return Order(**view("orders", row))


class OrderCreate(BaseModel):
    customer_name: str = Field(description="顾客姓名")
    station_id: int = Field(description="提货点")
    product_id: int
    quantity: PositiveInt = Field(description="份数")
    remark: str = Field(default="", description="备注")


@app.post(
    "/orders",
    operation_id="create_order",
    summary="新建订单",
    tags=["订单"],
    description="代顾客下单，金额按团购价计算。",
    status_code=201,
)
def create_order(body: OrderCreate) -> Order:
    values = body.model_dump(mode="json")
    values.update({"order_date": TODAY, "status": 10})
    product = find("products", body.product_id)
    if product["status"] != 1 or product["stock"] < body.quantity:
        raise HTTPException(409, "商品已下架或库存不足")
    values["amount"] = product["price"] * body.quantity
    row = insert("orders", values)
    return Order(**view("orders", row))


class OrderUpdate(BaseModel):
    station_id: int | None = Field(default=None, description="提货点")
    remark: str | None = Field(default=None, description="备注")


@app.patch(
    "/orders/{order_id}",
    operation_id="update_order",
    summary="修改订单",
    tags=["订单"],
    description="更换提货点或修改备注。",
)
def update_order(order_id: int, body: OrderUpdate) -> Order:
    row = change("orders", order_id, body.model_dump(mode="json", exclude_none=True))
    return Order(**view("orders", row))


@app.post(
    "/orders/{order_id}/ship",
    operation_id="ship_order",
    summary="订单发货",
    tags=["订单"],
    description="待发货订单送到提货点，转为待提货。",
)
def ship_order(order_id: int) -> Order:
    if find("orders", order_id)["status"] not in (20,):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("orders", order_id, {"status": 30})
    return Order(**view("orders", row))


@app.post(
    "/orders/{order_id}/pickup",
    operation_id="pickup_order",
    summary="核销提货",
    tags=["订单"],
    description="顾客取货后核销，转为已提货。",
)
def pickup_order(order_id: int) -> Order:
    if find("orders", order_id)["status"] not in (30,):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("orders", order_id, {"status": 40})
    return Order(**view("orders", row))


@app.post(
    "/orders/{order_id}/cancel",
    operation_id="cancel_order",
    summary="取消订单",
    tags=["订单"],
    description="仅限待付款、待发货的订单。",
)
def cancel_order(order_id: int) -> Order:
    if find("orders", order_id)["status"] not in (10, 20):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("orders", order_id, {"status": 50})
    return Order(**view("orders", row))


class Aftersale(BaseModel):
    id: int
    order_id: int
    type: Literal[1, 2, 3] = Field(description="类型：1 质量问题，2 缺货少件，3 发错货")
    refund_amount: PositiveInt = Field(description="退款金额，单位分")
    description: str = Field(description="问题描述")
    status: Literal[0, 1, 2] = Field(description="状态：0 待处理，1 已退款，2 已驳回")
    reject_reason: str = Field(description="驳回原因")


class AftersaleQuery(BaseModel):
    order_id: int | None = None
    type: Literal[1, 2, 3] | None = Field(default=None, description="类型：1 质量问题，2 缺货少件，3 发错货")
    status: Literal[0, 1, 2] | None = Field(default=None, description="状态：0 待处理，1 已退款，2 已驳回")
    q: str | None = Field(default=None, description="模糊匹配：description")

    offset: NonNegativeInt = 0
    limit: int = Field(default=50, ge=1, le=200)


@app.get("/aftersales", operation_id="list_aftersales", summary="售后单列表", tags=["售后单"])
def list_aftersales(q: Annotated[AftersaleQuery, Query()]) -> list[Aftersale]:
    rows = select(
        "aftersales",
        [
            ("order_id", operator.eq, q.order_id),
            ("type", operator.eq, q.type),
            ("status", operator.eq, q.status),
        ],
        q.q,
        ["description"],
    )
    part = rows[q.offset : q.offset + q.limit]
    return [Aftersale(**r) for r in part]


@app.get("/aftersales/{aftersale_id}", operation_id="get_aftersale", summary="售后单详情", tags=["售后单"])
def get_aftersale(aftersale_id: int) -> Aftersale:
    row = find("aftersales", aftersale_id)
    return Aftersale(**view("aftersales", row))


class AftersaleCreate(BaseModel):
    order_id: int
    type: Literal[1, 2, 3] = Field(description="类型：1 质量问题，2 缺货少件，3 发错货")
    refund_amount: PositiveInt = Field(description="退款金额，单位分")
    description: str = Field(default="", description="问题描述")


@app.post(
    "/aftersales", operation_id="create_aftersale", summary="新建售后单", tags=["售后单"], status_code=201
)
def create_aftersale(body: AftersaleCreate) -> Aftersale:
    values = body.model_dump(mode="json")
    values.update({"status": 0, "reject_reason": ""})
    if body.refund_amount > find("orders", body.order_id)["amount"]:
        raise HTTPException(400, "退款金额不能超过订单金额")
    row = insert("aftersales", values)
    return Aftersale(**view("aftersales", row))


@app.post(
    "/aftersales/{aftersale_id}/approve",
    operation_id="approve_aftersale",
    summary="同意售后",
    tags=["售后单"],
    description="按售后单金额原路退款。",
)
def approve_aftersale(aftersale_id: int) -> Aftersale:
    if find("aftersales", aftersale_id)["status"] not in (0,):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("aftersales", aftersale_id, {"status": 1})
    return Aftersale(**view("aftersales", row))


class AftersaleReject(BaseModel):
    reject_reason: str = Field(default="", description="驳回原因")


@app.post(
    "/aftersales/{aftersale_id}/reject", operation_id="reject_aftersale", summary="驳回售后", tags=["售后单"]
)
def reject_aftersale(aftersale_id: int, body: AftersaleReject) -> Aftersale:
    if find("aftersales", aftersale_id)["status"] not in (0,):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("aftersales", aftersale_id, body.model_dump(mode="json", exclude_none=True) | {"status": 2})
    return Aftersale(**view("aftersales", row))
