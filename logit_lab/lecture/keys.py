"""Takes values out of one moment's TOML table, and notes every fault with its moment and key."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from html import escape, unescape
from typing import Any, Self, TypeVar

from logit_lab.engine import markup
from logit_lab.engine.words import Problem
from logit_lab.lecture.faults import fault
from logit_lab.lecture.model import Text

Value = TypeVar("Value")

# A formula's source is several times as long as what it shows.
LONGEST_SOURCE = 4000


def shown_length(html: str) -> int:
    return len(unescape(re.sub(r"<[^>]*>|\n", "", html)))


@dataclass(frozen=True)
class Keys:
    table: dict[str, Any]
    number: int
    # The way to this table from the moment, such as "before.".
    prefix: str = ""
    problems: list[Problem] = field(default_factory=list)
    # Faults with which the lecture still opens.
    remarks: list[Problem] = field(default_factory=list)

    def fault(self, kind: str, key: str, /, **values: object) -> None:
        self.problems.append(fault(kind, number=self.number, key=(self.prefix + key)[:80], **values))

    def remark(self, kind: str, key: str, /, **values: object) -> None:
        replace(self, problems=self.remarks).fault(kind, key, **values)

    def inside(self, key: str, table: dict[str, Any]) -> Self:
        return replace(self, table=table, prefix=f"{self.prefix}{key}.")

    def allow(self, *known: str) -> None:
        for key in self.table:
            if key not in known:
                self.fault("unknown", key, choices=", ".join(known))

    def get(self, key: str, empty: Value) -> Value:
        """`empty` stands in for a value that is absent, or not of its type."""
        value = self.table.get(key, empty)
        if isinstance(value, type(empty)):
            return value
        self.fault(f"not_{type(empty).__name__}", key)
        return empty

    def require(self, key: str) -> None:
        if not str(self.table.get(key, "")).strip():
            self.fault("missing", key)

    def among(self, key: str, value: object, choices: Iterable[str]) -> bool:
        if value not in (listed := list(choices)):
            self.fault("bad_value", key, value=str(value)[:60], choices=", ".join(listed) or "[]")
        return value in listed

    def plain(self, key: str, longest: int) -> str:
        if len(text := self.get(key, "")) > longest:
            self.fault("too_long", key, limit=longest)
        return text[:longest]

    def text(self, key: str, longest: int, has_blocks: bool = False) -> Text:
        """Markdown, whose limit is on what it shows."""
        typed = self.plain(key, LONGEST_SOURCE)
        try:
            html, flaws = markup.read(typed.strip(), has_blocks)
        except markup.TooIntricate:
            self.remark("too_intricate", key)
            return Text(typed, escape(typed[:longest]))
        for kind, words in dict(reversed(flaws)).items():
            self.remark(kind, key, typed=words)
        if shown_length(html) > longest and len(self.get(key, "")) <= LONGEST_SOURCE:
            self.overflow("too_long", key, typed, longest)
        return Text(typed, html)

    def overflow(self, kind: str, key: str, typed: str, limit: int) -> None:
        """An earlier release showed less of some marked text, and a file that opened there must open."""
        (self.remark if re.search(r"[$*_`~\\]", typed) else self.fault)(kind, key, limit=limit)

    def items(self, key: str, fewest: int, most: int) -> Self:
        """A list, as a table whose keys count from 1."""
        values: list[Any] = self.get(key, [])
        if values and not fewest <= len(values) <= most:
            self.fault("count", key, fewest=fewest, most=most)
        return self.inside(key, {str(i): value for i, value in enumerate(values[:most], start=1)})
