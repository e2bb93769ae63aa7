#include "base/block/levels.h"

const struct block_kernels *block_kernels_at(enum machine_level level) {
    assert(level <= machine_level());
    if (level == LEVEL_AVX512)
        return avx512_block_kernels();
    return level == LEVEL_AVX2 ? avx2_block_kernels() : portable_block_kernels();
}
