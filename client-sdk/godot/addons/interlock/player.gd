@tool
@icon("icons/player.svg")
class_name InterlockPlayer
extends Node
## Plays as its parent, the character that this machine moves.
##
## It tells the server where she stands and looks, puts her where the server says, and passes on the use key. Her feet
## are at the bottom of her collision shapes. A method that gives a number has made a request, unless that is 0: the
## scene shows it by the end of the frame, and exactly one [signal verdict] follows.

## The server has answered a request.
signal verdict(answer: InterlockVerdict)
## She has been put somewhere. [param reason] is empty for a spawn or a teleport.
signal corrected(reason: String)
## A press found nothing to use.
signal denied
## Her count of an item has changed.
signal item_changed(item: String, count: int)

const Shapes := preload("inside/shapes.gd")
# She still stands on a lift that has sunk a little under her.
const GROUND_REACH := 0.4
# Jolt sweeps her body from the seat to the exit in its next step, and would knock away what she has left.
const STEPS_TO_GET_OUT := 2

## By default the nearest in the tree.
@export var session: InterlockSession
## What she aims with. By default her first [Camera3D]. For a view from behind, give her head.
@export var eye: Node3D
## Where the thing in her hand is drawn. By default at her waist.
@export var hand: Node3D:
	set(value):
		hand = value
		if entity:
			entity.hand = value
## The use key. If the input map lacks it, it is E. With none, call [method press] and [method release].
@export var use_action := &"use"

## Her own entity, with her tags, variables, places and cues. It stays the same from level to level.
var entity: InterlockEntity

var _character: Node3D
var _feet := Vector3.ZERO
var _ground := 0
var _collides := true
var _layer := 0
var _mask := 0
var _steps_without_layer := 0
var _ray := PhysicsRayQueryParameters3D.new()


func _init() -> void:
	process_physics_priority = 100
	if Engine.is_editor_hint():
		return
	entity = InterlockEntity.new()
	entity.entity_class = "player"
	entity.place_changed.connect(_on_place_changed)
	# It must not be among the scene's entities, which a host makes its world of.
	add_child(entity, false, INTERNAL_MODE_BACK)


func _ready() -> void:
	_character = get_parent() as Node3D
	if Engine.is_editor_hint() or _character == null:
		return
	if session == null:
		session = _nearest_session()
	if eye == null:
		eye = _first_camera()
	if session == null or eye == null:
		var missing := "an InterlockSession" if session == null else "a Camera3D or an Eye"
		push_error("%s needs %s." % [get_path(), missing])
		return
	if use_action and not InputMap.has_action(use_action):
		var key := InputEventKey.new()
		key.physical_keycode = KEY_E
		InputMap.add_action(use_action)
		InputMap.action_add_event(use_action, key)

	_feet.y = Shapes.bottom_of(_character)
	if _character is PhysicsBody3D:
		_ray.exclude = [(_character as PhysicsBody3D).get_rid()]
	_take_over()


func _exit_tree() -> void:
	if is_instance_valid(session) and session._player == self:
		session._player = null


func _enter_tree() -> void:
	if _character and eye and entity and is_instance_valid(session):
		_take_over()


func _unhandled_input(event: InputEvent) -> void:
	if _client() and use_action and event.is_action_pressed(use_action):
		press()


# The key may come up over a menu that takes the event.
func _input(event: InputEvent) -> void:
	if _client() and use_action and event.is_action_released(use_action):
		release()


func _physics_process(_delta: float) -> void:
	_finish_getting_out()
	if _client() == null:
		return
	# She may have crouched.
	_feet.y = Shapes.bottom_of(_character)
	if is_seated():
		_follow_seat()
	elif _character is PhysicsBody3D:
		_feel_around(_character as PhysicsBody3D)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node3D:
		return ["Its parent must be the player's character."]
	if eye == null and _first_camera() == null:
		return ["It has nothing to aim with. Add a Camera3D to the character, or set Eye."]
	return []


## What her running use is, or else what a press would do, or [code]null[/code]. It has the HUD's prompt and progress,
## and the reason if it would be refused.
func get_offer() -> InterlockOffer:
	if not _send_pose():
		return null
	var running := _client().get_own_use()
	var target := session._stage.entity_of(running.entity if running else _client().aim())
	if target == null:
		return null
	for offer in target.get_offers():
		if running.is_empty():
			return offer
		if offer._side == running.side and offer._action == running.action:
			offer.reason = ""
			offer.fail = ""
			offer.is_running = true
			return offer
	return null


## The thing in her hand, or [code]null[/code].
func get_held() -> InterlockEntity:
	return session.find_entity("!held") if _client() else null


## Whether she is in a seat, or carried. She is then kept there, and collides with nothing.
func is_seated() -> bool:
	return entity != null and entity.get_holder() != null


## While a side's walk runs: where the game should take her feet. Otherwise [code]null[/code].
func get_walk_target() -> Variant:
	var running := _client().get_own_use() if _client() else {}
	return running.walk_to if running.get("walking") else null


## The use key goes down, on what she aims at.
func press() -> void:
	if _send_pose():
		_client().press()


## The use key comes up, after [method press] or [method use].
func release() -> void:
	if _client():
		_client().release()


## The use key goes down on an offer of the game's choosing. [param argument] may be a keypad's code.
func use(offer: InterlockOffer, argument: Variant = null) -> int:
	if not _send_pose():
		return 0
	return _client().use(_handle_of(offer.entity), offer._side, offer._action, _value_of(argument))


## Cancels her running use.
func interrupt() -> void:
	if _client():
		_client().interrupt()


## Her action of the kind [code]game[/code] is done.
func complete(argument: Variant = null) -> void:
	if _client():
		_client().complete(_value_of(argument))


## Selects a place of her first slot. What is there is in her hand. Her entity's variable [code]selected[/code] has it.
func select(index: int) -> int:
	return _client().select(index) if _client() else 0


## Moves a thing to a place of hers or of a container in reach. It swaps with what is there, or joins that stack.
## An [param amount] below its stack's splits that. With no place it is put down, and so is a teammate.
func move(thing: InterlockEntity, to: InterlockPlace, amount := 0) -> int:
	if not _send_pose():
		return 0
	if to == null:
		return _client().move(_handle_of(thing), 0, "", 0, amount)
	return _client().move(_handle_of(thing), _handle_of(to.holder), to.slot, to.index, amount)


## Drops what is in her hand, or else lets down a teammate whom she carries.
func put_down() -> int:
	return _client().put_down() if _send_pose() else 0


## Throws what is in her hand, from her eye.
func throw(velocity: Vector3) -> int:
	if not _send_pose():
		return 0
	var held := get_held()
	if held:
		held._puppet.launch = velocity
	return _client().throw_held(velocity)


## Leaves her seat.
func dismount() -> int:
	return _client().dismount() if _client() else 0


## Asks to be the one whose physics moves a body. Walking into one asks by itself.
func own(body: InterlockEntity) -> int:
	return _client().own(_handle_of(body)) if _send_pose() else 0


func _client() -> InterlockNativeClient:
	return session._client if is_instance_valid(session) and session._player == self else null


func _handle_of(other: InterlockEntity) -> int:
	return other._puppet.handle if other and other._puppet else 0


func _value_of(argument: Variant) -> Variant:
	return session._stage.value_for(_client(), argument)


func _nearest_session() -> InterlockSession:
	var around := get_parent()
	while around and around is not InterlockSession:
		var found := around.find_children("*", "InterlockSession", true, false)
		if found:
			return found[0]
		around = around.get_parent()
	return around


func _first_camera() -> Camera3D:
	var cameras := get_parent().find_children("*", "Camera3D", true, false)
	return cameras[0] if cameras else null


# The session may have begun before she was made.
func _take_over() -> void:
	session._player = self
	if session._client:
		session._stage.hand_over_to(self)


func _send_pose() -> bool:
	if _client() == null:
		return false
	var feet := _character.global_transform * _feet
	var aim := eye.global_transform
	_client().set_pose(feet, -aim.basis.z.normalized(), aim.origin.y - feet.y, _ground)
	return true


func _feel_around(body: PhysicsBody3D) -> void:
	var ground := session._stage.puppet_of_collider(_collider_under(body))
	_ground = ground.handle if ground else 0

	var walker := body as CharacterBody3D
	for index in walker.get_slide_collision_count() if walker else 0:
		var touched := session._stage.puppet_of_collider(walker.get_slide_collision(index).get_collider_id())
		if touched and touched != ground and touched.is_worth_claiming(session._now()):
			own(touched.entity)


func _collider_under(body: PhysicsBody3D) -> int:
	var feet := body.global_transform * _feet
	_ray.from = feet + Vector3.UP * GROUND_REACH
	_ray.to = feet + Vector3.DOWN * GROUND_REACH
	_ray.collision_mask = body.collision_mask
	var hit := body.get_world_3d().direct_space_state.intersect_ray(_ray)
	if hit:
		return hit.collider_id
	# She may stand on an edge. Testing her whole shape costs several times as much.
	var below := body.move_and_collide(Vector3.DOWN * GROUND_REACH, true)
	return below.get_collider_id() if below else 0


func _take(event: Dictionary) -> void:
	match event.kind:
		"verdict":
			if event.user == session._stage.own_handle:
				var answer := InterlockVerdict.new(event, session._stage.entity_of(event.entity))
				if answer.entity:
					answer.entity._announce(event, answer, entity)
				verdict.emit(answer)
		"corrected":
			_put_at(event.value)
			if not event.reason:
				_face(_client().get_view(session._stage.own_handle))
			corrected.emit(event.reason)
		"denied":
			denied.emit()
		"item_changed":
			item_changed.emit(event.name, event.value)


func _on_place_changed(holder: InterlockEntity, _slot: String, _index: int) -> void:
	_set_colliding(holder == null)
	if holder == null and entity._puppet:
		_put_at(entity._puppet.info().at)


# A rider is inside what she rides, and would push it away.
func _set_colliding(collides: bool) -> void:
	var body := _character as CollisionObject3D
	if body == null or collides == _collides:
		return
	_collides = collides
	if collides:
		body.collision_mask = _mask
		_steps_without_layer = STEPS_TO_GET_OUT
		return
	if _steps_without_layer == 0:
		_layer = body.collision_layer
	_steps_without_layer = 0
	_mask = body.collision_mask
	body.collision_layer = 0
	body.collision_mask = 0


func _finish_getting_out() -> void:
	if _steps_without_layer == 1:
		(_character as CollisionObject3D).collision_layer = _layer
	_steps_without_layer = maxi(_steps_without_layer - 1, 0)


func _follow_seat() -> void:
	_move_to(_client().get_drawn_at(session._stage.own_handle))


func _put_at(feet: Vector3) -> void:
	_move_to(feet)
	_character.reset_physics_interpolation()


func _move_to(feet: Vector3) -> void:
	_ground = 0
	_character.global_position = feet - _character.global_basis * _feet
	if _character is CharacterBody3D:
		(_character as CharacterBody3D).velocity = Vector3.ZERO


func _face(view: Vector3) -> void:
	var wanted := view.slide(Vector3.UP)
	var facing := (-eye.global_basis.z).slide(Vector3.UP)
	if not wanted.is_zero_approx() and not facing.is_zero_approx():
		_character.rotate_y(facing.signed_angle_to(wanted, Vector3.UP))
