extends Node2D
## Shows a speaker's line over its head.

const SECONDS := 2.5
const FONT_SIZE := 15

var _text := ""
var _seconds_left := 0.0


func say(line: WitsLine) -> void:
	_text = line.text
	_seconds_left = SECONDS


func _physics_process(delta: float) -> void:
	if _seconds_left > 0:
		_seconds_left -= delta
		queue_redraw()


func _draw() -> void:
	if _seconds_left <= 0:
		return
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(_text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE).x
	draw_rect(Rect2(-width / 2 - 7, -43, width + 14, 24), Color.WHITE_SMOKE)
	draw_colored_polygon([Vector2(-5, -19), Vector2(5, -19), Vector2(0, -12)], Color.WHITE_SMOKE)
	draw_string(font, Vector2(-width / 2, -25), _text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, Color.BLACK)
