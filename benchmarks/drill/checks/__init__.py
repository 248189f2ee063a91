"""The promises, each held against the players' journals and the database's rows.

Each check yields a sentence for every breach. None uses the site's views, screens or replay.
"""
