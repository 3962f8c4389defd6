"""Projections and the culture report, beside NumPy on gensim's vectors."""

import numpy as np
from gensim.models import KeyedVectors
from harness import DATA, case, connote, lua, made, python, report, scratch

NEWS, GLOVE = DATA / "vectors/googlenews-36k-300d.bin", DATA / "vectors/glove-50k-100d.bin"
SURVEY = DATA / "culture/survey_means_weighted.csv"

PEER = """import json, numpy as np
from gensim.models import KeyedVectors
model = KeyedVectors.load_word2vec_format(arg[1], binary=True)
lists = json.load(open(arg[2]))
unit = lambda v: v / np.linalg.norm(v, axis=-1, keepdims=True)
def differences(pairs):
    pairs = pairs if "Amy" in model else [[w.lower() for w in pair] for pair in pairs]
    return unit(np.array([unit(model[a]) - unit(model[b]) for a, b in pairs if a in model and b in model]))
parts = [differences(pairs) for pairs in lists]
directions = unit(np.array([part.sum(0) for part in parts]))
"""


def pair_lists():
    code = """local all = {}
    for i, name in ipairs(cn.pairs.names) do all[i] = { table.unpack(cn.pairs[name]) } end
    cn.files.write(arg[1], require("dkjson").encode(all))"""
    return made("pairs.json", lambda path: lua(code, path))


def widened(path):
    """The Google News sample, and random words up to 400,000."""
    model = KeyedVectors.load_word2vec_format(NEWS, binary=True)
    more = np.random.default_rng(1).standard_normal((400_000 - len(model), 300), np.float32)
    model.add_vectors([f"w{i}" for i in range(len(more))], more)
    model.save_word2vec_format(str(path), binary=True)


def project(work, path):
    ours = lua(
        'print(("%.4f"):format(model:project_all(all).gender[model:rank "nurse"]))',
        path,
        setup="local model = cn.load(arg[1]); local all = cn.space(model):dimensions()",
        repeats=3,
    )
    theirs = python(
        """model.fill_norms()
cosines = model.vectors @ directions.T / model.norms[:, None]
print("%.4f" % cosines[model.get_index("nurse"), 1])""",
        path,
        pair_lists(),
        setup=PEER,
    )
    report(
        f"project on 8 dimensions: {work}",
        ours,
        "NumPy",
        theirs,
        f"{ours.output} = {theirs.output}",
    )


@case
def culture_project() -> None:
    """a whole vocabulary on the eight dimensions, in a loaded model"""
    project("50,000 x 100", GLOVE)
    project("36,000 x 300", NEWS)


@case
def culture_project_large() -> None:
    """the same for 400,000 words"""
    project("400,000 x 300", made("widened.bin", widened))


@case
def culture_report() -> None:
    """the whole report, beside a script that loads the model and finds only some of its numbers"""
    numbers = """cosines = model.get_normed_vectors() @ directions.T
np.percentile(abs(cosines), 99, axis=0), np.argsort(cosines[:20000], axis=0)
model.most_similar(["king", "woman"], ["man"])
random = np.random.default_rng(1)
for part in parts:
    drawn = unit(part[random.integers(len(part), size=(1000, len(part)))].sum(1))
    np.percentile(drawn @ unit(model.vectors[:59]).T, [2.5, 97.5], axis=0)
json.dumps([model.index_to_key[:38000], cosines[:38000].astype(float).round(4).tolist()])"""
    for path in (GLOVE, NEWS):
        flags = ["--model", path, "--ratings", SURVEY, "--out", scratch("culture")]
        theirs = python(PEER + numbers, path, pair_lists())
        ours = connote("culture", *flags, repeats=3)
        report(
            f"culture, loading included: {path.name}",
            ours,
            "gensim, no page",
            theirs,
            "target: 2 s",
        )
