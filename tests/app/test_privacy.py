"""One visitor's upload stays hidden from every other visitor of the same server."""

import numpy as np
import pandas as pd
import pytest

from logit_lab import views
from logit_lab.dashboard import visitor
from logit_lab.dashboard.your_data import session
from logit_lab.data import read_dataset
from logit_lab.engine import film_request as requests
from logit_lab.engine import fits, run_cache
from logit_lab.engine.cache import ByteCache
from logit_lab.engine.scene import Upload
from logit_lab.export.results import results_of
from logit_lab.stage.film import encode
from tests.films import film_request, follow_link, new_visitor, path_of

TAKE_UPLOADS = [v.id for v in views.every_view() if v.data_options and "upload" in v.data_options.sets]
ROOM = 10**8


def table(seed, word):
    """Tables that differ in their numbers, and in a word that is in all their names."""
    y = np.arange(40) % 2
    random = np.random.default_rng(seed)
    columns = {name: (random.normal(size=40) + y).round(4) for name in ("One", "Two")}
    columns |= {name: random.choice([f"{word}C", f"{word}D"], 40) for name in ("Side", "Group")}
    rows = pd.DataFrame(columns).add_prefix(word).assign(result=[f"{word}{'AB'[k]}" for k in y])
    return rows.to_csv(index=False).encode()


@pytest.fixture(autouse=True)
def fresh_server(monkeypatch):
    monkeypatch.setattr(requests, "SHARED_FILMS", ByteCache(ROOM))
    monkeypatch.setattr(run_cache, "SHARED_RUNS", ByteCache(ROOM))


def shared():
    return {"films": set(requests.SHARED_FILMS.entries), "runs": set(run_cache.SHARED_RUNS.entries)}


def uncached(request):
    return encode(request.result().film)


def check_the_engine(view_id, folder):
    """Both tables have the same names, shape and labels. Even their digests are the same."""
    for seed in (1, 2):
        (folder / f"{seed}.csv").write_bytes(table(seed, "secret"))
    first, second = (
        film_request(view_id, "data=upload", Upload(read_dataset(folder / f"{seed}.csv"), "digest"))
        for seed in (1, 2)
    )
    own = ByteCache(ROOM)
    private = first.film(own)
    assert results_of(first).has_picture
    assert not shared()["films"], "an upload reached the shared films"
    assert not shared()["runs"], "an upload reached the shared runs"
    assert list(own.entries.values()) == [private]
    assert second.film(ByteCache(ROOM)) == uncached(second) != private

    stranger = film_request(view_id, "data=upload")
    assert stranger.film(ByteCache(ROOM)) == film_request(view_id).film(ByteCache(ROOM)) != private
    assert stranger.warnings


def visitor_with(content):
    app = new_visitor()
    follow_link(app, "/your_data")
    app.file_uploader[0].set_value(("marks.csv", content, "text/csv")).run()
    assert not app.exception
    assert not app.error
    return app


def everything_sent(app):
    """Every element on the page, the stage's message among them."""
    return b"".join(node.proto.SerializeToString() for node in app._tree if getattr(node, "proto", None))


def check_the_app(view_ids):
    alice, bob = visitor_with(table(1, "alice")), visitor_with(table(2, "bobby"))
    stranger = new_visitor()
    assert b"alice" in everything_sent(alice)
    assert b"alice" not in everything_sent(bob), "another visitor saw the upload"
    for view_id in view_ids:
        link, before, films = path_of(view_id, "data=upload"), shared(), []
        for app, own, other in ((alice, "alice", b"bobby"), (bob, "bobby", b"alice")):
            request, film = follow_link(app, link)[-1]
            assert other not in everything_sent(app), "another visitor saw the upload"
            assert request.scene.class_names == (f"{own}A", f"{own}B")
            assert film in everything_sent(app)
            films.append(film)
        assert films[0] != films[1], "another visitor saw the upload"
        assert shared() == before, "an upload reached the shared caches"
        request, film = follow_link(stranger, link)[-1]
        assert film not in films, "another visitor saw the upload"
        assert request.settings.data == request.view.data_options.default
        assert not any(word in everything_sent(stranger) for word in (b"alice", b"bobby"))
    for link in ("/your_data", "/lecture?data=upload", "/"):
        follow_link(alice, link)
        follow_link(stranger, link)
        sent = everything_sent(stranger)
        assert not any(word in sent for word in (b"alice", b"bobby", b"marks.csv")), link


@pytest.mark.parametrize("view_id", TAKE_UPLOADS)
def test_nothing_of_an_upload_is_shared(view_id, tmp_path):
    check_the_engine(view_id, tmp_path)


@pytest.mark.slow
def test_three_visitors_follow_the_same_links():
    check_the_app(TAKE_UPLOADS)


def test_built_in_data_does_fill_the_caches_that_are_watched():
    film_request("binary/train").film(ByteCache(ROOM))
    assert all(shared().values())


@pytest.mark.slow
def test_a_film_of_built_in_data_takes_nothing_from_the_upload_of_whoever_made_it(tmp_path):
    (tmp_path / "own.csv").write_bytes(table(1, "secret"))
    upload = Upload(read_dataset(tmp_path / "own.csv"), "digest")
    for view_id in TAKE_UPLOADS:
        assert film_request(view_id, "", upload).film(ByteCache(ROOM)) == uncached(film_request(view_id))


def share_films(monkeypatch):
    monkeypatch.setattr(requests.FilmRequest, "is_private", False)


def share_runs(monkeypatch):
    monkeypatch.setattr(fits, "UPLOAD", "no such data")


def share_own_caches(monkeypatch):
    monkeypatch.setattr(visitor, "own_cache", lambda: requests.SHARED_FILMS)


def share_the_upload(monkeypatch):
    everyones = session.Workspace()
    monkeypatch.setattr(session, "Workspace", lambda: everyones)


@pytest.mark.parametrize("leak", [share_films, share_runs])
def test_a_leak_in_the_engine_is_caught(leak, monkeypatch, tmp_path):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match="an upload reached"):
        check_the_engine("binary/train", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("leak", [share_films, share_runs, share_own_caches, share_the_upload])
def test_a_leak_in_the_app_is_caught(leak, monkeypatch):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match=r"an upload reached|another visitor saw"):
        check_the_app(["binary/train"])
