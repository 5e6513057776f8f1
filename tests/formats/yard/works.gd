# As check.gd, for the works.
extends SceneTree

const GATE = "gate \"1\""

# The pivot and the axis of each moving item, as it was placed.
var placed = {
	"lift": Transform2D(),
	"blade": Transform2D(deg2rad(55), Vector2(-100, -60) + Vector2(20, -4).rotated(deg2rad(20))),
	"raft": Transform2D(),
}
var level
var checks = 0
var ends = ""

func expect(what, is_so):
	checks += 1
	if not is_so:
		print("WRONG: ", what)

func note_end(step, event):
	ends += "%d:%s;" % [step, event]

func check_motion(name, rows):
	var node = level.get_node("Main/" + name)
	var player = node.get_node("AnimationPlayer")
	var animation = player.get_animation("move")
	var point = placed[name].affine_inverse() * Vector2(30, -70)
	var worst = 0.0
	var due = ""
	ends = ""
	node.connect("step_ended", self, "note_end")
	player.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
	player.seek(0, true)
	for tick in range(rows.size()):
		worst = max(worst, (node.transform * point).distance_to(Vector2(float(rows[tick][1]), float(rows[tick][2])) / 1000))
		due += rows[tick][3]
		var late = (tick + 1) / 60.0 - player.current_animation_position if player.is_playing() else 0.0
		player.advance(fposmod(late, animation.length) if tick + 1 < rows.size() else 0.001)
	expect("%s is off by %f" % [name, worst], worst < 0.1)
	expect("%s ends %s, and not %s" % [name, ends, due], ends == due)

func check_motions():
	var file = File.new()
	file.open("res://shifts.csv", File.READ)
	var rows = {"lift": [], "blade": [], "raft": []}
	for line in file.get_as_text().strip_edges().split("\n"):
		rows[line.split(",")[0]].append(line.split(","))
	for name in rows:
		check_motion(name, rows[name])

func ticks(count):
	for _i in range(count):
		yield(self, "physics_frame")

func wall_at(y):
	var hit = root.world_2d.direct_space_state.intersect_ray(Vector2(180, y), Vector2(310, y))
	return round(hit.position.x) if hit else null

func check_ride():
	var body = KinematicBody2D.new()
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.extents = Vector2(8, 8)
	body.add_child(shape)
	body.position = Vector2(-260, 70)
	root.add_child(body)
	for _i in range(130):
		yield(self, "physics_frame")
		body.move_and_slide(Vector2(0, 60), Vector2.UP)
	expect("the lift carries a body to %s" % body.position, body.position.distance_to(Vector2(-260, -128)) < 1)
	body.free()

func check_doors():
	var key = level.get_node("Main/key")
	expect("closed", wall_at(30) == 200 and wall_at(80) == 200)
	expect("takes", level.take_pickup(key))
	expect("takes once", not level.take_pickup(key))
	yield(ticks(3), "completed")
	expect("open", wall_at(30) == null and wall_at(80) == 260)
	expect("hidden", not level.get_node("Main/upper").visible and not level.get_node("Main/lower").visible)
	level.open_door(GATE, false)
	level.open_door("hatch")
	yield(ticks(3), "completed")
	expect("closed again", wall_at(80) == 200 and level.get_node("Main/upper").visible)
	expect("the floor stays", round(root.world_2d.direct_space_state.intersect_ray(Vector2(280, 0), Vector2(280, 120)).position.y) == 100)

func check_nodes():
	for group in ["doors", "movers", "pickups"]:
		expect(group, get_nodes_in_group(group).size() == 3)
	var boots = level.get_node("Main/boots")
	expect("boots", boots is Area2D and boots.get_meta("ldg_grants_air_jumps") == 1 and boots.get_meta("ldg_grants_max_fall") == -1)
	expect("potion", level.get_node("Main/potion").get_meta("ldg_becomes_width") == 40)
	expect("hazard", level.get_node("Main/blade/Hazards") is Area2D)

func _initialize():
	level = load("res://works.tscn").instance()
	root.add_child(level)
	yield(check_ride(), "completed")
	yield(check_doors(), "completed")
	check_nodes()
	for name in placed:
		level.get_node("Main/%s/AnimationPlayer" % name).play("move")
	check_motions()
	print("CHECKED ", checks)
	quit()
