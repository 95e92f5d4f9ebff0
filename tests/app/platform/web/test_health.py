from tests.support.clients import Party
from tests.support.servers import ServerThread


def test_a_running_server_is_alive_and_ready_and_keeps_its_metrics_to_itself(server):
    get = server.client().http.get
    assert [
        get(f"{server.url}/{name}").status_code for name in ("healthz", "readyz", "metrics")
    ] == [200, 200, 404]


def test_metrics_open_to_their_token(tmp_path):
    with ServerThread(f"sqlite:///{tmp_path / 'games.db'}", metrics_token="sesame") as server:
        party = Party(server)

        def scrape(token):
            return party.host.http.get(
                f"{server.url}/metrics", headers=server.client(token).headers
            )

        assert scrape(party.host.token).status_code == 404
        metrics = scrape("sesame").text
    assert 'photosynthesis_requests_total{route="/tables/{id}/start",status="200"}' in metrics
    assert party.id not in metrics
