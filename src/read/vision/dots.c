#include "read/vision/dots.h"

/* A disc fills 0.79 of its box. */
static bool is_round(const struct mark *dot) {
    const double fullest_disc = 0.9;
    return dot->area < fullest_disc * box_extent(dot->box) * box_breadth(dot->box);
}

/* The pixels that share a side with a patch. */
struct layer {
    size_t pixels;
    node_list walls; /* among them */
};

static bool find_layer(struct layer *layer, struct pool *pool, const struct pieces *walls, struct mask patch,
                       struct box box) {
    const struct grid *grid = patch.grid;
    layer->pixels = layer->walls.count = 0;
    for (maze_point at = {0, MAX(box.top, 0), 0}; at.y < MIN(box.bottom, grid->height); at.y++) {
        for (at.x = MAX(box.left, 0); at.x < MIN(box.right, grid->width); at.x++) {
            const node_id node = grid_node(grid, at);
            if (bit_at(patch.bits, node) ||
                !(bit_at(patch.bits, node - 1) || bit_at(patch.bits, node + 1) ||
                  bit_at(patch.bits, node - grid->stride) || bit_at(patch.bits, node + grid->stride)))
                continue;
            const struct piece *piece = piece_at(walls, at);
            layer->pixels++;
            if (piece && piece->is_chosen && !LIST_PUSH(pool, &layer->walls, node))
                return false;
        }
    }
    return true;
}

/* A rim goes all round, whereas the walls of even a dead end leave a side open. */
static bool is_rim(const struct layer *layer) {
    const double most_round_a_dead_end = 0.85;
    return (double)layer->walls.count > most_round_a_dead_end * (double)layer->pixels;
}

bool dot_clear(struct dot_doubts *doubts, struct pool *pool, const struct view *view, const struct mark *dot,
               struct mask signs) {
    enum { ROUNDING = 1 };
    const struct mask patch = mask_copy(pool, signs);
    struct layer layer = {0};
    int32_t rim = 0;
    for (;; rim++) {
        if (!patch.bits ||
            !find_layer(&layer, pool, &view->walls.pieces, patch, box_grown(dot->box, rim + 1)))
            return false;
        if (!is_rim(&layer) || rim > box_breadth(dot->box) / 2)
            break;
        for (size_t i = 0; i < layer.walls.count; i++)
            set_bit(patch.bits, layer.walls.items[i]);
    }
    const bool is_wide = box_breadth(dot->box) + 2 * rim > view->walls.passage + ROUNDING;
    /* What goes round a square that fills its cell may well be the cell's own walls. */
    if (!is_rim(&layer) && (is_round(dot) || !is_wide))
        mask_add(signs, patch);
    *doubts = (struct dot_doubts){is_wide && (rim || layer.walls.count), rim > 0};
    mask_release(pool, patch);
    pool_release(pool, layer.walls.items);
    return true;
}
