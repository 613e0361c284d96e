using System.IO;
using System.Threading;
using Wits;
using static Program;

// The server wants a token and a certificate, which are in the folder.
static class Remote
{
    public static void TokenAndCertificatesLetTheGameIn()
    {
        using Client client = Client.Connect(Options());
        Equal(client.Decide(7).Time, 7);
    }

    public static void WrongTokenClosesTheMatch()
    {
        RemoteOptions options = Options();
        options.Token = "not-the-one-that-it-wants";
        using Client client = Client.Connect(options);
        Mentions(client.Refusal(), "token");
    }

    public static void ReloadIsRefusedAndTheMatchGoesOn()
    {
        using Client client = Client.Connect(Options());
        using Pack pack = Pack.FromDisk(PackFolder);
        Mentions(Throws<WitsException>(() => client.Reload(pack)).Message, "embedded");
        Equal(client.Decide(7).Time, 7);
    }

    static RemoteOptions Options() => new RemoteOptions
    {
        Address = Address,
        ConnectTimeout = Patience,
        ReconnectTimeout = Timeout.InfiniteTimeSpan,
        Token = Read("token"),
        TlsCa = Read("tls.crt"),
        TlsCertificate = Read("game.crt"),
        TlsKey = Read("game.key"),
    };

    static string Read(string name) => File.ReadAllText(Path.Combine(Folder, name));
}
