from django.urls import path

from leagues.history.views import season, steps

urlpatterns = [
    path("<slug:slug>/history/", steps.club_history, name="club_history"),
    path("<slug:slug>/seasons/<int:pk>/history/", season.season_history, name="season_history"),
    path("<slug:slug>/nights/<int:pk>/history/", steps.night_history, name="night_history"),
    path("<slug:slug>/steps/<int:pk>/undo/", steps.undo_step, name="step_undo"),
]
