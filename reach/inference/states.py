"""A resource's verbs: the best write for each purpose, and one verb for each state that a write can set."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any

from reach.inference.arguments import ArgumentDraft, holder_of
from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft
from reach.inference.names import Words, distinct, from_grammars, is_among, language_of, says, singular, split
from reach.inference.verbs import VerbDraft, name_for

MAX_STATES = 12
# Words that open with so many letters alike are forms of one.
STEM_CHARS = 5


def add_verbs(draft: ResourceDraft, written: list[VerbDraft]) -> None:
    """Of several writes that do the same, the one that needs least is kept."""
    kept: dict[str, VerbDraft] = {}
    for verb in (one for best in sorted(written, key=_rank) for one in _parted(_by_constant(best, draft))):
        updates = {
            a.sets.name for v in kept.values() if v.kind == "update" for a in v.arguments.values() if a.sets
        }
        sets = {argument.sets.name for argument in verb.arguments.values() if argument.sets}
        if verb.kind == "update" and verb.name != "update" and sets <= updates and not any(_states(verb)):
            continue
        is_another = verb.kind == "update" and not sets <= updates
        is_another |= verb.kind == "create" and _is_under_another(verb, kept.get("create"))
        kept.setdefault(
            "_".join(split(verb.endpoint.id)) if verb.name in kept and is_another else verb.name, verb
        )
    # A write of its own, such as `/cancel`, does more than setting the state would.
    for verb in sorted(kept.values(), key=lambda verb: (verb.replaces, len(verb.arguments))):
        for state in (*_states(verb, _filled_later(verb, kept.get("create"))), *_notes(verb, draft)):
            others = (other for other in kept.values() if other is not verb)
            if state.name not in kept and not any(state.words[0] in other.words for other in others):
                kept[state.name] = state
                verb.words = tuple(word for word in verb.words if word not in state.words) or verb.words[-1:]
    # Where two actions answer to one word, it goes to the one whose address it is, or else to neither.
    for verb in kept.values():
        if verb.kind == "action" and verb.name not in verb.words:
            verb.words = tuple(word for word in verb.words if word not in kept or word == verb.name)
    # In "withdraw application", the last word names the thing, and as a verb it would create one.
    creating = kept["create"].words if "create" in kept else ()
    for verb in kept.values():
        if verb.kind == "action":
            verb.words = (*verb.words[:1], *(word for word in verb.words[1:] if word not in creating))
    uses = Counter(word for verb in kept.values() if verb.kind == "action" for word in verb.words)
    firsts = Counter(word for verb in kept.values() if verb.kind == "action" for word in verb.words[:1])
    for verb in kept.values():
        # 完成 is all of one verb's name, and only a half of 制作完成.
        own = [verb.name, *(word for word in verb.words[:1] if firsts[word] == 1 and not word.isascii())]
        verb.words = tuple(word for word in verb.words if uses[word] < 2 or word in own) or verb.words
    draft.verbs = {name: verb.data() for name, verb in kept.items() if verb.words}


def _is_under_another(create: VerbDraft, first: VerbDraft | None) -> bool:
    """A note may be added to a site, and by another address to a visit."""
    ours, theirs = (
        {one.path.partition(".")[0] for one in verb.arguments.values() if one.path} if verb else set()
        for verb in (create, first)
    )
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _rank(verb: VerbDraft) -> tuple[bool, bool, bool, int, int]:
    endpoint = verb.endpoint
    is_deprecated = bool(endpoint.contract.get("deprecated"))
    return is_deprecated, endpoint.is_privileged, verb.replaces, len(endpoint.in_path), -len(verb.arguments)


def _named(verb: VerbDraft, words: Words, **changes: Any) -> VerbDraft:
    return replace(verb, name=name_for(words), words=words, **changes)


def _by_constant(verb: VerbDraft, draft: ResourceDraft) -> VerbDraft:
    """A write that can set only one state is the verb for that state."""
    states = (
        word
        for name, value in verb.fixed.items()
        if (found := draft.field_spelled("".join(split(name.rpartition(".")[2]))))
        for word in found.codes.get(str(value), ())
    )
    words = _verbs_for(tuple(states)) if verb.kind == "action" else ()
    return _named(verb, distinct([*words, *verb.words])) if words else verb


def _parted(verb: VerbDraft) -> Iterator[VerbDraft]:
    """The verbs that one write stands for."""
    for one in _by_command(verb):
        yield from _by_sign(one)


def _by_command(verb: VerbDraft) -> Iterator[VerbDraft]:
    """`POST /actions` with a `type` of `reboot` or `resize` is one verb for each."""
    is_general = verb.kind == "action" and is_among(singular(split(verb.name)), "commands")
    commands = (
        (name, one)
        for name, one in verb.arguments.items()
        if one.required and one.own.codes and not one.sets and not one.own.many
        if is_general or is_among(one.own.said[-1:], "commands")
    )
    name, command = next(commands, ("", None))
    if command is None or verb.kind != "action" or len(command.own.codes) > MAX_STATES:
        yield verb
        return
    for code, said in command.own.codes.items():
        arguments = {}
        for other, one in verb.arguments.items():
            text = one.own.shape.description
            users = [c for c in command.own.codes if re.search(rf"(?<![\w-]){re.escape(c)}(?![\w-])", text)]
            if other != name and (code in users or not users or code.isdecimal()):
                is_needed = code in users and says(text, "is_required")
                arguments[other] = replace(one, required=one.required or is_needed)
        words = distinct([*said, *_verbs_for(said)])
        yield _named(verb, words, fixed=verb.fixed | {name: _typed(code, command.own)}, arguments=arguments)


def _typed(code: str, own: FieldDraft) -> Any:
    """A code as its schema has it."""
    listed = {str(value): value for value in own.shape.choices}
    return listed.get(code, int(code) if own.type == "integer" and code.lstrip("-").isdecimal() else code)


def _by_sign(verb: VerbDraft) -> Iterator[VerbDraft]:
    """ "Credit or debit", where a negative amount credits, is two verbs."""
    for name, argument in verb.arguments.items():
        own = argument.own
        is_a_number = own.type in ("integer", "number")
        negative = from_grammars("negative_verbs", own.shape.description, verb.words) if is_a_number else ()
        if negative and not set(verb.words) <= set(negative):
            flipped = replace(argument, own=replace(own, scale=-(own.scale or 1)))
            yield _named(verb, negative, arguments=verb.arguments | {name: flipped})
            yield replace(verb, words=tuple(word for word in verb.words if word not in negative))
            return
    yield verb


def _filled_later(verb: VerbDraft, create: VerbDraft | None) -> list[str]:
    """The arguments for fields that a new row has empty, such as how a bill was paid."""
    made_with = [one.sets for one in create.arguments.values()] if create else []
    return [
        name
        for name, one in verb.arguments.items()
        if create and one.sets and one.sets not in made_with and one.sets.shape.is_nullable
        if not (one.sets.refers_to or is_among(one.sets.said, "remarks"))
    ]


def _is_for_another_state(
    argument: ArgumentDraft, state: ArgumentDraft, value: Any, is_an_update: bool
) -> bool:
    """A `cancellation_reason` does not go with completing, and a time goes only with its own state."""
    codes = state.own.codes or (state.sets.codes if state.sets else {})
    opening = argument.own.said[0][:STEM_CHARS] if len(argument.own.said) > 1 else ""
    named = [
        code for code, words in codes.items() if opening in (w.lower()[:STEM_CHARS] for w in (code, *words))
    ]
    is_tied = bool(named) or (argument.own.is_time and argument.sets is not None and is_an_update)
    return is_tied and str(value) not in named and not argument.required


def _states(verb: VerbDraft, filled_later: Container[str] = ()) -> Iterator[VerbDraft]:
    """One verb for each value of a status, and for each way of a switch."""
    if verb.kind not in ("update", "action") or not verb.row:
        return
    for name, argument in verb.arguments.items():
        others = {
            other: one
            for other, one in verb.arguments.items()
            if other != name
            if verb.replaces
            or verb.kind == "action"
            or one.required
            or _is_a_note(one)
            or (other in filled_later and not _is_a_switch(argument))
        }
        for value, words in (
            _switches(argument, verb.endpoint.description)
            if _is_a_switch(argument)
            else _settings(argument, verb.endpoint.description)
        ):
            own = {
                n: a
                for n, a in others.items()
                if verb.replaces or not _is_for_another_state(a, argument, value, verb.kind == "update")
            }
            state = _named(verb, words, kind="action", fixed=verb.fixed | {name: value}, arguments=own)
            yield _as_instructed(state, verb)


def _as_instructed(state: VerbDraft, update: VerbDraft) -> VerbDraft:
    """With the fields that the write's description says to fill in, or to clear, for this purpose."""
    description, arguments, fixed = update.endpoint.description, dict(state.arguments), dict(state.fixed)
    filled, cleared = (
        from_grammars(f"fields_{what}", description, state.words) for what in ("filled", "cleared")
    )
    for name, argument in update.arguments.items():
        words = (name.rpartition(".")[2], *argument.own.words)
        if name not in fixed and any(word.startswith(filled) for word in words):
            arguments[name] = replace(argument, required=True)
        elif argument.own.shape.is_nullable and any(word.startswith(cleared) for word in words):
            fixed[name] = None
            arguments.pop(name, None)
    return replace(state, arguments=arguments, fixed=fixed)


def _notes(verb: VerbDraft, draft: ResourceDraft) -> Iterator[VerbDraft]:
    """An update that takes a `comment` object is also the verb to comment, in each way that it explains."""
    for name, text in verb.arguments.items() if verb.kind == "update" and not verb.replaces else ():
        holder = holder_of(name, draft)
        if text.sets or text.own.format != "prose" or not is_among(holder, "notes"):
            continue
        note = replace(verb, kind="action", arguments={name: replace(text, required=True)})
        yield _named(note, (" ".join(holder),))
        switches = {
            n: a
            for n, a in verb.arguments.items()
            if a.own.type == "boolean" and holder_of(n, draft) == holder
        }
        # Such a switch means nothing without the text.
        verb.arguments = {n: a for n, a in verb.arguments.items() if n not in switches}
        for other, switch in switches.items():
            for value in (True, False):
                if words := from_grammars(
                    "switch_verbs", switch.own.shape.description, (str(value).lower(),)
                ):
                    yield _named(note, words, fixed=verb.fixed | {other: value})


def _is_a_note(argument: ArgumentDraft) -> bool:
    """`review_comment` is about the change of state, where a row's own `reason` or `comment` is not."""
    said = argument.own.said
    is_about_it = len(said) > 1 and is_among(said[-1:], "remarks", "reasons", "opinions")
    return argument.own.format == "prose" and (argument.sets is None or is_about_it)


def _verbs_for(states: Words, function: str = "state_verbs") -> Words:
    return distinct(word for state in states for word in from_grammars(function, state))


def _is_a_switch(argument: ArgumentDraft) -> bool:
    return argument.own.type == "boolean" or bool(_truths(argument.own))


def _truths(own: FieldDraft) -> dict[bool, Any]:
    """What is stored for yes and for no, where those are codes such as `Y` and `N`."""
    said = {words[:1]: code for code, words in own.codes.items()}
    state = own.words[0] if own.words and len(own.codes) == 2 else ""
    yes, no = (said.get(from_grammars(function, state)[:1]) for function in ("holding", "not_holding"))
    return {True: _typed(yes, own), False: _typed(no, own)} if yes and no else {}


def _switches(argument: ArgumentDraft, description: str) -> Iterator[tuple[Any, Words]]:
    # On an action, a switch such as `approved` is a decision though no field holds it.
    said = argument.sets.words if argument.sets else argument.own.words if argument.required else ()
    states = tuple(word for word in said if (word.isascii() and " " not in word) or word in _short(said))
    for value, function in ((True, "state_verbs"), (False, "opposite_verbs")):
        truth = (str(value).lower(),)
        explained = (
            from_grammars("switch_verbs", argument.own.shape.description, truth) if argument.required else ()
        )
        purposes = from_grammars("purposes", description, truth) if argument.own.name in description else ()
        if words := distinct([*explained, *_verbs_for(states, function), *purposes]):
            yield _truths(argument.own).get(value, value), words


def _short(words: Words) -> list[str]:
    return [word for word in words if not word.isascii() and _is_a_deed(word)]


def _is_a_deed(state: str) -> bool:
    return bool(from_grammars("opposite_verbs", state)) or from_grammars("holding", state) == (state,)


def _is_asked_for(state: str, description: str) -> bool:
    """Whether a write's summary uses a state's word as its verb."""
    return state in from_grammars("verbs", description, (), ())


def _settings(argument: ArgumentDraft, description: str) -> Iterator[tuple[Any, Words]]:
    own, sets = argument.own, argument.sets
    codes = own.codes or (sets.codes if sets else {})
    is_a_state = any(is_among(one.said[-1:], "states", "decisions") for one in (own, sets) if one)
    if own.many or not is_a_state or len(codes) > MAX_STATES:
        return
    for code, said in codes.items():
        words = _verbs_for(said) or (
            said[:1] if is_among(own.said[-1:], "decisions") or _is_asked_for(said[0], description) else ()
        )
        # A result of "normal" is given, where a state of "normal" is restored.
        if is_among(own.said[-1:], "outcomes") and words and words[0][0] not in said[0]:
            words = said[:1]
        if not words and len(codes) == 2:
            # Of two states, one with no verb of its own undoes the other.
            others = (verb for other in codes.values() if other is not said for verb in _verbs_for(other))
            words = _verbs_for(tuple(others), "undoing_verbs")
        words = distinct([*words, *from_grammars("purposes", description, (code, *said[:1]))])
        # The state that a row starts in is no deed: to schedule is to create.
        is_initial = (
            sets is not None and code == str(sets.shape.get("default")) and code.lower().endswith("ed")
        )
        if words and not is_initial and language_of(words[0]) == language_of(said[0]):
            yield _typed(code, own), words
