"""Each page through AppTest."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from logit_lab import views
from logit_lab.practice.path import units_showing
from tests.films import VIEW_IDS

APP = str(Path(__file__).parents[2] / "dashboard_only.py")


def open_app(page=None, **query):
    app = AppTest.from_file(APP, default_timeout=60).run()
    if page:
        app.switch_page(f"pages/{page}.py")
        app.query_params.update(query)
        app.run()
    assert not app.exception
    return app


def sliders(app):
    return {slider.label: slider for slider in [*app.slider, *app.select_slider]}


def test_home_has_three_ways_in():
    assert [link.proto.page for link in open_app().page_link] == ["practice", "lecture", "your_data"]


@pytest.mark.parametrize("page", sorted(path.stem for path in Path(APP).with_name("pages").glob("*.py")))
def test_every_page_opens(page):
    app = open_app(page)
    assert app.get("bidi_component") and not app.error


@pytest.mark.parametrize("page", ["binary", "multiclass", "loss_comparison"])
def test_the_main_sliders_are_in_sight(page):
    found = sliders(open_app(page))
    assert found["Iterations"].options[-1] == "10,000"
    assert "Learning rate" in found
    assert any(label.startswith("Class prior") for label in found)


def test_one_prior_slider_for_each_class():
    assert len(sliders(open_app("generative"))) == 1
    assert len(sliders(open_app("generative", data="penguins"))) == 3


@pytest.mark.slow
@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_both_ends_of_every_slider(view_id):
    page, view = view_id.split("/")
    app = open_app(page, view=view)
    for label in sliders(app):
        before = sliders(app)[label]
        stops = [type(before.value)(stop.replace(",", "")) for stop in getattr(before, "options", [])]
        for end in (stops[0], stops[-1]) if stops else (before.min, before.max):
            sliders(app)[label].set_value(type(before.value)(end)).run()
            assert not app.exception
            assert sliders(app)[label].value == end
        app = open_app(page, view=view)
    assert app.get("bidi_component")


def test_a_slider_writes_the_url_and_a_bad_value_gives_the_default():
    app = open_app("binary", lr="banana", steps="123")
    assert (sliders(app)["Learning rate"].value, sliders(app)["Iterations"].value) == (1, 123)
    sliders(app)["Learning rate"].set_value(0.01).run()
    assert (app.query_params["lr"], app.query_params["steps"]) == ("0.01", "123")


def test_a_singular_covariance_is_explained_and_the_controls_stay():
    app = open_app("generative", data="gaussians", noise="0")
    assert "singular" in app.warning[0].value
    assert app.selectbox[0].label == "Covariance Σ"


@pytest.mark.parametrize("view_id", VIEW_IDS)
def test_lessons_and_menus_open(view_id):
    page, view = view_id.split("/")
    app = open_app(page, view=view)
    for key in ("lesson", "data_menu", "more_menu", "export_menu"):
        app.session_state[key] = True
    app.run()
    assert not app.exception
    # Two for each exercise, one for each unit, and the glossary in the lesson and under the controls.
    assert len(app.page_link) == 2 * len(views.find(page, view).exercises) + len(units_showing(view_id)) + 2
    assert any(code.value.startswith("# core/") for code in app.code)
