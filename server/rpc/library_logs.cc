#include "server/rpc/library_logs.h"

#include "google/protobuf/stubs/common.h"

#include "server/log.h"

// Each library once had a logger of its own, and now logs through Abseil.
#if GOOGLE_PROTOBUF_VERSION < 4022000

#include "google/protobuf/stubs/logging.h"
#include "grpc/support/log.h"

namespace wits {

void AdoptLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    Log(Severity::kWarning, entry->message, {{"source", "grpc"}});
  });
  google::protobuf::SetLogHandler(nullptr);
}

}  // namespace wits

#else

#include <mutex>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_entry.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#include "absl/strings/match.h"

namespace wits {
namespace {

class Sink : public absl::LogSink {
 public:
  void Send(const absl::LogEntry& entry) override {
    if (entry.log_severity() < absl::LogSeverity::kWarning) return;
    if (entry.log_severity() < absl::LogSeverity::kFatal &&
        absl::StrContains(entry.source_filename(), "google/protobuf/")) {
      return;
    }
    Log(Severity::kWarning, entry.text_message(), {{"source", "grpc"}});
  }
};

}  // namespace

void AdoptLibraryLogs() {
  static std::once_flag adopted;
  std::call_once(adopted, [] {
    absl::InitializeLog();
    absl::SetStderrThreshold(absl::LogSeverity::kFatal);
    absl::AddLogSink(new Sink);  // Kept, as gRPC's threads log until the end.
  });
}

}  // namespace wits

#endif
