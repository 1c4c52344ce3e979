"""Larkfield Vets practice management API."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Larkfield Vets API", version="2.4.0", generate_unique_id_function=lambda r: to_camel(r.name)
)
TODAY = date(2026, 3, 10)
T = TypeVar("T")
Species = Literal["dog", "cat", "rabbit", "guineaPig"]
Visit = Literal["consult", "vaccination", "surgery", "dental", "nurseCheck"]
Status = Literal["booked", "arrived", "completed", "cancelled", "noShow"]
Vaccine = Literal["DHP", "L4", "kennelCough", "rabies", "RCP", "FeLV", "myxoRHD"]
Category = Literal["medicine", "parasite", "food", "consumable"]
OwnerId = Annotated[int | None, Query(alias="ownerId")]
PatientId = Annotated[int | None, Query(alias="patientId")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Model, Generic[T]):
    items: list[T]
    next_cursor: str | None = Field(description="Pass as `cursor` for the next page. Null on the last page.")


class OwnerIn(Model):
    name: str
    phone: str
    email: str | None = None
    address: str | None = None
    sms_reminders: bool = True


class Owner(OwnerIn):
    id: int


class OwnerPatch(Model):
    name: str = None
    phone: str = None
    email: str | None = None
    address: str | None = None
    sms_reminders: bool = None


class Ref(Model):
    id: int
    name: str


class OwnerRef(Ref):
    phone: str


class PatientRef(Ref):
    species: Species
    owner: OwnerRef


class PatientBase(Model):
    name: str
    species: Species
    breed: str | None = None
    sex: Literal["male", "female"] | None = None
    date_of_birth: date | None = None
    weight_kg: float | None = Field(None, gt=0)
    neutered: bool = False
    insurer: str | None = Field(None, description="Null when uninsured")
    alert: str | None = Field(None, description="Clinical or handling warning shown on the record")
    microchip: str | None = None


class PatientIn(PatientBase):
    owner_id: int


class Patient(PatientBase):
    id: int
    owner: OwnerRef
    status: Literal["active", "deceased", "movedAway"]


class PatientPatch(Model):
    name: str = None
    owner_id: int = None
    weight_kg: float = Field(None, gt=0)
    neutered: bool = None
    insurer: str | None = None
    alert: str | None = None
    microchip: str | None = None
    status: Literal["active", "deceased", "movedAway"] = None


class Clinician(Ref):
    role: Literal["vet", "nurse"]
    special_interest: str
    extension: str


class AppointmentBase(Model):
    starts_at: datetime = Field(description="Practice local time")
    type: Visit = "consult"
    duration_minutes: int = 15
    reason: str | None = None


class AppointmentIn(AppointmentBase):
    patient_id: int
    clinician_id: int


class Appointment(AppointmentBase):
    id: int
    patient: PatientRef
    clinician: Ref
    status: Status


class AppointmentPatch(Model):
    starts_at: datetime = None
    clinician_id: int = None
    duration_minutes: int = None
    reason: str | None = None
    status: Status = None


class VaccinationIn(Model):
    patient_id: int
    vaccine: Vaccine
    given_on: date = Field(TODAY, description="Defaults to today")


class Vaccination(Model):
    id: int
    patient: PatientRef
    vaccine: Vaccine
    given_on: date
    next_due_on: date


class InvoiceIn(Model):
    patient_id: int
    description: str
    total: float = Field(gt=0, description="GBP including VAT")


class Invoice(Model):
    id: int
    owner: OwnerRef
    patient: Ref
    description: str
    issued_on: date
    total: float = Field(description="GBP including VAT")
    balance: float = Field(description="Still to pay")
    status: Literal["open", "paid", "void"]


class InvoicePatch(Model):
    description: str = None
    status: Literal["void"] = None


class Payment(Model):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "bankTransfer"]


class Product(Ref):
    category: Category
    price: float
    in_stock: int
    reorder_level: int = Field(description="Reorder when stock falls below this")


class ProductPatch(Model):
    price: float = Field(None, ge=0)
    in_stock: int = Field(None, ge=0)
    reorder_level: int = None


def table(first, columns, rows):
    return {i: dict(zip(columns.split(), row, strict=True), id=i) for i, row in enumerate(rows, first)}


OWNERS = table(
    101,
    "name phone email address sms_reminders",
    [
        ("Margaret Ashworth", "07700 900114", "m.ashworth@example.com", "4 Tanners Row", True),
        ("Dev Malhotra", "07700 900237", "devm@example.net", "19 Quarry Lane", True),
        ("Siobhan Keane", "07700 900352", "skeane@example.org", "Brook Farm, Mill Road", False),
        ("Tom Whitlock", "07700 900468", None, "72 Station Street", True),
        ("Grace Adeyemi", "07700 900571", "grace.a@example.com", "8 Linden Close", True),
        ("Piotr Zielinski", "07700 900683", "piotrz@example.net", "31 Foundry Way", True),
        ("Colin Baxter", "07700 900795", None, "2 Chapel Yard", False),
        ("Elaine Baxter", "07700 900806", "elaineb@example.org", "55 Orchard Rise", True),
        ("Yasmin Farouk", "07700 900919", "yfarouk@example.com", "13 Weir View", True),
        ("Owen Tredwell", "07700 900028", "owen.t@example.net", "6 Glebe Court", False),
        ("Lucy Nakamura", "07700 900146", "lucyn@example.org", "40 Heron Drive", True),
        ("Frank Dobbs", "07700 900259", None, "27 Kiln Terrace", True),
    ],
)
CLINICIANS = table(
    1,
    "name role special_interest extension",
    [
        ("Hannah Pryce", "vet", "Internal medicine", "211"),
        ("Marcus Oyelaran", "vet", "Orthopaedics", "212"),
        ("Ines Carvalho", "vet", "Exotics", "213"),
        ("Rob Sandford", "vet", "Dentistry", "214"),
        ("Freya Lund", "vet", "Dermatology", "215"),
        ("Becky Marsh", "nurse", "Weight clinics", "221"),
        ("Callum Reid", "nurse", "Anaesthesia", "222"),
        ("Nadia Hussain", "nurse", "Behaviour", "223"),
    ],
)
PATIENTS = table(
    201,
    "name owner_id species breed sex date_of_birth weight_kg neutered insurer alert",
    [
        ("Biscuit", 101, "dog", "Cocker Spaniel", "male", "2018-05-14", 14.2, True, "PawSure", None),
        (
            "Marmalade",
            101,
            "cat",
            "Domestic Shorthair",
            "male",
            "2010-08-02",
            4.1,
            True,
            None,
            "Hyperthyroid",
        ),
        ("Bella", 102, "dog", "Labrador", "female", "2019-11-23", 31.5, True, "Tailguard", None),
        (
            "Fergus",
            103,
            "dog",
            "Border Collie",
            "male",
            "2021-02-17",
            19.8,
            False,
            None,
            "Ivermectin sensitive",
        ),
        ("Nettle", 103, "cat", "Domestic Longhair", "female", "2025-07-19", 2.9, False, None, None),
        ("Tyson", 104, "dog", "Rottweiler", "male", "2020-06-30", 47.3, False, "PawSure", "Muzzle for exams"),
        ("Clover", 105, "rabbit", "Mini Lop", "female", "2023-04-21", 1.7, True, None, None),
        ("Pickle", 105, "guineaPig", "Abyssinian", "male", "2024-01-15", 1.05, False, None, None),
        (
            "Zorro",
            106,
            "cat",
            "Maine Coon",
            "male",
            "2019-09-27",
            7.6,
            True,
            "Tailguard",
            "Heart murmur grade 3",
        ),
        ("Monty", 107, "dog", "Jack Russell", "male", "2012-03-29", 7.9, True, None, "Penicillin allergy"),
        ("Bella", 109, "cat", "Ragdoll", "female", "2022-10-18", 4.8, True, "PawSure", None),
        ("Waffle", 108, "dog", "Dachshund", "male", "2022-12-13", 8.4, True, "Tailguard", None),
        ("Juno", 110, "dog", "German Shepherd", "female", "2017-07-22", 33.6, True, "PawSure", None),
        ("Mochi", 111, "cat", "British Shorthair", "female", "2021-05-25", 5.7, True, None, None),
        ("Thumper", 111, "rabbit", "Rex", "male", "2025-06-16", 2.3, False, None, None),
        ("Duchess", 112, "dog", "Greyhound", "female", "2016-01-20", 27.4, True, None, None),
        ("Pepper", 102, "dog", "Cockapoo", "female", "2025-11-28", 4.4, False, "Tailguard", None),
        ("Smokey", 112, "cat", "Domestic Shorthair", "male", "2013-04-26", 3.8, True, None, "Diabetic"),
        ("Otis", 106, "dog", "French Bulldog", "male", "2023-08-24", 12.7, False, "PawSure", None),
        ("Hazel", 110, "rabbit", "Lionhead", "female", "2022-02-14", 1.5, True, None, None),
    ],
)
for p in PATIENTS.values():
    chipped = p["species"] in ("dog", "cat") and p["id"] not in (205, 217)
    p.update(status="active", microchip=f"9990001{p['id'] * 73129}" if chipped else None)
APPOINTMENTS = table(
    3001,
    "starts_at patient_id clinician_id type duration_minutes reason status",
    [
        ("2026-03-02T09:30:00", 213, 2, "consult", 30, "Hind limb lameness", "completed"),
        ("2026-03-03T10:00:00", 210, 4, "dental", 90, "Extractions", "completed"),
        ("2026-03-04T11:15:00", 206, 1, "vaccination", 15, "Booster", "noShow"),
        ("2026-03-05T14:00:00", 219, 5, "consult", 15, "Skin fold infection", "completed"),
        ("2026-03-06T15:30:00", 214, 6, "nurseCheck", 15, "Weight clinic", "noShow"),
        ("2026-03-09T09:00:00", 218, 1, "consult", 30, "Glucose curve review", "completed"),
        ("2026-03-09T16:00:00", 212, 2, "consult", 15, "Back pain", "completed"),
        ("2026-03-10T09:00:00", 202, 1, "consult", 15, "Thyroid bloods", "arrived"),
        ("2026-03-10T09:30:00", 204, 2, "surgery", 60, "Castration", "arrived"),
        ("2026-03-10T10:15:00", 201, 1, "consult", 15, "Ear infection", "booked"),
        ("2026-03-10T11:00:00", 207, 3, "consult", 15, "Off her food", "booked"),
        ("2026-03-10T14:30:00", 209, 1, "consult", 30, "Heart recheck", "booked"),
        ("2026-03-10T15:00:00", 210, 6, "nurseCheck", 15, "Post-op mouth check", "booked"),
        ("2026-03-11T09:15:00", 217, 1, "vaccination", 15, "Second puppy vaccine", "booked"),
        ("2026-03-11T10:30:00", 216, 4, "dental", 60, "Scale and polish", "booked"),
        ("2026-03-11T13:45:00", 203, 5, "consult", 15, "Itchy paws", "booked"),
        ("2026-03-11T16:15:00", 219, 5, "consult", 15, "Skin recheck", "booked"),
        ("2026-03-12T09:00:00", 213, 2, "surgery", 120, "Cruciate repair", "booked"),
        ("2026-03-12T11:30:00", 205, 2, "surgery", 45, "Spay", "booked"),
        ("2026-03-12T15:15:00", 211, 1, "consult", 15, "Vomiting", "booked"),
        ("2026-03-13T10:00:00", 208, 3, "consult", 15, "Overgrown teeth", "booked"),
        ("2026-03-13T11:45:00", 214, 6, "nurseCheck", 15, "Weight clinic", "booked"),
        ("2026-03-13T14:00:00", 220, 3, "vaccination", 15, "Annual booster", "booked"),
        ("2026-03-16T09:45:00", 215, 3, "surgery", 45, "Castration", "booked"),
        ("2026-03-17T10:30:00", 212, 2, "consult", 15, "Back recheck", "booked"),
        ("2026-03-18T12:00:00", 218, 1, "consult", 15, "Insulin review", "booked"),
        ("2026-03-19T16:30:00", 206, 7, "nurseCheck", 15, "Nail clip", "cancelled"),
    ],
)
VACCINATIONS = table(
    501,
    "patient_id vaccine given_on next_due_on",
    [
        (201, "L4", "2025-06-17", "2026-06-17"),
        (203, "L4", "2025-03-24", "2026-03-24"),
        (204, "DHP", "2024-04-15", "2027-04-15"),
        (206, "L4", "2025-01-21", "2026-01-21"),
        (209, "RCP", "2025-09-19", "2026-09-19"),
        (207, "myxoRHD", "2025-05-27", "2026-05-27"),
        (220, "myxoRHD", "2025-03-18", "2026-03-18"),
        (214, "RCP", "2025-02-13", "2026-02-13"),
        (213, "rabies", "2024-08-22", "2027-08-22"),
        (213, "L4", "2025-08-26", "2026-08-26"),
        (212, "kennelCough", "2025-04-23", "2026-04-23"),
        (216, "L4", "2024-12-16", "2025-12-16"),
        (211, "FeLV", "2025-11-14", "2026-11-14"),
        (219, "kennelCough", "2025-10-20", "2026-10-20"),
    ],
)
INVOICES = table(
    7001,
    "patient_id description issued_on total balance status",
    [
        (206, "Wound stitch-up", "2026-01-14", 286.4, 186.4, "open"),
        (201, "Anal glands and consult", "2026-01-27", 68.5, 0, "paid"),
        (209, "Echocardiogram", "2026-02-04", 395, 0, "paid"),
        (216, "Arthritis medication", "2026-02-12", 54.2, 54.2, "open"),
        (203, "Allergy testing", "2026-02-18", 242.75, 0, "paid"),
        (207, "Gut stasis treatment", "2026-02-24", 131.9, 0, "paid"),
        (213, "Stifle x-rays", "2026-03-02", 438, 438, "open"),
        (210, "Dental with extractions", "2026-03-03", 612.3, 312.3, "open"),
        (219, "Skin consult and wash", "2026-03-05", 79.6, 0, "paid"),
        (214, "Missed appointment fee", "2026-03-06", 25, 25, "open"),
        (218, "Glucose curve", "2026-03-09", 118.45, 118.45, "open"),
        (212, "Consult and pain relief", "2026-03-09", 83.1, 83.1, "open"),
    ],
)
PRODUCTS = table(
    801,
    "name category price in_stock reorder_level",
    [
        ("Meloxicam oral suspension 100ml", "medicine", 32.4, 14, 6),
        ("Amoxiclav 250mg tablets", "medicine", 1.35, 80, 100),
        ("Gabapentin 100mg capsules", "medicine", 0.65, 340, 150),
        ("Insulin 10ml vial", "medicine", 48.9, 3, 5),
        ("Fleaway spot-on", "parasite", 16.75, 46, 20),
        ("Wormex chewable", "parasite", 8.2, 62, 25),
        ("Renal diet 2kg", "food", 29.99, 0, 4),
        ("Hypoallergenic kibble 7kg", "food", 64.5, 9, 3),
        ("Recovery feed sachet", "food", 3.8, 37, 15),
        ("Buster collar", "consumable", 7.5, 23, 10),
    ],
)


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, f"No record with id {key}")
    return rows[key]


def expand(row):
    out = dict(row)
    if "patient_id" in row:
        out["patient"] = expand(find(PATIENTS, row["patient_id"]))
        out["owner"] = out["patient"]["owner"]
    if "owner_id" in row:
        out["owner"] = find(OWNERS, row["owner_id"])
    if "clinician_id" in row:
        out["clinician"] = find(CLINICIANS, row["clinician_id"])
    return out


def save(rows, row):
    row.setdefault("id", max(rows) + 1)
    out = expand(row)
    rows[row["id"]] = row
    return out


def changed(rows, key, body):
    return find(rows, key) | body.model_dump(mode="json", exclude_unset=True)


def pager(cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 20):
    try:
        start = int(urlsafe_b64decode(cursor).removeprefix(b"at:")) if cursor else 0
    except ValueError:
        raise HTTPException(400, "Invalid cursor") from None

    def page(rows, q=None, **equal):
        rows = [r for r in rows if all(v is None or r[k] == v for k, v in equal.items())]
        rows = [expand(r) for r in rows if not q or q.lower() in r["name"].lower()]
        end = start + limit
        more = urlsafe_b64encode(f"at:{end}".encode()).decode() if end < len(rows) else None
        return {"items": rows[start:end], "next_cursor": more}

    return page


Paged = Annotated[object, Depends(pager)]


def book(row):
    start = datetime.fromisoformat(row["starts_at"])
    if start.tzinfo:
        start = start.astimezone(ZoneInfo("Europe/London")).replace(tzinfo=None)
    row["starts_at"] = start.isoformat()
    for a in APPOINTMENTS.values():
        if a["id"] == row.get("id") or a["clinician_id"] != row["clinician_id"]:
            continue
        gap = (datetime.fromisoformat(a["starts_at"]) - start) / timedelta(minutes=1)
        if (
            "cancelled" not in (a["status"], row["status"])
            and -a["duration_minutes"] < gap < row["duration_minutes"]
        ):
            raise HTTPException(409, "The clinician is already booked at that time")
    return save(APPOINTMENTS, row)


@app.get("/owners")
def list_owners(
    page: Paged, q: Annotated[str | None, Query(description="Part of the name")] = None
) -> Page[Owner]:
    return page(OWNERS.values(), q)


@app.post("/owners", status_code=201, summary="Register a client")
def create_owner(body: OwnerIn) -> Owner:
    return save(OWNERS, body.model_dump())


@app.get("/owners/{id}")
def get_owner(id: int) -> Owner:
    return find(OWNERS, id)


@app.patch("/owners/{id}", summary="Update client details")
def update_owner(id: int, body: OwnerPatch) -> Owner:
    return save(OWNERS, changed(OWNERS, id, body))


@app.get("/patients", summary="Search patients")
def list_patients(
    page: Paged,
    q: Annotated[str | None, Query(description="Part of the animal's name")] = None,
    species: Species | None = None,
    owner_id: OwnerId = None,
) -> Page[Patient]:
    return page(PATIENTS.values(), q, species=species, owner_id=owner_id)


@app.post("/patients", status_code=201, summary="Register an animal")
def create_patient(body: PatientIn) -> Patient:
    return save(PATIENTS, body.model_dump(mode="json") | {"status": "active"})


@app.get("/patients/{id}")
def get_patient(id: int) -> Patient:
    return expand(find(PATIENTS, id))


@app.patch("/patients/{id}")
def update_patient(id: int, body: PatientPatch) -> Patient:
    return save(PATIENTS, changed(PATIENTS, id, body))


@app.get("/clinicians", summary="Vets and nurses")
def list_clinicians(page: Paged, role: Literal["vet", "nurse"] | None = None) -> Page[Clinician]:
    return page(CLINICIANS.values(), role=role)


@app.get("/appointments", summary="Diary, earliest first")
def list_appointments(
    page: Paged,
    first: Annotated[date | None, Query(alias="from", description="Inclusive")] = None,
    to: Annotated[date | None, Query(description="Inclusive")] = None,
    clinician_id: Annotated[int | None, Query(alias="clinicianId")] = None,
    patient_id: PatientId = None,
    status: Status | None = None,
    type: Visit | None = None,
) -> Page[Appointment]:
    rows = [
        a
        for a in APPOINTMENTS.values()
        if str(first or date.min) <= a["starts_at"][:10] <= str(to or date.max)
    ]
    rows.sort(key=lambda a: a["starts_at"])
    return page(rows, clinician_id=clinician_id, patient_id=patient_id, status=status, type=type)


@app.post("/appointments", status_code=201, summary="Book an appointment")
def create_appointment(body: AppointmentIn) -> Appointment:
    return book(body.model_dump(mode="json") | {"status": "booked"})


@app.get("/appointments/{id}")
def get_appointment(id: int) -> Appointment:
    return expand(find(APPOINTMENTS, id))


@app.patch("/appointments/{id}")
def update_appointment(id: int, body: AppointmentPatch) -> Appointment:
    """Reschedule, reassign, check in or cancel."""
    return book(changed(APPOINTMENTS, id, body))


@app.get("/vaccinations")
def list_vaccinations(
    page: Paged,
    patient_id: PatientId = None,
    vaccine: Vaccine | None = None,
    due_before: Annotated[date | None, Query(alias="dueBefore")] = None,
) -> Page[Vaccination]:
    """The latest dose of each vaccine for each patient."""
    rows = {(v["patient_id"], v["vaccine"]): v for v in VACCINATIONS.values()}.values()
    rows = [v for v in rows if v["next_due_on"] < str(due_before or date.max)]
    return page(rows, patient_id=patient_id, vaccine=vaccine)


@app.post("/vaccinations", status_code=201, summary="Record a vaccine given")
def record_vaccination(body: VaccinationIn) -> Vaccination:
    due = body.given_on + timedelta(days=1096 if body.vaccine in ("DHP", "rabies") else 365)
    return save(VACCINATIONS, body.model_dump(mode="json") | {"next_due_on": str(due)})


@app.get("/invoices")
def list_invoices(
    page: Paged,
    owner_id: OwnerId = None,
    patient_id: PatientId = None,
    status: Literal["open", "paid", "void"] | None = None,
) -> Page[Invoice]:
    rows = [i for i in INVOICES.values() if owner_id in (None, PATIENTS[i["patient_id"]]["owner_id"])]
    return page(rows, patient_id=patient_id, status=status)


@app.post("/invoices", status_code=201, summary="Raise an invoice")
def create_invoice(body: InvoiceIn) -> Invoice:
    return save(
        INVOICES, body.model_dump() | {"issued_on": str(TODAY), "balance": body.total, "status": "open"}
    )


@app.get("/invoices/{id}")
def get_invoice(id: int) -> Invoice:
    return expand(find(INVOICES, id))


@app.patch("/invoices/{id}", summary="Reword or void an open invoice")
def update_invoice(id: int, body: InvoicePatch) -> Invoice:
    if find(INVOICES, id)["status"] != "open":
        raise HTTPException(409, "Only open invoices can be changed")
    return save(INVOICES, changed(INVOICES, id, body) | ({"balance": 0} if body.status else {}))


@app.post("/invoices/{id}/payments", status_code=201, summary="Take a payment")
def take_payment(id: int, body: Payment) -> Invoice:
    left = round(find(INVOICES, id)["balance"] - body.amount, 2)
    if left < 0:
        raise HTTPException(409, "Payment exceeds the balance")
    return save(INVOICES, INVOICES[id] | {"balance": left, "status": "open" if left else "paid"})


@app.get("/products", summary="Stock list")
def list_products(page: Paged, q: str | None = None, category: Category | None = None) -> Page[Product]:
    return page(PRODUCTS.values(), q, category=category)


@app.patch("/products/{id}")
def update_product(id: int, body: ProductPatch) -> Product:
    return save(PRODUCTS, changed(PRODUCTS, id, body))
