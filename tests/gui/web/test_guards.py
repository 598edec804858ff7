import io
import re
from types import SimpleNamespace

import pytest

from buzzref import main
from buzzref.commands.host import address
from gui.web.throttle import Throttle
from scripts.measuring.league.visitor import PASSWORD


def host_routes(visitor, method):
    rules = (rule for rule in visitor.app.url_map.iter_rules() if method in rule.methods)
    return [
        re.sub("<.*>", "1", rule.rule) for rule in rules if rule.endpoint.startswith(("game_day", "office"))
    ]


def test_there_is_no_password_until_the_terminals_link_is_used(visit):
    visitor = visit()
    assert visitor.post("/host/login", password="").status_code == 403
    assert visitor.post("/host/welcome?key=guess", password=PASSWORD).status_code == 403
    link = f"/host/welcome?key={visitor.site.key}"
    assert "8 characters" in visitor.send(link, 400, password="short")
    visitor.as_host()
    late = visitor.stranger()
    late.post(link, password="someone else's")
    assert late.client.get("/host").status_code == 303
    assert PASSWORD not in (visitor.site.host.host_secrets.folder / "host.json").read_text()
    assert "Game clocks" in late.send("/host/login", password=PASSWORD)


def test_strangers_can_neither_read_the_hosts_pages_nor_change_anything(visit):
    stranger = visit().as_host().stranger()
    replies = [stranger.client.get(path) for path in host_routes(stranger, "GET")]
    replies += [stranger.post(path) for path in host_routes(stranger, "POST")]
    assert len(replies) > 15 and {reply.location for reply in replies} == {"/host/login"}
    posts = [rule.rule for rule in stranger.app.url_map.iter_rules() if "POST" in rule.methods]
    assert all(path.startswith("/host/") for path in posts)


def test_every_change_needs_the_token_and_this_sites_origin(visit):
    host = visit().as_host()
    for path in [*host_routes(host, "POST"), "/host/login", "/host/logout"]:
        assert host.post(path, token="é").status_code == 403
        assert host.post(path, {"Origin": "http://elsewhere.example"}).status_code == 403
    assert host.client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    cookie = host.client.get_cookie(host.app.config["SESSION_COOKIE_NAME"])
    assert cookie.http_only and cookie.same_site == "Strict"


def test_logging_out_ends_a_copied_cookie_too(visit):
    host = visit().as_host()
    thief, name = host.stranger(), host.app.config["SESSION_COOKIE_NAME"]
    thief.client.set_cookie(name, host.client.get_cookie(name).value)
    thief.read("/host")
    host.send("/host/logout")
    assert thief.client.get("/host").status_code == 303


def test_guessing_is_slowed(visit):
    guesser, now = visit().as_host().stranger(), [0.0]
    guesser.site.logins = Throttle(lambda: now[0])
    assert [guesser.post("/host/login", password="no").status_code for _ in range(6)] == [403] * 5 + [429]
    assert guesser.post("/host/login", password=PASSWORD).status_code == 429
    now[0] = 61
    assert guesser.post("/host/login", password=PASSWORD).status_code == 303


def test_many_addresses_are_slowed_too_but_not_the_hosts_own_computer():
    throttle = Throttle(lambda: 0.0)
    assert [throttle.wait_s(f"192.0.2.{n}") for n in range(31)] == [0] * 30 + [60]
    assert throttle.wait_s("127.0.0.1") == 0


def test_uploads_are_capped(visit):
    host = visit().as_host()
    assert "10 MB" in host.send("/host/import", 413, file=(io.BytesIO(bytes(10_200_000)), "big.csv"))
    assert host.stranger().post("/host/login", password="x" * 20_000).status_code == 413


def test_names_stay_text(visit):
    name = "<script>alert(1)</script>"
    host = visit([name, "{{ 7*7 }}"], advance=2, preset="baefl").as_host()
    host.send("/host/announce", text=name)
    pages = [
        "/",
        "/overlay/1",
        "/games/1",
        "/standings",
        "/schedule",
        "/host",
        "/host/set-up",
        "/host/results",
    ]
    for path in [*pages, "/host/season/coaches"]:
        text = host.client.get(path).text
        assert name not in text and "&lt;script&gt;" in text and "{{ 7*7 }}" in text


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--share", "wifi"], "'wifi'"),
        (["--port", "99999"], "'99999'"),
        (["--broker", "127.0.0.1:x"], "127.0.0.1:x"),
    ],
)
def test_bad_flags_leave_no_file(tmp_path, capsys, flags, said):
    assert main(["host", str(tmp_path / "new.league"), *flags]) == 2
    assert said in capsys.readouterr().err and not (tmp_path / "new.league").exists()


HOME = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "virbr0": "192.168.122.1"}


@pytest.mark.parametrize(
    ("adapters", "routed", "shared"),
    [
        (HOME | {"eth0": "192.168.0.4", "wlan0": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        (HOME | {"wlan0": "10.0.0.7"}, "", "10.0.0.7"),
        ({"eth0": "100.64.0.1", "wlan0": "192.168.1.20"}, "100.64.0.1", "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "100.64.0.1"}, "100.64.0.1", None),
    ],
)
def test_sharing_follows_the_default_route_and_never_to_a_public_address(
    monkeypatch, adapters, routed, shared
):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(address, "address_towards", lambda _: routed)
    if shared:
        assert address.shared_address("") == shared
    else:
        with pytest.raises(address.BadInput, match="no local network"):
            address.shared_address("")


def test_the_system_says_which_address_leads_somewhere():
    assert address.address_towards("127.0.0.1") == "127.0.0.1"
