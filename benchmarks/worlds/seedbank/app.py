"""Sample store of the Harlow Fen Plant Science Laboratory."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar
from uuid import NAMESPACE_DNS, UUID, uuid5

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

app = FastAPI(
    title="Seedbank API",
    version="1.6.0",
    description="Samples, cold storage, withdrawals and equipment. Paths take ids; codes are for labels.",
)

NOW = datetime(2026, 2, 10, 9, 40, tzinfo=UTC)
T = TypeVar("T")

Role = Literal["principal_investigator", "postdoc", "phd_student", "technician", "curator"]
ProjectStatus = Literal["active", "on_hold", "closed"]
FreezerStatus = Literal["in_service", "defrosting", "faulty"]
Material = Literal["seed", "leaf_tissue", "dna", "rna"]
SampleStatus = Literal["available", "quarantined", "depleted", "discarded"]
RequestStatus = Literal["pending", "approved", "rejected", "fulfilled", "cancelled"]
EquipmentStatus = Literal["operational", "out_of_order"]
BookingStatus = Literal["confirmed", "cancelled"]
Moment = Annotated[
    datetime, AfterValidator(lambda value: value if value.tzinfo else value.replace(tzinfo=UTC))
]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Record(BaseModel):
    id: UUID
    code: str


class Meta(BaseModel):
    total: int
    page_number: int
    page_size: int
    page_count: int


class Links(BaseModel):
    self: str
    next: str | None
    prev: str | None


class Many(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta
    links: Links


class One(BaseModel, Generic[T]):
    data: T


class Researcher(Record):
    name: str
    role: Role
    email: str
    extension: str = Field(description="Phone extension")
    office: str
    active: bool = Field(description="False once the person has left the lab")


class ResearcherPatch(Input):
    role: Role | None = None
    email: str | None = None
    extension: str | None = None
    office: str | None = None
    active: bool | None = None


class ProjectCreate(Input):
    title: str
    lead_id: UUID = Field(description="The researcher who leads the project")
    funder: str
    ends_on: date


class Project(Record):
    title: str
    lead_id: UUID
    lead_name: str
    funder: str
    ends_on: date
    status: ProjectStatus


class ProjectPatch(Input):
    title: str | None = None
    lead_id: UUID | None = None
    funder: str | None = None
    ends_on: date | None = None
    status: ProjectStatus | None = None


class Freezer(Record):
    name: str
    room: str
    setpoint_c: float
    last_reading_c: float = Field(description="Latest probe temperature")
    status: FreezerStatus
    last_defrosted_on: date


class FreezerPatch(Input):
    room: str | None = None
    setpoint_c: float | None = Field(None, ge=-90, le=10)
    status: FreezerStatus | None = None
    last_defrosted_on: date | None = None


class SampleCreate(Input):
    name: str = Field(description="Variety, line or label")
    crop: str = Field(description="Common name, such as barley")
    material: Material
    quantity: int = Field(gt=0, description="Packets for seed, tubes otherwise")
    project_id: UUID
    freezer_id: UUID
    shelf: int = Field(1, ge=1, le=6)
    origin: str = Field("", description="Country of origin")


class Sample(Record):
    name: str = Field(description="Variety, line or label")
    crop: str
    material: Material
    quantity: int = Field(description="Packets for seed, tubes otherwise")
    project_id: UUID
    project_code: str
    freezer_id: UUID
    freezer_code: str
    shelf: int
    origin: str = Field(description="Country of origin")
    germination_pct: int | None = Field(None, description="Latest germination test; seed only")
    received_on: date
    status: SampleStatus = "available"
    notes: str = ""


class SamplePatch(Input):
    quantity: int | None = Field(None, ge=0)
    project_id: UUID | None = None
    freezer_id: UUID | None = None
    shelf: int | None = Field(None, ge=1, le=6)
    origin: str | None = None
    germination_pct: int | None = Field(None, ge=0, le=100)
    status: SampleStatus | None = None
    notes: str | None = None


class WithdrawalCreate(Input):
    sample_id: UUID
    requester_id: UUID
    quantity: int = Field(gt=0)
    purpose: str = ""
    needed_by: date | None = None


class Withdrawal(Record):
    sample_id: UUID
    sample_code: str
    sample_name: str
    requester_id: UUID
    requester_name: str
    quantity: int
    purpose: str
    requested_on: date
    needed_by: date | None
    status: RequestStatus
    decision_note: str = ""


class WithdrawalPatch(Input):
    status: Literal["approved", "rejected", "fulfilled", "cancelled"] | None = None
    decision_note: str | None = Field(None, description="Reason shown to the requester")
    quantity: int | None = Field(None, gt=0)
    needed_by: date | None = None


class Equipment(Record):
    name: str
    room: str
    status: EquipmentStatus
    hourly_rate: float = Field(description="Recharge rate in GBP")
    calibration_due_on: date


class EquipmentPatch(Input):
    room: str | None = None
    status: EquipmentStatus | None = None
    hourly_rate: float | None = Field(None, ge=0)
    calibration_due_on: date | None = None


class BookingCreate(Input):
    equipment_id: UUID
    researcher_id: UUID
    starts_at: Moment
    ends_at: Moment
    purpose: str = ""


class Booking(Record):
    equipment_id: UUID
    equipment_name: str
    researcher_id: UUID
    researcher_name: str
    starts_at: datetime
    ends_at: datetime
    purpose: str
    status: BookingStatus = "confirmed"


class BookingPatch(Input):
    researcher_id: UUID | None = None
    starts_at: Moment | None = None
    ends_at: Moment | None = None
    purpose: str | None = None
    status: BookingStatus | None = None


RESEARCHERS = """
Nora Whitcombe|curator|4410|G.02
Adaeze Okonkwo|principal_investigator|4423|2.14
Henrik Lindqvist|principal_investigator|4437|2.18
Marisol Quiroga|principal_investigator|4441|2.21
Priya Raman|postdoc|4456|1.07
Tomasz Wielgosz|postdoc|4462|1.09
Daniel Achterberg|postdoc|4478|1.11
Daniel Osei|phd_student|4483|1.25
Mei Fujimoto|phd_student|4495|1.25
Callum Strachan|phd_student|4502|1.27
Farida Haddad|technician|4519|G.05
Owen Pritchard|technician|4526|G.05
Lucia Benedetti|phd_student|4534|1.27
Gareth Moxley|postdoc|4547|1.13
"""

PROJECTS = """
Barley Drought Tolerance|Adaeze Okonkwo|Fenland Cereals Trust|2027-09-30|active
Wheat Rust Resistance|Henrik Lindqvist|Northern Grain Council|2026-08-31|active
Pulse Nodulation|Marisol Quiroga|Ashgrove Foundation|2026-11-30|active
Heritage Oats|Henrik Lindqvist|Fenland Cereals Trust|2026-04-30|active
Salt-Tolerant Rice|Priya Raman|Delta Crops Fund|2028-03-31|active
Andean Grains|Marisol Quiroga|Ashgrove Foundation|2027-01-31|on_hold
Flax Fibre Quality|Adaeze Okonkwo|Linen Growers Guild|2025-10-31|closed
"""

FREEZERS = """
Amundsen|B.01|-20|-19.6|in_service|2025-09-15
Shackleton|B.01|-20|-20.4|in_service|2025-11-03
Nansen|B.02|-20|-18.9|in_service|2025-03-24
Mawson|B.03|-80|-79.2|in_service|2025-07-08
Franklin|B.03|-80|-61.5|faulty|2025-05-19
Crean|B.04|-18|-18.3|in_service|2025-12-11
Peary|B.02|-20|3.7|defrosting|2025-01-27
"""

# name, crop, material, quantity, project, freezer, shelf, origin, germination, received, status, notes
SAMPLES = """
Golden Promise|barley|seed|42|1|1|2|Scotland|94|2023-04-12||
Maris Otter|barley|seed|27|1|1|2|England|91|2023-04-12||
Bere|barley|seed|4|1|1|3|Scotland|72|2021-10-05||Regenerate this spring
Morex|barley|seed|35|1|1|3|USA|96|2024-02-20||
Arta|barley|seed|18|1|2|1|Syria|83|2022-06-14||
Tadmor|barley|seed|0|1|2|1|Syria|68|2021-03-09|depleted|
Steptoe|barley|seed|23|1|1|4|USA|88|2024-09-02||
Tigray Black|barley|seed|12|1|6|1|Ethiopia||2026-01-22|quarantined|Awaiting phytosanitary certificate
Drought Panel A|barley|leaf_tissue|48|1|4|1|England||2025-07-16||
Drought Panel B|barley|leaf_tissue|36|1|5|2|England||2025-07-30||
Root Timecourse|barley|rna|16|1|5|1|England||2025-10-21||
Chinese Spring|wheat|seed|54|2|2|2|China|93|2022-11-08||
Cadenza|wheat|seed|61|2|2|2|England|97|2024-08-27||
Paragon|wheat|seed|38|2|2|3|England|95|2024-08-27||
Red Fife|wheat|seed|7|2|2|3|Canada|64|2020-05-18||
Thatcher|wheat|seed|19|2|2|4|USA|81|2022-01-25||
Avocet|wheat|seed|3|2|1|5|Australia|86|2023-07-11||Susceptible control
Kavkaz|wheat|seed|14|2|6|2|Georgia||2026-01-29|quarantined|Suspected bunt spores
Yr15 Introgression|wheat|dna|22|2|4|2|England||2025-04-03||
Stripe Rust Day 7|wheat|rna|9|2|5|3|England||2025-11-18||
Watkins Bulk|wheat|dna|30|2|4|2|England||2025-02-12||
Cameor|pea|seed|33|3|3|1|France|92|2024-03-19||
Carlin|pea|seed|15|3|3|1|England|77|2022-09-06||
Frisson|pea|seed|2|3|3|2|France|84|2023-02-14||
Hedin|faba bean|seed|26|3|3|2|Germany|89|2024-05-07||
Desi Gold|chickpea|seed|21|3|3|3|India|87|2025-01-15||
Kabuli Ivory|chickpea|seed|11|3|6|3|Turkey||2026-02-03|quarantined|Bruchid holes in two packets
Puy Green|lentil|seed|17|3|3|3|France|58|2020-08-24||
Nodule Series 3|pea|rna|13|3|4|3|England||2025-09-09||
Black Tartarian|oat|seed|8|4|1|6|England|61|2019-11-12||
Hen Gardie|oat|seed|24|4|1|6|Wales|79|2022-04-26||
Murkle|oat|seed|6|4|2|5|Scotland|74|2021-07-20||
Radnorshire Sprig|oat|seed|29|4|2|5|Wales|90|2025-03-04||
Sandy|oat|seed|0|4|2|6|Scotland|22|2018-02-06|discarded|Mould
Pokkali|rice|seed|31|5|2|4|India|85|2025-05-13||
Nona Bokra|rice|seed|20|5|2|4|India|82|2025-05-13||
Nipponbare|rice|seed|46|5|1|1|Japan|98|2025-06-10||
Hasawi|rice|seed|10|5|1|1|Saudi Arabia|76|2026-01-08||
Saltol Mapping Set|rice|dna|64|5|4|4|Philippines||2026-01-14||
Titicaca|quinoa|seed|25|6|3|4|Denmark|80|2023-10-17||
Pasankalla|quinoa|seed|13|6|3|4|Peru|66|2022-12-01||
Oscar Blanco|amaranth|seed|39|6|3|5|Peru|78|2023-10-17||
Hermes|flax|seed|28|7|3|6|France|71|2021-05-25||
Stormont Cirrus|flax|seed|16|7|3|6|Ireland|55|2020-03-31||
"""

WITHDRAWALS = """
Tadmor|Daniel Osei|6|Glasshouse drought screen|01-06|01-12|fulfilled|
Cadenza|Tomasz Wielgosz|9|Crossing block|01-07|01-14|fulfilled|
Pokkali|Priya Raman|4|Hydroponic salt trial|01-09|01-16|fulfilled|
Bere|Callum Strachan|4|Malting test|01-13|01-20|rejected|Stock reserved for regeneration
Cameor|Mei Fujimoto|7|Inoculation assay|01-15|01-21|fulfilled|
Cadenza|Daniel Achterberg|5|Seedling infection test|01-19|01-26|fulfilled|
Titicaca|Lucia Benedetti|3|Saponin assay|01-20|01-30|cancelled|
Golden Promise|Daniel Osei|8|Transformation|01-22|01-28|fulfilled|
Cadenza|Farida Haddad|3|Viability check|01-26|02-02|fulfilled|
Red Fife|Tomasz Wielgosz|6|Baking trial|01-27|02-04|rejected|Germination too low to spare any
Hen Gardie|Callum Strachan|5|Field plots|01-29|02-09|approved|
Nipponbare|Priya Raman|12|Control line|02-02|02-11|approved|
Watkins Bulk|Daniel Achterberg|4|Marker screen|02-02|02-06|approved|
Hedin|Mei Fujimoto|6|Rhizobium host range|02-03|02-17|approved|
Morex|Daniel Osei|10|Root imaging|02-04|02-13|pending|
Paragon|Tomasz Wielgosz|8|Backcrossing|02-05|02-20|pending|
Frisson|Mei Fujimoto|5|Mutant comparison|02-05|02-12|pending|
Murkle|Callum Strachan|2|Herbarium voucher|02-06|02-27|pending|
Thatcher|Daniel Achterberg|3|Differential set|02-06|02-16|pending|
Desi Gold|Lucia Benedetti|4|Nodule counts|02-09|02-18|pending|
Nona Bokra|Priya Raman|7|Sodium uptake assay|02-09|02-24|pending|
Yr15 Introgression|Tomasz Wielgosz|2|Primer validation|02-10|02-13|pending|
"""

EQUIPMENT = """
qPCR Machine|1.30|operational|14|2026-06-15
Freeze Dryer|G.08|operational|6.5|2026-03-02
Seed X-ray|G.10|operational|32|2026-02-24
Germination Cabinet|G.11|operational|2.5|2026-09-07
Confocal Microscope|1.34|operational|45|2026-05-11
Seed Counter|G.10|operational|4|2026-01-30
Ultracentrifuge|1.32|out_of_order|18|2026-10-19
Plate Reader|1.30|operational|9|2026-07-21
"""

# equipment, researcher, day in February, hour, hours, purpose
BOOKINGS = """
qPCR Machine|Tomasz Wielgosz|2|9|3|Rust gene expression
Confocal Microscope|Mei Fujimoto|2|13|4|Infection threads
Seed X-ray|Nora Whitcombe|3|10|2|Incoming chickpea check
Confocal Microscope|Daniel Osei|4|9|2|Root anatomy
Freeze Dryer|Farida Haddad|4|9|8|Leaf batch
qPCR Machine|Priya Raman|5|14|2|Transporter expression
Confocal Microscope|Daniel Achterberg|6|10|5|Haustoria imaging
Plate Reader|Lucia Benedetti|9|11|1|Protein assay
qPCR Machine|Daniel Achterberg|10|10|2|Marker screen
Seed Counter|Owen Pritchard|10|11|2|Stocktake
Confocal Microscope|Mei Fujimoto|10|14|3|Nodule sections
qPCR Machine|Priya Raman|11|9|3|Salt timecourse
Seed X-ray|Nora Whitcombe|11|10|1|Quarantine inspection
Freeze Dryer|Farida Haddad|11|9|7|Drought leaves
qPCR Machine|Tomasz Wielgosz|11|14|2|Primer validation
Confocal Microscope|Daniel Osei|12|9|3|Root hairs
Germination Cabinet|Nora Whitcombe|12|13|4|Oat viability tests
Plate Reader|Callum Strachan|12|15|1|Beta-glucan assay
Ultracentrifuge|Tomasz Wielgosz|12|10|3|Membrane prep
qPCR Machine|Mei Fujimoto|13|10|2|Nodulin expression
Ultracentrifuge|Lucia Benedetti|13|13|2|Ribosome pellets
Seed Counter|Callum Strachan|13|14|1|Plot packets
Confocal Microscope|Priya Raman|16|10|2|Sodium dye imaging
Seed X-ray|Owen Pritchard|17|9|3|Empty seed survey
Seed Counter|Nora Whitcombe|17|14|2|Rice intake
Freeze Dryer|Lucia Benedetti|18|9|6|Nodule drying
qPCR Machine|Daniel Osei|19|13|3|Dehydrin expression
Confocal Microscope|Mei Fujimoto|19|9|4|Bacteroid counts
"""


class Table(dict):
    def __init__(self, label: str, prefix: str, first: int) -> None:
        super().__init__()
        self.label, self.prefix, self.first = label, prefix, first

    def keys_for_next(self):
        code = f"{self.prefix}-{self.first + len(self):02}"
        return {"id": uuid5(NAMESPACE_DNS, f"{code}.harlowfen.example"), "code": code}

    def save(self, row):
        self[row.id] = row
        return row

    def find(self, key: UUID):
        if key not in self:
            raise HTTPException(404, f"No such {self.label}")
        return self[key]

    def named(self, name: str):
        return next(row for row in self.values() if row.name == name)


researchers = Table("researcher", "RES", 11)
projects = Table("project", "PRJ", 101)
freezers = Table("freezer", "FZ", 1)
samples = Table("sample", "SMP", 1201)
withdrawals = Table("withdrawal request", "WR", 301)
equipment = Table("equipment", "EQ", 1)
bookings = Table("booking", "BK", 701)

LABELS = {
    "lead_id": (researchers, {"lead_name": "name"}),
    "requester_id": (researchers, {"requester_name": "name"}),
    "researcher_id": (researchers, {"researcher_name": "name"}),
    "project_id": (projects, {"project_code": "code"}),
    "freezer_id": (freezers, {"freezer_code": "code"}),
    "sample_id": (samples, {"sample_code": "code", "sample_name": "name"}),
    "equipment_id": (equipment, {"equipment_name": "name"}),
}


def labelled(values):
    result = dict(values)
    for key, (table, labels) in LABELS.items():
        if key in values:
            result |= {label: getattr(table.find(values[key]), field) for label, field in labels.items()}
    return result


def build(table: Table, model, **values):
    return model(**table.keys_for_next(), **labelled(values))


def split(text: str):
    return [line.split("|") for line in text.strip().splitlines()]


def seed_store() -> None:
    for name, role, extension, office in split(RESEARCHERS):
        email = name.lower().replace(" ", ".") + "@harlowfen.example"
        researchers.save(
            build(
                researchers,
                Researcher,
                name=name,
                role=role,
                email=email,
                extension=extension,
                office=office,
                active=name != "Gareth Moxley",
            )
        )
    for title, lead, funder, ends, status in split(PROJECTS):
        projects.save(
            build(
                projects,
                Project,
                title=title,
                lead_id=researchers.named(lead).id,
                funder=funder,
                ends_on=ends,
                status=status,
            )
        )
    for name, room, setpoint, reading, status, defrosted in split(FREEZERS):
        freezers.save(
            build(
                freezers,
                Freezer,
                name=name,
                room=room,
                setpoint_c=setpoint,
                last_reading_c=reading,
                status=status,
                last_defrosted_on=defrosted,
            )
        )
    for name, crop, material, quantity, project, freezer, shelf, origin, rate, day, status, notes in split(
        SAMPLES
    ):
        samples.save(
            build(
                samples,
                Sample,
                name=name,
                crop=crop,
                material=material,
                quantity=quantity,
                project_id=list(projects)[int(project) - 1],
                freezer_id=list(freezers)[int(freezer) - 1],
                shelf=shelf,
                origin=origin,
                germination_pct=rate or None,
                received_on=day,
                status=status or "available",
                notes=notes,
            )
        )


def seed_activity() -> None:
    for sample, person, quantity, purpose, asked, needed, status, note in split(WITHDRAWALS):
        withdrawals.save(
            build(
                withdrawals,
                Withdrawal,
                sample_id=samples.named(sample).id,
                requester_id=researchers.named(person).id,
                quantity=quantity,
                purpose=purpose,
                requested_on=f"2026-{asked}",
                needed_by=f"2026-{needed}",
                status=status,
                decision_note=note,
            )
        )
    for name, room, status, rate, due in split(EQUIPMENT):
        equipment.save(
            build(
                equipment,
                Equipment,
                name=name,
                room=room,
                status=status,
                hourly_rate=rate,
                calibration_due_on=due,
            )
        )
    for item, person, day, hour, hours, purpose in split(BOOKINGS):
        start = datetime(2026, 2, int(day), int(hour), tzinfo=UTC)
        bookings.save(
            build(
                bookings,
                Booking,
                equipment_id=equipment.named(item).id,
                researcher_id=researchers.named(person).id,
                starts_at=start,
                ends_at=start + timedelta(hours=int(hours)),
                purpose=purpose,
            )
        )


seed_store()
seed_activity()


def by(field: str, description: str | None = None):
    return Query(alias=f"filter[{field}]", description=description)


class Pager:
    def __init__(
        self,
        request: Request,
        number: Annotated[int, Query(alias="page[number]", ge=1)] = 1,
        size: Annotated[int, Query(alias="page[size]", ge=1, le=100)] = 25,
    ) -> None:
        self.url, self.number, self.size = request.url, number, size

    def link(self, number: int) -> str:
        url = self.url.include_query_params(**{"page[number]": number})
        return f"{url.path}?{url.query}"

    def page(self, rows, **exact):
        for field, value in exact.items():
            if value is not None:
                rows = [row for row in rows if str(getattr(row, field)).lower() == str(value).lower()]
        rows = list(rows)
        count = max(1, -(-len(rows) // self.size))
        return {
            "data": rows[(self.number - 1) * self.size : self.number * self.size],
            "meta": {
                "total": len(rows),
                "page_number": self.number,
                "page_size": self.size,
                "page_count": count,
            },
            "links": {
                "self": self.link(self.number),
                "next": self.link(self.number + 1) if self.number < count else None,
                "prev": self.link(self.number - 1) if self.number > 1 else None,
            },
        }


Paging = Annotated[Pager, Depends()]
Code = Annotated[str | None, by("code", "Exact code")]
Name = Annotated[str | None, by("name", "Part of the name")]


def containing(table: Table, field: str, text: str | None):
    return [row for row in table.values() if (text or "").lower() in getattr(row, field).lower()]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def patched(table: Table, key: UUID, body: Input):
    return table.find(key).model_copy(update=labelled(body.model_dump(exclude_none=True)))


def check_freezer(key: UUID) -> None:
    require(freezers.find(key).status == "in_service", "That freezer is not in service")


def check_slot(row: Booking) -> None:
    require(row.starts_at < row.ends_at, "A booking must end after it starts")
    require(row.ends_at > NOW, "That time has passed")
    require(equipment[row.equipment_id].status == "operational", "That equipment is out of order")
    for other in bookings.values():
        if other.id != row.id and other.equipment_id == row.equipment_id and other.status == "confirmed":
            require(
                other.ends_at <= row.starts_at or row.ends_at <= other.starts_at, f"Clashes with {other.code}"
            )


@app.get("/researchers", operation_id="list_researchers", summary="List researchers", tags=["Researchers"])
def list_researchers(
    pager: Paging,
    code: Code = None,
    name: Name = None,
    role: Annotated[Role | None, by("role")] = None,
    active: Annotated[bool | None, by("active")] = None,
) -> Many[Researcher]:
    return pager.page(containing(researchers, "name", name), code=code, role=role, active=active)


@app.get(
    "/researchers/{researcher_id}",
    operation_id="get_researcher",
    summary="Get a researcher",
    tags=["Researchers"],
)
def get_researcher(researcher_id: UUID) -> One[Researcher]:
    return {"data": researchers.find(researcher_id)}


@app.patch(
    "/researchers/{researcher_id}",
    operation_id="update_researcher",
    summary="Update a researcher",
    tags=["Researchers"],
)
def update_researcher(researcher_id: UUID, body: ResearcherPatch) -> One[Researcher]:
    return {"data": researchers.save(patched(researchers, researcher_id, body))}


@app.get("/projects", operation_id="list_projects", summary="List projects", tags=["Projects"])
def list_projects(
    pager: Paging,
    code: Code = None,
    title: Annotated[str | None, by("title", "Part of the title")] = None,
    lead_id: Annotated[UUID | None, by("lead_id")] = None,
    status: Annotated[ProjectStatus | None, by("status")] = None,
) -> Many[Project]:
    return pager.page(containing(projects, "title", title), code=code, lead_id=lead_id, status=status)


@app.get("/projects/{project_id}", operation_id="get_project", summary="Get a project", tags=["Projects"])
def get_project(project_id: UUID) -> One[Project]:
    return {"data": projects.find(project_id)}


@app.post(
    "/projects", operation_id="create_project", summary="Create a project", tags=["Projects"], status_code=201
)
def create_project(body: ProjectCreate) -> One[Project]:
    return {"data": projects.save(build(projects, Project, status="active", **body.model_dump()))}


@app.patch(
    "/projects/{project_id}", operation_id="update_project", summary="Update a project", tags=["Projects"]
)
def update_project(project_id: UUID, body: ProjectPatch) -> One[Project]:
    return {"data": projects.save(patched(projects, project_id, body))}


@app.get("/freezers", operation_id="list_freezers", summary="List freezers", tags=["Freezers"])
def list_freezers(
    pager: Paging,
    code: Code = None,
    name: Name = None,
    room: Annotated[str | None, by("room")] = None,
    status: Annotated[FreezerStatus | None, by("status")] = None,
) -> Many[Freezer]:
    return pager.page(containing(freezers, "name", name), code=code, room=room, status=status)


@app.get("/freezers/{freezer_id}", operation_id="get_freezer", summary="Get a freezer", tags=["Freezers"])
def get_freezer(freezer_id: UUID) -> One[Freezer]:
    return {"data": freezers.find(freezer_id)}


@app.patch(
    "/freezers/{freezer_id}", operation_id="update_freezer", summary="Update a freezer", tags=["Freezers"]
)
def update_freezer(freezer_id: UUID, body: FreezerPatch) -> One[Freezer]:
    return {"data": freezers.save(patched(freezers, freezer_id, body))}


@app.get("/samples", operation_id="list_samples", summary="List samples", tags=["Samples"])
def list_samples(
    pager: Paging,
    code: Code = None,
    name: Name = None,
    crop: Annotated[str | None, by("crop", "Common name, singular, such as oat")] = None,
    material: Annotated[Material | None, by("material")] = None,
    origin: Annotated[str | None, by("origin", "Country of origin")] = None,
    project_id: Annotated[UUID | None, by("project_id")] = None,
    freezer_id: Annotated[UUID | None, by("freezer_id")] = None,
    status: Annotated[SampleStatus | None, by("status")] = None,
) -> Many[Sample]:
    return pager.page(
        containing(samples, "name", name),
        code=code,
        crop=crop,
        material=material,
        origin=origin,
        project_id=project_id,
        freezer_id=freezer_id,
        status=status,
    )


@app.get("/samples/{sample_id}", operation_id="get_sample", summary="Get a sample", tags=["Samples"])
def get_sample(sample_id: UUID) -> One[Sample]:
    return {"data": samples.find(sample_id)}


@app.post(
    "/samples", operation_id="create_sample", summary="Register a sample", tags=["Samples"], status_code=201
)
def create_sample(body: SampleCreate) -> One[Sample]:
    check_freezer(body.freezer_id)
    return {"data": samples.save(build(samples, Sample, received_on=NOW.date(), **body.model_dump()))}


@app.patch("/samples/{sample_id}", operation_id="update_sample", summary="Update a sample", tags=["Samples"])
def update_sample(sample_id: UUID, body: SamplePatch) -> One[Sample]:
    """Move, recount, quarantine, release or discard a sample, or record a germination test."""
    if body.freezer_id:
        check_freezer(body.freezer_id)
    return {"data": samples.save(patched(samples, sample_id, body))}


@app.get(
    "/withdrawal-requests",
    operation_id="list_withdrawal_requests",
    summary="List withdrawal requests",
    tags=["Withdrawals"],
)
def list_withdrawal_requests(
    pager: Paging,
    code: Code = None,
    sample_id: Annotated[UUID | None, by("sample_id")] = None,
    requester_id: Annotated[UUID | None, by("requester_id")] = None,
    status: Annotated[RequestStatus | None, by("status")] = None,
) -> Many[Withdrawal]:
    """Oldest first."""
    return pager.page(
        withdrawals.values(), code=code, sample_id=sample_id, requester_id=requester_id, status=status
    )


@app.get(
    "/withdrawal-requests/{request_id}",
    operation_id="get_withdrawal_request",
    summary="Get a withdrawal request",
    tags=["Withdrawals"],
)
def get_withdrawal_request(request_id: UUID) -> One[Withdrawal]:
    return {"data": withdrawals.find(request_id)}


@app.post(
    "/withdrawal-requests",
    operation_id="create_withdrawal_request",
    summary="Request a withdrawal",
    tags=["Withdrawals"],
    status_code=201,
)
def create_withdrawal_request(body: WithdrawalCreate) -> One[Withdrawal]:
    require(samples.find(body.sample_id).status == "available", "That sample is not available")
    return {
        "data": withdrawals.save(
            build(withdrawals, Withdrawal, requested_on=NOW.date(), status="pending", **body.model_dump())
        )
    }


@app.patch(
    "/withdrawal-requests/{request_id}",
    operation_id="update_withdrawal_request",
    summary="Decide or amend a withdrawal request",
    tags=["Withdrawals"],
)
def update_withdrawal_request(request_id: UUID, body: WithdrawalPatch) -> One[Withdrawal]:
    """A pending request is approved or rejected; an approved one is fulfilled on handover.

    Fulfilling deducts the stock. An open request can be cancelled if it is no longer wanted.
    """
    before = withdrawals.find(request_id).status
    require(before in ("pending", "approved"), f"The request is already {before}")
    row = patched(withdrawals, request_id, body)
    sample = samples[row.sample_id]
    if body.status in ("approved", "fulfilled"):
        require(
            sample.status == "available" and sample.quantity >= row.quantity, "Not enough available stock"
        )
    if body.status == "fulfilled":
        require(before == "approved", "The request must be approved first")
        sample.quantity -= row.quantity
        sample.status = "available" if sample.quantity else "depleted"
    return {"data": withdrawals.save(row)}


@app.get("/equipment", operation_id="list_equipment", summary="List equipment", tags=["Equipment"])
def list_equipment(
    pager: Paging,
    code: Code = None,
    name: Name = None,
    room: Annotated[str | None, by("room")] = None,
    status: Annotated[EquipmentStatus | None, by("status")] = None,
) -> Many[Equipment]:
    return pager.page(containing(equipment, "name", name), code=code, room=room, status=status)


@app.get(
    "/equipment/{equipment_id}",
    operation_id="get_equipment",
    summary="Get a piece of equipment",
    tags=["Equipment"],
)
def get_equipment(equipment_id: UUID) -> One[Equipment]:
    return {"data": equipment.find(equipment_id)}


@app.patch(
    "/equipment/{equipment_id}",
    operation_id="update_equipment",
    summary="Update a piece of equipment",
    tags=["Equipment"],
)
def update_equipment(equipment_id: UUID, body: EquipmentPatch) -> One[Equipment]:
    return {"data": equipment.save(patched(equipment, equipment_id, body))}


@app.get("/bookings", operation_id="list_bookings", summary="List equipment bookings", tags=["Bookings"])
def list_bookings(
    pager: Paging,
    code: Code = None,
    equipment_id: Annotated[UUID | None, by("equipment_id")] = None,
    researcher_id: Annotated[UUID | None, by("researcher_id")] = None,
    status: Annotated[BookingStatus | None, by("status")] = None,
    first: Annotated[date | None, by("from", "Starting on or after this day")] = None,
    last: Annotated[date | None, by("to", "Starting on or before this day")] = None,
) -> Many[Booking]:
    """Ordered by start time."""
    rows = [
        row for row in bookings.values() if (first or date.min) <= row.starts_at.date() <= (last or date.max)
    ]
    rows.sort(key=lambda row: row.starts_at)
    return pager.page(rows, code=code, equipment_id=equipment_id, researcher_id=researcher_id, status=status)


@app.get("/bookings/{booking_id}", operation_id="get_booking", summary="Get a booking", tags=["Bookings"])
def get_booking(booking_id: UUID) -> One[Booking]:
    return {"data": bookings.find(booking_id)}


@app.post(
    "/bookings", operation_id="create_booking", summary="Book equipment", tags=["Bookings"], status_code=201
)
def create_booking(body: BookingCreate) -> One[Booking]:
    row = build(bookings, Booking, **body.model_dump())
    check_slot(row)
    return {"data": bookings.save(row)}


@app.patch(
    "/bookings/{booking_id}",
    operation_id="update_booking",
    summary="Change or cancel a booking",
    tags=["Bookings"],
)
def update_booking(booking_id: UUID, body: BookingPatch) -> One[Booking]:
    row = patched(bookings, booking_id, body)
    if row.status == "confirmed":
        check_slot(row)
    return {"data": bookings.save(row)}
