// Loads the libraries' modules on first use.
#pragma once

#include "library/library_interface.h"

namespace warpglass::gpu {

/// These throw a Refusal that says what is missing and how to get it.
Blas& blas();
Dnn& dnn();
Cub& cub();
Sparse& sparse();

}  // namespace warpglass::gpu
