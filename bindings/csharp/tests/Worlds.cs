namespace Scree.Tests;

internal static class Worlds
{
    public static World Weightless(uint threads = 1) =>
        new(WorldDef.Default with { Gravity = default, Threads = threads });

    public static World WithFloor(uint threads = 1)
    {
        var world = new World(WorldDef.Default with { Threads = threads });
        world.Spawn(ColliderDef.For(Shape.Plane));
        return world;
    }

    // The scene "pit" of the golden hashes.
    public static World Pit(uint threads)
    {
        var world = new World(WorldDef.Default with { Threads = threads });
        var room = ColliderDef.For(Shape.Box, Role.Container);
        world.Spawn(room with { Position = new(0, 15, 0), HalfExtents = new(8, 15, 8) });
        world.Fill(SphereDef.Default, new(new(-8, 0, -8), new(8, 16, 8)), 1000, seed: 1);
        return world;
    }

    public static BodyId SpawnAt(this World world, float x, float y, float z) =>
        world.Spawn(SphereDef.Default with { Position = new(x, y, z) });

    // Spheres 2 apart along x, from the origin on.
    public static BodyId[] SpawnRow(this World world, int count)
    {
        var places = new Vec3[count];
        for (int i = 0; i < count; i++) places[i].X = 2 * i;
        var ids = new BodyId[count];
        world.Spawn(SphereDef.Default, places, ids);
        return ids;
    }

    public static void Step(this World world, int count)
    {
        for (int i = 0; i < count; i++) world.Step();
    }
}
