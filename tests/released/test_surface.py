"""Whatever a release offered still works. The records in the folders beside this file are never edited."""

from pathlib import Path

import pytest

from planner.dba import NoBattlefieldError, NoDeploymentError
from tests.released.surface import command_facts, json_facts, python_facts

HERE = Path(__file__).parent


def recorded(pattern):
    return pytest.mark.parametrize(
        "record", sorted(HERE.glob(f"*/{pattern}")), ids=lambda p: f"{p.parent.name}-{p.stem}"
    )


def missing(released, offered):
    offered = set(offered)
    assert released
    return [fact for fact in released if fact not in offered]


@recorded("commands.txt")
def test_every_command_and_option_is_still_there(record):
    assert missing(record.read_text("utf-8").splitlines(), command_facts()) == []


@recorded("python.txt")
def test_every_python_name_field_and_parameter_is_still_there(record):
    assert missing(record.read_text("utf-8").splitlines(), python_facts()) == []


@recorded("json-*.txt")
def test_every_json_key_and_exit_code_is_still_given(record):
    blocks = (block.splitlines() for block in record.read_text("utf-8").strip().split("\n\n"))
    released = {line: facts for line, *facts in blocks}
    offered = json_facts(released)
    assert [(line, fact) for line, facts in released.items() for fact in missing(facts, offered[line])] == []


@pytest.mark.parametrize("refusal", [NoBattlefieldError, NoDeploymentError])
def test_a_dba_refusal_still_takes_and_gives_its_reasons(refusal):
    assert refusal("no room", "no camp").reasons == ("no room", "no camp")
    assert str(refusal("no room", "no camp")) == "no room; no camp"
