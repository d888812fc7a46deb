"""A workspace's datasets as corpora for the Lab."""

from pathlib import Path

from workbench.datasets import Roles, Table
from workbench.experiments.files.dataset_import import import_public_set
from workbench.store import Workspace
from workbench.studies.aljanaideh.corpus import TEST, Corpus, corpus_of, same_text
from workbench.studies.aljanaideh.corpus_tables import guess_columns, read_corpus_table
from workbench.studies.aljanaideh.study import CorpusSource, StudySetup
from workbench.system.progress import Progress
from workbench.system.text.phrases import count

STANFORD = ("wikipedia-politeness", "stack-exchange-politeness")


def published_study(workspace: Workspace, progress: Progress) -> StudySetup:
    """Aljanaideh's: learn from the Wikipedia requests, and also test on those from Stack Exchange."""
    ids = [import_public_set(workspace, key, progress) for key in STANFORD]
    own, other = (CorpusSource(dataset=id, columns=guess_columns(table_of(workspace, id))) for id in ids)
    return StudySetup(corpus=own, cross=other)


def import_corpus(workspace: Workspace, path: Path, progress: Progress) -> int:
    table = read_corpus_table(path, progress)
    columns = guess_columns(table)
    return workspace.datasets.add_table(
        path.stem, table, Roles(question=columns.text, target=columns.label), "label", progress
    )


def table_of(workspace: Workspace, dataset: int) -> Table:
    return Table(workspace.datasets.get(dataset).body.columns, list(workspace.datasets.rows(dataset)))


def corpora_of(workspace: Workspace, recipe: StudySetup) -> tuple[Corpus, Corpus | None]:
    """Of the other domain only the test part is used, less any text that the classifier learns from."""

    def read(source: CorpusSource) -> Corpus:
        return corpus_of(
            workspace.datasets.get(source.dataset).name, table_of(workspace, source.dataset), source.columns
        )

    corpus = read(recipe.corpus)
    if not recipe.cross:
        return corpus, None
    other = read(recipe.cross)
    lower, upper = other.sides
    swapped = {side for side, own in zip((upper, lower), corpus.sides, strict=True) if side == own} - {"neutral"}
    if swapped and not recipe.cross.columns.upper:
        other.sides = (upper, lower)
        other.labels = [not label for label in other.labels]  # a shared label decides
    learnt = set(map(same_text, corpus.learnt))
    tested = other.only(TEST)
    kept = [
        (text, label) for text, label in zip(tested.texts, tested.labels, strict=True) if same_text(text) not in learnt
    ]
    if seen := len(tested.texts) - len(kept):
        other.notes.append(f"{count(seen, 'test text')} of {other.name} also occur in training: left out.")
    if other.sides != corpus.sides:
        other.notes.append(f"“{other.sides[1]}” in {other.name} was taken to mean “{corpus.sides[1]}”.")
    return corpus, Corpus(
        other.name, other.sides, [text for text, _ in kept], [label for _, label in kept], notes=other.notes
    )
