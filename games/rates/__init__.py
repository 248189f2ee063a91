"""How often a player may do things. allauth limits signing up, logging in and resets."""

from .counting import Rate, limiter

__all__ = ["Rate", "limiter"]
