from django.urls import include, path

from lobby import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", include("lobby.queue.urls")),
    path("for-you/", views.renew, name="for_you"),
    path("rules/", views.rules, name="rules"),
    path("", include("lobby.people.urls")),
]
