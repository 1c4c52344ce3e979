"""顺驰汽修连锁门店管理后台。数据均为虚构，保存在内存中。"""

import random
from datetime import date, datetime, timedelta
from typing import Annotated, Generic, TypeVar

from fastapi import FastAPI, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="顺驰汽修连锁管理后台",
    version="2.3.0",
    description="所有接口返回 {code,msg,data}。code=200 表示成功，其余为失败，原因见 msg。金额单位为元。",
)
NOW = "2026-11-18 10:30:00"
T = TypeVar("T")
LEVEL = "会员等级：0普通 1银卡 2金卡 3钻石"
SKILL = "工种：1机修 2钣金 3喷漆 4电路 5美容"
DUTY = "状态：1在岗 2休假 3离职"
CATEGORY = "分类：1油液 2滤清器 3制动 4轮胎 5电器 6其他"
SALE = "状态：1启用 0停用"
KIND = "业务类型：1保养 2维修 3钣喷 4美容 5保险理赔"
STATE = "工单状态：10待派工 20维修中 30待结算 40已结算 90已取消"
PAY = "支付方式：1微信 2支付宝 3现金 4银行卡 5会员余额"
BOOKED = "预约状态：0待确认 1已确认 2已到店 3已取消"
MOMENT = r"^\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?$"


def req(text, **rules):
    return Field(description=text, **rules)


def opt(text, **rules):
    return Field(None, description=text, **rules)


class Result(BaseModel, Generic[T]):
    code: int = req("200成功，其余失败")
    msg: str = req("提示信息")
    data: T | None = None


class Page(BaseModel, Generic[T]):
    total: int = req("总条数")
    pageNum: int = req("页码")
    pageSize: int = req("每页条数")
    records: list[T]


class Store(BaseModel):
    id: int = req("门店ID")
    name: str = req("门店名称")
    address: str = req("地址")
    phone: str = req("门店电话")
    manager: str = req("店长")
    bayCount: int = req("工位数")
    businessHours: str = req("营业时间")


class Customer(BaseModel):
    id: int = req("客户ID")
    name: str = req("姓名")
    phone: str = req("手机号")
    level: int = req(LEVEL)
    balance: int = req("储值余额")
    remark: str = req("备注")


class Vehicle(BaseModel):
    id: int = req("车辆ID")
    plateNo: str = req("车牌号")
    customerId: int = req("车主的客户ID")
    customerName: str = req("车主姓名")
    brand: str = req("品牌")
    model: str = req("车型")
    mileage: int = req("里程（公里）")
    insuranceExpire: date | None = opt("保险到期日")


class Technician(BaseModel):
    id: int = req("技师ID")
    name: str = req("姓名")
    phone: str = req("手机号")
    storeId: int = req("所属门店ID")
    skill: int = req(SKILL)
    status: int = req(DUTY)
    hireDate: date = req("入职日期")


class Part(BaseModel):
    id: int = req("配件ID")
    name: str = req("配件名称")
    category: int = req(CATEGORY)
    unit: str = req("单位")
    price: int = req("售价")
    stock: int = req("库存（各店共用总仓）")
    safeStock: int = req("安全库存")
    location: str = req("库位")
    status: int = req(SALE)


class Order(BaseModel):
    id: int = req("工单ID")
    orderNo: str = req("工单号")
    storeId: int = req("门店ID")
    storeName: str = req("门店")
    vehicleId: int = req("车辆ID")
    plateNo: str = req("车牌号")
    customerId: int = req("客户ID")
    customerName: str = req("客户姓名")
    technicianId: int | None = opt("技师ID")
    technicianName: str | None = opt("技师姓名")
    type: int = req(KIND)
    status: int = req(STATE)
    description: str = req("故障描述或施工项目")
    urgent: int = req("是否加急：0否 1是")
    laborFee: int = req("工时费")
    partsFee: int = req("配件费")
    totalAmount: int = req("总金额")
    payType: int | None = opt(PAY)
    createTime: str = req("开单时间")
    deliveryDate: date | None = opt("预计交车日期")
    remark: str = req("备注")


class Line(BaseModel):
    partId: int = req("配件ID")
    partName: str = req("配件名称")
    quantity: int = req("数量")
    price: int = req("单价")


class OrderDetail(Order):
    parts: list[Line] = req("用料明细")


class Appointment(BaseModel):
    id: int = req("预约ID")
    storeId: int = req("门店ID")
    storeName: str = req("门店")
    vehicleId: int = req("车辆ID")
    plateNo: str = req("车牌号")
    customerName: str = req("客户姓名")
    type: int = req(KIND)
    appointTime: str = req("预约到店时间")
    status: int = req(BOOKED)
    remark: str = req("备注")


class Paging(BaseModel):
    pageNum: int = Field(1, ge=1, description="页码，从1开始")
    pageSize: int = Field(10, ge=1, le=100, description="每页条数，最大100")


class CustomerQuery(Paging):
    name: str | None = opt("姓名，模糊匹配")
    phone: str | None = opt("手机号，模糊匹配")
    level: int | None = opt(LEVEL)


class CustomerAdd(BaseModel):
    name: str = req("姓名")
    phone: str = req("手机号", pattern=r"^1\d{10}$")
    level: int = Field(0, ge=0, le=3, description=LEVEL)
    remark: str = Field("", description="备注")


class CustomerUpdate(BaseModel):
    id: int = req("客户ID")
    name: str | None = opt("姓名")
    phone: str | None = opt("手机号", pattern=r"^1\d{10}$")
    level: int | None = opt(LEVEL, ge=0, le=3)
    remark: str | None = opt("备注")


class Recharge(BaseModel):
    customerId: int = req("客户ID")
    amount: int = req("充值金额", gt=0)


class VehicleQuery(Paging):
    plateNo: str | None = opt("车牌号，模糊匹配")
    customerId: int | None = opt("车主的客户ID")
    brand: str | None = opt("品牌")


class VehicleAdd(BaseModel):
    customerId: int = req("车主的客户ID")
    plateNo: str = req("车牌号")
    brand: str = req("品牌")
    model: str = Field("", description="车型")
    mileage: int = Field(0, ge=0, description="里程（公里）")
    insuranceExpire: date | None = opt("保险到期日")


class VehicleUpdate(BaseModel):
    id: int = req("车辆ID")
    customerId: int | None = opt("新车主的客户ID，过户时传")
    mileage: int | None = opt("里程（公里）", ge=0)
    insuranceExpire: date | None = opt("保险到期日")


class TechnicianUpdate(BaseModel):
    id: int = req("技师ID")
    storeId: int | None = opt("所属门店ID")
    phone: str | None = opt("手机号")
    status: int | None = opt(DUTY, ge=1, le=3)


class PartQuery(Paging):
    name: str | None = opt("配件名称，模糊匹配")
    category: int | None = opt(CATEGORY)
    status: int | None = opt(SALE)


class PartUpdate(BaseModel):
    id: int = req("配件ID")
    price: int | None = opt("售价", gt=0)
    safeStock: int | None = opt("安全库存", ge=0)
    location: str | None = opt("库位")
    status: int | None = opt(SALE, ge=0, le=1)


class StockIn(BaseModel):
    partId: int = req("配件ID")
    quantity: int = req("入库数量", gt=0)


class OrderQuery(Paging):
    orderNo: str | None = opt("工单号，模糊匹配")
    plateNo: str | None = opt("车牌号，模糊匹配")
    customerId: int | None = opt("客户ID")
    storeId: int | None = opt("门店ID")
    technicianId: int | None = opt("技师ID")
    type: int | None = opt(KIND)
    status: int | None = opt(STATE)
    beginDate: date | None = opt("开单日期起（含）")
    endDate: date | None = opt("开单日期止（含）")


class OrderCreate(BaseModel):
    vehicleId: int = req("车辆ID")
    storeId: int = req("门店ID")
    type: int = req(KIND, ge=1, le=5)
    description: str = Field("", description="故障描述或施工项目")
    laborFee: int = Field(0, ge=0, description="工时费")
    urgent: int = Field(0, ge=0, le=1, description="是否加急：0否 1是")


class OrderId(BaseModel):
    id: int = req("工单ID，不是工单号")


class OrderUpdate(OrderId):
    technicianId: int | None = opt("技师ID，效果同派工")
    laborFee: int | None = opt("工时费", ge=0)
    urgent: int | None = opt("是否加急：0否 1是", ge=0, le=1)
    deliveryDate: date | None = opt("预计交车日期")
    remark: str | None = opt("备注")


class OrderAssign(OrderId):
    technicianId: int = req("技师ID")


class OrderPart(BaseModel):
    orderId: int = req("工单ID")
    partId: int = req("配件ID")
    quantity: int = req("数量", gt=0)


class OrderSettle(OrderId):
    payType: int = req(PAY, ge=1, le=5)


class OrderCancel(OrderId):
    reason: str | None = opt("取消原因")


class AppointmentQuery(Paging):
    storeId: int | None = opt("门店ID")
    plateNo: str | None = opt("车牌号，模糊匹配")
    customerName: str | None = opt("客户姓名，模糊匹配")
    status: int | None = opt(BOOKED)
    beginDate: date | None = opt("预约日期起（含）")
    endDate: date | None = opt("预约日期止（含）")


class AppointmentAdd(BaseModel):
    vehicleId: int = req("车辆ID")
    storeId: int = req("门店ID")
    type: int = req(KIND, ge=1, le=5)
    appointTime: str = req("预约到店时间，yyyy-MM-dd HH:mm:ss", pattern=MOMENT)
    remark: str = Field("", description="备注")


class AppointmentId(BaseModel):
    id: int = req("预约ID")


class AppointmentUpdate(AppointmentId):
    storeId: int | None = opt("门店ID")
    appointTime: str | None = opt("预约到店时间，yyyy-MM-dd HH:mm:ss", pattern=MOMENT)
    status: int | None = opt(BOOKED, ge=0, le=3)
    remark: str | None = opt("备注")


stores, customers, vehicles, technicians, parts, orders, appointments = {}, {}, {}, {}, {}, {}, {}
STORES = """城西店 西湖区文二西路618号 0571-88912301 俞海峰 8 08:00-18:00
滨江店 滨江区江陵路1275号 0571-86674502 戚晓岚 12 08:30-20:00
萧山店 萧山区建设三路933号 0571-82735603 鲍建平 10 08:00-17:30
下沙店 钱塘区学源街407号 0571-86928704 童丽萍 6 09:00-19:00"""
TECHNICIANS = """赵德柱 1 1 1,孙立军 1 2 1,钱小勇 1 4 1,冯春生 1 3 2,马国栋 2 1 1,刘铁山 2 1 1,郭永亮 2 3 1,\
何俊杰 2 5 1,罗大成 3 1 1,刘长河 3 2 1,唐文斌 3 4 2,邓志刚 4 1 1,曹小波 4 5 1,袁宝林 4 2 3"""
PARTS = """美孚1号5W-30 1 桶 398 46 20,壳牌超凡喜力5W-40 1 桶 358 12 20,嘉实多磁护5W-40 1 桶 268 33 15,\
长城防冻液 1 桶 85 27 10,博世刹车油 1 瓶 78 19 10,采埃孚变速箱油 1 升 135 54 24,曼牌机油滤芯 2 个 45 88 30,\
马勒空气滤芯 2 个 68 41 20,博世空调滤芯 2 个 89 7 20,索菲玛燃油滤芯 2 个 115 23 8,\
菲罗多前刹车片 3 副 360 17 8,天合后刹车片 3 副 290 3 8,布雷博刹车盘 3 只 680 14 6,\
米其林轮胎215/55R17 4 条 829 22 8,马牌轮胎225/50R17 4 条 769 16 8,朝阳轮胎205/55R16 4 条 339 31 12,\
瓦尔塔蓄电池 5 只 620 9 5,骆驼蓄电池 5 只 430 2 5,NGK火花塞 5 支 95 64 24,欧司朗大灯灯泡 5 只 120 26 10,\
德尔福点火线圈 5 个 245 13 6,法雷奥雨刮片 6 对 98 37 15,盖茨正时皮带 6 条 310 11 4,萨克斯减震器 6 支 540 8 4,\
蓝星玻璃水 6 瓶 15 126 40,巨化冷媒 6 罐 60 29 10"""
NAMED = """陈建华 林晓燕 吴志强 郑雅琴 黄海涛 徐丽娟 朱明辉 高文静 胡振宇 沈佳怡 韩雪松 杨秀兰 蒋一鸣 谢婷婷 \
宋国庆 潘美玲 董浩然 叶思远 许慧敏 梁家栋 方雨桐 金世豪 陆春梅 姚立新 崔晓东 钟丽华 汪子涵 范永康 石玉芬 \
廖启明 贾若楠 夏冬青 邱伟民 孟繁星 秦少华 江心悦 尹成龙 薛桂英 段鹏飞 雷雨欣 张伟 张伟"""
MODELS = """大众 帕萨特,丰田 凯美瑞,本田 雅阁,别克 GL8,宝马 X3,奥迪 A4L,日产 轩逸,吉利 星瑞,大众 途观,\
丰田 卡罗拉,奔驰 C200"""
WORK = {
    1: [("小保养", 120, [1, 7]), ("大保养", 380, [2, 7, 8, 9]), ("更换变速箱油", 260, [6])],
    2: [("刹车异响", 200, [11]), ("无法启动", 150, [17]), ("怠速抖动", 320, [21]), ("底盘异响", 450, [24])],
    3: [("前保险杠喷漆", 600, []), ("左后门凹陷修复", 850, [])],
    4: [("内饰清洗", 280, []), ("全车镀晶", 1200, [])],
    5: [("追尾事故修复", 2600, [20]), ("侧面剐蹭修复", 1500, [])],
}
# 在厂车辆：门店、类型、状态、技师、几天前开单、项目、工时费、配件
OPEN = [
    (3, 5, 20, 10, 12, "追尾事故修复", 4800, [20]),
    (1, 3, 20, 2, 8, "右前翼子板钣金", 900, []),
    (2, 2, 20, 5, 6, "变速箱顿挫", 1600, [6]),
    (2, 3, 20, 7, 5, "引擎盖喷漆", 750, []),
    (1, 2, 30, 1, 4, "刹车异响", 220, [11, 13]),
    (4, 2, 20, 12, 4, "水温过高", 480, [4]),
    (3, 1, 30, 9, 3, "大保养", 380, [1, 7, 8]),
    (2, 4, 30, 8, 3, "全车镀晶", 1280, []),
    (1, 2, 20, 3, 2, "大灯不亮", 160, [20]),
    (2, 2, 20, 6, 2, "底盘异响", 450, [24]),
    (3, 2, 20, 9, 2, "发动机漏油", 1100, []),
    (4, 4, 20, 13, 2, "内饰清洗", 300, []),
    (1, 1, 20, 1, 1, "小保养", 120, [3, 7]),
    (2, 1, 30, 5, 1, "小保养", 130, [1, 7]),
    (3, 3, 20, 10, 1, "左后门凹陷修复", 850, []),
    (4, 2, 30, 12, 1, "无法启动", 150, [17]),
    (1, 2, 20, 3, 1, "空调不制热", 350, []),
    (2, 2, 20, 6, 1, "方向盘抖动", 260, []),
    (4, 4, 20, 13, 1, "打蜡", 180, []),
    (3, 2, 20, 9, 1, "更换正时皮带", 560, [23]),
    (1, 2, 10, None, 0, "冷车启动困难", 200, []),
    (2, 1, 10, None, 0, "小保养", 120, []),
    (3, 2, 10, None, 0, "胎压报警", 80, []),
    (4, 1, 10, None, 0, "大保养", 380, []),
    (1, 3, 10, None, 0, "后保险杠划痕", 500, []),
    (2, 4, 10, None, 0, "精洗", 150, []),
    (4, 2, 10, None, 0, "天窗漏水", 300, []),
    (3, 1, 10, None, 0, "更换防冻液", 100, []),
]
VISITS = """17 09:00 1 1 2,17 14:00 2 2 2,18 09:00 3 1 2,18 14:00 1 1 1,18 15:30 2 4 1,18 16:00 4 2 1,\
19 09:00 1 1 1,19 10:30 2 2 0,19 13:30 3 3 1,19 15:00 2 1 0,20 09:30 4 1 1,20 11:00 1 2 0,20 14:00 3 1 3,\
21 09:00 3 1 1,21 10:00 3 2 1,21 14:30 2 4 1,22 10:00 4 1 0,23 09:30 1 3 1,24 14:00 2 1 1,25 10:00 4 2 0"""


def put(table, first, **row):
    row["id"] = first + len(table)
    table[row["id"]] = row
    return row


def line(part_id, quantity):
    part = parts[part_id]
    return {"partId": part_id, "partName": part["name"], "quantity": quantity, "price": part["price"]}


def open_order(**given):
    row = {"technicianId": None, "status": 10, "urgent": 0, "payType": None, "deliveryDate": None}
    row |= {"remark": "", "parts": [], "createTime": NOW, "orderNo": f"GD{260001 + len(orders)}"}
    row["customerId"] = vehicles[given["vehicleId"]]["customerId"]
    return put(orders, 5001, **(row | given))


def seed():
    rnd = random.Random(4107)
    today = date(2026, 11, 18)

    def phone():
        return rnd.choice(["135", "137", "139", "158", "186"]) + str(rnd.randrange(10**7, 10**8))

    for text in STORES.splitlines():
        name, address, tel, manager, bays, hours = text.split()
        row = put(stores, 1, name=name, address="杭州市" + address, phone=tel, manager=manager)
        row.update(bayCount=int(bays), businessHours=hours)
    for text in TECHNICIANS.split(","):
        name, store, skill, status = text.split()
        row = put(technicians, 1, name=name, phone=phone(), storeId=int(store), skill=int(skill))
        row.update(status=int(status), hireDate=today - timedelta(rnd.randrange(400, 3600)))
    for n, text in enumerate(PARTS.split(",")):
        name, category, unit, price, stock, safe = text.split()
        row = put(parts, 1, name=name, category=int(category), unit=unit, price=int(price), status=1)
        row.update(stock=int(stock), safeStock=int(safe), location=f"{'ABCDEF'[int(category) - 1]}-{n + 11}")
    given = ["建军", "淑芳", "嘉诚", "晓峰", "梦洁", "德明", "瑞雪", "宏远", "静怡"]
    others = [a + b for a in "王李周吕魏苏卢傅程丁" for b in given]
    rnd.shuffle(others)
    for name in NAMED.split() + others:
        level = rnd.choices(range(4), [60, 24, 12, 4])[0]
        balance = rnd.randrange(30, 260) * 10 * level
        put(customers, 1001, name=name, phone=phone(), level=level, balance=balance, remark="")
    for owner in [*customers, 1001, 1001, 1006, *range(1100, 1120)]:
        brand, model = rnd.choice(MODELS.split(",")).split()
        plate = f"浙A{rnd.randrange(10)}{rnd.choice('CFHKMPRT')}{101 + len(vehicles) * 37 % 890}"
        row = put(vehicles, 2001, plateNo=plate, customerId=owner, brand=brand, model=model)
        row["mileage"] = rnd.randrange(800, 16000) * 10
        row["insuranceExpire"] = today + timedelta(rnd.randrange(2, 360))
    for ago in sorted((rnd.randrange(3, 262) for _ in range(664)), reverse=True):
        kind = rnd.choices(range(1, 6), [44, 29, 12, 10, 5])[0]
        text, labor, used = rnd.choice(WORK[kind])
        store = rnd.choices(range(1, 5), [28, 34, 23, 15])[0]
        crew = [t["id"] for t in technicians.values() if t["storeId"] == store and t["status"] != 3]
        day = today - timedelta(ago)
        row = open_order(vehicleId=rnd.choice(list(vehicles)), storeId=store, type=kind, description=text)
        row.update(laborFee=labor + rnd.randrange(labor // 30) * 10, status=90)
        row["createTime"] = f"{day} {rnd.randrange(9, 17):02}:{rnd.randrange(60):02}:00"
        if rnd.random() > 0.06:
            row.update(status=40, technicianId=rnd.choice(crew), deliveryDate=day + timedelta(1))
            row.update(payType=rnd.choices(range(1, 6), [44, 30, 6, 10, 10])[0])
            row["parts"] = [line(p, 1) for p in used]
    for n, (store, kind, status, tech, ago, text, labor, used) in enumerate(OPEN):
        row = open_order(vehicleId=2001 + n, storeId=store, type=kind, description=text, laborFee=labor)
        row.update(status=status, technicianId=tech, parts=[line(p, 1) for p in used])
        row.update(createTime=f"{today - timedelta(ago)} 09:{n * 2:02}:00", urgent=int(n in (2, 10)))
        row["deliveryDate"] = today + timedelta({10: 2, 20: 1 + n % 4, 30: 0}[status])
    for text, car in zip(
        VISITS.split(","), [*range(2043, 2049), *range(2029, 2041), 2049, 2050], strict=False
    ):
        day, time, store, kind, status = text.split()
        row = put(appointments, 301, vehicleId=car, storeId=int(store), type=int(kind), status=int(status))
        row.update(appointTime=f"2026-11-{day} {time}:00", remark="")


seed()


class Refused(Exception):
    pass


@app.exception_handler(Refused)
def refused(_, error):
    return JSONResponse({"code": 500, "msg": str(error), "data": None})


@app.exception_handler(RequestValidationError)
def invalid(_, error):
    text = "；".join(f"{e['loc'][-1]} {e['msg']}" for e in error.errors())
    return JSONResponse({"code": 400, "msg": "参数错误：" + text, "data": None}, 400)


def ok(data):
    return {"code": 200, "msg": "操作成功", "data": data}


def need(condition, message):
    if not condition:
        raise Refused(message)


def find(table, key, what):
    need(key in table, what + "不存在")
    return table[key]


def checked(body):
    values = body.model_dump(exclude_none=True)
    for key, table, what in [
        ("storeId", stores, "门店"),
        ("customerId", customers, "客户"),
        ("vehicleId", vehicles, "车辆"),
        ("technicianId", technicians, "技师"),
    ]:
        if key in values:
            find(table, values[key], what)
    if "appointTime" in values:
        values["appointTime"] = str(datetime.fromisoformat(values["appointTime"]))
    return values


def shown(row):
    row = dict(row)
    if "vehicleId" in row:
        car = vehicles[row["vehicleId"]]
        row.update(plateNo=car["plateNo"], storeName=stores[row["storeId"]]["name"])
        row.setdefault("customerId", car["customerId"])
    if "customerId" in row:
        row["customerName"] = customers[row["customerId"]]["name"]
    if "parts" in row:
        row["partsFee"] = sum(p["price"] * p["quantity"] for p in row["parts"])
        row["totalAmount"] = row["partsFee"] + row["laborFee"]
        row["technicianName"] = technicians.get(row["technicianId"], {}).get("name")
    return row


def page(rows, query, when=None):
    rows = [shown(r) for r in rows]
    for key, value in query.model_dump(exclude_none=True, exclude={"pageNum", "pageSize"}).items():
        if key == "beginDate":
            rows = [r for r in rows if r[when][:10] >= str(value)]
        elif key == "endDate":
            rows = [r for r in rows if r[when][:10] <= str(value)]
        elif isinstance(value, str):
            rows = [r for r in rows if value.upper() in r[key].upper()]
        else:
            rows = [r for r in rows if r[key] == value]
    start = (query.pageNum - 1) * query.pageSize
    head = {"total": len(rows), "pageNum": query.pageNum, "pageSize": query.pageSize}
    return ok(head | {"records": rows[start : start + query.pageSize]})


def change(table, body, what):
    row = find(table, body.id, what)
    row.update(checked(body))
    return ok(shown(row))


def order_in(key, *states):
    row = find(orders, key, "工单")
    need(row["status"] in states, "工单当前状态不允许此操作")
    return row


def route(path, summary, model, description=None, method="POST"):
    tags = {"store": "门店", "customer": "客户", "vehicle": "车辆", "technician": "技师", "part": "配件"}
    tags |= {"order": "工单", "appointment": "预约"}
    _, group, action = path.split("/")
    return app.api_route(
        path,
        methods=[method],
        operation_id=group + action[0].upper() + action[1:],
        summary=summary,
        description=description,
        tags=[tags[group]],
        response_model=Result[model],
    )


@route("/store/list", "门店列表", list[Store], method="GET")
def store_list():
    return ok(list(stores.values()))


@route("/customer/page", "分页查询客户", Page[Customer])
def customer_page(body: CustomerQuery):
    return page(customers.values(), body)


@route("/customer/detail", "客户详情", Customer, method="GET")
def customer_detail(id: Annotated[int, Query(description="客户ID")]):
    return ok(find(customers, id, "客户"))


@route("/customer/add", "新增客户", Customer, "手机号不能重复。")
def customer_add(body: CustomerAdd):
    need(all(c["phone"] != body.phone for c in customers.values()), "手机号已存在")
    return ok(put(customers, 1001, balance=0, **body.model_dump()))


@route("/customer/update", "修改客户", Customer, "只传需要修改的字段。")
def customer_update(body: CustomerUpdate):
    return change(customers, body, "客户")


@route("/customer/recharge", "会员充值", Customer, "增加客户的储值余额。")
def customer_recharge(body: Recharge):
    row = find(customers, body.customerId, "客户")
    row["balance"] += body.amount
    return ok(row)


@route("/vehicle/page", "分页查询车辆", Page[Vehicle])
def vehicle_page(body: VehicleQuery):
    return page(vehicles.values(), body)


@route("/vehicle/add", "新增车辆", Vehicle, "在已有客户名下登记车辆。")
def vehicle_add(body: VehicleAdd):
    need(all(v["plateNo"] != body.plateNo for v in vehicles.values()), "车牌号已存在")
    return ok(shown(put(vehicles, 2001, **checked(body))))


@route("/vehicle/update", "修改车辆", Vehicle, "只传需要修改的字段。")
def vehicle_update(body: VehicleUpdate):
    return change(vehicles, body, "车辆")


@route("/technician/list", "技师列表", list[Technician], "不分页，含已离职的技师。", "GET")
def technician_list(
    storeId: Annotated[int | None, Query(description="门店ID")] = None,
    skill: Annotated[int | None, Query(description=SKILL)] = None,
    status: Annotated[int | None, Query(description=DUTY)] = None,
):
    wanted = {"storeId": storeId, "skill": skill, "status": status}
    return ok([t for t in technicians.values() if all(v in (None, t[k]) for k, v in wanted.items())])


@route("/technician/update", "修改技师", Technician, "调店、休假、返岗、离职均用此接口。")
def technician_update(body: TechnicianUpdate):
    return change(technicians, body, "技师")


@route("/part/page", "分页查询配件", Page[Part])
def part_page(body: PartQuery):
    return page(parts.values(), body)


@route("/part/update", "修改配件", Part, "只传需要修改的字段。库存数量不能在此修改。")
def part_update(body: PartUpdate):
    return change(parts, body, "配件")


@route("/part/stockIn", "配件入库", Part, "登记已到货的配件，增加库存。")
def part_stock_in(body: StockIn):
    row = find(parts, body.partId, "配件")
    row["stock"] += body.quantity
    return ok(row)


@route("/order/page", "分页查询工单", Page[Order], "按工单号倒序，不含用料明细。")
def order_page(body: OrderQuery):
    return page(reversed(orders.values()), body, "createTime")


@route("/order/detail", "工单详情", OrderDetail, "含用料明细。", "GET")
def order_detail(id: Annotated[int, Query(description="工单ID，不是工单号")]):
    return ok(shown(find(orders, id, "工单")))


@route("/order/create", "接车开单", Order, "新工单的状态为10待派工。")
def order_create(body: OrderCreate):
    return ok(shown(open_order(**checked(body))))


def assign(row, technician):
    need(find(technicians, technician, "技师")["status"] == 1, "该技师不在岗")
    row.update(technicianId=technician, status=max(row["status"], 20))


@route("/order/update", "修改工单", Order, "只传需要修改的字段。已结算、已取消的工单不能修改。")
def order_update(body: OrderUpdate):
    row = order_in(body.id, 10, 20, 30)
    if body.technicianId is not None:
        assign(row, body.technicianId)
    return change(orders, body, "工单")


@route("/order/assign", "派工", Order, "指派或更换技师，工单变为20维修中。技师须在岗。")
def order_assign(body: OrderAssign):
    row = order_in(body.id, 10, 20)
    assign(row, body.technicianId)
    return ok(shown(row))


@route("/order/addPart", "工单领料", OrderDetail, "给未结算的工单添加配件，同时扣减库存。")
def order_add_part(body: OrderPart):
    row, part = order_in(body.orderId, 10, 20, 30), find(parts, body.partId, "配件")
    need(part["status"] == 1 and part["stock"] >= body.quantity, "配件已停用或库存不足")
    part["stock"] -= body.quantity
    row["parts"].append(line(body.partId, body.quantity))
    return ok(shown(row))


@route("/order/finish", "完工", Order, "20维修中的工单变为30待结算。")
def order_finish(body: OrderId):
    row = order_in(body.id, 20)
    row["status"] = 30
    return ok(shown(row))


@route("/order/settle", "结算收款", Order, "30待结算的工单按总金额收款，变为40已结算。结算后不可撤销。")
def order_settle(body: OrderSettle):
    row = order_in(body.id, 30)
    if body.payType == 5:
        payer, amount = customers[row["customerId"]], shown(row)["totalAmount"]
        need(payer["balance"] >= amount, "会员余额不足")
        payer["balance"] -= amount
    row.update(status=40, payType=body.payType)
    return ok(shown(row))


@route("/order/cancel", "取消工单", Order, "仅待派工、维修中的工单可以取消。")
def order_cancel(body: OrderCancel):
    row = order_in(body.id, 10, 20)
    row.update(status=90, remark=body.reason or row["remark"])
    return ok(shown(row))


@route("/appointment/page", "分页查询预约", Page[Appointment], "按预约时间从早到晚排列。")
def appointment_page(body: AppointmentQuery):
    return page(sorted(appointments.values(), key=lambda a: a["appointTime"]), body, "appointTime")


@route("/appointment/add", "新增预约", Appointment, "后台登记的预约直接为1已确认。")
def appointment_add(body: AppointmentAdd):
    return ok(shown(put(appointments, 301, status=1, **checked(body))))


@route("/appointment/update", "修改预约", Appointment, "改时间、换门店、确认、登记到店。只传需要修改的字段。")
def appointment_update(body: AppointmentUpdate):
    return change(appointments, body, "预约")


@route("/appointment/cancel", "取消预约", Appointment)
def appointment_cancel(body: AppointmentId):
    row = find(appointments, body.id, "预约")
    need(row["status"] in (0, 1), "预约已到店或已取消")
    row["status"] = 3
    return ok(shown(row))
