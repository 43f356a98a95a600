"""Downloads are tested against a server of our own; the catalogue's real addresses are never tried."""

import hashlib
import re
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lexigrow import datasets
from lexigrow.cli import main
from lexigrow.datasets import DataSet, catalogue, data_folder, find, locate, select
from lexigrow.errors import InputError, OutputError, ParameterError

CONTENT = b"id,item\n" + b"1,cat\n" * 50
ANSWERS = {  # status, the length promised, and what is sent
    "/whole": (200, len(CONTENT), CONTENT),
    "/changed": (200, len(CONTENT), CONTENT.upper()),
    "/cut": (200, len(CONTENT), CONTENT[:100]),
    "/larger": (200, 2 * len(CONTENT), 2 * CONTENT),
    "/login": (200, 28, b"<!DOCTYPE html><p>Log in</p>"),
    "/gone": (404, 0, b""),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, length, body = ANSWERS[self.path]
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def offer(server, tmp_path, monkeypatch):
    """Replace the catalogue with two files at a path of the local server."""

    def offer(path, port=server.server_port):
        sha256 = hashlib.sha256(CONTENT).hexdigest()
        url = f"http://127.0.0.1:{port}{path}"
        lists = DataSet("fluency/Lists.csv", url, sha256, len(CONTENT), "Some lists", "CC0.", "A paper.")
        monkeypatch.setattr(datasets, "catalogue", lambda: (lists, replace(lists, name="fluency/more.csv")))
        return lists

    monkeypatch.setenv("LEXIGROW_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return offer


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_a_file_is_announced_then_fetched_once(offer, server, tmp_path):
    lists, notices = offer("/whole"), []
    assert find("lists") is None
    for name in ("fluency/Lists.csv", "lists.csv", "LISTS"):
        path = locate(name, lambda notice: notices.append((notice, len(server.requests))))
        assert path == find(name) == tmp_path / "fluency" / "Lists.csv"
    assert [file.read_bytes() for file in files_in(tmp_path)] == [CONTENT]
    assert server.requests == ["/whole"]
    [(notice, requests_before)] = notices
    assert requests_before == 0
    assert all(part in notice for part in (lists.url, "CC0.", "A paper."))


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/changed", "not the published file"),
        ("/cut", "broken"),
        ("/larger", "larger"),
        ("/login", "web page"),
        ("/gone", "HTTP 404"),
    ],
)
def test_a_bad_download_leaves_nothing(offer, tmp_path, path, cause):
    offer(path)
    with pytest.raises(InputError, match=cause):
        locate("lists")
    assert files_in(tmp_path) == []


def test_offline_it_says_which_file_to_put_where(offer):
    with socket.socket() as deaf:  # our own port, on which nothing listens
        deaf.bind(("127.0.0.1", 0))
        lists = offer("/whole", deaf.getsockname()[1])
        with pytest.raises(InputError, match="no connection") as caught:
            locate("lists")
    assert f"download {lists.url} yourself and save it as {lists.path}" in str(caught.value)


def test_a_folder_that_cannot_be_made_is_not_blamed_on_the_network(offer, tmp_path):
    offer("/whole")
    (tmp_path / "fluency").touch()
    with pytest.raises(OutputError, match="cannot be written"):
        locate("lists")


def test_a_different_file_is_neither_used_nor_lost(offer):
    path = offer("/cut").path
    path.parent.mkdir()
    path.write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        locate("lists")
    with pytest.raises(InputError, match="could not be fetched"):
        locate("lists", overwrite=True)
    assert path.read_text() == "mine"
    offer("/whole")
    assert locate("lists", overwrite=True).read_bytes() == CONTENT


def test_wrong_names(offer):
    offer("/whole")
    with pytest.raises(ParameterError, match="Did you mean lists"):
        locate("list")
    with pytest.raises(ParameterError, match="is a folder"):
        find("fluency")


def test_the_commands(offer, tmp_path, capsys):
    lists = offer("/whole")
    main(["data", "list"])
    assert capsys.readouterr().out.count("absent") == 2
    main(["data", "get", "fluency"])
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [str(lists.path), str(tmp_path / "fluency" / "more.csv")]
    assert lists.notice in printed.err
    main(["data", "list"])
    assert capsys.readouterr().out.count("present") == 2


def test_the_default_folder_is_in_the_cache(monkeypatch):
    monkeypatch.delenv("LEXIGROW_DATA", raising=False)
    assert "lexigrow" in data_folder().parts


def test_every_address_is_pinned_and_every_short_name_distinct():
    for dataset in catalogue():
        assert re.fullmatch(r"https://[^ ]+/[0-9a-f]{40}/[^ ]+", dataset.url)
        assert select(dataset.path.stem) == [dataset]


def test_the_checksums_and_sizes_are_those_of_the_real_files(data):
    for dataset in catalogue():
        content = (data / dataset.name).read_bytes()
        assert (hashlib.sha256(content).hexdigest(), len(content)) == (dataset.sha256, dataset.size)
