"""Cases from a catalog's intents, from JSON lines, or from a spreadsheet."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from reach import lang
from reach.adapters.data.sheets import open_table
from reach.catalog import Catalog, IntentSpec
from reach.catalog.cases import Case, ExpectedCall
from reach.catalog.validation import explain_errors, read_item
from reach.errors import InputError
from reach.jsonio import loads_checked
from reach.limits import check_text
from reach.text import fold

_BETWEEN_TOOLS = re.compile(r"\s*(?:->|[,;|+>，；、→\n])\s*")


def cases_of(catalog: Catalog) -> list[Case]:
    """The cases under intents/."""
    return [case for intent in catalog.intents.values() for case in _own_cases(intent, catalog)]


def _own_cases(intent: IntentSpec, catalog: Catalog) -> Iterator[Case]:
    own = {"expect": (ExpectedCall(tool=intent.id),) if intent.id in catalog.routes else ()}
    for case in intent.cases:
        first, *later = case.conversation
        # A conversation in a file that names no route is judged by its other checks.
        if first.expect is not None or (case.needs_running and not own["expect"]):
            yield case
        else:
            yield case.model_copy(
                update={"turns": (first.model_copy(update=own), *later)} if case.turns else own
            )


def read_cases(path: Path, catalog: Catalog, encoding: str = "utf-8") -> list[Case]:
    """Read a file of cases. Raises `InputError` with the line and the cause."""
    if not path.is_file():
        raise InputError(f"{path} is not a file.")
    if path.suffix.lower() in (".yaml", ".yml"):
        intent = read_item(IntentSpec, path.read_bytes(), path.name)
        cases = list(_own_cases(intent, catalog)) if intent else []
    elif path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        cases = list(_from_json_lines(path, encoding))
    else:
        cases = list(_from_a_sheet(path, catalog, encoding))
    if not cases:
        raise InputError(f"{path.name} has no cases.")
    return cases


def _from_json_lines(path: Path, encoding: str) -> Iterator[Case]:
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(
            f"{path.name} is not {encoding} text. Save it as UTF-8, or give --encoding."
        ) from None
    is_one_array = text.lstrip().startswith("[")
    for number, line in enumerate([text] if is_one_array else text.split("\n"), 1):
        try:
            found = loads_checked(line.encode()) if line.strip() else []
            yield from map(_case, found if isinstance(found, list) else [found])
        except InputError as error:
            raise InputError(f"{path.name}, line {number}: {error}") from None


def _case(fields: Any) -> Case:
    try:
        # A data set may carry more about a case than we read.
        case = Case.model_validate({k: v for k, v in fields.items() if k in Case.model_fields})
    except AttributeError:
        raise InputError("A case must be an object with `text` and `expect`.") from None
    except ValidationError as error:
        raise InputError(next(explain_errors(Case, error))[1].replace("The file", "The case")) from None
    if case.conversation[0].expect is None and not case.needs_running:
        raise InputError("The case has no `expect`; write [] for a request that is out of scope.")
    for turn in case.conversation:
        check_text(turn.text)
    return case


def _from_a_sheet(path: Path, catalog: Catalog, encoding: str) -> Iterator[Case]:
    ids = {fold(name): id for id, name in (*catalog.tool_names.items(), *((id, id) for id in catalog.routes))}
    columns, nothing = lang.table("cases.columns"), {"", "-", "[]", *lang.words("cases.nothing")}
    needed, optional = [columns["text"], columns["expect"]], [columns["arguments"], ("id",)]
    with open_table(path, needed, optional, encoding=encoding) as table:
        for number, (text, expected, arguments, id) in table:
            whole = fold(expected) in ids
            names = (
                [expected] if whole else [] if fold(expected) in nothing else _BETWEEN_TOOLS.split(expected)
            )
            tools = [name if name in catalog.routes else ids.get(fold(name), name) for name in names if name]
            calls: list[dict[str, Any]] = [{"tool": tool} for tool in tools]
            try:
                if arguments and calls:
                    calls[0]["arguments"] = loads_checked(arguments.encode())
                yield _case({"id": id or None, "text": text, "expect": calls})
            except InputError as error:
                raise table.fault(number, str(error)) from None
