import gc
import os
import ssl
import tempfile
from functools import cache

import certifi
import pytest
from hypothesis import settings

from tests.dispatch.bank import Bank
from tests.scheduling import Scheduling, group_of
from tests.support import redis_server

# For the workers, and all that they start: numpy's other threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_configure():
    """Keep temporary files in memory where there is room: on a disk, every store waits for fsync."""
    if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 4 << 30 and not memory.f_flag & os.ST_NOEXEC:
            os.environ["TMPDIR"] = tempfile.tempdir = "/dev/shm"


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported lives for good, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: group_of(item.nodeid))


@pytest.fixture(scope="session", autouse=True)
def _certificates_read_once():
    """Each httpx client would read its bundle of certificates again, which takes 25 ms."""
    create, bundles = ssl.create_default_context, (certifi.where(), os.environ.get("SSL_CERT_FILE", ""))
    shared = cache(create)

    def create_or_share(*args, **options):
        return (shared if options.get("cafile") in bundles else create)(*args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ssl, "create_default_context", create_or_share)
        yield


@pytest.fixture(scope="session")
def _shared_redis(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(_shared_redis):
    """A real Redis, emptied."""
    import redis

    with redis.Redis.from_url(_shared_redis) as client:
        client.flushall()
    return _shared_redis


@pytest.fixture
async def bank():
    """A real HTTP upstream that follows a script."""
    bank = await Bank().start()
    yield bank
    await bank.stop()
