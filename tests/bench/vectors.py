"""The models that cases work on, and the code that loads one on each side."""

import pathlib

import numpy as np
from gensim.models import KeyedVectors
from harness import DATA, made

GLOVE = DATA / "vectors/glove-50k-100d.bin"
NEWS = DATA / "vectors/googlenews-36k-300d.bin"

OURS = "local model = cn.load(arg[1])"
GENSIM = """import numpy as np
from gensim.models import KeyedVectors
model = KeyedVectors.load_word2vec_format(arg[1], binary=True)
model.fill_norms()"""


def news(words: int) -> pathlib.Path:
    """The Google News sample, cut short or filled up with noisy copies of its vectors."""

    def make(path: pathlib.Path) -> None:
        real = KeyedVectors.load_word2vec_format(NEWS, binary=True, limit=words)
        extra, random = words - len(real), np.random.default_rng(1)
        if extra:
            noise = random.normal(0, 0.05, (extra, 300)).astype(np.float32)
            copies = real.vectors[random.integers(len(real), size=extra)] + noise
            real.add_vectors([f"w{i}" for i in range(extra)], copies)
        real.expandos.clear()  # or gensim sorts by counts, which the copies lack
        real.save_word2vec_format(path, binary=True)

    return made(f"news-{words}.bin", make)
