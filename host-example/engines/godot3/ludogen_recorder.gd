# Records play for `ludogen fit`, in Godot 3. Add it to a Node that is a child of the player.
extends Node

# A node at the level's top left, such as its TileMap. Without one, that is 0, 0.
export var level: NodePath
export var path: String = "user://recording.csv"
# Ludogen's buttons, and your input actions. An action that you lack is never held.
export var actions: Dictionary = {
	"left": "ui_left",
	"right": "ui_right",
	"up": "ui_up",
	"down": "ui_down",
	"jump": "ui_accept",
	"dash": "dash",
	"run": "run",
}
# A longer move in one frame, in pixels, is a respawn.
export var respawn_distance: float = 32.0

var _file: File = File.new()
var _frame: int = 0
var _last: Vector2 = Vector2.INF


func _ready() -> void:
	if _file.open(path, File.WRITE) != OK:
		push_error("Cannot write %s" % path)
		set_physics_process(false)
		return
	_file.store_line("frame,%s,x,y" % PoolStringArray(actions.keys()).join(","))
	print("Recording to ", ProjectSettings.globalize_path(path))


# A child is processed after its parent, so the player has moved.
func _physics_process(_delta: float) -> void:
	var at: Vector2 = get_parent().global_position
	if not level.is_empty():
		at = get_node(level).to_local(at)
	var held: Array = []
	for action in actions.values():
		held.append("1" if InputMap.has_action(action) and Input.is_action_pressed(action) else "0")
	var moved: float = at.distance_to(_last)
	_last = at
	if moved > respawn_distance:
		_frame = 0
	# A run starts once the player is at rest.
	if _frame > 0 or (moved < 0.01 and not held.has("1")):
		_file.store_line("%d,%s,%.3f,%.3f" % [_frame, PoolStringArray(held).join(","), at.x, at.y])
		_frame += 1


func _exit_tree() -> void:
	_file.close()
