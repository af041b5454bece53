# A bot that predicts and reconciles its player, and interpolates all else.
# Each line that names `probe` is for Seedscope; each that names `fault` plants a bug.
extends Node

const Rules = preload("rules.gd")
const INTERP_DELAY = 0.1
const SERVER = 1

var probe = preload("seedscope_probe.gd").new()
var fault = OS.get_environment("FAULT")
var speed = Rules.PLAYER_SPEED * (1.1 if fault else 1.0)
var reconciles = fault != "speed"

var me = OS.get_environment("NAME")
var bot = Rules.Wanderer.new(me)
var predicted = Vector3()
var unacked = []  # Each has `number` and `stick`.
var sent = 0
var snapshots = []  # Each has `time` and `positions`, the oldest first.
var server_ahead = 0.0  # The time of arriving snapshots, less our own.


func _ready():
	add_child(probe)
	var probe_options = {role = "client", name = me, game = "Godot example", up = "y"}
	probe_options.interp_delay = INTERP_DELAY
	probe_options.token = OS.get_environment("SEEDSCOPE_TOKEN")
	probe.dial(probe_options, "127.0.0.1", int(OS.get_environment("STUDIO_PORT")))

	var enet = NetworkedMultiplayerENet.new()
	enet.create_client("127.0.0.1", int(OS.get_environment("GAME_PORT")))
	get_tree().network_peer = enet
	get_tree().connect("server_disconnected", get_tree(), "quit", [1])
	yield(get_tree(), "connected_to_server")
	rpc_id(SERVER, "join", me)


puppet func snapshot(tick, positions, acked):
	var time = float(tick) / Rules.TICK_RATE
	if snapshots.empty():
		predicted = positions[me]
		server_ahead = time - now()
	elif time <= snapshots.back().time:
		return
	server_ahead = lerp(server_ahead, time - now(), 0.05)
	snapshots.append({time = time, positions = positions})
	while unacked and unacked[0].number <= acked:
		unacked.pop_front()
	if reconciles:
		reconcile(positions[me], acked)


func reconcile(position, acked):
	for input in unacked:
		position = walked(position, input.stick)
	if not position.is_equal_approx(predicted):
		probe.now().correction(me, predicted, position, acked)
	predicted = position


func _physics_process(_delta):
	if snapshots:
		sent += 1
		unacked.append({number = sent, stick = bot.next()})
		rpc_id(SERVER, "steer", unacked.back().stick)
		predicted = walked(predicted, unacked.back().stick)


func _process(_delta):
	if snapshots:
		var shown = interpolated(now() + server_ahead - INTERP_DELAY)
		shown[me] = predicted

		var probe_frame = probe.now().frame()
		for id in shown:
			probe_frame.entity(id, shown[id]).circle(Rules.RADIUS).predicted(id == me)
		probe_frame.send()


func interpolated(time):
	while snapshots.size() > 1 and snapshots[1].time <= time:
		snapshots.pop_front()
	var from = snapshots[0]
	var shown = from.positions.duplicate()
	if snapshots.size() > 1 and time > from.time:
		var to = snapshots[1]
		var share = inverse_lerp(from.time, to.time, time)
		for id in shown:
			shown[id] = shown[id].linear_interpolate(to.positions[id], share)
	return shown


func walked(position, stick):
	return position + stick * speed / Rules.TICK_RATE


func now():
	return OS.get_ticks_usec() / 1e6
