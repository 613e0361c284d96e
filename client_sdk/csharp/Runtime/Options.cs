#nullable enable
using System;
using System.Threading;
using static Wits.Native;

namespace Wits
{
    /// <summary>What any match may be given. Zero and null stand for the default.</summary>
    public sealed class MatchOptions
    {
        public ulong Seed { get; set; }

        /// <summary>A saved match to go on from, with its own seed.</summary>
        public byte[]? Checkpoint { get; set; }

        /// <summary>Of lines, such as "pt-BR".</summary>
        public string? Language { get; set; }

        /// <summary>Of the match, for logs and the studio.</summary>
        public string? Name { get; set; }

        /// <summary>The path of a file to record the match in. Disposing of the client finishes it.</summary>
        public string? Record { get; set; }

        public ulong MaxRecordBytes { get; set; }

        /// <summary>A tick is pending from Submit until Poll returns its decisions.</summary>
        public uint MaxPendingTicks { get; set; }

        public ulong MaxPendingBytes { get; set; }

        /// <summary>Past those two bounds, joins ticks into one instead of refusing them.</summary>
        public bool MergeTicks { get; set; }

        /// <summary>Refuses a pack of another name.</summary>
        public string? PackName { get; set; }

        /// <summary>Refuses a pack of a lower version.</summary>
        public string? LeastPackVersion { get; set; }

        internal unsafe wits_match_options ToNative(Scratch scratch) => new wits_match_options
        {
            size = (uint)sizeof(wits_match_options),
            seed = Seed,
            checkpoint = Checkpoint == null ? null : scratch.Copy<byte>(Checkpoint),
            checkpoint_size = (nuint)(Checkpoint?.Length ?? 0),
            language = scratch.Text(Language),
            name = scratch.Text(Name),
            record = scratch.Text(Record),
            max_record_bytes = MaxRecordBytes,
            max_pending_ticks = MaxPendingTicks,
            max_pending_bytes = checked((nuint)MaxPendingBytes),
            merge_ticks = MergeTicks ? 1 : 0,
            pack_name = scratch.Text(PackName),
            least_pack_version = scratch.Text(LeastPackVersion),
        };
    }

    /// <summary>How a match is decided in this process. Passing a bound closes it; zero is the server's.</summary>
    public sealed class EmbeddedOptions
    {
        /// <summary>With 0, Submit decides the tick on its caller's thread. With 1, the client has its own.</summary>
        public uint Threads { get; set; }

        public uint MaxEntities { get; set; }

        /// <summary>Distinct names that the pack does not know.</summary>
        public uint MaxKeys { get; set; }

        public ulong MaxBytes { get; set; }

        /// <summary>The members of sets, targets and places that one tick may look at.</summary>
        public ulong MaxWork { get; set; }

        internal unsafe wits_embedded_options ToNative(IntPtr pack) => new wits_embedded_options
        {
            size = (uint)sizeof(wits_embedded_options),
            pack = pack,
            threads = Threads,
            max_entities = MaxEntities,
            max_keys = MaxKeys,
            max_bytes = checked((nuint)MaxBytes),
            max_work = checked((nuint)MaxWork),
        };
    }

    /// <summary>Where a match is decided. Zero and null stand for the default.</summary>
    public sealed class RemoteOptions
    {
        /// <summary>HOST:PORT, or several with commas between.</summary>
        public string? Address { get; set; }

        /// <summary>How long to wait for a server at first. Any timeout may be Timeout.InfiniteTimeSpan.</summary>
        public TimeSpan ConnectTimeout { get; set; }

        /// <summary>And after losing one.</summary>
        public TimeSpan ReconnectTimeout { get; set; }

        /// <summary>A replica is left when it ignores a ping for this long.</summary>
        public TimeSpan PingTimeout { get; set; }

        /// <summary>And when it owes an answer and sends nothing for this long.</summary>
        public TimeSpan AnswerTimeout { get; set; }

        /// <summary>Ticks are kept until a checkpoint covers them. Past this size, one is asked for.</summary>
        public ulong MaxReplayBytes { get; set; }

        public string? Token { get; set; }

        /// <summary>Any of the other Tls options turns it on too.</summary>
        public bool Tls { get; set; }

        /// <summary>PEM text, not a path, as are the certificate and the key.</summary>
        public string? TlsCa { get; set; }

        public string? TlsCertificate { get; set; }
        public string? TlsKey { get; set; }
        public string? TlsServerName { get; set; }

        internal unsafe wits_remote_options ToNative(Scratch scratch) => new wits_remote_options
        {
            size = (uint)sizeof(wits_remote_options),
            address = scratch.Text(Address),
            connect_timeout_ms = Milliseconds.Of(ConnectTimeout),
            reconnect_timeout_ms = Milliseconds.Of(ReconnectTimeout),
            ping_timeout_ms = Milliseconds.Of(PingTimeout),
            answer_timeout_ms = Milliseconds.Of(AnswerTimeout),
            max_replay_bytes = checked((nuint)MaxReplayBytes),
            token = scratch.Text(Token),
            tls = Tls ? 1 : 0,
            tls_ca = scratch.Text(TlsCa),
            tls_certificate = scratch.Text(TlsCertificate),
            tls_key = scratch.Text(TlsKey),
            tls_server_name = scratch.Text(TlsServerName),
        };
    }

    internal static class Milliseconds
    {
        public static uint Of(TimeSpan timeout)
        {
            if (timeout == Timeout.InfiniteTimeSpan) return WITS_FOREVER;
            if (timeout < TimeSpan.Zero) throw new ArgumentOutOfRangeException(nameof(timeout), "it is negative");
            return (uint)Math.Min(Math.Ceiling(timeout.TotalMilliseconds), WITS_FOREVER);
        }
    }
}
