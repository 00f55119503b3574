"""Packing: the forms of import and export, run in QuickJS."""

import json

import dukpy
import pytest

from logit_lab.stage import bundle

PARTS = "export const one = 1;\nexport function two() { return 2; }\nexport class Three { n = 3; }\n"


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "PACKAGE", tmp_path.resolve())
    (tmp_path / "parts.js").write_text(PARTS)
    (tmp_path / "web").mkdir()

    def packed(source):
        (tmp_path / "web" / "main.js").write_text(source)
        return bundle.modules.__wrapped__("web/main.js")

    return packed


@pytest.mark.parametrize(
    "names", [" one, Three, two as second ", "\n  one,\n  // Why.\n  Three,\n  two as second,\n"]
)
def test_an_import_may_be_wrapped_and_renamed(pack, names):
    sources = pack(
        f'import {{{names}}} from "../parts.js";\nexport const all = [one, second(), new Three().n];\n'
    )
    assert list(sources) == ["parts.js", "web/main.js"]
    text = json.dumps(json.dumps(sources) + "\n")
    assert dukpy.evaljs(f'{bundle.LOADER} linkText({text}).load("web/main.js").all') == [1, 2, 3]


@pytest.mark.parametrize(
    "line",
    [
        'import parts from "../parts.js";',
        'import * as parts from "../parts.js";',
        'import "../parts.js";',
        'import { embed } from "vega";',
        'export { one } from "../parts.js";',
        "export default 1;",
        "export let changing = 1;",
        "export const [a, b] = [1, 2];",
    ],
)
def test_any_other_form_is_refused_with_the_name_of_its_file(pack, line):
    with pytest.raises(SyntaxError, match=r"web/main\.js") as refusal:
        pack(f"{line}\n")
    assert line in str(refusal.value)
