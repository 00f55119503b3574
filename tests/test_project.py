"""The import rules, the two lists of dependencies, the manual's links, and the installed package."""

import ast
import json
import re
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path
from urllib.request import urlopen

from markdown_it import MarkdownIt
from packaging.requirements import Requirement

from benchmarks.servers import serve

ROOT = Path(__file__).parents[1]
BESIDE_THE_PACKAGE = ("app.py", "dashboard_only.py", ".streamlit", "content", "core", "data", "pages")


def imported_by(folder):
    nodes = [
        node for path in (ROOT / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_imports_run_one_way():
    """The layers inside logit_lab are held by import-linter; see pyproject.toml."""
    assert imported_by("core") == {"numpy"}
    assert imported_by("data") <= {"numpy", "pandas", "chardet", "psutil", "pyreadstat", "python_calamine"}
    assert imported_by("pages") == {"logit_lab"}
    # These names exist in a checkout only.
    assert not imported_by("logit_lab") & {"core", "data", "pages", "benchmarks", "tests"}


def test_scripts_import_downwards_too():
    """By the list that holds the Python. An import of types, in a comment, counts."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    [layers] = [contract["layers"] for contract in contracts if contract["type"] == "layers"]
    depth = {name: place for place, layer in enumerate(layers) for name in re.findall(r"\w+", layer)}
    package = ROOT.resolve() / "logit_lab"
    imports = {
        (path.relative_to(package), (path.parent / target).resolve().relative_to(package))
        for path in package.rglob("*.js")
        for target in re.findall(r'(?:from |import\()"(\.[^"]+)"', path.read_text("utf-8"))
    }
    across = [(user, used) for user, used in imports if user.parts[0] != used.parts[0]]
    assert across
    assert depth["web"] == len(layers) - 1
    assert not [f"{user} → {used}" for user, used in across if depth[user.parts[0]] >= depth[used.parts[0]]]


def test_scripts_that_biome_sees_are_type_checked_too():
    includes = json.loads((ROOT / "biome.json").read_text("utf-8"))["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in includes if pattern[0] == "!" and pattern.endswith(".js")}
    scripts = {path for folder in ("logit_lab", "benchmarks") for path in (ROOT / folder).rglob("*.js")}
    assert exempt <= scripts
    assert all(path.read_text("utf-8").startswith("// @ts-check\n") for path in scripts - exempt)


def test_the_pins_lie_within_the_ranges():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    ranges = map(Requirement, project["dependencies"] + project["optional-dependencies"]["test"])
    allowed = {requirement.name: requirement.specifier for requirement in ranges}
    pins = dict(line.split("==") for line in (ROOT / "requirements.txt").read_text("utf-8").split())
    assert {Requirement(line).name for line in project["dependencies"]} <= pins.keys() <= allowed.keys()
    assert all(version in allowed[name] for name, version in pins.items())


def test_the_manuals_links_lead_somewhere():
    def tokens(page):
        return MarkdownIt().enable("table").parse(page.read_text("utf-8"))

    def anchors(page):
        headings = [text.content for tag, text in pairwise(tokens(page)) if tag.type == "heading_open"]
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    def leads_somewhere(page, link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = [
        (page, link)
        for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
        for block in tokens(page)
        for part in block.children or ()
        if (link := part.attrGet("href") or part.attrGet("src")) and "://" not in link
    ]
    assert links
    assert not [f"{page.name}: {link}" for page, link in links if not leads_somewhere(page, link)]


def test_the_wheel_holds_the_whole_app_under_one_name(installed):
    source, site = installed

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    beside = {path for path in files(source) if path.parts[0] in BESIDE_THE_PACKAGE}
    assert files(site / "logit_lab") == files(source / "logit_lab") | beside
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["logit_lab"]


def test_installed_core_and_data_import_without_streamlit(installed):
    code = "import sys, logit_lab.core, logit_lab.data; print('streamlit' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-B", "-c", code], cwd=installed[1], text=True).strip()
        == "False"
    )


def test_every_installed_module_imports_under_the_one_name(installed):
    package = installed[1] / "logit_lab"
    paths = [path.relative_to(installed[1]).with_suffix("") for path in package.rglob("*.py")]
    # Streamlit runs these as scripts.
    scripts = ("app", "dashboard_only", "pages")
    names = [".".join(p.parts).removesuffix(".__init__") for p in paths if p.parts[1] not in scripts]
    code = f"""
import importlib, sys
assert all(importlib.import_module(name).__file__.startswith({str(package)!r}) for name in {names})
assert not {{"core", "data"}} & sys.modules.keys()
"""
    assert len(names) > 100
    subprocess.run([sys.executable, "-B", "-c", code], cwd=installed[1], check=True)


def test_the_command_starts_the_app_and_passes_flags_on(installed, tmp_path):
    code = f"""
import sys
from importlib.metadata import distribution
sys.path.insert(0, {str(installed[1])!r})
distribution("logit-lab").entry_points["logit-lab"].load()()
"""
    command = [sys.executable, "-B", "-c", code, "--server.scriptHealthCheckEnabled", "true"]
    with serve(command, tmp_path) as server, urlopen(f"{server.url}/_stcore/script-health-check") as answer:
        assert answer.read() == b"ok"
