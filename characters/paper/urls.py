from django.urls import path

from characters.paper import views

urlpatterns = [
    path("sheet.pdf", views.character_pdf, {"layout": "sheet"}, name="sheet_pdf"),
    path("card.pdf", views.character_pdf, {"layout": "card"}, name="card_pdf"),
    path("blank.pdf", views.blank_pdf, name="blank_pdf"),
]
