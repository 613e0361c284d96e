// wits/wits.h, under its own names. A test compares the two.
#nullable enable
using System;
using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The library fills these structs.

namespace Wits
{
    // Only numbers, pointers and handles cross, and nothing calls back, so a compiler that works
    // ahead of time, such as IL2CPP, has nothing to generate at run time.
    internal static unsafe class Native
    {
        // Not "wits": on Windows that would be the file of this assembly.
        private const string Library = "wits_native";

        public const uint WITS_ABI_VERSION = 2;
        public const uint WITS_FOREVER = uint.MaxValue;

        public const int WITS_OK = 0;
        public const int WITS_NOT_YET = 1;
        public const int WITS_MERGED = 2;
        public const int WITS_FULL = 3;
        public const int WITS_CLOSED = -1;
        public const int WITS_BAD_ARGUMENT = -2;
        public const int WITS_BAD_VERSION = -3;
        public const int WITS_BAD_PACK = -4;
        public const int WITS_NO_RESOURCES = -5;
        public const int WITS_REFUSED = -6;

        public const int WITS_NOTHING = 0;
        public const int WITS_BOOL = 1;
        public const int WITS_NUMBER = 2;
        public const int WITS_TEXT = 3;
        public const int WITS_ENTITIES = 4;
        public const int WITS_POSITION = 5;

        public const int WITS_DONE = 1;
        public const int WITS_FAILED = 2;
        public const int WITS_INTERRUPT = 1;

        public const int WITS_STATE_CONNECTING = 0;
        public const int WITS_STATE_CONNECTED = 1;
        public const int WITS_STATE_CLOSED = 2;
        public const int WITS_STATE_RECONNECTING = 3;

        public struct wits_file
        {
            public byte* path;
            public void* data;
            public nuint size;
        }

        public struct wits_pack_message
        {
            public byte* file;
            public byte* message;
            public int line;
            public int column;
            public int is_error;
        }

        public struct wits_pack_info
        {
            public byte* name;
            public byte* version;
            public byte* revision;
            public wits_pack_message** messages;
            public nuint message_count;
        }

        public struct wits_match_options
        {
            public uint size;
            public int merge_ticks;
            public ulong seed;
            public void* checkpoint;
            public nuint checkpoint_size;
            public nuint max_pending_ticks;
            public nuint max_pending_bytes;
            public byte* pack_name;
            public byte* least_pack_version;
            public byte* language;
            public byte* name;
            public byte* record;
            public ulong max_record_bytes;
        }

        public struct wits_embedded_options
        {
            public uint size;
            public IntPtr pack;
            public nuint max_entities;
            public nuint max_keys;
            public nuint max_bytes;
            public nuint threads;
            public nuint max_work;
        }

        public struct wits_remote_options
        {
            public uint size;
            public int tls;
            public byte* address;
            public uint connect_timeout_ms;
            public uint reconnect_timeout_ms;
            public uint ping_timeout_ms;
            public uint answer_timeout_ms;
            public nuint max_replay_bytes;
            public byte* token;
            public byte* tls_ca;
            public byte* tls_certificate;
            public byte* tls_key;
            public byte* tls_server_name;
        }

        public struct wits_position
        {
            public float x;
            public float y;
            public float z;
        }

        public struct wits_value
        {
            public int kind;
            public int flag;
            public double number;
            public byte* text;
            public ulong* entities;
            public nuint entity_count;
        }

        public struct wits_named_value
        {
            public byte* name;
            public wits_value value;
        }

        public struct wits_order
        {
            public ulong id;
            public ulong target;
            public uint order;
            public float score;
            public byte* state;
            public byte* option;
            public byte* job;
            public byte* modifier;
            public wits_named_value* @params;
            public nuint param_count;
            public wits_position* at;
        }

        public struct wits_fire
        {
            public byte* target;
            public byte* input;
            public float delay;
        }

        public struct wits_line
        {
            public ulong id;
            public uint line;
            public float predelay;
            public float delay;
            public float weapondelay;
            public int noscene;
            public int stop_on_nonidle;
            public byte* topic;
            public byte* rule;
            public byte* type;
            public byte* text;
            public byte* soundlevel;
            public wits_fire* fire;
            public byte* key;
            public byte* audio;
            public float seconds;
            public uint cuts;
            public wits_named_value* args;
            public nuint arg_count;
        }

        public struct wits_spawn
        {
            public ulong id;
            public byte* zone;
            public byte* point;
            public byte* arena;
            public byte* archetype;
            public byte* group;
        }

        public struct wits_notice
        {
            public ulong id;
            public byte* message;
        }

        public struct wits_explanation
        {
            public ulong id;
            public byte* why_not;
            public byte* text;
            public byte* json;
            public byte* error;
        }

        public struct wits_decisions
        {
            public double time;
            public byte* revision;
            public wits_order** orders;
            public nuint order_count;
            public wits_line** lines;
            public nuint line_count;
            public wits_spawn** spawns;
            public nuint spawn_count;
            public wits_notice** notices;
            public nuint notice_count;
            public wits_explanation** explanations;
            public nuint explanation_count;
        }

        public struct wits_status
        {
            public int state;
            public nuint pending_ticks;
            public double decision_age;
            public byte* address;
            public byte* last_failure;
            public uint resumes;
            public uint inexact_resumes;
            public double round_trip;
            public byte* match;
        }

        [DllImport(Library)] public static extern uint wits_abi_version();
        [DllImport(Library)] public static extern byte* wits_version();
        [DllImport(Library)] public static extern int wits_pack_from_disk(uint abi_version, byte* path, IntPtr* pack);
        [DllImport(Library)] public static extern int wits_pack_from_memory(
            uint abi_version, wits_file* files, nuint file_count, IntPtr* pack);
        [DllImport(Library)] public static extern byte* wits_pack_error(PackHandle pack);
        [DllImport(Library)] public static extern int wits_pack_describe(PackHandle pack, wits_pack_info** info);
        [DllImport(Library)] public static extern void wits_pack_destroy(IntPtr pack);
        [DllImport(Library)] public static extern int wits_embed(
            uint abi_version, wits_embedded_options* embedded, wits_match_options* match, IntPtr* client);
        [DllImport(Library)] public static extern int wits_connect(
            uint abi_version, wits_remote_options* remote, wits_match_options* match, IntPtr* client);
        [DllImport(Library)] public static extern int wits_reload(ClientHandle client, PackHandle pack);
        [DllImport(Library)] public static extern void wits_destroy(IntPtr client);
        [DllImport(Library)] public static extern byte* wits_error(ClientHandle client);
        [DllImport(Library)] public static extern int wits_make_position(float x, float y, float z, wits_value* value);
        [DllImport(Library)] public static extern int wits_read_position(wits_value* value, wits_position* position);
        [DllImport(Library)] public static extern uint wits_fact_named(ClientHandle client, byte* name);
        [DllImport(Library)] public static extern uint wits_symbol_named(ClientHandle client, byte* name);
        [DllImport(Library)] public static extern int wits_add_entity(ClientHandle client, ulong id, byte* archetype);
        [DllImport(Library)] public static extern int wits_set_group(ClientHandle client, ulong id, byte* group);
        [DllImport(Library)] public static extern int wits_remove(ClientHandle client, ulong id);
        [DllImport(Library)] public static extern int wits_set_number(
            ClientHandle client, ulong id, uint fact, float value);
        [DllImport(Library)] public static extern int wits_set_bool(
            ClientHandle client, ulong id, uint fact, int value);
        [DllImport(Library)] public static extern int wits_set_symbol(
            ClientHandle client, ulong id, uint fact, uint value);
        [DllImport(Library)] public static extern int wits_set_entity(
            ClientHandle client, ulong id, uint fact, ulong value);
        [DllImport(Library)] public static extern int wits_set_position(
            ClientHandle client, ulong id, uint fact, float x, float y, float z);
        [DllImport(Library)] public static extern int wits_set_value(
            ClientHandle client, ulong id, uint fact, wits_value* value);
        [DllImport(Library)] public static extern int wits_set_world(ClientHandle client, uint fact, wits_value* value);
        [DllImport(Library)] public static extern int wits_add_event(
            ClientHandle client, ulong id, byte* name, wits_named_value* facts, nuint fact_count, uint flags);
        [DllImport(Library)] public static extern int wits_report_order(
            ClientHandle client, ulong id, uint order, int outcome);
        [DllImport(Library)] public static extern int wits_report_line(
            ClientHandle client, ulong id, uint line, int outcome);
        [DllImport(Library)] public static extern int wits_add_context(
            ClientHandle client, ulong id, byte* name, wits_value* value, double seconds);
        [DllImport(Library)] public static extern int wits_request_spawn(
            ClientHandle client, ulong id, byte* arena, byte* archetype, byte* group);
        [DllImport(Library)] public static extern int wits_explain(ClientHandle client, ulong id, byte* why_not);
        [DllImport(Library)] public static extern int wits_submit(ClientHandle client, double game_time);
        [DllImport(Library)] public static extern int wits_poll(ClientHandle client, wits_decisions** decisions);
        [DllImport(Library)] public static extern int wits_wait(
            ClientHandle client, uint timeout_ms, wits_decisions** decisions);
        [DllImport(Library)] public static extern int wits_request_checkpoint(ClientHandle client);
        [DllImport(Library)] public static extern int wits_poll_checkpoint(
            ClientHandle client, void** data, nuint* size);
        [DllImport(Library)] public static extern int wits_wait_for_checkpoint(
            ClientHandle client, uint timeout_ms, void** data, nuint* size);
        [DllImport(Library)] public static extern int wits_get_status(ClientHandle client, wits_status** status);
    }
}
