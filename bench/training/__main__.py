"""Train the network for one number of players, by self-play."""

import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from photosynthesis import bots
from photosynthesis.bots._network import OUTPUT_POINTS, Network, read

from .learning import AdamW, gradient, untrained, with_another_seat
from .selfplay import SelfPlay

# The games behind the weights in the package, by number of players.
GAMES = {2: 320_000, 3: 32_000, 4: 32_000}
GAMES_A_STEP = 32
BATCH, REUSE, MEMORY = 512, 4, 300_000
FIRST_RATE, LAST_RATE = 1.5e-3, 3e-5
REPORTS = 20


def train(
    players: Annotated[int, typer.Argument(min=2, max=4)],
    games: Annotated[int | None, typer.Option(min=GAMES_A_STEP * REPORTS)] = None,
    seed: int = 1,
    folder: Path = Path(bots.__file__).parent / "weights",
) -> None:
    """Train the network for PLAYERS and write it to the folder.

    Two players start from nothing; three and four from the folder's network for one player fewer.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    if players == 2:
        network = untrained(players, rng)
    elif (smaller := folder / f"{players - 1}-players.npz").is_file():
        with smaller.open("rb") as file:
            network = with_another_seat(read(file))
    else:
        raise typer.BadParameter(f"Train {players - 1} players first: there is no {smaller}.")
    optimiser, self_play = AdamW(network), SelfPlay(players, MEMORY, rng)
    steps = (games or GAMES[players]) // GAMES_A_STEP
    learned, losses = 0, []
    for step in range(1, steps + 1):
        self_play.play(network, GAMES_A_STEP)
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * step / steps
        while learned < self_play.stored * REUSE:
            slopes, loss = gradient(network, self_play.draw(BATCH))
            optimiser.step(slopes, rate)
            learned += BATCH
            losses.append(loss)
        if step % (steps // REPORTS) == 0 or step == steps:
            error = OUTPUT_POINTS * (2 * np.mean(losses) / players) ** 0.5
            print(f"{step * GAMES_A_STEP} games, {time.process_time():.0f} s: error {error:.2f}")
            losses.clear()
            save(network, folder / f"{players}-players.npz")


def save(network: Network, path: Path) -> None:
    layers = {name: layer.astype(np.float16) for name, layer in network._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **layers)


if __name__ == "__main__":
    typer.run(train)
