"""`planner ui`: serve the page on this machine alone, and open it in the browser."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import InputError, OutputError
from ui.cli.options import BoardsDir

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8501, 8521)
_START_TIMEOUT_S = 90
_STOP_TIMEOUT_S = 3
_STREAMLIT_FLAGS = (
    f"--server.address={_HOST}",
    f"--server.allowedHosts={_HOST}",
    "--server.allowedHosts=localhost",
    "--server.headless=true",
    "--server.showEmailPrompt=false",
    "--server.fileWatcherType=none",
    "--server.maxUploadSize=64",
    "--browser.gatherUsageStats=false",
    "--theme.light.primaryColor=#0072b2",
    "--theme.dark.primaryColor=#3d9bd6",
    "--client.toolbarMode=minimal",
    "--client.showErrorLinks=false",
    "--runner.fastReruns=false",  # or a second action would end the first one halfway
    "--runner.postScriptGC=false",
    "--runner.magicEnabled=false",
    "--logger.hideWelcomeMessage=true",
    "--logger.level=warning",
)
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, metavar="N", help="The page's port: 8501, or the next free one.")
]


def ui(
    port: Port = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    boards_dir: BoardsDir = None,
) -> None:
    """Open the page in your browser. It runs on this computer alone."""
    import webbrowser

    if boards_dir and not boards_dir.is_dir():
        raise InputError(f"the boards folder {boards_dir} does not exist")
    port = _free_port(port)
    environment = os.environ | ({"PLANNER_BOARDS_DIR": str(boards_dir.resolve())} if boards_dir else {})
    script = Path(__file__).parents[1] / "app.py"
    # -P keeps the current folder off the import path, where a `rules` folder of the player's would hide ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(script), f"--server.port={port}", *_STREAMLIT_FLAGS]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Streamlit prints a farewell before it stops, and never stops if nobody reads our output any more.
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_until_up(server, port)
            address = f"http://{_HOST}:{port}"
            with suppress(OutputError):  # the page is of use even if nobody reads this
                typer.echo(f"Wargame Planner is at {address} (Ctrl+C stops it).")
            if not no_browser:
                webbrowser.open(address)
            raise typer.Exit(server.wait())
        except KeyboardInterrupt:
            pass
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                server.wait(_STOP_TIMEOUT_S)
            server.kill()


def _free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        with suppress(OSError), socket.create_server((_HOST, port)):
            return port
    raise InputError(f"port {wanted or _USUAL_PORTS[0]} is in use or not allowed; choose another with --port")


def _wait_until_up(server: "subprocess.Popen[bytes]", port: int) -> None:
    from http.client import HTTPConnection, HTTPException

    deadline = time.monotonic() + _START_TIMEOUT_S
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, HTTPException), closing(HTTPConnection(_HOST, port, timeout=2)) as connection:
            connection.request("GET", "/_stcore/health")
            if connection.getresponse().status == 200:
                return
        time.sleep(0.1)
    raise InputError(f"the page did not start on port {port}")
