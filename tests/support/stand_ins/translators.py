"""A model that translates into a toy Spanish, and back."""

import re

from tests.support.stand_ins.server import pupil

_WORDS = {
    "Pick one": "Elige una",
    "Please pick": "Por favor, elige",
    "What is": "Cuánto es",
    "Never guess": "Nunca adivines",
}


def translator(seen):
    if "Translate into" not in seen.text:
        return pupil(seen)
    texts = re.findall(r"<text>.*?</text>", seen.text.partition("Translate into")[2], re.DOTALL)
    reply = "\n".join(texts)
    for english, spanish in _WORDS.items():
        reply = reply.replace(spanish, english) if "into English" in seen.text else reply.replace(english, spanish)
    return reply
