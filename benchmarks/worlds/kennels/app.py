"""Hollin Beck Kennels and Cattery: the front desk API."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(
    title="Hollin Beck Kennels",
    version="1.6.0",
    description="Boarding for dogs and cats. Amounts are in pounds sterling.",
)

TODAY = date(2026, 7, 14)
EXTRA_PRICES = {"walk": 6.5, "bath": 18.0, "groom": 35.0, "nail_clip": 9.0, "pet_taxi": 15.0}
HOLDS_PEN = ("provisional", "confirmed", "checked_in")

Species = Literal["dog", "cat"]
Sex = Literal["male", "female"]
PenType = Literal["standard", "large", "suite", "cattery"]
PenStatus = Literal["open", "closed"]
BookingStatus = Literal["provisional", "confirmed", "checked_in", "checked_out", "cancelled", "no_show"]
Vaccine = Literal["annual_booster", "kennel_cough"]
ExtraKind = Literal["walk", "bath", "groom", "nail_clip", "pet_taxi"]
Method = Literal["card", "cash", "bank_transfer"]
NamePart = Annotated[str | None, Query(description="Part of the name")]


class OwnerCreate(BaseModel):
    name: str = Field(min_length=1)
    phone: str
    email: str | None = None
    town: str | None = None
    vet_practice: str | None = None
    notes: str | None = None


class Owner(OwnerCreate):
    id: int


class OwnerUpdate(BaseModel):
    name: str | None = None
    phone: str | None = None
    email: str | None = None
    town: str | None = None
    vet_practice: str | None = None
    notes: str | None = None


class PetCreate(BaseModel):
    name: str = Field(min_length=1)
    owner_id: int
    species: Species
    breed: str | None = None
    sex: Sex | None = None
    date_of_birth: date | None = None
    weight_kg: float | None = Field(None, gt=0)
    neutered: bool = False
    feeding: str | None = None
    medication: str | None = None
    notes: str | None = None


class Pet(PetCreate):
    id: int


class PetUpdate(BaseModel):
    name: str | None = None
    owner_id: int | None = None
    breed: str | None = None
    date_of_birth: date | None = None
    weight_kg: float | None = Field(None, gt=0)
    neutered: bool | None = None
    feeding: str | None = None
    medication: str | None = None
    notes: str | None = None


class Pen(BaseModel):
    id: int
    code: str = Field(description="The number on the door, e.g. A3")
    type: PenType
    nightly_rate: float
    heated: bool
    status: PenStatus = Field(description="A closed pen cannot be booked")
    notes: str | None = None


class PenUpdate(BaseModel):
    nightly_rate: float | None = Field(None, gt=0)
    heated: bool | None = None
    status: PenStatus | None = None
    notes: str | None = None


class BookingCreate(BaseModel):
    pet_id: int
    arrival_date: date
    departure_date: date
    pen_id: int | None = Field(None, description="Leave out to take the first suitable free pen")
    status: Literal["provisional", "confirmed"] = "confirmed"
    notes: str | None = None


class BookingUpdate(BaseModel):
    arrival_date: date | None = None
    departure_date: date | None = None
    pen_id: int | None = None
    status: BookingStatus | None = None
    notes: str | None = None


class Booking(BaseModel):
    id: int
    pet_id: int
    pet_name: str
    owner_id: int
    pen_id: int
    pen_code: str
    arrival_date: date
    departure_date: date
    nights: int
    status: BookingStatus
    total: float = Field(description="Board plus extras")
    paid: float
    balance: float = Field(description="Still to pay")
    notes: str | None = None


class VaccinationCreate(BaseModel):
    pet_id: int
    vaccine: Vaccine
    given_on: date


class Vaccination(VaccinationCreate):
    id: int
    expires_on: date


class ExtraCreate(BaseModel):
    booking_id: int
    kind: ExtraKind
    quantity: int = Field(1, ge=1)


class Extra(ExtraCreate):
    id: int
    amount: float


class PaymentCreate(BaseModel):
    booking_id: int
    amount: float = Field(gt=0)
    method: Method


class Payment(PaymentCreate):
    id: int
    paid_on: date


OWNERS = """
Margaret Ashworth|Ripon|Skellgarth Vets|
Tom Brierley|Thirsk|Cod Beck Veterinary|
Priya Nair|Ripon|Skellgarth Vets|
Sarah Taylor|Masham|Uredale Vets|
Mark Taylor|Thirsk|Cod Beck Veterinary|
Helen Okafor|Knaresborough|Nidd Gorge Vets|Prefers a text to a call
Dennis Pickering|Ripon|Uredale Vets|Hard of hearing, speak up on the phone
Fiona McAllister|Boroughbridge|Skellgarth Vets|
Gareth Lloyd|Thirsk|Cod Beck Veterinary|
Anna Kowalski|Knaresborough|Nidd Gorge Vets|
Colin Whitaker|Masham|Uredale Vets|
Yasmin Akhtar|Ripon|Skellgarth Vets|
Judith Fairbairn|Boroughbridge|Nidd Gorge Vets|Daughter Claire may collect
Owen Hartley|Ripon|Skellgarth Vets|
Lucy Chen|Knaresborough|Nidd Gorge Vets|
Brian Sutcliffe|Thirsk|Uredale Vets|
Helen Dawson|Ripon|Skellgarth Vets|
Imogen Reeve|Masham|Uredale Vets|
Keith Barraclough|Boroughbridge|Cod Beck Veterinary|Always take a deposit
Naomi Feldman|Knaresborough|Nidd Gorge Vets|
Stuart Gill|Ripon|Uredale Vets|
Carol Ibbotson|Thirsk|Cod Beck Veterinary|
Femi Adeyemi|Ripon|Skellgarth Vets|
Rachel Thwaite|Masham|Cod Beck Veterinary|
Patrick Doyle|Knaresborough|Skellgarth Vets|
Wendy Lister|Thirsk|Cod Beck Veterinary|
Alistair Crowe|Boroughbridge|Nidd Gorge Vets|
Zoe Marsden|Ripon|Skellgarth Vets|
"""

PETS = """
Biscuit|101|dog|Cocker Spaniel|female|2019-03-08|12.4
Marmalade|101|cat|Domestic Shorthair|male|2014-05-21|5.6
Rufus|102|dog|Labrador|male|2017-09-02|33.5
Mochi|103|cat|Ragdoll|female|2022-01-17|4.8
Bella|104|dog|Cockapoo|female|2021-06-30|9.2
Max|105|dog|German Shepherd|male|2018-11-12|38.0
Ziggy|106|dog|Whippet|male|2020-04-04|13.1
Pepper|106|dog|Whippet|female|2022-08-19|11.3
Monty|107|dog|Border Terrier|male|2011-02-26|7.9
Hamish|108|dog|West Highland Terrier|male|2016-07-07|8.7
Skye|108|dog|Border Collie|female|2020-10-23|17.6
Bruno|109|dog|Boxer|male|2021-02-14|31.2
Luna|110|cat|British Shorthair|female|2019-12-01|4.9
Otis|110|cat|British Shorthair|male|2019-12-01|6.1
Tess|111|dog|Border Collie|female|2015-04-15|18.3
Simba|112|cat|Bengal|male|2021-09-09|5.3
Winston|113|dog|English Bulldog|male|2019-08-27|24.6
Bella|114|dog|Labrador|female|2020-05-11|28.4
Noodle|115|dog|Dachshund|male|2023-03-29|6.2
Duke|116|dog|Great Dane|male|2020-01-20|64.5
Poppy|117|dog|Springer Spaniel|female|2018-06-06|19.4
Clementine|118|cat|Maine Coon|female|2020-07-25|6.8
Tyson|119|dog|Staffordshire Bull Terrier|male|2019-10-10|17.1
Pickle|120|cat|Domestic Shorthair|female|2010-03-13|3.4
Max|121|dog|Jack Russell|male|2022-04-18|7.3
Dolly|122|dog|Shih Tzu|female|2014-12-24|6.6
Kofi|123|dog|Rhodesian Ridgeback|male|2022-02-07|41.7
Bramble|124|dog|Labrador|female|2023-05-16|26.8
Fern|124|dog|Cocker Spaniel|female|2025-04-03|10.5
Murphy|125|dog|Irish Setter|male|2018-01-31|29.9
Smudge|126|cat|Domestic Longhair|male|2016-10-05|5.1
Hector|127|dog|Golden Retriever|male|2016-03-22|35.4
Olive|128|dog|Miniature Schnauzer|female|2024-06-12|7.1
Jasper|128|cat|Siamese|male|2018-08-08|4.4
Toffee|117|cat|Domestic Shorthair|female|2023-11-02|3.9
Scout|102|dog|Beagle|female|2024-09-15|11.8
"""

MEDICATION = {
    "Monty": "Vetmedin 1.25mg twice a day",
    "Pickle": "Felimazole 2.5mg every morning",
    "Hector": "Metacam with breakfast",
    "Winston": "Apoquel 16mg once a day",
    "Dolly": "Optimmune eye ointment at night",
    "Tess": "Propalin syrup with meals",
}
FEEDING = {
    "Rufus": "Own salmon kibble, 180g twice a day, slow bowl",
    "Duke": "Three small meals from a raised bowl",
    "Pickle": "Renal pouches only",
    "Winston": "Own hypoallergenic food, no chicken",
    "Kofi": "Raw, kept in the freezer",
}
PET_NOTES = {
    "Tyson": "Walk alone, reacts to other dogs",
    "Ziggy": "Frightened of thunder",
    "Simba": "Bolts for open doors",
}
ENTIRE = ("Bruno", "Noodle", "Kofi", "Fern", "Scout")

STAYS = """
303|B1|07-06|07-14|checked_in
301|A1|07-09|07-17|checked_in
302|C1|07-09|07-17|checked_in
307|A2|07-04|07-18|checked_in
308|A3|07-04|07-18|checked_in
309|A4|07-11|07-14|checked_in
320|S1|07-10|07-21|checked_in
324|C2|07-01|07-24|checked_in
316|C3|07-12|07-15|checked_in
317|B2|07-08|07-15|checked_in
323|A5|07-13|07-20|checked_in
327|B3|07-11|07-16|checked_in
322|C4|07-07|07-14|checked_in
319|A6|07-14|07-19|confirmed
304|C5|07-14|07-23|confirmed
332|B4|07-14|07-26|confirmed
312|B1|07-15|07-22|confirmed
326|A4|07-15|07-18|confirmed
305|A7|07-17|07-24|confirmed
313|C3|07-18|08-01|confirmed
314|C4|07-18|08-01|confirmed
318|B2|07-20|07-27|confirmed
310|A1|07-22|07-29|confirmed
311|A2|07-22|07-29|confirmed
306|B3|07-24|08-03|confirmed
321|A3|07-25|07-31|provisional
330|B1|07-31|08-09|provisional
325|A4|08-01|08-08|confirmed
328|B2|08-07|08-15|confirmed
329|A1|08-07|08-15|confirmed
331|C1|08-10|08-14|provisional
333|A2|08-21|08-25|provisional
334|C2|08-21|08-25|provisional
315|A5|09-04|09-17|confirmed
336|A6|07-23|07-26|cancelled
335|C6|07-16|07-20|cancelled
330|B4|07-03|07-06|no_show
"""
BOOKING_NOTES = {2051: "Blue fleece blanket and rope toy", 2059: "Collecting after 4pm"}

owners: dict[int, Owner] = {}
pets: dict[int, Pet] = {}
pens: dict[int, Pen] = {}
bookings: dict[int, dict[str, Any]] = {}
vaccinations: dict[int, Vaccination] = {}
extras: dict[int, Extra] = {}
payments: dict[int, Payment] = {}


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def next_id(table: dict[int, Any], first: int = 1) -> int:
    return max(table, default=first - 1) + 1


def find(table: dict[int, Any], key: int, what: str) -> Any:
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]


def patched(record: BaseModel, body: BaseModel) -> Any:
    try:
        return type(record)(**record.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be empty") from error


def matching(records: Any, **wanted: Any) -> list[Any]:
    return [r for r in records if all(v is None or getattr(r, k) == v for k, v in wanted.items())]


def contains(text: str | None, part: str | None) -> bool:
    return part is None or part.lower() in (text or "").lower()


def between(day: date, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= day <= (last or date.max)


def priced(row: dict[str, Any]) -> Booking:
    pet = pets[row["pet_id"]]
    nights = (row["departure_date"] - row["arrival_date"]).days
    total = nights * row["rate"] + sum(e.amount for e in extras.values() if e.booking_id == row["id"])
    if row["status"] in ("cancelled", "no_show"):
        total = 0
    paid = sum(p.amount for p in payments.values() if p.booking_id == row["id"])
    return Booking(
        **row,
        pet_name=pet.name,
        owner_id=pet.owner_id,
        pen_code=pens[row["pen_id"]].code,
        nights=nights,
        total=total,
        paid=paid,
        balance=round(total - paid, 2),
    )


def is_free(pen: Pen, arrival: date, departure: date, ignore: int | None = None) -> bool:
    return pen.status == "open" and not any(
        b["pen_id"] == pen.id
        and b["id"] != ignore
        and b["status"] in HOLDS_PEN
        and b["arrival_date"] < departure
        and arrival < b["departure_date"]
        for b in bookings.values()
    )


def usual_type(pet: Pet) -> str:
    if pet.species == "cat":
        return "cattery"
    return "large" if (pet.weight_kg or 0) > 22 else "standard"


def check_stay(row: dict[str, Any]) -> None:
    pen = find(pens, row["pen_id"], "Pen")
    if row["departure_date"] <= row["arrival_date"]:
        raise HTTPException(422, "Departure must be after arrival")
    if (pen.type == "cattery") != (pets[row["pet_id"]].species == "cat"):
        raise HTTPException(422, f"Pen {pen.code} is not for this species")
    if row["status"] in HOLDS_PEN and not is_free(pen, row["arrival_date"], row["departure_date"], row["id"]):
        raise HTTPException(409, f"Pen {pen.code} is not free on those dates")


def add_vaccination(pet_id: int, vaccine: Vaccine, given_on: date) -> Vaccination:
    key = next_id(vaccinations, 601)
    vaccinations[key] = Vaccination(
        id=key, pet_id=pet_id, vaccine=vaccine, given_on=given_on, expires_on=given_on + timedelta(365)
    )
    return vaccinations[key]


def add_extra(booking_id: int, kind: ExtraKind, quantity: int) -> Extra:
    key = next_id(extras, 801)
    extras[key] = Extra(
        id=key, booking_id=booking_id, kind=kind, quantity=quantity, amount=EXTRA_PRICES[kind] * quantity
    )
    return extras[key]


def add_payment(booking_id: int, amount: float, method: Method, paid_on: date) -> Payment:
    key = next_id(payments, 5001)
    payments[key] = Payment(id=key, booking_id=booking_id, amount=amount, method=method, paid_on=paid_on)
    return payments[key]


def add_booking(pet_id: int, pen: Pen, arrival: date, departure: date, status: str) -> None:
    key = next_id(bookings, 2011)
    bookings[key] = {
        "id": key,
        "pet_id": pet_id,
        "pen_id": pen.id,
        "rate": pen.nightly_rate,
        "arrival_date": arrival,
        "departure_date": departure,
        "status": status,
        "notes": BOOKING_NOTES.get(key),
    }


def seed_customers() -> None:
    for key, (name, town, vet, notes) in enumerate(rows(OWNERS), 101):
        email = None if key in (107, 116, 122) else name.lower().replace(" ", ".") + "@example.com"
        phone = f"07700 900{key * 137 % 900 + 100}"
        owners[key] = Owner(
            id=key, name=name, phone=phone, email=email, town=town, vet_practice=vet, notes=notes or None
        )
    for key, (name, owner, species, breed, sex, born, weight) in enumerate(rows(PETS), 301):
        pets[key] = Pet(
            id=key,
            name=name,
            owner_id=owner,
            species=species,
            breed=breed,
            sex=sex,
            date_of_birth=born,
            weight_kg=weight,
            neutered=name not in ENTIRE,
            feeding=FEEDING.get(name, "House food twice a day"),
            medication=MEDICATION.get(name),
            notes=PET_NOTES.get(name),
        )
        booster = {321: date(2025, 7, 2), 331: date(2025, 7, 28)}
        cough = {312: date(2025, 6, 19), 330: date(2025, 7, 9), 325: date(2025, 7, 22)}
        add_vaccination(
            key, "annual_booster", booster.get(key, date(2025, 9, 20) + timedelta(key * 53 % 250))
        )
        if species == "dog":
            add_vaccination(
                key, "kennel_cough", cough.get(key, date(2025, 10, 6) + timedelta(key * 31 % 230))
            )


def seed_stays() -> None:
    blocks = (("A", "standard", 8, 24), ("B", "large", 6, 29), ("C", "cattery", 8, 16), ("S", "suite", 2, 42))
    for letter, kind, count, rate in blocks:
        for n in range(1, count + 1):
            key = next_id(pens)
            heated = kind == "suite" or (letter != "B" and n <= 4)
            pens[key] = Pen(
                id=key, code=f"{letter}{n}", type=kind, nightly_rate=rate, heated=heated, status="open"
            )
    by_code = {pen.code: pen for pen in pens.values()}
    for code, why in (("B6", "Drain blocked"), ("C8", "Mesh door being replaced")):
        by_code[code].status, by_code[code].notes = "closed", why
    regulars = (303, 301, 310, 313, 306, 315, 324, 321, 303, 332, 316, 326, 307)
    for n in range(39):
        pet = pets[regulars[n * 5 % 13] if n % 4 else 301 + n * 7 % 35]
        arrival = date(2026, 1, 9) + timedelta(n * 4 + n // 2)
        choice = matching(pens.values(), type=usual_type(pet), status="open")
        add_booking(
            pet.id, choice[n % len(choice)], arrival, arrival + timedelta(2 + n * 3 % 5), "checked_out"
        )
    for pet_id, code, arrival, departure, status in rows(STAYS):
        days = [date.fromisoformat(f"2026-{day}") for day in (arrival, departure)]
        add_booking(int(pet_id), by_code[code], days[0], days[1], status)


def seed_money() -> None:
    for booking_id, kind, quantity in (
        (2014, "bath", 1),
        (2020, "walk", 3),
        (2027, "groom", 1),
        (2033, "nail_clip", 1),
        (2041, "walk", 2),
        (2050, "walk", 5),
        (2050, "bath", 1),
        (2051, "groom", 1),
        (2055, "nail_clip", 1),
        (2056, "walk", 7),
        (2056, "pet_taxi", 1),
        (2059, "bath", 1),
        (2061, "walk", 4),
        (2065, "groom", 1),
        (2068, "bath", 1),
    ):
        add_extra(booking_id, kind, quantity)
    short = {2037: 20, 2046: 15}
    for booking in [priced(b) for b in bookings.values() if b["status"] == "checked_out"]:
        method = ("card", "cash", "card", "bank_transfer", "card")[booking.id % 5]
        add_payment(booking.id, booking.total - short.get(booking.id, 0), method, booking.departure_date)
    for booking_id, amount, method, day in (
        (2057, 150, "bank_transfer", 1),
        (2053, 336, "card", 4),
        (2054, 336, "card", 4),
        (2050, 75, "card", 6),
        (2062, 112, "cash", 7),
        (2059, 60, "cash", 8),
        (2051, 50, "card", 9),
        (2056, 200, "bank_transfer", 10),
        (2061, 45, "card", 11),
        (2058, 48, "card", 12),
        (2060, 85, "cash", 13),
        (2065, 110, "card", 13),
        (2074, 70, "bank_transfer", 13),
    ):
        add_payment(booking_id, amount, method, date(2026, 7, day))


seed_customers()
seed_stays()
seed_money()


@app.get("/owners", operation_id="list_owners", summary="List owners", tags=["owners"])
def list_owners(name: NamePart = None, town: str | None = None, phone: str | None = None) -> list[Owner]:
    digits = phone and phone.replace(" ", "")
    return [
        o
        for o in owners.values()
        if contains(o.name, name) and contains(o.town, town) and contains(o.phone.replace(" ", ""), digits)
    ]


@app.post(
    "/owners", operation_id="create_owner", summary="Register an owner", status_code=201, tags=["owners"]
)
def create_owner(body: OwnerCreate) -> Owner:
    key = next_id(owners)
    owners[key] = Owner(id=key, **body.model_dump())
    return owners[key]


@app.get("/owners/{owner_id}", operation_id="get_owner", summary="Get an owner", tags=["owners"])
def get_owner(owner_id: int) -> Owner:
    return find(owners, owner_id, "Owner")


@app.patch("/owners/{owner_id}", operation_id="update_owner", summary="Update an owner", tags=["owners"])
def update_owner(owner_id: int, body: OwnerUpdate) -> Owner:
    owners[owner_id] = patched(find(owners, owner_id, "Owner"), body)
    return owners[owner_id]


@app.get("/pets", operation_id="list_pets", summary="List pets", tags=["pets"])
def list_pets(
    name: NamePart = None,
    owner_id: int | None = None,
    species: Species | None = None,
    breed: Annotated[str | None, Query(description="Part of the breed")] = None,
    on_medication: bool | None = None,
) -> list[Pet]:
    return [
        p
        for p in matching(pets.values(), owner_id=owner_id, species=species)
        if contains(p.name, name) and contains(p.breed, breed) and on_medication in (None, bool(p.medication))
    ]


@app.post("/pets", operation_id="create_pet", summary="Register a pet", status_code=201, tags=["pets"])
def create_pet(body: PetCreate) -> Pet:
    find(owners, body.owner_id, "Owner")
    key = next_id(pets)
    pets[key] = Pet(id=key, **body.model_dump())
    return pets[key]


@app.get("/pets/{pet_id}", operation_id="get_pet", summary="Get a pet", tags=["pets"])
def get_pet(pet_id: int) -> Pet:
    return find(pets, pet_id, "Pet")


@app.patch("/pets/{pet_id}", operation_id="update_pet", summary="Update a pet", tags=["pets"])
def update_pet(pet_id: int, body: PetUpdate) -> Pet:
    pet = patched(find(pets, pet_id, "Pet"), body)
    find(owners, pet.owner_id, "Owner")
    pets[pet_id] = pet
    return pet


@app.get("/pens", operation_id="list_pens", summary="List pens", tags=["pens"])
def list_pens(
    code: str | None = None,
    kind: Annotated[PenType | None, Query(alias="type")] = None,
    status: PenStatus | None = None,
    heated: bool | None = None,
) -> list[Pen]:
    return matching(pens.values(), code=code and code.upper(), type=kind, status=status, heated=heated)


@app.get("/pens/available", operation_id="list_available_pens", summary="Find free pens", tags=["pens"])
def list_available_pens(
    arrival_date: date, departure_date: date, kind: Annotated[PenType | None, Query(alias="type")] = None
) -> list[Pen]:
    """Open pens with no booking on any night of the stay."""
    if departure_date <= arrival_date:
        raise HTTPException(422, "Departure must be after arrival")
    return [p for p in matching(pens.values(), type=kind) if is_free(p, arrival_date, departure_date)]


@app.get("/pens/{pen_id}", operation_id="get_pen", summary="Get a pen", tags=["pens"])
def get_pen(pen_id: int) -> Pen:
    return find(pens, pen_id, "Pen")


@app.patch("/pens/{pen_id}", operation_id="update_pen", summary="Update a pen", tags=["pens"])
def update_pen(pen_id: int, body: PenUpdate) -> Pen:
    """Close or reopen a pen, or change its rate. Existing bookings keep their rate."""
    pens[pen_id] = patched(find(pens, pen_id, "Pen"), body)
    return pens[pen_id]


@app.get("/bookings", operation_id="list_bookings", summary="List bookings", tags=["bookings"])
def list_bookings(
    *,
    status: BookingStatus | None = None,
    pet_id: int | None = None,
    owner_id: int | None = None,
    pen_id: int | None = None,
    species: Species | None = None,
    arrival_from: date | None = None,
    arrival_to: date | None = None,
    departure_from: date | None = None,
    departure_to: date | None = None,
) -> list[Booking]:
    """In order of arrival. Date ranges are inclusive. Pets on site have the status checked_in."""
    found = matching(
        map(priced, bookings.values()), status=status, pet_id=pet_id, owner_id=owner_id, pen_id=pen_id
    )
    return [
        b
        for b in sorted(found, key=lambda b: b.arrival_date)
        if species in (None, pets[b.pet_id].species)
        and between(b.arrival_date, arrival_from, arrival_to)
        and between(b.departure_date, departure_from, departure_to)
    ]


@app.post(
    "/bookings", operation_id="create_booking", summary="Book a stay", status_code=201, tags=["bookings"]
)
def create_booking(body: BookingCreate) -> Booking:
    """One booking is for one pet."""
    pet = find(pets, body.pet_id, "Pet")
    row = body.model_dump() | {"id": next_id(bookings)}
    if body.pen_id is None:
        free = list_available_pens(body.arrival_date, body.departure_date, usual_type(pet))
        if not free:
            raise HTTPException(409, "No suitable pen is free on those dates")
        row["pen_id"] = free[0].id
    check_stay(row)
    row["rate"] = pens[row["pen_id"]].nightly_rate
    bookings[row["id"]] = row
    return priced(row)


@app.get("/bookings/{booking_id}", operation_id="get_booking", summary="Get a booking", tags=["bookings"])
def get_booking(booking_id: int) -> Booking:
    return priced(find(bookings, booking_id, "Booking"))


@app.patch(
    "/bookings/{booking_id}", operation_id="update_booking", summary="Update a booking", tags=["bookings"]
)
def update_booking(booking_id: int, body: BookingUpdate) -> Booking:
    """Change the dates, pen or notes. Set the status to confirm, check in, check out or cancel."""
    old = find(bookings, booking_id, "Booking")
    if old["status"] == "checked_out" and body.status not in (None, "checked_out"):
        raise HTTPException(409, "This stay has ended")
    row = old | {
        k: v for k, v in body.model_dump(exclude_unset=True).items() if v is not None or k == "notes"
    }
    check_stay(row)
    if row["pen_id"] != old["pen_id"]:
        row["rate"] = pens[row["pen_id"]].nightly_rate
    bookings[booking_id] = row
    return priced(row)


@app.get(
    "/vaccinations", operation_id="list_vaccinations", summary="List vaccinations", tags=["vaccinations"]
)
def list_vaccinations(
    pet_id: int | None = None,
    vaccine: Vaccine | None = None,
    expires_from: date | None = None,
    expires_to: date | None = None,
) -> list[Vaccination]:
    found = matching(vaccinations.values(), pet_id=pet_id, vaccine=vaccine)
    return [v for v in found if between(v.expires_on, expires_from, expires_to)]


@app.post(
    "/vaccinations",
    operation_id="create_vaccination",
    summary="Record a vaccination",
    status_code=201,
    tags=["vaccinations"],
)
def create_vaccination(body: VaccinationCreate) -> Vaccination:
    """Valid for a year from the day it was given."""
    find(pets, body.pet_id, "Pet")
    return add_vaccination(body.pet_id, body.vaccine, body.given_on)


@app.get("/extras", operation_id="list_extras", summary="List extras on bookings", tags=["extras"])
def list_extras(booking_id: int | None = None, kind: ExtraKind | None = None) -> list[Extra]:
    return matching(extras.values(), booking_id=booking_id, kind=kind)


@app.post(
    "/extras",
    operation_id="create_extra",
    summary="Add an extra to a booking",
    status_code=201,
    tags=["extras"],
)
def create_extra(body: ExtraCreate) -> Extra:
    """Charged at the list price."""
    find(bookings, body.booking_id, "Booking")
    return add_extra(body.booking_id, body.kind, body.quantity)


@app.delete(
    "/extras/{extra_id}",
    operation_id="delete_extra",
    summary="Remove an extra",
    status_code=204,
    tags=["extras"],
)
def delete_extra(extra_id: int) -> None:
    find(extras, extra_id, "Extra")
    del extras[extra_id]


@app.get("/payments", operation_id="list_payments", summary="List payments", tags=["payments"])
def list_payments(
    booking_id: int | None = None,
    method: Method | None = None,
    paid_from: date | None = None,
    paid_to: date | None = None,
) -> list[Payment]:
    found = matching(payments.values(), booking_id=booking_id, method=method)
    return [p for p in found if between(p.paid_on, paid_from, paid_to)]


@app.post(
    "/payments", operation_id="create_payment", summary="Record a payment", status_code=201, tags=["payments"]
)
def create_payment(body: PaymentCreate) -> Payment:
    """Money received today against a booking."""
    find(bookings, body.booking_id, "Booking")
    return add_payment(body.booking_id, body.amount, body.method, TODAY)
