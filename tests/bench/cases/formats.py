"""Loading, saving and converting vector files, and start-up, beside gensim."""

import pathlib

import numpy as np
from harness import case, connote, lua, made, python, report, scratch

GENSIM = "from gensim.models import KeyedVectors as K"


def vectors(words: int, size: int, ending: str) -> pathlib.Path:
    """Seeded random vectors, with all the digits of a float32."""

    def write_binary(path: pathlib.Path) -> None:
        random = np.random.default_rng(1)
        with path.open("wb") as out:
            out.write(b"%d %d\n" % (words, size))
            for word in range(words):
                out.write(b"w%d " % word + (random.standard_normal(size, "f4") / 5).tobytes())

    binary = made(f"random-{words}x{size}.bin", write_binary)
    return made(binary.with_suffix(ending).name, lambda path: connote("convert", binary, path))


def gensim_load(path: pathlib.Path) -> str:
    return f"model = K.load_word2vec_format(arg[1], binary={path.suffix == '.bin'})"


def load_and_save(words: int, size: int) -> None:
    shape, binary = f"{words:,} x {size}", vectors(words, size, ".bin")
    for kind, path in ("text", vectors(words, size, ".txt")), ("binary", binary):
        ours = lua("cn.load(arg[1])", path, setup="", repeats=3)
        report(
            f"load {kind}: {shape}", ours, "gensim", python(gensim_load(path), path, setup=GENSIM)
        )
    mine, theirs = scratch("saved-ours.txt"), scratch("saved-gensim.txt")
    save = "model.save_word2vec_format(arg[2])"
    peer = python(save, binary, theirs, setup=f"{GENSIM}\n{gensim_load(binary)}")
    mine.unlink(missing_ok=True)
    ours = lua("model:save(arg[2])", binary, mine, setup="local model = cn.load(arg[1])")
    digests = {
        lua("print(cn.load(arg[1]):digest())", path).output for path in (mine, theirs, binary)
    }
    report(f"save text: {shape}", ours, "gensim", peer, "equal" if len(digests) == 1 else "UNEQUAL")


@case
def formats() -> None:
    """load text and binary vectors and save text, through Lua and `connote convert`"""
    load_and_save(2_000, 100)
    load_and_save(50_000, 300)
    text, out = vectors(20_000, 100, ".txt"), scratch("converted.bin")
    code = f"{GENSIM}\n{gensim_load(text)}\nmodel.save_word2vec_format(arg[2], binary=True)"
    peer = python(code, text, out)
    out.unlink()
    report("convert text to binary: 20,000 x 100", connote("convert", text, out), "gensim", peer)


@case
def formats_large() -> None:
    """the same at the size of the largest GloVe 6B file"""
    load_and_save(400_000, 300)


@case
def start() -> None:
    """start, open a .cnv of 3,000 or 3,000,000 words and project one, beside importing gensim"""
    code = "print(cn.load(arg[1]):dimension({ { 'w1', 'w2' } }):project 'w2999')"
    peer = python("import gensim", repeats=3)
    for words in 3_000, 3_000_000:
        ours = lua(code, vectors(words, 25, ".cnv"), repeats=9)
        report(f"start, open and project: {words:,} words", ours, "import gensim", peer)
