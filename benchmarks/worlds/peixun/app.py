"""青禾培训中心教务系统。"""

from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="青禾教务 API", version="2.3.0", generate_unique_id_function=lambda route: route.name)
TODAY = date(2026, 3, 18)
T = TypeVar("T")
Subject = Annotated[
    Literal["ART", "CALLIGRAPHY", "CODING", "GO", "DANCE"],
    Field(description="科目：ART 美术，CALLIGRAPHY 书法，CODING 编程，GO 围棋，DANCE 舞蹈"),
]
StudentStatus = Annotated[
    Literal["TRIAL", "ACTIVE", "SUSPENDED", "LEFT"],
    Field(description="TRIAL 试听，ACTIVE 在读，SUSPENDED 停课，LEFT 退学"),
]
Pay = Annotated[
    Literal["WECHAT", "ALIPAY", "CASH", "CARD"],
    Field(description="WECHAT 微信，ALIPAY 支付宝，CASH 现金，CARD 刷卡"),
]
OrderStatus = Annotated[
    Literal["UNPAID", "PAID", "REFUNDED"], Field(description="UNPAID 待缴费，PAID 已缴费，REFUNDED 已退费")
]
LessonStatus = Annotated[
    Literal["SCHEDULED", "DONE", "CANCELLED"],
    Field(description="SCHEDULED 待上课，DONE 已上课，CANCELLED 已取消"),
]
Mark = Annotated[
    Literal["PRESENT", "LATE", "LEAVE", "ABSENT"],
    Field(description="PRESENT 到课，LATE 迟到，LEAVE 请假（不扣课时），ABSENT 旷课"),
]
Clock = Annotated[str, Field(pattern=r"^\d\d:\d\d$", description="HH:mm")]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    page: int
    pageSize: int


class Teacher(BaseModel):
    id: int
    name: str
    subject: Subject
    phone: str
    employment: Literal["FULL_TIME", "PART_TIME"] = Field(description="FULL_TIME 全职，PART_TIME 兼职")
    lessonFee: int = Field(description="课时费（元/节）")


class TeacherPatch(BaseModel):
    phone: str | None = None
    lessonFee: int | None = Field(None, ge=0, description="课时费（元/节）")


class Clazz(BaseModel):
    id: int
    name: str
    subject: Subject
    teacherId: int
    room: str = Field(description="教室")
    weekday: int = Field(description="每周上课日，1 周一 … 7 周日")
    startTime: Clock
    capacity: int = Field(description="满班人数")
    studentCount: int = Field(0, description="现有人数")


class ClassPatch(BaseModel):
    teacherId: int | None = None
    room: str | None = None
    capacity: int | None = Field(None, ge=1, description="满班人数")


class Student(BaseModel):
    id: int
    name: str
    grade: int = Field(description="小学年级")
    parentName: str | None
    parentPhone: str
    status: StudentStatus
    classId: int | None = Field(description="所在班级，未分班为空")
    remainingLessons: int = Field(description="剩余课时")
    remark: str = ""


class StudentIn(BaseModel):
    name: str
    grade: int = Field(ge=1, le=6, description="小学年级")
    parentPhone: str
    parentName: str | None = None
    status: StudentStatus = "TRIAL"
    remark: str = ""


class StudentPatch(BaseModel):
    grade: int | None = Field(None, ge=1, le=6)
    parentName: str | None = None
    parentPhone: str | None = None
    status: StudentStatus | None = None
    remark: str | None = Field(None, description="备注")


class Placement(BaseModel):
    classId: int


class Package(BaseModel):
    id: int
    name: str
    lessons: int = Field(description="包含课时")
    price: int = Field(description="售价（元）")
    onSale: bool = Field(description="是否上架")


class PackagePatch(BaseModel):
    price: int | None = Field(None, ge=0)
    onSale: bool | None = Field(None, description="是否上架")


class Order(BaseModel):
    id: int
    studentId: int
    packageId: int
    orderDate: date
    status: OrderStatus
    payMethod: Pay | None
    amount: int = Field(description="金额（元）")
    studentName: str
    packageName: str


class OrderIn(BaseModel):
    studentId: int
    packageId: int
    discount: int = Field(0, ge=0, description="优惠金额（元）")


class Payment(BaseModel):
    payMethod: Pay


class Reason(BaseModel):
    reason: str = ""


class Lesson(BaseModel):
    id: int
    classId: int
    className: str
    teacherId: int
    lessonDate: date
    startTime: Clock
    room: str
    status: LessonStatus
    note: str = ""


class LessonIn(BaseModel):
    classId: int
    lessonDate: date
    startTime: Clock


class LessonPatch(BaseModel):
    lessonDate: date | None = None
    startTime: Clock | None = None
    room: str | None = None
    teacherId: int | None = Field(None, description="代课老师")


class Attendance(BaseModel):
    id: int
    lessonId: int
    lessonDate: date
    className: str
    studentId: int
    studentName: str
    status: Mark


class AttendanceIn(BaseModel):
    lessonId: int
    studentId: int
    status: Mark


class AttendancePatch(BaseModel):
    status: Mark


def load(model, first, rows):
    return [
        model(**dict(zip(model.model_fields, (n, *row), strict=False))) for n, row in enumerate(rows, first)
    ]


def get(rows, key):
    for row in rows:
        if row.id == key:
            return row
    raise HTTPException(404, "记录不存在")


def add(rows, model, **values):
    rows.append(model(id=rows[-1].id + 1, **values))
    return rows[-1]


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def patch(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        if key == "teacherId":
            get(TEACHERS, value)
        setattr(row, key, value)
    return row


def pager(page: Annotated[int, Query(ge=1)] = 1, pageSize: Annotated[int, Query(ge=1, le=100)] = 20):
    def cut(rows, **equal):
        rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in equal.items())]
        return {
            "items": rows[(page - 1) * pageSize : page * pageSize],
            "total": len(rows),
            "page": page,
            "pageSize": pageSize,
        }

    return cut


Pager = Annotated[object, Depends(pager)]


def between(rows, field, start, end):
    return [r for r in rows if (start or date.min) <= getattr(r, field) <= (end or date.max)]


def recount():
    for c in CLASSES:
        c.studentCount = sum(s.classId == c.id for s in STUDENTS)


def new_order(student, package, day, status, pay, discount):
    s, p = get(STUDENTS, student), get(PACKAGES, package)
    need(discount <= p.price, "优惠不能超过售价")
    return {
        "studentId": s.id,
        "packageId": p.id,
        "orderDate": day,
        "status": status,
        "payMethod": pay,
        "amount": p.price - discount,
        "studentName": s.name,
        "packageName": p.name,
    }


TEACHERS = load(
    Teacher,
    1,
    [
        ("沈雅琴", "ART", "13805710231", "FULL_TIME", 160),
        ("顾明远", "CALLIGRAPHY", "13905714482", "FULL_TIME", 180),
        ("韩立峰", "CODING", "13705719063", "FULL_TIME", 220),
        ("唐晓棠", "DANCE", "13605713374", "FULL_TIME", 170),
        ("魏国栋", "GO", "13505718825", "PART_TIME", 260),
        ("苏曼", "ART", "15805716106", "PART_TIME", 140),
        ("陆一舟", "CODING", "15905712757", "PART_TIME", 200),
        ("秦舒", "DANCE", "18605715948", "PART_TIME", 150),
    ],
)
CLASSES = load(
    Clazz,
    11,
    [
        ("创意美术班", "ART", 1, "A101", 3, "16:30", 8),
        ("素描班", "ART", 6, "A102", 6, "09:00", 6),
        ("硬笔书法班", "CALLIGRAPHY", 2, "B201", 2, "17:00", 10),
        ("软笔书法班", "CALLIGRAPHY", 2, "B201", 7, "10:00", 6),
        ("Scratch班", "CODING", 3, "C301", 4, "18:30", 8),
        ("Python班", "CODING", 7, "C301", 6, "14:00", 3),
        ("围棋班", "GO", 5, "B202", 5, "18:00", 12),
        ("中国舞班", "DANCE", 4, "D105", 6, "15:30", 10),
    ],
)
STUDENTS = load(
    Student,
    101,
    [
        ("王梓涵", 2, "王建军", "13857102841", "ACTIVE", 11, 18, "花生过敏"),
        ("李沐阳", 1, "李海燕", "13957103752", "ACTIVE", 11, 3),
        ("陈可馨", 2, "陈志强", "13757104663", "ACTIVE", 11, 26),
        ("周小满", 1, "周丽华", "13657105574", "ACTIVE", 11, 12, "奶奶接送"),
        ("赵思远", 5, "赵宏伟", "13557106485", "ACTIVE", 12, 21),
        ("孙艺萌", 4, "孙红梅", "15857107396", "ACTIVE", 12, 2),
        ("吴雨桐", 6, "吴春芳", "15957108207", "ACTIVE", 12, 33),
        ("郑浩然", 3, "郑永刚", "18657109118", "ACTIVE", 13, 14),
        ("刘梓涵", 2, "刘秀兰", "18757101029", "ACTIVE", 13, 9),
        ("冯嘉乐", 3, "冯德胜", "18857102930", "ACTIVE", 13, 4, "左手写字"),
        ("蒋若曦", 5, "蒋文斌", "13357103841", "ACTIVE", 14, 28),
        ("何景行", 6, "何玉珍", "13457104752", "ACTIVE", 14, 16),
        ("杨子轩", 3, "杨卫东", "13057105663", "ACTIVE", 15, 22),
        ("朱星宇", 4, "朱晓霞", "13157106574", "ACTIVE", 15, 1),
        ("许一诺", 3, "许长青", "13257107485", "ACTIVE", 15, 37),
        ("林俊熙", 6, "林国华", "15057108396", "ACTIVE", 16, 19),
        ("高睿", 5, "高美玲", "15157109207", "ACTIVE", 16, 41),
        ("马天佑", 6, "马振华", "15257101118", "ACTIVE", 16, 7),
        ("罗弈辰", 2, "罗金凤", "15357102029", "ACTIVE", 17, 24),
        ("黄子轩", 4, "黄伟民", "15557103930", "ACTIVE", 17, 11),
        ("谢安琪", 1, "谢桂英", "15657104841", "ACTIVE", 18, 30),
        ("宋语嫣", 2, "宋世杰", "17757105752", "ACTIVE", 18, 6, "膝盖有旧伤"),
        ("邓诗瑶", 3, "邓淑敏", "17857106663", "ACTIVE", 18, 15),
        ("曹乐乐", 1, "曹小军", "18057107574", "TRIAL", None, 0, "想学画画"),
        ("彭宇航", 4, "彭瑞雪", "18157108485", "TRIAL", None, 0, "对编程感兴趣"),
        ("袁朵朵", 2, "袁立新", "18257109396", "TRIAL", None, 0),
        ("董博文", 5, "董爱萍", "18357101207", "SUSPENDED", None, 13, "手臂骨折休养"),
        ("潘欣怡", 4, "潘学礼", "18957102118", "SUSPENDED", None, 8),
        ("杜明哲", 6, "杜月娥", "19957103029", "LEFT", None, 0, "搬家"),
    ],
)
PACKAGES = load(
    Package,
    1,
    [
        ("体验包", 4, 199, True),
        ("美术季卡", 12, 1680, True),
        ("美术年卡", 48, 5760, True),
        ("书法半年卡", 24, 2880, True),
        ("编程半年卡", 24, 4320, True),
        ("编程年卡", 48, 7980, True),
        ("围棋半年卡", 24, 3360, True),
        ("舞蹈年卡", 40, 4800, True),
        ("寒假集训包", 10, 1280, False),
    ],
)
ORDERS = [
    Order(id=n, **new_order(*row))
    for n, row in enumerate(
        [
            (107, 3, "2026-01-04", "PAID", "CARD", 200),
            (129, 9, "2026-01-09", "REFUNDED", "WECHAT", 0),
            (115, 6, "2026-01-11", "PAID", "ALIPAY", 0),
            (121, 8, "2026-01-17", "PAID", "WECHAT", 300),
            (101, 2, "2026-01-24", "PAID", "WECHAT", 0),
            (117, 6, "2026-02-01", "PAID", "CARD", 400),
            (111, 4, "2026-02-07", "PAID", "CASH", 0),
            (113, 5, "2026-02-26", "PAID", "WECHAT", 0),
            (103, 2, "2026-02-28", "PAID", "ALIPAY", 80),
            (101, 2, "2026-03-02", "PAID", "WECHAT", 100),
            (105, 2, "2026-03-07", "PAID", "CASH", 0),
            (119, 7, "2026-03-14", "PAID", "ALIPAY", 0),
            (104, 2, "2026-03-15", "PAID", "WECHAT", 0),
            (102, 2, "2026-03-16", "UNPAID", None, 0),
            (114, 5, "2026-03-16", "UNPAID", None, 120),
            (124, 1, "2026-03-17", "UNPAID", None, 0),
        ],
        5001,
    )
]
MISSED = {
    (102, 4): "LATE",
    (108, 3): "LEAVE",
    (114, 5): "ABSENT",
    (106, 7): "LEAVE",
    (118, 7): "LATE",
    (110, 10): "LATE",
    (103, 11): "LEAVE",
    (114, 12): "ABSENT",
    (120, 13): "ABSENT",
    (122, 14): "LEAVE",
    (116, 14): "LATE",
    (109, 17): "ABSENT",
}
LESSONS, ATTENDANCE = [], []
for day in (date(2026, 3, 2) + timedelta(n) for n in range(28)):
    for c in (c for c in CLASSES if c.weekday == day.isoweekday()):
        state = "DONE" if day < TODAY else "SCHEDULED"
        row = (c.id, c.name, c.teacherId, day, c.startTime, c.room, state)
        LESSONS += load(Lesson, 301 + len(LESSONS), [row])
        for s in (s for s in STUDENTS if s.classId == c.id and day < TODAY):
            row = (LESSONS[-1].id, day, c.name, s.id, s.name, MISSED.get((s.id, day.day), "PRESENT"))
            ATTENDANCE += load(Attendance, 801 + len(ATTENDANCE), [row])
recount()


@app.get("/teachers", summary="老师列表")
def listTeachers(cut: Pager, name: str = "", subject: Subject | None = None) -> Page[Teacher]:
    return cut([t for t in TEACHERS if name in t.name], subject=subject)


@app.get("/teachers/{teacherId}", summary="老师详情")
def getTeacher(teacherId: int) -> Teacher:
    return get(TEACHERS, teacherId)


@app.patch("/teachers/{teacherId}", summary="修改老师资料")
def updateTeacher(teacherId: int, body: TeacherPatch) -> Teacher:
    return patch(get(TEACHERS, teacherId), body)


@app.get("/classes", summary="班级列表")
def listClasses(
    cut: Pager, name: str = "", subject: Subject | None = None, teacherId: int | None = None
) -> Page[Clazz]:
    return cut([c for c in CLASSES if name.lower() in c.name.lower()], subject=subject, teacherId=teacherId)


@app.get("/classes/{classId}", summary="班级详情")
def getClass(classId: int) -> Clazz:
    return get(CLASSES, classId)


@app.patch(
    "/classes/{classId}", summary="修改班级", description="改班级的长期设置；只调某一次课请用调课接口。"
)
def updateClass(classId: int, body: ClassPatch) -> Clazz:
    row = patch(get(CLASSES, classId), body)
    for lesson in LESSONS:
        if lesson.classId == classId and lesson.status == "SCHEDULED":
            lesson.room, lesson.teacherId = body.room or lesson.room, body.teacherId or lesson.teacherId
    return row


@app.get("/students", summary="学员列表")
def listStudents(
    cut: Pager,
    keyword: Annotated[str, Query(description="学员姓名、家长姓名或手机号")] = "",
    status: StudentStatus | None = None,
    classId: int | None = None,
    grade: int | None = None,
) -> Page[Student]:
    rows = [s for s in STUDENTS if keyword in f"{s.name} {s.parentName} {s.parentPhone}"]
    return cut(rows, status=status, classId=classId, grade=grade)


@app.post("/students", summary="新增学员", status_code=201)
def createStudent(body: StudentIn) -> Student:
    return add(STUDENTS, Student, classId=None, remainingLessons=0, **body.model_dump())


@app.get("/students/{studentId}", summary="学员详情")
def getStudent(studentId: int) -> Student:
    return get(STUDENTS, studentId)


@app.patch("/students/{studentId}", summary="修改学员资料或状态")
def updateStudent(studentId: int, body: StudentPatch) -> Student:
    return patch(get(STUDENTS, studentId), body)


@app.put("/students/{studentId}/class", summary="分班 / 转班")
def placeStudent(studentId: int, body: Placement) -> Student:
    s, c = get(STUDENTS, studentId), get(CLASSES, body.classId)
    need(c.studentCount < c.capacity, "班级已满")
    s.classId = c.id
    recount()
    return s


@app.get("/packages", summary="课包列表")
def listPackages(cut: Pager, onSale: bool | None = None) -> Page[Package]:
    return cut(PACKAGES, onSale=onSale)


@app.patch("/packages/{packageId}", summary="课包调价、上下架")
def updatePackage(packageId: int, body: PackagePatch) -> Package:
    return patch(get(PACKAGES, packageId), body)


@app.get("/orders", summary="购课订单列表")
def listOrders(
    cut: Pager,
    studentId: int | None = None,
    status: OrderStatus | None = None,
    dateFrom: date | None = None,
    dateTo: date | None = None,
) -> Page[Order]:
    return cut(between(ORDERS, "orderDate", dateFrom, dateTo), studentId=studentId, status=status)


@app.post(
    "/orders", summary="开单（报名 / 续费）", description="生成待缴费订单，收款后课时到账。", status_code=201
)
def createOrder(body: OrderIn) -> Order:
    need(get(PACKAGES, body.packageId).onSale, "课包已下架")
    return add(
        ORDERS, Order, **new_order(body.studentId, body.packageId, TODAY, "UNPAID", None, body.discount)
    )


@app.post("/orders/{orderId}/pay", summary="登记收款")
def payOrder(orderId: int, body: Payment) -> Order:
    o = get(ORDERS, orderId)
    need(o.status == "UNPAID", "订单不是待缴费状态")
    o.status, o.payMethod = "PAID", body.payMethod
    get(STUDENTS, o.studentId).remainingLessons += get(PACKAGES, o.packageId).lessons
    return o


@app.post("/orders/{orderId}/refund", summary="整单退费")
def refundOrder(orderId: int) -> Order:
    o = get(ORDERS, orderId)
    s, lessons = get(STUDENTS, o.studentId), get(PACKAGES, o.packageId).lessons
    need(o.status == "PAID" and s.remainingLessons >= lessons, "订单未缴费或课时已消耗")
    o.status = "REFUNDED"
    s.remainingLessons -= lessons
    return o


@app.get("/lessons", summary="课表", description="按上课时间排序，起止日期都包含在内。")
def listLessons(
    cut: Pager,
    classId: int | None = None,
    teacherId: int | None = None,
    status: LessonStatus | None = None,
    dateFrom: date | None = None,
    dateTo: date | None = None,
) -> Page[Lesson]:
    rows = sorted(between(LESSONS, "lessonDate", dateFrom, dateTo), key=lambda r: (r.lessonDate, r.startTime))
    return cut(rows, classId=classId, teacherId=teacherId, status=status)


@app.post("/lessons", summary="加课 / 补课", status_code=201)
def createLesson(body: LessonIn) -> Lesson:
    c = get(CLASSES, body.classId)
    extra = {"className": c.name, "teacherId": c.teacherId, "room": c.room, "status": "SCHEDULED"}
    return add(LESSONS, Lesson, **extra, **body.model_dump())


@app.patch("/lessons/{lessonId}", summary="调课（单次）")
def updateLesson(lessonId: int, body: LessonPatch) -> Lesson:
    need(get(LESSONS, lessonId).status == "SCHEDULED", "只能调整待上课的课次")
    return patch(get(LESSONS, lessonId), body)


@app.post("/lessons/{lessonId}/cancel", summary="取消课次")
def cancelLesson(lessonId: int, body: Reason | None = None) -> Lesson:
    row = get(LESSONS, lessonId)
    need(row.status == "SCHEDULED", "只能取消待上课的课次")
    row.status, row.note = "CANCELLED", body.reason if body else ""
    return row


@app.get("/attendance", summary="考勤记录")
def listAttendance(
    cut: Pager,
    studentId: int | None = None,
    lessonId: int | None = None,
    status: Mark | None = None,
    dateFrom: date | None = None,
    dateTo: date | None = None,
) -> Page[Attendance]:
    return cut(
        between(ATTENDANCE, "lessonDate", dateFrom, dateTo),
        studentId=studentId,
        lessonId=lessonId,
        status=status,
    )


@app.post(
    "/attendance", summary="点名 / 请假", description="请假可提前登记；其余状态扣 1 课时。", status_code=201
)
def markAttendance(body: AttendanceIn) -> Attendance:
    lesson, s = get(LESSONS, body.lessonId), get(STUDENTS, body.studentId)
    need(s.classId == lesson.classId, "学员不在该班")
    need(not any(a.lessonId == lesson.id and a.studentId == s.id for a in ATTENDANCE), "已有考勤记录")
    s.remainingLessons -= body.status != "LEAVE"
    extra = {"lessonDate": lesson.lessonDate, "className": lesson.className, "studentName": s.name}
    return add(ATTENDANCE, Attendance, **extra, **body.model_dump())


@app.patch("/attendance/{attendanceId}", summary="更正考勤")
def correctAttendance(attendanceId: int, body: AttendancePatch) -> Attendance:
    row = get(ATTENDANCE, attendanceId)
    get(STUDENTS, row.studentId).remainingLessons += (body.status == "LEAVE") - (row.status == "LEAVE")
    return patch(row, body)
