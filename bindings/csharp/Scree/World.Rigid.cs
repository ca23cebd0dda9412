using static Scree.Checks;
using static Scree.Native;

namespace Scree;

// These alone load the library scree_rigid, and Jolt with it.
public sealed unsafe partial class World
{
    /// <summary>
    /// Attaches Jolt, which from then on moves the dynamic colliders. They are spawned, read, pushed
    /// and destroyed like any other body.
    /// </summary>
    public void AttachRigidBodies(RigidDef? def = null)
    {
        RigidDef own = def ?? RigidDef.Default;
        Succeed(scree_rigid_attach(Handle, &own));
    }

    /// <inheritdoc cref="scree_rigid_detach"/>
    public void DetachRigidBodies() => Succeed(scree_rigid_detach(Handle));

    /// <summary>Makes a dynamic capsule a character, or changes how one moves.</summary>
    public void SetCharacter(BodyId id, CharacterDef? def = null)
    {
        CharacterDef own = def ?? CharacterDef.Default;
        Succeed(scree_character_set_def(Handle, id, &own));
    }

    /// <inheritdoc cref="scree_character_walk"/>
    public void Walk(BodyId character, Vec3 velocity) =>
        Succeed(scree_character_walk(Handle, character, &velocity));

    /// <summary>Sends a character up if it is grounded, and returns whether it was.</summary>
    public bool Jump(BodyId character, float speed)
    {
        uint jumped;
        Succeed(scree_character_jump(Handle, character, speed, &jumped));
        return jumped != 0;
    }

    /// <summary>The grounded test: whether a character stands on something, and on what.</summary>
    public bool TryGetGround(BodyId character, out Hit ground)
    {
        fixed (Hit* found = &ground)
            Succeed(scree_character_get_ground(Handle, character, found, Stride<Hit>()));
        return ground.Body != BodyId.None;
    }
}
