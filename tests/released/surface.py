"""What a script or a program can rely on, written out as one fact on each line.

A release keeps every fact of the releases before it, and may add more. To record a release, check it out and run
`python -m tests.released.surface tests/released/COMMIT`.
"""

import contextlib
import dataclasses
import enum
import importlib
import inspect
import io
import json
import shlex
import shutil
import sys
import tempfile
import typing
from pathlib import Path

import typer.main
from pydantic import BaseModel

from ui.cli.main import program, run

HERE = Path(__file__).parent
PACKAGES = ("planner.asl", "planner.dba", "planner.oim", "planner.oim.campaign")


def command_facts():
    for game in ("asl", "dba", "oim"):
        yield from _command_facts(typer.main.get_command(program([game])), "planner")


def _command_facts(command, name):
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for number, argument in enumerate(arguments, 1):
        yield f"{name} argument {number} takes {'many values' if argument.nargs == -1 else 'one value'}"
        if not argument.required:
            yield f"{name} argument {number} is optional"
    for option in (each for each in command.params if each.param_type_name == "option"):
        for flag in option.opts:
            yield f"{name} {flag} {'is a flag' if option.is_flag else 'takes a value'}"
            if option.multiple:
                yield f"{name} {flag} may be repeated"
    required = [each.opts[0] for each in command.params if each.required and each not in arguments]
    yield f"{name} requires {sum(each.required for each in arguments)} arguments and the options {sorted(required)}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from _command_facts(inner, f"{name} {word}")


def python_facts():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__}.{name}"
            yield path
            if inspect.isclass(value):
                yield from _class_facts(value, path)
            else:
                yield from _call_facts(value, path)


def _call_facts(function, path):
    parameters = inspect.signature(function).parameters.values()
    for number, parameter in enumerate(parameters, 1):
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {parameter.name} in place {number}"
        yield f"{path} takes {parameter.name}"
        if isinstance(parameter.default, str | int | float | None):
            yield f"{path} takes {parameter.name}={parameter.default!r} by default"
    yield f"{path} requires {[each.name for each in parameters if each.default is each.empty]}"


def _class_facts(kind, path):
    """Its fields at any depth, and its own methods. A nested type is known by the field that holds it."""
    if issubclass(kind, BaseException):
        yield from (f"{path} is a {base.__name__}" for base in kind.__mro__[1:] if base is not object)
        return
    yield from _field_facts(kind, path, ())
    if issubclass(kind, BaseModel):
        yield f"{path} requires {sorted(name for name, field in kind.model_fields.items() if field.is_required())}"
    else:
        yield from _call_facts(kind, path)
    for base in kind.__mro__:
        if not _is_ours(base):
            continue
        for name in vars(base):
            if name.startswith(("_", "model_")):
                continue
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(kind, name, None)) and _is_ours(member):
                yield from _call_facts(member, f"{path}.{name}")


def _field_facts(kind, path, outer):
    if issubclass(kind, enum.Enum):
        yield from (f"{path} may be {member.value!r}" for member in kind)
    elif issubclass(kind, BaseModel):
        kind.model_rebuild()
        for name, field in kind.model_fields.items():
            yield f"{path}.{name}"
            if field.alias:
                yield f"{path}.{name} is stored as {field.alias}"
            for inner in _our_types_in(field.annotation):
                if inner not in (kind, *outer):
                    yield from _field_facts(inner, f"{path}.{name}", (kind, *outer))
    elif dataclasses.is_dataclass(kind):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(kind))
    else:
        yield from (f"{path}.{name}" for name in getattr(kind, "_fields", ()))


def _our_types_in(annotation):
    if inspect.isclass(annotation) and _is_ours(annotation):
        yield annotation
    for inner in typing.get_args(annotation):
        yield from _our_types_in(inner)


def _is_ours(value):
    return getattr(value, "__module__", "").startswith(("planner.", "rules."))


def scripts():
    """The command lines of each script in `scripts.txt`, by its title."""
    blocks = (block.splitlines() for block in (HERE / "scripts.txt").read_text("utf-8").strip().split("\n\n"))
    return {title.removeprefix("# "): lines for title, *lines in blocks}


def json_facts(lines):
    """Run a script among copies of the stored files. Each line gives its exit code, keys and types of value."""
    facts = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(HERE.parent / "stored", folder, dirs_exist_ok=True)
        Path("orders.txt").write_text("Cr2: 3,2", "utf-8")
        Path("roster.yaml").write_text("list: Crown border raiders\ntake: Level 1", "utf-8")
        for line in lines:
            code, output = run_line(f"{line} --json")
            keys = [key for answer in output.splitlines() for key in _keys(json.loads(answer), "")]
            facts[line] = [f"exit {code}", *dict.fromkeys(keys)]
    return facts


def run_line(line):
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            run(shlex.split(line))
    except SystemExit as stop:
        return stop.code or 0, output.getvalue()
    raise AssertionError("a command always exits")


#: Under these keys stand names of hexes or units, which are the answer's content and not its form.
_KEYED_BY_NAME = {"hexes", "other_names", "units", "take", "bypass", "levels", "hexside_levels", "floors_in"}


def _keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{'*' if path.rpartition('.')[2] in _KEYED_BY_NAME else key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")
    if path:
        kinds = {dict: "object", list: "list", str: "text", bool: "true or false", int: "number", float: "number"}
        yield path
        if value is not None:
            yield f"{path} is {kinds[type(value)]}"


def _most_exact(facts):
    """That a key holds text implies that it is there."""
    typed = {fact.partition(" is ")[0] for fact in facts if " is " in fact}
    return [fact for fact in facts if fact not in typed]


def _record(folder):
    def write(name, facts):
        (folder / name).write_text("".join(f"{fact}\n" for fact in dict.fromkeys(facts)), "utf-8")

    folder.mkdir(exist_ok=True)
    write("commands.txt", command_facts())
    write("python.txt", python_facts())
    for title, lines in scripts().items():
        blocks = ("\n".join([line, *_most_exact(facts)]) + "\n" for line, facts in json_facts(lines).items())
        write(f"json-{title}.txt", blocks)


if __name__ == "__main__":
    _record(Path(sys.argv[1]).resolve())
