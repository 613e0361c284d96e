#nullable enable
using System;
using static Wits.Native;

namespace Wits
{
    /// <summary>The native library that was loaded.</summary>
    public static unsafe class Library
    {
        /// <summary>Such as "0.1.0".</summary>
        public static string Version => Lent.Text(wits_version());

        /// <summary>Of its C ABI. This package works with every later one.</summary>
        public static uint AbiVersion => wits_abi_version();
    }

    /// <summary>Wits could not do what was asked. A wrong argument is an ArgumentException instead.</summary>
    public class WitsException : Exception
    {
        internal WitsException(string message) : base(message) { }

        internal static Exception Of(int result, string message) =>
            result == WITS_BAD_ARGUMENT ? new ArgumentException(message) : (Exception)new WitsException(message);
    }
}
