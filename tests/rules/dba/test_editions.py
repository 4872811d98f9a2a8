import pickle

import pytest

from rules.dba.battle import Battle
from rules.dba.editions import Scale


@pytest.mark.parametrize(("text", "base_mm"), [("15mm", 40), ("25mm", 60), ("80mm bases", 80), ("32.5mm bases", 32.5)])
def test_every_base_width_is_a_scale_that_can_be_stored_and_sent_to_a_worker(text, base_mm):
    battle = Battle(topography="arable", scale=text)
    for copy in (battle, Battle.model_validate_json(battle.model_dump_json()), pickle.loads(pickle.dumps(battle))):
        assert (copy.scale.value, copy.scale.base_mm) == (text, base_mm)


def test_the_usual_two_are_the_only_named_scales():
    assert Battle(topography="arable", scale="60mm bases").scale is Scale.LARGE
    assert [scale.name for scale in Scale] == ["SMALL", "LARGE"]
    with pytest.raises(ValueError, match="wide bases"):
        Scale("wide bases")
