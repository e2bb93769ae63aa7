#include "codec/compress.h"
#include "fuzz.h"

struct stream {
    const uint8_t *data;
    size_t size, made;
};

/* Supplies the input in pieces of many sizes, so that their joins fall everywhere, and the inflater refills
 * its bits both a byte and a word at a time. */
static size_t give(void *context, const uint8_t **bytes) {
    struct stream *stream = context;
    const size_t size = MIN(stream->size, 1 + stream->size % 61);
    *bytes = stream->data;
    stream->data += size;
    stream->size -= size;
    return size;
}

static bool take(void *context, const void *bytes, size_t size) {
    (void)bytes;
    return (((struct stream *)context)->made += size) < 400000;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct stream stream = {data, size, 0};
    struct inflater *inflater = calloc(1, sizeof *inflater);
    inflater->more = give;
    inflater->sink = take;
    inflater->context = &stream;
    inflate_all(inflater);
    free(inflater);
    return 0;
}
