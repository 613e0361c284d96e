class_name WitsSpawn
extends RefCounted
## An NPC that the game is to make, and to hand to [method WitsAgent.take_spawn].

var archetype: String
var group: String
var arena: String
var zone: String
## The name of the spawn point to put it at.
var point: String

var _id: int
var _run: WeakRef  # Null once an agent has taken it.


func _init(fields := {}, run: WeakRef = null) -> void:
	archetype = fields.get("archetype", "")
	group = fields.get("group", "")
	arena = fields.get("arena", "")
	zone = fields.get("zone", "")
	point = fields.get("point", "")
	_id = fields.get("id", 0)
	_run = run
