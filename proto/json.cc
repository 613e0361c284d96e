#include "proto/json.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"

#include "core/base/text.h"
#include "proto/codec.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

namespace protobuf = google::protobuf;

int NestingOf(std::string_view json) {
  int depth = 0;
  int deepest = 0;
  char quote = 0;  // Protobuf reads 'text' as well as "text".
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '{' || c == '[') {
      deepest = std::max(deepest, ++depth);
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return deepest;
}

// Protobuf follows a syntax error with an excerpt and a caret, on lines of
// their own, and quotes a bad value however long it is.
std::string OnOneLine(std::string_view error) {
  if (error.starts_with(": ")) error.remove_prefix(2);
  const size_t first_end = error.find('\n');
  const std::string what = absl::Utf8SafeCHexEscape(
      ToAbsl(Trim(Prefix(error.substr(0, first_end), 200))));
  if (first_end == std::string_view::npos) return what;
  const std::string_view rest = error.substr(first_end + 1);
  const std::string_view excerpt = Trim(rest.substr(0, rest.find('\n')));
  return excerpt.empty() ? what : Cat(what, " Near ", Quoted(excerpt));
}

absl::Status Parse(std::string_view json, protobuf::Message& message,
                   const protobuf::util::JsonParseOptions& options = {}) {
  if (!Trim(json).starts_with('{')) {
    return absl::InvalidArgumentError(
        Cat("expected one JSON object in UTF-8, not ", Quoted(json)));
  }
  if (NestingOf(json) > kMaxJsonNesting) {
    return absl::InvalidArgumentError(
        Cat("the JSON is nested more than ", kMaxJsonNesting, " deep"));
  }
  const auto status = protobuf::util::JsonStringToMessage(
      {json.data(), json.size()}, &message, options);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      Cat("not the JSON of a ", message.GetTypeName(), ": ",
          OnOneLine(std::string(status.message()))));
}

std::string SerializeWithSortedMaps(const protobuf::Message& message) {
  std::string bytes;
  {
    protobuf::io::StringOutputStream sink(&bytes);
    protobuf::io::CodedOutputStream out(&sink);
    out.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&out);
  }
  return bytes;
}

}  // namespace

absl::Status ParseTick(std::string_view json, Tick& tick) {
  v1::Tick message;
  absl::Status status = Parse(json, message);
  if (status.ok()) Decode(message, tick);
  return status;
}

absl::Status ParseQuery(std::string_view json, std::vector<NamedValue>& facts) {
  v1::MatchRequest message;
  protobuf::util::JsonParseOptions lenient;
  lenient.ignore_unknown_fields = true;
  absl::Status status = Parse(json, message, lenient);
  if (status.ok() && !message.has_facts() && !Parse(json, message).ok()) {
    return absl::InvalidArgumentError(
        R"(a query needs "facts", as in {"facts":{"concept":"hello"}})");
  }
  if (status.ok()) Decode(message.facts(), facts);
  return status;
}

std::string ToJson(const Decisions& decisions) {
  static protobuf::util::TypeResolver* const resolver =
      protobuf::util::NewTypeResolverForDescriptorPool(
          "type.googleapis.com", protobuf::DescriptorPool::generated_pool());
  v1::Decisions message;
  Encode(decisions, message);
  std::string json;
  // This cannot fail on a message that the codec made.
  std::ignore = protobuf::util::BinaryToJsonString(
      resolver, "type.googleapis.com/wits.v1.Decisions",
      SerializeWithSortedMaps(message), &json);
  return json;
}

}  // namespace wits
