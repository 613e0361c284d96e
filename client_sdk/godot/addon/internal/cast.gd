@tool
extends RefCounted
# The agents of one match, and their ids. Changes reach the link only in `flush`, so an agent may
# come and go at any moment, and one that is only moved in the tree keeps its memory.

var next_id := 1

var _agents := {}  # By id.
var _changed := {}  # For each id that the link is yet to hear of, who last left it, or 0.


func agent_of(id: int) -> WitsAgent:
	var agent: Variant = _agents.get(id)
	return agent if is_instance_valid(agent) and agent is WitsAgent else null


func agents() -> Array:
	return _agents.keys().map(agent_of).filter(is_instance_valid)


func take_id() -> int:
	next_id += 1
	return next_id - 1


func join(agent: WitsAgent) -> void:
	var spawned_as := _claim_spawn(agent)
	if spawned_as or _changed.get(agent._id) != agent.get_instance_id():
		agent._id = spawned_as if spawned_as else take_id()
		agent.order = null
	_agents[agent._id] = agent
	mark_changed(agent._id)


func leave(agent: WitsAgent) -> void:
	_agents.erase(agent._id)
	_changed[agent._id] = agent.get_instance_id()


func mark_changed(id: int) -> void:
	_changed[id] = 0


# Forgets the changes if the match is not open, since opening it describes everyone.
func flush(link: WitsLink, is_open: bool) -> void:
	if _changed.is_empty():
		return
	var ids := _changed.keys() if is_open else []
	_changed.clear()
	for id: int in ids:
		var agent := agent_of(id)
		if agent:
			link.put(id, agent.archetype, agent.group, agent._facts, agent, agent.get_parent())
		else:
			link.remove(id)


func mark_all_changed() -> void:
	for id: int in _agents:
		mark_changed(id)


# Each agent's id by its save key. Of two with one key, the second is left out.
func ids_by_key(origin: Node) -> Dictionary:
	var ids := {}
	for agent: WitsAgent in agents():
		var key := _key_of(agent, origin)
		if ids.get_or_add(key, agent._id) != agent._id:
			push_error("Two WitsAgents have the save key '%s', so one will start afresh." % key)
	return ids


# Gives each agent the id that `ids` has for its key, or else a new one from `first_new_id` on.
# Those in `known` that no agent takes are removed from the match.
func renumber(origin: Node, ids: Dictionary, known: Array, first_new_id: int) -> void:
	var present := agents()
	_agents.clear()
	_changed.clear()
	next_id = first_new_id
	for id: int in known:
		mark_changed(id)
	for agent: WitsAgent in present:
		var id: int = ids.get(_key_of(agent, origin), 0) if ids else 0
		agent._id = id if id and not _agents.has(id) else take_id()
		_agents[agent._id] = agent
	mark_all_changed()


func _key_of(agent: WitsAgent, origin: Node) -> String:
	return agent.save_key if agent.save_key else String(origin.get_path_to(agent))


func _claim_spawn(agent: WitsAgent) -> int:
	var spawn := agent._spawn
	if not spawn:
		return 0
	agent._spawn = null
	var run: RefCounted = spawn._run.get_ref() if spawn._run else null
	if not run or run.cast != self:
		push_warning("That WitsSpawn is used up or from another match, so the agent joins as a new one.")
		return 0
	spawn._run = null
	return spawn._id
