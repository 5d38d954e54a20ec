import csv
import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from buzzwheel.errors import InputError
from buzzwheel.packs import book
from buzzwheel.record import replay
from buzzwheel.rules import Move, Question
from buzzwheel.show.commands import NewShow, Play, ResumeShow
from buzzwheel.show.journal import Journal
from buzzwheel.show.loop import SECOND
from support.studio import PLAYERS

FORMAT_1 = Path(__file__).parent / "format_1"


def score(studio, player):
    studio.play("buzz", player=player)
    studio.play("right")


def test_a_power_cut_resumes_at_the_same_question_paused(studio):
    studio.start("sale", seed=None)
    score(studio, "Bob")
    studio.play("buzz", player="Ann")
    before, setup = studio.state, studio.daemon.record(1).splitlines()[0]
    studio.cut_power()
    studio.start()
    assert studio.state["paused"] and studio.scores == [p["score"] for p in before["players"]]
    studio.key("next")
    assert studio.state["question"] == before["question"]
    assert studio.daemon.record(studio.state["show"]).splitlines()[0] == setup


def test_undo_and_redo_survive_a_restart(studio):
    studio.start("showdown")
    for value in (20, 30, 60):
        studio.play("spin", value=value)
    studio.play("undo")
    studio.play("undo")
    studio.cut_power()
    studio.start()
    studio.play("redo")
    studio.play("redo")
    assert studio.scores == [50, 60, 0]
    for _ in range(3):
        studio.play("undo")
    assert studio.scores == [0, 0, 0]


@pytest.mark.parametrize(
    ("request_", "resumes"),
    [
        ({}, True),
        ({"game": "sale"}, True),
        ({"game": "sale", "players": ()}, True),
        ({"game": "sale", "players": ("Ann", "Bob")}, False),
        ({"game": "showdown"}, False),
        ({"game": "sale", "new": True}, False),
        ({"new": True}, False),
    ],
)
def test_which_runs_resume(studio, request_, resumes):
    studio.start("sale")
    studio.play("rename", player="Cy", name="Cyril")
    studio.stop()
    studio.start(**request_)
    assert [s["show"] for s in studio.daemon.stored_shows()] == ([1] if resumes else [2, 1])
    assert studio.state["paused"] == resumes


def test_an_old_show_can_be_taken_up_again(studio):
    studio.start("sale")
    score(studio, "Bob")
    studio.submit(NewShow("showdown", PLAYERS)).result(0)
    studio.submit(ResumeShow(1)).result(0)
    studio.cut_power()
    studio.start()
    assert studio.state["show"] == 1 and studio.scores == [25, 30, 25]
    with pytest.raises(InputError, match="no show 9"):
        studio.submit(ResumeShow(9)).result(0)


def test_with_a_full_disk_the_evening_goes_on_and_is_saved_later(studio):
    studio.start("sale")
    studio.disk_is_full = True
    score(studio, "Bob")
    assert studio.scores == [25, 30, 25] and "not being saved" in studio.state["warnings"][0]
    studio.submit(NewShow("showdown", PLAYERS)).result(0)
    studio.play("spin", value=40)
    studio.disk_is_full = False
    studio.wait(ms=2_100)
    assert studio.state["warnings"] == [] and studio.state["show"] == 2
    studio.cut_power()
    assert studio.start().scores == [40, 0, 0]
    studio.submit(ResumeShow(1)).result(0)
    assert studio.scores == [25, 30, 25]


def test_a_disk_that_hangs_holds_the_scores_back_only_briefly(studio):
    studio.start("sale")
    studio.loop.lane_delay_ns["journal"] = 60 * SECOND
    studio.key("next")
    studio.buzz(1)
    studio.key("right")
    studio.wait(ms=2_000)
    assert studio.scores == [30, 25, 25] and "not answering" in studio.state["warnings"][0]


def test_stopping_stores_what_a_slow_disk_had_not_got_to(studio):
    studio.loop.lane_delay_ns["journal"] = SECOND
    studio.start("sale")
    studio.key("next")
    studio.buzz(1)
    studio.key("right")
    studio.stop()
    assert studio.start().scores == [30, 25, 25] and len(studio.daemon.stored_shows()) == 1


@pytest.mark.parametrize("damage_at", [0, 4096, 4096 * 3])
def test_a_damaged_database_is_set_aside_whole(studio, damage_at):
    for number in (1, 2):
        studio.start("sale")
        score(studio, "Bob")
        studio.stop()
        path = studio.state_dir / "shows.sqlite"
        damaged = bytearray(path.read_bytes())
        damaged[damage_at : damage_at + 200] = b"\xa5" * 200
        path.write_bytes(damaged)
        studio.start("showdown")
        assert "set aside" in studio.notices
        assert (studio.state_dir / f"shows-damaged-{number}.sqlite").read_bytes() == damaged
        assert [show["game"] for show in studio.daemon.stored_shows()] == ["showdown"]
        studio.stop()


def test_a_show_is_rescued_from_a_database_that_is_damaged_elsewhere(studio):
    studio.start("sale")
    score(studio, "Bob")
    studio.stop()
    path = studio.state_dir / "shows.sqlite"
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'asked'"
        (page,) = database.execute(query).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 200)
    assert studio.start().scores == [25, 30, 25] and "set aside" in studio.notices
    studio.cut_power()
    assert studio.start().scores == [25, 30, 25]


def test_a_newer_format_is_refused_and_left_alone(studio):
    studio.start("sale").stop()
    path = studio.state_dir / "shows.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="format 99"):
        studio.start()
    assert path.read_bytes() == before


def test_every_commit_is_synced(studio):
    writer = studio.start("sale").daemon._journal._writer
    assert writer.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert writer.execute("PRAGMA synchronous").fetchone() == (2,)


def test_shows_and_packs_stored_in_format_1_open_whole(studio):
    shutil.copytree(FORMAT_1, studio.state_dir)
    studio.start()
    assert studio.state["game"] == "sale" and studio.scores == [20, 30, 25]
    studio.play("redo")
    assert studio.scores == [20, 30, 30]
    shows = [(s["game"], s["winners"]) for s in studio.daemon.stored_shows()]
    assert shows == [("sale", []), ("wheel", []), ("quiz", ["Ann"]), ("showdown", ["Bob"])]
    for number in (1, 2, 3):
        studio.submit(ResumeShow(number)).result(0)
        assert studio.state["finished"]
    studio.submit(NewShow("quiz", PLAYERS, pack="sums.csv")).result(0)
    studio.play("next")
    assert studio.state["question"]["answer"] == "6"


def test_the_record_replays_to_the_live_state(studio, tmp_path):
    studio.start("sale")
    studio.key("next")
    studio.buzz(2, 1, apart_us=400)
    studio.key("wrong", "undo", "right")
    (tmp_path / "show.jsonl").write_text(studio.daemon.record(1))
    assert replay(tmp_path / "show.jsonl").mc_view().items() <= studio.state.items()


def test_results_are_safe_in_a_spreadsheet(studio):
    names = ("=1+1", "@SUM(A1)", 'x;=2,"y"')
    studio.start("quiz", names, options={"penalty": 5})
    studio.play("buzz", player=names[1])
    studio.play("wrong")
    text = studio.daemon.results_csv(1)
    assert text.startswith("\N{BYTE ORDER MARK}")
    rows = list(csv.reader(io.StringIO(text)))
    assert [row[1:3] for row in rows] == [
        ["Player", "Score"],
        ["'=1+1", "0"],
        ['x;=2,"y"', "0"],
        ["'@SUM(A1)", "-5"],
    ]


def test_a_prize_wheels_results_are_all_exported(studio):
    studio.start("wheel", ())
    for _ in range(60):
        studio.play("spin", value=35)
    assert studio.daemon.results_csv(1).count('"35"') == 60


def test_no_question_comes_again_in_later_shows_or_after_a_restart(studio):
    asked = []
    for show in range(6):
        if show % 2:
            studio.submit(NewShow("quiz", PLAYERS)).result(0)
        else:
            studio.start("quiz", new=True)
        for _ in range(10):
            studio.play("next")
            asked.append(studio.state["question"]["text"])
            studio.play("pass")
        if show % 2:
            studio.cut_power()
    assert len(set(asked)) == 60 and set(asked) <= {q.question for q in book().questions}
    assert Journal(studio.state_dir).asked() == asked


def test_an_uploaded_pack_is_still_there_after_a_restart(studio):
    studio.start("sale").daemon.add_pack("../mine.csv", [Question("Two and two?", "4")])
    studio.cut_power()
    assert studio.start().state["packs"][-1] == {"name": "../mine.csv", "questions": 1}
    with pytest.raises(InputError, match="45"):
        studio.submit(NewShow("sale", PLAYERS, pack="../mine.csv")).result(0)


def finish_quiz(studio, winner="Ann"):
    studio.play("buzz", player=winner)
    studio.play("right")
    studio.play("end")
    assert studio.state["finished"]


def test_a_real_show_is_not_an_unfinished_practice_resumed(studio):
    studio.start("quiz", practice=True)
    studio.play("next")
    studio.stop()
    studio.start("quiz")
    assert not studio.state["practice"]


def test_the_show_after_a_restart_keeps_seating_and_house_rules(studio):
    studio.start("quiz")
    studio.submit(NewShow("quiz", PLAYERS, ((3,), (1,), (2, 4)), {"penalty": 5})).result(0)
    finish_quiz(studio)
    studio.cut_power()
    studio.start()
    seating = [player["buzzers"] for player in studio.state["players"]]
    assert (seating, studio.state["options"].get("penalty")) == ([[3], [1], [2, 4]], 5)


@pytest.mark.parametrize("by", ["panel", "restart"])
def test_a_team_that_left_is_not_in_the_next_show(studio, by):
    studio.start("quiz")
    studio.play("leave", player="Bob")
    finish_quiz(studio)
    if by == "panel":
        studio.choose("Play Quiz")
    else:
        studio.stop()
        studio.start()
    assert [player["name"] for player in studio.state["players"]] == ["Ann", "Cy"]


def test_a_look_at_a_finished_show_does_not_hide_the_unfinished_one(studio):
    studio.start("quiz")
    finish_quiz(studio)
    studio.submit(NewShow("sale", PLAYERS)).result(0)
    studio.play("buzz", player="Bob")
    studio.play("right")
    studio.submit(ResumeShow(1)).result(0)
    studio.cut_power()
    studio.start()
    assert studio.state["show"] == 2


def test_one_wrong_byte_in_an_old_summary_does_not_stop_every_start(studio):
    studio.start("quiz")
    finish_quiz(studio)
    studio.submit(NewShow("sale", PLAYERS)).result(0)
    studio.stop()
    path = studio.state_dir / "shows.sqlite"
    path.write_bytes(path.read_bytes().replace(b'"finished": true', b'"finished": tsue'))
    studio.start()
    assert studio.state["game"] == "sale"


def test_a_bug_in_one_write_does_not_end_all_saving(studio, monkeypatch):
    studio.start("sale")
    write, failures = Journal._write, [MemoryError()]

    def fail_once(journal, batch):
        if failures:
            raise failures.pop()
        return write(journal, batch)

    monkeypatch.setattr(Journal, "_write", fail_once)
    studio.play("next")
    studio.wait(ms=10_000)
    studio.play("buzz", player="Ann")
    studio.wait(ms=10_000)
    assert studio.daemon.stored_shows()[0]["moves"] == 2


@pytest.mark.parametrize(("values", "told"), [((1, 2), False), ((3,), True)])
def test_the_mc_is_told_when_a_resumed_show_ignores_the_house_rules_given(studio, values, told):
    studio.start("sale", options={"values": (1, 2)}).stop()
    assert ("--new" in studio.start("sale", options={"values": values}).notices) == told


def test_nobody_hears_of_a_show_before_it_is_stored(studio):
    studio.loop.lane_delay_ns["journal"] = SECOND
    heard = []
    studio.start("sale").daemon.subscribe(heard.append, lambda motion: None)
    studio.wait(ms=1_100)
    assert {snapshot.public["show"] for snapshot in heard} == {1}


def test_each_cue_is_heard_once_even_before_the_show_is_stored(studio):
    studio.loop.lane_delay_ns["journal"] = SECOND
    heard = []
    studio.start("sale").submit(Play(Move("next")))
    studio.daemon.on_cue(lambda cue: heard.append((cue["name"], cue["buzzer"])))
    studio.buzz(2)
    assert heard == [("buzz", 2)]
    studio.submit(Play(Move("right")))
    studio.wait(ms=3_000)
    assert [name for name, _ in heard] == ["buzz", "right"]
