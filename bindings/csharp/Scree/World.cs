using System;
using System.Runtime.InteropServices;
using static Scree.Checks;
using static Scree.Native;

namespace Scree;

/// <summary>
/// A world of spheres and colliders. It holds native memory and threads until it is disposed.
/// Methods that only read may run on many threads at once; any other needs the world to itself.
/// A method that fills a buffer writes what fits, and returns how many there are.
/// </summary>
public sealed unsafe partial class World : IDisposable
{
    /// <summary>The mask of every layer.</summary>
    public const uint AllLayers = uint.MaxValue;

    private IntPtr _handle;
    private GCHandle _self;

    /// <summary>Creates a world with the default settings.</summary>
    public World() : this(WorldDef.Default) { }

    /// <summary>Creates a world.</summary>
    public World(WorldDef def)
    {
        IntPtr handle;
        Succeed(scree_world_create(&def, &handle));
        _handle = handle;
        _self = GCHandle.Alloc(this);
    }

    /// <summary>The native library's version, as "major.minor.patch".</summary>
    public static string Version => Utf8.Decode(scree_version_string());

    /// <summary>The <c>scree_world *</c>, for the functions of <see cref="Native"/>.</summary>
    public IntPtr Handle =>
        _handle != IntPtr.Zero ? _handle : throw new ObjectDisposedException(nameof(World));

    /// <summary>The settings. To change one, read them, change it, and write them back.</summary>
    public WorldDef Def
    {
        get
        {
            var def = WorldDef.Default;
            Succeed(scree_world_get_def(Handle, &def));
            return def;
        }
        set => Succeed(scree_world_set_def(Handle, &value));
    }

    /// <summary>What the last step did, and what it cost.</summary>
    public Stats Stats
    {
        get
        {
            Stats stats;
            Succeed(scree_world_get_stats(Handle, &stats, (uint)sizeof(Stats)));
            return stats;
        }
    }

    /// <summary>Destroys the world with its bodies and systems. Refused in a system.</summary>
    public void Dispose()
    {
        if (_handle == IntPtr.Zero) return;
        Succeed(scree_world_destroy(_handle));
        _handle = IntPtr.Zero;
        _self.Free();
    }

    /// <summary>Runs one fixed step.</summary>
    public void Step() => Finish(scree_world_step(Handle));

    /// <summary>Adds a frame's time to the clock, and runs the whole steps that fit.</summary>
    public Frame Update(float seconds)
    {
        Frame frame;
        Finish(scree_world_update(Handle, seconds, &frame));
        return frame;
    }

    /// <inheritdoc cref="scree_world_detect"/>
    public void Detect() => Succeed(scree_world_detect(Handle));

    /// <inheritdoc cref="scree_world_finish_step"/>
    public void FinishStep() => Finish(scree_world_finish_step(Handle));

    /// <inheritdoc cref="scree_world_clear"/>
    public void Clear() => Succeed(scree_world_clear(Handle));

    /// <inheritdoc cref="scree_world_shift_origin"/>
    public void ShiftOrigin(Vec3 origin) => Succeed(scree_world_shift_origin(Handle, &origin));

    /// <inheritdoc cref="scree_world_set_layer_matrix"/>
    public void SetLayerMatrix(uint layers, uint others, bool collide) =>
        Succeed(scree_world_set_layer_matrix(Handle, layers, others, collide ? 1u : 0u));

    /// <inheritdoc cref="scree_world_set_gravity_sources"/>
    public void SetGravitySources(Input<GravitySource> sources)
    {
        fixed (GravitySource* first = sources)
        {
            Succeed(scree_world_set_gravity_sources(
                Handle, first, Stride<GravitySource>(), sources.Length));
        }
    }

    /// <inheritdoc cref="scree_world_set_tiers"/>
    public void SetTiers(Input<Tier> tiers)
    {
        fixed (Tier* first = tiers)
            Succeed(scree_world_set_tiers(Handle, first, Stride<Tier>(), tiers.Length));
    }

    /// <inheritdoc cref="scree_world_set_viewers"/>
    public void SetViewers(Input<Viewer> viewers)
    {
        fixed (Viewer* first = viewers)
            Succeed(scree_world_set_viewers(Handle, first, Stride<Viewer>(), viewers.Length));
    }

    private static uint Stride<T>() where T : unmanaged => (uint)sizeof(T);
}
