"""Wardrobe and props for the Lantern Road Theatre Company."""

from datetime import date, time
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field

app = FastAPI(
    title="Lantern Road Wardrobe API",
    version="2.1.0",
    description="Wardrobe and props. Lists are paginated. PUT replaces the whole record.",
)

ProductionStatus = Literal["planning", "rehearsing", "touring", "closed"]
Category = Literal["dress", "coat", "suit", "hat", "footwear", "accessory"]
Condition = Literal["good", "needs_cleaning", "needs_repair", "retired"]
FittingStatus = Literal["booked", "done", "missed", "cancelled"]
LoanStatus = Literal["out", "returned"]


class ProductionRequest(BaseModel):
    title: str
    designer: str
    status: ProductionStatus
    opens_on: date
    budget: int = Field(ge=0, description="Wardrobe budget in pounds.")


class PerformerRequest(BaseModel):
    name: str
    production: int | None = None
    role: str = ""
    phone: str = ""
    chest_cm: int | None = None
    waist_cm: int | None = None
    shoe_size: int | None = Field(None, description="UK size.")
    notes: str = ""


class CostumeRequest(BaseModel):
    name: str
    category: Category
    production: int | None = Field(None, description="Null for general stock.")
    performer: int | None = Field(None, description="Who wears it.")
    condition: Condition = "good"
    location: str = "Store"
    value: int = Field(0, ge=0, description="Replacement value in pounds.")


class PropRequest(BaseModel):
    name: str
    production: int | None = Field(None, description="Null for general stock.")
    quantity: int = Field(1, ge=0)
    condition: Condition = "good"
    location: str = "Store"


class FittingRequest(BaseModel):
    performer: int
    costume: int
    date: date
    time: time
    status: FittingStatus = "booked"
    notes: str = ""


class LoanRequest(BaseModel):
    costume: int
    borrower: str
    due_on: date
    fee: int = Field(0, ge=0, description="Hire fee in pounds.")
    status: LoanStatus = "out"


class Production(ProductionRequest):
    id: int


class Performer(PerformerRequest):
    id: int


class Costume(CostumeRequest):
    id: int


class Prop(PropRequest):
    id: int


class Fitting(FittingRequest):
    id: int
    performer_name: str
    costume_name: str


class Loan(LoanRequest):
    id: int
    costume_name: str


class Page(BaseModel):
    count: int
    next: str | None
    previous: str | None


class PaginatedProductionList(Page):
    results: list[Production]


class PaginatedPerformerList(Page):
    results: list[Performer]


class PaginatedCostumeList(Page):
    results: list[Costume]


class PaginatedPropList(Page):
    results: list[Prop]


class PaginatedFittingList(Page):
    results: list[Fitting]


class PaginatedLoanList(Page):
    results: list[Loan]


PRODUCTIONS = [
    "Twelfth Night|Marta Kessler|touring|2027-01-22|6400",
    "The Seagull|Idris Vaughan|rehearsing|2027-04-09|8250",
    "Treasure Island|Polly Arkwright|rehearsing|2027-05-14|9100",
    "Macbeth|Marta Kessler|planning|2027-09-17|7300",
    "A Christmas Carol|Leon Achebe|closed|2026-11-27|5850",
]
PERFORMERS = [
    "Imogen Hale|1|Viola|86|68|5|",
    "Rufus Penny|1|Malvolio|102|88|10|Allergic to wool",
    "Anna Delacroix|1|Olivia|91|72|6|",
    "Kwame Boateng|1|Orsino|106|86|11|",
    "Barney Stott|1|Sir Toby|118|109|10|",
    "Lily Cheng|1|Feste|84|66|4|",
    "Judith Marlowe|2|Arkadina|96|79|6|",
    "Anna Sorensen|2|Nina|83|64|5|Allergic to latex",
    "Felix Oduya|2|Konstantin|97|81|9|",
    "Hugh Tremlett|2|Trigorin|104|92|9|",
    "Carys Bevan|2|Masha|89|71|7|",
    "Walter Finch|2|Sorin|108|99|8|",
    "Dev Malhotra|3|Jim Hawkins|92|76|8|",
    "Angus Rourke|3|Long John Silver|114|97|12|Left knee brace",
    "Sam Whitaker|3|Ben Gunn|95|78|9|",
    "Sam Ferreira|3|Captain Smollett|103|87|10|",
    "Tessa Quill|3|Dr Livesey|93|74|7|",
    "Otis Greaves|3|Blind Pew|99|84|11|",
]
COSTUMES = [
    "Cesario doublet|suit|1|1|good|Truck|340",
    "Shipwreck shift|dress|1|1|needs_cleaning|Truck|95",
    "Yellow stockings|accessory|1|2|needs_repair|Truck|35",
    "Steward tailcoat|coat|1|2|good|Truck|410",
    "Mourning gown|dress|1|3|good|Truck|680",
    "Lace veil|accessory|1|3|good|Truck|75",
    "Brocade robe|coat|1|4|good|Truck|525",
    "Riding boots|footwear|1|4|good|Truck|230",
    "Tweed shooting suit|suit|1|5|needs_cleaning|Truck|365",
    "Jester cap|hat|1|6|good|Truck|85",
    "Motley jacket|coat|1|6|good|Truck|295",
    "Plum bustle gown|dress|1|3|good|Truck|615",
    "Emerald evening gown|dress|2|7|good|Workroom|940",
    "Ostrich feather hat|hat|2|7|needs_repair|Workroom|185",
    "White muslin dress|dress|2|8|good|Rail A|275",
    "Travelling cloak|coat|2|8|good|Rail A|315",
    "Student tunic|suit|2|9|good|Rail A|165",
    "Cream linen suit|suit|2|10|needs_cleaning|Rail A|455",
    "Panama hat|hat|2|10|good|Rail A|65",
    "Black day dress|dress|2|11|good|Rail A|245",
    "Quilted smoking jacket|coat|2|12|needs_repair|Workroom|385",
    "Button boots|footwear|2|11|good|Rail A|145",
    "Cabin boy waistcoat|accessory|3|13|good|Rail B|115",
    "Scarlet frock coat|coat|3|14|good|Rail B|760",
    "Leather tricorn|hat|3|14|good|Rail B|135",
    "Goatskin jerkin|coat|3|15|needs_repair|Workroom|205",
    "Naval uniform|suit|3|16|good|Rail B|585",
    "Powdered wig|accessory|3|17|needs_cleaning|Workroom|320",
    "Ragged cape|coat|3|18|good|Rail B|125",
    "Buckled shoes|footwear|3|17|good|Rail B|155",
    "Bucket boots|footwear|3||good|Rail B|265",
    "Scrooge nightshirt|dress|5||good|Store|105",
    "Beaver top hat|hat|5||good|Store|195",
    "Flapper dress|dress|||good|Store|355",
    "Ivory wedding dress|dress|||good|Store|1250",
    "Army greatcoat|coat|||good|Store|435",
    "Pinstripe suit|suit|||good|Store|285",
    "Fox fur stole|accessory|||good|Store|215",
    "Bishop mitre|hat|||good|Store|175",
    "Tudor kirtle|dress|||good|Store|495",
    "Harlequin suit|suit|||good|Store|545",
    "Opera cloak|coat|||good|Store|395",
    "Bowler hat|hat|||good|Store|55",
    "Silk kimono|dress|||good|Store|475",
    "Crinoline|dress|||retired|Store|45",
    "Highland kilt|suit|||good|Store|335",
]
PROPS = [
    "Forged letter|1|14|good|Truck",
    "Rapier|1|4|good|Truck",
    "Lute|1|1|needs_repair|Workroom",
    "Pewter tankard|1|9|good|Truck",
    "Signet ring|1|2|good|Truck",
    "Stuffed gull|2|1|good|Shelf 2",
    "Samovar|2|1|needs_cleaning|Shelf 2",
    "Hunting rifle|2|1|good|Armoury",
    "Parasol|2|3|good|Shelf 2",
    "Cutlass|3|8|good|Armoury",
    "Sea chest|3|1|needs_repair|Workroom",
    "Spyglass|3|2|good|Shelf 3",
    "Parrot puppet|3|1|good|Shelf 3",
    "Doubloon|3|240|good|Shelf 3",
    "Flintlock pistol|3|5|good|Armoury",
    "Cauldron|4|1|good|Store",
    "Dagger|4|2|good|Armoury",
    "Candlestick||16|good|Store",
    "Gramophone||1|good|Store",
    "Storm lantern||7|good|Store",
]
FITTINGS = [
    "1|1|01-11|10:00|done|",
    "2|4|01-11|11:30|done|",
    "3|5|01-12|10:00|done|",
    "4|7|01-12|14:00|done|",
    "5|9|01-13|10:30|done|",
    "6|11|01-14|15:00|done|",
    "7|13|03-01|10:00|done|Take up hem 3cm",
    "8|15|03-01|14:00|done|",
    "9|17|03-02|11:00|missed|",
    "10|18|03-03|10:00|done|Let out the waistband",
    "11|20|03-04|12:00|done|",
    "14|24|03-05|15:00|done|",
    "18|29|03-05|16:00|missed|",
    "12|21|03-08|10:00|done|",
    "7|14|03-10|10:00|booked|",
    "9|17|03-10|14:30|booked|",
    "8|16|03-11|09:30|booked|",
    "13|23|03-11|11:00|booked|",
    "10|19|03-11|15:00|booked|",
    "14|25|03-12|10:30|booked|",
    "17|28|03-12|13:00|booked|",
    "15|26|03-15|10:00|booked|",
    "16|27|03-16|11:30|booked|",
    "11|22|03-17|14:00|booked|",
    "18|29|03-18|16:00|booked|",
    "7|13|03-23|10:00|booked|",
    "17|30|03-24|12:00|booked|",
]
LOANS = [
    "34|Marlbrook Players|2026-10-16|45|returned",
    "36|Eastgate College|2026-11-13|55|returned",
    "35|Kestrel Films|2026-11-20|185|returned",
    "42|Penhallow Opera|2026-12-11|65|returned",
    "43|Marlbrook Players|2026-12-18|15|returned",
    "41|Tinderbox Youth Theatre|2027-01-08|30|returned",
    "40|Eastgate College|2027-01-15|70|returned",
    "44|Penhallow Opera|2027-01-29|85|returned",
    "37|Kestrel Films|2027-02-05|95|returned",
    "38|Marlbrook Players|2027-02-12|25|returned",
    "46|Dunmore Pageant|2027-02-19|40|returned",
    "34|Marlbrook Players|2027-02-26|48|out",
    "36|Kestrel Films|2027-03-05|135|out",
    "39|Eastgate College|2027-03-12|22|out",
    "35|Penhallow Opera|2027-03-19|160|out",
    "37|Kestrel Films|2027-03-26|110|out",
    "41|Tinderbox Youth Theatre|2027-04-06|35|out",
]

productions: dict[int, Production] = {}
performers: dict[int, Performer] = {}
costumes: dict[int, Costume] = {}
props: dict[int, Prop] = {}
fittings: dict[int, Fitting] = {}
loans: dict[int, Loan] = {}
RELATED: dict[str, dict[int, Any]] = {"production": productions, "performer": performers, "costume": costumes}


def find(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, "Not found.")
    return table[key]


def save(
    table: dict[int, Any], model: type[BaseModel], values: dict[str, Any], key: int | None = None
) -> Any:
    for field, related in RELATED.items():
        if (pk := values.get(field)) is None:
            continue
        if pk not in related:
            raise HTTPException(400, {field: [f'Invalid pk "{pk}" - object does not exist.']})
        if f"{field}_name" in model.model_fields:
            values[f"{field}_name"] = related[pk].name
    key = key or max(table) + 1
    table[key] = model(id=key, **values)
    return table[key]


def seed() -> None:
    offsets = {"production": 0, "performer": 20, "costume": 100}
    for table, model, first, lines, fields in (
        (productions, Production, 1, PRODUCTIONS, "title designer status opens_on budget"),
        (performers, Performer, 21, PERFORMERS, "name production role chest_cm waist_cm shoe_size notes"),
        (costumes, Costume, 101, COSTUMES, "name category production performer condition location value"),
        (props, Prop, 201, PROPS, "name production quantity condition location"),
        (fittings, Fitting, 401, FITTINGS, "performer costume date time status notes"),
        (loans, Loan, 801, LOANS, "costume borrower due_on fee status"),
    ):
        for key, line in enumerate(lines, first):
            pairs = zip(fields.split(), line.split("|"), strict=True)
            values: dict[str, Any] = {k: int(v) + offsets[k] if k in offsets else v for k, v in pairs if v}
            if model is Performer:
                values["phone"] = f"07700 900{key * 19}"
            if model is Fitting:
                values["date"] = f"2027-{values['date']}"
            save(table, model, values, key)


seed()


class Paginator:
    def __init__(
        self,
        request: Request,
        search: Annotated[str | None, Query(description="A search term.")] = None,
        ordering: Annotated[
            str | None, Query(description="Which field to use when ordering the results.")
        ] = None,
        page: Annotated[int, Query(ge=1, description="A page number within the paginated result set.")] = 1,
        page_size: Annotated[
            int, Query(ge=1, le=200, description="Number of results to return per page.")
        ] = 25,
    ) -> None:
        self.url, self.search, self.ordering, self.page, self.size = (
            request.url,
            search,
            ordering,
            page,
            page_size,
        )

    def link(self, page: int) -> str:
        return str(self.url.include_query_params(page=page))

    def __call__(self, table: dict[int, Any], searched: str, **filters: Any) -> dict[str, Any]:
        rows = [row.model_dump() for row in table.values()]
        for name, value in filters.items():
            if value is None:
                continue
            field, _, lookup = name.partition("__")
            if lookup == "gte":
                rows = [r for r in rows if r[field] >= value]
            elif lookup == "lte":
                rows = [r for r in rows if r[field] <= value]
            else:
                rows = [r for r in rows if r[field] == value]
        for term in (self.search or "").lower().split():
            rows = [r for r in rows if any(term in r[f].lower() for f in searched.split())]
        for order in reversed((self.ordering or "").split(",")):
            if rows and (field := order.lstrip("-")) in rows[0]:
                rows.sort(key=lambda r, f=field: (r[f] is None, r[f]), reverse=order.startswith("-"))
        start, end = (self.page - 1) * self.size, self.page * self.size
        if start and start >= len(rows):
            raise HTTPException(404, "Invalid page.")
        return {
            "count": len(rows),
            "next": self.link(self.page + 1) if end < len(rows) else None,
            "previous": self.link(self.page - 1) if start else None,
            "results": rows[start:end],
        }


Paging = Annotated[Paginator, Depends()]


@app.get(
    "/api/productions/",
    operation_id="productions_list",
    summary="List productions",
    response_model=PaginatedProductionList,
)
def productions_list(paginate: Paging, status: ProductionStatus | None = None) -> dict[str, Any]:
    """Search fields: title, designer."""
    return paginate(productions, "title designer", status=status)


@app.post(
    "/api/productions/", operation_id="productions_create", summary="Create a production", status_code=201
)
def productions_create(body: ProductionRequest) -> Production:
    return save(productions, Production, body.model_dump())


@app.get("/api/productions/{id}/", operation_id="productions_retrieve", summary="Retrieve a production")
def productions_retrieve(id: int) -> Production:
    return find(productions, id)


@app.put("/api/productions/{id}/", operation_id="productions_update", summary="Update a production")
def productions_update(id: int, body: ProductionRequest) -> Production:
    find(productions, id)
    return save(productions, Production, body.model_dump(), id)


@app.get(
    "/api/performers/",
    operation_id="performers_list",
    summary="List performers",
    response_model=PaginatedPerformerList,
)
def performers_list(
    paginate: Paging, production: int | None = None, shoe_size: int | None = None
) -> dict[str, Any]:
    """Search fields: name, role, notes."""
    return paginate(performers, "name role notes", production=production, shoe_size=shoe_size)


@app.post("/api/performers/", operation_id="performers_create", summary="Create a performer", status_code=201)
def performers_create(body: PerformerRequest) -> Performer:
    return save(performers, Performer, body.model_dump())


@app.get("/api/performers/{id}/", operation_id="performers_retrieve", summary="Retrieve a performer")
def performers_retrieve(id: int) -> Performer:
    return find(performers, id)


@app.put("/api/performers/{id}/", operation_id="performers_update", summary="Update a performer")
def performers_update(id: int, body: PerformerRequest) -> Performer:
    find(performers, id)
    return save(performers, Performer, body.model_dump(), id)


@app.get(
    "/api/costumes/",
    operation_id="costumes_list",
    summary="List costumes",
    response_model=PaginatedCostumeList,
)
def costumes_list(
    paginate: Paging,
    production: int | None = None,
    performer: int | None = None,
    category: Category | None = None,
    condition: Condition | None = None,
) -> dict[str, Any]:
    """Search fields: name, location."""
    return paginate(
        costumes,
        "name location",
        production=production,
        performer=performer,
        category=category,
        condition=condition,
    )


@app.post("/api/costumes/", operation_id="costumes_create", summary="Create a costume", status_code=201)
def costumes_create(body: CostumeRequest) -> Costume:
    return save(costumes, Costume, body.model_dump())


@app.get("/api/costumes/{id}/", operation_id="costumes_retrieve", summary="Retrieve a costume")
def costumes_retrieve(id: int) -> Costume:
    return find(costumes, id)


@app.put("/api/costumes/{id}/", operation_id="costumes_update", summary="Update a costume")
def costumes_update(id: int, body: CostumeRequest) -> Costume:
    find(costumes, id)
    return save(costumes, Costume, body.model_dump(), id)


@app.get("/api/props/", operation_id="props_list", summary="List props", response_model=PaginatedPropList)
def props_list(
    paginate: Paging, production: int | None = None, condition: Condition | None = None
) -> dict[str, Any]:
    """Search fields: name, location."""
    return paginate(props, "name location", production=production, condition=condition)


@app.post("/api/props/", operation_id="props_create", summary="Create a prop", status_code=201)
def props_create(body: PropRequest) -> Prop:
    return save(props, Prop, body.model_dump())


@app.get("/api/props/{id}/", operation_id="props_retrieve", summary="Retrieve a prop")
def props_retrieve(id: int) -> Prop:
    return find(props, id)


@app.put("/api/props/{id}/", operation_id="props_update", summary="Update a prop")
def props_update(id: int, body: PropRequest) -> Prop:
    find(props, id)
    return save(props, Prop, body.model_dump(), id)


@app.delete("/api/props/{id}/", operation_id="props_destroy", summary="Delete a prop", status_code=204)
def props_destroy(id: int) -> None:
    find(props, id)
    del props[id]


@app.get(
    "/api/fittings/",
    operation_id="fittings_list",
    summary="List fittings",
    response_model=PaginatedFittingList,
)
def fittings_list(
    paginate: Paging,
    performer: int | None = None,
    costume: int | None = None,
    status: FittingStatus | None = None,
    date__gte: date | None = None,
    date__lte: date | None = None,
) -> dict[str, Any]:
    """Search fields: performer_name, costume_name."""
    return paginate(
        fittings,
        "performer_name costume_name",
        performer=performer,
        costume=costume,
        status=status,
        date__gte=date__gte,
        date__lte=date__lte,
    )


@app.post("/api/fittings/", operation_id="fittings_create", summary="Create a fitting", status_code=201)
def fittings_create(body: FittingRequest) -> Fitting:
    return save(fittings, Fitting, body.model_dump())


@app.get("/api/fittings/{id}/", operation_id="fittings_retrieve", summary="Retrieve a fitting")
def fittings_retrieve(id: int) -> Fitting:
    return find(fittings, id)


@app.put("/api/fittings/{id}/", operation_id="fittings_update", summary="Update a fitting")
def fittings_update(id: int, body: FittingRequest) -> Fitting:
    find(fittings, id)
    return save(fittings, Fitting, body.model_dump(), id)


@app.get(
    "/api/loans/",
    operation_id="loans_list",
    summary="List loans of costumes to other organisations",
    response_model=PaginatedLoanList,
)
def loans_list(
    paginate: Paging,
    costume: int | None = None,
    status: LoanStatus | None = None,
    due_on__gte: date | None = None,
    due_on__lte: date | None = None,
) -> dict[str, Any]:
    """Search fields: borrower, costume_name."""
    return paginate(
        loans,
        "borrower costume_name",
        costume=costume,
        status=status,
        due_on__gte=due_on__gte,
        due_on__lte=due_on__lte,
    )


@app.post("/api/loans/", operation_id="loans_create", summary="Create a loan", status_code=201)
def loans_create(body: LoanRequest) -> Loan:
    return save(loans, Loan, body.model_dump())


@app.get("/api/loans/{id}/", operation_id="loans_retrieve", summary="Retrieve a loan")
def loans_retrieve(id: int) -> Loan:
    return find(loans, id)


@app.put("/api/loans/{id}/", operation_id="loans_update", summary="Update a loan")
def loans_update(id: int, body: LoanRequest) -> Loan:
    find(loans, id)
    return save(loans, Loan, body.model_dump(), id)
