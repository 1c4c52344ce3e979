"""HireDesk: counter system of a plant and tool hire depot."""

from datetime import date, timedelta
from typing import Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="HireDesk Depot API", version="1.7", description="Marlbeck Plant & Tool Hire. GBP, ex VAT."
)
TODAY = date(2025, 10, 15)
T = TypeVar("T")
CUST_ST = "A=active, S=on stop (no new hires), C=closed"
EQP_ST = "A=available, H=on hire, W=in workshop, D=disposed"
HIRE_ST = "R=reserved, O=out on hire, C=closed (returned), X=cancelled"
INV_ST = "U=unpaid, P=paid, V=void"
WO_ST = "O=open, P=awaiting parts, C=complete"
TRN_ST = "P=planned, D=done, X=cancelled"


class Recs(BaseModel, Generic[T]):
    cnt: int = Field(description="Matching records, before start/max")
    recs: list[T]


class Cat(BaseModel):
    cat_cd: str
    dsc: str
    dep_amt: float = Field(description="Deposit taken from cash customers")


class CustNew(BaseModel):
    nm: str
    ctc: str | None = Field(None, description="Contact person")
    tel: str | None = None
    town: str | None = None
    typ: Literal["T", "C"] = Field("C", description="T=trade account, C=cash")
    cr_lim: float = Field(0, ge=0, description="Credit limit")


class Cust(CustNew):
    cust_id: int
    stat: str = Field(description=CUST_ST)


class CustUpd(BaseModel):
    ctc: str | None = None
    tel: str | None = None
    town: str | None = None
    cr_lim: float | None = Field(None, ge=0)
    stat: Literal["A", "S", "C"] | None = Field(None, description=CUST_ST)


class Eqp(BaseModel):
    eqp_id: int
    flt_no: str = Field(description="Fleet number painted on the item")
    dsc: str
    cat_cd: str
    dy_rt: float = Field(description="Day rate")
    wk_rt: float = Field(description="Week rate")
    hrs: int | None = Field(description="Hour meter")
    loc: str = Field(description="Bay or rack")
    svc_due: date
    stat: str = Field(description=EQP_ST)


class EqpUpd(BaseModel):
    dy_rt: float | None = Field(None, gt=0, description="Day rate")
    wk_rt: float | None = Field(None, gt=0, description="Week rate")
    hrs: int | None = Field(None, ge=0)
    loc: str | None = None
    svc_due: date | None = None


class HireNew(BaseModel):
    cust_id: int
    eqp_id: int
    st_dt: date = Field(description="First day")
    due_dt: date = Field(description="Due back")
    site: str | None = None
    po_ref: str | None = Field(None, description="Customer's order number")


class Hire(HireNew):
    hire_no: int
    cust_nm: str
    eqp_dsc: str
    ret_dt: date | None = None
    stat: str = Field(description=HIRE_ST)


class HireUpd(BaseModel):
    due_dt: date | None = None
    site: str | None = None
    po_ref: str | None = None


class Inv(BaseModel):
    inv_no: int
    hire_no: int
    cust_id: int
    inv_dt: date
    due_dt: date
    amt: float
    stat: str = Field(description=INV_ST)
    pay_mth: str | None = Field(None, description="B=bank transfer, K=card, C=cash")


class Pay(BaseModel):
    pay_mth: Literal["B", "K", "C"] = Field(description="B=bank transfer, K=card, C=cash")


class WoNew(BaseModel):
    eqp_id: int
    flt_txt: str = Field(description="Fault or work needed")
    ftr: str | None = Field(None, description="Fitter's first name")


class Wo(WoNew):
    wo_no: int
    opn_dt: date
    cost: float = 0
    stat: str = Field(description=WO_ST)


class WoUpd(BaseModel):
    ftr: str | None = Field(None, description="Fitter's first name")
    cost: float | None = Field(None, ge=0)
    stat: Literal["O", "P", "C"] | None = Field(None, description=WO_ST)


class TrnNew(BaseModel):
    hire_no: int
    typ: Literal["D", "C"] = Field(description="D=delivery, C=collection")
    run_dt: date
    drv: str | None = Field(None, description="Driver's first name")


class Trn(TrnNew):
    trn_id: int
    cust_nm: str
    eqp_dsc: str
    stat: str = Field(description=TRN_ST)


class TrnUpd(BaseModel):
    run_dt: date | None = None
    drv: str | None = None
    stat: Literal["P", "D", "X"] | None = Field(None, description=TRN_ST)


def table(cols, first, data):
    return [
        dict(zip(cols.split(), row if first is None else (first + i, *row), strict=False))
        for i, row in enumerate(data)
    ]


def day(md):
    return md and date.fromisoformat(md if len(md) > 5 else f"2025-{md}")


def one(rows, key, value):
    for row in rows:
        if row[key] == value:
            return row
    raise HTTPException(404, f"No record with {key} {value}")


def need(ok, msg):
    if not ok:
        raise HTTPException(409, msg)


def find(rows, start=0, limit=100, **eq):
    rows = [r for r in rows if all(v is None or str(r[k]).lower() == str(v).lower() for k, v in eq.items())]
    return {"cnt": len(rows), "recs": rows[start : start + limit]}


def like(rows, text, *cols):
    return [r for r in rows if not text or any(text.lower() in (r[c] or "").lower() for c in cols)]


def add(rows, key, body, **more):
    rows.append({key: rows[-1][key] + 1, **body.model_dump(), **more})
    return rows[-1]


def amend(row, body):
    row.update(body.model_dump(exclude_none=True))
    return row


CATS = table(
    "cat_cd dsc dep_amt",
    None,
    [
        ("EXC", "Excavators", 500),
        ("DMP", "Dumpers", 400),
        ("CMP", "Compaction", 100),
        ("BRK", "Breaking and drilling", 75),
        ("ACC", "Access", 250),
        ("PWR", "Power and lighting", 150),
        ("CON", "Concreting and cutting", 60),
        ("GDN", "Garden and landscaping", 120),
        ("DRY", "Pumps and drying", 50),
    ],
)
CUSTS = table(
    "cust_id nm ctc tel town typ cr_lim stat",
    101,
    [
        ("Ashgrove Builders", "Neil Ashgrove", "01632 960114", "Marlbeck", "T", 8000, "A"),
        ("Brannigan Groundworks", "Sean Brannigan", "01632 960227", "Thorsby", "T", 15000, "A"),
        ("Copley Landscapes", "Ruth Copley", "01632 960339", "Eddercott", "T", 4000, "A"),
        ("Dunmore Roofing", "Carl Whitlow", "01632 960441", "Marlbeck", "T", 3000, "S"),
        ("Fenwick Civils", "Anita Rao", "01632 960552", "Thorsby", "T", 25000, "A"),
        ("Garrity Paving", "Liam Garrity", "01632 960663", "Saltwick", "T", 5000, "A"),
        ("Holt Plastering", "Dean Holt", "01632 960775", "Eddercott", "T", 2000, "A"),
        ("Holt Drainage", "Marie Holt", "01632 960886", "Saltwick", "T", 6000, "A"),
        ("Kestrel Events", "Jo Pemberton", "01632 960997", "Marlbeck", "T", 3500, "A"),
        ("Lomax Demolition", "Vic Lomax", "01632 960108", "Thorsby", "T", 10000, "S"),
        ("Norcross Homes", "Farah Siddiq", "01632 960219", "Marlbeck", "T", 20000, "A"),
        ("Oakden Tree Care", "Will Oakden", "01632 960320", "Eddercott", "T", 2500, "A"),
        ("Priya Mistry", None, "07700 900431", "Marlbeck", "C", 0, "A"),
        ("Tom Yardley", None, "07700 900542", "Saltwick", "C", 0, "A"),
        ("Gwen Sutcliffe", None, "07700 900653", "Thorsby", "C", 0, "A"),
        ("Redfern Joinery", "Alan Redfern", "01632 960764", "Saltwick", "T", 1500, "C"),
    ],
)
EQPS = table(
    "eqp_id flt_no dsc cat_cd dy_rt wk_rt hrs loc svc_due",
    301,
    [
        ("EX01", "Micro digger 0.8t", "EXC", 75, 225, 912, "Yard A", "12-02"),
        ("EX02", "Mini digger 1.5t", "EXC", 95, 285, 1640, "Yard A", "11-18"),
        ("EX03", "Midi digger 3t", "EXC", 130, 390, 2215, "Yard A", "10-28"),
        ("EX04", "Excavator 8t", "EXC", 210, 630, 3480, "Yard B", "2026-01-14"),
        ("DP01", "Tracked barrow 500kg", "DMP", 55, 165, 604, "Yard B", "12-09"),
        ("DP02", "High-tip dumper 1t", "DMP", 70, 210, 1377, "Yard B", "11-25"),
        ("DP03", "Swivel dumper 3t", "DMP", 90, 270, 2051, "Yard B", "10-06"),
        ("CP01", "Wacker plate 400mm", "CMP", 28, 70, None, "Rack 1", "2026-02-03"),
        ("CP02", "Trench rammer", "CMP", 34, 85, None, "Rack 1", "11-11"),
        ("CP03", "Ride-on roller 1200mm", "CMP", 110, 330, 1129, "Yard B", "12-16"),
        ("BK01", "Electric breaker 110V", "BRK", 32, 80, None, "Rack 2", "2026-01-20"),
        ("BK02", "Hydraulic breaker", "BRK", 58, 145, None, "Rack 2", "11-04"),
        ("BK03", "Diamond core drill", "BRK", 42, 105, None, "Rack 2", "2026-03-10"),
        ("AC01", "Scissor lift 8m", "ACC", 105, 260, 488, "Shed", "11-20"),
        ("AC02", "Cherry picker 12m", "ACC", 165, 495, 756, "Yard A", "10-22"),
        ("AC03", "Scaffold tower 6m", "ACC", 45, 112, None, "Shed", "2026-04-07"),
        ("PW01", "Petrol generator 3kVA", "PWR", 26, 65, 342, "Rack 3", "12-12"),
        ("PW02", "Diesel generator 20kVA", "PWR", 85, 255, 4120, "Yard A", "11-07"),
        ("PW03", "Lighting tower", "PWR", 60, 150, 1893, "Yard A", "2026-01-08"),
        ("CN01", "Cement mixer 110V", "CON", 16, 40, None, "Shed", "2026-02-17"),
        ("CN02", "Floor saw 450mm", "CON", 48, 120, None, "Rack 4", "10-10"),
        ("CN03", "Power float", "CON", 44, 110, None, "Rack 4", "12-19"),
        ("CN04", "Disc cutter 300mm", "CON", 24, 60, None, "Rack 4", "11-28"),
        ("GD01", "Wood chipper 6in", "GDN", 115, 345, 967, "Yard A", "11-14"),
        ("GD02", "Stump grinder", "GDN", 88, 264, 431, "Shed", "12-05"),
        ("GD03", "Rotavator", "GDN", 38, 95, None, "Shed", "2026-03-02"),
        ("GD04", "Turf cutter", "GDN", 46, 115, None, "Shed", "2026-03-16"),
        ("DR01", "Dehumidifier 50L", "DRY", 18, 45, None, "Rack 5", "2026-01-27"),
        ("DR02", "Submersible pump 2in", "DRY", 22, 55, None, "Rack 5", "12-23"),
    ],
)
HIRES = table(
    "hire_no cust_id eqp_id st_dt due_dt ret_dt stat site po_ref",
    5001,
    [
        (110, 304, "08-04", "08-15", "08-15", "C", "Old Maltings", "LX-310"),
        (104, 315, "08-11", "08-15", "08-18", "C", "Chapel Street", None),
        (102, 303, "08-18", "08-29", "08-29", "C", "Quarry Lane", "BG-771"),
        (101, 320, "08-25", "09-05", "09-05", "C", "Vicarage Road", "AB-204"),
        (110, 312, "09-01", "09-05", "09-05", "C", "Old Maltings", "LX-322"),
        (105, 310, "09-08", "09-19", "09-19", "C", "Thorsby Bypass", "FC-9012"),
        (103, 327, "09-17", "09-18", "09-18", "C", "Manor Gardens", None),
        (111, 314, "09-15", "09-26", "09-26", "C", "Larch Meadow", "NH-4410"),
        (113, 326, "09-26", "09-27", "09-27", "C", None, None),
        (106, 321, "09-29", "10-02", "10-02", "C", "Harbour Walk", "GP-58"),
        (101, 302, "09-29", "10-03", "10-03", "C", "Vicarage Road", "AB-219"),
        (105, 307, "09-29", "10-10", "10-10", "C", "Thorsby Bypass", "FC-9040"),
        (105, 304, "09-22", "10-31", None, "O", "Thorsby Bypass", "FC-9033"),
        (102, 303, "10-06", "10-17", None, "O", "Quarry Lane", "BG-802"),
        (102, 306, "10-06", "10-17", None, "O", "Quarry Lane", "BG-803"),
        (104, 316, "09-24", "10-08", None, "O", "Chapel Street", None),
        (101, 320, "10-07", "10-21", None, "O", "Vicarage Road", "AB-231"),
        (106, 308, "10-09", "10-13", None, "O", "Harbour Walk", "GP-64"),
        (107, 328, "10-08", "10-15", None, "O", "Bellfield Flats", None),
        (108, 329, "10-13", "10-16", None, "O", "Mill Race", "HD-117"),
        (111, 319, "10-01", "11-14", None, "O", "Larch Meadow", "NH-4476"),
        (111, 314, "10-10", "10-24", None, "O", "Larch Meadow", "NH-4490"),
        (112, 324, "10-13", "10-15", None, "O", "Rookery Wood", None),
        (114, 311, "10-11", "10-14", None, "O", None, None),
        (103, 301, "10-16", "10-20", None, "R", "Manor Gardens", "CL-92"),
        (109, 318, "10-17", "10-20", None, "R", "Showground", "KE-35"),
        (105, 310, "10-20", "10-31", None, "R", "Thorsby Bypass", "FC-9071"),
        (115, 326, "10-18", "10-19", None, "R", None, None),
        (101, 322, "10-15", "10-17", None, "R", "Vicarage Road", "AB-240"),
        (109, 317, "10-17", "10-20", None, "R", "Showground", "KE-36"),
        (106, 323, "10-06", "10-07", None, "X", "Harbour Walk", None),
    ],
)
WOS = table(
    "wo_no eqp_id flt_txt ftr opn_dt cost stat",
    801,
    [
        (303, "Thrown track", "Mick", "09-01", 240, "C"),
        (324, "Blades blunt", "Shona", "09-09", 135, "C"),
        (302, "Boom hose weeping", "Mick", "10-03", 86.5, "C"),
        (317, "Recoil cord snapped", "Shona", "10-06", 18, "C"),
        (321, "Drive belt slipping", "Shona", "10-07", 42, "P"),
        (309, "Will not start, carb fouled", "Mick", "10-09", 27.5, "O"),
        (307, "Brakes spongy", "Mick", "10-10", 310, "P"),
        (325, "Cutter teeth worn", None, "10-14", 0, "O"),
    ],
)
TRNS = table(
    "trn_id hire_no typ run_dt drv stat",
    601,
    [
        (5013, "D", "09-22", "Baz", "D"),
        (5021, "D", "10-01", "Kev", "D"),
        (5014, "D", "10-06", "Baz", "D"),
        (5022, "D", "10-10", "Baz", "D"),
        (5029, "D", "10-15", "Kev", "P"),
        (5023, "C", "10-15", "Baz", "P"),
        (5025, "D", "10-16", "Kev", "P"),
        (5026, "D", "10-17", None, "P"),
        (5014, "C", "10-17", "Baz", "P"),
        (5027, "D", "10-20", "Baz", "P"),
    ],
)
INVS = table(
    "inv_no hire_no amt stat pay_mth",
    7001,
    [
        (5001, 1260, "U", None),
        (5002, 660, "U", None),
        (5003, 780, "P", "B"),
        (5004, 80, "P", "K"),
        (5005, 145, "U", None),
        (5006, 660, "P", "B"),
        (5007, 92, "U", None),
        (5008, 520, "U", None),
        (5009, 76, "P", "C"),
        (5010, 120, "U", None),
        (5011, 285, "U", None),
        (5012, 540, "U", None),
    ],
)
DB = {"cat": CATS, "cust": CUSTS, "eqp": EQPS, "hire": HIRES, "wo": WOS, "trn": TRNS, "inv": INVS}


def names(h):
    return {
        "cust_nm": one(CUSTS, "cust_id", h["cust_id"])["nm"],
        "eqp_dsc": one(EQPS, "eqp_id", h["eqp_id"])["dsc"],
    }


def restat():
    out = {h["eqp_id"] for h in HIRES if h["stat"] == "O"}
    shop = {w["eqp_id"] for w in WOS if w["stat"] != "C"}
    for e in EQPS:
        if e.get("stat") != "D":
            e["stat"] = "H" if e["eqp_id"] in out else "W" if e["eqp_id"] in shop else "A"


for r in EQPS + HIRES + WOS + TRNS:
    r.update({k: day(v) for k, v in r.items() if k.endswith(("_dt", "_due"))})
for r in HIRES + TRNS:
    r.update(names(one(HIRES, "hire_no", r["hire_no"])))
for r in INVS:
    src = one(HIRES, "hire_no", r["hire_no"])
    r.update(cust_id=src["cust_id"], inv_dt=src["ret_dt"], due_dt=src["ret_dt"] + timedelta(30))
restat()


@app.get("/v1/cat", operation_id="catList", summary="Equipment categories")
def cat_list() -> Recs[Cat]:
    return find(CATS)


@app.get("/v1/cust", operation_id="custList", summary="Find customers")
def cust_list(
    nm: str | None = Query(None, description="Part of name or contact"),
    town: str | None = None,
    stat: str | None = Query(None, description=CUST_ST),
    start: int = 0,
    max: int = 50,
) -> Recs[Cust]:
    return find(like(CUSTS, nm, "nm", "ctc"), start, max, town=town, stat=stat)


@app.get("/v1/cust/{cust_id}", operation_id="custGet", summary="Customer record")
def cust_get(cust_id: int) -> Cust:
    return one(CUSTS, "cust_id", cust_id)


@app.post("/v1/cust", operation_id="custAdd", summary="New customer")
def cust_add(body: CustNew) -> Cust:
    return add(CUSTS, "cust_id", body, stat="A")


@app.put("/v1/cust/{cust_id}", operation_id="custUpd", summary="Amend customer (send changed fields only)")
def cust_upd(cust_id: int, body: CustUpd) -> Cust:
    return amend(cust_get(cust_id), body)


@app.get("/v1/eqp", operation_id="eqpList", summary="Fleet enquiry")
def eqp_list(
    srch: str | None = Query(None, description="Part of description or fleet no"),
    cat_cd: str | None = None,
    stat: str | None = Query(None, description=EQP_ST),
    start: int = 0,
    max: int = 50,
) -> Recs[Eqp]:
    return find(like(EQPS, srch, "dsc", "flt_no"), start, max, cat_cd=cat_cd, stat=stat)


@app.get("/v1/eqp/{eqp_id}", operation_id="eqpGet", summary="Fleet item")
def eqp_get(eqp_id: int) -> Eqp:
    return one(EQPS, "eqp_id", eqp_id)


@app.put("/v1/eqp/{eqp_id}", operation_id="eqpUpd", summary="Amend fleet item (send changed fields only)")
def eqp_upd(eqp_id: int, body: EqpUpd) -> Eqp:
    return amend(eqp_get(eqp_id), body)


@app.post("/v1/eqp/{eqp_id}/disp", operation_id="eqpDisp", summary="Dispose of item (sold or scrapped)")
def eqp_disp(eqp_id: int) -> Eqp:
    need(not any(h["eqp_id"] == eqp_id and h["stat"] in "RO" for h in HIRES), "Item has live hires")
    eqp_get(eqp_id)["stat"] = "D"
    return eqp_get(eqp_id)


@app.get("/v1/hire", operation_id="hireList", summary="Hire contract enquiry")
def hire_list(
    cust_id: int | None = None,
    eqp_id: int | None = None,
    stat: str | None = Query(None, description=HIRE_ST),
    due_dt: date | None = None,
    ovd: Literal["Y"] | None = Query(None, description="Y=overdue only"),
    start: int = 0,
    max: int = 50,
) -> Recs[Hire]:
    rows = [h for h in HIRES if not ovd or (h["stat"] == "O" and h["due_dt"] < TODAY)]
    return find(rows, start, max, cust_id=cust_id, eqp_id=eqp_id, stat=stat, due_dt=due_dt)


@app.get("/v1/hire/{hire_no}", operation_id="hireGet", summary="Hire contract")
def hire_get(hire_no: int) -> Hire:
    return one(HIRES, "hire_no", hire_no)


def check_dates(eqp_id, first, last, skip=None):
    need(first <= last, "due_dt is before st_dt")
    for h in HIRES:
        if h["eqp_id"] == eqp_id and h["stat"] in "RO" and h["hire_no"] != skip:
            need(last < h["st_dt"] or first > h["due_dt"], f"Clashes with hire {h['hire_no']}")


@app.post("/v1/hire", operation_id="hireAdd", summary="Reserve an item for a customer")
def hire_add(body: HireNew) -> Hire:
    need(cust_get(body.cust_id)["stat"] == "A", "Account is not active")
    need(eqp_get(body.eqp_id)["stat"] in "AH", "Item is not hireable")
    check_dates(body.eqp_id, body.st_dt, body.due_dt)
    return add(HIRES, "hire_no", body, stat="R", **names(body.model_dump()))


@app.put("/v1/hire/{hire_no}", operation_id="hireUpd", summary="Amend or extend hire")
def hire_upd(hire_no: int, body: HireUpd) -> Hire:
    h = hire_get(hire_no)
    need(h["stat"] in "RO", "Hire is finished")
    check_dates(h["eqp_id"], h["st_dt"], body.due_dt or h["due_dt"], hire_no)
    return amend(h, body)


def move(hire_no, was, **new):
    h = hire_get(hire_no)
    need(h["stat"] == was, f"Hire status is {h['stat']}, must be {was}")
    h.update(new)
    restat()
    return h


@app.post("/v1/hire/{hire_no}/onhire", operation_id="hireOn", summary="On-hire: reserved item has gone out")
def hire_on(hire_no: int) -> Hire:
    need(eqp_get(hire_get(hire_no)["eqp_id"])["stat"] == "A", "Item is not available")
    return move(hire_no, "R", stat="O")


@app.post("/v1/hire/{hire_no}/offhire", operation_id="hireOff", summary="Off-hire: item returned today")
def hire_off(hire_no: int) -> Hire:
    return move(hire_no, "O", stat="C", ret_dt=TODAY)


@app.post("/v1/hire/{hire_no}/canc", operation_id="hireCanc", summary="Cancel reservation")
def hire_canc(hire_no: int) -> Hire:
    return move(hire_no, "R", stat="X")


@app.get("/v1/inv", operation_id="invList", summary="Invoice enquiry")
def inv_list(cust_id: int | None = None, stat: str | None = Query(None, description=INV_ST)) -> Recs[Inv]:
    return find(INVS, cust_id=cust_id, stat=stat)


@app.get("/v1/inv/{inv_no}", operation_id="invGet", summary="Invoice")
def inv_get(inv_no: int) -> Inv:
    return one(INVS, "inv_no", inv_no)


@app.post("/v1/inv/{inv_no}/pay", operation_id="invPay", summary="Post payment in full")
def inv_pay(inv_no: int, body: Pay) -> Inv:
    need(inv_get(inv_no)["stat"] == "U", "Invoice is not unpaid")
    inv_get(inv_no)["stat"] = "P"
    return amend(inv_get(inv_no), body)


@app.post("/v1/inv/{inv_no}/void", operation_id="invVoid", summary="Void unpaid invoice")
def inv_void(inv_no: int) -> Inv:
    need(inv_get(inv_no)["stat"] == "U", "Invoice is not unpaid")
    inv_get(inv_no)["stat"] = "V"
    return inv_get(inv_no)


@app.get("/v1/wo", operation_id="woList", summary="Workshop jobs")
def wo_list(
    eqp_id: int | None = None, ftr: str | None = None, stat: str | None = Query(None, description=WO_ST)
) -> Recs[Wo]:
    return find(WOS, eqp_id=eqp_id, ftr=ftr, stat=stat)


@app.post("/v1/wo", operation_id="woAdd", summary="Raise workshop job")
def wo_add(body: WoNew) -> Wo:
    eqp_get(body.eqp_id)
    row = add(WOS, "wo_no", body, opn_dt=TODAY, stat="O")
    restat()
    return row


@app.put("/v1/wo/{wo_no}", operation_id="woUpd", summary="Amend or complete workshop job")
def wo_upd(wo_no: int, body: WoUpd) -> Wo:
    row = amend(one(WOS, "wo_no", wo_no), body)
    restat()
    return row


@app.get("/v1/trn", operation_id="trnList", summary="Transport sheet (deliveries and collections)")
def trn_list(
    run_dt: date | None = None,
    drv: str | None = None,
    hire_no: int | None = None,
    stat: str | None = Query(None, description=TRN_ST),
) -> Recs[Trn]:
    return find(TRNS, run_dt=run_dt, drv=drv, hire_no=hire_no, stat=stat)


@app.post("/v1/trn", operation_id="trnAdd", summary="Book delivery or collection")
def trn_add(body: TrnNew) -> Trn:
    return add(TRNS, "trn_id", body, stat="P", **names(hire_get(body.hire_no)))


@app.put("/v1/trn/{trn_id}", operation_id="trnUpd", summary="Amend run")
def trn_upd(trn_id: int, body: TrnUpd) -> Trn:
    return amend(one(TRNS, "trn_id", trn_id), body)
