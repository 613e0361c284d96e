#include "core/json/reader.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/numbers.h"
#include "nlohmann/json.hpp"

#include "core/base/text.h"

namespace wits {
namespace {

using Json = nlohmann::json;

bool IsFloat(const Json& value) {
  return value.is_number() &&
         std::abs(value.get<double>()) <= std::numeric_limits<float>::max();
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
  for (const Json& item : value) {
    EntityId& id = ids.emplace_back();
    if (item.is_number_unsigned()) {
      id = item.get<EntityId>();
    } else if (!item.is_string() ||
               !absl::SimpleAtoi(item.get<std::string>(), &id)) {
      return Malformed();
    }
  }
  return ids;
}

}  // namespace

JsonReader JsonReader::At(const Json& place, std::string_view key,
                          bool is_item) const {
  JsonReader reader(place, *status_);
  reader.key_ = key;
  reader.is_item_ = is_item;
  return reader;
}

bool JsonReader::Expect(bool holds, std::string_view expected) const {
  if (!holds && status_->ok()) {
    *status_ = absl::InvalidArgumentError(
        Cat(is_item_ ? "each of " : "", Quoted(key_), " must be ", expected));
  }
  return holds;
}

bool JsonReader::Flag() const {
  return Expect(place_->is_boolean(), "true or false") && place_->get<bool>();
}

size_t JsonReader::Count(size_t most) const {
  const bool fits =
      place_->is_number_unsigned() && place_->get<uint64_t>() <= most;
  return Expect(fits, Cat("a whole number from 0 to ", most))
             ? place_->get<size_t>()
             : 0;
}

uint64_t JsonReader::Id() const {
  uint64_t id = 0;
  const bool fits = place_->is_string() && absl::SimpleAtoi(Text(), &id);
  return Expect(fits, "a whole number in quotes") ? id : 0;
}

float JsonReader::Float() const {
  return Expect(IsFloat(*place_), "a number that fits in 32 bits")
             ? place_->get<float>()
             : 0;
}

double JsonReader::Number() const {
  return Expect(place_->is_number(), "a number") ? place_->get<double>() : 0;
}

std::string JsonReader::Text() const {
  return Expect(place_->is_string(), "text") ? place_->get<std::string>() : "";
}

size_t JsonReader::Choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, Text());
  return Expect(found != words.end(), Cat("a word such as ", Quoted(words[0])))
             ? found - words.begin()
             : 0;
}

Value JsonReader::AnyValue() const {
  Value value = ValueOf(*place_);
  Expect(!std::holds_alternative<Malformed>(value),
         "a number, true, false, text, a list of ids or a position");
  return value;
}

std::vector<JsonReader> JsonReader::Items(size_t most) const {
  std::vector<JsonReader> items;
  if (Expect(place_->is_array(), "a list") &&
      Expect(place_->size() <= most, Cat("a list of at most ", most))) {
    for (const Json& item : *place_)
      items.push_back(At(item, key_, /*is_item=*/true));
  }
  return items;
}

std::vector<JsonReader> JsonReader::Members(size_t most) const {
  std::vector<JsonReader> members;
  if (Expect(place_->is_object(), "an object") &&
      Expect(place_->size() <= most,
             Cat("an object of at most ", most, " keys"))) {
    for (const auto& [key, member] : place_->get_ref<const Json::object_t&>())
      members.push_back(At(member, key, /*is_item=*/false));
  }
  return members;
}

std::optional<JsonReader> JsonReader::Member(std::string_view key) const {
  if (!Expect(place_->is_object(), "an object")) return std::nullopt;
  const auto found = place_->find(std::string(key));
  if (found == place_->end() || found->is_null()) return std::nullopt;
  return At(*found, found.key(), /*is_item=*/false);
}

}  // namespace wits
