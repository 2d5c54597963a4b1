"""Telling a person something. The app that has the news describes it:

INVITED = inbox.kind("invited", "An invitation to a table", describe)

inbox.tell(INVITED, [user.pk], game.id, sender=host.pk)
"""

from accounts.inbox.kinds import KINDS, Action, Kind, Told, kind
from accounts.inbox.telling import tell, withdraw

__all__ = ["KINDS", "Action", "Kind", "Told", "kind", "tell", "withdraw"]
