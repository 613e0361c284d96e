extends Node
## Presses the thief's keys, for a server that has no player.

# In metres: the jewel, a shadow to lie low in, and the exit. Each has the seconds to wait there.
const PLAN: Array[Vector3] = [Vector3(32, 20, 0), Vector3(63, 35, 38), Vector3(63, 1, 0)]

var _leg := 0
var _wait := 3.0
var _path: Array[Vector2] = []
var _seconds_under_fire := 0.0

@onready var _thief: Thief = $"../Thief"
@onready var _museum: Museum = $"../Museum"


func _physics_process(delta: float) -> void:
	_seconds_under_fire = _seconds_under_fire + delta if _thief.is_under_fire else 0.0
	_wait = 0.0 if _thief.is_under_fire else _wait - delta
	var heading := _follow_plan() if _wait <= 0 else Vector2.ZERO
	_press(&"left", -heading.x)
	_press(&"right", heading.x)
	_press(&"up", -heading.y)
	_press(&"down", heading.y)
	var is_nearly_hidden := _leg == 1 and _path.size() < 12
	_press(&"run", _thief.nerve < Thief.NERVE_SECONDS and not is_nearly_hidden)
	_press(&"drop_smoke", _seconds_under_fire > 0.7)


func _follow_plan() -> Vector2:
	if _leg == PLAN.size():
		return Vector2.ZERO
	if _path.is_empty():
		_path = _museum.find_path(_thief.position, Vector2(PLAN[_leg].x, PLAN[_leg].y) * Museum.METRE)
	while _path and _thief.position.distance_to(_path[-1]) < 4:
		_path.pop_back()
	if _path:
		return _thief.position.direction_to(_path[-1])
	_wait = PLAN[_leg].z
	_leg += 1
	return Vector2.ZERO


func _press(action: StringName, strength: float) -> void:
	if strength > 0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)
