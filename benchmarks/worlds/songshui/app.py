"""清泉水站管理系统。数据全部虚构，只存在内存里。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="清泉水站管理系统",
    version="2.3.0",
    description="桶装水配送站后台。统一返回 {code,msg,data}，code 为 0 表示成功，否则见 msg。金额单位为元。",
)
TODAY = date(2026, 8, 13)
NOW = "2026-08-13 10:40:00"
T = TypeVar("T")
CUSTOMER_TYPE = "客户类型：1 家庭，2 企业"
CUSTOMER_STATUS = "客户状态：1 正常，0 停用"
ORDER_STATUS = "订单状态：10 待派单，20 配送中，30 已送达，40 已取消"
PAY_TYPE = "支付方式：1 水票，2 微信，3 现金，4 月结"
COURIER_STATUS = "送水工状态：1 在岗，2 休息，3 离职"
PRODUCT_STATUS = "商品状态：1 上架，0 下架"
CATEGORY = "商品分类：1 桶装水，2 瓶装水，3 饮水设备"
COMPLAINT_TYPE = "投诉类型：1 送水超时，2 水质问题，3 服务态度，4 桶破漏水"
COMPLAINT_STATUS = "处理状态：0 未处理，1 已处理"
AREA = "片区：城东、城西、城南、城北"


def doc(text, default=..., **limits):
    return Field(default, description=text, **limits)


class Result(BaseModel, Generic[T]):
    code: int = doc("0 成功，4001 业务不允许，4004 记录不存在")
    msg: str
    data: T | None = None


class Page(BaseModel, Generic[T]):
    total: int = doc("总条数")
    pageNum: int
    pageSize: int
    records: list[T]


class Customer(BaseModel):
    customerId: int = doc("客户编号")
    name: str = doc("客户名称")
    type: int = doc(CUSTOMER_TYPE)
    phone: str = doc("联系电话")
    area: str = doc(AREA)
    address: str = doc("送水地址")
    bucketCount: int = doc("押桶数（个），每个押金 50 元")
    status: int = doc(CUSTOMER_STATUS)
    remark: str = doc("备注")


class Product(BaseModel):
    productId: int = doc("商品编号")
    name: str = doc("商品名称")
    spec: str = doc("规格")
    category: int = doc(CATEGORY)
    price: float = doc("零售价")
    ticketPrice: float | None = doc("每张水票的价格，不卖水票的商品为空")
    stock: int = doc("库存")
    status: int = doc(PRODUCT_STATUS)


class Courier(BaseModel):
    courierId: int = doc("送水工编号")
    name: str = doc("姓名")
    phone: str = doc("手机号")
    area: str = doc("负责片区")
    vehicle: str = doc("车辆")
    status: int = doc(COURIER_STATUS)


class Order(BaseModel):
    orderId: int = doc("订单号")
    customerId: int = doc("客户编号")
    customerName: str = doc("客户名称")
    area: str = doc(AREA)
    address: str = doc("送水地址")
    productId: int = doc("商品编号")
    productName: str = doc("商品名称")
    quantity: int = doc("数量（桶、箱或台）")
    amount: float = doc("订单金额")
    payType: int = doc(PAY_TYPE)
    status: int = doc(ORDER_STATUS)
    deliveryDate: date = doc("配送日期")
    urgent: int = doc("是否加急：1 是，0 否")
    courierId: int | None = doc("送水工编号，未派单为空")
    courierName: str | None = doc("送水工姓名")
    emptyBuckets: int = doc("送达时收回的空桶数")
    remark: str = doc("备注")
    cancelReason: str = doc("取消原因")


class TicketBalance(BaseModel):
    customerId: int = doc("客户编号")
    customerName: str = doc("客户名称")
    productId: int = doc("商品编号")
    productName: str = doc("商品名称")
    balance: int = doc("剩余水票张数，一张换一桶")


class TicketSale(BaseModel):
    saleId: int = doc("售票单号")
    customerId: int = doc("客户编号")
    customerName: str = doc("客户名称")
    productId: int = doc("商品编号")
    productName: str = doc("商品名称")
    count: int = doc("张数")
    amount: float = doc("实收金额")
    payType: int = doc("收款方式：2 微信，3 现金")
    saleDate: date = doc("售票日期")


class Complaint(BaseModel):
    complaintId: int = doc("投诉编号")
    customerId: int = doc("客户编号")
    customerName: str = doc("客户名称")
    type: int = doc(COMPLAINT_TYPE)
    content: str = doc("投诉内容")
    status: int = doc(COMPLAINT_STATUS)
    result: str = doc("处理结果")
    createTime: str = doc("登记时间")


class Paging(BaseModel):
    pageNum: int = doc("页码，从 1 开始", 1, ge=1)
    pageSize: int = doc("每页条数，最多 100", 10, ge=1, le=100)


class CustomerQuery(Paging):
    keyword: str | None = doc("按名称、电话或地址模糊查询", None)
    type: int | None = doc(CUSTOMER_TYPE, None)
    area: str | None = doc(AREA, None)
    status: int | None = doc(CUSTOMER_STATUS, None)


class OrderQuery(Paging):
    customerId: int | None = doc("客户编号", None)
    customerName: str | None = doc("客户名称，模糊查询", None)
    courierId: int | None = doc("送水工编号", None)
    productId: int | None = doc("商品编号", None)
    area: str | None = doc(AREA, None)
    status: int | None = doc(ORDER_STATUS, None)
    payType: int | None = doc(PAY_TYPE, None)
    beginDate: date | None = doc("配送日期起（含）", None)
    endDate: date | None = doc("配送日期止（含）", None)


class BalanceQuery(Paging):
    customerId: int | None = doc("客户编号", None)
    productId: int | None = doc("商品编号", None)


class SaleQuery(BalanceQuery):
    beginDate: date | None = doc("售票日期起（含）", None)
    endDate: date | None = doc("售票日期止（含）", None)


class ComplaintQuery(Paging):
    customerId: int | None = doc("客户编号", None)
    type: int | None = doc(COMPLAINT_TYPE, None)
    status: int | None = doc(COMPLAINT_STATUS, None)


class CustomerAdd(BaseModel):
    name: str = doc("客户名称")
    phone: str = doc("联系电话")
    area: str = doc(AREA)
    address: str = doc("送水地址")
    type: Literal[1, 2] = doc(CUSTOMER_TYPE, 1)
    remark: str = doc("备注", "")


class CustomerRef(BaseModel):
    customerId: int = doc("客户编号")


class CustomerUpdate(CustomerRef):
    name: str | None = doc("客户名称", None)
    phone: str | None = doc("联系电话", None)
    area: str | None = doc(AREA, None)
    address: str | None = doc("送水地址", None)
    remark: str | None = doc("备注", None)


class CustomerStatus(CustomerRef):
    status: Literal[0, 1] = doc(CUSTOMER_STATUS)


class BucketReturn(CustomerRef):
    count: int = doc("退桶个数", ge=1)


class ProductRef(BaseModel):
    productId: int = doc("商品编号")


class ProductPrice(ProductRef):
    price: float = doc("新的零售价", gt=0)


class ProductStockIn(ProductRef):
    quantity: int = doc("本次入库数量", ge=1)


class ProductStatus(ProductRef):
    status: Literal[0, 1] = doc(PRODUCT_STATUS)


class CourierAdd(BaseModel):
    name: str = doc("姓名")
    phone: str = doc("手机号")
    area: str = doc(AREA)
    vehicle: str = doc("车辆", "电动三轮")


class CourierStatus(BaseModel):
    courierId: int = doc("送水工编号")
    status: Literal[1, 2, 3] = doc(COURIER_STATUS)


class OrderCreate(CustomerRef, ProductRef):
    quantity: int = doc("数量", ge=1)
    payType: Literal[1, 2, 3, 4] = doc(PAY_TYPE, 2)
    deliveryDate: date | None = doc("配送日期，不传为当天", None)
    urgent: Literal[0, 1] = doc("是否加急：1 是，0 否", 0)
    remark: str = doc("备注", "")


class OrderRef(BaseModel):
    orderId: int = doc("订单号")


class OrderUpdate(OrderRef):
    quantity: int | None = doc("数量", None, ge=1)
    deliveryDate: date | None = doc("配送日期", None)
    urgent: Literal[0, 1] | None = doc("是否加急：1 是，0 否", None)
    remark: str | None = doc("备注", None)


class OrderAssign(OrderRef):
    courierId: int = doc("送水工编号")


class OrderComplete(OrderRef):
    emptyBuckets: int = doc("收回的空桶数", 0, ge=0)


class OrderCancel(OrderRef):
    reason: str = doc("取消原因", "")


class TicketSell(CustomerRef, ProductRef):
    count: int = doc("张数", ge=1)
    payType: Literal[2, 3] = doc("收款方式：2 微信，3 现金", 2)


class ComplaintAdd(CustomerRef):
    type: Literal[1, 2, 3, 4] = doc(COMPLAINT_TYPE)
    content: str = doc("投诉内容")


class ComplaintHandle(BaseModel):
    complaintId: int = doc("投诉编号")
    result: str = doc("处理结果")


class BusinessError(Exception):
    pass


@app.exception_handler(BusinessError)
def business_error(_request, error):
    return JSONResponse({"code": error.args[0], "msg": error.args[1], "data": None})


customers, products, couriers, orders, balances, sales, complaints = {}, {}, {}, {}, {}, {}, {}


def ok(data):
    return {"code": 0, "msg": "操作成功", "data": data}


def need(condition, message):
    if not condition:
        raise BusinessError(4001, message)


def find(table, key, label):
    if key not in table:
        raise BusinessError(4004, f"{label}不存在")
    return table[key]


def insert(table, key, first, **row):
    number = max(table, default=first - 1) + 1
    table[number] = {key: number, **row}
    return table[number]


def where(rows, **wanted):
    return [r for r in rows if all(v is None or r[k] == v for k, v in wanted.items())]


def between(rows, key, q):
    return [r for r in rows if (q.beginDate or date.min) <= r[key] <= (q.endDate or date.max)]


def page(rows, q):
    start = (q.pageNum - 1) * q.pageSize
    records = rows[start : start + q.pageSize]
    return ok({"total": len(rows), "pageNum": q.pageNum, "pageSize": q.pageSize, "records": records})


def names(c, p):
    return {
        "customerId": c["customerId"],
        "customerName": c["name"],
        "productId": p["productId"],
        "productName": p["name"],
    }


def cost(p, quantity, pay):
    return quantity * (p["ticketPrice"] if pay == 1 else p["price"])


def new_order(c, p, quantity, pay, day, status=10, courier=None, urgent=0, remark=""):
    return insert(
        orders,
        "orderId",
        50001,
        **names(c, p),
        area=c["area"],
        address=c["address"],
        quantity=quantity,
        amount=cost(p, quantity, pay),
        payType=pay,
        status=status,
        deliveryDate=day,
        urgent=urgent,
        courierId=courier,
        courierName=couriers[courier]["name"] if courier else None,
        emptyBuckets=0,
        remark=remark,
        cancelReason="",
    )


def new_sale(c, p, count, pay, day):
    amount = count * p["ticketPrice"]
    return insert(sales, "saleId", 7001, **names(c, p), count=count, amount=amount, payType=pay, saleDate=day)


def seed():
    rng = random.Random(813)
    for row in [
        ("农夫山泉", "19L/桶", 1, 24, 22, 186, 1),
        ("怡宝纯净水", "18.9L/桶", 1, 20, 18, 143, 1),
        ("娃哈哈纯净水", "18.9L/桶", 1, 18, 16, 37, 1),
        ("景田百岁山", "18.9L/桶", 1, 28, 26, 64, 1),
        ("云雾山泉", "17L/桶", 1, 14, 12, 215, 1),
        ("乐百氏", "18.9L/桶", 1, 17, 15, 0, 0),
        ("康师傅瓶装水", "550ml×24瓶/箱", 2, 26, None, 48, 1),
        ("昆仑山瓶装水", "510ml×24瓶/箱", 2, 96, None, 12, 1),
        ("电动抽水器", "充电款", 3, 35, None, 9, 1),
        ("立式饮水机", "冷热两用", 3, 298, None, 4, 1),
    ]:
        keys = ("name", "spec", "category", "price", "ticketPrice", "stock", "status")
        insert(products, "productId", 201, **dict(zip(keys, row, strict=True)))
    for row in [
        ("赵大勇", "13705710428", "城东", "电动三轮", 1),
        ("孙建军", "13858026613", "城西", "电动三轮", 1),
        ("马国强", "15968173350", "城南", "面包车", 1),
        ("吴小兵", "18757109284", "城北", "电动三轮", 1),
        ("郭海涛", "13616547702", "城东", "电动两轮", 2),
        ("田永福", "15088635197", "城西", "电动三轮", 3),
        ("冯志刚", "13967120856", "城南", "电动两轮", 1),
    ]:
        keys = ("name", "phone", "area", "vehicle", "status")
        insert(couriers, "courierId", 301, **dict(zip(keys, row, strict=True)))
    homes = (
        "王秀兰 李建华 张伟 刘桂芳 陈晓东 杨丽萍 黄志明 周玉梅 徐文博 朱红霞 胡德胜 高雅琴 林海燕 罗永康 "
        "郑美华 梁俊杰 谢春花 宋立新 唐婉婷 韩冬梅 曹世杰 张伟 邓淑芬 彭家豪 曾庆国 肖雨桐 董宝山 袁晓慧 "
        "潘金龙 蒋月娥 蔡明亮 余凤英 杜鹏飞 叶佳宁 程光辉 苏惠珍 魏长青 吕思远 丁爱莲 沈国栋"
    )
    firms = (
        "启明会计事务所 阳光幼儿园 康乐口腔诊所 鼎盛汽修厂 博雅培训学校 顺达物流 悦动健身房 蓝海科技 "
        "金穗银行支行 老街面馆 华信律师事务所 丝语美发 宏远建材 宏远广告 青禾茶楼 安居房产"
    )
    areas = ["城东", "城西", "城南", "城北"]
    estates = [
        ("翠湖花园", "东方名苑"),
        ("锦绣家园", "梧桐里"),
        ("滨江新村", "桂花城"),
        ("北辰公寓", "枫林湾"),
    ]
    roads = ["朝阳路", "文昌路", "江南大道", "兴业街"]
    notes = {0: "老人独居，帮忙换上水", 5: "家里有狗，先打电话", 12: "六楼无电梯", 41: "午休时间不要按门铃"}
    usual = {}
    for i, name in enumerate(homes.split() + firms.split()):
        firm = name in firms.split()
        if firm:
            address = f"{roads[i % 4]}{rng.randint(11, 290)}号"
        else:
            room = f"{6 if i == 12 else rng.randint(1, 9)}0{rng.randint(1, 4)}"
            address = f"{estates[i % 4][i // 4 % 2]}{rng.randint(1, 18)}栋{room}"
        c = insert(
            customers,
            "customerId",
            1001,
            name=name,
            type=2 if firm else 1,
            area=areas[i % 4],
            phone=f"{rng.choice([135, 138, 159, 186])}{rng.randint(10000000, 99999999)}",
            address=address,
            bucketCount=rng.randint(5, 24) if firm else rng.randint(2, 4),
            status=0 if i in (26, 36, 55) else 1,
            remark=notes.get(i, ""),
        )
        p = products[201 + i % 5]
        pay = 1 if i % 3 == 0 else 4 if firm else rng.choice([2, 2, 3])
        usual[c["customerId"]] = (p, pay)
        if pay == 1:
            balances[c["customerId"], p["productId"]] = {**names(c, p), "balance": rng.randint(8, 46)}
    for key, left in {(1010, 205): 2, (1025, 205): 1, (1034, 204): 0, (1040, 205): 3}.items():
        balances[key]["balance"] = left
    active = where(customers.values(), status=1)
    holders = [c for c in active if usual[c["customerId"]][1] == 1]
    for back in range(43, 0, -1):
        day = TODAY - timedelta(back)
        for c in rng.sample(active, rng.randint(8, 13)):
            p, pay = usual[c["customerId"]]
            quantity = rng.randint(3, 12) if c["type"] == 2 else rng.randint(1, 3)
            if pay != 1 and rng.random() < 0.07:
                p = products[rng.choice([207, 207, 208])]
            courier = 301 + areas.index(c["area"])
            if rng.random() < 0.3:
                courier = {301: 305, 302: 306 if back > 25 else 302, 303: 307, 304: 304}[courier]
            if rng.random() < 0.06:
                row = new_order(c, p, quantity, pay, day, 40)
                row["cancelReason"] = rng.choice(["家中无人", "重复下单", "等太久不要了"][c["type"] - 1 :])
            else:
                row = new_order(c, p, quantity, pay, day, 30, courier, int(rng.random() < 0.08))
                row["emptyBuckets"] = quantity if p["category"] == 1 else 0
        if back % 2:
            c = holders[back * 7 % len(holders)]
            new_sale(c, usual[c["customerId"]][0], rng.choice([10, 20, 30, 50]), rng.choice([2, 2, 3]), day)
    for customer, quantity, ahead, status, courier, urgent, remark in [
        (1001, 2, 0, 30, 301, 0, ""),
        (1042, 8, 0, 30, 302, 0, ""),
        (1007, 1, 0, 30, 303, 0, ""),
        (1005, 2, 0, 20, 301, 0, ""),
        (1045, 10, 0, 20, 301, 1, "送三楼教务处"),
        (1006, 3, 0, 20, 302, 0, ""),
        (1046, 6, 0, 20, 302, 0, ""),
        (1043, 4, 0, 20, 303, 0, ""),
        (1008, 2, 0, 20, 304, 0, ""),
        (1048, 12, 0, 20, 304, 0, "走货梯"),
        (1011, 2, 0, 20, 307, 0, ""),
        (1015, 1, 0, 20, 307, 0, ""),
        (1009, 2, 0, 10, None, 0, ""),
        (1014, 3, 0, 10, None, 1, "家里断水了"),
        (1012, 2, 0, 10, None, 0, ""),
        (1044, 7, 0, 10, None, 0, ""),
        (1020, 1, 0, 10, None, 0, ""),
        (1047, 9, 0, 10, None, 1, "中午前送到"),
        (1017, 2, 0, 10, None, 0, ""),
        (1018, 1, 0, 10, None, 0, ""),
        (1023, 2, 0, 10, None, 0, ""),
        (1049, 5, 1, 10, None, 0, ""),
        (1050, 4, 1, 10, None, 0, ""),
        (1024, 2, 1, 10, None, 0, ""),
        (1051, 6, 1, 10, None, 0, ""),
        (1029, 3, 1, 10, None, 0, ""),
        (1055, 8, 2, 10, None, 0, ""),
        (1030, 2, 2, 10, None, 0, ""),
        (1055, 5, 4, 10, None, 0, ""),
        (1053, 4, 1, 10, None, 0, ""),
        (1054, 3, 1, 10, None, 0, ""),
    ]:
        p, pay = usual[customer]
        day = TODAY + timedelta(ahead)
        row = new_order(customers[customer], p, quantity, pay, day, status, courier, urgent, remark)
        row["emptyBuckets"] = quantity if status == 30 else 0
    for customer, kind, content, result, when in [
        (1004, 1, "上午订的水下午四点才到", "已道歉，下次优先派送", "07-09 16:20"),
        (1044, 4, "有一桶桶底渗水", "当天换了一桶", "07-18 11:05"),
        (1013, 3, "师傅不愿意搬上六楼", "已批评送水工并上门道歉", "07-27 18:40"),
        (1048, 1, "开会前水没送到", "赠送一桶", "08-03 14:15"),
        (1016, 2, "水喝着有塑料味", "", "08-10 09:30"),
        (1042, 1, "等了三个小时还没送来", "", "08-11 13:50"),
        (1032, 4, "桶口裂了，漏了一地", "", "08-12 17:10"),
        (1052, 3, "师傅把水扔门口就走了", "", "08-13 09:05"),
    ]:
        insert(
            complaints,
            "complaintId",
            901,
            customerId=customer,
            customerName=customers[customer]["name"],
            type=kind,
            content=content,
            status=int(bool(result)),
            result=result,
            createTime=f"2026-{when}:00",
        )


seed()


def route(method, path, name, summary, model, description=""):
    return app.api_route(
        path,
        methods=[method],
        operation_id=name,
        summary=summary,
        description=description or summary,
        response_model=Result[model],
        tags=[path.split("/")[1]],
    )


def change(table, key, label, body):
    row = find(table, getattr(body, key), label)
    row.update(body.model_dump(exclude_none=True))
    return ok(row)


def open_order(number):
    row = find(orders, number, "订单")
    need(row["status"] in (10, 20), "订单已送达或已取消，不能再操作")
    return row


def spend_tickets(customer, product, count):
    account = balances.get((customer, product))
    need(account and account["balance"] >= count, "水票余额不足")
    account["balance"] -= count


@route("GET", "/customer/page", "pageCustomer", "分页查询客户", Page[Customer])
def page_customer(q: Annotated[CustomerQuery, Query()]):
    rows = where(customers.values(), type=q.type, area=q.area, status=q.status)
    return page([r for r in rows if any((q.keyword or "") in r[k] for k in ("name", "phone", "address"))], q)


@route("GET", "/customer/detail", "getCustomer", "客户详情", Customer)
def get_customer(q: Annotated[CustomerRef, Query()]):
    return ok(find(customers, q.customerId, "客户"))


@route("POST", "/customer/add", "addCustomer", "新增客户", Customer, "电话不能与已有客户重复。")
def add_customer(body: CustomerAdd):
    need(not where(customers.values(), phone=body.phone), "该电话已登记")
    return ok(insert(customers, "customerId", 1001, **body.model_dump(), bucketCount=0, status=1))


@route("POST", "/customer/update", "updateCustomer", "修改客户资料", Customer, "只传需要修改的字段。")
def update_customer(body: CustomerUpdate):
    return change(customers, "customerId", "客户", body)


@route("POST", "/customer/changeStatus", "changeCustomerStatus", "停用或启用客户", Customer)
def change_customer_status(body: CustomerStatus):
    return change(customers, "customerId", "客户", body)


@route("POST", "/bucket/return", "returnBucket", "退桶", Customer, "减少押桶数，每个桶退押金 50 元。")
def return_bucket(body: BucketReturn):
    row = find(customers, body.customerId, "客户")
    need(row["bucketCount"] >= body.count, "退桶数超过押桶数")
    row["bucketCount"] -= body.count
    return ok(row)


@route("GET", "/product/list", "listProduct", "商品列表", list[Product], "含价格和库存，不分页。")
def list_product(
    category: Annotated[int | None, Query(description=CATEGORY)] = None,
    status: Annotated[int | None, Query(description=PRODUCT_STATUS)] = None,
):
    return ok(where(products.values(), category=category, status=status))


@route("POST", "/product/updatePrice", "updateProductPrice", "调整零售价", Product, "不影响已下的订单。")
def update_product_price(body: ProductPrice):
    return change(products, "productId", "商品", body)


@route("POST", "/product/stockIn", "stockInProduct", "进货入库", Product, "在现有库存上增加。")
def stock_in_product(body: ProductStockIn):
    row = find(products, body.productId, "商品")
    row["stock"] += body.quantity
    return ok(row)


@route("POST", "/product/changeStatus", "changeProductStatus", "商品上架或下架", Product)
def change_product_status(body: ProductStatus):
    return change(products, "productId", "商品", body)


@route("GET", "/courier/list", "listCourier", "送水工列表", list[Courier])
def list_courier(
    area: Annotated[str | None, Query(description=AREA)] = None,
    status: Annotated[int | None, Query(description=COURIER_STATUS)] = None,
):
    return ok(where(couriers.values(), area=area, status=status))


@route("POST", "/courier/add", "addCourier", "新增送水工", Courier)
def add_courier(body: CourierAdd):
    return ok(insert(couriers, "courierId", 301, **body.model_dump(), status=1))


@route("POST", "/courier/changeStatus", "changeCourierStatus", "修改送水工状态", Courier)
def change_courier_status(body: CourierStatus):
    return change(couriers, "courierId", "送水工", body)


@route("POST", "/order/page", "pageOrder", "分页查询订单", Page[Order], "按订单号从新到旧排列。")
def page_order(q: OrderQuery):
    exact = q.model_dump(include={"customerId", "courierId", "productId", "area", "status", "payType"})
    rows = between(where(reversed(orders.values()), **exact), "deliveryDate", q)
    return page([r for r in rows if (q.customerName or "") in r["customerName"]], q)


@route("GET", "/order/detail", "getOrder", "订单详情", Order)
def get_order(q: Annotated[OrderRef, Query()]):
    return ok(find(orders, q.orderId, "订单"))


@route("POST", "/order/create", "createOrder", "下送水订单", Order, "新订单为待派单；用水票的下单即扣票。")
def create_order(body: OrderCreate):
    c, p = find(customers, body.customerId, "客户"), find(products, body.productId, "商品")
    day = body.deliveryDate or TODAY
    need(c["status"] == 1, "客户已停用")
    need(p["status"] == 1, "商品已下架")
    need(day >= TODAY, "配送日期不能早于今天")
    need(body.payType != 4 or c["type"] == 2, "只有企业客户可以月结")
    if body.payType == 1:
        spend_tickets(body.customerId, body.productId, body.quantity)
    return ok(new_order(c, p, body.quantity, body.payType, day, urgent=body.urgent, remark=body.remark))


@route("POST", "/order/update", "updateOrder", "修改订单", Order, "未送达的订单可改数量、日期、加急和备注。")
def update_order(body: OrderUpdate):
    row = open_order(body.orderId)
    need((body.deliveryDate or TODAY) >= TODAY, "配送日期不能早于今天")
    if body.quantity:
        if row["payType"] == 1:
            spend_tickets(row["customerId"], row["productId"], body.quantity - row["quantity"])
        row["amount"] = row["amount"] / row["quantity"] * body.quantity
    return change(orders, "orderId", "订单", body)


@route("POST", "/order/assign", "assignOrder", "派单", Order, "派给在岗的送水工；配送中的订单可以改派。")
def assign_order(body: OrderAssign):
    row, courier = open_order(body.orderId), find(couriers, body.courierId, "送水工")
    need(courier["status"] == 1, "该送水工不在岗")
    row.update(status=20, courierId=body.courierId, courierName=courier["name"])
    return ok(row)


@route("POST", "/order/complete", "completeOrder", "确认送达", Order, "仅限配送中的订单，同时登记空桶。")
def complete_order(body: OrderComplete):
    row = open_order(body.orderId)
    need(row["status"] == 20, "订单还没有派单")
    row.update(status=30, emptyBuckets=body.emptyBuckets)
    products[row["productId"]]["stock"] -= row["quantity"]
    return ok(row)


@route("POST", "/order/cancel", "cancelOrder", "取消订单", Order, "已送达的订单不能取消。")
def cancel_order(body: OrderCancel):
    row = open_order(body.orderId)
    if row["payType"] == 1:
        spend_tickets(row["customerId"], row["productId"], -row["quantity"])
    row.update(status=40, cancelReason=body.reason)
    return ok(row)


@route("GET", "/ticket/balancePage", "pageTicketBalance", "查询水票余额", Page[TicketBalance])
def page_ticket_balance(q: Annotated[BalanceQuery, Query()]):
    return page(where(balances.values(), customerId=q.customerId, productId=q.productId), q)


@route("GET", "/ticket/salePage", "pageTicketSale", "查询水票销售记录", Page[TicketSale])
def page_ticket_sale(q: Annotated[SaleQuery, Query()]):
    rows = where(reversed(sales.values()), customerId=q.customerId, productId=q.productId)
    return page(between(rows, "saleDate", q), q)


@route("POST", "/ticket/sell", "sellTicket", "售水票", TicketSale, "按水票价收款，张数计入客户的水票余额。")
def sell_ticket(body: TicketSell):
    c, p = find(customers, body.customerId, "客户"), find(products, body.productId, "商品")
    need(c["status"] == 1, "客户已停用")
    need(p["ticketPrice"] and p["status"] == 1, "该商品不卖水票")
    account = balances.setdefault((body.customerId, body.productId), {**names(c, p), "balance": 0})
    account["balance"] += body.count
    return ok(new_sale(c, p, body.count, body.payType, TODAY))


@route("GET", "/complaint/page", "pageComplaint", "分页查询投诉", Page[Complaint])
def page_complaint(q: Annotated[ComplaintQuery, Query()]):
    rows = where(reversed(complaints.values()), customerId=q.customerId, type=q.type, status=q.status)
    return page(rows, q)


@route("POST", "/complaint/add", "addComplaint", "登记投诉", Complaint)
def add_complaint(body: ComplaintAdd):
    name = find(customers, body.customerId, "客户")["name"]
    fields = {**body.model_dump(), "customerName": name, "status": 0, "result": "", "createTime": NOW}
    return ok(insert(complaints, "complaintId", 901, **fields))


@route("POST", "/complaint/handle", "handleComplaint", "处理投诉", Complaint, "填写结果并标为已处理。")
def handle_complaint(body: ComplaintHandle):
    row = find(complaints, body.complaintId, "投诉")
    need(row["status"] == 0, "该投诉已处理")
    row.update(status=1, result=body.result)
    return ok(row)
