"""What the user should know about a run's models before it starts."""

from collections.abc import Iterable

from workbench.providers import Model


def about_settings(models: Iterable[Model]) -> list[str]:
    found = []
    for model in models:
        if model.reasons and model.token_limit < 1000:
            found.append(f"{model.label} reasons before it answers, and {model.token_limit} tokens may not be enough.")
    return found
