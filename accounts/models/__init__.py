from .relations import Block, Friendship
from .sanction import Sanction
from .user import NAME_TAKEN, User

__all__ = ["NAME_TAKEN", "Block", "Friendship", "Sanction", "User"]
