"""Django's way of sending mail, for a password in any alphabet."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

SIGNED_IN, GO_ON = 235, 334  # the server's replies


class _Smtp(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib can send only ASCII, where the standard (RFC 4616) says UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", mechanism)
        while code == GO_ON and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SmtpOverSsl(_Smtp, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverSsl if self.use_ssl else _Smtp
