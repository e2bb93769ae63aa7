#include "support/model.h"

static int cell_count(const struct model *model) {
    return model->width * model->height;
}

static maze_point point_at(const struct model *model, int index) {
    return (maze_point){index % model->width, index / model->width, 0};
}

struct model model_new(int width, int height) {
    return (struct model){.width = width,
                          .height = height,
                          .moves = 4,
                          .costs = allocate((size_t)width * (size_t)height, sizeof(int))};
}

int *model_cell(const struct model *model, maze_point at) {
    return &model->costs[at.y * model->width + at.x];
}

int model_cost(const struct model *model, maze_point at) {
    const bool inside = at.x >= 0 && at.y >= 0 && at.z == 0 && at.x < model->width && at.y < model->height;
    return inside ? *model_cell(model, at) : 0;
}

struct model model_noise(int width, int height, int wall_percent, int dearest) {
    const struct model model = model_new(width, height);
    for (int i = 0; i < cell_count(&model); i++)
        model.costs[i] = random_below(100) < wall_percent ? 0 : 1 + random_below(dearest);
    return model;
}

struct model model_corridors(int width, int height, int loop_percent) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const struct model model = model_new(width, height);
    maze_point *stack = allocate((size_t)cell_count(&model), sizeof *stack);
    size_t depth = 0;
    *model_cell(&model, stack[depth++] = (maze_point){1, 1, 0}) = 1;
    while (depth) {
        const maze_point at = stack[--depth];
        for (int first = random_below(4), i = first; i < first + 4; i++) {
            const maze_point passage = {at.x + steps[i % 4][0], at.y + steps[i % 4][1], 0};
            const maze_point next = {2 * passage.x - at.x, 2 * passage.y - at.y, 0};
            if (next.x < 1 || next.y < 1 || next.x > width - 2 || next.y > height - 2 ||
                model_cost(&model, next))
                continue;
            *model_cell(&model, passage) = *model_cell(&model, next) = 1;
            stack[++depth] = next;
            depth++;
            break;
        }
    }
    free(stack);
    for (int y = 1; y < height - 1; y++)
        for (int x = 1 + y % 2; x < width - 1; x += 2)
            *model_cell(&model, (maze_point){x, y, 0}) |= random_below(100) < loop_percent;
    return model;
}

maze_point model_open_cell(struct model *model) {
    int index = 0;
    for (int tries = 0; tries < 20 && !(tries && model->costs[index]); tries++)
        index = random_below(cell_count(model));
    /* A maze may have been made of the model already, so a cell is opened only if there is no other. */
    for (int left = cell_count(model); left > 0 && !model->costs[index]; left--)
        index = (index + 1) % cell_count(model);
    model->costs[index] += !model->costs[index];
    return point_at(model, index);
}

void model_choose_ends(struct model *model, size_t goals) {
    model->start = model_open_cell(model);
    for (model->goal_count = 0; model->goal_count < goals; model->goal_count++)
        model->goals[model->goal_count] = model_open_cell(model);
}

static bool is_goal(const struct model *model, maze_point at) {
    for (size_t i = 0; i < model->goal_count; i++)
        if (same_point(model->goals[i], at))
            return true;
    return false;
}

struct text model_text(const struct model *model, bool marked) {
    struct text text = {0};
    for (int i = 0; i < cell_count(model); i++) {
        const maze_point at = point_at(model, i);
        const char *symbol = &"#.23456789"[model->costs[i]];
        if (marked && (same_point(at, model->start) || is_goal(model, at)))
            symbol = same_point(at, model->start) ? "S" : "E";
        text_sink(&text, symbol, 1);
        if (at.x == model->width - 1)
            text_sink(&text, "\n", 1);
    }
    return text;
}

maze *model_maze(const struct model *model) {
    const struct text text = model_text(model, false);
    maze *m = read_text(NULL, text.bytes);
    free(text.bytes);
    return m;
}

double model_move_cost(const struct model *model, maze_point from, maze_point to) {
    const int dx = abs(to.x - from.x);
    const int dy = abs(to.y - from.y);
    if (dx > 1 || dy > 1 || dx + dy == 0 || !model_cost(model, to))
        return NO_PATH;
    const int walls_beside =
        !model_cost(model, (maze_point){from.x, to.y, 0}) + !model_cost(model, (maze_point){to.x, from.y, 0});
    if (dx + dy == 2 && (model->moves == 4 || walls_beside > (int)model->corners))
        return NO_PATH;
    return sqrt(dx + dy) * model_cost(model, to);
}

/* Bellman-Ford with a queue: no heuristic and no order to get wrong. */
double *model_distances(const struct model *model) {
    const size_t cells = (size_t)cell_count(model);
    double *distances = allocate(cells, sizeof *distances);
    int *queue = allocate(cells, sizeof *queue);
    bool *queued = allocate(cells, sizeof *queued);
    for (size_t i = 0; i < cells; i++)
        distances[i] = NO_PATH;
    queue[0] = (int)(model_cell(model, model->start) - model->costs);
    distances[queue[0]] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const int index = queue[head % cells];
        const maze_point from = point_at(model, index);
        queued[index] = false;
        for (int i = 0; i < 9; i++) {
            const maze_point to = {from.x + i % 3 - 1, from.y + i / 3 - 1, 0};
            const double onward = distances[index] + model_move_cost(model, from, to);
            const int next = onward < NO_PATH ? (int)(model_cell(model, to) - model->costs) : index;
            if (!(onward < distances[next] - 1e-11))
                continue;
            distances[next] = onward;
            if (!queued[next])
                queue[tail++ % cells] = next;
            queued[next] = true;
        }
    }
    free(queue);
    free(queued);
    return distances;
}

double model_best_cost(const struct model *model) {
    double *distances = model_distances(model);
    double best = NO_PATH;
    for (size_t i = 0; i < model->goal_count; i++)
        best = fmin(best, distances[model_cell(model, model->goals[i]) - model->costs]);
    free(distances);
    return best;
}

maze_point *path_of(const maze_search *search, size_t *count) {
    *count = maze_search_path(search, NULL, 0);
    maze_point *points = allocate(*count, sizeof *points);
    assert_int_equal(maze_search_path(search, points, *count), *count);
    return points;
}

static const char *fault_in(const maze_search *search, const struct model *model, double best) {
    if (maze_search_outcome(search) != (best < NO_PATH ? MAZE_SOLVED : MAZE_NO_PATH))
        return "the outcome is wrong";
    if (best == NO_PATH)
        return maze_search_path(search, NULL, 0) || maze_search_is_optimal(search) ? "a path is claimed"
                                                                                   : NULL;
    size_t count = 0;
    maze_point *points = path_of(search, &count);
    const bool joins_ends = same_point(points[0], model->start) && is_goal(model, points[count - 1]);
    double cost = 0;
    for (size_t i = 1; i < count; i++)
        cost += model_move_cost(model, points[i - 1], points[i]);
    free(points);
    if (!joins_ends || cost == NO_PATH)
        return joins_ends ? "a move is not allowed" : "the path does not join the ends";
    if (count != maze_search_steps(search) + 1 || fabs(cost - maze_search_cost(search)) > 1e-7)
        return "the steps or the cost are not the path's";
    return maze_search_is_optimal(search) && fabs(cost - best) > 1e-7 ? "the path is not the cheapest" : NULL;
}

void check_solver(maze_search *search, const maze *m, const struct model *model, double best) {
    const char *fault =
        maze_solve_between(search, m, model->start, model->goals, model->goal_count) == MAZE_OK
            ? fault_in(search, model, best)
            : maze_message_text(maze_search_error(search));
    if (fault)
        fail_msg("%s: best %g, found %g, %dx%d, %d moves, corners %d, from %d,%d to %d,%d\n%.600s", fault,
                 best, maze_search_cost(search), model->width, model->height, model->moves, model->corners,
                 model->start.x, model->start.y, model->goals[0].x, model->goals[0].y,
                 model_text(model, true).bytes);
}
