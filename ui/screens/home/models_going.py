"""Home's notice of a model in use that has a last day."""

from functools import partial

from ui.screens.screen import Screen
from ui.widgets.notices import Banner
from ui.widgets.work.recheck_dialog import check_again
from workbench.studies.rechecks import ModelGoing, comparison_with_successor, rechecks_on_successor


def tell_of(screen: Screen, notice: Banner, going: list[ModelGoing]) -> None:
    """Of the one that goes first, with the step to take."""
    if not going:
        notice.hide()
        return
    first = going[0]
    desk = screen.desk

    def open_design(id: int) -> None:
        desk.go.emit("Experiments", id)
        desk.step_wanted.emit(-1)

    def compare() -> None:
        desk.jobs.start(screen, lambda _: comparison_with_successor(desk.workspace, first), open_design, bar=screen.bar)

    def check() -> None:
        show = partial(check_again, screen, desk)
        desk.jobs.start(screen, lambda _: rechecks_on_successor(desk.workspace, first), show, bar=screen.bar)

    if first.comparison:
        notice.caution(first.text, ("See how the next model did", partial(desk.go.emit, "Results", first.comparison)))
    elif first.is_gone and first.successor:
        notice.caution(first.text, (f"Check the prompt on {first.successor}", check))
    elif first.is_gone:
        notice.caution(first.text, ("Choose another model", partial(desk.go.emit, "Models", 0)))
    else:
        notice.caution(first.text, (f"Compare it with {first.successor or 'another model'}", compare))
