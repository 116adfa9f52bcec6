"""The Godot addon, as it is packaged, in the engine. `tools/dev godot-test` runs these."""

import os
import re
import shutil

from godot import GODOT, TESTS, PoorLink, Project, finished, free_port, report_in
from manual import examples, text_of
from programs import Program, ProgramTest, Server, run

COURSE_SECONDS = int(os.environ.get("COURSE_SECONDS", 30))
# Godot's own warnings that are on by default, and those that hold a script to its types.
WARNINGS = """
    assert_always_false assert_always_true confusable_capture_reassignment confusable_identifier
    confusable_local_declaration confusable_local_usage deprecated_keyword empty_file enum_variable_without_default
    incompatible_ternary int_as_enum_without_cast int_as_enum_without_match integer_division missing_tool
    narrowing_conversion redundant_await redundant_static_unload shadowed_global_identifier shadowed_variable
    shadowed_variable_base_class standalone_expression standalone_ternary static_called_on_instance
    unassigned_variable unassigned_variable_op_assign unreachable_code unreachable_pattern unsafe_void_return
    untyped_declaration unused_local_constant unused_parameter unused_private_class_variable unused_signal
    unused_variable""".split()


class Addon(ProgramTest):
    def test_the_scripts_and_the_manuals_examples_have_no_warning(self):
        project = Project.of_the_game(self)
        for number, example in enumerate(each for each in examples() if each.language == "gdscript"):
            (project.folder / f"example_{number}.gd").write_text(example.text)
        project.set("[debug]\ngdscript/warnings/directory_rules={}")
        project.set("\n".join(f"gdscript/warnings/{name}=2" for name in WARNINGS))
        self.assertIn("scripts, 0 faults", project.run("--script", "tests/lint.gd"))

    def test_the_addons_own_cases_pass(self):
        for engine in ("GodotPhysics3D", "Jolt Physics"):
            with self.subTest(engine):
                project = Project.of_the_game(self)
                (project.folder / "prompt.gd").write_text(text_of("godot-gdscript-2"))
                project.set(f'[physics]\n3d/physics_engine="{engine}"')
                log = project.run("--fixed-fps", 60, "--script", "tests/suite.gd", seconds=240)
                print(f"{engine}: {log.splitlines()[-1]}")
                self.assertIn("tests, 0 failed", log)

    def test_a_character_on_a_poor_link_is_never_corrected(self):
        project = Project.of_the_game(self)
        project.run("--script", "tests/run_course.gd", "--", "save")
        project.run("--script", "addons/interlock/export.gd", "--", "server", "user://course.tscn")
        link = PoorLink(self, Server(self, world=project.folder / "server/course.toml"))
        seen = report_in(project.run("--script", "tests/run_course.gd", "--", link.port, COURSE_SECONDS,
                                     seconds=COURSE_SECONDS + 120))
        print(f"{seen}, with {link.lost} datagrams lost")
        self.assertEqual((seen["corrections"], seen["farewell"]), ([], ""))
        self.assertGreaterEqual(seen["lift_rides"], COURSE_SECONDS // 20)
        self.assertGreaterEqual(seen["round_trip"], 200)


class Salvage(ProgramTest):
    def setUp(self):
        self.project = Project.of_the_game(self)
        self.project.set('[autoload]\nCrewman="res://tests/crewman.gd"')
        self.project.set("[application]\nrun/flush_stdout_on_print=true")

    def played_by(self, ana, bo):
        seen = [report_in(finished(player, 90)) for player in (ana, bo)]
        self.assertTrue(seen[0]["moved_in_the_frame"])
        self.assertEqual(sorted(each["got_the_seat"] for each in seen), [False, True])
        self.assertEqual([each["corrections"] for each in seen], [[], []])
        return seen

    def test_two_instances_play_on_a_real_server_over_poor_links(self):
        levels = [f"salvage/levels/{name}.tscn" for name in ("ember", "frost")]
        self.assertNotIn("WARNING", self.project.run("--script", "addons/interlock/export.gd", "--", "worlds", *levels))
        recordings = self.new_folder()
        server = Server(self, "--worlds", self.project.folder / "worlds", "--record", recordings, world=None)
        players = [self.project.start("--", "--join", f"127.0.0.1:{PoorLink(self, server).port}", "--name", name)
                   for name in ("ana", "bo")]
        for seen in self.played_by(*players):
            self.assertGreaterEqual(seen["round_trip"], 200)
        server.stop()
        self.assertEqual(run("interlock", "replay", "--verify", *recordings.rglob("*.ilkrec")).returncode, 0)

    def test_an_exported_build_hosts_and_plays(self):
        presets = (TESTS / "export_presets.cfg").read_text().replace("TEMPLATE", f"{GODOT}-template-release")
        (self.project.folder / "export_presets.cfg").write_text(presets)
        game = self.new_folder() / "salvage"
        self.project.run("--export-release", "Linux", game)
        shutil.rmtree(self.project.folder)
        self.assertEqual(sorted(file.name for file in game.parent.iterdir()),
                         ["libinterlock-godot.so", "salvage", "salvage.pck"])

        flags = ["--headless", "--", "--port", free_port(), "--crew", 0, "--name"]
        ana = Program(self, game, *flags, "ana", environment=self.project.environment)
        ana.logged("CONNECTED as host")
        bo = Program(self, game, *flags, "bo", environment=self.project.environment)
        self.assertEqual(self.played_by(ana, bo)[0]["shapes_not_solid"], [])


class Guide(ProgramTest):
    def share_the_door(self, project):
        first = project.start("main.tscn", "--", "watcher")
        first.logged("CONNECTED")
        logs = [project.run("main.tscn", "--", "opener"), finished(first)]
        for log in logs:
            self.assertIn("The door is open by 90 degrees", log)
        return [re.search(r"CONNECTED as (\w+)", log)[1] for log in logs]

    def test_the_guide_leads_from_an_empty_project_to_a_shared_door(self):
        project = Project(self)
        (project.folder / "character.gd").write_text(text_of("godot-gdscript-1"))
        project.imported()
        shutil.copytree(TESTS / "guide", project.folder / "addons/guide")
        project.set('[editor_plugins]\nenabled=PackedStringArray("res://addons/guide/plugin.cfg")')
        project.set('[autoload]\nVisitor="res://addons/guide/visitor.gd"\n[editor]\nrun/main_run_args="--headless"')
        port = free_port()
        log = project.run("--editor", "--", port, 52, seconds=300)
        seen = report_in(log)

        with self.subTest("a mistake shows on its node until it is undone"):
            self.assertEqual((seen["warnings_at_first"], seen["warnings_after_undo"]), ({}, {}))
            self.assertEqual(seen["warnings_after_mistake"],
                             {"Door/InterlockEntity": ["unknown target 'Dor'; did you mean 'Door'?"]})
        with self.subTest("the inspector suggests what fits"):
            self.assertIn("OnFullyOpen", seen["suggested_on"])
            self.assertIn("Door", seen["suggested_target"])
            self.assertIn("Unlock", seen["suggested_input"])
        with self.subTest("entering and leaving Play fifty times leaks nothing"):
            self.assertEqual(log.count("CONNECTED as host"), 52)
            self.assertLessEqual(seen["objects_after_plays"][-1], seen["objects_after_plays"][1])
        with self.subTest("two instances share the door"):
            self.assertEqual(self.share_the_door(project), ["guest", "host"])

        with self.subTest("the button and the command export the same world, in which both play"):
            project.run("--script", "addons/interlock/export.gd", "--", "by command", "main.tscn")
            world = project.folder / "server/main.toml"
            self.assertEqual(world.read_text(), (project.folder / "by command/main.toml").read_text())
            self.assertIn("1 entity, 0 connections, 1 solid, 0 warnings", run("interlock", "check", world).stdout)
            Server(self, world=world, port=port)
            self.assertEqual(self.share_the_door(project), ["guest", "guest"])
