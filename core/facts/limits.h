#ifndef WITS_CORE_FACTS_LIMITS_H_
#define WITS_CORE_FACTS_LIMITS_H_

#include <atomic>
#include <cstddef>

namespace wits {

// What one session may use. Passing a limit ends the session, except that
// notices past theirs are only counted.
struct Limits {
  // What the host's users call these settings, so that a refusal can name the
  // one to raise. Empty where they have no such setting.
  struct Names {
    const char* entities = "";
    const char* keys = "";
    const char* bytes = "";
    const char* work = "";
  };

  size_t entities = 131'072;  // Also bounds waiting spawn requests.
  size_t keys = 4'096;        // Distinct names that the pack does not know.
  size_t bytes = size_t{256} << 20;
  size_t notices = 100;  // In one tick.
  // In one tick: the members of sets, targets and places that are looked at.
  size_t work = 100'000'000;
  Names names;

  // If not null, any thread may set this to have a long step give up soon, as
  // Cancelled. It must outlive the session.
  const std::atomic<bool>* stop = nullptr;
};

}  // namespace wits

#endif  // WITS_CORE_FACTS_LIMITS_H_
