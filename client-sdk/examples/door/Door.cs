// Opens the door of door.toml. Usage: mono Door.exe [HOST:PORT [ROOM]]
using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Interlock;

static class Door
{
    static int Main(string[] args)
    {
        var config = new ClientConfig { Server = args.ElementAtOrDefault(0), Room = args.ElementAtOrDefault(1) };
        var clock = Stopwatch.StartNew();
        using (var client = new Client(config))
        {
            while (true)
            {
                Thread.Sleep(16);
                client.SetPose(new Pose { Feet = new Vec3(0, 0, 0), View = new Vec3(1, 0, 0) });
                foreach (Event next in client.Update(clock.Elapsed.TotalSeconds))
                {
                    switch (next.Kind)
                    {
                        case EventKind.Connected: // A game calls these two from its use key.
                            client.Press();
                            client.Release();
                            break;
                        case EventKind.StateChanged:
                            Console.WriteLine($"the door is {next.Name}{(next.Predicted ? " (predicted)" : "")}");
                            break;
                        case EventKind.Verdict:
                            if (next.Outcome != Outcome.Committed) return Finish(next.Why.Reason.Name(), 1);
                            return Finish("the server agrees", 0);
                        case EventKind.Denied:
                            return Finish("there is nothing to use here", 1);
                        case EventKind.Disconnected:
                            return Finish(next.Name, 1);
                    }
                }
            }
        }
    }

    static int Finish(string text, int exitCode)
    {
        Console.WriteLine(text);
        return exitCode;
    }
}
