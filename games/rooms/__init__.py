"""Before the deal: a table's options, its waiting room, invitations and rematches."""
