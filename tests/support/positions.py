"""Positions drawn as text, for tests of single rules."""

import photosynthesis as ps

_OWNED = {"seed": 6, "small": 8, "medium": 4, "tall": 2}


def drawn(picture, *, players=2, round=7, turn=0, light=20, available=None, taken=None, **rules):
    """A piece is its seat's letter and its height, as `str(state)` draws it; `..` is empty.

    Every player has `light`, and as much available as is left once their stock is full.
    `available` overrides that for seat 0. `taken` is how many tokens seat 1 has from each stack.
    """
    game = ps.new_game(players, ps.Rules(**rules)).to_dict()
    marks = dict(zip(ps.SPACES, picture.split(), strict=True))
    board = {
        space: {"seat": "ABCD".index(mark[0]), "piece": ps.PIECES[int(mark[1])]}
        for space, mark in marks.items()
        if mark != ".."
    }
    for leaves, count in (taken or {}).items():
        game["players"][1]["tokens"] += game["stacks"][str(leaves)][:count]
        del game["stacks"][str(leaves)][:count]
    for seat, player in enumerate(game["players"]):
        for piece, owned in _OWNED.items():
            spare = owned - list(board.values()).count({"seat": seat, "piece": piece})
            chosen = (available or {}).get(piece) if seat == 0 else None
            held = max(0, spare - len(ps.PRICES[piece])) if chosen is None else chosen
            player["available"][piece] = held
            player["stock"][piece] = min(spare - held, len(ps.PRICES[piece]))
        player.update(light=light, score=sum(player["tokens"]) + light // 3)
    game.update(phase="play", round=round, sun=(round - 1) % 6, turn=turn, board=board)
    return ps.State.from_dict(game)


def forest(**pieces):
    """A picture with just these pieces: `forest(a1="A1")`."""
    return " ".join(pieces.get(space, "..") for space in ps.SPACES)
