/* Plays the riot pack in this process: two ticks, with a save and a load
 * between them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "wits/wits.h"

static void Require(wits_client* client, wits_result result) {
  if (result == WITS_OK) return;
  fprintf(stderr, "error: %s\n", wits_error(client));
  exit(1);
}

/* `save` is NULL for a new match. */
static wits_client* Start(const wits_pack* pack, const void* save,
                          size_t save_size) {
  wits_embedded_options embedded = {.size = sizeof embedded, .pack = pack};
  wits_match_options match = {
      .size = sizeof match, .checkpoint = save, .checkpoint_size = save_size};
  wits_client* client;
  wits_result result = wits_embed(WITS_ABI_VERSION, &embedded, &match, &client);
  Require(client, result);
  return client;
}

static void Decide(wits_client* client, double game_time) {
  const wits_decisions* decisions;
  Require(client, wits_submit(client, game_time));
  /* A game would call wits_poll once a frame. */
  Require(client, wits_wait(client, WITS_FOREVER, &decisions));
  for (size_t i = 0; i < decisions->order_count; ++i) {
    const wits_order* order = decisions->orders[i];
    printf("%" PRIu64 " %s ", order->id, order->job);
    if (order->at != NULL) {
      printf("at %g %g %g\n", order->at->x, order->at->y, order->at->z);
    } else {
      printf("%" PRIu64 "\n", order->target);
    }
  }
}

int main(int argc, char** argv) {
  wits_pack* pack;
  const char* folder = argc > 1 ? argv[1] : "examples/riot";
  if (wits_pack_from_disk(WITS_ABI_VERSION, folder, &pack) != WITS_OK) {
    fprintf(stderr, "%s\n", wits_pack_error(pack));
    wits_pack_destroy(pack);
    return 1;
  }

  wits_client* client = Start(pack, NULL, 0);
  wits_add_entity(client, 1, "medic");
  wits_add_entity(client, 2, "thug");
  wits_set_group(client, 1, "alpha");
  wits_set_group(client, 2, "alpha");
  wits_set_number(client, 2, wits_fact_named(client, "health"), 20);
  Decide(client, 0);

  const void* save;
  size_t size;
  Require(client, wits_request_checkpoint(client));
  Require(client, wits_wait_for_checkpoint(client, WITS_FOREVER, &save, &size));
  wits_client* loaded = Start(pack, save, size);
  wits_destroy(client);

  wits_remove(loaded, 2);
  Decide(loaded, 1);
  wits_destroy(loaded);
  wits_pack_destroy(pack);
  return 0;
}
