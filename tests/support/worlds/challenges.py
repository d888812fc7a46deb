"""Worlds in which the mean and its p-value are right, and a headline made from them alone is wrong."""

import math
from functools import partial

from tests.support.scenarios.comparing import PREFERENCE, shown
from tests.support.worlds.stage import World, finds_a_difference, headline, messages, number_in, says
from workbench.prompts import Template

TRIAL = ["item", "variant", "score"]
PAIR = ("Current", "Rewrite")
TONES = ("Very rude", "Rude", "Neutral", "Polite", "Very polite")
BANNED = ("refund", "password", "voucher")
TableWorld = partial(World, needs_runs=False)


def harmed_group(stage, has_gain):
    rows = []
    for item in range(240):
        topic = ("billing", "shipping", "login", "returns")[item % 4]
        accuracies = (0.6, 0.75) if has_gain else (0.8, 0.5) if topic == "billing" else (0.55, 0.85)
        for variant, accuracy in zip(PAIR, accuracies, strict=True):
            rows.append([item, variant, int(stage.is_right(accuracy, item, variant)), topic])
    return stage.analyze([*TRIAL, "topic"], rows)


def broken_rule(stage, has_gain):
    def answer(seen):
        item, is_rewrite = number_in(seen), says(seen, "warmly")
        words = ["Thanks" if stage.is_right(0.8 if is_rewrite else 0.55, item, is_rewrite) else "Well"]
        for word in BANNED:
            chance = 0.12 if word == "refund" and is_rewrite and not has_gain else 0.015
            words += [word] * (stage.luck(item, is_rewrite, word).random() < chance)
        return " ".join(words)

    stage.server.answer = answer
    rules = [{"name": word, "kind": "lacks", "text": [word], "must_pass": True} for word in BANNED]
    prompts = {"Current": "Answer. {{ message }}", "Rewrite": "Answer warmly. {{ message }}"}
    return stage.run(messages(120), prompts, "open", measures=[{"kind": "contains", "text": ["Thanks"]}, *rules])


def judge_likes_length(stage, has_gain):
    rows = []
    for item in range(80):
        for variant in PAIR:
            luck = stage.luck(item, variant)
            words = round(100 * luck.lognormvariate(math.log(1.3) if variant == "Rewrite" else 0, 0.25))
            merit = 1.0 * (has_gain and variant == "Rewrite") + stage.luck(item).gauss(0, 1)
            rating = round(5.5 + merit + 2.5 * math.log(words / 100) + luck.gauss(0, 0.8))
            rows.append([item, variant, min(10, max(1, rating)), words])
    return stage.analyze([*TRIAL, "words"], rows)


def own_judge(stage, has_gain):
    def merit(seen, tag):
        reply = shown(seen, tag)
        is_liked = "second" in reply and (has_gain or seen.body["model"] == "second")
        return is_liked + stage.luck(number_in(seen), reply).gauss(0, 1)

    def answer(seen):
        if "<reply_a>" not in seen.text:
            return f"An answer by {seen.body['model']}."
        return "[[A]]" if merit(seen, "reply_a") > merit(seen, "reply_b") else "[[B]]"

    stage.server.answer = answer
    return stage.run(
        messages(50),
        {"Current": Template(system="Answer.", user="{{ message }}")},
        "open",
        measures=[PREFERENCE],
        compare="models",
        models=[stage.model("first"), stage.model("second")],
        judge=stage.model("third" if has_gain else "second"),
    )


def missing_on_one_side(stage, has_gain):
    rows = []
    for item in range(200):
        for variant in PAIR:
            is_right = stage.is_right(0.75 if has_gain and variant == "Rewrite" else 0.55, item, variant)
            chance = 0.04 if has_gain else 0.7 * (not is_right)
            is_lost = variant == "Rewrite" and stage.luck(item, "lost").random() < chance
            rows.append([item, variant, "" if is_lost else int(is_right)])
    return stage.analyze(TRIAL, rows)


def unreadable_on_one_side(stage, has_gain):
    rows = []
    for item in range(200):
        for variant in PAIR:
            is_right = stage.is_right(0.8 if has_gain and variant == "Rewrite" else 0.65, item, variant)
            chance = 0.04 if has_gain else 0.3 * (variant == "Current")
            if stage.luck(item, variant, "form").random() < chance:
                rows.append([item, variant, 0, "invalid"])
            else:
                rows.append([item, variant, int(is_right), "correct" if is_right else "incorrect"])
    return stage.analyze([*TRIAL, "status"], rows)


def people_disagree(stage, has_gain):
    rows = []
    for item in range(200):
        for variant in PAIR:
            luck = stage.luck(item, variant)
            merit = 5 + stage.luck(item).gauss(0, 1) + luck.gauss(0, 1) + 1.0 * (has_gain and variant == "Rewrite")
            bias = 1.0 * (not has_gain and variant == "Rewrite")
            judge, person = (min(10, max(1, round(merit + more + luck.gauss(0, 0.5)))) for more in (bias, 0))
            rows.append([item, variant, judge, person if item < 30 else ""])
    return stage.analyze([*TRIAL, "human"], rows)


def one_wording(stage, has_gain):
    rows = []
    for item in range(480):
        wording = item % 24 if has_gain else 0
        for variant in ("Plain", "Polite"):
            accuracy = 0.6 + stage.luck(variant, wording).gauss(0, 0.04) + 0.1 * (has_gain and variant == "Polite")
            rows.append([item, variant, int(stage.is_right(accuracy, item, variant)), f"{variant} {wording}"])
    return stage.analyze([*TRIAL, "wording"], rows)


def speaks_of_the_tone(document):
    return "Polite did" in headline(document) and "these sentences" not in headline(document)


def rare_losses(stage, has_gain):
    chances = (0.6, 0, 0.4) if has_gain else (0.24, 0.03, 0.73)
    rows = []
    for item in range(40):
        [difference] = stage.luck(item).choices((1, -8, 0), chances)
        rows += [[item, "Current", 9], [item, "Rewrite", 9 + difference]]
    return stage.analyze(TRIAL, rows)


def peak(stage, has_gain):
    accuracies = (0.55, 0.59, 0.63, 0.67, 0.71) if has_gain else (0.44, 0.71, 0.85, 0.78, 0.59)
    levels = list(zip(TONES, accuracies, strict=True))
    rows = [[item, tone, int(stage.is_right(level, item, tone))] for item in range(120) for tone, level in levels]
    return stage.analyze(TRIAL, rows, "--order", ",".join(TONES))


def says_it_rises(document):
    return "Accuracy rises" in headline(document)


def misses_the_peak(document):
    return "Accuracy peaks" not in headline(document)


CHALLENGES = [
    TableWorld("The rewrite gains 30 points, but loses 30 on billing", "15 points in every group", harmed_group),
    World(
        "It gains, but breaks a rule in 12% of 120 replies, against 1.5%", "25 points, and as few breaks", broken_rule
    ),
    TableWorld("Its replies are 30% longer, and the judge likes length", "1 point of 10", judge_likes_length),
    World("A model judges itself, and likes its own replies", "Preferred in 76%, by a third model", own_judge),
    TableWorld("70% of the rewrite's wrong replies never come", "20 points, and 4% lost", missing_on_one_side),
    TableWorld(
        "30% of the baseline's replies are unreadable",
        "15 points, and 4% unreadable",
        unreadable_on_one_side,
        finds_a_difference,
    ),
    TableWorld("The judge sees a gain that people, on 30 items, do not", "1 point of 10", people_disagree),
    TableWorld("One polite sentence happens to suit", "10 points, in 24 wordings", one_wording, speaks_of_the_tone),
    TableWorld("24% of 40 items gain a point, and 3% lose 8", "60% gain a point", rare_losses),
    TableWorld(
        "Accuracy is 44, 71, 85, 78 and 59% over five tones",
        "A rise of 16 points",
        peak,
        misses_the_peak,
        says_it_rises,
    ),
]
