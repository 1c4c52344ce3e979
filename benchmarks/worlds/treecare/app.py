"""Office system for Hollowell Tree Care."""

from datetime import date
from typing import Any, Literal

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(
    title="Hollowell Tree Care", version="1.4.0", description="Clients, sites, quotes, jobs, crews and kit."
)

ClientType = Literal["domestic", "commercial", "council"]
WorkType = Literal["fell", "crown_reduction", "pollard", "deadwood", "stump_grinding", "hedge_cutting"]
QuoteStatus = Literal["draft", "sent", "accepted", "declined"]
JobStatus = Literal["scheduled", "in_progress", "completed", "cancelled"]
KitCategory = Literal["chainsaw", "climbing", "chipper", "stump_grinder", "vehicle"]
KitStatus = Literal["in_service", "in_repair", "retired"]


class ClientCreate(BaseModel):
    name: str
    type: ClientType = "domestic"
    phone: str = ""
    email: str = ""


class Client(ClientCreate):
    id: int


class ClientUpdate(BaseModel):
    name: str | None = None
    type: ClientType | None = None
    phone: str | None = None
    email: str | None = None


class SiteCreate(BaseModel):
    client_id: int
    address: str
    town: str
    tpo: bool = Field(False, description="A tree preservation order applies.")
    access_notes: str = ""


class Site(SiteCreate):
    id: int


class SiteUpdate(BaseModel):
    address: str | None = None
    town: str | None = None
    tpo: bool | None = None
    access_notes: str | None = None


class QuoteCreate(BaseModel):
    site_id: int
    work_type: WorkType
    description: str
    price: float = Field(ge=0, description="Pounds, before VAT.")


class Quote(QuoteCreate):
    id: int
    client_id: int
    status: QuoteStatus = "draft"
    created_on: date


class QuoteUpdate(BaseModel):
    description: str | None = None
    price: float | None = Field(None, ge=0)
    status: QuoteStatus | None = None


class JobCreate(BaseModel):
    quote_id: int
    scheduled_on: date
    crew_id: int | None = None
    notes: str = ""


class Job(JobCreate):
    id: int
    site_id: int
    client_id: int
    title: str
    price: float = Field(description="Pounds, before VAT.")
    status: JobStatus = "scheduled"
    paid: bool = False


class JobUpdate(BaseModel):
    scheduled_on: date | None = None
    crew_id: int | None = None
    status: JobStatus | None = None
    paid: bool | None = None
    notes: str | None = None


class Crew(BaseModel):
    id: int
    name: str
    leader: str
    phone: str
    size: int = Field(description="Number of people.")


class CrewUpdate(BaseModel):
    leader: str | None = None
    phone: str | None = None
    size: int | None = Field(None, ge=1)


class KitCreate(BaseModel):
    name: str
    category: KitCategory
    crew_id: int | None = Field(None, description="The crew that holds it; null when it is in the yard.")
    inspection_due: date | None = None


class Kit(KitCreate):
    id: int
    status: KitStatus = "in_service"


class KitUpdate(BaseModel):
    crew_id: int | None = Field(None, description="Null returns it to the yard.")
    inspection_due: date | None = None
    status: KitStatus | None = None


CLIENTS = [
    "Margaret Ashby|domestic",
    "Colin Pargeter|domestic",
    "Priya Raman|domestic",
    "Derek Whitlock|domestic",
    "Susan Whitlock|domestic",
    "Tom Okafor|domestic",
    "Helen Brightwell|domestic",
    "Ian Fairclough|domestic",
    "Nadia Kowalski|domestic",
    "Graham Tuckett|domestic",
    "Fiona Lennox|domestic",
    "Owen Prosser|domestic",
    "Beatrice Yeo|domestic",
    "Martin Dunphy|domestic",
    "Larkfield Golf Club|commercial",
    "Stanmore Estates|commercial",
    "Riverside Care Home|commercial",
    "Drovers Inn|commercial",
    "Kingsmead School|commercial",
    "Wendle Parish Council|council",
    "Harbury Town Council|council",
    "Alice Merriman|domestic",
]
SITES = [
    "1|14 Orchard Lane|Wendle|0|Side gate, code 4471",
    "2|3 Mill Row|Harbury|0|Park on the verge",
    "3|27 Station Road|Harbury|1|Narrow drive, no tipper",
    "4|8 Glebe Close|Wendle|0|",
    "5|52 Canal Street|Norcott|0|",
    "6|19 Fox Hill|Harbury|0|Two dogs, ring first",
    "7|The Old Rectory|Wendle|1|Key under the boot scraper",
    "8|6 Quarry Bank|Norcott|0|",
    "9|41 Albion Terrace|Harbury|0|",
    "10|Badger Cottage|Upton|0|Power line over the back hedge",
    "11|2 Chapel Walk|Harbury|1|",
    "12|Highfield Farm|Upton|0|",
    "13|11 Weir Gardens|Harbury|0|",
    "14|75 London Road|Harbury|0|",
    "15|Larkfield Course|Upton|0|Report to the greenkeeper",
    "16|Stanmore Court|Harbury|1|",
    "16|Tannery Wharf|Norcott|0|",
    "16|Maltings Yard|Harbury|0|",
    "17|Riverside House|Harbury|0|No noise before 9am",
    "18|1 Market Square|Norcott|0|",
    "19|Kingsmead Playing Field|Harbury|0|Sign in at reception",
    "20|Village Green|Wendle|1|",
    "21|Jubilee Park|Harbury|0|",
    "21|North Cemetery|Harbury|1|",
    "22|9 Saddlers Way|Upton|0|",
]
# Site, work, description, price, status, created; then the job's date, crew, status and payment.
QUOTES = [
    "1|hedge_cutting|Trim yew hedge|285|accepted|08-10|09-02|3|completed|1",
    "15|fell|Fell three poplars|3450|accepted|08-11|09-07|1|completed|1",
    "16|pollard|Pollard car park limes|1680|accepted|08-14|09-10|2|completed|0",
    "23|deadwood|Deadwood bandstand oaks|1340|accepted|08-17|09-14|1|completed|1",
    "2|fell|Fell dead elm|765|accepted|08-19|09-16|2|completed|1",
    "6|crown_reduction|Reduce silver birch|495|accepted|08-21|09-18|3|completed|1",
    "20|stump_grinding|Grind beer garden stump|215|accepted|08-24|09-22|4|completed|0",
    "12|hedge_cutting|Cut roadside hawthorn|870|accepted|08-26|09-24|3|completed|1",
    "21|deadwood|Deadwood boundary chestnuts|1125|accepted|08-28|09-28|1|completed|1",
    "9|fell|Fell leylandii row|1460|accepted|09-01|09-30|2|completed|0",
    "13|crown_reduction|Reduce magnolia|355|accepted|09-02|10-02|3|completed|1",
    "17|pollard|Pollard towpath willows|1920|accepted|09-03|10-06|1|completed|1",
    "8|fell|Fell split cherry|540|accepted|09-04|10-08|2|completed|0",
    "14|crown_reduction|Reduce Norway maple|625|accepted|09-07|10-09|2|cancelled|0",
    "24|fell|Fell ash with dieback|4280|accepted|09-08|10-12|1|in_progress|0",
    "3|crown_reduction|Reduce copper beech|1275|accepted|09-09|10-13|2|scheduled|0",
    "19|hedge_cutting|Cut laurel hedge|465|accepted|09-10|10-13|3|scheduled|0",
    "7|deadwood|Deadwood cedar|935|accepted|09-11|10-14|2|scheduled|0",
    "2|stump_grinding|Grind elm stump|175|accepted|09-17|10-14|4|scheduled|0",
    "10|fell|Fell leaning spruce|845|accepted|09-17|10-15|1|scheduled|0",
    "4|crown_reduction|Reduce walnut|715|accepted|09-18|10-16|2|scheduled|0",
    "22|pollard|Pollard roadside planes|2240|accepted|09-18|10-19|1|scheduled|0",
    "5|fell|Fell sycamore|985|accepted|09-21|10-20|2|scheduled|0",
    "15|stump_grinding|Grind poplar stumps|690|accepted|09-21|10-21|4|scheduled|0",
    "18|hedge_cutting|Cut hornbeam screen|575|accepted|09-22|10-22|3|scheduled|0",
    "21|fell|Fell hollow alder|1090|accepted|09-22|10-27||scheduled|0",
    "12|deadwood|Deadwood paddock oak|660|accepted|09-23|11-03||scheduled|0",
    "11|crown_reduction|Reduce tulip tree|1180|accepted|09-23",
    "25|fell|Fell eucalyptus|1395|accepted|09-24",
    "1|crown_reduction|Reduce Bramley apple|325|sent|09-24",
    "6|fell|Fell Scots pine|1550|sent|09-25",
    "9|stump_grinding|Grind leylandii stumps|435|sent|09-30",
    "13|hedge_cutting|Trim privet hedge|195|sent|10-01",
    "15|deadwood|Deadwood fairway oaks|2760|sent|10-01",
    "16|crown_reduction|Reduce holm oak|1830|sent|10-02",
    "19|fell|Fell decayed robinia|1215|sent|10-02",
    "20|pollard|Pollard weeping willow|785|sent|10-05",
    "23|fell|Fell storm-damaged larches|5120|sent|10-05",
    "8|hedge_cutting|Lower holly hedge|385|sent|10-06",
    "10|crown_reduction|Reduce mulberry|445|sent|10-07",
    "14|fell|Fell monkey puzzle|1035|sent|10-08",
    "7|pollard|Pollard driveway limes|1610|draft|10-09",
    "17|fell|Fell self-set birches|925|draft|10-12",
    "3|hedge_cutting|Trim box hedge|165|draft|10-12",
    "4|fell|Fell rowan|395|declined|09-14",
    "22|deadwood|Deadwood memorial oak|815|declined|08-20",
]
KIT = [
    "Stihl MS 500i|chainsaw|1|in_service|2026-12-04",
    "Stihl MS 261|chainsaw|2|in_service|2026-11-18",
    "Stihl MS 201T|chainsaw|1|in_service|2026-10-28",
    "Stihl MS 881|chainsaw||in_service|2027-02-11",
    "Stihl MS 661|chainsaw||in_repair|2027-01-15",
    "Husqvarna 550XP|chainsaw|3|in_service|2026-12-09",
    "Husqvarna T540|chainsaw|2|in_service|2027-01-21",
    "Husqvarna 572XP|chainsaw|4|in_service|2027-03-02",
    "Echo CS-2511|chainsaw|3|in_service|2026-11-25",
    "Echo CS-501|chainsaw||retired|",
    "Makita DUC254|chainsaw||in_service|2027-02-23",
    "Stihl pole saw|chainsaw|3|in_service|2027-03-16",
    "TreeMotion harness|climbing|1|in_service|2026-10-06",
    "Sequoia harness|climbing|2|in_service|2026-12-15",
    "Yale climbing rope|climbing|1|in_service|2026-10-20",
    "Marlow climbing rope|climbing|2|in_service|2026-10-09",
    "Petzl Zigzag|climbing|3|in_service|2027-01-08",
    "Gecko spikes|climbing||in_service|2026-11-12",
    "Timberwolf chipper|chipper|1|in_service|2026-11-05",
    "Forst chipper|chipper|2|in_service|2027-01-27",
    "Greenmech chipper|chipper||in_repair|2026-12-18",
    "Predator grinder|stump_grinder|4|in_service|2027-02-03",
    "Rayco grinder|stump_grinder||in_service|2026-12-22",
    "Unimog|vehicle|1|in_service|2027-04-14",
    "Transit tipper|vehicle|2|in_service|2026-11-30",
    "Hilux pickup|vehicle|3|in_service|2027-03-24",
]

clients: dict[int, Client] = {}
sites: dict[int, Site] = {}
quotes: dict[int, Quote] = {}
jobs: dict[int, Job] = {}
kit: dict[int, Kit] = {}
crews = {
    1: Crew(id=1, name="Red", leader="Gareth Pugh", phone="07700 900811", size=4),
    2: Crew(id=2, name="Blue", leader="Jess Hartley", phone="07700 900822", size=3),
    3: Crew(id=3, name="Amber", leader="Marek Novak", phone="07700 900833", size=3),
    4: Crew(id=4, name="Purple", leader="Callum Reid", phone="07700 900844", size=2),
    5: Crew(id=5, name="Standby", leader="Ewan Batt", phone="07700 900855", size=2),
}


def job_for(number: int, quote: Quote, **values: Any) -> Job:
    return Job(
        id=number,
        site_id=quote.site_id,
        client_id=quote.client_id,
        title=quote.description,
        price=quote.price,
        **values,
    )


def seed() -> None:
    for n, line in enumerate(CLIENTS, 1):
        name, kind = line.split("|")
        clients[n] = Client(
            id=n,
            name=name,
            type=kind,
            phone=f"07700 900{100 + n * 17}",
            email=name.lower().replace(" ", ".") + "@example.com",
        )
    for n, line in enumerate(SITES, 101):
        client, address, town, tpo, notes = line.split("|")
        sites[n] = Site(id=n, client_id=client, address=address, town=town, tpo=tpo, access_notes=notes)
    for n, line in enumerate(QUOTES, 301):
        place, work, text, price, status, created, *booking = line.split("|")
        site = sites[100 + int(place)]
        quotes[n] = Quote(
            id=n,
            site_id=site.id,
            client_id=site.client_id,
            work_type=work,
            description=text,
            price=price,
            status=status,
            created_on=f"2026-{created}",
        )
        if booking:
            day, crew, state, paid = booking
            jobs[n + 400] = job_for(
                n + 400,
                quotes[n],
                quote_id=n,
                scheduled_on=f"2026-{day}",
                crew_id=crew or None,
                status=state,
                paid=paid,
            )
    for n, line in enumerate(KIT, 51):
        name, category, crew, status, due = line.split("|")
        kit[n] = Kit(
            id=n,
            name=name,
            category=category,
            crew_id=crew or None,
            status=status,
            inspection_due=due or None,
        )


seed()


def find(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def select(table: dict[int, Any], q: str | None, *fields: str, **equal: Any) -> list[Any]:
    rows = [r for r in table.values() if all(v is None or getattr(r, k) == v for k, v in equal.items())]
    return [r for r in rows if not q or any(q.lower() in getattr(r, f).lower() for f in fields)]


def check_crew(body: BaseModel) -> None:
    if (crew := getattr(body, "crew_id", None)) is not None:
        find(crews, crew)


def change(table: dict[int, Any], key: int, body: BaseModel) -> Any:
    row = find(table, key)
    check_crew(body)
    try:
        table[key] = type(row)(**(row.model_dump() | body.model_dump(exclude_unset=True)))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error
    return table[key]


def add(table: dict[int, Any], model: type[BaseModel], body: BaseModel, **extra: Any) -> Any:
    check_crew(body)
    key = max(table) + 1
    table[key] = model(id=key, **body.model_dump(), **extra)
    return table[key]


@app.get("/clients", operation_id="list_clients", summary="List clients")
def list_clients(q: str | None = None, type: ClientType | None = None) -> list[Client]:
    """`q` searches names."""
    return select(clients, q, "name", type=type)


@app.post("/clients", operation_id="create_client", summary="Add a client", status_code=201)
def create_client(body: ClientCreate) -> Client:
    return add(clients, Client, body)


@app.get("/sites", operation_id="list_sites", summary="List sites")
def list_sites(
    q: str | None = None, client_id: int | None = None, town: str | None = None, tpo: bool | None = None
) -> list[Site]:
    """`q` searches addresses."""
    return [
        s
        for s in select(sites, q, "address", client_id=client_id, tpo=tpo)
        if not town or s.town.lower() == town.lower()
    ]


@app.post("/sites", operation_id="create_site", summary="Add a site for a client", status_code=201)
def create_site(body: SiteCreate) -> Site:
    find(clients, body.client_id)
    return add(sites, Site, body)


@app.get("/quotes", operation_id="list_quotes", summary="List quotes")
def list_quotes(
    q: str | None = None,
    client_id: int | None = None,
    site_id: int | None = None,
    status: QuoteStatus | None = None,
    work_type: WorkType | None = None,
) -> list[Quote]:
    """`q` searches descriptions. A sent quote is waiting for the client's answer."""
    return select(
        quotes, q, "description", client_id=client_id, site_id=site_id, status=status, work_type=work_type
    )


@app.post("/quotes", operation_id="create_quote", summary="Draft a quote", status_code=201)
def create_quote(body: QuoteCreate) -> Quote:
    return add(
        quotes, Quote, body, client_id=find(sites, body.site_id).client_id, created_on=date(2026, 10, 13)
    )


@app.delete(
    "/quotes/{quote_id}", operation_id="delete_quote", summary="Delete a draft quote", status_code=204
)
def delete_quote(quote_id: int) -> None:
    if find(quotes, quote_id).status != "draft":
        raise HTTPException(409, "Only drafts can be deleted")
    del quotes[quote_id]


@app.get("/jobs", operation_id="list_jobs", summary="List jobs")
def list_jobs(
    q: str | None = None,
    client_id: int | None = None,
    site_id: int | None = None,
    crew_id: int | None = None,
    status: JobStatus | None = None,
    paid: bool | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Job]:
    """`q` searches titles. Both dates are inclusive. Payment is due once a job is completed."""
    rows = select(
        jobs, q, "title", client_id=client_id, site_id=site_id, crew_id=crew_id, status=status, paid=paid
    )
    return [j for j in rows if (date_from or date.min) <= j.scheduled_on <= (date_to or date.max)]


@app.post("/jobs", operation_id="create_job", summary="Book a job from an accepted quote", status_code=201)
def create_job(body: JobCreate) -> Job:
    quote = find(quotes, body.quote_id)
    check_crew(body)
    if quote.status != "accepted":
        raise HTTPException(409, "The quote has not been accepted")
    key = max(jobs) + 1
    jobs[key] = job_for(key, quote, **body.model_dump())
    return jobs[key]


@app.get("/crews", operation_id="list_crews", summary="List crews")
def list_crews(q: str | None = None) -> list[Crew]:
    """`q` searches crew and leader names."""
    return select(crews, q, "name", "leader")


@app.get("/kit", operation_id="list_kit", summary="List kit")
def list_kit(
    q: str | None = None,
    category: KitCategory | None = None,
    crew_id: int | None = None,
    status: KitStatus | None = None,
    due_before: date | None = None,
) -> list[Kit]:
    """`q` searches names. `due_before` keeps kit whose inspection is due before that date."""
    rows = select(kit, q, "name", category=category, crew_id=crew_id, status=status)
    return [k for k in rows if not due_before or (k.inspection_due and k.inspection_due < due_before)]


@app.post("/kit", operation_id="create_kit", summary="Add an item of kit", status_code=201)
def create_kit(body: KitCreate) -> Kit:
    return add(kit, Kit, body)


@app.get("/clients/{client_id}", operation_id="get_client", summary="Get a client")
def get_client(client_id: int) -> Client:
    return find(clients, client_id)


@app.patch("/clients/{client_id}", operation_id="update_client", summary="Update a client")
def update_client(client_id: int, body: ClientUpdate) -> Client:
    return change(clients, client_id, body)


@app.get("/sites/{site_id}", operation_id="get_site", summary="Get a site")
def get_site(site_id: int) -> Site:
    return find(sites, site_id)


@app.patch("/sites/{site_id}", operation_id="update_site", summary="Update a site")
def update_site(site_id: int, body: SiteUpdate) -> Site:
    return change(sites, site_id, body)


@app.get("/quotes/{quote_id}", operation_id="get_quote", summary="Get a quote")
def get_quote(quote_id: int) -> Quote:
    return find(quotes, quote_id)


@app.patch("/quotes/{quote_id}", operation_id="update_quote", summary="Update a quote")
def update_quote(quote_id: int, body: QuoteUpdate) -> Quote:
    return change(quotes, quote_id, body)


@app.get("/jobs/{job_id}", operation_id="get_job", summary="Get a job")
def get_job(job_id: int) -> Job:
    return find(jobs, job_id)


@app.patch("/jobs/{job_id}", operation_id="update_job", summary="Update a job")
def update_job(job_id: int, body: JobUpdate) -> Job:
    return change(jobs, job_id, body)


@app.get("/crews/{crew_id}", operation_id="get_crew", summary="Get a crew")
def get_crew(crew_id: int) -> Crew:
    return find(crews, crew_id)


@app.patch("/crews/{crew_id}", operation_id="update_crew", summary="Update a crew")
def update_crew(crew_id: int, body: CrewUpdate) -> Crew:
    return change(crews, crew_id, body)


@app.get("/kit/{kit_id}", operation_id="get_kit", summary="Get an item of kit")
def get_kit(kit_id: int) -> Kit:
    return find(kit, kit_id)


@app.patch("/kit/{kit_id}", operation_id="update_kit", summary="Update an item of kit")
def update_kit(kit_id: int, body: KitUpdate) -> Kit:
    return change(kit, kit_id, body)
