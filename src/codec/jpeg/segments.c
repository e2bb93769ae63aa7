/* Reads a JPEG file, which is a series of segments that each begin with a marker and a length. Many of a
 * segment's bytes hold two numbers of 4 bits, which are taken here with / 16 and % 16. */
#include "codec/jpeg/jpeg.h"

#include "base/limits.h"

enum { MOST_SHIFT = 13 }; /* the highest bit at which the standard lets a progressive scan begin */

unsigned jpeg_take_marker(struct bytes *file) {
    uint8_t before = 0;
    for (const uint8_t *byte = bytes_take(file, 1); byte; byte = bytes_take(file, 1)) {
        if (before == 0xff && *byte != 0 && *byte != 0xff)
            return *byte;
        before = *byte;
    }
    return 0;
}

/* Refuses a feature that the usual converters cannot read either, so that no command is suggested. */
static bool refuse(const struct jpeg *jpeg, const char *feature) {
    return FAIL_AT(jpeg->sink->pool->error, NOWHERE,
                   "this JPEG has %s; save it as a PNG from the program that made it", feature);
}

static bool take_quantization_tables(struct jpeg *jpeg, struct bytes segment) {
    for (const uint8_t *head = bytes_take(&segment, 1); head; head = bytes_take(&segment, 1)) {
        const unsigned size = 1U + *head / 16;
        const uint8_t *quantizers = bytes_take(&segment, (size_t)size * COEFFICIENTS);
        if (!quantizers || size > 2 || *head % 16 >= TABLE_SLOTS)
            return damaged_jpeg(jpeg, "a quantization table is wrong");
        for (size_t i = 0; i < COEFFICIENTS; i++)
            jpeg->quantizers[*head % 16][i] = (uint16_t)load_big_endian(quantizers + i * size, size);
    }
    return true;
}

static bool take_huffman_tables(struct jpeg *jpeg, struct bytes segment) {
    while (segment.size) {
        const uint8_t *head = bytes_take(&segment, 1 + LONGEST_WORD);
        size_t words = 0;
        for (size_t i = 1; head && i <= LONGEST_WORD; i++)
            words += head[i];
        const uint8_t *symbols = bytes_take(&segment, words);
        const bool has_slot = head && *head / 16 <= AC && *head % 16 < TABLE_SLOTS;
        if (!has_slot || !symbols || words > 256 ||
            !jpeg_build_code(&jpeg->codes[*head / 16][*head % 16], head + 1, symbols))
            return damaged_jpeg(jpeg, "a Huffman table is wrong");
    }
    return true;
}

/* A frame header is the bits in a sample, the height, the width and the number of components. Three bytes
 * follow for each component: its identifier, its sampling factors and its quantization table. */
static bool take_frame(struct jpeg *jpeg, struct bytes segment) {
    enum { MOST_SAMPLING = 4 };
    const uint8_t *head = bytes_take(&segment, 6);
    if (jpeg->component_count || !head || segment.size != (size_t)3 * head[5] ||
        !load_big_endian(head + 3, 2))
        return damaged_jpeg(jpeg, "its frame header is wrong");
    jpeg->height = load_big_endian(head + 1, 2);
    jpeg->width = load_big_endian(head + 3, 2);
    if (head[0] != 8)
        return refuse(jpeg, "samples that are not of 8 bits");
    if (head[5] != 1 && head[5] != 3 && head[5] != 4)
        return refuse(jpeg, "an unusual number of colours");
    if (!jpeg->height)
        return refuse(jpeg, "no height in its header");
    jpeg->component_count = head[5];
    for (size_t i = 0; i < jpeg->component_count; i++) {
        const uint8_t *entry = segment.at + 3 * i;
        const struct jpeg_component component = {
            .id = entry[0], .across = entry[1] / 16, .down = entry[1] % 16, .table = entry[2]};
        if (!component.across || !component.down || MAX(component.across, component.down) > MOST_SAMPLING ||
            component.table >= TABLE_SLOTS)
            return damaged_jpeg(jpeg, "its frame header is wrong");
        jpeg->components[i] = component;
        jpeg->most_across = MAX(jpeg->most_across, component.across);
        jpeg->most_down = MAX(jpeg->most_down, component.down);
    }
    return true;
}

/* Sizes and allocates the components, when the first scan begins. */
static bool begin_frame(struct jpeg *jpeg) {
    const struct pixel_sink *sink = jpeg->sink;
    uint64_t blocks = 0;
    for (struct jpeg_component *each = jpeg->components; each < jpeg->components + jpeg->component_count;
         each++) {
        each->width = divide_up(jpeg->width * each->across, jpeg->most_across);
        each->height = divide_up(jpeg->height * each->down, jpeg->most_down);
        each->columns = divide_up(jpeg->width, BLOCK * jpeg->most_across) * each->across;
        each->rows = divide_up(jpeg->height, BLOCK * jpeg->most_down) * each->down;
        blocks += (uint64_t)divide_up(each->width, BLOCK) * divide_up(each->height, BLOCK);
    }
    /* Each block takes at least one bit of the file. Checking that stops a short file from
     * claiming much memory. */
    if (blocks / 8 > jpeg->file.size)
        return damaged_jpeg(jpeg, "the file is cut short");
    if (!sink->begin(sink->context, jpeg->width, jpeg->height))
        return false;
    for (struct jpeg_component *each = jpeg->components; each < jpeg->components + jpeg->component_count;
         each++) {
        const size_t count = (size_t)each->columns * each->rows;
        each->samples = pool_alloc(sink->pool, count, COEFFICIENTS);
        if (jpeg->is_progressive)
            each->coefficients = pool_zeroed(sink->pool, count, COEFFICIENTS * sizeof *each->coefficients);
        if (!each->samples || (jpeg->is_progressive && !each->coefficients))
            return false;
    }
    return true;
}

/* Finds the components that a scan lists, which come in the frame's order, and their tables. Returns false if
 * one is missing. */
static bool find_parts(struct jpeg *jpeg, const uint8_t *entries, struct jpeg_scan *scan) {
    size_t found = 0;
    for (size_t i = 0; i < jpeg->component_count && found < scan->count; i++) {
        struct jpeg_component *component = &jpeg->components[i];
        const uint8_t *entry = entries + 2 * found;
        if (component->id != entry[0] || entry[1] / 16 >= TABLE_SLOTS || entry[1] % 16 >= TABLE_SLOTS)
            continue;
        scan->parts[found++] = (struct scan_part){
            component, {&jpeg->codes[DC][entry[1] / 16], &jpeg->codes[AC][entry[1] % 16]}, 0};
        if (!component->is_scanned)
            memcpy(component->quantizers, jpeg->quantizers[component->table], sizeof component->quantizers);
        component->is_scanned = true;
        if (!component->quantizers[0])
            return false;
    }
    return found == scan->count;
}

/* Returns false once a coefficient has had more scans than it has bits. A scan of a few bytes can visit every
 * block, so without this limit a short file could take very long. */
static bool count_scan(const struct jpeg_scan *scan) {
    for (size_t part = 0; part < scan->count; part++)
        for (unsigned i = scan->first; i <= scan->last; i++)
            if (scan->parts[part].component->scans[i]++ > MOST_SHIFT)
                return false;
    return true;
}

static bool take_scan(struct jpeg *jpeg, struct bytes segment) {
    struct jpeg_scan scan = {.count = segment.size ? segment.at[0] : 0, .last = COEFFICIENTS - 1};
    if (!scan.count || segment.size != 2 * scan.count + 4 || !find_parts(jpeg, segment.at + 1, &scan))
        return damaged_jpeg(jpeg, "a scan needs a component or a table that is missing");
    if (jpeg->is_progressive) {
        const uint8_t *tail = segment.at + segment.size - 3;
        scan.first = tail[0];
        scan.last = tail[1];
        scan.refines = tail[2] / 16 != 0;
        scan.shift = tail[2] % 16;
        /* A scan has either the DC coefficient alone, or AC coefficients of just one component. */
        const bool is_one_kind = scan.first == 0 ? scan.last == 0 : scan.count == 1;
        if (scan.shift > MOST_SHIFT || scan.first > scan.last || scan.last >= COEFFICIENTS || !is_one_kind)
            return damaged_jpeg(jpeg, "a scan's header is wrong");
        if (!count_scan(&scan))
            return damaged_jpeg(jpeg, "its scans repeat themselves");
    }
    return (jpeg->components[0].samples || begin_frame(jpeg)) && jpeg_take_scan(jpeg, &scan);
}

static bool has_name(struct bytes segment, const char *name, size_t least_size) {
    return segment.size >= least_size && memcmp(segment.at, name, strlen(name)) == 0;
}

static void note_application_data(struct jpeg *jpeg, unsigned marker, struct bytes segment) {
    enum { ADOBE_BYTES = 12 };
    jpeg->is_jfif |= marker == JFIF_SEGMENT && has_name(segment, "JFIF", 4);
    if (marker == EXIF_SEGMENT && has_name(segment, "Exif", 4) && !jpeg->components[0].samples)
        exif_report_orientation(jpeg->sink, segment);
    if (marker == ADOBE_SEGMENT && has_name(segment, "Adobe", ADOBE_BYTES)) {
        jpeg->is_adobe = true;
        jpeg->adobe_transforms = segment.at[ADOBE_BYTES - 1] != 0;
    }
}

static bool take_segment(struct jpeg *jpeg, unsigned marker) {
    const uint8_t *length = bytes_take(&jpeg->file, 2);
    const size_t size = length ? load_big_endian(length, 2) - 2 : SIZE_MAX;
    const struct bytes segment = {bytes_take(&jpeg->file, size), size};
    if (!segment.at)
        return damaged_jpeg(jpeg, "the file is cut short");
    switch (marker) {
    case BASELINE_FRAME:
    case EXTENDED_FRAME:
    case PROGRESSIVE_FRAME:
        jpeg->is_progressive = marker == PROGRESSIVE_FRAME;
        return take_frame(jpeg, segment);
    case ARITHMETIC_FRAME:
    case ARITHMETIC_PROGRESSIVE_FRAME:
        return report_unsupported(jpeg->sink, "JPEG", "arithmetic coding");
    case HUFFMAN_TABLES:
        return take_huffman_tables(jpeg, segment);
    case QUANTIZATION_TABLES:
        return take_quantization_tables(jpeg, segment);
    case RESTART_INTERVAL:
        jpeg->restart_interval = size == 2 ? load_big_endian(segment.at, 2) : 0;
        return true;
    case START_OF_SCAN:
        return take_scan(jpeg, segment);
    default:
        note_application_data(jpeg, marker, segment);
        return marker < BASELINE_FRAME || marker > LAST_FRAME ||
               refuse(jpeg, "lossless or hierarchical coding");
    }
}

static bool has_all_components(const struct jpeg *jpeg) {
    for (size_t i = 0; i < jpeg->component_count; i++)
        if (!jpeg->components[i].is_scanned)
            return false;
    return jpeg->component_count > 0;
}

static void transform_all(struct jpeg_component *component, struct pool *pool) {
    for (size_t row = 0; row < component->rows; row++)
        for (size_t column = 0; column < component->columns; column++)
            jpeg_transform(component,
                           component->coefficients + (row * component->columns + column) * COEFFICIENTS,
                           column, row);
    pool_release(pool, component->coefficients);
    component->coefficients = NULL;
}

static bool decode_jpeg(struct source *source, const struct pixel_sink *sink) {
    struct jpeg *jpeg = pool_zeroed(sink->pool, 1, sizeof *jpeg);
    if (!jpeg)
        return false;
    jpeg->sink = sink;
    jpeg->file = whole_file(source);
    jpeg_set_default_codes(jpeg);
    /* A sequential frame is whole once each component has had its scan, whatever follows. */
    for (size_t scans = 0; jpeg->is_progressive || !has_all_components(jpeg);) {
        const unsigned marker = jpeg_take_marker(&jpeg->file);
        if (marker == END_OF_IMAGE && has_all_components(jpeg))
            break;
        if (marker == END_OF_IMAGE || !marker)
            return damaged_jpeg(jpeg, "the file is cut short");
        scans += marker == START_OF_SCAN;
        if (scans > MOST_JPEG_SCANS)
            return FAIL(sink->pool->error, MAZE_OVER_LIMIT, "the JPEG has more than %d scans",
                        MOST_JPEG_SCANS);
        const bool has_no_segment = marker >= FIRST_RESTART && marker <= START_OF_IMAGE;
        if (!has_no_segment && !take_segment(jpeg, marker))
            return false;
    }
    for (size_t i = 0; i < jpeg->component_count && jpeg->is_progressive; i++)
        transform_all(&jpeg->components[i], sink->pool);
    const bool succeeded = jpeg_put_pixels(jpeg);
    for (size_t i = 0; i < jpeg->component_count; i++)
        pool_release(sink->pool, jpeg->components[i].samples);
    return succeeded;
}

static bool is_jpeg(const struct source *source) {
    return source_begins(source, "\xff\xd8\xff");
}

const struct decoder jpeg_decoder = {.recognise = is_jpeg, .decode = decode_jpeg, .needs_whole_file = true};
