import pytest
from django.test import Client

from accounts.inbox import choices, reading
from core.jobs.running import run_due
from leagues.models import Club, Post
from leagues.news.services import posts
from tests.leagues.factories import ClubFactory
from tests.leagues.person import Person, address


@pytest.fixture
def reader(spring):
    return Person(spring.club, "member", name="Rita")


def write(person, title="Supper", **typed):
    return person.open("news_new", person.member.club).press("Post it", title=title, **typed)


def told(person):
    run_due()
    return [each.told.sentence for each in reading.entries(person.member.user_id)]


def test_members_are_told_of_a_post_once_however_it_is_edited(owner, reader, deputy):
    deputy.member.active = False
    deputy.member.save()
    write(owner, body="Pie or stew")
    owner.open("news_edit", Post.objects.get()).press("Save", title="Late supper")

    assert told(reader) == ["Tuesday Club: Late supper"]
    assert told(owner) == told(deputy) == []
    page = reader.open("club_news", reader.member.club).html
    assert "Pie or stew" in page
    assert "Edited" in page
    assert "Edit or remove" not in page


def test_a_post_is_mailed_only_to_those_who_want_it(owner, reader, deputy, mailoutbox):
    for person, wanted in ((reader, True), (deputy, False)):
        user = person.member.user
        user.emailaddress_set.create(email=f"{user.pk}@example.org", verified=True, primary=True)
        choices.choose(user.pk, {choices.Way.MAIL.of(posts.POSTED): wanted})
    write(owner)
    run_due()

    assert [mail.to for mail in mailoutbox] == [[f"{reader.member.user_id}@example.org"]]


def test_a_double_tap_posts_once(owner):
    form = owner.open("news_new", owner.member.club)
    for _ in range(2):
        form.press("Post it", title="Supper")

    assert Post.objects.count() == 1


def test_a_removed_post_leaves_the_inbox_until_that_is_undone(owner, reader):
    write(owner)
    removed = owner.open("news_edit", Post.objects.get()).press("Remove the post")
    assert told(reader) == []

    back = removed.send(removed.undo, removed.undo.data)
    assert back.address == address("club_news", owner.member.club)
    assert told(reader) == ["Tuesday Club: Supper"]


def test_an_edit_of_a_post_removed_meanwhile_keeps_the_typing(owner):
    write(owner)
    form = owner.open("news_edit", Post.objects.get())
    posts.remove(Post.objects.get())
    form.press("Save", body="Hard-won words").press("Post it")

    assert Post.objects.get().body == "Hard-won words"


def test_visitors_read_only_what_was_opened_to_them(owner):
    club = owner.member.club
    Club.objects.update(public=True)
    write(owner, "Door code")
    write(owner, "All welcome", public="on")
    stranger = Person(ClubFactory(), "owner")

    for client, refusal in ((Client(), 302), (stranger.client, 403)):
        for route in ("club", "club_news"):
            page = client.get(address(route, club)).text
            assert "All welcome" in page
            assert "Door code" not in page
        closed = Post.objects.get(public=False).get_absolute_url()
        assert client.get(closed).status_code == refusal


def test_a_posts_text_stays_text(owner):
    page = write(owner, "<i>Hi</i>", body="<u>there</u> https://example.org/menu").html

    assert "<i>Hi" not in page
    assert "<u>" not in page
    assert 'href="https://example.org/menu"' in page


@pytest.mark.parametrize("typed", [{"title": " "}, {"body": "x" * 4001}, {"body": "a\0b"}])
def test_a_bad_post_comes_back_to_be_put_right(owner, typed):
    assert write(owner, **typed).offers("Post it")
    assert not Post.objects.exists()


def test_the_twenty_first_post_of_a_day_is_refused_with_its_text_kept(owner):
    for number in range(20):
        posts.post(owner.member, f"Post {number}")
    form = owner.open("news_new", owner.member.club)
    page = owner.client.post(form.address, {"title": "One more"}).text

    assert "enough posts" in page
    assert "One more" in page
    assert Post.objects.count() == 20
