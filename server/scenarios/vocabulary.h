#ifndef WITS_SERVER_SCENARIOS_VOCABULARY_H_
#define WITS_SERVER_SCENARIOS_VOCABULARY_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"

#include "core/base/names.h"
#include "core/pack/pack.h"

namespace wits {

// The names that a pack's decisions can hold or answer to, beyond those that
// its programs list.
struct Vocabulary {
  // `pack` must outlive the vocabulary.
  explicit Vocabulary(const Pack& pack);

  // Whether some line has that text in some language, once it is filled in.
  bool CanSay(std::string_view text) const;

  NameTable states;  // Not decision states, in which no NPC rests.
  NameTable jobs;
  NameTable modifiers;
  NameTable params;
  NameTable entity_params;  // Those of `params` that carry an entity.

  NameTable events;
  NameTable event_facts;         // Those that expressions read.
  NameTable entity_event_facts;  // Read as an entity, or as where one stands.
  // Whether some rule may answer a concept that the pack never names.
  bool answers_any_concept = false;

  NameTable keys;
  NameTable texts;
  absl::flat_hash_set<std::string_view> exact_texts;
  std::vector<std::string_view> texts_with_braces;
};

}  // namespace wits

#endif  // WITS_SERVER_SCENARIOS_VOCABULARY_H_
