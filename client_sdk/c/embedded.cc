// The C ABI's packs, and matches that play one in this process.
#include <span>
#include <utility>
#include <vector>

#include "client_sdk/c/handles.h"
#include "client_sdk/c/options.h"
#include "core/base/text.h"
#include "wits/wits.h"

namespace {

using wits::EmbeddedPack;
using wits::c::Create;
using wits::c::IsArray;

wits_pack_message ShowMessage(const wits::PackMessage& message) {
  return {.file = message.file.c_str(),
          .message = message.message.c_str(),
          .line = message.line,
          .column = message.column,
          .is_error = message.is_error};
}

wits_result Keep(EmbeddedPack loaded, wits_pack& handle) {
  const EmbeddedPack& pack = handle.pack = std::move(loaded);
  handle.name = pack.name();
  handle.version = pack.version();
  handle.revision = pack.revision();
  handle.info = {
      .name = handle.name.c_str(),
      .version = handle.version.c_str(),
      .revision = handle.revision.c_str(),
      .messages = handle.messages.Assign(pack.messages(), ShowMessage),
      .message_count = pack.messages().size()};
  return pack.ok() ? WITS_OK : handle.Refuse(pack.error(), WITS_BAD_PACK);
}

}  // namespace

wits_result wits_pack_from_disk(uint32_t abi_version, const char* path,
                                wits_pack** pack) {
  return Create(abi_version, pack, [&](wits_pack& handle) {
    if (path == nullptr) return handle.Refuse("the path is NULL");
    return Keep(EmbeddedPack::FromDisk(path), handle);
  });
}

wits_result wits_pack_from_memory(uint32_t abi_version, const wits_file* files,
                                  size_t file_count, wits_pack** pack) {
  return Create(abi_version, pack, [&](wits_pack& handle) {
    if (!IsArray(files, file_count)) {
      return handle.Refuse("files is NULL, or file_count is wrong");
    }
    std::vector<wits::PackFile> copies;
    for (const wits_file& file : std::span(files, file_count)) {
      const auto* data = static_cast<const char*>(file.data);
      if (file.path == nullptr || !IsArray(data, file.size)) {
        return handle.Refuse(wits::Cat("files[", copies.size(),
                                       "] lacks a path, or data of its size"));
      }
      copies.push_back({file.path, {data, data + file.size}});
    }
    return Keep(EmbeddedPack::FromMemory(std::move(copies)), handle);
  });
}

const char* wits_pack_error(const wits_pack* pack) {
  return pack == nullptr ? "the pack is NULL" : pack->error.c_str();
}

wits_result wits_pack_describe(const wits_pack* pack,
                               const wits_pack_info** info) {
  if (pack == nullptr || info == nullptr) return WITS_BAD_ARGUMENT;
  *info = &pack->info;
  return WITS_OK;
}

void wits_pack_destroy(wits_pack* pack) { delete pack; }

wits_result wits_embed(uint32_t abi_version,
                       const wits_embedded_options* embedded,
                       const wits_match_options* match, wits_client** client) {
  return Create(abi_version, client, [&](wits_client& handle) -> wits_result {
    const auto where = wits::c::Read(embedded, handle);
    auto options = wits::c::Read(match, handle);
    if (!where || !options) return WITS_BAD_ARGUMENT;
    if (!where->pack.ok()) {
      return handle.Refuse(embedded->pack->error, WITS_BAD_PACK);
    }
    handle.client = wits::Client::Embed(*where, *std::move(options));
    return WITS_OK;
  });
}
