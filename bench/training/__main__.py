"""Train the network for one number of players, by self-play."""

import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from photosynthesis import bots
from photosynthesis.bots._network import OUTPUT_POINTS, Network, file_name, read

from .learning import AdamW, gradient, untrained, with_another_seat, with_pairs
from .selfplay import SelfPlay

# The games behind the weights in the package, by number of players.
GAMES = {2: 320_000, 3: 32_000, 4: 32_000}
MASTER_GAMES = {2: 480_000, 3: 64_000, 4: 96_000}
GAMES_A_STEP = 32
BATCH, REUSE, MEMORY = 512, 4, 300_000
FIRST_RATE, PAIRS_RATE, LAST_RATE = 1.5e-3, 8e-4, 3e-5
REPORTS = 20


def train(
    players: Annotated[int, typer.Argument(min=2, max=4)],
    games: Annotated[int | None, typer.Option(min=GAMES_A_STEP * REPORTS)] = None,
    seed: int = 1,
    folder: Path = Path(bots.__file__).parent / "weights",
    master: bool = False,
) -> None:
    """Train the network for PLAYERS and write it to the folder.

    Two players start from nothing; three and four from the folder's network for one player fewer.
    With --master, these are the master's networks, and two players start from the plain one.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng([seed, 1] if master else seed)
    first_rate = FIRST_RATE
    if players > 2:
        network = with_another_seat(trained(folder / file_name(players - 1, master)))
    elif master:
        network = with_pairs(trained(folder / file_name(players, master=False)))
        first_rate = PAIRS_RATE
    else:
        network = untrained(players, rng)
    optimiser, self_play = AdamW(network), SelfPlay(network, MEMORY, rng)
    steps = (games or (MASTER_GAMES if master else GAMES)[players]) // GAMES_A_STEP
    learned, losses = 0, []
    for step in range(1, steps + 1):
        self_play.play(network, GAMES_A_STEP)
        rate = first_rate + (LAST_RATE - first_rate) * step / steps
        while learned < self_play.stored * REUSE:
            slopes, loss = gradient(network, self_play.draw(BATCH))
            optimiser.step(slopes, rate)
            learned += BATCH
            losses.append(loss)
        if step % (steps // REPORTS) == 0 or step == steps:
            error = OUTPUT_POINTS * (2 * np.mean(losses) / players) ** 0.5
            print(f"{step * GAMES_A_STEP} games, {time.process_time():.0f} s: error {error:.2f}")
            losses.clear()
            save(network, folder / file_name(players, master))


def trained(path: Path) -> Network:
    if not path.is_file():
        raise typer.BadParameter(f"This starts from {path}. Train that first.")
    with path.open("rb") as file:
        return read(file)


def save(network: Network, path: Path) -> None:
    layers = {name: layer.astype(np.float16) for name, layer in network._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **layers)


if __name__ == "__main__":
    typer.run(train)
