import pytest

from rules.prose import capital, sentence


@pytest.mark.parametrize(
    "message",
    [
        "bad.yaml, line 2: unknown key 'x'",
        "łąka.YAML is empty",
        "my old army.csv needs a header row",
        "army (1).csv, row 3: name the unit",
        "boards/old is not a text file",
        "c:\\games\\a holds no keys",
        "bd01 is not a board",
        "notes, line 4: this is required",
    ],
)
def test_a_leading_file_name_stays_as_typed(message):
    assert (capital(message), sentence(message)) == (message, message + ".")


@pytest.mark.parametrize(
    "message",
    [
        "cannot read bad.yaml: no such file",
        "there is no campaign file a.yaml",
        "unknown army 'a.b c'",
        "woods cost 1.5 MF",
    ],
)
def test_any_other_message_gets_a_capital(message):
    assert capital(message) == message[0].upper() + message[1:]
