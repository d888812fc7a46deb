"""The words by which logs name their columns, their speakers and their private notes."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from workbench.chat import Role
from workbench.datasets.roles.column_names import plain, words_in


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Columns and keys, as `plain` spells them, the most telling first.
CONVERSATION_COLUMNS = _names(
    "messages conversation conversations chat chatlog transcript chattranscript conversationtranscript "
    "calltranscript dialogue dialog thread contents comments utterances"
)
HISTORY_COLUMNS = _names("history chathistory conversationhistory messagehistory previousmessages")
THREAD_COLUMNS = _names(
    "conversationid ticketid ticket ticketnumber ticketno ticketnr ticketref threadid chatid sessionid dialogueid "
    "dialogid convid convoid caseid casenumber case conversation conv thread session chat dialogue dialog callid "
    "interactionid issuekey messagetreeid"
)
SPEAKER_KEYS = _names(
    "role speaker from sender author authorrole authortype senderrole sendertype speakerrole speakertype usertype "
    "fromtype actortype who actor participant party side sentby writtenby authorname sendername speakername fromname "
    "authoremail senderemail createdby absender autor auteur rolle"
)
SEQUENCE_COLUMNS = _names(
    "turn turnid turnindex turnnumber turnno seq sequence position messageindex messageno messagenumber messageorder"
)
CUSTOMER_COLUMNS = _names(
    "requester requestername requesteremail requesterid customer customername customeremail customerid contact "
    "contactname visitor visitorname client"
)
VAGUE_SPEAKER_KEYS = _names("direction type messagetype source name user username authorid senderid userid by")
TEXT_KEYS = _names(
    "content parts message messagetext messagebody messagecontent text plainbody bodytext body value utterance "
    "comment commentbody commenttext msg said htmlbody bodyhtml nachricht mensaje texte texto bericht"
)

_CUSTOMER = _names(
    "user human customer client visitor enduser requester contact lead guest caller prompter patient student buyer "
    "shopper member you me usr cust inbound incoming in received kunde kundin cliente klant nutzer benutzer usuario "
    "utilisateur 用户 客户"
)
_MODEL = _names("assistant gpt ai model chatgpt claude bard bing gemini llm aimessagechunk")
_STAFF = _names(
    "agent bot chatbot support admin operator staff rep representative advisor adviser teammate helpdesk employee "
    "company business seller tutor outbound outgoing out sent mitarbeiter berater agente asistente conseiller "
    "medewerker kundenservice 客服 助手"
)
_ROLES = {
    **dict.fromkeys(_CUSTOMER, Role.USER),
    **dict.fromkeys(_MODEL + _STAFF, Role.ASSISTANT),
    **dict.fromkeys(("system", "developer"), Role.SYSTEM),
    **dict.fromkeys(_names("tool function observation functionresponse toolresponse toolresult ipython"), Role.TOOL),
    **dict.fromkeys(("functioncall", "toolcall"), Role.ASSISTANT),
}
# These tell even beside a name, as in “Tom (Support)”. “Customer service” is staff.
_STAFF_WORDS = {"agent", "support", "bot", "assistant", "service", "care", "helpdesk", "staff", "operator", "advisor"}
_CUSTOMER_WORDS = {"customer", "visitor", "client", "requester", "caller", "guest"}

_RIGHT_WORDS = {"ideal", "expected", "gold", "correct", "target", "truth"}
_ANSWER_NAMES = ("answer", "referenceanswer", "referencereply", "referenceoutput", "rightanswer", "solution")

_YES = {"true", "yes", "y", "1", "x", "wahr", "ja"}
_NO = {"false", "no", "n", "0", "falsch", "nein"}
_NOTES = set(_names("note notes private internal privatenote internalnote internalcomment privatecomment agentnote"))
_NOTES |= {"whisper", "hidden", "staffnote", "intern", "notiz", "internenotiz"}
_EVENTS = {"event", "activity", "assignment", "statuschange", "systemevent", "automation", "trigger"}
_KIND_WORDS = {
    "channel",
    "visible",
    "type",
    "kind",
    "visibility",
    "privacy",
    "direction",
    "role",
    "public",
    "private",
    "internal",
    "note",
}
_OF_A_MESSAGE = {"is", "message", "comment", "part", "entry", "event", "reply", "author", "sender", "only", "or"}
_MARKED_AS_NOTE = re.compile(
    r"\s*(?:[\[(](?:internal|private)(?: note| comment)?[\])]|\[note\]|(?:internal|private)(?: note| comment)?:)", re.I
)
NOTE = "private note"
EVENT = "automatic notice"


@functools.lru_cache(maxsize=4096)
def role_of(speaker: str) -> Role | None:
    """None for somebody's name."""
    speaker = unicodedata.normalize("NFKC", speaker)
    if plain(speaker) in _ROLES:
        return _ROLES[plain(speaker)]
    words = words_in(speaker.partition("@")[0])
    if words & _STAFF_WORDS:
        return Role.ASSISTANT
    return Role.USER if words & _CUSTOMER_WORDS else None


def names_a_model(speaker: str) -> bool:
    return plain(speaker) in _MODEL


@functools.lru_cache(maxsize=4096)
def role_by_flag(key: str, value: str) -> Role | None:
    """For a key such as `is_agent` or `inbound`, whose value is true or false."""
    name = re.sub(r"^(?:is|sent)?(?:from|by)?", "", plain(key))
    role = _ROLES.get(name)
    if role not in (Role.USER, Role.ASSISTANT) or name in {"sent", "received", "in", "out"}:
        return None
    if plain(value) in _YES:
        return role
    if plain(value) in _NO:
        return Role.ASSISTANT if role is Role.USER else Role.USER
    return None


def unseen_kind(fields: Mapping[str, Any], speaker: str, text: str) -> str:
    """`NOTE` or `EVENT` for what the customer never saw as a message, and else nothing."""
    if _is_a_note(speaker) or (role_of(speaker) is not Role.USER and _MARKED_AS_NOTE.match(text)):
        return NOTE
    for key, value in fields.items():
        if _tells_of_privacy(key) and isinstance(value, str | int) and (kind := _kind_by_field(key, str(value)[:40])):
            return kind
    return EVENT if plain(speaker) in _EVENTS else ""


@functools.lru_cache(maxsize=4096)
def _tells_of_privacy(key: str) -> bool:
    """Not `customer_type`, whose “private” means something else."""
    words = words_in(key) - _OF_A_MESSAGE
    return bool(words & {"public", "visible", "internal"}) or (bool(words) and words <= _KIND_WORDS)


@functools.lru_cache(maxsize=4096)
def _is_a_note(speaker: str) -> bool:
    return plain(speaker) in _NOTES or not words_in(speaker).isdisjoint({"note", "internal", "private"})


@functools.lru_cache(maxsize=4096)
def _kind_by_field(key: str, value: str) -> str:
    words = words_in(key)
    said = plain(value)
    if said in _NOTES or (words & {"public", "visible"} and said in _NO):
        return NOTE
    if said in _YES and words & {"private", "internal", "note"}:
        return NOTE
    return EVENT if said in _EVENTS else ""


def is_expected(column: str) -> bool:
    """Whether a column says what a conversation should end in, which tells nothing of its earlier turns."""
    return plain(column) in _ANSWER_NAMES or not words_in(column).isdisjoint(_RIGHT_WORDS)
