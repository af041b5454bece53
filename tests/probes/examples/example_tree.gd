# Runs the example with no project.
extends SceneTree

func _initialize():
	root.add_child(preload("example.gd").new())
