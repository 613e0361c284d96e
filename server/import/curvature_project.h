#ifndef WITS_SERVER_IMPORT_CURVATURE_PROJECT_H_
#define WITS_SERVER_IMPORT_CURVATURE_PROJECT_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/utility/curve.h"

namespace wits {

// What a Curvature project holds, as far as it bears on decisions. Its parts
// refer to one another by index, and names are as the author wrote them.
struct CurvatureProject {
  struct Record {
    enum class Prefab : uint8_t { kNone, kDistance, kTime };

    Word name;
    Prefab prefab = Prefab::kNone;
    bool is_enumeration = false;
    std::vector<std::string> values;
    float least = 0;
    float most = 0;
  };

  struct Consideration {
    enum class Origin : uint8_t { kSelf, kTarget, kComputed };

    Word name;
    std::optional<size_t> record;  // None if no input was chosen.
    Origin origin = Origin::kSelf;
    std::vector<float> bounds;  // None, the upper, or the lower and the upper.
    std::optional<std::string> key;  // Of an enumeration.
    bool score_on_match = true;
    bool wrap = false;
    Curve curve;
  };

  struct Behavior {
    Word name;
    std::string action;
    std::string payload;
    float weight = 1;
    bool targets_self = false;
    bool targets_others = true;
    std::vector<Consideration> considerations;
  };

  struct Archetype {
    Word name;
    std::vector<std::string> sets;
    std::vector<size_t> behaviors;  // Of all its sets, in order, each once.
  };

  // An agent, or a location.
  struct Member {
    Word name;
    std::optional<size_t> archetype;
    bool starts_at_random = false;
    float x = 0;
    float y = 0;
    std::vector<std::pair<size_t, std::variant<float, std::string>>> properties;
  };

  struct Scenario {
    Word name;
    std::vector<Member> members;
  };

  Word name;
  std::vector<Record> records;
  std::vector<Behavior> behaviors;
  std::vector<Archetype> archetypes;
  std::vector<Scenario> scenarios;
};

}  // namespace wits

#endif  // WITS_SERVER_IMPORT_CURVATURE_PROJECT_H_
