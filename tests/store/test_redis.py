import asyncio

import pytest
import redis

from reach.errors import InputError, StoreError
from reach.store import Append, Bucket, Count, Get, Put, open_store
from tests.adapters.servers import self_signed
from tests.store.network import network_to
from tests.support import free_port, redis_server


async def test_it_fails_while_redis_is_away_and_recovers_with_its_data(tmp_path):
    port, durable = free_port(), ("--appendonly", "yes", "--appendfsync", "always")
    store = open_store(f"redis://127.0.0.1:{port}", tmp_path)
    for count in (1, 2):
        with pytest.raises(StoreError):
            await store.one(Count("n", 1, 60))
        with redis_server(tmp_path, *durable, port=port):
            await asyncio.sleep(0.2)
            assert await store.run(Count("n", 1, 60), durable=True) == [count]
    await store.close()


async def test_an_evicting_policy_is_refused_until_it_is_mended(tmp_path):
    with (
        redis_server(tmp_path, "--maxmemory-policy", "volatile-lru") as url,
        redis.Redis.from_url(url) as admin,
    ):
        store = open_store(url, tmp_path)
        with pytest.raises(StoreError, match="noeviction"):
            await store.one(Put("k", b"v", 60))
        admin.config_set("maxmemory-policy", "noeviction")
        assert await store.one(Get("k")) is None
        await store.close()


async def test_another_format_is_refused(redis_url, tmp_path):
    with redis.Redis.from_url(redis_url) as admin:
        admin.set("reach:format", 2)
    store = open_store(redis_url, tmp_path)
    with pytest.raises(StoreError, match="format 2"):
        await store.one(Get("k"))
    await store.close()


async def test_a_batch_is_one_round_trip_and_every_key_expires(redis_url, tmp_path):
    store = open_store(redis_url, tmp_path)
    await store.one(Get("k"))
    with redis.Redis.from_url(redis_url) as admin:
        admin.config_resetstat()
        await store.run(
            Put("k", b"v", 60), Count("n", 1, 60), Bucket("b", 1, 60), Append("log", b"v", 60, ("t",))
        )
        assert admin.info("commandstats")["cmdstat_evalsha"]["calls"] == 1
        assert {key for key in admin.scan_iter() if admin.ttl(key) < 0} == {b"reach:format", b"reach:id"}
    await store.close()


@pytest.mark.parametrize("late", [False, True])
async def test_a_batch_that_is_cut_off_is_not_sent_again_and_never_runs_after_a_later_one(
    redis_url, tmp_path, late
):
    async with network_to(redis_url) as network:
        store = open_store(network.url, tmp_path)
        for attempt in (1, 2):
            network.stop_next(b"lost")
            with pytest.raises(StoreError):
                await store.run(Count("n", 1, 60), Get("lost"))
            if late:
                await store.one(Get("n"))
            await network.deliver()
            assert await store.one(Get("n")) == (None if late else b"%d" % attempt)
        await store.close()


async def test_tls_trusts_only_the_authority_that_is_named_from_the_catalogs_folder(tmp_path):
    (pem := tmp_path / "ca.pem").write_bytes(b"".join(self_signed()))
    port = free_port()
    tls = "--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"
    url = f"rediss://127.0.0.1:{port}"
    with redis_server(tmp_path, *tls):
        trusting, wary = (open_store(url + query, tmp_path) for query in ("?ssl_ca_certs=ca.pem", ""))
        assert await trusting.one(Count("n", 1, 60)) == 1
        with pytest.raises(StoreError, match="CERTIFICATE_VERIFY_FAILED"):
            await wary.one(Count("n", 1, 60))
        await trusting.close()
    with pytest.raises(InputError, match=r"no file nope\.pem"):
        open_store(f"{url}?ssl_ca_certs=nope.pem", tmp_path)
