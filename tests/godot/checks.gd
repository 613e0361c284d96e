extends Node
# What the checks share. Each prints FAILED for what is wrong, and for errors that it did not expect.


class Output:
	extends Logger
	var messages: Array[String] = []
	var mutex := Mutex.new()

	func _log_error(_function, file, line, code, rationale, _notify, _type, _traces) -> void:
		mutex.lock()
		messages.append("%s%s [%s:%d]" % [code, rationale, file, line])
		mutex.unlock()


var address := ""
var wits: WitsMatch
var output := Output.new()


func _enter_tree() -> void:
	OS.add_logger(output)
	wits = add_match(self)


func _exit_tree() -> void:
	expect(output.messages, [])
	OS.remove_logger(output)


func add_match(parent: Node) -> WitsMatch:
	var made := WitsMatch.new()
	made.pack = "res://pack"
	made.address = address
	made.max_wait = 100
	made.connect_timeout = 100
	made.language = "en"
	made.update_mode = WitsMatch.UpdateMode.MANUAL
	parent.add_child(made)
	return made


func add_agent(archetype := "guard", body: Node = null, parent: Node = self) -> WitsAgent:
	var agent := WitsAgent.new()
	agent.name = "Agent"
	agent.archetype = archetype
	body = body if body else Node2D.new()
	body.add_child(agent)
	parent.add_child(body, true)
	return agent


func step() -> void:
	wits.step(0.1)


func job_after_step(agent: WitsAgent) -> String:
	step()
	return agent.order.job if agent.order else &"none"


# The arguments of every emission from now on.
func heard(source: Signal) -> Array:
	var all := []
	source.connect(func(argument: Variant = null) -> void: all.append(argument))
	return all


func frames_until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().physics_frame


func expect(actual: Variant, wanted: Variant = true) -> void:
	if str(actual) != str(wanted):
		print("FAILED: got %s, wanted %s\n%s" % [actual, wanted, Engine.capture_script_backtraces()])


# Takes every message that holds `text` out of the output, which must have one.
func expect_output(text: String) -> void:
	var others := output.messages.filter(func(message: String) -> bool: return text not in message)
	if others.size() == output.messages.size():
		expect(output.messages, text)
	output.messages.assign(others)
