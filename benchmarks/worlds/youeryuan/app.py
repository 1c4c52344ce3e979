"""青禾幼儿园园务管理接口。"""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(title="青禾幼儿园园务系统", version="1.3.0", description="幼儿、班级、老师、请假和缴费管理。")

TODAY = date(2025, 11, 12)
T = TypeVar("T")

Gender = Annotated[Literal["male", "female"], Field(description="性别")]
Grade = Annotated[
    Literal["junior", "middle", "senior"], Field(description="年级：junior 小班，middle 中班，senior 大班")
]
Role = Annotated[
    Literal["lead", "assistant", "carer", "nurse"],
    Field(description="岗位：lead 主班，assistant 配班，carer 保育员，nurse 保健医"),
]
ChildStatus = Annotated[
    Literal["enrolled", "suspended", "withdrawn"],
    Field(description="enrolled 在园，suspended 休学，withdrawn 已退园"),
]
LeaveType = Annotated[Literal["sick", "personal"], Field(description="sick 病假，personal 事假")]
LeaveStatus = Annotated[
    Literal["pending", "approved", "rejected"],
    Field(description="pending 待审批，approved 已批准，rejected 已驳回"),
]
Item = Annotated[
    Literal["tuition", "meal", "bus", "after_care", "uniform"],
    Field(
        description="收费项目：tuition 保教费，meal 伙食费，bus 校车费，after_care 延时服务费，uniform 园服费"
    ),
]
PayStatus = Annotated[
    Literal["unpaid", "paid", "refunded"], Field(description="unpaid 未缴，paid 已缴，refunded 已退费")
]
Method = Annotated[
    Literal["wechat", "alipay", "cash", "transfer"],
    Field(description="缴费方式：微信、支付宝、现金、银行转账"),
]
Phone = Annotated[str, Field(pattern=r"^1\d{10}$", description="手机号")]
Month = Annotated[str, Field(pattern=r"^\d{4}-\d{2}$", description="费用所属月份，如 2025-09")]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200, description="每页条数")
    offset: int = Field(0, ge=0, description="跳过的条数")


class ClassCreate(BaseModel):
    name: str = Field(description="班级名称")
    grade: Grade
    room: str | None = Field(None, description="教室")
    capacity: int = Field(15, ge=1, description="学位数")


class ClassUpdate(BaseModel):
    name: str | None = Field(None, description="班级名称")
    room: str | None = Field(None, description="教室")
    capacity: int | None = Field(None, ge=1, description="学位数")


class SchoolClass(ClassCreate):
    id: int
    enrolled_count: int = Field(0, description="在园人数")


class ClassQuery(Paging):
    grade: Grade | None = None


class TeacherCreate(BaseModel):
    name: str = Field(description="姓名")
    role: Role
    phone: Phone
    class_id: int | None = Field(None, description="所带班级，不带班为空")
    hired_on: date = Field(TODAY, description="入职日期")
    health_cert_expires_on: date | None = Field(None, description="健康证到期日")


class TeacherUpdate(BaseModel):
    role: Role | None = None
    phone: Phone | None = None
    class_id: int | None = Field(None, description="所带班级")
    health_cert_expires_on: date | None = Field(None, description="健康证到期日")


class Teacher(TeacherCreate):
    id: int


class TeacherQuery(Paging):
    name: str | None = Field(None, description="姓名，模糊匹配")
    class_id: int | None = None
    role: Role | None = None


class ChildCreate(BaseModel):
    name: str = Field(description="姓名")
    nickname: str | None = Field(None, description="小名")
    gender: Gender
    birth_date: date = Field(description="出生日期")
    class_id: int = Field(description="所在班级")
    guardian_name: str = Field(description="家长姓名")
    guardian_phone: Phone
    allergy: str | None = Field(None, description="过敏源，没有则为空")
    takes_bus: bool = Field(False, description="是否乘校车")
    remark: str | None = Field(None, description="备注")


class ChildUpdate(BaseModel):
    name: str | None = Field(None, description="姓名")
    nickname: str | None = Field(None, description="小名")
    birth_date: date | None = Field(None, description="出生日期")
    class_id: int | None = Field(None, description="所在班级")
    guardian_name: str | None = Field(None, description="家长姓名")
    guardian_phone: Phone | None = None
    allergy: str | None = Field(None, description="过敏源")
    takes_bus: bool | None = Field(None, description="是否乘校车")
    status: ChildStatus | None = None
    remark: str | None = Field(None, description="备注")


class Child(ChildCreate):
    id: int
    status: ChildStatus = "enrolled"
    enrolled_on: date = Field(TODAY, description="入园日期")


class ChildQuery(Paging):
    q: str | None = Field(None, description="按姓名、小名、家长姓名或手机号搜索")
    class_id: int | None = None
    status: ChildStatus | None = None
    gender: Gender | None = None
    takes_bus: bool | None = Field(None, description="是否乘校车")


class LeaveCreate(BaseModel):
    child_id: int
    type: LeaveType
    start_date: date = Field(description="开始日期")
    end_date: date = Field(description="结束日期，含当天")
    reason: str | None = Field(None, description="请假原因")


class LeaveUpdate(BaseModel):
    type: LeaveType | None = None
    start_date: date | None = Field(None, description="开始日期")
    end_date: date | None = Field(None, description="结束日期，含当天")
    reason: str | None = Field(None, description="请假原因")
    status: LeaveStatus | None = None
    review_note: str | None = Field(None, description="审批意见")


class Leave(LeaveCreate):
    id: int
    days: int = Field(0, description="请假天数，不含周末")
    status: LeaveStatus = "pending"
    review_note: str | None = Field(None, description="审批意见")


class LeaveQuery(Paging):
    child_id: int | None = None
    class_id: int | None = Field(None, description="幼儿所在班级")
    type: LeaveType | None = None
    status: LeaveStatus | None = None
    date_from: date | None = Field(None, description="假期与该日期及以后有重叠")
    date_to: date | None = Field(None, description="假期与该日期及以前有重叠")


class PaymentCreate(BaseModel):
    child_id: int
    item: Item
    month: Month
    amount: float = Field(gt=0, description="金额（元）")
    due_date: date | None = Field(None, description="缴费截止日")
    remark: str | None = Field(None, description="备注")


class PaymentUpdate(BaseModel):
    amount: float | None = Field(None, gt=0, description="金额（元）")
    due_date: date | None = Field(None, description="缴费截止日")
    status: PayStatus | None = None
    method: Method | None = None
    paid_on: date | None = Field(None, description="缴费日期，改为已缴时默认当天")
    remark: str | None = Field(None, description="备注")


class Payment(PaymentCreate):
    id: int
    status: PayStatus = "unpaid"
    method: Method | None = None
    paid_on: date | None = Field(None, description="缴费日期")


class PaymentQuery(Paging):
    child_id: int | None = None
    class_id: int | None = Field(None, description="幼儿所在班级")
    item: Item | None = None
    month: Month | None = None
    status: PayStatus | None = None
    method: Method | None = None


classes: dict[int, SchoolClass] = {}
teachers: dict[int, Teacher] = {}
children: dict[int, Child] = {}
leaves: dict[int, Leave] = {}
payments: dict[int, Payment] = {}
last_id = {SchoolClass: 0, Teacher: 20, Child: 100, Leave: 300, Payment: 5000}


def insert(table, model, **values):
    last_id[model] += 1
    row = model(id=last_id[model], **values)
    table[row.id] = row
    return row


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"{what}不存在")
    return table[key]


def merged(row, body):
    try:
        return type(row)(**row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, "必填字段不能为空") from error


def page(rows, query, *fields):
    rows = [r for r in rows if all(getattr(query, f) in (None, getattr(r, f)) for f in fields)]
    return {"items": rows[query.offset : query.offset + query.limit], "total": len(rows)}


def school_days(start, end):
    if end < start:
        raise HTTPException(422, "结束日期不能早于开始日期")
    return sum((start + timedelta(n)).weekday() < 5 for n in range((end - start).days + 1))


def counted(row):
    row.enrolled_count = sum(c.class_id == row.id and c.status == "enrolled" for c in children.values())
    return row


def check_room(class_id):
    row = counted(find(classes, class_id, "班级"))
    if row.enrolled_count >= row.capacity:
        raise HTTPException(409, f"{row.name}学位已满")


CLASSES = [
    (
        "小一班",
        "junior",
        "A101",
        14,
        "陈一诺f 王梓轩m 刘欣怡f 赵沐阳m 孙可馨f 周星辰m 吴悠然f 郑皓宇m 冯小满f",
    ),
    ("小二班", "junior", "A102", 12, "蒋安琪f 沈嘉树m 韩若曦f 杨乐天m 朱语桐f 秦子墨m 许念初f 何景行m"),
    (
        "中一班",
        "middle",
        "B201",
        16,
        "张雨涵f 吕浩然m 施梦瑶f 孔令泽m 曹诗琪f 严俊熙m 金芷晴f 魏奕辰m 陶思源m 姜晚宁f 谢承恩m",
    ),
    (
        "中二班",
        "middle",
        "B202",
        15,
        "邹依依f 李子墨m 苏清妍f 潘宇航m 葛佳怡f 范博文m 彭书瑶f 鲁天佑m 马知夏f",
    ),
    (
        "大一班",
        "senior",
        "C301",
        12,
        "方锦程m 任舒窈f 袁铭泽m 柳婉清f 唐睿哲m 薛静姝f 雷振宇m 贺安然f 倪嘉禾m 罗心悦f 郝明朗m 齐悦宁f",
    ),
    (
        "大二班",
        "senior",
        "C302",
        18,
        "顾北辰m 孟雨涵f 黄逸凡m 萧楚楚f 尹泽楷m 姚思彤f 邵文昊m 汪灵犀f 毛俊杰m 戴可欣f 宋亦航m",
    ),
]
TEACHERS = """\
林晓燕 lead 1 2018-08-20 2026-06-18
高婷 assistant 1 2023-02-13 2025-12-05
徐桂芳 carer 1 2016-03-01 2026-03-22
胡静 lead 2 2019-08-26 2026-08-09
郭梦琪 assistant 2 2025-08-18 2026-08-11
梁秀英 carer 2 2020-09-01 2025-11-26
董丽娜 lead 3 2015-08-24 2026-04-15
程雪 assistant 3 2022-08-22 2026-01-20
叶春梅 carer 3 2021-03-08 2026-05-30
田文娟 lead 4 2020-08-17 2025-12-19
杜佳 assistant 4 2025-02-17 2026-02-10
钟玉兰 carer 4 2019-10-14 2026-09-03
夏海燕 lead 5 2017-02-20 2026-07-07
石磊 assistant 5 2024-08-19 2026-07-28
田芳 lead 6 2021-08-23 2026-03-06
崔莹 assistant 6 2024-03-04 2026-10-12
谭凤霞 carer 6 2022-05-09 2025-11-03
白洁云 nurse 0 2018-04-16 2026-05-12
廖欢 assistant 0 2025-10-20 2026-10-15"""
NICKNAMES = {
    "陈一诺": "糯米",
    "王梓轩": "豆豆",
    "孙可馨": "果果",
    "沈嘉树": "小树",
    "杨乐天": "乐乐",
    "吕浩然": "壮壮",
    "曹诗琪": "朵朵",
    "潘宇航": "土豆",
    "马知夏": "西瓜",
    "柳婉清": "汤圆",
    "唐睿哲": "年糕",
    "黄逸凡": "乐乐",
    "汪灵犀": "兮兮",
}
ALLERGIES = {
    "刘欣怡": "鸡蛋",
    "郑皓宇": "牛奶",
    "韩若曦": "芒果",
    "孔令泽": "花生",
    "金芷晴": "鸡蛋、虾",
    "范博文": "虾、蟹",
    "薛静姝": "牛奶",
    "雷振宇": "猕猴桃",
    "邵文昊": "花生、鸡蛋",
}
LEAVES = """\
王梓轩 sick 10-09 10-10 approved 感冒咳嗽
曹诗琪 personal 10-09 10-10 approved 随父母旅游
方锦程 sick 10-13 10-13 approved 肚子疼
韩若曦 sick 10-13 10-17 approved 手足口病
朱语桐 sick 10-14 10-24 approved 手足口病
黄逸凡 personal 10-16 10-16 approved 办护照
吕浩然 sick 10-20 10-22 approved 扁桃体发炎
苏清妍 personal 10-21 10-21 rejected 日期填错
王梓轩 sick 10-22 10-24 approved 支气管炎
柳婉清 personal 10-24 10-24 approved 舞蹈比赛
邵文昊 sick 10-27 10-28 approved 荨麻疹
孙可馨 sick 10-28 10-29 approved 发烧
潘宇航 personal 10-29 10-31 approved 回老家
袁铭泽 sick 10-30 10-30 approved 看牙
魏奕辰 sick 10-30 10-31 approved 腹泻
王梓轩 personal 11-03 11-03 approved 打疫苗
施梦瑶 sick 11-03 11-05 approved 流感
严俊熙 sick 11-04 11-07 approved 流感
戴可欣 personal 11-05 11-05 rejected 重复提交
戴可欣 personal 11-05 11-05 approved 参加婚礼
何景行 sick 11-06 11-07 approved 中耳炎
吕浩然 sick 11-06 11-07 approved 流感
罗心悦 personal 11-07 11-07 approved 钢琴考级
葛佳怡 sick 11-10 11-11 approved 发烧
陶思源 sick 11-10 11-13 approved 流感
赵沐阳 sick 11-11 11-12 approved 呕吐
任舒窈 personal 11-10 11-14 approved 去外婆家
尹泽楷 sick 11-11 11-18 approved 水痘
蒋安琪 sick 11-13 11-14 pending 做雾化
彭书瑶 personal 11-14 11-14 pending 拍全家福
唐睿哲 personal 11-17 11-19 pending 围棋比赛
周星辰 personal 11-18 11-21 pending 去海南探亲
姚思彤 sick 11-20 11-21 pending 腺样体手术
倪嘉禾 personal 11-24 11-25 pending 搬家
邹依依 personal 11-20 11-20 approved 爷爷过寿
顾北辰 personal 11-27 11-28 approved 外地参加轮滑赛"""
UNPAID = {
    "tuition": "赵沐阳 许念初 孔令泽 魏奕辰 鲁天佑 袁铭泽 毛俊杰 萧楚楚",
    "meal": "赵沐阳 吴悠然 杨乐天 孔令泽 姜晚宁 苏清妍 鲁天佑 贺安然 郝明朗 毛俊杰 汪灵犀 沈嘉树 曹诗琪",
    "bus": "鲁天佑 周星辰 薛静姝",
    "after_care": "范博文 罗心悦",
}


def seed():
    rng = random.Random(11)

    def phone():
        return rng.choice(["135", "138", "150", "186"]) + str(rng.randrange(10**7, 10**8))

    given = [
        "建国",
        "志强",
        "海涛",
        "晓东",
        "立新",
        "国栋",
        "永康",
        "文斌",
        "向荣",
        "德明",
        "卫东",
        "少华",
        "庆丰",
    ]
    for name, grade, room, capacity, roster in CLASSES:
        group = insert(classes, SchoolClass, name=name, grade=grade, room=room, capacity=capacity)
        year = {"junior": 2021, "middle": 2020, "senior": 2019}[grade]
        for entry in roster.split():
            who = entry[:-1]
            insert(
                children,
                Child,
                name=who,
                nickname=NICKNAMES.get(who),
                gender="male" if entry[-1] == "m" else "female",
                birth_date=date(year, 9, 1) + timedelta(rng.randrange(365)),
                class_id=group.id,
                guardian_name=who[0] + rng.choice(given),
                guardian_phone=phone(),
                allergy=ALLERGIES.get(who),
                enrolled_on=date(year + 4, 9, 1 if year != 2020 else 2),
            )
    named = {c.name: c for c in children.values()}
    riders = "周星辰 刘欣怡 何景行 吕浩然 施梦瑶 陶思源 鲁天佑 邹依依 薛静姝 方锦程 倪嘉禾 顾北辰 姚思彤"
    late = "陈一诺 朱语桐 严俊熙 范博文 罗心悦 雷振宇 黄逸凡"
    for who in riders.split():
        named[who].takes_bus = True
    for who, status, remark in [
        ("冯小满", "suspended", "骨折休养"),
        ("谢承恩", "withdrawn", "迁居外地"),
        ("宋亦航", "suspended", "随父母出国三个月"),
    ]:
        named[who].status, named[who].remark = status, remark
    named["马知夏"].enrolled_on, named["齐悦宁"].enrolled_on = date(2025, 10, 13), date(2025, 3, 3)
    named["秦子墨"].remark = "只能由妈妈或外婆接"
    for line in TEACHERS.splitlines():
        name, role, group, hired, cert = line.split()
        insert(
            teachers,
            Teacher,
            name=name,
            role=role,
            class_id=int(group) or None,
            phone=phone(),
            hired_on=hired,
            health_cert_expires_on=cert,
        )
    for line in LEAVES.splitlines():
        who, kind, start, end, status, reason = line.split()
        row = insert(
            leaves,
            Leave,
            child_id=named[who].id,
            type=kind,
            start_date=f"2025-{start}",
            end_date=f"2025-{end}",
            status=status,
            reason=reason,
        )
        row.days = school_days(row.start_date, row.end_date)
    for who, item, amount in [("鲁天佑", "tuition", 1650), ("毛俊杰", "meal", 396), ("许念初", "meal", 396)]:
        insert(
            payments,
            Payment,
            child_id=named[who].id,
            item=item,
            month="2025-10",
            amount=amount,
            due_date="2025-10-15",
            remark="上月结转",
        )
    insert(
        payments,
        Payment,
        child_id=named["谢承恩"].id,
        item="tuition",
        month="2025-11",
        amount=1650,
        due_date="2025-11-15",
        status="refunded",
        method="transfer",
        paid_on="2025-11-01",
        remark="退园退费",
    )
    insert(
        payments,
        Payment,
        child_id=named["马知夏"].id,
        item="uniform",
        month="2025-11",
        amount=285,
        due_date="2025-11-20",
    )
    for child in children.values():
        if child.status != "enrolled":
            continue
        fees = {
            "tuition": {"junior": 1780, "middle": 1650, "senior": 1560}[classes[child.class_id].grade],
            "meal": 440,
        }
        if child.takes_bus:
            fees["bus"] = 260
        if child.name in late.split():
            fees["after_care"] = 320
        method = rng.choices(["wechat", "alipay", "transfer", "cash"], [10, 5, 3, 2])[0]
        paid = {"status": "paid", "method": method, "paid_on": date(2025, 11, rng.randint(1, 11))}
        for item, amount in fees.items():
            state = {} if child.name in UNPAID[item].split() else paid
            insert(
                payments,
                Payment,
                child_id=child.id,
                item=item,
                month="2025-11",
                amount=amount,
                due_date="2025-11-15",
                **state,
            )


seed()


@app.get("/classes", operation_id="list_classes", summary="班级列表", tags=["班级"])
def list_classes(query: Annotated[ClassQuery, Query()]) -> Page[SchoolClass]:
    return page(map(counted, classes.values()), query, "grade")


@app.post("/classes", operation_id="create_class", summary="新建班级", tags=["班级"], status_code=201)
def create_class(body: ClassCreate) -> SchoolClass:
    return insert(classes, SchoolClass, **body.model_dump())


@app.get("/classes/{class_id}", operation_id="get_class", summary="班级详情", tags=["班级"])
def get_class(class_id: int) -> SchoolClass:
    return counted(find(classes, class_id, "班级"))


@app.patch("/classes/{class_id}", operation_id="update_class", summary="修改班级", tags=["班级"])
def update_class(class_id: int, body: ClassUpdate) -> SchoolClass:
    classes[class_id] = merged(find(classes, class_id, "班级"), body)
    return counted(classes[class_id])


@app.get("/teachers", operation_id="list_teachers", summary="老师列表", tags=["老师"])
def list_teachers(query: Annotated[TeacherQuery, Query()]) -> Page[Teacher]:
    return page((t for t in teachers.values() if (query.name or "") in t.name), query, "class_id", "role")


@app.post("/teachers", operation_id="create_teacher", summary="新增老师", tags=["老师"], status_code=201)
def create_teacher(body: TeacherCreate) -> Teacher:
    if body.class_id is not None:
        find(classes, body.class_id, "班级")
    return insert(teachers, Teacher, **body.model_dump())


@app.get("/teachers/{teacher_id}", operation_id="get_teacher", summary="老师详情", tags=["老师"])
def get_teacher(teacher_id: int) -> Teacher:
    return find(teachers, teacher_id, "老师")


@app.patch("/teachers/{teacher_id}", operation_id="update_teacher", summary="修改老师信息", tags=["老师"])
def update_teacher(teacher_id: int, body: TeacherUpdate) -> Teacher:
    if body.class_id is not None:
        find(classes, body.class_id, "班级")
    teachers[teacher_id] = merged(find(teachers, teacher_id, "老师"), body)
    return teachers[teacher_id]


@app.delete(
    "/teachers/{teacher_id}",
    operation_id="delete_teacher",
    summary="删除老师",
    tags=["老师"],
    status_code=204,
)
def delete_teacher(teacher_id: int) -> None:
    del teachers[find(teachers, teacher_id, "老师").id]


@app.get("/children", operation_id="list_children", summary="幼儿列表", tags=["幼儿"])
def list_children(query: Annotated[ChildQuery, Query()]) -> Page[Child]:
    rows = (
        c
        for c in children.values()
        if any(
            (query.q or "") in (text or "")
            for text in (c.name, c.nickname, c.guardian_name, c.guardian_phone)
        )
    )
    return page(rows, query, "class_id", "status", "gender", "takes_bus")


@app.post("/children", operation_id="create_child", summary="幼儿入园登记", tags=["幼儿"], status_code=201)
def create_child(body: ChildCreate) -> Child:
    check_room(body.class_id)
    return insert(children, Child, **body.model_dump())


@app.get("/children/{child_id}", operation_id="get_child", summary="幼儿详情", tags=["幼儿"])
def get_child(child_id: int) -> Child:
    return find(children, child_id, "幼儿")


@app.patch("/children/{child_id}", operation_id="update_child", summary="修改幼儿信息", tags=["幼儿"])
def update_child(child_id: int, body: ChildUpdate) -> Child:
    """转班改 class_id；休学、复学、退园改 status。"""
    old = find(children, child_id, "幼儿")
    row = merged(old, body)
    if row.class_id != old.class_id:
        check_room(row.class_id)
    children[child_id] = row
    return row


@app.get("/leaves", operation_id="list_leaves", summary="幼儿请假列表", tags=["请假"])
def list_leaves(query: Annotated[LeaveQuery, Query()]) -> Page[Leave]:
    rows = (
        r
        for r in leaves.values()
        if query.class_id in (None, children[r.child_id].class_id)
        and r.end_date >= (query.date_from or date.min)
        and r.start_date <= (query.date_to or date.max)
    )
    return page(rows, query, "child_id", "type", "status")


@app.post("/leaves", operation_id="create_leave", summary="登记幼儿请假", tags=["请假"], status_code=201)
def create_leave(body: LeaveCreate) -> Leave:
    find(children, body.child_id, "幼儿")
    return insert(leaves, Leave, days=school_days(body.start_date, body.end_date), **body.model_dump())


@app.get("/leaves/{leave_id}", operation_id="get_leave", summary="请假详情", tags=["请假"])
def get_leave(leave_id: int) -> Leave:
    return find(leaves, leave_id, "请假单")


@app.patch("/leaves/{leave_id}", operation_id="update_leave", summary="修改或审批请假", tags=["请假"])
def update_leave(leave_id: int, body: LeaveUpdate) -> Leave:
    row = merged(find(leaves, leave_id, "请假单"), body)
    row.days = school_days(row.start_date, row.end_date)
    leaves[leave_id] = row
    return row


@app.delete(
    "/leaves/{leave_id}", operation_id="delete_leave", summary="删除请假", tags=["请假"], status_code=204
)
def delete_leave(leave_id: int) -> None:
    """家长撤回或登记有误时使用。"""
    del leaves[find(leaves, leave_id, "请假单").id]


@app.get("/payments", operation_id="list_payments", summary="缴费单列表", tags=["缴费"])
def list_payments(query: Annotated[PaymentQuery, Query()]) -> Page[Payment]:
    rows = (p for p in payments.values() if query.class_id in (None, children[p.child_id].class_id))
    return page(rows, query, "child_id", "item", "month", "status", "method")


@app.post("/payments", operation_id="create_payment", summary="开缴费单", tags=["缴费"], status_code=201)
def create_payment(body: PaymentCreate) -> Payment:
    find(children, body.child_id, "幼儿")
    return insert(payments, Payment, **body.model_dump())


@app.get("/payments/{payment_id}", operation_id="get_payment", summary="缴费单详情", tags=["缴费"])
def get_payment(payment_id: int) -> Payment:
    return find(payments, payment_id, "缴费单")


@app.patch("/payments/{payment_id}", operation_id="update_payment", summary="修改缴费单", tags=["缴费"])
def update_payment(payment_id: int, body: PaymentUpdate) -> Payment:
    """收款时把 status 改为 paid 并填缴费方式；退费改为 refunded。"""
    row = merged(find(payments, payment_id, "缴费单"), body)
    if row.status == "paid" and row.paid_on is None:
        row.paid_on = TODAY
    payments[payment_id] = row
    return row


@app.delete(
    "/payments/{payment_id}",
    operation_id="delete_payment",
    summary="删除缴费单",
    tags=["缴费"],
    status_code=204,
)
def delete_payment(payment_id: int) -> None:
    """只能删除未缴的单子。"""
    if find(payments, payment_id, "缴费单").status != "unpaid":
        raise HTTPException(409, "只能删除未缴的缴费单")
    del payments[payment_id]
