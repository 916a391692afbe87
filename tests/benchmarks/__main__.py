"""Runs every benchmark in turn. Its options are those of the server's."""

import sys

from tests.benchmarks import bot_races, engine, files, grading, page, party, patchwork, pieces, server, window

if __name__ == "__main__":
    server.main(sys.argv[1:])
    for benchmark in (window, page, engine, files, grading, bot_races, pieces, patchwork):
        print(f"\n{benchmark.__doc__}")
        benchmark.main()
    party.main(500)
