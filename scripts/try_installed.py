"""Check an installed Synograph: run its demo in an empty folder, and ask the server.

CI runs it with the Python of an environment that has only the wheel and its dependencies.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

QUERY = '{ synsets(text: "asphalt", property: "runwaySurface") { label } }'


def main() -> None:
    synograph = Path(sys.executable).with_name("synograph")
    command = [synograph, "demo", "--store", "store", "--port", "0"]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo,
    ):
        try:
            for line in demo.stdout:
                if address := re.match(r"GraphQL: (\S+)/graphql", line):
                    break
            else:
                sys.exit("The demo ended before it served.")
            answer = requests.post(f"{address[1]}/graphql", json={"query": QUERY}, timeout=120)
            assert answer.json() == {"data": {"synsets": [{"label": "Asphalt"}]}}, answer.text
            requests.get(address[1], timeout=120).raise_for_status()
        finally:
            demo.terminate()
            demo.communicate()
    print("The installed package builds and serves the example.")


if __name__ == "__main__":
    main()
