"""Limits, origins, proxies and the door to the network."""

import json
import socket

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from schemathesis import checks
from serving import code, until
from support import run
from websockets.exceptions import InvalidStatus

from vinegret.server.websocket import PING

WIFI = "from vinegret.server import addresses; addresses.at_home = lambda: ['127.0.0.2']"


def test_a_client_has_so_many_tables_sockets_and_requests(serve):
    server = serve(tables=2, sockets=2, rate=1, burst=20, name=7)
    table, _ = server.table("human", "human", join=1), server.table("easy", "easy")
    assert code(table.post("join", name="12345678")) == (422, "long_name")
    assert (
        code(server.http.post("api/tables", json={"seats": ["easy"] * 2}))[1] == "too_many_tables"
    )
    with table.socket(0) as line, table.socket(), table.socket(hello=False) as third:
        assert third.hear()["error"]["code"] == "too_many_sockets"
        assert until(lambda: line.ask(move="x").get("error", {}).get("code") == "too_fast")
        assert until(lambda: server.http.post("nowhere", content="x" * 20_000).status_code == 429)
        assert until(lambda: line.ask(move="x").get("error", {}).get("code") == "malformed")


def test_a_second_start_opens_the_running_table(server):
    again = run("--port", server.port, BROWSER="true")
    assert (again.returncode, again.stdout) == (0, f"Vinegret is already running: {server.url}\n")


def test_other_sites_and_other_host_names_are_refused(server):
    table = server.table("human", "human")
    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        assert code(server.http.get(table.path, headers={"Origin": origin})) == (
            403,
            "wrong_origin",
        )
    assert code(server.http.get(table.path, headers={"Host": "other.test"})) == (403, "wrong_host")
    assert server.http.get(table.path, headers={"Origin": server.url[:-1]}).status_code == 200
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(origin="http://other.test")


def test_only_a_visitor_at_the_servers_own_machine_opens_it_to_the_network(serve):
    server = serve(patch=WIFI)
    outside = f"http://127.0.0.2:{server.port}/"
    with pytest.raises(httpx.ConnectError):
        httpx.get(outside, trust_env=False)
    for header in ("X-Forwarded-For", "Forwarded", "X-Real-IP"):
        relayed = server.http.post("api/network", headers={header: "127.0.0.1"})
        assert code(relayed) == (403, "not_local")
    assert server.http.post("api/network").json()["addresses"] == [outside]
    assert httpx.get(f"{outside}healthz", trust_env=False).status_code == 200


def test_forwarded_headers_count_only_from_a_named_proxy(serve, tmp_path):
    def opens_a_table(server, forwarded):
        headers = {"X-Forwarded-For": forwarded}
        return server.http.post("api/lessons", headers=headers).status_code == 200

    direct, proxied = serve(tables=1), serve("--proxy=127.0.0.1", tables=1, data=tmp_path / "b")
    assert [opens_a_table(direct, each) for each in ("127.0.0.5", "127.0.0.6")] == [True, False]
    claims = ("127.0.0.5", "127.0.0.6", "127.0.0.7, 127.0.0.6")
    assert [opens_a_table(proxied, each) for each in claims] == [True, True, False]
    assert code(proxied.http.post("api/network")) == (403, "not_local")


def test_a_busy_port_is_no_obstacle(serve):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert serve(port=port).port > port


def test_settings_come_from_the_environment_too_and_bad_ones_are_named(tmp_path):
    for variables, cause in [
        ({"VINEGRET_LIMIT": "rate=5 speed=9"}, "speed"),
        ({"VINEGRET_PROXY": "nginx"}, "nginx"),
        ({"VINEGRET_DATA": "mysql://club:secret@127.0.0.1/club"}, "postgresql://"),
    ]:
        done = run("--no-browser", **{"VINEGRET_DATA": str(tmp_path)} | variables)
        assert done.returncode == 2 and cause in done.stderr and "secret" not in done.stderr


def test_fuzz_the_sockets_messages(server):
    table = server.table("human", "human")
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    values = scalars | st.lists(scalars, max_size=2) | st.sampled_from(["AH", "flush", "force"])
    objects = st.dictionaries(st.sampled_from(["key", "move", "revision"]), values).map(json.dumps)
    with table.socket(0) as line:

        @settings(max_examples=400)
        @given(objects | st.text() | st.binary())
        def is_refused(message):
            assume(message not in (PING, PING.decode()))  # Hypothesis tries the source's constants
            line.connection.send(message)
            assert line.hear(lambda heard: "view" not in heard)["error"]["message"]

        is_refused()
    assert table.view()["revision"] == 0


def test_schemathesis_finds_no_answer_outside_the_description(serve):
    server = serve(patch=WIFI, rate=100_000, tables=100_000)
    table = server.table("human", "human", "human", join=2)
    schema = schemathesis.openapi.from_dict(server.http.get("openapi.json").json())
    wanted = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) > 15
    for operation in operations:
        modes = [
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        ]

        @settings(max_examples=8, suppress_health_check=list(HealthCheck))
        @given(st.one_of(modes), st.booleans())
        def conforms(case, real_table):
            if real_table and "table" in (case.path_parameters or {}):
                case.path_parameters["table"] = table.name
            headers = {"Authorization": f"Bearer {table.keys[0]}"}
            case.call_and_validate(base_url=server.url, headers=headers, checks=wanted)

        conforms()


def test_what_a_played_table_answers_is_what_the_description_says(server):
    schema = schemathesis.openapi.from_dict(server.http.get("openapi.json").json())
    table = server.table("human", "human", hints=True)
    table.say("keep", "keep", "point", "pass")
    answers = {"hint": table.get("hint", table.view()["turn"]), "": table.get(by=0)}
    table.post("actions", 0, action="last_deal")
    table.finish()
    answers |= {route: table.get(route) for route in ("record", "messages")}
    answers["deals/{deal}"] = table.get("deals/1")
    answers["deals/{deal}/review"] = table.get("deals/1/review?seat=0")
    for route, answer in answers.items():
        operation = schema[f"/api/tables/{{table}}/{route}".rstrip("/")]["GET"]
        assert answer.status_code == 200
        operation.validate_response(answer)
