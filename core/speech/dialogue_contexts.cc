// The part of Dialogue in which a rule that has spoken writes its contexts.
#include <algorithm>
#include <string>
#include <utility>

#include "core/speech/dialogue.h"

namespace wits {

using ContextWrite = ResponseProgram::ContextWrite;

void Dialogue::WriteContexts(const ResponseProgram::Rule& rule, Row speaker) {
  const std::span<const ContextWrite> writes = Resolve(rule.contexts);
  const auto write = [&](Row row) {
    group_writes_.CatchUp(row);
    for (const ContextWrite& each : writes) contexts_.Write(row, each);
  };
  const GroupId group = facts_.roster().group_of(speaker);
  const Audience& audience = rule.audience;
  const Row enemy =
      audience.enemy ? Find(AddresseeIn(program_.keys().enemy)) : kNobody;
  if (audience.squad && group != kNoIndex) {
    for (const ContextWrite& each : writes) WriteToGroup(group, each);
  } else if (audience.squad || audience.speaker) {
    write(speaker);
  }
  if (enemy != kNobody) write(enemy);
  if (audience.world) write(kWorldRow);
}

std::span<const ContextWrite> Dialogue::Resolve(
    std::span<const ContextWrite> writes) {
  const auto is_fixed = [](const ContextWrite& write) {
    return write.source == kNoIndex;
  };
  if (std::ranges::all_of(writes, is_fixed)) return writes;
  resolved_.clear();
  for (const ContextWrite& write : writes) {
    resolved_.push_back(write);
    if (is_fixed(write) || MeansItsWord(write)) continue;
    Value value = view_.ValueOf(write.source);
    if (std::holds_alternative<std::monostate>(value)) {
      resolved_.pop_back();  // What is unknown leaves the context as it is.
    } else {
      resolved_.back().value = std::move(value);
    }
  }
  return resolved_;
}

bool Dialogue::MeansItsWord(const ContextWrite& write) const {
  const auto* word = std::get_if<std::string>(&write.value);
  if (word == nullptr) return false;
  if (!conditions_.HasValue(write.source)) return true;
  // A fact's name is a word too, where a word can go and the pack knows it so.
  return write.takes_words && (facts_.schema().symbols().Contains(*word) ||
                               program_.criteria().texts().Contains(*word));
}

void Dialogue::WriteToGroup(GroupId group, const ContextWrite& write) {
  constexpr size_t kSmallGroup = 32;
  const std::vector<Row>& members = facts_.roster().groups()[group].members;
  if (members.size() > kSmallGroup && !IsReadOfOthers(write.key)) {
    return group_writes_.Add(group, write);
  }
  for (const Row row : members) contexts_.Write(row, write);
}

bool Dialogue::IsReadOfOthers(KeyId key) {
  const ResponseProgram::Keys& keys = program_.keys();
  if (key == keys.who || key == keys.name || key == keys.classname) return true;
  const FactId fact = facts_.schema().Find(Scope::kEntity, key);
  return fact != kNoIndex && conditions_.ReadsOfOthers(fact);
}

}  // namespace wits
