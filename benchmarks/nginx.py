"""An nginx of one's own, on loopback, for the benchmarks and the browser tests."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from benchmarks.servers import free_port, wait_for

PROGRAM = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(site: str, port: int, prefix: Path) -> Iterator[str]:
    if not PROGRAM:
        raise SystemExit("This needs nginx.")
    folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
    # One process runs as whoever started it, and so can write to the temporary prefix.
    main = (
        "daemon off; master_process off; pid nginx.pid; error_log stderr;events { worker_connections 1024; }"
    )
    (prefix / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {folders}\n{site}}}")
    with subprocess.Popen([PROGRAM, "-p", prefix, "-c", "nginx.conf"]) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def static(folder: Path, path: str, prefix: Path) -> AbstractContextManager[str]:
    """Serves the folder under this path, without compression. It gives the server's address."""
    port, location = free_port(), f'location {path} {{ alias "{folder.resolve()}/"; }}'
    return nginx(f"server {{ listen 127.0.0.1:{port}; sendfile on; {location} }}", port, prefix)
