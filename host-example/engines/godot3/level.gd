# A text level as a TileMap: `#` is solid, `^` a spike, `S` the start and `X` the exit.
extends TileMap

const TILE: int = 16
const SPIKE: Rect2 = Rect2(2, 2, 12, 12)

# Where the hero's feet start.
var start: Vector2
var spikes: Array = []
var exits: Array = []


func _init(rows: PoolStringArray) -> void:
	cell_size = Vector2(TILE, TILE)
	var block: RectangleShape2D = RectangleShape2D.new()
	block.extents = cell_size / 2
	tile_set = TileSet.new()
	tile_set.create_tile(0)
	# A tile with no texture is left out of the physics too.
	tile_set.tile_set_texture(0, ImageTexture.new())
	tile_set.tile_add_shape(0, block, Transform2D(0, cell_size / 2))
	for y in range(-1, rows.size() + 1):
		for x in range(-1, rows[0].length() + 1):
			var is_inside: bool = y >= 0 and y < rows.size() and x >= 0 and x < rows[y].length()
			var corner: Vector2 = Vector2(x, y) * TILE
			match rows[y][x] if is_inside else "#":
				"#":
					set_cell(x, y, 0)
				"^":
					spikes.append(Rect2(corner + SPIKE.position, SPIKE.size))
				"X":
					exits.append(Rect2(corner, cell_size))
				"S":
					start = corner + Vector2(TILE / 2.0, TILE)


static func touches(box: Rect2, others: Array) -> bool:
	for other in others:
		if box.intersects(other):
			return true
	return false
