"""The editorial desk of Hinterway magazine."""

import re
from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(title="Hinterway Editorial API", version="1.7.0", generate_unique_id_function=lambda r: r.name)
TODAY = date(2026, 5, 13)
T = TypeVar("T")
Stage = Literal["pitched", "drafting", "editing", "ready", "published", "spiked"]
Deal = Literal["offered", "accepted", "filed", "paid", "cancelled"]
IssueStatus = Literal["planning", "in_production", "published"]


class Listing(BaseModel, Generic[T]):
    items: list[T]
    count: int


class Section(BaseModel):
    slug: str
    name: str
    editor: str


class SectionPatch(BaseModel):
    editor: str | None = None


class NewWriter(BaseModel):
    name: str
    email: str
    city: str | None = None
    beats: list[str] = Field([], description="Subjects they cover")
    word_rate: float | None = Field(None, description="Pounds per word")


class Writer(NewWriter):
    slug: str
    active: bool = True


class WriterPatch(BaseModel):
    email: str | None = None
    city: str | None = None
    beats: list[str] | None = None
    word_rate: float | None = None
    active: bool | None = Field(None, description="False when we no longer commission them")


class NewIssue(BaseModel):
    name: str = Field(examples=["March 2027"])
    theme: str | None = None
    copy_deadline: date | None = None
    on_sale: date | None = None
    pages: int = 96
    budget: int = Field(3000, description="Commissioning budget in pounds")


class Issue(NewIssue):
    slug: str
    status: IssueStatus = "planning"
    cover_story: str | None = Field(None, description="Article slug")


class IssuePatch(BaseModel):
    theme: str | None = None
    copy_deadline: date | None = None
    on_sale: date | None = None
    pages: int | None = None
    budget: int | None = None
    status: IssueStatus | None = None
    cover_story: str | None = Field(None, description="Article slug")


class NewArticle(BaseModel):
    title: str
    writer: str = Field(description="Writer slug")
    section: str = Field(description="Section slug")
    issue: str | None = Field(None, description="Issue slug; null while unscheduled")
    words: int | None = Field(None, description="Planned or actual length")
    tags: list[str] = []


class Article(NewArticle):
    slug: str
    status: Stage = "pitched"
    fact_checked: bool = False


class ArticlePatch(BaseModel):
    title: str | None = Field(None, description="The slug does not change")
    section: str | None = None
    issue: str | None = Field(None, description="Issue slug")
    words: int | None = None
    tags: list[str] | None = Field(None, description="Replaces the whole list")
    status: Stage | None = None
    fact_checked: bool | None = None


class NewCommission(BaseModel):
    article: str = Field(description="Article slug. The commission goes to its writer.")
    fee: int = Field(gt=0, description="Pounds")
    due: date


class Commission(NewCommission):
    slug: str
    writer: str
    status: Deal = Field("offered", description="filed: the copy is in and the fee is owed")


class CommissionPatch(BaseModel):
    fee: int | None = Field(None, gt=0)
    due: date | None = None
    status: Deal | None = None


class NewComment(BaseModel):
    body: str


class Comment(NewComment):
    id: int
    article: str
    author: str
    created: date


SECTION_ROWS = [
    ("Features", "Nora Quill"),
    ("Food", "Dev Malhotra"),
    ("Travel", "Ingrid Solberg"),
    ("Science", "Paul Achebe"),
    ("Culture", "Nora Quill"),
    ("Books", "Celia Hart"),
    ("Opinion", "Marcus Bell"),
    ("Interviews", "Celia Hart"),
]
WRITER_ROWS = [
    ("Amara Obi", "London", "climate farming", 0.45),
    ("Tom Fairley", "Glasgow", "transport history", 0.35),
    ("Lucia Ferrante", "Bristol", "food wine", 0.4),
    ("Sam Whitlock", "Leeds", "music film", 0.3),
    ("Sam Adeyemi", "London", "health technology", 0.42),
    ("Hana Kobayashi", "Edinburgh", "wildlife climate", 0.5),
    ("Rory Macleod", "Glasgow", "walking islands", 0.32),
    ("Priya Nair", "Manchester", "housing politics", 0.38),
    ("Edith Crane", "Norwich", "books history", 0.28),
    ("Jonas Weber", "London", "architecture design", 0.55),
    ("Maeve Doyle", "Belfast", "food farming", 0.33),
    ("Felix Arden", "Brighton", "theatre", 0.25),
]
ISSUE_ROWS = [
    ("March 2026", "Thaw", "01-23", "02-26", 96, 2500, "published", "the-last-lighthouse"),
    ("April 2026", "Roots", "02-20", "03-26", 96, 2500, "published", "seed-bankers"),
    ("May 2026", "Night", "03-20", "04-30", 104, 2800, "published", "moth-hour"),
    ("June 2026", "Water", "05-15", "05-28", 112, 4200, "in_production", "drowned-villages"),
    ("July 2026", "Journeys", "06-05", "06-25", 104, 3800, "planning", None),
    ("August 2026", "Heat", "07-03", "07-30", 88, 3000, "planning", None),
    ("September 2026", "Shelter", "07-31", "08-27", 120, 4500, "planning", None),
    ("October 2026", None, "08-28", "09-24", 96, 3200, "planning", None),
]
# title, writer, section, issue, words, status, tags, commission (fee, due, status)
ARTICLE_ROWS = [
    (
        "The Last Lighthouse",
        2,
        "features",
        "march",
        3200,
        "published",
        "coast history",
        (1100, "01-20", "paid"),
    ),
    ("Marmalade Wars", 3, "food", "march", 1400, "published", "recipes", (560, "01-16", "paid")),
    ("Seed Bankers", 1, "science", "april", 2800, "published", "climate farming", (1250, "02-16", "paid")),
    ("Forgotten Diarists", 9, "books", "april", 1200, "published", "history", (340, "02-18", "paid")),
    ("Moth Hour", 6, "science", "may", 2400, "published", "wildlife", (1200, "03-16", "paid")),
    ("Pirate Radio Nights", 4, "culture", "may", 1800, "published", "music", (540, "03-18", "filed")),
    ("Drowned Villages", 1, "features", "june", 3600, "editing", "climate history", (1600, "05-01", "filed")),
    ("Oyster Season", 3, "food", "june", 1500, "ready", "coast recipes", (600, "04-24", "filed")),
    (
        "The Beaver Question",
        6,
        "science",
        "june",
        2100,
        "editing",
        "wildlife rivers",
        (1050, "05-04", "filed"),
    ),
    ("Lido Revival", 10, "culture", "june", 1300, "drafting", "design", (720, "05-08", "accepted")),
    (
        "Who Owns the Rain",
        8,
        "opinion",
        "june",
        900,
        "drafting",
        "politics rivers",
        (350, "05-11", "accepted"),
    ),
    ("Sea Shelf", 9, "books", "june", 800, "ready", "coast", (225, "04-28", "paid")),
    ("Sleeper to Trieste", 2, "travel", "july", 2600, "drafting", "rail europe", (900, "05-22", "accepted")),
    ("Walking Jura", 7, "travel", "july", 2000, "editing", "islands scotland", (640, "05-06", "filed")),
    ("Jet Lag Clinic", 5, "science", "july", 1700, "drafting", "health", (710, "05-29", "accepted")),
    ("Motorway Suppers", 11, "food", "july", 1100, "drafting", "recipes", (360, "05-20", "offered")),
    (
        "Cooling the City",
        10,
        "features",
        "august",
        3000,
        "drafting",
        "climate design",
        (1650, "06-26", "accepted"),
    ),
    ("Chilli Growers", 11, "food", "august", 1600, "pitched", "farming", (530, "06-19", "offered")),
    ("Festival Roadies", 4, "interviews", "august", 1900, "pitched", "music", None),
    ("Bothy Life", 7, "travel", "september", 2200, "pitched", "scotland", None),
    ("Generation Rent", 8, "features", "september", 3400, "drafting", "housing", (1300, "07-24", "accepted")),
    ("Peat Detectives", 6, "science", None, 2500, "pitched", "climate scotland", None),
    ("Cider Country", 3, "food", None, 1450, "pitched", "farming", None),
    ("Village Panto", 12, "culture", None, 1000, "spiked", "theatre", (250, "03-02", "cancelled")),
]
COMMENT_ROWS = [
    ("drowned-villages", "Marcus Bell", "05-05", "Legal need to see the reservoir company quote."),
    ("drowned-villages", "Nora Quill", "05-07", "Archive photographs are cleared."),
    ("the-beaver-question", "Paul Achebe", "05-06", "Needs a voice from the anglers."),
    ("lido-revival", "Nora Quill", "05-11", "Jonas has flu and is running behind."),
    ("walking-jura", "Ingrid Solberg", "05-08", "Ferry timetable box is out of date."),
    ("oyster-season", "Dev Malhotra", "05-01", "Both recipes tested."),
    ("village-panto", "Nora Quill", "03-09", "Too close to last winter's piece."),
    ("sleeper-to-trieste", "Ingrid Solberg", "04-29", "Photographer joins in Vienna."),
]
SECTIONS, WRITERS, ISSUES, ARTICLES, COMMISSIONS, COMMENTS = {}, {}, {}, {}, {}, {}
LINKS = {
    "writer": WRITERS,
    "section": SECTIONS,
    "issue": ISSUES,
    "article": ARTICLES,
    "cover_story": ARTICLES,
}


def find(table, slug):
    if slug not in table:
        raise HTTPException(404, f"Not found: {slug}")
    return table[slug]


def linked(values):
    for key, table in LINKS.items():
        if values.get(key) is not None and values[key] not in table:
            raise HTTPException(422, f"Unknown {key}: {values[key]}")
    return values


def add(table, model, label, /, **values):
    slug = re.sub(r"[^a-z0-9]+", "-", label.lower()).strip("-")
    if slug in table:
        raise HTTPException(409, f"{slug} already exists")
    table[slug] = model(slug=slug, **linked(values))
    return table[slug]


def patch(table, slug, body):
    row = find(table, slug)
    try:
        table[slug] = type(row)(**row.model_dump() | linked(body.model_dump(exclude_unset=True)))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error
    return table[slug]


def listing(rows, **wanted):
    rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in wanted.items())]
    return Listing(items=rows, count=len(rows))


def commission(article, **values):
    writer = find(ARTICLES, article).writer
    return add(
        COMMISSIONS,
        Commission,
        f"{writer.split('-')[-1]}-{article}",
        article=article,
        writer=writer,
        **values,
    )


def seed():
    for name, editor in SECTION_ROWS:
        add(SECTIONS, Section, name, name=name, editor=editor)
    for name, city, beats, rate in WRITER_ROWS:
        email = name.lower().replace(" ", ".") + "@inkpost.example"
        add(WRITERS, Writer, name, name=name, email=email, city=city, beats=beats.split(), word_rate=rate)
    WRITERS["felix-arden"].active = False
    for name, theme, copy, sale, pages, budget, status, cover in ISSUE_ROWS:
        dates = {"copy_deadline": f"2026-{copy}", "on_sale": f"2026-{sale}"}
        row = add(
            ISSUES, Issue, name, name=name, theme=theme, pages=pages, budget=budget, status=status, **dates
        )
        row.cover_story = cover
    for title, who, section, month, words, status, tags, deal in ARTICLE_ROWS:
        links = {"writer": list(WRITERS)[who - 1], "section": section, "issue": month and f"{month}-2026"}
        row = add(
            ARTICLES, Article, title, title=title, words=words, status=status, tags=tags.split(), **links
        )
        row.fact_checked = status in ("ready", "published") or title == "The Beaver Question"
        if deal:
            commission(row.slug, fee=deal[0], due=f"2026-{deal[1]}", status=deal[2])
    for n, (article, author, day, body) in enumerate(COMMENT_ROWS, 1):
        COMMENTS[n] = Comment(id=n, article=article, author=author, created=f"2026-{day}", body=body)


seed()


@app.get("/sections")
def list_sections() -> Listing[Section]:
    return listing(SECTIONS.values())


@app.patch("/sections/{slug}", summary="Change a section's editor")
def update_section(slug: str, body: SectionPatch) -> Section:
    return patch(SECTIONS, slug, body)


@app.get("/writers", summary="List contributors")
def list_writers(
    q: Annotated[str, Query(description="Name contains")] = "",
    beat: str | None = None,
    city: str | None = None,
    active: bool | None = None,
) -> Listing[Writer]:
    rows = [
        r for r in WRITERS.values() if q.lower() in r.name.lower() and (not beat or beat.lower() in r.beats)
    ]
    return listing(rows, city=city and city.title(), active=active)


@app.post("/writers", status_code=201)
def create_writer(body: NewWriter) -> Writer:
    return add(WRITERS, Writer, body.name, **body.model_dump())


@app.get("/writers/{slug}")
def get_writer(slug: str) -> Writer:
    return find(WRITERS, slug)


@app.patch("/writers/{slug}")
def update_writer(slug: str, body: WriterPatch) -> Writer:
    return patch(WRITERS, slug, body)


@app.get("/issues")
def list_issues(status: IssueStatus | None = None) -> Listing[Issue]:
    return listing(ISSUES.values(), status=status)


@app.post("/issues", summary="Open a new issue", status_code=201)
def create_issue(body: NewIssue) -> Issue:
    return add(ISSUES, Issue, body.name, **body.model_dump())


@app.get("/issues/{slug}")
def get_issue(slug: str) -> Issue:
    return find(ISSUES, slug)


@app.patch("/issues/{slug}")
def update_issue(slug: str, body: IssuePatch) -> Issue:
    return patch(ISSUES, slug, body)


@app.get("/articles", summary="List or search articles")
def list_articles(
    q: Annotated[str, Query(description="Title contains")] = "",
    writer: Annotated[str | None, Query(description="Writer slug")] = None,
    issue: Annotated[str | None, Query(description="Issue slug, e.g. march-2026")] = None,
    section: str | None = None,
    status: Stage | None = None,
    tag: str | None = None,
    fact_checked: bool | None = None,
) -> Listing[Article]:
    rows = [
        r for r in ARTICLES.values() if q.lower() in r.title.lower() and (not tag or tag.lower() in r.tags)
    ]
    return listing(
        rows, writer=writer, issue=issue, section=section, status=status, fact_checked=fact_checked
    )


@app.post("/articles", summary="Log a pitch", status_code=201)
def create_article(body: NewArticle) -> Article:
    return add(ARTICLES, Article, body.title, **body.model_dump())


@app.get("/articles/{slug}")
def get_article(slug: str) -> Article:
    return find(ARTICLES, slug)


@app.patch("/articles/{slug}")
def update_article(slug: str, body: ArticlePatch) -> Article:
    """Send only the fields that change."""
    return patch(ARTICLES, slug, body)


@app.get("/articles/{slug}/comments", summary="Desk comments on an article")
def list_comments(slug: str) -> Listing[Comment]:
    return listing(COMMENTS.values(), article=find(ARTICLES, slug).slug)


@app.post("/articles/{slug}/comments", status_code=201)
def add_comment(slug: str, body: NewComment) -> Comment:
    n = max(COMMENTS, default=0) + 1
    COMMENTS[n] = Comment(
        id=n, article=find(ARTICLES, slug).slug, author="Nora Quill", created=TODAY, body=body.body
    )
    return COMMENTS[n]


@app.delete("/comments/{comment_id}", status_code=204)
def delete_comment(comment_id: int) -> None:
    del COMMENTS[find(COMMENTS, comment_id).id]


@app.get("/commissions")
def list_commissions(
    writer: Annotated[str | None, Query(description="Writer slug")] = None,
    article: str | None = None,
    issue: str | None = None,
    status: Deal | None = None,
    due_before: date | None = None,
) -> Listing[Commission]:
    rows = [r for r in COMMISSIONS.values() if not issue or ARTICLES[r.article].issue == issue]
    return listing(
        [r for r in rows if r.due < (due_before or date.max)], writer=writer, article=article, status=status
    )


@app.post("/commissions", summary="Commission an article", status_code=201)
def create_commission(body: NewCommission) -> Commission:
    return commission(**body.model_dump())


@app.get("/commissions/{slug}")
def get_commission(slug: str) -> Commission:
    return find(COMMISSIONS, slug)


@app.patch("/commissions/{slug}", summary="Change fee, deadline or status")
def update_commission(slug: str, body: CommissionPatch) -> Commission:
    if find(COMMISSIONS, slug).status == "paid":
        raise HTTPException(409, "A paid commission cannot be changed")
    return patch(COMMISSIONS, slug, body)
