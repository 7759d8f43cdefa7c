import pytest

from tests.browser.sending.bad_line import BadLine


@pytest.fixture
def phones(new_page, sign_in, request):
    """Gives a user a phone. The test must lose a reply on each route that its mark names."""
    made = []

    def phone_of(user=None):
        # A service worker would carry requests past the bad line.
        made.append(BadLine(new_page(service_workers="block")))
        if user:
            sign_in(made[-1].page, user)
        return made[-1]

    yield phone_of
    promised = getattr(request.function, "routes", set())
    assert promised <= {route for phone in made for route in phone.routes}
