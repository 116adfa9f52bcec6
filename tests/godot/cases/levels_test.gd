extends "../case.gd"


func lamp() -> PackedScene:
	var root := Node3D.new()
	Build.entity(root, "carryable")
	Build.thing(root, "Switch", Vector3(0, 0.3, 0), "switch")
	return Build.saved(root, "lamp")


func closet() -> PackedScene:
	var root := Node3D.new()
	Build.solid(root, "Back", Vector3(0, 1, -3), Vector3(2, 2, 0.2))
	Build.door(root)
	Build.thing(root, "Button", Vector3(0.8, 1, -1), "button", {outputs = [Build.wire("OnPressed", "Door", "Open")]})
	var keep := Build.wire("OnPickedUp", "!self", "SetGroup")
	Build.thing(root, "Broom", Vector3(-0.8, 1, -1), "carryable", {outputs = [keep]})
	return Build.saved(root, "closet")


func hall() -> Node3D:
	var level := Build.level()
	Build.world_of(level).spawnable = [lamp(), closet()]
	return level


func test_spawned_things_get_their_scenes_whatever_they_are_called() -> void:
	var ana := await host(hall())
	var made := []
	ana.session.command_finished.connect(func(_ticket: int, error: String, _made: Variant) -> void: made.append(error))
	ana.session.command("spawn", {template = "lamp", name = "torch", at = Vector3(3, 1, 0)})
	ana.session.command("spawn", {template = "lantern"})
	await play(0.5)
	check(made[0] == "" and "lantern" in made[1], "each command has its answer")
	var torch := ana.object("torch")
	check_equal(torch.scene_file_path, "user://lamp.tscn")
	check(ana.object("lamp/Switch") == torch.get_node("Switch"), "its part is its own")
	check_near(ana.object("lamp/Switch").global_position, Vector3(3, 1.3, 0))

	ana.session.command("fire_input", {target = "torch", input = "Kill"})
	await play(0.5)
	check(not is_instance_valid(torch), "its scene went with it")


func test_each_copy_of_a_prefab_has_its_own_wiring_and_loot_outlasts_it() -> void:
	var ana := await host(hall())
	ana.session.command("spawn", {template = "closet", at = Vector3(9, 0, 0), rotation = Quaternion(Vector3.UP, PI)})
	ana.session.command("spawn", {template = "closet", group = "near"})
	await play(0.5)
	ana.tap(Vector3(0.8, 1, -1))
	await play(0.2)
	ana.tap(Vector3(-0.8, 1, -1))
	await play(1)
	var doors := ana.session.find_entities("Door")
	check_equal([doors[0].get_state(), doors[1].get_state()], ["closed", "open"])
	check_near(doors[0].get_object().global_position, Vector3(9.6, 0, 1.5))

	ana.session.command("clear", {group = "near"})
	await play(0.5)
	check(ana.player.get_held().get_object().is_visible_in_tree(), "she still has the broom")
	var bo := await guest(hall(), ana)
	check_equal(bo.session.find_entities("Door").size(), 1)
	check(bo.entity("ana").get_places()[0].thing.outputs.size() == 1, "a late guest gets the broom from its scene")


func stage(file_name: String, next: String, start: Vector3) -> PackedScene:
	var level := Build.level()
	Build.thing(level, "Start", start, "spawn")
	var exit := Build.wire("OnPressed", "!self", "ChangeLevel", next)
	Build.thing(level, "Exit", start + Vector3(1, 1, -1), "button", {outputs = [exit]})
	Build.thing(level, "Relic of " + file_name, start + Vector3(0, 1, -1), "carryable")
	return Build.saved(level, file_name)


func test_the_next_level_replaces_the_last_and_what_she_carries_comes_along() -> void:
	var ana := machine(Node3D.new(), "ana")
	ana.session.levels = [stage("earth", "moon", Vector3.ZERO), stage("moon", "earth", Vector3(10, 0, 0))]
	var shown := []
	ana.session.level_changed.connect(func(level: Node) -> void: shown.append(level.scene_file_path.get_file()))
	await ana.host(100)
	ana.tap(Vector3(0, 1, -1))
	await play(0.3)
	ana.tap(Vector3(1, 1, -1))
	await play(1)
	check_equal(shown, ["earth.tscn", "moon.tscn"])
	check_near(ana.feet(), Vector3(10, 0, 0), 0.05)
	check_equal(str(ana.player.get_held().get_object().name), "Relic of earth")
	check_near(ana.player.get_held().get_object().global_position, ana.hand.global_position)


func test_a_character_may_be_part_of_each_level() -> void:
	var level := Build.level()
	Build.thing(level, "Start", Vector3(3, 0, 0), "spawn")
	var walker := Build.add(level, Node3D.new(), "Walker")
	Build.add(walker, Camera3D.new(), "Camera", Vector3.UP)
	Build.add(walker, InterlockPlayer.new(), "Player")
	var ana := machine(Node3D.new(), "ana")
	ana.character.free()
	ana.set_physics_process(false)
	ana.session.levels = [Build.saved(level, "manned")]
	await ana.host(0)
	check_equal(str(ana.object("ana").name), "Walker")
	check_near(ana.object("ana").position, Vector3(3, 0, 0))


func test_a_player_who_is_added_late_takes_over_her_entity() -> void:
	var level := Build.level()
	Build.thing(level, "Start", Vector3(3, 0, 0), "spawn")
	var ana := machine(level, "ana")
	level.remove_child(ana.character)
	ana.set_physics_process(false)
	await ana.host(0)
	level.add_child(ana.character)
	check(ana.entity("ana") == ana.player.entity, "it is hers")
	check_near(ana.feet(), Vector3(3, 0, 0))


func test_a_lua_file_runs_on_the_host() -> void:
	var level := Build.level()
	Build.world_of(level).scripts = [Build.lua("function count(self) self:set('presses', 41 + 1) end")]
	Build.thing(level, "Counter", Vector3(0, 1, -1), "prop", {"keys/use_function": "count"})
	var ana := await host(level)
	ana.tap(Vector3(0, 1, -1))
	await play(0.5)
	check_equal(ana.entity("Counter").get_variable("presses"), 42)
