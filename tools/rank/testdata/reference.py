"""Writes reference.json: the tokens and scores that Hugging Face's own code gives for the pairs below.

pip install torch transformers && python reference.py
"""

import json
import sys
from pathlib import Path

import torch
import transformers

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


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "cross-encoder/ms-marco-MiniLM-L6-v2"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
    lines = []
    for query, passage in PAIRS:
        batch = tokenizer([query], [passage], truncation=True, max_length=256, return_tensors="pt")
        with torch.no_grad():
            score = model(**batch).logits.item()
        pair = {"query": query, "passage": passage, "score": round(score, 5), "tokens": batch["input_ids"][0].tolist()}
        lines.append(json.dumps(pair))
    made = f"by reference.py, with transformers {transformers.__version__} and torch {torch.__version__} on the CPU"
    text = f'{{"made": "{made}", "pairs": [\n' + ",\n".join(lines) + "\n]}\n"
    Path(__file__).with_name("reference.json").write_text(text)


if __name__ == "__main__":
    main()
