# Loads the yard in Godot 3 and prints a line for each thing that is wrong. Godot's status says
# nothing, so the last line tells that it got to the end.
extends SceneTree

const AWKWARD_NAME = "a/b: \"c\" <d> & é\n%\\"
const OFFSET = 90

var level
var checks = 0
var stops = []

func expect(what, is_so):
	checks += 1
	if not is_so:
		print("WRONG: ", what)

func named(name):
	var found = []
	for node in level.get_node("Main").get_children():
		if node.has_meta("ldg_name") and node.get_meta("ldg_name") == name:
			found.append(node)
	return found

func check_layers():
	var hills = level.get_node("Hills")
	expect("tint", hills.modulate.is_equal_approx(Color8(255, 192, 192, 153)))
	expect("layer's property", hills.get_meta("depth") == 2.0)
	expect("hidden", not level.get_node("Unseen").visible)
	expect("order", level.get_node("Background").get_index() < hills.get_index())
	root.set_canvas_transform(Transform2D(0, root.get_visible_rect().size / 2 - Vector2(200, 80)))
	hills._process(0)
	expect("parallax", hills.position.is_equal_approx(Vector2(100, 0)))

func check_art():
	var ground = level.get_node("Main/Art")
	expect("texture", ground.texture is ImageTexture and ground.texture.get_width() >= 32)
	expect("repeats", ground.texture.flags == Texture.FLAG_REPEAT | Texture.FLAG_FILTER)
	expect("uvs", ground.uv.size() == ground.polygon.size())
	var crate = named("crate")[0]
	expect("crate", crate.position == Vector2(280, -16) and crate.get_meta("hits") == 3.0)
	expect("clamps", crate.get_node("Art").texture.flags == Texture.FLAG_FILTER)

func check_metadata():
	var marker = named(AWKWARD_NAME)[0]
	expect("marker", marker is Position2D and marker.position == Vector2(120, -70))
	expect("text", marker.get_meta("text") == "one\ntwo \"&<>\" \\ é 鍵")
	expect("number", marker.get_meta("ratio") == 0.25)
	expect("switch", marker.get_meta("on") == true)
	expect("colour", marker.get_meta("ink").is_equal_approx(Color8(255, 128, 0, 128)))
	expect("point", marker.get_meta("spot") == Vector2(10, -4.5))
	expect("list", marker.get_meta("loot") == ["gold", "rope"])
	expect("link", marker.get_node(marker.get_meta("opens")).get_meta("ldg_id") == "00000012")
	expect("broken link", marker.get_meta("gone").is_empty())
	expect("level's link", level.get_node(level.get_meta("exit")) == marker)
	expect("odd name", marker.get_meta("ldg_properties")["odd <name>/\""] == "bell" + char(7))
	expect("our name", marker.get_meta("ldg_properties")["ldg_id"] == 7.0)
	expect("twins", named("twin").size() == 2 and named("twin")[0] is Area2D)
	expect("markers", get_nodes_in_group("markers").size() == 3)

func area_at(place):
	var hits = root.world_2d.direct_space_state.intersect_point(place, 1, [], 1, false, true)
	return hits[0].collider

func move_box(from, motion):
	var body = KinematicBody2D.new()
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.extents = Vector2(4, 4)
	body.add_child(shape)
	body.position = from
	root.add_child(body)
	for _i in range(20):
		body.move_and_collide(motion / 20)
	var end = body.position
	body.free()
	return end

func check_physics():
	var space = root.world_2d.direct_space_state
	var hit = space.intersect_ray(Vector2(-150, -100), Vector2(-150, 100))
	expect("ground", hit.position.y == 0 and hit.collider.is_in_group("solids"))
	expect("no seam", space.intersect_ray(Vector2(-50, 80), Vector2(50, 80)).empty())
	hit = space.intersect_ray(Vector2(-280, -20), Vector2(-400, -20))
	expect("door", hit.collider.get_parent() == named("door")[0] and hit.position.x == -292)
	expect("lands", abs(move_box(Vector2(120, -100), Vector2(0, 80)).y + 64) < 0.5)
	expect("passes", move_box(Vector2(120, -20), Vector2(0, -80)).y < -99)
	var hazard = area_at(Vector2(-230, -105))
	expect("hazard", hazard.is_in_group("hazards") and hazard.get_parent().get_meta("damage") == 5)
	expect("ladder", area_at(Vector2(240, -130)).is_in_group("ladders"))

func read_trace():
	var file = File.new()
	file.open("res://trace.csv", File.READ)
	return Array(file.get_as_text().strip_edges().split("\n")).slice(1, -2)

func note_stop(event, _clip):
	stops.append([event, level.get_node("Main/ada").position])

func check_patrol():
	var ada = level.get_node("Main/ada")
	var player = ada.get_node("AnimationPlayer")
	var sprite = ada.get_node("Sprite")
	var rows = read_trace()
	var poses = {}
	var worst = 0.0
	var turned_wrong = 0
	expect("plays", player.is_playing() and player.current_animation == "patrol")
	expect("length", round(player.current_animation_length * 60) == rows.size())
	ada.connect("stop_reached", self, "note_stop")
	player.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
	player.seek(0, true)
	for tick in range(2 * rows.size()):
		var row = rows[(tick + OFFSET) % rows.size()].split(",")
		worst = max(worst, ada.position.distance_to(Vector2(float(row[1]), float(row[2]))))
		turned_wrong += int(ada.facing != (1 if row[5] == "right" else -1))
		poses[sprite.frames.get_frame(sprite.animation, sprite.frame).region] = true
		var late = fposmod((tick + 1) / 60.0 - player.current_animation_position, rows.size() / 60.0)
		player.advance(late)
	expect("off its trace by %f" % worst, worst < 0.01)
	expect("faces wrongly %d times" % turned_wrong, turned_wrong == 0)
	expect("poses", poses.size() > 10)
	var halts = 0
	for stop in stops:
		halts += int(stop[0] == "say \"halt\"" and stop[1].distance_to(Vector2(-200, 0)) < 2)
	expect("an event in each lap", halts == 2)
	expect("sentry", level.get_node("Main/sentry/AnimationPlayer").current_animation == "stand")

func _initialize():
	level = load("res://some/where/yard.tscn").instance()
	root.add_child(level)
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	for check in ["layers", "art", "metadata", "physics", "patrol"]:
		call("check_" + check)
	print("CHECKED ", checks)
	quit()
