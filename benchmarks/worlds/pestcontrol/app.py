"""Sites, contracts, visits, technicians and chemicals at Pennine Pest Control."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Pennine Pest Control",
    version="2.3",
    description="The dispatch diary. Times are UK local time and prices are in pounds, excluding VAT.",
)

TODAY = date(2026, 6, 9)
CURRENT_USER = "Bev Holroyd"

SiteType = Literal[
    "restaurant", "pub", "hotel", "food_factory", "warehouse", "school", "care_home", "farm", "domestic"
]
Pest = Literal[
    "rats", "mice", "wasps", "cockroaches", "bed_bugs", "pigeons", "ants", "fleas", "flies", "moles"
]
VisitType = Literal["routine", "callout", "follow_up", "survey"]
VisitStatus = Literal["scheduled", "completed", "no_access", "cancelled"]
Priority = Literal["normal", "urgent"]
Frequency = Literal["fortnightly", "monthly", "six_weekly", "quarterly"]
ContractStatus = Literal["active", "suspended", "ended"]
Depot = Literal["Leeds", "Bradford", "Halifax"]
Availability = Literal["available", "off_sick", "on_leave"]
ChemicalKind = Literal["rodenticide", "insecticide", "repellent", "disinfectant"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="24-hour time, HH:MM.")]


class Record(BaseModel):
    id: int


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


T = TypeVar("T", bound=Record)


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Site(Record):
    name: str
    type: SiteType
    address: str
    town: str
    postcode: str
    contact_name: str
    contact_phone: str
    key_held: bool = Field(description="Whether we hold a key to the premises.")


class Contract(Record):
    site_id: int
    site_name: str
    frequency: Frequency = Field(description="How often routine visits are due.")
    annual_value: float
    start_date: date
    end_date: date
    auto_renew: bool
    status: ContractStatus


class Technician(Record):
    name: str
    mobile: str
    depot: Depot
    van_reg: str
    availability: Availability
    fumigation_certified: bool
    certificate_expiry: date = Field(description="When their pesticide certificate runs out.")


class Visit(Record):
    site_id: int
    site_name: str
    technician_id: int | None = Field(description="Null while unassigned.")
    technician_name: str | None
    visit_date: date
    start_time: Clock
    duration_minutes: int
    type: VisitType
    pest: Pest | None
    priority: Priority
    status: VisitStatus
    findings: str | None = None
    cancellation_reason: str | None = None


class Chemical(Record):
    name: str
    kind: ChemicalKind
    active_ingredient: str
    unit: str
    stock: float = Field(description="Quantity in the store, in the chemical's unit.")
    reorder_level: float
    unit_cost: float
    food_area_approved: bool


class Treatment(Record):
    visit_id: int
    chemical_id: int
    chemical_name: str
    quantity: float
    unit: str


class Note(Record):
    site_id: int | None
    visit_id: int | None
    text: str
    author: str
    created_on: date


class SiteCreate(Input):
    name: str
    type: SiteType
    address: str
    town: str
    postcode: str
    contact_name: str = ""
    contact_phone: str = ""
    key_held: bool = False


class SitePatch(Input):
    name: str | None = None
    address: str | None = None
    town: str | None = None
    postcode: str | None = None
    contact_name: str | None = None
    contact_phone: str | None = None
    key_held: bool | None = None


class ContractCreate(Input):
    site_id: int
    frequency: Frequency
    annual_value: float = Field(gt=0)
    start_date: date
    end_date: date | None = Field(None, description="Defaults to a year's term.")
    auto_renew: bool = False


class ContractPatch(Input):
    frequency: Frequency | None = None
    annual_value: float | None = Field(None, gt=0)
    end_date: date | None = None
    auto_renew: bool | None = None
    status: ContractStatus | None = None


class TechnicianPatch(Input):
    mobile: str | None = None
    depot: Depot | None = None
    van_reg: str | None = None
    availability: Availability | None = None
    fumigation_certified: bool | None = None
    certificate_expiry: date | None = None


class VisitCreate(Input):
    site_id: int
    visit_date: date
    start_time: Clock
    type: VisitType
    technician_id: int | None = None
    pest: Pest | None = None
    duration_minutes: int = Field(60, gt=0)
    priority: Priority = "normal"


class VisitPatch(Input):
    technician_id: int | None = Field(None, description="Send null to unassign.")
    visit_date: date | None = None
    start_time: Clock | None = None
    duration_minutes: int | None = Field(None, gt=0)
    pest: Pest | None = None
    priority: Priority | None = None
    status: VisitStatus | None = None
    findings: str | None = None
    cancellation_reason: str | None = None


class ChemicalPatch(Input):
    stock: float | None = Field(None, ge=0)
    reorder_level: float | None = Field(None, ge=0)
    unit_cost: float | None = Field(None, gt=0)


class TreatmentCreate(Input):
    chemical_id: int
    quantity: float = Field(gt=0, description="In the chemical's unit.")


class NoteCreate(Input):
    text: str = Field(min_length=1)


SITE_ROWS = """
Golden Lotus|restaurant|14 Vicar Row|Leeds|LS2 7QX|Winnie Cheung|0|monthly|1140|2026-06-30|0
Bella Napoli|restaurant|82 Otley Parade|Leeds|LS6 3ZB|Marco Ferri|0|six_weekly|860|2027-01-31|1
Saffron House|restaurant|209 Horton Rise|Bradford|BD7 1WP|Imran Akhtar|1|monthly|1080|2026-07-31|1
The Woolpack|pub|3 Towngate|Halifax|HX2 6YD|Sandra Firth|0|quarterly|420|2026-11-30|1
The Black Bull|pub|47 Kirkgate Fold|Otley|LS21 3XN|Terry Naylor|0|quarterly|395|2026-09-30|0
Queensgate Hotel|hotel|1 Station Approach|Leeds|LS1 4ZT|Fiona Marsh|0|monthly|2760|2027-03-31|1
Moorview Lodge|hotel|66 Cowpasture Way|Ilkley|LS29 8XR|Alan Petty|0|six_weekly|1320|2026-07-14|0
Hartley's Bakery|food_factory|5 Canal Works|Bradford|BD1 4YS|Joanne Hartley|1|fortnightly|4680|2026-12-31|1
Calder Dairies|food_factory|Mill Royd Lane|Halifax|HX3 9ZE|Peter Greenwood|0|fortnightly|5240|2026-08-31|0
Ridings Poultry|food_factory|Cutler Park|Bradford|BD4 6XW|Agnes Kowal|0|fortnightly|6150|2027-02-28|1
Aire Valley Logistics|warehouse|12 Stourton Link|Leeds|LS10 1YG|Darren Speight|1|monthly|2280|2026-10-31|1
Northern Grain Stores|warehouse|Wharf End|Wakefield|WF1 5ZQ|Colin Batty|1|monthly|3450|2026-06-24|0
Oakfield Primary|school|Oakfield Drive|Leeds|LS8 2XH|Maureen Platt|0|quarterly|540|2026-08-31|1
Thornhill Academy|school|Edge Top Road|Wakefield|WF2 9YL|Stuart Binns|0|quarterly|780|2027-04-30|0
Rosewood Care Home|care_home|28 Park Crescent|Halifax|HX1 2ZA|Grace Mensah|0|six_weekly|990|2026-12-31|1
Larchfield Care Home|care_home|5 Grove Mount|Ilkley|LS29 9YF|Helen Sugden|0|six_weekly|1025|2027-05-31|1
High Royd Farm|farm|Scar Bottom Lane|Halifax|HX4 0XJ|Tom Sutcliffe|0|six_weekly|1460|2026-10-31|0
Beckside Farm|farm|Pool Bank|Otley|LS21 1ZU|Ruth Illingworth|0|quarterly|690|2026-03-31|0
Harbour Fish Bar|restaurant|91 Westgate End|Wakefield|WF2 8XC|Nick Pavlou|0|quarterly|465|2026-09-30|1
Kirkstall Self Storage|warehouse|Abbey Sidings|Leeds|LS5 3YV|Lee Dobson|1|quarterly|615|2027-01-31|0
Mrs Ackroyd|domestic|17 Laburnum Grove|Bradford|BD9 5ZK|Edith Ackroyd|0
Mr Pickles|domestic|4 Chapel Fold|Halifax|HX3 7XM|Ronald Pickles|0
Ms Nowak|domestic|Flat 2, 58 Brudenell View|Leeds|LS6 1YT|Kasia Nowak|0
Dr Banerjee|domestic|9 Wheatley Gardens|Ilkley|LS29 7ZD|Anil Banerjee|0
The Shoulder of Mutton|pub|22 Bridge Street|Otley|LS21 2YA|Carol Whiteley|0
Juniper Cafe|restaurant|6 Corn Market|Halifax|HX1 1XB|Amy Lister|0
"""
SUSPENDED = {"The Black Bull", "Harbour Fish Bar"}
TECHNICIAN_ROWS = """
Gary Thackray|Leeds|YD22 KLM|available|1|2027-09-30
Shabnam Iqbal|Bradford|YB73 RTO|available|1|2028-02-29
Dave Ollerton|Halifax|YE21 WNP|available|0|2026-08-14
Dave Kershaw|Leeds|YH24 CFA|available|0|2027-05-21
Marek Zielinski|Bradford|YK72 HDU|available|1|2026-11-06
Lucy Brearley|Halifax|YA25 GSX|available|0|2028-04-12
Connor Walsh|Leeds|YC71 BVE|off_sick|0|2027-01-18
Pauline Dyson|Bradford|YF23 JZN|on_leave|1|2027-07-02
"""
CHEMICAL_ROWS = """
Brodex Blocks|rodenticide|brodifacoum|kg|34|20|14.80|0
Difenol Paste|rodenticide|difenacoum|kg|7.5|12|18.25|1
Bromakil Grain|rodenticide|bromadiolone|kg|58|25|6.40|0
Calcitrak Soft Bait|rodenticide|cholecalciferol|kg|16|8|27.90|1
Vespex Dust|insecticide|permethrin|kg|4|10|21.50|0
Roachgard Gel|insecticide|indoxacarb|tube|43|15|23.75|1
Bedrox Spray|insecticide|alpha-cypermethrin|litre|13|6|46.20|0
Formix Ant Gel|insecticide|imidacloprid|tube|9|14|11.35|1
Pyrofog|insecticide|pyrethrins|litre|19|5|38.60|1
Fleaban|insecticide|methoprene|litre|11|4|31.10|0
Perchfree|repellent|polybutene|tube|27|10|9.85|0
Sanisafe|disinfectant|benzalkonium chloride|litre|62|30|4.95|1
"""
VISIT_ROWS = """
06-01|09:00|8|2|routine|mice|90|completed|Droppings by the silo|2:1.5
06-01|13:00|23|1|callout|bed_bugs|120|completed|Live bugs in the headboard|7:0.75
06-02|09:30|12|4|routine|rats|90|completed|Burrows by the canal|3:6,1:2.5
06-02|14:00|22|3|callout|wasps|45|no_access||
06-03|10:00|1|1|callout|cockroaches|75|completed|Under the dishwasher|6:3,12:2
06-03|11:00|17|6|callout|rats|90|completed|Gnawed door in the feed shed|3:4
06-04|09:00|5|7|routine||60|cancelled||
06-04|13:30|10|5|routine|flies|120|completed|Two fly units not working|9:1.25
06-05|10:00|19|4|callout|mice|60|no_access||
06-05|14:00|16|2|callout|ants|45|completed|Trail from patio to lounge|8:2
06-08|09:00|9|3|routine|mice|120|completed|Gap under the bay shutter|4:2
06-08|11:30|21|5|callout|wasps|45|completed|Nest in the garage eaves|5:0.25
06-08|15:00|20|1|routine|mice|60|no_access||
06-09|08:30|6|1|routine|mice|90|scheduled||
06-09|09:00|3|2|routine|cockroaches|60|scheduled||
06-09|09:30|15|3|routine|ants|60|scheduled||
06-09|10:00|2|7|routine|mice|45|scheduled||
06-09|11:00|1|1|follow_up|cockroaches|60|urgent||
06-09|11:30|14|4|callout|wasps|45|urgent||
06-09|13:00|17|6|follow_up|rats|75|scheduled||
06-09|14:00|11|7|routine|rats|90|scheduled||
06-09|15:30|24|0|callout|wasps|45|urgent||
06-10|08:00|10|5|follow_up|flies|90|scheduled||
06-10|09:00|12|4|follow_up|rats|120|scheduled||
06-10|10:00|22|3|callout|wasps|45|scheduled||
06-10|10:30|7|2|callout|bed_bugs|150|urgent||
06-10|13:00|26|6|survey|mice|30|scheduled||
06-10|14:00|25|0|survey|rats|45|scheduled||
06-10|16:00|13|1|routine|ants|60|scheduled||
06-11|07:30|8|2|follow_up|mice|75|scheduled||
06-11|09:30|4|6|routine|mice|45|scheduled||
06-11|10:00|20|7|routine|mice|60|scheduled||
06-11|11:00|16|2|follow_up|ants|30|scheduled||
06-11|13:30|18|0|callout|moles|120|scheduled||
06-11|14:30|23|1|follow_up|bed_bugs|105|scheduled||
06-12|09:00|9|3|follow_up|mice|60|scheduled||
06-12|10:00|6|4|survey|pigeons|90|scheduled||
06-12|11:30|21|5|callout|fleas|75|scheduled||
06-12|14:00|19|0|callout|mice|60|scheduled||
06-15|09:00|8|2|routine|mice|90|scheduled||
06-16|10:00|12|4|routine|rats|90|scheduled||
06-17|11:00|1|1|routine|cockroaches|60|scheduled||
06-18|13:30|10|5|routine|flies|120|scheduled||
06-19|09:30|17|0|routine|rats|90|scheduled||
06-22|09:00|9|3|routine|mice|120|scheduled||
06-24|10:30|7|2|follow_up|bed_bugs|120|scheduled||
"""
NOTE_ROWS = """
8|0|Hairnets and overshoes must be worn past reception.|2026-02-11
8|0|Nut-free site: no peanut bait.|2026-04-20
17|0|Collie loose in the yard, sound the horn at the gate.|2026-03-09
13|0|Only attend after 3.30pm in term time.|2026-01-14
6|0|Use the goods entrance and park out of sight of guests.|2026-03-26
12|0|Hard hat and hi-vis required in the silo area.|2026-05-06
5|0|Contract on hold until the April invoice is paid.|2026-06-03
21|0|Hard of hearing, knock loudly.|2026-06-08
0|1089|Rooms 12 and 14 have been stripped ready.|2026-06-08
0|1082|Nest is above the sports hall door. Take the long ladder.|2026-06-08
0|1081|Environmental health are reinspecting on Friday.|2026-06-05
0|1076|Shutters down and nobody answering the intercom.|2026-06-08
"""

sites: dict[int, Site] = {}
contracts: dict[int, Contract] = {}
technicians: dict[int, Technician] = {}
visits: dict[int, Visit] = {}
chemicals: dict[int, Chemical] = {}
treatments: dict[int, Treatment] = {}
notes: dict[int, Note] = {}


def split(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, T], model: type[T], first: int, **fields: Any) -> T:
    record = model(id=max(table, default=first - 1) + 1, **fields)
    table[record.id] = record
    return record


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"Record {key} not found")
    return table[key]


def technician_name(technician_id: int | None) -> str | None:
    return None if technician_id is None else find(technicians, technician_id).name


def add_visit(site_id: int, technician_id: int | None, **fields: Any) -> Visit:
    names = {"site_name": find(sites, site_id).name, "technician_name": technician_name(technician_id)}
    return insert(visits, Visit, 1001, site_id=site_id, technician_id=technician_id, **names, **fields)


def add_treatment(visit_id: int, chemical: Chemical, quantity: float) -> Treatment:
    product = {"chemical_id": chemical.id, "chemical_name": chemical.name, "unit": chemical.unit}
    return insert(treatments, Treatment, 701, visit_id=visit_id, quantity=quantity, **product)


def add_note(site_id: int | None, visit_id: int | None, text: str, day: date) -> Note:
    return insert(
        notes, Note, 501, site_id=site_id, visit_id=visit_id, text=text, author=CURRENT_USER, created_on=day
    )


def seed_sites() -> None:
    for n, (name, kind, address, town, postcode, contact, key, *terms) in enumerate(split(SITE_ROWS)):
        place = {"name": name, "type": kind, "address": address, "town": town, "postcode": postcode}
        phone = f"07700 900{113 + n * 23}"
        site = insert(sites, Site, 1, contact_name=contact, contact_phone=phone, key_held=key == "1", **place)
        if terms:
            frequency, value, last_day, renew = terms
            end = date.fromisoformat(last_day)
            insert(
                contracts,
                Contract,
                201,
                site_id=site.id,
                site_name=name,
                frequency=frequency,
                annual_value=value,
                start_date=end - timedelta(days=364),
                end_date=end,
                auto_renew=renew == "1",
                status="ended" if end < TODAY else "suspended" if name in SUSPENDED else "active",
            )


def seed_resources() -> None:
    for n, (name, depot, van, availability, fumigation, expiry) in enumerate(split(TECHNICIAN_ROWS)):
        person = {"name": name, "mobile": f"07700 900{802 + n * 17}", "depot": depot, "van_reg": van}
        papers = {"fumigation_certified": fumigation == "1", "certificate_expiry": expiry}
        insert(technicians, Technician, 1, availability=availability, **person, **papers)
    for name, kind, ingredient, unit, stock, level, cost, food in split(CHEMICAL_ROWS):
        label = {
            "name": name,
            "kind": kind,
            "active_ingredient": ingredient,
            "food_area_approved": food == "1",
        }
        insert(chemicals, Chemical, 1, unit=unit, stock=stock, reorder_level=level, unit_cost=cost, **label)


def seed_history() -> None:
    rounds = {"Leeds": (1, 4, 1, 7), "Bradford": (2, 5, 8), "Halifax": (3, 6), "Wakefield": (4,)}
    routine = [
        (8, 9, 10)[n // 4 % 3] if n % 4 == 0 else (1, 2, 3, 4, 6, 7, 11, 12, 13, 14, 15, 16, 17, 20)[n % 14]
        for n in range(63)
    ]
    for n, regular in enumerate(routine):
        callout = n % 3 == 2
        site = sites[n * 7 % 20 + 1 if callout else regular]
        crew = rounds.get(site.town, (2, 7))
        working_day = n * 40 // 63
        missed = n % 13 == 6
        visit = add_visit(
            site.id,
            crew[n % len(crew)],
            visit_date=date(2026, 4, 6) + timedelta(days=working_day // 5 * 7 + working_day % 5),
            start_time=("09:00", "11:00", "14:00")[n % 3],
            duration_minutes=(60, 45, 90, 60, 75)[n % 5],
            type="callout" if callout else "routine",
            pest=("mice", "rats")[n % 2],
            priority="normal",
            status="no_access" if missed else "completed",
            findings=None if missed else "Light activity, bait topped up" if callout else "No activity found",
        )
        if callout and not missed:
            add_treatment(visit.id, chemicals[(2, 4)[n % 2]], 0.5 + n % 4 * 0.25)


def seed_diary() -> None:
    for day, start, site, technician, kind, pest, minutes, state, findings, used in split(VISIT_ROWS):
        visit = add_visit(
            int(site),
            int(technician) or None,
            visit_date=f"2026-{day}",
            start_time=start,
            duration_minutes=minutes,
            type=kind,
            pest=pest or None,
            priority="urgent" if state == "urgent" else "normal",
            status="scheduled" if state == "urgent" else state,
            findings=findings or None,
            cancellation_reason="Account in arrears" if state == "cancelled" else None,
        )
        for entry in filter(None, used.split(",")):
            chemical, quantity = entry.split(":")
            add_treatment(visit.id, chemicals[int(chemical)], float(quantity))
    for site, number, text, day in split(NOTE_ROWS):
        add_note(int(site) or None, int(number) or None, text, date.fromisoformat(day))


seed_sites()
seed_resources()
seed_history()
seed_diary()


def read_window(
    limit: Annotated[int, Query(ge=1, le=200)] = 50, offset: Annotated[int, Query(ge=0)] = 0
) -> slice:
    return slice(offset, offset + limit)


Window = Annotated[slice, Depends(read_window)]


def page(rows: Iterable[T], window: slice, **filters: object) -> Page[T]:
    found = [row for row in rows if all(v is None or getattr(row, k) == v for k, v in filters.items())]
    return Page(items=found[window], total=len(found))


def contains(text: str, part: str | None) -> bool:
    return part is None or part.lower() in text.lower()


def patch(record: T, body: Input) -> T:
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(record, key, value)
    return record


@app.get("/sites", operation_id="list_sites", summary="List sites")
def list_sites(
    window: Window,
    q: Annotated[str | None, Query(description="Searches name, address, postcode and contact.")] = None,
    town: str | None = None,
    site_type: Annotated[SiteType | None, Query(alias="type")] = None,
    key_held: bool | None = None,
) -> Page[Site]:
    rows = [
        s
        for s in sites.values()
        if contains(f"{s.name} {s.address} {s.postcode} {s.contact_name}", q) and contains(s.town, town)
    ]
    return page(rows, window, type=site_type, key_held=key_held)


@app.post("/sites", operation_id="create_site", summary="Add a site", status_code=201)
def create_site(body: SiteCreate) -> Site:
    return insert(sites, Site, 1, **body.model_dump())


@app.get("/sites/{site_id}", operation_id="get_site", summary="Get a site")
def get_site(site_id: int) -> Site:
    return find(sites, site_id)


@app.patch("/sites/{site_id}", operation_id="update_site", summary="Update a site")
def update_site(site_id: int, body: SitePatch) -> Site:
    site = patch(find(sites, site_id), body)
    linked: list[Visit | Contract] = [*visits.values(), *contracts.values()]
    for record in linked:
        if record.site_id == site_id:
            record.site_name = site.name
    return site


@app.get("/sites/{site_id}/notes", operation_id="list_site_notes", summary="List a site's notes")
def list_site_notes(site_id: int, window: Window) -> Page[Note]:
    """Standing information about the premises, such as access and hazards."""
    return page(notes.values(), window, site_id=find(sites, site_id).id)


@app.post(
    "/sites/{site_id}/notes", operation_id="add_site_note", summary="Add a note to a site", status_code=201
)
def add_site_note(site_id: int, body: NoteCreate) -> Note:
    return add_note(find(sites, site_id).id, None, body.text, TODAY)


@app.delete(
    "/sites/{site_id}/notes/{note_id}",
    operation_id="delete_site_note",
    summary="Delete a site note",
    status_code=204,
)
def delete_site_note(site_id: int, note_id: int) -> None:
    if find(notes, note_id).site_id != site_id:
        raise HTTPException(404, "The site has no such note")
    del notes[note_id]


@app.get("/contracts", operation_id="list_contracts", summary="List contracts")
def list_contracts(
    window: Window,
    site_id: int | None = None,
    status: ContractStatus | None = None,
    frequency: Frequency | None = None,
    ends_on_or_before: date | None = None,
) -> Page[Contract]:
    rows = [c for c in contracts.values() if c.end_date <= (ends_on_or_before or date.max)]
    return page(rows, window, site_id=site_id, status=status, frequency=frequency)


@app.post("/contracts", operation_id="create_contract", summary="Create a contract", status_code=201)
def create_contract(body: ContractCreate) -> Contract:
    end = body.end_date or body.start_date + timedelta(days=364)
    if end <= body.start_date:
        raise HTTPException(422, "A contract must end after it starts")
    fields = body.model_dump() | {"end_date": end}
    return insert(
        contracts, Contract, 201, site_name=find(sites, body.site_id).name, status="active", **fields
    )


@app.get("/contracts/{contract_id}", operation_id="get_contract", summary="Get a contract")
def get_contract(contract_id: int) -> Contract:
    return find(contracts, contract_id)


@app.patch("/contracts/{contract_id}", operation_id="update_contract", summary="Update a contract")
def update_contract(contract_id: int, body: ContractPatch) -> Contract:
    """Visits already in the diary are not affected."""
    return patch(find(contracts, contract_id), body)


@app.get("/visits", operation_id="list_visits", summary="List visits")
def list_visits(
    window: Window,
    *,
    site_id: int | None = None,
    technician_id: int | None = None,
    unassigned: bool | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
    status: VisitStatus | None = None,
    visit_type: Annotated[VisitType | None, Query(alias="type")] = None,
    pest: Pest | None = None,
    priority: Priority | None = None,
) -> Page[Visit]:
    """Earliest first. Both dates are inclusive."""
    rows = [
        v
        for v in sorted(visits.values(), key=lambda v: (v.visit_date, v.start_time))
        if (date_from or date.min) <= v.visit_date <= (date_to or date.max)
        and unassigned in {None, v.technician_id is None}
    ]
    work = {"status": status, "type": visit_type, "pest": pest, "priority": priority}
    return page(rows, window, site_id=site_id, technician_id=technician_id, **work)


@app.post("/visits", operation_id="create_visit", summary="Book a visit", status_code=201)
def create_visit(body: VisitCreate) -> Visit:
    return add_visit(status="scheduled", **body.model_dump())


@app.get("/visits/{visit_id}", operation_id="get_visit", summary="Get a visit")
def get_visit(visit_id: int) -> Visit:
    return find(visits, visit_id)


@app.patch("/visits/{visit_id}", operation_id="update_visit", summary="Update a visit")
def update_visit(visit_id: int, body: VisitPatch) -> Visit:
    """Reschedule, assign, cancel or close a visit. Completed visits cannot be changed."""
    visit = find(visits, visit_id)
    if visit.status == "completed":
        raise HTTPException(409, "The visit is completed")
    if "technician_id" in body.model_fields_set:
        visit.technician_name = technician_name(body.technician_id)
        visit.technician_id = body.technician_id
    return patch(visit, body)


@app.get("/visits/{visit_id}/notes", operation_id="list_visit_notes", summary="List a visit's notes")
def list_visit_notes(visit_id: int, window: Window) -> Page[Note]:
    return page(notes.values(), window, visit_id=find(visits, visit_id).id)


@app.post(
    "/visits/{visit_id}/notes",
    operation_id="add_visit_note",
    summary="Add a note to a visit",
    status_code=201,
)
def add_visit_note(visit_id: int, body: NoteCreate) -> Note:
    """The note appears on the technician's job sheet."""
    return add_note(None, find(visits, visit_id).id, body.text, TODAY)


@app.get(
    "/visits/{visit_id}/treatments", operation_id="list_treatments", summary="List chemicals used on a visit"
)
def list_treatments(visit_id: int, window: Window) -> Page[Treatment]:
    return page(treatments.values(), window, visit_id=find(visits, visit_id).id)


@app.post(
    "/visits/{visit_id}/treatments",
    operation_id="record_treatment",
    summary="Record a chemical used on a visit",
    status_code=201,
)
def record_treatment(visit_id: int, body: TreatmentCreate) -> Treatment:
    """Takes the quantity out of stock."""
    visit, chemical = find(visits, visit_id), find(chemicals, body.chemical_id)
    if body.quantity > chemical.stock:
        raise HTTPException(409, "Not enough in stock")
    chemical.stock = round(chemical.stock - body.quantity, 3)
    return add_treatment(visit.id, chemical, body.quantity)


@app.get("/technicians", operation_id="list_technicians", summary="List technicians")
def list_technicians(
    window: Window,
    name: str | None = None,
    depot: Depot | None = None,
    availability: Availability | None = None,
) -> Page[Technician]:
    rows = [t for t in technicians.values() if contains(t.name, name)]
    return page(rows, window, depot=depot, availability=availability)


@app.get("/technicians/{technician_id}", operation_id="get_technician", summary="Get a technician")
def get_technician(technician_id: int) -> Technician:
    return find(technicians, technician_id)


@app.patch("/technicians/{technician_id}", operation_id="update_technician", summary="Update a technician")
def update_technician(technician_id: int, body: TechnicianPatch) -> Technician:
    return patch(find(technicians, technician_id), body)


@app.get("/chemicals", operation_id="list_chemicals", summary="List chemicals")
def list_chemicals(
    window: Window,
    q: Annotated[str | None, Query(description="Searches name and active ingredient.")] = None,
    kind: ChemicalKind | None = None,
) -> Page[Chemical]:
    return page(
        [c for c in chemicals.values() if contains(f"{c.name} {c.active_ingredient}", q)], window, kind=kind
    )


@app.get("/chemicals/{chemical_id}", operation_id="get_chemical", summary="Get a chemical")
def get_chemical(chemical_id: int) -> Chemical:
    return find(chemicals, chemical_id)


@app.patch("/chemicals/{chemical_id}", operation_id="update_chemical", summary="Update a chemical")
def update_chemical(chemical_id: int, body: ChemicalPatch) -> Chemical:
    return patch(find(chemicals, chemical_id), body)
