@tool
@icon("icons/entity.svg")
class_name InterlockEntity
extends Node
## Makes its parent an entity: a door, a lever, a thing to carry, a trigger.
##
## The parent is its [i]object[/i], and gives it its name, its place and its shape. A door swings about the object's
## origin. While a session runs, the object is moved, hidden and shown as the server and prediction have it.
## The inspector's [b]Keys[/b] are those of the class, as the manual's page on classes lists them. In code they are
## [code]set("keys/locked", true)[/code].

## The state that is shown has changed, by prediction and rollback too. It also comes when the entity does.
signal state_changed(state: String)
## The wiring has sent an input that is the game's to carry out: a sound, a light.
signal cue(input: String, value: Variant, activator: InterlockEntity)
## The predicted state or cue of that name proved wrong. Stop its sound.
signal retracted(what: String)
## A variable has changed. One that was erased is [code]null[/code].
signal variable_changed(variable: String, value: Variant)
## It has got or lost a tag.
signal tag_changed(tag: String, has_it: bool)
## It has gone into a slot, or with no [param holder] out of one.
signal place_changed(holder: InterlockEntity, slot: String, index: int)
## Another player, or nobody, now moves this body.
signal owner_changed(player: InterlockEntity)
## Any player's use of it has begun.
signal use_started(user: InterlockEntity)
## That use is over.
signal use_finished(user: InterlockEntity, interrupted: bool)
## The server has answered this machine's request about it.
signal verdict(answer: InterlockVerdict)
## One of its outputs has fired. Only a host or a trusted client is told.
signal output_fired(output: String, value: Variant, activator: InterlockEntity)

const Classes := preload("inside/classes.gd")
const Puppet := preload("inside/puppet.gd")
const KEY_PREFIX := "keys/"

## What it is. This decides its states, keys, inputs and outputs.
@export var entity_class := "prop":
	set(value):
		entity_class = value
		notify_property_list_changed()
## For the class [code]player[/code]: where the thing in her hand is drawn.
@export var hand: Node3D
## The ways to use it. A door, a button or a thing to carry works without any.
@export var sides: Array[InterlockSide] = []:
	set(value):
		sides = value
		_introduce(sides)
## Its wiring.
@export var outputs: Array[InterlockConnection] = []:
	set(value):
		outputs = value
		_introduce(outputs)
## Places for things or players. A thing that is under it in the scene starts in one.
@export var slots: Array[InterlockSlot] = []

@export_group("Starts With")
## Conditions and slots can ask for these.
@export var tags := PackedStringArray()
## Numbers, texts and truth values, for wiring and scripts.
@export var variables: Dictionary[String, Variant] = {}
## Counts, as of the coins in a purse.
@export var items: Dictionary[String, int] = {}

@export_group("Game And Scripts")
## Inputs to pass on as [signal cue]. A [code]prop[/code] passes on all that it lacks.
@export var cues := PackedStringArray()
## By input, the function of the world's Lua that takes it.
@export var handlers: Dictionary[String, String] = {}
## Outputs that the game or a script fires.
@export var extra_outputs := PackedStringArray()

var _keys: Dictionary[String, Variant] = {}
# Null while the server has no such entity.
var _puppet: Puppet


func _get_property_list() -> Array[Dictionary]:
	# The last group of exports would take them in.
	var properties: Array[Dictionary] = [{name = "", type = TYPE_NIL, usage = PROPERTY_USAGE_GROUP}]
	var keys := Classes.keys_of(entity_class)
	for key: String in keys:
		var choices: Array = keys[key].choices
		properties.append({
			name = KEY_PREFIX + key,
			type = typeof(keys[key].default),
			hint = PROPERTY_HINT_ENUM if choices else PROPERTY_HINT_NONE,
			hint_string = ",".join(choices),
			usage = PROPERTY_USAGE_DEFAULT if _keys.has(key) else PROPERTY_USAGE_EDITOR,
		})
	return properties


func _get(property: StringName) -> Variant:
	if not property.begins_with(KEY_PREFIX):
		return null
	return _keys.get(property.trim_prefix(KEY_PREFIX), _property_get_revert(property))


# A scene may give a key before the class that has it.
func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(KEY_PREFIX):
		return false
	var key := property.trim_prefix(KEY_PREFIX)
	if not Classes.has_key(key):
		push_error("No Interlock class has the key '%s', which the node '%s' sets." % [key, name])
	_keys[key] = value
	return true


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	var key: Dictionary = Classes.keys_of(entity_class).get(property.trim_prefix(KEY_PREFIX), {})
	return key.get("default") if property.begins_with(KEY_PREFIX) else null


func _validate_property(property: Dictionary) -> void:
	if property.name == "entity_class":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(Classes.names())
	elif property.name == "hand" and entity_class != "player":
		property.usage = PROPERTY_USAGE_NO_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var world := InterlockWorld._around(self)
	if world:
		return world._warnings_for(self)
	return [] if get_object() else ["Its parent must be the Node3D that it makes an entity of."]


## The node that it ties to its entity.
func get_object() -> Node3D:
	var parent := get_parent()
	return (parent.get_parent() if parent is InterlockPlayer else parent) as Node3D


## Whether the server has it, and this machine knows of it. If not, queries give nothing.
func is_present() -> bool:
	return _puppet != null


## What wiring and commands call it, or a player's name.
func get_entity_name() -> String:
	return _puppet.name if _puppet else ""


## Such as [code]opening[/code].
func get_state() -> String:
	return _puppet.state if _puppet else ""


## From 0 to 1: how far a door is open, a wheel turned or a task done.
func get_position() -> float:
	return _puppet.info().get("position", 0.0) if _puppet else 0.0


## Where a player looks.
func get_view() -> Vector3:
	return _puppet.client.get_view(_puppet.handle) if _puppet else Vector3.ZERO


## A variable, or a key such as [code]locked[/code]. It is [code]null[/code] if there is none, or it is secret.
func get_variable(variable: String) -> Variant:
	if _puppet == null:
		return null
	return _puppet.stage.value_from(_puppet.client, _puppet.client.get_variable(_puppet.handle, variable))


## Whether it has the tag now.
func has_tag(tag: String) -> bool:
	return _puppet != null and _puppet.client.has_tag(_puppet.handle, tag)


## It is known only of this machine's player, and of a purse.
func get_item_count(item: String) -> int:
	return _puppet.client.get_item_count(_puppet.handle, item) if _puppet else 0


## What it is in a slot of, or [code]null[/code].
func get_holder() -> InterlockEntity:
	return _puppet.stage.entity_of(_puppet.holder_handle) if _puppet else null


## Every place of every slot, in order: what an inventory screen draws.
func get_places() -> Array[InterlockPlace]:
	var places: Array[InterlockPlace] = []
	if _puppet:
		for told: Dictionary in _puppet.client.get_places(_puppet.handle):
			places.append(InterlockPlace.new(told, self, _puppet.stage.entity_of(told.thing)))
	return places


## What this machine's player could do with it. The one that a press would take comes first.
func get_offers() -> Array[InterlockOffer]:
	var offers: Array[InterlockOffer] = []
	if _puppet:
		for told: Dictionary in _puppet.client.get_offers(_puppet.handle):
			offers.append(InterlockOffer.new(told, _puppet.stage.entity_of(told.entity)))
	return offers


# `value` and `other` are the event's value and user, as the game knows them.
func _announce(event: Dictionary, value: Variant, other: InterlockEntity) -> void:
	match event.kind:
		"state_changed":
			state_changed.emit(event.name)
		"cue":
			cue.emit(event.name, value, other)
		"retracted":
			retracted.emit(event.name)
		"variable_changed":
			variable_changed.emit(event.name, value)
		"tag_changed":
			tag_changed.emit(event.name, value)
		"place_changed":
			place_changed.emit(other, event.name, value)
		"owner_changed":
			owner_changed.emit(other)
		"use_started":
			use_started.emit(other)
		"use_finished":
			use_finished.emit(other, event.interrupted)
		"verdict":
			verdict.emit(value)
		"output":
			output_fired.emit(event.name, value, other)


func _is_inspected() -> bool:
	var inspector: Object = Engine.get_singleton("EditorInterface").call("get_inspector")
	return inspector.call("get_edited_object") == self


# Lets the inspector suggest this entity's inputs and outputs.
func _introduce(tables: Array) -> void:
	for table: InterlockTable in tables:
		if table and Engine.is_editor_hint():
			table._belong_to(self)
