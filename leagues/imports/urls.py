from django.urls import path

from leagues.imports import views

urlpatterns = [
    path("<slug:slug>/members/import/", views.import_sheet, name="import_roster"),
    path("<slug:slug>/seasons/<int:pk>/import/", views.import_sheet, name="import_sheet"),
    path("<slug:slug>/seasons/<int:pk>/results/", views.export_results, name="export_results"),
    path("<slug:slug>/imports/<int:pk>/", views.import_preview, name="import_preview"),
]
