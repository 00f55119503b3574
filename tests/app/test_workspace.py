"""The server's budget for tables, and the copy that a browser keeps."""

import json
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from logit_lab.your_data import kept_table, workspace
from logit_lab.your_data.choices import Choices, Choose
from logit_lab.your_data.memory.budget import Account, MemoryBudget
from logit_lab.your_data.read_result import Format, ReadingChoices, Source, try_reading
from logit_lab.your_data.workspace import SERVER_FULL, Request, Workspace

BASE = (Path(__file__).parents[1] / "inputs" / "base.csv").read_bytes()


def with_table(name="base.csv"):
    space = Workspace(pending=deque([Choices(ReadingChoices(Source.of(name, BASE)))]))
    space.catch_up()
    return space


def test_only_the_largest_job_is_allowed_for_since_they_take_turns():
    budget = MemoryBudget(100)
    assert [budget.grant(Account(), 20, 50) for _ in range(3)] == [True, True, False]
    assert budget.grant(Account(), 10, 1)


def test_a_full_server_says_so_and_takes_room_only_from_those_who_have_left(monkeypatch):
    monkeypatch.setattr(workspace, "BUDGET", budget := MemoryBudget(1e9))
    first, closed = with_table(), []
    budget.capacity = first.account.held + first.account.working
    second = with_table()
    assert (second.loaded, second.attempt.result.error) == (None, SERVER_FULL)
    first.pending.append(Request(Choose({"positive": "0"}), first.choices.reading.source))
    first.catch_up()
    assert first.loaded.reading.positive == "0"

    first.account.close = lambda: closed.append(first)
    assert with_table().loaded
    assert closed == [first]


def test_someone_alone_may_exceed_the_budget_as_the_largest_workbook_does():
    budget = MemoryBudget(100)
    assert [budget.grant(Account(), 20, 110) for _ in range(2)] == [True, False]


def test_a_file_without_room_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr(workspace, "BUDGET", budget := MemoryBudget(1e9))
    first = with_table()
    budget.capacity = first.account.held + first.account.working
    monkeypatch.setattr(workspace, "try_reading", lambda *asked: pytest.fail("It was read."))
    second = with_table()
    assert (second.attempt.result.error, second.account.held) == (SERVER_FULL, 0)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_the_memory_of_a_text_files_numbers_is_foreseen(separator):
    source = Source.of("base.csv", BASE.replace(b",", separator.encode()))
    assert source.numbers_bytes == 8 * 17 * 3


def test_a_second_run_of_the_page_does_not_read_the_file_again(monkeypatch):
    started, finish, readings = Event(), Event(), []

    def slow(choices, language):
        readings.append(choices)
        started.set()
        assert finish.wait(30)
        return try_reading(choices)

    monkeypatch.setattr(workspace, "try_reading", slow)
    space = Workspace(pending=deque([Choices(ReadingChoices(Source.of("base.csv", BASE)))]))
    with ThreadPoolExecutor() as pool:
        pool.submit(space.catch_up)
        assert started.wait(30)
        second = pool.submit(space.catch_up)
        finish.set()
        second.result()
    assert (len(readings), space.loaded.reading.dataset.X.shape) == (1, (16, 2))


def test_a_large_table_keeps_only_its_first_cells():
    found = try_reading(ReadingChoices(Source.of("long.csv", BASE + BASE.partition(b"\n")[2] * 500)))
    assert (found.rows, len(found.table.cells), found.is_editable) == (16 * 501, 5, False)


def test_version_1_of_the_browsers_copy_opens():
    stored = json.loads(Path(__file__).with_name("kept_table_1.json").read_text("utf-8"))
    choices = kept_table.restore(stored["choices"], stored["content"])
    assert (choices.reading.source.content, choices.reading.format, choices.model.l2) == (
        BASE,
        Format(decimal="."),
        0.1,
    )
    reading = try_reading(choices.reading).reading
    assert reading.positive == "0"
    assert tuple(kept_table.named_axes(stored["choices"]["axes"], reading).values()) == reading.features[::-1]


@pytest.mark.parametrize(
    "damage", [{"version": 3}, {"digest": "other"}, {"reading": {"font": 1}}, {"model": {"l2": None}}]
)
def test_a_copy_that_is_not_whole_is_not_used(damage):
    reading = ReadingChoices(Source.of("base.csv", BASE), Format(decimal="."))
    stored, content = kept_table.as_kept(Choices(reading)), kept_table.content_of(reading.source)
    assert kept_table.restore(stored, content).reading.format == reading.format
    assert kept_table.restore(stored | damage, content) is None
    assert kept_table.restore(stored, content[:-40]) is None
