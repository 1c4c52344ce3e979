"""安盾消防维保管理系统."""

import datetime as dt
import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, NonNegativeFloat, PositiveInt

app = FastAPI(
    title="安盾消防维保管理系统",
    description="管理维保项目、消防设备、巡检任务、隐患和工程师。金额单位为元。",
    version="1.0",
)

TODAY = "2026-06-17"
Row = dict[str, Any]


def seed(first: int, columns: str, rows: list[tuple[Any, ...]]) -> list[Row]:
    return [{"id": first + n, **dict(zip(columns.split(), row, strict=True))} for n, row in enumerate(rows)]


DB = {
    "engineers": seed(
        1,
        "name phone certLevel certExpiry onLeave",
        [
            ("周敏", "13800010211", "高级", "2028-03-31", False),
            ("王建国", "13800010322", "高级", "2027-11-20", False),
            ("王磊", "13800010433", "中级", "2026-08-15", False),
            ("李晓峰", "13800010544", "中级", "2027-05-09", False),
            ("陈志远", "13800010655", "初级", "2026-10-26", False),
            ("赵海涛", "13800010766", "中级", "2028-01-12", True),
            ("孙婷", "13800010877", "初级", "2029-02-18", False),
        ],
    ),
    "projects": seed(
        101,
        "name district contact contactPhone annualFee contractEnd leaderId",
        [
            ("星河购物中心", "江北区", "刘芳", "13900020118", 186000, "2026-12-31", 2),
            ("仁和医院", "渝中区", "何俊", "13900020227", 152000, "2027-03-31", 1),
            ("锦绣花园", "南岸区", "马丽", "13900020336", 48000, "2026-07-31", 3),
            ("锦绣大厦", "渝中区", "高翔", "13900020445", 73000, "2027-01-15", 4),
            ("育才中学", "南岸区", "郑红", "13900020554", 36500, "2026-08-31", 5),
            ("顺达物流园", "渝北区", "罗刚", "13900020663", 94000, "2027-05-31", 2),
            ("云顶酒店", "江北区", "唐悦", "13900020772", 67000, "2026-06-30", 4),
            ("华芯电子厂", "渝北区", "邓辉", "13900020881", 128000, "2027-02-28", 1),
        ],
    ),
    "devices": seed(
        2001,
        "projectId name category location brand nextCheckDate status",
        [
            (101, "火灾报警主机", "报警", "一层消控室", "安讯", "2026-09-10", "正常"),
            (101, "喷淋泵", "水系统", "负二层泵房", "川流", "2026-07-08", "故障"),
            (101, "中庭排烟风机", "防排烟", "屋面东侧", "劲风", "2026-08-12", "正常"),
            (101, "防火卷帘", "应急疏散", "三层扶梯口", "固安", "2026-06-25", "故障"),
            (102, "火灾报警主机", "报警", "门诊楼值班室", "赛宁", "2026-10-15", "正常"),
            (102, "七氟丙烷钢瓶组", "气体灭火", "信息机房", "瑞泰", "2026-06-28", "正常"),
            (102, "应急照明电源", "应急疏散", "住院楼配电间", "明光", "2026-11-03", "正常"),
            (103, "消火栓泵", "水系统", "地下车库", "川流", "2026-07-20", "正常"),
            (103, "干粉灭火器组", "灭火器", "各单元门厅", "红盾", "2026-06-05", "正常"),
            (104, "正压送风机", "防排烟", "楼顶机房", "劲风", "2026-09-22", "故障"),
            (104, "稳压泵", "水系统", "水箱间", "海源", "2026-12-01", "正常"),
            (105, "疏散指示灯", "应急疏散", "教学楼走廊", "明光", "2026-08-20", "正常"),
            (105, "手动报警按钮", "报警", "学生宿舍", "安讯", "2026-10-09", "停用"),
            (106, "消防水炮", "水系统", "二号仓库", "海源", "2026-07-14", "正常"),
            (106, "推车灭火器", "灭火器", "装卸区", "红盾", "2026-06-12", "正常"),
            (107, "燃气探测器", "报警", "后厨", "赛宁", "2026-06-22", "故障"),
            (107, "湿式报警阀", "水系统", "负一层阀组间", "川流", "2026-11-18", "正常"),
            (108, "吸气式探测器", "报警", "洁净车间", "安讯", "2026-08-06", "正常"),
            (108, "柴油消防泵", "水系统", "动力站", "海源", "2026-09-29", "正常"),
            (108, "二氧化碳灭火器", "灭火器", "老化房", "红盾", "2027-01-10", "停用"),
        ],
    ),
    "tasks": seed(
        3001,
        "projectId type planDate engineerId status remark",
        [
            (101, "月检", "2026-05-08", 2, "已完成", ""),
            (102, "季检", "2026-05-12", 1, "已完成", ""),
            (103, "月检", "2026-05-15", 3, "已完成", ""),
            (106, "月检", "2026-05-20", 2, "已完成", ""),
            (107, "月检", "2026-05-26", 4, "已完成", ""),
            (101, "月检", "2026-06-03", 2, "已完成", ""),
            (104, "季检", "2026-06-05", 4, "已完成", ""),
            (108, "月检", "2026-06-09", 7, "已完成", ""),
            (105, "专项检查", "2026-06-10", 5, "已取消", "考试封校"),
            (107, "月检", "2026-06-11", 4, "已完成", ""),
            (103, "月检", "2026-06-15", 3, "待执行", ""),
            (102, "月检", "2026-06-16", 1, "进行中", ""),
            (106, "季检", "2026-06-17", 2, "进行中", ""),
            (105, "月检", "2026-06-17", 5, "待执行", ""),
            (108, "专项检查", "2026-06-18", 7, "待执行", "进车间须穿防静电服"),
            (104, "月检", "2026-06-18", 4, "待执行", ""),
            (107, "年检", "2026-06-23", 6, "待执行", ""),
            (101, "季检", "2026-06-24", 6, "待执行", ""),
            (103, "年检", "2026-06-26", None, "待执行", ""),
            (102, "专项检查", "2026-06-29", None, "待执行", ""),
            (106, "月检", "2026-07-06", 3, "待执行", ""),
            (108, "年检", "2026-07-10", 1, "待执行", ""),
        ],
    ),
    "hazards": seed(
        4001,
        "projectId title level deadline engineerId deviceId cost foundDate status measure",
        [
            (101, "喷淋泵无法自动启动", "重大", "2026-06-12", 2, 2002, 8600, "2026-06-03", "待整改", ""),
            (101, "防火卷帘下降卡阻", "较大", "2026-06-20", 2, 2004, 3200, "2026-06-03", "待整改", ""),
            (101, "疏散通道堆放货物", "一般", "2026-05-15", 2, None, 0, "2026-05-08", "已销项", "已清理"),
            (102, "钢瓶压力偏低", "较大", "2026-06-10", 1, 2006, 5400, "2026-05-12", "待复查", "已重新充装"),
            (102, "闭门器损坏", "一般", "2026-05-25", 7, None, 360, "2026-05-12", "已销项", "已更换"),
            (103, "灭火器过期", "一般", "2026-06-14", 3, 2009, 2750, "2026-05-15", "待整改", ""),
            (103, "电动车楼道充电", "较大", "2026-06-25", 3, None, 0, "2026-05-15", "待整改", ""),
            (104, "送风机皮带断裂", "较大", "2026-06-19", 4, 2010, 780, "2026-06-05", "待整改", ""),
            (106, "水带老化", "一般", "2026-06-08", 2, None, 1450, "2026-05-20", "待复查", "更换水带六条"),
            (106, "消防车道被占用", "重大", "2026-05-22", 2, None, 0, "2026-05-20", "已销项", "已划线清障"),
            (107, "燃气探测器无响应", "重大", "2026-06-18", 4, 2016, 1260, "2026-06-11", "待整改", ""),
            (107, "客房烟感被遮挡", "一般", "2026-06-16", 4, None, 0, "2026-06-11", "待复查", "已拆除遮挡物"),
            (108, "采样管积尘", "一般", "2026-06-30", None, 2018, 920, "2026-06-09", "待整改", ""),
            (105, "安全出口上锁", "较大", "2026-06-22", 5, None, 0, "2026-06-02", "待整改", ""),
        ],
    ),
}
REFERENCES = {
    "projects": {"leaderId": "engineers"},
    "devices": {"projectId": "projects"},
    "tasks": {"projectId": "projects", "engineerId": "engineers"},
    "hazards": {"projectId": "projects", "engineerId": "engineers", "deviceId": "devices"},
}
NAMES = {
    "projects": {"leaderId": "leaderName"},
    "devices": {"projectId": "projectName"},
    "tasks": {"projectId": "projectName", "engineerId": "engineerName"},
    "hazards": {"projectId": "projectName", "engineerId": "engineerName"},
}


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, "记录不存在")


def view(table: str, row: Row) -> Row:
    shown = dict(row)
    for field, name in NAMES.get(table, {}).items():
        shown[name] = find(REFERENCES[table][field], row[field])["name"] if row[field] else None
    return shown


def select(
    table: str,
    tests: list[tuple[str, Callable[[Any, Any], bool], Any]],
    text: str | None = None,
    fields: Sequence[str] = (),
) -> list[Row]:
    rows = [view(table, row) for row in DB[table]]
    for field, test, value in tests:
        if value is not None:
            wanted = value.isoformat() if isinstance(value, dt.date) else value
            rows = [r for r in rows if r[field] is not None and test(r[field], wanted)]
    if text:
        rows = [r for r in rows if any(text.lower() in (r[f] or "").lower() for f in fields)]
    return rows


def check_references(table: str, values: Row) -> None:
    for field, other in REFERENCES.get(table, {}).items():
        if values.get(field) is not None:
            find(other, values[field])


def insert(table: str, values: Row) -> Row:
    check_references(table, values)
    row = {"id": max((r["id"] for r in DB[table]), default=0) + 1, **values}
    DB[table].append(row)
    return row


def change(table: str, key: int, values: Row) -> Row:
    check_references(table, values)
    row = find(table, key)
    row.update(values)
    return row


@app.exception_handler(HTTPException)
def failed(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"success": False, "result": None, "message": error.detail}, error.status_code)


class Engineer(BaseModel):
    id: int
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    certLevel: Literal["初级", "中级", "高级"] = Field(description="消防设施操作员证书等级")
    certExpiry: dt.date = Field(description="证书到期日")
    onLeave: bool = Field(description="是否休假中")


class EngineerResult(BaseModel):
    success: bool
    result: Engineer


class EngineerPage(BaseModel):
    items: list[Engineer]
    totalCount: int


class EngineerPageResult(BaseModel):
    success: bool
    result: EngineerPage


class EngineerQuery(BaseModel):
    certLevel: Literal["初级", "中级", "高级"] | None = Field(
        default=None, description="消防设施操作员证书等级"
    )
    onLeave: bool | None = Field(default=None, description="是否休假中")
    keyword: str | None = Field(default=None, description="模糊匹配：name")

    pageNo: PositiveInt = 1
    pageSize: int = Field(default=20, ge=1, le=200)


@app.post("/api/engineer/query", operation_id="queryEngineer", summary="分页查询工程师", tags=["工程师"])
def query_engineer(q: EngineerQuery) -> EngineerPageResult:
    rows = select(
        "engineers",
        [("certLevel", operator.eq, q.certLevel), ("onLeave", operator.eq, q.onLeave)],
        q.keyword,
        ["name"],
    )
    part = rows[(q.pageNo - 1) * q.pageSize : q.pageNo * q.pageSize]
    return EngineerPageResult(
        success=True, result=EngineerPage(items=[Engineer(**r) for r in part], totalCount=len(rows))
    )


@app.get("/api/engineer/get", operation_id="getEngineer", summary="工程师详情", tags=["工程师"])
def get_engineer(engineer_id: Annotated[int, Query(alias="id")]) -> EngineerResult:
    row = find("engineers", engineer_id)
    return EngineerResult(success=True, result=Engineer(**view("engineers", row)))


class EngineerCreate(BaseModel):
    name: str = Field(description="姓名")
    phone: str = Field(description="手机号")
    certLevel: Literal["初级", "中级", "高级"] = Field(description="消防设施操作员证书等级")
    certExpiry: dt.date = Field(description="证书到期日")
    onLeave: bool = Field(default=False, description="是否休假中")


@app.post("/api/engineer/create", operation_id="createEngineer", summary="新建工程师", tags=["工程师"])
def create_engineer(body: EngineerCreate) -> EngineerResult:
    values = body.model_dump(mode="json")
    row = insert("engineers", values)
    return EngineerResult(success=True, result=Engineer(**view("engineers", row)))


class EngineerUpdate(BaseModel):
    id: int
    phone: str | None = Field(default=None, description="手机号")
    certLevel: Literal["初级", "中级", "高级"] | None = Field(
        default=None, description="消防设施操作员证书等级"
    )
    certExpiry: dt.date | None = Field(default=None, description="证书到期日")
    onLeave: bool | None = Field(default=None, description="是否休假中")


@app.post("/api/engineer/update", operation_id="updateEngineer", summary="修改工程师", tags=["工程师"])
def update_engineer(body: EngineerUpdate) -> EngineerResult:
    row = change("engineers", body.id, body.model_dump(mode="json", exclude_none=True))
    return EngineerResult(success=True, result=Engineer(**view("engineers", row)))


class Project(BaseModel):
    id: int
    name: str = Field(description="项目名称")
    district: str = Field(description="所在区")
    contact: str = Field(description="甲方联系人")
    contactPhone: str = Field(description="联系人电话")
    annualFee: NonNegativeFloat = Field(description="年维保费（元）")
    contractEnd: dt.date | None = Field(description="合同到期日")
    leaderId: int | None = Field(description="项目负责人")
    leaderName: str | None


class ProjectResult(BaseModel):
    success: bool
    result: Project


class ProjectPage(BaseModel):
    items: list[Project]
    totalCount: int


class ProjectPageResult(BaseModel):
    success: bool
    result: ProjectPage


class ProjectQuery(BaseModel):
    district: str | None = Field(default=None, description="所在区")
    leaderId: int | None = Field(default=None, description="项目负责人")
    contractEndStart: dt.date | None = Field(default=None, description="含当天")
    contractEndEnd: dt.date | None = Field(default=None, description="含当天")
    keyword: str | None = Field(default=None, description="模糊匹配：name, contact")

    pageNo: PositiveInt = 1
    pageSize: int = Field(default=20, ge=1, le=200)


@app.post("/api/project/query", operation_id="queryProject", summary="分页查询项目", tags=["项目"])
def query_project(q: ProjectQuery) -> ProjectPageResult:
    rows = select(
        "projects",
        [
            ("district", operator.eq, q.district),
            ("leaderId", operator.eq, q.leaderId),
            ("contractEnd", operator.ge, q.contractEndStart),
            ("contractEnd", operator.le, q.contractEndEnd),
        ],
        q.keyword,
        ["name", "contact"],
    )
    part = rows[(q.pageNo - 1) * q.pageSize : q.pageNo * q.pageSize]
    return ProjectPageResult(
        success=True, result=ProjectPage(items=[Project(**r) for r in part], totalCount=len(rows))
    )


@app.get("/api/project/get", operation_id="getProject", summary="项目详情", tags=["项目"])
def get_project(project_id: Annotated[int, Query(alias="id")]) -> ProjectResult:
    row = find("projects", project_id)
    return ProjectResult(success=True, result=Project(**view("projects", row)))


class ProjectCreate(BaseModel):
    name: str = Field(description="项目名称")
    district: str = Field(default="", description="所在区")
    contact: str = Field(default="", description="甲方联系人")
    contactPhone: str = Field(default="", description="联系人电话")
    annualFee: NonNegativeFloat = Field(default=0, description="年维保费（元）")
    contractEnd: dt.date | None = Field(default=None, description="合同到期日")
    leaderId: int | None = Field(default=None, description="项目负责人")


@app.post("/api/project/create", operation_id="createProject", summary="新建项目", tags=["项目"])
def create_project(body: ProjectCreate) -> ProjectResult:
    values = body.model_dump(mode="json")
    row = insert("projects", values)
    return ProjectResult(success=True, result=Project(**view("projects", row)))


class ProjectUpdate(BaseModel):
    id: int
    contact: str | None = Field(default=None, description="甲方联系人")
    contactPhone: str | None = Field(default=None, description="联系人电话")
    annualFee: NonNegativeFloat | None = Field(default=None, description="年维保费（元）")
    contractEnd: dt.date | None = Field(default=None, description="合同到期日")
    leaderId: int | None = Field(default=None, description="项目负责人")


@app.post("/api/project/update", operation_id="updateProject", summary="修改项目", tags=["项目"])
def update_project(body: ProjectUpdate) -> ProjectResult:
    row = change("projects", body.id, body.model_dump(mode="json", exclude_none=True))
    return ProjectResult(success=True, result=Project(**view("projects", row)))


class Device(BaseModel):
    id: int
    projectId: int
    projectName: str
    name: str = Field(description="设备名称")
    category: Literal["报警", "水系统", "防排烟", "灭火器", "应急疏散", "气体灭火"] = Field(
        description="类别"
    )
    location: str = Field(description="安装位置")
    brand: str = Field(description="品牌")
    nextCheckDate: dt.date | None = Field(description="下次检测日期")
    status: Literal["正常", "故障", "停用", "报废"]


class DeviceResult(BaseModel):
    success: bool
    result: Device


class DevicePage(BaseModel):
    items: list[Device]
    totalCount: int


class DevicePageResult(BaseModel):
    success: bool
    result: DevicePage


class DeviceQuery(BaseModel):
    projectId: int | None = None
    category: Literal["报警", "水系统", "防排烟", "灭火器", "应急疏散", "气体灭火"] | None = Field(
        default=None, description="类别"
    )
    status: Literal["正常", "故障", "停用", "报废"] | None = None
    nextCheckDateStart: dt.date | None = Field(default=None, description="含当天")
    nextCheckDateEnd: dt.date | None = Field(default=None, description="含当天")
    keyword: str | None = Field(default=None, description="模糊匹配：name, location, brand")

    pageNo: PositiveInt = 1
    pageSize: int = Field(default=20, ge=1, le=200)


@app.post("/api/device/query", operation_id="queryDevice", summary="分页查询设备", tags=["设备"])
def query_device(q: DeviceQuery) -> DevicePageResult:
    rows = select(
        "devices",
        [
            ("projectId", operator.eq, q.projectId),
            ("category", operator.eq, q.category),
            ("status", operator.eq, q.status),
            ("nextCheckDate", operator.ge, q.nextCheckDateStart),
            ("nextCheckDate", operator.le, q.nextCheckDateEnd),
        ],
        q.keyword,
        ["name", "location", "brand"],
    )
    part = rows[(q.pageNo - 1) * q.pageSize : q.pageNo * q.pageSize]
    return DevicePageResult(
        success=True, result=DevicePage(items=[Device(**r) for r in part], totalCount=len(rows))
    )


@app.get("/api/device/get", operation_id="getDevice", summary="设备详情", tags=["设备"])
def get_device(device_id: Annotated[int, Query(alias="id")]) -> DeviceResult:
    row = find("devices", device_id)
    return DeviceResult(success=True, result=Device(**view("devices", row)))


class DeviceCreate(BaseModel):
    projectId: int
    name: str = Field(description="设备名称")
    category: Literal["报警", "水系统", "防排烟", "灭火器", "应急疏散", "气体灭火"] = Field(
        description="类别"
    )
    location: str = Field(default="", description="安装位置")
    brand: str = Field(default="", description="品牌")
    nextCheckDate: dt.date | None = Field(default=None, description="下次检测日期")
    status: Literal["正常", "故障", "停用", "报废"] = "正常"


@app.post("/api/device/create", operation_id="createDevice", summary="新建设备", tags=["设备"])
def create_device(body: DeviceCreate) -> DeviceResult:
    values = body.model_dump(mode="json")
    row = insert("devices", values)
    return DeviceResult(success=True, result=Device(**view("devices", row)))


class DeviceUpdate(BaseModel):
    id: int
    location: str | None = Field(default=None, description="安装位置")
    nextCheckDate: dt.date | None = Field(default=None, description="下次检测日期")
    status: Literal["正常", "故障", "停用", "报废"] | None = None


@app.post("/api/device/update", operation_id="updateDevice", summary="修改设备", tags=["设备"])
def update_device(body: DeviceUpdate) -> DeviceResult:
    row = change("devices", body.id, body.model_dump(mode="json", exclude_none=True))
    return DeviceResult(success=True, result=Device(**view("devices", row)))


class Task(BaseModel):
    id: int
    projectId: int
    projectName: str
    type: Literal["月检", "季检", "年检", "专项检查"] = Field(description="任务类型")
    planDate: dt.date = Field(description="计划日期")
    engineerId: int | None = Field(description="执行工程师，未派单时为空")
    engineerName: str | None
    status: Literal["待执行", "进行中", "已完成", "已取消"]
    remark: str = Field(description="备注")


class TaskResult(BaseModel):
    success: bool
    result: Task


class TaskPage(BaseModel):
    items: list[Task]
    totalCount: int


class TaskPageResult(BaseModel):
    success: bool
    result: TaskPage


class TaskQuery(BaseModel):
    projectId: int | None = None
    engineerId: int | None = Field(default=None, description="执行工程师，未派单时为空")
    type: Literal["月检", "季检", "年检", "专项检查"] | None = Field(default=None, description="任务类型")
    status: Literal["待执行", "进行中", "已完成", "已取消"] | None = None
    planDateStart: dt.date | None = Field(default=None, description="含当天")
    planDateEnd: dt.date | None = Field(default=None, description="含当天")
    keyword: str | None = Field(default=None, description="模糊匹配：projectName")

    pageNo: PositiveInt = 1
    pageSize: int = Field(default=20, ge=1, le=200)


@app.post("/api/task/query", operation_id="queryTask", summary="分页查询巡检任务", tags=["巡检任务"])
def query_task(q: TaskQuery) -> TaskPageResult:
    rows = select(
        "tasks",
        [
            ("projectId", operator.eq, q.projectId),
            ("engineerId", operator.eq, q.engineerId),
            ("type", operator.eq, q.type),
            ("status", operator.eq, q.status),
            ("planDate", operator.ge, q.planDateStart),
            ("planDate", operator.le, q.planDateEnd),
        ],
        q.keyword,
        ["projectName"],
    )
    part = rows[(q.pageNo - 1) * q.pageSize : q.pageNo * q.pageSize]
    return TaskPageResult(
        success=True, result=TaskPage(items=[Task(**r) for r in part], totalCount=len(rows))
    )


@app.get("/api/task/get", operation_id="getTask", summary="巡检任务详情", tags=["巡检任务"])
def get_task(task_id: Annotated[int, Query(alias="id")]) -> TaskResult:
    row = find("tasks", task_id)
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskCreate(BaseModel):
    projectId: int
    type: Literal["月检", "季检", "年检", "专项检查"] = Field(description="任务类型")
    planDate: dt.date = Field(description="计划日期")
    engineerId: int | None = Field(default=None, description="执行工程师，未派单时为空")
    remark: str = Field(default="", description="备注")


@app.post("/api/task/create", operation_id="createTask", summary="新建巡检任务", tags=["巡检任务"])
def create_task(body: TaskCreate) -> TaskResult:
    values = body.model_dump(mode="json")
    values.update({"status": "待执行"})
    row = insert("tasks", values)
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskUpdate(BaseModel):
    id: int
    planDate: dt.date | None = Field(default=None, description="计划日期")
    remark: str | None = Field(default=None, description="备注")


@app.post(
    "/api/task/update",
    operation_id="updateTask",
    summary="修改巡检任务",
    tags=["巡检任务"],
    description="改期或修改备注。更换工程师请用派单接口。",
)
def update_task(body: TaskUpdate) -> TaskResult:
    row = change("tasks", body.id, body.model_dump(mode="json", exclude_none=True))
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskAssign(BaseModel):
    id: int
    engineerId: int


@app.post(
    "/api/task/assign",
    operation_id="assignTask",
    summary="巡检任务派单",
    tags=["巡检任务"],
    description="指派或改派工程师。",
)
def assign_task(body: TaskAssign) -> TaskResult:
    if find("tasks", body.id)["status"] not in ("待执行", "进行中"):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("tasks", body.id, body.model_dump(mode="json", exclude_none=True) | {})
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskStart(BaseModel):
    id: int


@app.post("/api/task/start", operation_id="startTask", summary="开始巡检", tags=["巡检任务"])
def start_task(body: TaskStart) -> TaskResult:
    if find("tasks", body.id)["status"] not in ("待执行",):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("tasks", body.id, body.model_dump(mode="json", exclude_none=True) | {"status": "进行中"})
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskFinish(BaseModel):
    id: int
    remark: str | None = Field(default=None, description="巡检结论")


@app.post("/api/task/finish", operation_id="finishTask", summary="完成巡检", tags=["巡检任务"])
def finish_task(body: TaskFinish) -> TaskResult:
    if find("tasks", body.id)["status"] not in ("待执行", "进行中"):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("tasks", body.id, body.model_dump(mode="json", exclude_none=True) | {"status": "已完成"})
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class TaskCancel(BaseModel):
    id: int
    remark: str | None = Field(default=None, description="取消原因")


@app.post(
    "/api/task/cancel",
    operation_id="cancelTask",
    summary="取消巡检任务",
    tags=["巡检任务"],
    description="仅待执行的任务可取消。",
)
def cancel_task(body: TaskCancel) -> TaskResult:
    if find("tasks", body.id)["status"] not in ("待执行",):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("tasks", body.id, body.model_dump(mode="json", exclude_none=True) | {"status": "已取消"})
    return TaskResult(success=True, result=Task(**view("tasks", row)))


class Hazard(BaseModel):
    id: int
    projectId: int
    projectName: str
    title: str = Field(description="隐患描述")
    level: Literal["一般", "较大", "重大"] = Field(description="等级")
    deadline: dt.date | None = Field(description="整改期限")
    engineerId: int | None = Field(description="整改责任人")
    engineerName: str | None
    deviceId: int | None = Field(description="相关设备")
    cost: NonNegativeFloat = Field(description="整改费用（元）")
    foundDate: dt.date = Field(description="发现日期")
    status: Literal["待整改", "待复查", "已销项"]
    measure: str = Field(description="整改措施")


class HazardResult(BaseModel):
    success: bool
    result: Hazard


class HazardPage(BaseModel):
    items: list[Hazard]
    totalCount: int


class HazardPageResult(BaseModel):
    success: bool
    result: HazardPage


class HazardQuery(BaseModel):
    projectId: int | None = None
    engineerId: int | None = Field(default=None, description="整改责任人")
    level: Literal["一般", "较大", "重大"] | None = Field(default=None, description="等级")
    status: Literal["待整改", "待复查", "已销项"] | None = None
    deadlineStart: dt.date | None = Field(default=None, description="含当天")
    deadlineEnd: dt.date | None = Field(default=None, description="含当天")
    foundDateStart: dt.date | None = Field(default=None, description="含当天")
    foundDateEnd: dt.date | None = Field(default=None, description="含当天")
    keyword: str | None = Field(default=None, description="模糊匹配：title")

    pageNo: PositiveInt = 1
    pageSize: int = Field(default=20, ge=1, le=200)


@app.post("/api/hazard/query", operation_id="queryHazard", summary="分页查询隐患", tags=["隐患"])
def query_hazard(q: HazardQuery) -> HazardPageResult:
    rows = select(
        "hazards",
        [
            ("projectId", operator.eq, q.projectId),
            ("engineerId", operator.eq, q.engineerId),
            ("level", operator.eq, q.level),
            ("status", operator.eq, q.status),
            ("deadline", operator.ge, q.deadlineStart),
            ("deadline", operator.le, q.deadlineEnd),
            ("foundDate", operator.ge, q.foundDateStart),
            ("foundDate", operator.le, q.foundDateEnd),
        ],
        q.keyword,
        ["title"],
    )
    part = rows[(q.pageNo - 1) * q.pageSize : q.pageNo * q.pageSize]
    return HazardPageResult(
        success=True, result=HazardPage(items=[Hazard(**r) for r in part], totalCount=len(rows))
    )


@app.get("/api/hazard/get", operation_id="getHazard", summary="隐患详情", tags=["隐患"])
def get_hazard(hazard_id: Annotated[int, Query(alias="id")]) -> HazardResult:
    row = find("hazards", hazard_id)
    return HazardResult(success=True, result=Hazard(**view("hazards", row)))


class HazardCreate(BaseModel):
    projectId: int
    title: str = Field(description="隐患描述")
    level: Literal["一般", "较大", "重大"] = Field(default="一般", description="等级")
    deadline: dt.date | None = Field(default=None, description="整改期限")
    engineerId: int | None = Field(default=None, description="整改责任人")
    deviceId: int | None = Field(default=None, description="相关设备")
    cost: NonNegativeFloat = Field(default=0, description="整改费用（元）")


@app.post("/api/hazard/create", operation_id="createHazard", summary="新建隐患", tags=["隐患"])
def create_hazard(body: HazardCreate) -> HazardResult:
    values = body.model_dump(mode="json")
    values.update({"foundDate": TODAY, "status": "待整改", "measure": ""})
    row = insert("hazards", values)
    return HazardResult(success=True, result=Hazard(**view("hazards", row)))


class HazardUpdate(BaseModel):
    id: int
    level: Literal["一般", "较大", "重大"] | None = Field(default=None, description="等级")
    deadline: dt.date | None = Field(default=None, description="整改期限")
    engineerId: int | None = Field(default=None, description="整改责任人")
    cost: NonNegativeFloat | None = Field(default=None, description="整改费用（元）")


@app.post("/api/hazard/update", operation_id="updateHazard", summary="修改隐患", tags=["隐患"])
def update_hazard(body: HazardUpdate) -> HazardResult:
    row = change("hazards", body.id, body.model_dump(mode="json", exclude_none=True))
    return HazardResult(success=True, result=Hazard(**view("hazards", row)))


class HazardRectify(BaseModel):
    id: int
    measure: str | None = Field(default=None, description="整改措施")


@app.post(
    "/api/hazard/rectify",
    operation_id="rectifyHazard",
    summary="提交整改",
    tags=["隐患"],
    description="整改完毕后提交，隐患转为待复查。",
)
def rectify_hazard(body: HazardRectify) -> HazardResult:
    if find("hazards", body.id)["status"] not in ("待整改",):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change("hazards", body.id, body.model_dump(mode="json", exclude_none=True) | {"status": "待复查"})
    return HazardResult(success=True, result=Hazard(**view("hazards", row)))


class HazardReview(BaseModel):
    id: int
    passed: bool = Field(description="是否通过")


@app.post(
    "/api/hazard/review",
    operation_id="reviewHazard",
    summary="复查隐患",
    tags=["隐患"],
    description="复查通过则销项，不通过则退回待整改。",
)
def review_hazard(body: HazardReview) -> HazardResult:
    if find("hazards", body.id)["status"] not in ("待复查",):
        raise HTTPException(409, "当前状态不允许此操作")
    row = change(
        "hazards",
        body.id,
        body.model_dump(mode="json", exclude_none=True) | {"status": "已销项" if body.passed else "待整改"},
    )
    return HazardResult(success=True, result=Hazard(**view("hazards", row)))
