@tool
@icon("icons/agent.svg")
class_name WitsAgent
extends Node
## Makes its parent, the body, an entity of the nearest [WitsMatch].
##
## It sends the body's position if that is a [Node2D] or a [Node3D], and the facts that the game
## sets. It leaves the match when it leaves the tree.

## The body is to do this until the next order. An empty [member WitsOrder.job] means stop.
signal order_received(order: WitsOrder)
## The body is to say this.
signal line_received(line: WitsLine)
## The answer to [method explain].
signal explained(text: String)

const _Session := preload("internal/session.gd")
const _AGENTS := &"_wits_agents"

## Its kind, from the pack's [code]archetypes[/code].
@export var archetype := "":
	set(value):
		archetype = value
		_describe_again()
		update_configuration_warnings()
## Its squad, if it has one. This has nothing to do with Godot's groups.
@export var group := "":
	set(value):
		group = value
		_describe_again()
## Properties of the body that are sent, as facts of the same names, whenever they change. This
## costs less than calling [method set_fact] in every frame. To change the list, assign a new one.
@export var body_facts := PackedStringArray():
	set(value):
		body_facts = value
		_facts.follow(Array(Array(value), TYPE_STRING_NAME, &"", null))
## What a saved match knows it by. If it is empty, that is its path from the match.
@export var save_key := ""

## What the studio and the pack call it. The match picks it; it is 0 outside of one.
var id: int:
	get:
		return _id if _session else 0
	set(_value):
		push_error("A WitsAgent's id is the match's to pick. See take_spawn and save_key.")
## The last order that it was given, or null.
var order: WitsOrder

var _facts := WitsFacts.new()
var _session: _Session
var _id := 0
var _spawn: WitsSpawn  # Until it joins as that.


## Sets a fact, which keeps its value until it is set again. A value is a bool, a number, text, a
## vector, an agent or its body, or an array of those nodes. Null clears the fact.
func set_fact(fact: StringName, value: Variant) -> void:
	_facts.write(fact, value)


## What the game last gave for that fact. The pack's own facts cannot be read.
func get_fact(fact: StringName) -> Variant:
	return _facts.read(fact)


## Says that something happened to it, which it may answer with a line. [param facts] hold for this
## event only. With [param interrupt], the answer cuts a line of the same priority too.
func send_event(event: String, facts := {}, interrupt := false) -> void:
	_post(&"add_event", [event, facts.duplicate(), interrupt])


## Writes its dialogue memory, for [param seconds] or else for ever.
func set_context(context: String, value: Variant, seconds := 0.0) -> void:
	_post(&"add_context", [context, value, seconds])


## Asks why it does what it does in the next step, and why the option or rule [param why_not] does
## not win. [signal explained] has the answer.
func explain(why_not := "") -> void:
	_post(&"explain", [why_not])


## Makes it the NPC that [signal WitsMatch.spawn_received] announced, before or after it enters the
## tree. That sets its archetype and its group, and says that it is alive.
func take_spawn(spawn: WitsSpawn) -> void:
	if not spawn:
		push_error("take_spawn needs the WitsSpawn that spawn_received gave.")
		return
	archetype = spawn.archetype
	group = spawn.group
	set_fact(&"alive", true)
	_spawn = spawn
	if _session:
		_leave()
		_find_match()


## The match that it is in, or null.
func get_match() -> WitsMatch:
	return _session.get_match() if _session else null


# Not _ready and the like, which a script that extends this one would hide.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	if what == NOTIFICATION_POST_ENTER_TREE:
		add_to_group(_AGENTS)
		_find_match()
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if archetype else ["Set its archetype to one of the pack's."]


# Joins the match that shares the closest ancestor with it.
func _find_match() -> void:
	if _session or not is_inside_tree():
		return
	var matches := get_tree().get_nodes_in_group(WitsMatch._MATCHES)
	var ancestor := get_parent()
	while ancestor:
		for candidate: WitsMatch in matches:
			if ancestor == candidate or ancestor.is_ancestor_of(candidate):
				_session = candidate._session
				_session.cast.join(self)
				return
		ancestor = ancestor.get_parent()


func _leave() -> void:
	if _session:
		_session.cast.leave(self)
		_session = null


func _describe_again() -> void:
	if _session:
		_session.cast.mark_changed(_id)


func _post(method: StringName, arguments: Array) -> void:
	if not Thread.is_main_thread():
		_post.call_deferred(method, arguments)
	elif _session:
		_session.post(method, get_instance_id(), arguments)
	else:
		push_warning("The WitsAgent '%s' is in no match, so nobody hears of '%s'." % [name, arguments[0]])
