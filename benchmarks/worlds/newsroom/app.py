"""The news desk API of the Calder Falls Ledger."""

from datetime import date, datetime, timedelta
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError

app = FastAPI(
    title="Ledger News Desk", version="3.1", description="The story budget, assignments and freelance pay."
)

NOW = datetime.fromisoformat("2026-03-11T10:15:00-05:00")
ME = "dwhitlock"

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
State = Literal["open", "closed"]
StateFilter = Literal["open", "closed", "all"]
Reason = Literal["published", "killed"]
Role = Literal["editor", "reporter", "photographer", "designer"]
Employment = Literal["staff", "freelance"]
Kind = Literal["photo", "video", "graphics", "research", "fact_check"]
PaymentState = Literal["pending", "approved", "rejected", "paid"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SimpleUser(BaseModel):
    id: int
    login: str
    name: str


class User(SimpleUser):
    role: Role
    employment: Employment
    desk: str = Field(description="Slug of the home desk.")
    email: str
    phone: str
    day_rate: float | None = Field(description="In dollars. Freelancers only.")
    active: bool


class UserUpdate(Body):
    desk: str | None = Field(None, description="Desk slug.")
    email: str | None = None
    phone: str | None = None
    day_rate: float | None = Field(None, gt=0)
    active: bool | None = None


class Desk(BaseModel):
    slug: str
    name: str
    editor: SimpleUser
    freelance_budget: float = Field(description="Dollars a month.")


class DeskUpdate(Body):
    editor: str | None = Field(None, description="Login.")
    freelance_budget: float | None = Field(None, ge=0)


class Label(BaseModel):
    name: str
    description: str


class LabelNames(Body):
    labels: list[str] = Field(min_length=1)


class StoryRef(BaseModel):
    number: int
    title: str


class Story(StoryRef):
    state: State
    state_reason: Reason | None
    desk: str
    reporter: SimpleUser | None
    labels: list[Label]
    due_on: date | None
    word_count: int | None = Field(description="Budgeted length in words.")
    closed_on: date | None = Field(description="The day it was published or killed.")
    comments: int = 0


class StoryCreate(Body):
    title: str = Field(min_length=1)
    desk: str = Field(description="Desk slug.")
    reporter: str | None = Field(None, description="Login.")
    labels: list[str] = []
    due_on: date | None = None
    word_count: int | None = Field(None, gt=0)


class StoryUpdate(Body):
    title: str | None = None
    state: State | None = None
    state_reason: Reason | None = Field(None, description="Required when closing.")
    desk: str | None = Field(None, description="Desk slug.")
    reporter: str | None = Field(None, description="Login, or null to unassign.")
    due_on: date | None = None
    word_count: int | None = Field(None, gt=0)


class Comment(BaseModel):
    id: int
    story_number: int
    user: SimpleUser
    body: str
    created_at: datetime


class CommentBody(Body):
    body: str = Field(min_length=1)


class Assignment(BaseModel):
    id: int
    story: StoryRef
    assignee: SimpleUser
    kind: Kind
    due_on: date
    state: State
    brief: str


class AssignmentCreate(Body):
    assignee: str = Field(description="Login.")
    kind: Kind
    due_on: date
    brief: str = ""


class AssignmentUpdate(Body):
    assignee: str | None = Field(None, description="Login.")
    due_on: date | None = None
    state: State | None = Field(None, description="Close an assignment once the work is delivered.")
    brief: str | None = None


class Payment(BaseModel):
    id: int
    payee: SimpleUser
    story: StoryRef
    amount: float = Field(description="In dollars.")
    state: PaymentState
    submitted_on: date
    paid_on: date | None
    memo: str


class PaymentCreate(Body):
    payee: str = Field(description="Login of a freelancer.")
    story_number: int
    amount: float = Field(gt=0)
    memo: str = ""


class PaymentUpdate(Body):
    state: PaymentState | None = None
    amount: float | None = Field(None, gt=0)
    memo: str | None = None


USER_ROWS = """
dwhitlock|Dana Whitlock|editor|investigations|
mbell|Marcus Bell|editor|metro|
hokafor|Helen Okafor|editor|politics|
treyes|Tom Reyes|editor|business|
glindqvist|Gail Lindqvist|editor|sports|
nhaddad|Noor Haddad|editor|culture|
praman|Priya Raman|reporter|metro|
cdelgado|Chris Delgado|reporter|metro|
cnovak|Chris Novak|reporter|sports|
wtanaka|Wes Tanaka|reporter|politics|
ibrooks|Imani Brooks|reporter|politics|
lfitz|Leo Fitzgerald|reporter|business|
jpruitt|Joanna Pruitt|reporter|investigations|
msorensen|Maya Sorensen|reporter|culture|
acoleman|Andre Coleman|photographer|metro|
tmarlowe|Tessa Marlowe|reporter|culture|275
okowalski|Owen Kowalski|reporter|business|310
sadeyemi|Sam Adeyemi|photographer|metro|385
swhitaker|Sam Whitaker|reporter|sports|225
lferrante|Lucia Ferrante|photographer|culture|420
byazzie|Ben Yazzie|designer|investigations|360
rstein|Rachel Stein|reporter|investigations|465
hdubois|Hank Dubois|photographer|sports|290
"""
DESK_ROWS = """
metro|mbell|3200
politics|hokafor|1800
business|treyes|2400
sports|glindqvist|2100
culture|nhaddad|2750
investigations|dwhitlock|5500
"""
LABEL_ROWS = """
breaking|Developing news
front-page|Candidate for A1
legal-review|Must be read by counsel before it runs
needs-art|No photo or graphic yet
weekend|For the weekend edition
exclusive|Nobody else has it
on-hold|Paused for now
copy-ready|Edited and ready for the copy desk
"""
STORY_ROWS = """
201|Ice storm cuts power to thousands|metro|praman|breaking,front-page|02-03|850|published
202|Governor pitches property tax cap|politics|wtanaka||02-05|900|published
203|Paper mill to lay off night shift|business|okowalski|exclusive|02-10|1100|published
204|Wrestlers sweep regional meet|sports|swhitaker||02-14|550|published
205|Jazz club marks fifty years|culture|tmarlowe|weekend|02-15|1300|published
206|Nursing home fines go uncollected|investigations|rstein|exclusive,front-page|02-22|3400|published
207|Downtown casino rumors|business|okowalski||02-18|700|killed
208|Snowplow routes redrawn|metro|cdelgado||02-24|600|published
209|Quilt show returns to fairgrounds|culture|tmarlowe||02-26|450|killed
210|Sheriff announces retirement|politics|ibrooks|breaking|02-27|750|published
211|Warehouse fire on Canal Street|metro|cdelgado|breaking|03-02|650|published
212|Hockey coach steps down|sports|cnovak|exclusive|03-03|800|published
213|Dairy prices squeeze family farms|business|okowalski|weekend|03-07|1500|published
214|Mural project brightens underpass|culture|tmarlowe||03-05|700|published
215|Lobbyist golf trip|politics|wtanaka||03-04|950|killed
216|Zoo welcomes otter pups|metro|praman||03-09|400|published
217|Curling club heads to nationals|sports|swhitaker||03-10|620|published
218|Lead pipes still serve east side|investigations|jpruitt|front-page,legal-review,exclusive|03-20|3800|
219|Jail overtime tops budget again|investigations|rstein|legal-review|03-27|2600|
220|Towing contracts went to donor|investigations|jpruitt|on-hold,legal-review|04-10|2900|
221|Ambulance response times slip|investigations|rstein|needs-art|04-03|2200|
222|School board weighs closing two elementaries|metro|praman|front-page|03-11|950|
223|Water main break floods Third Avenue|metro|cdelgado|breaking|03-11|450|
224|Library branch reopens after remodel|metro|praman|copy-ready|03-09|520|
225|Bus route cuts hit night workers|metro|cdelgado|needs-art,weekend|03-14|1250|
226|Pothole complaints double|metro||needs-art|03-17|600|
227|Animal shelter over capacity|metro|praman|needs-art|03-16|720|
228|Bridge repairs delayed until fall|metro|cdelgado||03-06|680|
229|Homeless count shows rise in families|metro|praman|weekend|03-21|1400|
230|Mayoral debate preview|politics|ibrooks|front-page|03-12|880|
231|Redistricting lawsuit heads to trial|politics|wtanaka|legal-review|03-18|1150|
232|Council splits on stadium subsidy|politics|ibrooks||03-13|1000|
233|Early voting sites announced|politics|wtanaka|copy-ready|03-10|380|
234|Campaign finance filings|politics|||03-24|900|
235|State senator faces ethics complaint|politics|wtanaka|exclusive,on-hold|03-25|1350|
236|Brewery plans riverfront expansion|business|lfitz|needs-art|03-13|780|
237|Hospital merger clears first hurdle|business|lfitz|front-page|03-12|1200|
238|Airport adds Denver flights|business|okowalski|copy-ready|03-11|480|
239|Mall owner misses loan deadline|business|lfitz|exclusive,legal-review|03-19|1050|
240|Rents outpace wages|business|okowalski|weekend|03-21|1650|
241|Girls basketball reaches state semifinal|sports|cnovak|front-page|03-13|820|
242|Stadium turf fails safety test|sports|cnovak|exclusive|03-17|940|
243|Spring training notebook|sports|swhitaker||03-05|640|
244|Marathon course gets a new finish|sports||needs-art|03-26|560|
245|Symphony names new conductor|culture|msorensen|copy-ready|03-12|860|
246|Fish fry guide|culture|tmarlowe|weekend|03-13|1100|
247|Film festival lineup|culture|msorensen|needs-art|03-18|740|
248|Profile of poet Ada Renner|culture|tmarlowe|weekend,needs-art|03-28|1800|
249|Drive-in theater up for sale|culture||on-hold|04-02|660|
"""
COMMENT_ROWS = """
206|dwhitlock|Strong reader response. Plan a follow-up in June.
207|treyes|Nobody would confirm it on the record.
215|hokafor|The receipts turned out to be forged.
218|jpruitt|Lab results are back: 31 of 80 homes tested over the limit.
218|dwhitlock|We need the utility's response in writing.
218|jpruitt|Utility spokesman promised a statement by Monday.
219|rstein|County sent the payroll spreadsheets.
219|dwhitlock|Get the union president on the phone.
220|dwhitlock|Holding until the subpoena is unsealed.
222|mbell|Vote is expected around nine tonight.
222|praman|Parents plan a rally outside Garfield Elementary.
223|cdelgado|Boil advisory covers twelve blocks.
225|mbell|Find a rider who works at the cannery.
228|mbell|Where is this one?
228|cdelgado|Still waiting on the engineer's inspection report.
231|wtanaka|Judge Amundsen will hear it without a jury.
232|ibrooks|Alderman Voss is the swing vote.
235|hokafor|Need a second source before we go further.
237|lfitz|Attorney general has sixty days to object.
237|treyes|Add a box on what changes for patients.
239|lfitz|Lender filed a default notice at the courthouse.
242|cnovak|The manufacturer disputes the hardness readings.
243|glindqvist|Whitaker's flight from Phoenix was canceled.
246|nhaddad|Include the church basements this year.
"""
ASSIGNMENT_ROWS = """
201|sadeyemi|photo|02-03|closed|Line crews at work
205|lferrante|photo|02-13|closed|House band on stage
206|byazzie|graphics|02-19|closed|Fines by county
211|sadeyemi|photo|03-02|closed|Scene and aftermath
214|lferrante|photo|03-04|closed|Painters on the scaffold
216|acoleman|video|03-08|closed|First swim
218|byazzie|graphics|03-17|open|Map of service lines by block
218|acoleman|photo|03-16|open|Families at their kitchen taps
218|rstein|fact_check|03-18|open|Check every lab figure
219|byazzie|graphics|03-24|open|Top earners chart
220|rstein|research|03-06|open|Match donors to company officers
222|acoleman|photo|03-11|open|Crowd at the meeting
223|sadeyemi|photo|03-11|open|Flooded storefronts
224|acoleman|photo|03-06|closed|New reading room
229|lferrante|photo|03-19|open|Portraits, with consent
230|acoleman|video|03-12|open|Candidates in sixty seconds
232|byazzie|graphics|03-10|open|Who pays what
237|sadeyemi|photo|03-09|open|Both campuses from the street
240|byazzie|graphics|03-18|open|Cost of a two-bedroom by ZIP code
241|sadeyemi|photo|03-13|open|Game action and bench
242|acoleman|photo|03-14|open|Close-ups of worn seams
245|lferrante|photo|03-10|closed|Rehearsal portrait
246|lferrante|photo|03-12|open|Plates and fryers
239|okowalski|research|03-16|open|Pull the mortgage records
"""
PAYMENT_ROWS = """
sadeyemi|201|385|paid|02-04|Day rate
okowalski|203|640|paid|02-11|Story fee
swhitaker|204|180|paid|02-16|Story fee
tmarlowe|205|525|paid|02-16|Story fee
lferrante|205|420|paid|02-17|Day rate
okowalski|207|155|paid|02-19|Kill fee
byazzie|206|720|paid|02-23|Two days
rstein|206|2350|paid|02-23|Story fee
hdubois|204|290|rejected|02-24|Frames never delivered
tmarlowe|209|95|approved|02-27|Kill fee
rstein|219|212.4|approved|03-02|Records copying charges
sadeyemi|211|460|approved|03-03|Day rate plus night call
lferrante|214|435|approved|03-05|Day rate plus parking
swhitaker|243|868.5|rejected|03-05|Airfare, no receipt
tmarlowe|214|315|pending|03-06|Story fee
okowalski|213|780|pending|03-08|Story fee
okowalski|213|86.25|pending|03-08|Mileage
rstein|221|1200|pending|03-09|Advance
byazzie|218|540|pending|03-09|First draft of map
swhitaker|217|240|pending|03-10|Story fee
lferrante|245|410|pending|03-10|Portrait session
sadeyemi|237|195|pending|03-11|Half day
"""


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def day(text: str) -> date:
    return date.fromisoformat(f"2026-{text}")


def find(table: dict[Any, T], key: object, status: int = 404) -> T:
    if key not in table:
        raise HTTPException(status, f"Not found: {key}")
    return table[key]


def person(login: str) -> SimpleUser:
    user = find(USERS, login, 422)
    return SimpleUser(id=user.id, login=user.login, name=user.name)


def story_ref(number: int) -> StoryRef:
    return StoryRef(number=number, title=find(STORIES, number).title)


def changed(record: M, values: dict[str, Any]) -> M:
    try:
        return type(record).model_validate(record.model_dump() | values)
    except ValidationError as error:
        raise HTTPException(422, f"Invalid value for {error.errors()[0]['loc'][0]}") from error


USERS = {
    login: User(
        id=n,
        login=login,
        name=name,
        role=role,
        employment="freelance" if rate else "staff",
        desk=desk,
        email=f"{login}@{'inbox' if rate else 'ledger'}.example",
        phone=f"608-555-{100 + n * 37 % 100:04}",
        day_rate=rate or None,
        active=login != "hdubois",
    )
    for n, (login, name, role, desk, rate) in enumerate(rows(USER_ROWS), 1)
}
DESKS = {
    slug: Desk(slug=slug, name=slug.title(), editor=person(editor), freelance_budget=budget)
    for slug, editor, budget in rows(DESK_ROWS)
}
LABELS = {name: Label(name=name, description=text) for name, text in rows(LABEL_ROWS)}
COMMENTS = {
    7001 + n: Comment(
        id=7001 + n,
        story_number=number,
        user=person(login),
        body=body,
        created_at=NOW - timedelta(minutes=50 * (25 - n)),
    )
    for n, (number, login, body) in enumerate(rows(COMMENT_ROWS))
}
STORIES = {
    int(number): Story(
        number=number,
        title=title,
        state="closed" if reason else "open",
        state_reason=reason or None,
        desk=desk,
        reporter=person(login) if login else None,
        labels=[LABELS[name] for name in labels.split(",") if name],
        due_on=day(due),
        word_count=words,
        closed_on=day(due) if reason else None,
        comments=sum(c.story_number == int(number) for c in COMMENTS.values()),
    )
    for number, title, desk, login, labels, due, words, reason in rows(STORY_ROWS)
}
ASSIGNMENTS = {
    n: Assignment(
        id=n,
        story=story_ref(int(number)),
        assignee=person(login),
        kind=kind,
        due_on=day(due),
        state=state,
        brief=brief,
    )
    for n, (number, login, kind, due, state, brief) in enumerate(rows(ASSIGNMENT_ROWS), 3101)
}
PAYMENTS = {
    n: Payment(
        id=n,
        payee=person(login),
        story=story_ref(int(number)),
        amount=amount,
        state=state,
        submitted_on=day(sent),
        paid_on=day(sent) + timedelta(days=10) if state == "paid" else None,
        memo=memo,
    )
    for n, (login, number, amount, state, sent, memo) in enumerate(rows(PAYMENT_ROWS), 9001)
}


def paging(
    per_page: Annotated[int, Query(ge=1, le=100)] = 30, page: Annotated[int, Query(ge=1)] = 1
) -> slice:
    return slice((page - 1) * per_page, page * per_page)


Page = Annotated[slice, Depends(paging)]


@app.get("/user", operation_id="get_current_user", summary="Get the current user")
def get_current_user() -> User:
    return USERS[ME]


@app.get("/users", operation_id="list_users", summary="List staff and freelancers")
def list_users(
    *,
    page: Page,
    q: Annotated[str, Query(description="Part of a name or login.")] = "",
    desk: Annotated[str | None, Query(description="Desk slug.")] = None,
    role: Role | None = None,
    employment: Employment | None = None,
    active: bool | None = None,
) -> list[User]:
    return [
        u
        for u in USERS.values()
        if q.lower() in f"{u.name} {u.login}".lower()
        and desk in {None, u.desk}
        and role in {None, u.role}
        and employment in {None, u.employment}
        and active in {None, u.active}
    ][page]


@app.get("/users/{login}", operation_id="get_user", summary="Get a user")
def get_user(login: str) -> User:
    return find(USERS, login)


@app.patch("/users/{login}", operation_id="update_user", summary="Update a user")
def update_user(login: str, body: UserUpdate) -> User:
    if body.desk is not None:
        find(DESKS, body.desk, 422)
    USERS[login] = changed(find(USERS, login), body.model_dump(exclude_unset=True))
    return USERS[login]


@app.get("/desks", operation_id="list_desks", summary="List desks")
def list_desks() -> list[Desk]:
    return list(DESKS.values())


@app.get("/desks/{slug}", operation_id="get_desk", summary="Get a desk")
def get_desk(slug: str) -> Desk:
    return find(DESKS, slug)


@app.patch("/desks/{slug}", operation_id="update_desk", summary="Update a desk")
def update_desk(slug: str, body: DeskUpdate) -> Desk:
    values = body.model_dump(exclude_unset=True)
    if body.editor is not None:
        values["editor"] = person(body.editor)
    DESKS[slug] = changed(find(DESKS, slug), values)
    return DESKS[slug]


@app.get("/labels", operation_id="list_labels", summary="List labels")
def list_labels() -> list[Label]:
    return list(LABELS.values())


@app.get("/stories", operation_id="list_stories", summary="List stories")
def list_stories(
    *,
    page: Page,
    state: StateFilter = "open",
    q: Annotated[str, Query(description="Words in the title.")] = "",
    desk: Annotated[str | None, Query(description="Desk slug.")] = None,
    reporter: Annotated[str | None, Query(description="A login, or `none` for unassigned stories.")] = None,
    labels: Annotated[str, Query(description="Comma-separated label names. All must match.")] = "",
    due_from: date | None = None,
    due_to: date | None = None,
) -> list[Story]:
    """Only open stories are listed by default. Published and killed stories are closed."""
    wanted = {name.strip() for name in labels.split(",") if name.strip()}
    return [
        s
        for s in STORIES.values()
        if state in {"all", s.state}
        and all(word in s.title.lower() for word in q.lower().split())
        and desk in {None, s.desk}
        and reporter in {None, s.reporter.login if s.reporter else "none"}
        and wanted <= {label.name for label in s.labels}
        and (due_from is None or (s.due_on is not None and s.due_on >= due_from))
        and (due_to is None or (s.due_on is not None and s.due_on <= due_to))
    ][page]


@app.post("/stories", operation_id="create_story", summary="Create a story", status_code=201)
def create_story(body: StoryCreate) -> Story:
    story = Story(
        number=max(STORIES) + 1,
        title=body.title,
        state="open",
        state_reason=None,
        desk=find(DESKS, body.desk, 422).slug,
        reporter=person(body.reporter) if body.reporter else None,
        labels=[find(LABELS, name, 422) for name in body.labels],
        due_on=body.due_on,
        word_count=body.word_count,
        closed_on=None,
    )
    STORIES[story.number] = story
    return story


@app.get("/stories/{number}", operation_id="get_story", summary="Get a story")
def get_story(number: int) -> Story:
    return find(STORIES, number)


@app.patch("/stories/{number}", operation_id="update_story", summary="Update a story")
def update_story(number: int, body: StoryUpdate) -> Story:
    """To publish or kill a story, set `state` to closed with a `state_reason`. Set it to open to reopen."""
    story = find(STORIES, number)
    values = body.model_dump(exclude_unset=True)
    if (body.state == "closed") != (body.state_reason is not None):
        raise HTTPException(422, "state closed and state_reason go together")
    if body.desk is not None:
        find(DESKS, body.desk, 422)
    if body.reporter is not None:
        values["reporter"] = person(body.reporter)
    if body.state:
        values |= {"state_reason": body.state_reason, "closed_on": NOW.date() if body.state_reason else None}
    STORIES[number] = changed(story, values)
    for record in [*ASSIGNMENTS.values(), *PAYMENTS.values()]:
        record.story = story_ref(record.story.number)
    return STORIES[number]


@app.post("/stories/{number}/labels", operation_id="add_labels", summary="Add labels to a story")
def add_labels(number: int, body: LabelNames) -> list[Label]:
    story = find(STORIES, number)
    added = [find(LABELS, name, 422) for name in dict.fromkeys(body.labels)]
    story.labels += [label for label in added if label not in story.labels]
    return story.labels


@app.delete(
    "/stories/{number}/labels/{name}", operation_id="remove_label", summary="Remove a label from a story"
)
def remove_label(number: int, name: str) -> list[Label]:
    story = find(STORIES, number)
    story.labels.remove(find({label.name: label for label in story.labels}, name))
    return story.labels


@app.get("/stories/{number}/comments", operation_id="list_comments", summary="List comments on a story")
def list_comments(number: int, page: Page) -> list[Comment]:
    """Oldest first."""
    find(STORIES, number)
    return [c for c in COMMENTS.values() if c.story_number == number][page]


@app.post(
    "/stories/{number}/comments", operation_id="create_comment", summary="Comment on a story", status_code=201
)
def create_comment(number: int, body: CommentBody) -> Comment:
    find(STORIES, number).comments += 1
    key = max(COMMENTS, default=7000) + 1
    COMMENTS[key] = Comment(id=key, story_number=number, user=person(ME), body=body.body, created_at=NOW)
    return COMMENTS[key]


@app.delete(
    "/stories/{number}/comments/{comment_id}",
    operation_id="delete_comment",
    summary="Delete a comment",
    status_code=204,
)
def delete_comment(number: int, comment_id: int) -> None:
    if find(COMMENTS, comment_id).story_number != number:
        raise HTTPException(404, "No such comment on this story")
    del COMMENTS[comment_id]
    STORIES[number].comments -= 1


@app.get("/assignments", operation_id="list_assignments", summary="List assignments")
def list_assignments(
    *,
    page: Page,
    state: StateFilter = "open",
    assignee: Annotated[str | None, Query(description="Login.")] = None,
    story_number: int | None = None,
    kind: Kind | None = None,
) -> list[Assignment]:
    """Assignments are supporting work on a story, such as photos. The writer is the story's `reporter`."""
    return [
        a
        for a in ASSIGNMENTS.values()
        if state in {"all", a.state}
        and assignee in {None, a.assignee.login}
        and story_number in {None, a.story.number}
        and kind in {None, a.kind}
    ][page]


@app.post(
    "/stories/{number}/assignments",
    operation_id="create_assignment",
    summary="Create an assignment",
    status_code=201,
)
def create_assignment(number: int, body: AssignmentCreate) -> Assignment:
    """Orders photos, video, graphics, research or a fact check for a story."""
    key = max(ASSIGNMENTS) + 1
    ASSIGNMENTS[key] = Assignment(
        id=key,
        story=story_ref(number),
        assignee=person(body.assignee),
        kind=body.kind,
        due_on=body.due_on,
        state="open",
        brief=body.brief,
    )
    return ASSIGNMENTS[key]


@app.get("/assignments/{assignment_id}", operation_id="get_assignment", summary="Get an assignment")
def get_assignment(assignment_id: int) -> Assignment:
    return find(ASSIGNMENTS, assignment_id)


@app.patch("/assignments/{assignment_id}", operation_id="update_assignment", summary="Update an assignment")
def update_assignment(assignment_id: int, body: AssignmentUpdate) -> Assignment:
    values = body.model_dump(exclude_unset=True)
    if body.assignee is not None:
        values["assignee"] = person(body.assignee)
    ASSIGNMENTS[assignment_id] = changed(find(ASSIGNMENTS, assignment_id), values)
    return ASSIGNMENTS[assignment_id]


@app.get("/payments", operation_id="list_payments", summary="List freelance payments")
def list_payments(
    page: Page,
    state: PaymentState | None = None,
    payee: Annotated[str | None, Query(description="Login.")] = None,
    story_number: int | None = None,
) -> list[Payment]:
    return [
        p
        for p in PAYMENTS.values()
        if state in {None, p.state}
        and payee in {None, p.payee.login}
        and story_number in {None, p.story.number}
    ][page]


@app.post("/payments", operation_id="create_payment", summary="Submit a freelance payment", status_code=201)
def create_payment(body: PaymentCreate) -> Payment:
    """A new payment is pending until an editor approves or rejects it."""
    if find(USERS, body.payee, 422).employment != "freelance":
        raise HTTPException(422, "The payee must be a freelancer")
    key = max(PAYMENTS) + 1
    PAYMENTS[key] = Payment(
        id=key,
        payee=person(body.payee),
        story=story_ref(body.story_number),
        amount=body.amount,
        state="pending",
        submitted_on=NOW.date(),
        paid_on=None,
        memo=body.memo,
    )
    return PAYMENTS[key]


@app.get("/payments/{payment_id}", operation_id="get_payment", summary="Get a payment")
def get_payment(payment_id: int) -> Payment:
    return find(PAYMENTS, payment_id)


@app.patch("/payments/{payment_id}", operation_id="update_payment", summary="Update a payment")
def update_payment(payment_id: int, body: PaymentUpdate) -> Payment:
    """Set `state` to approve, reject or mark paid. A paid payment cannot be changed."""
    payment = find(PAYMENTS, payment_id)
    if payment.state == "paid":
        raise HTTPException(409, "Already paid")
    values = body.model_dump(exclude_unset=True)
    if body.state == "paid":
        values["paid_on"] = NOW.date()
    PAYMENTS[payment_id] = changed(payment, values)
    return PAYMENTS[payment_id]
