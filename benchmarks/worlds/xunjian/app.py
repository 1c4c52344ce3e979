"""恒岳机械设备巡检与维修接口。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="恒岳机械设备管理平台",
    version="2.1.0",
    description="设备台账、巡检、维修和备件。code 为 200 表示成功。",
)

TODAY = date(2026, 3, 18)
NOW = "2026-03-18 10:20:00"
T = TypeVar("T")

Workshop = Annotated[
    int, Field(ge=1, le=5, description="车间：1-冲压车间 2-机加车间 3-焊接车间 4-涂装车间 5-动力站")
]
DeviceStatus = Annotated[int, Field(ge=0, le=3, description="设备状态：0-停用 1-运行 2-故障 3-报废")]
Level = Annotated[int, Field(ge=1, le=3, description="设备等级：1-A类（关键） 2-B类（重要） 3-C类（一般）")]
Post = Annotated[int, Field(ge=1, le=4, description="岗位：1-巡检员 2-机修工 3-电工 4-主管")]
Shift = Annotated[int, Field(ge=1, le=2, description="班次：1-白班 2-夜班")]
TaskType = Annotated[int, Field(ge=1, le=3, description="巡检类型：1-日常点检 2-周检 3-专项检查")]
TaskStatus = Annotated[int, Field(ge=0, le=2, description="任务状态：0-待巡检 1-已完成 2-已取消")]
Outcome = Annotated[int, Field(ge=1, le=2, description="巡检结果：1-正常 2-异常")]
Priority = Annotated[int, Field(ge=1, le=3, description="优先级：1-一般 2-紧急 3-特急")]
OrderStatus = Annotated[
    int, Field(ge=0, le=4, description="维修单状态：0-待派工 1-维修中 2-待验收 3-已完成 4-已作废")
]
Direction = Annotated[int, Field(ge=1, le=2, description="类型：1-入库 2-出库")]


class R(BaseModel, Generic[T]):
    code: int = 200
    msg: str = "操作成功"
    data: T


class IPage(BaseModel, Generic[T]):
    records: list[T]
    total: int
    size: int
    current: int
    pages: int


class PageQuery(BaseModel):
    current: int = Field(1, ge=1, description="当前页")
    size: int = Field(10, ge=1, le=500, description="每页条数")


class StaffVO(BaseModel):
    id: int
    realName: str = Field(description="姓名")
    jobNo: str = Field(description="工号")
    post: Post
    shift: Shift
    mobile: str = Field(description="手机号")


class StaffQuery(PageQuery):
    realName: str | None = Field(None, description="姓名（模糊）")
    post: Post | None = None
    shift: Shift | None = None


class StaffUpdateDTO(BaseModel):
    id: int = Field(description="人员ID")
    post: Post | None = None
    shift: Shift | None = None
    mobile: str | None = Field(None, description="手机号")


class DeviceSaveDTO(BaseModel):
    deviceName: str = Field(description="设备名称")
    model: str | None = Field(None, description="规格型号")
    workshop: Workshop
    level: Level = 3
    ownerId: int | None = Field(None, description="责任人ID")


class DeviceVO(DeviceSaveDTO):
    id: int
    deviceCode: str = Field(description="设备编号")
    ownerName: str | None = Field(None, description="责任人")
    status: DeviceStatus = 1
    startDate: date = Field(TODAY, description="投用日期")


class DeviceUpdateDTO(BaseModel):
    id: int = Field(description="设备ID")
    deviceName: str | None = Field(None, description="设备名称")
    model: str | None = Field(None, description="规格型号")
    workshop: Workshop | None = None
    level: Level | None = None
    ownerId: int | None = Field(None, description="责任人ID")


class DeviceStatusDTO(BaseModel):
    status: DeviceStatus


class DeviceQuery(PageQuery):
    keyword: str | None = Field(None, description="设备名称或编号（模糊）")
    workshop: Workshop | None = None
    status: DeviceStatus | None = None
    level: Level | None = None
    ownerId: int | None = Field(None, description="责任人ID")


class TaskSaveDTO(BaseModel):
    deviceId: int = Field(description="设备ID")
    inspectorId: int = Field(description="巡检人ID")
    planDate: date = Field(description="计划日期")
    taskType: TaskType = 1


class TaskVO(TaskSaveDTO):
    id: int
    taskNo: str = Field(description="任务编号")
    deviceName: str = Field(description="设备名称")
    inspectorName: str = Field(description="巡检人")
    status: TaskStatus = 0
    result: Outcome | None = None
    remark: str | None = Field(None, description="巡检情况或取消原因")


class TaskQuery(PageQuery):
    taskNo: str | None = Field(None, description="任务编号")
    deviceId: int | None = Field(None, description="设备ID")
    inspectorId: int | None = Field(None, description="巡检人ID")
    taskType: TaskType | None = None
    status: TaskStatus | None = None
    result: Outcome | None = None
    beginDate: date | None = Field(None, description="计划日期起")
    endDate: date | None = Field(None, description="计划日期止")


class TaskSubmitDTO(BaseModel):
    result: Outcome
    remark: str | None = Field(None, description="巡检情况")


class TaskTransferDTO(BaseModel):
    inspectorId: int = Field(description="新巡检人ID")


class TaskRescheduleDTO(BaseModel):
    planDate: date = Field(description="新的计划日期")


class ReasonDTO(BaseModel):
    reason: str | None = Field(None, description="原因")


class OrderSaveDTO(BaseModel):
    deviceId: int = Field(description="设备ID")
    faultDesc: str = Field(description="故障描述")
    priority: Priority = 1


class OrderVO(OrderSaveDTO):
    id: int
    orderNo: str = Field(description="维修单号")
    deviceName: str = Field(description="设备名称")
    workshop: Workshop
    status: OrderStatus = 0
    repairerId: int | None = Field(None, description="维修人ID")
    repairerName: str | None = Field(None, description="维修人")
    solution: str | None = Field(None, description="处理措施")
    workHours: float | None = Field(None, description="维修工时（小时）")
    cost: float | None = Field(None, description="维修费用（元）")
    remark: str | None = Field(None, description="退回或作废原因")
    createTime: str = Field(NOW, description="报修时间")


class OrderQuery(PageQuery):
    orderNo: str | None = Field(None, description="维修单号")
    deviceId: int | None = Field(None, description="设备ID")
    workshop: Workshop | None = None
    repairerId: int | None = Field(None, description="维修人ID")
    status: OrderStatus | None = None
    priority: Priority | None = None
    beginDate: date | None = Field(None, description="报修日期起")
    endDate: date | None = Field(None, description="报修日期止")


class OrderAssignDTO(BaseModel):
    repairerId: int = Field(description="维修人ID")


class OrderFinishDTO(BaseModel):
    solution: str = Field(description="处理措施")
    workHours: float = Field(gt=0, description="维修工时（小时）")
    cost: float = Field(0, ge=0, description="维修费用（元）")


class PartVO(BaseModel):
    id: int
    partCode: str = Field(description="备件编码")
    partName: str = Field(description="备件名称")
    spec: str = Field(description="规格")
    unit: str = Field(description="单位")
    stock: int = Field(description="当前库存")
    safeStock: int = Field(description="安全库存")
    price: float = Field(description="单价（元）")
    location: str = Field(description="库位")


class PartQuery(PageQuery):
    keyword: str | None = Field(None, description="名称、规格或编码（模糊）")
    lowStock: int | None = Field(None, ge=0, le=1, description="是否低于安全库存：0-否 1-是")


class PartUpdateDTO(BaseModel):
    id: int = Field(description="备件ID")
    safeStock: int | None = Field(None, ge=0, description="安全库存")
    price: float | None = Field(None, ge=0, description="单价（元）")
    location: str | None = Field(None, description="库位")


class StockInDTO(BaseModel):
    quantity: int = Field(gt=0, description="数量")


class StockOutDTO(StockInDTO):
    receiverId: int | None = Field(None, description="领用人ID")
    orderId: int | None = Field(None, description="关联维修单ID")


class StockLogVO(StockOutDTO):
    id: int
    partId: int = Field(description="备件ID")
    partName: str = Field(description="备件名称")
    direction: Direction
    receiverName: str | None = Field(None, description="领用人")
    createTime: str = Field(NOW, description="操作时间")


class StockLogQuery(PageQuery):
    partId: int | None = Field(None, description="备件ID")
    direction: Direction | None = None
    receiverId: int | None = Field(None, description="领用人ID")
    orderId: int | None = Field(None, description="维修单ID")


staff: dict[int, StaffVO] = {}
devices: dict[int, DeviceVO] = {}
tasks: dict[int, TaskVO] = {}
orders: dict[int, OrderVO] = {}
parts: dict[int, PartVO] = {}
logs: dict[int, StockLogVO] = {}


@app.exception_handler(HTTPException)
def on_error(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


def find(table, key, what, *statuses):
    if key not in table:
        raise HTTPException(404, f"{what}不存在")
    if statuses and table[key].status not in statuses:
        raise HTTPException(400, f"{what}当前状态不允许此操作")
    return table[key]


def change(row, **values):
    for key, value in values.items():
        if value is not None:
            setattr(row, key, value)
    return {"data": row}


def page(rows, query, *fields):
    rows = [r for r in rows if all(getattr(query, f) in (None, getattr(r, f)) for f in fields)]
    start = (query.current - 1) * query.size
    return {
        "data": {
            "records": rows[start : start + query.size],
            "total": len(rows),
            "size": query.size,
            "current": query.current,
            "pages": -(-len(rows) // query.size),
        }
    }


def like(word, *texts):
    return (word or "").lower() in " ".join(texts).lower()


def within(day, query):
    return str(query.beginDate or date.min) <= str(day)[:10] <= str(query.endDate or date.max)


def name_of(staff_id):
    return None if staff_id is None else find(staff, staff_id, "人员").realName


def add_device(**values):
    key = 101 + len(devices)
    devices[key] = DeviceVO(id=key, deviceCode=f"SB-{key}", ownerName=name_of(values["ownerId"]), **values)
    return devices[key]


def add_task(**values):
    key = 3001 + len(tasks)
    device = find(devices, values["deviceId"], "设备")
    tasks[key] = TaskVO(
        id=key,
        taskNo=f"XJ{key}",
        deviceName=device.deviceName,
        inspectorName=name_of(values["inspectorId"]),
        **values,
    )
    return tasks[key]


def add_order(**values):
    key = 7001 + len(orders)
    device = find(devices, values["deviceId"], "设备")
    orders[key] = OrderVO(
        id=key,
        orderNo=f"WX{key}",
        deviceName=device.deviceName,
        workshop=device.workshop,
        repairerName=name_of(values.get("repairerId")),
        **values,
    )
    return orders[key]


def add_log(part, **values):
    key = 9001 + len(logs)
    logs[key] = StockLogVO(
        id=key,
        partId=part.id,
        partName=part.partName,
        receiverName=name_of(values.get("receiverId")),
        **values,
    )


STAFF = """\
韩志刚41 刘小军11 陈丽萍11 孙海波11 马晓峰12 邓春生12 赵铁柱21
王建军21 王德福22 郭永亮21 吴大勇22 钱立伟31 何俊31 冯光明32"""
DEVICES = """\
1号冲床 JH21-160 1 1 1 赵铁柱
2号冲床 JH21-110 1 2 2 赵铁柱
3号冲床 JH21-80 1 2 1 赵铁柱
四柱液压机 YQ32-315 1 1 1 王建军
剪板机 QC12Y-6 1 3 1 王德福
折弯机 WC67K-100 1 2 1 王德福
激光切割机 LF3015 1 1 1 钱立伟
1号数控车床 CK6150 2 2 1 郭永亮
2号数控车床 CK6140 2 2 1 郭永亮
立式加工中心 VMC850 2 1 2 郭永亮
卧式加工中心 HMC630 2 1 1 王建军
外圆磨床 M1432B 2 2 1 王建军
摇臂钻床 Z3050 2 3 0 吴大勇
万能铣床 X6132 2 3 3 吴大勇
线切割机 DK7745 2 3 1 何俊
1号焊接机器人 HR-1440 3 1 1 钱立伟
2号焊接机器人 HR-2010 3 1 2 钱立伟
点焊机 DN-100 3 3 1 何俊
焊烟除尘器 LT-24 3 2 1 吴大勇
桥式起重机 QD10T 3 1 1 王德福
抛丸机 Q3730 4 2 1 吴大勇
喷粉房 PF-600 4 2 1 何俊
固化炉 GH-220 4 1 1 冯光明
悬挂输送线 XT-160 4 2 1 王建军
纯水机 RO-2T 4 3 0 何俊
1号空压机 SA-75 5 1 1 赵铁柱
2号空压机 SA-55 5 2 2 赵铁柱
冷干机 RD-12 5 3 1 郭永亮
燃气锅炉 WNS2-1.25 5 1 1 王德福
冷却塔 GL-150 5 3 1 吴大勇
循环水泵 ISG100 5 2 1 冯光明
柴油发电机 GF-300 5 2 0 冯光明"""
ORDERS = """\
1号冲床 01-06 2 3 赵铁柱 离合器打滑 更换摩擦片 5 2360
抛丸机 01-09 1 3 吴大勇 叶片磨损 更换叶片 4 1480
1号空压机 01-14 2 3 赵铁柱 排气温度高 清洗散热器 3 260
外圆磨床 01-19 1 3 王建军 砂轮架振动 更换轴承 6 540
固化炉 01-23 3 3 冯光明 炉温升不上去 更换加热管 4.5 1920
2号冲床 01-28 1 3 赵铁柱 润滑油路堵塞 疏通油路 2 80
万能铣床 02-02 1 4 - 主轴箱开裂
立式加工中心 02-04 2 3 郭永亮 刀库卡刀 调整换刀臂 3.5 420
桥式起重机 02-06 3 3 王德福 钢丝绳断丝 更换钢丝绳 7 3850
激光切割机 02-09 2 3 钱立伟 切割头碰撞报警 更换陶瓷环 1.5 690
抛丸机 02-11 1 3 吴大勇 提升机皮带跑偏 调整张紧轮 2 60
四柱液压机 02-24 2 3 王建军 主缸漏油 更换密封圈 8 1260
循环水泵 02-25 1 3 郭永亮 泵轴渗水 更换机械密封 3 375
点焊机 02-26 1 3 何俊 电极不加压 更换电磁阀 1.5 210
2号冲床 02-27 2 3 赵铁柱 滑块异响 更换铜套 6.5 1730
1号数控车床 03-02 1 3 郭永亮 刀塔不锁紧 更换接近开关 2.5 135
抛丸机 03-03 2 3 吴大勇 护板磨穿 更换护板 5.5 2140
燃气锅炉 03-04 3 3 钱立伟 点火失败 更换点火电极 2 465
悬挂输送线 03-05 1 3 王建军 链条抖动 更换轴承并张紧链条 4 310
冷干机 03-06 1 4 - 误报停机
卧式加工中心 03-09 2 3 郭永亮 主轴拉刀无力 更换碟簧 9 4680
剪板机 03-10 1 3 王德福 压料脚漏油 更换密封圈 2.5 96
喷粉房 03-11 1 2 何俊 回收风机跳闸 更换接触器 1.5 168
折弯机 03-12 2 2 王德福 后挡料定位不准 更换同步带 3.5 325
1号空压机 03-13 1 2 赵铁柱 油分压差高 更换油分芯 2 780
立式加工中心 03-14 3 1 郭永亮 主轴过热报警
焊烟除尘器 03-15 1 1 吴大勇 脉冲阀不动作
2号冲床 03-16 2 1 赵铁柱 刹车失灵
2号焊接机器人 03-16 2 1 钱立伟 送丝不畅
线切割机 03-16 1 1 郭永亮 运丝筒异响
冷却塔 03-17 1 0 - 风机皮带松动
外圆磨床 03-17 1 0 - 冷却液泵不出水
循环水泵 03-17 2 0 - 电机轴承温度高
2号空压机 03-18 3 0 - 无法加载
点焊机 03-18 1 0 - 脚踏开关接触不良"""
PARTS = """\
深沟球轴承 6205 个 34 20 28 A-01
深沟球轴承 6308 个 7 10 76 A-02
三角带 B-1800 根 26 12 32 A-03
同步带 8M-1200 根 3 4 185 A-04
密封圈 UN-125 个 58 30 48 A-05
机械密封 MG1-45 套 6 3 295 A-06
摩擦片 JH21 片 2 6 560 A-07
交流接触器 CJX2-3210 个 17 8 168 B-01
接近开关 M18-NPN 个 23 10 65 B-02
电磁阀 4V210 个 14 6 145 B-03
熔断器 RT18-32A 个 85 40 6.5 B-04
加热管 3kW 根 12 8 240 B-05
伺服驱动器 SD-2000 台 1 1 5600 B-06
脚踏开关 TFS-302 个 5 2 42 B-07
油分芯 SA系列 个 0 2 780 C-01
空气滤芯 SA系列 个 9 4 155 C-02
抗磨液压油 46号 桶 11 5 1850 C-03
锂基润滑脂 3号 桶 16 6 210 C-04
导电嘴 1.2mm 个 140 100 4.5 D-01
送丝轮 1.2mm 个 4 6 88 D-02
保护镜片 D30 片 19 15 120 D-03
除尘滤筒 3266 个 24 12 260 D-04"""
LOGS = """\
02-24 密封圈 4 王建军 7012
02-25 抗磨液压油 2 王建军 0
02-25 机械密封 1 郭永亮 7013
02-26 电磁阀 1 何俊 7014
03-02 接近开关 2 郭永亮 7016
03-03 导电嘴 100 - 0
03-04 导电嘴 25 钱立伟 0
03-05 深沟球轴承 4 王建军 7019
03-06 保护镜片 10 - 0
03-09 锂基润滑脂 1 吴大勇 0
03-10 密封圈 2 王德福 7022
03-11 交流接触器 1 何俊 7023
03-11 导电嘴 18 何俊 0
03-12 同步带 1 王德福 7024
03-13 油分芯 1 赵铁柱 7025
03-16 除尘滤筒 12 - 0
03-16 摩擦片 4 赵铁柱 7028
03-17 送丝轮 2 钱立伟 7029
03-17 导电嘴 14 钱立伟 7029"""
FINDINGS = {
    ("喷粉房", 11): "回收风机频繁跳闸",
    ("折弯机", 12): "后挡料偏差超标",
    ("1号空压机", 13): "油分压差偏高",
    ("2号冲床", 16): "刹车距离过长",
    ("冷却塔", 17): "风机皮带松动",
    ("桥式起重机", 17): "限位器反应迟钝",
}
SCHEDULE = {
    9: "1号冲床 卧式加工中心 1号焊接机器人 固化炉 燃气锅炉 桥式起重机/2",
    10: "剪板机 激光切割机 1号数控车床 抛丸机/2 1号空压机 循环水泵",
    11: "四柱液压机 外圆磨床 点焊机 喷粉房 燃气锅炉 冷干机/2",
    12: "折弯机 3号冲床 立式加工中心/2 2号焊接机器人 悬挂输送线 2号空压机",
    13: "1号冲床/2 2号数控车床 线切割机 焊烟除尘器 固化炉/3 1号空压机",
    16: "2号冲床 卧式加工中心 1号焊接机器人 抛丸机 燃气锅炉/2 冷干机",
    17: "剪板机 外圆磨床 桥式起重机/2 悬挂输送线 冷却塔 线切割机",
    18: "1号冲床 四柱液压机 激光切割机 1号数控车床 2号数控车床 1号焊接机器人 固化炉 1号空压机 燃气锅炉",
    19: "3号冲床 折弯机/2 卧式加工中心/2 点焊机 喷粉房 循环水泵",
    20: "剪板机/2 桥式起重机/3 抛丸机/2 柴油发电机/3",
}


def seed():
    rng = random.Random(7)
    for key, entry in enumerate(STAFF.split(), 1):
        staff[key] = StaffVO(
            id=key,
            realName=entry[:-2],
            jobNo=f"HY{200 + key * 7:04}",
            post=int(entry[-2]),
            shift=int(entry[-1]),
            mobile=f"137{rng.randrange(10**7, 10**8)}",
        )
    who = {s.realName: s.id for s in staff.values()}
    for line in DEVICES.splitlines():
        name, model, shop, level, status, owner = line.split()
        add_device(
            deviceName=name,
            model=model,
            workshop=shop,
            level=level,
            status=status,
            ownerId=who[owner],
            startDate=date(2012, 1, 1) + timedelta(rng.randrange(4700)),
        )
    named = {d.deviceName: d for d in devices.values()}
    for day, entries in SCHEDULE.items():
        for entry in entries.split():
            name, _, kind = entry.partition("/")
            task = add_task(
                deviceId=named[name].id,
                inspectorId=named[name].workshop + 1,
                planDate=date(2026, 3, day),
                taskType=kind or 1,
            )
            if (name, day) in {("冷干机", 16), ("悬挂输送线", 17), ("线切割机", 17)}:
                continue
            if (name, day) in {("3号冲床", 12), ("2号数控车床", 13)}:
                change(task, status=2, remark="换产停机")
            elif day < 18 or (day == 18 and name in {"1号冲床", "1号数控车床"}):
                change(
                    task,
                    status=1,
                    result=2 if (name, day) in FINDINGS else 1,
                    remark=FINDINGS.get((name, day)),
                )
    for line in ORDERS.splitlines():
        name, day, priority, status, repairer, fault, *done = line.split()
        add_order(
            deviceId=named[name].id,
            priority=priority,
            status=status,
            repairerId=who.get(repairer),
            faultDesc=fault,
            createTime=f"2026-{day} {8 + len(orders) % 2:02}:{len(orders) + 20}:00",
            **dict(zip(("solution", "workHours", "cost"), done, strict=False)),
        )
    for key, line in enumerate(PARTS.splitlines(), 501):
        fields = ("partName", "spec", "unit", "stock", "safeStock", "price", "location")
        parts[key] = PartVO(id=key, partCode=f"BJ-{key}", **dict(zip(fields, line.split(), strict=True)))
    for line in LOGS.splitlines():
        day, name, quantity, receiver, order = line.split()
        part = next(p for p in parts.values() if p.partName == name)
        add_log(
            part,
            quantity=quantity,
            direction=1 if receiver == "-" else 2,
            receiverId=who.get(receiver),
            orderId=int(order) or None,
            createTime=f"2026-{day} 14:30:00",
        )


seed()


@app.get("/device/page", operation_id="pageDevice", summary="分页查询设备", tags=["设备台账"])
def page_device(query: Annotated[DeviceQuery, Query()]) -> R[IPage[DeviceVO]]:
    rows = (d for d in devices.values() if like(query.keyword, d.deviceName, d.deviceCode))
    return page(rows, query, "workshop", "status", "level", "ownerId")


@app.get("/device/{id}", operation_id="getDevice", summary="设备详情", tags=["设备台账"])
def get_device(id: int) -> R[DeviceVO]:
    return {"data": find(devices, id, "设备")}


@app.post("/device/save", operation_id="saveDevice", summary="新增设备", tags=["设备台账"])
def save_device(body: DeviceSaveDTO) -> R[DeviceVO]:
    return {"data": add_device(**body.model_dump())}


@app.put("/device/update", operation_id="updateDevice", summary="修改设备", tags=["设备台账"])
def update_device(body: DeviceUpdateDTO) -> R[DeviceVO]:
    """只更新传入的字段。"""
    return change(find(devices, body.id, "设备"), ownerName=name_of(body.ownerId), **body.model_dump())


@app.post(
    "/device/{id}/changeStatus", operation_id="changeDeviceStatus", summary="变更设备状态", tags=["设备台账"]
)
def change_device_status(id: int, body: DeviceStatusDTO) -> R[DeviceVO]:
    """已报废的设备不能再变更。"""
    return change(find(devices, id, "设备", 0, 1, 2), status=body.status)


@app.get("/inspectTask/page", operation_id="pageTask", summary="分页查询巡检任务", tags=["巡检任务"])
def page_task(query: Annotated[TaskQuery, Query()]) -> R[IPage[TaskVO]]:
    rows = (t for t in tasks.values() if like(query.taskNo, t.taskNo) and within(t.planDate, query))
    return page(rows, query, "deviceId", "inspectorId", "taskType", "status", "result")


@app.get("/inspectTask/{id}", operation_id="getTask", summary="巡检任务详情", tags=["巡检任务"])
def get_task(id: int) -> R[TaskVO]:
    return {"data": find(tasks, id, "巡检任务")}


@app.post("/inspectTask/save", operation_id="saveTask", summary="新增巡检任务", tags=["巡检任务"])
def save_task(body: TaskSaveDTO) -> R[TaskVO]:
    return {"data": add_task(**body.model_dump())}


@app.post("/inspectTask/{id}/submit", operation_id="submitTask", summary="提交巡检结果", tags=["巡检任务"])
def submit_task(id: int, body: TaskSubmitDTO) -> R[TaskVO]:
    """结果异常时不会自动生成维修单。"""
    return change(find(tasks, id, "巡检任务", 0), status=1, **body.model_dump())


@app.post(
    "/inspectTask/{id}/transfer", operation_id="transferTask", summary="转派巡检任务", tags=["巡检任务"]
)
def transfer_task(id: int, body: TaskTransferDTO) -> R[TaskVO]:
    return change(
        find(tasks, id, "巡检任务", 0), inspectorId=body.inspectorId, inspectorName=name_of(body.inspectorId)
    )


@app.post(
    "/inspectTask/{id}/reschedule", operation_id="rescheduleTask", summary="巡检改期", tags=["巡检任务"]
)
def reschedule_task(id: int, body: TaskRescheduleDTO) -> R[TaskVO]:
    return change(find(tasks, id, "巡检任务", 0), planDate=body.planDate)


@app.post("/inspectTask/{id}/cancel", operation_id="cancelTask", summary="取消巡检任务", tags=["巡检任务"])
def cancel_task(id: int, body: ReasonDTO | None = None) -> R[TaskVO]:
    return change(find(tasks, id, "巡检任务", 0), status=2, remark=body and body.reason)


@app.get("/repairOrder/page", operation_id="pageOrder", summary="分页查询维修单", tags=["维修单"])
def page_order(query: Annotated[OrderQuery, Query()]) -> R[IPage[OrderVO]]:
    rows = (o for o in orders.values() if like(query.orderNo, o.orderNo) and within(o.createTime, query))
    return page(rows, query, "deviceId", "workshop", "repairerId", "status", "priority")


@app.get("/repairOrder/{id}", operation_id="getOrder", summary="维修单详情", tags=["维修单"])
def get_order(id: int) -> R[OrderVO]:
    return {"data": find(orders, id, "维修单")}


@app.post("/repairOrder/save", operation_id="saveOrder", summary="设备报修", tags=["维修单"])
def save_order(body: OrderSaveDTO) -> R[OrderVO]:
    return {"data": add_order(**body.model_dump())}


@app.post("/repairOrder/{id}/assign", operation_id="assignOrder", summary="派工", tags=["维修单"])
def assign_order(id: int, body: OrderAssignDTO) -> R[OrderVO]:
    """派工后进入维修中；维修中的单子可以改派。"""
    return change(
        find(orders, id, "维修单", 0, 1),
        status=1,
        repairerId=body.repairerId,
        repairerName=name_of(body.repairerId),
    )


@app.post("/repairOrder/{id}/finish", operation_id="finishOrder", summary="维修完工", tags=["维修单"])
def finish_order(id: int, body: OrderFinishDTO) -> R[OrderVO]:
    """完工后进入待验收。"""
    return change(find(orders, id, "维修单", 1), status=2, **body.model_dump())


@app.post("/repairOrder/{id}/accept", operation_id="acceptOrder", summary="验收通过", tags=["维修单"])
def accept_order(id: int) -> R[OrderVO]:
    return change(find(orders, id, "维修单", 2), status=3)


@app.post("/repairOrder/{id}/reject", operation_id="rejectOrder", summary="验收退回", tags=["维修单"])
def reject_order(id: int, body: ReasonDTO | None = None) -> R[OrderVO]:
    """退回原维修人返修。"""
    return change(find(orders, id, "维修单", 2), status=1, remark=body and body.reason)


@app.post("/repairOrder/{id}/cancel", operation_id="cancelOrder", summary="作废维修单", tags=["维修单"])
def cancel_order(id: int, body: ReasonDTO | None = None) -> R[OrderVO]:
    """仅待派工、维修中的单子可作废。"""
    return change(find(orders, id, "维修单", 0, 1), status=4, remark=body and body.reason)


@app.get("/sparePart/page", operation_id="pagePart", summary="分页查询备件", tags=["备件"])
def page_part(query: Annotated[PartQuery, Query()]) -> R[IPage[PartVO]]:
    rows = (
        p
        for p in parts.values()
        if like(query.keyword, p.partName, p.spec, p.partCode)
        and query.lowStock in (None, int(p.stock < p.safeStock))
    )
    return page(rows, query)


@app.put("/sparePart/update", operation_id="updatePart", summary="修改备件", tags=["备件"])
def update_part(body: PartUpdateDTO) -> R[PartVO]:
    """只更新传入的字段。"""
    return change(find(parts, body.id, "备件"), **body.model_dump())


@app.post("/sparePart/{id}/stockIn", operation_id="stockIn", summary="备件入库", tags=["备件"])
def stock_in(id: int, body: StockInDTO) -> R[PartVO]:
    part = find(parts, id, "备件")
    add_log(part, direction=1, quantity=body.quantity)
    return change(part, stock=part.stock + body.quantity)


@app.post("/sparePart/{id}/stockOut", operation_id="stockOut", summary="备件领用出库", tags=["备件"])
def stock_out(id: int, body: StockOutDTO) -> R[PartVO]:
    part = find(parts, id, "备件")
    if body.orderId is not None:
        find(orders, body.orderId, "维修单")
    if body.quantity > part.stock:
        raise HTTPException(400, "库存不足")
    add_log(part, direction=2, **body.model_dump())
    return change(part, stock=part.stock - body.quantity)


@app.get("/stockLog/page", operation_id="pageStockLog", summary="分页查询出入库记录", tags=["备件"])
def page_stock_log(query: Annotated[StockLogQuery, Query()]) -> R[IPage[StockLogVO]]:
    return page(logs.values(), query, "partId", "direction", "receiverId", "orderId")


@app.get("/staff/page", operation_id="pageStaff", summary="分页查询人员", tags=["人员"])
def page_staff(query: Annotated[StaffQuery, Query()]) -> R[IPage[StaffVO]]:
    return page((s for s in staff.values() if like(query.realName, s.realName)), query, "post", "shift")


@app.put("/staff/update", operation_id="updateStaff", summary="修改人员", tags=["人员"])
def update_staff(body: StaffUpdateDTO) -> R[StaffVO]:
    """只更新传入的字段。"""
    return change(find(staff, body.id, "人员"), **body.model_dump())
