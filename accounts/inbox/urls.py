from django.urls import path, re_path

from accounts.inbox import views

urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("poll/", views.poll, name="inbox_poll"),
    path("choices/", views.choose, name="inbox_choices"),
    path("push/on/", views.push_on, name="inbox_push_on"),
    path("push/off/", views.push_off, name="inbox_push_off"),
    path("e-mail/<str:token>/", views.mail_off, name="inbox_mail_off"),
    re_path(r"^(?P<notice_id>[0-9]{1,18})/read/$", views.read, name="inbox_read"),
]
