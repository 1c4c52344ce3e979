"""The diary and accounts of Merri Creek Physiotherapy."""

from datetime import date, datetime, time, timedelta
from random import Random
from typing import Annotated, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

NOW = datetime.fromisoformat("2026-05-12T09:10:00+10:00")
DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

app = FastAPI(
    title="Merri Creek Physiotherapy",
    version="1.8",
    description="Front desk API. Times carry a UTC offset and amounts are Australian dollars.",
)

T = TypeVar("T")
Funding = Literal["private", "medicare", "workcover", "tac", "dva", "ndis"]
AppointmentStatus = Literal["booked", "confirmed", "arrived", "completed", "cancelled", "did_not_attend"]
InvoiceStatus = Literal["unpaid", "paid", "void"]
Method = Literal["eftpos", "cash", "hicaps", "bank_transfer"]
Priority = Literal["routine", "urgent"]
TimeOfDay = Literal["morning", "afternoon", "any"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Ref(BaseModel):
    id: int
    name: str


class Practitioner(Ref):
    profession: str
    special_interest: str
    provider_number: str
    room: str
    working_days: list[str]


class AppointmentType(Ref):
    duration_minutes: int
    fee: float


class PatientCreate(Input):
    first_name: str
    last_name: str
    date_of_birth: date | None = None
    mobile: str | None = None
    email: str | None = None
    suburb: str | None = None
    funding: Funding = "private"
    health_fund: str | None = None
    usual_practitioner_id: int | None = None


class PatientUpdate(Input):
    first_name: str | None = None
    last_name: str | None = None
    date_of_birth: date | None = None
    mobile: str | None = None
    email: str | None = None
    suburb: str | None = None
    funding: Funding | None = None
    health_fund: str | None = None
    usual_practitioner_id: int | None = None
    claim_number: str | None = None
    referring_doctor: str | None = None
    referral_expires_on: date | None = None
    sms_reminders: bool | None = None
    alert: str | None = None
    archived: bool | None = None


class Patient(BaseModel):
    id: int
    first_name: str
    last_name: str
    date_of_birth: date | None = None
    mobile: str | None = None
    email: str | None = None
    suburb: str | None = None
    funding: Funding
    health_fund: str | None = None
    usual_practitioner: Ref | None = None
    claim_number: str | None = Field(None, description="WorkCover or TAC claim")
    referring_doctor: str | None = None
    referral_expires_on: date | None = None
    sms_reminders: bool = True
    alert: str | None = Field(None, description="Shown to staff when the file is opened")
    archived: bool = False


class AppointmentCreate(Input):
    patient_id: int
    practitioner_id: int
    appointment_type_id: int
    starts_at: AwareDatetime
    notes: str | None = None


class AppointmentUpdate(Input):
    starts_at: AwareDatetime | None = None
    practitioner_id: int | None = None
    appointment_type_id: int | None = None
    status: AppointmentStatus | None = None
    cancellation_reason: str | None = None
    notes: str | None = None


class Appointment(BaseModel):
    id: int
    patient: Ref
    practitioner: Ref
    appointment_type: Ref
    starts_at: datetime
    ends_at: datetime
    status: AppointmentStatus = Field("booked", description="Stays booked until the patient confirms")
    cancellation_reason: str | None = None
    notes: str | None = None


class Slot(BaseModel):
    starts_at: datetime
    ends_at: datetime


class InvoiceCreate(Input):
    patient_id: int
    description: str
    total: float = Field(gt=0)
    due_on: date | None = Field(None, description="Defaults to 14 days from today")


class InvoiceUpdate(Input):
    due_on: date | None = None
    status: Literal["void"] | None = None


class Invoice(BaseModel):
    id: int = Field(description="The invoice number")
    patient: Ref
    description: str
    issued_on: date
    due_on: date
    total: float
    balance: float = Field(description="Amount still owing")
    status: InvoiceStatus = "unpaid"


class InvoiceRef(BaseModel):
    id: int
    description: str


class PaymentCreate(Input):
    invoice_id: int
    amount: float = Field(gt=0)
    method: Method


class Payment(BaseModel):
    id: int
    invoice: InvoiceRef
    patient: Ref
    amount: float
    method: Method
    received_at: datetime


class WaitlistCreate(Input):
    patient_id: int
    practitioner_id: int | None = Field(None, description="Leave out if anyone will do")
    priority: Priority = "routine"
    time_of_day: TimeOfDay = "any"


class WaitlistUpdate(Input):
    priority: Priority | None = None
    time_of_day: TimeOfDay | None = None


class WaitlistEntry(BaseModel):
    id: int
    patient: Ref
    practitioner: Ref | None
    priority: Priority
    time_of_day: TimeOfDay
    added_on: date


practitioners: dict[int, Practitioner] = {}
types: dict[int, AppointmentType] = {}
patients: dict[int, Patient] = {}
appointments: dict[int, Appointment] = {}
invoices: dict[int, Invoice] = {}
payments: dict[int, Payment] = {}
waitlist: dict[int, WaitlistEntry] = {}


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def ref(row: Ref | Patient) -> Ref:
    return Ref(id=row.id, name=f"{row.first_name} {row.last_name}" if isinstance(row, Patient) else row.name)


def practitioner_ref(key: int | None) -> Ref | None:
    return None if key is None else ref(find(practitioners, key))


def within(day: date, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= day <= (last or date.max)


def at(day: date, hour: int, minute: int = 0) -> datetime:
    return datetime.combine(day, time(hour, minute), NOW.tzinfo)


def clashes(practitioner_id: int, start: datetime, end: datetime, ignore: int = 0) -> bool:
    return any(
        a.practitioner.id == practitioner_id and a.starts_at < end and start < a.ends_at
        for a in appointments.values()
        if a.status != "cancelled" and a.id != ignore
    )


def place(row: Appointment) -> Appointment:
    row.starts_at = row.starts_at.astimezone(NOW.tzinfo)
    row.ends_at = row.starts_at + timedelta(minutes=types[row.appointment_type.id].duration_minutes)
    if row.status != "cancelled":
        who, day = practitioners[row.practitioner.id], row.starts_at.date()
        require(DAYS[day.weekday()] in who.working_days, f"{who.name} does not work that day")
        require(
            at(day, 8) <= row.starts_at and row.ends_at <= at(day, 17), "The clinic is open from 8am to 5pm"
        )
        require(not clashes(who.id, row.starts_at, row.ends_at, row.id), f"{who.name} is already booked then")
    appointments[row.id] = row
    return row


@app.get("/patients", operation_id="listPatients", summary="List patients")
def list_patients(
    q: Annotated[str | None, Query(description="Part of a name or mobile number")] = None,
    funding: Funding | None = None,
    usual_practitioner_id: int | None = None,
    archived: bool | None = None,
) -> list[Patient]:
    text = (q or "").lower().replace(" ", "")
    return [
        p
        for p in patients.values()
        if text in f"{p.first_name}{p.last_name}|{p.mobile or ''}".lower().replace(" ", "")
        and funding in {None, p.funding}
        and archived in {None, p.archived}
        and usual_practitioner_id in {None, p.usual_practitioner and p.usual_practitioner.id}
    ]


@app.post("/patients", operation_id="createPatient", summary="Register a patient", status_code=201)
def create_patient(body: PatientCreate) -> Patient:
    key = max(patients, default=100) + 1
    patients[key] = Patient(
        id=key, usual_practitioner=practitioner_ref(body.usual_practitioner_id), **body.model_dump()
    )
    return patients[key]


@app.get("/patients/{patient_id}", operation_id="getPatient", summary="Get a patient")
def get_patient(patient_id: int) -> Patient:
    return find(patients, patient_id)


@app.patch("/patients/{patient_id}", operation_id="updatePatient", summary="Update a patient")
def update_patient(patient_id: int, body: PatientUpdate) -> Patient:
    changes = body.model_dump(exclude_unset=True)
    needed = ("first_name", "last_name", "funding", "sms_reminders", "archived")
    require(all(changes.get(key, "") is not None for key in needed), "That field cannot be cleared")
    if "usual_practitioner_id" in changes:
        changes["usual_practitioner"] = practitioner_ref(changes.pop("usual_practitioner_id"))
    patients[patient_id] = find(patients, patient_id).model_copy(update=changes)
    return patients[patient_id]


@app.get("/practitioners", operation_id="listPractitioners", summary="List practitioners")
def list_practitioners() -> list[Practitioner]:
    return list(practitioners.values())


@app.get("/practitioners/{practitioner_id}", operation_id="getPractitioner", summary="Get a practitioner")
def get_practitioner(practitioner_id: int) -> Practitioner:
    return find(practitioners, practitioner_id)


@app.get(
    "/practitioners/{practitioner_id}/availability",
    operation_id="getAvailability",
    summary="Free times on a day",
)
def get_availability(practitioner_id: int, day: date) -> list[Slot]:
    """The gaps in a practitioner's diary between 8am and 5pm."""
    if DAYS[day.weekday()] not in find(practitioners, practitioner_id).working_days:
        return []
    gaps, start = [], max(at(day, 8), NOW)
    for row in list_appointments(practitioner_id=practitioner_id, date_from=day, date_to=day):
        if row.status != "cancelled":
            gaps.append(Slot(starts_at=start, ends_at=row.starts_at))
            start = max(start, row.ends_at)
    gaps.append(Slot(starts_at=start, ends_at=at(day, 17)))
    return [gap for gap in gaps if gap.starts_at < gap.ends_at]


@app.get("/appointment-types", operation_id="listAppointmentTypes", summary="List appointment types and fees")
def list_appointment_types() -> list[AppointmentType]:
    return list(types.values())


@app.get("/appointments", operation_id="listAppointments", summary="List appointments")
def list_appointments(
    *,
    patient_id: int | None = None,
    practitioner_id: int | None = None,
    appointment_type_id: int | None = None,
    status: AppointmentStatus | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Appointment]:
    """Earliest first. Both dates are inclusive."""
    return [
        a
        for a in sorted(appointments.values(), key=lambda a: a.starts_at)
        if patient_id in {None, a.patient.id}
        and practitioner_id in {None, a.practitioner.id}
        and appointment_type_id in {None, a.appointment_type.id}
        and status in {None, a.status}
        and within(a.starts_at.date(), date_from, date_to)
    ]


@app.post("/appointments", operation_id="createAppointment", summary="Book an appointment", status_code=201)
def create_appointment(body: AppointmentCreate) -> Appointment:
    return place(
        Appointment(
            id=max(appointments, default=5000) + 1,
            patient=ref(find(patients, body.patient_id)),
            practitioner=ref(find(practitioners, body.practitioner_id)),
            appointment_type=ref(find(types, body.appointment_type_id)),
            starts_at=body.starts_at,
            ends_at=body.starts_at,
            notes=body.notes,
        )
    )


@app.get("/appointments/{appointment_id}", operation_id="getAppointment", summary="Get an appointment")
def get_appointment(appointment_id: int) -> Appointment:
    return find(appointments, appointment_id)


@app.patch(
    "/appointments/{appointment_id}", operation_id="updateAppointment", summary="Update an appointment"
)
def update_appointment(appointment_id: int, body: AppointmentUpdate) -> Appointment:
    """Reschedule, change the practitioner or type, or set the status (including to cancel)."""
    changes = body.model_dump(exclude_none=True)
    if "practitioner_id" in changes:
        changes["practitioner"] = practitioner_ref(changes.pop("practitioner_id"))
    if "appointment_type_id" in changes:
        changes["appointment_type"] = ref(find(types, changes.pop("appointment_type_id")))
    return place(find(appointments, appointment_id).model_copy(update=changes))


@app.get("/invoices", operation_id="listInvoices", summary="List invoices")
def list_invoices(
    patient_id: int | None = None,
    status: InvoiceStatus | None = None,
    overdue: Annotated[bool | None, Query(description="Unpaid and past the due date")] = None,
    issued_from: date | None = None,
    issued_to: date | None = None,
) -> list[Invoice]:
    return [
        i
        for i in invoices.values()
        if patient_id in {None, i.patient.id}
        and status in {None, i.status}
        and overdue in {None, i.status == "unpaid" and i.due_on < NOW.date()}
        and within(i.issued_on, issued_from, issued_to)
    ]


@app.post("/invoices", operation_id="createInvoice", summary="Raise an invoice", status_code=201)
def create_invoice(body: InvoiceCreate) -> Invoice:
    """For products and fees. Consultations are invoiced by the treating practitioner."""
    key = max(invoices, default=8200) + 1
    invoices[key] = Invoice(
        id=key,
        patient=ref(find(patients, body.patient_id)),
        description=body.description,
        issued_on=NOW.date(),
        due_on=body.due_on or NOW.date() + timedelta(days=14),
        total=body.total,
        balance=body.total,
    )
    return invoices[key]


@app.get("/invoices/{invoice_id}", operation_id="getInvoice", summary="Get an invoice")
def get_invoice(invoice_id: int) -> Invoice:
    return find(invoices, invoice_id)


@app.patch(
    "/invoices/{invoice_id}", operation_id="updateInvoice", summary="Change the due date or void an invoice"
)
def update_invoice(invoice_id: int, body: InvoiceUpdate) -> Invoice:
    invoice = find(invoices, invoice_id)
    require(invoice.status == "unpaid", f"The invoice is {invoice.status}")
    if body.status:
        require(invoice.balance == invoice.total, "The invoice has payments")
        invoice.status, invoice.balance = "void", 0
    invoice.due_on = body.due_on or invoice.due_on
    return invoice


@app.get("/payments", operation_id="listPayments", summary="List payments")
def list_payments(
    patient_id: int | None = None,
    invoice_id: int | None = None,
    method: Method | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Payment]:
    return [
        p
        for p in payments.values()
        if patient_id in {None, p.patient.id}
        and invoice_id in {None, p.invoice.id}
        and method in {None, p.method}
        and within(p.received_at.date(), date_from, date_to)
    ]


@app.post(
    "/payments", operation_id="createPayment", summary="Record a payment against an invoice", status_code=201
)
def create_payment(body: PaymentCreate) -> Payment:
    invoice = find(invoices, body.invoice_id)
    require(body.amount <= invoice.balance, f"Only {invoice.balance:.2f} is owing")
    invoice.balance = round(invoice.balance - body.amount, 2)
    invoice.status = "unpaid" if invoice.balance else "paid"
    key = max(payments, default=3000) + 1
    payments[key] = Payment(
        id=key,
        invoice=InvoiceRef(id=invoice.id, description=invoice.description),
        patient=invoice.patient,
        amount=body.amount,
        method=body.method,
        received_at=NOW,
    )
    return payments[key]


@app.get("/waitlist", operation_id="listWaitlist", summary="List the waitlist")
def list_waitlist(
    practitioner_id: int | None = None, priority: Priority | None = None
) -> list[WaitlistEntry]:
    """Patients who want a call if there is a cancellation, longest waiting first."""
    return [
        w
        for w in waitlist.values()
        if practitioner_id in {None, w.practitioner and w.practitioner.id} and priority in {None, w.priority}
    ]


@app.post("/waitlist", operation_id="addToWaitlist", summary="Add a patient to the waitlist", status_code=201)
def add_to_waitlist(body: WaitlistCreate) -> WaitlistEntry:
    key = max(waitlist, default=600) + 1
    waitlist[key] = WaitlistEntry(
        id=key,
        patient=ref(find(patients, body.patient_id)),
        practitioner=practitioner_ref(body.practitioner_id),
        priority=body.priority,
        time_of_day=body.time_of_day,
        added_on=NOW.date(),
    )
    return waitlist[key]


@app.patch("/waitlist/{entry_id}", operation_id="updateWaitlistEntry", summary="Update a waitlist entry")
def update_waitlist_entry(entry_id: int, body: WaitlistUpdate) -> WaitlistEntry:
    waitlist[entry_id] = find(waitlist, entry_id).model_copy(update=body.model_dump(exclude_none=True))
    return waitlist[entry_id]


@app.delete(
    "/waitlist/{entry_id}", operation_id="removeFromWaitlist", summary="Remove an entry", status_code=204
)
def remove_from_waitlist(entry_id: int) -> None:
    del waitlist[find(waitlist, entry_id).id]


PRACTITIONERS = [
    ("Anika Sharma", "Physiotherapist", "Sports injuries", "4417281J", [0, 1, 2, 3, 4]),
    ("Lachlan Reid", "Physiotherapist", "Backs and necks", "5290364K", [0, 1, 3, 4]),
    ("Mei Tan", "Physiotherapist", "Pelvic health", "3872915B", [1, 2, 3]),
    ("Josh Kouris", "Exercise physiologist", "Strength and balance", "6104758W", [0, 2, 4]),
    ("Bronwyn Ellis", "Remedial massage therapist", "Lymphatic drainage", "A058812T", [1, 4]),
]

TYPES = [
    ("Initial consultation", 60, 135),
    ("Standard consultation", 30, 98),
    ("Long consultation", 45, 122),
    ("Dry needling", 30, 88),
    ("Telehealth", 30, 76),
    ("Exercise session", 45, 84),
    ("Remedial massage", 60, 115),
]

PATIENTS = """Gemma Whitlock,Craig Donnelly,Thuy Pham,Nick Stavros
Maureen Baxter,Harvey Singh,Isla McKenzie,Bruce Tolley
Chloe Vella,David Nguyen,Rhiannon Price,Omar Haddad
Lorraine Fisk,Angus Drummond,Sofia Russo,Keith Mulvaney
Tahlia Brooks,David Pereira,Jodie Hartnett,Ravi Menon
Narelle Cobb,Declan Shaw,Yasmin Aziz,Warren Oakes
Bianca Lombardi,Hamish Grant,Eleni Pappas,Trevor Lacey
Kylie Jansen,Felix Wu,Margaret Doyle,Zac Templeton
Amara Okoye,Colin Birch,Kate Sullivan,Darren Meehan
Phoebe Lang,Stan Wozniak,Kate Ferraro,Mitchell Orr
Leanne Tuckwell,Jasper Kemp,Noeline Hurst,Brett Calloway
Ingrid Solberg,Perry Dunstan"""


def seed_people(rng: Random) -> None:
    for key, (name, profession, interest, number, days) in enumerate(PRACTITIONERS, 1):
        practitioners[key] = Practitioner(
            id=key,
            name=name,
            profession=profession,
            special_interest=interest,
            provider_number=number,
            room=f"Room {6 - key}",
            working_days=[DAYS[d] for d in days],
        )
    for key, (name, minutes, fee) in enumerate(TYPES, 11):
        types[key] = AppointmentType(id=key, name=name, duration_minutes=minutes, fee=fee)
    funded = {
        "workcover": [102, 112, 119, 136, 140],
        "tac": [111, 122],
        "medicare": [105, 113, 121, 128, 131, 138],
        "dva": [108, 116, 134],
        "ndis": [130, 133],
    }
    for key, name in enumerate(PATIENTS.replace("\n", ",").split(","), 101):
        first, last = name.split()
        funding = next((kind for kind, keys in funded.items() if key in keys), "private")
        year = rng.randrange(1941, 1960) if funding in {"medicare", "dva"} else rng.randrange(1966, 2006)
        patient = create_patient(
            PatientCreate(
                first_name=first,
                last_name=last,
                date_of_birth=date(year, rng.randrange(1, 13), rng.randrange(13, 29)),
                mobile=f"0491 {rng.randrange(570, 580)} {rng.randrange(200, 999)}",
                email=f"{first}.{last}@example.com".lower(),
                suburb=rng.choice(["Northcote", "Thornbury", "Brunswick", "Coburg", "Preston", "Fairfield"]),
                funding=funding,
                health_fund=rng.choice(["Bupa", "Medibank", "HCF", "nib"]) if funding == "private" else None,
                usual_practitioner_id=[1, 2, 3, 2, 1, 4, 3, 1][(key - 101) % 8],
            )
        )
        patient.sms_reminders = key % 11 != 6
        patient.archived = key > 144
        if funding in {"workcover", "tac"}:
            patient.claim_number = f"{funding[0].upper()}C{rng.randrange(200000, 900000)}"
        if funding in {"medicare", "dva"}:
            patient.referring_doctor = rng.choice(["Dr Amin", "Dr Castellano", "Dr Howell"])
            patient.referral_expires_on = NOW.date() + timedelta(days=[9, 47, 16, 88, 130][key % 5] + key % 3)
    patients[118].mobile = "0491 573 087"
    patients[113].alert = "Hard of hearing, text rather than ring"
    patients[127].alert = "Allergic to strapping tape"


def seed_diary(rng: Random) -> None:
    queues = {
        key: [p.id for p in list_patients(usual_practitioner_id=key) if p.id < 141] for key in range(1, 5)
    }
    queues[5] = [125, 104, 137, 114, 109, 129, 120]
    seen = set()
    for offset in range(-8, 11):
        day = NOW.date() + timedelta(days=offset)
        for who in practitioners.values():
            if DAYS[day.weekday()] not in who.working_days:
                continue
            count = (3 if 0 <= offset < 4 else 2) + (who.id == 1 and offset < 4) - (who.id > 3)
            for hour in sorted(rng.sample([8, 9, 10, 11, 13, 14, 15, 16], count)):
                patient = queues[who.id].pop(0)
                queues[who.id].append(patient)
                kind = {4: 16, 5: 17}.get(who.id) or rng.choice([12, 12, 12, 12, 12, 13, 14, 15])
                if who.id < 4 and patient not in seen and patient % 4 == 1:
                    kind = 11
                seen.add(patient)
                start = at(day, hour, rng.choice([0, 30]) if types[kind].duration_minutes == 30 else 0)
                row = create_appointment(
                    AppointmentCreate(
                        patient_id=patient, practitioner_id=who.id, appointment_type_id=kind, starts_at=start
                    )
                )
                if row.ends_at < NOW:
                    row.status = "did_not_attend" if row.id % 13 == 3 else "completed"
                elif offset < 4 and rng.random() < 0.6:
                    row.status = "confirmed"
    for key, reason in {5012: "Unwell", 5031: "Car trouble", 5083: "Work trip", 5104: "Exams"}.items():
        appointments[key].status, appointments[key].cancellation_reason = "cancelled", reason


def seed_accounts(rng: Random) -> None:
    for patient, text, total, age in [
        (124, "Long consultation", 122, 41),
        (142, "Initial consultation", 135, 33),
        (109, "Moon boot", 89.5, 27),
        (144, "Missed appointment fee", 55, 22),
        (124, "Foam roller", 42, 19),
    ]:
        invoice = create_invoice(InvoiceCreate(patient_id=patient, description=text, total=total))
        invoice.issued_on = NOW.date() - timedelta(days=age)
        invoice.due_on = invoice.issued_on + timedelta(days=14)
    create_payment(PaymentCreate(invoice_id=8202, amount=60, method="cash")).received_at = at(
        date(2026, 4, 9), 11
    )
    for row in list_appointments(status="completed"):
        kind, day = types[row.appointment_type.id], row.starts_at.date()
        due = day + timedelta(days=14)
        invoice = create_invoice(
            InvoiceCreate(patient_id=row.patient.id, description=kind.name, total=kind.fee, due_on=due)
        )
        invoice.issued_on = day
        funding = patients[row.patient.id].funding
        if funding not in {"workcover", "tac"} and row.id % 11 != 7:
            method = (
                rng.choice(["eftpos", "eftpos", "hicaps", "cash"])
                if funding == "private"
                else "bank_transfer"
            )
            create_payment(
                PaymentCreate(invoice_id=invoice.id, amount=kind.fee, method=method)
            ).received_at = row.ends_at
    for patient, who, priority, when, age in [
        (141, 3, "routine", "morning", 15),
        (126, 1, "routine", "afternoon", 12),
        (143, None, "routine", "any", 8),
        (110, 2, "urgent", "morning", 6),
        (117, 1, "urgent", "afternoon", 5),
        (123, 3, "routine", "afternoon", 4),
        (132, 1, "routine", "morning", 1),
    ]:
        entry = add_to_waitlist(
            WaitlistCreate(patient_id=patient, practitioner_id=who, priority=priority, time_of_day=when)
        )
        entry.added_on -= timedelta(days=age)


seed_people(Random(4))
seed_diary(Random(12))
seed_accounts(Random(5))
