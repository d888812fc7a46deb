"""Embeds tokens in context, with an encoder that never saw a label. The live scorer has, so it must not be used."""

import functools
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.politeness.encoder_loader import MOST_TOKENS, load_encoder
from workbench.studies.aljanaideh.models.graph import convert
from workbench.system import paths, pretrained
from workbench.system.downloads import Remote
from workbench.system.progress import Progress
from workbench.system.safe_writes import replacing

Vectors = NDArray[np.floating[Any]]
_SHARD = 250  # texts in one cached file


@dataclass(frozen=True, slots=True)
class Embedded:
    """One text's tokens.

    The vectors stay in single precision. Computers differ in the seventh decimal, and rounding to half precision
    would now and then move that to the fourth, which is enough to grow other trees.
    """

    spans: NDArray[np.int32]
    vectors: Vectors

    def mean(self, start: int, end: int) -> Vectors | None:
        """Of the tokens in that stretch, at length 1. None past the end of what the encoder read."""
        inside = self.vectors[(self.spans[:, 1] > start) & (self.spans[:, 0] < end)]
        if not len(inside):
            return None
        mean: Vectors = inside.mean(axis=0)
        return mean / np.linalg.norm(mean)


@dataclass(frozen=True, slots=True, eq=False)
class Encoder:
    """A pretrained encoder that can be fetched and then embeds tokens."""

    key: str
    name: str
    about: str
    heads: int
    layers: int
    files: dict[str, Remote]

    @property
    def megabytes(self) -> int:
        return pretrained.megabytes(self.files)

    @property
    def path(self) -> Path:
        return paths.cache() / "encoders" / self.key / f"{self.layers}-layers.onnx"

    def fetch(self, progress: Progress) -> None:
        converting = functools.partial(convert, heads=self.heads, layers=self.layers)
        pretrained.prepare(self.name, self.files, self.path, converting, progress)

    def embed(self, text: str, progress: Progress) -> Embedded:
        self.fetch(progress)
        tokenizer, session = _loaded(self.path)
        tokens = tokenizer.encode(text[: 20 * MOST_TOKENS])
        [vectors] = session.run(None, {"ids": np.array(tokens.ids, dtype=np.int64)})
        return Embedded(np.array(tokens.offsets, dtype=np.int32), vectors)

    def embed_all(self, texts: Sequence[str], progress: Progress) -> list[Embedded]:
        """Through a cache on disk, so that a second study of the same texts starts at once."""
        embedded: list[Embedded] = []
        for start in range(0, len(texts), _SHARD):
            some = texts[start : start + _SHARD]
            digest = hashlib.sha256(repr((self.layers, "float32", list(some))).encode()).hexdigest()[:24]
            if not (kept := self.path.with_name("embeddings") / f"{digest}.npz").exists():
                made = []
                for done, text in enumerate(some, start):
                    progress.report(f"Embedding with {self.name}", done, len(texts))
                    made.append(self.embed(text, progress))
                with replacing(kept) as draft:
                    spans = np.concatenate([tokens.spans for tokens in made])
                    vectors = np.concatenate([tokens.vectors for tokens in made])
                    np.savez(
                        draft, spans=spans, vectors=vectors, ends=np.cumsum([len(tokens.spans) for tokens in made])
                    )
            with np.load(kept) as saved:
                embedded += map(Embedded, *(np.split(saved[part], saved["ends"][:-1]) for part in ("spans", "vectors")))
        return embedded


@functools.cache
def encoders() -> dict[str, Encoder]:
    return {
        key: Encoder(key, entry["name"], entry["about"], entry["heads"], entry["layers"], pretrained.remotes(entry))
        for key, entry in paths.yaml_resource("encoders.yaml").items()
    }


_loaded = functools.lru_cache(maxsize=1)(load_encoder)
