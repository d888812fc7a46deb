"""A researcher crosses tone with length, in families of wordings, from Home to the interaction plot."""

import re
import zlib

from tests.support.experiments import add_dataset, arithmetic, model_at
from workbench.prompts.families import long_fillers, openings


def helped_by_brief_courtesy(seen):
    is_polite = any(opening in seen.text for opening in openings("polite"))
    is_long = any(filler in seen.text for filler in long_fillers())
    numbers = re.search(r"(\d+) \+ (\d+)", seen.text)
    knows = zlib.crc32(numbers[0].encode()) % 10 < (9 if is_polite and not is_long else 5)
    answer = int(numbers[1]) + int(numbers[2]) + (not knows)
    return re.search(rf"^([A-D]): {answer}$", seen.text, re.MULTILINE)[1]


def test_tone_by_length_from_home_to_the_interaction_plot(user, server):
    server.answer = helped_by_brief_courtesy
    user.workspace.models.add("Stand-in", model_at(server))
    add_dataset(user.workspace, arithmetic(96))
    user.click("Run a study")
    user.click("Does politeness matter?")
    user.click("Next")
    assert "Rude → Plain → Polite" in user.text
    user.menu("Add", "Crossed factors")
    user.click("Use these variants")
    assert user.find("You want to know").currentText().startswith("What does each factor do")
    user.click("Wording 1 of 24: see all…")
    assert "24 wordings of" in user.text and "with a politeness of" in user.text
    user.click("Use these wordings")
    for _ in range(3):
        user.click("Next")
    assert "No mistake was found" in user.text and "An interaction must be" in user.text
    user.click("What would more buy?")
    assert user.charts()[0].series == ["Your design: 24 wordings, 1 repeat", "48 wordings"]
    user.click("Close")
    user.click("Launch")

    assert len(server.seen) == 4 * 96
    user.click("The finding in full")
    assert "The effect of tone depends on length." in user.text and "about the idea behind them" in user.text
    plot, scores, _ = user.charts()
    assert (plot.across.names, plot.series) == (["impolite", "polite"], ["length: short", "length: long"])
    assert max(plot.marks, key=lambda mark: mark.y).tip.startswith("Polite, short") and len(scores.specks) == 4 * 24
    user.pick("Views", "Breakdown")
    assert user.find("Accuracy by wording – Stand-in").rows.size == 4 * 24
    user.screen.views.charts.replies_wanted.emit("Accuracy", scores.specks[0].leads_to)
    user.settle()
    assert "4 replies" in user.text and f"wording {scores.specks[0].leads_to.wording}" in user.text
