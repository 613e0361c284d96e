#include "server/access/secret_files.h"

#include <openssl/pem.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

#include "core/base/byte_order_mark.h"
#include "core/base/text.h"

namespace wits {
namespace {

constexpr size_t kMaxFileBytes = size_t{4} << 20;

// gRPC refuses a call whose headers pass 8 KB.
constexpr size_t kMaxTokenBytes = 4096;

absl::Status Unusable(const std::string& path, std::string_view why) {
  return absl::InvalidArgumentError(Cat("cannot use ", path, ": ", why));
}

absl::StatusOr<std::string> ReadText(const std::string& path) {
  std::string text(kMaxFileBytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.good()) return Unusable(path, "it is larger than 4 MB");
  if (!file.eof()) return Unusable(path, std::strerror(errno));
  text.resize(file.gcount());
  return Unmarked(text);
}

// The first object of a kind in `pem`, or null.
template <typename T>
auto ParsePem(const std::string& pem,
              T* (*read)(BIO*, T**, pem_password_cb*, void*),
              void (*release)(T*)) {
  const std::unique_ptr<BIO, int (*)(BIO*)> in(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  // Otherwise OpenSSL would ask for one on the terminal.
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  return std::unique_ptr<T, void (*)(T*)>(
      read(in.get(), nullptr, no_passphrase, nullptr), release);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadTokenFile(
    const std::string& path) {
  const absl::StatusOr<std::string> text = ReadText(path);
  if (!text.ok()) return text.status();
  std::vector<std::string> tokens;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(*text, '\n')) {
    ++number;
    const absl::string_view token = absl::StripAsciiWhitespace(line);
    if (token.size() > kMaxTokenBytes ||
        !std::ranges::all_of(token, absl::ascii_isgraph)) {
      return Unusable(
          path, Cat("line ", number, " is not a token: up to ", kMaxTokenBytes,
                    " ASCII letters, digits and signs, with no spaces"));
    }
    if (!token.empty()) tokens.emplace_back(token);
  }
  if (tokens.empty()) return Unusable(path, "it holds no token");
  return tokens;
}

absl::StatusOr<std::string> ReadCertificates(const std::string& path) {
  absl::StatusOr<std::string> pem = ReadText(path);
  if (pem.ok() && !ParsePem(*pem, PEM_read_bio_X509, X509_free)) {
    return Unusable(path, "it holds no PEM certificate");
  }
  return pem;
}

absl::StatusOr<KeyPair> ReadKeyPair(const std::string& certificate_path,
                                    const std::string& key_path) {
  const absl::StatusOr<std::string> chain = ReadCertificates(certificate_path);
  if (!chain.ok()) return chain.status();
  const absl::StatusOr<std::string> pem = ReadText(key_path);
  if (!pem.ok()) return pem.status();
  const auto key = ParsePem(*pem, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!key) {
    return Unusable(key_path,
                    "it holds no PEM private key without a passphrase");
  }
  const auto certificate = ParsePem(*chain, PEM_read_bio_X509, X509_free);
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return Unusable(key_path, Cat("it is not the key of ", certificate_path));
  }
  return KeyPair{*chain, *pem};
}

}  // namespace wits
