"""The stage as a notebook widget, with the engine behind it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import anywidget
import traitlets

from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE
from logit_lab.notebook.arguments import compute
from logit_lab.stage import bundle
from logit_lab.stage.film import encode
from logit_lab.stage.message import message
from logit_lab.state.changes import without_dependents

RENDER = """
export default {
  async render({ model, el }) {
    const bundle = await link(model.get("_scripts"));
    return bundle.load("notebook/web/widget_host.js").render(model, el, bundle);
  },
};
"""


class FigureWidget(anywidget.AnyWidget):
    """Each setting is a trait: assign to it, observe it, or link it to a slider. None is its default."""

    _esm = bundle.LOADER + RENDER
    _scripts = traitlets.Bytes().tag(sync=True)
    _message = traitlets.Bytes().tag(sync=True)
    _title = traitlets.Unicode().tag(sync=True)
    # A linked slider has no cell in which an error could show.
    _refusal = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: View, settings: Mapping[str, Any], title: str) -> None:
        scripts = bundle.scripts("notebook/web/widget_host.js", bundle.EVERY_FOLLOWER)
        super().__init__(_scripts=scripts, _title=title)
        self._view, self._visit, self._settings = view, 0, dict[str, Any]()
        defaults = {setting.key: setting.default for setting in view.settings} | {"lang": DEFAULT_LANGUAGE}
        self.add_traits(**{key: traitlets.Any(default) for key, default in defaults.items()})
        self._defaults = defaults
        self.update(**settings)
        self.observe(self._assigned, list(defaults))
        self.on_msg(self._changed_on_stage)

    @property
    def settings(self) -> dict[str, Any]:
        """Those that have been set, here or in the picture: `figure(view, **widget.settings)` saves them."""
        return dict(self._settings)

    def __setattr__(self, name: str, value: Any) -> None:
        if "_request" in vars(self) and not name.startswith("_") and not hasattr(self, name):
            self.update(**{name: value})  # which lists the settings that there are
        super().__setattr__(name, value)

    def update(self, **settings: Any) -> None:
        """Change several settings at once. After a ValueError, nothing has changed."""
        self._train(settings, None)

    def _train(self, changes: Mapping[str, Any], answers: str | None) -> None:
        changes = dict.fromkeys(self._dependents(changes)) | dict(changes)
        settings = {**self._settings, **changes}
        self._request, result = compute(self._view, settings)
        self._settings, self._visit = settings, self._visit + (answers is None)
        header = replace(self._request.header, visit=self._visit, answers=answers)
        self._message, self._refusal = message(header, encode(result.film)), ""
        for key in changes:
            setattr(self, key, self._value(key))

    def _dependents(self, changes: Mapping[str, Any]) -> set[str]:
        """What these changes make meaningless. Edited points are never dropped unasked."""
        names = {setting.name for setting in self._view.settings if setting.key in changes}
        given = dict.fromkeys(self._settings, "")
        return given.keys() - without_dependents(self._view, given, names).keys() - {"edits"}

    def _value(self, key: str) -> Any:
        return self._defaults[key] if (value := self._settings.get(key)) is None else value

    def _assigned(self, change: Any) -> None:
        if change.new is not self._value(change.name):
            try:
                self.update(**{change.name: change.new})
            except ValueError as refusal:
                self._refusal = str(refusal)
                setattr(self, change.name, self._value(change.name))
                raise

    def _changed_on_stage(self, widget: object, report: Mapping[str, Any], buffers: object) -> None:
        if report["scene_id"] == self._request.scene_id:
            changes = report["settings"]
            self._train(
                {s.key: changes[s.name] for s in self._view.settings if s.name in changes}, report["id"]
            )
