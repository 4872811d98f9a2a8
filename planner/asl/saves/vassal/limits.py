"""How large a saved game may be. A game of 200 counters has 80 KB, which unpack to 1.5 MB.

No refusal quotes the file, because any part of it may be a secret.
"""

from rules.errors import InputError

MOST_FILE_BYTES = 20_000_000
MOST_UNPACKED_BYTES = 64_000_000
MOST_COMMANDS = 200_000
MOST_NESTING = 100
MOST_SPLIT_CHARACTERS = 200_000_000  # each level of nesting reads its part of the text again
MOST_COUNTERS = 10_000
MOST_IN_STACK = 500
MOST_TRAITS = 300
MOST_ITEMS = 2_000_000
MOST_COUNTER_CHARACTERS = 200_000
MOST_BOARD_CHARACTERS = 50_000


def require_within(number: int, most: int, what: str) -> None:
    """`what` has a gap for the limit, as in `it has more than {} counters`."""
    if number > most:
        raise past_limit(what.format(f"{most:,}"))


def past_limit(what: str) -> InputError:
    return InputError(f"{what}, which is past the limit for a saved game")


def damaged(cause: str) -> InputError:
    return InputError(f"the saved game is damaged: {cause}. Save it again in VASL")
