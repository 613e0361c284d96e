#include "server/studio/arguments.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "nlohmann/json.hpp"

#include "core/base/text.h"
#include "core/facts/schema.h"

namespace wits::studio {
namespace {

constexpr size_t kMostFacts = 1024;

bool IsFloat(const Json& value) {
  return value.is_number() && std::abs(value.get<double>()) <= kHuge;
}

Value ValueOf(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) return Malformed();
  // A list that could be ids is taken for a position where one is wanted.
  if (value.size() == 3 && std::all_of(value.begin(), value.end(), IsFloat) &&
      !std::all_of(value.begin(), value.end(),
                   [](const Json& id) { return id.is_number_unsigned(); })) {
    return Position{value[0].get<float>(), value[1].get<float>(),
                    value[2].get<float>()};
  }
  std::vector<EntityId> ids;
  for (const Json& id : value) {
    if (!id.is_number_unsigned()) return Malformed();
    ids.push_back(id.get<EntityId>());
  }
  return ids;
}

}  // namespace

const Json* Arguments::Find(const char* key) const {
  const auto found = object_->find(key);
  return found == object_->end() || found->is_null() ? nullptr : &*found;
}

const Json* Arguments::Find(const char* key, const Json& sample,
                            std::string_view expected) const {
  const Json* value = Find(key);
  if (value == nullptr || value->type() == sample.type()) return value;
  Refuse(key, expected);
  return nullptr;
}

void Arguments::Refuse(std::string_view key, std::string_view expected) const {
  status_->Update(
      absl::InvalidArgumentError(Cat(Quoted(key), " must be ", expected)));
}

bool Arguments::Flag(const char* key) const {
  const Json* value = Find(key, false, "true or false");
  return value != nullptr && value->get<bool>();
}

std::string Arguments::Text(const char* key) const {
  const Json* value = Find(key, "", "text");
  return value != nullptr ? value->get<std::string>() : "";
}

float Arguments::Number(const char* key, float fallback) const {
  const Json* value = Find(key);
  if (value == nullptr) return fallback;
  if (IsFloat(*value)) return value->get<float>();
  Refuse(key, "a number that fits in 32 bits");
  return fallback;
}

size_t Arguments::Count(const char* key, size_t most) const {
  const Json* value = Find(key);
  if (value == nullptr) return 0;
  if (value->is_number_unsigned() && value->get<uint64_t>() <= most) {
    return value->get<size_t>();
  }
  Refuse(key, Cat("a whole number from 0 to ", most));
  return 0;
}

uint64_t Arguments::Id(const char* key) const {
  uint64_t id = 0;
  if (!Has(key) || absl::SimpleAtoi(Text(key), &id)) return id;
  Refuse(key, "a whole number in quotes");
  return 0;
}

size_t Arguments::Choice(const char* key,
                         std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, Text(key));
  if (found != names.end()) return found - names.begin();
  if (Has(key)) Refuse(key, Cat("a word such as ", Quoted(names.front())));
  return 0;
}

std::vector<const Json*> Arguments::List(const char* key, size_t most) const {
  const Json* list = Find(key, Json::array(), "a list");
  if (list == nullptr) return {};
  if (list->size() > most) {
    Refuse(key, Cat("a list of at most ", most));
    return {};
  }
  std::vector<const Json*> items;
  for (const Json& item : *list) items.push_back(&item);
  return items;
}

std::vector<float> Arguments::Numbers(const char* key, size_t most) const {
  std::vector<float> numbers;
  for (const Json* item : List(key, most)) {
    if (IsFloat(*item)) {
      numbers.push_back(item->get<float>());
    } else {
      Refuse(key, "a list of numbers");
    }
  }
  return numbers;
}

std::vector<NamedValue> Arguments::Facts(const char* key) const {
  const Json& object = *Object(key).object_;
  if (object.size() > kMostFacts) {
    Refuse(key, Cat("at most ", kMostFacts, " facts"));
    return {};
  }
  std::vector<NamedValue> facts;
  for (const auto& [name, value] : object.items()) {
    facts.push_back({name, ValueOf(value)});
    if (std::holds_alternative<Malformed>(facts.back().value)) {
      Refuse(name, "a number, true, false, text, a list of ids or a position");
    }
  }
  return facts;
}

Arguments Arguments::Object(const char* key) const {
  static const Json empty = Json::object();
  const Json* object = Find(key, empty, "an object");
  return {object != nullptr ? *object : empty, *status_};
}

std::vector<Arguments> Arguments::Objects(const char* key, size_t most) const {
  std::vector<Arguments> objects;
  for (const Json* item : List(key, most)) {
    if (!item->is_object()) Refuse(key, "a list of objects");
    objects.emplace_back(*item, *status_);
  }
  return objects;
}

}  // namespace wits::studio
