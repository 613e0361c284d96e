#ifndef WITS_CORE_RESPONSES_PROGRAM_H_
#define WITS_CORE_RESPONSES_PROGRAM_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/names.h"
#include "core/facts/schema.h"
#include "core/responses/spec.h"

namespace wits {

// The compiled dialogue of one pack. Immutable, so sessions share it.
class ResponseProgram {
 public:
  // Call once the facts are declared; derived ones need no type yet. Mistakes
  // go to `diagnostics`, and the program may only be run if none is an error.
  static ResponseProgram Compile(ResponseSpec spec, Schema& schema,
                                 Diagnostics& diagnostics);

  // What TickStats refers to. Rules that share a name share its index.
  const NameTable& rule_names() const;
  const NameTable& concept_names() const;

  // What `criterion(Name)` may name, and the declared facts that each reads.
  const NameTable& criterion_names() const;
  std::vector<FactId> FactsRead(uint32_t criterion) const;

  size_t rule_count() const;
  size_t group_count() const;
};

}  // namespace wits

#endif  // WITS_CORE_RESPONSES_PROGRAM_H_
