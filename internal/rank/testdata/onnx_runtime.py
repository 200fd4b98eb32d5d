"""An embedder in ONNX Runtime, in floats and in 8 bits. BenchmarkBesideONNXRuntime runs it.

Takes the number of threads as its argument, and prints the folder of the same model's safetensors. Then, for each line
of JSON token lists on stdin, prints the vectors and their cost for each precision and batch size.
Needs: pip install numpy onnxruntime huggingface_hub
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

FILES = ("config.json", "vocab.txt", "model.safetensors")
GRAPHS = {"float": "onnx/model.onnx", "8bit": "onnx/model_quantized.onnx"}
BATCH_SIZES = (1, 4, 16)


def embed(session: onnxruntime.InferenceSession, texts: list[list[int]], batch_size: int) -> list[list[float]]:
    """Batches go by length, so that little is padding."""
    order = sorted(range(len(texts)), key=lambda i: len(texts[i]))
    vectors: list[list[float]] = [[] for _ in texts]
    for start in range(0, len(order), batch_size):
        batch = order[start : start + batch_size]
        tokens = np.zeros((len(batch), len(texts[batch[-1]])), np.int64)
        for row, i in enumerate(batch):
            tokens[row, : len(texts[i])] = texts[i]
        feed = {"input_ids": tokens, "attention_mask": np.sign(tokens), "token_type_ids": np.zeros_like(tokens)}
        for i, states in zip(batch, session.run(None, feed)[0], strict=True):
            vectors[i] = (states[0] / np.linalg.norm(states[0])).tolist()
    return vectors


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(sys.argv[1])
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or one session's threads slow the next
    sessions = {
        precision: onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", graph), options)
        for precision, graph in GRAPHS.items()
    }
    paths = [hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", name) for name in FILES]
    print(json.dumps({"Dir": str(Path(paths[0]).parent), "Version": onnxruntime.__version__}), flush=True)
    for line in sys.stdin:
        texts, runs = json.loads(line), []
        for precision, session in sessions.items():
            for size in BATCH_SIZES:
                wall, cpu = time.perf_counter(), time.process_time()
                vectors = embed(session, texts, size)
                cost = {"Wall": time.perf_counter() - wall, "CPU": time.process_time() - cpu}
                runs.append({"Precision": precision, "Vectors": vectors, **cost})
        print(json.dumps(runs), flush=True)


if __name__ == "__main__":
    main()
