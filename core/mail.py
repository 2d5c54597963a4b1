"""All e-mail leaves from a job, one message each."""

import smtplib
from datetime import datetime, timedelta
from email.headerregistry import Address
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from core import jobs, site
from core.models import PRODUCT, Job

TRIES = 20  # over about 13 hours
# By then its reader has given up, as when the site was off or an old backup was restored.
STALE_AFTER = timedelta(days=1)
LATELY = timedelta(hours=1)
ABOUT_THE_MESSAGE = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)


def send(
    message: EmailMessage, *, owner: int | None = None, stale_after: timedelta = STALE_AFTER
) -> None:
    """Queue a plain-text message that someone is waiting for. `owner` is their user's id."""
    jobs.enqueue(
        deliver,
        owner=owner,
        stale_at=(timezone.now() + stale_after).isoformat(),
        subject=str(message.subject),
        body=str(message.body),
        to=message.to,
        headers=message.extra_headers,
    )


@jobs.task(tries=TRIES, urgent=True, secret=True)
def deliver(stale_at: str, subject: str, body: str, to: list[str], headers: dict[str, str]) -> None:
    if timezone.now() > datetime.fromisoformat(stale_at):
        raise jobs.GiveUp("Stale")
    send_now(EmailMessage(subject, body, to=to, headers=headers))


def send_now(message: EmailMessage) -> None:
    """For a task that writes its message at the last moment. Never for an atomic one."""
    name, address = parseaddr(message.from_email)
    if name in ("", PRODUCT):
        message.from_email = str(Address(site.current().name, addr_spec=address))
    try:
        message.send()
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors
        # Never the error's own text, which may quote the password or a link in the message.
        code = _reply_code(error)
        detail = code or getattr(error, "strerror", None) or ""
        reason = f"{type(error).__name__} {detail}".strip()
        # A refused password or sender is the host's to put right, and then the mail can go.
        permanent = (code >= 500 and isinstance(error, ABOUT_THE_MESSAGE)) or not isinstance(
            error, OSError
        )
        raise (jobs.GiveUp if permanent else jobs.TryAgain)(reason) from None


def unsubscribe_headers(link: str) -> dict[str, str]:
    headers = {"List-Unsubscribe": f"<{link}>"}
    if link.startswith("https:"):  # RFC 8058 allows one click on no other kind of link
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers


def _reply_code(error: Exception) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def only_printed() -> bool:
    return "console" in settings.EMAIL_BACKEND


def failing() -> bool:
    """Whether a message queued lately, to anyone, has failed other than by its address."""
    mistyped = f"{smtplib.SMTPRecipientsRefused.__name__} 5"
    lately = Job.objects.filter(task=deliver.name, created_at__gt=timezone.now() - LATELY)
    return lately.exclude(reason="").exclude(reason__startswith=mistyped).exists()
