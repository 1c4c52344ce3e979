"""Prairie Gate Motors: inventory and sales for a used car dealer."""

import random
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar
from zoneinfo import ZoneInfo

from fastapi import APIRouter, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel, to_snake

TODAY = date(2026, 5, 14)
ZONE = ZoneInfo("America/Chicago")
T = TypeVar("T")
Row = dict[str, Any]

VehicleStatus = StrEnum(
    "VehicleStatus", {v: v for v in ("IN_RECON", "AVAILABLE", "SALE_PENDING", "SOLD", "WHOLESALED")}
)
BodyStyle = StrEnum("BodyStyle", {v: v for v in ("SEDAN", "SUV", "TRUCK", "MINIVAN", "COUPE", "HATCHBACK")})
Drivetrain = StrEnum("Drivetrain", {v: v for v in ("FWD", "RWD", "AWD", "FOUR_WD")})
FuelType = StrEnum("FuelType", {v: v for v in ("GAS", "HYBRID", "ELECTRIC", "DIESEL")})
LeadStatus = StrEnum(
    "LeadStatus", {v: v for v in ("NEW", "CONTACTED", "QUALIFIED", "NEGOTIATING", "WON", "LOST")}
)
LeadSource = StrEnum("LeadSource", {v: v for v in ("WALK_IN", "PHONE", "WEBSITE", "REFERRAL", "FACEBOOK")})
LostReason = StrEnum(
    "LostReason", {v: v for v in ("BOUGHT_ELSEWHERE", "PRICE", "CREDIT_DECLINED", "NO_RESPONSE", "OTHER")}
)
DriveStatus = StrEnum("DriveStatus", {v: v for v in ("SCHEDULED", "COMPLETED", "CANCELLED", "NO_SHOW")})
DealStatus = StrEnum("DealStatus", {v: v for v in ("PENDING_APPROVAL", "APPROVED", "DELIVERED", "CANCELLED")})
PaymentType = StrEnum("PaymentType", {v: v for v in ("CASH", "FINANCE")})


class Dto(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Dto, Generic[T]):
    content: list[T]
    total_elements: int
    total_pages: int
    number: int
    size: int
    first: bool
    last: bool


class Pageable(Dto):
    page: int = Field(0, ge=0, description="Zero-based page index")
    size: int = Field(20, ge=1, le=100)
    sort: str = Field("id,asc", description="Sorting criteria in the format property,(asc|desc)")


class Salesperson(Dto):
    id: int
    name: str
    title: str
    email: str
    extension: str
    monthly_unit_goal: int
    active: bool


class VehicleRequest(Dto):
    year: int = Field(ge=1980, le=2027)
    make: str
    model: str
    trim: str | None = None
    body_style: BodyStyle
    color: str
    mileage: int = Field(ge=0)
    asking_price: float = Field(gt=0)
    cost: float | None = Field(None, description="What the store has in the vehicle, including recon")
    drivetrain: Drivetrain | None = None
    fuel_type: FuelType | None = None
    vin: str | None = None


class Vehicle(VehicleRequest):
    id: int
    stock_number: str
    status: VehicleStatus
    acquired_on: date
    days_in_stock: int


class VehicleFilter(Pageable):
    q: str | None = Field(None, description="Matches stock number, VIN, year, color, make, model and trim")
    status: VehicleStatus | None = None
    make: str | None = None
    body_style: BodyStyle | None = None
    fuel_type: FuelType | None = None
    max_price: float | None = None
    max_mileage: int | None = None


class WholesaleRequest(Dto):
    buyer: str
    amount: float = Field(gt=0)


class LeadRequest(Dto):
    first_name: str
    last_name: str
    source: LeadSource
    phone: str | None = None
    email: str | None = None
    vehicle_id: int | None = Field(None, description="Vehicle of interest")
    budget: float | None = None
    next_follow_up: date | None = None


class LeadUpdateRequest(LeadRequest):
    status: LeadStatus


class Lead(LeadUpdateRequest):
    id: int
    vehicle_title: str | None = None
    salesperson_id: int | None = None
    salesperson_name: str | None = None
    lost_reason: LostReason | None = None
    created_on: date


class LeadFilter(Pageable):
    q: str | None = Field(None, description="Matches name, phone and email")
    status: LeadStatus | None = None
    source: LeadSource | None = None
    salesperson_id: int | None = None
    vehicle_id: int | None = None
    unassigned: bool | None = None


class AssignRequest(Dto):
    salesperson_id: int


class MarkLostRequest(Dto):
    reason: LostReason


class NoteRequest(Dto):
    text: str = Field(min_length=1)


class Note(NoteRequest):
    id: int
    lead_id: int
    author: str
    created_on: date


class RescheduleRequest(Dto):
    scheduled_at: datetime = Field(description="Store local time")


class TestDriveRequest(RescheduleRequest):
    lead_id: int
    vehicle_id: int
    salesperson_id: int | None = Field(None, description="Defaults to the lead's salesperson")


class TestDrive(TestDriveRequest):
    id: int
    lead_name: str
    vehicle_title: str
    salesperson_name: str
    status: DriveStatus
    feedback: str | None = None


class TestDriveFilter(Pageable):
    status: DriveStatus | None = None
    lead_id: int | None = None
    vehicle_id: int | None = None
    salesperson_id: int | None = None
    date_from: date | None = Field(None, description="Inclusive")
    date_to: date | None = Field(None, description="Inclusive")


class CompleteRequest(Dto):
    feedback: str | None = None


class DealTerms(Dto):
    sale_price: float = Field(gt=0)
    payment_type: PaymentType
    down_payment: float = Field(0, ge=0)
    trade_allowance: float = Field(0, ge=0)
    term_months: int | None = Field(None, description="Financed deals only")


class DealRequest(DealTerms):
    lead_id: int
    vehicle_id: int


class Deal(DealRequest):
    id: int
    customer_name: str
    vehicle_title: str
    salesperson_id: int
    salesperson_name: str
    status: DealStatus
    gross_profit: float = Field(description="Sale price less vehicle cost")
    written_on: date
    delivered_on: date | None = None
    cancel_reason: str | None = None


class DealFilter(Pageable):
    status: DealStatus | None = None
    lead_id: int | None = None
    vehicle_id: int | None = None
    salesperson_id: int | None = None
    payment_type: PaymentType | None = None
    delivered_from: date | None = Field(None, description="Inclusive")
    delivered_to: date | None = Field(None, description="Inclusive")


class CancelDealRequest(Dto):
    reason: str | None = None


STAFF = """Dana Whitlock,Sales Manager,4
Marcus Bell,Senior Sales Consultant,12
Priya Raman,Internet Sales,10
Tony Delgado,Sales Consultant,9
Kelsey Novak,Sales Consultant,8
Wade Hutchins,Sales Consultant,7
Gloria Tibbets,Sales Consultant,0"""

STOCK = """2019,Toyota,Camry,SE,SEDAN,Silver,FWD,GAS,20450
2021,Toyota,Camry,XLE,SEDAN,White,FWD,HYBRID,26900
2018,Ford,F-150,XLT,TRUCK,Blue,FOUR_WD,GAS,27750
2021,Ford,F-150,Lariat,TRUCK,Black,FOUR_WD,GAS,39900
2020,Honda,CR-V,EX,SUV,Gray,AWD,GAS,23600
2017,Honda,Civic,LX,SEDAN,Red,FWD,GAS,13950
2022,Honda,Civic,Sport,SEDAN,Black,FWD,GAS,23250
2019,Jeep,Wrangler,Sahara,SUV,Green,FOUR_WD,GAS,29800
2020,Subaru,Outback,Premium,SUV,Blue,AWD,GAS,22700
2021,Tesla,Model 3,Long Range,SEDAN,White,AWD,ELECTRIC,25400
2019,Chevrolet,Silverado,LT,TRUCK,Red,FOUR_WD,GAS,30500
2020,Toyota,Tacoma,TRD Sport,TRUCK,Gray,FOUR_WD,GAS,32850
2018,Honda,Odyssey,EX-L,MINIVAN,Silver,FWD,GAS,21300
2022,Kia,Telluride,SX,SUV,Black,AWD,GAS,35600
2019,Ford,Mustang,GT,COUPE,Orange,RWD,GAS,31200
2016,Toyota,Prius,Two,HATCHBACK,Blue,FWD,HYBRID,14400
2021,Mazda,CX-5,Touring,SUV,Red,AWD,GAS,22950
2018,Nissan,Altima,SV,SEDAN,Gray,FWD,GAS,12800
2020,Hyundai,Elantra,SEL,SEDAN,White,FWD,GAS,14750
2019,Ram,2500,Big Horn,TRUCK,White,FOUR_WD,DIESEL,41500
2020,Chevrolet,Equinox,LT,SUV,Silver,FWD,GAS,17350
2021,Chrysler,Pacifica,Touring,MINIVAN,Gray,FWD,GAS,24150
2017,BMW,X3,xDrive28i,SUV,Black,AWD,GAS,16900
2020,Chevrolet,Bolt,LT,HATCHBACK,Gray,FWD,ELECTRIC,15300
2019,Chevrolet,Tahoe,Premier,SUV,White,FOUR_WD,GAS,37400
2015,Ford,Focus,SE,HATCHBACK,Silver,FWD,GAS,7450
2022,Toyota,RAV4,XLE,SUV,Silver,AWD,HYBRID,30950
2018,Volkswagen,Jetta,SE,SEDAN,Blue,FWD,GAS,11900
2020,Dodge,Challenger,R/T,COUPE,Purple,RWD,GAS,28350
2014,Buick,LaCrosse,Leather,SEDAN,Tan,FWD,GAS,8900
2019,Nissan,Rogue,SL,SUV,Black,AWD,GAS,18200
2021,Kia,Soul,S,HATCHBACK,Green,FWD,GAS,15850
2020,GMC,Acadia,SLT,SUV,White,AWD,GAS,24800
2018,Toyota,Sienna,LE,MINIVAN,Red,FWD,GAS,22100
2021,Ford,Ranger,XLT,TRUCK,Blue,RWD,GAS,25750
2012,Chevrolet,Impala,LS,SEDAN,Gold,FWD,GAS,5200
2019,Subaru,Forester,Sport,SUV,Gray,AWD,GAS,20900
2011,Dodge,Journey,Mainstreet,SUV,Red,FWD,GAS,4600
2021,Honda,Pilot,EX-L,SUV,Blue,AWD,GAS,29300
2020,Ford,Explorer,XLT,SUV,Gray,FOUR_WD,GAS,26200
2022,Hyundai,Tucson,SEL,SUV,Red,AWD,GAS,23900
2019,Lexus,RX,350,SUV,Silver,AWD,GAS,31750
2020,Nissan,Frontier,SV,TRUCK,Black,FOUR_WD,GAS,24500
2021,Chevrolet,Malibu,LT,SEDAN,White,FWD,GAS,17800
2018,Honda,Accord,Sport,SEDAN,Black,FWD,GAS,19600
2020,Toyota,Corolla,LE,SEDAN,Blue,FWD,GAS,16450
2019,Jeep,Cherokee,Latitude,SUV,White,FOUR_WD,GAS,17100
2021,GMC,Sierra,SLE,TRUCK,Gray,FOUR_WD,GAS,36300
2017,Ford,Escape,SE,SUV,Silver,FWD,GAS,11400
2020,Kia,Sorento,EX,SUV,Blue,AWD,GAS,21650
2019,Toyota,Highlander,XLE,SUV,Black,AWD,GAS,28700
2018,Hyundai,Sonata,SEL,SEDAN,Red,FWD,GAS,13300
2021,Toyota,Tundra,SR5,TRUCK,White,FOUR_WD,GAS,38800
2016,Mazda,Miata,Club,COUPE,Red,RWD,GAS,17650
2020,Ford,Edge,SEL,SUV,Blue,AWD,GAS,20150
2019,Chevrolet,Colorado,Z71,TRUCK,Black,FOUR_WD,GAS,26550
2021,Nissan,Sentra,SV,SEDAN,Gray,FWD,GAS,16100
2018,Audi,Q5,Premium,SUV,White,AWD,GAS,21900"""

# Name, status, salesperson, position of the vehicle in STOCK, days to the next follow-up.
PROSPECTS = """Angela Ruiz,NEGOTIATING,2,14,0
Derek Holloway,QUALIFIED,4,4,1
Mei Tanaka,CONTACTED,3,10,0
Samuel Okafor,QUALIFIED,5,13,4
Brenda Kowalski,NEGOTIATING,1,5,1
Luis Herrera,QUALIFIED,4,12,-2
Tiffany Marsh,CONTACTED,3,17,5
Gordon Pike,NEGOTIATING,6,20,-3
Nadia Haddad,QUALIFIED,3,27,2
Cody Brandt,CONTACTED,6,15,6
Mike Sorensen,QUALIFIED,2,11,0
Mike Abruzzo,CONTACTED,5,29,7
Helen Fitch,CONTACTED,1,30,-1
Jamal Whitaker,QUALIFIED,2,8,2
Rosa Villanueva,NEGOTIATING,5,22,1
Ethan Lindqvist,CONTACTED,3,9,4
Carla Jennings,QUALIFIED,4,1,5
Paul Jennings,CONTACTED,6,3,8
Yolanda Beck,QUALIFIED,1,25,6
Trevor Nash,CONTACTED,4,8,-6
Anita Desai,QUALIFIED,3,2,1
Russell Coombs,CONTACTED,7,11,-9
Faith Odom,CONTACTED,7,19,-7
Victor Zamora,QUALIFIED,2,14,5
Shelby Crane,CONTACTED,5,32,4
Owen Prescott,CONTACTED,2,23,7
Latoya Simms,NEW,0,21,
Henry Vogel,NEW,0,16,
Bianca Ferraro,NEW,0,7,
Curtis Yoder,NEW,5,3,2
Denise Albright,NEW,3,31,1
Kurt Weller,LOST,4,4,
Monica Tran,LOST,3,5,
Alvin Strand,LOST,6,18,
Joyce Pruitt,LOST,2,13,
Ricky Salas,LOST,4,15,
Wendy Kaplan,LOST,5,9,
Neil Garrity,LOST,6,12,
Teresa Molina,NEGOTIATING,2,39,1
Brian Eckhart,NEGOTIATING,4,40,1
Simone Dupree,NEGOTIATING,3,41,2
Arthur Quill,NEGOTIATING,1,42,1
Dustin Rowe,NEGOTIATING,6,43,2
Kayla Benton,NEGOTIATING,5,44,1
Harold Finch,WON,2,45,
Imani Greer,WON,3,46,
Scott Landry,WON,4,47,
Donna Reinhart,WON,2,48,
Felix Ortega,WON,5,49,
Grace Yun,WON,3,50,
Leon Maddox,WON,2,51,
Patty Sloan,WON,6,52,
Ray Buckner,WON,4,53,
Celia Ashworth,WON,2,54,
Omar Farouk,WON,3,55,
Judy Kessler,WON,2,56,
Nolan Tate,WON,5,57,
Vera Lombardi,WON,2,58,"""

# Lead's position in PROSPECTS, vehicle's in STOCK, days from today, time, status, feedback.
APPOINTMENTS = """45,45,-40,10:00,COMPLETED,Ready to buy
48,48,-30,15:00,COMPLETED,Wants a bed liner
32,4,-20,11:00,COMPLETED,Payment too high
34,18,-16,13:00,NO_SHOW,
53,53,-12,12:00,COMPLETED,Tows his boat fine
1,14,-9,16:00,COMPLETED,Loved the third row
20,8,-8,14:00,NO_SHOW,
8,20,-7,09:30,COMPLETED,Worried about the tires
5,5,-6,17:00,COMPLETED,Noticed a rattle in the dash
39,39,-5,11:00,COMPLETED,Kids liked it
10,15,-5,15:30,CANCELLED,
15,22,-3,10:30,COMPLETED,Wants the carpets shampooed
40,40,-3,14:00,COMPLETED,Smooth ride
13,30,-2,13:00,NO_SHOW,
6,12,-1,16:30,SCHEDULED,
25,32,-1,17:30,SCHEDULED,
17,1,0,09:00,SCHEDULED,
2,4,0,11:30,SCHEDULED,
3,10,0,14:00,SCHEDULED,
14,8,0,16:00,SCHEDULED,
9,27,1,10:00,SCHEDULED,
11,11,1,13:30,SCHEDULED,
19,25,1,15:00,SCHEDULED,
4,13,2,09:30,SCHEDULED,
21,2,2,11:00,SCHEDULED,
24,14,2,12:30,SCHEDULED,
12,29,2,14:30,SCHEDULED,
16,9,4,17:00,SCHEDULED,
21,16,5,12:00,SCHEDULED,
26,23,6,10:30,SCHEDULED,"""

REMARKS = """1,Needs seven seats. Husband has to see it before she signs.
1,Asked us to include all-weather mats.
2,Has a 2015 Ram to trade. Still owes on it.
3,Asked about battery health and home charging.
5,Pre-approved through her credit union.
6,Works nights. Do not call before noon.
8,Tows a horse trailer. Wants new tires included.
14,Looking for a weekend vehicle. Hardtop only.
15,Prefers texts to calls.
19,Repeat customer. Bought a Traverse from us in 2021."""

salespeople: dict[int, Row] = {}
vehicles: dict[int, Row] = {}
leads: dict[int, Row] = {}
notes: dict[int, Row] = {}
drives: dict[int, Row] = {}
deals: dict[int, Row] = {}


def cells(text: str) -> list[list[str]]:
    return [line.split(",") for line in text.splitlines()]


def insert(table: dict[int, Row], first_id: int, **row: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = {"id": key, **row}
    return table[key]


def day(offset: int) -> date:
    return TODAY + timedelta(days=offset)


def seed_vehicles(rng: random.Random) -> None:
    for n, (year, make, model, trim, body, color, drivetrain, fuel, price) in enumerate(cells(STOCK), 1):
        status = (
            "AVAILABLE" if n <= 33 else "IN_RECON" if n <= 37 else "WHOLESALED" if n == 38 else "SALE_PENDING"
        )
        age = (
            rng.randint(2, 14)
            if status == "IN_RECON"
            else rng.randint(50, 95)
            if n > 44
            else rng.randint(21, 104)
        )
        insert(
            vehicles,
            301,
            stock_number=f"U{4100 + 3 * n}",
            year=int(year),
            make=make,
            model=model,
            trim=trim,
            body_style=body,
            color=color,
            drivetrain=drivetrain,
            fuel_type=fuel,
            asking_price=int(price),
            cost=round(int(price) * rng.uniform(0.78, 0.88) / 5) * 5,
            mileage=(2026 - int(year)) * rng.randint(7500, 12500) + rng.randint(0, 900),
            vin="".join(rng.choices("ABCDEFGHJKLMNPRSTVWXYZ0123456789", k=11))
            + str(rng.randint(100000, 999999)),
            status=status,
            acquired_on=day(-age),
            left_on=day(-4) if n == 38 else None,
        )


def seed_leads(rng: random.Random) -> None:
    reasons = iter(
        [
            "PRICE",
            "BOUGHT_ELSEWHERE",
            "NO_RESPONSE",
            "BOUGHT_ELSEWHERE",
            "CREDIT_DECLINED",
            "BOUGHT_ELSEWHERE",
            "PRICE",
        ]
    )
    for n, (name, status, owner, position, follow_up) in enumerate(cells(PROSPECTS), 1):
        first, last = name.split()
        vehicle = vehicles[300 + int(position)]
        age = (
            rng.randint(0, 2)
            if status == "NEW"
            else rng.randint(42, 49)
            if status == "WON"
            else rng.randint(10, 30)
        )
        insert(
            leads,
            1201,
            first_name=first,
            last_name=last,
            status=status,
            source=rng.choice(list(LeadSource)),
            phone=f"316-555-{100 + n * 37 % 100:04d}",
            email=f"{first[0]}{last}@example.com".lower(),
            salesperson_id=int(owner) or None,
            vehicle_id=vehicle["id"],
            budget=round(vehicle["asking_price"] * rng.uniform(0.92, 1.12) / 500) * 500,
            next_follow_up=day(int(follow_up)) if follow_up else None,
            created_on=day(-age),
            lost_reason=next(reasons) if status == "LOST" else None,
        )
    for n, (position, text) in enumerate(cells(REMARKS)):
        lead = leads[1200 + int(position)]
        author = salespeople[lead["salesperson_id"]]["name"]
        insert(notes, 9001, lead_id=lead["id"], text=text, author=author, created_on=day(n % 5 - 7))


def seed_deals(rng: random.Random) -> None:
    delivered = dict(
        zip(range(45, 59), (-38, -34, -29, -26, -22, -19, -16, -14, -10, -9, -7, -5, -3, -1), strict=True)
    )
    for position in (*delivered, 36, 42, 43, 44, 39, 40, 41):
        lead = leads[1200 + position]
        vehicle = vehicles[lead["vehicle_id"]]
        status = (
            "PENDING_APPROVAL" if position in (39, 40, 41) else "CANCELLED" if position == 36 else "APPROVED"
        )
        financed = position % 3 != 0 or position in (36, 39)
        deal = insert(
            deals,
            7001,
            lead_id=lead["id"],
            vehicle_id=vehicle["id"],
            salesperson_id=lead["salesperson_id"],
            sale_price=vehicle["asking_price"] - rng.randint(2, 22) * 50,
            payment_type="FINANCE" if financed else "CASH",
            down_payment=rng.randint(2, 10) * 500,
            trade_allowance=rng.choice([0, rng.randint(20, 90) * 100]),
            term_months=rng.choice([48, 60, 72]) if financed else None,
            status=status,
            written_on=day(delivered.get(position, 0) - (1 if status == "PENDING_APPROVAL" else 2)),
            delivered_on=None,
            cancel_reason="Lender declined the application" if status == "CANCELLED" else None,
        )
        if position in delivered:
            deal.update(status="DELIVERED", delivered_on=day(delivered[position]))
            vehicle.update(status="SOLD", left_on=deal["delivered_on"])


def seed() -> None:
    rng = random.Random(14)
    for n, (name, title, goal) in enumerate(cells(STAFF)):
        email = f"{name.split()[0].lower()}@prairiegate.example"
        insert(
            salespeople,
            1,
            name=name,
            title=title,
            email=email,
            extension=str(210 + 4 * n),
            monthly_unit_goal=int(goal),
            active=goal != "0",
        )
    seed_vehicles(rng)
    seed_leads(rng)
    seed_deals(rng)
    for position, vehicle, offset, at, status, feedback in cells(APPOINTMENTS):
        lead = leads[1200 + int(position)]
        insert(
            drives,
            5001,
            lead_id=lead["id"],
            vehicle_id=300 + int(vehicle),
            salesperson_id=lead["salesperson_id"],
            scheduled_at=datetime.combine(day(int(offset)), time.fromisoformat(at)),
            status=status,
            feedback=feedback or None,
        )


seed()


def find(table: dict[int, Row], key: int, what: str) -> Row:
    if key not in table:
        raise HTTPException(404, f"{what} {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def local(moment: datetime) -> datetime:
    return moment.astimezone(ZONE).replace(tzinfo=None) if moment.tzinfo else moment


def view(row: Row) -> Row:
    """A row with its computed fields and the names of what it refers to."""
    out = dict(row)
    if vehicle := vehicles.get(row.get("vehicle_id", 0)):
        out["vehicle_title"] = "{year} {make} {model}".format(**vehicle)
        if "sale_price" in row:
            out["gross_profit"] = row["sale_price"] - (vehicle["cost"] or 0)
    if lead := leads.get(row.get("lead_id", 0)):
        out["lead_name"] = out["customer_name"] = "{first_name} {last_name}".format(**lead)
    if person := salespeople.get(row.get("salesperson_id", 0)):
        out["salesperson_name"] = person["name"]
    if "acquired_on" in row:
        out["days_in_stock"] = ((row["left_on"] or TODAY) - row["acquired_on"]).days
    return out


def select(table: dict[int, Row], query: Pageable, *fields: str) -> list[Row]:
    wanted = {field: getattr(query, field) for field in fields if getattr(query, field) is not None}
    return [
        view(row)
        for row in table.values()
        if all(str(row[k]).lower() == str(v).lower() for k, v in wanted.items())
    ]


def matches(row: Row, q: str | None, *fields: str) -> bool:
    text = " ".join(str(row[field] or "") for field in fields).lower()
    return all(word in text for word in (q or "").lower().split())


def within(value: date | None, start: date | None, end: date | None) -> bool:
    if value is None:
        return start is None and end is None
    return (start or date.min) <= value <= (end or date.max)


def paged(rows: list[Row], query: Pageable) -> Row:
    name, _, direction = query.sort.partition(",")
    key = to_snake(name.strip())
    if rows and not any(key in row for row in rows):
        raise HTTPException(400, f"No property '{name}' found")
    known = sorted(
        (row for row in rows if row.get(key) is not None),
        key=lambda row: row[key],
        reverse=direction.strip().lower() == "desc",
    )
    rows = known + [row for row in rows if row.get(key) is None]
    pages = -(-len(rows) // query.size)
    start = query.page * query.size
    return {
        "content": rows[start : start + query.size],
        "total_elements": len(rows),
        "total_pages": pages,
        "number": query.page,
        "size": query.size,
        "first": query.page == 0,
        "last": query.page >= pages - 1,
    }


api = APIRouter(prefix="/api/v1")


@api.get("/vehicles", operation_id="listVehicles", response_model=Page[Vehicle])
def list_vehicles(query: Annotated[VehicleFilter, Query()]) -> Row:
    """Search inventory. Sold and wholesaled units are included unless a status is given."""
    rows = [
        row
        for row in select(vehicles, query, "status", "make", "body_style", "fuel_type")
        if matches(row, query.q, "stock_number", "vin", "year", "color", "make", "model", "trim")
        and (query.max_price is None or row["asking_price"] <= query.max_price)
        and (query.max_mileage is None or row["mileage"] <= query.max_mileage)
    ]
    return paged(rows, query)


@api.post("/vehicles", operation_id="createVehicle", response_model=Vehicle, status_code=201)
def create_vehicle(body: VehicleRequest) -> Row:
    """Stock in a vehicle. It gets a stock number and starts in IN_RECON."""
    number = f"U{4103 + 3 * len(vehicles)}"
    return view(
        insert(
            vehicles,
            301,
            **body.model_dump(),
            stock_number=number,
            status="IN_RECON",
            acquired_on=TODAY,
            left_on=None,
        )
    )


@api.get("/vehicles/{id}", operation_id="getVehicle", response_model=Vehicle)
def get_vehicle(id: int) -> Row:
    return view(find(vehicles, id, "Vehicle"))


@api.put("/vehicles/{id}", operation_id="updateVehicle", response_model=Vehicle)
def update_vehicle(id: int, body: VehicleRequest) -> Row:
    """Replace the vehicle's details. Omitted fields are cleared."""
    vehicle = find(vehicles, id, "Vehicle")
    vehicle.update(body.model_dump())
    return view(vehicle)


@api.post("/vehicles/{id}/mark-ready", operation_id="markVehicleReady", response_model=Vehicle)
def mark_vehicle_ready(id: int) -> Row:
    """Finish reconditioning and make the vehicle available for sale."""
    vehicle = find(vehicles, id, "Vehicle")
    require(vehicle["status"] == "IN_RECON", "Vehicle is not in recon")
    vehicle["status"] = "AVAILABLE"
    return view(vehicle)


@api.post("/vehicles/{id}/wholesale", operation_id="wholesaleVehicle", response_model=Vehicle)
def wholesale_vehicle(id: int, body: WholesaleRequest) -> Row:
    """Dispose of a vehicle to an auction or another dealer."""
    vehicle = find(vehicles, id, "Vehicle")
    require(vehicle["status"] in ("IN_RECON", "AVAILABLE"), "Vehicle is not in stock")
    vehicle.update(status="WHOLESALED", left_on=TODAY, wholesale=body.model_dump())
    return view(vehicle)


@api.get("/leads", operation_id="listLeads", response_model=Page[Lead])
def list_leads(query: Annotated[LeadFilter, Query()]) -> Row:
    """Search leads. A lead is open until it is WON or LOST."""
    rows = [
        row
        for row in select(leads, query, "status", "source", "salesperson_id", "vehicle_id")
        if matches(row, query.q, "first_name", "last_name", "phone", "email")
        and query.unassigned in (None, row["salesperson_id"] is None)
    ]
    return paged(rows, query)


@api.post("/leads", operation_id="createLead", response_model=Lead, status_code=201)
def create_lead(body: LeadRequest) -> Row:
    """New leads start unassigned."""
    if body.vehicle_id is not None:
        find(vehicles, body.vehicle_id, "Vehicle")
    return view(
        insert(
            leads,
            1201,
            **body.model_dump(),
            status="NEW",
            salesperson_id=None,
            lost_reason=None,
            created_on=TODAY,
        )
    )


@api.get("/leads/{id}", operation_id="getLead", response_model=Lead)
def get_lead(id: int) -> Row:
    return view(find(leads, id, "Lead"))


@api.put("/leads/{id}", operation_id="updateLead", response_model=Lead)
def update_lead(id: int, body: LeadUpdateRequest) -> Row:
    """Replace the lead's details. Omitted fields are cleared. Use mark-lost to close a lead."""
    lead = find(leads, id, "Lead")
    require(
        body.status == lead["status"] or body.status not in ("WON", "LOST"),
        "A lead is closed by mark-lost or by a delivery",
    )
    if body.vehicle_id is not None:
        find(vehicles, body.vehicle_id, "Vehicle")
    lead.update(body.model_dump(), lost_reason=lead["lost_reason"] if body.status == "LOST" else None)
    return view(lead)


@api.post("/leads/{id}/assign", operation_id="assignLead", response_model=Lead)
def assign_lead(id: int, body: AssignRequest) -> Row:
    """Assign or reassign the lead to an active salesperson."""
    lead = find(leads, id, "Lead")
    require(find(salespeople, body.salesperson_id, "Salesperson")["active"], "Salesperson is inactive")
    lead["salesperson_id"] = body.salesperson_id
    return view(lead)


@api.post("/leads/{id}/mark-lost", operation_id="markLeadLost", response_model=Lead)
def mark_lead_lost(id: int, body: MarkLostRequest) -> Row:
    lead = find(leads, id, "Lead")
    require(lead["status"] not in ("WON", "LOST"), "Lead is already closed")
    lead.update(status="LOST", lost_reason=body.reason, next_follow_up=None)
    return view(lead)


@api.get("/leads/{id}/notes", operation_id="listLeadNotes", response_model=Page[Note])
def list_lead_notes(id: int, query: Annotated[Pageable, Query()]) -> Row:
    find(leads, id, "Lead")
    return paged([note for note in notes.values() if note["lead_id"] == id], query)


@api.post("/leads/{id}/notes", operation_id="addLeadNote", response_model=Note, status_code=201)
def add_lead_note(id: int, body: NoteRequest) -> Row:
    find(leads, id, "Lead")
    return insert(notes, 9001, lead_id=id, text=body.text, author=salespeople[1]["name"], created_on=TODAY)


@api.get("/test-drives", operation_id="listTestDrives", response_model=Page[TestDrive])
def list_test_drives(query: Annotated[TestDriveFilter, Query()]) -> Row:
    rows = select(drives, query, "status", "lead_id", "vehicle_id", "salesperson_id")
    return paged(
        [row for row in rows if within(row["scheduled_at"].date(), query.date_from, query.date_to)], query
    )


@api.post("/test-drives", operation_id="scheduleTestDrive", response_model=TestDrive, status_code=201)
def schedule_test_drive(body: TestDriveRequest) -> Row:
    """Book a lead on an available vehicle."""
    lead = find(leads, body.lead_id, "Lead")
    require(find(vehicles, body.vehicle_id, "Vehicle")["status"] == "AVAILABLE", "Vehicle is not available")
    host = body.salesperson_id or lead["salesperson_id"]
    require(host in salespeople, "A salesperson is required")
    return view(
        insert(
            drives,
            5001,
            lead_id=lead["id"],
            vehicle_id=body.vehicle_id,
            salesperson_id=host,
            scheduled_at=local(body.scheduled_at),
            status="SCHEDULED",
            feedback=None,
        )
    )


@api.get("/test-drives/{id}", operation_id="getTestDrive", response_model=TestDrive)
def get_test_drive(id: int) -> Row:
    return view(find(drives, id, "Test drive"))


def change_drive(key: int, **changes: Any) -> Row:
    drive = find(drives, key, "Test drive")
    require(drive["status"] == "SCHEDULED", "Test drive is no longer scheduled")
    drive.update(changes)
    return view(drive)


@api.post("/test-drives/{id}/reschedule", operation_id="rescheduleTestDrive", response_model=TestDrive)
def reschedule_test_drive(id: int, body: RescheduleRequest) -> Row:
    return change_drive(id, scheduled_at=local(body.scheduled_at))


@api.post("/test-drives/{id}/complete", operation_id="completeTestDrive", response_model=TestDrive)
def complete_test_drive(id: int, body: CompleteRequest | None = None) -> Row:
    """Record that the drive took place, with the customer's feedback if any."""
    return change_drive(id, status="COMPLETED", feedback=body.feedback if body else None)


@api.post("/test-drives/{id}/cancel", operation_id="cancelTestDrive", response_model=TestDrive)
def cancel_test_drive(id: int) -> Row:
    return change_drive(id, status="CANCELLED")


@api.post("/test-drives/{id}/no-show", operation_id="markTestDriveNoShow", response_model=TestDrive)
def mark_test_drive_no_show(id: int) -> Row:
    return change_drive(id, status="NO_SHOW")


@api.get("/deals", operation_id="listDeals", response_model=Page[Deal])
def list_deals(query: Annotated[DealFilter, Query()]) -> Row:
    """A deal counts as a sale on the day it is delivered."""
    rows = select(deals, query, "status", "lead_id", "vehicle_id", "salesperson_id", "payment_type")
    return paged(
        [row for row in rows if within(row["delivered_on"], query.delivered_from, query.delivered_to)], query
    )


@api.post("/deals", operation_id="createDeal", response_model=Deal, status_code=201)
def create_deal(body: DealRequest) -> Row:
    """Write up a deal for manager approval. The vehicle becomes SALE_PENDING."""
    lead = find(leads, body.lead_id, "Lead")
    vehicle = find(vehicles, body.vehicle_id, "Vehicle")
    require(vehicle["status"] == "AVAILABLE", "Vehicle is not available")
    require(lead["salesperson_id"], "Lead has no salesperson")
    vehicle["status"] = "SALE_PENDING"
    return view(
        insert(
            deals,
            7001,
            **body.model_dump(),
            salesperson_id=lead["salesperson_id"],
            status="PENDING_APPROVAL",
            written_on=TODAY,
            delivered_on=None,
            cancel_reason=None,
        )
    )


@api.get("/deals/{id}", operation_id="getDeal", response_model=Deal)
def get_deal(id: int) -> Row:
    return view(find(deals, id, "Deal"))


def deal_in(key: int, *statuses: str) -> Row:
    deal = find(deals, key, "Deal")
    require(deal["status"] in statuses, f"Deal is {deal['status']}")
    return deal


@api.put("/deals/{id}", operation_id="updateDeal", response_model=Deal)
def update_deal(id: int, body: DealTerms) -> Row:
    """Replace the terms of a deal that is pending approval."""
    deal = deal_in(id, "PENDING_APPROVAL")
    deal.update(body.model_dump())
    return view(deal)


@api.post("/deals/{id}/approve", operation_id="approveDeal", response_model=Deal)
def approve_deal(id: int) -> Row:
    deal = deal_in(id, "PENDING_APPROVAL")
    deal["status"] = "APPROVED"
    return view(deal)


@api.post("/deals/{id}/deliver", operation_id="deliverDeal", response_model=Deal)
def deliver_deal(id: int) -> Row:
    """Record that the customer took the vehicle. The vehicle becomes SOLD and the lead WON."""
    deal = deal_in(id, "APPROVED")
    deal.update(status="DELIVERED", delivered_on=TODAY)
    vehicles[deal["vehicle_id"]].update(status="SOLD", left_on=TODAY)
    leads[deal["lead_id"]].update(status="WON", next_follow_up=None)
    return view(deal)


@api.post("/deals/{id}/cancel", operation_id="cancelDeal", response_model=Deal)
def cancel_deal(id: int, body: CancelDealRequest | None = None) -> Row:
    """Cancel an undelivered deal. The vehicle becomes available again."""
    deal = deal_in(id, "PENDING_APPROVAL", "APPROVED")
    deal.update(status="CANCELLED", cancel_reason=body.reason if body else None)
    vehicles[deal["vehicle_id"]]["status"] = "AVAILABLE"
    return view(deal)


@api.get("/salespeople", operation_id="listSalespeople", response_model=Page[Salesperson])
def list_salespeople(query: Annotated[Pageable, Query()]) -> Row:
    return paged(list(salespeople.values()), query)


app = FastAPI(
    title="Prairie Gate Motors Sales API",
    version="1.4.0",
    description="Inventory, leads, test drives and deals. Amounts are in US dollars.",
)
app.include_router(api)
