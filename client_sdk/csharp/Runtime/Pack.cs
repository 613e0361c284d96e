#nullable enable
using System;
using System.Collections.Generic;
using static Wits.Native;

namespace Wits
{
    /// <summary>
    /// A compiled pack, for embedded matches. It never changes, so any threads may share it.
    /// Disposing of it does not affect the clients that play it.
    /// </summary>
    public sealed unsafe class Pack : IDisposable
    {
        private Pack(PackHandle handle, int result)
        {
            wits_pack_info* info;
            if (wits_pack_describe(handle, &info) != WITS_OK) throw new WitsException("out of memory");
            var messages = new PackMessage[(int)info->message_count];
            for (int i = 0; i < messages.Length; ++i) messages[i] = new PackMessage(info->messages[i]);
            if (result != WITS_OK)
            {
                string error = Lent.Text(wits_pack_error(handle));
                handle.Dispose();
                throw result == WITS_BAD_PACK ? new PackException(error, messages) : WitsException.Of(result, error);
            }
            Name = Lent.Text(info->name);
            Version = Lent.Text(info->version);
            Revision = Lent.Text(info->revision);
            Warnings = messages;
            Handle = handle;
        }

        public string Name { get; }
        public string Version { get; }

        /// <summary>As <see cref="Decisions.Revision"/> will be.</summary>
        public string Revision { get; }

        public IReadOnlyList<PackMessage> Warnings { get; }

        internal PackHandle Handle { get; }

        /// <summary>Compiles the pack in a folder, or a lone response script.</summary>
        /// <exception cref="PackException">It has an error.</exception>
        public static Pack FromDisk(string path)
        {
            using var scratch = new Scratch();
            var handle = new PackHandle();
            IntPtr made;
            int result = wits_pack_from_disk(WITS_ABI_VERSION, scratch.Text(path), &made);
            handle.Own(made);
            return new Pack(handle, result);
        }

        /// <summary>Compiles files that go by their paths from the pack's folder, such as "lang/fr.csv".</summary>
        /// <exception cref="PackException">It has an error.</exception>
        public static Pack FromMemory(IReadOnlyDictionary<string, byte[]> files)
        {
            if (files == null) throw new ArgumentNullException(nameof(files));
            using var scratch = new Scratch();
            int count = files.Count;
            wits_file* list = scratch.Array<wits_file>(count);
            var slots = new Span<wits_file>(list, count);
            int filled = 0;
            foreach (KeyValuePair<string, byte[]> file in files)
            {
                byte[] bytes = file.Value ?? throw new ArgumentException($"the bytes of '{file.Key}' are null");
                slots[filled++] = new wits_file
                {
                    path = scratch.Text(file.Key),
                    data = scratch.Copy<byte>(bytes),
                    size = (nuint)bytes.Length,
                };
            }
            var handle = new PackHandle();
            IntPtr made;
            int result = wits_pack_from_memory(WITS_ABI_VERSION, list, (nuint)filled, &made);
            handle.Own(made);
            return new Pack(handle, result);
        }

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>A mistake in a pack, as `wits check` reports it.</summary>
    public sealed class PackMessage
    {
        internal unsafe PackMessage(wits_pack_message* message)
        {
            File = Lent.Text(message->file);
            Line = message->line;
            Column = message->column;
            IsError = message->is_error != 0;
            Message = Lent.Text(message->message);
        }

        /// <summary>From the pack's folder.</summary>
        public string File { get; }

        /// <summary>Lines and columns count from 1.</summary>
        public int Line { get; }

        public int Column { get; }

        /// <summary>Otherwise a warning.</summary>
        public bool IsError { get; }

        public string Message { get; }

        public override string ToString() => $"{File}:{Line}:{Column}: {(IsError ? "error" : "warning")}: {Message}";
    }

    /// <summary>A pack did not load. The message has a line for each of its first errors.</summary>
    public sealed class PackException : WitsException
    {
        internal PackException(string message, IReadOnlyList<PackMessage> messages) : base(message) =>
            Messages = messages;

        /// <summary>Errors and warnings, in file order.</summary>
        public IReadOnlyList<PackMessage> Messages { get; }
    }
}
