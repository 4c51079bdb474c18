"""Where the server listens and what it tells students. The interfaces are made up, and nothing is contacted."""

import argparse
import socket
from types import SimpleNamespace

import psutil
import pytest

from boundarylab.app.commands import serve


@pytest.fixture
def reach(monkeypatch):
    def find(*arguments, down=(), **addresses):
        entries = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in addresses.items()}
        entries["lo"] = [SimpleNamespace(family=socket.AF_INET, address="127.0.0.1")]
        entries["six"] = [SimpleNamespace(family=socket.AF_INET6, address="2001:db8::1")]
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n not in down) for n in entries})
        serve.add_arguments(parser := argparse.ArgumentParser())
        return serve.find_reach(parser.parse_args(arguments))

    return find


def test_without_classroom_only_loopback_is_served(reach):
    found = reach(wlan0="192.0.2.7")
    assert (found.listen_on, found.public) == ("127.0.0.1", "http://localhost:5006/app")


def test_wifi_comes_before_cables_and_containers(reach):
    others = {"docker0": "192.0.2.1", "eth0": "192.0.2.2", "wlan1": "192.0.2.3", "eth1": "169.254.3.3"}
    found = reach("--classroom", wlan0="192.0.2.7", **others, down=["wlan1"])
    assert (found.listen_on, found.public) == ("0.0.0.0", "http://192.0.2.7:5006/app")
    assert found.advice.endswith(": 192.0.2.2, 192.0.2.1")
    assert found.own == "http://localhost:5006/app"  # so the presenter's key never crosses the network


def test_an_address_overrides_the_search(reach):
    named = reach("--classroom", "--address", "Lectern.example", wlan0="192.0.2.7")
    assert named.public == "http://lectern.example:5006/app"
    assert reach("--classroom", "--address", "127.0.0.1", wlan0="192.0.2.7").listen_on == "127.0.0.1"


def test_behind_a_proxy_only_loopback_is_served(reach):
    found = reach("--classroom", "--proxy", "https://Labs.example:443/ML/", wlan0="192.0.2.7")
    assert (found.listen_on, found.public) == ("127.0.0.1", "https://labs.example/ML/app")


def test_no_network_is_explained(reach):
    with pytest.raises(SystemExit, match="no network"):
        reach("--classroom")


@pytest.mark.parametrize("arguments", [("--address", "http://a"), ("--address", "*"), ("--proxy", "labs.example")])
def test_bad_addresses_are_refused(reach, capsys, arguments):
    with pytest.raises(SystemExit):
        reach("--classroom", *arguments)
    assert "such as" in capsys.readouterr().err
