"""Questions whose words could each be used, and still give another answer than was asked for."""

import pytest

from tests.tasks.depot import Depots


@pytest.fixture(scope="module")
def system():
    return Depots()


@pytest.mark.parametrize(
    ("said", "has", "lacks"),
    [
        ("what's the mileage of red kestrel?", "5400", "1200"),
        ("Priya's off sick, list all her deliveries", "Sofa", "Wardrobe"),
        ("show Bram Oakes | what deliveries do they have?", "Wardrobe", "Piano"),
        ("deliveries after 1:30 tomorrow", "Wardrobe", "Piano|Sofa"),
        ("who left the biggest tip on a delivery?", "Bram Oakes", "Ada"),
        ("which customer owes the most?", "Bram Oakes", "Ada"),
        ("sum of the invoices' total", "530", "total total"),
        ("还没处理的投诉有哪些", "灯不亮", "漏水|噪音"),
    ],
)
async def test_the_answer_is_to_what_was_asked(order, said, has, lacks):
    answer, _ = await order(*said.split(" | "))
    assert has in answer.reply
    assert not any(text in answer.reply for text in lacks.split("|")), answer.reply


@pytest.mark.parametrize("text", ["list all her deliveries", "what's the phone number of red kestrel?"])
async def test_what_cannot_be_told_does_not_succeed(order, text):
    assert (await order(text))[0].status != "succeeded"


async def test_rows_under_many_parents_are_not_read_for_a_name_that_is_known(order, system):
    answer, _ = await order("what's Ada Quill's phone?")
    assert ("555-0101" in answer.reply, system.van_reads) == (True, 0)
