from django.urls import path

from leagues.views import nights

urlpatterns = [
    path("<slug:slug>/nights/<int:pk>/", nights.hub, name="night"),
    path("<slug:slug>/nights/<int:pk>/print/", nights.hub, name="night_print"),
]
