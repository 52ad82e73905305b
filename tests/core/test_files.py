import pytest
from xopen import xopen

from synograph.core.errors import InputError
from synograph.core.files import read_lines, replacing


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_a_damaged_archive_is_named(tmp_path, suffix):
    path = tmp_path / f"words.{suffix}"
    with xopen(path, "wt", threads=0) as file:
        file.writelines(f"line {number}\n" for number in range(5000))
    assert next(read_lines(path, 100)) == "line 0"
    whole = path.read_bytes()
    path.write_bytes(whole[:12] + b"\xff" * 40 + whole[52:])
    with pytest.raises(InputError, match=path.name):
        list(read_lines(path, 100))


def test_replacing_keeps_a_link_and_the_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_failed_replacement_leaves_only_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("origin", "old", "new"), [(0o400, None, 0o600), (0o640, 0o666, 0o640), (0o644, 0o600, 0o600)]
)
def test_a_copy_is_no_more_readable_than_its_origin_even_as_a_draft(tmp_path, origin, old, new):
    for name, mode in {"origin": origin, "copy": old}.items():
        if mode:
            (tmp_path / name).touch()
            (tmp_path / name).chmod(mode)
    with replacing(tmp_path / "copy", tmp_path / "origin") as draft:
        assert draft.stat().st_mode & 0o777 == new
    assert (tmp_path / "copy").stat().st_mode & 0o777 == new
