"""澜庭苑二期智慧工地管理接口。"""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="智慧工地管理系统", version="3.8.7", description="澜庭苑二期项目部：劳务、物资、验收与隐患整改。"
)
TODAY, USER = "2026-05-20", "周建平"
T = TypeVar("T")
Flag = Literal["0", "1"]
Tri = Literal["0", "1", "2"]


class Result(BaseModel):
    code: int = Field(200, description="200成功 500失败")
    msg: str = "操作成功"


class AjaxResult(Result, Generic[T]):
    data: T | None = None


class TableDataInfo(Result, Generic[T]):
    rows: list[T]
    total: int = Field(description="总记录数")


class Team(BaseModel):
    teamId: int
    teamName: str = Field(description="班组名称")
    leader: str = Field(description="班组长")
    phone: str
    company: str = Field(description="分包单位")


class Area(BaseModel):
    areaId: int
    areaName: str = Field(description="楼栋或区域名称")
    floors: int = Field(description="层数")
    progress: int = Field(description="形象进度（%）")
    manager: str = Field(description="栋号长")


class WorkerAdd(BaseModel):
    workerName: str = Field(description="姓名")
    teamId: int = Field(description="班组ID")
    workType: str | None = Field(None, description="工种")
    phone: str | None = Field(None, description="手机号")
    dailyWage: float | None = Field(None, description="日工资（元）")
    certExpireDate: date | None = Field(None, description="特种作业证到期日")


class Worker(WorkerAdd):
    workerId: int
    teamName: str
    entryDate: date = Field(description="进场日期")
    trainFlag: Flag = Field(description="三级安全教育（0未完成 1已完成）")
    status: Flag = Field(description="状态（0在场 1已退场）")


class WorkerEdit(BaseModel):
    workerId: int
    teamId: int | None = None
    workType: str | None = Field(None, description="工种")
    phone: str | None = None
    dailyWage: float | None = Field(None, description="日工资（元）")
    certExpireDate: date | None = Field(None, description="特种作业证到期日")


class Material(BaseModel):
    materialId: int
    materialName: str = Field(description="材料名称")
    spec: str = Field(description="规格型号")
    category: str
    unit: str
    stock: float = Field(description="当前库存")
    safeStock: float = Field(description="安全库存")
    price: float = Field(description="单价（元）")
    supplier: str = Field(description="供应商")


class MaterialEdit(BaseModel):
    materialId: int
    safeStock: float | None = Field(None, description="安全库存")
    price: float | None = Field(None, description="单价（元）")
    supplier: str | None = Field(None, description="供应商")


class StockIn(BaseModel):
    materialId: int
    quantity: float = Field(gt=0, description="数量，按材料的计量单位")
    remark: str | None = None


class StockOut(StockIn):
    teamId: int = Field(description="领用班组ID")


class Record(BaseModel):
    recordId: int
    materialId: int
    materialName: str
    recordType: Flag = Field(description="类型（0入库 1出库）")
    quantity: float
    unit: str
    teamId: int | None = None
    teamName: str | None = Field(None, description="领用班组")
    recordDate: date
    remark: str | None = None


class InspectionAdd(BaseModel):
    title: str = Field(description="验收内容")
    areaId: int
    planDate: date = Field(description="计划验收日期")
    inspector: str = Field(USER, description="验收人，默认当前用户")


class Inspection(InspectionAdd):
    inspectionId: int
    areaName: str
    status: Tri = Field(description="状态（0待验收 1合格 2不合格）")
    opinion: str | None = Field(None, description="验收意见")


class InspectionEdit(BaseModel):
    inspectionId: int
    planDate: date | None = Field(None, description="计划验收日期")
    inspector: str | None = Field(None, description="验收人")


class Opinion(BaseModel):
    opinion: str | None = Field(None, description="意见或原因")


class DefectAdd(BaseModel):
    title: str = Field(description="问题描述")
    areaId: int
    teamId: int = Field(description="责任班组ID")
    defectType: Flag = Field("0", description="类别（0质量 1安全）")
    level: Flag = Field("0", description="等级（0一般 1重大）")
    deadline: date | None = Field(None, description="整改期限")


class Defect(DefectAdd):
    defectId: int
    areaName: str
    teamName: str
    status: Tri = Field(description="状态（0待整改 1待复查 2已闭合）")
    fine: float = Field(description="罚款（元）")
    createBy: str = Field(description="上报人")
    opinion: str | None = None


class DefectEdit(BaseModel):
    defectId: int
    teamId: int | None = Field(None, description="责任班组ID")
    level: Flag | None = Field(None, description="等级（0一般 1重大）")
    deadline: date | None = Field(None, description="整改期限")
    fine: float | None = Field(None, description="罚款（元）")


class PageQuery(BaseModel):
    pageNum: int = Field(1, ge=1)
    pageSize: int = Field(10, ge=1, le=200)


class TeamQuery(PageQuery):
    teamName: str | None = None


class AreaQuery(PageQuery):
    areaName: str | None = None


class WorkerQuery(PageQuery):
    workerName: str | None = Field(None, description="姓名，模糊匹配")
    teamId: int | None = None
    workType: str | None = Field(None, description="工种")
    trainFlag: Flag | None = Field(None, description="三级安全教育（0未完成 1已完成）")
    status: Flag | None = Field(None, description="状态（0在场 1已退场）")


class MaterialQuery(PageQuery):
    materialName: str | None = Field(None, description="材料名称，模糊匹配")
    category: Literal["钢材", "水泥砂石", "砌体", "周转材料", "防水", "水电", "劳保"] | None = None
    supplier: str | None = None


class RecordQuery(PageQuery):
    materialId: int | None = None
    teamId: int | None = None
    recordType: Flag | None = Field(None, description="类型（0入库 1出库）")
    beginTime: date | None = None
    endTime: date | None = None


class InspectionQuery(PageQuery):
    title: str | None = None
    areaId: int | None = None
    inspector: str | None = Field(None, description="验收人")
    status: Tri | None = Field(None, description="状态（0待验收 1合格 2不合格）")
    beginTime: date | None = Field(None, description="计划日期起")
    endTime: date | None = Field(None, description="计划日期止（含）")


class DefectQuery(PageQuery):
    title: str | None = Field(None, description="问题描述，模糊匹配")
    areaId: int | None = None
    teamId: int | None = None
    defectType: Flag | None = Field(None, description="类别（0质量 1安全）")
    level: Flag | None = Field(None, description="等级（0一般 1重大）")
    status: Tri | None = Field(None, description="状态（0待整改 1待复查 2已闭合）")


def table(key, columns, rows):
    return {i: {key: i, **dict(zip(columns.split(), row, strict=True))} for i, row in enumerate(rows, 1)}


TEAMS = table(
    "teamId",
    "teamName leader phone company",
    [
        ("钢筋班", "马德福", "13905710231", "宏垒劳务"),
        ("木工班", "罗金水", "13805720462", "宏垒劳务"),
        ("混凝土班", "谭永贵", "13705730693", "宏垒劳务"),
        ("架子班", "邱长林", "13605740824", "稳捷架业"),
        ("砌筑班", "范有田", "13505750155", "众砺劳务"),
        ("水电班", "蒋明亮", "15905760386", "瑞畅机电"),
        ("防水班", "龚少华", "15805770517", "固霖防水工程"),
        ("机械班", "贺大勇", "15705780748", "擎岳机械租赁"),
    ],
)
AREAS = table(
    "areaId",
    "areaName floors progress manager",
    [
        ("1号楼", 18, 82, "沈立"),
        ("2号楼", 26, 64, "沈立"),
        ("3号楼", 24, 47, "韩雪松"),
        ("5号楼", 17, 31, "韩雪松"),
        ("地下车库", 2, 91, "曹文斌"),
        ("幼儿园", 3, 56, "顾晓峰"),
        ("商业裙房", 4, 23, "顾晓峰"),
        ("配电房", 1, 73, "曹文斌"),
    ],
)
WORKERS = table(
    "workerId",
    "workerName teamId workType phone dailyWage certExpireDate entryDate trainFlag status",
    [
        (n, t, w, f"13{i % 5 + 5}{27104836 + i * 1937513}", d, c, f"2026-{e}", tr, s)
        for i, (n, t, w, d, c, e, tr, s) in enumerate(
            [
                ("王铁柱", 1, "钢筋工", 380, None, "02-26", "1", "0"),
                ("李满仓", 1, "钢筋工", 360, None, "02-26", "1", "0"),
                ("张伟", 1, "钢筋工", 350, None, "03-04", "1", "0"),
                ("赵宝山", 1, "焊工", 430, "2026-06-12", "03-09", "1", "0"),
                ("孙小虎", 1, "普工", 240, None, "05-18", "0", "0"),
                ("吴老根", 1, "钢筋工", 340, None, "02-27", "1", "1"),
                ("陈国栋", 2, "木工", 420, None, "03-01", "1", "0"),
                ("刘春生", 2, "木工", 400, None, "03-01", "1", "0"),
                ("张伟", 2, "木工", 390, None, "03-16", "1", "0"),
                ("何三喜", 2, "木工", 370, None, "05-19", "0", "0"),
                ("郭友财", 2, "普工", 230, None, "03-20", "1", "1"),
                ("黄石头", 3, "混凝土工", 330, None, "03-06", "1", "0"),
                ("林阿旺", 3, "混凝土工", 320, None, "03-06", "1", "0"),
                ("唐桂兰", 3, "普工", 220, None, "04-08", "1", "0"),
                ("高云飞", 4, "架子工", 450, "2027-03-15", "02-28", "1", "0"),
                ("宋二牛", 4, "架子工", 440, "2026-05-08", "02-28", "1", "0"),
                ("许登科", 4, "架子工", 435, "2026-11-30", "04-02", "1", "0"),
                ("邓守义", 5, "瓦工", 385, None, "04-11", "1", "0"),
                ("冯德胜", 5, "瓦工", 375, None, "04-11", "1", "0"),
                ("曾秀英", 5, "普工", 210, None, "05-18", "0", "0"),
                ("彭来顺", 5, "瓦工", 365, None, "04-13", "1", "1"),
                ("肖光明", 6, "电工", 410, "2026-06-25", "03-03", "1", "0"),
                ("田志远", 6, "电工", 395, "2028-01-20", "03-12", "1", "0"),
                ("董海涛", 6, "水暖工", 355, None, "05-12", "0", "0"),
                ("袁保国", 7, "防水工", 345, None, "04-20", "1", "0"),
                ("潘小军", 7, "防水工", 335, None, "04-20", "1", "0"),
                ("杜天成", 8, "塔吊司机", 480, "2027-08-09", "02-25", "1", "0"),
                ("叶红梅", 8, "信号工", 280, "2026-04-28", "02-25", "1", "0"),
                ("苏万里", 8, "塔吊司机", 460, "2026-12-18", "03-18", "1", "0"),
            ]
        )
    ],
)
MATERIALS = table(
    "materialId",
    "materialName spec category unit stock safeStock price supplier",
    [
        ("螺纹钢", "HRB400E Φ20", "钢材", "吨", 46.5, 20, 3680, "江澜钢贸"),
        ("盘螺", "HRB400E Φ8", "钢材", "吨", 7.2, 10, 3850, "江澜钢贸"),
        ("扎丝", "22#", "钢材", "捆", 135, 50, 48, "汇诚五金"),
        ("水泥", "P.O42.5", "水泥砂石", "吨", 28, 30, 395, "青岭建材"),
        ("中砂", "Ⅱ区", "水泥砂石", "方", 86, 40, 142, "青岭建材"),
        ("碎石", "5-25mm", "水泥砂石", "方", 64, 40, 118, "青岭建材"),
        ("加气块", "600×200×200", "砌体", "方", 152, 60, 265, "筑安新材"),
        ("多孔砖", "MU10", "砌体", "块", 12400, 5000, 0.68, "筑安新材"),
        ("模板", "1830×915×15", "周转材料", "张", 640, 300, 56, "森茂木业"),
        ("木方", "40×90", "周转材料", "根", 1850, 800, 19, "森茂木业"),
        ("扣件", "直角", "周转材料", "个", 920, 1500, 5.5, "汇诚五金"),
        ("防水卷材", "SBS 4mm", "防水", "卷", 74, 30, 285, "雨盾材料"),
        ("镀锌线管", "JDG20", "水电", "米", 2600, 1000, 4.2, "瑞光电料"),
        ("PVC线管", "DN20", "水电", "米", 3400, 1200, 1.8, "瑞光电料"),
        ("安全帽", "ABS", "劳保", "顶", 18, 40, 26, "汇诚五金"),
        ("密目网", "1.8×6m", "劳保", "张", 210, 100, 38, "汇诚五金"),
    ],
)
RECORDS = table(
    "recordId",
    "materialId recordType quantity teamId recordDate",
    [
        (m, "1" if t else "0", q, t, f"2026-{d}")
        for m, q, t, d in [
            (1, 40, None, "04-22"),
            (4, 35, None, "04-25"),
            (1, 14, 1, "04-27"),
            (9, 500, None, "04-29"),
            (1, 32, None, "05-06"),
            (9, 180, 2, "05-07"),
            (4, 12, 5, "05-08"),
            (1, 18.5, 1, "05-09"),
            (12, 90, None, "05-10"),
            (11, 600, 4, "05-11"),
            (4, 25, None, "05-12"),
            (12, 36, 7, "05-12"),
            (10, 400, 2, "05-13"),
            (1, 26, None, "05-14"),
            (4, 9, 3, "05-15"),
            (13, 700, 6, "05-15"),
            (9, 135, 2, "05-16"),
            (7, 48, 5, "05-18"),
            (1, 11, 1, "05-18"),
            (5, 45, None, "05-19"),
            (16, 120, None, "05-19"),
            (2, 3.5, 1, "05-19"),
            (4, 6, 5, "05-20"),
        ]
    ],
)
INSPECTIONS = table(
    "inspectionId",
    "title areaId planDate inspector status opinion",
    [
        ("地库底板防水验收", 5, "2026-04-24", "秦岚", "1", "搭接符合要求"),
        ("1号楼主体结构验收", 1, "2026-05-06", USER, "1", None),
        ("2号楼16层钢筋验收", 2, "2026-05-09", "秦岚", "1", None),
        ("3号楼悬挑架验收", 3, "2026-05-12", "陆振海", "2", "连墙件数量不足"),
        ("幼儿园砌体验收", 6, "2026-05-14", USER, "2", "灰缝不饱满"),
        ("配电房接地验收", 8, "2026-05-15", "陆振海", "1", None),
        ("地库人防门框验收", 5, "2026-05-18", "秦岚", "0", None),
        ("2号楼17层钢筋验收", 2, "2026-05-20", USER, "0", None),
        ("3号楼11层模板验收", 3, "2026-05-20", "秦岚", "0", None),
        ("5号楼塔吊附着验收", 4, "2026-05-21", "陆振海", "0", None),
        ("1号楼屋面蓄水试验", 1, "2026-05-21", USER, "0", None),
        ("裙房基础验槽", 7, "2026-05-22", "秦岚", "0", None),
        ("幼儿园管线预埋验收", 6, "2026-05-26", USER, "0", None),
        ("2号楼施工电梯验收", 2, "2026-05-28", "陆振海", "0", None),
    ],
)
DEFECTS = table(
    "defectId",
    "title areaId teamId defectType level deadline status fine createBy",
    [
        ("剪力墙蜂窝麻面", 1, 3, "0", "0", "2026-04-30", "2", 300, USER),
        ("箍筋间距超标", 2, 1, "0", "0", "2026-05-06", "2", 200, "秦岚"),
        ("气瓶混放", 4, 1, "1", "0", "2026-05-08", "2", 500, "陆振海"),
        ("连墙件缺失", 3, 4, "1", "1", "2026-05-15", "0", 2000, "陆振海"),
        ("灰缝不饱满", 6, 5, "0", "0", "2026-05-19", "1", 0, USER),
        ("后浇带渗水", 5, 7, "0", "1", "2026-05-18", "0", 1500, "秦岚"),
        ("配电箱未上锁", 2, 6, "1", "0", "2026-05-19", "1", 100, "陆振海"),
        ("临边防护缺失", 2, 4, "1", "1", "2026-05-20", "0", 800, USER),
        ("楼梯踏步胀模", 3, 2, "0", "0", "2026-05-23", "0", 0, "秦岚"),
        ("保护层垫块不足", 4, 1, "0", "0", "2026-05-22", "0", 0, USER),
        ("塔吊限位器失灵", 4, 8, "1", "1", "2026-05-21", "1", 1200, "陆振海"),
        ("顶板裂缝", 5, 3, "0", "0", "2026-05-27", "0", 0, "秦岚"),
        ("电缆拖地泡水", 7, 6, "1", "0", "2026-05-17", "0", 300, "陆振海"),
        ("屋面卷材空鼓", 1, 7, "0", "0", "2026-05-25", "0", 0, USER),
        ("构造柱漏设", 6, 5, "0", "1", "2026-05-24", "0", 600, "秦岚"),
        ("圆盘锯无防护罩", 3, 2, "1", "0", "2026-05-21", "1", 200, "陆振海"),
        ("预埋线盒偏位", 1, 6, "0", "0", "2026-05-11", "2", 0, USER),
        ("脚手板未满铺", 2, 4, "1", "0", "2026-05-22", "0", 350, "陆振海"),
    ],
)


class ServiceError(Exception):
    pass


@app.exception_handler(ServiceError)
def service_error(_request, error):
    return JSONResponse({"code": 500, "msg": str(error)})


def need(condition, message):
    if not condition:
        raise ServiceError(message)


def find(rows, key):
    need(key in rows, "数据不存在")
    return rows[key]


def view(row):
    out = dict(row)
    for key, rows, names in (
        ("teamId", TEAMS, ["teamName"]),
        ("areaId", AREAS, ["areaName"]),
        ("materialId", MATERIALS, ["materialName", "unit"]),
    ):
        if row.get(key) is not None:
            out |= {name: find(rows, row[key])[name] for name in names}
    return out


def page(rows, query, day=None):
    found = [view(row) for row in rows.values()]
    for key, value in query.model_dump(
        mode="json", exclude_none=True, exclude={"pageNum", "pageSize"}
    ).items():
        if key == "beginTime":
            found = [r for r in found if r[day] >= value]
        elif key == "endTime":
            found = [r for r in found if r[day] <= value]
        elif isinstance(value, str):
            found = [r for r in found if value.lower() in (r[key] or "").lower()]
        else:
            found = [r for r in found if r[key] == value]
    start = (query.pageNum - 1) * query.pageSize
    return {"msg": "查询成功", "rows": found[start : start + query.pageSize], "total": len(found)}


def insert(rows, key, body, **extra):
    row = {key: max(rows) + 1, **body.model_dump(mode="json"), **extra}
    data = view(row)
    rows[row[key]] = row
    return {"data": data}


def edit(rows, key, body):
    changes = body.model_dump(mode="json", exclude_none=True)
    view(changes)
    find(rows, key).update(changes)
    return Result()


def move(rows, key, before, after, body=None):
    row = find(rows, key)
    need(row["status"] == before, "当前状态不允许此操作")
    row.update(body.model_dump(exclude_none=True) if body else {}, status=after)
    return Result()


def route(method, path, operation, summary):
    return app.api_route(
        f"/site/{path}", methods=[method], operation_id=operation, summary=summary, tags=[path.split("/")[0]]
    )


@route("GET", "team/list", "listTeam", "查询班组列表")
def list_team(q: Annotated[TeamQuery, Query()]) -> TableDataInfo[Team]:
    return page(TEAMS, q)


@route("GET", "area/list", "listArea", "查询施工区域列表")
def list_area(q: Annotated[AreaQuery, Query()]) -> TableDataInfo[Area]:
    return page(AREAS, q)


@route("GET", "worker/list", "listWorker", "查询工人花名册")
def list_worker(q: Annotated[WorkerQuery, Query()]) -> TableDataInfo[Worker]:
    return page(WORKERS, q)


@route("GET", "worker/{workerId}", "getWorker", "获取工人详细信息")
def get_worker(workerId: int) -> AjaxResult[Worker]:
    return {"data": view(find(WORKERS, workerId))}


@route("POST", "worker", "addWorker", "工人进场登记")
def add_worker(body: WorkerAdd) -> AjaxResult[Worker]:
    return insert(WORKERS, "workerId", body, entryDate=TODAY, trainFlag="0", status="0")


@route("PUT", "worker", "updateWorker", "修改工人")
def update_worker(body: WorkerEdit) -> Result:
    return edit(WORKERS, body.workerId, body)


@route("PUT", "worker/leave/{workerId}", "leaveWorker", "工人退场")
def leave_worker(workerId: int) -> Result:
    return move(WORKERS, workerId, "0", "1")


@route("PUT", "worker/train/{workerId}", "trainWorker", "登记完成三级安全教育")
def train_worker(workerId: int) -> Result:
    find(WORKERS, workerId)["trainFlag"] = "1"
    return Result()


@route("GET", "material/list", "listMaterial", "查询材料库存列表")
def list_material(q: Annotated[MaterialQuery, Query()]) -> TableDataInfo[Material]:
    return page(MATERIALS, q)


@route("GET", "material/{materialId}", "getMaterial", "获取材料详细信息")
def get_material(materialId: int) -> AjaxResult[Material]:
    return {"data": find(MATERIALS, materialId)}


@route("PUT", "material", "updateMaterial", "修改材料")
def update_material(body: MaterialEdit) -> Result:
    return edit(MATERIALS, body.materialId, body)


@route("GET", "stock/list", "listStockRecord", "查询出入库记录")
def list_record(q: Annotated[RecordQuery, Query()]) -> TableDataInfo[Record]:
    return page(RECORDS, q, "recordDate")


@route("POST", "stock/in", "stockIn", "材料入库")
def stock_in(body: StockIn) -> AjaxResult[Record]:
    find(MATERIALS, body.materialId)["stock"] += body.quantity
    return insert(RECORDS, "recordId", body, recordType="0", teamId=None, recordDate=TODAY)


@route("POST", "stock/out", "stockOut", "领料出库")
def stock_out(body: StockOut) -> AjaxResult[Record]:
    material = find(MATERIALS, body.materialId)
    need(material["stock"] >= body.quantity, "库存不足")
    result = insert(RECORDS, "recordId", body, recordType="1", recordDate=TODAY)
    material["stock"] -= body.quantity
    return result


@route("GET", "inspection/list", "listInspection", "查询验收列表")
def list_inspection(q: Annotated[InspectionQuery, Query()]) -> TableDataInfo[Inspection]:
    return page(INSPECTIONS, q, "planDate")


@route("POST", "inspection", "addInspection", "新增验收（报验）")
def add_inspection(body: InspectionAdd) -> AjaxResult[Inspection]:
    return insert(INSPECTIONS, "inspectionId", body, status="0")


@route("PUT", "inspection", "updateInspection", "修改验收安排")
def update_inspection(body: InspectionEdit) -> Result:
    return edit(INSPECTIONS, body.inspectionId, body)


@route("PUT", "inspection/pass/{inspectionId}", "passInspection", "验收合格")
def pass_inspection(inspectionId: int, body: Opinion | None = None) -> Result:
    return move(INSPECTIONS, inspectionId, "0", "1", body)


@route("PUT", "inspection/fail/{inspectionId}", "failInspection", "验收不合格")
def fail_inspection(inspectionId: int, body: Opinion) -> Result:
    return move(INSPECTIONS, inspectionId, "0", "2", body)


@route("GET", "defect/list", "listDefect", "查询质量安全隐患列表")
def list_defect(q: Annotated[DefectQuery, Query()]) -> TableDataInfo[Defect]:
    return page(DEFECTS, q)


@route("GET", "defect/{defectId}", "getDefect", "获取隐患详细信息")
def get_defect(defectId: int) -> AjaxResult[Defect]:
    return {"data": view(find(DEFECTS, defectId))}


@route("POST", "defect", "addDefect", "上报隐患")
def add_defect(body: DefectAdd) -> AjaxResult[Defect]:
    return insert(DEFECTS, "defectId", body, status="0", fine=0, createBy=USER)


@route("PUT", "defect", "updateDefect", "修改隐患")
def update_defect(body: DefectEdit) -> Result:
    return edit(DEFECTS, body.defectId, body)


@route("PUT", "defect/rectify/{defectId}", "rectifyDefect", "整改完成，提交复查")
def rectify_defect(defectId: int, body: Opinion | None = None) -> Result:
    return move(DEFECTS, defectId, "0", "1", body)


@route("PUT", "defect/close/{defectId}", "closeDefect", "复查通过，闭合销项")
def close_defect(defectId: int, body: Opinion | None = None) -> Result:
    return move(DEFECTS, defectId, "1", "2", body)


@route("PUT", "defect/reject/{defectId}", "rejectDefect", "复查不通过，退回整改")
def reject_defect(defectId: int, body: Opinion | None = None) -> Result:
    return move(DEFECTS, defectId, "1", "0", body)
