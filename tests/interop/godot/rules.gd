# What the server and the clients share. Distances are in metres, and y is up.

const TICK_RATE = 60
const PLAYER_SPEED = 5.0
const MONSTER_SPEED = 3.0
const RADIUS = 0.4


## A stick for each tick: curves and stops, which depend on the name alone.
class Wanderer:
	var _random = RandomNumberGenerator.new()
	var _sticks = []
	var _away = Vector3()

	func _init(name):
		_random.seed = name.sha256_text().hash()

	func next():
		if _sticks.empty():
			_plan()
		return _sticks.pop_front()

	func _plan():
		var heading = atan2(-_away.z, -_away.x) + _random.randf_range(-1.5, 1.5)
		var turn = _random.randf_range(-1.5, 1.5) / TICK_RATE
		for _tick in int(_random.randf_range(1, 3) * TICK_RATE):
			heading += turn
			_sticks.append(Vector3(cos(heading), 0, sin(heading)))
			_away += _sticks.back()
		for _tick in int(max(0, _random.randf_range(-0.5, 0.8)) * TICK_RATE):
			_sticks.append(Vector3())
