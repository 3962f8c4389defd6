"""Counting more than fits in memory: peak memory, and time from 1 GB to 10 GB of rows."""

import filecmp
import pathlib
import tempfile

import numpy
from harness import Timing, case, connote, report, scratch

WORDS, YEARS, SHARD_NGRAMS = 100_000, 5, 500_000
ROW = b"00000 00000 00000 00000 00000\t2000\t12\t1\n"  # so a shard is 100 MB


def write_shard(path: pathlib.Path, seed: int) -> None:
    """Random 5-grams in five years each. Nearly every pair is new, the worst case for memory."""
    spellings = numpy.frombuffer(b"".join(b"%05d " % word for word in range(WORDS)), "u1")
    ids = numpy.random.default_rng(seed).integers(WORDS, size=(SHARD_NGRAMS, 5))
    rows = numpy.tile(numpy.frombuffer(ROW, "u1"), (SHARD_NGRAMS, YEARS, 1))
    rows[:, :, :29] = spellings.reshape(WORDS, 6)[ids].reshape(SHARD_NGRAMS, 1, 30)[:, :, :29]
    rows[:, :, 33] += numpy.arange(YEARS, dtype="u1")
    rows.tofile(path)


def count(shards: list[pathlib.Path], out: pathlib.Path, memory: str) -> Timing:
    return connote("count", *shards, "--memory", memory, "--out", out)


@case
def ngrams_memory_large() -> None:
    """1 GB and 10 GB of rows with --memory 256M; needs 20 GB of disk, and leaves nothing"""
    with tempfile.TemporaryDirectory(dir=scratch("")) as name:
        folder = pathlib.Path(name)
        shards = [folder / f"shard-{seed}" for seed in range(100)]
        for seed, path in enumerate(shards):
            write_shard(path, seed)
        small = count(shards[:10], folder / "small", "256M")
        roomy = count(shards[:10], folder / "roomy", "8G")
        same = filecmp.cmp(folder / "small", folder / "roomy", shallow=False)
        report("count: 1 GB in 256M", small, "in 8G", roomy, "same bytes" if same else "DIFFERENT")
        large = count(shards, folder / "large", "256M")
        size = (folder / "large").stat().st_size
        remark = f"{large.output.splitlines()[0].split(': ')[-1]}; {size / 1e9:.2f} GB"
        report("count: 1 GB in 256M", small, "10 GB in 256M", large, remark)
