from django.urls import path

from campaigns.jidian.scenes import views

urlpatterns = [
    path("", views.scenes, name="scenes"),
    path("new/", views.new_scene, name="new_scene"),
    path("refresh/", views.refresh, name="scenes_refresh"),
    path("<uuid:scene_id>/", views.scene, name="scene"),
    path("<uuid:scene_id>/rename/", views.rename, name="scene_rename"),
    path("<uuid:scene_id>/add/", views.add, name="scene_add"),
    path("<uuid:scene_id>/take-out/<uuid:pk>/", views.take_out, name="scene_take_out"),
    path("<uuid:scene_id>/refresh/", views.refresh, name="scene_refresh"),
    path("<uuid:scene_id>/end/", views.end, name="scene_end"),
]
