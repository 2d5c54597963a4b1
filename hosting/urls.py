from django.urls import path

from hosting.views import desk, first_start, moderating, pages, reporting, settings

urlpatterns = [
    path("about/", pages.page, {"name": "about"}, name="about"),
    path("privacy/", pages.page, {"name": "privacy"}, name="privacy"),
    path("terms/", pages.page, {"name": "terms"}, name="terms"),
    path("join/<slug:code>/", pages.join, name="site_invitation"),
    path("report/player/<str:username>/", reporting.player, name="report_player"),
    path("report/game/<slug:game_id>/", reporting.message, name="report_message"),
    path("report/club/<slug:slug>/", reporting.club, name="report_club"),
    path("host/claim/<str:key>/", first_start.claim, name="host_claim"),
    path("host/", desk.desk, name="host"),
    path("host/health/", desk.health, name="host_health"),
    path("host/mail/", desk.check_mail, name="host_mail"),
    path("host/site/", settings.settings, name="host_settings"),
    path("host/site/<slug:name>/", settings.edit_page, name="host_page"),
    path("host/invitations/", settings.invitations, name="host_invitations"),
    path("host/reports/", moderating.queue, name="host_reports"),
    path("host/reports/<int:number>/", moderating.report, name="host_report"),
    path("host/people/", moderating.people, name="host_people"),
    path("host/people/<int:number>/", moderating.person, name="host_person"),
    path("host/log/", moderating.staff_log, name="host_log"),
    path("host/log/<int:number>/undo/", moderating.undo, name="host_undo"),
]
