"""Hearthside Heating: households, appliances, service plans, engineers, visits, quotes and invoices."""

from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Hearthside Heating API",
    version="1.4.0",
    description="Amounts are in pence and include VAT. Times are Unix timestamps.",
)

DAY = 86400
T = TypeVar("T")


def stamp(local: str) -> int:
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo("Europe/London")).timestamp())


NOW = stamp("2026-10-06 08:20")

ApplianceType = Literal["gas_boiler", "oil_boiler", "heat_pump", "gas_fire", "cylinder"]
VisitType = Literal["service", "repair", "safety_check", "survey", "installation"]
VisitStatus = Literal["scheduled", "completed", "canceled", "no_access"]
Priority = Literal["normal", "urgent"]
QuoteStatus = Literal["draft", "sent", "accepted", "declined"]
InvoiceStatus = Literal["open", "paid", "void"]
PaymentMethod = Literal["card", "cash", "cheque", "bank_transfer"]
Qualification = Literal["gas", "oil", "heat_pump", "unvented"]


class Page(BaseModel, Generic[T]):
    object: Literal["list"] = "list"
    data: list[T]
    has_more: bool


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Plan(BaseModel):
    id: str
    object: Literal["plan"] = "plan"
    name: str
    description: str
    monthly_amount: int = Field(description="Monthly price, in pence.")
    excess_amount: int = Field(description="What the household pays towards each repair, in pence.")
    currency: str = "gbp"
    active: bool = Field(description="Whether new households can join.")


class PlanUpdate(Params):
    monthly_amount: int | None = Field(None, ge=0, description="In pence.")
    excess_amount: int | None = Field(None, ge=0, description="In pence.")
    active: bool | None = None


class Household(BaseModel):
    id: str
    object: Literal["household"] = "household"
    name: str = Field(description="The account holder.")
    address: str
    town: str
    phone: str
    email: str | None = None
    plan: str | None = Field(None, description="ID of the service plan, or null for pay as you go.")
    vulnerable: bool = Field(False, description="Someone in the home needs priority care.")
    access_notes: str | None = None
    created: int


class HouseholdCreate(Params):
    name: str
    address: str = Field(description="House number and street.")
    town: str
    phone: str
    email: str | None = None
    plan: str | None = Field(None, description="ID of a service plan.")
    vulnerable: bool = False
    access_notes: str | None = None


class HouseholdUpdate(Params):
    name: str | None = None
    address: str | None = None
    town: str | None = None
    phone: str | None = None
    email: str | None = None
    plan: str | None = Field(None, description="ID of the service plan to move to.")
    vulnerable: bool | None = None
    access_notes: str | None = None


class Appliance(BaseModel):
    id: str
    object: Literal["appliance"] = "appliance"
    household: str = Field(description="ID of the household.")
    type: ApplianceType
    make: str
    model: str
    serial_number: str | None = None
    location: str | None = None
    install_year: int | None = None
    service_due_at: int | None = Field(None, description="When the next annual service is due.")
    status: Literal["in_use", "decommissioned"] = "in_use"


class ApplianceCreate(Params):
    household: str = Field(description="ID of the household.")
    type: ApplianceType
    make: str
    model: str
    serial_number: str | None = None
    location: str | None = None
    install_year: int | None = None
    service_due_at: int | None = None


class ApplianceUpdate(Params):
    serial_number: str | None = None
    location: str | None = None
    install_year: int | None = None
    service_due_at: int | None = None
    status: Literal["in_use", "decommissioned"] | None = None


class Engineer(BaseModel):
    id: str
    object: Literal["engineer"] = "engineer"
    name: str
    phone: str
    van_registration: str
    gas_safe_number: str | None
    qualifications: list[Qualification]
    on_call: bool = Field(description="Takes out-of-hours calls this week.")
    active: bool


class EngineerUpdate(Params):
    phone: str | None = None
    van_registration: str | None = None
    on_call: bool | None = None
    active: bool | None = None


class Visit(BaseModel):
    id: str
    object: Literal["visit"] = "visit"
    number: str
    household: str = Field(description="ID of the household.")
    engineer: str | None = Field(None, description="ID of the engineer, or null if unassigned.")
    type: VisitType
    scheduled_at: int
    priority: Priority = "normal"
    status: VisitStatus = "scheduled"
    description: str | None = None
    work_notes: str | None = None
    cancellation_reason: str | None = None


class VisitCreate(Params):
    household: str = Field(description="ID of the household.")
    type: VisitType
    scheduled_at: int = Field(description="Start time, as a Unix timestamp.")
    engineer: str | None = Field(None, description="ID of the engineer. Omit to leave the visit unassigned.")
    priority: Priority = "normal"
    description: str | None = Field(None, description="The fault reported or the work wanted.")


class VisitUpdate(Params):
    scheduled_at: int | None = Field(None, description="Start time, as a Unix timestamp.")
    engineer: str | None = Field(None, description="ID of the engineer.")
    priority: Priority | None = None
    description: str | None = None


class VisitCancel(Params):
    cancellation_reason: str | None = None


class VisitComplete(Params):
    work_notes: str | None = Field(None, description="What the engineer did.")


class Quote(BaseModel):
    id: str
    object: Literal["quote"] = "quote"
    number: str
    household: str = Field(description="ID of the household.")
    description: str
    amount: int = Field(description="In pence.")
    currency: str = "gbp"
    status: QuoteStatus = "draft"
    decline_reason: str | None = None
    created: int
    expires_at: int


class QuoteCreate(Params):
    household: str = Field(description="ID of the household.")
    description: str
    amount: int = Field(gt=0, description="In pence.")


class QuoteUpdate(Params):
    description: str | None = None
    amount: int | None = Field(None, gt=0, description="In pence.")
    expires_at: int | None = None


class QuoteDecline(Params):
    decline_reason: str | None = None


class Invoice(BaseModel):
    id: str
    object: Literal["invoice"] = "invoice"
    number: str
    household: str = Field(description="ID of the household.")
    description: str
    amount: int = Field(description="In pence.")
    currency: str = "gbp"
    status: InvoiceStatus = "open"
    payment_method: PaymentMethod | None = None
    created: int
    due_at: int
    paid_at: int | None = None


class InvoiceCreate(Params):
    household: str = Field(description="ID of the household.")
    description: str
    amount: int = Field(gt=0, description="In pence.")


class InvoicePay(Params):
    payment_method: PaymentMethod


plans: dict[str, Plan] = {}
households: dict[str, Household] = {}
appliances: dict[str, Appliance] = {}
engineers: dict[str, Engineer] = {}
visits: dict[str, Visit] = {}
quotes: dict[str, Quote] = {}
invoices: dict[str, Invoice] = {}


def add(table: dict[str, T], model: type[T], prefix: str, /, **values: Any) -> T:
    digest = sha256(f"{prefix}{len(table)}".encode()).digest()
    letters = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz23456789"
    key = f"{prefix}_" + "".join(letters[byte % len(letters)] for byte in digest[:12])
    table[key] = model(id=key, **values)
    return table[key]


def add_visit(**values: Any) -> Visit:
    return add(visits, Visit, "vis", number=f"V-{4101 + len(visits)}", **values)


def add_quote(created: int, **values: Any) -> Quote:
    number = f"Q-{7201 + len(quotes)}"
    return add(quotes, Quote, "qt", number=number, created=created, expires_at=created + 30 * DAY, **values)


def add_invoice(created: int, **values: Any) -> Invoice:
    number = f"INV-{5301 + len(invoices)}"
    return add(invoices, Invoice, "in", number=number, created=created, due_at=created + 14 * DAY, **values)


PLANS = """
Service Only|One annual service; repairs are charged|850|0|yes
Boiler Care|Annual service and boiler repairs|1599|6000|yes
Total Care|Annual service and repairs to boiler, controls, radiators and pipework|2450|3500|yes
Landlord Cover|Annual service, gas safety certificate (CP12) and boiler repairs|1975|4500|yes
Heritage Gold|Annual service and labour; parts are charged|1225|2500|no
"""

ENGINEERS = """
Dave Kershaw|YD21 KLM|604417|gas unvented||yes
Dave Okoro|YE72 PXA|618853|gas||yes
Priya Nair|YH23 RTV|627190|gas heat_pump||yes
Tom Haddow|YB19 WCN||oil unvented||yes
Shona Bell|YG22 HFD|631742|gas oil|on call|yes
Marek Zielinski|YK24 UBE|645026|gas heat_pump unvented||yes
Colin Frith|YA17 NJS|582361|gas||no
"""

HOUSEHOLDS = """
Margaret Ashworth|14 Tanner Row|Harbury|Total Care|yes|Key safe by the side door, code 4817
Anita Patel|27 Orchard Close|Harbury|Boiler Care||
Raj Patel|3 Kiln Lane|Eastwold|Landlord Cover||Tenant works nights, ring first
Derek Wilson|88 Station Road|Stanmoor|Service Only||
Joan Wilson|5 Chapel Fold|Cray Bridge|Heritage Gold|yes|Hard of hearing, knock loudly
Femi Adeyemi|41 Larch Avenue|Harbury|Total Care||
Helen Brannigan|9 Weavers Court|Eastwold|Boiler Care||Two dogs, use the back gate
Stuart Colley|High Fell Farm|Stanmoor|Boiler Care||Cattle grid, park in the yard
Nadia Dimitrov|62 Canal Street|Harbury|||
Owen Eccles|17 Mill Race|Cray Bridge|Service Only||
Brenda Fairclough|2 Almshouse Walk|Harbury|Heritage Gold|yes|
Luca Gallo|30 Foundry Street|Eastwold|Landlord Cover||Keys with the cafe downstairs
Imran Hussain|76 Beacon Drive|Harbury|Total Care||
Carol Ingleby|11 Rowan Way|Eastwold|Boiler Care||
Pete Jessop|Moor End Cottage|Stanmoor|||
Ewa Kowalska|54 Albion Terrace|Harbury|Boiler Care||
Graham Lister|23 Quarry Bank|Cray Bridge|Total Care||
Fiona McAllister|6 The Paddock|Stanmoor|Total Care||
Linh Nguyen|19 Heron Wharf|Eastwold|||
Sean Oakley|45 Cobden Street|Harbury|Landlord Cover||
Walter Pickering|8 Glebe Gardens|Eastwold|Boiler Care|yes|Carer is there in the mornings
Aisha Qureshi|33 Sycamore Rise|Harbury|Boiler Care||
Neil Rutherford|Old School House|Cray Bridge|||
Tessa Sandhu|70 Priory Road|Eastwold|Total Care||
Edith Thackray|1 Vicarage Lane|Stanmoor||yes|Neighbour at number 3 has a key
Chris Underwood|28 Bramble Hill|Harbury|Service Only||
Maria Vasquez|12 Dyers Yard|Eastwold|Boiler Care||
Alan Whitlock|97 Northgate|Harbury|Heritage Gold||
Sophie Yardley|4 Ferry Lane|Cray Bridge|Boiler Care||
Daniel Zimmer|36 Holly Grove|Harbury|||
Ruth Cavendish|21 Minster View|Eastwold|Landlord Cover||
Kofi Boateng|58 Linden Road|Harbury|Boiler Care||
Moira Drummond|7 Beck Side|Stanmoor|Total Care|yes|
Jack Entwistle|15 Spinners Way|Eastwold|Service Only||
Yuki Tanaka|49 Elm Crescent|Harbury|Boiler Care||
Barry Lomax|66 Coronation Road|Eastwold|||
"""

APPLIANCES = """
Ashworth|gas_boiler|Worcester Bosch|Greenstar 30i|kitchen|2015|2027-02-11
Ashworth|gas_fire|Valor|Homeflame|lounge|2009|2027-02-11
Anita|gas_boiler|Vaillant|ecoTEC Plus 832|utility room|2019|2026-10-20
Raj|gas_boiler|Ideal|Logic Combi 24|kitchen|2017|2026-10-15
Derek|oil_boiler|Grant|Vortex Pro|garage|2013|2026-10-22
Joan|gas_boiler|Baxi|Solo 3|kitchen|2004|2026-11-05
Adeyemi|heat_pump|Daikin|Altherma 3|garden|2023|2026-10-17
Adeyemi|cylinder|Megaflo|Eco 210|airing cupboard|2023|2026-10-17
Brannigan|gas_boiler|Worcester Bosch|Greenstar 4000|loft|2022|2027-03-18
Colley|oil_boiler|Firebird|Envirogreen|outhouse|2016|2026-09-12
Dimitrov|gas_boiler|Glow-worm|Flexicom 30cx|bathroom|2008|2026-08-19
Eccles|gas_boiler|Ideal|Vogue Max|kitchen|2020|2027-09-22
Fairclough|gas_boiler|Potterton|Suprima 50|kitchen|2001|2027-01-14
Fairclough|gas_fire|Flavel|Misermatic|lounge|1998|2027-01-14
Gallo|gas_boiler|Baxi|Duo-tec 28|hall cupboard|2014|2026-10-19
Hussain|gas_boiler|Vaillant|ecoTEC Pro 28|garage|2018|2027-04-23
Ingleby|gas_boiler|Worcester Bosch|Greenstar 25i|kitchen|2016|2026-11-17
Jessop|oil_boiler|Grant|Euroflame|outhouse|2006|2026-07-27
Kowalska|gas_boiler|Viessmann|Vitodens 100|cellar|2021|2027-09-24
Lister|gas_boiler|Worcester Bosch|Greenstar 8000|garage|2020|2026-12-09
Lister|cylinder|Gledhill|Stainless Lite|landing|2012|2026-12-09
McAllister|heat_pump|Mitsubishi|Ecodan R32|side path|2022|2027-05-13
Nguyen|gas_boiler|Ideal|Logic Max 30|kitchen|2021|2027-06-16
Oakley|gas_boiler|Baxi|Platinum 33|kitchen|2013|2027-09-29
Pickering|gas_boiler|Worcester Bosch|Greenstar Ri|pantry|2011|2027-01-26
Qureshi|gas_boiler|Vaillant|ecoFIT Pure|loft|2020|2026-10-28
Rutherford|oil_boiler|Warmflow|Agentis|boiler room|2019|2027-03-03
Sandhu|gas_boiler|Worcester Bosch|Greenstar CDi|utility room|2017|2026-11-24
Thackray|gas_boiler|Potterton|Profile 60|kitchen|1999|2026-09-03
Underwood|gas_boiler|Ideal|Logic Heat 18|garage|2018|2026-10-21
Vasquez|gas_boiler|Vaillant|ecoTEC Plus 825|kitchen|2016|2027-02-25
Whitlock|gas_boiler|Baxi|Bermuda|lounge|1996|2026-12-15
Yardley|gas_boiler|Worcester Bosch|Greenstar 2000|kitchen|2023|2026-10-26
Zimmer|gas_boiler|Glow-worm|Energy 30c|spare room|2018|2027-07-08
Cavendish|gas_boiler|Ideal|Logic Combi 30|kitchen|2019|2026-10-23
Boateng|gas_boiler|Worcester Bosch|Greenstar 28i|kitchen|2012|2027-04-07
Drummond|oil_boiler|Grant|Vortex Eco|porch|2021|2027-10-01
Entwistle|gas_boiler|Viessmann|Vitodens 050|kitchen|2022|2026-11-12
Tanaka|gas_boiler|Vaillant|ecoTEC Exclusive|utility room|2024|2027-08-18
Lomax|gas_boiler|Baxi|Duo-tec 33|bathroom|2010|2027-05-20
"""

VISITS = """
09-02 09:00|Lomax|Okoro|repair|completed||Pressure keeps dropping|Replaced the expansion vessel
09-04 13:00|Zimmer|Kershaw|repair|completed||No hot water|Replaced the plate heat exchanger
09-08 10:00|Dimitrov|Priya|survey|completed||Price for a new boiler|Measured up for a combi
09-09 14:00|Hussain|Shona|repair|completed||Radiators cold upstairs|Freed the pump and bled the system
09-11 09:00|Jessop|Haddow|service|no_access||Annual service|
09-14 11:00|Rutherford|Haddow|repair|completed||Burner locking out|Changed the nozzle and photocell
09-15 09:00|Whitlock|Kershaw|survey|completed||Back boiler replacement|Needs a new flue route
09-16 15:00|Nguyen|Okoro|repair|completed||Thermostat not responding|Fitted a new receiver
09-17 10:00|Boateng|Kershaw|repair|completed||Dripping under the boiler|Replaced the relief valve
09-18 13:00|Gallo|Shona|safety_check|no_access||Landlord certificate|
09-21 09:00|Vasquez|Priya|repair|completed||F75 fault|Replaced the pressure sensor
09-22 11:00|Eccles|Okoro|service|completed||Annual service|All readings normal
09-23 14:00|Lister|Marek|survey|completed||Cylinder weeping|Recommended a replacement
09-24 09:00|Kowalska|Kershaw|service|completed||Annual service|Cleaned the condensate trap
09-25 10:00|Sandhu|Priya|repair|canceled||Noisy pump|
09-28 13:00|Fairclough|Kershaw|repair|completed|urgent|No heating|Replaced the circuit board
09-29 09:00|Oakley|Shona|safety_check|completed||Landlord certificate|Passed, certificate issued
09-30 11:00|Thackray|Kershaw|survey|completed||Price for a new boiler|Parts are obsolete
10-01 09:00|Drummond|Haddow|service|completed||Annual service|Changed the oil filter
10-01 14:00|Entwistle|Okoro|repair|no_access||Timer stuck|
10-02 10:00|McAllister|Marek|repair|completed||Flow error|Cleaned the strainer
10-05 09:00|Tanaka|Priya|repair|scheduled||Ignition fault|
10-05 14:00|Zimmer|Okoro|repair|scheduled||Leaking radiator valve|
10-06 09:00|Ashworth|Kershaw|repair|scheduled|urgent|No heating or hot water|
10-06 09:30|Colley|Haddow|service|scheduled||Annual service|
10-06 10:00|Brannigan|Priya|repair|scheduled||Kettling noise|
10-06 13:00|Ingleby|Kershaw|repair|scheduled||Hot water runs lukewarm|
10-06 14:00|Gallo|Shona|safety_check|scheduled||Landlord certificate|
10-06 15:00|Nguyen|Priya|survey|scheduled||Extra radiator in the attic|
10-07 09:00|Pickering|Okoro|repair|scheduled|urgent|Boiler keeps cutting out|
10-07 09:00|Adeyemi|Marek|service|scheduled||Annual service|
10-07 11:00|Anita|Priya|service|scheduled||Annual service|
10-07 13:30|Qureshi|Okoro|service|scheduled||Annual service|
10-07 14:00|Derek|Haddow|service|scheduled||Annual service|
10-08 08:30|Lister|Marek|installation|scheduled||Fit the new cylinder|
10-08 10:00|Raj|Shona|safety_check|scheduled||Landlord certificate|
10-08 11:00|Boateng||repair|scheduled|urgent|Water leaking through the ceiling|
10-08 14:00|Underwood|Shona|service|scheduled||Annual service|
10-09 09:00|Yardley|Priya|service|scheduled||Annual service|
10-09 11:30|Hussain|Kershaw|repair|scheduled||Pump noisy again|
10-09 14:00|Rutherford||survey|scheduled||Oil tank replacement|
10-12 08:30|Dimitrov|Kershaw|installation|scheduled||Fit the new combi|
10-12 10:00|Cavendish|Shona|safety_check|scheduled||Landlord certificate|
10-13 09:00|Joan|Okoro|service|scheduled||Annual service|
10-13 13:00|Entwistle||repair|scheduled||Timer stuck|
10-14 10:00|Jessop|Haddow|service|scheduled||Annual service|
10-15 11:00|Sandhu|Priya|service|scheduled||Annual service|
10-16 09:30|McAllister|Marek|survey|scheduled||Underfloor heating in the extension|
"""

QUOTES = """
08-12|Lomax|New combi boiler|248000|declined|Found it cheaper elsewhere
08-20|Jessop|Bunded oil tank|186000|declined|Selling the house
09-03|Kowalska|Magnetic filter|16500|accepted|
09-09|Dimitrov|New combi boiler and flue|269500|accepted|
09-10|Hussain|Power flush|54000|sent|
09-16|Whitlock|Back boiler conversion|412000|sent|
09-18|Vasquez|Smart thermostat|22900|sent|
09-23|Lister|Unvented cylinder replacement|147500|accepted|
09-24|Sandhu|Circulation pump replacement|31500|sent|
09-24|Sandhu|Thermostatic radiator valves|38400|sent|
09-29|Fairclough|New heat-only boiler|235000|sent|
09-30|Oakley|Carbon monoxide alarms|9600|sent|
10-01|Thackray|New boiler and controls|287500|draft|
10-02|Eccles|Towel radiator|27800|draft|
10-05|Boateng|Scale reducer|14200|draft|
10-05|Drummond|Oil line replacement|46500|sent|
"""

INVOICES = """
08-06|Jessop|Call-out and burner reset|8500|open||
08-14|Nguyen|Radiator valve|7200|paid|card|08-15
08-18|Cavendish|Repair excess|4500|paid|bank_transfer|08-28
08-25|Underwood|Fan replacement|26400|open||
09-02|Lomax|Expansion vessel|21800|open||
09-04|Zimmer|Plate heat exchanger|29650|paid|card|09-07
09-09|Hussain|Repair excess|3500|paid|cash|09-10
09-11|Jessop|Missed appointment|4000|open||
09-14|Rutherford|Nozzle and photocell|13750|open||
09-15|Kowalska|Magnetic filter|16500|paid|bank_transfer|09-19
09-16|Nguyen|Thermostat receiver|11900|paid|card|09-16
09-17|Boateng|Repair excess|6000|paid|card|09-21
09-18|Gallo|Missed appointment|4000|void||
09-24|Vasquez|Repair excess|6000|open||
09-25|Dimitrov|Boiler deposit|67000|paid|bank_transfer|09-26
09-28|Fairclough|Circuit board|18250|open||
09-29|Lister|Cylinder deposit|36000|paid|cheque|10-02
09-30|Oakley|Extra appliance check|2800|open||
10-01|Entwistle|Missed appointment|4000|open||
10-02|McAllister|Repair excess|3500|open||
"""


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def named(table: dict[str, Any], name: str) -> str | None:
    return next(row.id for row in table.values() if name in row.name) if name else None


def seed() -> None:
    for name, text, price, excess, active in lines(PLANS):
        add(
            plans,
            Plan,
            "plan",
            name=name,
            description=text,
            monthly_amount=price,
            excess_amount=excess,
            active=active,
        )
    for n, (name, van, card, skills, on_call, active) in enumerate(lines(ENGINEERS)):
        add(
            engineers,
            Engineer,
            "eng",
            name=name,
            phone=f"07700 900{811 + n * 13}",
            van_registration=van,
            gas_safe_number=card or None,
            qualifications=skills.split(),
            on_call=bool(on_call),
            active=active,
        )
    for n, (name, address, town, plan, vulnerable, notes) in enumerate(lines(HOUSEHOLDS)):
        add(
            households,
            Household,
            "hh",
            name=name,
            address=address,
            town=town,
            phone=f"07700 900{104 + n * 17}",
            email=name.lower().replace(" ", ".") + "@example.com",
            plan=named(plans, plan),
            vulnerable=bool(vulnerable),
            access_notes=notes or None,
            created=stamp("2019-03-04 10:00") + n * 63 * DAY,
        )
    for n, (who, kind, make, model, location, year, due) in enumerate(lines(APPLIANCES)):
        add(
            appliances,
            Appliance,
            "apl",
            household=named(households, who),
            type=kind,
            make=make,
            model=model,
            serial_number=f"{make[:2].upper()}{310457 + n * 7919}",
            location=location,
            install_year=year,
            service_due_at=stamp(f"{due} 12:00"),
        )
    for when, who, engineer, kind, status, priority, text, notes in lines(VISITS):
        add_visit(
            household=named(households, who),
            engineer=named(engineers, engineer),
            type=kind,
            status=status,
            scheduled_at=stamp(f"2026-{when}"),
            priority=priority or "normal",
            description=text,
            work_notes=notes or None,
        )
    for day, who, text, amount, status, reason in lines(QUOTES):
        add_quote(
            stamp(f"2026-{day} 12:00"),
            household=named(households, who),
            description=text,
            amount=amount,
            status=status,
            decline_reason=reason or None,
        )
    for day, who, text, amount, status, method, paid in lines(INVOICES):
        add_invoice(
            stamp(f"2026-{day} 12:00"),
            household=named(households, who),
            description=text,
            amount=amount,
            status=status,
            payment_method=method or None,
            paid_at=stamp(f"2026-{paid} 16:00") if paid else None,
        )


seed()


@app.exception_handler(HTTPException)
def error(_: Request, exc: HTTPException) -> JSONResponse:
    return JSONResponse({"error": {"type": "invalid_request_error", "message": exc.detail}}, exc.status_code)


class Paging:
    def __init__(
        self,
        limit: Annotated[int, Query(ge=1, le=100)] = 25,
        starting_after: Annotated[
            str | None, Query(description="ID of the last object of the previous page.")
        ] = None,
    ) -> None:
        self.limit = limit
        self.after = starting_after

    def of(self, rows: Any, **equal: Any) -> dict[str, Any]:
        rows = [
            row
            for row in rows
            if all(want is None or getattr(row, key) == want for key, want in equal.items())
        ]
        if self.after:
            ids = [row.id for row in rows]
            if self.after not in ids:
                raise HTTPException(400, f"No such object in this list: '{self.after}'")
            rows = rows[ids.index(self.after) + 1 :]
        return {"data": rows[: self.limit], "has_more": len(rows) > self.limit}


Paged = Annotated[Paging, Depends()]
HouseholdFilter = Annotated[str | None, Query(description="ID of a household.")]


def get(table: dict[str, T], key: str) -> T:
    if key not in table:
        raise HTTPException(404, f"No such object: '{key}'")
    return table[key]


def change(row: T, **values: Any) -> T:
    for key, value in values.items():
        setattr(row, key, value)
    return row


def in_status(row: T, *allowed: str) -> T:
    if row.status not in allowed:
        raise HTTPException(400, f"{row.number} is {row.status}; it must be {' or '.join(allowed)}.")
    return row


def check_active(table: dict[str, Any], key: str | None) -> None:
    if key is not None and not get(table, key).active:
        raise HTTPException(400, f"{table[key].name} is not active.")


def between(value: int | None, low: int | None, high: int | None) -> bool:
    if value is None:
        return low is None and high is None
    return (low is None or value >= low) and (high is None or value < high)


@app.get("/v1/households", operation_id="list_households", summary="List households")
def list_households(
    page: Paged,
    query: Annotated[str | None, Query(description="Part of a name, address or phone number.")] = None,
    town: str | None = None,
    plan: Annotated[str | None, Query(description="ID of a service plan.")] = None,
    vulnerable: bool | None = None,
) -> Page[Household]:
    rows = [
        h for h in households.values() if (query or "").lower() in f"{h.name} {h.address} {h.phone}".lower()
    ]
    return page.of(
        [h for h in rows if not town or h.town.lower() == town.lower()], plan=plan, vulnerable=vulnerable
    )


@app.post("/v1/households", operation_id="create_household", summary="Create a household")
def create_household(body: HouseholdCreate) -> Household:
    check_active(plans, body.plan)
    return add(households, Household, "hh", created=NOW, **body.model_dump())


@app.get("/v1/households/{household}", operation_id="retrieve_household", summary="Retrieve a household")
def retrieve_household(household: str) -> Household:
    return get(households, household)


@app.post("/v1/households/{household}", operation_id="update_household", summary="Update a household")
def update_household(household: str, body: HouseholdUpdate) -> Household:
    """Changes contact details, notes or the service plan. Fields that are left out keep their values."""
    row = get(households, household)
    if body.plan != row.plan:
        check_active(plans, body.plan)
    return change(row, **body.model_dump(exclude_none=True))


@app.get("/v1/appliances", operation_id="list_appliances", summary="List appliances")
def list_appliances(
    page: Paged,
    household: HouseholdFilter = None,
    kind: Annotated[ApplianceType | None, Query(alias="type")] = None,
    make: Annotated[str | None, Query(description="Part of the manufacturer's name.")] = None,
    service_due_gte: int | None = None,
    service_due_lt: int | None = None,
) -> Page[Appliance]:
    rows = [a for a in appliances.values() if between(a.service_due_at, service_due_gte, service_due_lt)]
    return page.of(
        [a for a in rows if (make or "").lower() in a.make.lower()], household=household, type=kind
    )


@app.post("/v1/appliances", operation_id="create_appliance", summary="Add an appliance to a household")
def create_appliance(body: ApplianceCreate) -> Appliance:
    get(households, body.household)
    return add(appliances, Appliance, "apl", **body.model_dump())


@app.get("/v1/appliances/{appliance}", operation_id="retrieve_appliance", summary="Retrieve an appliance")
def retrieve_appliance(appliance: str) -> Appliance:
    return get(appliances, appliance)


@app.post("/v1/appliances/{appliance}", operation_id="update_appliance", summary="Update an appliance")
def update_appliance(appliance: str, body: ApplianceUpdate) -> Appliance:
    return change(get(appliances, appliance), **body.model_dump(exclude_none=True))


@app.get("/v1/plans", operation_id="list_plans", summary="List service plans")
def list_plans(page: Paged, active: bool | None = None) -> Page[Plan]:
    return page.of(plans.values(), active=active)


@app.post("/v1/plans/{plan}", operation_id="update_plan", summary="Update a service plan")
def update_plan(plan: str, body: PlanUpdate) -> Plan:
    return change(get(plans, plan), **body.model_dump(exclude_none=True))


@app.get("/v1/engineers", operation_id="list_engineers", summary="List engineers")
def list_engineers(
    page: Paged,
    qualification: Qualification | None = None,
    on_call: bool | None = None,
    active: bool | None = None,
) -> Page[Engineer]:
    rows = [e for e in engineers.values() if not qualification or qualification in e.qualifications]
    return page.of(rows, on_call=on_call, active=active)


@app.post("/v1/engineers/{engineer}", operation_id="update_engineer", summary="Update an engineer")
def update_engineer(engineer: str, body: EngineerUpdate) -> Engineer:
    return change(get(engineers, engineer), **body.model_dump(exclude_none=True))


@app.get("/v1/visits", operation_id="list_visits", summary="List visits")
def list_visits(
    page: Paged,
    number: Annotated[str | None, Query(description="A visit number, such as V-4101.")] = None,
    household: HouseholdFilter = None,
    engineer: Annotated[str | None, Query(description="ID of an engineer.")] = None,
    kind: Annotated[VisitType | None, Query(alias="type")] = None,
    status: VisitStatus | None = None,
    priority: Priority | None = None,
    scheduled_gte: int | None = None,
    scheduled_lt: int | None = None,
) -> Page[Visit]:
    """Returns visits, earliest first."""
    rows = [v for v in visits.values() if between(v.scheduled_at, scheduled_gte, scheduled_lt)]
    rows.sort(key=lambda v: v.scheduled_at)
    return page.of(
        rows,
        number=number,
        household=household,
        engineer=engineer,
        type=kind,
        status=status,
        priority=priority,
    )


@app.post("/v1/visits", operation_id="create_visit", summary="Book a visit")
def create_visit(body: VisitCreate) -> Visit:
    """Books a service, a repair, a landlord's gas safety check (CP12), a survey or an installation."""
    get(households, body.household)
    check_active(engineers, body.engineer)
    return add_visit(**body.model_dump())


@app.get("/v1/visits/{visit}", operation_id="retrieve_visit", summary="Retrieve a visit")
def retrieve_visit(visit: str) -> Visit:
    return get(visits, visit)


@app.post("/v1/visits/{visit}", operation_id="update_visit", summary="Update a visit")
def update_visit(visit: str, body: VisitUpdate) -> Visit:
    """Reschedules, reassigns or edits a scheduled visit."""
    check_active(engineers, body.engineer)
    return change(in_status(get(visits, visit), "scheduled"), **body.model_dump(exclude_none=True))


@app.post("/v1/visits/{visit}/cancel", operation_id="cancel_visit", summary="Cancel a visit")
def cancel_visit(visit: str, body: VisitCancel | None = None) -> Visit:
    row = in_status(get(visits, visit), "scheduled")
    return change(row, status="canceled", cancellation_reason=body and body.cancellation_reason)


@app.post("/v1/visits/{visit}/complete", operation_id="complete_visit", summary="Complete a visit")
def complete_visit(visit: str, body: VisitComplete | None = None) -> Visit:
    return change(
        in_status(get(visits, visit), "scheduled"), status="completed", work_notes=body and body.work_notes
    )


@app.post(
    "/v1/visits/{visit}/no_access", operation_id="mark_visit_no_access", summary="Mark a visit as no access"
)
def mark_visit_no_access(visit: str) -> Visit:
    """Records that the engineer attended but could not get in."""
    return change(in_status(get(visits, visit), "scheduled"), status="no_access")


@app.get("/v1/quotes", operation_id="list_quotes", summary="List quotes")
def list_quotes(
    page: Paged,
    number: Annotated[str | None, Query(description="A quote number, such as Q-7201.")] = None,
    household: HouseholdFilter = None,
    status: QuoteStatus | None = None,
) -> Page[Quote]:
    """Returns quotes, newest first."""
    return page.of(reversed(quotes.values()), number=number, household=household, status=status)


@app.post("/v1/quotes", operation_id="create_quote", summary="Create a quote")
def create_quote(body: QuoteCreate) -> Quote:
    """Creates a draft that is valid for 30 days."""
    get(households, body.household)
    return add_quote(NOW, **body.model_dump())


@app.post("/v1/quotes/{quote}", operation_id="update_quote", summary="Update a quote")
def update_quote(quote: str, body: QuoteUpdate) -> Quote:
    """Only draft and sent quotes can be changed."""
    return change(in_status(get(quotes, quote), "draft", "sent"), **body.model_dump(exclude_none=True))


@app.post("/v1/quotes/{quote}/send", operation_id="send_quote", summary="Send a quote")
def send_quote(quote: str) -> Quote:
    """Emails the quote to the household."""
    return change(in_status(get(quotes, quote), "draft", "sent"), status="sent")


@app.post("/v1/quotes/{quote}/accept", operation_id="accept_quote", summary="Mark a quote as accepted")
def accept_quote(quote: str) -> Quote:
    return change(in_status(get(quotes, quote), "sent"), status="accepted")


@app.post("/v1/quotes/{quote}/decline", operation_id="decline_quote", summary="Mark a quote as declined")
def decline_quote(quote: str, body: QuoteDecline | None = None) -> Quote:
    return change(
        in_status(get(quotes, quote), "sent"), status="declined", decline_reason=body and body.decline_reason
    )


@app.get("/v1/invoices", operation_id="list_invoices", summary="List invoices")
def list_invoices(
    page: Paged,
    number: Annotated[str | None, Query(description="An invoice number, such as INV-5301.")] = None,
    household: HouseholdFilter = None,
    status: InvoiceStatus | None = None,
    due_gte: int | None = None,
    due_lt: int | None = None,
) -> Page[Invoice]:
    """Returns invoices, newest first."""
    rows = [i for i in reversed(invoices.values()) if between(i.due_at, due_gte, due_lt)]
    return page.of(rows, number=number, household=household, status=status)


@app.post("/v1/invoices", operation_id="create_invoice", summary="Create an invoice")
def create_invoice(body: InvoiceCreate) -> Invoice:
    """Creates an open invoice that is due in 14 days."""
    get(households, body.household)
    return add_invoice(NOW, **body.model_dump())


@app.post("/v1/invoices/{invoice}/pay", operation_id="pay_invoice", summary="Mark an invoice as paid")
def pay_invoice(invoice: str, body: InvoicePay) -> Invoice:
    """Records payment in full."""
    row = in_status(get(invoices, invoice), "open")
    return change(row, status="paid", payment_method=body.payment_method, paid_at=NOW)


@app.post("/v1/invoices/{invoice}/void", operation_id="void_invoice", summary="Void an invoice")
def void_invoice(invoice: str) -> Invoice:
    """Only open invoices can be voided."""
    return change(in_status(get(invoices, invoice), "open"), status="void")
