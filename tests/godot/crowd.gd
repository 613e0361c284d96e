extends "checks.gd"
# What a frame of 1,000 agents costs, beside the scoring of crowd/pack.yaml written in GDScript.

const AGENTS := 1000
const SQUAD := 8
const FRAMES := 200


class Soldier:
	extends Node2D
	enum Job { ATTACK, FLEE, RELOAD, REST, PATROL, HEAL, SHARE_AMMO }
	const MOMENTUM := 1.25

	var health := 0.0
	var ammo := 0.0
	var fatigue := 0.0
	var enemy: Node2D
	var mates: Array[Soldier] = []
	var job := -1
	var target: Node2D
	var ordered: WitsOrder

	# Curves are written out, shared terms are worked out once, and nothing is allocated.
	func think() -> void:
		var here := global_position
		var far := minf(here.distance_to(enemy.global_position) / 1500, 1)
		var near := 1 - far
		var well := health / 100
		var loaded := ammo / 30
		var tired := fatigue / 100
		var empty := pow(1 - loaded, 4)

		var b := 1 - empty
		var c := 1 / (1 + exp(5 - 10 * well))
		var best := near * (5 - 2 * near) * b * (5 - 2 * b) * c * (5 - 2 * c) / 27
		if job == Job.ATTACK:
			best *= MOMENTUM
		var best_job := Job.ATTACK
		var best_target := enemy

		b = pow(1 - well, 4)
		var score := near * (3 - near) * b * (3 - b) / 4 * (MOMENTUM if job == Job.FLEE else 1.0)
		if score > best:
			best = score
			best_job = Job.FLEE
		score = empty * (3 - empty) * far * (3 - far) / 4 * (MOMENTUM if job == Job.RELOAD else 1.0)
		if score > best:
			best = score
			best_job = Job.RELOAD
			best_target = null
		b = pow(tired, 4)
		c = 1 / (1 + exp(5 - 10 * far))
		score = b * (3 - b) * c * (3 - c) / 4 * (MOMENTUM if job == Job.REST else 1.0)
		if score > best:
			best = score
			best_job = Job.REST
			best_target = null
		score = 0.1 * (MOMENTUM if job == Job.PATROL else 1.0)
		if score > best:
			best = score
			best_job = Job.PATROL
			best_target = null

		var can_heal := (1 - tired) * (3 + 2 * tired) / 27
		var can_share := loaded * (5 - 2 * loaded) / 27
		for mate in mates:
			near = 1 - here.distance_to(mate.global_position) / 400
			if near <= 0:
				continue
			near *= 5 - 2 * near
			b = 1 - 1 / (1 + exp(5 - mate.health / 10))
			score = b * (5 - 2 * b) * near * can_heal
			if job == Job.HEAL and target == mate:
				score *= MOMENTUM
			if score > best:
				best = score
				best_job = Job.HEAL
				best_target = mate
			b = pow(1 - mate.ammo / 30, 4)
			score = b * (5 - 2 * b) * near * can_share
			if job == Job.SHARE_AMMO and target == mate:
				score *= MOMENTUM
			if score > best:
				best = score
				best_job = Job.SHARE_AMMO
				best_target = mate
		job = best_job
		target = best_target


# Microseconds that this thread has had a core for. Godot has no such clock, but Linux does.
func cpu_time() -> float:
	FileAccess.open("/proc/self/stat", FileAccess.READ).get_8()  # Brings the count up to date.
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_float() / 1000


# Changes every position and every number.
func move(soldiers: Array[Soldier], time: float) -> void:
	for i in AGENTS:
		var soldier := soldiers[i]
		var camp := Vector2.from_angle(i - i % SQUAD) * (i - i % SQUAD) * 1.4
		soldier.position = camp + Vector2.from_angle(i + time / 2) * (50 + i * 37 % 100)
		soldier.health = 50 + 50 * sin(i * 1.3 + time / 3)
		soldier.ammo = 15 + 15 * sin(i * 2.1 + time / 2)
		soldier.fatigue = 50 + 50 * sin(i * 0.7 + time / 5)


func compare(archetype: String, threaded: bool) -> void:
	wits.free()
	for child in get_children():
		child.free()
	wits = add_match(self)
	wits.pack = "res://crowd"
	wits.threaded = threaded
	wits.live_reload = false
	var player := add_agent("player").get_parent()
	var soldiers: Array[Soldier] = []
	for i in AGENTS:
		var soldier := Soldier.new()
		soldier.name = str(i)
		soldier.enemy = player
		soldiers.append(soldier)
		var agent := add_agent(archetype, soldier)
		agent.group = str(floori(i / float(SQUAD)))
		agent.body_facts = [&"health", &"ammo", &"fatigue"]
		agent.set_fact(&"enemy", player)
		agent.order_received.connect(func(order: WitsOrder) -> void: soldier.ordered = order)
	for i in AGENTS if archetype == "squaddie" else 0:
		soldiers[i].mates = soldiers.slice(i - i % SQUAD, i - i % SQUAD + SQUAD)
		soldiers[i].mates.erase(soldiers[i])

	var spent := {clock = 0.0, wits = 0.0, script = 0.0}
	var same := 0
	for frame in range(-10, FRAMES):
		move(soldiers, frame / 60.0)
		var marks: Array[float] = [cpu_time(), cpu_time()]
		wits.step(1 / 60.0)
		marks.append(cpu_time())
		move(soldiers, frame / 60.0)  # Again, so that both have to work out the global positions.
		marks.append(cpu_time())
		for soldier in soldiers:
			soldier.think()
		marks.append(cpu_time())
		if frame < 0:
			continue
		spent.clock += marks[1] - marks[0]
		spent.wits += marks[2] - marks[1]
		spent.script += marks[4] - marks[3]
		for soldier in soldiers:
			same += int(soldier.job == Soldier.Job[soldier.ordered.job.to_upper()] and soldier.target == soldier.ordered.target)

	var ours: float = (spent.wits - spent.clock) / FRAMES
	var theirs: float = (spent.script - spent.clock) / FRAMES
	var agreement := 100.0 * same / AGENTS / FRAMES
	var row := [archetype, ", threaded" if threaded else "", ours, theirs, theirs / ours, agreement]
	print("%s%s: Wits %d µs, GDScript %d µs, %.1f times; %.2f%% of choices are the same" % row)
	expect(agreement > 99.9)


func measure() -> void:
	for archetype: String in ["loner", "squaddie"]:
		for threaded: bool in [false, true]:
			compare(archetype, threaded)
