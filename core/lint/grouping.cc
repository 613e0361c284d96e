#include "core/lint/grouping.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "re2/re2.h"

#include "core/base/text.h"

namespace wits {
namespace {

// A file may have this many findings of one kind before they are folded.
constexpr size_t kMostOfAKind = 3;
constexpr size_t kMostListed = 8;

// The warnings of one kind about one name.
struct Cause {
  std::string subject;  // The first name in the message, in its quotes.
  std::vector<const Diagnostic*> places;
};

// What Quoted writes, and not the apostrophe of a word.
constexpr const char* kQuoted = R"(\B('(?:[^'\\]|\\.)*'))";

// The message without its names, places and numbers.
std::string KindOf(std::string message) {
  static const RE2 particulars(Cat(kQuoted, R"(|\S+:\d+|\d+)"), RE2::Latin1);
  RE2::GlobalReplace(&message, particulars, "");
  return message;
}

std::string SubjectOf(const std::string& message) {
  static const RE2 quoted(kQuoted, RE2::Latin1);
  std::string subject;
  RE2::PartialMatch(message, quoted, &subject);
  return subject;
}

Finding Fold(const std::vector<const Cause*>& causes) {
  Finding finding{*causes[0]->places[0]};
  for (const Cause* cause : causes) {
    for (const Diagnostic* place : cause->places) {
      if (place != causes[0]->places[0]) finding.repeats.push_back(*place);
    }
  }
  const size_t more = finding.repeats.size();
  if (more == 0) return finding;
  std::string& message = finding.diagnostic.message;
  message += Cat(" (and ", more, " more like it");
  for (size_t i = 1; i < causes.size() && i <= kMostListed; ++i) {
    message += Cat(i == 1 ? ": " : ", ", causes[i]->subject, " at line ",
                   causes[i]->places[0]->line);
  }
  message += causes.size() > kMostListed + 1 ? ", ...)" : ")";
  return finding;
}

}  // namespace

std::vector<Finding> GroupRepeats(const Diagnostics& diagnostics) {
  using Key = std::pair<std::string, std::string>;
  std::vector<Finding> findings;
  std::map<Key, Cause> causes;                     // By kind and subject.
  std::map<Key, std::vector<const Cause*>> alike;  // By kind and first file.
  for (const Diagnostic& each : diagnostics.all()) {
    if (each.level == Level::kError) {
      findings.push_back({each});
      continue;
    }
    const std::string kind = KindOf(each.message);
    const std::string subject = SubjectOf(each.message);
    Cause& cause = causes[{kind, ToLower(subject)}];
    if (cause.places.empty()) {
      cause.subject = subject;
      alike[{kind, each.file}].push_back(&cause);
    }
    cause.places.push_back(&each);
  }
  for (const auto& [key, members] : alike) {
    if (members.size() > kMostOfAKind && !key.first.ends_with('?')) {
      findings.push_back(Fold(members));
      continue;
    }
    for (const Cause* cause : members) findings.push_back(Fold({cause}));
  }
  std::ranges::sort(findings, {}, &Finding::diagnostic);
  return findings;
}

}  // namespace wits
