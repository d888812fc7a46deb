"""What a design may have beyond plain variants. Each module puts one such thing into a design."""
