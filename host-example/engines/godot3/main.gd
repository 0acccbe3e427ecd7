# Plays a level headless, by pressing the input actions. See ../README.md.
extends SceneTree

const Hero: GDScript = preload("res://hero.gd")
const Level: GDScript = preload("res://level.gd")
const Recorder: GDScript = preload("res://ludogen_recorder.gd")
const ACTIONS: Dictionary = {"L": "ui_left", "R": "ui_right", "J": "ui_accept"}
# The frames for which the hero stands before the first input.
const SETTLING: int = 5

var _level: TileMap
var _hero: KinematicBody2D
# The buttons of each frame.
var _frames: Array = []
var _frame: int = -SETTLING


func _initialize() -> void:
	_level = Level.new(_lines(OS.get_environment("LEVEL")))
	_hero = Hero.new()
	_hero.position = _level.start - Vector2(0, Hero.SIZE.y / 2)
	for line in _lines(OS.get_environment("KEYS")):
		var words: PoolStringArray = line.split(" ")
		for _i in range(int(words[0])):
			_frames.append(words[1])
	if OS.get_environment("RECORDING") != "":
		var recorder: Node = Recorder.new()
		recorder.path = OS.get_environment("RECORDING")
		_hero.add_child(recorder)
	root.add_child(_level)
	root.add_child(_hero)


# It runs before each physics frame.
func _iteration(_delta: float) -> bool:
	var outcome: String = "playing"
	if Level.touches(_hero.box(), _level.spikes):
		outcome = "lost"
	elif Level.touches(_hero.box(), _level.exits):
		outcome = "won"
	if outcome != "playing" or _frame == _frames.size():
		print("%s on frame %d" % [outcome, _frame])
		quit()
		return true
	for letter in ACTIONS:
		var is_held: bool = _frame >= 0 and letter in _frames[_frame]
		if is_held and not Input.is_action_pressed(ACTIONS[letter]):
			Input.action_press(ACTIONS[letter])
		elif not is_held and Input.is_action_pressed(ACTIONS[letter]):
			Input.action_release(ACTIONS[letter])
	_frame += 1
	return false


func _lines(path: String) -> PoolStringArray:
	var file: File = File.new()
	if file.open(path, File.READ) != OK:
		push_error("Cannot read %s" % path)
		quit(2)
	return file.get_as_text().split("\n", false)
