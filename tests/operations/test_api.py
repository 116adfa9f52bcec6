import gzip
import re
import socket

import jsonschema
import yaml

from programs import ROOT, YARD, Bots, ProgramTest, Server, run, until

SPEC = yaml.safe_load((ROOT / "server/admin/openapi.yaml").read_text())
OPERATIONS = [(method.upper(), path, operation)
              for path, methods in SPEC["paths"].items() for method, operation in methods.items()]


def resolved(node):
    """The node with what each of its references names."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SPEC["components"][kind][name])
    return {key: resolved(value) for key, value in node.items()}


def exact(schema):
    """A schema that wants just the keys that it describes, so that neither side can drift."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: exact(value) for key, value in schema.items()}
    if "properties" in schema:
        schema |= {"additionalProperties": False, "required": list(schema["properties"])}
    return schema


class Description(ProgramTest):
    def check(self, operation, reply):
        described = resolved(operation["responses"].get(str(reply.status)) or operation["responses"]["default"])
        content = described["content"][reply.headers.get_content_type()]
        if "schema" in content:
            is_done = operation["responses"].get(str(reply.status)) == {"$ref": "#/components/responses/Done"}
            jsonschema.validate(reply.json, content["schema"] if is_done else exact(content["schema"]))

    def test_every_route_answers_its_example_as_described(self):
        keys = self.new_folder() / "keys"
        run("interlock", "keygen", keys)
        server = Server(self, "--key-file", keys, world=None)
        Bots(self, server, 1, "--key-file", keys)
        until(lambda: any(player["link"] for player in server.get("players")))
        server.type("add_character ada 0 0 0", "use ada staff_door", "add_character ben 27 5.5 3")

        for method, path, operation in OPERATIONS:
            with self.subTest(path):
                def ask():
                    if path == "/v1/uses":
                        server.type("use ben terminal")
                    reply = server.request(method, path, body and body["example"])
                    return reply.text != "[]" and reply
                body = resolved(operation.get("requestBody", {})).get("content", {}).get("application/json")
                if body:
                    jsonschema.validate(body["example"], body["schema"])
                reply = until(ask)
                self.assertEqual(reply.status, 200, reply.text)
                self.check(operation, reply)

    def test_the_file_has_every_route_key_and_verb_of_the_server(self):
        source = "".join(file.read_text() for file in (ROOT / "server/admin").rglob("*.cpp"))
        self.assertEqual(set(re.findall(r'"(/v1/\w+)"', source)), {path for path in SPEC["paths"] if "/v1/" in path})

        server = Server(self)
        for method, path, operation in OPERATIONS:
            if "requestBody" in operation:
                keys = resolved(operation["requestBody"])["content"]["application/json"]["schema"]["properties"]
                taken = server.request(method, path, {"?": 0}).json["error"].split("takes ")[1]
                self.assertCountEqual(taken.split(", "), keys)
        verbs = server.request("POST", "/v1/commands", {}).json["error"].split("one of ")[1]
        self.assertEqual(verbs.split(", "), SPEC["components"]["schemas"]["Command"]["properties"]["verb"]["enum"])
        self.assertEqual(yaml.safe_load(server.request("GET", "/openapi.yaml").text), SPEC)

    def test_all_under_v1_needs_the_token_and_nothing_else_does(self):
        server = Server(self)
        wrong = ["Bearer", "Bearer x", f"Bearer {server.token}x", f"Bearer {server.token[:-1]}", server.token]
        for method, path, operation in OPERATIONS:
            for headers in [{}, *({"Authorization": value} for value in wrong)]:
                reply = server.request(method, path, headers=headers)
                self.assertEqual(reply.status, 401 if path.startswith("/v1/") else 200, (path, headers))
                self.check(operation, reply)
        self.assertEqual(server.request("GET", "/v1/inspector/frame", headers={}).status, 401)
        self.assertFalse(server.get("status")["draining"])


class BadInput(ProgramTest):
    def test_a_bad_request_is_told_its_cause(self):
        server = Server(self)
        for path, body, status, cause in [
            ("commands", "{verb}", 400, "not JSON: parse error at line 1, column 2"),
            ("commands", b'{"verb": "\xff"}', 400, "UTF-8"),
            ("commands", "[]", 400, "must be a JSON object"),
            ("commands", '{"verb": "set", "value": ' + "[" * 30000 + "]" * 30000 + "}", 400, "three numbers"),
            ("commands", '{"delay": 1e999}', 400, "overflow"),
            ("commands", {"verb": "fly"}, 400, "'verb' must be one of add_character"),
            ("commands", {"verb": "give", "plaeyr": "ada"}, 400, "'plaeyr' is not a key"),
            ("commands", {"verb": "give", "template": "gem"}, 400, "'template' is not a key of this give"),
            ("commands", {"verb": "give", "item": "key", "name": "gem"}, 400, "'name' is not a key of this give"),
            ("commands", {"verb": "give", "name": 7}, 400, "'name' must be a string"),
            ("commands", {"verb": "give", "player": -1}, 400, "'player' must be a name or an id"),
            ("commands", {"verb": "give", "value": 1e300}, 400, "'value' must be"),
            ("commands", {"verb": "teleport", "at": [1, 2]}, 400, "'at' must be three numbers"),
            ("commands", {"verb": "fire_input", "delay": -1}, 400, "'delay' must be a number from 0 to 86400"),
            ("commands", {"verb": "fire_input", "target": "lmap"}, 422, "nothing is called 'lmap'"),
            ("commands", {"verb": "fire_input", "room": "attic"}, 404, "no room is called 'attic'"),
            ("kick", {}, 400, "'player' is missing"),
            ("kick", {"player": "nobody"}, 422, "no such player"),
            ("tokens", {"player": "ada"}, 409, "no --key-file"),
            ("players", {}, 405, "takes GET"),
            ("nothing", {}, 404, "no such route"),
        ]:
            with self.subTest(path=path, cause=cause):
                reply = server.request("POST", f"/v1/{path}", body)
                self.assertEqual(reply.status, status)
                self.assertIn(cause, reply.json["error"])
        self.assertEqual(server.request("GET", "/v1/players?room=attic").status, 404)
        self.assertEqual([room["name"] for room in server.get("rooms")], ["main"])

    def test_a_big_body_is_413_however_it_comes(self):
        server = Server(self)
        line = b'\xef\xbb\xbf{"line": "help"}\r\n'
        big = line.ljust(64 * 1024 + 1)
        zipped = {"Authorization": f"Bearer {server.token}", "Content-Encoding": "gzip"}
        self.assertEqual(server.request("POST", "/v1/console", big[:-1]).status, 200)
        self.assertEqual(server.request("POST", "/v1/console", big).status, 413)
        self.assertEqual(server.request("POST", "/v1/console", big * 50).status, 413)
        self.assertEqual(server.request("POST", "/v1/console", iter([big[:100], big[100:]])).status, 413)
        self.assertEqual(server.request("POST", "/v1/console", gzip.compress(big), zipped).status, 413)

    def test_ticks_and_probes_go_on_while_clients_stall_in_mid_request(self):
        server = Server(self)
        stalled = [self.enterContext(socket.create_connection(("127.0.0.1", server.port))) for _ in range(12)]
        for client in stalled:
            client.sendall(b"POST /v1/commands HTTP/1.1\r\nContent-Length: 60000\r\n\r\n")

        def dribble_until(condition):
            def dribble():
                for client in stalled:
                    client.sendall(b" ")
                return condition()
            until(dribble)

        ticks = "interlock_tick_duration_seconds_count"
        before = server.metrics()[ticks]
        dribble_until(lambda: server.metrics()[ticks] > before + 15)
        server.process.terminate()
        dribble_until(lambda: "stopped" in server.log())
        self.assertEqual(server.wait(), 0)

    def test_a_port_in_use_is_an_error(self):
        second = run("interlock-server", "--port", 0, "--admin-port", Server(self).port)
        self.assertEqual(second.returncode, 2)
        self.assertIn("Address already in use", second.stderr)


class Commands(ProgramTest):
    def test_a_command_takes_a_scenarios_keys_or_its_members(self):
        world = self.new_folder() / "mine.toml"
        world.write_text('entity = [{ name = "gem", class = "switch", template = true }]')
        server = Server(self, world=world)
        for body in [
            {"verb": "spawn", "template": "gem", "name": "ruby", "at": [1, 0, 0]},
            {"verb": "spawn", "name": "gem", "detail": "opal", "at": [2, 0, 0]},
            {"verb": "add_character", "name": "ada"},
            {"verb": "give", "player": "ada", "item": "coin", "amount": 3},
            {"verb": "give", "player": "ada", "name": "coin", "value": 4},
            {"verb": "take", "player": "ada", "item": "coin", "amount": 7},
            {"verb": "fire_input", "target": "ruby", "input": "Kill"},
            {"verb": "teleport", "target": "opal", "to": [0, 5, 0], "rotation": 90},
        ]:
            reply = server.request("POST", "/v1/commands", body)
            self.assertEqual(reply.status, 200, (body, reply.text))

        for body in [{"verb": "take", "player": "ada", "item": "coin"}, {"verb": "fire_input", "target": "ruby"}]:
            self.assertEqual(server.request("POST", "/v1/commands", body).status, 422, body)

    def test_a_command_is_a_recorded_input(self):
        recordings = self.new_folder()
        server = Server(self, "--record", recordings)
        self.assertEqual(server.state_of("gate"), "closed")
        server.post("commands", verb="fire_input", target="lamp", name="TurnOn")
        until(lambda: server.state_of("gate") == "open")
        server.stop()

        [recording] = recordings.iterdir()
        self.assertIn("command fire_input target=lamp name=TurnOn", run("interlock", "replay", recording).stdout)
        self.assertEqual(run("interlock", "replay", "--verify", recording).returncode, 0)

    def test_a_room_with_any_name_can_be_seen_and_its_player_kicked(self):
        room = "a/../b?c=<d>&e"
        server = Server(self)
        Bots(self, server, 1, "--room", room)
        [player] = until(lambda: server.get("rooms") and server.get("players", room=room))
        server.post("kick", room=room, player=player["id"], reason="too good")
        server.logged("bot-1 is gone: .*too good")

    def test_a_broken_world_is_refused_and_a_mended_one_taken(self):
        world = self.new_folder() / "world.toml"
        world.write_text(YARD.read_text())
        server = Server(self, world=world)
        world.write_text('[[entity]]\nclass = "dor"\n')
        refused = server.request("POST", "/v1/reload")
        self.assertEqual(refused.status, 422)
        self.assertIn("world.toml:2", refused.json["error"])
        self.assertEqual(server.state_of("gate"), "closed")

        world.write_text('[[entity]]\nname = "hatch"\nclass = "switch"\n')
        server.post("reload")
        self.assertEqual([entity["name"] for entity in server.get("entities")], ["hatch"])
