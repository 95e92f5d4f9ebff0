import pytest

from tests.support.node import run_module


def after(steps, hidden_limit="undefined"):
    """What the steps return, with a channel just opened. `told` has what its owner heard."""
    return run_module(f"""
        import {{ runTimer, sockets, timerCount }} from "../tests/client/fake-page.js";
        import {{ Channel }} from "./net/channel.js";
        const told = [];
        const listeners = {{
          heard() {{}},
          lost: (code) => told.push(code ?? "silence"),
          refused: (reason) => told.push(reason),
        }};
        new Channel("/any", listeners, {hidden_limit});
        const open = () => sockets.filter((socket) => socket.open).length;
        function hide(hidden) {{
          document.hidden = hidden;
          document.dispatchEvent(new Event("visibilitychange"));
        }}
        console.log(JSON.stringify((() => {{ {steps} }})()));
    """)


def test_retries_back_off_with_jitter():
    waits = after("""return Array.from({ length: 12 }, () => {
      sockets.at(-1).onclose({ code: 1006 });
      return runTimer();
    });""")
    assert len(set(waits)) == 12
    for failures, wait in enumerate(waits):
        assert 0.5 <= wait / min(250 * 2**failures, 5000) <= 1.5


def test_too_many_sockets_make_it_wait_longer():
    assert after("sockets[0].onclose({ code: 4429 }); return runTimer();") > 5000


def test_a_silent_socket_is_replaced():
    steps = "runTimer(); runTimer(); return [told, sockets.map(({ open }) => open)];"
    assert after(steps) == [["silence"], [False, True]]


@pytest.mark.parametrize("code", [4401, 4403, 4404])
def test_a_refusal_is_final_even_when_the_page_wakes(code):
    steps = f"""sockets[0].onclose({{ code: {code}, reason: "no" }});
      dispatchEvent(new Event("online"));
      return [told, open(), timerCount()];"""
    assert after(steps) == [["no"], 0, 0]


def test_a_page_that_is_left_hangs_up_until_it_is_back():
    steps = """dispatchEvent(new Event("pagehide"));
      const away = [open(), timerCount()];
      dispatchEvent(Object.assign(new Event("pageshow"), { persisted: true }));
      return [away, open(), told];"""
    assert after(steps) == [[0, 0], 1, []]


def test_a_hidden_page_keeps_its_socket_unless_there_is_a_limit():
    assert after("hide(true); return [open(), timerCount()];") == [1, 1]
    steps = """hide(true);
      const waited = runTimer();
      dispatchEvent(new Event("online"));
      const hidden = open();
      hide(false);
      return [waited, hidden, open()];"""
    assert after(steps, hidden_limit=1000) == [1000, 0, 1]
