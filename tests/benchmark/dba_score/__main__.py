"""Fit the deployment's score to simulated battles, and measure it against a release.

    python -m tests.benchmark.dba_score play games.jsonl
    python -m tests.benchmark.dba_score fit games.jsonl
    python -m tests.benchmark.dba_score prove proof.jsonl

`play` and `prove` add a line to their file for each piece of work, and go on from there when they are run again.
"""

from pathlib import Path
from typing import Annotated

import typer

from planner.dba.deployment.by_play.deploy import USUAL_GAMES
from planner.workers import Workers
from tests.benchmark.dba_score import fitting, proof, training
from tests.benchmark.dba_score.results import append, rows_in

app = typer.Typer(help=__doc__, add_completion=False)
Cores = Annotated[int | None, typer.Option(help="By default, all.")]


@app.command()
def play(file: Path, matchups: int = 800, cores: Cores = None) -> None:
    """Play varied set-ups of many matchups."""
    done = {row["number"] for row in rows_in(file)}
    with Workers(cores) as workers:
        for row in workers.map(training.played, [number for number in range(matchups) if number not in done]):
            append(file, row)


@app.command()
def fit(file: Path, cores: Cores = None) -> None:
    """Fit the worths to those games, and write them into the program."""
    with Workers(cores) as workers:
        typer.echo(fitting.fit(list(filter(None, workers.map(training.measured, rows_in(file))))))


@app.command()
def prove(
    file: Path,
    matchups: int = 50,
    games: Annotated[int, typer.Option(help="The games that measure the usual set-up and the release's.")] = 200,
    by_play: Annotated[int, typer.Option(help="The games that deploying by play may use; 0 for none.")] = USUAL_GAMES,
    cores: Cores = None,
) -> None:
    """Measure today's set-ups and the release's against the same enemy. With --matchups 0, only report."""
    proof.run(file, matchups, games, by_play, cores)
    typer.echo(proof.report(rows_in(file)))


app()
