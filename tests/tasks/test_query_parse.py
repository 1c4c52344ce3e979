"""A parse can give a request's tasks, and still changes nothing."""

from reach import Reach


async def test_a_parse_gives_tasks_only_when_asked_to(desk, folder):
    async with Reach.load(folder) as reach:
        routed = await reach.parse("close the noisy fan ticket")
        parse = await reach.parse("close the noisy fan ticket", tasks=True)
    assert "plan" not in routed.model_dump()
    (planned,) = parse.plan
    assert (planned.task.resource, planned.task.verb) == ("ticket", "close")
    assert "Noisy fan" in planned.task.query.model_dump_json()
    assert desk.writes == []
