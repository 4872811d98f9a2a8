"""Commands and groups whose `--help` is for players: no Python types, and a long list of options under headings."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

_MOST_OPTIONS_IN_ONE_LIST = 12
_OUTPUT = "--json --svg --svg-turn --pdf --png --out --save --export --language --unit"
#: For each game, the options that stand under a heading. The others come first.
_HEADINGS = {
    "asl": {
        "The position": "--scenario --side --board --boards-dir --rules --weather --season --enemy --friend --smoke "
        "--counter --nation --enemy-nation --wire-roll --entry",
    },
    "dba": {
        "Choosing by play": "--for --against --trials --by-play --games",
        "Sizes": "--size --scale --base-width",
    },
    "oim": {
        "An enemy who thinks": "--enemy --enemy-knows-secret --roll --short-mix",
        "The map": "--map --hex --routes-svg",
        "Your cards, miniatures and priorities": "--lists --miniatures --preset --priority",
    },
}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        parameters = self.get_params(ctx)
        _hide_types(parameters)
        if len(parameters) > _MOST_OPTIONS_IN_ONE_LIST:
            _put_under_headings(parameters, game=ctx.parent.info_name)
        super().format_help(ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _hide_types(parameters: list[Any]) -> None:
    """Typer would put `<bool>` beside a flag, and `<path>` or `<list[str]>` beside an argument."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
        elif isinstance(parameter, TyperArgument):
            parameter.metavar = (parameter.metavar or parameter.name).strip("[]").upper()
            parameter.display_type_rich = lambda ctx: None  # type: ignore[method-assign]


def _put_under_headings(parameters: list[Any], game: str) -> None:
    for heading, names in (_HEADINGS.get(game, {}) | {"Output": _OUTPUT}).items():
        for parameter in parameters:
            if parameter.opts[0] in names.split():
                parameter.rich_help_panel = heading
