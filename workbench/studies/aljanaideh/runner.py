"""Carries a Lab study out, from stored corpora to stored tables."""

import statistics
from collections import Counter
from collections.abc import Sequence

from workbench.experiments.costs.budgets import Budget, proposed_budget
from workbench.politeness.encoder_loader import MOST_TOKENS
from workbench.politeness.prose import is_foreign
from workbench.providers import Ledger, Model
from workbench.providers.catalog.prices import check_priced
from workbench.runs.errands import Errand
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.studies.aljanaideh.acts import Marked, marking_prompt, marks_in
from workbench.studies.aljanaideh.corpus import TEST, Corpus
from workbench.studies.aljanaideh.parser import Parser
from workbench.studies.aljanaideh.shelf import LabStudies
from workbench.studies.aljanaideh.stored_corpora import corpora_of
from workbench.studies.aljanaideh.study import Row, Study, StudySetup, Tally
from workbench.system.progress import Progress
from workbench.system.text.phrases import count

LIVE_SCORER = "Tonebench's live scorer, trained on both Stanford corpora"


def outlook(workspace: Workspace, recipe: StudySetup) -> tuple[str, Budget]:
    """What the study will use and cost, and the budget to propose for it."""
    corpus, cross = corpora_of(workspace, recipe)
    texts = corpus.texts + (cross.texts if cross else [])
    sides = Counter(corpus.labels)
    said = [f"{sides[True]:,} {corpus.sides[1]} and {sides[False]:,} {corpus.sides[0]} texts.", *corpus.notes]
    said += _language(texts)
    said.append(f"A high score will mean {corpus.sides[1]}.")
    if cross and cross.sides != corpus.sides:
        said.append(f"So will “{cross.sides[1]}” in {cross.name}.")
    if recipe.marker is None:
        return " ".join(said), Budget()
    price = _marking(recipe.marker, texts).price
    said.append(f"Marking takes {price.in_words}; replies from before are reused.")
    return " ".join(said), proposed_budget(price, [recipe.marker])


def run_study(workspace: Workspace, services: Services, recipe: StudySetup, progress: Progress) -> int:
    from workbench.studies.aljanaideh.models.encoders import encoders
    from workbench.studies.aljanaideh.models.features import Observed
    from workbench.studies.aljanaideh.tables import tables

    corpus, cross = corpora_of(workspace, recipe)
    texts = corpus.texts + (cross.texts if cross else [])
    notes = corpus.notes + (cross.notes if cross else [])
    notes += _language(texts)
    embedded = encoders()[recipe.encoder].embed_all(texts, progress)
    parsed = services.helper(Parser).read(texts, progress)
    acts = [by_rule for _, by_rule in parsed]
    if recipe.marker:
        acts = _marked_by_model(workspace, services, recipe, texts, notes, progress)
    # Whoever corrects a text has seen its label, so no text that is scored may be corrected.
    learnt = set(corpus.learnt)
    if corrections := {text: marks for text, marks in LabStudies(workspace).corrections().items() if text in learnt}:
        notes.append(f"You corrected the acts of {count(len(corrections), 'text')}.")
    if cut := sum(len(tokens.spans) >= MOST_TOKENS for tokens in embedded):
        notes.append(
            f"The encoder read only the first {MOST_TOKENS} tokens, about 200 words, of {count(cut, 'text')}. "
            "Later words and acts are in no cluster."
        )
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
    return LabStudies(workspace).add_study(corpus.name, study, found.evidence, found.classifier.packed())


def _language(texts: Sequence[str]) -> list[str]:
    some = texts[:: len(texts) // 200 + 1]
    if sum(map(is_foreign, some)) < len(some) / 5:
        return []
    return [
        "Many of these texts do not look like English. The rules, the strategies and the encoders know only English, "
        "so trust only the rows with unigrams."
    ]


def _marking(marker: Model, texts: Sequence[str]) -> Errand:
    written = statistics.fmean(len(text) / 3 + 40 for text in texts)
    return Errand(marker, [marking_prompt(text) for text in texts], written=written)


def _marked_by_model(
    workspace: Workspace,
    services: Services,
    recipe: StudySetup,
    texts: Sequence[str],
    notes: list[str],
    progress: Progress,
) -> list[list[Marked]]:
    assert recipe.marker
    check_priced([recipe.marker], recipe.budget)
    outcomes = _marking(recipe.marker, texts).ask(
        workspace, services, progress, Ledger(recipe.budget, recipe.max_calls)
    )
    found = [
        marks_in(outcome.reply.text if outcome.reply else "", text)
        for outcome, text in zip(outcomes, texts, strict=True)
    ]
    if dropped := sum(number for _, number in found):
        notes.append(
            f"{count(dropped, 'span')} from the model were dropped: not in the text, or not one of the ten acts."
        )
    if bare := sum(not marks for marks, _ in found):
        notes.append(f"The model marked no act in {count(bare, 'text')}.")
    return [marks for marks, _ in found]


def _live_row(services: Services, corpus: Corpus, cross: Corpus | None, progress: Progress) -> Row:
    from workbench.studies.aljanaideh.tables import tally

    scorer = services.scorers.get("tonebench")

    def tested(part: Corpus) -> Tally:
        readings = scorer.read(part.texts, progress)
        return tally(part.labels, [(reading.score or 0) > 0.5 for reading in readings])

    own = tested(corpus.only(TEST))
    other = tested(cross) if cross and cross.texts else None
    return Row(features=LIVE_SCORER, classifier="Encoder", development=None, in_domain=own, cross_domain=other)
