"""Train the network for one number of players, by self-play."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from photosynthesis import bots
from photosynthesis.bots._network import OUTPUT_POINTS, Network, file_name, read

from .learning import AdamW, gradient, untrained, with_another_seat, with_pairs
from .openings import Opening, by_the_book, with_handicaps
from .selfplay import SelfPlay

# The games behind the weights in the package, by number of players.
GAMES = {2: 320_000, 3: 32_000, 4: 32_000}
MASTER_GAMES = {2: 480_000, 3: 64_000, 4: 96_000}
HANDICAP_GAMES, WORTH_GAMES = {2: 19_200, 3: 9_600, 4: 6_400}, 1_280
GAMES_A_STEP = 32
BATCH, REUSE = 512, 4
LAST_RATE = 3e-5
REPORTS = 20


class Lesson(NamedTuple):
    opening: Opening
    layers: tuple[str, ...]  # those that learn
    first_rate: float
    memory: int  # positions


BASICS = Lesson(
    by_the_book, ("first", "second", "second_bias", "last", "last_bias"), 1.5e-3, 300_000
)
PAIRS = BASICS._replace(first_rate=8e-4)
# First what a handicap is worth, so that learning so many points does not upset the other layers.
WORTH = Lesson(with_handicaps, ("last_shift",), 2e-2, 10_000)
HANDICAPS = Lesson(with_handicaps, Network._fields, 2e-4, 100_000)


def train(
    players: Annotated[int, typer.Argument(min=2, max=4)],
    games: Annotated[int | None, typer.Option(min=GAMES_A_STEP * REPORTS)] = None,
    seed: int = 1,
    folder: Path = Path(bots.__file__).parent / "weights",
    master: bool = False,
    handicaps: bool = False,
) -> None:
    """Train the network for PLAYERS and write it to the folder.

    Two players start from nothing; three and four from the folder's network for one player fewer.
    With --master, these are the master's networks, and two players start from the plain one.
    With --handicaps, it is the network for games with handicaps, which starts from the other.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng([seed, 1] if master else seed)
    lesson = BASICS
    if handicaps:
        network, lesson = trained(folder / file_name(players, master)), HANDICAPS
        list(learn(network, WORTH, WORTH_GAMES, rng))
    elif players > 2:
        network = with_another_seat(trained(folder / file_name(players - 1, master)))
    elif master:
        network, lesson = with_pairs(trained(folder / file_name(players, master=False))), PAIRS
    else:
        network = untrained(players, rng)
    usual = HANDICAP_GAMES if handicaps else MASTER_GAMES if master else GAMES
    for played, error in learn(network, lesson, games or usual[players], rng):
        print(f"{played} games, {time.process_time():.0f} s: error {error:.2f}", flush=True)
        save(network, folder / file_name(players, master, handicaps))


def learn(
    network: Network, lesson: Lesson, games: int, rng: np.random.Generator
) -> Iterator[tuple[int, float]]:
    """Change the network in place. Now and then, yield the games played and the error in points."""
    optimiser, self_play = AdamW(network, lesson.layers), SelfPlay(network, lesson.memory, rng)
    steps, learned, losses = games // GAMES_A_STEP, 0, []
    for step in range(1, steps + 1):
        self_play.play(network, GAMES_A_STEP, lesson.opening)
        rate = lesson.first_rate + (LAST_RATE - lesson.first_rate) * step / steps
        while learned < self_play.stored * REUSE:
            slopes, loss = gradient(network, self_play.draw(BATCH))
            optimiser.step(slopes, rate)
            learned += BATCH
            losses.append(loss)
        if step % (steps // REPORTS) == 0 or step == steps:
            yield step * GAMES_A_STEP, OUTPUT_POINTS * (2 * np.mean(losses) / network.seats) ** 0.5
            losses.clear()


def trained(path: Path) -> Network:
    if not path.is_file():
        raise typer.BadParameter(f"This starts from {path}. Train that first.")
    with path.open("rb") as file:
        return read(file)


def save(network: Network, path: Path) -> None:
    layers = {
        name: layer.astype(np.float16) for name, layer in network._asdict().items() if layer.any()
    }
    np.savez_compressed(path, allow_pickle=False, **layers)


if __name__ == "__main__":
    typer.run(train)
