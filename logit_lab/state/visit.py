"""Where a visitor is, what they have set there and elsewhere, and every action that can change it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from logit_lab import views
from logit_lab.engine.edits import restamped
from logit_lab.engine.film_request import FilmRequest
from logit_lab.engine.scene import Scene, Upload
from logit_lab.engine.view import View
from logit_lab.engine.words import DEFAULT_LANGUAGE, languages
from logit_lab.state.changes import ApplyPreset, Change, Query, Set, changed
from logit_lab.state.edited import AllEdited, Edited, after_editing, after_link, in_use
from logit_lab.state.memory import Memory, remember, with_upload, without_upload


@dataclass(frozen=True)
class State:
    page: str | None = None
    query: Query = field(default_factory=dict)
    # Counts the screens so far. A change of settings stays on the same screen; a link or a tab does not.
    visit: int = 0
    memory: Memory = field(default_factory=dict)
    last_views: Mapping[str, str] = field(default_factory=dict)
    edited: AllEdited = ()
    # The digest of the table that the views have been set to show.
    upload: str = ""

    @property
    def language(self) -> str:
        asked = self.query.get("lang", "")
        return asked if asked in languages() else DEFAULT_LANGUAGE

    @property
    def view(self) -> View | None:
        return views.find(self.page, self.query.get("view")) if self.page in views.PAGES else None

    def scene(self, upload: Upload | None) -> Scene | None:
        """The rows on screen, if they can have edits and are those that were asked for."""
        if not self.view or not any(setting.name == "edits" for setting in self.view.settings):
            return None
        request = FilmRequest(self.view, self.query, self.language, upload)
        return None if request.unusable_upload else request.scene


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

    digest: str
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
    edited: Edited


@dataclass(frozen=True)
class Resume:
    """The visit from before a reload or a restart. What is on screen stays."""

    earlier: State


Action = (
    FollowLink
    | OpenPage
    | Adjust
    | SetKeys
    | UseUpload
    | ForgetUpload
    | AdjustElsewhere
    | ForgetEdits
    | Resume
)


def step(state: State, action: Action, upload: Upload | None = None) -> State:
    language = {key: text for key, text in state.query.items() if key == "lang"}
    match action:
        case FollowLink(page, query) if (page, query) != (state.page, state.query):
            state = _as_linked(_arrive(state, page, query), upload)
        case OpenPage(page, name) if page in views.PAGES:
            view = views.find(page, name or state.last_views.get(page))
            query = {"view": view.name, **state.memory.get(view.id, {}), **language}
            state = _with_its_edits(_arrive(state, page, query), upload)
        case OpenPage(page):
            state = _arrive(state, page, language)
        # A control of an earlier screen may still report, a moment after that screen has gone.
        case Adjust(view, change, visit) if visit == state.visit:
            state = replace(state, query=changed(view, state.query, change))
            if isinstance(change, ApplyPreset):
                state = _as_linked(state, upload)
            elif isinstance(change, Set) and "edits" in change.texts and (scene := state.scene(upload)):
                new = Edited(view.page, state.query)
                state = replace(state, edited=after_editing(state.edited, scene.stamp, new))
            else:
                state = _with_its_edits(state, upload)
        case SetKeys(texts):
            state = replace(state, query={k: t for k, t in {**state.query, **texts}.items() if t is not None})
        # The same table comes back after a reload, and must not undo what was chosen since.
        case UseUpload(digest, is_new) if upload or digest != state.upload:
            return replace(state, memory=with_upload(state.memory, is_new), upload=digest)
        case ForgetUpload():
            return replace(state, memory=without_upload(state.memory), upload="")
        case AdjustElsewhere(view, change):
            query = changed(view, state.memory.get(view.id, {}), change)
            return replace(state, memory=remember(state.memory, view, query))
        case ForgetEdits(edited):
            kept = tuple(one for one in state.edited if one != edited)
            state = _with_its_edits(replace(state, edited=kept), upload)
        case Resume(earlier):
            state = _as_linked(
                replace(earlier, page=state.page, query=state.query, visit=state.visit), upload
            )
        case _:
            return state
    return _remembered(state)


def previewed(state: State, query: Query, upload: Upload | None) -> Query:
    """What the view on screen would show at these settings, with the edits of its rows there."""
    return _with_its_edits(replace(state, query={**query, "view": state.query.get("view", "")}), upload).query


def _arrive(state: State, page: str, query: Query) -> State:
    return replace(state, page=page, query=query, visit=state.visit + 1)


def _as_linked(state: State, upload: Upload | None) -> State:
    """The address says which edits are shown."""
    if not state.view or not (state.edited or state.query.get("edits")):
        return state
    scene, query = state.scene(upload), state.query
    if scene and scene.edited:
        query = {**query, "edits": restamped(query["edits"], scene.stamp)}
    shown = Edited(state.view.page, query)
    return replace(state, edited=after_link(state.edited, scene.stamp if scene else "", shown))


def _with_its_edits(state: State, upload: Upload | None) -> State:
    """The rows say which edits are shown."""
    if not state.view or not (state.edited or "edits" in state.query):
        return state
    scene = state.scene(upload)
    own = scene and in_use(state.edited, scene.stamp)
    return replace(state, query=changed(state.view, state.query, Set({"edits": own.text if own else None})))


def _remembered(state: State) -> State:
    """Bring what is remembered up to date with the screen."""
    if (view := state.view) is None:
        return state
    last_views = {**state.last_views, view.page: view.name}
    return replace(state, memory=remember(state.memory, view, state.query), last_views=last_views)
