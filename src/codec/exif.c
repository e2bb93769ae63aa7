#include "codec/decoder.h"

/* The data is laid out as a TIFF file, whose first directory has the orientation. */
void exif_report_orientation(const struct pixel_sink *sink, struct bytes data) {
    enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    static const char name[] = "Exif\0";
    static const struct orientation orientations[] = {
        {false, false, false}, {false, true, false}, {false, true, true}, {false, false, true},
        {true, false, false},  {true, false, true},  {true, true, true},  {true, true, false}};
    if (data.size >= sizeof name && memcmp(data.at, name, strlen(name)) == 0)
        bytes_take(&data, sizeof name);
    if (!sink->orientation || data.size < HEADER_BYTES)
        return;
    const bool is_big_endian = data.at[0] == 'M';
    const uint8_t *count =
        bytes_take(&data, load_number(data.at + 4, 4, is_big_endian)) ? bytes_take(&data, 2) : NULL;
    for (uint32_t left = count ? load_number(count, 2, is_big_endian) : 0; left; left--) {
        const uint8_t *entry = bytes_take(&data, ENTRY_BYTES);
        if (!entry)
            return;
        const uint32_t value = load_number(entry + 8, 2, is_big_endian);
        if (load_number(entry, 2, is_big_endian) == ORIENTATION_TAG && value >= 1 &&
            value <= COUNT_OF(orientations))
            *sink->orientation = orientations[value - 1];
    }
}
