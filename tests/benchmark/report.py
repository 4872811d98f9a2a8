"""Running one part of the benchmark, and printing its table."""

import importlib
import resource

from tests.benchmark.measure import Figure


def report(part, scale):
    """Whether the part missed a target. It has a process of its own, so that the memory is its own too."""
    judged, missed = scale == 1, False
    print(f"\n| {part} | Measured | Target | Beside |\n|---|---|---|---|")
    for figure in importlib.import_module(f"tests.benchmark.bench_{part}").figures(scale):
        print(row(figure, judged), flush=True)
        missed |= judged and figure.missed
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(row(Figure("The most memory that this part took", peak_mb, "MB"), judged), flush=True)
    return missed


def row(figure, judged):
    limits = [
        (word, limit) for word, limit in [("at most", figure.most), ("at least", figure.least)] if limit is not None
    ]
    target = " and ".join(f"{word} {limit:g}" for word, limit in limits) if judged else ""
    value = f"{figure.value:.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    verdict = ": MISSED" * (judged and figure.missed)
    return f"| {figure.what} | {value} {figure.unit} | {target}{verdict} | {figure.beside} |"
