"""Jobs that are made of calls and runs: ladders, the Lab's studies, and the ready-made experiments."""
