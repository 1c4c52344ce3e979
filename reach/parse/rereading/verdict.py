"""Keep the rules' reading of a request, doubt it, or put a likelier one in its place."""

import asyncio
import math
from dataclasses import replace
from typing import NamedTuple

from reach.parse.rereading.calibration import confidence_from, finalists, fitted_weights, summaries_of
from reach.parse.rereading.candidates import Candidate, candidates_for
from reach.parse.rereading.network import inputs_of, network
from reach.parse.rereading.safeguards import is_barred
from reach.parse.rereading.word_features import Wording
from reach.parse.tasks.accounting import is_loose
from reach.parse.tasks.confidence import confidence_by_signs
from reach.parse.tasks.readings import Reader, Reading
from reach.query.trial import MAX_TRIED_ROWS, TryTask

# Just below the first, one reading in five was wrong on systems that the fit had not seen. A wrong write
# does more harm than a wrong answer.
LEAST_TO_ANSWER, LEAST_TO_WRITE = 0.85, 0.9
# With this confidence by its signs, and these odds by the network, a reading gains nothing from its rivals.
# A plain question needs only to be likelier than not, or to show no sign.
SURE_BY_SIGNS, SURE_ODDS = 0.93, 3
# The network doubts what few jobs do, such as finding nothing, however plainly it is said. So a reading with
# this confidence by its signs, that passes over no word, is doubted only if it is weak beside a strong rival,
# or is an unlikely order.
PLAIN_BY_SIGNS, WEAK, STRONG_RIVAL, UNLIKELY = 0.9, 0.65, 0.6, 0.35
# From this, the user is not asked about an order that the rules found nearly as good.
UNRIVALLED = 0.9
# A text of more words has too many readings, and is seldom one request.
MAX_WORDS = 32


class Verdict(NamedTuple):
    """The reading to go on with, if any, and how likely it is."""

    reading: Reading | None
    confidence: float


async def reread(whole: Reader, chosen: list[Reading], try_task: TryTask) -> list[Reading]:
    """The readings to go on with, in place of those that the rules have `chosen` for the text."""
    if not is_worth_a_look(whole, chosen):
        return chosen
    if len(chosen) < 2:
        reading, _ = await _verdict(whole, next(iter(chosen), None), try_task)
        return [reading] if reading else []
    apart = [await _verdict(reader_of(whole, each), each, try_task) for each in chosen]
    if math.prod(each.confidence for each in apart) < LEAST_TO_ANSWER:
        as_one, _ = await _verdict(whole, None, try_task)
        if as_one:
            return [as_one]
    # A later part's "it" was bound to the kind of row that the rules took an earlier part to be about.
    return [
        new if new and (old is chosen[-1] or new.task.resource == old.task.resource) else old
        for old, (new, _) in zip(chosen, apart, strict=True)
    ]


def is_worth_a_look(whole: Reader, chosen: list[Reading]) -> bool:
    """Whether the text is short enough, and its rows few enough."""
    is_short = whole.linked.weight(0, len(whole.linked.tokens)) <= MAX_WORDS
    return is_short and all(len(whole.tables.seen(each.task.resource)) <= MAX_TRIED_ROWS for each in chosen)


def reader_of(whole: Reader, part: Reading) -> Reader:
    """A reader of the segments that one of a text's several tasks was read from."""
    items = part.frame.items
    segments = [each for each in whole.segments if each.start < items[-1].end and items[0].start < each.end]
    return replace(whole, segments=segments, conversation=part.frame.conversation)


async def _verdict(reader: Reader, chosen: Reading | None, try_task: TryTask) -> Verdict:
    wording = Wording(reader)
    if chosen and not chosen.frame.items:
        return Verdict(chosen, 0)
    if chosen and chosen.is_clean:
        own = Candidate(chosen, await try_task(chosen.task))
        confidence = confidence_by_signs(own.signs)
        [odds] = network()(inputs_of(wording, [own]))
        is_sure = confidence >= SURE_BY_SIGNS and odds > SURE_ODDS
        is_sure |= not chosen.task.verb and (odds > 0 or not own.signs) and _is_plain(own)
        # The network knows only of tasks that could be tried, and one that fails says so itself.
        if is_sure or own.trial.state == "failed":
            return Verdict(chosen, confidence)
    if not (candidates := await candidates_for(reader, chosen, try_task)):
        return Verdict(None, 0)
    return await asyncio.to_thread(_weighed, wording, candidates, chosen)


def _weighed(wording: Wording, candidates: list[Candidate], chosen: Reading | None) -> Verdict:
    summaries = summaries_of(candidates, has_a_choice=chosen is not None)
    odds, weights = network()(inputs_of(wording, candidates)), fitted_weights()
    likely = {place: confidence_from(evidence, weights) for place, evidence in finalists(summaries, odds)}
    own = likely.pop(0) if chosen and chosen.is_clean else 0
    free = (place for place in likely if not is_barred(wording, candidates[place], chosen))
    rival, place = max(((likely[place], place) for place in free), default=(0, 0))
    if rival >= max(_least_for(candidates[place].reading), own, *likely.values()):
        return Verdict(_adopted(candidates[place], rival), rival)
    if not (chosen and chosen.is_clean):
        return Verdict(chosen, 0)
    # Too few jobs change an amount by a step, or empty a field, for the network to judge those.
    values = chosen.task.values.values()
    sets = chosen.task.verb and all(v.how != "add" and (v.of or v.value is not None) for v in values)
    is_outweighed = (own < WEAK and rival >= STRONG_RIVAL) or (sets and own < UNLIKELY)
    # News orders nothing outright, so it is never plain.
    moods = {item.segment.mood for item in chosen.frame.items}
    is_outweighed = is_outweighed or (chosen.task.verb and "statement" in moods and "order" not in moods)
    is_weak = own < _least_for(chosen)
    if is_weak and (_acts_on_nothing(candidates) or (_is_plain(candidates[0]) and not is_outweighed)):
        return Verdict(chosen, summaries[0].by_signs)
    rivals = chosen.rivals if own < UNRIVALLED else []
    return Verdict(replace(chosen, confidence=own, is_doubted=is_weak, rivals=rivals), own)


def _least_for(reading: Reading) -> float:
    return LEAST_TO_WRITE if reading.task.verb else LEAST_TO_ANSWER


def _acts_on_nothing(candidates: list[Candidate]) -> bool:
    """Whether the rules' choice only asks back, or says why there is nothing to do."""
    (choice, *others), rivals = candidates, candidates[0].reading.rivals
    return choice.trial.state not in ("answered", "ready") or any(
        each.reading.task in rivals
        and each.trial.state == "ready"
        and each.trial.effect != choice.trial.effect
        for each in others
    )


def _is_plain(candidate: Candidate) -> bool:
    frame = candidate.reading.frame
    passes_a_word = any(
        i.role == "passed" and is_loose(frame, i) and not i.segment.widens for i in frame.items
    )
    return confidence_by_signs(candidate.signs) >= PLAIN_BY_SIGNS and not passes_a_word


def _adopted(candidate: Candidate, confidence: float) -> Reading:
    """What it leaves has been found to change nothing. As an order, it is always previewed."""
    reading, frame = candidate.reading, candidate.reading.frame.copy()
    for item in list(frame.free(soft=None)):
        frame.take(item, "passed", quality=0)
    # An answer that nothing was found must still not rest on a guess.
    guessed = [] if candidate.trial.rows or reading.task.verb else reading.guessed
    settled = replace(reading, frame=frame, links=frame.links(), unused=guessed, refused=False, grounded=True)
    return replace(settled, confidence=confidence, found=len(candidate.trial.rows), plain=False, rivals=[])
