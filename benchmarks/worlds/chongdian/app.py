"""青禾充电运营平台。"""

import random
from datetime import date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

NOW = datetime.fromisoformat("2025-09-18T15:20:00+08:00")
T = TypeVar("T")

app = FastAPI(
    title="青禾充电运营平台", version="2.3.0", description="运营后台接口。金额单位均为分，电量单位为度。"
)

StationStatus = Annotated[
    Literal["OPERATING", "SUSPENDED", "BUILDING"],
    Field(description="站点状态：OPERATING 运营中，SUSPENDED 暂停营业，BUILDING 建设中"),
]
PileType = Annotated[Literal["DC", "AC"], Field(description="桩类型：DC 直流快充，AC 交流慢充")]
PileStatus = Annotated[
    Literal["IDLE", "CHARGING", "FAULT", "OFFLINE", "DISABLED"],
    Field(description="桩状态：IDLE 空闲，CHARGING 充电中，FAULT 故障，OFFLINE 离线，DISABLED 已停用"),
]
Level = Annotated[
    Literal["NORMAL", "VIP", "FLEET"],
    Field(description="用户类型：NORMAL 普通用户，VIP 会员，FLEET 车队用户"),
]
UserStatus = Annotated[Literal["ACTIVE", "FROZEN"], Field(description="账户状态：ACTIVE 正常，FROZEN 已冻结")]
OrderStatus = Annotated[
    Literal["CHARGING", "UNPAID", "PAID", "REFUNDED"],
    Field(description="订单状态：CHARGING 充电中，UNPAID 待支付，PAID 已支付，REFUNDED 已退款（含部分退款）"),
]
PayType = Annotated[
    Literal["WECHAT", "ALIPAY", "BALANCE"],
    Field(description="支付方式：WECHAT 微信，ALIPAY 支付宝，BALANCE 余额"),
]
FaultType = Annotated[
    Literal["GUN", "SCREEN", "NETWORK", "POWER", "OTHER"],
    Field(description="故障类型：GUN 枪头枪线，SCREEN 屏幕，NETWORK 通信，POWER 电源及功率模块，OTHER 其他"),
]
Priority = Annotated[
    Literal["LOW", "NORMAL", "URGENT"], Field(description="优先级：LOW 低，NORMAL 普通，URGENT 紧急")
]
TicketStatus = Annotated[
    Literal["PENDING", "PROCESSING", "FINISHED", "CANCELLED"],
    Field(description="工单状态：PENDING 待派单，PROCESSING 处理中，FINISHED 已完成，CANCELLED 已取消"),
]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Result(Model, Generic[T]):
    success: bool = True
    message: str = "操作成功"
    result: T


class Page(Model, Generic[T]):
    records: list[T]
    total: int = Field(description="总条数")
    page_no: int
    page_size: int


class Station(Model):
    id: int
    name: str = Field(description="站点名称")
    district: str = Field(description="所在区")
    address: str = Field(description="地址")
    status: StationStatus
    manager: str = Field(description="站长")
    phone: str = Field(description="值班电话")
    business_hours: str = Field(description="营业时间")
    electricity_price: int = Field(description="电价，分/度")
    service_price: int = Field(description="服务费单价，分/度")
    free_parking_minutes: int = Field(description="免费停车时长，分钟")


class Pile(Model):
    id: int
    code: str = Field(description="桩编号")
    station_id: int
    station_name: str = Field(description="所属站点")
    type: PileType
    power: int = Field(description="额定功率，kW")
    brand: str = Field(description="厂家")
    status: PileStatus
    install_date: date = Field(description="安装日期")


class User(Model):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    plate_no: str = Field(description="车牌号")
    level: Level
    status: UserStatus
    balance: int = Field(description="账户余额，分")
    register_date: date = Field(description="注册日期")
    freeze_reason: str | None = Field(None, description="冻结原因")


class Order(Model):
    order_no: str = Field(description="订单号")
    user_id: int
    user_name: str = Field(description="用户姓名")
    station_id: int
    station_name: str = Field(description="站点")
    pile_id: int
    pile_code: str = Field(description="桩编号")
    start_time: datetime = Field(description="开始时间")
    end_time: datetime | None = Field(description="结束时间")
    energy: float = Field(description="充电量，度")
    electricity_fee: int = Field(description="电费，分")
    service_fee: int = Field(description="服务费，分")
    total_amount: int = Field(description="订单金额，分")
    status: OrderStatus
    pay_type: PayType | None
    refund_amount: int = Field(0, description="已退金额，分")
    refund_reason: str | None = Field(None, description="退款原因")


class OrderSummary(Model):
    order_count: int = Field(description="订单数")
    energy: float = Field(description="充电量合计，度")
    total_amount: int = Field(description="订单金额合计，分")
    service_fee: int = Field(description="服务费合计，分")
    refund_amount: int = Field(description="退款合计，分")


class Engineer(Model):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    area: str = Field(description="负责片区")
    on_duty: bool = Field(description="今日是否在岗")


class Ticket(Model):
    id: int = Field(description="工单号")
    pile_id: int
    pile_code: str = Field(description="桩编号")
    station_id: int
    station_name: str = Field(description="站点")
    fault_type: FaultType
    description: str = Field(description="故障描述")
    priority: Priority
    status: TicketStatus
    create_time: datetime = Field(description="报修时间")
    engineer_id: int | None = None
    engineer_name: str | None = Field(None, description="维修人员")
    solution: str | None = Field(None, description="处理结果")
    repair_cost: int = Field(0, description="维修费用，分")
    cancel_reason: str | None = Field(None, description="取消原因")


class PageQuery(Model):
    page_no: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class StationQuery(PageQuery):
    name: str | None = Field(None, description="站点名称，模糊匹配")
    district: str | None = Field(None, description="所在区")
    status: StationStatus | None = None


class PileQuery(PageQuery):
    code: str | None = Field(None, description="桩编号，模糊匹配")
    station_id: int | None = None
    type: PileType | None = None
    status: PileStatus | None = None


class UserQuery(PageQuery):
    keyword: str | None = Field(None, description="姓名、手机号或车牌号，模糊匹配")
    level: Level | None = None
    status: UserStatus | None = None


class OrderFilter(Model):
    user_id: int | None = None
    station_id: int | None = None
    pile_id: int | None = None
    status: OrderStatus | None = None
    pay_type: PayType | None = None
    start_date: date | None = Field(None, description="充电开始日期，起（含）")
    end_date: date | None = Field(None, description="充电开始日期，止（含）")


class OrderQuery(OrderFilter, PageQuery):
    pass


class TicketQuery(PageQuery):
    station_id: int | None = None
    pile_id: int | None = None
    engineer_id: int | None = None
    status: TicketStatus | None = None
    priority: Priority | None = None
    fault_type: FaultType | None = None


class StationUpdate(Model):
    station_id: int
    manager: str | None = Field(None, description="站长")
    phone: str | None = Field(None, description="值班电话")
    business_hours: str | None = Field(None, description="营业时间，如 07:00-22:00")
    free_parking_minutes: int | None = Field(None, ge=0, description="免费停车时长，分钟")
    status: StationStatus | None = None


class PriceUpdate(Model):
    station_id: int
    electricity_price: int | None = Field(None, gt=0, description="电价，分/度")
    service_price: int | None = Field(None, ge=0, description="服务费单价，分/度")


class PileCreate(Model):
    station_id: int
    code: str = Field(description="桩编号")
    type: PileType
    power: int = Field(gt=0, description="额定功率，kW")
    brand: str = Field(description="厂家")


class PileRef(Model):
    pile_id: int


class UserRef(Model):
    user_id: int


class UserUpdate(UserRef):
    phone: str | None = Field(None, description="手机号")
    plate_no: str | None = Field(None, description="车牌号")
    level: Level | None = None


class Recharge(UserRef):
    amount: int = Field(gt=0, description="充值金额，分")
    remark: str | None = Field(None, description="备注")


class Freeze(UserRef):
    reason: str | None = Field(None, description="冻结原因")


class OrderRef(Model):
    order_no: str = Field(description="订单号")


class Refund(OrderRef):
    amount: int = Field(gt=0, description="退款金额，分；可部分退款")
    reason: str | None = Field(None, description="退款原因")


class TicketCreate(PileRef):
    fault_type: FaultType = "OTHER"
    description: str = Field(description="故障描述")
    priority: Priority = "NORMAL"


class TicketRef(Model):
    ticket_id: int = Field(description="工单号")


class TicketAssign(TicketRef):
    engineer_id: int = Field(description="维修人员 ID")


class TicketPriority(TicketRef):
    priority: Priority


class TicketFinish(TicketRef):
    solution: str = Field(description="处理结果")
    repair_cost: int = Field(0, ge=0, description="维修费用，分")


class TicketCancel(TicketRef):
    reason: str | None = Field(None, description="取消原因")


STATIONS: dict[int, Station] = {}
PILES: dict[int, Pile] = {}
USERS: dict[int, User] = {}
ORDERS: dict[str, Order] = {}
ENGINEERS: dict[int, Engineer] = {}
TICKETS: dict[int, Ticket] = {}

STATION_ROWS = """
星耀广场站 XY 滨江区 江汉路218号B2层 OPERATING 沈立群 0571-55510381 07:00-23:00 92 45 120 5 2
白马湖公园站 BM 滨江区 长江南路66号 OPERATING 陆晓峰 0571-55510472 00:00-24:00 78 38 90 3 2
云栖软件园站 YQ 西湖区 河山路139号 OPERATING 方雅琴 0571-55510563 00:00-24:00 81 42 180 4 3
文三路站 WS 西湖区 文三路507号 OPERATING 韩志刚 0571-55510654 06:30-22:30 96 55 60 3 1
东站枢纽站 DZ 上城区 新风路88号P6停车场 OPERATING 邵国庆 0571-55510745 00:00-24:00 88 52 45 8 0
萧山物流园站 WL 萧山区 鸿达路356号 OPERATING 汪海涛 0571-55510836 00:00-24:00 69 28 240 6 0
湘湖景区站 XH 萧山区 湘湖路132号 SUSPENDED 俞美娟 0571-55510927 08:00-20:00 85 48 120 1 2
未来城南站 WN 余杭区 良睦路910号 OPERATING 裘建平 0571-55511018 06:00-24:00 83 36 150 3 2
未来城北站 WB 余杭区 龙园路275号 OPERATING 姚文静 0571-55511109 06:00-23:00 84 33 100 2 2
运河码头站 YH 拱墅区 丽水路431号 BUILDING 施永康 0571-55511290 00:00-24:00 80 40 60 0 0
"""
NAMES = """
王建军 李雪梅 张伟 陈思远 刘芳 杨帆 赵德柱 黄丽华 周子轩 吴海燕
徐明亮 孙晓东 胡静怡 朱永强 高翔宇 林佳慧 何振华 郭婷婷 马国栋 罗嘉诚
梁秋月 宋文博 郑凯旋 谢雨桐 唐志勇 许梦洁 邓少华 冯玉兰 曹天宇 彭丽娜
曾庆祥 肖若楠 田宝山 董一鸣 袁春霞 潘俊杰 蒋欣然 蔡荣生 余小曼 张伟
"""
PILE_STATES = {
    "FAULT": "XY-03 YQ-02 DZ-05 DZ-07 WL-04 WN-01",
    "OFFLINE": "BM-04 BM-05 YQ-06 WB-02",
    "DISABLED": "XH-01 XH-02 XH-03 WS-04 WL-06",
}
TICKET_ROWS = """
DZ-02 GUN 枪头锁止机构卡滞 NORMAL FINISHED 44 3 更换电子锁 26000
XY-01 SCREEN 屏幕触摸失灵 LOW FINISHED 41 1 更换触摸屏 68000
WL-02 POWER 输出功率只有一半 URGENT FINISHED 37 4 更换功率模块 235000
YQ-05 NETWORK 频繁掉线 NORMAL FINISHED 33 2 更换物联网卡 3500
DZ-05 POWER 充电中途跳闸 URGENT FINISHED 29 3 更换空气开关 42000
WS-01 OTHER 急停按钮被按下 LOW CANCELLED 26 0 - 0
BM-02 GUN 枪线外皮磨损 NORMAL FINISHED 23 1 更换枪线 156000
WN-03 SCREEN 屏幕花屏 LOW FINISHED 20 5 重新插接排线 0
DZ-05 GUN 枪头温度过高告警 URGENT FINISHED 16 3 更换温度传感器 18500
WB-01 NETWORK 扫码后无法启动 NORMAL FINISHED 14 5 升级通信固件 0
XY-06 OTHER 车位地锁升不起来 LOW FINISHED 12 1 更换地锁电池 9600
WL-06 POWER 柜内进水绝缘告警 URGENT PROCESSING 10 4 - 0
WS-04 OTHER 立柱被车撞歪 NORMAL PROCESSING 8 2 - 0
YQ-01 SCREEN 屏幕亮度过低 LOW CANCELLED 7 0 - 0
XY-03 GUN 枪头插针烧蚀 URGENT PROCESSING 6 1 - 0
DZ-05 POWER 功率模块过温停机 NORMAL PROCESSING 5 3 - 0
BM-04 NETWORK 心跳丢失 NORMAL PROCESSING 4 1 - 0
WS-02 SCREEN 屏幕有裂纹 LOW PENDING 3 0 - 0
YQ-02 POWER 启动时报直流接触器故障 NORMAL PROCESSING 3 2 - 0
DZ-07 GUN 充完拔不出枪 URGENT PENDING 2 0 - 0
WB-02 NETWORK 路由器无信号 NORMAL PENDING 2 0 - 0
DZ-03 OTHER 雨棚漏水 LOW PENDING 1 0 - 0
WL-04 POWER 上电即跳闸 URGENT PENDING 1 0 - 0
WN-01 SCREEN 黑屏无法操作 NORMAL PENDING 0 0 - 0
"""


def rows(text):
    return [line.split() for line in text.strip().splitlines()]


def seed_stations(rng):
    states = {code: state for state, codes in PILE_STATES.items() for code in codes.split()}
    for sid, row in enumerate(rows(STATION_ROWS), 1):
        name, prefix, district, address, status, manager, phone, hours = row[:8]
        electricity, service, parking, dc, ac = map(int, row[8:])
        STATIONS[sid] = Station(
            id=sid,
            name=name,
            district=district,
            address=address,
            status=status,
            manager=manager,
            phone=phone,
            business_hours=hours,
            electricity_price=electricity,
            service_price=service,
            free_parking_minutes=parking,
        )
        for n in range(1, dc + ac + 1):
            pid, code = 201 + len(PILES), f"{prefix}-{n:02}"
            PILES[pid] = Pile(
                id=pid,
                code=code,
                station_id=sid,
                station_name=name,
                type="DC" if n <= dc else "AC",
                power=rng.choice([60, 120, 120, 160, 240]) if n <= dc else 7,
                brand=rng.choice(["锐电", "恒驰达", "科瑞安"]),
                status=states.get(code, "IDLE"),
                install_date=date(2022, 3, 1) + timedelta(days=sid * 95 + rng.randrange(200)),
            )


def seed_users(rng):
    frozen = {7: "多次恶意占位", 19: "账号疑似被盗", 31: "本人申请挂失"}
    for n, name in enumerate(NAMES.split(), 1):
        USERS[1000 + n] = User(
            id=1000 + n,
            name=name,
            phone=f"{rng.choice([135, 138, 159, 186])}{rng.randrange(10**7, 10**8)}",
            plate_no=f"浙A{rng.choice('DF')}{rng.randrange(10000, 99999)}",
            level="FLEET" if n % 6 == 1 else "VIP" if n % 5 == 0 else "NORMAL",
            status="FROZEN" if n in frozen else "ACTIVE",
            balance=rng.randrange(20000, 150000) if n % 6 == 1 else rng.randrange(200, 30000),
            register_date=date(2024, 11, 20) + timedelta(days=n * 7 + rng.randrange(5)),
            freeze_reason=frozen.get(n),
        )


def add_order(rng, user, pile, start, status):
    station = STATIONS[pile.station_id]
    energy = round(rng.uniform(16, 68) if pile.type == "DC" else rng.uniform(6, 19), 1)
    minutes = int(energy * (1.2 if pile.type == "DC" else 9))
    electricity, service = round(energy * station.electricity_price), round(energy * station.service_price)
    if status == "CHARGING":
        start, pile.status = NOW - timedelta(minutes=minutes), "CHARGING"
    number = f"CD{250301 + len(ORDERS)}"
    ORDERS[number] = Order(
        order_no=number,
        user_id=user.id,
        user_name=user.name,
        station_id=station.id,
        station_name=station.name,
        pile_id=pile.id,
        pile_code=pile.code,
        start_time=start,
        end_time=None if status == "CHARGING" else start + timedelta(minutes=minutes),
        energy=energy,
        electricity_fee=electricity,
        service_fee=service,
        total_amount=electricity + service,
        status=status,
        pay_type=None
        if status in ("CHARGING", "UNPAID")
        else rng.choice(["WECHAT", "WECHAT", "ALIPAY", "BALANCE"]),
    )
    return ORDERS[number]


def seed_orders(rng):
    users = [u for u in USERS.values() if u.status == "ACTIVE"]
    piles = [p for p in PILES.values() if p.status == "IDLE"]
    refunds = {14: "重复扣费", 47: "充电中断", 71: "计量异常", 96: "停车费补偿"}
    for back, count in enumerate([6, 5, 7, 6, 8, 9, 5, 6, 7, 6, 8, 11, 9, 7, 8, 9, 12, 5]):
        day = NOW.replace(day=back + 1, hour=7, minute=0)
        minutes = sorted(rng.sample(range(300 if back == 17 else 720), count))
        for minute, user, pile in zip(
            minutes, rng.sample(users, count), rng.sample(piles, count), strict=True
        ):
            n = len(ORDERS)
            status = "UNPAID" if n in (22, 58, 83, 104, 119, 126) else "PAID"
            order = add_order(rng, user, pile, day + timedelta(minutes=minute), status)
            if n in refunds:
                order.status, order.refund_reason = "REFUNDED", refunds[n]
                order.refund_amount = order.total_amount if n < 50 else 400 + n // 10 * 50
    by_code = {p.code: p for p in piles}
    for uid, code in [(1004, "XY-02"), (1013, "WL-01"), (1025, "WL-03"), (1016, "DZ-04"), (1034, "YQ-03")]:
        add_order(rng, USERS[uid], by_code[code], NOW, "CHARGING")


def seed_tickets(rng):
    staff = [
        ("雷志强", "滨江区"),
        ("孟凡超", "西湖区"),
        ("崔大鹏", "上城区"),
        ("廖春生", "萧山区"),
        ("龚小龙", "余杭区"),
        ("贺家明", "拱墅区"),
    ]
    for eid, (name, area) in enumerate(staff, 1):
        ENGINEERS[eid] = Engineer(
            id=eid, name=name, phone=f"177{rng.randrange(10**7, 10**8)}", area=area, on_duty=eid != 2
        )
    by_code = {p.code: p for p in PILES.values()}
    for tid, row in enumerate(rows(TICKET_ROWS), 7101):
        code, fault, text, priority, status, back, eid, solution, cost = row
        pile, engineer = by_code[code], ENGINEERS.get(int(eid))
        TICKETS[tid] = Ticket(
            id=tid,
            pile_id=pile.id,
            pile_code=code,
            station_id=pile.station_id,
            station_name=pile.station_name,
            fault_type=fault,
            description=text,
            priority=priority,
            status=status,
            create_time=NOW - timedelta(days=int(back), minutes=(7125 - tid) * 17),
            engineer_id=engineer.id if engineer else None,
            engineer_name=engineer.name if engineer else None,
            solution=None if solution == "-" else solution,
            repair_cost=int(cost),
            cancel_reason="现场核实无故障" if status == "CANCELLED" else None,
        )


for seed in (seed_stations, seed_users, seed_orders, seed_tickets):
    seed(random.Random(918))


@app.exception_handler(HTTPException)
def refuse(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"success": False, "message": error.detail, "result": None}, error.status_code)


def need(condition, message):
    if not condition:
        raise HTTPException(400, message)


def find(table, key, label):
    if key not in table:
        raise HTTPException(404, f"{label}不存在")
    return table[key]


def select(table, query, *fields):
    wanted = {f: getattr(query, f) for f in fields if getattr(query, f) is not None}
    return [row for row in table.values() if all(getattr(row, f) == v for f, v in wanted.items())]


def ok(result):
    return {"result": result}


def page(found, query):
    start = (query.page_no - 1) * query.page_size
    return ok(
        {
            "records": found[start : start + query.page_size],
            "total": len(found),
            "pageNo": query.page_no,
            "pageSize": query.page_size,
        }
    )


def update(row, body, key):
    for field, value in body.model_dump(exclude_none=True, exclude={key}).items():
        setattr(row, field, value)
    return ok(row)


def filter_orders(query):
    found = select(ORDERS, query, "user_id", "station_id", "pile_id", "status", "pay_type")
    first, last = query.start_date or date.min, query.end_date or date.max
    return sorted(
        (o for o in found if first <= o.start_time.date() <= last), key=lambda o: o.start_time, reverse=True
    )


def open_ticket(ticket_id):
    ticket = find(TICKETS, ticket_id, "工单")
    need(ticket.status in ("PENDING", "PROCESSING"), "工单已结束")
    return ticket


@app.post("/api/station/page", operation_id="pageStations", summary="分页查询站点", tags=["站点"])
def page_stations(query: StationQuery) -> Result[Page[Station]]:
    found = select(STATIONS, query, "status")
    return page(
        [s for s in found if (query.name or "") in s.name and (query.district or "") in s.district], query
    )


@app.get("/api/station/detail", operation_id="getStation", summary="站点详情", tags=["站点"])
def get_station(station_id: Annotated[int, Query(alias="stationId")]) -> Result[Station]:
    return ok(find(STATIONS, station_id, "站点"))


@app.post("/api/station/update", operation_id="updateStation", summary="修改站点信息", tags=["站点"])
def update_station(body: StationUpdate) -> Result[Station]:
    """只修改传入的字段。暂停、恢复营业也用此接口。"""
    return update(find(STATIONS, body.station_id, "站点"), body, "station_id")


@app.post("/api/station/updatePrice", operation_id="updateStationPrice", summary="站点调价", tags=["站点"])
def update_station_price(body: PriceUpdate) -> Result[Station]:
    """全天统一价，立即生效；未传的价格不变。"""
    return update(find(STATIONS, body.station_id, "站点"), body, "station_id")


@app.post("/api/pile/page", operation_id="pagePiles", summary="分页查询充电桩", tags=["充电桩"])
def page_piles(query: PileQuery) -> Result[Page[Pile]]:
    found = select(PILES, query, "station_id", "type", "status")
    return page([p for p in found if (query.code or "").upper() in p.code], query)


@app.get("/api/pile/detail", operation_id="getPile", summary="充电桩详情", tags=["充电桩"])
def get_pile(pile_id: Annotated[int, Query(alias="pileId")]) -> Result[Pile]:
    return ok(find(PILES, pile_id, "充电桩"))


@app.post("/api/pile/create", operation_id="createPile", summary="新增充电桩", tags=["充电桩"])
def create_pile(body: PileCreate) -> Result[Pile]:
    station = find(STATIONS, body.station_id, "站点")
    need(all(p.code != body.code for p in PILES.values()), "桩编号已存在")
    pile = Pile(
        id=max(PILES) + 1,
        station_name=station.name,
        status="IDLE",
        install_date=NOW.date(),
        **body.model_dump(),
    )
    PILES[pile.id] = pile
    return ok(pile)


@app.post("/api/pile/restart", operation_id="restartPile", summary="远程重启充电桩", tags=["充电桩"])
def restart_pile(body: PileRef) -> Result[Pile]:
    """经独立的电源控制器下发，离线桩也可重启；充电中的桩不能重启。"""
    pile = find(PILES, body.pile_id, "充电桩")
    need(pile.status != "CHARGING", "充电中的桩不能重启")
    return ok(pile)


@app.post("/api/pile/disable", operation_id="disablePile", summary="停用充电桩", tags=["充电桩"])
def disable_pile(body: PileRef) -> Result[Pile]:
    pile = find(PILES, body.pile_id, "充电桩")
    need(pile.status not in ("CHARGING", "DISABLED"), "充电桩正在充电或已停用")
    pile.status = "DISABLED"
    return ok(pile)


@app.post("/api/pile/enable", operation_id="enablePile", summary="启用充电桩", tags=["充电桩"])
def enable_pile(body: PileRef) -> Result[Pile]:
    pile = find(PILES, body.pile_id, "充电桩")
    need(pile.status == "DISABLED", "充电桩未停用")
    pile.status = "IDLE"
    return ok(pile)


@app.post("/api/order/page", operation_id="pageOrders", summary="分页查询充电订单", tags=["订单"])
def page_orders(query: OrderQuery) -> Result[Page[Order]]:
    """按开始时间倒序。"""
    return page(filter_orders(query), query)


@app.post("/api/order/summary", operation_id="summarizeOrders", summary="订单汇总统计", tags=["订单"])
def summarize_orders(query: OrderFilter) -> Result[OrderSummary]:
    found = filter_orders(query)
    sums = {
        f: round(sum(getattr(o, f) for o in found), 1)
        for f in ("energy", "total_amount", "service_fee", "refund_amount")
    }
    return ok(OrderSummary(order_count=len(found), **sums))


@app.get("/api/order/detail", operation_id="getOrder", summary="订单详情", tags=["订单"])
def get_order(order_no: Annotated[str, Query(alias="orderNo", description="订单号")]) -> Result[Order]:
    return ok(find(ORDERS, order_no.upper(), "订单"))


@app.post("/api/order/stop", operation_id="stopOrder", summary="远程停止充电", tags=["订单"])
def stop_order(body: OrderRef) -> Result[Order]:
    order = find(ORDERS, body.order_no, "订单")
    need(order.status == "CHARGING", "订单不在充电中")
    order.status, order.end_time = "UNPAID", NOW
    PILES[order.pile_id].status = "IDLE"
    return ok(order)


@app.post("/api/order/refund", operation_id="refundOrder", summary="订单退款", tags=["订单"])
def refund_order(body: Refund) -> Result[Order]:
    """仅已支付订单可退，原路退回，每单只能退一次。"""
    order = find(ORDERS, body.order_no, "订单")
    need(order.status == "PAID", "仅已支付订单可退款")
    need(body.amount <= order.total_amount, "退款金额超过订单金额")
    order.status, order.refund_amount, order.refund_reason = "REFUNDED", body.amount, body.reason
    return ok(order)


@app.post("/api/user/page", operation_id="pageUsers", summary="分页查询用户", tags=["用户"])
def page_users(query: UserQuery) -> Result[Page[User]]:
    found = select(USERS, query, "level", "status")
    return page([u for u in found if (query.keyword or "") in f"{u.name} {u.phone} {u.plate_no}"], query)


@app.get("/api/user/detail", operation_id="getUser", summary="用户详情", tags=["用户"])
def get_user(user_id: Annotated[int, Query(alias="userId")]) -> Result[User]:
    return ok(find(USERS, user_id, "用户"))


@app.post("/api/user/update", operation_id="updateUser", summary="修改用户资料", tags=["用户"])
def update_user(body: UserUpdate) -> Result[User]:
    return update(find(USERS, body.user_id, "用户"), body, "user_id")


@app.post("/api/user/recharge", operation_id="rechargeUser", summary="后台充值", tags=["用户"])
def recharge_user(body: Recharge) -> Result[User]:
    """给用户余额加款，用于线下收款或客诉补偿。"""
    user = find(USERS, body.user_id, "用户")
    need(user.status == "ACTIVE", "账户已冻结")
    user.balance += body.amount
    return ok(user)


@app.post("/api/user/freeze", operation_id="freezeUser", summary="冻结用户", tags=["用户"])
def freeze_user(body: Freeze) -> Result[User]:
    user = find(USERS, body.user_id, "用户")
    need(user.status == "ACTIVE", "账户已冻结")
    user.status, user.freeze_reason = "FROZEN", body.reason
    return ok(user)


@app.post("/api/user/unfreeze", operation_id="unfreezeUser", summary="解冻用户", tags=["用户"])
def unfreeze_user(body: UserRef) -> Result[User]:
    user = find(USERS, body.user_id, "用户")
    need(user.status == "FROZEN", "账户未冻结")
    user.status, user.freeze_reason = "ACTIVE", None
    return ok(user)


@app.post("/api/ticket/page", operation_id="pageTickets", summary="分页查询故障工单", tags=["工单"])
def page_tickets(query: TicketQuery) -> Result[Page[Ticket]]:
    return page(
        select(TICKETS, query, "station_id", "pile_id", "engineer_id", "status", "priority", "fault_type"),
        query,
    )


@app.get("/api/ticket/detail", operation_id="getTicket", summary="工单详情", tags=["工单"])
def get_ticket(ticket_id: Annotated[int, Query(alias="ticketId", description="工单号")]) -> Result[Ticket]:
    return ok(find(TICKETS, ticket_id, "工单"))


@app.post("/api/ticket/create", operation_id="createTicket", summary="新建故障工单", tags=["工单"])
def create_ticket(body: TicketCreate) -> Result[Ticket]:
    pile = find(PILES, body.pile_id, "充电桩")
    ticket = Ticket(
        id=max(TICKETS) + 1,
        pile_code=pile.code,
        station_id=pile.station_id,
        station_name=pile.station_name,
        status="PENDING",
        create_time=NOW,
        **body.model_dump(),
    )
    TICKETS[ticket.id] = ticket
    return ok(ticket)


@app.post("/api/ticket/assign", operation_id="assignTicket", summary="派单", tags=["工单"])
def assign_ticket(body: TicketAssign) -> Result[Ticket]:
    """处理中的工单再次派单即为改派。"""
    ticket, engineer = open_ticket(body.ticket_id), find(ENGINEERS, body.engineer_id, "维修人员")
    ticket.status, ticket.engineer_id, ticket.engineer_name = "PROCESSING", engineer.id, engineer.name
    return ok(ticket)


@app.post(
    "/api/ticket/changePriority", operation_id="changeTicketPriority", summary="调整工单优先级", tags=["工单"]
)
def change_ticket_priority(body: TicketPriority) -> Result[Ticket]:
    return update(open_ticket(body.ticket_id), body, "ticket_id")


@app.post("/api/ticket/finish", operation_id="finishTicket", summary="完成工单", tags=["工单"])
def finish_ticket(body: TicketFinish) -> Result[Ticket]:
    """仅处理中的工单可完成；故障状态的桩随之恢复空闲。"""
    ticket = open_ticket(body.ticket_id)
    need(ticket.status == "PROCESSING", "工单尚未派单")
    ticket.status = "FINISHED"
    if PILES[ticket.pile_id].status == "FAULT":
        PILES[ticket.pile_id].status = "IDLE"
    return update(ticket, body, "ticket_id")


@app.post("/api/ticket/cancel", operation_id="cancelTicket", summary="取消工单", tags=["工单"])
def cancel_ticket(body: TicketCancel) -> Result[Ticket]:
    ticket = open_ticket(body.ticket_id)
    ticket.status, ticket.cancel_reason = "CANCELLED", body.reason
    return ok(ticket)


@app.get("/api/engineer/list", operation_id="listEngineers", summary="维修人员列表", tags=["工单"])
def list_engineers() -> Result[list[Engineer]]:
    return ok(list(ENGINEERS.values()))
