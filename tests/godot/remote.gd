extends "checks.gd"
# The server wants a token, and speaks TLS.


func trust() -> void:
	wits.tls_ca = FileAccess.get_file_as_string("user://server.crt")


func check_a_token_and_a_certificate_let_it_in() -> void:
	trust()
	wits.token = "a-long-secret-for-the-game"
	wits.match_name = "forêt"
	expect(job_after_step(add_agent()), "sweep")
	expect([wits.get_status().name, wits.get_status().address], ["forêt", address])


func check_a_refusal_is_a_failure() -> void:
	trust()
	wits.token = "not-the-secret-of-the-game"
	wits.update_mode = WitsMatch.UpdateMode.PHYSICS
	var reason: String = await wits.failed
	expect("token" in reason)
	expect_output(reason)
