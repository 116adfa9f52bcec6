extends "../case.gd"
# Plays the example game by input events. Only long walks are left out, by teleports.

const Character := preload("res://salvage/crew/character.gd")
const Keys := preload("../keys.gd")
const Main := preload("res://salvage/main.gd")
const LATENCY := 200
const CABIN := Vector3(0, 0.6, 3.6)
const YARD := Vector3(0, 0, -7)

var game: Main
var session: InterlockSession
var character: Character
var player: InterlockPlayer
var corrections := PackedStringArray()


func start(crew: int, room_seed := 1) -> void:
	game = (load("res://salvage/main.tscn") as PackedScene).instantiate()
	game.arguments = ["--port", "0", "--name", "ana", "--crew", str(crew), "--seed", str(room_seed)]
	session = game.get_node("Session")
	var levels := session.levels
	session.set_script(Machine.SteppedSession)
	session.levels = levels
	session.added_latency = LATENCY
	character = game.get_node("Character")
	player = game.get_node("Character/Player")
	player.corrected.connect(_on_corrected)
	add_child(game)
	await play(1.2)


func hold(action: String, seconds := 0.05) -> void:
	Keys.set_down(action, true)
	await play(seconds)
	Keys.set_down(action, false)
	await play(0.4)


func look_at_point(point: Vector3) -> void:
	Keys.look(player.eye, point)


func use(point: Vector3, seconds := 0.05) -> void:
	look_at_point(point)
	await hold("use", seconds)


func go_to(feet: Vector3) -> void:
	session.command("teleport", {player = "ana", to = feet})
	await play(0.4)


func take_new(template: String) -> void:
	var spot := character.position + Vector3(0, 1, 1)
	session.command("spawn", {template = template, at = spot})
	await play(0.3)
	await use(spot)


# A point in the space of an entity's object.
func by(entity_name: String, offset := Vector3.ZERO) -> Vector3:
	return session.find_entity(entity_name).get_object().global_transform * offset


func state_of(entity_name: String) -> String:
	return session.find_entity(entity_name).get_state()


func shown(path: String) -> String:
	var label: Label = game.get_node("Hud/Screen/" + path)
	return label.text if label.is_visible_in_tree() else ""


func purse() -> String:
	return shown("Status/Lines/Purse")


func until(is_done: Callable, seconds: int) -> bool:
	for step in seconds * 4:
		if is_done.call():
			return true
		await play(0.25)
	return false


func test_loot_that_is_brought_or_thrown_fills_the_purse_which_buys_a_lantern_and_goes_on_to_the_next_site() -> void:
	await start(0)
	await go_to(CABIN + Vector3.RIGHT)
	await use(by("Shop", Vector3.UP * 1.6))
	check_equal(shown("Prompt/Reason"), "Not enough in the purse")

	await go_to(CABIN)
	for template: String in ["cog", "cell", "recorder"]:
		await take_new(template)
	await use(by("Hopper", Vector3.UP * 0.6))
	check_equal(purse(), "45 cr")
	await hold("belt_2")
	look_at_point(by("Intake"))
	await hold("throw", 0.5)
	check_equal(purse(), "75 cr")

	await go_to(CABIN + Vector3.RIGHT)
	await use(by("Shop", Vector3.UP * 1.6))
	await use(by("lantern"))
	await go_to(by("Lever").slide(Vector3.UP) + Vector3(0, 0.6, -1.2))
	await use(by("Lever", Vector3.UP * 0.4), 2.5)
	check_equal([shown("Status/Lines/Site"), purse()], ["FROST", "35 cr"])
	check_equal([shown("Belt/Place1/Content"), shown("Belt/Place2/Content")], ["Brass cog\n15 cr", "Lantern"])
	check_equal(corrections, PackedStringArray())


func test_she_sits_gets_up_opens_the_hatch_walks_out_and_pushes_the_crate() -> void:
	await start(0)
	await go_to(by("Seat", Vector3.RIGHT))
	await use(by("Seat", Vector3.UP * 0.5))
	check(player.is_seated(), "she sits")
	await hold("jump")
	check(not player.is_seated(), "she is up")

	await go_to(Vector3(0, 0.6, 1.9))
	await use(by("Hatch", Vector3.UP * 1.6))
	await hold("move_forward", 2)
	check_near(character.position, Vector3(0, 0, -6.5), 0.4)
	var crate_was_at := by("Crate")
	look_at_point(crate_was_at)
	await hold("move_forward", 2.5)
	check(by("Crate").distance_to(crate_was_at) > 2, "the crate has moved")
	check_equal(corrections, PackedStringArray())


func test_a_locker_opens_in_the_frame_of_the_press_with_the_slider_up_and_its_loot_is_then_in_reach() -> void:
	await start(0)
	await hold("latency_up")
	check_equal([session.added_latency, shown("Link/Lines/LatencyLabel")], [250, "Added latency  250 ms"])
	await go_to(by("Shutter", Vector3(0, -1.45, 1)))
	var shelf := by("Shutter", Vector3(0, -0.29, -0.275))
	look_at_point(shelf)
	await play(0.1)
	check_equal(shown("Prompt/Offer/Row/Action"), "Open")
	Keys.set_down("use", true)
	Keys.set_down("use", false)
	await end_of_frame()
	check_equal(state_of("Shutter"), "opening")
	await play(0.5)
	await use(shelf)
	check(player.get_held() != null and player.get_held().has_tag("loot"), "she has its loot")


func test_the_lift_needs_the_breaker_and_leads_to_the_core() -> void:
	await start(0)
	await go_to(by("Lift"))
	await use(by("LiftButton"))
	check_equal([shown("Prompt/Reason"), state_of("Lift")], ["No power. Find the breaker", "closed"])

	await go_to(by("Breaker", Vector3(0, -1.35, 1.2)))
	await use(by("Breaker"), 1.2)
	check_equal(state_of("Lights"), "on")
	await go_to(by("Lift"))
	await use(by("LiftButton"))
	await play(3)
	look_at_point(by("core"))
	await hold("move_forward", 0.9)
	await use(by("core"))
	check_equal(shown("Belt/Place1/Content"), "Core\n150 cr")
	check_equal(corrections, PackedStringArray())


func test_the_coil_downs_her_and_a_bot_comes_to_revive_her() -> void:
	await start(1)
	await go_to(by("Arc", Vector3(-0.5, 0, 0.5)))
	check(await until(player.entity.has_tag.bind("downed"), 6), "she is down")
	check(await until(func() -> bool: return not player.entity.has_tag("downed"), 30), "she is up again")


func test_a_downed_bot_is_revived_where_it_lies_or_carried_to_the_med_bay() -> void:
	await start(1)
	await hold("down_bot")
	var bolt := session.find_entity("Bolt")
	await go_to(by("Bolt", Vector3.BACK * 1.2))
	look_at_point(by("Bolt", Vector3.UP * 0.6))
	await hold("carry")
	check(bolt.get_holder() == player.entity, "she carries it")
	await hold("drop")
	check(bolt.get_holder() == null and bolt.has_tag("downed"), "she has let it down")

	look_at_point(by("Bolt", Vector3.UP * 0.6))
	await hold("carry")
	await go_to(CABIN + Vector3.BACK * 2.7)
	look_at_point(by("MedBay"))
	await hold("move_forward", 0.8)
	await play(1)
	check(bolt.get_holder() == null and not bolt.has_tag("downed"), "the med bay has got it up")

	await hold("down_bot")
	await go_to(CABIN + Vector3.BACK * 2.7)
	await use(by("Bolt", Vector3.UP * 0.6), 2.2)
	check(not bolt.has_tag("downed"), "she has revived it")
	check_equal(corrections, PackedStringArray())


func test_the_lever_waits_for_a_teammate_who_is_ashore() -> void:
	await start(0)
	session.command("add_character", {name = "bo", at = YARD})
	await go_to(by("Lever").slide(Vector3.UP) + Vector3(0, 0.6, -1.2))
	await use(by("Lever", Vector3.UP * 0.4), 2)
	check_equal([shown("Status/Lines/Site"), shown("Prompt/Reason")], ["EMBER", "Not everybody is aboard"])


func test_each_seed_gives_its_own_site_whose_rooms_can_all_be_reached_and_bots_sell_its_loot() -> void:
	var layouts := {}
	for room_seed: int in [2, 3, 4]:
		await start(2, room_seed)
		check(await until(func() -> bool: return purse() != "0 cr", 60), "bots have sold loot of seed %d" % room_seed)
		var decks := session.find_entities("deck")
		check_equal(decks.size(), 9)
		for deck in decks:
			var middle := deck.get_object().global_position
			var path := NavigationServer3D.map_get_path(character.get_world_3d().navigation_map, CABIN, middle, true)
			check_near(path[-1], middle, 0.6)
		layouts[[by("Breaker"), by("Lift")]] = true
		game.free()
	check_equal(layouts.size(), 3)


func _on_corrected(reason: String) -> void:
	if reason:
		corrections.append("%s at %s" % [reason, character.position])
