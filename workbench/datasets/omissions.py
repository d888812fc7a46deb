"""What an import left out, and why."""

from collections import Counter

from workbench.system.text.phrases import count, shorten


class Omissions:
    """It keeps a count and the first case of each cause."""

    def __init__(self) -> None:
        self._times = Counter[tuple[str, str]]()
        self._firsts: dict[tuple[str, str], str] = {}

    def add(self, thing: str, cause: str = "", which: str = "") -> None:
        """Such as "row", "whose picture was not found" and the file's name."""
        self._times[thing, cause] += 1
        self._firsts.setdefault((thing, cause), which)

    @property
    def sentences(self) -> list[str]:
        sentences = []
        for (thing, cause), times in self._times.items():
            words = f"Left out {count(times, thing)} {cause}".rstrip()
            if first := shorten(self._firsts[thing, cause], 60):
                words += f" ({first})" if times == 1 else f" (the first is {first})"
            sentences.append(f"{words}.")
        return sentences
