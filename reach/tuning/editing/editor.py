"""Preview, save, undo and export edits to the catalog that a server is serving."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from reach import lang
from reach.dispatch.durable.access import name_of
from reach.engine import Reach
from reach.errors import BusyError, ForbiddenError, NotFoundError, StoreError
from reach.jsonio import digest
from reach.store import Claim, Swap
from reach.tuning.dry_run import DryRunParser
from reach.tuning.editing import files
from reach.tuning.editing.draft import changes_for
from reach.tuning.editing.edits import Edit, LabelledRequest, WordLesson
from reach.tuning.editing.effect import EditedCatalog, Effect, catalog_after
from reach.tuning.editing.errors import ConflictError, EditError
from reach.tuning.editing.history import SavedChange, load_history, record, record_export
from reach.tuning.editing.samples import BeforeAndAfter, compare_on, recent_requests, try_lesson
from reach.types.request import Identity, RequestContext, new_id

LOCK, LOCK_S, LOCK_TRIES = "catalog:writing", 30, 50
# A trial holds a second index, so it is kept only while its editor is likely to save it.
TRIAL_S = 120
MAX_SUMMARISED = 5
# Gives an edit's changes from the files as they are now, or raises `ConflictError`.
Drafter = Callable[[], list[files.FileChange]]


@dataclass(frozen=True)
class Preview:
    """An edit's effect, with the requests that the editor typed and recent real ones."""

    effect: Effect
    typed: list[BeforeAndAfter]
    recent: list[BeforeAndAfter]


@dataclass(frozen=True)
class SaveResult:
    """What came of a save or an undo."""

    # None for a repeat under the same Idempotency-Key.
    effect: Effect | None
    # The id of the change; None if it was held back, because it breaks cases that were not accepted.
    change: str | None


class Editor:
    """Edits a live catalog. Each change is drafted, tried, checked against its versions, and written."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        # Each trial builds an index, so they take turns; and a save reuses its preview's.
        self._turn = asyncio.Lock()
        self._trial: EditedCatalog | None = None
        self._expiry: asyncio.TimerHandle | None = None

    async def preview(
        self, edits: Sequence[Edit], ctx: RequestContext, typed: Sequence[str] = (), with_recent: bool = True
    ) -> Preview:
        """Show what `edits` would do. Nothing is written."""
        self._check_may_edit(ctx.who)
        async with self._turn:
            trial = await self._try(partial(self._draft, edits))
        reader = DryRunParser(await self._reach.start())
        recent = await recent_requests(self._reach.observer, trial.changes) if with_recent else []
        recent = [text for text in recent if text not in typed]
        compared = [await compare_on(trial, text, reader, ctx) for text in (*typed, *recent)]
        return Preview(await self._effect(trial, edits, ctx), compared[: len(typed)], compared[len(typed) :])

    async def save(
        self, edits: Sequence[Edit], ctx: RequestContext, accepted: Collection[str] = ()
    ) -> SaveResult:
        """Put `edits` live. `accepted` holds the texts of the cases that the editor lets break."""
        change = _new_change(ctx, _summary(edits, ctx.language))
        return await self._commit(change, partial(self._draft, edits), edits, ctx, accepted)

    async def undo(self, id: str, ctx: RequestContext, accepted: Collection[str] = ()) -> SaveResult:
        """Take a change back, with the same checks as a save."""
        self._check_may_edit(ctx.who)
        history = await load_history(self._reach.store)
        done = history.find(id)
        if done.undoes:
            raise NotFoundError("There is no such change.")

        def draft() -> list[files.FileChange]:
            if any(change.undoes == id for change in history.changes):
                raise ConflictError("undone_already")
            back = [part.reversed() for part in done.files]
            files.check_unchanged(self._reach.catalog.root, back)
            return back

        return await self._commit(_new_change(ctx, done.summary, undoes=id), draft, [], ctx, accepted)

    async def patch(self, ids: Collection[str] | None = None, *, exporting: bool = False) -> str:
        """A patch of these changes; by default, of all not yet exported. `exporting` marks them as such."""
        history = await load_history(self._reach.store)
        patch = await asyncio.to_thread(history.patch, ids)
        if exporting:
            await record_export(self._reach.store, history.chosen(ids))
        return patch

    def _check_may_edit(self, who: Identity) -> None:
        if not who.has_role("editor"):
            raise ForbiddenError("Only a caller with the role `editor` can change the catalog.")
        if not self._reach.catalog.files:
            raise EditError("no_files")

    def _draft(self, edits: Sequence[Edit]) -> list[files.FileChange]:
        if changes := changes_for(catalog_after(self._reach.catalog), edits):
            return changes
        raise EditError("no_change")

    async def _try(self, draft: Drafter) -> EditedCatalog:
        index, changes = self._reach.index, await asyncio.to_thread(draft)
        trial = self._trial
        if trial is None or trial.before is not index or trial.changes != changes:
            self._forget_trial()
            trial = self._trial = await asyncio.to_thread(EditedCatalog, index, changes)
            self._expiry = asyncio.get_running_loop().call_later(TRIAL_S, self._forget_trial)
        return trial

    async def _effect(self, trial: EditedCatalog, edits: Sequence[Edit], ctx: RequestContext) -> Effect:
        reader = DryRunParser(await self._reach.start())
        lessons = (edit for edit in edits if isinstance(edit, LabelledRequest) and edit.kind != "case")
        tried = [await try_lesson(trial, lesson, reader, ctx) for lesson in lessons]
        return replace(trial.effect, tried=[*tried, *trial.effect.tried])

    def _forget_trial(self) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._trial = self._expiry = None
            # A simulated engine's cycles hold the index, and a server collects too seldom to free it soon.
            asyncio.get_running_loop().run_in_executor(None, gc.collect)

    async def _commit(
        self,
        change: SavedChange,
        draft: Drafter,
        edits: Sequence[Edit],
        ctx: RequestContext,
        accepted: Collection[str],
    ) -> SaveResult:
        self._check_may_edit(ctx.who)
        store, root = self._reach.store, self._reach.catalog.root
        async with self._turn:
            if ctx.idempotency_key and any(c.id == change.id for c in (await load_history(store)).changes):
                return SaveResult(None, change.id)
            effect = await self._effect(await self._try(draft), edits, ctx)
            if any(case.text not in accepted for case in effect.cases.broken):
                return SaveResult(effect, None)
            async with self._only_writer():
                # Meanwhile another worker may have taught the same wording, in another file.
                change.files = await asyncio.to_thread(draft)
                await asyncio.to_thread(files.write, root, change.files)
                try:
                    await record(store, change)
                except StoreError:
                    # Unrecorded, it could be neither undone nor exported.
                    await asyncio.to_thread(files.write, root, [part.reversed() for part in change.files])
                    raise
            await self._reach.reload()
            self._forget_trial()
            return SaveResult(effect, change.id)

    @asynccontextmanager
    async def _only_writer(self) -> AsyncIterator[None]:
        """Among all the workers."""
        store, mine = self._reach.store, new_id().encode()
        for _ in range(LOCK_TRIES):
            if await store.one(Claim(LOCK, mine, LOCK_S)) is None:
                break
            await asyncio.sleep(0.1)
        else:
            raise BusyError("Another change is being saved. Try again shortly.")
        try:
            yield
        finally:
            with suppress(StoreError):
                await store.one(Swap(LOCK, mine, None, LOCK_S))


def _new_change(ctx: RequestContext, summary: str, undoes: str | None = None) -> SavedChange:
    by = name_of(ctx.who)
    id = digest(by, ctx.idempotency_key, summary, undoes) if ctx.idempotency_key else new_id()
    return SavedChange(id=id, by=by, summary=summary, files=[], undoes=undoes)


def _summary(edits: Sequence[Edit], language: str) -> str:
    def say(key: str, **values: object) -> str:
        return lang.message(f"editing.{key}", language).format(**values)

    def in_words(edit: Edit) -> str:
        if isinstance(edit, WordLesson):
            return say(
                "add_word", text=edit.text, ids=".".join(edit.means.model_dump(exclude_none=True).values())
            )
        if isinstance(edit, LabelledRequest):
            ids = ", ".join(edit.against or edit.expect) or say("out_of_scope")
            return say(f"add_{edit.kind}", text=edit.text, ids=ids)
        keys = [say(f"key_{key}") for key in edit.text.model_dump(exclude_unset=True)]
        return say("edit", id=edit.id, keys=", ".join(keys))

    rest = [say("more", count=len(edits) - MAX_SUMMARISED)] if len(edits) > MAX_SUMMARISED else []
    return "; ".join([*map(in_words, edits[:MAX_SUMMARISED]), *rest])
