"""A club's news, one post, and the organisers' forms."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.silence import check_may_speak
from core import limits
from core.forms import refusals_on
from core.limits import limited
from core.once import once
from leagues.clubs import gone
from leagues.clubs.access import ONLY_FOR, Level, Visit, club_view
from leagues.news.forms import EditPostForm, PostForm
from leagues.news.services import feed, posts

PAGE = 10
NO_POST = "This post is not in the news. If it was before, an organiser has removed it."


@limited(limits.STANDINGS)
@club_view(Level.VISITOR)
def club_news(visit: Visit) -> HttpResponse:
    keys = feed.all_keys(visit.club, visit.me)
    page = Paginator(keys, PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("news/all", page=page, items=feed.items(visit.club, page))


@club_view(Level.VISITOR)
def news_post(visit: Visit, pk: int) -> HttpResponse:
    post = gone.found(visit.club.posts.filter(pk=pk), NO_POST)
    if feed.readable(visit.club, visit.me).filter(pk=pk).exists():
        return visit.page("news/post", post=post)
    if visit.request.user.is_authenticated:
        raise PermissionDenied(ONLY_FOR[Level.MEMBER])
    return redirect_to_login(visit.request.path)


@club_view(Level.ORGANISER, "GET POST")
def news_new(visit: Visit) -> HttpResponse:
    request = visit.request
    form = PostForm(visit.posted, visit.club)

    def create() -> HttpResponse:
        posts.post(visit.member, **form.cleaned_data)
        visit.done("It is posted.")
        return redirect("club_news", visit.club.slug)

    if form.is_valid():
        with refusals_on(form):
            return once(request, create)
    return visit.page("news/form", form=form)


@club_view(Level.ORGANISER, "GET POST")
def news_edit(visit: Visit, pk: int) -> HttpResponse:
    sent = visit.posted
    found = visit.club.posts.filter(pk=pk)
    if sent and not found.exists():
        form = PostForm(sent, visit.club)
        form.add_error(None, "This post has been removed meanwhile. You can post it afresh.")
        return visit.page("news/form", form=form)
    post = gone.found(found, NO_POST)
    form = EditPostForm(sent, visit.club, post)
    if form.is_valid():
        with refusals_on(form):
            check_may_speak(visit.request.user.pk)
            posts.edit(post, form.changes())
            visit.done("The post is saved.")
            return redirect(post)
    return visit.page("news/form", form=form, post=post)


@club_view(Level.ORGANISER, "POST")
def news_remove(visit: Visit, pk: int) -> HttpResponse:
    posts.remove(gone.found(visit.club.posts.filter(pk=pk), NO_POST))
    visit.done("The post is removed.")
    return redirect("club_news", visit.club.slug)
