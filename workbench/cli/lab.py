"""The command that trains and tests the explainable classifiers."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli.files import FILE
from workbench.cli.side_jobs import helper_options, named_model, side_job
from workbench.cli.terminal import complain, json_option, print_json, print_table, say
from workbench.system.errors import UserError

if TYPE_CHECKING:
    from workbench.studies.aljanaideh.study import CorpusSource


@click.command()
@click.argument("corpus", type=FILE)
@click.option("--cross", type=FILE, metavar="CORPUS", help="Also test on this corpus, from another domain.")
@click.option("--text", metavar="COLUMN", help="The column of texts. By default, guessed.")
@click.option("--label", metavar="COLUMN", help="The column of labels or ratings. By default, guessed.")
@click.option("--upper", metavar="LABEL", help="The label of CORPUS that scores high. By default, guessed.")
@click.option("--encoder", type=click.Choice(["minilm", "bert"]), default="minilm", show_default=True)
@helper_options("Have this model mark the speech acts. By default, rules do.")
@json_option
def lab(
    corpus: Path,
    cross: Path | None,
    text: str | None,
    label: str | None,
    upper: str | None,
    encoder: str,
    model: str | None,
    provider: str | None,
    base_url: str | None,
    budget: float | None,
    file: Path | None,
    as_json: bool,
) -> None:
    """Train and test the explainable classifiers.

    CORPUS is a table, a ConvoKit folder, or wikipedia-politeness or stack-exchange-politeness from the catalogue.
    """
    from workbench.datasets.public_sets import catalogue
    from workbench.experiments.files.dataset_import import import_public_set
    from workbench.reports.charts.studies import lab_figures
    from workbench.studies.aljanaideh import runner, stored_corpora
    from workbench.studies.aljanaideh.corpus_tables import guess_columns
    from workbench.studies.aljanaideh.shelf import LabStudies
    from workbench.studies.aljanaideh.sides import labels_in
    from workbench.studies.aljanaideh.study import CorpusSource, StudySetup

    marker = named_model(model, provider, base_url)
    given = {key: name for key, name in (("text", text), ("label", label)) if name}
    with side_job(file) as (workspace, services, progress):

        def source(path: Path, high: str | None = None) -> "CorpusSource":
            if str(path) in catalogue() and not path.exists():
                id = import_public_set(workspace, str(path), progress)
            else:
                id = stored_corpora.import_corpus(workspace, path, progress)
            columns = guess_columns(stored_corpora.table_of(workspace, id))
            return CorpusSource(dataset=id, columns=columns.model_copy(update=given | {"upper": high}))

        if cross and cross.resolve() == corpus.resolve():
            raise UserError("--cross names the corpus itself. Give one from another domain, or leave it out.")
        recipe = StudySetup(
            corpus=source(corpus, upper and labels_in([upper])[0]),
            cross=source(cross) if cross else None,
            marker=marker,
            budget=budget,
            encoder=encoder,
        )
        study = LabStudies(workspace).get(runner.run_study(workspace, services, recipe, progress)).body
    if as_json:
        print_json(lab_figures.study_json(study))
        return
    say(f"{lab_figures.verdict(study)}\n")
    for sheet in (lab_figures.table_3(study), lab_figures.lans_sheet(study)):
        say(sheet.title)
        print_table([list(map(str, row)) for row in (sheet.columns, *sheet.rows)])
        say(f"{sheet.caption}\n")
    for note in lab_figures.cautions(study):
        complain(note)
