class_name Guard
extends Node2D
## The eyes and legs of a guard. It does the one job that it was last given, and remembers nothing.

const WALKING_SPEED := 1.5 * Museum.METRE
const RUNNING_SPEED := 4.5 * Museum.METRE
const SIGHT_RANGE := 13 * Museum.METRE
const SIGHT_ANGLE := PI / 3  # To either side.
const ELBOW_ROOM := 1.2 * Museum.METRE

@export var squad := ""
# The agent's body_facts sends this and the next two.
@export var route: Array[Node2D] = []
var sees: Thief
@onready var player: Thief = $"../Thief"

var _order := WitsOrder.new()
var _goal := Vector2.ZERO
var _path: Array[Vector2] = []
var _seconds_at_job := 0.0
var _facing := Vector2.RIGHT
var _is_firing := false

@onready var agent: WitsAgent = $WitsAgent
@onready var _museum: Museum = $"../Museum"


func _ready() -> void:
	if squad:
		agent.group = squad


func _physics_process(delta: float) -> void:
	_is_firing = false
	_seconds_at_job += delta
	_work(delta)
	_make_room(delta)
	sees = player if _can_see(player) else null
	queue_redraw()


func _on_order_received(order: WitsOrder) -> void:
	_order = order
	_seconds_at_job = 0
	var destination: Variant = order.get_destination()
	_goal = position if destination == null else destination
	match order.job:
		&"walk", &"run", &"leave":
			_path = _museum.find_path(position, _goal)
			if _path.is_empty():
				order.report_failed()
		&"move_to":  # The street has no walls.
			_path = [_museum.street_point(order.params.point)]
		&"play_entry":
			var door := _museum.street_point(order.params.point)
			_path = [door + Vector2.DOWN * 2.5 * Museum.METRE, door]


# A job that never reports lasts until the pack gives another.
func _work(delta: float) -> void:
	match _order.job:
		&"walk":
			_move(WALKING_SPEED * delta)
		&"run", &"move_to":
			_move(RUNNING_SPEED * delta)
		&"play_entry" when _move(WALKING_SPEED * delta):
			agent.set_fact(&"zone", "museum")
			agent.set_fact(&"way_out", position)
		&"leave" when _move(WALKING_SPEED * delta):
			queue_free()
		&"pull_alarm" when _seconds_at_job > 1:
			_order.report_done()
		&"look_around":
			_facing = _facing.rotated(2 * delta)
		&"face" when _goal != position:
			_facing = position.direction_to(_goal)
		&"shoot", &"suppress" when sees:
			_facing = position.direction_to(sees.position)
			_is_firing = true
			sees.take_fire()


# Returns true on arrival.
func _move(stride: float) -> bool:
	if _path.is_empty():
		return false
	var heading := position.direction_to(_path[-mini(4, _path.size())])
	_facing = _facing.slerp(heading, 0.2) if heading else _facing
	position = Museum.advance(position, _path, stride)
	if _path.is_empty():
		_order.report_done()
	return _path.is_empty()


func _make_room(delta: float) -> void:
	for other: Guard in get_tree().get_nodes_in_group(&"guards"):
		if other != self and position.distance_to(other.position) < ELBOW_ROOM:
			# Partly sideways, so that two who meet head on pass each other.
			var next := position + other.position.direction_to(position).rotated(0.6) * Museum.METRE * delta
			if _museum.is_walkable(next):
				position = next


func _can_see(thief: Thief) -> bool:
	return (
		position.distance_to(thief.position) < SIGHT_RANGE
		and absf(_facing.angle_to(thief.position - position)) < SIGHT_ANGLE
		and thief.shows_to(position)
	)


func _draw() -> void:
	var tint := Color(1, 0.4, 0.3) if _order.state == &"hunt" else Color(1, 0.9, 0.55)
	if _museum.is_walkable(position):
		var edge := _sight_reach(-1)
		for i in range(-11, 13):
			var next := _sight_reach(i / 12.0)
			draw_primitive([Vector2.ZERO, edge, next], [Color(tint, 0.22), Color(tint, 0.03), Color(tint, 0.03)], [])
			edge = next
	if _is_firing and Engine.get_physics_frames() % 12 < 8:
		draw_line(_facing * 14, player.position - position, Color.GOLD, 1.5, true)
	draw_line(Vector2.ZERO, _facing * 14, Color.WHITE, 3, true)
	draw_circle(Vector2.ZERO, 8, Color.CORNFLOWER_BLUE if agent.archetype == "officer" else tint, true, -1, true)
	var caption := _order.option.replace("_", " ")
	draw_string(ThemeDB.fallback_font, Vector2(-60, 24), caption, HORIZONTAL_ALIGNMENT_CENTER, 120, 12, Color(1, 1, 1, 0.7))


# The end of a ray of its sight, from -1 at one side to 1 at the other.
func _sight_reach(side: float) -> Vector2:
	return _museum.reach(position, position + _facing.rotated(side * SIGHT_ANGLE) * SIGHT_RANGE) - position
