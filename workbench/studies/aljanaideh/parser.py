"""Parses texts in a child process, since ConvoKit takes seconds to load and holds the interpreter's lock."""

from collections.abc import Sequence

from workbench.politeness.english_model import english_model
from workbench.politeness.strategies import Found
from workbench.studies.aljanaideh.acts import Marked
from workbench.studies.aljanaideh.rules import read_texts
from workbench.system.children import Child, ChildEnded
from workbench.system.errors import UserError
from workbench.system.progress import Progress

_BATCH = 100


class Parser:
    """Sends texts to the child process, and reads their parses back."""

    def __init__(self) -> None:
        self._child = Child(read_texts)

    def read(self, texts: Sequence[str], progress: Progress) -> list[tuple[Found, list[Marked]]]:
        """Each text's strategies, and its acts by rule."""
        model = english_model(progress)
        found = list[tuple[Found, list[Marked]]]()
        for start in range(0, len(texts), _BATCH):
            progress.report("Parsing the texts", start, len(texts))
            try:
                found += self._child.call((model, texts[start : start + _BATCH]), seconds=600)
            except ChildEnded as error:
                raise UserError("The parser stopped unexpectedly. Try again to restart it.") from error
        return found

    def close(self) -> None:
        self._child.stop()
