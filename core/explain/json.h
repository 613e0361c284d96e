#ifndef WITS_CORE_EXPLAIN_JSON_H_
#define WITS_CORE_EXPLAIN_JSON_H_

#include <optional>
#include <string>
#include <vector>

#include "nlohmann/json_fwd.hpp"

#include "core/explain/explanation.h"

namespace wits {

// Keys are the structs' field names, except that a topic is a "concept". Ids
// are strings, as in decisions.
nlohmann::json ToJson(const Explanation& explanation);
nlohmann::json ToJson(const WhyNot& why_not);
nlohmann::json ToJson(const Value& value);
nlohmann::json ToJson(const std::optional<Order>& order);
nlohmann::json ToJson(const std::optional<StepTrace>& step);
nlohmann::json ToJson(const std::optional<JointTrace>& joint);
nlohmann::json ToJson(const std::vector<Line>& lines);

// The explanation, with "why_not" beside its keys if that was asked.
std::string ToJsonLine(const Account& account);

}  // namespace wits

#endif  // WITS_CORE_EXPLAIN_JSON_H_
