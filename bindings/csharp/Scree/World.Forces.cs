using static Scree.Checks;
using static Scree.Native;

namespace Scree;

public sealed unsafe partial class World
{
    /// <summary>Applies a force for the next step or update, at a point or else the centre.</summary>
    public void ApplyForce(BodyId id, Vec3 force, Vec3? point = null)
    {
        Vec3 at = point.GetValueOrDefault();
        Succeed(scree_body_apply_force(Handle, id, &force, point.HasValue ? &at : null));
    }

    /// <summary>Applies an impulse, at a point or else the centre.</summary>
    public void ApplyImpulse(BodyId id, Vec3 impulse, Vec3? point = null)
    {
        Vec3 at = point.GetValueOrDefault();
        Succeed(scree_body_apply_impulse(Handle, id, &impulse, point.HasValue ? &at : null));
    }

    /// <summary>Applies a torque for the next step or update.</summary>
    public void ApplyTorque(BodyId id, Vec3 torque) =>
        Succeed(scree_body_apply_torque(Handle, id, &torque));

    /// <inheritdoc cref="scree_body_apply_angular_impulse"/>
    public void ApplyAngularImpulse(BodyId id, Vec3 impulse) =>
        Succeed(scree_body_apply_angular_impulse(Handle, id, &impulse));

    /// <summary>Applies forces at bodies' centres. Returns the number of stale ids skipped.</summary>
    public int ApplyForces(Input<BodyId> ids, Input<Vec3> forces, bool skipStale = false)
    {
        uint skipped = 0;
        uint stride = forces.StrideFor(ids.Count, nameof(forces));
        fixed (BodyId* bodies = ids)
        fixed (Vec3* first = forces)
        {
            Succeed(scree_bodies_apply_forces(Handle, bodies, sizeof(BodyId), ids.Length,
                first, stride, null, 0, skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>Applies impulses at bodies' centres. Returns the number of stale ids skipped.</summary>
    public int ApplyImpulses(Input<BodyId> ids, Input<Vec3> impulses, bool skipStale = false)
    {
        uint skipped = 0;
        uint stride = impulses.StrideFor(ids.Count, nameof(impulses));
        fixed (BodyId* bodies = ids)
        fixed (Vec3* first = impulses)
        {
            Succeed(scree_bodies_apply_impulses(Handle, bodies, sizeof(BodyId), ids.Length,
                first, stride, null, 0, skipStale ? &skipped : null));
        }
        return (int)skipped;
    }

    /// <summary>An explosion or a magnet. Returns the number of bodies that it pushed.</summary>
    public int ApplyRadialPush(RadialPushDef def)
    {
        uint count;
        Succeed(scree_world_apply_radial_push(Handle, &def, &count));
        return (int)count;
    }
}
