"""Logs of conversations, as programs and helpdesks write them, and the items that are cut from them."""
