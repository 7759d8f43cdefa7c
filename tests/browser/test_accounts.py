import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect


def test_signing_up_by_keyboard_leads_on_to_the_page_asked_for(new_page, assert_accessible):
    page = new_page()
    page.goto("/accounts/email/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("Ada Quill")
    page.get_by_label("Password").fill("short")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This password is too short")).to_be_visible()
    assert_accessible(page)

    page.get_by_label("Password").fill("rusty hitching post")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Your email")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_account_and_error_pages_fit_a_phone(new_page, sign_in, assert_accessible, scheme):
    page = new_page(color_scheme=scheme)

    def check(*paths):
        for path in paths:
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
            assert_accessible(page)

    check("/accounts/login/", "/accounts/password/reset/", "/nowhere")
    sign_in(page, User.objects.create_user("Ada Quill", "ada@example.org", "rusty hitching post"))
    check("/accounts/email/", "/accounts/password/change/", "/accounts/logout/")
