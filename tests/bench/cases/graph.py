"""Word graphs beside faiss, and Infomap on them beside the reference program."""

import pathlib
import sys

import numpy as np
from harness import Rivals, case, lua, report, run, scratch
from vectors import GENSIM, GLOVE, NEWS, OURS


def codelength(ends: np.ndarray, weights: np.ndarray, clusters: np.ndarray) -> float:
    """The map equation, from an array of edges' two nodes, their weights and each node's cluster."""

    def h(rates: np.ndarray) -> float:
        return float(np.sum(rates[rates > 0] * np.log2(rates[rates > 0])))

    nodes, flows = ends.ravel(), np.repeat(weights, 2) / (2 * weights.sum())
    leaves = np.repeat(clusters[ends[:, 0]] != clusters[ends[:, 1]], 2)
    exits, inside = (np.bincount(clusters[nodes], part) for part in (flows * leaves, flows))
    return (
        h(exits.sum(keepdims=True))
        - 2 * h(exits)
        + h(exits + inside)
        - h(np.bincount(nodes, flows))
    )


def compare(work: str, model: object, options: str = "") -> None:
    links, mine = scratch("links.txt"), scratch("ours.clu")
    setup = f"local model = cn.load(arg[1]) local graph = model:graph {{ {options} }}"
    export = """local links <close>, found = io.open(arg[2], "w"), io.open(arg[3], "w")
    for _, edge in ipairs(graph:edges()) do
      links:write(model:rank(edge.from), " ", model:rank(edge.to), " ", edge.weight, "\\n")
    end
    for node, row in ipairs(graph:clusters()) do found:write(node, " ", row.cluster, "\\n") end
    found:close()"""
    lua(f"{setup} {export}", model, links, mine)
    ours = lua("graph:clusters()", model, setup=setup)
    reference = pathlib.Path(sys.executable).with_name("infomap")
    theirs = run(reference, links, links.parent, "--two-level", "--clu", "--silent", "--seed", 1)
    edges, bits = np.loadtxt(links), []
    for path in (mine, links.with_suffix(".clu")):
        rows = np.loadtxt(path, usecols=(0, 1), dtype=int)
        clusters = np.zeros(rows[:, 0].max() + 1, dtype=int)
        clusters[rows[:, 0]] = rows[:, 1]
        bits.append(codelength(edges[:, :2].astype(int), edges[:, 2], clusters))
    # The reference's own clock leaves out its start-up.
    theirs.seconds = float(
        links.with_suffix(".clu").read_text().split("completed in ")[1].split()[0]
    )
    remark = f"{bits[0]:.4f} bits against {bits[1]:.4f} ({bits[0] / bits[1] - 1:+.2%})"
    report(f"infomap: {work}, {len(edges):,} edges", ours, "Infomap", theirs, remark)


@case
def graph() -> None:
    """linking each of 20,000 words to those of its hundred nearest that are near enough"""
    Rivals(OURS, f"{GENSIM}\nimport faiss", (NEWS,), repeats=1).compare(
        "graph: 20,000 words of Google News",
        "print(model:graph({ limit = 20000 }).edge_count // 100)",
        "faiss",
        """units = model.get_normed_vectors()[:20000]
cosines, near = faiss.knn(units, units, 101, faiss.METRIC_INNER_PRODUCT)
words, places = np.nonzero(cosines[:, 1:] > 0.5)
ends = np.sort([words, near[words, places + 1]], axis=0)
print(len(np.unique(ends[0] * 20000 + ends[1])) // 100)""",
    )


@case
def infomap() -> None:
    """two-level clusters; both codelengths are recomputed here"""
    compare("2,000 words", "glove-sample", "k = 20, limit = 2000")
    compare("Google News", NEWS)
    compare("GloVe", GLOVE)


@case
def infomap_large() -> None:
    """a denser graph, with no threshold"""
    compare("Google News", NEWS, "threshold = 0")
