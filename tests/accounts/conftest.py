import re

import pytest
from allauth.account.models import EmailAddress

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
def sign_in(client):
    def post(login, password=PASSWORD, **headers):
        return client.post("/accounts/login/", {"login": login, "password": password}, **headers)

    return post


@pytest.fixture
def mailed_link(mailoutbox):
    return lambda: re.search(r"http://\S+", mailoutbox[-1].body).group()
