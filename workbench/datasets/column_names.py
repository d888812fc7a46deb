"""The names that people give to columns, by role, the most telling first."""

import re

USUAL = {
    role: names.split()
    for role, names in {
        "id": "id itemid questionid qid uid tweetid idx index no nr number questionnumber questionno",
        "question": "question questiontext stem prompt text tweet review sentence instruction query problem "
        "request message comment input turns turn1 frage pregunta vraag",
        "follow_up": "followup turn2 secondturn question2 prompt2",
        "context": "context passage paragraph article story background support",
        "options": "options choices alternatives endings answeroptions answerchoices answers",
        "target": "target answerkey correctanswer rightanswer correctoption correct gold goldlabel answer label key "
        "expected expectedanswer solution sentiment class truth output antwort respuesta antwoord",
        "group": "group category subject topic domain chapter section difficulty",
    }.items()
}
OPTION = re.compile(r"(option|choice|answer|ending|alternative|opt|ans|op|)([a-j]|\d{1,2})")
WRONG_OPTION = re.compile(r"(distractor|wrong|incorrect)(answer|option)?([a-j]|\d)?")
_ALL = {name for names in USUAL.values() for name in names} | {"item", "variant", "score", "model", "name"}


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name[:80].casefold())


def is_usual_name(cell: str) -> bool:
    option = OPTION.fullmatch(plain(cell))
    return plain(cell) in _ALL or bool(option and option[1])
