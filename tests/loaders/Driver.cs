// Prints what Ledgework.cs makes of a file, for loaders.c.  Usage: Driver rows|works|names FILE
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Ledgework;

static class Driver
{
    static readonly TextWriter Out = new StreamWriter(Console.OpenStandardOutput());

    static void Print(FormattableString line) => Out.WriteLine(FormattableString.Invariant(line));

    static void PrintRow(Character character, double tick)
    {
        State s = character.StateAt(tick);
        int elapsed, waited = s.Stop == null ? -1 : s.Waited;
        Step step = character.StepAt(tick, out elapsed);
        int visits = character.Visits(tick - 0.5, tick).Count(), cues = character.ClipEvents(tick - 0.5, tick).Count();
        string events = string.Join(" ", s.Events);
        Print($"{s.Place.X:F4},{s.Place.Y:F4},{s.Mode},{s.Facing},{events},{s.Stop?.Event}:{waited},{step?.Do}:{elapsed},{visits},{s.Clip},{cues},{s.Cell.X}:{s.Cell.Y}:{(s.Mirrored ? 1 : 0)}");
    }

    static void PrintNames(Level level)
    {
        Item gate = level.Find("gate"), yard = level.FindMarker("yard");
        Character bo = level.FindCharacter("bo");
        Properties own = level.Properties, gates = gate.Properties;
        var visits = bo.Visits(-bo.Offset - 0.5, 2 * bo.LapTicks - bo.Offset - 0.5);
        string events = string.Join(" ", visits.Select(stop => stop.Event).Where(name => name != null));
        string found = level.FindMarker("bo") == null ? "none" : "found";
        Print($"{level.Name}");
        Print($"{own["__type"]}\t{own[""]}\t{own["two words"]}\t{own.Get("gravity", 0f)}");
        Print($"{gate.Model}\t{gate.Layer.Name}\t{gates.Get("team", "")}\t{gates.Get("hits", 0)}\t{((List<object>)gates["keys"])[1]}");
        Print($"{level.FindId(gates.Get("opens", "")).Name}\t{yard.Position.X}\t{yard.Area.Left}\t{bo.Properties["pay"]}\t{bo.Sight["range"]}");
        Print($"{events}\t{found}");
    }

    static void PrintWorks(Level level)
    {
        foreach (string name in new[] { "lift", "blade", "raft" }) {
            Sequence sequence = level.Find(name).Sequence;
            for (int tick = -300; tick <= 300; tick++) {
                Vec at = sequence.ShiftAt(tick).Apply(new Vec(30, -70));
                string ends = string.Concat(sequence.Endings(tick - 1.5, tick - 0.5).Select(step => (step.Event ?? step.Do) + ";"));
                Print($"{at.X:F4},{at.Y:F4},{ends}");
            }
        }
        var off = new HashSet<Item>();
        var m = new Properties { { "width", 24.0 }, { "height", 48.0 }, { "jump_height", 96.0 }, { "max_fall", 240.0 } };
        for (int x = -100; x <= 200; x++) {
            Item pickup = level.TakePickup(off, ref m, new Vec(x, 100));
            if (pickup != null)
                Print($"{x} {pickup.Name} {level.Doors.Count(off.Contains)} {m["width"]} {m["min_jump_height"]} {m.Get("air_jumps", 0)} {m.Get("max_fall", -1)}");
        }
    }

    static int Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        using (Out) {
            try {
                Level level = Level.Parse(File.ReadAllText(arguments[1]));
                if (arguments[0] == "names") PrintNames(level);
                else if (arguments[0] == "works") PrintWorks(level);
                else
                    foreach (Character character in level.Characters)
                        for (double tick = -character.Art.Ticks; tick <= character.Art.Ticks; tick += 0.5)
                            PrintRow(character, tick);
                return 0;
            } catch (LevelException error) {
                Out.WriteLine(error.Message);
                return 2;
            }
        }
    }
}
