"""What a table's owner probably means. Reading never depends on this: every guess is an ordinary option."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from ...messages import DataError, Message
from ..features import holds_serial_dates
from ..table import Table
from .classes import guess_label, guess_positive
from .codes import guess_missing_codes
from .counts import guess_counts
from .evidence import Evidence, with_exact_names
from .features import guess_left_out
from .layout import ask_about_blanks, ask_about_format
from .record import Guess, merged

__all__ = ["Guess", "guess", "merged"]


def guess(
    table: Table, chosen: Mapping[str, Any] | None = None, declined: Collection[str] = ()
) -> tuple[Guess, ...]:
    """The guesses that differ from the defaults, or that the user should be asked about.

    `chosen` holds the user's own options, which are never guessed against, and `declined` the ids of
    guesses that the user has undone or answered.
    """
    if table.cells.empty or len(table.names) == 1:
        return ()
    # Options that do not fit the table are for `build_dataset` to refuse.
    with suppress(DataError):
        chosen = {key: with_exact_names(table, key, value) for key, value in (chosen or {}).items()}
        doubts = (*ask_about_format(table), *ask_about_blanks(table, chosen))
        made = [found for found in doubts if found.id not in declined]
        evidence = Evidence(table, chosen, merged(made, chosen))
        # A table stored by 0.1.0 keeps its serial dates by having declined to leave them out.
        for name in table.names:
            if f"leave_out:{name}" in declined and holds_serial_dates(evidence.column(name)):
                made.append(Guess(name, {"kinds": {name: "number"}}, Message("guess_number", column=name)))
        for rule in (guess_missing_codes, guess_counts, guess_label, guess_positive, guess_left_out):
            made += [found for found in rule(evidence) if found.id not in declined]
            evidence.options = merged(made, chosen)
        # Codes come first because they can hide a label, but matter only in the columns that are used.
        made.sort(key=lambda found: "missing" in found.options)
        return tuple(g for g in made if any(map(evidence.uses, g.options.get("missing", [evidence.label]))))
    return ()
