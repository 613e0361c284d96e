using System;
using System.IO;
using System.Linq;
using Wits;
using static Program;

// Each of these is run embedded, and against a server.
static class EveryBackEnd
{
    const ulong Thief = ulong.MaxValue - 1;

    public static void OrderHasItsTargetAndParams()
    {
        using Client client = Start();
        Arm(client);
        Order order = client.Decide().Orders.Single();
        Equal((order.Id, order.Option, order.Job, order.Target, order.At), (1UL, "attack", "attack", Thief, null));
        Equal(order.Params["weapon"].Text, "épée");
        Equal(order.Params["reach"].Number, 1.5);
        Equal(order.Params["loud"].Bool, true);
        Equal(order.Params["from"].Position, new Position(1, 2, 3));
        Throws<InvalidOperationException>(() => _ = order.Params["reach"].Text);
    }

    public static void FactsOfEveryTypeReachThePack()
    {
        using Client client = Start();
        Arm(client);
        client.AddEntity(3, "player");
        client.SetValue(1, client.FactNamed("enemy"), default);
        client.SetEntities(1, client.FactNamed("route"), stackalloc ulong[] { Thief, 3 });
        Equal(client.Decide().Orders.Single().Target, Thief);

        client.SetValue(1, client.FactNamed("route"), new ulong[] { 3 });
        Equal(client.Decide(1).Orders.Single().Target, 3UL);

        client.SetPosition(1, client.FactNamed("home"), 10, 20, 30);
        client.SetWorld(client.FactNamed("alarm"), true);
        Equal(client.Decide(2).Orders.Single().At, new Position(11, 20, 30));

        client.AddEntity(4, "guard");
        client.SetValue(4, client.FactNamed("home"), new Position(-5, 6, 7));
        client.Remove(1);
        Equal(client.Decide(3).Orders.Single(order => order.Id == 4).At, new Position(-4, 6, 7));
    }

    public static void LineHasAllThatThePackWroteInTheChosenLanguage()
    {
        using Client client = Start(new MatchOptions { Language = "fr" });
        Arm(client);
        Greet(client);
        Line line = client.Decide().Lines.Single();
        Equal(line.Text, "Halte, Zoë 盗 ! Il est 9.5, dit Ruiz.");
        Equal((line.Id, line.Concept, line.Rule, line.Key, line.Audio), (1UL, "hello", "greet", "greet_1", "halt.ogg"));
        Equal((line.Seconds, line.Predelay, line.WeaponDelay, line.SoundLevel), (30f, 0.25f, 2f, "loud"));
        Equal((line.NoScene, line.StopOnNonIdle, line.Cuts), (true, false, 0u));
        Equal((line.Fire!.Target, line.Fire.Input, line.Fire.Delay), ("bell", "Ring", 0.5f));
        Equal(line.Args["event.hour"].Text, "9.5");
    }

    public static void SpeakerIsBusyUntilInterruptedOrReported()
    {
        using Client client = Start();
        Arm(client);
        Greet(client);
        Line first = client.Decide().Lines.Single();
        Greet(client);
        Equal(client.Decide(1).Lines.Count, 0);
        Greet(client, interrupt: true);
        Line second = client.Decide(2).Lines.Single();
        Equal(second.Cuts, first.Number);
        client.ReportLine(1, second.Number);
        client.Decide(3);
        client.AddContext(1, "bound", true, seconds: 60);
        client.AddEvent(1, "oath");
        Equal(client.Decide(9).Lines.Single().Text, "I swear.");
    }

    public static void ReportsMoveABrain()
    {
        using Client client = Start();
        client.AddEntity(1, "porter");
        client.AddEntity(2, "porter");
        Order[] lifts = client.Decide().Orders.ToArray();
        client.ReportOrder(1, lifts[0].Number);
        client.ReportOrder(2, lifts[1].Number, Outcome.Failed);
        Equal(string.Join(" ", client.Decide(1).Orders.Select(order => order.State)), "carry rest");
    }

    public static void SpawnRequestIsAnswered()
    {
        using Client client = Start();
        client.RequestSpawn(20, "yard", "raider", "red");
        Spawn spawn = client.Decide().Spawns.Single();
        Equal((spawn.Id, spawn.Zone, spawn.Point), (20UL, "woods", "oak"));
        Equal((spawn.Arena, spawn.Archetype, spawn.Group), ("yard", "raider", "red"));
    }

    public static void FactThatDoesNotFitIsANotice()
    {
        using Client client = Start();
        client.AddEntity(1, "guard");
        client.SetValue(1, client.FactNamed("ammo"), "plenty");
        Notice notice = client.Decide().Notices.Single();
        Equal(notice.Id, 1UL);
        Mentions(notice.Message, "ammo");
    }

    public static void CheckpointGoesOnInANewClient()
    {
        using Client client = Start();
        client.AddEntity(1, "porter");
        Order lift = client.Decide().Orders.Single();
        Equal(client.PollCheckpoint(out _), false);
        client.RequestCheckpoint();
        Equal(client.WaitForCheckpoint(out byte[]? saved, Patience), true);

        using Client loaded = Start(new MatchOptions { Checkpoint = saved });
        loaded.ReportOrder(1, lift.Number);
        Equal(loaded.Decide(1).Orders.Single().Job, "carry");
        Throws<ArgumentException>(() => Start(new MatchOptions { Checkpoint = new byte[0] }));
    }

    public static void ExplanationComesWithItsTick()
    {
        using Client client = Start();
        Arm(client);
        client.Explain(1, whyNot: "go_home");
        Explanation why = client.Decide().Explanations.Single();
        Equal((why.Id, why.WhyNot, why.Error), (1UL, "go_home", ""));
        Mentions(why.Text, "Why not go_home?");
        Mentions(why.Json, "\"why_not\":{");
    }

    // The caller replays the file.
    public static void MatchIsNamedAndRecorded()
    {
        using Client client = Start(new MatchOptions { Name = "finale", Record = Path.Combine(Folder, "é.witsrec") });
        Arm(client);
        client.Decide();
        Status status = client.GetStatus();
        Equal((status.State, status.Match, status.PendingTicks), (ConnectionState.Connected, "finale", 0));
        Equal((status.Address, status.Resumes, status.RoundTrip > TimeSpan.Zero), (Address ?? "", 0u, true));
    }

    public static void BacklogIsRefusedOrMerged()
    {
        using Client refusing = Start(new MatchOptions { MaxPendingTicks = 1 });
        Equal((refusing.Submit(0), refusing.Submit(1)), (SubmitResult.Queued, SubmitResult.Full));
        using Client merging = Start(new MatchOptions { MaxPendingTicks = 1, MergeTicks = true });
        Equal(Enumerable.Range(0, 3).Select(time => merging.Submit(time)).ToArray()[2], SubmitResult.Merged);
    }

    public static void AnotherPackClosesTheMatchAndThrowsNothing()
    {
        using Client other = Start(new MatchOptions { PackName = "riot" });
        Mentions(other.Refusal(), "riot");
        using Client older = Start(new MatchOptions { LeastPackVersion = "1.10" });
        Mentions(older.Refusal(), "1.10");
    }

    public static void WrongArgumentThrowsAndTheMatchGoesOn()
    {
        using Client client = Start();
        using Client other = Start();
        Fact name = client.FactNamed("name");
        Throws<ArgumentException>(() => client.SetNumber(1, default, 1));
        Throws<ArgumentException>(() => client.SetNumber(1, other.FactNamed("ammo"), 1));
        Throws<ArgumentException>(() => client.SetSymbol(1, name, other.SymbolNamed("Ruiz")));
        Throws<ArgumentException>(() => client.FactNamed(null!));
        Throws<ArgumentException>(() => client.AddEntity(1, null!));
        Throws<ArgumentException>(() => client.SetGroup(1, "red\0blue"));
        Throws<ArgumentException>(() => client.AddEvent(1, "hello", new NamedValue[1]));
        Throws<ArgumentException>(() => client.ReportOrder(1, 1, 0));
        Throws<ArgumentException>(() => client.Poll(null!));
        Throws<ArgumentException>(() => client.Wait(new Decisions(), TimeSpan.FromSeconds(-1)));
        Arm(client);
        Equal(client.Decide().Orders.Single().Job, "attack");
    }

    public static void DisposedClientThrows()
    {
        Client client = Start();
        Fact ammo = client.FactNamed("ammo");
        client.Dispose();
        client.Dispose();
        Throws<ObjectDisposedException>(() => client.SetNumber(1, ammo, 1));
        Throws<ObjectDisposedException>(() => client.Poll(new Decisions()));
    }

    public static void DescribingAndPollingAQuietTickAllocatesNothing()
    {
        using Client client = Start();
        Fact ammo = client.FactNamed("ammo"), brave = client.FactNamed("brave"), name = client.FactNamed("name");
        Fact enemy = client.FactNamed("enemy"), home = client.FactNamed("home"), route = client.FactNamed("route");
        Fact alarm = client.FactNamed("alarm");
        Symbol ruiz = client.SymbolNamed("Ruiz");
        var decisions = new Decisions();
        var facts = new NamedValue[1];
        ulong[] itself = { 1 };
        int answered = 0;

        long Allocated(Action action)
        {
            action(); // The runtime allocates as it first binds a call.
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 200; ++i) action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        void Frame()
        {
            client.AddEntity(1, "player");
            client.SetGroup(1, "rouge é");
            client.SetNumber(1, ammo, answered);
            client.SetBool(1, brave, true);
            client.SetSymbol(1, name, ruiz);
            client.SetEntity(1, enemy, 1);
            client.SetPosition(1, home, 1, 2, 3);
            client.SetEntities(1, route, itself);
            client.SetValue(1, name, "Zoë");
            client.SetValue(1, route, itself);
            client.SetWorld(alarm, false);
            facts[0] = ("where", new Position(1, 2, 3));
            client.AddEvent(1, "oath", facts);
            client.AddContext(1, "bound", false);
            client.Submit(answered);
            if (client.Wait(decisions, Patience) && !client.Poll(decisions)) ++answered;
        }

        Equal(Allocated(() => client.GetStatus()) > 0, true); // So the count works on this runtime.
        Equal((Allocated(Frame), answered), (0L, 201));
    }

    static void Arm(Client client)
    {
        client.AddEntity(1, "guard");
        client.AddEntity(Thief, "player");
        client.SetSymbol(1, client.FactNamed("name"), client.SymbolNamed("Ruiz"));
        client.SetValue(Thief, client.FactNamed("name"), "Zoë 盗");
        client.SetNumber(1, client.FactNamed("ammo"), 3);
        client.SetBool(1, client.FactNamed("brave"), true);
        client.SetEntity(1, client.FactNamed("enemy"), Thief);
    }

    static void Greet(Client client, bool interrupt = false) =>
        client.AddEvent(1, "hello", new NamedValue[] { ("who", Thief), ("hour", 9.5) }, interrupt);
}
