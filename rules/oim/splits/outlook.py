"""The split file: the player's tasks, the enemy plans that he thinks likely, and his assumptions about battles."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.errors import InputError, within
from rules.models import ENTRIES, PHRASES, WORDS, Typed, one_of, rekeyed
from rules.names import hint, quote
from rules.oim.armies.army import Holdings
from rules.oim.campaign.hexes import Where
from rules.oim.fields import RANGE, RISING, Name, Names, require_distinct
from rules.oim.splits.assignments import NOTHING, Assignment, AssignmentText, PatternText, parse_assignment
from rules.oim.tables import STARTING_PS, TOWNS, ForceKind, Ps, kind_named, place_key

MOST_TASKS = 6
MOST_PLANS = 12
MOST_CONTACTS = 6
MOST_DEADLINE = 100
WIDEST_RESULT = 3
WEIGHT_PLACES = 4
ROLES = ("town", "secret", "patrol")

Distance = Annotated[int, Field(ge=0, le=200)]
Role = Annotated[Literal["town", "secret", "patrol"], one_of(ROLES, "role", miasto="town", tajne="secret")]
Size = Annotated[tuple[Ps, Ps], RANGE, RISING]
Edge = Annotated[int, Field(ge=0, le=20)]


def place_title(task_name: str) -> str:
    """A task in a sentence: `Iasi`, `the secret task`."""
    return f"the {task_name} task" if task_name in ROLES else task_name


def _percentages(value: Any) -> Any:
    return WORDS.func([part.replace("%", "") if isinstance(part, str) else part for part in ENTRIES.func(value)])  # type: ignore[call-arg]


def _seven(shares: tuple[int, ...]) -> tuple[int, ...]:
    if len(shares) != 2 * WIDEST_RESULT + 1:
        raise InputError(f"this needs 7 percentages, from a historic defeat to a historic victory, not {len(shares)}")
    return shares


def _weight(weight: float) -> float:
    if weight and not round(weight, WEIGHT_PLACES):
        raise InputError(f"a weight counts to {WEIGHT_PLACES} decimal places, so {weight:g} is too small")
    return round(weight, WEIGHT_PLACES)


class _ByKind(Typed):
    @model_validator(mode="before")
    @classmethod
    def _match_kinds(cls, data: Any) -> Any:
        return rekeyed(data, lambda key: str(kind_named(key))) if isinstance(data, Mapping) else data


class Sizes(_ByKind):
    """The least and the most PS that a force fields."""

    skirmish: Size = (4, 13)
    division: Size = (15, 40)


class Edges(_ByKind):
    """How many steps of result an overwhelming strength is worth, against each kind of enemy."""

    skirmish: Edge = 3
    division: Edge = 6


class Assumptions(Typed):
    """Our guesses about battles. `shares` are the losses, in percent of the other side's PS, from defeat to victory."""

    edge: Edges = Edges()
    shares: Annotated[
        tuple[Annotated[int, Field(ge=0, le=100)], ...], BeforeValidator(_percentages), AfterValidator(_seven)
    ] = (70, 55, 40, 30, 20, 15, 10)
    luck: Annotated[int, Field(ge=0, le=WIDEST_RESULT)] = 2


class Task(Typed):
    """Somewhere to send a force. `fix` and `forbid` bind the search, and `own` is the player's own choice.

    `hex` is where it lies, for planning on a map.
    """

    name: Name
    role: Role
    distance: Distance
    enemy_distance: Distance
    deadline: Annotated[int, Field(ge=0, le=MOST_DEADLINE)]
    hex: Where | None = None
    fix: PatternText | None = None
    forbid: Annotated[tuple[PatternText, ...], PHRASES, Field(max_length=20)] = ()
    own: AssignmentText | None = None


Contacts = Annotated[tuple[AssignmentText, ...], PHRASES, Field(max_length=MOST_CONTACTS)]


class Plan(Typed):
    """What the enemy might do: the forces met at each task, in order."""

    name: Name | None = None
    weight: Annotated[float, Field(ge=0, le=1000, allow_inf_nan=False), AfterValidator(_weight)] = 1
    meets: dict[Name, Annotated[Contacts, BeforeValidator(lambda contacts: contacts or ())]] = {}
    ally_takes: Names = ()

    def contacts(self, task: Task) -> tuple[Assignment, ...]:
        texts = next((met for name, met in self.meets.items() if place_key(name) == place_key(task.name)), ())
        return tuple(contact for contact in map(parse_assignment, texts) if contact != NOTHING)

    def ally_holds(self, task: Task) -> bool:
        return place_key(task.name) in map(place_key, self.ally_takes)


def _task(name: str, role: Any, distance: int, enemy_distance: int) -> Task:
    return Task(name=name, role=role, distance=distance, enemy_distance=enemy_distance, deadline=3)


def _plan(name: str, **meets: Any) -> Plan:
    return Plan(name=name, meets=meets)


USUAL_TASKS = (
    _task("Suceava", "town", 3, 5),
    _task("Iasi", "town", 5, 3),
    _task("secret", "secret", 5, 4),
    _task("patrol", "patrol", 4, 4),
)
USUAL_PLANS = (
    _plan("one fist", Iasi="division 40", Suceava="skirmish 10", patrol="skirmish 10"),
    _plan("two divisions", Iasi="division 28", Suceava="division 24", secret="skirmish 8"),
    _plan("mixed", Iasi="skirmish 8, division 25", Suceava="skirmish 11", secret="skirmish 9", patrol="skirmish 7"),
    _plan(
        "swarm",
        Iasi="skirmish 11, skirmish 9",
        Suceava="skirmish 10, skirmish 8",
        secret="skirmish 12",
        patrol="skirmish 10",
    ),
)


class Outlook(Holdings):
    """All that the best split depends on. With a faction or lists, the lists give the sizes."""

    ps: Ps = STARTING_PS
    sizes: Sizes = Sizes()
    skill: Annotated[int, Field(ge=-WIDEST_RESULT, le=WIDEST_RESULT)] = 0
    rivalry: Annotated[int, Field(ge=0, le=1)] = 1
    cautious: bool = False
    assumptions: Assumptions = Assumptions()
    tasks: Annotated[tuple[Task, ...], ENTRIES, Field(max_length=MOST_TASKS)] = USUAL_TASKS
    enemy_plans: Annotated[tuple[Plan, ...], ENTRIES, Field(min_length=1, max_length=MOST_PLANS)] = USUAL_PLANS

    @property
    def plan_names(self) -> list[str]:
        return [plan.name or f"plan {number}" for number, plan in enumerate(self.enemy_plans, 1)]

    @property
    def own_split(self) -> tuple[Assignment, ...] | None:
        """The player's own split, if he gave any of it."""
        given = any(task.own for task in self.tasks)
        return tuple(parse_assignment(task.own or "nothing") for task in self.tasks) if given else None

    def task_named(self, name: str) -> Task:
        for task in self.tasks:
            if place_key(task.name) == place_key(name):
                return task
        raise InputError(f"there is no task {quote(name)}{hint(name, (task.name for task in self.tasks))}")

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_distinct((task.name for task in self.tasks), "tasks", place_key)
        require_distinct(self.plan_names, "enemy plans")
        if (towns := sum(task.role == "town" for task in self.tasks)) != len(TOWNS):
            raise InputError(f"the tasks must include exactly {len(TOWNS)} towns, not {towns}")
        if not any(plan.weight for plan in self.enemy_plans):
            raise InputError("some enemy plan must have a weight above 0")
        usual = "" if "enemy_plans" in self.model_fields_set else "there are no enemy_plans, and in the usual ones, "
        for name, plan in zip(self.plan_names, self.enemy_plans, strict=True):
            with within(f"{usual}the enemy plan {quote(name)}"):
                self._check_plan(plan)
        return self

    def _check_plan(self, plan: Plan) -> None:
        rekeyed(plan.meets, lambda name: self.task_named(name).name)
        for name in plan.ally_takes:
            if self.task_named(name).role != "town":
                raise InputError(f"the ally takes only towns, and {quote(name)} is not one")


class OpenOutlook(Outlook):
    """A split file for an enemy who thinks. It needs no enemy plans, and does not get the usual ones."""

    enemy_plans: Annotated[
        tuple[Plan, ...], ENTRIES, BeforeValidator(lambda plans: plans or [Plan()]), Field(max_length=MOST_PLANS)
    ] = (Plan(),)


#: The least and the most PS that each kind of force fields. A kind that the player cannot field is absent.
Limits = Mapping[ForceKind, tuple[int, int]]
