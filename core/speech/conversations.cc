#include "core/speech/conversations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "core/base/serial.h"
#include "core/facts/fact_archive.h"
#include "core/facts/spatial_index.h"

namespace wits {
namespace {

using Cell = std::array<int64_t, 3>;

Cell CellOf(const Position& position, float range) {
  constexpr double kFarthest = 1e15;
  Cell cell{};
  for (size_t axis = 0; axis < cell.size(); ++axis) {
    const double place =
        std::floor(position[axis] / std::max<double>(range, 1));
    cell[axis] = std::abs(place) < kFarthest ? static_cast<int64_t>(place) : 0;
  }
  return cell;
}

// `group` is kNoIndex for a conversation that may ask anyone.
uint64_t KeyOf(uint64_t rule, GroupId group, const Cell& cell) {
  return Mix(rule, group, cell[0], cell[1], cell[2]);
}

}  // namespace

size_t Conversations::IndexOf(uint32_t id) const {
  const auto found = std::ranges::partition_point(
      conversations_,
      [&](const Conversation& each) { return ComesAfter(id, each.id); });
  return found != conversations_.end() && found->id == id
             ? found - conversations_.begin()
             : conversations_.size();
}

bool Conversations::IsOpen(const Turn& turn) const {
  if (facts_.roster().id(turn.speaker) == 0) return false;
  const FollowUp* reply = follow_ups_.Find(turn.line);
  return (reply != nullptr && reply->thread.goes_on) ||
         (speakers_.line(turn.speaker) == turn.line &&
          speakers_.IsSpeaking(turn.speaker));
}

void Conversations::Sweep() {
  const Roster& roster = facts_.roster();
  for (const Row row : roster.removed()) Join(row, 0);
  for (Conversation& each : conversations_) {
    each.open_turns = 0;
    if (roster.id(each.opener) == 0) each.opener = kNobody;
  }
  std::erase_if(turns_, [&](const Turn& turn) {
    const size_t index = IndexOf(turn.conversation);
    if (index == conversations_.size() || !IsOpen(turn)) return true;
    ++conversations_[index].open_turns;
    return false;
  });
  std::erase_if(conversations_,
                [](const Conversation& each) { return each.open_turns == 0; });
  if (std::exchange(gridded_, 0) == 0) return;
  grid_.erase(grid_.begin(),
              grid_.end());  // Unlike clear, it keeps the memory.
  links_.clear();
}

void Conversations::Join(Row row, uint32_t id) {
  if (row >= by_row_.size()) by_row_.resize(facts_.roster().row_count());
  by_row_[row] = id;
}

void Conversations::Begin(const Conversation& conversation) {
  conversations_.push_back(conversation);
  AddTurn(conversation.id, conversation.opener);
}

void Conversations::AddTurn(uint32_t conversation, Row speaker) {
  const size_t index = IndexOf(conversation);
  if (index == conversations_.size()) return;
  ++conversations_[index].open_turns;
  turns_.push_back({speakers_.line(speaker), speaker, conversation});
  Join(speaker, conversation);
}

void Conversations::CutTurn(uint32_t line) {
  const auto turn = std::ranges::partition_point(
      turns_, [&](const Turn& each) { return ComesAfter(line, each.line); });
  if (turn == turns_.end() || turn->line != line) return;
  turn->speaker = kNobody;
  const size_t index = IndexOf(turn->conversation);
  if (index < conversations_.size()) --conversations_[index].open_turns;
}

void Conversations::FillGrid() {
  for (; gridded_ < conversations_.size(); ++gridded_) {
    const Conversation& each = conversations_[gridded_];
    if (each.opener == kNobody) continue;
    const auto add = [&](GroupId group, float range) {
      if (range < 0) return;
      const Cell cell = CellOf(PositionOf(facts_, each.opener), range);
      uint32_t& first =
          grid_.try_emplace(KeyOf(each.rule, group, cell), kNoIndex)
              .first->second;
      links_.push_back({gridded_, std::exchange(first, links_.size())});
    };
    add(kNoIndex, each.earshot.of_anyone);
    const GroupId group = facts_.roster().group_of(each.opener);
    if (group != kNoIndex) add(group, each.earshot.of_group);
  }
}

Row Conversations::OpenerNear(uint64_t rule, const Earshot& earshot, Row row) {
  if (conversations_.empty() || !facts_.IsAlive(row)) return kNobody;
  FillGrid();
  const Row opener = OpenerWithin(rule, kNoIndex, earshot.of_anyone, row);
  const GroupId group = facts_.roster().group_of(row);
  if (opener != kNobody || group == kNoIndex) return opener;
  return OpenerWithin(rule, group, earshot.of_group, row);
}

Row Conversations::OpenerWithin(uint64_t rule, GroupId group, float range,
                                Row row) const {
  if (range < 0) return kNobody;
  const Position here = PositionOf(facts_, row);
  const auto [x, y, z] = CellOf(here, range);
  for (int i = 0; i < 3 * 3 * 3; ++i) {
    const Cell cell = {x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1};
    const auto found = grid_.find(KeyOf(rule, group, cell));
    if (found == grid_.end()) continue;
    for (uint32_t link = found->second; link != kNoIndex;
         link = links_[link].next) {
      const Conversation& each = conversations_[links_[link].conversation];
      if (each.open_turns > 0 && each.opener != row &&
          Distance(here, PositionOf(facts_, each.opener)) <= range) {
        return each.opener;
      }
    }
  }
  return kNobody;
}

void Conversations::Save(ArchiveWriter& out) const {
  const Roster& roster = facts_.roster();
  out.PutCount(conversations_.size());
  if (conversations_.empty()) return;
  for (const Conversation& each : conversations_) {
    out.Put<uint32_t>(each.id);
    out.Put<uint64_t>(each.rule);
    out.Put<uint64_t>(roster.id(each.opener));
    out.Put<float>(each.priority);
    out.Put<float>(each.earshot.of_anyone);
    out.Put<float>(each.earshot.of_group);
  }
  out.PutCount(turns_.size());
  for (const Turn& turn : turns_) {
    out.Put<uint32_t>(turn.line);
    out.Put<uint64_t>(roster.id(turn.speaker));
    out.Put<uint32_t>(turn.conversation);
  }
  std::vector<Row> members;
  for (Row row = kFirstEntityRow; row < by_row_.size(); ++row) {
    if (Of(row) != nullptr) members.push_back(row);
  }
  roster.SortById(members);
  out.PutCount(members.size());
  for (const Row row : members) {
    PutRow(roster, row, out);
    out.Put<uint32_t>(by_row_[row]);
  }
}

void Conversations::Load(CheckpointReader& in) {
  const Roster& roster = facts_.roster();
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    conversations_.push_back({in.Get<uint32_t>(),
                              in.Get<uint64_t>(),
                              roster.Find(in.Get<uint64_t>()),
                              in.Get<float>(),
                              {in.Get<float>(), in.Get<float>()}});
  }
  if (conversations_.empty()) return;
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Turn turn{in.Get<uint32_t>(), roster.Find(in.Get<uint64_t>()),
                    in.Get<uint32_t>()};
    const size_t index = IndexOf(turn.conversation);
    if (index == conversations_.size()) return in.Fail();
    if (turn.speaker != kNobody) ++conversations_[index].open_turns;
    turns_.push_back(turn);
  }
  for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
    const Row row = GetRow(roster, in);
    Join(row, in.Get<uint32_t>());
  }
}

size_t Conversations::bytes() const {
  return conversations_.size() * (sizeof(Conversation) + 4 * sizeof(Link)) +
         turns_.size() * sizeof(Turn) + by_row_.size() * sizeof(uint32_t);
}

}  // namespace wits
