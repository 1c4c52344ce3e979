"""锦澜制衣生产管理系统。数据都在内存里，每次启动重新初始化。"""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="锦澜制衣生产管理系统",
    version="2.3.1",
    description="code 为 0 表示成功。金额单位：元。",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = date(2026, 3, 18)
T = TypeVar("T")
Category = Annotated[Literal[1, 2, 3, 4, 5], Field(description="品类 1衬衫 2裤装 3裙装 4外套 5针织")]
Team = Annotated[Literal[1, 2, 3, 4], Field(description="班组 1裁剪组 2缝制一组 3缝制二组 4后整组")]
ORDER_STATUS = "0待排产 1裁剪中 2缝制中 3后整中 4已完工 9已取消"
AUDIT_STATUS = "0待审核 1已通过 2已驳回"


class Result(BaseModel, Generic[T]):
    code: int = 0
    msg: str = "ok"
    data: T


class Page(BaseModel, Generic[T]):
    list: list[T]
    totalCount: int


class Fabric(BaseModel):
    id: int
    fabricName: str
    composition: str = Field(description="成分")
    supplier: str = Field(description="供应商")
    stock: float = Field(description="库存（米）")
    safeStock: float = Field(description="安全库存（米）")
    price: float = Field(description="单价，元/米")
    location: str = Field(description="库位")


class Style(BaseModel):
    id: int
    styleNo: str = Field(description="款号")
    styleName: str
    category: Category
    fabricId: int = Field(description="主面料")
    consumption: float = Field(description="单耗，米/件")
    price: float = Field(description="出厂价")
    patternMaker: str = Field(description="版师")
    status: int = Field(0, description="0打样中 1在产 2已停产")


class Order(BaseModel):
    id: int
    orderNo: str
    styleId: int
    customer: str = Field(description="客户")
    qty: int = Field(description="下单件数")
    finishedQty: int = Field(description="已完成件数")
    dueDate: date = Field(description="交期")
    status: int = Field(description=ORDER_STATUS)
    urgent: int = Field(description="1加急 0普通")
    team: Team | None = None
    remark: str = ""
    styleName: str = ""


class Worker(BaseModel):
    id: int
    name: str
    team: Team
    phone: str
    hireDate: date = Field(description="入职日期")
    status: int = Field(1, description="1在岗 2请假 3离职")


class Process(BaseModel):
    id: int
    processName: str
    rate: float = Field(description="工价，元/件")


class Piece(BaseModel):
    id: int
    workerId: int
    orderId: int
    processId: int
    qty: int
    workDate: date
    auditStatus: int = Field(0, description=AUDIT_STATUS)
    amount: float = Field(0, description="计件金额")
    workerName: str = ""
    orderNo: str = ""
    processName: str = ""
    rejectReason: str = ""


class StockLog(BaseModel):
    id: int
    fabricId: int
    type: int = Field(description="1入库 2领料出库")
    meters: float
    logDate: date
    orderId: int | None = None


def seed(model, rows):
    return [model(**dict(zip(model.model_fields, (i, *r), strict=False))) for i, r in enumerate(rows, 1)]


FABRICS = seed(
    Fabric,
    [
        ("白色府绸", "100%棉", "恒茂纺织", 1860, 800, 14.5, "A-01"),
        ("浅蓝府绸", "100%棉", "恒茂纺织", 420, 600, 15.2, "A-02"),
        ("靛蓝牛仔布", "98%棉 2%氨纶", "粤盛布业", 2750, 1000, 22.8, "B-01"),
        ("卡其斜纹布", "97%棉 3%氨纶", "粤盛布业", 960, 500, 18.6, "B-02"),
        ("印花雪纺", "100%涤纶", "柯彩印染", 310, 700, 12.4, "C-01"),
        ("本色亚麻", "55%亚麻 45%棉", "恒茂纺织", 1140, 400, 31, "A-03"),
        ("花灰毛圈布", "80%棉 20%涤纶", "联丰针织", 2280, 900, 19.5, "D-01"),
        ("精梳汗布", "100%棉", "联丰针织", 3400, 1200, 11.8, "D-02"),
        ("防水尼丝纺", "100%锦纶", "柯彩印染", 185, 500, 16.9, "C-02"),
        ("驼色双面呢", "90%羊毛 10%锦纶", "宏岳毛纺", 265, 150, 128, "E-01"),
        ("藏青哔叽", "65%涤纶 35%粘胶", "宏岳毛纺", 1525, 600, 26.5, "E-02"),
    ],
)
STYLES = seed(
    Style,
    [
        ("CS101", "商务长袖衬衫", 1, 1, 1.6, 58, "沈玉梅", 1),
        ("CS102", "泡泡袖衬衫", 1, 2, 1.45, 63, "沈玉梅", 1),
        ("KZ201", "直筒牛仔裤", 2, 3, 1.3, 72, "陆建平", 1),
        ("KZ202", "束脚工装裤", 2, 4, 1.5, 69, "陆建平", 1),
        ("QZ301", "碎花连衣裙", 3, 5, 2.8, 86, "沈玉梅", 1),
        ("QZ302", "百褶半身裙", 3, 11, 1.9, 77, "方晓雯", 1),
        ("WT401", "轻薄冲锋衣", 4, 9, 2.2, 135, "陆建平", 1),
        ("WT402", "系带大衣", 4, 10, 2.6, 468, "方晓雯", 2),
        ("ZZ501", "连帽卫衣", 5, 7, 1.4, 66, "方晓雯", 1),
        ("ZZ502", "圆领卫衣", 5, 7, 1.2, 54, "方晓雯", 1),
        ("ZZ503", "落肩T恤", 5, 8, 0.85, 27.5, "沈玉梅", 1),
        ("KZ203", "高腰阔腿裤", 2, 6, 1.75, 92, "陆建平", 0),
        ("WT403", "休闲西装", 4, 11, 2.1, 158, "方晓雯", 0),
        ("QZ303", "复古背带裙", 3, 3, 1.65, 81, "沈玉梅", 2),
    ],
)
ORDERS = seed(
    Order,
    [
        ("SC2601", 8, "云裳女装", 300, 300, "2026-02-10", 4, 0, 2),
        ("SC2602", 1, "博雅男装", 1200, 1200, "2026-03-06", 4, 0, 2),
        ("SC2603", 3, "野渡服饰", 2000, 1640, "2026-03-16", 3, 1, 3, "洗水返厂晚了两天"),
        ("SC2604", 5, "云裳女装", 800, 350, "2026-03-20", 2, 1, 2),
        ("SC2605", 9, "青禾校服", 1500, 620, "2026-03-27", 2, 0, 3, "胸前绣校徽"),
        ("SC2606", 11, "拾光电商", 5000, 4100, "2026-03-17", 3, 0, 2),
        ("SC2607", 4, "野渡服饰", 900, 0, "2026-04-08", 1, 0, 3),
        ("SC2608", 2, "拾光电商", 650, 180, "2026-03-30", 2, 0, 2),
        ("SC2609", 7, "峰行户外", 1100, 0, "2026-04-22", 0, 1, None, "等面料到货"),
        ("SC2610", 6, "青禾校服", 700, 0, "2026-04-15", 0, 0),
        ("SC2611", 10, "拾光电商", 1800, 0, "2026-04-10", 1, 0, 3),
        ("SC2612", 1, "博雅男装", 950, 0, "2026-04-28", 0, 0),
        ("SC2613", 14, "云裳女装", 400, 0, "2026-03-25", 9, 0, None, "客户撤单"),
        ("SC2614", 11, "峰行户外", 2400, 0, "2026-05-06", 0, 0),
    ],
)
WORKERS = seed(
    Worker,
    [
        ("赵国强", 1, "13705720141", "2018-04-09"),
        ("孙海涛", 1, "13705720258", "2022-08-15"),
        ("李秀英", 2, "13805730362", "2016-03-01"),
        ("陈小燕", 2, "13805730475", "2021-05-20"),
        ("吴桂芳", 2, "13805730589", "2019-10-11"),
        ("何丽娟", 2, "13805730693", "2024-02-26", 2),
        ("陈小敏", 3, "15905710716", "2023-07-03"),
        ("黄春梅", 3, "15905710824", "2017-09-18"),
        ("罗志刚", 3, "15905710937", "2026-02-25"),
        ("杨翠萍", 3, "15905711048", "2020-11-02"),
        ("郑阿香", 4, "18605741153", "2015-06-12"),
        ("冯德贵", 4, "18605741267", "2026-03-02"),
        ("唐晓红", 4, "18605741371", "2022-03-14", 2),
        ("马永福", 1, "13705721486", "2020-01-06", 3),
    ],
)
PROCESSES = seed(
    Process,
    [
        ("裁片", 0.6),
        ("拷边", 0.45),
        ("上领", 1.2),
        ("上袖", 0.95),
        ("装拉链", 1.1),
        ("合侧缝", 0.7),
        ("锁眼钉扣", 0.55),
        ("整烫", 0.8),
        ("剪线头", 0.2),
        ("包装", 0.3),
    ],
)
PIECES = seed(
    Piece,
    [
        (3, 2, 3, 260, "2026-02-26", 1),
        (5, 2, 4, 280, "2026-02-27", 1),
        (1, 5, 1, 750, "2026-03-03", 1),
        (11, 2, 8, 410, "2026-03-04", 1),
        (6, 6, 2, 520, "2026-03-05", 1),
        (8, 3, 5, 310, "2026-03-06", 1),
        (2, 8, 1, 650, "2026-03-09", 1),
        (3, 4, 3, 190, "2026-03-10", 1),
        (10, 3, 6, 430, "2026-03-10", 1),
        (4, 4, 2, 345, "2026-03-11", 1),
        (7, 5, 4, 240, "2026-03-12", 1),
        (9, 5, 2, 880, "2026-03-12", 2),
        (13, 6, 9, 1300, "2026-03-13", 1),
        (5, 8, 4, 175, "2026-03-13", 1),
        (12, 6, 10, 960, "2026-03-14", 2),
        (1, 7, 1, 540, "2026-03-16", 1),
        (8, 5, 6, 385, "2026-03-16", 1),
        (11, 3, 8, 470, "2026-03-16"),
        (10, 5, 4, 215, "2026-03-16"),
        (3, 8, 3, 165, "2026-03-17"),
        (4, 4, 6, 295, "2026-03-17"),
        (2, 11, 1, 820, "2026-03-17"),
        (9, 5, 2, 360, "2026-03-17"),
        (11, 6, 8, 505, "2026-03-17"),
    ],
)
PIECES[11].rejectReason = "数量与菲票不符"
PIECES[14].rejectReason = "重复报工"
LOGS = seed(
    StockLog,
    [
        (3, 1, 3000, "2026-02-24"),
        (8, 2, 4250, "2026-02-26", 6),
        (7, 1, 3600, "2026-03-02"),
        (7, 2, 2100, "2026-03-03", 5),
        (5, 2, 2240, "2026-03-05", 4),
        (2, 2, 945, "2026-03-09", 8),
        (1, 1, 1250, "2026-03-11"),
        (4, 2, 1350, "2026-03-13", 7),
        (7, 2, 1080, "2026-03-16", 11),
        (11, 1, 880, "2026-03-17"),
    ],
)


class Paging(BaseModel):
    pageNo: int = Field(1, ge=1)
    pageSize: int = Field(20, ge=1, le=100)


class Search(Paging):
    keyword: str | None = Field(None, description="模糊搜索")


class StyleQuery(Search):
    category: int | None = Field(None, description="1衬衫 2裤装 3裙装 4外套 5针织")
    status: int | None = Field(None, description="0打样中 1在产 2已停产")
    fabricId: int | None = None


class WorkerQuery(Search):
    team: int | None = Field(None, description="1裁剪组 2缝制一组 3缝制二组 4后整组")
    status: int | None = Field(None, description="1在岗 2请假 3离职")


class LogQuery(Paging):
    fabricId: int | None = None
    orderId: int | None = None
    type: int | None = Field(None, description="1入库 2领料出库")


class OrderQuery(Paging):
    keyword: str | None = Field(None, description="单号、客户或款名")
    styleId: int | None = None
    status: int | None = Field(None, description=ORDER_STATUS)
    urgent: int | None = None
    team: Team | None = None
    startDate: date | None = Field(None, description="交期起（含）")
    endDate: date | None = Field(None, description="交期止（含）")


class PieceQuery(Paging):
    workerId: int | None = None
    orderId: int | None = None
    processId: int | None = None
    auditStatus: int | None = Field(None, description=AUDIT_STATUS)
    startDate: date | None = None
    endDate: date | None = None


class IdForm(BaseModel):
    id: int


class StyleUpdate(IdForm):
    price: float | None = Field(None, gt=0, description="出厂价")
    consumption: float | None = Field(None, gt=0, description="单耗")
    patternMaker: str | None = Field(None, description="版师")
    status: Literal[0, 1, 2] | None = Field(None, description="0打样中 1在产 2已停产")


class OrderAdd(BaseModel):
    styleId: int
    customer: str = Field(description="客户名称")
    qty: int = Field(gt=0)
    dueDate: date = Field(description="交期")
    urgent: Literal[0, 1] = 0
    remark: str = ""


class OrderUpdate(IdForm):
    qty: int | None = Field(None, gt=0, description="下单件数")
    finishedQty: int | None = Field(None, ge=0, description="累计完成件数")
    dueDate: date | None = Field(None, description="交期")
    urgent: Literal[0, 1] | None = Field(None, description="1加急 0普通")
    remark: str | None = None


class OrderSchedule(IdForm):
    team: Team


class OrderStage(IdForm):
    status: Literal[2, 3, 4] = Field(description="2缝制中 3后整中 4已完工")


class ReasonForm(IdForm):
    reason: str = ""


class StockIn(BaseModel):
    fabricId: int
    meters: float = Field(gt=0)


class StockOut(StockIn):
    orderId: int | None = Field(None, description="领到哪张生产单")


class WorkerAdd(BaseModel):
    name: str
    team: Team
    phone: str = ""
    hireDate: date = TODAY


class WorkerUpdate(IdForm):
    team: Team | None = None
    phone: str | None = None
    status: Literal[1, 2, 3] | None = Field(None, description="1在岗 2请假 3离职")


class RateForm(IdForm):
    rate: float = Field(gt=0, description="元/件")


class PieceAdd(BaseModel):
    workerId: int
    orderId: int
    processId: int
    qty: int = Field(gt=0)
    workDate: date = Field(TODAY, description="默认当天")


@app.exception_handler(HTTPException)
def on_error(_request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


def get(rows, key):
    for row in rows:
        if row.id == key:
            return row
    raise HTTPException(404, "记录不存在")


def need(ok, message):
    if not ok:
        raise HTTPException(400, message)


def page(rows, query, text=(), day=""):
    for key, value in query.model_dump(exclude_none=True, exclude={"pageNo", "pageSize"}).items():
        if key == "keyword":
            rows = [r for r in rows if any(value.lower() in getattr(r, f).lower() for f in text)]
        elif key == "startDate":
            rows = [r for r in rows if getattr(r, day) >= value]
        elif key == "endDate":
            rows = [r for r in rows if getattr(r, day) <= value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
    start = (query.pageNo - 1) * query.pageSize
    return {"data": {"list": rows[start : start + query.pageSize], "totalCount": len(rows)}}


def change(rows, form, **more):
    row = get(rows, form.id)
    for key, value in (form.model_dump(exclude_none=True, exclude={"reason"}) | more).items():
        setattr(row, key, value)
    return {"data": row}


def insert(rows, model, form, **more):
    rows.append(model(id=rows[-1].id + 1, **form.model_dump(), **more))
    return rows[-1]


def fill(piece):
    process = get(PROCESSES, piece.processId)
    piece.processName, piece.amount = process.processName, round(process.rate * piece.qty, 2)
    piece.workerName, piece.orderNo = get(WORKERS, piece.workerId).name, get(ORDERS, piece.orderId).orderNo
    return piece


for _order in ORDERS:
    _order.styleName = get(STYLES, _order.styleId).styleName
for _piece in PIECES:
    fill(_piece)


@app.get("/style/list", summary="款式列表")
def listStyle(query: Annotated[StyleQuery, Query()]) -> Result[Page[Style]]:
    return page(STYLES, query, ("styleNo", "styleName", "patternMaker"))


@app.get("/style/detail", summary="款式详情")
def getStyle(id: int) -> Result[Style]:
    return {"data": get(STYLES, id)}


@app.post("/style/update", summary="修改款式", description="只传要改的字段")
def updateStyle(form: StyleUpdate) -> Result[Style]:
    return change(STYLES, form)


@app.post("/order/queryPage", summary="分页查询生产单")
def queryOrder(query: OrderQuery) -> Result[Page[Order]]:
    return page(ORDERS, query, ("orderNo", "customer", "styleName"), "dueDate")


@app.get("/order/detail", summary="生产单详情")
def getOrder(id: int) -> Result[Order]:
    return {"data": get(ORDERS, id)}


@app.post("/order/add", summary="新建生产单")
def addOrder(form: OrderAdd) -> Result[Order]:
    style = get(STYLES, form.styleId)
    need(style.status == 1, "只有在产的款式才能下单")
    number = f"SC{2601 + len(ORDERS)}"
    return {
        "data": insert(
            ORDERS, Order, form, orderNo=number, finishedQty=0, status=0, styleName=style.styleName
        )
    }


@app.post("/order/update", summary="修改生产单")
def updateOrder(form: OrderUpdate) -> Result[Order]:
    need(get(ORDERS, form.id).status < 4, "已完工或已取消的单不能修改")
    return change(ORDERS, form)


@app.post("/order/schedule", summary="排产", description="把待排产的单派给缝制班组，状态变为裁剪中")
def scheduleOrder(form: OrderSchedule) -> Result[Order]:
    need(get(ORDERS, form.id).status == 0, "该单不是待排产状态")
    need(form.team in (2, 3), "只能排给缝制班组")
    return change(ORDERS, form, status=1)


@app.post("/order/changeStatus", summary="生产单流转（转缝制、转后整、完工）")
def changeOrderStatus(form: OrderStage) -> Result[Order]:
    need(0 < get(ORDERS, form.id).status < form.status, "当前状态不能这样流转")
    return change(ORDERS, form)


@app.post("/order/cancel", summary="取消生产单")
def cancelOrder(form: ReasonForm) -> Result[Order]:
    order = get(ORDERS, form.id)
    need(order.status < 2, "只有待排产、裁剪中的单能取消")
    return change(ORDERS, form, status=9, remark=form.reason or order.remark)


@app.get("/fabric/list", summary="面料库存列表")
def listFabric(query: Annotated[Search, Query()]) -> Result[Page[Fabric]]:
    return page(FABRICS, query, ("fabricName", "supplier"))


@app.get("/fabric/detail", summary="面料详情")
def getFabric(id: int) -> Result[Fabric]:
    return {"data": get(FABRICS, id)}


@app.post("/fabric/stockIn", summary="面料入库")
def stockIn(form: StockIn) -> Result[Fabric]:
    fabric = get(FABRICS, form.fabricId)
    fabric.stock += form.meters
    insert(LOGS, StockLog, form, type=1, logDate=TODAY)
    return {"data": fabric}


@app.post("/fabric/stockOut", summary="领料出库")
def stockOut(form: StockOut) -> Result[Fabric]:
    fabric = get(FABRICS, form.fabricId)
    need(fabric.stock >= form.meters, "库存不足")
    if form.orderId is not None:
        get(ORDERS, form.orderId)
    fabric.stock -= form.meters
    insert(LOGS, StockLog, form, type=2, logDate=TODAY)
    return {"data": fabric}


@app.get("/fabric/listLog", summary="出入库流水")
def listStockLog(query: Annotated[LogQuery, Query()]) -> Result[Page[StockLog]]:
    return page(LOGS, query)


@app.get("/worker/list", summary="工人列表")
def listWorker(query: Annotated[WorkerQuery, Query()]) -> Result[Page[Worker]]:
    return page(WORKERS, query, ("name", "phone"))


@app.post("/worker/add", summary="工人入职")
def addWorker(form: WorkerAdd) -> Result[Worker]:
    return {"data": insert(WORKERS, Worker, form)}


@app.post("/worker/update", summary="修改工人信息")
def updateWorker(form: WorkerUpdate) -> Result[Worker]:
    return change(WORKERS, form)


@app.get("/process/list", summary="工序工价表")
def listProcess(query: Annotated[Search, Query()]) -> Result[Page[Process]]:
    return page(PROCESSES, query, ("processName",))


@app.post("/process/setRate", summary="调整工价", description="不影响已录入的计件")
def setProcessRate(form: RateForm) -> Result[Process]:
    return change(PROCESSES, form)


@app.post("/piece/queryPage", summary="分页查询计件记录")
def queryPiece(query: PieceQuery) -> Result[Page[Piece]]:
    return page(PIECES, query, day="workDate")


@app.post("/piece/add", summary="计件报工")
def addPiece(form: PieceAdd) -> Result[Piece]:
    need(get(WORKERS, form.workerId).status != 3, "该工人已离职")
    need(0 < get(ORDERS, form.orderId).status < 9, "该单未排产或已取消")
    get(PROCESSES, form.processId)
    return {"data": fill(insert(PIECES, Piece, form))}


@app.post("/piece/approve", summary="计件审核通过")
def approvePiece(form: IdForm) -> Result[Piece]:
    need(get(PIECES, form.id).auditStatus == 0, "该记录已审核")
    return change(PIECES, form, auditStatus=1)


@app.post("/piece/reject", summary="驳回计件")
def rejectPiece(form: ReasonForm) -> Result[Piece]:
    need(get(PIECES, form.id).auditStatus == 0, "该记录已审核")
    return change(PIECES, form, auditStatus=2, rejectReason=form.reason)
