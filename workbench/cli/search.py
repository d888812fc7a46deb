"""The commands that search for a better wording, and for a shorter one."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.runs import PATIENCE_SECONDS, STOPPED, backing_up, experiment_options, opened_experiment, teller
from workbench.cli.terminal import complain, json_option, print_json, say, watched
from workbench.system.errors import Cancelled
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, money

if TYPE_CHECKING:
    from workbench.runs.services import Services
    from workbench.store import Workspace
    from workbench.studies.search import Search
    from workbench.studies.search.course import Course
    from workbench.studies.search.preparation import Prospect
    from workbench.studies.trim import PartFindings


@click.command()
@experiment_options
@json_option
def improve(**options: Any) -> int:
    """Search for a better wording than an experiment file's first. The same command again resumes it."""
    from workbench.studies.search import Race, prospect

    return _search(prospect, Race, **options)


@click.command()
@experiment_options
@json_option
def trim(**options: Any) -> int:
    """Test each part of an experiment file's first prompt, then a shorter one. The same command again resumes it."""
    from workbench.studies.trim import Trimmer, trim_prospect

    return _search(trim_prospect, Trimmer, **options)


def _search(
    prospect: Callable[..., "Prospect"],
    course: type["Course"],
    *,
    spec: Path,
    file: Path,
    dataset: Path | None,
    allow_address: Sequence[str],
    only_estimate: bool,
    as_json: bool,
    **given: Any,
) -> int:
    from workbench.experiments.files.reader import design_of, import_data
    from workbench.experiments.plan.usable_items import usable_items_of
    from workbench.runs.services import Services
    from workbench.store import Workspace
    from workbench.studies.search import searches
    from workbench.studies.search.course import Stopped
    from workbench.studies.search.preparation import store

    with contextlib.closing(Services()) as services, watched() as progress:
        experiment = opened_experiment(spec, services, allow_address, given)
        with Workspace(file) as workspace, backing_up(workspace):
            imported = import_data(workspace, experiment, progress, dataset)
            design = design_of(workspace, experiment, imported.dataset, progress)
            expected = prospect(workspace, services, design, usable_items_of(workspace, design, progress))
            id = None if only_estimate else store(workspace, experiment.name, expected.search)
            has_ended = id is not None and searches(workspace).get(id).body.has_ended
            warnings = [*imported.warnings, *([] if has_ended else expected.doubts)]
            for warning in warnings:
                complain(warning)
            if id is None:
                _print_prospect(expected, warnings, as_json)
                return 0
            try:
                search = course(workspace, services, id, PATIENCE_SECONDS).run(progress)
            except Stopped as stop:
                complain(str(stop))
                return STOPPED
            trouble = _finish_test(workspace, services, search, progress)
            _print_outcome(workspace, search, warnings, as_json)
    if trouble:
        complain(trouble)
    return STOPPED if trouble else 0


def _finish_test(workspace: "Workspace", services: "Services", search: "Search", progress: Progress) -> str:
    """Gives the reason, if it stopped short."""
    from workbench.experiments.plan import plan_of, save_plan
    from workbench.runs.runner import Runner
    from workbench.studies.search.budget_shares import left_for_the_test

    if search.run is None:
        return ""
    plan = plan_of(workspace.runs.get(search.run))
    models = {"models": search.plan.models, "judge": search.plan.judge or plan.judge}
    save_plan(workspace, search.run, plan.but(**models, **left_for_the_test(search)))
    ending = Runner(workspace, services, search.run, PATIENCE_SECONDS, teller()).run(progress)
    if ending.reason == "paused" and not ending.text:
        raise Cancelled
    return ending.text


def _print_prospect(expected: "Prospect", warnings: list[str], as_json: bool) -> None:
    estimate = expected.estimate
    if as_json:
        print_json(
            {"calls": estimate.calls, "cost": None if estimate.unpriced else estimate.cost, "warnings": warnings}
        )
    else:
        say(f"{expected.about}\nIt takes up to {estimate.in_words}. Time: {estimate.time.lower()}.")


def _print_outcome(workspace: "Workspace", search: "Search", warnings: list[str], as_json: bool) -> None:
    from workbench.reports.exports import outcome_json, trim_json
    from workbench.reports.text import outcome_of, trim_outcome
    from workbench.runs.results import results_of_run
    from workbench.studies.search import books_of
    from workbench.studies.search.designs import as_its_owner_writes
    from workbench.studies.trim import PartFindings

    test = results_of_run(workspace, search.run) if search.run else None
    books = books_of(workspace, search)
    findings = PartFindings(workspace, search) if search.trim else None
    outcome = trim_outcome(search, findings, test) if findings else outcome_of(search, test)
    if as_json:
        document = trim_json(search, findings, test, books) if findings else outcome_json(search, outcome, test, books)
        print_json(document | {"warnings": list(dict.fromkeys([*warnings, *document["warnings"]]))})
        return
    say("\n".join([outcome.headline, *outcome.sentences]))
    if findings:
        _print_parts(search, findings)
    if search.winner and (outcome.found or not findings):
        say(f"\n{search.winner.variant.name}:\n{as_its_owner_writes(search, search.winner.variant.template)}")
    if outcome.cautions:
        say("\n".join(["", "Bear in mind:", *(f"- {caution}" for caution in outcome.cautions)]))
    say(f"\nIt took {count(books.calls, 'call')}{f' and {money(books.spent)}' if books.spent else ''}.")


def _print_parts(search: "Search", findings: "PartFindings") -> None:
    from workbench.reports.text import MARK_WORDS, about_a_part

    assert search.trim
    for part in findings.parts:
        say(f"\n{MARK_WORDS[part.mark]}: {search.trim.parts[part.number].text}")
        say("\n".join(f"  {sentence}" for sentence in about_a_part(search.trim, part)))
