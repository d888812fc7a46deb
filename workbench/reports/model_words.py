"""A model's settings as they took effect in a run, which is not always as they were asked for."""

from workbench.providers import Model
from workbench.providers.notes import (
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
    limit = model.usual_limit
    for note in notes:
        if isinstance(note, TemperatureCapped) and temperature is not None:
            temperature = min(temperature, note.most)
        elif isinstance(note, Reasons):
            limit = max(limit, note.limit)
        elif isinstance(note, LimitRaised):
            limit = max(limit, note.most)
    asked = {
        "temperature": None if temperature is None else f"{temperature:g}",
        "seed": model.seed,
        "reasoning_effort": model.reasoning_effort,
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
