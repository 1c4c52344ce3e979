"""美榕茶饮连锁运营后台。"""

from datetime import date, timedelta
from typing import Generic, Literal, TypeVar

from fastapi import FastAPI
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="美榕茶饮运营后台",
    version="3.2",
    description="接口一律 POST。errcode 为 0 表示成功。金额单位均为分。",
    generate_unique_id_function=lambda r: r.name,
)
TODAY = date(2026, 6, 17)
T = TypeVar("T")
Category = Literal["奶茶", "果茶", "纯茶"]
Channel = Literal["小程序", "柜台", "外卖"]
LEVEL = "等级：1普通 2银卡 3金卡"
SHOP_STATUS = "1营业中 2暂停营业"
ORDER_STATUS = "1待制作 2待取餐 3已完成 4已退款"
COUPON_STATUS = "1未使用 2已使用 3已过期 4已作废"


class Reply(BaseModel, Generic[T]):
    errcode: int = 0
    errmsg: str = "ok"
    data: T | None = None


class Page(BaseModel, Generic[T]):
    total: int
    items: list[T]


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码，从1开始")
    page_size: int = Field(20, ge=1, le=100)


class ShopId(BaseModel):
    shop_id: int


class Shop(ShopId):
    name: str = Field(description="门店名称")
    city: str
    manager: str = Field(description="店长")
    phone: str
    open_time: str
    close_time: str = Field(description="打烊时间")
    status: int = Field(description=SHOP_STATUS)


class ShopQuery(Paging):
    keyword: str | None = Field(None, description="门店名称或店长姓名")
    city: str | None = Field(None, description="城市，如 福州")
    status: Literal[1, 2] | None = Field(None, description=SHOP_STATUS)


class ShopEdit(ShopId):
    manager: str | None = Field(None, description="店长姓名")
    phone: str | None = None
    open_time: str | None = Field(None, pattern=r"^\d\d:\d\d$", description="开门时间 HH:MM")
    close_time: str | None = Field(None, pattern=r"^\d\d:\d\d$", description="打烊时间 HH:MM")


class ShopStatus(ShopId):
    status: Literal[1, 2] = Field(description=SHOP_STATUS)


class Product(BaseModel):
    product_id: int
    name: str
    category: Category
    price: int = Field(description="售价（分）")
    on_sale: bool = Field(description="是否上架")


class ProductQuery(Paging):
    keyword: str | None = None
    category: Category | None = None
    on_sale: bool | None = None


class ProductEdit(BaseModel):
    product_id: int
    price: int | None = Field(None, gt=0, description="售价（分）")
    on_sale: bool | None = Field(None, description="true上架 false下架，全部门店生效")


class MemberId(BaseModel):
    member_id: int


class NewMember(BaseModel):
    name: str
    mobile: str = Field(pattern=r"^1\d{10}$", description="手机号")
    shop_id: int = Field(description="开卡门店")


class Member(NewMember, MemberId):
    level: int = Field(1, description=LEVEL)
    points: int = Field(0, description="积分")
    balance: int = Field(0, description="储值余额（分）")
    birthday: date | None = None
    frozen: bool = Field(False, description="是否冻结")


class MemberQuery(Paging):
    keyword: str | None = Field(None, description="姓名或手机号，模糊匹配")
    level: Literal[1, 2, 3] | None = Field(None, description=LEVEL)
    shop_id: int | None = Field(None, description="开卡门店")
    frozen: bool | None = None


class MemberEdit(MemberId):
    mobile: str | None = Field(None, pattern=r"^1\d{10}$")
    level: Literal[1, 2, 3] | None = Field(None, description=LEVEL)
    birthday: date | None = None
    frozen: bool | None = Field(None, description="true冻结 false解冻")


class Recharge(MemberId):
    amount: int = Field(gt=0, description="充值金额（分）")


class Points(MemberId):
    delta: int = Field(description="正数增加，负数扣减")


class NewTemplate(BaseModel):
    name: str
    discount: int = Field(gt=0, description="面额（分）")
    threshold: int = Field(0, ge=0, description="使用门槛（分），0为无门槛")
    valid_days: int = Field(30, gt=0, description="发放后有效天数")


class Template(NewTemplate):
    template_id: int


class CouponId(BaseModel):
    coupon_id: int


class Grant(MemberId):
    template_id: int


class Coupon(Grant, CouponId):
    name: str
    member_name: str
    expire_date: date
    status: int = Field(description=COUPON_STATUS)


class CouponQuery(Paging):
    member_id: int | None = None
    template_id: int | None = None
    status: Literal[1, 2, 3, 4] | None = Field(None, description=COUPON_STATUS)


class CouponExtend(CouponId):
    expire_date: date = Field(description="新的到期日")


class OrderNo(BaseModel):
    order_no: str = Field(description="订单号，如 MR8001")


class Order(OrderNo):
    shop_id: int
    shop_name: str
    member_id: int
    member_name: str
    product_id: int
    product_name: str
    quantity: int = Field(description="杯数")
    pay_amount: int = Field(description="实付（分）")
    channel: Channel
    status: int = Field(description=ORDER_STATUS)
    created_at: str
    refund_reason: str | None = None


class OrderQuery(Paging):
    shop_id: int | None = None
    member_id: int | None = None
    product_id: int | None = None
    channel: Channel | None = None
    status: Literal[1, 2, 3, 4] | None = Field(None, description=ORDER_STATUS)
    start_date: date | None = None
    end_date: date | None = Field(None, description="含当天")


class Refund(OrderNo):
    reason: str | None = Field(None, description="退款原因")


SHOP_ROWS = [
    ("东街口店", "福州", "林晓峰", "09:00", "22:30", 1),
    ("仓山万达店", "福州", "郑丽华", "10:00", "22:00", 1),
    ("大学城店", "福州", "黄志远", "09:30", "23:00", 1),
    ("中山路店", "厦门", "苏婉清", "09:00", "23:30", 1),
    ("湖里万达店", "厦门", "洪建军", "10:00", "22:00", 1),
    ("软件园店", "厦门", "叶秋萍", "08:30", "20:00", 1),
    ("西街店", "泉州", "蔡文杰", "09:30", "22:30", 1),
    ("古城店", "漳州", "柯美玲", "10:00", "21:30", 2),
]
PRODUCT_ROWS = [
    ("珍珠奶茶", "奶茶", 1200, True),
    ("芋泥啵啵", "奶茶", 1700, True),
    ("桂花酒酿", "奶茶", 1600, True),
    ("黑糖姜奶", "奶茶", 1450, False),
    ("杨枝甘露", "果茶", 1900, True),
    ("多肉葡萄", "果茶", 2200, True),
    ("手打柠檬茶", "果茶", 1350, True),
    ("满杯草莓", "果茶", 2100, False),
    ("茉莉毛尖", "纯茶", 900, True),
    ("冷泡铁观音", "纯茶", 1100, True),
]
MEMBER_ROWS = [
    ("陈雨桐", 1, 3, 3280, 25650, "1995-06-21"),
    ("王浩然", 1, 2, 1140, 4800, "1990-11-03"),
    ("李思琪", 3, 1, 260, 0, "2004-02-14"),
    ("张伟", 2, 2, 980, 12000, "1987-08-09"),
    ("张伟", 4, 1, 150, 1500, "1999-12-30"),
    ("刘嘉欣", 4, 3, 4120, 18800, "1993-03-17"),
    ("赵子轩", 3, 1, 420, 650, "2005-06-28"),
    ("周敏", 6, 2, 2310, 7350, "1991-09-25"),
    ("吴佳宁", 5, 1, 90, 0, "2000-01-08"),
    ("孙一凡", 7, 3, 2760, 43200, "1988-07-12"),
    ("何静怡", 6, 2, 2050, 3100, "1996-06-05"),
    ("高鹏", 2, 1, 30, 900, "1998-04-19"),
    ("罗小曼", 7, 1, 610, 5600, "2001-10-22"),
    ("许文博", 8, 2, 1320, 2200, "1985-05-02"),
]
TEMPLATE_ROWS = [
    ("新人券", 500, 0, 7),
    ("生日券", 1500, 0, 30),
    ("满30减6", 600, 3000, 14),
    ("满50减12", 1200, 5000, 14),
    ("致歉券", 800, 0, 60),
    ("下午茶券", 300, 1500, 10),
    ("金卡专享券", 1000, 2500, 45),
    ("端午券", 400, 2000, 5),
]
COUPON_ROWS = [
    (1, 2, "07-01", 1),
    (1, 7, "07-16", 1),
    (2, 3, "06-19", 1),
    (3, 1, "05-20", 3),
    (3, 6, "06-18", 1),
    (4, 3, "06-10", 2),
    (6, 7, "07-16", 2),
    (6, 4, "06-25", 1),
    (7, 2, "07-08", 1),
    (8, 5, "08-02", 1),
    (9, 1, "06-20", 1),
    (10, 7, "07-16", 1),
    (11, 2, "06-30", 2),
    (12, 1, "06-22", 1),
    (12, 3, "06-26", 1),
    (13, 6, "06-08", 3),
    (14, 4, "06-01", 3),
]
# 下单时间、门店、会员、商品、杯数、优惠、渠道、状态
ORDER_ROWS = [
    ("06-08 12:10", 2, 4, 2, 2, 600, "柜台", 3),
    ("06-09 15:32", 8, 14, 10, 1, 0, "柜台", 3),
    ("06-10 19:05", 4, 6, 6, 3, 1000, "小程序", 3),
    ("06-11 13:20", 6, 11, 5, 2, 1500, "小程序", 3),
    ("06-12 16:44", 1, 1, 5, 1, 0, "小程序", 3),
    ("06-13 11:18", 7, 10, 3, 4, 0, "外卖", 3),
    ("06-13 20:02", 3, 7, 1, 1, 0, "柜台", 3),
    ("06-14 14:27", 2, 12, 6, 2, 0, "外卖", 4),
    ("06-15 10:50", 6, 8, 7, 8, 0, "外卖", 3),
    ("06-15 17:36", 1, 2, 9, 1, 0, "柜台", 3),
    ("06-16 11:05", 1, 1, 2, 2, 0, "小程序", 3),
    ("06-16 12:48", 3, 3, 1, 3, 0, "外卖", 3),
    ("06-16 15:15", 5, 9, 5, 1, 0, "外卖", 4),
    ("06-16 18:30", 4, 5, 7, 1, 0, "柜台", 3),
    ("06-16 20:12", 7, 13, 6, 2, 0, "小程序", 3),
    ("06-17 10:08", 6, 11, 10, 2, 0, "小程序", 3),
    ("06-17 11:40", 1, 1, 3, 1, 0, "柜台", 3),
    ("06-17 13:52", 4, 6, 5, 2, 0, "小程序", 2),
    ("06-17 14:03", 3, 7, 7, 1, 0, "小程序", 2),
    ("06-17 14:11", 3, 3, 2, 1, 0, "柜台", 2),
    ("06-17 14:20", 1, 2, 6, 1, 0, "小程序", 1),
    ("06-17 14:23", 7, 10, 1, 5, 0, "外卖", 1),
    ("06-17 14:26", 7, 13, 9, 2, 0, "小程序", 1),
    ("06-17 14:28", 6, 8, 5, 3, 0, "外卖", 1),
]
SHOPS, PRODUCTS, MEMBERS, TEMPLATES, COUPONS, ORDERS = {}, {}, {}, {}, {}, {}


class BizError(Exception):
    pass


@app.exception_handler(BizError)
def biz_error(request, error):
    return JSONResponse({"errcode": error.args[0], "errmsg": error.args[1], "data": None})


def find(table, key):
    if key not in table:
        raise BizError(40004, f"记录不存在：{key}")
    return table[key]


def require(row, *statuses):
    if row.status not in statuses:
        raise BizError(40009, "当前状态不允许此操作")
    return row


def save(row, **values):
    for key, value in values.items():
        if value is not None:
            setattr(row, key, value)
    return Reply(data=row)


def search(rows, query, *text):
    wanted = query.model_dump(exclude_none=True, exclude={"page", "page_size", "start_date", "end_date"})
    word, start = wanted.pop("keyword", ""), (query.page - 1) * query.page_size
    rows = [r for r in rows if all(getattr(r, k) == v for k, v in wanted.items())]
    rows = [r for r in rows if word in " ".join(getattr(r, k) for k in text)]
    return {"data": {"total": len(rows), "items": rows[start : start + query.page_size]}}


def add_coupon(member_id, template_id, expire_date, status=1):
    key, names = (
        9001 + len(COUPONS),
        {"name": find(TEMPLATES, template_id).name, "member_name": find(MEMBERS, member_id).name},
    )
    COUPONS[key] = Coupon(
        coupon_id=key,
        member_id=member_id,
        template_id=template_id,
        expire_date=expire_date,
        status=status,
        **names,
    )
    return COUPONS[key]


def seed():
    for n, (name, city, boss, start, end, status) in enumerate(SHOP_ROWS, 101):
        SHOPS[n] = Shop(
            shop_id=n,
            name=name,
            city=city,
            manager=boss,
            phone=f"1770000{n * 53}",
            open_time=start,
            close_time=end,
            status=status,
        )
    for n, (name, category, price, on_sale) in enumerate(PRODUCT_ROWS, 201):
        PRODUCTS[n] = Product(product_id=n, name=name, category=category, price=price, on_sale=on_sale)
    for n, (name, shop, level, points, balance, born) in enumerate(MEMBER_ROWS, 1):
        MEMBERS[5000 + n] = Member(
            member_id=5000 + n,
            name=name,
            mobile=f"1380000{1000 + n * 613}",
            shop_id=100 + shop,
            level=level,
            points=points,
            balance=balance,
            birthday=born,
            frozen=n == 12,
        )
    for n, (name, discount, threshold, days) in enumerate(TEMPLATE_ROWS, 301):
        TEMPLATES[n] = Template(
            template_id=n, name=name, discount=discount, threshold=threshold, valid_days=days
        )
    for who, template, day, status in COUPON_ROWS:
        add_coupon(5000 + who, 300 + template, f"2026-{day}", status)
    for n, (at, s, m, p, cups, off, channel, status) in enumerate(ORDER_ROWS, 8001):
        shop, member, product = SHOPS[100 + s], MEMBERS[5000 + m], PRODUCTS[200 + p]
        ORDERS[f"MR{n}"] = Order(
            order_no=f"MR{n}",
            shop_id=shop.shop_id,
            shop_name=shop.name,
            member_id=member.member_id,
            member_name=member.name,
            product_id=product.product_id,
            product_name=product.name,
            quantity=cups,
            pay_amount=product.price * cups - off,
            channel=channel,
            status=status,
            created_at=f"2026-{at}:00",
        )
    ORDERS["MR8008"].refund_reason = "配送超时"
    ORDERS["MR8013"].refund_reason = "封口破损洒漏"


seed()


@app.post("/api/shop/list", summary="门店列表")
def shop_list(body: ShopQuery) -> Reply[Page[Shop]]:
    return search(SHOPS.values(), body, "name", "manager")


@app.post("/api/shop/detail", summary="门店详情")
def shop_detail(body: ShopId) -> Reply[Shop]:
    return Reply(data=find(SHOPS, body.shop_id))


@app.post("/api/shop/update", summary="修改门店资料")
def shop_update(body: ShopEdit) -> Reply[Shop]:
    return save(find(SHOPS, body.shop_id), **body.model_dump())


@app.post("/api/shop/set_status", summary="暂停/恢复营业")
def shop_set_status(body: ShopStatus) -> Reply[Shop]:
    return save(find(SHOPS, body.shop_id), status=body.status)


@app.post("/api/product/list", summary="饮品列表")
def product_list(body: ProductQuery) -> Reply[Page[Product]]:
    return search(PRODUCTS.values(), body, "name")


@app.post("/api/product/update", summary="饮品调价、上下架")
def product_update(body: ProductEdit) -> Reply[Product]:
    return save(find(PRODUCTS, body.product_id), **body.model_dump())


@app.post("/api/member/list", summary="会员查询")
def member_list(body: MemberQuery) -> Reply[Page[Member]]:
    return search(MEMBERS.values(), body, "name", "mobile")


@app.post("/api/member/detail", summary="会员详情")
def member_detail(body: MemberId) -> Reply[Member]:
    return Reply(data=find(MEMBERS, body.member_id))


@app.post("/api/member/create", summary="会员开卡")
def member_create(body: NewMember) -> Reply[Member]:
    find(SHOPS, body.shop_id)
    if any(r.mobile == body.mobile for r in MEMBERS.values()):
        raise BizError(40010, "手机号已注册")
    key = max(MEMBERS) + 1
    MEMBERS[key] = Member(member_id=key, **body.model_dump())
    return Reply(data=MEMBERS[key])


@app.post("/api/member/update", summary="修改会员", description="只传需要修改的字段。")
def member_update(body: MemberEdit) -> Reply[Member]:
    return save(find(MEMBERS, body.member_id), **body.model_dump())


@app.post("/api/member/recharge", summary="储值充值")
def member_recharge(body: Recharge) -> Reply[Member]:
    row = find(MEMBERS, body.member_id)
    if row.frozen:
        raise BizError(40011, "会员已冻结")
    return save(row, balance=row.balance + body.amount)


@app.post("/api/member/adjust_points", summary="调整积分")
def member_adjust_points(body: Points) -> Reply[Member]:
    row = find(MEMBERS, body.member_id)
    if row.points + body.delta < 0:
        raise BizError(40012, "积分不足")
    return save(row, points=row.points + body.delta)


@app.post("/api/coupon_template/list", summary="券模板列表")
def template_list(body: Paging) -> Reply[Page[Template]]:
    return search(TEMPLATES.values(), body)


@app.post("/api/coupon_template/create", summary="新建券模板")
def template_create(body: NewTemplate) -> Reply[Template]:
    key = max(TEMPLATES) + 1
    TEMPLATES[key] = Template(template_id=key, **body.model_dump())
    return Reply(data=TEMPLATES[key])


@app.post("/api/coupon/list", summary="已发放的优惠券")
def coupon_list(body: CouponQuery) -> Reply[Page[Coupon]]:
    return search(COUPONS.values(), body)


@app.post("/api/coupon/grant", summary="给会员发一张券")
def coupon_grant(body: Grant) -> Reply[Coupon]:
    days = find(TEMPLATES, body.template_id).valid_days
    return Reply(data=add_coupon(body.member_id, body.template_id, TODAY + timedelta(days)))


@app.post("/api/coupon/void", summary="作废优惠券", description="仅限未使用的券。")
def coupon_void(body: CouponId) -> Reply[Coupon]:
    return save(require(find(COUPONS, body.coupon_id), 1), status=4)


@app.post("/api/coupon/extend", summary="优惠券延期")
def coupon_extend(body: CouponExtend) -> Reply[Coupon]:
    row = require(find(COUPONS, body.coupon_id), 1, 3)
    return save(row, expire_date=body.expire_date, status=1 if body.expire_date >= TODAY else 3)


@app.post("/api/order/list", summary="订单查询", description="按下单时间倒序。")
def order_list(body: OrderQuery) -> Reply[Page[Order]]:
    start, end = str(body.start_date or date.min), str(body.end_date or date.max)
    return search([r for r in reversed(ORDERS.values()) if start <= r.created_at[:10] <= end], body)


@app.post("/api/order/detail", summary="订单详情")
def order_detail(body: OrderNo) -> Reply[Order]:
    return Reply(data=find(ORDERS, body.order_no))


@app.post("/api/order/ready", summary="出杯叫号", description="待制作 → 待取餐")
def order_ready(body: OrderNo) -> Reply[Order]:
    return save(require(find(ORDERS, body.order_no), 1), status=2)


@app.post("/api/order/finish", summary="取餐完成", description="待取餐 → 已完成")
def order_finish(body: OrderNo) -> Reply[Order]:
    return save(require(find(ORDERS, body.order_no), 2), status=3)


@app.post("/api/order/refund", summary="整单退款")
def order_refund(body: Refund) -> Reply[Order]:
    return save(require(find(ORDERS, body.order_no), 1, 2, 3), status=4, refund_reason=body.reason)
