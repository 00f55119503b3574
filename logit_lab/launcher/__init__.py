"""The `logit-lab` command. Nothing slow is imported until Ctrl-C has been made quiet."""

import sys

from logit_lab import __version__
from logit_lab.launcher import ctrl_c


def main() -> None:
    ctrl_c.ends_at_once()
    arguments = sys.argv[1:]
    if arguments[:1] == ["--version"]:
        print(f"logit-lab {__version__}")
    elif not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        from logit_lab.dashboard import server

        with ctrl_c.tidies_up():
            server.run(arguments)
    else:
        from logit_lab.launcher import commands

        commands.run(arguments)
