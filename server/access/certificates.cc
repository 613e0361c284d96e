#include "server/access/certificates.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/time/clock.h"

#include "core/base/text.h"
#include "server/access/secret_files.h"

namespace wits {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<BIO> Reading(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())),
          BIO_free_all};
}

// It has the system's rules on the strength of keys and signatures.
Owned<SSL_CTX> NewContext() {
  return {SSL_CTX_new(TLS_method()), SSL_CTX_free};
}

// Otherwise OpenSSL would ask for one on the terminal.
int NoPassphrase(char* /*into*/, int /*size*/, int /*writing*/,
                 void* /*data*/) {
  return -1;
}

absl::Status Refused(const std::string& path) {
  const char* const reason = ERR_reason_error_string(ERR_peek_last_error());
  return UnusableFile(path,
                      Cat("OpenSSL refuses it: ",
                          reason != nullptr ? reason : "no reason given"));
}

struct CertificateFile {
  std::string pem;
  std::vector<Owned<X509>> certificates;  // At least one.
};

absl::StatusOr<CertificateFile> ReadCertificateFile(const std::string& path) {
  absl::StatusOr<std::string> pem = ReadSecretFile(path);
  if (!pem.ok()) return pem.status();
  CertificateFile file{*std::move(pem)};
  const Owned<BIO> in = Reading(file.pem);
  while (X509* next =
             PEM_read_bio_X509_AUX(in.get(), nullptr, NoPassphrase, nullptr)) {
    file.certificates.emplace_back(next, X509_free);
  }
  if (file.certificates.empty()) {
    return UnusableFile(path, "it holds no PEM certificate");
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    return UnusableFile(
        path, Cat("certificate ", file.certificates.size() + 1, " is damaged"));
  }
  return file;
}

absl::Time TimeOf(const ASN1_TIME* time) {
  std::tm parts{};
  if (ASN1_TIME_to_tm(time, &parts) != 1) return absl::UnixEpoch();
  return absl::FromTM(parts, absl::UTCTimeZone());
}

// When certificate `index` of the file expires, if it is valid now.
absl::StatusOr<absl::Time> ExpiryOf(const CertificateFile& file, size_t index,
                                    const std::string& path) {
  const auto outside = [&](const char* how, absl::Time time) {
    return UnusableFile(path, Cat(index == 0 ? "the certificate"
                                             : Cat("certificate ", index + 1),
                                  how,
                                  absl::FormatTime("%Y-%m-%d %H:%M:%S UTC",
                                                   time, absl::UTCTimeZone())));
  };
  const X509* const certificate = file.certificates[index].get();
  const absl::Time start = TimeOf(X509_get0_notBefore(certificate));
  const absl::Time end = TimeOf(X509_get0_notAfter(certificate));
  const absl::Time now = absl::Now();
  if (end <= now) return outside(" expired at ", end);
  if (start > now) return outside(" is not valid before ", start);
  return end;
}

// Gives the chain to `context`, and returns when it expires.
absl::StatusOr<absl::Time> UseChain(const CertificateFile& chain,
                                    const std::string& path, SSL_CTX* context) {
  absl::Time first_expiry = absl::InfiniteFuture();
  for (size_t i = 0; i < chain.certificates.size(); ++i) {
    X509* const certificate = chain.certificates[i].get();
    if ((i == 0 ? SSL_CTX_use_certificate(context, certificate)
                : SSL_CTX_add1_chain_cert(context, certificate)) != 1) {
      return Refused(path);
    }
    // A peer goes by its own copy of a root.
    if (i > 0 && (X509_get_extension_flags(certificate) & EXFLAG_SS) != 0) {
      continue;
    }
    const absl::StatusOr<absl::Time> expiry = ExpiryOf(chain, i, path);
    if (!expiry.ok()) return expiry.status();
    first_expiry = std::min(first_expiry, *expiry);
  }
  return first_expiry;
}

}  // namespace

absl::StatusOr<Authorities> ReadAuthorities(const std::string& path) {
  // gRPC would take what is left in this thread's queue for its own errors.
  const absl::Cleanup clear_errors = [] { ERR_clear_error(); };
  absl::StatusOr<CertificateFile> file = ReadCertificateFile(path);
  if (!file.ok()) return file.status();
  const Owned<SSL_CTX> context = NewContext();
  if (context == nullptr) return Refused(path);

  absl::Status first_fault;
  absl::Time last_expiry = absl::InfinitePast();
  for (size_t i = 0; i < file->certificates.size(); ++i) {
    const absl::StatusOr<absl::Time> expiry = ExpiryOf(*file, i, path);
    if (!expiry.ok()) {
      first_fault.Update(expiry.status());
    } else if (SSL_CTX_add1_chain_cert(context.get(),
                                       file->certificates[i].get()) != 1) {
      first_fault.Update(Refused(path));
    } else {
      last_expiry = std::max(last_expiry, *expiry);
    }
  }
  if (last_expiry == absl::InfinitePast()) return first_fault;
  return Authorities{std::move(file->pem), last_expiry};
}

absl::StatusOr<KeyPair> ReadKeyPair(const std::string& certificate_path,
                                    const std::string& key_path, TlsSide side) {
  const absl::Cleanup clear_errors = [] { ERR_clear_error(); };
  absl::StatusOr<CertificateFile> chain = ReadCertificateFile(certificate_path);
  if (!chain.ok()) return chain.status();
  absl::StatusOr<std::string> pem = ReadSecretFile(key_path);
  if (!pem.ok()) return pem.status();
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Reading(*pem).get(), nullptr, NoPassphrase,
                              nullptr),
      EVP_PKEY_free);
  if (key == nullptr) {
    return UnusableFile(key_path,
                        "it holds no PEM private key without a passphrase");
  }
  X509* const own = chain->certificates.front().get();
  if (X509_check_private_key(own, key.get()) != 1) {
    return UnusableFile(key_path,
                        Cat("it is not the key of ", certificate_path));
  }
  const bool server = side == TlsSide::kServer;
  if (X509_check_purpose(
          own, server ? X509_PURPOSE_SSL_SERVER : X509_PURPOSE_SSL_CLIENT,
          /*ca=*/0) != 1) {
    return UnusableFile(certificate_path,
                        Cat("its key usage does not allow a TLS ",
                            server ? "server" : "client"));
  }

  const Owned<SSL_CTX> context = NewContext();
  if (context == nullptr) return Refused(certificate_path);
  const absl::StatusOr<absl::Time> expiry =
      UseChain(*chain, certificate_path, context.get());
  if (!expiry.ok()) return expiry.status();
  return KeyPair{std::move(chain->pem), *std::move(pem), *expiry};
}

}  // namespace wits
