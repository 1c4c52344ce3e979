from contextlib import AsyncExitStack

import pytest

from reach import Reach
from reach.testing import ScriptedModel
from tests.models.club import RESOURCES, Club, Job
from tests.models.desk import in_a_thread
from tests.models.provider import Provider


@pytest.fixture
def provider():
    provider = Provider()
    with in_a_thread(provider.app) as url:
        provider.url = f"{url}/v1"
        yield provider


@pytest.fixture
async def job_with(tmp_path):
    """Makes a conversation with the club, whose model gives these replies."""
    async with AsyncExitStack() as stack:

        async def make(*replies, level="write", resources=RESOURCES, examples=None, **models):
            club, model = Club(), ScriptedModel(*replies)
            reach = Reach(club.catalog(tmp_path, level, resources, models, examples), model=model)
            return Job(await stack.enter_async_context(reach), club, model)

        yield make
