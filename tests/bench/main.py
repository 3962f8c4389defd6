"""Runs the cases in cases/, each of which times connote and a peer on the same input."""

import argparse
import fnmatch
import importlib
import pathlib

import harness


def main() -> None:
    for module in sorted(pathlib.Path(__file__).with_name("cases").glob("*.py")):
        importlib.import_module(f"cases.{module.stem}")
    listing = "\n".join(f"  {name:24} {case.__doc__}" for name, case in harness.CASES.items())
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog=f"cases:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("cases", nargs="*", default=["*"], help="names or patterns (default: all)")
    patterns = parser.parse_args().cases
    chosen = [n for n in harness.CASES if any(fnmatch.fnmatch(n, p) for p in patterns)]
    if not chosen:
        parser.error("no such case")
    harness.print_header()
    for name in chosen:
        harness.CASES[name]()


if __name__ == "__main__":
    main()
