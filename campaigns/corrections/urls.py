from django.urls import path

from campaigns.corrections import views

one_campaign = [
    path("refunds/", views.show_refunds, name="refunds"),
    path("refunds/pay/", views.pay_refunds, name="pay_refunds"),
]

one_character = [
    path("staff/exceptions/", views.add_waiver, name="waive"),
    path("staff/exceptions/<uuid:entry_id>/end/", views.end_waiver, name="end_waiver"),
    path("staff/rebuild/", views.grant_rebuild, name="grant_rebuild"),
    path("staff/rebuild/call-off/", views.call_off_rebuild, name="call_off_rebuild"),
]
