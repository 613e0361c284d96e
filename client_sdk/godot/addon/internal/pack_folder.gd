@tool
extends RefCounted
# Reads a pack through Godot, so that it may lie in an exported game, and watches it for edits.

const EXTENSIONS: Array[String] = ["yaml", "yml", "csv", "tsv", "txt"]
const MOST_FOLDERS := 10_000  # Also ends a loop of links.
const LOOK_EVERY_MSEC := 250

var path: String

var _compiled_files := {}
var _seen_files := {}
var _seen_stamps := []
var _next_look_msec := 0


func _init(folder: String) -> void:
	path = folder


static func is_pack(folder: String) -> bool:
	for manifest: String in ["pack.yaml", "pack.yml"]:
		if FileAccess.file_exists(folder.path_join(manifest)):
			return true
	return false


# The files that the pack might read, from its folder.
func list() -> PackedStringArray:
	var files := PackedStringArray()
	var folders: Array[String] = [""]
	for folder in folders:  # It grows meanwhile.
		var listing := DirAccess.open(path.path_join(folder))
		if not listing or folders.size() > MOST_FOLDERS:
			continue
		for file in listing.get_files():
			if file.get_extension().to_lower() in EXTENSIONS:
				files.append(folder + file)
		for below in listing.get_directories():
			if not below.begins_with(".") and (folder + below).to_lower() != "tests":
				folders.append(folder + below + "/")
	return files


# Returns the errors, one on a line. With `prints`, each goes to Godot's output with its place.
func compile(pack: WitsPack, prints: bool) -> String:
	_compiled_files = {}
	if not path:
		return "set pack to a folder that holds pack.yaml, or address to a server"
	if not DirAccess.dir_exists_absolute(path):
		return "the pack '%s' is not a folder" % path
	_compiled_files = _read(list())
	_seen_stamps = []
	return pack.compile(_compiled_files, path, prints)


# Whether the files differ from those last compiled, and have stopped changing: an editor may be
# half way through a save.
func was_edited() -> bool:
	if not path or Time.get_ticks_msec() < _next_look_msec:
		return false
	_next_look_msec = Time.get_ticks_msec() + LOOK_EVERY_MSEC
	var files := list()
	var stamps := [files]
	for file in files:
		var modified := FileAccess.get_modified_time(path.path_join(file))
		# Times are in whole seconds, so a fresh one may hide another edit.
		var is_fresh := absf(Time.get_unix_time_from_system() - modified) < 3
		stamps.append(_next_look_msec if is_fresh else modified)
	var before := _seen_files
	if stamps != _seen_stamps:
		_seen_stamps = stamps
		_seen_files = _read(files)
	if _seen_files == _compiled_files:
		_compiled_files = _seen_files  # The same one compares at once.
		return false
	return _seen_files == before


func _read(files: PackedStringArray) -> Dictionary:
	var contents := {}
	for file in files:
		contents[file] = FileAccess.get_file_as_bytes(path.path_join(file))
	return contents
