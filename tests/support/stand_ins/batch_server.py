"""A loopback stand-in for a provider that takes batches in OpenAI's protocol."""

import asyncio
import itertools
import json
import random
import time
from collections import Counter

from aiohttp import web

from tests.support.stand_ins.server import DROP, Seen, Server, document_for, error, pupil

ENDED = {"completed", "failed", "expired", "cancelled"}


class BatchServer(Server):
    """A batch ends when it is asked about, unless `is_held`. `seen` has only the calls that came by themselves."""

    def __init__(self, answer=pupil):
        self.stored = {}  # by id: the name and the content
        self.batches = {}
        self.run = Counter()  # how often each line's id was answered
        self.submitted = Counter()  # how often it was in a batch that was accepted
        self.lines = {}  # by batch
        self.steps = Counter()
        self.last_step = None
        self.is_held = False
        self.quota = None  # of calls that may wait
        self.finishes = None  # how many calls a batch gets done before it expires or is cancelled
        self.pending_looks = 0  # for how many an uploaded file is still being read in
        self.latency = 0
        self.page = 2
        # By step, such as "create": what to answer in turn. With DROP the step is taken, and its answer is lost.
        self.spoil = {}
        self.answer_in_batch = None
        self._ids = itertools.count(1)
        super().__init__(answer)

    def add_routes(self, router):
        for method, path, step in (
            ("POST", "files", self._upload),
            ("GET", "files", self._files),
            ("GET", "files/{id}/content", self._download),
            ("GET", "files/{id}", self._file),
            ("DELETE", "files/{id}", self._delete),
            ("POST", "batches", self._create),
            ("GET", "batches", self._list),
            ("GET", "batches/{id}", self._poll),
            ("POST", "batches/{id}/cancel", self._cancel),
        ):
            router.add_route(method, f"/v1/{path}", self._spoilable(step))

    def _spoilable(self, step):
        async def handle(request):
            if request.content_type == "application/json":
                await request.read()
            self.last_step = step.__name__.lstrip("_")
            self.steps[self.last_step] += 1
            waiting = self.spoil.get(self.last_step)
            fault = waiting.pop(0) if waiting else None
            if fault is not None and fault is not DROP:
                return fault
            answer = await asyncio.shield(step(request))
            await asyncio.sleep(self.latency)
            if fault is DROP:
                request.transport.abort()
            return answer if isinstance(answer, web.StreamResponse) else web.json_response(answer)

        return handle

    def _store(self, name, content):
        id = f"file-{next(self._ids)}"
        self.stored[id] = (name, content)
        return id

    async def _upload(self, request):
        form = await request.post()
        assert form["purpose"] == "batch"
        with form["file"].file as file:
            return self._described(self._store(form["file"].filename, file.read()))

    async def _file(self, request):
        self.pending_looks -= 1
        return self._described(request.match_info["id"])

    def _described(self, id):
        return {"id": id, "status": "pending" if self.pending_looks > 0 else "processed"}

    async def _files(self, request):
        return {"data": [{"id": id, "filename": name} for id, (name, _) in self.stored.items()]}

    async def _download(self, request):
        found = self.stored.get(request.match_info["id"])
        return web.Response(body=found[1]) if found else error(404)

    async def _delete(self, request):
        return {"deleted": True} if self.stored.pop(request.match_info["id"], None) else error(404)

    async def _create(self, request):
        if self.pending_looks > 0:
            return error(400, "The file is not ready.")
        body = await request.json()
        assert body["endpoint"] in {"/v1/chat/completions", "/v1/responses"} and body["completion_window"] == "24h"
        lines = [json.loads(line) for line in self.stored[body["input_file_id"]][1].splitlines()]
        for line in lines:
            assert line["url"] == body["endpoint"] and ("input" in line["body"]) == line["url"].endswith("/responses")
        ids = [line["custom_id"] for line in lines]
        assert len(set(ids)) == len(ids) and len({line["body"]["model"] for line in lines}) == 1
        waiting = sum(len(self.lines[id]) for id, each in self.batches.items() if each["status"] not in ENDED)
        batch = body | {"id": f"batch-{next(self._ids)}", "status": "validating", "created_at": int(time.time())}
        self.batches[batch["id"]] = batch
        self.lines[batch["id"]] = lines
        if self.quota is not None and waiting + len(lines) > self.quota:
            accepted = dict(batch)
            batch |= {"status": "failed", "errors": {"data": [{"code": "token_limit_exceeded", "message": "Full."}]}}
            return accepted
        self.submitted.update(ids)
        return batch

    async def _list(self, request):
        newest = list(reversed(self.batches))
        start = newest.index(request.query["after"]) + 1 if "after" in request.query else 0
        page = [self.batches[id] for id in newest[start : start + self.page]]
        return {"data": page, "has_more": start + self.page < len(newest)}

    async def _poll(self, request):
        batch = self.batches.get(request.match_info["id"])
        if batch is None:
            return error(404)
        if batch["status"] == "cancelling":
            self._end(batch, "cancelled")
        elif batch["status"] not in ENDED and self.is_held:
            batch |= {"status": "in_progress", "request_counts": {"completed": self.finishes or 0, "failed": 0}}
        elif batch["status"] not in ENDED:
            is_cut = self.finishes is not None and self.finishes < len(self.lines[batch["id"]])
            self._end(batch, "expired" if is_cut else "completed")
        return batch

    async def _cancel(self, request):
        batch = self.batches[request.match_info["id"]]
        batch["status"] = "cancelling"
        return batch

    def _end(self, batch, status):
        good, bad = [], []
        lines = self.lines[batch["id"]]
        for place, line in enumerate(random.Random(1).sample(lines, len(lines))):
            entry = {"custom_id": line["custom_id"], "response": None, "error": None}
            if status != "completed" and place >= (self.finishes or 0):
                bad.append(entry | {"error": {"code": f"batch_{status}", "message": "Not run."}})
                continue
            self.run[line["custom_id"]] += 1
            seen = Seen(line["body"], {}, 0)
            answer = (self.answer_in_batch or self.answer)(seen)
            if isinstance(answer, web.Response):
                bad.append(entry | {"response": {"status_code": answer.status, "body": json.loads(answer.text)}})
            elif answer is not DROP:
                body = document_for(seen, answer)
                good.append(entry | {"response": {"status_code": 200, "body": body}})
        for name, entries in (("output_file_id", good), ("error_file_id", bad)):
            content = "".join(json.dumps(each) + "\n" for each in entries).encode()
            batch[name] = self._store("results.jsonl", content) if entries else None
        batch |= {"status": status, "request_counts": {"completed": len(good), "failed": len(bad)}}
