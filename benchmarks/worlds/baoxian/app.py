"""安和保险代理门店业务接口。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="安和保险代理门店系统",
    version="1.8.2",
    description="统一返回 errcode、errmsg、data，errcode 为 0 表示成功。金额单位为元。",
)

TODAY = date(2026, 5, 14)
T = TypeVar("T")


def choice(title, **labels):
    text = "，".join(f"{code}={label}" for code, label in labels.items())
    return Annotated[str, Field(pattern=f"^({'|'.join(labels)})$", description=f"{title}：{text}")]


Level = choice("客户等级", NORMAL="普通", SILVER="银卡", GOLD="金卡")
Source = choice("来源", WALK_IN="到店", REFERRAL="转介绍", ONLINE="线上")
Line = choice("险种", AUTO="车险", MEDICAL="医疗险", CI="重疾险", ACCIDENT="意外险", HOME="家财险")
Insurer = choice("承保公司", HUAYUE="华岳保险", DINGAN="鼎安保险", RUIHE="瑞禾保险", CHANGQING="长青保险")
PolicyStatus = choice("保单状态", UNPAID="待缴费", ACTIVE="有效", EXPIRED="已过期", SURRENDERED="已退保")
RemindStatus = choice("提醒状态", TODO="待联系", FOLLOWING="跟进中", RENEWED="已续保", LOST="已流失")
CloseResult = choice("结果", RENEWED="已续保", LOST="已流失")
Channel = choice("联系方式", PHONE="电话", WECHAT="微信", VISIT="面谈")
ClaimStatus = choice(
    "理赔状态", REPORTED="已报案", REVIEWING="审核中", PAID="已赔付", DENIED="已拒赔", WITHDRAWN="已撤案"
)
AgentStatus = choice("在职状态", ON_JOB="在职", LEFT="离职")
Mobile = Annotated[str, Field(pattern=r"^1\d{10}$", description="手机号")]


class Resp(BaseModel, Generic[T]):
    errcode: int = 0
    errmsg: str = "ok"
    data: T | None = None


class Listing(BaseModel, Generic[T]):
    list: list[T]
    total_count: int


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=200, description="每页条数")


class Agent(BaseModel):
    agent_id: int
    name: str = Field(description="姓名")
    mobile: Mobile
    status: AgentStatus
    license_expire: date = Field(description="执业证到期日")
    month_target: float = Field(description="月度保费目标")


class AgentUpdate(BaseModel):
    agent_id: int
    mobile: Mobile | None = None
    status: AgentStatus | None = None
    license_expire: date | None = Field(None, description="执业证到期日")
    month_target: float | None = Field(None, ge=0, description="月度保费目标")


class CustomerAdd(BaseModel):
    name: str = Field(description="姓名")
    mobile: Mobile
    agent_id: int | None = Field(None, description="归属业务员")
    level: Level = "NORMAL"
    source: Source = "WALK_IN"
    birthday: date | None = Field(None, description="生日")
    address: str | None = Field(None, description="住址")
    note: str | None = Field(None, description="备注")


class Customer(CustomerAdd):
    customer_id: int


class CustomerUpdate(BaseModel):
    customer_id: int
    mobile: Mobile | None = None
    level: Level | None = None
    birthday: date | None = Field(None, description="生日")
    address: str | None = Field(None, description="住址")
    note: str | None = Field(None, description="备注")


class CustomerTransfer(BaseModel):
    customer_id: int
    to_agent_id: int = Field(description="接手的业务员")


class CustomerSearch(Paging):
    keyword: str | None = Field(None, description="姓名或手机号，模糊匹配")
    agent_id: int | None = Field(None, description="归属业务员")
    level: Level | None = None
    source: Source | None = None


class PolicyAdd(BaseModel):
    customer_id: int
    line: Line
    insurer: Insurer
    premium: float = Field(gt=0, description="年保费")
    start_date: date = Field(description="起保日期，保险期间一年")
    sum_insured: float | None = Field(None, gt=0, description="保额")
    plate_no: str | None = Field(None, description="车牌号，仅车险")
    agent_id: int | None = Field(None, description="出单业务员，默认为客户的归属业务员")


class Policy(PolicyAdd):
    policy_no: str = Field(description="保单号")
    customer_name: str = Field(description="投保人")
    end_date: date = Field(description="到期日")
    commission: float = Field(description="佣金")
    status: PolicyStatus = "UNPAID"
    surrender_reason: str | None = Field(None, description="退保原因")


class PolicyRef(BaseModel):
    policy_no: str = Field(description="保单号")


class PolicySurrender(PolicyRef):
    reason: str | None = Field(None, description="退保原因")


class PolicySearch(Paging):
    keyword: str | None = Field(None, description="保单号、投保人或车牌号，模糊匹配")
    customer_id: int | None = None
    agent_id: int | None = Field(None, description="出单业务员")
    line: Line | None = None
    insurer: Insurer | None = None
    status: PolicyStatus | None = None
    start_from: date | None = Field(None, description="起保日期起")
    start_to: date | None = Field(None, description="起保日期止")
    end_from: date | None = Field(None, description="到期日起")
    end_to: date | None = Field(None, description="到期日止")


class RemindAdd(PolicyRef):
    remind_date: date = Field(description="提醒日期")


class Remind(RemindAdd):
    remind_id: int
    customer_name: str = Field(description="投保人")
    line: Line
    agent_id: int | None = Field(description="负责业务员")
    status: RemindStatus = "TODO"
    channel: Channel | None = None
    content: str | None = Field(None, description="最近一次跟进内容")


class RemindFollow(BaseModel):
    remind_id: int
    channel: Channel
    content: str = Field(description="跟进内容")


class RemindPostpone(BaseModel):
    remind_id: int
    remind_date: date = Field(description="新的提醒日期")


class RemindClose(BaseModel):
    remind_id: int
    result: CloseResult
    content: str | None = Field(None, description="说明")


class RemindSearch(Paging):
    keyword: str | None = Field(None, description="保单号或投保人，模糊匹配")
    agent_id: int | None = Field(None, description="负责业务员")
    status: RemindStatus | None = None
    date_from: date | None = Field(None, description="提醒日期起")
    date_to: date | None = Field(None, description="提醒日期止")


class ClaimReport(PolicyRef):
    accident_date: date = Field(description="出险日期")
    description: str = Field(description="出险经过")
    claim_amount: float | None = Field(None, gt=0, description="索赔金额")


class Claim(ClaimReport):
    claim_no: str = Field(description="理赔号")
    customer_name: str = Field(description="投保人")
    line: Line
    status: ClaimStatus = "REPORTED"
    paid_amount: float | None = Field(None, description="实际赔付金额")
    deny_reason: str | None = Field(None, description="拒赔原因")


class ClaimRef(BaseModel):
    claim_no: str = Field(description="理赔号")


class ClaimSettle(ClaimRef):
    paid_amount: float = Field(gt=0, description="实际赔付金额")


class ClaimDeny(ClaimRef):
    reason: str = Field(description="拒赔原因")


class ClaimSearch(Paging):
    keyword: str | None = Field(None, description="理赔号、保单号或投保人，模糊匹配")
    line: Line | None = None
    status: ClaimStatus | None = None
    date_from: date | None = Field(None, description="出险日期起")
    date_to: date | None = Field(None, description="出险日期止")


agents: dict[int, Agent] = {}
customers: dict[int, Customer] = {}
policies: dict[str, Policy] = {}
reminds: dict[int, Remind] = {}
claims: dict[str, Claim] = {}
RATES = {"AUTO": 0.08, "MEDICAL": 0.2, "CI": 0.25, "ACCIDENT": 0.3, "HOME": 0.2}


@app.exception_handler(HTTPException)
def on_error(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"errcode": error.status_code * 100 + 1, "errmsg": error.detail, "data": None})


@app.exception_handler(RequestValidationError)
def on_invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
    fields = "、".join(str(problem["loc"][-1]) for problem in error.errors())
    return JSONResponse({"errcode": 42201, "errmsg": f"参数有误：{fields}", "data": None}, 422)


def find(table, key, what, *statuses):
    if key not in table:
        raise HTTPException(404, f"{what}不存在")
    if statuses and table[key].status not in statuses:
        raise HTTPException(409, f"{what}当前状态不允许此操作")
    return table[key]


def change(row, **values):
    for key, value in values.items():
        if value is not None:
            setattr(row, key, value)
    return {"data": row}


def page(rows, query, *fields):
    rows = [r for r in rows if all(getattr(query, f) in (None, getattr(r, f)) for f in fields)]
    start = (query.page - 1) * query.page_size
    return {"data": {"list": rows[start : start + query.page_size], "total_count": len(rows)}}


def like(word, *texts):
    return any((word or "").upper() in (text or "") for text in texts)


def within(day, first, last):
    return (first or date.min) <= day <= (last or date.max)


def new_customer(**values):
    key = 2001 + len(customers)
    customers[key] = Customer(customer_id=key, **values)
    return customers[key]


def new_policy(body):
    customer = find(customers, body.customer_id, "客户")
    key, start = f"BD{86001 + len(policies)}", body.start_date
    end = date(start.year + 1, start.month, 1) + timedelta(start.day - 2)
    values = body.model_dump() | {"agent_id": body.agent_id or customer.agent_id}
    policies[key] = Policy(
        policy_no=key,
        customer_name=customer.name,
        end_date=end,
        commission=round(body.premium * RATES[body.line], 2),
        **values,
    )
    return policies[key]


def new_remind(policy, **values):
    key = 601 + len(reminds)
    reminds[key] = Remind(
        remind_id=key,
        policy_no=policy.policy_no,
        customer_name=policy.customer_name,
        line=policy.line,
        agent_id=policy.agent_id,
        **values,
    )
    return reminds[key]


def new_claim(policy, **values):
    key = f"LP{4301 + len(claims)}"
    claims[key] = Claim(
        claim_no=key,
        policy_no=policy.policy_no,
        customer_name=policy.customer_name,
        line=policy.line,
        **values,
    )
    return claims[key]


AGENTS = [
    ("沈慧敏", "2027-08-31", 15000, "钱国华G 苏曼丽G 陆振邦S 贾玉珍N 江海涛S 温雅琴N"),
    ("罗志鹏", "2026-07-20", 32000, "张伟东G 黄秀娟S 丁建平N 邱晓岚N 武长胜G 侯俊峰N 龚美玲S 章文博N"),
    ("唐晓雯", "2027-03-15", 28000, "张伟民S 卢桂香N 傅明远G 段小燕N 熊国庆S 余思颖N 万家豪N"),
    ("高远", "2026-10-09", 24000, "李红梅S 乔永刚N 康丽华G 毕成龙N 岳淑芬N 莫少峰S"),
    ("许嘉欣", "2028-01-25", 18000, "李红霞N 阮德胜S 聂小倩N 庞志坚N 祝婉如N"),
    ("彭涛", "2026-06-12", 12000, "欧阳靖N 蓝春花N 纪云飞N 童佳慧N"),
    ("曾广林", "2026-04-30", 0, "左宏伟S 甘露萍N 涂金宝N"),
]
POLICIES = """\
左宏伟 AUTO DINGAN 3980 2025-04-18 EXPIRED
乔永刚 AUTO HUAYUE 3260 2025-04-26 EXPIRED
贾玉珍 MEDICAL RUIHE 1420 2025-05-03 EXPIRED
武长胜 ACCIDENT CHANGQING 560 2025-05-08 EXPIRED
丁建平 AUTO HUAYUE 4150 2025-05-18
卢桂香 MEDICAL RUIHE 1680 2025-05-21
钱国华 AUTO DINGAN 7860 2025-05-24
毕成龙 AUTO HUAYUE 3540 2025-05-27
黄秀娟 HOME DINGAN 460 2025-05-30
阮德胜 AUTO DINGAN 5120 2025-06-04
傅明远 CI CHANGQING 12800 2025-06-07
甘露萍 MEDICAL RUIHE 980 2025-06-10
张伟东 AUTO HUAYUE 6380 2025-06-13
李红梅 AUTO DINGAN 4470 2025-06-17
熊国庆 AUTO HUAYUE 3890 2025-06-22
苏曼丽 MEDICAL RUIHE 2260 2025-06-26
侯俊峰 ACCIDENT CHANGQING 380 2025-07-05
康丽华 CI CHANGQING 9650 2025-07-12
张伟民 AUTO DINGAN 4720 2025-07-19
陆振邦 AUTO HUAYUE 5340 2025-08-02
龚美玲 MEDICAL CHANGQING 1150 2025-08-14
涂金宝 AUTO DINGAN 2980 2025-08-23
钱国华 CI CHANGQING 18600 2025-09-06
段小燕 ACCIDENT RUIHE 299 2025-09-15
武长胜 AUTO HUAYUE 9240 2025-09-21
岳淑芬 MEDICAL RUIHE 2480 2025-10-09
万家豪 AUTO DINGAN 5660 2025-10-16 SURRENDERED
江海涛 HOME HUAYUE 720 2025-10-28
李红霞 MEDICAL RUIHE 860 2025-11-05
莫少峰 AUTO HUAYUE 4930 2025-11-11
苏曼丽 AUTO DINGAN 8150 2025-11-24
邱晓岚 CI RUIHE 6420 2025-12-03
庞志坚 ACCIDENT CHANGQING 640 2025-12-12
傅明远 AUTO HUAYUE 7080 2025-12-20
张伟东 MEDICAL RUIHE 1340 2026-01-06
欧阳靖 AUTO DINGAN 3710 2026-01-13
康丽华 HOME DINGAN 880 2026-01-22
余思颖 CI CHANGQING 5280 2026-02-04 SURRENDERED
钱国华 HOME HUAYUE 1260 2026-02-10
黄秀娟 AUTO HUAYUE 4060 2026-02-26
蓝春花 MEDICAL CHANGQING 1590 2026-03-05
熊国庆 ACCIDENT RUIHE 420 2026-03-12
温雅琴 CI RUIHE 7350 2026-03-19
章文博 AUTO DINGAN 4580 2026-03-27
聂小倩 MEDICAL RUIHE 690 2026-04-03
武长胜 CI CHANGQING 15400 2026-04-09
李红梅 ACCIDENT CHANGQING 360 2026-04-15
张伟民 HOME DINGAN 530 2026-04-21
乔永刚 AUTO HUAYUE 3090 2026-04-26
贾玉珍 MEDICAL RUIHE 1510 2026-05-03
侯俊峰 AUTO DINGAN 5270 2026-05-06
段小燕 CI RUIHE 5940 2026-05-09
龚美玲 ACCIDENT CHANGQING 480 2026-05-11
纪云飞 AUTO HUAYUE 4360 2026-05-16 UNPAID
莫少峰 MEDICAL RUIHE 1230 2026-05-18 UNPAID
陆振邦 CI CHANGQING 11200 2026-05-20 UNPAID
余思颖 ACCIDENT RUIHE 268 2026-05-22 UNPAID"""
REMINDS = """\
04-03 LOST PHONE 车已卖掉
04-11 RENEWED VISIT 到店续保
04-20 RENEWED WECHAT 已转账续保
04-24 LOST PHONE 单位统一买了团险
05-11 FOLLOWING PHONE 嫌报价高，想再比比价
05-12 TODO
05-14 FOLLOWING WECHAT 等出差回来再办
05-14 TODO
05-13 TODO
05-14 TODO
05-15 FOLLOWING VISIT 考虑加保额
05-15 TODO
05-19 FOLLOWING WECHAT 已发报价单
05-20 TODO
05-22 TODO
05-27 TODO"""
CLAIMS = """\
钱国华 AUTO 2025-09-14 PAID 8600 8200 高速追尾前车
卢桂香 MEDICAL 2025-11-02 PAID 23500 13150 胆结石手术住院
张伟东 AUTO 2025-12-08 PAID 2400 2400 倒车撞到立柱
侯俊峰 ACCIDENT 2025-12-27 DENIED 5200 - 滑雪摔伤手腕 高风险运动属免责
江海涛 HOME 2026-01-19 PAID 6800 5460 水管冻裂泡坏地板
武长胜 AUTO 2026-02-07 PAID 31000 28700 路口与货车相撞
李红霞 MEDICAL 2026-02-21 DENIED 7400 - 甲状腺结节手术 投保前既往症
莫少峰 AUTO 2026-03-03 WITHDRAWN 600 - 后视镜刮擦
段小燕 ACCIDENT 2026-03-16 PAID 1350 1180 被狗咬伤打疫苗
张伟东 AUTO 2026-03-29 PAID 3900 3650 前挡风玻璃被石子击裂
岳淑芬 MEDICAL 2026-04-08 REVIEWING 36200 - 膝关节置换住院
康丽华 CI 2026-04-14 REVIEWING 300000 - 确诊乳腺癌
陆振邦 AUTO 2026-04-22 REVIEWING 12600 - 暴雨车辆泡水
庞志坚 ACCIDENT 2026-04-27 REVIEWING 4300 - 骑电动车摔倒骨折
苏曼丽 AUTO 2026-05-04 REPORTED 5700 - 停车场被撞车门凹陷
蓝春花 MEDICAL 2026-05-07 REPORTED 14800 - 肺炎住院
欧阳靖 AUTO 2026-05-11 REPORTED 1900 - 变道剐蹭"""


def seed():
    rng = random.Random(23)
    areas = ["翠湖花园", "锦绣家园", "滨江雅苑", "金桂小区", "梧桐里", "望山公馆"]
    for key, (name, expire, target, book) in enumerate(AGENTS, 11):
        agents[key] = Agent(
            agent_id=key,
            name=name,
            mobile=f"189{rng.randrange(10**7, 10**8)}",
            status="ON_JOB" if target else "LEFT",
            license_expire=expire,
            month_target=target,
        )
        for entry in book.split():
            new_customer(
                name=entry[:-1],
                mobile=f"139{rng.randrange(10**7, 10**8)}",
                agent_id=key,
                level={"N": "NORMAL", "S": "SILVER", "G": "GOLD"}[entry[-1]],
                source=rng.choice(["WALK_IN", "REFERRAL", "REFERRAL", "WALK_IN", "ONLINE"]),
                birthday=date(1962, 1, 1) + timedelta(rng.randrange(12000)),
                address=f"{rng.choice(areas)}{rng.randint(1, 18)}栋{rng.randint(2, 16)}0{rng.randint(1, 4)}",
            )
    named = {c.name: c for c in customers.values()}
    named["钱国华"].note = "上午不接电话，下午三点后联系"
    named["祝婉如"].note = "想给孩子了解重疾险"
    plates = {name: f"皖B{rng.choice('CDFHKM')}{rng.randint(1000, 9999)}" for name in named}
    cover = {"AUTO": 2000000, "MEDICAL": 3000000, "CI": 300000, "ACCIDENT": 500000, "HOME": 800000}
    for row in POLICIES.splitlines():
        name, line, insurer, premium, start, *status = row.split()
        amount = 600000 if line == "CI" and int(premium) > 10000 else cover[line]
        body = PolicyAdd(
            customer_id=named[name].customer_id,
            line=line,
            insurer=insurer,
            premium=premium,
            start_date=start,
            sum_insured=amount,
            plate_no=plates[name] if line == "AUTO" else None,
        )
        new_policy(body).status = status[0] if status else "ACTIVE"
    policies["BD86027"].surrender_reason = "车辆过户"
    policies["BD86038"].surrender_reason = "犹豫期内退保"
    for policy, row in zip(policies.values(), REMINDS.splitlines(), strict=False):
        day, *rest = row.split()
        new_remind(
            policy,
            remind_date=f"2026-{day}",
            **dict(zip(("status", "channel", "content"), rest, strict=False)),
        )
    for row in CLAIMS.splitlines():
        name, line, day, status, asked, paid, story, *reason = row.split()
        policy = next(p for p in policies.values() if (p.customer_name, p.line) == (name, line))
        new_claim(
            policy,
            accident_date=day,
            status=status,
            claim_amount=asked,
            paid_amount=None if paid == "-" else paid,
            description=story,
            deny_reason=reason[0] if reason else None,
        )


seed()


@app.post("/api/customer/search", operation_id="customer_search", summary="查询客户", tags=["客户"])
def customer_search(body: CustomerSearch) -> Resp[Listing[Customer]]:
    return page(
        (c for c in customers.values() if like(body.keyword, c.name, c.mobile)),
        body,
        "agent_id",
        "level",
        "source",
    )


@app.get("/api/customer/get", operation_id="customer_get", summary="客户详情", tags=["客户"])
def customer_get(customer_id: int) -> Resp[Customer]:
    return {"data": find(customers, customer_id, "客户")}


@app.post("/api/customer/add", operation_id="customer_add", summary="新增客户", tags=["客户"])
def customer_add(body: CustomerAdd) -> Resp[Customer]:
    if body.agent_id is not None:
        find(agents, body.agent_id, "业务员", "ON_JOB")
    if any(c.mobile == body.mobile for c in customers.values()):
        raise HTTPException(409, "手机号已存在")
    return {"data": new_customer(**body.model_dump())}


@app.post("/api/customer/update", operation_id="customer_update", summary="修改客户资料", tags=["客户"])
def customer_update(body: CustomerUpdate) -> Resp[Customer]:
    return change(find(customers, body.customer_id, "客户"), **body.model_dump())


@app.post("/api/customer/transfer", operation_id="customer_transfer", summary="转移客户归属", tags=["客户"])
def customer_transfer(body: CustomerTransfer) -> Resp[Customer]:
    """已有保单的出单业务员不变。"""
    agent = find(agents, body.to_agent_id, "业务员", "ON_JOB")
    return change(find(customers, body.customer_id, "客户"), agent_id=agent.agent_id)


@app.post("/api/policy/search", operation_id="policy_search", summary="查询保单", tags=["保单"])
def policy_search(body: PolicySearch) -> Resp[Listing[Policy]]:
    rows = (
        p
        for p in policies.values()
        if like(body.keyword, p.policy_no, p.customer_name, p.plate_no)
        and within(p.start_date, body.start_from, body.start_to)
        and within(p.end_date, body.end_from, body.end_to)
    )
    return page(rows, body, "customer_id", "agent_id", "line", "insurer", "status")


@app.get("/api/policy/get", operation_id="policy_get", summary="保单详情", tags=["保单"])
def policy_get(policy_no: str) -> Resp[Policy]:
    return {"data": find(policies, policy_no, "保单")}


@app.post("/api/policy/add", operation_id="policy_add", summary="录入保单", tags=["保单"])
def policy_add(body: PolicyAdd) -> Resp[Policy]:
    """录入后为待缴费。保单内容录入后不可修改，批改须向承保公司申请。"""
    if body.agent_id is not None:
        find(agents, body.agent_id, "业务员", "ON_JOB")
    return {"data": new_policy(body)}


@app.post("/api/policy/confirm_pay", operation_id="policy_confirm_pay", summary="确认保费到账", tags=["保单"])
def policy_confirm_pay(body: PolicyRef) -> Resp[Policy]:
    """待缴费的保单转为有效。"""
    return change(find(policies, body.policy_no, "保单", "UNPAID"), status="ACTIVE")


@app.post("/api/policy/surrender", operation_id="policy_surrender", summary="退保", tags=["保单"])
def policy_surrender(body: PolicySurrender) -> Resp[Policy]:
    """退保后不可恢复。"""
    return change(
        find(policies, body.policy_no, "保单", "ACTIVE", "UNPAID"),
        status="SURRENDERED",
        surrender_reason=body.reason,
    )


@app.post("/api/remind/search", operation_id="remind_search", summary="查询续保提醒", tags=["续保提醒"])
def remind_search(body: RemindSearch) -> Resp[Listing[Remind]]:
    rows = (
        r
        for r in reminds.values()
        if like(body.keyword, r.policy_no, r.customer_name)
        and within(r.remind_date, body.date_from, body.date_to)
    )
    return page(rows, body, "agent_id", "status")


@app.post("/api/remind/add", operation_id="remind_add", summary="新建续保提醒", tags=["续保提醒"])
def remind_add(body: RemindAdd) -> Resp[Remind]:
    """提醒是给业务员的待办，不会通知客户。"""
    return {"data": new_remind(find(policies, body.policy_no, "保单"), remind_date=body.remind_date)}


@app.post("/api/remind/follow", operation_id="remind_follow", summary="记录续保跟进", tags=["续保提醒"])
def remind_follow(body: RemindFollow) -> Resp[Remind]:
    return change(
        find(reminds, body.remind_id, "提醒", "TODO", "FOLLOWING"), status="FOLLOWING", **body.model_dump()
    )


@app.post("/api/remind/postpone", operation_id="remind_postpone", summary="修改提醒日期", tags=["续保提醒"])
def remind_postpone(body: RemindPostpone) -> Resp[Remind]:
    return change(find(reminds, body.remind_id, "提醒", "TODO", "FOLLOWING"), remind_date=body.remind_date)


@app.post("/api/remind/close", operation_id="remind_close", summary="结束续保提醒", tags=["续保提醒"])
def remind_close(body: RemindClose) -> Resp[Remind]:
    """标记已续保或已流失，不会生成新保单。"""
    return change(
        find(reminds, body.remind_id, "提醒", "TODO", "FOLLOWING"), status=body.result, content=body.content
    )


@app.post("/api/claim/search", operation_id="claim_search", summary="查询理赔", tags=["理赔"])
def claim_search(body: ClaimSearch) -> Resp[Listing[Claim]]:
    rows = (
        c
        for c in claims.values()
        if like(body.keyword, c.claim_no, c.policy_no, c.customer_name)
        and within(c.accident_date, body.date_from, body.date_to)
    )
    return page(rows, body, "line", "status")


@app.get("/api/claim/get", operation_id="claim_get", summary="理赔详情", tags=["理赔"])
def claim_get(claim_no: str) -> Resp[Claim]:
    return {"data": find(claims, claim_no, "理赔")}


@app.post("/api/claim/report", operation_id="claim_report", summary="理赔报案", tags=["理赔"])
def claim_report(body: ClaimReport) -> Resp[Claim]:
    policy = find(policies, body.policy_no, "保单", "ACTIVE", "EXPIRED")
    if not within(body.accident_date, policy.start_date, min(policy.end_date, TODAY)):
        raise HTTPException(409, "出险日期不在保险期间内或晚于今天")
    return {"data": new_claim(policy, **body.model_dump(exclude={"policy_no"}))}


@app.post("/api/claim/submit", operation_id="claim_submit", summary="提交承保公司审核", tags=["理赔"])
def claim_submit(body: ClaimRef) -> Resp[Claim]:
    """材料收齐后提交，已报案转为审核中。"""
    return change(find(claims, body.claim_no, "理赔", "REPORTED"), status="REVIEWING")


@app.post("/api/claim/settle", operation_id="claim_settle", summary="登记赔付结案", tags=["理赔"])
def claim_settle(body: ClaimSettle) -> Resp[Claim]:
    return change(
        find(claims, body.claim_no, "理赔", "REVIEWING"), status="PAID", paid_amount=body.paid_amount
    )


@app.post("/api/claim/deny", operation_id="claim_deny", summary="登记拒赔", tags=["理赔"])
def claim_deny(body: ClaimDeny) -> Resp[Claim]:
    return change(find(claims, body.claim_no, "理赔", "REVIEWING"), status="DENIED", deny_reason=body.reason)


@app.post("/api/claim/withdraw", operation_id="claim_withdraw", summary="撤案", tags=["理赔"])
def claim_withdraw(body: ClaimRef) -> Resp[Claim]:
    return change(find(claims, body.claim_no, "理赔", "REPORTED", "REVIEWING"), status="WITHDRAWN")


@app.get("/api/agent/list", operation_id="agent_list", summary="业务员列表", tags=["业务员"])
def agent_list(name: str | None = None) -> Resp[list[Agent]]:
    return {"data": [a for a in agents.values() if like(name, a.name)]}


@app.post("/api/agent/update", operation_id="agent_update", summary="修改业务员", tags=["业务员"])
def agent_update(body: AgentUpdate) -> Resp[Agent]:
    return change(find(agents, body.agent_id, "业务员"), **body.model_dump())
