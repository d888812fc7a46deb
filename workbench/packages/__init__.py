"""A run as a package that others can open and run again: what describes it, what is kept out of it, and opening one."""
