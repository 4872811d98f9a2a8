"""VASL saved games and logs written from scratch, in the published format.

    save = Save(SavedBoard("village"))
    save.put("H5", squad("ru", "4-4-7"), weapon("ru", "MMG"), marker("Pin"))
    content = save.content()

Stacks are given bottom first. A board may be one of our samples, which are the size of a standard board.
"""

import itertools
import lzma
from dataclasses import dataclass, replace
from typing import NamedTuple

import pytest

from planner.asl.saves.opening import open_save
from rules.asl.map.hexes import parse_printed
from tests.support.archives import zipped
from tests.support.real_data import DATA

SAVES, SAVES_BOARDS = DATA / "asl" / "saves", DATA / "asl" / "more-boards"
ESC = "\x1b"
MARGIN = 400
SCRAMBLINGS = ("hex", "xz", "raw", "plain")


def join(items, separator):
    def escaped(item):
        wrap = item.startswith("\\") or (len(item) > 1 and item[0] == item[-1] == "'")
        item = item.replace(separator, "\\" + separator)
        return f"'{item}'" if wrap else item

    return separator.join(escaped(str(item)) for item in items)


def nest(items):
    text = items[-1]
    for item in reversed(items[:-1]):
        text = join([item, text], "\t")
    return text


class Layer(NamedTuple):
    names: tuple[str, ...]
    shown: int = 1
    pictures: tuple[str, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Counter:
    """`owner` makes it a `?`. `concealer` and `hider` are passwords."""

    base_name: str
    picture: str = ""
    nation: str = ""
    layers: tuple[Layer, ...] = ()
    marks: tuple[str, ...] = ()
    owner: str | None = None
    concealer: str = "null"
    hider: str = "null"
    label: str = ""

    def concealed(self, password):
        return replace(self, concealer=password)

    def hidden(self, password):
        return replace(self, hider=password)

    def labelled(self, text):
        return replace(self, label=text)

    def layered(self, name, picture="", layer=""):
        """With one more layer on, such as `Wnd +` or `+ vca3`."""
        return replace(self, layers=(*self.layers, Layer((name,), 1, (picture,), layer)))

    def broken(self, picture=""):
        others = tuple(layer for layer in self.layers if layer.names != ("broken +",))
        return replace(self, layers=others).layered("broken +", picture)

    def traits(self, x=0, y=0, window="Main Map"):
        traits = [(join(["piece", "K", "D", self.picture, self.base_name], ";"), f"{window};{x};{y};1")]
        for layer in self.layers:
            lists = join(layer.pictures, ","), join(layer.names, ",")
            traits.append((join(["emb2", *[""] * 15, *lists, "false", layer.name, "", ""], ";"), str(layer.shown)))
        traits += [(f"mark;{key}", "true") for key in self.marks]
        if self.owner is not None:
            traits.append((join(["concealment", self.owner, self.nation], ";"), ""))
        elif self.nation:
            traits.append(
                (f"conceal;C;{self.nation}/{self.nation}qmark;{self.nation};;", join([self.concealer, ""], ";"))
            )
        traits += [("label;76,130;Label", self.label), ("hide;72,130;HIP;;player:", self.hider)]
        return traits[::-1]

    def type(self):
        return nest([type for type, _ in self.traits()])

    def state(self, *place):
        return nest([state for _, state in self.traits(*place)])


def squad(nation, values="4-6-7", ending="1sq"):
    """The palette's entry is another squad, as in VASL. `ending` may be `1hs`, `Csq` or `Icr`."""
    layer = Layer(("4-6-8 Esq", f"{values} {ending}"), 2, ("", f"{nation}/{nation}{values.replace('-', '')}S"))
    return Counter("4-6-8 Esq", nation=nation, layers=(layer, Layer(("broken +",), -1)))


def leader(nation, values="9-1", entry="LDR"):
    return Counter(nation + entry, nation=nation, layers=(Layer((values.replace("+", "\\+"),)),))


def weapon(nation, name):
    return Counter(name, f"{nation}/{nation}{name.split()[-1]}", nation)


def gun(nation, name="50L AT PaK 38"):
    return Counter(name, f"{nation}/gun/gun", nation).layered("+ ca1")


def vehicle(nation, name="T-34 M41", armored=True):
    marks = ("Hindrance",) if armored else ()
    return Counter(name, f"{nation}/veh/vehicle", nation, marks=marks).layered("+ vca3").layered("+ BU")


def question_mark(nation, password):
    return Counter("?", f"{nation}/{nation}qmark", nation, owner=password)


def marker(name, base_name=None):
    return Counter(name) if base_name is None else Counter(base_name).layered(name.replace("+", "\\+"))


def foxhole(squads=1):
    return Counter("Foxhole", layers=(Layer(("1S +", "2S +", "3S +"), squads),))


class SavedBoard(NamedTuple):
    """`more` are the words after the version, such as `SSR` and its changes."""

    name: str
    column: int = 0
    row: int = 0
    turned: bool = False
    crop: tuple[int, int, int, int] | None = None
    zoom: float = 1
    more: tuple[str, ...] = ()
    whole: tuple[int, int] = (1800, 645)

    def words(self):
        zoom = ("ZOOM", self.zoom) if self.zoom != 1 else ()
        name = "r" + self.name if self.turned else self.name
        return "\t".join(
            map(str, ("bd", self.column, self.row, name, *(self.crop or ()), "VER", 6.1, *self.more, *zoom))
        )

    @property
    def size(self):
        cropped = (self.crop or (0, 0, -1, -1))[2:]
        return [self.zoom * (whole if size < 0 else size) for size, whole in zip(cropped, self.whole, strict=True)]


class Save:
    def __init__(self, *boards, module="VASL"):
        self.boards, self.module = boards, module
        self.commands, self.logged = [], []
        self._ids = itertools.count(1000)

    def pixel(self, place, board=0):
        """The pixel of `H5`, or of the middle of `H5/H6`, on the board of this index."""
        if not isinstance(place, str):
            return place
        on = self.boards[board]
        hexes = [parse_printed(name) for name in place.split("/")]
        u = sum(56.25 * column for column, _ in hexes) / len(hexes)
        v = sum(64.5 * (number if column % 2 else number - 0.5) for column, number in hexes) / len(hexes)
        left, top = (on.crop or (0, 0))[:2]
        u, v = (u - left) * on.zoom, (v - top) * on.zoom
        if on.turned:
            u, v = on.size[0] - u, on.size[1] - v
        x = sum(other.size[0] for other in self.boards if other.row == on.row and other.column < on.column)
        y = sum(other.size[1] for other in self.boards if other.column == on.column and other.row < on.row)
        return int(MARGIN + x + u), int(MARGIN + y + v)

    def put(self, place, *counters, board=0, window="Main Map"):
        """Add a stack, at a hex, a hexside or a pixel. It returns the stack's id, and then those of the counters."""
        x, y = self.pixel(place, board)
        stack, *ids = (str(next(self._ids)) for _ in range(len(counters) + 1))
        self.commands.append(join(["+", stack, "stack", join([window, x, y, *ids, "@@1"], ";")], "/"))
        for id, counter in zip(ids, counters, strict=True):
            self.commands.append(join(["+", id, counter.type(), counter.state(7, 7, window)], "/"))  # a stale pixel
        return stack, *ids

    def log(self, *commands):
        """One step of the log."""
        self.logged.append(join([f"LOG\t{command}" for command in commands], ESC))

    def move(self, id, place, onto="null", board=0, window="Main Map"):
        self.log(join(["M", id, window, *self.pixel(place, board), onto, "Main Map", 0, 0, "null", "a player"], "/"))

    def change(self, id, counter):
        self.log(join(["D", id, counter.state(7, 7)], "/"))

    def text(self):
        boards = "".join(board.words() for board in self.boards) or "bd\t"
        return join(["begin_save", join(["", *self.commands], ESC), boards, "end_save", *self.logged], ESC)

    def content(self, scrambling="hex"):
        return packed(self.text(), scrambling, self.module)

    def write(self, path):
        path.write_bytes(self.content())
        return path


def packed(text, scrambling="hex", module="VASL", key=0xA7):
    def keyed(data):
        return bytes([key]) + data.translate(bytes(byte ^ key for byte in range(256)))

    plain = text.encode()
    stream = {
        "hex": lambda: b"!VCSK" + keyed(plain).hex().encode(),
        "xz": lambda: b"!VOXZ" + keyed(lzma.compress(plain, preset=0)),
        "raw": lambda: b"!VOBS" + keyed(plain),
        "plain": lambda: plain,
    }[scrambling]()
    about = f'<?xml version="1.0"?><data version="1"><version>6.7.3</version><name>{module}</name></data>'
    return zipped({"savedGame": stream, "moduledata": about, "savedata": "<data/>"})


def opened(save, side="german", library=None, entries=()):
    return open_save(save.content(), "game.vsav", side, library, entries)


def at(imported, place):
    """What lies in a place, bottom first, each as `side kind name states + loads`."""
    here = (each for each in imported.counters if each.at == place)
    return [" + ".join([" ".join([each.side, each.kind, each.name, *each.states]), *each.carries]) for each in here]


def warned(imported, *words):
    return any(all(word in warning for word in words) for warning in imported.warnings)


def real_save(name):
    if not SAVES.is_dir():
        pytest.skip("the real VASL saves are not here; set PLANNER_TEST_DATA to run this test")
    return SAVES / name
