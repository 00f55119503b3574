"""Where a visitor is, what they have set there and elsewhere, and every action that can change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from logit_lab import views
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE, languages
from logit_lab.state.changes import Change, Query, Set, changed
from logit_lab.state.memory import Memory, remember, with_upload, without_upload


@dataclass(frozen=True)
class Link:
    page: str
    query: Query

    @property
    def stamp(self) -> str:
        """Names the rows that its edits were made on."""
        return self.query.get("edits", "").partition("~")[0]


@dataclass(frozen=True)
class State:
    page: str | None = None
    query: Query = field(default_factory=dict)
    # Counts the screens so far. A change of settings stays on the same screen; a link or a tab does not.
    visit: int = 0
    memory: Memory = field(default_factory=dict)
    last_views: Mapping[str, str] = field(default_factory=dict)
    # For each set of rows that has edited points, the screen that they were made on. The newest is last.
    edited: tuple[Link, ...] = ()

    @property
    def language(self) -> str:
        asked = self.query.get("lang", "")
        return asked if asked in languages() else DEFAULT_LANGUAGE

    @property
    def view(self) -> View | None:
        return views.find(self.page, self.query.get("view")) if self.page in views.PAGES else None


@dataclass(frozen=True)
class FollowLink:
    """An address, taken exactly as it is: a link, a reload or the Back button."""

    page: str
    query: Query


@dataclass(frozen=True)
class OpenPage:
    """A page as it was left, or one of its views."""

    page: str
    view: str | None = None


@dataclass(frozen=True)
class Adjust:
    """A change to the view on screen."""

    view: View
    change: Change
    visit: int


@dataclass(frozen=True)
class SetKeys:
    """Keys that belong to no view, such as the language. None takes one out."""

    texts: Mapping[str, str | None]


@dataclass(frozen=True)
class UseUpload:
    """Every view that can show the visitor's table now does. A new table drops the last one's choices."""

    is_new: bool = True


@dataclass(frozen=True)
class ForgetUpload:
    pass


@dataclass(frozen=True)
class AdjustElsewhere:
    """A change to a view that is not on screen."""

    view: View
    change: Change


@dataclass(frozen=True)
class ForgetEdits:
    stamp: str


Action = FollowLink | OpenPage | Adjust | SetKeys | UseUpload | ForgetUpload | AdjustElsewhere | ForgetEdits


def step(state: State, action: Action) -> State:
    language = {key: text for key, text in state.query.items() if key == "lang"}
    match action:
        case FollowLink(page, query) if (page, query) != (state.page, state.query):
            link, known = Link(page, query), {edited.stamp for edited in state.edited}
            edited = (*state.edited, link) if link.stamp and link.stamp not in known else state.edited
            return _arrive(replace(state, edited=edited), page, query)
        case OpenPage(page, name) if page in views.PAGES:
            view = views.find(page, name or state.last_views.get(page))
            return _arrive(state, page, {"view": view.name, **state.memory.get(view.id, {}), **language})
        case OpenPage(page):
            return _arrive(state, page, language)
        # A control of an earlier screen may still report, a moment after that screen has gone.
        case Adjust(view, change, visit) if visit == state.visit:
            query = changed(view, state.query, change)
            edited = state.edited
            if isinstance(change, Set) and "edits" in change.texts and state.page:
                link = Link(state.page, query)
                stamp = link.stamp or Link(state.page, state.query).stamp
                edited = (*(other for other in edited if other.stamp != stamp), *[link] * bool(link.stamp))
            return _remembered(replace(state, query=query, edited=edited))
        case SetKeys(texts):
            return replace(state, query={k: t for k, t in {**state.query, **texts}.items() if t is not None})
        case UseUpload(is_new):
            return replace(state, memory=with_upload(state.memory, is_new))
        case ForgetUpload():
            return replace(state, memory=without_upload(state.memory))
        case AdjustElsewhere(view, change):
            query = changed(view, state.memory.get(view.id, {}), change)
            return replace(state, memory=remember(state.memory, view, query))
        case ForgetEdits(stamp):
            memory = {view_id: _without_edits(query, stamp) for view_id, query in state.memory.items()}
            edited = tuple(link for link in state.edited if link.stamp != stamp)
            return replace(state, query=_without_edits(state.query, stamp), memory=memory, edited=edited)
    return state


def _arrive(state: State, page: str, query: Query) -> State:
    return _remembered(replace(state, page=page, query=query, visit=state.visit + 1))


def _remembered(state: State) -> State:
    """Bring what is remembered up to date with the screen."""
    if (view := state.view) is None:
        return state
    last_views = {**state.last_views, view.page: view.name}
    return replace(state, memory=remember(state.memory, view, state.query), last_views=last_views)


def _without_edits(query: Query, stamp: str) -> Query:
    return {key: text for key, text in query.items() if key != "edits" or text.partition("~")[0] != stamp}
