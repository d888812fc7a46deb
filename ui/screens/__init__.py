"""One module or package for each entry in the sidebar."""
