/* NumPy's .npy files, as numpy/lib/format.py defines them: a signature, a version, the size of the header,
 * the header, which is a Python dictionary, and then the numbers. This file reads the header. */
#include "read/cells/cells.h"
#include "read/cells/numbers.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/table/table.h"
#include "read/walls/walls.h"

#include <inttypes.h>

#define SIGNATURE "\x93NUMPY"
#define SAVE(array) "numpy.save('maze.npy', " array ")"

struct npy_header {
    struct slice descr; /* the dtype, such as <f8 */
    bool is_structured, is_fortran_order;
    size_t dimensions;
    uint64_t shape[3]; /* the first three; each stops growing once it is past any limit */
};

/* The header's dictionary */

/* Takes any white space, and then the text if that is next. */
static bool take_token(struct slice *rest, const char *text) {
    *rest = slice_after(*rest, span_of(*rest, " \t\r\n"));
    return take_word(rest, text);
}

static bool take_string(struct slice *rest, struct slice *string) {
    const char *quote = take_token(rest, "'") ? "'" : "\"";
    if (*quote == '"' && !take_token(rest, quote))
        return false;
    *string = (struct slice){rest->text, span_until(*rest, quote)};
    *rest = slice_after(*rest, string->size);
    return take_word(rest, quote);
}

static bool take_shape(struct slice *rest, struct npy_header *header) {
    if (!take_token(rest, "("))
        return false;
    for (header->dimensions = 0; !take_token(rest, ")");) {
        uint64_t size = 0;
        if (!starts_with_digit(*rest))
            return false;
        while (starts_with_digit(*rest))
            size = MIN(size, UINT32_MAX) * 10 + (take_character(rest) - '0');
        if (header->dimensions++ < COUNT_OF(header->shape))
            header->shape[header->dimensions - 1] = size;
        (void)take_word(rest, "l"); /* Python 2 wrote long integers so */
        if (!take_token(rest, ","))
            return take_token(rest, ")");
    }
    return true;
}

/* The three keys may come in any order. A structured dtype is a list, at which parsing stops. */
static bool parse_header(struct slice rest, struct npy_header *header) {
    enum { DESCR = 1, ORDER = 2, SHAPE = 4 };
    unsigned keys = 0;
    if (!take_token(&rest, "{"))
        return false;
    for (struct slice key; take_string(&rest, &key);) {
        if (!take_token(&rest, ":"))
            return false;
        if (slice_is(key, "descr") && (header->is_structured = take_token(&rest, "[")))
            return true;
        if (slice_is(key, "descr") && take_string(&rest, &header->descr))
            keys |= DESCR;
        else if (slice_is(key, "fortran_order") &&
                 ((header->is_fortran_order = take_token(&rest, "true")) || take_token(&rest, "false")))
            keys |= ORDER;
        else if (slice_is(key, "shape") && take_shape(&rest, header))
            keys |= SHAPE;
        else
            return false;
        if (!take_token(&rest, ","))
            break;
    }
    return keys == (DESCR | ORDER | SHAPE) && take_token(&rest, "}") && span_of(rest, " \t\r\n") == rest.size;
}

/* Consumes the header, whose slice lasts until the source is next used. */
static bool read_header(struct reading *reading, struct npy_header *header) {
    enum { VERSION_AT = sizeof SIGNATURE - 1, SIZE_AT = VERSION_AT + 2, LONGEST_PREFIX = SIZE_AT + 4 };
    struct source *source = &reading->source;
    if (!source_begins(source, SIGNATURE))
        return FAIL_AT(reading->error, NOWHERE, "this is not a .npy file, as numpy.save writes them");
    const uint8_t *bytes = (const uint8_t *)source_bytes(source);
    if (source_size(source) < LONGEST_PREFIX)
        return FAIL_AT(reading->error, NOWHERE, "the file is cut short in its header");
    if (bytes[VERSION_AT] < 1 || bytes[VERSION_AT] > 3 || bytes[VERSION_AT + 1] != 0)
        return FAIL_AT(reading->error, NOWHERE,
                       "this is version %d.%d of .npy; only 1.0, 2.0 and 3.0 are read", bytes[VERSION_AT],
                       bytes[VERSION_AT + 1]);
    const size_t size_bytes = bytes[VERSION_AT] == 1 ? 2 : 4;
    const size_t size = (size_t)(load_word(bytes + SIZE_AT) & low_bits(8 * size_bytes));
    source->taken += SIZE_AT + size_bytes;
    if (size > MOST_NPY_HEADER_BYTES)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a .npy header may have at most %d bytes",
                    MOST_NPY_HEADER_BYTES);
    if (!source_want(source, size))
        return false;
    if (source_size(source) < size)
        return FAIL_AT(reading->error, NOWHERE, "the file is cut short in its header");
    const struct slice text = {source_bytes(source), size};
    source->taken += size;
    return parse_header(text, header) ||
           FAIL_AT(reading->error, NOWHERE,
                   "the .npy header is damaged: it must be a dictionary of descr, fortran_order and shape");
}

/* What the header says */

/* A dtype is a byte order, a letter for its kind, and a size in bytes. */
static bool find_type(const struct reading *reading, const struct npy_header *header,
                      struct number_type *type) {
    static const struct {
        const char *letters;
        const char *sizes; /* those that are read */
        enum number_kind kind;
        const char *refusal; /* for any other size */
    } kinds[] = {
        {"b", "1", BOOLEAN_NUMBER, NULL},
        {"i", "1248", SIGNED_NUMBER, NULL},
        {"u", "1248", UNSIGNED_NUMBER, NULL},
        {"f", "248", FLOAT_NUMBER, "long doubles; convert it with " SAVE("a.astype(float)")},
        {"c", "", .refusal = "complex numbers; take their real parts with " SAVE("a.real")},
        {"O", "", .refusal = "Python objects; if they are numbers, convert it with " SAVE("a.astype(float)")},
        {"SU", "",
         .refusal = "strings; write it as a table with numpy.savetxt('maze.csv', a.astype(str), '%s', ',')"},
        {"mM", "", .refusal = "dates or times; convert it with " SAVE("a.astype('int64')")},
    };
    const char *refusal =
        header->is_structured ? "structured records; save one field with " SAVE("a['FIELD']") : NULL;
    struct slice rest = header->descr;
    const bool is_big_endian = take_word(&rest, ">");
    /* Without < or >, the order is that of the machine that wrote the file, which is not known. */
    const bool has_order = is_big_endian || take_word(&rest, "<");
    (void)(has_order || take_word(&rest, "|") || take_word(&rest, "="));
    for (size_t i = 0; i < COUNT_OF(kinds) && rest.size; i++) {
        if (!is_among(rest.text[0], kinds[i].letters))
            continue;
        if (rest.size == 2 && is_among(rest.text[1], kinds[i].sizes)) {
            *type = (struct number_type){kinds[i].kind, (size_t)(rest.text[1] - '0'), is_big_endian};
            return has_order || type->size == 1 ||
                   FAIL_AT(reading->error, NOWHERE, "the array's dtype does not state its byte order");
        }
        refusal = kinds[i].refusal;
    }
    return FAIL_AT(reading->error, NOWHERE,
                   "a maze needs booleans, integers or floats, but this array holds %s",
                   refusal ? refusal : "some other dtype; convert it with " SAVE("a.astype(float)"));
}

static bool find_shape(const struct reading *reading, const struct npy_header *header,
                       struct number_array *array) {
    const size_t dimensions = header->dimensions;
    if (dimensions < 2 || dimensions > 3)
        return FAIL_AT(reading->error, NOWHERE,
                       "a maze has 2 dimensions, or 3 with floors, but this array has %zu; %s", dimensions,
                       dimensions < 2 ? "give it rows with " SAVE("a.reshape(HEIGHT, WIDTH)")
                                      : "choose one maze with " SAVE("a[0]"));
    array->floors = dimensions == 3 ? header->shape[0] : 0;
    array->height = header->shape[dimensions - 2];
    array->width = header->shape[dimensions - 1];
    array->is_column_major = header->is_fortran_order;
    if (!header->shape[0] || !array->height || !array->width)
        return FAIL_AT(reading->error, NOWHERE, "the array has no cells");
    const bool is_settled =
        reading->options->dialect != AUTO_DIALECT || reading->options->start.dimensions == 3;
    if (array->floors && !is_settled && (array->width == 1 || array->width == 3 || array->width == 4))
        return FAIL_AT(
            reading->error, NOWHERE,
            "the array's last axis has size %" PRIu64 ", like the channels of a picture; if it is one, "
            "save a single channel with " SAVE("a[..., 0]") ", and if it is floors, say --input=npy",
            array->width);
    return true;
}

/* The dialect */

/* An .npz file is a ZIP archive whose members are .npy files. The name of the first follows its header. */
static bool is_npz(const struct source *source) {
    enum { NAME_SIZE_AT = 26, NAME_AT = 30, SUFFIX_BYTES = 4 };
    if (!source_begins(source, "PK\3\4") || source_size(source) < NAME_AT)
        return false;
    const uint8_t *bytes = (const uint8_t *)source_bytes(source);
    const size_t end = NAME_AT + (bytes[NAME_SIZE_AT] | (size_t)bytes[NAME_SIZE_AT + 1] << 8);
    return end <= source_size(source) && memcmp(bytes + end - SUFFIX_BYTES, ".npy", SUFFIX_BYTES) == 0;
}

static bool is_npy(const struct reading *reading) {
    return source_begins(&reading->source, SIGNATURE) || is_npz(&reading->source);
}

static bool read_npy(struct reading *reading) {
    struct npy_header header = {.descr = {"", 0}};
    struct number_array array = {0};
    if (is_npz(&reading->source))
        return FAIL_AT(reading->error, NOWHERE,
                       "this is an .npz archive of arrays; take one out with unzip, or with " SAVE(
                           "numpy.load('FILE.npz')['NAME']"));
    if (!read_header(reading, &header) || !find_type(reading, &header, &array.type) ||
        !find_shape(reading, &header, &array) || !numbers_to_sheet(reading, &array) ||
        !source_want(&reading->source, 1))
        return false;
    if (source_size(&reading->source) &&
        !warn(reading, NOWHERE,
              "the file goes on after its first array; the rest is ignored, as by numpy.load"))
        return false;
    if (array.floors && reading->polarity)
        return FAIL_AT(reading->error, NOWHERE, "an array of bit masks must have 2 dimensions");
    if (!array.floors && !masks_find(reading))
        return false;
    if (reading->walls)
        return walls_make_maze(reading);
    if (!array.floors)
        doubt_if_points(reading, false, "--input=npy");
    return cells_make_grid(reading) && ends_find(reading);
}

const struct dialect npy_dialect = {
    .choice = {"npy", .summary = "an array that numpy.save wrote"},
    .stage = STAGE_BYTES,
    .families = FAMILY_OF_FIELDS | FAMILY_OF_WALLS | FAMILY_OF_PASSAGES,
    .options = SYMBOL_OPTIONS,
    .recognise = is_npy,
    .evidence = "by its signature",
    .read = read_npy,
};
