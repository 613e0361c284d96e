extends Node2D
## Sets the night up, and tells the guards what they hear. Every decision about them is the pack's.

const Autoplay := preload("autoplay.gd")
const GUARD := preload("guard.tscn")

var _options := {}  # Those after `--` on the command line. README.md lists them.
var _seconds := 0.0
var _outcome := ""
var _officers := 0

@onready var _match: WitsMatch = $WitsMatch
@onready var _museum: Museum = $Museum
@onready var _thief: Thief = $Thief


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)
	_match.address = _options.get("--server", "")
	_match.max_wait = float(_options.get("--max-wait", 0))
	_match.recording = _options.get("--record", "")
	_match.random_seed = int(_options.get("--seed", 0))
	_match.set_world_fact(&"hard", _options.has("--hard"))
	if _options.has("--autoplay") or _is_headless():
		add_child(Autoplay.new())
	visible = not _is_headless()  # What is hidden costs nothing to draw.


func _physics_process(delta: float) -> void:
	_seconds += delta
	var goal := "Get to the green exit." if _thief.has_jewel else "Take the jewel. The shadows hide you."
	var stock := [goal, 100 * _thief.nerve / Thief.NERVE_SECONDS, _thief.smoke_bombs]
	$Status.text = _outcome if _outcome else "%s\nNerve %d%%    Smoke %d" % stock


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"switch_language"):
		TranslationServer.set_locale("en" if TranslationServer.get_locale() == "fr" else "fr")


func _on_noise(at: Vector2, carries: float) -> void:
	for guard: Guard in get_tree().get_nodes_in_group(&"guards"):
		# A wall in between halves how far it carries.
		var earshot := carries if _museum.is_in_view(guard.position, at) else carries / 2
		if guard.position.distance_to(at) < earshot:
			guard.agent.send_event("noise", {at = at})


func _on_spawn_received(spawn: WitsSpawn) -> void:
	var officer: Guard = GUARD.instantiate()
	officer.position = _museum.street_point(spawn.point)
	add_child(officer)
	officer.agent.take_spawn(spawn)
	_officers += 1
	officer.name = "Officer%d" % _officers
	_tell("%s arrives." % officer.name)


func _on_line_received(line: WitsLine) -> void:
	_tell("%s: %s" % [line.agent.get_parent().name, line.text])


func _on_thief_finished(outcome: String) -> void:
	_end(outcome, 0)


func _on_match_failed(reason: String) -> void:
	_end("The guards cannot think: " + reason, 1)


# After a failure, mending the pack starts the match.
func _on_match_state_changed(state: WitsMatch.State) -> void:
	if state == WitsMatch.State.RUNNING and not _thief.is_finished:
		_outcome = ""


func _end(outcome: String, exit_code: int) -> void:
	_outcome = outcome
	_tell(outcome)
	if _match.address:
		print("Servers lost: ", _match.get_status().get("resumes", 0))
	if _is_headless():
		get_tree().quit(exit_code)


func _tell(news: String) -> void:
	print("%6.1f  %s" % [_seconds, news])


func _is_headless() -> bool:
	return DisplayServer.get_name() == "headless"
