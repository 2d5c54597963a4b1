from core import limits

URL = "/accounts/preferences/"


def test_saving_sets_the_switches_and_nothing_else(client, user):
    client.force_login(user)
    response = client.post(URL, {"four_colours": "on", "last_table": "[1]"})
    user.profile.refresh_from_db()
    assert response.url == "/accounts/"
    assert user.profile.four_colours
    assert not user.profile.sounds
    assert user.profile.last_table == {}


def test_a_visitor_is_asked_to_sign_in(client, db):
    assert client.post(URL).url.startswith("/accounts/login/")


def test_saving_is_limited_in_rate(client, user):
    client.force_login(user)
    answers = [client.post(URL).status_code for _ in range(limits.PREFERENCES.rate[0] + 1)]
    assert answers[-2:] == [302, 429]
