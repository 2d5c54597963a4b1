from leagues.urls import clubs, nights, seasons, sheets, standings, tables

urlpatterns = [
    pattern
    for part in (clubs, seasons, nights, tables, standings, sheets)
    for pattern in part.urlpatterns
]
