"""Bench: case tracking for Alder Street Dental Laboratory."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Bench Lab API",
    version="2.3",
    description="JSON:API documents. Prices are in GBP.",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = "2026-03-11"


def table(columns, rows, first=1):
    return [dict(zip(columns.split(), row, strict=True), id=str(i)) for i, row in enumerate(rows, first)]


DB = {}
DB["dentists"] = table(
    "name practice town phone email onHold",
    [
        ("Dr Anita Rao", "Parkside Dental", "Leeds", "0113 496 0141", "rao@parkside.example", False),
        ("Dr Colin Mercer", "Minster Smiles", "York", "01904 496022", "colin@minster.example", False),
        ("Dr Fiona Walsh", "Stray Dental Care", "Harrogate", "01423 496310", "fiona@stray.example", False),
        ("Dr Gareth Walsh", "Wharfe Surgery", "Otley", "01943 496774", "gareth@wharfe.example", False),
        ("Dr Yusuf Demir", "Canal Road Clinic", "Leeds", "0113 496 0588", "demir@canalroad.example", False),
        ("Dr Leonie Brandt", "Bootham Implants", "York", "01904 496915", "lb@bootham.example", False),
        ("Dr Sam Okafor", "Parkside Dental", "Leeds", "0113 496 0142", "okafor@parkside.example", False),
        ("Dr Marcus Thorne", "Abbey Dental", "Selby", "01757 496203", "thorne@abbey.example", True),
        ("Dr Mei Tan", "Valley Orthodontics", "Harrogate", "01423 496867", "mei@valley.example", False),
        ("Dr Ivor Pugh", "Moorland Practice", "Ilkley", "01943 496450", "pugh@moorland.example", True),
    ],
)
DB["technicians"] = table(
    "name department extension available",
    [
        ("Helen Prior", "ceramics", "201", True),
        ("Tomasz Wojcik", "ceramics", "214", True),
        ("Bea Lindqvist", "cadcam", "222", True),
        ("Raj Sandhu", "prosthetics", "237", True),
        ("Niamh Doyle", "ortho", "243", True),
        ("Owen Pritchard", "prosthetics", "238", False),
        ("Kofi Mensah", "cadcam", "225", True),
        ("Lucia Ferri", "ceramics", "216", False),
    ],
)
DB["products"] = table(
    "name category unitPrice turnaroundDays",
    [
        ("Zirconia crown", "fixed", 115, 7),
        ("E.max crown", "fixed", 132, 8),
        ("PFM crown", "fixed", 78, 9),
        ("Porcelain veneer", "fixed", 145, 10),
        ("Full denture", "removable", 240, 15),
        ("Chrome partial", "removable", 295, 18),
        ("Night guard", "appliance", 62.5, 5),
        ("Essix retainer", "appliance", 38, 3),
        ("Implant crown", "implant", 265, 12),
        ("Custom abutment", "implant", 170, 6),
    ],
)
DB["cases"] = table(
    "patientName dentist product technician units shade status rush receivedOn dueOn",
    [
        ("Alan Birtle", 1, 1, 2, 1, "A2", "delivered", False, "2026-02-16", "2026-02-26"),
        ("Maureen Cobb", 2, 5, 4, 2, "A3", "delivered", False, "2026-02-06", "2026-02-27"),
        ("Jade Ellery", 9, 8, 5, 2, None, "delivered", False, "2026-02-25", "2026-03-03"),
        ("Victor Fenwick", 6, 9, 3, 1, "B2", "delivered", True, "2026-02-20", "2026-03-04"),
        ("Priya Gill", 3, 4, 1, 4, "B1", "delivered", False, "2026-02-19", "2026-03-06"),
        ("Dennis Haigh", 5, 3, 2, 2, "A3.5", "dispatched", False, "2026-02-26", "2026-03-11"),
        ("Carla Ibbotson", 1, 7, 5, 1, None, "dispatched", False, "2026-03-03", "2026-03-11"),
        ("Neil Jessop", 2, 2, 1, 1, "A1", "ready", False, "2026-03-02", "2026-03-12"),
        ("Olive Kershaw", 4, 6, 4, 1, "C2", "ready", False, "2026-02-17", "2026-03-13"),
        ("Hamid Latif", 7, 1, 3, 3, "A2", "ready", True, "2026-03-05", "2026-03-12"),
        ("Rosa Marchetti", 3, 4, 1, 6, "BL3", "in_progress", True, "2026-03-02", "2026-03-13"),
        ("Keith Naylor", 2, 5, 6, 1, "A3", "in_progress", False, "2026-02-13", "2026-03-09"),
        ("Wendy Oldroyd", 5, 1, 2, 2, "D3", "in_progress", False, "2026-02-27", "2026-03-10"),
        ("Stefan Petrov", 6, 9, 7, 2, "A3", "in_progress", False, "2026-03-03", "2026-03-19"),
        ("Bridget Quinlan", 1, 2, 2, 1, "B3", "quality_check", False, "2026-03-02", "2026-03-12"),
        ("Tariq Rashid", 6, 10, 3, 1, None, "quality_check", True, "2026-03-06", "2026-03-13"),
        ("Joan Sugden", 4, 5, 4, 2, "A3", "in_progress", False, "2026-03-04", "2026-03-25"),
        ("Peter Sugden", 7, 3, 2, 1, "C3", "in_progress", False, "2026-03-05", "2026-03-18"),
        ("Amy Tordoff", 9, 8, 5, 1, None, "in_progress", False, "2026-03-09", "2026-03-16"),
        ("Graham Uttley", 8, 6, 6, 1, "A4", "on_hold", False, "2026-02-24", "2026-03-20"),
        ("Sonia Verma", 3, 2, 8, 2, "A1", "on_hold", False, "2026-03-04", "2026-03-17"),
        ("Lewis Whitaker", 1, 1, None, 1, "A3", "received", False, "2026-03-10", "2026-03-19"),
        ("Nadia Yilmaz", 5, 7, None, 1, None, "received", True, "2026-03-10", "2026-03-16"),
        ("Bruno Zielinski", 2, 3, None, 3, "B2", "received", False, "2026-03-11", "2026-03-24"),
        ("Edith Ackroyd", 10, 5, None, 1, "A2", "cancelled", False, "2026-02-23", "2026-03-16"),
        ("Felix Dunmore", 6, 9, 7, 1, "C1", "received", False, "2026-03-09", "2026-03-26"),
    ],
    4101,
)
DB["deliveries"] = table(
    "case scheduledOn carrier status trackingNumber signedBy",
    [
        (4101, "2026-02-26", "van", "delivered", None, "Tracy Holt"),
        (4102, "2026-02-27", "courier", "delivered", "CX550183", "Imran Aziz"),
        (4103, "2026-03-03", "post", "delivered", "PM771204", None),
        (4104, "2026-03-04", "courier", "delivered", "CX550246", "Gemma Royle"),
        (4105, "2026-03-05", "van", "failed", None, None),
        (4105, "2026-03-06", "van", "delivered", None, "Paula Finch"),
        (4106, "2026-03-11", "courier", "in_transit", "CX550391", None),
        (4107, "2026-03-11", "van", "in_transit", None, None),
        (4108, "2026-03-12", "van", "scheduled", None, None),
        (4115, "2026-03-12", "van", "scheduled", None, None),
        (4111, "2026-03-13", "courier", "scheduled", None, None),
    ],
    701,
)
DB["notes"] = table(
    "case author body createdOn",
    [
        (4111, 1, "Patient wants more incisal translucency.", "2026-03-04"),
        (4112, 6, "Bite block came back distorted, redoing the try-in.", "2026-03-03"),
        (4113, 2, "Cracked in sintering, milled again.", "2026-03-09"),
        (4114, 7, "Analogues ordered from supplier.", "2026-03-05"),
        (4120, 1, "Held until the overdue account is settled.", "2026-03-02"),
        (4121, 8, "Held: margin unclear on the scan, rescan requested.", "2026-03-06"),
        (4109, 4, "Nickel allergy, alloy checked.", "2026-02-18"),
        (4111, 1, "Wax-up approved by the dentist.", "2026-03-06"),
    ],
)
LINKS = {
    "dentist": "dentists",
    "product": "products",
    "technician": "technicians",
    "case": "cases",
    "author": "technicians",
}
Status = Literal[
    "received", "in_progress", "quality_check", "on_hold", "ready", "dispatched", "delivered", "cancelled"
]
Department = Literal["ceramics", "cadcam", "prosthetics", "ortho"]
Category = Literal["fixed", "removable", "appliance", "implant"]
Carrier = Literal["van", "courier", "post"]
DeliveryStatus = Literal["scheduled", "in_transit", "delivered", "failed"]


class Identifier(BaseModel):
    type: str
    id: str


class Link(BaseModel):
    data: Identifier | None


class RequiredLink(BaseModel):
    data: Identifier


class Included(Identifier):
    attributes: dict[str, Any]
    relationships: dict[str, Link] = {}


class Meta(BaseModel):
    total: int
    page: int
    pageCount: int


class DentistFields(BaseModel):
    name: str
    practice: str
    town: str | None = None
    phone: str | None = None
    email: str | None = None
    onHold: bool = Field(False, description="Credit stop: no new cases are accepted")


class DentistChanges(BaseModel):
    practice: str = None
    town: str = None
    phone: str = None
    email: str = None
    onHold: bool = None


class TechnicianFields(BaseModel):
    name: str
    department: Department
    extension: str
    available: bool = Field(description="False while on leave or off sick")


class TechnicianChanges(BaseModel):
    department: Department = None
    extension: str = None
    available: bool = None


class ProductFields(BaseModel):
    name: str
    category: Category
    unitPrice: float
    turnaroundDays: int = Field(description="Working days")


class ProductChanges(BaseModel):
    unitPrice: float = Field(None, gt=0)
    turnaroundDays: int = Field(None, ge=1)


class CaseInput(BaseModel):
    patientName: str
    units: int = Field(1, ge=1)
    shade: str | None = Field(None, description="VITA shade, e.g. A2")
    rush: bool = False
    dueOn: date = Field(description="Date due back at the practice")


class CaseFields(CaseInput):
    status: Status
    receivedOn: date
    total: float = Field(description="Units times the list price")


class CaseChanges(BaseModel):
    units: int = Field(None, ge=1)
    shade: str = None
    rush: bool = None
    dueOn: date = None
    status: Status = None


class DeliveryInput(BaseModel):
    scheduledOn: date
    carrier: Carrier = "van"
    trackingNumber: str | None = None


class DeliveryFields(DeliveryInput):
    status: DeliveryStatus
    signedBy: str | None = None


class DeliveryChanges(BaseModel):
    scheduledOn: date = None
    carrier: Carrier = None
    trackingNumber: str = None
    status: DeliveryStatus = None
    signedBy: str = None


class NoteInput(BaseModel):
    body: str


class NoteFields(NoteInput):
    createdOn: date


def documents(name, kind, fields, *links):
    parts = {"type": (Literal[kind], ...), "id": (str, ...), "attributes": (fields, ...)}
    if links:
        parts["relationships"] = (create_model(f"{name}Links", **dict.fromkeys(links, (Link, ...))), ...)
    item = create_model(name, **parts)
    extra = {"included": (list[Included], [])} if links else {}
    return (
        create_model(f"{name}Document", data=(item, ...), **extra),
        create_model(f"{name}Collection", data=(list[item], ...), meta=(Meta, ...), **extra),
    )


def request(name, kind, fields, needs=(), allows=(), patch=False):
    parts = {"type": (Literal[kind], ...), "attributes": (fields, None if patch else ...)}
    if patch:
        parts["id"] = (str, None)
    links = dict.fromkeys(needs, (RequiredLink, ...)) | dict.fromkeys(allows, (Link, None))
    if links:
        parts["relationships"] = (create_model(f"{name}Links", **links), ... if needs else None)
    return create_model(name, data=(create_model(f"{name}Data", **parts), ...))


DentistDoc, Dentists = documents("Dentist", "dentists", DentistFields)
TechnicianDoc, Technicians = documents("Technician", "technicians", TechnicianFields)
ProductDoc, Products = documents("Product", "products", ProductFields)
CaseDoc, Cases = documents("Case", "cases", CaseFields, "dentist", "product", "technician")
DeliveryDoc, Deliveries = documents("Delivery", "deliveries", DeliveryFields, "case")
NoteDoc, Notes = documents("Note", "notes", NoteFields, "case", "author")
NewDentist = request("NewDentist", "dentists", DentistFields)
NewCase = request("NewCase", "cases", CaseInput, ["dentist", "product"], ["technician"])
NewDelivery = request("NewDelivery", "deliveries", DeliveryInput, ["case"])
NewNote = request("NewNote", "notes", NoteInput)
DentistPatch = request("DentistPatch", "dentists", DentistChanges, patch=True)
TechnicianPatch = request("TechnicianPatch", "technicians", TechnicianChanges, patch=True)
ProductPatch = request("ProductPatch", "products", ProductChanges, patch=True)
CasePatch = request("CasePatch", "cases", CaseChanges, allows=["technician"], patch=True)
DeliveryPatch = request("DeliveryPatch", "deliveries", DeliveryChanges, patch=True)


@app.exception_handler(HTTPException)
def error_document(_, error):
    return JSONResponse(
        {"errors": [{"status": str(error.status_code), "detail": error.detail}]}, error.status_code
    )


def find(kind, key):
    for row in DB[kind]:
        if row["id"] == str(key):
            return row
    raise HTTPException(404, f"No record {key} in {kind}")


def resource(kind, row):
    fields = {k: v for k, v in row.items() if k != "id" and k not in LINKS}
    if kind == "cases":
        fields["total"] = row["units"] * find("products", row["product"])["unitPrice"]
    links = {
        k: {"data": {"type": LINKS[k], "id": str(v)} if v else None} for k, v in row.items() if k in LINKS
    }
    return {"type": kind, "id": row["id"], "attributes": fields, "relationships": links}


def related(rows, include):
    keys = {(LINKS[k], str(r[k])) for r in rows for k in include.split(",") if k in LINKS and r.get(k)}
    return [resource(kind, find(kind, key)) for kind, key in sorted(keys)]


def single(kind, row, include=""):
    return {"data": resource(kind, row), "included": related([row], include)}


def paging(
    number: Annotated[int, Query(alias="page[number]", ge=1)] = 1,
    size: Annotated[int, Query(alias="page[size]", ge=1, le=100)] = 20,
):
    return number, size


Page = Annotated[tuple, Depends(paging)]
Include = Annotated[str, Query(description="Comma-separated relationships to side-load")]


def by(name, description=None):
    return Query(alias=f"filter[{name}]", description=description)


def collection(kind, page, rows=None, include="", **equal):
    rows = DB[kind] if rows is None else rows
    rows = [
        r for r in rows if all(v is None or str(r[k]).lower() == str(v).lower() for k, v in equal.items())
    ]
    number, size = page
    shown = rows[(number - 1) * size : number * size]
    meta = {"total": len(rows), "page": number, "pageCount": -(-len(rows) // size)}
    return {"data": [resource(kind, r) for r in shown], "included": related(shown, include), "meta": meta}


def search(kind, text, *keys):
    return [r for r in DB[kind] if any(text.lower() in r[k].lower() for k in keys)]


def values(body, partial=False):
    data = body.data.model_dump(mode="json", exclude_unset=partial)
    fields = data.get("attributes") or {}
    for name, link in (data.get("relationships") or {}).items():
        fields[name] = find(LINKS[name], link["data"]["id"])["id"] if link and link["data"] else None
    return fields


def insert(kind, row):
    row["id"] = str(max(int(r["id"]) for r in DB[kind]) + 1)
    DB[kind].append(row)
    return single(kind, row)


def update(kind, key, body):
    row = find(kind, key)
    row.update(values(body, partial=True))
    return single(kind, row)


@app.get("/dentists", response_model=Dentists)
def list_dentists(
    page: Page,
    text: Annotated[str, by("search", "Part of the dentist's or practice's name")] = "",
    town: Annotated[str | None, by("town")] = None,
    held: Annotated[bool | None, by("onHold")] = None,
):
    return collection("dentists", page, search("dentists", text, "name", "practice"), town=town, onHold=held)


@app.get("/dentists/{id}", response_model=DentistDoc)
def get_dentist(id: str):
    return single("dentists", find("dentists", id))


@app.post("/dentists", response_model=DentistDoc, status_code=201, summary="Open a dentist account")
def create_dentist(body: NewDentist):
    return insert("dentists", values(body))


@app.patch("/dentists/{id}", response_model=DentistDoc)
def update_dentist(id: str, body: DentistPatch):
    return update("dentists", id, body)


@app.get("/technicians", response_model=Technicians)
def list_technicians(
    page: Page,
    name: Annotated[str, by("name")] = "",
    department: Annotated[Department | None, by("department")] = None,
):
    return collection("technicians", page, search("technicians", name, "name"), department=department)


@app.get("/technicians/{id}", response_model=TechnicianDoc)
def get_technician(id: str):
    return single("technicians", find("technicians", id))


@app.patch("/technicians/{id}", response_model=TechnicianDoc)
def update_technician(id: str, body: TechnicianPatch):
    return update("technicians", id, body)


@app.get("/products", response_model=Products, summary="Price list")
def list_products(page: Page, category: Annotated[Category | None, by("category")] = None):
    return collection("products", page, category=category)


@app.get("/products/{id}", response_model=ProductDoc)
def get_product(id: str):
    return single("products", find("products", id))


@app.patch("/products/{id}", response_model=ProductDoc, summary="Change price or turnaround")
def update_product(id: str, body: ProductPatch):
    return update("products", id, body)


@app.get("/cases", response_model=Cases, summary="Search lab cases")
def list_cases(
    page: Page,
    patient: Annotated[str, by("patient", "Part of the patient's name")] = "",
    status: Annotated[Status | None, by("status")] = None,
    dentist: Annotated[str | None, by("dentist", "Dentist id")] = None,
    technician: Annotated[str | None, by("technician", "Technician id")] = None,
    product: Annotated[str | None, by("product")] = None,
    rush: Annotated[bool | None, by("rush")] = None,
    start: Annotated[date | None, by("dueFrom")] = None,
    end: Annotated[date | None, by("dueTo", "Inclusive")] = None,
    sort: Literal["id", "dueOn", "-dueOn", "receivedOn", "-receivedOn"] = "id",
    include: Include = "",
):
    rows = search("cases", patient, "patientName")
    rows = [r for r in rows if str(start or date.min) <= r["dueOn"] <= str(end or date.max)]
    rows.sort(key=lambda r: r[sort.lstrip("-")], reverse=sort.startswith("-"))
    return collection(
        "cases",
        page,
        rows,
        include,
        status=status,
        dentist=dentist,
        technician=technician,
        product=product,
        rush=rush,
    )


@app.get("/cases/{id}", response_model=CaseDoc)
def get_case(id: str, include: Include = ""):
    return single("cases", find("cases", id), include)


@app.post("/cases", response_model=CaseDoc, status_code=201, summary="Book in a case")
def create_case(body: NewCase):
    row = values(body)
    if find("dentists", row["dentist"])["onHold"]:
        raise HTTPException(409, "The dentist's account is on hold")
    return insert("cases", row | {"status": "received", "receivedOn": TODAY})


@app.patch("/cases/{id}", response_model=CaseDoc, description="Also used to move stage, assign or cancel.")
def update_case(id: str, body: CasePatch):
    return update("cases", id, body)


@app.get("/cases/{id}/notes", response_model=Notes, summary="Bench notes on a case")
def list_case_notes(id: str, page: Page, include: Include = ""):
    return collection("notes", page, include=include, case=find("cases", id)["id"])


@app.post("/cases/{id}/notes", response_model=NoteDoc, status_code=201)
def add_case_note(id: str, body: NewNote):
    return insert("notes", values(body) | {"case": find("cases", id)["id"], "author": 1, "createdOn": TODAY})


@app.get("/deliveries", response_model=Deliveries)
def list_deliveries(
    page: Page,
    case: Annotated[str | None, by("case", "Case id")] = None,
    day: Annotated[date | None, by("scheduledOn")] = None,
    status: Annotated[DeliveryStatus | None, by("status")] = None,
    carrier: Annotated[Carrier | None, by("carrier")] = None,
    include: Include = "",
):
    return collection(
        "deliveries", page, include=include, case=case, scheduledOn=day, status=status, carrier=carrier
    )


@app.get("/deliveries/{id}", response_model=DeliveryDoc)
def get_delivery(id: str, include: Include = ""):
    return single("deliveries", find("deliveries", id), include)


@app.post("/deliveries", response_model=DeliveryDoc, status_code=201, summary="Schedule a delivery")
def create_delivery(body: NewDelivery):
    return insert("deliveries", values(body) | {"status": "scheduled", "signedBy": None})


@app.patch(
    "/deliveries/{id}", response_model=DeliveryDoc, description="The case follows its delivery's status."
)
def update_delivery(id: str, body: DeliveryPatch):
    reply = update("deliveries", id, body)
    stage = {"in_transit": "dispatched", "delivered": "delivered", "failed": "ready"}
    if status := stage.get(values(body, partial=True).get("status")):
        find("cases", find("deliveries", id)["case"])["status"] = status
    return reply


@app.delete("/deliveries/{id}", status_code=204, summary="Cancel a scheduled delivery")
def delete_delivery(id: str):
    row = find("deliveries", id)
    if row["status"] != "scheduled":
        raise HTTPException(409, "This delivery has already left the lab")
    DB["deliveries"].remove(row)
