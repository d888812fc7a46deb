"""What reading a document gives."""

from dataclasses import dataclass

from workbench.system.errors import UserError


class DocumentError(UserError):
    """A file cannot serve as a document."""


@dataclass(frozen=True, slots=True)
class DocumentText:
    """A document's words, and a sentence on what may be missing from them."""

    text: str
    warning: str = ""
