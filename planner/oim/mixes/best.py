"""The answer against an enemy who thinks: the mix with its dice and rosters, the steadiest split, and his own mix."""

from fractions import Fraction

from planner.oim.answers import AgainstPlans, Dice, Mix, MixedPlan, MixedSplit, OtherSplit, Reply, ShortMix, Split
from planner.oim.mixes.double_oracle import Bounded, EnemyMix, best_mix, steadiest
from planner.oim.mixes.game import Game, Mixed
from planner.oim.mixes.rounding import for_dice
from planner.oim.mixes.short_mix import SHORT_MIX, short_mix, without_needless
from planner.oim.splits.question import Question
from planner.oim.splits.report import expected, orders, pk, rounded_up
from planner.oim.splits.search import Found
from planner.progress import Progress
from rules.answers import require_legal
from rules.oim.splits.dice import rolls_for
from rules.oim.splits.outlook import Outlook, Plan
from rules.oim.splits.thinking_enemy import facing, meets, mix_score, plan_problems

_CHANCE_PLACES = 6
_USUAL_TIME_LIMIT_S = 60


def mix(
    outlook: Outlook | None = None,
    *,
    brief: bool = False,
    enemy_knows_secret: bool = False,
    time_limit_s: float | None = None,
    progress: Progress | None = None,
) -> Mix:
    """The choice by chance among splits that guarantees most against an enemy who thinks.

    The outlook's enemy plans play no part in the choice. A `brief` answer has no steadiest split and no short mix.
    At the time limit, the answer is the best so far.
    """
    outlook = outlook or Outlook()
    unopposed = outlook.model_copy(update={"enemy_plans": (Plan(),), "cautious": False})
    limit_s = _USUAL_TIME_LIMIT_S if time_limit_s is None else time_limit_s
    question = Question(unopposed, enemy_knows_secret, limit_s, progress)
    first = question.find(share=0.2)
    if not isinstance(first, Found):
        return Mix.model_validate(dict(first))
    if not (first.split and question.sized):
        return Mix.undecided(outlook.ps, "The time ran out before it was known what your lists can field.")
    return _Mixing(question, Game(question, first.split)).answer(outlook, brief)


class _Mixing:
    def __init__(self, question: Question, game: Game) -> None:
        self._question, self._game, self._clock, self._outlook = question, game, question.clock, question.outlook

    def answer(self, likely: Outlook, brief: bool) -> Mix:
        question, game, clock = self._question, self._game, self._clock
        clock.progress.begin("Looking for the best mix")
        best, his = best_mix(game, clock.share(0.8 if brief else 0.65))
        best = best._replace(mixed=without_needless(game, best.mixed, clock.share(0.2)))
        against = facing(self._outlook, *his)
        reply, splits, dice = self._table(best.mixed, against)
        gap = 0 if best.proved else rounded_up(best.bound - best.mixed.guarantee)
        short = None if brief else self._short(best.mixed, against)
        clock.progress.begin("Looking for the steadiest split")
        steady = None if brief else steadiest(game, best, clock.share(0.9))
        rosters_proved = all(each.optimal for each in splits)
        return Mix(
            found=True,
            optimal=best.proved and rosters_proved and (steady is None or steady.proved),
            summary=self._summary(splits, reply.least, gap),
            ps=self._outlook.ps,
            guarantee=reply.least,
            gap=gap,
            mix=splits,
            dice=dice,
            short_mix=short,
            steadiest=self._steadiest(steady) if steady else None,
            against_plans=self._against_plans(likely, best, steady),
            enemy_mix=self._enemy_mix(his),
            best_reply=reply,
            secret=question.replies.secret(best.mixed.splits, best.mixed.weights, self._secret_pk(best.mixed, against)),
            enemy_knows_secret=question.enemy.knows_secret,
            own_split=self._own_split(),
            warnings=tuple(question.warnings(rosters_proved)),
        )

    def _table(self, mixed: Mixed, against: Outlook) -> tuple[Reply, tuple[MixedSplit, ...], Dice]:
        """The best reply to a mix; its splits, the likeliest first; and what its dice guarantee."""
        question = self._question
        self._clock.progress.begin("Fitting the mix to the dice")
        table = for_dice(self._game, mixed, self._clock.share(0.3))
        reply, dice_reply = question.replies.refereed(*mixed), question.replies.refereed(*table.mixed)
        cost = max(pk(reply.least - dice_reply.least), 0)
        counts = dict(zip(table.mixed.splits, map(round, table.mixed.weights), strict=True))
        chances = dict(sorted(zip(mixed.splits, mixed.weights, strict=True), key=lambda pair: -pair[1]))
        self._clock.progress.begin("Writing the rosters")
        splits = []
        for split, rolls in zip(chances, rolls_for([counts.get(split, 0) for split in chances]), strict=True):
            written = question.written(question.report(against, split))
            fields = {"summary": f"{written.summary}.", "plans": (), "worst": None}
            splits.append(
                MixedSplit(**dict(written) | fields, chance=round(chances[split], _CHANCE_PLACES), rolls=rolls)
            )
        return reply, tuple(splits), Dice(guarantee=dice_reply.least, cost=cost, optimal=table.proved)

    def _short(self, mixed: Mixed, against: Outlook) -> ShortMix | None:
        if len(mixed.splits) <= SHORT_MIX:
            return None
        self._clock.progress.begin("Looking for a mix of six")
        reply, splits, dice = self._table(short_mix(self._game, mixed, self._clock.share(0.3)), against)
        return ShortMix(guarantee=reply.least, mix=splits, dice=dice)

    def _steadiest(self, steady: Bounded) -> Split:
        question = self._question
        (split,), plan = steady.mixed.splits, steady.mixed.reply.forces
        assert plan
        reply = question.replies.refereed(*steady.mixed)
        report = question.report(facing(self._outlook, [plan]), split)
        written = question.written(report)
        gap = 0 if steady.proved else rounded_up(steady.bound - steady.mixed.guarantee)
        doubt = f" Not proved steadiest: another split may guarantee up to {gap:.2f} PK more." if gap else ""
        fields = {
            "optimal": steady.proved and written.optimal,
            "summary": f"{written.summary}, for {expected(self._outlook, reply.least)} whatever the enemy does.{doubt}",
            "score": reply.least,
            "gap": gap,
            "plans": (),
            "best_reply": reply,
            "secret": question.replies.secret([split], [1], report.secret_pk()),
        }
        return written.model_copy(update=fields)

    def _against_plans(self, likely: Outlook, best: Bounded, steady: Bounded | None) -> AgainstPlans | None:
        def mean(mixed: Mixed) -> float:
            on_average = likely.model_copy(update={"cautious": False})
            return pk(mix_score(on_average, self._question.limits, mixed.splits, mixed.weights))

        if not any(plan.meets for plan in likely.enemy_plans):
            return None
        return AgainstPlans(mix=mean(best.mixed), steadiest=mean(steady.mixed) if steady else None)

    def _enemy_mix(self, his: EnemyMix) -> tuple[MixedPlan, ...]:
        for plan in his.plans:
            require_legal(plan_problems(self._outlook, self._question.enemy, plan), "the enemy's mix")
        plans = (
            MixedPlan(chance=round(chance, _CHANCE_PLACES), meets=meets(self._outlook, plan))
            for plan, chance in zip(*his, strict=True)
        )
        return tuple(sorted(plans, key=lambda each: -each.chance))

    def _secret_pk(self, mixed: Mixed, against: Outlook) -> Fraction:
        pairs = zip(mixed.splits, mixed.weights, strict=True)
        shares = (Fraction(chance) * self._question.report(against, split).secret_pk() for split, chance in pairs)
        return sum(shares, Fraction())

    def _own_split(self) -> OtherSplit | None:
        own = self._question.own_split()
        return own.model_copy(update={"score": own.best_reply.least, "plans": ()}) if own and own.best_reply else own

    def _summary(self, splits: tuple[MixedSplit, ...], guarantee: float, gap: float) -> str:
        choice = f"Let the dice choose among {len(splits)} splits" if splits[1:] else f"Send {orders(splits[0].forces)}"
        doubt = f" Not proved best: another mix may guarantee up to {gap:.2f} PK more." if gap else ""
        return f"{choice}, for {expected(self._outlook, guarantee)} whatever the enemy does.{doubt}"
