"""Whether an operation reads or writes. Its method says so, unless its names say otherwise."""

from functools import cache

from reach.inference import Shape
from reach.inference.envelope import payload_of
from reach.inference.names import Words, is_among, is_key_like, named, says, singular, split, vocabulary
from reach.tuning.importers.openapi.document import mapping
from reach.tuning.importers.openapi.operations import Operation
from reach.tuning.importers.openapi.wording import plain_words


def level_of(operation: Operation, params: Shape, reply: Shape) -> str:
    """A GET that acts is a write, and a POST that only searches is a read. In doubt it is a write."""
    if operation.method == "DELETE":
        return "dangerous"
    if operation.method not in ("GET", "POST"):
        return "read" if operation.method in ("HEAD", "OPTIONS") else "write"
    evidence = _Evidence(operation, params, reply)
    reads = not evidence.acts() if operation.method == "GET" else evidence.only_reads()
    return "read" if reads else "write"


@cache
def _verbs_that_act() -> frozenset[str]:
    """Without those that as often name a thing: a `run` may be read, a `revoke` cannot."""
    return vocabulary("acting_words") - vocabulary("acting_nouns")


class _Evidence:
    def __init__(self, operation: Operation, params: Shape, reply: Shape) -> None:
        path, _, query = operation.path.partition("?")
        segments = [part for part in path.split("/") if part]
        # An action's name may come before the key: `/jobs/cancel/{id}`.
        fixed = [part.rpartition("}")[2] for part in segments[-2:] if not part.endswith("}")]
        self.end: Words = split((query.rpartition("=")[2] or "".join(fixed[-1:])).rpartition(":")[2])
        self.id: Words = split(str(operation.raw.get("operationId") or ""))
        self.summary = plain_words(operation.raw.get("summary") or operation.raw.get("description"))
        self.opening: Words = singular(split(self.summary)[:1])
        self.says_that_it_reads = says(self.summary, "reading_summary")
        payload = payload_of(reply)
        self.lists = payload is not None and payload.many
        # It is given nothing but a row's key, and gives a row that holds no credential.
        self.looks_up = (
            payload is not None
            and named(payload.row.properties, "secrets") is None
            and vocabulary("secrets").isdisjoint(self.end)
            and all(is_key_like(split(name)) for name in params.properties)
        )
        # A stocktake is a `count` too, but it is given the quantity.
        self.takes_an_amount = any(
            is_among(split(name)[-1:], "quantities", "money") for name in params.required
        )
        self.responses = mapping(operation.raw.get("responses"))

    def acts(self) -> bool:
        """Whether a GET changes something."""
        acting, reading = _verbs_that_act(), vocabulary("reading_words")
        if says(self.summary, "acting_summary") or (not acting.isdisjoint(self.opening) and not self.lists):
            return True
        if self.lists:
            return False
        if reading.isdisjoint(self.end) and not acting.isdisjoint(_ends(self.end)):
            # `/orders/{id}/cancel` acts though its id is `getCancel`, which generators write for any GET.
            return not self.says_that_it_reads
        if self.says_that_it_reads:
            return False
        verbs = [word for word in self.id if word in acting | reading]
        opens_as_an_order = not vocabulary("acting_words").isdisjoint(self.id[:1]) or (
            self.opening == self.end[-1:] and not vocabulary("acting_words").isdisjoint(self.opening)
        )
        return verbs[0] in acting if verbs else opens_as_an_order

    def only_reads(self) -> bool:
        """Whether a POST changes nothing: two of address, id, summary and reply say so; none denies it."""
        reading = vocabulary("reading_words")
        creates = "201" in self.responses and "200" not in self.responses
        acts = not _verbs_that_act().isdisjoint((*self.id, *self.end, *self.opening))
        if creates or acts or self.takes_an_amount or says(self.summary, "writing_summary"):
            return False
        in_address, in_id = (not reading.isdisjoint(_ends(words)) for words in (self.end, self.id))
        in_summary = says(self.summary, "searching_summary") or (
            says(self.summary, "about_me_alone") and self.looks_up
        )
        # `GetParcel` is as plain as a summary would be.
        in_summary |= (
            not self.summary
            and len(self.end) > 1
            and is_among(self.end[:1], "getting_words")
            and self.looks_up
        )
        if self.summary and not in_summary:
            return in_address and self.lists
        is_plain = is_among(self.end[-1:], "plain_reads") or says(self.summary, "plain_read_summary")
        return (
            is_plain or in_address + in_id + in_summary + (self.lists or (in_summary and self.looks_up)) >= 2
        )


def _ends(words: Words) -> Words:
    return (*words[:1], *words[-1:])
