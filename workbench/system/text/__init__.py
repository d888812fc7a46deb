"""Text on its way in and out: numbers and phrases, JSON from outside, and what must not be shown."""
