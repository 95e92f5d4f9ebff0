"""What each of the coach's reasons claims, checked with the engine alone."""

from functools import reduce
from itertools import pairwise

import photosynthesis as ps


def after(state, turn):
    """As a turn leaves it, before the sun moves."""
    return reduce(ps.State.play, [action for action in turn if action != "end"], state)


def passing(state, until):
    """Everyone passes for as long as `until` is false."""
    while state.turn is not None and not until(state):
        state = state.play("end")
    return state


class AtOnce:
    """A method a code. Each asserts its sentence, and that the worse turn has less of it."""

    def __init__(self, start, better, worse):
        self.start, self.seat = start, start.turn
        self.turns = better, worse
        self.better, self.worse = after(start, better), after(start, worse)
        self.rounds_left = start.rules.rounds - start.round

    def check(self, why):
        code = why["code"]
        if code.endswith("_richer"):
            self.richer(code.removesuffix("_richer"), why)
        else:
            getattr(self, code)(why)

    def own(self, state):
        return state.players[self.seat]

    def gain(self, measure):
        return measure(self.better) - measure(self.worse)

    def final(self, state):
        return self.own(passing(state, lambda _: False))

    def tokens(self, why):
        assert why["count"] == self.gain(lambda state: sum(self.own(state).tokens)) > 0
        assert self.rounds_left or self.gain(lambda state: self.final(state).score) > 0

    def final_light(self, why):
        score = self.gain(lambda state: self.final(state).score)
        assert not self.rounds_left
        assert why["count"] == score - self.gain(lambda state: sum(self.own(state).tokens)) > 0
        assert score > 0

    def coming(self, why):
        """How many rounds from now each of the suns is."""
        first = 0 if self.start.phase == "setup" else 1
        assert 0 < why["count"] <= self.rounds_left + self.start.rules.last_light
        return range(first, first + why["count"])

    def light(self, why):
        suns = [self.start.sun + ahead for ahead in self.coming(why)]
        assert (
            why["light"] == self.gain(lambda s: sum(s.income(sun)[self.seat] for sun in suns)) > 0
        )
        assert self.better.spill()[self.seat] == 0

    def shade(self, why):
        """A rival with no further turn before the next sun can only be filled up to 20."""
        start, state, can_spend = self.start, self.better, set()
        while state.phase == "play" and state.round == start.round:
            can_spend.add(state.turn)
            state = state.play("end")
        setup = start.phase == "setup"

        def kept(state, ahead, rival):
            held = 0 if setup or ahead > 1 or rival in can_spend else state.players[rival].light
            extra = start.extra_light(ahead + setup)[rival]
            return min(state.income(start.sun + ahead)[rival] + extra + held, ps.MAX_LIGHT)

        rivals = {*range(len(start.players))} - {self.seat}
        lost = -self.gain(lambda s: sum(kept(s, n, r) for n in self.coming(why) for r in rivals))
        assert why["light"] == lost > 0

    def placing(self, why, measure):
        assert self.turns == ([f"place {why['space']}"], [f"place {why['instead']}"])
        assert why["count"] == measure(why["space"]) > measure(why["instead"]) == why["other"]

    def open(self, why):
        # Each neighbour stands before a space under one of the six suns.
        self.placing(why, lambda s: 6 - sum(ps.distance(s, each) == 1 for each in ps.SPACES))

    def inward(self, why):
        reach = {why["space"]: self.better.reach, why["instead"]: self.worse.reach}
        self.placing(why, lambda s: sum(ps.LEAVES[each] > 1 for each in reach[s](s)))

    def standing(self, why):
        space, (better, worse) = why["space"], self.turns
        assert f"collect {space}" in {*worse} - {*better}
        assert self.gain(lambda state: len(self.own(state).tokens)) <= 0
        assert self.gain(lambda state: state.income(state.next_sun)[self.seat]) > 0
        assert why["light"] == self.better.board[space].height
        assert self.rounds_left
        assert space not in self.better.shaded(self.start.next_sun)

    def only(self, one, other, heights):
        """The spaces to which one turn brings a piece of these heights, and the other does not."""
        return {
            space
            for space, piece in one.board.items()
            if piece.height in heights
            and piece not in (self.start.board.get(space), other.board.get(space))
        }

    def step(self, code, why):
        """The spaces where the worse turn makes a step of this kind, or a further one."""
        own, others = {"claim": ([0], [0]), "nearer": ([1, 2], [1, 2, 3]), "tall": ([3], [3])}[code]
        space, mine = why["space"], self.only(self.better, self.worse, own)
        assert space in mine
        assert why["count"] == ps.LEAVES[space]
        assert self.better.token(space)
        assert len(ps.PIECES) - self.better.board[space].height <= self.rounds_left
        theirs = self.only(self.worse, self.better, others)
        assert len(mine) >= len(theirs)
        return theirs

    def claim(self, why):
        assert not self.step("claim", why)

    def nearer(self, why):
        assert not self.step("nearer", why)

    def tall(self, why):
        assert not self.step("tall", why)

    def richer(self, code, why):
        theirs = self.step(code, why)
        assert why["instead"] in theirs
        assert why["other"] == ps.LEAVES[why["instead"]] < why["count"]
        assert all(self.better.token(why["space"]) > (self.better.token(s) or 0) for s in theirs)

    def waste(self, why):
        assert 0 < why["light"] <= -self.gain(lambda state: state.spill()[self.seat])
        assert why["light"] <= -self.gain(lambda state: self.own(state).light)

    def keeps(self, why):
        def at_dawn(state):
            return self.own(passing(state, lambda now: now.round > state.round)).light

        assert why["light"] == self.gain(lambda state: self.own(state).light) > 0
        assert self.gain(at_dawn) > 0

    def spares(self, why):
        def pieces(state):
            own = self.own(state)
            standing = sum(each.seat == self.seat for each in state.board.values())
            return standing + sum(own.available.values()) + sum(own.stock.values())

        assert why["count"] == self.gain(pieces) > 0

    def ready(self, why):
        own, other = self.own(self.better).available, self.own(self.worse).available
        assert own[why["piece"]] > 0 == other[why["piece"]]
        assert all(own[piece] >= other[piece] for piece in ps.PIECES)


def figures(start, actions):
    """Each figure of a line, by its code, and the round in which the line ends."""
    states = [start]
    for action in actions:
        states.append(states[-1].play(action))
    seat, end = start.turn, states[-2]
    rivals = [each for each in range(len(start.players)) if each != seat]
    if states[-1].phase == "over":
        scores = [player.score for player in states[-1].players]
        return {"result": (scores[seat], max(scores[each] for each in rivals))}, end.round

    def earned(each):
        dawns = pairwise(states[:-1])
        return sum(
            now.players[each].light - was.players[each].light
            for was, now in dawns
            if now.dawned_since(was)
        )

    own = {space: piece.piece for space, piece in end.board.items() if piece.seat == seat}
    return {
        "tokens": sum(end.players[seat].tokens),
        "light": earned(seat),
        "shade": sum(map(earned, rivals)),
        "held": end.players[seat].light,
        "tall": [*own.values()].count("tall"),
        "leaves": sum(ps.LEAVES[space] for space in own),
    }, end.round


def check_card(start, mistake, found):
    """All that `explanation` has found for a turning point."""
    assert found["now"] or found["later"]
    for why in found["now"]:
        AtOnce(start, mistake["better"], mistake["played"]).check(why)
    for why in found["later"]:
        (better, last), (worse, also_last) = (
            figures(start, mistake[side] + mistake[f"after_{side}"])
            for side in ("better", "played")
        )
        assert last == also_last == found["lines"]["better"][-1]["round"]
        own, other = better[why["code"]], worse[why["code"]]
        if why["code"] == "result":
            assert (own, other) == ((why["count"], why["rival"]), (why["other"], why["otherRival"]))
            assert own[0] - own[1] > other[0] - other[1]
        else:
            assert (own, other) == (why["count"], why["other"])
            assert own < other if why["code"] == "shade" else own > other
    for side, stages in found.get("lines", {}).items():
        state = reduce(ps.State.play, mistake[side], start)
        for stage in stages:
            *actions, last = (action for entry in stage["log"] for action in entry["actions"])
            state = reduce(ps.State.play, actions, state)
            assert (state.round, state.to_dict()["board"]) == (
                stage["round"],
                stage["game"]["board"],
            )
            state = state.play(last)
