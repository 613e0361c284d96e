#include "core/base/encoding.h"

#if !defined(_WIN32)

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "core/base/unicode.h"

namespace wits {
namespace {

class Converter {
 public:
  Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() {
    if (ok()) iconv_close(handle_);
  }

  bool ok() const { return reinterpret_cast<intptr_t>(handle_) != -1; }

  // Takes from `bytes` as far as it can, and returns 0 or why it stopped.
  int Convert(std::string_view& bytes, std::string& out) {
    char* next = const_cast<char*>(bytes.data());
    size_t left = bytes.size();
    const int error = bytes.empty() ? 0 : Run(&next, &left, out);
    bytes.remove_prefix(bytes.size() - left);
    return error;
  }

  // Some encodings hold a letter back for its accent, or end with a shift.
  void Flush(std::string& out) { Run(nullptr, nullptr, out); }

 private:
  int Run(char** next, size_t* left, std::string& out) {
    int error = E2BIG;
    while (error == E2BIG) {
      std::array<char, 4096> buffer;
      char* end = buffer.data();
      size_t room = buffer.size();
      error = iconv(handle_, next, left, &end, &room) == SIZE_MAX ? errno : 0;
      out.append(buffer.data(), end);
    }
    return error;
  }

  iconv_t handle_;
};

}  // namespace

std::optional<std::string> DecodeAs(std::string_view bytes,
                                    const char* encoding) {
  Converter converter(encoding, "UTF-8");
  if (!converter.ok()) return std::nullopt;
  std::string text;
  while (converter.Convert(bytes, text) == EILSEQ && !bytes.empty()) {
    text += '?';
    bytes.remove_prefix(1);
  }
  converter.Flush(text);
  // glibc lets sequences above U+10FFFF through, and protobuf refuses them.
  for (size_t at = 0; at < text.size();) {
    const size_t length =
        FirstCharacter(std::string_view(text).substr(at)).length;
    if (length == 1 && (text[at] & 0x80) != 0) text[at] = '?';
    at += length;
  }
  return text;
}

std::optional<std::string> EncodeAs(std::string_view utf8,
                                    const char* encoding) {
  Converter converter("UTF-8", encoding);
  std::string bytes;
  if (!converter.ok() || converter.Convert(utf8, bytes) != 0)
    return std::nullopt;
  converter.Flush(bytes);
  return bytes;
}

}  // namespace wits

#endif
