"""An nginx of the test's own, on loopback."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.servers import wait_for

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(site, port, prefix):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or pytest.skip("needs nginx")
    folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
    # One process runs as whoever started it, and so can write to the temporary prefix.
    main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
    (prefix / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {folders}\n{site}}}")
    with subprocess.Popen([program, "-p", prefix, "-c", "nginx.conf"]) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
