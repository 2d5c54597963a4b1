"""Every setting. docs/hosting.md lists the ones that come from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from config import __version__, backends, environment
from core import limits
from leagues.limits import MAX_MEMBERS

# Lets annotations such as ModelAdmin[User] be evaluated.
django_stubs_ext.monkeypatch()

VERSION = __version__
BASE_DIR = Path(__file__).resolve().parent.parent
# The wheel keeps templates/ and static/ inside this package.
INSTALLED = (BASE_DIR / "config" / "static").is_dir()
ASSETS_DIR = BASE_DIR / "config" if INSTALLED else BASE_DIR
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
SHORTEST_KEY = environment.SHORTEST_KEY
BOT_DELAY = environment.seconds("THIRTYONE_BOT_DELAY", default=1.0, most=60)

SITE_URL = environment.site_url()
# With no address of its own, phones reach the site by whichever one the wifi gave it.
ALLOWED_HOSTS = [split_domain_port(urlsplit(SITE_URL).netloc)[0] if SITE_URL else "*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "core.in_place.stale_token"
PROXIES = environment.proxies(default="127.0.0.1,::1" if SITE_URL else "")

HTTPS = SITE_URL.startswith("https:")
DEBUG = environment.debug(https=HTTPS)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc if HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS
# Joining browsers' HSTS preload list is close to permanent, so it is not ours to ask for.
SILENCED_SYSTEM_CHECKS = ["security.W021"] if HTTPS else []

INSTALLED_APPS = [
    "hosting",  # first, so that its commands win
    "lobby",
    "leagues",
    "games",
    "accounts",
    "core",
    "daphne",
    "channels",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "hosting.server.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "hosting.server.middleware.Compression",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "core.in_place.expired_sign_in",
    "accounts.time_zones.local_time",
    "core.limits.RequestLimit",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.guests.middleware.Guests",
]

ROOT_URLCONF = "config.urls"
# Placing a club in divisions, or correcting a night of a grid, posts a field for each member.
DATA_UPLOAD_MAX_NUMBER_FIELDS = MAX_MEMBERS + 100
ASGI_APPLICATION = "config.asgi.application"
REDIS_URL = backends.redis_url()
CHANNEL_LAYERS = {"default": backends.channel_layer(REDIS_URL)}
DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE = DAPHNE_WEBSOCKET_MAX_FRAME_SIZE = 64 * 1024

DATABASES = {"default": backends.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {"default": backends.cache(REDIS_URL)}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "core.site.for_templates",
            ],
        },
    }
]
FORM_RENDERER = "core.forms.Renderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "accounts.validators.PasswordRules"}]
PASSWORD_HASHERS = [
    "accounts.passwords.Argon2",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",  # replaced when its owner next signs in
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_FORMAT = {"numeric": True, "length": 8}
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS, ACCOUNT_LOGIN_BY_CODE_TIMEOUT = limits.CODE_TRIES.rate
# Lets two accounts give one address. The adapter refuses it once either has confirmed it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# Never a code by e-mail, or an inbox alone would open the recovery codes.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_USERNAME_BLACKLIST = ["admin", "administrator", "bot", "staff", "you"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.validators.username_validators"
ACCOUNT_FORMS = {
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "login": "accounts.forms.LoginForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_RATE_LIMITS = limits.SIGNING_IN
# Not "webauthn", which would make a passkey a second factor. accounts/passkeys has its pages.
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Thirty-One"  # until the host names the site
MFA_ADAPTER = "accounts.two_factor.Adapter"
MFA_FORMS = {
    "activate_totp": "accounts.two_factor.ActivateForm",
    "authenticate": "accounts.two_factor.AuthenticateForm",
    "generate_recovery_codes": "accounts.two_factor.NewRecoveryCodesForm",
    "reauthenticate": "accounts.two_factor.ReauthenticateForm",
}
MFA_RATE_LIMITS = {"webauthn_login": limits.SIGNING_IN["login"]}
# A passkey replaces the password, so holding the device is not enough: it must be unlocked.
MFA_WEBAUTHN_USER_VERIFICATION = "required"
# A phone's clock drifts, and a code takes a while to type.
MFA_TOTP_TOLERANCE = 1
# E-mail is optional here, so an unconfirmed address must not stand in the way.
MFA_ALLOW_UNVERIFIED_EMAIL = True

globals().update(environment.email())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.sender()

# A browser supplies the address that a push is posted to, so only these hosts are accepted.
PUSH_SERVICES = [
    r"fcm\.googleapis\.com",
    r"updates\.push\.services\.mozilla\.com",
    r"[a-z0-9-]+\.push\.apple\.com",
    r"[a-z0-9-]+\.notify\.windows\.com",
]

# With debug off Django would otherwise keep errors for e-mail and print nothing.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "hosting.server.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "hosting": {"level": "INFO"},
        "config.requests": {
            "level": "INFO" if environment.flag("THIRTYONE_LOG_REQUESTS") else "WARNING"
        },
        # It warns of every attempt to reconnect, and the failure itself is logged anyway.
        "psycopg.pool": {"level": "ERROR"},
        "django": {"handlers": [], "level": "INFO"},
        # Its warnings are only the addresses of 4xx pages.
        "django.request": {"level": "ERROR"},
    },
}
