#ifndef WITS_CLIENT_SDK_EMBEDDED_DEFAULT_FLOAT_MODE_H_
#define WITS_CLIENT_SDK_EMBEDDED_DEFAULT_FLOAT_MODE_H_

#include <cfenv>

namespace wits::sdk {

// Engines change how their threads round, and trap on overflow. While in scope,
// this thread computes as a server's does.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_;
};

}  // namespace wits::sdk

#endif  // WITS_CLIENT_SDK_EMBEDDED_DEFAULT_FLOAT_MODE_H_
