extends "checks.gd"
# After each, the engine is alive and a match still plays.


class Meddler:
	extends Node2D
	var meddle: Callable
	var health: int:
		get:
			meddle.call()
			return 100


var may_free_match := true  # Godot lets no handler free the node that emits.


func odd_values() -> Array:
	var freed := Node.new()
	var values := [
		freed, [freed], {a = freed}, [[[]]], [1, "a"], {1: 2}, self, RefCounted.new(), WitsFacts.new(),
		WitsPack.new(), NAN, INF, -1e300, -1, 1 << 62, "\ud7ff€", "x".repeat(100_000), &"health",
		Vector3(NAN, INF, 0), PackedByteArray([1, 2]), true,
	]
	for type in TYPE_MAX:
		values.append(type_convert(null, type))
	freed.free()
	return values


func expect_it_plays() -> void:
	if not is_instance_valid(wits):
		wits = add_match(self)
	if not wits.is_inside_tree():
		add_child(wits)
	for child in get_children():
		if child != wits:
			child.free()
	step()
	output.messages.clear()
	wits.set_world_fact(&"alarm", false)
	wits.start()
	expect(job_after_step(add_agent()), "sweep")


func check_any_value_may_be_given_as_a_fact() -> void:
	var guard := add_agent()
	for value: Variant in odd_values():
		for fact: StringName in [&"health", &"armed", &"mood", &"foe", &"route", &"home", &"x", &""]:
			guard.set_fact(fact, value)
		wits.set_world_fact(&"alarm", value)
		guard.send_event("hit", {"damage": value, "attacker": value, 3: 4})
		guard.set_context("wounds", value, NAN)
		step()
		expect(wits.get_state(), WitsMatch.State.RUNNING)
	expect_output("'health' cannot be a Color")
	expect_output("may hold only nodes")
	expect_output("has no WitsAgent")
	expect_output("need text for keys")
	var loop := []
	loop.append(loop)
	guard.set_fact(&"route", loop)
	step()
	loop.clear()
	expect_it_plays()


func check_any_arguments_may_be_given_to_any_method() -> void:
	var values := odd_values()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var guard := add_agent()
	guard.send_event("greet")
	var lines := heard(guard.line_received)
	step()
	Engine.print_error_messages = false
	for object: Object in [wits, guard, guard.order, lines[0], WitsOrder.new(), WitsLine.new()]:
		for method: Dictionary in object.get_script().get_script_method_list():
			if method.name[0] in "_@":
				continue
			for i in 100:
				var arguments: Array = method.args.map(func(argument: Dictionary) -> Variant:
					# Godot itself refuses another type.
					var fitting := values.filter(func(value: Variant) -> bool: return argument.type in [TYPE_NIL, typeof(value)])
					return fitting[random.randi() % fitting.size()])
				object.callv(method.name, arguments)
				if i % 10 == 0:
					step()
			if wits.get_state() == WitsMatch.State.STOPPED:
				wits.start()
	Engine.print_error_messages = true
	wits.free()
	expect_it_plays()


func check_any_value_may_be_given_to_any_property() -> void:
	var guard := add_agent()
	step()
	Engine.print_error_messages = false
	for object: Object in [guard.order, guard, wits]:
		for property: Dictionary in object.get_script().get_script_property_list():
			var is_public: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name[0] != "_"
			if not is_public or property.name in ["address", "recording"]:  # Those reach outside the test.
				continue
			var before: Variant = object.get(property.name)
			for value: Variant in odd_values():
				object.set(property.name, value)
				if object == wits:
					wits.start()
				step()
				wits.save_state()
			object.set(property.name, before)
	Engine.print_error_messages = true
	expect_it_plays()


func check_any_arguments_may_be_given_to_the_native_classes() -> void:
	var values := odd_values()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var link := WitsLink.new()
	var pack := WitsPack.new()
	var facts := WitsFacts.new()
	values += [link, pack, facts, add_agent().get_parent()]
	pack.compile({"pack.yaml": "format: 1".to_utf8_buffer()}, "", false)
	Engine.print_error_messages = false
	for object: Object in [facts, link, WitsPack.new()]:
		for method: Dictionary in ClassDB.class_get_method_list(object.get_class(), true):
			for i in 400:
				if i % 50 == 25:
					link.open({pack = pack, threaded = i % 100 == 25})
				var arguments := range(i % 7).map(func(_index: int) -> Variant:
					return values[random.randi() % values.size()])
				object.callv(method.name, arguments)
	link.open({pack = pack})
	for value: Variant in values:
		link.put(random.randi() % 3, "", "", facts, value, value)
		facts.follow([&"name", &"x"])
		link.sense()
		link.submit(NAN)
	facts.follow([])
	facts.write(&"name", null)
	Engine.print_error_messages = true
	expect_it_plays()


func check_calls_out_of_order_are_refused() -> void:
	var loose := WitsMatch.new()
	var agent := WitsAgent.new()
	agent.send_event("greet")
	expect_output("in no match")
	agent.take_spawn(null)
	expect_output("needs the WitsSpawn")
	agent.id = 3
	expect_output("the match's to pick")
	expect([loose.save_state(), loose.load_state([1])], [[], false])
	expect_output("in the tree")
	expect([wits.save_state(), wits.reload_pack(), wits.get_status(), wits.get_agent(1)], [[], false, {}, null])
	expect_output("is not running")
	expect_output("only a running match")
	wits.step(NAN)
	expect_output("0 or more")
	wits.stop()
	wits.stop()
	expect(job_after_step(add_agent()), "none")
	loose.free()
	agent.free()
	expect_it_plays()


func deeds(agents: Array, saved: PackedByteArray) -> Array[Callable]:
	var bodies := agents.map(func(agent: WitsAgent) -> Node: return agent.get_parent())
	return [
		func() -> void: wits.stop(),
		func() -> void: wits.start(),
		func() -> void: wits.step(1),
		func() -> void: wits.save_state(),
		func() -> void: wits.load_state(saved),
		func() -> void: wits.reload_pack(),
		func() -> void: wits.language = "fr" if wits.language == "en" else "en",
		func() -> void: wits.request_spawn("yard", "guard"),
		func() -> void: add_agent(),
		func() -> void: range(50).map(func(i: int) -> void: agents[0].set_fact(str("f", i), agents[1])),
		func() -> void: agents[0].body_facts = [],
		func() -> void: bodies[0].queue_free(),
		func() -> void: bodies.slice(1).filter(is_instance_valid).map(func(body: Node) -> void: body.free()),
		func() -> void: remove_child(wits) if wits.is_inside_tree() else add_child(wits),
		func() -> void: wits.queue_free(),
		func() -> void: if may_free_match and is_instance_valid(wits): wits.free(),
	]


func meddle_in_turn(hook: Callable) -> void:
	step()
	var saved := wits.save_state()
	for i in deeds([], saved).size():
		wits.start()
		var agents := [add_agent("guard", Meddler.new()), add_agent(), add_agent()]
		hook.call(agents[0], deeds(agents, saved)[i])
		agents[0].send_event("greet")
		agents[0].explain()
		wits.request_spawn("yard", "guard")
		wits.update_mode = WitsMatch.UpdateMode.PHYSICS
		for frame in 4:
			await get_tree().physics_frame
		expect(output.messages.filter(func(message: String) -> bool: return "Invalid" in message), [])
		if is_instance_valid(wits):
			wits.free()
		expect_it_plays()


func check_a_handler_may_do_anything() -> void:
	for name: String in ["order_received", "line_received", "explained"]:
		await meddle_in_turn(func(agent: WitsAgent, deed: Callable) -> void: agent.connect(name, deed.unbind(1)))
	may_free_match = false
	for name: String in ["spawn_received", "line_received"]:
		await meddle_in_turn(func(_agent: WitsAgent, deed: Callable) -> void: wits.connect(name, deed.unbind(1)))


func check_a_getter_in_body_facts_may_do_anything() -> void:
	await meddle_in_turn(func(agent: WitsAgent, deed: Callable) -> void:
		agent.get_parent().meddle = deed
		agent.body_facts = [&"health"])


func check_other_threads_may_set_facts_and_send_events() -> void:
	var guard := add_agent()
	var lines := heard(guard.line_received)
	var work := func(index: int) -> void:
		for i in 2000:
			guard.set_fact(&"mood", str(i))
		guard.send_event("greet")
		if index == 0:
			wits.stop()
	var task := WorkerThreadPool.add_group_task(work, 4)
	while not WorkerThreadPool.is_group_task_completed(task):
		step()
	WorkerThreadPool.wait_for_group_task_completion(task)
	await get_tree().process_frame
	expect([job_after_step(guard), lines.size()], ["sweep", 1])
	expect_output("another thread")
