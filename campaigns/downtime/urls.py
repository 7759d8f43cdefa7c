from django.urls import URLPattern, URLResolver, include, path

from campaigns.downtime.views import acting, answering, overview, reading

_one_downtime = [
    path("", reading.show_downtime, name="one_downtime"),
    path("deadline/", overview.move_deadline, name="downtime_deadline"),
    path("unclaimed/", overview.list_unclaimed, name="downtime_unclaimed"),
    path("release/", overview.release_results, name="release_downtime"),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("downtime/", reading.show_downtime, name="downtime"),
    path("downtime/all/", reading.list_downtimes, name="downtimes"),
    path("downtime/open/", overview.open_downtime, name="open_downtime"),
    path("downtime/<uuid:downtime_id>/", include(_one_downtime)),
    path("downtime/actions/<uuid:action_id>/", answering.show_action, name="downtime_action"),
    path(
        "downtime/actions/<uuid:action_id>/next/",
        answering.go_to_next_action,
        name="next_downtime_action",
    ),
]

_one_action = [
    path("", acting.write_action, name="change_action"),
    path("withdraw/", acting.withdraw_action, name="withdraw_action"),
    path("reply/", acting.reply_to_result, name="reply_to_result"),
    path("draft/", answering.write_draft, name="draft_result"),
    path("confirm/", answering.confirm_result, name="confirm_result"),
    path("roll/", answering.roll_for_action, name="roll_for_action"),
    path("correct/", answering.correct_result, name="correct_result"),
]

one_character: list[URLPattern | URLResolver] = [
    path("downtime/<uuid:downtime_id>/", acting.write_action, name="new_action"),
    path("downtime/actions/<uuid:action_id>/", include(_one_action)),
]
