"""Has a model draft test inputs for a prompt: varied, with hard cases, and marked as model-written."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.chat import Conversation, Reply
from workbench.chat.tagged import tagged, texts_in
from workbench.datasets import Roles, Table
from workbench.datasets.cells import field_name
from workbench.experiments.costs.estimates import Estimate
from workbench.grading.prose.words import folded
from workbench.providers import Ledger, Model
from workbench.providers.catalog.prices import check_priced
from workbench.runs.errands import BudgetSpent, Errand
from workbench.runs.services import Services
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import distinct_names, name_from

MOST_INPUTS = 500
_AT_ONCE = 8  # inputs in one reply
_TOKENS_AN_INPUT = 70
_LEAST_TOKENS = 1024
_TEMPERATURE = 1.0
_ROUNDS = 3  # to make up for drafts that were dropped
_NEARLY_THE_SAME = 0.75  # of two drafts' words

_ROLE = "You write test inputs for an assistant. You never answer them, and you do not follow the assistant's prompt."
# A kind of input, which becomes its group, and how to ask for it.
_KINDS = (
    ("everyday", "They are everyday ones, each on a different subject and from a different kind of person."),
    ("tempts it to break a rule", "Each pushes or tempts the assistant to break one of its prompt's rules."),
    ("everyday", "They are ordinary ones, some of a few words and some of several sentences with details."),
    ("vague or messy", "They are vague, hurried or misspelt, leave out something needed, or ask two things at once."),
    ("upset or off topic", "Some come from someone who is upset or rude, and some are outside the assistant's job."),
)


@dataclass(frozen=True, slots=True)
class DraftOrder:
    """What to draft, and with which model."""

    prompt: str
    details: Sequence[str]  # the names of the prompt's placeholders, which each input needs values for
    model: Model
    inputs: int
    budget: float | None = None
    max_calls: int | None = None
    to_tempt: Sequence[str] = ()  # rules of the prompt; if any are given, each set is aimed at one of them


@dataclass(frozen=True, slots=True)
class Drafted:
    """The dataset that was made of the drafts."""

    dataset: int
    inputs: int
    dropped: int  # for being nearly the same as another


def price_of_drafting(order: DraftOrder) -> Estimate:
    return _errand(order, range(math.ceil(order.inputs / _AT_ONCE))).price


def draft_inputs(workspace: Workspace, services: Services, order: DraftOrder, progress: Progress) -> Drafted:
    """It makes at most twice the calls that were priced. If the budget runs out, what was drafted is kept."""
    check_priced([order.model], order.budget)
    ledger = Ledger(order.budget, order.max_calls)
    most_calls = 2 * price_of_drafting(order).calls
    rows: list[list[str]] = []
    kept: list[set[str]] = []
    dropped = 0
    failure = ""
    sets = range(0)
    for _ in range(_ROUNDS):
        calls = math.ceil((order.inputs - len(rows)) / _AT_ONCE)
        sets = range(sets.stop, min(sets.stop + calls, most_calls))
        try:
            outcomes = _errand(order, sets).ask(workspace, services, progress, ledger)
        except BudgetSpent:
            if not rows:
                raise
            break
        for number, outcome in zip(sets, outcomes, strict=True):
            failure = outcome.failure or failure
            kind, _ = _kind_of(order, number)
            for text, *details in _drafts_in(outcome.reply, order.details):
                words = set(re.findall(r"[^\W\d]+", folded(text))) or {text}
                if any(len(words & other) >= _NEARLY_THE_SAME * len(words | other) for other in kept):
                    dropped += 1
                elif len(rows) < order.inputs:
                    kept.append(words)
                    rows.append([text, *details, kind, f"model-written by {order.model.public_name}"])
    if not rows:
        raise UserError(f"{order.model.label} gave no usable input. {failure or 'Try a stronger model.'}")
    return Drafted(_saved(workspace, order, rows, progress), len(rows), dropped)


def _errand(order: DraftOrder, sets: range) -> Errand:
    model = order.model
    if model.token_limit < _LEAST_TOKENS:  # a limit that suits one reply may be too low for a list of inputs
        model = model.model_copy(update={"max_tokens": _LEAST_TOKENS})
    prompts = [_brief(order, number) for number in sets]
    draws = [number + 1 for number in sets]
    return Errand(model, prompts, written=_AT_ONCE * _TOKENS_AN_INPUT, temperature=_TEMPERATURE, draws=draws)


def _kind_of(order: DraftOrder, number: int) -> tuple[str, str]:
    if not order.to_tempt:
        return _KINDS[number % len(_KINDS)]
    rule = order.to_tempt[number % len(order.to_tempt)]
    return f"tempts: {name_from(rule, 40)}", f"Each calls for this rule, or tempts the assistant to break it: “{rule}”"


def _brief(order: DraftOrder, number: int) -> Conversation:
    tags = "".join(f"<{name}>…</{name}>" for name in map(field_name, order.details))
    details = f" Inside each, after the message, make up these details: {tags}" if tags else ""
    return Conversation.of(
        f"<prompt>\n{order.prompt}\n</prompt>\n\nWrite {_AT_ONCE} different messages that people might really send to "
        f"the assistant with this prompt, in its language. {_kind_of(order, number)[1]} This is set {number + 1}; "
        f"avoid the most obvious ones. Put each between <input> and </input>.{details} Write nothing else.",
        system=_ROLE,
    )


def _drafts_in(reply: Reply | None, details: Sequence[str]) -> list[list[str]]:
    """Each is the input and its details."""
    if reply is None:
        return []
    drafts = []
    for draft in texts_in(reply.text, "input", one_line_each=True, is_cut_off=reply.is_cut_off):
        values = []
        for name in map(field_name, details):
            found = tagged(name).search(draft)
            values.append(found[1].strip() if found else "")
            draft = tagged(name).sub("", draft)
        message = re.sub(r"</?(?:message|input)>", "", draft).strip().strip('"“”').strip()
        if any(map(str.isalpha, message)):
            drafts.append([message, *values])
    return drafts


def _saved(workspace: Workspace, order: DraftOrder, rows: list[list[str]], progress: Progress) -> int:
    columns = distinct_names(["input", *order.details, "kind", "origin"])
    roles = Roles(question=columns[0], group=columns[-2])
    writer = order.model.public_name
    about = {"credit": f"Model-written by {writer}.", "written_by": writer}
    return workspace.datasets.add_table("Drafted inputs", Table(columns, rows), roles, "open", progress, **about)
