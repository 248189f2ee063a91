"""Clubs: who belongs to one, and the nights and tables that it holds."""
