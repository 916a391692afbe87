"""The `mouserace` command. Worker processes import this module too, so it stays light."""


def main() -> None:
    from mouserace_client.cli.app import run

    run()


if __name__ == "__main__":
    main()
