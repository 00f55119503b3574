"""What a table's owner probably means. Reading never depends on this: every guess is an ordinary option."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from ...messages import DataError
from ..table import Table
from .classes import guess_label, guess_positive
from .codes import guess_missing_codes
from .counts import guess_counts
from .evidence import Evidence
from .features import guess_left_out
from .record import Guess, merged

__all__ = ["Guess", "guess", "merged"]


def guess(
    table: Table, chosen: Mapping[str, Any] | None = None, declined: Collection[str] = ()
) -> tuple[Guess, ...]:
    """The guesses that differ from the defaults, or that the user should be asked about.

    `chosen` holds the user's own options, which are never guessed against, and `declined` the ids of
    guesses that the user has undone.
    """
    if table.cells.empty or len(table.names) == 1:
        return ()
    made: list[Guess] = []
    # Options that do not fit the table are for `build_dataset` to refuse.
    with suppress(DataError):
        evidence = Evidence(table, chosen or {})
        for rule in (guess_missing_codes, guess_counts, guess_label, guess_positive, guess_left_out):
            made += [found for found in rule(evidence) if found.id not in declined]
            evidence.options = merged(made, evidence.chosen)
        # Codes come first because they can hide a label, but matter only in the columns that are used.
        made.sort(key=lambda found: "missing" in found.options)
        return tuple(found for found in made if all(map(evidence.uses, found.options.get("missing", ()))))
    return ()
