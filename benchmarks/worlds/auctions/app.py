"""Saleroom records of Harbottle & Crane, auctioneers."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, create_model

app = FastAPI(title="Harbottle & Crane Saleroom", version="2.1", description="JSON:API. Money is in pounds.")
TODAY = date(2026, 3, 10)
SaleStatus = Literal["cataloguing", "open", "closed"]
LotStatus = Literal["catalogued", "withdrawn", "sold", "unsold"]
BidderStatus = Literal["pending", "approved", "suspended"]
BidStatus = Literal["active", "cancelled"]
SettlementStatus = Literal["draft", "approved", "paid"]
Method = Literal["bank_transfer", "cheque"]
# Each kind's model name, attributes and relationships.
KINDS: dict[str, Any] = {
    "vendors": (
        "Vendor",
        {
            "name": str,
            "town": str | None,
            "phone": str | None,
            "email": str | None,
            "commission_percent": float,
        },
        {},
    ),
    "sales": (
        "Sale",
        {
            "title": str,
            "date": date,
            "auctioneer": str | None,
            "buyers_premium_percent": float,
            "status": SaleStatus,
        },
        {},
    ),
    "bidders": (
        "Bidder",
        {
            "name": str,
            "paddle": int,
            "town": str | None,
            "phone": str | None,
            "email": str | None,
            "trade": bool,
            "status": BidderStatus,
        },
        {},
    ),
    "lots": (
        "Lot",
        {
            "lot_number": int,
            "title": str,
            "low_estimate": int,
            "high_estimate": int,
            "reserve": int | None,
            "hammer_price": int | None,
            "condition_report": str | None,
            "status": LotStatus,
        },
        {"vendor": "vendors", "sale": "sales", "buyer": "bidders"},
    ),
    "absentee-bids": (
        "AbsenteeBid",
        {"max_amount": int, "placed_on": date, "status": BidStatus},
        {"lot": "lots", "bidder": "bidders"},
    ),
    "settlements": (
        "Settlement",
        {
            "hammer_total": int,
            "commission": float,
            "net_amount": float,
            "status": SettlementStatus,
            "paid_on": date | None,
            "payment_method": Method | None,
        },
        {"vendor": "vendors", "sale": "sales"},
    ),
}
DB: dict[str, dict[str, dict[str, Any]]] = {kind: {} for kind in KINDS}
FIRST_ID = {"vendors": 1, "sales": 1, "bidders": 41, "lots": 7001, "absentee-bids": 801, "settlements": 901}


def model(name: str, fields: dict[str, Any], required: Any = None) -> Any:
    specs: Any = {k: (t, ...) if required is None or k in required else (t, None) for k, t in fields.items()}
    return create_model(name, **specs)


class Meta(BaseModel):
    total: int


LINKS: Any = {}
ONE: Any = {}
MANY: Any = {}
for _kind, (_name, _attributes, _related) in KINDS.items():
    _identifier = model(f"{_name}Identifier", {"type": Literal[_kind], "id": str})
    LINKS[_kind] = model(f"{_name}Link", {"data": _identifier | None})
    _fields = {"type": Literal[_kind], "id": str, "attributes": model(f"{_name}Attributes", _attributes)}
    if _related:
        _fields["relationships"] = model(f"{_name}Relationships", {k: LINKS[v] for k, v in _related.items()})
    _resource = model(_name, _fields)
    ONE[_kind] = model(f"{_name}Document", {"data": _resource})
    MANY[_kind] = model(f"{_name}List", {"data": list[_resource], "meta": Meta})


def request_model(kind: str, writable: str, required: str | None = None) -> Any:
    """The document that creates a record or, without required fields, updates one."""
    name, attributes, related = KINDS[kind]
    name += "Create" if required else "Update"
    needed = (required or "").split()
    fields = {"type": Literal[kind]} if required else {"type": Literal[kind], "id": str}
    fields["attributes"] = model(
        f"{name}Attributes", {k: attributes[k] for k in writable.split() if k in attributes}, needed
    )
    if links := {k: LINKS[related[k]] for k in writable.split() if k in related}:
        fields["relationships"] = model(f"{name}Relationships", links, needed)
    return model(name, {"data": model(f"{name}Data", fields, None if required else ["type", "id"])})


VendorCreate = request_model("vendors", "name town phone email commission_percent", "name")
VendorUpdate = request_model("vendors", "name town phone email commission_percent")
SaleCreate = request_model("sales", "title date auctioneer buyers_premium_percent", "title date")
SaleUpdate = request_model("sales", "title date auctioneer buyers_premium_percent status")
BidderCreate = request_model("bidders", "name town phone email trade", "name")
BidderUpdate = request_model("bidders", "name town phone email trade status")
LotCreate = request_model(
    "lots",
    "title low_estimate high_estimate reserve condition_report vendor sale",
    "title low_estimate high_estimate vendor sale",
)
LotUpdate = request_model(
    "lots", "title low_estimate high_estimate reserve condition_report status hammer_price sale buyer"
)
BidCreate = request_model("absentee-bids", "max_amount lot bidder", "max_amount lot bidder")
BidUpdate = request_model("absentee-bids", "max_amount status")
SettlementUpdate = request_model("settlements", "status paid_on payment_method")


def add(kind: str, **values: Any) -> dict[str, Any]:
    key = str(FIRST_ID[kind] + len(DB[kind]))
    DB[kind][key] = {"id": key, **dict.fromkeys([*KINDS[kind][1], *KINDS[kind][2]]), **values}
    return DB[kind][key]


VENDORS = (
    "Margaret Ashdown,Ludlow,15;Colin Prewitt,Hereford,15;Estate of Edith Lacey,Ludlow,10;"
    "Thornbury Hall Trust,Leominster,10;Priya Raman,Worcester,15;Hugh Delacourt,Malvern,12.5;"
    "Susan Whitlock,Hereford,15;Gerald Whitlock,Ledbury,15;Oakes Clearances,Worcester,8;"
    "Fiona Strachan,Ludlow,15;Tobias Renn,Malvern,17.5;Nora Quill,Ledbury,15;"
    "Dennis Fairbrother,Kington,15;Amara Okoye,Hereford,15"
)
BIDDERS = (
    "Alistair Finch,Beatrice Holm,Carlos Mendez,Daphne Orr,Edwin Sallow,Farah Haddad,Giles Penrose,"
    "Harriet Vane,Ivor Jenkins,Julia Kemp,Kenji Mori,Lydia Frost,Martin Crowe,Martin Ellery,"
    "Nadia Petrov,Oliver Tranter,Philippa Rudd,Quentin Blythe,Rosa Marchetti,Simon Garrick,"
    "Tessa Lindqvist,Umar Siddiq,Violet Ames,Walter Dunmore,Yasmin Cole,Zoe Hartnell"
)
# By sale: title, low estimate and vendor.
LOTS = {
    1: (
        "Harbour at dusk oil,1200,1;Portrait of a cavalry officer,2500,4;Malvern Hills watercolour,300,6;"
        "Bronze greyhound,800,2;Still life with quinces,1500,3;Saxton county map,450,1;"
        "Marble bust of Flora,2000,4;Japanese woodblock print,250,5;Highland cattle oil,900,10;"
        "Charcoal nude study,180,6"
    ),
    2: (
        "Georgian silver teapot,500,1;Sapphire cluster ring,1800,5;Canteen of cutlery,950,3;"
        "Pearl necklace,400,7;Art Deco diamond brooch,3000,3;Silver salver,350,2;"
        "Gold charm bracelet,700,8;Pair of silver candlesticks,600,4;Opal pendant,280,10;"
        "Enamel snuff box,220,9;Emerald earrings,1400,5;Claret jug,550,9"
    ),
    3: (
        "Oak Welsh dresser,1500,4;Mahogany partners desk,2200,4;Set of six Chippendale chairs,1800,3;"
        "Walnut chest on chest,2600,1;Elm Windsor armchair,200,9;Regency card table,700,6;"
        "Giltwood overmantel mirror,450,7;Leather Chesterfield sofa,600,2;Pine blanket box,80,9;"
        "Rosewood davenport,380,8;Four poster bed,3200,4;Oak refectory table,2800,3;"
        "Victorian chaise longue,320,12;Corner cupboard,150,9"
    ),
    4: (
        "Eight day longcase clock,1600,6;Brass carriage clock,260,1;Rolex Oyster wristwatch,4200,11;"
        "Omega Seamaster,1300,11;Gold hunter pocket watch,850,8;Ebonised bracket clock,2400,4;"
        "Marine chronometer,1900,2;Stick barometer,340,6;French carriage clock,480,10;"
        "Black Forest cuckoo clock,90,9;Cartier Tank,2700,5;Skeleton clock,650,12"
    ),
    5: (
        "Moorcroft vase,420,7;Meissen shepherdess,750,3;Lalique bowl,1100,5;"
        "Clarice Cliff sugar sifter,360,12;Worcester tea service,520,1;"
        "Pair of Staffordshire spaniels,60,9;Delft charger,290,6;Whitefriars banjo vase,880,10;"
        "Imari ginger jar,140,2;Wedgwood jasper urn,240,8;Cut glass decanter,70,9;Wemyss pig,560,12"
    ),
}


def seed() -> None:
    for i, line in enumerate(VENDORS.split(";")):
        name, town, rate = line.split(",")
        add(
            "vendors",
            name=name,
            town=town,
            commission_percent=float(rate),
            phone=f"01632 960{110 + i * 13}",
            email=f"{name.split()[-1].lower()}{i + 1}@example.com",
        )
    for title, day, auctioneer, premium, status in [
        ("Winter Fine Art", "2026-01-21", "James Harbottle", 25, "closed"),
        ("Silver & Jewellery", "2026-02-18", "Imogen Crane", 24, "closed"),
        ("Country House Furniture", "2026-03-12", "James Harbottle", 22, "open"),
        ("Clocks & Watches", "2026-03-26", "Imogen Crane", 23, "open"),
        ("Ceramics & Glass", "2026-04-15", "Rory Maddox", 20, "cataloguing"),
        ("Summer Interiors", "2026-06-10", "Rory Maddox", 20, "cataloguing"),
    ]:
        add(
            "sales",
            title=title,
            date=date.fromisoformat(day),
            auctioneer=auctioneer,
            buyers_premium_percent=premium,
            status=status,
        )
    for i, name in enumerate(BIDDERS.split(",")):
        status = "pending" if i in (20, 21, 24, 25) else "suspended" if i in (17, 23) else "approved"
        town = ["London", "Bath", "Ludlow", "Oxford", "Bristol"][i % 5]
        add(
            "bidders",
            name=name,
            paddle=611 + i,
            town=town,
            trade=i % 2 == 0,
            status=status,
            phone=f"07700 900{140 + i * 17}",
            email=name.lower().replace(" ", ".") + "@example.org",
        )
    reports = {
        301: "Old woodworm in the backboards",
        304: "Handles replaced",
        403: "Scratched crystal, runs well",
        501: "Hairline to the rim",
    }
    for sale, lines in LOTS.items():
        for i, line in enumerate(lines.split(";"), 1):
            title, estimate, vendor = line.split(",")
            low, number = int(estimate), sale * 100 + i
            lot = add(
                "lots",
                lot_number=number,
                title=title,
                low_estimate=low,
                high_estimate=low * 3 // 20 * 10,
                reserve=low * 9 // 100 * 10 if low > 200 else None,
                vendor=vendor,
                sale=str(sale),
                status="catalogued",
                condition_report=reports.get(number),
            )
            if number in (103, 107, 204, 209, 211):
                lot["status"] = "unsold"
            elif number in (313, 412):
                lot["status"] = "withdrawn"
            elif sale < 3:
                lot.update(
                    status="sold",
                    hammer_price=low * (11 + number * 3 % 8) // 100 * 10,
                    buyer=str(41 + number * 5 % 9),
                )
    on_offer = [
        lot
        for lot in DB["lots"].values()
        if lot["sale"] in ("3", "4") and lot["lot_number"] not in (305, 309, 313, 314, 410, 412)
    ]
    for i in range(44):
        lot = on_offer[i % 20 if i < 36 else (i - 36) * 2]
        add(
            "absentee-bids",
            lot=lot["id"],
            bidder=str(41 + i * 3 % 17),
            max_amount=lot["low_estimate"] * (9 + i % 7) // 100 * 10,
            placed_on=date(2026, 3, 2 + i // 6),
            status="cancelled" if i % 9 == 7 else "active",
        )
    for sale_id in ("1", "2"):
        for owner in DB["vendors"].values():
            total = sum(
                lot["hammer_price"] or 0
                for lot in DB["lots"].values()
                if (lot["sale"], lot["vendor"]) == (sale_id, owner["id"])
            )
            if total:
                fee = total * owner["commission_percent"] / 100
                row = add(
                    "settlements",
                    vendor=owner["id"],
                    sale=sale_id,
                    hammer_total=total,
                    commission=fee,
                    net_amount=total - fee,
                    status="approved" if owner["id"] in ("1", "3", "8") else "draft",
                )
                if sale_id == "1":
                    row.update(
                        status="paid",
                        paid_on=date(2026, 2, 9 + int(owner["id"])),
                        payment_method="cheque" if owner["id"] in ("2", "10") else "bank_transfer",
                    )


seed()


def get(kind: str, key: str) -> dict[str, Any]:
    if key not in DB[kind]:
        raise HTTPException(404, f"No record {key} in {kind}")
    return DB[kind][key]


def resource(kind: str, row: dict[str, Any]) -> dict[str, Any]:
    _, attributes, related = KINDS[kind]
    links = {k: {"data": {"type": v, "id": row[k]} if row[k] else None} for k, v in related.items()}
    return {
        "type": kind,
        "id": row["id"],
        "attributes": {k: row[k] for k in attributes},
        "relationships": links,
    }


def listing(kind: str, **filters: Any) -> Any:
    rows = list(DB[kind].values())
    for key, value in filters.items():
        if value is not None:
            partial = key in ("name", "title", "town")
            rows = [
                r for r in rows if (value.lower() in (r[key] or "").lower() if partial else r[key] == value)
            ]
    return {"data": [resource(kind, row) for row in rows], "meta": {"total": len(rows)}}


def values_of(kind: str, body: Any) -> dict[str, Any]:
    data = body.data.model_dump(exclude_unset=True)
    values = data.get("attributes", {})
    for key, link in data.get("relationships", {}).items():
        if link["data"] is None and key != "buyer":
            raise HTTPException(422, f"The {key} cannot be empty")
        values[key] = get(KINDS[kind][2][key], link["data"]["id"])["id"] if link["data"] else None
    return values


def create(kind: str, body: Any, **defaults: Any) -> Any:
    return {"data": resource(kind, add(kind, **(defaults | values_of(kind, body))))}


def update(kind: str, key: str, body: Any) -> Any:
    row = get(kind, key)
    if body.data.id != key:
        raise HTTPException(409, "The id in the document differs from the id in the path")
    row.update(values_of(kind, body))
    return {"data": resource(kind, row)}


@app.get("/vendors", operation_id="list_vendors", summary="List vendors", response_model=MANY["vendors"])
def list_vendors(
    name: Annotated[str | None, Query(alias="filter[name]")] = None,
    town: Annotated[str | None, Query(alias="filter[town]")] = None,
) -> Any:
    """The name filter matches any part of it."""
    return listing("vendors", name=name, town=town)


@app.get(
    "/vendors/{vendor_id}", operation_id="get_vendor", summary="Get a vendor", response_model=ONE["vendors"]
)
def get_vendor(vendor_id: str) -> Any:
    return {"data": resource("vendors", get("vendors", vendor_id))}


@app.post(
    "/vendors",
    operation_id="create_vendor",
    summary="Add a vendor",
    status_code=201,
    response_model=ONE["vendors"],
)
def create_vendor(body: VendorCreate) -> Any:
    """Commission is 15% unless another rate is given."""
    return create("vendors", body, commission_percent=15)


@app.patch(
    "/vendors/{vendor_id}",
    operation_id="update_vendor",
    summary="Update a vendor",
    response_model=ONE["vendors"],
)
def update_vendor(vendor_id: str, body: VendorUpdate) -> Any:
    """Change contact details or the commission rate."""
    return update("vendors", vendor_id, body)


@app.get("/sales", operation_id="list_sales", summary="List sales", response_model=MANY["sales"])
def list_sales(
    title: Annotated[str | None, Query(alias="filter[title]")] = None,
    status: Annotated[SaleStatus | None, Query(alias="filter[status]")] = None,
) -> Any:
    """The title filter matches any part of it."""
    return listing("sales", title=title, status=status)


@app.get("/sales/{sale_id}", operation_id="get_sale", summary="Get a sale", response_model=ONE["sales"])
def get_sale(sale_id: str) -> Any:
    return {"data": resource("sales", get("sales", sale_id))}


@app.post(
    "/sales",
    operation_id="create_sale",
    summary="Schedule a sale",
    status_code=201,
    response_model=ONE["sales"],
)
def create_sale(body: SaleCreate) -> Any:
    """A new sale starts in cataloguing."""
    return create("sales", body, status="cataloguing", buyers_premium_percent=20)


@app.patch(
    "/sales/{sale_id}", operation_id="update_sale", summary="Update a sale", response_model=ONE["sales"]
)
def update_sale(sale_id: str, body: SaleUpdate) -> Any:
    """Change the details, or open or close the sale."""
    return update("sales", sale_id, body)


@app.get("/lots", operation_id="list_lots", summary="List lots", response_model=MANY["lots"])
def list_lots(
    title: Annotated[str | None, Query(alias="filter[title]")] = None,
    lot_number: Annotated[int | None, Query(alias="filter[lot_number]")] = None,
    status: Annotated[LotStatus | None, Query(alias="filter[status]")] = None,
    sale: Annotated[str | None, Query(alias="filter[sale]")] = None,
    vendor: Annotated[str | None, Query(alias="filter[vendor]")] = None,
    buyer: Annotated[str | None, Query(alias="filter[buyer]")] = None,
) -> Any:
    """Filters on sale, vendor, buyer take ids. The title filter matches any part of it."""
    return listing(
        "lots", title=title, lot_number=lot_number, status=status, sale=sale, vendor=vendor, buyer=buyer
    )


@app.get("/lots/{lot_id}", operation_id="get_lot", summary="Get a lot", response_model=ONE["lots"])
def get_lot(lot_id: str) -> Any:
    return {"data": resource("lots", get("lots", lot_id))}


@app.post(
    "/lots",
    operation_id="create_lot",
    summary="Enter a lot in a sale",
    status_code=201,
    response_model=ONE["lots"],
)
def create_lot(body: LotCreate) -> Any:
    """The lot gets the sale's next lot number."""
    sale = values_of("lots", body)["sale"]
    taken = [lot["lot_number"] for lot in DB["lots"].values() if lot["lot_number"] // 100 == int(sale)]
    return create("lots", body, status="catalogued", lot_number=max(taken, default=int(sale) * 100) + 1)


@app.patch("/lots/{lot_id}", operation_id="update_lot", summary="Update a lot", response_model=ONE["lots"])
def update_lot(lot_id: str, body: LotUpdate) -> Any:
    """Edit, withdraw or move a lot, or record its result. A moved lot keeps its number."""
    return update("lots", lot_id, body)


@app.get("/bidders", operation_id="list_bidders", summary="List bidders", response_model=MANY["bidders"])
def list_bidders(
    name: Annotated[str | None, Query(alias="filter[name]")] = None,
    paddle: Annotated[int | None, Query(alias="filter[paddle]")] = None,
    town: Annotated[str | None, Query(alias="filter[town]")] = None,
    trade: Annotated[bool | None, Query(alias="filter[trade]")] = None,
    status: Annotated[BidderStatus | None, Query(alias="filter[status]")] = None,
) -> Any:
    """The name filter matches any part of it."""
    return listing("bidders", name=name, paddle=paddle, town=town, trade=trade, status=status)


@app.get(
    "/bidders/{bidder_id}", operation_id="get_bidder", summary="Get a bidder", response_model=ONE["bidders"]
)
def get_bidder(bidder_id: str) -> Any:
    return {"data": resource("bidders", get("bidders", bidder_id))}


@app.post(
    "/bidders",
    operation_id="create_bidder",
    summary="Register a bidder",
    status_code=201,
    response_model=ONE["bidders"],
)
def create_bidder(body: BidderCreate) -> Any:
    """New bidders get a paddle and are pending until approved."""
    return create("bidders", body, status="pending", trade=False, paddle=611 + len(DB["bidders"]))


@app.patch(
    "/bidders/{bidder_id}",
    operation_id="update_bidder",
    summary="Update a bidder",
    response_model=ONE["bidders"],
)
def update_bidder(bidder_id: str, body: BidderUpdate) -> Any:
    """Change details, or approve or suspend the bidder."""
    return update("bidders", bidder_id, body)


@app.get(
    "/absentee-bids",
    operation_id="list_absentee_bids",
    summary="List absentee bids",
    response_model=MANY["absentee-bids"],
)
def list_absentee_bids(
    lot: Annotated[str | None, Query(alias="filter[lot]")] = None,
    bidder: Annotated[str | None, Query(alias="filter[bidder]")] = None,
    status: Annotated[BidStatus | None, Query(alias="filter[status]")] = None,
) -> Any:
    """Filters on lot, bidder take ids. Cancelled bids are kept."""
    return listing("absentee-bids", lot=lot, bidder=bidder, status=status)


@app.get(
    "/absentee-bids/{absentee_bid_id}",
    operation_id="get_absentee_bid",
    summary="Get an absentee bid",
    response_model=ONE["absentee-bids"],
)
def get_absentee_bid(absentee_bid_id: str) -> Any:
    return {"data": resource("absentee-bids", get("absentee-bids", absentee_bid_id))}


@app.post(
    "/absentee-bids",
    operation_id="create_absentee_bid",
    summary="Place an absentee bid",
    status_code=201,
    response_model=ONE["absentee-bids"],
)
def create_absentee_bid(body: BidCreate) -> Any:
    """The bidder must be approved and the lot catalogued."""
    values = values_of("absentee-bids", body)
    if get("bidders", values["bidder"])["status"] != "approved":
        raise HTTPException(409, "The bidder is not approved")
    if get("lots", values["lot"])["status"] != "catalogued":
        raise HTTPException(409, "The lot is not on offer")
    return create("absentee-bids", body, status="active", placed_on=TODAY)


@app.patch(
    "/absentee-bids/{absentee_bid_id}",
    operation_id="update_absentee_bid",
    summary="Update an absentee bid",
    response_model=ONE["absentee-bids"],
)
def update_absentee_bid(absentee_bid_id: str, body: BidUpdate) -> Any:
    """Change the maximum or cancel the bid."""
    return update("absentee-bids", absentee_bid_id, body)


@app.get(
    "/settlements",
    operation_id="list_settlements",
    summary="List settlements",
    response_model=MANY["settlements"],
)
def list_settlements(
    vendor: Annotated[str | None, Query(alias="filter[vendor]")] = None,
    sale: Annotated[str | None, Query(alias="filter[sale]")] = None,
    status: Annotated[SettlementStatus | None, Query(alias="filter[status]")] = None,
) -> Any:
    """Filters on vendor, sale take ids. A settlement is what a vendor is due from one sale."""
    return listing("settlements", vendor=vendor, sale=sale, status=status)


@app.get(
    "/settlements/{settlement_id}",
    operation_id="get_settlement",
    summary="Get a settlement",
    response_model=ONE["settlements"],
)
def get_settlement(settlement_id: str) -> Any:
    return {"data": resource("settlements", get("settlements", settlement_id))}


@app.patch(
    "/settlements/{settlement_id}",
    operation_id="update_settlement",
    summary="Update a settlement",
    response_model=ONE["settlements"],
)
def update_settlement(settlement_id: str, body: SettlementUpdate) -> Any:
    """Approve a settlement, or record that it was paid to the vendor."""
    return update("settlements", settlement_id, body)
