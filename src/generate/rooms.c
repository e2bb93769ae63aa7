/* Dividing only part of the way leaves open rooms, and several passages in each wall make loops. */
#include "generate/algorithm.h"
#include "generate/partition.h"

static bool carve_rooms(struct canvas *canvas) {
    enum { NARROWEST = 4, PASSAGES = 3 };
    return partition_hall(canvas, NARROWEST, PASSAGES);
}

const struct algorithm rooms_algorithm = {
    .choice = {"rooms", .summary = "open rooms with passages between"},
    .carve = carve_rooms,
};
