"""Each view is found as it was left, but on the data that the visitor chose last, if it can show that."""

from collections.abc import Mapping

from logit_lab import views
from logit_lab.engine.data_options import UPLOAD
from logit_lab.engine.settings import read
from logit_lab.engine.view import View
from logit_lab.state.changes import Query, Set, changed, without_dependents

# Each view's own settings, by its id.
Memory = Mapping[str, Query]


def remember(memory: Memory, view: View, query: Query) -> Memory:
    """Keep the view's settings, and pass any change of data on to the other views."""
    before, own = memory.get(view.id, {}), {s.key: query[s.key] for s in view.settings if s.key in query}
    names = {s.name for s in view.data_settings if own.get(s.key) != before.get(s.key)}
    others = [other for other in views.every_view() if other is not view] if names else []
    passed_on = {other.id: _follow(view, own, names, other, memory.get(other.id, {})) for other in others}
    return {**memory, **passed_on, view.id: own}


def with_upload(memory: Memory, is_new: bool) -> Memory:
    def on_upload(view: View, query: Query) -> Query:
        same_data = not is_new and query.get("data") == UPLOAD
        return query if same_data else without_dependents(view, {**query, "data": UPLOAD}, {"data"})

    takers = [view for view in views.every_view() if view.data_options and view.data_options.follows(UPLOAD)]
    return {**memory, **{view.id: on_upload(view, memory.get(view.id, {})) for view in takers}}


def without_upload(memory: Memory) -> Memory:
    on_upload = [view for view in views.every_view() if memory.get(view.id, {}).get("data") == UPLOAD]
    return {**memory, **{view.id: changed(view, memory[view.id], Set({"data": None})) for view in on_upload}}


def _follow(view: View, query: Query, names: set[str], other: View, other_query: Query) -> Query:
    chosen = read(view.settings, query).data
    if not other.data_options or not other.data_options.follows(chosen):
        return other_query
    given = {setting.name: query.get(setting.key) for setting in view.data_settings}
    if read(other.settings, other_query).data != chosen:
        # A chosen set goes everywhere. One that was only adjusted, by its class mix say, keeps to its page.
        was_chosen = "data" in names and "data" in query
        if not was_chosen and not (other.page == view.page and any(given.values())):
            return other_query
        given["data"], names = chosen, set(given)
    elif "data" in names:
        given["data"] = chosen
    texts = {
        setting.key: text
        for setting in other.data_settings
        if setting.name in names and ((text := given[setting.name]) is None or setting.accepts(text))
    }
    return changed(other, other_query, Set(texts))
