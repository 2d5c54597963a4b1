from django.urls import path

from leagues.seasons.views import club, divisions, example, schedule, seasons

SEASON = "<slug:slug>/seasons/<int:pk>/"
NIGHT = "<slug:slug>/nights/<int:pk>/"

urlpatterns = [
    path("calendar/<slug:code>.ics", schedule.calendar_feed, name="season_calendar"),
    path("reminders/<str:token>/", schedule.reminders_off, name="reminders_off"),
    path("<slug:slug>/seasons/new/", seasons.new_season, name="season_new"),
    path("<slug:slug>/seasons/example/", example.scoring_example, name="scoring_example"),
    path("<slug:slug>/manage/", club.manage, name="club_manage"),
    path(SEASON, seasons.hub, name="season"),
    path(SEASON + "manage/", club.manage, name="season_manage"),
    path(SEASON + "settings/", seasons.season_settings, name="season_settings"),
    path(SEASON + "renew/", seasons.renew_members_code, name="renew_members_code"),
    path(SEASON + "divisions/", divisions.divisions, name="season_divisions"),
    path(SEASON + "close/", seasons.close, name="season_close"),
    path(SEASON + "reopen/", seasons.reopen, name="season_reopen"),
    path(SEASON + "next/", divisions.next_season, name="season_next"),
    path(SEASON + "add-nights/", schedule.add_nights, name="season_add_nights"),
    path(SEASON + "final/", schedule.final, name="season_final"),
    path(SEASON + "finalists/", schedule.pick_finalists, name="season_finalists"),
    path(NIGHT + "edit/", schedule.edit_night, name="night_edit"),
    path(NIGHT + "cancel/", schedule.cancel_night, name="night_cancel"),
    path(NIGHT + "rsvp/", schedule.answer, name="night_rsvp"),
]
