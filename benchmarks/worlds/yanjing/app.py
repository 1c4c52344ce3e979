"""明澈眼镜门店管理系统。"""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="明澈眼镜门店管理系统", version="1.0.0")
TODAY = "2026-06-17"
Row = dict[str, Any]

COLUMNS = {
    "staff": ["id", "name", "phone", "role", "hireDate", "onJob"],
    "customer": ["id", "name", "phone", "level", "points", "birthday", "remark"],
    "exam": [
        "id",
        "examNo",
        "customerId",
        "optometristId",
        "examDate",
        "rightSph",
        "leftSph",
        "pd",
        "rightCyl",
        "leftCyl",
        "remark",
    ],
    "goods": ["id", "name", "category", "brand", "price", "stock", "onSale"],
    "order": [
        "id",
        "orderNo",
        "customerId",
        "frameId",
        "lensId",
        "salesId",
        "orderDate",
        "promiseDate",
        "amount",
        "paid",
        "status",
        "urgent",
        "remark",
    ],
}
SEED = {
    "staff": [
        (1, "周敏", "15041325353", 1, "2018-03-12", True),
        (2, "高文博", "13930233575", 2, "2020-07-06", True),
        (3, "沈雅琴", "18621648712", 2, "2022-09-19", True),
        (4, "唐小雨", "15029404979", 3, "2023-04-10", True),
        (5, "罗子豪", "13845384358", 3, "2025-02-24", True),
        (6, "彭建军", "13936266893", 4, "2019-11-04", True),
        (7, "邓丽萍", "18631613517", 3, "2021-05-17", False),
        (8, "叶青", "13888092909", 2, "2026-03-02", True),
    ],
    "customer": [
        (101, "陈思远", "15031094520", 3, 3260, "1988-04-23", "只戴纯钛镜架"),
        (102, "林晓彤", "13911257805", 2, 1180, "1996-08-14", None),
        (103, "王建国", "18613710639", 3, 4520, "1962-11-09", None),
        (104, "王建华", "17730192105", 1, 260, "1970-02-18", None),
        (105, "赵一诺", "15024999334", 2, 1460, "2014-09-27", "取镜联系妈妈"),
        (106, "孙桂芳", "18613671895", 1, 340, "1955-12-05", None),
        (107, "刘浩然", "17764101150", 1, 680, "2008-03-30", None),
        (108, "黄雅婷", "17739681437", 3, 2890, "1991-07-21", "对镍过敏"),
        (109, "吴俊杰", "13844847953", 2, 1730, "1985-10-16", None),
        (110, "郑秀兰", "13990236435", 2, 920, "1958-01-26", None),
        (111, "何梓萱", "13957266987", 1, 410, "2015-05-11", None),
        (112, "马天宇", "18691107240", 1, 150, "2001-06-29", None),
        (113, "李静怡", "18633960523", 2, 2140, "1993-03-08", None),
        (114, "李静雯", "15050745816", 1, 530, "1999-12-19", None),
        (115, "许志强", "15061761932", 3, 5170, "1975-09-03", None),
        (116, "冯佳琪", "13840845196", 1, 90, "2003-02-12", None),
        (117, "曹磊", "17729289969", 1, 770, "1982-08-25", None),
        (118, "宋雨桐", "13868327132", 2, 1350, "2012-10-07", None),
        (119, "韩冬梅", "15046551906", 3, 2470, "1968-04-15", None),
        (120, "袁凯", "13999946438", 1, 0, "1997-11-22", None),
        (121, "蒋欣", "15099853150", 1, 0, "2000-01-13", None),
        (122, "潘德明", "17750933109", 1, 30, "1960-07-28", None),
    ],
    "exam": [
        (3001, "YG3001", 105, 3, "2025-12-13", -1.5, -1.25, 56.0, 0.0, 0.0, None),
        (3002, "YG3002", 101, 2, "2026-01-18", -4.25, -4.0, 64.0, -0.75, -0.5, None),
        (3003, "YG3003", 107, 2, "2026-02-08", -3.0, -3.25, 62.0, 0.0, 0.0, None),
        (3004, "YG3004", 115, 2, "2026-04-12", -6.5, -7.0, 66.0, -1.25, -1.0, None),
        (3005, "YG3005", 108, 3, "2026-05-03", -2.75, -2.5, 60.5, 0.0, 0.0, None),
        (3006, "YG3006", 103, 2, "2026-05-10", 2.0, 2.25, 65.0, 0.0, 0.0, None),
        (3007, "YG3007", 119, 8, "2026-05-16", 1.5, 1.75, 61.0, 0.0, 0.0, None),
        (3008, "YG3008", 109, 3, "2026-05-23", -5.25, -5.5, 63.5, -1.75, -1.5, None),
        (3009, "YG3009", 117, 8, "2026-05-28", -3.5, -3.75, 67.0, 0.0, 0.0, None),
        (3010, "YG3010", 102, 3, "2026-06-02", -4.75, -4.5, 59.0, 0.0, 0.0, None),
        (3011, "YG3011", 110, 2, "2026-06-05", 2.5, 2.75, 60.0, 0.0, 0.0, None),
        (3012, "YG3012", 118, 3, "2026-06-07", -2.25, -2.0, 57.5, 0.0, 0.0, None),
        (3013, "YG3013", 113, 8, "2026-06-09", -6.25, -5.75, 61.5, 0.0, 0.0, None),
        (3014, "YG3014", 105, 3, "2026-06-11", -2.25, -1.75, 57.0, 0.0, 0.0, "三个月后复查"),
        (3015, "YG3015", 106, 2, "2026-06-12", 3.0, 3.25, 59.5, 0.0, 0.0, None),
        (3016, "YG3016", 112, 8, "2026-06-13", -7.5, -7.25, 65.5, 0.0, 0.0, None),
        (3017, "YG3017", 114, 2, "2026-06-14", -1.75, -2.0, 58.0, 0.0, 0.0, None),
        (3018, "YG3018", 111, 3, "2026-06-15", -1.0, -1.25, 54.0, 0.0, 0.0, None),
        (3019, "YG3019", 104, 2, "2026-06-16", 1.25, 1.0, 64.5, 0.0, 0.0, None),
        (3020, "YG3020", 116, 8, "2026-06-16", -3.25, -3.0, 58.5, 0.0, 0.0, None),
        (3021, "YG3021", 120, 2, "2026-06-17", -2.5, -2.75, 63.0, 0.0, 0.0, None),
    ],
    "goods": [
        (201, "纯钛半框T81", 1, "朗格", 880.0, 12, True),
        (202, "纯钛无框T95", 1, "朗格", 1280.0, 3, True),
        (203, "商务全框M20", 1, "朗格", 560.0, 17, True),
        (204, "复古圆框R36", 1, "木语", 420.0, 23, True),
        (205, "板材方框B52", 1, "木语", 360.0, 4, True),
        (206, "猫眼框C17", 1, "木语", 480.0, 9, False),
        (207, "儿童硅胶框K08", 1, "童悦", 260.0, 26, True),
        (208, "运动防滑框S66", 1, "童悦", 390.0, 2, True),
        (209, "1.56标准非球面", 2, "清视", 280.0, 48, True),
        (210, "1.60防蓝光", 2, "清视", 520.0, 35, True),
        (211, "1.67超薄", 2, "清视", 960.0, 14, True),
        (212, "1.74特薄", 2, "蔚蓝", 1880.0, 4, True),
        (213, "渐进多焦点", 2, "蔚蓝", 2200.0, 7, True),
        (214, "青少年离焦", 2, "蔚蓝", 1680.0, 11, True),
        (215, "智能变色", 2, "光域", 1150.0, 6, True),
        (216, "偏光驾驶片", 2, "光域", 760.0, 1, False),
    ],
    "order": [
        (6001, "PJ6001", 101, 201, 211, 4, "2026-01-18", "2026-01-22", 1840.0, 1840.0, 4, False, None),
        (6002, "PJ6002", 107, 208, 210, 7, "2026-02-08", "2026-02-11", 910.0, 910.0, 4, False, None),
        (6003, "PJ6003", 115, 202, 212, 1, "2026-04-12", "2026-04-19", 3160.0, 3160.0, 4, False, None),
        (6004, "PJ6004", 108, 204, 215, 4, "2026-05-03", "2026-05-08", 1570.0, 1570.0, 4, False, None),
        (6005, "PJ6005", 103, 203, 213, 5, "2026-05-10", "2026-05-17", 2760.0, 2760.0, 4, False, None),
        (6006, "PJ6006", 119, 201, 213, 4, "2026-05-16", "2026-05-23", 3080.0, 3080.0, 4, False, None),
        (6007, "PJ6007", 109, 203, 211, 5, "2026-05-23", "2026-05-27", 1520.0, 1520.0, 4, False, None),
        (6008, "PJ6008", 117, 205, 209, 5, "2026-05-28", "2026-06-01", 640.0, 640.0, 3, False, None),
        (6009, "PJ6009", 102, 204, 211, 4, "2026-06-02", "2026-06-06", 1380.0, 1380.0, 3, False, None),
        (6010, "PJ6010", 115, 203, 215, 1, "2026-06-03", "2026-06-08", 1710.0, 1710.0, 4, False, None),
        (6011, "PJ6011", 110, 205, 213, 5, "2026-06-05", "2026-06-15", 2560.0, 1000.0, 3, False, None),
        (6012, "PJ6012", 118, 207, 214, 4, "2026-06-07", "2026-06-17", 1940.0, 1940.0, 3, False, None),
        (6013, "PJ6013", 101, 202, 215, 4, "2026-06-08", "2026-06-14", 2430.0, 0.0, 9, False, None),
        (6014, "PJ6014", 113, 201, 212, 5, "2026-06-09", "2026-06-16", 2760.0, 1500.0, 2, True, None),
        (6015, "PJ6015", 105, 208, 214, 4, "2026-06-11", "2026-06-18", 2070.0, 800.0, 2, False, None),
        (6016, "PJ6016", 106, 204, 209, 1, "2026-06-12", "2026-06-17", 700.0, 700.0, 2, False, None),
        (6017, "PJ6017", 112, 205, 212, 5, "2026-06-13", "2026-06-20", 2240.0, 600.0, 2, True, None),
        (6018, "PJ6018", 114, 204, 210, 4, "2026-06-14", "2026-06-19", 940.0, 300.0, 1, False, None),
        (6019, "PJ6019", 111, 207, 214, 5, "2026-06-15", "2026-06-22", 1940.0, 1940.0, 1, True, None),
        (6020, "PJ6020", 104, 203, 209, 4, "2026-06-16", "2026-06-21", 840.0, 250.0, 1, False, None),
        (6021, "PJ6021", 116, 205, 210, 1, "2026-06-16", "2026-06-19", 880.0, 0.0, 1, False, None),
    ],
}
DB = {name: [dict(zip(COLUMNS[name], row, strict=True)) for row in rows] for name, rows in SEED.items()}
LAST_ID = {name: rows[-1][0] for name, rows in SEED.items()}
LABELS = {"staff": "员工", "customer": "顾客", "exam": "验光单", "goods": "镜架镜片", "order": "配镜订单"}
LINKS = [
    ("exam", "customerId", "customer", "customerName", "name"),
    ("exam", "optometristId", "staff", "optometristName", "name"),
    ("order", "customerId", "customer", "customerName", "name"),
    ("order", "frameId", "goods", "frameName", "name"),
    ("order", "lensId", "goods", "lensName", "name"),
    ("order", "salesId", "staff", "salesName", "name"),
]


@app.exception_handler(HTTPException)
def refused(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail}, error.status_code)


class Result(BaseModel):
    code: int = Field(0, description="0 表示成功")
    msg: str = "操作成功"


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, f"{LABELS[table]}不存在")


def values(table: str, body: BaseModel, *, partial: bool = False) -> Row:
    data = body.model_dump(mode="json", exclude_none=partial)
    for source, field, target, _, _ in LINKS:
        if source == table and data.get(field) is not None:
            find(target, data[field])
    return data


def insert(table: str, row: Row) -> None:
    LAST_ID[table] += 1
    row["id"] = LAST_ID[table]
    DB[table].append(row)


def unused(table: str, key: int) -> None:
    for source, field, target, _, _ in LINKS:
        if target == table:
            need(all(row[field] != key for row in DB[source]), f"存在关联的{LABELS[source]}，不能删除")


def matches(row: Row, field: str, value: Any) -> bool:
    if field.endswith("From"):
        return row[field.removesuffix("From")] >= value
    if field.endswith("To"):
        return row[field.removesuffix("To")] <= value
    if isinstance(value, str) and field not in EXACT:
        return value.lower() in (row[field] or "").lower()
    return row[field] == value


def search(table: str, query: BaseModel) -> tuple[list[Row], int]:
    terms = query.model_dump(mode="json", exclude_none=True)
    size = terms.pop("size")
    start = (terms.pop("current") - 1) * size
    rows = [row for row in DB[table] if all(matches(row, k, v) for k, v in terms.items())]
    return rows[start : start + size], len(rows)


def refresh() -> None:
    for source, field, target, shown, key in LINKS:
        for row in DB[source]:
            row[shown] = None if row[field] is None else find(target, row[field])[key]
    for row in DB["order"]:
        row["unpaid"] = 0 if row["status"] == 9 else row["amount"] - row["paid"]


EXACT = ["category", "level", "role", "status"]
refresh()


class Paging(BaseModel):
    current: int = Field(1, ge=1, description="页码")
    size: int = Field(10, ge=1, le=200, description="每页条数")


class Staff(BaseModel):
    id: int = Field(description="员工ID")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    role: Literal[1, 2, 3, 4] = Field(description="岗位：1 店长，2 验光师，3 销售，4 加工师")
    hireDate: date = Field(description="入职日期")
    onJob: bool = Field(description="是否在职")


class StaffQuery(Paging):
    name: str | None = Field(None, description="姓名，模糊匹配")
    role: Literal[1, 2, 3, 4] | None = Field(None, description="岗位：1 店长，2 验光师，3 销售，4 加工师")
    onJob: bool | None = Field(None, description="是否在职")


class StaffResult(Result):
    data: Staff


class StaffRecords(BaseModel):
    records: list[Staff]
    total: int
    current: int
    size: int


class StaffPage(Result):
    data: StaffRecords


@app.get(
    "/api/staff/page",
    operation_id="pageStaff",
    summary="分页查询员工",
    tags=["员工"],
    response_model=StaffPage,
)
def page_staff(query: Annotated[StaffQuery, Query()]) -> Row:
    rows, total = search("staff", query)
    return {"data": {"records": rows, "total": total, "current": query.current, "size": query.size}}


class StaffCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    role: Literal[1, 2, 3, 4] = Field(description="岗位：1 店长，2 验光师，3 销售，4 加工师")
    hireDate: date | None = Field(None, description="入职日期，不填为当天")


@app.post(
    "/api/staff", operation_id="addStaff", summary="新增员工", tags=["员工"], response_model=StaffResult
)
def add_staff(body: StaffCreate) -> Row:
    row = values("staff", body)
    row["hireDate"] = row["hireDate"] or TODAY
    row["onJob"] = True
    insert("staff", row)
    refresh()
    return {"data": row}


class StaffUpdate(BaseModel):
    phone: str | None = Field(None, description="手机号")
    role: Literal[1, 2, 3, 4] | None = Field(None, description="岗位：1 店长，2 验光师，3 销售，4 加工师")
    onJob: bool | None = Field(None, description="是否在职")


@app.put(
    "/api/staff/{staff_id}",
    operation_id="updateStaff",
    summary="修改员工",
    tags=["员工"],
    response_model=StaffResult,
    description="只修改传入的字段。",
)
def update_staff(staff_id: int, body: StaffUpdate) -> Row:
    row = find("staff", staff_id)
    row.update(values("staff", body, partial=True))
    refresh()
    return {"data": row}


class Customer(BaseModel):
    id: int = Field(description="顾客ID")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    level: Literal[1, 2, 3] = Field(description="会员等级：1 普通，2 银卡，3 金卡")
    points: int = Field(description="积分")
    birthday: date | None = Field(None, description="生日")
    remark: str | None = Field(None, description="备注")


class CustomerQuery(Paging):
    name: str | None = Field(None, description="姓名，模糊匹配")
    phone: str | None = Field(None, description="手机号，模糊匹配")
    level: Literal[1, 2, 3] | None = Field(None, description="会员等级：1 普通，2 银卡，3 金卡")


class CustomerResult(Result):
    data: Customer


class CustomerRecords(BaseModel):
    records: list[Customer]
    total: int
    current: int
    size: int


class CustomerPage(Result):
    data: CustomerRecords


@app.get(
    "/api/customer/page",
    operation_id="pageCustomer",
    summary="分页查询顾客",
    tags=["顾客"],
    response_model=CustomerPage,
)
def page_customer(query: Annotated[CustomerQuery, Query()]) -> Row:
    rows, total = search("customer", query)
    return {"data": {"records": rows, "total": total, "current": query.current, "size": query.size}}


@app.get(
    "/api/customer/{customer_id}",
    operation_id="getCustomer",
    summary="顾客详情",
    tags=["顾客"],
    response_model=CustomerResult,
)
def get_customer(customer_id: int) -> Row:
    row = find("customer", customer_id)
    return {"data": row}


class CustomerCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    level: Literal[1, 2, 3] = Field(1, description="会员等级：1 普通，2 银卡，3 金卡")
    birthday: date | None = Field(None, description="生日")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/api/customer",
    operation_id="addCustomer",
    summary="新增顾客",
    tags=["顾客"],
    response_model=CustomerResult,
)
def add_customer(body: CustomerCreate) -> Row:
    row = values("customer", body)
    row["points"] = 0
    insert("customer", row)
    refresh()
    return {"data": row}


class CustomerUpdate(BaseModel):
    name: str | None = Field(None, description="姓名")
    phone: str | None = Field(None, description="手机号")
    level: Literal[1, 2, 3] | None = Field(None, description="会员等级：1 普通，2 银卡，3 金卡")
    points: int | None = Field(None, description="积分")
    birthday: date | None = Field(None, description="生日")
    remark: str | None = Field(None, description="备注")


@app.put(
    "/api/customer/{customer_id}",
    operation_id="updateCustomer",
    summary="修改顾客",
    tags=["顾客"],
    response_model=CustomerResult,
    description="只修改传入的字段。",
)
def update_customer(customer_id: int, body: CustomerUpdate) -> Row:
    row = find("customer", customer_id)
    row.update(values("customer", body, partial=True))
    refresh()
    return {"data": row}


@app.delete(
    "/api/customer/{customer_id}",
    operation_id="deleteCustomer",
    summary="删除顾客",
    tags=["顾客"],
    response_model=CustomerResult,
)
def delete_customer(customer_id: int) -> Row:
    row = find("customer", customer_id)
    unused("customer", customer_id)
    DB["customer"].remove(row)
    refresh()
    return {"data": row}


class Exam(BaseModel):
    id: int = Field(description="验光单ID")
    examNo: str = Field(description="验光单号")
    customerId: int = Field(description="顾客ID")
    customerName: str = Field(description="顾客名称")
    optometristId: int = Field(description="验光师ID")
    optometristName: str = Field(description="验光师名称")
    examDate: date = Field(description="验光日期")
    rightSph: float = Field(description="右眼球镜（D，近视为负）")
    leftSph: float = Field(description="左眼球镜（D，近视为负）")
    pd: float = Field(description="瞳距（mm）")
    rightCyl: float = Field(description="右眼柱镜（D）")
    leftCyl: float = Field(description="左眼柱镜（D）")
    remark: str | None = Field(None, description="备注")


class ExamQuery(Paging):
    examNo: str | None = Field(None, description="验光单号，模糊匹配")
    customerId: int | None = Field(None, description="顾客ID")
    optometristId: int | None = Field(None, description="验光师ID")
    examDateFrom: date | None = Field(None, description="验光日期起（含）")
    examDateTo: date | None = Field(None, description="验光日期止（含）")


class ExamResult(Result):
    data: Exam


class ExamRecords(BaseModel):
    records: list[Exam]
    total: int
    current: int
    size: int


class ExamPage(Result):
    data: ExamRecords


@app.get(
    "/api/exam/page",
    operation_id="pageExam",
    summary="分页查询验光单",
    tags=["验光单"],
    response_model=ExamPage,
)
def page_exam(query: Annotated[ExamQuery, Query()]) -> Row:
    rows, total = search("exam", query)
    return {"data": {"records": rows, "total": total, "current": query.current, "size": query.size}}


@app.get(
    "/api/exam/{exam_id}",
    operation_id="getExam",
    summary="验光单详情",
    tags=["验光单"],
    response_model=ExamResult,
)
def get_exam(exam_id: int) -> Row:
    row = find("exam", exam_id)
    return {"data": row}


class ExamCreate(BaseModel):
    customerId: int = Field(description="顾客ID")
    optometristId: int = Field(description="验光师ID")
    examDate: date | None = Field(None, description="验光日期，不填为当天")
    rightSph: float = Field(description="右眼球镜（D，近视为负）")
    leftSph: float = Field(description="左眼球镜（D，近视为负）")
    pd: float = Field(description="瞳距（mm）")
    rightCyl: float = Field(0.0, description="右眼柱镜（D）")
    leftCyl: float = Field(0.0, description="左眼柱镜（D）")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/api/exam", operation_id="addExam", summary="新增验光单", tags=["验光单"], response_model=ExamResult
)
def add_exam(body: ExamCreate) -> Row:
    row = values("exam", body)
    row["examNo"] = f"YG{LAST_ID['exam'] + 1}"
    row["examDate"] = row["examDate"] or TODAY
    insert("exam", row)
    refresh()
    return {"data": row}


class ExamUpdate(BaseModel):
    rightSph: float | None = Field(None, description="右眼球镜（D，近视为负）")
    leftSph: float | None = Field(None, description="左眼球镜（D，近视为负）")
    pd: float | None = Field(None, description="瞳距（mm）")
    rightCyl: float | None = Field(None, description="右眼柱镜（D）")
    leftCyl: float | None = Field(None, description="左眼柱镜（D）")
    remark: str | None = Field(None, description="备注")


@app.put(
    "/api/exam/{exam_id}",
    operation_id="updateExam",
    summary="修改验光单",
    tags=["验光单"],
    response_model=ExamResult,
    description="只修改传入的字段。",
)
def update_exam(exam_id: int, body: ExamUpdate) -> Row:
    row = find("exam", exam_id)
    row.update(values("exam", body, partial=True))
    refresh()
    return {"data": row}


class Goods(BaseModel):
    id: int = Field(description="镜架镜片ID")
    name: str = Field(description="商品名称")
    category: Literal[1, 2] = Field(description="类别：1 镜架，2 镜片")
    brand: str = Field(description="品牌")
    price: float = Field(description="零售价（元/副）")
    stock: int = Field(description="库存（副）")
    onSale: bool = Field(description="是否上架")


class GoodsQuery(Paging):
    name: str | None = Field(None, description="商品名称，模糊匹配")
    category: Literal[1, 2] | None = Field(None, description="类别：1 镜架，2 镜片")
    brand: str | None = Field(None, description="品牌，模糊匹配")
    onSale: bool | None = Field(None, description="是否上架")


class GoodsResult(Result):
    data: Goods


class GoodsRecords(BaseModel):
    records: list[Goods]
    total: int
    current: int
    size: int


class GoodsPage(Result):
    data: GoodsRecords


@app.get(
    "/api/goods/page",
    operation_id="pageGoods",
    summary="分页查询镜架镜片",
    tags=["镜架镜片"],
    response_model=GoodsPage,
)
def page_goods(query: Annotated[GoodsQuery, Query()]) -> Row:
    rows, total = search("goods", query)
    return {"data": {"records": rows, "total": total, "current": query.current, "size": query.size}}


@app.get(
    "/api/goods/{goods_id}",
    operation_id="getGoods",
    summary="镜架镜片详情",
    tags=["镜架镜片"],
    response_model=GoodsResult,
)
def get_goods(goods_id: int) -> Row:
    row = find("goods", goods_id)
    return {"data": row}


class GoodsCreate(BaseModel):
    name: str = Field(description="商品名称")
    category: Literal[1, 2] = Field(description="类别：1 镜架，2 镜片")
    brand: str = Field(description="品牌")
    price: float = Field(description="零售价（元/副）", gt=0)
    stock: int = Field(0, description="库存（副）")


@app.post(
    "/api/goods",
    operation_id="addGoods",
    summary="新增镜架镜片",
    tags=["镜架镜片"],
    response_model=GoodsResult,
)
def add_goods(body: GoodsCreate) -> Row:
    row = values("goods", body)
    row["onSale"] = True
    insert("goods", row)
    refresh()
    return {"data": row}


class GoodsUpdate(BaseModel):
    name: str | None = Field(None, description="商品名称")
    price: float | None = Field(None, description="零售价（元/副）", gt=0)
    onSale: bool | None = Field(None, description="是否上架")


@app.put(
    "/api/goods/{goods_id}",
    operation_id="updateGoods",
    summary="修改镜架镜片",
    tags=["镜架镜片"],
    response_model=GoodsResult,
    description="只修改传入的字段。",
)
def update_goods(goods_id: int, body: GoodsUpdate) -> Row:
    row = find("goods", goods_id)
    row.update(values("goods", body, partial=True))
    refresh()
    return {"data": row}


class GoodsRestock(BaseModel):
    quantity: int = Field(description="入库数量（副）", gt=0)


@app.post(
    "/api/goods/{goods_id}/restock",
    operation_id="restockGoods",
    summary="商品入库",
    tags=["镜架镜片"],
    response_model=GoodsResult,
)
def restock_goods(goods_id: int, body: GoodsRestock) -> Row:
    row = find("goods", goods_id)
    row["stock"] += body.quantity
    refresh()
    return {"data": row}


class Order(BaseModel):
    id: int = Field(description="配镜订单ID")
    orderNo: str = Field(description="订单号")
    customerId: int = Field(description="顾客ID")
    customerName: str = Field(description="顾客名称")
    frameId: int = Field(description="镜架ID")
    frameName: str = Field(description="镜架名称")
    lensId: int = Field(description="镜片ID")
    lensName: str = Field(description="镜片名称")
    salesId: int | None = Field(None, description="销售员ID")
    salesName: str | None = Field(None, description="销售员名称")
    orderDate: date = Field(description="下单日期")
    promiseDate: date | None = Field(None, description="约定取镜日期")
    amount: float = Field(description="订单金额（元）")
    paid: float = Field(description="已付金额（元）")
    status: Literal[1, 2, 3, 4, 9] = Field(
        description="状态：1 待加工，2 加工中，3 待取镜，4 已取镜，9 已取消"
    )
    urgent: bool = Field(description="是否加急")
    remark: str | None = Field(None, description="备注")
    unpaid: float = Field(description="待付尾款（元）")


class OrderQuery(Paging):
    orderNo: str | None = Field(None, description="订单号，模糊匹配")
    customerId: int | None = Field(None, description="顾客ID")
    frameId: int | None = Field(None, description="镜架ID")
    lensId: int | None = Field(None, description="镜片ID")
    salesId: int | None = Field(None, description="销售员ID")
    orderDateFrom: date | None = Field(None, description="下单日期起（含）")
    orderDateTo: date | None = Field(None, description="下单日期止（含）")
    promiseDate: date | None = Field(None, description="约定取镜日期")
    status: Literal[1, 2, 3, 4, 9] | None = Field(
        None, description="状态：1 待加工，2 加工中，3 待取镜，4 已取镜，9 已取消"
    )
    urgent: bool | None = Field(None, description="是否加急")


class OrderResult(Result):
    data: Order


class OrderRecords(BaseModel):
    records: list[Order]
    total: int
    current: int
    size: int


class OrderPage(Result):
    data: OrderRecords


@app.get(
    "/api/order/page",
    operation_id="pageOrder",
    summary="分页查询配镜订单",
    tags=["配镜订单"],
    response_model=OrderPage,
)
def page_order(query: Annotated[OrderQuery, Query()]) -> Row:
    rows, total = search("order", query)
    return {"data": {"records": rows, "total": total, "current": query.current, "size": query.size}}


@app.get(
    "/api/order/{order_id}",
    operation_id="getOrder",
    summary="配镜订单详情",
    tags=["配镜订单"],
    response_model=OrderResult,
)
def get_order(order_id: int) -> Row:
    row = find("order", order_id)
    return {"data": row}


class OrderCreate(BaseModel):
    customerId: int = Field(description="顾客ID")
    frameId: int = Field(description="镜架ID")
    lensId: int = Field(description="镜片ID")
    salesId: int | None = Field(None, description="销售员ID")
    promiseDate: date | None = Field(None, description="约定取镜日期")
    paid: float = Field(0.0, description="已付金额（元）")
    urgent: bool = Field(False, description="是否加急")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/api/order",
    operation_id="addOrder",
    summary="新增配镜订单",
    tags=["配镜订单"],
    response_model=OrderResult,
    description="金额按镜架和镜片的零售价计算，并扣减库存。",
)
def add_order(body: OrderCreate) -> Row:
    row = values("order", body)
    row["orderNo"] = f"PJ{LAST_ID['order'] + 1}"
    row["orderDate"] = TODAY
    row["amount"] = 0.0
    row["status"] = 1
    frame, lens = find("goods", body.frameId), find("goods", body.lensId)
    need((frame["category"], lens["category"]) == (1, 2), "镜架或镜片类别不符")
    need(all(g["onSale"] and g["stock"] > 0 for g in (frame, lens)), "商品已下架或无库存")
    frame["stock"] -= 1
    lens["stock"] -= 1
    row["amount"] = frame["price"] + lens["price"]
    insert("order", row)
    refresh()
    return {"data": row}


class OrderUpdate(BaseModel):
    salesId: int | None = Field(None, description="销售员ID")
    promiseDate: date | None = Field(None, description="约定取镜日期")
    urgent: bool | None = Field(None, description="是否加急")
    remark: str | None = Field(None, description="备注")


@app.put(
    "/api/order/{order_id}",
    operation_id="updateOrder",
    summary="修改配镜订单",
    tags=["配镜订单"],
    response_model=OrderResult,
    description="只修改传入的字段。",
)
def update_order(order_id: int, body: OrderUpdate) -> Row:
    row = find("order", order_id)
    row.update(values("order", body, partial=True))
    refresh()
    return {"data": row}


@app.post(
    "/api/order/{order_id}/start",
    operation_id="startOrder",
    summary="开始加工",
    tags=["配镜订单"],
    response_model=OrderResult,
)
def start_order(order_id: int) -> Row:
    row = find("order", order_id)
    need(row["status"] == 1, "订单不是待加工状态")
    row["status"] = 2
    refresh()
    return {"data": row}


@app.post(
    "/api/order/{order_id}/finish",
    operation_id="finishOrder",
    summary="加工完成",
    tags=["配镜订单"],
    response_model=OrderResult,
    description="订单转为待取镜。",
)
def finish_order(order_id: int) -> Row:
    row = find("order", order_id)
    need(row["status"] == 2, "订单不在加工中")
    row["status"] = 3
    refresh()
    return {"data": row}


class OrderPay(BaseModel):
    amount: float = Field(description="本次收款金额（元）", gt=0)


@app.post(
    "/api/order/{order_id}/pay",
    operation_id="payOrder",
    summary="订单收款",
    tags=["配镜订单"],
    response_model=OrderResult,
)
def pay_order(order_id: int, body: OrderPay) -> Row:
    row = find("order", order_id)
    need(body.amount <= row["unpaid"], "超过待付尾款")
    row["paid"] += body.amount
    refresh()
    return {"data": row}


@app.post(
    "/api/order/{order_id}/pickup",
    operation_id="pickupOrder",
    summary="顾客取镜",
    tags=["配镜订单"],
    response_model=OrderResult,
    description="须先付清尾款。",
)
def pickup_order(order_id: int) -> Row:
    row = find("order", order_id)
    need(row["status"] == 3 and not row["unpaid"], "订单须为待取镜且已付清")
    row["status"] = 4
    refresh()
    return {"data": row}


class OrderCancel(BaseModel):
    reason: str | None = Field(None, description="取消原因")


@app.post(
    "/api/order/{order_id}/cancel",
    operation_id="cancelOrder",
    summary="取消订单",
    tags=["配镜订单"],
    response_model=OrderResult,
)
def cancel_order(order_id: int, body: OrderCancel) -> Row:
    row = find("order", order_id)
    need(row["status"] in (1, 2), "当前状态不能取消")
    row.update(status=9, remark=body.reason or row["remark"])
    for field in ("frameId", "lensId"):
        find("goods", row[field])["stock"] += 1
    refresh()
    return {"data": row}
