#include "base/trig.h"
#include "geometry/heightfield.h"
#include "geometry/mesh.h"
#include "geometry/tiles.h"

enum { CIRCLE_SEGMENTS = 24 };

typedef struct pen {
    frame frame;
    shape_line_fn line;
    void *context;
} pen;

static void draw(const pen *p, dvec from, dvec to) {
    p->line(p->context, dv_round(frame_to_world(&p->frame, from)),
            dv_round(frame_to_world(&p->frame, to)));
}

// Starts at `centre + first` and turns toward `second`.
static void draw_arc(const pen *p, dvec centre, dvec first, dvec second, int segments) {
    dvec from = dv_add(centre, first);
    for (int i = 1; i <= segments; i++) {
        float angle = (float)i * (6.2831853f / CIRCLE_SEGMENTS);
        dvec to = dv_add_scaled(dv_add_scaled(centre, first, (double)trig_cos(angle)), second,
                                (double)trig_sin(angle));
        draw(p, from, to);
        from = to;
    }
}

static void draw_round(const pen *p, const piece *round) {
    double radius = round->round.radius;
    double half = round->round.half_length;
    dvec across[2] = {dv(radius, 0, 0), dv(0, 0, radius)};
    for (int end = -1; end <= 1; end += 2) {
        dvec centre = dv(0, end * half, 0);
        if (half > 0 || end > 0) draw_arc(p, centre, across[0], across[1], CIRCLE_SEGMENTS);
        for (int i = 0; i < 2; i++) {
            dvec side = dv_scale(across[i], end);
            if (half > 0) draw(p, dv_with(side, 1, -half), dv_with(side, 1, half));
            if (round->kind == PIECE_CYLINDER) continue;
            draw_arc(p, centre, across[i], dv(0, end * radius, 0), CIRCLE_SEGMENTS / 2);
        }
    }
}

// Edge `edge` of 12 runs along the axis edge / 4. These are the ways out through its two faces.
static dvec edge_side(int edge, int which) {
    return dv_along((edge / 4 + 1 + which) % 3, edge >> which & 1 ? 1 : -1);
}

static void draw_box_edge(const pen *p, dbox box, int edge) {
    dvec middle = dv_scale(dv_add(box.min, box.max), 0.5);
    dvec half = dv_sub(box.max, middle);
    dvec centre = dv_add(middle, dv_mul(dv_add(edge_side(edge, 0), edge_side(edge, 1)), half));
    dvec along = dv_mul(dv_along(edge / 4, 1), half);
    draw(p, dv_sub(centre, along), dv_add(centre, along));
}

// Only where the surface folds: outward, or inward, which the tile in the fold draws.
static void draw_tile(const pen *p, const tiles *t, dvec cell) {
    for (int edge = 0; edge < 12; edge++) {
        dvec first = dv_add(cell, edge_side(edge, 0));
        bool has_first = tiles_is_filled(t, -1, first);
        if (has_first != tiles_is_filled(t, -1, dv_add(cell, edge_side(edge, 1)))) continue;
        if (has_first && tiles_is_filled(t, -1, dv_add(first, edge_side(edge, 1)))) continue;
        draw_box_edge(p, tiles_cell_box(t, cell), edge);
    }
}

static void draw_heightfield(const pen *p, const heightfield *h) {
    for (uint32_t row = 0; row < h->rows; row++) {
        for (uint32_t column = 0; column < h->columns; column++) {
            dvec here = heightfield_sample(h, column, row);
            if (column > 0) draw(p, heightfield_sample(h, column - 1, row), here);
            if (row > 0) draw(p, heightfield_sample(h, column, row - 1), here);
        }
    }
}

static void draw_mesh(const pen *p, const mesh *m) {
    for (size_t i = 0; i < 3 * (size_t)m->triangle_count; i++) {
        size_t next = i % 3 == 2 ? i - 2 : i + 1;
        draw(p, dv_from(m->vertices[m->indices[i]]), dv_from(m->vertices[m->indices[next]]));
    }
}

void shape_wireframe(const shape *s, const pose *at, shape_line_fn line, void *context) {
    pen p = {.line = line, .context = context};
    frame_of_pose(&p.frame, at, -1);
    if (s->mesh) draw_mesh(&p, s->mesh);
    if (s->heightfield) draw_heightfield(&p, s->heightfield);
    for (uint32_t i = 0; s->tiles && i < s->tiles->cells.count; i++) {
        draw_tile(&p, s->tiles, tiles_cell(s->tiles, i));
    }
    if (shape_is_heavy(s) || s->type == SCREE_SHAPE_PLANE) return;
    piece whole;
    piece_of_shape(&whole, s, &p.frame);
    if (whole.kind != PIECE_BOX) draw_round(&p, &whole);
    for (int edge = 0; whole.kind == PIECE_BOX && edge < 12; edge++)
        draw_box_edge(&p, whole.box, edge);
}
