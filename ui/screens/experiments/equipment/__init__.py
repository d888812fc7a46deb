"""What goes with the prompts: documents, values for placeholders, tools, and the fields of a reply."""
