from django.urls import URLPattern, URLResolver, include, path

from campaigns.rules import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("house-rules/", views.house_rules, name="house_rules"),
    path("rule-changes/", views.rule_changes, name="rule_changes"),
    path("rule-changes/<uuid:change_id>/take-back/", views.take_back, name="take_back_change"),
    path("", include("campaigns.rules.homebrew.urls")),
]
