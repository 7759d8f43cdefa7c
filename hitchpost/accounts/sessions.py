"""Django's sign-ins in the database, read anew at every request by a compiled query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from characters.compiled import Blank, Compiled

_SESSION = Compiled(
    lambda: Session.objects.filter(
        session_key=Blank("key", CharField), expire_date__gt=Blank("now", DateTimeField)
    )
)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _SESSION.first(key=self.session_key, now=timezone.now())
        if session is None:
            self._session_key = None
        return session
