"""Writes the JSON files beside it: the tokens and scores that Hugging Face's own code gives for the texts below."""

import json
from pathlib import Path

from float_model import VERSIONS, Embedder, Ranker

LONG = " ".join(f"On day {n} the lock keeper raised the sluice and logged the barges." for n in range(40))
PAIRS = [
    ("when do swifts leave for Africa", "Swifts leave for Africa in early August, weeks before swallows do."),
    ("when do swifts leave for Africa", "A cast-iron pan should be dried at once and rubbed with oil."),
    ("when do swifts leave for Africa", "The swift sleeps, feeds and mates on the wing."),
    ("Où est né Dvořák ?", "Antonín Dvořák est né à Nelahozeves; İstanbul, Straße, ΟΔΟΣ, cafe\u0301, Ångström."),
    ("京都の人口", "京都市の人口は約146万人です。서울은 한국의 수도입니다. ガイド、𠮷野家"),
    ("list hidden files", "```sh\nls -la ~/src | grep '^\\.' && echo \"$HOME\" >out_2.txt\t# a+b=c\n```"),
    ("price of the kettle", "It costs €49.90 — “½ off” 🙂 soft\u00adhyphen zero\u200bwidth no\u00a0break \x00\x0b\x85\ufffd."),
    ("a very long word", "x" * 101 + " " + "ab" * 50 + " antidisestablishmentarianism"),
    ("Где столица?", "Столица Йемена — Сана. नमस्ते दुनिया مَرْحَبًا สวัสดี"),
    ("who raised the sluice", LONG),
    (LONG, "The lock keeper raised it."),
    (LONG[:900], LONG),
    ("an empty passage", ""),
    ("", "An empty query."),
]
TEXTS = [
    *(passage for _, passage in PAIRS[3:10]),
    "",
    " ＡＢＣ①ﬁ ｶﾞ ㍿ x² \u2581a\u2581 one\r\ntwo\u3000three 👩\u200d👩\u200d👧 \U00013000\U00013001 \u1112\u1161\u11ab ",
    "船闸的水位与上游持平后闸门才会打开" * 30,
]


def write(name: str, cases: list[str]) -> None:
    text = f'{{"made": "by reference.py, with {VERSIONS}", "cases": [\n' + ",\n".join(cases) + "\n]}\n"
    Path(__file__).with_name(name).write_text(text)


def main() -> None:
    ranker, cases = Ranker(), []
    for query, passage in PAIRS:
        score, tokens = ranker.score(query, passage)
        cases.append(json.dumps({"query": query, "passage": passage, "score": score, "tokens": tokens}))
    write("ranker.json", cases)
    tokenizer, cases = Embedder().tokenizer, []
    for text in TEXTS:
        tokens = tokenizer(text, truncation=True, max_length=128)["input_ids"]
        cases.append(json.dumps({"passage": text, "tokens": tokens}))
    write("xlmr-tokens.json", cases)


if __name__ == "__main__":
    main()
