"""Where the publishers' data lies, for the tests that can use it."""

import os
from pathlib import Path

DATA = Path(os.environ.get("PLANNER_TEST_DATA") or Path(__file__).parents[3] / "shared" / "data")
BOARDS = DATA / "asl" / "boards"
UNUSABLE = DATA / "asl" / "unusable"
VASL_ANSWERS = DATA / "asl" / "vasl-answers"
MORE_BOARDS = DATA / "asl" / "more-boards"
OIM = DATA / "oim"
