/* Pictures of mazes whose answers are known, because the tests drew them. */
#include "support/artwork.h"
#include "support/model.h"

static const uint8_t *pixel_at(const struct artwork *art, maze_point at) {
    const size_t from_end = (size_t)(art->height - at.y) * (size_t)art->width - (size_t)at.x;
    return (const uint8_t *)art->file.bytes + art->file.size - 3 * from_end;
}

static void expect_color(const struct artwork *art, maze_point at, uint32_t color) {
    const uint8_t expected[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    assert_memory_equal(pixel_at(art, at), expected, sizeof expected);
}

TEST(the_plain_artwork_has_the_true_route_and_no_outside) {
    for (int round = 0; round < 36; round++) {
        const struct artwork_style style = {(uint64_t)round,
                                            (enum layout_shape)(round % 6),
                                            (enum layout_ends)(round / 6 % 3),
                                            .cells = 8,
                                            .cell = 9,
                                            .wall = round < 18 ? 0.5 : 3,
                                            .angle = 11 * round};
        const struct artwork plain = artwork_draw_plain(style);
        struct model model = model_new(plain.width, plain.height);
        for (int i = 0; i < plain.width * plain.height; i++)
            model.costs[i] = *pixel_at(&plain, (maze_point){i % plain.width, i / plain.width, 0}) == 255;
        model.start = plain.start;
        model.goals[model.goal_count++] = plain.goal;
        assert_near(model_best_cost(&model), artwork_true_cost(style));
        expect_color(&plain, (maze_point){0, 0, 0}, 0);
        free(model.costs);
        free(plain.file.bytes);
    }
}

TEST(artwork_has_its_extras_where_they_belong) {
    const struct artwork_style style = {.floor_color = 0xf0e0c0,
                                        .wall_color = 0x203040,
                                        .frame = 4,
                                        .banner = 10,
                                        .caption = 12,
                                        .has_dots = true,
                                        .dot_colors = {0x0000ff, 0xff00ff}};
    const struct artwork art = artwork_draw(style);
    assert_int_equal(art.width, 12 * 16 + 2 + 2 * (32 + 4));
    assert_int_equal(art.height, art.width + 10 + 2 * 12);
    expect_color(&art, art.start, style.dot_colors[0]);
    expect_color(&art, art.goal, style.dot_colors[1]);
    expect_color(&art, (maze_point){3, 50, 0}, style.wall_color);
    expect_color(&art, (maze_point){4, 50, 0}, style.floor_color);
    free(art.file.bytes);
}

RUN_TESTS(T(the_plain_artwork_has_the_true_route_and_no_outside), T(artwork_has_its_extras_where_they_belong))
