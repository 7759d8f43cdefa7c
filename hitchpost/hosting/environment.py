"""Reads the variables that a host sets, refusing a bad one in a line that says how to mend it."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from environ import Env

TLS_PORT = 465
STARTTLS_PORTS = {25, 587, 2525}


def public_url() -> str:
    """Return the site's origin as a browser writes it, or "" if the host has set none."""
    example = "https://larp.example.org"
    url = _read_url("HITCHPOST_URL", {"http", "https"}, example)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured(f"HITCHPOST_URL must be a bare address, like {example}")
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """Only these may set X-Forwarded-For. HTTPS implies a proxy, by default on this machine."""
    usual = "127.0.0.1 ::1" if public_url().startswith("https:") else ""
    listed = os.environ.get("HITCHPOST_PROXIES", "").strip() or usual
    try:
        return [ip_network(each, strict=False) for each in listed.replace(",", " ").split()]
    except ValueError:
        message = f"HITCHPOST_PROXIES must be addresses like 10.0.0.5,10.1.0.0/16, not {listed!r}"
        raise ImproperlyConfigured(message) from None


def invited_only() -> bool:
    choice = os.environ.get("HITCHPOST_SIGN_UP", "").strip().lower() or "open"
    if choice not in {"open", "invited"}:
        raise ImproperlyConfigured(f"HITCHPOST_SIGN_UP must be open or invited, not {choice!r}")
    return choice == "invited"


def database_settings(sqlite_file: Path) -> dict[str, Any]:
    example = "postgres://user:password@localhost/hitchpost"
    if _read_url("DATABASE_URL", {"postgres", "postgresql"}, example) is None:
        return sqlite_settings(sqlite_file)
    config: dict[str, Any] = Env.db_url_config(os.environ["DATABASE_URL"].strip())
    if not config.get("NAME"):
        raise ImproperlyConfigured(f"DATABASE_URL must end with a database's name, like {example}")
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    # Behind PgBouncer, a cursor would not outlive its transaction.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config


def sqlite_settings(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {
            # Writers queue at BEGIN. By default they would fail halfway, as "locked".
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def mail_settings() -> dict[str, Any]:
    """Return Django's EMAIL_* settings, or none if the host has no mail server."""
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _read_url("EMAIL_URL", set(Env.EMAIL_SCHEMES), example)
    if url is None:
        return {}
    if not public_url():
        # Otherwise a stranger's Host header would decide where a reset link leads.
        raise ImproperlyConfigured("EMAIL_URL needs HITCHPOST_URL too, for the links in its mail")
    config = dict(Env.email_url_config(os.environ["EMAIL_URL"].strip()))
    # django-environ takes smtps for STARTTLS. Everywhere else it means TLS from the first byte.
    if url.port == TLS_PORT or (url.scheme == "smtps" and url.port not in STARTTLS_PORTS):
        config.update(EMAIL_USE_SSL=True, EMAIL_USE_TLS=False, EMAIL_PORT=url.port or TLS_PORT)
    return config


def time_zone() -> str:
    name = os.environ.get("HITCHPOST_TIME_ZONE", "").strip() or "UTC"
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        message = f"HITCHPOST_TIME_ZONE must be a name like America/Chicago, not {name!r}"
        raise ImproperlyConfigured(message) from None


def _read_url(variable: str, schemes: set[str], example: str) -> SplitResult | None:
    value = os.environ.get(variable, "").strip()
    if not value:
        return None
    # The value is never repeated: it may hold a password.
    refusal = ImproperlyConfigured(f"{variable} must look like {example}")
    try:
        url = urlsplit(value)
        if url.scheme not in schemes or url.port == 0:
            raise refusal
    except ValueError:
        raise refusal from None
    return url
