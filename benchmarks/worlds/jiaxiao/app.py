"""顺安驾校教务系统。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="顺安驾校教务系统", version="2.3.0", description="统一返回 {code,msg,data}。code 为 0 表示成功。"
)
T = TypeVar("T")
TODAY = date(2026, 4, 15)
LICENSE = "车型 1=C1手动挡 2=C2自动挡"
CLASS = "班型 1=普通班 2=VIP班 3=周末班"
STAGE = "当前进度 1=科目一 2=科目二 3=科目三 4=科目四 5=已拿证"
STUDENT_STATUS = "学籍状态 1=在学 2=暂停 3=结业"
COACH_STATUS = "状态 1=在岗 2=休假 3=离职"
CAR_STATUS = "状态 1=正常 2=维修中 3=停用"
SLOT = "时段 1=08:00-10:00 2=10:00-12:00 3=14:00-16:00 4=16:00-18:00"
BOOKING_STATUS = "状态 0=已预约 1=已完成 2=已取消 3=爽约"
SUBJECT = "科目 1=科目一 2=科目二 3=科目三 4=科目四"
RESULT = "结果 0=待考 1=合格 2=不合格 3=已取消"
SITE = "考场 1=车管所理论考场 2=青龙山考场 3=滨江考场"


class Result(BaseModel, Generic[T]):
    code: int = 0
    msg: str = "ok"
    data: T


class Page(BaseModel, Generic[T]):
    total: int
    list: list[T]


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class ById(BaseModel):
    id: int


class StudentAdd(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    license_type: int = Field(ge=1, le=2, description=LICENSE)
    class_type: int = Field(1, ge=1, le=3, description=CLASS)
    tuition: int = Field(gt=0, description="应缴学费(元)")
    remark: str = Field("", description="备注")


class Student(StudentAdd):
    id: int
    paid: int = Field(0, description="已缴学费(元)")
    arrears: int = Field(description="欠费(元)")
    stage: int = Field(1, description=STAGE)
    status: int = Field(1, description=STUDENT_STATUS)
    hours: int = Field(0, description="累计实操学时")
    coach_id: int | None = None
    coach_name: str | None = Field(None, description="带教教练")
    enroll_date: date = Field(description="报名日期")


class StudentUpdate(ById):
    phone: str | None = Field(None, pattern=r"^1\d{10}$", description="手机号")
    class_type: int | None = Field(None, ge=1, le=3, description=CLASS)
    remark: str | None = Field(None, description="备注")


class StudentQuery(Paging):
    keyword: str | None = Field(None, description="姓名或手机号")
    license_type: int | None = Field(None, description=LICENSE)
    class_type: int | None = Field(None, description=CLASS)
    stage: int | None = Field(None, description=STAGE)
    status: int | None = Field(None, description=STUDENT_STATUS)
    coach_id: int | None = None


class AssignCoach(ById):
    coach_id: int = Field(description="教练ID")


class Pay(ById):
    amount: int = Field(gt=0, description="本次缴费(元)")


class WithReason(ById):
    reason: str = Field("", description="原因")


class Coach(BaseModel):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    license_type: int = Field(description=LICENSE)
    years: int = Field(description="教龄(年)")
    rating: float = Field(description="学员评分")
    status: int = Field(description=COACH_STATUS)


class CoachQuery(Paging):
    keyword: str | None = Field(None, description="姓名")
    license_type: int | None = Field(None, description=LICENSE)
    status: int | None = Field(None, description=COACH_STATUS)


class CoachStatus(ById):
    status: int = Field(ge=1, le=3, description=COACH_STATUS)


class Car(BaseModel):
    id: int
    plate: str = Field(description="车牌号")
    model: str = Field(description="品牌型号")
    license_type: int = Field(description=LICENSE)
    mileage: int = Field(description="里程(公里)")
    inspection_due: date = Field(description="年检到期日")
    coach_id: int | None
    coach_name: str | None = Field(description="责任教练")
    status: int = Field(description=CAR_STATUS)
    repair_reason: str = Field("", description="报修原因")


class CarQuery(Paging):
    keyword: str | None = Field(None, description="车牌或型号")
    license_type: int | None = Field(None, description=LICENSE)
    status: int | None = Field(None, description=CAR_STATUS)
    coach_id: int | None = None


class CarUpdate(ById):
    mileage: int | None = Field(None, ge=0, description="里程(公里)")
    inspection_due: date | None = Field(None, description="年检到期日")


class BookingAdd(BaseModel):
    student_id: int
    train_date: date = Field(description="练车日期")
    slot: int = Field(ge=1, le=4, description=SLOT)
    coach_id: int | None = Field(None, description="不传则用学员的带教教练")


class Booking(BookingAdd):
    id: int
    student_name: str = Field(description="学员")
    coach_name: str = Field(description="教练")
    plate: str = Field(description="车牌号")
    subject: int = Field(description=SUBJECT)
    status: int = Field(0, description=BOOKING_STATUS)
    cancel_reason: str = Field("", description="取消原因")


class BookingQuery(Paging):
    student_id: int | None = None
    coach_id: int | None = None
    status: int | None = Field(None, description=BOOKING_STATUS)
    slot: int | None = Field(None, description=SLOT)
    start_date: date | None = Field(None, description="练车日期起(含)")
    end_date: date | None = Field(None, description="练车日期止(含)")


class Reschedule(ById):
    train_date: date = Field(description="新日期")
    slot: int = Field(ge=1, le=4, description=SLOT)


class ExamAdd(BaseModel):
    student_id: int
    subject: int = Field(ge=1, le=4, description=SUBJECT)
    exam_date: date = Field(description="考试日期")
    site: int = Field(ge=1, le=3, description=SITE)


class Exam(ExamAdd):
    id: int
    student_name: str = Field(description="学员")
    score: int | None = Field(None, description="成绩")
    result: int = Field(0, description=RESULT)


class ExamQuery(Paging):
    student_id: int | None = None
    subject: int | None = Field(None, description=SUBJECT)
    result: int | None = Field(None, description=RESULT)
    site: int | None = Field(None, description=SITE)
    start_date: date | None = Field(None, description="考试日期起(含)")
    end_date: date | None = Field(None, description="考试日期止(含)")


class Score(ById):
    score: int = Field(ge=0, le=100, description="成绩")


students: list[Student] = []
coaches: list[Coach] = []
cars: list[Car] = []
bookings: list[Booking] = []
exams: list[Exam] = []


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def find(rows: list[T], key: int | None) -> T:
    for row in rows:
        if vars(row)["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def search(rows: list[Any], query: Paging, text: str = "", day: str = "") -> dict[str, Any]:
    for key, value in query.model_dump(exclude_none=True, exclude={"page", "page_size"}).items():
        if key == "keyword":
            rows = [r for r in rows if any(value in getattr(r, field) for field in text.split())]
        elif key == "start_date":
            rows = [r for r in rows if getattr(r, day) >= value]
        elif key == "end_date":
            rows = [r for r in rows if getattr(r, day) <= value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
    start = (query.page - 1) * query.page_size
    return {"data": {"total": len(rows), "list": rows[start : start + query.page_size]}}


def taken(student_id: int, coach_id: int | None, day: date, slot: int) -> bool:
    held = [b for b in bookings if b.train_date == day and b.slot == slot and b.status != 2]
    return any(b.student_id == student_id or b.coach_id == coach_id for b in held)


def book(student: Student, coach: Coach, day: date, slot: int) -> Booking:
    car = next((c for c in cars if c.coach_id == coach.id and c.status == 1), None)
    row = Booking(
        id=5001 + len(bookings),
        student_id=student.id,
        student_name=student.name,
        coach_id=coach.id,
        coach_name=coach.name,
        plate=car.plate if car else "待派车",
        subject=student.stage,
        train_date=day,
        slot=slot,
    )
    bookings.append(row)
    return row


def seed_staff(rng: Random) -> None:
    staff = [
        ("王建军", 1, 16, 4.6, 1),
        ("刘志刚", 1, 11, 4.3, 1),
        ("陈秀梅", 2, 9, 4.9, 1),
        ("赵铁柱", 1, 21, 4.1, 1),
        ("孙海涛", 2, 6, 4.7, 1),
        ("王丽萍", 2, 13, 4.8, 1),
        ("马国庆", 1, 18, 4.4, 2),
        ("郑大勇", 1, 7, 3.9, 3),
    ]
    for i, (name, kind, years, rating, status) in enumerate(staff, 1):
        coaches.append(
            Coach(
                id=i,
                name=name,
                phone=f"139{rng.randrange(10**7, 10**8)}",
                license_type=kind,
                years=years,
                rating=rating,
                status=status,
            )
        )
    fleet = [
        ("3186", "大众捷达", 1, 1, 1, "2026-09-30"),
        ("5279", "大众桑塔纳", 1, 2, 1, "2026-05-18"),
        ("6038", "丰田卡罗拉", 2, 3, 1, "2027-01-20"),
        ("7741", "大众捷达", 1, 4, 1, "2026-04-28"),
        ("8350", "比亚迪秦", 2, 5, 1, "2026-11-12"),
        ("9462", "丰田卡罗拉", 2, 6, 1, "2026-07-25"),
        ("2857", "大众桑塔纳", 1, 7, 2, "2026-12-08"),
        ("4613", "雪铁龙爱丽舍", 1, 0, 1, "2026-05-09"),
        ("1794", "比亚迪秦", 2, 0, 2, "2026-10-16"),
        ("6925", "大众捷达", 1, 0, 3, "2026-08-31"),
    ]
    for i, (plate, model, kind, coach, status, due) in enumerate(fleet, 1):
        cars.append(
            Car(
                id=i,
                plate=f"皖B{plate}学",
                model=model,
                license_type=kind,
                mileage=rng.randrange(21000, 168000),
                inspection_due=date.fromisoformat(due),
                coach_id=coach or None,
                coach_name=coaches[coach - 1].name if coach else None,
                status=status,
            )
        )
    cars[6].repair_reason = "离合器打滑"
    cars[8].repair_reason = "空调不制冷"


def seed_students(rng: Random) -> None:
    names = (
        "何俊杰 林晓雯 高天宇 罗思琪 梁家骏 宋雨桐 唐子轩 许梦瑶 "
        "韩志鹏 冯雅静 邓浩然 曹欣怡 彭宇航 曾佳慧 肖文博 田诗涵 "
        "董明哲 袁若曦 潘嘉豪 蒋慧敏 蔡永康 余婉婷 杜鹏飞 叶紫萱 "
        "程立新 苏晓雯 魏子涵 吕振华 丁雪莲 任泽楷 沈月娥 姚俊熙 "
        "卢美琳 姜伟 崔静怡 钟国栋 谭丽娜 陆承泽 汪小曼 范伟东 "
        "金可欣 石磊 廖春燕 贾一鸣 夏梓萌 韦东升 方悦 邹凯旋 "
    )
    for i, name in enumerate(names.split()):
        stage = ([5] * 5 + [4] * 4 + [3] * 13 + [2] * 17 + [1] * 9)[i]
        coach = coaches[i * 5 % 6]
        class_type = rng.choice([1, 1, 1, 2, 3])
        tuition = [3280, 5680, 3980][class_type - 1] + 400 * (coach.license_type - 1)
        arrears = {10: 800, 15: 1500, 23: 1280, 27: 600, 32: 2000, 37: 950, 41: 1800, 45: 2480}.get(i, 0)
        students.append(
            Student(
                id=101 + i,
                name=name,
                phone=f"1{rng.choice([35, 38, 58, 86])}{rng.randrange(10**7, 10**8)}",
                license_type=coach.license_type,
                class_type=class_type,
                tuition=tuition,
                paid=tuition - arrears,
                arrears=arrears,
                stage=stage,
                status=3 if stage == 5 else 2 if i in (13, 26, 30) else 1,
                hours=0 if stage == 1 else min(stage - 1, 3) * 16 + 2 * rng.randrange(-2, 6),
                coach_id=coach.id if i < 44 else None,
                coach_name=coach.name if i < 44 else None,
                enroll_date=date(2025, 10, 9) + timedelta(days=i * 4 - i // 12),
            )
        )
    for i, remark in {
        13: "出差两个月",
        26: "脚踝扭伤",
        30: "回老家照顾老人",
        22: "需要班车接送",
        16: "老学员何俊杰介绍",
    }.items():
        students[i].remark = remark


def seed_bookings(rng: Random) -> None:
    active = [s for s in students if s.stage in (2, 3) and s.status == 1]
    for offset in range(-8, 5):
        day = TODAY + timedelta(days=offset)
        for student in rng.sample(active, rng.randint(5, 8)):
            slot = rng.randint(1, 4)
            if not taken(student.id, student.coach_id, day, slot):
                row = book(student, find(coaches, student.coach_id), day, slot)
                row.status = rng.choice([1] * 7 + [2, 3]) if offset < 0 else 0
                row.cancel_reason = (
                    rng.choice(["临时加班", "身体不适", "学校有课"]) if row.status == 2 else ""
                )


def seed_exams(rng: Random) -> None:
    plan: list[tuple[date, Student, int, int | None]] = []
    for i, student in enumerate(students):
        for subject in range(1, student.stage):
            day = student.enroll_date + timedelta(days=[10, 55, 90, 104][subject - 1])
            plan.append(
                (
                    day,
                    student,
                    subject,
                    rng.choice(
                        [80, 90, 100]
                        if subject == 2
                        else [90, 95, 100]
                        if subject == 3
                        else [91, 93, 94, 96, 98]
                    ),
                )
            )
        if i in (11, 18, 24, 28, 33, 39):
            plan.append(
                (
                    date(2026, 4, 2 if i % 2 else 8),
                    student,
                    student.stage,
                    {11: 75, 18: 85, 24: 70, 28: 60, 33: 65, 39: 86}[i],
                )
            )
    for i, day_of_month in {
        5: 14,
        9: 14,
        22: 14,
        25: 14,
        40: 14,
        6: 17,
        41: 17,
        42: 17,
        23: 21,
        24: 21,
        29: 21,
        10: 23,
        12: 23,
        31: 28,
        14: 29,
    }.items():
        plan.append((date(2026, 4, day_of_month), students[i], students[i].stage, None))
    for day, student, subject, score in sorted(plan, key=lambda p: p[0]):
        result = 0 if score is None else 1 if score >= (80 if subject == 2 else 90) else 2
        exams.append(
            Exam(
                id=8001 + len(exams),
                student_id=student.id,
                student_name=student.name,
                subject=subject,
                exam_date=day,
                site=1 if subject in (1, 4) else 2 + student.id % 2,
                score=score,
                result=result,
            )
        )


for step in (seed_staff, seed_students, seed_bookings, seed_exams):
    step(Random(415))


@app.exception_handler(HTTPException)
def on_error(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def on_invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
    fields = ", ".join(str(e["loc"][-1]) for e in error.errors())
    return JSONResponse({"code": 422, "msg": f"参数错误: {fields}", "data": None}, 422)


@app.get(
    "/api/student/list", operation_id="student_list", summary="学员列表", response_model=Result[Page[Student]]
)
def student_list(query: Annotated[StudentQuery, Query()]) -> Any:
    return search(students, query, "name phone")


@app.get(
    "/api/student/detail", operation_id="student_detail", summary="学员详情", response_model=Result[Student]
)
def student_detail(key: Annotated[int, Query(alias="id")]) -> Any:
    return {"data": find(students, key)}


@app.post("/api/student/add", operation_id="student_add", summary="学员报名", response_model=Result[Student])
def student_add(body: StudentAdd) -> Any:
    need(all(s.phone != body.phone for s in students), "该手机号已报名")
    students.append(
        Student(id=101 + len(students), arrears=body.tuition, enroll_date=TODAY, **body.model_dump())
    )
    return {"data": students[-1]}


@app.post(
    "/api/student/update",
    operation_id="student_update",
    summary="修改学员资料",
    description="只改传入的字段。",
    response_model=Result[Student],
)
def student_update(body: StudentUpdate) -> Any:
    row = find(students, body.id)
    vars(row).update(body.model_dump(exclude_none=True))
    return {"data": row}


@app.post(
    "/api/student/assignCoach",
    operation_id="student_assign_coach",
    summary="分配或更换教练",
    description="教练须在岗且车型一致。已有的约车不变。",
    response_model=Result[Student],
)
def student_assign_coach(body: AssignCoach) -> Any:
    row, coach = find(students, body.id), find(coaches, body.coach_id)
    need(coach.status == 1 and coach.license_type == row.license_type, "教练不在岗或车型不符")
    row.coach_id, row.coach_name = coach.id, coach.name
    return {"data": row}


@app.post("/api/student/pay", operation_id="student_pay", summary="学费缴费", response_model=Result[Student])
def student_pay(body: Pay) -> Any:
    row = find(students, body.id)
    need(body.amount <= row.arrears, "缴费金额超过欠费")
    row.paid += body.amount
    row.arrears -= body.amount
    return {"data": row}


@app.post(
    "/api/student/suspend", operation_id="student_suspend", summary="暂停学习", response_model=Result[Student]
)
def student_suspend(body: WithReason) -> Any:
    row = find(students, body.id)
    need(row.status == 1, "学员不是在学状态")
    row.status, row.remark = 2, body.reason or row.remark
    return {"data": row}


@app.post(
    "/api/student/resume", operation_id="student_resume", summary="恢复学习", response_model=Result[Student]
)
def student_resume(body: ById) -> Any:
    row = find(students, body.id)
    need(row.status == 2, "学员未暂停")
    row.status = 1
    return {"data": row}


@app.get("/api/coach/list", operation_id="coach_list", summary="教练列表", response_model=Result[Page[Coach]])
def coach_list(query: Annotated[CoachQuery, Query()]) -> Any:
    return search(coaches, query, "name")


@app.post(
    "/api/coach/setStatus",
    operation_id="coach_set_status",
    summary="设置教练状态",
    response_model=Result[Coach],
)
def coach_set_status(body: CoachStatus) -> Any:
    row = find(coaches, body.id)
    row.status = body.status
    return {"data": row}


@app.get("/api/car/list", operation_id="car_list", summary="教练车列表", response_model=Result[Page[Car]])
def car_list(query: Annotated[CarQuery, Query()]) -> Any:
    return search(cars, query, "plate model")


@app.post(
    "/api/car/update", operation_id="car_update", summary="更新里程和年检日期", response_model=Result[Car]
)
def car_update(body: CarUpdate) -> Any:
    row = find(cars, body.id)
    vars(row).update(body.model_dump(exclude_none=True))
    return {"data": row}


@app.post("/api/car/repair", operation_id="car_repair", summary="车辆报修", response_model=Result[Car])
def car_repair(body: WithReason) -> Any:
    row = find(cars, body.id)
    need(row.status == 1, "车辆已在维修或已停用")
    row.status, row.repair_reason = 2, body.reason
    return {"data": row}


@app.post(
    "/api/car/repairDone", operation_id="car_repair_done", summary="维修完成", response_model=Result[Car]
)
def car_repair_done(body: ById) -> Any:
    row = find(cars, body.id)
    need(row.status == 2, "车辆不在维修中")
    row.status, row.repair_reason = 1, ""
    return {"data": row}


@app.get(
    "/api/booking/list", operation_id="booking_list", summary="约车记录", response_model=Result[Page[Booking]]
)
def booking_list(query: Annotated[BookingQuery, Query()]) -> Any:
    return search(sorted(bookings, key=lambda b: (b.train_date, b.slot)), query, day="train_date")


@app.post(
    "/api/booking/add",
    operation_id="booking_add",
    summary="约车",
    description="限科目二、科目三的在学学员。车辆由系统分配。",
    response_model=Result[Booking],
)
def booking_add(body: BookingAdd) -> Any:
    student = find(students, body.student_id)
    need(student.status == 1 and student.stage in (2, 3), "该学员当前不能约车")
    coach = find(coaches, body.coach_id or student.coach_id)
    need(coach.status == 1 and coach.license_type == student.license_type, "教练不在岗或车型不符")
    need(
        body.train_date >= TODAY and not taken(student.id, coach.id, body.train_date, body.slot),
        "该时段不可约",
    )
    return {"data": book(student, coach, body.train_date, body.slot)}


def close_booking(key: int, status: Literal[1, 2, 3]) -> Booking:
    row = find(bookings, key)
    need(row.status == 0, "该约车已处理")
    row.status = status
    return row


@app.post(
    "/api/booking/reschedule",
    operation_id="booking_reschedule",
    summary="约车改期",
    response_model=Result[Booking],
)
def booking_reschedule(body: Reschedule) -> Any:
    row = find(bookings, body.id)
    need(row.status == 0, "该约车已处理")
    need(
        body.train_date >= TODAY and not taken(row.student_id, row.coach_id, body.train_date, body.slot),
        "该时段不可约",
    )
    row.train_date, row.slot = body.train_date, body.slot
    return {"data": row}


@app.post(
    "/api/booking/cancel", operation_id="booking_cancel", summary="取消约车", response_model=Result[Booking]
)
def booking_cancel(body: WithReason) -> Any:
    row = close_booking(body.id, 2)
    row.cancel_reason = body.reason
    return {"data": row}


@app.post(
    "/api/booking/finish",
    operation_id="booking_finish",
    summary="确认练车完成",
    description="学员累计学时加 2。",
    response_model=Result[Booking],
)
def booking_finish(body: ById) -> Any:
    row = close_booking(body.id, 1)
    find(students, row.student_id).hours += 2
    return {"data": row}


@app.post(
    "/api/booking/absent", operation_id="booking_absent", summary="标记爽约", response_model=Result[Booking]
)
def booking_absent(body: ById) -> Any:
    return {"data": close_booking(body.id, 3)}


@app.get("/api/exam/list", operation_id="exam_list", summary="考试记录", response_model=Result[Page[Exam]])
def exam_list(query: Annotated[ExamQuery, Query()]) -> Any:
    return search(exams, query, day="exam_date")


@app.post(
    "/api/exam/add",
    operation_id="exam_add",
    summary="约考登记",
    description="科目须与学员当前进度一致。",
    response_model=Result[Exam],
)
def exam_add(body: ExamAdd) -> Any:
    student = find(students, body.student_id)
    need(student.status == 1 and student.stage == body.subject, "学员当前不能报考该科目")
    need(not any(e.student_id == student.id and e.result == 0 for e in exams), "已有待考记录")
    exams.append(Exam(id=8001 + len(exams), student_name=student.name, **body.model_dump()))
    return {"data": exams[-1]}


@app.post(
    "/api/exam/score",
    operation_id="exam_score",
    summary="录入成绩",
    description="科目二 80 分合格。其余科目 90 分合格。合格后进度自动推进。",
    response_model=Result[Exam],
)
def exam_score(body: Score) -> Any:
    row = find(exams, body.id)
    need(row.result == 0 and row.exam_date <= TODAY, "该考试不能录入成绩")
    row.score, row.result = body.score, 1 if body.score >= (80 if row.subject == 2 else 90) else 2
    if row.result == 1:
        student = find(students, row.student_id)
        student.stage += 1
        student.status = 3 if student.stage == 5 else student.status
    return {"data": row}


@app.post("/api/exam/cancel", operation_id="exam_cancel", summary="取消约考", response_model=Result[Exam])
def exam_cancel(body: ById) -> Any:
    row = find(exams, body.id)
    need(row.result == 0, "只能取消待考记录")
    row.result = 3
    return {"data": row}
