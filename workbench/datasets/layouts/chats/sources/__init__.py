"""The layouts of logs, by what wrote them."""
