"""What a document adds to the price of an experiment."""

from workbench.chat import tokens_in
from workbench.experiments.design import AttachedDocument, Design, variants_without_documents
from workbench.providers import Model, price_of
from workbench.store import Workspace
from workbench.system.text.phrases import count, money

_INPUTS = 100  # to price for, while there is no data


def document_in_figures(workspace: Workspace, design: Design, document: AttachedDocument) -> str:
    """Its size, and what it costs to have the models and the judge read it with each call."""
    text = workspace.attachments.text(document.digest)
    tokens = tokens_in(text)
    size = f"{document.name} has {count(len(text.split()), 'word')}, or about {count(tokens, 'token')}."
    entry = workspace.datasets.find(design.dataset)
    inputs = min(design.sample.size or entry.body.rows, entry.body.rows) if entry else _INPUTS
    cost = 0.0
    for model, calls in _readers(workspace, design):
        price = price_of(model)
        if price is None:
            return f"{size} What it adds to the price is unknown, since {model.label} has none."
        cost += inputs * design.repeats * calls * price.of(tokens, 0)
    if not design.models or (design.needs_judge and not design.judge):
        return f"{size} Its price is shown once the models are chosen."
    if not cost:
        return f"{size} It adds nothing to the price."
    return f"{size} It adds about {money(cost)} for {count(inputs, 'input')}."


def _readers(workspace: Workspace, design: Design) -> list[tuple[Model, int]]:
    """Each model that gets the documents, with its calls for one input."""
    asked = sum(not variant.recorded for variant in design.variants)
    given = asked - len(variants_without_documents(workspace, design))
    readers = [(model, given) for model in design.called[: len(design.models)] if given]
    replies = len(design.variants) * len(design.models)
    baselines = len(design.variants) if design.compares_models else len(design.models)
    judged = 0
    for measure in design.all_measures():
        judged += measure.judge_calls * (replies - baselines if measure.against_baseline else replies)
    if design.called_judge and judged:
        readers.append((design.called_judge, judged))
    return readers
