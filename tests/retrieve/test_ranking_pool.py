import threading

import pytest

from reach.models.ranking_pool import RANKING_POOL, parallel_map


def test_a_free_thread_takes_some_of_the_items():
    both_at_once = threading.Barrier(2, timeout=60)

    def doubled(number):
        both_at_once.wait()
        return 2 * number

    assert RANKING_POOL.submit(parallel_map, doubled, range(6)).result() == [0, 2, 4, 6, 8, 10]


def test_jobs_that_fill_the_pool_do_not_wait_for_it():
    pool_is_full = threading.Barrier(2, timeout=60)

    def job():
        pool_is_full.wait()
        return parallel_map(str, range(3))

    jobs = [RANKING_POOL.submit(job) for _ in range(2)]
    assert [one.result(60) for one in jobs] == [["0", "1", "2"]] * 2


def test_an_item_that_fails_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        parallel_map(lambda number: 1 / number, [1, 0, 2])
