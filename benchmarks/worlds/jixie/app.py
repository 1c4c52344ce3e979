"""工程机械租赁管理接口。"""

from datetime import date, timedelta
from typing import Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field

app = FastAPI(title="岩峰机械租赁管理系统", version="2.3", description="所有接口均为 POST。金额单位为元。")
TODAY = date(2026, 5, 20)
Row = dict[str, Any]
T = TypeVar("T")
Level = Literal["A", "B", "C"]
Category = Literal["挖掘机", "装载机", "汽车吊", "压路机", "推土机", "泵车"]
Yard = Literal["城东基地", "城西基地", "江北基地"]
MachineStatus = Literal["闲置", "在租", "维修中"]
OperatorStatus = Literal["待命", "在岗", "休假"]
ContractStatus = Literal["待进场", "履行中", "已退场", "已取消"]
RepairStatus = Literal["待维修", "已完工"]
SettlementStatus = Literal["未收款", "已收款", "已作废"]
Method = Literal["银行转账", "承兑汇票", "现金", "微信"]


class Query(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class Page(BaseModel, Generic[T]):
    total: int
    items: list[T]


class ById(BaseModel):
    id: int


class CustomerCreate(BaseModel):
    name: str = Field(description="单位名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    city: str | None = Field(None, description="城市")
    level: Level | None = Field(None, description="信用等级")


class Customer(CustomerCreate):
    id: int


class CustomerUpdate(ById):
    contact: str | None = Field(None, description="联系人")
    phone: str | None = Field(None, description="电话")
    city: str | None = Field(None, description="城市")
    level: Level | None = Field(None, description="信用等级")


class CustomerQuery(Query):
    keyword: str | None = Field(None, description="名称或联系人")
    city: str | None = Field(None, description="城市")
    level: Level | None = Field(None, description="信用等级")


class Machine(ById):
    name: str = Field(description="设备自编号")
    category: Category = Field(description="类别")
    brand: str = Field(description="品牌")
    yard: Yard = Field(description="所属基地")
    daily_rate: float = Field(ge=0, description="挂牌日租金")
    hours: int = Field(description="累计工作小时")
    status: MachineStatus = Field(description="状态")


class MachineUpdate(ById):
    yard: Yard | None = Field(None, description="所属基地")
    daily_rate: float | None = Field(None, ge=0, description="挂牌日租金")
    hours: int | None = Field(None, description="累计工作小时")


class MachineQuery(Query):
    keyword: str | None = Field(None, description="自编号或品牌")
    category: Category | None = Field(None, description="类别")
    yard: Yard | None = Field(None, description="所属基地")
    status: MachineStatus | None = Field(None, description="状态")


class Operator(ById):
    name: str = Field(description="姓名")
    phone: str = Field(description="电话")
    category: Category = Field(description="准驾机型")
    cert_expiry: date = Field(description="操作证到期日")
    daily_wage: float = Field(ge=0, description="日工资")
    status: OperatorStatus = Field(description="状态")


class OperatorUpdate(ById):
    phone: str | None = Field(None, description="电话")
    cert_expiry: date | None = Field(None, description="操作证到期日")
    daily_wage: float | None = Field(None, ge=0, description="日工资")
    status: OperatorStatus | None = Field(None, description="状态")


class OperatorQuery(Query):
    keyword: str | None = Field(None, description="姓名")
    category: Category | None = Field(None, description="准驾机型")
    status: OperatorStatus | None = Field(None, description="状态")


class ContractCreate(BaseModel):
    customer_id: int = Field(description="客户")
    machine_id: int = Field(description="设备")
    project: str = Field(description="工程名称")
    start_date: date = Field(description="起租日")
    end_date: date = Field(description="到期日")
    operator_id: int | None = Field(None, description="机手")
    daily_rate: float | None = Field(None, ge=0, description="合同日租金，默认取挂牌价")
    deposit: float | None = Field(None, ge=0, description="押金")


class Contract(ContractCreate):
    id: int = Field(description="合同号")
    customer_name: str = Field(description="客户名称")
    machine_name: str = Field(description="设备自编号")
    operator_name: str | None = Field(None, description="机手姓名")
    status: ContractStatus = Field(description="状态")


class ContractQuery(Query):
    keyword: str | None = Field(None, description="工程名称或客户名称")
    customer_id: int | None = Field(None, description="客户")
    machine_id: int | None = Field(None, description="设备")
    operator_id: int | None = Field(None, description="机手")
    status: ContractStatus | None = Field(None, description="状态")


class ContractExtend(ById):
    end_date: date = Field(description="新的到期日")


class ContractAssign(ById):
    operator_id: int = Field(description="机手")


class RepairCreate(BaseModel):
    machine_id: int = Field(description="设备")
    fault: str = Field(description="故障描述")
    urgent: bool | None = Field(None, description="是否加急")


class Repair(RepairCreate):
    id: int = Field(description="维修单号")
    machine_name: str = Field(description="设备自编号")
    reported_on: date = Field(description="报修日期")
    cost: float | None = Field(None, ge=0, description="维修费")
    status: RepairStatus = Field(description="状态")


class RepairQuery(Query):
    keyword: str | None = Field(None, description="故障描述")
    machine_id: int | None = Field(None, description="设备")
    status: RepairStatus | None = Field(None, description="状态")
    urgent: bool | None = Field(None, description="是否加急")


class RepairFinish(ById):
    cost: float = Field(ge=0, description="维修费")


class SettlementCreate(BaseModel):
    contract_id: int = Field(description="合同号")
    period: str = Field(description="结算月份，如 2026-04")
    amount: float = Field(ge=0, description="金额")


class Settlement(SettlementCreate):
    id: int = Field(description="结算单号")
    customer_id: int = Field(description="客户")
    customer_name: str = Field(description="客户名称")
    project: str = Field(description="工程名称")
    status: SettlementStatus = Field(description="状态")
    method: Method | None = Field(None, description="收款方式")


class SettlementQuery(Query):
    customer_id: int | None = Field(None, description="客户")
    contract_id: int | None = Field(None, description="合同号")
    period: str | None = Field(None, description="结算月份，如 2026-04")
    status: SettlementStatus | None = Field(None, description="状态")


class SettlementReceive(ById):
    method: Method = Field(description="收款方式")


FIRMS = """
宏远路桥 金鼎建设 华盛市政 华盛园林 中泰基础
恒达土石方 瑞丰水利 天宇钢构 博源置业 顺通交建
鑫磊矿业 永固桩基 昌隆建工 东升管道 凯旋装饰
远航港务 正方建筑 青禾农业 联创电力 大成隧道
万和环保 兴邦拆迁 启明新能源 九鼎物流
"""
CONTACTS = """
周建军 吴海燕 郑国栋 冯丽 陈志远
褚卫东 卫长青 蒋文博 沈秋月 韩立新
杨振华 朱永康 秦少峰 许春生 何静
吕伟民 施正平 孔祥瑞 曹俊 严大伟
金晓梅 魏兴 陶然 姜涛
"""
DRIVERS = """
赵铁柱 钱福贵 孙大勇 李保国 王德胜
王德才 刘小虎 马长河 高建平 罗金宝
梁有田 宋海波 唐永强 邓家旺 彭光明
田满仓 董二牛 袁世杰 潘东来 杜学武
叶茂林 程远山 苏庆丰 丁守义
"""
PROJECTS = """
滨江大道 翡翠湾 解放路管网 湿地公园 会展中心
南山采石场 青龙水库 体育馆 悦府二期 绕城高速
白云矿区 高铁南站 人民医院 天然气支线 万象广场
三号码头 实验中学 高标准农田 变电站 凤凰岭隧道
污水处理厂 老棉纺厂 跨河大桥 金融城 机场联络线
樱花谷 科技园 北郊料场 东干渠 冷链仓库
学府花园 省道改线 尾矿库 客运枢纽 安置房
供热站
"""
FAULTS = """
液压油管漏油 发动机高温 空调不制冷 启动机损坏 回转异响
电瓶亏电 刹车失灵
"""
customers: list[Row] = []
machines: list[Row] = []
operators: list[Row] = []
contracts: list[Row] = []
repairs: list[Row] = []
settlements: list[Row] = []


def find(table: list[Row], key: int) -> Row:
    for row in table:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def add(table: list[Row], first: int, **values: Any) -> Row:
    table.append({"id": first + len(table), **values})
    return table[-1]


def add_contract(body: ContractCreate, status: str) -> Row:
    machine = find(machines, body.machine_id)
    values = body.model_dump()
    if body.daily_rate is None:
        values["daily_rate"] = machine["daily_rate"]
    operator = find(operators, body.operator_id)["name"] if body.operator_id else None
    return add(
        contracts,
        4001,
        **values,
        customer_name=find(customers, body.customer_id)["name"],
        machine_name=machine["name"],
        operator_name=operator,
        status=status,
    )


def add_settlement(contract: Row, period: str, amount: float) -> Row:
    shared = {key: contract[key] for key in ("customer_id", "customer_name", "project")}
    return add(
        settlements,
        6001,
        contract_id=contract["id"],
        period=period,
        amount=amount,
        **shared,
        status="未收款",
        method=None,
    )


def refresh() -> None:
    active = [row for row in contracts if row["status"] == "履行中"]
    rented = {row["machine_id"] for row in active}
    working = {row["operator_id"] for row in active}
    broken = {row["machine_id"] for row in repairs if row["status"] == "待维修"}
    for row in machines:
        row["status"] = "维修中" if row["id"] in broken else "在租" if row["id"] in rented else "闲置"
    for row in operators:
        if row["status"] != "休假":
            row["status"] = "在岗" if row["id"] in working else "待命"


def seed() -> None:
    for i, (name, contact) in enumerate(zip(FIRMS.split(), CONTACTS.split(), strict=True)):
        add(
            customers,
            101,
            name=name,
            contact=contact,
            phone=f"1380551{2104 + i * 317}",
            city=["合肥", "芜湖", "合肥", "六安", "合肥", "滁州"][i % 6],
            level="ABBACBB"[i % 7],
        )
    kinds = [
        ("挖掘机", "WJ", 1500),
        ("装载机", "ZZ", 900),
        ("汽车吊", "QD", 2200),
        ("挖掘机", "WJ", 1700),
        ("压路机", "YL", 1000),
        ("推土机", "TT", 1300),
        ("挖掘机", "WJ", 1200),
        ("泵车", "BC", 3200),
    ]
    for i in range(48):
        category, prefix, rate = kinds[i % 8]
        number = 1 + sum(row["category"] == category for row in machines)
        add(
            machines,
            201,
            name=f"{prefix}{number:02}",
            category=category,
            brand=["三一", "徐工", "柳工", "三一", "中联"][i % 5],
            yard=["城东基地", "城西基地", "江北基地"][i % 3],
            daily_rate=rate + i * 10,
            hours=830 + i * 1733 % 8100,
        )
    for i, name in enumerate(DRIVERS.split()):
        add(
            operators,
            301,
            name=name,
            phone=f"1590552{1207 + i * 353}",
            category=kinds[i % 8][0],
            cert_expiry=TODAY + timedelta(days=18 + i * 197 % 900),
            daily_wage=280 + i * 7 % 24 * 10,
            status="休假" if i in (21, 22) else "待命",
        )
    for i, project in enumerate(PROJECTS.split()):
        if i < 16:
            status, start, end = "履行中", -105 + i * 2, 4 + i * 23 % 110
        elif i < 21:
            status, start, end = "待进场", (i - 16) * 4, 40 + i * 2
        else:
            status, start, end = "已退场" if i < 34 else "已取消", -150 + i, -78 + i % 20
        machine = machines[i]
        body = ContractCreate(
            customer_id=101 + i % 22,
            machine_id=machine["id"],
            project=project,
            start_date=TODAY + timedelta(days=start),
            end_date=TODAY + timedelta(days=end),
            operator_id=301 + i % 24 if i < 14 or 23 < i < 34 else None,
            daily_rate=machine["daily_rate"] - 50,
            deposit=8000 + i * 11 % 37 * 500,
        )
        contract = add_contract(body, status)
        for month in {"履行中": (3, 4), "已退场": (2,)}.get(status, ()):
            bill = add_settlement(
                contract, f"2026-{month:02}", contract["daily_rate"] * (17 + (i + month * 3) % 11)
            )
            if not {2: i in (22, 27), 3: i % 5 == 0, 4: i % 4 != 3}[month]:
                bill.update(
                    status="已收款", method=["银行转账", "承兑汇票", "银行转账", "微信"][(i + month) % 4]
                )
    for i in range(26):
        done = i < 21
        machine = machines[i * 5 % 18 if done else 15 + i]
        add(
            repairs,
            5001,
            machine_id=machine["id"],
            machine_name=machine["name"],
            fault=FAULTS.split()[i % 7],
            urgent=i % 3 == 0,
            reported_on=TODAY - timedelta(days=102 - i * 4),
            cost=460 + i * 1370 % 6100 if done else None,
            status="已完工" if done else "待维修",
        )
    refresh()


seed()


def search(table: list[Row], query: Query, *texts: str) -> Row:
    filters = query.model_dump(exclude_none=True, exclude={"page", "page_size"})
    word = filters.pop("keyword", "").lower()
    rows = [row for row in table if all(row[key] == value for key, value in filters.items())]
    if word:
        rows = [row for row in rows if any(word in row[key].lower() for key in texts)]
    start = (query.page - 1) * query.page_size
    return {"total": len(rows), "items": rows[start : start + query.page_size]}


def move(table: list[Row], key: int, before: str, after: str, **values: Any) -> Row:
    row = find(table, key)
    require(row["status"] == before, f"只有{before}的单据可以执行此操作")
    row.update(status=after, **values)
    refresh()
    return row


@app.post(
    "/api/customer/list", operation_id="customer_list", summary="查询客户列表", response_model=Page[Customer]
)
def customer_list(body: CustomerQuery) -> Row:
    return search(customers, body, "name", "contact")


@app.post("/api/customer/get", operation_id="customer_get", summary="客户详情", response_model=Customer)
def customer_get(body: ById) -> Row:
    return find(customers, body.id)


@app.post(
    "/api/customer/update",
    operation_id="customer_update",
    summary="修改客户",
    description="只修改传入的字段。",
    response_model=Customer,
)
def customer_update(body: CustomerUpdate) -> Row:
    row = find(customers, body.id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.post(
    "/api/machine/list", operation_id="machine_list", summary="查询设备列表", response_model=Page[Machine]
)
def machine_list(body: MachineQuery) -> Row:
    return search(machines, body, "name", "brand")


@app.post("/api/machine/get", operation_id="machine_get", summary="设备详情", response_model=Machine)
def machine_get(body: ById) -> Row:
    return find(machines, body.id)


@app.post(
    "/api/machine/update",
    operation_id="machine_update",
    summary="修改设备",
    description="只修改传入的字段。",
    response_model=Machine,
)
def machine_update(body: MachineUpdate) -> Row:
    row = find(machines, body.id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.post(
    "/api/operator/list", operation_id="operator_list", summary="查询机手列表", response_model=Page[Operator]
)
def operator_list(body: OperatorQuery) -> Row:
    return search(operators, body, "name")


@app.post("/api/operator/get", operation_id="operator_get", summary="机手详情", response_model=Operator)
def operator_get(body: ById) -> Row:
    return find(operators, body.id)


@app.post(
    "/api/operator/update",
    operation_id="operator_update",
    summary="修改机手",
    description="只修改传入的字段。",
    response_model=Operator,
)
def operator_update(body: OperatorUpdate) -> Row:
    row = find(operators, body.id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.post(
    "/api/contract/list",
    operation_id="contract_list",
    summary="查询租赁合同列表",
    response_model=Page[Contract],
)
def contract_list(body: ContractQuery) -> Row:
    return search(contracts, body, "project", "customer_name")


@app.post("/api/contract/get", operation_id="contract_get", summary="租赁合同详情", response_model=Contract)
def contract_get(body: ById) -> Row:
    return find(contracts, body.id)


@app.post(
    "/api/repair/list", operation_id="repair_list", summary="查询维修单列表", response_model=Page[Repair]
)
def repair_list(body: RepairQuery) -> Row:
    return search(repairs, body, "fault")


@app.post("/api/repair/get", operation_id="repair_get", summary="维修单详情", response_model=Repair)
def repair_get(body: ById) -> Row:
    return find(repairs, body.id)


@app.post(
    "/api/settlement/list",
    operation_id="settlement_list",
    summary="查询结算单列表",
    response_model=Page[Settlement],
)
def settlement_list(body: SettlementQuery) -> Row:
    return search(settlements, body)


@app.post(
    "/api/settlement/get", operation_id="settlement_get", summary="结算单详情", response_model=Settlement
)
def settlement_get(body: ById) -> Row:
    return find(settlements, body.id)


@app.post("/api/customer/create", operation_id="customer_create", summary="新增客户", response_model=Customer)
def customer_create(body: CustomerCreate) -> Row:
    return add(customers, 101, **body.model_dump())


@app.post(
    "/api/contract/create",
    operation_id="contract_create",
    summary="新建租赁合同",
    description="一份合同对应一台设备。新合同状态为待进场。",
    response_model=Contract,
)
def contract_create(body: ContractCreate) -> Row:
    require(body.end_date >= body.start_date, "到期日不能早于起租日")
    return add_contract(body, "待进场")


@app.post("/api/contract/start", operation_id="contract_start", summary="确认进场", response_model=Contract)
def contract_start(body: ById) -> Row:
    return move(contracts, body.id, "待进场", "履行中")


@app.post(
    "/api/contract/finish",
    operation_id="contract_finish",
    summary="办理退场",
    description="结束合同并释放设备和机手。",
    response_model=Contract,
)
def contract_finish(body: ById) -> Row:
    return move(contracts, body.id, "履行中", "已退场")


@app.post(
    "/api/contract/cancel",
    operation_id="contract_cancel",
    summary="取消合同",
    description="仅限待进场的合同。",
    response_model=Contract,
)
def contract_cancel(body: ById) -> Row:
    return move(contracts, body.id, "待进场", "已取消")


@app.post("/api/contract/extend", operation_id="contract_extend", summary="合同续租", response_model=Contract)
def contract_extend(body: ContractExtend) -> Row:
    require(body.end_date > find(contracts, body.id)["end_date"], "新到期日须晚于原到期日")
    return move(contracts, body.id, "履行中", "履行中", end_date=body.end_date)


@app.post(
    "/api/contract/assign", operation_id="contract_assign", summary="指派或更换机手", response_model=Contract
)
def contract_assign(body: ContractAssign) -> Row:
    row, operator = find(contracts, body.id), find(operators, body.operator_id)
    require(row["status"] in ("待进场", "履行中"), "合同已结束")
    row.update(operator_id=operator["id"], operator_name=operator["name"])
    refresh()
    return row


@app.post("/api/repair/create", operation_id="repair_create", summary="设备报修", response_model=Repair)
def repair_create(body: RepairCreate) -> Row:
    name = find(machines, body.machine_id)["name"]
    row = add(
        repairs,
        5001,
        machine_id=body.machine_id,
        machine_name=name,
        fault=body.fault,
        urgent=bool(body.urgent),
        reported_on=TODAY,
        cost=None,
        status="待维修",
    )
    refresh()
    return row


@app.post("/api/repair/finish", operation_id="repair_finish", summary="维修完工", response_model=Repair)
def repair_finish(body: RepairFinish) -> Row:
    return move(repairs, body.id, "待维修", "已完工", cost=body.cost)


@app.post(
    "/api/settlement/create", operation_id="settlement_create", summary="开结算单", response_model=Settlement
)
def settlement_create(body: SettlementCreate) -> Row:
    return add_settlement(find(contracts, body.contract_id), body.period, body.amount)


@app.post(
    "/api/settlement/receive",
    operation_id="settlement_receive",
    summary="登记收款",
    description="按结算单全额收款。",
    response_model=Settlement,
)
def settlement_receive(body: SettlementReceive) -> Row:
    return move(settlements, body.id, "未收款", "已收款", method=body.method)


@app.post(
    "/api/settlement/void", operation_id="settlement_void", summary="作废结算单", response_model=Settlement
)
def settlement_void(body: ById) -> Row:
    return move(settlements, body.id, "未收款", "已作废")
