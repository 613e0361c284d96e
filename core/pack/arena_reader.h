#ifndef WITS_CORE_PACK_ARENA_READER_H_
#define WITS_CORE_PACK_ARENA_READER_H_

#include "core/entry/spec.h"
#include "core/pack/yaml_reader.h"

namespace wits {

// Reports its mistakes, and leaves a default in their place.
ArenaSpec ReadArena(const YamlNode& node, YamlReader& reader);

}  // namespace wits

#endif  // WITS_CORE_PACK_ARENA_READER_H_
