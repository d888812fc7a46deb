from tests.support.scenarios.comparing import CURRENT, REWRITE, judged_design
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.worksheets import Worksheet, add_worksheet


def titles(user):
    tabs = user.find("Steps")
    return [tabs.tabText(place)[3:] for place in range(tabs.count())]


def test_one_designer_shows_each_job_its_own_steps_and_remembers_where_each_was_left(user, server):
    experiment = Worksheet(design=judged_design(user.workspace, server, items=40))
    comparison = experiment.but(pasted=Pasted(texts=(CURRENT, REWRITE), fillings={"{customer_name}": None}))
    search = Improving(recipes=True)
    jobs = [
        (experiment, ["Data", "Variants", "Models", "Measures", "Size and cost"], "Launch"),
        (comparison, ["Prompts", "Inputs", "A good reply", "Model and price"], "Compare"),
        (experiment.with_design(improve=search), ["Data", "Variants", "Measures", "Models and price"], "Search"),
        (comparison.with_design(improve=search), ["Prompts", "Inputs", "A good reply", "Models and price"], "Search"),
    ]
    ids = [add_worksheet(user.workspace, "Desk", sheet) for sheet, _, _ in jobs]
    for id, (_, steps, _) in zip(ids, jobs, strict=True):
        user.window.go("Experiments", id)
        user.settle()
        assert titles(user) == steps
        user.pick("Steps", str(len(steps)))
    for id, (_, _, verb) in zip(ids, jobs, strict=True):
        user.window.go("Experiments", id)
        user.settle()
        assert user.find(verb).isEnabled() and user.find("Spend at most").number > 0, user.text

    user.menu("More", "Duplicate")
    assert titles(user) == jobs[-1][1]
    user.menu("More", "Copy to the full designer")
    assert titles(user) == jobs[-2][1]
