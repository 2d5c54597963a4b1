"""Passkeys, with real signatures. tests/browser/test_without_a_password.py has Chromium's."""

import json

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from asgiref.sync import async_to_sync
from django.contrib.auth import get_user
from django.test import Client

from accounts import export, passkeys, suspension, two_factor
from accounts.deletion import delete_account
from tests.accounts.authenticator import code_for
from tests.accounts.device import Device
from tests.factories import PASSWORD, UserFactory

LIST, ADD = "/accounts/passkeys/", "/accounts/passkeys/add/"
SIGN_IN, CONFIRM = "/accounts/login/passkey/", "/accounts/reauthenticate/passkey/"
SECOND_STEP = "/accounts/two-factor/authenticate/"
NEW_PASSWORD = {"password1": "ace king queen", "password2": "ace king queen"}
KEY = "A" * 32


def browser(user=None):
    client = Client(SERVER_NAME="localhost")
    if user:
        client.force_login(user)
    return client


def challenge(client, path):
    return client.get(path, headers={"Accept": "application/json"}).json()["publicKey"]


def add(client, device, **fields):
    made = device.create(challenge(client, ADD))
    return client.post(ADD, {"credential": made, **fields}, follow=True)


def use(client, device, path=SIGN_IN, **fields):
    signed = device.get(challenge(client, path))
    return client.post(path, {"credential": signed, **fields}, follow=True)


def gets_in(device):
    client = browser()
    use(client, device)
    return get_user(client).is_authenticated


def names(user):
    return [str(passkey) for passkey in passkeys.of(user)]


@pytest.fixture
def client(ann):
    """Ann's, who has just given her password again."""
    client = browser(ann)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


@pytest.fixture
def phone(client):
    device = Device()
    assert "Your passkey is added" in add(client, device, name="Phone").text
    return device


def test_a_passkey_signs_you_in_and_leads_where_you_were_going(client, ann, phone):
    assert "Not used yet" in client.get(LIST).text
    other = browser()
    assert use(other, phone, next="/rules/").wsgi_request.path == "/rules/"
    assert get_user(other) == ann
    assert "Last used" in client.get(LIST).text


def test_it_never_leads_off_the_site(phone):
    assert use(browser(), phone, next="https://example.org/").redirect_chain == [("/", 302)]


def test_it_does_not_switch_two_factor_on(client, ann, phone):
    other = browser()
    other.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert get_user(other) == ann
    assert "Set it up" in client.get("/accounts/two-factor/").text
    client.post("/accounts/two-factor/recovery-codes/generate/")
    assert Authenticator.objects.count() == 1


def test_two_factor_still_asks_for_the_apps_code(ann, phone):
    TOTP.activate(ann, KEY)
    other = browser()
    assert use(other, phone, next="/rules/").wsgi_request.path == SECOND_STEP
    assert not get_user(other).is_authenticated
    assert other.post(SECOND_STEP, {"code": code_for(KEY)}).url == "/rules/"
    assert get_user(other) == ann


def test_it_is_not_the_second_factor_after_a_password(ann, phone):
    TOTP.activate(ann, KEY)
    other = browser()
    signed = phone.get(challenge(other, SIGN_IN))
    other.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    for path in SECOND_STEP, SIGN_IN, CONFIRM:
        other.post(path, {"credential": signed})
        assert not get_user(other).is_authenticated


def test_switching_two_factor_off_takes_the_recovery_codes_and_leaves_passkeys(client, ann, phone):
    for switch_off in (
        lambda: client.post("/accounts/two-factor/totp/deactivate/"),
        lambda: two_factor.switch_off(ann),
    ):
        TOTP.activate(ann, KEY)
        RecoveryCodes.activate(ann)
        switch_off()
        assert [each.type for each in Authenticator.objects.all()] == ["webauthn"]


def test_a_suspension_holds_until_it_is_lifted(ann, phone):
    suspension.suspend(ann, "Rudeness")
    other = browser()
    page = use(other, phone)
    assert (page.status_code, "Rudeness" in page.text) == (403, True)
    assert "_auth_user_id" not in other.session
    suspension.lift(ann)
    assert gets_in(phone)


def test_a_signature_works_once_and_only_in_the_browser_that_asked(phone):
    first, second = browser(), browser()
    form = {"credential": phone.get(challenge(first, SIGN_IN))}
    challenge(second, SIGN_IN)
    assert "didn’t work" in second.post(SIGN_IN, form, follow=True).text
    first.post(SIGN_IN, form)
    assert get_user(first).is_authenticated
    first.post("/accounts/logout/")
    assert "didn’t work" in first.post(SIGN_IN, form, follow=True).text


@pytest.mark.parametrize(
    "wrong", [{"unlocked": False}, {"origin": "https://example.org"}, {"key": Device().key}]
)
def test_it_must_be_the_same_key_unlocked_at_this_site(ann, phone, wrong):
    vars(phone).update(wrong)
    assert not gets_in(phone)
    assert "didn’t work" in use(browser(ann), phone, CONFIRM).text


def test_a_device_with_no_lock_is_not_added(client, ann):
    device = Device()
    device.unlocked = False
    assert "could not be added" in add(client, device).text
    assert names(ann) == []


@pytest.mark.slow
def test_nonsense_is_refused_in_words(client, phone):
    shaped = json.loads(phone.get({"challenge": "AA"}))
    nonsense = ["", "{", "[]", "7", '"a"', "{}", "[" * 9000, "a" * 20_000, '{"response": 1}']
    for handle in None, 7, "AA", "_w", "eg" * 40:
        nonsense += [json.dumps(shaped | {"response": shaped["response"] | {"userHandle": handle}})]
    for credential in nonsense:
        for asker, path in (browser(), SIGN_IN), (client, ADD):
            challenge(asker, path)
            assert "Try again" in asker.post(path, {"credential": credential}, follow=True).text


def test_adding_one_asks_for_the_password_again(ann):
    assert browser(ann).get(ADD).url.startswith("/accounts/reauthenticate/")


def test_a_double_tap_adds_one(client, ann):
    form = {"credential": Device().create(challenge(client, ADD)), "csrfmiddlewaretoken": "same"}
    assert [client.post(ADD, form).url for _ in range(2)] == [LIST, LIST]
    assert names(ann) == ["Passkey 1"]


def test_there_is_a_most(client, ann, phone, monkeypatch):
    monkeypatch.setattr(passkeys, "MOST", 2)
    add(client, Device())
    page = client.get(ADD, follow=True).text
    assert "Remove one to add another" in page
    assert ADD not in page


def test_its_owner_alone_renames_and_removes_it(client, ann, phone):
    page = f"{LIST}{passkeys.of(ann).get().pk}/"
    assert (
        "not on your account" in browser(UserFactory()).post(page, {"remove": ""}, follow=True).text
    )
    assert client.post(page, {"name": "x" * 41}).context["form"].errors
    assert "&lt;b&gt;Mine" in client.post(page, {"name": "<b>Mine"}, follow=True).text
    assert gets_in(phone)
    client.post(page, {"remove": ""})
    assert not gets_in(phone)
    assert "may have been removed" in client.post(page, {"remove": ""}, follow=True).text


def test_it_lets_someone_who_forgot_their_password_choose_another(client, ann, phone):
    other, page = browser(ann), "/accounts/password/new/"
    assert page in other.get("/accounts/password/forgotten/").text
    assert other.post(page, NEW_PASSWORD).url == f"{CONFIRM}?next={page}"
    assert use(other, phone, CONFIRM, next=page).wsgi_request.path == page
    other.post(page, NEW_PASSWORD)
    assert get_user(other).check_password("ace king queen")
    assert not get_user(client).is_authenticated


def test_someone_elses_passkey_confirms_nothing(ann, phone):
    bob = browser(UserFactory())
    bob.post("/accounts/reauthenticate/", {"password": PASSWORD})
    add(bob, bobs := Device())
    assert "didn’t work" in use(browser(ann), bobs, CONFIRM).text


@pytest.mark.parametrize("tick", [{}, {"keep_passkeys": "on"}])
def test_a_reset_removes_them_unless_asked_not_to(ann, phone, mailed_link, tick):
    other = Client()
    other.post("/accounts/password/reset/", {"email": ann.email})
    page = other.get(mailed_link()).url
    assert "“Phone”" in other.get(page).text
    other.post(page, NEW_PASSWORD | tick)
    assert gets_in(phone) == bool(tick)


def test_the_download_names_them_and_deleting_erases_them(ann, phone):
    @async_to_sync
    async def download():
        return json.loads("".join([part async for part in export.stream(ann)]))

    data = download()
    assert [sorted(each) for each in data["passkeys"]] == [["created_at", "last_used_at", "name"]]
    assert data["two_factor"] == []
    delete_account(ann)
    assert not Authenticator.objects.exists()
    assert not gets_in(phone)


@pytest.mark.parametrize(
    ("host", "secure", "offered"),
    [
        ("localhost:8000", False, True),
        ("cards.example.org", True, True),
        ("cards.example.org", False, False),
        ("127.0.0.1:8000", False, False),
        ("192.0.2.1", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_they_are_offered_only_where_browsers_allow_them(client, host, secure, offered):
    at = {"headers": {"Host": host}, "secure": secure}
    assert (SIGN_IN in Client().get("/accounts/login/", **at).text) == offered
    assert (LIST in client.get("/accounts/", **at).text) == offered
    assert (client.get(ADD, **at).status_code == 200) == offered


@pytest.mark.parametrize("origin", ["https://cards.example.org:8443", "http://cards.localhost"])
def test_it_works_wherever_it_is_offered_and_belongs_to_that_name(client, ann, origin):
    scheme, host = origin.split("://")
    device, other = Device(origin), Client()
    at = {"headers": {"Host": host, "Accept": "application/json"}, "secure": scheme == "https"}
    for asker, path, answer in (client, ADD, device.create), (other, SIGN_IN, device.get):
        options = asker.get(path, **at).json()["publicKey"]
        asker.post(path, {"credential": answer(options)}, **at)
    assert get_user(other) == ann
    assert not gets_in(device)


def test_a_guests_games_come_along_but_not_before_the_second_step(ann, phone):
    TOTP.activate(ann, KEY)
    other = browser()
    other.post("/games/bots/")
    guest = get_user(other)
    seat = guest.seats.get()
    use(other, phone)
    assert get_user(other) == guest
    other.post(SECOND_STEP, {"code": code_for(KEY)})
    assert get_user(other) == ann
    assert ann.seats.get() == seat
