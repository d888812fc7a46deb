"""What the user should know about the settings of a run's models before it starts."""

from collections.abc import Iterable

from workbench.providers import Model
from workbench.providers.notes import InACloud


def about_settings(models: Iterable[Model]) -> list[str]:
    found = []
    for model in models:
        preset = model.preset
        if model.is_in_a_cloud:
            found.append(InACloud(model=model.label).text)
        if model.reasons and model.token_limit < 1000:
            found.append(f"{model.label} reasons before it answers, and {model.token_limit} tokens may not be enough.")
        for setting in model.ignored_settings:
            if getattr(model, setting) is not None:
                found.append(f"{preset.name} will ignore the {setting.replace('_', ' ')} of {model.label}.")
        if (model.temperature or 0) > preset.most_temperature:
            found.append(f"{preset.name} will lower the temperature of {model.label} to {preset.most_temperature:g}.")
    return list(dict.fromkeys(found))
