"""What people's ratings show, beside the finding."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.widgets.basics import STRETCH, button, card, holding, label, row
from workbench.reports.text import people_statement
from workbench.runs.results import MeasureResults

_SENTENCES = 8


def people_card(
    measure: MeasureResults, is_named: bool, rate: Callable[[], object], *, is_plain: bool
) -> QWidget | None:
    """None where people have not been asked, and the measure can do without them."""
    headline, sentences = people_statement(measure, is_plain=is_plain)
    needs_people = bool(measure.rated and measure.rated.measure.by_people)
    if not (sentences or measure.raters or needs_people):
        return None
    title = label(f"People's ratings on “{measure.name}”" if is_named else "People's ratings", "heading")
    verb = "Rate or add answers…" if measure.raters else "Have people rate it…"
    look = "quiet" if sentences else "primary"
    actions = [button(verb, rate, look)] if measure.rated else []
    lines = [label(headline, "verdict")] if headline else []
    lines += map(label, sentences[:_SENTENCES] or ["Nobody has rated a reply yet."])
    if len(sentences) > _SENTENCES:
        lines.append(label("The tables under “Can I trust it?” have the rest.", "small"))
    is_overturned = bool(measure.people and measure.people.overturns)
    return card(row((title, 1), *actions), *lines, look="caution" if is_overturned else "card", spacing=5)


def invitation(rate: Callable[[], object]) -> QWidget:
    asking = button("Have people check the judge…", rate, "quiet", about="You or others rate a sample blind")
    return holding(row(asking, STRETCH))
