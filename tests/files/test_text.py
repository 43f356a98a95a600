import gzip
import hashlib

import pytest

from lexigrow.errors import InputError, ParameterError
from lexigrow.files import text
from lexigrow.files.text import TextFile, decode, digest, read_text


@pytest.mark.parametrize(
    "saved",
    ["año\nb\n", "\ufeffaño\r\nb\r\n", "año\rb\r", "an\u0303o\nb\n", "\ufeffaño\n\ufeffb\n"],
    ids=["clean", "windows", "old mac", "decomposed", "joined"],
)
def test_text_is_the_same_however_it_was_saved(saved):
    assert decode("a.txt", saved.encode()) == TextFile("a.txt", "año\nb\n")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named_and_never_guessed(encoding):
    content = "one\naño\n".encode(encoding)
    with pytest.raises(InputError, match=r"a\.txt.*--encoding"):
        decode("a.txt", content)
    assert decode("a.txt", content, encoding).text == "one\naño\n"


def test_a_wrong_byte_is_placed_on_its_line():
    with pytest.raises(InputError, match="line 2"):
        decode("a.txt", b"one\na\xf1o\n")


@pytest.mark.parametrize("encoding", ["latin-99", "zip", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(ParameterError, match="--encoding"):
        decode("a.txt", b"one", encoding)


def test_gzip_is_unpacked_and_digested_as_it_is_on_disk(tmp_path):
    path = tmp_path / "my words.TXT.GZ"
    path.write_bytes(gzip.compress(b"dog\n"))
    assert read_text(path).text == "dog\n"
    assert digest(path) == hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("content", [b"plain", gzip.compress(b"dog\n" * 99)[:-9]], ids=["not gzip", "cut"])
def test_broken_gzip_is_refused(tmp_path, content):
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(InputError, match="not a whole gzip"):
        read_text(tmp_path / "a.gz")


@pytest.mark.parametrize("read", [read_text, digest])
def test_a_wrong_path_is_explained(tmp_path, read):
    (tmp_path / "lists.csv").touch()
    with pytest.raises(InputError, match=r"no such file\. Did you mean lists\.csv"):
        read(tmp_path / "list.csv")
    with pytest.raises(InputError, match=r"folder|permissions"):
        read(tmp_path)


@pytest.mark.parametrize(("name", "pack"), [("a.txt", bytes), ("a.gz", gzip.compress)])
def test_the_size_limit(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(text, "MAX_BYTES", 1000)
    (tmp_path / name).write_bytes(pack(b"a" * 1000))
    assert len(read_text(tmp_path / name).text) == 1000
    (tmp_path / name).write_bytes(pack(b"a" * 1001))
    with pytest.raises(InputError, match="limit"):
        read_text(tmp_path / name)


def test_the_line_limit():
    longest = b"a" * text.MAX_LINE
    assert decode("a", b"b\n" + longest + b"\n" + longest).text.count("\n") == 2
    with pytest.raises(InputError, match=r"line 2.*limit"):
        decode("a", b"b\n" + longest + b"a\n")
