// Reads a level that Ledgework exported as baked JSON. For Unity, MonoGame and .NET. MIT licence.
//
//     Level level = Level.Parse(File.ReadAllText("keep.json"));
//     State state = level.FindCharacter("ada").StateAt(seconds * level.TicksPerSecond);
//
// Places are in pixels, with Y down. A tick may be negative or fractional. baked-json.md describes
// the fields. With Mono's compiler, add -r:System.Runtime.Serialization.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;

namespace Ledgework
{
    /// <summary>The text is not a level that this loader can read. The message says why.</summary>
    public sealed class LevelException : Exception
    {
        public LevelException(string message) : base(message) { }
    }

    public struct Vec
    {
        public double X, Y;
        public Vec(double x, double y) { X = x; Y = y; }

        /// <summary>In the units of an engine whose Y goes up, such as Unity.</summary>
        public Vec YUp(double pixelsPerUnit) => new Vec(X / pixelsPerUnit, -Y / pixelsPerUnit);
    }

    public struct Box { public double Left, Top, Right, Bottom; }

    /// <summary>sRGB, and not premultiplied.</summary>
    public struct Rgba { public byte R, G, B, A; }

    /// <summary>V grows downwards: with Y up, use 1 - V.</summary>
    public struct Vertex { public Vec Place; public float U, V; public Rgba Color; }

    /// <summary>A part of a flipbook's picture, and the way from its top left to the feet.</summary>
    public struct Cell { public int X, Y, Width, Height, FeetX, FeetY; }

    public sealed class Picture { public string Path; public int Width, Height; }
    public sealed class Background { public Rgba TopColor, BottomColor; public double Top, Bottom; }
    public sealed class Shape { public Item Item; public string Collision; public Vec[] Points; public bool Loop, Hole; }

    /// <summary>Values are string, double, bool, List&lt;object&gt;, Properties or null.</summary>
    public sealed class Properties : Dictionary<string, object>
    {
        /// <summary>The fallback, unless there is one of that name and type.</summary>
        public T Get<T>(string name, T fallback)
        {
            object value;
            if (!TryGetValue(name, out value)) return fallback;
            if (value is double && fallback is int) value = (int)(double)value;
            if (value is double && fallback is float) value = (float)(double)value;
            return value is T ? (T)value : fallback;
        }
    }

    public class Named { public string Name; public Properties Properties; }

    public sealed class Kind : Named { public Properties Movement; }

    public sealed class Receiver : Named
    {
        public string Material;
        public Picture Left, Right; // of a print; may be null
        public Vec Size;
        public Rgba Tint;
        public double Intensity, Fade;
        public Vec[][] Ground; // each stretch has its left end and its right
    }

    public sealed class LayerMesh
    {
        public string Item, Wrap, Blend; // "clamp", "repeat" or "strip"; "normal", "multiply" or "add"
        public Picture Picture; // null for the colours alone
        public AnimatedObject StillOf; // may be null
        public Vertex[] Vertices;
        public int[] Triangles;
    }

    public sealed class Layer : Named
    {
        public bool Visible;
        public Rgba Tint;
        public Vec Parallax;
        public LayerMesh[] Meshes;
    }

    public sealed class AnimatedObject
    {
        public Flipbook Flipbook; // null if it has only its still
        public int Offset;
        public Rgba Tint;
        public double[] Matrix;
        public Cell CellAt(double tick) => Flipbook.Clips[0].CellAt(tick + Offset);
    }

    public sealed class Flipbook
    {
        public Picture Picture;
        public double Scale; // the picture's pixels for each of the world's
        public Cell[] Cells;
        public Clip[] Clips;
        public Clip FindClip(string name) => Array.Find(Clips, clip => clip.Name == name);
    }

    public class Timed { public int Tick; }
    public sealed class CellKey : Timed { public Cell Cell; public bool Mirrored; }
    public sealed class ClipCue : Timed { public string Name, Payload; }
    public sealed class Waypoint : Timed { public Vec Place; public string Mode; public int Facing; public string[] Events; }
    public sealed class Stop : Timed { public Vec Place; public int Wait, Facing; public string Marker, Clip, Event; }
    public sealed class Step : Timed { public string Do; public int Ticks; public Vec From, To, Launch, Velocity; public double Stray; }

    public sealed class Clip
    {
        public string Name;
        public bool Loops;
        public int Ticks;
        public double Stride;
        public CellKey[] Keys;

        /// <summary>The cell that shows so many ticks after it began.</summary>
        public Cell CellAt(double tick) =>
            Keys[Timing.Latest(Keys, Timing.Wrap(Loops ? tick : Math.Max(0, Math.Min(tick, Ticks - 1)), 0, Ticks))].Cell;
    }

    public sealed class Art { public Flipbook Flipbook; public int Ticks; public CellKey[] Keys; public ClipCue[] Clips, Events; }

    /// <summary>A point u, v goes to A u + C v + X, B u + D v + Y.</summary>
    public struct Shift
    {
        public double A, B, C, D, X, Y;
        public Vec Apply(Vec p) => new Vec(A * p.X + C * p.Y + X, B * p.X + D * p.Y + Y);
    }

    /// <summary>From where an item was placed: the way that it has gone, and its turn and scale about its pivot.</summary>
    public struct Progress { public Vec Way, Scale; public double Angle; }

    public sealed class SequenceStep
    {
        public string Do, Easing, Event; // "move", "scale", "rotate", "wait" or "event"; only the last has an Event
        public int Start, Ticks;
        public Vec To, Scale;
        public double Angle;

        internal double PartAt(double time)
        {
            if (time < Start || time - Start >= Ticks) return time < Start ? 0 : 1;
            double t = (time - Start) / Ticks;
            return Easing == "in" ? t * t : Easing == "out" ? t * (2 - t) : Easing == "in-out" ? t * t * (3 - 2 * t) : t;
        }
    }

    /// <summary>How an item moves.</summary>
    public sealed class Sequence
    {
        public string Play; // "loop", "back-and-forth" or "once"
        public int Ticks, Offset;
        public Vec Pivot;
        public double Axis;
        public bool Follows; // an earlier item of its group tells of the ends of its steps
        public SequenceStep[] Steps;

        /// <summary>Ticks after which it is as it was, or 0 if it never is.</summary>
        public int Period => Play == "once" ? 0 : Play == "loop" ? Ticks : 2 * Ticks;

        static Vec Mix(Vec a, Vec b, double t) => new Vec(a.X + (b.X - a.X) * t, a.Y + (b.Y - a.Y) * t);

        public Progress ProgressAt(double tick)
        {
            double phase = Timing.Wrap(tick, Offset, Period) + (tick - Math.Floor(tick));
            double time = Period > 0 ? Math.Min(phase, 2 * Ticks - phase) : tick + Offset;
            var p = new Progress { Scale = new Vec(1, 1) };
            foreach (SequenceStep step in Steps) {
                if (step.Do == "move") p.Way = Mix(p.Way, step.To, step.PartAt(time));
                if (step.Do == "scale") p.Scale = Mix(p.Scale, step.Scale, step.PartAt(time));
                if (step.Do == "rotate") p.Angle += (step.Angle - p.Angle) * step.PartAt(time);
            }
            return p;
        }

        /// <summary>For the points of its meshes and shapes. Allocates nothing.</summary>
        public Shift ShiftAt(double tick)
        {
            Progress p = ProgressAt(tick);
            double back = Axis * Math.PI / 180, forth = (Axis + p.Angle) * Math.PI / 180, x = p.Scale.X, y = p.Scale.Y;
            double cosB = Math.Cos(back), sinB = Math.Sin(back), cosF = Math.Cos(forth), sinF = Math.Sin(forth);
            var shift = new Shift {
                A = x * cosF * cosB + y * sinF * sinB, B = x * sinF * cosB - y * cosF * sinB,
                C = x * cosF * sinB - y * sinF * cosB, D = x * sinF * sinB + y * cosF * cosB,
            };
            Vec turned = shift.Apply(Pivot);
            shift.X = Pivot.X + p.Way.X - turned.X;
            shift.Y = Pivot.Y + p.Way.Y - turned.Y;
            return shift;
        }

        /// <summary>The steps that end after one tick and up to another, in order.</summary>
        public IEnumerable<SequenceStep> Endings(double after, double until)
        {
            for (double tick = Math.Floor(after) + 1; !Follows && tick <= until; tick++)
                foreach (SequenceStep step in Steps) {
                    double late = tick + Offset - step.Start - step.Ticks;
                    if ((Period > 0 ? late % Period : late) == 0 || (Period > Ticks && (tick + Offset + step.Start) % Period == 0))
                        yield return step;
                }
        }
    }

    public class Item : Named
    {
        public string Id, Model; // only objects and decals have a model, a scale and a rotation
        public Layer Layer;
        public Vec Position, Scale;
        public double Rotation;
        public Box Area; // of a marker
        public string Door; // the name of the door that it is, or null
        public Sequence Sequence; // null if it stays where it is
        public string[] Opens; // null but for a pickup, like the next two
        public Properties Grants;
        public Kind Becomes; // may be null
    }

    /// <summary>A character at one tick.</summary>
    public struct State
    {
        public Vec Place; // the middle of its feet, which move smoothly between ticks
        public string Mode; // "ground", "air", "climb" or "hang"
        public int Facing; // -1 left, 1 right
        public string[] Events; // on the way into that tick, such as "jump"
        public Stop Stop; // that it waits at, or null
        public int Waited; // ticks since it came there
        public string Clip; // these three need Art
        public Cell Cell;
        public bool Mirrored;
    }

    public sealed class Character : Item
    {
        public string Kind;
        public Rgba Color;
        public Properties Movement, Sight;
        public int LapTicks, Offset;
        public int Period; // its lap may be shifted only by multiples of this, unless it is 0
        public Waypoint[] Waypoints;
        public Stop[] Stops;
        public Step[] Steps;
        public Art Art; // may be null

        /// <summary>Allocates nothing.</summary>
        public State StateAt(double tick)
        {
            int now = Timing.Wrap(tick, Offset, LapTicks), i = Timing.Latest(Waypoints, now);
            Waypoint from = Waypoints[i], to = Waypoints[Math.Min(i + 1, Waypoints.Length - 1)];
            double part = to == from ? 0 : (now - from.Tick + (tick - Math.Floor(tick))) / (to.Tick - from.Tick);
            Vec a = from.Place, b = to.Place;
            var state = new State {
                Place = new Vec(a.X + (b.X - a.X) * part, a.Y + (b.Y - a.Y) * part),
                Mode = from.Mode, Facing = from.Facing,
                Events = from.Tick == now ? from.Events : Array.Empty<string>(),
            };
            i = Timing.Latest(Stops, now);
            if (i >= 0 && now - Stops[i].Tick < Math.Max(Stops[i].Wait, 1)) {
                state.Stop = Stops[i];
                state.Waited = now - Stops[i].Tick;
            }
            if (Art != null) {
                now = Timing.Wrap(tick, Offset, Art.Ticks);
                CellKey key = Art.Keys[Timing.Latest(Art.Keys, now)];
                state.Clip = Art.Clips[Timing.Latest(Art.Clips, now)].Name;
                state.Cell = key.Cell;
                state.Mirrored = key.Mirrored;
            }
            return state;
        }

        /// <summary>The step that it takes from that tick on, or null without a lap.</summary>
        public Step StepAt(double tick, out int elapsed)
        {
            int now = Timing.Wrap(tick, Offset, LapTicks), i = Timing.Latest(Steps, now);
            elapsed = i < 0 ? 0 : now - Steps[i].Tick;
            return i < 0 ? null : Steps[i];
        }

        /// <summary>The stops that it comes to after one tick and up to another, in order. Pass the
        /// last frame's tick and this one's, and each Event is seen once, at any frame rate.</summary>
        public IEnumerable<Stop> Visits(double after, double until) =>
            Timing.Between(Stops, Offset, LapTicks, after, until);

        /// <summary>The same for the events of its clips, such as footsteps.</summary>
        public IEnumerable<ClipCue> ClipEvents(double after, double until) =>
            Art == null ? Array.Empty<ClipCue>() : Timing.Between(Art.Events, Offset, Art.Ticks, after, until);
    }

    public sealed class Level : Named
    {
        public const string Format = "ledgework-baked";
        public const int Version = 1;

        public int TicksPerSecond;
        public string Filter; // "smooth" or "nearest"
        public Vec Screen;
        public Box Bounds;
        public Background Background;
        public Picture[] Pictures;
        public Flipbook[] Flipbooks;
        public AnimatedObject[] AnimatedObjects;
        public Layer[] Layers;
        public Named[] Models;
        public Kind[] Kinds;
        public Item[] Markers, Polygons, Objects, Decals;
        public Item[] Movers, Doors, Pickups; // of those
        public Character[] Characters;
        public Shape[] Shapes, Outlines;
        public Receiver[] Receivers;
        internal readonly Dictionary<string, Item> ById = new Dictionary<string, Item>();

        /// <exception cref="LevelException">It is some other text, a newer version, or damaged.</exception>
        public static Level Parse(string json) => new Reader().Read(Node.Parse(json));

        // Each gives the first of that name, or null.
        public Character FindCharacter(string name) => Array.Find(Characters, item => item.Name == name);
        public Item FindMarker(string name) => Array.Find(Markers, item => item.Name == name);
        public Item Find(string name) =>
            Markers.Concat(Characters).Concat(Polygons).Concat(Objects).Concat(Decals).FirstOrDefault(item => item.Name == name);

        /// <summary>The item with an id, such as a link property's; or null.</summary>
        public Item FindId(string id)
        {
            Item item;
            return id != null && ById.TryGetValue(id, out item) ? item : null;
        }

        /// <summary>Adds every door of that name to your own set of the items that are gone.</summary>
        public void OpenDoor(ISet<Item> off, string name) => off.UnionWith(Doors.Where(item => item.Door == name));

        /// <summary>Takes the first pickup that a body touches, opens its doors, and replaces the movement,
        /// which needs a width and a height. Returns it, or null.</summary>
        public Item TakePickup(ISet<Item> off, ref Properties movement, Vec feet)
        {
            const double touch = 0.25;
            double half = movement.Get("width", 0.0) / 2 + touch, top = feet.Y - movement.Get("height", 0.0) - touch;
            foreach (Item pickup in Pickups) {
                Box area = pickup.Area;
                if (feet.X + half < area.Left || feet.X - half > area.Right || feet.Y + touch < area.Top || top > area.Bottom || !off.Add(pickup))
                    continue;
                foreach (string name in pickup.Opens) OpenDoor(off, name);
                var changed = new Properties();
                foreach (var field in (pickup.Becomes?.Movement ?? movement).Concat(pickup.Grants)) changed[field.Key] = field.Value;
                changed["min_jump_height"] = Math.Min(changed.Get("min_jump_height", 0.0), changed.Get("jump_height", 0.0));
                movement = changed;
                return pickup;
            }
            return null;
        }
    }

    static class Timing
    {
        public static int Wrap(double tick, int offset, int period)
        {
            if (double.IsNaN(tick - tick)) throw new ArgumentOutOfRangeException(nameof(tick));
            return period > 0 ? (int)(((Math.Floor(tick) % period + offset) % period + period) % period) : 0;
        }

        // The last entry that begins by that tick, or -1.
        public static int Latest(Timed[] entries, int tick)
        {
            int low = 0, high = entries.Length;
            while (low < high) {
                int middle = (low + high) / 2;
                if (entries[middle].Tick <= tick) low = middle + 1; else high = middle;
            }
            return low - 1;
        }

        public static IEnumerable<T> Between<T>(T[] entries, int offset, int period, double after, double until) where T : Timed
        {
            if (entries.Length == 0 || period == 0) yield break;
            for (double start = Math.Floor(after) - Wrap(after, offset, period); start <= until; start += period)
                foreach (T entry in entries)
                    if (start + entry.Tick > after && start + entry.Tick <= until) yield return entry;
        }
    }

    // A JSON value that knows its place in the file. Its Value is null if it is absent.
    sealed class Node
    {
        public object Value;
        Node parent;
        string key;
        int index;

        // The framework's reader shows JSON as XML. It needs no reflection, and ignores the culture.
        public static Node Parse(string json)
        {
            // That reader takes a first key of this name for a hint of its own, so another goes first.
            byte[] bytes = Encoding.UTF8.GetBytes((json ?? "").TrimStart('\uFEFF').Replace("{\"__type\"", "{\"__type\\u0000\": 0, \"__type\""));
            var quotas = new XmlDictionaryReaderQuotas();
            XmlDictionaryReaderQuotas.Max.CopyTo(quotas);
            quotas.MaxDepth = 200;
            try {
                using (XmlReader reader = JsonReaderWriterFactory.CreateJsonReader(bytes, quotas)) {
                    reader.MoveToContent();
                    return new Node { Value = ReadValue(reader) };
                }
            } catch (Exception error) when (error is XmlException || error is FormatException || error is OverflowException) {
                throw new LevelException("this is not valid JSON: " + error.Message);
            }
        }

        static object ReadValue(XmlReader reader)
        {
            string type = reader.GetAttribute("type");
            if (type == null) throw new FormatException("it has no value");
            if (type != "object" && type != "array") {
                string text = reader.ReadElementContentAsString();
                if (type == "number") return double.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture);
                return type == "boolean" ? text == "true" : type == "string" ? (object)text : null;
            }
            var members = type == "object" ? new Properties() : null;
            var entries = type == "array" ? new List<object>() : null;
            for (reader.Read(); reader.NodeType == XmlNodeType.Element;) {
                if (members != null) members[reader.GetAttribute("item") ?? reader.LocalName] = ReadValue(reader);
                else entries.Add(ReadValue(reader));
            }
            reader.ReadEndElement();
            members?.Remove("__type\0");
            return (object)members ?? entries;
        }

        string Path => parent == null ? "" : parent.Path + (key == null ? "[" + index + "]" : "." + key);
        public LevelException Fault(string cause) => new LevelException("the level is damaged: " + Path.TrimStart('.') + ": " + cause);

        T As<T>(string wanted)
        {
            if (Value is T) return (T)Value;
            throw Fault("expected " + wanted);
        }

        public Node this[string name] =>
            new Node { Value = As<Properties>("an object").Get<object>(name, null), parent = this, key = name };
        public Node Or(object fallback) { Value = Value ?? fallback; return this; }
        public string Text => As<string>("a string");
        public string TextOrNull => Value == null ? null : Text;
        public bool Switch => As<bool>("true or false");
        public double Number => As<double>("a number");
        public int Whole => Within(-int.MaxValue, int.MaxValue);
        public Properties Members => Value == null ? new Properties() : As<Properties>("an object");
        public Vec Pair { get { double[] n = Numbers(2); return new Vec(n[0], n[1]); } }
        public Vec Place => new Vec(this["x"].Number, this["y"].Number);
        public Box Box { get { double[] n = Numbers(4); return new Box { Left = n[0], Top = n[1], Right = n[2], Bottom = n[3] }; } }
        public T In<T>(T[] list) => list[Within(0, list.Length - 1)];
        public T InOrNull<T>(T[] list) where T : class => Value == null ? null : In(list);

        public int Within(int least, int most)
        {
            if (Number % 1 == 0 && Number >= least && Number <= most) return (int)Number;
            throw Fault(string.Format(CultureInfo.InvariantCulture, "expected a whole number from {0} to {1}", least, most));
        }

        public Rgba Color
        {
            get {
                uint c;
                string hex = Text.Length == 7 ? Text + "ff" : Text;
                if (hex.Length != 9 || hex[0] != '#' ||
                    !uint.TryParse(hex.Substring(1), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out c))
                    throw Fault("expected a colour");
                return new Rgba { R = (byte)(c >> 24), G = (byte)(c >> 16 & 255), B = (byte)(c >> 8 & 255), A = (byte)(c & 255) };
            }
        }

        public T[] Each<T>(Func<Node, T> read) =>
            As<List<object>>("a list").Select((value, i) => read(new Node { Value = value, parent = this, index = i })).ToArray();

        public double[] Numbers(int count)
        {
            double[] numbers = Each(n => n.Number);
            if (numbers.Length != count) throw Fault("expected a list of " + count);
            return numbers;
        }

        public T[] InOrder<T>(T[] entries, bool fromZero) where T : Timed
        {
            if (fromZero && (entries.Length == 0 || entries[0].Tick != 0)) throw Fault("does not begin at tick 0");
            for (int i = 1; i < entries.Length; i++)
                if (entries[i].Tick < entries[i - 1].Tick) throw Fault("is out of order");
            return entries;
        }

        public T[] Timeline<T>(bool fromZero, Func<Node, T> read) where T : Timed =>
            InOrder(Each(n => { T entry = read(n); entry.Tick = n["tick"].Within(0, int.MaxValue); return entry; }), fromZero);
    }

    // Reads each list after those that it refers to.
    sealed class Reader
    {
        readonly Level level = new Level();

        public Level Read(Node root)
        {
            CheckFormat(root);
            Name(level, root);
            level.TicksPerSecond = root["ticks_per_second"].Whole;
            level.Filter = root["filter"].Text;
            level.Screen = root["screen"].Pair;
            level.Bounds = root["bounds"].Box;
            Node sky = root["background"];
            level.Background = new Background {
                TopColor = sky["top_color"].Color, BottomColor = sky["bottom_color"].Color, Top = sky["top"].Number, Bottom = sky["bottom"].Number,
            };
            level.Pictures = root["pictures"].Each(ReadPicture);
            level.Flipbooks = root["flipbooks"].Each(ReadFlipbook);
            level.AnimatedObjects = root["animated_objects"].Each(ReadAnimatedObject);
            level.Layers = root["layers"].Each(ReadLayer);
            level.Models = root["models"].Each(n => Name(new Named(), n));
            level.Kinds = root["kinds"].Each(n => Name(new Kind { Movement = n["movement"].Members }, n));
            level.Markers = root["markers"].Each(ReadMarker);
            level.Characters = root["characters"].Each(ReadCharacter);
            level.Polygons = root["polygons"].Each(n => ReadItem(new Item(), n));
            level.Objects = root["objects"].Each(ReadObject);
            level.Decals = root["decals"].Each(ReadObject);
            level.Movers = level.Polygons.Concat(level.Objects).Where(item => item.Sequence != null).ToArray();
            level.Doors = level.Polygons.Concat(level.Objects).Where(item => item.Door != null).ToArray();
            level.Pickups = Array.FindAll(level.Markers, item => item.Opens != null);
            level.Shapes = root["shapes"].Each(ReadShape);
            level.Outlines = root["outlines"].Each(ReadShape);
            level.Receivers = root["receivers"].Each(ReadReceiver);
            return level;
        }

        static void CheckFormat(Node root)
        {
            object format = root.Value is Properties ? root["format"].Value : null;
            if ("ledgework-level".Equals(format))
                throw new LevelException("this is a level's source: export it with \"ledgework export LEVEL FOLDER --format json\"");
            if (!Level.Format.Equals(format))
                throw new LevelException("this is not a level that Ledgework exported as baked JSON");
            if (root["version"].Whole > Level.Version)
                throw new LevelException("version " + root["version"].Whole + " needs a newer Ledgework.cs");
        }

        static T Name<T>(T owner, Node n) where T : Named
        {
            owner.Name = n["name"].Or("").Text;
            owner.Properties = n["properties"].Members;
            return owner;
        }

        static Picture ReadPicture(Node n)
        {
            string path = n["path"].Text;
            if (path == "" || path[0] == '/' || path.Contains("..") || path.Any(c => !char.IsLetterOrDigit(c) && "_-./".IndexOf(c) < 0))
                throw n["path"].Fault("expected a path inside the level's folder");
            return new Picture { Path = path, Width = n["width"].Whole, Height = n["height"].Whole };
        }

        static CellKey[] ReadKeys(Node n, Cell[] cells)
        {
            int[] flat = n.Each(value => value.Whole);
            var keys = new CellKey[flat.Length / 2];
            for (int i = 0; i < keys.Length; i++) {
                int cell = flat[2 * i + 1], index = cell < 0 ? -1 - cell : cell;
                if (index >= cells.Length) throw n.Fault("has a cell that does not exist");
                keys[i] = new CellKey { Tick = flat[2 * i], Cell = cells[index], Mirrored = cell < 0 };
            }
            return n.InOrder(keys, true);
        }

        Flipbook ReadFlipbook(Node n)
        {
            Cell[] cells = n["cells"].Each(cell => cell.Numbers(6)).Select(c => new Cell {
                X = (int)c[0], Y = (int)c[1], Width = (int)c[2], Height = (int)c[3], FeetX = (int)c[4], FeetY = (int)c[5],
            }).ToArray();
            Clip[] clips = n["clips"].Each(c => new Clip {
                Name = c["name"].Text, Loops = c["loops"].Switch, Ticks = c["ticks"].Within(1, int.MaxValue),
                Stride = c["stride"].Or(0.0).Number, Keys = ReadKeys(c["keys"], cells),
            });
            return new Flipbook { Picture = n["picture"].In(level.Pictures), Scale = n["scale"].Number, Cells = cells, Clips = clips };
        }

        AnimatedObject ReadAnimatedObject(Node n)
        {
            Flipbook book = n["flipbook"].InOrNull(level.Flipbooks);
            if (book != null && book.Clips.Length == 0) throw n["flipbook"].Fault("has no clip");
            return new AnimatedObject { Flipbook = book, Offset = n["offset"].Whole, Tint = n["tint"].Color, Matrix = n["matrix"].Numbers(6) };
        }

        LayerMesh ReadMesh(Node n)
        {
            double[] flat = n["vertices"].Each(value => value.Number);
            Rgba[] colors = n["colors"].Value == null ? null : n["colors"].Each(c => c.Color);
            Rgba color = n["color"].Or("#ffffff").Color;
            var vertices = new Vertex[flat.Length / 4];
            int[] triangles = n["triangles"].Each(corner => corner.Within(0, vertices.Length - 1));
            if (flat.Length % 4 != 0 || triangles.Length % 3 != 0 || (colors != null && colors.Length != vertices.Length))
                throw n.Fault("its lists do not match");
            for (int i = 0; i < vertices.Length; i++)
                vertices[i] = new Vertex {
                    Place = new Vec(flat[4 * i], flat[4 * i + 1]), U = (float)flat[4 * i + 2], V = (float)flat[4 * i + 3],
                    Color = colors == null ? color : colors[i],
                };
            return new LayerMesh {
                Item = n["item"].Text, Wrap = n["wrap"].Or("clamp").Text, Blend = n["blend"].Or("normal").Text,
                Picture = n["picture"].InOrNull(level.Pictures), StillOf = n["still_of"].InOrNull(level.AnimatedObjects),
                Vertices = vertices, Triangles = triangles,
            };
        }

        Layer ReadLayer(Node n) => Name(new Layer {
            Visible = n["visible"].Switch, Tint = n["tint"].Color, Parallax = n["parallax"].Pair, Meshes = n["meshes"].Each(ReadMesh),
        }, n);

        T ReadItem<T>(T item, Node n) where T : Item
        {
            item.Id = n["id"].Text;
            item.Layer = n["layer"].In(level.Layers);
            item.Position = n["position"].Pair;
            item.Door = n["door"].TextOrNull;
            item.Sequence = n["sequence"].Value == null ? null : ReadSequence(n["sequence"]);
            level.ById[item.Id] = item;
            return Name(item, n);
        }

        static Sequence ReadSequence(Node n) => new Sequence {
            Play = n["play"].Text, Ticks = n["ticks"].Within(0, int.MaxValue / 2), Offset = n["offset"].Whole,
            Pivot = n["pivot"].Pair, Axis = n["axis"].Number, Follows = n["follows"].Switch,
            Steps = n["steps"].Each(s => new SequenceStep {
                Do = s["do"].Text, Easing = s["easing"].Text, Event = s["event"].TextOrNull,
                Start = s["start"].Within(0, int.MaxValue), Ticks = s["ticks"].Within(0, int.MaxValue), Angle = s["angle"].Or(0.0).Number,
                To = s["to"].Value == null ? new Vec() : s["to"].Pair, Scale = s["scale"].Value == null ? new Vec(1, 1) : s["scale"].Pair,
            }),
        };

        Item ReadMarker(Node n)
        {
            var marker = new Item { Area = n["area"].Box };
            if (n["opens"].Value != null) {
                string kind = n["becomes"].TextOrNull;
                marker.Opens = n["opens"].Each(name => name.Text);
                marker.Grants = n["grants"].Members;
                marker.Becomes = Array.Find(level.Kinds, one => one.Name == kind);
                if (kind != null && marker.Becomes == null) throw n["becomes"].Fault("expected the name of a kind");
            }
            return ReadItem(marker, n);
        }

        Item ReadObject(Node n) =>
            ReadItem(new Item { Model = n["model"].Text, Scale = n["scale"].Pair, Rotation = n["rotation"].Number }, n);

        Character ReadCharacter(Node n)
        {
            var character = new Character {
                Kind = n["kind"].Text, Color = n["color"].Color, Movement = n["movement"].Members, Sight = n["sight"].Members,
                LapTicks = n["lap_ticks"].Whole, Offset = n["offset"].Whole, Period = n["period"].Or(0.0).Whole,
                Waypoints = n["waypoints"].Timeline(true, ReadWaypoint), Stops = n["stops"].Timeline(false, ReadStop),
                Steps = n["steps"].Timeline(false, ReadStep), Art = n["art"].Value == null ? null : ReadArt(n["art"]),
            };
            if (character.Waypoints.Last().Tick != character.LapTicks) throw n["waypoints"].Fault("do not span the lap");
            return ReadItem(character, n);
        }

        static Waypoint ReadWaypoint(Node n) => new Waypoint {
            Place = n.Place, Mode = n["mode"].Text, Facing = n["facing"].Whole, Events = n["events"].Or(new List<object>()).Each(e => e.Text),
        };

        static Stop ReadStop(Node n) => new Stop {
            Place = n.Place, Wait = n["wait"].Whole, Facing = n["facing"].Whole,
            Marker = n["marker"].TextOrNull, Clip = n["clip"].TextOrNull, Event = n["event"].TextOrNull,
        };

        static Step ReadStep(Node n) => new Step {
            Do = n["do"].Text, Ticks = n["ticks"].Whole, From = n["from"].Pair, To = n["to"].Pair, Stray = n["stray"].Or(0.0).Number,
            Launch = n["launch"].Value == null ? new Vec() : n["launch"].Pair,
            Velocity = n["velocity"].Value == null ? new Vec() : n["velocity"].Pair,
        };

        static ClipCue ReadCue(Node n) => new ClipCue { Name = n["name"].Text, Payload = n["payload"].TextOrNull };

        Art ReadArt(Node n)
        {
            Flipbook book = n["flipbook"].In(level.Flipbooks);
            return new Art {
                Flipbook = book, Ticks = n["ticks"].Within(1, int.MaxValue), Keys = ReadKeys(n["keys"], book.Cells),
                Clips = n["clips"].Timeline(true, ReadCue), Events = n["events"].Timeline(false, ReadCue),
            };
        }

        Shape ReadShape(Node n) => new Shape {
            Item = level.FindId(n["item"].TextOrNull), Collision = n["collision"].Text, Points = n["points"].Each(p => p.Pair),
            Loop = n["loop"].Or(true).Switch, Hole = n["hole"].Or(false).Switch,
        };

        Receiver ReadReceiver(Node n) => Name(new Receiver {
            Material = n["material"].Text, Left = n["left"].InOrNull(level.Pictures), Right = n["right"].InOrNull(level.Pictures),
            Size = n["size"].Pair, Tint = n["tint"].Color, Intensity = n["intensity"].Number, Fade = n["fade"].Number,
            Ground = n["ground"].Each(g => g.Numbers(4)).Select(e => new[] { new Vec(e[0], e[1]), new Vec(e[2], e[3]) }).ToArray(),
        }, n);
    }
}
