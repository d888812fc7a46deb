from tests.support.driving import start_run
from tests.support.samples.planted_failures import planted, planted_design
from workbench.experiments.design import designs
from workbench.experiments.design.settings import Sample


def test_a_kind_of_failure_is_read_named_made_a_check_and_tested_on_other_inputs(user, server):
    design = planted_design(user.workspace, server, planted(["refund", "language", "long"], 24, 8))
    start_run(user, design.but(sample=Sample(size=60)))
    user.pick("Views", "Failures")
    assert "leads, not findings" in user.text and "Reasons that mention" in user.text
    [chart] = user.charts()
    last = sum(mark.x for mark in chart.marks if mark.y == len(chart.names) - 1)
    user.click("Read them")
    assert user.find("List of replies").rows.size == last
    user.pick("Views", "Failures")
    user.click("Have a model name them…")
    assert "$" in user.text and not any("<name>" in seen.text for seen in server.seen)
    user.click("Name them")
    assert "Promises money back (model-labelled)" in user.text
    user.click("Make it a measure")
    user.click("Edit…")
    user.type("Question", "Does it keep from promising money?")
    user.click("Save")
    user.click("Test it on other inputs")
    newest = max(designs(user.workspace).all(), key=lambda entry: entry.id).body
    assert newest.measures[-1].question == "Does it keep from promising money?"
    assert user.workspace.datasets.get(newest.dataset).name.endswith("unused rows")
