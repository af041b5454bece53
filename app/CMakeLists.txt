add_custom_target(programs)
