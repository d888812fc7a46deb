"""A model's settings as they took effect in a run, which is not always as they were asked for."""

from workbench.providers import Model
from workbench.providers.notes import SettingLeftOut
from workbench.runs.results import Results


def settings_in_words(results: Results, model: Model) -> str:
    notes = results.run.notes if results.run else []
    asked = {"temperature": model.temperature, "seed": model.seed, "reasoning_effort": model.reasoning_effort}
    said = []
    for name, value in asked.items():
        if value is not None and SettingLeftOut(model=model.label, setting=name) not in notes:
            said.append(f"{name.replace('_', ' ')} {value}")
    return ", ".join([*said, f"at most {model.token_limit:,} tokens"])
