"""The command that runs an experiment, and what it shares with those that search."""

import contextlib
import importlib
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.files import FILE
from workbench.cli.terminal import complain, json_option, print_forecast, print_results, watched
from workbench.system import paths
from workbench.system.errors import Cancelled, UserError
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.experiments.files.reader import ExperimentFile
    from workbench.experiments.files.spec import Spec
    from workbench.experiments.forecast import Forecast
    from workbench.runs.runner import RunStatus
    from workbench.runs.services import Services
    from workbench.store import Workspace

STOPPED = 3
PATIENCE_SECONDS = 60  # with a lost connection or a full disk
_BACKUP_LOOK_SECONDS = 600

workspace_option = click.option(
    "--workspace", "file", type=FILE, default=paths.default_workspace, help="By default, the window's own."
)
allow_address_option = click.option(
    "--allow-address", metavar="URL", multiple=True, help="Let the file's key_env be sent here. Repeatable."
)


def experiment_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = (
        click.argument("spec", type=FILE),
        workspace_option,
        click.option("--dataset", type=FILE, help="Use this file as the data."),
        click.option("--sample", type=click.IntRange(1), metavar="N", help="Ask about this many items."),
        click.option("--seed", type=int, metavar="N", help="The seed of the sample."),
        click.option("--model", "models", metavar="NAME", multiple=True, help="Use this model instead. Repeatable."),
        click.option("--base-url", metavar="URL", help="Send every call to this address."),
        click.option("--budget", type=float, metavar="USD", help="Pause when this, in all, cannot cover another call."),
        click.option("--max-calls", type=int, metavar="N", help="Never make more requests than this in all."),
        allow_address_option,
        click.option(
            "--estimate", "only_estimate", is_flag=True, help="Print the forecast and the checks, and ask nothing."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@experiment_options
@click.option("--retry-failed", is_flag=True, help="Try the run's failed trials again.")
@click.option("--again", is_flag=True, help="Make a new run with fresh replies, and say what changed since the last.")
@json_option
def run(
    spec: Path,
    file: Path,
    dataset: Path | None,
    allow_address: Sequence[str],
    retry_failed: bool,
    again: bool,
    only_estimate: bool,
    as_json: bool,
    **given: Any,
) -> int:
    """Run an experiment file. The same command again resumes it."""
    from workbench.prompts import Renderer

    renderer = click.get_current_context().with_resource(contextlib.closing(Renderer()))
    renderer.warm_up()  # its process loads on another core while this one imports the rest

    from workbench.experiments.design import designs
    from workbench.experiments.files.reader import design_of, import_data
    from workbench.experiments.forecast import Owed, forecast_of
    from workbench.experiments.plan.usable_items import usable_items_of
    from workbench.runs.launcher import launch
    from workbench.runs.money.owed import owed_after_reuse
    from workbench.runs.preflight import learn_places
    from workbench.runs.results import results_of_run
    from workbench.runs.runner import Runner
    from workbench.runs.services import Services
    from workbench.store import Workspace
    from workbench.studies.rechecks.checks import asked_again, mark_as_recheck, owed_by_a_recheck

    with contextlib.closing(Services(renderer=renderer)) as services, watched() as progress:
        experiment = opened_experiment(spec, services, allow_address, given)
        with Workspace(file) as workspace:
            # While the launch waits for the disk and the renderer:
            _load_meanwhile(0, "workbench.providers.protocols.endpoint")
            workspace.back_up_if_due()
            if workspace.warning:
                complain(workspace.warning)
            imported = import_data(workspace, experiment, progress, dataset)
            for warning in imported.warnings:  # at once, since they may explain a refusal
                complain(warning)
            design = design_of(workspace, experiment, imported.dataset, progress)
            if again:
                design = asked_again(design)
            usable = usable_items_of(workspace, design, progress)
            learn_places(services, design.called, progress)
            owed = partial(owed_by_a_recheck, workspace, usable) if again else Owed.of_new_run
            if only_estimate:
                if not again:
                    owed = partial(owed_after_reuse, workspace, services, usable, progress)
                expected = forecast_of(workspace, renderer, design, usable, owed_of=owed)
                expected.plan.check_limits()
                expected = replace(expected, doubts=_doubts(services, expected, progress))
                print_forecast(expected, imported.warnings, as_json)
                return 0
            expected = forecast_of(workspace, renderer, design, usable, owed_of=owed)
            doubts = _doubts(services, expected, progress)
            id = launch(workspace, services, experiment.name, design, progress, again=again, usable=usable)
            if again:
                mark_as_recheck(workspace, id, f"{experiment.name}, checked again", usable)
            for doubt in doubts:
                complain(doubt)
            if not again and not any(entry.name == experiment.name for entry in designs(workspace).all()):
                designs(workspace).add(experiment.name, design.but(improve=None, trim=None))
            # Every prompt is stored by now, and a large run needs the memory for its results.
            renderer.close()
            del usable, expected, owed
            if retry_failed:
                workspace.trials.retry_failed(id)
            _load_meanwhile(3, "pandas", "scipy.special")  # while the run waits for replies
            with backing_up(workspace):
                ending = Runner(workspace, services, id, PATIENCE_SECONDS, teller()).run(progress)
            if ending.reason == "paused":
                if ending.text:
                    complain(ending.text)
                raise Cancelled
            results = results_of_run(workspace, id)
    print_results(results, as_json, [*imported.warnings, *doubts])
    if ending.reason != "done":
        complain(ending.text)
    return 0 if ending.reason == "done" else STOPPED


def opened_experiment(
    path: Path, services: "Services", allowed: Sequence[str], given: dict[str, Any]
) -> "ExperimentFile":
    """With the options that were `given`. It is refused if it would send a key to an address that is not allowed."""
    from workbench.experiments.files.reader import read_experiment
    from workbench.providers.catalog.addresses import normal_address

    experiment = read_experiment(path, given["base_url"])
    spec = _overridden(experiment.spec, **given)
    services.gateway.keys.allowed_addresses |= set(map(normal_address, allowed))
    helpers = spec.judge, spec.partner.model if spec.partner else None, spec.improve.writer if spec.improve else None
    for model in filter(None, [*spec.models, *helpers]):
        services.gateway.keys.check_consent(model)
    return replace(experiment, spec=spec)


def _doubts(services: "Services", expected: "Forecast", progress: Progress) -> list[str]:
    from workbench.runs.preflight import about_batches, retiring_models

    retiring = [model.text for model in retiring_models(services, expected.plan, progress)]
    return [*retiring, *expected.doubts, *about_batches(expected)]


def teller() -> Callable[["RunStatus"], None]:
    """Prints each note of the run and each kind of wait once, since there may be no bar to show them."""
    told: set[str] = set()

    def tell(status: "RunStatus") -> None:
        waiting = re.sub(r"[\d,.]+ ?\w*", "", status.waiting)
        texts = {note.text: note.text for note in status.notes}
        if status.is_held_up:
            texts[waiting] = status.waiting
        for kind, text in texts.items():
            if kind not in told:
                told.add(kind)
                complain(text)

    return tell


@contextlib.contextmanager
def backing_up(workspace: "Workspace") -> Iterator[None]:
    """Makes a backup whenever one falls due during the work, and at its end."""
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(_BACKUP_LOOK_SECONDS):
            workspace.back_up_if_due()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
    workspace.back_up_if_due()


def _load_meanwhile(seconds: float, *modules: str) -> None:
    """Import them in another thread after so long, unless the command has ended by then."""
    loading = threading.Timer(seconds, lambda: [importlib.import_module(name) for name in modules])
    loading.start()
    click.get_current_context().call_on_close(loading.cancel)


def _overridden(
    spec: "Spec", sample: int | None, seed: int | None, models: Sequence[str], base_url: str | None, **budgets: Any
) -> "Spec":
    from pydantic import ValidationError

    from workbench.experiments.files.parser import explain
    from workbench.providers.builtin import runs_here

    document = spec.model_dump(exclude_unset=True) | {key: value for key, value in budgets.items() if value is not None}
    sampling = {key: value for key, value in (("size", sample), ("seed", seed)) if value is not None}
    document["sample"] = document.get("sample", {}) | sampling
    listed = document.get("models", [])
    if models:
        # A new name takes the first model's address and settings, but not its price.
        like = {key: value for key, value in (listed or [{}])[0].items() if key not in {"name", "price"}}
        new = {name: ({"provider": "builtin"} if runs_here(name) else like) | {"model": name} for name in models}
        listed = [next((model for model in listed if model["model"] == name), new[name]) for name in new]
    document["models"] = [model | {"base_url": base_url} if base_url else model for model in listed]
    if base_url and document.get("judge"):
        document["judge"] |= {"base_url": base_url}
    if base_url and spec.partner and spec.partner.model:
        document["partner"]["model"] |= {"base_url": base_url}
    if base_url and spec.improve and spec.improve.writer:
        document["improve"]["writer"] |= {"base_url": base_url}
    try:
        return spec.model_validate(document)
    except ValidationError as error:
        raise UserError(f"An option is wrong: {explain(error)}") from error
