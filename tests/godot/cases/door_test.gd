extends "../case.gd"

const DOOR := Vector3(0, 1, -1.5)


func room(door := {}) -> Node3D:
	var level := Build.level()
	Build.door(level, door)
	return level


func room_with_a_jammed_door(action: Dictionary) -> Node3D:
	var level := room({sides = [Build.side(action, {name = "crowbar", fail = "needs_crowbar"})]})
	Build.thing(level, "Crowbar", Vector3(8, 0, 0), "pickup", {"keys/item": "crowbar"})
	return level


func test_the_door_moves_in_the_frame_of_the_press() -> void:
	var ana := await host(room())
	var states := []
	ana.entity("Door").state_changed.connect(states.append)
	ana.tap(DOOR)
	await end_of_frame()
	check(ana.object("Door").rotation.y > 0, "it has begun to turn")
	check_equal(states, ["opening"])
	check_equal(ana.verdicts.size(), 0)

	await play(1)
	check_equal(states, ["opening", "open"])
	check_equal(ana.verdicts.size(), 1)
	check(ana.verdicts[0].accepted, "the server agrees")
	check_near(ana.object("Door").position, Vector3(-0.6, 0, -1.5))
	check_near(ana.object("Door").rotation_degrees, Vector3(0, 90, 0), 0.1)


func test_a_late_guest_finds_the_door_open_and_sees_the_host_walk_through() -> void:
	var ana := await host(room())
	ana.tap(DOOR)
	await play(1)
	var bo := await guest(room(), ana)
	check_near(bo.object("Door").rotation_degrees, Vector3(0, 90, 0), 0.1)

	ana.walk = Vector3(0, 0, -4)
	await play(1)
	ana.walk = Vector3.ZERO
	await play(1)
	check(ana.feet().z < -3.5, "she got through")
	check_near(bo.object("ana").global_position, ana.feet(), 0.05)
	check(bo.object("ana").visible, "she is drawn")
	check_equal(ana.corrections, PackedStringArray())


func test_the_hud_has_the_prompt_the_reason_and_the_progress() -> void:
	var ana := await host(room_with_a_jammed_door({kind = "hold", seconds = 1.0, prompt = "Force"}))
	ana.camera.look_at(DOOR)
	check_equal([ana.player.get_offer().prompt, ana.player.get_offer().fail], ["Force", "needs_crowbar"])
	ana.tap(DOOR)
	await play(0.5)
	check_equal([ana.verdicts[0].outcome, ana.verdicts[0].reason], [InterlockVerdict.Outcome.REJECTED, "condition"])

	ana.session.command("give", {player = ana.player.entity, item = "crowbar"})
	await play(0.5)
	check_equal(ana.player.entity.get_item_count("crowbar"), 1)
	ana.key(true)
	await play(0.5)
	var offer := ana.player.get_offer()
	check(offer.is_running and absf(offer.progress - 0.5) < 0.1 and not offer.reason, "it is half done")
	await play(1.5)
	check_equal(ana.entity("Door").get_state(), "open")

	ana.camera.look_at(Vector3(0, 1, 9))
	check(ana.player.get_offer() == null, "there is nothing behind her")


func test_the_manuals_label_shows_the_prompt_and_the_reason() -> void:
	var ana := await host(room_with_a_jammed_door({prompt = "Force"}))
	var label: Label = Build.with((load("res://prompt.gd") as GDScript).new(), {player = ana.player})
	add_child(label)
	ana.camera.look_at(DOOR)
	await play(0.1)
	check_equal(label.text, "Force: needs_crowbar")


func test_a_door_that_was_locked_on_the_way_swings_back() -> void:
	var ana := await host(room(), 400)
	var retracted := []
	ana.entity("Door").retracted.connect(retracted.append)
	ana.session.command("fire_input", {target = ana.entity("Door"), input = "Lock"})
	ana.tap(DOOR)
	await play(0.1)
	check(ana.object("Door").rotation.y > 0, "it was predicted")
	await play(1)
	check_equal(retracted, ["opening"])
	check_near(ana.object("Door").rotation, Vector3.ZERO)


func test_wiring_reaches_the_game_as_cues_and_the_host_as_outputs() -> void:
	var level := room({outputs = [Build.wire("OnOpen", "Bell", "Ring", "twice")]})
	var heard := []
	var bell := Build.thing(level, "Bell", Vector3(5, 2, 0), "prop")
	bell.cue.connect(func(...told: Array) -> void: heard.append(told[1]))
	var ana := await host(level)
	ana.entity("Door").output_fired.connect(func(...told: Array) -> void: heard.append(told[0]))
	ana.tap(DOOR)
	await play(1)
	check_equal(heard.count("twice"), 1)
	check_equal(heard.count("OnOpen"), 1)


func test_a_cheat_is_put_back_and_a_teleport_is_obeyed() -> void:
	var ana := await host(room())
	ana.character.position.x = 25
	await play(0.6)
	check(ana.corrections.size() == 1 and ana.feet().x < 10, "she is back")
	ana.session.command("teleport", {player = "ana", to = Vector3(-20, 0, 3)})
	await play(0.6)
	check_near(ana.feet(), Vector3(-20, 0, 3), 0.05)


func test_a_player_starts_at_the_spawn_facing_as_it_does() -> void:
	var level := room()
	Build.thing(level, "Start", Vector3(4, 0, 4), "spawn").get_object().rotation_degrees.y = 90
	var ana := await host(level)
	check_near(ana.feet(), Vector3(4, 0, 4), 0.05)
	check_near(-ana.camera.global_basis.z, Vector3.LEFT)


func test_her_feet_stay_on_the_floor_when_her_capsule_shrinks() -> void:
	var ana := await host(room())
	var bo := await guest(room(), ana)
	(ana.character.get_child(0) as CollisionShape3D).shape.set("height", 0.8)
	ana.camera.position.y = 0.2
	ana.walk = Vector3(3, 0, 0)
	await play(2)
	check(absf(bo.object("ana").position.y) < 0.05 and bo.object("ana").position.x > 4, "he sees her creep along")
	check_equal(ana.corrections, PackedStringArray())
