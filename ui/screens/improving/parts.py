"""A trimmed prompt with each part marked, and the chosen part's replies with and without it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desk import Desk
from ui.widgets.basics import STRETCH, button, card, column, holding, label, refill, row, scrolling
from ui.widgets.replies.chat_view import ChatView
from ui.widgets.replies.reply_card import ReplyCard
from ui.widgets.texts.part_list import PartList, PartRow
from workbench.reports.text import MARK_WORDS, about_a_part, asked_of, checks_marked, part_in_words, why_untested
from workbench.studies.search import Search, Trim
from workbench.studies.trim import MarkedPart, PartEffect, PartFindings, PartMark, ReplyPair
from workbench.system import count

_KEY = "“No clear effect” does not mean useless: your inputs may never call for that part."


class PartsView(QWidget):
    """Shows the prompt on the left, and on the right what the replies say of one part."""

    def __init__(self, desk: Desk, tempt: Callable[[list[str]], object]) -> None:
        """`tempt` has inputs drafted that call for these rules."""
        super().__init__()
        self._desk = desk
        self._tempt = tempt
        self._trim: Trim | None = None
        self._findings: PartFindings | None = None
        self.parts = PartList()
        self.parts.currentRowChanged.connect(self._choose)
        self._key = label(_KEY, "small")
        self._about = column(spacing=4)
        self._example = column(spacing=6)
        detail = card(scrolling(column(self._about, self._example, STRETCH)), margin=12)
        self.setLayout(row((column((self.parts, 1), self._key, spacing=4), 4), (detail, 6), spacing=14))

    def show_trim(self, search: Search, findings: PartFindings | None = None, *, is_proposed: bool = False) -> None:
        """Until there are findings, the parts have no marks."""
        trim = search.trim
        assert trim
        self._trim = trim
        self._findings = findings
        marked = {part.number: part for part in findings.parts} if findings else {}
        tested = trim.tested
        rows = []
        for number in range(len(trim.parts)):
            text = part_in_words(trim, number, search.placeholders)
            if number in marked:
                is_struck = is_proposed and number in trim.removed
                rows.append(_marked_row(marked[number], text)._replace(is_struck=is_struck))
            elif number in tested:
                rows.append(PartRow(number, text, "…"))
            else:
                rows.append(PartRow(number, text, why_untested(trim, number), is_dim=True))
        self.parts.show_rows(rows)
        self._key.setText(f"The shorter prompt lacks what is struck out. {_KEY}" if is_proposed else _KEY)
        self._key.setVisible(findings is not None)
        self.parts.setCurrentRow(next((part.number for part in rows if part.colour), tested[0]))

    def _choose(self, number: int) -> None:
        trim = self._trim
        findings = self._findings
        refill(self._example, [])
        if not trim or not findings:
            refill(self._about, [label("The marks appear once every input has been asked.", "soft")])
            return
        part = next((part for part in findings.parts if part.number == number), None)
        if part is None:
            refill(self._about, [label("This was not tested by itself.", "soft")])
            return
        lines: list[QWidget] = [label(" ".join(about_a_part(trim, part)))]
        if part.was_never_tempted:
            rules = [trim.parts[other.number].text for other in findings.parts if other.was_never_tempted]
            more = f" and {len(rules) - 1:,} more" if len(rules) > 1 else ""
            text = f"Draft inputs that test this rule{more}"
            drafting = button(text, partial(self._tempt, rules), picture="creation")
            lines.append(holding(row(drafting, STRETCH)))  # alone, its width would decide how the text above wraps
        refill(self._about, lines)
        effect = part.most_telling
        self._show_example(findings, effect, findings.examples(part, effect), 0)

    def _show_example(self, findings: PartFindings, effect: PartEffect, pairs: list[ReplyPair], place: int) -> None:
        if not pairs:
            return
        pair = pairs[place]
        plan = findings.plan_with_only(effect)
        pictures = self._desk.workspace.attachments.find
        sides = [findings.turns(pair.position, variant) for variant in (0, pair.variant)]
        asked = ChatView(pictures)
        asked.show_messages(asked_of(plan, sides).shared)
        cards = []
        for title, (*earlier, trial) in zip(("With it", "Without it"), sides, strict=True):
            cards.append((ReplyCard(title, plan, trial, picture_bytes=pictures).fill(earlier=earlier), 1))
        following = partial(self._show_example, findings, effect, pairs, (place + 1) % len(pairs))
        heading = (
            f"Example {place + 1} of {len(pairs)}{'' if effect.mark is PartMark.NOT_SHOWN else ', the clearest first'}"
        )
        another = button("Next example", following, "quiet")
        lines = [holding(row((label(heading, "strong"), 1), another)), asked, holding(row(*cards))]
        if pair.others:
            lines.append(label(f"The prompt without it also lacked {count(pair.others, 'other part')}.", "small"))
        refill(self._example, lines)
        if place:
            another.setFocus()


def _marked_row(part: MarkedPart, text: str) -> PartRow:
    if part.mark is PartMark.NOT_SHOWN:
        return PartRow(part.number, text, MARK_WORDS[part.mark])
    return PartRow(
        part.number, text, MARK_WORDS[part.mark], "good" if part.mark is PartMark.HELPS else "bad", checks_marked(part)
    )
