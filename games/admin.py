"""Django looks here for the admin's pages, which each feature keeps for itself."""

import games.clubs.admin
import games.moderation.admin
import games.owner.admin
import games.tournaments.admin  # noqa: F401
