"""`reach teach`: have a model write a catalog's examples and words, as a diff to review."""

import asyncio
from argparse import ArgumentParser, Namespace
from itertools import count

from reach import lang
from reach.cli.output import advise, printable


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = (
        "It prints a diff and changes nothing, unless --write is given. The model's answers are saved, so a "
        "second run asks only what is left. It exits 1 if a question went unanswered."
    )
    parser.add_argument("ids", nargs="*", metavar="ID", help="resources and capabilities (default: all)")
    parser.add_argument(
        "--language",
        action="append",
        choices=lang.languages(),
        help="a language of the users; repeat it for several (default: those of the catalog)",
    )
    parser.add_argument("--model", metavar="NAME", help="a litellm model (default: models.main)")
    parser.add_argument("--max-cost", type=float, metavar="USD", help="begin no question once this is spent")
    parser.add_argument("--lower-risk", action="store_true", help="also lower risk levels, as the model says")
    parser.add_argument("--write", action="store_true", help="apply the changes")


def run(args: Namespace) -> int:
    """Ask the model, and show or apply what it wrote."""
    from reach.catalog import load_catalog
    from reach.catalog.model_settings import ModelRef
    from reach.models.llm_litellm import LiteLLMModel
    from reach.tuning.editing import files
    from reach.tuning.editing.patch import patch_of
    from reach.tuning.teaching import (
        Teacher,
        TeachingPrompt,
        TeachingRecord,
        languages_of,
        proposal_for,
        questions_for,
    )

    catalog = load_catalog(args.catalog)
    teacher = Teacher(
        catalog, LiteLLMModel(ModelRef(model=args.model)) if args.model else None, args.max_cost
    )
    languages, answered = (
        sorted(set(args.language or languages_of(catalog))),
        TeachingRecord.of(catalog).questions,
    )
    questions = [
        q for q in questions_for(catalog, languages, args.ids) if q.key not in answered or args.lower_risk
    ]
    done = count(1)

    def show(question: TeachingPrompt) -> None:
        outcome = teacher.failures.get(question) or f"{teacher.tokens:,} tokens, ${teacher.cost:.4f} so far"
        advise(printable(f"[{next(done)}/{len(questions)}] {question.title}: {outcome}"))

    lessons = asyncio.run(teacher.lessons(questions, show))
    # The catalog is read again, since its files may have been edited while the model wrote.
    catalog = load_catalog(args.catalog)
    still_asked = set(questions_for(catalog, languages, args.ids))
    lessons = {question: lesson for question, lesson in lessons.items() if question in still_asked}
    proposal = proposal_for(catalog, lessons, lower_risk=args.lower_risk)
    if args.write:
        files.write(catalog.root, proposal.changes)
    else:
        print(patch_of(proposal.changes), end="")
    for note in proposal.notes:
        advise(printable(note))
    added = ", ".join(f"{kind}: {number}" for kind, number in proposal.counts.items() if number)
    ending = (
        "Written." if args.write else "Run again with --write to apply them; that asks the model nothing."
    )
    advise(f"New {added}. {ending}" if added else "There is nothing new to teach.")
    if teacher.failures:
        advise(f"{len(teacher.failures)} of {len(questions)} questions went unanswered. Run again to go on.")
    return int(bool(teacher.failures))
