import pytest

from photosynthesis_server.platform.config.network import best_address
from photosynthesis_server.platform.config.settings import load_settings
from photosynthesis_server.platform.errors import SetupError


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"public_url": "example.org"}, "--public-url .* write it like https://example.org"),
        ({"trusted_proxies": "nginx"}, "--trusted-proxies .*nginx"),
        ({"push_contact": "ada@localhost"}, "--push-contact .* write it like you@example.org"),
        ({"port": 70_000}, "--port .*PHOTOSYNTHESIS_PORT"),
    ],
)
def test_a_bad_setting_names_its_flag(flags, cause):
    with pytest.raises(SetupError, match=cause):
        load_settings(**flags)


def test_the_address_for_others_is_the_home_networks():
    assert best_address(["127.0.0.1", "172.17.0.1", "192.168.1.20", "10.8.0.2"]) == "192.168.1.20"
    assert best_address(["127.0.0.1"]) is None
