from django.urls import path

from characters.paper import views

urlpatterns = [
    path("sheet.pdf", views.copy, {"layout": "sheet"}, name="sheet_pdf"),
    path("card.pdf", views.copy, {"layout": "card"}, name="card_pdf"),
    path("blank.pdf", views.blank, name="blank_pdf"),
]
