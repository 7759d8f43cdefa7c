from django.urls import path

from campaigns.rules import views
from campaigns.rules.homebrew import urls as homebrew_urls

urlpatterns = [
    path("house-rules/", views.edit_house_rules, name="house_rules"),
    path("rule-changes/", views.list_rule_changes, name="rule_changes"),
    path("rule-changes/<uuid:change_id>/take-back/", views.take_back, name="take_back_change"),
    *homebrew_urls.urlpatterns,
]
