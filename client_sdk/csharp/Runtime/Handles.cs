#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wits
{
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Own(IntPtr made) => SetHandle(made);
    }

    internal sealed class PackHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.wits_pack_destroy(handle);
            return true;
        }
    }

    internal sealed class ClientHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.wits_destroy(handle);
            return true;
        }
    }
}
