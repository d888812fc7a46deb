"""Fills templates in, in a helper process that a runaway template can only take down by itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.chat import Conversation
from workbench.prompts.sandbox import render_rows
from workbench.prompts.syntax import check
from workbench.prompts.template import Template, TemplateError
from workbench.system import limits
from workbench.system.children import Child, ChildEnded


class Renderer:
    """Owns the helper process, which starts when it is first needed."""

    def __init__(self) -> None:
        self._child = Child(render_rows)

    def warm_up(self) -> None:
        self._child.warm_up()

    def render(self, template: Template, rows: Sequence[Mapping[str, Any]]) -> list[Conversation]:
        for part, source in (("System message", template.system), ("User message", template.user)):
            for problem in check(source):
                raise TemplateError(f"{part}, line {problem.line}: {problem.text}")
        prompts: list[Conversation] = []
        while len(prompts) < len(rows):
            rest = rows[len(prompts) :]
            try:
                filled = self._child.call((template, rest), seconds=60 + limits.RENDER_SECONDS * len(rest))
            except ChildEnded as error:
                raise TemplateError(
                    f"The template was stopped at the limit of {limits.RENDER_SECONDS:g} seconds for one row. "
                    "Look for a loop that is too long."
                ) from error
            prompts += [Conversation.of(texts.user, texts.system) for texts in filled]
        return prompts

    def close(self) -> None:
        self._child.stop()
