"""A request's tasks, read as an ask would read them, with nothing carried out."""

from dataclasses import replace

from reach.engine.services import Services
from reach.engine.session.lock import unlocked
from reach.engine.session.records import Session
from reach.engine.turn.task_parsing import with_tasks
from reach.types.answer import PlannedTask, TaskParse
from reach.types.intent import Parse
from reach.types.request import RequestContext, new_id


async def parse_tasks(services: Services, routed: Parse, session: Session, ctx: RequestContext) -> TaskParse:
    """Rows are read to link names, as this user and through every guard. The session is left as it was."""
    locked = unlocked(services, ctx)
    locked.session = session
    parse = await with_tasks(locked, routed, replace(ctx, ask_id=new_id()))
    plan = [PlannedTask(task=one.task, links=one.links) for one in parse.intent_list if one.task]
    return TaskParse(**dict(parse), plan=plan)
