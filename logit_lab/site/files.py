"""Files by their paths, and the form in which web/fetched.js reads data."""

import gzip
import json

Files = dict[str, bytes]


def data_file(name: str, contents: object) -> Files:
    """Zipped here, since a static server may not. Under the name .gz, some would unzip it on the way."""
    return {f"{name}.bin": gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), mtime=0)}
