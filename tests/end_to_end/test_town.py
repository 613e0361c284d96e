"""A day in examples/town, judged by the orders and lines that the game was given."""

import csv
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from programs import ROOT, program, run

PACK = ROOT / "examples/town"
VILLAGERS = 200
STALLS = 6
BATCH = 20


@dataclass
class Entry:
    """An order, or a line with the order that its speaker had. Times are in town minutes."""

    time: float
    who: int
    trade: str
    at: tuple[float, float]
    option: str
    job: str
    target: int
    rule: str
    end: float = 24 * 60

    @property
    def hour(self):
        return 3 + self.time / 60


class Day:
    def __init__(self, log):
        self.orders = []
        self.lines = []
        self.diaries = defaultdict(list)
        with log.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                at = float(row["x"]), float(row["y"])
                order = row["option"], row["job"], int(row["target"])
                entry = Entry(
                    float(row["time"]), int(row["id"]), row["trade"], at, *order, row["rule"]
                )
                if entry.rule:
                    self.lines.append(entry)
                    continue
                self.orders.append(entry)
                if diary := self.diaries[entry.who]:
                    diary[-1].end = entry.time
                diary.append(entry)

    def given(self, job):
        return [order for order in self.orders if order.job == job]

    def said(self, rule):
        return [line for line in self.lines if line.rule == rule]

    def order_of(self, who, time):
        return next(order for order in reversed(self.diaries[who]) if order.time <= time)

    def jobs_at(self, hour):
        return Counter(self.order_of(who, (hour - 3) * 60).job for who in self.diaries)

    def chats(self):
        return [order for order in self.given("walk") if order.option == "chat"]

    def stock_levels(self):
        """The time of each sale or delivery, with what that leaves on every stall."""
        sales = [(order.end, order.target, -1) for order in self.given("buy") + self.given("steal")]
        deliveries = [(order.end, order.target, BATCH) for order in self.given("carry")]
        stock = {stall: BATCH for _, stall, _ in sales}
        levels = []
        for time, stall, loaves in sorted(sales + deliveries):
            stock = stock | {stall: max(0, stock[stall] + loaves)}
            levels.append((time, stock))
        return levels


def play(*arguments):
    return run(program("town"), *arguments)


@pytest.fixture(scope="module", params=[1, 2, 3])
def day(request, tmp_path_factory):
    log = tmp_path_factory.mktemp("town") / "day.tsv"
    result = play("--pack", PACK, "--seed", request.param, "--log", log)
    assert (result.returncode, result.stderr) == (0, "")
    return Day(log)


def test_pack_has_no_warning(wits):
    result = run(wits, "check", "--strict", PACK)
    assert result.returncode == 0, result.stdout + result.stderr


def test_scenarios_pass_and_reach_everything(wits):
    result = run(wits, "test", PACK)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Not reached" not in result.stdout


def test_town_sleeps_works_and_meets_in_turn(day):
    assert day.jobs_at(3.5) == day.jobs_at(24) == {"sleep": VILLAGERS}
    assert day.jobs_at(10)["work"] > 100
    assert day.jobs_at(12.75)["work"] < 70
    assert day.jobs_at(15.5)["work"] > 100
    evening = day.jobs_at(20)
    assert evening["idle"] + evening["talk"] + evening["listen"] > 120


def test_each_sleeps_in_a_bed_of_its_own_and_only_elders_nap(day):
    sleeps = day.given("sleep")
    beds = {(order.who, order.target) for order in sleeps}
    assert len(beds) == len({bed for _, bed in beds}) == VILLAGERS
    assert all(math.dist(order.at, day.diaries[order.who][0].at) < 1 for order in sleeps)
    assert {order.trade for order in sleeps if 9 < order.hour < 19} == {"elder"}


def test_everyone_eats_a_few_meals(day):
    meals = Counter(order.who for order in day.given("eat"))
    assert len(meals) == VILLAGERS
    assert set(meals.values()) <= {2, 3, 4}


def test_stalls_run_out_and_are_filled_again(day):
    levels = day.stock_levels()
    assert len(levels[-1][1]) == STALLS
    for stall in levels[-1][1]:
        loaves = [stock[stall] for _, stock in levels]
        assert max(loaves[loaves.index(0) :]) >= BATCH
    bought = [meal for meal in day.given("eat") if meal.trade != "baker"]
    assert len(bought) <= BATCH * (STALLS + len(day.given("carry")))


def test_nobody_waits_long_beside_a_stall_with_bread(day):
    totals = [(time, sum(stock.values())) for time, stock in day.stock_levels()]
    waits = [wait for wait in day.given("queue") if wait.end - wait.time > 10]
    assert waits
    for wait in waits:
        before = [loaves for time, loaves in totals if time <= wait.time]
        during = [loaves for time, loaves in totals if wait.time < time <= wait.end]
        assert min([before[-1], *during]) == 0


def test_every_chat_is_mutual_and_face_to_face(day):
    talks = day.given("talk")
    assert len(day.chats()) > 2 * VILLAGERS
    for talk in talks:
        heard = day.order_of(talk.target, talk.time)
        assert (heard.job, heard.target) == ("listen", talk.who)
        assert heard.end >= talk.end
        assert math.dist(talk.at, heard.at) < 7
    for heard in day.given("listen"):
        asked = day.order_of(heard.target, heard.time)
        assert (asked.option, asked.target, asked.time) == ("chat", heard.who, heard.time)


def test_nobody_turns_back_halfway(day):
    # Going to market is all walk, so another option always follows it.
    walks = [order for order in day.given("walk") if order.option != "go_to_market"]
    dropped = [walk for walk in walks if day.order_of(walk.who, walk.end).option != walk.option]
    assert len(dropped) < len(walks) / 100


def test_nobody_is_left_without_a_job(day):
    assert not day.given("")


def test_friends_meet_again_and_those_who_quarrel_do_not(day):
    last_chat = {frozenset((chat.who, chat.target)): chat.time for chat in day.chats()}

    def met_again(rule):
        return [
            last_chat[frozenset((line.who, line.target))] > line.time for line in day.said(rule)
        ]

    assert len(met_again("quarrel")) > 20
    assert not any(met_again("quarrel"))
    assert sum(met_again("part_as_friends")) > 10


def test_rumour_goes_from_mouth_to_mouth_and_is_about_the_thief(day):
    (theft,) = day.given("steal")
    learned = {order.who: order.time for order in day.given("point") if not order.option}
    assert 0 < len(learned) < 15
    for line in day.said("hear_rumour"):
        assert line.who not in learned
        assert learned[line.target] < line.time
        learned[line.who] = line.time
    assert len(learned) > VILLAGERS / 2

    accusations = day.said("accusation")
    assert {line.target for line in accusations} == {theft.who}
    assert all(learned[line.who] < line.time for line in accusations)
    for chat in day.chats():
        if theft.who in (chat.who, chat.target):
            other = chat.who + chat.target - theft.who
            assert chat.time < learned.get(other, math.inf)


def test_day_on_a_server_is_the_embedded_one(serve, tmp_path):
    play("--pack", PACK, "--log", tmp_path / "embedded")
    remote = play("--server", serve(PACK).address, "--log", tmp_path / "remote")
    assert (remote.returncode, remote.stderr) == (0, "")
    assert (tmp_path / "remote").read_bytes() == (tmp_path / "embedded").read_bytes()


def test_picture_has_everyone_on_each_of_four_maps(tmp_path):
    play("--pack", PACK, "--svg", tmp_path / "day.svg")
    panels = ElementTree.parse(tmp_path / "day.svg").findall("{*}g")
    assert [len(panel.findall("{*}circle")) for panel in panels[:4]] == [VILLAGERS] * 4
    ringed = [len(panel.findall("*[@class='knows']")) for panel in panels[:4]]
    assert ringed == sorted(ringed) and ringed[0] < ringed[3]


def test_unwritable_picture_is_an_error(tmp_path):
    result = play("--pack", PACK, "--svg", tmp_path / "missing/day.svg")
    assert result.returncode == 1
    assert "cannot write" in result.stderr


def test_another_pack_is_an_error():
    result = play("--pack", ROOT / "examples/riot")
    assert result.returncode == 1
    assert "needs the pack 'town'" in result.stderr


@pytest.mark.parametrize("arguments", ["", "--pack", "--pack a --server b", "--pack a --seed 1x"])
def test_wrong_call_prints_the_usage(arguments):
    result = play(*arguments.split())
    assert result.returncode == 2
    assert result.stderr.startswith("usage:")
