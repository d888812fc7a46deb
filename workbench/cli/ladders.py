"""The command that builds ladders."""

from pathlib import Path

import click

from workbench.cli.files import FILE
from workbench.cli.scorers import ScorerChoice
from workbench.cli.side_jobs import helper_options, named_model, side_job
from workbench.cli.terminal import complain, say
from workbench.politeness import SCORERS
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, listing

_SUFFIXES = (".csv", ".xlsx", ".jsonl")


@click.command()
@click.argument("dataset", type=FILE)
@click.option("--to", "out", type=FILE, required=True, help="A .csv, .xlsx or .jsonl file.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Only this many items.")
@click.option("--seed", type=int, default=46, show_default=True)
@click.option("--scorer", type=ScorerChoice(), default="tonebench", show_default=True, help="The fitness.")
@click.option("--match-length", is_flag=True, help="Pad the levels to the same number of words.")
@helper_options("Have this model do the rewording. By default, no model is needed.")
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

    from workbench.experiments.files.dataset_import import import_file
    from workbench.experiments.files.ladder_files import LADDER_COLUMNS, ladder_rows
    from workbench.ladders.filler import check_paddable
    from workbench.ladders.ladder import EvolutionSettings, Ladder
    from workbench.reports.exports import write_table
    from workbench.studies.lans.builder import build, unbuilt_cells

    if out.suffix.lower() not in _SUFFIXES:
        raise UserError(f"{out.name} has no known ending. Use {listing(_SUFFIXES, 'or')}.")
    writer = named_model(model, provider, base_url)
    with side_job(file) as (workspace, services, progress):
        settings = Ladder(
            dataset=import_file(workspace, dataset, progress),
            model=writer,
            scorer=scorer if scorer in SCORERS else "tonebench",
            search=EvolutionSettings(seed=seed),
            budget=budget,
        )
        unbuilt = unbuilt_cells(workspace, settings, sample)
        if match_length:
            check_paddable([cell.neutral for cell in unbuilt])
        id = workspace.ladders.add_cells(dataset.stem, settings, unbuilt)
        build(workspace, services, id, progress)
        cells = workspace.ladders.cells(id)
        write_table(out, LADDER_COLUMNS, ladder_rows(cells, services.scorers.get(scorer) if match_length else None))
    flagged = sum(bool(cell.flags()) for cell in cells)
    say(f"Wrote {count(len(cells), 'ladder')} to {out.name}; {flagged:,} flagged for review.")
    if gaps := sum(not cell.complete for cell in cells):
        complain(
            f"{count(gaps, 'ladder')} lack a level. {next(trouble for cell in cells for trouble in cell.troubles)}"
        )
