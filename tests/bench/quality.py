"""Scores vectors without connote's help."""

import pathlib

import numpy as np
from gensim.models import KeyedVectors
from harness import DATA

ANALOGY_WORDS = 20_000


def load(path: pathlib.Path) -> KeyedVectors:
    return KeyedVectors.load_word2vec_format(path, binary=True)


def analogy_accuracy(vectors: KeyedVectors) -> float:
    """gensim's test among the commonest words, as matrix products."""
    units = vectors.get_normed_vectors()[:ANALOGY_WORDS]
    lines = (DATA / "eval/questions-words.txt").read_text().lower().splitlines()
    ranks = [[vectors.get_index(w, len(units)) for w in s.split()] for s in lines if s[0] != ":"]
    questions = np.array([row for row in ranks if max(row) < len(units)])
    right = 0
    for batch in np.array_split(questions, 20):
        cosines = (units[batch[:, 1]] + units[batch[:, 2]] - units[batch[:, 0]]) @ units.T
        np.put_along_axis(cosines, batch[:, :3], -9, axis=1)
        right += (cosines.argmax(axis=1) == batch[:, 3]).sum()
    return right / len(questions)


def scores(path: pathlib.Path) -> str:
    """WordSim, SimLex, analogies and their mean."""
    vectors = load(path)
    files = ("wordsim353.tsv", "simlex999.txt")
    found = [vectors.evaluate_word_pairs(DATA / "eval" / name)[1].statistic for name in files]
    found.append(analogy_accuracy(vectors))
    return " ".join(f"{score:.3f}" for score in found) + f" mean {np.mean(found):.3f}"


def cosines(path: pathlib.Path, words: list[str]) -> np.ndarray:
    """The cosine of each two of `words`."""
    units = load(path).vectors_for_all(words).get_normed_vectors()
    return (units @ units.T)[np.triu_indices(len(words), 1)]
