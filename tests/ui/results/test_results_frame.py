import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

from tests.support.driving import start_run
from tests.support.experiments import model_at
from tests.support.scenarios.kinds_of_runs import named, sums
from tests.support.scenarios.tickets import RULES, desk_design
from ui.charts.chart import Chart
from workbench.experiments.design import ChosenModel, Variant
from workbench.prompts import Template

MODELS = ("gpt-4.1-mini-2025-04-14", "claude-sonnet-4-5", "gemini-2.5-flash", "llama-3.3-70b-instruct", "mistral-large")


def marks_in_sight(user):
    """Of the first chart, if the whole of it can be seen."""
    chart = min(user.all(Chart), key=lambda chart: chart.mapTo(user.window, QPoint()).y())
    page = user.screen.views.charts.findChild(QScrollArea).viewport()
    assert chart.mapTo(page, chart.rect().bottomLeft()).y() <= page.height()
    return len(chart.figure.marks)


def test_five_models_and_five_prompts_fit_a_laptops_screen_under_a_long_name(user, server):
    design = sums(user.workspace, server, named("Plain", "Please", "Rude", "Very rude", "Kind"), MODELS, items=10)
    start_run(user, design, "Support desk: " + "the autumn rewrite against the prompt in production, " * 3 + "part 2")
    assert marks_in_sight(user) == 25
    shown = user.find("Run").shown_text
    assert shown.startswith("Support desk") and "…" in shown and "part 2" in shown


@pytest.mark.parametrize("prompts", [3, 5])
def test_many_verdicts_leave_their_chart_in_sight(user, server, prompts):
    def answer(seen):
        """The first two models each do best with another rewrite, and the third with the prompt in use."""
        is_best = f"Way {MODELS.index(seen.body['model']) + 1}." in seen.body["messages"][0]["content"]
        number = int(re.search(r"A-(\d+)", seen.text)[1])
        return f"Order A-{number} is coming." if is_best or number % 5 == 0 else "Soon."

    variants = []
    for way in (3, 1, 2, 8, 9)[:prompts]:
        template = Template(system=f"Way {way}.", user="{{ message }}")
        variants.append(Variant(name=f"The autumn prompt with a warmer opening, draft {way}", template=template))
    design = desk_design(user.workspace, server, [RULES[0], RULES[2]], items=20)
    server.answer = answer
    start_run(
        user, design.but(variants=variants, models=[ChosenModel(model=model_at(server, name)) for name in MODELS])
    )
    assert user.text.count("\nWith ") >= 4 and marks_in_sight(user) == 5 * prompts
