/* The summary and csv formats. Each is a table with a row for each result, analysis or compared search, and
 * they differ only in how a field is spelt. One function lists the columns of each kind of table, and writes
 * its header and its failures too, so that all its rows have the same columns. */
#include "engine/inspect.h"
#include "write/text/text.h"

/* A row that is being written. */
struct table_row {
    maze_writer *writer;
    struct out *out;
    bool is_csv;
    bool is_header; /* each field is the name of its column */
};

/* ---- Fields ---- */

/* Begins a row with its first field, the name of the maze. */
static struct table_row begin_row(maze_writer *writer, bool is_header) {
    const struct table_row row = {writer, &writer->out, writer->format == &csv_format, is_header};
    const bool needs_quotes = row.is_csv && strpbrk(writer_name(writer), ",;\"");
    if (is_header) {
        out_text(row.out, "file");
    } else if (needs_quotes) {
        out_char(row.out, '"');
        write_name(writer, out_doubling_quotes);
        out_char(row.out, '"');
    } else {
        write_name(writer, out_sink);
    }
    return row;
}

/* Begins a field. Returns true if the caller is to write its value, and otherwise fills the field itself. */
static bool begin_field(const struct table_row *row, const char *column, bool has_value) {
    out_char(row->out, row->is_csv ? ',' : '\t');
    if (row->is_header)
        out_text(row->out, column);
    else if (!has_value && !row->is_csv)
        out_char(row->out, '-');
    return has_value && !row->is_header;
}

static void put_word(const struct table_row *row, const char *column, const char *word) {
    if (begin_field(row, column, word != NULL) && word)
        out_text(row->out, word);
}

static void put_count(const struct table_row *row, const char *column, bool has_value, uint64_t count) {
    if (begin_field(row, column, has_value))
        out_unsigned(row->out, count);
}

static void put_number(const struct table_row *row, const char *column, bool has_value, double number) {
    if (begin_field(row, column, has_value))
        out_number(row->out, number);
}

static void put_answer(const struct table_row *row, const char *column, bool has_value, bool is_yes) {
    put_word(row, column, !has_value ? NULL : is_yes ? "yes" : "no");
}

/* ---- The three kinds of table. A NULL result or NULL facts stand for a header or a failure. ---- */

static void put_outcome(const struct table_row *row, const struct result *result) {
    const bool has_path = result && result_has_path(result);
    put_word(row, "status", result ? outcome_name(result) : "error");
    put_count(row, "steps", has_path, has_path ? result_steps(result) : 0);
    put_number(row, "cost", has_path, has_path ? result->cost : 0);
}

static void put_result_row(struct table_row row, const struct result *result) {
    const maze_writer *writer = row.writer;
    put_outcome(&row, result);
    if (writer->seconds >= 0 || writer->queries)
        put_count(&row, "expanded", result != NULL, result ? result->expanded : 0);
    if (writer->seconds >= 0)
        put_number(&row, "seconds", result != NULL, writer->seconds);
    out_char(row.out, '\n');
}

static void put_comparison_row(struct table_row row, const struct result *result, struct metrics metrics) {
    put_word(&row, "algo", result ? metrics.label.text : NULL);
    put_outcome(&row, result);
    put_answer(&row, "optimal", result && result_has_path(result), result && result->is_optimal);
    put_count(&row, "expanded", result != NULL, metrics.expanded);
    put_count(&row, "explored", metrics.has_explored, metrics.explored);
    put_count(&row, "peak_bytes", result != NULL, metrics.peak_bytes);
    put_number(&row, "seconds", result && metrics.seconds >= 0, metrics.seconds);
    out_char(row.out, '\n');
}

static void put_analysis_row(struct table_row row, const struct facts *facts) {
    put_word(&row, "status", facts ? facts->status : "error");
    for (size_t i = 0; i < FACT_COUNT; i++)
        put_count(&row, FACT_NAMES[i], facts && facts->counts[i].is_known,
                  facts ? facts->counts[i].count : 0);
    put_answer(&row, "saturated", facts != NULL, facts && facts->is_saturated);
    put_answer(&row, "perfect", facts != NULL, facts && facts->is_perfect);
    out_char(row.out, '\n');
}

/* ---- The formats ---- */

static bool write_result(maze_writer *writer, const struct report *report) {
    put_result_row(begin_row(writer, false), report->result);
    return true;
}

static bool write_comparison(maze_writer *writer, const struct report *report) {
    for (size_t i = 0; i < report->count; i++) {
        struct metrics metrics;
        if (!measure_search(writer, report, i, &metrics))
            return false;
        put_comparison_row(begin_row(writer, false), search_result(report->searches[i], report->maze),
                           metrics);
    }
    return true;
}

static bool write_analysis(maze_writer *writer, const struct report *report) {
    struct facts facts;
    if (!gather_facts(&facts, writer, report))
        return false;
    put_analysis_row(begin_row(writer, false), &facts);
    return true;
}

static void put_row_without_values(maze_writer *writer, bool is_header) {
    const struct table_row row = begin_row(writer, is_header);
    if (writer->compares)
        put_comparison_row(row, NULL, (struct metrics){0});
    else if (writer->analyses)
        put_analysis_row(row, NULL);
    else
        put_result_row(row, NULL);
}

/* A plain summary has no header, since it is read by cut and awk, and its few columns explain themselves. */
static void write_header(maze_writer *writer) {
    if (writer->format == &csv_format || writer->compares || writer->analyses)
        put_row_without_values(writer, true);
}

static void write_failure(maze_writer *writer, const maze_message *failure) {
    (void)failure;
    put_row_without_values(writer, false);
}

#define TABLE_TRAITS (PATH_TRAITS | TRAIT(WAYPOINTS) | TRAIT(COMPARISON) | TRAIT(ANALYSIS) | TRAIT(QUERIES))

const struct format summary_format = {
    .choice = {"summary", .summary = "file, status, steps and cost, with tabs between",
               .traits = TABLE_TRAITS, .extensions = {".tsv"}},
    .write = write_result,
    .write_comparison = write_comparison,
    .write_analysis = write_analysis,
    .write_header = write_header,
    .write_failure = write_failure,
};

const struct format csv_format = {
    .choice = {"csv", .summary = "the summary with commas and a header", .traits = TABLE_TRAITS,
               .extensions = {".csv"}},
    .write = write_result,
    .write_comparison = write_comparison,
    .write_analysis = write_analysis,
    .write_header = write_header,
    .write_failure = write_failure,
};
