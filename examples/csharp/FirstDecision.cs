// Gets a decision from the riot pack through P/Invoke, as a Unity or Godot script would.
using System;
using System.Runtime.InteropServices;

static class Wits
{
    const string Library = "wits_embedded";
    public const uint AbiVersion = 2;
    public const uint Forever = uint.MaxValue;
    public const int Ok = 0;

    public struct EmbeddedOptions
    {
        public uint Size;
        public IntPtr Pack;
        public UIntPtr MaxEntities, MaxKeys, MaxBytes, Threads, MaxWork;
    }

    // Structs that the library lends out may be declared only as far as they are read.
    public struct Decisions
    {
        public double Time;
        public IntPtr Revision, Orders;
        public UIntPtr OrderCount;
    }

    public struct Order
    {
        public ulong Id, Target;
        public uint Number;
        public float Score;
        public IntPtr State, Option, Job, Modifier, Params;
        public UIntPtr ParamCount;
        public IntPtr At; // A Position, if the order is aimed at a place.
    }

    public struct Position
    {
        public float X, Y, Z;
    }

    [DllImport(Library)] public static extern int wits_pack_from_disk(uint abi, string path, out IntPtr pack);
    [DllImport(Library)] public static extern void wits_pack_destroy(IntPtr pack);
    [DllImport(Library)] public static extern int wits_embed(uint abi, ref EmbeddedOptions embedded, IntPtr match, out IntPtr client);
    [DllImport(Library)] public static extern void wits_destroy(IntPtr client);
    [DllImport(Library)] public static extern IntPtr wits_error(IntPtr client);
    [DllImport(Library)] public static extern uint wits_fact_named(IntPtr client, string name);
    [DllImport(Library)] public static extern int wits_add_entity(IntPtr client, ulong id, string archetype);
    [DllImport(Library)] public static extern int wits_set_group(IntPtr client, ulong id, string group);
    [DllImport(Library)] public static extern int wits_set_number(IntPtr client, ulong id, uint fact, float value);
    [DllImport(Library)] public static extern int wits_submit(IntPtr client, double gameTime);
    [DllImport(Library)] public static extern int wits_wait(IntPtr client, uint timeoutMs, out IntPtr decisions);
}

static class FirstDecision
{
    static int Main(string[] arguments)
    {
        string folder = arguments.Length > 0 ? arguments[0] : "examples/riot";
        Wits.wits_pack_from_disk(Wits.AbiVersion, folder, out IntPtr pack);
        var embedded = new Wits.EmbeddedOptions { Size = (uint)Marshal.SizeOf<Wits.EmbeddedOptions>(), Pack = pack };
        Wits.wits_embed(Wits.AbiVersion, ref embedded, IntPtr.Zero, out IntPtr client);
        Wits.wits_pack_destroy(pack);

        Wits.wits_add_entity(client, 1, "medic");
        Wits.wits_add_entity(client, 2, "thug");
        Wits.wits_set_group(client, 1, "alpha");
        Wits.wits_set_group(client, 2, "alpha");
        Wits.wits_set_number(client, 2, Wits.wits_fact_named(client, "health"), 20);
        Wits.wits_submit(client, 0);

        // A pack that did not load shows here too.
        bool answered = Wits.wits_wait(client, Wits.Forever, out IntPtr answer) == Wits.Ok;
        if (answered) Print(Marshal.PtrToStructure<Wits.Decisions>(answer));
        else Console.Error.WriteLine(Marshal.PtrToStringUTF8(Wits.wits_error(client)));
        Wits.wits_destroy(client);
        return answered ? 0 : 1;
    }

    static void Print(Wits.Decisions decisions)
    {
        for (int i = 0; i < (int)decisions.OrderCount; ++i)
        {
            var order = Marshal.PtrToStructure<Wits.Order>(Marshal.ReadIntPtr(decisions.Orders, i * IntPtr.Size));
            string aim = order.Target.ToString();
            if (order.At != IntPtr.Zero)
            {
                var at = Marshal.PtrToStructure<Wits.Position>(order.At);
                aim = FormattableString.Invariant($"at {at.X} {at.Y} {at.Z}");
            }
            Console.WriteLine($"{order.Id} {Marshal.PtrToStringUTF8(order.Job)} {aim}");
        }
    }
}
