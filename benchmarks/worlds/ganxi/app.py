"""净衣坊干洗连锁门店系统。数据均为虚构，保存在内存中。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, TypeVar

from fastapi import FastAPI, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="净衣坊门店管理系统",
    version="2.3",
    description="干洗连锁后台接口。统一返回 {code,msg,data}，code 为 0 表示成功。金额单位为元。",
)
TODAY = date(2026, 10, 21)
NOW = "2026-10-21 14:30:00"
T = TypeVar("T")
LEVEL = "会员等级：1-普通 2-银卡 3-金卡"
MEMBER_STATUS = "会员状态：1-正常 2-冻结"
STORE_STATUS = "门店状态：1-营业中 0-暂停营业"
ORDER_STATUS = "订单状态：10-已收衣 20-洗涤中 30-待取件 40-已取件 90-已取消"
PAY_STATUS = "付款状态：0-未付款 1-已付款 2-已退款"
PAY_TYPE = "支付方式：1-微信 2-支付宝 3-现金"
URGENT = "是否加急：0-否 1-是"
CATEGORY = "分类：1-上装 2-下装裙装 3-皮具鞋靴 4-家纺"
ON_SALE = "状态：1-上架 0-下架"
CLAIM_TYPE = "理赔类型：1-破损 2-染色 3-缩水 4-丢失"
CLAIM_STATUS = "理赔状态：0-待审核 1-已通过 2-已驳回"
ROLE = "岗位：1-店长 2-前台 3-洗衣师"


def col(text, default=..., **more):
    return Field(default, description=text, **more)


class Result(BaseModel, Generic[T]):
    code: int = col("0-成功，其他为业务错误")
    msg: str = col("提示信息")
    data: T | None = None


class Page(BaseModel, Generic[T]):
    total: int = col("总条数")
    pageNum: int = col("页码")
    pageSize: int = col("每页条数")
    records: list[T]


class Store(BaseModel):
    storeId: int = col("门店ID")
    storeName: str = col("门店名称")
    address: str = col("地址")
    phone: str = col("门店电话")
    openTime: str = col("开门时间")
    closeTime: str = col("打烊时间")
    managerName: str = col("店长")
    status: int = col(STORE_STATUS)


class Staff(BaseModel):
    staffId: int = col("员工ID")
    staffName: str = col("姓名")
    storeId: int = col("门店ID")
    role: int = col(ROLE)
    mobile: str = col("手机号")


class Member(BaseModel):
    memberId: int = col("会员ID")
    memberName: str = col("姓名")
    mobile: str = col("手机号")
    level: int = col(LEVEL)
    balance: float = col("卡内余额")
    points: int = col("积分")
    storeId: int = col("开卡门店ID")
    address: str = col("住址")
    status: int = col(MEMBER_STATUS)
    joinDate: str = col("开卡日期")


class Recharge(BaseModel):
    rechargeId: int = col("充值流水ID")
    memberId: int = col("会员ID")
    memberName: str = col("会员姓名")
    amount: float = col("充值金额")
    payType: int = col(PAY_TYPE)
    createTime: str = col("充值时间")


class Price(BaseModel):
    itemId: int = col("洗护项目ID")
    itemName: str = col("项目名称")
    category: int = col(CATEGORY)
    price: float = col("单价")
    days: int = col("洗护天数")
    status: int = col(ON_SALE)


class Garment(BaseModel):
    garmentCode: str = col("衣物条码")
    orderNo: str = col("订单号")
    memberName: str = col("会员姓名")
    itemId: int = col("洗护项目ID")
    itemName: str = col("项目名称")
    color: str = col("颜色")
    flaw: str = col("收衣时记录的瑕疵")
    price: float = col("洗护费")
    rewash: int = col("是否返洗：0-否 1-是")


class Order(BaseModel):
    orderNo: str = col("订单号")
    memberId: int = col("会员ID")
    memberName: str = col("会员姓名")
    storeId: int = col("门店ID")
    storeName: str = col("门店名称")
    itemSummary: str = col("衣物摘要")
    pieces: int = col("件数")
    amount: float = col("订单金额")
    status: int = col(ORDER_STATUS)
    payStatus: int = col(PAY_STATUS)
    urgent: int = col(URGENT)
    rackNo: str = col("挂衣架位号，上架后才有")
    createTime: str = col("收衣时间")
    promiseDate: str = col("约定取衣日期")
    remark: str = col("备注")


class OrderDetail(Order):
    garments: list[Garment] = col("衣物明细")


class Claim(BaseModel):
    claimId: int = col("理赔单ID")
    orderNo: str = col("订单号")
    memberName: str = col("会员姓名")
    storeId: int = col("门店ID")
    claimType: int = col(CLAIM_TYPE)
    amount: float = col("索赔金额")
    description: str = col("情况说明")
    status: int = col(CLAIM_STATUS)
    opinion: str = col("审核意见")
    createTime: str = col("登记时间")


def table(model, rows):
    return [dict(zip(model.model_fields, row, strict=True)) for row in rows]


STORES = table(
    Store,
    [
        (1, "文三路店", "西湖区文三路218号", "0571-88210361", "08:00", "21:00", "韩冬梅", 1),
        (2, "滨江店", "滨江区江南大道576号", "0571-86650472", "08:30", "20:30", "邱志刚", 1),
        (3, "武林店", "拱墅区武林路93号", "0571-85170583", "09:00", "21:30", "陶慧", 1),
        (4, "下沙店", "钱塘区学林街1260号", "0571-86920694", "09:00", "20:00", "贺建平", 1),
        (5, "萧山店", "萧山区市心中路437号", "0571-82730715", "08:30", "19:30", "尹秀兰", 0),
    ],
)
STAFF = table(
    Staff,
    [
        (201 + i, name, i // 3 + 1, i % 3 + 1, f"1865710{2300 + i * 173}")
        for i, name in enumerate(
            [
                "韩冬梅",
                "毛小雨",
                "雷国庆",
                "邱志刚",
                "祝婷",
                "葛大山",
                "陶慧",
                "温佳佳",
                "柳长青",
                "贺建平",
                "岳灵",
                "卞守义",
                "尹秀兰",
                "桑甜",
            ]
        )
    ],
)
PRICES = table(
    Price,
    [
        (101 + i, *row)
        for i, row in enumerate(
            [
                ("衬衫", 1, 18, 2, 1),
                ("西装上衣", 1, 35, 3, 1),
                ("羊毛衫", 1, 28, 3, 1),
                ("羊绒大衣", 1, 88, 4, 1),
                ("短款羽绒服", 1, 55, 4, 1),
                ("长款羽绒服", 1, 75, 4, 1),
                ("风衣", 1, 48, 3, 1),
                ("西裤", 2, 22, 2, 1),
                ("连衣裙", 2, 42, 3, 1),
                ("旗袍", 2, 68, 5, 1),
                ("婚纱", 2, 380, 10, 1),
                ("皮衣", 3, 198, 7, 1),
                ("运动鞋", 3, 39, 3, 1),
                ("雪地靴", 3, 79, 5, 0),
                ("皮包", 3, 168, 7, 1),
                ("蚕丝被", 4, 128, 6, 1),
                ("毛毯", 4, 65, 4, 1),
                ("窗帘", 4, 96, 5, 1),
                ("地毯", 4, 158, 8, 0),
            ]
        )
    ],
)
MEMBERS, ORDERS, GARMENTS, RECHARGES, CLAIMS = [], [], [], [], []


class Refusal(Exception):
    pass


@app.exception_handler(Refusal)
def refused(request, error):
    return JSONResponse({"code": 5001, "msg": str(error), "data": None})


def need(condition, message):
    if not condition:
        raise Refusal(message)


def one(rows, key, value):
    row = next((r for r in rows if r[key] == value), None)
    need(row, f"记录不存在：{value}")
    return row


def receive(member, store_id, items, when, urgent=0, remark=""):
    store = one(STORES, "storeId", store_id)
    prices = [one(PRICES, "itemId", item[0]) for item in items]
    number = f"GX{26001 + len(ORDERS)}"
    for i, (price, item) in enumerate(zip(prices, items, strict=True), 1):
        GARMENTS.extend(
            table(
                Garment,
                [
                    (
                        f"Y{number[2:]}{i}",
                        number,
                        member["memberName"],
                        price["itemId"],
                        price["itemName"],
                        item[1],
                        item[2],
                        price["price"],
                        0,
                    )
                ],
            )
        )
    due = date.fromisoformat(when[:10]) + timedelta(1 if urgent else max(p["days"] for p in prices))
    ORDERS.extend(
        table(
            Order,
            [
                (
                    number,
                    member["memberId"],
                    member["memberName"],
                    store_id,
                    store["storeName"],
                    "、".join(p["itemName"] for p in prices),
                    len(prices),
                    sum(p["price"] for p in prices),
                    10,
                    0,
                    urgent,
                    "",
                    when,
                    str(due),
                    remark,
                )
            ],
        )
    )
    return ORDERS[-1]


def seed():
    rng = random.Random(58)

    def pick(values):
        return values[int(rng.random() * len(values))]

    names = [
        "沈佳怡",
        "陆建华",
        "顾晓燕",
        "钱志远",
        "蒋文静",
        "郑海涛",
        "冯雅琴",
        "许国强",
        "吕梦瑶",
        "施俊杰",
        "曹丽萍",
        "严浩然",
        "金美玲",
        "魏东升",
        "姜雪梅",
        "谢天佑",
        "邹玉芬",
        "潘立新",
        "范思琪",
        "彭学军",
        "鲁一帆",
        "马春华",
        "袁子涵",
        "任光明",
        "薛静雯",
        "倪永泰",
        "汤淑珍",
        "罗振邦",
        "郝佳宁",
        "傅明辉",
        "齐若兰",
        "康伟民",
        "余秋萍",
        "孟繁星",
        "萧月华",
        "姚德胜",
        "邵欣然",
        "汪家栋",
        "戴巧云",
        "宋博文",
        "庞秀英",
        "熊启航",
        "董婉婷",
        "梁世杰",
        "杜鹃红",
        "江晨曦",
        "王芳",
        "王芳",
    ]
    homes = ["翠苑一区", "春江花月", "朝晖五区", "金沙湖畔", "绿都百瑞"]
    for i, name in enumerate(names):
        store = i % 4 + 1 if i % 11 != 10 else 5
        MEMBERS.extend(
            table(
                Member,
                [
                    (
                        3001 + i,
                        name,
                        f"13{pick('5789')}571{pick(range(10000, 99999))}",
                        pick([1, 1, 1, 2, 2, 3]),
                        pick(range(20, 1900)),
                        pick(range(100, 4000)),
                        store,
                        f"{homes[store - 1]}{pick(range(1, 30))}幢{pick(range(1, 12))}02室",
                        2 if i in (20, 33, 41) else 1,
                        str(date(2024, 3, 5) + timedelta(i * 17)),
                    )
                ],
            )
        )
    common = [101, 101, 101, 102, 102, 103, 103, 104, 105, 106, 107, 108, 108, 109, 110, 112, 113, 116, 117]
    colors = ["黑色", "白色", "藏青", "灰色", "驼色", "米色", "红色"]
    for i in range(420):
        day = date(2026, 7, 1) + timedelta(i * 104 // 420)
        member = pick(MEMBERS)
        items = [(pick(common), pick(colors), "") for _ in range(pick([1, 1, 2, 2, 3]))]
        when = f"{day} {9 + i * 104 % 420 // 42:02}:{pick(range(60)):02}:00"
        order = receive(member, member["storeId"], items, when, int(rng.random() < 0.08))
        dropped = rng.random() < 0.05
        order.update(status=90 if dropped else 40, payStatus=2 if dropped else 1)
    # 在店订单：会员序号、收衣日、衣物、状态、付款、加急
    live = [
        (0, 13, [(104, "驼色", "袖口起球"), (103, "米色", "")], 30, 1, 0),
        (1, 13, [(102, "藏青", ""), (108, "藏青", "")], 30, 1, 0),
        (2, 14, [(109, "红色", "下摆有油渍")], 30, 0, 0),
        (3, 14, [(107, "米色", "")], 30, 1, 0),
        (4, 15, [(106, "白色", ""), (101, "白色", "领口发黄")], 30, 1, 0),
        (5, 15, [(113, "白色", "")], 30, 0, 0),
        (6, 15, [(110, "墨绿", "盘扣松动")], 30, 1, 0),
        (7, 16, [(117, "灰色", "")], 30, 1, 0),
        (8, 16, [(105, "粉色", "")], 30, 1, 0),
        (9, 16, [(102, "黑色", ""), (101, "蓝色", "")], 30, 1, 0),
        (11, 16, [(104, "黑色", "")], 20, 1, 0),
        (12, 17, [(111, "白色", "裙摆有泥点")], 20, 1, 0),
        (13, 17, [(112, "棕色", "左肘磨损")], 20, 0, 0),
        (14, 17, [(103, "红色", "")], 20, 1, 0),
        (15, 18, [(116, "白色", "")], 20, 1, 0),
        (16, 18, [(118, "米色", ""), (117, "驼色", "")], 20, 1, 0),
        (17, 19, [(107, "黑色", "")], 20, 1, 0),
        (18, 19, [(115, "棕色", "")], 20, 0, 0),
        (19, 20, [(102, "灰色", ""), (108, "灰色", "")], 20, 1, 1),
        (22, 20, [(109, "蓝色", "")], 20, 1, 1),
        (23, 20, [(106, "黑色", "")], 10, 1, 0),
        (24, 20, [(104, "灰色", "")], 10, 0, 0),
        (25, 21, [(101, "白色", ""), (108, "黑色", "")], 10, 0, 0),
        (26, 21, [(116, "米色", "")], 10, 1, 0),
        (27, 21, [(102, "藏青", "")], 10, 1, 1),
        (28, 21, [(105, "黄色", "")], 10, 1, 0),
        (29, 21, [(113, "灰色", "")], 10, 0, 0),
        (30, 21, [(110, "红色", "")], 10, 1, 0),
    ]
    for i, (who, day, items, status, paid, urgent) in enumerate(live):
        member = MEMBERS[who]
        order = receive(member, member["storeId"], items, f"2026-10-{day} 10:{i * 2:02}:00", urgent)
        order.update(status=status, payStatus=paid, rackNo=f"A{11 + i * 3}" if status == 30 else "")
    for i in range(64):
        member = pick(MEMBERS)
        RECHARGES.extend(
            table(
                Recharge,
                [
                    (
                        7001 + i,
                        member["memberId"],
                        member["memberName"],
                        pick([200, 300, 500, 500, 1000]),
                        pick([1, 1, 2, 3]),
                        f"{date(2026, 8, 1) + timedelta(i * 81 // 64)} 15:{i % 60:02}:00",
                    )
                ],
            )
        )
    claims = [
        (1, 260, "内衬被勾破", 1),
        (2, 150, "洗后有串色痕迹", 2),
        (4, 620, "衣物在转运中遗失", 1),
        (3, 340, "洗后明显变小", 1),
        (1, 80, "纽扣碎了两颗", 0),
        (2, 450, "前片染上蓝色", 0),
        (3, 720, "整体缩了一个码", 0),
        (4, 60, "配套腰带找不到", 0),
        (1, 230, "熨烫留下焦痕", 0),
    ]
    used = {"王芳"}
    for i, (kind, amount, text, status) in enumerate(claims):
        order = next(o for o in ORDERS[230 + i * 20 :] if o["status"] == 40 and o["memberName"] not in used)
        used.add(order["memberName"])
        day = date.fromisoformat(order["promiseDate"]) + timedelta(2)
        CLAIMS.extend(
            table(
                Claim,
                [
                    (
                        501 + i,
                        order["orderNo"],
                        order["memberName"],
                        order["storeId"],
                        kind,
                        amount,
                        text,
                        status,
                        ["", "情况属实", "收衣前已有"][status],
                        f"{day} 11:00:00",
                    )
                ],
            )
        )


seed()


class Paging(BaseModel):
    pageNum: int = col("页码，从1开始", 1, ge=1)
    pageSize: int = col("每页条数，最大100", 10, ge=1, le=100)


class Period(Paging):
    beginDate: date | None = col("创建日期起（含）", None)
    endDate: date | None = col("创建日期止（含）", None)


class MemberQuery(Paging):
    memberName: str | None = col("姓名，模糊匹配", None)
    mobile: str | None = col("手机号，模糊匹配", None)
    level: int | None = col(LEVEL, None)
    storeId: int | None = col("开卡门店ID", None)
    status: int | None = col(MEMBER_STATUS, None)


class RechargeQuery(Period):
    memberId: int | None = col("会员ID", None)
    payType: int | None = col(PAY_TYPE, None)


class OrderQuery(Period):
    orderNo: str | None = col("订单号，模糊匹配", None)
    memberId: int | None = col("会员ID", None)
    memberName: str | None = col("会员姓名，模糊匹配", None)
    storeId: int | None = col("门店ID", None)
    status: int | None = col(ORDER_STATUS, None)
    payStatus: int | None = col(PAY_STATUS, None)


class GarmentQuery(Paging):
    garmentCode: str | None = col("衣物条码", None)
    orderNo: str | None = col("订单号", None)
    memberName: str | None = col("会员姓名，模糊匹配", None)
    itemName: str | None = col("项目名称，模糊匹配", None)


class ClaimQuery(Period):
    memberName: str | None = col("会员姓名，模糊匹配", None)
    storeId: int | None = col("门店ID", None)
    claimType: int | None = col(CLAIM_TYPE, None)
    status: int | None = col(CLAIM_STATUS, None)


class StoreUpdate(BaseModel):
    storeId: int = col("门店ID")
    phone: str | None = col("门店电话", None)
    openTime: str | None = col("开门时间，HH:mm", None, pattern=r"^\d\d:\d\d$")
    closeTime: str | None = col("打烊时间，HH:mm", None, pattern=r"^\d\d:\d\d$")
    status: int | None = col(STORE_STATUS, None, ge=0, le=1)


class MemberAdd(BaseModel):
    memberName: str = col("姓名")
    mobile: str = col("手机号", pattern=r"^1\d{10}$")
    storeId: int = col("开卡门店ID")
    level: int = col(LEVEL, 1, ge=1, le=3)
    address: str = col("住址", "")


class MemberUpdate(BaseModel):
    memberId: int = col("会员ID")
    mobile: str | None = col("手机号", None, pattern=r"^1\d{10}$")
    level: int | None = col(LEVEL, None, ge=1, le=3)
    address: str | None = col("住址", None)


class MemberStatus(BaseModel):
    memberId: int = col("会员ID")
    status: int = col(MEMBER_STATUS, ge=1, le=2)


class RechargeAdd(BaseModel):
    memberId: int = col("会员ID")
    amount: float = col("充值金额", gt=0)
    payType: int = col(PAY_TYPE, 1, ge=1, le=3)


class PriceUpdate(BaseModel):
    itemId: int = col("洗护项目ID")
    price: float | None = col("单价", None, gt=0)
    days: int | None = col("洗护天数", None, ge=1)
    status: int | None = col(ON_SALE, None, ge=0, le=1)


class OrderItem(BaseModel):
    itemId: int = col("洗护项目ID，见价目表")
    color: str = col("颜色", "")
    flaw: str = col("瑕疵", "")


class OrderCreate(BaseModel):
    memberId: int = col("会员ID")
    storeId: int = col("收衣门店ID")
    items: list[OrderItem] = col("衣物，每件一行", min_length=1)
    urgent: int = col(URGENT, 0, ge=0, le=1)
    remark: str = col("备注", "")


class OrderKey(BaseModel):
    orderNo: str = col("订单号，如 GX26001")


class OrderUpdate(OrderKey):
    promiseDate: date | None = col("约定取衣日期", None)
    urgent: int | None = col(URGENT, None, ge=0, le=1)
    remark: str | None = col("备注", None)


class OrderShelve(OrderKey):
    rackNo: str = col("挂衣架位号，如 A05")


class OrderCancel(OrderKey):
    reason: str = col("取消原因", "")


class OrderPay(OrderKey):
    payType: int = col(PAY_TYPE + " 4-会员卡余额", ge=1, le=4)


class Rewash(BaseModel):
    garmentCode: str = col("衣物条码，如 Y260011")
    reason: str = col("返洗原因", "")


class ClaimCreate(OrderKey):
    claimType: int = col(CLAIM_TYPE, ge=1, le=4)
    amount: float = col("索赔金额", gt=0)
    description: str = col("情况说明", "")


class ClaimAudit(BaseModel):
    claimId: int = col("理赔单ID")
    status: int = col("审核结果：1-通过 2-驳回", ge=1, le=2)
    opinion: str = col("审核意见", "")


def ok(data):
    return {"code": 0, "msg": "操作成功", "data": data}


def given(body):
    return body.model_dump(mode="json", exclude_none=True)


def where(rows, **filters):
    def holds(row, key, value):
        if key == "beginDate":
            return row["createTime"][:10] >= value
        if key == "endDate":
            return row["createTime"][:10] <= value
        return value in row[key] if isinstance(value, str) else row[key] == value

    return [r for r in rows if all(holds(r, k, v) for k, v in filters.items() if v is not None)]


def page(rows, query):
    filters = given(query)
    num, size = filters.pop("pageNum"), filters.pop("pageSize")
    rows = where(rows, **filters)
    part = rows[(num - 1) * size : num * size]
    return ok({"total": len(rows), "pageNum": num, "pageSize": size, "records": part})


def change(rows, key, body):
    row = one(rows, key, getattr(body, key))
    row.update(given(body))
    return ok(row)


def order_in(number, *statuses):
    order = one(ORDERS, "orderNo", number)
    need(order["status"] in statuses, "订单当前状态不允许此操作")
    return order


def route(method, path, summary, model, description=None):
    _, group, action = path.split("/")
    return app.api_route(
        "/api" + path,
        methods=[method],
        operation_id=group + action[0].upper() + action[1:],
        tags=[group],
        summary=summary,
        description=description,
        response_model=Result[model],
    )


@route("GET", "/store/list", "门店列表", list[Store])
def store_list(status: Annotated[int | None, Query(description=STORE_STATUS)] = None):
    return ok(where(STORES, status=status))


@route("POST", "/store/update", "修改门店信息", Store, "只传需要修改的字段。")
def store_update(body: StoreUpdate):
    return change(STORES, "storeId", body)


@route("GET", "/staff/list", "员工列表", list[Staff])
def staff_list(
    storeId: Annotated[int | None, Query(description="门店ID")] = None,
    role: Annotated[int | None, Query(description=ROLE)] = None,
):
    return ok(where(STAFF, storeId=storeId, role=role))


@route("POST", "/member/page", "分页查询会员", Page[Member])
def member_page(body: MemberQuery):
    return page(MEMBERS, body)


@route("GET", "/member/detail", "会员详情", Member)
def member_detail(memberId: Annotated[int, Query(description="会员ID")]):
    return ok(one(MEMBERS, "memberId", memberId))


@route("POST", "/member/add", "新增会员", Member, "开卡。手机号不能重复。")
def member_add(body: MemberAdd):
    one(STORES, "storeId", body.storeId)
    need(not where(MEMBERS, mobile=body.mobile), "手机号已注册")
    fresh = {"memberId": 3001 + len(MEMBERS), "balance": 0, "points": 0, "status": 1, "joinDate": str(TODAY)}
    MEMBERS.append(given(body) | fresh)
    return ok(MEMBERS[-1])


@route("POST", "/member/update", "修改会员资料", Member, "只传需要修改的字段。")
def member_update(body: MemberUpdate):
    return change(MEMBERS, "memberId", body)


@route("POST", "/member/changeStatus", "冻结或解冻会员卡", Member, "挂失也用冻结。冻结后不能充值和消费。")
def member_status(body: MemberStatus):
    return change(MEMBERS, "memberId", body)


@route("POST", "/member/recharge", "会员充值", Member)
def member_recharge(body: RechargeAdd):
    member = one(MEMBERS, "memberId", body.memberId)
    need(member["status"] == 1, "会员卡已冻结")
    member["balance"] += body.amount
    fresh = {"rechargeId": 7001 + len(RECHARGES), "memberName": member["memberName"], "createTime": NOW}
    RECHARGES.append(given(body) | fresh)
    return ok(member)


@route("POST", "/recharge/page", "分页查询充值记录", Page[Recharge], "按时间倒序。")
def recharge_page(body: RechargeQuery):
    return page(RECHARGES[::-1], body)


@route("GET", "/price/list", "价目表", list[Price])
def price_list(
    itemName: Annotated[str | None, Query(description="项目名称，模糊匹配")] = None,
    category: Annotated[int | None, Query(description=CATEGORY)] = None,
):
    return ok(where(PRICES, itemName=itemName, category=category))


@route("POST", "/price/update", "修改洗护项目", Price, "调价、改洗护天数、上下架，对所有门店生效。")
def price_update(body: PriceUpdate):
    return change(PRICES, "itemId", body)


@route("POST", "/order/page", "分页查询订单", Page[Order], "按收衣时间倒序。")
def order_page(body: OrderQuery):
    return page(ORDERS[::-1], body)


@route("GET", "/order/detail", "订单详情", OrderDetail, "含衣物明细。")
def order_detail(orderNo: Annotated[str, Query(description="订单号")]):
    return ok(one(ORDERS, "orderNo", orderNo) | {"garments": where(GARMENTS, orderNo=orderNo)})


@route("POST", "/order/create", "收衣开单", Order, "金额和取衣日期按价目表自动计算。")
def order_create(body: OrderCreate):
    member = one(MEMBERS, "memberId", body.memberId)
    need(member["status"] == 1, "会员卡已冻结")
    need(one(STORES, "storeId", body.storeId)["status"] == 1, "门店暂停营业")
    need(all(one(PRICES, "itemId", i.itemId)["status"] for i in body.items), "项目已下架")
    items = [(i.itemId, i.color, i.flaw) for i in body.items]
    return ok(receive(member, body.storeId, items, NOW, body.urgent, body.remark))


@route("POST", "/order/update", "修改订单", Order, "改取衣日期、加急或备注。已取件、已取消的不能改。")
def order_update(body: OrderUpdate):
    order_in(body.orderNo, 10, 20, 30)
    return change(ORDERS, "orderNo", body)


@route("POST", "/order/startWash", "送洗", Order, "订单由已收衣变为洗涤中。")
def order_wash(body: OrderKey):
    order = order_in(body.orderNo, 10)
    order["status"] = 20
    return ok(order)


@route("POST", "/order/shelve", "洗完上架", Order, "登记架位号，订单由洗涤中变为待取件。")
def order_shelve(body: OrderShelve):
    order = order_in(body.orderNo, 20)
    order.update(status=30, rackNo=body.rackNo)
    return ok(order)


@route("POST", "/order/pay", "订单收款", Order)
def order_pay(body: OrderPay):
    order = order_in(body.orderNo, 10, 20, 30)
    need(order["payStatus"] == 0, "订单已付款")
    if body.payType == 4:
        member = one(MEMBERS, "memberId", order["memberId"])
        need(member["status"] == 1 and member["balance"] >= order["amount"], "余额不足或卡已冻结")
        member["balance"] -= order["amount"]
    order["payStatus"] = 1
    return ok(order)


@route("POST", "/order/pickup", "确认取件", Order, "顾客取走衣物。订单须为待取件且已付款。")
def order_pickup(body: OrderKey):
    order = order_in(body.orderNo, 30)
    need(order["payStatus"] == 1, "请先收款")
    order.update(status=40, rackNo="")
    return ok(order)


@route("POST", "/order/cancel", "取消订单", Order, "仅限尚未送洗的订单，已付款的原路退回。")
def order_cancel(body: OrderCancel):
    order = order_in(body.orderNo, 10)
    order.update(status=90, payStatus=2 if order["payStatus"] else 0, remark=body.reason or order["remark"])
    return ok(order)


@route("POST", "/order/notify", "发送取衣短信", str, "给待取件订单的顾客发一条固定模板的提醒短信。")
def order_notify(body: OrderKey):
    return ok(f"已短信通知{order_in(body.orderNo, 30)['memberName']}")


@route("POST", "/garment/page", "分页查询衣物", Page[Garment], "每件衣物一行，按收衣时间倒序。")
def garment_page(body: GarmentQuery):
    return page(GARMENTS[::-1], body)


@route("POST", "/garment/rewash", "衣物返洗", Garment, "没洗干净的衣物免费重洗，订单回到洗涤中。")
def garment_rewash(body: Rewash):
    garment = one(GARMENTS, "garmentCode", body.garmentCode)
    order_in(garment["orderNo"], 20, 30, 40).update(status=20, rackNo="")
    garment["rewash"] = 1
    return ok(garment)


@route("POST", "/claim/page", "分页查询理赔单", Page[Claim])
def claim_page(body: ClaimQuery):
    return page(CLAIMS, body)


@route("POST", "/claim/create", "登记理赔", Claim)
def claim_create(body: ClaimCreate):
    order = order_in(body.orderNo, 10, 20, 30, 40)
    CLAIMS.append(
        given(body)
        | {
            "claimId": 501 + len(CLAIMS),
            "memberName": order["memberName"],
            "storeId": order["storeId"],
            "status": 0,
            "opinion": "",
            "createTime": NOW,
        }
    )
    return ok(CLAIMS[-1])


@route("POST", "/claim/audit", "审核理赔", Claim, "仅限待审核的理赔单。")
def claim_audit(body: ClaimAudit):
    need(one(CLAIMS, "claimId", body.claimId)["status"] == 0, "理赔单已审核")
    return change(CLAIMS, "claimId", body)
