extends RefCounted
# What orders and lines share: whose they are, and how they are reported.

## Who it is for. It is null once that agent has left the match.
var agent: WitsAgent:
	get:
		return _agent_of(_fields.get("id", 0))
## Counts up through a match.
var number: int:
	get:
		return _fields.get("number", 0)

var _fields: Dictionary  # As the match sent it.
var _run: WeakRef  # Leads to the match, until that stops or loads a save.
var _is_reported := false


func _init(fields := {}, run: WeakRef = null) -> void:
	_fields = fields
	_run = run


## Says that it is over. Only the first report counts, and a late one cannot end anything newer.
func report_done() -> void:
	_report(true)


## Says that it could not be done.
func report_failed() -> void:
	_report(false)


func _report(done: bool) -> void:
	var reporter := agent
	if _is_reported or number == 0 or not reporter:
		return
	_is_reported = true
	reporter._post(&"add_report", [number, 0, done] if _fields.kind == "order" else [0, number, done])


func _agent_of(id: int) -> WitsAgent:
	var run: RefCounted = _run.get_ref() if _run else null
	return run.cast.agent_of(id) if run else null
