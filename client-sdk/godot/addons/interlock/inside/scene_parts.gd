@tool
extends RefCounted
## The entities of one scene, and what each is called. Writing a world and following one both name them here.
##
## An entity has its object's name. Where several objects share one, each has its path from the root instead.

const Self := preload("scene_parts.gd")


## One entity of the scene.
class Part:
	var scene: WeakRef
	var entity: InterlockEntity
	## The nearest above it.
	var parent: Part
	var name: String
	var place: Transform3D

	## As a target that this entity's author wrote is called in the whole world.
	func target(written_as: String) -> String:
		var parts: Self = scene.get_ref()
		var reached := parts.named_near(entity, written_as)
		if reached == null:
			parts._doubt_if_shared(entity, written_as)
		return reached.name if reached else written_as

	## As a world file has the value of a table's property. Its vectors are points.
	func written(value: Variant) -> Variant:
		if value is Array:
			var tables: Array = value
			return tables.filter(func(table: Variant) -> bool: return table != null).map(written)
		if value is InterlockTable:
			return (value as InterlockTable)._to_keys(self)
		return place * (value as Vector3) if value is Vector3 else value


var root: Node
## Its file's, less the extension.
var name: String
## In the order of the tree.
var parts: Array[Part] = []
var by_name: Dictionary[String, Part] = {}
## What is wrong with an entity, that the server could not tell. It grows as targets are asked for.
var faults: Dictionary[InterlockEntity, String] = {}
## Those that stop nothing.
var warnings: Dictionary[InterlockEntity, String] = {}

var _origin := Transform3D.IDENTITY
var _by_object: Dictionary[Node, Part] = {}
var _by_object_name: Dictionary[String, Array] = {}


## A scene that is spawned has its root at the origin, and its root may be an entity.
func _init(scene_root: Node, is_spawned: bool) -> void:
	root = scene_root
	name = name_of(root.scene_file_path)
	var spatial := root as Node3D
	if spatial and is_spawned:
		_origin = Transform3D.IDENTITY.scaled(spatial.scale)
	elif spatial:
		_origin = spatial.global_transform if spatial.is_inside_tree() else spatial.transform
	_gather(root, null, is_spawned)
	var in_one_case := {}
	for part in parts:
		part.name = _name_for(part.entity.get_object())
		by_name[part.name] = part
		var first: String = in_one_case.get_or_add(part.name.to_lower(), part.name)
		if first != part.name:
			faults[part.entity] = "'%s' and '%s' are one name, since letter case does not count" % [first, part.name]


static func name_of(scene_path: String) -> String:
	return scene_path.get_file().get_basename() if scene_path else "world"


## The scene that is being edited.
static func around(entity: InterlockEntity) -> Self:
	var world := InterlockWorld._around(entity)
	if world:
		return Self.new(world.get_parent(), false)
	return Self.new(entity.owner if entity.owner else entity.get_parent(), true)


## The entity that its root is, or null.
func root_part() -> Part:
	return _by_object.get(root)


func is_object(node: Node) -> bool:
	return _by_object.has(node)


## Where the node is, whether or not the scene is in a tree.
func place_of(node: Node) -> Transform3D:
	if node == root:
		return _origin
	var spatial := node as Node3D
	if spatial == null:
		return Transform3D.IDENTITY
	return spatial.transform if spatial.top_level else place_of(node.get_parent()) * spatial.transform


## The one object of that name in the smallest scene instance around `asker` that has any, or null.
func named_near(asker: InterlockEntity, object_name: String) -> Part:
	var namesakes: Array = _by_object_name.get(object_name.to_lower(), [])
	var scope: Node = asker.owner if asker.owner else root
	while scope:
		var inside := [scope] if scope in namesakes else namesakes.filter(scope.is_ancestor_of)
		if inside:
			return _by_object[inside[0]] if inside.size() == 1 else null
		# An instance's root is renamed where it is placed, and its own wiring does not know that.
		if is_object(scope) and _first_name_of(scope).nocasecmp_to(object_name) == 0:
			return _by_object[scope]
		scope = null if scope == root else (scope.owner if scope.owner else root)
	return null


## The entity that a connection's target means, if that is known before the game runs.
func reached_from(asker: InterlockEntity, target: String) -> InterlockEntity:
	var part: Part = by_name.get(target, named_near(asker, target))
	var own: Part = _by_object.get(asker.get_object())
	if target == "!self":
		part = own
	elif target == "!parent" and own:
		part = own.parent
	return part.entity if part else null


# The server has no entity of that name, and would take it for a class: `Door` for every door.
func _doubt_if_shared(asker: InterlockEntity, target: String) -> void:
	var namesakes: Array = _by_object_name.get(target.to_lower(), [])
	var names := namesakes.map(func(object: Node) -> String: return _by_object[object].name)
	if names.size() > 1 and target not in names:
		faults[asker] = "several objects are called '%s': name one of %s" % [target, ", ".join(names.slice(0, 5))]


func _gather(node: Node, above: Part, may_be_object: bool) -> void:
	for child in node.get_children():
		if child is not InterlockEntity:
			continue
		if may_be_object and node is Node3D and not is_object(node):
			above = _add(child, above)
		else:
			faults[child as InterlockEntity] = "its parent must be a Node3D of its own, and not the world's root"
	for child in node.get_children():
		if child is not InterlockSession:
			_gather(child, above, true)


func _add(entity: InterlockEntity, above: Part) -> Part:
	var object := entity.get_object()
	var part := Part.new()
	part.scene = weakref(self)
	part.entity = entity
	part.parent = above
	part.place = place_of(object)
	parts.append(part)
	_by_object[object] = part
	var namesakes: Array = _by_object_name.get_or_add(object.name.to_lower(), [])
	namesakes.append(object)
	return part


# A template's parts share the world's names, so they carry the template's.
func _name_for(object: Node3D) -> String:
	if object == root:
		return name
	var is_alone := _by_object_name[object.name.to_lower()].size() == 1
	var own := str(object.name) if is_alone else str(root.get_path_to(object))
	return name.path_join(own) if is_object(root) else own


static func _first_name_of(instance: Node) -> String:
	if not instance.scene_file_path:
		return ""
	return (load(instance.scene_file_path) as PackedScene).get_state().get_node_name(0)
