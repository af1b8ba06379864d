"""`python -m wordle_tree` is the `wordle-tree` command."""

import sys

from wordle_tree.cli import main

if __name__ == "__main__":
    sys.exit(main())
