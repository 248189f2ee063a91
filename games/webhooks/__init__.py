"""Telling a club's Discord or Slack channel its news."""
