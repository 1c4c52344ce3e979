"""Artists, works, exhibitions, collectors and sales at Tamarack Gallery."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Tamarack Gallery",
    version="3.1",
    description="Every call is a POST with a JSON body. Prices are Canadian dollars before tax.",
)

TODAY = date(2025, 10, 16)

Medium = Literal["painting", "sculpture", "photograph", "print", "drawing", "textile", "ceramic"]
WorkStatus = Literal["available", "onHold", "sold", "returnedToArtist"]
Location = Literal["mainGallery", "projectRoom", "viewingRoom", "storage", "framer", "offSite"]
Representation = Literal["represented", "guest", "estate"]
ExhibitionStatus = Literal["planned", "open", "closed", "cancelled"]
CollectorType = Literal["private", "corporate", "museum"]
HoldStatus = Literal["active", "released", "converted"]
SaleStatus = Literal["invoiced", "partPaid", "paid", "cancelled"]
Delivery = Literal["pending", "shipped", "delivered", "pickedUp"]
PaymentMethod = Literal["eTransfer", "wire", "cheque", "creditCard"]
Province = Literal["AB", "BC", "MB", "NB", "NL", "NS", "NT", "NU", "ON", "PE", "QC", "SK", "YT"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


T = TypeVar("T", bound=Model)


class Results(Model, Generic[T]):
    results: list[T]
    total_count: int
    next_page: int | None


class ListRequest(Model):
    page: int = Field(1, ge=1)
    page_size: int = Field(30, ge=1, le=100)


class ArtistRef(Model):
    artist_id: int


class WorkRef(Model):
    work_id: int


class ExhibitionRef(Model):
    exhibition_id: int


class CollectorRef(Model):
    collector_id: int


class HoldRef(Model):
    hold_id: int


class SaleRef(Model):
    sale_id: int = Field(description="Also the invoice number.")


class Artist(ArtistRef):
    name: str
    city: str
    province: Province
    birth_year: int
    email: str
    representation: Representation
    commission_percent: int = Field(description="The gallery's share of a sale.")


class Work(WorkRef):
    title: str
    artist_id: int
    artist_name: str
    medium: Medium
    year: int
    height_cm: float | None
    width_cm: float | None
    price: float = Field(description="List price.")
    framed: bool
    location: Location
    status: WorkStatus


class Exhibition(ExhibitionRef):
    title: str
    venue: str
    start_date: date
    end_date: date
    curator: str | None
    status: ExhibitionStatus
    work_ids: list[int]


class Collector(CollectorRef):
    name: str
    type: CollectorType
    email: str
    phone: str | None
    city: str | None
    province: Province | None
    vip: bool
    mailing_list: bool
    notes: str | None


class Hold(HoldRef):
    work_id: int
    work_title: str
    collector_id: int
    collector_name: str
    expires_on: date = Field(description="A hold stays active after this date until it is released.")
    status: HoldStatus


class Sale(SaleRef):
    work_id: int
    work_title: str
    artist_id: int
    collector_id: int
    collector_name: str
    sale_date: date
    sale_price: float
    balance_due: float
    due_date: date
    status: SaleStatus
    delivery: Delivery
    artist_paid: bool = Field(description="Whether the artist has had their share.")
    cancel_reason: str | None = None


class Payment(Model):
    payment_id: int
    sale_id: int
    amount: float
    method: PaymentMethod
    received_on: date


class ArtistList(ListRequest):
    search: str | None = Field(None, description="Part of the name.")
    province: Province | None = None
    representation: Representation | None = None


class ArtistUpdate(ArtistRef):
    city: str | None = None
    province: Province | None = None
    email: str | None = None
    representation: Representation | None = None
    commission_percent: int | None = Field(None, ge=0, le=100)


class WorkList(ListRequest):
    search: str | None = Field(None, description="Part of the title or the artist's name.")
    artist_id: int | None = None
    exhibition_id: int | None = None
    medium: Medium | None = None
    status: WorkStatus | None = None
    location: Location | None = None
    min_price: float | None = None
    max_price: float | None = None


class WorkCreate(Model):
    title: str
    artist_id: int
    medium: Medium
    year: int
    price: float = Field(gt=0)
    height_cm: float | None = Field(None, gt=0)
    width_cm: float | None = Field(None, gt=0)
    framed: bool = False
    location: Location = "storage"


class WorkUpdate(WorkRef):
    title: str | None = None
    year: int | None = None
    price: float | None = Field(None, gt=0)
    height_cm: float | None = Field(None, gt=0)
    width_cm: float | None = Field(None, gt=0)
    framed: bool | None = None
    location: Location | None = None


class ExhibitionList(ListRequest):
    search: str | None = Field(None, description="Part of the title.")
    status: ExhibitionStatus | None = None


class ExhibitionCreate(Model):
    title: str
    start_date: date
    end_date: date
    venue: str = "Main Gallery"
    curator: str | None = None


class ExhibitionUpdate(ExhibitionRef):
    title: str | None = None
    venue: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    curator: str | None = None
    status: ExhibitionStatus | None = None


class ChecklistEntry(Model):
    exhibition_id: int
    work_id: int


class CollectorList(ListRequest):
    search: str | None = Field(None, description="Part of the name or email.")
    type: CollectorType | None = None
    city: str | None = None
    province: Province | None = None
    vip: bool | None = None


class CollectorCreate(Model):
    name: str
    email: str
    type: CollectorType = "private"
    phone: str | None = None
    city: str | None = None
    province: Province | None = None
    vip: bool = False
    mailing_list: bool = False
    notes: str | None = None


class CollectorUpdate(CollectorRef):
    email: str | None = None
    phone: str | None = None
    city: str | None = None
    province: Province | None = None
    vip: bool | None = None
    mailing_list: bool | None = None
    notes: str | None = None


class HoldList(ListRequest):
    work_id: int | None = None
    collector_id: int | None = None
    status: HoldStatus | None = None


class HoldPlace(Model):
    work_id: int
    collector_id: int
    expires_on: date | None = Field(None, description="Defaults to a week from today.")


class HoldExtend(HoldRef):
    expires_on: date


class SaleList(ListRequest):
    work_id: int | None = None
    artist_id: int | None = None
    collector_id: int | None = None
    status: SaleStatus | None = None
    delivery: Delivery | None = None
    sold_from: date | None = None
    sold_to: date | None = None


class SaleCreate(Model):
    work_id: int
    collector_id: int
    sale_price: float | None = Field(None, gt=0, description="Defaults to the list price.")
    due_date: date | None = Field(None, description="Defaults to 30 days from today.")


class SaleUpdate(SaleRef):
    due_date: date | None = None
    delivery: Delivery | None = None
    artist_paid: bool | None = None


class SaleCancel(SaleRef):
    reason: str | None = None


class PaymentList(ListRequest):
    sale_id: int | None = None
    method: PaymentMethod | None = None


class PaymentRecord(SaleRef):
    amount: float = Field(gt=0)
    method: PaymentMethod
    received_on: date = TODAY


ARTIST_ROWS = """
Odile Marchand|Montreal|QC|1961|represented|50
Theo Blackwood|Toronto|ON|1978|represented|50
Yuna Seo|Vancouver|BC|1986|represented|45
Anders Kallio|Thunder Bay|ON|1954|represented|40
Farah Nasser|Hamilton|ON|1990|represented|50
Maeve Corrigan|St. John's|NL|1972|represented|45
Luc Thibodeau|Moncton|NB|1983|guest|35
Imogen Pryce|Victoria|BC|1931|estate|30
Ravi Dhillon|Winnipeg|MB|1993|guest|35
Noemi Varga|Quebec City|QC|1969|represented|50
"""
WORK_ROWS = """
Spring Breakup|1|painting|2023|122|152|18500|0|offSite
Blue Hour|1|painting|2025|137|183|24000|0|mainGallery
Ice Road|1|painting|2025|102|127|16500|0|mainGallery
Low Tide at Kamouraska|1|painting|2025|91|122|14200|0|mainGallery
Snow Geese|1|painting|2024|76|102|11800|1|mainGallery
Estuary Study|1|drawing|2024|38|56|2900|1|mainGallery
November Ferry|1|painting|2025|152|203|31000|0|mainGallery
Streetcar Wires|2|photograph|2022|60|90|3800|1|offSite
Laundromat|2|photograph|2024|80|120|5200|1|projectRoom
Night Shift|2|photograph|2025|100|150|7400|1|projectRoom
Underpass|2|photograph|2025|80|120|5600|1|projectRoom
Motel Pool|2|photograph|2023|50|75|3100|0|framer
Corner Store|2|photograph|2024|50|75|3300|1|projectRoom
Moon Jar|3|ceramic|2024|46|44|6800|0|viewingRoom
Celadon Stack|3|ceramic|2025|62|28|4700|0|storage
Rain Vessel|3|ceramic|2023|35|31|3600|0|offSite
Salt Bowl|3|ceramic|2025|14|39|1450|0|storage
Ash Bottle|3|ceramic|2024|41|17|2250|0|offSite
Sentinel|4|sculpture|2019|210|65|42000|0|offSite
Driftwood Choir|4|sculpture|2022|145|190|27500|0|storage
Iron Heron|4|sculpture|2024|168|54|19800|0|viewingRoom
Granite Seed|4|sculpture|2021|48|52|9600|0|storage
Portage|4|sculpture|2023|88|230|22500|0|offSite
Grandmother's Balcony|5|painting|2024|112|92|8400|0|offSite
Pomegranates|5|painting|2025|61|51|4300|1|viewingRoom
Steel Town Dusk|5|painting|2025|122|168|12600|0|storage
Orchard Wall|5|painting|2025|92|92|7200|0|storage
Sisters|5|drawing|2023|57|42|1900|0|framer
Fog Quilt|6|textile|2022|198|165|13400|0|offSite
Capelin Run|6|textile|2024|140|215|15200|0|storage
Mended Net|6|textile|2025|120|118|8900|0|storage
Partridgeberry|6|textile|2025|66|64|3950|1|storage
Tidal Bore|7|print|2024|56|76|1200|1|offSite
Dykelands|7|print|2025|45|60|950|0|storage
Smokehouse|7|print|2025|45|62|1100|0|framer
Red Dory|7|print|2023|30|42|780|1|storage
Arbutus Grove|8|painting|1974|97|130|56000|1|offSite
Harbour Lights|8|painting|1968|71|91|38500|1|viewingRoom
Garden in August|8|painting|1981|86|112|47000|1|storage
Seated Figure|8|drawing|1959|48|35|6400|1|storage
Prairie Grid|9|painting|2025|150|150|6900|0|storage
Grain Elevator|9|drawing|2024|70|50|1650|0|storage
Floodway|9|painting|2024|100|140|5400|0|offSite
Winter Window|10|print|2023|65|50|2100|1|offSite
Winter Stairs|10|print|2025|65|52|2350|1|storage
Winter Market|10|print|2025|70|55|2600|0|storage
Citadel Shadows|10|drawing|2024|76|57|3450|1|offSite
Paper Birches|10|print|2022|40|30|1350|0|offSite
"""
COLLECTOR_ROWS = """
Margaret Ellison|private|Toronto|ON|1|1|Prefers large canvases. Call, never text.
David Rosen|private|Toronto|ON|0|1|
David Achebe|private|Ottawa|ON|0|1|
Sylvie Gagnon|private|Montreal|QC|1|1|Correspondence in French.
Harpreet Gill|private|Vancouver|BC|1|0|Collects ceramics.
Northbank Capital|corporate|Toronto|ON|1|1|Needs a purchase order on every invoice.
Lakehead Art Museum|museum|Thunder Bay|ON|0|1|Acquisitions committee meets quarterly.
Joan Whitaker|private|Calgary|AB|1|1|
Paolo Ricci|private|Oakville|ON|0|0|
Keiko Mori|private|Vancouver|BC|0|1|
Stanton Hale LLP|corporate|Calgary|AB|0|0|
Beatrice Lund|private|Halifax|NS|0|1|Interested in textiles.
Omar Siddiqui|private|Toronto|ON|0|1|
Etienne Roy|private|Montreal|QC|0|0|
Hotel Verity|corporate|Toronto|ON|0|1|
Nadia Petrenko|private|Winnipeg|MB|0|1|
Atlantic Craft Museum|museum|Halifax|NS|0|1|
Colin Fairweather|private|Ottawa|ON|1|0|
Tess Oduya|private|Toronto|ON|0|1|
Wendell Stroud|private|Edmonton|AB|0|1|
"""
EXHIBITION_ROWS = """
Hard Ground|Main Gallery|2025-03-06|2025-04-19|Claire Beaudry|closed|19,20,22,23
Summer Salon|Main Gallery|2025-06-19|2025-08-16|Jonah Weiss|closed|8,16,18,24,29,33,43,44
River Light|Main Gallery|2025-09-18|2025-11-01|Claire Beaudry|open|2,3,4,5,6,7
After Midnight|Project Room|2025-10-02|2025-11-08|Jonah Weiss|open|9,10,11,13
Lakeshore Art Fair|Harbourside Hall, booth C14|2025-10-23|2025-10-26|Claire Beaudry|planned|14,21,26,38,41
Thread and Clay|Main Gallery|2025-11-13|2025-12-20|Amara Osei|planned|15,17,30,31
Small Wonders|Project Room|2025-11-27|2026-01-10|Jonah Weiss|planned|28,34,36,42,45
Pryce in Retrospect|Main Gallery|2026-01-22|2026-03-14|Helena Brandt|planned|38,39,40
"""
SALE_ROWS = """
1|1|01-24|17500|17500|wire|delivered|1
37|8|02-13|53000|53000|wire|delivered|1
19|7|03-14|37800|37800|cheque|delivered|1
23|6|04-09|22500|22500|wire|delivered|1
47|4|05-16|3450|3450|creditCard|pickedUp|1
8|13|06-21|3800|3800|eTransfer|pickedUp|1
16|5|06-27|3400|3400|creditCard|delivered|1
29|12|07-10|12700|6000|cheque|delivered|0
24|1|07-19|8000|8000|cheque|delivered|1
22|9|07-25|9600|0||cancelled|0
33|19|08-02|1200|1200|eTransfer|pickedUp|1
44|14|08-14|2100|0||delivered|0
18|5|08-15|2250|2250|creditCard|delivered|0
43|11|09-05|5100|0||shipped|0
3|6|09-18|15700|15700|wire|pending|0
5|4|09-20|11200|4000|eTransfer|pending|0
7|1|09-27|29500|10000|wire|pending|0
10|15|10-03|7000|0||pending|0
13|2|10-04|3300|3300|creditCard|pending|0
40|3|10-10|6150|0||pending|0
32|10|10-14|3950|1500|eTransfer|pending|0
"""
HOLD_ROWS = """
3|6|09-22|converted
20|11|09-30|released
39|7|10-10|active
25|13|10-14|active
2|8|10-18|active
11|2|10-21|active
30|17|11-14|active
14|5|10-22|active
"""

artists: dict[int, Artist] = {}
works: dict[int, Work] = {}
exhibitions: dict[int, Exhibition] = {}
collectors: dict[int, Collector] = {}
holds: dict[int, Hold] = {}
sales: dict[int, Sale] = {}
payments: dict[int, Payment] = {}


def split(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, T], model: type[T], first: int, **fields: Any) -> T:
    key = first + len(table)
    table[key] = model(**{f"{model.__name__.lower()}_id": key}, **fields)
    return table[key]


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"Nothing has the id {key}")
    return table[key]


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise HTTPException(409, problem)


def parties(work: Work, collector: Collector) -> dict[str, Any]:
    return {
        "work_id": work.work_id,
        "work_title": work.title,
        "collector_id": collector.collector_id,
        "collector_name": collector.name,
    }


def add_sale(work: Work, collector: Collector, price: float, day: date) -> Sale:
    work.status = "sold"
    return insert(
        sales,
        Sale,
        2501,
        artist_id=work.artist_id,
        sale_date=day,
        sale_price=price,
        balance_due=price,
        due_date=day + timedelta(days=30),
        status="invoiced",
        delivery="pending",
        artist_paid=False,
        **parties(work, collector),
    )


def add_payment(sale: Sale, amount: float, method: str, day: date) -> Payment:
    sale.balance_due = round(sale.balance_due - amount, 2)
    sale.status = "partPaid" if sale.balance_due else "paid"
    return insert(payments, Payment, 901, sale_id=sale.sale_id, amount=amount, method=method, received_on=day)


def void_sale(sale: Sale, reason: str | None) -> Sale:
    sale.status, sale.balance_due, sale.cancel_reason = "cancelled", 0, reason
    works[sale.work_id].status = "available"
    return sale


def seed_people() -> None:
    for name, city, province, born, representation, percent in split(ARTIST_ROWS):
        email = f"studio@{name.split()[-1].lower()}.example"
        terms = {"representation": representation, "commission_percent": percent}
        insert(
            artists, Artist, 1, name=name, city=city, province=province, birth_year=born, email=email, **terms
        )
    codes = {"ON": 416, "QC": 514, "BC": 604, "AB": 403, "NS": 902, "MB": 204}
    for n, (name, kind, city, province, vip, mailing, notes) in enumerate(split(COLLECTOR_ROWS)):
        email = name.lower().replace(" ", ".") + "@post.example"
        contact = {
            "email": email,
            "phone": f"{codes[province]}-555-0{112 + n * 4}",
            "city": city,
            "province": province,
        }
        flags = {"vip": vip == "1", "mailing_list": mailing == "1"}
        insert(collectors, Collector, 301, name=name, type=kind, notes=notes or None, **contact, **flags)


def seed_inventory() -> None:
    for title, artist, medium, year, height, width, price, framed, location in split(WORK_ROWS):
        maker = {"artist_id": artist, "artist_name": artists[int(artist)].name}
        piece = {"title": title, "medium": medium, "year": year, "height_cm": height, "width_cm": width}
        stock = {"price": price, "framed": framed == "1", "location": location, "status": "available"}
        insert(works, Work, 101, **maker, **piece, **stock)
    works[148].status = "returnedToArtist"
    for title, venue, start, end, curator, status, numbers in split(EXHIBITION_ROWS):
        show = {"title": title, "venue": venue, "start_date": start, "end_date": end, "curator": curator}
        insert(
            exhibitions,
            Exhibition,
            41,
            status=status,
            work_ids=[100 + int(n) for n in numbers.split(",")],
            **show,
        )


def seed_trade() -> None:
    for work, buyer, day, price, paid, method, delivery, settled in split(SALE_ROWS):
        sold = date.fromisoformat(f"2025-{day}")
        sale = add_sale(works[100 + int(work)], collectors[300 + int(buyer)], float(price), sold)
        if delivery == "cancelled":
            void_sale(sale, "Too heavy for the condo balcony")
            continue
        if method:
            add_payment(sale, float(paid), method, min(sold + timedelta(days=5), TODAY - timedelta(days=1)))
        sales[sale.sale_id] = Sale(
            **sale.model_dump() | {"delivery": delivery, "artist_paid": settled == "1"}
        )
    for work, buyer, day, status in split(HOLD_ROWS):
        piece = works[100 + int(work)]
        insert(
            holds,
            Hold,
            601,
            expires_on=f"2025-{day}",
            status=status,
            **parties(piece, collectors[300 + int(buyer)]),
        )
        if status == "active":
            piece.status = "onHold"


seed_people()
seed_inventory()
seed_trade()


def listing(rows: Iterable[T], request: ListRequest, *exact: str) -> Results[T]:
    wanted = request.model_dump(include=set(exact), exclude_none=True)
    found = [row for row in rows if all(getattr(row, key) == value for key, value in wanted.items())]
    end = request.page * request.page_size
    following = request.page + 1 if end < len(found) else None
    return Results(results=found[end - request.page_size : end], total_count=len(found), next_page=following)


def contains(text: str | None, part: str | None) -> bool:
    return part is None or part.lower() in (text or "").lower()


def update(record: T, request: Model) -> T:
    for key, value in request.model_dump(exclude_none=True).items():
        setattr(record, key, value)
    return record


@app.post("/artists/list", operation_id="listArtists", summary="List artists")
def list_artists(body: ArtistList) -> Results[Artist]:
    return listing(
        [a for a in artists.values() if contains(a.name, body.search)], body, "province", "representation"
    )


@app.post("/artists/get", operation_id="getArtist", summary="Get an artist")
def get_artist(body: ArtistRef) -> Artist:
    return find(artists, body.artist_id)


@app.post("/artists/update", operation_id="updateArtist", summary="Update an artist")
def update_artist(body: ArtistUpdate) -> Artist:
    return update(find(artists, body.artist_id), body)


@app.post("/works/list", operation_id="listWorks", summary="List works")
def list_works(body: WorkList) -> Results[Work]:
    ids = list(works) if body.exhibition_id is None else find(exhibitions, body.exhibition_id).work_ids
    rows = [
        w
        for w in (works[key] for key in ids)
        if contains(f"{w.title} {w.artist_name}", body.search)
        and (body.min_price is None or w.price >= body.min_price)
        and (body.max_price is None or w.price <= body.max_price)
    ]
    return listing(rows, body, "artist_id", "medium", "status", "location")


@app.post("/works/get", operation_id="getWork", summary="Get a work")
def get_work(body: WorkRef) -> Work:
    return find(works, body.work_id)


@app.post("/works/create", operation_id="createWork", summary="Add a work to the inventory")
def create_work(body: WorkCreate) -> Work:
    artist = find(artists, body.artist_id)
    return insert(works, Work, 101, artist_name=artist.name, status="available", **body.model_dump())


@app.post("/works/update", operation_id="updateWork", summary="Update a work")
def update_work(body: WorkUpdate) -> Work:
    """Changes catalogue details, price or location. Status follows from holds, sales and returns."""
    work = update(find(works, body.work_id), body)
    linked: list[Hold | Sale] = [*holds.values(), *sales.values()]
    for record in linked:
        if record.work_id == work.work_id:
            record.work_title = work.title
    return work


@app.post("/works/returnToArtist", operation_id="returnWorkToArtist", summary="Return a work to its artist")
def return_work(body: WorkRef) -> Work:
    """Ends the consignment of an available work and marks it off site."""
    work = find(works, body.work_id)
    require(work.status == "available", "The work is not available")
    work.status, work.location = "returnedToArtist", "offSite"
    return work


@app.post("/exhibitions/list", operation_id="listExhibitions", summary="List exhibitions")
def list_exhibitions(body: ExhibitionList) -> Results[Exhibition]:
    """Gallery shows and art fairs, earliest first."""
    rows = sorted(
        (e for e in exhibitions.values() if contains(e.title, body.search)), key=lambda e: e.start_date
    )
    return listing(rows, body, "status")


@app.post("/exhibitions/get", operation_id="getExhibition", summary="Get an exhibition")
def get_exhibition(body: ExhibitionRef) -> Exhibition:
    return find(exhibitions, body.exhibition_id)


@app.post("/exhibitions/create", operation_id="createExhibition", summary="Plan an exhibition")
def create_exhibition(body: ExhibitionCreate) -> Exhibition:
    require(body.start_date <= body.end_date, "The exhibition would end before it starts")
    return insert(exhibitions, Exhibition, 41, status="planned", work_ids=[], **body.model_dump())


@app.post("/exhibitions/update", operation_id="updateExhibition", summary="Update an exhibition")
def update_exhibition(body: ExhibitionUpdate) -> Exhibition:
    show = find(exhibitions, body.exhibition_id)
    start, end = body.start_date or show.start_date, body.end_date or show.end_date
    require(start <= end, "The exhibition would end before it starts")
    return update(show, body)


@app.post("/exhibitions/addWork", operation_id="addWorkToExhibition", summary="Add a work to an exhibition")
def add_work_to_exhibition(body: ChecklistEntry) -> Exhibition:
    show, work = find(exhibitions, body.exhibition_id), find(works, body.work_id)
    require(work.work_id not in show.work_ids, "The work is already in the exhibition")
    show.work_ids.append(work.work_id)
    return show


@app.post(
    "/exhibitions/removeWork",
    operation_id="removeWorkFromExhibition",
    summary="Remove a work from an exhibition",
)
def remove_work_from_exhibition(body: ChecklistEntry) -> Exhibition:
    show = find(exhibitions, body.exhibition_id)
    require(body.work_id in show.work_ids, "The work is not in the exhibition")
    show.work_ids.remove(body.work_id)
    return show


@app.post("/collectors/list", operation_id="listCollectors", summary="List collectors")
def list_collectors(body: CollectorList) -> Results[Collector]:
    rows = [
        c
        for c in collectors.values()
        if contains(f"{c.name} {c.email}", body.search) and contains(c.city, body.city)
    ]
    return listing(rows, body, "type", "province", "vip")


@app.post("/collectors/get", operation_id="getCollector", summary="Get a collector")
def get_collector(body: CollectorRef) -> Collector:
    return find(collectors, body.collector_id)


@app.post("/collectors/create", operation_id="createCollector", summary="Add a collector")
def create_collector(body: CollectorCreate) -> Collector:
    return insert(collectors, Collector, 301, **body.model_dump())


@app.post("/collectors/update", operation_id="updateCollector", summary="Update a collector")
def update_collector(body: CollectorUpdate) -> Collector:
    return update(find(collectors, body.collector_id), body)


@app.post("/holds/list", operation_id="listHolds", summary="List holds")
def list_holds(body: HoldList) -> Results[Hold]:
    return listing(holds.values(), body, "work_id", "collector_id", "status")


@app.post("/holds/place", operation_id="placeHold", summary="Place a hold")
def place_hold(body: HoldPlace) -> Hold:
    """Reserves an available work for a collector."""
    work, collector = find(works, body.work_id), find(collectors, body.collector_id)
    require(work.status == "available", "The work is not available")
    work.status = "onHold"
    expiry = body.expires_on or TODAY + timedelta(days=7)
    return insert(holds, Hold, 601, expires_on=expiry, status="active", **parties(work, collector))


@app.post("/holds/extend", operation_id="extendHold", summary="Extend a hold")
def extend_hold(body: HoldExtend) -> Hold:
    hold = find(holds, body.hold_id)
    require(hold.status == "active", "The hold is not active")
    return update(hold, body)


@app.post("/holds/release", operation_id="releaseHold", summary="Release a hold")
def release_hold(body: HoldRef) -> Hold:
    hold = find(holds, body.hold_id)
    require(hold.status == "active", "The hold is not active")
    hold.status = "released"
    works[hold.work_id].status = "available"
    return hold


@app.post("/sales/list", operation_id="listSales", summary="List sales")
def list_sales(body: SaleList) -> Results[Sale]:
    rows = [
        s for s in sales.values() if (body.sold_from or date.min) <= s.sale_date <= (body.sold_to or date.max)
    ]
    return listing(rows, body, "work_id", "artist_id", "collector_id", "status", "delivery")


@app.post("/sales/get", operation_id="getSale", summary="Get a sale")
def get_sale(body: SaleRef) -> Sale:
    return find(sales, body.sale_id)


@app.post("/sales/create", operation_id="createSale", summary="Record a sale")
def create_sale(body: SaleCreate) -> Sale:
    """Invoices the collector and marks the work sold. The buyer's own hold is converted automatically."""
    work, collector = find(works, body.work_id), find(collectors, body.collector_id)
    hold = next((h for h in holds.values() if h.work_id == work.work_id and h.status == "active"), None)
    if hold:
        require(hold.collector_id == collector.collector_id, "The work is on hold for another collector")
        hold.status = "converted"
    else:
        require(work.status == "available", "The work is not available")
    sale = add_sale(work, collector, body.sale_price or work.price, TODAY)
    sale.due_date = body.due_date or sale.due_date
    return sale


@app.post("/sales/update", operation_id="updateSale", summary="Update a sale")
def update_sale(body: SaleUpdate) -> Sale:
    sale = find(sales, body.sale_id)
    require(sale.status != "cancelled", "The sale is cancelled")
    return update(sale, body)


@app.post("/sales/cancel", operation_id="cancelSale", summary="Cancel a sale")
def cancel_sale(body: SaleCancel) -> Sale:
    """Only a sale with no payments can be cancelled. The work becomes available again."""
    sale = find(sales, body.sale_id)
    require(sale.status == "invoiced", f"The sale is {sale.status}")
    return void_sale(sale, body.reason)


@app.post("/payments/list", operation_id="listPayments", summary="List payments received")
def list_payments(body: PaymentList) -> Results[Payment]:
    return listing(payments.values(), body, "sale_id", "method")


@app.post("/payments/record", operation_id="recordPayment", summary="Record a collector's payment")
def record_payment(body: PaymentRecord) -> Payment:
    sale = find(sales, body.sale_id)
    require(body.amount <= sale.balance_due, "The payment is more than the balance due")
    return add_payment(sale, body.amount, body.method, body.received_on)
