from django.urls import path

from leagues.clubs.views import clubs, deleting, members

MEMBER = "<slug:slug>/members/<int:pk>/"

urlpatterns = [
    path("", clubs.club_list, name="clubs"),
    path("new/", clubs.new_club, name="club_new"),
    path("join/<slug:code>/", clubs.invitation, name="club_invitation"),
    path("claim/<slug:code>/", clubs.claim, name="club_claim"),
    path("<slug:slug>/settings/", clubs.club_settings, name="club_settings"),
    path("<slug:slug>/delete/", deleting.delete_club, name="club_delete"),
    path("<slug:slug>/restore/", deleting.restore_club, name="club_restore"),
    path("<slug:slug>/seasons/<int:pk>/delete/", deleting.delete_season, name="season_delete"),
    path("<slug:slug>/seasons/<int:pk>/restore/", deleting.restore_season, name="season_restore"),
    path("<slug:slug>/ask/", clubs.ask_to_join, name="club_ask"),
    path("<slug:slug>/you/", members.own_details, name="club_own_details"),
    path("<slug:slug>/leave/", members.leave, name="club_leave"),
    path("<slug:slug>/invite/renew/", members.renew_invite, name="club_renew_invite"),
    path("<slug:slug>/requests/<int:pk>/", members.answer_request, name="club_request"),
    path("<slug:slug>/members/", members.member_list, name="club_members"),
    path("<slug:slug>/members/add/", members.add, name="member_add"),
    path(MEMBER, members.record, name="club_member"),
    path(MEMBER + "role/", members.set_role, name="member_role"),
    path(MEMBER + "link/", members.renew_claim, name="member_renew_claim"),
    path(MEMBER + "remove/", members.remove, name="member_remove"),
    path(MEMBER + "back/", members.bring_back, name="member_back"),
    path(MEMBER + "merge/", members.merge, name="member_merge"),
]
