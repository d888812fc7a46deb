"""How a conversation goes over the wire, and how the answer is read."""
