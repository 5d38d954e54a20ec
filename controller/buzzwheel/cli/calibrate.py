"""`buzzwheel calibrate`."""

from pathlib import Path

import click

from buzzwheel.checkup.calibrate import calibrate
from buzzwheel.checkup.terminal import terminal_station
from buzzwheel.cli.options import rig_option, state_dir_option
from buzzwheel.errors import InputError
from buzzwheel.rig.calibration import read_calibrations, save_calibration
from buzzwheel.rig.load import load_rig


@click.command()
@rig_option
@state_dir_option
@click.option(
    "--turns",
    type=click.IntRange(1, 50),
    default=3,
    show_default=True,
    help="How many turns to measure. More are more exact.",
)
def command(rig_name: str, state_dir: Path, turns: int) -> None:
    """Learn a wheel's counts per turn, direction and index by hand."""
    rig = load_rig(rig_name)
    if rig.wheel is None or rig.virtual:
        raise InputError.at(
            rig_name, "this rig has no real wheel", "Name one that has with --rig, such as wheel"
        )
    read_calibrations(state_dir)  # A file that cannot be added to is better found before the work.
    with terminal_station(rig, state_dir, listens=True) as station:
        learnt = calibrate(station, rig.wheel, turns)
    path = save_calibration(rig.wheel, learnt, state_dir)
    click.echo(f"Saved in {path}. It stands in for these lines of the rig file's [wheel]:")
    click.echo(f"  counts_per_turn = {learnt.counts_per_turn:g}")
    click.echo(f"  reverse = {str(learnt.reverse).lower()}")
    if learnt.index_degrees is None:
        click.echo("With no index, the MC is asked to set the wheel each time the daemon starts.")
    else:
        click.echo(f"  index_degrees = {learnt.index_degrees:g}")
