"""青岚大学宿舍管理系统。"""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="青岚大学宿舍管理系统", version="2.3.0", generate_unique_id_function=lambda r: r.name)
TODAY = date(2026, 4, 15)
T = TypeVar("T")
Gender = Literal["男", "女"]
RoomStatus = Literal["正常", "停用"]
StudentStatus = Literal["在住", "请假", "待分配", "已退宿"]
Category = Literal["水暖", "电路", "门窗", "家具", "空调", "网络"]
Urgency = Literal["普通", "紧急"]
RepairStatus = Literal["待派单", "维修中", "已完成", "已取消"]
Result = Literal["优秀", "合格", "不合格"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    page: int
    limit: int


class Building(BaseModel):
    id: int
    name: str
    gender: Gender
    campus: Literal["东区", "西区"]
    manager: str = Field(description="宿管员")
    phone: str = Field(description="值班电话")
    curfew: str = Field(description="门禁时间")


class BuildingEdit(BaseModel):
    manager: str | None = Field(None, description="宿管员")
    phone: str | None = Field(None, description="值班电话")
    curfew: str | None = Field(None, description="门禁时间，HH:MM", pattern=r"^\d\d:\d\d$")


class Room(BaseModel):
    id: int
    building_id: int
    name: str = Field(description="楼名加房号，如 梅园101")
    beds: int = Field(description="床位数")
    free_beds: int = Field(description="空床数")
    fee: int = Field(description="住宿费，元/学年")
    power_balance: float = Field(description="电费余额（元），负数为欠费")
    status: RoomStatus


class RoomEdit(BaseModel):
    status: RoomStatus | None = None
    fee: int | None = Field(None, ge=0, description="住宿费")


class Recharge(BaseModel):
    amount: float = Field(gt=0, description="金额（元）")


class StudentNew(BaseModel):
    name: str
    student_no: str = Field(description="学号")
    gender: Gender
    college: str = Field(description="学院")
    grade: int | None = Field(None, description="年级，即入学年份")
    phone: str | None = None


class Student(StudentNew):
    id: int
    room_id: int | None
    room_name: str | None
    status: StudentStatus


class StudentEdit(BaseModel):
    phone: str | None = None
    college: str | None = None
    status: Literal["在住", "请假"] | None = Field(None, description="请假或销假")


class Assign(BaseModel):
    room_id: int


class Worker(BaseModel):
    id: int
    name: str
    trade: Category = Field(description="工种")
    phone: str
    on_duty: bool = Field(description="今日是否在岗")


class RepairNew(BaseModel):
    room_id: int
    category: Category
    description: str = Field(description="故障描述")
    urgency: Urgency = "普通"


class Repair(RepairNew):
    id: int
    room_name: str
    status: RepairStatus
    reported_on: date = Field(description="报修日期")
    worker_id: int | None = None
    worker_name: str | None = None
    cost: float | None = Field(None, description="维修费用（元）")


class RepairEdit(BaseModel):
    description: str | None = None
    urgency: Urgency | None = None


class Dispatch(BaseModel):
    worker_id: int


class Finish(BaseModel):
    cost: float = Field(0, ge=0, description="维修费用（元）")


class InspectionNew(BaseModel):
    room_id: int
    score: int = Field(ge=0, le=100, description="90 分起为优秀，60 分以下不合格")
    checked_on: date = Field(TODAY, description="检查日期，默认今天")
    remark: str | None = None


class Inspection(InspectionNew):
    id: int
    room_name: str
    result: Result
    rectified: bool | None = Field(description="是否已整改，仅不合格时有值")


class InspectionEdit(BaseModel):
    score: int | None = Field(None, ge=0, le=100)
    remark: str | None = None
    rectified: bool | None = Field(None, description="是否已整改")


def table(first, fields, rows):
    return {i: {"id": i, **dict(zip(fields.split(), r, strict=True))} for i, r in enumerate(rows, first)}


BUILDINGS = table(
    1,
    "name gender campus manager phone curfew",
    [
        ("梅园", "女", "东区", "王秀兰", "58810211", "23:00"),
        ("兰园", "女", "东区", "陈桂香", "58810322", "22:30"),
        ("竹园", "男", "东区", "刘建国", "58810433", "23:00"),
        ("松园", "男", "西区", "赵德顺", "58810544", "23:30"),
        ("桂园", "女", "西区", "孙玉梅", "58810655", "23:00"),
        ("柏园", "男", "西区", "周长海", "58810766", "23:00"),
        ("荷园", "女", "东区", "吴凤英", "58810877", "22:30"),
        ("枫园", "男", "东区", "郑宝山", "58810988", "23:30"),
    ],
)
ROOMS = table(
    11,
    "building_id name beds fee power_balance status",
    [
        (1, "梅园101", 4, 1200, 46.5, "正常"),
        (1, "梅园203", 4, 1200, -8.2, "正常"),
        (2, "兰园305", 2, 1600, 112.0, "正常"),
        (2, "兰园306", 2, 1600, 15.4, "正常"),
        (3, "竹园102", 4, 1000, 63.8, "正常"),
        (3, "竹园214", 4, 1000, -21.6, "正常"),
        (3, "竹园410", 4, 1000, 30.0, "停用"),
        (4, "松园308", 2, 1500, 7.3, "正常"),
        (4, "松园512", 4, 1100, 88.9, "正常"),
        (5, "桂园207", 4, 1300, 54.0, "正常"),
        (6, "柏园118", 6, 800, -3.5, "正常"),
        (7, "荷园402", 2, 1800, 135.7, "正常"),
        (8, "枫园601", 2, 1700, 25.0, "停用"),
        (8, "枫园603", 2, 1700, 71.2, "正常"),
    ],
)
STUDENTS = table(
    1001,
    "name student_no gender college grade phone room_id status",
    [
        ("林晓雨", "20230114", "女", "文学院", 2023, "13900510127", 11, "在住"),
        ("苏婉清", "20230128", "女", "文学院", 2023, "13900510234", 11, "在住"),
        ("何佳宁", "20240216", "女", "外国语学院", 2024, "13900510341", 11, "请假"),
        ("唐诗语", "20240233", "女", "外国语学院", 2024, "13900510458", 11, "在住"),
        ("李婷", "20250307", "女", "经管学院", 2025, "13900510565", 12, "在住"),
        ("许梦瑶", "20250319", "女", "经管学院", 2025, "13900510672", 12, "在住"),
        ("沈若彤", "20220405", "女", "计算机学院", 2022, "13900510789", 13, "在住"),
        ("顾思琪", "20220521", "女", "医学院", 2022, "13900510896", 13, "在住"),
        ("韩雪莹", "20240538", "女", "医学院", 2024, "13900510903", 14, "在住"),
        ("张伟", "20230442", "男", "计算机学院", 2023, "13900511010", 15, "在住"),
        ("陈浩然", "20230456", "男", "计算机学院", 2023, "13900511127", 15, "在住"),
        ("马骁", "20230463", "男", "计算机学院", 2023, "13900511234", 15, "请假"),
        ("罗子轩", "20240611", "男", "机械学院", 2024, "13900511341", 16, "在住"),
        ("高一鸣", "20240625", "男", "机械学院", 2024, "13900511458", 16, "在住"),
        ("邓博文", "20240639", "男", "机械学院", 2024, "13900511565", 16, "在住"),
        ("曹俊杰", "20250344", "男", "经管学院", 2025, "13900511672", 16, "在住"),
        ("彭宇航", "20220647", "男", "机械学院", 2022, "13900511789", 18, "在住"),
        ("蒋天佑", "20220152", "男", "文学院", 2022, "13900511896", 18, "在住"),
        ("张伟", "20250568", "男", "医学院", 2025, "13900511903", 19, "在住"),
        ("袁志强", "20250573", "男", "医学院", 2025, "13900512010", 19, "在住"),
        ("叶可欣", "20230281", "女", "外国语学院", 2023, "13900512127", 20, "在住"),
        ("丁雅楠", "20230396", "女", "经管学院", 2023, "13900512234", 20, "请假"),
        ("魏晨阳", "20250477", "男", "计算机学院", 2025, "13900512341", 21, "在住"),
        ("姜语嫣", "20240185", "女", "文学院", 2024, "13900512458", 22, "在住"),
        ("谭嘉豪", "20240392", "男", "经管学院", 2024, "13900512565", 24, "在住"),
        ("范欣怡", "20250199", "女", "文学院", 2025, "13900512672", None, "待分配"),
        ("石磊", "20250688", "男", "机械学院", 2025, "13900512789", None, "待分配"),
        ("贺文涛", "20220290", "男", "外国语学院", 2022, "13900512896", None, "已退宿"),
    ],
)
WORKERS = table(
    51,
    "name trade phone on_duty",
    [
        ("杨大勇", "水暖", "13700620118", True),
        ("黄师古", "水暖", "13700620225", False),
        ("朱永亮", "电路", "13700620332", True),
        ("胡金宝", "门窗", "13700620449", True),
        ("郭守义", "家具", "13700620556", False),
        ("宋立军", "空调", "13700620663", True),
        ("冯小川", "网络", "13700620770", True),
        ("杨春生", "电路", "13700620887", True),
    ],
)
REPAIRS = table(
    2601,
    "room_id category description urgency status reported_on worker_id cost",
    [
        (11, "水暖", "水龙头滴水", "普通", "已完成", date(2026, 3, 18), 51, 35),
        (15, "电路", "插座烧坏", "紧急", "已完成", date(2026, 3, 25), 53, 60),
        (19, "空调", "空调不制热", "普通", "已完成", date(2026, 3, 30), 56, 280),
        (13, "门窗", "阳台玻璃破裂", "紧急", "已完成", date(2026, 4, 2), 54, 150),
        (16, "水暖", "花洒损坏", "普通", "已完成", date(2026, 4, 6), 51, 48),
        (20, "家具", "椅子腿松动", "普通", "已取消", date(2026, 4, 7), None, None),
        (17, "水暖", "天花板渗水", "紧急", "维修中", date(2026, 4, 8), 51, None),
        (18, "家具", "衣柜门脱落", "普通", "待派单", date(2026, 4, 9), None, None),
        (23, "电路", "线路老化", "普通", "维修中", date(2026, 4, 10), 58, None),
        (22, "空调", "空调异响", "普通", "维修中", date(2026, 4, 12), 56, None),
        (12, "水暖", "马桶堵塞", "紧急", "待派单", date(2026, 4, 14), None, None),
        (15, "网络", "网口不通", "普通", "待派单", date(2026, 4, 14), None, None),
        (14, "电路", "日光灯闪烁", "普通", "维修中", date(2026, 4, 13), 53, None),
        (21, "门窗", "门锁打不开", "紧急", "待派单", TODAY, None, None),
        (16, "电路", "频繁跳闸", "普通", "待派单", TODAY, None, None),
    ],
)
INSPECTIONS = table(
    801,
    "room_id score checked_on remark rectified",
    [
        (11, 93, date(2026, 4, 7), None, None),
        (12, 78, date(2026, 4, 7), "桌面杂乱", None),
        (15, 56, date(2026, 4, 7), "外卖盒堆积", True),
        (16, 64, date(2026, 4, 7), "地面有污渍", None),
        (18, 52, date(2026, 4, 7), "私拉电线", False),
        (20, 86, date(2026, 4, 7), None, None),
        (22, 91, date(2026, 4, 7), None, None),
        (11, 97, date(2026, 4, 14), "物品整齐", None),
        (13, 92, date(2026, 4, 14), None, None),
        (14, 81, date(2026, 4, 14), None, None),
        (15, 74, date(2026, 4, 14), "被子未叠", None),
        (16, 45, date(2026, 4, 14), "发现电煮锅", False),
        (19, 83, date(2026, 4, 14), None, None),
        (21, 58, date(2026, 4, 14), "阳台有烟头", False),
    ],
)


def refresh():
    """重算冗余字段。"""
    for room in ROOMS.values():
        room["free_beds"] = room["beds"] - sum(s["room_id"] == room["id"] for s in STUDENTS.values())
    for row in [*STUDENTS.values(), *REPAIRS.values(), *INSPECTIONS.values()]:
        row["room_name"] = ROOMS.get(row["room_id"], {}).get("name")
    for row in REPAIRS.values():
        row["worker_name"] = WORKERS.get(row.get("worker_id"), {}).get("name")
    for row in INSPECTIONS.values():
        row["result"] = "优秀" if row["score"] >= 90 else "合格" if row["score"] >= 60 else "不合格"
        row["rectified"] = bool(row.get("rectified")) if row["score"] < 60 else None


refresh()


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, "记录不存在")
    return rows[key]


def save(row, **changes):
    row.update(changes)
    refresh()
    return row


def add(rows, body, **more):
    key = max(rows) + 1
    rows[key] = {"id": key, **body.model_dump()}
    return save(rows[key], **more)


def paging(
    page: Annotated[int, Query(ge=1, description="页码")] = 1,
    limit: Annotated[int, Query(ge=1, le=100, description="每页条数")] = 20,
):
    return page, limit


Paging = Annotated[tuple, Depends(paging)]


def listing(table_, pages, text=None, within=("name",), building=None, **equal):
    rows = [r for r in table_.values() if all(v is None or r[k] == v for k, v in equal.items())]
    rows = [r for r in rows if not text or any(text.replace(" ", "") in (r[k] or "") for k in within)]
    rows = [r for r in rows if not building or ROOMS.get(r["room_id"], {}).get("building_id") == building]
    page, limit = pages
    return {
        "items": rows[(page - 1) * limit : page * limit],
        "total": len(rows),
        "page": page,
        "limit": limit,
    }


def open_repair(repair_id):
    row = find(REPAIRS, repair_id)
    if row["status"] in ("已完成", "已取消"):
        raise HTTPException(409, f"工单{row['status']}")
    return row


@app.get("/buildings", summary="楼栋列表")
def list_buildings(pages: Paging, name: str | None = None, gender: Gender | None = None) -> Page[Building]:
    return listing(BUILDINGS, pages, name, gender=gender)


@app.patch("/buildings/{building_id}", summary="修改楼栋信息")
def update_building(building_id: int, body: BuildingEdit) -> Building:
    return save(find(BUILDINGS, building_id), **body.model_dump(exclude_none=True))


@app.get("/rooms", summary="房间列表")
def list_rooms(
    pages: Paging, name: str | None = None, building_id: int | None = None, status: RoomStatus | None = None
) -> Page[Room]:
    return listing(ROOMS, pages, name, building_id=building_id, status=status)


@app.get("/rooms/{room_id}", summary="房间详情")
def get_room(room_id: int) -> Room:
    return find(ROOMS, room_id)


@app.patch("/rooms/{room_id}", summary="修改房间")
def update_room(room_id: int, body: RoomEdit) -> Room:
    return save(find(ROOMS, room_id), **body.model_dump(exclude_none=True))


@app.post("/rooms/{room_id}/recharge", summary="电费充值")
def recharge_room(room_id: int, body: Recharge) -> Room:
    room = find(ROOMS, room_id)
    return save(room, power_balance=round(room["power_balance"] + body.amount, 2))


@app.get("/students", summary="学生列表")
def list_students(
    pages: Paging,
    keyword: Annotated[str | None, Query(description="姓名或学号")] = None,
    room_id: int | None = None,
    building_id: int | None = None,
    college: str | None = None,
    grade: int | None = None,
    status: StudentStatus | None = None,
) -> Page[Student]:
    return listing(
        STUDENTS,
        pages,
        keyword,
        ("name", "student_no"),
        building_id,
        room_id=room_id,
        college=college,
        grade=grade,
        status=status,
    )


@app.get("/students/{student_id}", summary="学生详情")
def get_student(student_id: int) -> Student:
    return find(STUDENTS, student_id)


@app.post("/students", status_code=201, summary="新增学生")
def create_student(body: StudentNew) -> Student:
    if any(s["student_no"] == body.student_no for s in STUDENTS.values()):
        raise HTTPException(409, "学号已存在")
    return add(STUDENTS, body, room_id=None, status="待分配")


@app.patch("/students/{student_id}", summary="修改学生信息")
def update_student(student_id: int, body: StudentEdit) -> Student:
    student = find(STUDENTS, student_id)
    if body.status and not student["room_id"]:
        raise HTTPException(409, "该生未入住")
    return save(student, **body.model_dump(exclude_none=True))


@app.post("/students/{student_id}/assign", summary="入住或调宿")
def assign_room(student_id: int, body: Assign) -> Student:
    """已有房间的学生会自动从原房间迁出。"""
    student, room = find(STUDENTS, student_id), find(ROOMS, body.room_id)
    if room["status"] == "停用" or not room["free_beds"]:
        raise HTTPException(409, "房间已满或已停用")
    if BUILDINGS[room["building_id"]]["gender"] != student["gender"]:
        raise HTTPException(409, "性别与楼栋不符")
    return save(student, room_id=room["id"], status="在住")


@app.post("/students/{student_id}/checkout", summary="退宿")
def checkout_student(student_id: int) -> Student:
    if not find(STUDENTS, student_id)["room_id"]:
        raise HTTPException(409, "该生未入住")
    return save(STUDENTS[student_id], room_id=None, status="已退宿")


@app.get("/workers", summary="维修师傅列表")
def list_workers(pages: Paging, name: str | None = None, trade: Category | None = None) -> Page[Worker]:
    return listing(WORKERS, pages, name, trade=trade)


@app.get("/repairs", summary="报修单列表")
def list_repairs(
    pages: Paging,
    keyword: Annotated[str | None, Query(description="房间名或故障描述")] = None,
    room_id: int | None = None,
    building_id: int | None = None,
    status: RepairStatus | None = None,
    category: Category | None = None,
    urgency: Urgency | None = None,
    worker_id: int | None = None,
) -> Page[Repair]:
    return listing(
        REPAIRS,
        pages,
        keyword,
        ("room_name", "description"),
        building_id,
        room_id=room_id,
        status=status,
        category=category,
        urgency=urgency,
        worker_id=worker_id,
    )


@app.get("/repairs/{repair_id}", summary="报修单详情")
def get_repair(repair_id: int) -> Repair:
    return find(REPAIRS, repair_id)


@app.post("/repairs", status_code=201, summary="报修")
def create_repair(body: RepairNew) -> Repair:
    find(ROOMS, body.room_id)
    return add(REPAIRS, body, status="待派单", reported_on=TODAY)


@app.patch("/repairs/{repair_id}", summary="修改报修单")
def update_repair(repair_id: int, body: RepairEdit) -> Repair:
    return save(open_repair(repair_id), **body.model_dump(exclude_none=True))


@app.post("/repairs/{repair_id}/dispatch", summary="派单或改派")
def dispatch_repair(repair_id: int, body: Dispatch) -> Repair:
    return save(open_repair(repair_id), worker_id=find(WORKERS, body.worker_id)["id"], status="维修中")


@app.post("/repairs/{repair_id}/complete", summary="完工")
def complete_repair(repair_id: int, body: Finish | None = None) -> Repair:
    return save(open_repair(repair_id), status="已完成", cost=body.cost if body else 0)


@app.post("/repairs/{repair_id}/cancel", summary="取消报修")
def cancel_repair(repair_id: int) -> Repair:
    return save(open_repair(repair_id), status="已取消")


@app.get("/inspections", summary="查寝记录")
def list_inspections(
    pages: Paging,
    room_id: int | None = None,
    building_id: int | None = None,
    checked_on: date | None = None,
    result: Result | None = None,
) -> Page[Inspection]:
    return listing(
        INSPECTIONS, pages, building=building_id, room_id=room_id, checked_on=checked_on, result=result
    )


@app.post("/inspections", status_code=201, summary="登记卫生安全检查")
def create_inspection(body: InspectionNew) -> Inspection:
    find(ROOMS, body.room_id)
    return add(INSPECTIONS, body)


@app.patch("/inspections/{inspection_id}", summary="修改检查记录")
def update_inspection(inspection_id: int, body: InspectionEdit) -> Inspection:
    return save(find(INSPECTIONS, inspection_id), **body.model_dump(exclude_none=True))


@app.delete("/inspections/{inspection_id}", status_code=204, summary="删除检查记录")
def delete_inspection(inspection_id: int) -> None:
    del INSPECTIONS[find(INSPECTIONS, inspection_id)["id"]]
