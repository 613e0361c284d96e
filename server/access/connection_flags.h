// The flags with which `wits run --remote` and `wits-loadtest` prove who they
// are, and check who the server is.
#ifndef WITS_SERVER_ACCESS_CONNECTION_FLAGS_H_
#define WITS_SERVER_ACCESS_CONNECTION_FLAGS_H_

#include <array>
#include <string>

#include "absl/status/status.h"

#include "wits/client.h"

namespace wits {

struct ConnectionFlags {
  // Reads the files that the flags name into `remote`.
  absl::Status ReadInto(RemoteOptions& remote) const;

  bool tls = false;
  std::string ca;
  std::string certificate;
  std::string key;
  std::string server_name;
  std::string token_file;
};

struct ConnectionFlag {
  const char* name;
  const char* type;
  std::string ConnectionFlags::*value;
  const char* help;
};

inline constexpr const char* kTlsSwitchHelp =
    "Use TLS, as any --tls-* flag does too";

inline constexpr std::array<ConnectionFlag, 5> kConnectionFlags{{
    {"--tls-ca", "PATH", &ConnectionFlags::ca,
     "Who signed the server's certificate; default: the system's authorities"},
    {"--tls-cert", "PATH", &ConnectionFlags::certificate,
     "This client's certificate, for a server with --tls-client-ca"},
    {"--tls-key", "PATH", &ConnectionFlags::key, "Its private key"},
    {"--tls-server-name", "NAME", &ConnectionFlags::server_name,
     "The name in the server's certificate; default: the address's host"},
    {"--token-file", "PATH", &ConnectionFlags::token_file,
     "Send the first token in this file"},
}};

}  // namespace wits

#endif  // WITS_SERVER_ACCESS_CONNECTION_FLAGS_H_
