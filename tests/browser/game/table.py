"""Playing at a table through its page, and reaching positions to play from."""

import math
import re

from playwright.sync_api import expect

import photosynthesis as ps
from tests.support.clients import Party
from tests.support.games import CONFORMANCE
from tests.support.waiting import wait_for

TWO, CROWDED, TIED = CONFORMANCE[0], CONFORMANCE[7], CONFORMANCE[6]
UNEVEN = CROWDED | {"handicaps": [20, 36, 9, 0]}
ALL_HELP = {"hints": True, "takebacks": True, "time": "unlimited"}
DOUBLE_TAP_MS, FINGER = 500, 32
_HEAR_A_CLICK = """window.clicked = false;
addEventListener("click", () => { window.clicked = true; }, { once: true });"""


def states(game):
    """The state before each action, and the last."""
    found = [ps.new_game(game["players"], ps.Rules(**game["rules"]), game.get("handicaps"))]
    for action in game["actions"]:
        found.append(found[-1].play(action))
    return found


def legal(state, verb):
    return [str(action) for action in state.legal_actions() if str(action).startswith(verb)]


def play_turns(party, actions):
    """From the start of a game, one command a turn."""
    state, step, turn = ps.State.from_dict(party.view()["game"]), 0, []
    for number, action in enumerate(actions, 1):
        guest, state = party.guests[state.turn], state.play(action)
        turn.append(action)
        if action.startswith(("end", "place")) or number == len(actions):
            guest.command(party.id, "act", step=step, actions=turn)
            step, turn = step + 1, []


def start_with(party, handicaps=(), helps=()):
    """Give the seats their handicaps and their help, each in the seats' order, and start."""
    seats = party.view()["seats"]
    for name, values in {"handicap": handicaps, "help": helps}.items():
        for seat, value in zip(seats, values, strict=False):
            if value:
                party.host.command(party.id, "set_seat", seat_id=seat["id"], **{name: value})
    party.start()
    return party


def reach(server, game, wanted, helps=(), **options):
    """A table at the first start of a turn that is `wanted`, and its state."""
    history = states(game)
    starts = [n + 1 for n, action in enumerate(game["actions"]) if action[:3] in ("end", "pla")]
    ply = next(n for n in starts if not history[n].used and wanted(history[n]))
    party = Party(server, game["players"], rules=game["rules"], start=False, **options)
    start_with(party, game.get("handicaps", ()), helps)
    play_turns(party, game["actions"][:ply])
    return party, history[ply]


def imported(server, game, names=("Ada", "Bo", "Cy", "Di")):
    """The id of a table that replays a whole game."""
    record = {name: game[name] for name in ("rules", "handicaps", "actions") if name in game}
    record |= {"format": 2, "players": names[: game["players"]]}
    return server.guest().post("/records", record)["id"]


def actions_at(party):
    return [action for entry in party.view()["log"] for action in entry["actions"]]


class Table:
    def __init__(self, page, *, touch=False):
        self.page, self.touch = page, touch
        self._last_tap = None
        self.prompt = page.locator(".prompt")
        self.ready()

    @classmethod
    def open(cls, visit, server, table, guest=None, *, fragment="", size="phone", **options):
        """On a phone unless asked, as small pages are the quickest to draw."""
        page = visit(f"{server.url}/t/{table}{fragment}", guest, size=size, **options)
        return cls(page, touch=options.get("has_touch", size != "desktop"))

    def ready(self):
        self.page.wait_for_selector(".surface[data-ready]")

    def on_turn(self):
        self.page.wait_for_selector(".surface.acting[data-ready]")

    def space(self, name):
        return self.page.locator(f'[data-space="{name}"]')

    def control(self, name):
        return self.page.locator(f'[data-do="{name}"]')

    def press(self, target):
        """A control by its name, or a space."""
        is_space = target in ps.SPACES
        target = self.space(target) if is_space else self.control(target)
        if self.touch:
            self._avoid_double_tap(None if is_space else target.bounding_box())
        target.tap() if self.touch else target.click()

    def _avoid_double_tap(self, box):
        """A test is quicker than a person, and the page drops a second tap on the same spot."""
        middle = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if middle and self._last_tap and math.dist(middle, self._last_tap) < FINGER:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self._last_tap = middle

    def play(self, action):
        self.on_turn()
        verb, *words = action.split()
        if verb == "end":
            self.page.evaluate(_HEAR_A_CLICK)
            self.press("end")
            wait_for(lambda: self.page.evaluate("window.clicked"), "the tap to arrive")
            return self.warns_of_end() and self.press("end")
        for target in [f"buy-{words[0]}"] if verb == "buy" else words:
            self.press(target)
        return self.press("confirm")

    def warns_of_end(self):
        """Whether End turn has asked instead of ending the turn."""
        return self.page.locator(".end-warning").count() > 0

    def pieces(self):
        return self.page.evaluate(
            """() => Object.fromEntries([...document.querySelectorAll("[data-space]")]
                .filter((cell) => cell.dataset.piece)
                .map((cell) => [cell.dataset.space, cell.dataset.piece.split(" ")[1]]))"""
        )

    def marked(self, mark):
        plots = self.page.locator(f".plot.{mark}")
        return set(plots.evaluate_all("(plots) => plots.map((plot) => plot.dataset.plot)"))

    def shows(self, state):
        """Wait until the forest and everyone's light are the state's."""
        lights = self.page.locator(".player .amount")
        expect(lights).to_have_text([str(player.light) for player in state.players])
        board = {space: occupant.piece for space, occupant in state.board.items()}
        wait_for(lambda: self.pieces() == board, "the forest to match")
        self.ready()

    def shows_scores(self, state):
        for seat, player in enumerate(state.players):
            cells = self.page.locator(f'[data-result="{seat}"] td')
            pieces = sum(occupant.seat == seat for occupant in state.board.values())
            tokens = sum(player.tokens)
            light = f"{player.score - tokens} ({player.light})"
            expect(cells).to_have_text([str(tokens), light, str(player.score), str(pieces)])
        expect(self.page.locator(".results .winner")).to_have_count(len(state.winners))

    def heard(self, text):
        expect(self.page.locator("[aria-live=polite][role=log]").last).to_contain_text(
            re.compile(re.escape(text))
        )


class Delay:
    """Stands between a page and its socket, and can hold the server's messages back."""

    def __init__(self):
        self.delayed = None
        self._socket = None

    def install(self, page):
        page.route_web_socket(re.compile("/socket"), self._connect)

    def hold(self):
        self.delayed = []

    def release(self):
        delayed, self.delayed = self.delayed, None
        for message in delayed:
            self._socket.send(message)

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, message):
        if self.delayed is None:
            self._socket.send(message)
        else:
            self.delayed.append(message)
