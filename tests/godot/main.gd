extends Node
# Runs one function of one script: `godot -- SCRIPT FUNCTION [ADDRESS]`.


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var checks: Node = load("res://%s.gd" % arguments[0]).new()
	if arguments.size() > 2:
		checks.address = arguments[2]
	add_child(checks)
	await checks.call(arguments[1])
	print("finished")
	get_tree().quit()
