#include "core/facts/tick_applier.h"

#include <algorithm>
#include <set>

#include "core/base/losses.h"
#include "core/base/text.h"
#include "core/facts/values.h"

namespace wits {
namespace {

std::string_view HowToSend(FactType type) {
  if (type == FactType::kPosition) return " (a list of x, y and z)";
  return type == FactType::kEntity
             ? " (a whole number below 2^53, or a decimal string)"
             : "";
}

std::string_view WhyReadOnly(Writer writer) {
  switch (writer) {
    case Writer::kConstant:
      return "is a constant fact";
    case Writer::kMemory:
      return "is a memory fact, which only the pack writes";
    case Writer::kRemembered:
      return "is a remembered fact, which only the pack writes";
    default:
      return "is derived by the pack";
  }
}

}  // namespace

absl::Status CheckLimits(const FactTable& facts, const Limits& limits,
                         size_t other_bytes) {
  if (facts.roster().entity_count() > limits.entities) {
    return PassedLimit(Cat("has more than ", limits.entities, " entities"),
                       limits.names.entities);
  }
  if (facts.own_key_count() > limits.keys) {
    return PassedLimit(Cat("has more than ", limits.keys,
                           " distinct keys that the pack does not know"),
                       limits.names.keys);
  }
  if (facts.bytes() + other_bytes > limits.bytes) {
    return PassedLimit(Cat("needs more than ", limits.bytes >> 20, " MB"),
                       limits.names.bytes);
  }
  return absl::OkStatus();
}

absl::Status TickApplier::AddNames(std::span<const std::string> names) {
  for (const std::string& name : names) {
    name_bytes_ += 2 * sizeof(std::string) + name.size();
    if (auto status = CheckLimits(facts_, limits_, name_bytes_); !status.ok()) {
      return status;
    }
    names_.push_back(name);
    pack_symbols_.push_back(facts_.schema().symbols().Find(name));
  }
  return absl::OkStatus();
}

absl::Status TickApplier::Apply(const Tick& tick) {
  if (auto status = AddNames(tick.names); !status.ok()) return status;
  for (const EntityId id : tick.removed) {
    const Row row = facts_.roster().Find(id);
    if (row != kNobody) facts_.Remove(row);
  }
  if (auto status = ApplyFacts(kWorldRow, tick.world); !status.ok()) {
    return status;
  }
  for (const EntityUpdate& update : tick.entities) {
    if (auto status = ApplyEntity(update); !status.ok()) return status;
  }
  FindRows(tick.ids);
  for (const FactColumn& column : tick.columns) {
    if (auto status = CheckColumn(column); !status.ok()) return status;
    ApplyColumn(column);
    if (auto status = CheckLimits(facts_, limits_); !status.ok()) return status;
  }
  NoticeUnknownEntities();
  NoticeUndeclaredKeys();
  return CheckLimits(facts_, limits_);
}

absl::Status TickApplier::ApplyEntity(const EntityUpdate& update) {
  const Row row = Admit(update);
  if (row == kNobody) return absl::OkStatus();
  if (update.group) facts_.SetGroup(row, *update.group);
  return ApplyFacts(row, update.facts);
}

Row TickApplier::Admit(const EntityUpdate& update) {
  const Roster& roster = facts_.roster();
  const NameTable& archetypes = facts_.schema().archetypes();
  // A pack of scripts alone has no archetypes, so it takes any or none.
  const bool needs_archetype = archetypes.size() > 0;
  Row row = roster.Find(update.id);
  if (row == kNobody) {
    if (update.id == 0 || (update.archetype.empty() && needs_archetype)) {
      unknown_ids_.push_back(update.id);
      return kNobody;
    }
    row = facts_.Add(update.id, update.archetype);
  } else if (update.archetype.empty() ||
             SameName()(update.archetype, roster.archetype_name(row))) {
    return row;
  } else {
    facts_.ChangeArchetype(row, update.archetype);
  }
  if (needs_archetype && roster.archetype(row) == kNoIndex) {
    notices_.Add(NoticeKind::kArchetype, update.id,
                 Cat("unknown archetype ", Quoted(update.archetype),
                     DidYouMean(update.archetype, archetypes.names())));
  }
  return row;
}

absl::Status TickApplier::ApplyFacts(Row row,
                                     std::span<const NamedValue> values) {
  for (const auto& [name, value] : values) {
    ApplyFact(row, facts_.InternKey(name), value);
    if (facts_.own_key_count() > limits_.keys) break;
  }
  return CheckLimits(facts_, limits_);
}

void TickApplier::FindRows(std::span<const EntityId> ids) {
  const Roster& roster = facts_.roster();
  rows_.resize(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    rows_[i] = roster.Find(ids[i]);
    if (rows_[i] == kNobody && CheckLimits(facts_, limits_).ok()) {
      rows_[i] = Admit({.id = ids[i]});
    }
  }
}

absl::Status TickApplier::CheckColumn(const FactColumn& column) const {
  const auto malformed = [&](std::string_view why) {
    return absl::InvalidArgumentError(
        Cat("the packed column with key ", column.key, " ", why));
  };
  const auto any_from = [](const std::vector<uint32_t>& indexes, size_t end) {
    return !indexes.empty() && std::ranges::max(indexes) >= end;
  };
  if (column.key >= names_.size() || any_from(column.symbols, names_.size())) {
    return malformed(Cat("refers past the ", names_.size(), " names sent"));
  }
  if (any_from(column.rows, rows_.size())) {
    return malformed(Cat("refers past the tick's ", rows_.size(), " ids"));
  }
  const size_t rows = column.rows.empty() ? rows_.size() : column.rows.size();
  const auto sizes = {column.numbers.size(), column.flags.size(),
                      column.symbols.size(), column.entities.size(),
                      column.values.size()};
  size_t total = 0;
  for (const size_t size : sizes) total += size;
  if (total != rows || std::max(sizes) != rows) {
    return malformed(Cat("needs ", rows, " values of one kind"));
  }
  return absl::OkStatus();
}

template <typename T, typename Use>
void TickApplier::ForEach(const FactColumn& column,
                          const std::vector<T>& values, Use use) {
  const Row* const rows = rows_.data();
  const uint32_t* const places =
      column.rows.empty() ? nullptr : column.rows.data();
  size_t i = 0;
  for (const T& value : values) {
    const Row row = rows[places == nullptr ? i : places[i]];
    if (row != kNobody) use(row, value);
    ++i;
  }
}

// Values that fit their fact are stored directly. All others take the by-name
// path, which is what keeps the two forms equal.
void TickApplier::ApplyColumn(const FactColumn& column) {
  const KeyId key = facts_.InternKey(names_[column.key]);
  const FactId fact = facts_.schema().Find(Scope::kEntity, key);
  const FactInfo* info =
      fact == kNoIndex ? nullptr : &facts_.schema().fact(fact);
  const auto takes = [&](FactType type) {
    return info != nullptr && info->writer == Writer::kGame &&
           info->type == type;
  };
  const float low = takes(FactType::kNumber) ? info->low : kUnknown;
  const float high = takes(FactType::kNumber) ? info->high : kUnknown;
  const auto cells = info == nullptr ? FactTable::Cells() : facts_.cells(fact);
  ForEach(column, column.numbers, [&](Row row, float number) {
    if (number >= low && number <= high) return cells.Set(row, number);
    ApplyFact(row, key, double{number});
  });
  ForEach(column, column.flags,
          [&, fits = takes(FactType::kBool)](Row row, uint8_t flag) {
            if (fits) return cells.Set(row, flag != 0 ? 1 : 0);
            ApplyFact(row, key, flag != 0);
          });
  ForEach(column, column.entities,
          [&, fits = takes(FactType::kEntity)](Row row, EntityId id) {
            if (fits) return facts_.SetEntity(row, fact, id);
            ApplyFact(row, key, EntityValue(id));
          });
  ApplySymbols(column, key, takes(FactType::kSymbol) ? fact : kNoIndex);
  ForEach(column, column.values,
          [&](Row row, const Value& value) { ApplyFact(row, key, value); });
}

// `fact` is kNoIndex unless the game may write symbols to it.
void TickApplier::ApplySymbols(const FactColumn& column, KeyId key,
                               FactId fact) {
  const auto fits = [&](SymbolId symbol) {
    if (fact == kNoIndex || symbol == kNoIndex) return false;
    if (facts_.schema().fact(fact).keeps_spelling) return false;
    const std::vector<SymbolId>& allowed = facts_.schema().fact(fact).symbols;
    return allowed.empty() ||
           std::ranges::find(allowed, symbol) != allowed.end();
  };
  ForEach(column, column.symbols, [&](Row row, uint32_t name) {
    if (const SymbolId symbol = pack_symbols_[name]; fits(symbol)) {
      return facts_.Set(row, fact, static_cast<float>(symbol));
    }
    // A short column can name one long symbol for every entity.
    if (facts_.bytes() <= limits_.bytes) ApplyFact(row, key, names_[name]);
  });
}

void TickApplier::ApplyFact(Row row, KeyId key, const Value& value) {
  const FactId fact = facts_.schema().Find(ScopeOf(row), key);
  if (fact == kNoIndex) return ApplyLoose(row, key, value);
  const FactInfo& info = facts_.schema().fact(fact);
  if (info.writer != Writer::kGame) {
    notices_.Add(NoticeKind::kReadOnly, facts_.roster().id(row),
                 Cat(Quoted(info.name), " ", WhyReadOnly(info.writer),
                     "; the value was ignored"));
  } else if (const Written written = facts_.Write(row, fact, value);
             written != Written::kAsGiven) {
    Complain(row, fact, value, written);
  } else {
    return;
  }
  // The pack may be the one at fault, and a game that sends only changes will
  // not send this again once the pack is mended.
  if (IsStorable(value)) facts_.SetAside(row, fact, {value, /*sent=*/true});
}

void TickApplier::ApplyLoose(Row row, KeyId key, const Value& value) {
  const EntityId id = facts_.roster().id(row);
  if (!IsStorable(value)) {
    return notices_.Add(std::holds_alternative<double>(value)
                            ? NoticeKind::kNotFinite
                            : NoticeKind::kWrongType,
                        id,
                        Cat(Quoted(ToLower(facts_.KeyName(key))), " cannot be ",
                            Describe(value), "; it was ignored"));
  }
  facts_.WriteLoose(row, key, value);
  if (!facts_.schema().IsScriptKey(key) && !noticed_.contains(key)) {
    EntityId& lowest = undeclared_.try_emplace(key, id).first->second;
    lowest = std::min(lowest, id);
  }
}

void TickApplier::Complain(Row row, FactId fact, const Value& value,
                           Written written) {
  const FactInfo& info = facts_.schema().fact(fact);
  const auto notice = [&](NoticeKind kind, const auto&... parts) {
    notices_.Add(kind, facts_.roster().id(row),
                 Cat(Quoted(info.name), parts...));
  };
  switch (written) {
    case Written::kClamped:
      return notice(NoticeKind::kOutOfRange, " is outside its range [",
                    info.low, ", ", info.high, "]; ", Describe(value),
                    " was clamped");
    case Written::kNotFinite:
      return notice(NoticeKind::kNotFinite, " must be a finite 32-bit float; ",
                    Describe(value), " was ignored");
    case Written::kWrongSymbol:
      return notice(NoticeKind::kOutOfRange, " does not list ", Describe(value),
                    " among its values; it was ignored");
    default:
      return notice(NoticeKind::kWrongType, " must be ", Describe(info.type),
                    HowToSend(info.type), "; ", Describe(value),
                    " was ignored");
  }
}

void TickApplier::NoticeUnknownEntities() {
  std::ranges::sort(unknown_ids_);
  unknown_ids_.erase(std::unique(unknown_ids_.begin(), unknown_ids_.end()),
                     unknown_ids_.end());
  for (const EntityId id : unknown_ids_) {
    notices_.Add(NoticeKind::kEntity, id,
                 id == 0 ? "an entity needs an id other than 0; it was ignored"
                         : "a new entity needs an archetype; it was ignored");
  }
  unknown_ids_.clear();
}

void TickApplier::NoticeUndeclaredKeys() {
  for (const auto& [key, id] : undeclared_) {
    // The spelling that arrived first would depend on the order of entities.
    const std::string name = ToLower(facts_.KeyName(key));
    notices_.Add(
        NoticeKind::kUnknownFact, id,
        Cat("the pack declares no ", id == 0 ? "world " : "", "fact ",
            Quoted(name), DidYouMean(name, facts_.schema().keys().names())));
    noticed_.insert(key);
  }
  undeclared_.clear();
}

void TickApplier::Save(ArchiveWriter& out) const {
  for (const KeySet* keys : {&noticed_, &orphaned_}) {
    std::set<std::string> names;
    for (const KeyId key : *keys) names.insert(ToLower(facts_.KeyName(key)));
    out.PutCount(names.size());
    for (const std::string& name : names) out.PutText(name);
  }
}

void TickApplier::Load(CheckpointReader& in) {
  const auto read_keys = [&] {
    KeySet keys;
    for (size_t n = in.GetCount(); n > 0 && in.ok(); --n) {
      keys.insert(facts_.InternKey(in.GetText()));
      if (facts_.own_key_count() > limits_.keys) in.Fail();
    }
    return keys;
  };
  noticed_ = read_keys();
  const KeySet orphaned_before = in.format() == 1 ? KeySet() : read_keys();
  absl::flat_hash_map<KeyId, size_t> holders;
  for (Row row = kWorldRow; row < facts_.roster().row_count(); ++row) {
    for (const auto& [key, value] : facts_.loose(row)) ++holders[key];
  }
  for (const auto& [key, count] : holders) {
    if (facts_.schema().IsScriptKey(key) || noticed_.contains(key)) continue;
    orphaned_.insert(key);
    if (!orphaned_before.contains(key))
      in.losses().Add("fact", facts_.KeyName(key), count);
  }
}

}  // namespace wits
