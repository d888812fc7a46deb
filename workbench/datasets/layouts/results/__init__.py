"""Result files of other tools. A subclass of `ResultLayout` in this folder is found by looking."""
