@tool
extends RefCounted
# The work of a WitsMatch. It is apart from the node so that it outlives a handler that frees that.
# Signals are emitted only at the end of `step`.

const Cast := preload("cast.gd")
const PackFolder := preload("pack_folder.gd")
const Run := preload("run.gd")
const SaveFile := preload("save_file.gd")

const SETTINGS: Array[String] = [
	"unit_size", "threaded", "address", "connect_timeout", "token",
	"tls", "tls_ca", "tls_certificate", "tls_key", "tls_server_name",
]

var link := WitsLink.new()
var world := WitsFacts.new()
var cast := Cast.new()

var _match: WitsMatch  # Null once it is freed.
var _folder: PackFolder  # Null unless the game wants an embedded match, even one that failed.
var _options := {}  # Those that the link was opened with.
var _run: Run  # Null while the match is stopped.
var _time := 0.0
var _outbox := []  # Calls on the link, each as the arguments of `post`.
var _signals := []  # To emit on the match, each as its name and its arguments.
var _told_state := WitsMatch.State.STOPPED
var _may_autostart := true
var _is_stepping := false
var _is_sensing := false


func _init(wits_match: WitsMatch) -> void:
	_match = wits_match


func get_match() -> WitsMatch:
	return _match


# `agent` is an instance id, or 0 for the world.
func post(method: StringName, agent: int, arguments: Array) -> void:
	if Thread.is_main_thread():
		_outbox.append([method, agent, arguments])
	else:
		post.call_deferred(method, agent, arguments)


func step(delta: float) -> void:
	var _kept := self  # A handler may free the match, which is all that holds this.
	if not _match or not _may_call("step"):
		return
	if _is_stepping or not (delta >= 0 and delta < INF):
		push_error("WitsMatch.step needs a time of 0 or more, and cannot be called by its own signals.")
		return
	_is_stepping = true
	if _may_autostart and _match.autostart:
		start()
	elif _folder and _match.live_reload and OS.has_feature("editor") and _folder.was_edited():
		_take_up_edit()
	if _run:
		_time += delta
		_tick(_match.max_wait)
	else:
		cast.flush(link, false)
		_outbox.clear()
	if _run and _options.language != _language() and link.state() == WitsMatch.State.RUNNING:
		_change_language()
	_emit_signals()
	_is_stepping = false


func start() -> bool:
	return _may_call("start") and _begin({})


func stop() -> void:
	if _may_call("stop"):
		_may_autostart = false
		_folder = null
		_end()


# The match is being freed. Its agents may find another.
func dissolve() -> void:
	_match = null
	_end()
	for agent: WitsAgent in cast.agents():
		agent._leave()
		agent._find_match.call_deferred()


func reload_pack() -> bool:
	if not _may_call("reload_pack"):
		return false
	if not _run or not _folder:
		return _refuse("only a running match without an address can reload its pack")
	var pack := WitsPack.new()
	_folder = PackFolder.new(_match.pack)
	var error := _folder.compile(pack, true)
	if not error:
		error = link.reload(pack)
	if error:
		return _refuse("the match keeps the pack that it had: " + error.get_slice("\n", 0))
	_options.pack = pack
	_signals.append([&"pack_reloaded"])
	return true


func save_state(timeout: float) -> PackedByteArray:
	if not _may_call("save_state"):
		return []
	if _run:
		_tick(0)  # So that the checkpoint has all that the game has said.
	var checkpoint := _checkpoint(timeout)
	if checkpoint.is_empty():
		_refuse("nothing was saved: the match " + ("did not answer in time" if _run else "is not running"))
		return []
	return SaveFile.encode({
		checkpoint = checkpoint,
		time = _time,
		next_id = cast.next_id,
		ids_by_key = cast.ids_by_key(_match),
		ids = cast.agents().map(func(agent: WitsAgent) -> int: return agent.id),
		answers = _run.owed_answers(),
	})


func load_state(bytes: PackedByteArray) -> bool:
	if not _may_call("load_state"):
		return false
	var saved := SaveFile.decode(bytes)
	if saved.is_empty():
		return _refuse("nothing was loaded: those bytes are damaged, or not from save_state")
	return _begin(saved)


func _take_up_edit() -> void:
	if _run:
		reload_pack()
	else:
		start()


func _may_call(method: String) -> bool:
	if _is_sensing or not Thread.is_main_thread():
		return _refuse(method + " cannot be called from another thread, or by a getter in body_facts")
	if not _match.is_inside_tree() and method in ["save_state", "load_state"]:
		return _refuse(method + " needs the match to be in the tree")
	return true


func _refuse(reason: String) -> bool:
	push_error("Wits: ", reason)
	return false


# Starts from `saved`, or afresh if that is empty. If it cannot, a running match goes on.
func _begin(saved: Dictionary) -> bool:
	_may_autostart = false
	var options := {
		seed = _match.random_seed,
		name = _match.match_name,
		language = _language(),
		record = ProjectSettings.globalize_path(_match.recording),
		pack = WitsPack.new(),
	}
	for setting in SETTINGS:
		options[setting] = _match.get(setting)
	var folder: PackFolder = null if _match.address else PackFolder.new(_match.pack)
	var error: String = folder.compile(options.pack, true).get_slice("\n", 0) if folder else ""
	if not error:
		error = _open(options, saved.get("checkpoint", PackedByteArray()))
	if error and _run:
		return _refuse("the match goes on as it was: " + error)
	_folder = folder
	if error:
		_fail(error)
		return false

	_retire_run()
	_time = saved.get("time", 0.0)
	cast.renumber(_match, saved.get("ids_by_key", {}), saved.get("ids", []), saved.get("next_id", 1))
	_run = Run.new(cast, _with_stops(saved.get("answers", [])))
	if options.record and folder and OS.has_feature("editor"):
		var paths := [ProjectSettings.globalize_path(folder.path), options.record]
		print('Wits: to watch this match, run: wits serve "%s" --open "%s"' % paths)
	return true


func _open(options: Dictionary, checkpoint: PackedByteArray) -> String:
	var error: String = link.open(options.merged({checkpoint = checkpoint}))
	if not error and link.state() == WitsMatch.State.STOPPED:
		error = link.status().error
		_end()
	if not error:
		_options = options
		link.put(0, "", "", world, null, null)
	return error


# An agent that is at a job of the run before is told to stop, unless `answers` has one for it.
func _with_stops(answers: Array) -> Array:
	var ordered := {}
	for fields: Dictionary in answers:
		if fields.kind == "order":
			ordered[fields.id] = true
	var stops := []
	for agent: WitsAgent in cast.agents():
		if agent.order and agent.order.job and not ordered.has(agent.id):
			stops.append({kind = "order", id = agent.id})
	return stops + answers


func _retire_run() -> void:
	if _run:
		_run.is_over = true
		_run.cast = Cast.new()  # Its orders are for nobody now, even while a handler keeps it alive.
		_run = null
		_outbox.clear()


func _end() -> void:
	_retire_run()
	if not _is_sensing:  # A getter has freed the match. The link closes when this is dropped.
		link.close()


func _fail(reason: String) -> void:
	_end()
	_refuse("the match has stopped: " + reason)
	_signals.append([&"failed", reason])


func _tick(wait: float) -> void:
	_is_sensing = true
	cast.flush(link, true)
	link.sense()
	var calls := _outbox
	_outbox = []
	for each: Array in calls:
		var agent := instance_from_id(each[1]) as WitsAgent
		if each[0] == &"request_spawn":
			link.callv(each[0], [cast.take_id()] + each[2])
		elif each[1] == 0:
			link.callv(each[0], [0] + each[2])
		elif agent and agent._session == self:
			link.callv(each[0], [agent._id] + each[2])
	link.submit(_time)
	_is_sensing = false
	if _run:
		_run.receive(link.take_answers(wait))


# Empty if it fails. Otherwise every answer that it covers has been received.
func _checkpoint(timeout: float) -> PackedByteArray:
	var checkpoint: Variant = link.checkpoint(timeout) if _run else null
	if not checkpoint:
		return []
	_run.receive(link.take_answers(timeout))
	return checkpoint


func _language() -> String:
	return (_match.language if _match.language else TranslationServer.get_locale()).replace("_", "-")


# A language lasts as long as a client, so another takes the match over.
func _change_language() -> void:
	var checkpoint := _checkpoint(1)
	if checkpoint:
		var error := _open(_options.merged({language = _language()}, true), checkpoint)
		cast.mark_all_changed()
		if error:
			_fail(error)


func _emit_signals() -> void:
	var run := _run
	if run:
		run.deliver(_match)
	if _run and link.state() == WitsMatch.State.STOPPED:
		_fail(link.status().error)
	var state: WitsMatch.State = link.state()
	if state != _told_state:
		_told_state = state
		_signals.append([&"state_changed", state])
	var due := _signals
	_signals = []
	for each: Array in due:
		if _match:
			_match.callv(&"emit_signal", each)
