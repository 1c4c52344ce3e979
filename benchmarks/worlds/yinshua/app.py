"""恒彩包装印刷生产管理系统。"""

import random
from datetime import date, timedelta
from typing import Annotated, Any, Generic, TypeVar

from fastapi import FastAPI, Path, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="恒彩包装印刷生产管理系统",
    version="3.8.2",
    description="code 为 200 表示成功，500 表示业务失败，原因见 msg。金额单位为元。修改只更新传入的字段。",
)

TODAY = date(2026, 11, 18)
Row = dict[str, Any]
T = TypeVar("T")
SETTLE = "结算方式（1现结 2月结30天 3月结60天）"
ENABLED = "状态（0正常 1停用）"
PAPER_TYPE = "纸种（1白卡纸 2铜版纸 3灰板 4牛皮纸 5瓦楞纸 6特种纸）"
IO_TYPE = "类型（1入库 2出库）"
PROCESS = "工序（1印刷 2覆膜 3烫金 4模切 5糊盒）"
MACHINE_STATUS = "状态（0正常 1保养中 2故障）"
ORDER_STATUS = "状态（0待审核 1已审核 2生产中 3已完工 4已发货 5已取消）"
URGENT = "是否加急（0否 1是）"
TASK_STATUS = "状态（0待生产 1生产中 2已完成 3已暂停）"
SHIP = "送货方式（1厂车 2物流 3客户自提）"
DELIVERY_STATUS = "状态（0待发车 1运输中 2已签收）"


def opt(description: str, **limits: Any) -> Any:
    return Field(None, description=description, **limits)


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class AjaxResult(Model):
    code: int = 200
    msg: str = "操作成功"


class Result(AjaxResult, Generic[T]):
    data: T


class TableData(Model, Generic[T]):
    code: int = 200
    msg: str = "查询成功"
    rows: list[T]
    total: int


class PageQuery(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(10, ge=1, le=200, description="每页条数")


class CustomerAdd(Model):
    customer_name: str = Field(description="客户名称")
    contact: str | None = opt("联系人")
    phone: str | None = opt("联系电话")
    address: str | None = opt("收货地址")
    salesman: str | None = opt("业务员")
    settle_type: int = Field(1, ge=1, le=3, description=SETTLE)
    credit_limit: float = Field(0, ge=0, description="信用额度")


class Customer(CustomerAdd):
    customer_id: int = Field(description="客户ID")
    status: int = Field(description=ENABLED)


class CustomerEdit(Model):
    customer_id: int = Field(description="客户ID")
    customer_name: str | None = opt("客户名称")
    contact: str | None = opt("联系人")
    phone: str | None = opt("联系电话")
    address: str | None = opt("收货地址")
    salesman: str | None = opt("业务员")
    settle_type: int | None = opt(SETTLE, ge=1, le=3)
    credit_limit: float | None = opt("信用额度", ge=0)
    status: int | None = opt(ENABLED, ge=0, le=1)


class CustomerQuery(PageQuery):
    customer_name: str | None = opt("客户名称，模糊查询")
    contact: str | None = opt("联系人")
    salesman: str | None = opt("业务员")
    settle_type: int | None = opt(SETTLE)
    status: int | None = opt(ENABLED)


class PaperAdd(Model):
    paper_name: str = Field(description="纸张名称")
    paper_type: int = Field(ge=1, le=6, description=PAPER_TYPE)
    gram_weight: int = Field(gt=0, description="克重")
    unit_price: float = Field(ge=0, description="单价（元/张）")
    safety_stock: int = Field(0, ge=0, description="安全库存（张）")
    supplier: str | None = opt("供应商")
    location: str | None = opt("库位")


class Paper(PaperAdd):
    paper_id: int = Field(description="纸张ID")
    stock_qty: int = Field(description="当前库存（张）")


class PaperEdit(Model):
    paper_id: int = Field(description="纸张ID")
    unit_price: float | None = opt("单价（元/张）", ge=0)
    safety_stock: int | None = opt("安全库存（张）", ge=0)
    supplier: str | None = opt("供应商")
    location: str | None = opt("库位")


class PaperQuery(PageQuery):
    paper_name: str | None = opt("纸张名称，模糊查询")
    paper_type: int | None = opt(PAPER_TYPE)
    gram_weight: int | None = opt("克重")
    supplier: str | None = opt("供应商")
    low_stock: int | None = opt("是否低于安全库存（0否 1是）")


class RecordAdd(Model):
    paper_id: int = Field(description="纸张ID")
    io_type: int = Field(ge=1, le=2, description=IO_TYPE)
    quantity: int = Field(gt=0, description="数量（张）")
    order_id: int | None = opt("领料对应的订单ID")
    remark: str | None = opt("备注")


class Record(RecordAdd):
    record_id: int = Field(description="记录ID")
    paper_name: str = Field(description="纸张名称")
    record_date: date = Field(description="出入库日期")


class RecordQuery(PageQuery):
    paper_id: int | None = opt("纸张ID")
    paper_name: str | None = opt("纸张名称，模糊查询")
    io_type: int | None = opt(IO_TYPE)
    order_id: int | None = opt("订单ID")
    begin_date: date | None = opt("出入库日期起（含）")
    end_date: date | None = opt("出入库日期止（含）")


class Machine(Model):
    machine_id: int = Field(description="机台ID")
    machine_name: str = Field(description="机台名称")
    process: int = Field(description=PROCESS)
    captain: str = Field(description="机长")
    speed: int = Field(description="额定速度（张/小时）")
    next_maintain_date: date = Field(description="下次保养日期")
    status: int = Field(description=MACHINE_STATUS)
    remark: str | None = opt("备注")


class MachineEdit(Model):
    machine_id: int = Field(description="机台ID")
    captain: str | None = opt("机长")
    next_maintain_date: date | None = opt("下次保养日期")
    status: int | None = opt(MACHINE_STATUS, ge=0, le=2)
    remark: str | None = opt("备注")


class MachineQuery(PageQuery):
    machine_name: str | None = opt("机台名称，模糊查询")
    process: int | None = opt(PROCESS)
    captain: str | None = opt("机长")
    status: int | None = opt(MACHINE_STATUS)


class OrderAdd(Model):
    customer_id: int = Field(description="客户ID")
    product_name: str = Field(description="产品名称")
    quantity: int = Field(gt=0, description="订单数量（个）")
    unit_price: float = Field(gt=0, description="单价（元/个）")
    due_date: date = Field(description="交期")
    paper_id: int | None = opt("用纸ID")
    urgent: int = Field(0, ge=0, le=1, description=URGENT)
    remark: str | None = opt("备注")


class Order(OrderAdd):
    order_id: int = Field(description="订单ID")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户名称")
    paper_name: str | None = opt("用纸")
    amount: float = Field(description="订单金额")
    order_date: date = Field(description="下单日期")
    status: int = Field(description=ORDER_STATUS)


class OrderEdit(Model):
    order_id: int = Field(description="订单ID")
    quantity: int | None = opt("订单数量（个）", gt=0)
    unit_price: float | None = opt("单价（元/个）", gt=0)
    due_date: date | None = opt("交期")
    paper_id: int | None = opt("用纸ID")
    urgent: int | None = opt(URGENT, ge=0, le=1)
    status: int | None = opt(ORDER_STATUS, ge=0, le=5)
    remark: str | None = opt("备注")


class OrderQuery(PageQuery):
    order_no: str | None = opt("订单号")
    customer_id: int | None = opt("客户ID")
    customer_name: str | None = opt("客户名称，模糊查询")
    product_name: str | None = opt("产品名称，模糊查询")
    paper_id: int | None = opt("用纸ID")
    urgent: int | None = opt(URGENT)
    status: int | None = opt(ORDER_STATUS)
    begin_date: date | None = opt("下单日期起（含）")
    end_date: date | None = opt("下单日期止（含）")
    begin_due_date: date | None = opt("交期起（含）")
    end_due_date: date | None = opt("交期止（含）")


class TaskAdd(Model):
    order_id: int = Field(description="订单ID")
    machine_id: int = Field(description="机台ID，工序由机台决定")
    plan_date: date = Field(description="计划生产日期")
    plan_qty: int | None = opt("计划数量，不填取订单数量", gt=0)


class Task(TaskAdd):
    task_id: int = Field(description="任务ID")
    task_no: str = Field(description="任务单号")
    order_no: str = Field(description="订单号")
    product_name: str = Field(description="产品名称")
    machine_name: str = Field(description="机台名称")
    process: int = Field(description=PROCESS)
    done_qty: int = Field(description="完成数量")
    waste_qty: int = Field(description="废品数量")
    status: int = Field(description=TASK_STATUS)


class TaskEdit(Model):
    task_id: int = Field(description="任务ID")
    machine_id: int | None = opt("机台ID，只能换同工序的机台")
    plan_date: date | None = opt("计划生产日期")
    plan_qty: int | None = opt("计划数量", gt=0)
    done_qty: int | None = opt("完成数量（累计）", ge=0)
    waste_qty: int | None = opt("废品数量（累计）", ge=0)
    status: int | None = opt(TASK_STATUS, ge=0, le=3)


class TaskQuery(PageQuery):
    task_no: str | None = opt("任务单号")
    order_id: int | None = opt("订单ID")
    order_no: str | None = opt("订单号")
    product_name: str | None = opt("产品名称，模糊查询")
    machine_id: int | None = opt("机台ID")
    process: int | None = opt(PROCESS)
    status: int | None = opt(TASK_STATUS)
    begin_date: date | None = opt("计划日期起（含）")
    end_date: date | None = opt("计划日期止（含）")


class DeliveryAdd(Model):
    order_id: int = Field(description="订单ID")
    quantity: int = Field(gt=0, description="送货数量（个）")
    delivery_date: date = Field(description="送货日期")
    ship_type: int = Field(1, ge=1, le=3, description=SHIP)
    driver: str | None = opt("司机")
    freight: float = Field(0, ge=0, description="运费")


class Delivery(DeliveryAdd):
    delivery_id: int = Field(description="送货单ID")
    delivery_no: str = Field(description="送货单号")
    order_no: str = Field(description="订单号")
    customer_name: str = Field(description="客户名称")
    product_name: str = Field(description="产品名称")
    signer: str | None = opt("签收人")
    status: int = Field(description=DELIVERY_STATUS)


class DeliveryEdit(Model):
    delivery_id: int = Field(description="送货单ID")
    delivery_date: date | None = opt("送货日期")
    ship_type: int | None = opt(SHIP, ge=1, le=3)
    driver: str | None = opt("司机")
    freight: float | None = opt("运费", ge=0)
    signer: str | None = opt("签收人")
    status: int | None = opt(DELIVERY_STATUS, ge=0, le=2)


class DeliveryQuery(PageQuery):
    delivery_no: str | None = opt("送货单号")
    order_id: int | None = opt("订单ID")
    order_no: str | None = opt("订单号")
    customer_name: str | None = opt("客户名称，模糊查询")
    product_name: str | None = opt("产品名称，模糊查询")
    driver: str | None = opt("司机")
    ship_type: int | None = opt(SHIP)
    status: int | None = opt(DELIVERY_STATUS)
    begin_date: date | None = opt("送货日期起（含）")
    end_date: date | None = opt("送货日期止（含）")


CUSTOMERS = [
    (
        "杭州云栖茶业有限公司",
        "沈若兰",
        "杭州市西湖区茶园路18号",
        "龙井礼盒 红茶罐标 白茶饼盒 茶样小盒 普洱提袋",
    ),
    (
        "宁波麦香园食品有限公司",
        "陆建平",
        "宁波市鄞州区丰收路66号",
        "蛋黄酥盒 曲奇彩盒 年糕礼盒 吐司纸袋 桃酥外箱",
    ),
    ("绍兴古塘酒业有限公司", "孟庆丰", "绍兴市越城区酒坊街9号", "花雕酒盒 米酒颈标 黄酒外箱 陈酿礼盒"),
    (
        "湖州芙颜化妆品有限公司",
        "唐雨薇",
        "湖州市吴兴区美妆大道120号",
        "面膜彩盒 口红小盒 精华液套盒 护手霜盒 眼霜内托",
    ),
    ("嘉兴康禾药业有限公司", "邵文斌", "嘉兴市南湖区药谷路35号", "感冒颗粒盒 钙片彩盒 枇杷膏盒 膏药说明书"),
    (
        "义乌童趣玩具有限公司",
        "骆晓东",
        "义乌市北苑街道春晗路207号",
        "积木彩盒 拼图天地盒 遥控车开窗盒 彩泥吊卡",
    ),
    ("杭州锐声电子有限公司", "韩立新", "杭州市滨江区科创路88号", "耳机包装盒 音箱彩箱 数据线挂卡 充电宝盒"),
    ("海宁锦棉家纺有限公司", "顾美玲", "海宁市许村镇布艺路52号", "毛巾礼盒 枕套腰封 蚕丝被提箱"),
    ("台州橘乡果业有限公司", "阮志强", "台州市黄岩区果园路3号", "蜜橘外箱 文旦礼箱 杨梅干盒"),
    ("金华宏达五金有限公司", "胡国栋", "金华市婺城区工业路141号", "钻头彩盒 门锁内盒 卷尺背卡"),
    ("温州宏达鞋业有限公司", "叶秀珍", "温州市鹿城区鞋都路76号", "童鞋盒 皮鞋翻盖盒 雪地靴盒"),
    ("杭州墨语文创有限公司", "程一帆", "杭州市拱墅区运河路29号", "羊年台历 手账封套 书签卡套"),
    ("丽水山珍土产有限公司", "蓝春燕", "丽水市莲都区菇乡路12号", "香菇礼盒 笋干纸袋"),
    ("舟山海味轩水产有限公司", "夏海波", "舟山市普陀区渔港路58号", "带鱼礼箱 虾皮小盒"),
    ("衢州暖冬电器有限公司", "祝永康", "衢州市柯城区东港路90号", ""),
    ("桐乡菊韵饮品有限公司", "钱丽华", "桐乡市梧桐街道菊香路7号", ""),
]
PAPERS = [
    ("250g白卡纸", 1, 250, 1.32, 18600, 8000, "江澜纸业"),
    ("300g白卡纸", 1, 300, 1.58, 6400, 10000, "江澜纸业"),
    ("350g白卡纸", 1, 350, 1.86, 23750, 10000, "江澜纸业"),
    ("128g铜版纸", 2, 128, 0.62, 41200, 15000, "银杉纸业"),
    ("157g铜版纸", 2, 157, 0.78, 12300, 15000, "银杉纸业"),
    ("200g铜版纸", 2, 200, 0.97, 9850, 5000, "银杉纸业"),
    ("1200g灰板", 3, 1200, 3.45, 5270, 3000, "富春板纸"),
    ("1500g灰板", 3, 1500, 4.36, 1480, 2000, "富春板纸"),
    ("120g黄牛皮", 4, 120, 0.54, 27400, 6000, "青禾纸品"),
    ("150g白牛皮", 4, 150, 0.83, 7920, 4000, "青禾纸品"),
    ("E楞瓦楞纸", 5, 380, 1.15, 15660, 6000, "富春板纸"),
    ("B楞瓦楞纸", 5, 520, 1.47, 8130, 6000, "富春板纸"),
    ("金卡纸", 6, 275, 4.85, 860, 1500, "彩羽特种纸"),
    ("珠光纸", 6, 230, 3.72, 3340, 1000, "彩羽特种纸"),
    ("黑卡纸", 6, 310, 2.94, 2610, 1000, "青禾纸品"),
]
MACHINES = [
    ("海德堡五色机", 1, "王德胜", 15000, 24),
    ("小森四色机", 1, "刘长河", 13500, 9),
    ("罗兰双色机", 1, "赵金宝", 11000, 41),
    ("水性覆膜机", 2, "孙桂芳", 4800, 17),
    ("预涂覆膜机", 2, "吴小军", 3600, 0),
    ("自动烫金机", 3, "郑学文", 5200, 33),
    ("1号模切机", 4, "冯大勇", 7500, 6),
    ("2号模切机", 4, "蒋卫东", 6800, 28),
    ("高速糊盒机", 5, "何玉梅", 22000, 52),
    ("半自动糊盒机", 5, "马春生", 6000, 20),
]
NAMES = {
    "customer": "客户",
    "paper": "纸张",
    "record": "出入库记录",
    "machine": "机台",
    "order": "订单",
    "task": "生产任务",
    "delivery": "送货单",
}
NUMBERS = {"order": ("DD", 26100), "task": ("RW", 3000), "delivery": ("SH", 8000)}
db: dict[str, dict[int, Row]] = {kind: {} for kind in NAMES}


class ServiceError(Exception):
    pass


@app.exception_handler(ServiceError)
def service_error(_request: Request, error: ServiceError) -> JSONResponse:
    return JSONResponse({"code": 500, "msg": str(error)})


def require(condition: Any, message: str) -> None:
    if not condition:
        raise ServiceError(message)


def find(kind: str, key: int) -> Row:
    require(key in db[kind], f"{NAMES[kind]}不存在")
    return db[kind][key]


def store(kind: str, row: Row) -> Row:
    """校验关联记录后保存。"""
    for other in NAMES:
        if other != kind and row.get(f"{other}_id") is not None:
            find(other, row[f"{other}_id"])
    db[kind][row[f"{kind}_id"]] = row
    return row


def insert(kind: str, **values: Any) -> Row:
    key = max(db[kind], default=0) + 1
    if kind in NUMBERS:
        prefix, base = NUMBERS[kind]
        values[f"{kind}_no"] = f"{prefix}{base + key}"
    return store(kind, {f"{kind}_id": key, **values})


def view(kind: str, row: Row) -> Row:
    """补上关联记录的名称和计算字段。"""
    shown = dict(row)
    if kind in {"task", "delivery"}:
        order = view("order", find("order", row["order_id"]))
        shown |= {key: order[key] for key in ("order_no", "product_name", "customer_name")}
    for other in ("customer", "paper", "machine"):
        if row.get(f"{other}_id"):
            shown[f"{other}_name"] = find(other, row[f"{other}_id"])[f"{other}_name"]
    if kind == "task":
        shown["process"] = find("machine", row["machine_id"])["process"]
    if kind == "order":
        shown["amount"] = round(row["quantity"] * row["unit_price"], 2)
    if kind == "paper":
        shown["low_stock"] = int(row["stock_qty"] < row["safety_stock"])
    return shown


def seed_basics() -> None:
    for n, (name, contact, address, _) in enumerate(CUSTOMERS):
        insert(
            "customer",
            customer_name=name,
            contact=contact,
            phone=f"1380571{2046 + n * 317}",
            address=address,
            salesman=["周敏", "李国华", "陈晓峰"][n % 3],
            settle_type=[2, 3, 1, 2, 2][n % 5],
            credit_limit=(n * 7 % 16 + 3) * 20000,
            status=int(n >= 14),
        )
    for n, (name, kind, weight, price, stock, safety, supplier) in enumerate(PAPERS):
        insert(
            "paper",
            paper_name=name,
            paper_type=kind,
            gram_weight=weight,
            unit_price=price,
            stock_qty=stock,
            safety_stock=safety,
            supplier=supplier,
            location=f"{'ABC'[n // 6]}-{n % 6 + 1:02}",
        )
    for name, process, captain, speed, days in MACHINES:
        insert(
            "machine",
            machine_name=name,
            process=process,
            captain=captain,
            speed=speed,
            next_maintain_date=TODAY + timedelta(days),
            status=0,
        )
    db["machine"][5]["status"] = 1
    db["machine"][10].update(status=2, remark="胶轮磨损，等配件")


def seed_tasks(rng: random.Random, order: Row) -> None:
    key, quantity = order["order_id"], order["quantity"]
    route = [rng.choice([1, 1, 2, 2, 3]), rng.choice([4, 6]), rng.choice([7, 8]), 9]
    if key % 2:
        del route[1]
    current = key % 3 if order["status"] == 2 else 9
    for step, machine in enumerate(route):
        status = 2 if step < current else 0 if step > current else 3 if key % 5 == 0 else 1
        day = (
            TODAY + timedelta(step - current)
            if order["status"] == 2
            else order["order_date"] + timedelta(3 + step)
        )
        done = {0: 0, 2: quantity}.get(status, quantity * rng.randint(2, 7) // 10)
        insert(
            "task",
            order_id=key,
            machine_id=machine,
            plan_date=day,
            plan_qty=quantity,
            done_qty=done,
            waste_qty=rng.randint(15, 260) if status else 0,
            status=status,
        )
    insert(
        "record",
        paper_id=order["paper_id"],
        io_type=2,
        quantity=quantity // 4 + 150,
        order_id=key,
        record_date=order["order_date"] + timedelta(2),
        remark="生产领料",
    )


def seed_delivery(rng: random.Random, order: Row) -> None:
    key = order["order_id"]
    status = 0 if order["status"] == 3 else 1 if key > 17 else 2
    ship = [1, 2, 1, 1, 3, 1, 2][key % 7]
    day = {0: TODAY + timedelta(key % 3), 1: TODAY - timedelta(1), 2: order["order_date"] + timedelta(12)}[
        status
    ]
    signer = db["customer"][order["customer_id"]]["contact"] if status == 2 else None
    insert(
        "delivery",
        order_id=key,
        quantity=order["quantity"],
        delivery_date=day,
        ship_type=ship,
        driver=["张铁柱", "杨永福", "徐大伟"][key // 2 % 3] if ship == 1 else None,
        freight=0 if ship == 3 else rng.randint(12, 68) * 10,
        signer=signer,
        status=status,
    )


def seed_orders(rng: random.Random) -> None:
    products = [(key, name) for key, row in enumerate(CUSTOMERS, 1) for name in row[3].split()]
    rng.shuffle(products)
    statuses = [4] * 20 + [3] * 8 + [2] * 10 + [1] * 6 + [0] * 6
    for n, (customer, name) in enumerate(products):
        papers, low, high = next(
            (
                rule[1:]
                for rule in [
                    ("箱", [11, 12], 280, 560),
                    ("礼盒", [7, 8, 13, 14], 480, 980),
                    ("袋", [9, 10], 50, 160),
                    ("盒", [1, 2, 3], 45, 240),
                ]
                if rule[0] in name
            ),
            ([4, 5, 6], 15, 90),
        )
        day = TODAY - timedelta((49 - n) * 44 // 49)
        order = insert(
            "order",
            customer_id=customer,
            product_name=name,
            quantity=rng.randint(4, 24 if low > 200 else 70) * 500,
            unit_price=rng.randint(low, high) / 100,
            paper_id=rng.choice(papers),
            order_date=day,
            due_date=day + timedelta(rng.randint(20, 27)),
            urgent=int(n % 6 == 4),
            status=5 if n in {6, 15} else statuses[n],
        )
        if order["status"] in {2, 3, 4}:
            seed_tasks(rng, order)
        if order["status"] == 4 or (order["status"] == 3 and n < 25):
            seed_delivery(rng, order)
    for n, paper in enumerate([3, 4, 11, 1, 9, 7, 3, 12, 6, 14, 3, 10]):
        insert(
            "record",
            paper_id=paper,
            io_type=1,
            quantity=rng.randint(4, 10) * 500,
            record_date=TODAY - timedelta(34 - n * 3),
            remark="采购入库",
        )


seed_basics()
seed_orders(random.Random(12))


def matches(row: Row, key: str, value: Any, dated: str) -> bool:
    if key.startswith(("begin_", "end_")):
        day = row["due_date" if "due" in key else dated]
        return day >= value if key.startswith("begin_") else day <= value
    if isinstance(value, str):
        return value.lower() in (row.get(key) or "").lower()
    return row.get(key) == value


def table(kind: str, query: PageQuery, dated: str = "") -> Row:
    filters = query.model_dump(exclude_none=True, exclude={"page_num", "page_size"})
    rows = [view(kind, row) for row in db[kind].values()]
    rows = [row for row in rows if all(matches(row, key, value, dated) for key, value in filters.items())]
    if dated:
        rows.sort(key=lambda row: row[dated], reverse=True)
    start = (query.page_num - 1) * query.page_size
    return {"rows": rows[start : start + query.page_size], "total": len(rows)}


def detail(kind: str, key: int) -> Row:
    return {"data": view(kind, find(kind, key))}


def create(kind: str, body: Model, **values: Any) -> Row:
    return {"data": view(kind, insert(kind, **body.model_dump() | values))}


def update(kind: str, body: Model) -> Row:
    values = body.model_dump(exclude_none=True)
    store(kind, find(kind, values[f"{kind}_id"]) | values)
    return {}


def remove(kind: str, ids: str, message: str) -> Row:
    keys = {int(key) for key in ids.split(",")}
    require(all(find(kind, key)["status"] == 0 for key in keys), message)
    for key in keys:
        del db[kind][key]
    return {}


Id = Annotated[int, Path(alias="id", description="记录ID")]
Ids = Annotated[str, Path(pattern=r"^\d+(,\d+)*$", description="ID，多个用英文逗号分隔")]


@app.get(
    "/erp/customer/list",
    operation_id="listCustomer",
    response_model=TableData[Customer],
    tags=["客户管理"],
    summary="查询客户列表",
)
def list_customer(query: Annotated[CustomerQuery, Query()]) -> Row:
    return table("customer", query)


@app.get(
    "/erp/customer/{id}",
    operation_id="getCustomer",
    response_model=Result[Customer],
    tags=["客户管理"],
    summary="获取客户详细信息",
)
def get_customer(key: Id) -> Row:
    return detail("customer", key)


@app.post(
    "/erp/customer",
    operation_id="addCustomer",
    response_model=Result[Customer],
    tags=["客户管理"],
    summary="新增客户",
)
def add_customer(body: CustomerAdd) -> Row:
    require(
        all(row["customer_name"] != body.customer_name for row in db["customer"].values()), "客户名称已存在"
    )
    return create("customer", body, status=0)


@app.put(
    "/erp/customer",
    operation_id="updateCustomer",
    response_model=AjaxResult,
    tags=["客户管理"],
    summary="修改客户",
)
def update_customer(body: CustomerEdit) -> Row:
    """修改客户资料，或停用、启用客户。"""
    return update("customer", body)


@app.get(
    "/erp/paper/list",
    operation_id="listPaper",
    response_model=TableData[Paper],
    tags=["纸张库存"],
    summary="查询纸张列表",
)
def list_paper(query: Annotated[PaperQuery, Query()]) -> Row:
    return table("paper", query)


@app.get(
    "/erp/paper/{id}",
    operation_id="getPaper",
    response_model=Result[Paper],
    tags=["纸张库存"],
    summary="获取纸张详细信息",
)
def get_paper(key: Id) -> Row:
    return detail("paper", key)


@app.post(
    "/erp/paper", operation_id="addPaper", response_model=Result[Paper], tags=["纸张库存"], summary="新增纸张"
)
def add_paper(body: PaperAdd) -> Row:
    """新纸张库存为0，需另行登记入库。"""
    return create("paper", body, stock_qty=0)


@app.put(
    "/erp/paper", operation_id="updatePaper", response_model=AjaxResult, tags=["纸张库存"], summary="修改纸张"
)
def update_paper(body: PaperEdit) -> Row:
    """库存数量不能在此修改，请登记出入库。"""
    return update("paper", body)


@app.get(
    "/erp/stockRecord/list",
    operation_id="listStockRecord",
    response_model=TableData[Record],
    tags=["纸张库存"],
    summary="查询纸张出入库记录列表",
)
def list_record(query: Annotated[RecordQuery, Query()]) -> Row:
    return table("record", query, "record_date")


@app.post(
    "/erp/stockRecord",
    operation_id="addStockRecord",
    response_model=Result[Record],
    tags=["纸张库存"],
    summary="新增纸张出入库记录",
)
def add_record(body: RecordAdd) -> Row:
    """采购入库或生产领料，保存后自动增减库存。"""
    paper = find("paper", body.paper_id)
    change = body.quantity if body.io_type == 1 else -body.quantity
    require(paper["stock_qty"] + change >= 0, "库存不足")
    result = create("record", body, record_date=TODAY)
    paper["stock_qty"] += change
    return result


@app.get(
    "/erp/machine/list",
    operation_id="listMachine",
    response_model=TableData[Machine],
    tags=["机台管理"],
    summary="查询机台列表",
)
def list_machine(query: Annotated[MachineQuery, Query()]) -> Row:
    return table("machine", query)


@app.get(
    "/erp/machine/{id}",
    operation_id="getMachine",
    response_model=Result[Machine],
    tags=["机台管理"],
    summary="获取机台详细信息",
)
def get_machine(key: Id) -> Row:
    return detail("machine", key)


@app.put(
    "/erp/machine",
    operation_id="updateMachine",
    response_model=AjaxResult,
    tags=["机台管理"],
    summary="修改机台",
)
def update_machine(body: MachineEdit) -> Row:
    return update("machine", body)


@app.get(
    "/erp/order/list",
    operation_id="listOrder",
    response_model=TableData[Order],
    tags=["订单管理"],
    summary="查询订单列表",
)
def list_order(query: Annotated[OrderQuery, Query()]) -> Row:
    return table("order", query, "order_date")


@app.get(
    "/erp/order/{id}",
    operation_id="getOrder",
    response_model=Result[Order],
    tags=["订单管理"],
    summary="获取订单详细信息",
)
def get_order(key: Id) -> Row:
    return detail("order", key)


@app.post(
    "/erp/order", operation_id="addOrder", response_model=Result[Order], tags=["订单管理"], summary="新增订单"
)
def add_order(body: OrderAdd) -> Row:
    """新订单为待审核状态。"""
    require(find("customer", body.customer_id)["status"] == 0, "客户已停用")
    return create("order", body, order_date=TODAY, status=0)


@app.put(
    "/erp/order", operation_id="updateOrder", response_model=AjaxResult, tags=["订单管理"], summary="修改订单"
)
def update_order(body: OrderEdit) -> Row:
    """审核、取消订单也用此接口，传对应的 status。"""
    require(find("order", body.order_id)["status"] != 5, "订单已取消，不能修改")
    return update("order", body)


@app.get(
    "/erp/task/list",
    operation_id="listTask",
    response_model=TableData[Task],
    tags=["生产任务"],
    summary="查询生产任务列表",
)
def list_task(query: Annotated[TaskQuery, Query()]) -> Row:
    return table("task", query, "plan_date")


@app.get(
    "/erp/task/{id}",
    operation_id="getTask",
    response_model=Result[Task],
    tags=["生产任务"],
    summary="获取生产任务详细信息",
)
def get_task(key: Id) -> Row:
    return detail("task", key)


@app.post(
    "/erp/task",
    operation_id="addTask",
    response_model=Result[Task],
    tags=["生产任务"],
    summary="新增生产任务",
)
def add_task(body: TaskAdd) -> Row:
    """排产。订单须为已审核或生产中。"""
    order = find("order", body.order_id)
    require(order["status"] in {1, 2}, "订单当前状态不能排产")
    return create(
        "task", body, plan_qty=body.plan_qty or order["quantity"], done_qty=0, waste_qty=0, status=0
    )


@app.put(
    "/erp/task",
    operation_id="updateTask",
    response_model=AjaxResult,
    tags=["生产任务"],
    summary="修改生产任务",
)
def update_task(body: TaskEdit) -> Row:
    """改期、换机台、开工、暂停、报工。"""
    if body.machine_id is not None:
        process = view("task", find("task", body.task_id))["process"]
        require(find("machine", body.machine_id)["process"] == process, "机台与任务的工序不符")
    return update("task", body)


@app.delete(
    "/erp/task/{ids}",
    operation_id="delTask",
    response_model=AjaxResult,
    tags=["生产任务"],
    summary="删除生产任务",
)
def del_task(ids: Ids) -> Row:
    """只能删除待生产的任务。"""
    return remove("task", ids, "只能删除待生产的任务")


@app.get(
    "/erp/delivery/list",
    operation_id="listDelivery",
    response_model=TableData[Delivery],
    tags=["送货管理"],
    summary="查询送货单列表",
)
def list_delivery(query: Annotated[DeliveryQuery, Query()]) -> Row:
    return table("delivery", query, "delivery_date")


@app.get(
    "/erp/delivery/{id}",
    operation_id="getDelivery",
    response_model=Result[Delivery],
    tags=["送货管理"],
    summary="获取送货单详细信息",
)
def get_delivery(key: Id) -> Row:
    return detail("delivery", key)


@app.post(
    "/erp/delivery",
    operation_id="addDelivery",
    response_model=Result[Delivery],
    tags=["送货管理"],
    summary="新增送货单",
)
def add_delivery(body: DeliveryAdd) -> Row:
    """可分批送货，累计不能超过订单数量。"""
    order = find("order", body.order_id)
    require(order["status"] in {2, 3, 4}, "订单当前状态不能送货")
    sent = sum(row["quantity"] for row in db["delivery"].values() if row["order_id"] == body.order_id)
    require(sent + body.quantity <= order["quantity"], "送货数量超过订单数量")
    return create("delivery", body, status=0)


@app.put(
    "/erp/delivery",
    operation_id="updateDelivery",
    response_model=AjaxResult,
    tags=["送货管理"],
    summary="修改送货单",
)
def update_delivery(body: DeliveryEdit) -> Row:
    """改期、换司机、发车、登记签收。"""
    return update("delivery", body)


@app.delete(
    "/erp/delivery/{ids}",
    operation_id="delDelivery",
    response_model=AjaxResult,
    tags=["送货管理"],
    summary="删除送货单",
)
def del_delivery(ids: Ids) -> Row:
    """只能删除待发车的送货单。"""
    return remove("delivery", ids, "只能删除待发车的送货单")
