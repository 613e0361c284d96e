#ifndef WITS_TESTS_SUPPORT_DIGEST_H_
#define WITS_TESTS_SUPPORT_DIGEST_H_

#include <cstdint>
#include <string_view>
#include <utility>

#include "core/base/archive.h"
#include "core/base/hash.h"
#include "wits/messages.h"

namespace wits::test {

// One number for all that a match decided, down to the last bit of a score.
class Digest {
 public:
  void Add(const Decisions& decisions) {
    ArchiveWriter out;
    for (const Order& order : decisions.orders) {
      Put(out, order.id, order.order, order.state, order.option, order.job,
          order.modifier, order.target, order.score);
      if (order.at) out.PutPosition(*order.at);
      for (const auto& [name, value] : order.params) {
        out.PutText(name);
        out.PutValue(value);
      }
    }
    for (const Line& line : decisions.lines) {
      Put(out, line.id, line.line, line.topic, line.rule, line.type, line.text,
          line.predelay, line.delay, line.weapondelay);
    }
    for (const Spawn& spawn : decisions.spawns) {
      Put(out, spawn.id, spawn.zone, spawn.point);
    }
    for (const Notice& notice : decisions.notices) Put(out, notice.id);
    Add(std::move(out).Finish());
  }

  void Add(std::string_view bytes) { value_ = Mix(value_, Hash(bytes)); }

  uint64_t value() const { return value_; }

 private:
  template <typename Field, typename... Rest>
  static void Put(ArchiveWriter& out, const Field& field, const Rest&... rest) {
    if constexpr (std::is_arithmetic_v<Field>) {
      out.Put<Field>(field);
    } else {
      out.PutText(field);
    }
    if constexpr (sizeof...(rest) > 0) Put(out, rest...);
  }

  uint64_t value_ = 0;
};

}  // namespace wits::test

#endif  // WITS_TESTS_SUPPORT_DIGEST_H_
