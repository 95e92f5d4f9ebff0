import json

from tests.support.games import conformance_game, play
from tests.support.node import run_module

ACTIONS = conformance_game(2)
RULES = json.dumps(play([]).to_dict()["rules"])


def frames(own, steps):
    """The frame at the start, and each time that the table says that it has changed."""
    return run_module(f"""
        import {{ LocalTable }} from "./game/local-table.js";
        import {{ newGame }} from "./rules/play.js";
        const table = new LocalTable({{ game: newGame(2, {RULES}), log: [] }}, () => [], {own});
        const frames = [table.frame()];
        table.onChange(() => frames.push(table.frame()));
        for (const step of {json.dumps(steps)})
          step === "undo" ? table.undo() : table.act({{ actions: [step] }});
        console.log(JSON.stringify(frames));
    """)


def roles(frames):
    return [(frame["me"], frame["canAct"], frame["canUndo"]) for frame in frames]


def test_only_the_seats_of_this_screen_can_act():
    steps = ACTIONS[:1]
    assert roles(frames([0], steps)) == [(0, True, False), (0, False, True)]
    assert roles(frames([0, 1], steps)) == [(0, True, False), (1, True, True)]
    assert roles(frames([], [])) == [(None, False, False)]


def test_undo_goes_back_as_far_as_the_start():
    start, played, undone, again = frames([0], [ACTIONS[0], "undo", "undo"])
    assert played != start == undone == again


def test_a_whole_game_ends_with_the_engines_winners():
    *before, last = frames([0], ACTIONS)
    winners = list(play(ACTIONS).winners)
    assert last["result"] == {"reason": "completed", "winners": winners}
    assert [frame for frame in before if frame["result"]] == []


def test_undo_takes_back_what_others_have_done_since():
    start, *_, undone = frames([1], [*ACTIONS[:3], "undo"])
    assert (start["canUndo"], len(undone["log"]), undone["canUndo"]) == (False, 1, False)
