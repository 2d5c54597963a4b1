from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """A cookie that holds a NUL signs nobody in, where PostgreSQL would refuse to look it up."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(None if "\0" in (session_key or "") else session_key)
