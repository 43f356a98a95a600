import gzip
import io
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrow.errors import InputError
from lexigrow.files import archives, text
from lexigrow.files.archives import matches, members

KINDS = pytest.mark.parametrize("name", ["a.zip", "a.tgz"])


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def contents(path):
    return {member.path.name: member.read() for member in members(path)}


@KINDS
def test_members_are_unpacked_and_hidden_ones_left_out(tmp_path, name):
    files = {"./a/one": b"1", "two.gz": gzip.compress(b"2"), "__MACOSX/a/._one": b"", "a/.DS_Store": b""}
    assert contents(pack(tmp_path / name, files)) == contents(tmp_path) == {"one": b"1", "two": b"2"}


@KINDS
def test_nothing_is_written_to_disk_whatever_the_members_are_called(tmp_path, name, monkeypatch):
    (folder := tmp_path / "inner").mkdir()
    monkeypatch.chdir(folder)
    path = pack(folder / name, {"../up": b"1", str(tmp_path / "absolute"): b"2"})
    assert contents(path) == {"up": b"1", "absolute": b"2"}
    assert sorted(tmp_path.rglob("*")) == [folder, path]


def test_a_link_in_an_archive_is_not_followed(tmp_path):
    (tmp_path / "outside").write_text("private")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside")
        archive.addfile(link)
    assert contents(tmp_path / "a.tar") == {}


@KINDS
@pytest.mark.parametrize(
    ("module", "limit"), [(archives, "MAX_UNPACKED"), (archives, "MAX_MEMBERS"), (text, "MAX_BYTES")]
)
def test_limits(tmp_path, monkeypatch, name, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match="more than the limit"):
        contents(pack(tmp_path / name, {"one": b"12", "two": b"34"}))


@KINDS
def test_an_endless_line_is_refused_before_it_is_read(tmp_path, name):
    with pytest.raises(InputError, match="line 2: the line is longer"):
        contents(pack(tmp_path / name, {"one": b"a\n" + b"a" * 9 * text.MAX_LINE}))


@KINDS
@given(share=st.floats(0, 0.999), byte=st.none() | st.binary(min_size=1, max_size=1))
def test_a_damaged_archive_gives_the_right_content_or_our_own_error(tmp_path, name, share, byte):
    content = bytes(range(200)) * 2
    whole = pack(tmp_path / name, {"one": content}).read_bytes()
    place = int(share * len(whole))
    (tmp_path / name).write_bytes(whole[:place] + (byte + whole[place + 1 :] if byte else b""))
    try:
        found = contents(tmp_path / name)
    except InputError:
        return
    assert list(found.values()) == [content]


def test_folders_and_patterns_are_in_natural_order_and_links_do_not_loop(tmp_path):
    for name in ("day10", "Day2", "day[1]"):
        (tmp_path / name).write_text("")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert (
        list(contents(tmp_path))
        == [path.name for path in matches(tmp_path / "?ay*")]
        == ["Day2", "day10", "day[1]"]
    )
    assert matches(tmp_path / "day[1]") == [tmp_path / "day[1]"]
    with pytest.raises(InputError, match="no file matches"):
        matches(tmp_path / "*.cha")
