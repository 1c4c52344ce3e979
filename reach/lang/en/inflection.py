"""The forms of English words."""

import re

from reach import lang

_SAME = frozenset({"staff", "stock", "series", "inventory", "data", "equipment", "time", "news", "waitlist"})
_ENDING = re.compile(r"(?:ed|ing|ie[sd]|e?s|[ey])$")
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women"}


def plural(noun: str) -> str:
    """The plural of a noun, or of the last word of several."""
    before, _, word = noun.rpartition(" ")
    if not word.isascii() or word in _SAME or word in _IRREGULAR.values() or re.search(r"[^su]s$", word):
        return noun
    if word not in _IRREGULAR and re.search(r"[^aeiou]y$", word):
        return f"{noun[:-1]}ies"
    word = _IRREGULAR.get(word) or word + ("es" if re.search(r"(?:s|x|ch|sh)$", word) else "s")
    return f"{before} {word}".strip()


def is_plural(word: str) -> bool:
    """Whether a noun names several things."""
    return word in _IRREGULAR.values() or bool(re.fullmatch(r"[a-z]{2,}[^sui']s", word))


def is_inflected(word: str) -> bool:
    """Whether a verb tells of a state or an event, and so gives no order: "cancelled", "pays"."""
    return bool(re.fullmatch(r"[a-z]{2,}(?:[^e]ed|ing|[^sui']s)", word))


def state_forms(state: str) -> list[tuple[str, bool]]:
    """Other ways to say a state, each with whether it says the opposite."""
    if not re.fullmatch(r"[a-z][a-z ]+", state):
        return []
    if waits := re.fullmatch(r"(?:awaiting|pending|waiting(?: for| on)?) (.+)", state):
        return [
            (f"{verb} {waits[1]}", False) for verb in ("awaiting", "pending", "waiting for", "waiting on")
        ]
    if state.startswith(("un", "non ", "not ", "inact")) and len(state) > 5:
        return [(re.sub(r"^(?:un|no[nt] |in)", "", state), True)]
    return [(f"{prefix}{state}", True) for prefix in ("un", "non", "in")] + [(f"waiting for {state}", True)]


def verb_forms(verb: str) -> list[str]:
    """An API may write a verb and its particle as one word: "checkin"."""
    joined = lang.pattern("lexicon.joined_verb").fullmatch(verb)
    return [" ".join(joined.groups())] if joined else []


def is_past(phrase: str) -> bool:
    """Whether a phrase opens with a past form, and so tells of something that has happened: "checked in"."""
    word = phrase.lower().partition(" ")[0]
    return word in lang.words("lexicon.past_forms") or bool(re.fullmatch(r"[a-z]{2,}[^e]ed", word))


def are_forms(one: str, other: str) -> bool:
    """Whether two words with one stem are forms of one word, and not merely made from it."""
    irregular = lang.table("lexicon.irregular")
    if any(word in forms for forms in irregular.values() for word in (one, other)):
        return True
    # The last letter may be doubled: "shipped".
    return len({re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word)) for word in (one, other)}) == 1
