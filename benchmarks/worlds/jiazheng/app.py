"""家政公司管理后台。所有姓名和数据均为虚构。"""

import random
from datetime import date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="禾悦到家管理后台",
    version="1.8.0",
    description="code 为 0 表示成功。金额单位为元。",
    openapi_url="/v3/api-docs",
)

District = Literal["西湖区", "拱墅区", "上城区", "滨江区", "余杭区"]
TIME = r"^\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?$"
CLEANER_STATUS = "状态: 1-在岗 2-请假 3-离职"
BOOKING_STATUS = "状态: 10-待派单 20-待服务 30-服务中 40-已完成 50-已取消"
PAYOUT_STATUS = "状态: 0-待审核 1-待打款 2-已打款 3-已驳回"
LEVEL = "会员等级: 0-普通 1-银卡 2-金卡"
TAGS = {
    "cleaner": "保洁员",
    "customer": "客户",
    "item": "服务项目",
    "booking": "预约单",
    "review": "评价",
    "payout": "工资结算",
}


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class IdReq(Model):
    id: int = Field(description="编号")


class Cleaner(IdReq):
    name: str = Field(description="姓名")
    mobile: str = Field(description="手机号")
    district: District = Field(description="服务片区")
    age: int
    skills: list[str] = Field(description="可做的服务项目")
    score: float = Field(description="综合评分")
    health_cert_expire: date = Field(description="健康证到期日")
    status: int = Field(description=CLEANER_STATUS)


class CleanerUpdateReq(IdReq):
    mobile: str | None = Field(None, description="手机号")
    district: District | None = Field(None, description="服务片区")
    health_cert_expire: date | None = Field(None, description="健康证到期日")


class CleanerStatusReq(IdReq):
    status: int = Field(ge=1, le=3, description=CLEANER_STATUS)


class CustomerCreateReq(Model):
    name: str = Field(description="姓名")
    mobile: str = Field(description="手机号")
    district: District | None = Field(None, description="所在区")
    address: str = Field(description="上门地址")
    remark: str | None = None


class Customer(CustomerCreateReq, IdReq):
    level: int = Field(0, description=LEVEL)
    balance: float = Field(0, description="储值余额")


class CustomerUpdateReq(IdReq):
    mobile: str | None = Field(None, description="手机号")
    district: District | None = None
    address: str | None = Field(None, description="上门地址")
    level: int | None = Field(None, ge=0, le=2, description=LEVEL)
    remark: str | None = Field(None, description="备注")


class RechargeReq(Model):
    customer_id: int = Field(description="客户编号")
    amount: float = Field(gt=0, description="充值金额")


class Item(IdReq):
    name: str
    price: float = Field(description="单次价格")
    hours: int = Field(description="标准时长(小时)")


class ItemPriceReq(IdReq):
    price: float = Field(gt=0, description="单次价格")


class BookingCreateReq(Model):
    customer_id: int = Field(description="客户编号")
    item_id: int = Field(description="服务项目编号")
    start_time: str = Field(pattern=TIME, description="上门时间 yyyy-MM-dd HH:mm:ss")
    cleaner_id: int | None = Field(None, description="保洁员编号。不传则进入待派单")
    remark: str | None = Field(None, description="备注")


class Booking(BookingCreateReq, IdReq):
    customer_name: str
    item_name: str
    cleaner_name: str | None = None
    address: str
    amount: float = Field(description="订单金额")
    status: int = Field(description=BOOKING_STATUS)
    cancel_reason: str | None = None


class BookingPageReq(Model):
    page_no: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")
    customer_id: int | None = None
    cleaner_id: int | None = None
    item_id: int | None = None
    status: int | None = Field(None, description=BOOKING_STATUS)
    begin_date: date | None = Field(None, description="上门日期起")
    end_date: date | None = Field(None, description="上门日期止(含)")


class AssignReq(IdReq):
    cleaner_id: int = Field(description="保洁员编号")


class RescheduleReq(IdReq):
    start_time: str = Field(pattern=TIME, description="新的上门时间 yyyy-MM-dd HH:mm:ss")


class ReasonReq(IdReq):
    reason: str | None = Field(None, description="原因")


class RemarkReq(IdReq):
    remark: str = Field(description="备注")


class Review(IdReq):
    booking_id: int
    customer_id: int
    customer_name: str
    cleaner_id: int
    cleaner_name: str
    star: int = Field(description="星级 1~5。2 星及以下为差评")
    content: str
    reply: str | None = Field(None, description="商家回复")
    create_date: date


class ReplyReq(IdReq):
    content: str = Field(description="回复内容")


class Payout(IdReq):
    cleaner_id: int
    cleaner_name: str
    month: str = Field(description="结算月份 yyyy-MM")
    booking_count: int = Field(description="完成单数")
    commission: float = Field(description="提成")
    bonus: float = Field(0, description="奖金")
    deduction: float = Field(0, description="扣款")
    net_amount: float = Field(description="实发金额")
    status: int = Field(description=PAYOUT_STATUS)
    remark: str | None = None


class PayoutAdjustReq(IdReq):
    bonus: float | None = Field(None, ge=0, description="奖金。覆盖原值")
    deduction: float | None = Field(None, ge=0, description="扣款。覆盖原值")
    remark: str | None = None


class PayoutAuditReq(ReasonReq):
    approved: bool = Field(description="true-通过 false-驳回")


CLEANERS, CUSTOMERS, ITEMS, BOOKINGS, REVIEWS, PAYOUTS = {}, {}, {}, {}, {}, {}
ITEM_ROWS = """
日常保洁 168 3
深度保洁 398 4
开荒保洁 680 6
擦玻璃 220 2
油烟机清洗 158 2
空调清洗 128 1
收纳整理 360 4
除螨 188 2
"""
CLEANER_ROWS = """
王桂兰 西湖区 52 1248 4.9 2027-05-18 1
王秀珍 拱墅区 48 125 4.6 2027-03-09 1
李春梅 滨江区 45 1234 4.8 2026-11-25 1
张巧云 上城区 39 127 4.7 2027-08-02 1
刘金凤 余杭区 55 1234 4.2 2027-01-14 1
陈美娟 西湖区 43 1278 5.0 2027-06-30 1
赵建军 拱墅区 41 3456 4.5 2026-12-20 1
周玉芬 滨江区 50 128 4.4 2027-04-11 2
吴彩霞 上城区 47 1245 4.1 2026-11-19 1
孙德胜 余杭区 36 356 4.7 2027-09-23 1
何冬香 西湖区 57 14 4.3 2027-02-06 2
郑丽萍 滨江区 34 127 4.8 2027-07-15 1
冯腊梅 拱墅区 53 12 4.0 2027-01-28 3
"""
CUSTOMER_ROWS = """
林婉清 西湖区 桂语山房3幢1202 2 2360
沈一舟 滨江区 江枫雅苑8幢501 1 845
顾晓彤 拱墅区 运河锦庭2幢903 0 0
韩立新 上城区 望潮名邸6幢1801 2 4120
唐雨薇 余杭区 溪岸云庐11幢302 1 576
许志远 西湖区 翠屏新村15幢604 0 92
陈思颖 滨江区 星澜公寓1幢2205 1 1280
陈国栋 拱墅区 桥西人家9幢101 0 0
宋佳宁 上城区 清波小筑4幢702 2 3075
曹文博 余杭区 未来之光7幢1506 0 150
蒋慧敏 西湖区 桂语山房5幢801 1 932
潘晨曦 滨江区 江枫雅苑2幢1103 0 0
杜若楠 拱墅区 运河锦庭6幢1401 2 1866
袁海涛 上城区 望潮名邸3幢402 0 45
邵静怡 余杭区 溪岸云庐5幢1001 1 718
方子墨 西湖区 云栖竹苑12幢203 0 310
叶淑华 拱墅区 桥西人家4幢305 1 1054
罗嘉豪 滨江区 星澜公寓3幢1708 0 0
钱雪莹 上城区 清波小筑1幢506 0 264
夏明轩 余杭区 未来之光2幢907 1 689
"""
# 十一月的日、时、客户、项目、保洁员、状态
RECENT_ROWS = """
11 9 4 2 4 40
11 14 11 1 6 40
11 15 18 6 10 50
12 8 1 1 1 30
12 9 2 2 3 30
12 14 13 5 7 20
12 15 9 7 4 20
13 9 6 1 1 20
13 9 5 3 5 20
13 10 7 1 12 20
13 14 16 4 1 20
13 14 3 1 0 10
13 16 14 5 0 10
14 9 4 1 9 20
14 9 17 2 2 20
14 10 10 6 0 10
14 14 11 8 6 20
14 14 12 4 3 20
15 9 15 3 0 10
15 14 8 5 7 20
16 9 1 2 6 20
16 14 20 6 10 20
17 10 19 1 0 10
18 9 7 7 12 20
19 9 1 1 1 20
"""
PRAISE = ["打扫得很干净", "准时上门 态度好", "干活麻利 下次还约", "很细心 角落都照顾到了", "整体满意"]
COMPLAINTS = {
    5: (2, "做得太马虎"),
    14: (1, "打碎了花瓶也没说"),
    27: (2, "迟到了四十分钟"),
    33: (1, "没做完就提前走了"),
    38: (2, "一直在打电话"),
}


def table(text, first):
    return enumerate((line.split() for line in text.strip().splitlines()), first)


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, f"记录不存在: {key}")
    return rows[key]


def require(row, *statuses):
    if row.status not in statuses:
        raise HTTPException(400, "当前状态不允许该操作")
    return row


def change(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def put_booking(customer_id, item_id, start, cleaner_id, status):
    customer, item = find(CUSTOMERS, customer_id), find(ITEMS, item_id)
    fields = {"customer_id": customer_id, "customer_name": customer.name, "address": customer.district or ""}
    fields["address"] += customer.address
    fields |= {
        "item_id": item_id,
        "item_name": item.name,
        "amount": item.price,
        "start_time": str(start),
        "status": status,
    }
    if cleaner_id:
        fields |= {"cleaner_id": cleaner_id, "cleaner_name": CLEANERS[cleaner_id].name}
    row = Booking(id=86001 + len(BOOKINGS), **fields)
    BOOKINGS[row.id] = row
    return row


def seed_people(rng):
    for key, (name, price, hours) in table(ITEM_ROWS, 1):
        ITEMS[key] = Item(id=key, name=name, price=price, hours=hours)
    for key, (name, district, age, skills, score, expire, status) in table(CLEANER_ROWS, 101):
        fields = {
            "name": name,
            "district": district,
            "age": age,
            "score": score,
            "health_cert_expire": expire,
            "status": status,
        }
        CLEANERS[key] = Cleaner(
            id=key,
            mobile=f"1380571{rng.randint(1000, 9999)}",
            skills=[ITEMS[int(n)].name for n in skills],
            **fields,
        )
    for key, (name, district, address, level, balance) in table(CUSTOMER_ROWS, 2001):
        fields = {"name": name, "district": district, "address": address, "level": level, "balance": balance}
        CUSTOMERS[key] = Customer(id=key, mobile=f"1590571{rng.randint(1000, 9999)}", **fields)
    CUSTOMERS[2004].remark, CUSTOMERS[2009].remark = "家有大型犬 进门前先打电话", "对消毒液过敏"


def seed_bookings(rng):
    for index in range(138):
        start = datetime.fromisoformat("2026-09-03 09:00") + timedelta(days=index // 2, hours=index % 2 * 5)
        cleaner = CLEANERS[rng.randint(101, 113 if start.month == 9 else 112)]
        item = rng.choice([key for key, item in ITEMS.items() if item.name in cleaner.skills])
        row = put_booking(rng.randint(2001, 2020), item, start, cleaner.id, 50 if index % 17 == 6 else 40)
        row.cancel_reason = "客户临时有事" if row.status == 50 else None
    for _, row in table(RECENT_ROWS, 0):
        day, hour, customer, item, cleaner, status = map(int, row)
        put_booking(
            2000 + customer, item, f"2026-11-{day} {hour:02}:00:00", cleaner and 100 + cleaner, status
        )
    BOOKINGS[86141].cancel_reason = "客户出差"


def seed_results(rng):
    done = [row for row in BOOKINGS.values() if row.status == 40]
    for index, row in enumerate(done[11::3]):
        star, content = COMPLAINTS.get(index, (rng.choice([4, 5, 5]), rng.choice(PRAISE)))
        fields = row.model_dump(include={"customer_id", "customer_name", "cleaner_id", "cleaner_name"})
        fields |= {"star": star, "content": content, "create_date": row.start_time[:10]}
        reply = None if index in (27, 33) or index > 36 else "感谢您的反馈"
        REVIEWS[501 + index] = Review(id=501 + index, booking_id=row.id, reply=reply, **fields)
    for month in ("2026-09", "2026-10"):
        for cleaner in CLEANERS.values():
            amounts = [
                row.amount
                for row in done
                if row.cleaner_id == cleaner.id and row.start_time.startswith(month)
            ]
            if amounts:
                status = (
                    2
                    if month == "2026-09"
                    else {101: 0, 103: 0, 105: 0, 109: 0, 104: 1, 107: 1, 112: 1}.get(cleaner.id, 2)
                )
                pay = round(sum(amounts) * 0.7)
                fields = {
                    "cleaner_id": cleaner.id,
                    "cleaner_name": cleaner.name,
                    "month": month,
                    "booking_count": len(amounts),
                }
                key = 3001 + len(PAYOUTS)
                PAYOUTS[key] = Payout(id=key, commission=pay, net_amount=pay, status=status, **fields)


RNG = random.Random(12)
seed_people(RNG)
seed_bookings(RNG)
seed_results(RNG)


@app.exception_handler(HTTPException)
def refused(_, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.exception_handler(RequestValidationError)
def invalid(_, error):
    names = "、".join(str(problem["loc"][-1]) for problem in error.errors())
    return JSONResponse({"code": 400, "msg": f"请求参数不正确: {names}", "data": None}, 400)


def paging(
    page_no: Annotated[int, Query(alias="pageNo", ge=1, description="页码")] = 1,
    page_size: Annotated[int, Query(alias="pageSize", ge=1, le=100, description="每页条数")] = 20,
):
    return page_no, page_size


def result(name, data):
    return create_model(f"Result{name}", code=(int, 0), msg=(str, "成功"), data=(data, ...))


def paged(model):
    name = f"Page{model.__name__}"
    return result(name, create_model(name, list=(list[model], ...), total=(int, Field(description="总条数"))))


Paging = Annotated[tuple, Depends(paging)]
Id = Annotated[int, Query(alias="id", description="编号")]
CleanerId = Annotated[int | None, Query(alias="cleanerId", description="保洁员编号")]
Keyword = Annotated[str, Query(description="姓名或手机号。模糊匹配")]
Done, NewId = result("Boolean", bool), result("Long", int)
OK = {"data": True}


def page(rows, window, **equal):
    rows = [
        row
        for row in rows
        if all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    number, size = window
    return {"data": {"list": rows[(number - 1) * size : number * size], "total": len(rows)}}


def route(call, name, summary, model=Done, **more):
    method, path = call.split()
    more |= {
        "tags": [TAGS[path.split("/")[1]]],
        "response_description": "成功",
        "responses": {"4XX": {"description": "请求失败"}},
    }
    return app.api_route(
        f"/admin-api{path}",
        methods=[method],
        operation_id=name,
        summary=summary,
        response_model=model,
        **more,
    )


def future(text):
    try:
        start = datetime.fromisoformat(text)
    except ValueError as error:
        raise HTTPException(400, "时间格式不正确") from error
    if str(start) < "2026-11-12 09:40:00":
        raise HTTPException(400, "上门时间不能早于当前时间")
    return start


def check_free(cleaner_id, item_id, start, booking_id=None):
    cleaner, item = require(find(CLEANERS, cleaner_id), 1), find(ITEMS, item_id)
    if item.name not in cleaner.skills:
        raise HTTPException(400, "该保洁员不能做此项目")
    for other in BOOKINGS.values():
        if other.cleaner_id == cleaner_id and other.id != booking_id and other.status in (20, 30):
            gap = (start - datetime.fromisoformat(other.start_time)) / timedelta(hours=1)
            if -item.hours < gap < ITEMS[other.item_id].hours:
                raise HTTPException(400, "该保洁员此时段已有预约")


@route("GET /cleaner/page", "getCleanerPage", "分页查询保洁员", paged(Cleaner))
def cleaner_page(
    window: Paging,
    keyword: Keyword = "",
    district: District | None = None,
    status: Annotated[int | None, Query(description=CLEANER_STATUS)] = None,
):
    return page(
        [row for row in CLEANERS.values() if keyword in row.name + row.mobile],
        window,
        district=district,
        status=status,
    )


@route("GET /cleaner/get", "getCleaner", "获取保洁员详情", result("Cleaner", Cleaner))
def get_cleaner(key: Id):
    return {"data": find(CLEANERS, key)}


@route("POST /cleaner/update", "updateCleaner", "修改保洁员资料")
def update_cleaner(body: CleanerUpdateReq):
    change(find(CLEANERS, body.id), body)
    return OK


@route("POST /cleaner/update-status", "updateCleanerStatus", "修改保洁员在岗状态")
def update_cleaner_status(body: CleanerStatusReq):
    change(find(CLEANERS, body.id), body)
    return OK


@route("GET /customer/page", "getCustomerPage", "分页查询客户", paged(Customer))
def customer_page(
    window: Paging,
    keyword: Keyword = "",
    district: District | None = None,
    level: Annotated[int | None, Query(description=LEVEL)] = None,
):
    return page(
        [row for row in CUSTOMERS.values() if keyword in row.name + row.mobile],
        window,
        district=district,
        level=level,
    )


@route("GET /customer/get", "getCustomer", "获取客户详情", result("Customer", Customer))
def get_customer(key: Id):
    return {"data": find(CUSTOMERS, key)}


@route("POST /customer/create", "createCustomer", "新增客户", NewId)
def create_customer(body: CustomerCreateReq):
    if any(row.mobile == body.mobile for row in CUSTOMERS.values()):
        raise HTTPException(400, "手机号已存在")
    key = max(CUSTOMERS) + 1
    CUSTOMERS[key] = Customer(id=key, **body.model_dump())
    return {"data": key}


@route("POST /customer/update", "updateCustomer", "修改客户资料")
def update_customer(body: CustomerUpdateReq):
    change(find(CUSTOMERS, body.id), body)
    return OK


@route("POST /customer/recharge", "rechargeCustomer", "储值卡充值")
def recharge(body: RechargeReq):
    find(CUSTOMERS, body.customer_id).balance += body.amount
    return OK


@route("GET /item/list", "getItemList", "获取服务项目列表", result("ListItem", list[Item]))
def item_list():
    return {"data": list(ITEMS.values())}


@route("POST /item/update-price", "updateItemPrice", "服务项目调价")
def update_price(body: ItemPriceReq):
    change(find(ITEMS, body.id), body)
    return OK


@route("POST /booking/page", "getBookingPage", "分页查询预约单", paged(Booking), description="按上门时间倒序")
def booking_page(body: BookingPageReq):
    rows = sorted(BOOKINGS.values(), key=lambda row: row.start_time, reverse=True)
    rows = [
        row
        for row in rows
        if str(body.begin_date or date.min) <= row.start_time[:10] <= str(body.end_date or date.max)
    ]
    return page(
        rows,
        (body.page_no, body.page_size),
        **body.model_dump(include={"customer_id", "cleaner_id", "item_id", "status"}),
    )


@route("GET /booking/get", "getBooking", "获取预约单详情", result("Booking", Booking))
def get_booking(key: Id):
    return {"data": find(BOOKINGS, key)}


@route("POST /booking/create", "createBooking", "创建预约单", NewId)
def create_booking(body: BookingCreateReq):
    start = future(body.start_time)
    if body.cleaner_id:
        check_free(body.cleaner_id, body.item_id, start)
    row = put_booking(body.customer_id, body.item_id, start, body.cleaner_id, 20 if body.cleaner_id else 10)
    row.remark = body.remark
    return {"data": row.id}


@route(
    "POST /booking/assign", "assignBooking", "派单/改派", description="保洁员须在岗、会做该项目且时间不冲突"
)
def assign_booking(body: AssignReq):
    row = require(find(BOOKINGS, body.id), 10, 20)
    check_free(body.cleaner_id, row.item_id, datetime.fromisoformat(row.start_time), row.id)
    row.cleaner_id, row.cleaner_name, row.status = body.cleaner_id, CLEANERS[body.cleaner_id].name, 20
    return OK


@route("POST /booking/reschedule", "rescheduleBooking", "预约改期")
def reschedule_booking(body: RescheduleReq):
    row, start = require(find(BOOKINGS, body.id), 10, 20), future(body.start_time)
    if row.cleaner_id:
        check_free(row.cleaner_id, row.item_id, start, row.id)
    row.start_time = str(start)
    return OK


@route("POST /booking/cancel", "cancelBooking", "取消预约", description="仅待派单、待服务可取消")
def cancel_booking(body: ReasonReq):
    row = require(find(BOOKINGS, body.id), 10, 20)
    row.status, row.cancel_reason = 50, body.reason
    return OK


@route("POST /booking/finish", "finishBooking", "确认完工", description="仅服务中的预约单")
def finish_booking(body: IdReq):
    require(find(BOOKINGS, body.id), 30).status = 40
    return OK


@route("POST /booking/update-remark", "updateBookingRemark", "修改预约单备注")
def update_remark(body: RemarkReq):
    change(find(BOOKINGS, body.id), body)
    return OK


@route("GET /review/page", "getReviewPage", "分页查询评价", paged(Review))
def review_page(
    window: Paging,
    cleaner_id: CleanerId = None,
    customer_id: Annotated[int | None, Query(alias="customerId")] = None,
    max_star: Annotated[int, Query(alias="maxStar", description="星级不高于")] = 5,
    replied: Annotated[bool | None, Query(description="是否已回复")] = None,
):
    rows = [
        row
        for row in reversed(REVIEWS.values())
        if row.star <= max_star and replied in (None, bool(row.reply))
    ]
    return page(rows, window, cleaner_id=cleaner_id, customer_id=customer_id)


@route("POST /review/reply", "replyReview", "回复评价")
def reply_review(body: ReplyReq):
    find(REVIEWS, body.id).reply = body.content
    return OK


@route("GET /payout/page", "getPayoutPage", "分页查询工资结算单", paged(Payout))
def payout_page(
    window: Paging,
    cleaner_id: CleanerId = None,
    month: Annotated[str | None, Query(description="结算月份 yyyy-MM")] = None,
    status: Annotated[int | None, Query(description=PAYOUT_STATUS)] = None,
):
    return page(reversed(PAYOUTS.values()), window, cleaner_id=cleaner_id, month=month, status=status)


@route("POST /payout/adjust", "adjustPayout", "调整奖金或扣款", description="仅待审核、已驳回可调整")
def adjust_payout(body: PayoutAdjustReq):
    row = change(require(find(PAYOUTS, body.id), 0, 3), body)
    row.net_amount, row.status = row.commission + row.bonus - row.deduction, 0
    return OK


@route("POST /payout/audit", "auditPayout", "审核结算单")
def audit_payout(body: PayoutAuditReq):
    row = require(find(PAYOUTS, body.id), 0)
    row.status, row.remark = 1 if body.approved else 3, body.reason or row.remark
    return OK


@route("POST /payout/pay", "payPayout", "确认打款", description="仅待打款的结算单")
def pay_payout(body: IdReq):
    require(find(PAYOUTS, body.id), 1).status = 2
    return OK
