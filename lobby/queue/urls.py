from django.urls import path

from lobby.queue import views

urlpatterns = [
    path("", views.queue, name="queue"),
    path("join/", views.join, name="queue_join"),
    path("leave/", views.leave, name="queue_leave"),
    path("ready/<slug:call>/", views.confirm, name="queue_confirm"),
]
