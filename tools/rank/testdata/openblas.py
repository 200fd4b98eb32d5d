"""The ranker's model in numpy, which multiplies with OpenBLAS. BenchmarkBesideOpenBLAS runs it.

Takes the model's folder as its argument. For each line of JSON inputs on stdin, prints the scores and their cost.
Needs: pip install numpy safetensors threadpoolctl
"""

import json
import math
import sys
import time
from pathlib import Path
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from threadpoolctl import threadpool_info  # type: ignore[import-untyped]

Array = NDArray[np.float32]
LAYERS, HEADS, WIDTH = 6, 12, 384


class Input(TypedDict):
    Tokens: list[int]
    SecondStart: int


def gelu(x: Array) -> Array:
    """The tanh form, in place, since numpy has no erf."""
    y: Array = x * x
    y *= 0.044715 * math.sqrt(2 / math.pi)
    y += math.sqrt(2 / math.pi)
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y


def attend(query: Array, key: Array, value: Array) -> Array:
    q, k, v = (m.reshape(len(m), HEADS, -1).transpose(1, 0, 2) for m in (query, key, value))
    scores = q @ k.transpose(0, 2, 1) / math.sqrt(WIDTH / HEADS)
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    mixed: Array = shares @ v / shares.sum(-1, keepdims=True)
    return mixed.transpose(1, 0, 2).reshape(-1, WIDTH)


class Model:
    def __init__(self, folder: Path) -> None:
        self.tensors: dict[str, Array] = load_file(folder / "model.safetensors")
        self.product_seconds = 0.0

    def linear(self, name: str, x: Array) -> Array:
        start = time.perf_counter()
        y: Array = x @ self.tensors[name + ".weight"].T
        self.product_seconds += time.perf_counter() - start
        y += self.tensors[name + ".bias"]
        return y

    def normalize(self, name: str, x: Array) -> Array:
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + 1e-12)
        x *= self.tensors[name + ".LayerNorm.weight"]
        x += self.tensors[name + ".LayerNorm.bias"]
        return x

    def embed(self, pair: Input) -> Array:
        words, positions, segments = (
            self.tensors[f"bert.embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        places = np.arange(len(pair["Tokens"]))
        x: Array = words[pair["Tokens"]] + positions[places] + segments[(places >= pair["SecondStart"]).astype(int)]
        return x

    def scores(self, inputs: list[Input]) -> list[float]:
        """All tokens go in one batch, with no padding."""
        starts = np.cumsum([len(pair["Tokens"]) for pair in inputs])[:-1]
        x = self.normalize("bert.embeddings", np.concatenate([self.embed(pair) for pair in inputs]))
        for i in range(LAYERS):
            layer = f"bert.encoder.layer.{i}."
            q, k, v = (np.split(self.linear(f"{layer}attention.self.{n}", x), starts) for n in ("query", "key", "value"))
            mixed = np.concatenate(list(map(attend, q, k, v)))
            x = self.normalize(layer + "attention.output", x + self.linear(layer + "attention.output.dense", mixed))
            inner = gelu(self.linear(layer + "intermediate.dense", x))
            x = self.normalize(layer + "output", x + self.linear(layer + "output.dense", inner))
        pooled = np.tanh(self.linear("bert.pooler.dense", x[[0, *starts]]))
        return [float(score) for score in self.linear("classifier", pooled)[:, 0]]


def main() -> None:
    model = Model(Path(sys.argv[1]))
    blas = next(pool for pool in threadpool_info() if pool["internal_api"] == "openblas")
    for line in sys.stdin:
        model.product_seconds = 0
        wall, cpu = time.perf_counter(), time.process_time()
        scores = model.scores(json.loads(line))
        reply = {
            "Scores": scores,
            "Wall": time.perf_counter() - wall,
            "CPU": time.process_time() - cpu,
            "Products": model.product_seconds,
            "Library": f"OpenBLAS {blas['version']}, {blas['architecture']} kernel, {blas['num_threads']} threads",
        }
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
