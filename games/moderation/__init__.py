"""Reports, what moderators do about them, and what players are told."""
