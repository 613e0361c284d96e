#ifndef WITS_CORE_EXPLAIN_SUMMARY_H_
#define WITS_CORE_EXPLAIN_SUMMARY_H_

#include "core/explain/explanation.h"
#include "core/facts/fact_table.h"
#include "wits/messages.h"

namespace wits {

// Completes a traced explanation with what came of the tick.
void Summarise(const FactTable& facts, const Decisions& decisions,
               Explanation& explanation);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_SUMMARY_H_
