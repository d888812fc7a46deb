"""Answers every chat call with "A" after the given seconds, and prints its address."""

import asyncio
import json
import sys

from aiohttp import web

REPLY = json.dumps(
    {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "test-model",
        "choices": [{"index": 0, "message": {"role": "assistant", "content": "A"}, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 30, "completion_tokens": 1, "total_tokens": 31},
    }
).encode()


async def serve(seconds):
    async def answer(request):
        await request.read()
        await asyncio.sleep(seconds * (request.method == "POST"))
        return web.Response(body=REPLY, content_type="application/json")

    server = await asyncio.get_running_loop().create_server(web.Server(answer, access_log=None), "127.0.0.1", 0)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(float(sys.argv[1])))
