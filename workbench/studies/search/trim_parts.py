"""What a search for a shorter prompt keeps of that prompt's parts."""

from collections.abc import Sequence

from workbench.experiments.design.trim_settings import Trimming
from workbench.prompts import Template
from workbench.prompts.parts import PartKind, PromptPart, Split, named_parts, parts_of
from workbench.system.records import Record


class Trim(Record):
    """A prompt's parts, and the settings that say what may be done with each. A part's number is its place."""

    settings: Trimming
    parts: list[PromptPart]
    removed: list[int] = []  # from the shorter prompt

    @classmethod
    def of(cls, template: Template, settings: Trimming) -> "Trim":
        return cls(settings=settings, parts=parts_of(template, settings.split, settings.merge))

    @property
    def tested(self) -> list[int]:
        locked = named_parts(self.parts, self.settings.lock)
        return [number for number, part in enumerate(self.parts) if part.can_be_left_out and number not in locked]

    def texts_named(self, names: Sequence[str]) -> list[str]:
        return [text for number in named_parts(self.parts, names) for text in self.parts[number].texts]

    def split_anew(self, template: Template, split: Split) -> "Trim":
        """Whichever parts now overlap a locked one are locked."""
        locked = [
            place for number in named_parts(self.parts, self.settings.lock) for place in self.parts[number].places
        ]
        lock = []
        for part in parts_of(template, split):
            if any(place.overlaps(other) for place in part.places for other in locked):
                lock += part.texts
        return Trim.of(template, self.settings.but(split=split, merge=[], free=[], lock=lock))

    def without_stale_names(self) -> "Trim":
        """For a prompt that was edited since its parts were named."""

        def known(names: Sequence[str]) -> list[str]:
            return [name for name in names if named_parts(self.parts, [name])]

        settings = self.settings
        merge = [known(names) for names in settings.merge if known(names)]
        return self.but(settings=settings.but(merge=merge, lock=known(settings.lock), free=known(settings.free)))

    def is_protected(self, number: int, *, hurts: bool = False) -> bool:
        """Whether it is a safeguard, or a fact that is not shown to hurt, and the user has not let it go."""
        part = self.parts[number]
        if number in named_parts(self.parts, self.settings.free):
            return False
        return part.kind is PartKind.SAFEGUARD if hurts else part.stays_unless_freed
