"""麦禾烘焙门店管理系统。"""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model

app = FastAPI(title="麦禾烘焙门店管理系统", version="3.8.0")
TODAY = date(2026, 5, 14)
Row = dict[str, Any]
STORE_STATUS = "状态（0营业 1停业）"
SALE_STATUS = "状态（0上架 1下架）"
CATEGORY = "分类（1蛋糕 2面包 3西点）"
LEVEL = "等级（1普通 2银卡 3金卡）"
ORDER_STATUS = "状态（0待制作 1制作中 2待取货 3已取货 4已取消）"
REASON = "报损原因（1过期 2破损 3制作失败）"
LOSS_STATUS = "状态（0待审核 1已通过 2已驳回）"


def doc(text: str, default: Any = ..., **limits: Any) -> Any:
    return Field(default, description=text, **limits)


class Store(BaseModel):
    storeId: int
    storeName: str = doc("门店名称")
    manager: str = doc("店长")
    phone: str = doc("门店电话")
    address: str = doc("地址")
    closeTime: str = doc("打烊时间")
    status: int = doc(STORE_STATUS)


class Product(BaseModel):
    productId: int
    productName: str = doc("产品名称")
    category: int = doc(CATEGORY)
    price: float = doc("售价（元）")
    shelfDays: int = doc("保质期（天）")
    status: int = doc(SALE_STATUS)


class Member(BaseModel):
    memberId: int
    memberName: str = doc("姓名")
    phone: str = doc("手机号")
    level: int = doc(LEVEL)
    points: int = doc("积分")
    balance: float = doc("储值余额（元）")


class Order(BaseModel):
    orderId: int = doc("预订单号")
    memberId: int
    memberName: str = doc("会员")
    productId: int
    productName: str = doc("蛋糕")
    storeId: int
    storeName: str = doc("取货门店")
    quantity: int = doc("数量")
    amount: float = doc("金额（元）")
    pickupDate: date = doc("取货日期")
    inscription: str = doc("祝福语")
    remark: str = doc("备注")
    status: int = doc(ORDER_STATUS)


class Material(BaseModel):
    materialId: int
    materialName: str = doc("原料名称")
    unit: str = doc("单位")
    stock: float = doc("总仓库存")
    safeStock: float = doc("安全库存")
    supplier: str = doc("供应商")


class Loss(BaseModel):
    lossId: int = doc("报损单号")
    storeId: int
    storeName: str = doc("门店")
    productId: int
    productName: str = doc("产品")
    quantity: int = doc("数量")
    amount: float = doc("报损金额（元）")
    reason: int = doc(REASON)
    lossDate: date = doc("报损日期")
    status: int = doc(LOSS_STATUS)
    auditRemark: str = doc("审核意见")


class Result(BaseModel):
    code: int = 200
    msg: str = "操作成功"


class Paging(BaseModel):
    pageNum: int = doc("页码", 1, ge=1)
    pageSize: int = doc("每页条数", 10, ge=1, le=200)


class StoreQuery(Paging):
    storeName: str | None = doc("门店名称，模糊匹配", None)
    status: int | None = doc(STORE_STATUS, None)


class ProductQuery(Paging):
    productName: str | None = doc("产品名称，模糊匹配", None)
    category: int | None = doc(CATEGORY, None)
    status: int | None = doc(SALE_STATUS, None)


class MemberQuery(Paging):
    memberName: str | None = doc("姓名，模糊匹配", None)
    phone: str | None = doc("手机号，模糊匹配", None)
    level: int | None = doc(LEVEL, None)


class OrderQuery(Paging):
    memberId: int | None = None
    memberName: str | None = doc("会员姓名，模糊匹配", None)
    storeId: int | None = None
    productId: int | None = None
    pickupDate: date | None = doc("取货日期", None)
    status: int | None = doc(ORDER_STATUS, None)


class MaterialQuery(Paging):
    materialName: str | None = doc("原料名称，模糊匹配", None)
    supplier: str | None = doc("供应商，模糊匹配", None)


class LossQuery(Paging):
    storeId: int | None = None
    productId: int | None = None
    reason: int | None = doc(REASON, None)
    lossDate: date | None = doc("报损日期", None)
    status: int | None = doc(LOSS_STATUS, None)


class StoreEdit(BaseModel):
    storeId: int
    manager: str | None = doc("店长", None)
    phone: str | None = doc("门店电话", None)
    closeTime: str | None = doc("打烊时间，HH:mm", None, pattern=r"^\d\d:\d\d$")
    status: Literal[0, 1] | None = doc(STORE_STATUS, None)


class ProductAdd(BaseModel):
    productName: str = doc("产品名称")
    category: Literal[1, 2, 3] = doc(CATEGORY)
    price: float = doc("售价（元）", gt=0)
    shelfDays: int = doc("保质期（天）", 2, ge=1)


class ProductEdit(BaseModel):
    productId: int
    price: float | None = doc("售价（元）", None, gt=0)
    shelfDays: int | None = doc("保质期（天）", None, ge=1)
    status: Literal[0, 1] | None = doc(SALE_STATUS, None)


class MemberAdd(BaseModel):
    memberName: str = doc("姓名")
    phone: str = doc("手机号")
    level: Literal[1, 2, 3] = doc(LEVEL, 1)


class MemberEdit(BaseModel):
    memberId: int
    phone: str | None = doc("手机号", None)
    level: Literal[1, 2, 3] | None = doc(LEVEL, None)


class Recharge(BaseModel):
    memberId: int
    amount: float = doc("充值金额（元）", gt=0)


class OrderAdd(BaseModel):
    memberId: int
    productId: int
    storeId: int = doc("取货门店ID")
    pickupDate: date = doc("取货日期")
    quantity: int = doc("数量", 1, ge=1)
    inscription: str = doc("祝福语", "")
    remark: str = doc("备注", "")


class OrderEdit(BaseModel):
    orderId: int
    storeId: int | None = doc("取货门店ID", None)
    pickupDate: date | None = doc("取货日期", None)
    inscription: str | None = doc("祝福语", None)
    remark: str | None = doc("备注", None)


class OrderStatus(BaseModel):
    orderId: int
    status: Literal[0, 1, 2, 3, 4] = doc(ORDER_STATUS)


class Inbound(BaseModel):
    materialId: int
    quantity: float = doc("入库数量，按原料的单位计", gt=0)


class MaterialEdit(BaseModel):
    materialId: int
    safeStock: float | None = doc("安全库存", None, ge=0)
    supplier: str | None = doc("供应商", None)


class LossAdd(BaseModel):
    storeId: int
    productId: int
    quantity: int = doc("数量", ge=1)
    reason: Literal[1, 2, 3] = doc(REASON)


class LossAudit(BaseModel):
    lossId: int
    status: Literal[1, 2] = doc("审核结果（1通过 2驳回）")
    auditRemark: str = doc("审核意见", "")


def seed(model: type[BaseModel], first: int, lines: list[str]) -> dict[int, Any]:
    return {
        n: model(**dict(zip(model.model_fields, [n, *line.split()], strict=True)))
        for n, line in enumerate(lines, first)
    }


stores = seed(
    Store,
    1,
    [
        "湖滨店 沈丽华 0571-86001101 延安路218号 22:00 0",
        "文三店 郭志强 0571-86001202 文三路476号 21:30 0",
        "滨江店 唐晓燕 0571-86001303 江南大道335号 21:00 0",
        "西溪店 马骏 0571-86001404 文二西路812号 20:30 0",
        "下沙店 邱敏 0571-86001505 学林街659号 20:00 1",
    ],
)
products = seed(
    Product,
    101,
    [
        "草莓奶油蛋糕 1 198 2 0",
        "黑森林蛋糕 1 218 2 0",
        "芒果千层 1 238 2 0",
        "榴莲千层 1 298 1 0",
        "提拉米苏 1 228 3 0",
        "抹茶慕斯 1 188 3 0",
        "栗子蛋糕 1 208 2 1",
        "全麦吐司 2 18 4 0",
        "牛奶吐司 2 22 4 0",
        "原味可颂 2 12 2 0",
        "法棍 2 15 1 0",
        "菠萝包 2 9 2 0",
        "碱水结 2 11 3 1",
        "葡式蛋挞 3 7 1 0",
        "黄油曲奇 3 36 45 0",
        "香草泡芙 3 13 1 0",
        "蛋黄酥 3 14 12 0",
    ],
)
members = seed(
    Member,
    201,
    [
        "林婉清 13805712046 3 4820 1260",
        "赵子轩 13957103318 1 360 85",
        "陈思雨 13606514472 2 1940 530",
        "周建国 13758129905 3 6150 2380",
        "吴佳怡 15868437751 1 120 0",
        "孙浩然 13588066234 2 2270 316",
        "黄雅琴 18657180593 3 5390 742",
        "徐梦瑶 15067158827 1 640 158",
        "何俊杰 13738041169 2 1585 1105",
        "高晓彤 18958027436 1 275 0",
        "罗文博 13429685510 1 810 64",
        "郑美玲 15925673082 2 2930 428",
        "王芳 13067894125 1 455 210",
        "王芳 18768142697 2 1730 675",
        "谢天宇 13216759348 1 90 37",
        "曹秀兰 15158806714 3 3760 1890",
    ],
)
materials = seed(
    Material,
    301,
    [
        "高筋面粉 kg 860 500 金穗粮油",
        "低筋面粉 kg 240 300 金穗粮油",
        "淡奶油 L 135 200 北牧乳业",
        "无盐黄油 kg 176 120 北牧乳业",
        "马斯卡彭 kg 48 30 北牧乳业",
        "细砂糖 kg 415 200 金穗粮油",
        "鸡蛋 箱 62 40 青山农场",
        "可可粉 kg 27 15 恒味食品",
        "抹茶粉 kg 6 8 恒味食品",
        "干酵母 kg 33 10 恒味食品",
    ],
)
orders: dict[int, Order] = {}
losses: dict[int, Loss] = {}


def find(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, "数据不存在")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def derived(body: OrderAdd | LossAdd) -> Row:
    product = find(products, body.productId)
    return {
        **body.model_dump(),
        "storeName": find(stores, body.storeId).storeName,
        "productName": product.productName,
        "amount": product.price * body.quantity,
    }


def new_order(body: OrderAdd, status: int = 0) -> Order:
    key = 6001 + len(orders)
    orders[key] = Order(
        orderId=key, memberName=find(members, body.memberId).memberName, status=status, **derived(body)
    )
    return orders[key]


def new_loss(body: LossAdd, day: date = TODAY, status: int = 0) -> Loss:
    key = max(losses, default=8000) + 1
    losses[key] = Loss(
        lossId=key,
        lossDate=day,
        status=status,
        auditRemark="数量与盘点不符" if status == 2 else "",
        **derived(body),
    )
    return losses[key]


for m, p, s, q, d, st, words in [
    (201, 102, 1, 1, 3, 3, ""),
    (204, 104, 2, 2, 5, 3, ""),
    (207, 101, 1, 1, 8, 3, ""),
    (216, 101, 3, 3, 10, 3, "母亲节快乐"),
    (204, 105, 2, 1, 10, 3, ""),
    (211, 103, 4, 1, 11, 4, ""),
    (201, 101, 1, 2, 12, 3, ""),
    (215, 106, 3, 1, 13, 4, ""),
    (202, 102, 1, 1, 14, 2, "老爸辛苦了"),
    (203, 103, 2, 1, 14, 2, "十八岁快乐"),
    (205, 101, 3, 1, 14, 1, "天天开心"),
    (206, 105, 1, 1, 15, 1, "结婚五周年"),
    (207, 104, 4, 1, 15, 0, "福如东海"),
    (208, 101, 2, 1, 15, 0, "毕业快乐"),
    (209, 102, 3, 4, 16, 0, "开业大吉"),
    (210, 106, 1, 1, 16, 0, "彤彤生日快乐"),
    (212, 103, 4, 2, 17, 0, "阖家欢乐"),
    (213, 101, 2, 1, 18, 0, ""),
    (204, 102, 2, 1, 20, 0, "金婚纪念"),
    (201, 105, 1, 1, 22, 0, "前程似锦"),
]:
    new_order(
        OrderAdd(
            memberId=m, productId=p, storeId=s, quantity=q, pickupDate=date(2026, 5, d), inscription=words
        ),
        st,
    )
for s, p, q, r, d, st in [
    (1, 108, 6, 1, 4, 1),
    (2, 114, 23, 1, 5, 1),
    (3, 101, 1, 2, 6, 1),
    (1, 110, 14, 3, 7, 1),
    (4, 111, 9, 1, 8, 2),
    (2, 112, 17, 1, 9, 1),
    (3, 109, 8, 1, 11, 1),
    (1, 116, 12, 1, 12, 0),
    (2, 104, 1, 2, 13, 0),
    (4, 110, 7, 3, 13, 0),
    (2, 108, 5, 1, 13, 0),
    (3, 117, 19, 2, 14, 0),
]:
    new_loss(LossAdd(storeId=s, productId=p, quantity=q, reason=r), date(2026, 5, d), st)


@app.exception_handler(HTTPException)
def failed(_: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail}, error.status_code)


def page(table: dict[int, Any], query: Paging) -> Row:
    rows = list(table.values())
    for key, value in query.model_dump(exclude_none=True, exclude={"pageNum", "pageSize"}).items():
        rows = [
            r
            for r in rows
            if (value in getattr(r, key) if isinstance(value, str) else value == getattr(r, key))
        ]
    start = (query.pageNum - 1) * query.pageSize
    return {"msg": "查询成功", "rows": rows[start : start + query.pageSize], "total": len(rows)}


def edit(row: Any, body: BaseModel) -> Row:
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return {"data": row}


def many(model: Any) -> Any:
    return create_model(f"{model.__name__}Table", __base__=Result, rows=(list[model], ...), total=(int, ...))


def one(model: Any) -> Any:
    return create_model(f"{model.__name__}Result", __base__=Result, data=(model, ...))


StoreResult = one(Store)
ProductResult = one(Product)
MemberResult = one(Member)
OrderResult = one(Order)
MaterialResult = one(Material)
LossResult = one(Loss)


@app.get(
    "/bakery/store/list",
    operation_id="listStore",
    summary="查询门店列表",
    tags=["门店"],
    response_model=many(Store),
)
def list_store(query: Annotated[StoreQuery, Query()]) -> Row:
    return page(stores, query)


@app.get(
    "/bakery/store/{storeId}",
    operation_id="getStore",
    summary="获取门店详细信息",
    tags=["门店"],
    response_model=StoreResult,
)
def get_store(storeId: int) -> Row:
    return {"data": find(stores, storeId)}


@app.put(
    "/bakery/store",
    operation_id="updateStore",
    summary="修改门店",
    tags=["门店"],
    response_model=StoreResult,
    description="只修改传入的字段。",
)
def update_store(body: StoreEdit) -> Row:
    return edit(find(stores, body.storeId), body)


@app.get(
    "/bakery/product/list",
    operation_id="listProduct",
    summary="查询产品列表",
    tags=["产品"],
    response_model=many(Product),
)
def list_product(query: Annotated[ProductQuery, Query()]) -> Row:
    return page(products, query)


@app.get(
    "/bakery/product/{productId}",
    operation_id="getProduct",
    summary="获取产品详细信息",
    tags=["产品"],
    response_model=ProductResult,
)
def get_product(productId: int) -> Row:
    return {"data": find(products, productId)}


@app.put(
    "/bakery/product",
    operation_id="updateProduct",
    summary="修改产品",
    tags=["产品"],
    response_model=ProductResult,
    description="只修改传入的字段。",
)
def update_product(body: ProductEdit) -> Row:
    return edit(find(products, body.productId), body)


@app.get(
    "/bakery/member/list",
    operation_id="listMember",
    summary="查询会员列表",
    tags=["会员"],
    response_model=many(Member),
)
def list_member(query: Annotated[MemberQuery, Query()]) -> Row:
    return page(members, query)


@app.get(
    "/bakery/member/{memberId}",
    operation_id="getMember",
    summary="获取会员详细信息",
    tags=["会员"],
    response_model=MemberResult,
)
def get_member(memberId: int) -> Row:
    return {"data": find(members, memberId)}


@app.put(
    "/bakery/member",
    operation_id="updateMember",
    summary="修改会员",
    tags=["会员"],
    response_model=MemberResult,
    description="只修改传入的字段。",
)
def update_member(body: MemberEdit) -> Row:
    return edit(find(members, body.memberId), body)


@app.get(
    "/bakery/order/list",
    operation_id="listOrder",
    summary="查询蛋糕预订单列表",
    tags=["蛋糕预订单"],
    response_model=many(Order),
)
def list_order(query: Annotated[OrderQuery, Query()]) -> Row:
    return page(orders, query)


@app.get(
    "/bakery/order/{orderId}",
    operation_id="getOrder",
    summary="获取蛋糕预订单详细信息",
    tags=["蛋糕预订单"],
    response_model=OrderResult,
)
def get_order(orderId: int) -> Row:
    return {"data": find(orders, orderId)}


@app.get(
    "/bakery/material/list",
    operation_id="listMaterial",
    summary="查询原料列表",
    tags=["原料"],
    response_model=many(Material),
)
def list_material(query: Annotated[MaterialQuery, Query()]) -> Row:
    return page(materials, query)


@app.get(
    "/bakery/material/{materialId}",
    operation_id="getMaterial",
    summary="获取原料详细信息",
    tags=["原料"],
    response_model=MaterialResult,
)
def get_material(materialId: int) -> Row:
    return {"data": find(materials, materialId)}


@app.put(
    "/bakery/material",
    operation_id="updateMaterial",
    summary="修改原料",
    tags=["原料"],
    response_model=MaterialResult,
    description="只修改传入的字段。",
)
def update_material(body: MaterialEdit) -> Row:
    return edit(find(materials, body.materialId), body)


@app.get(
    "/bakery/loss/list",
    operation_id="listLoss",
    summary="查询报损单列表",
    tags=["报损单"],
    response_model=many(Loss),
)
def list_loss(query: Annotated[LossQuery, Query()]) -> Row:
    return page(losses, query)


@app.get(
    "/bakery/loss/{lossId}",
    operation_id="getLoss",
    summary="获取报损单详细信息",
    tags=["报损单"],
    response_model=LossResult,
)
def get_loss(lossId: int) -> Row:
    return {"data": find(losses, lossId)}


@app.post(
    "/bakery/product",
    operation_id="addProduct",
    summary="新增产品",
    tags=["产品"],
    response_model=ProductResult,
)
def add_product(body: ProductAdd) -> Row:
    key = max(products) + 1
    products[key] = Product(productId=key, status=0, **body.model_dump())
    return {"data": products[key]}


@app.post(
    "/bakery/member", operation_id="addMember", summary="新增会员", tags=["会员"], response_model=MemberResult
)
def add_member(body: MemberAdd) -> Row:
    require(all(m.phone != body.phone for m in members.values()), "手机号已存在")
    key = max(members) + 1
    members[key] = Member(memberId=key, points=0, balance=0, **body.model_dump())
    return {"data": members[key]}


@app.post(
    "/bakery/member/recharge",
    operation_id="rechargeMember",
    summary="会员充值",
    tags=["会员"],
    response_model=MemberResult,
)
def recharge_member(body: Recharge) -> Row:
    row = find(members, body.memberId)
    row.balance += body.amount
    return {"data": row}


@app.post(
    "/bakery/order",
    operation_id="addOrder",
    summary="新增蛋糕预订单",
    tags=["蛋糕预订单"],
    response_model=OrderResult,
    description="只能预订上架的蛋糕。",
)
def add_order(body: OrderAdd) -> Row:
    product = find(products, body.productId)
    require(product.category == 1 and product.status == 0, "只能预订上架的蛋糕")
    require(find(stores, body.storeId).status == 0, "门店已停业")
    return {"data": new_order(body)}


@app.put(
    "/bakery/order",
    operation_id="updateOrder",
    summary="修改蛋糕预订单",
    tags=["蛋糕预订单"],
    response_model=OrderResult,
    description="只修改传入的字段。",
)
def update_order(body: OrderEdit) -> Row:
    row = find(orders, body.orderId)
    require(row.status < 3, "预订单已结束")
    row.storeName = find(stores, body.storeId or row.storeId).storeName
    return edit(row, body)


@app.put(
    "/bakery/order/changeStatus",
    operation_id="changeOrderStatus",
    summary="修改预订单状态",
    tags=["蛋糕预订单"],
    response_model=OrderResult,
    description="开始制作、制作完成（待取货）、取货、取消。已取货和已取消的不能再改。",
)
def change_order_status(body: OrderStatus) -> Row:
    row = find(orders, body.orderId)
    require(row.status < 3, "预订单已结束")
    return edit(row, body)


@app.post(
    "/bakery/material/inbound",
    operation_id="inboundMaterial",
    summary="原料入库",
    tags=["原料"],
    response_model=MaterialResult,
)
def inbound_material(body: Inbound) -> Row:
    row = find(materials, body.materialId)
    row.stock += body.quantity
    return {"data": row}


@app.post(
    "/bakery/loss",
    operation_id="addLoss",
    summary="新增报损单",
    tags=["报损单"],
    response_model=LossResult,
    description="报损日期为当天，金额按售价计算。",
)
def add_loss(body: LossAdd) -> Row:
    return {"data": new_loss(body)}


@app.put(
    "/bakery/loss/audit",
    operation_id="auditLoss",
    summary="审核报损单",
    tags=["报损单"],
    response_model=LossResult,
)
def audit_loss(body: LossAudit) -> Row:
    row = find(losses, body.lossId)
    require(row.status == 0, "报损单已审核")
    return edit(row, body)


@app.delete(
    "/bakery/loss/{lossId}",
    operation_id="removeLoss",
    summary="删除报损单",
    tags=["报损单"],
    response_model=Result,
    description="仅待审核的可删除。",
)
def remove_loss(lossId: int) -> Row:
    row = find(losses, lossId)
    require(row.status == 0, "报损单已审核")
    del losses[lossId]
    return {}
