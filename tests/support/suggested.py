"""Whether a suggested edit harmed a prompt, judged without the code that made it."""

import re
from collections import Counter

_TONE_WORDS = re.findall(
    r"\w+",
    "please kindly could would can will you i d m am be so very much kind good as to if like love grateful appreciate "
    "it thank thanks for your help helping hello hi sorry trouble possibly in advance",
)
_BROKEN = r"[,;] *[,.;?!]|^[ \t]*[,;?!]|[.?!] [a-z]|\?\.|\.\?|  |\b(\w+) \1\b"


def harm(before, after):
    """Every word and sign but those of courtesy must stay, in its order, and the punctuation must be no worse."""

    def kept(text):
        return [each for each in re.findall(r"\w+|[^\w\s.,?!'’]", text.lower()) if each not in _TONE_WORDS]

    def faults(text):
        return Counter(found[0] for found in re.finditer(_BROKEN, text, re.MULTILINE)).total()

    if kept(before) != kept(after):
        return "words"
    return "punctuation" if faults(after) > faults(before) else ""
