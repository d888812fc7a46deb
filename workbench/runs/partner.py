"""What a model that plays the user is asked. It gets its goal, its manner and the chat, and no word of the prompt."""

import json
import zlib
from collections.abc import Sequence

from workbench.chat import Conversation
from workbench.experiments.plan import Plan
from workbench.grading import FrozenItem
from workbench.grading.case import as_said
from workbench.grading.material import block
from workbench.politeness.encoder_scorer import EncoderScorer
from workbench.providers.cache_keys import model_facts
from workbench.store.runs.trials import OpenTrial
from workbench.system import logs
from workbench.system.progress import Progress

_ROLE = (
    "You write dialogue for a story. The character is a person who is typing to an assistant in a chat, and wants "
    "something from it. Write only that person's lines, never the assistant's."
)
_FORM = "Give only the line, in the first person, in one to three sentences, in the language of the brief."
_MOST_SCORED = 2_000  # characters


def partner_conversation(manner: str, item: FrozenItem, earlier: Sequence[OpenTrial]) -> Conversation:
    """The manner comes last, and again for each message, since a model drifts back to courtesy as a chat goes on."""
    chat = [block(message.role, message.shown) for message in item.enclosures.exchanges]
    for turn in earlier:
        assert turn.reply
        chat += [block("user", turn.message), block("assistant", as_said(turn.reply.text))]
    parts = ["The person's brief:\n" + "\n".join(item.texts)]
    if chat:
        parts += ["The chat so far, in which the person is the user:", *chat]
    task = f"What does the person type {'next' if chat else 'first'}? {_FORM}"
    parts.append(f"{task} Show, but do not name, the person's manner: {manner}" if manner else task)
    return Conversation.of("\n\n".join(parts), system=_ROLE)


def seed_of_conversation(plan: Plan, trial: OpenTrial) -> int:
    """Two conversations may ask the partner the same, and get different messages. This files them apart."""
    options = plan.options_of(plan.variants[trial.variant]).model_dump_json()
    facts = [plan.sample.seed, model_facts(plan.models[trial.model]), trial.prompt.text, options]
    return zlib.crc32(json.dumps(facts).encode())


def politeness_of(message: str) -> float | None:
    """Always by Tonebench's own scorer, so that a run gets the same check on any computer."""
    try:
        [reading] = EncoderScorer().read([message[:_MOST_SCORED]], Progress())
    except Exception as bug:  # else it would stop the run at every try, and lose the messages that were paid for
        logs.record_bug(bug)
        return None
    return reading.score
