"""连锁餐厅管理后台。数据只存于内存。名称与数据均为虚构。"""

import random
from datetime import date, timedelta
from functools import cache, wraps
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model

TODAY = date(2026, 10, 21)
app = FastAPI(
    title="禾悦小馆管理后台",
    version="2.3.0",
    description="统一返回 code、msg、data。code 为 0 表示成功。金额单位为元。",
    openapi_url="/v3/api-docs",
)

Category = Literal["凉菜", "热菜", "汤羹", "主食", "甜品", "饮品"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="到店时间 HH:mm")]
Shelf = Annotated[Literal[0, 1], Field(description="状态: 0-下架 1-上架")]
TableKind = Annotated[int, Field(ge=1, le=3, description="类型: 1-大厅 2-卡座 3-包间")]
TableState = Annotated[int, Field(ge=0, le=1, description="状态: 0-停用 1-启用")]
BookingState = Annotated[
    int, Field(ge=0, le=4, description="状态: 0-待确认 1-已确认 2-已到店 3-已取消 4-爽约")
]
SupplierState = Annotated[int, Field(ge=0, le=1, description="合作状态: 0-已停用 1-合作中")]
OrderState = Annotated[int, Field(description="状态: 10-待审核 20-待收货 30-已入库 40-已驳回")]


class Store(BaseModel):
    id: int
    name: str = Field(description="门店名称")
    address: str
    manager: str = Field(description="店长")
    phone: str
    businessHours: str = Field(description="营业时间")


class Dish(BaseModel):
    id: int
    name: str = Field(description="菜品名称")
    category: Category
    price: float = Field(description="售价")
    costPrice: float = Field(description="成本价")
    monthSales: int = Field(description="近30天销量")
    status: Shelf


class Table(BaseModel):
    id: int
    storeId: int
    name: str = Field(description="桌号或包间名")
    type: TableKind
    seats: int = Field(description="座位数")
    minCharge: float = Field(description="最低消费")
    status: TableState


class Reservation(BaseModel):
    id: int
    storeId: int
    storeName: str
    tableId: int | None = Field(description="桌台ID。未排桌时为空")
    customerName: str = Field(description="客人姓名")
    mobile: str
    reserveDate: date = Field(description="用餐日期")
    reserveTime: Clock
    peopleNum: int = Field(description="用餐人数")
    status: BookingState
    remark: str


class Supplier(BaseModel):
    id: int
    name: str = Field(description="供应商名称")
    contact: str = Field(description="联系人")
    mobile: str
    settleDays: int = Field(description="账期天数")
    status: SupplierState


class Material(BaseModel):
    id: int
    name: str = Field(description="食材名称")
    unit: str
    price: float = Field(description="采购单价")
    supplierId: int = Field(description="供货的供应商ID")


class OrderItem(BaseModel):
    materialId: int
    materialName: str
    quantity: float
    unit: str
    price: float


class Order(BaseModel):
    id: int
    orderNo: str = Field(description="采购单号")
    storeId: int
    supplierId: int
    totalAmount: float = Field(description="总金额")
    status: OrderState
    orderDate: date = Field(description="下单日期")
    expectDate: date = Field(description="预计到货日期")
    auditRemark: str = Field(description="审核意见")
    items: list[OrderItem] = Field(description="采购明细")


class Req(BaseModel):
    model_config = ConfigDict(extra="forbid")


class IdReq(Req):
    id: int


class PageReq(Req):
    pageNo: int = Field(1, ge=1, description="页码")
    pageSize: int = Field(20, ge=1, le=50, description="每页条数")


class DishPageReq(PageReq):
    name: str | None = Field(None, description="菜品名称。模糊匹配")
    category: Category | None = None
    status: Shelf | None = None


class DishAddReq(Req):
    name: str = Field(description="菜品名称")
    category: Category
    price: float = Field(gt=0, description="售价")
    costPrice: float = Field(0, ge=0, description="成本价")


class DishUpdateReq(IdReq):
    name: str | None = None
    category: Category | None = None
    price: float | None = Field(None, gt=0, description="售价")
    costPrice: float | None = Field(None, ge=0, description="成本价")


class DishStatusReq(IdReq):
    status: Shelf


class TableUpdateReq(IdReq):
    seats: int | None = Field(None, ge=1, description="座位数")
    minCharge: float | None = Field(None, ge=0, description="最低消费")
    status: TableState | None = None


class ReservationPageReq(PageReq):
    storeId: int | None = None
    tableId: int | None = None
    keyword: str | None = Field(None, description="客人姓名或手机号。模糊匹配")
    status: BookingState | None = None
    beginDate: date | None = Field(None, description="用餐日期起")
    endDate: date | None = Field(None, description="用餐日期止。含当天")


class ReservationAddReq(Req):
    storeId: int = Field(description="门店ID")
    customerName: str = Field(description="客人姓名")
    mobile: str = Field(pattern=r"^1\d{10}$", description="手机号")
    reserveDate: date = Field(description="用餐日期")
    reserveTime: Clock
    peopleNum: int = Field(ge=1, description="用餐人数")
    tableId: int | None = Field(None, description="不传则暂不排桌")
    remark: str = ""


class ReservationUpdateReq(IdReq):
    reserveDate: date | None = None
    reserveTime: Clock | None = None
    peopleNum: int | None = Field(None, ge=1, description="用餐人数")
    tableId: int | None = None
    remark: str | None = Field(None, description="备注")


class CancelReq(IdReq):
    reason: str = Field("", description="取消原因")


class SupplierUpdateReq(IdReq):
    contact: str | None = Field(None, description="联系人")
    mobile: str | None = None
    settleDays: int | None = Field(None, ge=0, description="账期天数")
    status: SupplierState | None = None


class OrderPageReq(PageReq):
    orderNo: str | None = Field(None, description="采购单号。模糊匹配")
    storeId: int | None = None
    supplierId: int | None = None
    status: OrderState | None = None
    beginDate: date | None = Field(None, description="下单日期起")
    endDate: date | None = Field(None, description="下单日期止。含当天")


class OrderItemReq(Req):
    materialId: int = Field(description="食材ID")
    quantity: float = Field(gt=0, description="数量。按食材的单位计")


class OrderAddReq(Req):
    storeId: int = Field(description="收货门店ID")
    supplierId: int
    items: list[OrderItemReq] = Field(min_length=1)
    expectDate: date | None = Field(None, description="预计到货日期。默认次日")


class AuditReq(IdReq):
    passed: bool = Field(description="true-通过 false-驳回")
    auditRemark: str = Field("", description="审核意见")


STORES = """湖滨店 望湖路18号 周建国 10:30-22:00
城西店 青枫街206号 马丽娟 11:00-21:30
滨江店 听潮大道77号 何志远 11:00-22:30
大学城店 学林巷9号 唐小雨 10:00-21:00
高铁站店 迎宾路1号 罗永康 09:00-20:30"""

DISHES = """口水鸡 凉菜 38 15 612 1
拍黄瓜 凉菜 16 4 845 1
桂花糖藕 凉菜 26 8 433 1
夫妻肺片 凉菜 46 22 378 1
醉蟹 凉菜 98 52 41 0
东坡肉 热菜 68 27 1260 1
龙井虾仁 热菜 108 49 734 1
西湖醋鱼 热菜 88 36 296 1
酸菜鱼 热菜 78 31 1485 1
宫保鸡丁 热菜 42 14 968 1
麻婆豆腐 热菜 24 6 1122 1
糖醋排骨 热菜 58 25 887 1
干锅花菜 热菜 32 9 705 1
清蒸鲈鱼 热菜 96 43 352 1
黑椒牛柳 热菜 72 34 419 1
蟹粉狮子头 热菜 82 37 87 1
香辣小龙虾 热菜 138 71 23 0
油焖春笋 热菜 36 13 0 0
笋干老鸭煲 汤羹 128 55 526 1
宋嫂鱼羹 汤羹 48 17 341 1
番茄蛋汤 汤羹 18 5 468 1
扬州炒饭 主食 28 7 1034 1
牛肉炒饭 主食 34 12 573 1
片儿川 主食 22 7 796 1
葱油拌面 主食 15 3 654 1
鲜肉小笼 主食 25 9 1318 1
酒酿圆子 甜品 19 5 387 1
杨枝甘露 甜品 23 8 512 1
红糖糍粑 甜品 21 6 74 1
酸梅汤 饮品 12 2 1176 1
鲜榨玉米汁 饮品 39 11 264 1
冰镇绿豆沙 饮品 14 3 58 1"""

SUPPLIERS = """绿畦蔬菜 孙桂芳 7 1
丰牧肉业 钱大勇 30 1
东屿水产 郑海生 15 1
金穗粮油 冯秋实 45 1
百味坊调料 蒋文斌 60 1
青岭禽蛋 韩春梅 15 1
云溪豆制品 曹阿根 7 1
果然鲜果行 彭晓燕 10 1
老码头冻品 董长江 30 0
山里人干货 袁满仓 20 0"""

MATERIALS = """黄瓜 斤 3 1
花菜 斤 4.5 1
番茄 斤 4 1
莲藕 斤 6 1
五花肉 斤 17 2
排骨 斤 26 2
牛里脊 斤 48 2
鲈鱼 斤 22 3
草鱼 斤 9 3
河虾仁 斤 65 3
大米 袋 135 4
菜籽油 桶 168 4
面粉 袋 96 4
生抽 箱 84 5
香醋 箱 72 5
鸡蛋 箱 185 6
老鸭 只 56 6
三黄鸡 只 38 6
嫩豆腐 板 14 7
豆腐皮 斤 11 7
芒果 箱 118 8
西柚 箱 92 8"""

RESERVATIONS = """陈思远 1 0 18:00 8 1 牡丹厅 生日宴需要长寿面
林晓彤 1 0 18:30 4 1 A02 -
赵国栋 1 0 12:00 2 1 A01 -
吴佩珊 1 0 19:00 5 0 - -
黄俊杰 2 0 18:00 10 1 听雨轩 商务宴请
徐曼 2 0 11:30 3 1 A02 需要宝宝椅
高振华 3 0 19:30 6 1 B01 对花生过敏
宋雅琴 3 0 18:00 2 3 - -
王磊 1 1 18:00 4 1 A02 -
郭婷婷 1 1 12:00 6 0 - -
谢文博 2 1 18:30 7 0 - -
邓秀英 3 1 17:30 12 1 观潮阁 老人寿宴
潘越 4 1 18:00 4 0 - -
杜若飞 4 1 19:00 9 1 状元厅 -
叶知秋 1 2 18:30 11 1 芙蓉厅 -
王磊 3 2 19:00 2 1 A01 -
蔡明辉 2 2 18:00 4 1 A02 -
丁一凡 5 2 12:30 3 0 - -
魏红梅 1 3 11:30 14 1 芙蓉厅 满月酒
任嘉禾 3 3 18:00 8 0 - -
姚静 2 3 17:30 5 1 B01 -
卢天佑 4 4 12:00 4 1 A02 -"""

ORDERS = """1 2 16 30 5:80,6:40
2 4 16 40 11:60
3 3 17 20 8:50,10:20
4 6 18 20 16:6,18:20
1 4 19 20 11:12,12:8
2 1 20 20 1:60,3:50
1 3 20 10 8:60,10:35
3 2 20 10 5:100,7:45
5 5 20 10 14:5,15:3
2 7 21 10 19:25
4 1 21 10 2:70,4:30"""


def add(table, first=1, **row):
    table.append({"id": first + len(table)} | row)
    return table[-1]


def find(table, key):
    for row in table:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def require(condition, message):
    if not condition:
        raise HTTPException(400, message)


stores, dishes, tables, reservations, suppliers, materials, orders = ([] for _ in range(7))


def new_order(store, supplier, items, day, status=10, expected=None):
    find(stores, store)
    lines = []
    for key, quantity in items:
        material = find(materials, key)
        require(material["supplierId"] == supplier, "该供应商不供应此食材")
        lines.append(
            {"materialId": key, "materialName": material["name"], "quantity": quantity}
            | {k: material[k] for k in ("unit", "price")}
        )
    return add(
        orders,
        501,
        orderNo=f"CG{day:%y%m%d}{1 + sum(order['orderDate'] == day for order in orders):02}",
        storeId=store,
        supplierId=supplier,
        totalAmount=round(sum(line["quantity"] * line["price"] for line in lines), 2),
        status=status,
        orderDate=day,
        expectDate=expected or day + timedelta(1),
        auditRemark="数量过多 仓库放不下" if status == 40 else "",
        items=lines,
    )


def cells(text):
    return [[int(cell) if cell.isdigit() else cell for cell in line.split()] for line in text.splitlines()]


def seed():
    rng = random.Random(88)

    def mobile():
        return f"1{rng.choice([35, 37, 58, 86])}0000{rng.randrange(1000, 9999)}"

    def book(name, store, offset, time, people, status, table, remark):
        add(
            reservations,
            3001,
            storeId=store,
            storeName=find(stores, store)["name"],
            tableId=next((t["id"] for t in tables if (t["storeId"], t["name"]) == (store, table)), None),
            customerName=name,
            mobile=mobile(),
            reserveDate=TODAY + timedelta(offset),
            reserveTime=time,
            peopleNum=people,
            status=status,
            remark=remark.strip("-"),
        )

    rooms = {
        1: [("牡丹厅", 10, 1200), ("芙蓉厅", 16, 2000), ("海棠厅", 8, 800)],
        2: [("听雨轩", 12, 1500), ("翠竹轩", 8, 680)],
        3: [("观潮阁", 20, 2600), ("望江阁", 10, 1100)],
        4: [("状元厅", 10, 600)],
    }
    for name, address, manager, hours in cells(STORES):
        key = add(stores, name=name, address=address, manager=manager, phone=mobile(), businessHours=hours)[
            "id"
        ]
        for label, kind, seats in [("A01", 1, 2), ("A02", 1, 4), ("A03", 1, 4), ("B01", 2, 6), ("B02", 2, 6)]:
            add(
                tables,
                201,
                storeId=key,
                name=label,
                type=kind,
                seats=seats,
                minCharge=0,
                status=int((key, label) != (2, "B02")),
            )
        for label, seats, charge in rooms.get(key, []):
            add(tables, 201, storeId=key, name=label, type=3, seats=seats, minCharge=charge, status=1)
    for row in cells(DISHES):
        add(
            dishes,
            101,
            **dict(zip(("name", "category", "price", "costPrice", "monthSales", "status"), row, strict=True)),
        )
    for name, contact, days, status in cells(SUPPLIERS):
        add(suppliers, name=name, contact=contact, mobile=mobile(), settleDays=days, status=status)
    for name, unit, price, supplier in cells(MATERIALS):
        add(materials, name=name, unit=unit, price=float(price), supplierId=supplier)
    for n in range(120):
        name = rng.choice("李张刘杨朱胡梁许傅沈曾吕苏贾") + rng.choice(
            ["子涵", "浩然", "丽华", "建军", "欣怡", "志强", "美玲", "宇航", "桂兰", "海燕"]
        )
        time, status = ["11:30", "12:30", "18:00", "19:00"][n % 4], rng.choice([2] * 8 + [3, 4])
        book(
            name,
            rng.choice([1, 1, 1, 2, 2, 3, 3, 4, 5]),
            n // 4 - 30,
            time,
            rng.randint(2, 6),
            status,
            "B01",
            "",
        )
    for row in cells(RESERVATIONS):
        book(*row)
    for n in range(45):
        supplier = rng.randint(1, 8)
        offered = [m for m in materials if m["supplierId"] == supplier]
        items = [
            (m["id"], rng.randint(3, 12) * (10 if m["unit"] == "斤" else 1)) for m in rng.sample(offered, 2)
        ]
        new_order(rng.randint(1, 5), supplier, items, date(2026, 9, 1) + timedelta(n), 30)
    for store, supplier, day, status, items in cells(ORDERS):
        placed = date(2026, 10, day)
        pairs = [tuple(map(int, item.split(":"))) for item in items.split(",")]
        new_order(
            store, supplier, pairs, placed, status, placed + timedelta(2 if status == 30 or day < 19 else 3)
        )


seed()


@app.exception_handler(HTTPException)
def refused(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(request, error):
    fields = "、".join(str(problem["loc"][-1]) for problem in error.errors())
    return JSONResponse({"code": 422, "msg": f"请求参数不正确: {fields}", "data": None}, 422)


@cache
def paged(model):
    return create_model(
        f"{model.__name__}Page", list=(list[model], ...), total=(int, Field(description="总条数"))
    )


@cache
def result(model):
    name = f"{model.__args__[0].__name__}List" if hasattr(model, "__args__") else model.__name__
    return create_model(
        f"Result{name}", code=(int, Field(description="0 表示成功")), msg=(str, ...), data=(model, ...)
    )


TAGS = {
    "store": "门店",
    "dish": "菜品",
    "table": "桌台",
    "reservation": "预订",
    "supplier": "供应商",
    "material": "食材",
    "purchase": "采购单",
}
Failure = create_model("Failure", code=(int, ...), msg=(str, ...))


def route(method, path, name, summary, model):
    def register(function):
        @wraps(function)
        def enveloped(**arguments):
            return {"code": 0, "msg": "操作成功", "data": function(**arguments)}

        app.add_api_route(
            f"/api/{path}",
            enveloped,
            methods=[method],
            operation_id=name,
            summary=summary,
            tags=[TAGS[path.split("/")[0]] + "管理"],
            response_model=result(model),
            response_description="成功",
            responses={422: {"model": Failure, "description": "参数错误"}},
        )
        return function

    return register


def where(rows, **equal):
    return [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]


def like(rows, text, *fields):
    return [row for row in rows if not text or any(text.upper() in row[field] for field in fields)]


def during(rows, field, req):
    return [row for row in rows if (req.beginDate or date.min) <= row[field] <= (req.endDate or date.max)]


def page(rows, req):
    return {"list": rows[(req.pageNo - 1) * req.pageSize : req.pageNo * req.pageSize], "total": len(rows)}


def update(table, req):
    row = find(table, req.id)
    row.update(req.model_dump(exclude_none=True))
    return row


def move(table, key, allowed, status):
    row = find(table, key)
    require(row["status"] in allowed, "当前状态不允许此操作")
    row["status"] = status
    return row


def check_booking(row):
    require(row["reserveDate"] >= TODAY, "用餐日期不能早于今天")
    if row["tableId"] is not None:
        table = find(tables, row["tableId"])
        require(table["storeId"] == row["storeId"] and table["status"] == 1, "桌台不属于该门店或已停用")
        require(row["peopleNum"] <= table["seats"], "人数超过桌台座位数")


@route("GET", "store/list", "listStore", "门店列表", list[Store])
def list_store(name: str | None = None):
    return like(stores, name, "name")


@route("POST", "dish/page", "pageDish", "分页查询菜品", paged(Dish))
def page_dish(req: DishPageReq):
    """各门店共用一份菜单。"""
    return page(where(like(dishes, req.name, "name"), category=req.category, status=req.status), req)


@route("GET", "dish/detail", "getDish", "菜品详情", Dish)
def get_dish(id: int):
    return find(dishes, id)


@route("POST", "dish/add", "addDish", "新增菜品", Dish)
def add_dish(req: DishAddReq):
    """新增后即为上架状态。"""
    require(not where(dishes, name=req.name), "菜品名称已存在")
    return add(dishes, 101, monthSales=0, status=1, **req.model_dump())


@route("POST", "dish/update", "updateDish", "修改菜品", Dish)
def update_dish(req: DishUpdateReq):
    """只传需要修改的字段。"""
    return update(dishes, req)


@route("POST", "dish/changeStatus", "changeDishStatus", "菜品上架/下架", Dish)
def change_dish_status(req: DishStatusReq):
    return update(dishes, req)


@route("GET", "table/list", "listTable", "桌台列表", list[Table])
def list_table(
    storeId: int | None = None,
    name: Annotated[str | None, Query(description="桌号或包间名")] = None,
    type: Annotated[int | None, Query(description="类型: 1-大厅 2-卡座 3-包间")] = None,
):
    return where(like(tables, name, "name"), storeId=storeId, type=type)


@route("POST", "table/update", "updateTable", "修改桌台", Table)
def update_table(req: TableUpdateReq):
    return update(tables, req)


@route("POST", "reservation/page", "pageReservation", "分页查询预订", paged(Reservation))
def page_reservation(req: ReservationPageReq):
    """按用餐日期倒序。"""
    rows = during(like(reservations, req.keyword, "customerName", "mobile"), "reserveDate", req)
    rows.sort(key=lambda row: row["reserveDate"], reverse=True)
    return page(where(rows, storeId=req.storeId, tableId=req.tableId, status=req.status), req)


@route("GET", "reservation/detail", "getReservation", "预订详情", Reservation)
def get_reservation(id: int):
    return find(reservations, id)


@route("POST", "reservation/add", "addReservation", "新增预订", Reservation)
def add_reservation(req: ReservationAddReq):
    """后台录入的预订直接为已确认。"""
    check_booking(req.model_dump())
    return add(reservations, 3001, storeName=find(stores, req.storeId)["name"], status=1, **req.model_dump())


@route("POST", "reservation/update", "updateReservation", "修改预订/排桌", Reservation)
def update_reservation(req: ReservationUpdateReq):
    """只传需要修改的字段。"""
    row = find(reservations, req.id)
    require(row["status"] in (0, 1), "当前状态不允许此操作")
    check_booking(row | req.model_dump(exclude_none=True))
    return update(reservations, req)


@route("POST", "reservation/confirm", "confirmReservation", "确认预订", Reservation)
def confirm_reservation(req: IdReq):
    return move(reservations, req.id, (0,), 1)


@route("POST", "reservation/arrive", "arriveReservation", "登记到店", Reservation)
def arrive_reservation(req: IdReq):
    return move(reservations, req.id, (0, 1), 2)


@route("POST", "reservation/cancel", "cancelReservation", "取消预订", Reservation)
def cancel_reservation(req: CancelReq):
    row = move(reservations, req.id, (0, 1), 3)
    row["remark"] = f"{row['remark']} {req.reason}".strip()
    return row


@route("GET", "supplier/list", "listSupplier", "供应商列表", list[Supplier])
def list_supplier(keyword: Annotated[str | None, Query(description="名称或联系人")] = None):
    return like(suppliers, keyword, "name", "contact")


@route("GET", "supplier/detail", "getSupplier", "供应商详情", Supplier)
def get_supplier(id: int):
    return find(suppliers, id)


@route("POST", "supplier/update", "updateSupplier", "修改供应商", Supplier)
def update_supplier(req: SupplierUpdateReq):
    return update(suppliers, req)


@route("GET", "material/list", "listMaterial", "食材列表", list[Material])
def list_material(name: str | None = None, supplierId: int | None = None):
    return where(like(materials, name, "name"), supplierId=supplierId)


@route("POST", "purchase/page", "pagePurchaseOrder", "分页查询采购单", paged(Order))
def page_order(req: OrderPageReq):
    rows = during(like(orders[::-1], req.orderNo, "orderNo"), "orderDate", req)
    return page(where(rows, storeId=req.storeId, supplierId=req.supplierId, status=req.status), req)


@route("GET", "purchase/detail", "getPurchaseOrder", "采购单详情", Order)
def get_order(id: int):
    return find(orders, id)


@route("POST", "purchase/add", "addPurchaseOrder", "新建采购单", Order)
def add_order(req: OrderAddReq):
    """提交后进入待审核。单价取食材的采购单价。"""
    require(find(suppliers, req.supplierId)["status"] == 1, "供应商已停用")
    return new_order(
        req.storeId,
        req.supplierId,
        [(item.materialId, item.quantity) for item in req.items],
        TODAY,
        expected=req.expectDate,
    )


@route("POST", "purchase/audit", "auditPurchaseOrder", "审核采购单", Order)
def audit_order(req: AuditReq):
    row = move(orders, req.id, (10,), 20 if req.passed else 40)
    row["auditRemark"] = req.auditRemark
    return row


@route("POST", "purchase/receive", "receivePurchaseOrder", "收货入库", Order)
def receive_order(req: IdReq):
    return move(orders, req.id, (20,), 30)
