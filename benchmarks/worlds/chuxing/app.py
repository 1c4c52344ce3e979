"""澄川科技差旅报销平台。"""

from datetime import date
from typing import Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="澄川差旅报销平台",
    version="1.8.2",
    description="统一返回 {code, msg, data}，code 为 0 表示成功。金额单位：元。",
    generate_unique_id_function=lambda r: to_camel(r.name),
)
TODAY, ME = "2026-05-20", 1
T = TypeVar("T")
TRIP_STATUS = "状态：1-待审批 2-已通过 3-已驳回 4-已撤销 5-已结束"
CLAIM_STATUS = "状态：0-草稿 1-审批中 2-待打款 3-已驳回 4-已打款"
FEE_TYPE = "费用类型：1-城际交通 2-住宿 3-餐费 4-市内交通 5-业务招待 9-其他"
ORDER_TYPE = "类型：1-机票 2-火车票 3-酒店"
ORDER_STATUS = "状态：1-待出行 2-已使用 3-已退订"
FeeType = Literal[1, 2, 3, 4, 5, 9]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Result(Model, Generic[T]):
    code: int = 0
    msg: str = "操作成功"
    data: T


class Page(Model, Generic[T]):
    records: list[T]
    total: int
    page_no: int
    page_size: int


class PageReq(Model):
    page_no: int = Field(1, ge=1, description="页码，从 1 开始")
    page_size: int = Field(10, ge=1, le=100)


class IdReq(Model):
    id: int


class AuditReq(IdReq):
    result: Literal[1, 2] = Field(description="1-通过 2-驳回")
    opinion: str | None = Field(None, description="审批意见")


class Dept(IdReq):
    name: str
    leader_name: str = Field(description="负责人")
    budget: float = Field(description="年度差旅预算")


class Employee(IdReq):
    name: str
    dept_id: int
    dept_name: str
    title: str = Field(description="岗位")
    mobile: str
    base_city: str = Field(description="常驻城市")


class EmployeeQuery(PageReq):
    name: str | None = Field(None, description="姓名，模糊匹配")
    dept_id: int | None = None


class EmployeeUpdate(IdReq):
    mobile: str | None = None
    base_city: str | None = Field(None, description="常驻城市")
    dept_id: int | None = None


class Standard(IdReq):
    city: str
    hotel_limit: float = Field(description="住宿上限（每晚）")
    meal_allowance: float = Field(description="餐补（每天）")


class TripCreate(Model):
    employee_id: int = Field(ME, description="出差人，不传为当前用户")
    city: str = Field(description="目的地")
    start_date: date
    end_date: date
    reason: str = Field(description="出差事由")
    budget: float | None = Field(None, description="预计费用")


class Trip(TripCreate):
    id: int
    employee_id: int
    employee_name: str
    dept_name: str
    status: int = Field(description=TRIP_STATUS)
    opinion: str | None = Field(None, description="审批意见")


class TripUpdate(IdReq):
    city: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    reason: str | None = None
    budget: float | None = Field(None, description="预计费用")


class TripQuery(PageReq):
    employee_id: int | None = None
    dept_id: int | None = None
    city: str | None = None
    status: int | None = Field(None, description=TRIP_STATUS)
    start_date_from: date | None = Field(None, description="出发日期起")
    start_date_to: date | None = Field(None, description="出发日期止")


class Order(IdReq):
    trip_id: int
    employee_id: int
    employee_name: str
    type: int = Field(description=ORDER_TYPE)
    title: str = Field(description="航班、车次或酒店")
    use_date: date = Field(description="出发或入住日期")
    depart_time: str | None
    amount: float
    status: int = Field(description=ORDER_STATUS)


class OrderQuery(PageReq):
    trip_id: int | None = None
    employee_id: int | None = None
    type: int | None = Field(None, description=ORDER_TYPE)
    status: int | None = Field(None, description=ORDER_STATUS)


class ClaimCreate(Model):
    title: str
    trip_id: int | None = Field(None, description="关联出差申请，日常报销可不传")


class Claim(ClaimCreate):
    id: int
    employee_id: int
    employee_name: str
    dept_name: str
    amount: float = Field(description="报销总额")
    status: int = Field(description=CLAIM_STATUS)
    submit_date: date | None = None
    pay_date: date | None = Field(None, description="打款日期")
    opinion: str | None = Field(None, description="审批意见")


class ClaimQuery(PageReq):
    title: str | None = Field(None, description="标题，模糊匹配")
    employee_id: int | None = None
    dept_id: int | None = None
    status: int | None = Field(None, description=CLAIM_STATUS)


class ExpenseCreate(Model):
    claim_id: int
    fee_type: FeeType = Field(description=FEE_TYPE)
    amount: float = Field(gt=0)
    fee_date: date = Field(date.fromisoformat(TODAY), description="发生日期，默认当天")
    remark: str | None = None
    has_invoice: Literal[0, 1] = Field(1, description="是否有发票：0-无 1-有")


class Expense(ExpenseCreate):
    id: int
    claim_title: str
    employee_name: str


class ExpenseUpdate(IdReq):
    fee_type: FeeType | None = Field(None, description=FEE_TYPE)
    amount: float | None = Field(None, gt=0)
    fee_date: date | None = None
    remark: str | None = None
    has_invoice: Literal[0, 1] | None = Field(None, description="是否有发票：0-无 1-有")


class ExpenseQuery(PageReq):
    claim_id: int | None = None
    employee_id: int | None = None
    fee_type: int | None = Field(None, description=FEE_TYPE)
    has_invoice: int | None = None


class ClaimDetail(Claim):
    expenses: list[Expense]


def table(first, columns, rows):
    return {i: dict(zip(columns.split(), row, strict=True), id=i) for i, row in enumerate(rows, first)}


DEPTS = table(
    11,
    "name leader_name budget",
    [
        ("销售部", "林晓雯", 480000),
        ("交付部", "高志远", 360000),
        ("研发部", "沈亦舟", 120000),
        ("市场部", "唐婉", 210000),
        ("财务部", "许静", 30000),
        ("采购部", "郑海涛", 95000),
        ("人事部", "韩梅青", 45000),
        ("法务部", "顾明哲", 26000),
    ],
)
EMPLOYEES = table(
    1,
    "name dept_id title mobile base_city",
    [
        ("林晓雯", 11, "销售总监", "13900002101", "上海"),
        ("王磊", 11, "大客户经理", "13900002234", "上海"),
        ("王璐", 11, "客户经理", "13900002367", "杭州"),
        ("陈思远", 11, "售前顾问", "13900002418", "上海"),
        ("高志远", 12, "交付总监", "13900002552", "北京"),
        ("赵鹏飞", 12, "实施工程师", "13900002689", "武汉"),
        ("刘佳怡", 12, "项目经理", "13900002743", "上海"),
        ("沈亦舟", 13, "研发总监", "13900002876", "杭州"),
        ("周子涵", 13, "架构师", "13900002915", "杭州"),
        ("唐婉", 14, "市场总监", "13900003027", "上海"),
        ("孙悦", 14, "活动策划", "13900003164", "北京"),
        ("许静", 15, "财务经理", "13900003298", "上海"),
        ("郑海涛", 16, "采购经理", "13900003331", "上海"),
        ("韩梅青", 17, "人事经理", "13900003475", "上海"),
        ("顾明哲", 18, "法务经理", "13900003586", "北京"),
    ],
)
STANDARDS = table(
    1,
    "city hotel_limit meal_allowance",
    [
        ("北京", 650, 150),
        ("上海", 620, 150),
        ("深圳", 600, 140),
        ("广州", 550, 130),
        ("杭州", 480, 120),
        ("成都", 420, 110),
        ("南京", 450, 110),
        ("武汉", 380, 100),
        ("西安", 360, 90),
        ("青岛", 400, 100),
        ("厦门", 430, 110),
        ("长沙", 350, 90),
    ],
)
TRIPS = table(
    1001,
    "employee_id city start_date end_date reason budget status",
    [
        (1, "北京", "2026-04-07", "2026-04-09", "瑞禾银行续约", 5200, 5),
        (2, "广州", "2026-04-13", "2026-04-16", "粤澜集团投标", 6500, 5),
        (6, "西安", "2026-04-20", "2026-04-24", "秦岳能源上线", 4800, 5),
        (11, "厦门", "2026-04-22", "2026-04-24", "渠道大会", 3900, 5),
        (3, "南京", "2026-05-06", "2026-05-07", "金栖医院回访", 1500, 5),
        (4, "武汉", "2026-05-11", "2026-05-13", "楚源汽车演示", 3000, 5),
        (1, "成都", "2026-05-12", "2026-05-14", "西南代理商洽谈", 5600, 5),
        (9, "北京", "2026-05-11", "2026-05-13", "数据库技术峰会", 4300, 5),
        (7, "青岛", "2026-05-18", "2026-05-22", "海岬港务验收", 5100, 2),
        (1, "深圳", "2026-05-26", "2026-05-28", "鹏越电子签约", 6200, 2),
        (2, "北京", "2026-05-25", "2026-05-27", "瑞禾银行二期交流", 5400, 2),
        (3, "长沙", "2026-05-27", "2026-05-29", "湘麓传媒拜访", 2800, 1),
        (2, "成都", "2026-06-02", "2026-06-05", "蜀锦物流投标", 7300, 1),
        (6, "广州", "2026-06-01", "2026-06-12", "粤澜集团驻场实施", 11800, 1),
        (11, "深圳", "2026-06-09", "2026-06-11", "智能制造展", 4600, 1),
        (1, "西安", "2026-06-15", "2026-06-17", "西北客户答谢会", 4500, 1),
        (13, "厦门", "2026-05-28", "2026-05-30", "供应商考察", 3700, 3),
        (4, "杭州", "2026-05-21", "2026-05-22", "钱塘云仓测试", 1200, 4),
    ],
)
TRIPS[1017]["opinion"] = "改为线上评审"
ORDERS = table(
    5001,
    "trip_id type title use_date depart_time amount status",
    [
        (1001, 1, "MU5107 上海-北京", "2026-04-07", "08:30", 1380, 2),
        (1002, 1, "CZ3526 上海-广州", "2026-04-13", "10:45", 1560, 2),
        (1007, 1, "3U8962 上海-成都", "2026-05-12", "11:20", 1720, 2),
        (1009, 2, "G226 上海-青岛", "2026-05-18", "07:15", 586, 2),
        (1009, 3, "青岛听涛酒店 4晚", "2026-05-18", None, 1540, 2),
        (1009, 2, "G233 青岛-上海", "2026-05-22", "16:25", 592, 1),
        (1010, 1, "ZH9504 上海-深圳", "2026-05-26", "09:40", 1290, 1),
        (1010, 3, "深圳云栖酒店 2晚", "2026-05-26", None, 1136, 1),
        (1010, 1, "ZH9517 深圳-上海", "2026-05-28", "18:50", 1410, 1),
        (1011, 2, "G104 上海-北京", "2026-05-25", "06:55", 667, 1),
        (1011, 3, "北京槐序酒店 2晚", "2026-05-25", None, 1276, 1),
        (1018, 2, "G7315 上海-杭州", "2026-05-21", "08:10", 87, 3),
    ],
)
CLAIMS = table(
    2001,
    "employee_id trip_id title status submit_date pay_date opinion",
    [
        (1, 1001, "北京续约差旅", 4, "2026-04-13", "2026-04-21", None),
        (2, 1002, "广州投标差旅", 1, "2026-05-08", None, None),
        (6, 1003, "西安上线差旅", 2, "2026-04-29", None, None),
        (11, 1004, "厦门渠道大会差旅", 3, "2026-04-28", None, "住宿超标，请补充说明"),
        (3, 1005, "南京回访差旅", 1, "2026-05-12", None, None),
        (4, 1006, "武汉演示差旅", 1, "2026-05-18", None, None),
        (1, 1007, "成都洽谈差旅", 0, None, None, None),
        (9, 1008, "技术峰会差旅", 2, "2026-05-15", None, None),
        (1, None, "四月客户招待", 1, "2026-05-06", None, None),
        (10, None, "展台物料采买", 4, "2026-04-17", "2026-04-27", None),
        (4, None, "四月市内拜访", 1, "2026-05-11", None, None),
        (1, None, "五月通讯费", 0, None, None, None),
    ],
)
EXPENSES = table(
    9001,
    "claim_id fee_type amount fee_date remark has_invoice",
    [
        (2001, 2, 1240, "2026-04-09", "酒店两晚", 1),
        (2001, 4, 186.5, "2026-04-07", "机场打车", 1),
        (2001, 1, 667, "2026-04-09", "返程高铁", 1),
        (2002, 2, 1590, "2026-04-16", "酒店三晚", 1),
        (2002, 5, 2360, "2026-04-14", "宴请粤澜项目组", 1),
        (2002, 9, 320, "2026-04-13", "标书装订", 0),
        (2003, 1, 909, "2026-04-20", "往返高铁", 1),
        (2003, 2, 1380, "2026-04-24", "酒店四晚", 1),
        (2004, 2, 1460, "2026-04-24", "酒店两晚", 1),
        (2004, 3, 215, "2026-04-23", "工作餐", 1),
        (2005, 1, 257, "2026-05-06", "往返高铁", 1),
        (2005, 2, 428, "2026-05-07", "酒店一晚", 1),
        (2006, 1, 698, "2026-05-11", "往返动车", 1),
        (2006, 2, 736, "2026-05-13", "酒店两晚", 1),
        (2006, 4, 64, "2026-05-12", "网约车", 0),
        (2007, 2, 816, "2026-05-14", "酒店两晚", 1),
        (2007, 4, 132, "2026-05-12", "机场打车", 0),
        (2007, 5, 1180, "2026-05-13", "代理商火锅", 1),
        (2008, 9, 1800, "2026-05-11", "峰会门票", 1),
        (2008, 2, 1196, "2026-05-13", "酒店两晚", 1),
        (2009, 5, 1675, "2026-04-23", "瑞禾银行晚宴", 1),
        (2010, 9, 2940, "2026-04-15", "易拉宝和宣传册", 1),
        (2011, 4, 346.8, "2026-04-28", "出租车", 1),
        (2012, 9, 199, "2026-05-15", "手机话费", 1),
    ],
)


@app.exception_handler(HTTPException)
def business_error(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def bad_request(request, error):
    msg = "；".join(f"{e['loc'][-1]}: {e['msg']}" for e in error.errors())
    return JSONResponse({"code": 422, "msg": f"参数错误：{msg}", "data": None}, 422)


def find(rows, key, *statuses):
    if key not in rows:
        raise HTTPException(404, f"数据不存在：{key}")
    if statuses and rows[key]["status"] not in statuses:
        raise HTTPException(409, "当前状态不允许此操作")
    return rows[key]


def own_claim(key, *statuses):
    if find(CLAIMS, key, *statuses)["employee_id"] != ME:
        raise HTTPException(403, "只能操作本人的报销单")
    return CLAIMS[key]


def view(row):
    out = dict(row)
    if "claim_id" in out:
        claim = CLAIMS[out["claim_id"]]
        out.update(claim_title=claim["title"], employee_id=claim["employee_id"])
    if "use_date" in out:
        out["employee_id"] = TRIPS[out["trip_id"]]["employee_id"]
    if "submit_date" in out:
        out["amount"] = round(sum(e["amount"] for e in EXPENSES.values() if e["claim_id"] == out["id"]), 2)
    if "employee_id" in out:
        person = find(EMPLOYEES, out["employee_id"])
        out.update(employee_name=person["name"], dept_id=person["dept_id"])
    if "dept_id" in out:
        out["dept_name"] = find(DEPTS, out["dept_id"])["name"]
    return out


def given(body):
    return body.model_dump(mode="json", exclude_none=True)


def matches(row, key, value):
    if key == "start_date_from":
        return row["start_date"] >= value
    if key == "start_date_to":
        return row["start_date"] <= value
    return value in row[key] if isinstance(value, str) else row[key] == value


def page(rows, query):
    terms = given(query)
    no, size = terms.pop("page_no"), terms.pop("page_size")
    hits = [r for r in map(view, rows.values()) if all(matches(r, k, v) for k, v in terms.items())]
    return {
        "data": {
            "records": hits[(no - 1) * size : no * size],
            "total": len(hits),
            "page_no": no,
            "page_size": size,
        }
    }


def save(rows, row):
    if row.get("end_date", "") < row.get("start_date", ""):
        raise HTTPException(400, "结束日期不能早于开始日期")
    row.setdefault("id", max(rows) + 1)
    data = view(row)
    rows[row["id"]] = row
    return {"data": data}


def audit(rows, body):
    row = find(rows, body.id, 1)
    if row["employee_id"] == ME:
        raise HTTPException(403, "不能审批本人的单据")
    return save(rows, row | {"status": 2 if body.result == 1 else 3, "opinion": body.opinion})


@app.get("/dept/list", summary="部门列表")
def list_dept() -> Result[list[Dept]]:
    return {"data": list(DEPTS.values())}


@app.post("/employee/page", summary="员工分页")
def page_employee(body: EmployeeQuery) -> Result[Page[Employee]]:
    return page(EMPLOYEES, body)


@app.get("/employee/current", summary="当前登录人")
def current_employee() -> Result[Employee]:
    return {"data": view(EMPLOYEES[ME])}


@app.post("/employee/update", summary="修改员工信息")
def update_employee(body: EmployeeUpdate) -> Result[Employee]:
    return save(EMPLOYEES, find(EMPLOYEES, body.id) | given(body))


@app.get("/standard/list", summary="各城市差旅标准")
def list_standard(city: str = "") -> Result[list[Standard]]:
    return {"data": [s for s in STANDARDS.values() if city in s["city"]]}


@app.post("/trip/page", summary="出差申请分页")
def page_trip(body: TripQuery) -> Result[Page[Trip]]:
    return page(TRIPS, body)


@app.get("/trip/detail", summary="出差申请详情")
def get_trip(id: int) -> Result[Trip]:
    return {"data": view(find(TRIPS, id))}


@app.post("/trip/create", summary="发起出差申请")
def create_trip(body: TripCreate) -> Result[Trip]:
    return save(TRIPS, given(body) | {"status": 1})


@app.post("/trip/update", summary="变更出差申请", description="待审批、已通过的可变更，只传要改的字段")
def update_trip(body: TripUpdate) -> Result[Trip]:
    return save(TRIPS, find(TRIPS, body.id, 1, 2) | given(body))


@app.post("/trip/audit", summary="审批出差申请", description="不能审批本人的单据")
def audit_trip(body: AuditReq) -> Result[Trip]:
    return audit(TRIPS, body)


@app.post("/trip/cancel", summary="撤销出差申请")
def cancel_trip(body: IdReq) -> Result[Trip]:
    return save(TRIPS, find(TRIPS, body.id, 1, 2) | {"status": 4})


@app.post("/order/page", summary="商旅订单分页", description="机票、火车票、酒店订单由商旅平台同步，企业月结")
def page_order(body: OrderQuery) -> Result[Page[Order]]:
    return page(ORDERS, body)


@app.post("/order/refund", summary="退订")
def refund_order(body: IdReq) -> Result[Order]:
    return save(ORDERS, find(ORDERS, body.id, 1) | {"status": 3})


@app.post("/claim/page", summary="报销单分页")
def page_claim(body: ClaimQuery) -> Result[Page[Claim]]:
    return page(CLAIMS, body)


@app.get("/claim/detail", summary="报销单详情（含明细）")
def get_claim(id: int) -> Result[ClaimDetail]:
    return {
        "data": view(find(CLAIMS, id))
        | {"expenses": [view(e) for e in EXPENSES.values() if e["claim_id"] == id]}
    }


@app.post("/claim/create", summary="新建报销单草稿")
def create_claim(body: ClaimCreate) -> Result[Claim]:
    if body.trip_id is not None:
        find(TRIPS, body.trip_id, 2, 5)
    return save(CLAIMS, given(body) | {"employee_id": ME, "status": 0, "submit_date": None})


@app.post("/claim/submit", summary="提交报销单")
def submit_claim(body: IdReq) -> Result[Claim]:
    return save(CLAIMS, own_claim(body.id, 0, 3) | {"status": 1, "submit_date": TODAY})


@app.post("/claim/withdraw", summary="撤回报销单")
def withdraw_claim(body: IdReq) -> Result[Claim]:
    return save(CLAIMS, own_claim(body.id, 1) | {"status": 0, "submit_date": None})


@app.post("/claim/audit", summary="审批报销单", description="不能审批本人的单据")
def audit_claim(body: AuditReq) -> Result[Claim]:
    return audit(CLAIMS, body)


@app.post("/expense/page", summary="费用明细分页")
def page_expense(body: ExpenseQuery) -> Result[Page[Expense]]:
    return page(EXPENSES, body)


@app.post("/expense/create", summary="添加费用明细", description="仅草稿、已驳回的报销单")
def create_expense(body: ExpenseCreate) -> Result[Expense]:
    own_claim(body.claim_id, 0, 3)
    return save(EXPENSES, given(body))


@app.post("/expense/update", summary="修改费用明细")
def update_expense(body: ExpenseUpdate) -> Result[Expense]:
    own_claim(find(EXPENSES, body.id)["claim_id"], 0, 3)
    return save(EXPENSES, EXPENSES[body.id] | given(body))


@app.post("/expense/delete", summary="删除费用明细")
def delete_expense(body: IdReq) -> Result[bool]:
    own_claim(find(EXPENSES, body.id)["claim_id"], 0, 3)
    del EXPENSES[body.id]
    return {"data": True}
