"""Fitting mappings and translating, beside NumPy and SciPy."""

import pathlib

import numpy as np
from gensim.models import KeyedVectors
from harness import case, connote, lua, made, python, report, scratch

OURS = """local from, to, words = cn.load(arg[1]), cn.load(arg[2]), math.tointeger(arg[3])"""
NUMPY = """import numpy as np, scipy.linalg
from gensim.models import KeyedVectors
source, target = (KeyedVectors.load_word2vec_format(path, binary=True) for path in arg[1:3])
words = int(arg[3])
def prepared(model, count=None):
    units = model.vectors[:count] / np.linalg.norm(model.vectors[:count], axis=1, keepdims=True)
    return units - units[:words].mean(0)"""
PAIRS = "x, z = prepared(source, words), prepared(target, words)"
LOSS = "print(f'{((x @ w - z) ** 2).sum(1).mean():.3f}')"
FITS = {
    "gradient": (
        "SciPy L-BFGS",
        """def cost(flat):
    errors = x @ flat.reshape(x.shape[1], -1).astype(np.float32) - z
    return float((errors ** 2).sum(dtype=float)), (2 * x.T @ errors).ravel().astype(float)
start = np.zeros(x.shape[1] * z.shape[1])
w = scipy.optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
w = w.reshape(x.shape[1], -1)""",
    ),
    "least_squares": ("NumPy lstsq", "w = np.linalg.lstsq(x, z, rcond=None)[0]"),
    "procrustes": ("SciPy", "w = scipy.linalg.orthogonal_procrustes(x, z)[0]"),
}
CSLS = """mapped, known = prepared(source) @ w, prepared(target)
mapped, known = (m / np.linalg.norm(m, axis=1, keepdims=True) for m in (mapped, known))
crowding = np.concatenate([
    np.partition(known[i : i + 2000] @ mapped.T, -10)[:, -10:].mean(1)
    for i in range(0, len(known), 2000)
])
best = (2 * mapped[words : words + 1000] @ known.T - crowding).argmax(1)
print((best == np.arange(words, words + 1000)).sum())"""


def languages(count: int, size: int) -> list[pathlib.Path]:
    """Two models of the same words. The second is the first turned, with noise; as in trained
    vectors, the directions' variances fall off."""

    def make(path: pathlib.Path, turned: bool) -> None:
        random, spread = np.random.default_rng(1), np.arange(1, size + 1) ** -0.5
        vectors = random.normal(0.3, 1, (count, size)) * spread
        if turned:
            noisy = vectors + random.normal(0, 1.5, (count, size)) * spread
            vectors = noisy @ np.linalg.qr(random.normal(size=(size, size)))[0]
        model = KeyedVectors(size)
        model.add_vectors([f"w{i}" for i in range(count)], vectors.astype(np.float32))
        model.expandos.clear()
        model.save_word2vec_format(path, binary=True)

    name = f"language-{count}-{size}"
    return [made(f"{name}-{i}.bin", lambda path, i=i: make(path, i == 1)) for i in range(2)]


def fits(count: int, size: int, methods: tuple[str, ...] = tuple(FITS)) -> None:
    paths = languages(count, size)
    for method in methods:
        peer, code = FITS[method]
        fit = f'print(("%.3f"):format(cn.align(from, to, {{ method = "{method}" }}).loss))'
        ours = lua(fit, *paths, count, setup=OURS)
        setup = f"{NUMPY}\nimport scipy.optimize"
        theirs = python(f"{PAIRS}\n{code}\n{LOSS}", *paths, count, setup=setup)
        remark = f"loss {ours.output} against {theirs.output}"
        report(f"align: {method}, {count:,} pairs of {size}", ours, peer, theirs, remark)


def translation(count: int, size: int) -> None:
    paths = languages(count, size)
    code = """local asked, right = table.move(from:words(), words + 1, words + 1000, 1, {}), 0
    for _, row in ipairs(cn.align(from, to, { words = words }):translate(asked)) do
      right = right + (row.word == row.translation and 1 or 0)
    end
    print(right)"""
    ours = lua(code, *paths, 5000, setup=OURS)
    theirs = python(f"{PAIRS}\n{FITS['procrustes'][1]}\n{CSLS}", *paths, 5000, setup=NUMPY)
    remark = f"{ours.output} right against {theirs.output}"
    report(f"align: 1,000 words by CSLS, {count:,} x {size}", ours, "NumPy", theirs, remark)


@case
def align_fit() -> None:
    """each method on 1,000 pairs of 100 numbers, and on the study's 5,000 pairs of 400"""
    fits(1000, 100)
    fits(5000, 400)


@case
def align_translate() -> None:
    """Procrustes, and then CSLS among 20,000 words"""
    translation(20_000, 200)


@case
def align_command() -> None:
    """all of connote translatability on ready vectors, beside one fit and one CSLS in NumPy"""
    paths = languages(8000, 100)
    lines = "".join(f"w{i}\tw{i}\n" for i in range(8000))
    dictionary = made("language-8000.tsv", lambda path: path.write_text(lines))
    flags = ["--from-model", paths[0], "--to-model", paths[1], "--dictionary", dictionary]
    ours = connote("translatability", *flags, "--k", 3, "--out", scratch("translatability"))
    theirs = python(f"{NUMPY}\n{PAIRS}\n{FITS['procrustes'][1]}\n{CSLS}", *paths, 5000)
    remark = "ours makes 12 fits, 8 CSLS, the graph, the clusters and the report"
    report("translatability: 8,000 x 100", ours, "NumPy, one of each", theirs, remark)


@case
def align_large() -> None:
    """100,000 shared words of 300 numbers, and CSLS among 50,000"""
    fits(100_000, 300, ("least_squares", "procrustes"))
    translation(50_000, 300)
