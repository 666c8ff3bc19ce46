"""`textbook mark`."""

import getpass
import sys
from pathlib import Path

import click

from ..grading.marking import Desk, Server, Share
from ..grading.record import open_folder
from ._grade import describe


@click.command()
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that `textbook grade` wrote.",
)
@click.option("--as", "marker", metavar="NAME", help="Who is marking. By default, your login.")
@click.option(
    "--share",
    type=Share.read,
    default="1/1",
    metavar="PART/OF",
    help="Mark one part of the class: 2/3 for the second of three markers.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def mark(out: Path, marker: str | None, share: Share, port: int, no_browser: bool) -> None:
    """Mark written answers, and settle what needs a look, in your browser.

    Each mark is saved as you enter it. When you stop, the grades, feedback and report are renewed.
    It needs neither the download nor the course.
    """
    desk = Desk(open_folder(out), (marker or "").strip() or getpass.getuser(), share)
    server = Server(desk, port)
    click.echo(f"Marking {desk.record.set_name} as {desk.marker}. Keep this address to yourself:")
    click.echo(f"  {server.address}\nStop with Ctrl+C.")
    if sys.stdout.isatty() and not no_browser:
        click.launch(server.ticket)
    server.run()
    with server.lock:
        click.echo("\nEvery mark is saved. Renewing the grades, feedback and report.")
        click.echo("\n".join(describe(desk.renew(), out)))
