// Runs one check, as tests/end_to_end/csharp_package.py asks: CLASS METHOD FOLDER [ADDRESS].
// FOLDER holds the pack, and whatever else the check is given or leaves.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using Wits;

static class Program
{
    public static readonly TimeSpan Patience = TimeSpan.FromMinutes(1);

    public static string Folder { get; private set; } = "";
    public static string? Address { get; private set; }
    public static string PackFolder => Path.Combine(Folder, "pack");

    static void Main(string[] arguments)
    {
        Folder = arguments[2];
        Address = arguments.Length > 3 ? arguments[3] : null;
        Type.GetType(arguments[0])!.GetMethod(arguments[1])!.Invoke(null, null);
    }

    public static Client Start(MatchOptions? match = null)
    {
        if (Address != null) return Client.Connect(new RemoteOptions { Address = Address }, match);
        using Pack pack = Pack.FromDisk(PackFolder);
        return Client.Embed(pack, match);
    }

    public static Decisions Decide(this Client client, double time = 0)
    {
        var decisions = new Decisions();
        client.Submit(time);
        if (!client.Wait(decisions, Patience)) throw new Exception($"no answer: {client.Error}");
        return decisions;
    }

    // Plays until the match closes, and says why it did.
    public static string Refusal(this Client client)
    {
        client.Submit(0);
        Equal(client.Wait(new Decisions(), Patience), false);
        Equal((client.GetStatus().State, client.Submit(1)), (ConnectionState.Closed, SubmitResult.Closed));
        return client.Error;
    }

    public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
            throw new Exception($"line {line}: {actual} is not {expected}");
    }

    public static void Mentions(string text, string part, [CallerLineNumber] int line = 0)
    {
        if (!text.Contains(part)) throw new Exception($"line {line}: '{text}' lacks '{part}'");
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"line {line}: nothing was thrown");
    }
}
