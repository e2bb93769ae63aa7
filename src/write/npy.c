/* The npy format: the distances from the start, as an array of doubles that numpy.load reads. The file is
 * version 1.0 of those that numpy/lib/format.py defines. */
#include "engine/measure/measure.h"
#include "write/format.h"

#include <inttypes.h>
#include <stdio.h>

/* The header is padded with spaces, so that the numbers start at a multiple of 64 bytes. */
static void write_header(struct out *out, const maze *m) {
    enum { PREFIX_BYTES = 10, HEADER_BYTES = 128 - PREFIX_BYTES };
    static const uint8_t prefix[PREFIX_BYTES] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES, 0};
    const maze_point size = maze_size(m);
    char shape[48];
    if (m->graph)
        snprintf(shape, sizeof shape, "%" PRId32 ",", size.x);
    else if (m->grid.layer)
        snprintf(shape, sizeof shape, "%" PRId32 ", %" PRId32 ", %" PRId32, size.z, size.y, size.x);
    else
        snprintf(shape, sizeof shape, "%" PRId32 ", %" PRId32, size.y, size.x);
    char header[HEADER_BYTES];
    snprintf(header, sizeof header, "{'descr': '<f8', 'fortran_order': False, 'shape': (%s), }", shape);
    out_bytes(out, prefix, sizeof prefix);
    out_format(out, "%-*s\n", HEADER_BYTES - 1, header);
}

static void write_doubles(struct out *out, const double *numbers, size_t count) {
    for (size_t done = 0; done < count;) {
        const size_t part = MIN(count - done, OUT_BYTES / 8 / sizeof *numbers);
        uint8_t *bytes = (uint8_t *)out_reserve(out, part * sizeof *numbers);
        for (size_t i = 0; i < part; i++)
            store_word(bytes + i * sizeof *numbers, bits_of_double(numbers[done + i]));
        out->used += part * sizeof *numbers;
        done += part;
    }
}

static bool write_npy(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const maze_point size = maze_size(m);
    if (writer->labelled)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "a .npy file holds one maze's distances; for several, use --format=npy --out-dir=DIR");
    const double *of_nodes = m->graph ? distances_of_graph(&writer->scratch, report->searches[0], m) : NULL;
    struct distances *of_cells =
        m->graph ? NULL : distances_measure(&writer->scratch, report->searches[0], m);
    if (!of_nodes && !of_cells)
        return false;
    write_header(&writer->out, m);
    for (int32_t row = 0; row < size.y * size.z && !writer->out.failed; row++)
        write_doubles(&writer->out, of_nodes ? of_nodes : distances_of_row(of_cells, row), (size_t)size.x);
    return true;
}

const struct format npy_format = {
    .choice = {"npy", .summary = "the distances, as a NumPy array",
               .traits = TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(BINARY), .extensions = {".npy"}},
    .write = write_npy,
};
