"""What a run keeps of its dataset."""

from workbench.datasets import Roles
from workbench.system.records import Strict
from workbench.system.text.phrases import count, listing
from workbench.tasks.items import places_of_fields


class FrozenData(Strict):
    """What a run knows of its dataset, which may have changed since."""

    id: int
    name: str
    credit: str
    written_by: str = ""
    digest: str
    columns: list[str]  # empty for an upgraded run whose data had changed, so that its items have no cells
    roles: Roles
    usable: int
    skipped: int  # rows with no usable right answer, or with an unfinished ladder
    first_skipped: list[int] = []
    needs_recorded: bool = False  # whether a row without a recorded reply is skipped too
    ladders: dict[int, str] = {}  # their stamps
    unladdered: int = 0  # rows that the ladder does not have
    mismatched: int = 0
    copies: int = 0  # items whose fields all match an earlier one's
    same_prompts: int = 0  # other items that get the same baseline prompt as an earlier one
    shared_columns: list[str] = []  # that were found to tie items together
    passages: int = 0  # that the items come from, if they are too few to be clusters
    unmarked_cluster: str | None = None  # in format 2's plans; nothing reads it
    is_left_out: bool = False  # by the package that the run came in, and so are its prompts and replies
    lacks_unasked: bool = False  # its package left out the items that were still to be asked
    lacks_pictures: bool = False  # its package left them out
    lacks_documents: bool = False  # likewise, with every passage that was quoted from them

    @property
    def fields(self) -> dict[str, int]:
        """Those that a measure may name, with their places among an item's cells."""
        return places_of_fields(self.columns, self.roles)

    def notes(self) -> list[str]:
        notes = []
        if self.is_left_out:
            notes.append("The package of this run has its scores, but leaves out the items, prompts and replies.")
        if self.lacks_pictures:
            notes.append("The package of this run leaves out its pictures, and has only their names.")
        if self.lacks_documents:
            notes.append("The package of this run leaves out its documents, and the passages quoted from them.")
        if self.written_by:
            notes.append(f"The inputs are model-written, by {self.written_by}. Real ones may give another result.")
        if self.skipped:
            lacking = "no usable question or right answer"
            if self.ladders:
                lacking = "no finished ladder, or no usable answer,"
            elif self.needs_recorded:
                lacking = "no recorded reply to compare with"
            rows = [f"row {number}" for number in self.first_skipped]
            if self.skipped > len(rows):
                rows.append(f"{self.skipped - len(rows):,} more")
            notes.append(f"{count(self.skipped, 'row')} with {lacking} cannot be asked: {listing(rows)}.")
        if self.unladdered:
            notes.append(f"The ladder covers a part of the data, and leaves out {count(self.unladdered, 'row')}.")
        if self.copies:
            notes.append(
                f"{count(self.copies, 'item is a copy', 'items are copies')} of an earlier one. "
                "Items whose fields all match count as one piece of evidence."
            )
        if self.same_prompts:
            notes.append(
                f"{count(self.same_prompts, 'item gets', 'items get')} the same prompt as an earlier one. "
                "Items with the same prompt count as one piece of evidence."
            )
        notes += map(shared_in_words, self.shared_columns)
        if self.mismatched:
            notes.append(f"For {count(self.mismatched, 'item')}, the ladder was made from another text.")
        return notes


def shared_in_words(column: str) -> str:
    return f"Items that share their “{column}” tend to go the same way, so they count as one piece of evidence."
