"""云栖小住 民宿管理后台。"""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="云栖小住管理后台",
    version="1.6.0",
    description="status 为 0 表示成功。金额单位：元。",
    generate_unique_id_function=lambda route: route.name,
)


def table(columns, rows, first=1):
    return [dict(zip(columns.split(), row, strict=True), id=i) for i, row in enumerate(rows, first)]


DB = {}
DB["rooms"] = table(
    "name branch roomType capacity price petFriendly state",
    [
        ("听海", "双廊店", "大床房", 2, 680, False, "open"),
        ("揽月", "双廊店", "套房", 3, 1180, False, "open"),
        ("观澜", "双廊店", "大床房", 2, 720, False, "open"),
        ("渔歌", "双廊店", "双床房", 2, 520, True, "repair"),
        ("山茶", "古城店", "大床房", 2, 360, True, "open"),
        ("杜鹃", "古城店", "双床房", 2, 330, False, "open"),
        ("玉兰", "古城店", "亲子房", 4, 560, False, "open"),
        ("青梅", "古城店", "大床房", 2, 280, False, "closed"),
        ("稻香", "喜洲店", "亲子房", 4, 620, True, "open"),
        ("麦浪", "喜洲店", "大床房", 2, 420, False, "open"),
        ("星野", "喜洲店", "套房", 5, 980, True, "open"),
        ("竹影", "喜洲店", "双床房", 2, 390, False, "repair"),
    ],
)
DB["guests"] = table(
    "name phone city vip remark",
    [
        ("陈思远", "13800010231", "上海", True, "喜欢喝普洱"),
        ("林晓雯", "13900020457", "杭州", False, ""),
        ("王浩然", "13700030682", "北京", False, ""),
        ("赵雅琴", "13600040819", "成都", True, "对羽绒过敏"),
        ("刘子涵", "13500050946", "深圳", False, ""),
        ("孙嘉怡", "15800061073", "上海", False, "带一只柯基"),
        ("周明轩", "15900071295", "重庆", False, ""),
        ("吴佩珊", "18600081328", "广州", True, ""),
        ("郑凯文", "18800091564", "南京", False, ""),
        ("黄诗韵", "17700101787", "成都", False, "吃素"),
        ("张伟东", "13300111802", "西安", False, ""),
        ("张丽萍", "18900122036", "武汉", False, ""),
        ("何俊杰", "15000132259", "昆明", False, ""),
        ("许梦洁", "15200142471", "上海", False, ""),
        ("高天宇", "18200152693", "长沙", False, ""),
        ("唐婉清", "13100162714", "苏州", False, ""),
    ],
)
DB["bookings"] = table(
    "guestId roomId checkIn checkOut people channel amount paid state remark",
    [
        (1, 2, "2026-03-20", "2026-03-23", 2, "直订", 3540, True, "checked_out", ""),
        (3, 6, "2026-03-27", "2026-03-29", 2, "美团", 660, True, "checked_out", ""),
        (8, 1, "2026-04-03", "2026-04-06", 2, "携程", 2040, True, "checked_out", ""),
        (13, 5, "2026-04-04", "2026-04-06", 1, "美团", 720, True, "checked_out", ""),
        (14, 9, "2026-04-04", "2026-04-07", 3, "途家", 1860, True, "checked_out", ""),
        (15, 4, "2026-04-08", "2026-04-10", 2, "携程", 1040, True, "checked_out", ""),
        (4, 10, "2026-04-09", "2026-04-12", 2, "直订", 1260, True, "checked_out", ""),
        (16, 3, "2026-04-11", "2026-04-14", 2, "飞猪", 2160, True, "checked_out", ""),
        (2, 1, "2026-04-12", "2026-04-15", 2, "携程", 2040, True, "checked_in", "想延迟到14点退房"),
        (5, 7, "2026-04-13", "2026-04-15", 4, "美团", 1120, True, "checked_in", ""),
        (6, 5, "2026-04-13", "2026-04-17", 1, "直订", 1440, False, "checked_in", "带宠物"),
        (7, 11, "2026-04-14", "2026-04-18", 5, "途家", 3920, True, "checked_in", ""),
        (9, 2, "2026-04-15", "2026-04-17", 2, "携程", 2360, True, "confirmed", "求婚布置"),
        (10, 10, "2026-04-15", "2026-04-18", 1, "直订", 1260, False, "confirmed", ""),
        (11, 6, "2026-04-16", "2026-04-19", 2, "美团", 990, True, "confirmed", ""),
        (12, 9, "2026-04-16", "2026-04-18", 3, "飞猪", 1240, True, "confirmed", "需要婴儿床"),
        (1, 3, "2026-04-18", "2026-04-20", 2, "直订", 1440, False, "confirmed", ""),
        (13, 7, "2026-04-24", "2026-04-26", 3, "直订", 1120, False, "pending", ""),
        (4, 2, "2026-05-01", "2026-05-05", 3, "直订", 4720, True, "confirmed", ""),
        (14, 1, "2026-05-01", "2026-05-04", 2, "携程", 2040, False, "pending", ""),
        (8, 11, "2026-05-02", "2026-05-04", 4, "途家", 1960, False, "pending", ""),
        (3, 3, "2026-04-21", "2026-04-22", 2, "飞猪", 720, False, "cancelled", "航班取消"),
    ],
    8001,
)
DB["staff"] = table(
    "name role branch phone",
    [
        ("苏晴", "店长", "古城店", "13900880101"),
        ("杨秀英", "保洁", "双廊店", "13900880212"),
        ("段金花", "保洁", "古城店", "13900880323"),
        ("李桂芳", "保洁", "喜洲店", "13900880434"),
        ("李春燕", "保洁", "双廊店", "13900880545"),
        ("董小川", "管家", "双廊店", "13900880656"),
        ("严露", "管家", "喜洲店", "13900880767"),
        ("马建国", "维修", "古城店", "13900880878"),
    ],
)
DB["cleanings"] = table(
    "roomId date kind staffId state fee",
    [
        (4, "2026-04-10", "退房清洁", 2, "done", 60),
        (10, "2026-04-12", "退房清洁", 4, "done", 60),
        (7, "2026-04-12", "深度清洁", 3, "done", 120),
        (11, "2026-04-13", "深度清洁", 4, "done", 120),
        (3, "2026-04-14", "退房清洁", 5, "done", 60),
        (2, "2026-04-15", "深度清洁", 2, "doing", 120),
        (1, "2026-04-15", "退房清洁", 2, "todo", 60),
        (7, "2026-04-15", "退房清洁", None, "todo", 60),
        (5, "2026-04-15", "续住清洁", 3, "doing", 30),
        (11, "2026-04-15", "续住清洁", 4, "done", 30),
        (6, "2026-04-16", "深度清洁", None, "todo", 120),
        (9, "2026-04-16", "深度清洁", 4, "todo", 120),
        (3, "2026-04-17", "深度清洁", 5, "todo", 120),
    ],
    301,
)
DB["reviews"] = table(
    "bookingId score text date reply",
    [
        (8001, 5, "露台看日落太美了，管家很贴心。", "2026-03-24", "谢谢您，欢迎再来！"),
        (8002, 2, "隔音太差，半夜能听到酒吧的声音。", "2026-03-30", None),
        (8003, 5, "躺在床上就能看洱海。", "2026-04-07", "感谢喜欢！"),
        (8004, 4, "位置方便，就是停车有点远。", "2026-04-07", "下次可提前联系我们留车位。"),
        (8005, 5, "孩子很喜欢滑梯，早餐的粑粑好吃。", "2026-04-08", None),
        (8006, 1, "热水器坏了，两天都没洗成澡。", "2026-04-11", None),
        (8007, 4, "窗外就是麦田，蚊子略多。", "2026-04-13", "已加装纱窗，谢谢提醒。"),
        (8008, 3, "风景不错，浴缸不太干净。", "2026-04-14", None),
    ],
    51,
)
FEES = {"退房清洁": 60, "续住清洁": 30, "深度清洁": 120}
T = TypeVar("T")
Branch = Literal["古城店", "双廊店", "喜洲店"]
RoomType = Literal["大床房", "双床房", "亲子房", "套房"]
Channel = Literal["直订", "携程", "美团", "途家", "飞猪"]
CleaningKind = Literal["退房清洁", "续住清洁", "深度清洁"]
RoomState = Literal["open", "repair", "closed"]
BookingState = Literal["pending", "confirmed", "checked_in", "checked_out", "cancelled"]
CleaningState = Literal["todo", "doing", "done"]
BOOKING_STATES = "pending 待确认，confirmed 已确认，checked_in 在住，checked_out 已退房，cancelled 已取消"


class Result(BaseModel, Generic[T]):
    status: int = 0
    message: str = "成功"
    content: T


class Items(BaseModel, Generic[T]):
    items: list[T]
    count: int = Field(description="符合条件的总条数")


class Room(BaseModel):
    id: int
    name: str = Field(description="房间名")
    branch: Branch = Field(description="门店")
    roomType: RoomType
    capacity: int = Field(description="最多可住人数")
    price: float = Field(description="每晚房价")
    petFriendly: bool = Field(description="可带宠物")
    state: RoomState = Field(description="open 在售，repair 维修中，closed 停售")


class RoomPatch(BaseModel):
    price: float = Field(None, gt=0, description="每晚房价")
    capacity: int = Field(None, ge=1)
    petFriendly: bool = None
    state: RoomState = Field(None, description="open 在售，repair 维修中，closed 停售")


class GuestCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    city: str = ""
    vip: bool = False
    remark: str = Field("", description="偏好、忌口等")


class Guest(GuestCreate):
    id: int


class GuestPatch(BaseModel):
    phone: str = Field(None, pattern=r"^1\d{10}$")
    city: str = None
    vip: bool = None
    remark: str = None


class BookingCreate(BaseModel):
    guestId: int
    roomId: int
    checkIn: date = Field(description="入住日期")
    checkOut: date = Field(description="离店日期")
    people: int = Field(2, ge=1, description="入住人数")
    channel: Channel = Field("直订", description="渠道")
    remark: str = ""


class Booking(BookingCreate):
    id: int
    guestName: str
    roomName: str
    nights: int
    amount: float = Field(description="房费总额")
    paid: bool = Field(description="是否已付款")
    state: BookingState = Field(description=BOOKING_STATES)


class BookingPatch(BaseModel):
    roomId: int = Field(None, description="换房")
    checkIn: date = None
    checkOut: date = Field(None, description="离店日期，续住改这里")
    people: int = Field(None, ge=1)
    paid: bool = Field(None, description="是否已付款")
    state: BookingState = Field(None, description=BOOKING_STATES)
    remark: str = Field(None, description="备注")


class Staff(BaseModel):
    id: int
    name: str
    role: str = Field(description="岗位")
    branch: Branch
    phone: str


class CleaningCreate(BaseModel):
    roomId: int
    date: date
    kind: CleaningKind = "退房清洁"
    staffId: int | None = Field(None, description="保洁员，为空表示未派单")


class Cleaning(CleaningCreate):
    id: int
    roomName: str
    staffName: str | None
    state: CleaningState = Field(description="todo 待打扫，doing 打扫中，done 已完成")
    fee: float = Field(description="计件工钱")


Day = date


class CleaningPatch(BaseModel):
    date: Day = None
    staffId: int | None = None
    state: CleaningState = None


class Review(BaseModel):
    id: int
    bookingId: int
    roomId: int
    roomName: str
    guestName: str
    score: int = Field(description="1-5 分")
    text: str
    date: date
    reply: str | None = Field(description="商家回复")


class ReviewPatch(BaseModel):
    reply: str = Field(min_length=1, description="回复内容")


@app.exception_handler(HTTPException)
def business_error(_, error):
    return JSONResponse(
        {"status": error.status_code, "message": error.detail, "content": None}, error.status_code
    )


@app.exception_handler(RequestValidationError)
def validation_error(_, error):
    detail = "；".join(f"{e['loc'][-1]} {e['msg']}" for e in error.errors())
    return business_error(_, HTTPException(422, f"参数错误：{detail}"))


def find(kind, key):
    for row in DB[kind]:
        if row["id"] == key:
            return row
    raise HTTPException(404, f"记录不存在：{kind} {key}")


def view(row):
    row = dict(row)
    if "bookingId" in row:
        booking = find("bookings", row["bookingId"])
        row.update(roomId=booking["roomId"], guestId=booking["guestId"])
    for key, kind in (("room", "rooms"), ("guest", "guests"), ("staff", "staff")):
        if f"{key}Id" in row:
            row[f"{key}Name"] = find(kind, row[f"{key}Id"])["name"] if row[f"{key}Id"] else None
    if "checkIn" in row:
        row["nights"] = (date.fromisoformat(row["checkOut"]) - date.fromisoformat(row["checkIn"])).days
    return row


def paging(pageNo: Annotated[int, Query(ge=1)] = 1, pageSize: Annotated[int, Query(ge=1, le=100)] = 20):
    return slice((pageNo - 1) * pageSize, pageNo * pageSize)


Page = Annotated[slice, Depends(paging)]


def listing(kind, page, test=None, **equal):
    rows = [r for r in map(view, DB[kind]) if all(v is None or str(r[k]) == str(v) for k, v in equal.items())]
    rows = list(filter(test, rows))
    return {"content": {"items": rows[page], "count": len(rows)}}


def insert(kind, row):
    row["id"] = max(r["id"] for r in DB[kind]) + 1
    reply = {"content": view(row)}
    DB[kind].append(row)
    return reply


def update(kind, key, body, **extra):
    row = find(kind, key)
    changes = body.model_dump(mode="json", exclude_unset=True) | extra
    reply = {"content": view(row | changes)}
    row.update(changes)
    return reply


def occupied(room, start, end, skip=None):
    live = [b for b in DB["bookings"] if b["state"] not in ("cancelled", "checked_out") and b["id"] != skip]
    return any(b["roomId"] == room and b["checkIn"] < str(end) and str(start) < b["checkOut"] for b in live)


def quote(row):
    room, nights = find("rooms", row["roomId"]), view(row)["nights"]
    if nights < 1:
        raise HTTPException(400, "离店日期须晚于入住日期")
    if room["state"] != "open" or occupied(room["id"], row["checkIn"], row["checkOut"], row.get("id")):
        raise HTTPException(409, "该房间在所选日期不可订")
    return nights * room["price"]


@app.get("/api/rooms", response_model=Result[Items[Room]], summary="房间列表")
def list_rooms(
    page: Page,
    name: str = "",
    branch: Branch | None = None,
    roomType: RoomType | None = None,
    state: RoomState | None = None,
):
    return listing("rooms", page, lambda r: name in r["name"], branch=branch, roomType=roomType, state=state)


@app.get("/api/rooms/available", response_model=Result[Items[Room]], summary="查空房")
def list_available_rooms(page: Page, checkIn: date, checkOut: date, branch: Branch | None = None):
    return listing(
        "rooms", page, lambda r: not occupied(r["id"], checkIn, checkOut), branch=branch, state="open"
    )


@app.get("/api/rooms/{id}", response_model=Result[Room], summary="房间详情")
def get_room(id: int):
    return {"content": find("rooms", id)}


@app.patch("/api/rooms/{id}", response_model=Result[Room], summary="修改房间（调价、房态）")
def update_room(id: int, body: RoomPatch):
    return update("rooms", id, body)


@app.get("/api/guests", response_model=Result[Items[Guest]], summary="客人列表")
def list_guests(
    page: Page,
    keyword: Annotated[str, Query(description="姓名或手机号")] = "",
    city: str | None = None,
    vip: bool | None = None,
):
    return listing("guests", page, lambda r: keyword in r["name"] + r["phone"], city=city, vip=vip)


@app.get("/api/guests/{id}", response_model=Result[Guest], summary="客人档案")
def get_guest(id: int):
    return {"content": find("guests", id)}


@app.post("/api/guests", response_model=Result[Guest], summary="新增客人")
def create_guest(body: GuestCreate):
    return insert("guests", body.model_dump())


@app.patch("/api/guests/{id}", response_model=Result[Guest], summary="修改客人档案")
def update_guest(id: int, body: GuestPatch):
    return update("guests", id, body)


@app.get("/api/bookings", response_model=Result[Items[Booking]], summary="订单查询")
def list_bookings(
    page: Page,
    guestName: Annotated[str, Query(description="客人姓名，模糊匹配")] = "",
    roomId: int | None = None,
    state: Annotated[BookingState | None, Query(description=BOOKING_STATES)] = None,
    channel: Channel | None = None,
    paid: bool | None = None,
    checkInFrom: Annotated[date | None, Query(description="入住日期起（含）")] = None,
    checkInTo: Annotated[date | None, Query(description="入住日期止（含）")] = None,
    checkOut: Annotated[date | None, Query(description="离店日期")] = None,
):
    def test(r):
        return guestName in r["guestName"] and str(checkInFrom or date.min) <= r["checkIn"] <= str(
            checkInTo or date.max
        )

    return listing(
        "bookings", page, test, roomId=roomId, state=state, channel=channel, paid=paid, checkOut=checkOut
    )


@app.get("/api/bookings/{id}", response_model=Result[Booking], summary="订单详情")
def get_booking(id: int):
    return {"content": view(find("bookings", id))}


@app.post("/api/bookings", response_model=Result[Booking], summary="新建订单", description="房费自动计算。")
def create_booking(body: BookingCreate):
    row = body.model_dump(mode="json")
    return insert("bookings", row | {"amount": quote(row), "paid": False, "state": "confirmed"})


@app.patch(
    "/api/bookings/{id}",
    response_model=Result[Booking],
    summary="修改订单",
    description="确认、办理入住、退房、取消均通过 state 修改。改期或换房会重算房费。",
)
def update_booking(id: int, body: BookingPatch):
    row = find("bookings", id)
    if row["state"] in ("checked_out", "cancelled"):
        raise HTTPException(409, "订单已结束，不能修改")
    if body.roomId or body.checkIn or body.checkOut:
        return update(
            "bookings", id, body, amount=quote(row | body.model_dump(mode="json", exclude_unset=True))
        )
    return update("bookings", id, body)


@app.get("/api/staff", response_model=Result[Items[Staff]], summary="员工通讯录")
def list_staff(
    page: Page,
    name: str = "",
    role: Literal["店长", "管家", "保洁", "维修"] | None = None,
    branch: Branch | None = None,
):
    return listing("staff", page, lambda r: name in r["name"], role=role, branch=branch)


@app.get("/api/cleanings", response_model=Result[Items[Cleaning]], summary="保洁任务列表")
def list_cleanings(
    page: Page,
    date: date | None = None,
    roomId: int | None = None,
    staffId: int | None = None,
    state: CleaningState | None = None,
):
    return listing("cleanings", page, date=date, roomId=roomId, staffId=staffId, state=state)


@app.post("/api/cleanings", response_model=Result[Cleaning], summary="安排保洁")
def create_cleaning(body: CleaningCreate):
    return insert("cleanings", body.model_dump(mode="json") | {"state": "todo", "fee": FEES[body.kind]})


@app.patch("/api/cleanings/{id}", response_model=Result[Cleaning], summary="修改保洁任务（派单、改期、完成）")
def update_cleaning(id: int, body: CleaningPatch):
    return update("cleanings", id, body)


@app.delete("/api/cleanings/{id}", response_model=Result[None], summary="撤销保洁任务")
def delete_cleaning(id: int):
    row = find("cleanings", id)
    if row["state"] == "done":
        raise HTTPException(409, "已完成的任务不能撤销")
    DB["cleanings"].remove(row)
    return {"content": None}


@app.get("/api/reviews", response_model=Result[Items[Review]], summary="评价列表")
def list_reviews(
    page: Page,
    roomId: int | None = None,
    maxScore: Annotated[int, Query(description="评分不高于")] = 5,
    replied: bool | None = None,
):
    return listing(
        "reviews",
        page,
        lambda r: r["score"] <= maxScore and replied in (None, bool(r["reply"])),
        roomId=roomId,
    )


@app.get("/api/reviews/{id}", response_model=Result[Review], summary="评价详情")
def get_review(id: int):
    return {"content": view(find("reviews", id))}


@app.patch("/api/reviews/{id}", response_model=Result[Review], summary="回复评价")
def reply_review(id: int, body: ReviewPatch):
    return update("reviews", id, body)
