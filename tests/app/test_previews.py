"""A preview is the true film, short of its advice, and gives way to everything else."""

import pytest

from logit_lab.data.generators import generate
from logit_lab.engine import work_queue
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.film_request import SHARED_FILMS
from logit_lab.engine.scene import Upload, make_scene
from logit_lab.viewer.delivery import delivery, previews
from logit_lab.views import every_view
from tests.films import film_request


@pytest.fixture(autouse=True)
def quiet_server(monkeypatch):
    monkeypatch.setattr(work_queue, "BUSY_SHARE", float("inf"))


def preview(request, cache=None):
    return delivery(request, (), cache or ByteCache(0), is_preview=True)


def test_a_draft_lacks_only_the_advice_and_never_stands_in_for_the_whole_film():
    request = film_request("binary/train", "lr=200&seed=8101")
    draft, whole = preview(request), delivery(request, (), ByteCache(0))
    assert (draft["isDraft"], whole["isDraft"]) == (True, False)
    values = draft["film"]["values"]
    assert {name for name in values if values[name] != whole["film"]["values"][name]} == {
        "advised",
        "reading",
    }
    assert draft["header"]["identity"] != whole["header"]["identity"]
    assert preview(request) == whole


def test_a_preview_is_not_made_while_anyone_else_has_a_turn():
    request = film_request("binary/train", "seed=8102")
    with work_queue.quick_turn():
        assert preview(request)["passing"]
    assert "film" in preview(request)


def test_nor_on_a_full_core_that_is_serving_others(monkeypatch):
    monkeypatch.setattr(work_queue, "BUSY_SHARE", -1)
    monkeypatch.setattr(work_queue, "LOAD_SECONDS", 60)
    with work_queue.quick_turn():
        pass
    assert preview(film_request("binary/train", "seed=8103"))["passing"]


def test_a_slow_experiment_is_previewed_only_once_it_has_been_made():
    request = film_request("multiclass/digits", "steps=2&seed=8104")
    assert preview(request)["passing"]
    request.film(ByteCache(0))
    assert "film" in preview(request)


def test_an_uploads_previews_stay_with_their_visitor():
    before, own = set(SHARED_FILMS.entries), ByteCache(10**6)
    preview(film_request("binary/train", "data=upload&lr=200", Upload(generate("xor", rows=40), "mine")), own)
    assert (set(SHARED_FILMS.entries), len(own.entries)) == (before, 1)


def test_a_crowded_server_does_not_even_send_the_previews_that_it_has(monkeypatch):
    request = film_request("binary/train", "seed=8105")
    request.film(ByteCache(0))
    assert len(previews([{}], lambda query: preview(request))) == 1
    monkeypatch.setattr(work_queue, "BUSY_SHARE", -1)
    monkeypatch.setattr(work_queue, "LOAD_SECONDS", 60)
    assert previews([{}], lambda query: preview(request)) == []


@pytest.mark.parametrize("optimiser", ["batch", "adam"])
def test_a_release_does_not_wait_for_a_long_preview_but_ends_it(monkeypatch, optimiser):
    monkeypatch.setattr(work_queue, "GRACE_SECONDS", -1)
    request = film_request("binary/train", f"seed=8106&optimiser={optimiser}")
    with work_queue.spare_turn(), work_queue.quick_turn(), pytest.raises(work_queue.Busy):
        request.view.compute(request.scene, request.settings)
    assert "film" in delivery(request, (), ByteCache(0))


@pytest.mark.parametrize("view", [view.id for view in every_view() if view.data_options], ids=str)
def test_the_rows_that_films_share_are_those_that_each_would_make(view):
    request = film_request(view, "rows=100&noise=1.5&test=0.2&k=4&seed=8107")
    own = make_scene(request.view.data_options, request.settings, None, request.words)
    if own:
        shared = request.scene
        assert (shared.stamp, shared.notes, shared.test.tolist()) == (own.stamp, own.notes, own.test.tolist())
        assert shared.dataset.X.tolist() == own.dataset.X.tolist()
