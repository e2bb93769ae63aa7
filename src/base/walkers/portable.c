/* Walkers in plain C, each in turn. */
#include "base/walkers/walkers.h"

uint32_t walk_portably(struct crowd *restrict crowd, const struct passages *passages, struct halts halts) {
    assert(crowd->count > 0);
    uint32_t stopped = 0;
    while (!stopped) {
        for (unsigned i = 0; i < crowd->count; i++) {
            struct walker walker = {crowd->at[i], crowd->onward[i]};
            if (crowd->count <= FEW_WALKERS)
                walker_look_ahead(walker, passages);
            if (halts.bits[(walker.at & halts.mask) / 8] >> walker.at % 8 & 1 ||
                !walker_step(&walker, passages))
                stopped |= 1U << i;
            crowd->at[i] = walker.at;
            crowd->onward[i] = walker.onward;
        }
    }
    return stopped;
}
