"""听松琴行门店系统。"""

import calendar
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="听松琴行门店系统",
    version="2.3.0",
    description="教务、乐器租赁与收银接口。code 为 0 表示成功。金额单位为元。",
)

TODAY = date(2026, 5, 14)
CLOCK = "17:10"
T = TypeVar("T")

Subject = Literal["钢琴", "小提琴", "古筝", "吉他", "架子鼓", "长笛"]
Category = Literal["立式钢琴", "电钢琴", "小提琴", "大提琴", "古筝", "吉他", "电子鼓", "长笛"]
Room = Literal["A1", "A2", "A3", "B1", "B2", "B3", "C1"]
Time = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="开始时间 HH:mm")]
StudentStatus = Annotated[
    Literal["active", "paused", "graduated"], Field(description="active 在读 / paused 停课 / graduated 结业")
]
JobType = Annotated[Literal["full_time", "part_time"], Field(description="full_time 全职 / part_time 兼职")]
LessonStatus = Annotated[
    Literal["scheduled", "attended", "leave", "absent", "cancelled"],
    Field(description="scheduled 待上课 / attended 已签到 / leave 请假 / absent 旷课 / cancelled 已取消"),
]
InstrumentStatus = Annotated[
    Literal["available", "rented", "repairing"],
    Field(description="available 在库可租 / rented 已租出 / repairing 维修中"),
]
RentalStatus = Annotated[
    Literal["renting", "overdue", "returned"],
    Field(description="renting 租期内 / overdue 逾期未还 / returned 已归还"),
]
FeeType = Annotated[
    Literal["tuition", "rent", "deposit", "exam", "material"],
    Field(description="tuition 学费 / rent 租金 / deposit 押金 / exam 考级费 / material 教材配件"),
]
PayMethod = Annotated[
    Literal["wechat", "alipay", "cash", "card"],
    Field(description="wechat 微信 / alipay 支付宝 / cash 现金 / card 刷卡"),
]
PayStatus = Annotated[Literal["paid", "refunded"], Field(description="paid 已收款 / refunded 已退款")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class Result(Model, Generic[T]):
    code: int
    message: str
    data: T


class Page(Model, Generic[T]):
    list: list[T]
    total: int


class PageQuery(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=200, description="每页条数")


class Student(Model):
    id: int = Field(description="学号")
    name: str = Field(description="姓名")
    age: int = Field(description="年龄")
    guardian: str | None = Field(description="家长姓名")
    phone: str = Field(description="联系电话")
    subject: Subject = Field(description="科目")
    level: int = Field(description="已考过的级别。0 为未考级")
    teacher_id: int
    teacher_name: str = Field(description="主课老师")
    remaining_lessons: int = Field(description="剩余课时")
    status: StudentStatus
    enroll_date: date = Field(description="报名日期")
    remark: str = Field(description="备注")


class StudentQuery(PageQuery):
    keyword: str | None = Field(None, description="学员姓名、家长姓名或电话。模糊匹配")
    subject: Subject | None = Field(None, description="科目")
    teacher_id: int | None = Field(None, description="主课老师")
    status: StudentStatus | None = None


class StudentCreate(Model):
    name: str = Field(min_length=1, description="姓名")
    age: int = Field(ge=3, le=99, description="年龄")
    phone: str = Field(pattern=r"^1\d{10}$", description="联系电话")
    subject: Subject = Field(description="科目")
    teacher_id: int = Field(description="主课老师")
    guardian: str | None = Field(None, description="家长姓名")
    remark: str = Field("", description="备注")


class StudentUpdate(Model):
    id: int = Field(description="学号")
    age: int | None = Field(None, ge=3, le=99, description="年龄")
    phone: str | None = Field(None, pattern=r"^1\d{10}$", description="联系电话")
    guardian: str | None = Field(None, description="家长姓名")
    level: int | None = Field(None, ge=0, le=10, description="已考过的级别")
    teacher_id: int | None = Field(None, description="主课老师")
    status: StudentStatus | None = None
    remark: str | None = Field(None, description="备注")


class Teacher(Model):
    id: int
    name: str = Field(description="姓名")
    subject: Subject = Field(description="科目")
    phone: str = Field(description="电话")
    job_type: JobType
    lesson_price: int = Field(description="单节课价格")
    room: Room = Field(description="常用琴房")
    hire_date: date = Field(description="入职日期")


class TeacherQuery(PageQuery):
    name: str | None = Field(None, description="姓名。模糊匹配")
    subject: Subject | None = Field(None, description="科目")
    job_type: JobType | None = None


class TeacherUpdate(Model):
    id: int = Field(description="老师 ID")
    phone: str | None = Field(None, pattern=r"^1\d{10}$", description="电话")
    job_type: JobType | None = None
    lesson_price: int | None = Field(None, gt=0, description="单节课价格")
    room: Room | None = Field(None, description="常用琴房")


class Lesson(Model):
    id: int = Field(description="课次编号")
    student_id: int
    student_name: str = Field(description="学员")
    teacher_id: int
    teacher_name: str = Field(description="上课老师")
    subject: Subject = Field(description="科目")
    lesson_date: date = Field(description="上课日期")
    start_time: Time
    room: Room = Field(description="琴房")
    status: LessonStatus
    reason: str = Field("", description="请假或取消的原因")


class LessonQuery(PageQuery):
    student_id: int | None = Field(None, description="学号")
    teacher_id: int | None = Field(None, description="上课老师")
    subject: Subject | None = Field(None, description="科目")
    room: Room | None = Field(None, description="琴房")
    status: LessonStatus | None = None
    start_date: date | None = Field(None, description="上课日期起 (含)")
    end_date: date | None = Field(None, description="上课日期止 (含)")


class LessonCreate(Model):
    student_id: int = Field(description="学号")
    lesson_date: date = Field(description="上课日期")
    start_time: Time
    teacher_id: int | None = Field(None, description="不传则为学员的主课老师")
    room: Room | None = Field(None, description="不传则为老师的常用琴房")


class LessonUpdate(Model):
    id: int = Field(description="课次编号")
    lesson_date: date | None = Field(None, description="上课日期")
    start_time: Time | None = None
    teacher_id: int | None = Field(None, description="上课老师")
    room: Room | None = Field(None, description="琴房")


class LessonId(Model):
    id: int = Field(description="课次编号")


class LessonReason(LessonId):
    reason: str = Field("", description="原因")


class Instrument(Model):
    id: int = Field(description="乐器编号")
    name: str = Field(description="品牌型号")
    category: Category = Field(description="类别")
    monthly_rent: int = Field(description="月租金")
    deposit: int = Field(description="押金")
    status: InstrumentStatus
    fault: str = Field("", description="故障说明")


class InstrumentQuery(PageQuery):
    name: str | None = Field(None, description="品牌型号。模糊匹配")
    category: Category | None = Field(None, description="类别")
    status: InstrumentStatus | None = None


class InstrumentCreate(Model):
    name: str = Field(min_length=1, description="品牌型号")
    category: Category = Field(description="类别")
    monthly_rent: int = Field(gt=0, description="月租金")
    deposit: int = Field(ge=0, description="押金")


class InstrumentId(Model):
    id: int = Field(description="乐器编号")


class InstrumentUpdate(InstrumentId):
    monthly_rent: int | None = Field(None, gt=0, description="月租金")
    deposit: int | None = Field(None, ge=0, description="押金")


class InstrumentRepair(InstrumentId):
    fault: str = Field("", description="故障说明")


class Rental(Model):
    id: int = Field(description="租赁单号")
    student_id: int
    student_name: str = Field(description="承租学员")
    instrument_id: int
    instrument_name: str = Field(description="乐器")
    category: Category = Field(description="类别")
    monthly_rent: int = Field(description="月租金")
    deposit: int = Field(description="押金")
    start_date: date = Field(description="起租日")
    due_date: date = Field(description="到期日")
    return_date: date | None = Field(None, description="归还日")
    status: RentalStatus


class RentalQuery(PageQuery):
    student_id: int | None = Field(None, description="学号")
    instrument_id: int | None = Field(None, description="乐器编号")
    category: Category | None = Field(None, description="类别")
    status: RentalStatus | None = None
    due_start: date | None = Field(None, description="到期日起 (含)")
    due_end: date | None = Field(None, description="到期日止 (含)")


class RentalCreate(Model):
    student_id: int = Field(description="学号")
    instrument_id: int = Field(description="乐器编号")
    months: int = Field(ge=1, le=24, description="租期月数")
    start_date: date | None = Field(None, description="起租日。默认今天")


class RentalId(Model):
    id: int = Field(description="租赁单号")


class RentalRenew(RentalId):
    months: int = Field(ge=1, le=24, description="续租月数")


class Payment(Model):
    id: int = Field(description="收据号")
    student_id: int
    student_name: str = Field(description="学员")
    fee_type: FeeType
    amount: float = Field(description="金额")
    pay_method: PayMethod
    lesson_count: int = Field(description="购买课时数")
    pay_date: date = Field(description="收款日期")
    status: PayStatus
    refund_reason: str = Field("", description="退款原因")


class PaymentQuery(PageQuery):
    student_id: int | None = Field(None, description="学号")
    fee_type: FeeType | None = None
    pay_method: PayMethod | None = None
    status: PayStatus | None = None
    start_date: date | None = Field(None, description="收款日期起 (含)")
    end_date: date | None = Field(None, description="收款日期止 (含)")


class PaymentCreate(Model):
    student_id: int = Field(description="学号")
    fee_type: FeeType
    amount: float = Field(gt=0, description="金额")
    pay_method: PayMethod
    lesson_count: int = Field(0, ge=0, description="购买课时数。收学费时必填")


class PaymentRefund(Model):
    id: int = Field(description="收据号")
    reason: str = Field("", description="退款原因")


TEACHER_ROWS = """
沈雅琴 钢琴 full_time 280 A1 2018-09-01
顾明远 钢琴 full_time 240 A2 2021-03-15
陆晓棠 钢琴 part_time 200 A3 2025-02-20
韩立秋 小提琴 full_time 260 B1 2019-07-08
苏婉清 古筝 full_time 190 B2 2020-11-02
唐海峰 吉他 part_time 160 B3 2023-06-12
雷振东 架子鼓 part_time 180 C1 2022-08-25
温若兰 长笛 part_time 220 B3 2024-04-10
"""

# 姓名 年龄 家长 老师 级别 剩余课时 状态 报名日期 周几 时间 备注
STUDENT_ROWS = """
王梓涵 9 王建军 沈雅琴 4 17 active 2023-03-11 6 09:00 -
李沐阳 11 赵春燕 沈雅琴 6 2 active 2021-09-04 4 17:00 备考七级
张子轩 8 张国栋 顾明远 2 23 active 2024-07-06 6 10:00 -
刘子轩 10 刘志刚 雷振东 3 11 active 2023-10-14 7 14:00 -
陈一诺 7 孙丽萍 陆晓棠 1 14 active 2025-03-08 5 17:00 奶奶接送
杨思琪 12 杨文斌 韩立秋 7 26 active 2020-08-22 4 16:00 -
黄浩然 13 黄永强 唐海峰 3 1 active 2024-01-20 5 19:00 -
赵语桐 9 马秀英 苏婉清 4 19 active 2023-05-27 6 14:00 -
周欣怡 14 周德明 沈雅琴 8 31 active 2019-09-07 7 10:00 -
吴俊熙 6 吴晓东 陆晓棠 0 38 active 2026-04-11 3 17:00 对花生过敏
徐若曦 10 徐海涛 温若兰 3 13 active 2024-05-18 7 09:00 -
孙嘉懿 8 孙鹏飞 韩立秋 2 3 active 2024-09-14 6 11:00 -
胡可馨 11 胡卫东 苏婉清 6 16 active 2022-02-19 4 18:00 -
朱博文 15 朱红梅 顾明远 7 9 active 2021-04-17 5 20:00 -
高雨泽 9 高云峰 雷振东 2 21 active 2025-01-11 4 19:00 -
林诗涵 7 林巧云 苏婉清 1 27 active 2025-09-06 7 15:00 -
郭天佑 12 郭振华 韩立秋 5 12 active 2022-06-25 5 18:00 -
何静姝 34 - 顾明远 0 7 active 2025-11-03 2 20:00 只能晚上上课
罗宇航 16 罗世杰 唐海峰 5 15 active 2023-07-15 6 16:00 -
郑安琪 10 郑丽华 沈雅琴 5 22 active 2022-10-08 5 18:00 -
梁皓轩 8 梁守成 陆晓棠 1 2 active 2025-06-21 7 11:00 -
谢婉婷 28 - 苏婉清 0 18 active 2026-03-07 3 19:00 -
宋亦辰 11 宋光耀 顾明远 4 29 active 2023-02-04 4 17:00 -
许梦瑶 13 许长青 温若兰 6 4 active 2024-04-20 6 10:00 -
邓凯文 26 - 唐海峰 0 20 active 2026-05-03 2 19:00 -
冯乐瑶 6 冯秋月 韩立秋 0 34 active 2026-04-25 7 16:00 -
曹睿哲 10 曹立新 沈雅琴 3 8 active 2023-12-02 1 18:00 -
彭紫萱 9 彭小娟 顾明远 3 25 active 2024-03-16 3 18:00 -
曾逸飞 12 曾宪民 雷振东 4 5 paused 2022-11-12 0 - 手腕受伤
田芷若 15 田玉芬 沈雅琴 9 10 paused 2018-10-13 0 - 中考后复课
董雨桐 8 董学军 韩立秋 1 13 paused 2024-12-07 0 - 随父母外派
袁景行 17 袁绍平 顾明远 10 0 graduated 2021-03-27 0 - -
蒋心悦 14 蒋慧敏 苏婉清 8 0 graduated 2020-12-05 0 - -
"""

INSTRUMENT_ROWS = """
雅马哈U1 立式钢琴 450 5000 -
雅马哈U3 立式钢琴 580 6000 -
卡瓦依K300 立式钢琴 520 5500 -
珠江UP118 立式钢琴 280 3000 -
星海XU120 立式钢琴 260 2800 -
海伦H123 立式钢琴 340 3600 踏板异响
罗兰FP30 电钢琴 180 1500 -
卡西欧PX870 电钢琴 210 1800 -
雅马哈P225 电钢琴 170 1400 -
科音B2 电钢琴 120 900 -
红棉V008 小提琴 60 500 -
红棉V235 小提琴 85 700 -
金音JY12 小提琴 70 600 -
凤灵FLV34 小提琴 95 800 -
铃木NS20 小提琴 150 1600 琴马开裂
凤灵FLC44 大提琴 230 2400 -
敦煌694KK 古筝 200 2000 -
敦煌696D 古筝 160 1700 -
朱雀540 古筝 240 2600 -
金韵雅集 古筝 130 1200 -
雅马哈F310 吉他 55 400 -
卡马D1C 吉他 45 350 -
芬达CD60 吉他 75 650 -
罗兰TD07 电子鼓 270 2500 -
美得理DD315 电子鼓 140 1100 镲片不触发
阿尔特斯A807 长笛 190 2200 -
杰普特JFL700 长笛 110 1000 -
"""

RENTAL_ROWS = """
袁景行 雅马哈U3 2025-03-02 12 2026-02-27
蒋心悦 朱雀540 2025-04-06 12 2026-04-03
王梓涵 雅马哈U1 2025-08-23 12 -
孙嘉懿 金音JY12 2025-09-13 6 2026-03-10
陈一诺 罗兰FP30 2025-10-26 6 -
张子轩 珠江UP118 2025-11-22 6 -
董雨桐 红棉V235 2025-11-30 4 -
林诗涵 敦煌696D 2025-12-20 6 -
梁皓轩 科音B2 2026-01-10 3 2026-04-09
刘子轩 罗兰TD07 2026-01-17 6 -
黄浩然 雅马哈F310 2026-02-08 3 -
徐若曦 杰普特JFL700 2026-02-28 3 -
郑安琪 卡瓦依K300 2026-03-01 12 -
谢婉婷 敦煌694KK 2026-03-07 6 -
郭天佑 凤灵FLV34 2026-03-19 2 -
吴俊熙 雅马哈P225 2026-04-11 6 -
冯乐瑶 红棉V008 2026-04-25 3 -
邓凯文 芬达CD60 2026-05-03 3 -
"""

PAYMENT_ROWS = """
郑安琪 deposit 5500 card 03-01
郑安琪 rent 6240 card 03-01
周欣怡 tuition 40 card 03-06
谢婉婷 tuition 24 alipay 03-07
谢婉婷 deposit 2000 alipay 03-07
谢婉婷 rent 1200 alipay 03-07
王梓涵 tuition 24 wechat 03-14
郭天佑 deposit 800 wechat 03-19
郭天佑 rent 190 wechat 03-19
高雨泽 tuition 24 cash 03-26
曾逸飞 exam 320 wechat 03-28
杨思琪 tuition 30 wechat 04-02
张子轩 tuition 24 alipay 04-04
吴俊熙 tuition 40 card 04-11
吴俊熙 deposit 1400 wechat 04-11
吴俊熙 rent 1020 wechat 04-11
宋亦辰 tuition 30 wechat 04-16
胡可馨 material 135 cash 04-16
林诗涵 tuition 24 alipay 04-19
田芷若 exam 560 alipay 04-21
冯乐瑶 tuition 36 wechat 04-25
冯乐瑶 deposit 500 cash 04-25
冯乐瑶 rent 180 cash 04-25
王梓涵 material 96 wechat 04-25
彭紫萱 tuition 24 wechat 04-29
邓凯文 tuition 22 alipay 05-03
邓凯文 deposit 650 alipay 05-03
邓凯文 rent 225 alipay 05-03
李沐阳 exam 460 wechat 05-07
杨思琪 exam 510 alipay 05-07
郑安琪 tuition 20 card 05-08
王梓涵 exam 380 wechat 05-09
赵语桐 exam 360 cash 05-09
罗宇航 material 68 cash 05-09
周欣怡 exam 540 wechat 05-10
徐若曦 material 145 wechat 05-10
何静姝 material 88 alipay 05-12
谢婉婷 material 126 wechat 05-13
彭紫萱 exam 330 cash 05-13
胡可馨 tuition 12 wechat 05-14
宋亦辰 material 75 cash 05-14
高雨泽 exam 290 wechat 05-14
"""

MISSED = {
    ("王梓涵", "05-02"): ("leave", "五一出游"),
    ("赵语桐", "05-02"): ("leave", "回老家"),
    ("黄浩然", "05-01"): ("absent", ""),
    ("朱博文", "05-08"): ("leave", "学校期中考试"),
    ("罗宇航", "05-09"): ("absent", ""),
    ("梁皓轩", "05-10"): ("absent", ""),
    ("徐若曦", "05-03"): ("cancelled", "老师外出演出"),
    ("许梦瑶", "05-02"): ("cancelled", "老师外出演出"),
    ("曹睿哲", "05-11"): ("leave", "发烧"),
    ("何静姝", "05-12"): ("leave", "出差"),
}

teachers: dict[int, Teacher] = {}
students: dict[int, Student] = {}
lessons: dict[int, Lesson] = {}
instruments: dict[int, Instrument] = {}
rentals: dict[int, Rental] = {}
payments: dict[int, Payment] = {}


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def split(text: str):
    return [["" if cell == "-" else cell for cell in line.split()] for line in text.strip().splitlines()]


def named(table, name: str):
    return next(row for row in table.values() if row.name == name)


def new_lesson(student: Student, teacher: Teacher, day: date, time: str) -> Lesson:
    return Lesson(
        id=5001 + len(lessons),
        student_id=student.id,
        student_name=student.name,
        teacher_id=teacher.id,
        teacher_name=teacher.name,
        subject=student.subject,
        lesson_date=day,
        start_time=time,
        room=teacher.room,
        status="scheduled",
    )


def open_rental(student: Student, item: Instrument, start: date, months: int) -> Rental:
    due = add_months(start, months)
    row = Rental(
        id=7001 + len(rentals),
        student_id=student.id,
        student_name=student.name,
        instrument_id=item.id,
        instrument_name=item.name,
        category=item.category,
        monthly_rent=item.monthly_rent,
        deposit=item.deposit,
        start_date=start,
        due_date=due,
        status="overdue" if due < TODAY else "renting",
    )
    rentals[row.id] = row
    item.status = "rented"
    return row


def close_rental(row: Rental, day: date) -> None:
    row.status, row.return_date = "returned", day
    instruments[row.instrument_id].status = "available"


def seed_school() -> None:
    for key, (name, subject, job, price, room, hired) in enumerate(split(TEACHER_ROWS), 201):
        teachers[key] = Teacher(
            id=key,
            name=name,
            subject=subject,
            phone=f"1390571{key * 3769 % 9000 + 1000}",
            job_type=job,
            lesson_price=price,
            room=room,
            hire_date=hired,
        )
    slots = []
    for key, cells in enumerate(split(STUDENT_ROWS), 1001):
        name, age, guardian, teacher_name, level, left, status, enrolled, weekday, time, remark = cells
        teacher = named(teachers, teacher_name)
        students[key] = Student(
            id=key,
            name=name,
            age=age,
            guardian=guardian or None,
            phone=f"13{key % 4 + 5}{key * 73856093 % 90000000 + 10000000}",
            subject=teacher.subject,
            level=level,
            teacher_id=teacher.id,
            teacher_name=teacher.name,
            remaining_lessons=left,
            status=status,
            enroll_date=enrolled,
            remark=remark,
        )
        if time:
            slots += [
                (date(2026, 4, 26) + timedelta(weeks=week, days=int(weekday)), time, key) for week in range(4)
            ]
    for day, time, key in sorted(slots):
        student = students[key]
        if day < student.enroll_date:
            continue
        row = new_lesson(student, teachers[student.teacher_id], day, time)
        if (day, time) < (TODAY, "17:00"):
            row.status, row.reason = MISSED.get((student.name, f"{day:%m-%d}"), ("attended", ""))
        lessons[row.id] = row


def seed_shop() -> None:
    for key, (name, category, rent, deposit, fault) in enumerate(split(INSTRUMENT_ROWS), 3001):
        instruments[key] = Instrument(
            id=key,
            name=name,
            category=category,
            monthly_rent=rent,
            deposit=deposit,
            status="repairing" if fault else "available",
            fault=fault,
        )
    for name, item, start, months, back in split(RENTAL_ROWS):
        row = open_rental(
            named(students, name), named(instruments, item), date.fromisoformat(start), int(months)
        )
        if back:
            close_rental(row, date.fromisoformat(back))
    refunds = {9011: "受伤弃考", 9020: "与中考冲突"}
    for key, (name, fee, figure, method, day) in enumerate(split(PAYMENT_ROWS), 9001):
        student = named(students, name)
        count = int(figure) if fee == "tuition" else 0
        payments[key] = Payment(
            id=key,
            student_id=student.id,
            student_name=name,
            fee_type=fee,
            amount=count * teachers[student.teacher_id].lesson_price or int(figure),
            pay_method=method,
            lesson_count=count,
            pay_date=f"2026-{day}",
            status="refunded" if key in refunds else "paid",
            refund_reason=refunds.get(key, ""),
        )


seed_school()
seed_shop()


@app.exception_handler(HTTPException)
def business_error(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "message": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def parameter_error(_request: Request, error: RequestValidationError) -> JSONResponse:
    text = "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors())
    return JSONResponse({"code": 422, "message": f"参数错误 {text}", "data": None}, 422)


def ok(data):
    return {"code": 0, "message": "success", "data": data}


def find(table, key: int, label: str):
    if key not in table:
        raise HTTPException(404, f"{label}不存在")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def page(rows, query: PageQuery, *exact: str):
    found = [row for row in rows if all(getattr(query, key) in (None, getattr(row, key)) for key in exact)]
    start = (query.page_num - 1) * query.page_size
    return ok({"list": found[start : start + query.page_size], "total": len(found)})


def within(day: date, start: date | None, end: date | None) -> bool:
    return (start or day) <= day <= (end or day)


def like(word: str | None, *texts: str | None) -> bool:
    return any(
        (word or "").replace(" ", "").lower() in (text or "").replace(" ", "").lower() for text in texts
    )


def updated(row, body: Model):
    changes = body.model_dump(exclude_none=True)
    if "teacher_id" in changes:
        changes["teacher_name"] = teacher_for(changes["teacher_id"], row.subject).name
    return row.model_copy(update=changes)


def save(table, row):
    table[row.id] = row
    return ok(row)


def teacher_for(key: int, subject: str) -> Teacher:
    teacher = find(teachers, key, "老师")
    require(teacher.subject == subject, f"{teacher.name}不教{subject}")
    return teacher


def minutes(time: str) -> int:
    return int(time[:2]) * 60 + int(time[3:])


def book(row: Lesson):
    require(row.lesson_date >= TODAY, "不能排到过去的日期")
    for other in lessons.values():
        if (
            other.id == row.id
            or other.lesson_date != row.lesson_date
            or other.status in ("leave", "cancelled")
        ):
            continue
        if abs(minutes(other.start_time) - minutes(row.start_time)) < 45:
            require(other.teacher_id != row.teacher_id, "老师该时段已有课")
            require(other.student_id != row.student_id, "学员该时段已有课")
            require(other.room != row.room, "琴房该时段已占用")
    return save(lessons, row)


def pending_lesson(key: int) -> Lesson:
    row = find(lessons, key, "课次")
    require(row.status == "scheduled", "只能操作待上课的课次")
    return row


@app.post("/student/page", operation_id="pageStudents", summary="分页查询学员", tags=["学员"])
def page_students(body: StudentQuery) -> Result[Page[Student]]:
    rows = [row for row in students.values() if like(body.keyword, row.name, row.guardian, row.phone)]
    return page(rows, body, "subject", "teacher_id", "status")


@app.get("/student/detail", operation_id="getStudent", summary="学员详情", tags=["学员"])
def get_student(id: int) -> Result[Student]:
    return ok(find(students, id, "学员"))


@app.post("/student/create", operation_id="createStudent", summary="新学员报名", tags=["学员"])
def create_student(body: StudentCreate) -> Result[Student]:
    teacher = teacher_for(body.teacher_id, body.subject)
    return save(
        students,
        Student(
            id=max(students) + 1,
            level=0,
            teacher_name=teacher.name,
            remaining_lessons=0,
            status="active",
            enroll_date=TODAY,
            **body.model_dump(),
        ),
    )


@app.post("/student/update", operation_id="updateStudent", summary="修改学员", tags=["学员"])
def update_student(body: StudentUpdate) -> Result[Student]:
    """只传要改的字段。停课、复课、结业通过 status 修改。已排的课不受影响。"""
    return save(students, updated(find(students, body.id, "学员"), body))


@app.post("/teacher/page", operation_id="pageTeachers", summary="分页查询老师", tags=["老师"])
def page_teachers(body: TeacherQuery) -> Result[Page[Teacher]]:
    return page([row for row in teachers.values() if like(body.name, row.name)], body, "subject", "job_type")


@app.get("/teacher/detail", operation_id="getTeacher", summary="老师详情", tags=["老师"])
def get_teacher(id: int) -> Result[Teacher]:
    return ok(find(teachers, id, "老师"))


@app.post("/teacher/update", operation_id="updateTeacher", summary="修改老师", tags=["老师"])
def update_teacher(body: TeacherUpdate) -> Result[Teacher]:
    return save(teachers, updated(find(teachers, body.id, "老师"), body))


@app.post("/lesson/page", operation_id="pageLessons", summary="分页查询课表", tags=["排课"])
def page_lessons(body: LessonQuery) -> Result[Page[Lesson]]:
    """按上课时间升序。"""
    rows = [row for row in lessons.values() if within(row.lesson_date, body.start_date, body.end_date)]
    rows.sort(key=lambda row: (row.lesson_date, row.start_time))
    return page(rows, body, "student_id", "teacher_id", "subject", "room", "status")


@app.get("/lesson/detail", operation_id="getLesson", summary="课次详情", tags=["排课"])
def get_lesson(id: int) -> Result[Lesson]:
    return ok(find(lessons, id, "课次"))


@app.post("/lesson/create", operation_id="createLesson", summary="排课", tags=["排课"])
def create_lesson(body: LessonCreate) -> Result[Lesson]:
    """排一节 45 分钟的一对一课。加课、补课也用此接口。"""
    student = find(students, body.student_id, "学员")
    require(student.status == "active", "学员不在读")
    row = new_lesson(
        student,
        teacher_for(body.teacher_id or student.teacher_id, student.subject),
        body.lesson_date,
        body.start_time,
    )
    row.room = body.room or row.room
    return book(row)


@app.post("/lesson/update", operation_id="updateLesson", summary="调课", tags=["排课"])
def update_lesson(body: LessonUpdate) -> Result[Lesson]:
    """改时间、换琴房或安排代课老师。只传要改的字段。"""
    return book(updated(pending_lesson(body.id), body))


@app.post("/lesson/checkin", operation_id="checkinLesson", summary="签到消课", tags=["排课"])
def checkin_lesson(body: LessonId) -> Result[Lesson]:
    """扣 1 课时。当天的课可以提前签到。"""
    row = pending_lesson(body.id)
    require(row.lesson_date <= TODAY, "还没到上课日期")
    require(students[row.student_id].remaining_lessons > 0, "剩余课时不足")
    students[row.student_id].remaining_lessons -= 1
    row.status = "attended"
    return ok(row)


@app.post("/lesson/absent", operation_id="markLessonAbsent", summary="记旷课", tags=["排课"])
def mark_lesson_absent(body: LessonId) -> Result[Lesson]:
    """学员未请假也未到课。照扣 1 课时。"""
    row = pending_lesson(body.id)
    require((row.lesson_date, row.start_time) <= (TODAY, CLOCK), "还没到上课时间")
    students[row.student_id].remaining_lessons -= 1
    row.status = "absent"
    return ok(row)


@app.post("/lesson/leave", operation_id="leaveLesson", summary="学员请假", tags=["排课"])
def leave_lesson(body: LessonReason) -> Result[Lesson]:
    """不扣课时。"""
    row = pending_lesson(body.id)
    row.status, row.reason = "leave", body.reason
    return ok(row)


@app.post("/lesson/cancel", operation_id="cancelLesson", summary="取消课次", tags=["排课"])
def cancel_lesson(body: LessonReason) -> Result[Lesson]:
    """因老师或门店原因取消。不扣课时。"""
    row = pending_lesson(body.id)
    row.status, row.reason = "cancelled", body.reason
    return ok(row)


@app.post("/instrument/page", operation_id="pageInstruments", summary="分页查询出租乐器", tags=["乐器"])
def page_instruments(body: InstrumentQuery) -> Result[Page[Instrument]]:
    return page(
        [row for row in instruments.values() if like(body.name, row.name)], body, "category", "status"
    )


@app.get("/instrument/detail", operation_id="getInstrument", summary="乐器详情", tags=["乐器"])
def get_instrument(id: int) -> Result[Instrument]:
    return ok(find(instruments, id, "乐器"))


@app.post("/instrument/create", operation_id="createInstrument", summary="乐器入库", tags=["乐器"])
def create_instrument(body: InstrumentCreate) -> Result[Instrument]:
    return save(instruments, Instrument(id=max(instruments) + 1, status="available", **body.model_dump()))


@app.post("/instrument/update", operation_id="updateInstrument", summary="修改乐器租金或押金", tags=["乐器"])
def update_instrument(body: InstrumentUpdate) -> Result[Instrument]:
    """不影响已有的租赁单。"""
    return save(instruments, updated(find(instruments, body.id, "乐器"), body))


@app.post("/instrument/repair", operation_id="repairInstrument", summary="乐器送修", tags=["乐器"])
def repair_instrument(body: InstrumentRepair) -> Result[Instrument]:
    row = find(instruments, body.id, "乐器")
    require(row.status == "available", "只有在库的乐器可以送修")
    row.status, row.fault = "repairing", body.fault
    return ok(row)


@app.post("/instrument/finishRepair", operation_id="finishRepair", summary="维修完成回库", tags=["乐器"])
def finish_repair(body: InstrumentId) -> Result[Instrument]:
    row = find(instruments, body.id, "乐器")
    require(row.status == "repairing", "该乐器不在维修中")
    row.status, row.fault = "available", ""
    return ok(row)


@app.post("/rental/page", operation_id="pageRentals", summary="分页查询租赁单", tags=["租赁"])
def page_rentals(body: RentalQuery) -> Result[Page[Rental]]:
    rows = [row for row in rentals.values() if within(row.due_date, body.due_start, body.due_end)]
    return page(rows, body, "student_id", "instrument_id", "category", "status")


@app.get("/rental/detail", operation_id="getRental", summary="租赁单详情", tags=["租赁"])
def get_rental(id: int) -> Result[Rental]:
    return ok(find(rentals, id, "租赁单"))


@app.post("/rental/create", operation_id="createRental", summary="办理租赁", tags=["租赁"])
def create_rental(body: RentalCreate) -> Result[Rental]:
    """租金和押金另行登记收款。"""
    student, item = find(students, body.student_id, "学员"), find(instruments, body.instrument_id, "乐器")
    require(item.status == "available", "该乐器当前不可租")
    return ok(open_rental(student, item, body.start_date or TODAY, body.months))


@app.post("/rental/renew", operation_id="renewRental", summary="续租", tags=["租赁"])
def renew_rental(body: RentalRenew) -> Result[Rental]:
    """从原到期日顺延。"""
    row = find(rentals, body.id, "租赁单")
    require(row.status != "returned", "乐器已归还")
    row.due_date = add_months(row.due_date, body.months)
    row.status = "overdue" if row.due_date < TODAY else "renting"
    return ok(row)


@app.post("/rental/return", operation_id="returnRental", summary="归还乐器", tags=["租赁"])
def return_rental(body: RentalId) -> Result[Rental]:
    row = find(rentals, body.id, "租赁单")
    require(row.status != "returned", "乐器已归还")
    close_rental(row, TODAY)
    return ok(row)


@app.post("/payment/page", operation_id="pagePayments", summary="分页查询收款记录", tags=["收银"])
def page_payments(body: PaymentQuery) -> Result[Page[Payment]]:
    """最新的在前。系统内有 2026 年 3 月起的记录。"""
    rows = [
        row for row in reversed(payments.values()) if within(row.pay_date, body.start_date, body.end_date)
    ]
    return page(rows, body, "student_id", "fee_type", "pay_method", "status")


@app.post("/payment/create", operation_id="createPayment", summary="登记收款", tags=["收银"])
def create_payment(body: PaymentCreate) -> Result[Payment]:
    """收学费会同时增加学员的剩余课时。"""
    student = find(students, body.student_id, "学员")
    require((body.fee_type == "tuition") == (body.lesson_count > 0), "学费必须填课时数。其他费用不填")
    student.remaining_lessons += body.lesson_count
    return save(
        payments,
        Payment(
            id=max(payments) + 1,
            student_name=student.name,
            pay_date=TODAY,
            status="paid",
            **body.model_dump(),
        ),
    )


@app.post("/payment/refund", operation_id="refundPayment", summary="退款", tags=["收银"])
def refund_payment(body: PaymentRefund) -> Result[Payment]:
    """整笔退回。退学费会扣回对应课时。"""
    row = find(payments, body.id, "收款记录")
    require(row.status == "paid", "该笔已退款")
    require(students[row.student_id].remaining_lessons >= row.lesson_count, "剩余课时不足以整笔退款")
    students[row.student_id].remaining_lessons -= row.lesson_count
    row.status, row.refund_reason = "refunded", body.reason
    return ok(row)
