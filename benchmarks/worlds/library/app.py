"""A public library's circulation desk, in the JSON:API style. All names and data are invented."""

import inspect
import random
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import Body, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

TODAY = date(2026, 9, 15)
LOAN_PERIOD = timedelta(days=21)
MEDIA = "application/vnd.api+json"
Genre = Literal[
    "fiction",
    "mystery",
    "science-fiction",
    "romance",
    "history",
    "biography",
    "cooking",
    "science",
    "children",
]
Format = Literal["hardcover", "paperback", "large-print", "audiobook"]
CopyStatus = Literal["available", "on-loan", "on-hold-shelf", "in-repair", "lost", "withdrawn"]
Category = Literal["adult", "child", "student", "senior"]
PatronStatus = Literal["active", "blocked"]
LoanStatus = Literal["active", "returned", "lost"]
HoldStatus = Literal["waiting", "ready", "fulfilled"]
FineStatus = Literal["unpaid", "paid", "waived"]
Reason = Literal["overdue", "damage", "lost-item", "replacement-card"]


class Branch(BaseModel):
    name: str
    address: str
    phone: str
    openingHours: str


class Book(BaseModel):
    title: str
    author: str
    genre: Genre
    publishedYear: int
    callNumber: str
    replacementCost: float = Field(description="In US dollars.")
    availableCopies: int = Field(0, description="Copies on the shelf, across all branches.")


class Copy(BaseModel):
    barcode: str
    format: Format = "hardcover"
    status: CopyStatus = "available"


class Patron(BaseModel):
    name: str
    cardNumber: str
    email: str | None = None
    phone: str | None = None
    category: Category = "adult"
    status: PatronStatus = Field(
        "active", description="A blocked patron cannot borrow, renew or place holds."
    )
    cardExpiresOn: date = date(2028, 9, 15)
    note: str | None = Field(None, description="Shown to staff only.")
    balance: float = Field(0, description="Total of unpaid fines, in US dollars.")


class Loan(BaseModel):
    status: LoanStatus = Field("active", description="active: still checked out.")
    checkedOutOn: date = TODAY
    dueOn: date = Field(TODAY + LOAN_PERIOD, description="Defaults to 21 days after checkout.")
    returnedOn: date | None = None
    renewals: int = Field(0, description="Times renewed; the limit is 2.")
    overdue: bool = False


class Hold(BaseModel):
    status: HoldStatus = Field("waiting", description="ready: on the hold shelf for pickup.")
    placedOn: date = Field(TODAY, description="Holds on a book are filled in this order.")
    pickupBy: date | None = Field(None, description="Last day to collect a ready hold.")


class Fine(BaseModel):
    amount: float = Field(gt=0, description="In US dollars.")
    reason: Reason
    status: FineStatus = "unpaid"
    issuedOn: date = TODAY
    note: str | None = None


KINDS = {
    "branches": Branch,
    "books": Book,
    "copies": Copy,
    "patrons": Patron,
    "loans": Loan,
    "holds": Hold,
    "fines": Fine,
}
RELATIONS = {
    "branches": {},
    "books": {},
    "copies": {"book": "books", "branch": "branches"},
    "patrons": {"homeBranch": "branches"},
    "loans": {"patron": "patrons", "item": "copies", "book": "books"},
    "holds": {"patron": "patrons", "book": "books", "pickupBranch": "branches"},
    "fines": {"patron": "patrons", "loan": "loans"},
}
FIRST_ID = {
    "branches": 1,
    "books": 101,
    "copies": 501,
    "patrons": 201,
    "loans": 7001,
    "holds": 801,
    "fines": 901,
}
DB = {kind: {} for kind in KINDS}

# title | author | genre | year | cost | the branch of each copy
BOOKS = """\
The Salt Orchard|Miriam Voss|fiction|2025|28|112
A Winter of Herons|Miriam Voss|fiction|2019|24|13
The Glass Ferry|Miriam Voss|fiction|2022|26|12
Murder at Pellam Lock|Desmond Achebe-Hart|mystery|2021|22.5|123
The Ninth Alibi|Desmond Achebe-Hart|mystery|2026|29.95|12
Cold Harbor Ledger|Ruth Ingleby|mystery|2017|18|13
The Quiet Coroner|Ruth Ingleby|mystery|2023|25|24
Orbit of Ashes|Kenji Marlowe|science-fiction|2024|27|113
The Tin Meridian|Kenji Marlowe|science-fiction|2020|21|14
Signal Drift|Adaeze Lowry|science-fiction|2026|30|1
Letters to Juniper|Camille Dray|romance|2022|16.99|123
Second Summer|Camille Dray|romance|2025|17.99|24
Canals and Kings|Howard Pell|history|2015|35|13
The Prairie Telegraph|Howard Pell|history|2018|32|12
Dust and Barley|Lena Okafor|history|2024|34.5|14
Madam Surveyor|Iris Tennant|biography|2021|31|12
The Reluctant Admiral|Iris Tennant|biography|2016|27.5|3
One Pot Sundays|Paolo Renzi|cooking|2023|38|124
Bread Without Fuss|Greta Solheim|cooking|2020|33|13
The Pickling Year|Greta Solheim|cooking|2025|36|2
How Rivers Think|Anil Sethna|science|2022|29|12
Atlas of Small Moons|Anil Sethna|science|2024|64|1
Otto the Brave Otter|Polly Wick|children|2018|14|1234
Dragons Hate Mondays|Polly Wick|children|2023|15|123
The Marmalade Robot|Theo Banks|children|2025|16|14
Goodnight Tractor Town|Theo Banks|children|2016|12|23
Paper Lanterns at Noon|Sun-hee Garland|fiction|2014|19|14
The Beekeeper's Debt|Owen Farraday|fiction|2026|28.5|12"""

# name | category | home branch | card expires
PATRONS = """\
Harold Finchley|senior|1|2027-04-22
Maria Delgado|adult|1|2027-11-08
Maria Kowalczyk|adult|2|2028-01-19
Jamal Whitaker|student|1|2026-09-28
Edith Ransome|senior|3|2027-06-14
Tobias Nguyen|child|2|2028-03-02
Priscilla Obuya|adult|1|2027-02-25
Walter Grimsby|senior|2|2027-08-30
Lucy Abernathy|child|1|2027-12-12
Devon Castellano|adult|3|2027-05-17
Ingrid Halvorsen|adult|4|2026-09-21
Omar Siddiqui|student|1|2027-08-26
Beatrice Lund|senior|1|2028-02-09
Carlos Etxeberria|adult|2|2027-10-05
Nadia Petrakis|adult|1|2027-03-23
Felix Thornbury|student|3|2026-09-30
Rosa Villanueva|adult|4|2028-05-11
Gordon Maple|adult|1|2027-07-07
Hannah Zielinski|child|3|2028-04-16
Isaac Brandvold|adult|2|2027-01-29
June Takahashi|senior|4|2027-09-13
Kevin Doyle|adult|1|2026-12-03
Leila Farouk|student|2|2027-08-18
Milo Prescott|child|4|2028-06-20
Opal Winslow|senior|3|2027-10-27
Russell Ames|adult|1|2028-07-24"""

# patron, book, branch, due, renewals
OUT = [
    (201, 113, 1, "09-08", 0),
    (201, 114, 1, "09-22", 0),
    (201, 116, 1, "09-29", 0),
    (202, 101, 1, "09-24", 0),
    (202, 118, 1, "09-18", 1),
    (203, 111, 2, "09-26", 0),
    (204, 108, 1, "09-02", 1),
    (204, 121, 1, "09-11", 0),
    (204, 110, 1, "09-30", 0),
    (205, 106, 3, "09-17", 0),
    (205, 104, 3, "10-01", 0),
    (206, 123, 2, "09-15", 0),
    (206, 124, 2, "09-23", 0),
    (207, 105, 1, "09-25", 0),
    (208, 107, 2, "08-19", 2),
    (209, 125, 1, "09-16", 0),
    (209, 124, 1, "09-28", 0),
    (210, 117, 3, "08-28", 0),
    (212, 122, 1, "09-21", 1),
    (213, 102, 1, "09-15", 0),
    (214, 105, 2, "10-02", 0),
    (215, 119, 1, "09-16", 0),
    (215, 103, 1, "10-03", 0),
    (215, 127, 1, "09-27", 1),
    (215, 115, 1, "10-05", 0),
    (217, 112, 4, "09-12", 0),
    (218, 101, 1, "10-01", 0),
    (220, 101, 2, "09-19", 0),
    (223, 120, 2, "09-22", 2),
    (224, 123, 4, "09-29", 0),
]
# patron, book, pickup branch, placed, pickup by
HOLDS = [
    (213, 101, 1, "08-24", ""),
    (207, 101, 1, "08-29", ""),
    (211, 101, 4, "09-04", ""),
    (225, 101, 3, "09-10", ""),
    (205, 105, 3, "09-05", ""),
    (222, 105, 1, "09-12", ""),
    (212, 110, 1, "09-11", ""),
    (207, 120, 1, "09-13", ""),
    (218, 128, 1, "09-01", "09-19"),
    (226, 109, 1, "08-27", "09-11"),
    (214, 128, 2, "09-03", "09-21"),
    (219, 126, 3, "08-30", "09-14"),
    (202, 104, 1, "09-08", "09-22"),
]
# patron, amount, reason, status, issued
FINES = [
    (208, 32, "lost-item", "unpaid", "06-12"),
    (208, 6.5, "overdue", "unpaid", "07-20"),
    (204, 3.25, "overdue", "unpaid", "07-28"),
    (204, 1.5, "overdue", "unpaid", "08-14"),
    (210, 18, "damage", "unpaid", "08-03"),
    (201, 2.75, "overdue", "unpaid", "08-21"),
    (215, 2, "replacement-card", "unpaid", "09-02"),
    (222, 12.4, "damage", "unpaid", "09-04"),
    (209, 0.75, "overdue", "unpaid", "09-09"),
    (202, 4, "overdue", "paid", "05-18"),
    (205, 1.25, "overdue", "waived", "06-02"),
    (212, 9, "damage", "paid", "06-25"),
    (217, 2, "replacement-card", "paid", "07-07"),
    (220, 5.5, "overdue", "paid", "07-15"),
    (223, 3, "overdue", "paid", "08-06"),
    (201, 1, "overdue", "paid", "04-13"),
    (214, 16, "lost-item", "paid", "05-27"),
    (206, 0.5, "overdue", "waived", "08-10"),
    (218, 2.25, "overdue", "paid", "08-17"),
    (226, 7, "damage", "paid", "08-25"),
]


def add(kind, **fields):
    row = KINDS[kind](**fields).model_dump() | {"id": str(FIRST_ID[kind])}
    row |= {name: str(fields[name]) if fields.get(name) else None for name in RELATIONS[kind]}
    FIRST_ID[kind] += 1
    DB[kind][row["id"]] = row
    return row


def where(kind, **wanted):
    return [row for row in DB[kind].values() if all(row[key] == str(value) for key, value in wanted.items())]


def refresh():
    for book in DB["books"].values():
        book["availableCopies"] = len(where("copies", book=book["id"], status="available"))
    for patron in DB["patrons"].values():
        patron["balance"] = round(
            sum(fine["amount"] for fine in where("fines", patron=patron["id"], status="unpaid")), 2
        )
    for loan in DB["loans"].values():
        loan["overdue"] = loan["status"] == "active" and loan["dueOn"] < TODAY


def seed():
    dice = random.Random(15)
    add(
        "branches",
        name="Central",
        address="200 Larkin Square",
        phone="555-0100",
        openingHours="Mon-Sat 9am-8pm, Sun 1pm-5pm",
    )
    add(
        "branches",
        name="Eastgate",
        address="48 Cooper Avenue",
        phone="555-0102",
        openingHours="Mon-Fri 10am-6pm, Sat 10am-2pm",
    )
    add(
        "branches",
        name="Millbrook",
        address="913 Weir Road",
        phone="555-0103",
        openingHours="Tue-Sat 10am-7pm",
    )
    add(
        "branches",
        name="Riverside",
        address="6 Landing Street",
        phone="555-0104",
        openingHours="Mon-Thu 11am-5pm",
    )
    shelves = {
        "history": "973.4",
        "biography": "920",
        "cooking": "641.5",
        "science": "508",
        "children": "JUV",
        "mystery": "MYS",
    }
    for line in BOOKS.splitlines():
        title, author, genre, year, cost, branches = line.split("|")
        call = f"{shelves.get(genre, 'FIC')} {author.split()[-1][:3].upper()}"
        book = add(
            "books",
            title=title,
            author=author,
            genre=genre,
            publishedYear=year,
            callNumber=call,
            replacementCost=cost,
        )
        for branch in branches:
            form = (
                {"3": "large-print", "4": "paperback"}.get(branch, "hardcover")
                if genre != "children"
                else "hardcover"
            )
            add(
                "copies",
                barcode=str(30000 + FIRST_ID["copies"] * 7),
                format=form,
                book=book["id"],
                branch=branch,
            )
    for n, line in enumerate(PATRONS.splitlines()):
        name, category, branch, expires = line.split("|")
        add(
            "patrons",
            name=name,
            cardNumber=f"P{44100 + n * 13}",
            email=name.lower().replace(" ", ".") + "@mail.example",
            phone=f"555-01{20 + n * 3}",
            category=category,
            homeBranch=branch,
            cardExpiresOn=expires,
        )
    DB["patrons"]["208"] |= {"status": "blocked", "note": "Blocked until the lost item is paid for."}
    DB["patrons"]["210"] |= {"status": "blocked", "note": "Mail returned; confirm address."}
    for n in range(110):
        copy = dice.choice(list(DB["copies"].values()))
        start = date(2026, 2, 2) + timedelta(days=n * 4 // 3)
        if not any(loan["returnedOn"] >= start for loan in where("loans", item=copy["id"])):
            add(
                "loans",
                status="returned",
                checkedOutOn=start,
                dueOn=start + LOAN_PERIOD,
                returnedOn=start + timedelta(days=dice.randrange(5, 21)),
                patron=dice.randrange(201, 227),
                item=copy["id"],
                book=copy["book"],
            )
    for patron, book, branch, day, renewals in OUT:
        copy = where("copies", book=book, branch=branch, status="available")[0]
        copy["status"] = "on-loan"
        due = date.fromisoformat(f"2026-{day}")
        add(
            "loans",
            checkedOutOn=due - LOAN_PERIOD * (renewals + 1),
            dueOn=due,
            renewals=renewals,
            patron=patron,
            item=copy["id"],
            book=book,
        )
    for patron, book, branch, placed, until in HOLDS:
        add(
            "holds",
            status="ready" if until else "waiting",
            placedOn=f"2026-{placed}",
            pickupBy=f"2026-{until}" if until else None,
            patron=patron,
            book=book,
            pickupBranch=branch,
        )
        if until:
            where("copies", book=book, branch=branch, status="available")[0]["status"] = "on-hold-shelf"
    for patron, amount, reason, status, day in FINES:
        add("fines", amount=amount, reason=reason, status=status, issuedOn=f"2026-{day}", patron=patron)
    for book, branch, status in [(111, 3, "in-repair"), (118, 4, "in-repair"), (114, 2, "lost")]:
        where("copies", book=book, branch=branch)[0]["status"] = status
    refresh()


class JsonApiResponse(JSONResponse):
    media_type = MEDIA


seed()
app = FastAPI(
    title="Larkin County Library Circulation API",
    version="1.4",
    description="Catalog, patrons, loans, holds and fines. Follows the JSON:API specification.",
    default_response_class=JsonApiResponse,
)


@app.exception_handler(HTTPException)
def refused(request, error):
    return JsonApiResponse(
        {"errors": [{"status": str(error.status_code), "detail": error.detail}]}, error.status_code
    )


@app.exception_handler(ValidationError)
@app.exception_handler(RequestValidationError)
def invalid(request, error):
    return refused(
        request,
        HTTPException(422, "; ".join(f"{'/'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())),
    )


class Links(BaseModel):
    self: str
    next: str | None
    prev: str | None


class Meta(BaseModel):
    total: int = Field(description="Matches across all pages.")
    pageCount: int


class Included(BaseModel):
    type: str
    id: str
    attributes: dict[str, Any]
    relationships: dict[str, Any] = {}


def model(title, fields):
    return create_model(title, __config__=ConfigDict(extra="forbid"), **fields)


LINKAGE, RESOURCE, DOCUMENT = {}, {}, {}
for plural, attributes in KINDS.items():
    identifier = model(f"{attributes.__name__}Identifier", {"type": (Literal[plural], ...), "id": (str, ...)})
    LINKAGE[plural] = model(f"{attributes.__name__}Relationship", {"data": (identifier | None, ...)})
for plural, attributes in KINDS.items():
    singular = attributes.__name__
    parts = {"type": (Literal[plural], ...), "id": (str, ...), "attributes": (attributes, ...)}
    if RELATIONS[plural]:
        related = {name: (LINKAGE[target], ...) for name, target in RELATIONS[plural].items()}
        parts["relationships"] = (model(f"{singular}Relationships", related), ...)
    RESOURCE[plural] = model(f"{singular}Resource", parts)
    DOCUMENT[plural] = model(
        f"{singular}Document", {"data": (RESOURCE[plural], ...), "included": (list[Included], [])}
    )


def request_body(kind, action, attributes, relationships=()):
    """A request document. A name that ends in ! is required."""
    title = KINDS[kind].__name__ + action
    parts = {"type": (Literal[kind], ...)} | ({"id": (str, ...)} if action == "Update" else {})
    for member, names in {"attributes": attributes, "relationships": relationships}.items():
        fields = {}
        for marked in names:
            name = marked.rstrip("!")
            known = KINDS[kind].model_fields.get(name)
            annotation = known.annotation if known else LINKAGE[RELATIONS[kind][name]]
            fields[name] = (
                annotation,
                Field(... if marked != name else None, description=known and known.description),
            )
        if fields:
            parts[member] = (
                model(title + member.title(), fields),
                ... if any(name.endswith("!") for name in names) else None,
            )
    return Annotated[model(f"{title}Request", {"data": (model(title, parts), ...)}), Body(media_type=MEDIA)]


def find(kind, id):
    if id not in DB[kind]:
        raise HTTPException(404, f"No resource of type {kind} has id {id}")
    return DB[kind][id]


def require(condition, otherwise):
    if not condition:
        raise HTTPException(409, otherwise)


def sent(body, id=None):
    data = body.data.model_dump(exclude_unset=True)
    require(data.get("id") == id, "The id in the document does not match the URL")
    fields = data.get("attributes", {})
    for name, link in data.get("relationships", {}).items():
        require(link["data"] or name == "loan", f"{name} cannot be empty")
        fields[name] = link["data"] and find(link["data"]["type"], link["data"]["id"])["id"]
    return fields


def resource(kind, row):
    made = {
        "type": kind,
        "id": row["id"],
        "attributes": {name: row[name] for name in KINDS[kind].model_fields},
    }
    links = {
        name: {"data": row[name] and {"type": target, "id": row[name]}}
        for name, target in RELATIONS[kind].items()
    }
    return made | ({"relationships": links} if links else {})


def included(kind, rows, include):
    found = {}
    for name in filter(None, map(str.strip, (include or "").split(","))):
        if name not in RELATIONS[kind]:
            raise HTTPException(400, f"Cannot include {name}")
        target = RELATIONS[kind][name]
        found |= {(target, row[name]): resource(target, DB[target][row[name]]) for row in rows if row[name]}
    return list(found.values())


def saved(kind, row):
    refresh()
    return {"data": resource(kind, row)}


def route(method, kind, path, id, summary, status=200, shape=None):
    shape = None if status == 204 else shape or DOCUMENT[kind]
    return getattr(app, method)(
        f"/v1/{kind}{path}",
        operation_id=id,
        summary=summary,
        response_model=shape,
        status_code=status,
        tags=[kind],
    )


def matches(row, name, value):
    if name in ("name", "title", "author"):
        return all(word in row[name].lower() for word in value.lower().split())
    if name in ("dueFrom", "dueTo"):
        return row["dueOn"] >= value if name == "dueFrom" else row["dueOn"] <= value
    return str(row[name]).lower() == str(value).lower()


def parameter(name, annotation, default=None, **query):
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[annotation, Query(**query)],
    )


def readable(kind, summary, **filters):
    """Add the list and the get of one kind of resource."""
    singular = KINDS[kind].__name__
    notes = dict.fromkeys(("name", "title", "author"), "Partial match, in any letter case.")
    notes |= {"dueFrom": "Due on or after this day.", "dueTo": "Due on or before this day."}
    notes |= {name: f"{KINDS[target].__name__} id." for name, target in RELATIONS[kind].items()}
    filters |= dict.fromkeys(RELATIONS[kind], str)
    about = f"Comma-separated relationships to include: {', '.join(RELATIONS[kind])}."
    includes = [parameter("include", str | None, description=about)] if RELATIONS[kind] else []

    def many(request, number, size, sort, include=None, **wanted):
        for key in request.query_params:
            if key.startswith("filter[") and key[7:-1] not in filters:
                raise HTTPException(400, f"Unknown parameter {key}")
        rows = [
            row
            for row in DB[kind].values()
            if all(value is None or matches(row, name, value) for name, value in wanted.items())
        ]
        for key in reversed(sort.split(",") if sort else []):
            name = key.removeprefix("-")
            if name not in KINDS[kind].model_fields:
                raise HTTPException(400, f"Cannot sort by {name}")
            rows.sort(key=lambda row, name=name: (row[name] is None, row[name]), reverse=key != name)
        pages, shown = max(1, -(-len(rows) // size)), rows[(number - 1) * size : number * size]
        links = {
            name: str(request.url.include_query_params(**{"page[number]": n}))
            if name == "self" or 1 <= n <= pages
            else None
            for name, n in {"self": number, "next": number + 1, "prev": number - 1}.items()
        }
        return {
            "data": [resource(kind, row) for row in shown],
            "included": included(kind, shown, include),
            "links": links,
            "meta": {"total": len(rows), "pageCount": pages},
        }

    def one(id, include=None):
        return {"data": resource(kind, find(kind, id)), "included": included(kind, [find(kind, id)], include)}

    many.__signature__ = inspect.Signature(
        [
            inspect.Parameter("request", inspect.Parameter.KEYWORD_ONLY, annotation=Request),
            *(
                parameter(name, shape | None, alias=f"filter[{name}]", description=notes.get(name))
                for name, shape in filters.items()
            ),
            *includes,
            parameter(
                "sort", str | None, description="An attribute name; prefix with - for descending order."
            ),
            parameter("number", int, 1, alias="page[number]", ge=1),
            parameter("size", int, 20, alias="page[size]", ge=1, le=50),
        ]
    )
    one.__signature__ = inspect.Signature(
        [inspect.Parameter("id", inspect.Parameter.KEYWORD_ONLY, annotation=str), *includes]
    )
    page = {
        "data": (list[RESOURCE[kind]], ...),
        "included": (list[Included], []),
        "links": (Links, ...),
        "meta": (Meta, ...),
    }
    route("get", kind, "", f"list{kind.title()}", summary, shape=model(f"{singular}Collection", page))(many)
    route("get", kind, "/{id}", f"get{singular}", f"Get a {singular.lower()}")(one)


readable("branches", "List branches")
readable("books", "Search the catalog", title=str, author=str, genre=Genre)
readable("copies", "List physical copies", barcode=str, status=CopyStatus, format=Format)
readable("patrons", "List patrons", name=str, cardNumber=str, category=Category, status=PatronStatus)
readable("loans", "List loans, current and past", status=LoanStatus, overdue=bool, dueFrom=date, dueTo=date)
readable("holds", "List holds", status=HoldStatus)
readable("fines", "List fines", status=FineStatus, reason=Reason)

NewCopy = request_body("copies", "Create", ["barcode!", "format"], ["book!", "branch!"])
CopyChange = request_body("copies", "Update", ["status", "format"], ["branch"])
NewPatron = request_body("patrons", "Create", ["name!", "email", "phone", "category"], ["homeBranch"])
PatronChange = request_body(
    "patrons",
    "Update",
    ["name", "email", "phone", "category", "status", "cardExpiresOn", "note"],
    ["homeBranch"],
)
NewLoan = request_body("loans", "Create", ["dueOn"], ["patron!", "item!"])
LoanChange = request_body("loans", "Update", ["status", "dueOn"])
NewHold = request_body("holds", "Create", [], ["patron!", "book!", "pickupBranch"])
HoldChange = request_body("holds", "Update", ["status", "pickupBy"], ["pickupBranch"])
NewFine = request_body("fines", "Create", ["amount!", "reason!", "note"], ["patron!", "loan"])
FineChange = request_body("fines", "Update", ["status", "note"])


def in_good_standing(id):
    require(DB["patrons"][id]["status"] == "active", "The patron is blocked")
    return DB["patrons"][id]


@route("post", "copies", "", "createCopy", "Add a copy of a book", 201)
def create_copy(body: NewCopy):
    fields = sent(body)
    require(not where("copies", barcode=fields["barcode"]), "That barcode is in use")
    return saved("copies", add("copies", **fields))


@route("patch", "copies", "/{id}", "updateCopy", "Update a copy")
def update_copy(id: str, body: CopyChange):
    """The status of a copy that is on loan changes only through its loan."""
    copy, fields = find("copies", id), sent(body, id)
    status = fields.get("status", copy["status"])
    require((status == "on-loan") == (copy["status"] == "on-loan"), "Create or update the loan instead")
    copy.update(fields)
    return saved("copies", copy)


@route("post", "patrons", "", "createPatron", "Register a patron", 201)
def create_patron(body: NewPatron):
    """The card number is assigned automatically. The home branch defaults to Central."""
    return saved(
        "patrons",
        add("patrons", cardNumber=f"P{44100 + len(DB['patrons']) * 13}", **{"homeBranch": "1"} | sent(body)),
    )


@route("patch", "patrons", "/{id}", "updatePatron", "Update a patron")
def update_patron(id: str, body: PatronChange):
    find("patrons", id).update(sent(body, id))
    return saved("patrons", DB["patrons"][id])


@route("post", "loans", "", "createLoan", "Check out a copy", 201)
def create_loan(body: NewLoan):
    """The copy must be available, or on the hold shelf for this patron."""
    fields = sent(body)
    patron, copy = in_good_standing(fields["patron"]), DB["copies"][fields["item"]]
    ready = where("holds", patron=patron["id"], book=copy["book"], status="ready")
    require(
        copy["status"] == "available" or (ready and copy["status"] == "on-hold-shelf"),
        f"The copy is {copy['status']}",
    )
    copy["status"] = "on-loan"
    for hold in ready:
        hold["status"] = "fulfilled"
    return saved("loans", add("loans", book=copy["book"], **fields))


@route("patch", "loans", "/{id}", "updateLoan", "Check in or update a loan")
def update_loan(id: str, body: LoanChange):
    """Set status to returned to check the copy in, or to lost to declare it lost.

    Set dueOn to override the due date.
    """
    loan, fields = find("loans", id), sent(body, id)
    require(loan["status"] == "active", "The loan has ended")
    loan.update(fields)
    loan["returnedOn"] = TODAY if loan["status"] == "returned" else None
    DB["copies"][loan["item"]]["status"] = {"active": "on-loan", "returned": "available", "lost": "lost"}[
        loan["status"]
    ]
    return saved("loans", loan)


@route("post", "loans", "/{id}/renew", "renewLoan", "Renew a loan")
def renew_loan(id: str):
    """Adds 21 days to the due date. Refused after two renewals, or while a hold is waiting on the book."""
    loan = find("loans", id)
    require(loan["status"] == "active", "The loan has ended")
    in_good_standing(loan["patron"])
    require(loan["renewals"] < 2, "The renewal limit has been reached")
    require(
        not where("holds", book=loan["book"], status="waiting"), "Another patron is waiting for this book"
    )
    loan.update(dueOn=loan["dueOn"] + LOAN_PERIOD, renewals=loan["renewals"] + 1)
    return saved("loans", loan)


@route("post", "holds", "", "createHold", "Place a hold", 201)
def create_hold(body: NewHold):
    """The pickup branch defaults to the patron's home branch."""
    fields = sent(body)
    patron = in_good_standing(fields["patron"])
    earlier = where("holds", patron=patron["id"], book=fields["book"])
    require(
        all(hold["status"] == "fulfilled" for hold in earlier), "The patron already has a hold on this book"
    )
    return saved("holds", add("holds", **{"pickupBranch": patron["homeBranch"]} | fields))


@route("patch", "holds", "/{id}", "updateHold", "Update a hold")
def update_hold(id: str, body: HoldChange):
    hold = find("holds", id)
    hold.update(sent(body, id))
    if hold["status"] == "ready" and not hold["pickupBy"]:
        hold["pickupBy"] = TODAY + timedelta(days=7)
    return saved("holds", hold)


@route("delete", "holds", "/{id}", "deleteHold", "Cancel a hold", 204)
def delete_hold(id: str):
    hold = DB["holds"].pop(find("holds", id)["id"])
    if hold["status"] == "ready":
        for copy in where("copies", book=hold["book"], branch=hold["pickupBranch"], status="on-hold-shelf")[
            :1
        ]:
            copy["status"] = "available"
    refresh()


@route("post", "fines", "", "createFine", "Charge a fine", 201)
def create_fine(body: NewFine):
    return saved("fines", add("fines", **sent(body)))


@route("patch", "fines", "/{id}", "updateFine", "Settle or annotate a fine")
def update_fine(id: str, body: FineChange):
    """Set status to paid or waived. A settled fine cannot be changed."""
    fine = find("fines", id)
    require(fine["status"] == "unpaid", "The fine is already settled")
    fine.update(sent(body, id))
    return saved("fines", fine)
