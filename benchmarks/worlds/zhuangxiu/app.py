"""木棉家装业务系统。数据全部虚构，只存在内存里。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="木棉家装业务系统",
    version="1.6.0",
    description="管理客户、装修项目、施工阶段、材料订单、收款和整改单。金额单位为元，面积单位为平方米。",
)
TODAY = date(2026, 10, 21)
T = TypeVar("T")
Source = Literal["referral", "online", "walk_in", "expo"]
SOURCE = "客户来源：referral 老客户介绍，online 网络咨询，walk_in 自然到店，expo 家博会"
ClientStatus = Literal["lead", "measured", "signed", "lost"]
CLIENT_STATUS = "跟进状态：lead 意向，measured 已量房，signed 已签约，lost 已流失"
Role = Literal["designer", "foreman"]
ROLE = "岗位：designer 设计师，foreman 工长"
StaffStatus = Literal["active", "on_leave", "left"]
STAFF_STATUS = "状态：active 在岗，on_leave 休假，left 离职"
ProjectStatus = Literal["designing", "in_progress", "paused", "completed"]
PROJECT_STATUS = "项目状态：designing 设计中，in_progress 施工中，paused 停工，completed 已竣工"
Package = Literal["full", "half"]
PACKAGE = "承包方式：full 全包，half 半包"
StageKind = Literal["demolition", "plumbing_wiring", "tiling", "carpentry", "painting", "installation"]
STAGE_KIND = (
    "阶段：demolition 拆改，plumbing_wiring 水电，tiling 泥瓦，carpentry 木工，"
    "painting 油漆，installation 安装"
)
StageStatus = Literal["not_started", "in_progress", "awaiting_check", "accepted"]
STAGE_STATUS = "阶段状态：not_started 未开始，in_progress 进行中，awaiting_check 待验收，accepted 验收通过"
OrderStatus = Literal["draft", "ordered", "delivered", "cancelled"]
ORDER_STATUS = "订单状态：draft 草稿，ordered 已下单未到货，delivered 已到货，cancelled 已取消"
PaymentKind = Literal["deposit", "start", "midterm", "final", "extra"]
PAYMENT_KIND = "款项：deposit 定金，start 开工款，midterm 中期款，final 尾款，extra 增项款"
PaymentStatus = Literal["unpaid", "paid"]
PAYMENT_STATUS = "收款状态：unpaid 未收，paid 已收"
Method = Literal["bank_transfer", "wechat", "alipay", "cash"]
METHOD = "收款方式：bank_transfer 银行转账，wechat 微信，alipay 支付宝，cash 现金"
Severity = Literal["minor", "normal", "serious"]
SEVERITY = "严重程度：minor 轻微，normal 一般，serious 严重"
IssueStatus = Literal["open", "resolved"]
ISSUE_STATUS = "整改状态：open 待整改，resolved 已整改"


def doc(text, default=..., **limits):
    return Field(default, description=text, **limits)


class Listing(BaseModel, Generic[T]):
    items: list[T]
    total: int = doc("符合条件的总数")
    offset: int
    limit: int


class Row(BaseModel):
    id: int = doc("编号")


class ClientCreate(BaseModel):
    name: str = doc("姓名")
    phone: str = doc("手机号")
    community: str = doc("所在小区", "")
    source: Source = doc(SOURCE, "walk_in")
    budget: int | None = doc("装修预算（元）", None, ge=0)
    note: str = doc("备注", "")


class Client(ClientCreate, Row):
    status: ClientStatus = doc(CLIENT_STATUS)
    created_on: date = doc("登记日期")


class ClientPatch(BaseModel):
    phone: str | None = doc("手机号", None)
    community: str | None = doc("所在小区", None)
    budget: int | None = doc("装修预算（元）", None, ge=0)
    status: ClientStatus | None = doc(CLIENT_STATUS, None)
    note: str | None = doc("备注", None)


class Staff(Row):
    name: str = doc("姓名")
    role: Role = doc(ROLE)
    phone: str = doc("手机号")
    years: int = doc("从业年数")
    rating: float = doc("业主评分，满分 5 分")
    status: StaffStatus = doc(STAFF_STATUS)


class StaffPatch(BaseModel):
    phone: str | None = doc("手机号", None)
    status: StaffStatus | None = doc(STAFF_STATUS, None)


class ProjectCreate(BaseModel):
    name: str = doc("项目名称，一般是小区加房号")
    client_id: int = doc("业主的客户编号")
    area_sqm: float = doc("建筑面积（平方米）", gt=0)
    package: Package = doc(PACKAGE)
    contract_amount: int = doc("合同金额（元）", gt=0)
    designer_id: int | None = doc("设计师的员工编号", None)
    foreman_id: int | None = doc("工长的员工编号", None)
    style: str = doc("装修风格", "")
    start_date: date | None = doc("开工日期", None)
    due_date: date | None = doc("计划竣工日期", None)


class Project(ProjectCreate, Row):
    status: ProjectStatus = doc(PROJECT_STATUS)
    note: str = doc("备注")


class ProjectPatch(BaseModel):
    status: ProjectStatus | None = doc(PROJECT_STATUS, None)
    designer_id: int | None = doc("设计师的员工编号", None)
    foreman_id: int | None = doc("工长的员工编号", None)
    contract_amount: int | None = doc("合同金额（元）", None, gt=0)
    style: str | None = doc("装修风格", None)
    start_date: date | None = doc("开工日期", None)
    due_date: date | None = doc("计划竣工日期", None)
    note: str | None = doc("备注", None)


class Stage(Row):
    project_id: int = doc("项目编号")
    kind: StageKind = doc(STAGE_KIND)
    status: StageStatus = doc(STAGE_STATUS)
    planned_start: date = doc("计划开始日期")
    planned_end: date = doc("计划完成日期")
    note: str = doc("备注")


class StagePatch(BaseModel):
    status: StageStatus | None = doc(STAGE_STATUS, None)
    planned_start: date | None = doc("计划开始日期", None)
    planned_end: date | None = doc("计划完成日期", None)
    note: str | None = doc("备注", None)


class Supplier(Row):
    name: str = doc("供应商名称")
    supplies: str = doc("主营材料")
    contact: str = doc("联系人")
    phone: str = doc("联系电话")


class OrderCreate(BaseModel):
    project_id: int = doc("项目编号")
    supplier_id: int = doc("供应商编号")
    item: str = doc("材料名称")
    quantity: int = doc("数量", gt=0)
    unit: str = doc("单位，如片、袋、桶", "件")
    unit_price: float = doc("单价（元）", gt=0)
    expected_on: date | None = doc("预计到货日期", None)


class MaterialOrder(OrderCreate, Row):
    total_price: float = doc("总价（元）")
    status: OrderStatus = doc(ORDER_STATUS)


class OrderPatch(BaseModel):
    status: OrderStatus | None = doc(ORDER_STATUS, None)
    quantity: int | None = doc("数量", None, gt=0)
    unit_price: float | None = doc("单价（元）", None, gt=0)
    expected_on: date | None = doc("预计到货日期", None)


class PaymentCreate(BaseModel):
    project_id: int = doc("项目编号")
    kind: PaymentKind = doc(PAYMENT_KIND)
    amount: int = doc("金额（元）", gt=0)
    due_date: date | None = doc("应收日期", None)
    note: str = doc("备注", "")


class Payment(PaymentCreate, Row):
    status: PaymentStatus = doc(PAYMENT_STATUS)
    paid_on: date | None = doc("到账日期")
    method: Method | None = doc(METHOD)


class PaymentPatch(BaseModel):
    status: PaymentStatus | None = doc(PAYMENT_STATUS, None)
    method: Method | None = doc(METHOD, None)
    paid_on: date | None = doc("到账日期，标为已收时不传则为当天", None)
    due_date: date | None = doc("应收日期", None)
    note: str | None = doc("备注", None)


class IssueCreate(BaseModel):
    project_id: int = doc("项目编号")
    title: str = doc("问题描述")
    severity: Severity = doc(SEVERITY, "normal")
    deadline: date | None = doc("整改期限", None)


class Issue(IssueCreate, Row):
    status: IssueStatus = doc(ISSUE_STATUS)
    reported_on: date = doc("发现日期")


class IssuePatch(BaseModel):
    status: IssueStatus | None = doc(ISSUE_STATUS, None)
    severity: Severity | None = doc(SEVERITY, None)
    deadline: date | None = doc("整改期限", None)


class Window(BaseModel):
    offset: int = doc("跳过的条数", 0, ge=0)
    limit: int = doc("返回条数，最多 100", 20, ge=1, le=100)


class ClientQuery(Window):
    q: str | None = doc("按姓名或手机号模糊搜索", None)
    status: ClientStatus | None = doc(CLIENT_STATUS, None)


class StaffQuery(Window):
    role: Role | None = doc(ROLE, None)


class ProjectQuery(Window):
    q: str | None = doc("按项目名称模糊搜索", None)
    status: ProjectStatus | None = doc(PROJECT_STATUS, None)
    client_id: int | None = doc("客户编号", None)
    foreman_id: int | None = doc("工长的员工编号", None)


class StageQuery(Window):
    status: StageStatus | None = doc(STAGE_STATUS, None)


class ProjectRows(Window):
    project_id: int | None = doc("项目编号", None)


class OrderQuery(ProjectRows):
    status: OrderStatus | None = doc(ORDER_STATUS, None)


class PaymentQuery(ProjectRows):
    status: PaymentStatus | None = doc(PAYMENT_STATUS, None)


class IssueQuery(ProjectRows):
    status: IssueStatus | None = doc(ISSUE_STATUS, None)


class Table(dict):
    def __init__(self, label, first):
        super().__init__()
        self.label, self.next_id = label, first

    def __missing__(self, key):
        raise HTTPException(404, f"{self.label} {key} 不存在")

    def add(self, **fields):
        row = self[self.next_id] = {"id": self.next_id, **fields}
        self.next_id += 1
        return row

    def patch(self, key, body):
        self[key].update(body.model_dump(exclude_none=True))
        return self[key]

    def search(self, query):
        wanted = query.model_dump(exclude_none=True)
        offset, limit, text = wanted.pop("offset"), wanted.pop("limit"), wanted.pop("q", "")
        rows = [
            r
            for r in self.values()
            if all(r[k] == v for k, v in wanted.items())
            and (text in r.get("name", "") or text in r.get("phone", ""))
        ]
        return {"items": rows[offset : offset + limit], "total": len(rows), "offset": offset, "limit": limit}


clients, staff, projects = Table("客户", 101), Table("员工", 61), Table("项目", 201)
stages, suppliers, orders = Table("阶段", 1001), Table("供应商", 81), Table("材料订单", 3001)
payments, issues = Table("款项", 5001), Table("整改单", 701)
KINDS = ["demolition", "plumbing_wiring", "tiling", "carpentry", "painting", "installation"]
MATERIALS = [
    (1, 81, "电线", "卷", 8, 22, 185),
    (1, 82, "水管", "根", 20, 45, 38),
    (2, 83, "地砖", "片", 80, 190, 88),
    (3, 84, "石膏板", "张", 25, 60, 46),
    (4, 85, "乳胶漆", "桶", 4, 10, 560),
    (5, 86, "木地板", "平方米", 35, 80, 215),
    (5, 87, "橱柜", "套", 1, 1, 13800),
]


def seed_site(rng, project, current, state):
    """一个项目的阶段、材料和款项；current 是正在做的阶段序号。"""
    key, start = project["id"], project["start_date"]
    for n, kind in enumerate(KINDS if current >= 0 else []):
        stages.add(
            project_id=key,
            kind=kind,
            note="",
            planned_start=start + timedelta(n * 18),
            status="accepted" if n < current else state if n == current else "not_started",
            planned_end=start + timedelta(n * 18 + 17),
        )
    for n, supplier, item, unit, low, high, price in MATERIALS:
        if current < 0 or n > current + 1 or (n == 5 and project["package"] == "half"):
            continue
        quantity, expected = rng.randint(low, high), start + timedelta(n * 18 - 2)
        status = "delivered" if n <= current else "draft" if key % 4 == 0 else "ordered"
        orders.add(
            project_id=key,
            supplier_id=supplier,
            item=item,
            quantity=quantity,
            unit=unit,
            unit_price=price,
            total_price=quantity * price,
            expected_on=expected,
            status=status,
        )
    terms = [("deposit", 10, -35), ("start", 40, 0), ("midterm", 40, 54), ("final", 10, 112)]
    for kind, share, days in terms:
        due = start + timedelta(days)
        late = (key, kind) in [(203, "final"), (208, "midterm"), (210, "midterm"), (217, "start")]
        paid = due < TODAY and not late
        payments.add(
            project_id=key,
            kind=kind,
            amount=project["contract_amount"] * share // 100,
            due_date=due,
            status="paid" if paid else "unpaid",
            paid_on=due if paid else None,
            note="",
            method=rng.choice(["bank_transfer", "bank_transfer", "wechat", "alipay"]) if paid else None,
        )


def seed():
    rng = random.Random(1021)

    def phone():
        return f"{rng.choice([133, 139, 158, 189])}{rng.randint(10000000, 99999999)}"

    for name, role, years, rating, status in [
        ("顾清妍", "designer", 9, 4.9, "active"),
        ("陆子昂", "designer", 6, 4.6, "active"),
        ("温雅", "designer", 4, 4.7, "active"),
        ("贺一鸣", "designer", 3, 4.3, "on_leave"),
        ("鲁守成", "foreman", 21, 4.8, "active"),
        ("石德宝", "foreman", 16, 4.5, "active"),
        ("耿卫东", "foreman", 12, 4.2, "active"),
        ("雷振海", "foreman", 14, 4.4, "active"),
        ("雷小军", "foreman", 7, 4.1, "active"),
        ("牛满仓", "foreman", 18, 3.9, "left"),
    ]:
        staff.add(name=name, role=role, phone=phone(), years=years, rating=rating, status=status)
    for name, supplies, contact in [
        ("通明电料", "电线、开关插座", "邱建平"),
        ("永畅管业", "水管、地漏", "毛丽"),
        ("佛陶瓷砖", "地砖、墙砖", "黎广生"),
        ("森源板材", "石膏板、生态板", "柴进宝"),
        ("彩虹涂料", "乳胶漆、腻子", "颜小青"),
        ("橡树地板", "木地板、踢脚线", "乔木林"),
        ("美厨橱柜", "橱柜、台面", "樊晓娟"),
        ("固城建材", "水泥、黄沙、防水涂料", "武大成"),
    ]:
        suppliers.add(name=name, supplies=supplies, contact=contact, phone=phone())
    sources = ["referral", "online", "walk_in", "expo", "online"]
    styles = ["现代简约", "新中式", "奶油风", "原木风", "轻奢"]
    for i, (owner, community, room, area, package, amount, designer, foreman, start, current) in enumerate(
        [
            ("钱学敏", "香樟园", "5-301", 98, "full", 168000, 61, 65, "03-09", 6),
            ("任国庆", "水岸华庭", "2-1102", 126, "half", 112000, 62, 70, "04-06", 6),
            ("姜雪", "紫荆公馆", "8-602", 89, "full", 153000, 63, 66, "05-11", 6),
            ("范文涛", "金桂苑", "1-904", 110, "half", 96000, 64, 67, "06-01", 6),
            ("金丽华", "云栖府", "3-1501", 143, "full", 286000, 61, 65, "07-13", 5),
            ("邹凯", "翡翠湾", "6-802", 118, "full", 205000, 62, 66, "07-20", 4),
            ("孟晓琳", "望江阁", "2-2203", 135, "full", 248000, 61, 68, "08-03", 4),
            ("秦浩然", "书香雅苑", "9-401", 92, "half", 83000, 63, 67, "08-10", 3),
            ("白玉兰", "龙湾别墅", "17号", 268, "full", 625000, 61, 65, "08-17", 3),
            ("江志远", "春晓里", "4-703", 105, "half", 91000, 64, 69, "08-20", 2),
            ("尹慧", "翡翠湾", "11-1203", 96, "full", 172000, 63, 66, "08-31", 2),
            ("薛立群", "星河城", "7-1806", 122, "full", 214000, 62, 68, "09-07", 2),
            ("段晓峰", "和平新村", "23-502", 67, "half", 62000, 63, 67, "09-10", 2),
            ("侯佳", "御景台", "1-1001", 156, "full", 318000, 61, 65, "09-18", 1),
            ("邵明辉", "银杏家园", "12-304", 88, "half", 78000, 62, 69, "09-21", 1),
            ("万秋萍", "天悦府", "5-2602", 131, "full", 236000, 62, 66, "09-28", 1),
            ("康宁", "南山郡", "3-601", 114, "full", 197000, 63, 68, "10-09", 0),
            ("毕胜男", "青年汇", "2-1710", 54, "half", 49000, 64, 67, "10-12", 0),
            ("常远", "观澜郡", "8-1402", 139, "full", 262000, 61, None, "11-02", -1),
            ("郝思琪", "学府名邸", "6-905", 101, "half", 94000, 64, None, "11-09", -1),
            ("易建平", "半山壹号", "2-302", 178, "full", 386000, 62, None, "11-16", -1),
            ("文静怡", "柳岸晓风", "10-1103", 85, "full", 146000, 63, 69, "11-23", -1),
        ]
    ):
        begin = date.fromisoformat(f"2026-{start}")
        client = clients.add(
            name=owner,
            phone=phone(),
            community=community,
            source=sources[i % 5],
            status="signed",
            budget=round(amount, -4),
            note="",
            created_on=begin - timedelta(rng.randint(55, 80)),
        )
        status = {6: "completed", -1: "designing"}.get(current, "paused" if i in (9, 14) else "in_progress")
        project = projects.add(
            name=community + room,
            client_id=client["id"],
            area_sqm=area,
            package=package,
            status=status,
            contract_amount=amount,
            designer_id=designer,
            foreman_id=foreman,
            style=styles[i * 3 % 5],
            start_date=begin,
            due_date=begin + timedelta(107),
            note={9: "中期款未付，暂停施工", 14: "楼下投诉噪音，物业要求停工"}.get(i, ""),
        )
        seed_site(rng, project, current, "awaiting_check" if i in (5, 7, 10, 13) else "in_progress")
    for name, community, source, budget, status, day, note in [
        ("龚伟民", "香樟园", "referral", 180000, "lost", "08-22", "嫌报价高"),
        ("黎娜", "保利天汇", "online", 120000, "lost", "09-03", "选了别家"),
        ("汤俊", "保利天汇", "expo", 220000, "measured", "09-19", "想做开放式厨房"),
        ("安然", "湖畔人家", "online", 150000, "measured", "09-26", "婚房，明年五一前入住"),
        ("庞海波", "江山赋", "referral", 350000, "measured", "10-04", "要装地暖和中央空调"),
        ("倪红", "阳光水岸", "expo", 90000, "lead", "10-05", "旧房翻新"),
        ("严树森", "中央公园", "expo", 260000, "lead", "10-05", ""),
        ("祝婷婷", "湖畔人家", "online", 130000, "lead", "10-11", "只有周末有空"),
        ("李敏", "江山赋", "walk_in", 200000, "lead", "10-14", ""),
        ("李敏", "橘子洲小区", "online", 80000, "lead", "10-17", "出租房简装"),
        ("卓一凡", "中央公园", "referral", 420000, "lead", "10-19", "白玉兰介绍"),
        ("童欣", "麓山国际", "walk_in", 160000, "lead", "10-20", ""),
    ]:
        clients.add(
            name=name,
            phone=phone(),
            community=community,
            source=source,
            budget=budget,
            status=status,
            note=note,
            created_on=date.fromisoformat(f"2026-{day}"),
        )
    for project, title, severity, status, found, deadline in [
        (203, "卧室门关不严", "minor", "resolved", "08-20", "08-27"),
        (205, "阳台地漏排水慢", "normal", "resolved", "09-02", "09-09"),
        (209, "楼梯口电线未穿管", "serious", "resolved", "09-15", "09-18"),
        (206, "客厅墙面有色差", "normal", "open", "10-12", "10-19"),
        (211, "卫生间闭水试验渗漏", "serious", "open", "10-14", "10-20"),
        (207, "吊顶接缝开裂", "normal", "open", "10-15", "10-24"),
        (212, "厨房墙砖空鼓", "normal", "open", "10-16", "10-23"),
        (209, "地下室墙面返潮", "serious", "open", "10-17", "10-28"),
        (205, "踢脚线有划痕", "minor", "open", "10-18", "10-26"),
        (205, "开关面板装歪", "minor", "open", "10-19", "10-26"),
        (217, "建筑垃圾堆在楼道", "minor", "open", "10-20", "10-22"),
    ]:
        issues.add(
            project_id=project,
            title=title,
            severity=severity,
            status=status,
            reported_on=date.fromisoformat(f"2026-{found}"),
            deadline=date.fromisoformat(f"2026-{deadline}"),
        )


seed()
ClientId = Annotated[int, Path(description="客户编号")]
StaffId = Annotated[int, Path(description="员工编号")]
ProjectId = Annotated[int, Path(description="项目编号")]
OrderId = Annotated[int, Path(description="材料订单编号")]


def route(method, path, model, summary, description=""):
    def register(handler):
        return app.api_route(
            path,
            methods=[method],
            operation_id=handler.__name__,
            summary=summary,
            response_model=model,
            description=description or summary,
            tags=[path.split("/")[1]],
            status_code={"POST": 201, "DELETE": 204}.get(method, 200),
        )(handler)

    return register


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def check_team(body):
    for key, role, label in [(body.designer_id, "designer", "设计师"), (body.foreman_id, "foreman", "工长")]:
        if key is not None:
            need(staff[key]["role"] == role and staff[key]["status"] != "left", f"该员工不是在职的{label}")


@route("GET", "/clients", Listing[Client], "客户列表", "包括意向客户和已签约的业主。")
def list_clients(query: Annotated[ClientQuery, Query()]):
    return clients.search(query)


@route("POST", "/clients", Client, "登记客户", "新客户的状态为意向，手机号不能重复。")
def create_client(body: ClientCreate):
    need(all(c["phone"] != body.phone for c in clients.values()), "该手机号已登记")
    return clients.add(**body.model_dump(), status="lead", created_on=TODAY)


@route("GET", "/clients/{client_id}", Client, "客户详情")
def get_client(client_id: ClientId):
    return clients[client_id]


@route("PATCH", "/clients/{client_id}", Client, "修改客户资料或跟进状态")
def update_client(client_id: ClientId, body: ClientPatch):
    return clients.patch(client_id, body)


@route("GET", "/staff", Listing[Staff], "设计师和工长列表")
def list_staff(query: Annotated[StaffQuery, Query()]):
    return staff.search(query)


@route("GET", "/staff/{staff_id}", Staff, "员工详情")
def get_staff(staff_id: StaffId):
    return staff[staff_id]


@route("PATCH", "/staff/{staff_id}", Staff, "修改员工电话或状态")
def update_staff(staff_id: StaffId, body: StaffPatch):
    return staff.patch(staff_id, body)


@route("GET", "/projects", Listing[Project], "项目列表", "一个项目就是一套房子的装修工地。")
def list_projects(query: Annotated[ProjectQuery, Query()]):
    return projects.search(query)


@route("POST", "/projects", Project, "新建项目", "新项目的状态为设计中，客户自动变为已签约。")
def create_project(body: ProjectCreate):
    check_team(body)
    clients[body.client_id]["status"] = "signed"
    return projects.add(**body.model_dump(), status="designing", note="")


@route("GET", "/projects/{project_id}", Project, "项目详情")
def get_project(project_id: ProjectId):
    return projects[project_id]


@route("PATCH", "/projects/{project_id}", Project, "修改项目", "停工、复工、竣工，换设计师或工长，改工期等。")
def update_project(project_id: ProjectId, body: ProjectPatch):
    check_team(body)
    return projects.patch(project_id, body)


@route("GET", "/projects/{project_id}/stages", list[Stage], "项目的施工进度", "按施工顺序列出各阶段。")
def list_project_stages(project_id: ProjectId):
    key = projects[project_id]["id"]
    return [s for s in stages.values() if s["project_id"] == key]


@route("GET", "/stages", Listing[Stage], "所有项目的施工阶段")
def list_stages(query: Annotated[StageQuery, Query()]):
    return stages.search(query)


@route("PATCH", "/stages/{stage_id}", Stage, "更新施工阶段", "开始施工、报验、验收通过，或调整计划日期。")
def update_stage(stage_id: Annotated[int, Path(description="阶段编号")], body: StagePatch):
    return stages.patch(stage_id, body)


@route("GET", "/suppliers", Listing[Supplier], "供应商列表")
def list_suppliers(query: Annotated[Window, Query()]):
    return suppliers.search(query)


@route("GET", "/material_orders", Listing[MaterialOrder], "材料订单列表")
def list_material_orders(query: Annotated[OrderQuery, Query()]):
    return orders.search(query)


@route("POST", "/material_orders", MaterialOrder, "新建材料订单", "新订单为草稿，确认后再改为已下单。")
def create_material_order(body: OrderCreate):
    need(projects[body.project_id]["status"] != "completed", "项目已竣工")
    need(body.supplier_id in suppliers, "供应商不存在")
    return orders.add(**body.model_dump(), total_price=body.quantity * body.unit_price, status="draft")


@route("GET", "/material_orders/{order_id}", MaterialOrder, "材料订单详情")
def get_material_order(order_id: OrderId):
    return orders[order_id]


@route("PATCH", "/material_orders/{order_id}", MaterialOrder, "修改材料订单", "下单、到货、取消或改内容。")
def update_material_order(order_id: OrderId, body: OrderPatch):
    need(orders[order_id]["status"] in ("draft", "ordered"), "已到货或已取消的订单不能修改")
    row = orders.patch(order_id, body)
    row["total_price"] = row["quantity"] * row["unit_price"]
    return row


@route("DELETE", "/material_orders/{order_id}", None, "删除材料订单", "只有草稿可以删除。")
def delete_material_order(order_id: OrderId):
    need(orders[order_id]["status"] == "draft", "只有草稿可以删除")
    del orders[order_id]


@route("GET", "/payments", Listing[Payment], "款项列表", "向业主收取的各期装修款，含已收和未收。")
def list_payments(query: Annotated[PaymentQuery, Query()]):
    return payments.search(query)


@route("POST", "/payments", Payment, "新增应收款", "多用于增项，新款项为未收。")
def create_payment(body: PaymentCreate):
    need(body.project_id in projects, "项目不存在")
    return payments.add(**body.model_dump(), status="unpaid", paid_on=None, method=None)


@route("PATCH", "/payments/{payment_id}", Payment, "登记收款或修改款项", "已收的款项不能再修改。")
def update_payment(payment_id: Annotated[int, Path(description="款项编号")], body: PaymentPatch):
    need(payments[payment_id]["status"] == "unpaid", "已收的款项不能再修改")
    row = payments.patch(payment_id, body)
    if row["status"] == "paid":
        row["paid_on"] = row["paid_on"] or TODAY
    return row


@route("GET", "/issues", Listing[Issue], "整改单列表", "巡检或业主发现的工地问题。")
def list_issues(query: Annotated[IssueQuery, Query()]):
    return issues.search(query)


@route("POST", "/issues", Issue, "开整改单")
def create_issue(body: IssueCreate):
    need(body.project_id in projects, "项目不存在")
    return issues.add(**body.model_dump(), status="open", reported_on=TODAY)


@route("PATCH", "/issues/{issue_id}", Issue, "更新整改单", "标为已整改，或调整严重程度和期限。")
def update_issue(issue_id: Annotated[int, Path(description="整改单编号")], body: IssuePatch):
    return issues.patch(issue_id, body)
