import os
import re
import signal
import socket
import stat
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

SERVE = ("-m", "hitchpost", "serve", "--port", "0")


def address_of(server):
    line = server.stdout.readline()
    assert line.startswith("Hitchpost is running at http://127.0.0.1:"), server.stderr.read()
    return line.split()[-1]


def get(site, path, **headers):
    request = Request(urljoin(site, path), headers=headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return response.headers, response.read()


def assert_one_line(result, *words):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert all(word in line for word in words), line


def test_a_fresh_install_serves_stops_and_starts_again(start, data_dir, pytestconfig):
    server = start(*SERVE, HITCHPOST_DEBUG="true")
    site = address_of(server)
    # A phone knows the laptop by some other name.
    _, page = get(site, "/rules/", Host="laptop.local:8000")
    stylesheet = re.search(r'/static/[^"]+\.[0-9a-f]{12}\.css', page.decode())[0]
    headers, _ = get(site, stylesheet, **{"Accept-Encoding": "br"})
    assert headers["Content-Encoding"] == "br"
    assert "immutable" in headers["Cache-Control"]
    key = (data_dir / "secret_key").read_text()
    assert stat.S_IMODE((data_dir / "secret_key").stat().st_mode) == 0o600

    os.killpg(server.pid, signal.SIGINT)  # Ctrl-C reaches the workers too
    assert server.communicate(timeout=30)[1] == ""
    assert server.returncode == 0

    port = site.strip("/").rpartition(":")[2]
    server = start(pytestconfig.rootpath / "manage.py", "serve", "--port", port)
    assert get(address_of(server), "/healthz")[1] == b"ok\n"
    assert (data_dir / "secret_key").read_text() == key
    server.terminate()
    assert server.communicate(timeout=30)[1] == ""
    assert server.returncode == 0
    assert [file.name for file in data_dir.glob("*.sqlite3*")] == ["hitchpost.sqlite3"]


def test_the_database_is_private_in_a_folder_that_is_not(start, data_dir):
    data_dir.mkdir(mode=0o755)
    for _ in ("a new install", "one that an older release left readable"):
        server = start(*SERVE)
        get(address_of(server), "/healthz")
        files = list(data_dir.glob("hitchpost.sqlite3*"))
        assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
        os.killpg(server.pid, signal.SIGKILL)
        server.communicate()
        for file in files:
            file.chmod(0o644)


def test_two_servers_start_together_on_an_empty_folder(start):
    servers = [start(*SERVE, "--workers", workers) for workers in (1, 2)]
    for server in servers:
        assert get(address_of(server), "/healthz")[1] == b"ok\n"


def test_status_knows_at_once_whether_the_worker_runs(start, hitchpost):
    server = start(*SERVE, "--workers", 1)
    address_of(server)
    assert hitchpost("status").returncode == 0
    os.killpg(server.pid, signal.SIGKILL)
    server.communicate()
    stopped = hitchpost("status")
    assert "To do: Start the site with: hitchpost serve" in stopped.stdout
    assert_one_line(stopped, "1 thing")


def test_a_taken_port_gets_one_line_even_if_its_holder_would_share(hitchpost, data_dir):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as holder:
        port = holder.getsockname()[1]
        assert_one_line(hitchpost("serve", "--port", port), f"port {port}", "--port")
    assert not data_dir.exists()  # the holder may be an older release, still using it


def test_an_unwritable_data_folder_gets_one_line(hitchpost, data_dir):
    data_dir.write_text("a file, where the folder should be")
    assert_one_line(hitchpost("serve", "--port", 0), str(data_dir), "HITCHPOST_DATA_DIR")


def test_a_ruined_database_gets_one_line(hitchpost, data_dir):
    data_dir.mkdir()
    (data_dir / "hitchpost.sqlite3").write_text("not a database " * 100)
    assert_one_line(hitchpost("serve", "--port", 0), "hitchpost.sqlite3")


def test_a_database_that_does_not_answer_gets_one_line_without_the_password(hitchpost):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/larp"
        result = hitchpost("serve", "--port", 0, DATABASE_URL=url)
    assert_one_line(result, "DATABASE_URL", "refused")
    assert "hunter2" not in result.stderr


def test_a_mistyped_setting_gets_one_line(hitchpost):
    assert_one_line(hitchpost("serve", "--port", 0, DATABASE_URL="larp"), "DATABASE_URL must")
