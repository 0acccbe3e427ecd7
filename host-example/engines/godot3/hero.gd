# A platformer's controller on move_and_slide, with coyote time, a jump buffer and a jump cut.
extends KinematicBody2D

const SIZE: Vector2 = Vector2(10, 14)
# In pixels and seconds.
const SPEED: float = 130.0
const ACCELERATION: float = 900.0
const FRICTION: float = 1200.0
const AIR_CONTROL: float = 0.7
const GRAVITY: float = 980.0
const FALL_GRAVITY: float = 1400.0
const MAX_FALL: float = 380.0
const JUMP_SPEED: float = 335.0
const JUMP_CUT: float = 0.45
const COYOTE_TIME: float = 0.09
const BUFFER_TIME: float = 0.11

var velocity: Vector2 = Vector2.ZERO
var _coyote: float = 0.0
var _buffer: float = 0.0


func _init() -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = SIZE / 2
	add_child(collider)


func _physics_process(delta: float) -> void:
	var direction: float = (
		Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	)
	var rate: float = ACCELERATION if direction != 0 else FRICTION
	if not is_on_floor():
		rate *= AIR_CONTROL
	velocity.x = move_toward(velocity.x, direction * SPEED, rate * delta)

	var gravity: float = GRAVITY if velocity.y < 0 else FALL_GRAVITY
	velocity.y = min(velocity.y + gravity * delta, MAX_FALL)

	_coyote = COYOTE_TIME if is_on_floor() else _coyote - delta
	_buffer = BUFFER_TIME if Input.is_action_just_pressed("ui_accept") else _buffer - delta
	if _coyote > 0 and _buffer > 0:
		velocity.y = -JUMP_SPEED
		_coyote = 0
		_buffer = 0
	if Input.is_action_just_released("ui_accept") and velocity.y < 0:
		velocity.y *= JUMP_CUT

	velocity = move_and_slide(velocity, Vector2.UP)


func box() -> Rect2:
	return Rect2(position - SIZE / 2, SIZE)
