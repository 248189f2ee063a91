"""Tournaments: many tables, round after round, and a champion."""
