#include "core/lint/grouping.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/base/text.h"

namespace wits {
namespace {

// A file may have this many findings of one kind before they are folded.
constexpr size_t kMostOfAKind = 3;
constexpr size_t kMostListed = 8;

// The warnings of one kind about one name.
using Cause = std::vector<const Diagnostic*>;

FoldedDiagnostic Fold(const std::vector<const Cause*>& causes) {
  FoldedDiagnostic finding{*causes[0]->front()};
  for (const Cause* cause : causes) {
    for (const Diagnostic* place : *cause) {
      if (place != causes[0]->front()) finding.repeats.push_back(*place);
    }
  }
  const size_t more = finding.repeats.size();
  if (more == 0) return finding;
  std::string& message = finding.diagnostic.message;
  message += Cat(" (and ", more, " more like it");
  for (size_t i = 1; i < causes.size() && i <= kMostListed; ++i) {
    const Diagnostic& first = *causes[i]->front();
    message +=
        Cat(i == 1 ? ": " : ", ", Quoted(first.topic.name), " at ",
            first.file == finding.diagnostic.file ? "line " : first.file + ":",
            first.line);
  }
  message += causes.size() > kMostListed + 1 ? ", ...)" : ")";
  return finding;
}

}  // namespace

std::vector<FoldedDiagnostic> GroupRepeats(const Diagnostics& diagnostics) {
  using Key = std::pair<std::string, std::string>;
  std::vector<FoldedDiagnostic> findings;
  std::map<Key, Cause> causes;                     // By kind and name.
  std::map<Key, std::vector<const Cause*>> alike;  // By kind and first file.
  std::vector<const Cause*> apart;
  for (const Diagnostic& each : diagnostics.all()) {
    if (each.level == Level::kError) {
      findings.push_back({each});
      continue;
    }
    const Topic& topic = each.topic;
    Cause& cause = causes[{
        topic.kind, topic.kind.empty() ? each.message : ToLower(topic.name)}];
    cause.push_back(&each);
    if (cause.size() > 1) continue;
    const bool stands_apart = topic.kind.empty() || topic.suggests;
    (stands_apart ? apart : alike[{topic.kind, each.file}]).push_back(&cause);
  }
  std::set<std::string> common;  // Kinds that some file has many of.
  std::map<std::string, std::vector<const Cause*>> scattered;  // By kind.
  for (const auto& [key, members] : alike) {
    if (members.size() > kMostOfAKind) {
      findings.push_back(Fold(members));
      common.insert(key.first);
    } else {
      std::ranges::copy(members, std::back_inserter(scattered[key.first]));
    }
  }
  for (const auto& [kind, members] : scattered) {
    if (common.contains(kind) && members.size() > kMostOfAKind) {
      findings.push_back(Fold(members));
    } else {
      apart.insert(apart.end(), members.begin(), members.end());
    }
  }
  for (const Cause* cause : apart) findings.push_back(Fold({cause}));
  std::ranges::sort(findings, {}, &FoldedDiagnostic::diagnostic);
  return findings;
}

}  // namespace wits
