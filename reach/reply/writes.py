"""A task's writes in words: before they are made, and after."""

from collections.abc import Collection, Sequence
from typing import Any

from reach.catalog.resource import Argument, Attribute
from reach.privacy.detector import is_secret_field
from reach.query.evaluate import Row
from reach.query.fetching import made_row
from reach.reply.cells import MASK, Cells, clipped, word_in
from reach.reply.phrases import Phrasebook
from reach.rows import field_of
from reach.types.task import Task, Write

# A text that is to be written is shown whole, up to the longest message.
MAX_VALUE_CHARS = 8_000


def row_in_words(
    cells: Cells, resource: str, row: Row, also: Sequence[str] = (), but: Collection[str | None] = ()
) -> str:
    """Enough of a row to tell it from any other."""
    owner = cells.schema.resource(resource)
    paths = (*also, *filter(None, [owner.within]), *cells.shown_fields(resource))
    return cells.line(resource, row, [path for path in paths if path not in but], also)


def word_change(cells: Cells, name: str, argument: Argument, after: Any, before: Any, replaces: bool) -> str:
    """One argument, with what the row holds now if it replaces that."""
    say = cells.phrases.say

    def shown(value: Any) -> str:
        if cells.is_secret(name):
            return MASK
        plain = isinstance(value, str) and argument.type == "string" and not argument.codes
        return (clipped(value, MAX_VALUE_CHARS) if plain else cells.value(argument, value)) or say(
            "empty_value"
        )

    word = cells.word(name.rpartition(".")[2], argument.words)
    if replaces:
        return say("change", name=word, before=shown(before), after=shown(after))
    return say("labelled", name=word, value=shown(after))


def word_write(
    cells: Cells,
    resource: str,
    verb_id: str,
    row: Row | None,
    changes: Sequence[str],
    but: Collection[str | None] = (),
) -> str:
    """One write on one line: the verb, the row, and what changes."""
    say, verb = cells.phrases.say, cells.schema.verb(resource, verb_id)
    word = (
        cells.word(verb_id, verb.words) if verb.words or verb.kind == "action" else say(f"verb_{verb.kind}")
    )
    thing = cells.things(resource, 1)
    what = (
        say("aside", text=thing, aside=row_in_words(cells, resource, row, but=but))
        if row is not None
        else thing
    )
    text = say("write_line", verb=word[:1].upper() + word[1:], row=what)
    details = cells.phrases.raw("group_separator").join(changes)
    return say("write_changes", text=text, changes=details) if details else text


def word_preview(writes: Sequence[Write], phrases: Phrasebook) -> str:
    """Every write that one yes would make."""
    if len(writes) == 1:
        return writes[0].text
    return phrases.say(
        "bulk_preview", count=len(writes), list="\n".join(f"- {write.text}" for write in writes)
    )


def with_number(write: Write, task: Task | None, reply: Any, phrases: Phrasebook) -> Write:
    """A write that has made a row, with the number that the system gave it."""
    resource = phrases.catalog.resources.get(task.resource) if task else None
    verb = resource.verbs.get(task.verb or "") if resource and task else None
    row = made_row(resource, reply) if resource and verb and verb.kind == "create" else None
    if resource is None or row is None:
        return write
    cited = [name for name in resource.show if name in resource.fields and resource.fields[name].identifies]
    for name in (*cited, *filter(None, [resource.key])):
        value, field = field_of(row, name), resource.fields.get(name, Attribute())
        if (
            type(value) in (str, int)
            and str(value) not in write.done
            and not (field.refers_to or field.format)
        ):
            shown = MASK if is_secret_field(name, phrases.catalog) else clipped(str(value))
            word = word_in(phrases.language, name, field.words) if name in cited else phrases.say("key_name")
            return write.model_copy(
                update={"done": f"{write.done}\n{phrases.say('made_as', name=word, value=shown)}"}
            )
    return write


def word_written(done: Sequence[Write], total: int, phrases: Phrasebook) -> str:
    """The writes that succeeded, of `total`."""
    if total == 1:
        return phrases.say("written", text=done[0].done)
    return phrases.say(
        "bulk_written",
        count=len(done),
        total=total,
        list="\n".join("- " + w.done.replace("\n", " — ") for w in done),
    )
