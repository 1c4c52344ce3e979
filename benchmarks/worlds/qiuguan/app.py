"""飞羽球馆（羽毛球、乒乓球）管理系统。数据均为虚构，保存在内存中。"""

import datetime as dt
import random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="飞羽球馆管理接口",
    version="1.4",
    description="羽毛球、乒乓球馆的场地、预订、会员、课程和商品。营业时间 09:00-22:00，金额单位为元。",
)
TODAY = dt.date(2026, 11, 12)
T = TypeVar("T")
Sport = Literal["badminton", "table_tennis"]
CourtStatus = Literal["open", "maintenance"]
BookingStatus = Literal["booked", "checked_in", "completed", "cancelled", "no_show"]
Tier = Literal["regular", "silver", "gold"]
MemberStatus = Literal["active", "frozen"]
CoachStatus = Literal["active", "on_leave"]
Level = Literal["kids", "beginner", "advanced"]
LessonStatus = Literal["scheduled", "finished", "cancelled"]
Category = Literal["ball", "racket", "accessory", "drink"]
Method = Literal["wechat", "alipay", "cash"]
SPORT = "项目：badminton 羽毛球，table_tennis 乒乓球"
COURT_STATUS = "状态：open 开放，maintenance 维修中"
BOOKING_STATUS = "状态：booked 已预订，checked_in 已到场，completed 已结束，cancelled 已取消，no_show 爽约"
TIER = "等级：regular 普通，silver 银卡，gold 金卡"
MEMBER_STATUS = "状态：active 正常，frozen 停卡"
COACH_STATUS = "状态：active 在岗，on_leave 休假"
LEVEL = "班型：kids 少儿，beginner 入门，advanced 提高"
LESSON_STATUS = "状态：scheduled 待上课，finished 已上完，cancelled 已取消"
CATEGORY = "分类：ball 用球，racket 球拍，accessory 配件，drink 饮料"
METHOD = "支付方式：wechat 微信，alipay 支付宝，cash 现金"
HOUR = r"^\d\d:00$"
PHONE = r"^1\d{10}$"


def col(text, default=..., **more):
    return Field(default, description=text, **more)


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = col("总条数")
    offset: int
    limit: int


class Court(BaseModel):
    id: int
    name: str = col("场地名称")
    sport: Sport = col(SPORT)
    surface: str = col("地面")
    hourly_price: float = col("每小时价格")
    status: CourtStatus = col(COURT_STATUS)


class FreeCourt(BaseModel):
    court_id: int = col("场地ID")
    court_name: str = col("场地名称")
    hourly_price: float = col("每小时价格")


class Member(BaseModel):
    id: int
    name: str = col("姓名")
    phone: str = col("手机号")
    tier: Tier = col(TIER)
    balance: float = col("储值余额")
    expires_on: str = col("会员卡到期日")
    status: MemberStatus = col(MEMBER_STATUS)
    note: str = col("备注")


class Booking(BaseModel):
    id: int
    court_id: int = col("场地ID")
    court_name: str = col("场地名称")
    member_id: int = col("会员ID")
    member_name: str = col("会员姓名")
    date: str = col("打球日期")
    start_time: str = col("开始时间")
    end_time: str = col("结束时间")
    amount: float = col("场地费")
    paid: bool = col("是否已付款")
    status: BookingStatus = col(BOOKING_STATUS)
    note: str = col("备注")


class TopUp(BaseModel):
    id: int
    member_id: int = col("会员ID")
    amount: float = col("充值金额")
    method: Method = col(METHOD)
    date: str = col("充值日期")


class Coach(BaseModel):
    id: int
    name: str = col("姓名")
    sport: Sport = col(SPORT)
    phone: str = col("手机号")
    hourly_rate: float = col("私教每小时收费")
    years: int = col("执教年数")
    status: CoachStatus = col(COACH_STATUS)


class Lesson(BaseModel):
    id: int
    title: str = col("课程名称")
    coach_id: int = col("教练ID")
    level: Level = col(LEVEL)
    date: str = col("上课日期")
    start_time: str = col("上课时间")
    price: float = col("每人课时费")
    capacity: int = col("人数上限")
    enrolled_count: int = col("已报名人数")
    status: LessonStatus = col(LESSON_STATUS)


class Enrollment(BaseModel):
    id: int
    lesson_id: int = col("课程ID")
    lesson_title: str = col("课程名称")
    member_id: int = col("会员ID")
    member_name: str = col("会员姓名")


class Goods(BaseModel):
    id: int
    name: str = col("商品名称")
    category: Category = col(CATEGORY)
    unit: str = col("单位")
    price: float = col("售价")
    stock: int = col("库存")
    on_sale: bool = col("是否在售")


class Sale(BaseModel):
    id: int
    goods_id: int = col("商品ID")
    goods_name: str = col("商品名称")
    quantity: int = col("数量")
    amount: float = col("金额")
    method: Method = col(METHOD)
    date: str = col("销售日期")


def add(rows, model, first_id, *values):
    row_id = rows[-1]["id"] + 1 if rows else first_id
    rows.append(dict(zip(model.model_fields, (row_id, *values), strict=True)))
    return rows[-1]


def need(condition, message, status=409):
    if not condition:
        raise HTTPException(status, message)


def one(rows, row_id):
    row = next((r for r in rows if r["id"] == row_id), None)
    need(row, f"记录不存在：{row_id}", 404)
    return row


COURTS, MEMBERS, BOOKINGS, TOP_UPS, COACHES, LESSONS, ENROLLMENTS, GOODS, SALES = ([] for _ in range(9))


def is_free(court_id, day, start, end, skip=None):
    return not any(
        b["court_id"] == court_id
        and b["date"] == day
        and b["id"] != skip
        and b["status"] != "cancelled"
        and b["start_time"] < end
        and start < b["end_time"]
        for b in BOOKINGS
    )


def fee(court, start, end):
    return court["hourly_price"] * (int(end[:2]) - int(start[:2]))


def book(court, member, day, start, end, paid=False, status="booked", note=""):
    return add(
        BOOKINGS,
        Booking,
        5001,
        court["id"],
        court["name"],
        member["id"],
        member["name"],
        day,
        start,
        end,
        fee(court, start, end),
        paid,
        status,
        note,
    )


def enroll(lesson, member):
    lesson["enrolled_count"] += 1
    return add(ENROLLMENTS, Enrollment, 801, lesson["id"], lesson["title"], member["id"], member["name"])


def sell(goods, quantity, method, day):
    amount = goods["price"] * quantity
    return add(SALES, Sale, 9001, goods["id"], goods["name"], quantity, amount, method, day)


def seed():
    rng = random.Random(31)

    def pick(values):
        return values[int(rng.random() * len(values))]

    for n in range(1, 9):
        surface, price = ("塑胶", 60) if n < 7 else ("木地板", 85)
        add(COURTS, Court, 11, f"{n}号场", "badminton", surface, price, "maintenance" if n == 6 else "open")
    for letter, price in zip("ABCD", (30, 30, 35, 45), strict=True):
        add(COURTS, Court, 11, f"乒乓{letter}台", "table_tennis", "地胶", price, "open")
    names = [
        "周子豪",
        "吴雨桐",
        "孙立伟",
        "何嘉欣",
        "高鹏飞",
        "郭晓婷",
        "黄俊凯",
        "徐若琳",
        "朱永亮",
        "胡静怡",
        "叶承志",
        "程思雨",
        "苏明轩",
        "卢佳慧",
        "丁建国",
        "崔雅楠",
        "钟浩宇",
        "谭丽娟",
        "廖文斌",
        "石梦洁",
        "贾宏伟",
        "夏语嫣",
        "韦国栋",
        "白露露",
        "秦少华",
        "侯美琪",
        "龙启明",
        "段小蕾",
        "黎家骏",
        "武婧",
        "乔振东",
        "赖心怡",
        "龚志强",
        "文秀敏",
        "樊一鸣",
        "兰可欣",
        "殷长林",
        "翟悦然",
        "张伟",
        "张伟",
    ]
    for i, name in enumerate(names):
        add(
            MEMBERS,
            Member,
            101,
            name,
            f"15{pick('0189')}280{pick(range(10000, 99999))}",
            pick(["regular", "regular", "regular", "silver", "silver", "gold"]),
            pick(range(30, 2400)),
            str(dt.date(2026, 11, 18) + dt.timedelta(i * 7 % 40 * 6)),
            "frozen" if i in (32, 36) else "active",
            "",
        )
    usable = [c for c in COURTS if c["status"] == "open"]
    for back in range(42, 0, -1):
        day = str(TODAY - dt.timedelta(back))
        for hour in sorted(pick([9, 10, 14, 16, 18, 19, 19, 20]) for _ in range(pick([4, 5, 6]))):
            court, start, end = pick(usable), f"{hour:02}:00", f"{hour + pick([1, 2, 2])}:00"
            status = pick(["completed"] * 12 + ["cancelled", "no_show"])
            if is_free(court["id"], day, start, end):
                book(court, pick(MEMBERS), day, start, end, status == "completed", status)
    # 今天及以后：会员序号、场地ID、几天后、起止钟点、是否付款
    for who, court, ahead, start, end, paid in [
        (0, 11, 0, 9, 11, 1),
        (1, 12, 0, 9, 10, 0),
        (2, 13, 0, 10, 12, 1),
        (3, 19, 0, 10, 11, 0),
        (4, 17, 0, 14, 16, 1),
        (5, 20, 0, 15, 17, 0),
        (6, 11, 0, 19, 21, 1),
        (7, 12, 0, 19, 21, 0),
        (8, 14, 0, 19, 21, 1),
        (9, 18, 0, 20, 22, 1),
        (10, 13, 1, 10, 12, 1),
        (11, 21, 1, 14, 15, 0),
        (12, 11, 1, 18, 20, 1),
        (13, 15, 1, 19, 21, 0),
        (14, 17, 1, 19, 21, 1),
        (15, 12, 1, 20, 22, 1),
        (16, 11, 2, 9, 11, 1),
        (17, 14, 2, 10, 12, 0),
        (18, 22, 2, 14, 16, 1),
        (19, 13, 2, 15, 17, 1),
        (20, 18, 2, 19, 21, 0),
        (21, 12, 3, 9, 11, 1),
        (22, 19, 3, 14, 16, 1),
        (23, 15, 3, 16, 18, 0),
        (24, 13, 4, 19, 21, 0),
        (25, 14, 4, 20, 22, 1),
        (26, 17, 5, 18, 20, 0),
        (24, 13, 6, 19, 21, 0),
        (26, 17, 7, 18, 20, 0),
        (27, 20, 7, 19, 20, 1),
        (28, 11, 8, 19, 21, 0),
        (28, 12, 9, 15, 17, 0),
    ]:
        day, status = str(TODAY + dt.timedelta(ahead)), "booked" if who else "checked_in"
        book(one(COURTS, court), MEMBERS[who], day, f"{start:02}:00", f"{end}:00", bool(paid), status)
    for row in [
        ("林海峰", "badminton", "13628041157", 260, 12, "active"),
        ("赵晴", "badminton", "13628052268", 200, 6, "active"),
        ("陈卫东", "badminton", "13628063379", 320, 18, "active"),
        ("宋扬", "badminton", "13628074481", 160, 3, "on_leave"),
        ("刘畅", "table_tennis", "13628085592", 180, 9, "active"),
        ("杨帆", "table_tennis", "13628096613", 220, 14, "active"),
    ]:
        add(COACHES, Coach, 31, *row)
    for i, (title, coach, level, ahead, start, price, capacity, count) in enumerate(
        [
            ("羽毛球体验课", 32, "beginner", -5, "10:00", 49, 10, 7),
            ("乒乓球体验课", 35, "beginner", -4, "15:00", 39, 8, 5),
            ("成人羽毛球入门班", 32, "beginner", 0, "19:00", 90, 8, 5),
            ("双打战术课", 33, "advanced", 1, "19:30", 150, 4, 4),
            ("少儿羽毛球启蒙班", 32, "kids", 2, "09:30", 80, 10, 6),
            ("少儿乒乓球班", 35, "kids", 2, "14:00", 70, 6, 6),
            ("杀球专项课", 31, "advanced", 3, "10:00", 140, 6, 3),
            ("弧圈球提高课", 36, "advanced", 3, "15:00", 120, 6, 2),
            ("步法训练课", 31, "beginner", 5, "19:00", 100, 8, 4),
            ("乒乓球发球课", 36, "beginner", 6, "18:30", 85, 6, 1),
            ("网前技术课", 33, "advanced", 7, "20:00", 160, 6, 3),
            ("晨练体能课", 31, "beginner", 8, "09:00", 60, 12, 0),
        ]
    ):
        lesson = add(
            LESSONS,
            Lesson,
            61,
            title,
            coach,
            level,
            str(TODAY + dt.timedelta(ahead)),
            start,
            price,
            capacity,
            0,
            "finished" if ahead < 0 else "scheduled",
        )
        for k in range(count):
            enroll(lesson, MEMBERS[(i * 5 + k * 3) % 32])
    for row in [
        ("亚狮龙7号羽毛球", "ball", "筒", 98, 46),
        ("尤尼克斯AS05羽毛球", "ball", "筒", 135, 7),
        ("红双喜三星乒乓球", "ball", "盒", 36, 28),
        ("李宁羽毛球拍", "racket", "支", 399, 5),
        ("胜利羽毛球拍", "racket", "支", 560, 3),
        ("蝴蝶乒乓球拍", "racket", "支", 328, 12),
        ("手胶", "accessory", "条", 12, 83),
        ("护腕", "accessory", "只", 25, 19),
        ("运动毛巾", "accessory", "条", 29, 0),
        ("运动袜", "accessory", "双", 18, 34),
        ("矿泉水", "drink", "瓶", 3, 176),
        ("宝矿力", "drink", "瓶", 7, 58),
        ("红牛", "drink", "罐", 8, 41),
        ("脉动", "drink", "瓶", 6, 64),
    ]:
        add(GOODS, Goods, 41, *row, True)
    methods = ["wechat", "wechat", "alipay", "cash"]
    for i in range(126):
        goods = GOODS[pick([0, 0, 1, 2, 6, 6, 7, 8, 9, 10, 10, 10, 11, 11, 12, 13])]
        sell(goods, pick([1, 1, 2, 3]), pick(methods), str(TODAY - dt.timedelta(42 - i // 3)))
    for i in range(36):
        day = str(TODAY - dt.timedelta(42 - i * 42 // 36))
        add(TOP_UPS, TopUp, 701, pick(MEMBERS)["id"], pick([200, 300, 500, 1000]), pick(methods), day)


seed()


class CourtPatch(BaseModel):
    hourly_price: float | None = col("每小时价格", None, gt=0)
    status: CourtStatus | None = col(COURT_STATUS, None)


class BookingCreate(BaseModel):
    court_id: int = col("场地ID")
    member_id: int = col("会员ID")
    date: dt.date = col("打球日期")
    start_time: str = col("开始时间，整点，如 09:00", pattern=HOUR)
    end_time: str = col("结束时间，整点，如 11:00", pattern=HOUR)
    note: str = col("备注", "")


class BookingPatch(BaseModel):
    court_id: int | None = col("场地ID", None)
    date: dt.date | None = col("打球日期", None)
    start_time: str | None = col("开始时间，整点，如 09:00", None, pattern=HOUR)
    end_time: str | None = col("结束时间，整点，如 11:00", None, pattern=HOUR)
    paid: bool | None = col("是否已付款", None)
    status: BookingStatus | None = col(BOOKING_STATUS, None)
    note: str | None = col("备注", None)


class MemberCreate(BaseModel):
    name: str = col("姓名")
    phone: str = col("手机号", pattern=PHONE)
    tier: Tier = col(TIER, "regular")
    note: str = col("备注", "")


class MemberPatch(BaseModel):
    phone: str | None = col("手机号", None, pattern=PHONE)
    tier: Tier | None = col(TIER, None)
    expires_on: dt.date | None = col("会员卡到期日", None)
    status: MemberStatus | None = col(MEMBER_STATUS, None)
    note: str | None = col("备注", None)


class TopUpCreate(BaseModel):
    amount: float = col("充值金额", gt=0)
    method: Method = col(METHOD, "wechat")


class CoachPatch(BaseModel):
    phone: str | None = col("手机号", None, pattern=PHONE)
    hourly_rate: float | None = col("私教每小时收费", None, gt=0)
    status: CoachStatus | None = col(COACH_STATUS, None)


class LessonCreate(BaseModel):
    title: str = col("课程名称")
    coach_id: int = col("教练ID")
    level: Level = col(LEVEL, "beginner")
    date: dt.date = col("上课日期")
    start_time: str = col("上课时间，HH:MM", pattern=r"^\d\d:\d\d$")
    price: float = col("每人课时费", ge=0)
    capacity: int = col("人数上限", 8, ge=1)


class LessonPatch(BaseModel):
    coach_id: int | None = col("教练ID", None)
    date: dt.date | None = col("上课日期", None)
    start_time: str | None = col("上课时间，HH:MM", None, pattern=r"^\d\d:\d\d$")
    price: float | None = col("每人课时费", None, ge=0)
    capacity: int | None = col("人数上限", None, ge=1)
    status: LessonStatus | None = col(LESSON_STATUS, None)


class EnrollmentCreate(BaseModel):
    lesson_id: int = col("课程ID")
    member_id: int = col("会员ID")


class GoodsPatch(BaseModel):
    price: float | None = col("售价", None, gt=0)
    stock: int | None = col("库存（修改后的总数）", None, ge=0)
    on_sale: bool | None = col("是否在售", None)


class SaleCreate(BaseModel):
    goods_id: int = col("商品ID")
    quantity: int = col("数量", ge=1)
    method: Method = col(METHOD, "wechat")


Offset = Annotated[int, Query(ge=0, description="跳过的条数")]
Limit = Annotated[int, Query(ge=1, le=100, description="返回条数，最大100")]
From = Annotated[dt.date | None, Query(description="起始日期（含）")]
To = Annotated[dt.date | None, Query(description="截止日期（含）")]
BySport = Annotated[Sport | None, Query(description=SPORT)]
ByMember = Annotated[int | None, Query(description="会员ID")]
CourtId = Annotated[int, Path(description="场地ID")]
BookingId = Annotated[int, Path(description="预订ID")]
MemberId = Annotated[int, Path(description="会员ID")]
LessonId = Annotated[int, Path(description="课程ID")]


def where(rows, since=None, until=None, **filters):
    return [
        r
        for r in rows
        if all(v is None or r[k] == v for k, v in filters.items())
        and (since is None or r["date"] >= str(since))
        and (until is None or r["date"] <= str(until))
    ]


def page(rows, offset, limit):
    return {"items": rows[offset : offset + limit], "total": len(rows), "offset": offset, "limit": limit}


def given(body):
    return body.model_dump(mode="json", exclude_none=True)


def change(rows, row_id, body):
    row = one(rows, row_id)
    row.update(given(body))
    return row


def check_slot(court, day, start, end, skip=None):
    need("09:00" <= start < end <= "22:00", "时段不正确或不在营业时间内", 422)
    need(day >= str(TODAY), "不能预订过去的日期", 422)
    need(court["status"] == "open", "场地维修中")
    need(is_free(court["id"], day, start, end, skip), "该时段已被预订")


def active(member_id):
    member = one(MEMBERS, member_id)
    need(member["status"] == "active", "会员已停卡")
    return member


def route(method, path, summary, model, description=None):
    def register(function):
        return app.api_route(
            path,
            methods=[method],
            operation_id=function.__name__,
            summary=summary,
            description=description,
            response_model=model,
            status_code=201 if method == "POST" else 200,
            tags=[path.split("/")[1]],
        )(function)

    return register


@route("GET", "/courts", "场地列表", Page[Court])
def list_courts(sport: BySport = None, offset: Offset = 0, limit: Limit = 20):
    return page(where(COURTS, sport=sport), offset, limit)


@route("GET", "/courts/available", "查询空闲场地", list[FreeCourt], "返回整个时段都可预订的场地。")
def list_available_courts(
    date: Annotated[dt.date, Query(description="日期")],
    start_time: Annotated[str, Query(description="开始时间，整点，如 09:00", pattern=HOUR)],
    end_time: Annotated[str, Query(description="结束时间，整点，如 11:00", pattern=HOUR)],
    sport: BySport = None,
):
    return [
        {"court_id": c["id"], "court_name": c["name"], "hourly_price": c["hourly_price"]}
        for c in where(COURTS, sport=sport, status="open")
        if is_free(c["id"], str(date), start_time, end_time)
    ]


@route("PATCH", "/courts/{court_id}", "修改场地价格或状态", Court)
def update_court(court_id: CourtId, body: CourtPatch):
    return change(COURTS, court_id, body)


@route("GET", "/bookings", "预订列表", Page[Booking], "按打球日期和开始时间升序。")
def list_bookings(
    date_from: From = None,
    date_to: To = None,
    member_id: ByMember = None,
    court_id: Annotated[int | None, Query(description="场地ID")] = None,
    status: Annotated[BookingStatus | None, Query(description=BOOKING_STATUS)] = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    rows = where(BOOKINGS, date_from, date_to, member_id=member_id, court_id=court_id, status=status)
    return page(sorted(rows, key=lambda b: (b["date"], b["start_time"])), offset, limit)


@route("GET", "/bookings/{booking_id}", "预订详情", Booking)
def get_booking(booking_id: BookingId):
    return one(BOOKINGS, booking_id)


@route("POST", "/bookings", "预订场地", Booking, "按整点预订，场地费自动计算。")
def create_booking(body: BookingCreate):
    court, day = one(COURTS, body.court_id), str(body.date)
    check_slot(court, day, body.start_time, body.end_time)
    return book(court, active(body.member_id), day, body.start_time, body.end_time, note=body.note)


@route("PATCH", "/bookings/{booking_id}", "修改预订", Booking, "改期、换场、登记付款；签到和取消改 status。")
def update_booking(booking_id: BookingId, body: BookingPatch):
    booking, changes = one(BOOKINGS, booking_id), given(body)
    need(booking["status"] in ("booked", "checked_in"), "预订已结束或已取消")
    new = booking | changes
    if changes.keys() & {"court_id", "date", "start_time", "end_time"}:
        court = one(COURTS, new["court_id"])
        check_slot(court, new["date"], new["start_time"], new["end_time"], booking_id)
        new.update(court_name=court["name"], amount=fee(court, new["start_time"], new["end_time"]))
    booking.update(new)
    return booking


@route("GET", "/members", "会员列表", Page[Member])
def list_members(
    q: Annotated[str, Query(description="姓名或手机号，模糊匹配")] = "",
    tier: Annotated[Tier | None, Query(description=TIER)] = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    return page([m for m in where(MEMBERS, tier=tier) if q in m["name"] or q in m["phone"]], offset, limit)


@route("GET", "/members/{member_id}", "会员详情", Member)
def get_member(member_id: MemberId):
    return one(MEMBERS, member_id)


@route("POST", "/members", "办理会员卡", Member, "有效期一年。手机号不能重复。")
def create_member(body: MemberCreate):
    need(not where(MEMBERS, phone=body.phone), "手机号已注册")
    return add(MEMBERS, Member, 101, body.name, body.phone, body.tier, 0, "2027-11-12", "active", body.note)


@route("PATCH", "/members/{member_id}", "修改会员", Member, "改资料、等级、到期日，停卡或恢复。")
def update_member(member_id: MemberId, body: MemberPatch):
    return change(MEMBERS, member_id, body)


@route("POST", "/members/{member_id}/top_ups", "会员充值", TopUp)
def create_top_up(member_id: MemberId, body: TopUpCreate):
    active(member_id)["balance"] += body.amount
    return add(TOP_UPS, TopUp, 701, member_id, body.amount, body.method, str(TODAY))


@route("GET", "/top_ups", "充值记录", Page[TopUp])
def list_top_ups(
    member_id: ByMember = None,
    date_from: From = None,
    date_to: To = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    return page(where(TOP_UPS, date_from, date_to, member_id=member_id), offset, limit)


@route("GET", "/coaches", "教练列表", Page[Coach])
def list_coaches(sport: BySport = None, offset: Offset = 0, limit: Limit = 20):
    return page(where(COACHES, sport=sport), offset, limit)


@route("PATCH", "/coaches/{coach_id}", "修改教练", Coach)
def update_coach(coach_id: Annotated[int, Path(description="教练ID")], body: CoachPatch):
    return change(COACHES, coach_id, body)


@route("GET", "/lessons", "课程列表", Page[Lesson], "每条是一节团体课。")
def list_lessons(
    coach_id: Annotated[int | None, Query(description="教练ID")] = None,
    date_from: From = None,
    date_to: To = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    return page(where(LESSONS, date_from, date_to, coach_id=coach_id), offset, limit)


@route("GET", "/lessons/{lesson_id}", "课程详情", Lesson)
def get_lesson(lesson_id: LessonId):
    return one(LESSONS, lesson_id)


@route("POST", "/lessons", "排课", Lesson)
def create_lesson(body: LessonCreate):
    need(one(COACHES, body.coach_id)["status"] == "active", "教练休假中")
    return add(LESSONS, Lesson, 61, *given(body).values(), 0, "scheduled")


@route("PATCH", "/lessons/{lesson_id}", "修改课程", Lesson, "换教练、改时间、改价格或人数；停课改 status。")
def update_lesson(lesson_id: LessonId, body: LessonPatch):
    if body.coach_id is not None:
        need(one(COACHES, body.coach_id)["status"] == "active", "教练休假中")
    if body.capacity is not None:
        need(body.capacity >= one(LESSONS, lesson_id)["enrolled_count"], "上限不能少于已报名人数")
    return change(LESSONS, lesson_id, body)


@route("GET", "/enrollments", "课程报名记录", Page[Enrollment])
def list_enrollments(
    lesson_id: Annotated[int | None, Query(description="课程ID")] = None,
    member_id: ByMember = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    return page(where(ENROLLMENTS, lesson_id=lesson_id, member_id=member_id), offset, limit)


@route("POST", "/enrollments", "报名课程", Enrollment)
def create_enrollment(body: EnrollmentCreate):
    lesson = one(LESSONS, body.lesson_id)
    need(lesson["status"] == "scheduled", "课程已结束或已取消")
    need(lesson["enrolled_count"] < lesson["capacity"], "课程已满员")
    need(not where(ENROLLMENTS, **given(body)), "已经报过名")
    return enroll(lesson, active(body.member_id))


@route("DELETE", "/enrollments/{enrollment_id}", "退课", Enrollment, "删除一条报名记录。")
def delete_enrollment(enrollment_id: Annotated[int, Path(description="报名记录ID")]):
    row = one(ENROLLMENTS, enrollment_id)
    ENROLLMENTS.remove(row)
    one(LESSONS, row["lesson_id"])["enrolled_count"] -= 1
    return row


@route("GET", "/goods", "商品列表", Page[Goods])
def list_goods(
    category: Annotated[Category | None, Query(description=CATEGORY)] = None,
    offset: Offset = 0,
    limit: Limit = 20,
):
    return page(where(GOODS, category=category), offset, limit)


@route("PATCH", "/goods/{goods_id}", "修改商品", Goods, "调价、改库存、上下架。")
def update_goods(goods_id: Annotated[int, Path(description="商品ID")], body: GoodsPatch):
    return change(GOODS, goods_id, body)


@route("GET", "/sales", "商品销售记录", Page[Sale])
def list_sales(date_from: From = None, date_to: To = None, offset: Offset = 0, limit: Limit = 20):
    return page(where(SALES, date_from, date_to), offset, limit)


@route("POST", "/sales", "登记商品销售", Sale, "自动扣减库存。")
def create_sale(body: SaleCreate):
    goods = one(GOODS, body.goods_id)
    need(goods["on_sale"] and goods["stock"] >= body.quantity, "商品已下架或库存不足")
    goods["stock"] -= body.quantity
    return sell(goods, body.quantity, body.method, str(TODAY))
