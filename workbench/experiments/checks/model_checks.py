"""What the user should know about a run's models and their settings before it starts."""

import itertools
import re
from collections.abc import Iterable, Sequence

from workbench.chat import Conversation
from workbench.chat.conversation import BYTES_A_TOKEN
from workbench.experiments.plan import Plan
from workbench.providers import Model, builtin_models
from workbench.providers.catalog.features import CallFeature, features_of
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


def about_features(plan: Plan, prompts: Sequence[Sequence[Conversation]]) -> list[str]:
    """What the presets know the models to lack. `prompts` has a sample of each variant's."""
    asked = list(itertools.chain.from_iterable(prompts))
    features: set[CallFeature] = set()
    for prompt in asked:
        features.update(features_of(prompt))
    pictures = max(map(_pictures_in, asked), default=0)
    tools = max((len(prompt.options.tools) for prompt in asked), default=0)
    tokens = max((prompt.tokens for prompt in asked), default=0)
    documents = plan.document_characters // BYTES_A_TOKEN
    found = []
    for model in plan.models:
        found += _about_lacks(model, features) + _about_pictures(model, pictures) + _about_length(model, tokens)
        if tools > model.preset.most_tools > 0:
            found.append(f"{model.preset.name} takes at most {model.preset.most_tools} tools, and a call has {tools}.")
    for judge in plan.judges.values():
        found += _about_lacks(judge, features & {CallFeature.PICTURES}) + _about_pictures(judge, pictures)
        found += _about_length(judge, documents)
    return list(dict.fromkeys(found))


def _pictures_in(prompt: Conversation) -> int:
    return sum(len(message.pictures) for message in prompt.messages)


def _about_lacks(model: Model, features: set[CallFeature]) -> list[str]:
    for feature in CallFeature:
        if feature in features and feature in model.known_lacks:
            return [f"{model.label} cannot {feature.ability}, so it will pause at once. Choose a model that can."]
    return []


def _about_pictures(model: Model, pictures: int) -> list[str]:
    preset = model.preset
    found = []
    if pictures > preset.most_pictures > 0:
        found.append(
            f"{preset.name} takes at most {preset.most_pictures} pictures in a call, and an item has {pictures}. "
            f"Such items will fail for {model.label}."
        )
    if pictures and preset.dear_pictures and re.search(preset.dear_pictures, model.model):
        found.append(f"{model.label} bills a picture at 20 times the usual tokens or more, which the price leaves out.")
    return found


def _about_length(model: Model, tokens: int) -> list[str]:
    preset = model.preset
    builtin = builtin_models().get(model.model) if model.builtin else None
    length = f"A prompt for {model.label} has about {round(tokens, -2):,} tokens"
    if builtin and tokens > builtin.context:
        return [f"{length}, and it can read only {builtin.context:,}. Such prompts will fail."]
    if tokens > preset.cuts_beyond > 0 and not model.is_in_a_cloud:
        return [f"{length}, and {preset.name} may read only {preset.cuts_beyond:,}. Raise its context length first."]
    return []
