"""4,000 calls, 64 at once, 200 ms a reply: Tonebench beside a bare aiohttp client and Inspect.

python -m tests.benchmarks.calls [PYTHON_THAT_HAS_INSPECT]
"""

import os
import statistics
import sys

from tests.benchmarks.measuring import provider, scratch, timed
from tests.support.experiments import COMMAND, write_spec

BARE = """
import asyncio, sys, aiohttp
async def main():
    todo = iter(range(4000))
    async def work(session):
        for n in todo:
            body = {"model": "test-model", "messages": [{"role": "user", "content": f"What is {n} + 17?"}]}
            async with session.post(sys.argv[1] + "/chat/completions", json=body) as response:
                await response.json()
    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(work(session) for _ in range(64)))
asyncio.run(main())
"""
INSPECT = """
import sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import match
task = Task(dataset=[Sample(input=f"What is {n} + 17?", target="A") for n in range(4000)], scorer=match())
[log] = eval(task, model="openai-api/local/test-model", model_base_url=sys.argv[1], max_connections=64, display="none")
assert log.status == "success" and log.results.completed_samples == 4000
"""

if __name__ == "__main__":
    with scratch() as folder, provider(0.2) as address:
        spec, pairs = write_spec(folder, address, 2000, {"concurrency": 64}), []
        for round in range(5):
            ours = timed([*COMMAND, "run", spec, "--workspace", folder / f"{round}.tonebench", "--json"])
            pairs.append((ours, timed([sys.executable, "-c", BARE, address])))
        ours, bare = map(statistics.median, zip(*pairs, strict=True))
        print(f"Tonebench {ours:.1f} s, bare aiohttp {bare:.1f} s: {ours / bare:.2f} times", flush=True)
        for python in sys.argv[1:]:
            theirs = timed([python, "-c", INSPECT, address], cwd=folder, env=os.environ | {"LOCAL_API_KEY": "none"})
            print(f"Inspect {theirs:.1f} s: Tonebench is {theirs / ours:.1f} times faster")
