"""丰穗农资门店系统。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

TODAY = date(2026, 5, 21)
T = TypeVar("T")

app = FastAPI(
    title="丰穗农资门店系统", version="1.8.2", description="进销存与赊账。code 为 0 表示成功，金额单位为元。"
)

Category = Annotated[
    Literal["fertilizer", "pesticide", "seed", "supplies"],
    Field(description="分类：fertilizer 化肥，pesticide 农药，seed 种子，supplies 农膜农具"),
]
PayMethod = Annotated[
    Literal["cash", "wechat", "credit"], Field(description="付款方式：cash 现金，wechat 微信，credit 赊账")
]
RepayMethod = Annotated[
    Literal["cash", "wechat", "bank"], Field(description="还款方式：cash 现金，wechat 微信，bank 银行转账")
]
SaleStatus = Annotated[
    Literal["to_deliver", "done", "voided"],
    Field(description="状态：to_deliver 待送货，done 已完成，voided 已作废"),
]
CreditStatus = Annotated[
    Literal["open", "settled", "voided"],
    Field(description="状态：open 未结清，settled 已结清，voided 已作废"),
]
PurchaseStatus = Annotated[
    Literal["ordered", "received", "cancelled"],
    Field(description="状态：ordered 待到货，received 已入库，cancelled 已取消"),
]


class Reply(BaseModel, Generic[T]):
    code: int = 0
    msg: str = "ok"
    data: T


class Page(BaseModel, Generic[T]):
    list: list[T]
    total: int = Field(description="总条数")


class ProductIn(BaseModel):
    name: str = Field(description="商品名称")
    category: Category
    unit: str = Field(description="单位，如袋、瓶")
    price: float = Field(gt=0, description="零售价")
    spec: str = Field("", description="规格")
    cost_price: float = Field(0, ge=0, description="进价")
    min_stock: int = Field(0, ge=0, description="库存预警线")


class Product(ProductIn):
    id: int
    stock: int = Field(0, description="当前库存")
    on_sale: bool = Field(True, description="是否在售")


class FarmerIn(BaseModel):
    name: str = Field(description="姓名")
    village: str = Field(description="所在村")
    phone: str = Field("", description="电话")
    land_mu: float = Field(0, ge=0, description="种植面积，亩")
    main_crop: str = Field("", description="主要作物")
    credit_limit: float = Field(2000, ge=0, description="赊账额度")


class Farmer(FarmerIn):
    id: int
    debt: float = Field(0, description="当前欠款合计")


class FarmerUpdate(BaseModel):
    village: str | None = Field(None, description="所在村")
    phone: str | None = Field(None, description="电话")
    land_mu: float | None = Field(None, ge=0, description="种植面积，亩")
    main_crop: str | None = Field(None, description="主要作物")
    credit_limit: float | None = Field(None, ge=0, description="赊账额度")


class ItemIn(BaseModel):
    product_id: int = Field(description="商品 ID")
    quantity: int = Field(gt=0, description="数量")


class Item(ItemIn):
    product_name: str = Field(description="商品名称")
    price: float = Field(description="单价")
    amount: float = Field(description="小计")


class SaleIn(BaseModel):
    farmer_id: int = Field(description="农户 ID")
    items: list[ItemIn] = Field(min_length=1, description="商品明细，按零售价计价")
    pay_method: PayMethod
    need_delivery: bool = Field(False, description="是否需要送货")


class Sale(BaseModel):
    id: int = Field(description="销售单号")
    farmer_id: int
    farmer_name: str = Field(description="农户")
    village: str = Field(description="所在村")
    sale_date: date = Field(description="销售日期")
    items: list[Item] = Field(description="商品明细")
    total_amount: float = Field(description="合计金额")
    pay_method: PayMethod
    status: SaleStatus
    void_reason: str | None = Field(None, description="作废原因")


class Credit(BaseModel):
    id: int = Field(description="赊账单号")
    sale_id: int = Field(description="销售单号")
    farmer_id: int
    farmer_name: str = Field(description="农户")
    village: str = Field(description="所在村")
    amount: float = Field(description="赊账金额")
    repaid: float = Field(0, description="已还金额")
    remaining: float = Field(description="未还金额")
    credit_date: date = Field(description="赊账日期")
    due_date: date = Field(description="约定还款日")
    status: CreditStatus = "open"


class Repayment(BaseModel):
    id: int
    credit_id: int = Field(description="赊账单号")
    farmer_id: int
    farmer_name: str = Field(description="农户")
    amount: float = Field(description="还款金额")
    method: RepayMethod
    repay_date: date = Field(description="还款日期")


class Supplier(BaseModel):
    id: int
    name: str = Field(description="供货商名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    category: Category


class PurchaseIn(ItemIn):
    supplier_id: int = Field(description="供货商 ID")
    unit_cost: float | None = Field(None, gt=0, description="进货单价，不填则用商品进价")


class Purchase(PurchaseIn):
    id: int = Field(description="进货单号")
    product_name: str = Field(description="商品名称")
    supplier_name: str = Field(description="供货商")
    unit_cost: float = Field(description="进货单价")
    total_amount: float = Field(description="货款")
    order_date: date = Field(description="下单日期")
    status: PurchaseStatus = "ordered"
    paid: bool = Field(False, description="货款是否已付")


class PriceIn(BaseModel):
    price: float = Field(gt=0, description="新零售价")


class MinStockIn(BaseModel):
    min_stock: int = Field(ge=0, description="库存预警线")


class StocktakeIn(BaseModel):
    actual_stock: int = Field(ge=0, description="实盘数量")
    reason: str | None = Field(None, description="差异原因")


class ReasonIn(BaseModel):
    reason: str | None = Field(None, description="原因")


class RepayIn(BaseModel):
    amount: float = Field(gt=0, description="还款金额")
    method: RepayMethod


class ExtendIn(BaseModel):
    due_date: date = Field(description="新的还款日")


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class Period(Paging):
    start_date: date | None = Field(None, description="开始日期（含）")
    end_date: date | None = Field(None, description="结束日期（含）")


class ProductQuery(Paging):
    keyword: str = Field("", description="商品名称，模糊匹配")
    category: Category | None = None
    on_sale: bool | None = Field(None, description="是否在售")
    low_stock: bool = Field(False, description="只看库存低于预警线的")


class FarmerQuery(Paging):
    keyword: str = Field("", description="姓名或电话，模糊匹配")
    village: str = Field("", description="所在村")
    has_debt: bool | None = Field(None, description="是否有欠款")


class SaleQuery(Period):
    farmer_id: int | None = None
    product_id: int | None = Field(None, description="含有该商品")
    pay_method: PayMethod | None = None
    status: SaleStatus | None = None


class CreditQuery(Paging):
    farmer_id: int | None = None
    village: str = Field("", description="所在村")
    status: CreditStatus | None = None
    overdue: bool = Field(False, description="只看已过还款日仍未结清的")


class RepaymentQuery(Period):
    farmer_id: int | None = None


class PurchaseQuery(Period):
    supplier_id: int | None = None
    product_id: int | None = None
    status: PurchaseStatus | None = None
    paid: bool | None = Field(None, description="货款是否已付")


PRODUCTS: dict[int, Product] = {}
FARMERS: dict[int, Farmer] = {}
SALES: dict[int, Sale] = {}
CREDITS: dict[int, Credit] = {}
REPAYMENTS: dict[int, Repayment] = {}
SUPPLIERS: dict[int, Supplier] = {}
PURCHASES: dict[int, Purchase] = {}

PRODUCT_ROWS = """
尿素 fertilizer 50kg 袋 108 96 236 80
磷酸二铵 fertilizer 50kg 袋 205 186 34 40
硫酸钾复合肥 fertilizer 50kg 袋 178 155 127 50
玉米控释肥 fertilizer 40kg 袋 146 124 315 100
氯化钾 fertilizer 50kg 袋 168 151 43 20
生物有机肥 fertilizer 40kg 袋 62 47 158 30
磷酸二氢钾 fertilizer 1kg 包 16 11.5 274 60
碳酸氢铵 fertilizer 50kg 袋 45 38 19 0
草甘膦 pesticide 1L 瓶 28 21 86 30
草铵膦 pesticide 1L 瓶 35 26 17 30
吡虫啉 pesticide 100g 包 7.5 4.8 342 100
高效氯氟氰菊酯 pesticide 500ml 瓶 19 13 94 40
戊唑醇 pesticide 200ml 瓶 24 16.5 23 50
多菌灵 pesticide 400g 包 14 9.5 116 30
阿维菌素 pesticide 200ml 瓶 17 11 78 30
烟嘧磺隆 pesticide 500ml 瓶 32 22 165 60
乙草胺 pesticide 500ml 瓶 15 10.5 57 20
辛硫磷颗粒 pesticide 1kg 包 9 6 41 0
豫丰618玉米种 seed 4200粒 袋 56 42 428 150
金穗39玉米种 seed 4400粒 袋 68 51 92 120
白沙花生种 seed 25kg 袋 345 298 26 15
中黄大豆种 seed 5kg 袋 58 44 73 20
朝天椒种子 seed 50g 包 38 24 64 20
冬麦26麦种 seed 15kg 袋 82 66 13 0
黑地膜 supplies 10kg 卷 115 94 37 15
白地膜 supplies 10kg 卷 98 79 52 15
滴灌带 supplies 1000米 卷 135 108 8 12
电动喷雾器 supplies 20L 台 185 132 14 5
遮阳网 supplies 6米×50米 卷 225 176 11 5
编织袋 supplies 100条 捆 55 41 69 20
"""
VILLAGES = {
    "柳河村": "王德福 王保国 刘长顺 刘桂英 张满仓 李建设 孙玉梅",
    "东岗村": "赵铁柱 赵春来 陈有粮 陈秀兰 杨金山 马占奎",
    "西洼村": "周大海 周银花 吴老根 郑广田 冯四喜 李建设",
    "石桥村": "韩东升 韩巧云 朱全有 秦守业 许二宝 何翠萍",
    "杏花营村": "吕文才 高万里 曹凤仙 魏振江 董来旺",
    "北刘庄村": "谢立冬 邹满堂 宋秋生 潘红霞 姜学农 范长河",
}
SUPPLIER_ROWS = """
中原沃土肥业 常海波 fertilizer
金禾化肥批发 岳红军 fertilizer
绿盾植保 祁晓燕 pesticide
豫丰种业 毕永亮 seed
顺达塑料农具 路宝成 supplies
"""
PURCHASE_ROWS = """
1 1 300 98 03-02 received 1
3 2 160 155 03-05 received 1
25 5 60 94 03-11 received 1
9 3 120 21 03-16 received 1
21 4 70 298 03-24 received 1
11 3 500 4.8 04-01 received 1
6 2 200 47 04-07 received 1
2 1 60 186 04-10 cancelled 0
28 5 20 132 04-14 received 0
1 1 200 96 04-20 received 1
7 2 300 11.5 04-23 received 0
19 4 450 42 04-28 received 1
4 1 350 124 05-06 received 0
16 3 180 22 05-09 received 0
30 5 70 41 05-11 received 1
2 1 80 184 05-16 ordered 0
13 3 150 16.5 05-18 ordered 0
20 4 260 51 05-18 ordered 1
17 3 90 10.5 05-19 ordered 0
27 5 25 108 05-20 ordered 0
"""


def rows(text):
    return [line.split() for line in text.strip().splitlines()]


def mobile(rng):
    return f"{rng.choice([132, 137, 150, 155, 187])}{rng.randrange(10**7, 10**8)}"


def line(product, quantity):
    return Item(
        product_id=product.id,
        product_name=product.name,
        quantity=quantity,
        price=product.price,
        amount=round(product.price * quantity, 2),
    )


def update_debt(farmer_id):
    owed = [c.remaining for c in CREDITS.values() if c.farmer_id == farmer_id]
    FARMERS[farmer_id].debt = round(sum(owed), 2)


def add_sale(farmer, items, pay_method, day, status):
    who = {"farmer_id": farmer.id, "farmer_name": farmer.name, "village": farmer.village}
    total = round(sum(item.amount for item in items), 2)
    sale = Sale(
        id=5001 + len(SALES),
        sale_date=day,
        items=items,
        total_amount=total,
        pay_method=pay_method,
        status=status,
        **who,
    )
    SALES[sale.id] = sale
    if pay_method == "credit":
        cid = 701 + len(CREDITS)
        CREDITS[cid] = Credit(
            id=cid,
            sale_id=sale.id,
            amount=total,
            remaining=total,
            credit_date=day,
            due_date=day + timedelta(days=60),
            **who,
        )
        update_debt(farmer.id)
    return sale


def add_repayment(credit, amount, method, day):
    rid = 901 + len(REPAYMENTS)
    REPAYMENTS[rid] = Repayment(
        id=rid,
        credit_id=credit.id,
        farmer_id=credit.farmer_id,
        farmer_name=credit.farmer_name,
        amount=amount,
        method=method,
        repay_date=day,
    )
    credit.repaid = round(credit.repaid + amount, 2)
    credit.remaining = round(credit.amount - credit.repaid, 2)
    credit.status = "open" if credit.remaining else "settled"
    update_debt(credit.farmer_id)


def add_purchase(product, supplier, quantity, cost, day):
    pid = 3001 + len(PURCHASES)
    PURCHASES[pid] = Purchase(
        id=pid,
        product_id=product.id,
        product_name=product.name,
        supplier_id=supplier.id,
        supplier_name=supplier.name,
        quantity=quantity,
        unit_cost=cost,
        total_amount=round(quantity * cost, 2),
        order_date=day,
    )
    return PURCHASES[pid]


def seed_sales(rng):
    goods = [p for p in PRODUCTS.values() if p.on_sale] + [PRODUCTS[n] for n in (101, 101, 101, 103, 103)]
    days = sorted(date(2026, 3, 1) + timedelta(days=rng.randrange(61)) for _ in range(58))
    days += sorted(date(2026, 5, 1) + timedelta(days=rng.randrange(19)) for _ in range(34))
    days += [TODAY - timedelta(days=1)] * 5 + [TODAY] * 4
    farmers = list(FARMERS.values())
    rng.shuffle(farmers)
    for n, day in enumerate(days):
        farmer = rng.choice(farmers) if n < 88 else farmers[n - 88]
        chosen = {p.id: p for p in rng.sample(goods, rng.choice([1, 1, 2]))}
        items = [line(p, rng.randint(1, 2) if p.id > 126 else rng.randint(2, 12)) for p in chosen.values()]
        method = "credit" if n % 3 == 0 or n in (4, 8, 10) else rng.choice(["cash", "wechat", "wechat"])
        sale = add_sale(farmer, items, method, day, "to_deliver" if n in (91, 93, 96, 97, 99) else "done")
        if n in (19, 41):
            sale.status, sale.void_reason = "voided", "开错商品" if n == 19 else "重复开单"
    for credit in CREDITS.values():
        day = min(
            credit.credit_date + timedelta(days=rng.randint(20, 55)), TODAY - timedelta(days=credit.id % 5)
        )
        method = rng.choice(["cash", "wechat", "wechat", "bank"])
        if credit.id < 728 and credit.id % 3 == 0:
            add_repayment(credit, credit.amount, method, day)
        elif credit.id < 728 and credit.id % 2 == 0 and credit.amount > 300:
            add_repayment(credit, credit.amount // 250 * 100, method, day)


def seed():
    rng = random.Random(521)
    for pid, (name, category, spec, unit, price, cost, stock, low) in enumerate(rows(PRODUCT_ROWS), 101):
        PRODUCTS[pid] = Product(
            id=pid,
            name=name,
            category=category,
            spec=spec,
            unit=unit,
            price=price,
            cost_price=cost,
            stock=stock,
            min_stock=low,
            on_sale=low != "0",
        )
    for village, names in VILLAGES.items():
        for name in names.split():
            fid = 201 + len(FARMERS)
            FARMERS[fid] = Farmer(
                id=fid,
                name=name,
                village=village,
                phone=mobile(rng),
                land_mu=rng.randint(60, 260) if fid % 6 == 1 else rng.randint(5, 45),
                main_crop=rng.choice(["小麦", "小麦", "玉米", "花生", "辣椒", "大豆"]),
                credit_limit=rng.choice([5000, 6000, 8000]),
            )
    for sid, (name, contact, category) in enumerate(rows(SUPPLIER_ROWS), 1):
        SUPPLIERS[sid] = Supplier(id=sid, name=name, contact=contact, phone=mobile(rng), category=category)
    for product, supplier, quantity, cost, day, status, paid in rows(PURCHASE_ROWS):
        purchase = add_purchase(
            PRODUCTS[100 + int(product)],
            SUPPLIERS[int(supplier)],
            int(quantity),
            float(cost),
            date.fromisoformat(f"2026-{day}"),
        )
        purchase.status, purchase.paid = status, paid == "1"
    seed_sales(rng)


seed()


@app.exception_handler(HTTPException)
def refuse(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


def need(condition, message):
    if not condition:
        raise HTTPException(400, message)


def find(table, key, label):
    if key not in table:
        raise HTTPException(404, f"{label}不存在")
    return table[key]


def select(table, query, *fields):
    wanted = {f: getattr(query, f) for f in fields if getattr(query, f) is not None}
    return [row for row in table.values() if all(getattr(row, f) == v for f, v in wanted.items())]


def during(found, field, query):
    first, last = query.start_date or date.min, query.end_date or date.max
    kept = [row for row in found if first <= getattr(row, field) <= last]
    return sorted(kept, key=lambda row: (getattr(row, field), row.id), reverse=True)


def page(found, query):
    start = (query.page - 1) * query.page_size
    return {"data": {"list": found[start : start + query.page_size], "total": len(found)}}


def change(row, **values):
    for field, value in values.items():
        setattr(row, field, value)
    return {"data": row}


@app.get("/api/v1/products", operation_id="list_products", summary="商品列表", tags=["商品"])
def list_products(query: Annotated[ProductQuery, Query()]) -> Reply[Page[Product]]:
    found = [p for p in select(PRODUCTS, query, "category", "on_sale") if query.keyword in p.name]
    return page([p for p in found if not query.low_stock or p.stock < p.min_stock], query)


@app.get("/api/v1/products/{product_id}", operation_id="get_product", summary="商品详情", tags=["商品"])
def get_product(product_id: int) -> Reply[Product]:
    return {"data": find(PRODUCTS, product_id, "商品")}


@app.post("/api/v1/products/create", operation_id="create_product", summary="新增商品", tags=["商品"])
def create_product(body: ProductIn) -> Reply[Product]:
    need(all(p.name != body.name for p in PRODUCTS.values()), "商品已存在")
    product = Product(id=max(PRODUCTS) + 1, **body.model_dump())
    PRODUCTS[product.id] = product
    return {"data": product}


@app.post(
    "/api/v1/products/{product_id}/set_price",
    operation_id="set_product_price",
    summary="调整零售价",
    tags=["商品"],
)
def set_product_price(product_id: int, body: PriceIn) -> Reply[Product]:
    return change(find(PRODUCTS, product_id, "商品"), price=body.price)


@app.post(
    "/api/v1/products/{product_id}/set_min_stock",
    operation_id="set_min_stock",
    summary="设置库存预警线",
    tags=["商品"],
)
def set_min_stock(product_id: int, body: MinStockIn) -> Reply[Product]:
    return change(find(PRODUCTS, product_id, "商品"), min_stock=body.min_stock)


@app.post(
    "/api/v1/products/{product_id}/stocktake",
    operation_id="stocktake_product",
    summary="盘点库存",
    tags=["商品"],
)
def stocktake_product(product_id: int, body: StocktakeIn) -> Reply[Product]:
    """把库存改为实盘数量，报损也用此接口。"""
    return change(find(PRODUCTS, product_id, "商品"), stock=body.actual_stock)


@app.post(
    "/api/v1/products/{product_id}/off_shelf",
    operation_id="off_shelf_product",
    summary="商品下架",
    tags=["商品"],
)
def off_shelf_product(product_id: int) -> Reply[Product]:
    return change(find(PRODUCTS, product_id, "商品"), on_sale=False)


@app.post(
    "/api/v1/products/{product_id}/on_shelf",
    operation_id="on_shelf_product",
    summary="商品上架",
    tags=["商品"],
)
def on_shelf_product(product_id: int) -> Reply[Product]:
    return change(find(PRODUCTS, product_id, "商品"), on_sale=True)


@app.get("/api/v1/farmers", operation_id="list_farmers", summary="农户列表", tags=["农户"])
def list_farmers(query: Annotated[FarmerQuery, Query()]) -> Reply[Page[Farmer]]:
    found = [
        f for f in FARMERS.values() if query.keyword in f"{f.name} {f.phone}" and query.village in f.village
    ]
    return page([f for f in found if query.has_debt in (None, f.debt > 0)], query)


@app.get("/api/v1/farmers/{farmer_id}", operation_id="get_farmer", summary="农户详情", tags=["农户"])
def get_farmer(farmer_id: int) -> Reply[Farmer]:
    return {"data": find(FARMERS, farmer_id, "农户")}


@app.post("/api/v1/farmers/create", operation_id="create_farmer", summary="农户建档", tags=["农户"])
def create_farmer(body: FarmerIn) -> Reply[Farmer]:
    farmer = Farmer(id=max(FARMERS) + 1, **body.model_dump())
    FARMERS[farmer.id] = farmer
    return {"data": farmer}


@app.post(
    "/api/v1/farmers/{farmer_id}/update",
    operation_id="update_farmer",
    summary="修改农户资料或赊账额度",
    tags=["农户"],
)
def update_farmer(farmer_id: int, body: FarmerUpdate) -> Reply[Farmer]:
    return change(find(FARMERS, farmer_id, "农户"), **body.model_dump(exclude_none=True))


@app.get("/api/v1/sales", operation_id="list_sales", summary="销售单列表", tags=["销售"])
def list_sales(query: Annotated[SaleQuery, Query()]) -> Reply[Page[Sale]]:
    """按销售日期倒序。"""
    found = during(select(SALES, query, "farmer_id", "pay_method", "status"), "sale_date", query)
    return page([s for s in found if query.product_id in (None, *(i.product_id for i in s.items))], query)


@app.get("/api/v1/sales/{sale_id}", operation_id="get_sale", summary="销售单详情", tags=["销售"])
def get_sale(sale_id: int) -> Reply[Sale]:
    return {"data": find(SALES, sale_id, "销售单")}


@app.post("/api/v1/sales/create", operation_id="create_sale", summary="开销售单", tags=["销售"])
def create_sale(body: SaleIn) -> Reply[Sale]:
    """开单即扣库存。付款方式为赊账时自动生成赊账单，60 天到期。"""
    farmer = find(FARMERS, body.farmer_id, "农户")
    items = [line(find(PRODUCTS, i.product_id, "商品"), i.quantity) for i in body.items]
    for item in items:
        product = PRODUCTS[item.product_id]
        need(product.on_sale, f"{product.name}已下架")
        need(
            product.stock >= sum(i.quantity for i in items if i.product_id == product.id),
            f"{product.name}库存不足",
        )
    need(
        body.pay_method != "credit" or farmer.debt + sum(i.amount for i in items) <= farmer.credit_limit,
        "超出赊账额度",
    )
    for item in items:
        PRODUCTS[item.product_id].stock -= item.quantity
    return {
        "data": add_sale(
            farmer, items, body.pay_method, TODAY, "to_deliver" if body.need_delivery else "done"
        )
    }


@app.post("/api/v1/sales/{sale_id}/deliver", operation_id="deliver_sale", summary="确认送达", tags=["销售"])
def deliver_sale(sale_id: int) -> Reply[Sale]:
    sale = find(SALES, sale_id, "销售单")
    need(sale.status == "to_deliver", "该单不是待送货状态")
    return change(sale, status="done")


@app.post("/api/v1/sales/{sale_id}/void", operation_id="void_sale", summary="作废销售单", tags=["销售"])
def void_sale(sale_id: int, body: ReasonIn | None = None) -> Reply[Sale]:
    """整单作废并退回库存，对应的赊账单一并作废。"""
    sale = find(SALES, sale_id, "销售单")
    credit = next((c for c in CREDITS.values() if c.sale_id == sale_id), None)
    need(sale.status != "voided", "该单已作废")
    need(not credit or not credit.repaid, "该单已有还款，不能作废")
    for item in sale.items:
        PRODUCTS[item.product_id].stock += item.quantity
    if credit:
        change(credit, status="voided", remaining=0)
        update_debt(sale.farmer_id)
    return change(sale, status="voided", void_reason=body.reason if body else None)


@app.get("/api/v1/credits", operation_id="list_credits", summary="赊账列表", tags=["赊账"])
def list_credits(query: Annotated[CreditQuery, Query()]) -> Reply[Page[Credit]]:
    found = [c for c in select(CREDITS, query, "farmer_id", "status") if query.village in c.village]
    return page([c for c in found if not query.overdue or (c.status == "open" and c.due_date < TODAY)], query)


@app.get("/api/v1/credits/{credit_id}", operation_id="get_credit", summary="赊账详情", tags=["赊账"])
def get_credit(credit_id: int) -> Reply[Credit]:
    return {"data": find(CREDITS, credit_id, "赊账单")}


@app.post("/api/v1/credits/{credit_id}/repay", operation_id="repay_credit", summary="登记还款", tags=["赊账"])
def repay_credit(credit_id: int, body: RepayIn) -> Reply[Credit]:
    """可以分次还，还完自动结清。"""
    credit = find(CREDITS, credit_id, "赊账单")
    need(body.amount <= credit.remaining, "还款金额超过未还金额")
    add_repayment(credit, body.amount, body.method, TODAY)
    return {"data": credit}


@app.post(
    "/api/v1/credits/{credit_id}/extend", operation_id="extend_credit", summary="赊账延期", tags=["赊账"]
)
def extend_credit(credit_id: int, body: ExtendIn) -> Reply[Credit]:
    credit = find(CREDITS, credit_id, "赊账单")
    need(credit.status == "open", "该赊账已结清或作废")
    need(body.due_date > credit.due_date, "新的还款日须晚于原还款日")
    return change(credit, due_date=body.due_date)


@app.get("/api/v1/repayments", operation_id="list_repayments", summary="还款记录", tags=["赊账"])
def list_repayments(query: Annotated[RepaymentQuery, Query()]) -> Reply[Page[Repayment]]:
    return page(during(select(REPAYMENTS, query, "farmer_id"), "repay_date", query), query)


@app.get("/api/v1/suppliers", operation_id="list_suppliers", summary="供货商列表", tags=["进货"])
def list_suppliers(query: Annotated[Paging, Query()]) -> Reply[Page[Supplier]]:
    return page(list(SUPPLIERS.values()), query)


@app.get("/api/v1/purchases", operation_id="list_purchases", summary="进货单列表", tags=["进货"])
def list_purchases(query: Annotated[PurchaseQuery, Query()]) -> Reply[Page[Purchase]]:
    """按下单日期倒序。"""
    return page(
        during(select(PURCHASES, query, "supplier_id", "product_id", "status", "paid"), "order_date", query),
        query,
    )


@app.get("/api/v1/purchases/{purchase_id}", operation_id="get_purchase", summary="进货单详情", tags=["进货"])
def get_purchase(purchase_id: int) -> Reply[Purchase]:
    return {"data": find(PURCHASES, purchase_id, "进货单")}


@app.post("/api/v1/purchases/create", operation_id="create_purchase", summary="下进货单", tags=["进货"])
def create_purchase(body: PurchaseIn) -> Reply[Purchase]:
    """一张进货单一种商品。"""
    product, supplier = find(PRODUCTS, body.product_id, "商品"), find(SUPPLIERS, body.supplier_id, "供货商")
    return {
        "data": add_purchase(product, supplier, body.quantity, body.unit_cost or product.cost_price, TODAY)
    }


@app.post(
    "/api/v1/purchases/{purchase_id}/receive",
    operation_id="receive_purchase",
    summary="到货入库",
    tags=["进货"],
)
def receive_purchase(purchase_id: int) -> Reply[Purchase]:
    purchase = find(PURCHASES, purchase_id, "进货单")
    need(purchase.status == "ordered", "该单不是待到货状态")
    PRODUCTS[purchase.product_id].stock += purchase.quantity
    return change(purchase, status="received")


@app.post(
    "/api/v1/purchases/{purchase_id}/pay", operation_id="pay_purchase", summary="登记货款已付", tags=["进货"]
)
def pay_purchase(purchase_id: int) -> Reply[Purchase]:
    purchase = find(PURCHASES, purchase_id, "进货单")
    need(purchase.status != "cancelled" and not purchase.paid, "该单已取消或已付款")
    return change(purchase, paid=True)


@app.post(
    "/api/v1/purchases/{purchase_id}/cancel",
    operation_id="cancel_purchase",
    summary="取消进货单",
    tags=["进货"],
)
def cancel_purchase(purchase_id: int) -> Reply[Purchase]:
    purchase = find(PURCHASES, purchase_id, "进货单")
    need(purchase.status == "ordered", "只有待到货的进货单可以取消")
    return change(purchase, status="cancelled")
