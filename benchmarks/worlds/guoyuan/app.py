"""青岭果业合作社管理接口。"""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="青岭果业合作社",
    version="2.1.0",
    description="管理果农、地块、采收、冷库和销售。重量单位为公斤，金额单位为元。",
)
TODAY = date(2026, 10, 15)
Row = dict[str, Any]

Variety = Literal["fuji", "gala", "pear", "kiwi"]
Grade = Literal["premium", "first", "second"]
GrowerStatus = Literal["active", "suspended", "withdrawn"]
PlotStatus = Literal["bearing", "young", "fallow"]
BatchStatus = Literal["stored", "on_hold", "cleared"]
SaleStatus = Literal["pending", "shipped", "delivered", "cancelled"]
VARIETY = "品种：fuji 红富士，gala 嘎啦，pear 酥梨，kiwi 猕猴桃"
GRADE = "等级：premium 特级，first 一级，second 二级"
GROWER = "社员状态：active 正常，suspended 暂停，withdrawn 已退社"
PLOT = "地块状态：bearing 挂果，young 幼树，fallow 休耕"
BATCH = "批次状态：stored 在库，on_hold 暂扣待检，cleared 已清库"
SALE = "销售单状态：pending 待发货，shipped 已发货，delivered 已签收，cancelled 已取消"


class Grower(BaseModel):
    id: int = Field(description="编号")
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    village: str = Field(description="所在村")
    joined_on: date = Field(description="入社日期")
    status: GrowerStatus = Field(description=GROWER)
    note: str | None = Field(None, description="备注")


class GrowerCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    village: str = Field(description="所在村")
    note: str | None = Field(None, description="备注")


class GrowerPatch(BaseModel):
    phone: str | None = Field(None, description="手机号")
    village: str | None = Field(None, description="所在村")
    status: GrowerStatus | None = Field(None, description=GROWER)
    note: str | None = Field(None, description="备注")


class GrowerFilter(BaseModel):
    q: str | None = Field(None, description="按姓名或手机号模糊查询")
    village: str | None = Field(None, description="所在村")
    status: GrowerStatus | None = Field(None, description=GROWER)


class Plot(BaseModel):
    id: int = Field(description="编号")
    name: str = Field(description="名称")
    grower_id: int = Field(description="果农编号")
    grower_name: str = Field(description="果农姓名")
    village: str = Field(description="所在村")
    variety: Variety = Field(description=VARIETY)
    area_mu: float = Field(description="面积（亩）")
    organic: bool = Field(description="是否有机认证")
    status: PlotStatus = Field(description=PLOT)
    note: str | None = Field(None, description="备注")


class PlotCreate(BaseModel):
    name: str = Field(description="名称")
    grower_id: int = Field(description="果农编号")
    variety: Variety = Field(description=VARIETY)
    area_mu: float = Field(gt=0, description="面积（亩）")
    organic: bool | None = Field(None, description="是否有机认证")
    status: PlotStatus | None = Field(None, description=PLOT)


class PlotPatch(BaseModel):
    name: str | None = Field(None, description="名称")
    grower_id: int | None = Field(None, description="果农编号")
    variety: Variety | None = Field(None, description=VARIETY)
    area_mu: float | None = Field(None, gt=0, description="面积（亩）")
    organic: bool | None = Field(None, description="是否有机认证")
    status: PlotStatus | None = Field(None, description=PLOT)
    note: str | None = Field(None, description="备注")


class PlotFilter(BaseModel):
    q: str | None = Field(None, description="按地块名称或果农姓名模糊查询")
    grower_id: int | None = Field(None, description="果农编号")
    village: str | None = Field(None, description="所在村")
    variety: Variety | None = Field(None, description=VARIETY)
    organic: bool | None = Field(None, description="是否有机认证")
    status: PlotStatus | None = Field(None, description=PLOT)


class Harvest(BaseModel):
    id: int = Field(description="编号")
    plot_id: int = Field(description="地块编号")
    plot_name: str = Field(description="地块名称")
    grower_id: int = Field(description="果农编号")
    grower_name: str = Field(description="果农姓名")
    variety: Variety = Field(description=VARIETY)
    grade: Grade = Field(description=GRADE)
    weight_kg: float = Field(description="重量（公斤）")
    harvested_on: date = Field(description="采收日期")
    settled: bool = Field(description="是否已与果农结算")
    note: str | None = Field(None, description="备注")


class HarvestCreate(BaseModel):
    plot_id: int = Field(description="地块编号")
    grade: Grade = Field(description=GRADE)
    weight_kg: float = Field(gt=0, description="重量（公斤）")
    harvested_on: date | None = Field(None, description="采收日期，默认当天")
    note: str | None = Field(None, description="备注")


class HarvestPatch(BaseModel):
    grade: Grade | None = Field(None, description=GRADE)
    weight_kg: float | None = Field(None, gt=0, description="重量（公斤）")
    harvested_on: date | None = Field(None, description="采收日期")
    settled: bool | None = Field(None, description="是否已与果农结算")
    note: str | None = Field(None, description="备注")


class HarvestFilter(BaseModel):
    plot_id: int | None = Field(None, description="地块编号")
    grower_id: int | None = Field(None, description="果农编号")
    variety: Variety | None = Field(None, description=VARIETY)
    grade: Grade | None = Field(None, description=GRADE)
    settled: bool | None = Field(None, description="是否已与果农结算")
    date_from: date | None = Field(None, description="起始日期（含）")
    date_to: date | None = Field(None, description="截止日期（含）")


class Batch(BaseModel):
    id: int = Field(description="编号")
    code: str = Field(description="批次号")
    room: Literal["1号库", "2号库", "3号库"] = Field(description="库房")
    variety: Variety = Field(description=VARIETY)
    grade: Grade = Field(description=GRADE)
    weight_kg: float = Field(description="入库重量（公斤）")
    remaining_kg: float = Field(description="剩余可售重量（公斤），已扣除未取消的销售单")
    temperature: float = Field(description="设定温度（℃）")
    stored_on: date = Field(description="入库日期")
    status: BatchStatus = Field(description=BATCH)
    note: str | None = Field(None, description="备注")


class BatchCreate(BaseModel):
    room: Literal["1号库", "2号库", "3号库"] = Field(description="库房")
    variety: Variety = Field(description=VARIETY)
    grade: Grade = Field(description=GRADE)
    weight_kg: float = Field(gt=0, description="入库重量（公斤）")
    temperature: float | None = Field(None, description="设定温度（℃）")
    stored_on: date | None = Field(None, description="入库日期，默认当天")


class BatchPatch(BaseModel):
    room: Literal["1号库", "2号库", "3号库"] | None = Field(None, description="库房")
    grade: Grade | None = Field(None, description=GRADE)
    temperature: float | None = Field(None, description="设定温度（℃）")
    status: BatchStatus | None = Field(None, description=BATCH)
    note: str | None = Field(None, description="备注")


class BatchFilter(BaseModel):
    q: str | None = Field(None, description="按批次号模糊查询")
    room: Literal["1号库", "2号库", "3号库"] | None = Field(None, description="库房")
    variety: Variety | None = Field(None, description=VARIETY)
    grade: Grade | None = Field(None, description=GRADE)
    status: BatchStatus | None = Field(None, description=BATCH)
    date_from: date | None = Field(None, description="起始日期（含）")
    date_to: date | None = Field(None, description="截止日期（含）")


class Sale(BaseModel):
    id: int = Field(description="编号")
    code: str = Field(description="单号")
    buyer: str = Field(description="买家")
    batch_id: int = Field(description="冷库批次编号")
    batch_code: str = Field(description="批次号")
    variety: Variety = Field(description=VARIETY)
    weight_kg: float = Field(description="重量（公斤）")
    unit_price: float = Field(description="单价（元/公斤）")
    amount: float = Field(description="总金额")
    status: SaleStatus = Field(description=SALE)
    paid: bool = Field(description="货款是否已收")
    ordered_on: date = Field(description="开单日期")
    note: str | None = Field(None, description="备注")


class SaleCreate(BaseModel):
    buyer: str = Field(description="买家")
    batch_id: int = Field(description="冷库批次编号")
    weight_kg: float = Field(gt=0, description="重量（公斤）")
    unit_price: float = Field(gt=0, description="单价（元/公斤）")
    note: str | None = Field(None, description="备注")


class SalePatch(BaseModel):
    weight_kg: float | None = Field(None, gt=0, description="重量（公斤）")
    unit_price: float | None = Field(None, gt=0, description="单价（元/公斤）")
    status: SaleStatus | None = Field(None, description=SALE)
    paid: bool | None = Field(None, description="货款是否已收")
    note: str | None = Field(None, description="备注")


class SaleFilter(BaseModel):
    q: str | None = Field(None, description="按单号模糊查询")
    buyer: str | None = Field(None, description="买家")
    batch_id: int | None = Field(None, description="冷库批次编号")
    variety: Variety | None = Field(None, description=VARIETY)
    status: SaleStatus | None = Field(None, description=SALE)
    paid: bool | None = Field(None, description="货款是否已收")
    date_from: date | None = Field(None, description="起始日期（含）")
    date_to: date | None = Field(None, description="截止日期（含）")


growers: list[Row] = []
plots: list[Row] = []
harvests: list[Row] = []
batches: list[Row] = []
sales: list[Row] = []


def find(table: list[Row], key: int) -> Row:
    for row in table:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def add(table: list[Row], first: int, values: Row, prefix: str = "") -> Row:
    row = {"id": table[-1]["id"] + 1 if table else first, **values}
    if prefix:
        row["code"] = f"{prefix}{row['id']}"
    table.append(row)
    return row


def view(row: Row) -> Row:
    out = dict(row)
    if "plot_id" in out:
        plot = find(plots, out["plot_id"])
        out.update(plot_name=plot["name"], grower_id=plot["grower_id"], variety=plot["variety"])
    if "grower_id" in out:
        grower = find(growers, out["grower_id"])
        out.update(grower_name=grower["name"], village=grower["village"])
    if "batch_id" in out:
        batch = find(batches, out["batch_id"])
        out.update(
            batch_code=batch["code"],
            variety=batch["variety"],
            amount=round(out["weight_kg"] * out["unit_price"], 2),
        )
    if "room" in out:
        sold = sum(s["weight_kg"] for s in sales if s["batch_id"] == out["id"] and s["status"] != "cancelled")
        out["remaining_kg"] = 0 if out["status"] == "cleared" else out["weight_kg"] - sold
    return out


def given(body: BaseModel) -> Row:
    values = body.model_dump(exclude_none=True)
    for key, table in (("grower_id", growers), ("plot_id", plots), ("batch_id", batches)):
        if key in values:
            find(table, values[key])
    return values


def select(table: list[Row], query: BaseModel, day: str = "") -> list[Row]:
    rows = [view(row) for row in table]
    for key, value in query.model_dump(exclude_none=True).items():
        if key == "q":
            rows = [
                r
                for r in rows
                if any(value.upper() in r.get(f, "") for f in ("name", "phone", "grower_name", "code"))
            ]
        elif key == "date_from":
            rows = [r for r in rows if r[day] >= value]
        elif key == "date_to":
            rows = [r for r in rows if r[day] <= value]
        elif key in {"village", "buyer"}:
            rows = [r for r in rows if value in r[key]]
        else:
            rows = [r for r in rows if r[key] == value]
    return rows


def day_at(offset: int) -> date:
    return TODAY + timedelta(days=offset)


NAMES = (
    "张满仓 李桂花 王存厚 刘改霞 陈宝山 杨引弟 赵栓柱 黄秋菊 周根生 吴巧云 徐来顺 孙彩凤 "
    "胡万林 朱爱琴 高进财 何水莲 郭双喜 马占奎 马占海 罗香兰 梁守义 宋月娥 谢长贵 韩玉珍"
)
PLOTS = (
    "东坡 西梁 南洼 北塬 老井台 柳树沟 石碾盘 桃花峪 红土崖 二道湾 庙后头 水渠边 "
    "向阳坪 杏树台 黑松岭 磨坊口 月牙滩 鹰嘴岩 三棵槐 青石板 大场院 野鸡坡 苇子塘 骆驼峁 "
    "烽火墩 麻地埂 瓦窑背 枣林子 沙河套 乱石岗 白草垣 羊圈岭"
)
BUYERS = ["鲜丰汇超市", "绿源果汁厂", "老秦果行", "山果优选", "惠民批发部", "金穗商贸", "市一中食堂"]


def seed() -> None:
    varieties = ["fuji", "pear", "fuji", "kiwi", "fuji", "gala", "fuji"]
    grades = ["first", "premium", "second", "first", "second"]
    for i, name in enumerate(NAMES.split()):
        add(
            growers,
            1,
            {
                "name": name,
                "phone": f"187{29310526 + i * 230719}",
                "village": ["上河村", "李家塬村", "上河村", "白杨村", "上河村", "沟口村"][i % 6],
                "joined_on": date(2017 + i * 4 % 9, 1 + i * 5 % 12, 3 + i),
                "status": {20: "suspended", 21: "suspended", 23: "withdrawn"}.get(i, "active"),
            },
        )
    for i, name in enumerate(PLOTS.split()):
        add(
            plots,
            101,
            {
                "name": name,
                "grower_id": 1 + i % 20,
                "variety": varieties[i % 7],
                "area_mu": 4.5 + i * 11 % 32 * 0.5,
                "organic": i % 5 == 2,
                "status": "bearing" if i < 27 else "young" if i < 30 else "fallow",
            },
        )
    for i in range(66):
        add(
            harvests,
            1001,
            {
                "plot_id": 101 + i * 5 % 27,
                "grade": grades[i % 5],
                "weight_kg": 415 + i * 37 % 67 * 20,
                "harvested_on": day_at(-33 + i // 2),
                "settled": i < 44 and i not in {9, 22},
            },
        )
    for i in range(24):
        add(
            batches,
            201,
            {
                "room": f"{1 + i % 3}号库",
                "variety": varieties[i % 7],
                "grade": grades[i % 5],
                "weight_kg": 1650 + i * 7 % 24 * 50,
                "temperature": [0.5, -0.5, 1.5][i % 3],
                "stored_on": day_at(-31 + i * 5 // 4),
                "status": "cleared" if i < 2 else "on_hold" if i in {19, 22} else "stored",
            },
            "LK",
        )
    batches[19]["note"] = "抽检发现霉心"
    batches[22]["note"] = "等农残报告"
    for i in range(38):
        batch = batches[i // 2]
        price = {"premium": 9.6, "first": 7.2, "second": 4.4}[batch["grade"]] + i % 3 * 0.2
        status = (
            "cancelled" if i in {8, 21} else "delivered" if i < 25 else "shipped" if i < 31 else "pending"
        )
        weight = batch["weight_kg"] / 2 if i < 4 else 220 + i * 13 % 38 * 15
        add(
            sales,
            501,
            {
                "buyer": BUYERS[i % 7],
                "batch_id": batch["id"],
                "weight_kg": weight,
                "unit_price": round(price, 1),
                "status": status,
                "paid": status == "delivered" and i not in {11, 16, 19, 24},
                "ordered_on": day_at(-27 + i * 3 // 4),
            },
            "XS",
        )


seed()


@app.get(
    "/growers", operation_id="list_growers", summary="查询果农", tags=["果农"], response_model=list[Grower]
)
def list_growers(query: Annotated[GrowerFilter, Query()]) -> Any:
    return select(growers, query)


@app.get(
    "/growers/{grower_id}",
    operation_id="get_grower",
    summary="果农详情",
    tags=["果农"],
    response_model=Grower,
)
def get_grower(grower_id: int) -> Any:
    return view(find(growers, grower_id))


@app.post(
    "/growers",
    operation_id="create_grower",
    summary="果农入社",
    tags=["果农"],
    response_model=Grower,
    status_code=201,
)
def create_grower(body: GrowerCreate) -> Any:
    return view(add(growers, 1, {"status": "active", "joined_on": TODAY, **given(body)}))


@app.patch(
    "/growers/{grower_id}",
    operation_id="update_grower",
    summary="修改果农",
    description="暂停、恢复和退社通过 status 修改。",
    tags=["果农"],
    response_model=Grower,
)
def update_grower(grower_id: int, body: GrowerPatch) -> Any:
    row = find(growers, grower_id)
    row.update(given(body))
    return view(row)


@app.get("/plots", operation_id="list_plots", summary="查询地块", tags=["地块"], response_model=list[Plot])
def list_plots(query: Annotated[PlotFilter, Query()]) -> Any:
    return select(plots, query)


@app.get("/plots/{plot_id}", operation_id="get_plot", summary="地块详情", tags=["地块"], response_model=Plot)
def get_plot(plot_id: int) -> Any:
    return view(find(plots, plot_id))


@app.post(
    "/plots",
    operation_id="create_plot",
    summary="登记地块",
    tags=["地块"],
    response_model=Plot,
    status_code=201,
)
def create_plot(body: PlotCreate) -> Any:
    return view(add(plots, 101, {"status": "bearing", "organic": False, **given(body)}))


@app.patch(
    "/plots/{plot_id}",
    operation_id="update_plot",
    summary="修改地块",
    description="地块转包时修改 grower_id。",
    tags=["地块"],
    response_model=Plot,
)
def update_plot(plot_id: int, body: PlotPatch) -> Any:
    row = find(plots, plot_id)
    row.update(given(body))
    return view(row)


@app.get(
    "/harvests",
    operation_id="list_harvests",
    summary="查询采收记录",
    tags=["采收记录"],
    response_model=list[Harvest],
)
def list_harvests(query: Annotated[HarvestFilter, Query()]) -> Any:
    return select(harvests, query, "harvested_on")


@app.get(
    "/harvests/{harvest_id}",
    operation_id="get_harvest",
    summary="采收记录详情",
    tags=["采收记录"],
    response_model=Harvest,
)
def get_harvest(harvest_id: int) -> Any:
    return view(find(harvests, harvest_id))


@app.post(
    "/harvests",
    operation_id="create_harvest",
    summary="登记采收",
    tags=["采收记录"],
    response_model=Harvest,
    status_code=201,
)
def create_harvest(body: HarvestCreate) -> Any:
    return view(add(harvests, 1001, {"settled": False, "harvested_on": TODAY, **given(body)}))


@app.patch(
    "/harvests/{harvest_id}",
    operation_id="update_harvest",
    summary="修改采收记录",
    description="更正记录，或标记已结算。",
    tags=["采收记录"],
    response_model=Harvest,
)
def update_harvest(harvest_id: int, body: HarvestPatch) -> Any:
    row = find(harvests, harvest_id)
    row.update(given(body))
    return view(row)


@app.get(
    "/batches",
    operation_id="list_batches",
    summary="查询冷库批次",
    tags=["冷库批次"],
    response_model=list[Batch],
)
def list_batches(query: Annotated[BatchFilter, Query()]) -> Any:
    return select(batches, query, "stored_on")


@app.get(
    "/batches/{batch_id}",
    operation_id="get_batch",
    summary="冷库批次详情",
    tags=["冷库批次"],
    response_model=Batch,
)
def get_batch(batch_id: int) -> Any:
    return view(find(batches, batch_id))


@app.post(
    "/batches",
    operation_id="create_batch",
    summary="入库，新建批次",
    tags=["冷库批次"],
    response_model=Batch,
    status_code=201,
)
def create_batch(body: BatchCreate) -> Any:
    return view(
        add(batches, 201, {"status": "stored", "temperature": 0.5, "stored_on": TODAY, **given(body)}, "LK")
    )


@app.patch(
    "/batches/{batch_id}",
    operation_id="update_batch",
    summary="修改冷库批次",
    description="移库、调温、改等级、暂扣、放行或清库。",
    tags=["冷库批次"],
    response_model=Batch,
)
def update_batch(batch_id: int, body: BatchPatch) -> Any:
    row = find(batches, batch_id)
    row.update(given(body))
    return view(row)


@app.get(
    "/sales", operation_id="list_sales", summary="查询销售单", tags=["销售单"], response_model=list[Sale]
)
def list_sales(query: Annotated[SaleFilter, Query()]) -> Any:
    return select(sales, query, "ordered_on")


@app.get(
    "/sales/{sale_id}", operation_id="get_sale", summary="销售单详情", tags=["销售单"], response_model=Sale
)
def get_sale(sale_id: int) -> Any:
    return view(find(sales, sale_id))


@app.post(
    "/sales",
    operation_id="create_sale",
    summary="开销售单",
    description="批次须在库且余量足够。",
    tags=["销售单"],
    response_model=Sale,
    status_code=201,
)
def create_sale(body: SaleCreate) -> Any:
    batch = view(find(batches, body.batch_id))
    if batch["status"] != "stored" or body.weight_kg > batch["remaining_kg"]:
        raise HTTPException(409, "批次不可售或余量不足")
    return view(
        add(sales, 501, {"status": "pending", "paid": False, "ordered_on": TODAY, **given(body)}, "XS")
    )


@app.patch(
    "/sales/{sale_id}",
    operation_id="update_sale",
    summary="修改销售单",
    description="发货、签收、取消通过 status 修改，收到货款后把 paid 设为 true。",
    tags=["销售单"],
    response_model=Sale,
)
def update_sale(sale_id: int, body: SalePatch) -> Any:
    row = find(sales, sale_id)
    spare = view(find(batches, row["batch_id"]))["remaining_kg"]
    if body.weight_kg and body.weight_kg - row["weight_kg"] > spare:
        raise HTTPException(409, "批次余量不足")
    row.update(given(body))
    return view(row)


@app.delete(
    "/harvests/{harvest_id}",
    operation_id="delete_harvest",
    summary="删除采收记录",
    description="仅限未结算的记录。",
    tags=["采收记录"],
    response_model=None,
    status_code=204,
)
def delete_harvest(harvest_id: int) -> None:
    row = find(harvests, harvest_id)
    if row["settled"]:
        raise HTTPException(409, "已结算的记录不能删除")
    harvests.remove(row)
