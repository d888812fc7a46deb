"""The command that builds ladders."""

import contextlib
import tempfile
from pathlib import Path

import click

from workbench.cli.files import FILE
from workbench.cli.terminal import complain, say, watched
from workbench.errors import UserError
from workbench.phrasing import count, listing
from workbench.politeness import SCORERS

_SUFFIXES = (".csv", ".xlsx", ".jsonl")


@click.command()
@click.argument("dataset", type=FILE)
@click.option("--to", "out", type=FILE, required=True, help="A .csv, .xlsx or .jsonl file.")
@click.option("--model", metavar="NAME", help="Have this model do the rewording. By default, no model is needed.")
@click.option("--provider", metavar="NAME", help="The model's provider. By default, openai.")
@click.option("--base-url", metavar="URL", help="The model's address.")
@click.option("--budget", type=click.FloatRange(0), metavar="USD", help="Never spend more than this.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Only this many items.")
@click.option("--seed", type=int, default=46, show_default=True)
@click.option("--scorer", type=click.Choice(list(SCORERS)), default="tonebench", show_default=True, help="The fitness.")
@click.option("--match-length", is_flag=True, help="Pad the levels to the same number of words.")
@click.option("--workspace", "file", type=FILE, help="Keep the ladder and the model's replies here, to go on later.")
def ladder(
    dataset: Path,
    out: Path,
    model: str | None,
    provider: str | None,
    base_url: str | None,
    budget: float | None,
    sample: int | None,
    seed: int,
    scorer: str,
    match_length: bool,
    file: Path | None,
) -> None:
    """Word each item in five levels of politeness."""
    from pydantic import ValidationError

    from workbench.experiments.importing import import_file
    from workbench.experiments.ladder_building import build, unbuilt_cells
    from workbench.experiments.ladder_files import COLUMNS, ladder_rows
    from workbench.experiments.spec_parsing import explain
    from workbench.ladders.ladder import Ladder, Search
    from workbench.providers import Model
    from workbench.providers.builtin import builtin_models
    from workbench.reports.tables import write_table
    from workbench.services import Services
    from workbench.store import Workspace

    if out.suffix.lower() not in _SUFFIXES:
        raise UserError(f"{out.name} has no known ending. Use {listing(_SUFFIXES, 'or')}.")
    try:
        provider = provider or ("builtin" if model in builtin_models() else None)
        writer = Model(model=model, provider=provider, base_url=base_url) if model else None
    except ValidationError as error:
        raise UserError(f"An option is wrong: {explain(error)}") from error
    with contextlib.ExitStack() as stack:
        path = file or Path(stack.enter_context(tempfile.TemporaryDirectory()), "ladder.tonebench")
        workspace, progress = stack.enter_context(Workspace(path)), stack.enter_context(watched())
        services = stack.enter_context(contextlib.closing(Services()))
        settings = Ladder(
            dataset=import_file(workspace, dataset, progress),
            model=writer,
            scorer=scorer,
            search=Search(seed=seed),
            budget=budget,
        )
        id = workspace.ladders.add_cells(dataset.stem, settings, unbuilt_cells(workspace, settings, sample))
        build(workspace, services, id, progress)
        cells = workspace.ladders.cells(id)
        write_table(out, COLUMNS, ladder_rows(cells, services.scorers.get(scorer) if match_length else None))
    flagged = sum(bool(cell.flags()) for cell in cells)
    say(f"Wrote {count(len(cells), 'ladder')} to {out.name}; {flagged:,} flagged for review.")
    if gaps := sum(not cell.complete for cell in cells):
        complain(f"{count(gaps, 'ladder')} lack a level{'; try without --model' * bool(model)}.")
