#include "server/rpc/tls_credentials.h"

#include <mutex>
#include <string>
#include <utility>

#include "grpc/grpc.h"
#include "grpc/grpc_security.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/version_info.h"

namespace wits {
namespace {

// gRPC's own watcher of files would serve whatever they hold, expired or not.
// Its C API asks before each handshake instead.
class CertificateSource {
 public:
  explicit CertificateSource(Secrets secrets) : secrets_(std::move(secrets)) {}

  // The caller owns them, and this object must outlive their use.
  grpc_server_credentials* NewCredentials() {
    return grpc_ssl_server_credentials_create_with_options(
        grpc_ssl_server_credentials_create_options_using_config_fetcher(
            secrets_.client_authorities
                ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE,
            [](void* self, grpc_ssl_server_certificate_config** config) {
              return static_cast<CertificateSource*>(self)->Fetch(*config);
            },
            this));
  }

 private:
  grpc_ssl_certificate_config_reload_status Fetch(
      grpc_ssl_server_certificate_config*& config) {
    const std::lock_guard lock(mutex_);
    const Given now{secrets_.key_pair->Current(),
                    secrets_.client_authorities
                        ? secrets_.client_authorities->Current()
                        : nullptr};
    if (std::exchange(given_, now) == now) {
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    }
    const auto& [own, authorities] = now;
    const grpc_ssl_pem_key_cert_pair pair{own->key.c_str(),
                                          own->certificate.c_str()};
    // gRPC 1.51 insists on authorities, even where it checks no client.
    config = grpc_ssl_server_certificate_config_create(
        (authorities ? authorities->pem : own->certificate).c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  using Given = std::pair<std::shared_ptr<const KeyPair>,
                          std::shared_ptr<const Authorities>>;

  const Secrets secrets_;
  std::mutex mutex_;
  Given given_;
};

// From gRPC 1.64 the base class wraps the C API's credentials by itself.
#if GRPC_CPP_VERSION_MAJOR > 1 || GRPC_CPP_VERSION_MINOR >= 64

class TlsCredentials : private CertificateSource,
                       public grpc::ServerCredentials {
 public:
  explicit TlsCredentials(const Secrets& secrets)
      : CertificateSource(secrets), ServerCredentials(NewCredentials()) {}
};

#else

class TlsCredentials : private CertificateSource,
                       public grpc::ServerCredentials {
 public:
  explicit TlsCredentials(const Secrets& secrets)
      : CertificateSource(secrets) {}

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*unused*/) override {
  }

 private:
  int AddPortToServer(const std::string& address,
                      grpc_server* server) override {
    grpc_server_credentials* const credentials = NewCredentials();
    const int port =
        grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return port;
  }
};

#endif

}  // namespace

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(
    const Secrets& secrets) {
  if (!secrets.key_pair) return grpc::InsecureServerCredentials();
  return std::make_shared<TlsCredentials>(secrets);
}

}  // namespace wits
