/* Short cut: shutting off dead ends. A room with one door is on no shortest path unless it is an end, so that
 * door can be shut, and then perhaps the next. In a maze of narrow corridors, where a wave gains a room or
 * two a word, this removes most of the maze far faster than the waves could search it.
 *
 * The many short dead ends go in passes over whole words. The few long ones are then walked. */
#include "solvers/ping/ping.h"

enum { PASSES = 12, BAND_BYTES = 8192, WALKERS = 8 };

static void peel(const struct ping *ping, size_t first, size_t end) {
    const struct doors *doors = &ping->doors;
    if (first < end)
        ping->window.kernels->peel(doors->east + first * PEEL_BLOCK, doors->south + first * PEEL_BLOCK,
                                   end - first, doors->rooms.stride / 8);
}

/* One pass over some blocks, leaving out those that hold the doors of an end. */
static void peel_around_ends(const struct ping *ping, size_t first, size_t end) {
    const struct doors *doors = &ping->doors;
    const node_id ends[2] = {MIN(doors->ends[0], doors->ends[1]), MAX(doors->ends[0], doors->ends[1])};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        peel(ping, first, MIN((ends[i] - doors->rooms.stride) / 8 / PEEL_BLOCK, end));
        first = MAX(first, ends[i] / 8 / PEEL_BLOCK + 1);
    }
    peel(ping, first, end);
}

static bool gather_tips(struct ping *ping) {
    const struct doors *doors = &ping->doors;
    ping->tips.count = 0;
    for (size_t byte = doors->rooms.origin / 8; byte < doors->rooms.nodes / 8; byte += 8) {
        if (!LIST_RESERVE(ping->pool, &ping->tips, ping->tips.count + 64))
            return false;
        const uint64_t east = load_word(doors->east + byte);
        const uint64_t west = word_from_west(doors->east + byte);
        const uint64_t south = load_word(doors->south + byte);
        const uint64_t north = load_word(doors->south + byte - doors->rooms.stride / 8);
        for (uint64_t tips = (east ^ west ^ south ^ north) & ~(east & west) & ~(south & north); tips;
             tips &= tips - 1)
            ping->tips.items[ping->tips.count++] = (node_id)(8 * byte + lowest_bit(tips));
    }
    return true;
}

static void shut_room_behind(const struct doors *doors, struct walker walker) {
    if (walker.onward == ANY_WAY)
        return;
    const node_id room = walker.at + doors->steps[walker.onward ^ ANY_WAY];
    clear_bit(doors->east, room - 1);
    clear_bit(doors->east, room);
    clear_bit(doors->south, room - doors->rooms.stride);
    clear_bit(doors->south, room);
}

/* Walks from each tip to the next choice or end, and shuts the last room before it. The last to come to a
 * junction finds no choice, and goes on. Each step waits on the one before, so several walk side by side. */
static void follow_tips(const struct doors *shared, const node_list *tips) {
    const struct doors doors = *shared; /* a copy that stores to the bitmaps cannot touch */
    struct walker walkers[WALKERS];
    size_t walking = 0;
    size_t next = 0;
    while (walking < WALKERS && next < tips->count)
        walkers[walking++] = (struct walker){tips->items[next++], ANY_WAY};
    while (walking) {
        for (struct walker *walker = walkers; walker < walkers + walking; walker++) {
            if (walker->at != doors.ends[0] && walker->at != doors.ends[1] && walker_step(walker, &doors))
                continue;
            shut_room_behind(&doors, *walker);
            *walker = next < tips->count ? (struct walker){tips->items[next++], ANY_WAY} : walkers[--walking];
        }
    }
}

bool dead_ends_shut(struct ping *ping) {
    if (!(ping->short_cuts & CUT_DEAD_ENDS))
        return true;
    /* Two rows of wall lie above and below, so the looks at other rows stay within the bitmaps. */
    const size_t row_bytes = ping->doors.rooms.stride / 8;
    const size_t end = (ping->doors.rooms.nodes / 8 - row_bytes) / PEEL_BLOCK + 1;
    const size_t band = MAX(BAND_BYTES, 32 * row_bytes) / PEEL_BLOCK;
    for (size_t first = row_bytes / PEEL_BLOCK; first < end; first += band)
        for (int pass = 0; pass < (ping->short_cuts & CUT_EAGERLY ? 1 : PASSES); pass++)
            peel_around_ends(ping, first, MIN(first + band, end));
    if (!gather_tips(ping))
        return false;
    follow_tips(&ping->doors, &ping->tips);
    return true;
}
