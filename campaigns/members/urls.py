from django.urls import path

from campaigns.members import deleting, placement_views, views

one_campaign = [
    path("people/", views.list_members, name="people"),
    path("people/invitation/", views.set_invitation, name="invitation"),
    path("people/readmit/", views.readmit_member, name="readmit"),
    path("people/<int:member_id>/", views.change_member, name="member"),
    path("my-name/", views.rename_myself, name="my_name"),
    path("leave/", views.leave_campaign, name="leave"),
]

one_character = [
    path("campaign/", placement_views.show_placement, name="placement"),
    path("campaign/join/<slug:slug>/", placement_views.bring_in, name="bring_in"),
    path("campaign/leave/", placement_views.take_out, name="take_out"),
    path("campaign/listing/", placement_views.set_listing, name="listing"),
    path("campaign/play/", placement_views.make_active, name="make_active"),
    path("delete/", deleting.delete_character, name="delete"),
]
