"""Sending one e-mail at once, and saying in words why it did not go."""

import smtplib
import socket
import ssl

from django.core.mail import EmailMessage

from core import jobs, mail, site
from core.refusal import Refusal

# The first that fits.
CAUSES: dict[type[Exception], str] = {
    smtplib.SMTPAuthenticationError: "The mail server refused the name or password in EMAIL_URL.",
    smtplib.SMTPSenderRefused: "The mail server refused the sender. Check EMAIL_FROM.",
    smtplib.SMTPRecipientsRefused: "The mail server refused that address.",
    smtplib.SMTPDataError: "The mail server refused the message.",
    smtplib.SMTPNotSupportedError: "The mail server lacks what EMAIL_URL asks for, such as TLS.",
    ConnectionRefusedError: "Nothing answers at the address and port in EMAIL_URL.",
    socket.gaierror: "The mail server’s name in EMAIL_URL could not be found.",
    TimeoutError: "The mail server did not answer in time. A firewall may block its port.",
    ssl.SSLError: "The secure connection failed. Check that EMAIL_URL’s scheme suits its port.",
}


def send(address: str) -> None:
    if mail.only_printed():
        raise Refusal("This site has no mail server. Set EMAIL_URL, and start it again.", "no_mail")
    name = site.current().name
    try:
        mail.send_now(EmailMessage(f"A test from {name}", f"{name} can send e-mail.", to=[address]))
    except (jobs.TryAgain, jobs.GiveUp) as error:
        known = (words for kind, words in CAUSES.items() if isinstance(error.__context__, kind))
        cause = next(known, "The mail server could not be used.")
        raise Refusal(f"{cause} ({error})", "mail_failed") from None
