"""Rental shop and ski school of Marmot Ridge Sports, Colorado."""

from datetime import date, time, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Marmot Ridge Sports API",
    version="2.1",
    description="Rentals and lessons. Prices are in US dollars.",
)

TODAY = date(2026, 1, 15)
T = TypeVar("T")

Category = Literal["skis", "snowboard", "skiBoots", "snowboardBoots", "helmet", "poles"]
GearStatus = Literal["available", "rented", "inRepair", "retired"]
Level = Literal["beginner", "intermediate", "advanced"]
Discipline = Literal["ski", "snowboard"]
RentalStatus = Literal["reserved", "checkedOut", "returned", "canceled"]
LessonStatus = Literal["scheduled", "completed", "canceled"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Meta(Model):
    total: int
    page: int
    page_size: int


class Page(Model, Generic[T]):
    data: list[T]
    meta: Meta


class ItemMeta(Model):
    api_version: str = "2.1"


class Item(Model, Generic[T]):
    data: T
    meta: ItemMeta = ItemMeta()


class NewGear(Model):
    model: str = Field(description="Brand and model.")
    category: Category
    size: str = Field(description="Length in cm, mondo size for boots, S/M/L for helmets.")
    daily_rate: float = Field(gt=0)


class Gear(NewGear):
    id: int = Field(description="The number on the item's tag.")
    status: GearStatus = "available"
    repair_note: str | None = None


class GearChanges(Model):
    daily_rate: float | None = Field(None, gt=0)
    size: str | None = None


class Repair(Model):
    note: str = Field(description="What is wrong with it.")


class NewCustomer(Model):
    first_name: str
    last_name: str
    phone: str | None = None
    email: str | None = None
    ability: Level = "beginner"
    weight_lbs: int | None = None
    lodging: str | None = Field(None, description="Where they are staying.")


class Customer(NewCustomer):
    id: int
    waiver_signed: bool = False


class CustomerChanges(Model):
    phone: str | None = None
    email: str | None = None
    ability: Level | None = None
    weight_lbs: int | None = None
    lodging: str | None = None


class NewRental(Model):
    customer_id: int
    gear_ids: list[int] = Field(min_length=1)
    start_date: date
    end_date: date = Field(description="The last day, when the gear is due back.")
    damage_protection: bool = Field(False, description="Adds $5 a day.")


class Rental(NewRental):
    id: int
    customer_name: str
    status: RentalStatus = "reserved"
    total: float = 0
    balance_due: float = 0


class Extension(Model):
    end_date: date


class ExtraGear(Model):
    gear_id: int


class Payment(Model):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "giftCard"] = "card"


class Instructor(Model):
    id: int
    name: str
    discipline: Discipline
    cert_level: int = Field(description="Certification, 1 to 3.")
    languages: list[str]
    phone: str
    hourly_rate: float


class NewLesson(Model):
    title: str
    discipline: Discipline
    lesson_date: date
    start_time: time
    level: Level = "beginner"
    capacity: int = Field(6, ge=1)
    price: float = Field(95, ge=0, description="Per student.")
    instructor_id: int | None = None


class Lesson(NewLesson):
    id: int
    status: LessonStatus = "scheduled"
    instructor_name: str | None = None
    spots_left: int = 0
    enrolled_count: int = 0


class Assignment(Model):
    instructor_id: int


class NewSlot(Model):
    lesson_date: date | None = None
    start_time: time | None = None


class Student(Model):
    customer_id: int


class Enrollment(Model):
    id: int
    lesson_id: int
    lesson_title: str
    lesson_date: date
    customer_id: int
    customer_name: str


def cells(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


gear: dict[int, Gear] = {}
for name, kind, rate, sizes in cells("""
Alpenglow Cruiser|skis|38|150 156 162 168 174
Talon Carve|skis|52|158 165 172 179
Kestrel Powder|skis|67|170 177 184
Chipmunk Junior|skis|22|110 120 130
Driftwood Rocker|snowboard|41|146 151 155 159
Nightjar Pro|snowboard|58|153 157 161
Summit Comfort|skiBoots|16|23.5 24.5 25.5 26.5 27.5 28.5
Ironpeak Race|skiBoots|24|25.5 26.5 27.5
Lowland Boa|snowboardBoots|17|24 25 26 27 28
Acorn Shield|helmet|9|S S M M M L L
Reed Alloy|poles|6|110 115 120 125 130
"""):
    for length in sizes.split():
        tag = 301 + len(gear)
        gear[tag] = Gear(id=tag, model=name, category=kind, size=length, daily_rate=rate)
for tag, fault in {
    304: "Core shot underfoot",
    311: "Delaminated tip",
    319: "Heel strap torn",
    328: "Broken buckle",
}.items():
    gear[tag].status, gear[tag].repair_note = "inRepair", fault
gear[343].status = gear[348].status = "retired"

customers: dict[int, Customer] = {}
for number, (first, last, skill, weight, stay, signed) in enumerate(
    cells("""
Megan|Thornton|intermediate|138|Elk Lodge|y
Carlos|Ibarra|advanced|181|Aspen Court|y
Priya|Raman|beginner|124|Elk Lodge|y
Tyler|Brandt|advanced|172|Creekside Inn|y
Hannah|Kowalski|beginner|143|Timberline Condos|y
Josh|Feldman|intermediate|196|Aspen Court|y
Josh|Nakamura|advanced|163|Creekside Inn|y
Dolores|Whitfield|intermediate|151|Timberline Condos|y
Owen|Sutter|beginner|68|Elk Lodge|y
Rachel|Sutter|intermediate|134|Elk Lodge|y
Andre|Boudreaux|beginner|214|Snowcap Motel|n
Kim|Lindqvist|advanced|147|Aspen Court|y
Marcus|Oyelaran|intermediate|188|Timberline Condos|y
Bethany|Cho|beginner|119|Creekside Inn|n
Walt|Gunderson|advanced|203||y
Sofia|Marchetti|intermediate|129|Snowcap Motel|y
Devin|Pruitt|beginner|167|Elk Lodge|n
Lauren|Haskell|intermediate|141|Aspen Court|y
Nate|Zimmerman|advanced|177||y
Gloria|Tapia|beginner|156|Timberline Condos|n
Eli|Rosen|beginner|82|Creekside Inn|y
Tessa|Vandermeer|advanced|132|Snowcap Motel|y
Hank|Dillard|intermediate|226||y
Yuki|Morrow|beginner|113|Aspen Court|n
Colby|Strand|intermediate|159|Snowcap Motel|y
Anita|Desai|intermediate|136|Elk Lodge|y
"""),
    1201,
):
    customers[number] = Customer(
        id=number,
        first_name=first,
        last_name=last,
        ability=skill,
        weight_lbs=weight,
        lodging=stay or None,
        waiver_signed=signed == "y",
        phone=f"303-555-01{number * 37 % 100:02}",
        email=f"{first[0]}{last}@example.com".lower(),
    )

instructors = {
    number: Instructor(
        id=number,
        name=row[0],
        discipline=row[1],
        cert_level=row[2],
        languages=row[3].split(),
        phone=row[4],
        hourly_rate=row[5],
    )
    for number, row in enumerate(
        cells("""
Ingrid Solberg|ski|3|English Norwegian German|970-555-0141|54
Mateo Quiroga|ski|2|English Spanish|970-555-0152|43
Chris Yoder|ski|1|English|970-555-0163|31
Chris Tanaka|snowboard|3|English Japanese|970-555-0174|51
Brooke Ellery|snowboard|2|English Spanish|970-555-0185|39
Luc Favreau|ski|3|English French|970-555-0196|57
Paige Hollis|ski|2|English|970-555-0107|41
"""),
        71,
    )
}


def full_name(customer_id: int) -> str:
    return f"{customers[customer_id].first_name} {customers[customer_id].last_name}"


def reprice(rental: Rental) -> None:
    per_day = sum(gear[tag].daily_rate for tag in rental.gear_ids) + 5 * rental.damage_protection
    total = per_day * ((rental.end_date - rental.start_date).days + 1)
    rental.balance_due += total - rental.total
    rental.total = total


rentals: dict[int, Rental] = {}
for number, (who, tags, start, end, state, covered, paid) in enumerate(
    cells("""
1215|310 327|2|4|returned|n|all
1219|321 337|2|3|returned|y|all
1223|305 328 342|3|6|returned|n|150
1222|308 330|4|7|returned|y|all
1225|317 336|5|5|returned|n|all
1226|302 324 339|5|9|returned|y|all
1218|306 325|6|8|canceled|n|all
1215|311 327|8|9|returned|n|all
1216|316 334 338|8|11|returned|y|all
1219|322 337|9|10|returned|n|100
1202|312 331|9|11|returned|y|all
1201|302 324|10|11|returned|n|all
1204|321 336|10|13|checkedOut|n|all
1208|301 325 344|11|14|checkedOut|y|200
1201|306 324 340|12|15|checkedOut|y|all
1202|310 331|12|17|checkedOut|n|300
1206|308 327 342|13|15|checkedOut|n|0
1207|320 335|13|16|checkedOut|y|all
1209|314 337|13|18|checkedOut|y|all
1210|302 329 339|13|18|checkedOut|n|all
1213|309 330 346|14|15|checkedOut|y|all
1203|315 323|14|16|checkedOut|n|50
1205|303 326|15|17|reserved|y|0
1211|305 347|15|16|reserved|n|0
1212|307|15|19|reserved|n|all
1214|316 332|16|18|reserved|y|100
1216|317 333|16|17|reserved|n|0
1217|318 334 341|17|20|reserved|y|0
1222|312|17|19|reserved|n|all
1221|313 338|17|18|reserved|n|0
1220|301 325|20|23|reserved|y|0
1215|310|22|24|reserved|n|0
"""),
    5401,
):
    booking = rentals[number] = Rental(
        id=number,
        customer_id=who,
        customer_name=full_name(int(who)),
        gear_ids=tags.split(),
        status=state,
        start_date=TODAY.replace(day=int(start)),
        end_date=TODAY.replace(day=int(end)),
        damage_protection=covered == "y",
    )
    reprice(booking)
    booking.balance_due = 0 if paid == "all" else booking.total - int(paid)
    if state == "checkedOut":
        for tag in booking.gear_ids:
            gear[tag].status = "rented"

lessons: dict[int, Lesson] = {}
enrollments: dict[int, Enrollment] = {}


def add_student(lesson: Lesson, customer_id: int) -> Enrollment:
    key = max(enrollments, default=9100) + 1
    enrollments[key] = Enrollment(
        id=key,
        lesson_id=lesson.id,
        lesson_title=lesson.title,
        lesson_date=lesson.lesson_date,
        customer_id=customer_id,
        customer_name=full_name(customer_id),
    )
    lesson.enrolled_count += 1
    lesson.spots_left -= 1
    return enrollments[key]


for number, (title, sport, skill, offset, start, seats, fee, teacher, pupils) in enumerate(
    cells("""
Ski Legs Refresher|ski|intermediate|-3|10:00|6|95|72|1 16 26
Early Bird Groomers|ski|intermediate|-2|08:30|6|85|71|8 23
Switch Riding|snowboard|advanced|-1|13:00|4|125|74|4 7 19
First Turns|ski|beginner|0|10:00|6|89|73|3 5 11 20
Mogul Clinic|ski|advanced|0|13:00|4|145|71|2 12 15 22
Snowboard Basics|snowboard|beginner|0|13:30|5|92|75|14 17
Little Marmots|ski|beginner|1|09:30|5|75|77|9 21
Parallel Progress|ski|intermediate|1|10:00|6|105|72|1 6 8 10 13
Park Session|snowboard|advanced|1|14:00|4|130|74|4 7 19
Powder Workshop|ski|advanced|2|09:00|3|165|76|2 12 22
Green Run Confidence|ski|beginner|2|10:30|8|79||3 5 24
Linking Turns|snowboard|intermediate|2|13:00|5|98|75|16 25
Ladies Day|ski|intermediate|3|10:00|8|110|71|8 10 18 26
Tree Skiing|ski|advanced|3|12:30|4|155||15
Freestyle Intro|snowboard|intermediate|4|11:00|6|115||
Race Gates|ski|advanced|5|09:00|5|175|76|2 15
Carving Lab|ski|intermediate|6|13:00|6|120|72|23
"""),
    801,
):
    session = lessons[number] = Lesson(
        id=number,
        title=title,
        discipline=sport,
        level=skill,
        lesson_date=TODAY + timedelta(days=int(offset)),
        start_time=start,
        capacity=seats,
        spots_left=seats,
        price=fee,
        instructor_id=teacher or None,
        instructor_name=instructors[int(teacher)].name if teacher else None,
        status="completed" if int(offset) < 0 else "scheduled",
    )
    for pupil in pupils.split():
        add_student(session, 1200 + int(pupil))


def pagination(
    page: Annotated[int, Query(ge=1)] = 1,
    page_size: Annotated[int, Query(alias="pageSize", ge=1, le=100)] = 25,
) -> tuple[int, int]:
    return page, page_size


Paging = Annotated[tuple[int, int], Depends(pagination)]
CustomerFilter = Annotated[int | None, Query(alias="customerId")]


def paged(rows: list[Any], paging: tuple[int, int]) -> Any:
    page, size = paging
    return {
        "data": rows[(page - 1) * size : page * size],
        "meta": Meta(total=len(rows), page=page, page_size=size),
    }


def one(row: Any) -> Any:
    return {"data": row}


def find(table: dict[int, Any], key: int, what: str) -> Any:
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]


def where(table: dict[int, Any], **wanted: Any) -> list[Any]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def apply(row: Any, changes: Model) -> Any:
    for key, value in changes.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return one(row)


def check_free(tags: list[int], start: date, end: date, own_id: int | None = None) -> None:
    require(start <= end, "The end date is before the start date")
    live = [r for r in rentals.values() if r.status in {"reserved", "checkedOut"} and r.id != own_id]
    for tag in tags:
        require(find(gear, tag, "Gear").status in {"available", "rented"}, f"Item {tag} is out of service")
        clash = any(tag in r.gear_ids and r.start_date <= end and start <= r.end_date for r in live)
        require(not clash, f"Item {tag} is booked on those dates")


def rental_in(rental_id: int, *statuses: str) -> Rental:
    rental = find(rentals, rental_id, "Rental")
    require(rental.status in statuses, f"The rental is {rental.status}")
    return rental


def scheduled(lesson_id: int) -> Lesson:
    lesson = find(lessons, lesson_id, "Lesson")
    require(lesson.status == "scheduled", f"The lesson is {lesson.status}")
    return lesson


@app.get("/gear", operation_id="listGear", summary="List gear")
def list_gear(
    paging: Paging,
    search: str = "",
    category: Category | None = None,
    status: GearStatus | None = None,
    size: str | None = None,
) -> Page[Gear]:
    """`search` matches the model name."""
    found = where(gear, category=category, status=status, size=size)
    return paged([item for item in found if search.lower() in item.model.lower()], paging)


@app.post("/gear", operation_id="createGear", summary="Add gear to the fleet", status_code=201)
def create_gear(body: NewGear) -> Item[Gear]:
    key = max(gear) + 1
    gear[key] = Gear(id=key, **body.model_dump())
    return one(gear[key])


@app.get("/gear/{id}", operation_id="getGear", summary="Get an item by tag number")
def get_gear(id: int) -> Item[Gear]:
    return one(find(gear, id, "Gear"))


@app.patch("/gear/{id}", operation_id="updateGear", summary="Change an item's rate or size")
def update_gear(id: int, body: GearChanges) -> Item[Gear]:
    return apply(find(gear, id, "Gear"), body)


@app.post(
    "/gear/{id}/sendToRepair", operation_id="sendGearToRepair", summary="Send an item to the repair shop"
)
def send_to_repair(id: int, body: Repair) -> Item[Gear]:
    item = find(gear, id, "Gear")
    require(item.status == "available", f"The item is {item.status}")
    item.status, item.repair_note = "inRepair", body.note
    return one(item)


@app.post(
    "/gear/{id}/finishRepair", operation_id="finishGearRepair", summary="Put a repaired item back in service"
)
def finish_repair(id: int) -> Item[Gear]:
    item = find(gear, id, "Gear")
    require(item.status == "inRepair", "The item is not in repair")
    item.status, item.repair_note = "available", None
    return one(item)


@app.post("/gear/{id}/retire", operation_id="retireGear", summary="Retire an item for good")
def retire_gear(id: int) -> Item[Gear]:
    item = find(gear, id, "Gear")
    require(item.status in {"available", "inRepair"}, f"The item is {item.status}")
    item.status = "retired"
    return one(item)


@app.get("/customers", operation_id="listCustomers", summary="List customers")
def list_customers(
    paging: Paging,
    search: str = "",
    ability: Level | None = None,
    waiver_signed: Annotated[bool | None, Query(alias="waiverSigned")] = None,
) -> Page[Customer]:
    """`search` matches name, phone or email."""
    found = where(customers, ability=ability, waiver_signed=waiver_signed)
    return paged(
        [c for c in found if search.lower() in f"{full_name(c.id)} {c.phone} {c.email}".lower()], paging
    )


@app.post("/customers", operation_id="createCustomer", summary="Create a customer", status_code=201)
def create_customer(body: NewCustomer) -> Item[Customer]:
    key = max(customers) + 1
    customers[key] = Customer(id=key, **body.model_dump())
    return one(customers[key])


@app.get("/customers/{id}", operation_id="getCustomer", summary="Get a customer")
def get_customer(id: int) -> Item[Customer]:
    return one(find(customers, id, "Customer"))


@app.patch("/customers/{id}", operation_id="updateCustomer", summary="Update a customer")
def update_customer(id: int, body: CustomerChanges) -> Item[Customer]:
    return apply(find(customers, id, "Customer"), body)


@app.post("/customers/{id}/signWaiver", operation_id="signWaiver", summary="Record a signed liability waiver")
def sign_waiver(id: int) -> Item[Customer]:
    customer = find(customers, id, "Customer")
    customer.waiver_signed = True
    return one(customer)


@app.get("/rentals", operation_id="listRentals", summary="List rentals")
def list_rentals(
    *,
    paging: Paging,
    customer_id: CustomerFilter = None,
    status: RentalStatus | None = None,
    gear_id: Annotated[int | None, Query(alias="gearId")] = None,
    start_date: Annotated[date | None, Query(alias="startDate")] = None,
    end_date: Annotated[date | None, Query(alias="endDate")] = None,
    overdue: bool = False,
) -> Page[Rental]:
    """Dates match exactly. `overdue` keeps checked-out rentals that are past their end date."""
    found = where(rentals, customer_id=customer_id, status=status, start_date=start_date, end_date=end_date)
    found = [r for r in found if gear_id is None or gear_id in r.gear_ids]
    return paged(
        [r for r in found if not overdue or (r.status == "checkedOut" and r.end_date < TODAY)], paging
    )


@app.post("/rentals", operation_id="createRental", summary="Reserve gear for a customer", status_code=201)
def create_rental(body: NewRental) -> Item[Rental]:
    find(customers, body.customer_id, "Customer")
    check_free(body.gear_ids, body.start_date, body.end_date)
    key = max(rentals) + 1
    rentals[key] = Rental(id=key, customer_name=full_name(body.customer_id), **body.model_dump())
    reprice(rentals[key])
    return one(rentals[key])


@app.get("/rentals/{id}", operation_id="getRental", summary="Get a rental")
def get_rental(id: int) -> Item[Rental]:
    return one(find(rentals, id, "Rental"))


@app.post(
    "/rentals/{id}/checkOut", operation_id="checkOutRental", summary="Hand reserved gear to the customer"
)
def check_out(id: int) -> Item[Rental]:
    """The customer must have signed the waiver."""
    rental = rental_in(id, "reserved")
    require(customers[rental.customer_id].waiver_signed, "The customer has not signed the waiver")
    require(
        all(gear[tag].status == "available" for tag in rental.gear_ids), "Some of the gear is not available"
    )
    rental.status = "checkedOut"
    for tag in rental.gear_ids:
        gear[tag].status = "rented"
    return one(rental)


@app.post("/rentals/{id}/return", operation_id="returnRental", summary="Check a rental's gear back in")
def return_rental(id: int) -> Item[Rental]:
    rental = rental_in(id, "checkedOut")
    rental.status = "returned"
    for tag in rental.gear_ids:
        gear[tag].status = "available"
    return one(rental)


@app.post("/rentals/{id}/extend", operation_id="extendRental", summary="Extend a rental to a later end date")
def extend_rental(id: int, body: Extension) -> Item[Rental]:
    rental = rental_in(id, "reserved", "checkedOut")
    require(body.end_date > rental.end_date, "The new end date must be later")
    check_free(rental.gear_ids, rental.start_date, body.end_date, id)
    rental.end_date = body.end_date
    reprice(rental)
    return one(rental)


@app.post("/rentals/{id}/addGear", operation_id="addGearToRental", summary="Add an item to a rental")
def add_gear(id: int, body: ExtraGear) -> Item[Rental]:
    rental = rental_in(id, "reserved", "checkedOut")
    check_free([body.gear_id], rental.start_date, rental.end_date)
    rental.gear_ids.append(body.gear_id)
    if rental.status == "checkedOut":
        gear[body.gear_id].status = "rented"
    reprice(rental)
    return one(rental)


@app.post("/rentals/{id}/recordPayment", operation_id="recordPayment", summary="Record a payment on a rental")
def record_payment(id: int, body: Payment) -> Item[Rental]:
    rental = rental_in(id, "reserved", "checkedOut", "returned")
    require(body.amount <= rental.balance_due, "The amount is more than the balance due")
    rental.balance_due -= body.amount
    return one(rental)


@app.post("/rentals/{id}/cancel", operation_id="cancelRental", summary="Cancel a reservation")
def cancel_rental(id: int) -> Item[Rental]:
    rental = rental_in(id, "reserved")
    rental.status, rental.balance_due = "canceled", 0
    return one(rental)


@app.get("/instructors", operation_id="listInstructors", summary="List instructors")
def list_instructors(
    paging: Paging, search: str = "", discipline: Discipline | None = None
) -> Page[Instructor]:
    return paged(
        [i for i in where(instructors, discipline=discipline) if search.lower() in i.name.lower()], paging
    )


@app.get("/lessons", operation_id="listLessons", summary="List lessons")
def list_lessons(
    *,
    paging: Paging,
    search: str = "",
    discipline: Discipline | None = None,
    level: Level | None = None,
    status: LessonStatus | None = None,
    instructor_id: Annotated[int | None, Query(alias="instructorId")] = None,
    date_from: Annotated[date | None, Query(alias="dateFrom")] = None,
    date_to: Annotated[date | None, Query(alias="dateTo")] = None,
) -> Page[Lesson]:
    """`search` matches the title. Both dates are inclusive."""
    found = where(lessons, discipline=discipline, level=level, status=status, instructor_id=instructor_id)
    found = [row for row in found if (date_from or date.min) <= row.lesson_date <= (date_to or date.max)]
    return paged([row for row in found if search.lower() in row.title.lower()], paging)


@app.post("/lessons", operation_id="createLesson", summary="Schedule a lesson", status_code=201)
def create_lesson(body: NewLesson) -> Item[Lesson]:
    teacher = None if body.instructor_id is None else find(instructors, body.instructor_id, "Instructor").name
    key = max(lessons) + 1
    lessons[key] = Lesson(id=key, instructor_name=teacher, spots_left=body.capacity, **body.model_dump())
    return one(lessons[key])


@app.post(
    "/lessons/{id}/assignInstructor", operation_id="assignInstructor", summary="Set a lesson's instructor"
)
def assign_instructor(id: int, body: Assignment) -> Item[Lesson]:
    lesson, teacher = scheduled(id), find(instructors, body.instructor_id, "Instructor")
    lesson.instructor_id, lesson.instructor_name = teacher.id, teacher.name
    return one(lesson)


@app.post(
    "/lessons/{id}/reschedule",
    operation_id="rescheduleLesson",
    summary="Move a lesson to another day or time",
)
def reschedule_lesson(id: int, body: NewSlot) -> Item[Lesson]:
    moved = apply(scheduled(id), body)
    for enrollment in where(enrollments, lesson_id=id):
        enrollment.lesson_date = lessons[id].lesson_date
    return moved


@app.post("/lessons/{id}/cancel", operation_id="cancelLesson", summary="Cancel a lesson for everyone")
def cancel_lesson(id: int) -> Item[Lesson]:
    lesson = scheduled(id)
    lesson.status = "canceled"
    return one(lesson)


@app.post(
    "/lessons/{id}/enroll",
    operation_id="enrollStudent",
    summary="Enroll a customer in a lesson",
    status_code=201,
)
def enroll(id: int, body: Student) -> Item[Enrollment]:
    lesson = scheduled(id)
    find(customers, body.customer_id, "Customer")
    require(lesson.spots_left, "The lesson is full")
    require(not where(enrollments, lesson_id=id, customer_id=body.customer_id), "Already enrolled")
    return one(add_student(lesson, body.customer_id))


@app.post("/lessons/{id}/withdraw", operation_id="withdrawStudent", summary="Take a customer out of a lesson")
def withdraw(id: int, body: Student) -> Item[Lesson]:
    lesson = scheduled(id)
    found = where(enrollments, lesson_id=id, customer_id=body.customer_id)
    require(found, "Not enrolled")
    del enrollments[found[0].id]
    lesson.enrolled_count -= 1
    lesson.spots_left += 1
    return one(lesson)


@app.get("/enrollments", operation_id="listEnrollments", summary="List who is enrolled in which lesson")
def list_enrollments(
    paging: Paging,
    customer_id: CustomerFilter = None,
    lesson_id: Annotated[int | None, Query(alias="lessonId")] = None,
) -> Page[Enrollment]:
    return paged(where(enrollments, customer_id=customer_id, lesson_id=lesson_id), paging)
