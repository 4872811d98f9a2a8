"""What we made of an army list."""

from collections.abc import Iterator, Sequence

from planner.dba.armies.library import SAMPLE, NamedArmy, is_sample, named_army, read_edition
from rules.answers import Judgement
from rules.dba.armies.army import MOST_AGGRESSION, Army, ArmyText, chance_of_defending, read_army
from rules.dba.armies.lists import Choice, Entry, size, variants
from rules.dba.editions import Edition
from rules.dba.features.topographies import Topography
from rules.dba.marks import fault
from rules.errors import InputError
from rules.models import Model
from rules.prose import capital


class Part(Model):
    """An entry of `count` elements in any mix of its `options`, or else a choice of one of the `alternatives`."""

    text: str
    count: int | None = None
    options: tuple[str, ...] = ()
    general: bool = False
    alternatives: tuple[tuple["Part", ...], ...] = ()


class ArmyReport(Judgement):
    """How an army list was read. It is legal if some choice gives twelve elements with one general."""

    name: str
    sample: bool
    edition: Edition
    list: str  # as we read it
    counts: tuple[int, ...]  # the numbers of elements that its choices can make
    entries: tuple[Part, ...]
    topography: Topography | None
    aggression: int | None
    defends: dict[int, float]  # the chance of defending, by the enemy's aggression
    allies: tuple[str, ...]  # what each sends
    notes: tuple[str, ...]


class Listed(Model):
    """An army in the library. `problem` says why it cannot be used."""

    name: str
    sample: bool
    topography: Topography | None = None
    aggression: int | None = None
    list: str
    problem: str = ""


def listing(library: Sequence[NamedArmy], edition: str | None) -> list[Listed]:
    under = read_edition(edition)
    return [_listed(text, source, under, library) for text, source in library]


def report_on(army: Army) -> ArmyReport:
    """What `planner dba army` says of an army."""
    sample = is_sample(army)
    title = f"{army.name} (our sample, not the official list)" if sample else army.name
    verdict = f"not legal, as {army.fault}" if army.fault else f"a legal army of twelve in DBA {army.edition}"
    enemies = () if army.aggression is None else range(MOST_AGGRESSION + 1)
    return ArmyReport(
        legal=not army.fault,
        summary=f"{title}: {verdict}." if army.name else f"{capital(verdict)}.",
        name=army.name,
        sample=sample,
        edition=army.edition,
        list=str(army),
        counts=tuple(sorted(set(map(size, variants(army.series))))),
        entries=tuple(map(_part, army.series)),
        topography=army.topography,
        aggression=army.aggression,
        defends={enemy: float(chance_of_defending(army.aggression or 0, enemy)) for enemy in enemies},
        allies=() if army.fault else tuple(_contingents(army)),
        notes=army.notes,
        problems=(fault("army", army.fault),) if army.fault else (),
    )


def _listed(text: ArmyText, source: str, edition: Edition | None, library: Sequence[NamedArmy]) -> Listed:
    try:
        army = read_army(named_army(text, edition, own=library), edition)
    except InputError as error:
        return Listed(name=text.name, sample=source == SAMPLE, list=text.troops, problem=f"{source}: {error}")
    listed = Listed(name=army.name, sample=source == SAMPLE, list=str(army), problem=army.fault)
    return listed.model_copy(update={"topography": army.topography, "aggression": army.aggression})


def _part(part: Entry | Choice) -> Part:
    if isinstance(part, Choice):
        return Part(text=str(part), alternatives=tuple(tuple(map(_part, one)) for one in part.alternatives))
    return Part(text=str(part), count=part.number, options=tuple(map(str, part.options)), general=part.general)


def _contingents(army: Army) -> Iterator[str]:
    for ally, ways in zip(army.allies, army.contingents, strict=True):
        sent = (", ".join(str(entry._replace(ally=0)) for entry in way) for way in ways)
        yield f"{ally.name or 'The ally'}: {'; or '.join(sent)}"
