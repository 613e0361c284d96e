#ifndef WITS_SERVER_IMPORT_PACK_NAMES_H_
#define WITS_SERVER_IMPORT_PACK_NAMES_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"
#include "server/import/curvature_project.h"

namespace wits {

// The constant that every imported pack has.
inline constexpr std::string_view kMostTargetsConstant = "most_targets";

// What the parts of a Curvature project are called in its pack. Each list goes
// by the project's own indexes.
struct PackNames {
  struct Fact {
    std::string name;  // Empty if the engine works it out.
    // Those that the record lists, then any others that the project uses.
    std::vector<std::string> symbols;
    std::map<std::string, std::string> symbol_of;  // By Curvature's value.
  };

  // Warns of each name that had to be more than put in snake_case.
  PackNames(const CurvatureProject& project, Diagnostics& diagnostics);

  std::vector<Fact> facts;
  std::vector<std::string> behaviors;
  std::vector<std::string> archetypes;
  std::string location;  // The archetype of what decides nothing.
};

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_PACK_NAMES_H_
