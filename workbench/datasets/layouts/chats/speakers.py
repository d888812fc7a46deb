"""Settles who the customer is, in a log that gives people's names."""

from collections import Counter

from workbench.chat import Role
from workbench.datasets.layouts.chats.log import Chat
from workbench.datasets.layouts.chats.vocabulary import role_of
from workbench.datasets.table import FIRST_SPEAKER, SECOND_SPEAKER, DatasetError, LogOptions
from workbench.system.text.phrases import first_few

_NEARLY_ALL = 0.9
_MOST_OFFERED = 30


class Speakers:
    """It is shown every conversation with `add`. After `settle`, it gives each one's roles."""

    def __init__(self, choices: LogOptions) -> None:
        self.is_clear = True
        self.remark = ""  # on what it inferred
        self._choices = choices
        self._customers = {name.strip().casefold() for name in choices.customer}
        self._agents = {name.strip().casefold() for name in choices.agent}
        self._conversations = Counter[str]()  # by speaker
        self._casts = Counter[tuple[str, ...]]()  # those in doubt: the names in order of entry, then the last to write
        self._position: int | None = None

    @property
    def names(self) -> list[str]:
        """To choose among, the most frequent first. There are none if the log itself gives every role."""
        if all(map(role_of, self._conversations)):
            return []
        return [name for name, _ in self._conversations.most_common(_MOST_OFFERED)]

    @property
    def staff(self) -> list[str]:
        return [name for name in self.names if name.casefold() in self._agents]

    def add(self, chat: Chat) -> None:
        people = _people(chat)
        self._conversations.update(people)
        unknown = self._in_doubt(people)
        if unknown:
            self._casts[*unknown, chat.lines[-1].speaker] += 1

    def settle(self) -> None:
        known = {name.casefold() for name in self._conversations}
        for position, word in enumerate((FIRST_SPEAKER, SECOND_SPEAKER)):
            if self._customers == {word} and word not in known:
                self._position = position
                self._customers = set()
        for name in (self._customers | self._agents) - known:
            raise DatasetError(f"Nobody called “{name}” writes in it. Its speakers are {self.listed}.")
        if not self._casts or self._customers or self._agents or self._position is not None:
            return
        staff = self._inferred_staff()
        self.is_clear = staff is not None
        if staff:
            self.remark = f"Those who answer many people were taken for your staff: {first_few(staff, 8)}."

    @property
    def listed(self) -> str:
        return first_few([f"“{name}”" for name, _ in self._conversations.most_common(_MOST_OFFERED)])

    def roles_in(self, chat: Chat) -> dict[str, Role]:
        people = _people(chat)
        roles = {line.speaker: role_of(line.speaker) or Role.ASSISTANT for line in chat.lines}
        unknown = self._in_doubt(people)
        if self._position is not None:
            customers = people[self._position : self._position + 1] if unknown else []
        elif self._customers:
            customers = [name for name in people if name.casefold() in self._customers]
        elif self._agents:
            customers = [name for name in people if not role_of(name)]
        elif unknown:
            customers = [self._rarest(unknown) if self.is_clear else unknown[0]]
        else:
            customers = []
        staff = [name for name in people if name.casefold() in self._agents]
        return roles | dict.fromkeys(customers, Role.USER) | dict.fromkeys(staff, Role.ASSISTANT)

    def _in_doubt(self, people: list[str]) -> list[str]:
        """Beside somebody who is called the customer, any name is that of staff."""
        if any(role_of(name) is Role.USER for name in people):
            return []
        return [name for name in people if not role_of(name)]

    def _rarest(self, names: list[str] | tuple[str, ...]) -> str:
        return min(names, key=self._conversations.__getitem__)

    def _inferred_staff(self) -> list[str] | None:
        """A desk has a few people who each answer many. None if the log does not plainly look so."""
        customers = Counter[str]()
        staff = Counter[str]()
        decided = in_usual_order = 0
        for (*names, last), times in self._casts.items():
            customer = self._rarest(names)
            if len(names) == 1:
                continue
            others = [name for name in names if name != customer]
            customers[customer] += times
            staff.update(dict.fromkeys(others, times))
            decided += times * all(self._conversations[name] > self._conversations[customer] for name in others)
            in_usual_order += times * (names[0] == customer or last != customer)
        if not customers:
            has_known_staff = any(role_of(name) is Role.ASSISTANT for name in self._conversations)
            return [] if has_known_staff else None
        is_plain = decided >= _NEARLY_ALL * customers.total() and in_usual_order > customers.total() / 2
        if is_plain and len(customers) >= max(3, 2 * len(staff)) and customers.keys().isdisjoint(staff):
            self._agents = {name.casefold() for name in staff}
            return [name for name, _ in staff.most_common()]
        return None


def _people(chat: Chat) -> list[str]:
    """In the order in which they first write."""
    speakers = dict.fromkeys(line.speaker for line in chat.lines if line.speaker)
    return [name for name in speakers if role_of(name) not in (Role.SYSTEM, Role.TOOL)]
