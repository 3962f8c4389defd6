"""The overlap study, beside the same in gensim and NumPy."""

from harness import THREADS, case, connote, lua, made, python, report, scratch, tokens
from vectors import GLOVE

WINDOWS, KS = (5, 10, 15, 20), (5, 10, 25, 50)

OVERLAP = """import numpy as np
from gensim.models import KeyedVectors, Word2Vec
def overlaps(vectors, pairs, ks):
    unit, found = vectors.get_normed_vectors(), []
    for pair in pairs:
        near = [[vectors.key_to_index[w] for w, _ in vectors.most_similar(x, topn=max(ks))] for x in pair]
        for k in ks:
            a, b, upper = unit[near[0][:k]], unit[near[1][:k]], np.triu_indices(k, 1)
            found.append((a @ b.T).mean() / (((a @ a.T)[upper].mean() + (b @ b.T)[upper].mean()) / 2))
    return np.reshape(found, (-1, len(ks)))
"""

STUDY = f"""{OVERLAP}
listed = [line.split() for line in open(arg[2])]
for window in {WINDOWS}:
    vectors = Word2Vec(corpus_file=arg[1], sg=1, workers={THREADS}, vector_size=100, negative=8,
                       min_count=15, window=window, epochs=int(arg[3])).wv
    drawn = np.random.default_rng(1).choice(vectors.index_to_key, (1000, 2)).tolist()
    overlaps(vectors, drawn + [p for p in listed if all(w in vectors for w in p)], {KS})"""

WRITE_PAIRS = """local out = io.open(arg[1], "w")
for _, list in ipairs(%s) do
  for _, pair in ipairs(list) do out:write(pair[1], " ", pair[2], "\\n") end
end
out:close()"""


def grid(epochs: int) -> None:
    text = tokens("childrens", "en/childrens")
    listed = made("overlap-pairs.txt", lambda path: lua(WRITE_PAIRS % "cn.pairs.overlap", path))
    flags = ["--text", text, "--epochs", epochs, "--no-cache", "--out", scratch("overlap")]
    ours, theirs = connote("overlap", *flags), python(STUDY, text, listed, epochs)
    report(f"overlap: children's books, 4 windows x {epochs} epochs", ours, "gensim", theirs)


@case
def overlap() -> None:
    """the study's grid with two epochs, and 1,000 pairs' overlap from Lua"""
    grid(2)
    vectors = GLOVE
    code = WRITE_PAIRS % "{ cn.load(arg[2]):random_pairs(1000) }"
    drawn = made("overlap-random.txt", lambda path: lua(code, path, vectors))
    ours = lua(
        'print(("%.5f"):format(cn.stats.mean(model:overlap(drawn, 25):column "overlap")))',
        vectors,
        drawn,
        setup="local model, drawn = cn.load(arg[1]), cn.read_pairs(arg[2], { header = false })",
    )
    theirs = python(
        "print(f'{overlaps(vectors, drawn, [25]).mean():.5f}')",
        vectors,
        drawn,
        setup=f"""{OVERLAP}
vectors = KeyedVectors.load_word2vec_format(arg[1], binary=True)
drawn = [line.split() for line in open(arg[2])]""",
    )
    remark = f"mean {ours.output} against {theirs.output}"
    report("overlap: 1,000 pairs among 50k words, from Lua", ours, "gensim", theirs, remark)


@case
def overlap_large() -> None:
    """the study's grid with its 60 epochs"""
    grid(60)
