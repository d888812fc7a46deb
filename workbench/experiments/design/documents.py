"""An experiment's documents, as the text that prompts and judges get."""

from collections.abc import Sequence

from workbench.experiments.design.settings import Document
from workbench.store import Workspace


def keep_document(workspace: Workspace, name: str, text: str) -> Document:
    return Document(name=name, digest=workspace.attachments.add(text.encode()), characters=len(text))


def text_of(workspace: Workspace, documents: Sequence[Document]) -> str:
    """Where there are several, each stands under its name."""
    texts = [workspace.attachments.text(document.digest) for document in documents]
    if len(texts) == 1:
        return texts[0]
    return "\n\n".join(f"# {document.name}\n\n{text}" for document, text in zip(documents, texts, strict=True))
