"""Readers for the settings a host may give. Each refuses a wrong value with a sentence."""

import math
import os
import re
import secrets
import tempfile
from email.errors import MessageError
from email.headerregistry import Address
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

YES = {"1", "true", "yes", "on"}
NO = {"", "0", "false", "no", "off"}
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
SITE = r"(?P<scheme>https?)://([a-z0-9][a-z0-9.-]*|\[[a-f0-9:]+\])(:(?P<port>[0-9]{1,5}))?/?"
SHORTEST_KEY = 50


def flag(name: str) -> bool:
    text = os.environ.get(name, "")
    if text.lower() not in YES | NO:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {text!r}.")
    return text.lower() in YES


def seconds(name: str, *, default: float, most: float) -> float:
    text = os.environ.get(name, "")
    try:
        value = float(text or default)
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise ImproperlyConfigured(
            f"{name} must be a number of seconds from 0 to {most:g}, not {text!r}."
        )
    return value


def site_url() -> str:
    text = os.environ.get("THIRTYONE_URL", "")
    if not text:
        return ""
    found = re.fullmatch(SITE, text.lower())
    if not found or not 0 < int(found["port"] or 80) < 65536:
        # The value is not repeated: it may hold a password.
        raise ImproperlyConfigured(
            "THIRTYONE_URL must look like https://cards.example.org, with no path."
        )
    # Browsers leave the usual port out of an origin.
    usual = ":443" if found["scheme"] == "https" else ":80"
    return text.lower().rstrip("/").removesuffix(usual)


def debug(*, https: bool) -> bool:
    on = flag("THIRTYONE_DEBUG")
    if on and https:
        raise ImproperlyConfigured(
            "THIRTYONE_DEBUG shows secrets and cards to every visitor, "
            "so it cannot be on with an https THIRTYONE_URL."
        )
    return on


def proxies(*, default: str) -> list[IPv4Network | IPv6Network]:
    text = os.environ.get("THIRTYONE_PROXIES") or default
    try:
        return [ip_network(each, strict=False) for each in text.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"THIRTYONE_PROXIES must list addresses, such as 127.0.0.1,10.0.0.0/8, not {text!r}."
        ) from None


def data_dir() -> Path:
    chosen = os.environ.get("THIRTYONE_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("thirtyone", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key the host gave, or else one generated the first time it is needed."""
    if given := os.environ.get("THIRTYONE_SECRET_KEY"):
        if len(given) < SHORTEST_KEY or len(set(given)) < 5:
            raise ImproperlyConfigured(
                f"THIRTYONE_SECRET_KEY must be {SHORTEST_KEY} or more random characters."
            )
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_key(path)
        key = path.read_text(encoding="ascii", errors="ignore").strip()
    except OSError as error:
        raise _unusable(folder, error) from error
    if len(key) < SHORTEST_KEY:
        raise ImproperlyConfigured(
            f"The secret key in {path} is damaged. Delete the file to get a new key, "
            "which signs everyone out."
        )
    return key


def _write_key(path: Path) -> None:
    # Written aside (mode 600) and moved into place, so that nobody reads half a key.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w") as file:
        file.write(secrets.token_urlsafe(50))
    try:
        # A link fails if another process got there first, and then its key stands.
        os.link(draft, path)
    except OSError:
        if not path.exists():  # a file system without links
            Path(draft).replace(path)
    Path(draft).unlink(missing_ok=True)


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder} ({error.strerror}). "
        "Set THIRTYONE_DATA_DIR to a folder you can write to."
    )


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, from EMAIL_URL."""
    url = os.environ.get("EMAIL_URL") or "consolemail://"
    try:
        parts = urlsplit(url)
        if parts.scheme == "consolemail" or (parts.scheme == "filemail" and parts.path):
            return dict(environ.Env.email_url_config(url))
        if parts.scheme in SMTP_PORTS and parts.hostname:
            port = parts.port or SMTP_PORTS[parts.scheme]
            unquote(parts.netloc, errors="strict").encode()  # raises unless it is UTF-8
            ours = {"EMAIL_PORT": port, "EMAIL_BACKEND": "core.smtp.Backend"}
            return {**environ.Env.email_url_config(url), **ours}
    except UnicodeError:
        raise ImproperlyConfigured(
            "The user and password in EMAIL_URL must be in UTF-8, in which an acute e is %C3%A9."
        ) from None
    except ValueError:
        pass
    # The value is not repeated: it may hold a password.
    raise ImproperlyConfigured(
        "EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587."
    )


def sender() -> str:
    text = os.environ.get("EMAIL_FROM") or "Thirty-One <thirtyone@localhost>"
    named = re.fullmatch(r'\s*(?:"(.*)"|([^<>]*?))\s*<([^<>]*)>\s*', text)
    name, address = (named[1] or named[2] or "", named[3]) if named else ("", text)
    try:
        # Quotes a name that holds a colon or a comma, which would otherwise mean a list.
        quoted = str(Address(re.sub(r"\\(.)", r"\1", name), addr_spec=address.strip()))
        sanitize_address(quoted, "utf-8")  # as Django will for every message
        if text.isprintable() and "@" in address:
            return quoted
    except (ValueError, IndexError, AttributeError, MessageError):  # the parser raises them all
        pass
    raise ImproperlyConfigured(
        f"EMAIL_FROM must be one e-mail address, as in Cards <cards@example.org>, not {text!r}."
    )
