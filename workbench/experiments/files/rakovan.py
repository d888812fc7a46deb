"""Rakovan's own experiment files, translated into ours."""

from typing import Literal

from workbench.experiments.files.spec import Spec
from workbench.providers import Model
from workbench.system.records import Strict

# His task types: our task, the public set, and his limit on a reply's tokens.
_TASKS = {
    "ARC_MULTIPLE_CHOICE_QA": ("choice", "arc-challenge", 100),
    "COSMOS_MULTIPLE_CHOICE_QA": ("choice", "cosmos-qa", 100),
    "TWEET_SENTIMENT_ANALYSIS": ("label", "airline-tweets", 30),
    "IMDB_SENTIMENT_ANALYSIS": ("label", None, 30),
}


class _Wording(Strict):
    name: str
    file: str


class _Prompts(Strict):
    system: str | None = None
    user: list[_Wording]


class RakovanFile(Strict):
    """An experiment file in Rakovan's format."""

    name: str
    experiment_type: Literal[
        "INSTRUCTION_CONTEXT_SEPARATION", "DO_VS_DONT_FORMULATION", "INSTRUCTION_ITEMIZATION", "LANGUAGE_CORRECTNESS"
    ]
    task_type: Literal[
        "ARC_MULTIPLE_CHOICE_QA", "COSMOS_MULTIPLE_CHOICE_QA", "TWEET_SENTIMENT_ANALYSIS", "IMDB_SENTIMENT_ANALYSIS"
    ]
    models: list[Model]
    prompts: _Prompts

    def as_spec(self) -> Spec:
        task, catalogue, max_tokens = _TASKS[self.task_type]
        system = self.prompts.system and f"templates/{self.prompts.system}"
        variants = [
            {
                "name": prompt.name,
                "template_file": f"templates/{prompt.file}",
                "system_file": system,
                "dialect": "rakovan",
            }
            for prompt in self.prompts.user
        ]
        return Spec.model_validate(
            {
                "name": self.name,
                "task": task,
                "dataset": {"catalogue": catalogue},
                "variants": variants,
                "models": self.models,
                "max_tokens": max_tokens,
            }
        )
