"""云岫茶业批发进销存。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="云岫茶业批发进销存", version="1.6.0", description="金额单位为元。")
T = TypeVar("T")
TODAY = date(2026, 5, 21)
Category = Annotated[
    Literal["green", "black", "oolong", "white", "puer", "scented"],
    Field(description="茶类: 绿茶、红茶、乌龙茶、白茶、普洱、花茶"),
]
ProductStatus = Annotated[Literal["on_sale", "off_sale"], Field(description="在售、停售")]
CustomerType = Annotated[
    Literal["teahouse", "retailer", "hotel", "online"],
    Field(description="客户类型: 茶馆、零售店、酒店、电商"),
]
Level = Annotated[Literal["regular", "silver", "gold"], Field(description="等级: 普通、银牌、金牌")]
OrderStatus = Annotated[
    Literal["draft", "confirmed", "shipped", "cancelled"],
    Field(description="草稿、已确认待发货、已发货、已取消"),
]
Delivery = Annotated[Literal["express", "freight", "pickup"], Field(description="配送方式: 快递、物流、自提")]
Warehouse = Annotated[Literal["main", "shop"], Field(description="仓库: 总仓、门市仓")]
Method = Annotated[
    Literal["bank", "wechat", "alipay", "cash"], Field(description="收款方式: 银行转账、微信、支付宝、现金")
]


class ProductCreate(BaseModel):
    name: str = Field(description="品名")
    category: Category
    origin: str = Field("", description="产地")
    unit: str = Field("斤", description="计量单位")
    price: float = Field(gt=0, description="批发价")


class Product(ProductCreate):
    id: int
    status: ProductStatus = "on_sale"


class ProductPatch(BaseModel):
    name: str | None = Field(None, description="品名")
    origin: str | None = Field(None, description="产地")
    price: float | None = Field(None, gt=0, description="批发价")
    status: ProductStatus | None = None


class CustomerCreate(BaseModel):
    name: str = Field(description="客户名称")
    type: CustomerType
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    city: str = Field("", description="城市")
    level: Level = "regular"
    credit_limit: float = Field(0, ge=0, description="赊账额度")


class Customer(CustomerCreate):
    id: int
    receivable: float = Field(0, description="欠款。已发货销售单的未收金额合计")


class CustomerPatch(BaseModel):
    contact: str | None = Field(None, description="联系人")
    phone: str | None = Field(None, description="电话")
    city: str | None = Field(None, description="城市")
    level: Level | None = None
    credit_limit: float | None = Field(None, ge=0, description="赊账额度")


class ItemCreate(BaseModel):
    product_id: int
    quantity: int = Field(gt=0, description="数量")
    unit_price: float | None = Field(None, gt=0, description="成交单价。不传按批发价")


class Item(ItemCreate):
    product_name: str = Field(description="品名")
    unit: str = Field(description="计量单位")


class OrderCreate(BaseModel):
    customer_id: int
    items: list[ItemCreate] = Field(min_length=1, description="明细")
    delivery: Delivery = "express"
    note: str = Field("", description="备注")


class Order(BaseModel):
    id: int
    order_no: str = Field(description="单号")
    customer_id: int
    customer_name: str = Field(description="客户")
    order_date: date = Field(description="开单日期")
    status: OrderStatus = "draft"
    total_amount: float = Field(description="订单金额")
    paid_amount: float = Field(0, description="已收金额")
    delivery: Delivery
    tracking_no: str = Field("", description="运单号")
    note: str = Field(description="备注")
    items: list[Item]


class OrderPatch(BaseModel):
    status: OrderStatus | None = None
    delivery: Delivery | None = None
    tracking_no: str | None = Field(None, description="运单号")
    note: str | None = Field(None, description="备注")


class Stock(BaseModel):
    id: int
    product_id: int
    product_name: str = Field(description="品名")
    warehouse: Warehouse
    quantity: int = Field(description="现存数量")
    unit: str = Field(description="计量单位")
    min_quantity: int = Field(description="安全库存")


class StockPatch(BaseModel):
    quantity: int | None = Field(None, ge=0, description="盘点后的实际数量")
    min_quantity: int | None = Field(None, ge=0, description="安全库存")


class PaymentCreate(BaseModel):
    order_id: int
    amount: float = Field(gt=0, description="收款金额")
    method: Method
    paid_on: date | None = Field(None, description="收款日期。默认当天")


class Payment(PaymentCreate):
    id: int
    order_no: str = Field(description="销售单号")
    customer_id: int
    customer_name: str = Field(description="客户")


class Paging(BaseModel):
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=1, le=200)


class ProductQuery(Paging):
    q: str | None = Field(None, description="品名或产地关键字")
    category: Category | None = None
    status: ProductStatus | None = None


class CustomerQuery(Paging):
    q: str | None = Field(None, description="名称、联系人或电话")
    type: CustomerType | None = None
    level: Level | None = None
    city: str | None = Field(None, description="城市")


class DatedQuery(Paging):
    customer_id: int | None = None
    date_from: date | None = Field(None, description="起始日期(含)")
    date_to: date | None = Field(None, description="截止日期(含)")


class OrderQuery(DatedQuery):
    q: str | None = Field(None, description="单号或客户名称")
    status: OrderStatus | None = None
    delivery: Delivery | None = None


class PaymentQuery(DatedQuery):
    order_id: int | None = None
    method: Method | None = None


class StockQuery(Paging):
    product_id: int | None = None
    warehouse: Warehouse | None = None
    low: bool | None = Field(None, description="是否低于安全库存")


products: list[Product] = []
customers: list[Customer] = []
orders: list[Order] = []
stocks: list[Stock] = []
payments: list[Payment] = []


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(rows: list[T], key: int) -> T:
    for row in rows:
        if vars(row)["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def next_id(rows: list[Any], first: int) -> int:
    return max((r.id + 1 for r in rows), default=first)


def search(rows: list[Any], query: Paging, text: str = "", day: str = "") -> list[Any]:
    for key, value in query.model_dump(exclude_none=True, exclude={"offset", "limit"}).items():
        if key == "q":
            rows = [r for r in rows if any(value.upper() in getattr(r, field) for field in text.split())]
        elif key == "date_from":
            rows = [r for r in rows if getattr(r, day) >= value]
        elif key == "date_to":
            rows = [r for r in rows if getattr(r, day) <= value]
        elif key == "low":
            rows = [r for r in rows if (r.quantity < r.min_quantity) == value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
    return rows[query.offset : query.offset + query.limit]


def patch(row: T, body: BaseModel) -> T:
    vars(row).update(body.model_dump(exclude_none=True))
    return row


def settle() -> None:
    for order in orders:
        order.paid_amount = sum(p.amount for p in payments if p.order_id == order.id)
    for customer in customers:
        customer.receivable = sum(
            o.total_amount - o.paid_amount
            for o in orders
            if o.customer_id == customer.id and o.status == "shipped"
        )


def add_order(body: OrderCreate, day: date) -> Order:
    items, total = [], 0.0
    for line in body.items:
        product = find(products, line.product_id)
        need(product.status == "on_sale", f"{product.name}已停售")
        price = line.unit_price or product.price
        total += price * line.quantity
        items.append(
            Item(
                product_id=product.id,
                product_name=product.name,
                unit=product.unit,
                quantity=line.quantity,
                unit_price=price,
            )
        )
    key = next_id(orders, 2601)
    orders.append(
        Order(
            id=key,
            order_no=f"XS{key}",
            customer_id=body.customer_id,
            customer_name=find(customers, body.customer_id).name,
            order_date=day,
            total_amount=total,
            delivery=body.delivery,
            note=body.note,
            items=items,
        )
    )
    return orders[-1]


def add_payment(order: Order, amount: float, method: Any, day: date) -> Payment:
    payments.append(
        Payment(
            id=next_id(payments, 701),
            order_id=order.id,
            order_no=order.order_no,
            customer_id=order.customer_id,
            customer_name=order.customer_name,
            amount=amount,
            method=method,
            paid_on=day,
        )
    )
    return payments[-1]


GOODS = """
明前龙井 green 浙江杭州 斤 860
雨前龙井 green 浙江杭州 斤 420
碧螺春 green 江苏苏州 斤 560
黄山毛峰 green 安徽黄山 斤 280
六安瓜片 green 安徽六安 斤 340
安吉白茶 green 浙江安吉 斤 480
正山小种 black 福建武夷山 斤 260
金骏眉 black 福建武夷山 斤 780
祁门红茶 black 安徽祁门 斤 310
滇红金针 black 云南凤庆 斤 190
清香铁观音 oolong 福建安溪 斤 220
浓香铁观音 oolong 福建安溪 斤 245
大红袍 oolong 福建武夷山 斤 520
武夷肉桂 oolong 福建武夷山 斤 650
鸭屎香单丛 oolong 广东潮州 斤 390
白毫银针 white 福建福鼎 斤 920
白牡丹 white 福建福鼎 斤 360
寿眉饼 white 福建政和 饼 95
易武生普 puer 云南勐腊 饼 380
勐海熟普 puer 云南勐海 饼 135
小青柑 puer 广东新会 罐 88
茉莉龙珠 scented 广西横州 斤 165
桂花红茶 scented 广西桂林 罐 68
碎银子 puer 云南勐海 罐 76
"""
BUYERS = """
听雨轩茶馆 teahouse 沈玉兰 福州 gold 80000
清和茶庄 retailer 林国富 厦门 gold 100000
半山茶舍 teahouse 顾长青 杭州 silver 40000
悦澜大酒店 hotel 郝文静 厦门 silver 50000
一叶知秋网店 online 乔小麦 杭州 gold 120000
老街茶行 retailer 黄德发 泉州 regular 20000
福满堂茶叶店 retailer 吴金水 福州 silver 35000
松风茶楼 teahouse 秦月华 南昌 regular 15000
金海湾酒店 hotel 孟庆丰 青岛 regular 25000
茶小满直播间 online 白露 广州 silver 60000
鸿运茶庄 retailer 陈鸿运 济南 silver 45000
鸿运茶楼 teahouse 陈美凤 广州 regular 18000
拾光茶室 teahouse 陶然 南京 regular 10000
瑞丰商行 retailer 邱瑞丰 泉州 gold 90000
栖云山庄 hotel 柳成荫 南平 regular 12000
百草园茶铺 retailer 温书平 南京 regular 8000
"""


def seed_catalog(rng: Random) -> None:
    for i, line in enumerate(GOODS.strip().splitlines(), 1):
        row = dict(zip(("name", "category", "origin", "unit", "price"), line.split(), strict=True))
        product = Product.model_validate(row | {"id": i, "status": "off_sale" if i > 22 else "on_sale"})
        products.append(product)
        main = {1: 26, 8: 17, 16: 33, 21: 38}.get(i) or rng.randrange(90, 460)
        shop = {3: 4, 13: 7, 20: 6}.get(i) or rng.randrange(12, 48)
        for warehouse, quantity, floor in (("main", main, 50), ("shop", shop, 10)):
            stocks.append(
                Stock(
                    id=next_id(stocks, 301),
                    product_id=i,
                    product_name=product.name,
                    unit=product.unit,
                    warehouse=warehouse,
                    quantity=quantity,
                    min_quantity=floor,
                )
            )
    for i, line in enumerate(BUYERS.strip().splitlines(), 101):
        row = dict(
            zip(("name", "type", "contact", "city", "level", "credit_limit"), line.split(), strict=True)
        )
        customers.append(
            Customer.model_validate(row | {"id": i, "phone": f"137{rng.randrange(10**7, 10**8)}"})
        )


def seed_sales(rng: Random) -> None:
    for i in range(46):
        day = date(2026, 4, 2) + timedelta(days=i * 5 // 4 if i < 36 else 45 + (i - 36) // 2)
        lines = [
            ItemCreate(product_id=p, quantity=rng.choice([5, 8, 10, 12, 15]))
            for p in rng.sample(range(1, 23), rng.randint(1, 3))
        ]
        order = add_order(
            OrderCreate(
                customer_id=101 + i * 7 % 15 if i % 9 else 102,
                items=lines,
                delivery=rng.choice(["express", "express", "freight", "pickup"]),
            ),
            day,
        )
        order.status = (
            "cancelled" if i in (7, 19, 31) else "shipped" if i < 36 else "confirmed" if i < 42 else "draft"
        )
        if order.status == "shipped":
            order.tracking_no = (
                ""
                if order.delivery == "pickup"
                else f"{'SF' if order.delivery == 'express' else 'DB'}{rng.randrange(10**9, 10**10)}"
            )
            share = {5: 0.5, 13: 0, 22: 0.5, 26: 0, 27: 0.5, 29: 0, 33: 0, 35: 0}.get(i, 1)
            if share:
                add_payment(
                    order,
                    order.total_amount * share,
                    rng.choice(["bank", "bank", "wechat", "wechat", "alipay", "cash"]),
                    day + timedelta(days=6),
                )
    orders[37].note = "用牛皮纸袋分装"
    orders[19].note = "客户重复下单"
    settle()


seed_catalog(Random(521))
seed_sales(Random(522))


@app.get("/products", operation_id="list_products", summary="商品列表")
def list_products(query: Annotated[ProductQuery, Query()]) -> list[Product]:
    return search(products, query, "name origin")


@app.post("/products", operation_id="create_product", summary="新增商品", status_code=201)
def create_product(body: ProductCreate) -> Product:
    need(all(p.name != body.name for p in products), "品名已存在")
    row = Product(id=next_id(products, 1), **body.model_dump())
    products.append(row)
    for warehouse in ("main", "shop"):
        stocks.append(
            Stock(
                id=next_id(stocks, 301),
                product_id=row.id,
                product_name=row.name,
                unit=row.unit,
                warehouse=warehouse,
                quantity=0,
                min_quantity=0,
            )
        )
    return row


@app.get("/products/{product_id}", operation_id="get_product", summary="商品详情")
def get_product(product_id: int) -> Product:
    return find(products, product_id)


@app.patch("/products/{product_id}", operation_id="update_product", summary="修改商品")
def update_product(product_id: int, body: ProductPatch) -> Product:
    row = patch(find(products, product_id), body)
    for stock in stocks:
        if stock.product_id == row.id:
            stock.product_name = row.name
    return row


@app.get("/customers", operation_id="list_customers", summary="客户列表")
def list_customers(query: Annotated[CustomerQuery, Query()]) -> list[Customer]:
    return search(customers, query, "name contact phone")


@app.post("/customers", operation_id="create_customer", summary="新增客户", status_code=201)
def create_customer(body: CustomerCreate) -> Customer:
    need(all(c.name != body.name for c in customers), "客户已存在")
    customers.append(Customer(id=next_id(customers, 101), **body.model_dump()))
    return customers[-1]


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="客户详情")
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id)


@app.patch("/customers/{customer_id}", operation_id="update_customer", summary="修改客户")
def update_customer(customer_id: int, body: CustomerPatch) -> Customer:
    return patch(find(customers, customer_id), body)


@app.get("/orders", operation_id="list_orders", summary="销售单列表")
def list_orders(query: Annotated[OrderQuery, Query()]) -> list[Order]:
    return search(orders, query, "order_no customer_name", "order_date")


@app.post(
    "/orders", operation_id="create_order", summary="开销售单", description="新单为草稿。", status_code=201
)
def create_order(body: OrderCreate) -> Order:
    return add_order(body, TODAY)


@app.get("/orders/{order_id}", operation_id="get_order", summary="销售单详情")
def get_order(order_id: int) -> Order:
    return find(orders, order_id)


@app.patch(
    "/orders/{order_id}",
    operation_id="update_order",
    summary="修改销售单",
    description="状态按 draft、confirmed、shipped 流转。发货前可取消。发货时扣减总仓库存。",
)
def update_order(order_id: int, body: OrderPatch) -> Order:
    row = find(orders, order_id)
    if body.status and body.status != row.status:
        moves = {"draft": ("confirmed", "cancelled"), "confirmed": ("shipped", "cancelled")}
        need(body.status in moves.get(row.status, ()), "当前状态不允许此操作")
        if body.status == "shipped":
            lines = [
                (s, i.quantity)
                for i in row.items
                for s in stocks
                if s.product_id == i.product_id and s.warehouse == "main"
            ]
            need(all(s.quantity >= quantity for s, quantity in lines), "总仓库存不足")
            for stock, quantity in lines:
                stock.quantity -= quantity
    patch(row, body)
    settle()
    return row


@app.get("/stocks", operation_id="list_stocks", summary="库存查询", description="每个商品每个仓库一条。")
def list_stocks(query: Annotated[StockQuery, Query()]) -> list[Stock]:
    return search(stocks, query)


@app.patch("/stocks/{stock_id}", operation_id="update_stock", summary="盘点或设置安全库存")
def update_stock(stock_id: int, body: StockPatch) -> Stock:
    return patch(find(stocks, stock_id), body)


@app.get("/payments", operation_id="list_payments", summary="收款记录")
def list_payments(query: Annotated[PaymentQuery, Query()]) -> list[Payment]:
    return search(payments, query, day="paid_on")


@app.post(
    "/payments",
    operation_id="create_payment",
    summary="登记收款",
    description="限已确认或已发货的销售单。",
    status_code=201,
)
def create_payment(body: PaymentCreate) -> Payment:
    order = find(orders, body.order_id)
    need(order.status in ("confirmed", "shipped"), "该销售单不能收款")
    need(body.amount <= order.total_amount - order.paid_amount, "超过未收金额")
    row = add_payment(order, body.amount, body.method, body.paid_on or TODAY)
    settle()
    return row


@app.delete("/payments/{payment_id}", operation_id="delete_payment", summary="删除收款记录", status_code=204)
def delete_payment(payment_id: int) -> None:
    payments.remove(find(payments, payment_id))
    settle()
