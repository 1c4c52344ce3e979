"""青禾健康体检中心业务接口。"""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="青禾体检中心管理系统", version="2.3.0", description="套餐、预约、报告管理。金额单位：元。"
)
TODAY = date(2026, 3, 18)
T = TypeVar("T")
Gender = Literal["MALE", "FEMALE"]
Slot = Literal["EARLY", "MORNING", "AFTERNOON"]
Shelf = Literal["ON_SALE", "OFF_SALE"]
BookingStatus = Literal["BOOKED", "CHECKED_IN", "COMPLETED", "CANCELLED", "NO_SHOW"]
PayStatus = Literal["UNPAID", "PAID", "REFUNDED"]
PayMethod = Literal["WECHAT", "ALIPAY", "CARD", "CASH", "COMPANY"]
ReportStatus = Literal["PENDING_REVIEW", "APPROVED", "DELIVERED"]
Level = Literal["NORMAL", "ABNORMAL", "CRITICAL"]
Delivery = Literal["PICKUP", "EXPRESS", "ONLINE"]
SLOT = "时段：EARLY 早场(7:30)，MORNING 上午场(9:30)，AFTERNOON 下午场(13:30)"
SHELF = "ON_SALE 在售，OFF_SALE 已下架"
BOOKING = "BOOKED 已预约，CHECKED_IN 已签到，COMPLETED 已完成，CANCELLED 已取消，NO_SHOW 爽约"
PAY = "UNPAID 未缴费，PAID 已缴费，REFUNDED 已退款"
METHOD = "WECHAT 微信，ALIPAY 支付宝，CARD 刷卡，CASH 现金，COMPANY 单位结算"
REPORT = "PENDING_REVIEW 待审核，APPROVED 已审核待发放，DELIVERED 已发放"
LEVEL = "NORMAL 正常，ABNORMAL 异常，CRITICAL 危急值"
DELIVERY = "PICKUP 自取，EXPRESS 快递，ONLINE 电子版"


class Result(BaseModel, Generic[T]):
    success: bool = True
    data: T


class Page(BaseModel, Generic[T]):
    list: list[T]
    total: int


class Item(BaseModel):
    id: int
    name: str
    department: str = Field(description="科室")
    price: float
    fasting: bool = Field(description="是否需要空腹")


class Package(BaseModel):
    id: int
    name: str
    price: float
    gender: Literal["ALL", "MALE", "FEMALE"] = Field(description="适用：ALL 不限，MALE 男，FEMALE 女")
    status: Shelf = Field(description=SHELF)
    itemNames: list[str] = Field(description="包含的检查项目")


class PackageEdit(BaseModel):
    price: float | None = Field(None, gt=0)
    status: Shelf | None = Field(None, description=SHELF)


class Company(BaseModel):
    id: int
    name: str
    contact: str = Field(description="联系人")
    phone: str
    contractEnd: date = Field(description="合同到期日")


class CompanyEdit(BaseModel):
    contact: str | None = None
    phone: str | None = None
    contractEnd: date | None = Field(None, description="合同到期日")


class CustomerNew(BaseModel):
    name: str
    gender: Gender = Field(description="MALE 男，FEMALE 女")
    phone: str = Field(pattern=r"^1\d{10}$")
    age: int | None = None
    companyId: int | None = Field(None, description="所属单位，散客为空")
    vip: bool = False
    remark: str | None = None


class Customer(CustomerNew):
    id: int


class CustomerEdit(BaseModel):
    phone: str | None = Field(None, pattern=r"^1\d{10}$")
    companyId: int | None = None
    vip: bool | None = None
    remark: str | None = Field(None, description="备注")


class BookingNew(BaseModel):
    customerId: int
    packageId: int
    examDate: date = Field(description="体检日期")
    slot: Slot = Field("MORNING", description=SLOT)


class Booking(BookingNew):
    id: int
    customerName: str
    packageName: str
    extraItems: list[str] = Field(description="加项")
    amount: float = Field(description="应收金额（含加项）")
    status: BookingStatus = Field(description=BOOKING)
    payStatus: PayStatus = Field(description=PAY)
    payMethod: PayMethod | None = Field(None, description=METHOD)


class Reschedule(BaseModel):
    examDate: date | None = None
    slot: Slot | None = Field(None, description=SLOT)


class Cancel(BaseModel):
    reason: str | None = None


class Payment(BaseModel):
    payMethod: PayMethod = Field(description=METHOD)


class Extra(BaseModel):
    itemId: int


class Report(BaseModel):
    id: int
    bookingId: int
    customerId: int
    customerName: str
    examDate: date
    doctor: str = Field(description="总检医生")
    level: Level = Field(description=LEVEL)
    conclusion: str = Field(description="总检结论")
    status: ReportStatus = Field(description=REPORT)
    delivery: Delivery | None = Field(None, description=DELIVERY)


class Deliver(BaseModel):
    delivery: Delivery = Field(description=DELIVERY)


class FollowUpNew(BaseModel):
    customerId: int
    planDate: date = Field(description="计划回访日期")
    content: str | None = Field(None, description="回访事项")
    owner: str | None = Field(None, description="负责人姓名")


class FollowUp(FollowUpNew):
    id: int
    customerName: str
    status: Literal["TODO", "DONE"] = Field(description="TODO 待回访，DONE 已回访")
    result: str | None = None


class FollowUpEdit(BaseModel):
    planDate: date | None = None
    owner: str | None = Field(None, description="负责人姓名")
    status: Literal["TODO", "DONE"] | None = Field(None, description="TODO 待回访，DONE 已回访")
    result: str | None = Field(None, description="回访结果")


@app.exception_handler(HTTPException)
def failed(_, exc):
    return JSONResponse({"success": False, "message": exc.detail}, exc.status_code)


def table(cols, first, data):
    return [dict(zip(["id", *cols.split()], (first + i, *row), strict=False)) for i, row in enumerate(data)]


def day(md):
    return date.fromisoformat(f"2026-{md}")


def one(rows, key):
    for row in rows:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def need(ok, message):
    if not ok:
        raise HTTPException(400, message)


def paging(page: int = Query(1, ge=1), pageSize: int = Query(20, ge=1, le=100)):
    return slice((page - 1) * pageSize, page * pageSize)


PAGING = Depends(paging)


def listing(rows, cut, keyword=None, cols=("name",), **eq):
    rows = [r for r in rows if all(v is None or r[k] == v for k, v in eq.items())]
    rows = [r for r in rows if not keyword or any(keyword.lower() in r[c].lower() for c in cols)]
    return {"data": {"list": rows[cut], "total": len(rows)}}


def add(rows, body, **more):
    rows.append({"id": rows[-1]["id"] + 1, **body.model_dump(), **more})
    return {"data": rows[-1]}


def edit(row, body=None, **more):
    row.update(body.model_dump(exclude_none=True) if body else {}, **more)
    return {"data": row}


ITEMS = table(
    "name department price fasting",
    1,
    [
        ("血常规", "检验科", 30, False),
        ("肝功能", "检验科", 85, True),
        ("血脂四项", "检验科", 70, True),
        ("空腹血糖", "检验科", 15, True),
        ("肿瘤标志物", "检验科", 480, False),
        ("心电图", "功能科", 40, False),
        ("骨密度", "功能科", 130, False),
        ("碳13呼气试验", "功能科", 160, True),
        ("腹部彩超", "超声科", 150, True),
        ("甲状腺彩超", "超声科", 120, False),
        ("乳腺彩超", "超声科", 140, False),
        ("前列腺彩超", "超声科", 110, False),
        ("胸片", "放射科", 75, False),
        ("胸部CT", "放射科", 320, False),
        ("头颅核磁", "放射科", 680, False),
        ("无痛胃镜", "内镜室", 860, True),
    ],
)
PACKAGES = table(
    "name price gender status itemNames",
    101,
    [
        ("入职体检套餐", 198, "ALL", "ON_SALE", (1, 2, 6, 13)),
        ("青年基础套餐", 399, "ALL", "ON_SALE", (1, 2, 3, 4, 6, 9, 13)),
        ("白领精英套餐", 899, "ALL", "ON_SALE", (1, 2, 3, 4, 6, 8, 9, 10, 14)),
        ("女性关爱套餐", 760, "FEMALE", "ON_SALE", (1, 2, 3, 7, 9, 10, 11, 13)),
        ("男性专项套餐", 680, "MALE", "ON_SALE", (1, 2, 3, 4, 6, 9, 12, 14)),
        ("夕阳红套餐", 1180, "ALL", "ON_SALE", (1, 2, 3, 4, 5, 6, 7, 9, 14)),
        ("防癌筛查套餐", 1880, "ALL", "ON_SALE", (1, 5, 8, 9, 10, 14, 16)),
        ("至尊全面套餐", 2980, "ALL", "ON_SALE", (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 15, 16)),
        ("新春特惠套餐", 299, "ALL", "OFF_SALE", (1, 2, 4, 6, 9, 13)),
    ],
)
COMPANIES = table(
    "name contact phone contractEnd",
    201,
    [
        ("澜舟科技", "方蕾", "0571-55500121", "12-31"),
        ("恒砚建设", "葛大勇", "0571-55500232", "04-30"),
        ("栖云物流", "倪小满", "0571-55500343", "09-30"),
        ("松溪中学", "童立群", "0571-55500454", "08-31"),
        ("锦禾食品", "柴玉芬", "0571-55500565", "03-31"),
        ("望川银行", "翁子谦", "0571-55500676", "11-30"),
        ("拓岭机械", "屠建军", "0571-55500787", "06-30"),
        ("知遥传媒", "符晓", "0571-55500898", "10-15"),
    ],
)
CUSTOMERS = table(
    "name gender phone age companyId vip remark",
    301,
    [
        ("陈建国", "MALE", "13800010417", 67, None, True, "听力不好，需家属陪同"),
        ("林晓梅", "FEMALE", "13800020528", 42, 204, False, None),
        ("王志强", "MALE", "13800030639", 51, 202, False, None),
        ("赵雅琴", "FEMALE", "13800040741", 63, None, False, "青霉素过敏"),
        ("刘子轩", "MALE", "13800050852", 24, 201, False, None),
        ("孙丽华", "FEMALE", "13800060963", 48, 206, True, None),
        ("周文斌", "MALE", "13800071074", 55, 206, True, None),
        ("吴佳怡", "FEMALE", "13800081185", 27, 201, False, None),
        ("郑海涛", "MALE", "13800091296", 39, 203, False, None),
        ("黄秀英", "FEMALE", "13800101307", 71, None, False, "需要轮椅"),
        ("徐明辉", "MALE", "13800111418", 45, 202, False, None),
        ("何雨桐", "FEMALE", "13800121529", 31, 208, False, "备孕，不做放射项目"),
        ("张伟", "MALE", "13800131630", 36, 201, False, None),
        ("张伟", "MALE", "13800141742", 58, 203, False, None),
        ("马思远", "MALE", "13800151853", 23, None, False, "晕血"),
        ("高慧敏", "FEMALE", "13800161964", 37, 204, False, None),
        ("罗振宁", "MALE", "13800172075", 49, 207, True, None),
        ("宋婉清", "FEMALE", "13800182186", 29, 201, False, None),
        ("唐国栋", "MALE", "13800192297", 62, None, False, None),
        ("韩雪", "FEMALE", "13800202308", 34, 205, False, None),
        ("冯立新", "MALE", "13800212419", 44, 202, False, None),
        ("邓巧玲", "FEMALE", "13800222520", 53, 205, False, None),
        ("曹俊杰", "MALE", "13800232631", 26, 203, False, None),
        ("许若兰", "FEMALE", "13800242743", 40, None, False, None),
        ("彭德福", "MALE", "13800252854", 69, None, False, None),
        ("蒋欣然", "FEMALE", "13800262965", 25, 208, False, None),
    ],
)
BOOKINGS = table(
    "customerId packageId examDate slot status payStatus payMethod extraItems",
    1001,
    [
        (301, 106, "03-03", "EARLY", "COMPLETED", "PAID", "CASH", ()),
        (302, 104, "03-05", "MORNING", "COMPLETED", "PAID", "COMPANY", ()),
        (303, 105, "03-09", "EARLY", "COMPLETED", "PAID", "COMPANY", (8,)),
        (305, 101, "03-10", "AFTERNOON", "COMPLETED", "PAID", "WECHAT", ()),
        (306, 108, "03-11", "EARLY", "COMPLETED", "PAID", "CARD", ()),
        (304, 106, "03-12", "EARLY", "COMPLETED", "PAID", "ALIPAY", ()),
        (308, 102, "03-13", "MORNING", "COMPLETED", "PAID", "COMPANY", ()),
        (307, 107, "03-16", "EARLY", "COMPLETED", "PAID", "CARD", (15,)),
        (309, 103, "03-16", "MORNING", "COMPLETED", "PAID", "COMPANY", ()),
        (322, 104, "03-17", "MORNING", "COMPLETED", "PAID", "WECHAT", ()),
        (323, 101, "03-16", "AFTERNOON", "NO_SHOW", "UNPAID", None, ()),
        (324, 103, "03-17", "MORNING", "CANCELLED", "PAID", "WECHAT", ()),
        (310, 106, "03-18", "EARLY", "CHECKED_IN", "PAID", "CASH", ()),
        (311, 105, "03-18", "EARLY", "CHECKED_IN", "PAID", "COMPANY", (10,)),
        (316, 104, "03-18", "MORNING", "BOOKED", "PAID", "ALIPAY", ()),
        (317, 108, "03-18", "MORNING", "BOOKED", "UNPAID", None, ()),
        (315, 101, "03-18", "AFTERNOON", "BOOKED", "UNPAID", None, ()),
        (313, 103, "03-19", "EARLY", "BOOKED", "PAID", "COMPANY", ()),
        (318, 102, "03-19", "MORNING", "BOOKED", "UNPAID", None, ()),
        (319, 107, "03-19", "EARLY", "BOOKED", "UNPAID", None, ()),
        (320, 104, "03-20", "MORNING", "BOOKED", "PAID", "WECHAT", ()),
        (321, 105, "03-20", "EARLY", "BOOKED", "UNPAID", None, ()),
        (314, 105, "03-23", "MORNING", "BOOKED", "PAID", "COMPANY", ()),
        (312, 102, "03-24", "MORNING", "BOOKED", "UNPAID", None, ()),
        (325, 106, "03-25", "EARLY", "BOOKED", "PAID", "CASH", (15,)),
    ],
)
REPORTS = table(
    "bookingId doctor level conclusion status delivery",
    2001,
    [
        (1001, "沈怀远", "ABNORMAL", "空腹血糖7.8，建议内分泌科就诊", "DELIVERED", "PICKUP"),
        (1002, "顾清妍", "ABNORMAL", "甲状腺结节3类，半年后复查", "DELIVERED", "EXPRESS"),
        (1003, "沈怀远", "ABNORMAL", "中度脂肪肝，幽门螺杆菌阳性", "APPROVED", None),
        (1004, "顾清妍", "NORMAL", "各项指标均在参考范围内", "DELIVERED", "ONLINE"),
        (1005, "沈怀远", "NORMAL", "各项指标均在参考范围内", "APPROVED", None),
        (1006, "顾清妍", "ABNORMAL", "骨质疏松，建议骨科就诊", "APPROVED", None),
        (1007, "顾清妍", "NORMAL", "各项指标均在参考范围内", "PENDING_REVIEW", None),
        (1008, "沈怀远", "CRITICAL", "右肺上叶结节14mm，建议尽快胸外科就诊", "PENDING_REVIEW", None),
        (1009, "沈怀远", "ABNORMAL", "甘油三酯偏高，轻度脂肪肝", "PENDING_REVIEW", None),
        (1010, "沈怀远", "NORMAL", "各项指标均在参考范围内", "PENDING_REVIEW", None),
    ],
)
FOLLOW_UPS = table(
    "customerId planDate content owner status result",
    501,
    [
        (301, "03-10", "提醒复查血糖", "苏敏", "DONE", "已在社区医院复查"),
        (305, "03-13", "满意度回访", "叶萍", "DONE", "满意"),
        (302, "03-16", "解读甲状腺结果", "叶萍", "TODO", None),
        (307, "03-18", "通知肺结节，协助转诊", "苏敏", "TODO", None),
        (303, "03-18", "告知幽门螺杆菌治疗建议", "叶萍", "TODO", None),
        (323, "03-19", "询问是否重新预约", "苏敏", "TODO", None),
        (304, "03-20", "补钙及防跌倒指导", "叶萍", "TODO", None),
        (306, "03-26", "VIP满意度回访", "陆瑶", "TODO", None),
    ],
)
DB = {
    "items": ITEMS,
    "packages": PACKAGES,
    "companies": COMPANIES,
    "customers": CUSTOMERS,
    "bookings": BOOKINGS,
    "reports": REPORTS,
    "followUps": FOLLOW_UPS,
}


def priced(customer_id, package_id, extras=()):
    package, items = one(PACKAGES, package_id), [one(ITEMS, i) for i in extras]
    return {
        "customerName": one(CUSTOMERS, customer_id)["name"],
        "packageName": package["name"],
        "extraItems": [i["name"] for i in items],
        "amount": package["price"] + sum(i["price"] for i in items),
    }


for r in PACKAGES:
    r["itemNames"] = [one(ITEMS, i)["name"] for i in r["itemNames"]]
for r in COMPANIES:
    r["contractEnd"] = day(r["contractEnd"])
for r in BOOKINGS:
    r.update(priced(r["customerId"], r["packageId"], r["extraItems"]), examDate=day(r["examDate"]))
for r in REPORTS:
    r.update({k: one(BOOKINGS, r["bookingId"])[k] for k in ("customerId", "customerName", "examDate")})
for r in FOLLOW_UPS:
    r.update(planDate=day(r["planDate"]), customerName=one(CUSTOMERS, r["customerId"])["name"])


@app.get("/api/items", operation_id="listItems", summary="检查项目列表")
def list_items(keyword: str | None = None, department: str | None = None, cut=PAGING) -> Result[Page[Item]]:
    return listing(ITEMS, cut, keyword, department=department)


@app.get("/api/packages", operation_id="listPackages", summary="套餐列表")
def list_packages(
    keyword: str | None = None, status: Annotated[Shelf | None, Query(description=SHELF)] = None, cut=PAGING
) -> Result[Page[Package]]:
    return listing(PACKAGES, cut, keyword, status=status)


@app.get("/api/packages/{id}", operation_id="getPackage", summary="套餐详情")
def get_package(id: int) -> Result[Package]:
    return {"data": one(PACKAGES, id)}


@app.patch("/api/packages/{id}", operation_id="updatePackage", summary="套餐调价、上下架")
def update_package(id: int, body: PackageEdit) -> Result[Package]:
    return edit(one(PACKAGES, id), body)


@app.get("/api/companies", operation_id="listCompanies", summary="团检单位列表")
def list_companies(keyword: str | None = None, cut=PAGING) -> Result[Page[Company]]:
    return listing(COMPANIES, cut, keyword)


@app.patch("/api/companies/{id}", operation_id="updateCompany", summary="修改单位信息")
def update_company(id: int, body: CompanyEdit) -> Result[Company]:
    return edit(one(COMPANIES, id), body)


@app.get("/api/customers", operation_id="listCustomers", summary="客户查询")
def list_customers(
    keyword: str | None = Query(None, description="姓名或手机号，模糊匹配"),
    companyId: int | None = None,
    gender: Gender | None = None,
    vip: bool | None = None,
    cut=PAGING,
) -> Result[Page[Customer]]:
    return listing(CUSTOMERS, cut, keyword, ("name", "phone"), companyId=companyId, gender=gender, vip=vip)


@app.get("/api/customers/{id}", operation_id="getCustomer", summary="客户档案")
def get_customer(id: int) -> Result[Customer]:
    return {"data": one(CUSTOMERS, id)}


@app.post("/api/customers", operation_id="createCustomer", summary="客户建档")
def create_customer(body: CustomerNew) -> Result[Customer]:
    need(all(c["phone"] != body.phone for c in CUSTOMERS), "手机号已建档")
    if body.companyId is not None:
        one(COMPANIES, body.companyId)
    return add(CUSTOMERS, body)


@app.patch("/api/customers/{id}", operation_id="updateCustomer", summary="修改客户档案")
def update_customer(id: int, body: CustomerEdit) -> Result[Customer]:
    if body.companyId is not None:
        one(COMPANIES, body.companyId)
    return edit(one(CUSTOMERS, id), body)


@app.get("/api/bookings", operation_id="listBookings", summary="预约查询")
def list_bookings(
    customerName: str | None = None,
    customerId: int | None = None,
    packageId: int | None = None,
    startDate: Annotated[date | None, Query(description="体检日期起（含）")] = None,
    endDate: Annotated[date | None, Query(description="体检日期止（含）")] = None,
    status: Annotated[BookingStatus | None, Query(description=BOOKING)] = None,
    payStatus: Annotated[PayStatus | None, Query(description=PAY)] = None,
    cut=PAGING,
) -> Result[Page[Booking]]:
    rows = [b for b in BOOKINGS if (startDate or date.min) <= b["examDate"] <= (endDate or date.max)]
    return listing(
        rows,
        cut,
        customerName,
        ("customerName",),
        customerId=customerId,
        packageId=packageId,
        status=status,
        payStatus=payStatus,
    )


@app.get("/api/bookings/{id}", operation_id="getBooking", summary="预约详情")
def get_booking(id: int) -> Result[Booking]:
    return {"data": one(BOOKINGS, id)}


@app.post("/api/bookings", operation_id="createBooking", summary="新增预约")
def create_booking(body: BookingNew) -> Result[Booking]:
    package = one(PACKAGES, body.packageId)
    need(package["status"] == "ON_SALE", "套餐已下架")
    need(package["gender"] in ("ALL", one(CUSTOMERS, body.customerId)["gender"]), "套餐与客户性别不符")
    need(body.examDate >= TODAY, "不能预约过去的日期")
    return add(BOOKINGS, body, status="BOOKED", payStatus="UNPAID", **priced(body.customerId, body.packageId))


def at(rows, key, *statuses):
    row = one(rows, key)
    need(row["status"] in statuses, f"当前状态 {row['status']} 不允许此操作")
    return row


@app.post("/api/bookings/{id}/reschedule", operation_id="rescheduleBooking", summary="改期或改时段")
def reschedule_booking(id: int, body: Reschedule) -> Result[Booking]:
    need((body.examDate or TODAY) >= TODAY, "不能改到过去的日期")
    return edit(at(BOOKINGS, id, "BOOKED"), body)


@app.post(
    "/api/bookings/{id}/cancel",
    operation_id="cancelBooking",
    summary="取消预约",
    description="不会自动退款。",
)
def cancel_booking(id: int, body: Cancel | None = None) -> Result[Booking]:
    return edit(at(BOOKINGS, id, "BOOKED"), body, status="CANCELLED")


@app.post("/api/bookings/{id}/check-in", operation_id="checkIn", summary="到检签到")
def check_in(id: int) -> Result[Booking]:
    need(one(BOOKINGS, id)["examDate"] == TODAY, "只能在体检当天签到")
    return edit(at(BOOKINGS, id, "BOOKED"), status="CHECKED_IN")


@app.post("/api/bookings/{id}/complete", operation_id="completeBooking", summary="完成体检（交回导检单）")
def complete_booking(id: int) -> Result[Booking]:
    return edit(at(BOOKINGS, id, "CHECKED_IN"), status="COMPLETED")


@app.post("/api/bookings/{id}/extra-items", operation_id="addExtraItem", summary="加项")
def add_extra_item(id: int, body: Extra) -> Result[Booking]:
    b, item = at(BOOKINGS, id, "BOOKED", "CHECKED_IN"), one(ITEMS, body.itemId)
    need(item["name"] not in b["extraItems"] + one(PACKAGES, b["packageId"])["itemNames"], "已包含该项目")
    return edit(b, extraItems=[*b["extraItems"], item["name"]], amount=b["amount"] + item["price"])


@app.post("/api/bookings/{id}/pay", operation_id="payBooking", summary="登记缴费")
def pay_booking(id: int, body: Payment) -> Result[Booking]:
    need(one(BOOKINGS, id)["payStatus"] == "UNPAID", "请勿重复缴费")
    return edit(at(BOOKINGS, id, "BOOKED", "CHECKED_IN", "COMPLETED"), body, payStatus="PAID")


@app.post("/api/bookings/{id}/refund", operation_id="refundBooking", summary="全额退款（须先取消预约）")
def refund_booking(id: int) -> Result[Booking]:
    need(one(BOOKINGS, id)["payStatus"] == "PAID", "没有可退的款项")
    return edit(at(BOOKINGS, id, "CANCELLED"), payStatus="REFUNDED")


@app.get("/api/reports", operation_id="listReports", summary="体检报告列表")
def list_reports(
    customerName: str | None = None,
    doctor: str | None = None,
    level: Annotated[Level | None, Query(description=LEVEL)] = None,
    status: Annotated[ReportStatus | None, Query(description=REPORT)] = None,
    cut=PAGING,
) -> Result[Page[Report]]:
    rows = [r for r in REPORTS if (doctor or "") in r["doctor"]]
    return listing(rows, cut, customerName, ("customerName",), level=level, status=status)


@app.get("/api/reports/{id}", operation_id="getReport", summary="报告详情")
def get_report(id: int) -> Result[Report]:
    return {"data": one(REPORTS, id)}


@app.post("/api/reports/{id}/approve", operation_id="approveReport", summary="审核通过")
def approve_report(id: int) -> Result[Report]:
    return edit(at(REPORTS, id, "PENDING_REVIEW"), status="APPROVED")


@app.post("/api/reports/{id}/deliver", operation_id="deliverReport", summary="发放报告")
def deliver_report(id: int, body: Deliver) -> Result[Report]:
    return edit(at(REPORTS, id, "APPROVED"), body, status="DELIVERED")


@app.get("/api/follow-ups", operation_id="listFollowUps", summary="回访任务列表")
def list_follow_ups(
    customerName: str | None = None,
    owner: str | None = None,
    planDate: date | None = None,
    status: Literal["TODO", "DONE"] | None = None,
    cut=PAGING,
) -> Result[Page[FollowUp]]:
    return listing(
        FOLLOW_UPS, cut, customerName, ("customerName",), owner=owner, planDate=planDate, status=status
    )


@app.post("/api/follow-ups", operation_id="createFollowUp", summary="新建回访")
def create_follow_up(body: FollowUpNew) -> Result[FollowUp]:
    return add(FOLLOW_UPS, body, status="TODO", customerName=one(CUSTOMERS, body.customerId)["name"])


@app.patch("/api/follow-ups/{id}", operation_id="updateFollowUp", summary="修改回访、登记结果")
def update_follow_up(id: int, body: FollowUpEdit) -> Result[FollowUp]:
    return edit(one(FOLLOW_UPS, id), body)
