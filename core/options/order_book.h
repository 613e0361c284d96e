#ifndef WITS_CORE_OPTIONS_ORDER_BOOK_H_
#define WITS_CORE_OPTIONS_ORDER_BOOK_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/archive.h"
#include "core/base/notices.h"
#include "core/facts/roster.h"
#include "wits/messages.h"

namespace wits {

// The order that each NPC has, and those given in this tick. Numbers run
// through the whole session, so a late report cannot match even when an id is
// reused.
class OrderBook {
 public:
  explicit OrderBook(const Roster& roster) : roster_(roster) {}

  void Resize(size_t rows) { entries_.resize(rows); }
  void Forget(Row row) { entries_[row] = {}; }

  // Takes this tick's reports of orders. A late one is ignored, and one for an
  // order that was never given is a notice.
  void TakeReports(std::span<const Report> reports, Notices& notices);
  Outcome reported(Row row) const { return entries_[row].reported; }

  // Returns a new order to fill in, which is a stop until it has a job. It
  // replaces any that the NPC got earlier in this tick.
  Order& Give(Row row) { return Draft(row, 0); }
  // The same, but it keeps the number of the order before it.
  Order& Amend(Row row) { return Draft(row, entries_[row].number); }
  // Gives a stop, unless the NPC has stopped already.
  void Stop(Row row);

  // Numbers this tick's orders and moves them out, by id.
  void Publish(std::vector<Order>& orders);

  void Save(Row row, ArchiveWriter& out) const;
  void Load(Row row, ArchiveReader& in);
  uint32_t last_number() const { return last_number_; }
  void set_last_number(uint32_t number) { last_number_ = number; }

 private:
  struct Entry {
    uint32_t number = 0;
    uint32_t draft = kNoIndex;
    bool has_job = false;
    Outcome reported = Outcome::kNone;
  };

  Order& Draft(Row row, uint32_t number);

  const Roster& roster_;
  std::vector<Entry> entries_;  // By row.
  std::vector<Order> drafts_;
  std::vector<Row> drafted_;
  std::vector<Row> reported_;
  uint32_t last_number_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_OPTIONS_ORDER_BOOK_H_
