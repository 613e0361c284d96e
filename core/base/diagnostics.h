#ifndef WITS_CORE_BASE_DIAGNOSTICS_H_
#define WITS_CORE_BASE_DIAGNOSTICS_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "core/base/names.h"

namespace wits {

// A place in a pack. Lines and columns count from 1. The pack owns `file`.
struct SourcePos {
  std::string_view file;
  int line = 1;
  int column = 1;
};

// "file:line", to point at a second place from a message.
std::string Describe(SourcePos pos);

// Text as its author wrote it, and where.
struct Word {
  explicit operator bool() const { return !text.empty(); }

  std::string text;
  SourcePos pos;
};

enum class Level : uint8_t { kError, kWarning };

std::string_view NameOf(Level level);

// What a diagnostic is about. Code reads this, and never the message.
struct Topic {
  // What the pack would have to define for the diagnostic to go away.
  enum class Missing : uint8_t { kNothing, kName, kCriterion };

  std::strong_ordering operator<=>(const Topic&) const = default;

  // A tag for all that say the same of their names. With none, a diagnostic is
  // only like those that have its very message.
  std::string kind;
  std::string name;
  bool suggests = false;  // The message offers another name.
  Missing missing = Missing::kNothing;
};

// The topic of a name that the pack uses and does not define.
Topic UndefinedName(std::string_view name);

struct Diagnostic {
  // "file:line:column: level: message".
  std::string ToString() const;
  std::strong_ordering operator<=>(const Diagnostic&) const = default;

  std::string file;
  int line = 1;
  int column = 1;
  Level level = Level::kError;
  std::string message;
  Topic topic;
};

// An author's mistakes, in file order and without repeats.
class Diagnostics {
 public:
  // Of each level; one last entry says that more were left out.
  static constexpr size_t kMostKept = 10'000;

  void Error(SourcePos pos, std::string message, Topic topic = {});
  void Warning(SourcePos pos, std::string message, Topic topic = {});

  // NearestName and DidYouMean, until a flood of mistakes has used up the time
  // set aside.
  const std::string* Nearest(std::string_view name,
                             std::span<const std::string> candidates);
  std::string Suggest(std::string_view name,
                      std::span<const std::string> candidates);

  // Looks `name` up. If it is unknown, reports "unknown KIND" as an error and
  // returns kNoIndex.
  uint32_t Resolve(const Word& name, const NameTable& table,
                   std::string_view kind,
                   Topic::Missing missing = Topic::Missing::kName);

  // Withdraws those that only follow from another. errors() still counts them.
  template <typename Predicate>
  void EraseIf(Predicate follows) {
    std::erase_if(all_, follows);
  }

  // Counts repeats too, so it tells whether any one step failed.
  size_t errors() const { return errors_; }
  const std::set<Diagnostic>& all() const { return all_; }

 private:
  void Add(SourcePos pos, Level level, size_t count, std::string message,
           Topic topic);

  std::set<Diagnostic> all_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  size_t comparisons_ = 0;
};

}  // namespace wits

#endif  // WITS_CORE_BASE_DIAGNOSTICS_H_
