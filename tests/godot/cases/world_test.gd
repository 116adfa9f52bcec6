extends "../case.gd"

const BUTTON := Vector3(0, 1.6, -1.9)
const BETWEEN := Vector3(0, 1.6, -0.9)


func body_of(shape: Shape3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	Build.shape(body, shape)
	return body


# One of each kind, about 0.6 m across.
func obstacles() -> Dictionary[String, Node3D]:
	var cube := BoxMesh.new()
	cube.size = Vector3.ONE * 0.6
	var sheared := body_of(Build.box(cube.size))
	sheared.basis = Basis(Vector3(1, 0.3, 0), Vector3.UP, Vector3.BACK)
	var mirrored := body_of(cube.create_trimesh_shape())
	mirrored.scale.x = -1
	var heights := body_of(HeightMapShape3D.new())
	heights.rotation_degrees.x = 90
	var polygon := StaticBody3D.new()
	var outline := PackedVector2Array([Vector2(-1, -1), Vector2(1, -1), Vector2(0, 1)])
	polygon.add_child(Build.with(CollisionPolygon3D.new(), {polygon = outline, depth = 0.2}))
	var carved: CSGBox3D = Build.with(CSGBox3D.new(), {size = cube.size, use_collision = true})
	carved.add_child(Build.with(CSGSphere3D.new(), {radius = 0.1, operation = CSGShape3D.OPERATION_SUBTRACTION}))
	var grid: GridMap = Build.with(GridMap.new(), {
		mesh_library = MeshLibrary.new(), cell_center_x = false, cell_center_y = false, cell_center_z = false,
	})
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [Build.box(cube.size), Transform3D.IDENTITY])
	grid.set_cell_item(Vector3i.ZERO, 0)
	return {
		box = body_of(Build.box(cube.size)),
		sphere = body_of(Build.with(SphereShape3D.new(), {radius = 0.3})),
		capsule = body_of(Build.with(CapsuleShape3D.new(), {radius = 0.3})),
		cylinder = body_of(Build.with(CylinderShape3D.new(), {radius = 0.3})),
		convex = body_of(cube.create_convex_shape()),
		concave = body_of(cube.create_trimesh_shape()),
		boundary = body_of(Build.with(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.BACK, 0)})),
		csg_box = Build.with(CSGBox3D.new(), {size = cube.size, use_collision = true}),
		sheared = sheared, mirrored = mirrored, heights = heights, polygon = polygon, carved = carved, grid = grid,
	}


# The level is read from its file, as when it is exported, and so outside any tree.
func can_use_past(obstacle: Node3D, opaque_layers := 1) -> bool:
	var level := Build.level()
	Build.world_of(level).opaque_layers = opaque_layers
	Build.thing(level, "Start", Vector3.ZERO, "spawn")
	Build.thing(level, "Button", BUTTON, "button")
	Build.add(level, obstacle, "Obstacle", BETWEEN)
	var ana := machine(Node3D.new(), "ana")
	ana.session.levels = [Build.saved(level, "obstructed")]
	await ana.host(0)
	var can := ana.entity("Button").get_offers()[0].reason != "blocked"
	ana.free()
	return can


func test_every_kind_of_static_shape_is_a_solid() -> void:
	var all := obstacles()
	for kind in all:
		check(not await can_use_past(all[kind]), "a %s is in the way" % kind)


func test_what_stops_no_player_is_no_solid() -> void:
	var disabled := body_of(Build.box(Vector3.ONE))
	disabled.get_child(0).set("disabled", true)
	var area := Area3D.new()
	Build.shape(area, Build.box(Vector3.ONE))
	check(await can_use_past(disabled), "a disabled shape is not in the way")
	check(await can_use_past(area), "nor is an area")
	check(await can_use_past(CSGBox3D.new()), "nor is a box that does not collide")
	check(await can_use_past(body_of(Build.box(Vector3.ONE)), 2), "nor is glass")


func test_an_object_stays_where_the_scene_has_it_whatever_its_shape_turn_and_scale() -> void:
	var level := Build.level()
	var shelf: Node3D = Build.add(level, Node3D.new(), "Shelf", Vector3(5, 1, 0))
	shelf.rotation_degrees = Vector3(10, 30, 0)
	shelf.scale = Vector3.ONE * 2
	var all := obstacles()
	var places := {}
	for kind: String in all:
		if kind in ["boundary", "sheared"]:
			all[kind].free()
			continue
		Build.entity(Build.add(shelf, all[kind], kind, Vector3(places.size(), 0, 0)), "prop")
		places[kind] = shelf.transform * all[kind].transform
	var ana := await host(level)
	for kind: String in places:
		var place := ana.object(kind).global_transform
		var wanted: Transform3D = places[kind]
		check_near(place * Vector3.ONE, wanted * Vector3.ONE)
		check_near(place.origin, wanted.origin)


func test_a_sliding_door_travels_along_its_own_axes() -> void:
	var level := Build.level()
	Build.door(level, {"keys/swing": 0.0, "keys/travel": Vector3(1, 0, 0)}).get_object().rotation_degrees.y = 90
	var ana := await host(level)
	ana.session.command("fire_input", {target = "Door", input = "Open"})
	await play(1.2)
	check_near(ana.object("Door").position, Vector3(-0.6, 0, -2.5))


func test_wiring_in_an_instanced_scene_stays_in_each_instance() -> void:
	var root := Node3D.new()
	root.name = "Locker"
	Build.entity(root, "switch")
	Build.thing(root, "Lid", Vector3.UP, "switch")
	var wires := [Build.wire("OnPressed", "Lid", "TurnOn"), Build.wire("OnPressed", "Locker", "TurnOn")]
	Build.thing(root, "Knob", Vector3.RIGHT, "button", {outputs = wires})
	var locker := Build.saved(root, "locker")
	var level := Build.level()
	Build.add(level, locker.instantiate(), "Left")
	Build.add(level, locker.instantiate(), "Right")
	var ana := await host(level)
	ana.session.command("fire_input", {target = "Right/Knob", input = "Press"})
	await play(0.5)
	var states := ["Left", "Left/Lid", "Right", "Right/Lid"].map(
			func(each: String) -> String: return ana.entity(each).get_state())
	check_equal(states, ["off", "off", "on", "on"])


func test_names_and_texts_stay_text() -> void:
	var odd := "a \"quote\", a \\ and\na line: 世界 = ]]"
	var level := Build.level()
	Build.thing(level, "Tür 'A' #1 [x]", Vector3(0, 1.6, -1), "prop", {
		sides = [Build.side({prompt = odd})], variables = {odd: odd},
	})
	var ana := await host(level)
	check_equal(ana.player.get_offer().prompt, odd)
	check_equal(ana.entity("Tür 'A' #1 [x]").get_variable(odd), odd)


func test_the_inspector_has_each_classs_own_keys_and_a_scene_keeps_those_that_were_set() -> void:
	var level := Build.level()
	var entity := Build.door(level, {"keys/locked": true})
	var shown := {}
	for property in entity.get_property_list():
		shown[property.name] = property
	check_equal(shown["keys/use_closes"].hint_string, "auto,never,when_open,any_time")
	check_equal([shown["keys/wait"].type, entity.get("keys/wait")], [TYPE_FLOAT, -1.0])
	check("timer" in shown["entity_class"].hint_string and not shown.has("keys/toggle"), "it offers only what fits")

	var text := FileAccess.get_file_as_string(Build.saved(level, "kept").resource_path)
	check("keys/locked = true" in text and "keys/wait" not in text, text)


func test_every_class_loads_as_the_inspector_makes_it() -> void:
	for each: String in InterlockEntity.Classes.names():
		var level := Build.level()
		var sides := [Build.side({kind = "hold", seconds = 1.0})] if each == "timed_button" else []
		Build.thing(level, "It", Vector3.ZERO, each, {sides = sides})
		check_equal(Build.world_of(level).check().size(), 1 if each == "player" else 0)
		level.free()


func test_checks_findings_name_their_nodes() -> void:
	var level := Build.level()
	Build.door(level, {sides = [Build.side({}, {name = "keycard"})]})
	Build.entity(level, "prop")
	var findings := Build.world_of(level).check()
	check(findings.size() == 2, str(findings))
	check(findings[0].begins_with("world, Entity: its parent must"), findings[0])
	check(findings[1].begins_with("world, Door/Entity: ") and "keycard" in findings[1], findings[1])
	level.free()


func only_finding_of(level: Node3D) -> String:
	var findings := Build.world_of(level).check()
	level.free()
	return findings[0] if findings.size() == 1 else str(findings.size(), " findings")


func test_a_target_that_several_objects_are_called_is_not_taken_for_a_class() -> void:
	var level := Build.level()
	Build.door(Build.add(level, Node3D.new(), "A"))
	Build.door(Build.add(level, Node3D.new(), "B"))
	Build.thing(level, "Button", Vector3.ZERO, "button", {outputs = [Build.wire("OnPressed", "Door", "Open")]})
	check_equal(only_finding_of(level),
			"world, Button/Entity: several objects are called 'Door': name one of A/Door, B/Door")


func test_names_that_differ_only_in_case_and_a_loose_rigid_body_are_found() -> void:
	var level := Build.level()
	Build.thing(level, "Gate", Vector3.ZERO, "door")
	Build.thing(level, "gate", Vector3.ZERO, "door")
	check("'Gate' and 'gate' are one name" in only_finding_of(level), "they are named")

	level = Build.level()
	var crate := Build.thing(level, "Crate", Vector3.ZERO, "carryable").get_object()
	Build.shape(Build.add(crate, RigidBody3D.new(), "Body"), Build.box(Vector3.ONE))
	check("would fall away" in only_finding_of(level), "it is named")


func test_a_door_that_would_move_nothing_is_warned_of() -> void:
	var level := Build.level()
	Build.thing(level, "Hinge", Vector3.ZERO, "door", {"keys/swing": 90.0})
	var lift := Build.thing(level, "Lift", Vector3.ZERO, "mover", {"keys/travel": Vector3.UP})
	Build.door(lift.get_object())
	check(only_finding_of(level).begins_with("world, Hinge/Entity: it moves its parent"), "only the hinge is named")


func test_hosting_says_what_check_warns_of() -> void:
	expected_complaint = "did you mean 'Kill'?"
	var level := Build.level()
	Build.thing(level, "Bin", Vector3.ZERO, "prop", {sides = [Build.side({input = "Kiil"})]})
	var ana := await host(level)
	check(ana.session.is_hosting(), "a warning stops nothing")


func test_a_misspelt_key_is_an_error() -> void:
	expected_complaint = "No Interlock class has the key 'lokced'"
	var entity := Build.thing(self, "Gate", Vector3.ZERO, "door", {"keys/lokced": true})
	check_equal(entity.get("keys/locked"), false)
