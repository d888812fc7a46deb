"""What the English and the multilingual encoder each learn from."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from training.corpus import Rated
from training.other_languages import ForeignComposer
from training.prompts import Composer
from training.real_text import Toned, plain_passages, plain_questions, toned_messages
from training.student import Course

_TEACHERS_SHARE = 0.6  # of a rated request's target
_ABUSIVE = -0.5
_ENGLISH_RATES = {0: 0, 0.25: 1.2e-4, 3: 0, 3.1: 6e-5, 4: 0}
_MULTILINGUAL_RATES = {0: 0, 0.2: 6e-5, 2: 0}


class Courses:
    def __init__(self, data: Path, requests: Sequence[Rated], taught: Mapping[str, float]) -> None:
        rated = {each.text: each.score for each in requests}
        self._rated = [
            (text, _TEACHERS_SHARE * taught[text] + (1 - _TEACHERS_SHARE) * score) for text, score in rated.items()
        ]
        self._unrated = [(text, score) for text, score in taught.items() if text not in rated]
        self._passages = plain_passages(data)
        self._questions = plain_questions(data)
        self._plain = [(text, 0.0) for text in dict.fromkeys(each for passage in self._passages for each in passage)]
        messages = toned_messages(data)
        self._abusive = [each for each in messages if each[1] < _ABUSIVE]
        self._harmless = [each for each in messages if each[1] >= _ABUSIVE]

    def english(self) -> Course:
        def singles(shuffler: random.Random) -> list[Toned]:
            drawn = _some(self._unrated, 0.5, shuffler) + _some(self._plain, 0.6, shuffler)
            return self._rated + drawn + self._abusive * 2 + _some(self._harmless, 0.5, shuffler)

        def groups(shuffler: random.Random, wanted: int) -> list[list[Toned]]:
            composer = Composer(self._passages, self._questions, shuffler)
            return [composer.group() for _ in range(wanted)]

        return Course(singles, groups, _ENGLISH_RATES)

    def multilingual(self) -> Course:
        """Real ratings exist only in English. The encoder carries what it learns there over to the other languages."""

        def singles(shuffler: random.Random) -> list[Toned]:
            return self._rated + self._abusive + _some(self._plain, 0.25, shuffler)

        def groups(shuffler: random.Random, wanted: int) -> list[list[Toned]]:
            english = Composer(self._passages, self._questions, shuffler)
            foreign = ForeignComposer(shuffler)
            return [english.group() if shuffler.random() < 0.2 else foreign.group() for _ in range(wanted)]

        return Course(singles, groups, _MULTILINGUAL_RATES)


def _some(texts: Sequence[Toned], share: float, shuffler: random.Random) -> list[Toned]:
    return shuffler.sample(texts, round(share * len(texts)))
