"""人事与办公管理系统。所有姓名和数据均为虚构。"""

import random
from datetime import date, timedelta
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model
from starlette.exceptions import HTTPException as AnyHTTPError

TODAY = date(2026, 11, 18)
NOW = "2026-11-18 09:40:00"
ME = 1
DICTS = {
    "sys_user_sex": {"0": "男", "1": "女"},
    "hr_staff_status": {"0": "正式", "1": "试用", "2": "离职"},
    "oa_leave_type": {"1": "年假", "2": "事假", "3": "病假", "4": "调休", "5": "婚假"},
    "oa_expense_type": {"1": "差旅费", "2": "交通费", "3": "招待费", "4": "办公用品", "5": "培训费"},
    "oa_audit_status": {"0": "待审批", "1": "已通过", "2": "已驳回", "3": "已撤销"},
    "sys_normal_disable": {"0": "正常", "1": "停用"},
}
SEX = "性别 (0男 1女)"
STAFF_STATUS = "员工状态 (0正式 1试用 2离职)"
LEAVE_TYPE = "请假类型 (1年假 2事假 3病假 4调休 5婚假)"
EXPENSE_TYPE = "费用类型, 见字典 oa_expense_type"
AUDIT_STATUS = "审批状态 (0待审批 1已通过 2已驳回 3已撤销)"
ROOM_STATUS = "状态 (0正常 1停用)"
Moment = Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$", examples=["2026-01-05 09:00:00"])]


def opt(description):
    return Field(None, description=description)


class Result(BaseModel):
    code: int = Field(200, description="状态码, 200 为成功")
    msg: str = "操作成功"


class DictData(BaseModel):
    dictType: str
    dictLabel: str = Field(description="字典标签")
    dictValue: str = Field(description="字典键值")


class Dept(BaseModel):
    deptId: int
    parentId: int
    deptName: str = Field(description="部门名称")
    leader: str = Field(description="负责人")
    phone: str = Field(description="联系电话")


class StaffAdd(BaseModel):
    staffName: str = Field(description="姓名")
    deptId: int = Field(description="部门ID")
    postName: str = Field(description="岗位")
    entryDate: date = Field(description="入职日期")
    sex: str | None = opt(SEX)
    phonenumber: str | None = opt("手机号码")
    email: str | None = None
    status: str = Field("1", description=STAFF_STATUS)


class StaffEdit(BaseModel):
    staffId: int = Field(description="员工ID")
    staffName: str | None = opt("姓名")
    deptId: int | None = opt("部门ID")
    postName: str | None = opt("岗位")
    entryDate: date | None = opt("入职日期")
    phonenumber: str | None = opt("手机号码")
    email: str | None = None
    status: str | None = opt(STAFF_STATUS)


class Staff(StaffAdd):
    staffId: int
    staffNo: str = Field(description="工号")
    deptName: str


class LeaveAdd(BaseModel):
    staffId: int | None = opt("请假人ID, 不传则为当前登录人")
    leaveType: str = Field(description=LEAVE_TYPE)
    startDate: date = Field(description="开始日期")
    endDate: date = Field(description="结束日期 (含当天)")
    reason: str | None = opt("请假事由")


class Leave(LeaveAdd):
    leaveId: int
    staffId: int
    staffName: str
    deptId: int
    deptName: str
    leaveDays: int = Field(description="请假天数 (工作日)")
    status: str = Field(description=AUDIT_STATUS)
    auditRemark: str | None = opt("审批意见")


class Balance(BaseModel):
    staffId: int
    staffName: str
    year: int
    totalDays: int = Field(description="年假额度")
    usedDays: int = Field(description="已用天数, 只计已通过的申请")
    remainDays: int = Field(description="剩余天数")


class Audit(BaseModel):
    status: str = Field(pattern="^[12]$", description="审批结果 (1通过 2驳回)")
    auditRemark: str | None = opt("审批意见")


class LeaveAudit(Audit):
    leaveId: int = Field(description="请假单ID")


class ExpenseAudit(Audit):
    expenseId: int = Field(description="报销单ID")


class ExpenseAdd(BaseModel):
    staffId: int | None = opt("报销人ID, 不传则为当前登录人")
    expenseType: str = Field(description=EXPENSE_TYPE)
    amount: float = Field(gt=0, description="金额 (元)")
    expenseDate: date = Field(description="费用发生日期")
    reason: str | None = opt("报销事由")


class ExpenseEdit(BaseModel):
    expenseId: int = Field(description="报销单ID")
    expenseType: str | None = opt(EXPENSE_TYPE)
    amount: float | None = Field(None, gt=0, description="金额 (元)")
    expenseDate: date | None = opt("费用发生日期")
    reason: str | None = opt("报销事由")


class Expense(ExpenseAdd):
    expenseId: int
    expenseNo: str = Field(description="报销单号")
    staffId: int
    staffName: str
    deptId: int
    deptName: str
    status: str = Field(description=AUDIT_STATUS)
    auditRemark: str | None = opt("审批意见")


class Room(BaseModel):
    roomId: int
    roomName: str = Field(description="会议室名称")
    location: str
    capacity: int = Field(description="容纳人数")
    equipment: str = Field(description="设备")
    status: str = Field(description=ROOM_STATUS)


class RoomEdit(BaseModel):
    roomId: int = Field(description="会议室ID")
    capacity: int | None = Field(None, gt=0, description="容纳人数")
    equipment: str | None = opt("设备")
    status: str | None = opt(ROOM_STATUS)


class BookingAdd(BaseModel):
    roomId: int = Field(description="会议室ID")
    subject: str = Field(description="会议主题")
    startTime: Moment = Field(description="开始时间 yyyy-MM-dd HH:mm:ss")
    endTime: Moment = Field(description="结束时间 yyyy-MM-dd HH:mm:ss")
    attendeeNum: int | None = opt("参会人数")


class BookingEdit(BaseModel):
    bookingId: int = Field(description="预约ID")
    roomId: int | None = opt("会议室ID")
    subject: str | None = opt("会议主题")
    startTime: Moment | None = opt("开始时间 yyyy-MM-dd HH:mm:ss")
    endTime: Moment | None = opt("结束时间 yyyy-MM-dd HH:mm:ss")
    attendeeNum: int | None = opt("参会人数")


class Booking(BookingAdd):
    bookingId: int
    roomName: str
    staffId: int
    staffName: str = Field(description="预约人")


def table_data(model):
    return create_model(
        f"TableDataInfo{model.__name__}",
        __base__=Result,
        total=(int, Field(description="总记录数")),
        rows=(list[model], ...),
    )


def result_of(model, many=False):
    return create_model(
        f"R{'List' * many}{model.__name__}", __base__=Result, data=(list[model] if many else model, ...)
    )


RStaff, RLeave, RExpense, RBooking = (result_of(model) for model in (Staff, Leave, Expense, Booking))
DB = {name: {} for name in ("dept", "staff", "leave", "expense", "room", "booking")}
NEXT_ID = {"dept": 100, "staff": 1, "leave": 301, "expense": 601, "room": 1, "booking": 801}
NOUNS = {
    "dept": "部门",
    "staff": "员工",
    "leave": "请假单",
    "expense": "报销单",
    "room": "会议室",
    "booking": "预约",
}


def find(table, key):
    if key not in DB[table]:
        raise HTTPException(404, f"{NOUNS[table]}不存在")
    return DB[table][key]


def view(row):
    """补上关联的名称。"""
    row = dict(row)
    if "staffId" in row:
        staff = find("staff", row["staffId"]) if "staffName" not in row else row
        row |= {
            "staffName": staff["staffName"],
            "deptId": staff["deptId"],
            "deptName": find("dept", staff["deptId"])["deptName"],
        }
    if "bookingId" in row:
        row["roomName"] = find("room", row["roomId"])["roomName"]
    return row


def workdays(start, end):
    first, last = date.fromisoformat(start), date.fromisoformat(end)
    return sum((first + timedelta(n)).weekday() < 5 for n in range((last - first).days + 1))


def add(table, **row):
    key = row[f"{table}Id"] = NEXT_ID[table]
    if table == "staff":
        row["staffNo"] = f"YF{1000 + key}"
    if table == "leave":
        row["leaveDays"] = workdays(row["startDate"], row["endDate"])
    if table == "expense":
        row["expenseNo"] = f"BX2026{key:04}"
    shown = view(row)
    DB[table][key] = row
    NEXT_ID[table] += 1
    return shown


DEPTS = """云帆智造|贺振邦
人事行政部|沈慧敏
财务部|罗玉琴
研发部|顾承宇
产品部|唐雨薇
销售部|马国强
市场部|叶思彤
客服部|邱丽华"""
STAFF = """沈慧敏|1|101|人事行政经理|2018-04-09|0
贺振邦|0|100|总经理|2014-03-03|0
罗玉琴|1|102|财务经理|2016-07-18|0
顾承宇|0|103|研发总监|2015-09-14|0
唐雨薇|1|104|产品总监|2019-02-25|0
马国强|0|105|销售总监|2017-05-08|0
叶思彤|1|106|市场经理|2020-08-17|0
邱丽华|1|107|客服主管|2019-11-04|0
张磊|0|103|后端工程师|2021-06-21|0
张磊|0|105|大客户经理|2022-03-14|0
林晓雯|1|101|招聘专员|2023-07-10|0
潘小乐|0|101|行政助理|2026-08-24|1
郑文博|0|103|测试工程师|2022-10-12|0
欧阳静|1|104|交互设计师|2021-12-06|0
韩子墨|0|103|前端工程师|2026-09-07|1
苏婉清|1|106|新媒体运营|2026-10-12|1
曹俊杰|0|105|销售经理|2020-04-20|0
冯佳怡|1|102|会计|2023-03-27|0
田浩然|0|105|销售代表|2026-11-02|1
许梦琪|1|107|客服专员|2024-05-13|0
蒋一鸣|0|104|产品经理|2022-08-01|0
杜若兰|1|102|出纳|2024-09-23|0
袁志伟|0|106|活动策划|2021-03-15|2
姜海涛|0|103|运维工程师|2020-01-06|0"""
LEAVES = """1|1|2026-05-06|2026-05-08|回老家探亲|1
1|3|2026-09-15|2026-09-15|肠胃炎|1
1|1|2026-12-24|2026-12-25|陪孩子旅行|0
13|1|2026-11-23|2026-11-25|去云南旅游|0
14|3|2026-11-19|2026-11-20|拔智齿|0
17|2|2026-11-20|2026-11-20|办理房产过户|0
20|5|2026-12-07|2026-12-16|回乡办婚礼|0
24|4|2026-11-27|2026-11-27|周末机房割接补休|0
9|1|2026-11-30|2026-12-01|搬家|0
18|3|2026-11-17|2026-11-19|流感发烧|1
21|1|2026-11-16|2026-11-20|出国探亲|1
11|4|2026-11-18|2026-11-18|校招加班补休|1
15|2|2026-11-09|2026-11-11|参加同学聚会|2|版本上线期间人手不足
13|1|2026-07-20|2026-07-21|带父母体检|1
14|1|2026-08-10|2026-08-13|海边度假|1"""
EXPENSES = """1|2|86.5|2026-11-12|去社保局打车|0
1|4|432|2026-11-05|采购打印纸和墨盒|1
1|5|2800|2026-10-16|劳动法实务课程|1
17|1|3860|2026-11-10|成都客户拜访|0
17|3|1275|2026-11-11|宴请经销商|0
10|1|5420|2026-11-06|深圳投标|0
16|2|138|2026-11-13|外景拍摄打车|0
13|5|1980|2026-11-07|自动化测试认证|0
12|4|359|2026-11-16|前台绿植和文具|0
7|1|6750|2026-11-04|广州行业展会|0
24|2|215|2026-11-14|机房夜间往返|0
19|3|2360|2026-11-09|客户晚餐|2|发票抬头有误
6|3|8640|2026-10-22|年度客户答谢宴|1"""
ROOMS = """泰山厅|3楼东侧|30|投影仪、视频会议、音响|0
黄山厅|3楼西侧|16|投影仪、白板|0
华山厅|5楼东侧|12|视频会议、电视|0
庐山厅|5楼西侧|8|电视、白板|0
峨眉厅|6楼北侧|6|白板|0
武夷厅|6楼南侧|20|投影仪、音响|1
多功能厅|1楼大堂旁|80|投影仪、音响、舞台|0"""
BOOKINGS = """1|6|销售月度复盘|18|10:00|12:00|24
2|1|年会筹备会|18|14:00|15:00|10
3|4|架构评审|18|15:00|17:00|9
1|7|新品发布彩排|18|16:00|17:30|18
4|1|绩效方案讨论|19|10:00|11:00|6
2|5|需求评审|19|14:00|16:00|12
2|3|预算沟通会|19|09:00|10:30|8
5|11|后端候选人面试|19|15:00|16:00|3
1|1|新员工培训|20|09:30|11:30|15
3|8|投诉案例分析|20|14:00|15:00|7
5|1|试用期面谈|24|16:00|17:00|3
7|2|全员大会|27|15:00|17:00|66"""


def table_of(text):
    return [line.split("|") for line in text.splitlines()]


def seed_staff(rng):
    for n, (name, leader) in enumerate(table_of(DEPTS)):
        add("dept", parentId=100 if n else 0, deptName=name, leader=leader, phone=f"0571-5550{8100 + n * 11}")
    staff = table_of(STAFF)
    surnames = "王李刘陈杨黄赵吴周徐孙朱胡"
    given = ["建平", "雅楠", "明轩", "欣悦", "立新", "淑芬", "天佑", "诗涵", "宏达", "春燕"]
    posts = [
        (103, "后端工程师"),
        (105, "销售代表"),
        (103, "算法工程师"),
        (107, "客服专员"),
        (103, "前端工程师"),
        (105, "渠道经理"),
    ]
    for n in range(44):
        entry = date(2018, 1, 8) + timedelta(weeks=rng.randint(0, 400))
        staff.append(
            [
                surnames[n % 13] + given[n % 10],
                str(n % 2),
                *posts[n % 6],
                str(entry),
                "2" if n % 17 == 9 else "0",
            ]
        )
    for n, (name, sex, dept, post, entry, status) in enumerate(staff):
        contact = {
            "phonenumber": f"1{rng.choice([35, 38, 59, 86])}5550{rng.randint(1000, 9999)}",
            "email": f"yf{1001 + n}@yunfan.example",
        }
        add(
            "staff",
            staffName=name,
            sex=sex,
            deptId=int(dept),
            postName=post,
            entryDate=entry,
            status=status,
            **contact,
        )


def seed_forms(rng):
    others = [key for key, staff in DB["staff"].items() if key > 24 and staff["status"] == "0"]
    reasons = {"1": "休假出游", "2": "处理家事", "3": "身体不适", "4": "加班补休"}
    for n in range(62):
        start = date(2026, 3, 2) + timedelta(weeks=n * 35 // 62, days=rng.randint(0, 2))
        kind, status = rng.choice("112334"), rng.choice("11111123")
        days = {"startDate": str(start), "endDate": str(start + timedelta(rng.randint(0, 1)))}
        add(
            "leave",
            staffId=others[n * 5 % len(others)],
            leaveType=kind,
            reason=reasons[kind],
            status=status,
            **days,
        )
    for staff, kind, start, end, reason, status, *remark in table_of(LEAVES):
        row = {"leaveType": kind, "startDate": start, "endDate": end, "reason": reason, "status": status}
        add("leave", staffId=int(staff), auditRemark="".join(remark) or None, **row)
    costs = {
        "1": ("出差机票住宿", 4800),
        "2": ("市内打车", 260),
        "3": ("业务招待", 2200),
        "4": ("办公耗材", 600),
        "5": ("外部课程", 2500),
    }
    for n in range(118):
        kind = rng.choice("11222345")
        reason, most = costs[kind]
        row = {
            "expenseType": kind,
            "amount": rng.randint(most // 5, most),
            "expenseDate": str(date(2026, 7, 1) + timedelta(n)),
        }
        add("expense", staffId=rng.choice(others), reason=reason, status=rng.choice("111111112"), **row)
    for staff, kind, amount, day, reason, status, *remark in table_of(EXPENSES):
        row = {
            "expenseType": kind,
            "amount": float(amount),
            "expenseDate": day,
            "reason": reason,
            "status": status,
        }
        add("expense", staffId=int(staff), auditRemark="".join(remark) or None, **row)


def seed_meetings(rng):
    for name, location, capacity, equipment, status in table_of(ROOMS):
        add(
            "room",
            roomName=name,
            location=location,
            capacity=int(capacity),
            equipment=equipment,
            status=status,
        )
    past = [
        [
            rng.randint(1, 5),
            rng.randint(3, 8),
            rng.choice(["部门例会", "项目同步会", "客户电话会"]),
            day,
            start,
            end,
            rng.randint(3, 6),
        ]
        for day in (2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 16, 17)
        for start, end in (("10:00", "11:00"), ("14:00", "15:30"))
    ]
    for room, staff, subject, day, start, end, people in past + table_of(BOOKINGS):
        times = {
            "startTime": f"2026-11-{int(day):02} {start}:00",
            "endTime": f"2026-11-{int(day):02} {end}:00",
        }
        add(
            "booking", roomId=int(room), staffId=int(staff), subject=subject, attendeeNum=int(people), **times
        )


seed_staff(random.Random(21))
seed_forms(random.Random(22))
seed_meetings(random.Random(23))

app = FastAPI(
    title="云帆智造人事办公系统",
    version="3.8.2",
    description="员工、请假、报销、会议室管理接口",
    openapi_url="/v3/api-docs",
)


@app.exception_handler(AnyHTTPError)
def refused(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(request, error):
    return JSONResponse(
        {
            "code": 400,
            "msg": "参数缺失或格式错误: " + "、".join(str(item["loc"][-1]) for item in error.errors()),
        },
        400,
    )


def route(method, path, name, summary, tag, model=Result):
    documented = {422: {"description": "参数校验失败", "model": Result}}
    about = {
        "operation_id": name,
        "summary": summary,
        "tags": [tag],
        "response_description": "成功",
        "responses": documented,
    }
    return app.api_route(path, methods=[method], response_model=model, **about)


def text(description, alias=None):
    return Annotated[str | None, Query(description=description, alias=alias)]


def day_of(description, name):
    return Annotated[date | None, Query(description=description, alias=f"params[{name}]")]


class Paging:
    def __init__(
        self,
        num: Annotated[int, Query(alias="pageNum", ge=1, description="页码")] = 1,
        size: Annotated[int, Query(alias="pageSize", ge=1, le=100, description="每页条数")] = 10,
        column: text("排序列", "orderByColumn") = None,
        way: text("排序方向 asc 或 desc", "isAsc") = None,
    ):
        self.num, self.size, self.column, self.descending = num, size, column, (way or "").startswith("desc")

    def of(self, rows):
        if self.column:
            if rows and not any(self.column in row for row in rows):
                raise HTTPException(400, "排序列不存在")
            rows.sort(
                key=lambda row: (row.get(self.column) is not None, row.get(self.column)),
                reverse=self.descending,
            )
        return {
            "msg": "查询成功",
            "total": len(rows),
            "rows": rows[(self.num - 1) * self.size : self.num * self.size],
        }


Page = Annotated[Paging, Depends()]
Name = text("姓名, 模糊匹配", "staffName")
StaffId = Annotated[int | None, Query(alias="staffId", description="员工ID")]
DeptId = Annotated[int | None, Query(alias="deptId", description="部门ID, 含下级部门")]
LeaveKey = Annotated[int, Path(alias="leaveId", description="请假单ID")]
ExpenseKey = Annotated[int, Path(alias="expenseId", description="报销单ID")]
StaffKey = Annotated[int, Path(alias="staffId", description="员工ID")]


def select(table, like=None, **same):
    if same.get("deptId") == 100:
        del same["deptId"]
    rows = [view(row) for row in DB[table].values()]
    rows = [
        row for row in rows if all(value in (None, "") or row[name] == value for name, value in same.items())
    ]
    return [
        row
        for row in rows
        if all(not value or value in (row.get(name) or "") for name, value in (like or {}).items())
    ]


def between(rows, begin, end, first, last=None):
    return [
        row
        for row in rows
        if (not begin or row[last or first][:10] >= str(begin)) and (not end or row[first][:10] <= str(end))
    ]


def given(body, **dicts):
    row = body.model_dump(mode="json", exclude_none=True)
    for name, dict_type in dicts.items():
        if name in row and row[name] not in DICTS[dict_type]:
            raise HTTPException(400, f"{name} 不是字典 {dict_type} 中的值")
    return row


def pending(table, key):
    row = find(table, key)
    if row["status"] != "0":
        raise HTTPException(400, f"该{NOUNS[table]}不是待审批状态")
    return row


@route("GET", "/getInfo", "getInfo", "获取当前登录人信息", "系统", RStaff)
def get_info():
    return {"data": view(find("staff", ME))}


@route(
    "GET",
    "/system/dict/data/type/{dictType}",
    "getDicts",
    "根据字典类型查询字典数据",
    "系统",
    result_of(DictData, many=True),
)
def get_dicts(kind: Annotated[str, Path(alias="dictType", description="字典类型: " + "、".join(DICTS))]):
    return {
        "data": [
            {"dictType": kind, "dictLabel": label, "dictValue": value}
            for value, label in DICTS.get(kind, {}).items()
        ]
    }


@route("GET", "/system/dept/list", "listDept", "查询部门列表", "部门管理", result_of(Dept, many=True))
def list_dept(name: text("部门名称", "deptName") = None):
    return {"data": select("dept", {"deptName": name})}


@route("GET", "/hr/staff/list", "listStaff", "查询员工列表", "员工管理", table_data(Staff))
def list_staff(
    page: Page,
    name: Name = None,
    no: text("工号", "staffNo") = None,
    dept: DeptId = None,
    post: text("岗位", "postName") = None,
    sex: text(SEX) = None,
    status: text(STAFF_STATUS) = None,
    begin: day_of("入职日期起", "beginTime") = None,
    end: day_of("入职日期止", "endTime") = None,
):
    rows = select(
        "staff", {"staffName": name, "postName": post}, staffNo=no, deptId=dept, sex=sex, status=status
    )
    return page.of(between(rows, begin, end, "entryDate"))


@route("GET", "/hr/staff/{staffId}", "getStaff", "获取员工详细信息", "员工管理", RStaff)
def get_staff(key: StaffKey):
    return {"data": view(find("staff", key))}


@route("POST", "/hr/staff", "addStaff", "新增员工", "员工管理", RStaff)
def add_staff(body: StaffAdd):
    return {"data": add("staff", **given(body, sex="sys_user_sex", status="hr_staff_status"))}


@route("PUT", "/hr/staff", "updateStaff", "修改员工", "员工管理")
def update_staff(body: StaffEdit):
    """只更新传入的字段。转正、调岗、离职均通过本接口办理。"""
    if body.deptId is not None:
        find("dept", body.deptId)
    find("staff", body.staffId).update(given(body, status="hr_staff_status"))
    return {}


@route("GET", "/oa/leave/list", "listLeave", "查询请假列表", "请假管理", table_data(Leave))
def list_leave(
    page: Page,
    staff: StaffId = None,
    name: Name = None,
    dept: DeptId = None,
    kind: text(LEAVE_TYPE, "leaveType") = None,
    status: text(AUDIT_STATUS) = None,
    begin: day_of("日期起, 与请假区间有交集即返回", "beginTime") = None,
    end: day_of("日期止", "endTime") = None,
):
    rows = select("leave", {"staffName": name}, staffId=staff, deptId=dept, leaveType=kind, status=status)
    return page.of(between(rows, begin, end, "startDate", "endDate")[::-1])


@route(
    "GET",
    "/oa/leave/balance/{staffId}",
    "getLeaveBalance",
    "查询员工年假余额",
    "请假管理",
    result_of(Balance),
)
def get_balance(key: StaffKey):
    staff = find("staff", key)
    years = TODAY.year - int(staff["entryDate"][:4])
    total = 15 if years >= 8 else 10 if years >= 4 else 5 if years >= 1 else 0
    taken = select("leave", {"startDate": str(TODAY.year)}, staffId=key, leaveType="1", status="1")
    used = sum(row["leaveDays"] for row in taken)
    return {
        "data": staff | {"year": TODAY.year, "totalDays": total, "usedDays": used, "remainDays": total - used}
    }


@route("GET", "/oa/leave/{leaveId}", "getLeave", "获取请假单详细信息", "请假管理", RLeave)
def get_leave(key: LeaveKey):
    return {"data": view(find("leave", key))}


@route("POST", "/oa/leave", "addLeave", "新增请假申请", "请假管理", RLeave)
def add_leave(body: LeaveAdd):
    if body.endDate < body.startDate:
        raise HTTPException(400, "结束日期不能早于开始日期")
    return {"data": add("leave", **{"staffId": ME, "status": "0"} | given(body, leaveType="oa_leave_type"))}


@route("PUT", "/oa/leave/audit", "auditLeave", "审批请假单", "请假管理")
def audit_leave(body: LeaveAudit):
    pending("leave", body.leaveId).update(given(body))
    return {}


@route("PUT", "/oa/leave/cancel/{leaveId}", "cancelLeave", "撤销请假申请", "请假管理")
def cancel_leave(key: LeaveKey):
    """仅待审批的申请可以撤销。"""
    pending("leave", key)["status"] = "3"
    return {}


@route("GET", "/oa/expense/list", "listExpense", "查询报销列表", "报销管理", table_data(Expense))
def list_expense(
    page: Page,
    no: text("报销单号", "expenseNo") = None,
    staff: StaffId = None,
    name: Name = None,
    dept: DeptId = None,
    kind: text(EXPENSE_TYPE, "expenseType") = None,
    status: text(AUDIT_STATUS) = None,
    begin: day_of("费用日期起", "beginTime") = None,
    end: day_of("费用日期止", "endTime") = None,
):
    rows = select(
        "expense",
        {"staffName": name},
        expenseNo=no,
        staffId=staff,
        deptId=dept,
        expenseType=kind,
        status=status,
    )
    return page.of(between(rows, begin, end, "expenseDate")[::-1])


@route("GET", "/oa/expense/{expenseId}", "getExpense", "获取报销单详细信息", "报销管理", RExpense)
def get_expense(key: ExpenseKey):
    return {"data": view(find("expense", key))}


@route("POST", "/oa/expense", "addExpense", "新增报销申请", "报销管理", RExpense)
def add_expense(body: ExpenseAdd):
    return {
        "data": add("expense", **{"staffId": ME, "status": "0"} | given(body, expenseType="oa_expense_type"))
    }


@route("PUT", "/oa/expense", "updateExpense", "修改报销单", "报销管理")
def update_expense(body: ExpenseEdit):
    """仅待审批的单据可以修改。只更新传入的字段。"""
    pending("expense", body.expenseId).update(given(body, expenseType="oa_expense_type"))
    return {}


@route("PUT", "/oa/expense/audit", "auditExpense", "审批报销单", "报销管理")
def audit_expense(body: ExpenseAudit):
    pending("expense", body.expenseId).update(given(body))
    return {}


@route("DELETE", "/oa/expense/{expenseId}", "delExpense", "删除报销单", "报销管理")
def delete_expense(key: ExpenseKey):
    """仅待审批的单据可以删除。"""
    pending("expense", key)
    del DB["expense"][key]
    return {}


@route("GET", "/oa/room/list", "listRoom", "查询会议室列表", "会议室管理", table_data(Room))
def list_room(page: Page, name: text("会议室名称", "roomName") = None, status: text(ROOM_STATUS) = None):
    return page.of(select("room", {"roomName": name}, status=status))


@route("PUT", "/oa/room", "updateRoom", "修改会议室", "会议室管理")
def update_room(body: RoomEdit):
    find("room", body.roomId).update(given(body, status="sys_normal_disable"))
    return {}


def check_booking(row):
    room = find("room", row["roomId"])
    if room["status"] != "0":
        raise HTTPException(400, "该会议室已停用")
    if not NOW <= row["startTime"] < row["endTime"]:
        raise HTTPException(400, "预约时间不正确")
    if (row.get("attendeeNum") or 0) > room["capacity"]:
        raise HTTPException(400, "参会人数超过会议室容量")
    for other in select("booking", roomId=row["roomId"]):
        if (
            other["bookingId"] != row.get("bookingId")
            and other["startTime"] < row["endTime"]
            and row["startTime"] < other["endTime"]
        ):
            raise HTTPException(400, "该时段已被预约")
    return row


@route("GET", "/oa/booking/list", "listBooking", "查询会议室预约列表", "会议室预约", table_data(Booking))
def list_booking(
    page: Page,
    room: Annotated[int | None, Query(alias="roomId", description="会议室ID")] = None,
    staff: StaffId = None,
    name: text("预约人姓名", "staffName") = None,
    subject: text("会议主题, 模糊匹配") = None,
    begin: day_of("会议日期起", "beginTime") = None,
    end: day_of("会议日期止", "endTime") = None,
):
    rows = select("booking", {"staffName": name, "subject": subject}, roomId=room, staffId=staff)
    return page.of(sorted(between(rows, begin, end, "startTime"), key=lambda row: row["startTime"]))


@route("POST", "/oa/booking", "addBooking", "新增会议室预约", "会议室预约", RBooking)
def add_booking(body: BookingAdd):
    return {"data": add("booking", staffId=ME, **check_booking(given(body)))}


@route("PUT", "/oa/booking", "updateBooking", "修改会议室预约", "会议室预约")
def update_booking(body: BookingEdit):
    """只更新传入的字段。"""
    row = find("booking", body.bookingId)
    row.update(check_booking(row | given(body)))
    return {}


@route("DELETE", "/oa/booking/{bookingId}", "delBooking", "取消会议室预约", "会议室预约")
def delete_booking(key: Annotated[int, Path(alias="bookingId", description="预约ID")]):
    find("booking", key)
    del DB["booking"][key]
    return {}
