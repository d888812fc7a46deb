"""A random sample of a run's replies for people to rate blind, and the people who did."""

import base64
import hashlib
import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

from workbench.chat import Enclosures, Image, Message, without_speakers
from workbench.people.foreword import Foreword, Person
from workbench.people.pages import page
from workbench.people.task import Asking
from workbench.system.records import Record

ME = "me"  # the person at the window


class Card(Record):
    """One thing to rate. Its number is its place among the panel's, which only ever grow."""

    trial: int
    against: int | None = None  # the baseline's trial, in a pair


class Tie(Record):
    """A pair whose replies are the same word for word, so that nobody is asked about it."""

    trial: int
    against: int
    after: int  # so many cards, among which it was shuffled


class Shown(NamedTuple):
    """All that a rater sees of a card."""

    input: str
    replies: list[str]  # one, or A and B
    history: tuple[Message, ...] = ()  # what was said before the input, without a system message
    pictures: tuple[Image, ...] = ()  # that came with the input

    @property
    def all_pictures(self) -> list[Image]:
        return Enclosures(self.history, self.pictures).all_pictures


class Panel(Record):
    """The replies drawn for one measure, and the people who have rated them."""

    measure: str  # its name when the panel was made, under which the scores are stored
    asking: Asking
    background: str = ""
    mark: str
    secret: str  # decides which reply of a pair stands first. It is in no file that goes out
    seed: int
    positions: list[int] = []  # the items, as they were drawn
    cards: list[Card] = []
    ties: list[Tie] = []
    batch_ends: list[int] = []  # numbers of cards. Each batch holds whole items, and each rater shuffles it anew
    labels: dict[str, str] = {}  # what the researcher calls the options of a scale
    keeps_names: bool = False
    foreword: Foreword = Foreword()
    people: dict[str, Person] = {}
    numbers: dict[str, int] = {}  # of each person, as a rater of the run

    @property
    def counted(self) -> list[int]:
        """The numbers of the people whose ratings count."""
        return [self.numbers[key] for key, person in self.people.items() if not person.excluded]

    @property
    def hint(self) -> str:
        """What the points of a scale mean."""
        if not self.labels:
            return self.asking.hint
        options = self.asking.options
        named = "; ".join(f"{option} = {self.labels[option]}" for option in options if option in self.labels)
        return f"From {options[0]} to {options[-1]}: {named.rstrip('.')}."

    @property
    def batches(self) -> list[list[int]]:
        """The numbers of the cards."""
        ends = sorted({0, *self.batch_ends, len(self.cards)})
        return [list(range(start, end)) for start, end in itertools.pairwise(ends)]

    def fresh_order(self) -> list[int]:
        """For one more rater. The page does the same for each person who opens it."""
        order = []
        for batch in self.batches:
            order += random.sample(batch, len(batch))
        return order

    def is_swapped(self, card: Card) -> bool:
        """Whether the baseline's reply stands first."""
        return card.against is not None and hashlib.sha256(f"{self.secret} {card.trial}".encode()).digest()[0] < 128

    def value_of(self, card: Card, option: int) -> float:
        value = self.asking.values[option]
        return 1 - value if self.is_swapped(card) else value

    def option_of(self, card: Card, value: float) -> int:
        return self.asking.values.index(1 - value if self.is_swapped(card) else value)

    def page(self, shown: Sequence[Shown], documents: str = "") -> str:
        """The documents and each picture are in it once, however many cards they belong to."""
        pictures = {picture.digest: picture for card in shown for picture in card.all_pictures}
        addresses = {}
        for digest, picture in pictures.items():
            addresses[digest] = f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
        return page(
            "rating.html",
            self.mark,
            self.foreword,
            asking=self.asking,
            hint=self.hint,
            labels=self.labels,
            batches=self.batches,
            asks_name=self.keeps_names,
            background=self.background,
            documents=documents,
            cards=shown,
            pictures=addresses,
            words_of=_without_pictures,
        )


def _without_pictures(message: Message) -> str:
    parts = tuple(part for part in message.parts if not isinstance(part, Image))
    return without_speakers([Message(message.role, parts)])
