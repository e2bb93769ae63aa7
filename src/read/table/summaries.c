/* Finds the totals and means that a spreadsheet has below or beside a grid. They are numbers like the cells,
 * so only their labels or their arithmetic give them away. Neither is proof, so each raises a doubt. */
#include "read/cells/symbols.h"
#include "read/table/table.h"

/* By their labels */

/* Whether any word of a label is one such as Total. Max and Min are left out, since they are names too. */
static bool names_summary(struct slice label) {
    static const char *const words[] = {"total", "totals",  "subtotal", "sum",
                                        "mean",  "average", "avg",      "median"};
    while (label.size) {
        struct slice word = {label.text, 0};
        while (word.size < label.size && is_letter((uint8_t)label.text[word.size]))
            word.size++;
        for (size_t i = 0; word.size > 2 && i < COUNT_OF(words); i++)
            if (slice_is(word, words[i]))
                return true;
        label = slice_after(label, MAX(word.size, 1));
    }
    return false;
}

static enum label_form form_of(struct slice label) {
    if (span_until(label, "0123456789") < label.size)
        return NUMBERED_LABEL;
    return label.size == 0 ? NO_LABEL : count_characters(label) <= 2 ? LETTER_LABEL : WORD_LABEL;
}

/* The column that a spreadsheet gives this name, from 1 for A to 18278 for ZZZ, or 0 if there is none. */
static size_t column_named(struct slice label) {
    size_t column = 0;
    for (size_t i = 0; i < label.size; i++) {
        if (label.size > 3 || !is_letter((uint8_t)label.text[i]))
            return 0;
        column = 26 * column + (size_t)((label.text[i] | 0x20) - 'a') + 1;
    }
    return column;
}

void label_series_add(struct label_series *series, const maze_reader *options, struct table_field label) {
    /* AAA after ZZ is no word, and nor is AVG after AVF. */
    const size_t column = column_named(label.text);
    const bool is_next_column = column == series->last_column + 1;
    series->last_column = column;
    const enum label_form form = is_next_column ? LETTER_LABEL : form_of(label.text);
    if (series->count++ == 0)
        series->form = form;
    if (form != series->form && !series->odd_count)
        series->first_odd = label.place;
    series->is_mixed |= form < series->form || (form == series->form && series->odd_count);
    series->odd_count += form != series->form;
    series->last = label.place;
    if (!is_next_column && names_summary(label.text) &&
        !symbol_is_given(options, symbol_text_of(label.text).text)) {
        series->first_summary = series->summary_count ? series->first_summary : label.place;
        series->summary_count++;
    }
}

static void doubt_summary(struct reading *reading, struct place place, const char *line, const char *remedy) {
    doubt(reading, place,
          "this %s looks like a total or some other summary, not a part of the maze; remove it%s", line,
          remedy);
}

void doubt_summary_labels(struct reading *reading, const struct label_series *series, const char *line,
                          bool are_labels) {
    enum { MOST_SUMMARIES = 8 }; /* as many as pandas' describe gives */
    const size_t usual = series->count - series->odd_count;
    /* If most labels have such a word, as mean_1 and mean_2 do, then those are the data. */
    if (series->summary_count && 2 * series->summary_count <= series->count)
        doubt_summary(reading, series->first_summary, line, are_labels ? ", or give it another label" : "");
    else if (are_labels && series->odd_count && !series->is_mixed && usual > 1 &&
             series->odd_count <= MIN(usual, MOST_SUMMARIES))
        doubt_summary(reading, series->first_odd, line, ", or label it as the others are");
}

/* By their arithmetic */

/* The costs of a row or a column, but for the last. */
struct line_figures {
    double count, sum, least, most;
};

static struct line_figures figures_of(const maze *m, maze_point first, maze_point step, int32_t count) {
    struct line_figures figures = {.least = (double)INFINITY};
    for (maze_point at = first; count-- > 0; at.x += step.x, at.y += step.y) {
        if (m->sheet.symbols.items[sheet_row(&m->sheet, at.y)[at.x]].role != ROLE_FLOOR)
            continue;
        const double cost = grid_price(&m->grid, grid_node_xy(&m->grid, at.x, at.y));
        figures = (struct line_figures){figures.count + 1, figures.sum + cost, MIN(figures.least, cost),
                                        MAX(figures.most, cost)};
    }
    return figures;
}

/* Whether the last cell of every line in the direction `step` is the sum of the others, or every one is their
 * mean. It may have been rounded. A line of equal costs shows nothing about a mean. */
static bool ends_in_summaries(const maze *m, maze_point step) {
    enum { MOST_LINES_TRIED = 16, FEWEST_TO_SHOW = 3 };
    const double rounding = 0.02;
    const int32_t last = (step.x ? m->sheet.width : m->sheet.height) - 1;
    const int32_t lines = MIN(step.x ? m->sheet.height : m->sheet.width, MOST_LINES_TRIED);
    int32_t tried = 0;
    int32_t sums = 0;
    int32_t means = 0;
    int32_t level = 0;
    for (int32_t i = 0; i < lines; i++) {
        const maze_point first = {i * step.y, i * step.x, 0};
        const struct line_figures line = figures_of(m, first, step, last);
        const struct line_figures end =
            figures_of(m, (maze_point){first.x + last * step.x, first.y + last * step.y, 0}, step, 1);
        if (line.count < 2 || end.count == 0)
            continue;
        tried++;
        sums += fabs(end.sum - line.sum) <= rounding * line.most;
        means += fabs(end.sum - line.sum / line.count) < rounding * (line.most - line.least);
        level += line.least == line.most && end.sum == line.most;
    }
    return (sums == tried && sums >= FEWEST_TO_SHOW) || (means + level == tried && means >= FEWEST_TO_SHOW);
}

void doubt_summary_figures(struct reading *reading, const struct labelled_table *table) {
    const maze *m = reading->maze;
    const struct label_series *rows = &table->first_fields;
    const struct label_series *columns = &table->names;
    /* Labels that are all numbered or all letters have shown already that none is a summary. */
    if (m->grid.prices && table->index_columns && (rows->form == WORD_LABEL || rows->is_mixed) &&
        ends_in_summaries(m, (maze_point){0, 1, 0}))
        doubt_summary(reading, rows->last, "row", ", or number the rows");
    if (m->grid.prices && (columns->form == WORD_LABEL || columns->is_mixed) &&
        ends_in_summaries(m, (maze_point){1, 0, 0}))
        doubt_summary(reading, columns->last, "column", ", or number the columns");
}
