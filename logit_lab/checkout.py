"""In a checkout, `core` and `logit_lab.core` must be one module, or each would have its own classes."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


class _Alias(MetaPathFinder, Loader):
    def __init__(self, package: str) -> None:
        self.prefix = f"logit_lab.{package}."

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if f"{name}.".startswith(self.prefix) else None

    def create_module(self, spec: ModuleSpec) -> Any:
        module = import_module(spec.name.removeprefix("logit_lab."))
        spec.loader_state = module.__spec__
        return module

    def exec_module(self, module: Any) -> None:
        """Python has just written the alias over the module's own spec."""
        module.__spec__ = module.__spec__.loader_state


def share_modules() -> None:
    for package in ("core", "data"):
        # A program may have a `data` of its own.
        if (found := find_spec(package)) and Path(found.origin or "").resolve().parent == ROOT / package:
            sys.meta_path.insert(0, _Alias(package))
