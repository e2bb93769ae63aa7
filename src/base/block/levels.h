/* The block kernels for each level of vector code. Each is NULL in a build that lacks its level. */
#ifndef BLOCK_LEVELS_H
#define BLOCK_LEVELS_H

#include "base/block/block.h"

const struct block_kernels *portable_block_kernels(void);
const struct block_kernels *avx2_block_kernels(void);
const struct block_kernels *avx512_block_kernels(void);

/* As `relax`, or returns 0 and changes nothing if the costs do not suit it. */
unsigned avx512_relax_in_integers(struct block *block, const struct block_rules *rules);

#endif
