"""Nobody gets in. Every request here goes to a server that the test started on loopback."""

import http.client
from contextlib import closing

import pytest
import requests

from dashboard.language import language_of
from dashboard.server.codes import Codes, Invitation, Visitor
from dashboard.server.rate import Rate
from dashboard.server.uploads import FILES_A_MINUTE, LIMITS
from pipeline import SAMPLES
from pipeline.usecases import archive, backups, intake, sheets
from tests.dashboard.conftest import watched
from tests.dashboard.tournaments import hand_in, short_kop

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
ORGANISERS = [
    "/page.jpg",
    "/original.jpg",
    "/sheets.pdf",
    "/seating.pdf",
    "/crops.zip",
    "/site.zip",
    "/site/a/index.html",
    "/collect",
    "/fresh/arrivals",
    "/media/a.jpg",
    "/_stcore/health",
    "/_stcore/upload_file/a/b",
    "/assets/widget.js",
    "/send/../page.jpg",
    "/live/",
]


def status(server, path, headers=(), method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, headers=dict(headers))
        return connection.getresponse().status


def let_in(server, role):
    session = requests.Session()
    session.trust_env = False
    if role:
        session.get(f"{server.url}/enter", params={"code": server.codes[role]}, allow_redirects=False)
    return session


def cookie(server, role):
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in let_in(server, role).cookies.items())}


def send(session, server, tournament_file, name, data):
    return session.post(
        f"{server.url}/upload", params={"tournament": tournament_file.name}, files={"file": (name, data)}
    )


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test:80"},
        {"Host": "localhost:80@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, hall, foreign):
    for one, access in ((server, {}), (hall, cookie(hall, "organiser"))):
        assert status(one, "/", access) == 200
        assert status(one, "/_stcore/stream", access | WEBSOCKET) == 101
        assert status(one, "/", access | foreign) == 403
        assert status(one, "/upload", access | foreign, "POST") == 403
        assert status(one, "/_stcore/stream", access | WEBSOCKET | foreign) == 403


@pytest.mark.parametrize(("role", "page"), [(None, None), ("helper", "/send"), ("public", "/live")])
def test_a_code_opens_its_own_page_and_no_other(hall, role, page):
    tournament_file, access = short_kop(hall.folder), cookie(hall, role)
    for path in ORGANISERS:
        assert status(hall, f"{path}?tournament={tournament_file.name}&sheet=1&photo=0&round=1", access) == 403, path
    for path in ("/", "/send", "/live"):
        assert status(hall, f"{path}?tournament={tournament_file.name}", access) == (200 if path == page else 303), path
    assert status(hall, "/_stcore/stream", access | WEBSOCKET) == 403
    assert status(hall, "/renew", access, "POST") == 403
    assert send(let_in(hall, role), hall, tournament_file, "a.csv", b"a").status_code == (
        200 if role == "helper" else 403
    )


def test_a_helpers_cookie_does_not_pass_for_the_organisers(hall):
    forged = cookie(hall, "helper")["Cookie"].replace(
        Invitation(Visitor.HELPER).cookie, Invitation(Visitor.ORGANISER).cookie
    )
    assert status(hall, "/_stcore/health", {"Cookie": forged}) == 403
    assert status(hall, "/_stcore/health", cookie(hall, "organiser")) == 200


@pytest.mark.parametrize(
    ("role", "page", "script"), [(Visitor.HELPER, "/send", "phone.js"), (Visitor.PUBLIC, "/live", "live.js")]
)
def test_a_tournaments_code_opens_no_other_tournament(hall, role, page, script):
    own, other, phone = short_kop(hall.folder, "Own"), short_kop(hall.folder, "Other"), let_in(hall, None)
    (hall.folder / "last-opened.txt").write_text(other.name)
    code = Codes(hall.folder).code(role, own.name)
    assert "Own" in phone.get(f"{hall.url}/enter", params={"code": code, "tournament": other.name}).text
    assert phone.get(f"{hall.url}/assets/{script}").status_code == 200
    assert phone.get(f"{hall.url}{page}", params={"tournament": other.name}).url == f"{hall.url}/enter"
    assert phone.get(f"{hall.url}/outcome", params={"tournament": other.name}).status_code == 403
    assert send(phone, hall, other, "a.csv", b"a").status_code == 403

    token = phone.cookies[Invitation(role, own.name).cookie]
    for named in (own.name, other.name, ""):
        access = {"Cookie": f"{Invitation(role, named).cookie}={token}"}
        assert [status(hall, path, access) for path in (page, f"{page}?tournament={other.name}")] == [303, 303]
        assert status(hall, f"{page}?tournament={own.name}", access) == (200 if named == own.name else 303)
    assert status(hall, "/upload", {"Cookie": f"{Invitation(role, own.name).cookie}={token}"}, "POST") == 403


def test_the_public_sees_names_as_text(hall):
    tournament_file = short_kop(hall.folder, "<b>Cup</b>")
    hand_in(tournament_file, 1)
    page = let_in(hall, "public").get(f"{hall.url}/live", params={"tournament": tournament_file.name}).text
    assert "&lt;b&gt;Cup" in page
    assert "Player 1" in page


def test_names_never_become_paths(hall):
    tournament_file, helper = short_kop(hall.folder), let_in(hall, "helper")
    typed = (SAMPLES / "kop-clean.csv").read_bytes()
    assert send(helper, hall, tournament_file, "../escaped.csv", typed).status_code == 200
    assert len(sheets.listed(tournament_file)) == 1
    assert not list(hall.folder.parent.rglob("escaped*"))
    for name in (f"../data/{tournament_file.name}", str(tournament_file), "access.key"):
        assert helper.get(f"{hall.url}/send", params={"tournament": name}).status_code == 422
    assert status(hall, f"/site/{tournament_file.name}/../../access.key", cookie(hall, "organiser")) in (400, 404)


def test_an_upload_past_the_limit_is_refused_unread(hall):
    access = cookie(hall, "helper")
    assert status(hall, "/upload", access | {"Content-Length": str(2 * LIMITS[Visitor.HELPER])}, "POST") == 413
    assert status(hall, "/upload", access | {"Transfer-Encoding": "chunked"}, "POST") == 411


def test_limits_renewed_codes_and_a_crash(tmp_path):
    with watched(tmp_path, lan=True) as hall:
        tournament_file, helper, organiser = short_kop(hall.folder), let_in(hall, "helper"), let_in(hall, "organiser")
        ticket = send(helper, hall, tournament_file, "a.jpg", (SAMPLES / "kop-clean.jpg").read_bytes()).json()["ticket"]
        hall.crash_and_restart()
        assert intake.receipt(tournament_file, int(ticket.split("-")[0])).name == "a.jpg"

        answers = [helper.post(f"{hall.url}/upload", data=b"-") for _ in range(3 * FILES_A_MINUTE[Visitor.HELPER])]
        assert answers[0].status_code not in (403, 429)
        assert 429 in {answer.status_code for answer in answers}

        organiser.post(f"{hall.url}/renew")
        assert organiser.get(f"{hall.url}/_stcore/health").status_code == 200
        assert helper.get(f"{hall.url}/outcome").status_code == 403

        guesses = [hall.codes["helper"], *"ABCD", Codes(hall.folder).code(Visitor.HELPER)]
        assert [status(hall, f"/enter?code={guess}") for guess in guesses] == [403] * 5 + [429]


def test_codes_are_generated_kept_and_forgiving_of_case_and_dashes(tmp_path):
    (tmp_path / "other").mkdir()
    codes, other = Codes(tmp_path), Codes(tmp_path / "other")
    assert len({one.code(role) for one in (codes, other) for role in Visitor}) == 6
    typed = codes.code(Visitor.HELPER, "b.sqlite").lower().replace("-", " ")
    assert Codes(tmp_path).invitation(typed, ["a.sqlite", "b.sqlite"]) == (Visitor.HELPER, "b.sqlite")
    assert codes.invitation("żółć", []) is None


def test_a_tournament_with_a_deleted_ones_file_name_has_codes_of_its_own(tmp_path):
    file, codes = short_kop(tmp_path), Codes(tmp_path)
    helper = Invitation(Visitor.HELPER, file.name)
    code, cookies = codes.code(*helper), {helper.cookie: codes.token(helper)}
    backups.restore(backups.back_up(file).path, file)
    assert (codes.invitation(code, [file.name]), codes.invitations_in(cookies)) == (helper, {helper})
    archive.set_archived(file, True, who="test")
    archive.delete(file)
    short_kop(tmp_path).rename(file)
    assert (codes.invitation(code, [file.name]), codes.invitations_in(cookies)) == (None, set())


@pytest.mark.parametrize("damaged", [b"", b"cut short"])
def test_a_damaged_secret_is_replaced(tmp_path, damaged):
    (tmp_path / "access.key").write_bytes(damaged)
    assert len(Codes(tmp_path).secret) == 32


def test_a_wait_ends_and_is_for_one_address():
    now = [0]
    rate = Rate(2, clock=lambda: now[0])
    for now[0] in (0, 10):
        assert rate.wait("a") == 0
        rate.count("a")
    assert (rate.wait("a"), rate.wait("b")) == (50, 0)
    now[0] = 60
    assert rate.wait("a") == 0


@pytest.mark.parametrize(("wish", "language"), [("pl-PL,pl;q=0.9", "pl"), ("de, NL-sr;q=0.8, en", "nl"), ("", "en")])
def test_the_language_follows_the_browser(wish, language):
    assert language_of({"accept-language": wish}) == language
