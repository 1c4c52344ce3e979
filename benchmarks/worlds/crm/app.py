"""A sales team's CRM with an OData-style API. All names and data are invented."""

import operator
import random
import re
from datetime import date, time, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Path, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from starlette.exceptions import HTTPException as AnyHTTPError

TODAY = date(2026, 9, 16)
ME = 1
PAGE = 50
Sector = Literal["Manufacturing", "Healthcare", "Retail", "Logistics", "Education", "Finance", "Energy"]
OpenStage = Literal["Qualify", "Discovery", "Proposal", "Negotiation"]
Reason = Literal["Price", "Competitor", "NoBudget", "NoDecision", "Timing"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class User(BaseModel):
    Id: int
    FullName: str
    Email: str
    JobTitle: str
    Territory: str
    AnnualQuota: float = Field(description="In US dollars.")


class AccountCreate(Body):
    Name: str
    Industry: Sector | None = None
    City: str | None = None
    State: str | None = Field(None, description="Two-letter code.")
    Phone: str | None = None
    NumberOfEmployees: int | None = Field(None, ge=0)
    Tier: Literal["Standard", "Silver", "Gold"] = "Standard"
    OwnerId: int | None = Field(None, description="The owning user. Defaults to the caller on create.")


class Account(AccountCreate):
    Id: int


class ContactCreate(Body):
    FirstName: str
    LastName: str
    AccountId: int
    JobTitle: str | None = None
    Email: str | None = None
    MobilePhone: str | None = None
    DoNotEmail: bool = Field(False, description="The contact has opted out of email.")


class Contact(ContactCreate):
    Id: int
    FullName: str


class DealCreate(Body):
    Name: str
    AccountId: int
    Amount: float = Field(ge=0, description="In US dollars.")
    CloseDate: date = Field(description="Expected close date; the actual one once the deal is closed.")
    Stage: OpenStage = "Qualify"
    Probability: int = Field(10, ge=0, le=100, description="Percent.")
    PrimaryContactId: int | None = None
    NextStep: str | None = None
    OwnerId: int | None = Field(None, description="The owning user. Defaults to the caller on create.")


class Deal(DealCreate):
    Id: int
    Stage: Literal["Qualify", "Discovery", "Proposal", "Negotiation", "Closed"]
    Status: Literal["Open", "Won", "Lost"]
    LossReason: Reason | None = None


class Loss(Body):
    LossReason: Reason


class ActivityCreate(Body):
    Type: Literal["Call", "Meeting", "Email", "Task"]
    Subject: str
    DueDate: date
    StartTime: time | None = Field(None, description="Local time of day, for calls and meetings.")
    Status: Literal["Open", "Completed"] = "Open"
    Priority: Literal["Low", "Normal", "High"] = "Normal"
    AccountId: int | None = Field(None, description="Taken from the deal or the contact when omitted.")
    ContactId: int | None = None
    DealId: int | None = None
    Description: str | None = None
    OwnerId: int | None = Field(None, description="The owning user. Defaults to the caller on create.")


class Activity(ActivityCreate):
    Id: int


class LeadCreate(Body):
    FirstName: str
    LastName: str
    CompanyName: str
    Email: str | None = None
    Source: Literal["Web", "Referral", "TradeShow", "Webinar", "ColdCall"] | None = None
    Rating: Literal["Hot", "Warm", "Cold"] = "Warm"
    Status: Literal["New", "Contacted", "Disqualified"] = "New"
    OwnerId: int | None = Field(None, description="The owning user. Defaults to the caller on create.")


class Lead(LeadCreate):
    Id: int
    FullName: str
    Status: Literal["New", "Contacted", "Qualified", "Disqualified"]
    CreatedOn: date


def partial(model):
    fields = {
        name: (Annotated[(field.annotation, *field.metadata, Field(description=field.description))], None)
        for name, field in model.model_fields.items()
    }
    return create_model(model.__name__.replace("Create", "Update"), __base__=Body, **fields)


def collection(model):
    return create_model(
        f"{model.__name__}Collection",
        count=(int | None, Field(None, alias="@odata.count", description="Present with $count=true.")),
        value=(list[model], ...),
        next=(
            str | None,
            Field(None, alias="@odata.nextLink", description="Present when there are more rows."),
        ),
    )


MODELS = {
    "Users": User,
    "Accounts": Account,
    "Contacts": Contact,
    "Deals": Deal,
    "Activities": Activity,
    "Leads": Lead,
}
FIRST_ID = {"Users": 1, "Accounts": 101, "Contacts": 2001, "Deals": 501, "Activities": 7001, "Leads": 901}
LINKS = {
    "Owner": "Users",
    "Account": "Accounts",
    "Contact": "Contacts",
    "PrimaryContact": "Contacts",
    "Deal": "Deals",
}
DB = {name: {} for name in MODELS}
NEXT_ID = dict(FIRST_ID)


def find(table, key):
    if key not in DB[table]:
        raise HTTPException(404, f"{MODELS[table].__name__} with Id = {key} does not exist.")
    return DB[table][key]


def save(table, row):
    for link, target in LINKS.items():
        if row.get(f"{link}Id") is not None:
            find(target, row[f"{link}Id"])
    if "FirstName" in row:
        row["FullName"] = f"{row['FirstName']} {row['LastName']}"
    row = {"Id": row["Id"]} | MODELS[table](**row).model_dump(mode="json")
    DB[table][row["Id"]] = row
    return row


def add(table, **row):
    if "OwnerId" in MODELS[table].model_fields:
        row["OwnerId"] = row.get("OwnerId") or ME
    if table == "Deals":
        row.setdefault("Status", "Open")
    if table == "Leads":
        row.setdefault("CreatedOn", TODAY)
    if table == "Activities" and not row.get("AccountId"):
        for field, target in (("ContactId", "Contacts"), ("DealId", "Deals")):
            if row.get(field):
                row["AccountId"] = find(target, row[field])["AccountId"]
    row = save(table, row | {"Id": NEXT_ID[table]})
    NEXT_ID[table] += 1
    return row


USERS = """Dana Whitlock|Sales Team Lead|Midwest|900000
Marcus Oyelaran|Account Executive|South|750000
Priya Raghavan|Senior Account Executive|West|850000
Tom Kessler|Account Executive|Northeast|700000
Elena Sorvino|Account Executive|Mountain|650000
Jamal Pettiford|Sales Development Rep|National|200000"""
ACCOUNTS = """Brightwater Foods|Manufacturing|Milwaukee|WI|1250|Gold|1
Kestrel Freight|Logistics|Chicago|IL|640|Gold|1
Alderpoint Health|Healthcare|Minneapolis|MN|3400|Silver|1
Tamarack Outfitters|Retail|Duluth|MN|185|Standard|1
Norvale Credit Union|Finance|Des Moines|IA|310|Silver|1
Halvorsen Tooling|Manufacturing|Rockford|IL|95|Standard|1
Bluestem Energy|Energy|Tulsa|OK|2100|Gold|2
Pecan Ridge Schools|Education|Austin|TX|870|Standard|2
Gulfline Shipping|Logistics|Houston|TX|1520|Silver|2
Marigold Pharmacies|Retail|Dallas|TX|760|Silver|2
Corvane Plastics|Manufacturing|Memphis|TN|430|Standard|2
Summit Dental Partners|Healthcare|Sacramento|CA|275|Standard|3
Summit Solarworks|Energy|Fresno|CA|390|Silver|3
Orcaline Ferries|Logistics|Seattle|WA|520|Standard|3
Juniper Lane Markets|Retail|Portland|OR|2850|Gold|3
Veridane Labs|Healthcare|San Diego|CA|615|Gold|3
Ashgrove College|Education|Albany|NY|980|Silver|4
Penhallow Insurance|Finance|Hartford|CT|4200|Gold|4
Quillon Aerospace|Manufacturing|Worcester|MA|1730|Silver|4
Larkmoor Books|Retail|Providence|RI|120|Standard|4
Redmesa Mining|Energy|Tucson|AZ|1140|Standard|5
Foxtail Couriers|Logistics|Denver|CO|230|Standard|5
Silverbirch Clinics|Healthcare|Boise|ID|560|Silver|5
Ironvale Savings|Finance|Boulder|CO|345|Standard|5"""
CONTACTS = """Greg Lindqvist|VP Operations|101
Monica Abara|Procurement Manager|101
Felix Dunmore|CFO|101
Rachel Okimoto|COO|102
Chris Vandermeer|IT Director|102
Luis Carranza|Fleet Manager|102
Anita Deshmukh|CIO|103
Walter Brandvold|Purchasing Lead|103
Joanna Tervo|Owner|104
Neil Prochaska|CFO|105
Bethany Kuiper|Branch Operations Lead|105
Oskar Halvorsen|President|106
Chris Maldonado|Plant Manager|107
Yvonne Tackett|CFO|107"""
DEALS = """Plant Sensors Rollout|101|84000|2026-09-28|Negotiation|75|Send revised MSA to legal
Cold Storage Monitoring|101|36500|2026-11-13|Discovery|25|Walk the freezer site
Fleet Tracking Expansion|102|128000|2026-10-09|Proposal|50|Present ROI model to the COO
Dock Scheduling Pilot|102|18750|2026-09-11|Negotiation|80|Get the pilot order signed
Patient Portal Analytics|103|212000|2026-12-04|Discovery|30|Finish the security questionnaire
POS Refresh|104|22400|2026-09-24|Proposal|60|Confirm the store count
Fraud Alerts Module|105|57300|2026-10-23|Qualify|10|Find the budget holder
Shop Floor Tablets|106|14900|2026-09-04|Proposal|40|Chase the quote
Pipeline Telemetry|107|265000|2026-10-30|Negotiation|70|Agree payment terms
District Licences|108|41200|2026-11-20|Qualify|15|Wait for the board agenda
Port Visibility Suite|109|97500|2026-09-30|Proposal|55|Arrange a reference call
Inventory Sync|110|33800|2026-10-16|Discovery|25|Map the warehouse feeds
Mold Line Upgrade|111|48600|2026-08-28|Proposal|35|Requote with installation
Chairside Scheduling|112|19600|2026-10-02|Proposal|50|Demo for office managers
Panel Monitoring|113|72900|2026-11-06|Discovery|30|Scope the second site
Ticketing Integration|114|54100|2026-12-11|Qualify|10|Book a first workshop
Loyalty Platform|115|186000|2026-09-25|Negotiation|85|Final pricing approval
Lab Data Hub|116|143500|2026-10-21|Proposal|45|Send the validation plan
Campus Access Control|117|66700|2026-11-30|Discovery|20|Meet facilities
Claims Automation|118|318000|2026-12-18|Proposal|40|Answer the RFP questions
Supplier Portal|119|91300|2026-10-14|Negotiation|65|Review redlines
Haul Truck Telematics|121|109400|2026-11-18|Qualify|15|Visit the pit
Route Optimizer|122|27600|2026-09-22|Negotiation|90|Collect the signature
Telehealth Kiosks|123|61800|2026-10-28|Discovery|35|Shortlist the clinics
Packaging Line Audit|101|29500|2026-03-19|Won
Driver App|102|74200|2026-07-14|Won
Nurse Rostering|103|118000|2026-08-21|Won
Webshop Migration|104|31000|2026-06-05|Price
Mobile Banking Addon|105|44800|2026-08-12|Competitor
Meter Reading Service|107|156000|2026-05-27|Won
Customs Filing|109|38900|2026-08-06|Won
Refill Reminders|110|25300|2026-07-23|NoBudget
Shelf Labels|115|93600|2026-04-10|Won
Sample Tracking|116|67400|2026-09-03|Won
Installer Toolkit|113|21700|2026-02-26|Price
Alumni Database|117|35200|2026-07-30|Timing
Broker Dashboard|118|132500|2026-06-18|Won
Author Events Calendar|120|8400|2026-08-27|Won
Safety Wearables|121|79800|2026-09-08|Competitor
Loan Origination|124|52600|2026-01-29|Won"""
ACTIVITIES = """Call|MSA redlines review|0|11:00|Open|High|2001|501
Meeting|ROI presentation|0|14:30|Open|High|2004|503
Task|Send pilot order form|-2||Open|High|2006|504
Task|Chase tablet quote|-6||Open|Normal|2012|508
Email|Share case study|-1||Open|Low|2010|507
Call|Store count check|1|09:30|Open|Normal|2009|506
Meeting|Security workshop|1|13:00|Open|Normal|2007|505
Task|Update discount sheet|2||Open|Normal|2002|501
Meeting|Freezer site walk|6|10:00|Open|Normal|2001|502
Call|Budget discussion|7|15:00|Open|Normal|2010|507
Meeting|Quarterly business review|13|09:00|Open|Normal|2004|
Call|Integration questions|-5|16:00|Completed|Normal|2005|503"""
LEADS = """Hannah Brightman|Copperleaf Hotels|Webinar|Hot|New|1|2
Victor Szabo|Dunlin Marine|TradeShow|Warm|Contacted|1|19
Imani Rockwell|Fennel Street Bakery|Web|Cold|New|1|9
Derek Yoshida|Granite Peak Paving|Referral|Hot|Contacted|2|12
Paula Eastwick|Harrowgate Textiles|TradeShow|Warm|New|6|20
Samir Haddix|Inkwell Printers|TradeShow|Cold|New|6|21
Colleen Brusk|Jetty Seafood|Web|Warm|Contacted|3|27
Owen Falkner|Kilnworth Ceramics|ColdCall|Cold|Contacted|6|44
Tessa Marchetti|Lumen Yard Studios|Referral|Hot|New|4|1
Boris Achterberg|Millrace Paper|Webinar|Warm|New|6|6
Nadia Fontenot|Nettlefield Farms|Web|Warm|Contacted|5|33
Kurt Ellingboe|Oxbow Rentals|ColdCall|Cold|Disqualified|6|58
Lena Przybyl|Pinwheel Toys|Web|Warm|New|2|4
Arturo Benavides|Quarry Hill Stone|Referral|Warm|Contacted|5|38
Gwen Tolliver|Rookery Coffee|Webinar|Cold|Disqualified|3|51
Miles Adeyemi|Saltmarsh Brewing|Web|Hot|Contacted|3|14
Ruth Castellan|Thistledown Linens|ColdCall|Warm|Contacted|4|25
Ivan Dragomir|Umber Paints|Web|Warm|Disqualified|2|63"""


def table_of(text):
    return [line.split("|") for line in text.splitlines()]


def seed_people(rng):
    for name, title, territory, quota in table_of(USERS):
        email = name.lower().replace(" ", ".") + "@fieldnote.example"
        add("Users", FullName=name, Email=email, JobTitle=title, Territory=territory, AnnualQuota=quota)
    for n, row in enumerate(table_of(ACCOUNTS)):
        fields = dict(
            zip(
                ("Name", "Industry", "City", "State", "NumberOfEmployees", "Tier", "OwnerId"),
                row,
                strict=True,
            )
        )
        add(
            "Accounts",
            **fields | {"OwnerId": int(row[6]), "Phone": f"{rng.randint(201, 989)}-555-01{n + 10}"},
        )
    firsts = [
        "Alan",
        "Carla",
        "Devon",
        "Edith",
        "Hugo",
        "Iris",
        "Kendra",
        "Milo",
        "Nora",
        "Perry",
        "Selma",
        "Trent",
        "Vera",
    ]
    lasts = [
        "Ashby",
        "Belmonte",
        "Crowder",
        "Dietz",
        "Engstrom",
        "Farrow",
        "Guillory",
        "Hatcher",
        "Ibarra",
        "Jessup",
        "Novak",
    ]
    titles = ["Operations Director", "IT Manager", "Buyer", "Controller", "General Manager"]
    contacts = table_of(CONTACTS)
    for n in range(51):
        contacts.append([f"{firsts[n % 13]} {lasts[n % 11]}", titles[n % 5], 108 + n // 3])
    for n, (name, title, account) in enumerate(contacts):
        first, last = name.split()
        domain = "".join(DB["Accounts"][int(account)]["Name"].lower().split())
        reach_at = {
            "Email": f"{first[0]}{last}@{domain}.example".lower(),
            "MobilePhone": f"{rng.randint(201, 989)}-555-01{n + 34}",
        }
        add(
            "Contacts",
            FirstName=first,
            LastName=last,
            JobTitle=title,
            AccountId=int(account),
            DoNotEmail=n % 16 == 7,
            **reach_at,
        )
    for name, company, source, rating, status, owner, age in table_of(LEADS):
        first, last = name.split()
        row = {
            "FirstName": first,
            "LastName": last,
            "CompanyName": company,
            "Source": source,
            "Rating": rating,
            "Status": status,
        }
        email = f"{first}@{company.split()[0]}.example".lower()
        add("Leads", **row, Email=email, OwnerId=int(owner), CreatedOn=TODAY - timedelta(int(age)))


def seed_work(rng):
    for name, account, amount, closes, stage, *rest in table_of(DEALS):
        account = DB["Accounts"][int(account)]
        contact = next(c["Id"] for c in DB["Contacts"].values() if c["AccountId"] == account["Id"])
        row = {"Name": name, "Amount": amount, "CloseDate": closes, "PrimaryContactId": contact}
        if rest:
            row |= {"Stage": stage, "Probability": rest[0], "NextStep": rest[1]}
        elif stage == "Won":
            row |= {"Stage": "Closed", "Status": "Won", "Probability": 100}
        else:
            row |= {"Stage": "Closed", "Status": "Lost", "Probability": 0, "LossReason": stage}
        add("Deals", **row, AccountId=account["Id"], OwnerId=account["OwnerId"])
    for kind, subject, days, start, status, priority, contact, deal in table_of(ACTIVITIES):
        row = {
            "Type": kind,
            "Subject": subject,
            "DueDate": TODAY + timedelta(int(days)),
            "StartTime": start or None,
        }
        add(
            "Activities",
            **row,
            Status=status,
            Priority=priority,
            ContactId=int(contact),
            DealId=int(deal) if deal else None,
        )
    subjects = {
        "Call": ["Check-in call", "Pricing call", "Requirements call"],
        "Meeting": ["Product demo", "Onsite visit", "Stakeholder meeting"],
        "Email": ["Recap email", "Send brochure"],
        "Task": ["Prepare quote", "Research org chart"],
    }
    for _ in range(158):
        deal = DB["Deals"][rng.randint(501, 524)]
        day = TODAY + timedelta(rng.randint(-75, -8) if deal["OwnerId"] == ME else rng.randint(-65, 14))
        day -= timedelta(max(0, day.weekday() - 4))
        kind = rng.choice(["Call", "Call", "Meeting", "Email", "Task"])
        start = time(rng.randint(9, 16), rng.choice([0, 30])) if kind in ("Call", "Meeting") else None
        row = {
            "Type": kind,
            "Subject": rng.choice(subjects[kind]),
            "DueDate": day,
            "StartTime": start,
            "OwnerId": deal["OwnerId"],
        }
        add(
            "Activities",
            **row,
            Status="Completed" if day < TODAY else "Open",
            DealId=deal["Id"],
            ContactId=deal["PrimaryContactId"],
        )


seed_people(random.Random(11))
seed_work(random.Random(12))

TOKEN = re.compile(r"'(?:[^']|'')*'|[(),]|[^\s(),']+|'")
COMPARE = {name: getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")}
FUNCTIONS = {
    "contains": operator.contains,
    "startswith": str.startswith,
    "endswith": str.endswith,
    "tolower": str.lower,
    "toupper": str.lower,  # text is compared without regard to case
    "year": lambda day: int(day[:4]),
    "month": lambda day: int(day[5:7]),
    "day": lambda day: int(day[8:10]),
}


def known(table, name):
    if name not in MODELS[table].model_fields:
        raise HTTPException(
            400, f"Could not find a property named '{name}' on type '{MODELS[table].__name__}'."
        )
    return name


def getter(table, path):
    name, _, rest = path.partition("/")
    if rest and name in LINKS:
        key, inner = known(table, f"{name}Id"), getter(LINKS[name], rest)
        return lambda row: inner(DB[LINKS[name]][row[key]]) if row[key] else None
    known(table, path)
    return lambda row: row[path].lower() if isinstance(row[path], str) else row[path]


class Filter:
    """Turns a $filter expression into a function of a row."""

    def __init__(self, table, text):
        self.table, self.tokens = table, TOKEN.findall(text)
        self.test = self.either()
        if self.tokens:
            raise ValueError(text)

    def take(self, word):
        return bool(self.tokens) and self.tokens[0].lower() == word and bool(self.tokens.pop(0))

    def several(self, part, separator):
        parts = [part()]
        while self.take(separator):
            parts.append(part())
        return parts

    def either(self):
        groups = self.several(lambda: self.several(self.comparison, "and"), "or")
        return lambda row: any(all(part(row) for part in group) for group in groups)

    def bracketed(self, part):
        parts = self.take("(") and self.several(part, ",")
        if not parts or not self.take(")"):
            raise ValueError("brackets")
        return parts

    def comparison(self):
        if self.take("not"):
            inner = self.comparison()
            return lambda row: not inner(row)
        left = self.term()
        if self.take("in"):
            options = self.bracketed(self.term)
            return lambda row: any(left(row) == option(row) for option in options)
        name = next((name for name in COMPARE if self.take(name)), None)
        if not name:
            return left
        right = self.term()
        return lambda row: (
            (name in ("eq", "ne") or None not in (left(row), right(row)))
            and COMPARE[name](left(row), right(row))
        )

    def term(self):
        if self.tokens[0] == "(":
            return self.bracketed(self.either)[0]
        word = self.tokens.pop(0)
        if word in FUNCTIONS:
            parts = self.bracketed(self.term)
            return lambda row: (
                None if None in (values := [part(row) for part in parts]) else FUNCTIONS[word](*values)
            )
        if word.startswith("'"):
            value = word[1:-1].replace("''", "'").lower()
        elif re.match(r"\d{4}-\d\d-\d\d", word):
            value = word[:10]
        elif re.fullmatch(r"\d\d:\d\d(:\d\d)?", word):
            value = (word + ":00")[:8]
        elif re.fullmatch(r"-?\d+(\.\d+)?", word):
            value = float(word)
        elif word in ("true", "false", "null"):
            value = {"true": True, "false": False}.get(word)
        else:
            return getter(self.table, word)
        return lambda row: value


def names(text):
    return [name.strip() for name in (text or "").split(",") if name.strip()]


class Shape:
    def __init__(
        self,
        select: Annotated[
            str | None, Query(alias="$select", description="Comma-separated properties to return.")
        ] = None,
        expand: Annotated[
            str | None,
            Query(alias="$expand", description="Related records to inline, e.g. Owner for OwnerId."),
        ] = None,
    ):
        self.select, self.expand = names(select), names(expand)

    def apply(self, table, row):
        shown = {name: row[known(table, name)] for name in ["Id", *(self.select or row)]}
        for link in self.expand:
            key = row[known(table, f"{link}Id")]
            shown[link] = DB[LINKS[link]].get(key)
        return shown


class Options:
    def __init__(
        self,
        where: Annotated[str | None, Query(alias="$filter", description="OData filter expression.")] = None,
        search: Annotated[
            str | None, Query(alias="$search", description="Free-text search over the text properties.")
        ] = None,
        order: Annotated[
            str | None, Query(alias="$orderby", description="Properties to sort by, each with asc or desc.")
        ] = None,
        top: Annotated[
            int | None, Query(alias="$top", ge=0, description="Rows to return. A page holds at most 50.")
        ] = None,
        skip: Annotated[int, Query(alias="$skip", ge=0, description="Rows to skip.")] = 0,
        count: Annotated[
            bool, Query(alias="$count", description="Include the number of matching rows.")
        ] = False,
    ):
        self.where, self.search, self.order, self.top, self.skip, self.count = (
            where,
            search,
            order,
            top,
            skip,
            count,
        )

    def matching(self, table):
        rows = list(DB[table].values())
        if self.where:
            try:
                rows = list(filter(Filter(table, self.where).test, rows))
            except (ValueError, IndexError, TypeError) as error:
                raise HTTPException(400, "The $filter expression is not valid.") from error
        for word in (self.search or "").lower().replace('"', "").split():
            rows = [
                row
                for row in rows
                if any(isinstance(value, str) and word in value.lower() for value in row.values())
            ]
        for clause in reversed(names(self.order)):
            name, *way = clause.split()
            get = getter(table, name)
            rows.sort(key=lambda row, get=get: (get(row) is not None, get(row)), reverse=way == ["desc"])
        return rows


app = FastAPI(
    title="Fieldnote CRM Web API",
    version="1.0",
    description="OData v4 service for the sales team. $filter supports eq, ne, gt, ge, lt, le, in, and, or, "
    "not, contains, startswith, endswith, year and month, e.g. "
    "`Status eq 'Open' and CloseDate lt 2026-01-01`. Text comparison ignores case.",
)
api = APIRouter(prefix="/odata/v1")
Key = Annotated[int, Path(alias="Id")]


@app.exception_handler(AnyHTTPError)
def refused(request, error):
    return JSONResponse(
        {"error": {"code": str(error.status_code), "message": error.detail}}, error.status_code
    )


@app.exception_handler(RequestValidationError)
def invalid(request, error):
    message = "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors())
    return JSONResponse({"error": {"code": "400", "message": message}}, 400)


def still_open(key):
    deal = find("Deals", key)
    if deal["Status"] != "Open":
        raise HTTPException(409, "The deal is closed and is read-only.")
    return deal


def entity_set(table, body=None, deletable=False, update_note=None):
    model, one = MODELS[table], f"/{table}({{Id}})"
    noun = ("an " if table[0] == "A" else "a ") + model.__name__.lower()

    def about(verb, summary):
        return {"operation_id": f"{table}_{verb}", "summary": summary, "tags": [table]}

    @api.get(f"/{table}", response_model=collection(model), **about("List", f"List {table.lower()}"))
    def list_rows(
        request: Request, options: Annotated[Options, Depends()], shape: Annotated[Shape, Depends()]
    ):
        rows = options.matching(table)
        wanted = rows[options.skip :][: options.top]
        page = {"@odata.count": len(rows)} if options.count else {}
        page["value"] = [shape.apply(table, row) for row in wanted[:PAGE]]
        if len(wanted) > PAGE:
            rest = {"$skip": options.skip + PAGE} | ({"$top": options.top - PAGE} if options.top else {})
            page["@odata.nextLink"] = str(request.url.include_query_params(**rest))
        return JSONResponse(page)

    @api.get(one, response_model=model, **about("Get", f"Get {noun}"))
    def get_row(key: Key, shape: Annotated[Shape, Depends()]):
        return JSONResponse(shape.apply(table, find(table, key)))

    if not body:
        return
    changes = partial(body)

    @api.post(f"/{table}", response_model=model, status_code=201, **about("Create", f"Create {noun}"))
    def create_row(sent: body):
        return add(table, **sent.model_dump())

    @api.patch(one, response_model=model, description=update_note, **about("Update", f"Update {noun}"))
    def update_row(key: Key, sent: changes):
        row = still_open(key) if table == "Deals" else find(table, key)
        return save(table, row | sent.model_dump(exclude_unset=True))

    if deletable:

        @api.delete(one, status_code=204, **about("Delete", f"Delete {noun}"))
        def delete_row(key: Key):
            find(table, key)
            del DB[table][key]
            fields = [f"{link}Id" for link, target in LINKS.items() if target == table]
            for rows in DB.values():
                for row in rows.values():
                    row.update({field: None for field in fields if row.get(field) == key})


@api.get("/Me", operation_id="Me_Get", summary="Get the signed-in user", tags=["Users"])
def me() -> User:
    return DB["Users"][ME]


entity_set("Users")
entity_set("Accounts", AccountCreate)
entity_set("Contacts", ContactCreate, deletable=True)
entity_set("Deals", DealCreate, update_note="Open deals only. Use the Win and Lose actions to close a deal.")
entity_set("Activities", ActivityCreate, deletable=True)
entity_set("Leads", LeadCreate, update_note="Use the Qualify action to qualify a lead.")


@api.post("/Deals({Id})/Win", operation_id="Deals_Win", summary="Close a deal as won", tags=["Deals"])
def win(key: Key) -> Deal:
    return save(
        "Deals",
        still_open(key) | {"Status": "Won", "Stage": "Closed", "Probability": 100, "CloseDate": TODAY},
    )


@api.post("/Deals({Id})/Lose", operation_id="Deals_Lose", summary="Close a deal as lost", tags=["Deals"])
def lose(key: Key, sent: Loss) -> Deal:
    closed = {"Status": "Lost", "Stage": "Closed", "Probability": 0, "CloseDate": TODAY}
    return save("Deals", still_open(key) | closed | sent.model_dump())


@api.post("/Leads({Id})/Qualify", operation_id="Leads_Qualify", summary="Qualify a lead", tags=["Leads"])
def qualify(key: Key) -> Contact:
    """Converts the lead into a new account and contact, and returns the contact."""
    lead = find("Leads", key)
    if lead["Status"] not in ("New", "Contacted"):
        raise HTTPException(409, "Only an open lead can be qualified.")
    lead["Status"] = "Qualified"
    account = add("Accounts", Name=lead["CompanyName"], OwnerId=lead["OwnerId"])
    return add(
        "Contacts",
        FirstName=lead["FirstName"],
        LastName=lead["LastName"],
        Email=lead["Email"],
        AccountId=account["Id"],
    )


app.include_router(api)
