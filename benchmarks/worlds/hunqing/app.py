"""禧遇婚礼业务系统。"""

import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

TODAY = date(2026, 4, 15)

app = FastAPI(
    title="禧遇婚礼业务系统",
    version="1.4.0",
    description="客户、婚礼订单、策划师、供应商和收款。金额单位为元。",
)

Source = Literal["小红书", "抖音", "婚博会", "朋友介绍", "到店咨询"]
Stage = Literal["新咨询", "跟进中", "已签约", "已流失"]
Style = Literal["中式", "西式", "草坪", "森系", "极简"]
Session = Literal["午宴", "晚宴"]
WeddingStatus = Literal["待策划", "筹备中", "已完成", "已取消"]
Rank = Literal["首席", "资深", "初级"]
PlannerStatus = Literal["在岗", "休假", "离职"]
Category = Literal["主持", "摄影", "摄像", "化妆", "花艺", "灯光", "婚车"]
SupplierStatus = Literal["合作中", "暂停合作"]
BookingStatus = Literal["待确认", "已确认", "已结算"]
PaymentKind = Literal["定金", "中期款", "尾款"]
Method = Literal["微信", "支付宝", "银行转账", "现金", "刷卡"]


class CustomerIn(BaseModel):
    name: str = Field(description="客户姓名")
    phone: str = Field(description="手机号")
    partner_name: str | None = Field(None, description="伴侣姓名")
    source: Source | None = Field(None, description="来源渠道")
    budget: int | None = Field(None, ge=0, description="预算")
    note: str = Field("", description="备注")


class Customer(CustomerIn):
    id: int
    stage: Stage = Field(description="跟进阶段")
    created_on: date = Field(description="登记日期")


class CustomerPatch(BaseModel):
    phone: str | None = Field(None, description="手机号")
    partner_name: str | None = Field(None, description="伴侣姓名")
    source: Source | None = Field(None, description="来源渠道")
    budget: int | None = Field(None, ge=0, description="预算")
    stage: Stage | None = Field(None, description="跟进阶段")
    note: str | None = Field(None, description="备注")


class Planner(BaseModel):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    rank: Rank = Field(description="级别")
    specialty: Style = Field(description="擅长风格")
    status: PlannerStatus = Field(description="状态")


class PlannerPatch(BaseModel):
    phone: str | None = Field(None, description="手机号")
    rank: Rank | None = Field(None, description="级别")
    status: PlannerStatus | None = Field(None, description="状态")


class WeddingIn(BaseModel):
    customer_id: int = Field(description="客户 ID")
    wedding_date: date = Field(description="婚期")
    venue: str = Field(description="场地")
    contract_amount: int = Field(gt=0, description="合同金额")
    session: Session = Field("午宴", description="场次")
    style: Style | None = Field(None, description="风格")
    tables: int | None = Field(None, gt=0, description="桌数")
    planner_id: int | None = Field(None, description="策划师 ID")
    note: str = Field("", description="备注")


class Wedding(WeddingIn):
    id: int = Field(description="订单号")
    couple: str = Field(description="新人姓名")
    planner_name: str | None = Field(None, description="策划师")
    status: WeddingStatus = Field(description="订单状态")
    paid_amount: int = Field(0, description="已收金额")
    balance_due: int = Field(0, description="待收金额，已取消的订单为 0")


class WeddingPatch(BaseModel):
    wedding_date: date | None = Field(None, description="婚期")
    venue: str | None = Field(None, description="场地")
    contract_amount: int | None = Field(None, gt=0, description="合同金额")
    session: Session | None = Field(None, description="场次")
    style: Style | None = Field(None, description="风格")
    tables: int | None = Field(None, gt=0, description="桌数")
    planner_id: int | None = Field(None, description="策划师 ID")
    status: WeddingStatus | None = Field(None, description="订单状态")
    note: str | None = Field(None, description="备注")


class SupplierIn(BaseModel):
    name: str = Field(description="名称")
    category: Category = Field(description="类别")
    phone: str = Field(description="联系电话")
    price: int = Field(gt=0, description="单场报价")


class Supplier(SupplierIn):
    id: int
    rating: float | None = Field(None, description="评分，满分 5")
    status: SupplierStatus = Field("合作中", description="合作状态")


class SupplierPatch(BaseModel):
    phone: str | None = Field(None, description="联系电话")
    price: int | None = Field(None, gt=0, description="单场报价")
    rating: float | None = Field(None, ge=0, le=5, description="评分")
    status: SupplierStatus | None = Field(None, description="合作状态")


class BookingIn(BaseModel):
    wedding_id: int = Field(description="婚礼订单号")
    supplier_id: int = Field(description="供应商 ID")
    fee: int | None = Field(None, gt=0, description="本场费用，不填则按供应商报价")


class Booking(BaseModel):
    id: int
    wedding_id: int = Field(description="婚礼订单号")
    couple: str = Field(description="新人姓名")
    wedding_date: date = Field(description="婚期")
    supplier_id: int
    supplier_name: str = Field(description="供应商")
    category: Category = Field(description="类别")
    fee: int = Field(description="本场费用")
    status: BookingStatus = Field(description="预订状态")


class BookingPatch(BaseModel):
    fee: int | None = Field(None, gt=0, description="本场费用")
    status: BookingStatus | None = Field(None, description="预订状态")


class PaymentIn(BaseModel):
    wedding_id: int = Field(description="婚礼订单号")
    kind: PaymentKind = Field(description="款项")
    amount: int = Field(gt=0, description="金额")
    method: Method = Field(description="收款方式")
    paid_on: date | None = Field(None, description="收款日期，默认当天")


class Payment(PaymentIn):
    id: int = Field(description="收款单号")
    couple: str = Field(description="新人姓名")
    invoiced: bool = Field(False, description="是否已开票")


class PaymentPatch(BaseModel):
    method: Method | None = Field(None, description="收款方式")
    paid_on: date | None = Field(None, description="收款日期")
    invoiced: bool | None = Field(None, description="是否已开票")


CUSTOMERS: dict[int, Customer] = {}
PLANNERS: dict[int, Planner] = {}
WEDDINGS: dict[int, Wedding] = {}
SUPPLIERS: dict[int, Supplier] = {}
BOOKINGS: dict[int, Booking] = {}
PAYMENTS: dict[int, Payment] = {}

PLANNER_ROWS = """
苏曼 首席 西式 在岗
顾清扬 资深 中式 在岗
叶知秋 资深 森系 在岗
温小满 初级 草坪 在岗
江一舟 初级 极简 在岗
柳依依 资深 中式 休假
秦朗 初级 西式 离职
"""
SUPPLIER_ROWS = """
金话筒阿哲 主持 3800 4.9
司仪老麦 主持 2600 4.5
言诺主持 主持 3200 4.7
大川礼仪 主持 1900 3.8
拾光摄影 摄影 4200 4.8
鹿鸣影像 摄影 3500 4.6
白塔视觉 摄影 5600 4.9
九宫格摄影 摄影 2400 4.1
慢镜头电影 摄像 5200 4.7
浮生影视 摄像 3900 4.3
八毫米工作室 摄像 4600 4.4
朵拉造型 化妆 2200 4.8
胭脂巷彩妆 化妆 1680 4.4
米娅美妆 化妆 2880 4.6
花间集 花艺 6800 4.7
半亩花田 花艺 5300 4.2
青藤花社 花艺 8600 4.9
极光舞美 灯光 4800 4.5
星河灯光 灯光 3600 3.9
锦程车队 婚车 3300 4.3
喜马车行 婚车 2750 4.6
"""
WEDDING_ROWS = """
陈雨薇 刘子昂 01-18 午宴 锦澜酒店 中式 28 2 52800 已完成
杜若溪 高明远 02-08 晚宴 云顶国际酒店 西式 32 1 76000 已完成
何思琪 马骏 02-22 午宴 望江公馆 极简 16 7 31800 已完成
罗佳怡 邓博文 03-08 午宴 麓溪庄园 草坪 18 4 45600 已完成
唐婉清 许志恒 03-21 晚宴 锦澜酒店 西式 30 1 68800 已完成
蒋梦瑶 曹睿 03-28 午宴 芙蓉别院 中式 24 6 49800 已完成
冯紫萱 彭浩然 04-05 午宴 白鹭湾花园 森系 20 3 56500 已完成
宋安琪 魏东来 04-12 晚宴 望江公馆 极简 14 5 33600 筹备中
林诗涵 周景行 04-18 午宴 麓溪庄园 草坪 22 4 58800 筹备中
赵心悦 孙启航 04-19 晚宴 云顶国际酒店 西式 36 1 92000 筹备中
黄楚楚 吴承泽 04-25 午宴 芙蓉别院 中式 26 2 61800 筹备中
郑晓彤 韩立 04-26 午宴 锦澜酒店 西式 25 3 47200 已取消
谢语嫣 梁嘉树 05-01 午宴 锦澜酒店 中式 38 2 83600 筹备中
王静 段宏宇 05-02 晚宴 白鹭湾花园 森系 19 3 54300 筹备中
沈碧云 袁野 05-02 午宴 望江公馆 极简 12 5 29800 筹备中
潘悦宁 董致远 05-03 晚宴 云顶国际酒店 西式 42 1 128000 筹备中
曾可欣 田嘉禾 05-16 午宴 麓溪庄园 草坪 21 4 51600 筹备中
余曼婷 钟楷 05-20 晚宴 白鹭湾花园 森系 17 3 63900 筹备中
姜书瑶 范逸飞 05-24 午宴 芙蓉别院 中式 29 6 57400 筹备中
贾雯雯 石磊 06-06 午宴 锦澜酒店 西式 27 1 66200 筹备中
廖芷晴 熊天佑 06-13 晚宴 麓溪庄园 草坪 15 4 42700 筹备中
邱雅楠 侯俊熙 06-20 午宴 芙蓉别院 中式 33 6 71500 待策划
孟晚棠 龙泽宇 06-28 晚宴 望江公馆 极简 13 5 36900 待策划
尹秋实 薛凯 07-11 午宴 云顶国际酒店 西式 23 7 48100 已取消
夏以沫 雷震 08-19 晚宴 白鹭湾花园 森系 18 3 59700 待策划
陶乐怡 贺云帆 09-12 午宴 麓溪庄园 草坪 24 0 53200 待策划
王静 毛俊辉 09-26 午宴 锦澜酒店 中式 31 2 64400 待策划
郝明珠 龚自强 10-02 晚宴 云顶国际酒店 西式 45 1 106000 待策划
邵小雨 万鹏程 10-03 午宴 芙蓉别院 中式 34 0 74800 待策划
严冰洁 武思成 10-06 午宴 望江公馆 极简 11 0 27600 待策划
"""
LEAD_ROWS = """
戴安娜 莫子谦 小红书 85000 跟进中 03-06 想办湖边草坪婚礼
孔令仪 向东 婚博会 46000 跟进中 03-14 父母倾向中式
汤圆圆 常远 婚博会 32000 已流失 03-14 选了酒店自带婚庆
康雪莹 易峰 婚博会 120000 跟进中 03-15 需要双语主持
乔伊人 赖文轩 抖音 38000 已流失 03-19 预算不合适
文竹君 施展 朋友介绍 67000 跟进中 03-24 只有周末方便到店
洪丹妮 包正阳 小红书 43000 跟进中 03-29 在比较另外两家
樊星 葛云龙 抖音 55000 新咨询 04-07 -
齐悦然 倪浩 小红书 72000 新咨询 04-10 想带宠物入场
伍思敏 庞博 到店咨询 28000 新咨询 04-13 -
殷桃红 聂远航 抖音 96000 新咨询 04-14 婚期未定
岳灵犀 兰天 小红书 49000 新咨询 04-15 -
"""
NOTES = {9: "雨天改用玻璃厅", 10: "新娘对百合过敏", 13: "有舞狮迎宾", 16: "需要两套迎宾区"}


def rows(text):
    return [line.split() for line in text.strip().splitlines()]


def refresh(wedding):
    customer = CUSTOMERS[wedding.customer_id]
    wedding.couple = "、".join(filter(None, [customer.name, customer.partner_name]))
    wedding.planner_name = PLANNERS[wedding.planner_id].name if wedding.planner_id else None
    payments = [p for p in PAYMENTS.values() if p.wedding_id == wedding.id]
    wedding.paid_amount = sum(p.amount for p in payments)
    wedding.balance_due = 0 if wedding.status == "已取消" else wedding.contract_amount - wedding.paid_amount
    for payment in payments:
        payment.couple = wedding.couple
    for booking in BOOKINGS.values():
        if booking.wedding_id == wedding.id:
            booking.couple, booking.wedding_date = wedding.couple, wedding.wedding_date
    return wedding


def book(wedding, supplier, fee, status):
    bid = max(BOOKINGS, default=500) + 1
    BOOKINGS[bid] = Booking(
        id=bid,
        wedding_id=wedding.id,
        couple=wedding.couple,
        wedding_date=wedding.wedding_date,
        supplier_id=supplier.id,
        supplier_name=supplier.name,
        category=supplier.category,
        fee=fee,
        status=status,
    )
    return BOOKINGS[bid]


def mobile(rng):
    return f"{rng.choice([136, 139, 158, 181, 189])}{rng.randrange(10**7, 10**8)}"


def seed_payments(rng, wedding, n, signed):
    deposit, middle = wedding.contract_amount // 5000 * 1000, wedding.contract_amount // 200 * 100
    plan = [("定金", deposit, signed)] if n != 30 else []
    if n <= 16 and n not in (12, 15):
        plan.append(
            ("中期款", middle, min(wedding.wedding_date - timedelta(days=28), TODAY - timedelta(days=1)))
        )
    if n <= 5:
        plan.append(
            ("尾款", wedding.contract_amount - deposit - middle, wedding.wedding_date + timedelta(days=1))
        )
    for kind, amount, day in plan:
        pid = 8001 + len(PAYMENTS)
        PAYMENTS[pid] = Payment(
            id=pid,
            wedding_id=wedding.id,
            couple=wedding.couple,
            kind=kind,
            amount=amount,
            method=rng.choice(["微信", "微信", "支付宝", "银行转账", "银行转账", "刷卡", "现金"]),
            paid_on=day,
            invoiced=day < date(2026, 3, 20) or pid % 4 == 0,
        )


def seed_bookings(rng, wedding, n):
    categories = ["主持", "摄影", "化妆", "花艺", ["摄像", "灯光", "婚车"][n % 3]]
    for category in categories[: 5 if n <= 16 else 2]:
        busy = {b.supplier_id for b in BOOKINGS.values() if b.wedding_date == wedding.wedding_date}
        supplier = rng.choice(
            [
                s
                for s in SUPPLIERS.values()
                if s.category == category and s.status == "合作中" and s.id not in busy
            ]
        )
        status = "已结算" if n <= 6 else "待确认" if n > 8 and rng.random() < 0.24 else "已确认"
        book(wedding, supplier, supplier.price - rng.choice([0, 0, 100, 200]), status)


def seed():
    rng = random.Random(520)
    for pid, (name, rank, specialty, status) in enumerate(rows(PLANNER_ROWS), 1):
        PLANNERS[pid] = Planner(
            id=pid, name=name, phone=mobile(rng), rank=rank, specialty=specialty, status=status
        )
    for sid, (name, category, price, rating) in enumerate(rows(SUPPLIER_ROWS), 301):
        SUPPLIERS[sid] = Supplier(
            id=sid,
            name=name,
            category=category,
            phone=mobile(rng),
            price=price,
            rating=rating,
            status="合作中" if float(rating) >= 4 else "暂停合作",
        )
    for n, row in enumerate(rows(WEDDING_ROWS), 1):
        name, partner, day, session, venue, style, tables, planner, amount, status = row
        signed = date(2025, 9, 20) + timedelta(days=n * 7 - rng.randrange(4, 8))
        CUSTOMERS[100 + n] = Customer(
            id=100 + n,
            name=name,
            partner_name=partner,
            phone=mobile(rng),
            source=rng.choice(["小红书", "小红书", "抖音", "婚博会", "朋友介绍", "到店咨询"]),
            budget=int(amount) // 10000 * 10000,
            stage="已流失" if status == "已取消" else "已签约",
            created_on=signed - timedelta(days=rng.randrange(12, 30)),
        )
        wedding = Wedding(
            id=2600 + n,
            customer_id=100 + n,
            couple=f"{name}、{partner}",
            wedding_date=f"2026-{day}",
            session=session,
            venue=venue,
            style=style,
            tables=tables,
            planner_id=int(planner) or None,
            contract_amount=amount,
            status=status,
            note=NOTES.get(n, ""),
        )
        WEDDINGS[wedding.id] = wedding
        seed_payments(rng, wedding, n, signed)
        if status in ("已完成", "筹备中"):
            seed_bookings(rng, wedding, n)
        refresh(wedding)
    for cid, (name, partner, source, budget, stage, day, note) in enumerate(rows(LEAD_ROWS), 131):
        CUSTOMERS[cid] = Customer(
            id=cid,
            name=name,
            partner_name=partner,
            phone=mobile(rng),
            source=source,
            budget=budget,
            stage=stage,
            created_on=f"2026-{day}",
            note=note.strip("-"),
        )


seed()

DateFrom = Annotated[date | None, Query(description="起始日期（含）")]
DateTo = Annotated[date | None, Query(description="截止日期（含）")]
CoupleName = Annotated[str, Query(description="任一方新人的姓名，模糊匹配")]


def find(table, key, label):
    if key not in table:
        raise HTTPException(404, f"{label}不存在")
    return table[key]


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def select(table, **wanted):
    return [r for r in table.values() if all(v is None or getattr(r, f) == v for f, v in wanted.items())]


def between(found, field, first, last):
    kept = [r for r in found if (first or date.min) <= getattr(r, field) <= (last or date.max)]
    return sorted(kept, key=lambda r: getattr(r, field))


def patch(row, body):
    for field, value in body.model_dump(exclude_none=True).items():
        setattr(row, field, value)
    return row


def check_planner(planner_id):
    if planner_id is not None:
        need(find(PLANNERS, planner_id, "策划师").status != "离职", "该策划师已离职")


@app.get("/customers", operation_id="listCustomers", summary="客户列表", tags=["客户"])
def list_customers(
    q: Annotated[str, Query(description="客户姓名、伴侣姓名或手机号")] = "",
    stage: Stage | None = None,
    source: Source | None = None,
) -> list[Customer]:
    return [
        c
        for c in select(CUSTOMERS, stage=stage, source=source)
        if q in f"{c.name} {c.partner_name or ''} {c.phone}"
    ]


@app.post("/customers", operation_id="createCustomer", summary="登记客户", tags=["客户"], status_code=201)
def create_customer(body: CustomerIn) -> Customer:
    need(not select(CUSTOMERS, phone=body.phone), "该手机号已登记")
    customer = Customer(id=max(CUSTOMERS) + 1, stage="新咨询", created_on=TODAY, **body.model_dump())
    CUSTOMERS[customer.id] = customer
    return customer


@app.get("/customers/{customer_id}", operation_id="getCustomer", summary="客户详情", tags=["客户"])
def get_customer(customer_id: int) -> Customer:
    return find(CUSTOMERS, customer_id, "客户")


@app.patch("/customers/{customer_id}", operation_id="updateCustomer", summary="修改客户", tags=["客户"])
def update_customer(customer_id: int, body: CustomerPatch) -> Customer:
    customer = patch(find(CUSTOMERS, customer_id, "客户"), body)
    for wedding in select(WEDDINGS, customer_id=customer_id):
        refresh(wedding)
    return customer


@app.get("/weddings", operation_id="listWeddings", summary="婚礼订单列表", tags=["婚礼订单"])
def list_weddings(
    q: CoupleName = "",
    customer_id: int | None = None,
    planner_id: int | None = None,
    status: WeddingStatus | None = None,
    style: Style | None = None,
    venue: Annotated[str, Query(description="场地，模糊匹配")] = "",
    date_from: DateFrom = None,
    date_to: DateTo = None,
) -> list[Wedding]:
    """按婚期筛选和排序。"""
    found = select(WEDDINGS, customer_id=customer_id, planner_id=planner_id, status=status, style=style)
    return between(
        [w for w in found if q in w.couple and venue in w.venue], "wedding_date", date_from, date_to
    )


@app.post(
    "/weddings", operation_id="createWedding", summary="新建婚礼订单", tags=["婚礼订单"], status_code=201
)
def create_wedding(body: WeddingIn) -> Wedding:
    """建单后客户自动变为已签约。"""
    customer = find(CUSTOMERS, body.customer_id, "客户")
    check_planner(body.planner_id)
    wedding = Wedding(id=max(WEDDINGS) + 1, couple=customer.name, status="待策划", **body.model_dump())
    WEDDINGS[wedding.id], customer.stage = wedding, "已签约"
    return refresh(wedding)


@app.get("/weddings/{wedding_id}", operation_id="getWedding", summary="婚礼订单详情", tags=["婚礼订单"])
def get_wedding(wedding_id: int) -> Wedding:
    return find(WEDDINGS, wedding_id, "订单")


@app.patch("/weddings/{wedding_id}", operation_id="updateWedding", summary="修改婚礼订单", tags=["婚礼订单"])
def update_wedding(wedding_id: int, body: WeddingPatch) -> Wedding:
    """改期、换场地、指派策划师、变更状态（含取消）都用此接口。"""
    wedding = find(WEDDINGS, wedding_id, "订单")
    check_planner(body.planner_id)
    need(
        body.contract_amount is None or body.contract_amount >= wedding.paid_amount,
        "合同金额不能低于已收金额",
    )
    return refresh(patch(wedding, body))


@app.get("/planners", operation_id="listPlanners", summary="策划师列表", tags=["策划师"])
def list_planners(rank: Rank | None = None, status: PlannerStatus | None = None) -> list[Planner]:
    return select(PLANNERS, rank=rank, status=status)


@app.get("/planners/{planner_id}", operation_id="getPlanner", summary="策划师详情", tags=["策划师"])
def get_planner(planner_id: int) -> Planner:
    return find(PLANNERS, planner_id, "策划师")


@app.patch("/planners/{planner_id}", operation_id="updatePlanner", summary="修改策划师", tags=["策划师"])
def update_planner(planner_id: int, body: PlannerPatch) -> Planner:
    planner = find(PLANNERS, planner_id, "策划师")
    return patch(planner, body)


@app.get("/suppliers", operation_id="listSuppliers", summary="供应商列表", tags=["供应商"])
def list_suppliers(
    q: Annotated[str, Query(description="名称，模糊匹配")] = "",
    category: Category | None = None,
    status: SupplierStatus | None = None,
) -> list[Supplier]:
    return [s for s in select(SUPPLIERS, category=category, status=status) if q in s.name]


@app.post("/suppliers", operation_id="createSupplier", summary="新增供应商", tags=["供应商"], status_code=201)
def create_supplier(body: SupplierIn) -> Supplier:
    supplier = Supplier(id=max(SUPPLIERS) + 1, **body.model_dump())
    SUPPLIERS[supplier.id] = supplier
    return supplier


@app.get("/suppliers/{supplier_id}", operation_id="getSupplier", summary="供应商详情", tags=["供应商"])
def get_supplier(supplier_id: int) -> Supplier:
    return find(SUPPLIERS, supplier_id, "供应商")


@app.patch("/suppliers/{supplier_id}", operation_id="updateSupplier", summary="修改供应商", tags=["供应商"])
def update_supplier(supplier_id: int, body: SupplierPatch) -> Supplier:
    return patch(find(SUPPLIERS, supplier_id, "供应商"), body)


@app.get("/bookings", operation_id="listBookings", summary="供应商预订列表", tags=["供应商预订"])
def list_bookings(
    wedding_id: int | None = None,
    supplier_id: int | None = None,
    category: Category | None = None,
    status: BookingStatus | None = None,
    date_from: DateFrom = None,
    date_to: DateTo = None,
) -> list[Booking]:
    """每场婚礼订了哪些供应商。日期按婚期筛选。"""
    found = select(BOOKINGS, wedding_id=wedding_id, supplier_id=supplier_id, category=category, status=status)
    return between(found, "wedding_date", date_from, date_to)


@app.post(
    "/bookings",
    operation_id="createBooking",
    summary="为婚礼预订供应商",
    tags=["供应商预订"],
    status_code=201,
)
def create_booking(body: BookingIn) -> Booking:
    """同一供应商一天只能接一场。"""
    wedding, supplier = find(WEDDINGS, body.wedding_id, "订单"), find(SUPPLIERS, body.supplier_id, "供应商")
    need(wedding.status in ("待策划", "筹备中"), "订单已结束")
    need(supplier.status == "合作中", "该供应商已暂停合作")
    need(
        not select(BOOKINGS, supplier_id=supplier.id, wedding_date=wedding.wedding_date),
        "该供应商当天已有预订",
    )
    return book(wedding, supplier, body.fee or supplier.price, "待确认")


@app.patch(
    "/bookings/{booking_id}",
    operation_id="updateBooking",
    summary="修改预订的费用或状态",
    tags=["供应商预订"],
)
def update_booking(booking_id: int, body: BookingPatch) -> Booking:
    return patch(find(BOOKINGS, booking_id, "预订"), body)


@app.delete(
    "/bookings/{booking_id}", operation_id="deleteBooking", summary="取消供应商预订", tags=["供应商预订"]
)
def delete_booking(booking_id: int) -> Booking:
    need(find(BOOKINGS, booking_id, "预订").status != "已结算", "已结算的预订不能取消")
    return BOOKINGS.pop(booking_id)


@app.get("/payments", operation_id="listPayments", summary="收款记录", tags=["收款"])
def list_payments(
    wedding_id: int | None = None,
    kind: PaymentKind | None = None,
    method: Method | None = None,
    invoiced: Annotated[bool | None, Query(description="是否已开票")] = None,
    date_from: DateFrom = None,
    date_to: DateTo = None,
) -> list[Payment]:
    """按收款日期筛选和排序。"""
    found = select(PAYMENTS, wedding_id=wedding_id, kind=kind, method=method, invoiced=invoiced)
    return between(found, "paid_on", date_from, date_to)


@app.post("/payments", operation_id="createPayment", summary="登记收款", tags=["收款"], status_code=201)
def create_payment(body: PaymentIn) -> Payment:
    wedding = find(WEDDINGS, body.wedding_id, "订单")
    need(body.amount <= wedding.balance_due, "金额超过待收金额")
    body.paid_on = body.paid_on or TODAY
    payment = Payment(id=max(PAYMENTS) + 1, couple=wedding.couple, **body.model_dump())
    PAYMENTS[payment.id] = payment
    refresh(wedding)
    return payment


@app.get("/payments/{payment_id}", operation_id="getPayment", summary="收款详情", tags=["收款"])
def get_payment(payment_id: int) -> Payment:
    return find(PAYMENTS, payment_id, "收款记录")


@app.patch("/payments/{payment_id}", operation_id="updatePayment", summary="修改收款记录", tags=["收款"])
def update_payment(payment_id: int, body: PaymentPatch) -> Payment:
    """可更正方式和日期，或标记开票。金额登记后不可修改。"""
    return patch(find(PAYMENTS, payment_id, "收款记录"), body)
