"""Splits a template into its instruction and the material that the instruction is about."""

import re
from dataclasses import dataclass

from workbench.prompts.syntax import TAG
from workbench.prompts.template import Template

_CAPTION_WORDS = 3  # "Question:" belongs to the material; anything longer is an instruction
_SAME_FOR_EVERY_ITEM = re.compile(r"\{\{\s*labels\s*\}\}|\{#|\{\{ \"\{\" \}\}")  # the last is a plain brace


@dataclass(frozen=True, slots=True)
class Anatomy:
    """A template taken apart, so that its instruction can be changed and its material left alone."""

    system: str
    instruction: str  # before the material
    material: str
    closing: str  # after the material
    # The space on each side of the material. A variant must differ only in what its recipe changes.
    gaps: tuple[str, str] = ("\n", "\n")

    @property
    def instructs_in_system(self) -> bool:
        """Whether the system message says more than the words round the item do."""
        return len(self.system.split()) > len(f"{self.instruction} {self.closing}".split())

    def template(self, like: Template) -> Template:
        above = self.instruction + self.gaps[0] if self.instruction and self.material else self.instruction
        below = self.closing and self.gaps[1] + self.closing
        return Template(system=self.system, user=above + self.material + below, dialect=like.dialect)


def anatomy_of(template: Template) -> Anatomy:
    user = template.user
    tags = [tag for tag in TAG.finditer(user) if not _SAME_FOR_EVERY_ITEM.match(tag[0])]
    if not tags:
        return Anatomy(template.system, user.strip(), "", "")
    start, end = tags[0].start(), tags[-1].end()
    lead = user[:start].rpartition("\n")[2]
    if len(lead.split()) <= _CAPTION_WORDS:
        start -= len(lead)
        earlier, _, caption = user[:start].rstrip("\n").rpartition("\n")
        if earlier and caption.endswith(":") and len(caption.split()) <= _CAPTION_WORDS:
            start = len(earlier)
    else:
        start -= len(lead) - len(lead.rstrip("\"'“‘"))
    end += len(re.match(r"[^\w\s{]*", user[end:])[0])  # type: ignore[index]
    above, material, below = user[:start].rstrip(), user[start:end].strip(), user[end:].lstrip()
    start = user.index(material, len(above))
    gaps = user[len(above) : start], user[start + len(material) : len(user) - len(below)]
    return Anatomy(template.system, above, material, below.rstrip(), (gaps[0] or "\n", gaps[1] or "\n"))
