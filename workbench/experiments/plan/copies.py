"""A run and its copy from a package are one run."""

from collections.abc import Sequence

from workbench.experiments.plan.plan import plan_of
from workbench.store import Run


def without_copies(runs: Sequence[Run]) -> list[Run]:
    """In the same order. A package keeps its run's moment of launch. The original counts, else the fullest copy."""
    by_launch: dict[float, list[Run]] = {}
    for run in runs:
        by_launch.setdefault(run.created, []).append(run)
    copies = set()
    for alike in by_launch.values():
        if len(alike) > 1:
            _, *others = sorted(alike, key=_rank)
            copies |= {run.id for run in others if plan_of(run).package}
    return [run for run in runs if run.id not in copies]


def _rank(run: Run) -> tuple[bool, int, bool, int]:
    plan = plan_of(run)
    return bool(plan.package), -run.calls, plan.source.is_left_out, run.id
