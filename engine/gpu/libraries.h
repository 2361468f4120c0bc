// Loads the libraries' modules on first use.
#pragma once

#include "library/offers.h"

namespace warpglass::gpu {

/// These throw a Refusal that says what is missing and how to get it.
Blas& blas();
BlasOffers& blasOffers();
Dnn& dnn();
DnnOffers& dnnOffers();
Cub& cub();
Sparse& sparse();

}  // namespace warpglass::gpu
