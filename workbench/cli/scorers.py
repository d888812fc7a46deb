"""The scorer that a command is told to use."""

import click

from workbench.politeness import SCORER_KEYS
from workbench.politeness.choice import EARLIER_SCORER


class ScorerChoice(click.Choice[str]):
    """The values of `--scorer`."""

    def __init__(self) -> None:
        super().__init__(SCORER_KEYS)

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value == EARLIER_SCORER:
            self.fail(f"{value} is gone. Leave --scorer out to get the same scores as that name last gave.", param, ctx)
        return super().convert(value, param, ctx)
