# The GDScript game of the conformance test; see ../game.h.
extends SceneTree

var probe = preload("../../../netdebug/sdk/seedscope_probe.gd").new()
var play = OS.get_environment("PLAY")
var tick = 0


func _initialize():
	Engine.target_fps = 500
	OS.low_processor_usage_mode_sleep_usec = 1000
	root.add_child(probe)
	probe.now().world({level = "too early"})
	probe.now().mark("too early")
	print("wanted ", int(probe.now().wanted))
	var options = {
		role = "server", name = "game", game = "conformance", build = "b1", up = "y",
		tick_rate = 64, interp_delay = 0.1, token = OS.get_environment("TOKEN"),
		frame_rate = setting("FRAME_RATE"), queue_bytes = setting("QUEUE_BYTES"),
		file_bytes = setting("FILE_BYTES"),
	}
	if OS.get_environment("FILE"):
		probe.record(options, OS.get_environment("FILE"))
	else:
		probe.dial(options, "127.0.0.1", setting("PORT"))
	if play == "crowd":
		probe.at(0).world({level = "cave"})
		probe.at(0).relevant("p1", [1, 2])


func _idle(_delta):
	if tick == 0 and not setting("IMPATIENT") and not probe.at(0).wanted:
		return
	if call({values = "values", badValues = "bad_values", crowd = "crowd"}[play]):
		return
	print("ending ", probe.error)
	if not setting("FORGETS_STOP"):
		probe.stop()
	quit()


func setting(name):
	return int(OS.get_environment(name)) if OS.get_environment(name) else null


func values():
	var moment = probe.at(1.5)
	moment.world({
		"level": "cave", "digest": "ab12", "seed": 9007199254740993, "rows": ["#.", ".."],
		"legend": {"#": {name = "wall", walkable = false}, ".": {name = "floor", walkable = true}},
		"tile_size": 16, "origin": Vector2(-8, 0.5),
	})
	moment.relevant("p1", [7, "hero"])
	for step in [1, 2]:
		var frame = probe.at(1 + step).frame(step)
		var monster = frame.entity(7, Vector2(1.23456, -step)).kind("monster").box(16, 8)
		monster.circle(2.5, "attack", Vector2(4, 0)).prop("hp", 40 - 10 * step).prop("mood", "calm")
		var hero = frame.entity("hero", Vector2(1000.5, 0)).velocity(Vector2(0.25, -4))
		hero.rotation(1.5).predicted(step == 1).teleported(step == 2)
		frame.send()
	var late = probe.at(3.25)
	var partial = late.partial_frame()
	partial.entity(-8, Vector2.ZERO)
	partial.send()
	late.correction("hero", Vector2(1, 2), Vector2(3, 4), 9)
	late.hit(1, "hero", 7, false, 2.125)
	late.net({rtt = 0.05, loss = 0.25, bytes_in = 1200, bytes_out = 300, snapshot = "late"})
	late.counters({drawCalls = 12, frameTime = 0.016})
	var line = PoolVector2Array([Vector2.ZERO, Vector2.ONE])
	late.draw("paths", [line], [{position = Vector2.ONE, text = "goal"}])
	late.mark('"é\\\n' + char(1) + char(0x1f600), Vector2(5, 6), "iVBORw0KGgo=")
	late.suspend()
	late.resume()
	var other = probe.at(4, "arena").frame()
	other.entity(1, Vector3(1, 2, 3))
	other.send()
	probe.at(5, "arena").close()


func bad_values():
	for t in [1, 2]:
		var frame = probe.at(t).frame()
		frame.entity(1, Vector2(NAN, 0)).kind("lost")
		frame.entity(null, Vector2.ZERO)
		var odd = frame.entity(2, Vector2(1, 2)).kind(null).velocity(Vector2(INF, 0)).rotation(NAN)
		odd.box(NAN, 1).prop("hp", NAN).prop("name", "a" + char(0xd800) + "b")
		frame.send()
	probe.at(NAN).mark("never")
	var moment = probe.at(3)
	moment.correction(2, Vector2(NAN, 0), Vector2.ZERO)
	moment.hit(null, null, null)
	moment.net({rtt = NAN, loss = 0.5})
	moment.counters({bad = INF, good = 1})
	moment.mark(null, Vector2(NAN, 0))


## Returns whether to go on.
func crowd():
	if tick == setting("TICKS") or File.new().file_exists(OS.get_environment("STOP_FILE")):
		return false
	tick += 1
	var padding = "x".repeat(setting("PADDING")) if setting("PADDING") else ""
	for space in ["a", "b"] if setting("SPACES") else [""]:
		var frame = probe.at(tick / 64.0, space).frame(tick)
		frame.entity(1, Vector2(tick, 0)).kind("monster").teleported(tick == 5)
		var other = frame.entity(2, Vector2(tick, 1)).predicted(tick < 200)
		other.prop("load", padding + "_" + str(tick))
		frame.send()
	print("tick ", tick)
	return true
