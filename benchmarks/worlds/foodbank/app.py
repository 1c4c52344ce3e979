"""Harbourside Food Bank: households, parcels, stock and the volunteer roster."""

from datetime import date, time, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Path, Query, Request
from pydantic import BaseModel, Field

app = FastAPI(
    title="Harbourside Food Bank API",
    version="1.0.0",
    description="Households, parcels, stock and the volunteer roster. PUT replaces the whole record.",
)

TODAY = date(2026, 11, 11)

T = TypeVar("T")
Diet = Literal["none", "vegetarian", "halal", "gluten_free", "dairy_free"]
Size = Literal["small", "medium", "large"]
Handover = Literal["pickup", "delivery"]
ParcelStatus = Literal["requested", "packed", "collected", "delivered", "missed", "cancelled"]
Category = Literal["canned", "dry_goods", "chilled", "frozen", "produce", "baby", "toiletries"]
Role = Literal["packing", "front_desk", "driving", "sorting"]
Pk = Annotated[int, Path(alias="id")]
Search = Annotated[str | None, Query(description="A search term.")]
Ordering = Annotated[str | None, Query(description="Which field to use when ordering the results.")]


class Paginated(BaseModel, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class Agency(BaseModel):
    id: int
    name: str
    contact_name: str
    phone: str


class HouseholdRequest(BaseModel):
    name: str = Field(min_length=1, description="Full name of the main contact.")
    phone: str
    address: str
    suburb: str
    adults: int = Field(ge=1)
    children: int = Field(0, ge=0)
    diet: Diet = "none"
    agency: int | None = Field(None, description="The referring agency. Null if self-referred.")
    is_active: bool = True
    notes: str = ""


class Household(HouseholdRequest):
    id: int
    registered_on: date


class ParcelRequest(BaseModel):
    household: int
    due_date: date
    size: Size
    handover: Handover = "pickup"
    status: ParcelStatus = "requested"
    driver: int | None = Field(None, description="The volunteer who delivers it.")
    notes: str = ""


class Parcel(ParcelRequest):
    id: int
    household_name: str


class StockItemRequest(BaseModel):
    name: str = Field(min_length=1)
    category: Category
    quantity: int = Field(ge=0)
    unit: str
    reorder_level: int = Field(0, ge=0)
    location: str = ""
    best_before: date | None = None


class StockItem(StockItemRequest):
    id: int


class VolunteerRequest(BaseModel):
    name: str = Field(min_length=1)
    phone: str
    email: str = ""
    can_drive: bool = False
    police_vetted: bool = False
    is_active: bool = True


class Volunteer(VolunteerRequest):
    id: int
    joined_on: date


class ShiftRequest(BaseModel):
    date: date
    role: Role
    start_time: time
    end_time: time
    volunteers_needed: int = Field(ge=1)


class Shift(ShiftRequest):
    id: int
    signed_up: int = 0
    spaces_left: int = 0


class SignupRequest(BaseModel):
    shift: int
    volunteer: int


class Signup(SignupRequest):
    id: int
    volunteer_name: str
    shift_date: date
    shift_role: Role


class Paginator:
    def __init__(
        self,
        request: Request,
        page: Annotated[int, Query(ge=1, description="A page number within the paginated result set.")] = 1,
        page_size: Annotated[
            int, Query(ge=1, le=100, description="Number of results to return per page.")
        ] = 25,
    ) -> None:
        self.url, self.page, self.size = request.url, page, page_size

    def link(self, page: int) -> str:
        return str(self.url.include_query_params(page=page))

    def of(self, found: list[Any], ordering: str | None = None) -> Any:
        field = (ordering or "").lstrip("-")
        if ordering and found and field in type(found[0]).model_fields:
            found = sorted(
                found,
                key=lambda r: (getattr(r, field) is None, getattr(r, field)),
                reverse=ordering[0] == "-",
            )
        start = (self.page - 1) * self.size
        if start and start >= len(found):
            raise HTTPException(404, "Invalid page.")
        return {
            "count": len(found),
            "next": self.link(self.page + 1) if start + self.size < len(found) else None,
            "previous": self.link(self.page - 1) if start else None,
            "results": found[start : start + self.size],
        }


Pager = Annotated[Paginator, Depends()]

AGENCIES = """
Bayview Budgeting Service|Glenys Porter|04 555 0141
St Brendan's Parish|Michael Devlin|04 555 0158
Northgate Medical Centre|Anjali Rao|04 555 0163
Safe Harbour Refuge|Kiri Maxwell|04 555 0177
New Roots Resettlement|Samir Khoury|04 555 0189
Totara Park School|Bronwyn Leach|04 555 0192
"""

HOUSEHOLDS = """
Aroha Ngata|14 Rimu Street|Northgate|2|3|none|6
Sione Tuilagi|8 Wharf Road|Bayview|3|6|none|2
Karen Wilson|27 Matai Crescent|Totara Park|1|2|none|1
Peter Wilson|3 Quarry Lane|Eastcliff|1|0|none|3
Amina Warsame|52 Station Road|Northgate|2|4|halal|5
Doreen Platt|6 Chapel Close|Eastcliff|1|0|gluten_free|3
Rajesh Patel|91 Harbour View|Bayview|2|1|vegetarian|1
Chloe Barnes|19 Kowhai Grove|Totara Park|1|1|dairy_free|4
Wiremu Parata|40 Ridge Road|Millbrook|2|2|none|
Yusuf Hamdan|11 Ferry Street|Northgate|2|3|halal|5
Mele Fonua|73 Mill Road|Millbrook|4|3|none|2
Trevor Cobb|2 Gasworks Lane|Bayview|1|0|none|
Lucia Mendoza|35 Totara Drive|Totara Park|2|2|none|5
Shane Gallagher|58 Beach Parade|Eastcliff|1|3|none|6
Mei Lin|22 Orchard Way|Millbrook|2|0|vegetarian|
Bev Atkinson|9 Signal Hill|Eastcliff|2|0|none|3
Hemi Walker|64 Rata Street|Northgate|1|0|none|1
Farida Rahimi|17 School Road|Totara Park|1|4|halal|5
Jade Sinclair|46 Tui Terrace|Bayview|1|2|gluten_free|4
Gordon McPhee|5 Lighthouse Road|Eastcliff|1|0|none|2
Losa Leota|83 Miro Avenue|Northgate|2|5|none|6
Dylan Foley|30 Depot Street|Millbrook|2|1|none|1
Olena Bondar|12 Nikau Place|Bayview|1|1|none|5
Ruth Isaacs|7 Manse Street|Totara Park|1|0|vegetarian|
Tane Horomona|55 River Road|Millbrook|2|4|none|1
Kylie Dunn|28 Weka Street|Northgate|1|2|none|4
Arthur Penrose|1 Cliff Walk|Eastcliff|2|0|dairy_free|3
Nadia Saleh|69 Fern Gully|Bayview|2|2|halal|
Craig Lomas|44 Foundry Road|Northgate|1|0|none|1
Tina Rewiti|16 Puriri Lane|Totara Park|1|3|none|6
Joel Bishop|37 Slipway Road|Bayview|2|0|none|
Sunita Prasad|24 Creek Street|Millbrook|2|2|vegetarian|3
"""
HOUSEHOLD_NOTES = {
    206: "Uses a walker, slow to the door",
    210: "Needs an Arabic interpreter",
    212: "No oven, microwave only",
    220: "Leave parcels on the back porch",
}

CURRENT_PARCELS = """
201|09|pickup|collected|
212|09|pickup|missed|
216|09|delivery|delivered|53
222|10|pickup|collected|
226|10|pickup|missed|
213|10|pickup|collected|
202|11|pickup|packed|
205|11|pickup|packed|
206|11|delivery|packed|53
208|11|pickup|requested|
220|11|delivery|packed|57
209|11|pickup|collected|
203|12|pickup|requested|
210|12|pickup|requested|
211|12|delivery|requested|57
214|12|pickup|packed|
204|13|delivery|requested|
218|13|delivery|requested|
221|13|pickup|requested|
227|13|delivery|requested|53
207|13|pickup|requested|
219|16|pickup|requested|
225|17|delivery|requested|
223|18|pickup|requested|
"""

STOCK = """
Baked beans|canned|184|cans|80|Bay A|2028-03-01
Chopped tomatoes|canned|46|cans|60|Bay A|2028-01-15
Tuna|canned|27|cans|50|Bay A|2028-06-30
Peaches|canned|93|cans|40|Bay A|2027-10-20
Pumpkin soup|canned|118|cans|40|Bay A|2027-08-12
Chickpeas|canned|71|cans|30|Bay A|2028-02-09
White rice|dry_goods|88|bags|40|Bay B|2027-09-01
Brown rice|dry_goods|34|bags|15|Bay B|2027-05-01
Pasta|dry_goods|142|packets|60|Bay B|2027-12-05
Rolled oats|dry_goods|19|bags|30|Bay B|2027-04-18
Flour|dry_goods|57|bags|20|Bay B|2027-03-22
Tea bags|dry_goods|63|boxes|25|Bay C|2028-04-02
Peanut butter|dry_goods|38|jars|25|Bay C|2027-07-14
UHT milk|dry_goods|126|cartons|70|Bay C|2027-02-26
Eggs|chilled|29|dozen|20|Chiller|2026-11-27
Yoghurt|chilled|44|tubs|10|Chiller|2026-11-14
Cheese|chilled|17|blocks|12|Chiller|2027-01-08
Margarine|chilled|31|tubs|15|Chiller|2027-02-03
Beef mince|frozen|23|packs|20|Freezer|2027-02-11
Chicken drumsticks|frozen|8|packs|20|Freezer|2027-01-25
Mixed vegetables|frozen|52|bags|25|Freezer|2027-06-16
Potatoes|produce|135|kg|50|Back dock|2026-12-04
Carrots|produce|41|kg|20|Back dock|2026-11-22
Bananas|produce|16|kg|10|Back dock|2026-11-13
Infant formula|baby|6|tins|12|Bay D|2027-08-30
Newborn nappies|baby|21|packs|10|Bay D|
Toddler nappies|baby|14|packs|10|Bay D|
Toilet paper|toiletries|210|rolls|100|Bay E|
Toothpaste|toiletries|48|tubes|20|Bay E|
Shampoo|toiletries|26|bottles|15|Bay E|
"""

VOLUNTEERS = """
Janet Forsyth|vetted|2019-04-08
David Chung|vetted|2021-08-16
Barry Newland|drives vetted|2018-02-12
Moana Tipene|vetted|2022-05-02
David Kerr|drives|2026-08-24
Isla Munro||2026-09-14
Rangi Cooper|drives vetted|2020-10-05
Philippa Grant|vetted|2017-06-19
Tevita Moala|drives vetted|2024-03-11
Hazel Whitcombe|vetted|2023-01-30
Oscar Lindqvist||2026-10-12
Deepa Menon|vetted|2025-02-17
Noel Hickey|drives vetted left|2020-07-06
Simone Archer|drives vetted|2025-06-09
Felix Baumann|left|2024-09-23
Lorraine Tapsell|vetted|2021-11-15
"""

SHIFTS = """
02|packing|3|51 54 60
03|sorting|2|52 61
04|front_desk|2|58 62
04|driving|2|53 57
05|packing|3|51 56 66
06|driving|2|53 59
09|packing|3|51 54 62
10|sorting|2|52 61
11|front_desk|2|58 60
11|driving|2|53 57
12|packing|4|51 56
12|driving|1|57
13|front_desk|2|62
13|driving|3|53 59
14|sorting|5|52 61 66
16|packing|3|51 54 60
17|sorting|3|55
18|front_desk|2|58 66
18|driving|2|
19|packing|4|54 56 62
20|driving|2|57 64
"""
HOURS = {
    "packing": (time(9), time(12)),
    "front_desk": (time(12, 30), time(16, 30)),
    "driving": (time(14), time(17)),
    "sorting": (time(10), time(13)),
}

agencies: dict[int, Agency] = {}
households: dict[int, Household] = {}
parcels: dict[int, Parcel] = {}
stock: dict[int, StockItem] = {}
volunteers: dict[int, Volunteer] = {}
shifts: dict[int, Shift] = {}
signups: dict[int, Signup] = {}


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def next_id(table: dict[int, Any], first: int = 1) -> int:
    return max(table, default=first - 1) + 1


def find(table: dict[int, T], pk: int) -> T:
    if pk not in table:
        raise HTTPException(404, "Not found.")
    return table[pk]


def related(table: dict[int, Any], pk: int | None, field: str) -> Any:
    if pk is not None and pk not in table:
        raise HTTPException(400, {field: [f'Invalid pk "{pk}" - object does not exist.']})
    return table.get(pk)


def matching(table: dict[int, T], **wanted: Any) -> list[T]:
    return [r for r in table.values() if all(v is None or getattr(r, k) == v for k, v in wanted.items())]


def hit(search: str | None, *texts: str) -> bool:
    return all(word in " ".join(texts).lower() for word in (search or "").lower().split())


def between(day: date, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= day <= (last or date.max)


def refresh() -> None:
    for parcel in parcels.values():
        parcel.household_name = households[parcel.household].name
    for shift in shifts.values():
        shift.signed_up = len(matching(signups, shift=shift.id))
        shift.spaces_left = max(0, shift.volunteers_needed - shift.signed_up)
    for signup in signups.values():
        signup.volunteer_name = volunteers[signup.volunteer].name
        signup.shift_date, signup.shift_role = shifts[signup.shift].date, shifts[signup.shift].role


def save_parcel(pk: int, body: ParcelRequest) -> Parcel:
    household = related(households, body.household, "household")
    driver = related(volunteers, body.driver, "driver")
    if driver and not driver.can_drive:
        raise HTTPException(400, {"driver": ["This volunteer does not drive."]})
    parcels[pk] = Parcel(id=pk, household_name=household.name, **body.model_dump())
    return parcels[pk]


def save_shift(pk: int, body: ShiftRequest) -> Shift:
    if body.end_time.replace(tzinfo=None) <= body.start_time.replace(tzinfo=None):
        raise HTTPException(400, {"end_time": ["Must be after the start time."]})
    shifts[pk] = Shift(id=pk, **body.model_dump())
    refresh()
    return shifts[pk]


def add_signup(shift: Shift, volunteer: Volunteer) -> Signup:
    pk = next_id(signups, 701)
    signups[pk] = Signup(
        id=pk,
        shift=shift.id,
        volunteer=volunteer.id,
        volunteer_name=volunteer.name,
        shift_date=shift.date,
        shift_role=shift.role,
    )
    refresh()
    return signups[pk]


def seed_parcel(household: int, day: date, handover: str, status: str, driver: int | None) -> None:
    people = households[household].adults + households[household].children
    size = "small" if people <= 2 else "medium" if people <= 4 else "large"
    body = ParcelRequest(
        household=household, due_date=day, size=size, handover=handover, status=status, driver=driver
    )
    save_parcel(next_id(parcels, 1301), body)


def seed_people() -> None:
    for pk, (name, contact, phone) in enumerate(rows(AGENCIES), 1):
        agencies[pk] = Agency(id=pk, name=name, contact_name=contact, phone=phone)
    for pk, (name, address, suburb, adults, children, diet, agency) in enumerate(rows(HOUSEHOLDS), 201):
        households[pk] = Household(
            id=pk,
            name=name,
            phone=f"021 555 {pk * 379 % 6000 + 3000}",
            address=address,
            suburb=suburb,
            adults=adults,
            children=children,
            diet=diet,
            agency=agency or None,
            is_active=pk not in (217, 224, 229),
            notes=HOUSEHOLD_NOTES.get(pk, ""),
            registered_on=date(2025, 10, 6) + timedelta((pk - 201) * 7)
            if pk < 230
            else date(2026, 11, (pk - 229) * 2),
        )
    for pk, (name, traits, joined) in enumerate(rows(VOLUNTEERS), 51):
        volunteers[pk] = Volunteer(
            id=pk,
            name=name,
            phone=f"027 555 {pk * 613 % 6000 + 3000}",
            email=name.lower().replace(" ", ".") + "@example.org",
            can_drive="drives" in traits,
            police_vetted="vetted" in traits,
            is_active="left" not in traits,
            joined_on=joined,
        )


def seed_work() -> None:
    weekdays = [day for n in range(67) if (day := date(2026, 9, 1) + timedelta(n)).weekday() < 5]
    for n in range(94):
        household = 202 if n % 17 == 3 else 201 + n * 11 % 28
        if household in (204, 206, 211, 216, 218, 220, 225, 227):
            handover, status, driver = "delivery", "delivered", (53, 57, 59, 53, 64)[n % 5]
        else:
            handover, status, driver = "pickup", "missed" if n % 13 == 6 else "collected", None
        seed_parcel(
            household,
            weekdays[n * len(weekdays) // 94],
            handover,
            "cancelled" if n % 29 == 12 else status,
            driver,
        )
    for household, day, handover, status, driver in rows(CURRENT_PARCELS):
        seed_parcel(
            int(household), date(2026, 11, int(day)), handover, status, int(driver) if driver else None
        )
    for pk, (name, category, quantity, unit, level, location, best_before) in enumerate(rows(STOCK), 401):
        stock[pk] = StockItem(
            id=pk,
            name=name,
            category=category,
            quantity=quantity,
            unit=unit,
            reorder_level=level,
            location=location,
            best_before=best_before or None,
        )
    for pk, (day, role, needed, crew) in enumerate(rows(SHIFTS), 601):
        start, end = HOURS[role]
        shifts[pk] = Shift(
            id=pk,
            date=date(2026, 11, int(day)),
            role=role,
            start_time=start,
            end_time=end,
            volunteers_needed=needed,
        )
        for volunteer in crew.split():
            add_signup(shifts[pk], volunteers[int(volunteer)])


seed_people()
seed_work()


@app.get("/api/agencies/", operation_id="agencies_list", summary="List referring agencies", tags=["agencies"])
def agencies_list(pager: Pager, search: Search = None) -> Paginated[Agency]:
    return pager.of([a for a in agencies.values() if hit(search, a.name, a.contact_name)])


@app.get("/api/agencies/{id}/", operation_id="agencies_retrieve", summary="Get an agency", tags=["agencies"])
def agencies_retrieve(pk: Pk) -> Agency:
    return find(agencies, pk)


@app.get("/api/households/", operation_id="households_list", summary="List households", tags=["households"])
def households_list(
    *,
    pager: Pager,
    search: Search = None,
    suburb: str | None = None,
    diet: Diet | None = None,
    agency: int | None = None,
    is_active: bool | None = None,
    ordering: Ordering = None,
) -> Paginated[Household]:
    """Search looks at the name, phone and address."""
    found = matching(households, diet=diet, agency=agency, is_active=is_active)
    return pager.of(
        [h for h in found if hit(search, h.name, h.phone, h.address) and hit(suburb, h.suburb)], ordering
    )


@app.post(
    "/api/households/",
    operation_id="households_create",
    summary="Register a household",
    status_code=201,
    tags=["households"],
)
def households_create(body: HouseholdRequest) -> Household:
    related(agencies, body.agency, "agency")
    pk = next_id(households)
    households[pk] = Household(id=pk, registered_on=TODAY, **body.model_dump())
    return households[pk]


@app.get(
    "/api/households/{id}/",
    operation_id="households_retrieve",
    summary="Get a household",
    tags=["households"],
)
def households_retrieve(pk: Pk) -> Household:
    return find(households, pk)


@app.put(
    "/api/households/{id}/",
    operation_id="households_update",
    summary="Update a household",
    tags=["households"],
)
def households_update(pk: Pk, body: HouseholdRequest) -> Household:
    """Households are never deleted. Set is_active to false when one no longer needs parcels."""
    related(agencies, body.agency, "agency")
    households[pk] = Household(id=pk, registered_on=find(households, pk).registered_on, **body.model_dump())
    refresh()
    return households[pk]


@app.get("/api/parcels/", operation_id="parcels_list", summary="List parcels", tags=["parcels"])
def parcels_list(
    *,
    pager: Pager,
    search: Search = None,
    household: int | None = None,
    status: ParcelStatus | None = None,
    handover: Handover | None = None,
    size: Size | None = None,
    driver: int | None = None,
    due_date: date | None = None,
    first: Annotated[date | None, Query(alias="due_date__gte")] = None,
    last: Annotated[date | None, Query(alias="due_date__lte")] = None,
    ordering: Ordering = "-due_date",
) -> Paginated[Parcel]:
    """Search looks at the household's name."""
    found = matching(
        parcels,
        household=household,
        status=status,
        handover=handover,
        size=size,
        driver=driver,
        due_date=due_date,
    )
    return pager.of(
        [p for p in found if hit(search, p.household_name) and between(p.due_date, first, last)], ordering
    )


@app.post(
    "/api/parcels/",
    operation_id="parcels_create",
    summary="Request a parcel",
    status_code=201,
    tags=["parcels"],
)
def parcels_create(body: ParcelRequest) -> Parcel:
    if not related(households, body.household, "household").is_active:
        raise HTTPException(400, {"household": ["This household is not active."]})
    return save_parcel(next_id(parcels), body)


@app.get("/api/parcels/{id}/", operation_id="parcels_retrieve", summary="Get a parcel", tags=["parcels"])
def parcels_retrieve(pk: Pk) -> Parcel:
    return find(parcels, pk)


@app.put("/api/parcels/{id}/", operation_id="parcels_update", summary="Update a parcel", tags=["parcels"])
def parcels_update(pk: Pk, body: ParcelRequest) -> Parcel:
    """Goes from requested to packed, then to collected or delivered. Missed means nobody came."""
    find(parcels, pk)
    return save_parcel(pk, body)


@app.get("/api/stock/", operation_id="stock_list", summary="List stock items", tags=["stock"])
def stock_list(
    *,
    pager: Pager,
    search: Search = None,
    category: Category | None = None,
    location: str | None = None,
    low_stock: Annotated[bool | None, Query(description="Quantity is below the reorder level.")] = None,
    last: Annotated[date | None, Query(alias="best_before__lte")] = None,
    ordering: Ordering = None,
) -> Paginated[StockItem]:
    found = [
        s
        for s in matching(stock, category=category)
        if hit(search, s.name)
        and (location or "").lower() in s.location.lower()
        and low_stock in (None, s.quantity < s.reorder_level)
        and between(s.best_before or date.max, None, last)
    ]
    return pager.of(found, ordering)


@app.post(
    "/api/stock/", operation_id="stock_create", summary="Add a stock item", status_code=201, tags=["stock"]
)
def stock_create(body: StockItemRequest) -> StockItem:
    pk = next_id(stock)
    stock[pk] = StockItem(id=pk, **body.model_dump())
    return stock[pk]


@app.get("/api/stock/{id}/", operation_id="stock_retrieve", summary="Get a stock item", tags=["stock"])
def stock_retrieve(pk: Pk) -> StockItem:
    return find(stock, pk)


@app.put("/api/stock/{id}/", operation_id="stock_update", summary="Update a stock item", tags=["stock"])
def stock_update(pk: Pk, body: StockItemRequest) -> StockItem:
    find(stock, pk)
    stock[pk] = StockItem(id=pk, **body.model_dump())
    return stock[pk]


@app.delete(
    "/api/stock/{id}/",
    operation_id="stock_destroy",
    summary="Delete a stock item",
    status_code=204,
    tags=["stock"],
)
def stock_destroy(pk: Pk) -> None:
    find(stock, pk)
    del stock[pk]


@app.get("/api/volunteers/", operation_id="volunteers_list", summary="List volunteers", tags=["volunteers"])
def volunteers_list(
    *,
    pager: Pager,
    search: Search = None,
    can_drive: bool | None = None,
    police_vetted: bool | None = None,
    is_active: bool | None = None,
    ordering: Ordering = None,
) -> Paginated[Volunteer]:
    found = matching(volunteers, can_drive=can_drive, police_vetted=police_vetted, is_active=is_active)
    return pager.of([v for v in found if hit(search, v.name, v.email)], ordering)


@app.post(
    "/api/volunteers/",
    operation_id="volunteers_create",
    summary="Add a volunteer",
    status_code=201,
    tags=["volunteers"],
)
def volunteers_create(body: VolunteerRequest) -> Volunteer:
    pk = next_id(volunteers)
    volunteers[pk] = Volunteer(id=pk, joined_on=TODAY, **body.model_dump())
    return volunteers[pk]


@app.get(
    "/api/volunteers/{id}/",
    operation_id="volunteers_retrieve",
    summary="Get a volunteer",
    tags=["volunteers"],
)
def volunteers_retrieve(pk: Pk) -> Volunteer:
    return find(volunteers, pk)


@app.put(
    "/api/volunteers/{id}/",
    operation_id="volunteers_update",
    summary="Update a volunteer",
    tags=["volunteers"],
)
def volunteers_update(pk: Pk, body: VolunteerRequest) -> Volunteer:
    volunteers[pk] = Volunteer(id=pk, joined_on=find(volunteers, pk).joined_on, **body.model_dump())
    refresh()
    return volunteers[pk]


@app.get("/api/shifts/", operation_id="shifts_list", summary="List shifts", tags=["shifts"])
def shifts_list(
    *,
    pager: Pager,
    role: Role | None = None,
    day: Annotated[date | None, Query(alias="date")] = None,
    first: Annotated[date | None, Query(alias="date__gte")] = None,
    last: Annotated[date | None, Query(alias="date__lte")] = None,
    has_spaces: bool | None = None,
) -> Paginated[Shift]:
    found = matching(shifts, role=role, date=day)
    return pager.of(
        [s for s in found if between(s.date, first, last) and has_spaces in (None, s.spaces_left > 0)], "date"
    )


@app.post(
    "/api/shifts/", operation_id="shifts_create", summary="Add a shift", status_code=201, tags=["shifts"]
)
def shifts_create(body: ShiftRequest) -> Shift:
    return save_shift(next_id(shifts), body)


@app.get("/api/shifts/{id}/", operation_id="shifts_retrieve", summary="Get a shift", tags=["shifts"])
def shifts_retrieve(pk: Pk) -> Shift:
    return find(shifts, pk)


@app.put("/api/shifts/{id}/", operation_id="shifts_update", summary="Update a shift", tags=["shifts"])
def shifts_update(pk: Pk, body: ShiftRequest) -> Shift:
    find(shifts, pk)
    return save_shift(pk, body)


@app.delete(
    "/api/shifts/{id}/",
    operation_id="shifts_destroy",
    summary="Delete a shift",
    status_code=204,
    tags=["shifts"],
)
def shifts_destroy(pk: Pk) -> None:
    """Its sign-ups are deleted with it."""
    find(shifts, pk)
    for signup in matching(signups, shift=pk):
        del signups[signup.id]
    del shifts[pk]


@app.get("/api/signups/", operation_id="signups_list", summary="List shift sign-ups", tags=["signups"])
def signups_list(
    *,
    pager: Pager,
    shift: int | None = None,
    volunteer: int | None = None,
    shift_role: Role | None = None,
    first: Annotated[date | None, Query(alias="shift_date__gte")] = None,
    last: Annotated[date | None, Query(alias="shift_date__lte")] = None,
) -> Paginated[Signup]:
    """The roster: who is on which shift."""
    found = matching(signups, shift=shift, volunteer=volunteer, shift_role=shift_role)
    return pager.of([s for s in found if between(s.shift_date, first, last)], "shift_date")


@app.post(
    "/api/signups/",
    operation_id="signups_create",
    summary="Sign a volunteer up for a shift",
    status_code=201,
    tags=["signups"],
)
def signups_create(body: SignupRequest) -> Signup:
    shift, volunteer = related(shifts, body.shift, "shift"), related(volunteers, body.volunteer, "volunteer")
    if matching(signups, shift=shift.id, volunteer=volunteer.id):
        raise HTTPException(400, {"volunteer": ["Already on this shift."]})
    if not volunteer.is_active:
        raise HTTPException(400, {"volunteer": ["This volunteer is not active."]})
    if shift.role == "driving" and not volunteer.can_drive:
        raise HTTPException(400, {"volunteer": ["This volunteer does not drive."]})
    if not shift.spaces_left:
        raise HTTPException(400, {"shift": ["This shift is full."]})
    return add_signup(shift, volunteer)


@app.delete(
    "/api/signups/{id}/",
    operation_id="signups_destroy",
    summary="Take a volunteer off a shift",
    status_code=204,
    tags=["signups"],
)
def signups_destroy(pk: Pk) -> None:
    find(signups, pk)
    del signups[pk]
    refresh()
