/* Fuzzes every picture format. A PNG's checksums are first corrected, or they would reject every mutation. */
#include "codec/compress.h"
#include "codec/decoder.h"
#include "codec/png.h"
#include "fuzz.h"

static void mend_chunks(uint8_t *file, size_t size) {
    struct crc_table table;
    crc_table_fill(&table);
    for (size_t at = strlen(PNG_SIGNATURE);
         at + 12 <= size && load_big_endian(file + at, 4) <= size - at - 12;) {
        const size_t length = load_big_endian(file + at, 4);
        store_big_endian(file + at + 8 + length,
                         crc_extend(&table, CRC_OF_NOTHING, file + at + 4, length + 4));
        at += 12 + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *file = malloc(size + 1);
    maze_reader *reader = new_reader("image");
    maze *m = NULL;
    memcpy(file, data, size);
    if (is_target("png"))
        mend_chunks(file, size);
    maze_read_bytes(reader, file, size, &m);
    exercise(m, size);
    maze_reader_free(reader);
    free(file);
    return 0;
}
