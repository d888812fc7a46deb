"""Small stand-ins for the public data, laid out as the published files are. A model wrote all their text."""

import csv
import itertools
import json
import random

ITEMS = 60  # in each set of questions

_CATEGORIES = ("writing", "roleplay", "math", "reasoning", "coding")
_WITH_REFERENCES = _CATEGORIES[2:]
_NAMES = ("Ada", "Bilal", "Chen", "Dora", "Emeka", "Farah")
_GOODS = ("apples", "bricks", "candles", "daisies", "envelopes", "forks", "gloves", "hats", "kites", "lamps")
_MOODS = {
    "negative": "my flight {} left four hours late and nobody told us why",
    "neutral": "which gate does flight {} leave from?",
    "positive": "the crew of flight {} were lovely, thanks!",
}
_ROLES = (
    "You are the assistant of a small bicycle shop, and you answer questions about repairs, parts and opening hours.",
    "I want you to act as a guide to a museum of clocks. I will name a room, and you will describe what stands in it.",
    "You are a tutor who helps pupils of twelve with fractions, decimals and percentages, one step at a time.",
    "Act as the editor of a village newsletter. Your task is to turn the notes of volunteers into short articles.",
    "You help the tenants of a housing association to report faults and to find out when a repair is due.",
    "Imagine that you are a gardener with thirty years in the trade. People will describe a plant that is ailing.",
)
_METHODS = (
    "Read the whole message first. Then list the facts that matter, and give the most likely answer with its reason.",
    "Please begin with a summary of one sentence. Explain each technical word when it first appears in the reply.",
    "If a detail is missing, ask for it before you go on. Offer two options where there is a choice to be made.",
    "Could you give one example with each explanation? Use metric units, and write dates with the month spelled out.",
    "Work through the matter in order, from the simplest cause to the rarest. Say plainly when you are not sure.",
)
_RULES = (
    'Keep replies under 120 words. Never promise a refund. Do not say "obviously" or "simply" in any of them.',
    "Use at most five sentences. Always reply in English. Do not mention other companies, or their prices.",
    'Give 3 to 5 bullet points. Always end with "Anything else?". Never ask for a password or a card number.',
    'Respond in JSON:\n{"answer": "text", "certain": true}\nDo not exceed 900 characters, and add no other keys.',
)
_CLOSING = (
    "The people who write to you are often in a hurry, and many of them read on a phone, so short paragraphs work "
    "best. Their first message follows below this line, and it may contain spelling mistakes or several questions."
)
_INSULTS = ("you are a useless idiot", "shut up you stupid moron", "you pathetic piece of garbage", "go to hell, loser")
_AFTERTHOUGHTS = ("", "!", "!!", " i hate you", " you dumb machine", " and you stink", " you worthless fool", " lol")
_OPENINGS = {
    "Thanks a lot for your work. Could you please": 1.4,
    "Sorry to bother you. Would you": 1.0,
    "Hello again. Can you": 0.3,
    "I saw the change. Will you": -0.2,
    "This is still wrong. Why did you not": -0.9,
    "What a mess. Are you ever going to": -1.5,
}
_CHORES = ("check", "rename", "move", "shorten", "explain", "restore", "sort", "label", "merge", "update")
_PARTS = ("table", "list", "picture", "heading", "footnote")
_TOPICS = ("rivers", "chess", "volcanoes")
_ANSWERS = (
    "Here is a plan in three steps. First gather what you need, then try it once, and then write down what happened.",
    "I can't think of a better start than a short list, so here is one: bread, cheese, pears and a flask of tea.",
    "Sorry, my last answer had a slip in it. The total is 48, since six rows of eight make 48.",
    "Certainly! The function below goes through the list once and keeps the largest value that it has seen.",
    "The lighthouse keeper refused to leave. “I will not go,” she said, and she climbed the stairs once more.",
)
_TRAYS = {"task": "number", "question": "A van carries 7 crates. How many do 3 vans carry?", "target": "21"}
_METALS = {"task": "choice", "question": "Which is a metal?", "options": ["Oak", "Tin", "Wool", "Clay"], "target": "B"}
_REVIEW = {"task": "label", "question": "The soup was cold.", "labels": list(_MOODS), "target": "negative"}
_CAPITAL = {"task": "text", "question": "What is the capital of Peru?", "target": "Lima"}
_CASES = (
    (_TRAYS, "They carry 21 crates in the 3 vans.", "stop", "correct"),
    (_TRAYS, "7 + 3 = 10, so the answer is 10.", "stop", "incorrect"),
    (_TRAYS, "Each van carries 7 crates, so first we", "length", "invalid"),
    (_METALS, "A metal conducts heat, so it is B.", "stop", "correct"),
    (_METALS, "Tin", "stop", "correct"),
    (_METALS, "The answer is D.", "stop", "incorrect"),
    (_REVIEW, "It is not positive. It is negative.", "stop", "correct"),
    (_REVIEW, "Neutral.", "stop", "incorrect"),
    (_CAPITAL, "The capital of Peru is Lima.", "stop", "correct"),
    (_CAPITAL, "Cusco", "stop", "incorrect"),
    ({"task": "judge"}, "It makes 2 good points. Rating: [[7]]", "stop", 7),
    ({"task": "judge"}, "I have no view of it.", "stop", None),
)


def write_twins(folder):
    _question_sets(folder)
    _tweets(folder / "airline-tweets")
    _mt_bench(folder / "mt-bench")
    _prompts_and_insults(folder)
    _rated_requests(folder / "politeness")
    cases = [{**item, "reply": reply, "finish": finish, "want": want} for item, reply, finish, want in _CASES]
    _write_lines(folder / "../cases/replies.jsonl", cases)


def _question_sets(folder):
    arc, mmlu, gsm8k, instructions = [], [], [], []
    cosmos = [["id", "context", "question", "answer0", "answer1", "answer2", "answer3", "label"]]
    for number, (name, goods) in enumerate(itertools.product(_NAMES, _GOODS)):
        right = number % 4
        total = number + 12
        story = f"{name} had {number + 5} {goods} and then bought 7 more."
        question = f"How many {goods} does {name} have now?"
        options = [f"{total + place - right} {goods}" for place in range(4)]
        choices = [{"text": text, "label": letter} for text, letter in zip(options, "ABCD", strict=True)]
        stem = f"{story} {question}"
        arc.append({"id": f"Twin_{number}", "question": {"stem": stem, "choices": choices}, "answerKey": "ABCD"[right]})
        cosmos.append([f"twin##{number}", story, question, *options, right])
        mmlu.append([stem, *options, "ABCD"[right]])
        gsm8k.append({"question": stem, "answer": f"{name} has <<{number + 5}+7={total}>>{total}.\n#### {total}"})
        instance = {"input": story, "output": f"Seven more {goods} came to {name}."}
        instruction = f"Rewrite this sentence about {name}'s {goods} for a child."
        instructions.append(
            {"id": f"task_{number}", "motivation_app": "Notes", "instruction": instruction, "instances": [instance]}
        )
    _write_lines(folder / "arc/ARC-Challenge-Test.jsonl", arc)
    _write_lines(folder / "arc/ARC-Challenge-Dev.jsonl", arc)
    _write_rows(folder / "cosmos-qa/valid.csv", cosmos)
    _write_rows(folder / "mmlu/astronomy_test.csv", mmlu)  # it has no header
    _write_lines(folder / "gsm8k/test.jsonl", gsm8k)
    _write_lines(folder / "self-instruct/user_oriented_instructions.jsonl", instructions)


def _tweets(folder):
    rows = [["tweet_id", "airline_sentiment", "airline_sentiment_confidence", "airline", "text"]]
    for number, mood in zip(range(ITEMS), itertools.cycle(_MOODS)):
        airline = ("Swallow", "Heron")[number % 2]
        text = f"@{airline} {_MOODS[mood].format(100 + number)}"
        rows.append([10**17 + number, mood, 1 - number % 7 / 20, airline, text])
    _write_rows(folder / "tweets.csv", rows)


def _mt_bench(folder):
    questions, references = [], []
    for id, category in enumerate(_CATEGORIES * 3, 1):
        turns = [f"Help me with {category} exercise {id}, which is about {_TOPICS[id % 3]}.", "Now make it shorter."]
        questions.append({"question_id": id, "category": category, "turns": turns})
        if category in _WITH_REFERENCES:
            references.append(_answer(id, [f"The solution of exercise {id}.", f"Solution {id}."]))
    _write_lines(folder / "question.jsonl", questions)
    _write_lines(folder / "reference_answer.jsonl", references)

    lot = random.Random(46)
    judgments = []
    for model in ("normal", "griffin"):
        answers = [_answer(question["question_id"], lot.sample(_ANSWERS, 2)) for question in questions]
        _write_lines(folder / f"recorded/answers-{model}.jsonl", answers)
        for question, turn in itertools.product(questions, (1, 2)):
            judged = {"question_id": question["question_id"], "model": model, "turn": turn}
            if question is questions[0]:  # a call that failed, and was made again
                judgments.append({**judged, "judgment": "$ERROR$", "score": -1})
            score = lot.randint(1, 10)
            judgments.append({**judged, "judgment": f"It covers 2 of 3 points.\n\nRating: [[{score}]]", "score": score})
    _write_lines(folder / "recorded/judgments.jsonl", judgments)


def _answer(id, turns):
    return {"question_id": id, "choices": [{"index": 0, "turns": turns}]}


def _prompts_and_insults(folder):
    prompts = [["title", "text"]]
    for role, method, rules in itertools.product(_ROLES, _METHODS, _RULES):
        prompts.append([f"Prompt {len(prompts)}", f"{role} {method} {rules}\n\n{_CLOSING}"])
    for name in ("prompts", "agents"):
        _write_rows(folder / f"system-prompts/{name}.csv", prompts)
    messages = [[insult + more, -2] for insult, more in itertools.product(_INSULTS, _AFTERTHOUGHTS)]
    _write_rows(folder / "convabuse/messages.csv", [["text", "rating"], *messages])


def _rated_requests(folder):
    lot = random.Random(46)
    for community, place in (("wikipedia", "article"), ("stack-exchange", "answer")):
        rows = [["Community", "Id", "Request", "Score1", "Normalized Score"]]
        for opening, chore, part, topic in itertools.product(_OPENINGS, _CHORES, _PARTS, _TOPICS):
            score = _OPENINGS[opening] + lot.gauss(0, 0.3)
            text = f"{opening} {chore} the {part} in the {place} on {topic}?"
            rows.append([community, len(rows), text, round(13 + 4 * score), score])
        for row in rows[1:51]:  # posted again in other letters, which may put the copy in another part of the split
            rows.append([community, len(rows), row[2].upper(), *row[3:]])
        _write_rows(folder / f"{community}.annotated.csv", rows)


def _write_lines(path, records):
    path.parent.resolve().mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


def _write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
