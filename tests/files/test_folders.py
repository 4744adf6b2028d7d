import io
import pickle
import subprocess
import sys
import zipfile

import pytest

from pipeline.intake.files import files_at, files_in
from pipeline.refusal import Refusal

STRAY = [".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX/._a.jpg", "._a.jpg", "~$lista.xlsx", "IMG_1.AAE"]
WANTED = {"Runda 1/stół 7 ŻÓŁĆ.JPG": b"seven", "a.jpg": b"a", "b": b"no suffix"}


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def reason(file):
    with pytest.raises(Refusal) as refusal:
        file.read()
    return refusal.value.key


def test_a_folder_gives_its_files_by_name_without_the_stray_ones(tmp_path):
    for name, data in {**dict.fromkeys(STRAY, b"x"), **WANTED, "c.zip": zipped({"d.jpg": b"d"})}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    files = pickle.loads(pickle.dumps(files_at(tmp_path)))
    assert {file.name: file.read() for file in files} == {
        **{str(tmp_path / name): data for name, data in WANTED.items()},
        f"{tmp_path / 'c.zip'}/d.jpg": b"d",
    }
    assert [file.read() for file in files if file.read() != b"seven"] == [b"a", b"no suffix", b"d"]


def test_a_zip_gives_its_files_by_name_without_the_stray_ones():
    data = zipped({"folder/": b"", **dict.fromkeys(STRAY, b"x"), **dict(reversed(WANTED.items()))})
    assert [(file.name, file.read()) for file in files_in("r.zip", data)] == [
        (f"r.zip/{name}", content) for name, content in WANTED.items()
    ]


def test_a_workbook_is_not_unpacked():
    data = zipped({"[Content_Types].xml": b"x", "xl/workbook.xml": b"x"})
    assert [file.read() for file in files_in("sheet.xlsx", data)] == [data]


def test_a_damaged_member_does_not_stop_the_others():
    data = bytearray(zipped({"a.jpg": bytes(range(200)), "b.jpg": b"whole"}))
    data[60] ^= 0xFF
    damaged, whole = files_in("r.zip", bytes(data))
    assert (reason(damaged), whole.read()) == ("files.bad-zip", b"whole")


def test_a_bad_path_is_one_file_that_says_why(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "cut.zip").write_bytes(zipped(WANTED)[:50])
    reasons = [
        reason(file) for name in ("no.jpg", "folder", "empty.jpg", "cut.zip") for file in files_at(tmp_path / name)
    ]
    assert reasons == ["files.missing", "files.no-files", "files.empty", "files.bad-zip"]


def test_a_typed_sheet_is_told_and_read_without_the_heavy_libraries():
    program = """
import sys
from pipeline.intake.files import is_typed
from pipeline.intake.typed.sheets import read_sheets
assert is_typed(b"hand,A,B\\n1,2,0") and read_sheets(b"hand,A,B\\n1,2,0")
print(sorted({"numpy", "PIL", "cv2", "polars"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
