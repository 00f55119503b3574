"""What each column of a table is for, and the reader's options that make it so."""

from dataclasses import replace

from logit_lab.data.reader import default_label
from logit_lab.your_data.read_result import ReadingChoices, ReadResult

# Each of these is held by one column at most, and is an option of the reader.
COUNTING = ("count", "trials", "failures")
FEATURES = ("number", "categories")
ROLES = ("label", *FEATURES, *COUNTING, "unused")


def roles_of(result: ReadResult) -> dict[str, str | None]:
    """None where a refusal came before the column was looked at."""
    assert result.table
    options, reading = result.options, result.reading
    roles: dict[str, str | None] = dict.fromkeys(result.table.names, "unused" if reading else None)
    for term in reading.terms if reading else ():
        roles[term.column] = "number" if term.categories is None else "categories"
    roles |= {options[role]: role for role in COUNTING if options.get(role) in roles}
    label = reading.label if reading else options.get("label") or default_label(result.table)
    return roles | ({label: "label"} if label in roles else {})


def with_role(
    choices: ReadingChoices, shown: dict[str, str | None], column: str, role: str
) -> ReadingChoices:
    """`shown` is what `roles_of` gave for the screen on which the choice was made."""
    chosen = dict(choices.chosen)
    if shown[column] in COUNTING:
        chosen[str(shown[column])] = None
    if role in FEATURES:
        chosen["kinds"] = {**chosen.get("kinds", {}), column: role}
    elif role == "label":
        chosen |= {"label": column}
        chosen.pop("positive", None)
    elif role in COUNTING:
        chosen |= dict.fromkeys(COUNTING) | {role: column}
        chosen.pop("positive", None)

    features = chosen.get("features")
    if features is None and role in FEATURES and shown[column] not in (*FEATURES, None):
        # Only a list of features overrules the reader's and the guesses' reasons to leave a column out.
        features = [name for name, own in shown.items() if own in FEATURES]
    if features is not None:
        wanted = {*features, column} if role in FEATURES else set(features) - {column}
        chosen["features"] = [name for name in shown if name in wanted]
    others = [name for name in chosen.pop("leave_out", ()) if name != column]
    if left_out := others + [column] * (role == "unused"):
        chosen["leave_out"] = left_out
    return replace(choices, chosen=chosen)
