# Start it with `./dev interop play godot`.
extends Node


func _ready():
	var role = "server" if OS.get_environment("NAME") == "server" else "client"
	var game = load("res://%s.gd" % role).new()
	game.name = "Game"  # A remote call finds its node by path.
	add_child(game)
