extends "checks.gd"


class Soldier:
	extends Node2D
	var health := 100
	var home := Vector2(3, 4)


func check_facts_of_each_type_reach_the_pack() -> void:
	var guard := add_agent()
	var foe := add_agent("prop")
	expect(job_after_step(guard), "sweep")
	guard.set_fact(&"health", 5)
	guard.set_fact(&"home", Vector2i(7, 8))
	expect([job_after_step(guard), guard.order.get_destination()], ["flee", Vector2(7, 8)])
	guard.set_fact(&"armed", true)
	guard.set_fact(&"mood", &"angry")
	guard.set_fact(&"foe", foe.get_parent())
	expect([job_after_step(guard), guard.order.target], ["fight", foe.get_parent()])
	guard.set_fact(&"route", [null, foe, guard])
	expect([job_after_step(guard), guard.order.target_agent], ["patrol", foe])
	wits.set_world_fact(&"alarm", true)
	expect(job_after_step(guard), "hide")
	wits.set_world_fact(&"alarm", null)
	for fact: StringName in [&"route", &"foe", &"health"]:
		guard.set_fact(fact, null)
	expect([job_after_step(guard), guard.get_fact(&"armed")], ["sweep", true])


func check_positions_are_global_and_in_the_packs_units() -> void:
	wits.unit_size = 10
	var raised := Node3D.new()
	raised.position.y = 20
	add_child(raised)
	var solid := add_agent("guard", Node3D.new(), raised)
	var flat := add_agent()
	solid.get_parent().position = Vector3(10, 0, 30)
	flat.get_parent().position = Vector2(40, 60)
	solid.set_fact(&"armed", true)
	solid.set_fact(&"mood", "angry")
	solid.set_fact(&"foe", flat)
	step()
	expect(is_equal_approx(solid.order.params.range, Vector3(3, 4, 3).length()))
	expect(solid.order.get_destination(), Vector2(40, 60))
	flat.get_parent().position.x = 50
	wits.set_world_fact(&"alarm", true)
	step()
	expect([solid.order.params.spot, flat.order.params.spot], [Vector3(10, 20, 30), Vector2(50, 60)])


func check_body_facts_follow_the_body() -> void:
	var guard := add_agent("guard", Soldier.new())
	guard.body_facts = [&"health", &"home"]
	expect(job_after_step(guard), "sweep")
	guard.get_parent().health = 1
	expect([job_after_step(guard), guard.order.at], ["flee", Vector2(3, 4)])
	guard.body_facts = [&"helth"]
	guard.get_parent().health = 100
	expect(job_after_step(guard), "flee")
	expect_output("'helth', which is no property")


func check_a_fact_may_return_to_an_earlier_value() -> void:
	var guard := add_agent()
	guard.set_fact(&"home", Vector2.ONE)
	for health: Variant in [5, null, 5.0, null, 5, 50.0, 5]:
		guard.set_fact(&"health", health)
		expect(job_after_step(guard), "flee" if health == 5 else "sweep")


func check_the_rest_are_still_read_as_agents_leave() -> void:
	var bodies := range(6).map(func(_index: int) -> Node: return add_agent("guard", Soldier.new()).get_parent())
	for body: Node in bodies:
		body.get_node("Agent").body_facts = [&"health", &"home"]
	step()
	for leaver: int in [0, 4, 0, 1]:
		bodies.pop_at(leaver).free()
		for body: Node in bodies:
			body.health = 101 - body.health
		step()
		for body: Node in bodies:
			expect(body.get_node("Agent").order.job, "flee" if body.health == 1 else "sweep")


func check_a_fact_may_name_a_node_that_joins_later() -> void:
	var guard := add_agent()
	var post := add_agent("prop").get_parent()
	remove_child(post)
	guard.set_fact(&"route", [post])
	expect(job_after_step(guard), "sweep")
	add_child(post)
	expect(job_after_step(guard), "patrol")
	var order := guard.order
	post.free()
	expect([order.target, order.get_destination(), job_after_step(guard)], [null, null, "sweep"])


func check_only_the_first_report_of_the_running_order_counts() -> void:
	var guard := add_agent()
	var orders := heard(guard.order_received)
	step()
	orders[0].report_done()
	orders[0].report_failed()
	step()
	orders[1].report_failed()
	step()
	orders[0].report_done()
	step()
	expect(orders.map(func(order: WitsOrder) -> float: return order.params.before), [0.0, 1.0, 101.0])


func check_groups_and_archetypes_may_change() -> void:
	var one := add_agent()
	var other := add_agent("prop")
	step()
	one.archetype = "friend"
	one.group = "a"
	other.group = "a"
	expect([job_after_step(one), one.order.target_agent], ["follow", other])
	other.group = ""
	expect(job_after_step(one), "")


func check_events_get_lines_which_last_until_reported() -> void:
	var guard := add_agent()
	var foe := add_agent("prop")
	var lines := heard(guard.line_received)
	var subtitles := heard(wits.line_received)
	foe.set_fact(&"mood", "Zoë")
	guard.send_event("hit", {damage = 3, attacker = foe})
	step()
	for i in 2:
		guard.send_event("greet")
		step()
	expect(lines.map(func(line: WitsLine) -> String: return line.text), ["3 from Zoë!", "Hello."])
	expect([lines[1].key, lines[1].audio, lines[1].seconds, lines[1].agent], ["hello", "vo/hello.ogg", 1000.0, guard])
	lines[1].report_done()
	guard.send_event("greet")
	step()
	guard.send_event("greet", {}, true)
	step()
	expect([lines.size(), lines[-1].cuts], [4, lines[2].number])
	expect(subtitles, lines)


func check_contexts_reach_the_rules() -> void:
	var guard := add_agent()
	var lines := heard(guard.line_received)
	guard.send_event("muse")
	step()
	guard.set_context("wounds", 2)
	wits.set_world_context("nights", 3)
	step()
	guard.send_event("muse")
	step()
	expect(lines.size(), 1)


func check_the_language_follows_the_locale_and_memory_stays() -> void:
	var guard := add_agent()
	var orders := heard(guard.order_received)
	var lines := heard(guard.line_received)
	wits.language = ""
	TranslationServer.set_locale("en")
	step()
	guard.order.report_done()
	step()
	TranslationServer.set_locale("fr_CA")
	step()
	guard.send_event("greet")
	guard.order.report_done()
	step()
	expect([lines[0].text, orders.size(), guard.order.params.before], ["Allô.", 3, 2.0])


func check_a_spawn_becomes_an_agent() -> void:
	var spawns := heard(wits.spawn_received)
	wits.request_spawn("yard", "guard", "wave")
	wits.request_spawn("yard", "friend", "wave")
	step()
	expect([spawns[0].arena, spawns[0].zone, spawns[0].point], ["yard", "street", "van"])
	var early := WitsAgent.new()
	early.take_spawn(spawns[0])
	add_child(early)
	var late := add_agent("")
	late.take_spawn(spawns[1])
	expect([job_after_step(early), late.order.target_agent, early.id, late.id], ["sweep", early, 1, 2])
	add_agent().take_spawn(spawns[0])
	expect_output("used up")


func check_a_moved_body_keeps_its_memory_and_a_pooled_one_does_not() -> void:
	var guard := add_agent()
	var body := guard.get_parent()
	step()
	guard.order.report_done()
	body.reparent(wits)
	step()
	expect(guard.order.params.before, 1.0)
	wits.remove_child(body)
	step()
	expect([guard.id, guard.get_match()], [0, null])
	add_child(body)
	step()
	expect(guard.order.params.before, 0.0)


func check_a_save_loads_into_a_scene_built_in_another_order() -> void:
	var agents := {}
	for key: String in ["gone", "post", "guard"]:
		agents[key] = add_agent("guard")
		agents[key].get_parent().name = key
	agents.guard.save_key = "the guard"
	step()
	agents.guard.order.report_failed()
	step()
	agents.post.order.report_done()  # Not yet sent.
	var saved := wits.save_state(100)
	for child in get_children():
		child.free()

	wits = add_match(self)
	var newcomer := add_agent("friend")
	var guard := add_agent()
	var post := add_agent()
	guard.save_key = "the guard"
	post.get_parent().name = "post"
	expect(wits.load_state(saved))
	step()
	expect([guard.order.params.before, post.order.params.before, guard.id, newcomer.id], [100.0, 1.0, 3, 4])
	guard.order.report_done()
	step()
	expect(guard.order.params.before, 101.0)


func check_an_order_from_before_a_load_cannot_be_reported() -> void:
	var guard := add_agent()
	step()
	var saved := wits.save_state(100)
	var old := guard.order
	wits.load_state(saved)
	old.report_failed()
	step()
	step()
	expect([guard.order.number, guard.order.params.before, old.agent], [old.number, 0.0, null])


func check_explain_answers() -> void:
	var guard := add_agent()
	var answers := heard(guard.explained)
	guard.explain("flee")
	step()
	expect("Why not flee? its place is unknown: home." in answers[0])


func check_a_notice_names_the_node() -> void:
	var notices := heard(wits.notice_received)
	var guard := add_agent()
	guard.set_fact(&"health", "plenty")
	step()
	expect(notices.size(), 1)
	expect_output("%s: " % guard.get_path())


func check_each_agent_joins_the_nearest_match() -> void:
	var arena := Node.new()
	var inner := add_agent("guard", null, arena)
	var inner_match := add_match(arena)
	add_child(arena)
	var outer := add_agent()
	expect([inner.get_match(), outer.get_match()], [inner_match, wits])
	inner_match.free()
	await get_tree().process_frame
	expect(job_after_step(inner), "sweep")


func check_frames_step_it_unless_the_game_is_paused() -> void:
	var guard := add_agent()
	var states := heard(wits.state_changed)
	wits.threaded = true
	wits.max_wait = 0
	get_tree().paused = true
	wits.update_mode = WitsMatch.UpdateMode.PHYSICS
	for i in 3:
		await get_tree().physics_frame
	expect(wits.get_state(), WitsMatch.State.STOPPED)
	get_tree().paused = false
	await guard.order_received
	wits.update_mode = WitsMatch.UpdateMode.IDLE
	guard.order.report_done()
	await guard.order_received
	expect([guard.order.params.before, states[-1]], [1.0, WitsMatch.State.RUNNING])
