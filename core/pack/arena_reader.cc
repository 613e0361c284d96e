#include "core/pack/arena_reader.h"

#include <array>

#include "core/base/text.h"
#include "core/pack/fact_reader.h"

namespace wits {
namespace {

ZoneSpec ReadZone(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "a zone",
                      {"when", "spawn_points", "entry_points"});
  ZoneSpec zone{.name = node.key};
  fields.Read("when", zone.when);
  fields.Read("spawn_points", zone.spawn_points);
  fields.Read("entry_points", zone.entry_points);
  return zone;
}

std::array<float, 3> ReadPosition(const YamlNode& node, YamlReader& reader) {
  std::array<float, 3> position{};
  if (!node.is_list() || node.children.size() < 2 || node.children.size() > 3) {
    reader.Expected(node, "[x, y, z] or [x, y]",
                    node.is_list() ? Cat(" of ", node.children.size()) : "");
    return position;
  }
  for (size_t axis = 0; axis < node.children.size(); ++axis) {
    position[axis] =
        static_cast<float>(reader.Number(node.children[axis]).value_or(0));
  }
  return position;
}

EntryPointSpec ReadEntryPoint(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "an entry point",
                      {"at", "animation", "within"});
  EntryPointSpec point{.name = node.key};
  if (const YamlNode* at = fields.Require("at"))
    point.at = ReadPosition(*at, reader);
  fields.Read("animation", point.animation);
  fields.Read("within", point.within, kNotNegative);
  return point;
}

}  // namespace

ArenaSpec ReadArena(const YamlNode& node, YamlReader& reader) {
  const Fields fields(
      reader, node, "an arena",
      {"max_active", "approach", "timeout", "zones", "entry_points"});
  ArenaSpec arena{.name = node.key};
  fields.Read("max_active", arena.max_active);
  fields.Read("timeout", arena.timeout);
  if (const YamlNode* approach = fields.Find("approach"))
    arena.approach = ReadSearch(*approach, reader);
  for (const YamlNode& zone : fields.Map("zones"))
    arena.zones.push_back(ReadZone(zone, reader));
  for (const YamlNode& point : fields.Map("entry_points"))
    arena.entry_points.push_back(ReadEntryPoint(point, reader));
  return arena;
}

}  // namespace wits
