"""拾光花坊门店管理系统。"""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="拾光花坊门店管理", description="统一返回 {code, msg, data}，code 为 0 表示成功。金额单位为元。"
)
TODAY = date(2026, 5, 8)
T = TypeVar("T")

CATEGORY = "分类：1 花束，2 鲜切花，3 绿植盆栽，4 花篮，5 配件"
SHELF = "状态：0 已下架，1 在售"
LEVEL = "会员等级：1 普通，2 银卡，3 金卡"
DUTY = "状态：1 在岗，2 休息，3 已离职"
STATE = "订单状态：1 待制作，2 已制作（待配送或待自提），3 配送中，4 已完成，5 已取消"
PAYMENT = "付款状态：0 未付款，1 已付款，2 已退款"
METHOD = "付款方式：1 微信，2 支付宝，3 现金，4 储值余额"
CHANNEL = "下单渠道：1 门店，2 小程序，3 美团，4 电话"
DELIVERY = "取货方式：1 配送，2 自提"
SLOT = "时段：1 上午，2 下午，3 晚上"
ARRIVAL = "进货单状态：1 待到货，2 已入库，3 已取消"
SETTLED = "货款：0 未结，1 已结"


class Result(BaseModel, Generic[T]):
    code: int = Field(0, description="0 表示成功")
    msg: str = "成功"
    data: T


class Page(BaseModel, Generic[T]):
    total: int = Field(description="总条数")
    records: list[T]


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class ProductCreate(BaseModel):
    name: str = Field(description="商品名称")
    category: Literal[1, 2, 3, 4, 5] = Field(description=CATEGORY)
    price: float = Field(gt=0, description="售价")
    unit: str = Field("件", description="单位")
    stock: int = Field(0, ge=0, description="库存")
    warn_stock: int = Field(0, ge=0, description="库存预警线")


class Product(ProductCreate):
    id: int = Field(description="商品编号")
    status: int = Field(1, description=SHELF)


class ProductQuery(Paging):
    keyword: str | None = Field(None, description="商品名称关键字")
    category: int | None = Field(None, description=CATEGORY)
    status: int | None = Field(None, description=SHELF)


class ProductRef(BaseModel):
    product_id: int = Field(description="商品编号")


class PriceChange(ProductRef):
    price: float = Field(gt=0, description="新售价")


class Line(ProductRef):
    quantity: int = Field(gt=0, description="数量")


class Loss(Line):
    reason: str = Field("", description="报损原因")


class CustomerCreate(BaseModel):
    name: str = Field(description="客户姓名或单位名称")
    phone: str = Field(description="手机号")
    level: Literal[1, 2, 3] = Field(1, description=LEVEL)
    address: str = Field("", description="常用地址")
    remark: str = Field("", description="备注")


class Customer(CustomerCreate):
    id: int = Field(description="客户编号")
    balance: float = Field(0, description="储值余额")
    points: int = Field(0, description="积分")


class CustomerQuery(Paging):
    keyword: str | None = Field(None, description="姓名或手机号")
    level: int | None = Field(None, description=LEVEL)


class CustomerRef(BaseModel):
    customer_id: int = Field(description="客户编号")


class CustomerUpdate(CustomerRef):
    phone: str | None = Field(None, description="手机号")
    level: Literal[1, 2, 3] | None = Field(None, description=LEVEL)
    address: str | None = Field(None, description="常用地址")
    remark: str | None = Field(None, description="备注")


class Recharge(CustomerRef):
    amount: float = Field(gt=0, description="充值金额")


class Courier(BaseModel):
    id: int = Field(description="配送员编号")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    vehicle: int = Field(description="交通工具：1 电动车，2 面包车")
    area: str = Field(description="负责片区")
    status: int = Field(description=DUTY)


class CourierQuery(Paging):
    keyword: str | None = Field(None, description="姓名")
    status: int | None = Field(None, description=DUTY)


class CourierStatus(BaseModel):
    courier_id: int = Field(description="配送员编号")
    status: Literal[1, 2, 3] = Field(description=DUTY)


class Supplier(BaseModel):
    id: int = Field(description="供应商编号")
    name: str = Field(description="供应商名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="联系电话")
    city: str = Field(description="所在城市")


class SupplierQuery(Paging):
    keyword: str | None = Field(None, description="供应商名称")


class OrderLine(Line):
    product_name: str = Field(description="商品名称")
    price: float = Field(description="成交单价")


class OrderFields(CustomerRef):
    delivery_date: date = Field(description="配送或自提日期")
    time_slot: Literal[1, 2, 3] = Field(1, description=SLOT)
    delivery_type: Literal[1, 2] = Field(1, description=DELIVERY)
    channel: Literal[1, 2, 3, 4] = Field(1, description=CHANNEL)
    recipient: str = Field("", description="收花人，不填为客户本人")
    address: str = Field("", description="配送地址，不填用客户常用地址")
    card_message: str = Field("", description="贺卡留言")
    remark: str = Field("", description="备注")


class OrderCreate(OrderFields):
    items: list[Line] = Field(min_length=1, description="商品明细")


class Order(OrderFields):
    id: int = Field(description="订单号")
    customer_name: str = Field(description="下单客户")
    items: list[OrderLine] = Field(description="商品明细")
    amount: float = Field(description="订单金额")
    status: int = Field(1, description=STATE)
    pay_status: int = Field(0, description=PAYMENT)
    pay_method: int | None = Field(None, description=METHOD)
    courier_id: int | None = Field(None, description="配送员编号，未派单或自提为空")
    cancel_reason: str = Field("", description="取消原因")


class OrderQuery(Paging):
    keyword: str | None = Field(None, description="客户或收花人姓名")
    customer_id: int | None = Field(None, description="客户编号")
    courier_id: int | None = Field(None, description="配送员编号")
    status: int | None = Field(None, description=STATE)
    pay_status: int | None = Field(None, description=PAYMENT)
    channel: int | None = Field(None, description=CHANNEL)
    delivery_type: int | None = Field(None, description=DELIVERY)
    date_from: date | None = Field(None, description="配送或自提日期起（含）")
    date_to: date | None = Field(None, description="配送或自提日期止（含）")


class OrderRef(BaseModel):
    order_id: int = Field(description="订单号")


class OrderUpdate(OrderRef):
    delivery_date: date | None = Field(None, description="配送或自提日期")
    time_slot: Literal[1, 2, 3] | None = Field(None, description=SLOT)
    recipient: str | None = Field(None, description="收花人")
    address: str | None = Field(None, description="配送地址")
    card_message: str | None = Field(None, description="贺卡留言")
    remark: str | None = Field(None, description="备注")


class OrderPay(OrderRef):
    pay_method: Literal[1, 2, 3, 4] = Field(description=METHOD)


class OrderAssign(OrderRef):
    courier_id: int = Field(description="配送员编号")


class OrderCancel(OrderRef):
    reason: str = Field("", description="取消原因")


class PurchaseCreate(Line):
    supplier_id: int = Field(description="供应商编号")
    unit_cost: float = Field(gt=0, description="进货单价")
    expected_date: date | None = Field(None, description="预计到货日期")


class Purchase(PurchaseCreate):
    id: int = Field(description="进货单号")
    product_name: str = Field(description="商品名称")
    supplier_name: str = Field(description="供应商名称")
    amount: float = Field(description="货款金额")
    order_date: date = Field(description="下单日期")
    status: int = Field(1, description=ARRIVAL)
    settled: int = Field(0, description=SETTLED)
    received_quantity: int | None = Field(None, description="实收数量")


class PurchaseQuery(Paging):
    supplier_id: int | None = Field(None, description="供应商编号")
    product_id: int | None = Field(None, description="商品编号")
    status: int | None = Field(None, description=ARRIVAL)
    settled: int | None = Field(None, description=SETTLED)


class PurchaseRef(BaseModel):
    purchase_id: int = Field(description="进货单号")


class PurchaseReceive(PurchaseRef):
    received_quantity: int | None = Field(None, gt=0, description="实收数量，不填按订货数量")


def rows(columns: str, text: str) -> list[dict[str, Any]]:
    lines = (zip(columns.split(), line.split("|"), strict=True) for line in text.strip().splitlines())
    return [{key: int(value) if key in CODED else value for key, value in line if value} for line in lines]


CODED = {"id", "category", "level", "time_slot", "delivery_type", "channel", "customer_id"}
PRODUCTS = """
101|心动红玫瑰花束|1|199|束|18|5|1
102|感恩康乃馨花束|1|168|束|26|10|1
103|暖阳向日葵花束|1|138|束|3|5|1
104|香槟之恋花束|1|268|束|9|4|1
105|蓝色星河花束|1|328|束|6|3|1
106|春日郁金香花束|1|238|束|0|0|0
107|萱草慈母花束|1|298|束|14|6|1
108|卡罗拉玫瑰|2|8|枝|240|100|1
109|粉康乃馨|2|5|枝|85|150|1
110|白百合|2|18|枝|46|30|1
111|粉百合|2|22|枝|37|30|1
112|洋桔梗|2|12|枝|64|40|1
113|芍药|2|25|枝|17|30|1
114|尤加利叶|2|4|枝|130|50|1
115|满天星|2|35|扎|23|10|1
116|蝴蝶兰|3|388|盆|7|3|1
117|发财树|3|258|盆|11|3|1
118|绿萝|3|29|盆|42|10|1
119|琴叶榕|3|188|盆|2|4|1
120|水仙盆景|3|58|盆|8|0|0
121|开业大麦花篮|4|358|个|12|4|1
122|探望水果花篮|4|228|个|5|2|1
123|玻璃花瓶|5|45|个|33|10|1
124|永生花挂件|5|69|个|19|0|0
125|鲜花保鲜剂|5|3|包|310|100|1
"""
CUSTOMERS = """
201|林晓雯|13805710261|3|桂花城5幢802|不喜欢黄色的花|1260|3420
202|周志远|13905712748|2|翠苑一区12幢301||380|1150
203|陈静|13605713385|1|文锦苑3幢602||0|160
204|陈静|13705714092|2|江畔人家9幢1501||215|870
205|赵雅琴|13505715517|3|金沙湾6幢1102|对百合花粉过敏|2340|5180
206|吴海峰|15805716653|1|德胜新村28幢404||0|90
207|孙梦瑶|15905717124|2|星洲花园2幢703|包装只要素色|560|1390
208|郑国栋|13305718836|1|朝晖七区16幢201||50|240
209|何丽萍|18605719470|3|南都银座1幢906||890|2760
210|云栖酒店|18805710935|3|云栖路66号大堂|送货走后门|5600|4830
211|马骏|17705711582|1|东新园7幢505||0|30
212|沈佳宜|18905712219|2|万家花城11幢1203||128|980
213|黄文博|13405713806|1|竞舟苑4幢302||0|310
214|唐婉|15005714463|2|湖畔花园8幢601||745|1620
215|启明律所|15105715098|2|钱江大厦18层|前台代收|1500|2050
216|许嘉树|15205716731|1|景芳五区21幢103||0|120
217|宋雨桐|18705717354|3|绿城丽园3幢1801||675|2980
218|冯建华|13105718027|1|古荡新村33幢502||20|450
219|韩雪|13205719648|1|闻涛苑10幢904||0|70
220|曹颖|15605710373|2|亲亲家园15幢402||96|1080
221|邓子豪|15705711906|1|滨兴小区6幢701||0|200
222|袁秀兰|18005712584|1|采荷一区9幢102|耳背，电话多打几遍|160|530
"""
COURIERS = """
31|王大勇|13958100417|2|全城大件|1
32|李小川|13958102865|1|西湖区|1
33|张浩|13958104392|1|拱墅区|1
34|刘洋|13958106730|1|滨江区|2
35|罗春生|13958108154|1|上城区|1
36|高磊|13958109583|2|余杭区|3
"""
SUPPLIERS = """
41|滇香花卉|杨永福|13888201476|昆明
42|斗南鲜切|段丽芬|13888203951|昆明
43|岭南绿植|梁锦辉|13922105738|广州
44|彩艺包装|金小燕|13757906214|义乌
45|萧山花圃|俞水根|13867108629|杭州
"""
ORDERS = """
205|107*1|07|1|1|2|赵淑贞|金沙湾2幢301|妈妈保重身体|4|1|4|35|
211|101*1|07|3|1|3|方可欣|东新园1幢808||4|1|1|33|
215|118*6|07|2|1|4||||4|0||31|
219|103*1|07|2|2|2||||5|2|1||
210|110*20,114*15|08|1|1|4||||3|1|4|31|
202|104*1|08|1|1|2|苏曼|黄龙中心B座12层|十周年快乐|3|1|1|32|
206|122*1|08|1|1|3|吴德贵|市一医院住院部7楼|早日康复|2|1|2|35|
207|113*10,123*1|08|2|2|2||||2|1|4||
208|121*2|08|2|1|4|老街面馆|河坊街118号|开业大吉|2|0|||
213|101*1|08|3|1|2|叶青青|竞舟苑9幢1001|做我女朋友吧|1|1|1|32|不要提前打电话
203|103*1|08|2|1|3|陆小满|文三路90号|毕业快乐|1|1|1||
216|105*1|08|3|2|1||||1|0|||
201|107*1|09|1|1|2|林素芬|桂花城1幢101|妈妈我爱你|1|1|4|32|
209|116*1|09|2|1|4|何振邦|西溪里7幢202|乔迁之喜|2|1|2||
212|102*1|09|1|2|2||||1|0|||
218|117*1,118*2|09|2|1|1||||2|1|3|31|
221|101*1,123*1|09|3|1|3|乔安娜|滨兴小区2幢303|生日快乐|1|1|2||
204|102*2|10|1|1|2|潘桂英|江畔人家3幢201|母亲节快乐|1|1|1|35|
205|107*1,116*1|10|1|1|4|钱玉珍|望江家园4幢502|祝您笑口常开|1|1|4||
214|102*1|10|2|1|2|唐秋云|湖畔花园1幢302|您辛苦了|1|0|||
217|107*2|10|1|1|2|蒋美华|和睦新村18幢401|永远十八岁|1|1|4|33|
220|109*19,115*1|10|2|2|1||||1|0|||
222|102*1|10|1|1|4|||平安喜乐|1|1|3|35|
211|102*1|10|3|1|3|马金凤|大关东苑5幢603|老妈节日快乐|1|1|1||
219|104*1|10|2|1|2|韩冬梅|闻涛苑2幢101||5|2|1||
210|111*30,112*20|11|1|1|4||||1|0|||
215|121*4|12|1|1|4|恒信会计所|庆春路200号|鹏程万里|1|0|||
"""
PURCHASES = """
41|108|300|2.6|04-13|04-15|2|1|300
43|117|10|120|04-16|04-20|2|1|10
44|123|40|16|04-18|04-21|2|1|40
42|110|60|7.5|04-22|04-24|2|1|56
45|118|50|11|04-24|04-25|2|0|50
41|112|80|4.2|04-27|04-29|2|0|80
43|116|8|185|04-28|05-02|2|0|8
42|111|50|9|04-29|05-01|2|0|50
41|108|200|3.1|05-02|05-04|2|0|200
42|115|30|14|05-03|05-05|3|0|
44|125|300|0.8|05-03|05-06|2|1|300
43|119|6|88|05-04|05-07|1|0|
41|109|500|1.9|05-06|05-08|1|0|
42|113|60|11.5|05-06|05-08|1|0|
45|114|120|1.3|05-07|05-09|1|0|
42|110|90|8.2|05-07|05-11|1|0|
"""

products = {
    r["id"]: Product(**r) for r in rows("id name category price unit stock warn_stock status", PRODUCTS)
}
customers = {
    r["id"]: Customer(**r) for r in rows("id name phone level address remark balance points", CUSTOMERS)
}
couriers = {r["id"]: Courier(**r) for r in rows("id name phone vehicle area status", COURIERS)}
suppliers = {r["id"]: Supplier(**r) for r in rows("id name contact phone city", SUPPLIERS)}
orders: dict[int, Order] = {}
purchases: dict[int, Purchase] = {}


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, "记录不存在")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def add_order(body: OrderCreate, **state: Any) -> Order:
    customer = find(customers, body.customer_id)
    items = []
    for line in body.items:
        product = find(products, line.product_id)
        require(product.status == 1, "商品已下架")
        items.append(OrderLine(**line.model_dump(), product_name=product.name, price=product.price))
    order = Order(
        **body.model_dump(exclude={"items"}),
        **state,
        id=6001 + len(orders),
        customer_name=customer.name,
        items=items,
        amount=sum(item.price * item.quantity for item in items),
    )
    order.recipient = order.recipient or customer.name
    if order.delivery_type == 1:
        order.address = order.address or customer.address
    orders[order.id] = order
    return order


def add_purchase(body: PurchaseCreate, order_date: date, **state: Any) -> Purchase:
    purchase = Purchase(
        **body.model_dump(),
        **state,
        id=801 + len(purchases),
        product_name=find(products, body.product_id).name,
        supplier_name=find(suppliers, body.supplier_id).name,
        amount=round(body.quantity * body.unit_cost, 2),
        order_date=order_date,
    )
    purchases[purchase.id] = purchase
    return purchase


def seed() -> None:
    buyers = [201, 210, 205, 202, 217, 209, 207, 210, 214, 201, 215, 212, 220]
    goods = [101, 104, 102, 116, 103, 105, 122, 117, 107, 121, 101]
    for n in range(36):
        pickup, cancelled = n % 5 == 3, n % 14 == 9
        body = OrderCreate(
            customer_id=buyers[n % 13],
            items=[Line(product_id=goods[n % 11], quantity=2 if n % 6 == 1 else 1)],
            delivery_date=date(2026, 4, 16) + timedelta(days=n * 7 // 12),
            time_slot=n % 3 + 1,
            delivery_type=2 if pickup else 1,
            channel=[2, 1, 3, 2, 4, 2, 3][n % 7],
        )
        add_order(
            body,
            status=5 if cancelled else 4,
            pay_status=2 if cancelled else 1,
            pay_method=[1, 2, 1, 4][n % 4],
            courier_id=None if pickup or cancelled else [32, 33, 35, 32, 31, 34, 32, 33][n % 8],
        )
    columns = "customer_id goods day time_slot delivery_type channel recipient address card_message"
    for row in rows(columns + " status pay_status pay_method courier_id remark", ORDERS):
        pairs = [part.split("*") for part in row["goods"].split(",")]
        items = [Line(product_id=key, quantity=count) for key, count in pairs]
        state = {key: row.get(key) for key in ("status", "pay_status", "pay_method", "courier_id")}
        add_order(OrderCreate(**row, items=items, delivery_date=f"2026-05-{row['day']}"), **state)
    for row in rows(
        "supplier_id product_id quantity unit_cost placed due status settled received_quantity", PURCHASES
    ):
        state = {key: row.get(key) for key in ("status", "settled", "received_quantity")}
        placed = date.fromisoformat(f"2026-{row['placed']}")
        add_purchase(PurchaseCreate(**row, expected_date=f"2026-{row['due']}"), placed, **state)


seed()


def listing(table: dict[int, Any], query: Paging, *searched: str) -> Any:
    found = list(table.values())
    for key, value in query.model_dump(exclude_none=True, exclude={"page", "page_size"}).items():
        if key == "keyword":
            found = [row for row in found if any(value in getattr(row, name) for name in searched)]
        elif key == "date_from":
            found = [row for row in found if row.delivery_date >= value]
        elif key == "date_to":
            found = [row for row in found if row.delivery_date <= value]
        else:
            found = [row for row in found if getattr(row, key) == value]
    start = (query.page - 1) * query.page_size
    return {"data": {"total": len(found), "records": found[start : start + query.page_size]}}


def change(row: Any, **values: Any) -> Any:
    for key, value in values.items():
        setattr(row, key, value)
    return {"data": row}


@app.exception_handler(HTTPException)
def failure(_: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.get("/product/list", operation_id="listProducts", summary="商品列表")
def list_products(query: Annotated[ProductQuery, Query()]) -> Result[Page[Product]]:
    return listing(products, query, "name")


@app.get("/product/detail", operation_id="getProduct", summary="商品详情")
def get_product(product_id: int) -> Result[Product]:
    return change(find(products, product_id))


@app.post("/product/create", operation_id="createProduct", summary="新增商品")
def create_product(body: ProductCreate) -> Result[Product]:
    key = max(products) + 1
    products[key] = Product(id=key, **body.model_dump())
    return change(products[key])


@app.post("/product/change-price", operation_id="changePrice", summary="修改售价")
def change_price(body: PriceChange) -> Result[Product]:
    return change(find(products, body.product_id), price=body.price)


@app.post("/product/on-shelf", operation_id="putOnShelf", summary="商品上架")
def put_on_shelf(body: ProductRef) -> Result[Product]:
    return change(find(products, body.product_id), status=1)


@app.post("/product/off-shelf", operation_id="takeOffShelf", summary="商品下架")
def take_off_shelf(body: ProductRef) -> Result[Product]:
    return change(find(products, body.product_id), status=0)


@app.post("/product/report-loss", operation_id="reportLoss", summary="报损")
def report_loss(body: Loss) -> Result[Product]:
    """登记枯萎、破损的商品并扣减库存。"""
    product = find(products, body.product_id)
    require(body.quantity <= product.stock, "报损数量超过库存")
    return change(product, stock=product.stock - body.quantity)


@app.get("/customer/list", operation_id="listCustomers", summary="客户列表")
def list_customers(query: Annotated[CustomerQuery, Query()]) -> Result[Page[Customer]]:
    return listing(customers, query, "name", "phone")


@app.get("/customer/detail", operation_id="getCustomer", summary="客户详情")
def get_customer(customer_id: int) -> Result[Customer]:
    return change(find(customers, customer_id))


@app.post("/customer/create", operation_id="createCustomer", summary="新增客户")
def create_customer(body: CustomerCreate) -> Result[Customer]:
    require(all(row.phone != body.phone for row in customers.values()), "手机号已存在")
    key = max(customers) + 1
    customers[key] = Customer(id=key, **body.model_dump())
    return change(customers[key])


@app.post("/customer/update", operation_id="updateCustomer", summary="修改客户资料")
def update_customer(body: CustomerUpdate) -> Result[Customer]:
    """只传要修改的字段。"""
    return change(
        find(customers, body.customer_id), **body.model_dump(exclude_none=True, exclude={"customer_id"})
    )


@app.post("/customer/recharge", operation_id="rechargeCustomer", summary="储值充值")
def recharge_customer(body: Recharge) -> Result[Customer]:
    customer = find(customers, body.customer_id)
    return change(customer, balance=customer.balance + body.amount)


@app.get("/order/list", operation_id="listOrders", summary="订单列表")
def list_orders(query: Annotated[OrderQuery, Query()]) -> Result[Page[Order]]:
    return listing(orders, query, "customer_name", "recipient")


@app.get("/order/detail", operation_id="getOrder", summary="订单详情")
def get_order(order_id: int) -> Result[Order]:
    return change(find(orders, order_id))


@app.post("/order/create", operation_id="createOrder", summary="下单")
def create_order(body: OrderCreate) -> Result[Order]:
    """金额按当前售价计算。"""
    require(body.delivery_date >= TODAY, "日期不能早于今天")
    return change(add_order(body))


@app.post("/order/update", operation_id="updateOrder", summary="修改订单")
def update_order(body: OrderUpdate) -> Result[Order]:
    """出发配送前可改时间、收花人、地址、贺卡和备注。只传要修改的字段。"""
    order = find(orders, body.order_id)
    require(order.status in {1, 2}, "当前状态不能修改")
    return change(order, **body.model_dump(exclude_none=True, exclude={"order_id"}))


@app.post("/order/pay", operation_id="payOrder", summary="订单收款")
def pay_order(body: OrderPay) -> Result[Order]:
    order = find(orders, body.order_id)
    require(order.pay_status == 0 and order.status != 5, "订单无需收款")
    if body.pay_method == 4:
        customer = customers[order.customer_id]
        require(customer.balance >= order.amount, "储值余额不足")
        customer.balance -= order.amount
    return change(order, pay_status=1, pay_method=body.pay_method)


@app.post("/order/finish-making", operation_id="finishMaking", summary="制作完成")
def finish_making(body: OrderRef) -> Result[Order]:
    order = find(orders, body.order_id)
    require(order.status == 1, "订单不是待制作状态")
    return change(order, status=2)


@app.post("/order/assign", operation_id="assignCourier", summary="派单")
def assign_courier(body: OrderAssign) -> Result[Order]:
    """指派或更换配送员，配送员须在岗。"""
    order = find(orders, body.order_id)
    require(order.delivery_type == 1 and order.status in {1, 2}, "该订单不能派单")
    require(find(couriers, body.courier_id).status == 1, "配送员不在岗")
    return change(order, courier_id=body.courier_id)


@app.post("/order/start-delivery", operation_id="startDelivery", summary="出发配送")
def start_delivery(body: OrderRef) -> Result[Order]:
    order = find(orders, body.order_id)
    require(order.status == 2 and order.courier_id, "订单须已制作并已派单")
    return change(order, status=3)


@app.post("/order/complete", operation_id="completeOrder", summary="完成订单")
def complete_order(body: OrderRef) -> Result[Order]:
    """配送单已签收，或自提单已取走。"""
    order = find(orders, body.order_id)
    require(order.status == (3 if order.delivery_type == 1 else 2), "当前状态不能完成")
    return change(order, status=4)


@app.post("/order/cancel", operation_id="cancelOrder", summary="取消订单")
def cancel_order(body: OrderCancel) -> Result[Order]:
    """出发配送前可取消，已付款的全额原路退回。"""
    order = find(orders, body.order_id)
    require(order.status in {1, 2}, "当前状态不能取消")
    if order.pay_method == 4:
        customers[order.customer_id].balance += order.amount
    return change(order, status=5, pay_status=2 if order.pay_status else 0, cancel_reason=body.reason)


@app.get("/courier/list", operation_id="listCouriers", summary="配送员列表")
def list_couriers(query: Annotated[CourierQuery, Query()]) -> Result[Page[Courier]]:
    return listing(couriers, query, "name")


@app.post("/courier/set-status", operation_id="setCourierStatus", summary="设置配送员状态")
def set_courier_status(body: CourierStatus) -> Result[Courier]:
    return change(find(couriers, body.courier_id), status=body.status)


@app.get("/supplier/list", operation_id="listSuppliers", summary="供应商列表")
def list_suppliers(query: Annotated[SupplierQuery, Query()]) -> Result[Page[Supplier]]:
    return listing(suppliers, query, "name")


@app.get("/purchase/list", operation_id="listPurchases", summary="进货单列表")
def list_purchases(query: Annotated[PurchaseQuery, Query()]) -> Result[Page[Purchase]]:
    return listing(purchases, query)


@app.post("/purchase/create", operation_id="createPurchase", summary="新建进货单")
def create_purchase(body: PurchaseCreate) -> Result[Purchase]:
    return change(add_purchase(body, TODAY))


@app.post("/purchase/receive", operation_id="receivePurchase", summary="到货入库")
def receive_purchase(body: PurchaseReceive) -> Result[Purchase]:
    purchase = find(purchases, body.purchase_id)
    require(purchase.status == 1, "进货单不是待到货状态")
    received = body.received_quantity or purchase.quantity
    products[purchase.product_id].stock += received
    return change(purchase, status=2, received_quantity=received)


@app.post("/purchase/settle", operation_id="settlePurchase", summary="结清货款")
def settle_purchase(body: PurchaseRef) -> Result[Purchase]:
    """入库后才能结款。"""
    purchase = find(purchases, body.purchase_id)
    require(purchase.status == 2 and not purchase.settled, "进货单未入库或已结款")
    return change(purchase, settled=1)


@app.post("/purchase/cancel", operation_id="cancelPurchase", summary="取消进货单")
def cancel_purchase(body: PurchaseRef) -> Result[Purchase]:
    purchase = find(purchases, body.purchase_id)
    require(purchase.status == 1, "只有待到货的进货单可以取消")
    return change(purchase, status=3)
