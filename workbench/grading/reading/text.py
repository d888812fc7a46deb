"""Whether a free-text reply gives the target."""

import contextlib
import functools
import json
import re
import unicodedata

_WORD = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?(?!\w)|[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+[+#]*")
_LETTER_A = re.compile(r"\w[ -](?:A\b|a\W*$)")  # as in "vitamin A"


def matches_text(reply: str, target: str, *, exact: bool) -> bool:
    """Letter case, accents, punctuation and articles do not count; whole words do."""
    normal_reply = functools.cache(functools.partial(_normal, reply))
    for answer in accepted_answers(target):
        articles = ("an", "the") if _LETTER_A.search(answer) else ("a", "an", "the")
        said, wanted = normal_reply(articles), _normal(answer, articles)
        if exact and wanted in {said, re.sub(r"^(?:final )?answer (?:is )?", "", said)}:
            return True
        if not exact and re.search(rf"(?<!\bnot)(?<!n t) {re.escape(wanted)} ", f" {said} "):
            return True
    return False


def accepted_answers(target: str) -> list[str]:
    """A target may give several, as a JSON list or with "|" between them."""
    answers = target.split("|")
    if target.startswith("["):
        with contextlib.suppress(ValueError, RecursionError):
            answers = [str(each) for each in json.loads(target)]
    return [answer.strip() for answer in answers if answer.strip()] or [target]


def _normal(text: str, articles: tuple[str, ...]) -> str:
    letters = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    words = _WORD.findall(re.sub(r"(?<=\d),(?=\d{3}\b)", "", letters.casefold()))
    return " ".join([word for word in words if word not in articles] or words) or text.strip()
