"""The `logit-lab` command."""

import sys

from logit_lab.dashboard import server


def main() -> None:
    server.run(sys.argv[1:])
