"""Loading, saving and converting vector files, and start-up, beside gensim."""

import gzip
import pathlib

import numpy as np
from harness import Rivals, case, connote, lua, made, python, report, scratch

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


def load(work: str, path: pathlib.Path, repeats: int) -> None:
    Rivals("", GENSIM, (path,), repeats).compare(
        work, "print(#cn.load(arg[1]))", "gensim", f"{gensim_load(path)}\nprint(len(model))"
    )


def save(work: str, binary: pathlib.Path, ending: str, repeats: int) -> None:
    """Each side first removes the file of its last turn. Both files must hold the same model."""
    mine, theirs = scratch(f"saved-ours{ending}"), scratch(f"saved-gensim{ending}")
    ours = "local model = cn.load(arg[1]) os.remove(arg[2])"
    peer = f"{GENSIM}\n{gensim_load(binary)}\nimport pathlib; pathlib.Path(arg[3]).unlink(True)"
    Rivals(ours, peer, (binary, mine, theirs), repeats).compare(
        work,
        "print(#model:save(arg[2]))",
        "gensim",
        f"model.save_word2vec_format(arg[3], binary={ending == '.bin'})\nprint(len(model))",
    )
    digest = "print(cn.load(arg[1]):digest())"
    assert len({lua(digest, path).output for path in (mine, theirs, binary)}) == 1


def load_and_save(words: int, size: int) -> None:
    shape, binary = f"{words:,} x {size}", vectors(words, size, ".bin")
    for kind, ending, repeats in ("text", ".txt", 1 if words > 100_000 else 3), (
        "binary",
        ".bin",
        5,
    ):
        load(f"load {kind}: {shape}", vectors(words, size, ending), repeats)
        save(f"save {kind}: {shape}", binary, ending, repeats)


@case
def formats() -> None:
    """load and save text and binary vectors, through Lua and `connote convert`"""
    load_and_save(2_000, 100)
    load_and_save(50_000, 300)
    text, out = vectors(20_000, 100, ".txt"), scratch("converted.bin")
    code = f"{GENSIM}\n{gensim_load(text)}\nmodel.save_word2vec_format(arg[2], binary=True)"
    peer = python(code, text, out)
    out.unlink()
    report("convert text to binary: 20,000 x 100", connote("convert", text, out), "gensim", peer)
    packed = made(
        f"{text.name}.gz", lambda path: path.write_bytes(gzip.compress(text.read_bytes()))
    )
    load("load text in gzip: 20,000 x 100", packed, 3)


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
