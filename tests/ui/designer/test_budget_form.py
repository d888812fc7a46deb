from tests.support.experiments import design_for, model_at
from workbench.experiments.design import designs
from workbench.experiments.design.settings import Sample
from workbench.experiments.plan import plan_of
from workbench.providers import Price


def test_a_budget_follows_the_forecast_until_the_user_chooses(user, server):
    shelf = designs(user.workspace)
    model = model_at(server, price=Price(input=400, output=400), max_tokens=10)
    id = shelf.add("Sums", design_for(user.workspace, [model], 100, sample=Sample(size=10)))
    user.window.go("Experiments", id)
    user.pick("Steps", "5")
    field = user.find("Spend at most")
    small = field.number
    assert small > 0 and user.find("Keep to a budget").isChecked()
    user.type("Items", "50")
    assert field.number > small and shelf.get(id).body.budget is None

    user.type("Spend at most", "7")
    user.type("Items", "20")
    assert field.number == shelf.get(id).body.budget == 7
    user.click("Keep to a budget")
    user.click("Back")
    user.click("Next")
    assert field.number is None and "Nothing limits" in user.text

    user.click("Keep to a budget")
    proposed = field.number
    user.click("Launch")
    [run] = user.workspace.runs.all()
    assert (run.state, plan_of(run).budget) == ("done", proposed)

    user.menu("More", "Add more inputs")
    user.type("Add", "80")
    larger = user.find("Spend at most").number
    user.click("Add and run")
    [run] = user.workspace.runs.all()
    assert run.state == "done" and plan_of(run).budget == larger > proposed
