"""区域货运公司的运输管理系统。名称和数据均为虚构。"""

import datetime as dt
import random
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="蜀岚货运 TMS 接口文档",
    version="2.3.0",
    description="金额单位为元。code 为 0 表示成功。",
    openapi_url="/v3/api-docs",
)
TODAY = dt.date(2026, 11, 18)
NOW = "2026-11-18 14:30:00"
WAYBILL_STATUS = "运单状态：0-待派车 1-待发车 2-运输中 3-已签收 4-已取消"
CLAIM_STATUS = "理赔状态：0-待审核 1-审核通过待打款 2-已驳回 3-已打款"
CLAIM_TYPE = "理赔类型：1-破损 2-丢失 3-延误 4-受潮"
DRIVER_STATUS = "司机状态：1-在岗 2-休假 3-离职"
VEHICLE_STATUS = "车辆状态：1-正常 2-维修中 3-停用"
PAY_TYPE = "付款方式：1-现付 2-到付 3-月结"
ROUTE_STATUS = "线路状态：0-停用 1-启用"


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class IdDTO(Model):
    id: int


class PageQuery(Model):
    page_num: int = Field(1, ge=1, description="页码，从1开始")
    page_size: int = Field(20, ge=1, le=50, description="每页条数")


class CustomerQuery(PageQuery):
    keyword: str | None = Field(None, description="客户名称、联系人或电话，模糊匹配")
    city: str | None = None


class CustomerAddDTO(Model):
    name: str = Field(description="客户名称")
    contact: str = Field(description="联系人")
    phone: str
    city: str | None = Field(None, description="所在城市")
    credit_limit: float = Field(0, ge=0, description="月结额度")


class CustomerUpdateDTO(IdDTO):
    contact: str | None = Field(None, description="联系人")
    phone: str | None = None
    city: str | None = None
    credit_limit: float | None = Field(None, ge=0, description="月结额度")


class CustomerVO(CustomerAddDTO):
    id: int


class DriverUpdateDTO(IdDTO):
    phone: str | None = None
    status: Literal[1, 2, 3] | None = Field(None, description=DRIVER_STATUS)
    vehicle_id: int | None = Field(None, description="绑定车辆ID")


class DriverVO(IdDTO):
    name: str
    phone: str
    license_type: str = Field(description="准驾车型")
    license_expire_date: dt.date = Field(description="驾驶证到期日")
    status: int = Field(description=DRIVER_STATUS)
    vehicle_id: int | None = Field(description="绑定车辆ID")


class VehicleStatusDTO(IdDTO):
    status: Literal[1, 2, 3] = Field(description=VEHICLE_STATUS)


class VehicleVO(IdDTO):
    plate_no: str = Field(description="车牌号")
    model: str = Field(description="车型")
    load_ton: float = Field(description="核定载重（吨）")
    inspect_date: dt.date = Field(description="年检到期日")
    status: int = Field(description=VEHICLE_STATUS)


class RouteUpdateDTO(IdDTO):
    unit_price: float | None = Field(None, gt=0, description="单价（元/公斤）")
    hours: float | None = Field(None, gt=0, description="时效（小时）")
    status: Literal[0, 1] | None = Field(None, description=ROUTE_STATUS)


class RouteVO(IdDTO):
    name: str
    from_city: str
    to_city: str
    distance: int = Field(description="里程（公里）")
    hours: float = Field(description="时效（小时）")
    unit_price: float = Field(description="单价（元/公斤）")
    status: int = Field(description=ROUTE_STATUS)


class WaybillQuery(PageQuery):
    waybill_no: str | None = Field(None, description="运单号，支持尾号")
    keyword: str | None = Field(None, description="货物名称或收货人")
    customer_id: int | None = None
    route_id: int | None = None
    driver_id: int | None = None
    status: Literal[0, 1, 2, 3, 4] | None = Field(None, description=WAYBILL_STATUS)
    pay_type: Literal[1, 2, 3] | None = Field(None, description=PAY_TYPE)
    begin_date: dt.date | None = Field(None, description="开单日期起（含）")
    end_date: dt.date | None = Field(None, description="开单日期止（含）")


class WaybillCreateDTO(Model):
    customer_id: int = Field(description="发货客户ID")
    route_id: int = Field(description="线路ID")
    goods_name: str = Field(description="货物名称")
    weight: float = Field(gt=0, description="重量（公斤）")
    pieces: int = Field(1, ge=1, description="件数")
    receiver: str = Field(description="收货人")
    receiver_phone: str
    pay_type: Literal[1, 2, 3] = Field(1, description=PAY_TYPE)
    remark: str | None = None


class WaybillUpdateDTO(IdDTO):
    weight: float | None = Field(None, gt=0, description="重量（公斤），修改后重算运费")
    pieces: int | None = Field(None, ge=1, description="件数")
    receiver: str | None = Field(None, description="收货人")
    receiver_phone: str | None = None
    pay_type: Literal[1, 2, 3] | None = Field(None, description=PAY_TYPE)
    remark: str | None = Field(None, description="备注")


class AssignDTO(IdDTO):
    driver_id: int = Field(description="司机ID，须在岗")


class SignDTO(IdDTO):
    signer: str | None = Field(None, description="签收人，默认为收货人")


class CancelDTO(IdDTO):
    reason: str | None = Field(None, description="取消原因")


class WaybillVO(WaybillCreateDTO):
    id: int
    waybill_no: str = Field(description="运单号")
    customer_name: str
    driver_id: int | None = None
    freight: float = Field(description="运费")
    status: int = Field(description=WAYBILL_STATUS)
    order_date: dt.date = Field(description="开单日期")
    signer: str | None = Field(None, description="签收人")


class TrackVO(Model):
    time: str
    content: str


class ClaimQuery(PageQuery):
    claim_no: str | None = Field(None, description="理赔单号，支持尾号")
    waybill_id: int | None = None
    customer_id: int | None = None
    type: Literal[1, 2, 3, 4] | None = Field(None, description=CLAIM_TYPE)
    status: Literal[0, 1, 2, 3] | None = Field(None, description=CLAIM_STATUS)


class ClaimCreateDTO(Model):
    waybill_id: int = Field(description="运单ID（不是运单号）")
    type: Literal[1, 2, 3, 4] = Field(description=CLAIM_TYPE)
    amount: float = Field(gt=0, description="索赔金额")
    description: str | None = Field(None, description="情况说明")


class ClaimAuditDTO(IdDTO):
    passed: bool = Field(description="true-通过 false-驳回")
    approved_amount: float | None = Field(None, gt=0, description="核定赔付金额，不传则按索赔金额")
    opinion: str | None = Field(None, description="审核意见")


class ClaimVO(ClaimCreateDTO):
    id: int
    claim_no: str = Field(description="理赔单号")
    customer_id: int
    status: int = Field(description=CLAIM_STATUS)
    approved_amount: float | None = Field(None, description="核定赔付金额")
    opinion: str | None = Field(None, description="审核意见")
    apply_date: dt.date


def result(name, data):
    return create_model(f"Result{name}", code=(int, 0), msg=(str, "操作成功"), data=(data, ...))


def page_of(model):
    return create_model(
        f"Page{model.__name__}",
        total=(int, Field(description="总条数")),
        pages=(int, ...),
        records=(list[model], ...),
    )


ONE = {
    model: result(model.__name__, model)
    for model in (CustomerVO, DriverVO, VehicleVO, RouteVO, WaybillVO, ClaimVO)
}
LIST = {
    model: result(f"List{model.__name__}", list[model]) for model in (DriverVO, VehicleVO, RouteVO, TrackVO)
}
PAGE = {model: result(f"Page{model.__name__}", page_of(model)) for model in (CustomerVO, WaybillVO, ClaimVO)}

CUSTOMERS = """锦禾食品有限公司 何丽萍 成都 50000 火锅底料
宏远建材有限公司 曾德贵 成都 80000 瓷砖
宏远电器商行 廖小军 成都 20000 电饭煲
青岚茶业有限公司 文静 雅安 30000 茶叶
百草源药业有限公司 苏晓燕 成都 100000 中药材
金穗粮油批发部 范长福 成都 40000 菜籽油
木语家具厂 邱建平 成都 60000 实木餐椅
江韵酒业有限公司 卢海涛 宜宾 120000 白酒
博辰汽配有限公司 蒋文斌 成都 45000 刹车片
云杉纸业有限公司 夏春梅 成都 35000 卷纸
彩蝶服饰商行 钟雪 成都 0 羽绒服
拓峰机电有限公司 雷振华 重庆 70000 电机
橙乡果业合作社 田茂林 成都 0 柑橘
朗星灯饰经营部 方玉兰 成都 15000 吊灯
瑞芯电子有限公司 姚志远 绵阳 90000 电路板
墨香图书有限公司 贺文娟 成都 25000 教辅图书"""
DRIVERS = """王建国 A2 2029-03-12 1
李志强 B2 2026-12-09 1
张大勇 A2 2028-07-21 1
张永福 B2 2030-01-15 1
刘海波 B2 2027-05-30 2
陈光明 A2 2031-09-03 1
赵德柱 B2 2026-12-27 1
杨春林 B2 2028-11-08 1
黄世杰 A2 2029-06-17 1
吴天亮 B2 2027-08-24 2
罗洪兵 B2 2030-04-11 1
唐小龙 C1 2032-02-19 1
邓开顺 B2 2027-10-06 3
冯家旺 A2 2028-03-28 1"""
VEHICLES = """川A3K218 13米半挂 32 2027-04-30 1
川A7M506 6.8米厢式 10 2027-01-31 1
川A9D773 13米半挂 30 2027-06-30 1
川A2F941 9.6米高栏 18 2026-11-30 1
川A6H385 6.8米厢式 10 2027-03-31 2
川A8P627 17.5米平板 35 2027-08-31 1
川A5T164 9.6米厢式 16 2027-02-28 1
川A1R852 6.8米冷藏 8 2027-05-31 1
川A4W439 13米高栏 31 2026-12-31 1
川A0N796 7.6米厢式 12 2027-07-31 1
川B6C312 9.6米高栏 18 2027-09-30 1
川A3Y570 4.2米厢式 1.5 2027-10-31 1
川B2G688 6.8米高栏 9 2027-03-31 2
川A7Z045 9.6米厢式 15 2027-04-30 1"""
ROUTES = """成都 重庆 308 5 0.48 1
成都 绵阳 125 2.5 0.3 1
成都 宜宾 262 4.5 0.45 1
成都 南充 221 4 0.42 1
成都 泸州 274 4.5 0.46 1
成都 达州 416 7 0.62 1
成都 西昌 438 8 0.78 1
成都 乐山 139 2.5 0.32 1
成都 攀枝花 642 11 0.95 1
成都 康定 271 6 0.88 0
重庆 成都 308 5 0.44 1
宜宾 成都 262 4.5 0.4 1
雅安 成都 141 2.5 0.33 1
绵阳 成都 125 2.5 0.28 1
成都 广元 293 5 0.52 0"""
RECENT = """16 2 7 5200 260 2 1 3 马国庆
16 5 9 860 43 2 3 3 宋雅琴
17 7 6 1450 58 2 6 2 谭永红
17 8 12 3600 240 2 9 3 袁晓峰
17 1 1 2400 120 2 1 3 程佳
17 14 4 380 19 2 8 1 汪明辉
17 10 2 1900 95 1 2 3 潘秀英
17 9 5 720 36 1 7 1 杜长江
18 12 11 2750 22 1 11 3 魏东升
18 1 3 1600 80 0 0 3 叶红梅
18 13 1 4300 215 0 0 2 任大伟
18 11 8 260 13 0 0 1 沈玲
18 6 1 3100 155 0 0 3 彭学军
18 4 13 540 27 0 0 1 吕思源
18 16 4 980 49 0 0 2 康文博"""
CLAIMS = """6 1 1800 3 1500 外箱挤压变形
13 3 400 3 400 晚到两天
21 2 3200 3 2800 少货两件
30 4 950 2 0 篷布漏雨
38 1 2600 3 2600 卸货时摔落
47 3 600 2 0 到货超时
55 1 1350 1 1100 叉车碰坏
64 2 4200 1 3900 中转丢失一托
72 4 780 0 0 底层纸箱泡水
81 1 2350 0 0 途中倒垛压坏
90 3 300 0 0 高速封路晚到一天
97 2 5600 0 0 到站清点短少"""
customers, drivers, vehicles, routes, waybills, claims, tracks = ({} for _ in range(7))


def add(table, first, **row):
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def lines(text):
    return [line.split() for line in text.splitlines()]


def trace(waybill, content, time=NOW):
    tracks.setdefault(waybill["id"], []).append({"time": time, "content": content})
    return {"data": waybill}


def add_waybill(**row):
    row["freight"] = round(row["weight"] * routes[row["route_id"]]["unit_price"], 2)
    return add(
        waybills,
        1,
        waybill_no=f"YD{26083001 + len(waybills)}",
        customer_name=customers[row["customer_id"]]["name"],
        **row,
    )


def add_claim(**row):
    return add(
        claims,
        1,
        claim_no=f"LP{260501 + len(claims)}",
        customer_id=waybills[row["waybill_id"]]["customer_id"],
        **row,
    )


def seed_basics():
    for n, (name, contact, city, limit, _) in enumerate(lines(CUSTOMERS)):
        add(
            customers,
            1,
            name=name,
            contact=contact,
            city=city,
            credit_limit=int(limit),
            phone=f"1390000{6120 + n * 137}",
        )
    for plate, model, load, due, status in lines(VEHICLES):
        add(
            vehicles,
            101,
            plate_no=plate,
            model=model,
            load_ton=float(load),
            inspect_date=due,
            status=int(status),
        )
    for n, (name, kind, due, status) in enumerate(lines(DRIVERS)):
        row = {"phone": f"1380000{5210 + n * 213}", "vehicle_id": None if status == "3" else 101 + n}
        add(drivers, 1, name=name, license_type=kind, license_expire_date=due, status=int(status), **row)
    for start, end, distance, hours, price, status in lines(ROUTES):
        row = {
            "distance": int(distance),
            "hours": float(hours),
            "unit_price": float(price),
            "status": int(status),
        }
        add(routes, 1, name=f"{start}-{end}", from_city=start, to_city=end, **row)


def seed_tracks(waybill):
    date, status, line = waybill["order_date"], waybill["status"], routes[waybill["route_id"]]
    trace(waybill, f"{line['from_city']}网点已开单", f"{date} 09:10:00")
    if waybill["driver_id"]:
        trace(waybill, f"已派车，司机{drivers[waybill['driver_id']]['name']}", f"{date} 11:00:00")
    if status in (2, 3):
        trace(waybill, f"已发车，发往{line['to_city']}", f"{date} 19:30:00")
    if status == 2:
        stop = {
            7: "石棉服务区",
            9: "米易服务区",
            6: "大竹服务区",
            12: "仁寿服务区",
            1: "永川中转场",
            4: "遂宁中转场",
        }[line["id"]]
        trace(waybill, f"到达{stop}", f"{TODAY} 12:40:00")
    if status == 3:
        trace(waybill, f"已签收，签收人{waybill['signer']}", f"{date + dt.timedelta(1)} 15:20:00")
    if status == 4:
        trace(waybill, "运单已取消", f"{date} 16:00:00")


def seed_waybills():
    rng = random.Random(18)
    goods = [row[4] for row in lines(CUSTOMERS)]
    names = [
        "孙立新",
        "郭秀兰",
        "高鹏",
        "林志华",
        "郑晓丽",
        "梁万春",
        "谢国栋",
        "韩冬梅",
        "曹俊",
        "许文强",
        "董玉芬",
        "肖建军",
    ]
    rows = []
    for n in range(110):
        customer = n * 7 % 16 + 1 if n < 48 else rng.randint(1, 16)
        line = {4: 13, 8: 12, 12: 11, 15: 14}.get(customer) or rng.randint(1, 9)
        weight, cancelled = rng.randint(10, 240) * 20, n % 25 == 16
        driver = 0 if cancelled else rng.choice([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14])
        pay = rng.choice([1, 2, 3] if customers[customer]["credit_limit"] else [1, 2])
        date = dt.date(2026, 10, 10) + dt.timedelta(n // 3)
        rows.append(
            (
                date,
                customer,
                line,
                weight,
                weight // 20,
                4 if cancelled else 3,
                driver,
                pay,
                rng.choice(names),
            )
        )
    rows += [(dt.date(2026, 11, int(row[0])), *map(int, row[1:8]), row[8]) for row in lines(RECENT)]
    for n, (date, customer, line, weight, pieces, status, driver, pay, name) in enumerate(rows):
        row = {
            "goods_name": goods[customer - 1],
            "weight": weight,
            "pieces": pieces,
            "pay_type": pay,
            "order_date": date,
        }
        row |= {
            "receiver": name,
            "receiver_phone": f"1370000{1000 + n * 61}",
            "signer": name if status == 3 else None,
        }
        seed_tracks(
            add_waybill(customer_id=customer, route_id=line, driver_id=driver or None, status=status, **row)
        )
    for n, (number, kind, amount, status, approved, text) in enumerate(lines(CLAIMS)):
        row = {
            "type": int(kind),
            "amount": int(amount),
            "status": int(status),
            "approved_amount": int(approved) or None,
        }
        row["opinion"] = {3: "签收时未提异议，且无现场照片", 5: "客户自行改约送货时间"}.get(n)
        add_claim(
            waybill_id=int(number),
            description=text,
            apply_date=waybills[int(number)]["order_date"] + dt.timedelta(3),
            **row,
        )


seed_basics()
seed_waybills()


@app.exception_handler(HTTPException)
def failed(_, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


def require(condition, message):
    if not condition:
        raise HTTPException(400, message)


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"记录不存在：{id}")
    return table[id]


def change(table, body):
    find(table, body.id).update(body.model_dump(exclude_none=True))
    return {"data": table[body.id]}


def where(rows, **equal):
    return [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]


def like(rows, text, *keys):
    return [row for row in rows if not text or any(text.upper() in row[key].upper() for key in keys)]


def paged(rows, query, *keys):
    rows = where(rows, **{key: getattr(query, key) for key in keys})
    start, size = (query.page_num - 1) * query.page_size, query.page_size
    return {
        "data": {"total": len(rows), "pages": -(-len(rows) // size), "records": rows[start : start + size]}
    }


def route(method, path, id, summary, model):
    tags = {
        "customer": "客户",
        "driver": "司机",
        "vehicle": "车辆",
        "route": "线路",
        "waybill": "运单",
        "claim": "理赔",
    }
    more = {
        "tags": [tags[path.split("/")[0]] + "管理"],
        "response_description": "成功",
        "responses": {422: {"description": "参数校验失败"}},
    }
    return app.api_route(
        f"/api/{path}", methods=[method], operation_id=id, summary=summary, response_model=model, **more
    )


@route("POST", "customer/page", "pageCustomer", "分页查询客户", PAGE[CustomerVO])
def page_customer(body: CustomerQuery):
    return paged(like(customers.values(), body.keyword, "name", "contact", "phone"), body, "city")


@route("GET", "customer/detail", "getCustomer", "客户详情", ONE[CustomerVO])
def get_customer(id: int):
    return {"data": find(customers, id)}


@route("POST", "customer/add", "addCustomer", "新增客户", ONE[CustomerVO])
def add_customer(body: CustomerAddDTO):
    require(not where(customers.values(), name=body.name), "客户已存在")
    return {"data": add(customers, 1, **body.model_dump())}


@route("POST", "customer/update", "updateCustomer", "修改客户", ONE[CustomerVO])
def update_customer(body: CustomerUpdateDTO):
    return change(customers, body)


@route("GET", "driver/list", "listDriver", "司机列表", LIST[DriverVO])
def list_driver(
    name: Annotated[str | None, Query(description="姓名，模糊匹配")] = None,
    status: Annotated[int | None, Query(description=DRIVER_STATUS)] = None,
):
    return {"data": where(like(drivers.values(), name, "name"), status=status)}


@route("GET", "driver/detail", "getDriver", "司机详情", ONE[DriverVO])
def get_driver(id: int):
    return {"data": find(drivers, id)}


@route("POST", "driver/update", "updateDriver", "修改司机信息", ONE[DriverVO])
def update_driver(body: DriverUpdateDTO):
    if body.vehicle_id is not None:
        find(vehicles, body.vehicle_id)
    return change(drivers, body)


@route("GET", "vehicle/list", "listVehicle", "车辆列表", LIST[VehicleVO])
def list_vehicle(
    plate: Annotated[str | None, Query(alias="plateNo", description="车牌号，模糊匹配")] = None,
    status: Annotated[int | None, Query(description=VEHICLE_STATUS)] = None,
):
    return {"data": where(like(vehicles.values(), plate, "plate_no"), status=status)}


@route("GET", "vehicle/detail", "getVehicle", "车辆详情", ONE[VehicleVO])
def get_vehicle(id: int):
    return {"data": find(vehicles, id)}


@route("POST", "vehicle/changeStatus", "changeVehicleStatus", "变更车辆状态", ONE[VehicleVO])
def change_vehicle_status(body: VehicleStatusDTO):
    return change(vehicles, body)


@route("GET", "route/list", "listRoute", "线路列表", LIST[RouteVO])
def list_route(
    start: Annotated[str | None, Query(alias="fromCity", description="始发城市")] = None,
    end: Annotated[str | None, Query(alias="toCity", description="目的城市")] = None,
    status: Annotated[int | None, Query(description=ROUTE_STATUS)] = None,
):
    return {"data": where(routes.values(), from_city=start, to_city=end, status=status)}


@route("GET", "route/detail", "getRoute", "线路详情", ONE[RouteVO])
def get_route(id: int):
    return {"data": find(routes, id)}


@route("POST", "route/update", "updateRoute", "修改线路（调价、时效、启停）", ONE[RouteVO])
def update_route(body: RouteUpdateDTO):
    return change(routes, body)


@route("POST", "waybill/page", "pageWaybill", "分页查询运单", PAGE[WaybillVO])
def page_waybill(body: WaybillQuery):
    rows = like(
        like(waybills.values(), body.waybill_no, "waybill_no"), body.keyword, "goods_name", "receiver"
    )
    rows = [
        row
        for row in rows
        if (body.begin_date or dt.date.min) <= row["order_date"] <= (body.end_date or dt.date.max)
    ]
    return paged(rows, body, "customer_id", "route_id", "driver_id", "status", "pay_type")


@route("GET", "waybill/detail", "getWaybill", "运单详情", ONE[WaybillVO])
def get_waybill(id: Annotated[int, Query(description="运单ID（不是运单号）")]):
    return {"data": find(waybills, id)}


@route("GET", "waybill/track", "listWaybillTrack", "运单轨迹", LIST[TrackVO])
def list_waybill_track(id: Annotated[int, Query(description="运单ID")]):
    return {"data": find(tracks, id)}


@route("POST", "waybill/create", "createWaybill", "开单", ONE[WaybillVO])
def create_waybill(body: WaybillCreateDTO):
    """运费按线路单价和重量自动计算。"""
    find(customers, body.customer_id)
    require(find(routes, body.route_id)["status"], "线路已停用")
    return trace(add_waybill(status=0, order_date=TODAY, **body.model_dump()), "已开单")


@route("POST", "waybill/update", "updateWaybill", "修改运单", ONE[WaybillVO])
def update_waybill(body: WaybillUpdateDTO):
    """只传要改的字段。已签收、已取消的运单不能修改。"""
    row = find(waybills, body.id)
    require(row["status"] < 3, "当前状态不能修改")
    if body.weight:
        row["freight"] = round(body.weight * routes[row["route_id"]]["unit_price"], 2)
    return change(waybills, body)


@route("POST", "waybill/assign", "assignWaybill", "派车", ONE[WaybillVO])
def assign_waybill(body: AssignDTO):
    """给运单指派司机，发车前可改派。"""
    row, driver = find(waybills, body.id), find(drivers, body.driver_id)
    require(row["status"] < 2, "当前状态不能派车")
    require(driver["status"] == 1, "司机不在岗")
    row.update(status=1, driver_id=driver["id"])
    return trace(row, f"已派车，司机{driver['name']}")


@route("POST", "waybill/depart", "departWaybill", "确认发车", ONE[WaybillVO])
def depart_waybill(body: IdDTO):
    row = find(waybills, body.id)
    require(row["status"] == 1, "只有待发车的运单可以发车")
    row["status"] = 2
    return trace(row, "已发车")


@route("POST", "waybill/sign", "signWaybill", "登记签收", ONE[WaybillVO])
def sign_waybill(body: SignDTO):
    row = find(waybills, body.id)
    require(row["status"] == 2, "只有运输中的运单可以签收")
    row.update(status=3, signer=body.signer or row["receiver"])
    return trace(row, f"已签收，签收人{row['signer']}")


@route("POST", "waybill/cancel", "cancelWaybill", "取消运单（限发车前）", ONE[WaybillVO])
def cancel_waybill(body: CancelDTO):
    row = find(waybills, body.id)
    require(row["status"] < 2, "当前状态不能取消")
    row["status"] = 4
    return trace(row, f"运单已取消 {body.reason or ''}".strip())


@route("POST", "claim/page", "pageClaim", "分页查询理赔单", PAGE[ClaimVO])
def page_claim(body: ClaimQuery):
    return paged(
        like(claims.values(), body.claim_no, "claim_no"), body, "waybill_id", "customer_id", "type", "status"
    )


@route("GET", "claim/detail", "getClaim", "理赔单详情", ONE[ClaimVO])
def get_claim(id: int):
    return {"data": find(claims, id)}


@route("POST", "claim/create", "createClaim", "登记理赔", ONE[ClaimVO])
def create_claim(body: ClaimCreateDTO):
    require(find(waybills, body.waybill_id)["status"] in (2, 3), "运单未发运")
    return {"data": add_claim(status=0, apply_date=TODAY, **body.model_dump())}


@route("POST", "claim/audit", "auditClaim", "审核理赔", ONE[ClaimVO])
def audit_claim(body: ClaimAuditDTO):
    row = find(claims, body.id)
    require(row["status"] == 0, "该理赔单已审核")
    amount = body.approved_amount or row["amount"]
    require(amount <= row["amount"], "核定金额不能超过索赔金额")
    row.update(
        status=1 if body.passed else 2, approved_amount=amount if body.passed else None, opinion=body.opinion
    )
    return {"data": row}


@route("POST", "claim/pay", "payClaim", "确认理赔打款", ONE[ClaimVO])
def pay_claim(body: IdDTO):
    row = find(claims, body.id)
    require(row["status"] == 1, "只有审核通过的理赔单可以打款")
    row["status"] = 3
    return {"data": row}
