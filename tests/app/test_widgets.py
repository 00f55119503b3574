"""A widget reports only what the person has just changed."""

from logit_lab.dashboard import widgets


def test_a_replaced_slider_is_not_heard(monkeypatch):
    state, drawn, heard = {}, [], []
    monkeypatch.setattr(widgets.st, "session_state", state)
    monkeypatch.setattr(widgets.st, "slider", lambda *_, **arguments: drawn.append(arguments))
    for value in (0.5, 0.31):
        widgets.slider("Class prior", widgets.Binding("prior", value, heard.append), 0, 1, 0.01)
        state[drawn[-1]["key"]] = value
    for slider in drawn:
        slider["on_change"]()
    assert heard == [0.31]
