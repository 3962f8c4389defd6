"""Reading, sorting and saving tables, beside Python's csv module."""

import csv
import pathlib
import random

from harness import DATA, Rivals, case, made, scratch
from vectors import GENSIM, GLOVE, OURS

READ = """rows = list(csv.DictReader(open(arg[1], newline="")))
for row in rows:
    for name in row.keys() - {"word"}:
        row[name] = float(row[name])"""


def ratings(rows: int) -> pathlib.Path:
    """A word and eight ratings a row, as published norms have them."""

    def make(path: pathlib.Path) -> None:
        draw = random.Random(1)
        with path.open("w", newline="") as file:
            out = csv.writer(file)
            out.writerow(["word", *"abcdefgh"])
            for row in range(rows):
                out.writerow([f"w{row}", *(round(draw.uniform(-9, 9), 2) for _ in range(8))])

    return made(f"ratings-{rows}.csv", make)


def table(rows: int) -> None:
    arguments = ratings(rows), scratch("saved.csv")
    Rivals("", "import csv", arguments).compare(
        f"read a table: {rows:,} x 9",
        "local rows = cn.read(arg[1]) print(#rows, rows[#rows].h)",
        "csv",
        f"{READ}\nprint(len(rows), rows[-1]['h'])",
    )
    rivals = Rivals("local rows = cn.read(arg[1])", f"import csv\n{READ}", arguments)
    rivals.compare(
        f"sort a table: {rows:,} x 9",
        'print(rows:sort "c"[100].word)',
        "sorted",
        "print(sorted(rows, key=lambda row: row['c'])[99]['word'])",
    )
    rivals.compare(
        f"save a table: {rows:,} x 9",
        "rows:save(arg[2]) print(#rows)",
        "csv",
        """with open(arg[2], "w", newline="") as file:
    out = csv.DictWriter(file, rows[0])
    out.writeheader()
    out.writerows(rows)
print(len(rows))""",
    )


@case
def tables() -> None:
    """ratings of 4,000 and 40,000 words, a dictionary, and a million neighbours"""
    table(4_000)
    table(40_000)
    Rivals("", "import csv", (DATA / "sv/dict-wiktionary-sv-en.tsv",)).compare(
        "read a dictionary of 28,006 pairs",
        "print(#cn.read_pairs(arg[1]))",
        "csv",
        r"""rows = csv.reader(open(arg[1], newline=""), delimiter="\t")
print(len([(a.strip(), b.strip()) for a, b in rows]))""",
    )
    search = f"""{GENSIM}
import csv, faiss
units, words = model.get_normed_vectors(), model.index_to_key
cosines, ranks = faiss.knn(units[:10000], units, 101, faiss.METRIC_INNER_PRODUCT)"""
    found = f"{OURS} local found = model:nearest_all {{ k = 100, words = 10000 }}"
    Rivals(found, search, (GLOVE, scratch("saved.csv")), repeats=1).compare(
        "save a million neighbours",
        "found:save(arg[2]) print(#found)",
        "csv",
        """with open(arg[2], "w", newline="") as file:
    out = csv.writer(file)
    for query, near, values in zip(words, ranks[:, 1:].tolist(), cosines[:, 1:].tolist()):
        out.writerows((query, words[rank], value) for rank, value in zip(near, values))
print(ranks[:, 1:].size)""",
    )


@case
def tables_large() -> None:
    """ratings of 400,000 words"""
    table(400_000)
