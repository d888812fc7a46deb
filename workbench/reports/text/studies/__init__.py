"""What a search, a trim, the kinds of failure and people's ratings showed, in words."""
