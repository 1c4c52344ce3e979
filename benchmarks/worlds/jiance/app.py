"""衡正检测业务系统。"""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="衡正检测业务系统", version="1.4.0")
TODAY = date(2026, 9, 16)
Category = Literal["food", "water", "material"]
OrderStatus = Literal["pending", "testing", "completed", "cancelled"]
SampleStatus = Literal["received", "testing", "passed", "failed"]
ReportStatus = Literal["in_review", "returned", "issued"]
InstrumentStatus = Literal["available", "repairing", "retired"]


class Paging(BaseModel):
    page: int = Field(1, ge=1)
    page_size: int = Field(20, ge=1, le=200)
    q: str | None = Field(None, description="按名称搜索")


class Customer(BaseModel):
    id: int = Field(description="客户编号")
    name: str = Field(description="单位名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    city: str = Field(description="城市")


class CustomerQuery(Paging):
    city: str | None = Field(None, description="城市")


class CustomerPatch(BaseModel):
    contact: str | None = Field(None, description="联系人")
    phone: str | None = Field(None, description="电话")
    city: str | None = Field(None, description="城市")


class CustomerList(BaseModel):
    items: list[Customer]
    total: int


class Inspector(BaseModel):
    id: int = Field(description="检测员编号")
    name: str = Field(description="姓名")
    category: Category = Field(description="领域：food食品，water水质，material建材")
    phone: str = Field(description="电话")
    on_duty: bool = Field(description="是否在岗")


class InspectorQuery(Paging):
    category: Category | None = Field(None, description="领域：food食品，water水质，material建材")
    on_duty: bool | None = Field(None, description="是否在岗")


class InspectorPatch(BaseModel):
    phone: str | None = Field(None, description="电话")
    on_duty: bool | None = Field(None, description="是否在岗")


class InspectorList(BaseModel):
    items: list[Inspector]
    total: int


class Order(BaseModel):
    id: int = Field(description="委托单编号")
    name: str = Field(description="委托项目")
    customer_id: int = Field(description="客户ID")
    fee: float = Field(description="检测费（元）", ge=0)
    due_date: date = Field(description="交付期限")
    urgent: bool = Field(description="是否加急")
    paid: bool = Field(description="是否已付款")
    status: OrderStatus = Field(
        description="状态：pending待受理，testing检测中，completed已完成，cancelled已取消"
    )
    customer_name: str | None = Field(None, description="客户名称")
    note: str | None = Field(None, description="备注")


class OrderQuery(Paging):
    customer_id: int | None = Field(None, description="客户ID")
    status: OrderStatus | None = Field(
        None, description="状态：pending待受理，testing检测中，completed已完成，cancelled已取消"
    )
    urgent: bool | None = Field(None, description="是否加急")
    paid: bool | None = Field(None, description="是否已付款")


class OrderPatch(BaseModel):
    fee: float | None = Field(None, description="检测费（元）", ge=0)
    due_date: date | None = Field(None, description="交付期限")
    urgent: bool | None = Field(None, description="是否加急")
    paid: bool | None = Field(None, description="是否已付款")
    note: str | None = Field(None, description="备注")


class OrderList(BaseModel):
    items: list[Order]
    total: int


class Sample(BaseModel):
    id: int = Field(description="样品编号")
    name: str = Field(description="样品名称")
    order_id: int = Field(description="委托单号")
    location: str = Field(description="存放位置")
    status: SampleStatus = Field(description="状态：received待检，testing在检，passed合格，failed不合格")
    inspector_id: int | None = Field(None, description="检测员ID")
    inspector_name: str | None = Field(None, description="检测员")


class SampleQuery(Paging):
    order_id: int | None = Field(None, description="委托单号")
    status: SampleStatus | None = Field(
        None, description="状态：received待检，testing在检，passed合格，failed不合格"
    )
    inspector_id: int | None = Field(None, description="检测员ID")


class SamplePatch(BaseModel):
    location: str | None = Field(None, description="存放位置")


class SampleList(BaseModel):
    items: list[Sample]
    total: int


class Report(BaseModel):
    id: int = Field(description="报告编号")
    name: str = Field(description="报告名称")
    order_id: int = Field(description="委托单号")
    status: ReportStatus = Field(description="状态：in_review待审核，returned已退回，issued已签发")
    issued_on: date | None = Field(None, description="签发日期")
    return_reason: str | None = Field(None, description="退回原因")


class ReportQuery(Paging):
    order_id: int | None = Field(None, description="委托单号")
    status: ReportStatus | None = Field(
        None, description="状态：in_review待审核，returned已退回，issued已签发"
    )


class ReportList(BaseModel):
    items: list[Report]
    total: int


class Instrument(BaseModel):
    id: int = Field(description="仪器编号")
    name: str = Field(description="仪器名称")
    room: str = Field(description="所在房间")
    keeper_id: int = Field(description="保管人（检测员ID）")
    calibration_due: date = Field(description="校准到期日")
    status: InstrumentStatus = Field(description="状态：available可用，repairing维修中，retired已报废")


class InstrumentQuery(Paging):
    status: InstrumentStatus | None = Field(
        None, description="状态：available可用，repairing维修中，retired已报废"
    )
    keeper_id: int | None = Field(None, description="保管人（检测员ID）")
    room: str | None = Field(None, description="所在房间")


class InstrumentPatch(BaseModel):
    room: str | None = Field(None, description="所在房间")
    keeper_id: int | None = Field(None, description="保管人（检测员ID）")
    calibration_due: date | None = Field(None, description="校准到期日")
    status: InstrumentStatus | None = Field(
        None, description="状态：available可用，repairing维修中，retired已报废"
    )


class InstrumentList(BaseModel):
    items: list[Instrument]
    total: int


class CustomerCreate(BaseModel):
    name: str = Field(description="单位名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    city: str | None = Field(None, description="城市")


class OrderCreate(BaseModel):
    name: str = Field(description="委托项目")
    customer_id: int = Field(description="客户ID")
    fee: float = Field(description="检测费（元）", ge=0)
    due_date: date = Field(description="交付期限")
    urgent: bool | None = Field(None, description="是否加急")
    note: str | None = Field(None, description="备注")


class SampleCreate(BaseModel):
    name: str = Field(description="样品名称")
    order_id: int = Field(description="委托单号")
    location: str | None = Field(None, description="存放位置")


class ReportCreate(BaseModel):
    order_id: int = Field(description="委托单号")
    name: str | None = Field(None, description="报告名称")


class Assignment(BaseModel):
    inspector_id: int = Field(description="检测员ID")


class Verdict(BaseModel):
    result: Literal["passed", "failed"] = Field(description="结论：passed合格，failed不合格")


class Reason(BaseModel):
    reason: str = Field(description="退回原因")


def seed(model: type[BaseModel], first: int, lines: list[str]) -> dict[int, Any]:
    return {
        n: model(**dict(zip(model.model_fields, [n, *line.split()], strict=False)))
        for n, line in enumerate(lines, first)
    }


customers = seed(
    Customer,
    101,
    [
        "绿源食品有限公司 钱卫东 13812604471 苏州",
        "清泉水务有限公司 陆敏 13951073326 无锡",
        "宏达建材有限公司 蒋大勇 13606218859 常州",
        "宏达置业有限公司 施文静 15895540217 苏州",
        "康乐乳业有限公司 范晓峰 13771962043 南通",
        "湖畔大酒店 顾婷 18662157790 苏州",
        "永固混凝土有限公司 袁立新 13915328864 无锡",
        "香满园粮油有限公司 丁海燕 15062483105 常州",
    ],
)
inspectors = seed(
    Inspector,
    11,
    [
        "李雪梅 food 13701550182 1",
        "张伟民 water 13862047719 1",
        "刘洋 material 15950186634 1",
        "陈静 food 18913572408 1",
        "陈浩 water 13584861957 1",
        "杨帆 material 15190023376 0",
        "许诺 food 17712649021 0",
    ],
)
orders = seed(
    Order,
    2601,
    [
        "酱菜防腐剂检测 101 2400 2026-08-20 0 1 completed",
        "出厂水全分析 102 8600 2026-08-28 0 1 completed",
        "钢筋力学性能 103 3200 2026-09-04 0 0 completed",
        "奶粉营养成分 105 6800 2026-09-10 1 0 completed",
        "月饼微生物检测 101 3600 2026-09-15 1 1 testing",
        "泳池水质检测 106 1500 2026-09-17 0 0 testing",
        "试块抗压强度 107 4200 2026-09-14 0 0 testing",
        "食用油酸价检测 108 2800 2026-09-18 0 1 testing",
        "管网水重金属 102 5400 2026-09-22 1 0 testing",
        "鲜奶抗生素残留 105 4700 2026-09-24 0 1 testing",
        "防水卷材复验 104 3900 2026-09-28 0 0 pending",
        "蔬菜农残筛查 101 5100 2026-09-21 1 0 pending",
        "餐具消毒效果 106 900 2026-09-30 0 0 pending",
        "水泥安定性 103 1800 2026-09-11 0 0 cancelled",
    ],
)
samples = seed(
    Sample,
    5001,
    [
        "酱黄瓜 2601 留样柜A1 passed 11",
        "出厂水 2602 冷藏柜B1 passed 12",
        "螺纹钢 2603 货架C1 failed 13",
        "全脂奶粉 2604 留样柜A2 passed 14",
        "五仁月饼 2605 留样柜A3 testing 11",
        "豆沙月饼 2605 留样柜A3 testing 11",
        "莲蓉月饼 2605 留样柜A4 failed 14",
        "成人池水 2606 冷藏柜B2 testing 15",
        "儿童池水 2606 冷藏柜B2 received",
        "梁体试块 2607 养护室 passed 13",
        "桩基试块 2607 养护室 passed 16",
        "菜籽油 2608 留样柜A5 passed 11",
        "花生油 2608 留样柜A5 passed 14",
        "城东末梢水 2609 冷藏柜B3 testing 12",
        "城西末梢水 2609 冷藏柜B3 received",
        "巴氏鲜奶 2610 冷藏柜B4 testing 11",
        "生牛乳 2610 冷藏柜B5 received",
    ],
)
reports = seed(
    Report,
    7001,
    [
        "酱菜防腐剂检测报告 2601 issued 2026-08-19",
        "出厂水全分析报告 2602 issued 2026-08-27",
        "钢筋力学性能报告 2603 issued 2026-09-03",
        "奶粉营养成分报告 2604 issued 2026-09-09",
        "梁体试块抗压报告 2607 in_review",
        "菜籽油酸价报告 2608 in_review",
        "花生油酸价报告 2608 in_review",
        "莲蓉月饼微生物报告 2605 returned",
    ],
)
instruments = seed(
    Instrument,
    31,
    [
        "气相色谱仪 301室 11 2027-03-12 available",
        "液相色谱仪 301室 14 2026-09-25 available",
        "原子吸收光谱仪 302室 12 2026-12-08 repairing",
        "万能试验机 105室 13 2026-09-08 available",
        "压力试验机 105室 16 2027-01-20 available",
        "电子天平 203室 11 2026-10-15 available",
        "恒温培养箱 205室 14 2027-05-06 available",
        "浊度计 302室 15 2026-11-18 repairing",
        "马弗炉 203室 13 2027-02-02 retired",
    ],
)
reports[7008].return_reason = "缺少原始记录"
for order in orders.values():
    order.customer_name = customers[order.customer_id].name
for sample in samples.values():
    if sample.inspector_id:
        sample.inspector_name = inspectors[sample.inspector_id].name


def find(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, "记录不存在")
    return table[key]


def listing(table: dict[int, Any], query: Paging) -> dict[str, Any]:
    wanted = query.model_dump(exclude_none=True, exclude={"page", "page_size", "q"})
    rows = [
        r
        for r in table.values()
        if (query.q or "") in r.name and all(getattr(r, k) == v for k, v in wanted.items())
    ]
    start = (query.page - 1) * query.page_size
    return {"items": rows[start : start + query.page_size], "total": len(rows)}


def change(row: Any, allowed: tuple[str, ...] = (), **values: Any) -> Any:
    if allowed and row.status not in allowed:
        raise HTTPException(409, "当前状态不允许此操作")
    for key, value in values.items():
        setattr(row, key, value)
    return row


def add(table: dict[int, Any], model: type[BaseModel], body: BaseModel, **defaults: Any) -> Any:
    key = max(table) + 1
    table[key] = model(id=key, **(defaults | body.model_dump(exclude_none=True)))
    return table[key]


@app.get("/customers", operation_id="list_customers", summary="客户列表", tags=["客户"])
def list_customers(query: Annotated[CustomerQuery, Query()]) -> CustomerList:
    return CustomerList(**listing(customers, query))


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="客户详情", tags=["客户"])
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id)


@app.patch("/customers/{customer_id}", operation_id="update_customer", summary="修改客户", tags=["客户"])
def update_customer(customer_id: int, body: CustomerPatch) -> Customer:
    return change(find(customers, customer_id), **body.model_dump(exclude_none=True))


@app.get("/inspectors", operation_id="list_inspectors", summary="检测员列表", tags=["检测员"])
def list_inspectors(query: Annotated[InspectorQuery, Query()]) -> InspectorList:
    return InspectorList(**listing(inspectors, query))


@app.get("/inspectors/{inspector_id}", operation_id="get_inspector", summary="检测员详情", tags=["检测员"])
def get_inspector(inspector_id: int) -> Inspector:
    return find(inspectors, inspector_id)


@app.patch(
    "/inspectors/{inspector_id}", operation_id="update_inspector", summary="修改检测员", tags=["检测员"]
)
def update_inspector(inspector_id: int, body: InspectorPatch) -> Inspector:
    return change(find(inspectors, inspector_id), **body.model_dump(exclude_none=True))


@app.get("/orders", operation_id="list_orders", summary="委托单列表", tags=["委托单"])
def list_orders(query: Annotated[OrderQuery, Query()]) -> OrderList:
    return OrderList(**listing(orders, query))


@app.get("/orders/{order_id}", operation_id="get_order", summary="委托单详情", tags=["委托单"])
def get_order(order_id: int) -> Order:
    return find(orders, order_id)


@app.patch("/orders/{order_id}", operation_id="update_order", summary="修改委托单", tags=["委托单"])
def update_order(order_id: int, body: OrderPatch) -> Order:
    return change(find(orders, order_id), **body.model_dump(exclude_none=True))


@app.get("/samples", operation_id="list_samples", summary="样品列表", tags=["样品"])
def list_samples(query: Annotated[SampleQuery, Query()]) -> SampleList:
    return SampleList(**listing(samples, query))


@app.get("/samples/{sample_id}", operation_id="get_sample", summary="样品详情", tags=["样品"])
def get_sample(sample_id: int) -> Sample:
    return find(samples, sample_id)


@app.patch("/samples/{sample_id}", operation_id="update_sample", summary="修改样品", tags=["样品"])
def update_sample(sample_id: int, body: SamplePatch) -> Sample:
    return change(find(samples, sample_id), **body.model_dump(exclude_none=True))


@app.get("/reports", operation_id="list_reports", summary="报告列表", tags=["报告"])
def list_reports(query: Annotated[ReportQuery, Query()]) -> ReportList:
    return ReportList(**listing(reports, query))


@app.get("/reports/{report_id}", operation_id="get_report", summary="报告详情", tags=["报告"])
def get_report(report_id: int) -> Report:
    return find(reports, report_id)


@app.get("/instruments", operation_id="list_instruments", summary="仪器列表", tags=["仪器"])
def list_instruments(query: Annotated[InstrumentQuery, Query()]) -> InstrumentList:
    return InstrumentList(**listing(instruments, query))


@app.get("/instruments/{instrument_id}", operation_id="get_instrument", summary="仪器详情", tags=["仪器"])
def get_instrument(instrument_id: int) -> Instrument:
    return find(instruments, instrument_id)


@app.patch(
    "/instruments/{instrument_id}", operation_id="update_instrument", summary="修改仪器", tags=["仪器"]
)
def update_instrument(instrument_id: int, body: InstrumentPatch) -> Instrument:
    if body.keeper_id is not None:
        find(inspectors, body.keeper_id)
    return change(find(instruments, instrument_id), **body.model_dump(exclude_none=True))


@app.post("/customers", operation_id="create_customer", summary="新建客户", tags=["客户"], status_code=201)
def create_customer(body: CustomerCreate) -> Customer:
    return add(customers, Customer, body, city="")


@app.post("/orders", operation_id="create_order", summary="新建委托单", tags=["委托单"], status_code=201)
def create_order(body: OrderCreate) -> Order:
    name = find(customers, body.customer_id).name
    return add(orders, Order, body, customer_name=name, urgent=False, paid=False, status="pending")


@app.post("/samples", operation_id="create_sample", summary="登记样品", tags=["样品"], status_code=201)
def create_sample(body: SampleCreate) -> Sample:
    find(orders, body.order_id)
    return add(samples, Sample, body, location="收样室", status="received")


@app.post(
    "/reports",
    operation_id="create_report",
    summary="新建报告",
    tags=["报告"],
    description="新建后进入待审核。",
    status_code=201,
)
def create_report(body: ReportCreate) -> Report:
    name = find(orders, body.order_id).name + "报告"
    return add(reports, Report, body, name=name, status="in_review")


@app.post("/orders/{order_id}/accept", operation_id="accept_order", summary="受理委托单", tags=["委托单"])
def accept_order(order_id: int) -> Order:
    return change(find(orders, order_id), ("pending",), status="testing")


@app.post("/orders/{order_id}/cancel", operation_id="cancel_order", summary="取消委托单", tags=["委托单"])
def cancel_order(order_id: int) -> Order:
    return change(find(orders, order_id), ("pending", "testing"), status="cancelled")


@app.post("/orders/{order_id}/complete", operation_id="complete_order", summary="办结委托单", tags=["委托单"])
def complete_order(order_id: int) -> Order:
    return change(find(orders, order_id), ("testing",), status="completed")


@app.post(
    "/samples/{sample_id}/assign",
    operation_id="assign_sample",
    summary="分配检测员",
    tags=["样品"],
    description="分配后样品进入在检；在检样品可改派。",
)
def assign_sample(sample_id: int, body: Assignment) -> Sample:
    who = find(inspectors, body.inspector_id)
    return change(
        find(samples, sample_id),
        ("received", "testing"),
        status="testing",
        inspector_id=who.id,
        inspector_name=who.name,
    )


@app.post("/samples/{sample_id}/result", operation_id="record_result", summary="录入检测结论", tags=["样品"])
def record_result(sample_id: int, body: Verdict) -> Sample:
    return change(find(samples, sample_id), ("testing",), status=body.result)


@app.post(
    "/reports/{report_id}/issue",
    operation_id="issue_report",
    summary="签发报告",
    tags=["报告"],
    description="审核通过并签发。",
)
def issue_report(report_id: int) -> Report:
    return change(find(reports, report_id), ("in_review",), status="issued", issued_on=TODAY)


@app.post("/reports/{report_id}/return", operation_id="return_report", summary="退回报告", tags=["报告"])
def return_report(report_id: int, body: Reason) -> Report:
    return change(find(reports, report_id), ("in_review",), status="returned", return_reason=body.reason)
