/* Plays a crowd through the C ABI, and prints every decision exactly.
 *
 *   player THREADS FIRST_TICK TICKS
 *
 * Windows would garble accents in an argument, so the pack is in the file
 * `pack`: its path, or else the paths and contents of its files. Each of those
 * ends with a zero byte. The match starts from `before.save`, if there is one,
 * and is left in `after.save`. It is recorded at the path in `record`, if any.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wits/wits.h"

enum { kNpcs = 40, kPlayer = 100, kMostFiles = 32, kMostBytes = 1 << 22 };

static void Fail(const char* why) {
  printf("%s\n", why);
  exit(1);
}

static void Require(wits_client* client, wits_result result) {
  if (result != WITS_OK) Fail(wits_error(client));
}

/* Gives the size, which is zero if there is no such file. */
static size_t Read(const char* path, char* bytes) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(bytes, 1, kMostBytes, file);
  fclose(file);
  return size;
}

static wits_pack* LoadPack(void) {
  static char fields[kMostBytes];
  const char* const end = fields + Read("pack", fields);
  wits_file files[kMostFiles];
  size_t count = 0;
  for (const char* path = fields; path + strlen(path) + 1 < end;) {
    const char* data = path + strlen(path) + 1;
    if (count == kMostFiles) Fail("too many files");
    files[count++] = (wits_file){path, data, strlen(data)};
    path = data + strlen(data) + 1;
  }
  wits_pack* pack;
  const wits_result result =
      count == 0 ? wits_pack_from_disk(WITS_ABI_VERSION, fields, &pack)
                 : wits_pack_from_memory(WITS_ABI_VERSION, files, count, &pack);
  if (result != WITS_OK) Fail(wits_pack_error(pack));
  const wits_pack_info* info;
  wits_pack_describe(pack, &info);
  printf("pack %s %s\n", info->name, info->revision);
  return pack;
}

static void Describe(wits_client* client, int tick) {
  static const char* const kArchetypes[] = {"thug", "soldier", "medic"};
  static const char* const kGroups[] = {"red", "green", "blue", "grey"};
  const wits_fact x = wits_fact_named(client, "x");
  const wits_fact y = wits_fact_named(client, "y");
  if (tick == 0) wits_add_entity(client, kPlayer, "player");
  wits_set_number(client, kPlayer, x, (float)(tick * 17));
  for (int id = 1; id <= kNpcs; ++id) {
    if (tick == 0) {
      wits_add_entity(client, id, kArchetypes[id % 3]);
      wits_set_group(client, id, kGroups[id % 4]);
    }
    const int mixed = id * 131 + tick * 29;
    wits_set_number(client, id, x, (float)(mixed % 1500) / 4);
    wits_set_number(client, id, y, (float)(id * 53 % 900));
    wits_set_number(client, id, wits_fact_named(client, "health"),
                    (float)(100 - (id * 7 + tick) % 95));
    wits_set_entity(client, id, wits_fact_named(client, "enemy"), kPlayer);
    wits_set_bool(client, id, wits_fact_named(client, "sees_enemy"),
                  mixed % 11 < 7);
    if (id == tick + 1) wits_add_event(client, id, "TLK_IDLE", NULL, 0, 0);
  }
  if (tick % 10 == 9) wits_explain(client, tick % kNpcs + 1, NULL);
}

static void Print(const wits_decisions* decisions) {
  for (size_t i = 0; i < decisions->order_count; ++i) {
    const wits_order* order = decisions->orders[i];
    printf("order %" PRIu64 " %s %" PRIu64 " %.9g\n", order->id, order->option,
           order->target, order->score);
  }
  for (size_t i = 0; i < decisions->line_count; ++i) {
    const wits_line* line = decisions->lines[i];
    printf("line %" PRIu64 " %s %s\n", line->id, line->key, line->text);
  }
  for (size_t i = 0; i < decisions->explanation_count; ++i) {
    printf("explanation %s\n", decisions->explanations[i]->json);
  }
}

static void Save(wits_client* client) {
  const void* bytes;
  size_t size;
  Require(client, wits_request_checkpoint(client));
  Require(client,
          wits_wait_for_checkpoint(client, WITS_FOREVER, &bytes, &size));
  FILE* file = fopen("after.save", "wb");
  if (file == NULL) Fail("cannot save");
  fwrite(bytes, 1, size, file);
  fclose(file);
}

int main(int argc, char** argv) {
  if (argc != 4) Fail("usage: player THREADS FIRST_TICK TICKS");
  const int first = (int)strtol(argv[2], NULL, 10);
  const int ticks = (int)strtol(argv[3], NULL, 10);
  static char save[kMostBytes];
  static char record[kMostBytes];
  const size_t save_size = Read("before.save", save);
  Read("record", record);
  wits_pack* pack = LoadPack();
  const wits_embedded_options embedded = {
      .size = sizeof embedded,
      .pack = pack,
      .threads = strtoul(argv[1], NULL, 10)};
  const wits_match_options match = {.size = sizeof match,
                                    .seed = 7,
                                    .checkpoint = save_size > 0 ? save : NULL,
                                    .checkpoint_size = save_size,
                                    .record = record};
  wits_client* client;
  const wits_result result =
      wits_embed(WITS_ABI_VERSION, &embedded, &match, &client);
  Require(client, result);
  for (int tick = first; tick < first + ticks; ++tick) {
    const wits_decisions* decisions;
    Describe(client, tick);
    Require(client, wits_submit(client, tick * 0.25));
    Require(client, wits_wait(client, WITS_FOREVER, &decisions));
    Print(decisions);
  }
  Save(client);
  wits_destroy(client);
  wits_pack_destroy(pack);
  return 0;
}
