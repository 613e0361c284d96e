class_name WitsLine
extends "internal/answer.gd"
## What an NPC is to say. It ends by itself, or when the game calls [code]report_done()[/code].

## In the match's language, with its braces filled in.
var text: String:
	get:
		return _fields.get("text", "")
## Names the written line, in any language.
var key: String:
	get:
		return _fields.get("key", "")
## Its recording, as the pack gives it.
var audio: String:
	get:
		return _fields.get("audio", "")
## Its length, or 0 if the pack states none.
var seconds: float:
	get:
		return _fields.get("seconds", 0.0)
## What it answers.
var concept: StringName:
	get:
		return _fields.get("concept", "")
var rule: StringName:
	get:
		return _fields.get("rule", "")
## The number of the speaker's running line, which is to stop; or 0.
var cuts: int:
	get:
		return _fields.get("cuts", 0)
## The text that was filled in for each pair of braces.
var args: Dictionary:
	get:
		return _fields.get("args", {})
## The rest of what a pack passes on: [code]type[/code], [code]predelay[/code], [code]delay[/code],
## [code]weapondelay[/code], [code]soundlevel[/code], [code]noscene[/code],
## [code]stop_on_nonidle[/code] and perhaps [code]fire[/code].
var options: Dictionary:
	get:
		return _fields.get("options", {})


func _to_string() -> String:
	return "<WitsLine %d: %s>" % [number, text]
