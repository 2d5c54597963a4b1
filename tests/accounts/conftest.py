import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission
from django.test import Client

from core.jobs.running import run_due
from tests.factories import PASSWORD, UserFactory


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def ann():
    user = UserFactory(username="Ann", email="ann@example.org")
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


@pytest.fixture
def staff():
    user = UserFactory(is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def staff_action(staff):
    def post(action, *users, **fields):
        form = {"action": action, "_selected_action": [user.pk for user in users], **fields}
        return staff.post("/admin/accounts/user/", form, follow=True)

    return post


@pytest.fixture
def sign_in(client):
    def post(login, password=PASSWORD, **headers):
        return client.post("/accounts/login/", {"login": login, "password": password}, **headers)

    return post


@pytest.fixture
def mailed_link(mailoutbox):
    def link():
        run_due()
        return re.search(r"http://\S+", mailoutbox[-1].body).group()

    return link
