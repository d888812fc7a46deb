"""Home's notice of a model in use that has a last day."""

from functools import partial

from ui.screens.screen import Screen
from ui.widgets.notices import Banner
from ui.widgets.work.recheck_dialog import RecheckDialog
from workbench.runs.results import results_of_run
from workbench.starters import design_for_other_models
from workbench.studies.rechecks import ModelGoing, Recheck, rechecks_on_successor
from workbench.system import Progress

_BESIDE = "Both models get your prompt and its inputs, and your measures show whether the new one does as well."
_IN_ITS_PLACE = "The new model gets your prompt and its inputs, and is compared with the replies that the old one left."


def tell_of(screen: Screen, notice: Banner, going: ModelGoing) -> None:
    desk = screen.desk

    def offer(rechecks: list[Recheck]) -> None:
        about = _IN_ITS_PLACE if going.is_gone else _BESIDE
        RecheckDialog(screen, desk, rechecks, title=f"Can {going.successor} take over?", about=about).open()

    def compare() -> None:
        desk.jobs.start(screen, lambda _: rechecks_on_successor(desk.workspace, going), offer, bar=screen.bar)

    def design(_: Progress) -> int:
        return design_for_other_models(desk.workspace, results_of_run(desk.workspace, going.run.id))

    def choose() -> None:
        desk.jobs.start(screen, design, partial(desk.go.emit, "Experiments"), bar=screen.bar)

    if going.comparison:
        notice.caution(going.text, ("See how the next model did", partial(desk.go.emit, "Results", going.comparison)))
    elif going.successor:
        notice.caution(going.text, (f"Compare it with {going.successor}", compare))
    elif going.is_gone:
        notice.caution(going.text, ("Add another model", partial(desk.go.emit, "Models", 0)))
    else:
        notice.caution(going.text, ("Compare it with another model", choose))
