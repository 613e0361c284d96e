#ifndef WITS_SERVER_STUDIO_STRAY_NAMES_H_
#define WITS_SERVER_STUDIO_STRAY_NAMES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"
#include "core/explain/explanation.h"
#include "core/pack/pack.h"

namespace wits::studio {

// What follows `scope`, such as "world.", if `name` starts with it.
std::optional<std::string_view> NameWithin(std::string_view scope,
                                           std::string_view name);

// A game may send events and facts that its pack ignores, so the engine says
// nothing of them. Typed by hand they are mostly slips. Each check adds a
// notice for such a name, with the nearest one that the pack knows.
class StrayNames {
 public:
  // `pack` must outlive it.
  explicit StrayNames(const Pack& pack);

  // `outcome` is of the tick in which it was raised.
  void CheckConcept(std::string_view name, const Explanation& outcome,
                    std::vector<std::string>& notices) const;
  void CheckEventFact(std::string_view name,
                      std::vector<std::string>& notices) const;
  // For a name as `wits match` takes it.
  void CheckSupposedFact(std::string_view name,
                         std::vector<std::string>& notices) const;

 private:
  void CheckFact(std::string_view name,
                 std::vector<std::string>& notices) const;

  const Pack& pack_;
  NameTable events_;
  NameTable event_facts_;  // Those that expressions, criteria or replies read.
  NameTable facts_;        // Those, and all that an entity or the world holds.
};

}  // namespace wits::studio

#endif  // WITS_SERVER_STUDIO_STRAY_NAMES_H_
