from django.urls import path

from leagues.honours.views import pages, typed_in

HONOURS = "<slug:slug>/honours/"

urlpatterns = [
    path(HONOURS, pages.board, name="club_honours"),
    path(f"{HONOURS}all-time/", pages.table, name="club_all_time"),
    path(f"{HONOURS}new/", typed_in.add, name="honour_new"),
    path(f"{HONOURS}paste/", typed_in.paste, name="honours_paste"),
    path(f"{HONOURS}<int:pk>/", typed_in.edit, name="honour_edit"),
    path(f"{HONOURS}<int:pk>/remove/", typed_in.remove, name="honour_remove"),
    path("<slug:slug>/members/<int:pk>/career/", pages.career, name="member_career"),
]
