using System;
using System.Linq;
using Wits;
using static Program;

// The native library can only embed, as on Windows.
static class WithoutRemote
{
    public static void ConnectThrowsAndEmbedPlays()
    {
        Throws<PlatformNotSupportedException>(() => Client.Connect(new RemoteOptions()));
        using Client client = Start();
        client.AddEntity(1, "porter");
        Equal(client.Decide().Orders.Single().Id, 1UL);
    }
}
