"""泊安停车运营后台：车场、月卡、停车记录、投诉。"""

from calendar import monthrange
from datetime import date, datetime, timedelta
from math import ceil
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, computed_field

app = FastAPI(
    title="泊安停车运营平台",
    version="2.3.1",
    generate_unique_id_function=lambda r: r.name,
    description="code 为 0 表示成功。金额单位为元。修改接口需提交完整记录。",
)
T = TypeVar("T")
NOW = datetime(2026, 5, 20, 14, 30)
PASS_STATUS = "1-正常 2-已过期 3-已冻结 4-已注销"
SESSION_STATUS = "0-在场 1-已缴费 2-欠费离场 3-免费放行"
COMPLAINT_STATUS = "0-待处理 1-处理中 2-已办结"
Category = Literal["收费争议", "设备故障", "车辆剐蹭", "服务态度", "车位被占", "环境卫生"]
Post = Literal["场长", "客服", "维修", "收费员"]


class R(BaseModel, Generic[T]):
    code: int = 0
    message: str = "操作成功"
    result: T


class Page(BaseModel, Generic[T]):
    records: list[T]
    total: int


class LotForm(BaseModel):
    name: str = Field(description="车场名称")
    district: str = Field(description="所在区")
    address: str
    totalSpaces: int = Field(gt=0, description="总车位")
    hourlyRate: float = Field(ge=0, description="临停单价，元/小时")
    dailyCap: float = Field(ge=0, description="24小时封顶")
    monthlyPrice: float = Field(ge=0, description="月卡价格")
    freeMinutes: int = Field(ge=0, description="免费时长")
    status: Literal[0, 1] = Field(description="1-营业 0-停业")
    managerId: int = Field(description="场长的员工ID")


class Lot(LotForm):
    id: int
    freeSpaces: int = Field(description="剩余车位（地磁上报）")


class StaffForm(BaseModel):
    name: str
    phone: str
    post: Post = Field(description="岗位")


class Staff(StaffForm):
    id: int


class PassForm(BaseModel):
    ownerName: str = Field(description="车主姓名")
    phone: str
    plateNo: str = Field(description="车牌号")
    lotId: int
    spaceNo: str | None = Field(description="固定车位号，无则为空")
    autoRenew: bool = Field(description="自动续费")


class PassCreate(PassForm):
    spaceNo: str | None = None
    autoRenew: bool = False
    months: int = Field(ge=1, le=24, description="购买月数，当天生效")


class Renewal(BaseModel):
    months: int = Field(ge=1, le=24)


class AtLot(BaseModel):
    id: int
    lotId: int

    @computed_field
    def lotName(self) -> str:
        return LOTS[self.lotId].name


class Pass(PassForm, AtLot):
    endDate: date = Field(description="到期日")
    status: int = Field(1, description=PASS_STATUS)


class Session(AtLot):
    plateNo: str
    entryTime: datetime
    exitTime: datetime | None = None
    fee: float | None = Field(None, description="应收金额，出场时结算")
    payType: str | None = None
    status: int = Field(description=SESSION_STATUS)
    remark: str | None = None


class Payment(BaseModel):
    payType: Literal["微信", "支付宝", "现金", "ETC"]


class Waiver(BaseModel):
    reason: str | None = None


class ComplaintCreate(BaseModel):
    lotId: int
    complainant: str = Field(description="投诉人")
    category: Category
    content: str
    urgent: bool = False


class ComplaintForm(ComplaintCreate):
    urgent: bool = Field(description="是否加急")
    handlerId: int | None = Field(description="处理人的员工ID")
    status: Literal[0, 1, 2] = Field(description=COMPLAINT_STATUS)
    reply: str | None = Field(description="处理结果")


class Complaint(ComplaintForm, AtLot):
    createTime: datetime = NOW


class BanForm(BaseModel):
    plateNo: str
    reason: str


class Ban(BanForm):
    id: int
    createTime: datetime = NOW


LOTS, STAFF, PASSES, SESSIONS, COMPLAINTS, BANS = {}, {}, {}, {}, {}, {}


def add(table, model, **values):
    id = max(table, default=0) + 1
    table[id] = model(id=id, **values)
    return table[id]


def seed(table, model, first, fields, rows):
    for id, row in enumerate(rows, first):
        table[id] = model(id=id, **dict(zip(fields.split(), row, strict=True)))


def charge(session, until):
    lot, minutes = LOTS[session.lotId], (until - session.entryTime).total_seconds() / 60
    days, hours = divmod(ceil(minutes / 60), 24)
    return (
        0 if minutes <= lot.freeMinutes else days * lot.dailyCap + min(hours * lot.hourlyRate, lot.dailyCap)
    )


seed(
    STAFF,
    Staff,
    11,
    "name phone post",
    [
        ("周建国", "13805710211", "场长"),
        ("沈丽萍", "13805710326", "场长"),
        ("马志远", "13805710478", "场长"),
        ("何晓雯", "13805710539", "客服"),
        ("罗佳", "13805710642", "客服"),
        ("杜海涛", "13805710757", "维修"),
        ("蒋大勇", "13805710863", "维修"),
        ("潘桂英", "13805710984", "收费员"),
        ("邱明", "13805711095", "收费员"),
    ],
)
seed(
    LOTS,
    Lot,
    1,
    " ".join(LotForm.model_fields) + " freeSpaces",
    [
        ("星澜广场停车场", "西湖区", "文澜路88号", 420, 8, 60, 480, 15, 1, 11, 63),
        ("云栖大厦地库", "西湖区", "栖霞街216号", 260, 10, 80, 650, 15, 1, 11, 17),
        ("康宁医院停车楼", "上城区", "杏林路35号", 350, 5, 40, 360, 30, 1, 12, 4),
        ("望江菜场停车场", "上城区", "望潮巷12号", 80, 4, 25, 220, 60, 1, 12, 29),
        ("启航科创园停车场", "滨江区", "启智路501号", 600, 6, 45, 300, 30, 1, 13, 188),
        ("翠苑新村停车场", "拱墅区", "翠柏弄7号", 150, 3, 20, 180, 45, 1, 12, 41),
        ("运河码头停车场", "拱墅区", "漕运路109号", 120, 5, 35, 260, 20, 0, 13, 120),
        ("体育中心停车场", "滨江区", "健行大道66号", 530, 7, 50, 320, 20, 1, 13, 346),
    ],
)
seed(
    PASSES,
    Pass,
    201,
    "ownerName phone plateNo lotId spaceNo autoRenew endDate status",
    [
        ("陈思远", "13957102841", "浙A3K7M2", 1, "B1-018", True, "2026-08-31", 1),
        ("林婉清", "13757119305", "浙A8D52Q", 2, "B2-106", False, "2026-05-24", 1),
        ("王磊", "15868127460", "浙A6T913", 1, None, False, "2026-06-15", 1),
        ("王磊", "18657133952", "浙B72H6C", 5, None, True, "2026-07-09", 1),
        ("赵雅琴", "13588146017", "浙A19F8R", 3, None, False, "2026-05-28", 1),
        ("孙浩然", "15957158274", "浙AD36815", 5, "C-052", True, "2026-12-31", 1),
        ("吴美玲", "13666162538", "浙A5N20X", 6, "27", False, "2026-04-30", 2),
        ("郑国强", "13857174906", "浙A77G4L", 4, None, False, "2026-06-30", 1),
        ("冯小曼", "18758185623", "沪C4R868", 2, None, False, "2026-09-12", 3),
        ("许文博", "15067197148", "浙A2W65E", 5, None, False, "2026-05-26", 1),
        ("韩雪", "13456203791", "浙AF90273", 1, "B1-044", True, "2026-10-18", 1),
        ("曹德明", "13777218456", "浙A48J1P", 6, "63", False, "2026-11-05", 1),
        ("唐欣怡", "18868229034", "苏E9V317", 8, None, False, "2026-05-11", 2),
        ("邓子豪", "15158236782", "浙A0C89Y", 5, None, True, "2026-06-22", 1),
        ("彭秀兰", "13606241579", "浙A63S5B", 7, None, False, "2026-07-16", 3),
        ("袁俊杰", "17706257310", "浙A91Z4U", 3, None, True, "2026-08-14", 1),
        ("董丽娜", "13989264825", "浙A25X7H", 2, "B2-031", False, "2026-03-31", 4),
        ("谢振华", "13516278693", "浙G58L2A", 8, None, False, "2026-07-27", 1),
        ("苏婷", "18957283167", "浙A84E6V", 5, None, False, "2026-05-06", 2),
        ("程立新", "13735295402", "浙A37P9D", 7, None, False, "2026-06-19", 1),
    ],
)
for id, (plate, lot, entry, minutes, status, pay) in enumerate(
    [
        ("皖A62K8F", 1, "15 09:12", 290, 2, None),
        ("浙A55R3T", 3, "15 13:40", 135, 1, "微信"),
        ("浙C81M7N", 5, "16 08:25", None, 0, None),
        ("浙A93B6W", 8, "16 18:05", 220, 1, "支付宝"),
        ("皖A62K8F", 2, "17 10:30", 175, 2, None),
        ("浙A70H2G", 4, "17 06:45", 110, 1, "现金"),
        ("苏B36Y9S", 3, "17 21:18", None, 0, None),
        ("浙D47Q1Z", 8, "18 15:02", 340, 2, None),
        ("浙A12V8K", 2, "18 09:08", 545, 1, "ETC"),
        ("浙A55R3T", 3, "18 14:20", 200, 1, "微信"),
        ("沪A9E274", 1, "19 10:15", 165, 1, "微信"),
        ("浙A68U5J", 1, "19 12:33", 95, 1, "支付宝"),
        ("浙F29C4X", 1, "19 17:46", 235, 1, "微信"),
        ("浙A04L7E", 3, "19 07:52", 410, 2, None),
        ("浙A86N3M", 5, "19 09:27", 500, 1, "ETC"),
        ("浙A41T9C", 6, "19 19:10", 150, 1, "现金"),
        ("浙A120J5", 3, "19 22:04", 70, 3, None),
        ("浙A73W2B", 2, "20 08:16", 190, 1, "支付宝"),
        ("浙E15G6P", 4, "20 07:05", 130, 2, None),
        ("浙A39D8Y", 1, "20 09:41", None, 0, None),
        ("赣B57F3R", 1, "20 11:23", None, 0, None),
        ("浙A26S4H", 2, "20 10:07", None, 0, None),
        ("浙A98X1L", 3, "20 12:48", None, 0, None),
        ("浙A52Z7Q", 8, "20 13:15", None, 0, None),
    ],
    9001,
):
    row = SESSIONS[id] = Session(
        id=id, plateNo=plate, lotId=lot, entryTime=f"2026-05-{entry}", status=status, payType=pay
    )
    if minutes:
        row.exitTime = row.entryTime + timedelta(minutes=minutes)
        row.fee = 0 if status == 3 else charge(row, row.exitTime)
seed(
    COMPLAINTS,
    Complaint,
    501,
    "lotId complainant category content urgent handlerId status reply createTime",
    [
        (1, "高翔", "收费争议", "出场时被重复扣费", False, 14, 2, "已退还24元", "2026-04-22 10:12"),
        (3, "钱慧", "服务态度", "收费员说话不耐烦", False, 12, 2, "已电话致歉", "2026-04-28 15:40"),
        (5, "孙浩然", "车位被占", "固定车位被外来车占用", False, 13, 2, "已加装地锁", "2026-05-06 09:05"),
        (1, "陆晨", "设备故障", "东出口道闸不抬杆", True, 16, 1, None, "2026-05-11 18:22"),
        (2, "林婉清", "车辆剐蹭", "右后门被刮，要求调监控", True, 11, 1, None, "2026-05-13 08:47"),
        (3, "方志刚", "收费争议", "就诊优惠没有抵扣", False, 15, 1, None, "2026-05-14 11:30"),
        (6, "曹德明", "环境卫生", "车位旁垃圾无人清理", False, None, 0, None, "2026-05-15 07:58"),
        (8, "叶青", "设备故障", "自助缴费机黑屏", False, 16, 1, None, "2026-05-16 20:14"),
        (1, "韩雪", "车位被占", "固定车位连续两天被占", False, None, 0, None, "2026-05-18 09:26"),
        (1, "余光辉", "收费争议", "停了十分钟也被收费", False, 15, 1, None, "2026-05-18 16:03"),
        (3, "戴红", "设备故障", "三楼照明灯不亮", True, None, 0, None, "2026-05-19 21:35"),
        (5, "夏天宇", "设备故障", "入口识别不了新能源车牌", False, None, 0, None, "2026-05-20 08:51"),
    ],
)
seed(
    BANS,
    Ban,
    31,
    "plateNo reason createTime",
    [
        ("浙A44M0K", "多次跟车逃费", "2025-11-03 10:00"),
        ("苏D83T2V", "撞坏道闸拒赔", "2025-12-19 14:20"),
        ("浙B16X5F", "套牌", "2026-01-08 09:45"),
        ("浙A67C3Z", "长期占用消防通道", "2026-02-25 16:10"),
        ("豫P92H7D", "多次跟车逃费", "2026-03-12 11:05"),
        ("浙J30R8N", "辱骂工作人员", "2026-04-07 13:30"),
        ("浙A85Y6G", "伪造优惠券", "2026-05-02 17:15"),
        ("鲁Q71B4W", "冲卡逃费", "2026-05-14 08:40"),
    ],
)


@app.exception_handler(HTTPException)
def error(_, exc):
    return JSONResponse({"code": exc.status_code, "message": exc.detail, "result": None}, exc.status_code)


def require(condition, message, status=400):
    if not condition:
        raise HTTPException(status, message)


def find(table, id):
    require(id in table, f"记录不存在：{id}", 404)
    return table[id]


def save(row, **values):
    for name, value in values.items():
        setattr(row, name, value)
    return {"result": row}


def paging(pageNo: int = Query(1, ge=1), pageSize: int = Query(10, ge=1, le=100)):
    return slice((pageNo - 1) * pageSize, pageNo * pageSize)


Paging = Annotated[slice, Depends(paging)]


def page(rows, at, **filters):
    for name, value in filters.items():
        if isinstance(value, str):
            rows = [r for r in rows if value.upper() in getattr(r, name)]
        elif value is not None:
            rows = [r for r in rows if getattr(r, name) == value]
    rows = list(rows)
    return {"result": {"records": rows[at], "total": len(rows)}}


def plus_months(day, months):
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


@app.get("/api/lots", summary="车场分页查询")
def listLots(
    at: Paging,
    name: str | None = Query(None, description="模糊匹配"),
    district: str | None = None,
    status: int | None = None,
) -> R[Page[Lot]]:
    return page(LOTS.values(), at, name=name, district=district, status=status)


@app.get("/api/lots/{id}", summary="车场详情")
def getLot(id: int) -> R[Lot]:
    return {"result": find(LOTS, id)}


@app.put("/api/lots/{id}", summary="修改车场")
def updateLot(id: int, body: LotForm) -> R[Lot]:
    find(STAFF, body.managerId)
    return save(find(LOTS, id), **body.model_dump())


@app.get("/api/staff", summary="员工列表")
def listStaff(at: Paging, name: str | None = None, post: Post | None = None) -> R[Page[Staff]]:
    return page(STAFF.values(), at, name=name, post=post)


@app.get("/api/staff/{id}", summary="员工详情")
def getStaff(id: int) -> R[Staff]:
    return {"result": find(STAFF, id)}


@app.post("/api/staff", summary="新增员工")
def createStaff(body: StaffForm) -> R[Staff]:
    return {"result": add(STAFF, Staff, **body.model_dump())}


@app.put("/api/staff/{id}", summary="修改员工")
def updateStaff(id: int, body: StaffForm) -> R[Staff]:
    return save(find(STAFF, id), **body.model_dump())


@app.get("/api/passes", summary="月卡分页查询")
def listPasses(
    at: Paging,
    ownerName: str | None = None,
    plateNo: str | None = Query(None, description="车牌，支持模糊"),
    lotId: int | None = None,
    status: int | None = Query(None, description=PASS_STATUS),
    endBefore: Annotated[date | None, Query(description="到期日不晚于")] = None,
) -> R[Page[Pass]]:
    rows = [p for p in PASSES.values() if p.endDate <= (endBefore or date.max)]
    return page(rows, at, ownerName=ownerName, plateNo=plateNo, lotId=lotId, status=status)


@app.get("/api/passes/{id}", summary="月卡详情")
def getPass(id: int) -> R[Pass]:
    return {"result": find(PASSES, id)}


@app.post("/api/passes", summary="办理月卡")
def createPass(body: PassCreate) -> R[Pass]:
    require(find(LOTS, body.lotId).status == 1, "车场已停业")
    require(all(b.plateNo != body.plateNo for b in BANS.values()), "该车在黑名单中")
    return {"result": add(PASSES, Pass, endDate=plus_months(NOW, body.months), **body.model_dump())}


@app.put("/api/passes/{id}", summary="修改月卡信息")
def updatePass(id: int, body: PassForm) -> R[Pass]:
    """整条覆盖。到期日和状态不在此修改。"""
    find(LOTS, body.lotId)
    return save(find(PASSES, id), **body.model_dump())


@app.post("/api/passes/{id}/renew", summary="月卡续费")
def renewPass(id: int, body: Renewal) -> R[Pass]:
    """从到期日顺延；已过期的从今天起算。"""
    row = find(PASSES, id)
    require(row.status in (1, 2), "冻结或注销的月卡不能续费")
    return save(row, status=1, endDate=plus_months(max(row.endDate, NOW.date()), body.months))


@app.post("/api/passes/{id}/freeze", summary="冻结月卡")
def freezePass(id: int) -> R[Pass]:
    require(find(PASSES, id).status == 1, "只有正常的月卡可以冻结")
    return save(PASSES[id], status=3)


@app.post("/api/passes/{id}/unfreeze", summary="解冻月卡")
def unfreezePass(id: int) -> R[Pass]:
    require(find(PASSES, id).status == 3, "月卡未冻结")
    return save(PASSES[id], status=1)


@app.post("/api/passes/{id}/cancel", summary="注销月卡")
def cancelPass(id: int) -> R[Pass]:
    return save(find(PASSES, id), status=4, autoRenew=False)


@app.get("/api/sessions", summary="临停记录查询")
def listSessions(
    at: Paging,
    plateNo: str | None = None,
    lotId: int | None = None,
    status: int | None = Query(None, description=SESSION_STATUS),
    beginDate: Annotated[date | None, Query(description="入场日期起")] = None,
    endDate: Annotated[date | None, Query(description="入场日期止（含）")] = None,
) -> R[Page[Session]]:
    rows = [
        s for s in SESSIONS.values() if (beginDate or date.min) <= s.entryTime.date() <= (endDate or date.max)
    ]
    rows.sort(key=lambda s: s.entryTime, reverse=True)
    return page(rows, at, plateNo=plateNo, lotId=lotId, status=status)


@app.get("/api/sessions/{id}", summary="临停记录详情")
def getSession(id: int) -> R[Session]:
    return {"result": find(SESSIONS, id)}


@app.post("/api/sessions/{id}/pay", summary="登记缴费")
def paySession(id: int, body: Payment) -> R[Session]:
    """欠费补缴，或在场车辆人工收费出场。"""
    row = find(SESSIONS, id)
    require(row.status in (0, 2), "该记录已结清")
    return save(
        row, status=1, payType=body.payType, exitTime=row.exitTime or NOW, fee=row.fee or charge(row, NOW)
    )


@app.post("/api/sessions/{id}/waive", summary="免单放行")
def waiveSession(id: int, body: Waiver | None = None) -> R[Session]:
    """在场或欠费的记录均可免单。"""
    row = find(SESSIONS, id)
    require(row.status in (0, 2), "该记录已结清")
    return save(row, status=3, fee=0, exitTime=row.exitTime or NOW, remark=body and body.reason)


@app.get("/api/complaints", summary="投诉分页查询")
def listComplaints(
    at: Paging,
    complainant: str | None = None,
    lotId: int | None = None,
    category: Category | None = None,
    handlerId: int | None = None,
    status: int | None = Query(None, description=COMPLAINT_STATUS),
) -> R[Page[Complaint]]:
    rows = reversed(COMPLAINTS.values())
    return page(
        rows, at, complainant=complainant, lotId=lotId, category=category, handlerId=handlerId, status=status
    )


@app.get("/api/complaints/{id}", summary="投诉详情")
def getComplaint(id: int) -> R[Complaint]:
    return {"result": find(COMPLAINTS, id)}


@app.post("/api/complaints", summary="登记投诉")
def createComplaint(body: ComplaintCreate) -> R[Complaint]:
    find(LOTS, body.lotId)
    return {"result": add(COMPLAINTS, Complaint, handlerId=None, status=0, reply=None, **body.model_dump())}


@app.put("/api/complaints/{id}", summary="修改投诉（派单、办结）")
def updateComplaint(id: int, body: ComplaintForm) -> R[Complaint]:
    find(LOTS, body.lotId)
    require(body.handlerId is None or body.handlerId in STAFF, "处理人不存在")
    return save(find(COMPLAINTS, id), **body.model_dump())


@app.get("/api/blacklist", summary="黑名单列表")
def listBlacklist(at: Paging, plateNo: str | None = None) -> R[Page[Ban]]:
    return page(BANS.values(), at, plateNo=plateNo)


@app.post("/api/blacklist", summary="加入黑名单")
def addBlacklist(body: BanForm) -> R[Ban]:
    """对所有车场生效。"""
    require(all(b.plateNo != body.plateNo for b in BANS.values()), "该车已在黑名单中")
    return {"result": add(BANS, Ban, **body.model_dump())}


@app.delete("/api/blacklist/{id}", summary="移出黑名单")
def removeBlacklist(id: int) -> R[bool]:
    del BANS[find(BANS, id).id]
    return {"result": True}
