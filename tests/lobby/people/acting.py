"""What one person does about another, through the pages."""

import re

from django.contrib.messages import get_messages
from django.test import Client, TestCase
from django.urls import reverse

from accounts.inbox import reading
from accounts.models import Profile
from lobby.models import Friendship


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def post(user, address, **form):
    """With whatever waits for the commit."""
    with TestCase.captureOnCommitCallbacks(execute=True):
        return browser(user).post(address, form)


def press(user, route, about, **form):
    """A button about a person or a game. Returns what the site said."""
    key = getattr(about, "username", about.pk)
    response = post(user, reverse(route, args=[key]), **form)
    assert response.status_code == 302
    return " ".join(map(str, get_messages(response.wsgi_request)))


def page(user, address, **query):
    """Less what differs at every visit."""
    text = browser(user).get(address, query).text
    return re.sub(
        r'(csrfmiddlewaretoken" value|data-now|data-revision)="[^"]*"|\b\w{64}\b', "", text
    )


def listed(user, address, **query):
    """The usernames in a page's rows of people."""
    rows = r'class="person-row">\s*<a [^>]*href="/players/([^/]+)/"'
    return re.findall(rows, page(user, address, **query))


def told(user):
    return [entry.told.sentence for entry in reading.entries(user.pk)]


def befriend(user, *others):
    for other in others:
        Friendship.objects.create(asker=user, asked=other, state=Friendship.State.FRIENDS)


def set_profile(user, **settings):
    Profile.objects.filter(user=user).update(**settings)
