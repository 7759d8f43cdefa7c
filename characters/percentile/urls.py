from django.urls import URLPattern

one_character: list[URLPattern] = []
