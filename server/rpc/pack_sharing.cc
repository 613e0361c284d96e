#include "server/rpc/pack_sharing.h"

#include "core/pack/pack.h"
#include "wits/v1/service.pb.h"

namespace wits {

std::optional<std::string> ReadPackSharing(PackSharing& sharing,
                                           std::string_view word) {
  if (word == "local") {
    sharing = PackSharing::kLocal;
  } else if (word == "all") {
    sharing = PackSharing::kAll;
  } else if (word == "none") {
    sharing = PackSharing::kNone;
  } else {
    return "local, all or none";
  }
  return std::nullopt;
}

std::string_view WhyPackIsWithheld(const RpcOptions& options, bool forwarded) {
  const bool local = options.address.IsLoopback() && !forwarded &&
                     !options.secrets.tokens &&
                     !options.secrets.client_authorities;
  if (options.share_pack == PackSharing::kAll ||
      (options.share_pack == PackSharing::kLocal && local)) {
    return "";
  }
  return "the server does not share its pack with this client; start it with "
         "`--share-pack all`, or record there with `wits serve --record`";
}

void Encode(const Pack& pack, v1::PackSource& message) {
  for (const auto& [path, contents] : pack.files()) {
    v1::PackSource::File& file = *message.add_files();
    file.set_path(path);
    file.set_contents(contents);
  }
  message.set_folder_name(pack.origin().folder_name);
  message.set_lone_script(pack.origin().lone_script);
}

}  // namespace wits
