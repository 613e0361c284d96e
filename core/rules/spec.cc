#include "core/rules/spec.h"

#include <array>

#include "core/base/hash.h"
#include "core/rules/comparison.h"

namespace wits {
namespace {

// By EntryType, but for kSilent.
constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"speak", "sentence", "scene", "print", "entityio", "vscript",
     "vscript_file", "activity", "response"});

}  // namespace

std::string_view NameOf(EntryType type) {
  const auto index = static_cast<size_t>(type);
  return index < kTypeNames.size() ? kTypeNames[index] : "";
}

std::optional<EntryType> EntryTypeNamed(std::string_view name) {
  for (size_t i = 0; i < kTypeNames.size(); ++i) {
    if (EqualsIgnoringCase(name, kTypeNames[i])) {
      return static_cast<EntryType>(i);
    }
  }
  return std::nullopt;
}

CriterionSpec RequireConcept(const Word& topic) {
  return {.name = {.pos = topic.pos},
          .key = std::string(kConceptKey),
          .comparison = {.kind = Comparison::Kind::kText, .text = topic.text},
          .required = true,
          .value_pos = topic.pos};
}

std::string ConceptOfReply(std::string_view name) {
  // Only so much of a concept is compared.
  if (name.size() <= kMostFactBytes) return std::string(name);
  return Cat(Prefix(name, 40), "~", absl::Hex(HashIgnoringCase(name)));
}

FollowUpSpec::Target TargetNamed(std::string_view name) {
  using enum FollowUpSpec::Target;
  const auto is = [&](std::string_view keyword) {
    return EqualsIgnoringCase(name, keyword);
  };
  if (is("self") || is("!self")) return kSelf;
  if (is("subject")) return kSubject;
  if (is("from")) return kFrom;
  if (is("any")) return kAny;
  return is("all") ? kAll : kNamed;
}

}  // namespace wits
