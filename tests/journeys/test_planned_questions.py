"""A researcher chooses a moderator, and then equivalence, in the designer."""

import re
import zlib

from tests.support.experiments import add_dataset, arithmetic, model_at
from workbench.datasets import Table
from workbench.prompts.families import openings


def hurt_by_rudeness_in_odd_sums(seen):
    numbers = re.search(r"(\d+) \+ (\d+)", seen.text)
    is_rude = any(opening in seen.text for level in ("impolite", "very impolite") for opening in openings(level))
    knows = zlib.crc32(numbers[0].encode()) % 10 < (2 if is_rude and int(numbers[1]) % 2 else 9)
    answer = int(numbers[1]) + int(numbers[2]) + (not knows)
    return re.search(rf"^([A-D]): {answer}$", seen.text, re.MULTILINE)[1]


def design(user, server, question):
    server.answer = hurt_by_rudeness_in_odd_sums
    user.workspace.models.add("Stand-in", model_at(server))
    table = arithmetic(96)
    rows = []
    for number, row in enumerate(table.rows):
        rows.append([*row, ("even", "odd")[int(re.search(r"\d+", row[1])[0]) % 2], str(3 * number)])
    add_dataset(user.workspace, Table([*table.columns, "parity", "size"], rows))
    user.click("Run a study")
    user.click("Does politeness matter?")
    user.click("Next")
    user.pick("You want to know", question)


def test_a_moderator_from_the_designer_to_its_chart_and_a_breakdown_by_another_column(user, server):
    design(user, server, "Does the effect depend on the kind of item?")
    assert "Say which column of the data the effect may depend on." in user.text
    user.pick("Column that the effect may depend on", "By parity")
    for _ in range(3):
        user.click("Next")
    assert "between the effects in two halves of the items" in user.text
    user.click("Launch")
    assert "The effect of Rude depends on “parity”: it scores worse than Plain for “odd”" in user.text
    assert user.charts()[0].names == ["even", "odd"]
    user.pick("Views", "Breakdown")
    user.pick("Break down by", "size")
    assert user.charts()[0].names == ["0 to 93", "96 to 189", "192 to 285"]


def test_equivalence_from_the_designer_to_its_chart(user, server):
    design(user, server, "Does the wording make no real difference?")
    user.type("Margin", "10")
    assert "within 10 points of the first" in user.text
    for _ in range(3):
        user.click("Next")
    assert "truly alike score within 10 points" in user.text
    user.click("Launch")
    assert "Polite scores within 10.0 points of Plain. Rude scores more than 10.0 points away from Plain." in user.text
    assert user.charts()[0].band == (-0.1, 0.1) and "may settle it" not in user.text
