"""What a trial sends: its item's enclosures, the earlier turns, and the canned results of the tools that it called."""

import contextlib
import itertools
import json
from collections.abc import Mapping, Sequence

from workbench.chat import (
    CallOptions,
    Conversation,
    Message,
    Part,
    Reply,
    Role,
    Text,
    ToolCall,
    ToolResult,
    without_reasoning,
)
from workbench.chat.partner_messages import with_message
from workbench.experiments.plan import Plan
from workbench.grading import FrozenItem
from workbench.grading.case import as_said
from workbench.prompts.syntax import FIELD
from workbench.store.runs.trials import OpenTrial
from workbench.system import limits


def conversation_of(plan: Plan, item: FrozenItem, turns: Sequence[OpenTrial]) -> Conversation:
    """For the last of these turns. The earlier ones have the model's own replies."""
    conversation = item.enclosures.around(_prompt_of(turns[0])).then(*turns[0].steps)
    for before, turn in itertools.pairwise(turns):
        assert before.reply
        said = Message.of(Role.ASSISTANT, as_said(before.reply.text))
        conversation = conversation.then(said, _prompt_of(turn).messages[-1], *turn.steps)
    return conversation.with_options(options_of(plan, item, turns[-1]))


def _prompt_of(trial: OpenTrial) -> Conversation:
    return trial.prompt.with_user(with_message(trial.prompt.user, trial.message)) if trial.message else trial.prompt


def options_of(plan: Plan, item: FrozenItem, trial: OpenTrial) -> CallOptions:
    return plan.options_of(plan.variants[trial.variant]).with_tools(item.enclosures.tools)


def next_steps(plan: Plan, item: FrozenItem, trial: OpenTrial, reply: Reply) -> tuple[Message, ...]:
    """The trial's steps with this reply and its canned results. There are none if the reply is the trial's last."""
    if not reply.tool_calls or reply.is_cut_off or plan.variants[trial.variant].recorded:
        return ()
    results = {tool.name: tool.result for tool in options_of(plan, item, trial).tools}
    rounds = sum(message.role is Role.ASSISTANT for message in trial.steps)
    if rounds >= limits.TOOL_ROUNDS:
        return ()
    answers = []
    for call in reply.tool_calls:
        result = results.get(call.name)
        if result is None:
            return ()
        answers.append(Message(Role.TOOL, (ToolResult(call.id, _filled(result, call, item.fields)),)))
    words = without_reasoning(reply.text)
    parts: tuple[Part, ...] = (Text(words), *reply.tool_calls) if words else reply.tool_calls
    return (*trial.steps, Message(Role.ASSISTANT, parts), *answers)


def tool_use_of(trial: OpenTrial) -> tuple[Message, ...]:
    """Its steps, and the calls in its reply that nothing answered."""
    if trial.reply and trial.reply.tool_calls:
        return (*trial.steps, Message(Role.ASSISTANT, trial.reply.tool_calls))
    return trial.steps


def _filled(result: str, call: ToolCall, fields: Mapping[str, str]) -> str:
    """A name in braces is one of the call's arguments, or else a column. The arguments are text, never a template."""
    values = dict(fields)
    with contextlib.suppress(ValueError, AttributeError, RecursionError):
        for name, value in json.loads(call.arguments).items():
            values[name] = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    filled = FIELD.sub(lambda tag: values.get(tag[1], ""), result)
    return filled.encode(errors="replace").decode()
