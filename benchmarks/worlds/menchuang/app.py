"""恒远门窗厂业务管理接口。"""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="恒远门窗厂业务系统",
    version="1.6.0",
    description="统一返回 {code, msg, data}，code 为 0 表示成功。金额单位为元。",
)
TODAY = date(2026, 5, 20)
Row = dict[str, Any]

SOURCE = "客户来源：1 门店，2 老客户介绍，3 装修公司，4 网络"
MEASURE = "量尺状态：0 待量尺，1 已量尺，9 已取消"
PRODUCT = "产品：1 断桥铝窗，2 推拉门，3 阳光房，4 系统窗"
ORDER = "订单状态：10 待生产，20 生产中，30 待安装，40 已完工，90 已取消"
URGENT = "是否加急：0 否，1 是"
WORKER = "安装工状态：1 在岗，2 请假，3 离职"
INSTALL = "安装状态：0 待上门，1 已完成，2 需返工，9 已取消"
PAY_TYPE = "款项：1 定金，2 进度款，3 尾款"
METHOD = "收款方式：1 微信，2 支付宝，3 银行转账，4 现金"


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Paging(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=200, description="每页条数")


class Customer(Model):
    id: int = Field(description="ID")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    community: str = Field(description="小区")
    address: str = Field(description="楼栋门牌")
    source: Literal[1, 2, 3, 4] = Field(description=SOURCE)
    salesman: str = Field(description="业务员")
    remark: str | None = Field(None, description="备注")


class Measure(Model):
    id: int = Field(description="ID")
    measure_no: str = Field(description="量尺单号")
    customer_id: int = Field(description="客户 ID")
    customer_name: str = Field(description="客户姓名")
    community: str = Field(description="小区")
    measure_date: date = Field(description="量尺日期")
    measurer: str = Field(description="量尺员")
    status: Literal[0, 1, 9] = Field(description=MEASURE)
    area: float | None = Field(None, description="面积（平方米）")
    remark: str | None = Field(None, description="备注")


class Order(Model):
    id: int = Field(description="ID")
    order_no: str = Field(description="订单号")
    customer_id: int = Field(description="客户 ID")
    customer_name: str = Field(description="客户姓名")
    community: str = Field(description="小区")
    product: Literal[1, 2, 3, 4] = Field(description=PRODUCT)
    color: str = Field(description="型材颜色")
    area: float = Field(description="面积（平方米）")
    amount: float = Field(description="金额")
    paid_amount: float = Field(description="已收金额")
    unpaid_amount: float = Field(description="未收金额")
    status: Literal[10, 20, 30, 40, 90] = Field(description=ORDER)
    urgent: Literal[0, 1] = Field(description=URGENT)
    order_date: date = Field(description="下单日期")
    delivery_date: date = Field(description="交货日期")
    remark: str | None = Field(None, description="备注")


class Installer(Model):
    id: int = Field(description="ID")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    daily_wage: float = Field(description="日工资")
    status: Literal[1, 2, 3] = Field(description=WORKER)


class Install(Model):
    id: int = Field(description="ID")
    install_no: str = Field(description="安装单号")
    order_id: int = Field(description="订单 ID")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户姓名")
    community: str = Field(description="小区")
    installer_id: int = Field(description="安装工 ID")
    installer_name: str = Field(description="安装工姓名")
    install_date: date = Field(description="安装日期")
    status: Literal[0, 1, 2, 9] = Field(description=INSTALL)
    remark: str | None = Field(None, description="备注")


class Payment(Model):
    id: int = Field(description="ID")
    receipt_no: str = Field(description="收款单号")
    order_id: int = Field(description="订单 ID")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户姓名")
    amount: float = Field(description="金额")
    pay_type: Literal[1, 2, 3] = Field(description=PAY_TYPE)
    pay_method: Literal[1, 2, 3, 4] = Field(description=METHOD)
    pay_date: date = Field(description="收款日期")
    remark: str | None = Field(None, description="备注")


class CustomerAdd(Model):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    community: str = Field(description="小区")
    address: str | None = Field(None, description="楼栋门牌")
    source: Literal[1, 2, 3, 4] | None = Field(None, description=SOURCE)
    salesman: str | None = Field(None, description="业务员")
    remark: str | None = Field(None, description="备注")


class CustomerUpdate(Model):
    id: int = Field(description="ID")
    phone: str | None = Field(None, description="手机号")
    community: str | None = Field(None, description="小区")
    address: str | None = Field(None, description="楼栋门牌")
    source: Literal[1, 2, 3, 4] | None = Field(None, description=SOURCE)
    salesman: str | None = Field(None, description="业务员")
    remark: str | None = Field(None, description="备注")


class MeasureAdd(Model):
    customer_id: int = Field(description="客户 ID")
    measure_date: date = Field(description="量尺日期")
    measurer: str | None = Field(None, description="量尺员，不填则稍后指派")
    remark: str | None = Field(None, description="备注")


class MeasureUpdate(Model):
    id: int = Field(description="ID")
    measure_date: date | None = Field(None, description="量尺日期")
    measurer: str | None = Field(None, description="量尺员")
    remark: str | None = Field(None, description="备注")


class MeasureFinish(Model):
    id: int = Field(description="ID")
    area: float = Field(gt=0, description="面积（平方米）")


class Cancel(Model):
    id: int = Field(description="ID")
    reason: str | None = Field(None, description="取消原因")


class OrderAdd(Model):
    customer_id: int = Field(description="客户 ID")
    product: Literal[1, 2, 3, 4] = Field(description=PRODUCT)
    color: str = Field(description="型材颜色")
    area: float = Field(gt=0, description="面积（平方米）")
    amount: float = Field(gt=0, description="金额")
    delivery_date: date = Field(description="交货日期")
    remark: str | None = Field(None, description="备注")


class OrderUpdate(Model):
    id: int = Field(description="ID")
    color: str | None = Field(None, description="型材颜色")
    amount: float | None = Field(None, gt=0, description="金额")
    delivery_date: date | None = Field(None, description="交货日期")
    status: Literal[10, 20, 30, 40, 90] | None = Field(None, description=ORDER)
    urgent: Literal[0, 1] | None = Field(None, description=URGENT)
    remark: str | None = Field(None, description="备注")


class InstallerAdd(Model):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    daily_wage: float = Field(gt=0, description="日工资")


class InstallerUpdate(Model):
    id: int = Field(description="ID")
    phone: str | None = Field(None, description="手机号")
    daily_wage: float | None = Field(None, gt=0, description="日工资")
    status: Literal[1, 2, 3] | None = Field(None, description=WORKER)


class InstallAdd(Model):
    order_id: int = Field(description="订单 ID")
    installer_id: int = Field(description="安装工 ID")
    install_date: date = Field(description="安装日期")
    remark: str | None = Field(None, description="备注")


class InstallUpdate(Model):
    id: int = Field(description="ID")
    installer_id: int | None = Field(None, description="安装工 ID")
    install_date: date | None = Field(None, description="安装日期")
    status: Literal[0, 1, 2, 9] | None = Field(None, description=INSTALL)
    remark: str | None = Field(None, description="备注")


class PaymentAdd(Model):
    order_id: int = Field(description="订单 ID")
    amount: float = Field(gt=0, description="金额")
    pay_type: Literal[1, 2, 3] = Field(description=PAY_TYPE)
    pay_method: Literal[1, 2, 3, 4] = Field(description=METHOD)
    pay_date: date | None = Field(None, description="收款日期，默认当天")
    remark: str | None = Field(None, description="备注")


class CustomerQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    community: str | None = Field(None, description="小区")
    source: int | None = Field(None, description=SOURCE)
    salesman: str | None = Field(None, description="业务员")


class MeasureQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    customer_id: int | None = Field(None, description="客户 ID")
    measurer: str | None = Field(None, description="量尺员")
    status: int | None = Field(None, description=MEASURE)
    start_date: date | None = Field(None, description="开始日期（含）")
    end_date: date | None = Field(None, description="结束日期（含）")


class OrderQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    customer_id: int | None = Field(None, description="客户 ID")
    community: str | None = Field(None, description="小区")
    product: int | None = Field(None, description=PRODUCT)
    status: int | None = Field(None, description=ORDER)
    urgent: int | None = Field(None, description=URGENT)
    start_date: date | None = Field(None, description="开始日期（含）")
    end_date: date | None = Field(None, description="结束日期（含）")


class InstallerQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    status: int | None = Field(None, description=WORKER)


class InstallQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    order_id: int | None = Field(None, description="订单 ID")
    installer_id: int | None = Field(None, description="安装工 ID")
    status: int | None = Field(None, description=INSTALL)
    start_date: date | None = Field(None, description="开始日期（含）")
    end_date: date | None = Field(None, description="结束日期（含）")


class PaymentQuery(Paging):
    keyword: str | None = Field(None, description="按姓名、单号或手机号模糊查询")
    order_id: int | None = Field(None, description="订单 ID")
    pay_type: int | None = Field(None, description=PAY_TYPE)
    pay_method: int | None = Field(None, description=METHOD)
    start_date: date | None = Field(None, description="开始日期（含）")
    end_date: date | None = Field(None, description="结束日期（含）")


def one(model: Any) -> Any:
    return create_model(f"{model.__name__}Result", code=(int, ...), msg=(str, ...), data=(model, ...))


def many(model: Any) -> Any:
    return one(create_model(f"{model.__name__}Page", list=(list[model], ...), total=(int, ...)))


CustomerResult = one(Customer)
MeasureResult = one(Measure)
OrderResult = one(Order)
InstallerResult = one(Installer)
InstallResult = one(Install)
PaymentResult = one(Payment)

customers: list[Row] = []
measures: list[Row] = []
orders: list[Row] = []
installers: list[Row] = []
installs: list[Row] = []
payments: list[Row] = []


class BizError(Exception):
    pass


@app.exception_handler(BizError)
def biz_error(_request: Request, error: BizError) -> JSONResponse:
    return JSONResponse({"code": 400, "msg": str(error), "data": None}, status_code=400)


def find(table: list[Row], key: int) -> Row:
    for row in table:
        if row["id"] == key:
            return row
    raise BizError("记录不存在")


def add(table: list[Row], first: int, number: tuple[str, str] | None, values: Row) -> Row:
    row = {"id": first + len(table), **values}
    if number:
        row[number[0]] = f"{number[1]}{row['id']}"
    table.append(row)
    return row


def view(row: Row) -> Row:
    out = dict(row)
    if "orderId" in out:
        order = find(orders, out["orderId"])
        out.update(orderNo=order["orderNo"], customerId=order["customerId"])
    if "customerId" in out:
        customer = find(customers, out["customerId"])
        out.update(customerName=customer["name"], community=customer["community"])
    if "installerId" in out:
        out["installerName"] = find(installers, out["installerId"])["name"]
    if "product" in out:
        paid = sum(p["amount"] for p in payments if p["orderId"] == out["id"])
        out.update(paidAmount=paid, unpaidAmount=0 if out["status"] == 90 else out["amount"] - paid)
    return out


def given(body: BaseModel) -> Row:
    return body.model_dump(by_alias=True, exclude_none=True)


def ok(row: Row) -> Row:
    return {"code": 0, "msg": "成功", "data": view(row)}


def change(table: list[Row], body: Any) -> Row:
    row = find(table, body.id)
    row.update(given(body))
    return ok(row)


def page(table: list[Row], query: Paging, day: str = "") -> Row:
    rows = [view(row) for row in table]
    for key, value in given(query).items():
        if key == "keyword":
            fields = ("name", "phone", "customerName", "measureNo", "orderNo", "installNo", "receiptNo")
            rows = [r for r in rows if any(value.upper() in r.get(f, "") for f in fields)]
        elif key == "startDate":
            rows = [r for r in rows if r[day] >= value]
        elif key == "endDate":
            rows = [r for r in rows if r[day] <= value]
        elif isinstance(value, str):
            rows = [r for r in rows if value in r[key]]
        elif key not in {"pageNum", "pageSize"}:
            rows = [r for r in rows if r[key] == value]
    start = (query.page_num - 1) * query.page_size
    return {
        "code": 0,
        "msg": "成功",
        "data": {"list": rows[start : start + query.page_size], "total": len(rows)},
    }


def day_at(offset: int) -> date:
    return TODAY + timedelta(days=offset)


NAMES = (
    "王建国 陈秀兰 刘志强 赵雅琴 孙德福 周丽华 吴海涛 郑晓燕 冯国庆 蒋美玲 韩永刚 杨淑芬 "
    "朱明亮 秦玉梅 许文博 何春燕 吕振华 施小萍 孔祥瑞 曹慧敏 严家栋 金凤霞 魏立新 陶思远 "
    "姜红艳 谢天佑 邹婷婷 苏伟民 潘静怡 葛长青 范雪莲 彭俊杰 鲁桂香 韦东升 苗若曦 方启明 "
    "袁翠萍 柳成荫 唐嘉豪 薛冬梅 雷宏宇 贺兰英 李娜 李娜 倪少华 汤晓峰"
)


def seed_order(i: int) -> None:
    status = 40 if i < 14 else 30 if i < 23 else 20 if i < 30 else 10 if i < 35 else 90
    area = 12 + i * 7 % 29 + i % 2 * 0.5
    product = [1, 2, 1, 4, 1, 3, 4][i % 7]
    amount = round(area * {1: 780, 2: 920, 3: 1450, 4: 1280}[product] / 100) * 100
    start = -74 + i * 2
    add(
        measures,
        2001,
        ("measureNo", "LC"),
        {
            "customerId": 101 + i,
            "measureDate": day_at(start - 3),
            "measurer": ["高磊", "宋斌"][i // 2 % 2],
            "status": 1,
            "area": area,
        },
    )
    order = add(
        orders,
        3001,
        ("orderNo", "DD"),
        {
            "customerId": 101 + i,
            "product": product,
            "color": ["深空灰", "咖啡色", "象牙白", "磨砂黑"][i % 4],
            "area": area,
            "amount": amount,
            "status": status,
            "urgent": int(i in {16, 24, 27, 31}),
            "orderDate": day_at(start),
            "deliveryDate": day_at(start + (27 if i < 23 else 30)),
        },
    )
    deposit = amount * 3 // 1000 * 100
    parts = [(1, deposit, start)] if i < 33 else []
    if i < 14 and i not in {4, 9, 12}:
        parts.append((3, amount - deposit, start + 32))
    if i in {15, 18, 20, 25}:
        parts.append((2, 3000 + i * 100, start + 21))
    for kind, money, offset in parts:
        add(
            payments,
            5001,
            ("receiptNo", "SK"),
            {
                "orderId": order["id"],
                "amount": money,
                "payType": kind,
                "payMethod": [1, 3, 1, 2, 3, 1, 3, 1, 4][(i + kind * 2) % 9],
                "payDate": day_at(offset),
            },
        )
    if i < 20:
        offset = start + 30 if i < 14 else [-2, 0, 0, 1, 2, 3][i - 14]
        install = add(
            installs,
            4001,
            ("installNo", "AZ"),
            {
                "orderId": order["id"],
                "installerId": 1 + i % 5,
                "installDate": day_at(offset),
                "status": 1 if i < 14 else 2 if i == 14 else 0,
            },
        )
        if i == 14:
            install["remark"] = "主卧窗框渗水"


def seed() -> None:
    places = ["锦绣花园", "翡翠湾", "阳光新城", "金桂苑", "滨江一号"]
    for i, name in enumerate(NAMES.split()):
        add(
            customers,
            101,
            None,
            {
                "name": name,
                "phone": f"138{52100437 + i * 170393}",
                "community": places[(i + i // 5) % 5],
                "address": f"{1 + i * 5 % 17}栋{2 + i * 3 % 19}0{1 + i % 4}",
                "source": [1, 2, 1, 3, 4, 1, 2, 3][i % 8],
                "salesman": ["林芳", "徐凯", "邓琳"][i % 3],
            },
        )
    for i, name in enumerate(
        ["马铁柱", "罗大勇", "郭永胜", "梁小军", "田有才", "田有福", "石金宝", "崔广平"]
    ):
        add(
            installers,
            1,
            None,
            {
                "name": name,
                "phone": f"159{63027118 + i * 410257}",
                "dailyWage": [420, 380, 450, 320, 360, 340, 390, 310][i],
                "status": {6: 2, 7: 3}.get(i, 1),
            },
        )
    for i in range(36):
        seed_order(i)
    for i, offset in enumerate([0, 0, 1, 1, 2, 5, 3, 6]):
        add(
            measures,
            2001,
            ("measureNo", "LC"),
            {
                "customerId": 137 + i,
                "measureDate": day_at(offset),
                "measurer": ["高磊", "宋斌"][i % 2],
                "status": 0,
            },
        )


seed()


@app.get(
    "/api/customer/list",
    operation_id="listCustomers",
    summary="客户列表",
    tags=["客户"],
    response_model=many(Customer),
)
def customer_list(query: Annotated[CustomerQuery, Query()]) -> Row:
    return page(customers, query)


@app.get(
    "/api/customer/detail",
    operation_id="getCustomer",
    summary="客户详情",
    tags=["客户"],
    response_model=CustomerResult,
)
def customer_detail(key: Annotated[int, Query(alias="id")]) -> Row:
    return ok(find(customers, key))


@app.get(
    "/api/measure/list",
    operation_id="listMeasures",
    summary="量尺单列表",
    description="日期范围按量尺日期筛选。",
    tags=["量尺单"],
    response_model=many(Measure),
)
def measure_list(query: Annotated[MeasureQuery, Query()]) -> Row:
    return page(measures, query, "measureDate")


@app.get(
    "/api/measure/detail",
    operation_id="getMeasure",
    summary="量尺单详情",
    tags=["量尺单"],
    response_model=MeasureResult,
)
def measure_detail(key: Annotated[int, Query(alias="id")]) -> Row:
    return ok(find(measures, key))


@app.get(
    "/api/order/list",
    operation_id="listOrders",
    summary="订单列表",
    description="日期范围按下单日期筛选。",
    tags=["订单"],
    response_model=many(Order),
)
def order_list(query: Annotated[OrderQuery, Query()]) -> Row:
    return page(orders, query, "orderDate")


@app.get(
    "/api/order/detail",
    operation_id="getOrder",
    summary="订单详情",
    tags=["订单"],
    response_model=OrderResult,
)
def order_detail(key: Annotated[int, Query(alias="id")]) -> Row:
    return ok(find(orders, key))


@app.get(
    "/api/installer/list",
    operation_id="listInstallers",
    summary="安装工列表",
    tags=["安装工"],
    response_model=many(Installer),
)
def installer_list(query: Annotated[InstallerQuery, Query()]) -> Row:
    return page(installers, query)


@app.get(
    "/api/install/list",
    operation_id="listInstalls",
    summary="安装单列表",
    description="日期范围按安装日期筛选。",
    tags=["安装单"],
    response_model=many(Install),
)
def install_list(query: Annotated[InstallQuery, Query()]) -> Row:
    return page(installs, query, "installDate")


@app.get(
    "/api/install/detail",
    operation_id="getInstall",
    summary="安装单详情",
    tags=["安装单"],
    response_model=InstallResult,
)
def install_detail(key: Annotated[int, Query(alias="id")]) -> Row:
    return ok(find(installs, key))


@app.get(
    "/api/payment/list",
    operation_id="listPayments",
    summary="收款列表",
    description="日期范围按收款日期筛选。",
    tags=["收款"],
    response_model=many(Payment),
)
def payment_list(query: Annotated[PaymentQuery, Query()]) -> Row:
    return page(payments, query, "payDate")


@app.post(
    "/api/customer/add",
    operation_id="addCustomer",
    summary="新增客户",
    tags=["客户"],
    response_model=CustomerResult,
)
def customer_add(body: CustomerAdd) -> Row:
    return ok(add(customers, 101, None, {"address": "", "source": 1, "salesman": "", **given(body)}))


@app.post(
    "/api/customer/update",
    operation_id="updateCustomer",
    summary="修改客户",
    description="只传需要修改的字段。",
    tags=["客户"],
    response_model=CustomerResult,
)
def customer_update(body: CustomerUpdate) -> Row:
    return change(customers, body)


@app.post(
    "/api/measure/add",
    operation_id="addMeasure",
    summary="预约量尺",
    tags=["量尺单"],
    response_model=MeasureResult,
)
def measure_add(body: MeasureAdd) -> Row:
    find(customers, body.customer_id)
    return ok(add(measures, 2001, ("measureNo", "LC"), {"measurer": "", "status": 0, **given(body)}))


@app.post(
    "/api/measure/update",
    operation_id="updateMeasure",
    summary="修改量尺单",
    description="改期、换量尺员或写备注。",
    tags=["量尺单"],
    response_model=MeasureResult,
)
def measure_update(body: MeasureUpdate) -> Row:
    return change(measures, body)


@app.post(
    "/api/measure/finish",
    operation_id="finishMeasure",
    summary="完成量尺",
    description="登记实测面积，状态变为已量尺。",
    tags=["量尺单"],
    response_model=MeasureResult,
)
def measure_finish(body: MeasureFinish) -> Row:
    row = find(measures, body.id)
    if row["status"] != 0:
        raise BizError("该量尺单不是待量尺状态")
    row.update(status=1, area=body.area)
    return ok(row)


@app.post(
    "/api/measure/cancel",
    operation_id="cancelMeasure",
    summary="取消量尺",
    tags=["量尺单"],
    response_model=MeasureResult,
)
def measure_cancel(body: Cancel) -> Row:
    row = find(measures, body.id)
    if row["status"] != 0:
        raise BizError("该量尺单不是待量尺状态")
    row.update(status=9, remark=body.reason)
    return ok(row)


@app.post(
    "/api/order/add", operation_id="addOrder", summary="新建订单", tags=["订单"], response_model=OrderResult
)
def order_add(body: OrderAdd) -> Row:
    find(customers, body.customer_id)
    return ok(
        add(orders, 3001, ("orderNo", "DD"), {"status": 10, "urgent": 0, "orderDate": TODAY, **given(body)})
    )


@app.post(
    "/api/order/update",
    operation_id="updateOrder",
    summary="修改订单",
    description="只传需要修改的字段。排产、生产完成（待安装）、完工和取消都通过 status 修改。",
    tags=["订单"],
    response_model=OrderResult,
)
def order_update(body: OrderUpdate) -> Row:
    return change(orders, body)


@app.post(
    "/api/installer/add",
    operation_id="addInstaller",
    summary="新增安装工",
    tags=["安装工"],
    response_model=InstallerResult,
)
def installer_add(body: InstallerAdd) -> Row:
    return ok(add(installers, 1, None, {"status": 1, **given(body)}))


@app.post(
    "/api/installer/update",
    operation_id="updateInstaller",
    summary="修改安装工",
    description="请假、销假、离职通过 status 修改。",
    tags=["安装工"],
    response_model=InstallerResult,
)
def installer_update(body: InstallerUpdate) -> Row:
    return change(installers, body)


@app.post(
    "/api/install/add",
    operation_id="addInstall",
    summary="安装派工",
    description="为订单新建安装单，安装工须在岗。",
    tags=["安装单"],
    response_model=InstallResult,
)
def install_add(body: InstallAdd) -> Row:
    find(orders, body.order_id)
    if find(installers, body.installer_id)["status"] != 1:
        raise BizError("安装工不在岗")
    return ok(add(installs, 4001, ("installNo", "AZ"), {"status": 0, **given(body)}))


@app.post(
    "/api/install/update",
    operation_id="updateInstall",
    summary="修改安装单",
    description="改期、换人或修改状态。安装完成后订单自动变为已完工。",
    tags=["安装单"],
    response_model=InstallResult,
)
def install_update(body: InstallUpdate) -> Row:
    if body.installer_id is not None and find(installers, body.installer_id)["status"] != 1:
        raise BizError("安装工不在岗")
    result = change(installs, body)
    if body.status == 1:
        find(orders, result["data"]["orderId"])["status"] = 40
    return result


@app.post(
    "/api/payment/add",
    operation_id="addPayment",
    summary="登记收款",
    description="收款登记后不能修改或删除。",
    tags=["收款"],
    response_model=PaymentResult,
)
def payment_add(body: PaymentAdd) -> Row:
    if body.amount > view(find(orders, body.order_id))["unpaidAmount"]:
        raise BizError("收款金额超过未收金额")
    return ok(add(payments, 5001, ("receiptNo", "SK"), {"payDate": TODAY, **given(body)}))
