"""北港冷库仓储管理系统。"""

from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(title="北港冷库仓储管理系统", version="2.0.4")
T = TypeVar("T")
TODAY = date(2026, 7, 23)
Key = Annotated[int, Path(alias="id")]
Settlement = Annotated[
    Literal["MONTHLY", "PER_ORDER", "PREPAID"],
    Field(description="结算方式 MONTHLY月结 PER_ORDER单结 PREPAID预付"),
]
OwnerStatus = Annotated[Literal["ENABLED", "DISABLED"], Field(description="ENABLED启用 DISABLED停用")]
Zone = Annotated[
    Literal["FROZEN", "CHILLED", "DEEP_FROZEN"],
    Field(description="温区 FROZEN冷冻 CHILLED冷藏 DEEP_FROZEN超低温"),
]
LocationStatus = Annotated[
    Literal["AVAILABLE", "MAINTENANCE"], Field(description="AVAILABLE可用 MAINTENANCE检修")
]
OrderStatus = Annotated[
    Literal["PENDING", "APPROVED", "REJECTED", "COMPLETED", "CANCELLED"],
    Field(description="PENDING待审核 APPROVED已审核待作业 REJECTED已驳回 COMPLETED已完成 CANCELLED已作废"),
]
BatchStatus = Annotated[
    Literal["NORMAL", "LOCKED", "DEPLETED"], Field(description="NORMAL正常 LOCKED锁定 DEPLETED已出清")
]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class R(Model, Generic[T]):
    code: int = 200
    message: str = "操作成功"
    data: T


class IPage(Model, Generic[T]):
    records: list[T]
    total: int
    size: int
    current: int
    pages: int


class Paging(Model):
    current: int = Field(1, ge=1, description="当前页")
    size: int = Field(10, ge=1, le=200, description="每页条数")


class OwnerSave(Model):
    name: str = Field(description="货主名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="电话")
    settlement: Settlement = "MONTHLY"
    storage_rate: float = Field(3.0, gt=0, description="仓储费率(元/吨/天)")


class Owner(OwnerSave):
    id: int
    status: OwnerStatus = "ENABLED"


class OwnerUpdate(Model):
    id: int
    contact: str | None = Field(None, description="联系人")
    phone: str | None = Field(None, description="电话")
    settlement: Settlement | None = None
    storage_rate: float | None = Field(None, gt=0, description="仓储费率(元/吨/天)")
    status: OwnerStatus | None = None


class OwnerQuery(Paging):
    name: str | None = Field(None, description="货主名称。模糊匹配")
    settlement: Settlement | None = None
    status: OwnerStatus | None = None


class Location(Model):
    id: int
    code: str = Field(description="库位编码")
    zone: Zone
    temperature: float = Field(description="当前温度(摄氏度)。由探头上报")
    capacity: int = Field(description="容量(件)")
    used: int = Field(0, description="已存(件)")
    status: LocationStatus = "AVAILABLE"


class LocationUpdate(Model):
    id: int
    capacity: int | None = Field(None, gt=0, description="容量(件)")
    status: LocationStatus | None = None


class LocationQuery(Paging):
    code: str | None = Field(None, description="库位编码。模糊匹配")
    zone: Zone | None = None
    status: LocationStatus | None = None


class Audited(Model):
    id: int
    order_no: str = Field(description="单号")
    owner_name: str = Field(description="货主")
    status: OrderStatus = "PENDING"
    audit_remark: str = Field("", description="审核意见")


class InboundSave(Model):
    owner_id: int
    goods_name: str = Field(description="品名")
    quantity: int = Field(gt=0, description="件数")
    plan_date: date = Field(description="计划到货日期")
    plate_no: str = Field("", description="车牌号")


class Inbound(InboundSave, Audited):
    pass


class OutboundSave(Model):
    batch_id: int = Field(description="库存批次ID")
    quantity: int = Field(gt=0, description="件数")
    plan_date: date = Field(description="计划提货日期")
    plate_no: str = Field("", description="车牌号")


class Outbound(OutboundSave, Audited):
    owner_id: int
    batch_no: str = Field(description="批次号")
    goods_name: str = Field(description="品名")


class OrderUpdate(Model):
    id: int
    quantity: int | None = Field(None, gt=0, description="件数")
    plan_date: date | None = Field(None, description="计划日期")
    plate_no: str | None = Field(None, description="车牌号")


class OrderQuery(Paging):
    order_no: str | None = Field(None, description="单号。模糊匹配")
    goods_name: str | None = Field(None, description="品名。模糊匹配")
    owner_id: int | None = None
    status: OrderStatus | None = None
    plan_date_begin: date | None = Field(None, description="计划日期起(含)")
    plan_date_end: date | None = Field(None, description="计划日期止(含)")


class Audit(Model):
    id: int
    result: Literal["PASS", "REJECT"] = Field(description="PASS通过 REJECT驳回")
    remark: str = Field("", description="审核意见")


class Move(Model):
    id: int
    location_id: int = Field(description="目标库位ID")


class Putaway(Move):
    expiry_date: date = Field(description="保质期到期日")


class Lock(Model):
    id: int
    reason: str = Field(description="锁定原因")


class Stocktake(Model):
    id: int
    quantity: int = Field(ge=0, description="实盘件数")


class Batch(Model):
    id: int
    batch_no: str = Field(description="批次号")
    goods_name: str = Field(description="品名")
    owner_id: int
    owner_name: str = Field(description="货主")
    location_id: int
    location_code: str = Field(description="库位")
    quantity: int = Field(description="在库件数")
    inbound_no: str = Field(description="来源入库单号")
    inbound_date: date = Field(description="入库日期")
    expiry_date: date = Field(description="保质期到期日")
    status: BatchStatus = "NORMAL"
    lock_reason: str = Field("", description="锁定原因")


class BatchQuery(Paging):
    batch_no: str | None = Field(None, description="批次号。模糊匹配")
    goods_name: str | None = Field(None, description="品名。模糊匹配")
    owner_id: int | None = None
    location_id: int | None = None
    status: BatchStatus | None = None
    expiry_date_end: date | None = Field(None, description="到期日止(含)")


owners: list[Owner] = []
locations: list[Location] = []
inbounds: list[Inbound] = []
outbounds: list[Outbound] = []
batches: list[Batch] = []


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def find(rows: list[T], key: int) -> T:
    for row in rows:
        if vars(row)["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def in_status(rows: list[Any], key: int, *allowed: str) -> Any:
    row = find(rows, key)
    need(row.status in allowed, "当前状态不允许此操作")
    return row


def search(rows: list[Any], query: Paging) -> Any:
    for key, value in query.model_dump(exclude_none=True, exclude={"current", "size"}).items():
        if key in ("name", "code", "order_no", "batch_no", "goods_name"):
            rows = [r for r in rows if value.upper() in getattr(r, key)]
        elif key.endswith("_begin"):
            rows = [r for r in rows if getattr(r, key.removesuffix("_begin")) >= value]
        elif key.endswith("_end"):
            rows = [r for r in rows if getattr(r, key.removesuffix("_end")) <= value]
        else:
            rows = [r for r in rows if getattr(r, key) == value]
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


def change(row: Any, **changes: Any) -> Any:
    vars(row).update({key: value for key, value in changes.items() if value is not None})
    recount()
    return {"data": row}


def audit(rows: list[Any], body: Audit) -> Any:
    return change(
        in_status(rows, body.id, "PENDING"),
        status="APPROVED" if body.result == "PASS" else "REJECTED",
        audit_remark=body.remark,
    )


def recount() -> None:
    for batch in batches:
        if not batch.quantity:
            batch.status = "DEPLETED"
    for location in locations:
        location.used = sum(b.quantity for b in batches if b.location_id == location.id)


def room_for(key: int, quantity: int) -> Location:
    location = in_status(locations, key, "AVAILABLE")
    need(location.used + quantity <= location.capacity, "库位容量不足")
    return location


def add_inbound(body: InboundSave) -> Inbound:
    key = 7101 + len(inbounds)
    inbounds.append(
        Inbound(id=key, order_no=f"RK{key}", owner_name=find(owners, body.owner_id).name, **body.model_dump())
    )
    return inbounds[-1]


def add_outbound(body: OutboundSave) -> Outbound:
    key, batch = 8201 + len(outbounds), find(batches, body.batch_id)
    outbounds.append(
        Outbound(
            id=key,
            order_no=f"CK{key}",
            owner_id=batch.owner_id,
            owner_name=batch.owner_name,
            batch_no=batch.batch_no,
            goods_name=batch.goods_name,
            **body.model_dump(),
        )
    )
    return outbounds[-1]


def add_batch(order: Inbound, location: Location, day: date, expiry: date) -> None:
    key = 5301 + len(batches)
    batches.append(
        Batch(
            id=key,
            batch_no=f"PC{key}",
            goods_name=order.goods_name,
            owner_id=order.owner_id,
            owner_name=order.owner_name,
            location_id=location.id,
            location_code=location.code,
            quantity=order.quantity,
            inbound_no=order.order_no,
            inbound_date=day,
            expiry_date=expiry,
        )
    )
    order.status = "COMPLETED"


OWNERS = """
海丰水产 于海波 MONTHLY 3.5
草原牧业 巴特尔 MONTHLY 3.2
绿源果蔬 田秀英 PER_ORDER 2.6
雪绒花乳品 白晓燕 PREPAID 4.2
福记食品 福永年 MONTHLY 2.9
远洋渔业 江大川 MONTHLY 6.8
鑫达禽业 金守信 PER_ORDER 3.1
鑫达冻品商行 毛立军 PREPAID 3.3
川香火锅供应链 冉小红 MONTHLY 3.6
老港渔行 尤长贵 PER_ORDER 2.8
"""
STOCK = """
1 带鱼段 A01 300
2 羊肉卷 A02 360
5 猪肉水饺 A03 90
6 金枪鱼 C01 540
7 鸡翅中 A04 270
1 南美白虾 A01 360
9 毛肚 A05 180
2 牛腩 A02 360
4 香草冰淇淋 A06 400
8 鸭胸肉 A04 300
5 黑芝麻汤圆 A03 270
3 蒜薹 B01 75
6 三文鱼 C02 365
9 虾滑 A05 240
7 鸡胸肉 A04 300
1 鱿鱼须 A01 330
2 肥牛卷 A02 300
4 黄油 B02 180
3 红富士苹果 B01 120
5 手抓饼 A03 240
8 烤肠 A06 180
1 南美白虾 A07 360
6 北极贝 C01 480
4 淡奶油 B02 35
3 蓝莓 B03 16
9 牛肉丸 A05 210
4 原味酸奶 B02 18
3 荔枝 B03 10
"""
ARRIVALS = """
7 鸡爪 450 20 REJECTED
5 春卷 260 21 CANCELLED
1 黄花鱼 380 23 APPROVED
2 羊排 240 23 APPROVED
3 西兰花 310 24 APPROVED
9 鸭血 170 23 PENDING
1 扇贝肉 520 24 PENDING
4 马苏里拉芝士 290 24 PENDING
6 银鳕鱼 160 25 PENDING
8 鸡米花 640 27 PENDING
1 鲅鱼 410 28 PENDING
"""
PICKUPS = """
5302 80 20 REJECTED
5311 50 21 CANCELLED
5301 120 23 APPROVED
5309 200 23 APPROVED
5325 65 23 APPROVED
5313 45 24 APPROVED
5308 90 23 PENDING
5314 75 24 PENDING
5305 150 24 PENDING
5317 110 25 PENDING
5320 135 27 PENDING
5328 55 24 PENDING
"""


def plate(rng: Random) -> str:
    return f"鲁{rng.choice('BFK')}{rng.randrange(10000, 99999)}"


def seed_stock(rng: Random) -> None:
    for i, line in enumerate(OWNERS.strip().splitlines(), 1):
        row = dict(zip(("name", "contact", "settlement", "storage_rate"), line.split(), strict=True))
        owners.append(
            Owner.model_validate(
                row
                | {
                    "id": i,
                    "phone": f"135{rng.randrange(10**7, 10**8)}",
                    "status": "DISABLED" if i == 10 else "ENABLED",
                }
            )
        )
    areas = (
        ("A", "FROZEN", 3000, [-19.5, -20.2, -18.8, -16.4, -21.3, -22.6, -17.2, -19.1, -8.5]),
        ("B", "CHILLED", 2200, [1.5, 3.8, 2.4, 4.6, 12.7]),
        ("C", "DEEP_FROZEN", 1500, [-56.5, -54.8, -58.2]),
    )
    for letter, zone, capacity, readings in areas:
        for n, reading in enumerate(readings, 1):
            code = f"{letter}0{n}"
            locations.append(
                Location(
                    id=len(locations) + 21,
                    code=code,
                    zone=zone,
                    temperature=reading,
                    capacity=capacity,
                    status="MAINTENANCE" if code in ("A09", "B05") else "AVAILABLE",
                )
            )
    for i, line in enumerate(STOCK.strip().splitlines()):
        owner, goods, code, life = line.split()
        day = date(2026, 4, 30) + timedelta(days=i * 3)
        order = add_inbound(
            InboundSave(
                owner_id=int(owner),
                goods_name=goods,
                quantity=rng.randrange(28, 76) * 10,
                plan_date=day,
                plate_no=plate(rng),
            )
        )
        add_batch(
            order,
            next(place for place in locations if place.code == code),
            day,
            day + timedelta(days=int(life)),
        )
    for i, reason in {6: "抽检待复核", 9: "外箱破损", 22: "报关资料不全"}.items():
        batches[i].status, batches[i].lock_reason = "LOCKED", reason


def seed_orders(rng: Random) -> None:
    for i, index in enumerate((0, 1, 3, 4, 2, 5, 8, 7, 11, 0, 12, 10, 15, 13, 18, 17, 16, 23)):
        batch = batches[index]
        quantity = batch.quantity if index == 11 else rng.randrange(6, 22) * 5
        add_outbound(
            OutboundSave(
                batch_id=batch.id,
                quantity=quantity,
                plan_date=date(2026, 6, 15) + timedelta(days=i * 2),
                plate_no=plate(rng),
            )
        ).status = "COMPLETED"
        batch.quantity -= quantity
    for line in ARRIVALS.strip().splitlines():
        owner, goods, count, day, status = line.split()
        arrival = add_inbound(
            InboundSave(
                owner_id=int(owner),
                goods_name=goods,
                quantity=int(count),
                plan_date=date(2026, 7, int(day)),
                plate_no=plate(rng),
            )
        )
        change(arrival, status=status, audit_remark="缺少检疫证明" if status == "REJECTED" else "")
    for line in PICKUPS.strip().splitlines():
        key, count, day, status = line.split()
        pickup = add_outbound(
            OutboundSave(
                batch_id=int(key), quantity=int(count), plan_date=date(2026, 7, int(day)), plate_no=plate(rng)
            )
        )
        change(pickup, status=status, audit_remark="提货委托书未盖章" if status == "REJECTED" else "")


seed_stock(Random(723))
seed_orders(Random(724))


@app.get("/wms/owner/page", operation_id="ownerPage", summary="货主分页")
def owner_page(query: Annotated[OwnerQuery, Query()]) -> R[IPage[Owner]]:
    return search(owners, query)


@app.post("/wms/owner/save", operation_id="ownerSave", summary="新增货主")
def owner_save(body: OwnerSave) -> R[Owner]:
    need(all(o.name != body.name for o in owners), "货主已存在")
    owners.append(Owner(id=len(owners) + 1, **body.model_dump()))
    return R(data=owners[-1])


@app.put(
    "/wms/owner/update", operation_id="ownerUpdate", summary="修改货主", description="按ID更新非空字段。"
)
def owner_update(body: OwnerUpdate) -> R[Owner]:
    return change(find(owners, body.id), **body.model_dump())


@app.get("/wms/location/page", operation_id="locationPage", summary="库位分页")
def location_page(query: Annotated[LocationQuery, Query()]) -> R[IPage[Location]]:
    return search(locations, query)


@app.put(
    "/wms/location/update",
    operation_id="locationUpdate",
    summary="修改库位",
    description="按ID更新非空字段。",
)
def location_update(body: LocationUpdate) -> R[Location]:
    return change(find(locations, body.id), **body.model_dump())


@app.get("/wms/inbound/page", operation_id="inboundPage", summary="入库单分页")
def inbound_page(query: Annotated[OrderQuery, Query()]) -> R[IPage[Inbound]]:
    return search(inbounds, query)


@app.get("/wms/inbound/detail/{id}", operation_id="inboundDetail", summary="入库单详情")
def inbound_detail(key: Key) -> R[Inbound]:
    return R(data=find(inbounds, key))


@app.post("/wms/inbound/save", operation_id="inboundSave", summary="新建入库单")
def inbound_save(body: InboundSave) -> R[Inbound]:
    in_status(owners, body.owner_id, "ENABLED")
    return R(data=add_inbound(body))


@app.put(
    "/wms/inbound/update",
    operation_id="inboundUpdate",
    summary="修改入库单",
    description="限待审核和已审核的单据。只更新非空字段。",
)
def inbound_update(body: OrderUpdate) -> R[Inbound]:
    return change(in_status(inbounds, body.id, "PENDING", "APPROVED"), **body.model_dump())


@app.post("/wms/inbound/audit", operation_id="inboundAudit", summary="审核入库单")
def inbound_audit(body: Audit) -> R[Inbound]:
    return audit(inbounds, body)


@app.post(
    "/wms/inbound/putaway",
    operation_id="inboundPutaway",
    summary="收货上架",
    description="已审核的入库单上架后完成并生成库存批次。",
)
def inbound_putaway(body: Putaway) -> R[Inbound]:
    row = in_status(inbounds, body.id, "APPROVED")
    add_batch(row, room_for(body.location_id, row.quantity), TODAY, body.expiry_date)
    return change(row)


@app.post(
    "/wms/inbound/cancel/{id}",
    operation_id="inboundCancel",
    summary="作废入库单",
    description="限待审核和已审核的单据。",
)
def inbound_cancel(key: Key) -> R[Inbound]:
    return change(in_status(inbounds, key, "PENDING", "APPROVED"), status="CANCELLED")


@app.get("/wms/outbound/page", operation_id="outboundPage", summary="出库单分页")
def outbound_page(query: Annotated[OrderQuery, Query()]) -> R[IPage[Outbound]]:
    return search(outbounds, query)


@app.get("/wms/outbound/detail/{id}", operation_id="outboundDetail", summary="出库单详情")
def outbound_detail(key: Key) -> R[Outbound]:
    return R(data=find(outbounds, key))


@app.post(
    "/wms/outbound/save",
    operation_id="outboundSave",
    summary="新建出库单",
    description="一张单对应一个批次。锁定的批次不能出库。",
)
def outbound_save(body: OutboundSave) -> R[Outbound]:
    need(in_status(batches, body.batch_id, "NORMAL").quantity >= body.quantity, "库存不足")
    return R(data=add_outbound(body))


@app.put(
    "/wms/outbound/update",
    operation_id="outboundUpdate",
    summary="修改出库单",
    description="限待审核和已审核的单据。只更新非空字段。",
)
def outbound_update(body: OrderUpdate) -> R[Outbound]:
    return change(in_status(outbounds, body.id, "PENDING", "APPROVED"), **body.model_dump())


@app.post("/wms/outbound/audit", operation_id="outboundAudit", summary="审核出库单")
def outbound_audit(body: Audit) -> R[Outbound]:
    return audit(outbounds, body)


@app.post(
    "/wms/outbound/ship/{id}",
    operation_id="outboundShip",
    summary="确认出库",
    description="已审核的出库单装车后确认并扣减批次库存。",
)
def outbound_ship(key: Key) -> R[Outbound]:
    row = in_status(outbounds, key, "APPROVED")
    batch = in_status(batches, row.batch_id, "NORMAL")
    need(batch.quantity >= row.quantity, "库存不足")
    batch.quantity -= row.quantity
    return change(row, status="COMPLETED")


@app.post(
    "/wms/outbound/cancel/{id}",
    operation_id="outboundCancel",
    summary="作废出库单",
    description="限待审核和已审核的单据。",
)
def outbound_cancel(key: Key) -> R[Outbound]:
    return change(in_status(outbounds, key, "PENDING", "APPROVED"), status="CANCELLED")


@app.get("/wms/batch/page", operation_id="batchPage", summary="库存批次分页")
def batch_page(query: Annotated[BatchQuery, Query()]) -> R[IPage[Batch]]:
    return search(batches, query)


@app.get("/wms/batch/detail/{id}", operation_id="batchDetail", summary="批次详情")
def batch_detail(key: Key) -> R[Batch]:
    return R(data=find(batches, key))


@app.post("/wms/batch/move", operation_id="batchMove", summary="整批移库")
def batch_move(body: Move) -> R[Batch]:
    row = in_status(batches, body.id, "NORMAL", "LOCKED")
    location = room_for(body.location_id, row.quantity)
    return change(row, location_id=location.id, location_code=location.code)


@app.post("/wms/batch/lock", operation_id="batchLock", summary="锁定批次")
def batch_lock(body: Lock) -> R[Batch]:
    return change(in_status(batches, body.id, "NORMAL"), status="LOCKED", lock_reason=body.reason)


@app.post("/wms/batch/unlock/{id}", operation_id="batchUnlock", summary="解锁批次")
def batch_unlock(key: Key) -> R[Batch]:
    return change(in_status(batches, key, "LOCKED"), status="NORMAL", lock_reason="")


@app.post("/wms/batch/stocktake", operation_id="batchStocktake", summary="盘点调整")
def batch_stocktake(body: Stocktake) -> R[Batch]:
    return change(in_status(batches, body.id, "NORMAL", "LOCKED"), quantity=body.quantity)
