using System.Runtime.CompilerServices;
using System.Text;
using Rig;

/// <summary>What each call gives. Reading the last field of each struct checks its layout.</summary>
static class Calls
{
    const string Text = """
        return rig.policy {
          split = { players = "player", layout = "columns" },
          shots = { main = { smooth = 0, zoom = { height = rig.tunable("height", 10) } } },
          zones = { { name = "east", area = { x = { 50, 200 } } } },
          on = { echo = function(cam, data) cam:emit("écho", data) end, fail = function() error("oops") end },
        }
        """;

    public static void Run()
    {
        ViewsAndEvents();
        LimitsOnTheAspect();
        AWorldThatWraps();
        RollbackSavesAndLevels();
        Failures();
        AFrameMakesNoGarbage();
    }

    static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
    {
        if (!holds) throw new Exception($"this does not hold: {text}");
    }

    static T Throws<T>(Action mistake) where T : Exception
    {
        try { mistake(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T)} was thrown");
    }

    static Policy Load(string text = Text, double height = 10)
    {
        using var loader = new Loader();
        return loader.Set("height", height).Embed("camera.lua", Encoding.UTF8.GetBytes(text)).Load("camera.lua");
    }

    static void Step(RigCamera camera, float x, Data? data = null)
    {
        camera.Resize(400, 100);
        camera.Add(new Subject(1, 0, 0) { Tags = "player", Data = data });
        camera.Add(new Subject("zoë", x, 0) { Tags = "player", Weight = 2 });
        camera.Step(0.1);
    }

    static RigEvent Find(RigCamera camera, EventKind kind)
    {
        foreach (RigEvent found in camera.Events)
        {
            if (found.Kind == kind) return found;
        }
        throw new Exception($"there is no {kind}");
    }

    static void AWorldThatWraps()
    {
        using var policy = Load(Text.Replace("split =", "wrap = { x = { 0, 200 } }, split ="));
        using var camera = new RigCamera(policy);
        Step(camera, 100);
        Expect(camera.CopyCount(0) == 2 && camera.CopyCount(1) == 1 && camera.Copy(0).X == 200);
        Expect(camera.Nearest(3, 5, 199, 0).X == 203);
    }

    static void LimitsOnTheAspect()
    {
        using var policy = Load(Text.Replace("split =", "aspect = 2, split ="));
        using var camera = new RigCamera(policy);
        Step(camera, 100);
        Expect(camera.ViewportMin.X == 100 && camera.ViewportMax.X == 300 && camera.Screen.Y == 100);
        Expect(camera.PaneAt(250, 50).ViewportMin.X == 200 && camera.View.ToScreen(0, 0).X == 200);
        // The cursor is over the right bar, 10 units beyond the second player.
        Expect(Math.Abs(camera.Aim(350, 50).X - 110) < 0.001);
    }

    static void ViewsAndEvents()
    {
        using var policy = Load();
        using var camera = new RigCamera(policy);
        using var data = new Data();
        camera.Signal("echo", data.Set("number", 2.5).Set("text", "né").Set("flag", true));
        Step(camera, 100);

        Expect(Find(camera, EventKind.Emit).Name == "écho" && Find(camera, EventKind.Cut).Name == "main");
        Find(camera, EventKind.Emit).ReadData(data.Clear());
        Expect(data.Number("number") == 2.5 && data.Text("text") == "né" && data.Flag("flag") == true);
        Expect(data.Number("text") == null && data.SetId("who", 7).Id("who") == 7);
        Expect(Find(camera, EventKind.ZoneEnter).Subject == Subject.IdOf("zoë"));
        Expect(camera.WasCut && camera.Shot == "main" && camera.Sequence == null);

        // The right half of the screen, at ten pixels to a unit, with (100, 0) in its middle.
        Pane right = camera.PaneAt(390, 50);
        Expect(camera.Panes.Count == 2 && right.Player == Subject.IdOf("zoë") && right.ViewportMin.X == 200);
        Expect(right.CornerCount == 4 && right.Corner(2) is { X: 400, Y: 100 });
        Expect(right.View is { X: 100, Width: 20, Max.Y: 5, Matrix.M44: 1, Transform: { A: 10, E: -700, F: 50 } });
        Expect(right.View.ToScreen(101, 2) is { X: 310, Y: 30 } && right.View.ToWorld(200, 0) is { X: 90, Y: 5 });
        Expect(camera.Borders[0] is { Start.X: 200, End.X: 200, Width: 4 });

        var shapes = camera.Shapes(pane: 1);
        // The pane's name is in its corner. After it come the zone's, and the polygon behind that.
        Expect(shapes[shapes.Count - 3] is { Text: "zoë", Size: 14, Points: [{ X: 204, Y: 2 }] });

        camera.Shake(1);
        camera.Add(new Subject(1, 70, 0) { Tags = "player" });
        camera.ClearSubjects();
        Step(camera, 100);
        Expect(camera.Panes[1].View.X != 100 && camera.Aim(310, 30) is { X: 101, Y: 2 } && camera.Aim(100, 50).X == 0);
    }

    static void RollbackSavesAndLevels()
    {
        using var policy = Load();
        using var camera = new RigCamera(policy);
        Step(camera, 100);
        using var earlier = camera.Clone();
        using var loaded = RigCamera.Load(camera.Save(), policy);
        Step(camera, 120);
        camera.Restore(earlier);
        Expect(camera.Panes[1].View.X == 100 && loaded.Panes[1].View.X == 100);

        policy.Reload(Load(height: 20), camera);
        Expect(policy.Reloads == 1);
        using var next = Load(height: 30);
        policy.StartLevel(next, camera);
        Step(camera, 100);
        Expect(camera.Panes[0].View.Height == 30);
        Throws<ObjectDisposedException>(() => policy.Reload(next, camera));
    }

    static void Failures()
    {
        var typo = Throws<RigException>(() => Load(Text.Replace("zones", "zoens")));
        Expect(typo is { Status: Status.BadPolicy, Line: 4 } && typo.Message.Contains("did you mean \"zones\""));
        Expect(Throws<RigException>(() => RigCamera.Load("{}")).Status == Status.BadData);

        using var policy = Load();
        var camera = new RigCamera(policy);
        Expect(Throws<RigException>(() => camera.Signal(null!)).Status == Status.BadArgument);
        camera.Signal("fail");
        Step(camera, 0);
        Expect(Find(camera, EventKind.ScriptError).Name == "camera.lua:5: oops" && policy.Error!.Contains("oops"));
        camera.Dispose();
        Throws<ObjectDisposedException>(() => camera.Step(0.1));
    }

    static void AFrameMakesNoGarbage()
    {
        using var policy = Load();
        using var camera = new RigCamera(policy);
        using var earlier = camera.Clone();
        using var recorder = new Recorder(1);
        using var data = new Data();
        long before = 0;
        double heard = 0;
        for (int frame = 0; frame < 1000; frame++)
        {
            // By now each name has been met once.
            if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
            earlier.Restore(camera);
            camera.Signal("echo", data.Clear().Set("number", 1));
            Step(camera, frame % 2 * 100, data);
            recorder.Record(camera);
            heard += Find(camera, EventKind.Emit).ReadData(data).Number("number") ?? 0;
            foreach (Pane pane in camera.Panes) pane.View.ToWorld(pane.Corner(0).X, camera.Bars);
            foreach (Border border in camera.Borders) camera.View.ToScreen(border.Gap, camera.Shot.Length);
            Expect(policy.Error == null);
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before && heard == 1000);
    }
}
