"""An animal shelter's records. All names and data are invented."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

TODAY = dt.date(2026, 9, 16)
app = FastAPI(
    title="Alder Hollow Shelter API",
    version="3.4.0",
    description="Intake, housing, adoptions, medical records and the volunteer schedule.",
    openapi_url="/api/schema/",
)

Species = Literal["dog", "cat", "rabbit", "guinea_pig"]
Sex = Literal["male", "female"]
AnimalStatus = Literal["available", "reserved", "medical_hold", "stray_hold", "in_foster", "adopted"]
Wing = Literal["dogs", "cats", "small_animals", "isolation"]
KennelState = Literal["ready", "needs_cleaning", "out_of_service"]
Home = Literal["house", "apartment", "farm"]
ApplicationStatus = Literal["pending", "approved", "denied", "withdrawn", "completed"]
TreatmentKind = Literal["vaccination", "exam", "surgery", "dental", "medication", "parasite_control"]
TreatmentStatus = Literal["scheduled", "done"]
Role = Literal["dog_walker", "cat_care", "front_desk", "cleaning", "transport"]
Slot = Literal["morning", "afternoon", "evening"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class AnimalRequest(Input):
    name: str
    species: Species
    breed: str | None = None
    sex: Sex | None = None
    age_months: int | None = Field(None, ge=0, description="Estimated age.")
    weight_kg: float | None = Field(None, gt=0)
    status: AnimalStatus = "stray_hold"
    kennel: int | None = Field(None, description="Kennel id. Null when the animal is not on site.")
    intake_date: dt.date = Field(default_factory=lambda: TODAY, description="Defaults to today.")
    altered: bool = Field(False, description="Spayed or neutered.")
    good_with_kids: bool | None = None
    adoption_fee: int | None = Field(None, ge=0, description="US dollars.")
    microchip: str | None = None
    notes: str = ""


class Animal(AnimalRequest):
    id: int


class Kennel(BaseModel):
    id: int
    code: str = Field(description="The label on the door.")
    wing: Wing
    capacity: int
    occupancy: int = Field(description="Animals housed here now.")
    state: KennelState


class PatchedKennelRequest(Input):
    capacity: int | None = Field(None, ge=1)
    state: KennelState | None = None


class AdopterRequest(Input):
    first_name: str
    last_name: str
    email: str | None = None
    phone: str | None = None
    city: str | None = None
    home_type: Home | None = None
    has_yard: bool | None = None


class Adopter(AdopterRequest):
    id: int


class ApplicationRequest(Input):
    adopter: int = Field(description="Adopter id.")
    animal: int = Field(description="Animal id.")


class Application(ApplicationRequest):
    id: int
    status: ApplicationStatus = Field(description="`completed` means that the animal has gone home.")
    submitted_on: dt.date
    denial_reason: str | None = None


class DenialRequest(Input):
    reason: str


class TreatmentRequest(Input):
    animal: int = Field(description="Animal id.")
    kind: TreatmentKind
    due_date: dt.date
    description: str = ""
    vet: str | None = None
    cost: int = Field(0, ge=0, description="US dollars.")


class Treatment(TreatmentRequest):
    id: int
    status: TreatmentStatus
    completed_on: dt.date | None = None


class PatchedTreatmentRequest(Input):
    due_date: dt.date | None = None
    description: str | None = None
    vet: str | None = None
    cost: int | None = Field(None, ge=0)


class Volunteer(BaseModel):
    id: int
    name: str
    phone: str
    role: Role
    is_active: bool
    total_hours: int = Field(description="Hours worked since joining.")


class PatchedVolunteerRequest(Input):
    phone: str | None = None
    role: Role | None = None
    is_active: bool | None = None


class ShiftRequest(Input):
    volunteer: int = Field(description="Volunteer id.")
    date: dt.date
    slot: Slot = Field(description="Morning is 8-12, afternoon 12-4 and evening 4-7.")


class Shift(ShiftRequest):
    id: int


def patched(model):
    fields = {
        name: (f.annotation | None, Field(None, description=f.description))
        for name, f in model.model_fields.items()
    }
    return create_model(f"Patched{model.__name__}", __base__=Input, **fields)


def paginated(model):
    links = {"next": (str | None, ...), "previous": (str | None, ...)}
    return create_model(
        f"Paginated{model.__name__}List", count=(int, ...), **links, results=(list[model], ...)
    )


PatchedAnimalRequest = patched(AnimalRequest)
PatchedAdopterRequest = patched(AdopterRequest)

ANIMALS = """
Biscuit|dog|Beagle|male|48|12.4|available|D1|07-02|y|y|150
Luna|dog|Siberian Husky|female|30|21|available|D2|08-11|y|n|200
Moose|dog|Mastiff mix|male|72|54.5|available|D3|01-19|y|y|125
Pepper|dog|Border Collie|female|20|16.2|reserved|D4|08-03|y|y|225
Waffles|dog|Dachshund|male|108|7.3|available|D5|05-27|y|n|90
Juniper|dog|Labrador Retriever|female|14|24.8|available|D6|08-24|n|y|250
Tank|dog|Pit Bull Terrier|male|60|31.6|available|D7|03-08|y|n|100
Ziggy|dog|Chihuahua|male|36|2.9|available|D5|06-15|y|n|140
Rufus|dog|German Shepherd|male|96|36.1|medical_hold|ISO1|08-29|y|y|110
Maple|dog|Golden Retriever|female|54|28.3|reserved|D8|08-18|y|y|240
Scout|dog|Cattle Dog|male|10|13.7|stray_hold|D9|09-14|n|n|210
Hazel|dog|Greyhound|female|84|26.5|in_foster||04-22|y|y|130
Otis|dog|Pug|male|66|9.1|available|D10|07-21|n|y|175
Bruno|dog|Labrador Retriever|male|120|33|in_foster||02-14|y|y|80
Luna|cat|Domestic Shorthair|female|26|3.8|available|C1|07-09|y|y|85
Mochi|cat|Siamese|female|18|3.4|available|C1|08-06|y|y|95
Sir Reginald|cat|Maine Coon|male|132|8.2|available|C2|02-02|y|n|45
Pickles|cat|Domestic Shorthair|male|4|1.7|available|C3|08-20|n|y|120
Olive|cat|Domestic Shorthair|female|4|1.5|available|C3|08-20|n|y|120
Noodle|cat|Domestic Shorthair|male|4|1.6|available|C3|08-20|n|y|120
Clementine|cat|Domestic Longhair|female|58|4.6|reserved|C2|06-04|y|y|75
Smokey|cat|Russian Blue|male|90|5.3|medical_hold|ISO2|09-01|y|n|60
Tofu|cat|Ragdoll|male|40|6.1|available|C4|07-28|y|y|110
Marble|cat|Domestic Longhair|female|70|4.2|available|C4|04-10|y|n|70
Jasper|cat|Bengal|male|28|5|stray_hold|C5|09-15|n|n|115
Fig|cat|Domestic Shorthair|female|2|0.8|in_foster||09-04|n|y|120
Gizmo|cat|Persian|male|144|4.4|medical_hold|ISO2|09-08|y|y|40
Winnie|cat|Domestic Shorthair|female|46|3.9|available|C1|05-12|y|y|75
Clover|rabbit|Holland Lop|female|16|1.8|available|S1|06-23|y|y|50
Thistle|rabbit|Rex|male|24|3.1|available|S1|07-14|y|n|50
Peanut|guinea_pig|Abyssinian|male|12|1|available|S2|08-14|n|y|25
Nutmeg|guinea_pig|American|male|13|1.1|available|S2|08-14|n|y|25
"""
REHOMED = """Archie Bella Cosmo Dottie Elvis Freya Gus Honey Igor Jojo Koda Lottie Murphy Nala
Ozzy Poppy Quincy Roxy Simba Trixie Ulysses Velvet Wally Xena Yoshi Zelda"""
ADOPTERS = """
Priya Raman|Millbrook|house|y
Tom Delacroix|Fernvale|apartment|n
Grace Okafor|Millbrook|house|y
Daniel Whitlock|Cedar Flats|farm|y
Sarah Lindqvist|Fernvale|apartment|n
Sarah Benedetti|Port Ansel|house|y
Marcus Yoon|Millbrook|apartment|n
Helen Abernathy|Port Ansel|house|n
Luis Carvalho|Cedar Flats|house|y
Nadia Haddad|Fernvale|house|y
Owen Fitzgerald|Millbrook|apartment|n
Keiko Tanabe|Port Ansel|apartment|n
Walter Grimsby|Cedar Flats|farm|y
Imani Brooks|Fernvale|house|y
Felix Marchetti|Millbrook|house|n
Joyce Pemberton|Port Ansel|house|y
Andre Sokolov|Fernvale|apartment|n
Bethany Crowe|Millbrook|house|y
Victor Nwosu|Cedar Flats|house|y
Colleen Draper|Port Ansel|apartment|n
Hugo Villanueva|Fernvale|house|y
Edith Langford|Millbrook|house|n
"""
APPLICATIONS = """
Whitlock|Pepper|approved|08-28|
Yoon|Tank|denied|08-30|Landlord does not allow dogs
Okafor|Maple|approved|09-01|
Abernathy|Clementine|approved|09-02|
Fitzgerald|Moose|denied|09-03|Building has a weight limit for pets
Grimsby|Otis|withdrawn|09-04|
Raman|Juniper|pending|09-05|
Delacroix|Mochi|pending|09-08|
Carvalho|Juniper|pending|09-09|
Lindqvist|Tofu|pending|09-10|
Haddad|Biscuit|pending|09-11|
Benedetti|Juniper|pending|09-12|
Tanabe|Clover|pending|09-14|
Yoon|Pickles|pending|09-15|
"""
TREATMENTS = """
Rufus|surgery|Cruciate ligament repair|09-03|Dr. Amsel|1240|done
Rufus|medication|Carprofen course|09-04|Dr. Amsel|68|done
Smokey|exam|Respiratory workup|09-02|Dr. Quintero|135|done
Gizmo|exam|Kidney panel|09-09|Dr. Quintero|190|done
Marble|dental|Two extractions|08-12|Dr. Amsel|420|done
Tank|vaccination|Rabies booster|09-10|Dr. Quintero|28|scheduled
Winnie|parasite_control|Flea treatment|09-12|Dr. Quintero|18|scheduled
Ziggy|exam|Heart murmur check|09-15|Dr. Amsel|85|scheduled
Smokey|medication|Doxycycline dose|09-16|Dr. Quintero|22|scheduled
Biscuit|vaccination|Bordetella|09-16|Dr. Quintero|26|scheduled
Scout|exam|Stray health check|09-16|Dr. Amsel|55|scheduled
Pickles|vaccination|FVRCP booster|09-17|Dr. Quintero|24|scheduled
Olive|vaccination|FVRCP booster|09-17|Dr. Quintero|24|scheduled
Noodle|vaccination|FVRCP booster|09-17|Dr. Quintero|24|scheduled
Juniper|surgery|Spay|09-18|Dr. Amsel|260|scheduled
Rufus|exam|Post-op recheck|09-21|Dr. Amsel|60|scheduled
Otis|surgery|Neuter|09-22|Dr. Amsel|195|scheduled
Waffles|dental|Dental cleaning|09-24|Dr. Amsel|310|scheduled
Gizmo|medication|Subcutaneous fluids|09-25|Dr. Quintero|45|scheduled
Moose|parasite_control|Heartworm prevention|10-01|Dr. Quintero|38|scheduled
"""
VOLUNTEERS = """
Abby Thornton|dog_walker|y|212
Ben Castellano|dog_walker|y|96
Carmen Ibarra|cat_care|y|431
Dev Malhotra|front_desk|y|58
Elise Vandermeer|cat_care|y|147
Frank Dombrowski|transport|y|388
Gwen Ashby|cleaning|y|34
Hassan Farouk|dog_walker|y|265
Ingrid Solberg|front_desk|n|174
Jamal Prescott|cleaning|y|19
Chris Nakamura|dog_walker|y|73
Chris Odell|cat_care|y|121
Lorna Pike|transport|n|302
Mateo Rinaldi|dog_walker|n|41
Nora Kessler|front_desk|y|189
Pavel Zeman|cleaning|y|82
"""
ROTA = """
14|1m 3m 4a 8e
15|2m 5a 7a 11e
16|8m 3m 15a 10e
17|1m 12m 6a 16e
18|2m 5m 4a 11a 7e
19|1m 8m 3a 15a 10e
20|11m 12a 16a
21|7m 3m 15a
22|2m 5a 6a
23|8m 12a 10e
"""


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def day(text):
    return dt.date.fromisoformat(f"2026-{text}")


def add(table, model, first=1, **fields):
    row = model(id=max((r.id for r in table), default=first - 1) + 1, **fields)
    table.append(row)
    return row


kennels, animals, adopters, applications, treatments, volunteers, shifts = [], [], [], [], [], [], []


def seed_animals():
    states = {
        "D11": "needs_cleaning",
        "C6": "needs_cleaning",
        "ISO3": "needs_cleaning",
        "D13": "out_of_service",
    }
    for prefix, wing, count, size in [
        ("C", "cats", 6, 4),
        ("D", "dogs", 14, 1),
        ("ISO", "isolation", 3, 2),
        ("S", "small_animals", 2, 3),
    ]:
        for code in (f"{prefix}{n + 1}" for n in range(count)):
            add(
                kennels,
                Kennel,
                code=code,
                wing=wing,
                capacity=2 if code == "D5" else size,
                occupancy=0,
                state=states.get(code, "ready"),
            )
    for n, name in enumerate(REHOMED.split()):
        dog = n % 2 == 0
        kind = {"species": "dog" if dog else "cat", "breed": "Mixed breed" if dog else "Domestic Shorthair"}
        body = {
            "sex": "male" if dog else "female",
            "age_months": 12 + n * 17 % 80,
            "weight_kg": 10 + n if dog else 3 + n % 3,
        }
        stay = {
            "status": "adopted",
            "intake_date": day("01-06") + dt.timedelta(n * 7),
            "adoption_fee": 160 if dog else 80,
        }
        add(animals, Animal, 101, name=name, altered=True, good_with_kids=n % 3 > 0, **kind, **body, **stay)
    codes = {k.code: k.id for k in kennels}
    for name, species, breed, sex, age, weight, status, code, intake, altered, kids, fee in lines(ANIMALS):
        body = {
            "sex": sex,
            "age_months": age,
            "weight_kg": weight,
            "altered": altered,
            "good_with_kids": kids,
        }
        stay = {"status": status, "kennel": codes.get(code), "intake_date": day(intake), "adoption_fee": fee}
        add(animals, Animal, name=name, species=species, breed=breed, **body, **stay)
    for animal in animals:
        if animal.status != "stray_hold":
            animal.microchip = str(900215000400000 + animal.id * 7919)
            due = animal.intake_date + dt.timedelta(1)
            for kind, text, cost in [("exam", "Intake exam", 50), ("vaccination", "Core vaccines", 35)]:
                if kind == "exam" or animal.species in ("dog", "cat"):
                    done = {"status": "done", "due_date": due, "completed_on": due, "vet": "Dr. Quintero"}
                    add(
                        treatments,
                        Treatment,
                        2001,
                        animal=animal.id,
                        kind=kind,
                        description=text,
                        cost=cost,
                        **done,
                    )
    for name, kind, text, due, vet, cost, status in lines(TREATMENTS):
        when = {
            "due_date": day(due),
            "status": status,
            "completed_on": day(due) if status == "done" else None,
        }
        animal = next(a for a in animals if a.name == name)
        add(treatments, Treatment, animal=animal.id, kind=kind, description=text, vet=vet, cost=cost, **when)


def seed_people():
    for n, (name, city, home, yard) in enumerate(lines(ADOPTERS)):
        first, last = name.split()
        contact = {"email": f"{first[0]}.{last}@example.com".lower(), "phone": f"503-555-01{10 + n * 3}"}
        add(
            adopters,
            Adopter,
            301,
            first_name=first,
            last_name=last,
            city=city,
            home_type=home,
            has_yard=yard,
            **contact,
        )
    for n, animal in enumerate(a for a in animals if a.status == "adopted"):
        when = animal.intake_date + dt.timedelta(20)
        add(
            applications,
            Application,
            501,
            adopter=314 + n % 9,
            animal=animal.id,
            status="completed",
            submitted_on=when,
        )
    people, pets = {a.last_name: a.id for a in adopters}, {a.name: a.id for a in animals}
    for last, name, status, when, why in lines(APPLICATIONS):
        add(
            applications,
            Application,
            adopter=people[last],
            animal=pets[name],
            status=status,
            submitted_on=day(when),
            denial_reason=why or None,
        )
    for n, (name, role, active, hours) in enumerate(lines(VOLUNTEERS)):
        add(
            volunteers,
            Volunteer,
            61,
            name=name,
            phone=f"971-555-01{21 + n * 4}",
            role=role,
            is_active=active,
            total_hours=hours,
        )
    slots = {"m": "morning", "a": "afternoon", "e": "evening"}
    for date, entries in lines(ROTA):
        for entry in entries.split():
            add(
                shifts,
                Shift,
                801,
                volunteer=60 + int(entry[:-1]),
                date=day(f"09-{date}"),
                slot=slots[entry[-1]],
            )


def recount():
    for kennel in kennels:
        kennel.occupancy = sum(a.kennel == kennel.id for a in animals)


seed_animals()
seed_people()
recount()


class Pager:
    def __init__(
        self,
        request: Request,
        page: Annotated[int, Query(ge=1, description="A page number within the paginated result set.")] = 1,
        page_size: Annotated[
            int, Query(ge=1, le=50, description="Number of results to return per page.")
        ] = 25,
        ordering: Annotated[
            str | None, Query(description="Which field to use when ordering. Prefix with - to reverse.")
        ] = None,
    ):
        self.url, self.page, self.size, self.ordering = request.url, page, page_size, ordering

    def __call__(self, table, search=None, within=(), **filters):
        rows = [
            r
            for r in table
            if all(matches(r, key, value) for key, value in filters.items() if value is not None)
        ]
        for word in (search or "").lower().split():
            rows = [r for r in rows if any(word in (getattr(r, field) or "").lower() for field in within)]
        field = (self.ordering or "id").lstrip("-")
        if rows and field in type(rows[0]).model_fields:
            rows.sort(
                key=lambda r: (getattr(r, field) is None, getattr(r, field)),
                reverse=(self.ordering or "").startswith("-"),
            )
        end = self.page * self.size
        return {
            "count": len(rows),
            "next": str(self.url.include_query_params(page=self.page + 1)) if end < len(rows) else None,
            "previous": str(self.url.include_query_params(page=self.page - 1)) if self.page > 1 else None,
            "results": rows[end - self.size : end],
        }


Page = Annotated[Pager, Depends()]


def matches(row, key, wanted):
    field, _, lookup = key.partition("__")
    value = getattr(row, field)
    if lookup:
        return value is not None and (value >= wanted if lookup == "gte" else value <= wanted)
    return value == wanted


def find(table, id):
    for row in table:
        if row.id == id:
            return row
    raise HTTPException(404, "Not found.")


def require(condition, detail):
    if not condition:
        raise HTTPException(400, detail)


def update(row, body):
    changes = body.model_dump(exclude_unset=True)
    try:
        type(row).model_validate(row.model_dump() | changes)
    except ValidationError as error:
        raise HTTPException(400, error.errors()[0]["msg"]) from error
    for key, value in changes.items():
        setattr(row, key, value)
    recount()
    return row


def check_room(id):
    kennel = find(kennels, id)
    require(kennel.state != "out_of_service", "This kennel is out of service.")
    require(kennel.occupancy < kennel.capacity, "This kennel is full.")


def route(method, path, summary, model=None, status=200):
    def register(function):
        details = {"operation_id": function.__name__, "summary": summary, "tags": [path.split("/")[0]]}
        return app.api_route(
            f"/api/{path}/", methods=[method], response_model=model, status_code=status, **details
        )(function)

    return register


@route("GET", "animals", "List animals", paginated(Animal))
def animals_list(
    page: Page,
    search: Annotated[str | None, Query(description="Matches name, breed or microchip.")] = None,
    species: Species | None = None,
    status: AnimalStatus | None = None,
    sex: Sex | None = None,
    kennel: int | None = None,
    good_with_kids: bool | None = None,
    intake_date__gte: dt.date | None = None,
    intake_date__lte: dt.date | None = None,
):
    """Includes animals that have been adopted."""
    exact = {
        "species": species,
        "status": status,
        "sex": sex,
        "kennel": kennel,
        "good_with_kids": good_with_kids,
    }
    return page(
        animals,
        search,
        ("name", "breed", "microchip"),
        intake_date__gte=intake_date__gte,
        intake_date__lte=intake_date__lte,
        **exact,
    )


@route("POST", "animals", "Record an intake", Animal, 201)
def animals_create(body: AnimalRequest):
    if body.kennel is not None:
        check_room(body.kennel)
    animal = add(animals, Animal, **body.model_dump())
    recount()
    return animal


@route("GET", "animals/{id}", "Get an animal", Animal)
def animals_retrieve(id: int):
    return find(animals, id)


@route("PATCH", "animals/{id}", "Update an animal", Animal)
def animals_partial_update(id: int, body: PatchedAnimalRequest):
    """Set `kennel` to move the animal. The kennel must be in service and have room."""
    animal = find(animals, id)
    if body.kennel not in (None, animal.kennel):
        check_room(body.kennel)
    return update(animal, body)


@route("GET", "kennels", "List kennels", paginated(Kennel))
def kennels_list(
    page: Page, code: str | None = None, wing: Wing | None = None, state: KennelState | None = None
):
    return page(kennels, code=code.upper() if code else None, wing=wing, state=state)


@route("GET", "kennels/{id}", "Get a kennel", Kennel)
def kennels_retrieve(id: int):
    return find(kennels, id)


@route("PATCH", "kennels/{id}", "Update a kennel", Kennel)
def kennels_partial_update(id: int, body: PatchedKennelRequest):
    return update(find(kennels, id), body)


@route("GET", "adopters", "List adopters", paginated(Adopter))
def adopters_list(
    page: Page,
    search: Annotated[str | None, Query(description="Matches name, email, phone or city.")] = None,
    home_type: Home | None = None,
):
    return page(adopters, search, ("first_name", "last_name", "email", "phone", "city"), home_type=home_type)


@route("POST", "adopters", "Register an adopter", Adopter, 201)
def adopters_create(body: AdopterRequest):
    return add(adopters, Adopter, **body.model_dump())


@route("GET", "adopters/{id}", "Get an adopter", Adopter)
def adopters_retrieve(id: int):
    return find(adopters, id)


@route("PATCH", "adopters/{id}", "Update an adopter", Adopter)
def adopters_partial_update(id: int, body: PatchedAdopterRequest):
    return update(find(adopters, id), body)


@route("GET", "applications", "List adoption applications", paginated(Application))
def applications_list(
    page: Page,
    status: ApplicationStatus | None = None,
    animal: int | None = None,
    adopter: int | None = None,
    submitted_on__gte: dt.date | None = None,
):
    return page(
        applications, status=status, animal=animal, adopter=adopter, submitted_on__gte=submitted_on__gte
    )


@route("POST", "applications", "Submit an application", Application, 201)
def applications_create(body: ApplicationRequest):
    find(adopters, body.adopter)
    require(find(animals, body.animal).status != "adopted", "This animal has been adopted.")
    return add(applications, Application, status="pending", submitted_on=TODAY, **body.model_dump())


@route("GET", "applications/{id}", "Get an application", Application)
def applications_retrieve(id: int):
    return find(applications, id)


def decide(id, status, allowed=("pending",)):
    application = find(applications, id)
    require(application.status in allowed, f"This application is {application.status}.")
    application.status = status
    return application


@route("POST", "applications/{id}/approve", "Approve an application", Application)
def applications_approve(id: int):
    """Also reserves the animal."""
    application = decide(id, "approved")
    find(animals, application.animal).status = "reserved"
    return application


@route("POST", "applications/{id}/deny", "Deny an application", Application)
def applications_deny(id: int, body: DenialRequest):
    application = decide(id, "denied")
    application.denial_reason = body.reason
    return application


@route("POST", "applications/{id}/withdraw", "Withdraw an application at the adopter's request", Application)
def applications_withdraw(id: int):
    return decide(id, "withdrawn", ("pending", "approved"))


@route("POST", "applications/{id}/finalize", "Finalize an adoption", Application)
def applications_finalize(id: int):
    """When an approved adopter takes the animal home. Marks it adopted and frees its kennel."""
    application = decide(id, "completed", ("approved",))
    update(find(animals, application.animal), PatchedAnimalRequest(status="adopted", kennel=None))
    return application


@route("GET", "treatments", "List treatments", paginated(Treatment))
def treatments_list(
    page: Page,
    search: Annotated[str | None, Query(description="Matches description or vet.")] = None,
    animal: int | None = None,
    kind: TreatmentKind | None = None,
    status: TreatmentStatus | None = None,
    due_date__gte: dt.date | None = None,
    due_date__lte: dt.date | None = None,
):
    dates = {"due_date__gte": due_date__gte, "due_date__lte": due_date__lte}
    return page(treatments, search, ("description", "vet"), animal=animal, kind=kind, status=status, **dates)


@route("POST", "treatments", "Schedule a treatment", Treatment, 201)
def treatments_create(body: TreatmentRequest):
    find(animals, body.animal)
    return add(treatments, Treatment, status="scheduled", **body.model_dump())


@route("PATCH", "treatments/{id}", "Update a treatment", Treatment)
def treatments_partial_update(id: int, body: PatchedTreatmentRequest):
    return update(find(treatments, id), body)


@route("POST", "treatments/{id}/complete", "Mark a treatment as done", Treatment)
def treatments_complete(id: int):
    treatment = find(treatments, id)
    require(treatment.status == "scheduled", "This treatment is already done.")
    treatment.status, treatment.completed_on = "done", TODAY
    return treatment


@route("GET", "volunteers", "List volunteers", paginated(Volunteer))
def volunteers_list(
    page: Page, search: str | None = None, role: Role | None = None, is_active: bool | None = None
):
    return page(volunteers, search, ("name",), role=role, is_active=is_active)


@route("PATCH", "volunteers/{id}", "Update a volunteer", Volunteer)
def volunteers_partial_update(id: int, body: PatchedVolunteerRequest):
    return update(find(volunteers, id), body)


@route("GET", "shifts", "List volunteer shifts", paginated(Shift))
def shifts_list(
    page: Page,
    volunteer: int | None = None,
    slot: Slot | None = None,
    date: dt.date | None = None,
    date__gte: dt.date | None = None,
    date__lte: dt.date | None = None,
):
    return page(shifts, volunteer=volunteer, slot=slot, date=date, date__gte=date__gte, date__lte=date__lte)


@route("POST", "shifts", "Book a volunteer for a shift", Shift, 201)
def shifts_create(body: ShiftRequest):
    require(find(volunteers, body.volunteer).is_active, "This volunteer is not active.")
    require(
        all((s.volunteer, s.date, s.slot) != (body.volunteer, body.date, body.slot) for s in shifts),
        "Already booked.",
    )
    return add(shifts, Shift, **body.model_dump())


@route("DELETE", "shifts/{id}", "Remove a shift", status=204)
def shifts_destroy(id: int):
    shifts.remove(find(shifts, id))
