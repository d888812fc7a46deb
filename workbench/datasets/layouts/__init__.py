"""What a table or a document means, in the ways that people and other tools lay their data out."""
