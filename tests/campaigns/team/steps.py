from urllib.parse import urlsplit

from django.test import Client

from tests.visitors import ok

NEW_PASSWORD = "a new passphrase"


def ask_for_link(staff, member, **more):
    return staff.post(member.campaign, f"team/{member.pk}/password/link/", **more)


def make_link(staff, member):
    ok(ask_for_link(staff, member))
    page = staff.get(member.campaign, f"team/{member.pk}/password/")
    return urlsplit(page.context["link"]).path


def use_link(link, password=NEW_PASSWORD):
    return Client().post(link, {"password1": password, "password2": password})


def set_role(owner, member, role):
    return owner.post(member.campaign, f"people/{member.pk}/", change=role)


def read_log(staff, campaign, **query):
    return staff.read(campaign, "team/log/", **query)
