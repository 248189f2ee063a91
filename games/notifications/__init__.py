"""Telling players what `games.matches.outbox` wrote: in the site, by mail and by Web Push."""
