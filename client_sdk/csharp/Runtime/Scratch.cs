#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Wits.Native;

namespace Wits
{
    // Holds the arguments of one call outside the managed heap. It can be used again once disposed.
    internal sealed unsafe class Scratch : IDisposable
    {
        private const int HeaderBytes = 8; // The address of the block before.
        private IntPtr last;

        public T* Array<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(HeaderBytes + count * sizeof(T)));
            *(IntPtr*)block = last;
            last = block;
            return (T*)(block + HeaderBytes);
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Array<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        // Null stays null, for the library to take as the default or to refuse.
        public byte* Text(string? text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("text may not hold U+0000");
            int size = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Array<byte>(size + 1);
            fixed (char* chars = text) Encoding.UTF8.GetBytes(chars, text.Length, bytes, size);
            bytes[size] = 0;
            return bytes;
        }

        public wits_named_value* Facts(ReadOnlySpan<NamedValue> facts)
        {
            wits_named_value* copy = Array<wits_named_value>(facts.Length);
            // Debian's Mono declares a ReadOnlySpan's indexer in a way that Roslyn refuses.
            ref NamedValue first = ref MemoryMarshal.GetReference(facts);
            Span<NamedValue> items = MemoryMarshal.CreateSpan(ref first, facts.Length);
            for (int i = 0; i < items.Length; ++i)
            {
                copy[i].name = Text(items[i].Name);
                copy[i].value = items[i].Value.ToNative(this);
            }
            return copy;
        }

        public void Dispose()
        {
            while (last != IntPtr.Zero)
            {
                IntPtr block = last;
                last = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }
    }
}
