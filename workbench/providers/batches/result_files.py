"""Reads a batch's result file a line at a time, since it can be far larger than memory should hold."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from workbench.chat import Reply
from workbench.providers.batches.book import Batch
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.by_path import protocol_at
from workbench.providers.protocols.failures import Action, CallFailure, words_of
from workbench.providers.protocols.reasoning import learn_from
from workbench.system import limits

_OUR_ID = re.compile(rb'"custom_id"\s*:\s*"([0-9a-f]{32})"')
_NEVER_RUN = {"batch_expired", "batch_cancelled"}
_TOO_LARGE = f"The reply was above the limit of {limits.REPLY_BYTES // 10**6} MB."


def results_in(file: Path, batch: Batch) -> Iterator[tuple[bytes, Reply | CallFailure | None]]:
    """By the id of each call's line. A call that was never run has None. Lines that cannot be read are left out."""
    model = batch.called
    with file.open("rb") as lines:
        while line := lines.readline(limits.REPLY_BYTES):
            if len(line) == limits.REPLY_BYTES and not line.endswith(b"\n"):
                for id in _ids_in_long_line(line, lines):
                    yield id, CallFailure(Action.FAIL_TRIAL, _TOO_LARGE, maybe_billed=True)
                continue
            try:
                entry = json.loads(line)
                id = bytes.fromhex(entry["custom_id"])
            except (ValueError, LookupError, TypeError, RecursionError):
                continue
            yield id, _result(entry, model, batch)


def _result(entry: dict[str, Any], model: Model, batch: Batch) -> Reply | CallFailure | None:
    response = entry.get("response")
    error = entry.get("error")
    if isinstance(error, dict) and str(error.get("code")) in _NEVER_RUN:
        return None
    if not isinstance(response, dict) or not isinstance(response.get("status_code"), int):
        return CallFailure(Action.RETRY, "The provider could not run this call of a batch.", words_of(error))
    document = response.get("body") or {"error": error}
    protocol = protocol_at(batch.path)
    result = protocol.read(model, response["status_code"], document, headers={}, settings=batch.settings)
    if isinstance(result, Reply):
        return learn_from(model, result)
    return result


def _ids_in_long_line(start: bytes, rest: BinaryIO) -> list[bytes]:
    """Reads on to its end."""
    found = _OUR_ID.findall(start)
    part = start
    while part and not part.endswith(b"\n"):
        part = rest.readline(limits.REPLY_BYTES)
        found += _OUR_ID.findall(part)
    return [bytes.fromhex(id.decode()) for id in found[:1]]
