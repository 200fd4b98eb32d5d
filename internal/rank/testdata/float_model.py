"""The encoders in floats, as Hugging Face's own code runs them. Needs: pip install torch transformers"""

import torch
import transformers

RANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
EMBEDDER = "ibm-granite/granite-embedding-107m-multilingual"
VERSIONS = f"transformers {transformers.__version__} and torch {torch.__version__} on the CPU"


class Ranker:
    def __init__(self) -> None:
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(RANKER)
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(RANKER)
        self.model.eval().requires_grad_(False)

    def score(self, query: str, passage: str) -> tuple[float, list[int]]:
        """The logit and the tokens."""
        batch = self.tokenizer([query], [passage], truncation=True, max_length=256, return_tensors="pt")
        return round(self.model(**batch).logits.item(), 5), batch["input_ids"][0].tolist()


class Embedder:
    def __init__(self) -> None:
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(EMBEDDER)
        self.model = transformers.AutoModel.from_pretrained(EMBEDDER).float().eval().requires_grad_(False)

    def embed(self, text: str) -> list[float]:
        batch = self.tokenizer([text], truncation=True, max_length=256, return_tensors="pt")
        first = self.model(**batch).last_hidden_state[0, 0]
        vector: list[float] = (first / first.norm()).tolist()
        return vector
