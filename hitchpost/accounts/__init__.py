"""Where our accounts differ from django-allauth's."""
