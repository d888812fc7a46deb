"""Carries a Lab study out, from stored corpora to stored tables."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.datasets import Roles, Table
from workbench.errors import UserError
from workbench.experiments.asking import ask
from workbench.lab.acts import Marked, marking_prompt, marks_in
from workbench.lab.corpus import TEST, Corpus, corpus_of, guess_columns, read_corpus_table, same_text
from workbench.lab.study import Recipe, Row, Source, Study
from workbench.phrasing import count, money
from workbench.progress import Progress
from workbench.providers import Ledger, Request, price_of
from workbench.services import Services
from workbench.store import Entry, Workspace

if TYPE_CHECKING:
    from workbench.lab.classifier import ClassifierScorer
    from workbench.lab.features import Observed

LIVE_SCORER = "Tonebench's live scorer, trained on both Stanford corpora"


def import_corpus(workspace: Workspace, path: Path, progress: Progress) -> int:
    table = read_corpus_table(path, progress)
    columns = guess_columns(table)
    return workspace.datasets.add_table(
        path.stem, table, Roles(question=columns.text, target=columns.label), "label", progress
    )


def table_of(workspace: Workspace, dataset: int) -> Table:
    return Table(workspace.datasets.get(dataset).body.columns, list(workspace.datasets.rows(dataset)))


def corpora_of(workspace: Workspace, recipe: Recipe) -> tuple[Corpus, Corpus | None]:
    """Of the other domain only the test part is used, less any text that the classifier learns from."""

    def read(source: Source) -> Corpus:
        return corpus_of(
            workspace.datasets.get(source.dataset).name, table_of(workspace, source.dataset), source.columns
        )

    corpus = read(recipe.corpus)
    if not recipe.cross:
        return corpus, None
    other = read(recipe.cross)
    learnt = {same_text(text) for text, part in zip(corpus.texts, corpus.parts, strict=True) if part != TEST}
    tested = [
        (text, label) for text, label, part in zip(other.texts, other.labels, other.parts, strict=True) if part == TEST
    ]
    kept = [(text, label) for text, label in tested if same_text(text) not in learnt]
    if len(kept) < len(tested):
        other.notes.append(
            f"{count(len(tested) - len(kept), 'test text')} of {other.name} also occur in training: left out."
        )
    if other.sides != corpus.sides:
        other.notes.append(f"“{other.sides[1]}” in {other.name} was taken to mean “{corpus.sides[1]}”.")
    return corpus, Corpus(
        other.name, other.sides, [text for text, _ in kept], [label for _, label in kept], notes=other.notes
    )


def outlook(workspace: Workspace, recipe: Recipe) -> str:
    """What the study will use and cost."""
    corpus, cross = corpora_of(workspace, recipe)
    texts, sides = corpus.texts + (cross.texts if cross else []), Counter(corpus.labels)
    said = [f"{sides[True]:,} {corpus.sides[1]} and {sides[False]:,} {corpus.sides[0]} texts.", *corpus.notes]
    if recipe.marker:
        price, read = price_of(recipe.marker), sum(marking_prompt(text).tokens for text in texts)
        cost = (
            f"for about {money(price.of(read, sum(len(text) / 3 + 40 for text in texts)))}"
            if price
            else "at an unknown price"
        )
        said.append(f"Marking takes {count(len(texts), 'call')}, {cost}; replies from before are reused.")
    return " ".join(said)


def run_study(workspace: Workspace, services: Services, recipe: Recipe, progress: Progress) -> int:
    from workbench.lab.encoders import encoders
    from workbench.lab.features import Observed
    from workbench.lab.tables import tables

    corpus, cross = corpora_of(workspace, recipe)
    texts, notes = corpus.texts + (cross.texts if cross else []), corpus.notes + (cross.notes if cross else [])
    embedded, parsed = encoders()[recipe.encoder].embed_all(texts, progress), services.parser.read(texts, progress)
    acts = (
        _marked_by_model(workspace, services, recipe, texts, notes, progress)
        if recipe.marker
        else [own for _, own in parsed]
    )
    corrections = workspace.studies.corrections()
    if corrected := sum(text in corrections for text in texts):
        notes.append(f"You corrected the acts of {count(corrected, 'text')}.")
    observed = [
        Observed(text, strategies, corrections.get(text, marks), tokens)
        for text, (strategies, _), marks, tokens in zip(texts, parsed, acts, embedded, strict=True)
    ]
    found = tables(corpus, cross, observed, progress)
    study = Study(
        recipe=recipe,
        sides=corpus.sides,
        names=(corpus.name, cross.name if cross else None),
        sizes=Counter(corpus.parts),
        rows=found.rows + ([_live_row(services, corpus, cross, progress)] if corpus.sides[1] == "polite" else []),
        lans=found.lans,
        saved=found.saved,
        notes=notes,
    )
    return workspace.studies.add_study(corpus.name, study, found.evidence, found.classifier.packed())


def scorer_of(workspace: Workspace, services: Services, entry: Entry[Study]) -> "ClassifierScorer":
    """It marks acts by rule, whatever it was trained with: a gauge cannot pay for a call at each keystroke."""
    from workbench.lab.classifier import ClassifierScorer
    from workbench.lab.encoders import encoders
    from workbench.lab.features import Observed

    def observe(text: str, progress: Progress) -> "Observed":
        [(strategies, acts)] = services.parser.read([text], progress)
        return Observed(text, strategies, acts, encoders()[entry.body.recipe.encoder].embed(text, progress))

    digest = hashlib.sha256(entry.body.model_dump_json(exclude={"offered"}).encode()).hexdigest()[:8]
    return ClassifierScorer(
        f"lab-{entry.body.sides[1]}-{digest}",
        entry.body.sides,
        partial(workspace.studies.classifier, entry.id),
        observe,
    )


def offer_scorers(workspace: Workspace, services: Services) -> None:
    """Those that the user saved in this workspace, in place of any other workspace's."""
    saved = [entry for entry in workspace.studies.all() if entry.body.offered]
    services.scorers.set_own(
        [(f"{entry.name} ({entry.body.sides[1]})", scorer_of(workspace, services, entry)) for entry in saved]
    )


def _marked_by_model(
    workspace: Workspace, services: Services, recipe: Recipe, texts: Sequence[str], notes: list[str], progress: Progress
) -> list[list[Marked]]:
    assert recipe.marker
    if recipe.budget is not None and not price_of(recipe.marker):
        raise UserError(f"A budget can't be held, because the price of {recipe.marker.label} is unknown.")
    requests = [Request(0, marking_prompt(text).messages()) for text in texts]
    [outcomes] = ask(workspace, services, [recipe.marker], requests, progress, ledger=Ledger(recipe.budget))
    found = [marks_in(each.reply.text if each.reply else "", text) for each, text in zip(outcomes, texts, strict=True)]
    if dropped := sum(number for _, number in found):
        notes.append(
            f"{count(dropped, 'span')} from the model were dropped: not in the text, or not one of the ten acts."
        )
    if bare := sum(not marks for marks, _ in found):
        notes.append(f"The model marked no act in {count(bare, 'text')}.")
    return [marks for marks, _ in found]


def _live_row(services: Services, corpus: Corpus, cross: Corpus | None, progress: Progress) -> Row:
    from workbench.lab.tables import tally

    scorer = services.scorers.get("tonebench")
    own, other = (
        tally(part.labels, [(each.score or 0) > 0.5 for each in scorer.read(part.texts, progress)])
        if part and part.texts
        else None
        for part in (corpus.only(TEST), cross)
    )
    assert own
    return Row(features=LIVE_SCORER, classifier="Encoder", development=None, in_domain=own, cross_domain=other)
