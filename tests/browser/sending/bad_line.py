"""A phone whose replies get lost after the server has committed."""

from urllib.parse import parse_qs, urlsplit

from django.apps import apps
from django.urls import resolve, reverse
from playwright.sync_api import expect

from characters.sending.keys import KEY_HEADER

# These change with any request, and say nothing of what was saved.
BOOKKEEPING = {"characters.Receipt", "sessions.Session"}
OPEN_SECTIONS = """(within) => {
    for (const each of [within, ...document.querySelectorAll("main details:not(.menu)")]) {
        each.open = true;
    }
}"""


def everything_stored():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in models
        if model._meta.label not in BOOKKEEPING
        and (model._meta.app_label != "rulesapp" or model.__name__ == "Ruleset")
    }


def route_name(url):
    path = urlsplit(url).path
    # Ours stand without a name at the addresses of allauth's.
    unnamed = ("account_signup", "account_login", "account_email", "account_change_password")
    return next((name for name in unnamed if reverse(name) == path), resolve(path).view_name)


class BadLine:
    """Replies are lost while `is_losing`. `sent` lists each change that reached the server."""

    def __init__(self, page):
        self.page, self.sent, self.is_losing = page, [], False
        self.stored_after = []
        page.on("dialog", lambda dialog: dialog.accept())
        page.context.route("**/*", self._carry)

    def _carry(self, route):
        request = route.request
        if not self.is_losing or KEY_HEADER.lower() not in request.headers:
            route.continue_()
        elif request.method == "GET":
            # As if the question had overtaken the change, so that the change is sent again.
            key = {KEY_HEADER: request.headers[KEY_HEADER.lower()]}
            route.fulfill(status=204, headers=key) if self._may_resend else route.abort()
        else:
            cookies = self.page.context.cookies()
            route.fetch()
            self.page.context.clear_cookies()
            self.page.context.add_cookies(cookies)
            self.sent.append(request)
            self.stored_after.append(everything_stored())
            self._may_resend = False
            route.abort()

    def lose_replies(self):
        self.is_losing, self._may_resend = True, False

    def open(self, thing, path=""):
        self.page.goto(thing if isinstance(thing, str) else thing.get_absolute_url() + path)
        return self

    def fill(self, within="main", /, **fields):
        self.page.locator(within).evaluate(OPEN_SECTIONS)
        for name, value in fields.items():
            field = self.page.locator(within).locator(f"[name='{name}']:not([type=hidden])")
            if isinstance(value, int) and not isinstance(value, bool):
                field.first.select_option(index=value)
            elif value is True:
                field.last.check()
            else:
                field.first.fill(value)
        return self.page.locator(within)

    def button(self, name, within="main", /, **fields):
        return self.fill(within, **fields).get_by_role("button", name=name).first

    def go_on(self, name, within="main", /, **fields):
        """A step that only leads to a preview."""
        self.page.locator("main").evaluate("(main) => main.dataset.before = ''")
        self.button(name, within, **fields).click()
        expect(self.page.locator("main:not([data-before])")).to_be_visible()
        self.page.wait_for_load_state()
        return self

    def tap(self, name, within="main", /, **fields):
        button = self.button(name, within, **fields).element_handle()
        return self.change(button.click, again=lambda: button.evaluate("(b) => b.click()"))

    def change(self, act, again=None, *, repeats_harmlessly=False):
        """Lose the reply, let a poll pass, retry, lose that reply too, and then let it be known."""
        page, before, first = self.page, everything_stored(), len(self.sent)
        self.lose_replies()
        act()
        expect(page.locator(".outcome.waiting")).to_contain_text("No answer")
        if page.locator("#poller").count():
            with page.expect_response(lambda reply: "seen=" in reply.url):
                page.evaluate("poll()")
        self._may_resend = True
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            (again or act)()
            page.evaluate("outbox.endPause()")
        self.is_losing = False
        page.evaluate("outbox.endPause()")
        expect(page.locator(".outcome.waiting, form.sending, form[inert]")).to_have_count(0)
        page.wait_for_load_state()

        expect(page.locator(".refusal, .errorlist, .flash.bad, .restored")).to_have_text([])
        assert len({request.headers[KEY_HEADER.lower()] for request in self.sent[first:]}) == 1
        if not repeats_harmlessly:
            assert self.stored_after[first] != before, "the control wrote nothing"
            assert everything_stored() == self.stored_after[first], "it counted again"
        return self

    @property
    def routes(self):
        return {route_name(request.url) for request in self.sent}

    def values_of(self, name):
        return {each for request in self.sent for each in parse_qs(request.post_data).get(name, [])}
