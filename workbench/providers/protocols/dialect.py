"""The settings of a call as one model wants them, and what became of the settings that were asked for."""

from collections.abc import Sequence
from typing import Any

from workbench.chat import Conversation
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.traits import remember, traits_of
from workbench.providers.notes import (
    AskedByResponses,
    CallNote,
    EffortChanged,
    LimitRenamed,
    SettingIgnored,
    SettingLeftOut,
    SettingsUnconfirmed,
    TemperatureCapped,
    TurnsReordered,
)
from workbench.providers.protocols.by_path import protocol_at
from workbench.providers.protocols.failures import OTHER_LIMIT, CallFailure
from workbench.providers.protocols.interface import CHAT_COMPLETIONS, RESPONSES, TOOLS, WireProtocol
from workbench.providers.protocols.turn_order import in_strict_turns, with_calls_answered

SYSTEM = "system"  # the system message, counted among the settings
SCHEMA = "response_format"
NEVER_DROPPED = frozenset({TOOLS, SCHEMA})  # a call without them would be another experiment
_NEAREST_EFFORT = {"none": "minimal", "minimal": "low", "max": "xhigh", "xhigh": "high"}
_NAMES_IN_RESPONSES = {"max_tokens": "max_output_tokens", "reasoning_effort": "reasoning"}
_NOT_IN_RESPONSES = ("seed",)
_ONLY_IN_RESPONSES = {"include": ["reasoning.encrypted_content"]}


class Dialect:
    """Starts from the provider's preset, and learns from what the model rejects."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._preset = model.preset
        self._renames = dict(self._preset.renames)
        self._rejected: set[str] = set()  # by our names for them
        self._ignored = model.ignored_settings
        self._effort = model.reasoning_effort
        self._limit_renamed = False
        self._asked: dict[str, float | str] = {}  # each setting of the calls so far; of temperatures, the highest
        self._has_worked = False
        self._has_reused = False
        self._path = CHAT_COMPLETIONS
        self._was_sent_to_responses = False  # by the provider's refusal of tools
        self._needs_strict_turns = self._preset.strict_turns
        self._has_reordered = False
        self.changes = 0

    @property
    def protocol(self) -> WireProtocol:
        """All of a job's calls then go by it, with tools or without, so that its variants are asked alike."""
        return protocol_at(self._path)

    @property
    def takes_system_role(self) -> bool:
        return SYSTEM not in self._rejected

    def conversation(self, request: Request, *, in_turns: bool = False) -> Conversation:
        """`in_turns` tries strict turns on a model that is not known to need them."""
        conversation = request.conversation
        if conversation.history:
            conversation = with_calls_answered(conversation, self._preset.call_ids)
            if in_turns or self._needs_strict_turns:
                ordered = in_strict_turns(conversation)
                self._has_reordered |= self._needs_strict_turns and ordered != conversation
                conversation = ordered
        return conversation if self.takes_system_role else conversation.without_system_role()

    def is_out_of_turn(self, request: Request) -> bool:
        """Whether strict turns would change what is sent."""
        return self.conversation(request, in_turns=True) != self.conversation(request)

    def keep_to_strict_turns(self) -> None:
        self._needs_strict_turns = True
        self._has_reordered = True

    def settings(self, request: Request, limit: int) -> dict[str, Any]:
        """Those to send, under the provider's names for them."""
        strictness = self._preset.strictness
        settings: dict[str, Any] = {self._renames.get("max_tokens", "max_tokens"): limit}
        if request.conversation.options.reply_schema is not None and self._rejected & strictness.keys():
            # Any host might get the call, and ignore the schema. So the other settings give way instead.
            return settings | strictness
        wanted = self._wanted(request) | strictness
        if self._path == RESPONSES:
            wanted |= _ONLY_IN_RESPONSES
        unsent = {*self._rejected, *self._known_rejects, *self._ignored}
        for setting, value in wanted.items():
            if setting not in unsent:
                sent = min(value, self._preset.most_temperature) if setting == "temperature" else value
                settings[self._renames.get(setting, setting)] = sent
        return settings

    def adapt_to(self, request: Request, failure: CallFailure) -> bool:
        """Word calls otherwise, as the refusal of this one asks. False if it asks for nothing that can be done."""
        if request.conversation.options.tools and self._points_to_responses(failure):
            self._was_sent_to_responses = True
            self._go_by_responses()
            return True
        return bool(failure.setting) and self.give_up(failure.setting)

    def give_up(self, name: str) -> bool:
        """Change a setting, or stop sending it. False if nothing can change: a budget rests on the token limit."""
        setting = next((ours for ours, theirs in self._renames.items() if theirs == name), name)
        if name in OTHER_LIMIT:
            if self._limit_renamed:
                return False
            self._renames["max_tokens"] = OTHER_LIMIT[name]
            self._limit_renamed = True
        elif setting in self._rejected or setting in NEVER_DROPPED:
            return False
        elif setting == "reasoning_effort" and self._effort in _NEAREST_EFFORT:
            self._effort = _NEAREST_EFFORT[self._effort]
        else:
            self._rejected.add(setting)
        self.changes += 1
        self._has_worked = False
        return True

    def give_up_as_before(self) -> None:
        """For a model at which nothing can be tried out, since it takes only batches."""
        self._rejected.update(traits_of(self._model.traits_key).rejected)

    def note_request(self, request: Request) -> None:
        """For each request of the job, whether it is sent or answered from the cache."""
        settings = self._wanted(request)
        if "temperature" in settings:
            settings["temperature"] = max(settings["temperature"], self._asked.get("temperature", 0))
        self._asked |= settings
        if request.conversation.options.tools and self._path != RESPONSES and self._is_known_to_need_responses:
            self._go_by_responses()
        if request.conversation.has_system:
            self._asked[SYSTEM] = ""

    def note_reply(self) -> None:
        """The model has answered a call that was worded as they are now."""
        if not self._has_worked:
            self._has_worked = True
            earlier = set(traits_of(self._model.traits_key).rejected) - set(self._asked)
            earlier -= set(self._preset.strictness)
            remember(self._model.traits_key, rejected=sorted(earlier | self._rejected), effort=self._other_effort())
            if self._was_sent_to_responses:
                remember(self._model.traits_key, takes_tools_by_responses=True)

    def note_reuse(self) -> None:
        self._has_reused = True

    def notes(self) -> list[CallNote]:
        """Nothing is said before there is a reply, since a call may have been turned down for another reason."""
        if not (self._has_worked or self._has_reused):
            return []
        model = self._model
        preset = self._preset
        traits = traits_of(model.traits_key)
        earlier = traits.rejected if self._has_reused else []
        rejected = {*earlier, *self._known_rejects, *(self._rejected if self._has_worked else ())}
        ignored = {*self._ignored, *(preset.ignores_while_reasoning if model.reasons else ())}
        notes: list[CallNote] = []
        for setting, value in self._asked.items():
            if setting in rejected:
                notes.append(SettingLeftOut(model=model.label, setting=setting))
            elif setting in ignored:
                notes.append(SettingIgnored(model=model.label, setting=setting))
            elif setting == "temperature" and float(value) > preset.most_temperature:
                notes.append(TemperatureCapped(model=model.label, most=preset.most_temperature))
            elif setting == "reasoning_effort" and traits.effort:
                notes.append(EffortChanged(model=model.label, effort=traits.effort))
        if rejected & set(preset.strictness):
            notes.append(SettingsUnconfirmed(model=model.label))
        if self._limit_renamed and self._has_worked:
            notes.append(LimitRenamed(model=model.label, name=self._renames["max_tokens"]))
        if self._path == RESPONSES:
            notes.append(AskedByResponses(model=model.label))
        if self._has_reordered:
            notes.append(TurnsReordered(model=model.label))
        return notes

    @property
    def _known_rejects(self) -> Sequence[str]:
        return _NOT_IN_RESPONSES if self._path == RESPONSES else self._preset.rejects

    @property
    def _is_known_to_need_responses(self) -> bool:
        model = self._model
        return (self._preset.has_responses and model.reasons) or traits_of(model.traits_key).takes_tools_by_responses

    def _points_to_responses(self, failure: CallFailure) -> bool:
        """OpenAI blames the effort, even where none was sent. A proxy is known to have Responses only if it says so."""
        if self._path == RESPONSES:
            return False
        return RESPONSES in failure.said or (self._preset.has_responses and failure.setting == "reasoning_effort")

    def _go_by_responses(self) -> None:
        self._path = RESPONSES
        self._renames = dict(_NAMES_IN_RESPONSES)
        self._limit_renamed = False
        self._has_worked = False
        self.changes += 1

    def _other_effort(self) -> str | None:
        return None if self._effort == self._model.reasoning_effort else self._effort

    def _wanted(self, request: Request) -> dict[str, Any]:
        model = self._model
        settings = {
            "temperature": model.temperature if request.temperature is None else request.temperature,
            "seed": None if model.seed is None else model.seed + request.repeat - 1,
            "reasoning_effort": self._effort,
        }
        return {name: value for name, value in settings.items() if value is not None}
