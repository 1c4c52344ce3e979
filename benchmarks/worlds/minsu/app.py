"""云栖民宿管理系统。数据均为虚构，保存在内存中。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="云栖民宿管理系统",
    version="1.6.0",
    description="管理院子、房间、订单、客人、保洁、报修和点评。金额单位为元，列表用 offset/limit 分页。",
)
TODAY = date(2026, 10, 22)
T = TypeVar("T")
RoomType = Literal["king", "twin", "family", "suite"]
ROOM_TYPE = "房型：king 大床房，twin 双床房，family 亲子房，suite 套房"
RoomStatus = Literal["open", "maintenance", "closed"]
ROOM_STATUS = "售卖状态：open 正常售卖，maintenance 维修中，closed 停售"
Tier = Literal["regular", "vip", "blacklisted"]
TIER = "客人类别：regular 普通，vip 贵宾，blacklisted 黑名单"
Channel = Literal["direct", "ctrip", "meituan", "tujia", "fliggy"]
CHANNEL = "渠道：direct 直订（微信、电话、到店），ctrip 携程，meituan 美团，tujia 途家，fliggy 飞猪"
Stay = Literal["pending", "confirmed", "checked_in", "checked_out", "cancelled"]
STAY = "订单状态：pending 待确认，confirmed 已确认，checked_in 在住，checked_out 已退房，cancelled 已取消"
Role = Literal["cleaner", "host", "handyman"]
ROLE = "岗位：cleaner 保洁，host 管家，handyman 维修"
TaskKind = Literal["turnover", "daily", "deep"]
TASK_KIND = "保洁类型：turnover 退房清扫，daily 续住打扫，deep 深度清洁"
TaskStatus = Literal["todo", "in_progress", "done"]
TASK_STATUS = "保洁状态：todo 待打扫，in_progress 打扫中，done 已完成"
Priority = Literal["low", "normal", "urgent"]
PRIORITY = "优先级：low 低，normal 一般，urgent 紧急"
TicketStatus = Literal["open", "resolved"]
TICKET_STATUS = "报修状态：open 未解决，resolved 已解决"
Id = Annotated[int, Path(description="记录的数字 ID")]


def req(text, **rules):
    return Field(description=text, **rules)


def opt(text, **rules):
    return Field(None, description=text, **rules)


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = req("符合条件的总数")
    offset: int
    limit: int


class Window(BaseModel):
    offset: int = Field(0, ge=0, description="跳过的条数")
    limit: int = Field(20, ge=1, le=100, description="返回的条数，最多 100")


class Property(BaseModel):
    id: int
    name: str = req("院子名称")
    address: str = req("地址")
    phone: str = req("前台电话")
    wifi_password: str = req("无线网密码")
    check_out_time: str = req("最晚退房时间")
    pets_allowed: bool = req("是否可带宠物")


class PropertyPatch(BaseModel):
    phone: str | None = opt("前台电话")
    wifi_password: str | None = opt("无线网密码")
    check_out_time: str | None = opt("最晚退房时间，HH:MM")
    pets_allowed: bool | None = opt("是否可带宠物")


class Room(BaseModel):
    id: int
    property_id: int = req("院子 ID")
    name: str = req("房间名")
    room_type: RoomType = req(ROOM_TYPE)
    capacity: int = req("最多可住人数")
    price: int = req("每晚房价")
    has_bathtub: bool = req("是否有浴缸")
    door_code: str = req("门锁密码")
    status: RoomStatus = req(ROOM_STATUS)


class RoomQuery(Window):
    property_id: int | None = opt("院子 ID")
    room_type: RoomType | None = opt(ROOM_TYPE)
    status: RoomStatus | None = opt(ROOM_STATUS)


class VacancyQuery(Window):
    check_in: date = req("入住日期")
    check_out: date = req("离店日期")
    property_id: int | None = opt("院子 ID")


class RoomPatch(BaseModel):
    price: int | None = opt("每晚房价，不影响已有订单", gt=0)
    door_code: str | None = opt("门锁密码，6 位数字", pattern=r"^\d{6}$")
    status: RoomStatus | None = opt(ROOM_STATUS)


class GuestNew(BaseModel):
    name: str = req("姓名")
    phone: str = req("手机号", pattern=r"^1\d{10}$")
    city: str = Field("", description="来自哪个城市")
    tier: Tier = Field("regular", description=TIER)
    note: str = Field("", description="客人档案备注，如喜好、忌口")


class Guest(GuestNew):
    id: int


class GuestQuery(Window):
    q: str | None = opt("按姓名或手机号模糊搜索")
    tier: Tier | None = opt(TIER)


class GuestPatch(BaseModel):
    phone: str | None = opt("手机号", pattern=r"^1\d{10}$")
    city: str | None = opt("来自哪个城市")
    tier: Tier | None = opt(TIER)
    note: str | None = opt("客人档案备注，如喜好、忌口")


class BookingNew(BaseModel):
    guest_id: int = req("客人 ID")
    room_id: int = req("房间 ID")
    check_in: date = req("入住日期")
    check_out: date = req("离店日期")
    guest_count: int = Field(2, ge=1, description="入住人数")
    channel: Channel = Field("direct", description=CHANNEL)
    note: str = Field("", description="订单备注")


class Booking(BookingNew):
    id: int = req("订单号")
    guest_name: str = req("客人姓名")
    room_name: str = req("房间名")
    property_id: int = req("院子 ID")
    nights: int = req("晚数")
    total_amount: int = req("房费总额")
    needs_pickup: bool = req("是否需要接机或接站")
    status: Stay = req(STAY)


class BookingQuery(Window):
    property_id: int | None = opt("院子 ID")
    room_id: int | None = opt("房间 ID")
    guest_id: int | None = opt("客人 ID")
    status: Stay | None = opt(STAY)
    check_in_from: date | None = opt("入住日期起（含）")
    check_in_to: date | None = opt("入住日期止（含）")


class BookingPatch(BaseModel):
    room_id: int | None = opt("换到的房间 ID")
    check_in: date | None = opt("入住日期")
    check_out: date | None = opt("离店日期")
    guest_count: int | None = opt("入住人数", ge=1)
    needs_pickup: bool | None = opt("是否需要接机或接站")
    status: Literal["confirmed", "cancelled"] | None = opt("confirmed 确认订单，cancelled 取消订单")
    note: str | None = opt("订单备注")


class Staff(BaseModel):
    id: int
    name: str = req("姓名")
    role: Role = req(ROLE)
    phone: str = req("手机号")


class StaffQuery(Window):
    role: Role | None = opt(ROLE)


class TaskNew(BaseModel):
    room_id: int = req("房间 ID")
    scheduled_date: date = req("打扫日期")
    kind: TaskKind = Field("turnover", description=TASK_KIND)
    assignee_id: int | None = opt("负责的员工 ID，空表示未分配")
    note: str = Field("", description="备注")


class Task(TaskNew):
    id: int
    room_name: str = req("房间名")
    assignee_name: str | None = opt("负责人姓名")
    status: TaskStatus = req(TASK_STATUS)


class TaskQuery(Window):
    scheduled_date: date | None = opt("打扫日期")
    status: TaskStatus | None = opt(TASK_STATUS)
    room_id: int | None = opt("房间 ID")


class TaskPatch(BaseModel):
    scheduled_date: date | None = opt("打扫日期")
    assignee_id: int | None = opt("负责的员工 ID")
    status: TaskStatus | None = opt(TASK_STATUS)
    note: str | None = opt("备注")


class TicketNew(BaseModel):
    room_id: int = req("房间 ID")
    title: str = req("问题描述")
    priority: Priority = Field("normal", description=PRIORITY)


class Ticket(TicketNew):
    id: int
    room_name: str = req("房间名")
    status: TicketStatus = req(TICKET_STATUS)
    reported_on: date = req("报修日期")
    cost: int = req("维修花费")


class TicketQuery(Window):
    status: TicketStatus | None = opt(TICKET_STATUS)
    room_id: int | None = opt("房间 ID")


class TicketPatch(BaseModel):
    priority: Priority | None = opt(PRIORITY)
    status: TicketStatus | None = opt(TICKET_STATUS)
    cost: int | None = opt("维修花费", ge=0)


class Review(BaseModel):
    id: int
    booking_id: int = req("订单号")
    property_id: int = req("院子 ID")
    guest_name: str = req("客人姓名")
    room_name: str = req("房间名")
    rating: int = req("评分，1 到 5 分")
    content: str = req("点评内容")
    reply: str | None = opt("商家回复，空表示未回复")
    posted_on: date = req("点评日期")


class ReviewQuery(Window):
    property_id: int | None = opt("院子 ID")


class ReviewPatch(BaseModel):
    reply: str = req("商家回复", min_length=1)


properties, rooms, guests, bookings, staff, tasks, tickets, reviews = {}, {}, {}, {}, {}, {}, {}, {}
HOUSES = """洱海小院 才村码头北路27号 0872-2691158 erhai2688 12:00 0
古城别院 古城叶榆路143号 0872-2674320 yeyu5177 12:00 0
喜洲稻舍 喜洲镇城北村56号 0872-2453896 daoshe0936 13:00 1
苍山居 三月街上段89号 0872-2680417 cangshan3344 11:30 0"""
ROOMS = """1 听涛 king 680 1,1 望月 king 620 0,1 海韵 suite 1280 1,1 渔歌 twin 520 0,1 帆影 family 860 0,\
1 朝霞 king 590 0,2 山茶 king 380 0,2 玉兰 twin 360 0,2 杜鹃 family 560 0,2 素馨 king 420 1,\
2 紫藤 suite 780 1,2 海棠 twin 340 0,3 谷雨 king 460 0,3 小满 twin 430 0,3 芒种 family 690 1,\
3 白露 king 480 0,3 秋分 suite 920 0,4 松风 king 540 0,4 云起 suite 1080 1,4 溪声 twin 450 0,\
4 竹影 king 510 0,4 雪霁 family 740 0"""
NAMED = """顾晓曼 邵一凡 温雅 陶志远 柳依依 严浩 孔令仪 毛俊峰 白若溪 常建国 乔安娜 赖文轩 龚雪 施明哲 \
洪丽丽 倪海东 庄梦瑶 聂远航 岳小楠 齐思敏 伍嘉乐 焦婉清 向天宇 殷桃红 管文涛 祝晴 涂家辉 舒曼莉 阮青青 \
纪凯 欧阳珊 单立群 霍东升 裴念慈 李娜 李娜"""
# 近期订单：房间、入住日（距今天）、晚数、状态、渠道、人数、接站
RECENT = """1 -2 2 checked_in ctrip 2 0,7 -3 3 checked_in meituan 1 0,13 -1 1 checked_in direct 2 0,\
18 -2 2 checked_in tujia 2 0,3 -1 4 checked_in direct 2 0,9 -2 3 checked_in ctrip 3 0,\
15 -1 3 checked_in fliggy 4 0,19 -3 7 checked_in ctrip 2 0,4 -1 2 checked_in meituan 2 0,\
2 0 2 confirmed ctrip 2 1,8 0 3 confirmed meituan 2 0,14 0 1 confirmed direct 1 0,\
21 0 2 confirmed tujia 2 0,5 1 2 confirmed ctrip 4 1,10 1 3 confirmed direct 2 0,\
17 1 2 confirmed meituan 2 1,22 1 2 pending fliggy 3 0,1 2 3 confirmed direct 2 0,\
11 2 2 pending meituan 2 0,16 2 1 confirmed ctrip 2 0,7 3 2 confirmed tujia 2 0,\
13 4 3 pending meituan 2 0,3 5 2 confirmed ctrip 3 0,18 5 4 confirmed direct 2 0,\
9 6 2 confirmed fliggy 3 0,2 7 3 pending ctrip 2 0,15 8 2 confirmed meituan 3 0,\
19 9 3 confirmed tujia 2 1,4 10 2 confirmed direct 2 0,8 12 5 pending tujia 2 0,\
17 14 2 confirmed ctrip 2 0,5 16 3 confirmed direct 3 0,21 18 2 cancelled meituan 2 0,\
10 20 2 confirmed fliggy 1 0,14 7 2 confirmed ctrip 2 0,22 11 2 confirmed meituan 4 0"""
TASKS = """2 -1 turnover 1 done,8 -1 turnover 2 done,14 -1 turnover 3 done,21 -1 turnover 4 done,\
1 0 turnover 1 todo,7 0 turnover 2 in_progress,13 0 turnover 0 todo,18 0 turnover 0 todo,3 0 daily 1 done,\
9 0 daily 2 todo,15 0 daily 3 in_progress,19 0 daily 4 todo,4 1 turnover 1 todo,9 1 turnover 2 todo,\
11 1 deep 3 todo,16 1 deep 3 todo,22 1 deep 4 todo,15 2 turnover 4 todo,6 3 deep 1 todo"""
TICKETS = """3 浴缸下水慢 normal resolved 41 180,8 门锁没电 urgent resolved 33 45,\
19 地暖不热 urgent resolved 20 860,14 纱窗破损 low resolved 15 120,12 卫生间漏水 urgent open 6 0,\
20 墙面返潮 normal open 9 0,5 投影仪无信号 normal open 3 0,10 窗帘轨道卡住 low open 2 0,\
16 热水器忽冷忽热 normal open 1 0"""
COMMENTS = """5 风景太美了，下次还来|4 房间干净，就是不好停车|5 管家很热情|2 隔音差，半夜被吵醒|\
5 早餐的饵丝很好吃|3 洗澡水不够热|5 孩子玩得很开心|4 位置有点偏，胜在安静|1 床单有污渍，很失望|\
5 院子里的花很漂亮|4 床很舒服|5 接站很准时|4 性价比不错|5 露台看日出很棒"""


def put(table, first, **row):
    row["id"] = first + len(table)
    table[row["id"]] = row
    return row


def day(offset):
    return TODAY + timedelta(int(offset))


def book(**given):
    row = {"note": "", "needs_pickup": False, "status": "confirmed", "rate": rooms[given["room_id"]]["price"]}
    return put(bookings, 8001, **(row | given))


def seed():
    rnd = random.Random(872)

    def phone():
        return rnd.choice(["136", "138", "150", "177", "188"]) + str(rnd.randrange(10**7, 10**8))

    for text in HOUSES.splitlines():
        name, address, tel, wifi, leave, pets = text.split()
        row = put(properties, 1, name=name, address="大理市" + address, phone=tel, wifi_password=wifi)
        row.update(check_out_time=leave, pets_allowed=pets == "1")
    for text in ROOMS.split(","):
        house, name, kind, price, tub = text.split()
        row = put(rooms, 101, property_id=int(house), name=name, room_type=kind, price=int(price))
        row.update(capacity={"family": 4, "suite": 3}.get(kind, 2), has_bathtub=tub == "1", status="open")
        row["door_code"] = str(rnd.randrange(10**5, 10**6))
    rooms[112]["status"] = rooms[120]["status"] = "maintenance"
    for n, name in enumerate(["杨金花", "段秀英", "赵阿妹", "董玉梅", "苏小禾", "尹子墨", "张永贵"]):
        put(staff, 1, name=name, role=(["cleaner"] * 4 + ["host", "host", "handyman"])[n], phone=phone())
    given = ["子轩", "雨薇", "博文", "欣然", "泽宇", "可馨", "致远", "诗涵", "铭浩"]
    others = [a + b for a in "王刘陈黄周吴徐孙胡朱" for b in given]
    rnd.shuffle(others)
    cities = ["上海", "北京", "成都", "广州", "深圳", "昆明", "重庆", "杭州", "武汉"]
    for name in NAMED.split() + others:
        put(guests, 501, name=name, phone=phone(), city=rnd.choice(cities), tier="regular", note="")
    for key in (505, 508, 518, 532, 560, 587):
        guests[key]["tier"] = "vip"
    guests[505]["note"] = "对花生过敏"
    guests[571].update(tier="blacklisted", note="在房间吸烟，烫坏沙发")
    guests[604].update(tier="blacklisted", note="深夜喧哗，拒不配合")
    past = []
    for room in rooms:
        start = -82 + rnd.randrange(5)
        while start < -13:
            nights = rnd.choice([1, 1, 2, 2, 2, 3, 4])
            past.append((start, room, nights))
            start += nights + rnd.randrange(1, 8)
    visitors = [505, 505, 508, 508, 518, 532, *(g for g in guests if g > 536)]
    for start, room, nights in sorted(past):
        row = book(guest_id=rnd.choice(visitors), room_id=room, check_in=day(start))
        row.update(check_out=day(start + nights), guest_count=rnd.randint(1, rooms[room]["capacity"]))
        row["channel"] = rnd.choices(Channel.__args__, [22, 36, 24, 11, 7])[0]
        row["status"] = "cancelled" if rnd.random() < 0.09 else "checked_out"
    stayed = [b for b in bookings.values() if b["status"] == "checked_out"]
    latest = list({b["guest_id"]: b for b in stayed[-50:] if b["guest_id"] > 536}.values())[-14:]
    for n, (text, stay) in enumerate(zip(COMMENTS.split("|"), latest, strict=False)):
        row = put(reviews, 71, booking_id=stay["id"], rating=int(text[0]), content=text[2:])
        row.update(posted_on=stay["check_out"] + timedelta(1), reply="感谢您的点评，期待再次相见。")
        if n in (3, 8, 11, 13):
            row["reply"] = None
    for n, text in enumerate(RECENT.split(",")):
        room, start, nights, status, channel, count, pickup = text.split()
        row = book(guest_id=501 + n, room_id=100 + int(room), check_in=day(start), status=status)
        row.update(check_out=day(int(start) + int(nights)), channel=channel, guest_count=int(count))
        row["needs_pickup"] = pickup == "1"
    for text in TASKS.split(","):
        room, when, kind, who, status = text.split()
        row = put(tasks, 901, room_id=100 + int(room), scheduled_date=day(when), kind=kind, status=status)
        row.update(assignee_id=int(who) or None, note="")
    for text in TICKETS.split(","):
        room, title, priority, status, ago, cost = text.split()
        row = put(tickets, 41, room_id=100 + int(room), title=title, priority=priority, status=status)
        row.update(reported_on=day(-int(ago)), cost=int(cost))


seed()


def need(condition, message, code=409):
    if not condition:
        raise HTTPException(code, message)


def find(table, key, what):
    need(key in table, what + "不存在", 404)
    return table[key]


def checked(body):
    values = body.model_dump(exclude_none=True)
    links = {"room_id": (rooms, "房间"), "guest_id": (guests, "客人"), "assignee_id": (staff, "员工")}
    for key, (table, what) in links.items():
        if key in values:
            find(table, values[key], what)
    return values


def shown(row):
    row = dict(row)
    if "booking_id" in row:
        row |= {k: bookings[row["booking_id"]][k] for k in ("room_id", "guest_id")}
    if "room_id" in row:
        room = rooms[row["room_id"]]
        row.update(room_name=room["name"], property_id=room["property_id"])
    if "guest_id" in row:
        row["guest_name"] = guests[row["guest_id"]]["name"]
    if "rate" in row:
        row["nights"] = (row["check_out"] - row["check_in"]).days
        row["total_amount"] = row["nights"] * row["rate"]
    if row.get("assignee_id"):
        row["assignee_name"] = staff[row["assignee_id"]]["name"]
    return row


def page(rows, query, skip=()):
    rows = [shown(r) for r in rows]
    for key, value in query.model_dump(exclude_none=True, exclude={"offset", "limit", *skip}).items():
        if key == "q":
            rows = [r for r in rows if value in r["name"] or value in r["phone"]]
        elif key == "check_in_from":
            rows = [r for r in rows if r["check_in"] >= value]
        elif key == "check_in_to":
            rows = [r for r in rows if r["check_in"] <= value]
        else:
            rows = [r for r in rows if r[key] == value]
    items = rows[query.offset : query.offset + query.limit]
    return {"items": items, "total": len(rows), "offset": query.offset, "limit": query.limit}


def change(table, key, body, what):
    row = find(table, key, what)
    row.update(checked(body))
    return shown(row)


def vacant(room, start, end, own=None):
    return rooms[room]["status"] == "open" and not any(
        b["room_id"] == room and b["id"] != own and b["check_in"] < end and start < b["check_out"]
        for b in bookings.values()
        if b["status"] not in ("cancelled", "checked_out")
    )


def fits(stay):
    need(stay["check_in"] < stay["check_out"], "离店日期须晚于入住日期", 422)
    need(stay["guest_count"] <= rooms[stay["room_id"]]["capacity"], "超过房间可住人数")
    need(vacant(stay["room_id"], stay["check_in"], stay["check_out"], stay.get("id")), "该房间此时段不可订")


def route(target, summary, description=None, code=200):
    method, path = target.split()
    tags = {"properties": "院子", "rooms": "房间", "available_rooms": "房间", "guests": "客人"}
    tags |= {"bookings": "订单", "staff": "员工", "cleaning_tasks": "保洁", "repair_tickets": "报修"}
    tags |= {"reviews": "点评"}

    def register(handler):
        about = {"summary": summary, "description": description, "tags": [tags[path.split("/")[1]]]}
        app.add_api_route(
            path, handler, methods=[method], operation_id=handler.__name__, status_code=code, **about
        )
        return handler

    return register


@route("GET /properties", "院子列表", "每个院子是一家分店。")
def list_properties(query: Annotated[Window, Query()]) -> Page[Property]:
    return page(properties.values(), query)


@route("PATCH /properties/{property_id}", "修改院子信息")
def update_property(property_id: Id, body: PropertyPatch) -> Property:
    return change(properties, property_id, body, "院子")


@route("GET /rooms", "房间列表")
def list_rooms(query: Annotated[RoomQuery, Query()]) -> Page[Room]:
    return page(rooms.values(), query)


@route("GET /rooms/{room_id}", "房间详情")
def get_room(room_id: Id) -> Room:
    return find(rooms, room_id, "房间")


@route("PATCH /rooms/{room_id}", "修改房间", "调价、改门锁密码、停售或恢复售卖。")
def update_room(room_id: Id, body: RoomPatch) -> Room:
    return change(rooms, room_id, body, "房间")


@route("GET /available_rooms", "查空房", "返回整个时段都可预订的房间。")
def list_available_rooms(query: Annotated[VacancyQuery, Query()]) -> Page[Room]:
    need(query.check_in < query.check_out, "离店日期须晚于入住日期", 422)
    free = [r for r in rooms.values() if vacant(r["id"], query.check_in, query.check_out)]
    return page(free, query, ("check_in", "check_out"))


@route("GET /guests", "客人列表")
def list_guests(query: Annotated[GuestQuery, Query()]) -> Page[Guest]:
    return page(guests.values(), query)


@route("POST /guests", "新建客人档案", "手机号不能重复。", 201)
def create_guest(body: GuestNew) -> Guest:
    need(all(g["phone"] != body.phone for g in guests.values()), "手机号已存在")
    return put(guests, 501, **body.model_dump())


@route("GET /guests/{guest_id}", "客人详情")
def get_guest(guest_id: Id) -> Guest:
    return find(guests, guest_id, "客人")


@route("PATCH /guests/{guest_id}", "修改客人档案")
def update_guest(guest_id: Id, body: GuestPatch) -> Guest:
    return change(guests, guest_id, body, "客人")


@route("GET /bookings", "订单列表", "按订单号从大到小排列，含已取消的订单。")
def list_bookings(query: Annotated[BookingQuery, Query()]) -> Page[Booking]:
    return page(reversed(bookings.values()), query)


@route("POST /bookings", "新建订单", "客人须已有档案。新订单为已确认，房费按当前房价计算。", 201)
def create_booking(body: BookingNew) -> Booking:
    values = checked(body)
    need(guests[body.guest_id]["tier"] != "blacklisted", "该客人在黑名单中")
    fits(values)
    return shown(book(**values))


@route("GET /bookings/{booking_id}", "订单详情")
def get_booking(booking_id: Id) -> Booking:
    return shown(find(bookings, booking_id, "订单"))


@route("PATCH /bookings/{booking_id}", "修改订单", "确认、取消、改期、续住、换房等。换房不改变每晚单价。")
def update_booking(booking_id: Id, body: BookingPatch) -> Booking:
    row, values = find(bookings, booking_id, "订单"), checked(body)
    need(row["status"] not in ("checked_out", "cancelled"), "已退房或已取消的订单不能修改")
    need(not (body.status and row["status"] == "checked_in"), "在住订单不能确认或取消")
    if values.keys() & {"room_id", "check_in", "check_out", "guest_count"}:
        fits(row | values)
    row.update(values)
    return shown(row)


@route("POST /bookings/{booking_id}/check_in", "办理入住", "订单须已确认，且已到入住日期。")
def check_in_booking(booking_id: Id) -> Booking:
    row = find(bookings, booking_id, "订单")
    need(row["status"] == "confirmed" and row["check_in"] <= TODAY, "订单未确认或未到入住日期")
    row["status"] = "checked_in"
    return shown(row)


@route("POST /bookings/{booking_id}/check_out", "办理退房", "不会自动生成保洁任务。")
def check_out_booking(booking_id: Id) -> Booking:
    row = find(bookings, booking_id, "订单")
    need(row["status"] == "checked_in", "只有在住订单可以退房")
    row["status"] = "checked_out"
    return shown(row)


@route("GET /staff", "员工列表")
def list_staff(query: Annotated[StaffQuery, Query()]) -> Page[Staff]:
    return page(staff.values(), query)


@route("GET /cleaning_tasks", "保洁任务列表")
def list_cleaning_tasks(query: Annotated[TaskQuery, Query()]) -> Page[Task]:
    return page(tasks.values(), query)


@route("POST /cleaning_tasks", "安排保洁", code=201)
def create_cleaning_task(body: TaskNew) -> Task:
    return shown(put(tasks, max(tasks, default=900) + 1 - len(tasks), status="todo", **checked(body)))


@route("PATCH /cleaning_tasks/{task_id}", "修改保洁任务", "分配或更换负责人、改日期、更新进度。")
def update_cleaning_task(task_id: Id, body: TaskPatch) -> Task:
    return change(tasks, task_id, body, "保洁任务")


@route("DELETE /cleaning_tasks/{task_id}", "删除保洁任务", "只能删除待打扫的任务。", 204)
def delete_cleaning_task(task_id: Id) -> None:
    need(find(tasks, task_id, "保洁任务")["status"] == "todo", "任务已开始，不能删除")
    del tasks[task_id]


@route("GET /repair_tickets", "报修列表")
def list_repair_tickets(query: Annotated[TicketQuery, Query()]) -> Page[Ticket]:
    return page(tickets.values(), query)


@route("POST /repair_tickets", "登记报修", "不会改变房间的售卖状态。", 201)
def create_repair_ticket(body: TicketNew) -> Ticket:
    return shown(put(tickets, 41, status="open", reported_on=TODAY, cost=0, **checked(body)))


@route("PATCH /repair_tickets/{ticket_id}", "更新报修")
def update_repair_ticket(ticket_id: Id, body: TicketPatch) -> Ticket:
    return change(tickets, ticket_id, body, "报修")


@route("GET /reviews", "点评列表")
def list_reviews(query: Annotated[ReviewQuery, Query()]) -> Page[Review]:
    return page(reviews.values(), query)


@route("PATCH /reviews/{review_id}", "回复点评", "只能填写商家回复，评分和内容由客人决定。")
def reply_to_review(review_id: Id, body: ReviewPatch) -> Review:
    return change(reviews, review_id, body, "点评")
