"""岚溪五金生产管理系统。所有名称和数据均为虚构。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="岚溪五金生产管理系统",
    version="2.1.0",
    description="统一返回 code、msg、data。code 为 0 表示成功。",
    openapi_url="/v3/api-docs",
)
TODAY = date(2026, 4, 15)
T = TypeVar("T")
ORDER_STATUS = "状态 0-待下达 1-已下达 2-生产中 3-已暂停 4-已完工 5-已取消"
MACHINE_STATUS = "状态 1-运行 2-空闲 3-故障 4-停用"
PRIORITY = "优先级 1-普通 2-加急"
RESULT = "结论 1-合格 2-不合格"
CHECK_TYPE = "检验类型 1-首检 2-巡检 3-终检"
REPAIR_STATUS = "状态 0-待派工 1-维修中 2-已完成"
Workshop = Literal["冲压车间", "机加车间", "焊装车间"]


def doc(text, default=..., **limits):
    return Field(default, title=text, description=text, **limits)


class Base(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Result(Base, Generic[T]):
    code: int = 0
    msg: str = "操作成功"
    data: T


class Page(Base, Generic[T]):
    records: list[T]
    total: int = doc("总条数")
    page_num: int
    page_size: int


class PageQuery(Base):
    page_num: int = doc("页码", 1, ge=1)
    page_size: int = doc("每页条数", 20, ge=1, le=100)


class IdDTO(Base):
    id: int = doc("主键ID")


class ProductVO(IdDTO):
    code: str
    name: str = doc("产品名称")
    material_id: int = doc("主料ID")
    unit_price: float = doc("单价(元)")


class EmployeeVO(IdDTO):
    name: str = doc("姓名")
    post: str = doc("岗位")
    dept: str = doc("部门")
    phone: str


class MachineVO(IdDTO):
    code: str = doc("设备编号")
    name: str = doc("设备名称")
    workshop: Workshop = doc("车间")
    status: int = doc(MACHINE_STATUS)
    keeper_id: int = doc("责任人(员工ID)")
    next_maintain_date: date = doc("下次保养日期")


class MachineUpdateDTO(IdDTO):
    status: Literal[1, 2, 3, 4] | None = doc(MACHINE_STATUS, None)
    keeper_id: int | None = doc("责任人(员工ID)", None)
    next_maintain_date: date | None = doc("下次保养日期", None)


class MaterialVO(IdDTO):
    code: str
    name: str = doc("物料名称")
    category: str = doc("分类")
    unit: str
    stock_qty: float = doc("当前库存")
    safety_qty: float = doc("安全库存")
    location: str = doc("库位")
    supplier: str = doc("供应商")


class MaterialUpdateDTO(IdDTO):
    safety_qty: float | None = doc("安全库存", None, ge=0)
    location: str | None = doc("库位", None)
    supplier: str | None = doc("供应商", None)


class StockInDTO(Base):
    material_id: int = doc("物料ID")
    qty: float = doc("数量(按物料单位)", gt=0)
    remark: str | None = None


class StockOutDTO(StockInDTO):
    work_order_id: int | None = doc("领料工单ID", None)


class WorkOrderAddDTO(Base):
    product_id: int = doc("产品ID")
    plan_qty: int = doc("计划数量", gt=0)
    due_date: date = doc("交期")
    customer: str | None = doc("客户", None)
    machine_id: int | None = doc("设备ID", None)
    owner_id: int | None = doc("负责人(员工ID)", None)
    priority: Literal[1, 2] = doc(PRIORITY, 1)
    remark: str | None = None


class WorkOrderVO(WorkOrderAddDTO, IdDTO):
    order_no: str = doc("工单号")
    product_name: str
    status: int = doc(ORDER_STATUS)
    done_qty: int = doc("已完成良品数")
    scrap_qty: int = doc("报废数")


class WorkOrderUpdateDTO(IdDTO):
    plan_qty: int | None = doc("计划数量", None, gt=0)
    due_date: date | None = doc("交期", None)
    machine_id: int | None = doc("设备ID", None)
    owner_id: int | None = doc("负责人(员工ID)", None)
    priority: Literal[1, 2] | None = doc(PRIORITY, None)
    remark: str | None = None


class WorkOrderQuery(PageQuery):
    keyword: str | None = doc("工单号/产品名称/客户 模糊查询", None)
    status: int | None = doc(ORDER_STATUS, None)
    priority: int | None = doc(PRIORITY, None)
    product_id: int | None = None
    machine_id: int | None = None
    owner_id: int | None = None
    due_start: date | None = doc("交期起(含)", None)
    due_end: date | None = doc("交期止(含)", None)


class ReasonDTO(IdDTO):
    reason: str | None = doc("原因", None)


class ReportDTO(Base):
    work_order_id: int = doc("工单ID")
    good_qty: int = doc("本次良品数", ge=0)
    scrap_qty: int = doc("本次报废数", 0, ge=0)


class InspectionAddDTO(Base):
    work_order_id: int = doc("工单ID")
    type: Literal[1, 2, 3] = doc(CHECK_TYPE)
    inspector_id: int = doc("检验员(员工ID)")
    sample_qty: int = doc("抽检数", gt=0)
    defect_qty: int = doc("不良数", 0, ge=0)
    result: Literal[1, 2] = doc(RESULT)
    defect_desc: str | None = doc("不良描述", None)


class InspectionVO(InspectionAddDTO, IdDTO):
    inspection_no: str = doc("质检单号")
    order_no: str
    inspect_date: date


class InspectionQuery(PageQuery):
    work_order_id: int | None = None
    inspector_id: int | None = None
    type: int | None = doc(CHECK_TYPE, None)
    result: int | None = doc(RESULT, None)
    start_date: date | None = doc("检验日期起(含)", None)
    end_date: date | None = doc("检验日期止(含)", None)


class RepairAddDTO(Base):
    machine_id: int = doc("设备ID")
    fault: str = doc("故障描述")


class RepairVO(RepairAddDTO, IdDTO):
    repair_no: str = doc("维修单号")
    status: int = doc(REPAIR_STATUS)
    report_date: date = doc("报修日期")
    repairer_id: int | None = doc("维修人(员工ID)", None)
    cost: float = doc("维修费用(元)")


class RepairAssignDTO(IdDTO):
    repairer_id: int = doc("维修人(员工ID)")


class RepairFinishDTO(IdDTO):
    cost: float = doc("维修费用(元)", 0, ge=0)


EMPLOYEES = """方建明|生产主管|生产部
赵德顺|班组长|冲压车间
孙丽萍|班组长|机加车间
黄国栋|班组长|焊装车间
王海涛|操作工|冲压车间
王海燕|操作工|机加车间
刘志远|操作工|机加车间
陈小兵|操作工|冲压车间
吴永刚|焊工|焊装车间
郑晓梅|质检员|品质部
何静|质检员|品质部
马长福|维修工|设备科
罗文斌|维修工|设备科
许桂兰|仓管员|仓库
邓凯|操作工|机加车间
蒋春雷|焊工|焊装车间"""
MACHINES = """CY-01|1号冲床|冲压车间|1|5|04-28
CY-02|2号冲床|冲压车间|3|8|05-12
CY-03|3号冲床|冲压车间|2|5|04-10
ZW-01|折弯机|冲压车间|1|8|05-06
JG-01|激光切割机|冲压车间|1|2|04-22
SK-01|1号数控车床|机加车间|1|7|05-18
SK-02|2号数控车床|机加车间|1|6|04-17
JZ-01|加工中心|机加车间|1|15|06-02
MC-01|外圆磨床|机加车间|3|7|05-25
ZC-01|摇臂钻床|机加车间|2|15|04-08
HJ-01|焊接机器人|焊装车间|1|9|05-09
DH-01|点焊机|焊装车间|2|16|06-15
PW-01|抛丸机|焊装车间|4|4|07-01"""
MATERIALS = """冷轧钢板|原材料|公斤|3260|1500|澜钢金属
镀锌板|原材料|公斤|640|1000|澜钢金属
不锈钢板|原材料|公斤|1180|500|瑞泊特钢
不锈钢棒|原材料|公斤|425|300|瑞泊特钢
45号圆钢|原材料|公斤|2750|1200|澜钢金属
铝型材|原材料|公斤|185|400|栖云铝业
黄铜棒|原材料|公斤|236|100|栖云铝业
方管|原材料|根|378|150|澜钢金属
焊丝|辅料|盘|12|20|炬禾焊材
切削液|辅料|桶|17|8|清沅油品
防锈油|辅料|桶|9|5|清沅油品
液压油|辅料|桶|3|6|清沅油品
砂轮片|辅料|片|146|60|炬禾焊材
M6螺栓|标准件|个|8400|3000|固岩紧固件
M8螺栓|标准件|个|5200|3000|固岩紧固件
弹簧垫圈|标准件|个|12600|5000|固岩紧固件
纸箱|包材|个|720|300|禾木包装
木托盘|包材|个|54|30|禾木包装"""
PRODUCTS = """电机支架|1|12.5
配电箱门板|2|36
法兰盘|5|28
传动轴|5|65
铰链片|3|3.2
散热器外壳|6|42
铜接头|7|8.6
货架横梁|8|23
阀杆|4|19.5
防护罩|1|54
轴承座|5|47
脚轮底板|2|5.8"""
CURRENT = """1|2000|1350|18|2|04-18|1|2|1|骏驰电机
2|600|420|9|2|04-14|4|2|2|晟川电气
3|800|800|11|2|04-16|6|3|1|沐泽泵业
4|300|96|7|3|04-13|9|7|1|骏驰电机
5|5000|2100|46|3|04-20|2|5|1|柏舟家具
6|450|120|3|2|04-24|8|3|2|晟川电气
7|3000|1760|25|2|04-17|7|6|1|沐泽泵业
8|1200|530|6|2|04-27|11|4|1|仓禾物流
9|900|0|0|1|04-23|6|7|1|沐泽泵业
10|150|0|0|1|04-21|5|2|2|拓岭机械
11|260|0|0|0|04-29|8|3|1|拓岭机械
12|4000|0|0|0|05-06|3|8|1|仓禾物流
1|1500|0|0|0|05-12|1|2|1|拓岭机械
3|700|0|0|0|05-15|7|3|1|骏驰电机"""
REPAIRS = """1|离合器打滑|01-12|2|12|860
6|刀塔换刀卡顿|01-26|2|13|1450
2|滑块异响|02-05|2|12|620
11|送丝不畅|02-27|2|13|280
5|镜片烧损|03-04|2|13|3200
2|脚踏开关失灵|03-13|2|12|150
8|冷却泵不出水|03-21|2|12|740
4|后挡料定位偏差|03-30|2|13|530
12|电极头过热|04-07|2|12|190
9|主轴振动大|04-11|1|13|0
2|曲轴轴瓦发热|04-14|0||0
10|照明灯不亮|04-14|0||0"""

employees, machines, materials, products, orders, inspections, repairs = {}, {}, {}, {}, {}, {}, {}


def add(table, **row):
    row["id"] = len(table) + 1
    table[row["id"]] = row
    return row


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"记录不存在 id={key}")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(400, message)


def checked(body):
    fields = body.model_dump(exclude_none=True)
    tables = {
        "product_id": products,
        "machine_id": machines,
        "work_order_id": orders,
        "material_id": materials,
    }
    for key, value in fields.items():
        if key.endswith("_id"):
            find(tables.get(key, employees), value)
    return fields


def where(table, keyword=None, **equal):
    rows = [r for r in table.values() if all(v is None or r.get(k) == v for k, v in equal.items())]
    keys = ("name", "code", "order_no", "product_name", "customer")
    return [r for r in rows if not keyword or any(keyword.lower() in (r.get(k) or "").lower() for k in keys)]


def paged(rows, query, key, first, last):
    rows = [r for r in reversed(rows) if (first or date.min) <= r[key] <= (last or date.max)]
    start = (query.page_num - 1) * query.page_size
    return ok(
        {
            "records": rows[start : start + query.page_size],
            "total": len(rows),
            "page_num": query.page_num,
            "page_size": query.page_size,
        }
    )


def ok(data):
    return {"data": data}


def update(table, body):
    find(table, body.id).update(checked(body))
    return ok(True)


def move(body, allowed, status):
    row = find(orders, body.id)
    require(row["status"] in allowed, "工单当前状态不允许此操作")
    row["status"] = status
    if getattr(body, "reason", None):
        row["remark"] = body.reason
    return ok(True)


def new_order(**fields):
    made = {"order_no": f"GD{26001 + len(orders)}", "product_name": products[fields["product_id"]]["name"]}
    return add(orders, **({"status": 0, "done_qty": 0, "scrap_qty": 0, "priority": 1} | made | fields))


def new_inspection(**fields):
    return add(
        inspections,
        inspection_no=f"ZJ{1001 + len(inspections)}",
        order_no=orders[fields["work_order_id"]]["order_no"],
        **fields,
    )


def new_repair(**fields):
    return add(repairs, repair_no=f"WX{301 + len(repairs)}", **fields)


def records(text):
    return [[int(cell) if cell.isdigit() else cell for cell in line.split("|")] for line in text.splitlines()]


def day(text):
    return date.fromisoformat(f"2026-{text}")


def seed():
    rng = random.Random(415)
    for i, (name, post, dept) in enumerate(records(EMPLOYEES)):
        add(employees, name=name, post=post, dept=dept, phone=f"1380000{2107 + i * 413}")
    for code, name, workshop, status, keeper, due in records(MACHINES):
        add(
            machines,
            code=code,
            name=name,
            workshop=workshop,
            status=status,
            keeper_id=keeper,
            next_maintain_date=day(due),
        )
    for i, (name, category, unit, stock, safety, supplier) in enumerate(records(MATERIALS)):
        row = add(
            materials,
            code=f"WL{101 + i}",
            name=name,
            category=category,
            unit=unit,
            stock_qty=stock,
            safety_qty=safety,
        )
        row.update(supplier=supplier, location=f"{'ABC'[i // 8]}-{i % 8 + 1:02}")
    for i, (name, material, price) in enumerate(records(PRODUCTS)):
        add(products, code=f"CP{201 + i}", name=name, material_id=material, unit_price=float(price))
    current = records(CURRENT)
    for i in range(58):
        product, *_, machine, owner, _, customer = current[i % 14]
        qty, due, dropped = (
            rng.randint(4, 40) * 50,
            day("01-08") + timedelta(days=i * 8 // 5),
            i in (13, 30, 47),
        )
        row = new_order(
            product_id=product,
            plan_qty=qty,
            due_date=due,
            machine_id=machine,
            owner_id=owner,
            customer=customer,
            status=5,
        )
        if not dropped:
            row.update(status=4, done_qty=qty, scrap_qty=rng.randint(0, 30))
            bad = i in (6, 21, 38, 44)
            new_inspection(
                work_order_id=row["id"],
                type=3,
                inspector_id=rng.choice([10, 11]),
                sample_qty=50,
                defect_qty=rng.randint(4, 7) if bad else 0,
                result=2 if bad else 1,
                defect_desc="表面划伤" if bad else None,
                inspect_date=due - timedelta(days=1),
            )
    for product, qty, done, scrap, status, due, machine, owner, priority, customer in current:
        new_order(
            product_id=product,
            plan_qty=qty,
            done_qty=done,
            scrap_qty=scrap,
            status=status,
            due_date=day(due),
            machine_id=machine,
            owner_id=owner,
            priority=priority,
            customer=customer,
            remark="设备故障待修" if status == 3 else None,
        )
    for order, kind, who, sample, defects, text, when in [
        (59, 1, 10, 5, 0, None, "04-09"),
        (61, 1, 11, 5, 0, None, "04-09"),
        (62, 2, 11, 20, 6, "外径超差", "04-10"),
        (63, 2, 10, 80, 9, "毛刺过大", "04-13"),
        (65, 2, 11, 60, 0, None, "04-13"),
        (60, 2, 10, 30, 4, "折弯角度偏差", "04-14"),
        (64, 1, 11, 5, 0, None, "04-14"),
        (66, 2, 10, 40, 0, None, "04-14"),
        (61, 3, 11, 50, 0, None, "04-15"),
    ]:
        new_inspection(
            work_order_id=order,
            type=kind,
            inspector_id=who,
            sample_qty=sample,
            defect_qty=defects,
            result=2 if text else 1,
            defect_desc=text,
            inspect_date=day(when),
        )
    for machine, fault, when, status, who, cost in records(REPAIRS):
        new_repair(
            machine_id=machine,
            fault=fault,
            report_date=day(when),
            status=status,
            repairer_id=who or None,
            cost=cost,
        )


seed()
Keyword = Annotated[str | None, Query(description="名称或编号 模糊查询")]


@app.exception_handler(HTTPException)
def business_error(_request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@app.post("/api/workOrder/page", operation_id="pageWorkOrder", summary="分页查询工单", tags=["工单管理"])
def page_order(query: WorkOrderQuery) -> Result[Page[WorkOrderVO]]:
    """按创建顺序倒序。"""
    rows = where(
        orders,
        **query.model_dump(include={"keyword", "status", "priority", "product_id", "machine_id", "owner_id"}),
    )
    return paged(rows, query, "due_date", query.due_start, query.due_end)


@app.get("/api/workOrder/detail", operation_id="getWorkOrder", summary="工单详情", tags=["工单管理"])
def get_order(id: int) -> Result[WorkOrderVO]:
    return ok(find(orders, id))


@app.post("/api/workOrder/add", operation_id="addWorkOrder", summary="新增工单", tags=["工单管理"])
def add_order(body: WorkOrderAddDTO) -> Result[WorkOrderVO]:
    """新增后为待下达状态。"""
    return ok(new_order(**checked(body)))


@app.post("/api/workOrder/update", operation_id="updateWorkOrder", summary="修改工单", tags=["工单管理"])
def update_order(body: WorkOrderUpdateDTO) -> Result[bool]:
    """只传需要修改的字段。"""
    require(find(orders, body.id)["status"] < 4, "已完工或已取消的工单不能修改")
    return update(orders, body)


@app.post("/api/workOrder/release", operation_id="releaseWorkOrder", summary="下达工单", tags=["工单管理"])
def release_order(body: IdDTO) -> Result[bool]:
    return move(body, [0], 1)


@app.post("/api/workOrder/start", operation_id="startWorkOrder", summary="开工/复工", tags=["工单管理"])
def start_order(body: IdDTO) -> Result[bool]:
    """已下达或已暂停的工单转为生产中。"""
    return move(body, [1, 3], 2)


@app.post("/api/workOrder/pause", operation_id="pauseWorkOrder", summary="暂停工单", tags=["工单管理"])
def pause_order(body: ReasonDTO) -> Result[bool]:
    return move(body, [2], 3)


@app.post("/api/workOrder/finish", operation_id="finishWorkOrder", summary="工单完工", tags=["工单管理"])
def finish_order(body: IdDTO) -> Result[bool]:
    return move(body, [2], 4)


@app.post("/api/workOrder/cancel", operation_id="cancelWorkOrder", summary="取消工单", tags=["工单管理"])
def cancel_order(body: ReasonDTO) -> Result[bool]:
    """仅未开工的工单可取消。"""
    return move(body, [0, 1], 5)


@app.post("/api/workOrder/report", operation_id="reportWork", summary="生产报工", tags=["工单管理"])
def report_work(body: ReportDTO) -> Result[WorkOrderVO]:
    """数量累加到工单上。"""
    row = find(orders, body.work_order_id)
    require(row["status"] == 2, "只有生产中的工单可以报工")
    row.update(done_qty=row["done_qty"] + body.good_qty, scrap_qty=row["scrap_qty"] + body.scrap_qty)
    return ok(row)


@app.get("/api/machine/list", operation_id="listMachine", summary="设备列表", tags=["设备管理"])
def list_machine(
    keyword: Keyword = None,
    workshop: Workshop | None = None,
    status: Annotated[int | None, Query(description=MACHINE_STATUS)] = None,
) -> Result[list[MachineVO]]:
    return ok(where(machines, keyword, workshop=workshop, status=status))


@app.get("/api/machine/detail", operation_id="getMachine", summary="设备详情", tags=["设备管理"])
def get_machine(id: int) -> Result[MachineVO]:
    return ok(find(machines, id))


@app.post("/api/machine/update", operation_id="updateMachine", summary="修改设备", tags=["设备管理"])
def update_machine(body: MachineUpdateDTO) -> Result[bool]:
    return update(machines, body)


@app.get("/api/repair/list", operation_id="listRepair", summary="维修单列表", tags=["设备维修"])
def list_repair(
    machine_id: Annotated[int | None, Query(alias="machineId")] = None,
    status: Annotated[int | None, Query(description=REPAIR_STATUS)] = None,
) -> Result[list[RepairVO]]:
    return ok(where(repairs, machine_id=machine_id, status=status))


@app.post("/api/repair/add", operation_id="addRepair", summary="设备报修", tags=["设备维修"])
def add_repair(body: RepairAddDTO) -> Result[RepairVO]:
    return ok(new_repair(**checked(body), status=0, report_date=TODAY, cost=0))


@app.post("/api/repair/assign", operation_id="assignRepair", summary="维修派工", tags=["设备维修"])
def assign_repair(body: RepairAssignDTO) -> Result[bool]:
    row = find(repairs, body.id)
    require(row["status"] != 2, "维修单已完成")
    row.update(checked(body), status=1)
    return ok(True)


@app.post("/api/repair/finish", operation_id="finishRepair", summary="维修完成", tags=["设备维修"])
def finish_repair(body: RepairFinishDTO) -> Result[bool]:
    """故障设备会自动恢复为空闲。"""
    row = find(repairs, body.id)
    require(row["status"] == 1, "只有维修中的单据可以完成")
    row.update(status=2, cost=body.cost)
    if machines[row["machine_id"]]["status"] == 3:
        machines[row["machine_id"]]["status"] = 2
    return ok(True)


@app.get("/api/material/list", operation_id="listMaterial", summary="物料库存列表", tags=["物料管理"])
def list_material(
    keyword: Keyword = None,
    category: Literal["原材料", "辅料", "标准件", "包材"] | None = None,
    low_stock: Annotated[bool, Query(alias="lowStock", description="只看低于安全库存的")] = False,
) -> Result[list[MaterialVO]]:
    return ok(
        [
            r
            for r in where(materials, keyword, category=category)
            if not low_stock or r["stock_qty"] < r["safety_qty"]
        ]
    )


@app.post("/api/material/update", operation_id="updateMaterial", summary="修改物料", tags=["物料管理"])
def update_material(body: MaterialUpdateDTO) -> Result[bool]:
    return update(materials, body)


@app.post("/api/material/stockIn", operation_id="stockIn", summary="物料入库", tags=["物料管理"])
def stock_in(body: StockInDTO) -> Result[MaterialVO]:
    row = find(materials, body.material_id)
    row["stock_qty"] += body.qty
    return ok(row)


@app.post("/api/material/stockOut", operation_id="stockOut", summary="领料出库", tags=["物料管理"])
def stock_out(body: StockOutDTO) -> Result[MaterialVO]:
    row = materials[checked(body)["material_id"]]
    require(row["stock_qty"] >= body.qty, "库存不足")
    row["stock_qty"] -= body.qty
    return ok(row)


@app.post("/api/inspection/page", operation_id="pageInspection", summary="分页查询质检单", tags=["质量管理"])
def page_inspection(query: InspectionQuery) -> Result[Page[InspectionVO]]:
    rows = where(inspections, **query.model_dump(include={"work_order_id", "inspector_id", "type", "result"}))
    return paged(rows, query, "inspect_date", query.start_date, query.end_date)


@app.post("/api/inspection/add", operation_id="addInspection", summary="录入质检单", tags=["质量管理"])
def add_inspection(body: InspectionAddDTO) -> Result[InspectionVO]:
    require(body.defect_qty <= body.sample_qty, "不良数不能大于抽检数")
    return ok(new_inspection(**checked(body), inspect_date=TODAY))


@app.get("/api/product/list", operation_id="listProduct", summary="产品列表", tags=["基础资料"])
def list_product(keyword: Keyword = None) -> Result[list[ProductVO]]:
    return ok(where(products, keyword))


@app.get("/api/employee/list", operation_id="listEmployee", summary="员工列表", tags=["基础资料"])
def list_employee(
    name: str | None = None, post: str | None = None, dept: str | None = None
) -> Result[list[EmployeeVO]]:
    return ok(where(employees, name, post=post, dept=dept))
