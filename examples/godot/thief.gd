class_name Thief
extends Node2D
## The player. He takes the jewel by walking up to it, and wins by carrying it to the exit.

signal made_noise(at: Vector2, carries: float)
signal finished(outcome: String)

const SNEAKING_SPEED := 3 * Museum.METRE
const RUNNING_SPEED := 6 * Museum.METRE
const SMOKE_RADIUS := 4.5 * Museum.METRE
const SMOKE_SECONDS := 6.0
const SEEN_IN_SHADOW := 2.5 * Museum.METRE
const NERVE_SECONDS := 8.0  # Under fire, in all, before he gives himself up.

var has_jewel := false
var smoke_bombs := 3
var nerve := NERVE_SECONDS
var is_under_fire := false
var is_finished := false

var _facing := Vector2.UP
var _was_shot_at := false
var _smoke_at := Vector2.ZERO
var _smoke_left := 0.0
var _noise_at := Vector2.ZERO
var _noise_age := INF

@onready var _museum: Museum = $"../Museum"


func _physics_process(delta: float) -> void:
	_smoke_left -= delta
	_noise_age += delta
	is_under_fire = _was_shot_at
	_was_shot_at = false
	queue_redraw()
	if is_finished:
		return
	_obey_keys(delta)
	if is_under_fire:
		nerve -= delta
	if not has_jewel and position.distance_to(_museum.jewel.position) < 2 * Museum.METRE:
		has_jewel = true
		_museum.jewel.hide()
		_make_noise(position, 20)
	if nerve <= 0:
		_finish("The thief gives himself up.")
	elif has_jewel and position.distance_to(_museum.exit.position) < 1.5 * Museum.METRE:
		_finish("The thief escapes with the jewel.")


func take_fire() -> void:
	_was_shot_at = true


func shows_to(eye: Vector2) -> bool:
	var nearest_to_smoke := Geometry2D.get_closest_point_to_segment(_smoke_at, eye, position)
	var is_in_smoke := _smoke_left > 0 and nearest_to_smoke.distance_to(_smoke_at) < SMOKE_RADIUS
	var is_in_the_dark := eye.distance_to(position) > SEEN_IN_SHADOW and _museum.is_in_shadow(position)
	return not (is_finished or is_in_smoke or is_in_the_dark) and _museum.is_in_view(eye, position)


func _obey_keys(delta: float) -> void:
	var heading := Input.get_vector(&"left", &"right", &"up", &"down", 0)
	var is_running := Input.is_action_pressed(&"run")
	var stride := heading * delta * (RUNNING_SPEED if is_running else SNEAKING_SPEED)
	for part: Vector2 in [Vector2(stride.x, 0), Vector2(0, stride.y)]:  # So he slides along walls.
		if _museum.is_walkable(position + part):
			position += part
	if heading:
		_facing = heading.normalized()
	if heading and is_running and _noise_age > 1:
		_make_noise(position, 8)
	if Input.is_action_just_pressed(&"throw_coin"):
		var lands := _museum.reach(position, position + _facing * 11 * Museum.METRE)
		_make_noise(lands.move_toward(position, Museum.METRE), 14)
	if Input.is_action_just_pressed(&"drop_smoke") and smoke_bombs > 0:
		smoke_bombs -= 1
		_smoke_at = position
		_smoke_left = SMOKE_SECONDS


func _make_noise(at: Vector2, metres: float) -> void:
	_noise_at = at
	_noise_age = 0
	made_noise.emit(at, metres * Museum.METRE)


func _finish(outcome: String) -> void:
	is_finished = true
	finished.emit(outcome)


func _draw() -> void:
	if _smoke_left > 0:
		draw_circle(_smoke_at - position, SMOKE_RADIUS, Color(0.8, 0.8, 0.85, minf(_smoke_left, 1) / 2), true, -1, true)
	if _noise_age < 1:
		draw_circle(_noise_at - position, 6 + _noise_age * 50, Color(1, 1, 1, 1 - _noise_age), false, 2, true)
	draw_circle(Vector2.ZERO, 9, Color.SPRING_GREEN.darkened(0.5 if _museum.is_in_shadow(position) else 0.0), true, -1, true)
	draw_circle(Vector2.ZERO, 5, Color.CYAN if has_jewel else Color.BLACK, true, -1, true)
