using Rig;

/// <summary>Plays the output of `rig-engines play` under a policy, and prints what `rig-engines views` does.</summary>
static class Play
{
    public static void Run(string path)
    {
        using var policy = Policy.Load(path);
        using var camera = new RigCamera(policy);
        using var data = new Data();
        while (Console.ReadLine()?.Split(' ') is { } words)
        {
            float Number(int at) => float.Parse(words[at]);
            Data? Rest(int at) => at < words.Length ? data.Clear().Set(words[at], double.Parse(words[at + 1])) : null;

            if (words[0] == "resize") camera.Resize(Number(1), Number(2));
            if (words[0] == "signal") camera.Signal(words[1], Rest(2));
            if (words[0] == "subject")
            {
                var subject = ulong.TryParse(words[1], out ulong id)
                    ? new Subject(id, Number(2), Number(3))
                    : new Subject(words[1], Number(2), Number(3));
                camera.Add(subject with
                {
                    Width = Number(4),
                    Height = Number(5),
                    Tags = words[6],
                    Teleported = words[7] == "1",
                    Data = Rest(8),
                });
            }
            if (words[0] != "step") continue;
            camera.Step(double.Parse(words[1]));
            foreach (Pane pane in camera.Panes)
            {
                float[] view = [pane.View.X, pane.View.Y, pane.View.Height, pane.View.Rotation];
                Console.WriteLine(string.Join(' ', view.Select(it => BitConverter.SingleToUInt32Bits(it).ToString("x8"))));
            }
        }
    }
}
