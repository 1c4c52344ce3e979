"""博远会展业务管理系统。"""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(title="博远会展业务管理系统", version="1.0.0")
TODAY = "2026-08-12"
Row = dict[str, Any]

COLUMNS = {
    "show": ["showId", "name", "city", "venue", "startDate", "endDate", "manager", "status"],
    "exhibitor": ["exhibitorId", "name", "contact", "phone", "city", "industry", "level", "remark"],
    "booth": ["boothId", "boothCode", "showId", "boothType", "area", "price", "status", "exhibitorId"],
    "contract": [
        "contractId",
        "contractNo",
        "exhibitorId",
        "boothId",
        "amount",
        "createDate",
        "dueDate",
        "salesman",
        "status",
        "remark",
    ],
    "receipt": ["receiptId", "receiptNo", "contractId", "amount", "payDate", "payMethod", "invoiced"],
}
SEED = {
    "show": [
        (1, "春季家居展", "杭州", "钱江博览中心", "2026-04-16", "2026-04-19", "程亮", "2"),
        (2, "国际食品展", "上海", "浦江会展中心", "2026-09-18", "2026-09-21", "林悦", "1"),
        (3, "智能装备展", "苏州", "金湖国际展馆", "2026-10-22", "2026-10-25", "程亮", "1"),
        (4, "宠物用品展", "杭州", "西溪展览馆", "2026-11-13", "2026-11-15", "夏薇", "1"),
        (5, "茶文化博览会", "厦门", "鹭岛会展中心", "2026-12-04", "2026-12-07", "林悦", "0"),
        (6, "新能源汽车展", "上海", "虹湾展览中心", "2027-03-11", "2027-03-14", "夏薇", "0"),
    ],
    "exhibitor": [
        (101, "禾丰粮油", "丁晓东", "17761777774", "南京", "1", "A", None),
        (102, "海之味水产", "卢珊", "13868011261", "宁波", "1", "B", "需要冷柜用电"),
        (103, "甜橙烘焙", "江小曼", "18611038008", "上海", "1", "B", None),
        (104, "川香调味", "廖成", "18683338867", "成都", "1", "A", None),
        (105, "北牧乳业", "包文军", "13844633527", "呼和浩特", "1", "B", None),
        (106, "华锐机床", "石磊", "17751248617", "苏州", "2", "A", None),
        (107, "华锐激光", "孟凡", "17738694669", "武汉", "2", "B", None),
        (108, "精工传动", "侯亮", "13950922288", "宁波", "2", "B", None),
        (109, "灵犀机器人", "邵一帆", "15046421733", "深圳", "2", "A", "设备需提前进馆"),
        (110, "木言家具", "钟晴", "18668694850", "佛山", "3", "B", None),
        (111, "暖居灯饰", "龚伟", "13987109387", "中山", "3", "B", None),
        (112, "毛球宠粮", "陶乐", "13837038811", "上海", "4", "A", None),
        (113, "汪星玩具", "金娜", "15019439491", "义乌", "4", "B", None),
        (114, "喵趣猫砂", "万鹏", "17755971188", "青岛", "4", "C", None),
        (115, "云岭茶业", "段青山", "13973615700", "昆明", "5", "C", None),
        (116, "果然鲜果汁", "严丽", "13853093923", "上海", "1", "C", None),
        (117, "恒达包装", "常勇", "17758731263", "苏州", "2", "C", None),
        (118, "武夷岩韵", "傅小兰", "13854105347", "南平", "5", "C", None),
    ],
    "booth": [
        (201, "J101", 1, "2", 54, 48600.0, "2", 110),
        (202, "J102", 1, "1", 9, 9800.0, "2", 111),
        (203, "A101", 2, "2", 72, 79200.0, "2", 101),
        (204, "A102", 2, "2", 36, 39600.0, "2", 104),
        (205, "A103", 2, "1", 9, 12800.0, "2", 102),
        (206, "A104", 2, "3", 18, 26500.0, "2", 103),
        (207, "A105", 2, "3", 12, 18600.0, "2", 105),
        (208, "A106", 2, "1", 9, 12600.0, "1", 116),
        (209, "A107", 2, "1", 9, 11800.0, "0", None),
        (210, "A108", 2, "2", 48, 52800.0, "0", None),
        (211, "A109", 2, "1", 9, 11500.0, "0", None),
        (212, "B201", 3, "2", 108, 129600.0, "2", 106),
        (213, "B202", 3, "2", 60, 72000.0, "2", 109),
        (214, "B203", 3, "3", 18, 28800.0, "2", 107),
        (215, "B204", 3, "1", 9, 13500.0, "2", 108),
        (216, "B205", 3, "1", 9, 13200.0, "1", 117),
        (217, "B206", 3, "2", 90, 108000.0, "0", None),
        (218, "B207", 3, "3", 15, 23400.0, "0", None),
        (219, "B208", 3, "1", 9, 12900.0, "0", None),
        (220, "C301", 4, "2", 45, 40500.0, "2", 112),
        (221, "C302", 4, "1", 9, 8800.0, "2", 113),
        (222, "C303", 4, "3", 12, 14200.0, "1", 114),
        (223, "C304", 4, "1", 9, 8600.0, "0", None),
        (224, "C305", 4, "2", 42, 37800.0, "0", None),
        (225, "C306", 4, "1", 9, 8200.0, "0", None),
    ],
    "contract": [
        (2601, "HT2601", 110, 201, 46000.0, "2026-02-10", "2026-03-31", "程亮", "1", None),
        (2602, "HT2602", 111, 202, 9500.0, "2026-03-02", "2026-04-01", "许诺", "1", None),
        (2603, "HT2603", 101, 203, 75000.0, "2026-05-18", "2026-07-31", "林悦", "1", None),
        (2604, "HT2604", 104, 204, 38000.0, "2026-06-03", "2026-08-05", "许诺", "1", None),
        (2605, "HT2605", 106, 212, 120000.0, "2026-06-16", "2026-09-15", "程亮", "1", None),
        (2606, "HT2606", 102, 205, 12500.0, "2026-06-25", "2026-08-10", "许诺", "1", None),
        (2607, "HT2607", 109, 213, 68000.0, "2026-07-07", "2026-09-20", "林悦", "1", None),
        (2608, "HT2608", 103, 206, 25000.0, "2026-07-14", "2026-08-20", "林悦", "1", None),
        (2609, "HT2609", 112, 220, 39000.0, "2026-07-22", "2026-10-10", "夏薇", "1", None),
        (2610, "HT2610", 117, 219, 12000.0, "2026-07-27", "2026-09-10", "许诺", "2", None),
        (2611, "HT2611", 108, 215, 13000.0, "2026-08-03", "2026-09-25", "程亮", "1", None),
        (2612, "HT2612", 105, 207, 18000.0, "2026-08-07", "2026-08-31", "许诺", "0", None),
        (2613, "HT2613", 107, 214, 27600.0, "2026-08-10", "2026-09-30", "程亮", "0", None),
        (2614, "HT2614", 113, 221, 8500.0, "2026-08-11", "2026-10-15", "夏薇", "0", None),
    ],
    "receipt": [
        (5001, "SK5001", 2601, 46000.0, "2026-03-20", "1", "1"),
        (5002, "SK5002", 2602, 9500.0, "2026-03-28", "2", "1"),
        (5003, "SK5003", 2603, 30000.0, "2026-05-25", "1", "1"),
        (5004, "SK5004", 2604, 11400.0, "2026-06-12", "1", "1"),
        (5005, "SK5005", 2605, 36000.0, "2026-06-28", "1", "1"),
        (5006, "SK5006", 2606, 5200.0, "2026-07-03", "3", "1"),
        (5007, "SK5007", 2607, 20400.0, "2026-07-15", "1", "0"),
        (5008, "SK5008", 2603, 45000.0, "2026-07-24", "1", "1"),
        (5009, "SK5009", 2608, 7500.0, "2026-07-29", "2", "0"),
        (5010, "SK5010", 2609, 15600.0, "2026-08-03", "1", "1"),
        (5011, "SK5011", 2605, 42000.0, "2026-08-06", "1", "0"),
        (5012, "SK5012", 2611, 3900.0, "2026-08-10", "3", "0"),
        (5013, "SK5013", 2608, 6300.0, "2026-08-11", "3", "0"),
    ],
}
DB = {name: [dict(zip(COLUMNS[name], row, strict=True)) for row in rows] for name, rows in SEED.items()}
LAST_ID = {name: rows[-1][0] for name, rows in SEED.items()}
LABELS = {"show": "展会", "exhibitor": "展商", "booth": "展位", "contract": "合同", "receipt": "收款"}
LINKS = [
    ("booth", "showId", "show", "showName", "name"),
    ("booth", "exhibitorId", "exhibitor", "exhibitorName", "name"),
    ("contract", "exhibitorId", "exhibitor", "exhibitorName", "name"),
    ("contract", "boothId", "booth", "boothNo", "boothCode"),
    ("receipt", "contractId", "contract", "contractNo", "contractNo"),
]


@app.exception_handler(HTTPException)
def refused(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"code": error.status_code, "msg": error.detail}, error.status_code)


class Result(BaseModel):
    code: int = Field(200, description="200 表示成功")
    msg: str = "操作成功"


def need(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row[f"{table}Id"] == key:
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
    row[f"{table}Id"] = LAST_ID[table]
    DB[table].append(row)


def unused(table: str, key: int) -> None:
    for source, field, target, _, _ in LINKS:
        if target == table:
            need(all(row[field] != key for row in DB[source]), f"存在关联的{LABELS[source]}，不能删除")


def matches(row: Row, field: str, value: Any) -> bool:
    if field.endswith("From"):
        return row[field.removesuffix("From")] >= value
    if field.endswith("To"):
        return row[field.removesuffix("To")] <= value
    if isinstance(value, str) and field not in EXACT:
        return value.lower() in (row[field] or "").lower()
    return row[field] == value


def search(table: str, query: BaseModel) -> tuple[list[Row], int]:
    terms = query.model_dump(mode="json", exclude_none=True)
    size = terms.pop("pageSize")
    start = (terms.pop("pageNum") - 1) * size
    rows = [row for row in DB[table] if all(matches(row, k, v) for k, v in terms.items())]
    return rows[start : start + size], len(rows)


def refresh() -> None:
    for source, field, target, shown, key in LINKS:
        for row in DB[source]:
            row[shown] = None if row[field] is None else find(target, row[field])[key]
    for row in DB["receipt"]:
        row["exhibitorName"] = find("contract", row["contractId"])["exhibitorName"]
    for row in DB["contract"]:
        booth = find("booth", row["boothId"])
        received = sum(r["amount"] for r in DB["receipt"] if r["contractId"] == row["contractId"])
        row.update(showId=booth["showId"], showName=booth["showName"], received=received)
        row["unpaid"] = 0 if row["status"] == "2" else row["amount"] - received


EXACT = ["boothType", "industry", "invoiced", "level", "payMethod", "status"]
refresh()


class Paging(BaseModel):
    pageNum: int = Field(1, ge=1, description="页码")
    pageSize: int = Field(10, ge=1, le=200, description="每页条数")


class Show(BaseModel):
    showId: int = Field(description="展会ID")
    name: str = Field(description="展会名称")
    city: str = Field(description="城市")
    venue: str = Field(description="展馆")
    startDate: date = Field(description="开展日期")
    endDate: date = Field(description="闭展日期")
    manager: str | None = Field(None, description="项目负责人")
    status: Literal["0", "1", "2", "3"] = Field(description="状态：0 筹备中，1 招展中，2 已结束，3 已取消")


class ShowQuery(Paging):
    name: str | None = Field(None, description="展会名称，模糊匹配")
    city: str | None = Field(None, description="城市，模糊匹配")
    startDateFrom: date | None = Field(None, description="开展日期起（含）")
    startDateTo: date | None = Field(None, description="开展日期止（含）")
    manager: str | None = Field(None, description="项目负责人，模糊匹配")
    status: Literal["0", "1", "2", "3"] | None = Field(
        None, description="状态：0 筹备中，1 招展中，2 已结束，3 已取消"
    )


class ShowResult(Result):
    data: Show


class ShowPage(Result):
    total: int
    rows: list[Show]


@app.get(
    "/expo/show/list", operation_id="listShow", summary="查询展会列表", tags=["展会"], response_model=ShowPage
)
def list_show(query: Annotated[ShowQuery, Query()]) -> Row:
    rows, total = search("show", query)
    return {"rows": rows, "total": total}


@app.get(
    "/expo/show/{show_id}",
    operation_id="getShow",
    summary="展会详情",
    tags=["展会"],
    response_model=ShowResult,
)
def get_show(show_id: int) -> Row:
    row = find("show", show_id)
    return {"data": row}


class ShowCreate(BaseModel):
    name: str = Field(description="展会名称")
    city: str = Field(description="城市")
    venue: str = Field(description="展馆")
    startDate: date = Field(description="开展日期")
    endDate: date = Field(description="闭展日期")
    manager: str | None = Field(None, description="项目负责人")


@app.post("/expo/show", operation_id="addShow", summary="新增展会", tags=["展会"], response_model=ShowResult)
def add_show(body: ShowCreate) -> Row:
    row = values("show", body)
    row["status"] = "0"
    insert("show", row)
    refresh()
    return {"data": row}


class ShowUpdate(BaseModel):
    showId: int = Field(description="展会ID")
    name: str | None = Field(None, description="展会名称")
    city: str | None = Field(None, description="城市")
    venue: str | None = Field(None, description="展馆")
    startDate: date | None = Field(None, description="开展日期")
    endDate: date | None = Field(None, description="闭展日期")
    manager: str | None = Field(None, description="项目负责人")
    status: Literal["0", "1", "2", "3"] | None = Field(
        None, description="状态：0 筹备中，1 招展中，2 已结束，3 已取消"
    )


@app.put(
    "/expo/show",
    operation_id="updateShow",
    summary="修改展会",
    tags=["展会"],
    response_model=ShowResult,
    description="只修改传入的字段。",
)
def update_show(body: ShowUpdate) -> Row:
    row = find("show", body.showId)
    row.update(values("show", body, partial=True))
    refresh()
    return {"data": row}


class Exhibitor(BaseModel):
    exhibitorId: int = Field(description="展商ID")
    name: str = Field(description="公司名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="联系电话")
    city: str | None = Field(None, description="所在城市")
    industry: Literal["1", "2", "3", "4", "5"] | None = Field(
        None, description="行业：1 食品，2 机械，3 家居，4 宠物，5 茶叶"
    )
    level: Literal["A", "B", "C"] = Field(description="客户级别：A 重点，B 普通，C 潜在")
    remark: str | None = Field(None, description="备注")


class ExhibitorQuery(Paging):
    name: str | None = Field(None, description="公司名称，模糊匹配")
    contact: str | None = Field(None, description="联系人，模糊匹配")
    city: str | None = Field(None, description="所在城市，模糊匹配")
    industry: Literal["1", "2", "3", "4", "5"] | None = Field(
        None, description="行业：1 食品，2 机械，3 家居，4 宠物，5 茶叶"
    )
    level: Literal["A", "B", "C"] | None = Field(None, description="客户级别：A 重点，B 普通，C 潜在")


class ExhibitorResult(Result):
    data: Exhibitor


class ExhibitorPage(Result):
    total: int
    rows: list[Exhibitor]


@app.get(
    "/expo/exhibitor/list",
    operation_id="listExhibitor",
    summary="查询展商列表",
    tags=["展商"],
    response_model=ExhibitorPage,
)
def list_exhibitor(query: Annotated[ExhibitorQuery, Query()]) -> Row:
    rows, total = search("exhibitor", query)
    return {"rows": rows, "total": total}


@app.get(
    "/expo/exhibitor/{exhibitor_id}",
    operation_id="getExhibitor",
    summary="展商详情",
    tags=["展商"],
    response_model=ExhibitorResult,
)
def get_exhibitor(exhibitor_id: int) -> Row:
    row = find("exhibitor", exhibitor_id)
    return {"data": row}


class ExhibitorCreate(BaseModel):
    name: str = Field(description="公司名称")
    contact: str = Field(description="联系人")
    phone: str = Field(description="联系电话")
    city: str | None = Field(None, description="所在城市")
    industry: Literal["1", "2", "3", "4", "5"] | None = Field(
        None, description="行业：1 食品，2 机械，3 家居，4 宠物，5 茶叶"
    )
    level: Literal["A", "B", "C"] = Field("B", description="客户级别：A 重点，B 普通，C 潜在")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/expo/exhibitor",
    operation_id="addExhibitor",
    summary="新增展商",
    tags=["展商"],
    response_model=ExhibitorResult,
)
def add_exhibitor(body: ExhibitorCreate) -> Row:
    row = values("exhibitor", body)
    insert("exhibitor", row)
    refresh()
    return {"data": row}


class ExhibitorUpdate(BaseModel):
    exhibitorId: int = Field(description="展商ID")
    name: str | None = Field(None, description="公司名称")
    contact: str | None = Field(None, description="联系人")
    phone: str | None = Field(None, description="联系电话")
    city: str | None = Field(None, description="所在城市")
    industry: Literal["1", "2", "3", "4", "5"] | None = Field(
        None, description="行业：1 食品，2 机械，3 家居，4 宠物，5 茶叶"
    )
    level: Literal["A", "B", "C"] | None = Field(None, description="客户级别：A 重点，B 普通，C 潜在")
    remark: str | None = Field(None, description="备注")


@app.put(
    "/expo/exhibitor",
    operation_id="updateExhibitor",
    summary="修改展商",
    tags=["展商"],
    response_model=ExhibitorResult,
    description="只修改传入的字段。",
)
def update_exhibitor(body: ExhibitorUpdate) -> Row:
    row = find("exhibitor", body.exhibitorId)
    row.update(values("exhibitor", body, partial=True))
    refresh()
    return {"data": row}


@app.delete(
    "/expo/exhibitor/{exhibitor_id}",
    operation_id="deleteExhibitor",
    summary="删除展商",
    tags=["展商"],
    response_model=ExhibitorResult,
)
def delete_exhibitor(exhibitor_id: int) -> Row:
    row = find("exhibitor", exhibitor_id)
    unused("exhibitor", exhibitor_id)
    DB["exhibitor"].remove(row)
    refresh()
    return {"data": row}


class Booth(BaseModel):
    boothId: int = Field(description="展位ID")
    boothCode: str = Field(description="展位号")
    showId: int = Field(description="展会ID")
    showName: str = Field(description="展会名称")
    boothType: Literal["1", "2", "3"] = Field(description="展位类型：1 标准展位，2 光地，3 豪华标摊")
    area: int = Field(description="面积（平方米）")
    price: float = Field(description="标价（元）")
    status: Literal["0", "1", "2"] = Field(description="状态：0 空闲，1 已预留，2 已售")
    exhibitorId: int | None = Field(None, description="展商ID")
    exhibitorName: str | None = Field(None, description="展商名称")


class BoothQuery(Paging):
    boothCode: str | None = Field(None, description="展位号，模糊匹配")
    showId: int | None = Field(None, description="展会ID")
    boothType: Literal["1", "2", "3"] | None = Field(
        None, description="展位类型：1 标准展位，2 光地，3 豪华标摊"
    )
    status: Literal["0", "1", "2"] | None = Field(None, description="状态：0 空闲，1 已预留，2 已售")
    exhibitorId: int | None = Field(None, description="展商ID")


class BoothResult(Result):
    data: Booth


class BoothPage(Result):
    total: int
    rows: list[Booth]


@app.get(
    "/expo/booth/list",
    operation_id="listBooth",
    summary="查询展位列表",
    tags=["展位"],
    response_model=BoothPage,
)
def list_booth(query: Annotated[BoothQuery, Query()]) -> Row:
    rows, total = search("booth", query)
    return {"rows": rows, "total": total}


@app.get(
    "/expo/booth/{booth_id}",
    operation_id="getBooth",
    summary="展位详情",
    tags=["展位"],
    response_model=BoothResult,
)
def get_booth(booth_id: int) -> Row:
    row = find("booth", booth_id)
    return {"data": row}


class BoothCreate(BaseModel):
    boothCode: str = Field(description="展位号")
    showId: int = Field(description="展会ID")
    boothType: Literal["1", "2", "3"] = Field(description="展位类型：1 标准展位，2 光地，3 豪华标摊")
    area: int = Field(description="面积（平方米）", gt=0)
    price: float = Field(description="标价（元）", gt=0)


@app.post(
    "/expo/booth", operation_id="addBooth", summary="新增展位", tags=["展位"], response_model=BoothResult
)
def add_booth(body: BoothCreate) -> Row:
    row = values("booth", body)
    row["status"] = "0"
    row["exhibitorId"] = None
    insert("booth", row)
    refresh()
    return {"data": row}


class BoothUpdate(BaseModel):
    boothId: int = Field(description="展位ID")
    boothType: Literal["1", "2", "3"] | None = Field(
        None, description="展位类型：1 标准展位，2 光地，3 豪华标摊"
    )
    area: int | None = Field(None, description="面积（平方米）", gt=0)
    price: float | None = Field(None, description="标价（元）", gt=0)


@app.put(
    "/expo/booth",
    operation_id="updateBooth",
    summary="修改展位",
    tags=["展位"],
    response_model=BoothResult,
    description="只修改传入的字段。",
)
def update_booth(body: BoothUpdate) -> Row:
    row = find("booth", body.boothId)
    row.update(values("booth", body, partial=True))
    refresh()
    return {"data": row}


@app.delete(
    "/expo/booth/{booth_id}",
    operation_id="deleteBooth",
    summary="删除展位",
    tags=["展位"],
    response_model=BoothResult,
)
def delete_booth(booth_id: int) -> Row:
    row = find("booth", booth_id)
    unused("booth", booth_id)
    DB["booth"].remove(row)
    refresh()
    return {"data": row}


class BoothReserve(BaseModel):
    boothId: int = Field(description="展位ID")
    exhibitorId: int = Field(description="展商ID")


@app.put(
    "/expo/booth/reserve",
    operation_id="reserveBooth",
    summary="预留展位",
    tags=["展位"],
    response_model=BoothResult,
)
def reserve_booth(body: BoothReserve) -> Row:
    row = find("booth", body.boothId)
    need(row["status"] == "0", "展位不是空闲状态")
    find("exhibitor", body.exhibitorId)
    row.update(status="1", exhibitorId=body.exhibitorId)
    refresh()
    return {"data": row}


class BoothRelease(BaseModel):
    boothId: int = Field(description="展位ID")


@app.put(
    "/expo/booth/release",
    operation_id="releaseBooth",
    summary="释放预留展位",
    tags=["展位"],
    response_model=BoothResult,
)
def release_booth(body: BoothRelease) -> Row:
    row = find("booth", body.boothId)
    need(row["status"] == "1", "展位未被预留")
    row.update(status="0", exhibitorId=None)
    refresh()
    return {"data": row}


class Contract(BaseModel):
    contractId: int = Field(description="合同ID")
    contractNo: str = Field(description="合同编号")
    exhibitorId: int = Field(description="展商ID")
    exhibitorName: str = Field(description="展商名称")
    boothId: int = Field(description="展位ID")
    boothNo: str = Field(description="展位编号")
    amount: float = Field(description="合同金额（元）")
    createDate: date = Field(description="签订日期")
    dueDate: date | None = Field(None, description="付款截止日")
    salesman: str | None = Field(None, description="业务员")
    status: Literal["0", "1", "2"] = Field(description="状态：0 待审批，1 已生效，2 已作废")
    remark: str | None = Field(None, description="备注")
    showId: int = Field(description="展会ID")
    showName: str = Field(description="展会名称")
    received: float = Field(description="已收金额（元）")
    unpaid: float = Field(description="未收金额（元）")


class ContractQuery(Paging):
    contractNo: str | None = Field(None, description="合同编号，模糊匹配")
    exhibitorId: int | None = Field(None, description="展商ID")
    boothId: int | None = Field(None, description="展位ID")
    createDateFrom: date | None = Field(None, description="签订日期起（含）")
    createDateTo: date | None = Field(None, description="签订日期止（含）")
    salesman: str | None = Field(None, description="业务员，模糊匹配")
    status: Literal["0", "1", "2"] | None = Field(None, description="状态：0 待审批，1 已生效，2 已作废")
    showId: int | None = Field(None, description="展会ID")


class ContractResult(Result):
    data: Contract


class ContractPage(Result):
    total: int
    rows: list[Contract]


@app.get(
    "/expo/contract/list",
    operation_id="listContract",
    summary="查询合同列表",
    tags=["合同"],
    response_model=ContractPage,
)
def list_contract(query: Annotated[ContractQuery, Query()]) -> Row:
    rows, total = search("contract", query)
    return {"rows": rows, "total": total}


@app.get(
    "/expo/contract/{contract_id}",
    operation_id="getContract",
    summary="合同详情",
    tags=["合同"],
    response_model=ContractResult,
)
def get_contract(contract_id: int) -> Row:
    row = find("contract", contract_id)
    return {"data": row}


class ContractCreate(BaseModel):
    exhibitorId: int = Field(description="展商ID")
    boothId: int = Field(description="展位ID")
    amount: float = Field(description="合同金额（元）", gt=0)
    createDate: date | None = Field(None, description="签订日期，不填为当天")
    dueDate: date | None = Field(None, description="付款截止日")
    salesman: str | None = Field(None, description="业务员")
    remark: str | None = Field(None, description="备注")


@app.post(
    "/expo/contract",
    operation_id="addContract",
    summary="新增合同",
    tags=["合同"],
    response_model=ContractResult,
    description="展位须空闲或已预留给该展商，保存后展位自动变为已售。",
)
def add_contract(body: ContractCreate) -> Row:
    row = values("contract", body)
    row["contractNo"] = f"HT{LAST_ID['contract'] + 1}"
    row["createDate"] = row["createDate"] or TODAY
    row["status"] = "0"
    booth = find("booth", body.boothId)
    need(booth["status"] != "2" and booth["exhibitorId"] in (None, body.exhibitorId), "展位已被占用")
    booth.update(status="2", exhibitorId=body.exhibitorId)
    insert("contract", row)
    refresh()
    return {"data": row}


class ContractUpdate(BaseModel):
    contractId: int = Field(description="合同ID")
    amount: float | None = Field(None, description="合同金额（元）", gt=0)
    dueDate: date | None = Field(None, description="付款截止日")
    salesman: str | None = Field(None, description="业务员")
    remark: str | None = Field(None, description="备注")


@app.put(
    "/expo/contract",
    operation_id="updateContract",
    summary="修改合同",
    tags=["合同"],
    response_model=ContractResult,
    description="只修改传入的字段。",
)
def update_contract(body: ContractUpdate) -> Row:
    row = find("contract", body.contractId)
    row.update(values("contract", body, partial=True))
    refresh()
    return {"data": row}


class ContractApprove(BaseModel):
    contractId: int = Field(description="合同ID")


@app.put(
    "/expo/contract/approve",
    operation_id="approveContract",
    summary="合同审批通过",
    tags=["合同"],
    response_model=ContractResult,
)
def approve_contract(body: ContractApprove) -> Row:
    row = find("contract", body.contractId)
    need(row["status"] == "0", "合同不是待审批状态")
    row["status"] = "1"
    refresh()
    return {"data": row}


class ContractVoid(BaseModel):
    contractId: int = Field(description="合同ID")
    reason: str | None = Field(None, description="作废原因")


@app.put(
    "/expo/contract/void",
    operation_id="voidContract",
    summary="作废合同",
    tags=["合同"],
    response_model=ContractResult,
    description="已有收款的合同不能作废；作废后展位恢复空闲。",
)
def void_contract(body: ContractVoid) -> Row:
    row = find("contract", body.contractId)
    need(row["status"] != "2" and not row["received"], "合同已作废或已有收款")
    row.update(status="2", remark=body.reason or row["remark"])
    find("booth", row["boothId"]).update(status="0", exhibitorId=None)
    refresh()
    return {"data": row}


class Receipt(BaseModel):
    receiptId: int = Field(description="收款ID")
    receiptNo: str = Field(description="收款单号")
    contractId: int = Field(description="合同ID")
    contractNo: str = Field(description="合同编号")
    amount: float = Field(description="收款金额（元）")
    payDate: date = Field(description="收款日期")
    payMethod: Literal["1", "2", "3", "4"] = Field(
        description="收款方式：1 银行转账，2 支付宝，3 微信，4 现金"
    )
    invoiced: Literal["0", "1"] = Field(description="开票状态：0 未开票，1 已开票")
    exhibitorName: str = Field(description="展商名称")


class ReceiptQuery(Paging):
    receiptNo: str | None = Field(None, description="收款单号，模糊匹配")
    contractId: int | None = Field(None, description="合同ID")
    payDateFrom: date | None = Field(None, description="收款日期起（含）")
    payDateTo: date | None = Field(None, description="收款日期止（含）")
    payMethod: Literal["1", "2", "3", "4"] | None = Field(
        None, description="收款方式：1 银行转账，2 支付宝，3 微信，4 现金"
    )
    invoiced: Literal["0", "1"] | None = Field(None, description="开票状态：0 未开票，1 已开票")
    exhibitorName: str | None = Field(None, description="展商名称，模糊匹配")


class ReceiptResult(Result):
    data: Receipt


class ReceiptPage(Result):
    total: int
    rows: list[Receipt]


@app.get(
    "/expo/receipt/list",
    operation_id="listReceipt",
    summary="查询收款列表",
    tags=["收款"],
    response_model=ReceiptPage,
)
def list_receipt(query: Annotated[ReceiptQuery, Query()]) -> Row:
    rows, total = search("receipt", query)
    return {"rows": rows, "total": total}


class ReceiptCreate(BaseModel):
    contractId: int = Field(description="合同ID")
    amount: float = Field(description="收款金额（元）", gt=0)
    payDate: date | None = Field(None, description="收款日期，不填为当天")
    payMethod: Literal["1", "2", "3", "4"] = Field(
        "1", description="收款方式：1 银行转账，2 支付宝，3 微信，4 现金"
    )


@app.post(
    "/expo/receipt",
    operation_id="addReceipt",
    summary="新增收款",
    tags=["收款"],
    response_model=ReceiptResult,
)
def add_receipt(body: ReceiptCreate) -> Row:
    row = values("receipt", body)
    row["receiptNo"] = f"SK{LAST_ID['receipt'] + 1}"
    row["payDate"] = row["payDate"] or TODAY
    row["invoiced"] = "0"
    contract = find("contract", body.contractId)
    need(contract["status"] == "1", "合同未生效")
    need(body.amount <= contract["unpaid"], "超过合同未收金额")
    insert("receipt", row)
    refresh()
    return {"data": row}


class ReceiptUpdate(BaseModel):
    receiptId: int = Field(description="收款ID")
    amount: float | None = Field(None, description="收款金额（元）", gt=0)
    payDate: date | None = Field(None, description="收款日期")
    payMethod: Literal["1", "2", "3", "4"] | None = Field(
        None, description="收款方式：1 银行转账，2 支付宝，3 微信，4 现金"
    )
    invoiced: Literal["0", "1"] | None = Field(None, description="开票状态：0 未开票，1 已开票")


@app.put(
    "/expo/receipt",
    operation_id="updateReceipt",
    summary="修改收款",
    tags=["收款"],
    response_model=ReceiptResult,
    description="只修改传入的字段。",
)
def update_receipt(body: ReceiptUpdate) -> Row:
    row = find("receipt", body.receiptId)
    row.update(values("receipt", body, partial=True))
    refresh()
    return {"data": row}


@app.delete(
    "/expo/receipt/{receipt_id}",
    operation_id="deleteReceipt",
    summary="删除收款",
    tags=["收款"],
    response_model=ReceiptResult,
)
def delete_receipt(receipt_id: int) -> Row:
    row = find("receipt", receipt_id)
    unused("receipt", receipt_id)
    DB["receipt"].remove(row)
    refresh()
    return {"data": row}
