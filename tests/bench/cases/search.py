"""Exact search and the analogy test, beside faiss and gensim."""

import pathlib

import numpy as np
from gensim.models import KeyedVectors
from harness import DATA, case, lua, made, python, report

GLOVE = DATA / "vectors/glove-50k-100d.bin"
NEWS = DATA / "vectors/googlenews-36k-300d.bin"
QUESTIONS = DATA / "eval/questions-words.txt"

OURS = "local model = cn.load(arg[1])"
GENSIM = """from gensim.models import KeyedVectors
model = KeyedVectors.load_word2vec_format(arg[1], binary=True)
model.fill_norms()"""
FAISS = f"""{GENSIM}
import faiss
units = model.get_normed_vectors()"""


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


def agreement(ours: str, theirs: str) -> str:
    return f"both give {ours}" if ours == theirs else f"DIFFERENT: {ours} against {theirs}"


def every_word(name: str, path: pathlib.Path, k: int, queries: int | None = None) -> None:
    """The check is the mean cosine of the k-th neighbour, which any missed word would lower."""
    ours = lua(
        f"""local found, sum = model:nearest_all {{ k = {k}, words = {queries or "nil"} }}, 0
        for last = {k}, #found, {k} do sum = sum + found[last].similarity end
        print(("%.6f"):format(sum / #found * {k}))""",
        path,
        setup=OURS,
    )
    theirs = python(
        f"""index = faiss.IndexFlatIP(model.vector_size)
index.add(units)
cosines, _ = index.search(units[:{queries}], {k + 1})
print(f"{{cosines[:, -1].mean(dtype=float):.6f}}")""",
        path,
        setup=FAISS,
    )
    work = f"top {k} of {queries or 'all'} words: {name}"
    report(work, ours, "faiss", theirs, agreement(ours.output, theirs.output))


def one_by_one(name: str, path: pathlib.Path, queries: int) -> None:
    ours = lua(
        f"""local sum = 0
        for _, word in ipairs(model:words({queries})) do
          sum = sum + model:nearest(word, 10)[10].similarity
        end
        print(("%.5f"):format(sum / {queries}))""",
        path,
        setup=OURS,
    )
    theirs = python(
        f"""words = model.index_to_key[:{queries}]
print(f"{{sum(model.most_similar(word)[9][1] for word in words) / {queries}:.5f}}")""",
        path,
        setup=GENSIM,
    )
    work = f"queries one by one, {queries}: {name}"
    report(work, ours, "gensim", theirs, agreement(ours.output, theirs.output))


def analogies(name: str, path: pathlib.Path) -> None:
    ours = lua(
        'print(("%.4f"):format(model:evaluate(arg[2]).score))',
        path,
        QUESTIONS,
        setup=OURS,
        repeats=3,
    )
    theirs = python(
        "print(f'{model.evaluate_word_analogies(arg[2])[0]:.4f}')", path, QUESTIONS, setup=GENSIM
    )
    report(f"analogy test: {name}", ours, "gensim", theirs, agreement(ours.output, theirs.output))


@case
def search_all() -> None:
    """the exact neighbours of every word, and of a batch"""
    every_word("50k x 300", news(50_000), 100)
    every_word("GloVe 50k x 100", GLOVE, 100)
    every_word("5k x 300", news(5_000), 10)
    every_word("71k x 300", news(71_000), 10, queries=5000)


@case
def search_one() -> None:
    """one exact query at a time, from a model's first on"""
    one_by_one("71k x 300", news(71_000), 1)
    one_by_one("71k x 300", news(71_000), 500)
    one_by_one("GloVe 50k x 100", GLOVE, 500)
    one_by_one("5k x 300", news(5_000), 500)


@case
def search_analogies() -> None:
    """the 19,544 questions of Mikolov et al."""
    analogies("71k x 300", news(71_000))


@case
def search_large() -> None:
    """the same on 300,000 words, and the analogy test on GloVe"""
    one_by_one("300k x 300", news(300_000), 200)
    every_word("300k x 300", news(300_000), 100, queries=10_000)
    analogies("GloVe 50k x 100", GLOVE)
