"""澄禾电器售后服务平台。所有名称与数据均为虚构。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

TODAY = date(2026, 7, 15)
app = FastAPI(
    title="澄禾电器售后服务平台",
    version="2.3.0",
    description="杭州服务中心后台接口。统一返回 code、msg、data，code 为 0 表示成功。金额单位为元。",
    openapi_url="/v3/api-docs",
)

Category = Literal["空调", "冰箱", "洗衣机", "热水器", "油烟机"]
District = Literal["西湖区", "拱墅区", "上城区", "滨江区", "余杭区", "萧山区"]
STATUS = "工单状态：0-待派单 1-已派单 2-待配件 3-已完工 4-已取消"
TYPE = "服务类型：1-维修 2-安装 3-保养"
SLOT = "预约时段：1-上午 2-下午 3-晚上"
DUTY = "在岗状态：1-在岗 2-休假 3-离职"
LEVEL = "客户等级：1-普通 2-VIP"


def note(text, default=..., **limits):
    return Field(default, description=text, **limits)


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True)


class PageReq(Model):
    page_no: int = note("页码，从 1 开始", 1, ge=1)
    page_size: int = note("每页条数", 20, ge=1, le=100)


class CustomerCreateReq(Model):
    name: str = note("客户姓名")
    mobile: str = note("手机号", pattern=r"^1\d{10}$")
    district: District | None = note("所在区", None)
    address: str | None = note("详细地址", None)
    level: int = note(LEVEL, 1, ge=1, le=2)


class CustomerVO(CustomerCreateReq):
    id: int


class CustomerUpdateReq(Model):
    id: int = note("客户ID")
    name: str | None = None
    mobile: str | None = note("手机号", None, pattern=r"^1\d{10}$")
    district: District | None = None
    address: str | None = note("详细地址", None)
    level: int | None = note(LEVEL, None, ge=1, le=2)


class CustomerPageReq(PageReq):
    keyword: str | None = note("姓名或手机号，模糊匹配", None)
    district: District | None = None
    level: int | None = note(LEVEL, None)


class ProductCreateReq(Model):
    customer_id: int = note("客户ID")
    category: Category = note("品类")
    model: str = note("型号")
    sn: str = note("机身序列号")
    buy_date: date = note("购买日期")


class ProductVO(ProductCreateReq):
    id: int
    warranty_end: date = note("保修截止日期")
    in_warranty: bool = note("是否在保")


class ProductPageReq(PageReq):
    customer_id: int | None = None
    category: Category | None = None
    sn: str | None = note("机身序列号", None)
    in_warranty: bool | None = note("是否在保", None)


class ExtendReq(Model):
    product_id: int
    years: int = note("延保年数", ge=1, le=3)


class OrderCreateReq(Model):
    product_id: int = note("客户名下的产品ID")
    type: int = note(TYPE, ge=1, le=3)
    fault_desc: str | None = note("故障或需求描述", None)
    appoint_date: date | None = note("预约上门日期", None)
    time_slot: int | None = note(SLOT, None, ge=1, le=3)
    urgent: bool = note("是否加急", False)


class OrderVO(OrderCreateReq):
    id: int
    order_no: str = note("工单号")
    customer_id: int
    customer_name: str
    category: Category
    status: int = note(STATUS, 0)
    engineer_id: int | None = note("工程师ID", None)
    fee: float | None = note("实收费用（元）", None)
    score: int | None = note("客户评分，1-5 分", None)
    remark: str | None = note("备注", None)
    create_date: date
    finish_date: date | None = note("完工日期", None)


class OrderPageReq(PageReq):
    order_no: str | None = note("工单号", None)
    customer_id: int | None = None
    product_id: int | None = None
    engineer_id: int | None = None
    category: Category | None = None
    status: int | None = note(STATUS, None)
    type: int | None = note(TYPE, None)
    urgent: bool | None = note("是否加急", None)
    appoint_date_start: date | None = note("预约日期起（含）", None)
    appoint_date_end: date | None = note("预约日期止（含）", None)


class OrderReq(Model):
    order_id: int = note("工单ID")


class AssignReq(OrderReq):
    engineer_id: int = note("工程师ID")


class RescheduleReq(OrderReq):
    appoint_date: date = note("新的上门日期")
    time_slot: int | None = note(SLOT + "，不传则不变", None, ge=1, le=3)


class RemarkReq(OrderReq):
    remark: str = note("备注内容")


class CancelReq(OrderReq):
    reason: str | None = note("取消原因", None)


class FinishReq(OrderReq):
    fee: float = note("实收费用（元），保内免费传 0", 0, ge=0)


class EngineerVO(Model):
    id: int
    name: str
    mobile: str
    district: District = note("负责片区")
    skills: list[Category] = note("可服务品类")
    status: int = note(DUTY)
    rating: float = note("综合评分")


class DutyReq(Model):
    engineer_id: int
    status: int = note(DUTY, ge=1, le=3)


class PartVO(Model):
    id: int
    part_code: str = note("配件编码")
    name: str
    category: Category
    price: float = note("单价（元）")
    stock: int = note("当前库存")
    safety_stock: int = note("安全库存")
    location: str = note("库位")


class PartPageReq(PageReq):
    keyword: str | None = note("配件名称或编码", None)
    category: Category | None = None


class StockInReq(Model):
    part_id: int = note("配件ID")
    quantity: int = note("数量", ge=1)


class RequisitionCreateReq(StockInReq):
    order_id: int = note("工单ID")


class RequisitionVO(RequisitionCreateReq):
    id: int
    part_name: str
    status: int = note("0-待审核 1-已通过 2-已驳回", 0)


class RequisitionPageReq(PageReq):
    order_id: int | None = None
    part_id: int | None = None
    status: int | None = note("0-待审核 1-已通过 2-已驳回", None)


class AuditReq(Model):
    id: int = note("领料单ID")
    approved: bool = note("true-通过 false-驳回")
    reason: str | None = None


CUSTOMERS = """
王秀兰|西湖区|桂语花园3幢502|2|空调:2024-05-18,冰箱:2021-03-09
李建国|拱墅区|枕河公寓8幢1201|1|洗衣机:2024-11-11
张伟|滨江区|望潮府2幢903|1|热水器:2025-01-06
张伟|余杭区|青禾雅苑11幢304|1|冰箱:2022-08-20
陈晓燕|上城区|梧桐里6幢701|2|油烟机:2023-09-26,空调:2026-07-10
刘志强|萧山区|湘云名邸5幢1602|1|空调:2020-06-18
赵雅琴|西湖区|翠微山庄9幢201|2|冰箱:2025-04-22
孙浩然|滨江区|星澜湾1幢2203|1|洗衣机:2022-02-14
周美玲|拱墅区|锦绣坊4幢605|1|热水器:2023-12-12,洗衣机:2025-10-03
吴国栋|余杭区|云溪苑7幢1104|1|空调:2025-06-01
郑丽娜|上城区|清波新寓2幢402|2|洗衣机:2026-07-12
黄文博|萧山区|金帆家园12幢808|1|油烟机:2021-10-30
徐婉婷|西湖区|竹影居10幢1503|1|空调:2023-08-08
何俊杰|滨江区|听涛阁3幢1801|2|冰箱:2024-03-15,热水器:2022-05-27
林淑芬|拱墅区|和风苑15幢102|1|油烟机:2025-08-19
"""
ENGINEERS = """
马永刚|西湖区|空调,冰箱|1|4.8
钱卫东|拱墅区|洗衣机,热水器|1|4.6
冯小军|滨江区|空调,热水器|1|4.9
曹德胜|余杭区|冰箱,洗衣机|1|4.3
蒋海涛|上城区|油烟机,空调|1|4.7
韩立新|萧山区|空调,油烟机|1|4.1
杜鹏飞|西湖区|洗衣机,油烟机|2|4.5
罗振华|滨江区|冰箱,洗衣机|1|4.4
唐志远|余杭区|空调,热水器|2|4.2
彭家辉|上城区|洗衣机,热水器|1|4.0
"""
PARTS = """
变频压缩机|空调|1280|6|4
启动电容|空调|45|58|20
空调遥控器|空调|39|73|30
室外风机|空调|265|2|5
空调主板|空调|520|11|6
门封条|冰箱|88|27|10
温控器|冰箱|66|3|8
化霜加热丝|冰箱|54|19|8
冰箱主板|冰箱|460|9|5
排水泵|洗衣机|135|14|6
进水阀|洗衣机|58|32|10
门锁开关|洗衣机|72|0|6
减震器|洗衣机|96|22|8
镁棒|热水器|49|64|25
加热管|热水器|168|4|10
混水阀|热水器|78|17|8
油网|油烟机|35|41|15
照明灯|油烟机|28|36|12
烟机电机|油烟机|390|7|4
止逆阀|油烟机|42|25|10
"""
OPEN_ORDERS = """
1|1|不制冷|15|1|1|1|y
3|1|脱水时异响|15|2|1|2|n
4|1|不出热水|16|1|2|3|n
5|1|冷藏室结冰|16|2|0||n
7|2|新机安装|17|1|0||n
8|1|外机不转|14|2|2|6|y
9|1|门关不严|15|2|1|1|n
10|1|不排水|16|1|0||y
11|3|除垢保养|16|2|1|2|n
13|1|内机漏水|17|2|0||n
14|2|新机安装|15|1|1|10|n
15|1|吸力变小|16|3|1|6|n
16|3|深度清洗|18|1|1|1|n
17|1|不停机|17|1|2|8|n
"""
MODELS = {
    "空调": "KFR-35GW/C3",
    "冰箱": "BCD-468WH",
    "洗衣机": "XQG100-H7",
    "热水器": "ES60-R5",
    "油烟机": "CXW-260-T9",
}
FAULTS = {
    "空调": "制冷效果差",
    "冰箱": "噪音大",
    "洗衣机": "不进水",
    "热水器": "水温不稳",
    "油烟机": "按键失灵",
}
customers, products, orders, engineers, parts, requisitions = {}, {}, {}, {}, {}, {}


def add(table, kind, first, **values):
    row = kind(id=first + len(table), **values)
    table[row.id] = row
    return row


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def later(day, years):
    return date(day.year + years, day.month, 1) + timedelta(days=day.day - 1)


def register(body):
    end = later(body.buy_date, 3)
    return add(products, ProductVO, 2001, warranty_end=end, in_warranty=end >= TODAY, **body.model_dump())


def open_order(product, created, **values):
    values |= {
        "product_id": product.id,
        "category": product.category,
        "customer_id": product.customer_id,
        "create_date": created,
    }
    return add(
        orders,
        OrderVO,
        3001,
        order_no=f"GD{3001 + len(orders)}",
        customer_name=customers[product.customer_id].name,
        **values,
    )


def seed_customers(dice):
    people = lines(CUSTOMERS)
    given = ["春梅", "子轩", "思源", "桂芳", "一鸣", "雨桐", "宏斌", "佳怡"]
    for name in dice.sample([family + name for family in "朱胡郭高梁宋谢许邓袁" for name in given], 45):
        estate = dice.choice(["晴川苑", "明澜府", "香樟园", "临枫居"])
        home = f"{estate}{dice.randint(1, 18)}幢{dice.randint(1, 20)}01"
        bought = date(2021, 1, 1) + timedelta(days=dice.randrange(1800))
        people.append(
            [name, dice.choice(District.__args__), home, 1, f"{dice.choice(list(MODELS))}:{bought}"]
        )
    for name, district, home, level, owned in people:
        mobile = f"1{dice.choice([38, 39, 58, 86])}0571{dice.randint(4000, 9999)}"
        customer = add(
            customers,
            CustomerVO,
            1001,
            name=name,
            mobile=mobile,
            district=district,
            address=home,
            level=level,
        )
        for item in owned.split(","):
            category, bought = item.split(":")
            sn = f"CH{bought[2:4]}{dice.randint(100000, 999999)}"
            register(
                ProductCreateReq(
                    customer_id=customer.id, category=category, model=MODELS[category], sn=sn, buy_date=bought
                )
            )


def seed_orders(dice):
    for index in range(112):
        product = products[dice.randint(2020, 2064)]
        day = date(2026, 5, 4) + timedelta(days=index * 68 // 112)
        kind = dice.choice([1, 1, 1, 3])
        values = {
            "type": kind,
            "fault_desc": FAULTS[product.category] if kind == 1 else "清洗保养",
            "time_slot": dice.randint(1, 3),
        }
        order = open_order(product, day, appoint_date=day + timedelta(days=1), status=4, **values)
        if dice.random() > 0.08:
            order.status, order.finish_date = 3, order.appoint_date
            order.engineer_id = dice.choice(
                [e.id for e in engineers.values() if product.category in e.skills]
            )
            order.fee = (
                0 if kind == 1 and product.warranty_end >= day else dice.choice([80, 120, 150, 180, 260, 340])
            )
            order.score = 1 if index in (17, 58, 93) else dice.choice([3, 4, 5, 5, 5])
    for product, kind, fault, day, slot, status, engineer, urgent in lines(OPEN_ORDERS):
        values = {
            "appoint_date": f"2026-07-{day}",
            "time_slot": slot,
            "engineer_id": 100 + int(engineer) if engineer else None,
        }
        open_order(
            products[2000 + int(product)],
            date(2026, 7, 13),
            type=kind,
            fault_desc=fault,
            status=status,
            urgent=urgent,
            **values,
        )


def seed():
    dice = Random(715)
    for index, (name, district, skills, status, rating) in enumerate(lines(ENGINEERS)):
        values = {
            "mobile": f"1370571{5208 + 373 * index}",
            "skills": skills.split(","),
            "status": status,
            "rating": rating,
        }
        add(engineers, EngineerVO, 101, name=name, district=district, **values)
    for index, (name, category, price, stock, safety) in enumerate(lines(PARTS)):
        values = {
            "part_code": f"PJ{501 + index}",
            "location": f"{'ABCD'[index // 5]}-0{index % 5 + 1}",
            "safety_stock": safety,
        }
        add(parts, PartVO, 501, name=name, category=category, price=price, stock=stock, **values)
    seed_customers(dice)
    seed_orders(dice)
    spare = {"空调": 502, "冰箱": 508, "洗衣机": 511, "热水器": 516, "油烟机": 518}
    done = [order for order in orders.values() if order.status == 3 and order.type == 1][::5]
    asked = [(order.id, spare[order.category], 2 if index == 6 else 1) for index, order in enumerate(done)]
    for order, part, status in [*asked, (3115, 515, 0), (3118, 504, 0), (3126, 507, 0)]:
        add(
            requisitions,
            RequisitionVO,
            801,
            order_id=order,
            part_id=part,
            part_name=parts[part].name,
            quantity=1,
            status=status,
        )


seed()


@app.exception_handler(HTTPException)
def refused(request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(request, error):
    names = "、".join(str(item["loc"][-1]) for item in error.errors())
    return JSONResponse({"code": 400, "msg": f"请求参数不正确：{names}", "data": None}, 400)


class ErrorResult(Model):
    code: int
    msg: str = note("错误提示")


RESULTS = {}
TAGS = {
    "customer": "客户",
    "product": "产品与保修",
    "order": "工单",
    "engineer": "工程师",
    "part": "配件",
    "requisition": "领料",
}


def api(path, summary, model, shape=""):
    name = f"Result{shape}{model.__name__}"
    if name not in RESULTS:
        data = list[model] if shape else model
        if shape == "Page":
            data = create_model(f"Page{model.__name__}", list=data, total=(int, note("总条数")))
        RESULTS[name] = create_model(name, code=(int, note("0 表示成功")), msg=str, data=data)

    def decorate(function):
        route = app.get if path.endswith(("/get", "/list")) else app.post
        options = {
            "summary": summary,
            "operation_id": to_camel(function.__name__),
            "tags": [TAGS[path.split("/")[1]]],
        }
        options |= {
            "response_description": "成功",
            "responses": {"4XX": {"model": ErrorResult, "description": "请求失败"}},
        }
        return route(f"/api{path}", response_model=RESULTS[name], **options)(function)

    return decorate


def ok(data):
    return {"code": 0, "msg": "成功", "data": data}


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"记录不存在：{key}")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(400, message)


def page(rows, body):
    equal = {key: value for key, value in body if value not in (None, "")}
    rows = [row for row in rows if all(getattr(row, key, value) == value for key, value in equal.items())]
    start = (body.page_no - 1) * body.page_size
    return ok({"list": rows[start : start + body.page_size], "total": len(rows)})


def live_order(body):
    order = find(orders, body.order_id)
    require(order.status < 3, "工单已完工或已取消，不能操作")
    return order


@api("/customer/page", "分页查询客户", CustomerVO, "Page")
def page_customer(body: CustomerPageReq):
    return page([c for c in customers.values() if (body.keyword or "") in f"{c.name} {c.mobile}"], body)


@api("/customer/get", "客户详情", CustomerVO)
def get_customer(id: Annotated[int, Query(description="客户ID")]):
    return ok(find(customers, id))


@api("/customer/create", "新增客户", CustomerVO)
def create_customer(body: CustomerCreateReq):
    require(all(c.mobile != body.mobile for c in customers.values()), "手机号已存在")
    return ok(add(customers, CustomerVO, 1001, **body.model_dump()))


@api("/customer/update", "修改客户信息", CustomerVO)
def update_customer(body: CustomerUpdateReq):
    """只传需要修改的字段。"""
    customers[body.id] = find(customers, body.id).model_copy(update=body.model_dump(exclude_none=True))
    return ok(customers[body.id])


@api("/product/page", "分页查询客户产品", ProductVO, "Page")
def page_product(body: ProductPageReq):
    return page(products.values(), body)


@api("/product/get", "产品详情及保修信息", ProductVO)
def get_product(id: Annotated[int, Query(description="产品ID")]):
    return ok(find(products, id))


@api("/product/create", "登记产品", ProductVO)
def create_product(body: ProductCreateReq):
    """整机保修三年，自购买日起算。"""
    find(customers, body.customer_id)
    require(all(p.sn != body.sn for p in products.values()), "序列号已登记")
    return ok(register(body))


@api("/product/extendWarranty", "办理延保", ProductVO)
def extend_warranty(body: ExtendReq):
    """仅在保产品可办理。"""
    product = find(products, body.product_id)
    require(product.in_warranty, "产品已过保，不能延保")
    product.warranty_end = later(product.warranty_end, body.years)
    return ok(product)


@api("/order/page", "分页查询工单", OrderVO, "Page")
def page_order(body: OrderPageReq):
    """按创建先后倒序。"""
    rows, start, end = list(reversed(orders.values())), body.appoint_date_start, body.appoint_date_end
    if start or end:
        rows = [
            o for o in rows if o.appoint_date and (start or date.min) <= o.appoint_date <= (end or date.max)
        ]
    return page(rows, body)


@api("/order/get", "工单详情", OrderVO)
def get_order(id: Annotated[int, Query(description="工单ID")]):
    return ok(find(orders, id))


@api("/order/create", "创建工单", OrderVO)
def create_order(body: OrderCreateReq):
    return ok(open_order(find(products, body.product_id), TODAY, **body.model_dump()))


@api("/order/assign", "派单/改派", OrderVO)
def assign_order(body: AssignReq):
    order, engineer = live_order(body), find(engineers, body.engineer_id)
    require(engineer.status == 1, "该工程师不在岗")
    order.engineer_id, order.status = engineer.id, order.status or 1
    return ok(order)


@api("/order/reschedule", "改约", OrderVO)
def reschedule_order(body: RescheduleReq):
    order = live_order(body)
    require(body.appoint_date >= TODAY, "预约日期不能早于今天")
    order.appoint_date, order.time_slot = body.appoint_date, body.time_slot or order.time_slot
    return ok(order)


@api("/order/urgent", "工单加急", OrderVO)
def mark_order_urgent(body: OrderReq):
    order = live_order(body)
    order.urgent = True
    return ok(order)


@api("/order/remark", "添加工单备注", OrderVO)
def remark_order(body: RemarkReq):
    order = find(orders, body.order_id)
    order.remark = "；".join(filter(None, [order.remark, body.remark]))
    return ok(order)


@api("/order/finish", "工单完工", OrderVO)
def finish_order(body: FinishReq):
    order = live_order(body)
    require(order.engineer_id, "工单尚未派单")
    order.status, order.fee, order.finish_date = 3, body.fee, TODAY
    return ok(order)


@api("/order/cancel", "取消工单", OrderVO)
def cancel_order(body: CancelReq):
    order = live_order(body)
    order.status = 4
    return ok(order)


@api("/engineer/list", "工程师列表", EngineerVO, "List")
def list_engineer(
    name: Annotated[str | None, Query(description="姓名，模糊匹配")] = None,
    district: District | None = None,
    skill: Annotated[Category | None, Query(description="可服务品类")] = None,
    status: Annotated[int | None, Query(description=DUTY)] = None,
):
    rows = [e for e in engineers.values() if (name or "") in e.name and skill in (None, *e.skills)]
    return ok([e for e in rows if district in (None, e.district) and status in (None, e.status)])


@api("/engineer/get", "工程师详情", EngineerVO)
def get_engineer(id: Annotated[int, Query(description="工程师ID")]):
    return ok(find(engineers, id))


@api("/engineer/updateStatus", "修改工程师在岗状态", EngineerVO)
def update_engineer_status(body: DutyReq):
    engineer = find(engineers, body.engineer_id)
    engineer.status = body.status
    return ok(engineer)


@api("/part/page", "分页查询配件库存", PartVO, "Page")
def page_part(body: PartPageReq):
    return page([p for p in parts.values() if (body.keyword or "") in f"{p.name} {p.part_code}"], body)


@api("/part/stockIn", "配件入库", PartVO)
def stock_in_part(body: StockInReq):
    part = find(parts, body.part_id)
    part.stock += body.quantity
    return ok(part)


@api("/requisition/page", "分页查询领料单", RequisitionVO, "Page")
def page_requisition(body: RequisitionPageReq):
    return page(requisitions.values(), body)


@api("/requisition/create", "申请领料", RequisitionVO)
def create_requisition(body: RequisitionCreateReq):
    live_order(body)
    return ok(
        add(requisitions, RequisitionVO, 801, part_name=find(parts, body.part_id).name, **body.model_dump())
    )


@api("/requisition/audit", "审核领料单", RequisitionVO)
def audit_requisition(body: AuditReq):
    """通过后扣减库存。"""
    requisition = find(requisitions, body.id)
    require(requisition.status == 0, "领料单已审核")
    if body.approved:
        part = parts[requisition.part_id]
        require(part.stock >= requisition.quantity, "库存不足")
        part.stock -= requisition.quantity
    requisition.status = 1 if body.approved else 2
    return ok(requisition)
