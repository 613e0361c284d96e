#nullable enable
using System;
using static Wits.Native;

namespace Wits
{
    public enum ConnectionState
    {
        Connecting = WITS_STATE_CONNECTING,
        Connected = WITS_STATE_CONNECTED,

        /// <summary>For good; see <see cref="Client.Error"/>.</summary>
        Closed = WITS_STATE_CLOSED,

        /// <summary>A server was lost. Ticks queue until another takes over.</summary>
        Reconnecting = WITS_STATE_RECONNECTING,
    }

    /// <summary>How a match is going.</summary>
    public sealed class Status
    {
        internal unsafe Status(wits_status* lent)
        {
            State = (ConnectionState)lent->state;
            Match = Lent.Text(lent->match);
            PendingTicks = (int)lent->pending_ticks;
            DecisionAge = Precisely(lent->decision_age);
            RoundTrip = Precisely(lent->round_trip);
            Address = Lent.Text(lent->address);
            LastFailure = Lent.Text(lent->last_failure);
            Resumes = lent->resumes;
            InexactResumes = lent->inexact_resumes;
        }

        public ConnectionState State { get; }

        /// <summary>Its name, which a server may have chosen.</summary>
        public string Match { get; }

        public int PendingTicks { get; }

        /// <summary>The real time since the last answered tick was sent.</summary>
        public TimeSpan DecisionAge { get; }

        /// <summary>How long the last answer took.</summary>
        public TimeSpan RoundTrip { get; }

        /// <summary>The server in use, or last used.</summary>
        public string Address { get; }

        /// <summary>Why a server was last left, or not reached.</summary>
        public string LastFailure { get; }

        /// <summary>Times that the match went on with a new stream.</summary>
        public uint Resumes { get; }

        /// <summary>Those of them onto another revision of the pack, or version of Wits.</summary>
        public uint InexactResumes { get; }

        // Mono's TimeSpan.FromSeconds rounds to a millisecond.
        private static TimeSpan Precisely(double seconds) => new TimeSpan((long)(seconds * TimeSpan.TicksPerSecond));
    }
}
