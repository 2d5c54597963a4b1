from django.urls import path

from leagues.subs import views

SUBS = "<slug:slug>/seasons/<int:pk>/subs/"

urlpatterns = [
    path("<slug:slug>/subs/", views.own_subs, name="own_subs"),
    path(SUBS, views.season_subs, name="season_subs"),
    path(f"{SUBS}fee/", views.season_fee, name="season_fee"),
    path(f"{SUBS}export/", views.subs_export, name="subs_export"),
    path(f"{SUBS}<int:member_pk>/", views.subs_account, name="subs_account"),
    path(f"{SUBS}<int:member_pk>/settle/", views.subs_settle, name="subs_settle"),
    path(f"{SUBS}<int:member_pk>/remove/", views.subs_remove, name="subs_remove"),
    path("<slug:slug>/nights/<int:pk>/paid/<int:member_pk>/", views.night_tick, name="night_tick"),
]
