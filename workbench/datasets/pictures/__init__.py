"""Pictures that come with data: in a column, in a folder or inside a log."""
