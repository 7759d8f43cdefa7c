"""deploy/Caddyfile, on this machine alone, with a certificate from Caddy's own authority."""

import shutil
import ssl
import subprocess
from contextlib import suppress
from http.client import HTTPSConnection

import pytest

from tests.faults.callers import Caller
from tests.faults.servers import CHECKOUT, free_port, wait_until
from tests.faults.stalling import add_large_file, stalled_clients
from tests.programs import missing

KEEP_TO_THIS_MACHINE = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}
"""
VISITOR = "127.0.0.9"


@pytest.fixture
def behind_caddy(new_install, serve, tmp_path):
    if not shutil.which("caddy"):
        missing("This needs caddy on PATH. On Debian: apt-get install caddy")
    port = free_port()
    install = new_install(HITCHPOST_URL=f"https://localhost:{port}")
    add_large_file(install)
    server = serve(install).ready()
    site = (CHECKOUT / "deploy/Caddyfile").read_text()
    (tmp_path / "Caddyfile").write_text(KEEP_TO_THIS_MACHINE + site)
    variables = server.install.environment | {
        "HITCHPOST_UPSTREAM": f"127.0.0.1:{server.port}",
        "XDG_CONFIG_HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
    }

    def connect():
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        return HTTPSConnection(
            "localhost", port, context=trust, source_address=(VISITOR, 0), timeout=30
        )

    def answers():
        with suppress(OSError):
            return Caller(connect).request("/healthz").status == 200

    with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=variables) as caddy:
        try:
            wait_until(answers)
            yield server, Caller(connect), {"Origin": f"https://localhost:{port}"}
        finally:
            caddy.kill()


def test_signing_in_over_https_as_nobody_but_oneself(behind_caddy):
    server, visitor, origin = behind_caddy
    spellings = ["X-Forwarded-For", "X_Forwarded_For", "X-Forwarded_For", "X_Forwarded-For"]
    for name in spellings:
        visitor.sign_in("spinner", "a guess", origin | {name: "203.0.113.7"})
    assert server.log.count(f"Failed sign-in from {VISITOR},") == len(spellings), server.log

    reply = visitor.sign_in("spinner", headers=origin)
    assert reply.status == 302
    assert all("Secure" in cookie for cookie in reply.headers.get_all("Set-Cookie"))
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    assert visitor.request("/campaigns/").status == 200


def test_others_are_served_while_400_clients_stall(behind_caddy):
    server, visitor, origin = behind_caddy
    with stalled_clients(visitor.connect, sending=200, reading=200):
        assert visitor.sign_in("spinner", headers=origin).status == 302
        assert visitor.request("/campaigns/").status == 200
    assert "Traceback" not in server.log
