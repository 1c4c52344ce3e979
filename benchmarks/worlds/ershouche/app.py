"""诚远二手车行的门店管理接口。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="诚远二手车门店系统", version="2.3.0", description="金额单位均为元。code 为 0 表示成功。")
TODAY = date(2026, 4, 15)
ME = 11
T = TypeVar("T")

Fuel = Annotated[
    Literal["petrol", "hybrid", "electric"],
    Field(description="能源类型：petrol 汽油，hybrid 混动，electric 纯电"),
]
CAR_STATUS = "车辆状态：preparing 整备中，on_sale 在售，reserved 已订，sold 已售，off_shelf 已下架"
CarStatus = Literal["preparing", "on_sale", "reserved", "sold", "off_shelf"]
LEVEL = "意向等级：high 高意向（A级），medium 中意向（B级），low 低意向（C级）"
Level = Literal["high", "medium", "low"]
SOURCE = "来源：walk_in 自然到店，douyin 抖音，referral 转介绍，platform 二手车平台"
Source = Literal["walk_in", "douyin", "referral", "platform"]
CUSTOMER_STATUS = "客户状态：following 跟进中，won 已成交，lost 战败"
CustomerStatus = Literal["following", "won", "lost"]
METHOD = "跟进方式：phone 电话，wechat 微信，visit 到店看车，test_drive 试驾"
Method = Literal["phone", "wechat", "visit", "test_drive"]
ORDER_STATUS = (
    "订单状态：booked 已付定金待收尾款，paid 已付清待过户，transferred 已过户待交车，"
    "delivered 已交车，cancelled 已取消"
)
OrderStatus = Literal["booked", "paid", "transferred", "delivered", "cancelled"]
PAY_TYPE = "付款方式：full 全款，loan 按揭"
PayType = Literal["full", "loan"]


class Result(BaseModel, Generic[T]):
    code: int = 0
    message: str = "成功"
    data: T


class Page(BaseModel, Generic[T]):
    list: list[T]
    total: int


class SalespersonForm(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    monthly_target: int = Field(ge=0, description="月度目标（台）")
    active: bool = Field(description="是否在职")


class Salesperson(SalespersonForm):
    id: int


class CarForm(BaseModel):
    brand: str = Field(description="品牌")
    model: str = Field(description="车型")
    year: int = Field(description="上牌年份")
    color: str = Field(description="颜色")
    mileage_km: int = Field(ge=0, description="表显里程（公里）")
    fuel: Fuel
    remark: str = Field("", description="备注")


class NewCar(CarForm):
    purchase_price: int = Field(gt=0, description="收车价")
    list_price: int = Field(gt=0, description="标价")


class Car(NewCar):
    id: int = Field(description="车辆编号")
    status: CarStatus = Field(description=CAR_STATUS)
    stock_in_date: date = Field(description="入库日期")


class CustomerForm(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    source: Source = Field(description=SOURCE)
    level: Level = Field("medium", description=LEVEL)
    budget: int | None = Field(None, description="预算")
    wants: str = Field("", description="意向车型")


class Customer(CustomerForm):
    id: int = Field(description="客户编号")
    salesperson_id: int = Field(description="负责的销售员")
    status: CustomerStatus = Field(description=CUSTOMER_STATUS)
    next_follow_date: date | None = Field(None, description="下次跟进日期")
    lost_reason: str | None = Field(None, description="战败原因")


class FollowUpForm(BaseModel):
    customer_id: int = Field(description="客户编号")
    method: Method = Field(description=METHOD)
    content: str = Field(min_length=1, description="跟进内容")
    next_follow_date: date | None = Field(None, description="下次跟进日期，填写后同步到客户")


class FollowUp(FollowUpForm):
    id: int
    customer_name: str = Field(description="客户姓名")
    salesperson_id: int = Field(description="跟进人")
    follow_date: date = Field(description="跟进日期")


class OrderForm(BaseModel):
    customer_id: int = Field(description="客户编号")
    car_id: int = Field(description="车辆编号")
    deal_price: int = Field(gt=0, description="成交价")
    deposit: int = Field(gt=0, description="定金")
    pay_type: PayType = Field(description=PAY_TYPE)


class Order(OrderForm):
    id: int = Field(description="订单号")
    customer_name: str = Field(description="客户姓名")
    car_name: str = Field(description="车辆名称")
    salesperson_id: int = Field(description="销售员")
    balance: int = Field(description="待收尾款")
    status: OrderStatus = Field(description=ORDER_STATUS)
    order_date: date = Field(description="下单日期")
    cancel_reason: str | None = Field(None, description="取消原因")


class Price(BaseModel):
    list_price: int = Field(gt=0, description="新标价")


class Assignment(BaseModel):
    salesperson_id: int = Field(description="接手的销售员")


class Reason(BaseModel):
    reason: str = Field(min_length=1, description="原因")


class Payment(BaseModel):
    amount: int = Field(gt=0, description="本次收款金额")


def seed(model, first, fields, text, **common):
    rows = {}
    for number, line in enumerate(text.strip().splitlines(), first):
        values = {
            key: value for key, value in zip(fields.split(), line.split(), strict=False) if value != "-"
        }
        rows[number] = model(id=number, **common, **values)
    return rows


SALES = seed(
    Salesperson,
    11,
    "name phone monthly_target active",
    """
周立群 13905710311 3 true
何佳 13805716428 6 true
马俊杰 13605719057 5 true
孙晓彤 15905712873 4 true
罗斌 18605714190 7 true
曹磊 13705718546 0 false
""",
)
CARS = seed(
    Car,
    1001,
    "brand model year color mileage_km fuel purchase_price list_price status stock_in_date remark",
    """
丰田 凯美瑞 2020 黑色 62000 petrol 101000 118000 on_sale 2026-02-18 一手车，全程4S店保养
丰田 凯美瑞 2022 白色 34000 hybrid 132000 152000 on_sale 2026-03-22
丰田 卡罗拉 2019 银色 71000 petrol 52000 63800 on_sale 2026-01-06
丰田 汉兰达 2019 黑色 88000 petrol 149000 172000 on_sale 2025-12-12 七座，右后门补过漆
本田 雅阁 2021 白色 45000 petrol 109000 126000 on_sale 2026-03-09
本田 飞度 2018 蓝色 56000 petrol 36000 44800 on_sale 2026-03-28
本田 奥德赛 2020 白色 79000 hybrid 141000 163000 on_sale 2026-02-02 七座
大众 帕萨特 2019 黑色 93000 petrol 83000 97500 on_sale 2025-11-20
大众 高尔夫 2021 白色 28000 petrol 79000 92800 on_sale 2026-04-02
大众 途观L 2020 棕色 67000 petrol 112000 131000 on_sale 2026-02-25
宝马 325Li 2021 蓝色 41000 petrol 183000 209000 on_sale 2026-03-15 只有一把钥匙
宝马 X3 2020 白色 58000 petrol 207000 236000 on_sale 2026-01-19
奔驰 C260L 2020 红色 49000 petrol 166000 189000 on_sale 2026-03-03
奥迪 A6L 2021 黑色 53000 petrol 238000 268000 on_sale 2026-02-11
特斯拉 Model3 2022 灰色 39000 electric 128000 146000 on_sale 2026-03-19 电池健康度93%
比亚迪 海豚 2023 粉色 17000 electric 58000 68800 on_sale 2026-04-06
比亚迪 宋PLUS 2022 灰色 43000 hybrid 86000 102000 on_sale 2026-03-12
五菱 宏光MINI 2022 绿色 21000 electric 16000 21800 on_sale 2025-12-27
日产 轩逸 2020 白色 51000 petrol 54000 65800 on_sale 2026-03-25
别克 GL8 2019 金色 112000 petrol 124000 143000 on_sale 2026-01-28 七座，公户车
马自达 昂克赛拉 2020 红色 47000 petrol 64000 76800 preparing 2026-04-10 前杠待喷漆
理想 L7 2023 银色 31000 hybrid 196000 223000 preparing 2026-04-12
吉利 星越L 2022 灰色 36000 petrol 97000 113000 preparing 2026-04-13
福特 蒙迪欧 2018 黑色 98000 petrol 51000 61500 off_shelf 2025-12-03 变速箱顿挫，返厂检查
小鹏 P7 2021 白色 54000 electric 99000 115000 off_shelf 2026-01-14 等补登记证
奥迪 Q5L 2020 白色 61000 petrol 192000 219000 reserved 2026-02-07
本田 思域 2021 黑色 33000 petrol 82000 96000 reserved 2026-03-06
雷克萨斯 ES200 2020 银色 44000 petrol 187000 214000 reserved 2026-03-01
大众 朗逸 2020 银色 59000 petrol 51000 62000 reserved 2026-03-11
比亚迪 汉EV 2022 红色 38000 electric 117000 136000 reserved 2026-02-21
沃尔沃 XC60 2020 灰色 64000 petrol 171000 196000 reserved 2026-02-14
哈弗 H6 2021 白色 46000 petrol 57000 69000 reserved 2026-03-04
日产 天籁 2020 黑色 57000 petrol 88000 103000 sold 2026-01-09
奔驰 E300L 2019 黑色 74000 petrol 231000 262000 sold 2025-12-18
丰田 荣放 2021 白色 42000 petrol 113000 132000 sold 2026-01-22
长安 CS75 2020 灰色 66000 petrol 53000 64000 sold 2026-02-04
领克 03 2021 蓝色 37000 petrol 78000 91000 sold 2026-02-09
蔚来 ES6 2021 蓝色 52000 electric 139000 161000 sold 2026-01-30
别克 君威 2019 红色 69000 petrol 66000 78000 sold 2026-01-03
现代 伊兰特 2022 白色 26000 petrol 55000 66000 sold 2026-02-27
""",
)
CUSTOMERS = seed(
    Customer,
    2001,
    "name phone source level budget wants salesperson_id status next_follow_date lost_reason",
    """
陈国栋 13857102946 walk_in high 120000 凯美瑞 11 following 2026-04-15
林雪梅 13958113057 douyin high 70000 海豚 12 following 2026-04-15
王志强 13757124168 referral medium 180000 汉兰达 13 following 2026-04-17
王丽娜 15857135279 platform high 200000 宝马3系 11 following 2026-04-16
赵文博 18657146380 douyin medium 150000 特斯拉 14 following 2026-04-13
刘洋 13557157491 walk_in low 50000 飞度 12 following 2026-04-22
刘洋 15957168502 platform medium 140000 GL8 15 following 2026-04-18
黄婉婷 13657179613 douyin high 95000 高尔夫 14 following 2026-04-15
吴建华 13957180724 referral high 280000 奥迪A6L 15 following 2026-04-14
徐梦洁 18757191835 douyin low 25000 代步电车 13 following 2026-04-25
郑海涛 13858202947 platform medium 130000 雅阁 11 following 2026-04-10
谢春燕 13758213058 walk_in medium 170000 奥德赛 12 following 2026-04-20
韩子轩 15858224169 douyin low 80000 昂克赛拉 16 following 2026-03-27
唐永福 13558235270 walk_in medium 100000 帕萨特 16 following 2026-04-03
冯佳怡 18658246381 referral high 190000 奔驰C级 13 following 2026-04-16
董少华 13658257492 platform low 65000 轩逸 16 following 2026-03-30
萧雅琴 13958268503 referral medium 240000 宝马X3 11 following 2026-04-21
程浩然 18758279614 douyin high 225000 理想L7 15 following 2026-04-19
潘桂芳 13858280725 walk_in low 60000 卡罗拉 11 following 2026-04-28
袁启明 13758291836 platform medium 110000 宋PLUS 14 following 2026-04-23
蒋伟东 15858302948 platform low 90000 帕萨特 13 lost - 在别家买了
蔡琳 13558313059 douyin medium 150000 特斯拉 12 lost - 改买新车
余德胜 18658324160 walk_in medium 130000 途观L 15 lost - 贷款没批下来
杜鹏飞 13658335271 douyin low 40000 飞度 16 lost - 联系不上
叶秋萍 13958346382 referral high 220000 奥迪Q5L 11 won
苏振宇 18758357493 douyin high 95000 思域 12 won
魏淑华 13858368504 referral high 210000 雷克萨斯 15 won
吕国庆 13758379615 walk_in medium 60000 朗逸 13 won
丁一鸣 15858380726 platform high 135000 汉EV 14 won
任晓峰 13558391837 platform high 200000 沃尔沃 15 won
沈玉兰 18658402949 walk_in medium 70000 哈弗H6 12 won
姚长青 13658413050 walk_in high 100000 天籁 13 won
卢俊峰 13958424161 referral high 260000 奔驰E级 15 won
姜美玲 18758435272 douyin high 130000 荣放 12 won
崔大勇 13858446383 platform medium 65000 长安 16 won
钟思远 13758457494 douyin high 90000 领克 14 won
谭静 15858468505 referral high 160000 蔚来 11 won
陆金宝 13558479616 walk_in medium 80000 君威 12 won
汪小雨 18658480727 douyin medium 65000 伊兰特 15 won
""",
)


def open_order(form, day):
    car, customer = CARS[form.car_id], CUSTOMERS[form.customer_id]
    order = Order(
        id=max(ORDERS, default=5000) + 1,
        **form.model_dump(),
        customer_name=customer.name,
        car_name=f"{car.brand}{car.model}",
        salesperson_id=customer.salesperson_id,
        balance=form.deal_price - form.deposit,
        status="booked",
        order_date=day,
    )
    ORDERS[order.id] = order
    return order


ORDERS: dict[int, Order] = {}
for customer_id, car_id, price, deposit, pay_type, day, status in [
    (2038, 1039, 75500, 3000, "full", "02-12", "delivered"),
    (2033, 1034, 255000, 20000, "loan", "02-26", "delivered"),
    (2032, 1033, 99800, 5000, "full", "03-04", "delivered"),
    (2035, 1036, 61500, 2000, "loan", "03-08", "delivered"),
    (2034, 1035, 128500, 5000, "loan", "03-14", "delivered"),
    (2023, 1010, 127000, 5000, "loan", "03-17", "cancelled"),
    (2037, 1038, 156000, 10000, "full", "03-21", "delivered"),
    (2036, 1037, 88600, 3000, "loan", "03-27", "delivered"),
    (2031, 1032, 66800, 2000, "full", "03-30", "transferred"),
    (2039, 1040, 64200, 2000, "full", "04-02", "delivered"),
    (2030, 1031, 191000, 10000, "loan", "04-03", "transferred"),
    (2022, 1015, 143500, 5000, "full", "04-04", "cancelled"),
    (2029, 1030, 132800, 6000, "full", "04-06", "paid"),
    (2028, 1029, 60300, 2000, "full", "04-08", "paid"),
    (2027, 1028, 208000, 15000, "full", "04-10", "booked"),
    (2026, 1027, 93500, 4000, "loan", "04-12", "booked"),
    (2025, 1026, 213000, 12000, "loan", "04-14", "booked"),
]:
    made = open_order(
        OrderForm(
            customer_id=customer_id, car_id=car_id, deal_price=price, deposit=deposit, pay_type=pay_type
        ),
        f"2026-{day}",
    )
    made.status = status
    if status != "booked":
        made.balance = 0
    if status == "cancelled":
        made.cancel_reason = CUSTOMERS[customer_id].lost_reason

NOTES = {
    "phone": ["问了过户费用和流程", "说要和家里人再商量", "咨询按揭首付比例", "想用旧车置换"],
    "wechat": ["发了车况视频", "发了第三方检测报告", "询问能否再优惠", "要了保养记录"],
    "visit": ["到店看了内饰和底盘", "带朋友来验车", "对比了两台车，还没定"],
    "test_drive": ["试驾后对动力满意", "试驾后觉得胎噪偏大", "试驾了高架路段"],
}
rng = Random(41)
history = []
for person in list(CUSTOMERS.values())[:24]:
    recent = person.status == "following" and person.salesperson_id != 16
    last = min(TODAY, person.next_follow_date) if recent else date(2026, 3, 20)
    for gap, way in zip(
        rng.sample(range(1, 20), rng.randint(2, 3)), rng.sample(list(NOTES), 3), strict=False
    ):
        history.append((last - timedelta(gap), person.id, way, rng.choice(NOTES[way])))
FOLLOW_UPS = {
    number: FollowUp(
        id=number,
        customer_id=who,
        customer_name=CUSTOMERS[who].name,
        salesperson_id=CUSTOMERS[who].salesperson_id,
        method=way,
        content=note,
        follow_date=day,
    )
    for number, (day, who, way, note) in enumerate(sorted(history), 3001)
}


@app.exception_handler(HTTPException)
def failed(_request, error):
    return JSONResponse({"code": error.status_code, "message": error.detail, "data": None}, error.status_code)


def find(table, key):
    if key not in table:
        raise HTTPException(404, "记录不存在")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def change(row, **values):
    for key, value in values.items():
        setattr(row, key, value)
    return {"data": row}


def where(table, **wanted):
    return [
        row
        for row in table.values()
        if all(value is None or getattr(row, key) == value for key, value in wanted.items())
    ]


def paging(
    page: Annotated[int, Query(ge=1, description="页码")] = 1,
    page_size: Annotated[int, Query(ge=1, le=100, description="每页条数")] = 20,
):
    return lambda rows: {
        "data": {"list": rows[(page - 1) * page_size : page * page_size], "total": len(rows)}
    }


Paging = Annotated[object, Depends(paging)]
Since = Annotated[date | None, Query(description="开始日期（含）")]
Until = Annotated[date | None, Query(description="结束日期（含）")]
Seller = Annotated[int | None, Query(description="销售员编号")]
Buyer = Annotated[int | None, Query(description="客户编号")]


@app.get("/api/cars", operation_id="list_cars", summary="车辆列表", tags=["车辆"])
def list_cars(
    paged: Paging,
    keyword: Annotated[str, Query(description="品牌或车型关键字")] = "",
    status: Annotated[CarStatus | None, Query(description=CAR_STATUS)] = None,
    max_price: Annotated[int | None, Query(description="标价上限")] = None,
) -> Result[Page[Car]]:
    word = keyword.replace(" ", "").lower()
    rows = [car for car in where(CARS, status=status) if word in (car.brand + car.model).lower()]
    return paged([car for car in rows if max_price is None or car.list_price <= max_price])


@app.get("/api/cars/{car_id}", operation_id="get_car", summary="车辆详情", tags=["车辆"])
def get_car(car_id: int) -> Result[Car]:
    return {"data": find(CARS, car_id)}


@app.post("/api/cars", operation_id="create_car", summary="收车入库", tags=["车辆"])
def create_car(form: NewCar) -> Result[Car]:
    """入库后为整备中，上架后才可销售。"""
    car = Car(id=max(CARS) + 1, **form.model_dump(), status="preparing", stock_in_date=TODAY)
    CARS[car.id] = car
    return {"data": car}


@app.put("/api/cars/{car_id}", operation_id="update_car", summary="修改车辆资料", tags=["车辆"])
def update_car(car_id: int, form: CarForm) -> Result[Car]:
    """整体覆盖，不改的字段也要传。改标价请用调价接口。"""
    return change(find(CARS, car_id), **form.model_dump())


@app.post("/api/cars/{car_id}/reprice", operation_id="reprice_car", summary="调价", tags=["车辆"])
def reprice_car(car_id: int, form: Price) -> Result[Car]:
    car = find(CARS, car_id)
    require(car.status not in ("reserved", "sold"), "已订或已售车辆不能调价")
    return change(car, list_price=form.list_price)


@app.post("/api/cars/{car_id}/publish", operation_id="publish_car", summary="上架", tags=["车辆"])
def publish_car(car_id: int) -> Result[Car]:
    car = find(CARS, car_id)
    require(car.status in ("preparing", "off_shelf"), "只有整备中或已下架的车辆可以上架")
    return change(car, status="on_sale")


@app.post("/api/cars/{car_id}/unpublish", operation_id="unpublish_car", summary="下架", tags=["车辆"])
def unpublish_car(car_id: int) -> Result[Car]:
    car = find(CARS, car_id)
    require(car.status == "on_sale", "只有在售车辆可以下架")
    return change(car, status="off_shelf")


@app.get("/api/customers", operation_id="list_customers", summary="客户列表", tags=["客户"])
def list_customers(
    paged: Paging,
    keyword: Annotated[str, Query(description="姓名或手机号")] = "",
    status: Annotated[CustomerStatus | None, Query(description=CUSTOMER_STATUS)] = None,
    level: Annotated[Level | None, Query(description=LEVEL)] = None,
    salesperson_id: Seller = None,
) -> Result[Page[Customer]]:
    rows = where(CUSTOMERS, status=status, level=level, salesperson_id=salesperson_id)
    return paged([row for row in rows if keyword in row.name or keyword in row.phone])


@app.get("/api/customers/{customer_id}", operation_id="get_customer", summary="客户详情", tags=["客户"])
def get_customer(customer_id: int) -> Result[Customer]:
    return {"data": find(CUSTOMERS, customer_id)}


@app.post("/api/customers", operation_id="create_customer", summary="新增客户", tags=["客户"])
def create_customer(form: CustomerForm) -> Result[Customer]:
    """新客户归当前用户负责。"""
    require(not where(CUSTOMERS, phone=form.phone), "该手机号已建档")
    customer = Customer(id=max(CUSTOMERS) + 1, **form.model_dump(), salesperson_id=ME, status="following")
    CUSTOMERS[customer.id] = customer
    return {"data": customer}


@app.put(
    "/api/customers/{customer_id}", operation_id="update_customer", summary="修改客户资料", tags=["客户"]
)
def update_customer(customer_id: int, form: CustomerForm) -> Result[Customer]:
    """整体覆盖，不改的字段也要传。"""
    return change(find(CUSTOMERS, customer_id), **form.model_dump())


@app.post(
    "/api/customers/{customer_id}/assign", operation_id="assign_customer", summary="转交客户", tags=["客户"]
)
def assign_customer(customer_id: int, form: Assignment) -> Result[Customer]:
    require(find(SALES, form.salesperson_id).active, "该销售员已离职")
    return change(find(CUSTOMERS, customer_id), salesperson_id=form.salesperson_id)


@app.post(
    "/api/customers/{customer_id}/lose", operation_id="lose_customer", summary="标记战败", tags=["客户"]
)
def lose_customer(customer_id: int, form: Reason) -> Result[Customer]:
    customer = find(CUSTOMERS, customer_id)
    require(customer.status == "following", "只有跟进中的客户可以标记战败")
    return change(customer, status="lost", lost_reason=form.reason, next_follow_date=None)


@app.post(
    "/api/customers/{customer_id}/reactivate",
    operation_id="reactivate_customer",
    summary="激活战败客户",
    tags=["客户"],
)
def reactivate_customer(customer_id: int) -> Result[Customer]:
    customer = find(CUSTOMERS, customer_id)
    require(customer.status == "lost", "该客户不是战败客户")
    return change(customer, status="following", lost_reason=None)


@app.get("/api/follow-ups", operation_id="list_follow_ups", summary="跟进记录列表", tags=["跟进"])
def list_follow_ups(
    paged: Paging,
    customer_id: Buyer = None,
    salesperson_id: Seller = None,
    method: Annotated[Method | None, Query(description=METHOD)] = None,
    start_date: Since = None,
    end_date: Until = None,
) -> Result[Page[FollowUp]]:
    """最新的在前。"""
    rows = where(FOLLOW_UPS, customer_id=customer_id, salesperson_id=salesperson_id, method=method)
    return paged(
        [row for row in rows[::-1] if (start_date or date.min) <= row.follow_date <= (end_date or date.max)]
    )


@app.post("/api/follow-ups", operation_id="create_follow_up", summary="写跟进", tags=["跟进"])
def create_follow_up(form: FollowUpForm) -> Result[FollowUp]:
    """跟进人为当前用户，日期为当天。保存后不能修改或删除。"""
    customer = find(CUSTOMERS, form.customer_id)
    row = FollowUp(
        id=max(FOLLOW_UPS) + 1,
        **form.model_dump(),
        customer_name=customer.name,
        salesperson_id=ME,
        follow_date=TODAY,
    )
    FOLLOW_UPS[row.id] = row
    customer.next_follow_date = form.next_follow_date or customer.next_follow_date
    return {"data": row}


@app.get("/api/orders", operation_id="list_orders", summary="订单列表", tags=["订单"])
def list_orders(
    paged: Paging,
    customer_id: Buyer = None,
    salesperson_id: Seller = None,
    status: Annotated[OrderStatus | None, Query(description=ORDER_STATUS)] = None,
    start_date: Since = None,
    end_date: Until = None,
) -> Result[Page[Order]]:
    rows = where(ORDERS, customer_id=customer_id, salesperson_id=salesperson_id, status=status)
    return paged(
        [row for row in rows if (start_date or date.min) <= row.order_date <= (end_date or date.max)]
    )


@app.get("/api/orders/{order_id}", operation_id="get_order", summary="订单详情", tags=["订单"])
def get_order(order_id: int) -> Result[Order]:
    return {"data": find(ORDERS, order_id)}


@app.post("/api/orders", operation_id="create_order", summary="开单", tags=["订单"])
def create_order(form: OrderForm) -> Result[Order]:
    """收定金并锁定车辆，业绩归客户的负责销售员。"""
    car, customer = find(CARS, form.car_id), find(CUSTOMERS, form.customer_id)
    require(car.status == "on_sale", "该车不在售")
    require(form.deposit < form.deal_price, "定金须低于成交价")
    car.status, customer.status, customer.next_follow_date = "reserved", "won", None
    return {"data": open_order(form, TODAY)}


@app.post("/api/orders/{order_id}/collect", operation_id="collect_payment", summary="收款", tags=["订单"])
def collect_payment(order_id: int, form: Payment) -> Result[Order]:
    """可分多次收，尾款收齐后订单变为已付清。"""
    order = find(ORDERS, order_id)
    require(form.amount <= order.balance, "收款金额超过待收尾款")
    left = order.balance - form.amount
    return change(order, balance=left, status="booked" if left else "paid")


@app.post(
    "/api/orders/{order_id}/transfer", operation_id="transfer_order", summary="登记过户完成", tags=["订单"]
)
def transfer_order(order_id: int) -> Result[Order]:
    order = find(ORDERS, order_id)
    require(order.status == "paid", "只有已付清待过户的订单可以过户")
    return change(order, status="transferred")


@app.post("/api/orders/{order_id}/deliver", operation_id="deliver_order", summary="交车", tags=["订单"])
def deliver_order(order_id: int) -> Result[Order]:
    order = find(ORDERS, order_id)
    require(order.status == "transferred", "只有已过户待交车的订单可以交车")
    CARS[order.car_id].status = "sold"
    return change(order, status="delivered")


@app.post("/api/orders/{order_id}/cancel", operation_id="cancel_order", summary="取消订单", tags=["订单"])
def cancel_order(order_id: int, form: Reason) -> Result[Order]:
    """过户前可取消，车辆恢复在售。"""
    order = find(ORDERS, order_id)
    require(order.status in ("booked", "paid"), "该订单不能取消")
    CARS[order.car_id].status = "on_sale"
    CUSTOMERS[order.customer_id].status = "following"
    return change(order, status="cancelled", balance=0, cancel_reason=form.reason)


@app.get("/api/salespeople", operation_id="list_salespeople", summary="销售员列表", tags=["销售员"])
def list_salespeople(
    paged: Paging, active: Annotated[bool | None, Query(description="是否在职")] = None
) -> Result[Page[Salesperson]]:
    return paged(where(SALES, active=active))


@app.put(
    "/api/salespeople/{salesperson_id}",
    operation_id="update_salesperson",
    summary="修改销售员",
    tags=["销售员"],
)
def update_salesperson(salesperson_id: int, form: SalespersonForm) -> Result[Salesperson]:
    """整体覆盖，不改的字段也要传。"""
    return change(find(SALES, salesperson_id), **form.model_dump())
