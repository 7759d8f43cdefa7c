from tests.factories import CharacterFactory

COUNT_POLLS = """() => {
  window.polls = 0;
  document.body.addEventListener("poll", () => polls++);
  document.body.addEventListener("htmx:afterRequest", () => console.log("answered"));
}"""


def test_a_sheet_pauses_for_as_long_as_a_busy_server_asks(new_page, sign_in):
    character, page = CharacterFactory(), new_page()
    sign_in(page, character.owner)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.route("**/*?seen=*", lambda poll: poll.fulfill(status=204, headers={"Poll-After": "5"}))
    page.goto(character.get_absolute_url())
    page.evaluate(COUNT_POLLS)

    with page.expect_console_message(lambda message: message.text == "answered"):
        page.clock.run_for(2000)
    page.clock.run_for(5000)
    assert page.evaluate("polls") == 1
    page.clock.run_for(1000)
    assert page.evaluate("polls") == 2
