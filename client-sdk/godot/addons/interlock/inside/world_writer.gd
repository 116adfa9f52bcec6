@tool
extends RefCounted
## Turns scenes into the files of their worlds. Hosting, exporting and the editor's warnings all start here.

const EntityKeys := preload("entity_keys.gd")
const Finding := preload("finding.gd")
const SceneParts := preload("scene_parts.gd")
const Shapes := preload("shapes.gd")
const Toml := preload("toml.gd")
# A server offers every world in its folder, and none in a subfolder.
const PARTS := "parts"

var writes_solids := true
var files: Dictionary[String, PackedByteArray] = {}
## What is wrong with the scenes before any file is read.
var faults: Array[Finding] = []

var _warnings: Array[Finding] = []
var _worlds := PackedStringArray()
var _tomls: Dictionary[String, Toml] = {}
var _scene_paths: Dictionary[String, String] = {}
var _mesh_files: Dictionary[Shape3D, String] = {}


## Gives the file of the one to start on.
func add_worlds_of(session: InterlockSession) -> String:
	for level in session.levels:
		add_level(level)
	if session.levels.is_empty():
		var world := InterlockWorld._around(session)
		if world:
			add_world(world)
		else:
			_add_fault(null, "there is no InterlockWorld at the scene's root, and the session has no levels")
	return _worlds[0] if _worlds else ""


func add_level(level: PackedScene) -> void:
	if level == null:
		_add_fault(null, "one of the session's levels is empty")
		return
	var root := level.instantiate()
	var world := InterlockWorld._in(root)
	if world:
		add_world(world)
	else:
		_add_fault(null, "%s has no InterlockWorld under its root" % level.resource_path)
	root.free()


func add_world(world: InterlockWorld) -> void:
	var scene := _read(world.get_parent(), false)
	var path := scene.name + ".toml"
	var toml := Toml.new()
	var settings := {"up": "y", "top_speed": world.top_speed, "use_range": world.use_range}
	settings["scripts"] = world.scripts.filter(is_instance_valid).map(_add_script)
	toml.add_table("", settings.merged(world.other_keys), _source(scene, world))
	_add_contents(toml, scene, world, PARTS)
	for packed: PackedScene in world.spawnable.filter(is_instance_valid):
		_add_spawnable(toml, packed, world, scene.name)
	if world.player_scene:
		_add_player(toml, world)
	_worlds.append(path)
	_add_toml(path, toml)


func check_all() -> Array[Finding]:
	var findings := faults.duplicate()
	findings.append_array(_warnings)
	var authoring := InterlockNativeAuthoring.new()
	for path in files:
		authoring.add_file(path, files[path])
	for path in _worlds:
		var report := authoring.check(path)
		for line: String in report.findings:
			findings.append(finding_from(line, not report.loads))
	return findings


## `line` is the server's "file:line: cause".
func finding_from(line: String, is_fault: bool) -> Finding:
	var finding := Finding.new()
	finding.text = line
	finding.is_fault = is_fault
	var fields := line.split(":", true, 2)
	var toml: Toml = _tomls.get(fields[0]) if fields.size() == 3 else null
	var source := toml.source_of(fields[1].to_int()) if toml else null
	if source:
		finding.text = fields[2].strip_edges()
		finding.place = source.place
		finding.node_id = source.node_id
	return finding


func write_to(folder: String) -> Error:
	for finding in check_all():
		if finding.is_fault:
			push_error("Interlock cannot export: " + finding.describe())
			return ERR_INVALID_DATA
		push_warning(finding.describe())
	for path in files:
		var error := _write(folder.path_join(path), files[path])
		if error != OK:
			push_error("Interlock cannot write %s: %s" % [folder.path_join(path), error_string(error)])
			return error
	for path in _worlds:
		print("Wrote ", ProjectSettings.globalize_path(folder.path_join(path)))
	# Or Godot would import the meshes, and ship them with the game.
	return _write(folder.path_join(PARTS).path_join(".gdignore"), [])


static func _write(path: String, bytes: PackedByteArray) -> Error:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE


func _read(root: Node, is_spawned: bool) -> SceneParts:
	var scene := SceneParts.new(root, is_spawned)
	var namesake: String = _scene_paths.get_or_add(scene.name.to_lower(), root.scene_file_path)
	if namesake != root.scene_file_path:
		_add_fault(null, "%s and %s need different names" % [namesake, root.scene_file_path])
	return scene


func _add_spawnable(toml: Toml, packed: PackedScene, world: InterlockWorld, level_name: String) -> void:
	var scene := _read(packed.instantiate(), true)
	if scene.root_part():
		_add_contents(toml, scene, world, PARTS)
	else:
		# Each level has its own, since its layers decide what is solid.
		var path := "%s/%s.%s.toml" % [PARTS, level_name, scene.name]
		var prefab := Toml.new()
		prefab.add_table("", {"up": "y"}, _source(scene, scene.root))
		_add_contents(prefab, scene, world, "")
		_add_toml(path, prefab)
		toml.add_table("prefab", {"name": scene.name, "file": path}, _source(scene, scene.root))
	scene.root.free()


func _add_player(toml: Toml, world: InterlockWorld) -> void:
	var scene := _read(world.player_scene.instantiate(), true)
	var part := scene.root_part()
	if part and (part.entity.entity_class != "player" or scene.parts.size() > 1):
		_add_fault(_source(scene, part.entity), "a player's scene has one entity, of the class player")
	elif part:
		var keys := EntityKeys.of(scene, part, world, Callable())
		keys.erase("name")
		keys["template"] = true
		toml.add_table("entity", keys, _source(scene, part.entity))
	_add_findings_of(scene)
	scene.root.free()


# `to_parts` leads from the file's folder to the meshes'.
func _add_contents(toml: Toml, scene: SceneParts, world: InterlockWorld, to_parts: String) -> void:
	for piece: Shapes.Piece in Shapes.solids_of(scene) if writes_solids else []:
		var stops := {
			"solid": piece.layers & world.solid_layers != 0,
			"opaque": piece.layers & world.opaque_layers != 0,
		}
		var keys := _solid_keys(piece, to_parts) if stops.solid or stops.opaque else {}
		if keys:
			toml.add_table("solid", keys.merged(stops), _source(scene, piece.node))

	for part in scene.parts:
		var keys := EntityKeys.of(scene, part, world, _add_mesh.bind(to_parts))
		if part == scene.root_part():
			keys["template"] = true
		toml.add_table("entity", keys, _source(scene, part.entity))
	_add_findings_of(scene)


func _add_findings_of(scene: SceneParts) -> void:
	for entity in scene.faults:
		_add_fault(_source(scene, entity), scene.faults[entity])
	for entity in scene.warnings:
		var warning := _source(scene, entity)
		warning.text = scene.warnings[entity]
		_warnings.append(warning)


# Empty for a shape that has no triangles.
func _solid_keys(piece: Shapes.Piece, to_parts: String) -> Dictionary:
	var place := piece.place
	var rotation := place.basis.get_rotation_quaternion()
	var turn := {} if rotation.is_equal_approx(Quaternion.IDENTITY) else {"rotation": rotation}
	var half := piece.box_size() / 2
	if half.x * half.y * half.z > 0:
		return {"min": place.origin - half, "max": place.origin + half}.merged(turn)

	var keys := {"at": place.origin}
	if piece.is_sheared():
		keys["mesh"] = _add_mesh(Transform3D(place.basis, Vector3.ZERO) * Shapes.triangles_of(piece.shape), to_parts)
	else:
		if not _mesh_files.has(piece.shape):
			_mesh_files[piece.shape] = _add_mesh(Shapes.triangles_of(piece.shape), "")
		var file := _mesh_files[piece.shape]
		keys.merge({"mesh": to_parts.path_join(file) if file else "", "scale": place.basis.get_scale()}.merged(turn))
	return keys if keys.mesh else {}


# Named by its content, so that equal shapes share a file. Empty if it has no triangles.
func _add_mesh(triangles: PackedVector3Array, to_parts: String) -> String:
	if triangles.is_empty():
		return ""
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(triangles.to_byte_array())
	var file := hashing.finish().hex_encode().left(16) + ".glb"
	if not files.has(PARTS.path_join(file)):
		files[PARTS.path_join(file)] = Shapes.glb_of(triangles)
	return to_parts.path_join(file)


func _add_script(lua: InterlockLua) -> String:
	var path := PARTS.path_join(lua.resource_path.trim_prefix("res://"))
	files[path] = lua.source
	return path


func _add_toml(path: String, toml: Toml) -> void:
	_tomls[path] = toml
	files[path] = toml.to_bytes()


func _add_fault(source: Finding, text: String) -> void:
	var fault := source if source else Finding.new()
	fault.text = text
	fault.is_fault = true
	faults.append(fault)


static func _source(scene: SceneParts, node: Node) -> Finding:
	var source := Finding.new()
	source.place = "%s, %s" % [scene.name, scene.root.get_path_to(node)]
	source.node_id = node.get_instance_id()
	return source
