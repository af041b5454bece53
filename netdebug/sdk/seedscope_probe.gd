# The Seedscope probe: tells the studio what a game's server or client believes.
# One script for Godot 3. Copy it into your game, and autoload it or add it to the tree.
#
#     var probe = preload("seedscope_probe.gd").new()
#
#     func _ready():
#         add_child(probe)
#         probe.dial({role = "server", name = "server"})  # The studio, on 127.0.0.1:7471.
#
#     func _physics_process(_delta):
#         var frame = probe.now().frame()
#         for monster in monsters:
#             frame.entity(monster.id, monster.position).kind("monster").box(16, 16)
#         frame.send()
#
# Report from the main thread. No call waits for the network. `error` says why nothing arrives.
extends Node

const DEFAULTS = {
	role = "client",  # Or "server".
	name = "",
	game = null,
	build = null,
	up = null,  # "y", "-y" or "z".
	tick_rate = null,
	interp_delay = null,  # In seconds.
	token = "",  # The secret that the studio demands.
	clock = null,  # A FuncRef to your own clock in seconds, if you report on it.
	decimals = 4,  # Of positions, sizes and angles. At most 6.
	frame_rate = 0,  # The most frames a second to send for each space, or 0 for all.
	queue_bytes = 8 << 20,  # With more than this waiting, frames are dropped.
	file_bytes = 64 << 20,  # How much of the disk `record` may use.
}
const FAREWELL_MSEC = 200

## Why the last call or write failed, or "".
var error setget , _get_error

var _stream = Stream.new(DEFAULTS)
var _link = null


func _init():
	pause_mode = PAUSE_MODE_PROCESS


func _process(_delta):
	poll()


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		stop()


## Keeps calling a studio that listens, now or later.
func dial(options, host = "127.0.0.1", port = 7471):
	_start(options, Call.new(str(host), port))


## Writes the newest part of the stream to a file instead, such as "user://match.jsonl".
func record(options, path):
	_start(options, BoundedFile.new(str(path)))


## Gives what is still queued a fifth of a second to leave.
func stop():
	if _link:
		_stream.catch_up(true)
		_link.finish(_stream, OS.get_ticks_msec() + FAREWELL_MSEC)
	_stream.running = false
	_stream.link = null
	_link = null


## Answers and feeds the studio. A probe that is in the tree does this by itself.
func poll():
	if _link:
		_link.poll(_stream)
		_stream.catch_up(false)


## Seconds on the `clock` option, or else since the engine started.
func time():
	return _stream.time()


func now(space = ""):
	return at(time(), space)


func at(t, space = ""):
	if Json.is_number(t):
		_stream.latest = t
	return Moment.new(_stream, t, str(space) if space != null else "")


func _start(options, link):
	stop()
	var merged = DEFAULTS.duplicate()
	for key in Json.members(options):
		if options[key] != null:
			merged[key] = options[key]
	_stream = Stream.new(merged)
	_stream.running = true
	_link = link
	poll()


func _get_error():
	return _stream.error


## Spells values, since Godot's own JSON lets NaN and control characters through. A value that a
## studio would refuse becomes "", which lists and objects leave out.
class Json:
	static func is_number(value):
		return (value is float or value is int) and abs(value) <= 1e15

	static func items(value):
		return value if typeof(value) >= TYPE_ARRAY else []

	static func members(value):
		return value if value is Dictionary else {}

	static func number(value):
		return ("%.12f" % value).rstrip("0").rstrip(".") if is_number(value) else ""

	static func rounded(value, step):
		return str(stepify(value, step)) if is_number(value) else ""

	static func whole(value):
		return str(int(value)) if is_number(value) else ""

	static func flag(value):
		return str(value).to_lower() if value is bool else ""

	static func text(value):
		if value == null:
			return ""
		var plain = str(value)
		if plain.is_valid_identifier() or plain.is_valid_integer():
			return '"' + plain + '"'
		var parts = PoolStringArray()
		var wide = char(0x10000).ord_at(0) == 0x10000  # Elsewhere, surrogates come in pairs.
		for i in plain.length():
			var code = plain.ord_at(i)
			if code < 0 or code > 0x10ffff or (wide and code >> 11 == 0x1b):
				parts.append("\\ufffd")
			elif code < 0x20 or code == 0x22 or code == 0x5c or code >> 11 == 0x1b:
				parts.append("\\u%04x" % code)
			else:
				parts.append(plain[i])
		return '"' + parts.join("") + '"'

	static func label(value):
		return text(value) if value != null else '""'

	static func id(value):
		if value is int:
			return str(value)
		return "" if value is String and value.empty() else text(value)

	static func vec(value, step):
		if value is Vector2 and value.length() <= 1e15:
			return str("[", stepify(value.x, step), ",", stepify(value.y, step), "]")
		var parts = []
		for axis in [value.x, value.y, value.z] if value is Vector3 else items(value):
			parts.append(rounded(axis, step))
		return list(parts) if parts.size() in [2, 3] and not "" in parts else ""

	static func list(values):
		var parts = PoolStringArray()
		for value in values:
			if value:
				parts.append(value)
		return "[" + parts.join(",") + "]"

	static func fields(values):
		var parts = PoolStringArray()
		for key in values:
			if values[key]:
				parts.append(label(key) + ":" + values[key])
		return parts.join(",")

	static func object(values):
		return "{" + fields(values) + "}"


## Say everything on every frame: the probe leaves out what the studio has already heard.
class Entity:
	const BLANK = {kind = '""', mode = '"interpolated"', shapes = "[]", props = "{}"}

	var _id
	var _position
	var _velocity = null
	var _rotation = null
	var _teleported = false
	var _kind = null
	var _predicted = false
	var _shapes = []
	var _props = []

	func _init(id, position):
		_id = id
		_position = position

	func kind(kind):
		_kind = kind
		return self

	func velocity(velocity):
		_velocity = velocity
		return self

	func rotation(radians):
		_rotation = radians
		return self

	func predicted(predicted = true):
		_predicted = predicted
		return self

	func teleported(teleported = true):
		_teleported = teleported
		return self

	## The role is "body", "hurt" or "attack".
	func box(width, height, role = "body", offset = null):
		_shapes.append(["box", [width, height], role, offset])
		return self

	func circle(radius, role = "body", offset = null):
		_shapes.append(["circle", radius, role, offset])
		return self

	func prop(name, value):
		_props.append([name, value])
		return self

	## The members that follow `p`. `heard` has the traits as they were last given, since comparing
	## them is far cheaper than spelling them, and as they were spelt.
	func _details(step, heard):
		var fields = {}
		if _velocity != null or _rotation != null or _teleported:
			fields.v = Json.vec(_velocity, step)
			fields.r = Json.rounded(_rotation, step)
			fields.teleport = "true" if _teleported else ""
		var given = [_kind, _predicted, _shapes, _props]
		if given != heard.given:
			var traits = _traits(step)
			for key in traits:
				fields[key] = traits[key] if traits[key] != heard.traits[key] else ""
			heard.given = given
			heard.traits = traits
		return Json.fields(fields) if fields else ""

	## What holds until it is sent again.
	func _traits(step):
		var shapes = []
		for shape in _shapes:
			var size = Json.vec(shape[1], step) + Json.rounded(shape[1], step)
			var offset = Json.vec(shape[3], step)
			if size and (offset or shape[3] == null):
				var role = Json.text(shape[2])
				shapes.append(Json.object({shape[0]: size, "offset": offset, "role": role}))
		var props = {}
		for prop in _props:
			var value = prop[1]
			var plain = value is bool or value is int or value is float
			props[prop[0]] = Json.flag(value) + Json.number(value) if plain else Json.text(value)
		return {
			kind = Json.label(_kind),
			mode = '"predicted"' if _predicted else BLANK.mode,
			shapes = Json.list(shapes),
			props = Json.object(props),
		}


## The entities of one instant.
class Frame:
	## False if the frame will not be sent. Adding to it is then harmless.
	var wanted

	var _moment
	var _tick
	var _partial
	var _entities = []

	func _init(moment, tick, partial):
		wanted = moment.wanted
		_moment = moment
		_tick = tick
		_partial = partial

	## The id is an integer or a text, and the position a Vector2 or Vector3.
	func entity(id, position):
		_entities.append(Entity.new(id, position))
		return _entities.back()

	func send():
		if wanted and _moment._stream.wants(_moment._space):
			_moment._stream.frame(_moment._space, _moment._t, _entities, _tick, _partial)
		wanted = false


## A time and a space to report in.
class Moment:
	## Whether a studio wants this space: test it before gathering anything costly.
	var wanted

	var _stream
	var _t
	var _space

	func _init(stream, t, space):
		wanted = stream.wants(space) and Json.is_number(t)
		_stream = stream
		_t = t
		_space = space

	## An entity left out of a frame is gone, but not one left out of a partial frame.
	func frame(tick = null):
		return Frame.new(self, tick, false)

	func partial_frame(tick = null):
		return Frame.new(self, tick, true)

	func correction(id, from, to, sequence = null):
		var fields = {id = Json.id(id), from = _vec(from), to = _vec(to)}
		if not "" in fields.values():
			fields.seq = Json.whole(sequence)
			_post("correction", fields)

	## A client's claim, or with `accepted` the server's verdict under the same id.
	func hit(id, by, target, accepted = null, rewound_to = null):
		var fields = {id = Json.id(id), by = Json.id(by), target = Json.id(target)}
		if not "" in fields.values():
			fields.accepted = Json.flag(accepted)
			fields.rewound_to = Json.number(rewound_to)
			_post("hit", fields)

	## Any of `rtt`, `loss`, `bytes_in`, `bytes_out` and `snapshot` ("ok", "late" or "lost").
	func net(net):
		var fields = _numbers(net)
		fields.snapshot = Json.text(Json.members(net).get("snapshot"))
		_post("net", fields)

	func counters(counters):
		_post("counters", {values = Json.object(_numbers(counters))})

	## Replaces what the channel showed. A line is a list of points; a label has `position`, `text`.
	func draw(channel, lines = [], labels = []):
		if not wanted:
			return
		var drawn = {lines = [], labels = []}
		for line in Json.items(lines):
			var points = []
			for point in Json.items(line):
				points.append(_vec(point))
			drawn.lines.append(Json.list(points))
		for label in Json.items(labels):
			var place = _vec(Json.members(label).get("position"))
			if place:
				drawn.labels.append(Json.object({p = place, text = Json.label(label.get("text"))}))
		_post("draw", {
			channel = Json.label(channel),
			lines = Json.list(drawn.lines),
			labels = Json.list(drawn.labels),
		})

	func mark(text, position = null, base64_png = null):
		_post("mark", {text = Json.label(text), p = _vec(position), image = Json.text(base64_png)})

	func suspend():
		_post("suspend", {})

	func resume():
		_post("resume", {})

	## Any of `level`, `recipe`, `digest`, `seed`, `tile_size`, `origin`, and `rows` with a `legend`
	## such as {"#": {name = "wall", walkable = false}}. It is kept for a studio that attaches
	## later, so report it whether or not one listens.
	func world(world):
		var given = Json.members(world)
		var fields = {}
		for key in ["level", "recipe", "digest", "seed"]:
			fields[key] = Json.text(given.get(key))
		fields.tile_size = Json.number(given.get("tile_size"))
		fields.origin = _vec(given.get("origin"))
		if Json.items(given.get("rows")).size() > 0:
			fields.grid = _grid(given.rows, Json.members(given.get("legend")))
		_post("world", fields, "world")

	## Kept like `world`.
	func relevant(client, ids):
		var spelt = []
		for id in Json.items(ids):
			spelt.append(Json.id(id))
		var name = Json.label(client)
		_post("relevant", {client = name, ids = Json.list(spelt)}, name)

	## The space has ended or was left: its entities are gone, and the probe forgets it.
	func close():
		_post("frame", {e = "[]"})
		_stream.spaces.erase(_space)

	func _vec(value):
		return Json.vec(value, _stream.step)

	func _numbers(values):
		var fields = {}
		for key in Json.members(values):
			fields[key] = Json.number(values[key])
		return fields

	func _grid(rows, legend):
		var spelt = []
		for row in rows:
			spelt.append(Json.label(row))
		var kinds = {}
		for symbol in legend:
			var kind = Json.members(legend[symbol])
			var walkable = Json.flag(kind.get("walkable"))
			kinds[symbol] = Json.object({name = Json.text(kind.get("name")), walkable = walkable})
		return Json.object({
			name = '"tiles"',
			kind = '"grid"',
			width = str(str(rows[0]).length()),
			height = str(rows.size()),
			rows = Json.list(spelt),
			legend = Json.object(kinds),
		})

	func _post(type, fields, kept_as = ""):
		if wanted or (kept_as and _stream.running and Json.is_number(_t)):
			_stream.post(_space, _t, type, Json.fields(fields), kept_as)


## What the studio has heard and missed of one space.
class Space:
	var name
	var kept = {}  # The last `world`, and each client's `relevant`: a type and its fields.
	var heard = {}  # By id: see `Entity._details`.
	var introduced = false
	var gap = null
	var slot = NAN

	## A trait that was set is said again even if it has since been cleared.
	func forget():
		for entity in heard.values():
			var stale = Entity.BLANK.duplicate()
			for key in stale:
				if entity.traits[key] != stale[key]:
					stale[key] = ""
			entity.given = []
			entity.traits = stale
			entity.left_out = false
		introduced = false


## Turns reports into lines.
class Stream:
	var options
	var step
	var link = null  # Set while lines can be written.
	var running = false
	var latest = 0.0
	var error = ""
	var spaces = {}

	var _watched = null
	var _run = str(OS.get_system_time_msecs())

	func _init(given):
		options = given
		step = pow(0.1, clamp(options.decimals, 0, 6))

	func time():
		return options.clock.call_func() if options.clock else OS.get_ticks_usec() / 1e6

	func wants(space):
		return link != null and (_watched == null or space.empty() or space in _watched)

	func hello(answers):
		var role = "server" if str(options.role) == "server" else "client"
		return Json.object({
			type = '"hello"',
			v = "1",
			pong = "true" if answers else "",
			role = Json.text(role),
			name = Json.text(options.name if options.name else role),
			game = Json.text(options.game),
			build = Json.text(options.build),
			up = Json.text(options.up),
			epoch = Json.number(OS.get_system_time_msecs() / 1e3 - time()),
			tick_rate = Json.number(options.tick_rate),
			interp_delay = Json.number(options.interp_delay),
			run = Json.text(_run),
		}) + "\n"

	func greet(opened, is_studio):
		link = opened
		error = ""
		_watched = null
		if is_studio and options.token:
			link.write(Json.object({type = '"auth"', token = Json.text(options.token)}) + "\n")
		link.write(hello(is_studio))
		for space in spaces.values():
			space.gap = null
			space.forget()

	func obey(line):
		var request = Json.members(parse_json(line) if validate_json(line).empty() else null)
		var type = str(request.get("type"))
		if type == "ping" and not _overflows(2):
			var n = Json.whole(request.get("n"))
			link.write(Json.object({type = '"pong"', n = n, t = Json.number(time())}) + "\n")
		elif type == "watch":
			var names = Json.items(request.get("spaces"))
			for space in spaces.values():
				if not wants(space.name) and space.name in names:
					space.forget()
			_watched = names

	## Says what would otherwise wait for each space's next report.
	func catch_up(at_any_cost):
		if link:
			for space in spaces.values():
				_settle(space, latest, at_any_cost)

	func post(name, t, type, fields, kept_as):
		var space = _space(name)
		# Every `world` goes out, so that a studio that watches one space can offer the others.
		if (link != null if type == "world" else wants(name)) and _admit(space, t, false):
			_write(space, t, type, fields)
		if kept_as:
			space.kept[kept_as] = [type, fields]

	func frame(name, t, entities, tick, partial):
		var space = _space(name)
		if (not partial and _is_surplus(space, t, entities)) or not _admit(space, t, true):
			return
		var before = space.heard
		space.heard = before if partial else {}
		var spelt = PoolStringArray()
		var left_out = PoolStringArray()
		for entity in entities:
			var id = Json.id(entity._id)
			var position = Json.vec(entity._position, step)
			var heard = before.get(id)
			if not heard:
				heard = {given = [], traits = Entity.BLANK, left_out = false}
			space.heard[id] = heard
			if id and position:
				heard.left_out = false
				var rest = entity._details(step, heard)
				spelt.append(str('{"id":', id, ',"p":', position, "," if rest else "", rest, "}"))
			elif not heard.left_out:
				space.heard[id] = {given = [], traits = Entity.BLANK, left_out = true}
				left_out.append(id if id else '""')
		_write(space, t, "frame", Json.fields({
			tick = Json.whole(tick),
			partial = "true" if partial else "",
			e = "[" + spelt.join(",") + "]",
		}))
		if left_out.size() > 0:
			var note = "Left out for want of an id or a finite position:  " + left_out.join(",")
			_write(space, t, "mark", Json.fields({text = Json.text(note)}))

	func _space(name):
		if not name in spaces:
			spaces[name] = Space.new()
			spaces[name].name = name
		return spaces[name]

	func _is_surplus(space, t, entities):
		var slot = floor(t * options.frame_rate)
		if options.frame_rate <= 0 or slot != space.slot:
			space.slot = slot
			return false
		for entity in entities:
			if entity._teleported:
				return false
		return true

	func _overflows(share):
		return link.backlog > share * options.queue_bytes

	## Whether a report has room. Events are few and tell more, so they have twice as much.
	func _admit(space, t, is_frame):
		if link.roll(self):
			for each in spaces.values():
				each.forget()
		_settle(space, t, false)
		var fits = not (space.gap or _overflows(1)) if is_frame else not _overflows(2)
		if space.gap or not fits:
			space.gap = {t = t, frames = (space.gap.frames if space.gap else 0) + int(is_frame)}
		return fits

	## Ends a gap once half the queue is free, and repeats what is kept if the studio needs it.
	func _settle(space, t, at_any_cost):
		if space.gap and (at_any_cost or not _overflows(0.5)):
			_write(space, space.gap.t, "gap", Json.fields({frames = str(space.gap.frames)}))
			space.gap = null
			space.forget()
		if not space.introduced:
			space.introduced = true
			for kept in space.kept.values():
				if kept[0] == "world" or wants(space.name):
					_write(space, t, kept[0], kept[1])

	func _write(space, t, type, fields):
		var place = Json.text(space.name) if space.name else ""
		var head = Json.fields({type = Json.text(type), t = Json.number(t), space = place})
		link.write("{" + head + ("," if fields else "") + fields + "}\n")


## A studio over TCP.
class Call:
	const REDIAL_MSEC = 250
	const PATIENCE_MSEC = 3000
	const LONGEST_REQUEST = 1 << 16

	var backlog = 0

	var _host
	var _port
	var _lookup = IP.RESOLVER_INVALID_ID
	var _socket = null
	var _called_at = -REDIAL_MSEC
	var _unsent = []
	var _input = PoolByteArray()

	func _init(host, port):
		_host = "127.0.0.1" if host == "localhost" else host
		_port = int(port) if Json.is_number(port) else 0

	func write(line):
		_unsent.append(line.to_utf8())
		backlog += _unsent.back().size()
		_flush()

	func roll(_stream):
		return false

	func poll(stream):
		var waited = OS.get_ticks_msec() - _called_at
		if not _socket:
			if waited >= REDIAL_MSEC:
				_dial(stream)
		elif _is_open():
			if not stream.link:
				_socket.set_no_delay(true)  # A pong that waits would skew the clocks.
				stream.greet(self, true)
			_receive(stream)
			_flush()
		elif not _socket.is_connected_to_host() or waited > PATIENCE_MSEC:
			var cause = "ended, or wants another token" if stream.link else "does not answer"
			stream.error = "%s:%d %s" % [_host, _port, cause]
			stream.link = null
			_socket = null
			_unsent = []
			_input = PoolByteArray()
			backlog = 0

	## Reads to the last, since closing with a ping unread would lose the stream's end.
	func finish(stream, deadline):
		_end_lookup()
		while stream.link and _is_open() and OS.get_ticks_msec() < deadline:
			_flush()
			OS.delay_msec(5)
			if _is_open():
				_socket.get_partial_data(_socket.get_available_bytes())
			if backlog == 0:
				break
		_socket = null

	func _is_open():
		return _socket.get_status() == StreamPeerTCP.STATUS_CONNECTED

	func _dial(stream):
		var address = _host
		if not _host.is_valid_ip_address():
			if _lookup == IP.RESOLVER_INVALID_ID:
				_lookup = IP.resolve_hostname_queue_item(_host)
			if IP.get_resolve_item_status(_lookup) == IP.RESOLVER_STATUS_WAITING:
				return
			address = IP.get_resolve_item_address(_lookup)
			_end_lookup()
		_called_at = OS.get_ticks_msec()
		if address.is_valid_ip_address() and _port > 0 and _port < 1 << 16:
			_socket = StreamPeerTCP.new()
			_socket.connect_to_host(address, _port)
		else:
			stream.error = "cannot use %s:%d: give one such as 127.0.0.1:7471" % [_host, _port]

	func _end_lookup():
		if _lookup != IP.RESOLVER_INVALID_ID:
			IP.erase_resolve_item(_lookup)
		_lookup = IP.RESOLVER_INVALID_ID

	func _receive(stream):
		var count = int(min(_socket.get_available_bytes(), LONGEST_REQUEST))
		for byte in _socket.get_partial_data(count)[1] if count > 0 else []:
			if byte == ord("\n"):
				stream.obey(_input.get_string_from_utf8())
				_input = PoolByteArray()
			elif _input.size() < LONGEST_REQUEST:
				_input.append(byte)

	func _flush():
		while _unsent and _is_open():
			var sent = _socket.put_partial_data(_unsent[0])[1]
			backlog -= sent
			if sent < _unsent[0].size():
				if sent > 0:
					_unsent[0] = _unsent[0].subarray(sent, -1)
				return
			_unsent.pop_front()


## Lines go to the file and to a spare that began later. When the spare holds a third of
## `file_bytes` it replaces the file, which is so a whole stream at every moment.
class BoundedFile:
	const backlog = 0

	var _path
	var _spare
	var _files = [File.new(), File.new()]
	var _filled = 0
	var _failed = false

	func _init(path):
		_path = path
		_spare = path + ".next"

	func write(line):
		var bytes = line.to_utf8()
		_filled += bytes.size()
		for file in _files:
			if not _failed:
				file.store_buffer(bytes)

	func roll(stream):
		if _failed or _filled < stream.options.file_bytes / 3:
			return false
		_close()
		_filled = 0
		_failed = Directory.new().rename(_spare, _path) != OK or not _open(File.READ_WRITE)
		if not _failed:
			_files[0].seek_end()
			_files[1].store_string(stream.hello(false))
		return true

	func poll(stream):
		if not _failed and not stream.link:
			_failed = not _open(File.WRITE)
			stream.greet(self, false)
		if _failed:
			stream.error = "cannot write %s: choose a folder that exists, such as user://" % _path
			stream.link = null

	func finish(_stream, _deadline):
		_close()
		if not _failed:
			Directory.new().remove(_spare)

	func _open(mode):
		return _files[0].open(_path, mode) == OK and _files[1].open(_spare, File.WRITE) == OK

	func _close():
		for file in _files:
			file.close()
