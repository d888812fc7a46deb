"""How many tokens the engine makes room for. Each takes memory, so it starts small and grows when a call needs it."""

from dataclasses import dataclass
from pathlib import Path

SLOTS = 2
FIRST_CONTEXT = 4096
_LARGEST_WITH_ALL_SLOTS = 8192  # beyond that, calls take turns, and share what they have read of a long document
_STEP = 1024
_BYTES_A_NUMBER = 2


@dataclass(frozen=True, slots=True)
class ContextLimits:
    """What a model's file says about its context."""

    trained: int  # tokens
    bytes_a_token: int

    def context_for(self, tokens: int, memory: float) -> int:
        """It doubles until it holds the tokens, as far as the model and so many bytes of memory allow."""
        context = FIRST_CONTEXT
        while context < tokens:
            context *= 2
        context = min(context, self.trained)
        while context > FIRST_CONTEXT and context * slots_for(context) * self.bytes_a_token > memory:
            context -= _STEP
        return context


def slots_for(context: int) -> int:
    """How many calls the engine then works on at once."""
    return SLOTS if context <= _LARGEST_WITH_ALL_SLOTS else 1


def limits_of(path: Path) -> ContextLimits:
    """It takes seconds, since the file's whole vocabulary is read on the way."""
    import gguf

    fields = gguf.GGUFReader(path).fields
    architecture = fields["general.architecture"].contents()

    def number(name: str) -> int:
        field = fields.get(f"{architecture}.{name}")
        given = field.contents() if field else 0
        return max(given) if isinstance(given, list) else int(given)  # some models give one for each layer

    heads = number("attention.head_count") or 1
    width = number("attention.key_length") or number("embedding_length") // heads
    keys = number("block_count") * (number("attention.head_count_kv") or heads) * width
    keys_and_values = 2 * keys
    return ContextLimits(number("context_length") or FIRST_CONTEXT, keys_and_values * _BYTES_A_NUMBER)
