@tool
extends EditorExportPlugin
# Puts the project's packs into an exported game. Their files are no resources, so Godot would not.

const PackFolder := preload("../internal/pack_folder.gd")

var _added := {}


# Whether it lies in a pack's folder. A pack at the project's root claims nothing.
static func is_in_pack(path: String) -> bool:
	var folder := path.get_base_dir()
	return folder.length() > "res://".length() and (PackFolder.is_pack(folder) or is_in_pack(folder))


func _get_name() -> String:
	return "Wits"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_add_packs_under("res://")


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _added.has(path):
		skip()


func _add_packs_under(folder: String) -> void:
	if PackFolder.is_pack(folder):
		_add(PackFolder.new(folder))
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for below in DirAccess.get_directories_at(folder):
		if not below.begins_with("."):
			_add_packs_under(folder.path_join(below))


func _add(pack: PackFolder) -> void:
	var count := _added.size()
	for file in pack.list():
		var path := pack.path.path_join(file)
		if not _added.has(path) and not _is_excluded(path):
			_added[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	if _added.size() > count:
		for error in pack.compile(WitsPack.new(), false).split("\n", false):
			get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Wits", error)


func _is_excluded(path: String) -> bool:
	for filter in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	return false
