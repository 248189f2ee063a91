"""Telling a club's news where it talks: to its Discord or Slack channel, or as a text to pass on.

1. Whatever saves a club's night, series, season or new table writes a `Bulletin` in the same
   transaction (`bulletins`). It names only a subject, and waits a little for second thoughts.
2. The sweep queues `games.tell_channels`, which takes each webhook that has one due (`sending`).
3. `stories` compares the subject as it is now with what the channel was last told. So a slip makes
   no message, several changes make one, and every name and title is read at the time of sending.

If a worker dies, or an answer is lost after the service has taken a message, it may arrive twice.
"""
