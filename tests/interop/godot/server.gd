# Each line that names `probe` is for Seedscope.
extends Node

const Rules = preload("rules.gd")
const TICKS_PER_SNAPSHOT = 3

var probe = preload("seedscope_probe.gd").new()
var tick = 0
var positions = {}  # By name.
var monsters = {}  # The wanderer of each.
var players = {}  # By ENet's id.


func _ready():
	add_child(probe)
	var probe_options = {role = "server", name = "server", game = "Godot example", up = "y"}
	probe_options.tick_rate = Rules.TICK_RATE
	probe_options.token = OS.get_environment("SEEDSCOPE_TOKEN")
	probe.dial(probe_options, "127.0.0.1", int(OS.get_environment("STUDIO_PORT")))

	for id in ["bat", "ogre", "slime", "wolf"]:
		positions[id] = Vector3(5 * monsters.size(), 0, 0)
		monsters[id] = Rules.Wanderer.new(id)
	var enet = NetworkedMultiplayerENet.new()
	enet.set_bind_ip("127.0.0.1")
	if enet.create_server(int(OS.get_environment("GAME_PORT"))) != OK:
		get_tree().quit(1)
		return
	get_tree().network_peer = enet
	printerr("ready")  # Standard output is buffered.


remote func join(id):
	players[get_tree().get_rpc_sender_id()] = {id = id, sticks = [], acked = 0}
	positions[id] = Vector3(5 * players.size(), 0, 6)


remote func steer(stick):
	players[get_tree().get_rpc_sender_id()].sticks.append(stick)


func _physics_process(delta):
	tick += 1
	for id in monsters:
		positions[id] += monsters[id].next() * Rules.MONSTER_SPEED * delta
	for player in players.values():
		while player.sticks:
			positions[player.id] += player.sticks.pop_front() * Rules.PLAYER_SPEED * delta
			player.acked += 1
	if tick % TICKS_PER_SNAPSHOT == 0:
		for peer in players:
			rpc_unreliable_id(peer, "snapshot", tick, positions, players[peer].acked)

	var probe_frame = probe.now().frame(tick)
	for id in positions:
		var kind = "monster" if id in monsters else "player"
		probe_frame.entity(id, positions[id]).kind(kind).circle(Rules.RADIUS)
	probe_frame.send()
