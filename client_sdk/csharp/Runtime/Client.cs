#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using static Wits.Native;

namespace Wits
{
    public enum SubmitResult
    {
        Queued = WITS_OK,

        /// <summary>It joined the tick before, and gets no answer of its own. Only with MergeTicks.</summary>
        Merged = WITS_MERGED,

        /// <summary>Nothing was taken or lost: what was set goes with the next Submit. Poll to make room.</summary>
        Full = WITS_FULL,

        /// <summary>The match is over for this client; see <see cref="Client.Error"/>.</summary>
        Closed = WITS_CLOSED,
    }

    /// <summary>
    /// One match. Describe what changed, Submit it as a tick, and Poll for the decisions that answer
    /// each tick. For one thread at a time. A match that ends throws nothing: Submit then says Closed.
    /// </summary>
    public sealed unsafe partial class Client : IDisposable
    {
        private readonly ClientHandle handle = new ClientHandle();
        private readonly Scratch scratch = new Scratch();

        private Client() { }

        /// <summary>Why the client closed, or else why a call last failed, or else empty.</summary>
        public string Error => Kept(Lent.Text(wits_error(handle)));

        /// <summary>Decides in this process, as a server with the same pack would.</summary>
        public static Client Embed(Pack pack, MatchOptions? match = null, EmbeddedOptions? embedded = null)
        {
            if (pack == null) throw new ArgumentNullException(nameof(pack));
            var client = new Client();
            bool held = false;
            try
            {
                pack.Handle.DangerousAddRef(ref held);
                var options = (embedded ?? new EmbeddedOptions()).ToNative(pack.Handle.DangerousGetHandle());
                var matchOptions = (match ?? new MatchOptions()).ToNative(client.scratch);
                IntPtr made;
                int result = wits_embed(WITS_ABI_VERSION, &options, &matchOptions, &made);
                return client.Start(made, result);
            }
            finally
            {
                if (held) pack.Handle.DangerousRelease();
                client.scratch.Dispose();
            }
        }

        /// <summary>Returns at once, and connects in the background.</summary>
        /// <exception cref="PlatformNotSupportedException">The native library can only embed.</exception>
        public static Client Connect(RemoteOptions remote, MatchOptions? match = null)
        {
            if (remote == null) throw new ArgumentNullException(nameof(remote));
            var client = new Client();
            try
            {
                var options = remote.ToNative(client.scratch);
                var matchOptions = (match ?? new MatchOptions()).ToNative(client.scratch);
                IntPtr made;
                int result = wits_connect(WITS_ABI_VERSION, &options, &matchOptions, &made);
                return client.Start(made, result);
            }
            catch (EntryPointNotFoundException cause)
            {
                throw new PlatformNotSupportedException("this platform's Wits library can only embed a match", cause);
            }
            finally
            {
                client.scratch.Dispose();
            }
        }

        /// <summary>Hands over what was described as the tick at this time, in seconds.</summary>
        public SubmitResult Submit(double gameTime) => (SubmitResult)Check(wits_submit(handle, gameTime));

        /// <summary>Fills `decisions` with the answer to the oldest pending tick, if it has arrived.</summary>
        public bool Poll(Decisions decisions)
        {
            if (decisions == null) throw new ArgumentNullException(nameof(decisions));
            wits_decisions* lent;
            if (Check(wits_poll(handle, &lent)) != WITS_OK) return false;
            decisions.Fill(lent);
            return Kept(true);
        }

        /// <summary>Poll for tools: false after the timeout, or once a closed client has no more answers.</summary>
        public bool Wait(Decisions decisions, TimeSpan timeout)
        {
            if (decisions == null) throw new ArgumentNullException(nameof(decisions));
            wits_decisions* lent;
            if (Check(wits_wait(handle, Milliseconds.Of(timeout), &lent)) != WITS_OK) return false;
            decisions.Fill(lent);
            return Kept(true);
        }

        /// <summary>Asks for the match as it stands after the ticks submitted so far: a save file.</summary>
        public void RequestCheckpoint() => Check(wits_request_checkpoint(handle));

        /// <summary>Gives the answer to the latest request, if it has arrived.</summary>
        public bool PollCheckpoint([NotNullWhen(true)] out byte[]? checkpoint)
        {
            void* data;
            nuint size;
            checkpoint = Check(wits_poll_checkpoint(handle, &data, &size)) == WITS_OK ? Copy(data, size) : null;
            return checkpoint != null;
        }

        public bool WaitForCheckpoint([NotNullWhen(true)] out byte[]? checkpoint, TimeSpan timeout)
        {
            void* data;
            nuint size;
            int result = Check(wits_wait_for_checkpoint(handle, Milliseconds.Of(timeout), &data, &size));
            checkpoint = result == WITS_OK ? Copy(data, size) : null;
            return checkpoint != null;
        }

        /// <summary>Moves an embedded match to another pack, once the ticks submitted so far are decided.</summary>
        /// <exception cref="WitsException">It was not moved. A match that is not closed goes on as it was.</exception>
        public void Reload(Pack pack)
        {
            if (pack == null) throw new ArgumentNullException(nameof(pack));
            if (Check(wits_reload(handle, pack.Handle)) != WITS_OK) throw new WitsException(Error);
        }

        public Status GetStatus()
        {
            wits_status* lent;
            Check(wits_get_status(handle, &lent));
            return Kept(new Status(lent));
        }

        /// <summary>Ends the match, drops what is pending, and finishes the recording.</summary>
        public void Dispose() => handle.Dispose();

        private Client Start(IntPtr made, int result)
        {
            handle.Own(made);
            if (result == WITS_OK) return this;
            using (this) throw WitsException.Of(result, Error);
        }

        private int Check(int result) =>
            result >= WITS_OK || result == WITS_CLOSED ? result : throw WitsException.Of(result, Error);

        private byte[] Copy(void* data, nuint size) => Kept(new ReadOnlySpan<byte>(data, checked((int)size)).ToArray());

        // Keeps the finalizer from freeing what the library lent before `copy` is made of it.
        private T Kept<T>(T copy)
        {
            GC.KeepAlive(handle);
            return copy;
        }
    }
}
