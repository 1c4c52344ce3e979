"""Cedar Bend Self Storage: the front office API."""

from datetime import date
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Cedar Bend Self Storage",
    version="2.3.0",
    description="Amounts are in US dollars. PUT replaces the whole record.",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = date(2026, 3, 17)
Size = Literal["5x5", "5x10", "10x10", "10x15", "10x20"]
UnitType = Literal["indoor", "climate", "drive_up"]
UnitStatus = Literal["vacant", "occupied", "reserved", "maintenance"]
Method = Literal["card", "cash", "check", "ach"]
PaymentStatus = Literal["settled", "failed", "refunded"]


class UnitIn(BaseModel):
    number: str = Field(description="As painted on the door, e.g. A101")
    size: Size
    type: UnitType
    street_rate: float = Field(gt=0, description="Advertised monthly rate for new move-ins")
    status: UnitStatus
    overlocked: bool = Field(description="Our lock is on the door")


class Unit(UnitIn):
    id: int


class TenantIn(BaseModel):
    name: str
    phone: str
    email: str | None = None
    address: str | None = None
    company: str | None = None
    gate_code: str | None = Field(None, pattern=r"^\d{4}$")
    gate_access: Literal["standard", "24_hour", "suspended"] = "standard"


class Tenant(TenantIn):
    id: int


class AgreementIn(BaseModel):
    tenant_id: int
    unit_id: int
    start_date: date
    monthly_rent: float | None = Field(None, gt=0, description="Defaults to the unit's street rate")
    autopay: bool = False
    insured: bool = Field(False, description="Enrolled in the tenant protection plan")
    notice_date: date | None = Field(None, description="Day the tenant has said they will vacate")


class Agreement(AgreementIn):
    id: int
    tenant_name: str
    unit_number: str
    status: Literal["active", "ended"]
    balance: float = Field(description="Owed now; negative is a credit")
    end_date: date | None = None


class MoveOut(BaseModel):
    end_date: date = TODAY


class Fee(BaseModel):
    kind: Literal["late", "cleaning", "lock_cut", "returned_payment"]
    amount: float = Field(gt=0)


class PaymentIn(BaseModel):
    agreement_id: int
    amount: float = Field(gt=0)
    method: Method
    paid_on: date = TODAY
    reference: str | None = Field(None, description="Check number or receipt")


class Payment(PaymentIn):
    id: int
    tenant_name: str
    unit_number: str
    status: PaymentStatus


class NoteIn(BaseModel):
    text: str


class Note(NoteIn):
    id: int
    tenant_id: int
    created_on: date


class WaitIn(BaseModel):
    name: str
    phone: str
    size: Size


class WaitEntry(WaitIn):
    id: int
    added_on: date


class Pagination(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


UNITS = [
    ("A101", "5x5", "indoor", 45),
    ("A102", "5x5", "indoor", 45),
    ("A103", "5x5", "indoor", 42),
    ("A104", "5x10", "indoor", 69),
    ("A105", "5x10", "indoor", 69),
    ("A106", "5x10", "indoor", 72),
    ("A107", "10x10", "indoor", 109),
    ("A108", "10x10", "indoor", 109),
    ("A109", "10x10", "indoor", 112),
    ("A110", "5x10", "indoor", 67),
    ("B201", "5x5", "climate", 59),
    ("B202", "5x10", "climate", 89),
    ("B203", "5x10", "climate", 89),
    ("B204", "10x10", "climate", 139),
    ("B205", "10x10", "climate", 139),
    ("B206", "10x10", "climate", 144),
    ("B207", "10x15", "climate", 179),
    ("B208", "10x15", "climate", 179),
    ("B209", "5x5", "climate", 61),
    ("B210", "5x10", "climate", 92),
    ("C301", "10x10", "drive_up", 119),
    ("C302", "10x15", "drive_up", 155),
    ("C303", "10x15", "drive_up", 155),
    ("C304", "10x20", "drive_up", 199),
    ("C305", "10x20", "drive_up", 199),
    ("C306", "10x20", "drive_up", 205),
    ("C307", "10x10", "drive_up", 122),
    ("C308", "10x15", "drive_up", 158),
    ("C309", "10x20", "drive_up", 209),
    ("C310", "10x10", "drive_up", 119),
]
TENANTS = [
    ("Marcy Delgado", "418 Pecan St", None),
    ("Tom Brubaker", "77 Quarry Rd", "Ironleaf Roofing"),
    ("Priya Raman", "902 Larkspur Ln", None),
    ("Dwayne Fulcher", "15 Depot Ave", None),
    ("Linda Kowalczyk", "2310 Heron Dr", None),
    ("Hector Salinas", "64 Mill Race", "Greenspur Lawn Care"),
    ("Joyce Abernathy", "8 Chapel Ct", None),
    ("Kevin Tran", "531 Juniper St", None),
    ("Shonda Whitlock", "1204 Bluff Rd", None),
    ("Earl Pettibone", "39 Windmill Way", None),
    ("Nadia Haddad", "760 Sycamore Ave", "Blue Attic Antiques"),
    ("Mike Ostrander", "22 Cistern St", None),
    ("Mike Yancey", "145 Foxtail Dr", None),
    ("Gloria Nwosu", "3009 Prairie Pkwy", None),
    ("Curtis Lindqvist", "51 Ferry Rd", None),
    ("Becky Sorrell", "687 Alder St", None),
    ("Omar Castellano", "94 Tanner Row", "Fiesta Bounce Rentals"),
    ("Ruth Eastman", "12 Orchard Loop", None),
    ("Travis McElroy", "808 Gravel Pit Rd", None),
    ("Yolanda Beecham", "273 Laurel St", None),
    ("Sam Okafor", "460 Canal St", None),
    ("Denise Varga", "19 Hilltop Cir", None),
]
# tenant, unit, start, rent, autopay, insured, months behind
AGREEMENTS = [
    (1, "A101", "2024-05-01", 43, True, True, 0),
    (2, "C304", "2021-08-15", 175, True, True, 0),
    (2, "C305", "2023-02-01", 189, True, True, 0),
    (3, "B204", "2025-06-10", 135, True, True, 0),
    (4, "A107", "2024-11-03", 104, False, False, 2),
    (5, "B202", "2022-04-20", 79, False, True, 0),
    (6, "C302", "2023-09-01", 149, False, True, 1),
    (7, "B207", "2019-10-07", 152, False, True, 0),
    (8, "A104", "2025-08-22", 69, True, False, 0),
    (9, "B205", "2025-01-14", 132, False, True, 2),
    (10, "C306", "2020-06-01", 168, False, False, 0),
    (11, "B208", "2024-03-09", 171, True, True, 0),
    (11, "B201", "2025-10-01", 59, True, True, 0),
    (12, "A105", "2025-04-18", 66, False, True, 1),
    (13, "C301", "2024-07-27", 115, True, True, 0),
    (14, "B203", "2026-01-12", 89, True, True, 0),
    (15, "C303", "2023-12-05", 147, True, True, 1),
    (16, "A102", "2026-02-02", 45, False, False, 0),
    (17, "C309", "2026-01-26", 209, False, True, 0),
    (18, "A108", "2022-09-30", 98, False, True, 0),
    (19, "A109", "2024-02-11", 105, False, False, 0),
    (20, "B210", "2025-03-03", 86, False, True, 0),
]
NOTES = [
    (4, "2026-02-20", "Left voicemail about February rent."),
    (4, "2026-03-09", "Says he will pay once his tax refund arrives."),
    (9, "2026-03-11", "Certified letter came back undeliverable."),
    (7, "2025-12-02", "Daughter Colleen is allowed into the unit."),
    (2, "2026-01-15", "Warned about leaving a trailer in the aisle."),
    (15, "2026-03-04", "Card on file has expired."),
    (10, "2026-02-06", "Wants paper receipts."),
    (18, "2026-03-10", "Relocating to Tucson."),
]
WAITLIST = [
    ("Alan Prewitt", "10x20", "2026-01-08"),
    ("Carla Jimenez", "10x15", "2026-01-21"),
    ("Doug Hensley", "10x20", "2026-02-03"),
    ("Fatima Noorani", "5x10", "2026-02-14"),
    ("Greg Tolliver", "10x10", "2026-02-25"),
    ("Hannah Voss", "10x20", "2026-03-02"),
    ("Ivan Petrakis", "10x15", "2026-03-09"),
    ("Jill Armitage", "5x5", "2026-03-13"),
]
DB: dict[str, dict] = {k: {} for k in ("units", "tenants", "agreements", "payments", "notes", "waitlist")}
FIRST_ID = {"units": 1, "tenants": 1, "agreements": 501, "payments": 9001, "notes": 1, "waitlist": 1}


def add(table, **row):
    key = max(DB[table], default=FIRST_ID[table] - 1) + 1
    DB[table][key] = {"id": key, **row}
    return DB[table][key]


def get(table, key):
    if key not in DB[table]:
        raise HTTPException(404, f"No record {key} in {table}")
    return DB[table][key]


def where(table, **filters):
    wanted = {k: str(v).lower() for k, v in filters.items() if v is not None}
    return [r for r in DB[table].values() if all(str(r[k]).lower() == v for k, v in wanted.items())]


def sign(body):
    tenant, unit = get("tenants", body.tenant_id), get("units", body.unit_id)
    if unit["status"] not in ("vacant", "reserved"):
        raise HTTPException(409, f"Unit {unit['number']} is not available")
    unit["status"] = "occupied"
    row = body.model_dump() | {"monthly_rent": body.monthly_rent or unit["street_rate"], "end_date": None}
    return add(
        "agreements",
        **row,
        tenant_name=tenant["name"],
        unit_number=unit["number"],
        status="active",
        balance=0,
    )


def book(body, status="settled"):
    names = {k: get("agreements", body.agreement_id)[k] for k in ("tenant_id", "tenant_name", "unit_number")}
    return add("payments", **body.model_dump(), **names, status=status)


def seed():
    for number, size, kind, rate in UNITS:
        add("units", number=number, size=size, type=kind, street_rate=rate, status="vacant", overlocked=False)
    for i, (name, address, company) in enumerate(TENANTS, 1):
        access = {2: "24_hour", 17: "24_hour", 4: "suspended", 9: "suspended"}.get(i, "standard")
        email = None if i in (7, 10, 18) else name.lower().replace(" ", ".") + "@example.com"
        contact = {"phone": f"512-555-01{i * 3 + 10}", "email": email, "address": address}
        add(
            "tenants",
            name=name,
            company=company,
            gate_code=str(3100 + i * 283),
            gate_access=access,
            **contact,
        )
    for i, (tenant, number, start, rent, autopay, insured, behind) in enumerate(AGREEMENTS):
        unit = where("units", number=number)[0]
        terms = {"start_date": start, "monthly_rent": rent, "autopay": autopay, "insured": insured}
        row = sign(AgreementIn(tenant_id=tenant, unit_id=unit["id"], **terms))
        row["balance"], unit["overlocked"] = behind * (rent + 20), behind > 1
        method = ("card", "ach")[i % 2] if autopay else ("cash", "check", "card")[i % 3]
        payment = {"agreement_id": row["id"], "amount": rent, "method": method}
        if tenant in (19, 20):
            row.update(status="ended", end_date=date(2026, 2, 28 if tenant == 19 else 20))
            unit["status"] = "vacant"
        for month in (2,) if row["end_date"] else (2, 3)[: 2 - behind]:
            reference = str(1040 + i * 17 + month) if method == "check" else None
            book(
                PaymentIn(
                    **payment, paid_on=date(2026, month, 1 if autopay else 2 + i % 5), reference=reference
                )
            )
        if autopay and behind:
            book(PaymentIn(**payment, paid_on=date(2026, 3, 1)), "failed")
    for number, status in (("A109", "maintenance"), ("C310", "maintenance"), ("C308", "reserved")):
        where("units", number=number)[0]["status"] = status
    for key, day in ((509, date(2026, 4, 15)), (520, date(2026, 3, 31))):
        DB["agreements"][key]["notice_date"] = day
    for tenant, day, text in NOTES:
        add("notes", tenant_id=tenant, created_on=day, text=text)
    for i, (name, size, day) in enumerate(WAITLIST):
        add("waitlist", name=name, size=size, added_on=day, phone=f"737-555-01{20 + i * 7}")


seed()


def paging(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=100)] = 25):
    def cut(key, rows):
        info = {
            "page": page,
            "per_page": per_page,
            "total": len(rows),
            "total_pages": -(-len(rows) // per_page),
        }
        return {key: rows[(page - 1) * per_page : page * per_page], "pagination": info}

    return cut


Pager = Annotated[object, Depends(paging)]


def listing(key, model):
    return create_model(f"{model.__name__}List", **{key: (list[model], ...)}, pagination=(Pagination, ...))


def active(agreement_id):
    row = get("agreements", agreement_id)
    if row["status"] != "active":
        raise HTTPException(409, "The agreement has ended")
    return row


@app.get("/units", response_model=listing("units", Unit))
def list_units(
    cut: Pager,
    number: str | None = None,
    status: UnitStatus | None = None,
    size: Size | None = None,
    type: UnitType | None = None,
):
    return cut("units", where("units", number=number, status=status, size=size, type=type))


@app.get("/units/{unit_id}", response_model=Unit)
def get_unit(unit_id: int):
    return get("units", unit_id)


@app.post("/units", response_model=Unit, status_code=201)
def create_unit(body: UnitIn):
    if where("units", number=body.number):
        raise HTTPException(409, "That unit number is taken")
    return add("units", **body.model_dump())


@app.put("/units/{unit_id}", response_model=Unit, summary="Replace a unit")
def update_unit(unit_id: int, body: UnitIn):
    row = get("units", unit_id)
    if (row["status"] == "occupied") != (body.status == "occupied"):
        raise HTTPException(409, "Occupancy changes by move-in and move-out only")
    row.update(body.model_dump())
    return row


@app.get("/tenants", response_model=listing("tenants", Tenant))
def list_tenants(cut: Pager, q: Annotated[str, Query(description="Name, company, phone or email")] = ""):
    fields = ("name", "company", "phone", "email")
    return cut(
        "tenants", [t for t in where("tenants") if any(q.lower() in (t[k] or "").lower() for k in fields)]
    )


@app.get("/tenants/{tenant_id}", response_model=Tenant)
def get_tenant(tenant_id: int):
    return get("tenants", tenant_id)


@app.post("/tenants", response_model=Tenant, status_code=201)
def create_tenant(body: TenantIn):
    return add("tenants", **body.model_dump())


@app.put("/tenants/{tenant_id}", response_model=Tenant, summary="Replace a tenant")
def update_tenant(tenant_id: int, body: TenantIn):
    """Fields left out are reset."""
    row = get("tenants", tenant_id)
    row.update(body.model_dump())
    for other in where("agreements", tenant_id=tenant_id) + where("payments", tenant_id=tenant_id):
        other["tenant_name"] = body.name
    return row


@app.delete("/tenants/{tenant_id}", status_code=204, summary="Delete a tenant who never rented")
def delete_tenant(tenant_id: int):
    get("tenants", tenant_id)
    if where("agreements", tenant_id=tenant_id):
        raise HTTPException(409, "The tenant has agreements")
    del DB["tenants"][tenant_id]


@app.get("/tenants/{tenant_id}/notes", response_model=listing("notes", Note))
def list_notes(tenant_id: int, cut: Pager):
    return cut("notes", where("notes", tenant_id=get("tenants", tenant_id)["id"]))


@app.post("/tenants/{tenant_id}/notes", response_model=Note, status_code=201, summary="Add an account note")
def create_note(tenant_id: int, body: NoteIn):
    return add("notes", tenant_id=get("tenants", tenant_id)["id"], text=body.text, created_on=TODAY)


@app.get("/agreements", response_model=listing("agreements", Agreement), summary="List rental agreements")
def list_agreements(
    cut: Pager,
    tenant_id: int | None = None,
    unit_number: str | None = None,
    status: Literal["active", "ended"] | None = None,
    past_due: bool | None = None,
):
    rows = where("agreements", tenant_id=tenant_id, unit_number=unit_number, status=status)
    return cut("agreements", [a for a in rows if past_due in (None, a["balance"] > 0)])


@app.get("/agreements/{agreement_id}", response_model=Agreement)
def get_agreement(agreement_id: int):
    return get("agreements", agreement_id)


@app.post("/agreements", response_model=Agreement, status_code=201, summary="Move a tenant in")
def create_agreement(body: AgreementIn):
    return sign(body)


@app.put("/agreements/{agreement_id}", response_model=Agreement, summary="Replace an agreement's terms")
def update_agreement(agreement_id: int, body: AgreementIn):
    """Fields left out are reset. The tenant and unit cannot change."""
    row = active(agreement_id)
    if (body.tenant_id, body.unit_id) != (row["tenant_id"], row["unit_id"]):
        raise HTTPException(409, "The tenant and unit cannot change")
    row.update(body.model_dump(), monthly_rent=body.monthly_rent or get("units", body.unit_id)["street_rate"])
    return row


@app.post("/agreements/{agreement_id}/move-out", response_model=Agreement)
def move_out(agreement_id: int, body: MoveOut | None = None):
    """Ends the agreement and frees the unit. For a future date, set notice_date on the agreement."""
    row, day = active(agreement_id), body.end_date if body else TODAY
    if day > TODAY:
        raise HTTPException(422, "end_date is in the future")
    row.update(status="ended", end_date=day)
    get("units", row["unit_id"]).update(status="vacant", overlocked=False)
    return row


@app.post("/agreements/{agreement_id}/fees", response_model=Agreement, summary="Charge a fee")
def charge_fee(agreement_id: int, body: Fee):
    row = get("agreements", agreement_id)
    row["balance"] += body.amount
    return row


@app.get("/payments", response_model=listing("payments", Payment), summary="List payments, newest first")
def list_payments(
    cut: Pager,
    tenant_id: int | None = None,
    agreement_id: int | None = None,
    method: Method | None = None,
    status: PaymentStatus | None = None,
    paid_from: date | None = None,
    paid_to: date | None = None,
):
    rows = where("payments", tenant_id=tenant_id, agreement_id=agreement_id, method=method, status=status)
    rows.sort(key=lambda p: p["paid_on"], reverse=True)
    return cut(
        "payments", [p for p in rows if (paid_from or date.min) <= p["paid_on"] <= (paid_to or date.max)]
    )


@app.get("/payments/{payment_id}", response_model=Payment)
def get_payment(payment_id: int):
    return get("payments", payment_id)


@app.post("/payments", response_model=Payment, status_code=201, summary="Record a payment")
def create_payment(body: PaymentIn):
    get("agreements", body.agreement_id)["balance"] -= body.amount
    return book(body)


@app.post("/payments/{payment_id}/refund", response_model=Payment, summary="Refund a payment in full")
def refund_payment(payment_id: int):
    row = get("payments", payment_id)
    if row["status"] != "settled":
        raise HTTPException(409, "Only settled payments can be refunded")
    row["status"] = "refunded"
    get("agreements", row["agreement_id"])["balance"] += row["amount"]
    return row


@app.get("/waitlist", response_model=listing("entries", WaitEntry), summary="Waiting list, oldest first")
def list_waitlist(cut: Pager, size: Size | None = None):
    return cut("entries", where("waitlist", size=size))


@app.post("/waitlist", response_model=WaitEntry, status_code=201)
def add_to_waitlist(body: WaitIn):
    return add("waitlist", **body.model_dump(), added_on=TODAY)


@app.delete("/waitlist/{entry_id}", status_code=204)
def remove_from_waitlist(entry_id: int):
    del DB["waitlist"][get("waitlist", entry_id)["id"]]
