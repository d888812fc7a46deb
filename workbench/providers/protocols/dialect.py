"""The settings of a call as one model wants them, and what became of the settings that were asked for."""

from typing import Any

from workbench.chat import Conversation
from workbench.providers.calls import Request
from workbench.providers.catalog.model import Model
from workbench.providers.catalog.traits import remember, traits_of
from workbench.providers.notes import (
    CallNote,
    EffortChanged,
    LimitRenamed,
    SettingIgnored,
    SettingLeftOut,
    SettingsUnconfirmed,
    TemperatureCapped,
)

SYSTEM = "system"  # the system message, counted among the settings
TOOLS = "tools"
SCHEMA = "response_format"
NEVER_DROPPED = frozenset({TOOLS, SCHEMA})  # a call without them would be another experiment
_NEAREST_EFFORT = {"none": "minimal", "minimal": "low", "max": "xhigh", "xhigh": "high"}
OTHER_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}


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
        self.changes = 0

    @property
    def takes_system_role(self) -> bool:
        return SYSTEM not in self._rejected

    def conversation(self, request: Request) -> Conversation:
        return request.conversation if self.takes_system_role else request.conversation.without_system_role()

    def settings(self, request: Request, limit: int) -> dict[str, Any]:
        """Those to send, under the provider's names for them."""
        settings: dict[str, Any] = {self._renames.get("max_tokens", "max_tokens"): limit}
        unsent = {*self._rejected, *self._preset.rejects, *self._ignored}
        for setting, value in (self._wanted(request) | self._preset.strictness).items():
            if setting not in unsent:
                sent = min(value, self._preset.most_temperature) if setting == "temperature" else value
                settings[self._renames.get(setting, setting)] = sent
        return settings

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
        if request.conversation.has_system:
            self._asked[SYSTEM] = ""

    def note_reply(self) -> None:
        """The model has answered a call that was worded as they are now."""
        if not self._has_worked:
            self._has_worked = True
            earlier = set(traits_of(self._model.traits_key).rejected) - set(self._asked)
            earlier -= set(self._preset.strictness)
            remember(self._model.traits_key, rejected=sorted(earlier | self._rejected), effort=self._other_effort())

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
        rejected = {*earlier, *preset.rejects, *(self._rejected if self._has_worked else ())}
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
        return notes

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
