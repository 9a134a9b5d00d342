/* What every choice of product and of storage shares. */
#include "core/product.h"

void lithe_w_intt(lithe_row *row, const lithe_w w, lithe_trail *trail) {
    lithe_reach(trail);
    /* Under LTO, GCC takes row->poly for the shorter row->folded.sum, which has the same address,
     * and warns of an overflow. The address of the whole row has the right size. */
    int32_t *poly = (int32_t *)row;
    lithe_w_load(poly, w, LITHE_CHUNKS, trail);
    lithe_intt_compact(poly, trail);
}
