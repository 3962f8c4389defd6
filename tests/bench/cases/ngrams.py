"""Counting n-gram shards beside a Python loop, and training on them beside gensim."""

import gzip
import pathlib
import sys

import quality
from harness import DATA, THREADS, Timing, case, connote, made, python, report, run, scratch

WIKIPEDIA = ("en/wikipedia/enwiki-2015-00.txt.xz", "en/wikipedia/enwiki-2015-01.txt.xz")

# Like Kozlowski, Taddy and Evans's loop, but it keeps only plain rows, as connote does.
READER = r"""import gzip, pathlib, re
TAGGED = re.compile(r"_(NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.)_?( |$)")
def rows(folder, first, last):
    for path in sorted(pathlib.Path(folder).iterdir()):
        for line in gzip.open(path, "rt", encoding="utf-8"):
            ngram, year, matches, _ = line.split("\t")
            if first <= int(year) <= last and not TAGGED.search(ngram):
                ngram = ngram.removeprefix("_START_ ").removesuffix(" _END_")
                yield ngram.lower(), int(matches)
"""


def shards(name: str, texts: list[pathlib.Path], *options: object) -> pathlib.Path:
    maker = DATA.parent / "tools" / "make-ngrams"
    return made(name, lambda path: run(sys.executable, maker, *texts, "--out", path, *options))


def wikipedia_shards() -> pathlib.Path:
    return shards("wikipedia-shards", [DATA / part for part in WIKIPEDIA])


@case
def ngrams_count() -> None:
    """2000-2009 of shards with 30 years an n-gram; the peer only reads them and splits the words"""
    folder = shards("spread-shards", sorted((DATA / "en/childrens").iterdir()), "--spread", 30)
    out = scratch("spread.counts")
    ours = connote("count", folder, "--years", "2000-2009", "--out", out, repeats=3)
    loop = "print(sum(len(ngram.split()) * n for ngram, n in rows(arg[1], 2000, 2009)))"
    theirs = python(READER + loop, folder)
    equal = f" {int(theirs.output):,} tokens" in ours.output
    report("count: shards", ours, "Python loop", theirs, "same tokens" if equal else "DIFFERENT")


def train(folder: pathlib.Path, out: pathlib.Path, *options: object) -> Timing:
    return connote("train", "--ngrams", folder, "--out", out, "--epochs", 1, *options)


@case
def ngrams_train() -> None:
    """shards of 6M tokens to a model in one epoch; gensim trains on the repeated 5-grams"""
    code = f"""from gensim.models import Word2Vec
with open(arg[2], "w", encoding="utf-8") as text:
    text.writelines((ngram + "\\n") * n for ngram, n in rows(arg[1], 0, 9999))
model = Word2Vec(corpus_file=arg[2], sg=1, vector_size=300, window=5, negative=8, min_count=10,
                 epochs=1, workers={THREADS})
model.wv.save_word2vec_format(arg[3], binary=True)"""
    folder, mine, theirs = wikipedia_shards(), scratch("ours.bin"), scratch("gensim.bin")
    first = train(folder, mine)
    second = python(READER + code, folder, scratch("repeated.txt"), theirs)
    remark = f"{quality.scores(mine)} against {quality.scores(theirs)}"
    report("shards to model: Wikipedia, 6M tokens", first, "gensim", second, remark)


def multiply(source: pathlib.Path, folder: pathlib.Path) -> None:
    folder.mkdir(exist_ok=True)
    for path in source.iterdir():
        with gzip.open(path) as rows, gzip.open(folder / path.name, "wb", compresslevel=1) as out:
            out.write(b"".join(b"000000\t".join(row.rsplit(b"\t", 1)) for row in rows))


@case
def ngrams_million() -> None:
    """the same shards with every count, and min_count, a million times larger"""
    plain = wikipedia_shards()
    large = made("million-shards", lambda folder: multiply(plain, folder))
    paths = scratch("million.bin"), scratch("ours.bin")
    first, second = train(large, paths[0], "--min-count", 10**7), train(plain, paths[1])
    remark = " against ".join(quality.scores(path) for path in paths)
    report("shards to model: counts x 1,000,000", first, "counts x 1", second, remark)
