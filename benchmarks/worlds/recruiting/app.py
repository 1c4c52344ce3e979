"""An applicant tracking system, in memory. All names and data are invented."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, create_model

app = FastAPI(
    title="Shortlane Recruiting API",
    version="1.8",
    description="Lists are paged by cursor. Timestamps are returned in UTC.",
)
NOW = datetime(2026, 9, 15, 14, 30, tzinfo=UTC)
ME = "usr_11"

Department = Literal["Engineering", "Design", "Data", "Sales", "Support", "Finance", "Marketing"]
JobStatus = Literal["draft", "open", "on_hold", "closed"]
Source = Literal["careers_page", "referral", "job_board", "agency", "sourced"]
Stage = Literal["applied", "phone_screen", "assessment", "onsite", "offer", "hired"]
ApplicationStatus = Literal["active", "rejected", "hired"]
Reason = Literal[
    "underqualified", "salary_expectations", "position_filled", "unresponsive", "withdrew", "other"
]
InterviewType = Literal["phone_screen", "technical", "portfolio_review", "hiring_manager", "final"]
InterviewStatus = Literal["scheduled", "completed", "cancelled"]
OfferStatus = Literal["draft", "sent", "accepted", "declined", "rescinded"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class User(BaseModel):
    id: str
    name: str
    email: str
    role: Literal["recruiter", "hiring_manager", "interviewer"]


class JobCreate(Input):
    title: str
    department: Department
    location: str | None = None
    status: JobStatus = "draft"
    openings: int = Field(1, ge=1, description="Headcount approved for this job.")
    salary_min: int | None = Field(None, description="Annual, in US dollars.")
    salary_max: int | None = None
    hiring_manager_id: str | None = Field(None, description="A user ID.")
    recruiter_id: str | None = Field(None, description="A user ID. Defaults to the caller.")


class Job(JobCreate):
    id: str
    opened_on: date | None = None


class JobUpdate(Input):
    title: str | None = None
    location: str | None = None
    status: JobStatus | None = None
    openings: int | None = Field(None, ge=1)
    salary_min: int | None = None
    salary_max: int | None = None
    hiring_manager_id: str | None = None
    recruiter_id: str | None = None


class CandidateCreate(Input):
    first_name: str
    last_name: str
    email: str
    phone: str | None = None
    location: str | None = None
    company: str | None = Field(None, description="Current employer.")
    years_experience: int | None = None
    source: Source = "sourced"


class Candidate(CandidateCreate):
    id: str


class CandidateUpdate(Input):
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    phone: str | None = None
    location: str | None = None
    company: str | None = None


class NoteCreate(Input):
    body: str


class Note(NoteCreate):
    id: str
    candidate_id: str
    author_id: str
    created_at: datetime


class ApplicationCreate(Input):
    candidate_id: str
    job_id: str


class Application(ApplicationCreate):
    id: str
    stage: Stage = Field(description="The current stage, or the last one reached if rejected.")
    status: ApplicationStatus
    applied_on: date
    rejection_reason: Reason | None = None


class Move(Input):
    stage: Stage


class Rejection(Input):
    reason: Reason = "other"


class InterviewCreate(Input):
    application_id: str
    type: InterviewType
    interviewer_id: str = Field(description="A user ID.")
    starts_at: AwareDatetime = Field(description="ISO 8601, with an offset.")
    duration_minutes: int = Field(45, ge=10)


class Interview(InterviewCreate):
    id: str
    candidate_id: str
    status: InterviewStatus
    rating: int | None = Field(
        None, description="From 1 (strong no) to 5 (strong yes). Null until feedback is in."
    )
    feedback: str | None = None


class InterviewUpdate(Input):
    starts_at: AwareDatetime | None = Field(None, description="ISO 8601, with an offset.")
    duration_minutes: int | None = Field(None, ge=10)
    interviewer_id: str | None = None


class Feedback(Input):
    rating: int = Field(ge=1, le=5)
    feedback: str | None = None


class OfferCreate(Input):
    application_id: str
    base_salary: int = Field(gt=0, description="Annual, in US dollars.")
    signing_bonus: int = 0
    start_date: date
    expires_on: date | None = None


class Offer(OfferCreate):
    id: str
    candidate_id: str
    job_id: str
    status: OfferStatus = Field(description="`sent` means that the candidate has yet to answer.")


class OfferUpdate(Input):
    base_salary: int | None = Field(None, gt=0)
    signing_bonus: int | None = None
    start_date: date | None = None
    expires_on: date | None = None
    status: Literal["accepted", "declined", "rescinded"] | None = Field(
        None, description="The outcome of a sent offer."
    )


class Table(dict):
    def __init__(self, model, prefix, first):
        self.model, self.prefix, self.first = model, prefix, first
        self.page = create_model(
            f"{model.__name__}List", data=(list[model], ...), total=(int, ...), next_cursor=(str | None, ...)
        )

    def __missing__(self, key):
        raise HTTPException(404, f"{self.model.__name__} {key} not found")

    def add(self, **fields):
        row = self.model(id=f"{self.prefix}_{self.first + len(self)}", **fields)
        self[row.id] = row
        return row

    def where(self, **wanted):
        return [
            row
            for row in self.values()
            if all(value in (None, getattr(row, key)) for key, value in wanted.items())
        ]


users, jobs, candidates = Table(User, "usr", 11), Table(Job, "job", 101), Table(Candidate, "cand", 2001)
notes, applications = Table(Note, "note", 901), Table(Application, "app", 5001)
interviews, offers = Table(Interview, "int", 701), Table(Offer, "off", 301)

USERS = """
Dana Whitlock|recruiter
Felix Amadi|recruiter
Ingrid Solberg|hiring_manager
Rafael Quintero|hiring_manager
Meera Kapadia|hiring_manager
Curtis Boyle|hiring_manager
Yuki Tanabe|interviewer
Owen Pritchard|interviewer
Lucia Ferraro|hiring_manager
Gordon Leake|hiring_manager
Hattie Brandt|hiring_manager
"""
JOBS = """
Senior Backend Engineer|Engineering|Chicago|open|2|155|190|13|11|07-06
Frontend Engineer|Engineering|Remote|open|1|120|150|13|11|07-27
Product Designer|Design|Chicago|open|1|110|138|14|11|08-03
Data Analyst|Data|Austin|open|1|82|104|15|12|07-20
Account Executive|Sales|Denver|open|3|75|95|16|12|06-15
Support Specialist|Support|Remote|open|4|48|58|19|12|06-29
Payroll Manager|Finance|Chicago|open|1|92|115|20|11|08-17
Content Strategist|Marketing|Remote|on_hold|1|85|102|21|12|06-22
Security Engineer|Engineering|Austin|draft|1|160|198|13|11|
QA Lead|Engineering|Chicago|closed|1|115|140|13|11|04-13
Sales Development Rep|Sales|Denver|closed|2|52|62|16|12|03-30
UX Researcher|Design|Remote|on_hold|1|105|128|14|11|07-13
"""
PEOPLE = """
Priya Raman|Chicago|Halcyon Freight|9|referral|101|onsite|08-10|
Tomasz Wielgosz|Milwaukee|Brightmoor Labs|12|sourced|101|offer|07-21|
Amara Nwosu|Chicago|Tidewell|7|careers_page|101|assessment|08-24|
Jordan Pike|Madison|Cobalt Yard|6|job_board|101|phone_screen|09-02|
Henrik Dahl|Evanston|Fernhill Bank|14|agency|101|applied|09-11|
Colin Mabry|Peoria|Stackhouse|3|job_board|101|phone_screen|07-30|underqualified
Sofia Marchetti|Portland|Pixelgrove|5|referral|102|onsite|08-12|
Kwame Asante|Atlanta|Tidewell|4|careers_page|102|assessment|08-26|
Leila Haddad|Boston|Quillon|6|sourced|102|phone_screen|09-04|
Brett Sandoval|Tucson|Mesa Loop|2|job_board|102|applied|09-09|
Nadia Petrenko|Raleigh|Oakum Health|3|careers_page|102|applied|09-14|
Elena Vasquez|Chicago|Studio Marrow|8|referral|103|offer|08-06|
Jordan Ashby|Oak Park|Paperkite|5|careers_page|103|assessment|08-28|
Mei Lindqvist|Minneapolis|Northloom|7|agency|103|phone_screen|09-03|
Theo Garnier|Chicago|Inkwell Works|1|job_board|103|applied|08-19|underqualified
Samir Qureshi|Austin|Gridline Energy|4|referral|104|offer|07-29|
Bianca Rossetti|Dallas|Lumen Grocers|3|careers_page|104|onsite|08-14|
Wendell Cho|Austin|Parcelry|6|job_board|104|applied|09-08|
Imogen Tate|Houston|Fernhill Bank|10|agency|104|offer|07-24|salary_expectations
Marcus Delaney|Denver|Summit Relay|8|sourced|105|offer|08-04|
Fatima Zahir|Boulder|Cloudberry Sales|6|referral|105|hired|06-24|
Grant Holloway|Denver|Ridgepoint|11|agency|105|onsite|08-18|
Rosalind Okafor|Chicago|Ledgerly|13|agency|107|onsite|08-21|
Victor Szabo|Naperville|Acorn Mutual|9|careers_page|107|phone_screen|09-01|
Joyce Abernathy|Joliet|Prairie Mills|16|job_board|107|applied|09-10|
Desmond Achterberg|Chicago|Testwright|10|sourced|110|hired|04-27|
Clara Nyberg|Seattle|Wordsmithy|7|careers_page|108|phone_screen|07-08|
Anton Reyes|Omaha|Helpwell|2|careers_page|106|offer|08-20|
"""
INTERVIEWS = """
Raman|phone_screen|11|08-18 10:00|30|4|Clear communicator, keen on the platform work.
Raman|technical|17|09-03 13:00|60|5|Excellent grasp of queues and idempotency.
Wielgosz|technical|18|08-13 11:00|60|4|Solid on databases.
Wielgosz|final|13|09-01 15:00|45|5|Ready to lead a team.
Mabry|phone_screen|11|08-07 09:30|30|2|No production experience yet.
Marchetti|technical|18|09-08 14:00|60|4|Strong on accessibility, light on testing.
Vasquez|portfolio_review|14|08-27 10:00|60|5|Outstanding case studies.
Qureshi|technical|15|08-25 13:30|60|4|Tidy SQL.
Rossetti|technical|15|09-09 11:00|60|3|Good charts, shaky statistics.
Delaney|final|16|09-04 14:00|45|4|Ran a convincing mock demo.
Holloway|hiring_manager|16|09-10 15:00|45||
Okafor|hiring_manager|20|09-11 10:00|45||
Pike|phone_screen|11|09-15 11:00|30||
Haddad|phone_screen|11|09-15 15:30|30||
Nwosu|technical|17|09-16 10:00|60||
Ashby|portfolio_review|14|09-16 13:00|60||
Szabo|phone_screen|11|09-16 16:00|30||
Raman|final|13|09-17 14:00|45||
Asante|technical|17|09-17 11:00|60||
Lindqvist|phone_screen|11|09-18 09:30|30||
Rossetti|final|15|09-18 13:00|45||
Marchetti|final|13|09-21 10:00|45||
Okafor|final|20|09-23 14:30|45||
"""
OFFERS = """
Achterberg|132000|0|06-15|05-29|accepted
Zahir|88000|3000|08-17|07-31|accepted
Tate|101000|0|09-14|08-28|declined
Wielgosz|182000|15000|10-19|09-18|sent
Vasquez|129000|5000|10-12|09-22|sent
Delaney|91500|4000|10-05|09-25|sent
Qureshi|96000|0|10-26|09-30|draft
"""
NOTES = """
Raman|11|08-18|Has a six week notice period.
Raman|13|09-04|Would suit the billing team.
Wielgosz|11|09-11|Weighing a competing offer from Vantry.
Nwosu|11|08-31|Needs visa sponsorship.
Vasquez|14|09-09|Asked about a conference budget.
Holloway|12|09-10|Prefers calls in the morning.
Tate|12|08-28|Wanted 120k; try again for a senior role.
Okafor|11|09-01|Has run payroll in eleven states.
Marchetti|11|09-08|Referred by Owen.
Cho|12|09-09|Away until the 21st.
"""


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def seed():
    for name, role in lines(USERS):
        users.add(name=name, role=role, email=f"{name.split()[0].lower()}@larkfield.example")
    for title, department, location, status, openings, low, high, manager, recruiter, opened in lines(JOBS):
        job = jobs.add(
            title=title, department=department, location=location, status=status, openings=openings
        )
        job.salary_min, job.salary_max = int(low) * 1000, int(high) * 1000
        job.hiring_manager_id, job.recruiter_id = f"usr_{manager}", f"usr_{recruiter}"
        job.opened_on = date.fromisoformat(f"2026-{opened}") if opened else None
    people, of = lines(PEOPLE), {}
    firsts = [
        "Alden",
        "Bree",
        "Cyrus",
        "Delia",
        "Emmett",
        "Farah",
        "Gideon",
        "Hollis",
        "Isla",
        "Jasper",
        "Kendra",
        "Lionel",
        "Maeve",
    ]
    lasts = ["Thackeray", "Ulrich", "Voss", "Winslow", "Yarrow", "Ellery", "Birdsall", "Crane"]
    for n in range(97):
        job = "111" if n % 4 == 0 else "105" if n % 7 == 0 else "106"
        reason = (
            "position_filled"
            if job == "111"
            else ["underqualified", "", "unresponsive", "", "withdrew"][n % 5]
        )
        applied = date(2026, 4 if job == "111" else 7, 1) + timedelta(days=n * 11 % 59)
        city = ["Tulsa", "Boise", "Reno", "Dayton", "Tampa"][n % 5]
        company = ["Callbright", "Deskhaven", "Shopmere"][n % 3]
        source = ["job_board", "careers_page", "job_board"][n % 3]
        stage = "phone_screen" if n % 6 == 1 else "applied"
        people.append(
            [
                f"{firsts[n % 13]} {lasts[n % 8]}",
                city,
                company,
                n % 6 + 1,
                source,
                job,
                stage,
                f"{applied:%m-%d}",
                reason,
            ]
        )
    for n, (name, city, company, years, source, job, stage, applied, reason) in enumerate(people):
        first, last = name.split()
        contact = {
            "email": f"{first}.{last}@mail.example".lower(),
            "phone": f"{(312, 773)[n // 100]}-555-01{(n * 7 + 13) % 100:02}",
        }
        who = candidates.add(
            first_name=first,
            last_name=last,
            location=city,
            company=company,
            years_experience=years,
            source=source,
            **contact,
        )
        status = "rejected" if reason else "hired" if stage == "hired" else "active"
        progress = {
            "stage": stage,
            "status": status,
            "applied_on": f"2026-{applied}",
            "rejection_reason": reason or None,
        }
        of[last] = applications.add(candidate_id=who.id, job_id=f"job_{job}", **progress)
    applications.add(
        candidate_id=of["Lindqvist"].candidate_id,
        job_id="job_112",
        stage="applied",
        status="active",
        applied_on="2026-07-22",
    )
    for last, kind, user, when, minutes, rating, feedback in lines(INTERVIEWS):
        start = datetime.fromisoformat(f"2026-{when}-05:00").astimezone(UTC)
        interviews.add(
            application_id=of[last].id,
            candidate_id=of[last].candidate_id,
            type=kind,
            interviewer_id=f"usr_{user}",
            starts_at=start,
            duration_minutes=minutes,
            status="completed" if start < NOW else "scheduled",
            rating=rating or None,
            feedback=feedback or None,
        )
    for last, salary, bonus, start, expires, status in lines(OFFERS):
        terms = {
            "base_salary": salary,
            "signing_bonus": bonus,
            "start_date": f"2026-{start}",
            "expires_on": f"2026-{expires}",
        }
        offers.add(
            application_id=of[last].id,
            candidate_id=of[last].candidate_id,
            job_id=of[last].job_id,
            status=status,
            **terms,
        )
    for last, user, day, body in lines(NOTES):
        notes.add(
            candidate_id=of[last].candidate_id,
            author_id=f"usr_{user}",
            created_at=f"2026-{day}T20:00:00Z",
            body=body,
        )


seed()


def pager(
    limit: Annotated[int, Query(ge=1, le=50)] = 25,
    cursor: Annotated[
        str | None, Query(pattern=r"^c[0-9a-f]+$", description="The `next_cursor` of the previous page.")
    ] = None,
):
    start = int(cursor[1:], 16) if cursor else 0
    end = start + limit
    return lambda rows: {
        "data": rows[start:end],
        "total": len(rows),
        "next_cursor": f"c{end:06x}" if end < len(rows) else None,
    }


Page = Annotated[object, Depends(pager)]


def route(method, path, name, summary, model, status=200):
    tags = [path.split("/")[1].title()]
    return getattr(app, method)(
        f"/v1{path}", operation_id=name, summary=summary, response_model=model, status_code=status, tags=tags
    )


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def given(body):
    fields = body.model_dump(exclude_none=True)
    for key, value in fields.items():
        if key in ("hiring_manager_id", "recruiter_id", "interviewer_id"):
            fields[key] = users[value].id
        elif key == "starts_at":
            fields[key] = value.astimezone(UTC)
    return fields


def change(row, **fields):
    for key, value in fields.items():
        setattr(row, key, value)
    return row


def active(application_id):
    require(applications[application_id].status == "active", "The application is not active")
    return applications[application_id]


@route("get", "/users/me", "getCurrentUser", "Retrieve the signed-in user", User)
def get_me():
    return users[ME]


@route("get", "/users", "listUsers", "List users", users.page)
def list_users(page: Page, q: Annotated[str, Query(description="Part of a name.")] = ""):
    """Recruiters, hiring managers and interviewers at your company."""
    return page([user for user in users.values() if q.lower() in user.name.lower()])


@route("get", "/jobs", "listJobs", "List jobs", jobs.page)
def list_jobs(
    page: Page,
    q: Annotated[str, Query(description="Part of a title.")] = "",
    status: JobStatus | None = None,
    department: Department | None = None,
    recruiter_id: str | None = None,
):
    return page(
        [
            job
            for job in jobs.where(status=status, department=department, recruiter_id=recruiter_id)
            if q.lower() in job.title.lower()
        ]
    )


@route("post", "/jobs", "createJob", "Create a job", Job, 201)
def create_job(body: JobCreate):
    return jobs.add(
        **{"recruiter_id": ME} | given(body), opened_on=NOW.date() if body.status == "open" else None
    )


@route("get", "/jobs/{job_id}", "getJob", "Retrieve a job", Job)
def get_job(job_id: str):
    return jobs[job_id]


@route("patch", "/jobs/{job_id}", "updateJob", "Update a job", Job)
def update_job(job_id: str, body: JobUpdate):
    """Set `status` to open, pause or close the job."""
    job = change(jobs[job_id], **given(body))
    return change(job, opened_on=NOW.date()) if job.status == "open" and not job.opened_on else job


@route("get", "/candidates", "listCandidates", "List candidates", candidates.page)
def list_candidates(
    page: Page,
    q: Annotated[str, Query(description="Part of a name or email.")] = "",
    source: Source | None = None,
):
    return page(
        [
            row
            for row in candidates.where(source=source)
            if q.lower() in f"{row.first_name} {row.last_name} {row.email}".lower()
        ]
    )


@route("post", "/candidates", "createCandidate", "Create a candidate", Candidate, 201)
def create_candidate(body: CandidateCreate):
    require(not candidates.where(email=body.email), "A candidate with this email exists")
    return candidates.add(**given(body))


@route("get", "/candidates/{candidate_id}", "getCandidate", "Retrieve a candidate", Candidate)
def get_candidate(candidate_id: str):
    return candidates[candidate_id]


@route("patch", "/candidates/{candidate_id}", "updateCandidate", "Update a candidate", Candidate)
def update_candidate(candidate_id: str, body: CandidateUpdate):
    return change(candidates[candidate_id], **given(body))


@route("get", "/candidates/{candidate_id}/notes", "listNotes", "List a candidate's notes", notes.page)
def list_notes(candidate_id: str, page: Page):
    return page(notes.where(candidate_id=candidates[candidate_id].id))


@route("post", "/candidates/{candidate_id}/notes", "createNote", "Add a note to a candidate", Note, 201)
def create_note(candidate_id: str, body: NoteCreate):
    """Notes are internal. The candidate never sees them."""
    return notes.add(candidate_id=candidates[candidate_id].id, author_id=ME, created_at=NOW, body=body.body)


@route("get", "/applications", "listApplications", "List applications", applications.page)
def list_applications(
    page: Page,
    job_id: str | None = None,
    candidate_id: str | None = None,
    stage: Stage | None = None,
    status: ApplicationStatus | None = None,
    applied_since: Annotated[date | None, Query(description="Inclusive.")] = None,
):
    rows = applications.where(job_id=job_id, candidate_id=candidate_id, stage=stage, status=status)
    return page([row for row in rows if row.applied_on >= (applied_since or date.min)])


@route("post", "/applications", "createApplication", "Add a candidate to a job", Application, 201)
def create_application(body: ApplicationCreate):
    pair = {"candidate_id": candidates[body.candidate_id].id, "job_id": body.job_id}
    require(jobs[body.job_id].status == "open", "The job is not open")
    require(not applications.where(**pair), "The candidate has already applied to this job")
    return applications.add(**pair, stage="applied", status="active", applied_on=NOW.date())


@route("get", "/applications/{application_id}", "getApplication", "Retrieve an application", Application)
def get_application(application_id: str):
    return applications[application_id]


@route(
    "post",
    "/applications/{application_id}/move",
    "moveApplication",
    "Move an application to a stage",
    Application,
)
def move_application(application_id: str, body: Move):
    """Stages run in this order: applied, phone_screen, assessment, onsite, offer, hired."""
    return change(
        active(application_id), stage=body.stage, status="hired" if body.stage == "hired" else "active"
    )


@route(
    "post", "/applications/{application_id}/reject", "rejectApplication", "Reject an application", Application
)
def reject_application(application_id: str, body: Rejection | None = None):
    return change(
        active(application_id), status="rejected", rejection_reason=body.reason if body else "other"
    )


@route(
    "post",
    "/applications/{application_id}/unreject",
    "unrejectApplication",
    "Restore a rejected application",
    Application,
)
def unreject_application(application_id: str):
    require(applications[application_id].status == "rejected", "The application is not rejected")
    return change(applications[application_id], status="active", rejection_reason=None)


@route("get", "/interviews", "listInterviews", "List interviews", interviews.page)
def list_interviews(
    page: Page,
    candidate_id: str | None = None,
    application_id: str | None = None,
    interviewer_id: str | None = None,
    status: InterviewStatus | None = None,
    from_date: Annotated[date | None, Query(description="Inclusive.")] = None,
    to_date: Annotated[date | None, Query(description="Inclusive.")] = None,
):
    """Earliest first."""
    rows = interviews.where(
        candidate_id=candidate_id, application_id=application_id, interviewer_id=interviewer_id, status=status
    )
    rows = [row for row in rows if (from_date or date.min) <= row.starts_at.date() <= (to_date or date.max)]
    return page(sorted(rows, key=lambda row: row.starts_at))


@route("post", "/interviews", "scheduleInterview", "Schedule an interview", Interview, 201)
def schedule_interview(body: InterviewCreate):
    require(body.starts_at > NOW, "The start is in the past")
    return interviews.add(
        **given(body), candidate_id=active(body.application_id).candidate_id, status="scheduled"
    )


@route(
    "patch", "/interviews/{interview_id}", "updateInterview", "Reschedule or reassign an interview", Interview
)
def update_interview(interview_id: str, body: InterviewUpdate):
    require(interviews[interview_id].status == "scheduled", "The interview is not scheduled")
    return change(interviews[interview_id], **given(body))


@route("post", "/interviews/{interview_id}/cancel", "cancelInterview", "Cancel an interview", Interview)
def cancel_interview(interview_id: str):
    require(interviews[interview_id].status == "scheduled", "The interview is not scheduled")
    return change(interviews[interview_id], status="cancelled")


@route(
    "post", "/interviews/{interview_id}/feedback", "submitFeedback", "Submit interview feedback", Interview
)
def submit_feedback(interview_id: str, body: Feedback):
    """Recruiters may submit on behalf of the interviewer."""
    require(interviews[interview_id].status == "completed", "The interview has not taken place")
    return change(interviews[interview_id], **given(body))


@route("get", "/offers", "listOffers", "List offers", offers.page)
def list_offers(
    page: Page, status: OfferStatus | None = None, candidate_id: str | None = None, job_id: str | None = None
):
    return page(offers.where(status=status, candidate_id=candidate_id, job_id=job_id))


@route("post", "/offers", "createOffer", "Draft an offer", Offer, 201)
def create_offer(body: OfferCreate):
    application = active(body.application_id)
    require(
        all(row.status not in ("draft", "sent") for row in offers.where(application_id=application.id)),
        "An offer is in progress",
    )
    return offers.add(
        **given(body), candidate_id=application.candidate_id, job_id=application.job_id, status="draft"
    )


@route("patch", "/offers/{offer_id}", "updateOffer", "Change an offer's terms or record its outcome", Offer)
def update_offer(offer_id: str, body: OfferUpdate):
    require(
        offers[offer_id].status in (("sent",) if body.status else ("draft", "sent")),
        f"The offer is {offers[offer_id].status}",
    )
    return change(offers[offer_id], **given(body))


@route("post", "/offers/{offer_id}/send", "sendOffer", "Send a draft offer to the candidate", Offer)
def send_offer(offer_id: str):
    require(offers[offer_id].status == "draft", "Only a draft can be sent")
    return change(offers[offer_id], status="sent")
