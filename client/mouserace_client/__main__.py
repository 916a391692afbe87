"""The `mouserace` command."""

import sys


def main() -> None:
    if sys.argv[1:]:
        from mouserace_client.cli.app import run

        run()
    else:  # nothing to parse, and the parser takes as long to load as a window does to open
        from mouserace_client.cli.failures import no_tracebacks

        with no_tracebacks():
            from mouserace_client.cli.launch import launch

            launch()


if __name__ == "__main__":
    main()
