"""The promises, each held against the players' journals and the database's rows.

Each check yields a sentence for every breach. None uses the site's views, screens or replay.

No acknowledged move is lost or doubled: each accepted order is in the events at its step, and each
player's event answers an order. A repeat is accepted again. Every hand that a page showed is the
record's. An accepted claim is among the race's bids or lost to a better one.

No hidden card is sent: every card in every frame, as a picture, a name or a move. A fragment may
name only what it is there to show, and a log line only what that seat saw in that very event.

Every match finishes, and is settled once: a trigger counts settlements. Places, scores and tallies
match the events, and each rating is the sum of its changes. No match is set aside.

A tournament finishes: everyone is seated once a round, and the points, finalists and champion
follow from each match's events.

Nobody times out: there is no `timed_out` event.

Bots play on when the clock is set back: every table with a bot has twelve more events within 30 s.

Clients are current within 5 s: from recovery until every socket is connected and shows what the
database held then. Also, no event takes over 5 s to reach a seat while no fault is in force, and 5
s after a match is taken back no page is ahead of it.

Events rebuild every snapshot: `frenetic checkmatches`.

The logs are clean: no card, seed, login, claim token, key or password is in any process's log.

Recovery is the moment when each Daphne's port takes a connection, and PostgreSQL and Redis answer.
A pass leaves no event, so after a fault players answer an open window again, and the server must
refuse. At a match that was taken back, what a page was sent from then until it was drawn afresh, 5
s at most, is not checked.
"""
