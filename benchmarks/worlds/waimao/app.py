"""澜帆进出口跟单系统。"""

from datetime import date
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="澜帆进出口跟单系统", version="1.8.0")

TODAY = "2026-05-21"
USER = "林晓雯"
ORDER_STATUS = (
    "draft 草稿，confirmed 已确认，in_production 生产中，ready 货好待出，shipped 已出运，cancelled 已取消"
)
SHIPMENT_STATUS = "booked 已订舱，in_transit 在途，arrived 已到港"
MODE = "运输方式：fcl 整柜，lcl 拼箱，air 空运"
PAYMENT_KIND = "款项：deposit 定金，balance 尾款，full 全款"
PAYMENT_STATUS = "pending 已收水单待到账，received 已到账"
CATEGORY = "品类：drinkware 杯壶，kitchen 厨具，storage 收纳，outdoor 户外"

T = TypeVar("T")
Row = dict[str, Any]
Table = dict[int, Row]
Grade = Literal["A", "B", "C"]
Currency = Literal["USD", "EUR"]
Incoterm = Literal["FOB", "CIF", "EXW", "DDP"]
Category = Literal["drinkware", "kitchen", "storage", "outdoor"]
OrderStatus = Literal["draft", "confirmed", "in_production", "ready", "shipped", "cancelled"]
Mode = Literal["fcl", "lcl", "air"]
ShipmentStatus = Literal["booked", "in_transit", "arrived"]
PaymentKind = Literal["deposit", "balance", "full"]
PaymentStatus = Literal["pending", "received"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = Field(description="总条数")


class CustomerCreate(BaseModel):
    name: str = Field(description="客户名称")
    country: str = Field(description="国家")
    contact: str | None = Field(None, description="联系人")
    email: str | None = Field(None, description="邮箱")
    grade: Grade = Field("C", description="客户等级")
    currency: Currency = Field("USD", description="结算币种")
    payment_terms: str | None = Field(None, description="付款条件")


class Customer(CustomerCreate):
    id: int


class CustomerPatch(BaseModel):
    contact: str | None = Field(None, description="联系人")
    email: str | None = Field(None, description="邮箱")
    grade: Grade | None = Field(None, description="客户等级")
    payment_terms: str | None = Field(None, description="付款条件")


class Factory(BaseModel):
    id: int
    name: str = Field(description="工厂名称")
    city: str = Field(description="所在地")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    lead_days: int = Field(description="常规生产周期（天）")


class Product(BaseModel):
    id: int
    sku: str = Field(description="货号")
    name: str = Field(description="品名")
    category: Category = Field(description=CATEGORY)
    hs_code: str = Field(description="海关编码")
    price_usd: float = Field(description="标准报价（美元）")
    moq: int = Field(description="起订量")
    pcs_per_carton: int = Field(description="装箱数")
    factory_id: int
    factory_name: str = Field(description="供货工厂")
    status: Literal["active", "discontinued"] = Field(description="active 在售，discontinued 停产")


class ProductPatch(BaseModel):
    price_usd: float | None = Field(None, gt=0, description="标准报价（美元）")
    moq: int | None = Field(None, gt=0, description="起订量")
    pcs_per_carton: int | None = Field(None, gt=0, description="装箱数")
    factory_id: int | None = Field(None, description="供货工厂")
    status: Literal["active", "discontinued"] | None = Field(
        None, description="active 在售，discontinued 停产"
    )


class OrderCreate(BaseModel):
    customer_id: int
    delivery_date: date = Field(description="交期")
    incoterm: Incoterm = Field("FOB", description="贸易条款")
    destination_port: str | None = Field(None, description="目的港")
    customer_po: str | None = Field(None, description="客户PO号")
    note: str | None = Field(None, description="备注")


class Order(OrderCreate):
    id: int
    order_no: str = Field(description="订单号（PI号）")
    customer_name: str = Field(description="客户名称")
    merchandiser: str = Field(description="跟单员")
    order_date: date = Field(description="下单日期")
    status: OrderStatus = Field(description=ORDER_STATUS)
    currency: Currency = Field(description="币种")
    total_amount: float = Field(description="订单金额")
    received_amount: float = Field(description="已到账金额")
    outstanding_amount: float = Field(description="未收金额，草稿和已取消的订单为0")
    cancel_reason: str | None = Field(None, description="取消原因")


class OrderPatch(BaseModel):
    delivery_date: date | None = Field(None, description="交期")
    incoterm: Incoterm | None = Field(None, description="贸易条款")
    destination_port: str | None = Field(None, description="目的港")
    customer_po: str | None = Field(None, description="客户PO号")
    merchandiser: str | None = Field(None, description="跟单员姓名")
    note: str | None = Field(None, description="备注")


class Cancellation(BaseModel):
    reason: str | None = Field(None, description="取消原因")


class LineCreate(BaseModel):
    product_id: int
    quantity: int = Field(gt=0, description="数量")
    unit_price: float | None = Field(None, gt=0, description="单价（订单币种），美元订单不填则取标准报价")


class Line(BaseModel):
    id: int
    order_id: int
    order_no: str = Field(description="订单号")
    product_id: int
    sku: str = Field(description="货号")
    product_name: str = Field(description="品名")
    quantity: int = Field(description="数量")
    unit_price: float = Field(description="单价（订单币种）")
    amount: float = Field(description="金额")


class LinePatch(BaseModel):
    quantity: int | None = Field(None, gt=0, description="数量")
    unit_price: float | None = Field(None, gt=0, description="单价（订单币种）")


class ShipmentCreate(BaseModel):
    order_id: int
    mode: Mode = Field(description=MODE)
    etd: date = Field(description="开船或起飞日期（ETD）")
    eta: date | None = Field(None, description="到港日期（ETA）")
    forwarder: str | None = Field(None, description="货代")
    vessel: str | None = Field(None, description="船名或航班")


class Shipment(ShipmentCreate):
    id: int
    shipment_no: str = Field(description="出运编号")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户名称")
    destination_port: str | None = Field(None, description="目的港")
    container_no: str | None = Field(None, description="柜号")
    bl_no: str | None = Field(None, description="提单号")
    status: ShipmentStatus = Field(description=SHIPMENT_STATUS)
    released: bool = Field(description="是否已放单")


class ShipmentPatch(BaseModel):
    etd: date | None = Field(None, description="开船或起飞日期（ETD）")
    eta: date | None = Field(None, description="到港日期（ETA）")
    forwarder: str | None = Field(None, description="货代")
    vessel: str | None = Field(None, description="船名或航班")
    container_no: str | None = Field(None, description="柜号")
    bl_no: str | None = Field(None, description="提单号")


class PaymentCreate(BaseModel):
    order_id: int
    kind: PaymentKind = Field(description=PAYMENT_KIND)
    amount: float = Field(gt=0, description="金额（订单币种）")
    method: Literal["tt", "lc", "paypal"] = Field("tt", description="tt 电汇，lc 信用证，paypal")
    paid_on: date | None = Field(None, description="付款日期，默认当天")


class Payment(PaymentCreate):
    id: int
    payment_no: str = Field(description="收款编号")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户名称")
    currency: Currency = Field(description="币种")
    status: PaymentStatus = Field(description=PAYMENT_STATUS)


def load(first: int, columns: str, text: str) -> Table:
    table = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        row: Row = {"id": key}
        for column, cell in zip(columns.split(), line.split("|"), strict=True):
            name, _, kind = column.partition(":")
            row[name] = {"i": int, "f": float, "": str}[kind](cell) if cell else None
        table[key] = row
    return table


CUSTOMERS = load(
    1,
    "name country contact email grade currency payment_terms",
    """
蓝岭家居|美国|凯文|kevin@blueridge.example|A|USD|30%定金，尾款见提单副本
莱茵百货|德国|汉娜|hanna@rheinkauf.example|A|EUR|30%定金，尾款发货前付清
樱川商事|日本|佐藤健一|sato@sakuragawa.example|A|USD|发货前全款
南十字户外|澳大利亚|奥利弗|oliver@southcross.example|B|USD|30%定金，尾款见提单副本
绿洲贸易|阿联酋|哈桑|hassan@oasistrade.example|B|USD|即期信用证
郁金香厨具|荷兰|桑德|sander@tulpkeuken.example|B|EUR|30%定金，尾款见提单副本
枫叶礼品|加拿大|艾米丽|emily@maplegift.example|C|USD|50%定金，尾款发货前付清
桑巴进口|巴西|卡洛斯|carlos@sambaimport.example|C|USD|30%定金，尾款见提单副本
泰晤士生活|英国|夏洛特|charlotte@thamesliving.example|B|USD|30%定金，尾款开船后30天
金门优选|美国|杰森|jason@goldengate.example|B|USD|30%定金，尾款见提单副本
汉江物产|韩国|朴智秀|jisoo@hangang.example|C|USD|发货前全款
安第斯商贸|智利|迭戈|diego@andescom.example|C|USD|30%定金，尾款见提单副本
黑森林露营|德国|卢卡斯|lukas@waldcamp.example|B|EUR|30%定金，尾款发货前付清
孤星超市|美国|布莱恩|brian@lonestar.example|C|USD|50%定金，尾款发货前付清
""",
)
FACTORIES = load(
    1,
    "name city contact phone lead_days:i",
    """
恒泰杯业|永康|应建军|13857920416|35
晶亮玻璃|淄博|孙红梅|13953318274|28
青山竹木|丽水|吴春生|13587146609|25
宏达塑业|台州|陈国平|13676682351|22
远野户外|宁海|葛小峰|13736059827|42
锦华硅胶|东莞|黎淑仪|13922974038|18
""",
)
PRODUCTS = load(
    101,
    "sku name category hs_code price_usd:f moq:i pcs_per_carton:i factory_id:i status",
    """
DW-101|不锈钢保温杯|drinkware|9617001100|3.85|1000|48|1|active
DW-102|运动水壶|drinkware|7323930000|2.6|2000|50|1|active
DW-103|双层玻璃杯|drinkware|7013370000|1.45|3000|72|2|active
DW-104|随行咖啡杯|drinkware|9617001100|3.2|1000|40|1|active
DW-105|儿童吸管杯|drinkware|3924100000|1.9|3000|60|4|discontinued
KT-201|竹砧板|kitchen|4419110000|4.3|500|20|3|active
KT-202|硅胶铲套装|kitchen|3924100000|5.15|800|24|6|active
KT-203|玻璃油壶|kitchen|7013490000|1.75|2000|36|2|active
KT-204|硅胶烤垫|kitchen|3924100000|1.2|3000|100|6|active
KT-205|竹制餐具盒|kitchen|4419190000|3.6|600|16|3|discontinued
ST-301|折叠收纳箱|storage|3924900000|4.75|600|12|4|active
ST-302|玻璃密封罐|storage|7013490000|2.15|1500|24|2|active
ST-303|竹制置物架|storage|4421919090|8.9|300|6|3|active
ST-304|抽屉分隔盒|storage|3924900000|0.85|5000|120|4|active
OD-401|折叠露营椅|outdoor|9401790000|11.5|300|8|5|active
OD-402|铝合金蛋卷桌|outdoor|9403200000|23.8|200|4|5|active
OD-403|防水野餐垫|outdoor|6306909000|6.4|500|30|5|active
OD-404|车载保温箱|outdoor|3924900000|14.2|250|2|4|active
""",
)
ORDERS = load(
    1,
    "customer_id:i merchandiser order_date delivery_date status incoterm destination_port customer_po note",
    """
1|林晓雯|2026-01-06|2026-02-28|shipped|FOB|洛杉矶|BR-7714|
2|林晓雯|2026-01-12|2026-03-06|shipped|CIF|汉堡|RK-30528|
3|陈立|2026-01-20|2026-03-12|shipped|FOB|横滨|SK-0193|
8|陈立|2026-01-27|2026-03-20|shipped|CIF|桑托斯|SB-4467|需产地证
9|林晓雯|2026-02-03|2026-03-27|shipped|FOB|费利克斯托|TL-8820|
7|方圆|2026-02-09|2026-04-02|cancelled|FOB|温哥华|MG-1156|
5|方圆|2026-02-25|2026-04-15|shipped|CIF|杰贝阿里|OT-6072|单据须与信用证一致
4|林晓雯|2026-03-02|2026-04-30|shipped|FOB|悉尼|SC-2389|
6|陈立|2026-03-05|2026-04-24|shipped|FOB|鹿特丹|TK-5541|
1|林晓雯|2026-03-10|2026-05-06|shipped|FOB|洛杉矶|BR-7902|
12|林晓雯|2026-03-16|2026-05-08|shipped|CIF|瓦尔帕莱索|AC-9315|
10|林晓雯|2026-03-19|2026-05-22|ready|FOB|奥克兰|GG-3648|外箱贴条码
2|林晓雯|2026-03-24|2026-05-26|ready|CIF|汉堡|RK-30811|
11|方圆|2026-03-27|2026-05-25|ready|FOB|釜山|HG-7206|
13|陈立|2026-03-30|2026-05-28|ready|FOB|不来梅|WC-1874|
3|林晓雯|2026-04-01|2026-05-29|ready|FOB|横滨|SK-0247|日文说明书
9|林晓雯|2026-04-03|2026-05-18|in_production|FOB|费利克斯托|TL-9034|彩盒返工
5|方圆|2026-04-08|2026-05-20|in_production|CIF|杰贝阿里|OT-6290|
1|林晓雯|2026-04-10|2026-06-05|in_production|FOB|纽约|BR-8125|杯身激光刻标
4|林晓雯|2026-04-15|2026-06-12|in_production|FOB|墨尔本|SC-2516|
6|陈立|2026-04-20|2026-05-30|in_production|FOB|鹿特丹|TK-5783|
14|陈立|2026-04-22|2026-06-10|cancelled|DDP|休斯敦|LS-4021|
7|林晓雯|2026-04-27|2026-06-18|in_production|EXW|温哥华|MG-1298|
8|陈立|2026-05-06|2026-06-26|confirmed|CIF|桑托斯|SB-4702|
10|林晓雯|2026-05-08|2026-07-03|confirmed|DDP|奥克兰|GG-3877|
2|林晓雯|2026-05-11|2026-07-10|confirmed|CIF|汉堡|RK-31096|
13|方圆|2026-05-13|2026-07-17|confirmed|FOB|不来梅|WC-2043|
1|林晓雯|2026-05-18|2026-07-24|draft|FOB|洛杉矶|BR-8360|
12|林晓雯|2026-05-19|2026-07-31|draft|CIF|瓦尔帕莱索||等客户回签
11|方圆|2026-05-20|2026-07-08|draft|FOB|釜山|HG-7451|
""",
)
ORDERS[6]["cancel_reason"] = "客户预算削减"
ORDERS[22]["cancel_reason"] = "定金逾期未付"
LINES = load(
    501,
    "order_id:i product_id:i quantity:i unit_price:f",
    """
1|101|4800|3.8
1|102|3000|2.6
2|106|2000|3.95
2|112|4800|1.98
3|103|7200|1.45
4|111|2400|4.7
4|114|6000|0.85
5|104|3200|3.2
5|109|5000|1.18
6|105|3000|1.9
7|118|800|14.2
7|101|2400|3.85
8|115|1600|11.3
8|117|1500|6.4
9|107|2400|4.75
10|101|7200|3.75
10|104|2000|3.15
11|108|3600|1.75
11|112|2400|2.15
12|113|900|8.9
12|106|1500|4.25
13|103|10800|1.32
13|108|5400|1.6
14|102|4000|2.55
15|116|600|21.9
15|115|1200|10.5
16|112|6000|2.1
17|111|3000|4.65
17|114|12000|0.82
18|118|1200|13.9
19|101|9600|3.7
19|102|5000|2.5
20|116|480|23.5
20|115|2000|11.2
21|109|8000|1.1
21|107|1200|4.8
23|104|1600|3.3
24|111|1800|4.75
25|106|2600|4.9
25|113|600|9.8
26|112|7200|1.95
26|106|3000|3.9
27|117|2100|5.9
28|101|6000|3.72
28|104|2400|3.1
28|109|4000|1.15
29|108|4320|1.78
29|103|3600|1.5
30|102|2500|2.6
22|102|3500|2.9
""",
)
SHIPMENTS = load(
    1,
    "order_id:i mode etd eta forwarder vessel container_no bl_no status released:i",
    """
1|fcl|2026-03-03|2026-03-20|海通货代|东方晨曦|HTLU4820173|NB6030418|arrived|1
2|fcl|2026-03-09|2026-04-14|迅达物流|北海明珠|XDLU7351906|NB6030952|arrived|1
3|lcl|2026-03-14|2026-03-18|环宇国际|扶桑丸|HYGU2094487|NB6031377|arrived|1
4|fcl|2026-03-24|2026-05-04|海通货代|南风使者|HTLU5913620|NB6032461|arrived|0
5|lcl|2026-03-31|2026-05-07|迅达物流|大西洋之星|XDLU6608215|NB6033189|arrived|1
7|fcl|2026-04-19|2026-05-10|环宇国际|海湾荣耀|HYGU8147732|NB6041925|arrived|1
9|lcl|2026-04-27|2026-06-02|迅达物流|北欧信使|XDLU3472058|NB6042744|in_transit|0
8|fcl|2026-05-05|2026-05-24|海通货代|珊瑚海|HTLU1286594|NB6050536|in_transit|0
10|fcl|2026-05-10|2026-05-27|海通货代|太平洋先锋|HTLU9035841|NB6051083|in_transit|0
11|lcl|2026-05-12|2026-06-16|环宇国际|南美快航|HYGU5769310|NB6051269|in_transit|0
14|lcl|2026-05-21|2026-05-24|环宇国际|济州之光|HYGU4431876||booked|0
12|fcl|2026-05-25|2026-06-12|海通货代|金色海岸|||booked|0
13|fcl|2026-05-29|2026-07-03|迅达物流|易北河|||booked|0
""",
)
PAYMENTS = load(
    1,
    "order_id:i kind amount:f method paid_on status",
    """
1|deposit|7812|tt|2026-01-09|received
2|deposit|5221.2|tt|2026-01-16|received
4|deposit|4914|tt|2026-02-02|received
5|deposit|4842|tt|2026-02-06|received
2|balance|12182.8|tt|2026-03-04|received
8|deposit|8304|tt|2026-03-06|received
3|full|10440|tt|2026-03-09|received
9|deposit|3420|tt|2026-03-11|received
1|balance|18228|tt|2026-03-12|received
10|deposit|9990|tt|2026-03-13|received
11|deposit|3438|tt|2026-03-20|received
12|deposit|4315.5|tt|2026-03-25|received
13|deposit|6868.8|tt|2026-03-30|received
15|deposit|7722|tt|2026-04-03|received
17|deposit|7137|tt|2026-04-09|received
19|deposit|14406|tt|2026-04-14|received
20|deposit|10104|tt|2026-04-21|received
21|deposit|4368|tt|2026-04-24|received
23|deposit|2640|paypal|2026-04-29|received
5|balance|6000|tt|2026-05-06|received
7|full|20600|lc|2026-05-08|received
25|deposit|5586|tt|2026-05-12|received
14|full|10200|tt|2026-05-14|received
10|balance|23310|tt|2026-05-18|received
9|balance|7980|tt|2026-05-19|received
8|balance|19376|tt|2026-05-19|pending
26|deposit|7722|tt|2026-05-20|pending
16|full|12600|tt|2026-05-20|pending
24|deposit|2565|tt|2026-05-15|pending
""",
)


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(table: Table, key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"记录 {key} 不存在")
    return table[key]


def heading(order_id: int) -> Row:
    order = find(ORDERS, order_id)
    customer = CUSTOMERS[order["customer_id"]]
    return {
        "order_no": f"PI{26100 + order_id}",
        "customer_id": customer["id"],
        "customer_name": customer["name"],
        "currency": customer["currency"],
        "destination_port": order["destination_port"],
    }


def product_view(row: Row) -> Row:
    return row | {"factory_name": FACTORIES[row["factory_id"]]["name"]}


def line_view(row: Row) -> Row:
    product = PRODUCTS[row["product_id"]]
    amount = round(row["quantity"] * row["unit_price"], 2)
    return (
        row
        | heading(row["order_id"])
        | {"sku": product["sku"], "product_name": product["name"], "amount": amount}
    )


def order_view(row: Row) -> Row:
    total = round(sum(line_view(line)["amount"] for line in where(LINES, order_id=row["id"])), 2)
    received = round(
        sum(each["amount"] for each in where(PAYMENTS, order_id=row["id"], status="received")), 2
    )
    outstanding = 0 if row["status"] in {"draft", "cancelled"} else round(total - received, 2)
    return (
        row
        | heading(row["id"])
        | {"total_amount": total, "received_amount": received, "outstanding_amount": outstanding}
    )


def shipment_view(row: Row) -> Row:
    return row | heading(row["order_id"]) | {"shipment_no": f"CY{2640 + row['id']}"}


def payment_view(row: Row) -> Row:
    return row | heading(row["order_id"]) | {"payment_no": f"SK{5200 + row['id']}"}


def matches(row: Row, **equal: object) -> bool:
    return all(value is None or row[name] == value for name, value in equal.items())


def where(table: Table, **equal: object) -> list[Row]:
    return [row for row in table.values() if matches(row, **equal)]


def mentions(row: Row, text: str | None, *names: str) -> bool:
    return not text or any(text.lower() in (row.get(name) or "").lower() for name in names)


def within(day: str, start: date | None, end: date | None) -> bool:
    return str(start or date.min) <= day <= str(end or date.max)


def insert(table: Table, body: BaseModel, **more: object) -> Row:
    key = max(table) + 1
    table[key] = {"id": key, **body.model_dump(mode="json"), **more}
    return table[key]


def patch(row: Row, body: BaseModel) -> Row:
    row.update(body.model_dump(mode="json", exclude_none=True))
    return row


def open_order(order_id: int) -> Row:
    order = find(ORDERS, order_id)
    require(order["status"] not in {"shipped", "cancelled"}, "订单已出运或已取消，不能修改")
    return order


def advance(order_id: int, before: str, after: str) -> Row:
    order = find(ORDERS, order_id)
    require(order["status"] == before, f"订单当前状态为 {order['status']}，不能执行此操作")
    order["status"] = after
    return order_view(order)


class Pager:
    def __init__(
        self,
        limit: Annotated[int, Query(ge=1, le=100, description="每页条数")] = 20,
        offset: Annotated[int, Query(ge=0, description="跳过条数")] = 0,
    ) -> None:
        self.window = slice(offset, offset + limit)

    def of(self, rows: list[Row]) -> Row:
        return {"items": rows[self.window], "total": len(rows)}


Paging = Annotated[Pager, Depends()]


@app.get("/customers", operation_id="list_customers", summary="客户列表", response_model=Page[Customer])
def list_customers(
    page: Paging,
    q: Annotated[str | None, Query(description="按名称、联系人搜索")] = None,
    country: Annotated[str | None, Query(description="国家，中文名")] = None,
    grade: Grade | None = None,
) -> Row:
    return page.of(
        [row for row in where(CUSTOMERS, country=country, grade=grade) if mentions(row, q, "name", "contact")]
    )


@app.post(
    "/customers", operation_id="create_customer", summary="新建客户", response_model=Customer, status_code=201
)
def create_customer(body: CustomerCreate) -> Row:
    require(not where(CUSTOMERS, name=body.name), "客户名称已存在")
    return insert(CUSTOMERS, body)


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="客户详情", response_model=Customer)
def get_customer(customer_id: int) -> Row:
    return find(CUSTOMERS, customer_id)


@app.patch(
    "/customers/{customer_id}", operation_id="update_customer", summary="修改客户", response_model=Customer
)
def update_customer(customer_id: int, body: CustomerPatch) -> Row:
    return patch(find(CUSTOMERS, customer_id), body)


@app.get("/factories", operation_id="list_factories", summary="工厂列表", response_model=Page[Factory])
def list_factories(
    page: Paging, q: Annotated[str | None, Query(description="按名称、所在地搜索")] = None
) -> Row:
    return page.of([row for row in FACTORIES.values() if mentions(row, q, "name", "city")])


@app.get("/products", operation_id="list_products", summary="产品列表", response_model=Page[Product])
def list_products(
    page: Paging,
    q: Annotated[str | None, Query(description="按品名、货号搜索")] = None,
    category: Annotated[Category | None, Query(description=CATEGORY)] = None,
    factory_id: int | None = None,
    status: Literal["active", "discontinued"] | None = None,
) -> Row:
    rows = where(PRODUCTS, category=category, factory_id=factory_id, status=status)
    return page.of([product_view(row) for row in rows if mentions(row, q, "name", "sku")])


@app.get("/products/{product_id}", operation_id="get_product", summary="产品详情", response_model=Product)
def get_product(product_id: int) -> Row:
    return product_view(find(PRODUCTS, product_id))


@app.patch(
    "/products/{product_id}", operation_id="update_product", summary="修改产品", response_model=Product
)
def update_product(product_id: int, body: ProductPatch) -> Row:
    if body.factory_id is not None:
        find(FACTORIES, body.factory_id)
    return product_view(patch(find(PRODUCTS, product_id), body))


@app.get("/orders", operation_id="list_orders", summary="订单列表", response_model=Page[Order])
def list_orders(
    page: Paging,
    q: Annotated[str | None, Query(description="按订单号、客户PO号、客户名称搜索")] = None,
    customer_id: int | None = None,
    status: Annotated[OrderStatus | None, Query(description=ORDER_STATUS)] = None,
    merchandiser: Annotated[str | None, Query(description="跟单员姓名")] = None,
    delivery_from: Annotated[date | None, Query(description="交期起（含）")] = None,
    delivery_to: Annotated[date | None, Query(description="交期止（含）")] = None,
) -> Row:
    rows = map(order_view, where(ORDERS, customer_id=customer_id, status=status, merchandiser=merchandiser))
    found = [row for row in rows if mentions(row, q, "order_no", "customer_po", "customer_name")]
    return page.of([row for row in found if within(row["delivery_date"], delivery_from, delivery_to)])


@app.post("/orders", operation_id="create_order", summary="新建订单", response_model=Order, status_code=201)
def create_order(body: OrderCreate) -> Row:
    """新订单为草稿，跟单员为当前用户，产品明细另行添加。"""
    find(CUSTOMERS, body.customer_id)
    return order_view(insert(ORDERS, body, status="draft", merchandiser=USER, order_date=TODAY))


@app.get("/orders/{order_id}", operation_id="get_order", summary="订单详情", response_model=Order)
def get_order(order_id: int) -> Row:
    return order_view(find(ORDERS, order_id))


@app.patch("/orders/{order_id}", operation_id="update_order", summary="修改订单", response_model=Order)
def update_order(order_id: int, body: OrderPatch) -> Row:
    """已出运、已取消的订单不能修改。"""
    return order_view(patch(open_order(order_id), body))


@app.post(
    "/orders/{order_id}/confirm", operation_id="confirm_order", summary="确认订单", response_model=Order
)
def confirm_order(order_id: int) -> Row:
    """客户回签后，草稿转为已确认。"""
    return advance(order_id, "draft", "confirmed")


@app.post(
    "/orders/{order_id}/start-production",
    operation_id="start_production",
    summary="安排生产",
    response_model=Order,
)
def start_production(order_id: int) -> Row:
    """已确认的订单转为生产中。"""
    return advance(order_id, "confirmed", "in_production")


@app.post(
    "/orders/{order_id}/mark-ready", operation_id="mark_order_ready", summary="标记货好", response_model=Order
)
def mark_order_ready(order_id: int) -> Row:
    """生产中的订单转为货好待出。"""
    return advance(order_id, "in_production", "ready")


@app.post("/orders/{order_id}/cancel", operation_id="cancel_order", summary="取消订单", response_model=Order)
def cancel_order(order_id: int, body: Cancellation | None = None) -> Row:
    order = open_order(order_id)
    order.update(status="cancelled", cancel_reason=body.reason if body else None)
    return order_view(order)


@app.post(
    "/orders/{order_id}/lines",
    operation_id="add_order_line",
    summary="添加订单明细",
    response_model=Line,
    status_code=201,
)
def add_order_line(order_id: int, body: LineCreate) -> Row:
    open_order(order_id)
    product = find(PRODUCTS, body.product_id)
    require(product["status"] == "active", "产品已停产")
    require(body.unit_price or heading(order_id)["currency"] == "USD", "非美元订单须填写单价")
    return line_view(
        insert(LINES, body, order_id=order_id, unit_price=body.unit_price or product["price_usd"])
    )


@app.get("/order-lines", operation_id="list_order_lines", summary="订单明细列表", response_model=Page[Line])
def list_order_lines(page: Paging, order_id: int | None = None, product_id: int | None = None) -> Row:
    return page.of([line_view(row) for row in where(LINES, order_id=order_id, product_id=product_id)])


@app.patch(
    "/order-lines/{line_id}",
    operation_id="update_order_line",
    summary="修改明细的数量或单价",
    response_model=Line,
)
def update_order_line(line_id: int, body: LinePatch) -> Row:
    line = find(LINES, line_id)
    open_order(line["order_id"])
    return line_view(patch(line, body))


@app.delete(
    "/order-lines/{line_id}", operation_id="delete_order_line", summary="删除订单明细", status_code=204
)
def delete_order_line(line_id: int) -> None:
    open_order(find(LINES, line_id)["order_id"])
    del LINES[line_id]


@app.get("/shipments", operation_id="list_shipments", summary="出运列表", response_model=Page[Shipment])
def list_shipments(
    page: Paging,
    q: Annotated[str | None, Query(description="按出运编号、订单号、客户名称、柜号、提单号搜索")] = None,
    order_id: int | None = None,
    status: Annotated[ShipmentStatus | None, Query(description=SHIPMENT_STATUS)] = None,
    mode: Annotated[Mode | None, Query(description=MODE)] = None,
    etd_from: Annotated[date | None, Query(description="ETD起（含）")] = None,
    etd_to: Annotated[date | None, Query(description="ETD止（含）")] = None,
) -> Row:
    rows = map(shipment_view, where(SHIPMENTS, order_id=order_id, status=status, mode=mode))
    names = ("shipment_no", "order_no", "customer_name", "container_no", "bl_no")
    return page.of([row for row in rows if mentions(row, q, *names) and within(row["etd"], etd_from, etd_to)])


@app.post(
    "/shipments", operation_id="create_shipment", summary="登记订舱", response_model=Shipment, status_code=201
)
def create_shipment(body: ShipmentCreate) -> Row:
    require(open_order(body.order_id)["status"] != "draft", "草稿订单不能订舱")
    require(not where(SHIPMENTS, order_id=body.order_id), "该订单已订舱")
    return shipment_view(insert(SHIPMENTS, body, status="booked", released=False))


@app.patch(
    "/shipments/{shipment_id}",
    operation_id="update_shipment",
    summary="修改出运信息",
    response_model=Shipment,
)
def update_shipment(shipment_id: int, body: ShipmentPatch) -> Row:
    return shipment_view(patch(find(SHIPMENTS, shipment_id), body))


@app.post(
    "/shipments/{shipment_id}/depart",
    operation_id="depart_shipment",
    summary="确认开船",
    response_model=Shipment,
)
def depart_shipment(shipment_id: int) -> Row:
    """出运转为在途，订单同时转为已出运。"""
    shipment = find(SHIPMENTS, shipment_id)
    require(shipment["status"] == "booked", "仅已订舱的出运可确认开船")
    advance(shipment["order_id"], "ready", "shipped")
    shipment["status"] = "in_transit"
    return shipment_view(shipment)


@app.post(
    "/shipments/{shipment_id}/arrive",
    operation_id="arrive_shipment",
    summary="确认到港",
    response_model=Shipment,
)
def arrive_shipment(shipment_id: int) -> Row:
    shipment = find(SHIPMENTS, shipment_id)
    require(shipment["status"] == "in_transit", "仅在途的出运可确认到港")
    shipment["status"] = "arrived"
    return shipment_view(shipment)


@app.post(
    "/shipments/{shipment_id}/release",
    operation_id="release_shipment",
    summary="放单（电放）",
    response_model=Shipment,
)
def release_shipment(shipment_id: int) -> Row:
    shipment = find(SHIPMENTS, shipment_id)
    require(shipment["status"] != "booked" and not shipment["released"], "尚未开船或已经放单")
    shipment["released"] = True
    return shipment_view(shipment)


@app.get("/payments", operation_id="list_payments", summary="收款列表", response_model=Page[Payment])
def list_payments(
    page: Paging,
    order_id: int | None = None,
    customer_id: int | None = None,
    kind: Annotated[PaymentKind | None, Query(description=PAYMENT_KIND)] = None,
    status: Annotated[PaymentStatus | None, Query(description=PAYMENT_STATUS)] = None,
    paid_from: Annotated[date | None, Query(description="付款日期起（含）")] = None,
    paid_to: Annotated[date | None, Query(description="付款日期止（含）")] = None,
) -> Row:
    rows = map(payment_view, where(PAYMENTS, order_id=order_id, kind=kind, status=status))
    return page.of(
        [
            row
            for row in rows
            if matches(row, customer_id=customer_id) and within(row["paid_on"], paid_from, paid_to)
        ]
    )


@app.post(
    "/payments",
    operation_id="create_payment",
    summary="登记收款水单",
    response_model=Payment,
    status_code=201,
)
def create_payment(body: PaymentCreate) -> Row:
    """登记后为待到账，确认到账后才计入订单的已到账金额。"""
    require(find(ORDERS, body.order_id)["status"] != "cancelled", "订单已取消")
    return payment_view(insert(PAYMENTS, body, status="pending", paid_on=str(body.paid_on or TODAY)))


@app.post(
    "/payments/{payment_id}/confirm",
    operation_id="confirm_payment",
    summary="确认到账",
    response_model=Payment,
)
def confirm_payment(payment_id: int) -> Row:
    payment = find(PAYMENTS, payment_id)
    require(payment["status"] == "pending", "该笔款项已到账")
    payment["status"] = "received"
    return payment_view(payment)
