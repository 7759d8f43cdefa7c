import pytest
from django.core.exceptions import ImproperlyConfigured

from hitchpost.hosting import environment


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        (" HTTPS://Larp.Example.org:443/ ", "https://larp.example.org"),
        ("http://laptop.local:8000", "http://laptop.local:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("HITCHPOST_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("HITCHPOST_URL", "larp.example.org"),
        ("HITCHPOST_URL", "https://example.org/larp/"),
        ("DATABASE_URL", "mysql://localhost/larp"),
        ("DATABASE_URL", "postgres://localhost:port/larp"),
        ("DATABASE_URL", "postgres://localhost"),
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://mail.example.org"),  # with no HITCHPOST_URL
        ("HITCHPOST_TIME_ZONE", "Central"),
        ("HITCHPOST_SIGN_UP", "closed"),
        ("HITCHPOST_PROXIES", "caddy"),
    ],
)
def test_a_bad_setting_is_refused_by_name(monkeypatch, tmp_path, variable, value):
    monkeypatch.setenv(variable, value)
    read = {
        "HITCHPOST_URL": environment.public_url,
        "DATABASE_URL": lambda: environment.database_settings(tmp_path),
        "EMAIL_URL": environment.mail_settings,
        "HITCHPOST_TIME_ZONE": environment.time_zone,
        "HITCHPOST_SIGN_UP": environment.invited_only,
        "HITCHPOST_PROXIES": environment.trusted_proxies,
    }[variable]
    with pytest.raises(ImproperlyConfigured, match=variable):
        read()


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtps://mail.example.org", 465, "SSL"),
        ("smtps://mail.example.org:2465", 2465, "SSL"),
        ("smtp://mail.example.org:465", 465, "SSL"),
        ("smtp+tls://mail.example.org:465", 465, "SSL"),
        ("smtps://mail.example.org:587", 587, "TLS"),
        ("smtp+tls://mail.example.org:587", 587, "TLS"),
    ],
)
def test_mail_is_encrypted_as_its_port_expects(monkeypatch, url, port, encryption):
    monkeypatch.setenv("HITCHPOST_URL", "https://larp.example.org")
    monkeypatch.setenv("EMAIL_URL", url)
    config = environment.mail_settings()
    assert config["EMAIL_PORT"] == port
    assert [kind for kind in ("SSL", "TLS") if config.get(f"EMAIL_USE_{kind}")] == [encryption]


def test_an_https_address_passes_the_deployment_checks(start):
    check = ("-m", "django", "check", "--deploy", "--fail-level=WARNING")
    process = start(*check, HITCHPOST_URL="https://larp.example.org")
    assert process.communicate()[1] == ""
    assert process.returncode == 0


def test_starting_django_leaves_the_data_folder_alone(start, data_dir):
    process = start("-c", "import hitchpost.wsgi, hitchpost.urls")
    assert process.communicate()[1] == ""
    assert not data_dir.exists()


def test_processes_that_start_together_agree_on_the_secret_key(start):
    script = "from django.conf import settings; print(settings.SECRET_KEY)"
    processes = [start("-c", script) for _ in range(4)]
    [key] = {process.communicate()[0].strip() for process in processes}
    assert len(key) == 50
