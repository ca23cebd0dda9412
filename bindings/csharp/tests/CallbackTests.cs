using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Scree.Tests;

internal static class CallbackTests
{
    private static readonly JobField[] s_steering =
        [Fields.Position.For(Access.Read), Fields.Velocity.For(Access.Write)];

    public static void SystemsRunInOrderAndSurviveCollection()
    {
        using var world = Worlds.Weightless();
        var ran = new List<string>();
        world.AddSystem("late", Phase.AfterStep, (_, tick) => ran.Add($"late {tick.Step}"));
        world.AddSystem("early", Phase.BeforeStep, (_, _) => ran.Add("replaced"));
        world.AddSystem("early", Phase.BeforeStep, (_, tick) => ran.Add($"early {tick.Step}"));
        GC.Collect();
        world.Step();
        world.RemoveSystem("early");
        world.Step();
        Assert.Equal("early 1, late 1, late 2", string.Join(", ", ran));
    }

    public static void DisposingLetsGoOfTheWorldAndItsSystems()
    {
        // On its own thread, no stale stack slot can keep them alive.
        WeakReference[] references = [];
        var thread = new System.Threading.Thread(() => references = UseAndDispose());
        thread.Start();
        thread.Join();
        GC.Collect();
        Assert.Equal((2, false), (references.Length, references.Any(each => each.IsAlive)));
    }

    public static void ASystemsExceptionComesOutOfTheStep()
    {
        using var world = Worlds.Weightless();
        world.AddSystem("once", Phase.BeforeStep, (_, tick) =>
        {
            if (tick.Step == 1) throw new FormatException("mine");
        });
        world.AddSystem("rogue", Phase.AfterStep, (own, _) =>
        {
            Assert.Equal(Result.Phase, Assert.Throws<ScreeException>(own.Step, "step").Code);
            Assert.Equal(Result.Phase, Assert.Throws<ScreeException>(own.Dispose, "destroy").Code);
        });
        Assert.Throws<FormatException>(world.Step, "mine");
        world.Step();
        Assert.Equal(2ul, world.Stats.Step);
    }

    public static void AJobWritesEverySphereFromManyThreads()
    {
        using var world = Worlds.Weightless(threads: 3);
        BodyId[] ids = world.SpawnRow(20_000);
        world.RunSphereJob(World.AllLayers, s_steering, Steer);
        var velocities = new Vec3[ids.Length];
        world.Get(ids, Fields.Velocity, velocities);
        for (int i = 0; i < ids.Length; i++) Assert.Equal(i / 512f, velocities[i].Z);
    }

    public static void AJobThatThrowsChangesNothing()
    {
        using var world = Worlds.Weightless(threads: 3);
        world.SpawnRow(20_000);
        ulong before = world.Hash();
        void Fail<T>(Job job, string words) where T : Exception =>
            Assert.Throws<T>(() => world.RunSphereJob(World.AllLayers, s_steering, span =>
            {
                Steer(span);
                if (span.Bounds.Max.X > 30_000) job(span);
            }), words);

        Fail<FormatException>(_ => throw new FormatException("mine"), "mine");
        Fail<ArgumentOutOfRangeException>(span => span.Field<Vec3>(2), "index");
        Fail<ArgumentOutOfRangeException>(span => span.Field<Vec3>(1)[span.Count] = default, "index");
        Fail<ArgumentException>(span => span.Field<Hit>(1), "larger");
        Fail<ScreeException>(_ => world.RunSphereJob(1, s_steering, Steer), "job");
        Assert.Equal(before, world.Hash());
    }

    public static void JobsSeeTheirContactsAndHits()
    {
        using var world = Worlds.WithFloor();
        BodyId grounded = world.SpawnAt(0, 0.49f, 0);
        BodyId flying = world.SpawnAt(0, 5, 0);
        world.Step();
        JobField[] health = [Fields.Health.For(Access.Write)];
        world.RunSurfaceJob(1, health, span => span.Field<float>(0)[0] = span.Items<Contact>()[0].Normal.Y);
        world.RunContactJob(1, 1, health, span => span.Field<float>(0)[span.OwnerOf(0)] += 2);
        Assert.Equal((3f, float.MaxValue), (world.Get(grounded, Fields.Health), world.Get(flying, Fields.Health)));
        world.RunCastJob(1, new(new(0, 9, 0), new(0, 3, 0)), health, span => span.Destroy(span.Items<Hit>()[0].Body));
        Assert.Equal((true, false), (world.Exists(grounded), world.Exists(flying)));
    }

    public static void AFrameMakesNoGarbage()
    {
        using var world = Worlds.Pit(1);
        world.AttachRigidBodies();
        BodyId hero = world.Spawn(ColliderDef.For(Shape.Capsule, Role.Dynamic) with { Position = new(0, 20, 0) });
        world.SetCharacter(hero);
        world.AddSystem("steer", Phase.BeforeStep, (own, _) => own.RunSphereJob(1, s_steering, Steer));
        var (ids, places, floats) = (new BodyId[1000], new Vec3[1000], new float[16_000]);
        var (events, contacts, hits) = (new BodyEvent[64], new Contact[64], new Hit[64]);
        byte[]? snapshot = new byte[4 << 20];
        void Frame()
        {
            world.Destroy(world.SpawnAt(0, 25, 0));
            world.Walk(hero, new(1, 0, 0));
            world.ApplyRadialPush(RadialPushDef.Default with { Strength = 1 });
            world.Update(1 / 60f);
            world.Export<float>(ExportDef.Default with { Layout = Layout.ColumnMajor4x4 }, floats, out _, ids);
            world.Get(ids, Fields.Velocity, places);
            world.ApplyForces(ids, places);
            world.ApplyImpulse(hero, default, places[0]);
            world.GetEvents(events);
            world.GetContacts(contacts);
            world.Overlap(new Ball(default, 3), hits, Filter.Default);
            world.Cast(new Cast(default, new(0, 9, 0)), out _);
            world.Save(ref snapshot);
            world.Restore(snapshot);
            _ = world.Stats.StageMs[(int)Stage.Solve];
        }

        Assert.True(BytesAllocatedBy(() => floats = new float[floats.Length]) > 0);
        Assert.Equal(0, BytesAllocatedBy(Frame));
    }

    private static long BytesAllocatedBy(Action action)
    {
        // Every runtime has this counter, though netstandard2.0 does not declare it.
        var allocated = (Func<long>)Delegate.CreateDelegate(
            typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread")!);
        for (int warmUp = 0; warmUp < 3; warmUp++) action();
        long before = allocated();
        for (int i = 0; i < 20; i++) action();
        return allocated() - before;
    }

    private static void Steer(JobSpan span)
    {
        View<Vec3> positions = span.Field<Vec3>(0);
        View<Vec3> velocities = span.Field<Vec3>(1);
        for (int i = 0; i < span.Count; i++) velocities[i].Z = positions[i].X / 1024;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference[] UseAndDispose()
    {
        using var world = Worlds.Weightless();
        var state = new List<ulong>();
        world.AddSystem("keeper", Phase.AfterStep, (_, tick) => state.Add(tick.Step));
        Assert.Throws<ScreeException>(() => world.AddSystem("", Phase.AfterStep, (_, _) => state.Clear()), "name");
        return [new(world), new(state)];
    }
}
