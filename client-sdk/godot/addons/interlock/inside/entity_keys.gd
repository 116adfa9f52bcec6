@tool
extends RefCounted
## The keys that a world file gives an entity, from its node and its object.

const Classes := preload("classes.gd")
const SceneParts := preload("scene_parts.gd")
const Shapes := preload("shapes.gd")
const USUAL_BODY_SPEED := 30.0


## `mesh_file` takes triangles, and gives the path of a file that has them.
static func of(scene: SceneParts, part: SceneParts.Part, world: InterlockWorld, mesh_file: Callable) -> Dictionary:
	var entity := part.entity
	var keys := {"name": part.name, "class": entity.entity_class}
	if entity.entity_class != "player":
		keys.merge(_place_keys(scene, part, world, mesh_file))
	keys.merge(_class_keys(part), true)
	if part.parent:
		var is_stored: bool = Classes.table_of(entity.entity_class).get("is_thing", false) and part.parent.entity.slots
		keys["holder" if is_stored else "parent"] = part.parent.name

	var lists := {
		"tags": entity.tags, "variables": entity.variables, "items": entity.items, "cues": entity.cues,
		"handlers": entity.handlers, "extra_outputs": entity.extra_outputs, "slots": part.written(entity.slots),
		"outputs": part.written(entity.outputs), "side": part.written(entity.sides),
	}
	for key: String in lists:
		if lists[key]:
			keys[key] = lists[key]
	# A spawned copy may be renamed, and a carried thing may leave its level.
	keys["data"] = {"scene": scene.name, "part": part.name}
	return keys


static func _class_keys(part: SceneParts.Part) -> Dictionary:
	var keys := {}
	var known := Classes.keys_of(part.entity.entity_class)
	for key: String in known:
		var value: Variant = part.entity.get(InterlockEntity.KEY_PREFIX + key)
		if value is Vector3:
			keys[key] = part.place.basis.orthonormalized() * (value as Vector3)
		elif typeof(value) != typeof(known[key].default) or value != known[key].default:
			keys[key] = part.target(value) if Classes.names_an_entity(key) else value
	return keys


static func _place_keys(
		scene: SceneParts, part: SceneParts.Part, world: InterlockWorld, mesh_file: Callable
) -> Dictionary:
	var object := part.entity.get_object()
	var table := Classes.table_of(part.entity.entity_class)
	var frame := Transform3D(Basis(part.place.basis.get_rotation_quaternion()), part.place.origin)
	var keys := {"at": frame.origin, "rotation": frame.basis.get_rotation_quaternion()}
	if part.entity.entity_class == "spawn":
		# A player faces along a spawn's x axis, and a node along its -z.
		keys["rotation"] *= Quaternion(Vector3.UP, PI / 2)
	if not table.get("has_shape"):
		return keys

	var pieces := Shapes.pieces_of(scene, object, table.is_region)
	keys.merge(_shape_keys(pieces, frame, mesh_file), true)
	if pieces.is_empty() and _moves_alone(scene, part):
		scene.warnings[part.entity] = "it moves its parent, which has no shape or mesh: put those under that node"
	if not table.is_region:
		keys["solid"] = pieces.any(func(piece: Shapes.Piece) -> bool: return piece.layers & world.solid_layers)
		keys["opaque"] = pieces.any(func(piece: Shapes.Piece) -> bool: return piece.layers & world.opaque_layers)
	if object is RigidBody3D:
		keys["body_speed"] = USUAL_BODY_SPEED
		# A rider must get out beside it. A crate is no wall: the server has it later than she who pushes it.
		keys["solid"] = part.entity.slots.any(_is_seat)
	elif pieces.any(func(piece: Shapes.Piece) -> bool: return piece.node is RigidBody3D):
		scene.faults[part.entity] = "the RigidBody3D under its object would fall away: put it under that body"
	return keys


# A mover with nothing of its own may still carry other entities.
static func _moves_alone(scene: SceneParts, part: SceneParts.Part) -> bool:
	var own := _class_keys(part)
	if not own.get("travel") and not own.get("swing"):
		return false
	return not scene.parts.any(func(other: SceneParts.Part) -> bool: return other.parent == part)


static func _is_seat(slot: InterlockSlot) -> bool:
	return slot != null and slot.accepts.to_lower() == "player"


static func _shape_keys(pieces: Array[Shapes.Piece], frame: Transform3D, mesh_file: Callable) -> Dictionary:
	var inward := frame.affine_inverse()
	if pieces.size() == 1 and pieces[0].box_size():
		var box := inward * pieces[0].place
		if box.basis.orthonormalized().is_equal_approx(Basis.IDENTITY):
			return {"at": pieces[0].place.origin, "size": pieces[0].box_size(), "pivot": frame.origin}

	var triangles := PackedVector3Array()
	for piece in pieces:
		var own := (inward * piece.place) * Shapes.triangles_of(piece.shape)
		if piece.place.basis.determinant() < 0:
			own.reverse()
		triangles.append_array(own)
	return {"mesh": mesh_file.call(triangles)} if triangles else {}
