extends "../case.gd"

const CUP := Vector3(0, 1, -1)
const JUG := Vector3(1, 1, -1)


func crewman() -> PackedScene:
	var root := Node3D.new()
	var hand := Build.add(root, Node3D.new(), "Hand", Vector3(0.4, 1, -0.3))
	Build.entity(root, "player", {hand = hand, slots = [Build.slot({name = "belt", count = 4})]})
	return Build.saved(root, "crewman")


func kitchen() -> Node3D:
	var level := Build.level()
	Build.world_of(level).player_scene = crewman()
	Build.entity(Build.solid(level, "Cup", CUP, Vector3.ONE * 0.2), "carryable")
	Build.thing(level, "Jug", JUG, "carryable")
	return level


func test_a_carried_thing_follows_the_hand_on_every_screen_and_the_rest_of_the_belt_is_hidden() -> void:
	var ana := await host(kitchen())
	var bo := await guest(kitchen(), ana)
	ana.tap(CUP)
	await end_of_frame()
	check(ana.player.get_held() == ana.entity("Cup"), "she has it at once")
	check_near(ana.object("Cup").global_position, ana.hand.global_position)
	check_equal(ana.object("Cup").get("collision_layer"), 0)

	ana.tap(JUG)
	await play(1)
	check(not bo.object("Cup").visible and bo.object("Jug").visible, "he sees only what is in her hand")
	check_near(bo.object("Jug").global_position, bo.entity("ana").hand.global_position)

	ana.player.select(0)
	ana.player.throw(Vector3(0, 2, -5))
	await play(2)
	check(bo.object("Cup").visible and bo.object("Cup").position.z < -3, "he saw it land")
	check_near(bo.object("Cup").global_position, ana.object("Cup").global_position)
	check_equal(bo.object("Cup").get("collision_layer"), 1)


func test_a_thing_under_a_chest_starts_in_it_and_can_be_moved_to_the_belt() -> void:
	var level := kitchen()
	var chest := Build.thing(level, "Chest", Vector3(-1, 1, 0), "prop", {slots = [Build.slot({count = 2})]})
	Build.thing(chest.get_object(), "Coin", Vector3.ZERO, "carryable")
	var ana := await host(level)
	check(chest.get_places()[0].thing == ana.entity("Coin"), "it starts inside")
	ana.player.move(ana.entity("Coin"), ana.player.entity.get_places()[3])
	await play(0.5)
	check(ana.verdicts[0].accepted and ana.player.entity.get_places()[3].thing == ana.entity("Coin"), "it moved")

	ana.session.command("fire_input", {target = "Chest", input = "Kill"})
	ana.player.select(3)
	await play(0.5)
	check(not chest.get_object().visible and ana.object("Coin").is_visible_in_tree(), "it outlasts the chest")


func test_a_command_takes_an_entity_as_its_holder() -> void:
	var level := kitchen()
	Build.thing(level, "Chest", Vector3(-1, 1, 0), "prop", {slots = [Build.slot({count = 2})]})
	var ana := await host(level)
	ana.session.command("move", {target = ana.entity("Cup"), holder = ana.entity("Chest"), index = 1})
	await play(0.5)
	check(ana.entity("Chest").get_places()[1].thing == ana.entity("Cup"), "the cup is in its second place")


func test_a_thing_that_is_moved_to_no_place_is_put_down_though_it_is_not_in_her_hand() -> void:
	var ana := await host(kitchen())
	ana.tap(CUP)
	ana.tap(JUG)
	ana.player.move(ana.entity("Cup"), null)
	await play(1)
	check(ana.verdicts[2].accepted and ana.entity("Cup").get_holder() == null, "the cup is down")
	check(ana.player.get_held() == ana.entity("Jug"), "the jug is still in her hand")


func test_a_rider_is_kept_in_her_seat_and_gets_out_at_its_exit() -> void:
	var level := kitchen()
	var seat := Build.slot({accepts = "player", at = Vector3(0, 0.5, 0), exit = Vector3(0, -0.5, 2)})
	var sit := Build.side({input = "Mount"})
	Build.thing(level, "Chair", Vector3(-1.2, 0.5, 0), "prop", {slots = [seat], sides = [sit]})
	var ana := await host(level)
	ana.tap(Vector3(-1.2, 0.5, 0))
	ana.walk = Vector3(3, 0, 0)
	await play(1)
	await end_of_frame()
	check(ana.player.is_seated(), "she sits")
	check_near(ana.feet(), Vector3(-1.2, 1, 0))

	ana.walk = Vector3.ZERO
	ana.player.dismount()
	await play(1)
	check_near(ana.feet(), Vector3(-1.2, 0, 2), 0.05)
	check_equal(ana.corrections, PackedStringArray())


func yard() -> Node3D:
	var level := Build.level()
	var ball := Build.add(level, RigidBody3D.new(), "Ball", Vector3(0, 0.4, -1.5))
	Build.shape(ball, Build.with(SphereShape3D.new(), {radius = 0.4}))
	Build.entity(ball, "carryable")
	return level


func test_a_thrown_rigid_body_rolls_by_its_throwers_physics_on_every_screen() -> void:
	var ana := await host(yard())
	var bo := await guest(yard(), ana)
	ana.tap(Vector3(0, 0.4, -1.5))
	await play(0.5)
	ana.player.throw(Vector3(4, 0, 0))
	await play(2)
	check(not ana.object("Ball").get("freeze") and bo.object("Ball").get("freeze"), "only she simulates it")
	check(ana.object("Ball").position.x > 4, "it rolled on past where it landed")
	check_near(bo.object("Ball").position, ana.object("Ball").position, 1.5)


func test_walking_into_a_rigid_body_claims_it() -> void:
	var ana := await host(yard())
	var owners := []
	ana.entity("Ball").owner_changed.connect(owners.append)
	ana.walk = Vector3(0, 0, -2)
	await play(1)
	check_equal(owners, [ana.player.entity])


func test_a_stack_of_the_level_that_is_split_is_drawn_twice() -> void:
	var level := kitchen()
	Build.thing(level, "Arrows", Vector3(-1, 1, -1), "carryable", {"keys/stack": "arrow", "keys/amount": 30})
	var ana := await host(Build.saved(level, "armoury").instantiate())
	ana.tap(Vector3(-1, 1, -1))
	await play(0.5)
	ana.player.move(ana.entity("Arrows"), ana.player.entity.get_places()[1], 10)
	await play(0.5)
	var split := ana.player.entity.get_places()[1].thing
	check_equal([split.get_variable("amount"), split.get("keys/stack")], [10, "arrow"])


func test_a_van_stands_still_under_its_rider_who_collides_again_when_she_is_out() -> void:
	var level := Build.level()
	var van := Build.add(level, RigidBody3D.new(), "Van", Vector3(0, 1, -2.5))
	Build.shape(van, Build.box(Vector3(2, 2, 3)))
	Build.entity(van, "prop", {slots = [Build.slot({accepts = "player"})], sides = [Build.side({input = "Mount"})]})
	var ana := await host(level)
	ana.tap(Vector3(0, 1, -2.5))
	await play(1.5)
	check(ana.player.is_seated() and not van.get("freeze"), "she drives it")
	check_near(ana.object("Van").position, Vector3(0, 1, -2.5), 0.05)
	ana.player.dismount()
	await play(0.1)
	var exit := ana.feet()
	check(exit.distance_to(Vector3(0, 0, -2.5)) > 1.2 and exit.y < 0.5, "she is beside it at once, at %s" % exit)
	await play(1)
	check_equal(ana.corrections, PackedStringArray())
	check_equal([ana.character.collision_layer, ana.character.collision_mask], [1, 1])
	check_near(ana.object("Van").position, Vector3(0, 1, -2.5), 0.05)

	ana.tap(Vector3(0, 1, -2.5))
	await play(0.5)
	ana.session.leave()
	check_equal(ana.character.collision_mask, 1)
