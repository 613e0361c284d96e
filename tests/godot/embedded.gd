extends "checks.gd"

const PACK := "format: 1\narchetypes: {guard: {behaviors: [work]}}\nbehaviors: {work: {job: %s}}\n"


func write_pack(text: String) -> void:
	wits.pack = "user://forêt"
	DirAccess.make_dir_recursive_absolute(wits.pack)
	FileAccess.open(wits.pack + "/pack.yaml", FileAccess.WRITE).store_string(text)


func check_a_packs_error_has_its_file_and_line() -> void:
	write_pack(PACK % "dig, wieght: 2")
	var failures := heard(wits.failed)
	step()
	expect([failures.size(), wits.get_state()], [1, WitsMatch.State.STOPPED])
	expect_output("did you mean 'weight'? [user://forêt/pack.yaml:3]")
	expect_output("the match has stopped: user://forêt/pack.yaml:3:30")


func check_an_edit_takes_effect_and_a_bad_one_does_not() -> void:
	var guard := add_agent()
	var reloads := heard(wits.pack_reloaded)
	wits.update_mode = WitsMatch.UpdateMode.PHYSICS
	write_pack(PACK % "[")
	await wits.failed
	expect_output("pack.yaml:3")
	for job: String in ["dig", "sow"]:
		write_pack(PACK % job)
		if not OS.has_feature("editor"):
			expect(wits.reload_pack() if guard.order else wits.start())
		await frames_until(func() -> bool: return guard.order and guard.order.job == job)
	write_pack(PACK % "reap, when: nonsense")
	if not OS.has_feature("editor"):
		expect(wits.reload_pack(), false)
	await frames_until(func() -> bool: return not output.messages.is_empty())
	expect_output("nonsense")
	expect([job_after_step(guard), reloads.size(), wits.get_state()], ["sow", 1, WitsMatch.State.RUNNING])


func check_a_new_start_stops_what_it_does_not_order() -> void:
	var guard := add_agent()
	step()
	guard.archetype = "prop"
	wits.start()
	expect(job_after_step(guard), "")


func check_settings_that_cannot_work_say_why() -> void:
	for bad: Array in [
		["pack", "", "set pack"],
		["pack", "res://nowhere", "is not a folder"],
		["pack", "res://addons", "pack.yaml"],
		["unit_size", 0.0, "above zero"],
		["unit_size", NAN, "above zero"],
		["recording", "user://no/such/folder/match.witsrec", "match.witsrec"],
		["match_name", "a\nb", "name"],
	]:
		var good: Variant = wits.get(bad[0])
		wits.set(bad[0], bad[1])
		expect(wits.start(), false)
		expect_output(bad[2])
		wits.set(bad[0], good)
	expect(wits.start())


func check_a_damaged_save_leaves_the_match_running() -> void:
	var guard := add_agent()
	step()
	var saved := wits.save_state()
	for i in range(0, saved.size(), 7):
		var damaged := saved.duplicate()
		damaged[i] ^= 1
		expect([wits.load_state(damaged), wits.load_state(saved.slice(0, i))], [false, false])
	expect_output("damaged")
	guard.order.report_done()
	step()
	expect(guard.order.params.before, 1.0)
