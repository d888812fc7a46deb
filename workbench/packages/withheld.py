"""What never goes into a package, and what else stays out of one that is saved without its data."""

import hashlib
import itertools
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence

from workbench.analysis.second_views.pairs import Pairing
from workbench.chat import NO_ENCLOSURES
from workbench.datasets.roles.roles import RECORDED_TOOL_CALLS
from workbench.experiments.plan import Plan
from workbench.experiments.plan.clusters import cluster_name
from workbench.packages.contents import Contents
from workbench.packages.quotations import Quotations
from workbench.people.foreword import Foreword, Person
from workbench.people.panel import Panel
from workbench.providers import Model
from workbench.providers.notes import Slept
from workbench.store.runs.notes import Note
from workbench.store.runs.records import ItemRecord, ReplyRecord, ScoreRecord, TrialRecord
from workbench.system.text.personal_paths import without_folder, without_folders
from workbench.system.text.phrases import distinct_names
from workbench.system.text.redaction import redact_error

_AMOUNT = re.compile(r"[$€£¥₹][-\d.,]+")  # it adds only the currency to the score
_LEFT_OUT = "(left out of the package)"
_SALT = secrets.token_bytes(16)


def impersonal_plan(plan: Plan) -> Plan:
    def impersonal(model: Model) -> Model:
        names = {"model": without_folder(model.model), "name": model.name and without_folder(model.name)}
        return model.model_copy(update=names | {"key_name": None})

    plan = plan.with_models(impersonal)
    labels = distinct_names(model.label for model in plan.models)
    models = [model.model_copy(update={"name": label}) for model, label in zip(plan.models, labels, strict=True)]
    return plan.but(models=models, design=None, last_try=None)


def impersonal_note(note: Note) -> Note:
    return note if isinstance(note, Slept) else note.model_copy(update={"model": without_folder(note.model)})


def impersonal_panel(panel: Panel) -> Panel:
    """A rater is a number and no more. The pages that were sent out no longer fit it."""
    names = {key: f"rater {panel.numbers[key]}" for key in panel.people}
    return panel.but(
        mark=secrets.token_hex(8),
        secret=secrets.token_hex(16),
        foreword=Foreword(),
        people={names[key]: Person(excluded=person.excluded) for key, person in panel.people.items()},
        numbers={name: panel.numbers[key] for key, name in names.items()},
    )


def shared_items(items: Iterable[ItemRecord], contents: Contents, with_texts: bool) -> Iterator[ItemRecord]:
    """An item that was not asked, and any item of a package without texts, keeps none of its words, nor its name."""
    clusters: dict[str, str] = {}  # the name of each in the package
    for position, item in enumerate(items):
        is_asked = position in contents.asked
        is_shown = is_asked and with_texts
        changes: dict[str, object] = {"trials": [_trial(trial, is_shown) for trial in item.trials]}
        if item.cluster:
            if item.cluster not in clusters:
                number = str(len(clusters) + 1)
                hidden = f"not asked {number}" if with_texts else number
                clusters[item.cluster] = _cluster_of(item, contents.plan) if is_shown else hidden
            changes["cluster"] = clusters[item.cluster]
        if is_shown:
            changes["cells"] = contents.cells(position, item.cells)
            changes["enclosures"] = contents.enclosures(item.enclosures)
        else:
            changes |= {
                "id": f"not asked {position + 1}" if with_texts else str(position + 1),
                "group": item.group if is_asked else None,
                "target": None,
                "choices": {},
                "cells": contents.cells_without_texts(item.cells) if is_asked else [""] * len(contents.columns),
                "neutral": [""] * len(item.neutral),
                "enclosures": NO_ENCLOSURES,
                "prompts": [prompt.model_copy(update={"system": "", "user": ""}) for prompt in item.prompts],
            }
        yield item.model_copy(update=changes)


def row_without_quotations(cells: Sequence[str], contents: Contents, quotations: Quotations) -> list[str]:
    """The row may end in a column of ids that the contents do not have."""
    of_json = {*contents.plan.source.roles.enclosures(), RECORDED_TOOL_CALLS}
    blanked = []
    for column, cell in itertools.zip_longest(contents.columns[: len(cells)], cells, fillvalue=""):
        blanked.append(quotations.blanked_json(cell) if column in of_json else quotations.blanked(cell))
    return blanked


def item_without_quotations(item: ItemRecord, contents: Contents, quotations: Quotations) -> ItemRecord:
    cells = row_without_quotations(item.cells, contents, quotations)
    return quotations.blanked_record(item.model_copy(update={"cells": []})).model_copy(update={"cells": cells})


def _cluster_of(first: ItemRecord, plan: Plan) -> str:
    """A cluster's name may come from a row that was not asked. If so, it takes its first item's."""
    source = plan.source
    column = source.roles.cluster
    is_own = column in source.columns and cluster_name(first.cells[source.columns.index(column or "")]) == first.cluster
    return first.cluster if is_own and first.cluster else f"with item {first.id}"


def _trial(trial: TrialRecord, with_texts: bool) -> TrialRecord:
    message = trial.partner_message
    changes = {
        "partner_message": message and message.model_copy(update={"reply": _reply(message.reply, with_texts)}),
        "failure": _failure(trial.failure, with_texts),
        "reply": trial.reply and _reply(trial.reply, with_texts),
        "tool_steps": trial.tool_steps if with_texts else (),
        "scores": [_score(score, with_texts) for score in trial.scores],
        "judgments": [
            judgment.model_copy(update={"reply": _reply(judgment.reply, with_texts)}) for judgment in trial.judgments
        ],
    }
    return trial.model_copy(update=changes)


def _reply(reply: ReplyRecord, with_texts: bool) -> ReplyRecord:
    served = reply.served_model and without_folder(reply.served_model)
    changes: dict[str, object] = {"served_model": served}
    if not with_texts:
        # A short reply can be guessed from its checksum, of which the analysis needs only that equal ones stay equal.
        checksum = hashlib.blake2b(str(reply.checksum).encode(), digest_size=4, key=_SALT).digest()
        changes |= {"text": _LEFT_OUT, "tool_calls": (), "checksum": int.from_bytes(checksum)}
    return reply.model_copy(update=changes)


def _score(score: ScoreRecord, with_texts: bool) -> ScoreRecord:
    is_amount = score.status == "rated" and _AMOUNT.fullmatch(score.parsed or "")
    parsed = score.parsed if with_texts or is_amount or score.parsed in list(Pairing) else None
    return score.model_copy(update={"parsed": parsed, "failure": _failure(score.failure, with_texts)})


def _failure(message: str | None, with_texts: bool) -> str | None:
    """A provider's message may quote the prompt."""
    if not message:
        return message
    return without_folders(redact_error(message)) if with_texts else _LEFT_OUT
