"""Rules of the source that the linters cannot check."""

import ast
import tomllib
from pathlib import Path

import pytest

from core.moved import MOVED
from tests.server import ROOT

APPS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]


@pytest.fixture(scope="module")
def nodes():
    return [
        (path.relative_to(ROOT), node)
        for app in APPS
        for path in (ROOT / app).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]


def calls_of(nodes, *names):
    return [
        (path, node)
        for path, node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names
    ]


def test_every_refusal_carries_a_code(nodes):
    refusals = calls_of(nodes, "Refusal", "Stale", "TooFast")
    assert refusals
    assert [f"{path}:{call.lineno}" for path, call in refusals if len(call.args) != 2] == []


def test_rates_are_set_in_one_place(nodes):
    assert {path for path, _ in calls_of(nodes, "allow", "Limit")} == {Path("core/limits.py")}


def test_no_module_imports_a_private_name(nodes):
    private = [
        f"{path}:{node.lineno}"
        for path, node in nodes
        if isinstance(node, ast.ImportFrom)
        for part in (*(node.module or "").split("."), *(alias.name for alias in node.names))
        if part.startswith("_") and not part.endswith("__")
    ]
    assert private == []


def test_the_source_uses_no_old_name(nodes):
    old = [
        f"{path}:{node.lineno}"
        for path, node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if {node.module, f"{node.module}.{alias.name}", f"{node.module}:{alias.name}"} & {*MOVED}
    ]
    assert old == []
