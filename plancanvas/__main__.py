"""Starts the command line. A wheel keeps the hosts' folders in `_app`; a checkout has them beside this package."""

import sys
from pathlib import Path


def main() -> None:
    package = Path(__file__).parent
    sys.path.insert(0, str(package / "_app" if (package / "_app").is_dir() else package.parent))
    from cli.main import run

    run()


if __name__ == "__main__":
    main()
