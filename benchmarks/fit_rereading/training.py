"""Train the network of `reach.parse.rereading.network`, which has the same layers without torch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.functional import dropout, embedding_bag, relu, softplus

WIDTH, EPOCHS, BATCH, RATE, DECAY = 32, 6, 32, 4e-3, 0.05
# A feature of fewer worlds than this is one system's own.
LEAST_WORLDS = 5
# The share that is dropped of each kind of feature, and of the hidden units.
DROPPED = {"request": 0.3, "stretches": 0.15, "uses": 0.08, "tasks": 0.08, "hidden": 0.1}
LEFT_OUT = -1e4


class Bags(NamedTuple):
    """Lists of numbers, end to end."""

    numbers: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, lists: Iterable[Sequence[int]]) -> "Bags":
        lists = list(lists)
        return cls(np.fromiter(chain(*lists), np.int32), np.fromiter(map(len, lists), np.int64))


class Encoded(NamedTuple):
    """A sample's features, by their numbers."""

    request: Bags
    stretches: Bags
    uses: Bags
    tasks: Bags
    stretch_of_use: np.ndarray
    uses_of_reading: Bags
    labels: np.ndarray


def shared_features(inputs_by_world: Mapping[str, Iterable]) -> dict[str, int]:
    """A number for each feature that enough worlds have."""
    worlds = defaultdict(int)
    for samples in inputs_by_world.values():
        own = set()
        for request, stretches, uses, readings in samples:
            own.update(request, *stretches, *(features for _, features in (*uses, *readings)))
        for feature in own:
            worlds[feature] += 1
    return {name: at for at, name in enumerate(sorted(f for f in worlds if worlds[f] >= LEAST_WORLDS))}


def encoded(inputs, labels: Sequence[int], features: Mapping[str, int]) -> Encoded:
    request, stretches, uses, readings = inputs
    sets = [request], stretches, [own for _, own in uses], [own for _, own in readings]
    return Encoded(
        *(Bags.of([features[f] for f in each if f in features] for each in some) for some in sets),
        np.array([place for place, _ in uses], np.int64),
        Bags.of(places for places, _ in readings),
        np.array(labels),
    )


def _joined(bags: Sequence[Bags], shifts: Iterable[int] | None = None) -> tuple[torch.Tensor, torch.Tensor]:
    numbers = [bag.numbers + shift for bag, shift in zip(bags, shifts or [0] * len(bags), strict=True)]
    lengths = np.concatenate([bag.lengths for bag in bags])
    return torch.from_numpy(np.concatenate(numbers)).long(), torch.from_numpy(lengths.cumsum() - lengths)


def _starts(bags: Sequence[Bags]) -> list[int]:
    return np.cumsum([0, *(len(bag.lengths) for bag in bags[:-1])]).tolist()


class Trainable(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.vectors = nn.EmbeddingBag(features, WIDTH, mode="sum")
        nn.init.normal_(self.vectors.weight, std=0.05)
        self.use, self.pooled = nn.Linear(WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.whole, self.odds = nn.Linear(WIDTH, WIDTH), nn.Linear(2 * WIDTH, 1)

    def _embedded(self, batch: Encoded, kind: str) -> torch.Tensor:
        numbers, starts = _joined(getattr(batch, kind))
        return self.vectors(numbers, starts, dropout(torch.ones(len(numbers)), DROPPED[kind], self.training))

    def forward(self, samples: Sequence[Encoded]) -> list[torch.Tensor]:
        """The log-odds of each sample's readings."""
        batch, counts = Encoded(*zip(*samples, strict=True)), [len(sample.labels) for sample in samples]
        places = zip(batch.stretch_of_use, _starts(batch.stretches), strict=True)
        stretches = self._embedded(batch, "stretches")[np.concatenate([own + start for own, start in places])]
        uses = relu(stretches + self._embedded(batch, "uses"))
        uses = relu(self.use(dropout(uses, DROPPED["hidden"], self.training)))
        numbers, starts = _joined(batch.uses_of_reading, _starts(batch.uses))
        sums, peaks = (embedding_bag(numbers, uses, starts, mode=mode) for mode in ("sum", "max"))
        requests = self._embedded(batch, "request").repeat_interleave(torch.tensor(counts), 0)
        whole = relu(self.pooled(torch.cat([sums, peaks], 1)) + self._embedded(batch, "tasks") + requests)
        whole = relu(self.whole(dropout(whole, DROPPED["hidden"], self.training)))
        return list(self.odds(torch.cat([whole, sums], 1))[:, 0].split(counts))


def _loss(odds: list[torch.Tensor], labels: list[np.ndarray]) -> torch.Tensor:
    """The right readings are to outweigh the wrong ones and "none"; and "none" is to outweigh the wrong."""
    padded = nn.utils.rnn.pad_sequence(odds, batch_first=True)
    marks = nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, labels)), batch_first=True, padding_value=-1)
    right, wrong = (padded.masked_fill(marks != mark, LEFT_OUT).logsumexp(1) for mark in (1, 0))
    others, has_one = softplus(wrong), (marks == 1).any(1)
    among_all = torch.where(has_one, softplus(others - right), others)
    return (among_all + softplus(-right) * has_one + others).mean()


def trained(samples: Sequence[Encoded], features: int, seed: int = 0) -> Trainable:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    network, batches = Trainable(features), len(samples) // BATCH
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, total_steps=EPOCHS * batches, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(EPOCHS):
        for places in torch.randperm(len(samples))[: batches * BATCH].view(batches, BATCH).tolist():
            batch = [samples[place] for place in places]
            optimizer.zero_grad()
            _loss(network(batch), [sample.labels for sample in batch]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3)
            optimizer.step()
            schedule.step()
    return network.eval()


def predicted(network: Trainable, samples: Sequence[Encoded]) -> list[np.ndarray]:
    with torch.no_grad():
        batches = (network(samples[at : at + BATCH]) for at in range(0, len(samples), BATCH))
        return [odds.numpy() for odds in chain.from_iterable(batches)]


def stored_form(network: Trainable, features: Iterable[str]) -> dict[str, np.ndarray]:
    """The arrays of `network.npz`."""
    layers = {name: weights.numpy().astype(np.float16) for name, weights in network.state_dict().items()}
    return layers | {"features": np.frombuffer("\n".join(features).encode(), np.uint8)}
