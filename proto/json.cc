#include "proto/json.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "absl/strings/ascii.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "google/protobuf/util/json_util.h"
#include "google/protobuf/util/type_resolver_util.h"

#include "core/base/text.h"
#include "proto/codec.h"
#include "proto/json_text.h"
#include "wits/v1/service.pb.h"

namespace wits {
namespace {

namespace protobuf = google::protobuf;

// A user's text within a message. Quoted would escape all of JSON's quotes.
std::string Printable(std::string_view text) {
  std::string shown = ToUtf8(Trim(Prefix(text, 200))).value_or("");
  std::ranges::replace_if(shown, absl::ascii_iscntrl, '?');
  return shown;
}

// Protobuf follows a syntax error with an excerpt and a caret, on lines of
// their own, and quotes a bad value however long it is.
std::string OnOneLine(std::string_view error) {
  if (error.starts_with(": ")) error.remove_prefix(2);
  const size_t first_end = error.find('\n');
  std::string what = Printable(error.substr(0, first_end));
  if (first_end == std::string_view::npos) return what;
  const std::string_view rest = error.substr(first_end + 1);
  const std::string excerpt = Printable(rest.substr(0, rest.find('\n')));
  return excerpt.empty() ? what : Cat(what, " Near: ", excerpt);
}

absl::Status Parse(std::string_view json, protobuf::Message& message,
                   const protobuf::util::JsonParseOptions& options = {}) {
  const absl::StatusOr<std::string> strict = StrictJson(json);
  if (!strict.ok()) return strict.status();
  if (!Trim(*strict).starts_with('{')) {
    return absl::InvalidArgumentError(
        Cat("expected a JSON object, not: ", Printable(json)));
  }
  const auto status =
      protobuf::util::JsonStringToMessage(*strict, &message, options);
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
    std::ignore = message.SerializeToCodedStream(&out);  // A string has room.
  }
  return bytes;
}

std::string Print(const protobuf::Message& message) {
  static protobuf::util::TypeResolver* const resolver =
      protobuf::util::NewTypeResolverForDescriptorPool(
          "type.googleapis.com", protobuf::DescriptorPool::generated_pool());
  std::string json;
  // This cannot fail on a message that the codec made.
  std::ignore = protobuf::util::BinaryToJsonString(
      resolver, Cat("type.googleapis.com/", message.GetTypeName()),
      SerializeWithSortedMaps(message), &json);
  return json;
}

}  // namespace

absl::Status ParseTick(std::string_view json, Tick& tick) {
  v1::Tick message;
  absl::Status status = Parse(json, message);
  if (!status.ok()) return status;
  Decode(message, tick);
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
  if (!status.ok()) return status;
  Decode(message.facts(), facts);
  return status;
}

std::string ToJson(const Decisions& decisions) {
  v1::Decisions message;
  Encode(decisions, message);
  return Print(message);
}

std::string ToJson(const Tick& tick) {
  v1::Tick message;
  Encode(tick, message);
  return Print(message);
}

}  // namespace wits
