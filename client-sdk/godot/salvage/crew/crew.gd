extends NavigationRegion3D
## On the host: adds the bots, and maps each site for them once it has been generated.

const Bot := preload("bot.gd")
const NAMES: Array[String] = ["Bolt", "Rivet", "Shim", "Gasket", "Toggle", "Washer"]
const FIRST_BUNK := Vector3(-0.6, 0.6, 4.0)
const SECONDS_APART := 2.0

@export var session: InterlockSession
@export_range(0, 6) var size := 2

var _bots: Array[Bot] = []
# Shared, so that no two go for one piece of loot, and none is tried for ever.
var _tried: Dictionary[InterlockEntity, bool] = {}

@onready var _map_delay: Timer = $MapDelay


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed(&"down_bot"):
		return
	for bot in _bots:
		var body := session.find_entity(bot.name)
		if body and not body.has_tag("downed"):
			session.command("fire_output", {target = body, output = "OnDowned"})
			return


func _on_session_connected() -> void:
	if not session.is_hosting():
		return
	_tried.clear()
	for index in size:
		var bunk := FIRST_BUNK + Vector3(index % 2 * 1.2, 0, index * 0.4)
		if index == _bots.size():
			_add_bot(NAMES[index] + (" II" if session.find_entity(NAMES[index]) else ""), bunk)
		_bots[index].start_at(bunk, index * SECONDS_APART)
		_bots[index].set_physics_process(false)
	_map_delay.start()


# The rooms come one by one, so the map waits for the last.
func _on_session_entity_added(entity: InterlockEntity) -> void:
	if _bots and entity.entity_class == "prefab":
		_map_delay.start()


# Bots act on a view that is a little old, so some commands fail, as when the level has just changed.
func _on_session_command_finished(_ticket: int, error: String, _made: InterlockEntity) -> void:
	if error:
		print_verbose("A bot's command failed: ", error)


func _on_map_delay_timeout() -> void:
	var geometry := NavigationMeshSourceGeometryData3D.new()
	var mesh: NavigationMesh = navigation_mesh.duplicate()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, get_parent())
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	navigation_mesh = mesh
	for bot in _bots:
		bot.set_physics_process(true)


func _add_bot(bot_name: String, at: Vector3) -> void:
	session.command("add_character", {name = bot_name, at = at})
	session.command("tag", {player = bot_name, tag = "bot"})
	var bot := Bot.new(session, _tried)
	bot.name = bot_name
	add_child(bot)
	_bots.append(bot)
