#include "read/graph/coordinates.h"

#include "read/reading.h"
#include "read/text/text.h"
#include "read/tokens.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

/* Only the first line may be a header. If it has four fields and the first is empty, that column is a data
 * frame's index. A name that the graph lacks is ignored: its position goes to the unused entry for NO_NODE.
 */
static bool take_positions(struct reading *file, const struct graph *graph, struct position *positions) {
    struct tokens tokens = tokens_of_graph(file, 0);
    tokens.pool = &file->scratch;
    size_t name = 0;
    for (bool is_first = true; tokens_next_record(&tokens); is_first = false) {
        struct field fields[5] = {0};
        struct position position = {0, 0};
        const size_t count = tokens_take_fields(&tokens, fields, COUNT_OF(fields));
        if (is_first && count == 4 && !fields[0].text.size) {
            name = 1;
            continue;
        }
        const node_id node = count > name ? graph_find(graph, fields[name].text) : NO_NODE;
        const bool is_sound = count == name + 3 && tokens_number(&tokens, fields[name + 1], &position.x) &&
                              tokens_number(&tokens, fields[name + 2], &position.y);
        const struct place place = fields[count ? count - 1 : 0].place;
        if (!is_sound && (!is_first || node != NO_NODE))
            return FAIL_AT(file->error, place, "a line of coordinates is: NAME X Y");
        if (is_sound && fmax(fabs(position.x), fabs(position.y)) > MOST_COST)
            return FAIL_AT(file->error, place, "a coordinate must be from %g to %g", -MOST_COST, MOST_COST);
        positions[node] = position;
    }
    return tokens_finish(&tokens);
}

/* Rounds the positions to whole units, and finds the least that an edge costs for a unit of length. That
 * is measured between the rounded positions, so rounding cannot make the heuristic overestimate. */
static bool settle_positions(struct reading *reading, const struct position *positions) {
    const double most_units = 1 << 28;
    struct graph *graph = reading->maze->graph;
    double extent = 1 / MOST_COST;
    for (node_id node = 1; node <= graph->count; node++) {
        if (isnan(positions[node].x))
            return FAIL_AT(reading->error, NOWHERE, "the node '%.100s' has none", graph_name(graph, node));
        extent = fmax(
            extent, fmax(fabs(positions[node].x - positions[1].x), fabs(positions[node].y - positions[1].y)));
    }
    graph->positions = pool_zeroed(&reading->maze->pool, (size_t)graph->count + 1, sizeof *graph->positions);
    if (!graph->positions)
        return false;
    for (node_id node = 1; node <= graph->count; node++)
        graph->positions[node] =
            (maze_point){(int32_t)round((positions[node].x - positions[1].x) / extent * most_units),
                         (int32_t)round((positions[node].y - positions[1].y) / extent * most_units), 0};
    double least = (double)INFINITY;
    for (const struct edge *arc = graph->arcs; arc < graph->arcs + graph->first[0][graph->count + 1]; arc++) {
        const double length = hypot(graph->positions[arc->to].x - graph->positions[arc->from].x,
                                    graph->positions[arc->to].y - graph->positions[arc->from].y);
        least = length > 0 ? fmin(least, arc->cost / length) : least;
    }
    graph->cost_per_distance = isfinite(least) ? least : 0;
    return explain(reading, "heuristic: %g for each unit of distance, the least that an edge costs",
                   graph->cost_per_distance * most_units / extent);
}

/* The second file gets a reading of its own, which goes only as far as lines. */
static bool load_positions(struct reading *reading, FILE *stream) {
    const struct graph *graph = reading->maze->graph;
    struct position *positions = pool_alloc(&reading->scratch, (size_t)graph->count + 1, sizeof *positions);
    struct reading file = {
        .options = reading->options, .error = reading->error, .scratch.error = reading->error};
    file.source = (struct source){.pool = &file.scratch, .read = maze_file_source, .context = stream};
    for (node_id node = 0; positions && node <= graph->count; node++)
        positions[node].x = (double)NAN; /* not given yet */
    const bool begun = positions && source_want(&file.source, HEAD_BYTES);
    if (begun)
        source_skip_byte_order_mark(&file.source);
    const bool loaded = begun && text_load(&file, &file.scratch, true) &&
                        take_positions(&file, graph, positions) && settle_positions(reading, positions);
    pool_release_all(&file.scratch);
    return loaded;
}

bool read_coordinates(struct reading *reading) {
    const char *path = reading->options->coordinates;
    FILE *stream = fopen(path, "rb");
    const bool loaded = stream ? load_positions(reading, stream)
                               : FAIL(reading->error, MAZE_IO_FAILED, "cannot open: %s", strerror(errno));
    if (stream)
        fclose(stream);
    if (!loaded) {
        const maze_message cause = *reading->error;
        char line[24] = "";
        if (cause.place.line)
            snprintf(line, sizeof line, ":%zu", cause.place.line);
        message_set(reading->error, cause.status, NOWHERE, "the coordinates in %.150s%s: %s", path, line,
                    cause.text);
    }
    return loaded;
}
