// scree under the EnTT entity system. Components create bodies, transforms come back in one bulk
// call, and an entity and its body die together, whichever goes first.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <entt/entity/registry.hpp>

#include "scree/rigid.h"
#include "scree/scree.h"

namespace {

struct Transform {
    scree_vec3 position{0, 0, 0};
    scree_quat rotation{0, 0, 0, 1};
};

// A box: static, unless the entity also has a RigidBody.
struct Collider {
    scree_vec3 half_extents;
};

struct RigidBody {
    float mass;
};

// One of the masses.
struct Marble {
    float radius;
};

// Physics adds this to the entities above.
struct Body {
    scree_id id;
};

void check(scree_result result) {
    if (result == SCREE_OK) return;
    (void)std::fprintf(stderr, "entt: %s\n", scree_error_message());
    std::exit(EXIT_FAILURE);
}

// scree keeps the key 0 for "none", and EnTT's first entity is 0.
uint64_t key_of(entt::entity entity) { return uint64_t{entt::to_integral(entity)} + 1; }
entt::entity entity_of(uint64_t key) { return static_cast<entt::entity>(key - 1); }

class Physics {
  public:
    explicit Physics(entt::registry &entities) : registry(entities) {
        scree_world_def def;
        scree_world_def_init(&def, sizeof def);
        def.has_kill_bounds = 1;
        def.kill_bounds = {{-100, -5, -100}, {100, 100, 100}};
        check(scree_world_create(&def, &world));
        check(scree_rigid_attach(world, nullptr));
        registry.on_destroy<Body>().connect<&Physics::destroy_body>(*this);
    }

    ~Physics() {
        registry.on_destroy<Body>().disconnect(this);
        scree_world_destroy(world);
    }

    Physics(const Physics &) = delete;
    Physics &operator=(const Physics &) = delete;

    void update(float seconds) {
        create_bodies();
        check(scree_world_update(world, seconds, nullptr));
        destroy_entities();
        read_transforms();
    }

    [[nodiscard]] uint32_t body_count() const {
        scree_stats stats;
        check(scree_world_get_stats(world, &stats, sizeof stats));
        return stats.spheres + stats.colliders;
    }

  private:
    void create_bodies() {
        for (auto [entity, box, at] :
             registry.view<Collider, Transform>(entt::exclude<Body>).each()) {
            const auto *rigid = registry.try_get<RigidBody>(entity);
            scree_collider_def def;
            scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX,
                                    rigid ? SCREE_ROLE_DYNAMIC : SCREE_ROLE_SOLID);
            def.position = at.position;
            def.rotation = at.rotation;
            def.half_extents = box.half_extents;
            def.entity = key_of(entity);
            if (rigid) def.mass = rigid->mass;
            check(scree_collider_spawn(world, &def, &registry.emplace<Body>(entity).id));
        }
        for (auto [entity, marble, at] :
             registry.view<Marble, Transform>(entt::exclude<Body>).each()) {
            scree_sphere_def def;
            scree_sphere_def_init(&def, sizeof def);
            def.position = at.position;
            def.radius = marble.radius;
            def.mass = 0.05F;
            def.entity = key_of(entity);
            check(scree_sphere_spawn(world, &def, &registry.emplace<Body>(entity).id));
        }
    }

    void destroy_body(entt::entity entity) {
        scree_id id = registry.get<Body>(entity).id;
        if (scree_body_exists(world, id)) check(scree_body_destroy(world, id));
    }

    void destroy_entities() {
        uint32_t count = 0;
        check(scree_world_get_events(world, SCREE_EVENT_DESTROYED, 0, nullptr, 0, 0, &count));
        events.resize(count);
        check(scree_world_get_events(world, SCREE_EVENT_DESTROYED, 0, events.data(),
                                     sizeof(scree_event), count, &count));
        for (const scree_event &event : events) {
            // What the game destroyed came from the registry, and is no news to it.
            if (event.cause != SCREE_CAUSE_GAME) registry.destroy(entity_of(event.entity));
        }
    }

    // The group keeps both components in the same order, in pages that scree can stride through.
    void read_transforms() {
        constexpr size_t page = entt::component_traits<Body>::page_size;
        static_assert(page == entt::component_traits<Transform>::page_size);
        const size_t total = registry.group<Body, Transform>().size();
        for (size_t first = 0; first < total; first += page) {
            const Body *bodies = registry.storage<Body>().raw()[first / page];
            Transform *poses = registry.storage<Transform>().raw()[first / page];
            const auto count = static_cast<uint32_t>(std::min(page, total - first));
            check(scree_bodies_get(world, &bodies->id, sizeof *bodies, count, SCREE_FIELD_POSITION,
                                   &poses->position, sizeof *poses, nullptr));
            check(scree_bodies_get(world, &bodies->id, sizeof *bodies, count, SCREE_FIELD_ROTATION,
                                   &poses->rotation, sizeof *poses, nullptr));
        }
    }

    entt::registry &registry;
    scree_world *world = nullptr;
    std::vector<scree_event> events;
};

template <typename... Components>
entt::entity create(entt::registry &registry, scree_vec3 at, Components... components) {
    const entt::entity entity = registry.create();
    registry.emplace<Transform>(entity, at);
    (registry.emplace<Components>(entity, components), ...);
    return entity;
}

} // namespace

int main() {
    entt::registry registry;
    Physics physics(registry);
    create(registry, {0, -0.5F, 0}, Collider{{4, 0.5F, 4}});
    const auto lower = create(registry, {0, 0.5F, 0}, Collider{{0.5F, 0.5F, 0.5F}}, RigidBody{20});
    const auto upper = create(registry, {0, 1.5F, 0}, Collider{{0.5F, 0.5F, 0.5F}}, RigidBody{20});
    // The marbles rain on more than the table; those that miss it fall out of the world.
    constexpr size_t side = 40;
    for (size_t row = 0; row < side; row++) {
        for (size_t i = 0; i < side; i++) {
            create(registry, {0.25F * float(i) - 5, 3, 0.25F * float(row) - 5}, Marble{0.1F});
        }
    }

    for (int frame = 0; frame < 180; frame++) {
        if (frame == 20) registry.destroy(lower);
        physics.update(1 / 60.0F);
    }
    const size_t marbles = registry.storage<Marble>().size();
    const float height = registry.get<Transform>(upper).position.y;
    std::printf("%zu of %zu marbles are left; the upper crate fell to y = %.2f\n", marbles,
                side * side, double(height));
    const bool in_step = physics.body_count() == marbles + 2;
    return in_step && marbles > 0 && marbles < side * side && height < 1 ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
