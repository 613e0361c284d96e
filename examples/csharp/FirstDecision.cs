// Gets a decision from the riot pack, through the Wits package.
using System;
using Wits;

static class FirstDecision
{
    static int Main(string[] arguments)
    {
        try
        {
            return Play(arguments.Length > 0 ? arguments[0] : "examples/riot");
        }
        catch (PackException refused)
        {
            Console.Error.WriteLine(refused.Message);
            return 1;
        }
    }

    static int Play(string folder)
    {
        using Pack pack = Pack.FromDisk(folder);
        using Client client = Client.Embed(pack, new MatchOptions { Seed = 1 });
        Fact health = client.FactNamed("health");
        var decisions = new Decisions();

        client.AddEntity(1, "medic");
        client.AddEntity(2, "thug");
        client.SetGroup(1, "alpha");
        client.SetGroup(2, "alpha");
        client.SetNumber(2, health, 20);
        if (client.Submit(gameTime: 0) == SubmitResult.Closed)
        {
            Console.Error.WriteLine(client.Error);
            return 1;
        }

        while (client.Poll(decisions))
        {
            foreach (Order order in decisions.Orders)
                Console.WriteLine($"{order.Id} {order.Job} {order.At?.ToString() ?? order.Target.ToString()}");
        }
        return 0;
    }
}
