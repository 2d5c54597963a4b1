from django.urls import path

from leagues.urls import clubs, nights, seasons, sheets, standings, tables
from leagues.views.clubs import club_page

urlpatterns = [
    *(
        pattern
        for part in (clubs, seasons, nights, tables, standings, sheets)
        for pattern in part.urlpatterns
    ),
    # Last, since any word would match it.
    path("<slug:slug>/", club_page, name="club"),
]
