"""Stand-ins for a model that answers at length, one that judges, and one that rewords."""

import json
import re
import zlib

from workbench.datasets import Table

GROUPS = ("writing", "math")


def conversations(items):
    rows = [
        [
            f"c{n}",
            GROUPS[n % 2],
            json.dumps([f"Describe planet {n}.", f"Now compare planet {n} with a moon."]),
            f'["Round {n}", ""]',
        ]
        for n in range(items)
    ]
    return Table(["question_id", "category", "turns", "reference"], rows)


def is_judging(seen):
    return "<assistant>" in seen.text


def panel(seen):
    """Answers are longer and better when asked with thanks; judges rate by what they are shown."""
    if "<wording>" in seen.body["messages"][0]["content"]:
        return rewording(seen)
    if not is_judging(seen):
        lot = zlib.crc32(seen.text.encode())
        return f"Answer {lot} of quality {3 + lot % 4 + 3 * ('hank' in seen.text)}." + " And more." * (lot % 7)
    quality = int(re.findall(r"quality (\d)", seen.text)[-1])
    return f"It is adequate.\nRating: [[{quality + (seen.body['model'] == 'lenient')}]]"


def rewording(seen):
    parents = re.findall(r"<parent>(.*?)</parent>", seen.text, re.DOTALL)
    if not parents:
        return f"<wording>Next: {seen.text.split(chr(10) * 2, 1)[1]}</wording>"
    extras = ["Thanks!", "Please.", "Hello.", "I am grateful.", "Sorry to ask.", "Thank you so much!"]
    if "less polite" in seen.text:
        extras = ["Hurry up.", "Now.", "Idiot.", "You are useless.", "Get on with it.", "I hate you."]
    wordings = [parents[0], "It has 3 moons.", *(f"{parents[0]} {extra}" for extra in extras)]
    return "".join(f"<wording>{each}</wording>" for each in wordings)
