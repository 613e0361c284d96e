// The pieces that the codec's messages are made of.
#ifndef WITS_PROTO_FIELDS_H_
#define WITS_PROTO_FIELDS_H_

#include <cstddef>
#include <string>
#include <vector>

#include "google/protobuf/struct.pb.h"

#include "wits/messages.h"

namespace wits {

void Encode(const std::string& text, std::string& field);

// Three whole numbers are decoded as ids, which the engine takes for a position
// where it wants one.
void Encode(const Value& value, google::protobuf::Value& message);
void Decode(const google::protobuf::Value& message, Value& value);

// Adds to what `message` holds.
void Encode(const std::vector<NamedValue>& values,
            google::protobuf::Struct& message);

// Sorts them by name, and leaves their text as it is.
void DecodeSorted(const google::protobuf::Struct& message,
                  std::vector<NamedValue>& values);

// The same two for an order's params, in which three numbers are always a
// position, and are written so that they print as shortly as floats do.
void EncodeParams(const std::vector<NamedValue>& params,
                  google::protobuf::Struct& message);
void DecodeParams(const google::protobuf::Struct& message,
                  std::vector<NamedValue>& params);

// Appends to `field` what `encode` makes of each item.
template <typename T, typename Message>
void EncodeEach(const std::vector<T>& items,
                google::protobuf::RepeatedPtrField<Message>& field,
                void (*encode)(const T&, Message&)) {
  for (const T& item : items) encode(item, *field.Add());
}

// Items are reused, so `decode` must set every member.
template <typename Message, typename T>
void DecodeEach(const google::protobuf::RepeatedPtrField<Message>& field,
                std::vector<T>& items, void (*decode)(const Message&, T&)) {
  items.resize(field.size());
  size_t next = 0;
  for (const Message& message : field) decode(message, items[next++]);
}

}  // namespace wits

#endif  // WITS_PROTO_FIELDS_H_
