"""The kinds of measure that a user can add. A class here that has a title is found by `grading.kinds`."""
