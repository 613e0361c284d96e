#ifndef WITS_CLIENT_SDK_GODOT_NATIVE_LINK_H_
#define WITS_CLIENT_SDK_GODOT_NATIVE_LINK_H_

#include <cstdint>
#include <memory>
#include <string>

#include "client_sdk/godot/native/roster.h"
#include "client_sdk/godot/native/variant.h"
#include "wits/client.h"

namespace wits::godot {

// A wits::Client for scripts. One that is not open refuses every call but Open
// and Close. It emits no signal, so handlers never run in the middle of it.
class Link {
 public:
  static constexpr const char* kName = "WitsLink";

  // Starts a match with no entities, from the Dictionary `options`. Returns
  // nothing, or else why not. A checkpoint that an embedded match refuses
  // leaves the earlier match running.
  std::string Open(const Variant& options);
  void Close();
  std::string Reload(const Variant& pack);

  void Put(int64_t id, const std::string& archetype, const std::string& group,
           const Variant& facts, const Variant& agent, const Variant& body);
  void Remove(int64_t id);

  // Says what changed about the entities. The rest of a tick comes after it.
  void Sense();
  void AddEvent(int64_t id, const std::string& name, const Variant& facts,
                bool interrupt);
  void AddReport(int64_t id, int64_t order, int64_t line, bool done);
  void AddContext(int64_t id, const std::string& name, const Variant& value,
                  double seconds);
  void RequestSpawn(int64_t id, const std::string& arena,
                    const std::string& archetype, const std::string& group);
  void Explain(int64_t id, const std::string& why_not);
  void Submit(double time);

  // What has arrived, as AppendAnswers gives it, after waiting up to `seconds`
  // for the rest.
  Variant TakeAnswers(double seconds);
  // Null if it takes longer than `seconds`.
  Variant Checkpoint(double seconds);

  int64_t State();  // A ConnectionState.
  Variant Status();

 private:
  struct Match {
    Client client;
    Roster roster;
    Decisions decisions;
  };
  class Turn;

  std::unique_ptr<Match> match_;
  bool busy_ = false;
};

}  // namespace wits::godot

#endif  // WITS_CLIENT_SDK_GODOT_NATIVE_LINK_H_
