"""The scorer that a command is told to use."""

import click

from workbench.politeness import SCORER_KEYS
from workbench.politeness.choice import FIRST_SCORER


class ScorerChoice(click.Choice[str]):
    """The values of `--scorer`."""

    def __init__(self) -> None:
        super().__init__(SCORER_KEYS)

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value == FIRST_SCORER:
            self.fail(f"{value} is gone. Leave --scorer out to get the scores of today's scorer.", param, ctx)
        return super().convert(value, param, ctx)
