from click.testing import CliRunner

from buzzwheel.cli import COMMANDS, main


def test_the_list_of_commands_cuts_no_summary_short():
    listing = CliRunner().invoke(main, ["--help"], terminal_width=78).output
    summaries = listing.partition("Commands:\n")[2].splitlines()
    assert len(summaries) == len(COMMANDS)
    assert [line for line in summaries if line.endswith("...")] == []
