extends RefCounted
# One stretch of a match, from a start or a load until the next or a stop. It hands the answers
# to the game. Orders, lines and spawns hold it weakly, so those of an earlier run do nothing.

const Cast := preload("cast.gd")

var cast: Cast
var is_over := false

var _inbox: Array  # As WitsLink gives them.
var _delivered := 0


func _init(agents: Cast, answers: Array) -> void:
	cast = agents
	_inbox = answers


func receive(answers: Array) -> void:
	_inbox.append_array(answers)


# What a game that loads has to be told again: the running orders, and all that it is yet to get.
func owed_answers() -> Array:
	var owed := []
	for agent: WitsAgent in cast.agents():
		var order := agent.order
		if order and order.agent and not order._is_reported:
			owed.append(order._fields)
	return owed + _inbox.slice(_delivered)


# A handler may do anything, so nothing is trusted from one signal to the next. What arrives
# meanwhile, through a save, waits for the next step.
func deliver(wits_match: WitsMatch) -> void:
	var this_run: WeakRef = weakref(self)
	var count := _inbox.size()
	while _delivered < count and not is_over:
		var fields: Dictionary = _inbox[_delivered]
		_delivered += 1
		var agent := cast.agent_of(fields.id)
		match fields.kind:
			"order" when agent:
				var order := WitsOrder.new(fields, this_run, agent.get_parent() is Node2D)
				agent.order = order
				agent.order_received.emit(order)
			"line" when agent:
				var line := WitsLine.new(fields, this_run)
				agent.line_received.emit(line)
				if not is_over:
					wits_match.line_received.emit(line)
			"explanation" when agent:
				agent.explained.emit(fields.text)
			"spawn":
				wits_match.spawn_received.emit(WitsSpawn.new(fields, this_run))
			"notice":
				var message: String = "%s: %s" % [agent.get_path(), fields.text] if agent else fields.text
				push_warning("Wits: ", message)
				wits_match.notice_received.emit(message)
	_inbox = _inbox.slice(_delivered)
	_delivered = 0
