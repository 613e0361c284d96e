class_name Museum
extends Node2D
## The floor: where one can stand, see and walk. Its doors are those of the pack's director.yaml.

const METRE := 18.0  # The match's unit_size.
const BODY_RADIUS := 0.4 * METRE
const CELL := 0.5 * METRE

var _walls: Array[Rect2] = []
var _grid := AStarGrid2D.new()

@onready var jewel: Node2D = $Jewel
@onready var exit: Node2D = $Exit
@onready var _floor: Rect2 = $Floor.get_rect()


func _ready() -> void:
	for wall: Control in $Walls.get_children():
		_walls.append(wall.get_rect())
	_grid.region = Rect2i(Vector2i.ZERO, Vector2i(_floor.size / CELL) + Vector2i.ONE)
	_grid.cell_size = Vector2.ONE * CELL
	_grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_grid.update()
	for wall in _walls:
		var first := _cell_at(wall.position - Vector2.ONE * BODY_RADIUS)
		var last := _cell_at(wall.end + Vector2.ONE * BODY_RADIUS)
		_grid.fill_solid_region(Rect2i(first, last - first + Vector2i.ONE))


## A spawn point or an entry point, by its name in the pack.
func street_point(point: String) -> Vector2:
	return $Street.get_node(point).position


func is_walkable(at: Vector2) -> bool:
	for wall in _walls:
		if wall.grow(BODY_RADIUS).has_point(at):
			return false
	return _floor.has_point(at)


func is_in_shadow(at: Vector2) -> bool:
	return $Shadows.get_children().any(func(shadow: Control) -> bool: return shadow.get_rect().has_point(at))


func is_in_view(from: Vector2, to: Vector2) -> bool:
	return _floor.has_point(from) and reach(from, to) == to


## How far something that flies from one point to another gets.
func reach(from: Vector2, to: Vector2) -> Vector2:
	var end := to
	for wall in _walls:
		if wall.intersects(Rect2(from, Vector2.ZERO).expand(end), true):
			var box := AABB(_in_3d(wall.position) + Vector3.FORWARD, _in_3d(wall.size) + Vector3.BACK * 2)
			var hit: Variant = box.intersects_segment(_in_3d(from), _in_3d(end))
			if hit != null:
				end = Vector2(hit.x, hit.y)
	return end


## The points of a way there, with the next one last. Empty if there is none.
func find_path(from: Vector2, to: Vector2) -> Array[Vector2]:
	var path: Array[Vector2] = []
	if is_walkable(to):
		path.assign(_grid.get_point_path(_free_cell_near(to), _free_cell_near(from)))
		path.pop_back()
		path.push_front(to)
	return path


## Where one is after `stride` along such a path, which loses the points that are passed.
static func advance(from: Vector2, path: Array[Vector2], stride: float) -> Vector2:
	var at := from
	while path and at.distance_to(path[-1]) <= stride:
		stride -= at.distance_to(path[-1])
		at = path.pop_back()
	return at.move_toward(path[-1], stride) if path else at


func _cell_at(at: Vector2) -> Vector2i:
	return Vector2i((at / CELL).round()).clamp(Vector2i.ZERO, _grid.region.end - Vector2i.ONE)


func _free_cell_near(at: Vector2) -> Vector2i:
	for x: int in [0, 1, -1]:
		for y: int in [0, 1, -1]:
			var cell := _cell_at(at + Vector2(x, y) * CELL)
			if not _grid.is_point_solid(cell):
				return cell
	return _cell_at(at)


static func _in_3d(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)
