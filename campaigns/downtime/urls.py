from django.urls import URLPattern

one_campaign: list[URLPattern] = []
one_character: list[URLPattern] = []
