using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Wits;
using static Program;

static class Embedded
{
    public static void PackFromMemoryIsTheOneOnDisk()
    {
        using Pack disk = Pack.FromDisk(PackFolder);
        using Pack memory = Pack.FromMemory(Files());
        Equal((memory.Name, memory.Version, memory.Revision), ("gate", "1.2", disk.Revision));
        using Client client = Client.Embed(memory);
        Equal(client.Decide(2.5).Revision, disk.Revision);
        Equal(client.Decide(3.5).Time, 3.5);
        Equal((Library.AbiVersion >= 2, Library.Version.Count(c => c == '.')), (true, 2));
    }

    public static void PackWithAnErrorSaysWhere()
    {
        var thrown = Throws<PackException>(() => Pack.FromMemory(Files("behaviors:\n", "behaviours:\n")));
        PackMessage message = thrown.Messages.First(each => each.Message.Contains("behaviours"));
        int line = Array.IndexOf(File.ReadAllLines(Path.Combine(PackFolder, "pack.yaml")), "behaviors:") + 1;
        Equal((message.File, message.Line, message.Column, message.IsError), ("pack.yaml", line, 1, true));
        Mentions(thrown.Message, message.ToString());
        Mentions(Throws<PackException>(() => Pack.FromDisk(Path.Combine(Folder, "absent"))).Message, "absent");
        Throws<ArgumentException>(() => Pack.FromDisk(null!));
    }

    public static void ReloadKeepsTheMatchAndTakesUpTheEdit()
    {
        using Client client = Start();
        client.AddEntity(1, "porter");
        Order lift = client.Decide().Orders.Single();
        using Pack edited = Pack.FromMemory(Files("job: carry", "job: haul"));
        client.Reload(edited);
        client.ReportOrder(1, lift.Number);
        Decisions decisions = client.Decide(1);
        Equal((decisions.Revision, decisions.Orders.Last().Job), (edited.Revision, "haul"));
    }

    public static void DisposedPackThrows()
    {
        Pack pack = Pack.FromDisk(PackFolder);
        using Client client = Client.Embed(pack);
        pack.Dispose();
        Throws<ObjectDisposedException>(() => Client.Embed(pack));
        Throws<ObjectDisposedException>(() => client.Reload(pack));
    }

    public static void AnswerIsThereAsSubmitReturns()
    {
        using Client client = Start();
        client.Submit(0);
        Equal(client.Poll(new Decisions()), true);
    }

    public static void PassingABoundClosesTheMatch()
    {
        using Pack pack = Pack.FromDisk(PackFolder);
        using Client client = Client.Embed(pack, embedded: new EmbeddedOptions { Threads = 1, MaxEntities = 1 });
        client.AddEntity(1, "guard");
        client.AddEntity(2, "guard");
        Mentions(client.Refusal(), "entities");
    }

    public static void ClientsThatAreForgottenAreEndedByTheCollector()
    {
        const int Clients = 40;
        int Threads() => Directory.GetDirectories("/proc/self/task").Length;
        using Pack pack = Pack.FromDisk(PackFolder);
        var clients = new List<Client>();
        var maker = new Thread(() =>
        {
            for (int i = 0; i < Clients; ++i) clients.Add(Client.Embed(pack, null, new EmbeddedOptions { Threads = 1 }));
        });
        maker.Start();
        maker.Join();
        int before = Threads();
        clients.Clear();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(before - Threads() > Clients / 2, true);
    }

    static Dictionary<string, byte[]> Files(string old = "\0", string edited = "") =>
        Directory.GetFiles(PackFolder).ToDictionary(
            path => Path.GetFileName(path),
            path => Encoding.UTF8.GetBytes(File.ReadAllText(path).Replace(old, edited)));
}
