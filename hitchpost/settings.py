"""Django's settings. docs/hosting.md lists the variables. Importing this writes nothing."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.urls import reverse_lazy
from django.utils.functional import SimpleLazyObject
from environ import Env

from hitchpost.hosting import environment
from hitchpost.hosting.data_dir import SQLITE_FILE, data_dir, secret_key
from hitchpost.hosting.logs import LOG_LINE, RedactingFormatter, is_worth_logging

env = Env()

# A wheel holds templates and static files inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = data_dir()

DEBUG = env.bool("HITCHPOST_DEBUG", default=False)
SECRET_KEY = env.str("HITCHPOST_SECRET_KEY", default="") or SimpleLazyObject(secret_key)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
    "hitchpost",
    "hitchpost.accounts",
    "rulesapp",
    "characters",
    "campaigns",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "hitchpost.middleware.keep_out_of_caches",
    "hitchpost.unreadable.refuse_unreadable_cookies",
    "characters.time_zones.start_in_browser_zone",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "hitchpost.unreadable.refuse_unreadable_requests",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "hitchpost.middleware.adapt_replies_to_scripts",
    "hitchpost.middleware.run_changes_once",
    "hitchpost.accounts.passwords.confinement.ConfinementMiddleware",
    "hitchpost.staff_log.record_staff_writes",
    "hitchpost.outages.OutageMiddleware",
]

ROOT_URLCONF = "hitchpost.urls"
WSGI_APPLICATION = "hitchpost.wsgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["characters.templatetags.formatting"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.review.badges.waiting_context",
                "hitchpost.accounts.invitations.sign_up_context",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# These are served from the source folders. hitchpost.serve_settings hashes and compresses them.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = environment.time_zone()

# Storage

DATABASES = {"default": environment.database_settings(DATA_DIR / SQLITE_FILE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Attempts are counted here, so every process must see the same numbers.
    "default": {
        "BACKEND": "hitchpost.accounts.passwords.counting.AttemptCache",
        "LOCATION": "hitchpost_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}

# Address and security

PUBLIC_URL = environment.public_url()
_public_host = urlsplit(PUBLIC_URL).hostname or "localhost"
if PUBLIC_URL:
    _host_header = f"[{_public_host}]" if ":" in _public_host else _public_host
    ALLOWED_HOSTS = [_host_header, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
else:
    ALLOWED_HOSTS = ["*"]  # A laptop's address changes with every network that it joins.

PROXIES = environment.trusted_proxies()
if PUBLIC_URL.startswith("https:"):
    # A proxy stands in front, and holds the certificate.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, bind sites that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}
CSRF_FAILURE_VIEW = "hitchpost.views.csrf_failure"
MAX_REQUEST_BYTES = 21 * 1024 * 1024  # The largest upload is a portrait of 20 MB.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024  # An import's preview carries its file in a field.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # An award or a pack sends one for each character.
FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES  # Views expect every upload to be in memory.

# Background work and mail

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": ["default", "jobs"]}}
# `characters` may not import `hitchpost`, and asks through this whether a worker runs.
WORKER_CHECK = "hitchpost.hosting.presence.is_worker_running"

_mail = environment.mail_settings()
MAIL_ENABLED = bool(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("HITCHPOST_MAIL_FROM", default="") or f"hitchpost@{_public_host}"
globals().update(_mail)
# Whatever sends mail only queues it. The background worker delivers it.
EMAIL_BACKEND = "hitchpost.background.mail.QueueBackend"
MAIL_DELIVERY_BACKEND = _mail.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")

# Accounts

# `characters` may not import `campaigns`, and reaches them through these.
STAFF_BACKEND = "campaigns.backends.StaffBackend"
PLAYER_NAME = "campaigns.backends.player_name"
TELL_OF_CHANGE = "campaigns.news.decisions.tell_of_change"
TELL_OF_COMMENT = "campaigns.news.decisions.tell_of_comment"
AWAITED_DOWNTIME_URL = "campaigns.downtime.spending.awaited_downtime_url"
AUTHENTICATION_BACKENDS = ["hitchpost.accounts.backends.NameBackend", STAFF_BACKEND]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = reverse_lazy("account_login")
LOGIN_REDIRECT_URL = "characters:list"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # Games are a month or more apart.

INVITED_ONLY = environment.invited_only()

ACCOUNT_ADAPTER = "hitchpost.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "hitchpost.accounts.forms.SignInForm",
    "signup": "hitchpost.accounts.forms.SignUpForm",
    "change_password": "hitchpost.accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "hitchpost.accounts.forms.NewPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "hitchpost.accounts.names.validators"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "optional" if MAIL_ENABLED else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Hitchpost] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole venue shares one address, so the limits on an address alone are loose.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/m/ip",
    "login": None,  # It counts refused tries too, so one guesser could shut out the venue.
    "login_failed": None,  # hitchpost.accounts.passwords.guessing limits wrong passwords instead.
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "100/m/ip",
}

# With DEBUG off, Django would otherwise log errors nowhere.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": RedactingFormatter, "fmt": LOG_LINE}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": [is_worth_logging],
        },
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "hitchpost": {"level": "INFO"},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits for a thread.
    },
}
