from tests.support.node import run_module

A_SLOW_SERVER_CLOCK = """
import { sockets } from "../tests/client/fake-page.js";
let local = 0;
performance.now = () => local;
Date.now = () => 0;
const { TableConnection } = await import("./net/connection.js");
const connection = new TableConnection("any");
function errorAfterHeartbeat(late) {
  local += 5000;
  const time = local * 0.99;
  const heartbeat = { type: "heartbeat", version: connection.version, time: time - late };
  sockets[0].onmessage({ data: JSON.stringify(heartbeat) });
  return Math.round(connection.now() - time);
}
for (let beat = 0; beat < 720; beat++) errorAfterHeartbeat(0);
console.log(JSON.stringify([errorAfterHeartbeat(0), errorAfterHeartbeat(4000)]));
"""


def test_the_page_follows_a_server_clock_that_runs_slow_but_not_a_late_heartbeat():
    assert run_module(A_SLOW_SERVER_CLOCK) == [0, -50]
