#include "core/base/diagnostics.h"

#include <utility>

#include "core/base/text.h"

namespace wits {

std::string Describe(SourcePos pos) { return Cat(pos.file, ":", pos.line); }

std::string_view NameOf(Level level) {
  return level == Level::kError ? "error" : "warning";
}

Topic UndefinedName(std::string_view name) {
  return {.name = std::string(name), .missing = Topic::Missing::kName};
}

std::string Diagnostic::ToString() const {
  return Cat(file, ":", line, ":", column, ": ", NameOf(level), ": ", message);
}

void Diagnostics::Error(SourcePos pos, std::string message, Topic topic) {
  Add(pos, Level::kError, ++errors_, std::move(message), std::move(topic));
}

void Diagnostics::Warning(SourcePos pos, std::string message, Topic topic) {
  Add(pos, Level::kWarning, ++warnings_, std::move(message), std::move(topic));
}

void Diagnostics::Add(SourcePos pos, Level level, size_t count,
                      std::string message, Topic topic) {
  if (count > kMostKept + 1) return;
  if (count > kMostKept) {
    message = Cat("more than ", kMostKept, " ", NameOf(level),
                  "s; the rest are left out");
    topic = {};
  }
  // One very long name may be the topic of thousands.
  constexpr size_t kLongestName = 256;
  if (topic.name.size() > kLongestName) {
    std::string(Prefix(topic.name, kLongestName)).swap(topic.name);
  }
  all_.insert({std::string(pos.file), pos.line, pos.column, level,
               std::move(message), std::move(topic)});
}

const std::string* Diagnostics::Nearest(
    std::string_view name, std::span<const std::string> candidates) {
  constexpr size_t kMostComparisons = 2'000'000;
  comparisons_ += candidates.size();
  return comparisons_ > kMostComparisons ? nullptr
                                         : NearestName(name, candidates);
}

std::string Diagnostics::Suggest(std::string_view name,
                                 std::span<const std::string> candidates) {
  return DidYouMean(Nearest(name, candidates));
}

uint32_t Diagnostics::Resolve(const Word& name, const NameTable& table,
                              std::string_view kind, Topic::Missing missing) {
  const uint32_t index = table.Find(name.text);
  if (index == kNoIndex) {
    Error(name.pos,
          Cat("unknown ", kind, " ", Quoted(name.text),
              Suggest(name.text, table.names())),
          {.name = name.text, .missing = missing});
  }
  return index;
}

}  // namespace wits
