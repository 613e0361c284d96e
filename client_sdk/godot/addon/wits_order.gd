class_name WitsOrder
extends "internal/answer.gd"
## What an NPC is to do until its next order. Call [code]report_done()[/code] or
## [code]report_failed()[/code] when the job ends.
##
## An order that has the [code]number[/code] of the one before is that job with another modifier.

## What to do. Empty means stop.
var job: StringName
## The behavior or tactic that was chosen.
var option: StringName:
	get:
		return _fields.get("option", "")
## The state of the NPC's brain.
var state: StringName:
	get:
		return _fields.get("state", "")
## What a tactic does meanwhile.
var modifier: StringName:
	get:
		return _fields.get("modifier", "")
var score: float:
	get:
		return _fields.get("score", 0.0)
## The agent that it is aimed at. It is null if there is none, or that one has left the match.
var target_agent: WitsAgent:
	get:
		return _agent_of(_fields.get("target", 0))
## The body of [member target_agent], or null.
var target: Node:
	get:
		var aim := target_agent
		return aim.get_parent() if aim else null
## The place that it is aimed at, or null. It is a [Vector2] for a 2D body, and else a [Vector3].
var at: Variant
## The order's params from the pack. An entity is its id as text; see [method WitsMatch.get_agent].
var params: Dictionary


func _init(fields := {}, run: WeakRef = null, is_2d := false) -> void:
	_fields = fields
	_run = run
	job = fields.get("job", "")
	if fields.has("at"):
		at = _in_space(fields.at, is_2d)
	if fields.has("params"):
		for key: String in fields.params:
			params[key] = _in_space(fields.params[key], is_2d)


## Where it is aimed: [member at], or where [member target] is now, or else null.
func get_destination() -> Variant:
	var body := target
	return body.global_position if body is Node2D or body is Node3D else at


func _to_string() -> String:
	return "<WitsOrder %d: %s>" % [number, job if job else &"stop"]


static func _in_space(value: Variant, is_2d: bool) -> Variant:
	return Vector2(value.x, value.y) if is_2d and value is Vector3 else value
