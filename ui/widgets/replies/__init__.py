"""Replies as a chat shows them: alone, on a card with their scores, and side by side."""
