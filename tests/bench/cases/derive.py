"""Models made from models, and calls on single words, beside gensim and NumPy."""

import pathlib

from harness import DATA, Rivals, case
from vectors import GENSIM, GLOVE, OURS, news

# Every third word. Each new model ends with a cosine, which shows that it is ready for use.
OURS_CHOSEN = f"""{OURS}
local chosen = {{}}
for rank, word in ipairs(model:words()) do chosen[#chosen + 1] = rank % 3 == 1 and word or nil end
local function show(made) print(#made, ("%.4f"):format(made:similarity(chosen[1], chosen[2]))) end"""
GENSIM_CHOSEN = f"""{GENSIM}
import copy
chosen = model.index_to_key[::3]
def show(made):
    made.fill_norms(force=True)
    print(len(made), "%.4f" % made.similarity(*chosen[:2]))"""


def derive(shape: str, path: pathlib.Path) -> None:
    rivals = Rivals(OURS_CHOSEN, GENSIM_CHOSEN, (path,))
    rivals.compare(
        f"filter to a list of a third: {shape}",
        "show(model:filter(chosen))",
        "gensim",
        """made = KeyedVectors(model.vector_size)
made.add_vectors(chosen, model[chosen])
show(made)""",
    )
    rivals.compare(
        f"centre: {shape}",
        "show(model:centre())",
        "NumPy",
        """made = copy.copy(model)
made.vectors = model.vectors - model.vectors.mean(0)
show(made)""",
    )
    rivals.compare(
        f"two principal components: {shape}",
        'print(("%.4f"):format(model:pca(2).explained[1]))',
        "NumPy",
        """centred = model.vectors - model.vectors.mean(0)
variances, components = np.linalg.eigh(centred.T @ centred)
print("%.4f" % (variances[-1] / variances.sum()))""",
    )


@case
def derive_models() -> None:
    """filtering, centring and PCA"""
    derive("5k x 300", news(5_000))
    derive("GloVe 50k x 100", GLOVE)
    derive("50k x 300", news(50_000))


@case
def derive_large() -> None:
    """the same on 400,000 words"""
    derive("400k x 300", news(400_000))


@case
def similarity() -> None:
    """cosines one by one, and the similarity test"""
    rivals = Rivals(OURS, GENSIM, (news(50_000), DATA / "eval/simlex999.txt"))
    rivals.compare(
        "20,000 cosines one by one: 50k x 300",
        """local words, sum = model:words(20001), 0
        for i = 1, 20000 do sum = sum + model:similarity(words[i], words[i + 1]) end
        print(("%.1f"):format(sum))""",
        "gensim",
        """words = model.index_to_key[:20001]
print("%.1f" % sum(float(model.similarity(a, b)) for a, b in zip(words, words[1:])))""",
    )
    rivals.compare(
        "similarity test: SimLex-999, 50k x 300",
        'print(("%.4f"):format(model:evaluate(arg[2]).score))',
        "gensim",
        'print("%.4f" % model.evaluate_word_pairs(arg[2])[1].statistic)',
    )
