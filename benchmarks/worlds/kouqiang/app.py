"""禾悦口腔诊所的前台接口。"""

from datetime import date, datetime, time, timedelta
from random import Random
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="禾悦口腔诊所", version="1.4.0", description="时间均为北京时间，金额单位为元。")
TODAY = date(2026, 6, 9)

VISIT_STATUS = "状态：booked 已预约，arrived 已到诊，completed 已完成，cancelled 已取消，no_show 爽约"
VisitStatus = Literal["booked", "arrived", "completed", "cancelled", "no_show"]
BILL_STATUS = "状态：unpaid 未付，paid 已付，refunded 已退费，void 已作废"
BillStatus = Literal["unpaid", "paid", "refunded", "void"]
PAY_METHOD = "支付方式：wechat 微信，alipay 支付宝，cash 现金，card 银行卡，insurance 医保"
PayMethod = Literal["wechat", "alipay", "cash", "card", "insurance"]
Category = Literal["检查", "牙周", "修复", "牙体", "外科", "正畸", "儿牙", "美白"]


class NewPatient(BaseModel):
    name: str = Field(description="姓名")
    gender: Literal["男", "女"] = Field(description="性别")
    phone: str = Field(pattern=r"^1\d{10}$", description="手机号")
    birth_date: date | None = Field(None, description="出生日期")
    allergy: str | None = Field(None, description="过敏史，没有则为空")
    note: str | None = Field(None, description="备注")
    member: bool = Field(False, description="是否会员")


class Patient(NewPatient):
    id: int = Field(description="病历号")


class PatientPatch(BaseModel):
    name: str = Field(None, description="姓名")
    phone: str = Field(None, pattern=r"^1\d{10}$", description="手机号")
    birth_date: date | None = Field(None, description="出生日期")
    allergy: str | None = Field(None, description="过敏史")
    note: str | None = Field(None, description="备注")
    member: bool = Field(None, description="是否会员")


class Doctor(BaseModel):
    id: int
    name: str = Field(description="姓名")
    title: str = Field(description="职称")
    specialty: str = Field(description="专长")
    room: str = Field(description="诊室")
    phone: str = Field(description="手机号")
    accepting: bool = Field(description="是否接诊，停诊期间不能新约")


class DoctorPatch(BaseModel):
    room: str = Field(None, description="诊室，如 A1")
    phone: str = Field(None, description="手机号")
    accepting: bool = Field(None, description="是否接诊")


class NewTreatment(BaseModel):
    name: str = Field(description="项目名称")
    category: Category = Field(description="类别")
    price: float = Field(ge=0, description="单价")
    minutes: int = Field(gt=0, description="时长（分钟）")


class Treatment(NewTreatment):
    id: int
    enabled: bool = Field(True, description="是否启用")


class TreatmentPatch(BaseModel):
    price: float = Field(None, ge=0, description="单价")
    minutes: int = Field(None, gt=0, description="时长（分钟）")
    enabled: bool = Field(None, description="是否启用")


class NewAppointment(BaseModel):
    patient_id: int = Field(description="患者病历号")
    doctor_id: int = Field(description="医生")
    treatment_id: int = Field(description="项目")
    start_time: datetime = Field(description="开始时间")
    note: str | None = Field(None, description="备注")


class Appointment(NewAppointment):
    id: int = Field(description="预约号")
    patient_name: str = Field(description="患者姓名")
    status: VisitStatus = Field(description=VISIT_STATUS)


class AppointmentPatch(BaseModel):
    doctor_id: int = Field(None, description="医生")
    treatment_id: int = Field(None, description="项目")
    start_time: datetime = Field(None, description="开始时间")
    status: VisitStatus = Field(None, description=VISIT_STATUS)
    note: str | None = Field(None, description="备注")


class NewBill(BaseModel):
    patient_id: int = Field(description="患者病历号")
    treatment_id: int = Field(description="项目")
    quantity: int = Field(1, ge=1, description="数量（颗、次）")
    discount: float = Field(0, ge=0, description="优惠金额")


class Bill(NewBill):
    id: int = Field(description="收费单号")
    amount: float = Field(description="应收金额，已扣除优惠")
    status: BillStatus = Field(description=BILL_STATUS)
    pay_method: PayMethod | None = Field(None, description=PAY_METHOD)
    bill_date: date = Field(description="开单日期")


class BillPatch(BaseModel):
    discount: float = Field(None, ge=0, description="优惠金额，仅未付时可改")
    status: BillStatus = Field(None, description=BILL_STATUS)
    pay_method: PayMethod = Field(None, description=PAY_METHOD)


def load(model, first, fields, text):
    lines = (zip(fields.split(), line.split(), strict=False) for line in text.strip().splitlines())
    return {
        number: model(id=number, **{key: value for key, value in pairs if value != "-"})
        for number, pairs in enumerate(lines, first)
    }


DOCTORS = load(
    Doctor,
    1,
    "name title specialty room phone accepting",
    """
顾明远 主任医师 种植修复 A1 13951702281 true
沈若溪 主治医师 正畸 A2 13851814392 true
梁思哲 副主任医师 牙体牙髓 B1 13651926403 true
白露 主治医师 儿童牙科 B2 15951038514 true
邱泽 住院医师 牙周洁治 C1 18651140625 true
严冬梅 副主任医师 口腔外科 C2 13751252736 true
贺兰 主治医师 牙周洁治 C3 13551364847 false
""",
)
TREATMENTS = load(
    Treatment,
    101,
    "name category price minutes enabled",
    """
初诊检查 检查 50 20
全景片 检查 120 10
口腔CT 检查 320 15
超声波洁牙 牙周 260 40
龈下刮治 牙周 880 60
树脂补牙 牙体 380 40
根管治疗 牙体 1600 60
普通拔牙 外科 280 30
智齿拔除 外科 950 50
全瓷冠 修复 3600 60
烤瓷冠 修复 1450 60
种植牙 修复 8800 60
正畸复诊 正畸 200 30
保持器 正畸 680 20
窝沟封闭 儿牙 150 30
涂氟 儿牙 180 20
冷光美白 美白 1980 60
银汞补牙 牙体 160 30 false
牙齿贴面 美白 2700 60 false
""",
)
PATIENTS = load(
    Patient,
    6001,
    "name gender phone birth_date member allergy note",
    """
张秀英 女 13805170142 1956-03-18 true 青霉素 高血压，拔牙前先量血压
李建军 男 13905181253 1971-11-02 false
王雨桐 女 15805192364 2018-07-25 false - 妈妈陪同，比较怕疼
陈嘉豪 男 18605203475 2009-01-14 true
杨柳 女 13705214586 1993-09-30 true
赵德海 男 13605225697 1952-12-08 true 磺胺 糖尿病
周雅雯 女 15905236708 1998-05-21 false
吴昊 男 13505247819 1989-08-11 false 利多卡因
徐慧敏 女 18705258920 1982-02-27 true
孙乐乐 男 13805269031 2019-10-05 false
胡晓东 男 13905270143 1978-06-16 false
朱婷 女 15805281254 1995-04-09 false 乳胶
高志远 男 18605292365 1986-01-23 true
林可欣 女 13705303476 2011-08-19 true
何桂兰 女 13605314587 1960-10-12 false 头孢
郭子涵 男 15905325698 2017-03-03 false
马骏 男 13505336709 1991-12-29 false
罗玉珍 女 18705347810 1965-07-07 true - 长期服用阿司匹林
宋佳琪 女 13805358921 2001-11-17 false
郑凯 男 13905369032 1984-05-04 false
谢婉如 女 15805370144 1990-06-13 true
韩志刚 男 18605381255 1968-09-22 false 青霉素
唐糖 女 13705392366 2020-02-15 false
冯国强 男 13605403477 1959-04-26 true
于静 女 15905414588 1987-03-31 false
董浩 男 13505425699 1996-10-20 false
萧然 男 18705436700 2004-07-01 false
曹丽华 女 13805447811 1974-01-08 true
张伟 男 13905458922 1980-08-24 false
张伟 男 15805469033 1999-02-06 false
邓雪 女 18605470145 1994-12-11 false - 孕期，不拍片
彭一诺 女 13705481256 2016-05-28 false
""",
)

SCHEDULE = """
6002 3 107 06-09T09:00 arrived
6005 5 104 06-09T09:00 arrived
6001 6 108 06-09T09:30 booked
6003 4 115 06-09T10:00 booked
6006 1 112 06-09T10:30 booked
6007 6 109 06-09T14:00 booked
6011 3 106 06-09T14:30 booked
6004 2 113 06-09T16:30 booked
6017 5 104 06-09T15:00 cancelled
6009 1 110 06-10T09:00 booked
6012 5 104 06-10T09:30 booked
6008 3 106 06-10T10:00 booked
6010 4 116 06-10T11:00 booked
6013 3 107 06-10T14:00 booked
6019 2 113 06-10T15:00 booked
6021 5 117 06-10T16:00 booked
6015 1 111 06-11T09:30 booked
6020 6 109 06-11T10:00 booked
6025 5 105 06-11T14:00 booked
6026 3 106 06-11T15:00 cancelled
6029 3 106 06-11T16:00 booked
6018 1 112 06-12T09:00 booked
6022 6 108 06-12T10:30 booked
6030 5 104 06-12T11:00 booked
6024 1 110 06-12T14:00 booked
6028 3 107 06-12T15:30 booked
6014 2 113 06-13T09:00 booked
6016 4 115 06-13T09:30 booked
6027 2 114 06-13T10:00 booked
6023 4 116 06-13T10:30 booked
6032 4 101 06-13T14:00 booked
6002 3 107 06-16T09:00 booked
6031 5 104 06-17T10:00 booked
6006 1 103 06-18T15:00 booked
"""
ADULT_CARE = [
    (5, 104),
    (3, 106),
    (3, 107),
    (6, 108),
    (6, 109),
    (1, 110),
    (5, 105),
    (1, 101),
    (5, 104),
    (1, 111),
]
rng = Random(23)
visits = []
for back in range(28, 0, -1):
    day = TODAY - timedelta(back)
    if day.weekday() == 6:
        continue
    for hour in sorted(rng.sample([9, 10, 11, 14, 15, 16], 4 if back == 1 else 2)):
        who = rng.choice(list(PATIENTS.values()))
        care = [(4, 115), (4, 116)] if who.birth_date.year > 2014 else ADULT_CARE
        doctor, item = (2, 113) if who.id in (6004, 6014, 6019, 6027) else rng.choice(care)
        outcome = rng.choices(["completed", "no_show", "cancelled"], [8, 1, 1])[0]
        visits.append((who.id, doctor, item, datetime.combine(day, time(hour)), outcome))
for line in SCHEDULE.strip().splitlines():
    who, doctor, item, start, outcome = line.split()
    visits.append((int(who), int(doctor), int(item), f"2026-{start}", outcome))
APPOINTMENTS = {
    number: Appointment(
        id=number,
        patient_id=who,
        patient_name=PATIENTS[who].name,
        doctor_id=doctor,
        treatment_id=item,
        start_time=start,
        status=outcome,
    )
    for number, (who, doctor, item, start, outcome) in enumerate(visits, 701)
}
BILLS: dict[int, Bill] = {}
for number, visit in enumerate((row for row in APPOINTMENTS.values() if row.status == "completed"), 9001):
    price = TREATMENTS[visit.treatment_id].price
    off = price // 10 if PATIENTS[visit.patient_id].member else 0
    state = "unpaid" if number % 6 == 0 else "refunded" if number % 19 == 0 else "paid"
    way = rng.choice(["wechat", "wechat", "alipay", "cash", "card", "insurance"])
    BILLS[number] = Bill(
        id=number,
        patient_id=visit.patient_id,
        treatment_id=visit.treatment_id,
        discount=off,
        amount=price - off,
        status=state,
        pay_method=None if state == "unpaid" else way,
        bill_date=visit.start_time.date(),
    )


def get(table, key):
    if key not in table:
        raise HTTPException(404, "未找到该记录")
    return table[key]


def matching(table, **wanted):
    return [
        row
        for row in table.values()
        if all(value is None or getattr(row, key) == value for key, value in wanted.items())
    ]


def patched(table, key, body):
    return get(table, key).model_copy(update=body.model_dump(exclude_unset=True))


def save(table, row):
    table[row.id] = row
    return row


def window(
    limit: Annotated[int, Query(ge=1, le=200, description="返回条数")] = 50,
    offset: Annotated[int, Query(ge=0, description="跳过条数")] = 0,
):
    return slice(offset, offset + limit)


def end_of(visit):
    return visit.start_time + timedelta(minutes=get(TREATMENTS, visit.treatment_id).minutes)


def check_slot(visit):
    if (offset := visit.start_time.utcoffset()) is not None:
        visit.start_time += timedelta(hours=8) - offset
    visit.start_time = visit.start_time.replace(tzinfo=None)
    if not get(DOCTORS, visit.doctor_id).accepting:
        raise HTTPException(409, "该医生已停诊")
    if not get(TREATMENTS, visit.treatment_id).enabled:
        raise HTTPException(409, "该项目已停用")
    for other in matching(APPOINTMENTS, doctor_id=visit.doctor_id):
        live = other.id != visit.id and other.status in ("booked", "arrived")
        if live and other.start_time < end_of(visit) and visit.start_time < end_of(other):
            raise HTTPException(409, "该医生此时段已有预约")


Window = Annotated[slice, Depends(window)]
From = Annotated[date | None, Query(description="起始日期，含当天")]
To = Annotated[date | None, Query(description="截止日期，含当天")]


@app.get("/patients", operation_id="list_patients", summary="查询患者")
def list_patients(
    part: Window,
    q: Annotated[str, Query(description="姓名或手机号，模糊匹配")] = "",
    member: Annotated[bool | None, Query(description="是否会员")] = None,
) -> list[Patient]:
    return [row for row in matching(PATIENTS, member=member) if q in row.name or q in row.phone][part]


@app.post("/patients", operation_id="create_patient", summary="患者建档", status_code=201)
def create_patient(body: NewPatient) -> Patient:
    return save(PATIENTS, Patient(id=max(PATIENTS) + 1, **body.model_dump()))


@app.get("/patients/{patient_id}", operation_id="get_patient", summary="患者档案")
def get_patient(patient_id: int) -> Patient:
    return get(PATIENTS, patient_id)


@app.patch("/patients/{patient_id}", operation_id="update_patient", summary="修改患者档案")
def update_patient(patient_id: int, body: PatientPatch) -> Patient:
    row = save(PATIENTS, patched(PATIENTS, patient_id, body))
    for visit in matching(APPOINTMENTS, patient_id=patient_id):
        visit.patient_name = row.name
    return row


@app.get("/doctors", operation_id="list_doctors", summary="医生列表")
def list_doctors(accepting: Annotated[bool | None, Query(description="是否接诊")] = None) -> list[Doctor]:
    return matching(DOCTORS, accepting=accepting)


@app.get("/doctors/{doctor_id}", operation_id="get_doctor", summary="医生详情")
def get_doctor(doctor_id: int) -> Doctor:
    return get(DOCTORS, doctor_id)


@app.patch("/doctors/{doctor_id}", operation_id="update_doctor", summary="修改医生信息")
def update_doctor(doctor_id: int, body: DoctorPatch) -> Doctor:
    return save(DOCTORS, patched(DOCTORS, doctor_id, body))


@app.get("/treatments", operation_id="list_treatments", summary="项目价目表")
def list_treatments(
    category: Annotated[Category | None, Query(description="类别")] = None,
    enabled: Annotated[bool | None, Query(description="是否启用")] = None,
) -> list[Treatment]:
    return matching(TREATMENTS, category=category, enabled=enabled)


@app.post("/treatments", operation_id="create_treatment", summary="新增项目", status_code=201)
def create_treatment(body: NewTreatment) -> Treatment:
    return save(TREATMENTS, Treatment(id=max(TREATMENTS) + 1, **body.model_dump()))


@app.get("/treatments/{treatment_id}", operation_id="get_treatment", summary="项目详情")
def get_treatment(treatment_id: int) -> Treatment:
    return get(TREATMENTS, treatment_id)


@app.patch("/treatments/{treatment_id}", operation_id="update_treatment", summary="修改项目")
def update_treatment(treatment_id: int, body: TreatmentPatch) -> Treatment:
    """调价、改时长、启用或停用。"""
    return save(TREATMENTS, patched(TREATMENTS, treatment_id, body))


@app.get("/appointments", operation_id="list_appointments", summary="查询预约")
def list_appointments(
    part: Window,
    patient_id: int | None = None,
    doctor_id: int | None = None,
    treatment_id: int | None = None,
    status: Annotated[VisitStatus | None, Query(description=VISIT_STATUS)] = None,
    date_from: From = None,
    date_to: To = None,
) -> list[Appointment]:
    """按开始时间从早到晚排列。"""
    rows = matching(
        APPOINTMENTS, patient_id=patient_id, doctor_id=doctor_id, treatment_id=treatment_id, status=status
    )
    rows = [row for row in rows if (date_from or date.min) <= row.start_time.date() <= (date_to or date.max)]
    return sorted(rows, key=lambda row: row.start_time)[part]


@app.post("/appointments", operation_id="create_appointment", summary="新建预约", status_code=201)
def create_appointment(body: NewAppointment) -> Appointment:
    """同一医生的时段不能重叠。"""
    name = get(PATIENTS, body.patient_id).name
    visit = Appointment(id=max(APPOINTMENTS) + 1, **body.model_dump(), patient_name=name, status="booked")
    check_slot(visit)
    return save(APPOINTMENTS, visit)


@app.get("/appointments/{appointment_id}", operation_id="get_appointment", summary="预约详情")
def get_appointment(appointment_id: int) -> Appointment:
    return get(APPOINTMENTS, appointment_id)


@app.patch("/appointments/{appointment_id}", operation_id="update_appointment", summary="修改预约")
def update_appointment(appointment_id: int, body: AppointmentPatch) -> Appointment:
    """改期、换医生、换项目；签到、完成、取消、爽约通过 status 修改。"""
    visit = patched(APPOINTMENTS, appointment_id, body)
    if body.model_fields_set & {"doctor_id", "treatment_id", "start_time"}:
        check_slot(visit)
    return save(APPOINTMENTS, visit)


@app.get("/bills", operation_id="list_bills", summary="查询收费单")
def list_bills(
    part: Window,
    patient_id: int | None = None,
    status: Annotated[BillStatus | None, Query(description=BILL_STATUS)] = None,
    pay_method: Annotated[PayMethod | None, Query(description=PAY_METHOD)] = None,
    date_from: From = None,
    date_to: To = None,
) -> list[Bill]:
    rows = matching(BILLS, patient_id=patient_id, status=status, pay_method=pay_method)
    return [row for row in rows if (date_from or date.min) <= row.bill_date <= (date_to or date.max)][part]


@app.post("/bills", operation_id="create_bill", summary="开收费单", status_code=201)
def create_bill(body: NewBill) -> Bill:
    """金额按项目单价和数量计算。"""
    get(PATIENTS, body.patient_id)
    amount = get(TREATMENTS, body.treatment_id).price * body.quantity - body.discount
    if amount < 0:
        raise HTTPException(422, "优惠不能超过原价")
    return save(
        BILLS, Bill(id=max(BILLS) + 1, **body.model_dump(), amount=amount, status="unpaid", bill_date=TODAY)
    )


@app.get("/bills/{bill_id}", operation_id="get_bill", summary="收费单详情")
def get_bill(bill_id: int) -> Bill:
    return get(BILLS, bill_id)


@app.patch("/bills/{bill_id}", operation_id="update_bill", summary="修改收费单")
def update_bill(bill_id: int, body: BillPatch) -> Bill:
    """收款时把状态改为 paid 并填支付方式。未付的可作废，已付的可退费。"""
    old, bill = get(BILLS, bill_id), patched(BILLS, bill_id, body)
    moves = {("unpaid", "paid"), ("unpaid", "void"), ("paid", "refunded")}
    if bill.status != old.status and (old.status, bill.status) not in moves:
        raise HTTPException(409, "当前状态不允许此操作")
    if bill.status == "paid" and not bill.pay_method:
        raise HTTPException(422, "请填写支付方式")
    bill.amount += old.discount - bill.discount
    if bill.amount < 0 or (bill.discount != old.discount and old.status != "unpaid"):
        raise HTTPException(409, "不能这样修改优惠")
    return save(BILLS, bill)
