/* The C ABI of Wits, in C99. It mirrors wits/client.h, which says more about
 * each call.
 *
 * - A program built with this header runs with every later library. Functions
 *   and constants are only added, and structs only grow at their ends.
 * - An options struct starts with its own `size`. Zero or NULL in any other
 *   field means the default.
 * - Text is UTF-8, and ends with a zero byte. Arguments are copied.
 * - NULL is a bad argument unless a comment allows it. A call that returns
 *   WITS_BAD_ARGUMENT has changed nothing, and wits_error says what was wrong.
 * - A client is for one thread at a time. No call throws, or calls the game. */
#ifndef WITS_WITS_H_
#define WITS_WITS_H_

#include <stddef.h>
#include <stdint.h>

#include "wits/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming) */

/* Versions and results ---------------------------------------------------- */

/* Goes up with each addition. The calls that make a handle take it first, and
 * a library that is older than the caller's header refuses them. */
#define WITS_ABI_VERSION 2

WITS_EXPORT uint32_t wits_abi_version(void); /* The library's. */
WITS_EXPORT const char* wits_version(void);  /* Such as "0.1.0". */

/* Below zero is a failure. */
typedef int32_t wits_result;
enum {
  WITS_OK = 0,
  WITS_NOT_YET = 1, /* No answer has arrived. */
  WITS_MERGED = 2,  /* The tick joined the one before; see merge_ticks. */
  WITS_FULL = 3,    /* Nothing was taken or lost: poll, and submit again. */
  WITS_CLOSED = -1, /* The match is over for this client. */
  WITS_BAD_ARGUMENT = -2,
  WITS_BAD_VERSION = -3,
  WITS_BAD_PACK = -4,
  WITS_NO_RESOURCES = -5, /* Out of memory or threads. Destroy the handle. */
  WITS_REFUSED = -6       /* The match goes on as it was. Since version 2. */
};

#define WITS_FOREVER UINT32_MAX /* As a timeout. */

/* Packs, for the embedded back end ---------------------------------------- */

/* A compiled pack. It never changes, so any threads may share it. */
typedef struct wits_pack wits_pack;

/* This struct never grows. */
typedef struct wits_file {
  const char* path; /* From the pack's folder, such as "scripts/barks.txt". */
  const void* data;
  size_t size;
} wits_file;

typedef struct wits_pack_message {
  const char* file;
  const char* message;
  int32_t line; /* Lines and columns count from 1. */
  int32_t column;
  int32_t is_error; /* Otherwise a warning. */
} wits_pack_message;

typedef struct wits_pack_info {
  const char* name; /* These three are empty if the pack did not load. */
  const char* version;
  const char* revision;
  const wits_pack_message* const* messages;
  size_t message_count;
} wits_pack_info;

/* Both compile the pack before they return. They set `*pack` even when they
 * fail, so that it can say why; destroy it in every case. */
WITS_EXPORT wits_result wits_pack_from_disk(uint32_t abi_version,
                                            const char* path, wits_pack** pack);
WITS_EXPORT wits_result wits_pack_from_memory(uint32_t abi_version,
                                              const wits_file* files,
                                              size_t file_count,
                                              wits_pack** pack);

/* Why it did not load, such as lines of "file:line:column: error: message", or
 * else "". Never NULL. Both results last as long as the pack. */
WITS_EXPORT const char* wits_pack_error(const wits_pack* pack);
WITS_EXPORT wits_result wits_pack_describe(const wits_pack* pack,
                                           const wits_pack_info** info);

/* Clients that play the pack are not affected. NULL is allowed. */
WITS_EXPORT void wits_pack_destroy(wits_pack* pack);

/* Starting and ending a match --------------------------------------------- */

typedef struct wits_client wits_client;

typedef struct wits_match_options {
  uint32_t size;       /* sizeof(wits_match_options) */
  int32_t merge_ticks; /* Under backlog, join ticks instead of refusing them. */
  uint64_t seed;
  const void* checkpoint; /* A saved match to go on from. */
  size_t checkpoint_size;
  size_t max_pending_ticks;
  size_t max_pending_bytes;
  const char* pack_name; /* Refuse another pack, or an older one. */
  const char* least_pack_version;
  /* The rest are since version 2. */
  const char* language;      /* Of lines, such as "pt-BR". */
  const char* name;          /* Of the match, for logs and the studio. */
  const char* record;        /* The path of a file to record the match in. */
  uint64_t max_record_bytes; /* The default is 1 GB. */
} wits_match_options;

typedef struct wits_embedded_options {
  uint32_t size;         /* sizeof(wits_embedded_options) */
  const wits_pack* pack; /* Required. */
  size_t max_entities;
  size_t max_keys;
  size_t max_bytes;
  /* With 0 the client starts no thread: wits_submit decides the tick on its
   * caller's, and wits_poll then has the answer. Otherwise it decides on one of
   * its own, as it does if `size` ends before this field. Since version 2. */
  size_t threads;
  size_t max_work; /* Since version 2. */
} wits_embedded_options;

typedef struct wits_remote_options {
  uint32_t size;       /* sizeof(wits_remote_options) */
  int32_t tls;         /* Any of the tls_ fields turns it on too. */
  const char* address; /* HOST:PORT, or several with commas between. */
  uint32_t connect_timeout_ms;
  uint32_t reconnect_timeout_ms;
  uint32_t ping_timeout_ms;
  uint32_t answer_timeout_ms;
  size_t max_replay_bytes;
  const char* token;
  const char* tls_ca; /* These three are PEM text, not paths. */
  const char* tls_certificate;
  const char* tls_key;
  const char* tls_server_name;
} wits_remote_options;

/* Neither waits, so a missing server or a damaged checkpoint shows later,
 * as WITS_CLOSED. They set `*client` even when they fail, so that it can say
 * why; destroy it in every case. `match` may be NULL. libwits_embedded has no
 * wits_connect. */
WITS_EXPORT wits_result wits_embed(uint32_t abi_version,
                                   const wits_embedded_options* embedded,
                                   const wits_match_options* match,
                                   wits_client** client);
WITS_EXPORT wits_result wits_connect(uint32_t abi_version,
                                     const wits_remote_options* remote,
                                     const wits_match_options* match,
                                     wits_client** client);

/* Moves an embedded match to `pack`, after the ticks submitted so far, and
 * waits until those are decided. WITS_BAD_PACK if the pack did not load, and
 * WITS_REFUSED if it cannot take the match or the client is remote; wits_error
 * then says why, and the match goes on as it was. Since version 2. */
WITS_EXPORT wits_result wits_reload(wits_client* client, const wits_pack* pack);

/* Ends the match, drops what is pending, and finishes the recording. NULL is
 * allowed. */
WITS_EXPORT void wits_destroy(wits_client* client);

/* Why the client closed, or else why a call last failed, or else "". Never
 * NULL, even for a NULL client. Lasts until the next call on the client. */
WITS_EXPORT const char* wits_error(wits_client* client);

/* Describing a tick ------------------------------------------------------- */

typedef uint64_t wits_id; /* Of an entity. Zero means none. */

/* Handles for names, good for the life of the client that made them. */
typedef uint32_t wits_fact;
typedef uint32_t wits_symbol;

enum {
  WITS_NOTHING = 0, /* Clears a fact. */
  WITS_BOOL = 1,
  WITS_NUMBER = 2,
  WITS_TEXT = 3,     /* A symbol, or an entity as a decimal number. */
  WITS_ENTITIES = 4, /* They keep their order. */
  WITS_POSITION = 5  /* See wits_make_position. Since version 2. */
};

/* This struct never grows. */
typedef struct wits_position {
  float x;
  float y;
  float z;
} wits_position;

/* Only the fields of its `kind` count. These two structs never grow. */
typedef struct wits_value {
  int32_t kind;
  int32_t flag;
  double number;
  const char* text;
  const wits_id* entities;
  size_t entity_count;
} wits_value;

typedef struct wits_named_value {
  const char* name;
  wits_value value;
} wits_named_value;

/* A wits_value has no field for a position, so these two put one in and take it
 * out. The value points at nothing, and may be copied. Reading a value of
 * another kind is WITS_BAD_ARGUMENT. Since version 2. */
WITS_EXPORT wits_result wits_make_position(float x, float y, float z,
                                           wits_value* value);
WITS_EXPORT wits_result wits_read_position(const wits_value* value,
                                           wits_position* position);

enum { WITS_DONE = 1, WITS_FAILED = 2 }; /* How an order or a line ended. */
enum { WITS_INTERRUPT = 1 }; /* The event cuts a line of equal priority too. */

/* Each costs a hash lookup, so keep the handle. Zero is a failure. */
WITS_EXPORT wits_fact wits_fact_named(wits_client* client, const char* name);
WITS_EXPORT wits_symbol wits_symbol_named(wits_client* client,
                                          const char* name);

WITS_EXPORT wits_result wits_add_entity(wits_client* client, wits_id id,
                                        const char* archetype);
/* "" leaves the group. */
WITS_EXPORT wits_result wits_set_group(wits_client* client, wits_id id,
                                       const char* group);
WITS_EXPORT wits_result wits_remove(wits_client* client, wits_id id);

/* A value that does not fit the pack comes back as a notice. */
WITS_EXPORT wits_result wits_set_number(wits_client* client, wits_id id,
                                        wits_fact fact, float value);
WITS_EXPORT wits_result wits_set_bool(wits_client* client, wits_id id,
                                      wits_fact fact, int32_t value);
WITS_EXPORT wits_result wits_set_symbol(wits_client* client, wits_id id,
                                        wits_fact fact, wits_symbol value);
WITS_EXPORT wits_result wits_set_entity(wits_client* client, wits_id id,
                                        wits_fact fact, wits_id value);
/* Since version 2. */
WITS_EXPORT wits_result wits_set_position(wits_client* client, wits_id id,
                                          wits_fact fact, float x, float y,
                                          float z);
WITS_EXPORT wits_result wits_set_value(wits_client* client, wits_id id,
                                       wits_fact fact, const wits_value* value);
WITS_EXPORT wits_result wits_set_world(wits_client* client, wits_fact fact,
                                       const wits_value* value);

/* `facts` may be NULL if there are none. `flags` is 0 or WITS_INTERRUPT. */
WITS_EXPORT wits_result wits_add_event(wits_client* client, wits_id id,
                                       const char* name,
                                       const wits_named_value* facts,
                                       size_t fact_count, uint32_t flags);
WITS_EXPORT wits_result wits_report_order(wits_client* client, wits_id id,
                                          uint32_t order, int32_t outcome);
WITS_EXPORT wits_result wits_report_line(wits_client* client, wits_id id,
                                         uint32_t line, int32_t outcome);
/* Zero is the world for `id`, and for ever for `seconds`. */
WITS_EXPORT wits_result wits_add_context(wits_client* client, wits_id id,
                                         const char* name,
                                         const wits_value* value,
                                         double seconds);
/* "" is no group. */
WITS_EXPORT wits_result wits_request_spawn(wits_client* client, wits_id id,
                                           const char* arena,
                                           const char* archetype,
                                           const char* group);

/* Asks why `id` does what it does in this tick, and why the option or rule
 * `why_not` does not win, unless that is NULL or "". The answer comes in the
 * tick's wits_decisions. Since version 2. */
WITS_EXPORT wits_result wits_explain(wits_client* client, wits_id id,
                                     const char* why_not);

/* Hands over all of the above as the tick at `game_time`, in seconds. Never
 * waits for another thread or the network. Gives WITS_OK, WITS_MERGED,
 * WITS_FULL or WITS_CLOSED. */
WITS_EXPORT wits_result wits_submit(wits_client* client, double game_time);

/* Decisions --------------------------------------------------------------- */

/* The fields are those of wits/messages.h. No text is NULL. */
typedef struct wits_order {
  wits_id id;
  wits_id target;
  uint32_t order; /* The number to report against. */
  float score;
  const char* state;
  const char* option;
  const char* job; /* "" means stop. */
  const char* modifier;
  const wits_named_value* params; /* Sorted by name. */
  size_t param_count;
  /* The place that it is aimed at, or else NULL. Since version 2. */
  const wits_position* at;
} wits_order;

typedef struct wits_fire {
  const char* target;
  const char* input;
  float delay;
} wits_fire;

typedef struct wits_line {
  wits_id id;
  uint32_t line; /* The number to report against. */
  float predelay;
  float delay;
  float weapondelay;
  int32_t noscene;
  int32_t stop_on_nonidle;
  const char* topic; /* The concept. */
  const char* rule;
  const char* type;
  const char* text;
  const char* soundlevel;
  const wits_fire* fire; /* NULL if there is none. */
  const char* key;       /* This and the rest are since version 2. */
  const char* audio;
  float seconds;
  uint32_t cuts; /* The speaker's running line, which is to stop; or zero. */
  const wits_named_value* args; /* All WITS_TEXT, and sorted by name. */
  size_t arg_count;
} wits_line;

typedef struct wits_spawn {
  wits_id id;
  const char* zone;
  const char* point;
  const char* arena; /* These three are since version 2. */
  const char* archetype;
  const char* group;
} wits_spawn;

typedef struct wits_notice {
  wits_id id;
  const char* message;
} wits_notice;

/* The answer to a wits_explain. Since version 2. */
typedef struct wits_explanation {
  wits_id id; /* These two are as they were asked. */
  const char* why_not;
  const char* text;  /* As `wits explain` prints it, */
  const char* json;  /* and as it does with --json. */
  const char* error; /* "", or else why both of those are "". */
} wits_explanation;

/* The lists hold pointers, so that what they point to may grow. */
typedef struct wits_decisions {
  double time;
  const char* revision;
  const wits_order* const* orders;
  size_t order_count;
  const wits_line* const* lines;
  size_t line_count;
  const wits_spawn* const* spawns;
  size_t spawn_count;
  const wits_notice* const* notices;
  size_t notice_count;
  const wits_explanation* const* explanations; /* These two since version 2. */
  size_t explanation_count;
} wits_decisions;

/* Gives WITS_OK with the answer to the oldest pending tick, WITS_NOT_YET, or
 * WITS_CLOSED once a closed client has no more answers. The answer belongs to
 * the client, and lasts until one of these two next gives WITS_OK. */
WITS_EXPORT wits_result wits_poll(wits_client* client,
                                  const wits_decisions** decisions);
WITS_EXPORT wits_result wits_wait(wits_client* client, uint32_t timeout_ms,
                                  const wits_decisions** decisions);

/* Saving ------------------------------------------------------------------ */

/* Asks for the match as it stands after the ticks submitted so far: a save
 * file. To load it, with either back end, set wits_match_options.checkpoint. */
WITS_EXPORT wits_result wits_request_checkpoint(wits_client* client);

/* As wits_poll and wits_wait, for the bytes that answer the latest request. */
WITS_EXPORT wits_result wits_poll_checkpoint(wits_client* client,
                                             const void** data, size_t* size);
WITS_EXPORT wits_result wits_wait_for_checkpoint(wits_client* client,
                                                 uint32_t timeout_ms,
                                                 const void** data,
                                                 size_t* size);

/* How the match is going -------------------------------------------------- */

enum {
  WITS_STATE_CONNECTING = 0,
  WITS_STATE_CONNECTED = 1,
  WITS_STATE_CLOSED = 2,
  WITS_STATE_RECONNECTING = 3
};

typedef struct wits_status {
  int32_t state;
  size_t pending_ticks;
  double decision_age; /* Real seconds since the last answered tick was sent. */
  const char* address; /* These four are empty or zero if embedded. */
  const char* last_failure;
  uint32_t resumes;
  uint32_t inexact_resumes;
  double round_trip; /* Seconds that the last answer took. Since version 2. */
  const char* match; /* Its name, perhaps a server's choice. Since version 2. */
} wits_status;

/* `*status` belongs to the client, and lasts until this is next called. */
WITS_EXPORT wits_result wits_get_status(wits_client* client,
                                        const wits_status** status);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif /* WITS_WITS_H_ */
