"""What a program may use of a release: written down by `describe`, held by test_surface.py.

The file has one fact a line, and `=` marks an argument that may be left out.
"""

import ast
import inspect
import re
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from django.core.management import BaseCommand, get_commands, load_command_class
from django.db.models import Model
from django.urls import Resolver404, URLResolver, get_resolver, resolve

# Every module must still import. In these, the names and their arguments are held as well.
HELD = re.compile(
    r"(accounts|config\.(cli|settings)|(games|leagues)\.(engine|bots|review|stats|history|scoring"
    r"|seating|sheets|models|services|forms|words|hooks|permissions|spreadsheets|charts))\b"
    r"(?!\.(migrations|management))"
)
# Answered outside Django's list of routes, so test_site.py asks a running site for each.
OUTSIDE_DJANGO = [
    "page /healthz",
    "page /healthz/",
    "socket /ws/games/<game>/",
    "socket /ws/lobby/",
    "socket /ws/nights/<night>/",
]
NOTE_VARIABLES = """
import os

class Noting(dict):
    def get(self, name, default=None):
        print(name)
        return super().get(name, default)

    def __getitem__(self, name):
        print(name)
        return super().__getitem__(name)

os.environ = Noting(os.environ)
import config.settings
"""


def routes():
    """Those that an address can reach: one hidden behind an earlier route is as good as gone."""
    found = {f"/{pattern} {name}".strip() for pattern, name in _patterns(get_resolver())}
    return sorted(route for route in found if _reachable(*route.partition(" ")[::2]))


def _patterns(resolver, prefix="", namespace=""):
    for entry in resolver.url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from _patterns(entry, pattern, inner)
        elif entry.name:
            yield pattern, namespace + entry.name


def _reachable(pattern, name):
    if "(?P" in pattern:  # no example can be made from a regular expression
        return True
    try:
        return resolve(re.sub(r"<.*?>", "1", pattern).removesuffix("$")).view_name == name
    except Resolver404:
        return False


def variables(root):
    """The environment variables that are read when the settings load."""
    command = [sys.executable, "-c", NOTE_VARIABLES]
    read = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"^(?:THIRTYONE|DATABASE|REDIS|EMAIL)_\w+$", read, re.M)))


def flags(command):
    """As in a usage line: `file [--best=N] [--replace]`."""
    parser = ArgumentParser(add_help=False)
    loaded = get_commands()[command]
    if not isinstance(loaded, BaseCommand):
        loaded = load_command_class(loaded, command)
    loaded.add_arguments(parser)
    words = []
    for action in parser._actions:
        value = "=X" if action.option_strings and action.nargs != 0 else ""
        for name in action.option_strings or [action.dest]:
            words.append(name + value if action.required else f"[{name}{value}]")
    return words


def arguments(function):
    """As in a `def`, with no annotations or default values: `game, seat=, *, now=`."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=0", "=")


def describe(root, apps):
    """The lines of the file, for the checkout that is running."""
    yield from (f"route {route}" for route in routes())
    yield from OUTSIDE_DJANGO
    for command, app in sorted(get_commands().items()):
        if app in apps:
            yield " ".join(["command", command, *flags(command)])
    yield from (f"variable {name}" for name in variables(root))
    for path in sorted(path for app in apps for path in (root / app).rglob("*.py")):
        name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if any(part.startswith("_") for part in name.split(".")):
            continue
        yield f"module {name}"
        if HELD.match(name):
            module = import_module(name)
            names = _defined(ast.parse(path.read_text(encoding="utf-8")))
            yield from _members(module, names | dict.fromkeys(getattr(module, "__all__", ())))


def _defined(node):
    """The public names that a module or class defines, each with its `def` or `class`, if any."""
    names = {}
    for statement in node.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names[statement.name] = statement
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = getattr(statement, "targets", None) or [statement.target]
            for part in (part for target in targets for part in ast.walk(target)):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    names[part.id] = None
    return {
        name: node
        for name, node in names.items()
        if not name.startswith("_") and name not in ("logger", "Meta")
    }


def _members(owner, names, prefix=""):
    plain = [name for name, node in names.items() if not node or not callable(getattr(owner, name))]
    if plain:
        yield f"  has {prefix}{{{' '.join(plain)}}}"
    for name in (name for name in names if name not in plain):
        member, node = getattr(owner, name), names[name]
        if not isinstance(node, ast.ClassDef):
            yield f"  {_kind(member)} {prefix}{name}({arguments(member)})"
            continue
        own_arguments = (
            hasattr(member, "_fields")
            or hasattr(member, "__dataclass_fields__")
            or any(getattr(statement, "name", "") == "__init__" for statement in node.body)
        )
        yield f"  class {prefix}{name}" + (f"({arguments(member)})" if own_arguments else "")
        yield from _members(member, _defined(node) | _columns(member), f"{prefix}{name}.")


def _columns(cls):
    """A model's inherited fields, and the names by which other models point back at it."""
    if not issubclass(cls, Model):
        return {}
    fields = [*cls._meta.fields, *cls._meta.many_to_many]
    backwards = [relation.get_accessor_name() for relation in cls._meta.related_objects]
    return dict.fromkeys([field.name for field in fields] + sorted(backwards))


def _kind(function):
    return "async" if inspect.iscoroutinefunction(function) else "def"


def facts(file, kind):
    lines = Path(file).read_text(encoding="utf-8").splitlines()
    return [line.removeprefix(f"{kind} ") for line in lines if line.startswith(f"{kind} ")]


def broken_command(line):
    command, *then = line.split()
    if command not in get_commands():
        return [f"{command} is gone"]
    now = flags(command)
    faults = [f"{word} is gone or has changed" for word in then if not {word, f"[{word}]"} & {*now}]
    faults += [f"{word} is now required" for word in now if word[0] != "[" and word not in then]
    before, after = ([w.strip("[]") for w in words if "-" not in w[:2]] for words in (then, now))
    if after[: len(before)] != before:
        faults.append(f"takes {' '.join(after)}, not {' '.join(before)}")
    return [f"{command}: {fault}" for fault in faults]


def broken_names(lines):
    """A sentence for each module, name or argument in these lines that no longer holds."""
    module = name = None
    for line in lines:
        if line.startswith("module "):
            name = line.removeprefix("module ")
            try:
                module = import_module(name)
            except Exception as error:
                module = None
                yield f"{name} does not import: {error!r}"
        elif module and line.startswith("  "):
            yield from (f"{name}: {fault}" for fault in _faults(module, *line.split(maxsplit=1)))


def _faults(module, kind, text):
    path, bracket, inside = re.fullmatch(r"([\w.]*)(?:([({])(.*)[)}])?", text).groups()
    found = module
    for part in filter(None, path.split(".")):
        if not hasattr(found, part):
            # A missing class is reported once, and not again for each of its members.
            return [f"{path} is gone"] if path.split(".")[-1] == part else []
        found = getattr(found, part)
    if kind == "has":
        return [f"{path}{name} is gone" for name in inside.split() if not _has(found, name)]
    if not callable(found) or (kind != "class" and kind != _kind(found)):
        return [f"{path} is no longer called as `{kind}`"]
    if bracket and not accepts(arguments(found), inside):
        return [f"{path}({inside}) is now {path}({arguments(found)})"]
    return []


def _has(owner, name):
    # The fields of dataclasses and forms are not attributes of their classes.
    fields = [*getattr(owner, "__dataclass_fields__", ()), *getattr(owner, "base_fields", ())]
    annotated = isinstance(owner, type) and any(
        name in inspect.get_annotations(cls) for cls in owner.__mro__
    )
    return hasattr(owner, name) or name in fields or annotated


def accepts(now, then):
    """Whether every call that fitted the arguments `then` means the same to the arguments `now`."""
    old, new = _parameters(then), _parameters(now)
    in_order = [
        [p.name for p in each.values() if p.kind <= p.VAR_POSITIONAL] for each in (old, new)
    ]
    if in_order[1][: len(in_order[0])] != in_order[0]:
        return False
    for name, was in old.items():
        if name not in new or new[name].kind not in (was.kind, was.POSITIONAL_OR_KEYWORD):
            return False
    required = [{p.name for p in each.values() if _required(p)} for each in (old, new)]
    return required[1] <= required[0]


def _parameters(text):
    with_defaults = re.sub(r"=(?=,|$)", "=0", text)
    return inspect.signature(eval(f"lambda {with_defaults}: 0")).parameters


def _required(parameter):
    starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not starred
