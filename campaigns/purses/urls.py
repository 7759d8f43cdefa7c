from django.urls import path

from campaigns.purses import staff_views, views

one_campaign = [
    path("money/", staff_views.show_money, name="money"),
    path("money/pay/", staff_views.pay_or_fine, name="pay_or_fine"),
    path("money/pause/", staff_views.pause_income, name="pause_income"),
]
one_character = [
    path("purse/", views.show_purse, name="purse"),
    path("give/<uuid:other_id>/", views.show_giving, name="give"),
    path("give/<uuid:other_id>/money/", views.pay, name="pay"),
    path("give/<uuid:other_id>/<uuid:item_id>/", views.hand_over, name="hand_over"),
    path("purse/<uuid:mark_id>/reverse/", staff_views.reverse_mark, name="reverse_mark"),
    path("kit/<uuid:item_id>/decide/", staff_views.decide_kit_item, name="decide_kit_item"),
]
