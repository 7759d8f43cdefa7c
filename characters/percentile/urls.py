from django.urls import include, path

one_character = [path("play/", include("characters.percentile.play.urls"))]
