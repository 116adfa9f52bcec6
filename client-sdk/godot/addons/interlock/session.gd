@tool
@icon("icons/session.svg")
class_name InterlockSession
extends Node
## Hosts a world or joins one, and keeps the scene as the server has it.
##
## The world is the scene that this node is in, which needs an [InterlockWorld], or else one of [member levels].
## An [InterlockPlayer] plays in it, and each [InterlockEntity] follows its entity.

## The view is whole: at first, after a lost link, and on each new level.
signal connected
## The link is lost, and the session is not. It resumes by itself.
signal reconnecting
## The session is over, or could not begin. [param reason] is for the player to read.
signal disconnected(reason: String)
## One of [member levels] has been added to the tree, in place of the last.
signal level_changed(level: Node)
## An entity has come: one of the level's, a spawned thing, or a player.
signal entity_added(entity: InterlockEntity)
## An entity is gone, or out of view.
signal entity_removed(entity: InterlockEntity)
## The server's answer to a [method command]. [param error] is empty if it was carried out.
signal command_finished(ticket: int, error: String, made: InterlockEntity)

enum Start {
	HOST_OR_JOIN, ## Hosts, or joins the game that already does. Run two instances, and they meet.
	JOIN, ## Joins.
	WAIT, ## Waits for [method host] or [method join].
}
enum Transport {
	UDP, ## Interlock's own, which [code]interlock-server[/code] speaks too.
	MULTIPLAYER_PEER, ## The game's [member MultiplayerAPI.multiplayer_peer]. This node's authority hosts.
}

const Classes := preload("inside/classes.gd")
const PeerLink := preload("inside/peer_link.gd")
const Stage := preload("inside/stage.gd")
const WorldWriter := preload("inside/world_writer.gd")

## What it does when the game starts.
@export var start := Start.HOST_OR_JOIN
## Scenes that each have an [InterlockWorld]. A host starts on the first, and the input [code]ChangeLevel[/code]
## goes on to another by its file's name. The one that the room runs is added under this node.
@export var levels: Array[PackedScene] = []
## Empty lets the server pick one.
@export var player_name := ""
## For development: holds packets back, half of the time in each direction.
@export_range(0, 2000, 1, "suffix:ms") var added_latency := 0:
	set(value):
		added_latency = clampi(value, 0, 2000)
		if _client:
			_client.set_added_latency(added_latency)

@export_group("Network")
## How packets travel.
@export var transport := Transport.UDP
## The server to join. A host listens here: [code]0.0.0.0[/code] lets in anybody who can reach it, unencrypted.
@export var address := "127.0.0.1"
## If a host is given 0, this becomes a free one.
@export_range(0, 65535) var port := 7777
## The room to join on an [code]interlock-server[/code]. Empty is [code]main[/code].
@export var room := ""
## Asks to be shown hidden slots, and to give [method command]s. A host may give those without it.
@export var trusted := false

@export_group("Hosting")
## Decides the room's random choices. With 0 it draws its own.
@export var room_seed := 0
## A folder, such as [code]user://recordings[/code], for what [code]interlock replay[/code] reads.
@export var record := ""

## A connect token, for a server with keys. Set it before [method join].
var token := ""

var _client: InterlockNativeClient
var _server: InterlockNativeServer
# A host's commands go through a client of their own, so that its player sees no more than a guest does.
var _director: InterlockNativeClient
var _player: InterlockPlayer
var _stage: Stage
var _link: PeerLink


func _init() -> void:
	# A paused game must keep its link, and what follows a hand must be placed after the hand.
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 100


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	if _stage == null:
		_stage = Stage.new(self)
		_stage.view_completed.connect(connected.emit)
		_stage.level_changed.connect(level_changed.emit)
		_stage.entity_added.connect(entity_added.emit)
		_stage.entity_removed.connect(entity_removed.emit)
		_link = PeerLink.new()
		add_child(_stage)
		add_child(_link)
	# The rest of the scene may still be adding to the world.
	_start_as_set.call_deferred()


func _exit_tree() -> void:
	_close()


func _process(_delta: float) -> void:
	if _client == null:
		return
	var now := _now()
	var client := _client
	if _player:
		_player._send_pose()
	_stage.send_bodies()
	if _server:
		_server.update(now)
	for event: Dictionary in client.update(now):
		# A handler may leave.
		if _client == client:
			_take(event)
	if _director:
		for event: Dictionary in _director.update(now):
			_take_as_director(event)
	if _client == client:
		_link.send()
		_stage.follow()


func _get_configuration_warnings() -> PackedStringArray:
	if levels.is_empty() and InterlockWorld._around(self) == null:
		return ["There is no world. Add an InterlockWorld to the scene's root, or list scenes under Levels."]
	return []


## Runs the world in this process, and plays in it. On an error, [signal disconnected] gives the cause.
func host() -> Error:
	leave()
	var server := _new_server()
	if transport == Transport.UDP and not _listen(server):
		return _fail(ERR_CANT_CREATE, server.get_error())
	return _host_on(server)


## Joins the server at [member address], or the authority of [member Node.multiplayer]. It does not wait:
## [signal connected] or [signal disconnected] follows.
func join() -> void:
	leave()
	var server := ""
	if transport == Transport.UDP:
		server = ("[%s]:%d" if address.contains(":") else "%s:%d") % [address, port]
	_open_client(server)
	if transport == Transport.MULTIPLAYER_PEER:
		_link.client = _client


## Ends the session, and a host's for everybody. The scene goes back to how it was made.
func leave() -> void:
	if _client:
		_end("the player left")


## Whether the world runs in this process.
func is_hosting() -> bool:
	return _server != null


## The round trip to a server over UDP, in milliseconds.
func get_round_trip() -> int:
	return _client.get_round_trip_ms() if _client else 0


## The first entity that [param pattern] names, or [code]null[/code]. See [method find_entities].
func find_entity(pattern: String) -> InterlockEntity:
	var found := find_entities(pattern)
	return found[0] if found else null


## [param pattern] is a name, a prefix with [code]*[/code], or failing those a class such as
## [code]player[/code] or a player's name. Letter case does not count.
func find_entities(pattern: String) -> Array[InterlockEntity]:
	var found: Array[InterlockEntity] = []
	if _client:
		for handle: int in _client.find_all(pattern):
			var entity := _stage.entity_of(handle)
			if entity:
				found.append(entity)
	return found


## Gives the server a command, as the host or a [member trusted] client. [param keys] are those that it has in a
## scenario or a script. Gives the ticket that [signal command_finished] repeats, or 0 if it could not be sent.
## [codeblock]
## session.command("spawn", {template = "crate", at = Vector3(0, 1, 0)})
## session.command("fire_input", {target = door, input = "Unlock"})
## [/codeblock]
func command(verb: String, keys := {}) -> int:
	if not Classes.verbs().has(verb):
		push_error("There is no command '%s'. There are: %s." % [verb, ", ".join(Classes.verbs().keys())])
		return 0
	var described: Dictionary = Classes.verbs()[verb]
	var member_of: Dictionary = described.members
	member_of = member_of.merged({"player": "player"})
	var members := {
		player = null, target = null, name = "", detail = "", value = null,
		at = Vector3.ZERO, delay = 0.0, rotation = Quaternion(0, 0, 0, 0), group = "",
	}
	var commander := _director if _director else _client
	for key: String in keys:
		if not member_of.has(key):
			push_error("The command '%s' has no key '%s'. It has: %s." % [verb, key, ", ".join(member_of.keys())])
			return 0
		members[member_of[key]] = _stage.value_for(commander, keys[key])
	if members.name is Array:
		# A holder that is given as an entity travels as its number.
		members.name = "#%d" % commander.get_entity(members.name[0]).get("number", 0)
	return commander.callv("command", [described.verb] + members.values()) if commander else 0


## A host's room, with its players. It is empty for a guest.
func save() -> PackedByteArray:
	return _server.save() if _server else PackedByteArray()


## After [method host]: goes on from a [method save]. After an error, which is logged, the room goes on as it was.
func restore(saved: PackedByteArray) -> Error:
	if _server == null:
		return ERR_UNCONFIGURED
	var restored := _server.restore(saved)
	if _server.get_error():
		push_warning(_server.get_error())
	return OK if restored else ERR_INVALID_DATA


func _now() -> float:
	return Time.get_ticks_usec() / 1e6


func _start_as_set() -> void:
	if start == Start.WAIT or _client or not is_inside_tree():
		return
	if start == Start.HOST_OR_JOIN:
		var server := _new_server()
		if _listen(server) if transport == Transport.UDP else is_multiplayer_authority():
			_host_on(server)
			return
	join()


func _new_server() -> InterlockNativeServer:
	var server := InterlockNativeServer.new()
	server.open(0, room_seed, ProjectSettings.globalize_path(record) if record else "")
	return server


func _listen(server: InterlockNativeServer) -> bool:
	var taken := server.listen(address, port)
	if taken != 0:
		port = taken
	return taken != 0


func _host_on(server: InterlockNativeServer) -> Error:
	var writer := WorldWriter.new()
	var first := writer.add_worlds_of(self)
	# A later level must not fail only when the players get there. Checking loads each level once more.
	for finding in writer.check_all() if levels.size() > 1 or OS.is_debug_build() else writer.faults:
		if finding.is_fault:
			return _fail(ERR_INVALID_DATA, finding.describe())
		push_warning(finding.describe())
	for path in writer.files:
		server.add_file(path, writer.files[path])
	if not server.load(first):
		return _fail(ERR_INVALID_DATA, writer.finding_from(server.get_error(), true).describe())

	_server = server
	_open_client("")
	_director = InterlockNativeClient.new()
	_director.open("", "", "", "", true, true)
	server.attach(_client.get_handle())
	server.attach(_director.get_handle())
	if transport == Transport.MULTIPLAYER_PEER:
		_link.server = server
	return OK


func _open_client(server: String) -> void:
	_client = InterlockNativeClient.new()
	_client.open(server, "" if _server else room, player_name, "" if _server else token, trusted, false)
	_client.set_added_latency(added_latency)
	_stage.open(_client)


func _fail(error: Error, reason: String) -> Error:
	push_error("Interlock cannot host: " + reason)
	disconnected.emit(reason)
	return error


func _close() -> void:
	if _client == null:
		return
	_client.set_added_latency(0)
	_client.leave()
	if _server:
		_server.shut_down()
	_link.close()
	_client = null
	_director = null
	_server = null


func _end(reason: String) -> void:
	_close()
	_stage.clear()
	disconnected.emit(reason)


func _take(event: Dictionary) -> void:
	match event.kind:
		"connected":
			_stage.begin_view(event.user)
		"reconnecting":
			reconnecting.emit()
		"disconnected":
			_end(event.name)
		"command_result", "output", "problem", "print":
			if _director == null:
				_take_as_director(event)
		"verdict", "corrected", "denied", "item_changed":
			if _player:
				_player._take(event)
		_:
			_stage.take(event)


func _take_as_director(event: Dictionary) -> void:
	if _client == null:
		return
	var teller := _director if _director else _client
	match event.kind:
		"command_result":
			if event.name and not command_finished.has_connections():
				push_warning("An Interlock command failed: " + event.name)
			command_finished.emit(event.request, event.name, _stage.entity_known_to(teller, event.entity))
		"output":
			var entity := _stage.entity_known_to(teller, event.entity)
			if entity:
				var activator := _stage.entity_known_to(teller, event.user)
				entity._announce(event, _stage.value_from(teller, event.value), activator)
		"problem":
			push_warning("Interlock: " + event.name)
		"print":
			print(event.name)
