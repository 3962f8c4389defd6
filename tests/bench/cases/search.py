"""Exact search and the analogy test, beside faiss and gensim."""

import pathlib

from harness import DATA, Rivals, case
from vectors import GENSIM, GLOVE, OURS, news

QUESTIONS = DATA / "eval/questions-words.txt"

FAISS = f"""{GENSIM}
import faiss
units = model.get_normed_vectors()"""


def every_word(
    name: str, path: pathlib.Path, k: int, queries: int | None = None, repeats: int = 1
) -> None:
    """The check is the mean cosine of the k-th neighbour, which any missed word would lower."""
    Rivals(OURS, FAISS, (path,), repeats).compare(
        f"top {k} of {queries or 'all'} words: {name}",
        f"""local found, sum = model:nearest_all {{ k = {k}, words = {queries or "nil"} }}, 0
        for last = {k}, #found, {k} do sum = sum + found[last].similarity end
        print(("%.6f"):format(sum / #found * {k}))""",
        "faiss",
        f"""index = faiss.IndexFlatIP(model.vector_size)
index.add(units)
cosines, _ = index.search(units[:{queries}], {k + 1})
print(f"{{cosines[:, -1].mean(dtype=float):.6f}}")""",
    )


def one_by_one(name: str, path: pathlib.Path, queries: int) -> None:
    Rivals(OURS, GENSIM, (path,), repeats=3).compare(
        f"queries one by one, {queries}: {name}",
        f"""local sum = 0
        for _, word in ipairs(model:words({queries})) do
          sum = sum + model:nearest(word, 10)[10].similarity
        end
        print(("%.5f"):format(sum / {queries}))""",
        "gensim",
        f"""words = model.index_to_key[:{queries}]
print(f"{{sum(model.most_similar(word)[9][1] for word in words) / {queries}:.5f}}")""",
    )


def analogies(name: str, path: pathlib.Path) -> None:
    Rivals(OURS, GENSIM, (path, QUESTIONS), repeats=1).compare(
        f"analogy test: {name}",
        'print(("%.4f"):format(model:evaluate(arg[2]).score))',
        "gensim",
        "print(f'{model.evaluate_word_analogies(arg[2])[0]:.4f}')",
    )


@case
def search_all() -> None:
    """the exact neighbours of every word, and of a batch"""
    every_word("50k x 300", news(50_000), 100)
    every_word("GloVe 50k x 100", GLOVE, 100)
    every_word("5k x 300", news(5_000), 10, repeats=5)
    every_word("71k x 300", news(71_000), 10, queries=5000, repeats=5)


@case
def search_one() -> None:
    """one exact query at a time, from a model's first on"""
    one_by_one("71k x 300", news(71_000), 1)
    one_by_one("71k x 300", news(71_000), 500)
    one_by_one("GloVe 50k x 100", GLOVE, 500)
    one_by_one("5k x 300", news(5_000), 500)
    one_by_one("500 x 300", news(500), 500)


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
