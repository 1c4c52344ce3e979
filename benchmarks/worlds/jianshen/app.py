"""连锁健身房前台系统。所有姓名和数据均为虚构。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

T = TypeVar("T")
TODAY = date(2026, 9, 16)
CLOCK = r"^([01]\d|2[0-3]):[0-5]\d$"
GENDER = "性别 1-男 2-女"
KIND = "卡类别 1-期限卡 2-次卡 3-储值卡"
CARD_STATUS = "卡状态 1-正常 2-已冻结 3-已过期"
CLASS_STATUS = "课程状态 1-未开始 2-已结束 3-已取消"
BOOKING_STATUS = "预约状态 1-已预约 2-已签到 3-已取消 4-爽约"

app = FastAPI(
    title="跃岚健身门店管理接口",
    version="1.8.0",
    description="统一返回 code、msg、data。code 为 0 表示成功。金额单位为元。",
    openapi_url="/v3/api-docs",
)


class Result(BaseModel, Generic[T]):
    code: int = Field(0, description="0 表示成功")
    msg: str = "操作成功"
    data: T


class PageVO(BaseModel, Generic[T]):
    records: list[T]
    total: int = Field(description="总条数")
    pageNum: int
    pageSize: int


class PageQuery(BaseModel):
    pageNum: int = Field(1, ge=1, description="页码")
    pageSize: int = Field(20, ge=1, le=50, description="每页条数")


class StoreVO(BaseModel):
    id: int
    name: str = Field(description="门店名称")
    address: str = Field(description="地址")
    phone: str
    businessHours: str = Field(description="营业时间")


class MemberAdd(BaseModel):
    name: str = Field(description="姓名")
    mobile: str = Field(pattern=r"^1\d{10}$", description="手机号")
    gender: Literal[1, 2] = Field(description=GENDER)
    storeId: int = Field(description="所属门店ID")
    birthday: date | None = Field(None, description="生日")
    coachId: int | None = Field(None, description="私教ID")
    remark: str | None = Field(None, description="备注")


class MemberVO(MemberAdd):
    id: int
    points: int = Field(description="积分")
    joinDate: date = Field(description="入会日期")


class MemberUpdate(BaseModel):
    id: int = Field(description="会员ID")
    name: str | None = None
    mobile: str | None = Field(None, pattern=r"^1\d{10}$", description="手机号")
    storeId: int | None = Field(None, description="所属门店ID")
    birthday: date | None = None
    coachId: int | None = Field(None, description="私教ID")
    remark: str | None = Field(None, description="备注")


class MemberQuery(PageQuery):
    keyword: str | None = Field(None, description="姓名或手机号模糊搜索")
    storeId: int | None = None
    coachId: int | None = Field(None, description="私教ID")
    gender: Literal[1, 2] | None = Field(None, description=GENDER)


class CardTypeVO(BaseModel):
    id: int
    name: str = Field(description="卡种名称")
    kind: int = Field(description=KIND)
    price: int = Field(description="售价")
    validDays: int = Field(description="有效天数")
    times: int | None = Field(description="包含次数")


class CardVO(BaseModel):
    id: int
    cardNo: str = Field(description="卡号")
    memberId: int
    memberName: str
    cardTypeId: int
    cardTypeName: str
    status: int = Field(description=CARD_STATUS)
    startDate: date
    expireDate: date = Field(description="到期日")
    remainTimes: int | None = Field(description="次卡剩余次数")
    balance: float | None = Field(description="储值卡余额")


class CardQuery(PageQuery):
    memberId: int | None = None
    cardNo: str | None = Field(None, description="卡号")
    cardTypeId: int | None = None
    status: Literal[1, 2, 3] | None = Field(None, description=CARD_STATUS)
    expireFrom: date | None = Field(None, description="到期日起")
    expireTo: date | None = Field(None, description="到期日止(含)")


class CardOpen(BaseModel):
    memberId: int
    cardTypeId: int = Field(description="卡种ID")


class CardId(BaseModel):
    cardId: int = Field(description="会员卡ID(不是卡号)")


class CardFreeze(CardId):
    days: int = Field(ge=1, le=90, description="冻结天数")
    reason: str | None = Field(None, description="原因")


class CardRecharge(CardId):
    amount: float = Field(gt=0, description="充值金额")
    payType: Literal[1, 2, 3, 4] = Field(description="支付方式 1-微信 2-支付宝 3-现金 4-银行卡")


class CardTransfer(CardId):
    toMemberId: int = Field(description="受让会员ID")


class CoachVO(BaseModel):
    id: int
    name: str
    gender: int = Field(description=GENDER)
    mobile: str
    storeId: int
    specialty: str = Field(description="擅长项目")
    hourlyPrice: int = Field(description="私教课单节价格")


class ClassAdd(BaseModel):
    name: str = Field(description="课程名称")
    storeId: int
    coachId: int
    classDate: date = Field(description="上课日期")
    startTime: str = Field(pattern=CLOCK, description="开始时间 HH:mm")
    capacity: int = Field(12, ge=1, description="人数上限")
    room: str = Field("操房", description="教室")


class ClassVO(ClassAdd):
    id: int
    storeName: str
    coachName: str
    bookedCount: int = Field(description="已约人数(不含已取消)")
    status: int = Field(description=CLASS_STATUS)


class ClassId(BaseModel):
    id: int = Field(description="排课ID")


class ClassUpdate(ClassId):
    coachId: int | None = None
    classDate: date | None = None
    startTime: str | None = Field(None, pattern=CLOCK, description="开始时间 HH:mm")
    capacity: int | None = Field(None, ge=1, description="人数上限")
    room: str | None = None


class DateQuery(PageQuery):
    startDate: date | None = Field(None, description="上课日期起")
    endDate: date | None = Field(None, description="上课日期止(含)")


class ClassQuery(DateQuery):
    name: str | None = Field(None, description="课程名称模糊搜索")
    storeId: int | None = None
    coachId: int | None = None
    status: Literal[1, 2, 3] | None = Field(None, description=CLASS_STATUS)


class BookingAdd(BaseModel):
    memberId: int
    classId: int = Field(description="排课ID")


class BookingVO(BookingAdd):
    id: int
    memberName: str
    className: str
    classDate: date
    startTime: str
    status: int = Field(description=BOOKING_STATUS)


class BookingQuery(DateQuery):
    memberId: int | None = None
    classId: int | None = Field(None, description="排课ID")
    status: Literal[1, 2, 3, 4] | None = Field(None, description=BOOKING_STATUS)


class BookingId(BaseModel):
    id: int = Field(description="预约ID")


NAMES = """王丽娜 张志强 李思雨 陈浩然 刘佳琪 杨建国 赵雅婷 黄俊杰 周梦瑶 吴天宇 徐慧敏 孙立军
马晓燕 朱文博 胡静怡 郭子轩 何美玲 高振华 罗欣然 郑凯 梁秋月 谢东升 宋雨桐 唐明辉
韩雪 冯海涛 邓紫薇 曹永康 彭婉清 曾少鹏 肖若兰 田嘉豪 董小曼 袁启航 潘悦 蒋国栋
蔡依宁 余承泽 杜春梅 叶景行 李敏 程远 李敏 苏一鸣"""
TIMETABLE = [
    (0, "普拉提", 1, 2, "19:00"),
    (0, "搏击操", 2, 4, "19:30"),
    (1, "杠铃操", 1, 3, "19:00"),
    (1, "阴瑜伽", 3, 7, "18:30"),
    (2, "哈他瑜伽", 1, 1, "12:15"),
    (2, "动感单车", 2, 5, "19:00"),
    (2, "尊巴", 3, 6, "20:00"),
    (3, "普拉提", 1, 2, "18:30"),
    (3, "搏击操", 2, 4, "19:30"),
    (3, "核心训练", 1, 3, "20:00"),
    (4, "流瑜伽", 1, 1, "19:00"),
    (4, "壶铃", 3, 8, "19:30"),
    (5, "动感单车", 2, 5, "10:00"),
    (5, "空中瑜伽", 1, 1, "15:00"),
    (5, "爵士舞", 3, 6, "16:00"),
    (6, "拉伸放松", 3, 7, "10:30"),
    (6, "体能循环", 2, 4, "15:00"),
]
stores, members, card_types, cards, coaches, classes, bookings = {}, {}, {}, {}, {}, {}, {}


def add(table, first, **fields):
    id = first + len(table)
    table[id] = {"id": id} | fields
    return table[id]


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"记录不存在 id={id}")
    return table[id]


def require(condition, message):
    if not condition:
        raise HTTPException(400, message)


def issue(member_id, type_id, start):
    kind = find(card_types, type_id)
    expire = start + timedelta(kind["validDays"])
    return add(
        cards,
        2001,
        cardNo=f"YL{860103 + len(cards) * 17}",
        memberId=member_id,
        cardTypeId=type_id,
        cardTypeName=kind["name"],
        status=1 if expire >= TODAY else 3,
        startDate=start,
        expireDate=expire,
        remainTimes=kind["times"],
        balance=kind["price"] if kind["kind"] == 3 else None,
    )


def seed():
    rng = random.Random(8)
    for n, row in enumerate(
        [
            "滨江店 望潮路88号3层 07:00-22:30",
            "城西店 杏林街216号2层 08:00-22:00",
            "万悦城店 锦程大道59号5层 10:00-21:30",
        ]
    ):
        name, address, hours = row.split()
        add(stores, 1, name=name, address=address, phone=f"0571-5550{1201 + n * 113}", businessHours=hours)
    for name, kind, price, days, times in [
        ("月卡", 1, 399, 30, None),
        ("季卡", 1, 999, 90, None),
        ("半年卡", 1, 1780, 180, None),
        ("年卡", 1, 2980, 365, None),
        ("30次卡", 2, 1350, 365, 30),
        ("储值卡", 3, 1000, 730, None),
    ]:
        add(card_types, 1, name=name, kind=kind, price=price, validDays=days, times=times)
    for name, gender, store, specialty, price in [
        ("沈清", 2, 1, "瑜伽", 360),
        ("顾念慈", 2, 1, "普拉提、产后恢复", 420),
        ("陆峰", 1, 1, "增肌、力量训练", 380),
        ("雷鸣", 1, 2, "拳击、体能", 450),
        ("夏阳", 1, 2, "单车、减脂", 280),
        ("白露", 2, 3, "舞蹈、塑形", 300),
        ("温岚", 2, 3, "瑜伽、拉伸", 320),
        ("石磊", 1, 3, "功能训练、减脂", 340),
    ]:
        add(
            coaches,
            1,
            name=name,
            gender=gender,
            mobile=f"1770000{rng.randint(1000, 9999)}",
            storeId=store,
            specialty=specialty,
            hourlyPrice=price,
        )
    for n, name in enumerate(NAMES.split()):
        type_id = [4, 5, 6, 2, 4, 3, 5, 4, 6, 1][n % 10]
        left = {3: 6, 9: 11, 14: 13, 25: 3, 19: -12, 33: -25, 37: -40}.get(
            n, min(18 + n * 37 % 290, card_types[type_id]["validDays"] - 2)
        )
        start = TODAY + timedelta(left - card_types[type_id]["validDays"])
        member = add(
            members,
            1001,
            name=name,
            mobile=f"1390000{1207 + n * 193}",
            gender=1 if n % 2 else 2,
            storeId=n % 3 + 1,
            birthday=date(rng.randint(1975, 2003), n * 5 % 12 + 1, rng.randint(1, 28)),
            coachId={0: 2, 1: 4, 3: 3, 7: 4, 9: 3, 12: 1, 15: 3, 20: 6, 24: 2, 31: 5}.get(n),
            remark={5: "膝盖有旧伤", 10: "只在工作日晚上来"}.get(n),
            points=rng.randint(12, 480) * 10,
            joinDate=start - timedelta(30 + n % 4 * 170),
        )
        card = issue(member["id"], type_id, start)
        if type_id == 5:
            card["remainTimes"] = 2 + n * 11 % 27
        if type_id == 6:
            card["balance"] = rng.randint(40, 1900)
        if n in (17, 24, 35):
            card["status"] = 2
    active = [card["memberId"] for card in cards.values() if card["status"] == 1]
    for week in range(3):
        for weekday, name, store, coach, time in TIMETABLE:
            day = date(2026, 9, 7) + timedelta(week * 7 + weekday)
            past, capacity = day < TODAY, 6 if name == "空中瑜伽" else rng.choice([12, 15, 20])
            room = "单车房" if "单车" in name else "瑜伽室" if "瑜伽" in name or name == "普拉提" else "操房"
            body = ClassAdd(
                name=name,
                storeId=store,
                coachId=coach,
                classDate=day,
                startTime=time,
                capacity=capacity,
                room=room,
            )
            lesson = add(classes, 301, **body.model_dump(), status=2 if past else 1)
            count = (
                6
                if name == "空中瑜伽" and week == 1
                else rng.randint(3, 5)
                if week < 2
                else rng.randint(0, 2)
            )
            for member_id in rng.sample(active, count):
                status = rng.choices([2, 3, 4], [8, 1, 1])[0] if past else 1
                add(bookings, 50001, memberId=member_id, classId=lesson["id"], status=status)


seed()


@app.exception_handler(HTTPException)
def refused(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(request, error):
    fields = "、".join(str(item["loc"][-1]) for item in error.errors())
    return JSONResponse({"code": 400, "msg": f"参数校验失败 {fields}", "data": None}, 400)


def card_vo(card):
    return card | {"memberName": members[card["memberId"]]["name"]}


def seats(class_id):
    return [row for row in bookings.values() if row["classId"] == class_id and row["status"] != 3]


def class_vo(row):
    return row | {
        "storeName": stores[row["storeId"]]["name"],
        "coachName": coaches[row["coachId"]]["name"],
        "bookedCount": len(seats(row["id"])),
    }


def booking_vo(row):
    lesson = classes[row["classId"]]
    when = {"classDate": lesson["classDate"], "startTime": lesson["startTime"]}
    return row | when | {"memberName": members[row["memberId"]]["name"], "className": lesson["name"]}


def page(rows, query, *keys):
    rows = [row for row in rows if all(getattr(query, key) in (None, "", row[key]) for key in keys)]
    start = (query.pageNum - 1) * query.pageSize
    return {
        "data": {
            "records": rows[start : start + query.pageSize],
            "total": len(rows),
            "pageNum": query.pageNum,
            "pageSize": query.pageSize,
        }
    }


def between(rows, key, first, last):
    return [row for row in rows if (first or date.min) <= row[key] <= (last or date.max)]


def checked(body):
    for key, table in (("storeId", stores), ("coachId", coaches), ("memberId", members)):
        if getattr(body, key, None) is not None:
            find(table, getattr(body, key))
    return body


TAGS = {
    "store": "门店",
    "member": "会员",
    "cardType": "卡种",
    "card": "会员卡",
    "coach": "教练",
    "class": "团课",
    "booking": "预约",
}


def op(method, path, summary, model, description=None):
    thing, verb = path.split("/")
    id = thing + verb[0].upper() + verb[1:]
    return app.api_route(
        f"/api/{path}",
        methods=[method],
        operation_id=id,
        summary=summary,
        description=description,
        response_model=Result[model],
        tags=[TAGS[thing]],
    )


@op("GET", "store/list", "门店列表", list[StoreVO])
def store_list():
    return {"data": list(stores.values())}


@op("POST", "member/page", "分页查询会员", PageVO[MemberVO])
def member_page(query: MemberQuery):
    rows = [row for row in members.values() if (query.keyword or "") in f"{row['name']} {row['mobile']}"]
    return page(rows, query, "storeId", "coachId", "gender")


@op("GET", "member/detail", "会员详情", MemberVO)
def member_detail(id: int):
    return {"data": find(members, id)}


@op("POST", "member/add", "新增会员", MemberVO)
def member_add(body: MemberAdd):
    require(all(row["mobile"] != body.mobile for row in members.values()), "手机号已注册")
    return {"data": add(members, 1001, **checked(body).model_dump(), points=0, joinDate=TODAY)}


@op("POST", "member/update", "修改会员资料", MemberVO, "只传需要修改的字段。")
def member_update(body: MemberUpdate):
    find(members, body.id).update(checked(body).model_dump(exclude_none=True))
    return {"data": members[body.id]}


@op("GET", "cardType/list", "卡种列表", list[CardTypeVO])
def card_type_list():
    return {"data": list(card_types.values())}


@op("POST", "card/page", "分页查询会员卡", PageVO[CardVO])
def card_page(query: CardQuery):
    rows = between(map(card_vo, cards.values()), "expireDate", query.expireFrom, query.expireTo)
    return page(rows, query, "memberId", "cardNo", "cardTypeId", "status")


@op("GET", "card/detail", "会员卡详情", CardVO)
def card_detail(id: int):
    return {"data": card_vo(find(cards, id))}


@op("POST", "card/open", "开卡", CardVO, "为会员办理一张新卡。当天生效。")
def card_open(body: CardOpen):
    return {"data": card_vo(issue(checked(body).memberId, body.cardTypeId, TODAY))}


@op("POST", "card/renew", "续卡", CardVO, "按原卡种续一期。储值卡请使用充值接口。")
def card_renew(body: CardId):
    card = find(cards, body.cardId)
    kind = card_types[card["cardTypeId"]]
    require(kind["kind"] != 3 and card["status"] != 2, "储值卡和已冻结的卡不能续卡")
    card.update(status=1, expireDate=max(card["expireDate"], TODAY) + timedelta(kind["validDays"]))
    if kind["times"]:
        card["remainTimes"] += kind["times"]
    return {"data": card_vo(card)}


@op("POST", "card/freeze", "冻结会员卡", CardVO, "请假停卡。从当天起算并顺延到期日。")
def card_freeze(body: CardFreeze):
    card = find(cards, body.cardId)
    require(card["status"] == 1, "只有正常状态的卡可以冻结")
    card.update(status=2, expireDate=card["expireDate"] + timedelta(body.days))
    return {"data": card_vo(card)}


@op("POST", "card/unfreeze", "解冻会员卡", CardVO)
def card_unfreeze(body: CardId):
    card = find(cards, body.cardId)
    require(card["status"] == 2, "该卡未冻结")
    card["status"] = 1
    return {"data": card_vo(card)}


@op("POST", "card/recharge", "储值卡充值", CardVO)
def card_recharge(body: CardRecharge):
    card = find(cards, body.cardId)
    require(card["balance"] is not None, "只有储值卡可以充值")
    card["balance"] += body.amount
    return {"data": card_vo(card)}


@op("POST", "card/transfer", "转卡", CardVO, "将卡转让给另一位会员。")
def card_transfer(body: CardTransfer):
    card = find(cards, body.cardId)
    require(card["status"] == 1, "只有正常状态的卡可以转让")
    card["memberId"] = find(members, body.toMemberId)["id"]
    return {"data": card_vo(card)}


@op("GET", "coach/list", "教练列表", list[CoachVO])
def coach_list(
    store_id: Annotated[int | None, Query(alias="storeId", description="门店ID")] = None, name: str = ""
):
    return {
        "data": [
            row for row in coaches.values() if store_id in (None, row["storeId"]) and name in row["name"]
        ]
    }


@op("GET", "coach/detail", "教练详情", CoachVO)
def coach_detail(id: int):
    return {"data": find(coaches, id)}


@op("POST", "class/page", "分页查询团课课表", PageVO[ClassVO])
def class_page(query: ClassQuery):
    rows = [class_vo(row) for row in classes.values() if (query.name or "") in row["name"]]
    rows.sort(key=lambda row: (row["classDate"], row["startTime"]))
    return page(
        between(rows, "classDate", query.startDate, query.endDate), query, "storeId", "coachId", "status"
    )


@op("GET", "class/detail", "排课详情", ClassVO)
def class_detail(id: int):
    return {"data": class_vo(find(classes, id))}


@op("POST", "class/add", "新增排课", ClassVO)
def class_add(body: ClassAdd):
    require(body.classDate >= TODAY, "上课日期不能早于今天")
    return {"data": class_vo(add(classes, 301, **checked(body).model_dump(), status=1))}


def upcoming(class_id):
    require(find(classes, class_id)["status"] == 1, "课程已结束或已取消")
    return classes[class_id]


@op("POST", "class/update", "修改排课", ClassVO, "只传需要修改的字段。")
def class_update(body: ClassUpdate):
    lesson = upcoming(body.id)
    require(body.capacity is None or body.capacity >= len(seats(body.id)), "人数上限不能小于已约人数")
    lesson.update(checked(body).model_dump(exclude_none=True))
    return {"data": class_vo(lesson)}


@op("POST", "class/cancel", "取消排课", ClassVO, "该节课的所有预约会一并取消。")
def class_cancel(body: ClassId):
    upcoming(body.id)["status"] = 3
    for row in seats(body.id):
        row["status"] = 3
    return {"data": class_vo(classes[body.id])}


@op("POST", "booking/page", "分页查询预约记录", PageVO[BookingVO])
def booking_page(query: BookingQuery):
    rows = between(map(booking_vo, bookings.values()), "classDate", query.startDate, query.endDate)
    return page(rows, query, "memberId", "classId", "status")


@op("POST", "booking/add", "预约团课", BookingVO, "会员须持有正常状态的卡。各门店通用。")
def booking_add(body: BookingAdd):
    lesson, taken = upcoming(checked(body).classId), seats(body.classId)
    require(
        any(card["memberId"] == body.memberId and card["status"] == 1 for card in cards.values()),
        "会员没有可用的卡",
    )
    require(all(row["memberId"] != body.memberId for row in taken), "请勿重复预约")
    require(len(taken) < lesson["capacity"], "课程已约满")
    return {"data": booking_vo(add(bookings, 50001, **body.model_dump(), status=1))}


@op("POST", "booking/cancel", "取消预约", BookingVO)
def booking_cancel(body: BookingId):
    row = find(bookings, body.id)
    require(row["status"] == 1, "当前状态不能取消")
    row["status"] = 3
    return {"data": booking_vo(row)}


@op("POST", "booking/signIn", "上课签到", BookingVO, "仅限当天的课程。")
def booking_sign_in(body: BookingId):
    row = find(bookings, body.id)
    require(
        row["status"] == 1 and classes[row["classId"]]["classDate"] == TODAY, "只能为当天已预约的课程签到"
    )
    row["status"] = 2
    return {"data": booking_vo(row)}
