"""一家虚构贸易公司的合同与应收账款系统。"""

from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

TODAY = date(2026, 9, 16)
Level = Literal["A", "B", "C"]
Id = Annotated[int, Query(description="主键")]
CONTRACT_STATUS = "合同状态: 0-草稿 1-履行中 2-已完结 3-已终止"
INVOICE_STATUS = "发票状态: 0-未收款 1-部分收款 2-已结清 9-已作废"
INVOICE_TYPE = "发票类型: 1-增值税专用发票 2-普通发票"
PAY_TYPE = "收款方式: 1-银行转账 2-承兑汇票 3-现金"
WAY = "跟进方式: 1-电话 2-微信 3-上门 4-催款函"


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, extra="forbid", coerce_numbers_to_str=True
    )


class Staff(Model):
    id: int
    name: str = Field(description="姓名")
    dept: str = Field(description="部门")
    mobile: str


class CustomerAdd(Model):
    name: str = Field(description="客户名称")
    city: str | None = Field(None, description="所在城市")
    contact: str | None = Field(None, description="联系人")
    phone: str | None = None
    level: Level = Field("B", description="信用等级")
    credit_limit: float = Field(0, ge=0, description="授信额度(元)")
    payment_days: int = Field(30, ge=0, description="账期(天)")
    sales_id: int | None = Field(None, description="负责业务员ID")


class Customer(CustomerAdd):
    id: int
    frozen: bool = Field(False, description="是否冻结")
    balance: float = Field(0, description="应收余额(元), 即已开票未收款")


class CustomerUpdate(Model):
    id: int
    contact: str | None = Field(None, description="联系人")
    phone: str | None = None
    level: Level | None = Field(None, description="信用等级")
    credit_limit: float | None = Field(None, ge=0, description="授信额度(元)")
    payment_days: int | None = Field(None, ge=0, description="账期(天)")
    sales_id: int | None = Field(None, description="负责业务员ID")


class Freeze(Model):
    id: int
    frozen: bool = Field(description="true-冻结 false-解冻")


class ContractAdd(Model):
    customer_id: int
    title: str = Field(description="合同名称")
    amount: float = Field(gt=0, description="含税金额(元)")
    end_date: date = Field(description="到期日")


class Contract(ContractAdd):
    id: int
    contract_no: str = Field(description="合同编号")
    sign_date: date | None = Field(None, description="签订日期")
    status: int = Field(0, description=CONTRACT_STATUS)
    invoiced_amount: float = Field(0, description="已开票金额")
    received_amount: float = Field(0, description="已回款金额")
    remark: str = ""


class ContractUpdate(Model):
    id: int
    title: str | None = None
    amount: float | None = Field(None, gt=0, description="含税金额(元)")
    end_date: date | None = Field(None, description="到期日")
    remark: str | None = Field(None, description="备注")


class Key(Model):
    id: int


class Reason(Key):
    reason: str = Field("", description="原因")


class InvoiceAdd(Model):
    contract_id: int
    amount: float = Field(gt=0, description="价税合计(元)")
    type: int = Field(1, ge=1, le=2, description=INVOICE_TYPE)


class Invoice(InvoiceAdd):
    id: int
    invoice_no: str = Field(description="发票号")
    customer_id: int
    issue_date: date = Field(description="开票日期")
    due_date: date = Field(description="应收到期日")
    unpaid_amount: float = Field(0, description="未收金额")
    overdue_days: int = Field(0, description="逾期天数, 未逾期为0")
    status: int = Field(0, description=INVOICE_STATUS)
    remark: str = ""


class Extend(Key):
    due_date: date = Field(description="新的到期日")


class ReceiptAdd(Model):
    customer_id: int
    amount: float = Field(gt=0, description="金额(元)")
    pay_type: int = Field(1, ge=1, le=3, description=PAY_TYPE)
    receive_date: date = Field(TODAY, description="到账日期, 默认当天")
    remark: str = ""


class Receipt(ReceiptAdd):
    id: int
    receipt_no: str = Field(description="回款单号")
    invoice_id: int | None = Field(None, description="核销到的发票, 未核销为空")
    verified: bool = Field(False, description="是否已核销")


class Verify(Model):
    receipt_id: int
    invoice_id: int


class FollowAdd(Model):
    customer_id: int
    way: int = Field(ge=1, le=4, description=WAY)
    content: str = Field(description="跟进内容")
    next_date: date | None = Field(None, description="下次跟进日期")


class Follow(FollowAdd):
    id: int
    follow_date: date = Field(description="跟进日期")
    staff_id: int = Field(description="跟进人")
    closed: bool = Field(False, description="是否已办结")


class FollowUpdate(Key):
    content: str | None = None
    next_date: date | None = Field(None, description="下次跟进日期")
    staff_id: int | None = Field(None, description="跟进人")
    closed: bool | None = Field(None, description="是否已办结")


class PageQuery(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=50, description="每页条数")


class CustomerQuery(PageQuery):
    keyword: str | None = Field(None, description="客户名称或联系人, 模糊匹配")
    city: str | None = None
    level: Level | None = Field(None, description="信用等级")
    sales_id: int | None = Field(None, description="负责业务员ID")
    frozen: bool | None = None


class ContractQuery(PageQuery):
    keyword: str | None = Field(None, description="合同编号或名称, 模糊匹配")
    customer_id: int | None = None
    status: int | None = Field(None, description=CONTRACT_STATUS)
    date_from: date | None = Field(None, description="到期日起")
    date_to: date | None = Field(None, description="到期日止(含)")


class InvoiceQuery(PageQuery):
    keyword: str | None = Field(None, description="发票号, 模糊匹配")
    customer_id: int | None = None
    contract_id: int | None = None
    status: int | None = Field(None, description=INVOICE_STATUS)
    overdue: bool | None = Field(None, description="是否逾期")
    date_from: date | None = Field(None, description="开票日期起")
    date_to: date | None = Field(None, description="开票日期止(含)")


class ReceiptQuery(PageQuery):
    keyword: str | None = Field(None, description="回款单号, 模糊匹配")
    customer_id: int | None = None
    pay_type: int | None = Field(None, description=PAY_TYPE)
    verified: bool | None = Field(None, description="是否已核销")
    date_from: date | None = Field(None, description="到账日期起")
    date_to: date | None = Field(None, description="到账日期止(含)")


class FollowQuery(PageQuery):
    customer_id: int | None = None
    staff_id: int | None = Field(None, description="跟进人")
    closed: bool | None = Field(None, description="是否已办结")
    date_from: date | None = Field(None, description="下次跟进日期起")
    date_to: date | None = Field(None, description="下次跟进日期止(含)")


STAFF = "沈悦,财务部;罗建平,财务部;高志远,销售一部;唐丽,销售一部;韩冬,销售二部;邱晓峰,销售二部"
CUSTOMERS = """宁波,澜桥机电,周海涛,A,120,60,3;杭州,青禾包装,吴敏,B,50,30,4
苏州,恒岳精密,郑国梁,A,150,60,3;无锡,锦帆纺织,钱小燕,C,20,30,5;上海,铭川电子,孙立,A,200,45,4
南京,瑞枫建材,马振华,C,15,30,6;合肥,拓原农机,何俊,B,60,45,5;温州,鸥翔阀门,林秀芳,B,45,30,3
常州,骏驰车业,蒋文斌,B,70,60,6;嘉兴,禾润化工,冯雪,A,100,45,4;绍兴,越茂印染,鲁大为,C,25,30,5
青岛,海岚船配,姜涛,B,80,60,6;佛山,鼎盛陶瓷,梁启棠,B,55,30,3;东莞,鼎盛五金,黄伟强,B,40,30,4
厦门,鹭远食品,苏婉,A,90,45,5;武汉,楚星光电,熊凯,B,65,45,6;成都,蜀韵家居,廖红梅,B,35,30,4
天津,津北钢构,杜长青,C,30,30,3;杭州,云栖仪表,许诺,A,110,60,5;宁波,甬泰模具,方志刚,B,48,30,6
苏州,朗晴照明,顾佳,B,38,30,4;长沙,湘麓重工,彭勇,A,180,60,3;济南,泉盈塑业,孟庆国,B,28,30,5
上海,沐森医械,陆婷,B,42,30,6"""
# 客户, 名称, 金额(万元), 签订日和到期日(距今天数), 状态, 发票张数, 其中已结清张数
CONTRACTS = """1,轴承年度供货,96,-240,106,1,6,5;2,牛卡纸采购,42,-232,14,1,5,4
3,不锈钢棒材供货,138,-225,106,1,6,5;4,涤纶长丝采购,36,-220,45,1,4,2;5,铜箔年度供货,186,-215,136,1,7,6
6,铝型材采购,28,-210,9,1,4,2;7,液压件供货,54,-204,75,1,4,4;8,铸铁件采购,33,-200,-30,2,3,3
9,冷轧板供货,78,-195,90,1,5,4;10,钛白粉供货,88,-190,106,1,5,5;11,活性染料采购,24,-186,28,1,3,2
12,船用电缆供货,67,-180,120,1,4,3;13,釉料采购,31,-176,60,1,3,3;14,镀锌带钢采购,26,-170,75,1,3,2
15,棕榈油供货,72,-165,150,1,4,4;16,光学玻璃采购,45,-160,-20,2,3,3;17,橡木板材采购,22,-155,100,1,3,3
18,工字钢采购,58,-150,55,1,3,1;19,传感器供货,64,-140,200,1,3,3;20,模具钢采购,39,-130,80,1,3,2
1,伺服电机采购,47,-120,170,1,2,2;5,锡膏采购,19,-115,12,1,2,2;22,耐磨板供货,162,-110,250,1,3,2
4,氨纶采购,12,-105,60,3,0,0;21,灯珠采购,18,-60,120,1,1,1;3,硬质合金刀具采购,29,-12,180,1,0,0
23,聚丙烯粒子采购,16,0,180,0,0,0;24,医用硅胶管采购,21,0,200,0,0,0;8,密封件采购,13.5,0,150,0,0,0"""
FOLLOWS = """4,1,-48,-40,1,1,对方称下游回款慢需再等;6,1,-45,-35,2,1,马总出差未联系上
18,2,-40,-30,1,1,已发对账单;4,4,-34,-20,2,1,已寄出催款函;11,2,-30,-22,1,1,核对发票已收到
6,3,-27,-15,6,1,上门对账金额无异议;1,2,-25,-18,3,1,确认付款计划;18,1,-21,-10,1,1,工程款未结算
2,1,-18,-11,4,1,提醒按期付款;20,2,-16,-8,1,1,对方财务换人重新发资料;9,1,-14,-6,6,1,确认以承兑支付
14,2,-13,-5,4,1,已补寄送货单;6,4,-9,-2,2,0,已发律师函等待答复;4,1,-7,0,1,0,钱经理承诺月底先付五万
18,3,-6,0,1,0,杜总提出分三期还款;11,1,-5,2,1,0,质量异议待销售核实;20,1,-2,5,2,0,付款申请已到总经理审批
12,2,-1,8,6,0,对方要求补寄合同原件"""


def records(text):
    return [row.split(",") for row in text.replace("\n", ";").split(";")]


def day(offset):
    return TODAY + timedelta(days=int(offset))


staff, customers, contracts, invoices, receipts, follows = ({} for _ in range(6))


def add(table, model, first=1, **values):
    id = max(table, default=first - 1) + 1
    table[id] = model(id=id, **values)
    return table[id]


def add_contract(**values):
    return add(contracts, Contract, 201, contract_no=f"HT2026-{len(contracts) + 1:03}", **values)


def add_invoice(issued, **values):
    customer = customers[contracts[values["contract_id"]].customer_id]
    dates = {"issue_date": issued, "due_date": issued + timedelta(days=customer.payment_days)}
    return add(
        invoices,
        Invoice,
        3001,
        invoice_no=f"FP26{len(invoices) + 1:03}",
        customer_id=customer.id,
        **dates,
        **values,
    )


def add_receipt(**values):
    return add(receipts, Receipt, 5001, receipt_no=f"SK26{len(receipts) + 1:03}", **values)


def refresh():
    live = [bill for bill in invoices.values() if bill.status != 9]
    for bill in invoices.values():
        bill.unpaid_amount = bill.overdue_days = 0
    for bill in live:
        paid = sum(r.amount for r in receipts.values() if r.invoice_id == bill.id)
        bill.unpaid_amount = round(bill.amount - paid, 2)
        bill.status = 2 if not bill.unpaid_amount else 1 if paid else 0
        bill.overdue_days = max((TODAY - bill.due_date).days, 0) if bill.unpaid_amount else 0
    for contract in contracts.values():
        contract.invoiced_amount = sum(b.amount for b in live if b.contract_id == contract.id)
        contract.received_amount = sum(
            b.amount - b.unpaid_amount for b in live if b.contract_id == contract.id
        )
    for customer in customers.values():
        customer.balance = sum(b.unpaid_amount for b in live if b.customer_id == customer.id)


def seed():
    for n, (name, dept) in enumerate(records(STAFF)):
        add(staff, Staff, name=name, dept=dept, mobile=f"1390574{2106 + n * 731}")
    for n, (city, name, contact, level, limit, days, sales) in enumerate(records(CUSTOMERS)):
        terms = {
            "level": level,
            "credit_limit": int(limit) * 10000,
            "payment_days": days,
            "sales_id": sales,
            "frozen": n in (5, 10),
        }
        add(
            customers,
            Customer,
            101,
            name=f"{city}{name}有限公司",
            city=city,
            contact=contact,
            phone=f"1380571{1027 + n * 353}",
            **terms,
        )
    bills, money = [], []
    for n, (who, title, size, start, end, status, count, settled) in enumerate(records(CONTRACTS)):
        dates = {"sign_date": day(start) if status != "0" else None, "end_date": day(end)}
        contract = add_contract(
            customer_id=100 + int(who),
            title=f"{title}合同",
            amount=float(size) * 10000,
            status=status,
            **dates,
        )
        last = (
            -(35 + n * 2)
            if who in ("4", "6", "11", "18", "20")
            else -70
            if status == "2"
            else -(2 + n * 7 % 27)
        )
        for k in range(int(count)):
            offset = int(start) + 10 + (last - int(start) - 10) * k // max(int(count) - 1, 1)
            part = round(contract.amount * 0.7 / int(count), -2) + (k * 13 + n * 7) % 23 * 100
            bills.append(
                (
                    offset,
                    contract.id,
                    contract.amount / int(count) if status == "2" else part,
                    k < int(settled),
                )
            )
    for offset, contract_id, amount, settled in sorted(bills):
        bill = add_invoice(
            day(offset), contract_id=contract_id, amount=amount, type=2 if contract_id in (215, 217) else 1
        )
        if settled:
            money.append(
                (
                    min(offset + 24 + bill.id % 9, offset // 2),
                    bill.customer_id,
                    amount,
                    bill.id,
                    2 if bill.id % 8 == 0 else 1,
                )
            )
        elif contract_id in (211, 205):
            money.append((-12 if contract_id == 211 else -3, bill.customer_id, 20000, bill.id, 1))
    add_invoice(day(-1), contract_id=219, amount=52000, status=9, remark="税号填错")
    add_invoice(TODAY, contract_id=213, amount=36800)
    money += [(-2, 102, 30000, 0, 1), (-1, 109, 80000, 0, 2), (0, 112, 45000, 0, 1)]
    for offset, who, amount, bill, way in sorted(money):
        add_receipt(
            customer_id=who,
            amount=amount,
            pay_type=way,
            receive_date=day(offset),
            invoice_id=bill or None,
            verified=bool(bill),
        )
    for who, way, when, again, by, closed, content in records(FOLLOWS):
        dates = {"follow_date": day(when), "next_date": day(again)}
        add(
            follows,
            Follow,
            801,
            customer_id=100 + int(who),
            way=way,
            staff_id=by,
            closed=closed,
            content=content,
            **dates,
        )
    refresh()


seed()
app = FastAPI(
    title="晟桥贸易合同与应收管理系统",
    version="2.3.0",
    description="金额单位均为人民币元。code 为 0 表示成功。修改接口只更新传入的字段。",
    openapi_url="/v3/api-docs",
)
TAGS = {
    "staff": "员工",
    "customer": "客户",
    "contract": "合同",
    "invoice": "发票",
    "receipt": "回款",
    "follow": "催收跟进",
}


def result(name, data):
    return create_model(f"Result{name}", code=(int, 0), msg=(str, "操作成功"), data=(data, ...))


KINDS = (Customer, Contract, Invoice, Receipt, Follow)
ONE = {m: result(m.__name__, m) for m in KINDS}
PAGE = {
    m: result(
        f"Page{m.__name__}",
        create_model(f"Page{m.__name__}", records=(list[m], ...), total=(int, ...), pages=(int, ...)),
    )
    for m in KINDS
}


@app.exception_handler(HTTPException)
def refused(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


def route(method, path, summary, model):
    kind, action = path.split("/")
    id = action + kind.title()
    return app.api_route(
        f"/api/{path}",
        methods=[method],
        operation_id=id,
        summary=summary,
        response_model=model,
        tags=[TAGS[kind]],
    )


def need(condition, message, status=400):
    if not condition:
        raise HTTPException(status, message)


def find(table, id, what):
    need(id in table, f"{what}不存在", 404)
    return table[id]


def done(row):
    refresh()
    return {"data": row}


def change(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return done(row)


def page(table, query, searched=(), dated=None):
    def fits(row, key, value):
        if key == "keyword":
            return any(value.lower() in (getattr(row, field) or "").lower() for field in searched)
        if key in ("date_from", "date_to"):
            when = getattr(row, dated)
            return when is not None and (when >= value if key == "date_from" else when <= value)
        return bool(row.overdue_days) == value if key == "overdue" else getattr(row, key) == value

    wanted = query.model_dump(exclude_none=True)
    number, size = wanted.pop("page_num"), wanted.pop("page_size")
    rows = [
        row for row in reversed(table.values()) if all(fits(row, key, value) for key, value in wanted.items())
    ]
    return {
        "data": {
            "records": rows[(number - 1) * size : number * size],
            "total": len(rows),
            "pages": -(-len(rows) // size),
        }
    }


@route("GET", "staff/list", "员工列表", result("StaffList", list[Staff]))
def list_staff():
    return {"data": list(staff.values())}


@route("POST", "customer/page", "分页查询客户", PAGE[Customer])
def page_customer(body: CustomerQuery):
    return page(customers, body, ("name", "contact"))


@route("GET", "customer/detail", "客户详情", ONE[Customer])
def detail_customer(id: Id):
    return {"data": find(customers, id, "客户")}


@route("POST", "customer/add", "新增客户", ONE[Customer])
def add_customer(body: CustomerAdd):
    need(all(customer.name != body.name for customer in customers.values()), "客户名称重复")
    need(body.sales_id is None or body.sales_id in staff, "业务员不存在")
    return done(add(customers, Customer, **body.model_dump()))


@route("POST", "customer/update", "修改客户资料", ONE[Customer])
def update_customer(body: CustomerUpdate):
    need(body.sales_id is None or body.sales_id in staff, "业务员不存在")
    return change(find(customers, body.id, "客户"), body)


@route("POST", "customer/freeze", "冻结或解冻客户", ONE[Customer])
def freeze_customer(body: Freeze):
    return change(find(customers, body.id, "客户"), body)


@route("POST", "contract/page", "分页查询合同", PAGE[Contract])
def page_contract(body: ContractQuery):
    return page(contracts, body, ("contract_no", "title"), "end_date")


@route("GET", "contract/detail", "合同详情", ONE[Contract])
def detail_contract(id: Id):
    return {"data": find(contracts, id, "合同")}


@route("POST", "contract/add", "新建合同(草稿)", ONE[Contract])
def create_contract(body: ContractAdd):
    need(not find(customers, body.customer_id, "客户").frozen, "客户已冻结")
    return done(add_contract(**body.model_dump()))


@route("POST", "contract/update", "修改合同", ONE[Contract])
def update_contract(body: ContractUpdate):
    contract = find(contracts, body.id, "合同")
    need(contract.status in (0, 1), "合同已结束")
    need(body.amount is None or body.amount >= contract.invoiced_amount, "合同金额不能小于已开票金额")
    return change(contract, body)


@route("POST", "contract/activate", "合同签订生效", ONE[Contract])
def activate_contract(body: Key):
    contract = find(contracts, body.id, "合同")
    need(contract.status == 0, "只有草稿可以生效")
    contract.status, contract.sign_date = 1, TODAY
    return done(contract)


@route("POST", "contract/terminate", "终止合同", ONE[Contract])
def terminate_contract(body: Reason):
    contract = find(contracts, body.id, "合同")
    need(contract.status in (0, 1), "合同已结束")
    contract.status, contract.remark = 3, body.reason
    return done(contract)


@route("POST", "invoice/page", "分页查询发票", PAGE[Invoice])
def page_invoice(body: InvoiceQuery):
    return page(invoices, body, ("invoice_no",), "issue_date")


@route("GET", "invoice/detail", "发票详情", ONE[Invoice])
def detail_invoice(id: Id):
    return {"data": find(invoices, id, "发票")}


@route("POST", "invoice/issue", "按合同开票", ONE[Invoice])
def issue_invoice(body: InvoiceAdd):
    contract = find(contracts, body.contract_id, "合同")
    need(contract.status == 1, "合同不在履行中")
    need(contract.invoiced_amount + body.amount <= contract.amount, "超出合同可开票金额")
    return done(add_invoice(TODAY, **body.model_dump()))


@route("POST", "invoice/void", "作废发票", ONE[Invoice])
def void_invoice(body: Reason):
    bill = find(invoices, body.id, "发票")
    need(bill.status == 0, "只有未收款的发票可以作废")
    bill.status, bill.remark = 9, body.reason
    return done(bill)


@route("POST", "invoice/extend", "调整应收到期日", ONE[Invoice])
def extend_invoice(body: Extend):
    bill = find(invoices, body.id, "发票")
    need(bill.status in (0, 1), "发票已结清或已作废")
    return change(bill, body)


@route("POST", "receipt/page", "分页查询回款", PAGE[Receipt])
def page_receipt(body: ReceiptQuery):
    return page(receipts, body, ("receipt_no",), "receive_date")


@route("POST", "receipt/add", "登记回款", ONE[Receipt])
def create_receipt(body: ReceiptAdd):
    find(customers, body.customer_id, "客户")
    return done(add_receipt(**body.model_dump()))


@route("POST", "receipt/verify", "回款核销到发票", ONE[Receipt])
def verify_receipt(body: Verify):
    receipt, bill = find(receipts, body.receipt_id, "回款单"), find(invoices, body.invoice_id, "发票")
    need(not receipt.verified, "该回款已核销")
    need(receipt.customer_id == bill.customer_id, "回款与发票不属于同一客户")
    need(receipt.amount <= bill.unpaid_amount, "回款金额大于发票未收金额")
    receipt.invoice_id, receipt.verified = bill.id, True
    return done(receipt)


@route("POST", "receipt/delete", "删除未核销的回款", ONE[Receipt])
def delete_receipt(body: Key):
    receipt = find(receipts, body.id, "回款单")
    need(not receipt.verified, "已核销的回款不能删除")
    return done(receipts.pop(body.id))


@route("POST", "follow/page", "分页查询催收跟进记录", PAGE[Follow])
def page_follow(body: FollowQuery):
    return page(follows, body, dated="next_date")


@route("POST", "follow/add", "新增跟进记录", ONE[Follow])
def add_follow(body: FollowAdd):
    find(customers, body.customer_id, "客户")
    return done(add(follows, Follow, follow_date=TODAY, staff_id=1, **body.model_dump()))


@route("POST", "follow/update", "修改或办结跟进记录", ONE[Follow])
def update_follow(body: FollowUpdate):
    need(body.staff_id is None or body.staff_id in staff, "员工不存在")
    return change(find(follows, body.id, "跟进记录"), body)
