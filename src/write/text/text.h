/* What the text formats share: the phrases of phrases.c, which several formats write alike, and the reports
 * of reports.c, which several formats offer. */
#ifndef WRITE_TEXT_TEXT_H
#define WRITE_TEXT_TEXT_H

#include "write/format.h"

/* The status of a result. If a cell that the level requires cannot be reached, the status is "unreachable"
 * even though there is a path. */
const char *outcome_name(const struct result *result);

/* What stands in place of a cost or a path when there is none. */
static inline const char *lack_of_path(const struct result *result) {
    return result->outcome == MAZE_GAVE_UP ? outcome_name(result) : "none";
}

/* Writes X,Y or X,Y,Z, in cells or in metres. */
void out_point(struct out *out, const maze *m, maze_point at);
/* Writes the points of a path on a grid, with a short text between each two. Returns false when
 * memory runs out. */
bool write_points(maze_writer *writer, const maze *m, const struct result *result, const char *between);
/* A maze_sink for the inside of a quoted CSV field. Its context is a struct out. */
bool out_doubling_quotes(void *out, const void *bytes, size_t size);
/* Writes a node's name. It is quoted as in CSV if the reader of an edge list or of a query would otherwise
 * split it, or take it for a comment. */
void out_node_name(struct out *out, const char *name);
/* Writes a line of the moves format. */
void out_moves(struct out *out, const struct result *result);
/* Writes the maze's name as a field, through out_sink or another sink whose context is the output. */
void write_name(maze_writer *writer, maze_sink *sink);
/* Starts a line with the maze's name and a tab, if the output is labelled. */
void begin_line(maze_writer *writer);
/* Heads a drawing with the maze's name, if the output is labelled. */
void write_heading(maze_writer *writer);
/* Writes a blank line if this row begins another floor. */
void separate_floors(maze_writer *writer, const maze *m, int32_t row);

/* The work that a search took. These figures are not read from the result, because a comparison measures some
 * of them in a second run. */
struct metrics {
    struct search_label label; /* empty outside a comparison */
    uint64_t expanded;
    uint64_t explored; /* how many different cells were expanded */
    bool has_explored;
    double seconds;    /* negative to leave out the time, the splits and the short cuts */
    size_t peak_bytes; /* 0 to leave it out */
};

/* Measures the search with this index in a comparison. Returns false if it has set the writer's error. */
bool measure_search(maze_writer *writer, const struct report *report, size_t index, struct metrics *metrics);
format_function write_comparison_table;

/* One count in the analysis of a maze. */
struct fact {
    uint64_t count; /* UINT64_MAX means that many or more */
    bool is_known;  /* false if the count needs an end that the maze lacks */
};

enum { FACT_COUNT = 7 };
extern const char *const FACT_NAMES[FACT_COUNT];

/* What an analysis says. The counts are in the order of their names. */
struct facts {
    const char *status;
    struct fact counts[FACT_COUNT];
    bool is_saturated, is_perfect;
};

/* Analyses the maze of a report. Returns false if it has set the writer's error. */
bool gather_facts(struct facts *facts, maze_writer *writer, const struct report *report);

#endif
