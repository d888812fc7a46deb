"""The one contract of every planned question."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from workbench.analysis.claims import Claim
from workbench.analysis.setting import PlannedTests

if TYPE_CHECKING:  # it brings in pandas, which a design does not need
    from workbench.analysis.evidence import Evidence


class Question(PlannedTests):
    """What the user planned to find out. The rest of the product asks it, and never its name."""

    title: ClassVar[str]  # its line in the menu of questions
    rank: ClassVar[int] = 100  # its place in that menu
    decides = False

    def claims(self, measures: Sequence["Evidence"], model: str) -> list[Claim]:
        """Its answer for one model, before any challenge. The first measure is the main one."""
        raise NotImplementedError
