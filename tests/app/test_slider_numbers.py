"""Where a comma is the decimal mark, a slider's thousands must not look like decimals."""

from streamlit.testing.v1 import AppTest

from tests.app.test_pages import APP


def test_a_vietnamese_slider_has_no_comma():
    app = AppTest.from_file(APP, default_timeout=60)
    app.query_params["lang"] = "vi"
    app.run().switch_page("pages/binary.py").run()
    options = [option for slider in app.select_slider for option in slider.options]
    assert "10\u202f000" in options
    assert not any("," in option for option in options)
