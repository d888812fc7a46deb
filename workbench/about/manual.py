"""The manual's pages, as they are in docs/, for reading without a network."""

import re
from dataclasses import dataclass
from pathlib import Path

from workbench.system import paths

# In reading order: the walk-throughs, and then the reference.
_PAGES = """
    first-steps comparing upkeep first-study published
    data prompts models studies measures results writing-up politeness tone lab workspaces keyboard installing
    methods simulations limits experiment-file command-line architecture
""".split()  # noqa: SIM905


@dataclass(frozen=True, slots=True)
class Page:
    """One page of the manual."""

    name: str  # its file's, without the ending
    text: str  # Markdown

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix("# ")

    def html(self) -> str:
        """Headings get the anchors that GitHub gives them, so that one link works in both places."""
        from markdown_it import MarkdownIt

        def anchored(heading: re.Match[str]) -> str:
            words = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading[2].lower())
            return f'<{heading[1]} id="{words.replace(" ", "-")}">{heading[2]}'

        return re.sub(r"<(h\d)>(.*)(?=</h\d>)", anchored, MarkdownIt().enable("table").render(self.text))


def manual_folder() -> Path:
    """A wheel and an installer carry it among the resources; a checkout has it beside them."""
    packed = paths.resource("docs")
    return packed if packed.exists() else packed.parent.with_name("docs")


def manual_pages() -> list[Page]:
    return [Page(name, (manual_folder() / f"{name}.md").read_text(encoding="utf-8")) for name in _PAGES]
