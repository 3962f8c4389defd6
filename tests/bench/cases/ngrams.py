"""Counting n-gram shards beside a Python loop, and training on them beside gensim."""

import gzip
import itertools
import pathlib
import re
import sys

import quality
from harness import DATA, THREADS, Timing, case, connote, in_turns, lua, made, python, report, run
from harness import scratch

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
def rows_2020(folder, first, last):
    for path in sorted(pathlib.Path(folder).iterdir()):
        for line in gzip.open(path, "rt", encoding="utf-8"):
            ngram, *years = line.split("\t")
            if not TAGGED.search(ngram):
                years = (year.split(",") for year in years)
                matches = sum(int(year[1]) for year in years if first <= int(year[0]) <= last)
                yield ngram.removeprefix("_START_ ").removesuffix(" _END_").lower(), matches
"""


def shards(name: str, texts: list[pathlib.Path], *options: object) -> pathlib.Path:
    maker = DATA.parent / "tools" / "make-ngrams"
    return made(name, lambda path: run(sys.executable, maker, *texts, "--out", path, *options))


def wikipedia_shards() -> pathlib.Path:
    return shards("wikipedia-shards", [DATA / part for part in WIKIPEDIA])


def spread_shards(name: str, *options: object) -> pathlib.Path:
    return shards(name, sorted((DATA / "en/childrens").iterdir()), "--spread", 30, *options)


def count(work: str, folder: pathlib.Path, reader: str = "rows", turns: int = 1) -> None:
    """Through the command and through Lua. The peer only reads the rows and splits the words."""
    flags = ["--years", "2000-2009", "--out", scratch("spread.counts")]
    code = "print(cn.ngrams(arg[1], { years = { 2000, 2009 } }))"
    loop = f"print(sum(len(ngram.split()) * n for ngram, n in {reader}(arg[1], 2000, 2009)))"
    *ours, theirs = in_turns(
        turns,
        lambda: connote("count", folder, *flags, repeats=3),
        lambda: lua(code, folder, repeats=3),
        lambda: python(READER + loop, folder),
    )
    for name, timing in zip((work, f"{work}, from Lua"), ours):
        tokens = int(re.search(r"([\d,]+) tokens", timing.output)[1].replace(",", ""))
        remark = f"{tokens:,} tokens against {int(theirs.output):,}"
        report(f"count: {name}", timing, "Python loop", theirs, remark)


def joined(source: pathlib.Path, folder: pathlib.Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "all.gz").write_bytes(
        b"".join(path.read_bytes() for path in sorted(source.iterdir()))
    )


def scattered(source: pathlib.Path, folder: pathlib.Path) -> None:
    """The first rows of a shard, a hundred to a file."""
    folder.mkdir(exist_ok=True)
    with gzip.open(max(source.iterdir(), key=lambda path: path.stat().st_size)) as rows:
        for number, some in zip(range(5000), itertools.batched(rows, 100)):
            (folder / f"{number}.gz").write_bytes(gzip.compress(b"".join(some)))


@case
def ngrams_count() -> None:
    """2000-2009 of shards with 30 years an n-gram, in the layouts of 2012 and 2020"""
    count("shards of 2012", spread_shards("spread-shards"), turns=5)
    count("shards of 2020", spread_shards("spread-shards-2020", "--edition", 3), "rows_2020", 3)


@case
def ngrams_count_shapes() -> None:
    """the same rows as one huge file and as tiny files"""
    source = spread_shards("spread-shards")
    count("one file", made("one-shard", lambda folder: joined(source, folder)))
    count("5,000 tiny files", made("tiny-shards", lambda folder: scattered(source, folder)))


@case
def ngrams_count_large() -> None:
    """shards of the novels, which are ten times the size; the peer takes a soft hyphen for a word"""
    novels = sorted((DATA / "en/novels").iterdir())
    count("shards of the novels", shards("novel-shards", novels, "--spread", 30))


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
