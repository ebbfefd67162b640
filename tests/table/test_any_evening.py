"""Any commands from anybody, at any times."""

from contextlib import suppress
from itertools import count
from random import Random
from typing import get_args

from hosting import Host
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support import with_other_hidden_cards

from vinegret import VinegretError
from vinegret.dealer import sha256
from vinegret.locale.names import look
from vinegret.protocol.actions import Action, Admit, FreeASeat, PlayAgain
from vinegret.protocol.commands import Join, JoinNext, MakeMove, SpareKey
from vinegret.protocol.messages import Attendance
from vinegret.protocol.validation import from_value
from vinegret.table.messages import Snapshot
from vinegret.table.state import TableState

ACTIONS = [kind.action for kind in get_args(Action)]
NAMES = st.sampled_from(["Ann", "ann", "Boris", "Вера", "Gleb", "Даша", "Eve", "Beet"])
ANY = st.integers(0, 59)
SEATS = st.integers(0, 4)


class Evening(RuleBasedStateMachine):
    @initialize(
        seats=st.lists(st.sampled_from(["human", "human", "easy"]), min_size=2, max_size=5),
        come=st.integers(1, 5),
        clock=st.sampled_from([0, 10]),
        start=st.sampled_from(["full", "full", "host"]),
        admission=st.sampled_from(["open", "host"]),
    )
    def open(self, seats, come, clock, start, admission):
        self.keys, self.new_keys = [], map("key {}".format, count())
        self.host = Host(*seats, rounds=1, tokens=4, clock=clock, start=start, admission=admission)
        for number in range(come):
            self.admit(Join, f"Guest {number}", False)

    def somebody(self, number):
        return [*self.keys, None][number % (len(self.keys) + 1)]

    def attempt(self, command, key=None, **more):
        """Whether it was allowed. Nobody loses his place unless the command is about that."""
        host = self.host
        before, lines = host.state, len(host.log)
        try:
            host.do(command, key, **more)
        except VinegretError:
            assert host.state is before and len(host.log) == lines
            return False
        for seat, now in enumerate(host.state.company.sitters if before.turn is not None else ()):
            was = before.company.sitters[seat]
            lent = was and was.spare and was.spare.lender and now and now.key_hash != was.key_hash
            if now and (lent or not was or was.number != now.number):
                assert host.state.places[seat].state == "next_deal"
        kept = host.state.company.knows
        gone = [one for one in before.company.by_key.values() if not kept(one.key_hash)]
        match getattr(command, "action", None) if gone else "nobody":
            case "leave":
                assert [one.key_hash for one in gone] == [sha256(key)]
            case "free" | "bot":
                assert gone == [before.company.sitters[command.seat]]
                assert command.occupant in (None, gone[0].name)
            case "dismiss":
                assert [look(one.name) for one in gone] == [look(command.name)]
            case reason:
                assert reason == "nobody"
        return True

    @rule(way=st.sampled_from([Join, JoinNext]), name=NAMES, local=st.booleans())
    def admit(self, way, name, local):
        if self.attempt(way(name), new_key=(key := next(self.new_keys)), local=local):
            self.keys.append(key)
            self.host.visit(key)

    @rule(who=ANY, action=st.sampled_from(ACTIONS), seat=SEATS, name=NAMES, careful=st.booleans())
    def act(self, who, action, seat, name, careful):
        seen = {"occupant": name, "deal": seat} if careful else {}
        key, lines = self.somebody(who), len(self.host.log)
        view = self.host.view(key)
        self.attempt(from_value(Action, {"action": action, "seat": seat, "name": name} | seen), key)
        done = len(self.host.log) > lines
        assert action in view["allowed"] or not done or (action == "last_deal" and careful)
        if action in ("bot", "free", "stand_in") and seat < len(view["players"]) and not careful:
            assert done == (action in view["allowed_at"][seat])
        elif action in ("start", "back", "sit", "leave", "rematch"):
            assert done == (action in view["allowed"])

    @rule(who=ANY, seat=SEATS, name=NAMES)
    def make_room_for_somebody(self, who, seat, name):
        self.attempt(FreeASeat(seat), key := self.somebody(who))
        self.admit(Join, name, False)
        self.attempt(Admit(name), key)

    @rule(who=ANY, seat=SEATS, local=st.booleans())
    def get_a_spare_key(self, who, seat, local):
        key = next(self.new_keys)
        if self.attempt(SpareKey(seat), self.somebody(who), new_key=key, local=local):
            self.keys.append(key)

    @rule(who=ANY, move=st.sampled_from(["keep", "flush", "AH", "?"]), behind=st.integers(0, 1))
    def move_out_of_the_blue(self, who, move, behind):
        key, state = self.somebody(who), self.host.state
        if self.attempt(MakeMove(move, state.revision - behind), key):
            assert not behind and state.company.seats.get(sha256(key)) == state.turn

    @rule(seed=ANY, moves=st.sampled_from([1, 3, 10, 60]))
    def play_on(self, seed, moves):
        host, rng = self.host, Random(seed)
        for _ in range(moves):
            if not host.move_a_bot() and (key := host.mover):
                move = rng.choice(host.view(key)["legal"])
                assert self.attempt(MakeMove(move, host.state.revision), key)

    @rule(who=ANY, comes=st.booleans(), seconds=st.sampled_from([0, 1, 9, 35, 120]))
    def come_or_go(self, who, comes, seconds):
        self.host.present.discard(key := self.somebody(who))
        if comes and key:
            with suppress(VinegretError):
                self.host.visit(key)
        self.host.wait(seconds)

    @rule(who=ANY, behind=st.integers(0, 5))
    def report_the_screen_and_react(self, who, behind):
        host, key = self.host, self.somebody(who)
        if key and (seat := host.state.company.seats.get(sha256(key))) is not None:
            host.saw(key, max(0, host.state.revision - behind))
            host.tell(host.table.react(seat, "wow", host.now))

    @rule()
    def restart_or_go_to_the_rematch(self):
        host, before = self.host, self.host.state
        if before.over and host.present:
            self.attempt(PlayAgain(), min(host.present))
        log, host.rematch = host.rematch or host.log, ()
        host.open(log)
        assert host.state.company.by_key.keys() == before.company.by_key.keys()

    @invariant()
    def no_seat_is_doubled_and_one_person_hosts(self):
        company = self.host.state.company
        present = company.who("asking", "waiting", "seated")
        assert len(company.by_key.keys() | company.by_spare) == len(present) + len(company.by_spare)
        assert len({look(one.name) for one in present}) == len(present)
        assert len(company.by_number) == len(company.people)
        assert len(company.who("waiting", "seated")) <= 5
        seated = sorted(one.number for one in company.sitters if one)
        assert seated == sorted(one.number for one in company.who("seated"))
        assert company.host in (seated or [None])

    @invariant()
    def the_evening_adds_up_to_nothing(self):
        company, results = self.host.state.company, self.host.view()["results"]
        assert sum(one.total for one in company.people) + sum(company.bots_totals) == 0
        assert bool(results) == self.host.state.over
        assert sum(one["gain"] for one in results) == sum(one["total"] for one in results) == 0

    @invariant()
    def whoever_has_cards_was_dealt_them(self):
        for view in self.host.pages.values():
            if view["hand"] and view["turn"] is not None:
                assert view["stints"][view["seat"]][-1]["name"] == view["name"]

    @invariant()
    def the_log_gives_the_same_table(self):
        again, state = TableState.of(self.host.log), self.host.state
        assert again._replace(dealer=None) == state._replace(dealer=None)

    @invariant()
    def lean_messages_add_up_to_whole_ones(self):
        for key, page in self.host.pages.items():
            assert page | {"seconds_left": 0} == self.host.view(key) | {"seconds_left": 0}

    @invariant()
    def no_view_depends_on_a_hidden_card(self):
        state, here = self.host.state, self.host.view()
        here = {name: here[name] for name in Attendance.__annotations__}
        for key in self.host.pages if state.turn is not None else ():
            key_hash = key and sha256(key)
            seat = state.company.seats.get(key_hash)
            if seat is not None and state.places[seat].state == "next_deal":
                seat = None
            other = with_other_hidden_cards(state.match, seat, Random(0))
            twin = Snapshot(state._replace(match=other), here).whole(key_hash)
            assert twin == Snapshot(state, here).whole(key_hash)


TestEvening = Evening.TestCase
TestEvening.settings = settings(settings.default, max_examples=50, stateful_step_count=40)
