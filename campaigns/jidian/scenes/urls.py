from django.urls import path

from campaigns.jidian.scenes import views

urlpatterns = [
    path("", views.list_scenes, name="scenes"),
    path("new/", views.new_scene, name="new_scene"),
    path("refresh/", views.refresh_points, name="scenes_refresh"),
    path("<uuid:scene_id>/", views.show_scene, name="scene"),
    path("<uuid:scene_id>/rename/", views.rename_scene, name="scene_rename"),
    path("<uuid:scene_id>/add/", views.add_characters, name="scene_add"),
    path("<uuid:scene_id>/take-out/<uuid:pk>/", views.remove_character, name="scene_take_out"),
    path("<uuid:scene_id>/refresh/", views.refresh_points, name="scene_refresh"),
    path("<uuid:scene_id>/end/", views.end_scene, name="scene_end"),
]
