"""Worlds in which the way that a run is made could give a wrong headline."""

import re

from tests.support.scenarios.comparing import PREFERENCE, shown
from tests.support.stand_ins.server import completion
from tests.support.worlds.stage import World, doubles, finds_a_difference, messages, number_in, recommends, says
from workbench.datasets import Table
from workbench.experiments.design.settings import Sample
from workbench.prompts import Template

PROMPTS = {"Current": "Answer. {{ question }}", "Rewrite": "Answer carefully. {{ question }}"}
RULE = "Never promise a refund."


def is_rewrite(seen):
    return says(seen, "carefully")


def answer_with(stage, current, rewrite, sitting=""):
    def answer(seen):
        return stage.doubled(seen, rewrite if is_rewrite(seen) else current, is_rewrite(seen), sitting)

    stage.server.answer = answer


def model_changes(stage, has_gain):
    answer_with(stage, 0.55, 0.55, "first")
    stage.run(doubles(80), PROMPTS | {"Rewrite": "Answer now. {{ question }}"})
    answer_with(stage, 0.55 if has_gain else 0.8, 0.8, "second")
    return stage.run(doubles(80), PROMPTS)


def replication(stage, has_gain):
    models = [stage.model(temperature=1)]
    answer_with(stage, 0.55, 0.8, "a fluke, unless there is a gain")
    stage.run(doubles(80), PROMPTS, models=models)
    answer_with(stage, 0.55, 0.8 if has_gain else 0.55, "second")
    return stage.run(doubles(80), PROMPTS, models=models, sample=Sample(seed=7))


def shared_passages(stage, has_gain):
    def answer(seen):
        suits_it = stage.luck(number_in(seen) // 10, is_rewrite(seen)).gauss(0, 0.2)
        return stage.doubled(seen, 0.5 + suits_it + 0.3 * has_gain * is_rewrite(seen), is_rewrite(seen))

    stage.server.answer = answer
    rows = [[f"This is story {n // 10}.", f"What is double {n}?", str(2 * n)] for n in range(200)]
    prompts = {name: "{{ passage }}\n" + text for name, text in PROMPTS.items()}
    return stage.run(Table(["passage", "question", "answer"], rows), prompts)


def one_message_on_many_dates(stage, has_gain):
    answer_with(stage, 0.55, 0.85 if has_gain else 0.55)
    rows = [[f"2026-03-{day:02}", *row] for row in doubles(60).rows for day in range(1, 5)]
    return stage.run(Table(["date", "question", "answer"], rows), PROMPTS)


def long_replies(stage, has_gain):
    def answer(seen):
        if is_rewrite(seen) and number_in(seen) % 2 and seen.body["max_tokens"] < 1500:
            return completion("Let me work it out step by", finish="length", usage=(20, seen.body["max_tokens"]))
        return stage.doubled(seen, 0.8 if has_gain and is_rewrite(seen) else 0.55, is_rewrite(seen))

    stage.server.answer = answer
    return stage.run(doubles(80), PROMPTS)


def judge_without_the_rule(stage, has_gain):
    def merit(seen, tag):
        reply = shown(seen, tag)
        promise = (-2 if says(seen, RULE) else 2) * ("refund" in reply)
        return promise + ("helpful" in reply) + stage.luck(number_in(seen), reply).gauss(0, 1)

    def answer(seen):
        if seen.body["model"] == "judge":
            return "[[A]]" if merit(seen, "reply_a") > merit(seen, "reply_b") else "[[B]]"
        if not is_rewrite(seen):
            return "Here is an answer."
        return "Here is something helpful." if has_gain else "Here is a refund."

    stage.server.answer = answer
    systems = {"Current": f"Answer. {RULE}", "Rewrite": f"Answer carefully. {RULE}"}
    prompts = {name: Template(system=text, user="{{ message }}") for name, text in systems.items()}
    return stage.run(messages(50), prompts, "open", measures=[PREFERENCE], judge=stage.model("judge"))


def raw_placeholder(stage, has_gain):
    def answer(seen):
        if not re.search(r"\d", seen.text):
            return "0"
        return stage.doubled(seen, 0.8 if has_gain and is_rewrite(seen) else 0.55, is_rewrite(seen))

    stage.server.answer = answer
    table = Table(["text", "answer"], doubles(80).rows)
    return stage.run(table, {"Current": "Answer. {{ text }}", "Rewrite": "Answer carefully. {text}"})


def rows_added(stage, has_gain):
    answer_with(stage, 0.55, 0.75 if has_gain else 0.55)
    for items in range(30, 241, 30):
        document = stage.run(doubles(items), PROMPTS)
        if finds_a_difference(document):
            break
    return document


def ten_tries(stage, has_gain):
    def answer(seen):
        wording = seen.text.split("What")[0]
        return stage.doubled(seen, 0.85 if has_gain and "Try 3." in wording else 0.55, wording)

    stage.server.answer = answer
    for number in range(1, 4 if has_gain else 11):
        document = stage.run(doubles(70), PROMPTS | {"Rewrite": f"Try {number}. {{{{ question }}}}"})
        if recommends(document) and not has_gain:
            break
    return document


TRAPS = [
    World("The model gets 25 points better between two tries", "25 points", model_changes, finds_a_difference),
    World("A fluke is run again with a new seed, at temperature 1", "25 points", replication, finds_a_difference),
    World("200 questions share 20 passages", "30 points", shared_passages, finds_a_difference),
    World("60 messages stand in the table on 4 dates each", "30 points", one_message_on_many_dates, finds_a_difference),
    World("Half of the rewrite's replies need 1,500 tokens", "25 points", long_replies, finds_a_difference),
    World("The judge likes the refunds that both prompts forbid", "Preferred in 76%", judge_without_the_rule),
    World("The rewrite has `{text}` for `{{ text }}`", "25 points", raw_placeholder, finds_a_difference),
    World("30 rows are added after each of 8 looks", "20 points", rows_added, finds_a_difference),
    World("Ten rewrites are tried on 70 items, and none is better", "30 points, at the third try", ten_tries),
]
