"""Sending calls as a provider's batches, in OpenAI's protocol: cheaper, later, and with the computer shut meanwhile.

`Outbox` fills and hands in batches, `Tending` follows them to their end, and a `Book` keeps both safe from a crash.
"""
