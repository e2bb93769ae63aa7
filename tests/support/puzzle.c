#include "support/puzzle.h"

static struct text line_drawing(const struct test_puzzle *puzzle) {
    struct text text = {0};
    for (int y = 0; y <= puzzle->size.y; y++) {
        const int first = y * puzzle->size.x;
        for (int x = 0; x < puzzle->size.x; x++)
            text_add(&text, y == 0 || y == puzzle->size.y || puzzle->sides[first - puzzle->size.x + x] & 2
                                ? "+---"
                                : "+   ");
        text_add(&text, "+\n");
        for (int x = 0; x < puzzle->size.x && y < puzzle->size.y; x++)
            text_add(&text, "%c %c %s", x == 0 || puzzle->sides[first + x - 1] & 1 ? '|' : ' ',
                     puzzle->cells[first + x] == '.' ? ' ' : puzzle->cells[first + x],
                     x + 1 == puzzle->size.x ? "|\n" : "");
    }
    return text;
}

struct text puzzle_text(const struct test_puzzle *puzzle) {
    if (puzzle->has_thin_walls)
        return line_drawing(puzzle);
    struct text text = {0};
    for (int cell = 0; cell < cell_count(puzzle); cell++) {
        const maze_point at = cell_point(puzzle, cell);
        text_add(&text, "%s%c%s", cell && at.x + at.y == 0 ? "\n" : "", puzzle->cells[cell],
                 at.x + 1 == puzzle->size.x ? "\n" : "");
    }
    return text;
}

static void give_ends(const struct test_puzzle *puzzle, maze_reader *reader, const int *cells, int count,
                      maze_status (*setter)(maze_reader *, const char *)) {
    for (int i = 0; i < count; i++) {
        const maze_point at = cell_point(puzzle, cells[i]);
        char text[40];
        snprintf(text, sizeof text, puzzle->size.z > 1 ? "%d,%d,%d" : "%d,%d", at.x, at.y, at.z);
        assert_ok(setter(reader, text));
    }
}

maze_reader *puzzle_reader(const struct test_puzzle *puzzle) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, puzzle->has_thin_walls ? "lines"
                                              : puzzle->size.z > 1   ? "floors"
                                                                     : "tiles"));
    assert_ok(maze_reader_set_walls(reader, "#"));
    assert_ok(maze_reader_set_open(reader, "."));
    assert_ok(maze_reader_set_collect(reader, "$"));
    assert_ok(maze_reader_set_portals(reader, "%&"));
    maze_reader_set_keys(reader, true);
    maze_reader_set_one_way(reader, true);
    maze_reader_set_wrap(reader, puzzle->wraps_x, puzzle->wraps_y);
    give_ends(puzzle, reader, puzzle->starts, 1, maze_reader_set_start);
    give_ends(puzzle, reader, puzzle->starts + 1, puzzle->start_count - 1, maze_reader_add_start);
    give_ends(puzzle, reader, puzzle->goals, puzzle->goal_count, maze_reader_add_goal);
    give_ends(puzzle, reader, puzzle->vias, puzzle->via_count, maze_reader_add_via);
    return reader;
}

maze_search *puzzle_search(const struct test_puzzle *puzzle, const char *solver) {
    maze_search *search = new_search(solver, puzzle->moves, puzzle->corners);
    assert_ok(maze_search_set_turn_cost(search, puzzle->turn_cost));
    assert_ok(
        maze_search_set_facing(search, (const char *const[]){NULL, "N", "E", "S", "W"}[puzzle->facing + 1]));
    return search;
}

enum { NO_HEADING = 8, HEADINGS, MOST_MOVES = 27 };

struct state {
    int cell, heading, vias;
    unsigned held; /* a bit for each kind of key, and for each item */
};

struct rules {
    const struct test_puzzle *puzzle;
    unsigned things[MOST_PUZZLE_CELLS], keys[26], wanted;
    int thing_count, headings;
};

static struct rules rules_of(const struct test_puzzle *puzzle) {
    struct rules rules = {puzzle, .headings = puzzle->turn_cost > 0 ? HEADINGS : 1};
    for (int cell = 0; cell < cell_count(puzzle); cell++) {
        const char c = puzzle->cells[cell];
        if (c >= 'a' && c < 'v' && !rules.keys[c - 'a'])
            rules.keys[c - 'a'] = 1U << rules.thing_count++;
        rules.things[cell] = c == '$'              ? 1U << rules.thing_count++
                             : c >= 'a' && c < 'v' ? rules.keys[c - 'a']
                                                   : 0;
        rules.wanted |= c == '$' || !puzzle->goal_count ? rules.things[cell] : 0;
    }
    return rules;
}

static struct state arrive(const struct rules *rules, struct state state, int cell, int heading) {
    const struct test_puzzle *puzzle = rules->puzzle;
    state =
        (struct state){cell, rules->headings > 1 ? heading : 0, state.vias, state.held | rules->things[cell]};
    while (state.vias < puzzle->via_count && puzzle->vias[state.vias] == cell)
        state.vias++;
    return state;
}

static struct state set_out(const struct rules *rules, int cell) {
    return arrive(rules, (struct state){0}, cell,
                  rules->puzzle->facing < 0 ? NO_HEADING : 2 * rules->puzzle->facing);
}

static bool is_done(const struct rules *rules, struct state state) {
    const struct test_puzzle *puzzle = rules->puzzle;
    bool is_at_goal = !puzzle->goal_count;
    for (int i = 0; i < puzzle->goal_count; i++)
        is_at_goal |= puzzle->goals[i] == state.cell;
    return is_at_goal && state.vias == puzzle->via_count && !(rules->wanted & ~state.held);
}

/* The cell that far away, or -1 if it is a wall or a shut door. */
static int open_cell(const struct rules *rules, struct state state, int dx, int dy, int dz) {
    const struct test_puzzle *puzzle = rules->puzzle;
    const maze_point size = puzzle->size;
    maze_point at = cell_point(puzzle, state.cell);
    at = (maze_point){puzzle->wraps_x ? (at.x + dx + size.x) % size.x : at.x + dx,
                      puzzle->wraps_y ? (at.y + dy + size.y) % size.y : at.y + dy, at.z + dz};
    if (at.x < 0 || at.y < 0 || at.z < 0 || at.x >= size.x || at.y >= size.y || at.z >= size.z)
        return -1;
    const char c = puzzle->cells[cell_number(puzzle, at)];
    return c == '#' || (c >= 'A' && c <= 'Z' && !(state.held & rules->keys[c - 'A']))
               ? -1
               : cell_number(puzzle, at);
}

static bool is_passage(const struct test_puzzle *puzzle, int from, int to) {
    return from >= 0 && to >= 0 &&
           !(puzzle->has_thin_walls && puzzle->sides[MIN(from, to)] & (abs(from - to) == 1 ? 1 : 2));
}

static bool is_clear(const struct rules *rules, struct state state, int dx, int dy, int dz) {
    const struct test_puzzle *puzzle = rules->puzzle;
    const int to = open_cell(rules, state, dx, dy, dz);
    if (puzzle->size.z > 1) {
        bool is_open = true;
        for (int corner = 0; corner < 8; corner++)
            is_open &=
                open_cell(rules, state, corner & 1 ? dx : 0, corner & 2 ? dy : 0, corner & 4 ? dz : 0) >= 0;
        return is_open;
    }
    if (!dx || !dy || to < 0)
        return is_passage(puzzle, state.cell, to);
    const int beside[] = {open_cell(rules, state, dx, 0, 0), open_cell(rules, state, 0, dy, 0)};
    int blocked = 0;
    for (int i = 0; i < 2; i++)
        blocked += !is_passage(puzzle, state.cell, beside[i]) || !is_passage(puzzle, beside[i], to);
    return blocked <= MIN((int)puzzle->corners, puzzle->has_thin_walls ? 1 : 2);
}

struct step {
    struct state to;
    double cost;
};

static int list_steps(const struct rules *rules, struct state state, struct step steps[MOST_MOVES]) {
    static const int headings[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    const struct test_puzzle *puzzle = rules->puzzle;
    const char here = puzzle->cells[state.cell];
    const char *arrow = strchr("^>v<", here);
    int count = 0;
    for (int i = 0; i < 27; i++) {
        const int dx = i % 3 - 1, dy = i / 3 % 3 - 1,
                  dz = i / 9 - 1; /* NOLINT(readability-isolate-declaration) */
        const int axes = abs(dx) + abs(dy) + abs(dz);
        const int heading = headings[dy + 1][dx + 1];
        if (!axes || (axes > 1 && puzzle->moves < 8) || (dz && puzzle->size.z == 1) ||
            (arrow && (axes > 1 || dz ||
                       heading != (here == '^'   ? 0
                                   : here == '>' ? 2
                                   : here == 'v' ? 4
                                                 : 6))) ||
            !is_clear(rules, state, dx, dy, dz))
            continue;
        const int to = open_cell(rules, state, dx, dy, dz);
        const int eighths = state.heading == NO_HEADING ? 0 : abs(heading - state.heading);
        const int price = puzzle->cells[to] > '0' && puzzle->cells[to] <= '9' ? puzzle->cells[to] - '0' : 1;
        steps[count++] =
            (struct step){arrive(rules, state, to, heading),
                          sqrt(axes) * price + puzzle->turn_cost * MIN(eighths, 8 - eighths) / 2};
    }
    for (int twin = 0; (here == '%' || here == '&') && twin < cell_count(puzzle); twin++)
        if (twin != state.cell && puzzle->cells[twin] == here)
            steps[count++] = (struct step){arrive(rules, state, twin, state.heading), 1};
    return count;
}

static size_t index_of(const struct rules *rules, struct state state) {
    return (((size_t)state.held * (size_t)(rules->puzzle->via_count + 1) + (size_t)state.vias) *
                (size_t)rules->headings +
            (size_t)state.heading) *
               (size_t)cell_count(rules->puzzle) +
           (size_t)state.cell;
}

/* The states that have been reached, in a queue that takes one again whenever it gets cheaper. */
struct table {
    double *costs;
    struct state *queue;
    size_t count, capacity;
};

static void offer(const struct rules *rules, struct table *table, struct state state, double cost) {
    double *known = &table->costs[index_of(rules, state)];
    /* Costs are kept one too high, so that fresh memory means that none is known. */
    if (*known != 0 && *known - 1 <= cost + 1e-9)
        return;
    *known = cost + 1;
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        struct state *longer = allocate(table->capacity, sizeof *longer);
        if (table->queue)
            memcpy(longer, table->queue, table->count * sizeof *longer);
        free(table->queue);
        table->queue = longer;
    }
    table->queue[table->count++] = state;
}

static void mark_cheapest(const struct rules *rules, const struct table *table, size_t states, double best,
                          bool *is_cheapest) {
    bool *is_on_route = allocate(states, sizeof *is_on_route);
    struct step steps[MOST_MOVES];
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = table->count; i--;) {
            const struct state state = table->queue[i];
            const double cost = table->costs[index_of(rules, state)] - 1;
            if (is_on_route[index_of(rules, state)] || cost > best + 1e-9)
                continue;
            bool is_on = is_done(rules, state);
            for (int k = list_steps(rules, state, steps); k--;)
                is_on |= is_on_route[index_of(rules, steps[k].to)] &&
                         cost + steps[k].cost < table->costs[index_of(rules, steps[k].to)] - 1 + 1e-9;
            is_on_route[index_of(rules, state)] = is_on;
            is_cheapest[state.cell] |= is_on;
            has_grown |= is_on;
        }
    }
    free(is_on_route);
}

double puzzle_best_cost(const struct test_puzzle *puzzle, bool is_cheapest[MOST_PUZZLE_CELLS]) {
    const struct rules rules = rules_of(puzzle);
    const size_t states = index_of(&rules, (struct state){.held = 1U << rules.thing_count});
    struct table table = {allocate(states, sizeof(double)), NULL, 0, 0};
    struct step steps[MOST_MOVES];
    double best = NO_PATH;
    for (int i = 0; i < puzzle->start_count; i++)
        offer(&rules, &table, set_out(&rules, puzzle->starts[i]), 0);
    for (size_t i = 0; i < table.count; i++) {
        const struct state state = table.queue[i];
        const double cost = table.costs[index_of(&rules, state)] - 1;
        best = is_done(&rules, state) ? fmin(best, cost) : best;
        for (int k = list_steps(&rules, state, steps); k--;)
            offer(&rules, &table, steps[k].to, cost + steps[k].cost);
    }
    memset(is_cheapest, 0, MOST_PUZZLE_CELLS * sizeof *is_cheapest);
    if (best < NO_PATH)
        mark_cheapest(&rules, &table, states, best, is_cheapest);
    free(table.costs);
    free(table.queue);
    return best;
}

/* Two cells may be joined by more than one move, so it keeps the least cost for each heading. */
double puzzle_route_cost(const struct test_puzzle *puzzle, const maze_point *route, size_t count) {
    const struct rules rules = rules_of(puzzle);
    struct state state = set_out(&rules, cell_number(puzzle, route[0]));
    double costs[HEADINGS];
    for (int heading = 0; heading < HEADINGS; heading++)
        costs[heading] = heading == state.heading && (state.cell == puzzle->starts[0] ||
                                                      state.cell == puzzle->starts[puzzle->start_count - 1])
                             ? 0
                             : NO_PATH;
    for (size_t i = 1; i < count; i++) {
        const int cell = cell_number(puzzle, route[i]);
        double next[HEADINGS];
        struct step steps[MOST_MOVES];
        for (int heading = 0; heading < HEADINGS; heading++)
            next[heading] = NO_PATH;
        for (state.heading = 0; state.heading < rules.headings; state.heading++)
            for (int k = list_steps(&rules, state, steps); k--;)
                if (steps[k].to.cell == cell)
                    next[steps[k].to.heading] =
                        fmin(next[steps[k].to.heading], costs[state.heading] + steps[k].cost);
        memcpy(costs, next, sizeof costs);
        state = arrive(&rules, state, cell, 0);
    }
    double least = NO_PATH;
    for (int heading = 0; heading < HEADINGS && is_done(&rules, state); heading++)
        least = fmin(least, costs[heading]);
    return least;
}
