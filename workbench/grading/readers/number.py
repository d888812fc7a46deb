"""The number that a reply gives as its answer."""

import itertools
import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from workbench.grading.prose.numerals import Numeral, in_digits, in_words
from workbench.grading.prose.plain_text import tidy
from workbench.grading.readers.stages import Reading

_REACH = 200  # characters of context on either side of a number
_LONGEST_TARGET = 2000
_ANNOUNCED = re.compile(
    r"""(?:\b(?:answer|final\ result)\b["']?
        (?:(?:\ to\ (?:the|this|your)\ \w+)?\ (?:is|would\ be|should\ be|must\ be)\b|\ ?[:=])
        |\bI(?:\ would|'d|\ will|'ll)\ (?:go\ with|say)\b)
        \W{0,20}?(?:(?:about|approximately|roughly|therefore|then|\w\ ?=)\W{0,9})?\Z""",
    re.IGNORECASE | re.VERBOSE,
)
# GSM8K's mark before a result is also Markdown's before a heading.
_RESULT_MARK = re.compile(r"####(?=[^\n]{0,200}\Z| {0,9}[-$]?[\d,./]{0,40}\d {0,9}\n)")
_NOTHING_BUT_A_CUE = re.compile(r"\W*+(?:(?:the )?(?:result|solution)(?: is|:)\W*+)?", re.IGNORECASE)
_BOLD = re.compile(r"\*\*([^*\n]{1,80})\*\*")
_NO_RESULT = re.compile(r"(?:\bnot|n't(?: be)?|\bthan|instead of|\bstep|\bpart|\bquestion) \Z", re.IGNORECASE)
_ORDINAL = re.compile(r"(?:st|nd|rd|th)\b")
_LIST_MARK = re.compile(r"[.)] \S")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?])(?<!i\.e\.)(?<!e\.g\.) ")
_AFTERTHOUGHT = re.compile(
    r"\W*(?:(?:let(?:'s| me| us)|to|we can|you can|as a|quick|I) )*(?:double-)?(?:check|verif|confirm)"
    r"|\W*(?:I )?(?:note:|confidence|hope\b|let me know)",
    re.IGNORECASE,
)
_CONCLUDES = re.compile(r"\b(?:so|therefore|thus|hence|finally|in total|a total of|altogether|in all)\b", re.IGNORECASE)
_SUPPOSES = re.compile(r"\b(?:might|some(?:one|body)|others|otherwise|tempting)\b", re.IGNORECASE)
_CORRECTS = re.compile(r"\b(?:wait|actually|correction|mistake)\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*+\)|(?<=\S),? (?:since|because)\b(?:(?!, so\b).)*+|, which\b[^=]*+$|, (?:as\b|i\.e\.).*")
_CIRCUMSTANCE = re.compile(
    r"\b(?:in|for|(?<!total )of|per|after|over|within|on|from|by|all|every|at|with|the) \Z", re.I
)
_YEAR = re.compile(r"\b(?:in|by|since|year|of|as of|until) (?:19|20)\d\d\Z", re.IGNORECASE)


def read_target(text: str) -> Numeral | None:
    """Of a short text, such as a right answer."""
    reading = read_answer(text[-_LONGEST_TARGET:])
    return reading.value if reading else None


def read_number(text: str) -> Fraction | None:
    numeral = read_target(text)
    return numeral.value if numeral else None


def read_answer(reply: str, question: str = "") -> Reading[Numeral] | None:
    """Numbers that the `question` holds are likely to be repeated from it."""
    given = {number.value for number in (*in_digits(tidy(question)), *in_words(question))}
    text = tidy(_RESULT_MARK.sub("Answer:", reply.strip()))
    numbers = _candidates(text, given)
    if not numbers:
        return None
    stated = _announced(text, numbers) or _opening(text, numbers) or _in_bold(reply, text, numbers, given)
    reading = Reading(stated, is_stated=True) if stated else _by_position(text, numbers, given)
    return None if _has_a_rival(text, numbers, reading.value) else reading


def _candidates(text: str, given: Collection[Fraction]) -> list[Numeral]:
    """Words count only where they are announced or digits say nothing new, since "one" is seldom an answer."""
    numbers = [number for number in in_digits(text) if not _is_no_result(text, number)]
    are_needed = all(number.value in given for number in numbers)
    for number in in_words(text):
        is_pronoun = number.value == 1 and re.search(r"(?i)\b(?:no|each|this|that|the|any) \Z", _before(text, number))
        is_wanted = are_needed and not is_pronoun and not _after(text, number).startswith((" of", " moment"))
        if (is_wanted and not _is_no_result(text, number)) or _ANNOUNCED.search(_before(text, number)):
            numbers.append(number)
    return sorted(numbers, key=lambda number: number.start)


def _is_no_result(text: str, number: Numeral) -> bool:
    before = _before(text, number)
    numbers_a_line = before[-1:] in {"", "\n"} and _LIST_MARK.match(text, number.end)
    is_list = numbers_a_line and (number.start > 0 or "\n2" in text)
    return bool(_NO_RESULT.search(before[-12:]) or _ORDINAL.match(text, number.end) or is_list)


def _announced(text: str, numbers: Sequence[Numeral]) -> Numeral | None:
    """The number after the last "the answer is", past any sum that leads to it."""
    for place in reversed(range(len(numbers))):
        number = numbers[place]
        announcement = _ANNOUNCED.search(_before(text, number)[-80:])
        if not announcement:
            continue
        line = _after(text, number).partition("\n")[0]
        goes_on = numbers[-1].start > number.end + len(line)
        if "\n" in announcement[0] and goes_on and not _is_a_unit(line):
            continue  # the first step of the working
        if _CORRECTS.search(text, number.end) and numbers[-1].value != number.value:
            return None
        sentence = _SENTENCE_END.split(line)[0]
        if "=" in sentence and re.match(r"(?: \w+)? ?(?:[-+×x/÷=]|\d)", sentence):
            equals = number.end + sentence.rindex("=")
            return next((later for later in numbers[place:] if later.start > equals), number)
        return number
    return None


def _opening(text: str, numbers: Sequence[Numeral]) -> Numeral | None:
    """A reply that opens with nothing but a number and its unit, and then explains."""
    first = numbers[0]
    rest = re.split(r"\n|(?<=[.!]) |,? (?:because|since)\b| [(—]", _after(text, first))[0]
    is_bare = bool(_NOTHING_BUT_A_CUE.fullmatch(text, 0, first.start)) and _is_a_unit(rest)
    is_overruled = _CORRECTS.search(text) or (_CONCLUDES.search(text) and numbers[-1].value != first.value)
    return first if is_bare and (len(numbers) == 1 or not is_overruled) else None


def _in_bold(reply: str, text: str, numbers: Sequence[Numeral], given: Collection[Fraction]) -> Numeral | None:
    """The one new number that is emphasised, unless the working goes on after it."""
    stressed: set[Fraction] = set()
    for part in _BOLD.findall(reply):
        stressed.update(number.value for number in _candidates(tidy(part), ()))
    stressed = stressed.difference(given) or stressed
    if len(stressed) != 1:
        return None
    last = next((number for number in reversed(numbers) if number.value in stressed), None)
    if not last:
        return None
    later = text[last.end :]
    goes_on = last is not numbers[-1] and ("=" in later or _CORRECTS.search(later) or _CONCLUDES.search(later))
    return None if goes_on else last


def _by_position(text: str, numbers: Sequence[Numeral], given: Collection[Fraction]) -> Reading[Numeral]:
    """In the last sentence that gives a result."""
    sentences = _with_results(text, numbers)
    telling = []
    for start, own in sentences:
        if not all(_is_circumstance(text, number, given) for number in own):
            telling.append((start, own))
    start, own = (telling or sentences)[-1]
    end = _SENTENCE_END.search(text, own[-1].end)
    sentence = text[start : end.start() if end else len(text)]
    results = [number for number in numbers if _before(text, number).rstrip(" $").endswith(("=", "≈"))]
    choices = _narrowed(text, start, sentence, own, given, results)
    chosen = choices[-1]
    news = {number.value for number in numbers if number.value not in given}
    is_only = news == {chosen.value} or len({number.value for number in numbers}) == 1
    is_concluded = _CONCLUDES.search(sentence) or (results and results[-1].value == chosen.value)
    is_sure = is_only or (is_concluded and len({number.value for number in choices}) == 1)
    if _SUPPOSES.search(sentence) and any(number.start < start and number.value != chosen.value for number in numbers):
        is_sure = False  # the real answer may be an earlier number that the question happens to hold too
    is_stated = is_only and start == 0 and end is not None and chosen.value not in given and not results
    return Reading(chosen, is_stated=is_stated, is_unsure=not is_sure)


def _with_results(text: str, numbers: Sequence[Numeral]) -> list[tuple[int, list[Numeral]]]:
    """The sentences that hold numbers, each as its start and those. A check or a note after it is left out."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text) + 1]
    sentences: list[tuple[int, list[Numeral]]] = []
    waiting = list(reversed(numbers))
    is_checking = False
    for start, end in itertools.pairwise(starts):
        own = []
        while waiting and waiting[-1].start < end:
            own.append(waiting.pop())
        sentence = text[start:end]
        if _AFTERTHOUGHT.match(sentence):
            is_checking = bool(sentences)
        elif _CORRECTS.search(sentence) or _CONCLUDES.match(sentence):
            is_checking = False
        if own and not is_checking:
            sentences.append((start, own))
    return sentences


def _narrowed(
    text: str, start: int, sentence: str, own: list[Numeral], given: Collection[Fraction], results: Sequence[Numeral]
) -> list[Numeral]:
    """Each test in turn keeps the numbers that pass it, unless none does."""
    asides = [(start + aside.start(), start + aside.end()) for aside in _ASIDE.finditer(sentence)][:20]
    last_so = max((start + word.end() for word in re.finditer(r"(?i)\b(?:so|therefore|thus)\b", sentence)), default=0)
    worked_out = {number.start for number in results}
    last_result = next((number.value for number in reversed(results) if number.start <= own[-1].start), None)
    tests = (
        lambda number: not any(low <= number.start < high for low, high in asides),
        lambda number: number.start >= last_so,
        lambda number: not _YEAR.search(text[max(0, number.start - 8) : number.end]),
        lambda number: number.start in worked_out,
        lambda number: number.value == last_result and number.value not in given,
        lambda number: number.value not in given,
        lambda number: not _CIRCUMSTANCE.search(_before(text, number)[-16:]),
    )
    for passes in tests:
        own = list(filter(passes, own)) or own
    return own


def _is_circumstance(text: str, number: Numeral, given: Collection[Fraction]) -> bool:
    """As the 7 in "That holds for all 7 trays", where the question has it."""
    return number.value in given and bool(_CIRCUMSTANCE.search(_before(text, number)[-16:]))


def _has_a_rival(text: str, numbers: Sequence[Numeral], chosen: Numeral) -> bool:
    """As in "3 or 4" and "between 3 and 4". "0.5 or 50%" is one answer."""
    place = numbers.index(chosen)
    near = numbers[max(0, place - 1) : place + 2]
    for left, right in itertools.pairwise(near):
        between = text[left.end : right.start]
        either = re.fullmatch(r"(?: ?[\w%]+)?,? or (?:maybe |perhaps )?|[-–]| to ", between)
        spanned = between == " and " and _before(text, left).endswith("between ")
        is_a_change = _before(text, left).endswith("from ")
        if (either or spanned) and not is_a_change and not agree(left, right):
            return True
    return False


def agree(first: Numeral, second: Numeral, tolerance: Fraction = Fraction(0)) -> bool:
    """A percentage is also its share, and the tolerance is in the second's unit. A bare 50 is never a half."""
    values = [first.value]
    if first.is_percent != second.is_percent:
        values.append(first.value / 100 if first.is_percent else first.value * 100)
    return any(abs(value - second.value) <= tolerance for value in values)


def _is_a_unit(rest: str) -> bool:
    return bool(re.fullmatch(r"(?: ?[^\W\d]++){0,2}[.!]? ?", rest))


def _before(text: str, number: Numeral) -> str:
    return text[max(0, number.start - _REACH) : number.start]


def _after(text: str, number: Numeral) -> str:
    return text[number.end : number.end + _REACH]
