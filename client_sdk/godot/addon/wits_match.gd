@tool
@icon("icons/match.svg")
class_name WitsMatch
extends Node
## Decides what the [WitsAgent]s around it say and do, by the rules of a pack.
##
## Put one in the scene and set its [member pack]. In each physics frame, after every node's
## [method Node._physics_process], it reads its agents and gives them their orders and lines.

## An arena has let an NPC in. Make its scene, and call [method WitsAgent.take_spawn].
signal spawn_received(spawn: WitsSpawn)
## Any agent is to say something. It follows the agent's own signal, and suits subtitles.
signal line_received(line: WitsLine)
## The pack could not use something that the game sent. It is printed as a warning too.
signal notice_received(message: String)
## [method get_state] has changed.
signal state_changed(state: State)
## The match has stopped, or could not start. The reason is printed as an error too.
signal failed(reason: String)
## The running match has taken up an edit to its pack.
signal pack_reloaded

enum State {
	CONNECTING, ## No server has taken the match yet. What the game says is kept.
	RUNNING,
	STOPPED,
	RECONNECTING, ## A server was lost. What the game says is kept until another takes over.
}

enum UpdateMode {
	PHYSICS, ## At the end of each physics frame.
	IDLE, ## At the end of each drawn frame.
	MANUAL, ## When the game calls [method step].
}

const _PackFolder := preload("internal/pack_folder.gd")
const _Session := preload("internal/session.gd")
const _MATCHES := &"_wits_matches"

## The folder that holds [code]pack.yaml[/code].
@export_dir var pack := "":
	set(value):
		pack = value
		update_configuration_warnings()
## Whether the first step starts the match. Otherwise call [method start] or [method load_state].
@export var autostart := true
@export var update_mode := UpdateMode.PHYSICS:
	set(value):
		update_mode = value
		_follow_update_mode()
## How many of Godot's units make one of the pack's, such as the pixels in a metre.
@export_range(0.001, 100, 0.001, "or_greater") var unit_size := 1.0
## The same seed and the same play give the same decisions.
@export var random_seed := 0
## The language of lines. If it is empty, they follow [method TranslationServer.get_locale].
@export_custom(PROPERTY_HINT_LOCALE_ID, "") var language := ""
## Decides on a thread of its own. Answers then come in a later frame.
@export var threaded := false
## The most seconds that a step waits for its answer from a server or a thread.
@export_range(0, 1, 0.001, "or_greater", "suffix:s") var max_wait := 0.0

@export_group("Server")
## [code]HOST:PORT[/code] of [code]wits serve[/code], or several with commas between. If it is set,
## the server's pack decides and [member pack] is not read.
@export var address := "":
	set(value):
		address = value
		update_configuration_warnings()
## How long to look for the first server. A match that has begun waits for ever.
@export_range(0, 60, 0.1, "or_greater", "suffix:s") var connect_timeout := 5.0
@export var tls := false

@export_group("Debugging")
## Whether a game that runs from its project's folder takes up edits to the pack.
@export var live_reload := true
## A file to record in, such as [code]user://match.witsrec[/code], for the studio to show.
@export var recording := ""
## What the studio and a server's log call the match.
@export var match_name := ""

## For a server with [code]--token-file[/code]. It is a secret, so it is not saved with the scene.
var token := ""
## Who may have signed the server's certificate, as PEM text. Empty trusts the system's list.
var tls_ca := ""
## The game's own certificate as PEM text, for a server that asks for one.
var tls_certificate := ""
## The key of [member tls_certificate], as PEM text.
var tls_key := ""
## The name in the server's certificate, if that is not the host in [member address].
var tls_server_name := ""

var _session := _Session.new(self)


## Starts a new match with the agents that are there, in place of any that is running. Returns
## false if it could not. A server that cannot be reached shows later, as [signal failed].
func start() -> bool:
	return _session.start()


## Ends the match, and finishes its recording.
func stop() -> void:
	_session.stop()


## Moves the match on by [param delta] seconds, and emits its signals. For [constant MANUAL].
func step(delta: float) -> void:
	var session := _session  # A handler may free this node.
	session.step(delta)


## Reads [member pack] again, and moves the running match to it. If that returns false, the match
## goes on as it was.
func reload_pack() -> bool:
	return _session.reload_pack()


## Everything that the NPCs remember and are doing, to keep in a save file. It waits up to
## [param timeout] seconds for a server or a thread, and is empty if it fails.
func save_state(timeout := 5.0) -> PackedByteArray:
	return _session.save_state(timeout)


## Goes on from what [method save_state] gave. Restore the scene's nodes first: agents are known by
## their [member WitsAgent.save_key], and each gets its order again at the next step.
func load_state(state: PackedByteArray) -> bool:
	return _session.load_state(state)


## Sets a fact under the pack's [code]world[/code]. See [method WitsAgent.set_fact].
func set_world_fact(fact: StringName, value: Variant) -> void:
	_session.world.write(fact, value)


## Writes the world's dialogue memory, for [param seconds] or else for ever.
func set_world_context(context: String, value: Variant, seconds := 0.0) -> void:
	_session.post(&"add_context", 0, [context, value, seconds])


## Asks an arena to let in an NPC. [signal spawn_received] follows when it has room.
func request_spawn(arena: String, archetype: String, group := "") -> void:
	_session.post(&"request_spawn", 0, [arena, archetype, group])


## The agent with that [member WitsAgent.id], or null.
func get_agent(id: int) -> WitsAgent:
	return _session.cast.agent_of(id)


func get_state() -> State:
	return _session.link.state()


## How the match is going: its [code]name[/code], the pack's [code]revision[/code], the server's
## [code]address[/code], [code]last_failure[/code], [code]resumes[/code], [code]pending_ticks[/code],
## and in seconds [code]round_trip[/code] and [code]decision_age[/code]. Empty once it has stopped.
func get_status() -> Dictionary:
	return _session.link.status()


# Not _ready and the like, which a script that extends this one would hide.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_EDITOR_POST_SAVE]:
			update_configuration_warnings()
		return
	match what:
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_session.step.call_deferred(get_physics_process_delta_time())
		NOTIFICATION_INTERNAL_PROCESS:
			_session.step.call_deferred(get_process_delta_time())
		NOTIFICATION_ENTER_TREE:
			add_to_group(_MATCHES)
			_follow_update_mode()
		NOTIFICATION_POST_ENTER_TREE:
			get_tree().call_group(WitsAgent._AGENTS, &"_find_match")
		NOTIFICATION_PREDELETE:
			_session.dissolve()


func _get_configuration_warnings() -> PackedStringArray:
	if address:
		return []
	var errors := _PackFolder.new(pack).compile(WitsPack.new(), false)
	return errors.split("\n", false).slice(0, 10)


func _follow_update_mode() -> void:
	if not Engine.is_editor_hint():
		set_physics_process_internal(update_mode == UpdateMode.PHYSICS)
		set_process_internal(update_mode == UpdateMode.IDLE)
