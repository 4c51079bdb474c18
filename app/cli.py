"""The `boundarylab` command. Each subcommand loads what it needs when it runs, so that --help is instant."""

import argparse
import errno
import os
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # small matrices are slower on several threads
    parser = argparse.ArgumentParser(prog="boundarylab", description="A teaching lab for classification.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the labs and open them in a browser")
    serve.add_argument("--port", type=_port, default=5006, metavar="N", help="default: 5006")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_serve)

    options = parser.parse_args(arguments)
    options.run(options)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _serve(options: argparse.Namespace) -> None:
    from .server import serve

    try:
        serve(options.port, open_browser=not options.no_browser)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        raise SystemExit(f"Port {options.port} cannot be used: {error.strerror}. Choose another with --port.") from None
    except KeyboardInterrupt:
        pass
