#include "codec/raster.h"

void raster_put_row(const struct raster *raster, uint32_t y, const struct pixel *pixels, uint32_t width) {
    struct pixel_run run;
    run.y = y;
    run.step = 1;
    for (run.x = 0; run.x < width; run.x += run.count) {
        run.count = MIN(width - run.x, RUN_PIXELS);
        memcpy(run.pixels, pixels + run.x, run.count * sizeof *pixels);
        raster->put(raster->context, &run);
    }
}
