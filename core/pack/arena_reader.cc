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

EntryPointSpec ReadEntryPoint(const YamlNode& node, YamlReader& reader) {
  const Fields fields(reader, node, "an entry point",
                      {"at", "animation", "within"});
  EntryPointSpec point{.name = node.key};
  if (const YamlNode* at = fields.Require("at"))
    point.at = reader.Point(*at).value_or(Position());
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
