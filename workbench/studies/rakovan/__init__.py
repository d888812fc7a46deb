"""Rakovan's study of prompt recommendations: his twelve experiments, and his statistics."""
