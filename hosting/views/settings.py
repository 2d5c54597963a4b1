"""The site's own name, rules, pages and invitations."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts import joining
from accounts.models import User
from core import site
from core.once import once
from hosting import pages
from hosting.forms import InvitationForm, PageForm, SettingsForm
from hosting.models import StaffAction
from hosting.moderation import site_changes
from hosting.views.access import staff_view


@staff_view("GET POST", administrators=True)
def settings(request: HttpRequest, me: User) -> HttpResponse:
    now = site.stored()
    form = SettingsForm(request.POST or None, initial=model_to_dict(now))
    if form.is_valid():
        site_changes.change_settings(me, form.changes())
        messages.success(request, "The settings are saved.")
        return redirect("host_settings")
    own = [(name, title, bool(getattr(now, name))) for name, title in pages.TITLES.items()]
    return render(request, "hosting/desk/settings.html", {"form": form, "pages": own})


@staff_view("GET POST", administrators=True)
def edit_page(request: HttpRequest, me: User, name: str) -> HttpResponse:
    if name not in pages.TITLES:
        raise Http404
    now = site.stored()
    form = PageForm(request.POST or None, initial={"text": pages.text_of(name, now)})
    if form.is_valid():
        text = pages.tidy(form.cleaned_data["text"])
        # Saved as it came, it goes on following the settings and later releases.
        site_changes.change_settings(
            me, {name: "" if text == pages.default_text(name, now) else text}
        )
        messages.success(request, "The page is saved.")
        return redirect(name)
    return render(
        request, "hosting/desk/edit_page.html", {"form": form, "title": pages.TITLES[name]}
    )


@staff_view("GET POST")
def invitations(request: HttpRequest, me: User) -> HttpResponse:
    form = InvitationForm(request.POST or None)

    def invite() -> HttpResponse:
        site_changes.invite(me, **form.cleaned_data)
        return redirect("host_invitations")

    if form.is_valid():
        return once(request, invite)
    usable = joining.usable().in_bulk()
    made = StaffAction.objects.filter(kind=StaffAction.Kind.INVITE, until__gt=timezone.now())
    links = [(usable[each.after["id"]], each) for each in made if each.after["id"] in usable]
    # Only the first has Copy and a QR code.
    links.sort(key=lambda link: str(link[0].pk) != request.GET.get("share"))
    return render(request, "hosting/desk/invitations.html", {"form": form, "links": links})
