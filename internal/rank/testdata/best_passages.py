"""Prints the passage that each encoder finds best in floats, for 200 questions. BenchmarkSameBestPassage reads that.

    python best_passages.py FOLDER SEED > best.json

FOLDER has questions.jsonl, whose lines give a "question" and a "library": a folder of text files beside it.
"""

import json
import math
import random
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from float_model import EMBEDDER, RANKER, Embedder, Ranker

QUESTIONS = 200


def terms(text: str) -> set[str]:
    return set(re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+", text.lower()))


class Library:
    def __init__(self, folder: Path) -> None:
        texts = (path.read_text() for path in sorted(folder.iterdir()))
        # Windows of about 450 bytes, as the product's are.
        windows = (w for t in texts if t for w in textwrap.wrap(t, 450 * len(t) // len(t.encode())))
        self.passages = list(dict.fromkeys(windows))
        self.postings: dict[str, list[int]] = defaultdict(list)
        for i, passage in enumerate(self.passages):
            for term in terms(passage):
                self.postings[term].append(i)

    def shortlist(self, question: str, count: int) -> list[str]:
        """The passages that share the rarest words with the question, and so are the hardest to tell apart."""
        scores = Counter(dict.fromkeys(range(len(self.passages)), 0))
        for term in terms(question) & self.postings.keys():
            rarity = round(100 * math.log(len(self.passages) / len(self.postings[term])))
            scores.update(dict.fromkeys(self.postings[term], rarity))
        return [self.passages[i] for i, _ in scores.most_common(count)]


def main() -> None:
    folder, chance = Path(sys.argv[1]), random.Random(sys.argv[2])
    library = cache(lambda name: Library(folder / name))
    pool = [json.loads(line) for line in (folder / "questions.jsonl").read_text().splitlines()]
    english = chance.sample([q for q in pool if q["library"] in ("help", "articles-en")], QUESTIONS)
    others = chance.sample([q for q in pool if re.fullmatch(r"articles-(?!en)..", q["library"])], QUESTIONS)
    ranker, embed = Ranker(), cache(Embedder().embed)
    cases = defaultdict(list)
    trials: list[tuple[str, list[dict[str, str]], int, Callable[[str, str], float]]] = [
        (RANKER, english, 30, lambda q, p: ranker.score(q, p)[0]),
        (EMBEDDER, others, 30, lambda q, p: float(np.dot(embed(q), embed(p)))),
    ]
    for name, questions, count, score in trials:
        for q in questions:
            passages = library(q["library"]).shortlist(q["question"], count)
            scores = [score(q["question"], passage) for passage in passages]
            cases[name].append({"Question": q["question"], "Passages": passages, "Scores": scores})
    json.dump(cases, sys.stdout)


if __name__ == "__main__":
    main()
