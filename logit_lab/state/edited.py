"""Edited points belong to their rows: they show wherever those rows do, and are lost only when discarded."""

from dataclasses import dataclass, replace

from logit_lab.engine.edits import stamp_of
from logit_lab.state.changes import Query


@dataclass(frozen=True)
class Edited:
    """The screen on which some points were last edited."""

    page: str
    query: Query
    # Back, or a link, has shown the same rows without them. They then return only when asked for.
    undone: bool = False

    @property
    def text(self) -> str:
        return self.query.get("edits", "")

    @property
    def stamp(self) -> str:
        return stamp_of(self.text)


# The newest is last. Of those with one stamp, all but one are undone.
AllEdited = tuple[Edited, ...]


def in_use(edited: AllEdited, stamp: str) -> Edited | None:
    return next((one for one in edited if one.stamp == stamp and not one.undone), None)


def after_editing(edited: AllEdited, stamp: str, new: Edited) -> AllEdited:
    replaced = in_use(edited, stamp)
    return (*(one for one in edited if one is not replaced), *[new] * bool(new.text))


def after_link(edited: AllEdited, stamp: str, shown: Edited) -> AllEdited:
    """A link shows these rows with its own edits or with none, so any others of theirs are undone."""
    others = [one for one in edited if one.text != shown.text]
    others = [replace(one, undone=True) if one.stamp in (stamp, shown.stamp) else one for one in others]
    every = (*others, *[shown] * bool(shown.text))
    # Going back through three added points leaves one set to offer, and not three.
    return tuple(one for one in every if not (one.undone and any(_is_part(one, whole) for whole in every)))


def _is_part(one: Edited, whole: Edited) -> bool:
    return set(one.text.split("~")) < set(whole.text.split("~"))
