"""Chooses the measure that the results are shown by."""

from collections.abc import Callable

from ui.problems import guarded
from ui.widgets.inputs import Picker
from workbench.runs.results import Results


class MeasurePicker(Picker):
    """The user's choice comes back after a visit to the replies that a click opened by another measure."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__("Measure")
        self.setMinimumWidth(230)
        self.hide()
        self.wanted: str | None = None  # to show once the results are loaded
        self._before_visit: str | None = None
        self._changed = changed
        self.currentIndexChanged.connect(guarded(self, self._choose))

    def offer_those_of(self, results: Results) -> None:
        self.offer((measure.name, f"By: {measure.name}") for measure in results.measures)
        self.setVisible(len(results.measures) > 1)
        if self.wanted is not None:
            self.put(self.wanted)
            self.wanted = None

    def forget(self) -> None:
        """The next results are shown by their main measure."""
        self._before_visit = None
        self.offer([])

    def visit(self, measure: str) -> None:
        self._before_visit = self._before_visit or self.value
        self.put(measure)

    def stay(self) -> None:
        """The visited measure becomes the chosen one."""
        self._before_visit = None

    @property
    def is_visiting(self) -> bool:
        return self._before_visit is not None

    def go_back(self) -> None:
        self.put(self._before_visit)
        self._before_visit = None

    def _choose(self) -> None:
        self.stay()
        self._changed()
