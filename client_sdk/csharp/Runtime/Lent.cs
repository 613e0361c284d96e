#nullable enable
using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Runtime.InteropServices;
using static Wits.Native;

namespace Wits
{
    // Copies what the library lends.
    internal static unsafe class Lent
    {
        private static readonly IReadOnlyDictionary<string, Value> NoValues =
            new ReadOnlyDictionary<string, Value>(new Dictionary<string, Value>());

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        // Gives `before` again if the text is still that, and ASCII.
        public static string Text(byte* text, string before)
        {
            int same = 0;
            while (same < before.Length && text[same] < 0x80 && text[same] == before[same]) ++same;
            return same == before.Length && text[same] == 0 ? before : Text(text);
        }

        public static IReadOnlyDictionary<string, Value> Values(wits_named_value* values, nuint count)
        {
            if (count == 0) return NoValues;
            var byName = new Dictionary<string, Value>((int)count);
            for (nuint i = 0; i < count; ++i) byName[Text(values[i].name)] = Value.FromNative(&values[i].value);
            return byName;
        }
    }
}
