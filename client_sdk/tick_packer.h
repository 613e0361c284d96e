#ifndef WITS_CLIENT_SDK_TICK_PACKER_H_
#define WITS_CLIENT_SDK_TICK_PACKER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

#include "client_sdk/tick_log.h"
#include "core/facts/tick.h"

namespace wits::sdk {

// Turns the logs of one match, in order, into packed ticks in normal form.
// Values are neither checked nor narrowed, so the engine answers as it would to
// the same tick by name, notices included.
class TickPacker {
 public:
  // Consumes `log`. The result is valid until the next call.
  const Tick& Pack(TickLog& log);

 private:
  // The newest column of a fact.
  struct OpenColumn {
    static constexpr uint32_t kNone = UINT32_MAX;

    uint32_t index = kNone;
    ValueKind kind = ValueKind::kNumber;
  };

  void RecycleColumns();
  void PackWrites(TickLog& log);
  void Spell(FactWrite& write, TickLog& log) const;
  uint32_t RowOf(EntityId id);
  FactColumn& ColumnFor(const FactWrite& write);

  Tick tick_;
  std::vector<std::string> names_;
  std::vector<OpenColumn> open_;  // By name.
  std::vector<FactColumn> spare_columns_;
  // Where an id is in `tick_.ids`. Games number their entities densely, so most
  // are found by their low bits, among hints that need no clearing. The map has
  // those whose hint another took first.
  std::vector<uint32_t> hints_;
  absl::flat_hash_map<EntityId, uint32_t> rows_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_TICK_PACKER_H_
