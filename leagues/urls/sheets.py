from django.urls import path

from leagues.views import sheets

urlpatterns = [
    path("<slug:slug>/members/import/", sheets.import_sheet, name="import_roster"),
    path("<slug:slug>/seasons/<int:pk>/import/", sheets.import_sheet, name="import_sheet"),
    path("<slug:slug>/seasons/<int:pk>/results/", sheets.export_results, name="export_results"),
    path("<slug:slug>/imports/<int:pk>/", sheets.import_preview, name="import_preview"),
]
