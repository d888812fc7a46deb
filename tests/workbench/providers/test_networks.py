"""Proxies and certificates. The provider's name is never looked up: every connection ends on this computer."""

import base64
import contextlib
import os
import socketserver
import ssl
import subprocess
import threading

import pytest

from tests.support.experiments import design_for
from tests.support.stored import statuses
from workbench.providers import Model, Price
from workbench.system.downloads import fetching
from workbench.system.errors import UserError

PRICE = Price(input=10, output=10)


@contextlib.contextmanager
def listening(handle):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda connection, *_: handle(connection)) as made:
        made.daemon_threads = True
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{made.server_address[1]}"
        made.shutdown()


@pytest.fixture
def gate():
    """A proxy that lets nobody through."""

    def refuse(connection):
        connection.recv(65536)
        connection.sendall(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")

    with listening(refuse) as place:
        yield place


def remote(scheme="https"):
    return Model(model="m", base_url=f"{scheme}://provider.invalid/v1", price=PRICE)


@pytest.mark.parametrize("scheme", ["https", "http"])
@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("http://{gate}", "wants a user name and password"),
        ("{gate}", "wants a user name and password"),
        ("http://ann:top-secret@{gate}", "did not accept yours"),
        ("socks5://ann:top-secret@{gate}", "speaks SOCKS"),
        ("http://{gate}x", "no usable address"),
        ("{dead}", "Nothing answers at the proxy"),
    ],
)
def test_a_proxy_that_stops_calls_is_named_and_nothing_is_booked(
    workspace, run, monkeypatch, gate, dead_address, scheme, setting, words
):
    monkeypatch.setenv(f"{scheme}_proxy", setting.format(gate=gate, dead=dead_address.removesuffix("/v1")))
    id, ending = run(design_for(workspace, [remote(scheme)], budget=0.2))
    assert ending.reason == "model" and words in ending.text and "127.0.0.1" in ending.text
    assert "top-secret" not in ending.text and statuses(workspace, id) == {"pending": 40}
    stored = workspace.runs.get(id)
    assert (stored.spent, stored.unconfirmed, stored.calls) == (0, 0, 0)


@pytest.mark.parametrize("words", [b"", b"\x05\xff"])
def test_a_proxy_that_hangs_up_is_named_and_nothing_is_booked(workspace, run, monkeypatch, words):
    with listening(lambda connection: connection.recv(65536) and connection.sendall(words)) as place:
        monkeypatch.setenv("https_proxy", place)
        id, ending = run(design_for(workspace, [remote()], budget=0.2))
    assert f"the proxy {place}" in ending.text and workspace.runs.get(id).unconfirmed == 0


def test_a_proxy_with_a_password_and_no_scheme_works(workspace, server, run, monkeypatch):
    monkeypatch.setenv("http_proxy", f"ann:p%40ss@127.0.0.1:{server.port}")
    _, ending = run(design_for(workspace, [remote("http")], items=1))
    assert ending.reason == "done"
    assert server.seen[0].headers["Proxy-Authorization"] == f"Basic {base64.b64encode(b'ann:p@ss').decode()}"


@pytest.mark.parametrize(("setting", "words"), [("{}", "user name and password"), ("socks5h://{}", "speaks SOCKS")])
def test_a_download_names_the_proxy_too(monkeypatch, gate, setting, words):
    monkeypatch.delenv("https_proxy")
    monkeypatch.setenv("all_proxy", setting.format(gate))
    with pytest.raises(UserError, match=words), fetching("https://provider.invalid/file", "the file"):
        pass


@pytest.mark.parametrize("has_certificate", [True, False])
def test_http_is_never_advised_for_a_remote_address(workspace, run, monkeypatch, tmp_path, has_certificate):
    pem = tmp_path / "own.pem"
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=provider.invalid"]
    files = ["-config", os.devnull, "-keyout", pem.name, "-out", pem.name]
    subprocess.run([*making, *files], cwd=pem.parent, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)

    def inspect(connection):
        connection.recv(65536)
        connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        with contextlib.suppress(OSError):
            if has_certificate:
                context.wrap_socket(connection, server_side=True).close()
            else:
                connection.recv(65536)
                connection.sendall(b"HTTP/1.1 400 No\r\n\r\n")
                connection.recv(65536)

    with listening(inspect) as place:
        monkeypatch.setenv("https_proxy", place)
        _, ending = run(design_for(workspace, [remote()]))
    assert ending.reason == "model" and "http://" not in ending.text
    assert ("not trusted" if has_certificate else "No secure connection") in ending.text
