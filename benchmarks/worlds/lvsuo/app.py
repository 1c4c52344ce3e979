"""衡岳律师事务所案件管理系统。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="衡岳律师事务所案件管理系统", version="1.9.0", description="金额单位为元。")
T = TypeVar("T")
TODAY = date(2026, 3, 18)
Title = Literal["合伙人", "专职律师", "实习律师"]
Department = Literal["民商事部", "刑事部", "劳动人事部", "知识产权部"]
ClientType = Literal["个人", "企业"]
CaseType = Literal["民事", "刑事", "行政", "劳动", "知识产权"]
Stage = Literal["仲裁", "一审", "二审", "执行"]
CaseStatus = Literal["办理中", "已中止", "已结案", "已归档"]
Outcome = Literal["胜诉", "部分胜诉", "败诉", "调解", "撤诉"]
HearingStatus = Literal["待开庭", "已开庭", "已取消"]
FeeType = Literal["代理费", "咨询费", "差旅费", "代垫诉讼费"]
FeeStatus = Literal["待收", "已收", "已作废"]
Method = Literal["银行转账", "微信", "支付宝", "现金"]
Clock = Annotated[str, Field(pattern=r"^\d\d:\d\d$", description="开庭时间 HH:MM")]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    size: int = Field(20, ge=1, le=100, description="每页条数")


class Lawyer(BaseModel):
    id: int
    name: str = Field(description="姓名")
    title: Title = Field(description="职级")
    department: Department = Field(description="部门")
    phone: str = Field(description="手机")
    hourly_rate: int = Field(description="小时费率")


class LawyerPatch(BaseModel):
    title: Title | None = Field(None, description="职级")
    department: Department | None = Field(None, description="部门")
    phone: str | None = Field(None, description="手机")
    hourly_rate: int | None = Field(None, gt=0, description="小时费率")


class LawyerQuery(Paging):
    keyword: str | None = Field(None, description="姓名")
    title: Title | None = Field(None, description="职级")
    department: Department | None = Field(None, description="部门")


class ClientCreate(BaseModel):
    name: str = Field(description="姓名或单位名称")
    type: ClientType = Field(description="客户类型")
    phone: str = Field(description="电话")
    contact: str = Field("", description="企业联系人")
    address: str = Field("", description="通讯地址")


class Client(ClientCreate):
    id: int


class ClientPatch(BaseModel):
    phone: str | None = Field(None, description="电话")
    contact: str | None = Field(None, description="企业联系人")
    address: str | None = Field(None, description="通讯地址")


class ClientQuery(Paging):
    keyword: str | None = Field(None, description="名称、联系人或电话")
    type: ClientType | None = Field(None, description="客户类型")


class CaseCreate(BaseModel):
    client_id: int = Field(description="委托人")
    cause: str = Field(description="案由")
    type: CaseType = Field(description="案件类别")
    lawyer_id: int = Field(description="主办律师")
    opponent: str = Field("", description="对方当事人")
    claim_amount: int = Field(0, ge=0, description="标的额")
    stage: Stage = Field("一审", description="程序阶段")


class Case(CaseCreate):
    id: int
    case_no: str = Field(description="所内案号")
    name: str = Field(description="案件名称")
    client_name: str = Field(description="委托人")
    lawyer_name: str = Field(description="主办律师")
    status: CaseStatus = Field("办理中", description="状态")
    accepted_on: date = Field(description="收案日期")
    outcome: Outcome | None = Field(None, description="结案结果")
    note: str = Field("", description="备注")


class CasePatch(BaseModel):
    lawyer_id: int | None = Field(None, description="主办律师")
    stage: Stage | None = Field(None, description="程序阶段")
    claim_amount: int | None = Field(None, ge=0, description="标的额")
    note: str | None = Field(None, description="备注")


class CaseQuery(Paging):
    keyword: str | None = Field(None, description="案号、案件名称或对方当事人")
    client_id: int | None = None
    lawyer_id: int | None = None
    type: CaseType | None = Field(None, description="案件类别")
    stage: Stage | None = Field(None, description="程序阶段")
    status: CaseStatus | None = Field(None, description="状态")


class Closing(BaseModel):
    outcome: Outcome = Field(description="结案结果")


class Reason(BaseModel):
    reason: str = Field("", description="原因")


class HearingCreate(BaseModel):
    case_id: int
    hearing_date: date = Field(description="开庭日期")
    start_time: Clock
    court: str = Field(description="法院或仲裁机构")
    room: str = Field("", description="法庭")
    lawyer_id: int | None = Field(None, description="出庭律师。默认为主办律师")


class Hearing(HearingCreate):
    id: int
    case_name: str = Field(description="案件名称")
    lawyer_name: str = Field(description="出庭律师")
    status: HearingStatus = Field("待开庭", description="状态")
    note: str = Field("", description="备注")


class HearingPatch(BaseModel):
    hearing_date: date | None = Field(None, description="开庭日期")
    start_time: Clock | None = None
    room: str | None = Field(None, description="法庭")
    lawyer_id: int | None = Field(None, description="出庭律师")
    note: str | None = Field(None, description="备注")


class HearingQuery(Paging):
    keyword: str | None = Field(None, description="案件名称或法院")
    case_id: int | None = None
    lawyer_id: int | None = None
    status: HearingStatus | None = Field(None, description="状态")
    hearing_date_from: date | None = Field(None, description="开庭日期起(含)")
    hearing_date_to: date | None = Field(None, description="开庭日期止(含)")


class FeeCreate(BaseModel):
    case_id: int
    type: FeeType = Field(description="费用类别")
    amount: int = Field(gt=0, description="金额")
    due_date: date = Field(description="应收日期")


class Fee(FeeCreate):
    id: int
    case_name: str = Field(description="案件名称")
    client_id: int
    status: FeeStatus = Field("待收", description="状态")
    received_on: date | None = Field(None, description="到账日期")
    method: Method | None = Field(None, description="收款方式")
    invoiced: bool = Field(default=False, description="是否已开票")


class FeePatch(BaseModel):
    amount: int | None = Field(None, gt=0, description="金额")
    due_date: date | None = Field(None, description="应收日期")


class Receipt(BaseModel):
    method: Method = Field(description="收款方式")
    received_on: date | None = Field(None, description="到账日期。默认当天")


class FeeQuery(Paging):
    case_id: int | None = None
    client_id: int | None = None
    type: FeeType | None = Field(None, description="费用类别")
    status: FeeStatus | None = Field(None, description="状态")
    invoiced: bool | None = Field(None, description="是否已开票")
    due_date_to: date | None = Field(None, description="应收日期止(含)")
    received_on_from: date | None = Field(None, description="到账日期起(含)")
    received_on_to: date | None = Field(None, description="到账日期止(含)")


lawyers: list[Lawyer] = []
clients: list[Client] = []
cases: list[Case] = []
hearings: list[Hearing] = []
fees: list[Fee] = []


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(rows: list[T], key: int) -> T:
    for row in rows:
        if vars(row)["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def in_status(rows: list[Any], key: int, status: str) -> Any:
    row = find(rows, key)
    need(row.status == status, f"当前状态为{row.status}。不能执行此操作")
    return row


def search(rows: list[Any], query: Paging, text: str = "") -> Any:
    for key, value in query.model_dump(exclude_none=True, exclude={"page", "size"}).items():
        if key == "keyword":
            rows = [r for r in rows if any(value.upper() in getattr(r, field) for field in text.split())]
        elif key.endswith("_from"):
            rows = [r for r in rows if (getattr(r, key.removesuffix("_from")) or date.min) >= value]
        elif key.endswith("_to"):
            rows = [r for r in rows if (getattr(r, key.removesuffix("_to")) or date.max) <= value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
    start = (query.page - 1) * query.size
    return {"items": rows[start : start + query.size], "total": len(rows)}


def patch(row: T, body: BaseModel) -> T:
    changes = body.model_dump(exclude_none=True)
    if "lawyer_id" in changes:
        changes["lawyer_name"] = find(lawyers, changes["lawyer_id"]).name
    vars(row).update(changes)
    return row


def add_case(body: CaseCreate, day: date) -> Case:
    client, key = find(clients, body.client_id), 301 + len(cases)
    cases.append(
        Case(
            id=key,
            case_no=f"HY{key}",
            name=f"{client.name}{body.cause}案",
            client_name=client.name,
            lawyer_name=find(lawyers, body.lawyer_id).name,
            accepted_on=day,
            **body.model_dump(),
        )
    )
    return cases[-1]


def add_hearing(body: HearingCreate) -> Hearing:
    case = find(cases, body.case_id)
    lawyer = find(lawyers, body.lawyer_id or case.lawyer_id)
    hearings.append(
        Hearing(
            id=701 + len(hearings),
            case_name=case.name,
            lawyer_id=lawyer.id,
            lawyer_name=lawyer.name,
            **body.model_dump(exclude={"lawyer_id"}),
        )
    )
    return hearings[-1]


def add_fee(body: FeeCreate) -> Fee:
    case = find(cases, body.case_id)
    fees.append(Fee(id=4001 + len(fees), case_name=case.name, client_id=case.client_id, **body.model_dump()))
    return fees[-1]


STREETS = ["东湖区滨湖路", "西城区文昌街", "高新区科苑路", "南岭区迎宾大道"]
LAWYERS = """
顾正言 合伙人 民商事部 3000
沈知衡 合伙人 刑事部 2800
陆明薇 专职律师 民商事部 1500
韩启东 专职律师 劳动人事部 1200
唐若男 合伙人 知识产权部 2600
李修远 专职律师 民商事部 1350
李婧 专职律师 知识产权部 1600
方子谦 实习律师 民商事部 400
宋佳宁 实习律师 刑事部 350
"""
CLIENTS = """
宏远建材有限公司/邱志宏 蓝湾置业有限公司/傅晓岚 启辰科技有限公司/骆一帆
百味餐饮有限公司/熊大为 顺通物流有限公司/雷振声 锦绣纺织有限公司/殷秀珠
康禾药业有限公司/龚海燕 星野文化有限公司/池野 赵德明
钱丽华 孙国平 周雪梅
吴天佑 郑小川 冯桂英
褚建新 卫晓峰 蒋玉芬
"""
CASES = """
101 买卖合同纠纷 民事 1 城建三公司 1860000 一审 已归档 胜诉
109 民间借贷纠纷 民事 3 马宝山 350000 一审 已归档 调解
103 商标侵权纠纷 知识产权 5 启晨电子 800000 二审 已结案 胜诉
112 劳动报酬争议 劳动 4 嘉禾商贸 68000 仲裁 已结案 部分胜诉
102 物业服务合同纠纷 民事 6 安居物业 420000 一审 已结案 败诉
101 建设工程合同纠纷 民事 1 天成地产 5600000 二审 办理中 -
105 运输合同纠纷 民事 6 丰茂果业 275000 执行 办理中 -
110 离婚纠纷 民事 3 何志强 2400000 一审 办理中 -
113 涉嫌职务侵占 刑事 2 - 0 一审 办理中 -
107 专利侵权纠纷 知识产权 5 仁济制药 8200000 一审 已中止 -
104 房屋租赁合同纠纷 民事 3 万象商管 640000 一审 办理中 -
106 加工合同纠纷 民事 6 依恋服饰 930000 二审 办理中 -
111 交通事故赔偿 民事 6 刘大鹏 186000 一审 办理中 -
102 股权转让纠纷 民事 1 鼎盛投资 12000000 一审 办理中 -
108 著作权侵权纠纷 知识产权 7 飞鱼传媒 300000 一审 办理中 -
115 遗产继承纠纷 民事 3 冯桂生 1750000 一审 已中止 -
114 涉嫌危险驾驶 刑事 2 - 0 一审 办理中 -
103 竞业限制争议 劳动 4 杜文斌 500000 仲裁 办理中 -
116 工伤赔偿争议 劳动 4 永固机械 238000 仲裁 办理中 -
104 行政处罚争议 行政 1 区市场监管局 150000 一审 办理中 -
109 房屋买卖合同纠纷 民事 3 许春来 1280000 一审 办理中 -
103 软件著作权纠纷 知识产权 7 云帆网络 1100000 一审 办理中 -
105 保险理赔纠纷 民事 6 恒安财险 460000 一审 办理中 -
117 违法解除争议 劳动 4 优选电商 96000 仲裁 办理中 -
101 票据追索权纠纷 民事 3 中岳贸易 720000 一审 办理中 -
107 商业秘密纠纷 知识产权 5 博源生物 3500000 一审 办理中 -
"""
HEARINGS = """
303 01-13 09:30 市中级法院
304 01-22 14:00 市劳动仲裁委
305 02-03 09:00 东湖区法院
306 02-10 09:30 市中级法院
308 02-26 14:30 西城区法院
311 03-04 09:00 东湖区法院
316 03-10 09:30 西城区法院
309 03-12 09:00 南岭区法院
313 03-17 14:30 西城区法院
312 03-18 09:00 市中级法院
318 03-18 14:00 市劳动仲裁委
308 03-19 09:30 西城区法院
315 03-19 15:00 高新区法院
317 03-20 10:00 南岭区法院
306 03-23 09:00 市中级法院
319 03-24 14:30 市劳动仲裁委
311 03-25 09:30 东湖区法院
321 03-26 14:00 东湖区法院
314 03-27 09:30 市中级法院
309 03-31 09:00 南岭区法院
320 04-02 15:00 东湖区法院
322 04-08 09:30 高新区法院
323 04-14 10:00 西城区法院
314 04-21 14:30 市中级法院
"""


def seed_people(rng: Random) -> None:
    for i, line in enumerate(LAWYERS.strip().splitlines(), 1):
        row = dict(zip(("name", "title", "department", "hourly_rate"), line.split(), strict=True))
        lawyers.append(Lawyer.model_validate(row | {"id": i, "phone": f"138{rng.randrange(10**7, 10**8)}"}))
    for i, entry in enumerate(CLIENTS.split(), 101):
        name, _, contact = entry.partition("/")
        clients.append(
            Client(
                id=i,
                name=name,
                contact=contact,
                type="企业" if contact else "个人",
                phone=f"159{rng.randrange(10**7, 10**8)}",
                address=f"{rng.choice(STREETS)}{rng.randrange(11, 400)}号",
            )
        )


def seed_cases() -> None:
    for i, line in enumerate(CASES.strip().splitlines()):
        *head, status, outcome = [part.strip("-") for part in line.split()]
        row = dict(
            zip(
                ("client_id", "cause", "type", "lawyer_id", "opponent", "claim_amount", "stage"),
                head,
                strict=True,
            )
        )
        case = add_case(CaseCreate.model_validate(row), date(2025, 7, 8) + timedelta(days=i * 10))
        vars(case).update(status=status, outcome=outcome or None)
    cases[9].note = "等待专利无效宣告结果"
    cases[15].note = "等待笔迹鉴定"
    for i, line in enumerate(HEARINGS.strip().splitlines()):
        case_id, day, start, court = line.split()
        hearing = add_hearing(
            HearingCreate(
                case_id=int(case_id),
                hearing_date=date.fromisoformat(f"2026-{day}"),
                start_time=start,
                court=court,
                room=f"第{i * 5 % 9 + 1}{'仲裁庭' if '仲裁' in court else '法庭'}",
            )
        )
        hearing.status = "已取消" if i == 6 else "已开庭" if i < 8 else "待开庭"


def seed_fees(rng: Random) -> None:
    later = {
        306: ("代理费", 85000, "03-05"),
        307: ("差旅费", 2360, "02-20"),
        308: ("代理费", 18000, "03-31"),
        309: ("差旅费", 1740, "03-25"),
        311: ("代垫诉讼费", 10200, "03-10"),
        312: ("代理费", 26000, "04-10"),
        314: ("代理费", 150000, "04-30"),
        315: ("咨询费", 3200, "03-28"),
    }
    for case in cases:
        fee = add_fee(
            FeeCreate(
                case_id=case.id,
                type="代理费",
                amount=case.claim_amount // 50000 * 1000 + rng.randrange(12, 40) * 500,
                due_date=case.accepted_on + timedelta(days=14),
            )
        )
        if case.id < 324:
            fee.status, fee.received_on = "已收", fee.due_date + timedelta(days=rng.randrange(2, 9))
            fee.method = "银行转账" if case.client_id < 109 else rng.choice(["微信", "支付宝", "现金"])
            fee.invoiced = case.id not in (313, 319, 321, 322)
    for case_id, (kind, amount, day) in later.items():
        add_fee(
            FeeCreate.model_validate(
                {"case_id": case_id, "type": kind, "amount": amount, "due_date": f"2026-{day}"}
            )
        )
    add_fee(FeeCreate(case_id=310, type="差旅费", amount=4150, due_date=date(2026, 1, 15))).status = "已作废"


seed_people(Random(318))
seed_cases()
seed_fees(Random(319))


@app.get("/api/lawyers", operation_id="list_lawyers", summary="律师列表")
def list_lawyers(query: Annotated[LawyerQuery, Query()]) -> Page[Lawyer]:
    return search(lawyers, query, "name")


@app.patch("/api/lawyers/{lawyer_id}", operation_id="update_lawyer", summary="修改律师信息")
def update_lawyer(lawyer_id: int, body: LawyerPatch) -> Lawyer:
    return patch(find(lawyers, lawyer_id), body)


@app.get("/api/clients", operation_id="list_clients", summary="客户列表")
def list_clients(query: Annotated[ClientQuery, Query()]) -> Page[Client]:
    return search(clients, query, "name contact phone")


@app.get("/api/clients/{client_id}", operation_id="get_client", summary="客户详情")
def get_client(client_id: int) -> Client:
    return find(clients, client_id)


@app.post("/api/clients", operation_id="create_client", summary="新建客户", status_code=201)
def create_client(body: ClientCreate) -> Client:
    clients.append(Client(id=101 + len(clients), **body.model_dump()))
    return clients[-1]


@app.patch("/api/clients/{client_id}", operation_id="update_client", summary="修改客户联系方式")
def update_client(client_id: int, body: ClientPatch) -> Client:
    return patch(find(clients, client_id), body)


@app.get("/api/cases", operation_id="list_cases", summary="案件列表")
def list_cases(query: Annotated[CaseQuery, Query()]) -> Page[Case]:
    return search(cases, query, "case_no name opponent")


@app.get("/api/cases/{case_id}", operation_id="get_case", summary="案件详情")
def get_case(case_id: int) -> Case:
    return find(cases, case_id)


@app.post(
    "/api/cases",
    operation_id="create_case",
    summary="收案登记",
    description="案号和案件名称自动生成。",
    status_code=201,
)
def create_case(body: CaseCreate) -> Case:
    return add_case(body, TODAY)


@app.patch("/api/cases/{case_id}", operation_id="update_case", summary="修改案件")
def update_case(case_id: int, body: CasePatch) -> Case:
    row = find(cases, case_id)
    need(row.status != "已归档", "已归档案件不能修改")
    return patch(row, body)


@app.post("/api/cases/{case_id}/suspend", operation_id="suspend_case", summary="中止案件")
def suspend_case(case_id: int, body: Reason | None = None) -> Case:
    row = in_status(cases, case_id, "办理中")
    row.status, row.note = "已中止", body.reason if body and body.reason else row.note
    return row


@app.post("/api/cases/{case_id}/resume", operation_id="resume_case", summary="恢复办理")
def resume_case(case_id: int) -> Case:
    row = in_status(cases, case_id, "已中止")
    row.status = "办理中"
    return row


@app.post("/api/cases/{case_id}/close", operation_id="close_case", summary="结案")
def close_case(case_id: int, body: Closing) -> Case:
    row = in_status(cases, case_id, "办理中")
    row.status, row.outcome = "已结案", body.outcome
    return row


@app.post(
    "/api/cases/{case_id}/archive",
    operation_id="archive_case",
    summary="归档",
    description="仅限已结案的案件。归档后不可撤回。",
)
def archive_case(case_id: int) -> Case:
    row = in_status(cases, case_id, "已结案")
    row.status = "已归档"
    return row


@app.get("/api/hearings", operation_id="list_hearings", summary="开庭列表", description="按开庭时间升序。")
def list_hearings(query: Annotated[HearingQuery, Query()]) -> Page[Hearing]:
    return search(sorted(hearings, key=lambda h: (h.hearing_date, h.start_time)), query, "case_name court")


@app.post("/api/hearings", operation_id="create_hearing", summary="登记开庭", status_code=201)
def create_hearing(body: HearingCreate) -> Hearing:
    in_status(cases, body.case_id, "办理中")
    return add_hearing(body)


@app.patch("/api/hearings/{hearing_id}", operation_id="update_hearing", summary="修改开庭安排")
def update_hearing(hearing_id: int, body: HearingPatch) -> Hearing:
    return patch(in_status(hearings, hearing_id, "待开庭"), body)


@app.post("/api/hearings/{hearing_id}/complete", operation_id="complete_hearing", summary="标记已开庭")
def complete_hearing(hearing_id: int) -> Hearing:
    row = in_status(hearings, hearing_id, "待开庭")
    row.status = "已开庭"
    return row


@app.post("/api/hearings/{hearing_id}/cancel", operation_id="cancel_hearing", summary="取消开庭")
def cancel_hearing(hearing_id: int, body: Reason | None = None) -> Hearing:
    row = in_status(hearings, hearing_id, "待开庭")
    row.status, row.note = "已取消", body.reason if body and body.reason else row.note
    return row


@app.get("/api/fees", operation_id="list_fees", summary="收费列表")
def list_fees(query: Annotated[FeeQuery, Query()]) -> Page[Fee]:
    return search(fees, query)


@app.post("/api/fees", operation_id="create_fee", summary="新增应收费用", status_code=201)
def create_fee(body: FeeCreate) -> Fee:
    return add_fee(body)


@app.patch("/api/fees/{fee_id}", operation_id="update_fee", summary="修改待收费用")
def update_fee(fee_id: int, body: FeePatch) -> Fee:
    return patch(in_status(fees, fee_id, "待收"), body)


@app.post(
    "/api/fees/{fee_id}/receive", operation_id="receive_fee", summary="确认收款", description="整笔确认。"
)
def receive_fee(fee_id: int, body: Receipt) -> Fee:
    row = in_status(fees, fee_id, "待收")
    row.status, row.method, row.received_on = "已收", body.method, body.received_on or TODAY
    return row


@app.post(
    "/api/fees/{fee_id}/invoice",
    operation_id="invoice_fee",
    summary="标记已开票",
    description="仅限已收的费用。",
)
def invoice_fee(fee_id: int) -> Fee:
    row = in_status(fees, fee_id, "已收")
    need(not row.invoiced, "该笔费用已开票")
    row.invoiced = True
    return row


@app.post("/api/fees/{fee_id}/void", operation_id="void_fee", summary="作废待收费用")
def void_fee(fee_id: int) -> Fee:
    row = in_status(fees, fee_id, "待收")
    row.status = "已作废"
    return row
