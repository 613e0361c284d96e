@tool
extends EditorPlugin
# Has packs exported, and keeps Godot from importing their sheets. The library starts it.

const PackExporter := preload("pack_exporter.gd")

var _exporter := PackExporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	EditorInterface.get_resource_filesystem().resources_reimporting.connect(_keep_sheets)
	if DisplayServer.get_name() == "headless":
		_wait_for_help()


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().resources_reimporting.disconnect(_keep_sheets)
	remove_export_plugin(_exporter)


# On finding a new library, Godot reads its help on a thread, and crashes if it quits meanwhile, as
# a first `--import` does. Opening a page waits for that thread. See godotengine/godot#111048.
func _wait_for_help() -> void:
	EditorInterface.get_script_editor().goto_help("class_name:WitsPack")


# Godot takes every CSV file for a table of its own translations.
func _keep_sheets(paths: PackedStringArray) -> void:
	for path in paths:
		if path.get_extension().to_lower() == "csv" and PackExporter.is_in_pack(path):
			var settings := ConfigFile.new()
			settings.set_value("remap", "importer", "keep")
			settings.save(path + ".import")
