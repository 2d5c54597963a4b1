"""Where higher apps join in, from their `AppConfig.ready`. Each has the argument `user`."""

from django.dispatch import Signal

from core.refusal import NOT_SAVED


class NotSaved(Exception):
    """A receiver could not do its part, so the whole transaction is undone."""

    def __str__(self) -> str:
        return NOT_SAVED


# Inside the transaction that changes `user.name` or `user.face`.
renamed = Signal()

# When `by` has suspended `user` or let them back, in the administration. `user` is as they were.
standing_changed = Signal()

# Return {section name: value} for the person's download. A value is anything that JSON can
# hold, or an iterator of such things, which is read only as the download goes out.
collect_data = Signal()

# Inside the transaction that deletes an account, once the user's row has been blanked.
# `keep_name` is true if they chose to leave their name with their results in clubs.
account_deleted = Signal()

# Inside the transaction in which a guest signs in to an existing account, `user`. Move what
# `guest` has to them. The guest's account is then deleted, which clears whatever is left.
# Return a sentence if there is something to tell them.
guest_merged = Signal()

# Inside the transaction in which a guest becomes a full account. It comes before `renamed`,
# since a club is locked before its games.
guest_signed_up = Signal()

# After the commit that changes the inboxes of `user_ids`, which it has in place of `user`.
# `crowd` is how many people are hearing the same news.
inbox_changed = Signal()

# Return True if the link for a new phone that someone else made for `user` should still work.
# `voucher` is what they gave to `guests.new_phone_link`.
new_phone_vouched = Signal()
