extends Node

var monsters = [{id = 7, position = Vector2.ZERO}]
var probe = preload("seedscope_probe.gd").new()

func _ready():
	add_child(probe)
	probe.dial({role = "server", name = "server"})

func _physics_process(_delta):
	var frame = probe.now().frame()
	for monster in monsters:
		frame.entity(monster.id, monster.position).kind("monster").box(16, 16)
	frame.send()
