"""The SQLite file itself: opening it, writing to it safely, and backing it up."""
