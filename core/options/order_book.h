#ifndef WITS_CORE_OPTIONS_ORDER_BOOK_H_
#define WITS_CORE_OPTIONS_ORDER_BOOK_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/base/recycler.h"
#include "core/facts/roster.h"
#include "wits/messages.h"

namespace wits {

// The order that each NPC has, and those given in this tick. Numbers run
// through the whole session, so a late report cannot match even when an id is
// reused.
class OrderBook {
 public:
  // A tick's orders may hold `most_bytes` of text.
  OrderBook(const Roster& roster, size_t most_bytes)
      : roster_(roster), most_bytes_(most_bytes) {}

  void Resize(size_t rows) { entries_.resize(rows); }
  void Forget(Row row) {
    entries_[row] = {};
    gaps_.erase(row);
  }

  // Empties the last tick's `orders`, and keeps their memory.
  void BeginTick(std::vector<Order>& orders);

  // Takes this tick's reports of orders. A late one is ignored, and one for an
  // order that was never given is a notice.
  void TakeReports(std::span<const Report> reports, Notices& notices);
  uint32_t number(Row row) const { return entries_[row].number; }
  Outcome reported(Row row) const { return entries_[row].reported; }

  // Returns a new order to fill in, which is a stop until it has a job. It
  // replaces any that the NPC got earlier in this tick.
  Order& Give(Row row) { return Draft(row, 0); }
  // The same, but it keeps the number of the order before it.
  Order& Amend(Row row) { return Draft(row, entries_[row].number); }
  // Gives a stop, unless the NPC has stopped already.
  void Stop(Row row) {
    if (entries_[row].has_job || entries_[row].draft != kNoIndex) Give(row);
  }

  // Ask before putting text into an order. False once the tick has too much,
  // which `text_bytes` then shows.
  bool Affords(size_t bytes) { return (text_bytes_ += bytes) <= most_bytes_; }
  size_t text_bytes() const { return text_bytes_; }

  // Numbers this tick's orders and moves them out, by id.
  void Publish(absl::FunctionRef<std::string_view(Row)> state_of,
               std::vector<Order>& orders);
  // In place of that, for a tick whose orders the game has `heard` from another
  // replica: takes on their numbers, and notes where they differ from ours.
  void Reconcile(absl::FunctionRef<std::string_view(Row)> state_of,
                 std::span<const Order> heard);
  // Whether the game holds another order than the NPC is meant to have. Its
  // reports are then ignored, and it must be given its order before Publish.
  bool any_astray() const { return !gaps_.empty(); }
  bool IsAstray(Row row) const { return any_astray() && gaps_.contains(row); }
  bool HasDraft(Row row) const { return entries_[row].draft != kNoIndex; }

  void Save(Row row, ArchiveWriter& out) const;
  void Load(Row row, CheckpointReader& in);
  uint32_t last_number() const { return last_number_; }
  void set_last_number(uint32_t number) { last_number_ = number; }

 private:
  struct Entry {
    uint32_t number = 0;
    uint32_t draft = kNoIndex;
    bool has_job = false;
    Outcome reported = Outcome::kNone;
  };
  // Digests of two orders; zero for the last that both sides had.
  struct Gap {
    uint64_t held = 0;
    uint64_t meant = 0;
  };

  Order& Draft(Row row, uint32_t number);

  const Roster& roster_;
  const size_t most_bytes_;
  size_t text_bytes_ = 0;
  std::vector<Entry> entries_;  // By row.
  Recycler<Order> spare_;
  std::vector<Order> drafts_;
  std::vector<Row> drafted_;
  std::vector<Row> reported_;
  absl::flat_hash_map<Row, Gap> gaps_;
  uint32_t last_number_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_ORDER_BOOK_H_
