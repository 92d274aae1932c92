"""The `serve` command, which starts the web interface."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from tenfoot.cli import options as o
from tenfoot.cli.finding_campaign import campaigns_here, the_campaign
from tenfoot.words import printable

commands = typer.Typer()

# Always the same, so that the links on players' phones still work next week.
USUAL_PORT = 8010


@commands.command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Open a throwaway campaign, ready to play.")] = False,
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 picks any free port.")
    ] = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the referee's link.")] = False,
    file: o.CampaignFile = None,
) -> None:
    """Open the referee's screen in a browser. Each player can have a page on their phone."""
    from tenfoot.web import folders, network, server
    from tenfoot.web.server_state import ServerState

    with ExitStack() as stack:
        campaign = None
        if demo:
            campaign = folders.demo_campaign(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        elif file or len(campaigns_here()) == 1:
            campaign = the_campaign(file)
        addresses = network.own_addresses() if lan else []
        listener = stack.enter_context(network.listen(port, lan=lan))
        server_state = ServerState(Path(), campaign, listener.getsockname()[1], addresses)
        title = "A demo, which is thrown away when you stop" if demo else campaign.path.name if campaign else "Tenfoot"
        phones = (
            "Players join from the Seats page, on the same Wi-Fi."
            if lan
            else "Only this computer can reach it. To let phones join, add --lan."
        )
        print(f"{printable(title)}. The referee's link, which is a secret:\n\n    {server_state.opening_link}\n")
        print(f"{phones}\nPress Ctrl-C to stop.", flush=True)
        server.run(server_state, listener, open_browser=not no_browser)
