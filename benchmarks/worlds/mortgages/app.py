"""Loan pipeline of Jacaranda Home Loans, a mortgage broker in Brisbane."""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Jacaranda Home Loans",
    version="3.0",
    description="The loan pipeline. Amounts are in Australian dollars. PUT replaces the whole record.",
)

TODAY = date(2026, 5, 19)
T = TypeVar("T")

Employment = Literal["full_time", "part_time", "casual", "self_employed", "retired"]
Purpose = Literal["purchase", "refinance", "investment", "construction"]
Stage = Literal[
    "enquiry", "preparing", "lodged", "conditional", "unconditional", "settled", "declined", "withdrawn"
]
DocumentType = Literal[
    "payslips",
    "bank_statements",
    "photo_id",
    "tax_return",
    "contract_of_sale",
    "valuation",
    "rates_notice",
    "gift_letter",
]
DocumentStatus = Literal["requested", "received", "verified", "rejected"]
Priority = Literal["low", "normal", "high"]
LenderType = Literal["bank", "mutual", "non_bank"]


class Results(BaseModel, Generic[T]):
    results: list[T]
    count: int = Field(description="Matching records on all pages.")


class Staff(BaseModel):
    id: int
    name: str
    role: Literal["broker", "loan_processor"]
    email: str


class ApplicantIn(BaseModel):
    name: str
    mobile: str
    email: str | None = None
    suburb: str | None = None
    employment: Employment | None = None
    annual_income: int | None = Field(None, ge=0)
    credit_score: int | None = Field(None, ge=0, le=1200)
    first_home_buyer: bool = False


class Applicant(ApplicantIn):
    id: int


class LenderIn(BaseModel):
    name: str
    type: LenderType
    variable_rate: float = Field(description="Per cent a year.")
    fixed_rate: float | None = Field(None, description="Three-year fixed, per cent a year.")
    max_lvr: int = Field(80, description="Highest loan-to-value ratio accepted, per cent.")
    turnaround_days: int | None = None
    bdm_name: str | None = Field(None, description="Our business development manager at the lender.")
    bdm_phone: str | None = None
    on_panel: bool = True


class Lender(LenderIn):
    id: int


class ApplicationIn(BaseModel):
    applicant_id: int
    purpose: Purpose
    loan_amount: int = Field(gt=0)
    lender_id: int | None = None
    broker_id: int | None = None
    stage: Stage = Field("enquiry", description="`unconditional` is formal approval.")
    property_value: int | None = Field(None, gt=0)
    property_address: str | None = None
    settlement_date: date | None = None


class Application(ApplicationIn):
    id: int
    applicant_name: str
    lender_name: str | None
    lvr: float | None = Field(description="Loan-to-value ratio, per cent.")


class DocumentIn(BaseModel):
    application_id: int
    type: DocumentType
    status: DocumentStatus = Field(
        "requested", description="`requested` means that we are still waiting for it."
    )
    due_date: date | None = None
    note: str | None = None


class Document(DocumentIn):
    id: int


class TaskIn(BaseModel):
    title: str
    application_id: int | None = None
    assignee_id: int | None = Field(None, description="A staff member.")
    due_date: date | None = None
    priority: Priority = "normal"
    done: bool = False


class Task(TaskIn):
    id: int


def parse(first_id: int, columns: str, text: str) -> list[dict[str, Any]]:
    return [
        {"id": key}
        | {name: cell for name, cell in zip(columns.split(), line.split("|"), strict=False) if cell}
        for key, line in enumerate(text.strip().splitlines(), first_id)
    ]


staff = {
    row["id"]: Staff(**row)
    for row in parse(
        1,
        "name role email",
        """
Narelle Dawson|broker|narelle@jacaranda.example
Lachlan Pryor|broker|lachlan@jacaranda.example
Thuy Pham|broker|thuy@jacaranda.example
Bec Sorensen|loan_processor|bec@jacaranda.example
Arjun Mehta|loan_processor|arjun@jacaranda.example
""",
    )
}
lenders = {
    row["id"]: Lender(**row)
    for row in parse(
        41,
        "name type variable_rate fixed_rate max_lvr turnaround_days bdm_name bdm_phone on_panel",
        """
Southern Cross Bank|bank|6.14|5.89|95|8|Craig Tolhurst|07 5550 2141
Coral Coast Bank|bank|6.04|5.99|90|13|Melissa Varga|07 5550 3378
Wattle Mutual|mutual|5.87|5.74|90|16|Owen Beattie|07 5550 4412
Ironbark Finance|non_bank|6.92|7.15|85|3|Sasha Dimitriou|07 5550 5590
Moreton Credit Union|mutual|5.96|5.69|80|11|Leanne Cusack|07 5550 6623
Federation Bank|bank|6.21|6.09|95|5|Hugh Penfold|07 5550 7756
Brolga Lending|non_bank|6.58|6.79|90|4|Tina Aldridge|07 5550 8804
Tablelands Building Society|mutual|6.33|6.19|80|21|Ross McInnes|07 5550 9937|false
""",
    )
}
applicants = {
    row["id"]: Applicant(
        **row,
        mobile=f"0491 57{row['id'] % 10} {row['id'] * 137 % 900 + 100}",
        email=f"{row['name'].split()[0]}.{row['name'].split()[1]}@example.com".lower().replace("'", ""),
    )
    for row in parse(
        201,
        "name suburb employment annual_income credit_score first_home_buyer",
        """
Declan Murphy|Kedron|full_time|118000|782|true
Mai Nguyen|Sunnybank|full_time|142000|845
Peter Nguyen|Darra|self_employed|167000|701
Georgia Stavros|West End|part_time|74000|756|true
Bruce Halliday|Redcliffe|retired|61000|902
Amrita Gill|Calamvale|full_time|131000|818|true
Callum Fraser|Nundah|casual|68500|612|true
Tahlia Simpson|Ipswich|full_time|96000|734|true
Vince Carbone|Ascot|self_employed|284000|867
Joanne Petrakis|Carindale|full_time|153000|791
Sione Taufa|Logan|full_time|104000|668|true
Emily Rourke|Kedron|part_time|82000|773
Hamish Blackwood|Bardon|full_time|212000|889
Wei Zhang|Sunnybank|self_employed|196000|824
Kylie Dunstan|Wynnum|casual|57000|574
Omar Haddad|Moorooka|full_time|109500|747|true
Fiona Lockyer|Ashgrove|full_time|176000|858
Darren Scholz|Caboolture|self_employed|123000|639
Isla Brennan|Nundah|full_time|91000|765|true
Rohan Perera|Toowong|full_time|164000|836
Sarah Whitlock|Wynnum|part_time|78000|722
Sarah Okafor|Chermside|full_time|127000|809|true
Glenn Matheson|Cleveland|self_employed|148000|688
Bianca Russo|Paddington|full_time|139000|797
Toby Kearns|Ipswich|casual|64000|651|true
Leonie Archer|Redcliffe|full_time|113000|778
""",
    )
}
applications: dict[int, Application] = {}


def store_application(key: int, body: ApplicationIn) -> Application:
    applications[key] = Application(
        id=key,
        applicant_name=applicants[body.applicant_id].name,
        lender_name=lenders[body.lender_id].name if body.lender_id else None,
        lvr=round(100 * body.loan_amount / body.property_value, 1) if body.property_value else None,
        **body.model_dump(),
    )
    return applications[key]


for entry in parse(
    3101,
    "applicant_id purpose loan_amount property_value lender_id broker_id stage "
    "property_address settlement_date",
    """
209|refinance|1150000|2100000|46|1|settled|8 Paddock Parade, Ascot|2026-03-12
213|purchase|985000|1480000|41|2|settled|31 Ridgeline Road, Bardon|2026-03-27
217|refinance|642000|1260000|43|1|settled|5 Fig Tree Lane, Ashgrove|2026-04-09
214|investment|528000|690000|42|3|settled|12/40 Lantern Street, Albion|2026-04-17
226|purchase|473000|655000|45|2|settled|77 Seabreeze Avenue, Redcliffe|2026-04-29
220|purchase|816000|1090000|41|1|settled|19 Scholars Way, Toowong|2026-05-06
205|refinance|138000|720000|45|3|settled|2 Pelican Court, Redcliffe|2026-05-13
215|refinance|389000|510000|42|2|declined|64 Mangrove Road, Wynnum
225|purchase|412000|450000|46|3|withdrawn|9 Colliery Street, Ipswich
201|purchase|684000|760000|41|1|unconditional|23 Banksia Street, Kedron|2026-05-22
202|refinance|557000|980000|43|3|unconditional|6 Lychee Place, Sunnybank|2026-05-27
210|purchase|874000|1185000|42|2|unconditional|48 Greenway Drive, Carindale|2026-05-29
224|investment|596000|745000|46|1|unconditional|3/15 Tramway Terrace, Milton|2026-06-04
206|purchase|713000|775000|41|3|conditional|102 Heron Circuit, Calamvale|2026-06-12
208|construction|534000|610000|42|2|conditional|Lot 18 Gum Rise, Ripley|2026-06-26
209|investment|1320000|1760000|44|1|conditional|14 Wharf Crescent, Hamilton|2026-06-09
216|purchase|579000|640000|46|1|conditional|37 Ironwood Street, Moorooka|2026-06-18
203|refinance|621000|840000|47|3|lodged|55 Kiln Road, Darra
204|purchase|438000|545000|43|1|lodged|7/22 Ferry Lane, West End|2026-07-03
211|purchase|566000|605000|41|2|lodged|81 Cassia Drive, Logan|2026-07-10
218|refinance|447000|590000|44|2|lodged|26 Drover Road, Caboolture
222|purchase|662000|790000|41|1|lodged|11 Magpie Street, Chermside|2026-07-08
207|purchase|395000|440000|47|2|preparing|4/9 Station Walk, Nundah
212|refinance|364000|815000|45|1|preparing|58 Brook Parade, Kedron
213|investment|742000|930000|42|2|preparing|20 Dune Street, Caloundra
221|refinance|318000|675000|43|3|preparing|93 Bayview Road, Wynnum
219|purchase|486000|560000||1|enquiry
223|construction|768000|1020000||3|enquiry|Lot 4 Raby Point, Cleveland
""",
):
    store_application(entry["id"], ApplicationIn(**entry))

documents = {
    row["id"]: Document(**row)
    for row in parse(
        6201,
        "application_id type status due_date note",
        """
3110|photo_id|verified|2026-04-10
3110|payslips|verified|2026-04-10
3110|contract_of_sale|verified|2026-04-17
3111|rates_notice|verified|2026-04-21
3111|bank_statements|verified|2026-04-21
3112|contract_of_sale|verified|2026-04-24
3112|valuation|verified|2026-05-01
3113|tax_return|verified|2026-04-28
3114|payslips|verified|2026-05-01
3114|gift_letter|requested|2026-05-15|Parents are gifting part of the deposit
3114|valuation|received|2026-05-18
3115|payslips|verified|2026-05-04
3115|valuation|requested|2026-05-25
3116|tax_return|received|2026-05-14|Last two financial years
3116|contract_of_sale|verified|2026-05-08
3116|bank_statements|requested|2026-05-21
3117|payslips|rejected|2026-05-11|Older than sixty days
3117|photo_id|verified|2026-05-06
3117|bank_statements|requested|2026-05-18
3118|tax_return|requested|2026-05-12|Accountant is preparing it
3118|rates_notice|received|2026-05-15
3119|payslips|verified|2026-05-08
3119|contract_of_sale|received|2026-05-20
3120|photo_id|rejected|2026-05-13|Licence has expired
3120|payslips|received|2026-05-13
3120|bank_statements|requested|2026-05-22
3121|tax_return|verified|2026-05-07
3121|bank_statements|rejected|2026-05-14|Pages missing
3122|payslips|verified|2026-05-11
3122|contract_of_sale|requested|2026-05-26
3123|payslips|requested|2026-05-20
3123|bank_statements|requested|2026-05-20
3123|photo_id|received|2026-05-20
3124|rates_notice|requested|2026-05-28
3124|payslips|received|2026-05-22
3125|tax_return|requested|2026-06-02
3126|photo_id|verified|2026-05-15
3126|rates_notice|requested|2026-05-14
""",
    )
}
tasks = {
    row["id"]: Task(**row, due_date=TODAY + timedelta(days=int(row["days"])))
    for row in parse(
        901,
        "title application_id assignee_id days priority done",
        """
Send settlement gift|3106|4|-9|low|true
Order title search|3110|5|-8|normal|true
Explain decline reasons|3108|2|-7|high|true
Return signed loan offer|3111|1|-6|high|true
Chase accountant|3118|5|-5|high
Check genuine savings|3120|4|-4|normal
Request pricing discount|3122|1|-4|normal
Follow up LMI approval|3114|3|-1|high
Confirm funds to complete|3110|1|0|high
Book discovery call|3127|1|0|normal
Run serviceability calculator|3123|4|0|normal
Lodge discharge form|3111|5|0|high
Get builder's insurance certificate|3115|2|1|normal
Prepare credit proposal|3124|1|1|normal
Ring conveyancer|3112|4|2|high
Submit first home owner grant|3115|5|3|normal
Get rental appraisal|3116|1|3|high
Compare construction lenders|3128|3|6|normal
Verify living expenses|3126|4|7|normal
Confirm landlord cover|3113|5|8|low
Ask for Google review|3106|1|9|low
Renew PI insurance||1|24|high
Reconcile commission statement||4|10|normal
Finish CPD hours||2|42|low
""",
    )
}


def window(limit: Annotated[int, Query(ge=1, le=100)] = 20, offset: Annotated[int, Query(ge=0)] = 0) -> slice:
    return slice(offset, offset + limit)


Window = Annotated[slice, Depends(window)]


def listing(rows: list[Any], part: slice) -> Any:
    return {"results": rows[part], "count": len(rows)}


def find(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, "Not found.")
    return table[key]


def where(table: dict[int, Any], **wanted: Any) -> list[Any]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]


def check_links(body: BaseModel) -> None:
    links = {
        "applicant_id": applicants,
        "lender_id": lenders,
        "broker_id": staff,
        "assignee_id": staff,
        "application_id": applications,
    }
    for field, table in links.items():
        key = getattr(body, field, None)
        if key is not None and key not in table:
            raise HTTPException(400, f"Unknown {field}.")


def store(table: dict[int, Any], model: Any, key: int, body: BaseModel) -> Any:
    check_links(body)
    table[key] = model(id=key, **body.model_dump())
    return table[key]


@app.get("/staff", operation_id="staff_list", summary="List staff")
def staff_list(part: Window) -> Results[Staff]:
    return listing(list(staff.values()), part)


@app.get("/applicants", operation_id="applicants_list", summary="List applicants")
def applicants_list(
    part: Window,
    search: Annotated[str, Query(description="Name, mobile, email or suburb.")] = "",
    employment: Employment | None = None,
    first_home_buyer: bool | None = None,
) -> Results[Applicant]:
    found = where(applicants, employment=employment, first_home_buyer=first_home_buyer)
    return listing(
        [a for a in found if search.lower() in f"{a.name} {a.mobile} {a.email} {a.suburb}".lower()], part
    )


@app.post("/applicants", operation_id="applicants_create", summary="Create an applicant", status_code=201)
def applicants_create(body: ApplicantIn) -> Applicant:
    return store(applicants, Applicant, max(applicants) + 1, body)


@app.get("/applicants/{id}", operation_id="applicants_retrieve", summary="Get an applicant")
def applicants_retrieve(id: int) -> Applicant:
    return find(applicants, id)


@app.put("/applicants/{id}", operation_id="applicants_update", summary="Replace an applicant")
def applicants_update(id: int, body: ApplicantIn) -> Applicant:
    """Send the whole record: fields left out are reset."""
    find(applicants, id)
    for application in where(applications, applicant_id=id):
        application.applicant_name = body.name
    return store(applicants, Applicant, id, body)


@app.get("/lenders", operation_id="lenders_list", summary="List lenders")
def lenders_list(
    part: Window, search: str = "", type: LenderType | None = None, on_panel: bool | None = None
) -> Results[Lender]:
    return listing(
        [row for row in where(lenders, type=type, on_panel=on_panel) if search.lower() in row.name.lower()],
        part,
    )


@app.post("/lenders", operation_id="lenders_create", summary="Create a lender", status_code=201)
def lenders_create(body: LenderIn) -> Lender:
    return store(lenders, Lender, max(lenders) + 1, body)


@app.get("/lenders/{id}", operation_id="lenders_retrieve", summary="Get a lender")
def lenders_retrieve(id: int) -> Lender:
    return find(lenders, id)


@app.put("/lenders/{id}", operation_id="lenders_update", summary="Replace a lender")
def lenders_update(id: int, body: LenderIn) -> Lender:
    """Send the whole record: fields left out are reset."""
    find(lenders, id)
    for application in where(applications, lender_id=id):
        application.lender_name = body.name
    return store(lenders, Lender, id, body)


@app.get("/applications", operation_id="applications_list", summary="List loan applications")
def applications_list(
    *,
    part: Window,
    search: Annotated[str, Query(description="Applicant's name or property address.")] = "",
    applicant_id: int | None = None,
    lender_id: int | None = None,
    broker_id: int | None = None,
    stage: Stage | None = None,
    purpose: Purpose | None = None,
    settlement_from: date | None = None,
    settlement_to: date | None = None,
) -> Results[Application]:
    found = where(
        applications,
        applicant_id=applicant_id,
        lender_id=lender_id,
        broker_id=broker_id,
        stage=stage,
        purpose=purpose,
    )
    if settlement_from or settlement_to:
        first, last = settlement_from or date.min, settlement_to or date.max
        found = [a for a in found if a.settlement_date and first <= a.settlement_date <= last]
    return listing(
        [a for a in found if search.lower() in f"{a.applicant_name} {a.property_address or ''}".lower()], part
    )


@app.post(
    "/applications", operation_id="applications_create", summary="Start a loan application", status_code=201
)
def applications_create(body: ApplicationIn) -> Application:
    check_links(body)
    return store_application(max(applications) + 1, body)


@app.get("/applications/{id}", operation_id="applications_retrieve", summary="Get a loan application")
def applications_retrieve(id: int) -> Application:
    return find(applications, id)


@app.put("/applications/{id}", operation_id="applications_update", summary="Replace a loan application")
def applications_update(id: int, body: ApplicationIn) -> Application:
    """Also used to move it to another stage. Send the whole record: fields left out are reset."""
    find(applications, id)
    check_links(body)
    return store_application(id, body)


@app.get("/documents", operation_id="documents_list", summary="List supporting documents")
def documents_list(
    part: Window,
    application_id: int | None = None,
    type: DocumentType | None = None,
    status: DocumentStatus | None = None,
) -> Results[Document]:
    """The checklist only: the files themselves are not kept here."""
    return listing(where(documents, application_id=application_id, type=type, status=status), part)


@app.post(
    "/documents",
    operation_id="documents_create",
    summary="Request a document for an application",
    status_code=201,
)
def documents_create(body: DocumentIn) -> Document:
    return store(documents, Document, max(documents, default=6200) + 1, body)


@app.get("/documents/{id}", operation_id="documents_retrieve", summary="Get a document")
def documents_retrieve(id: int) -> Document:
    return find(documents, id)


@app.put("/documents/{id}", operation_id="documents_update", summary="Replace a document")
def documents_update(id: int, body: DocumentIn) -> Document:
    """Used to mark it received, verified or rejected. Send the whole record: fields left out are reset."""
    find(documents, id)
    return store(documents, Document, id, body)


@app.delete(
    "/documents/{id}",
    operation_id="documents_destroy",
    summary="Remove a document from the checklist",
    status_code=204,
)
def documents_destroy(id: int) -> None:
    del documents[find(documents, id).id]


@app.get("/tasks", operation_id="tasks_list", summary="List tasks")
def tasks_list(
    *,
    part: Window,
    search: str = "",
    application_id: int | None = None,
    assignee_id: int | None = None,
    priority: Priority | None = None,
    done: bool | None = None,
    due_by: Annotated[date | None, Query(description="Due on or before this date.")] = None,
) -> Results[Task]:
    found = where(tasks, application_id=application_id, assignee_id=assignee_id, priority=priority, done=done)
    found = [task for task in found if not due_by or (task.due_date and task.due_date <= due_by)]
    return listing([task for task in found if search.lower() in task.title.lower()], part)


@app.post("/tasks", operation_id="tasks_create", summary="Create a task", status_code=201)
def tasks_create(body: TaskIn) -> Task:
    return store(tasks, Task, max(tasks, default=900) + 1, body)


@app.get("/tasks/{id}", operation_id="tasks_retrieve", summary="Get a task")
def tasks_retrieve(id: int) -> Task:
    return find(tasks, id)


@app.put("/tasks/{id}", operation_id="tasks_update", summary="Replace a task")
def tasks_update(id: int, body: TaskIn) -> Task:
    """Used to complete, reassign or reschedule it. Send the whole record: fields left out are reset."""
    find(tasks, id)
    return store(tasks, Task, id, body)


@app.delete("/tasks/{id}", operation_id="tasks_destroy", summary="Delete a task", status_code=204)
def tasks_destroy(id: int) -> None:
    del tasks[find(tasks, id).id]
