from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

from tests.support.driving import start_run
from tests.support.scenarios.kinds_of_runs import named, sums
from ui.charts.chart import Chart

MODELS = ("gpt-4.1-mini-2025-04-14", "claude-sonnet-4-5", "gemini-2.5-flash", "llama-3.3-70b-instruct", "mistral-large")


def test_five_models_and_five_prompts_fit_a_laptops_screen_under_a_long_name(user, server):
    design = sums(user.workspace, server, named("Plain", "Please", "Rude", "Very rude", "Kind"), MODELS, items=10)
    start_run(user, design, "Support desk: " + "the autumn rewrite against the prompt in production, " * 3 + "part 2")
    chart = min(user.all(Chart), key=lambda chart: chart.mapTo(user.window, QPoint()).y())
    page = user.screen.views.charts.findChild(QScrollArea).viewport()
    assert len(chart.figure.marks) == 25 and chart.mapTo(page, chart.rect().bottomLeft()).y() <= page.height()
    shown = user.find("Run").shown_text
    assert shown.startswith("Support desk") and "…" in shown and "part 2" in shown
