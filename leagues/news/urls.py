from django.urls import path

from leagues.news import views

urlpatterns = [
    path("<slug:slug>/news/", views.club_news, name="club_news"),
    path("<slug:slug>/news/new/", views.news_new, name="news_new"),
    path("<slug:slug>/news/<int:pk>/", views.news_post, name="news_post"),
    path("<slug:slug>/news/<int:pk>/edit/", views.news_edit, name="news_edit"),
    path("<slug:slug>/news/<int:pk>/remove/", views.news_remove, name="news_remove"),
]
