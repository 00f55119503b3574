"""What a tab keeps of its visit, so that a reload or a restart of the server loses nothing."""

from typing import Any

from logit_lab import views
from logit_lab.state.edited import Edited
from logit_lab.state.visit import State


def as_kept(state: State) -> dict[str, Any]:
    """Ready for JSON. The address has the rest, and dashboard/web/kept_visit.js the format's version."""
    return {
        "memory": {view_id: query for view_id, query in state.memory.items() if query},
        "last_views": state.last_views,
        "edited": [vars(one) for one in state.edited],
        "upload": state.upload,
    }


def from_kept(kept: Any) -> State | None:
    """None if it is not whole. A view that no longer exists is left out."""
    try:
        return State(
            memory={name: _texts(query) for name, query in kept["memory"].items() if name in views.IDS},
            last_views=_texts(kept["last_views"]),
            edited=tuple(
                Edited(one["page"], _texts(one["query"]), bool(one["undone"]))
                for one in kept["edited"]
                if one["page"] in views.PAGES
            ),
            upload=str(kept["upload"]),
        )
    except (KeyError, TypeError, AttributeError):
        return None


def _texts(table: Any) -> dict[str, str]:
    return {key: str(text) for key, text in table.items()}
