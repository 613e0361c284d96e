#ifndef WITS_TESTS_CORE_SESSION_ASKED_H_
#define WITS_TESTS_CORE_SESSION_ASKED_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/session/why_not.h"
#include "tests/support/game.h"

namespace wits::test {

// A game that can explain the tick that it is about to send.
class Asked : public Game {
 public:
  explicit Asked(std::string_view yaml, uint64_t seed = 1)
      : Asked(MakePack(yaml), seed) {}

  Account At(Seconds time, EntityId id, std::string about = "") {
    Tick next = tick();
    next.time = time;
    return *Explain({pack_, session().Save(), {}, next},
                    {id, std::move(about)});
  }
  std::string Text(Seconds time, EntityId id = 1) {
    return ToText(At(time, id));
  }

 private:
  Asked(std::shared_ptr<const Pack> pack, uint64_t seed)
      : Game(pack, seed), pack_(std::move(pack)) {}

  std::shared_ptr<const Pack> pack_;
};

}  // namespace wits::test

#endif  // WITS_TESTS_CORE_SESSION_ASKED_H_
