from django.urls import path

from rankings.desk.importing import feed, review, upload

urlpatterns = [
    path("<slug:league>/import/", upload.upload, name="desk_import"),
    path("<slug:league>/import/feed/", feed.feed_page, name="desk_feed"),
    path("<slug:league>/import/<int:number>/", review.review, name="desk_import_file"),
]
