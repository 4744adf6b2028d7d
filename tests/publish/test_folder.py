import errno
import itertools
import multiprocessing
import os
import sys

import pytest

from pipeline.publish import folder as folders
from pipeline.publish.folder import MANIFEST, replace_folder
from pipeline.refusal import Refusal

OLD = {"players/1.html": b"old", "players/2.html": b"old", "index.html": b"old"}
NEW = {"players/1.html": b"new", "tables/1.html": b"new", "index.html": b"new"}
CLUBS_OWN = {"CNAME": b"example", "players/logo.png": b"logo"}


def content(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def old_site(folder):
    replace_folder(folder, OLD.items())
    for name, data in CLUBS_OWN.items():
        (folder / name).write_bytes(data)
    return folder


def test_publishing_again_replaces_our_files_and_keeps_the_clubs_own(tmp_path):
    site = old_site(tmp_path / "wyniki [ż]")
    replace_folder(site, NEW.items())
    assert content(site) == NEW | CLUBS_OWN
    assert list(tmp_path.iterdir()) == [site]


@pytest.mark.parametrize("target", ["documents", "documents/index.html"])
def test_what_is_not_a_site_of_ours_is_left_alone(tmp_path, target):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents/index.html").write_bytes(b"mine")
    with pytest.raises(Refusal, match="not-our-folder"):
        replace_folder(tmp_path / target, NEW.items())
    assert content(tmp_path) == {"documents/index.html": b"mine"}


@pytest.mark.parametrize(("number", "key"), [(errno.ENOSPC, "disk-full"), (errno.EROFS, "cannot-write")])
def test_a_failing_disk_leaves_the_old_site(tmp_path, number, key):
    def files():
        yield "index.html", b"new"
        raise OSError(number, os.strerror(number))

    site = old_site(tmp_path / "site")
    with pytest.raises(Refusal, match=key):
        replace_folder(site, files())
    assert content(site) == OLD | CLUBS_OWN
    assert list(tmp_path.iterdir()) == [site]


def publish_until(site, step, exchange):
    """Dies with no clean-up, as under kill -9, just before the given one of its calls on files."""
    steps = itertools.count()
    if not exchange:
        folders._exchange = lambda *_: False

    def hook(tournament_file, _):
        if tournament_file.startswith(("open", "os.", "shutil.", "ctypes.")) and next(steps) == step:
            os._exit(9)

    sys.addaudithook(hook)
    replace_folder(site, NEW.items())
    os._exit(0)


@pytest.mark.skipif(sys.platform != "linux", reason="forks, and swaps folders as only Linux can")
@pytest.mark.parametrize("exchange", [True, False], ids=["as-on-linux", "as-elsewhere"])
def test_death_at_any_step_leaves_a_whole_site_or_none_and_loses_nothing(tmp_path, exchange):
    seen = []
    for step in itertools.count():
        site = old_site(tmp_path / str(step) / "site")
        process = multiprocessing.get_context("fork").Process(target=publish_until, args=(site, step, exchange))
        process.start()
        process.join()
        seen.append([OLD | CLUBS_OWN, NEW | CLUBS_OWN, {}].index(content(site)))
        replace_folder(site, NEW.items())
        assert (content(site), list(site.parent.iterdir())) == (NEW | CLUBS_OWN, [site])
        if process.exitcode != 9:
            break
    assert (process.exitcode, set(seen)) == (0, {0, 1} if exchange else {0, 1, 2})
