"""青禾猪场生产管理系统。"""

from datetime import date
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="青禾猪场生产管理系统", version="1.0.0")
TODAY = "2026-04-15"
Row = dict[str, Any]

COLUMNS = {
    "barn": ["id", "name", "kind", "capacity", "keeper", "status"],
    "feed": ["id", "name", "supplier", "price", "stock", "safety_stock"],
    "batch": [
        "id",
        "batch_no",
        "barn_id",
        "breed",
        "entry_date",
        "head_count",
        "avg_weight",
        "dead_count",
        "feed_id",
        "status",
        "remark",
    ],
    "immune": ["id", "record_no", "batch_id", "vaccine", "plan_date", "vet", "status", "done_date", "doses"],
    "sale": [
        "id",
        "sale_no",
        "batch_id",
        "buyer",
        "sale_date",
        "heads",
        "weight",
        "price",
        "status",
        "remark",
    ],
}
SEED = {
    "barn": [
        (1, "产房一栋", 1, 300, "王秀英", 1),
        (2, "产房二栋", 1, 280, "王秀英", 3),
        (3, "保育一栋", 2, 650, "李春生", 1),
        (4, "保育二栋", 2, 600, "张翠花", 1),
        (5, "保育三栋", 2, 550, "李春生", 2),
        (6, "育肥一栋", 3, 800, "陈大山", 1),
        (7, "育肥二栋", 3, 850, "陈大山", 1),
        (8, "育肥三栋", 3, 900, "刘根生", 1),
        (9, "育肥四栋", 3, 750, "刘根生", 2),
        (10, "育肥五栋", 3, 700, "杨水旺", 4),
        (11, "东隔离舍", 4, 120, "杨水旺", 1),
        (12, "西隔离舍", 4, 90, "杨水旺", 3),
    ],
    "feed": [
        (31, "教槽料", "丰穗饲料", 186.0, 34, 40),
        (32, "保育前期料", "丰穗饲料", 168.0, 125, 80),
        (33, "保育后期料", "丰穗饲料", 152.0, 66, 90),
        (34, "小猪料", "金谷农牧", 138.0, 240, 150),
        (35, "中猪料", "金谷农牧", 129.0, 415, 300),
        (36, "大猪料", "金谷农牧", 122.0, 185, 350),
        (37, "哺乳母猪料", "绿源生物", 146.0, 95, 60),
        (38, "妊娠母猪料", "绿源生物", 118.0, 132, 70),
        (39, "多维预混料", "绿源生物", 215.0, 18, 10),
    ],
    "batch": [
        (101, "P2508", 9, 1, "2025-08-20", 0, 126.0, 14, 36, 2, None),
        (102, "P2509", 10, 3, "2025-09-15", 0, 123.0, 9, 36, 2, None),
        (103, "P2510", 6, 1, "2025-10-18", 215, 121.0, 17, 36, 1, None),
        (104, "P2511", 6, 5, "2025-11-06", 168, 104.0, 6, 36, 1, None),
        (105, "P2512", 7, 1, "2025-12-10", 392, 88.0, 11, 35, 1, None),
        (106, "P2601", 7, 2, "2026-01-08", 305, 67.0, 8, 35, 1, None),
        (107, "P2602", 8, 1, "2026-01-26", 436, 52.0, 13, 34, 1, None),
        (108, "P2603", 8, 4, "2026-02-11", 184, 41.0, 3, 34, 1, None),
        (109, "P2604", 3, 1, "2026-03-04", 348, 24.0, 19, 33, 1, None),
        (110, "P2605", 4, 3, "2026-03-17", 276, 16.0, 7, 32, 1, None),
        (111, "P2606", 4, 5, "2026-03-28", 142, 11.0, 4, 32, 1, None),
        (112, "P2607", 1, 1, "2026-04-05", 229, 4.5, 12, 31, 1, None),
        (113, "P2608", 11, 2, "2026-04-10", 46, 58.0, 1, 35, 1, "外购后备猪，隔离三十天"),
    ],
    "immune": [
        (701, "MY701", 103, 2, "2026-01-12", "何志远", 1, "2026-01-12", 520),
        (702, "MY702", 104, 2, "2026-02-03", "吕芳", 1, "2026-02-04", 235),
        (703, "MY703", 105, 1, "2026-02-15", "何志远", 1, "2026-02-15", 398),
        (704, "MY704", 106, 4, "2026-03-06", "吕芳", 1, "2026-03-06", 310),
        (705, "MY705", 107, 1, "2026-03-12", "何志远", 1, "2026-03-13", 442),
        (706, "MY706", 109, 5, "2026-03-20", "吕芳", 1, "2026-03-20", 360),
        (707, "MY707", 108, 1, "2026-03-25", "吕芳", 1, "2026-03-26", 187),
        (708, "MY708", 110, 5, "2026-04-02", "何志远", 1, "2026-04-02", 281),
        (709, "MY709", 109, 3, "2026-04-07", "何志远", 1, "2026-04-08", 352),
        (710, "MY710", 105, 2, "2026-04-10", "吕芳", 0, None, None),
        (711, "MY711", 111, 5, "2026-04-13", "何志远", 0, None, None),
        (712, "MY712", 112, 6, "2026-04-15", "吕芳", 0, None, None),
        (713, "MY713", 109, 1, "2026-04-15", "何志远", 0, None, None),
        (714, "MY714", 113, 3, "2026-04-16", "邱明", 0, None, None),
        (715, "MY715", 107, 2, "2026-04-18", "吕芳", 0, None, None),
        (716, "MY716", 110, 1, "2026-04-21", "何志远", 0, None, None),
        (717, "MY717", 108, 4, "2026-04-23", "邱明", 0, None, None),
        (718, "MY718", 106, 2, "2026-04-27", "吕芳", 0, None, None),
        (719, "MY719", 111, 1, "2026-05-06", "邱明", 0, None, None),
    ],
    "sale": [
        (901, "XS901", 101, "宏发肉联", "2026-02-06", 180, 22500.0, 15.2, 30, None),
        (902, "XS902", 101, "鑫源食品", "2026-02-20", 150, 19050.0, 14.8, 30, None),
        (903, "XS903", 102, "宏发肉联", "2026-03-05", 160, 19600.0, 14.6, 30, None),
        (904, "XS904", 102, "老街屠宰场", "2026-03-14", 95, 11700.0, 14.5, 20, None),
        (905, "XS905", 102, "万家生鲜", "2026-03-22", 70, 8650.0, 15.0, 30, None),
        (906, "XS906", 103, "鑫源食品", "2026-03-29", 110, 13100.0, 14.3, 30, None),
        (907, "XS907", 103, "周德发", "2026-04-02", 35, 4200.0, 14.1, 90, None),
        (908, "XS908", 103, "宏发肉联", "2026-04-06", 120, 14450.0, 14.4, 20, None),
        (909, "XS909", 104, "山味黑猪馆", "2026-04-08", 24, 2480.0, 22.0, 30, None),
        (910, "XS910", 103, "万家生鲜", "2026-04-10", 65, 7850.0, 14.7, 20, None),
        (911, "XS911", 104, "田园农庄", "2026-04-12", 38, 3900.0, 21.5, 20, None),
        (912, "XS912", 103, "鑫源食品", "2026-04-14", 80, 9700.0, 14.2, 10, None),
        (913, "XS913", 104, "山味黑猪馆", "2026-04-14", 18, 1870.0, 22.5, 10, None),
        (914, "XS914", 103, "顺达冷链", "2026-04-15", 55, 6680.0, 14.0, 10, None),
    ],
}
DB = {name: [dict(zip(COLUMNS[name], row, strict=True)) for row in rows] for name, rows in SEED.items()}
LAST_ID = {name: rows[-1][0] for name, rows in SEED.items()}
LABELS = {"barn": "栋舍", "feed": "饲料", "batch": "批次", "immune": "免疫记录", "sale": "销售单"}
LINKS = [
    ("batch", "barn_id", "barn", "barn_name", "name"),
    ("batch", "feed_id", "feed", "feed_name", "name"),
    ("immune", "batch_id", "batch", "batch_no", "batch_no"),
    ("sale", "batch_id", "batch", "batch_no", "batch_no"),
]


@app.exception_handler(HTTPException)
def refused(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"errcode": error.status_code, "errmsg": error.detail}, error.status_code)


class Result(BaseModel):
    errcode: int = Field(0, description="0 表示成功")
    errmsg: str = "操作成功"


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, f"{LABELS[table]}不存在")


def values(table: str, body: BaseModel, *, partial: bool = False) -> Row:
    data = body.model_dump(mode="json", exclude_none=partial)
    for source, field, target, _, _ in LINKS:
        if source == table and data.get(field) is not None:
            find(target, data[field])
    return data


def insert(table: str, row: Row) -> None:
    LAST_ID[table] += 1
    row["id"] = LAST_ID[table]
    DB[table].append(row)


def unused(table: str, key: int) -> None:
    for source, field, target, _, _ in LINKS:
        if target == table:
            need(all(row[field] != key for row in DB[source]), f"存在关联的{LABELS[source]}，不能删除")


def matches(row: Row, field: str, value: Any) -> bool:
    if field.endswith("_from"):
        return row[field.removesuffix("_from")] >= value
    if field.endswith("_to"):
        return row[field.removesuffix("_to")] <= value
    if isinstance(value, str) and field not in EXACT:
        return value.lower() in (row[field] or "").lower()
    return row[field] == value


def search(table: str, query: BaseModel) -> tuple[list[Row], int]:
    terms = query.model_dump(mode="json", exclude_none=True)
    size = terms.pop("page_size")
    start = (terms.pop("page") - 1) * size
    rows = [row for row in DB[table] if all(matches(row, k, v) for k, v in terms.items())]
    return rows[start : start + size], len(rows)


def refresh() -> None:
    for source, field, target, shown, key in LINKS:
        for row in DB[source]:
            row[shown] = None if row[field] is None else find(target, row[field])[key]
    for row in DB["barn"]:
        row["head_count"] = sum(b["head_count"] for b in DB["batch"] if b["barn_id"] == row["id"])
    for row in DB["sale"]:
        row["amount"] = round(row["weight"] * row["price"], 2)


EXACT = ["breed", "kind", "status", "vaccine"]
refresh()


class Paging(BaseModel):
    page: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=200, description="每页条数")


class Barn(BaseModel):
    id: int = Field(description="栋舍ID")
    name: str = Field(description="栋舍名称")
    kind: Literal[1, 2, 3, 4] = Field(description="类型：1 产房，2 保育舍，3 育肥舍，4 隔离舍")
    capacity: int = Field(description="设计容量（头）")
    keeper: str | None = Field(None, description="饲养员")
    status: Literal[1, 2, 3, 4] = Field(description="状态：1 使用中，2 空栏，3 消毒中，4 维修中")
    head_count: int = Field(description="当前存栏（头）")


class BarnQuery(Paging):
    name: str | None = Field(None, description="栋舍名称，模糊匹配")
    kind: Literal[1, 2, 3, 4] | None = Field(None, description="类型：1 产房，2 保育舍，3 育肥舍，4 隔离舍")
    keeper: str | None = Field(None, description="饲养员，模糊匹配")
    status: Literal[1, 2, 3, 4] | None = Field(None, description="状态：1 使用中，2 空栏，3 消毒中，4 维修中")


class BarnResult(Result):
    result: Barn


class BarnItems(BaseModel):
    items: list[Barn]
    total: int


class BarnPage(Result):
    result: BarnItems


class BarnKey(BaseModel):
    id: int = Field(description="栋舍ID")


@app.post(
    "/rpc/barn/list", operation_id="barn_list", summary="查询栋舍列表", tags=["栋舍"], response_model=BarnPage
)
def barn_list(query: BarnQuery) -> Row:
    rows, total = search("barn", query)
    return {"result": {"items": rows, "total": total}}


@app.post(
    "/rpc/barn/get", operation_id="barn_get", summary="栋舍详情", tags=["栋舍"], response_model=BarnResult
)
def barn_get(body: BarnKey) -> Row:
    row = find("barn", body.id)
    return {"result": row}


class BarnCreate(BaseModel):
    name: str = Field(description="栋舍名称")
    kind: Literal[1, 2, 3, 4] = Field(description="类型：1 产房，2 保育舍，3 育肥舍，4 隔离舍")
    capacity: int = Field(description="设计容量（头）", gt=0)
    keeper: str | None = Field(None, description="饲养员")


@app.post(
    "/rpc/barn/create",
    operation_id="barn_create",
    summary="新增栋舍",
    tags=["栋舍"],
    response_model=BarnResult,
)
def barn_create(body: BarnCreate) -> Row:
    row = values("barn", body)
    row["status"] = 2
    insert("barn", row)
    refresh()
    return {"result": row}


class BarnUpdate(BaseModel):
    id: int = Field(description="栋舍ID")
    name: str | None = Field(None, description="栋舍名称")
    capacity: int | None = Field(None, description="设计容量（头）", gt=0)
    keeper: str | None = Field(None, description="饲养员")
    status: Literal[1, 2, 3, 4] | None = Field(None, description="状态：1 使用中，2 空栏，3 消毒中，4 维修中")


@app.post(
    "/rpc/barn/update",
    operation_id="barn_update",
    summary="修改栋舍",
    tags=["栋舍"],
    response_model=BarnResult,
    description="只修改传入的字段。",
)
def barn_update(body: BarnUpdate) -> Row:
    row = find("barn", body.id)
    row.update(values("barn", body, partial=True))
    refresh()
    return {"result": row}


class Feed(BaseModel):
    id: int = Field(description="饲料ID")
    name: str = Field(description="饲料名称")
    supplier: str = Field(description="供应商")
    price: float = Field(description="单价（元/袋）")
    stock: int = Field(description="库存（袋）")
    safety_stock: int = Field(description="安全库存（袋）")


class FeedQuery(Paging):
    name: str | None = Field(None, description="饲料名称，模糊匹配")
    supplier: str | None = Field(None, description="供应商，模糊匹配")


class FeedResult(Result):
    result: Feed


class FeedItems(BaseModel):
    items: list[Feed]
    total: int


class FeedPage(Result):
    result: FeedItems


@app.post(
    "/rpc/feed/list", operation_id="feed_list", summary="查询饲料列表", tags=["饲料"], response_model=FeedPage
)
def feed_list(query: FeedQuery) -> Row:
    rows, total = search("feed", query)
    return {"result": {"items": rows, "total": total}}


class FeedCreate(BaseModel):
    name: str = Field(description="饲料名称")
    supplier: str = Field(description="供应商")
    price: float = Field(description="单价（元/袋）", gt=0)
    stock: int = Field(0, description="库存（袋）")
    safety_stock: int = Field(0, description="安全库存（袋）")


@app.post(
    "/rpc/feed/create",
    operation_id="feed_create",
    summary="新增饲料",
    tags=["饲料"],
    response_model=FeedResult,
)
def feed_create(body: FeedCreate) -> Row:
    row = values("feed", body)
    insert("feed", row)
    refresh()
    return {"result": row}


class FeedUpdate(BaseModel):
    id: int = Field(description="饲料ID")
    name: str | None = Field(None, description="饲料名称")
    supplier: str | None = Field(None, description="供应商")
    price: float | None = Field(None, description="单价（元/袋）", gt=0)
    safety_stock: int | None = Field(None, description="安全库存（袋）")


@app.post(
    "/rpc/feed/update",
    operation_id="feed_update",
    summary="修改饲料",
    tags=["饲料"],
    response_model=FeedResult,
    description="只修改传入的字段。",
)
def feed_update(body: FeedUpdate) -> Row:
    row = find("feed", body.id)
    row.update(values("feed", body, partial=True))
    refresh()
    return {"result": row}


class FeedInbound(BaseModel):
    id: int = Field(description="饲料ID")
    bags: int = Field(description="袋数", gt=0)


@app.post(
    "/rpc/feed/inbound",
    operation_id="feed_inbound",
    summary="饲料入库",
    tags=["饲料"],
    response_model=FeedResult,
)
def feed_inbound(body: FeedInbound) -> Row:
    row = find("feed", body.id)
    row["stock"] += body.bags
    refresh()
    return {"result": row}


class FeedOutbound(BaseModel):
    id: int = Field(description="饲料ID")
    bags: int = Field(description="袋数", gt=0)


@app.post(
    "/rpc/feed/outbound",
    operation_id="feed_outbound",
    summary="饲料领用出库",
    tags=["饲料"],
    response_model=FeedResult,
)
def feed_outbound(body: FeedOutbound) -> Row:
    row = find("feed", body.id)
    need(body.bags <= row["stock"], "库存不足")
    row["stock"] -= body.bags
    refresh()
    return {"result": row}


class Batch(BaseModel):
    id: int = Field(description="批次ID")
    batch_no: str = Field(description="批次号")
    barn_id: int = Field(description="栋舍ID")
    barn_name: str = Field(description="栋舍名称")
    breed: Literal[1, 2, 3, 4, 5] = Field(description="品种：1 三元杂，2 长白，3 大白，4 杜洛克，5 黑猪")
    entry_date: date = Field(description="进栏日期")
    head_count: int = Field(description="存栏头数")
    avg_weight: float | None = Field(None, description="均重（公斤）")
    dead_count: int = Field(description="累计死亡（头）")
    feed_id: int | None = Field(None, description="在用饲料ID")
    feed_name: str | None = Field(None, description="在用饲料名称")
    status: Literal[1, 2] = Field(description="状态：1 在养，2 已清栏")
    remark: str | None = Field(None, description="备注")


class BatchQuery(Paging):
    batch_no: str | None = Field(None, description="批次号，模糊匹配")
    barn_id: int | None = Field(None, description="栋舍ID")
    breed: Literal[1, 2, 3, 4, 5] | None = Field(
        None, description="品种：1 三元杂，2 长白，3 大白，4 杜洛克，5 黑猪"
    )
    entry_date_from: date | None = Field(None, description="进栏日期起（含）")
    entry_date_to: date | None = Field(None, description="进栏日期止（含）")
    feed_id: int | None = Field(None, description="在用饲料ID")
    status: Literal[1, 2] | None = Field(None, description="状态：1 在养，2 已清栏")


class BatchResult(Result):
    result: Batch


class BatchItems(BaseModel):
    items: list[Batch]
    total: int


class BatchPage(Result):
    result: BatchItems


class BatchKey(BaseModel):
    id: int = Field(description="批次ID")


@app.post(
    "/rpc/batch/list",
    operation_id="batch_list",
    summary="查询批次列表",
    tags=["批次"],
    response_model=BatchPage,
)
def batch_list(query: BatchQuery) -> Row:
    rows, total = search("batch", query)
    return {"result": {"items": rows, "total": total}}


@app.post(
    "/rpc/batch/get", operation_id="batch_get", summary="批次详情", tags=["批次"], response_model=BatchResult
)
def batch_get(body: BatchKey) -> Row:
    row = find("batch", body.id)
    return {"result": row}


class BatchCreate(BaseModel):
    batch_no: str = Field(description="批次号")
    barn_id: int = Field(description="栋舍ID")
    breed: Literal[1, 2, 3, 4, 5] = Field(description="品种：1 三元杂，2 长白，3 大白，4 杜洛克，5 黑猪")
    entry_date: date | None = Field(None, description="进栏日期，不填为当天")
    head_count: int = Field(description="存栏头数", gt=0)
    avg_weight: float | None = Field(None, description="均重（公斤）")
    feed_id: int | None = Field(None, description="在用饲料ID")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/rpc/batch/create",
    operation_id="batch_create",
    summary="新增批次",
    tags=["批次"],
    response_model=BatchResult,
)
def batch_create(body: BatchCreate) -> Row:
    row = values("batch", body)
    row["entry_date"] = row["entry_date"] or TODAY
    row["dead_count"] = 0
    row["status"] = 1
    need(all(b["batch_no"] != body.batch_no for b in DB["batch"]), "批次号已存在")
    find("barn", body.barn_id)["status"] = 1
    insert("batch", row)
    refresh()
    return {"result": row}


class BatchUpdate(BaseModel):
    id: int = Field(description="批次ID")
    avg_weight: float | None = Field(None, description="均重（公斤）")
    feed_id: int | None = Field(None, description="在用饲料ID")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/rpc/batch/update",
    operation_id="batch_update",
    summary="修改批次",
    tags=["批次"],
    response_model=BatchResult,
    description="只修改传入的字段。",
)
def batch_update(body: BatchUpdate) -> Row:
    row = find("batch", body.id)
    row.update(values("batch", body, partial=True))
    refresh()
    return {"result": row}


class BatchTransfer(BaseModel):
    id: int = Field(description="批次ID")
    barn_id: int = Field(description="转入栋舍ID")


@app.post(
    "/rpc/batch/transfer",
    operation_id="batch_transfer",
    summary="批次转栏",
    tags=["批次"],
    response_model=BatchResult,
    description="整批转入另一栋舍，转入的栋舍自动变为使用中。",
)
def batch_transfer(body: BatchTransfer) -> Row:
    row = find("batch", body.id)
    barn = find("barn", body.barn_id)
    need(barn["status"] in (1, 2), "栋舍正在消毒或维修")
    need(barn["head_count"] + row["head_count"] <= barn["capacity"], "超过栋舍容量")
    barn["status"] = 1
    row["barn_id"] = body.barn_id
    refresh()
    return {"result": row}


class BatchDeath(BaseModel):
    id: int = Field(description="批次ID")
    heads: int = Field(description="死亡头数", gt=0)
    cause: str | None = Field(None, description="死因")


@app.post(
    "/rpc/batch/death",
    operation_id="batch_death",
    summary="登记死亡",
    tags=["批次"],
    response_model=BatchResult,
)
def batch_death(body: BatchDeath) -> Row:
    row = find("batch", body.id)
    need(body.heads <= row["head_count"], "超过批次存栏")
    row["head_count"] -= body.heads
    row["dead_count"] += body.heads
    refresh()
    return {"result": row}


class Immune(BaseModel):
    id: int = Field(description="免疫记录ID")
    record_no: str = Field(description="记录编号")
    batch_id: int = Field(description="批次ID")
    batch_no: str = Field(description="批次编号")
    vaccine: Literal[1, 2, 3, 4, 5, 6] = Field(
        description="疫苗：1 猪瘟，2 口蹄疫，3 蓝耳，4 伪狂犬，5 圆环，6 支原体"
    )
    plan_date: date = Field(description="计划日期")
    vet: str | None = Field(None, description="兽医")
    status: Literal[0, 1] = Field(description="状态：0 待免疫，1 已免疫")
    done_date: date | None = Field(None, description="实际免疫日期")
    doses: int | None = Field(None, description="使用头份")


class ImmuneQuery(Paging):
    record_no: str | None = Field(None, description="记录编号，模糊匹配")
    batch_id: int | None = Field(None, description="批次ID")
    vaccine: Literal[1, 2, 3, 4, 5, 6] | None = Field(
        None, description="疫苗：1 猪瘟，2 口蹄疫，3 蓝耳，4 伪狂犬，5 圆环，6 支原体"
    )
    plan_date_from: date | None = Field(None, description="计划日期起（含）")
    plan_date_to: date | None = Field(None, description="计划日期止（含）")
    vet: str | None = Field(None, description="兽医，模糊匹配")
    status: Literal[0, 1] | None = Field(None, description="状态：0 待免疫，1 已免疫")


class ImmuneResult(Result):
    result: Immune


class ImmuneItems(BaseModel):
    items: list[Immune]
    total: int


class ImmunePage(Result):
    result: ImmuneItems


class ImmuneKey(BaseModel):
    id: int = Field(description="免疫记录ID")


@app.post(
    "/rpc/immune/list",
    operation_id="immune_list",
    summary="查询免疫记录列表",
    tags=["免疫记录"],
    response_model=ImmunePage,
)
def immune_list(query: ImmuneQuery) -> Row:
    rows, total = search("immune", query)
    return {"result": {"items": rows, "total": total}}


class ImmuneCreate(BaseModel):
    batch_id: int = Field(description="批次ID")
    vaccine: Literal[1, 2, 3, 4, 5, 6] = Field(
        description="疫苗：1 猪瘟，2 口蹄疫，3 蓝耳，4 伪狂犬，5 圆环，6 支原体"
    )
    plan_date: date = Field(description="计划日期")
    vet: str | None = Field(None, description="兽医")


@app.post(
    "/rpc/immune/create",
    operation_id="immune_create",
    summary="新增免疫记录",
    tags=["免疫记录"],
    response_model=ImmuneResult,
)
def immune_create(body: ImmuneCreate) -> Row:
    row = values("immune", body)
    row["record_no"] = f"MY{LAST_ID['immune'] + 1}"
    row["status"] = 0
    row["done_date"] = None
    row["doses"] = None
    insert("immune", row)
    refresh()
    return {"result": row}


class ImmuneUpdate(BaseModel):
    id: int = Field(description="免疫记录ID")
    plan_date: date | None = Field(None, description="计划日期")
    vet: str | None = Field(None, description="兽医")


@app.post(
    "/rpc/immune/update",
    operation_id="immune_update",
    summary="修改免疫记录",
    tags=["免疫记录"],
    response_model=ImmuneResult,
    description="只修改传入的字段。",
)
def immune_update(body: ImmuneUpdate) -> Row:
    row = find("immune", body.id)
    row.update(values("immune", body, partial=True))
    refresh()
    return {"result": row}


@app.post(
    "/rpc/immune/delete",
    operation_id="immune_delete",
    summary="删除免疫记录",
    tags=["免疫记录"],
    response_model=ImmuneResult,
)
def immune_delete(body: ImmuneKey) -> Row:
    row = find("immune", body.id)
    unused("immune", body.id)
    DB["immune"].remove(row)
    refresh()
    return {"result": row}


class ImmuneComplete(BaseModel):
    id: int = Field(description="免疫记录ID")
    doses: int | None = Field(None, description="使用头份，不填按批次存栏", gt=0)


@app.post(
    "/rpc/immune/complete",
    operation_id="immune_complete",
    summary="确认完成免疫",
    tags=["免疫记录"],
    response_model=ImmuneResult,
)
def immune_complete(body: ImmuneComplete) -> Row:
    row = find("immune", body.id)
    need(row["status"] == 0, "已经免疫")
    row.update(status=1, done_date=TODAY, doses=body.doses or find("batch", row["batch_id"])["head_count"])
    refresh()
    return {"result": row}


class Sale(BaseModel):
    id: int = Field(description="销售单ID")
    sale_no: str = Field(description="销售单号")
    batch_id: int = Field(description="批次ID")
    batch_no: str = Field(description="批次编号")
    buyer: str = Field(description="买方")
    sale_date: date = Field(description="销售日期")
    heads: int = Field(description="头数")
    weight: float = Field(description="总重（公斤）")
    price: float = Field(description="单价（元/公斤）")
    status: Literal[10, 20, 30, 90] = Field(
        description="状态：10 待审核，20 已审核待收款，30 已收款，90 已作废"
    )
    remark: str | None = Field(None, description="备注")
    amount: float = Field(description="金额（元）")


class SaleQuery(Paging):
    sale_no: str | None = Field(None, description="销售单号，模糊匹配")
    batch_id: int | None = Field(None, description="批次ID")
    buyer: str | None = Field(None, description="买方，模糊匹配")
    sale_date_from: date | None = Field(None, description="销售日期起（含）")
    sale_date_to: date | None = Field(None, description="销售日期止（含）")
    status: Literal[10, 20, 30, 90] | None = Field(
        None, description="状态：10 待审核，20 已审核待收款，30 已收款，90 已作废"
    )


class SaleResult(Result):
    result: Sale


class SaleItems(BaseModel):
    items: list[Sale]
    total: int


class SalePage(Result):
    result: SaleItems


class SaleKey(BaseModel):
    id: int = Field(description="销售单ID")


@app.post(
    "/rpc/sale/list",
    operation_id="sale_list",
    summary="查询销售单列表",
    tags=["销售单"],
    response_model=SalePage,
)
def sale_list(query: SaleQuery) -> Row:
    rows, total = search("sale", query)
    return {"result": {"items": rows, "total": total}}


@app.post(
    "/rpc/sale/get", operation_id="sale_get", summary="销售单详情", tags=["销售单"], response_model=SaleResult
)
def sale_get(body: SaleKey) -> Row:
    row = find("sale", body.id)
    return {"result": row}


class SaleCreate(BaseModel):
    batch_id: int = Field(description="批次ID")
    buyer: str = Field(description="买方")
    sale_date: date | None = Field(None, description="销售日期，不填为当天")
    heads: int = Field(description="头数", gt=0)
    weight: float = Field(description="总重（公斤）", gt=0)
    price: float = Field(description="单价（元/公斤）", gt=0)
    remark: str | None = Field(None, description="备注")


@app.post(
    "/rpc/sale/create",
    operation_id="sale_create",
    summary="新增销售单",
    tags=["销售单"],
    response_model=SaleResult,
)
def sale_create(body: SaleCreate) -> Row:
    row = values("sale", body)
    row["sale_no"] = f"XS{LAST_ID['sale'] + 1}"
    row["sale_date"] = row["sale_date"] or TODAY
    row["status"] = 10
    need(body.heads <= find("batch", body.batch_id)["head_count"], "超过批次存栏")
    insert("sale", row)
    refresh()
    return {"result": row}


class SaleUpdate(BaseModel):
    id: int = Field(description="销售单ID")
    buyer: str | None = Field(None, description="买方")
    sale_date: date | None = Field(None, description="销售日期")
    weight: float | None = Field(None, description="总重（公斤）", gt=0)
    price: float | None = Field(None, description="单价（元/公斤）", gt=0)
    remark: str | None = Field(None, description="备注")


@app.post(
    "/rpc/sale/update",
    operation_id="sale_update",
    summary="修改销售单",
    tags=["销售单"],
    response_model=SaleResult,
    description="只修改传入的字段。",
)
def sale_update(body: SaleUpdate) -> Row:
    row = find("sale", body.id)
    row.update(values("sale", body, partial=True))
    refresh()
    return {"result": row}


class SaleApprove(BaseModel):
    id: int = Field(description="销售单ID")


@app.post(
    "/rpc/sale/approve",
    operation_id="sale_approve",
    summary="审核销售单",
    tags=["销售单"],
    response_model=SaleResult,
    description="审核后扣减批次存栏。",
)
def sale_approve(body: SaleApprove) -> Row:
    row = find("sale", body.id)
    batch = find("batch", row["batch_id"])
    need(row["status"] == 10, "销售单不是待审核状态")
    need(row["heads"] <= batch["head_count"], "超过批次存栏")
    batch["head_count"] -= row["heads"]
    row["status"] = 20
    refresh()
    return {"result": row}


class SaleSettle(BaseModel):
    id: int = Field(description="销售单ID")


@app.post(
    "/rpc/sale/settle",
    operation_id="sale_settle",
    summary="销售单确认收款",
    tags=["销售单"],
    response_model=SaleResult,
)
def sale_settle(body: SaleSettle) -> Row:
    row = find("sale", body.id)
    need(row["status"] == 20, "销售单不是待收款状态")
    row["status"] = 30
    refresh()
    return {"result": row}


class SaleVoid(BaseModel):
    id: int = Field(description="销售单ID")


@app.post(
    "/rpc/sale/void",
    operation_id="sale_void",
    summary="作废销售单",
    tags=["销售单"],
    response_model=SaleResult,
)
def sale_void(body: SaleVoid) -> Row:
    row = find("sale", body.id)
    need(row["status"] == 10, "只能作废待审核的销售单")
    row["status"] = 90
    refresh()
    return {"result": row}
