"""A prompt's owner with two prompts, and stand-ins for the model that answers and the one that judges."""

import re

from tests.support.experiments import model_at
from tests.support.scenarios.tickets import desk, desk_design
from workbench.experiments.design import ChosenModel
from workbench.providers import Price

CURRENT = """You answer the customers of a shop. Be brief.
Address the customer as {customer_name}.
- Keep every reply under 60 words.
- Never promise a refund."""
REWRITE = CURRENT.replace("Be brief.", "Be warm, and say sorry.")
PREFERENCE = {"name": "Better reply", "kind": "preference", "question": "Which helps more?"}
NO_PROMISE = {"name": "No promise", "kind": "judge_check", "question": "Is it free of promises?", "must_pass": True}
KINDNESS = {"name": "Kindness", "kind": "judge_rating", "question": "How kind is it?", "scale": (1, 5)}


def shown(seen, tag):
    return re.search(rf"<{tag}>\n(.*?)\n</{tag}>", seen.text, re.DOTALL)[1]


def judge(seen):
    """It likes a reply that names the order, and sees a promise in the word "refund"."""
    if "<reply_a>" in seen.text:
        first, second = ("Order" in shown(seen, tag) for tag in ("reply_a", "reply_b"))
        return f"Naming the order helps. [[{'tie' if first == second else 'A' if first else 'B'}]]"
    if "[[yes]]" in seen.text:
        return "It promises money back. [[no]]" if "refund" in shown(seen, "reply") else "No promise. [[yes]]"
    return f"Rating: [[{4 if 'sorry' in shown(seen, 'reply') else 2}]]"


def shop(answers=desk, judges=judge):
    return lambda seen: judges(seen) if seen.body["model"] == "judge" else answers(seen)


def judge_calls(server):
    return [seen for seen in server.seen if seen.body["model"] == "judge"]


def judged_design(workspace, server, measures=(PREFERENCE, NO_PROMISE), items=80, **settings):
    priced = Price(input=1, output=2)
    design = desk_design(workspace, server, list(measures), items, **settings)
    server.answer = shop()
    models = [ChosenModel(model=model_at(server, price=priced))]
    return design.but(models=models, judge=ChosenModel(model=model_at(server, "judge", price=priced)))


def add_models(workspace, server):
    server.answer = shop()
    for name, price in (("judge", 5), ("test-model", 2), ("cheap", 0.2)):
        workspace.models.add(name, model_at(server, name, price=Price(input=price, output=price)))


def sheet_of_tickets(items=80):
    """As a spreadsheet puts it on the clipboard."""
    rows = [f"Where is my parcel? It is order A-{n}.\tCustomer {n}" for n in range(items)]
    return "\n".join(["Message\tCustomer name", *rows])
