"""一个虚构小区的物业管理系统。"""

import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model

TODAY = date(2026, 11, 18)
HOUSE_STATUS = "房屋状态：1-自住 2-出租 3-空置 4-装修中"
RESIDENT_TYPE = "住户类型：1-业主 2-家属 3-租户"
REPAIR_STATUS = "工单状态：0-待派单 1-处理中 2-已完成 3-已取消"
CATEGORY = "报修类别：1-水暖 2-电路 3-门窗 4-门禁对讲 9-其他"
URGENCY = "紧急程度：1-普通 2-紧急"
FEE_TYPE = "费用类型：1-物业费 2-停车费 3-维修费 4-垃圾清运费"
BILL_STATUS = "缴费状态：0-未缴 1-已缴 2-已作废"
SPACE_STATUS = "车位状态：0-空闲 1-已租 2-已售 3-停用"
POST = "岗位：1-客服管家 2-维修工 3-保安 4-保洁"


class Building(BaseModel):
    id: int
    name: str = Field(description="楼栋名称")
    floors: int = Field(description="层数")
    feeRate: float = Field(description="物业费单价(元/平方米/月)")
    stewardId: int = Field(description="楼栋管家的员工ID")


class HouseForm(BaseModel):
    buildingId: int
    roomNo: str = Field(description="房号，如 101")
    area: float = Field(gt=0, description="建筑面积(平方米)")
    status: Literal[1, 2, 3, 4] = Field(description=HOUSE_STATUS)
    remark: str | None = None


class House(HouseForm):
    id: int
    houseName: str = Field(description="房屋全称，如 1栋101")


class ResidentForm(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    houseId: int
    type: Literal[1, 2, 3] = Field(description=RESIDENT_TYPE)
    remark: str | None = None


class Resident(ResidentForm):
    id: int
    houseName: str


class RepairCreate(BaseModel):
    houseId: int = Field(description="报修房屋ID")
    content: str = Field(min_length=1, description="报修内容")
    category: Literal[1, 2, 3, 4, 9] = Field(9, description=CATEGORY)
    urgency: Literal[1, 2] = Field(1, description=URGENCY)
    appointDate: date | None = Field(None, description="预约上门日期")


class RepairForm(RepairCreate):
    category: Literal[1, 2, 3, 4, 9] = Field(description=CATEGORY)
    urgency: Literal[1, 2] = Field(description=URGENCY)
    status: Literal[0, 1, 2, 3] = Field(description=REPAIR_STATUS)
    workerId: int | None = Field(None, description="维修工的员工ID")
    remark: str | None = None


class Repair(RepairForm):
    id: int
    orderNo: str = Field(description="工单号")
    houseName: str
    reportDate: date = Field(description="报修日期")


class BillCreate(BaseModel):
    houseId: int
    feeType: Literal[1, 2, 3, 4] = Field(description=FEE_TYPE)
    period: str = Field(pattern=r"^\d{4}-\d{2}$", description="账期 yyyy-MM")
    amount: float = Field(gt=0, description="金额(元)")
    remark: str | None = None


class BillForm(BillCreate):
    status: Literal[0, 1, 2] = Field(description=BILL_STATUS)
    payMethod: Literal["WECHAT", "ALIPAY", "CASH", "BANK"] | None = Field(
        None, description="缴费方式：微信、支付宝、现金、银行转账。已缴时必填"
    )


class Bill(BillForm):
    id: int
    houseName: str


class SpaceForm(BaseModel):
    spaceNo: str = Field(description="车位编号")
    zone: Literal["A", "B"] = Field(description="区域：A-地下 B-地面")
    hasCharger: bool = Field(description="是否有充电桩")
    monthlyRent: float = Field(ge=0, description="月租金(元)")
    status: Literal[0, 1, 2, 3] = Field(description=SPACE_STATUS)
    residentId: int | None = Field(None, description="使用人的住户ID")
    plateNo: str | None = Field(None, description="车牌号")
    expireDate: date | None = Field(None, description="租期截止日")


class Space(SpaceForm):
    id: int


class Staff(BaseModel):
    id: int
    name: str
    post: Literal[1, 2, 3, 4] = Field(description=POST)
    phone: str
    onDuty: bool = Field(description="今日是否在岗")


buildings, houses, residents, repairs, bills, spaces, staff = ({} for _ in range(7))


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"记录不存在：{id}")
    return table[id]


def save(table, model, fields, first=1):
    row = {"id": max(table, default=first - 1) + 1} | fields
    if "houseId" in row:
        row["houseName"] = find(houses, row["houseId"])["houseName"]
    if model is House:
        row["houseName"] = find(buildings, row["buildingId"])["name"] + row["roomNo"]
    if model is Repair:
        row["orderNo"] = f"BX{row['reportDate']:%y%m%d}{row['id'] % 100:02}"
    table[row["id"]] = model(**row).model_dump()
    return table[row["id"]]


OWNERS = """
周建国 林秀英 陈志远 黄丽萍 吴海涛 郑雅琴 孙德明 何静怡
马俊杰 罗春梅 梁文博 宋佳慧 张伟 唐国栋 韩雪松 冯玉兰
曹立新 邓晓峰 许曼丽 彭浩然 曾庆华 萧婉如 田永康 董思琪
袁宏斌 潘月娥 蒋天佑 蔡美玲 张伟 余振东 杜若溪 叶长青
"""
OTHERS = [
    ("周小雨", 1, 2),
    ("方桂芝", 1, 2),
    ("陈子轩", 3, 2),
    ("苏梦瑶", 4, 3),
    ("魏晨阳", 10, 3),
    ("丁可欣", 10, 3),
    ("任嘉伟", 15, 3),
    ("姚淑芬", 17, 2),
    ("卢一帆", 22, 3),
    ("姜心怡", 27, 3),
    ("崔秀珍", 25, 2),
    ("袁乐乐", 25, 2),
]
STAFF = [
    ("沈晓岚", 1, True),
    ("顾明慧", 1, True),
    ("赵大勇", 2, True),
    ("钱福生", 2, True),
    ("李铁军", 2, False),
    ("石卫东", 2, True),
    ("熊志刚", 3, True),
    ("孟庆山", 3, False),
    ("秦桂花", 4, True),
    ("白素琴", 4, True),
]
# 房屋、内容、类别、紧急程度、状态、维修工、几天前报修、几天后上门
OPEN = [
    (2, "卫生间马桶堵塞", 1, 2, 0, None, 0, None),
    (11, "客厅吊灯不亮", 2, 1, 0, None, 1, 1),
    (19, "阳台推拉门卡住", 3, 1, 0, None, 2, None),
    (26, "厨房下水道返味", 1, 1, 0, None, 3, None),
    (30, "可视对讲没声音", 4, 1, 0, None, 1, 2),
    (5, "暖气片漏水", 1, 2, 1, 3, 1, 0),
    (14, "空开频繁跳闸", 2, 2, 1, 4, 2, 0),
    (21, "入户门锁松动", 3, 1, 1, 5, 6, 1),
    (9, "卧室窗户渗水", 3, 1, 1, 5, 12, 2),
    (17, "热水管有异响", 1, 1, 1, 3, 4, 1),
    (17, "书房插座没电", 2, 1, 1, 4, 3, 3),
    (28, "地暖不热", 1, 1, 1, 3, 5, 2),
]
# 车位序号：住户、车牌、租期截止日(已售的没有)
PARKED = {
    1: (1, "苏A3K218", None),
    2: (3, "苏A7M065", "2026-11-30"),
    3: (5, "苏AD52871", "2027-03-31"),
    5: (7, "苏A9P432", "2026-12-31"),
    6: (11, "苏AF10936", None),
    7: (14, "苏A2T759", "2026-10-31"),
    8: (17, "苏A6H384", "2027-06-30"),
    10: (20, "苏A8W127", "2026-11-30"),
    11: (25, "苏A5R903", None),
    13: (28, "苏A1N646", "2027-01-31"),
    17: (36, "苏A4C571", "2026-11-25"),
    18: (9, "苏A0L298", "2027-02-28"),
    20: (30, "苏A7X813", "2026-12-31"),
    21: (39, "皖B6Q350", "2026-11-10"),
}


def seed():
    chance = random.Random(18)
    for index, (name, post, on) in enumerate(STAFF):
        save(
            staff, Staff, {"name": name, "post": post, "phone": f"1390000{2105 + 137 * index}", "onDuty": on}
        )
    for number, rate in enumerate([2.4, 2.4, 2.8, 3.2], 1):
        save(
            buildings,
            Building,
            {"name": f"{number}栋", "floors": 4, "feeRate": rate, "stewardId": 1 if number < 3 else 2},
        )
    states = (
        dict.fromkeys([4, 10, 15, 22, 27], 2) | dict.fromkeys([8, 16, 31], 3) | dict.fromkeys([12, 24], 4)
    )
    for index in range(32):
        area = 142.5 if index == 31 else [88, 105][index % 2] + index // 8 * 7.5
        room = f"{index % 8 // 2 + 1}0{index % 2 + 1}"
        save(
            houses,
            House,
            {"buildingId": index // 8 + 1, "roomNo": room, "area": area, "status": states.get(index + 1, 1)},
        )
    for index, (name, house, type) in enumerate(
        [(name, id, 1) for id, name in enumerate(OWNERS.split(), 1)] + OTHERS
    ):
        remark = {"孙德明": "独居老人，上门前先打电话", "林秀英": "家里养狗"}.get(name)
        save(
            residents,
            Resident,
            {
                "name": name,
                "phone": f"1380000{1023 + 191 * index}",
                "houseId": house,
                "type": type,
                "remark": remark,
            },
            101,
        )
    faults = [
        ("水龙头滴水", 1),
        ("过道灯接触不良", 2),
        ("纱窗脱落", 3),
        ("门禁卡失灵", 4),
        ("墙皮脱落", 9),
        ("角阀生锈", 1),
    ]
    for index in range(40):
        content, category = chance.choice(faults)
        end = {"status": 3} if index % 9 == 4 else {"status": 2, "workerId": chance.choice([3, 4, 4, 5, 6])}
        row = {"houseId": chance.randint(1, 32), "content": content, "category": category, "urgency": 1}
        save(repairs, Repair, row | end | {"reportDate": TODAY - timedelta(days=92 - 2 * index)}, 3001)
    for house, content, category, urgency, status, worker, ago, ahead in sorted(
        OPEN, key=lambda row: -row[6]
    ):
        row = {
            "houseId": house,
            "content": content,
            "category": category,
            "urgency": urgency,
            "status": status,
            "workerId": worker,
        }
        visit = None if ahead is None else TODAY + timedelta(days=ahead)
        save(repairs, Repair, row | {"reportDate": TODAY - timedelta(days=ago), "appointDate": visit})

    def bill(house, type, month, amount, unpaid):
        paid = (
            {"status": 0}
            if unpaid
            else {"status": 1, "payMethod": chance.choice(["WECHAT", "WECHAT", "ALIPAY", "CASH", "BANK"])}
        )
        save(
            bills,
            Bill,
            {"houseId": house, "feeType": type, "period": f"2026-{month:02}", "amount": amount} | paid,
            7001,
        )

    owing_since = {8: 8, 14: 9, 23: 10, 31: 10, 3: 11, 6: 11, 18: 11, 20: 11, 26: 11}
    for month in range(8, 12):
        for id, house in houses.items():
            bill(
                id,
                1,
                month,
                round(house["area"] * buildings[house["buildingId"]]["feeRate"], 2),
                month >= owing_since.get(id, 12),
            )
    for id in range(1, 25):
        row = {
            "spaceNo": f"A{id:02}" if id <= 16 else f"B{id - 16:02}",
            "zone": "A" if id <= 16 else "B",
            "hasCharger": id in (3, 6, 9, 12, 22),
        }
        row |= {
            "monthlyRent": (300 if id <= 16 else 180) + 50 * row["hasCharger"],
            "status": 3 if id == 16 else 0,
        }
        if id in PARKED:
            who, plate, end = PARKED[id]
            row |= {"residentId": 100 + who, "plateNo": plate, "expireDate": end, "status": 1 if end else 2}
            if end and end > "2026-11":
                bill(residents[100 + who]["houseId"], 2, 11, row["monthlyRent"], id in (2, 13, 18))
        save(spaces, Space, row)
    for row in [
        (12, 4, 11, 600, True),
        (24, 4, 10, 650, False),
        (7, 3, 11, 85, True),
        (25, 3, 10, 120, False),
    ]:
        bill(*row)


seed()
app = FastAPI(
    title="栖桐苑物业管理系统",
    version="2.3.0",
    openapi_url="/v3/api-docs",
    description="code 为 0 表示成功。修改接口均为整条覆盖，未传的可选字段会被清空。",
)
api = APIRouter(prefix="/api")


@app.exception_handler(HTTPException)
def refused(_request, error):
    return JSONResponse(
        {"code": error.status_code * 100, "msg": error.detail, "data": None}, error.status_code
    )


@app.exception_handler(RequestValidationError)
def invalid(_request, error):
    fields = "、".join(str(problem["loc"][-1]) for problem in error.errors())
    return JSONResponse({"code": 40001, "msg": f"参数缺失或格式错误：{fields}", "data": None}, 400)


def result(name, data):
    return create_model(name, code=(int, Field(description="0 表示成功")), msg=(str, ...), data=(data, ...))


KINDS = (Building, House, Resident, Repair, Bill, Space, Staff)
ONE = {kind: result(f"{kind.__name__}Result", kind) for kind in KINDS}
MANY = {kind: result(f"{kind.__name__}ListResult", list[kind]) for kind in (Building, Staff)}
PAGE = {
    kind: result(
        f"{kind.__name__}PageResult",
        create_model(
            f"{kind.__name__}Page",
            records=(list[kind], ...),
            total=(int, ...),
            pageNum=(int, ...),
            pageSize=(int, ...),
        ),
    )
    for kind in KINDS
}
Empty = result("EmptyResult", None)


def paging(
    pageNum: Annotated[int, Query(ge=1, description="页码")] = 1,
    pageSize: Annotated[int, Query(ge=1, le=50, description="每页条数")] = 10,
):
    return pageNum, pageSize


Paging = Annotated[tuple, Depends(paging)]


def param(type, description):
    return Annotated[type | None, Query(description=description)]


def ok(data=None):
    return {"code": 0, "msg": "操作成功", "data": data}


def page(rows, window, **equal):
    number, size = window
    kept = [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]
    return ok(
        {
            "records": kept[(number - 1) * size : number * size],
            "total": len(kept),
            "pageNum": number,
            "pageSize": size,
        }
    )


def like(table, text, *keys):
    return [
        row
        for row in table.values()
        if not text or any(text.upper() in (row[key] or "").upper() for key in keys)
    ]


def route(method, path, id, tag, summary, model, **more):
    failure = {"4XX": {"model": Empty, "description": "请求失败"}}
    return getattr(api, method)(
        path,
        operation_id=id,
        tags=[tag],
        summary=summary,
        response_model=model,
        response_description="成功",
        responses=failure,
        **more,
    )


@route("get", "/buildings", "listBuildings", "房产", "楼栋列表", MANY[Building])
def list_buildings():
    return ok(list(buildings.values()))


@route("get", "/houses", "pageHouses", "房产", "分页查询房屋", PAGE[House])
def page_houses(
    window: Paging,
    houseName: param(str, "房屋全称，模糊匹配") = None,
    buildingId: int | None = None,
    status: param(int, HOUSE_STATUS) = None,
):
    return page(like(houses, houseName, "houseName"), window, buildingId=buildingId, status=status)


@route("get", "/houses/{id}", "getHouse", "房产", "房屋详情", ONE[House])
def get_house(id: int):
    return ok(find(houses, id))


@route("put", "/houses/{id}", "updateHouse", "房产", "修改房屋", ONE[House])
def update_house(id: int, body: HouseForm):
    house = save(houses, House, find(houses, id) | body.model_dump())
    for row in [*residents.values(), *repairs.values(), *bills.values()]:
        if row["houseId"] == id:
            row["houseName"] = house["houseName"]
    return ok(house)


@route("get", "/residents", "pageResidents", "住户", "分页查询住户", PAGE[Resident])
def page_residents(
    window: Paging,
    keyword: param(str, "姓名或手机号") = None,
    houseId: int | None = None,
    type: param(int, RESIDENT_TYPE) = None,
):
    return page(like(residents, keyword, "name", "phone"), window, houseId=houseId, type=type)


@route("post", "/residents", "createResident", "住户", "登记住户", ONE[Resident])
def create_resident(body: ResidentForm):
    return ok(save(residents, Resident, body.model_dump()))


@route("get", "/residents/{id}", "getResident", "住户", "住户详情", ONE[Resident])
def get_resident(id: int):
    return ok(find(residents, id))


@route("put", "/residents/{id}", "updateResident", "住户", "修改住户", ONE[Resident])
def update_resident(id: int, body: ResidentForm):
    return ok(save(residents, Resident, find(residents, id) | body.model_dump()))


@route("delete", "/residents/{id}", "deleteResident", "住户", "删除住户(迁出)", Empty)
def delete_resident(id: int):
    find(residents, id)
    if any(space["residentId"] == id for space in spaces.values()):
        raise HTTPException(409, "该住户名下还有车位")
    del residents[id]
    return ok()


@route("get", "/repairs", "pageRepairs", "报修", "分页查询报修工单", PAGE[Repair])
def page_repairs(
    window: Paging,
    keyword: param(str, "工单号或报修内容") = None,
    houseId: int | None = None,
    workerId: int | None = None,
    status: param(int, REPAIR_STATUS) = None,
    category: param(int, CATEGORY) = None,
    urgency: param(int, URGENCY) = None,
    beginDate: param(date, "报修日期起(含)") = None,
    endDate: param(date, "报修日期止(含)") = None,
):
    rows = [
        row
        for row in like(repairs, keyword, "orderNo", "content")
        if (beginDate or date.min) <= row["reportDate"] <= (endDate or date.max)
    ]
    return page(
        rows[::-1],
        window,
        houseId=houseId,
        workerId=workerId,
        status=status,
        category=category,
        urgency=urgency,
    )


@route("post", "/repairs", "createRepair", "报修", "新增报修", ONE[Repair])
def create_repair(body: RepairCreate):
    return ok(save(repairs, Repair, body.model_dump() | {"status": 0, "reportDate": TODAY}))


@route("get", "/repairs/{id}", "getRepair", "报修", "工单详情", ONE[Repair])
def get_repair(id: int):
    return ok(find(repairs, id))


@route(
    "put",
    "/repairs/{id}",
    "updateRepair",
    "报修",
    "修改工单",
    ONE[Repair],
    description="派单、完工、取消均走此接口。派单时填写 workerId 并将状态置为处理中。",
)
def update_repair(id: int, body: RepairForm):
    old = find(repairs, id)
    if body.workerId is not None and find(staff, body.workerId)["post"] != 2:
        raise HTTPException(400, "只能派给维修工")
    if body.status in (1, 2) and body.workerId is None:
        raise HTTPException(400, "请先指定维修工")
    return ok(save(repairs, Repair, old | body.model_dump()))


@route("get", "/bills", "pageBills", "收费", "分页查询账单", PAGE[Bill])
def page_bills(
    window: Paging,
    houseId: int | None = None,
    feeType: param(int, FEE_TYPE) = None,
    period: param(str, "账期 yyyy-MM") = None,
    status: param(int, BILL_STATUS) = None,
):
    rows = sorted(bills.values(), key=lambda row: row["period"], reverse=True)
    return page(rows, window, houseId=houseId, feeType=feeType, period=period, status=status)


@route("post", "/bills", "createBill", "收费", "新增账单", ONE[Bill])
def create_bill(body: BillCreate):
    return ok(save(bills, Bill, body.model_dump() | {"status": 0}))


@route("get", "/bills/{id}", "getBill", "收费", "账单详情", ONE[Bill])
def get_bill(id: int):
    return ok(find(bills, id))


@route(
    "put",
    "/bills/{id}",
    "updateBill",
    "收费",
    "修改账单",
    ONE[Bill],
    description="用于登记缴费、调整金额或作废。已缴账单不可修改。",
)
def update_bill(id: int, body: BillForm):
    old = find(bills, id)
    if old["status"] == 1:
        raise HTTPException(409, "已缴账单不可修改")
    if body.status == 1 and not body.payMethod:
        raise HTTPException(400, "请选择缴费方式")
    return ok(save(bills, Bill, old | body.model_dump()))


@route("get", "/parking-spaces", "pageSpaces", "车位", "分页查询车位", PAGE[Space])
def page_spaces(
    window: Paging,
    keyword: param(str, "车位编号或车牌号") = None,
    zone: param(Literal["A", "B"], "区域：A-地下 B-地面") = None,
    status: param(int, SPACE_STATUS) = None,
    residentId: int | None = None,
):
    return page(
        like(spaces, keyword, "spaceNo", "plateNo"), window, zone=zone, status=status, residentId=residentId
    )


@route("get", "/parking-spaces/{id}", "getSpace", "车位", "车位详情", ONE[Space])
def get_space(id: int):
    return ok(find(spaces, id))


@route(
    "put",
    "/parking-spaces/{id}",
    "updateSpace",
    "车位",
    "修改车位",
    ONE[Space],
    description="出租、续租、换车牌、退租。退租时置为空闲，并清空使用人、车牌和租期。",
)
def update_space(id: int, body: SpaceForm):
    old = find(spaces, id)
    if (body.status in (1, 2)) != (body.residentId is not None):
        raise HTTPException(400, "已租、已售车位必须有使用人，其他状态不能有使用人")
    if body.residentId is not None:
        find(residents, body.residentId)
    return ok(save(spaces, Space, old | body.model_dump()))


@route("get", "/staff", "listStaff", "员工", "员工列表", MANY[Staff])
def list_staff(name: str | None = None, post: param(int, POST) = None):
    return ok([row for row in like(staff, name, "name") if post in (None, row["post"])])


@route("get", "/staff/{id}", "getStaff", "员工", "员工详情", ONE[Staff])
def get_staff(id: int):
    return ok(find(staff, id))


app.include_router(api)
