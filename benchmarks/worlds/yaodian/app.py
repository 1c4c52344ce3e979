"""康禾大药房（虚构的连锁药店）的运营管理后台。"""

from datetime import date
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, Query
from fastapi.responses import JSONResponse
from fastapi.security import APIKeyHeader
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="康禾大药房运营管理后台",
    version="3.2.1",
    description="统一返回 {code, msg, data}。code 为 200 表示成功，其余为业务异常，原因见 msg。",
    dependencies=[Depends(APIKeyHeader(name="X-Access-Token"))],
)
TODAY = date(2026, 5, 20)


def need(kind, text, **rules):
    return Annotated[kind, Field(description=text, **rules)]


def maybe(kind, text, **rules):
    return Annotated[kind | None, Field(default=None, description=text, **rules)]


STORE_STATUS = "营业状态：0-暂停营业 1-营业中"
DRUG_STATUS = "上架状态：0-已下架 1-在售"
DRUG_TYPE = "药品类型：1-处方药 2-非处方药(OTC) 3-保健品 4-医疗器械"
STOCK_STATUS = "批次状态：1-正常 2-已锁定"
LEVEL = "会员等级：1-普通 2-银卡 3-金卡 4-钻石"
MEMBER_STATUS = "会员状态：0-已冻结 1-正常"
TRANSFER_STATUS = "单据状态：0-待审核 1-在途 2-已收货 3-已驳回 4-已取消"
ORDER_STATUS = "订单状态：1-已完成 2-已退款"
PAY_TYPE = "支付方式：1-微信 2-支付宝 3-现金 4-医保"
Key = Annotated[int, Query(description="主键ID")]


class Store(BaseModel):
    id: need(int, "门店ID")
    storeName: need(str, "门店名称")
    city: need(str, "城市")
    address: need(str, "地址")
    manager: need(str, "店长")
    phone: need(str, "门店电话")
    insuranceFlag: need(int, "是否医保定点：0-否 1-是")
    status: need(int, STORE_STATUS)


class StoreUpdate(BaseModel):
    id: need(int, "门店ID")
    manager: maybe(str, "店长")
    phone: maybe(str, "门店电话")
    status: maybe(Literal[0, 1], STORE_STATUS)


class DrugAdd(BaseModel):
    drugName: need(str, "药品名称")
    spec: need(str, "规格")
    manufacturer: need(str, "生产厂家")
    drugType: need(Literal[1, 2, 3, 4], DRUG_TYPE)
    price: need(float, "零售价（元）", gt=0)


class Drug(DrugAdd):
    id: need(int, "药品ID")
    status: need(int, DRUG_STATUS)


class DrugPrice(BaseModel):
    id: need(int, "药品ID")
    price: need(float, "新零售价（元）", gt=0)


class DrugStatus(BaseModel):
    id: need(int, "药品ID")
    status: need(Literal[0, 1], DRUG_STATUS)


class Stock(BaseModel):
    id: need(int, "库存记录ID")
    storeId: need(int, "门店ID")
    storeName: need(str, "门店名称")
    drugId: need(int, "药品ID")
    drugName: need(str, "药品名称")
    batchNo: need(str, "批号")
    quantity: need(int, "库存数量")
    expireDate: need(date, "有效期至")
    status: need(int, STOCK_STATUS)


class StockAction(BaseModel):
    id: need(int, "库存记录ID")
    reason: maybe(str, "原因")


class StockLoss(StockAction):
    quantity: need(int, "报损数量", gt=0)


class MemberAdd(BaseModel):
    name: need(str, "姓名")
    mobile: need(str, "手机号", pattern=r"^1\d{10}$")
    storeId: need(int, "开卡门店ID")


class Member(MemberAdd):
    id: need(int, "会员ID")
    storeName: need(str, "开卡门店")
    level: need(int, LEVEL)
    points: need(int, "积分余额")
    allergy: maybe(str, "过敏史")
    status: need(int, MEMBER_STATUS)


class MemberUpdate(BaseModel):
    id: need(int, "会员ID")
    mobile: maybe(str, "手机号", pattern=r"^1\d{10}$")
    level: maybe(Literal[1, 2, 3, 4], LEVEL)
    allergy: maybe(str, "过敏史")


class MemberStatus(BaseModel):
    id: need(int, "会员ID")
    status: need(Literal[0, 1], MEMBER_STATUS)


class PointsChange(BaseModel):
    memberId: need(int, "会员ID")
    points: need(int, "变动积分，正数增加，负数扣减")
    remark: maybe(str, "备注")


class TransferAdd(BaseModel):
    fromStoreId: need(int, "调出门店ID")
    toStoreId: need(int, "调入门店ID")
    drugId: need(int, "药品ID")
    quantity: need(int, "调拨数量", gt=0)


class Transfer(TransferAdd):
    id: need(int, "调拨单ID")
    transferNo: need(str, "调拨单号")
    fromStoreName: need(str, "调出门店")
    toStoreName: need(str, "调入门店")
    drugName: need(str, "药品名称")
    applyDate: need(date, "申请日期")
    status: need(int, TRANSFER_STATUS)
    auditRemark: maybe(str, "审核意见")


class TransferAudit(BaseModel):
    id: need(int, "调拨单ID")
    result: need(Literal[1, 2], "审核结果：1-通过 2-驳回")
    remark: maybe(str, "审核意见")


class TransferId(BaseModel):
    id: need(int, "调拨单ID")


class Order(BaseModel):
    id: need(int, "订单ID")
    orderNo: need(str, "订单号")
    storeId: need(int, "门店ID")
    storeName: need(str, "门店名称")
    memberId: need(int, "会员ID")
    memberName: need(str, "会员姓名")
    drugId: need(int, "药品ID")
    drugName: need(str, "药品名称")
    quantity: need(int, "数量")
    amount: need(float, "实付金额（元）")
    payType: need(int, PAY_TYPE)
    saleDate: need(date, "销售日期")
    status: need(int, ORDER_STATUS)


class Refund(BaseModel):
    id: need(int, "订单ID")
    reason: maybe(str, "退款原因")


class PageQuery(BaseModel):
    pageNum: int = Field(1, ge=1, description="页码，从1开始")
    pageSize: int = Field(10, ge=1, le=100, description="每页条数")


class DrugQuery(PageQuery):
    drugName: maybe(str, "药品名称，模糊匹配")
    manufacturer: maybe(str, "生产厂家，模糊匹配")
    drugType: maybe(int, DRUG_TYPE)
    status: maybe(int, DRUG_STATUS)


class StockQuery(PageQuery):
    storeId: maybe(int, "门店ID")
    drugId: maybe(int, "药品ID")
    drugName: maybe(str, "药品名称，模糊匹配")
    batchNo: maybe(str, "批号")
    expireBefore: maybe(date, "有效期不晚于该日期，用于近效期查询")
    status: maybe(int, STOCK_STATUS)


class MemberQuery(PageQuery):
    name: maybe(str, "姓名，模糊匹配")
    mobile: maybe(str, "手机号，支持尾号")
    storeId: maybe(int, "开卡门店ID")
    level: maybe(int, LEVEL)
    status: maybe(int, MEMBER_STATUS)


class TransferQuery(PageQuery):
    transferNo: maybe(str, "调拨单号")
    fromStoreId: maybe(int, "调出门店ID")
    toStoreId: maybe(int, "调入门店ID")
    drugName: maybe(str, "药品名称，模糊匹配")
    status: maybe(int, TRANSFER_STATUS)


class OrderQuery(PageQuery):
    orderNo: maybe(str, "订单号")
    storeId: maybe(int, "门店ID")
    memberId: maybe(int, "会员ID")
    payType: maybe(int, PAY_TYPE)
    status: maybe(int, ORDER_STATUS)
    beginDate: maybe(date, "销售日期起（含）")
    endDate: maybe(date, "销售日期止（含）")


TAGS = {Store: "门店", Drug: "药品", Stock: "库存", Member: "会员", Transfer: "调拨", Order: "销售订单"}
FIRST_ID = {Store: 1, Drug: 101, Stock: 501, Member: 2001, Transfer: 301, Order: 7001}
DB: dict[type, dict] = {model: {} for model in TAGS}

STORES = """\
文三路店|杭州|西湖区文三路218号|周海燕|0571-55501201|1|1
滨江店|杭州|滨江区江南大道566号|马志强|0571-55501342|1|1
萧山店|杭州|萧山区市心中路97号|沈丽萍|0571-55501583|0|1
鄞州店|宁波|鄞州区四明中路339号|童建波|0574-55502614|1|1
海曙店|宁波|海曙区柳汀街72号|邵文娟|0574-55502775|0|1
柯桥店|绍兴|柯桥区笛扬路405号|裘国平|0575-55503896|1|0"""
DRUGS = """\
阿莫西林胶囊|0.25g*24粒|华岭制药|1|18.5
头孢克肟分散片|0.1g*12片|华岭制药|1|32.8
苯磺酸氨氯地平片|5mg*28片|恒泽药业|1|29.6
盐酸二甲双胍片|0.5g*48片|恒泽药业|1|21.3
阿托伐他汀钙片|20mg*14片|恒泽药业|1|56.4
奥美拉唑肠溶胶囊|20mg*28粒|华岭制药|1|26.7
布洛芬缓释胶囊|0.3g*20粒|瑞川制药|2|19.8
布洛芬混悬液|100ml|瑞川制药|2|27.5
连花清瘟胶囊|0.35g*36粒|青禾堂|2|23.6
板蓝根颗粒|10g*20袋|青禾堂|2|14.9
感冒灵颗粒|10g*9袋|青禾堂|2|16.2
藿香正气水|10ml*10支|南屏药业|2|11.8
蒙脱石散|3g*10袋|瑞川制药|2|17.4
氯雷他定片|10mg*12片|瑞川制药|2|22.9
健胃消食片|0.8g*32片|南屏药业|2|9.6
川贝枇杷膏|300ml|南屏药业|2|38.5
复方甘草片|100片|南屏药业|1|13.2
维生素C咀嚼片|100片|益元生物|3|45
维生素D滴剂|400IU*30粒|益元生物|3|68
深海鱼油软胶囊|1g*100粒|益元生物|3|138
电子血压计|上臂式|安测医疗|4|259
血糖试纸|50片|安测医疗|4|96
医用外科口罩|50只|安测医疗|4|24.5
红外额温枪|手持式|安测医疗|4|129"""
# 每家门店的库存，写作“药品ID:数量”。
STOCKS = {
    1: "101:86 103:64 105:7 107:132 108:28 109:75 110:143 114:39 118:52 121:12",
    2: "101:47 102:58 104:91 107:6 109:118 111:67 113:34 119:26 122:43",
    3: "101:23 106:37 110:88 112:156 115:72 116:4 123:210",
    4: "102:31 103:97 105:54 107:79 109:41 112:63 120:18 121:9",
    5: "104:45 108:36 111:83 113:57 114:8 116:49",
    6: "110:35 115:27 123:94",
}
NEAR_EXPIRY = {(1, 108): "2026-06-15", (2, 113): "2026-06-28", (3, 112): "2026-07-20", (6, 115): "2026-04-30"}
MEMBERS = """\
王秀英|1|4|8620|青霉素
张伟|1|2|1340|
李桂芳|1|3|4275|
陈建国|1|3|3910|磺胺类
刘婷婷|1|1|260|
赵德明|2|4|9480|
张伟|2|1|185|
孙晓梅|2|2|1760|头孢类
吴国栋|2|3|5130|
郑雅琴|2|1|95|
黄志刚|3|2|2240|
徐美玲|3|1|430|
何永康|3|3|3655|阿司匹林
林小燕|4|2|1525|
高振华|4|4|7345|
罗春花|4|1|610|
谢文杰|4|2|2890|
唐慧敏|5|3|4760|青霉素
韩冬生|5|1|75|
曹丽娜|5|2|1980|
冯宝山|6|1|340|
蒋月娥|6|2|1115|"""
# 调出门店、调入门店、药品、数量、五月几日申请、状态。
TRANSFERS = [
    (1, 3, 101, 20, 6, 2),
    (4, 1, 103, 30, 8, 2),
    (3, 2, 123, 120, 9, 3),
    (2, 4, 109, 25, 11, 2),
    (5, 2, 111, 15, 12, 4),
    (3, 5, 112, 40, 15, 1),
    (2, 1, 122, 10, 16, 1),
    (4, 5, 120, 6, 17, 1),
    (1, 2, 107, 50, 18, 0),
    (4, 1, 105, 18, 18, 0),
    (5, 3, 116, 16, 19, 0),
    (1, 5, 114, 12, 19, 0),
    (3, 1, 123, 80, 20, 0),
]


class BizError(Exception):
    pass


@app.exception_handler(BizError)
def business_error(request, error):
    return JSONResponse({"code": 400, "msg": str(error), "data": None}, status_code=400)


def require(condition, message):
    if not condition:
        raise BizError(message)


def find(model, key):
    require(key in DB[model], f"{TAGS[model]}记录不存在")
    return DB[model][key]


def add(model, **fields):
    key = FIRST_ID[model] + len(DB[model])
    for prefix in ("store", "fromStore", "toStore"):
        if f"{prefix}Id" in fields:
            fields[f"{prefix}Name"] = find(Store, fields[f"{prefix}Id"]).storeName
    if "drugId" in fields:
        fields["drugName"] = find(Drug, fields["drugId"]).drugName
    if model is Transfer:
        fields["transferNo"] = f"DB2605{key - 300:03}"
    if model is Order:
        fields["orderNo"] = f"XS2605{key - 7000:03}"
    DB[model][key] = model(id=key, **{"status": 1, **fields})
    return DB[model][key]


def table(text, columns):
    return [dict(zip(columns.split(), line.split("|"), strict=True)) for line in text.splitlines()]


def seed():
    for row in table(STORES, "storeName city address manager phone insuranceFlag status"):
        add(Store, **row)
    for row in table(DRUGS, "drugName spec manufacturer drugType price"):
        add(Drug, **row | {"drugType": int(row["drugType"])})
    DB[Drug][117].status = DB[Drug][124].status = 0
    for store, text in STOCKS.items():
        for drug, quantity in (map(int, pair.split(":")) for pair in text.split()):
            n = len(DB[Stock])
            expires = NEAR_EXPIRY.get((store, drug), date(2027, n % 12 + 1, n * 5 % 27 + 1))
            status = 2 if (store, drug) in ((4, 102), (3, 106)) else 1
            batch = {"batchNo": f"B25{1037 + n * 61}", "expireDate": expires, "status": status}
            add(Stock, storeId=store, drugId=drug, quantity=quantity, **batch)
    for i, row in enumerate(table(MEMBERS, "name storeId level points allergy")):
        row |= {"storeId": int(row["storeId"]), "allergy": row["allergy"] or None}
        add(Member, **row, mobile=f"1380571{1208 + i * 367}", status=int(i not in (11, 18)))
    for source, target, drug, quantity, day, status in TRANSFERS:
        goods = {"drugId": drug, "quantity": quantity, "applyDate": date(2026, 5, day), "status": status}
        add(Transfer, fromStoreId=source, toStoreId=target, **goods)
    DB[Transfer][303].auditRemark = "数量过大，超出门店月均销量"
    buyers = [m for m in DB[Member].values() if m.status and m.storeId != 6]
    for i in range(42):
        member = buyers[i * 7 % len(buyers)]
        shelf = [s for s in DB[Stock].values() if s.storeId == member.storeId and s.status == 1]
        drug, quantity = DB[Drug][shelf[(i * 5 + i // 18 + 1) % len(shelf)].drugId], i % 5 % 3 + 1
        insured = DB[Store][member.storeId].insuranceFlag and drug.drugType < 3
        add(
            Order,
            storeId=member.storeId,
            memberId=member.id,
            memberName=member.name,
            drugId=drug.id,
            quantity=quantity,
            amount=round(drug.price * quantity, 2),
            payType=i % (4 if insured else 3) + 1,
            saleDate=date(2026, 5, 14 + i // 6),
            status=2 if i in (4, 15, 20) else 1,
        )


seed()


def envelope(name, data):
    return create_model(name, code=(int, 200), msg=(str, "操作成功"), data=(data, ...))


ONE = {model: envelope(f"R{model.__name__}", model) for model in TAGS}


def route(method, path, operation, summary, model):
    name, shape = model.__name__, ONE[model]
    if path.endswith("/list"):
        shape = envelope(f"RList{name}", list[model])
    if path.endswith("/page"):
        fields = {"records": (list[model], ...), "total": (need(int, "总条数"), ...)}
        shape = envelope(f"RPage{name}", create_model(f"Page{name}", __base__=PageQuery, **fields))
    options = {"operation_id": operation, "summary": summary, "response_model": shape}
    return app.api_route(f"/api{path}", methods=[method], tags=[f"{TAGS[model]}管理"], **options)


def matches(row, key, value):
    if key == "expireBefore":
        return row.expireDate <= value
    if key == "beginDate":
        return row.saleDate >= value
    if key == "endDate":
        return row.saleDate <= value
    return (
        value.lower() in getattr(row, key).lower() if isinstance(value, str) else getattr(row, key) == value
    )


def page(model, query):
    filters = query.model_dump(exclude_none=True)
    number, size = filters.pop("pageNum"), filters.pop("pageSize")
    found = [row for row in DB[model].values() if all(matches(row, *pair) for pair in filters.items())]
    records = found[(number - 1) * size : number * size]
    return {"data": {"records": records, "total": len(found), "pageNum": number, "pageSize": size}}


def update(model, body):
    row = find(model, body.id)
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return {"data": row}


def move(model, key, before, after):
    row = find(model, key)
    require(row.status == before, "当前状态不允许此操作")
    row.status = after
    return {"data": row}


def stock_at(store, drug):
    return next((s for s in DB[Stock].values() if (s.storeId, s.drugId) == (store, drug)), None)


def source_stock(transfer):
    stock = stock_at(transfer.fromStoreId, transfer.drugId)
    require(stock and stock.status == 1 and stock.quantity >= transfer.quantity, "调出门店可用库存不足")
    return stock


@route("GET", "/store/list", "listStore", "查询门店列表", Store)
def list_store(
    store_name: str = Query("", alias="storeName", description="门店名称，模糊匹配"),
    city: str = Query("", description="城市"),
    status: int | None = Query(None, description=STORE_STATUS),
):
    found = (s for s in DB[Store].values() if store_name in s.storeName and city.rstrip("市") in s.city)
    return {"data": [s for s in found if status in (None, s.status)]}


@route("GET", "/store/detail", "getStoreDetail", "门店详情", Store)
def get_store(id: Key):
    return {"data": find(Store, id)}


@route("POST", "/store/update", "updateStore", "修改门店信息及营业状态", Store)
def update_store(body: StoreUpdate):
    return update(Store, body)


@route("POST", "/drug/page", "pageDrug", "分页查询药品", Drug)
def page_drug(body: DrugQuery):
    return page(Drug, body)


@route("GET", "/drug/detail", "getDrugDetail", "药品详情", Drug)
def get_drug(id: Key):
    return {"data": find(Drug, id)}


@route("POST", "/drug/add", "addDrug", "新增药品", Drug)
def add_drug(body: DrugAdd):
    return {"data": add(Drug, **body.model_dump())}


@route("POST", "/drug/updatePrice", "updateDrugPrice", "药品调价", Drug)
def update_price(body: DrugPrice):
    """全部门店统一零售价，立即生效。"""
    return update(Drug, body)


@route("POST", "/drug/changeStatus", "changeDrugStatus", "药品上架/下架", Drug)
def change_drug_status(body: DrugStatus):
    return update(Drug, body)


@route("POST", "/stock/page", "pageStock", "分页查询门店库存", Stock)
def page_stock(body: StockQuery):
    """每条记录是某门店某药品的一个批次。"""
    return page(Stock, body)


@route("POST", "/stock/lock", "lockStock", "锁定库存批次", Stock)
def lock_stock(body: StockAction):
    """锁定后该批次停售，且不可调拨。"""
    return move(Stock, body.id, 1, 2)


@route("POST", "/stock/unlock", "unlockStock", "解锁库存批次", Stock)
def unlock_stock(body: StockAction):
    return move(Stock, body.id, 2, 1)


@route("POST", "/stock/reportLoss", "reportStockLoss", "库存报损", Stock)
def report_loss(body: StockLoss):
    stock = find(Stock, body.id)
    require(body.quantity <= stock.quantity, "报损数量超过库存")
    stock.quantity -= body.quantity
    return {"data": stock}


@route("POST", "/member/page", "pageMember", "分页查询会员", Member)
def page_member(body: MemberQuery):
    return page(Member, body)


@route("GET", "/member/detail", "getMemberDetail", "会员详情", Member)
def get_member(id: Key):
    return {"data": find(Member, id)}


@route("POST", "/member/add", "addMember", "会员开卡", Member)
def add_member(body: MemberAdd):
    require(all(m.mobile != body.mobile for m in DB[Member].values()), "该手机号已注册")
    return {"data": add(Member, **body.model_dump(), level=1, points=0)}


@route("POST", "/member/update", "updateMember", "修改会员资料", Member)
def update_member(body: MemberUpdate):
    """只传需要修改的字段。"""
    return update(Member, body)


@route("POST", "/member/changeStatus", "changeMemberStatus", "冻结/解冻会员", Member)
def change_member_status(body: MemberStatus):
    return update(Member, body)


@route("POST", "/member/adjustPoints", "adjustMemberPoints", "调整会员积分", Member)
def adjust_points(body: PointsChange):
    member = find(Member, body.memberId)
    require(member.points + body.points >= 0, "积分不足")
    member.points += body.points
    return {"data": member}


@route("POST", "/transfer/page", "pageTransfer", "分页查询调拨单", Transfer)
def page_transfer(body: TransferQuery):
    return page(Transfer, body)


@route("GET", "/transfer/detail", "getTransferDetail", "调拨单详情", Transfer)
def get_transfer(id: Key):
    return {"data": find(Transfer, id)}


@route("POST", "/transfer/add", "addTransfer", "新建门店调拨单", Transfer)
def add_transfer(body: TransferAdd):
    require(body.fromStoreId != body.toStoreId, "调出与调入门店不能相同")
    source_stock(body)
    return {"data": add(Transfer, **body.model_dump(), applyDate=TODAY, status=0)}


@route("POST", "/transfer/audit", "auditTransfer", "审核调拨单", Transfer)
def audit_transfer(body: TransferAudit):
    """仅待审核的单据可审核。通过后扣减调出门店库存，单据变为在途。"""
    transfer = find(Transfer, body.id)
    require(transfer.status == 0, "单据不是待审核状态")
    if body.result == 1:
        source_stock(transfer).quantity -= transfer.quantity
    transfer.auditRemark = body.remark
    return move(Transfer, body.id, 0, 1 if body.result == 1 else 3)


@route("POST", "/transfer/receive", "receiveTransfer", "调拨确认收货", Transfer)
def receive_transfer(body: TransferId):
    """仅在途的单据可收货。"""
    transfer = move(Transfer, body.id, 1, 2)["data"]
    stock = stock_at(transfer.toStoreId, transfer.drugId)
    if stock is None:
        batch = stock_at(transfer.fromStoreId, transfer.drugId).model_dump(exclude={"id"})
        stock = add(Stock, **batch | {"storeId": transfer.toStoreId, "quantity": 0})
    stock.quantity += transfer.quantity
    return {"data": transfer}


@route("POST", "/transfer/cancel", "cancelTransfer", "取消调拨单", Transfer)
def cancel_transfer(body: TransferId):
    """仅待审核的单据可取消。"""
    return move(Transfer, body.id, 0, 4)


@route("POST", "/order/page", "pageOrder", "分页查询销售订单", Order)
def page_order(body: OrderQuery):
    return page(Order, body)


@route("GET", "/order/detail", "getOrderDetail", "销售订单详情", Order)
def get_order(id: Key):
    return {"data": find(Order, id)}


@route("POST", "/order/refund", "refundOrder", "订单退款", Order)
def refund_order(body: Refund):
    """整单原路退回，不支持部分退款。"""
    return move(Order, body.id, 1, 2)
