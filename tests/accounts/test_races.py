from unittest.mock import patch

import pytest
from django.db import DatabaseError

from accounts.deletion import delete_account
from accounts.hooks import NotSaved
from accounts.models import User
from accounts.your_data import SettingsForm
from core.refusal import Refusal
from games.models import Seat
from games.services import pace, seating
from games.services.table import GameTable
from tests.factories import PASSWORD
from tests.games.tables import HIGH, LOW, load, started, waiting_room


@pytest.mark.parametrize(
    ("address", "data"),
    [("settings", {"display_name": "Annie"}), ("delete", {"password": PASSWORD})],
)
def test_a_failed_save_changes_nothing_and_says_so(client, ann, user, address, data):
    game = started(LOW, HIGH, players=[ann, user])
    client.force_login(ann)
    with patch.object(pace, "next_due", side_effect=DatabaseError):
        assert "nothing changed" in client.post(f"/accounts/{address}/", data).text
    assert User.objects.get(pk=ann.pk).name == load(game).names[0] == ann.name


def test_an_administrator_is_told_of_a_failed_save(admin_client, ann):
    waiting_room(ann)
    address = f"/admin/accounts/user/{ann.pk}/delete/"
    with patch.object(pace, "next_due", side_effect=DatabaseError):
        assert "nothing changed" in admin_client.post(address, {"post": "yes"}, follow=True).text
    assert User.objects.get(pk=ann.pk).is_active


def test_a_seat_given_up_during_a_deletion_is_skipped(ann, user):
    waiting_room(user, ann)
    real_load = GameTable.load

    def load_once_gone(game_id, **options):
        Seat.objects.filter(user=ann).delete()
        return real_load(game_id, **options)

    with patch.object(GameTable, "load", load_once_gone):
        delete_account(ann)
    assert User.objects.get(pk=ann.pk).deleted


def test_settings_in_flight_do_not_undo_a_deletion(rf, ann):
    request = rf.post("/accounts/settings/", {"display_name": "Annie"})
    request.user = ann
    form = SettingsForm(request)
    assert form.is_valid()
    delete_account(ann)
    with pytest.raises(NotSaved):
        form.save()
    blank = User.objects.get(pk=ann.pk)
    assert (blank.display_name, blank.profile.private) == ("", True)


def test_a_join_in_flight_does_not_seat_a_deleted_account(ann, user):
    room = waiting_room(user)
    delete_account(ann)
    with pytest.raises(Refusal, match="no longer active"):
        seating.join(room.id, ann)
    assert load(room).names == (user.name,)
