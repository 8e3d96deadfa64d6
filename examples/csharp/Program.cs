// Outrun a ghost, in a terminal. From the repository's root:
//
//   crates/rig-c/pack target/c && cp target/c/lib/*rig_c.so bindings/csharp/Rig
//   dotnet run --project examples/csharp [-- --frames N]

using System.Numerics;
using Rig;

// A character is two pixels high.
const int Columns = 78, Rows = 21;
const float Dt = 1f / 60;

int frames = args is ["--frames", var count] && int.TryParse(count, out int parsed) ? parsed : 0;
if (frames < 1 && (args.Length > 0 || Console.IsInputRedirected))
{
    Console.Error.WriteLine("usage: Chase [--frames N]. Without that flag it needs a terminal.");
    return 2;
}

using var policy = Policy.Watch("examples/csharp/camera.lua");
using var camera = new RigCamera(policy);
camera.Resize(Columns, 2 * Rows);

Vector2 runner = new(80, 40), ghost = new(60, 35), heading = Vector2.UnitX;
int catches = 0;
for (int frame = 1; frames == 0 || frame <= frames; frame++)
{
    ConsoleKey key = frames == 0 && Console.KeyAvailable ? Console.ReadKey(true).Key : ConsoleKey.None;
    if (key == ConsoleKey.Escape) break;
    heading = key switch
    {
        ConsoleKey.LeftArrow => -Vector2.UnitX,
        ConsoleKey.RightArrow => Vector2.UnitX,
        ConsoleKey.UpArrow => -Vector2.UnitY,
        ConsoleKey.DownArrow => Vector2.UnitY,
        _ => frames > 0 && frame % 90 == 0 ? new(-heading.Y, heading.X) : heading,
    };
    runner = Vector2.Clamp(runner + heading * 14 * Dt, new(3, 3), new(157, 77));
    ghost += Vector2.Normalize(runner - ghost) * 11 * Dt;
    bool isCaught = Vector2.Distance(runner, ghost) < 1;
    if (isCaught)
    {
        (ghost, catches) = (runner + new Vector2(runner.X > 80 ? -25 : 25, 0), catches + 1);
        camera.Signal("caught");
    }

    camera.Add(new Subject("runner", runner.X, runner.Y) { Tags = "player", Width = 1, Height = 1 });
    camera.Add(new Subject("ghost", ghost.X, ghost.Y) { Teleported = isCaught });
    camera.Step(Dt);

    View view = camera.View;
    if (frames > 0 && (policy.Error != null || Cell(view, runner) == null))
    {
        Console.Error.WriteLine($"error: on frame {frame}: {policy.Error ?? "the runner is off screen"}");
        return 1;
    }
    if (frames > 0 && frame < frames) continue;
    if (frames == 0) Console.Write("\e[H\e[J");
    Console.WriteLine(Picture(view));
    Console.WriteLine(policy.Error ?? $"Caught {catches} times. Arrows run, Esc quits. Edit examples/csharp/camera.lua.");
    if (frames == 0) Thread.Sleep(TimeSpan.FromSeconds(Dt));
}
return 0;

static (int Row, int Column)? Cell(in View view, Vector2 at) =>
    view.ToScreen(at.X, at.Y) is { X: >= 0 and < Columns, Y: >= 0 and < 2 * Rows } pixel
        ? ((int)pixel.Y / 2, (int)pixel.X)
        : null;

string Picture(View view)
{
    char Ground(int row, int column) => view.ToWorld(column + 0.5f, 2 * row + 1) switch
    {
        { X: < 2 or > 158 } or { Y: < 2 or > 78 } => '#',
        var at => ((int)(at.X / 6) + (int)(at.Y / 6)) % 2 == 0 ? '.' : ' ',
    };
    char[][] lines = [.. Enumerable.Range(0, Rows).Select(row => Enumerable.Range(0, Columns).Select(column => Ground(row, column)).ToArray())];
    foreach (var (at, mark) in new[] { (ghost, 'G'), (runner, '@') })
    {
        if (Cell(view, at) is var (row, column)) lines[row][column] = mark;
    }
    return string.Join('\n', lines.Select(line => new string(line)));
}
