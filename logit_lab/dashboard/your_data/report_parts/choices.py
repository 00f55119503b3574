"""The report keeps no choice of its own. Each is a field of the page's `ModelChoices`."""

from collections.abc import Callable, Sequence
from typing import Any

from logit_lab.dashboard.widgets import Binding, box

# Takes fields of ModelChoices by name, as its `changed` does.
Change = Callable[..., object]


def choose(name: str, label: str, options: Sequence[str], value: str, tell: Change, **style: Any) -> None:
    box(label, Binding(f"report_{name}", value, tell), {option: option for option in options}, **style)
