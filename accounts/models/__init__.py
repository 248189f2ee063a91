from accounts.names import NAME_TAKEN

from .relations import Block, Friendship
from .sanction import Sanction
from .site_settings import SiteSettings
from .user import User

__all__ = ["NAME_TAKEN", "Block", "Friendship", "Sanction", "SiteSettings", "User"]
