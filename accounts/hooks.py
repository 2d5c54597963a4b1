"""Where higher apps join in, from their `AppConfig.ready`. Each has the argument `user`."""

from django.dispatch import Signal

from core.refusal import NOT_SAVED


class NotSaved(Exception):
    """A receiver could not do its part, so the whole transaction is undone."""

    def __str__(self) -> str:
        return NOT_SAVED


# Inside the transaction that changes `user.name` or `user.face`.
renamed = Signal()

# Return {section name: value} for the person's download. A value is anything that JSON can
# hold, or an iterator of such things, which is read only as the download goes out.
collect_data = Signal()

# Inside the transaction that deletes an account, once the user's row has been blanked.
# `keep_name` is true if they chose to leave their name with their results in clubs.
account_deleted = Signal()
