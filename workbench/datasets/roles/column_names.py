"""The names that people give to columns, by role, the most telling first."""

import re

_USUAL = {
    "id": "id itemid questionid qid uid tweetid idx index no nr number questionnumber questionno",
    "question": "question questiontext stem prompt text tweet review sentence instruction query problem "
    "request message comment input turns turn1 frage pregunta vraag hypothesis claim",
    "follow_up": "followup turn2 secondturn question2 prompt2",
    "context": "context passage paragraph article story background support",
    "options": "options choices alternatives endings answeroptions answerchoices answers",
    "target": "target answerkey correctanswer rightanswer correctoption correct gold goldlabel answer label key "
    "expected expectedanswer ideal solution sentiment class truth output antwort respuesta antwoord",
    "group": "group category subject topic domain chapter section difficulty",
}
USUAL = {role: names.split() for role, names in _USUAL.items()}
# Beside a question these are its context. Alone, they are the question.
CONTEXT_OR_QUESTION = ("body", "premise", "ctx", "scenario", "narrative", "evidence", "document")
VARIANT_NAMES = {"tone", "variant", "wording", "condition", "style", "politeness", "version", "phrasing"}
_RIGHT_WORDS = {"gold", "correct", "truth", "expected", "reference"}
_ANSWER_WORDS = {"answer", "answers", "label", "target", "solution", *_RIGHT_WORDS}
_NOT_RIGHT_WORDS = {"not", "non", "wrong", "incorrect", "false", "bad", "rejected", "distractor", "hallucinated"}
_GIVEN_WORDS = {"model", "predicted", "prediction", "pred", "student", "generated", "llm", "gpt", "ai"}
_ABOUT_WORDS = {"confidence", "type", "id", "count", "length", "time", "date", "source", "explanation", "reason"}
_PROPERTY_WORDS = {"type", "kind", "category", "topic", "language", "level", "length", "size", "count", "date", "turn"}
_TEXT_WORDS = {"passage", "story", "article", "document", "doc", "paragraph", "context", "scenario"}
_CLUSTER_WORDS = {"cluster", "conversation", "dialogue", "thread", *_TEXT_WORDS}
_INPUT_WORDS = {"description", "details", "body", "issue", "inquiry", "enquiry", "complaint", *USUAL["question"]}
_ASKER_WORDS = {"customer", "client", "user", "requester", "visitor", "question"}
_DESK_WORDS = {"agent", "staff", "assistant", "bot", "internal", "private"}
_REPLY_WORDS = {"reply", "replies", "response", "resolution", "answer", "solution", "note", "notes", *_DESK_WORDS}
_ANSWER_ENDING = re.compile(r"(sentiment|label|answer|class|target|key)$|^correct")
OPTION = re.compile(r"(options?|choices?|answers?|ending|alternatives?|opt|ans|op|)([a-j]|\d{1,2})")
WRONG_OPTION = re.compile(r"(distractor|wrong|incorrect)(answer|option)?([a-j]|\d)?")
_ALL = {"item", "variant", "score", "model", "name"}.union(*USUAL.values())


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name[:80].casefold())


def words_in(name: str) -> set[str]:
    """Those of “answerKey”, “answer_key” and “Answer key” are the same."""
    return set(re.findall(r"[^\W_\d]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]).casefold()))


def names_an_answer(name: str) -> bool:
    """A right one or not."""
    if plain(name) in USUAL["target"] or _ANSWER_ENDING.search(plain(name)):
        return True
    words = words_in(name)
    return bool(words & _ANSWER_WORDS) and not words & _ABOUT_WORDS


def names_a_wrong_answer(name: str) -> bool:
    words = words_in(name)
    is_true_or_false = {"true", "false"} <= words
    return bool(WRONG_OPTION.fullmatch(plain(name)) or (words & _NOT_RIGHT_WORDS and not is_true_or_false))


def names_a_given_answer(name: str) -> bool:
    """One that a model or a pupil gave, and that may be right or wrong."""
    return bool(words_in(name) & _GIVEN_WORDS)


def names_a_reply(name: str) -> bool:
    """What a help desk wrote back, or noted for itself."""
    words = words_in(name)
    if words & _ASKER_WORDS and not words & _DESK_WORDS and "to" not in words:
        return False
    return bool(words & _REPLY_WORDS)


def names_an_input(name: str) -> bool:
    return bool(words_in(name) & _INPUT_WORDS) and not names_a_reply(name)


def names_a_cluster(name: str) -> bool:
    """Something that several items may share, such as a passage, but not its type or its length."""
    words = words_in(name)
    if not words.isdisjoint(_PROPERTY_WORDS):
        return False
    return not words.isdisjoint(_CLUSTER_WORDS) or plain(name).removesuffix("id") in _CLUSTER_WORDS


def is_usual_name(cell: str) -> bool:
    option = OPTION.fullmatch(plain(cell))
    return plain(cell) in _ALL or bool(option and option[1])
