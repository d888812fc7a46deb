"""The settings of a trim, which tests the parts of a prompt and then a prompt without the needless ones."""

from pydantic import Field

from workbench.grading.fields import Texts
from workbench.prompts.parts import Split
from workbench.system.records import Strict


class Trimming(Strict):
    """How the prompt is split, and what may go. A part is named by some of its words."""

    split: Split = "rules"
    merge: list[list[str]] = []  # parts that are left out together
    lock: Texts = []  # parts that are never left out
    free: Texts = []  # safeguards and facts that the shorter prompt may lack
    margin: float | None = Field(default=None, ge=0.1, le=50)  # in points out of 100; None follows the items' number
