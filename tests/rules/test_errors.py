import pytest

from rules.errors import within
from rules.oim.campaign.replay import BrokenLog


def test_an_error_that_is_given_its_place_keeps_its_kind_and_its_fields():
    with pytest.raises(BrokenLog) as raised, within("club.yaml"):
        raise BrokenLog("entry 3: there is no such force", 3, "there is no such force")
    assert str(raised.value) == "club.yaml: entry 3: there is no such force"
    assert (raised.value.number, raised.value.cause) == (3, "there is no such force")
