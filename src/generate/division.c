/* Dividing all the way down, with one passage in each wall, gives a perfect maze. */
#include "generate/algorithm.h"
#include "generate/partition.h"

static bool carve_division(struct canvas *canvas) {
    enum { NARROWEST = 1, PASSAGES = 1 };
    return partition_hall(canvas, NARROWEST, PASSAGES);
}

const struct algorithm division_algorithm = {
    .choice = {"division", .summary = "long straight walls"},
    .carve = carve_division,
};
