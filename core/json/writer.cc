#include "core/json/writer.h"

#include "nlohmann/json.hpp"

namespace wits {

using Json = nlohmann::json;

std::string JsonWriter::Print(absl::FunctionRef<void(JsonWriter)> write) {
  Json document;
  write(JsonWriter(document));
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void JsonWriter::Flag(bool flag) const { *place_ = flag; }
void JsonWriter::Integer(int64_t number) const { *place_ = number; }
void JsonWriter::Number(double number) const { *place_ = number; }
void JsonWriter::Text(std::string_view text) const { *place_ = text; }

void JsonWriter::StartList() const { *place_ = Json::array(); }

JsonWriter JsonWriter::AddItem() const {
  return JsonWriter(place_->emplace_back());
}

void JsonWriter::StartObject() const { *place_ = Json::object(); }

JsonWriter JsonWriter::AddMember(std::string_view key) const {
  return JsonWriter((*place_)[std::string(key)]);
}

}  // namespace wits
