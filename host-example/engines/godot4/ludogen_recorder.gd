## Records play for `ludogen fit`, in Godot 4. Add it to a Node that is a child of the player.
extends Node

## A node at the level's top left, such as its TileMapLayer. Without one, that is 0, 0.
@export var level: Node2D
@export var path: String = "user://recording.csv"
## Ludogen's buttons, and your input actions. An action that you lack is never held.
@export var actions: Dictionary = {
	"left": "ui_left",
	"right": "ui_right",
	"up": "ui_up",
	"down": "ui_down",
	"jump": "ui_accept",
	"dash": "dash",
	"run": "run",
}
## A longer move in one frame, in pixels, is a respawn.
@export var respawn_distance: float = 32.0

var _file: FileAccess
var _frame: int = 0
var _last: Vector2 = Vector2.INF


func _ready() -> void:
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		push_error("Cannot write %s" % path)
		set_physics_process(false)
		return
	_file.store_line("frame,%s,x,y" % ",".join(PackedStringArray(actions.keys())))
	print("Recording to ", ProjectSettings.globalize_path(path))


# A child is processed after its parent, so the player has moved.
func _physics_process(_delta: float) -> void:
	var player: Node2D = get_parent()
	var at: Vector2 = level.to_local(player.global_position) if level else player.global_position
	var held: PackedStringArray = []
	for action: String in actions.values():
		held.append("1" if InputMap.has_action(action) and Input.is_action_pressed(action) else "0")
	var moved: float = at.distance_to(_last)
	_last = at
	if moved > respawn_distance:
		_frame = 0
	# A run starts once the player is at rest.
	if _frame > 0 or (moved < 0.01 and not held.has("1")):
		_file.store_line("%d,%s,%.3f,%.3f" % [_frame, ",".join(held), at.x, at.y])
		_file.flush()
		_frame += 1
