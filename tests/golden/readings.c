// The world's hash covers its state. This covers what is computed from it on demand.
#include <string.h>

#include "golden.h"

enum { MOST_RECORDS = 1 << 14, QUERIES = 24, HITS_EACH = 4, FRAMES_BETWEEN_FULL_READS = 4 };

// Public records have no padding, and all platforms that run this are little-endian.
static void fold(uint64_t *digest, const void *records, size_t bytes) {
    for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)records + i, sizeof word);
        *digest = (*digest ^ *digest >> 32 ^ word) * 0x9E3779B97F4A7C15U;
    }
}

static void fold_list(uint64_t *digest, const void *records, size_t size, uint32_t count,
                      uint32_t capacity) {
    fold(digest, &count, sizeof count);
    fold(digest, records, size * (count < capacity ? count : capacity));
}

static void fold_events(uint64_t *digest, const scree_world *world) {
    static scree_event events[MOST_RECORDS];
    uint32_t count;
    MUST(scree_world_get_events(world, SCREE_EVENT_ALL, 0, events, sizeof *events, MOST_RECORDS,
                                &count));
    fold_list(digest, events, sizeof *events, count, MOST_RECORDS);
}

static void fold_stats(uint64_t *digest, const scree_world *world) {
    scree_stats stats;
    MUST(scree_world_get_stats(world, &stats, sizeof stats));
    uint32_t counts[] = {stats.spheres,  stats.colliders, stats.awake,  stats.stepped,
                         stats.contacts, stats.swept,     stats.clamped};
    fold(digest, counts, sizeof counts);
    fold(digest, stats.tier_spheres, sizeof stats.tier_spheres);
    fold(digest, stats.drops, sizeof stats.drops);
}

static void fold_contacts(uint64_t *digest, const scree_world *world) {
    scree_world_def def;
    MUST(scree_world_def_init(&def, sizeof def));
    MUST(scree_world_get_def(world, &def));
    if (!def.keep_contacts) return;
    static scree_contact contacts[MOST_RECORDS];
    uint32_t count;
    MUST(scree_world_get_contacts(world, contacts, sizeof *contacts, MOST_RECORDS, &count));
    fold_list(digest, contacts, sizeof *contacts, count, MOST_RECORDS);
    if (count == 0) return;
    scree_id sphere;
    uint32_t spheres;
    MUST(scree_group_get(world, SCREE_KIND_SPHERE, ~0U, SCREE_FIELD_ID, &sphere, sizeof sphere, 1,
                         &spheres));
    scree_contact ground;
    MUST(scree_spheres_get_surface_contacts(world, &sphere, 0, 1, &ground, sizeof ground, NULL));
    fold(digest, &ground, sizeof ground);
    MUST(scree_body_get_contacts(world, contacts[0].other, contacts, sizeof *contacts, MOST_RECORDS,
                                 &count));
    fold_list(digest, contacts, sizeof *contacts, count, MOST_RECORDS);
}

static void fold_export(uint64_t *digest, const scree_world *world, uint32_t layout) {
    static const uint32_t floats_in[] = {4, 16, 12, 8};
    static float instances[MOST_RECORDS * 16];
    static scree_id ids[MOST_RECORDS];
    scree_export_def def;
    MUST(scree_export_def_init(&def, sizeof def));
    def.layout = layout;
    def.kinds = SCREE_KIND_ALL;
    def.interpolation = layout % 2 ? SCREE_INTERPOLATION_BLEND : SCREE_INTERPOLATION_CLOCK;
    def.blend = 0.3f;
    def.planes = &(scree_plane){{1, 0.2f, 0.1f}, 4};
    def.plane_count = 1;
    def.fields = &(scree_field_output){SCREE_FIELD_ID, sizeof *ids, ids};
    def.field_count = 1;
    uint32_t stride = floats_in[layout] * (uint32_t)sizeof(float), count;
    scree_bounds bounds;
    MUST(scree_export_instances(world, &def, instances, stride, MOST_RECORDS, &count, &bounds));
    fold_list(digest, instances, stride, count, MOST_RECORDS);
    fold_list(digest, ids, sizeof *ids, count, MOST_RECORDS);
    fold(digest, &bounds, sizeof bounds);
}

typedef struct findings {
    scree_hit hits[QUERIES][HITS_EACH];
    uint32_t counts[QUERIES];
} findings;

static void fold_findings(uint64_t *digest, const findings *found) {
    for (uint32_t i = 0; i < QUERIES; i++)
        fold_list(digest, found->hits[i], sizeof(scree_hit), found->counts[i], HITS_EACH);
}

static void fold_queries(uint64_t *digest, const scree_world *world, uint32_t frame) {
    scree_cast casts[QUERIES];
    scree_ball balls[QUERIES];
    scree_box boxes[QUERIES];
    for (uint32_t i = 0; i < QUERIES; i++) {
        uint32_t key = (frame * QUERIES + i) * 2;
        scree_vec3 start = draw_vec3(key, 10), end = draw_vec3(key + 1, 14);
        start.y = start.y / 2 + 5;
        casts[i] = (scree_cast){start, end, (float)(i % 3) * 0.2f};
        balls[i] = (scree_ball){start, draw(key, 0, 3)};
        boxes[i] = (scree_box){start, {end.x, end.y, end.z, 9}, {1, 2, 0.5f}};
    }
    scree_filter all;
    MUST(scree_filter_init(&all, sizeof all));
    all.kinds = frame % 8 < 4 ? SCREE_KIND_ALL : SCREE_KIND_COLLIDERS;
    findings found;
    scree_hit *hits = &found.hits[0][0];
    MUST(scree_query_cast_batch(world, casts, sizeof *casts, QUERIES, &all, 0, hits, sizeof *hits));
    fold(digest, hits, QUERIES * sizeof *hits);
    MUST(scree_query_cast_all_batch(world, casts, sizeof *casts, QUERIES, &all, 0, hits,
                                    sizeof *hits, HITS_EACH, found.counts));
    fold_findings(digest, &found);
    MUST(scree_query_overlap_ball_batch(world, balls, sizeof *balls, QUERIES, &all, 0, hits,
                                        sizeof *hits, HITS_EACH, found.counts));
    fold_findings(digest, &found);
    MUST(scree_query_overlap_box_batch(world, boxes, sizeof *boxes, QUERIES, &all, 0, hits,
                                       sizeof *hits, HITS_EACH, found.counts));
    fold_findings(digest, &found);
    MUST(scree_query_nearest_batch(world, balls, sizeof *balls, QUERIES, &all, 0, hits,
                                   sizeof *hits, HITS_EACH, found.counts));
    fold_findings(digest, &found);
}

static void fold_colliders(uint64_t *digest, const scree_world *world) {
    scree_collider_change changes[64];
    uint32_t count;
    uint64_t revision;
    MUST(scree_colliders_get_changes(world, 0, changes, sizeof *changes, COUNT_OF(changes), &count,
                                     &revision));
    for (uint32_t i = 0; i < count && i < COUNT_OF(changes); i++)
        if (changes[i].body) fold(digest, &changes[i].geometry_key, sizeof(uint64_t));
}

static void fold_lines(uint64_t *digest, const scree_world *world) {
    static scree_line lines[MOST_RECORDS];
    uint32_t count;
    MUST(scree_inspect_lines(world, SCREE_DRAW_COLLIDERS | SCREE_DRAW_MAP | SCREE_DRAW_LOD, NULL,
                             lines, sizeof *lines, MOST_RECORDS, &count));
    fold_list(digest, lines, sizeof *lines, count, MOST_RECORDS);
}

uint64_t digest_readings(const scree_world *world, uint32_t frame, uint64_t digest) {
    fold_events(&digest, world);
    fold_stats(&digest, world);
    if (frame % FRAMES_BETWEEN_FULL_READS) return digest;
    fold_contacts(&digest, world);
    fold_export(&digest, world, frame / FRAMES_BETWEEN_FULL_READS % 4);
    fold_queries(&digest, world, frame);
    fold_colliders(&digest, world);
    fold_lines(&digest, world);
    return digest;
}
