// An engine with a protobuf of its own, which loads Wits as a plug-in. For a
// server, give it the client library that `scripts/package linux` makes.
#include <dlfcn.h>

#include <cstdio>
#include <string>

#include "google/protobuf/wrappers.pb.h"

#include "wits/wits.h"

namespace {

#define WITS_CALL(name) \
  reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

void UseOwnProtobuf() {
  google::protobuf::Int32Value sent;
  sent.set_value(GOOGLE_PROTOBUF_VERSION);
  google::protobuf::Int32Value received;
  if (received.ParseFromString(sent.SerializeAsString())) {
    std::printf("protobuf %d\n", received.value());
  }
}

wits_client* Embed(void* library, const char* folder) {
  wits_pack* pack = nullptr;
  WITS_CALL(wits_pack_from_disk)(WITS_ABI_VERSION, folder, &pack);
  const wits_embedded_options embedded{.size = sizeof embedded, .pack = pack};
  wits_client* client = nullptr;
  WITS_CALL(wits_embed)(WITS_ABI_VERSION, &embedded, nullptr, &client);
  WITS_CALL(wits_pack_destroy)(pack);
  return client;
}

wits_client* Connect(void* library, const char* address) {
  const wits_remote_options remote{.size = sizeof remote, .address = address};
  wits_client* client = nullptr;
  WITS_CALL(wits_connect)(WITS_ABI_VERSION, &remote, nullptr, &client);
  return client;
}

bool Play(const char* path, bool remote, const char* where) {
  void* library = dlopen(path, RTLD_NOW);
  if (library == nullptr) {
    std::fprintf(stderr, "error: %s\n", dlerror());
    return false;
  }
  wits_client* client =
      remote ? Connect(library, where) : Embed(library, where);
  WITS_CALL(wits_add_entity)(client, 1, "medic");
  WITS_CALL(wits_add_event)(client, 1, "TLK_IDLE", nullptr, 0, 0);
  WITS_CALL(wits_submit)(client, 0);
  const wits_decisions* decisions = nullptr;
  const bool answered =
      WITS_CALL(wits_wait)(client, WITS_FOREVER, &decisions) == WITS_OK;
  if (answered) {
    std::printf("%zu order, %zu line\n", decisions->order_count,
                decisions->line_count);
  } else {
    std::fprintf(stderr, "error: %s\n", WITS_CALL(wits_error)(client));
  }
  WITS_CALL(wits_destroy)(client);
  dlclose(library);
  return answered;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string how = argc == 4 ? argv[2] : "";
  if (how != "--pack" && how != "--target") {
    std::fputs(
        "usage: protobuf_host LIBRARY (--pack FOLDER | --target HOST:PORT)\n",
        stderr);
    return 2;
  }
  UseOwnProtobuf();
  // Twice, as an editor unloads and reloads its plug-ins.
  for (int round = 0; round < 2; ++round) {
    if (!Play(argv[1], how == "--target", argv[3])) return 1;
    UseOwnProtobuf();
  }
}
