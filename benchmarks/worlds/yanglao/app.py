"""虚构养老院的管理后台接口。"""

import datetime as dt
from functools import cache, wraps
from typing import Literal

from fastapi import FastAPI, HTTPException
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="桂荫颐养院管理系统",
    version="2.3.0",
    description="统一返回 code、msg、data。code 为 0 表示成功。金额单位为元。",
)
TODAY = dt.date(2026, 9, 16)
LEVEL = "护理等级 1-自理 2-半护理 3-全护理 4-特护"
LIVING = "状态 1-在院 2-请假外出 3-已退住"
BED = "床位状态 0-空闲 1-已入住 2-维修中"
TASK = "任务状态 0-待执行 1-已完成 2-已取消"
BILL = "缴费状态 0-未缴清 1-已缴清"
Level = Literal[1, 2, 3, 4]
Shift = Literal["白班", "夜班"]
Diet = Literal["普食", "软食", "流食", "糖尿病餐", "低盐餐"]
Item = Literal["测血压", "测血糖", "喂药", "助浴", "翻身", "康复训练", "理发"]


class Model(BaseModel):
    model_config = {"alias_generator": to_camel, "populate_by_name": True}


class Key(Model):
    id: int


class Paging(Model):
    page_num: int = Field(1, ge=1, description="页码")
    page_size: int = Field(20, ge=1, le=100, description="每页条数")


class ResidentIn(Model):
    name: str = Field(description="老人姓名")
    gender: Literal["男", "女"]
    age: int = Field(description="年龄")
    bed_id: int = Field(description="床位ID")
    care_level: Level = Field(description=LEVEL)
    carer_id: int | None = Field(None, description="责任护理员ID")
    diet: Diet = Field("普食", description="膳食类型")
    allergy: str | None = Field(None, description="过敏史")


class Resident(ResidentIn, Key):
    bed_id: int | None = Field(description="床位ID")
    admit_date: dt.date = Field(description="入住日期")
    status: int = Field(1, description=LIVING)


class ResidentQuery(Paging):
    name: str | None = Field(None, description="姓名 模糊匹配")
    care_level: Level | None = Field(None, description=LEVEL)
    carer_id: int | None = None
    status: int | None = Field(None, description=LIVING)


class ResidentUpdate(Key):
    care_level: Level | None = Field(None, description=LEVEL)
    carer_id: int | None = Field(None, description="责任护理员ID")
    diet: Diet | None = Field(None, description="膳食类型")
    allergy: str | None = Field(None, description="过敏史")


class BedChange(Model):
    resident_id: int
    bed_id: int = Field(description="目标床位ID 须为空闲床位")


class Bed(Key):
    bed_no: str = Field(description="床号 房间号加字母 如 101A")
    floor: int = Field(description="楼层")
    monthly_fee: int = Field(description="每月床位费")
    status: int = Field(0, description=BED)
    resident_id: int | None = None


class BedQuery(Paging):
    bed_no: str | None = Field(None, description="床号或房间号 模糊匹配")
    floor: int | None = None
    status: int | None = Field(None, description=BED)


class BedStatus(Key):
    status: Literal[0, 2] = Field(description="0-空闲 2-维修中")


class Carer(Key):
    name: str
    phone: str
    shift: Shift = Field(description="班次")
    work_years: int = Field(description="工龄")


class CarerUpdate(Key):
    phone: str | None = None
    shift: Shift | None = Field(None, description="班次")


class TaskIn(Model):
    resident_id: int
    carer_id: int = Field(description="执行护理员ID")
    item: Item = Field(description="护理项目")
    plan_date: dt.date = Field(description="计划日期")
    remark: str | None = None


class Task(TaskIn, Key):
    status: int = Field(0, description=TASK)


class TaskQuery(Paging):
    resident_id: int | None = None
    carer_id: int | None = None
    item: Item | None = None
    status: int | None = Field(None, description=TASK)
    begin_date: dt.date | None = Field(None, description="开始日期 含当天")
    end_date: dt.date | None = Field(None, description="结束日期 含当天")


class TaskUpdate(Key):
    carer_id: int | None = None
    plan_date: dt.date | None = None
    remark: str | None = None


class Bill(Key):
    resident_id: int
    month: str = Field(description="账期 yyyy-MM")
    amount: float = Field(description="应缴金额")
    unpaid: float = Field(description="欠费金额")
    status: int = Field(description=BILL)
    remind_count: int = Field(0, description="催缴次数")


class BillQuery(Paging):
    resident_id: int | None = None
    month: str | None = Field(None, description="账期 yyyy-MM")
    status: int | None = Field(None, description=BILL)


class Payment(Model):
    bill_id: int
    amount: float = Field(gt=0, description="本次缴费金额")
    pay_type: Literal[1, 2, 3, 4] = Field(description="支付方式 1-现金 2-微信 3-支付宝 4-银行转账")


class ContactIn(Model):
    resident_id: int
    name: str = Field(description="家属姓名")
    relation: str = Field(description="与老人的关系")
    phone: str


class Contact(ContactIn, Key):
    pass


class ContactQuery(Paging):
    resident_id: int | None = None
    name: str | None = Field(None, description="家属姓名 模糊匹配")


class ContactUpdate(Key):
    phone: str | None = None
    relation: str | None = None


residents, beds, carers, tasks, bills, contacts = {}, {}, {}, {}, {}, {}


def add(table, model, first=1, **fields):
    row = model(id=max(table, default=first - 1) + 1, **fields)
    table[row.id] = row
    return row


def one(table, key, *statuses):
    if key not in table:
        raise HTTPException(404, "记录不存在")
    if statuses and table[key].status not in statuses:
        raise HTTPException(409, "当前状态不允许此操作")
    return table[key]


def place(resident, bed):
    if resident.bed_id:
        beds[resident.bed_id].status, beds[resident.bed_id].resident_id = 0, None
    resident.bed_id = bed.id if bed else None
    if bed:
        bed.status, bed.resident_id = 1, resident.id
    return resident


ELDERS = """王秀兰 女 86 赵志刚 儿子
李德福 男 79 李晓燕 女儿
张桂英 女 91 钱伟东 儿子
张桂芳 女 83 孔丽娜 女儿
刘长顺 男 88 刘海波 儿子
陈玉珍 女 77 方静怡 女儿
杨守仁 男 94 杨立新 儿子
黄淑华 女 82 严国栋 儿子
周宝山 男 75 周雅琴 女儿
吴凤仙 女 89 金文博 儿子
徐茂林 男 84 徐慧敏 女儿
孙月娥 女 97 魏振宇 孙子
胡炳坤 男 81 胡俊峰 儿子
朱惠芬 女 78 陶思远 儿子
高景和 男 87 高晓彤 女儿
林素贞 女 92 姜美玲 女儿
何万年 男 73 何嘉诚 儿子
郭彩云 女 85 谢永康 儿子
马占奎 男 80 马丽萍 女儿
梁瑞芝 女 76 邹明辉 儿子
宋学礼 男 89 宋佳宁 女儿
郑金花 女 74 苏建平 儿子"""


def seed():
    for floor in (1, 2, 3):
        for room in range(1, 6):
            for side in "AB":
                add(
                    beds,
                    Bed,
                    bed_no=f"{floor}0{room}{side}",
                    floor=floor,
                    monthly_fee=1500 + floor * 300 + (200 if side == "A" else 0),
                )
    for n, name in enumerate(
        ["田小梅", "冯春燕", "邓红霞", "曹大勇", "彭丽娟", "袁海涛", "董巧玲", "潘文静"], 1
    ):
        add(
            carers,
            Carer,
            name=name,
            phone=f"1390000{2100 + n * 37}",
            shift="白班" if n < 6 else "夜班",
            work_years=n * 5 % 13 + 1,
        )
    free = {"女": [1, 2, 5, 6, 11, 12, 15, 16, 21, 22, 25, 27], "男": [3, 4, 7, 8, 13, 14, 17, 18, 23, 24]}
    diets = {2: "糖尿病餐", 8: "糖尿病餐", 15: "糖尿病餐", 7: "流食", 12: "流食", 3: "软食", 11: "低盐餐"}
    for n, line in enumerate(ELDERS.splitlines(), 1):
        name, gender, age, kin, relation = line.split()
        level = 4 if int(age) > 91 else 3 if int(age) > 85 else 2 if int(age) > 78 else 1
        row = add(
            residents,
            Resident,
            name=name,
            gender=gender,
            age=int(age),
            bed_id=None,
            care_level=level,
            carer_id=n % 5 + 1,
            diet=diets.get(n, "普食"),
            allergy={5: "青霉素", 10: "海鲜", 18: "花生"}.get(n),
            admit_date=dt.date(2022, 3, 8) + dt.timedelta(n * 71),
            status=2 if n in (9, 20) else 1,
        )
        place(row, beds[free[gender].pop(0)])
        add(contacts, Contact, resident_id=n, name=kin, relation=relation, phone=f"1380000{1000 + n * 173}")
    for n, name, relation in [(1, "赵小芸", "女儿"), (5, "刘海涛", "儿子"), (13, "胡一诺", "孙女")]:
        add(contacts, Contact, resident_id=n, name=name, relation=relation, phone=f"1370000{5000 + n * 211}")
    beds[10].status = beds[30].status = 2
    items = ["测血压", "喂药", "助浴", "康复训练"]
    for day in range(10, 19):
        for n, row in residents.items():
            if row.status == 1 and (n + day) % 3:
                done = day < 16 and (day, n) not in ((15, 7), (15, 13))
                item = (
                    "测血糖"
                    if row.diet == "糖尿病餐"
                    else "翻身"
                    if row.care_level == 4
                    else items[(n + day) % 4]
                )
                add(
                    tasks,
                    Task,
                    3001,
                    resident_id=n,
                    carer_id=row.carer_id,
                    item=item,
                    plan_date=dt.date(2026, 9, day),
                    status=int(done),
                )
    for month, owing in [("2026-07", ()), ("2026-08", (5, 14, 19)), ("2026-09", (2, 5, 8, 12, 17, 21))]:
        for n, row in residents.items():
            amount = beds[row.bed_id].monthly_fee + row.care_level * 800 + 900 + n * 10
            add(
                bills,
                Bill,
                8001,
                resident_id=n,
                month=month,
                amount=amount,
                unpaid=amount if n in owing else 0,
                status=int(n not in owing),
            )


seed()


@app.exception_handler(HTTPException)
def failed(_request, error):
    return JSONResponse({"code": error.status_code, "msg": error.detail, "data": None}, error.status_code)


@cache
def envelope(model, shape):
    data = list[model] if shape == "List" else model
    if shape == "Page":
        data = create_model(
            f"{model.__name__}Page",
            records=(list[model], ...),
            total=(int, ...),
            pageNum=(int, ...),
            pageSize=(int, ...),
        )
    return create_model(f"{model.__name__}{shape}Result", code=(int, ...), msg=(str, ...), data=(data, ...))


def api(path, summary, model, method="post"):
    shape = {"page": "Page", "list": "List"}.get(path.split("/")[1], "")

    def register(handler):
        @wraps(handler)
        def wrapped(**arguments):
            return {"code": 0, "msg": "操作成功", "data": handler(**arguments)}

        name = to_camel(handler.__name__)
        return getattr(app, method)(
            f"/api/{path}", operation_id=name, summary=summary, response_model=envelope(model, shape)
        )(wrapped)

    return register


def page(rows, query):
    for key, value in query.model_dump(
        exclude_none=True, exclude={"page_num", "page_size", "begin_date", "end_date"}
    ).items():
        rows = [
            row
            for row in rows
            if (
                value.upper() in getattr(row, key)
                if key in ("name", "bed_no")
                else getattr(row, key) == value
            )
        ]
    rows, start = list(rows), (query.page_num - 1) * query.page_size
    return {
        "records": rows[start : start + query.page_size],
        "total": len(rows),
        "pageNum": query.page_num,
        "pageSize": query.page_size,
    }


def change(row, body):
    fields = body.model_dump(exclude_none=True)
    if "carer_id" in fields:
        one(carers, fields["carer_id"])
    for key, value in fields.items():
        setattr(row, key, value)
    return row


def mark(row, status):
    row.status = status
    return row


@api("resident/page", "分页查询老人", Resident)
def page_residents(body: ResidentQuery):
    return page(residents.values(), body)


@api("resident/detail", "老人档案详情", Resident, "get")
def get_resident(id: int):
    return one(residents, id)


@api("resident/checkIn", "办理入住", Resident)
def check_in_resident(body: ResidentIn):
    bed = one(beds, body.bed_id, 0)
    return place(add(residents, Resident, admit_date=TODAY, **body.model_dump()), bed)


@api("resident/update", "修改老人档案", Resident)
def update_resident(body: ResidentUpdate):
    return change(one(residents, body.id), body)


@api("resident/changeBed", "调换床位", Resident)
def change_bed(body: BedChange):
    return place(one(residents, body.resident_id, 1, 2), one(beds, body.bed_id, 0))


@api("resident/leave", "登记请假外出", Resident)
def leave_resident(body: Key):
    return mark(one(residents, body.id, 1), 2)


@api("resident/back", "销假返院", Resident)
def return_resident(body: Key):
    return mark(one(residents, body.id, 2), 1)


@api("resident/checkOut", "办理退住", Resident)
def check_out_resident(body: Key):
    return place(mark(one(residents, body.id, 1, 2), 3), None)


@api("bed/page", "分页查询床位", Bed)
def page_beds(body: BedQuery):
    return page(beds.values(), body)


@api("bed/detail", "床位详情", Bed, "get")
def get_bed(id: int):
    return one(beds, id)


@api("bed/setStatus", "床位报修或恢复", Bed)
def set_bed_status(body: BedStatus):
    return mark(one(beds, body.id, 0, 2), body.status)


@api("carer/list", "护理员列表", Carer, "get")
def list_carers(shift: Shift | None = None):
    return [row for row in carers.values() if shift in (None, row.shift)]


@api("carer/update", "修改护理员信息", Carer)
def update_carer(body: CarerUpdate):
    return change(one(carers, body.id), body)


@api("task/page", "分页查询护理任务", Task)
def page_tasks(body: TaskQuery):
    return page(
        [
            t
            for t in tasks.values()
            if (body.begin_date or t.plan_date) <= t.plan_date <= (body.end_date or t.plan_date)
        ],
        body,
    )


@api("task/add", "新增护理任务", Task)
def add_task(body: TaskIn):
    one(residents, body.resident_id, 1, 2)
    one(carers, body.carer_id)
    return add(tasks, Task, **body.model_dump())


@api("task/update", "任务改期、改派或备注", Task)
def update_task(body: TaskUpdate):
    return change(one(tasks, body.id, 0), body)


@api("task/finish", "完成护理任务", Task)
def finish_task(body: Key):
    return mark(one(tasks, body.id, 0), 1)


@api("task/cancel", "取消护理任务", Task)
def cancel_task(body: Key):
    return mark(one(tasks, body.id, 0), 2)


@api("bill/page", "分页查询费用账单", Bill)
def page_bills(body: BillQuery):
    return page(bills.values(), body)


@api("bill/detail", "账单详情", Bill, "get")
def get_bill(id: int):
    return one(bills, id)


@api("bill/pay", "登记缴费", Bill)
def pay_bill(body: Payment):
    bill = one(bills, body.bill_id, 0)
    if body.amount > bill.unpaid:
        raise HTTPException(422, "缴费金额超过欠费金额")
    bill.unpaid = round(bill.unpaid - body.amount, 2)
    return mark(bill, int(not bill.unpaid))


@api("bill/remind", "向家属发送催缴短信", Bill)
def remind_bill(body: Key):
    bill = one(bills, body.id, 0)
    bill.remind_count += 1
    return bill


@api("contact/page", "分页查询家属联系人", Contact)
def page_contacts(body: ContactQuery):
    return page(contacts.values(), body)


@api("contact/add", "新增家属联系人", Contact)
def add_contact(body: ContactIn):
    one(residents, body.resident_id)
    return add(contacts, Contact, **body.model_dump())


@api("contact/update", "修改家属联系人", Contact)
def update_contact(body: ContactUpdate):
    return change(one(contacts, body.id), body)


@api("contact/delete", "删除家属联系人", Contact)
def delete_contact(body: Key):
    return contacts.pop(one(contacts, body.id).id)
