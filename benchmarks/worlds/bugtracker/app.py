"""Ferrow's issue tracker."""

import datetime as dt
from random import Random
from typing import Annotated, Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

app = FastAPI(title="Ferrow Tracker REST API", version="3.2")
TODAY = dt.date(2026, 6, 10)
ME = "mlindqvist"

IssueKey = Annotated[str, Path(alias="issueKey", description="Such as APP-12.")]
ProjectKey = Annotated[str, Path(alias="projectKey")]
SprintId = Annotated[int, Path(alias="sprintId")]
IssueType = Literal["Bug", "Story", "Task"]
Priority = Literal["Blocker", "High", "Medium", "Low"]
Status = Literal["To Do", "In Progress", "In Review", "Done"]
Resolution = Literal["Fixed", "Won't Fix", "Duplicate", "Cannot Reproduce"]
SprintState = Literal["future", "active", "closed"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


Row = TypeVar("Row", bound=Model)


class User(Model):
    username: str
    display_name: str
    email: str
    team: str
    active: bool = True


class Project(Model):
    key: str
    name: str
    lead: str = Field(description="Username.")


class ProjectEdit(Model):
    name: str | None = None
    lead: str | None = Field(None, description="Username.")


class Label(Model):
    name: str
    description: str | None = None


class LabelName(Model):
    name: str


class SprintCreate(Model):
    name: str
    start_date: dt.date
    end_date: dt.date
    goal: str | None = None


class Sprint(SprintCreate):
    id: int
    state: SprintState = "future"


class SprintEdit(Model):
    name: str | None = None
    start_date: dt.date | None = None
    end_date: dt.date | None = None
    goal: str | None = None


class IssueCreate(Model):
    project: str = Field(description="Project key.")
    summary: str
    type: IssueType = "Task"
    description: str | None = None
    priority: Priority = "Medium"
    assignee: str | None = Field(None, description="Username.")
    sprint_id: int | None = Field(None, description="Null for an issue in the backlog.")
    story_points: int | None = Field(None, ge=0)
    due_date: dt.date | None = None
    labels: list[str] = Field(default_factory=list)


class Issue(IssueCreate):
    key: str
    status: Status = "To Do"
    resolution: Resolution | None = None
    reporter: str = Field(description="Username.")
    created: dt.date
    resolved: dt.date | None = None


class IssueEdit(Model):
    summary: str | None = None
    description: str | None = None
    type: IssueType | None = None
    priority: Priority | None = None
    assignee: str | None = Field(None, description="Username, or null to unassign.")
    sprint_id: int | None = Field(None, description="Null moves the issue to the backlog.")
    story_points: int | None = Field(None, ge=0)
    due_date: dt.date | None = None


class Transition(Model):
    to: Status
    resolution: Resolution | None = Field(None, description="Only when moving to Done. Defaults to Fixed.")


class TransitionOption(Model):
    name: str
    to: Status


class Search(Model):
    text: str | None = Field(None, description="Words that must all be in the summary or description.")
    project: str | None = Field(None, description="Project key.")
    type: IssueType | None = None
    status: list[Status] | None = Field(None, description="Any of these.")
    priority: list[Priority] | None = Field(None, description="Any of these.")
    assignee: str | None = Field(None, description="Username.")
    reporter: str | None = Field(None, description="Username.")
    label: str | None = None
    sprint_id: int | None = None
    unassigned: bool | None = None
    unresolved: bool | None = Field(None, description="True for open issues: any status but Done.")
    backlog: bool | None = Field(None, description="True for issues in no sprint.")
    created_from: dt.date | None = Field(None, description="Inclusive.")
    created_to: dt.date | None = Field(None, description="Inclusive.")
    start_at: int = Field(0, ge=0)
    max_results: int = Field(50, ge=1, le=100)


class SearchResults(Model):
    start_at: int
    max_results: int
    total: int
    issues: list[Issue]


class CommentBody(Model):
    body: str


class Comment(CommentBody):
    id: int
    issue_key: str
    author: str = Field(description="Username.")
    created: dt.date


USERS = """
Maja Lindqvist|Mobile
Tobias Renner|Mobile
Aisha Bello|Mobile
Chris Novak|Web
Elena Sorrentino|Web
Kenji Mori|Backend
Farah Qureshi|Backend
Chris Adair|Infrastructure
Oskar Wojcik|Infrastructure
Ines Carvalho|QA
Ruben Dekker|Product
Yusuf Demir|Backend
"""
PROJECTS = """
APP|Mobile App|mlindqvist
WEB|Web Shop|esorrentino
API|Backend Services|kmori
OPS|Infrastructure|owojcik
"""
LABELS = """
android|Only affects Android
ios|Only affects iOS
regression|Worked in an earlier release
customer|Reported by a customer
performance|Speed and resource use
security|Needs a security review
accessibility|Screen readers, contrast and keyboard use
tech-debt|Clean-up with no visible change
payments|Checkout, cards and refunds
needs-design|Waiting for mock-ups
"""
SPRINTS = """
22|2026-05-04|closed|Stabilise the spring release
23|2026-05-18|closed|Finish delivery slots
24|2026-06-01|active|Make checkout reliable
25|2026-06-15|future|Launch the loyalty scheme
26|2026-06-29|future|
"""
# project, type, summary, priority, status, assignee, sprint, points, labels
ISSUES = """
APP|Bug|Splash screen hangs when offline|High|Done|trenner|22|3|android
APP|Story|Barcode scanner for reordering|Medium|Done|abello|22|8|
APP|Bug|Basket badge shows the wrong count|Low|Done|mlindqvist|23|1|
APP|Story|Delivery slot picker|High|Done|mlindqvist|23|8|
APP|Task|Upgrade to Kotlin 2|Low|To Do|||5|android tech-debt
APP|Bug|Crash when rotating the map|High|In Progress|trenner|24|3|android regression
APP|Story|Dark mode|Medium|To Do|abello|25|8|needs-design
APP|Bug|Push notifications arrive twice|Medium|In Review|abello|24|2|ios customer
APP|Bug|Apple Pay sheet closes without paying|Blocker|In Progress|mlindqvist|24|5|ios payments customer
APP|Story|Shared shopping lists|Low|To Do|||13|needs-design
APP|Bug|VoiceOver skips the quantity stepper|Medium|To Do|mlindqvist|24|2|ios accessibility
APP|Bug|Face ID login loops forever|High|To Do|trenner|24|3|ios regression
APP|Task|Refresh the store screenshots|Low|To Do|rdekker|25|1|
APP|Story|Tip the driver after delivery|Medium|In Review|mlindqvist|24|5|payments
APP|Bug|Battery drain during live tracking|High|To Do|||8|android performance customer
APP|Story|Loyalty card in the wallet|High|To Do|mlindqvist|25|5|
APP|Bug|Keyboard covers the postcode field|Low|Done|abello|24|1|android
APP|Task|Remove the old analytics SDK|Medium|Done|trenner|24|2|tech-debt
APP|Bug|Deep links open the home tab|Medium|To Do||24||regression
APP|Bug|Crash on an empty favourites list|High|To Do|abello|24|2|customer
APP|Story|Home screen widget for order status|Low|To Do||26||ios
APP|Bug|Product photos blurry on tablets|Low|To Do||||android
WEB|Story|Recipe pages|Medium|Done|esorrentino|22|8|
WEB|Bug|Cookie banner blocks the footer|Low|Done|cnovak|22|1|
WEB|Bug|Voucher code rejected if lower case|High|Done|cnovak|23|2|payments customer
WEB|Task|Drop jQuery from the account pages|Low|To Do|cnovak||5|tech-debt
WEB|Story|Guest checkout|High|In Progress|esorrentino|24|13|payments
WEB|Bug|Safari logs users out on refresh|Blocker|In Review|cnovak|24|3|regression customer
WEB|Bug|Low contrast on sale prices|Medium|To Do||25|1|accessibility
WEB|Story|Filter products by allergen|High|To Do|esorrentino|25|5|customer
WEB|Task|Lazy-load category images|Medium|Done|esorrentino|24|3|performance
WEB|Bug|Autocomplete ignores umlauts|Medium|In Progress|cnovak|24|2|customer
WEB|Story|Gift cards|Low|To Do|||8|payments needs-design
WEB|Bug|Password reset email has a broken link|High|To Do||24|1|regression
WEB|Bug|Focus trapped in the address dialog|Medium|To Do|esorrentino||2|accessibility
WEB|Task|Update the privacy policy page|Medium|To Do|rdekker|24|1|
WEB|Bug|Typo on the careers page|Low|To Do||||
API|Story|Slot capacity endpoint|High|Done|kmori|23|8|
API|Bug|Stock count goes negative|High|Done|fqureshi|23|5|
API|Task|Retire the v1 catalogue endpoints|Low|To Do|ydemir||3|tech-debt
API|Bug|Refunds are charged twice on retry|Blocker|In Progress|fqureshi|24|5|payments customer
API|Story|Rate limiting for partners|Medium|In Review|kmori|24|5|security
API|Bug|Order history query times out|High|To Do|kmori|24|3|performance
API|Story|Loyalty points ledger|High|To Do|fqureshi|25|13|
API|Bug|VAT rounded wrongly on invoices|High|Done|fqureshi|24|2|payments
API|Task|Document the webhook payloads|Low|To Do|ydemir||2|
API|Bug|Expired tokens accepted for an hour|High|In Progress|kmori|24|3|security
API|Story|Substitution suggestions|Medium|To Do||26|8|
API|Bug|CSV export drops the last row|Medium|To Do|ydemir||1|customer
API|Task|Split the notifications module|Low|To Do|||8|tech-debt
OPS|Task|Move CI to the new runners|Medium|Done|cadair|22|5|
OPS|Task|Renew the wildcard certificate|High|To Do|owojcik|24|1|security
OPS|Bug|Nightly backup fails silently|Blocker|Done|owojcik|23|3|
OPS|Task|Upgrade Postgres to 17|Medium|To Do|cadair|25|8|tech-debt
OPS|Bug|Staging runs out of disk|Medium|In Progress|cadair|24|2|
OPS|Story|Canary deployments|Medium|To Do|||13|
OPS|Task|Load test before the summer sale|High|In Review|owojcik|24|5|performance
OPS|Bug|Pager alerts fire during deploys|Low|To Do||25|2|
"""
COMMENTS = """
APP-6|icarvalho|06-03|Reproduced on a Pixel 8, but not on the emulator.
APP-6|trenner|06-08|The map fragment is recreated before the route has loaded.
APP-9|rdekker|06-05|Support has had forty tickets about this since Monday.
APP-9|mlindqvist|06-09|Looks like the merchant session expires too early.
APP-12|icarvalho|06-09|Only happens after the password has been changed.
APP-7|rdekker|06-02|Mock-ups are promised for the end of the week.
WEB-6|cnovak|06-08|Caused by the SameSite change. The patch is up.
WEB-5|esorrentino|06-04|Waiting on legal for the consent wording.
API-4|fqureshi|06-05|We need an idempotency key on the gateway call.
API-4|kmori|06-09|Finance has repaid the affected customers by hand.
API-6|kmori|06-08|There is no index on the customer column.
OPS-5|cadair|06-09|Old Docker images take up most of the volume.
APP-14|mlindqvist|06-09|Ignore this, posted on the wrong ticket.
"""
DUE = {
    "OPS-2": "06-19",
    "WEB-14": "06-05",
    "API-4": "06-09",
    "APP-13": "06-24",
    "OPS-7": "06-12",
    "API-8": "06-03",
    "API-3": "05-29",
}
MOVES: dict[Status, str] = {
    "To Do": "Back to To Do",
    "In Progress": "Start work",
    "In Review": "Send for review",
    "Done": "Close",
}

users: dict[str, User] = {}
projects: dict[str, Project] = {}
labels: dict[str, Label] = {}
sprints: dict[int, Sprint] = {}
issues: dict[str, Issue] = {}
comments: dict[int, Comment] = {}
last_number: dict[str, int] = {}


def lines(text: str) -> list[list[Any]]:
    return [[cell or None for cell in line.split("|")] for line in text.strip().splitlines()]


def add_issue(**values: Any) -> Issue:
    project = values["project"]
    last_number[project] = last_number.get(project, 0) + 1
    issue = Issue(key=f"{project}-{last_number[project]}", **values)
    issues[issue.key] = issue
    return issue


def seed_setup() -> None:
    for name, team in lines(USERS):
        first, last = name.lower().split()
        username = first[0] + last
        users[username] = User(
            username=username, display_name=name, email=f"{first}.{last}@ferrow.example", team=team
        )
    users["ydemir"].active = False
    for key, name, lead in lines(PROJECTS):
        projects[key] = Project(key=key, name=name, lead=lead)
    for name, description in lines(LABELS):
        labels[name] = Label(name=name, description=description)
    for number, start, state, goal in lines(SPRINTS):
        key, day = int(number) + 120, dt.date.fromisoformat(start)
        sprints[key] = Sprint(
            id=key,
            name=f"Sprint {number}",
            state=state,
            goal=goal,
            start_date=day,
            end_date=day + dt.timedelta(days=11),
        )


def seed_issues(rng: Random) -> None:
    rows = lines(ISSUES)
    for project, kind, summary, priority, status, assignee, sprint, points, tags in rows:
        share = last_number.get(project, 0) / (sum(row[0] == project for row in rows) - 1)
        created = dt.date(2026, 4, 20) + dt.timedelta(days=round(share * 50))
        issue = add_issue(
            project=project,
            type=kind,
            summary=summary,
            priority=priority,
            status=status,
            assignee=assignee,
            sprint_id=int(sprint) + 120 if sprint else None,
            story_points=points,
            labels=(tags or "").split(),
            created=created,
            reporter=rng.choice(
                ["icarvalho", "icarvalho", "rdekker", ME]
                if kind == "Bug"
                else ["rdekker", projects[project].lead]
            ),
        )
        if issue.key in DUE:
            issue.due_date = dt.date.fromisoformat(f"2026-{DUE[issue.key]}")
        if issue.status == "Done" and issue.sprint_id:
            issue.resolution = "Fixed"
            issue.resolved = sprints[issue.sprint_id].start_date + dt.timedelta(days=rng.choice([2, 3, 7, 8]))
    for key, (issue_key, author, day, body) in enumerate(lines(COMMENTS), 10401):
        comments[key] = Comment(id=key, issue_key=issue_key, author=author, created=f"2026-{day}", body=body)


seed_setup()
seed_issues(Random(41))


def find(table: dict[Any, Row], key: Any) -> Row:
    if key not in table:
        raise HTTPException(404, f"'{key}' does not exist")
    return table[key]


def checked(values: dict[str, Any]) -> dict[str, Any]:
    links: dict[str, Any] = {"assignee": users, "lead": users, "sprint_id": sprints, "project": projects}
    for field, table in links.items():
        if values.get(field) is not None and values[field] not in table:
            raise HTTPException(400, f"Unknown {to_camel(field)} '{values[field]}'")
    return values


def edit(table: dict[Any, Row], key: Any, body: Model) -> Row:
    row = find(table, key)
    try:
        table[key] = type(row)(**dict(row) | checked(body.model_dump(exclude_unset=True)))
    except ValidationError as error:
        raise HTTPException(400, "A required field cannot be null") from error
    return table[key]


def matches(issue: Issue, query: Search) -> bool:
    text = f"{issue.summary} {issue.description or ''}".lower()
    exact = ("project", "type", "assignee", "reporter", "sprint_id")
    return (
        all(word in text for word in (query.text or "").lower().split())
        and all(getattr(query, field) in {None, getattr(issue, field)} for field in exact)
        and (not query.status or issue.status in query.status)
        and (not query.priority or issue.priority in query.priority)
        and query.label in {None, *issue.labels}
        and query.unassigned in {None, issue.assignee is None}
        and query.unresolved in {None, issue.status != "Done"}
        and query.backlog in {None, issue.sprint_id is None}
        and (query.created_from or dt.date.min) <= issue.created <= (query.created_to or dt.date.max)
    )


@app.post("/rest/api/search", operation_id="searchIssues", summary="Search for issues")
def search_issues(query: Search) -> SearchResults:
    """An issue must meet every criterion given. Results are in project and key order."""
    found = [
        issue
        for project in projects
        for issue in issues.values()
        if issue.project == project and matches(issue, query)
    ]
    page = found[query.start_at : query.start_at + query.max_results]
    return SearchResults(
        start_at=query.start_at, max_results=query.max_results, total=len(found), issues=page
    )


@app.post("/rest/api/issue", operation_id="createIssue", summary="Create an issue", status_code=201)
def create_issue(body: IssueCreate) -> Issue:
    for name in body.labels:
        find(labels, name)
    return add_issue(**checked(dict(body)), reporter=ME, created=TODAY)


@app.get("/rest/api/issue/{issueKey}", operation_id="getIssue", summary="Get an issue")
def get_issue(key: IssueKey) -> Issue:
    return find(issues, key)


@app.put("/rest/api/issue/{issueKey}", operation_id="editIssue", summary="Edit an issue")
def edit_issue(key: IssueKey, body: IssueEdit) -> Issue:
    """Changes only the fields sent. To change the status, use a transition."""
    return edit(issues, key, body)


@app.delete(
    "/rest/api/issue/{issueKey}", operation_id="deleteIssue", summary="Delete an issue", status_code=204
)
def delete_issue(key: IssueKey) -> None:
    del issues[find(issues, key).key]


@app.get(
    "/rest/api/issue/{issueKey}/transitions",
    operation_id="getTransitions",
    summary="List an issue's available transitions",
)
def get_transitions(key: IssueKey) -> list[TransitionOption]:
    issue = find(issues, key)
    return [
        TransitionOption(name=name, to=status) for status, name in MOVES.items() if status != issue.status
    ]


@app.post(
    "/rest/api/issue/{issueKey}/transitions",
    operation_id="transitionIssue",
    summary="Move an issue to another status",
)
def transition_issue(key: IssueKey, body: Transition) -> Issue:
    """Moving to Done closes the issue. Moving from Done to To Do reopens it."""
    issue = find(issues, key)
    if issue.status == body.to:
        raise HTTPException(409, f"{key} is already {body.to}")
    issue.status = body.to
    issue.resolution, issue.resolved = (
        (body.resolution or "Fixed", TODAY) if body.to == "Done" else (None, None)
    )
    return issue


@app.get("/rest/api/issue/{issueKey}/comment", operation_id="getComments", summary="List an issue's comments")
def get_comments(key: IssueKey) -> list[Comment]:
    """Oldest first."""
    find(issues, key)
    return [comment for comment in comments.values() if comment.issue_key == key]


@app.post(
    "/rest/api/issue/{issueKey}/comment",
    operation_id="addComment",
    summary="Comment on an issue",
    status_code=201,
)
def add_comment(key: IssueKey, body: CommentBody) -> Comment:
    comment = Comment(
        id=max(comments, default=10400) + 1,
        issue_key=find(issues, key).key,
        author=ME,
        created=TODAY,
        body=body.body,
    )
    comments[comment.id] = comment
    return comment


@app.delete(
    "/rest/api/issue/{issueKey}/comment/{commentId}",
    operation_id="deleteComment",
    summary="Delete a comment",
    status_code=204,
)
def delete_comment(key: IssueKey, comment_id: Annotated[int, Path(alias="commentId")]) -> None:
    del comments[find({comment.id: comment for comment in get_comments(key)}, comment_id).id]


@app.post("/rest/api/issue/{issueKey}/labels", operation_id="addLabel", summary="Add a label to an issue")
def add_label(key: IssueKey, body: LabelName) -> Issue:
    """The label must already exist."""
    issue = find(issues, key)
    if find(labels, body.name).name not in issue.labels:
        issue.labels.append(body.name)
    return issue


@app.delete(
    "/rest/api/issue/{issueKey}/labels/{name}",
    operation_id="removeLabel",
    summary="Remove a label from an issue",
)
def remove_label(key: IssueKey, name: str) -> Issue:
    issue = find(issues, key)
    if name not in issue.labels:
        raise HTTPException(404, f"{key} does not have the label '{name}'")
    issue.labels.remove(name)
    return issue


@app.get("/rest/api/label", operation_id="getLabels", summary="List labels")
def get_labels() -> list[Label]:
    return list(labels.values())


@app.post("/rest/api/label", operation_id="createLabel", summary="Create a label", status_code=201)
def create_label(body: Label) -> Label:
    if body.name in labels:
        raise HTTPException(409, "The label already exists")
    labels[body.name] = body
    return body


@app.get("/rest/api/project", operation_id="getProjects", summary="List projects")
def get_projects() -> list[Project]:
    return list(projects.values())


@app.get("/rest/api/project/{projectKey}", operation_id="getProject", summary="Get a project")
def get_project(key: ProjectKey) -> Project:
    return find(projects, key)


@app.put(
    "/rest/api/project/{projectKey}",
    operation_id="editProject",
    summary="Rename a project or change its lead",
)
def edit_project(key: ProjectKey, body: ProjectEdit) -> Project:
    return edit(projects, key, body)


@app.get("/rest/api/sprint", operation_id="getSprints", summary="List sprints")
def get_sprints(state: SprintState | None = None) -> list[Sprint]:
    """Sprints are shared by all projects."""
    return [sprint for sprint in sprints.values() if state in {None, sprint.state}]


@app.post("/rest/api/sprint", operation_id="createSprint", summary="Create a sprint", status_code=201)
def create_sprint(body: SprintCreate) -> Sprint:
    sprint = Sprint(id=max(sprints) + 1, **dict(body))
    sprints[sprint.id] = sprint
    return sprint


@app.get("/rest/api/sprint/{sprintId}", operation_id="getSprint", summary="Get a sprint")
def get_sprint(key: SprintId) -> Sprint:
    return find(sprints, key)


@app.put("/rest/api/sprint/{sprintId}", operation_id="editSprint", summary="Edit a sprint")
def edit_sprint(key: SprintId, body: SprintEdit) -> Sprint:
    """Changes only the fields sent."""
    return edit(sprints, key, body)


@app.post("/rest/api/sprint/{sprintId}/start", operation_id="startSprint", summary="Start a sprint")
def start_sprint(key: SprintId) -> Sprint:
    """Only one sprint can be active at a time."""
    sprint = find(sprints, key)
    if sprint.state != "future" or get_sprints("active"):
        raise HTTPException(409, "The sprint cannot be started now")
    sprint.state = "active"
    return sprint


@app.post(
    "/rest/api/sprint/{sprintId}/complete",
    operation_id="completeSprint",
    summary="Complete the active sprint",
)
def complete_sprint(key: SprintId) -> Sprint:
    """Its open issues go back to the backlog."""
    sprint = find(sprints, key)
    if sprint.state != "active":
        raise HTTPException(409, "The sprint is not active")
    sprint.state = "closed"
    for issue in issues.values():
        if issue.sprint_id == key and issue.status != "Done":
            issue.sprint_id = None
    return sprint


@app.get("/rest/api/user", operation_id="findUsers", summary="Find users by name")
def find_users(query: str = "") -> list[User]:
    return [
        user for user in users.values() if query.lower() in f"{user.display_name} {user.username}".lower()
    ]


@app.get("/rest/api/user/{username}", operation_id="getUser", summary="Get a user")
def get_user(username: str) -> User:
    return find(users, username)
