extends "walker.gd"
## Plays a character on the server by commands, under the rules that players have: it revives, fetches and sells.

const FULL_LOAD := 2
const REACH := 2.2
const PAUSE := 0.6
const REVIVE_SECONDS := 2.5
# A player gets the first chance to help a bot up.
const PATIENCE := 20.0
# What is up the lift, or lies by a live coil, is left to players.
const HIGHEST_LOOT := 2.5
const COIL_RADIUS := 2.0

var _session: InterlockSession
var _tried: Dictionary[InterlockEntity, bool]
var _target: InterlockEntity
var _bunk := Vector3.ZERO
var _pause := 0.0
var _seconds_with_bot_down := 0.0


func _init(session: InterlockSession, tried: Dictionary[InterlockEntity, bool]) -> void:
	_session = session
	_tried = tried


func _physics_process(delta: float) -> void:
	var body := _session.find_entity(name)
	if body == null:
		return
	_pause -= delta
	if body.has_tag("downed") or body.get_holder():
		_wait_for_help(body)
		return
	_seconds_with_bot_down = _seconds_with_bot_down + delta if _downed() else 0.0
	if _pause <= 0:
		_work(body, delta)
	_session.command("set_pose", {player = body, at = position, view = view})


func start_at(bunk: Vector3, after_seconds: float) -> void:
	_bunk = bunk
	position = bunk
	_give_up()
	_pause += after_seconds


func _give_up() -> void:
	halt()
	_target = null
	_pause_for(PAUSE)


# It sees what the host's player sees, and so must wait as long for an outcome.
func _pause_for(seconds: float) -> void:
	_pause = seconds + _session.added_latency / 1000.0


func _wait_for_help(body: InterlockEntity) -> void:
	position = body.get_object().global_position
	if body.has_tag("downed"):
		_give_up()
	elif _pause <= 0:
		_session.command("dismount", {player = body})
		_give_up()


func _work(body: InterlockEntity, delta: float) -> void:
	var has_target := is_instance_valid(_target) and _target.is_present() and _target.get_holder() == null
	var patient := _patient()
	if patient and (not has_target or _target != patient):
		_go_to(patient)
	elif not has_arrived() and not (patient and _distance_to(patient) < REACH / 2):
		if not _open(door_ahead()):
			step(delta)
	elif has_target:
		_act(body)
	else:
		_choose(body)


func _choose(body: InterlockEntity) -> void:
	var loot := _nearest_loot()
	var carried := _loot_places(body).size()
	if carried >= FULL_LOAD or (carried > 0 and loot == null):
		_go_to(_session.find_entity("Hopper"))
	elif loot:
		_go_to(loot)
		_tried[loot] = true
	else:
		head_for(_bunk)
		_pause_for(PAUSE)
	# The map is not ready yet.
	if has_arrived():
		_tried.erase(loot)
		_give_up()


func _go_to(target: InterlockEntity) -> void:
	_target = target
	# At the ground's level, or the nearest spot might be on top of a shelf.
	head_for(target.get_object().global_position.slide(Vector3.UP))


func _act(body: InterlockEntity) -> void:
	var point := _target.get_object().global_position
	view = (position + EYE).direction_to(point)
	if _open(door_before(point)):
		return
	var places := _loot_places(body)
	var is_selling := _target.get_entity_name() == "Hopper" and not places.is_empty()
	if is_selling:
		_session.command("select", {player = body, index = places[0].index})
	var is_reviving := _target.entity_class == "player"
	_use(_target, "", REVIVE_SECONDS if is_reviving else PAUSE)
	if not is_selling or places.size() == 1:
		_target = null


# Whether there is a door to wait for.
func _open(door: InterlockEntity) -> bool:
	if door and door.get_state() == "closed":
		# By name, or the second of two bots would close it again.
		_use(door, "open", PAUSE)
	return door != null


func _use(target: InterlockEntity, action: String, seconds: float) -> void:
	_session.command("release", {player = str(name)})
	_session.command("use", {player = str(name), target = target, action = action})
	_pause_for(seconds)


func _downed() -> Array[InterlockEntity]:
	return _session.find_entities("player").filter(func(mate: InterlockEntity) -> bool: return mate.has_tag("downed"))


func _patient() -> InterlockEntity:
	for mate in _downed():
		if mate.get_holder() == null and (not mate.has_tag("bot") or _seconds_with_bot_down > PATIENCE):
			return mate
	return null


func _nearest_loot() -> InterlockEntity:
	var nearest: InterlockEntity = null
	for thing in _session.find_entities("carryable"):
		var is_free := thing.has_tag("loot") and thing.get_holder() == null and not _tried.has(thing)
		if is_free and _is_safe(thing) and (nearest == null or _distance_to(thing) < _distance_to(nearest)):
			nearest = thing
	return nearest


func _is_safe(thing: InterlockEntity) -> bool:
	var point := thing.get_object().global_position
	for coil in _session.find_entities("Arc"):
		if coil.get_object().global_position.distance_to(point) < COIL_RADIUS:
			return false
	return point.y < HIGHEST_LOOT


func _loot_places(body: InterlockEntity) -> Array[InterlockPlace]:
	return body.get_places().filter(func(place: InterlockPlace) -> bool: return place.thing != null)


func _distance_to(entity: InterlockEntity) -> float:
	return position.distance_to(entity.get_object().global_position)
