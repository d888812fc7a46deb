"""Words, numerals, phrases and marks in a reply's text, as every reader sees them."""
