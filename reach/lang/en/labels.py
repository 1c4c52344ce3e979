"""English as API documents write it: the nouns and verbs of names, summaries and descriptions."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from reach import lang

MAX_HEADING_WORDS = 3
MAX_NOUN_WORDS = 3
_VALUE = r"""[`'"]?[\w-]+[`'"]?"""
_LISTED = re.compile(
    rf"(?:one of|values?(?: are| is| include)?|options?|either|can be|:|\()[:\s]*"
    rf"({_VALUE}(?:(?:\s*[,|/]\s*(?:or |and )?| or | and ){_VALUE})+)\s*(?:[.)\n]|$)",
    re.IGNORECASE,
)
# Stems that lose an `e` before `-ed`.
_SILENT_E = re.compile(
    r"(?:[cvzu]|[^s]s|[^aeiou]l(?<!ll)(?<!rl)|[adr]g|[ae]ng|[^eo]at|creat|[^aeo]id|[ou]d(?<!ood)|[^aeo]ad"
    r"|[^ao]ut|[^aeiou]ot|let|vit|[^aeiou][aiou][km]|[^aeiou][iu][lnr]|[^aeo]ar|[nt]or(?<!nitor)|pon|cal|rib)$"
)


def _words(name: str) -> tuple[str, ...]:
    return lang.words(f"api.{name}", "en")


def _table(name: str) -> dict[str, tuple[str, ...]]:
    return lang.table(f"api.{name}", "en")


def is_written_in(text: str) -> bool:
    """English is what a text is taken for when no other language claims it."""
    return True


def singular(word: str) -> list[str]:
    """The singular of a noun, or the base form of a verb in the third person."""
    if word in _table("plurals"):
        return list(_table("plurals")[word])
    if word in _words("not_plural") or len(word) < 3:
        return [word]
    if word.endswith("ies") and len(word) > 4:
        return [f"{word[:-3]}y"]
    if word.endswith(("sses", "ches", "shes", "xes", "tuses", "puses", "nuses")):
        return [word[:-2]]
    return [word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "sis")) else word]


def _tokens(text: str) -> list[str]:
    opening = re.split(r"[.;,:(]\s|\(|\s-\s", text.lower())[0]
    return re.findall(r"[a-z0-9]+(?:-[a-z]+)*(?:'s|s')?", opening)


def nouns(summary: str) -> Iterator[str]:
    """What a read's summary says that it gives: "List a doctor's free slots on a day" gives free slots."""
    tokens = _tokens(summary)
    if tokens and singular(tokens[0])[0] in _words("read_verbs"):
        yield from _noun_phrase(tokens)


def titled_nouns(summary: str) -> Iterator[str]:
    """What a read's summary gives, with or without a verb: "Hire contract enquiry" gives hire contracts."""
    return _noun_phrase(_tokens(summary))


def made_nouns(summary: str) -> Iterator[str]:
    """What a create's summary calls its row: client, in "Register a client"."""
    if found := re.fullmatch(
        rf"(?:{'|'.join(_words('naming_verbs'))}) (?:an? )?(?:new )?(.+)", " ".join(_tokens(summary))
    ):
        yield from _noun_phrase(found[1].split()) if "'" not in found[1] else ()


def transcribed(description: str, name: tuple[str, ...]) -> Iterator[str]:
    """The heading that a name is the sound of. English is written in these letters already."""
    return iter(())


def _noun_phrase(tokens: list[str]) -> Iterator[str]:
    owners = [at for at, token in enumerate(tokens) if "'" in token]
    tokens = tokens[owners[0] + 1 :] if owners else tokens
    skipped = {*_words("read_verbs"), *_words("determiners"), "or", "and", "of", "for"}
    while tokens and singular(tokens[0])[0] in skipped:
        tokens = tokens[1:]
    phrase = list(takewhile(lambda token: token not in _words("function_words"), tokens))
    while len(phrase) > 1 and singular(phrase[-1])[0] in _words("noun_fillers"):
        phrase.pop()
    if 0 < len(phrase) <= MAX_NOUN_WORDS and singular(phrase[-1])[0] not in _words("noun_fillers"):
        yield " ".join([*phrase[:-1], *singular(phrase[-1])])


def verbs(summary: str, own: tuple[str, ...], others: tuple[str, ...]) -> Iterator[str]:
    """How a write's summary asks for it. `own` are the words for its resource, and `others` for the rest."""
    skipped = (*_words("determiners"), *_words("verb_fillers"))
    nouns = {singular(word)[0] for noun in own for word in noun.split()}
    # The "open" of "Put an open order on hold" only says which.
    plain = re.sub(
        rf"(?i)\b(an?) (?:open|draft|held|new|active|pending) (?=(?:{'|'.join(map(re.escape, nouns))})\b)",
        r"\1 ",
        summary,
    )
    # What "Record that the work is done" asks for is in its address.
    if re.match(rf"(?i)(?:{'|'.join(_words('recording_verbs'))}) that ", summary):
        return
    # "New customer" has no verb.
    plain = re.sub(r"(?i)^new ", "Add ", plain)
    tokens = [token for token in _tokens(plain) if token not in skipped and "'" not in token]
    # "Order cancel" opens with its noun, but "Refund a payment" and "Comment on a task" with their verb.
    opens_with_noun = (
        len(tokens) > 1 and singular(tokens[0])[0] in nouns and tokens[1] not in _words("function_words")
    )
    if opens_with_noun and not re.match(r"\S+ (an?|the)\b", summary.lower()):
        tokens = tokens[1:]
    if len(tokens) > 1 and tokens[0] == "invoke":
        tokens = tokens[1:]
    if not tokens:
        return
    heads, rest = singular(tokens[0]), tokens[1:]
    while len(rest) > 1 and rest[0] in ("or", "and"):
        heads, rest = [*heads, *singular(rest[1])], rest[2:]
    rest = [token for token in rest if singular(token)[0] not in nouns]
    for head in heads:
        yield from _phrases(head, rest, others)
    # "Dispose of it (sold or scrapped)" gives the business's own words in its aside.
    if aside := re.search(r"\((\w+(?: or \w+)?)\)", summary.lower()):
        states = aside[1].split(" or ")
        yield from (verb for state in states if len(states) > 1 for verb in state_verbs(state))


def _phrases(head: str, rest: list[str], others: tuple[str, ...]) -> Iterator[str]:
    particles = [token for token in (*rest[:1], *rest[-1:]) if token in _words("particles")]
    # "Book stock in or out" is two verbs.
    if len(rest) > 2 and rest[-2] == "or" and {rest[-3], rest[-1]} <= set(_words("particles")):
        yield from (f"{head} {rest[-3]}", f"{head} {rest[-1]}")
        return
    if particles and (particles[0] not in ("in", "on") or head in _words("phrasal")):
        yield f"{head} {particles[0]}"
        return
    if head not in _words("light_verbs"):
        yield head
    thing = list(takewhile(lambda token: token not in _words("function_words"), rest[rest[:1] == ["as"] :]))
    thing = [token for token in thing if singular(token)[0] not in others] or thing
    # In "resume a paused subscription", what is left only says which.
    is_light = head in (*_words("light_verbs"), *_words("recording_verbs"))
    if 0 < len(thing) <= 2 and (is_light or not thing[-1].endswith("ed")):
        yield " ".join([head, *thing])
        # "Record money received" is asked for by what is recorded.
        if head in _words("recording_verbs"):
            yield " ".join(thing)


def address_verbs(action: str) -> Iterator[str]:
    """How the end of an address asks for a write: `check in`, `mark as spam`, `reminder`."""
    words = [word for word in action.split() if word != "as"]
    if len(words) == 1 and words[0] in (
        *_words("function_words"),
        *_words("particles"),
        *_words("light_verbs"),
    ):
        return
    yield " ".join(words)
    if len(words) == 2 and words[0] in _words("light_verbs") and words[1] not in _words("particles"):
        yield words[1]


def negative_verbs(description: str, verbs: tuple[str, ...]) -> Iterator[str]:
    """Those of the verbs that a negative amount means: "Negative is a credit, positive a debit"."""
    found = re.search(r"\bnegative\b([^,;.]*)", description.lower())
    meant = (
        {singular(word)[0] for word in re.split(r"\W+", found[1].partition("positive")[0]) if word}
        if found
        else ()
    )
    outward = _words("outward_particles") if found else ()
    yield from (verb for verb in verbs if verb in meant or verb.split()[-1] in outward)
    if found and re.search(r"writ\w*.offs?\b", found[1]):
        yield "write off"


def state_verbs(state: str) -> Iterator[str]:
    """The verbs that bring a state about: `cancelled` gives cancel, and `checked in` check in."""
    if (key := state.replace(" ", "_")) in _table("state_verbs"):
        yield from _table("state_verbs")[key]
        return
    first, *rest = state.split() or [""]
    if rest and rest[-1].endswith("ed") and len(rest) == 1 and first not in ("not", "partially"):
        yield from (f"{verb} {first}" for verb in state_verbs(rest[0]))
        yield first
    elif first.endswith("ed") and len(first) > 4 and not first.startswith("un"):
        yield " ".join([_base_of(first[:-2]), *rest])


def _base_of(stem: str) -> str:
    if stem.endswith("i"):
        return f"{stem[:-1]}y"
    if stem[-1] == stem[-2] and stem[-1] in "bgmnprt":
        return stem[:-1]
    return f"{stem}e" if _SILENT_E.search(stem) else stem


def opposite_verbs(state: str) -> Iterator[str]:
    """The verbs that end a state: `archived` gives unarchive."""
    if state in _table("opposites"):
        yield from _table("opposites")[state]


def heading(description: str) -> Iterator[str]:
    """The noun phrase that a description opens with, if that is all that its first clause is."""
    tokens = _tokens(description)
    tokens = tokens[1:] if tokens[:1] in (["the"], ["a"], ["an"]) else tokens
    # "Driver's first name" is the driver.
    if len(tokens) > 1 and tokens[0].endswith("'s") and tokens[1:] in (["first", "name"], ["full", "name"]):
        return
    tokens = tokens[1:] if tokens and "'" in tokens[0] else tokens
    if tokens[:2] in (["number", "of"], ["count", "of"]):
        tokens = tokens[2:]
    elif len(tokens) > 2 and tokens[1] == "of":
        return
    # "Annual, in dollars" and "Including tax" say something of it, and do not name it.
    if tokens[:1] and tokens[0] in _words("not_nouns") and (len(tokens) == 1 or tokens[0].endswith("ing")):
        return
    # "Required date" is a name, where "Required" is a rule.
    names = tokens[1:] if tokens[1:] == ["date"] and tokens[0].endswith("ed") else tokens
    is_plain = not any(token in (*_words("function_words"), *_words("not_headings")) for token in names)
    if (
        is_plain
        and 0 < len(tokens) <= MAX_HEADING_WORDS
        and all(t.replace("-", "").isalpha() for t in tokens)
    ):
        yield " ".join(tokens)


def field_names(name: str) -> Iterator[str]:
    """How people say a field whose name has these words."""
    words = [_table("abbreviations").get(word, (word,))[0] for word in name.split()]
    if len(words) > 1 and words[0] in ("is", "has", "if"):
        yield " ".join(words[1:])
    if len(words) > 1 and words[-1] in ("at", "on", "utc", "cents", *_words("flag_endings")):
        stem = " ".join(words[:-1])
        # `starts_at` is the start time, where `created_at` is only "created".
        if words[-1] in ("at", "on") and not stem.endswith(("ed", "paid", "sent")):
            yield f"{singular(stem)[0]} {'date' if words[-1] == 'on' or stem == 'due' else 'time'}"
        yield stem
    yield " ".join(words)
    yield name if name != "no" else ""
    if len(words) > 1 and (words[-1] in ("count", "counter") or words == ["due", "date"]):
        yield " ".join(words[:-1])
    if len(words) > 1 and words[-1] in (*_words("unit_endings"), "text"):
        yield " ".join(words[:-1])
    if len(words) > 1 and words[0] in ("number", "num"):
        yield " ".join(word for word in words[1:] if word != "of")
    yield from _table("field_synonyms").get("".join(words), ())


def short_nouns(noun: str) -> Iterator[str]:
    """Shorter ways to say a resource's name: an expense claim is a claim."""
    *before, last = noun.split()
    if before and last not in _words("vague_nouns") and set(before).isdisjoint(_words("function_words")):
        yield last


def initials(noun: str, prose: tuple[str, ...]) -> Iterator[str]:
    """A name's first letters, and their plural, if the document writes them: "such as PO-4001"."""
    letters = "".join(word[0] for word in noun.split())
    if (
        len(letters) < 2
        or not (letters.isascii() and letters.isalpha())
        or letters in _words("plain_initials")
    ):
        return
    if any(re.search(rf"\b{letters.upper()}s?\b", text) for text in prose):
        yield from (word for word in (letters, f"{letters}s") if word not in _words("plain_initials"))


def short_headings(heading: str) -> Iterator[str]:
    """Shorter ways to say a field's name. In English they come from the name's own words."""
    return iter(())


def field_hints(description: str) -> Iterator[str]:
    """Other words that a description gives a field: "staffed" in "People staffed on the project"."""
    opening = " ".join(_tokens(description))
    if found := re.match(r"(?:the )?\w+ who (\w+)", opening):
        yield from {singular(found[1])[0]} - {"is", "has", "was"}
    elif found := re.match(
        r"(?:what is|(?:the )?\w+) (?:still |currently )?(\w{2,}ed)\b(?: (?:on|to|so far)\b.*)?$", opening
    ):
        yield found[1]


def verb_hints(description: str) -> Iterator[str]:
    """Other words that a description gives a write: "Attempts to collect", "Records it as bad debt"."""
    opening = " ".join(_tokens(description))
    if found := re.match(
        r"(?:attempts|tries|use this|used) to (\w+)|(?:records|marks|treats) .* as (?:an? )?(\w+(?: \w+)?)$",
        opening,
    ):
        yield found[1] or found[2]


def holding(state: str) -> Iterator[str]:
    """How it is said that a yes-or-no field is yes."""
    yield state


def not_holding(state: str) -> Iterator[str]:
    """How it is said that a yes-or-no field is no."""
    yield f"not {state}"


def in_range(gloss: str, number: tuple[str]) -> Iterator[str]:
    """The words for one value, where "grades 1 to 6" explains several."""
    if found := re.fullmatch(r"(.+?)\s*\d+\s*(?:to|-|through)\s*\d+", gloss.lower()):
        yield f"{singular(found[1])[0]} {number[0]}"


def listed_values(description: str) -> Iterator[str]:
    """The values that a description lists, as in "Recognized values are open, closed and all"."""
    if (found := _LISTED.search(description)) and not re.search(r"e\.g|such as|example|etc", description):
        yield from (value for value in re.findall(r"[\w-]+", found[1]) if value not in ("or", "and"))


def listed_meanings(description: str) -> Iterator[str]:
    """The meanings that a description lists with no value beside each: "London, Paris or New York"."""
    name = r"[A-Za-z]+(?: [A-Za-z]+){0,2}?"
    if found := re.match(rf"(?:[^:.]*: )?((?:{name}, )*{name},? or {name})(?:\.|$)", description):
        yield from re.split(r",? or |, ", found[1])


def key_owners(description: str) -> Iterator[str]:
    """What a key is of: customer in "ID of the customer who pays" and in "The paying customer"."""
    tokens = [token.removesuffix("'s") for token in _tokens(description)]
    fillers = (*_words("determiners"), *_words("key_fillers"))
    tokens = list(dropwhile(lambda token: token in (*fillers, "of", "to", "for"), tokens))
    phrase = list(takewhile(lambda token: token not in (*fillers, *_words("function_words")), tokens))
    # In "the agent working on it", the noun comes before the participle.
    while len(phrase) > 1 and phrase[-1].endswith(("ing", "ed")):
        yield " ".join(phrase)
        phrase.pop()
    if phrase:
        yield " ".join([*phrase[:-1], *singular(phrase[-1])])


def flag_hints(description: str) -> Iterator[str]:
    """What a yes-or-no field says of a row: "opted out of email" in "The contact has opted out of email"."""
    opening = " ".join(_tokens(description))
    subject = r"(?:whether |true (?:if|when) )?(?:(?:the|this) \w+|it|they) (?:has|have|is|are|was)(?: been)?"
    if found := re.fullmatch(rf"{subject} (?:an? )?((?!not?\b)\w+(?: \w+){{0,3}})", opening):
        yield found[1]
    elif re.fullmatch(r"\w+ed(?: or \w+ed)?", opening):
        yield from opening.split(" or ")


def subset_words(description: str, nouns: tuple[str, ...]) -> Iterator[str]:
    """What some of a resource's rows are called. In English, the argument's or the address's name says it."""
    return iter(())


def making_verbs(noun: str) -> Iterator[str]:
    """The verbs that make a thing: a reservation is made by reserving or booking."""
    yield from _table("making_verbs").get(noun.split()[-1], ())


def purposes(description: str, state: tuple[str, ...]) -> Iterator[str]:
    """What a state is set for: check in, in "Set status to returned to check the copy in"."""
    names = "|".join(map(re.escape, state))
    for found in re.finditer(rf"\bto [`'\"]?(?:{names})[`'\"]? to ([^.,;]+)", description, re.IGNORECASE):
        head, *rest = _tokens(found[1]) or [""]
        if particles := [token for token in (*rest[:1], *rest[-1:]) if token in _words("particles")]:
            yield f"{head} {particles[0]}"
        elif head not in (*_words("light_verbs"), *_words("recording_verbs"), *_words("stating_verbs")):
            yield head


def _instructed(description: str, purpose: tuple[str, ...], verbs: str) -> Iterator[str]:
    for sentence in re.split(r"\.\s", description):
        if re.search(rf"\bto (?:{'|'.join(map(re.escape, purpose))})\b", sentence, re.IGNORECASE):
            yield from re.findall(rf"\b(?i:{verbs}) `?([a-z]+(?:_[a-z]+|[A-Z][a-z]+)+)", sentence)


def fields_filled(description: str, purpose: tuple[str, ...]) -> Iterator[str]:
    """The fields that a description says to give for a purpose: "To dispatch, give driver_id and set…"."""
    return _instructed(description, purpose, "give|send|provide|pass|supply")


def fields_cleared(description: str, purpose: tuple[str, ...]) -> Iterator[str]:
    """The fields that a description says to clear for a purpose."""
    return _instructed(description, purpose, "clear|unset")


def switch_verbs(description: str, value: tuple[str]) -> Iterator[str]:
    """What one way of a switch does: "True replies to the requester; false adds an internal note"."""
    if found := re.search(rf"\b{value[0]}:? (\w+s\b[^.,;]*)", description, re.IGNORECASE):
        for phrase in verbs(found[1], (), ()):
            head, _, thing = phrase.partition(" ")
            yield thing if head in _words("light_verbs") else phrase


def undoing_verbs(verb: str) -> Iterator[str]:
    """The verbs that undo one: resume undoes pause."""
    yield from _table("undoing_verbs").get(verb, ())
