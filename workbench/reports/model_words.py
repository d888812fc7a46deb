"""A model's settings as they took effect in a run, which is not always as they were asked for."""

from workbench.providers import Model
from workbench.providers.notes import (
    EffortChanged,
    LimitRaised,
    Reasons,
    SettingIgnored,
    SettingLeftOut,
    SettingsUnconfirmed,
    Slept,
    TemperatureCapped,
)
from workbench.runs.results import Results


def settings_in_words(results: Results, model: Model) -> str:
    every = results.run.notes if results.run else []
    notes = [note for note in every if not isinstance(note, Slept) and note.model == model.label]
    temperature = model.temperature
    effort = model.reasoning_effort
    has_reasoned = False
    limit = model.token_limit if model.is_asked_to_reason else model.usual_limit
    for note in notes:
        if isinstance(note, TemperatureCapped) and temperature is not None:
            temperature = min(temperature, note.most)
        elif isinstance(note, EffortChanged):
            effort = note.effort
        elif isinstance(note, Reasons):
            has_reasoned = True
            limit = max(limit, note.limit)
        elif isinstance(note, LimitRaised):
            limit = max(limit, note.most)
    asked = {
        "temperature": None if temperature is None else f"{temperature:g}",
        "seed": model.seed,
        "reasoning_effort": _effort_in_words(effort, has_reasoned) if results.run else effort,
    }
    said = []
    for setting, value in asked.items():
        name = setting.replace("_", " ")
        if SettingIgnored(model=model.label, setting=setting) in notes:
            said.append(f"{name} ignored by the provider")
        elif value is not None and SettingLeftOut(model=model.label, setting=setting) not in notes:
            said.append(f"{name} {value}")
        elif setting == "temperature":
            said.append("default temperature")
    said.append(f"at most {model.max_tokens or limit:,} tokens")
    if SettingsUnconfirmed(model=model.label) in notes:
        said.append("though the host may have ignored some of these settings")
    if model.batch:
        said.append("sent as batches")
    return ", ".join(said)


def _effort_in_words(effort: str | None, has_reasoned: bool) -> str | None:
    """A server may take an effort and do nothing with it, so the replies decide."""
    if effort == "none" and has_reasoned:
        return "ignored: it was to be off, but the replies showed reasoning"
    if effort not in (None, "none") and not has_reasoned:
        return "without effect: no reply showed reasoning"
    return effort
