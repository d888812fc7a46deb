"""A loopback stand-in for a paid provider. Tests script its answers and its faults."""

import asyncio
import inspect
import re
import threading
import time
import zlib
from dataclasses import dataclass

from aiohttp import web

from workbench.providers.scheduling.feature_probes import QUESTIONS

DROP = object()  # closes the connection without a word


@dataclass
class Seen:
    body: dict
    headers: dict
    time: float

    @property
    def text(self):
        """The words of the last message."""
        content = self.messages[-1].get("content") or ""
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)

    @property
    def messages(self):
        return self.body["input" if self.is_responses else "messages"]

    @property
    def is_responses(self):
        return "input" in self.body

    @property
    def pictures(self):
        parts = [
            part for message in self.messages if isinstance(message.get("content"), list) for part in message["content"]
        ]
        return [part["image_url"] for part in parts if "image_url" in part]

    @property
    def has_schema(self):
        return "response_format" in self.body or "text" in self.body


def completion(text, model="test-model", finish="stop", usage=(20, 5), **message):
    document = {"model": model, "choices": [{"message": {"content": text, **message}, "finish_reason": finish}]}
    if usage:
        document["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return document


def response(*output, usage=(20, 5), **further):
    """As the Responses protocol has it. A string stands for a message."""
    items = []
    for item in output:
        is_text = isinstance(item, str)
        items.append({"type": "message", "content": [{"type": "output_text", "text": item}]} if is_text else item)
    counts = {"input_tokens": usage[0], "output_tokens": usage[1]}
    return {"model": "test-model", "status": "completed", "error": None, "output": items, "usage": counts, **further}


def document_for(seen, answer):
    if not isinstance(answer, str):
        return answer
    return response(answer) if seen.is_responses else completion(answer, seen.body["model"])


def able(seen):
    """Answers a probe of a feature as a model that has them all."""
    if "tools" in seen.body and seen.is_responses:
        return response({"type": "function_call", "call_id": "c", "name": "ring_bell", "arguments": "{}"})
    if "tools" in seen.body:
        return completion(None, tool_calls=[{"id": "c", "function": {"name": "ring_bell", "arguments": "{}"}}])
    return '{"word": "hello"}' if seen.has_schema else "Orange" if seen.pictures else "OK"


def error(status, message="No.", headers=None, **details):
    return web.json_response({"error": {"message": message, **details}}, status=status, headers=headers)


def pupil(seen):
    """Does the sums of `arithmetic`: nine in ten when asked with "please", else six in ten."""
    numbers = re.search(r"(\d+) \+ (\d+)", seen.text)
    if not numbers:
        return "OK"
    total = int(numbers[1]) + int(numbers[2])
    knows = zlib.crc32(numbers[0].encode()) % 10 < (9 if "please" in seen.text.lower() else 6)
    answer = total if knows else total + 1
    option = re.search(rf"^([A-D]): {answer}$", seen.text, re.MULTILINE)
    return option[1] if option else str(answer)


class Server:
    """`answer(seen)` gives a reply's text, a whole document, an aiohttp response or DROP, and may be async.

    The probes of pictures, tools and a schema go to `answer_probe` instead, and are kept in `probes`, not in `seen`.
    """

    def __init__(self, answer=pupil):
        self.answer, self.seen, self.files = answer, [], {}
        self.answer_probe, self.probes = able, []
        self.pages = {}  # by path: what answers a GET
        self.models = [{"id": "test-model"}, {"id": "other-model"}]
        self.flying = self.most_flying = self.port = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.start()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def address(self):
        return f"{self.origin}/v1"

    def start(self):
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()

    def stop(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()

    def close(self):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def add_routes(self, router):
        pass

    async def _start(self):
        application = web.Application(client_max_size=2**28)
        application.router.add_post("/{start:.*}chat/completions", self._chat)
        application.router.add_post("/{start:.*}responses", self._chat)
        self.add_routes(application.router)
        application.router.add_get("/{path:.*}", self._get)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()
        self.port = self._runner.addresses[0][1]

    async def _get(self, request):
        if request.path in self.pages:
            return self.pages[request.path](request)
        if request.path.endswith("/v1/models"):
            return web.json_response({"data": self.models})
        if (content := self.files.get(request.path)) is None:
            return web.Response(status=404)
        start = request.http_range.start
        return web.Response(body=content[start:], status=206 if start else 200)

    async def _chat(self, request):
        seen = Seen(await request.json(), dict(request.headers), time.monotonic())
        assert seen.is_responses == request.path.endswith("/responses")
        is_probe = seen.text.startswith(tuple(QUESTIONS.values()))
        (self.probes if is_probe else self.seen).append(seen)
        self.flying += 1
        self.most_flying = max(self.most_flying, self.flying)
        try:
            answer = (self.answer_probe if is_probe else self.answer)(seen)
            answer = await answer if inspect.isawaitable(answer) else answer
        finally:
            self.flying -= 1
        if answer is DROP:
            request.transport.abort()
            return web.Response()
        if isinstance(answer, web.StreamResponse):
            return answer
        return web.json_response(document_for(seen, answer))


def slowly(seconds, answer=pupil):
    async def late(seen):
        await asyncio.sleep(seconds)
        return answer(seen)

    return late


class Held:
    """Answers so many calls, and holds the rest until `release`, so that a test decides what comes first."""

    def __init__(self, free=0, answer=pupil):
        self._free, self._answer, self._released = free, answer, threading.Event()
        self.release = self._released.set

    async def __call__(self, seen):
        self._free -= 1
        held = self._free < 0
        while held and not self._released.is_set():
            await asyncio.sleep(0.005)
        return self._answer(seen)
