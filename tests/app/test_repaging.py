"""A lecture on a corrected PDF. A page is its number here, and an inserted moment a letter."""

import pytest

from tests.quickjs import calls

CASES = {
    "a deleted page that has moved stays out": ([1, 2, 4], [1, 3, 2, 4], 4, [1, 3, 4], [], [2]),
    "so does one that is rewritten": ([1, 2, 4], [1, 2, None, 4], 4, [1, 2, 4], [], [3]),
    "another deck comes whole": ([1, 2, 4], [None] * 4, 4, [1, 2, 3, 4], [3], []),
    "a swap takes along what follows": ([1, 2, "a", 3, "b"], [1, 3, 2], 3, [1, 2, "b", 3, "a"], [], []),
    "an order of the lecturer's own stays": ([3, "a", 1, 2], [2, 1, 3], 3, [3, "a", 2, 1], [], []),
    "a new page comes after what was inserted": ([1, "a", 2], [1, 3], 3, [1, "a", 2, 3], [3], []),
}


@pytest.mark.parametrize("case", CASES)
def test_the_moments_follow_their_pages(case):
    before, matches, count, *expected = CASES[case]
    moments = [
        {"id": one, "question": "?"} if isinstance(one, str) else {"id": f"page-{one}", "page": one}
        for one in before
    ]
    work = {"top": {"moment": moments}, "index": 0}
    (found,) = calls("lecture/web/repaging.js", "repaged", [[work, matches, count]])
    after = [moment.get("page", moment["id"]) for moment in found["work"]["top"]["moment"]]
    assert [after, found["fresh"], found["leftOut"]] == expected
